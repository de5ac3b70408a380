/* All that is kept of a player, in one file, so that a booster and the board it was put on are
 * always stored together. */
#ifndef PROFILE_H
#define PROFILE_H

#include "game_paths.h"

#include <pawl/core.h>
#include <pawl/match3.h>

enum { PROFILE_VERSION = 1, STAGE_COUNT = 25, MOST_BOOSTERS = 99 };
enum { FREE_BOOST_WAIT_MS = 45000, FREE_BOOST_EACH = 2 };

typedef enum StageResult { RESULT_NONE, RESULT_LOST, RESULT_CLEARED } StageResult;

typedef struct Settings {
    char language[8]; /* empty: the system's */
    float effects, music;
    bool muted, reduced_motion, fullscreen;
} Settings;

/* Arrays go by stage number. Stage 0 is whatever was last opened as FILE. */
typedef struct Profile {
    Settings settings;
    PawlBoosters boosters;
    int64_t next_free_boost; /* Unix time in milliseconds */
    StageResult results[STAGE_COUNT + 1];
    struct json_t *games[STAGE_COUNT + 1]; /* those in progress, or NULL */
    int last_stage;                        /* of the campaign that was played; 0 at first */

    Path folder, file;
    const PawlLog *log;
    int lock;
    PawlError read_only; /* why nothing may be written; its cause is none if it may */
    Path set_aside;      /* where an unreadable file was moved to, or empty */
    PawlError fault;     /* why */
} Profile;

/* Always gives a usable profile: what cannot be read is logged, set aside and defaulted. With a
 * NULL folder nothing is read or written. */
void profile_open(Profile *profile, const char *folder, const PawlLog *log);
void profile_close(Profile *profile);
bool profile_save(Profile *profile, PawlError *error);

/* These two read and write only memory. A profile must start from profile_open. */
void profile_read(Profile *profile, const PawlJson *root);
void profile_encode(const Profile *profile, PawlBuffer *text);

/* Notes the game's result or, if it is not over, its position. A win is never undone. */
bool profile_note_game(Profile *profile, int stage, const PawlMatch3 *game, PawlError *error);
void profile_forget_game(Profile *profile, int stage);
/* Puts the game where it was left, if it was left in a stage with the same rules. */
bool profile_resume_game(Profile *profile, int stage, PawlMatch3 *game);
int profile_count_results(const Profile *profile, StageResult least);
/* The first stage not cleared, or the last. */
int profile_next_stage(const Profile *profile);

/* Whole seconds until the next free boost, rounded up. Never over 45, whatever the clock did. */
int profile_boost_wait(Profile *profile, int64_t now);
/* Grants and saves the boosters, or does neither. Call it when the wait is 0. */
bool profile_claim_boost(Profile *profile, int64_t now, PawlError *error);

#endif
