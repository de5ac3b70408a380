/* A level being played. All that changes is in its state block. */
#ifndef PAWL_GAME_SIM_H
#define PAWL_GAME_SIM_H

#include <pawl/core/log.h>
#include <pawl/core/random.h>
#include <pawl/core/state.h>
#include <pawl/core/stepper.h>
#include <pawl/game/nav.h>
#include <pawl/game/view.h>
#include <pawl/physics/character.h>
#include <pawl/physics/world.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_PLAYERS 8
#define PAWL_MAX_SPARE_ENTITIES 50000

/* Start from pawl_sim_tuning(), whose values are in brackets. Zero means zero. */
typedef struct PawlSimTuning {
    PawlCharacterTuning movement; /* of players and actors; [its own, with sideways friction 55] */
    PawlVec3 player_size;         /* [0.7, 1.8, 0.7] */
    float eye_height;             /* [1.6] above the feet; it scales with crouching */
    float crouch_height;          /* [1.1] */
    float crouch_speed;           /* [1.9] */
    float player_health;          /* [100] */
    float use_range;              /* [2.5] */
    float think_radius;           /* [18] */
    float turn_rate;              /* [6] of actors */
    bool player_is_capsule;
    bool single_focus; /* brains think every step near the focus alone, not near every player */
    bool first_rules;  /* the game keeps to the rules with which replays of version 1 were made */
    uint8_t padding[1];
} PawlSimTuning;

extern const PawlRowType pawl_sim_tuning_type;

#define PAWL_NO_LIMIT UINT32_MAX

/* What those who start a match choose. The game's rules give it meaning. */
typedef struct PawlMatchOptions {
    uint32_t score_limit; /* 0: the game's own; or PAWL_NO_LIMIT */
    uint32_t time_limit;  /* in seconds; likewise */
    bool friendly_fire;
    uint8_t padding[3];
} PawlMatchOptions;

extern const PawlRowType pawl_match_options_type;

typedef struct PawlSimDesc {
    const PawlLevel *level; /* it and the kinds must outlive the simulation */
    const PawlKinds *kinds;
    uint64_t seed;
    /* The seats; 0: 1. Players use the player_spawns in turn; those who share one start beside it.
     */
    uint32_t players;
    const PawlSimTuning *tuning; /* copied; NULL: the defaults */
    uint32_t spare_entities;     /* room for entities made while playing; 0: 256 */
    bool no_actors;              /* leaves out the kinds that are actors */
    const bool *leave_out; /* one for each of the level's entities, read at creation; may be NULL */
    bool no_navigation;    /* actors walk straight */
    /* Another simulation of this level, kinds and tuning, whose colliders and navigation are reused
     * instead of built. It must outlive this one, but may run on another thread. */
    const PawlSim *share;
    /* Called for each visible entity: at creation, after the step or correction that spawns it, or
     * before the next step if it came between two. Not called for what a restore brings. May be
     * NULL.
     */
    void (*on_spawn)(void *user, const PawlView *view);
    void *user;
    PawlLog log;
    const PawlAllocator *allocator;
    PawlDifficulty difficulty; /* which of the level's entities are left out */
    /* Makes it a match: players come and go as their inputs say, and share their keys. See seat.h.
     */
    bool open_seats;
    uint32_t occupants[PAWL_MAX_PLAYERS]; /* of open seats at the start; 0: nobody */
    PawlMatchOptions match;
} PawlSimDesc;

typedef enum PawlOutcome { PAWL_PLAYING, PAWL_DEAD, PAWL_COMPLETE } PawlOutcome;

PawlSimTuning pawl_sim_tuning(void);
/* What a simulation of the level uses: the game's tuning, or with NULL the default, under the
 * level's own player and gravity. Applying it again changes nothing. */
PawlSimTuning pawl_level_tuning(const PawlLevel *level, const PawlSimTuning *game);

/* Spawns the level in file order, then the players. Allocates all it will need, so stepping never
 * does. Returns NULL on failure. */
PawlSim *pawl_sim_create(const PawlSimDesc *desc, PawlError *error);
void pawl_sim_destroy(PawlSim *sim);

/* Advances 1/60 s. `inputs` has one for each seat. NULL is no input, and leaves everyone seated.
 * Any values are safe. */
void pawl_sim_step(PawlSim *sim, const PawlInput *inputs);
/* Goes back to before the first step. */
void pawl_sim_restart(PawlSim *sim);

/* For rollback, recording and the sync check. */
PawlStepper pawl_sim_stepper(PawlSim *sim);

PawlState *pawl_sim_state(const PawlSim *sim);
PawlPhysics *pawl_sim_physics(const PawlSim *sim);
const PawlLevel *pawl_sim_level(const PawlSim *sim);
/* What the game's `build_content` made of the level, or NULL. */
const void *pawl_sim_content(const PawlSim *sim);
/* The box around the level's brushes. */
PawlBounds pawl_sim_bounds(const PawlSim *sim);
const PawlKinds *pawl_sim_kinds(const PawlSim *sim);
/* As given at creation, with the defaults filled in. */
const PawlSimDesc *pawl_sim_desc(const PawlSim *sim);
/* The one generator that all rules share. */
PawlRandom *pawl_sim_random(PawlSim *sim);
/* How many steps have been completed. */
uint32_t pawl_sim_steps(const PawlSim *sim);
/* NULL if no actor can walk, or navigation is off. */
const PawlNav *pawl_sim_nav(const PawlSim *sim);
/* From a kind's `spawn` or the game's `start`: bakes navigation for a body that this level may add
 * later. Once the simulation has been created it does nothing. */
void pawl_sim_expect_body(PawlSim *sim, PawlShape body);
/* How many entities other than players have died. */
uint32_t pawl_sim_deaths(const PawlSim *sim);
/* How often a capacity has run out since creation. */
uint32_t pawl_sim_refusals(const PawlSim *sim);
/* False if there has been any refusal, with a message that names what ran out. */
bool pawl_sim_check_refusals(const PawlSim *sim, PawlError *error);

/* Brains near this point, or near any other player, think every step. The input phase sets it to
 * the first player's eye, so a game sets its own from a hook after that. */
PawlVec3 pawl_sim_focus(const PawlSim *sim);
void pawl_sim_set_focus(PawlSim *sim, PawlVec3 focus);

/* An exit sets PAWL_COMPLETE; what else ends a level is the game's choice. Once it has ended, input
 * does nothing and the world runs on. */
PawlOutcome pawl_sim_outcome(const PawlSim *sim);
void pawl_sim_set_outcome(PawlSim *sim, PawlOutcome outcome);
const char *pawl_outcome_name(PawlOutcome outcome);
/* The `next` of the exit that was reached, or else the level's. May be NULL. */
const char *pawl_sim_next_level(const PawlSim *sim);

PAWL_END_DECLS

#endif
