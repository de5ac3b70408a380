/* A pilot: plays a player through the same inputs as a person, to touch or use things.
 *
 * It walks, crouches, jumps, opens doors and rides movers, and tries each jump first in a copy of
 * the simulation. It is a source of input, not state: a rollback does not restore it. */
#ifndef PAWL_GAME_PILOT_H
#define PAWL_GAME_PILOT_H

#include <pawl/game/input.h>
#include <pawl/game/sim.h>

PAWL_BEGIN_DECLS

typedef struct PawlPilot PawlPilot;

/* The most that a game's player can do, with every move it has. Too much costs only decisiveness;
 * too little makes a proof call a sound level impossible. */
typedef struct PawlReach {
    float jump_height; /* of the feet above the last floor, in metres */
    float hang_time;   /* seconds from leaving that floor until it must start to fall */
    float speed;       /* horizontal, in the air; may be INFINITY */
} PawlReach;

/* Of a player that has only the controller's own moves. NULL tuning is the default. */
PawlReach pawl_reach(const PawlSimTuning *tuning);

typedef struct PawlErrand {
    uint32_t entity; /* its index in the level */
    bool use;        /* otherwise it is touched */
    bool careful;    /* at a slow walk or, if toured, by crouching and other rare moves too */
    bool toured; /* by swimming, teleporters and machinery too; the first errand decides for all */
} PawlErrand;

typedef enum PawlPilotStatus {
    PAWL_PILOT_UNDER_WAY,
    PAWL_PILOT_DONE,
    PAWL_PILOT_STUCK
} PawlPilotStatus;

/* Flies the first player. `sim` must outlive the pilot. A NULL `reach` is pawl_reach's. */
PawlPilot *pawl_pilot_create(PawlSim *sim, const PawlReach *reach, PawlError *error);
void pawl_pilot_destroy(PawlPilot *pilot);
/* Flies this seat's player from here on, and plans afresh. Call it again when that player has been
 * replaced or has respawned. */
void pawl_pilot_take_seat(PawlPilot *pilot, uint32_t seat);

/* Sets the errands to run in turn, such as a proof's. They must outlive their use. */
void pawl_pilot_follow(PawlPilot *pilot, const PawlErrand *errands, size_t count);
/* Goes on to the next errand, or after the last to the first. It is for a pilot that is stuck among
 * other players, who may have run that errand and shut the way to it. */
void pawl_pilot_skip(PawlPilot *pilot);
/* Goes to touch an entity first, if it is a walk of at most `metres` there and the player can walk
 * back. Returns whether it will. */
bool pawl_pilot_detour(PawlPilot *pilot, uint32_t entity, float metres);

/* Writes the input for the simulation's next step; one that stands still unless under way. */
PawlPilotStatus pawl_pilot_step(PawlPilot *pilot, PawlInput *input);

/* For a bot that has more to do than travel: */
/* Whether the last step's movement must be left as it is, as in a jump or on a ride. */
bool pawl_pilot_is_busy(const PawlPilot *pilot);
/* Whether its look must be too, because it is about to use something. */
bool pawl_pilot_is_aiming(const PawlPilot *pilot);
/* Whether it is waiting for something to be shot, and where. */
bool pawl_pilot_quarry(const PawlPilot *pilot, PawlVec3 *point);
bool pawl_pilot_is_on_detour(const PawlPilot *pilot);
/* Changes `input` to turn toward `point`, and still move the same way. Returns the angle left. */
float pawl_pilot_aim(const PawlPilot *pilot, PawlInput *input, PawlVec3 point);
/* Changes `input` to walk in `direction` instead, but over no ledge. Call it before aiming. */
void pawl_pilot_sidestep(PawlPilot *pilot, PawlInput *input, PawlVec3 direction);
/* False if it knows that this level move leads over a ledge, or into lava or the like. */
bool pawl_pilot_can_sidestep(const PawlPilot *pilot, PawlVec3 move);

PAWL_END_DECLS

#endif
