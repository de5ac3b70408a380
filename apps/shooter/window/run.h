/* One level being played or watched, with its saves, its recording and its recent past.
 * Nothing here draws. */
#ifndef SHOOTER_RUN_H
#define SHOOTER_RUN_H

#include "autosave.h"
#include "file_watch.h"

#include <shooter/rules.h>

#include <pawl/core.h>

typedef struct RunDesc {
    const PawlKinds *kinds;
    PawlPath path; /* of the level */
    uint64_t seed;
    ShooterLoadout loadout; /* what the player brings in */
    bool no_monsters;
    bool campaign; /* it began with New game, not with a FILE */
} RunDesc;

/* Zeroed, it is closed. */
typedef struct Run {
    RunDesc desc;
    PawlLevel *level;
    PawlSim *sim;
    FileWatch watch;
    PawlRecorder *recorder;
    PawlRollback *history;
    Autosave *autosave;
    PawlReplay *replay; /* this and the playback: only when watching */
    PawlPlayback *playback;
} Run;

/* Each leaves the run closed if it fails. A run that is played must then be begun. */
bool run_open_level(Run *run, const RunDesc *desc, PawlIssues *issues);
/* In the level that the save holds, whatever has become of its file. */
bool run_open_save(Run *run, const RunDesc *desc, const PawlSave *save, PawlIssues *issues);
bool run_open_replay(Run *run, const PawlKinds *kinds, const char *path, PawlIssues *issues);
bool run_begin(Run *run, bool record, PawlIssues *issues);
void run_free(Run *run);

/* A replay ignores the input, and returns false at its end. */
bool run_advance(Run *run, const PawlInput *input);
/* Returns false if it can go no further back. */
bool run_rewind(Run *run, uint32_t steps);
void run_restart(Run *run);
/* How far through a replay it is, or how much of the rewind is left: from 0 to 1. */
float run_progress(const Run *run);
/* Says in a sentence whether a replay has played as recorded, and returns whether it has. */
bool run_describe_playback(const Run *run, char *text, size_t size);
/* Call every frame: whether the level's file has just been saved. */
bool run_file_saved(Run *run, float seconds);
/* Whether the level's file is there, and holds something else than is being played. */
bool run_is_outdated(const Run *run);

/* The file of the level that follows. Returns false if there is none. */
bool run_next_level(const Run *run, PawlPath *path);

/* run_saves.c */
/* What saves call the level's file. One inside `assets` is named relative to it, so that saves
 * outlive a move of the game. */
PawlPath run_level_file(const RunDesc *desc, const char *assets);
/* The shooter's own part of a save, for saved_game_encode. NULL if out of memory. */
struct json_t *run_save_extra(const Run *run, const char *assets);
bool run_encode(const Run *run, const char *assets, PawlBuffer *text, PawlError *error);
/* Fills in all but the kinds and the seed. */
bool run_desc_from_save(RunDesc *desc, const PawlSave *save, const char *assets,
                        PawlIssues *issues);

#endif
