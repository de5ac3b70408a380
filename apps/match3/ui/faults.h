/* What the error dialog shows. */
#ifndef FAULTS_H
#define FAULTS_H

#include <pawl/core/issues.h>
#include <pawl/core/path.h>

typedef struct Faults {
    PawlPath file;
    const char *note; /* the key of a phrase about it */
    PawlIssues issues;
} Faults;

/* Empties the list, for the issues of another file. */
static inline void faults_start(Faults *faults, const char *file, const char *note)
{
    pawl_issues_free(&faults->issues);
    faults->file = pawl_path("%s", file);
    faults->note = note;
}

#endif
