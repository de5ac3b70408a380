/* The inside of movers. plan.c reads a level's movers into blueprints, path.c says where a path
 * leads, motion.c follows it, controls.c decides when to, for_actors.c tells actors how to
 * work them, and kinds.c names the kinds. */
#ifndef PAWL_MOVERS_MOVERS_H
#define PAWL_MOVERS_MOVERS_H

#include "actors/worked_movers.h"

#include <pawl/game/mover.h>

enum { FASTEST_MOVER = 1000 };
#define FIELD_HEIGHT 0.25f /* of the approach to a door, above and below it */

/* A mover kind's `user`. */
typedef struct MoverDefaults {
    PawlMoverStyle style;
    float speed, wait, turn_speed;
} MoverDefaults;

/* All that is constant about one mover. */
typedef struct Blueprint {
    PawlMoverPlan plan;
    PawlMover start;   /* its row, were it spawned at its def's `at` */
    PawlBounds bounds; /* of its solid, from the point that its pose places */
    /* Positions are from its origin. NULL: it goes straight along its row's `travel`. */
    const PawlMoverStop *stops;
    uint32_t stop_count;
    uint32_t next_in_group, lock; /* as 1 + the index of a def; 0: itself */
    uint32_t lookout; /* likewise, an earlier door of its group that watches the same field */
    bool gives_way;   /* its group opens for any actor that comes near */
    bool worked;      /* actors on their routes work it, while it is neither locked nor held */
} Blueprint;

typedef struct Blueprints {
    Blueprint **of_def, **of_template; /* NULL for what is no mover */
    float longest_path;                /* of those that have `stops` */
} Blueprints;

/* The state of a mover that does more than answer activations and the use action. */
typedef struct MoverControls {
    PawlEntity by;        /* who last started it */
    uint32_t reversed_in; /* 1 + the step: a group that is fired door by door toggles only once */
    uint32_t quiet_until; /* the step from which it may show a hint or refusal again */
    uint32_t harmless_until;
    bool held, by_use;
    uint8_t padding[2];
} MoverControls;

extern const PawlComponent pawl_mover_controls_component;

typedef struct Mover {
    PawlEntity entity;
    PawlMover *row; /* NULL if the entity is no mover */
    const Blueprint *blueprint;
} Mover;

static inline bool is_under_way(const PawlMover *row)
{
    return row->state == PAWL_MOVER_OPENING || row->state == PAWL_MOVER_CLOSING;
}

static inline void restart_wait(PawlMover *row)
{
    if (row->state == PAWL_MOVER_OPEN) {
        row->rest_steps = row->wait_steps;
    }
}

static inline bool only_goes_forward(const PawlMover *row)
{
    return row->style == PAWL_MOVER_TRAIN || row->style == PAWL_MOVER_TURNTABLE;
}

/* plan.c */
bool pawl_movers_prepare(Content *content, const PawlSimDesc *desc, PawlError *error);
/* All but the field and the loop. */
PawlMoverPlan pawl_mover_read_plan(const PawlValue *properties, PawlMoverStyle style);
Mover pawl_mover_of(const PawlSim *sim, PawlEntity entity);
/* Writes the indexes of the defs that a train passes, and returns how many. `*loop_start` is where
 * the last leads back to, or the count if nowhere. One over the limit means that there are more. */
uint32_t pawl_train_markers(const PawlLevel *level, const Names *names, const PawlEntityDef *train,
                            uint32_t markers[PAWL_MAX_TRAIN_MARKERS + 1], uint32_t *loop_start);

/* path.c */
PawlMoverStop pawl_path_stop(const Mover *mover, uint32_t index);
float pawl_path_length(const Mover *mover);
/* The first stop beyond `distance` in that direction, or else the end. */
uint32_t pawl_path_next_stop(const Mover *mover, float distance, bool forward);
PawlPose pawl_path_pose(const Mover *mover, float distance);

/* motion.c */
void pawl_mover_set_off(PawlSim *sim, const Mover *mover, PawlMoverState state);
/* Puts a platform where it would be `phase` seconds into its cycle. */
void pawl_mover_skip_ahead(const Mover *mover, float phase);

/* controls.c. These two ignore `row`, since they serve both components. */
PawlResult pawl_mover_activate(PawlSim *sim, PawlEntity self, void *row,
                               const PawlActivation *activation);
void pawl_mover_hold(PawlSim *sim, PawlEntity self, void *row);
/* Whether the ray hits this solid, whatever else is in its way. */
bool pawl_ray_meets(const PawlPhysics *physics, PawlVec3 origin, PawlVec3 way, PawlCollider solid);
/* Gives it controls if its plan needs them. */
void pawl_mover_add_controls(PawlSim *sim, const Mover *mover);
/* Whether it is unlocked, and not held. */
bool pawl_mover_is_free(const PawlSim *sim, const Mover *mover);

/* for_actors.c */
extern const WorksForActors pawl_mover_for_actors;

/* kinds.c. NULL unless the def, which is of this kind, is a mover. */
const MoverDefaults *pawl_mover_defaults(const PawlKind *kind, const PawlEntityDef *def);

#endif
