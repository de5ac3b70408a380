/* Telling the player what was wrong with a file, over every screen and on standard error. */
#ifndef PAWL_BRIDGE_FAULTS_H
#define PAWL_BRIDGE_FAULTS_H

#include <pawl/render/host.h>

/* Set `host`, and free `issues`. */
typedef struct Faults {
    const PawlHost *host;
    PawlPath file;
    PawlIssues issues;
    const char *outcome; /* what the game did about it */
    float seconds_left;
} Faults;

/* Takes the issues over. Both return false, and leave the exit status alone. */
bool pawl_faults_report(Faults *faults, const char *file, PawlIssues *issues, const char *outcome);
bool pawl_faults_report_error(Faults *faults, const char *file, const PawlError *error,
                              const char *outcome);
void pawl_faults_draw(const Faults *faults, const PawlTextStyle *style);

#endif
