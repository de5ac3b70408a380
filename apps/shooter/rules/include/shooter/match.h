/* Several players: co-op and deathmatch. PawlSimDesc chooses the mode, so that saves, replays and
 * those who join all have it:
 *
 *     {.players = 4, .open_seats = true}                                         co-op
 *     {.players = 8, .open_seats = true, .difficulty = PAWL_DIFFICULTY_VERSUS,
 *      .match = {.score_limit = 10}}                                             deathmatch */
#ifndef SHOOTER_MATCH_H
#define SHOOTER_MATCH_H

#include <shooter/roster.h>

#include <pawl/game/seat.h>
#include <pawl/game/sim.h>

#define SHOOTER_FRAG_LIMIT 20
#define SHOOTER_TIME_LIMIT 600 /* seconds */

typedef enum ShooterMode { SHOOTER_SOLO, SHOOTER_COOP, SHOOTER_DEATHMATCH } ShooterMode;

ShooterMode shooter_mode(const PawlSim *sim);

typedef struct ShooterScore {
    uint32_t seat;
    uint32_t place; /* from 1; equal frags share one */
    /* In deathmatch players killed, less suicides; in co-op monsters killed, less partners. */
    int32_t frags;
    uint32_t deaths;
} ShooterScore;

typedef struct ShooterScoreboard {
    ShooterScore rows[PAWL_MAX_PLAYERS]; /* of those seated: most frags first, then fewest deaths */
    uint32_t count;                      /* 0 for SHOOTER_SOLO */
    uint32_t leader;     /* its seat, or PAWL_NO_SEAT for a tie; in the end, the winner */
    uint32_t frag_limit; /* or PAWL_NO_LIMIT */
    float seconds_left;  /* INFINITY with no limit */
} ShooterScoreboard;

ShooterScoreboard shooter_scoreboard(const PawlSim *sim);

/* Whether the player is dead, and a press of fire, jump or use would bring it back now. */
bool shooter_may_respawn(const PawlSim *sim, PawlEntity player);

/* A player of a match has died. */
typedef struct ShooterKill {
    PawlEntity victim;
    PawlEntity killer; /* a player, a monster, a trap or the like; or null */
    uint32_t victim_seat;
    uint32_t killer_seat;        /* the victim's for a suicide; PAWL_NO_SEAT if it was no player */
    const ShooterWeapon *weapon; /* NULL unless a player's weapon did it */
} ShooterKill;

PAWL_DECLARE_EVENT(shooter_kill_event, ShooterKill);

#endif
