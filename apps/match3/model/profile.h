/* All that is kept of a player, in one file, so that a booster and the board it was put on are
 * always stored together. */
#ifndef PROFILE_H
#define PROFILE_H

#include "booster.h"
#include "game_key.h"
#include "language.h"

#include <pawl/core.h>
#include <pawl/match3.h>
#include <pawl/render/host.h>

#define PROFILE_FILE "profile.json" /* of the game's own campaign */
#define OTHER_PROFILES "campaigns"  /* the folder with those of the others */

enum { PROFILE_VERSION = 3, MOST_BOOSTERS = 99, FIRST_HAMMERS = 3 };
/* Long enough that playing is the quicker way to a booster. */
enum { FREE_BOOST_WAIT_MS = 4 * 60 * 60 * 1000 };

/* A stage keeps the highest that it has reached. */
typedef enum StageResult { RESULT_NONE, RESULT_PLAYED, RESULT_LOST, RESULT_CLEARED } StageResult;

/* What a win has earned. */
typedef struct Prize {
    int boosters[2];
    int booster_count;
    bool beats_best; /* an earlier score */
    bool opens_next; /* stage */
} Prize;

typedef struct Settings {
    char language[LONGEST_LANGUAGE_CODE + 1]; /* empty for the system's */
    PawlHostSettings host;
    bool reduced_motion;
} Settings;

typedef struct Profile {
    Settings settings;
    PawlBoosters boosters;
    uint32_t hammers;
    int64_t next_free_boost;              /* Unix time in milliseconds */
    StageResult results[MOST_STAGES + 1]; /* by stage number, as are the next two */
    uint8_t stars[MOST_STAGES + 1];
    uint32_t scores[MOST_STAGES + 1]; /* the best of a win */
    struct json_t *games;             /* those in progress, the latest last; see saved_games.h */
    int last_stage;                   /* of the campaign that was played; 0 at first */

    Prize prize; /* of the latest game; it is not stored */
    PawlDataFolder *folder;
    char file[64]; /* in that folder */
    const PawlLog *log;
    bool unsaved;     /* the latest save failed */
    PawlError unread; /* why the file could not be read; it may be intact, so it is not replaced */
    PawlPath set_aside; /* where a damaged or newer file was moved to, or empty */
    PawlError fault;    /* why */
} Profile;

/* What the game keeps in its data folder; ends with NULL. */
extern const char *const profile_data_entries[];

/* Always gives a usable profile: what cannot be read is logged, set aside and defaulted. With a
 * closed folder nothing is read or written. `campaign` is an id, or NULL for the game's own. */
void profile_open(Profile *profile, PawlDataFolder *folder, const char *campaign,
                  const PawlLog *log);
void profile_close(Profile *profile);
bool profile_save(Profile *profile, PawlError *error);
/* Keeps the file as it is under another name, and saves the profile afresh. */
void profile_set_aside(Profile *profile, const PawlError *fault);

/* Convert from and to JSON, in memory. The profile must come from profile_open. Encoding fails
 * if the result could not be read back. */
void profile_read(Profile *profile, const PawlJson *root);
bool profile_encode(const Profile *profile, PawlBuffer *text, PawlError *error);

uint32_t profile_boosters(const Profile *profile, int booster);
/* `count` may be negative. The result is clamped from 0 to MOST_BOOSTERS. */
void profile_add_boosters(Profile *profile, int booster, int count);
/* Notes how a stage stands. Its first win earns the booster `reward`, unless that is 0, and its
 * first three stars a hammer. */
void profile_note_stage(Profile *profile, int number, const PawlBoard *board, int reward);
/* The first stage is, and any that has been played or follows a cleared one. */
bool profile_stage_is_open(const Profile *profile, int number);
int profile_count_results(const Profile *profile, StageResult least);
int profile_count_stars(const Profile *profile);
/* The first stage not cleared, or the last. */
int profile_next_stage(const Profile *profile, int stage_count);

/* Whole seconds until the next free boost, rounded up: one wait at most, whatever the clock did. */
int profile_boost_wait(Profile *profile, int64_t now);
/* The booster that the player has fewest of, which is the next free one. */
int profile_scarcest_booster(const Profile *profile);
/* Grants and saves one of those, or does neither. Call it when the wait is 0. */
bool profile_claim_boost(Profile *profile, int64_t now, PawlError *error);

#endif
