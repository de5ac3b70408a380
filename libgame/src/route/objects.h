/* What each of a level's entities means for getting through it. */
#ifndef PAWL_ROUTE_OBJECTS_H
#define PAWL_ROUTE_OBJECTS_H

#include "util/job.h"

#include <pawl/game/logic.h>
#include <pawl/game/proof.h>
#include <pawl/game/standard.h>

#define NONE UINT32_MAX

typedef enum Role {
    ROLE_NONE, /* scenery, or an actor */
    ROLE_DOOR,
    ROLE_LIFT,
    ROLE_PLATFORM,
    ROLE_CRATE,
    ROLE_BUTTON,
    ROLE_TRIGGER,
    ROLE_EXIT,
    ROLE_KEY,
    ROLE_ITEM,
    ROLE_UNKNOWN, /* may do anything */
} Role;

typedef struct LevelObject {
    Role role;
    const PawlEntityDef *def;
    PawlEntity entity;
    PawlBounds bounds; /* a mover's, at its origin */
    PawlVec3 travel;   /* zero if it has no speed */
    float speed;
    bool one_way;         /* a door that stays open */
    uint32_t lock, gives; /* key colours, or NONE */
    uint32_t target;      /* the object that a relay activates, or NONE */

    /* Only if the objects are wired, for a survey. */
    PawlLogic logic;
    PawlBounds place;  /* from where a body may set it off */
    PawlVec3 offset;   /* of its brushes at home, from where they are drawn */
    PawlVec3 far_stop; /* from home, unless it `slides`; `travel` may be made to go on from there */
    float depth;       /* from its top to the lowest part that can be stood on */
    bool sloped;       /* such a part slants */
    bool blocks;       /* it is a solid whose shape is known */
    bool slides;       /* along `travel`, and does nothing else */
    bool roams;        /* it is a solid that may be anywhere */
    bool opens_by_hand; /* it, or a door of its group */
    bool used_through_walls;
} LevelObject;

typedef struct LevelObjects {
    LevelObject *items; /* one for each of the level's entities */
    uint32_t count;
    PawlKeys useful;            /* the colours that may open something */
    const PawlEntityDef *actor; /* the level's first actor, or NULL; proofs leave actors out */
} LevelObjects;

/* Whether a level has only what version 1 can say: boxes, wedges and chains of single targets.
 * The movement graph describes no more than that. */
bool pawl_level_is_plain(const PawlSim *sim);
/* Free `items` with the job's allocator. */
LevelObjects pawl_objects_find(const PawlSim *sim, Job *job);
/* wiring.c. The same, with all that a survey needs to know. `sim` is at its start. */
LevelObjects pawl_objects_wired(const PawlSim *sim, Job *job);
/* Whether they are one object, or are set off together. */
bool pawl_objects_are_grouped(const LevelObject *a, const LevelObject *b);
/* NONE for NULL, or a colour that the level does not have. */
uint32_t pawl_colour_named(const PawlSim *sim, const char *name);
/* The object that is an entity or owns a collider, or NONE. */
uint32_t pawl_object_of_entity(const PawlSim *sim, PawlEntity entity);
uint32_t pawl_object_of(const PawlSim *sim, PawlCollider collider);
/* What an object's chain of relays ends at, or NONE if it loops or meets a lock with no key. */
uint32_t pawl_object_relayed(const LevelObjects *objects, uint32_t index, const PawlKeys *keys);

typedef struct Text {
    char text[96];
} Text;

/* `door "north"`, `key "iron"`, or `door at (1, 2, 3)`. */
Text pawl_object_name(const LevelObject *object);
Text pawl_object_path(const LevelObjects *objects, const LevelObject *object);
Text pawl_length_text(float length);
Text pawl_point_text(PawlVec3 point);

static inline bool object_moves(const LevelObject *object)
{
    return object->role >= ROLE_DOOR && object->role <= ROLE_PLATFORM;
}

static inline bool is_by_hand(const PawlLogic *logic)
{
    return (logic->stimuli & PAWL_ON_USE) ||
           ((logic->stimuli & PAWL_ON_TOUCH) && (logic->visitors & PAWL_LAYER_PLAYER));
}

/* Whether it does something to a player who is inside it. */
static inline bool acts_on_players(const PawlLogic *logic)
{
    return logic->is_liquid || (logic->visitors & PAWL_LAYER_PLAYER);
}

static inline bool keys_hold(const PawlKeys *keys, uint32_t colour)
{
    return colour == NONE || (keys->bits[colour / 32] >> colour % 32 & 1);
}

static inline void keys_set(PawlKeys *keys, uint32_t colour, bool held)
{
    keys->bits[colour / 32] &= ~(1U << colour % 32);
    keys->bits[colour / 32] |= (uint32_t)held << colour % 32;
}

static inline PawlVec3 object_size(const LevelObject *object)
{
    return glms_vec3_sub(object->bounds.max, object->bounds.min);
}

/* The axis along which a door is thinnest, and so is gone through. */
static inline int object_thin_axis(const LevelObject *object)
{
    PawlVec3 size = object_size(object);
    return size.y < pawl_min(size.x, size.z) ? 1 : size.z < size.x ? 2 : 0;
}

/* The part of a mover that is in the same place wherever it is; it may be empty. */
PawlBounds pawl_object_core(const LevelObject *object);
/* All that a mover passes through. */
PawlBounds pawl_object_sweep(const LevelObject *object);
/* The box round the brushes and all that the objects pass through. */
PawlBounds pawl_objects_bounds(const LevelObjects *objects, const PawlLevel *level);

static inline PawlVec3 raised(PawlVec3 point, float by)
{
    return pawl_vec3(point.x, point.y + by, point.z);
}

#endif
