/* Checking one entity against its kind. */
#ifndef PAWL_LEVEL_CHECK_H
#define PAWL_LEVEL_CHECK_H

#include "names.h"

struct PawlCheck {
    const PawlLevel *level;
    const PawlEntityDef *def;
    const PawlKind *kind;
    const LevelNames *names; /* NULL: references are not checked */
    PawlIssues *issues;      /* NULL: errors are only counted */
    size_t errors;
    size_t suggestions; /* made so far; each costs a pass over all names */
};

/* Known for every kind. */
extern const PawlProperty pawl_drawing_properties[];

/* Checks `check->def`, and returns whether it has no error. */
bool pawl_check_entity(PawlCheck *check, const PawlKind *kind);

#endif
