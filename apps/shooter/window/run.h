/* One level being played or watched, with its saves, its recording and its recent past.
 * Nothing here draws. */
#ifndef SHOOTER_RUN_H
#define SHOOTER_RUN_H

#include "file_watch.h"
#include "game_paths.h"

#include <shooter/rules.h>

#include <pawl/core.h>

typedef struct RunDesc {
    const PawlKinds *kinds;
    Path path; /* of the level */
    uint64_t seed;
    ShooterLoadout loadout; /* what the player brings in */
    bool no_monsters;
    bool campaign;          /* it began with New game, not with a FILE */
    const char *level_text; /* if not NULL, read in place of the file; a run does not keep it */
} RunDesc;

/* Zeroed, it is closed. */
typedef struct Run {
    RunDesc desc;
    PawlLevel *level;
    PawlSim *sim;
    FileWatch watch;
    PawlRecorder *recorder;
    PawlRollback *history;
    PawlReplay *replay; /* this and the playback: only when watching */
    PawlPlayback *playback;
} Run;

/* Each leaves the run closed if it fails. A run that is played must then be begun. */
bool run_open(Run *run, const RunDesc *desc, PawlIssues *issues);
bool run_open_replay(Run *run, const PawlKinds *kinds, const char *path, PawlIssues *issues);
bool run_begin(Run *run, bool record, PawlIssues *issues);
void run_close(Run *run);

/* A replay ignores the input, and returns false at its end. */
bool run_step(Run *run, const PawlInput *input);
/* Returns false if it can go no further back. */
bool run_rewind(Run *run, uint32_t steps);
void run_restart(Run *run);
/* How far through a replay it is, or how much of the rewind is left: from 0 to 1. */
float run_progress(const Run *run);
/* Says in a sentence whether a replay has played as recorded, and returns whether it has. */
bool run_describe_playback(const Run *run, char *text, size_t size);
/* Call every frame: whether the level's file has just been saved. */
bool run_file_saved(Run *run, float seconds);

/* Levels inside `assets` are named relative to it, so that saves outlive a move of the game. A
 * campaign's save holds its level too, so that it outlives an update. */
bool run_save(const Run *run, const char *assets, const char *path, PawlError *error);
/* Fills in all but the kinds. The level's text lasts as long as the save. */
bool run_desc_from_save(RunDesc *desc, PawlSave *save, const char *assets, PawlIssues *issues);
/* The file of the level that follows. Returns false if there is none. */
bool run_next_level(const Run *run, Path *path);

#endif
