/* The movement graph that the pilot plans over. Its nodes are places to stand: navigation areas,
 * and decks. Areas are joined by walking, decks by riding, and the rest by links. A link is only a
 * proposal until it has worked in the simulation. */
#ifndef PAWL_ROUTE_GRAPH_H
#define PAWL_ROUTE_GRAPH_H

#include "nav/areas.h"
#include "objects.h"
#include "util/box_tree.h"

#define DEEPEST_DROP 200.0f

enum { STANDING, CROUCHED }; /* navigation classes */
enum { MAX_DECK_GAPS = 24 };

/* The top of a crate, or of a mover at one point of its travel. An object's decks are
 * consecutive in the array, in order of travel. */
typedef struct Deck {
    Floor floor;
    uint32_t object;
    float along; /* metres from the mover's origin */
    bool midway; /* at neither end of the travel */
} Deck;

typedef enum LinkState { LINK_UNCHECKED, LINK_CLEAR, LINK_USELESS } LinkState;

/* An off-mesh link: a jump, a drop or a step onto a deck. */
typedef struct JumpLink {
    uint32_t from, to; /* nodes; `to` is NONE for a leap at something to touch */
    PawlVec3 start, end;
    uint8_t state, attempts;
} JumpLink;

typedef struct LinkRange {
    uint32_t first, count;
    bool found;
} LinkRange;

/* A node is an area of the crouched class or, numbered after those, a deck. */
typedef struct MovementGraph {
    Job *job;
    const PawlSim *sim;
    const PawlSimTuning *tuning;
    const LevelObjects *objects;
    PawlReach reach;
    float radius;

    bool *walls; /* for each object: it is baked as a brush, where it is now */
    PawlNav *nav;
    PawlNavigator *navigator;
    uint32_t area_count;
    PAWL_ARRAY(Deck) decks;
    BoxTree deck_tree;
    uint32_t node_count;
    LinkRange *link_ranges; /* for each node */
    PAWL_ARRAY(JumpLink) links;
    PAWL_ARRAY(JumpLink) failures; /* links that were tried in vain */
    PAWL_ARRAY(uint32_t) near;
} MovementGraph;

/* Bakes again with the current `walls`, and forgets all links. */
void pawl_graph_build(MovementGraph *graph);
void pawl_graph_clear(MovementGraph *graph);
/* Fills `near` with the nodes that touch a box. */
void pawl_graph_find_nodes(MovementGraph *graph, PawlBounds bounds);
/* Where the player stands, or NONE. */
uint32_t pawl_graph_node_of(const MovementGraph *graph, const PawlCharacterState *body);
/* How far a deck's object is now from where the deck has it; zero for other nodes. */
PawlVec3 pawl_graph_drift(const MovementGraph *graph, const PawlSim *sim, uint32_t node);

LinkRange pawl_graph_links(MovementGraph *graph, uint32_t node);
/* Whether several links between the same floors, none of them harder, have failed. */
bool pawl_graph_is_hopeless(const MovementGraph *graph, const JumpLink *link);
bool pawl_graph_can_leap(const MovementGraph *graph, PawlVec3 start, PawlVec3 end);
/* Whether a crouched body can go up, across and down between two points, past brushes and walls. */
bool pawl_graph_is_clear(const MovementGraph *graph, PawlVec3 start, PawlVec3 end);
/* A filter for brushes and walls alone. */
PawlFilter pawl_graph_filter(const MovementGraph *graph);

static inline const Deck *node_deck(const MovementGraph *graph, uint32_t node)
{
    bool deck = node != NONE && node >= graph->area_count;
    return deck ? &graph->decks.items[node - graph->area_count] : NULL;
}

/* All the decks of one object are a group. */
static inline AreaInfo node_info(const MovementGraph *graph, uint32_t node)
{
    const Deck *deck = node_deck(graph, node);
    return deck ? (AreaInfo){.floor = &deck->floor, .group = graph->area_count + deck->object}
                : pawl_nav_area_info(graph->nav, CROUCHED, node);
}

static inline const PawlMover *deck_mover(const MovementGraph *graph, const Deck *deck)
{
    return deck ? pawl_get(graph->sim, graph->objects->items[deck->object].entity,
                           &pawl_mover_component)
                : NULL;
}

#endif
