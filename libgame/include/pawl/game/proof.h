/* Whether a level can be finished, for any game's kinds. docs/proving-levels.md explains how. */
#ifndef PAWL_GAME_PROOF_H
#define PAWL_GAME_PROOF_H

#include <pawl/game/pilot.h>

PAWL_BEGIN_DECLS

typedef enum PawlVerdict {
    PAWL_UNDECIDED,
    PAWL_COMPLETABLE, /* the simulation, without actors, was played to an exit */
    PAWL_IMPOSSIBLE   /* even an over-estimate of movement reaches no exit */
} PawlVerdict;

typedef enum PawlDeed {
    PAWL_DEED_TAKE_KEY,
    PAWL_DEED_OPEN_DOOR,
    PAWL_DEED_PRESS_BUTTON,
    PAWL_DEED_TRIP_TRIGGER,
    PAWL_DEED_USE, /* a mechanism of the game's own */
    PAWL_DEED_RIDE,
    PAWL_DEED_JUMP,
    PAWL_DEED_DROP,
    PAWL_DEED_CROUCH,
    PAWL_DEED_EXIT,
    PAWL_DEED_SHOOT, /* assumed; see PawlStrike */
    PAWL_DEED_KILL,  /* likewise */
    PAWL_DEED_TELEPORT,
    PAWL_DEED_SWIM,
} PawlDeed;

#define PAWL_NO_ENTITY UINT32_MAX

typedef struct PawlRouteStep {
    PawlDeed deed;
    uint32_t entity; /* its index in the level, or PAWL_NO_ENTITY */
    uint32_t step;   /* of the simulation */
    PawlVec3 feet;
    char text[96]; /* `take key "iron"` */
} PawlRouteStep;

/* A hit that a run assumes instead of playing: the entity was in sight and in range. */
typedef struct PawlStrike {
    uint32_t step;   /* it comes before this input of the run */
    uint32_t entity; /* its index in the level */
} PawlStrike;

typedef struct PawlProofDesc {
    const PawlLevel *level; /* it and the kinds must outlive the proof */
    const PawlKinds *kinds;
    const PawlSimTuning *tuning; /* NULL: the defaults */
    const PawlReach *reach;      /* NULL: not declared, so the verdict is never PAWL_IMPOSSIBLE */
    uint32_t max_steps;          /* for each search to simulate; 0: its own limit */
    const PawlAllocator *allocator;
    /* What may throw the player further than `reach` says, in words for messages: "a blast". Then
     * only walls and locks make a level PAWL_IMPOSSIBLE, as when it has actors. NULL: nothing. */
    const char *thrown_by;
    /* From how far the player can always hurt what it sees. 0: it cannot, so a level that needs a
     * shot or a kill is not proved. */
    float attack_range;
    PawlDifficulty difficulty;
    /* Asked often. Once it says yes, pawl_prove soon returns NULL. May be NULL. */
    bool (*cancelled)(void *user);
    void *user;
    /* Only seeks a run, as a bot needs: about twice as fast, with no warning or cause. */
    bool only_run;
} PawlProofDesc;

/* Unless the level is completable, the run is the one that got furthest. */
typedef struct PawlProof {
    PawlVerdict verdict;
    const PawlRouteStep *route;
    const PawlErrand *errands; /* for pawl_pilot_follow */
    const PawlInput *inputs;   /* the run, for a new simulation with seed 0 and no actors */
    const PawlVec3 *trail;     /* the feet after each of those inputs */
    size_t route_count, errand_count, step_count;
    const bool *out_of_reach;  /* for each of the level's entities: surely never touched or used */
    const PawlStrike *strikes; /* in order; play each with pawl_strike */
    size_t strike_count;
} PawlProof;

/* Adds to `issues` an error with the cause if the level is impossible, a warning if it is
 * undecided, and warnings of things out of reach, of locked doors that can be bypassed, and of
 * places to get stuck or to fall out of the level. Returns NULL, with an error, if the level cannot
 * be simulated or memory runs out. */
PawlProof *pawl_prove(const PawlProofDesc *desc, PawlIssues *issues);
void pawl_proof_destroy(PawlProof *proof);

/* Has the first player do one of the level's entities all the damage that sets it off. For an actor
 * that the simulation leaves out, does what its death would fire. */
void pawl_strike(PawlSim *sim, uint32_t entity);

/* "take_key", "open_door" and so on. */
const char *pawl_deed_name(PawlDeed deed);

/* Appends an SVG plan of the proof's level: floors shaded by height, those out of reach hatched,
 * entities, the links between them, and the route. */
bool pawl_proof_map(const PawlProof *proof, PawlBuffer *svg, PawlError *error);

PAWL_END_DECLS

#endif
