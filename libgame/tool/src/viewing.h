/* A replay file, playing in a world rebuilt from it by whichever game recorded it. */
#ifndef PAWL_TOOL_VIEWING_H
#define PAWL_TOOL_VIEWING_H

#include "commands.h"

typedef struct Viewing {
    PawlReplay *replay; /* NULL if the file could not be read */
    PawlError error;    /* why it could not be read or played */
    void *world;
    void (*destroy_world)(void *world);
    PawlStepper stepper;
    PawlPlayback *playback;
} Viewing;

/* Close it after a failure too. */
bool pawl_viewing_read(Viewing *viewing, const char *file);
/* Whether the tool has the code of the game that recorded it. */
bool pawl_viewing_is_playable(const Viewing *viewing, const Tool *tool);
/* Builds the world and starts the playback. False if the file was not read. */
bool pawl_viewing_start(Viewing *viewing, const Tool *tool);
void pawl_viewing_close(Viewing *viewing);

#endif
