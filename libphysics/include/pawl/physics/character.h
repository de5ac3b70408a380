/* Characters: boxes or capsules that walk by sweeping and sliding. Calls given a stale handle, or a
 * number that is not finite, return false and change nothing. */
#ifndef PAWL_PHYSICS_CHARACTER_H
#define PAWL_PHYSICS_CHARACTER_H

#include <pawl/physics/query.h>

PAWL_BEGIN_DECLS

#define PAWL_CHARACTER_TABLE "character"
#define PAWL_CHARACTER_GAP 0.001f /* kept between a character and every surface */

/* Laid out as a PawlHandle into PAWL_CHARACTER_TABLE. */
typedef struct PawlCharacter {
    uint32_t index;
    uint32_t generation;
} PawlCharacter;

typedef struct PawlCharacterDesc {
    PawlShape shape; /* a box or a capsule; zeroed: a box of 0.7 x 1.8 x 0.7 */
    PawlVec3 feet;   /* bottom centre */
    uint32_t layer;  /* 0: 1 */
    uint32_t mask;   /* 0: PAWL_ALL_LAYERS */
    PawlHandle owner;
} PawlCharacterDesc;

/* Start from pawl_character_tuning(), whose values are in brackets. Zero means zero. */
typedef struct PawlCharacterTuning {
    float walk_speed, sprint_speed;              /* [6, 10] */
    float ground_acceleration, air_acceleration; /* [70, 14] */
    float ground_friction;                       /* [55] slows it when there is no wish */
    float overspeed_friction;      /* [55] takes off speed above the wish's, as after a dash */
    float sideways_friction;       /* [0] takes off speed across the wish, for crisp turns */
    float gravity, max_fall_speed; /* [24, 55] */
    float jump_speed;              /* [8] */
    float coyote_time;             /* [0.1] a jump still works this long after leaving a ledge */
    float jump_buffer;             /* [0.1] a press this long before landing still jumps */
    float step_height;             /* [0.4] */
    float min_ground_normal_y;     /* [0.5] the cosine of the slope limit */
    float ground_probe;            /* [0.08] a floor this far below the feet is stood on */
    float floor_snap;              /* [0.4] the tallest step that it walks down without falling */
    float kept_motion;     /* [1] the share of its ground's motion that it takes into the air */
    float air_strafe_gain; /* [0] at 1, turning in the air builds speed past the wish's */
} PawlCharacterTuning;

typedef struct PawlCharacterInput {
    PawlVec3 wish; /* in world axes; y is ignored, and the length, up to 1, scales the speed */
    bool sprint;
    bool jump;            /* pressed in this step */
    PawlAcceptFn *accept; /* may be NULL */
    void *user;
} PawlCharacterInput;

typedef struct PawlCharacterState {
    PawlCollider collider;
    PawlVec3 feet;
    PawlVec3 velocity; /* its own, without that of what it rides; y is 0 on the ground */
    bool grounded;
    PawlCollider ground; /* null in the air */
    PawlVec3 ground_normal;
    /* What happened in its last step: */
    PawlVec3 wall_normal; /* of the wall that it slid on; zero if none */
    float stepped_up;     /* height gained at once on a stair, or lost; for easing the camera */
    float landing_speed;  /* downward speed on landing; otherwise 0 */
    bool jumped;
    bool hit_ceiling;
    bool crushed; /* a moving solid has left it no room */
    /* The horizontal velocity inherited from its ground or, in the air, from its last ground. It
     * moves by this as well as by `velocity`. */
    PawlVec3 carried;
} PawlCharacterState;

PawlCharacterTuning pawl_character_tuning(void);

/* Also adds its collider. Returns a null handle if the description is wrong or the world is full.
 * A character that starts inside a solid leaves it in its first step. */
PawlCharacter pawl_character_add(PawlPhysics *physics, const PawlCharacterDesc *desc,
                                 PawlError *error);
bool pawl_character_remove(PawlPhysics *physics, PawlCharacter character);
/* All zeros for a stale handle. */
PawlCharacterState pawl_character_state(const PawlPhysics *physics, PawlCharacter character);
PawlCollider pawl_character_collider(const PawlPhysics *physics, PawlCharacter character);
/* Null unless the collider is a character's. */
PawlCharacter pawl_collider_character(const PawlPhysics *physics, PawlCollider collider);

/* Follows its ground, leaves any solid, accelerates, falls, jumps, moves and finds the ground. A
 * NULL input stands still; NULL tuning is the default. */
bool pawl_character_step(PawlPhysics *physics, PawlCharacter character,
                         const PawlCharacterInput *input, const PawlCharacterTuning *tuning,
                         float seconds);
/* Call it after the character's step. Each body that the character touches from the side is sped
 * up to the part of `velocity` that points into it, whatever its mass. Without this call,
 * characters never move bodies. Pass the velocity that the character wanted, since sliding has
 * removed that part from its own. */
bool pawl_character_push(PawlPhysics *physics, PawlCharacter character, PawlVec3 velocity);

/* Sets `velocity`, not `carried`. An upward velocity leaves the ground and inherits the ground's
 * motion, as a jump does. */
bool pawl_character_set_velocity(PawlPhysics *physics, PawlCharacter character, PawlVec3 velocity);
/* Keeps the feet in place. Shrinking always works; growing is refused without room. */
bool pawl_character_resize(PawlPhysics *physics, PawlCharacter character, PawlShape shape);
/* Clears its velocity, ground and timers. */
bool pawl_character_teleport(PawlPhysics *physics, PawlCharacter character, PawlVec3 feet);

PAWL_END_DECLS

#endif
