/* A lattice of places to stand or float, for levels with liquids, teleporters and machinery, which
 * navigation's fixed floors do not describe. It grows from the player by sweeping a body through
 * the brushes. An edge lists the stations that it passes through, so one lattice serves every state
 * of the level. Like a link, an edge is only a proposal until it has worked in the simulation.
 *
 * It starts coarse, which is enough for most levels. A fine one costs several times as much: it
 * also crouches, squeezes through openings that lie between its points, jumps as far as the player
 * can, and leaves movers between their stops. */
#ifndef PAWL_ROUTE_LATTICE_H
#define PAWL_ROUTE_LATTICE_H

#include "props.h"

#define PITCH 0.5f
#define SHIFT (PITCH / 4) /* of the points between, in a narrow place */

enum { MAX_LANDINGS = 6, MAX_STRIDES = 9 };

/* Feet, and the station that they stand on; NONE for a brush or a liquid. */
typedef struct Place {
    PawlVec3 feet;
    uint32_t station;
    bool afloat;
} Place;

typedef struct LatticeNode {
    Place place;
    uint32_t next_in_bucket;
    uint32_t first_edge, edge_count;
    float toll; /* metres, for the risk or harm of being here */
    bool expanded, brink, thrown;
} LatticeNode;

typedef enum EdgeKind {
    EDGE_WALK,
    EDGE_FALL,
    EDGE_JUMP,
    EDGE_SWIM,
    EDGE_RIDE,
    EDGE_THROW
} EdgeKind;

typedef struct LatticeEdge {
    uint32_t from, to;
    uint32_t end; /* the node to head for: `to`, unless a teleporter is in the way */
    uint32_t first_passed;
    float cost;
    uint16_t passed_count;
    uint8_t kind, failures;
    bool crouched;
} LatticeEdge;

typedef struct Lattice {
    Job *job;
    PawlSim *model; /* never stepped */
    const PawlSimTuning *tuning;
    PawlReach reach; /* how high a fine lattice jumps */
    bool fine, crouched;
    Props props;
    PawlVec3 half; /* of the body that is swept, a little narrower than the player's */
    PAWL_ARRAY(LatticeNode) nodes;
    PAWL_ARRAY(LatticeEdge) edges;
    PAWL_ARRAY(uint32_t) passed; /* stations, in ascending order for each edge */
    uint32_t *buckets;
    int64_t work; /* that its nodes have taken to expand */
} Lattice;

typedef struct Landings {
    Place places[MAX_LANDINGS];
    uint32_t count;
} Landings;

/* lattice.c */
bool pawl_lattice_create(Lattice *lattice, const PawlSim *sim, Job *job, PawlError *error);
void pawl_lattice_free(Lattice *lattice);
/* Forgets all nodes and edges, and finds the props anew. */
void pawl_lattice_refine(Lattice *lattice);
/* Sets the body that is swept. It stands, except while a caller has it crouch. */
void pawl_lattice_crouch(Lattice *lattice, bool crouched);
/* The point of the lattice that is nearest, seen from above. */
PawlVec3 pawl_lattice_point(PawlVec3 near);
uint32_t pawl_lattice_node(Lattice *lattice, Place place);
/* The node nearest to a place off the lattice, or NONE. It avoids the solids of `sim`, which may be
 * NULL. */
uint32_t pawl_lattice_snap(Lattice *lattice, Place place, const PawlSim *sim);
/* Moves the feet until a brush stops them. Returns whether they went all the way. */
bool pawl_lattice_slide(const Lattice *lattice, PawlVec3 *feet, PawlVec3 move);
/* Where a body let go here may come to rest: on solids that may be there, and else on a brush or in
 * a liquid. Nothing below the station `riding` counts. */
Landings pawl_lattice_drop(const Lattice *lattice, PawlVec3 feet, uint32_t riding);
bool pawl_lattice_meets(const Lattice *lattice, const Station *station, PawlVec3 from, PawlVec3 to);
/* Whether a small box at a height above the feet gets as far as the body's front would. */
bool pawl_lattice_probe(Lattice *lattice, PawlVec3 feet, float height, PawlVec3 move);
/* Whether the middle of the feet is over a solid station, and not only the body's edge. */
bool pawl_lattice_is_over(Lattice *lattice, const Station *station, PawlVec3 feet);
/* The liquid at a height above the feet, or NULL. */
const Prop *pawl_lattice_liquid(const Lattice *lattice, PawlVec3 feet, float height);
/* The stations near a body that goes between two places. */
TreeWalk pawl_lattice_near(const Lattice *lattice, PawlVec3 from, PawlVec3 to);

/* lattice_strides.c. Where a walk from here leads, if it is open ground; otherwise nowhere. */
uint32_t pawl_lattice_strides(const Lattice *lattice, Place place, Place ends[MAX_STRIDES]);

/* lattice_edges.c. Finds a node's edges and toll, unless they are known. */
void pawl_lattice_expand(Lattice *lattice, uint32_t node);
/* For a push or teleporter. The nodes that this changes are expanded again. */
void pawl_lattice_set_removed(Lattice *lattice, uint32_t prop, bool removed);

static inline bool is_midway(const Lattice *lattice, const Place *place)
{
    return place->station != NONE && lattice->props.stations.items[place->station].midway;
}

static inline uint32_t place_prop(const Lattice *lattice, const Place *place)
{
    return place->station == NONE ? NONE : lattice->props.stations.items[place->station].prop;
}

#endif
