/* Liquids, and the walkers that swim in them. docs/levels.md has the rules. */
#ifndef PAWL_GAME_LIQUID_H
#define PAWL_GAME_LIQUID_H

#include <pawl/game/event.h>

PAWL_BEGIN_DECLS

/* How far up a body the liquid comes. */
typedef enum PawlDepth {
    PAWL_DEPTH_DRY,
    PAWL_DEPTH_FEET,
    PAWL_DEPTH_WAIST, /* from here on it swims */
    PAWL_DEPTH_EYES
} PawlDepth;

/* Players have it in a level with liquids. A walker without it takes no notice of them. */
typedef struct PawlSwimmer {
    PawlVec3 stroke;          /* where it swims, at most 1 long; zero: along its walker's wish */
    PawlEntity liquid;        /* at its feet, or null */
    uint32_t submerged_steps; /* since it last breathed */
    uint32_t harm_rest_steps; /* until a liquid may harm it again */
    /* While this counts down it needs no air, and liquids harm it a fifth as often. */
    uint32_t protected_steps;
    uint32_t depth; /* PawlDepth */
} PawlSwimmer;

extern const PawlComponent pawl_swimmer_component;

/* The first liquid in the file that holds the point, or null. */
PawlEntity pawl_liquid_at(const PawlSim *sim, PawlVec3 point);
/* The damage a second of the liquid that feet here would be in, for each level of depth. */
float pawl_liquid_harm(const PawlSim *sim, PawlVec3 feet);
/* The share of its breath that it has left, from 0 to 1. */
float pawl_breath_left(const PawlSim *sim, PawlEntity swimmer);

/* In both, `by` is the liquid. */
PAWL_DECLARE_EVENT(pawl_splashed_event, PawlEvent); /* entered; amount: the speed of the fall */
PAWL_DECLARE_EVENT(pawl_surfaced_event, PawlEvent); /* amount: the seconds without air */

PAWL_END_DECLS

#endif
