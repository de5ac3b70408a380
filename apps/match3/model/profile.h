/* All that is kept of a player, in one file, so that a booster and the board it was put on are
 * always stored together. */
#ifndef PROFILE_H
#define PROFILE_H

#include "game_key.h"

#include <pawl/core.h>
#include <pawl/match3.h>
#include <pawl/render/host.h>

#define PROFILE_FILE "profile.json"

enum { PROFILE_VERSION = 2, MOST_BOOSTERS = 99 };
enum { FREE_BOOST_WAIT_MS = 45000, FREE_BOOST_EACH = 2 };

typedef enum StageResult { RESULT_NONE, RESULT_LOST, RESULT_CLEARED } StageResult;

typedef struct Settings {
    int language; /* among language_choices */
    PawlHostSettings host;
    bool reduced_motion;
} Settings;

typedef struct Profile {
    Settings settings;
    PawlBoosters boosters;
    int64_t next_free_boost;              /* Unix time in milliseconds */
    StageResult results[STAGE_COUNT + 1]; /* by stage number */
    struct json_t *games; /* those in progress, the latest last; see saved_games.h */
    int last_stage;       /* of the campaign that was played; 0 at first */

    PawlDataFolder *folder;
    const PawlLog *log;
    bool unsaved;     /* the latest save failed */
    PawlError unread; /* why the file could not be read; it may be intact, so it is not replaced */
    PawlPath set_aside; /* where a damaged or newer file was moved to, or empty */
    PawlError fault;    /* why */
} Profile;

/* What the game keeps in its data folder; ends with NULL. */
extern const char *const profile_data_entries[];

/* Always gives a usable profile: what cannot be read is logged, set aside and defaulted. With a
 * closed folder nothing is read or written. */
void profile_open(Profile *profile, PawlDataFolder *folder, const PawlLog *log);
void profile_close(Profile *profile);
bool profile_save(Profile *profile, PawlError *error);
/* Keeps the file as it is under another name, and saves the profile afresh. */
void profile_set_aside(Profile *profile, const PawlError *fault);

/* Convert from and to JSON, in memory. The profile must come from profile_open. Encoding fails
 * if the result could not be read back. */
void profile_read(Profile *profile, const PawlJson *root);
bool profile_encode(const Profile *profile, PawlBuffer *text, PawlError *error);

/* `count` may be negative. The result is clamped from 0 to MOST_BOOSTERS. */
void profile_add_boosters(Profile *profile, int special, int count);
int profile_count_results(const Profile *profile, StageResult least);
/* The first stage not cleared, or the last. */
int profile_next_stage(const Profile *profile);

/* Whole seconds until the next free boost, rounded up. Never over 45, whatever the clock did. */
int profile_boost_wait(Profile *profile, int64_t now);
/* Grants and saves the boosters, or does neither. Call it when the wait is 0. */
bool profile_claim_boost(Profile *profile, int64_t now, PawlError *error);

#endif
