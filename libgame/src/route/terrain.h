/* The pilot's picture of a level: the places to stand, and the hops between those that no walk
 * joins. It only proposes; a hop counts once it has worked in the simulation. */
#ifndef PAWL_ROUTE_TERRAIN_H
#define PAWL_ROUTE_TERRAIN_H

#include "nav/mesh.h"
#include "things.h"

#define DEEPEST_DROP 200.0f

enum { STANDING, CROUCHED }; /* navigation classes */
enum { MAX_DECK_GAPS = 24 };

/* The top of a crate, or of a mover at one point of its travel. A thing's decks are neighbours in
 * the array, in order of travel. */
typedef struct Deck {
    Area area;
    uint32_t thing;
    float along; /* metres from the mover's origin */
    bool midway;
} Deck;

typedef enum HopState { HOP_UNCHECKED, HOP_CLEAR, HOP_USELESS } HopState;

typedef struct Hop {
    uint32_t from, to; /* sites; `to` is NONE for a leap at something to touch */
    PawlVec3 start, end;
    uint8_t state, attempts;
} Hop;

typedef struct HopRange {
    uint32_t first, count;
    bool found;
} HopRange;

/* A site is an area of the crouched mesh or, numbered after those, a deck. */
typedef struct Terrain {
    Job *job;
    const PawlSim *sim;
    const PawlSimTuning *tuning;
    const Things *things;
    PawlReach reach;
    float radius;

    bool *walls; /* for each thing: it is baked in, where it stands */
    PawlNav *nav;
    PawlNavigator *navigator;
    const Mesh *mesh;
    PAWL_ARRAY(Deck) decks;
    BoxTree deck_tree;
    uint32_t site_count;
    HopRange *hop_ranges; /* for each site */
    PAWL_ARRAY(Hop) hops;
    PAWL_ARRAY(Hop) failures; /* hops that were tried in vain */
    PAWL_ARRAY(uint32_t) near;
} Terrain;

/* Replaces all that follows `walls`. */
void pawl_terrain_build(Terrain *terrain);
void pawl_terrain_clear(Terrain *terrain);
/* Fills `near` with the sites that touch a box. */
void pawl_terrain_find_sites(Terrain *terrain, PawlBounds bounds);
/* Where the player stands, or NONE. */
uint32_t pawl_terrain_site_of(const Terrain *terrain, const PawlCharacterState *body);
/* How far a deck's thing is now from where the deck has it; zero for other sites. */
PawlVec3 pawl_terrain_drift(const Terrain *terrain, const PawlSim *sim, uint32_t site);

HopRange pawl_terrain_hops(Terrain *terrain, uint32_t site);
/* Whether several hops between the same floors, none of them harder, have failed. */
bool pawl_terrain_is_hopeless(const Terrain *terrain, const Hop *hop);
bool pawl_terrain_can_leap(const Terrain *terrain, PawlVec3 start, PawlVec3 end);
/* Whether a crouched body can go up, across and down between two points, past brushes and walls. */
bool pawl_terrain_is_clear(const Terrain *terrain, PawlVec3 start, PawlVec3 end);
/* A filter for brushes and walls alone. */
PawlFilter pawl_terrain_filter(const Terrain *terrain);

static inline const Deck *site_deck(const Terrain *terrain, uint32_t site)
{
    bool deck = site != NONE && site >= terrain->mesh->area_count;
    return deck ? &terrain->decks.items[site - terrain->mesh->area_count] : NULL;
}

static inline const Area *site_area(const Terrain *terrain, uint32_t site)
{
    const Deck *deck = site_deck(terrain, site);
    return deck ? &deck->area : &terrain->mesh->areas[site];
}

static inline const PawlMover *deck_mover(const Terrain *terrain, const Deck *deck)
{
    return deck ? pawl_get(terrain->sim, terrain->things->items[deck->thing].entity,
                           &pawl_mover_component)
                : NULL;
}

/* The area, less a margin where it has the room. */
static inline Area area_inset(const Area *area, float margin)
{
    Area inner = *area;
    for (int axis = 0; axis < 2; axis++) {
        float inset = pawl_min(margin, (area->max[axis] - area->min[axis]) * 0.5f);
        inner.min[axis] += inset;
        inner.max[axis] = pawl_max(inner.min[axis], inner.max[axis] - inset);
        inner.height += area->slope[axis] * inset;
    }
    return inner;
}

static inline PawlVec3 raised(PawlVec3 point, float by)
{
    return pawl_vec3(point.x, point.y + by, point.z);
}

#endif
