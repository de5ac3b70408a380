/* Playing a replay.
 *
 *     PawlReplay *replay = pawl_replay_read(path, NULL, &error);
 *     ... build a world from pawl_replay_info(replay) and pawl_replay_tuning ...
 *     PawlPlayback *playback = pawl_playback_create(replay, &stepper, &error);
 *     while (pawl_playback_step(playback)) { ... read events, draw ... }
 *
 * "Step n" is the state after n steps. A run that diverges from the recording, as one of another
 * simulation version may, is put back on it at the next keyframe. */
#ifndef PAWL_CORE_REPLAY_H
#define PAWL_CORE_REPLAY_H

#include <pawl/core/diff.h>
#include <pawl/core/json.h>
#include <pawl/core/stepper.h>

PAWL_BEGIN_DECLS

#define PAWL_REPLAY_FORMAT 2
#define PAWL_MAX_REPLAY_SIZE ((size_t)(SIZE_MAX > UINT32_MAX ? 16 : 1) << 30)

typedef struct PawlReplay PawlReplay;
typedef struct PawlPlayback PawlPlayback;

/* Lasts as long as the replay. */
typedef struct PawlReplayInfo {
    const char *game;
    uint32_t version; /* of the game that recorded it */
    uint32_t players;
    const char *content_name;
    const char *content; /* content[content_size] is 0 */
    size_t content_size;
    uint64_t seed;
    uint32_t steps;
    uint64_t hash;           /* of the last state */
    uint32_t engine_version; /* 0 in format 1, which added it to `version` */
    bool unfinished;         /* it was being streamed, and pawl_recorder_write was never called */
    size_t dropped_bytes;    /* at the end of such a file, because they were torn or damaged */
} PawlReplayInfo;

/* Both return NULL on failure, and keep no pointer to what they are given. */
PawlReplay *pawl_replay_read(const char *path, const PawlAllocator *allocator, PawlError *error);
PawlReplay *pawl_replay_parse(const void *bytes, size_t size, const PawlAllocator *allocator,
                              PawlError *error);
void pawl_replay_destroy(PawlReplay *replay);

const PawlReplayInfo *pawl_replay_info(const PawlReplay *replay);
/* Absent if none was recorded. */
PawlJson pawl_replay_tuning(const PawlReplay *replay, PawlIssues *issues);

typedef struct PawlDivergence {
    bool found;
    uint32_t step; /* the first that differs */
    /* The field is empty until a keyframe has shown one, at `field_step`. */
    PawlDifference difference;
    uint32_t field_step;
} PawlDivergence;

typedef struct PawlPlaybackStatus {
    uint32_t step;
    uint64_t hash; /* of the state that this step gave */
    bool jumped;   /* the last call replaced the state: do not blend or animate from the old one */
    char mismatch[128];        /* how this simulation differs from the recorded one, or empty */
    PawlDivergence divergence; /* `a` is as recorded and `b` as played */
    PawlError error;           /* why playing stopped early; otherwise its cause is none */
} PawlPlaybackStatus;

/* Puts the stepper's state at step 0. The replay must outlive the playback. NULL on failure. */
PawlPlayback *pawl_playback_create(const PawlReplay *replay, const PawlStepper *stepper,
                                   PawlError *error);
void pawl_playback_destroy(PawlPlayback *playback);

/* Runs the next step, with its events. Returns false at the end, or if the status has an error. */
bool pawl_playback_step(PawlPlayback *playback);
/* Goes to a step, or to the last, by way of the keyframe before it, with no events. */
bool pawl_playback_seek(PawlPlayback *playback, uint32_t step);
const PawlPlaybackStatus *pawl_playback_status(const PawlPlayback *playback);
/* What the last step was given, a row per player. */
const void *pawl_playback_inputs(const PawlPlayback *playback);

/* Plays to the end. Returns true if every step gave its recorded hash. */
bool pawl_playback_verify(PawlPlayback *playback);

/* Finds the first step at which two recordings differ, each played in a world of its own. The
 * field is one of the state or, where only the inputs differ, such as "input[0].move.x". Returns
 * false if a playback stopped with an error. */
bool pawl_playback_diff(PawlPlayback *a, PawlPlayback *b, PawlDivergence *divergence);
/* The same without the game, from the hashes, inputs and keyframes that the replays hold. The step
 * is exact. The field is one of the state if both have a keyframe of that step, or else an input of
 * that step, or else one of the state at a later keyframe. Returns false, with the error of the
 * replay concerned, if one is malformed. */
bool pawl_replay_diff(const PawlReplay *a, const PawlReplay *b, PawlDivergence *divergence,
                      PawlError *error_in_a, PawlError *error_in_b);

/* Tells a tool how to build the world that a game's replays were recorded in. */
typedef struct PawlReplayGame {
    const char *name; /* its stepper's `game` */
    /* Returns the world, and gives its stepper. NULL on failure. */
    void *(*create)(const PawlReplay *replay, PawlStepper *stepper, PawlError *error);
    void (*destroy)(void *world);
} PawlReplayGame;

PAWL_END_DECLS

#endif
