#ifndef SHOOTER_MONSTER_H
#define SHOOTER_MONSTER_H

#include <shooter/roster.h>

#include <pawl/game/event.h>

typedef enum ShooterMonsterState {
    SHOOTER_IDLE,
    SHOOTER_ALERT,
    SHOOTER_CHASE,
    SHOOTER_ATTACK,
    SHOOTER_HURT,
    SHOOTER_DEAD,
    SHOOTER_TELL,    /* it winds up a move, until `strikes_at` */
    SHOOTER_STRIKE,  /* the move's shots, or its leap */
    SHOOTER_RECOVER, /* for the move's `recovery` */
    SHOOTER_RAGE     /* between phases, for its species' `rage` */
} ShooterMonsterState;

/* What killed it. */
typedef enum ShooterBlow {
    SHOOTER_BLOW_SHOT, /* always, for a boss that is killed by an attack */
    SHOOTER_BLOW_MELEE,
    SHOOTER_BLOW_HEAD,
    SHOOTER_BLOW_HEAVY, /* a shot worth half its full health */
    SHOOTER_BLOW_BURST, /* a blast, or a shot worth twice it */
    SHOOTER_BLOW_WORLD  /* anything that is no attack */
} ShooterBlow;

typedef struct ShooterMonster {
    PawlEntity feud;  /* the monster that hurt it, until that is dead; or in a match its player */
    uint32_t entered; /* the step in which its state began */
    uint32_t strikes_at;  /* the first step in which it may strike */
    uint32_t flinches_at; /* the first step in which it may flinch again */
    uint32_t struck;      /* the step of its last strike, or 0 */
    uint32_t waypoint;    /* of its patrol */
    uint32_t rests_until;
    uint8_t species, state;
    uint8_t blow;
    uint8_t blow_from; /* in 256ths of a turn to the left of its yaw */
} ShooterMonster;

/* A monster whose species has moves or phases has this too. */
typedef struct ShooterTactics {
    PawlVec3 aim;      /* the point that its move is made at */
    uint32_t ready_at; /* the first step in which it may begin another */
    uint32_t seen_at;  /* the last step in which it saw its target, or 0 */
    float mends_to;    /* the health that a boss wins back while it sees nobody */
    uint16_t summoned; /* so far */
    uint8_t phase;     /* from 0 */
    uint8_t move;      /* 1 + the last that it began in this phase, or 0 */
    uint8_t shots;     /* made in that move */
    bool sees, circles_left;
    uint8_t padding[1];
} ShooterTactics;

extern const PawlComponent shooter_monster_component, shooter_tactics_component;
/* A monster has left its idle state. */
PAWL_DECLARE_EVENT(shooter_woke_event, PawlEvent);
PAWL_DECLARE_EVENT(shooter_tell_event, PawlEvent);     /* text: the move's name; amount: seconds */
PAWL_DECLARE_EVENT(shooter_phase_event, PawlEvent);    /* amount: the phase that begins */
PAWL_DECLARE_EVENT(shooter_summoned_event, PawlEvent); /* entity: the new monster; by: its master */

/* From a kind's `spawn`: bakes navigation for a species that may be added later in this level. */
void shooter_expect_species(PawlSim *sim, ShooterSpeciesId species);
/* Makes the entity an idle monster. False if there is no room, or no such species. */
bool shooter_monster_add(PawlSim *sim, PawlEntity entity, ShooterSpeciesId species, PawlVec3 feet,
                         float yaw);
/* Sets an idle monster chasing. */
void shooter_monster_wake(PawlSim *sim, PawlEntity monster);

/* NULL unless it is a monster. */
const ShooterSpecies *shooter_species_of(const PawlSim *sim, PawlEntity monster);
/* The one that it is making or last made in this phase, or NULL. */
const ShooterMove *shooter_monster_move(const PawlSim *sim, PawlEntity monster);
/* From 0. */
uint32_t shooter_monster_phase(const PawlSim *sim, PawlEntity monster);

typedef struct ShooterBoss {
    PawlEntity entity;
    const char *name; /* its species' label */
    float health;     /* from 0 to 1 */
    uint32_t phase, phase_count;
    float phase_ends[SHOOTER_MAX_PHASES]; /* the health at which each ends; 0 for the last */
    bool raging;
} ShooterBoss;

/* The first monster with phases that is awake and alive. False if there is none. */
bool shooter_find_boss(const PawlSim *sim, ShooterBoss *boss);

#endif
