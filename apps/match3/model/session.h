/* One stage being played or watched: the game, its picture, and what is stored of it. It needs no
 * window. */
#ifndef SESSION_H
#define SESSION_H

#include "saved_games.h"

/* Set the first five, and zero the rest. */
typedef struct Session {
    Profile *profile;
    const PawlLog *log;
    uint64_t seed;             /* of this deal; each later one takes the next number */
    const char *record_path;   /* may be NULL */
    const char *former_stages; /* see saved_game_resume */

    GameSlot slot;
    PawlStage *stage;
    PawlStage *newer_stage; /* the file's, while a game goes on in the stage as it was */
    bool boosters_returned; /* by the latest opening; see Resumed */
    PawlMatch3 *game;       /* NULL until something has been opened */
    PawlShow show;
    PawlError unsaved; /* why the latest move was not stored; its cause is none if it was */

    PawlRecorder *recorder;
    PawlPath recording; /* this game's file, once it has one */
    int recordings;
    PawlError unrecorded;

    PawlReplay *replay;
    PawlPlayback *playback;
} Session;

typedef enum Opening {
    OPEN_RESUMING, /* where it was left, if it was; otherwise a new deal */
    OPEN_AFRESH,   /* a new deal, for a run that is to be repeatable */
    OPEN_EDITED,   /* as OPEN_RESUMING, but a deal has the latest seed again */
} Opening;

/* After a failure, what was being played is untouched. */
bool session_open(Session *session, const char *path, int number, Opening opening,
                  PawlIssues *issues);
bool session_open_replay(Session *session, const char *path, PawlIssues *issues);
/* Whether a restart would drop moves or boosters. */
bool session_in_progress(const Session *session);
/* Whether the game goes on in a version 1 stage that has since gained a score and actions. */
bool session_has_older_rules(const Session *session);
/* Drops the game for a deal in the stage's latest version, from the same seed or the next. A replay
 * goes to its first step. */
bool session_restart(Session *session, bool same_seed, PawlError *error);
/* Writes the recording, even of a game with no move if there is no other. */
void session_close(Session *session);

/* The one rule for input: while the board moves, and once the game is over, it is ignored. */
bool session_takes_input(const Session *session);
/* True if a turn was played. A swap that the rules reject is shown going there and back. */
bool session_swap(Session *session, PawlSwap swap);
/* Puts a special on the cell, or hits it with the hammer. Changes board, count and file together,
 * or none of them. */
bool session_boost(Session *session, PawlBoardCell cell, int booster, PawlError *error);
/* Whether the booster would do anything there. */
bool session_can_boost(const Session *session, PawlBoardCell cell, int booster);
/* Jumps to the end of what is being shown. */
void session_skip(Session *session);

/* For a replay. Stepping needs a board at rest, and returns false at the end. */
bool session_step_replay(Session *session);
void session_seek(Session *session, int steps);

#endif
