/* The files of --record. */
#ifndef PAWL_BRIDGE_RECORDING_H
#define PAWL_BRIDGE_RECORDING_H

#include "faults.h"

#include <pawl/core/recorder.h>

/* Set `host` and `faults`. */
typedef struct Recording {
    PawlHost *host;
    Faults *faults;
    PawlRecorder *recorder; /* of the present level; NULL if it is not recorded */
    unsigned count;         /* of the levels recorded so far */
    PawlPath path;          /* empty if no file could be had */
    bool failing;
} Recording;

void pawl_recording_start(Recording *recording, PawlRecorder *recorder);
/* These do nothing if the level is not recorded. */
void pawl_recording_flush(Recording *recording);
void pawl_recording_finish(Recording *recording);

#endif
