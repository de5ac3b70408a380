/* Actors: entities with any of a body, health, a brain and a facing. */
#ifndef PAWL_GAME_ACTOR_H
#define PAWL_GAME_ACTOR_H

#include <pawl/game/event.h>
#include <pawl/physics/character.h>

PAWL_BEGIN_DECLS

/* A body that walks. Brains and the input phase set how it moves; a hook may change them. */
typedef struct PawlWalker {
    PawlCharacter character;
    PawlVec3 wish; /* along the ground, at most 1 long */
    PawlVec3 goal; /* while `routed`, navigation sets the wish, of length `pace`, to lead here */
    float pace;
    float speed; /* at a full wish; 0: the tuning's walking speed */
    bool routed;
    bool sprint;
    bool jump;   /* cleared once tried */
    bool pushes; /* dynamic bodies */
} PawlWalker;

typedef struct PawlHealth {
    float points, max_points;
    float armour, max_armour; /* absorbs a third of each hit while it lasts */
} PawlHealth;

typedef struct PawlFacing {
    float yaw;
    float wanted_yaw; /* it turns the short way */
    float turn_rate;  /* radians a second */
} PawlFacing;

/* A walker that has this flies while it lives, and takes the same orders. */
typedef struct PawlFlight {
    float height;      /* of its feet above the floor or its goal, where there is room */
    float altitude;    /* the y that it is making for, unless it flies `direct` */
    PawlVec3 waypoint; /* the last place near its goal that it had a clear line to */
    bool direct;       /* it is flying there; otherwise it follows the routes of the floor below */
    uint8_t padding[3];
} PawlFlight;

extern const PawlComponent pawl_walker_component, pawl_health_component, pawl_facing_component,
    pawl_flight_component;

typedef struct PawlDamage {
    float amount;
    PawlEntity source; /* may be null */
    PawlVec3 point;    /* where it struck or came from */
    uint32_t tag;      /* the game's own */
} PawlDamage;

/* The behaviour of a living actor. `row` is the component that names it. Any function may be
 * NULL. */
typedef struct PawlBrain {
    /* Every step near the focus, and every fourth step further off. */
    void (*think)(PawlSim *sim, PawlEntity self, void *row);
    /* Every step, after thinking. */
    void (*act)(PawlSim *sim, PawlEntity self, void *row);
    void (*hear)(PawlSim *sim, PawlEntity self, void *row, PawlVec3 position, PawlEntity source);
    /* After a hit, also the one that kills. */
    void (*hurt)(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage);
} PawlBrain;

/* The actor gets only the parts that are not zero. */
typedef struct PawlActorDesc {
    PawlShape body; /* a box or a capsule */
    PawlVec3 feet;
    float speed; /* 0: the tuning's */
    float health;
    bool faces;
    float yaw;
    const PawlComponent *brain;
    float flies_at; /* its PawlFlight's height */
} PawlActorDesc;

/* Makes the entity an actor. Returns false if there is no room. */
bool pawl_actor_add(PawlSim *sim, PawlEntity entity, const PawlActorDesc *desc);

/* Each order lasts until the next. `pace` is a fraction of its speed, and it faces the way it
 * walks. */
void pawl_actor_walk(PawlSim *sim, PawlEntity actor, PawlVec3 direction, float pace);
/* Takes the shortest route around solids. If there is none, it goes as near as it safely can and
 * waits with a wish of zero. Without navigation it walks straight, and stops short of a fall. */
void pawl_actor_go_to(PawlSim *sim, PawlEntity actor, PawlVec3 feet, float pace);
void pawl_actor_stop(PawlSim *sim, PawlEntity actor);
void pawl_actor_face(PawlSim *sim, PawlEntity actor, PawlVec3 point);

/* In levels of version 2, routes then lead through plain doors and by lifts, which actors open,
 * call and ride. docs/movers.md says which. */
void pawl_kinds_let_actors_work_movers(PawlKinds *kinds);
/* Whether it is getting on a lift, riding it or getting off. It finishes that before it moves as
 * ordered. */
bool pawl_actor_is_riding(const PawlSim *sim, PawlEntity actor);

/* Adds to the velocity of a walker or a dynamic body, whatever its mass. */
void pawl_shove(PawlSim *sim, PawlEntity entity, PawlVec3 velocity);

/* All zeros without a body. */
PawlCharacterState pawl_walker_state(const PawlSim *sim, PawlEntity entity);
/* The eye of a player or actor; for any other entity, its position. */
PawlVec3 pawl_entity_eye(const PawlSim *sim, PawlEntity entity);
/* The yaw of its PawlPlayer or PawlFacing or compound, or else that which it was spawned with. */
float pawl_entity_yaw(const PawlSim *sim, PawlEntity entity);
/* One ray from its eye against the world layer. Without a body it sees nothing. */
bool pawl_actor_sees(const PawlSim *sim, PawlEntity actor, PawlVec3 point);
/* Reaches every living brain in the radius at once, through walls. */
void pawl_make_noise(PawlSim *sim, PawlVec3 position, float radius, PawlEntity source);

/* Lets a component change how its entity moves, in each step. */
typedef struct PawlTunesMovement {
    void (*tune)(const PawlSim *sim, PawlEntity self, const void *row, PawlCharacterTuning *tuning);
} PawlTunesMovement;

extern const PawlCapability pawl_tunes_movement; /* methods: PawlTunesMovement */

/* Lets a solid say that it moves aside for actors, so that their routes lead through it. */
typedef struct PawlGivesWay {
    bool (*to_actors)(const PawlSim *sim, PawlEntity self, const void *row);
} PawlGivesWay;

extern const PawlCapability pawl_gives_way; /* methods: PawlGivesWay */

bool pawl_entity_gives_way(const PawlSim *sim, PawlEntity entity);

typedef struct PawlTakesDamage {
    /* Returns the amount taken. */
    float (*take)(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage);
} PawlTakesDamage;

extern const PawlCapability pawl_takes_damage; /* methods: PawlTakesDamage; health offers it */

/* The one way to hurt anything. Returns the amount taken, armour's share included. */
float pawl_damage(PawlSim *sim, PawlEntity target, const PawlDamage *damage);
/* Applies damage to PawlHealth. A component that overrides pawl_takes_damage may pass hits on here.
 * A death is reported once, and the corpse stops being solid. */
float pawl_health_take(PawlSim *sim, PawlEntity target, const PawlDamage *damage);
/* Stops at the maximum and does not revive. Returns the amount gained. */
float pawl_heal(PawlSim *sim, PawlEntity target, float amount);
/* Full health, and solid again. */
void pawl_revive(PawlSim *sim, PawlEntity target);
/* An entity with no PawlHealth is alive as long as it exists. */
bool pawl_is_alive(const PawlSim *sim, PawlEntity entity);

typedef struct PawlHurt {
    PawlEntity entity;
    PawlVec3 position;
    PawlDamage damage;
} PawlHurt;

/* A killing hit is in both. */
PAWL_DECLARE_EVENT(pawl_hurt_event, PawlHurt);
PAWL_DECLARE_EVENT(pawl_died_event, PawlHurt);

PAWL_END_DECLS

#endif
