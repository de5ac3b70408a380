/* The profile's games in progress. Each holds its stage, so that it can go on when the stage's file
 * has changed. These functions change only memory, unless they find a game damaged. */
#ifndef SAVED_GAMES_H
#define SAVED_GAMES_H

#include "game_key.h"
#include "profile.h"

/* Where in the profile a game is kept. */
typedef struct GameSlot {
    int number;    /* in the campaign, or 0 */
    PawlPath file; /* for number 0: the stage's, resolved */
    GameKey key;
    /* A run that is to be repeatable starts afresh from `seed`. It replaces no game but one that
     * the same seed left, with no booster on it. */
    bool repeatable;
    uint64_t seed;
    bool boosted; /* a booster has been put on the game */
    int reward;   /* see profile_note_stage */
} GameSlot;

/* Chooses the slot's key. A FILE also takes over a game in the same `stage` whose own file is gone
 * or not known. */
void saved_game_locate(Profile *profile, GameSlot *slot, const PawlStage *stage);

/* Notes the game's result or, if it is not over, its position. A win is never undone. */
bool saved_game_note(Profile *profile, const GameSlot *slot, const PawlMatch3 *game,
                     PawlError *error);
void saved_game_forget(Profile *profile, const GameSlot *slot);

typedef struct Resumed {
    PawlMatch3 *game;       /* NULL if there is none to go on with */
    PawlStage *older_stage; /* the game's, if its rules differ from the present one's */
    bool boosters_returned; /* a game could not go on, and its specials became boosters */
} Resumed;

/* The caller owns what it is given. `former_stages` may name a JSON Lines file of stages, for games
 * of a version 1 profile, which hold only a hash. After a failure the saved game is untouched. */
bool saved_game_resume(Profile *profile, GameSlot *slot, const PawlStage *stage,
                       const char *former_stages, Resumed *resumed, PawlError *error);

bool saved_game_in_stage(const Profile *profile, int number);
bool saved_game_in_file(const Profile *profile, const char *file);
/* The latest of the campaign's stages that has a game, or 0. */
int saved_game_latest_stage(const Profile *profile, int stage_count);

#endif
