/* A flow field, made by Dijkstra's algorithm outward from the goal, with any-angle costs as in
 * Theta*. The search, called a sweep, is resumed only as far as it is asked about.
 *
 * An area's key is the least that its neighbours offer, and always above theirs. Its label is the
 * best way through the neighbours with lower keys, so no route loops. Those two rules have one
 * solution, so the order of the work never shows in an answer. When the mesh changes, the field is
 * repaired as in Lifelong Planning A*: the areas that depend on a change are looked at again in
 * order of key, and it spreads no further than labels differ.
 *
 * A field also picks a hub: the area near its goal that comes first in a fixed random ranking, so
 * that most goals round about pick the same one. Bodies that are far away head for the hub, whose
 * own field stays valid while the goal moves. */
#include "field.h"

#include "util/heap.h"
#include "util/millimetres.h"

#include <string.h>

/* Added for each area in which the body overhangs a drop, in metres. */
#define BRINK_COST 2.0f
#define NO_KEY UINT32_MAX

enum { MAX_WAYS = 8, NEAR_RADIUS = 50000, HUB_RADIUS = 18000 };

static uint32_t whole_cost(float metres)
{
    return (uint32_t)pawl_min(metres * 1000 + 0.5f, 4e9f);
}

static float label_cost(const Label *label)
{
    return (float)label->cost * 0.001f;
}

static inline bool has_way(const Field *field, const Label *label)
{
    return label->stamp > field->base + LABEL_DOUBTED;
}

/* Metres to the goal from the far end of a link. */
static float cost_after_link(const Mesh *mesh, const Portal *portal, const Label *label)
{
    const MeshLink *link = &mesh->links[portal->link];
    return link->cost + ground_distance(on_ground(link->to.feet), label->turn) + label_cost(label);
}

static inline float distance_on_axes(float a, float b)
{
    return sqrtf(a * a + b * b);
}

/* The key that an area with a way, whose label is given, offers to `area` across a portal. */
static inline uint32_t offered_key(const Field *field, uint32_t area, const Portal *portal,
                                   const Label *label)
{
    float along = portal_along(portal, label->turn);
    float cost = portal->is_link
                     ? cost_after_link(field->mesh, portal, label)
                     : label_cost(label) +
                           distance_on_axes(portal_past(portal, label->turn),
                                            along - pawl_clamp(along, portal->low, portal->high));
    uint32_t key = whole_cost(cost + BRINK_COST * (float)field->mesh->areas[area].brink);
    return key > label->key ? key : label->key + 1;
}

/* The shortest way from a point through a portal to the turn beyond it. The processor cannot
 * predict which portal wins, so this and `cheapest` are written without branches. */
typedef struct Passage {
    float along, straight; /* where it crosses, and where it would if the portal had no ends */
    float cost;
} Passage;

static inline Passage pass(const Portal *portal, const PawlVec2 *point, const PawlVec2 *turn)
{
    float before = fabsf(portal_past(portal, *point));
    float beyond = fabsf(portal_past(portal, *turn));
    float from = portal_along(portal, *point);
    float to = portal_along(portal, *turn);
    float straight = pawl_lerp(from, to, before / (before + beyond + 1e-9f));
    float along = pawl_clamp(straight, portal->aim_low, portal->aim_high);
    return (Passage){along, straight,
                     distance_on_axes(before, along - from) + distance_on_axes(beyond, to - along)};
}

static inline const PawlVec2 *turn_of(const Field *field, const Label *label, const PawlVec2 *goal)
{
    const PawlVec2 *choices[] = {&label->turn, goal};
    return choices[is_same_point(label->turn, field->goal)];
}

static inline Crossing cross(const Field *field, const Portal *portal, const PawlVec2 *point,
                             const PawlVec2 *goal)
{
    const Label *label = &field->labels[portal->area];
    Crossing crossing = {portal};
    if (portal->kind == PORTAL_LINK) {
        crossing.point = portal_point(portal, portal->low);
        crossing.turn = crossing.point;
        crossing.cost =
            ground_distance(*point, crossing.point) + cost_after_link(field->mesh, portal, label);
        return crossing;
    }
    const PawlVec2 *turn = turn_of(field, label, goal);
    Passage passage = pass(portal, point, turn);
    bool turns_here = (passage.along != passage.straight) | (portal_past(portal, *turn) < 0);
    crossing.point = portal_point(portal, passage.along);
    const PawlVec2 *choices[] = {turn, &crossing.point};
    crossing.turn = *choices[turns_here];
    crossing.cost = passage.cost + label_cost(label);
    return crossing;
}

/* The index of the cheapest of some portals; of equals, the first. */
static inline uint32_t cheapest(const Field *field, const Portal *portals, const uint32_t *ways,
                                uint32_t count, const PawlVec2 *point, const PawlVec2 *goal)
{
    uint64_t best = UINT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const Portal *portal = &portals[ways[i]];
        const Label *label = &field->labels[portal->area];
        float cost =
            portal->kind == PORTAL_LINK
                ? cross(field, portal, point, goal).cost
                : pass(portal, point, turn_of(field, label, goal)).cost + label_cost(label);
        uint32_t bits; /* Floats that are not negative are in the order of their bits. */
        memcpy(&bits, &cost, sizeof bits);
        uint64_t entry = (uint64_t)bits << 32 | ways[i];
        best = entry < best ? entry : best;
    }
    return (uint32_t)best;
}

Crossing pawl_field_crossing(const Field *field, uint32_t area, PawlVec2 point, PawlVec2 goal)
{
    if (area == field->goal_area) {
        return (Crossing){NULL, goal, goal, ground_distance(point, goal)};
    }
    const Portal *portals = field->mesh->areas[area].portals;
    uint32_t key = field->labels[area].key;
    uint32_t ways[MAX_WAYS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->mesh->areas[area].portal_count; i++) {
        const Portal *portal = &portals[i];
        ways[count] = i;
        const Label *beyond = &field->labels[portal->area];
        count += has_way(field, beyond) & (beyond->key < key) & (portal->kind != PORTAL_ARRIVAL);
        if (count == MAX_WAYS) {
            ways[0] = cheapest(field, portals, ways, count, &point, &goal);
            count = 1;
        }
    }
    return cross(
        field,
        &portals[count == 1 ? ways[0] : cheapest(field, portals, ways, count, &point, &goal)],
        &point, &goal);
}

static bool is_queued(const Field *field, const Label *label)
{
    return label->stamp - field->base < LABEL_CLOSED;
}

/* An area is queued again when its key changes, which leaves a stale entry. If those fill the
 * queue, it is made afresh from the labels. */
static void enqueue(Field *field, uint32_t area, LabelState state, uint32_t key)
{
    field->labels[area].stamp = field->base + state;
    field->labels[area].key = key;
    if (field->queued <= field->capacity) {
        heap_push(field->queue, field->queued++, key, area);
        return;
    }
    field->queued = 0;
    for (uint32_t i = 0; i < field->mesh->area_count; i++) {
        if (is_queued(field, &field->labels[i])) {
            heap_push(field->queue, field->queued++, field->labels[i].key, i);
        }
    }
}

static inline bool leads_in(const Portal *portal)
{
    return portal->kind == PORTAL_WALK || portal->kind == PORTAL_ARRIVAL;
}

static inline bool is_skipped(const Field *field, uint32_t area)
{
    return field->skips_perches & field->mesh->areas[area].perch;
}

/* Has an area looked at again, because something that it may depend on has changed. */
static void suspect(Field *field, uint32_t area)
{
    Label *label = &field->labels[area];
    if (label->stamp == field->base + LABEL_CLOSED) {
        enqueue(field, area, LABEL_SUSPECT, label->key);
    } else if (label->stamp == field->base + LABEL_OPEN) {
        label->stamp = field->base + LABEL_DOUBTED;
    }
}

/* Makes an area unseen, and suspects the areas whose ways may have led through it. */
static void withdraw(Field *field, uint32_t index)
{
    const Area *area = &field->mesh->areas[index];
    Label *label = &field->labels[index];
    bool had_way = has_way(field, label);
    label->stamp = 0;
    field->extent -= had_way;
    for (uint32_t i = 0; had_way && i < area->portal_count; i++) {
        const Portal *portal = &area->portals[i];
        if (leads_in(portal) && field->labels[portal->area].key > label->key) {
            suspect(field, portal->area);
        }
    }
}

static inline void offer(Field *field, uint32_t area, uint32_t key)
{
    const Label *label = &field->labels[area];
    if (label->stamp < field->base || key < label->key) {
        if (has_way(field, label)) {
            withdraw(field, area);
        }
        enqueue(field, area, LABEL_OPEN, key);
    }
}

static uint32_t least_offer(const Field *field, uint32_t index)
{
    const Area *area = &field->mesh->areas[index];
    uint32_t least = index == field->goal_area ? 0 : NO_KEY;
    for (uint32_t i = 0; i < area->portal_count; i++) {
        const Portal *portal = &area->portals[i];
        const Label *beyond = &field->labels[portal->area];
        if (portal->kind != PORTAL_ARRIVAL && has_way(field, beyond) && beyond->key < least) {
            uint32_t key = offered_key(field, index, portal, beyond);
            least = key < least ? key : least;
        }
    }
    return least;
}

/* Labels an area with the next turn of the way from its middle. If that is new, it makes offers to
 * the areas that can come through it. */
static void close_area(Field *field, uint32_t index)
{
    const Area *area = &field->mesh->areas[index];
    Label *label = &field->labels[index];
    PawlVec2 middle = floor_middle(&area->floor);
    Crossing way = pawl_field_crossing(field, index, middle, field->goal);
    float onward = pawl_max(way.cost - ground_distance(middle, way.turn), 0);
    uint32_t cost = whole_cost(onward + BRINK_COST * (float)(area->brink && way.portal));
    bool had_way = has_way(field, label);
    bool same = had_way && label->cost == cost && is_same_point(label->turn, way.turn);
    *label = (Label){way.turn, cost, label->key, field->base + LABEL_CLOSED};
    field->extent += !had_way;
    field->swept++;
    for (uint32_t i = 0; !same && i < area->portal_count; i++) {
        const Portal *portal = &area->portals[i];
        const Label *beyond = &field->labels[portal->area];
        bool earlier = has_way(field, beyond) & (beyond->key <= label->key);
        if ((!earlier & leads_in(portal)) && !is_skipped(field, portal->area)) {
            if (had_way | has_way(field, beyond)) {
                suspect(field, portal->area);
            }
            offer(field, portal->area, offered_key(field, portal->area, portal, label));
        }
    }
}

static void note_frontier(Field *field)
{
    field->frontier = field->queued ? (uint32_t)(field->queue[0] >> 32) : NO_KEY;
}

static void sweep_next(Field *field)
{
    uint32_t key = field->frontier;
    uint32_t area = heap_pop(field->queue, --field->queued);
    if (is_queued(field, &field->labels[area]) && field->labels[area].key == key) {
        uint32_t least =
            field->labels[area].stamp == field->base + LABEL_OPEN ? key : least_offer(field, area);
        if (least == key) {
            close_area(field, area);
        } else {
            withdraw(field, area);
            if (least != NO_KEY) {
                offer(field, area, least);
            }
        }
    }
    note_frontier(field);
}

static void restart(Field *field, bool skips_perches)
{
    /* Stamps only grow from one sweep to the next, so old labels read as unseen. */
    if (field->base > UINT32_MAX / 2) {
        memset(field->labels, 0, field->capacity * sizeof *field->labels);
        field->base = 0;
    }
    field->base += LABEL_STATES;
    field->queued = field->extent = 0;
    field->skips_perches = skips_perches;
    field->hub = PAWL_NAV_NONE;
    enqueue(field, field->goal_area, LABEL_OPEN, 0);
    note_frontier(field);
}

void pawl_field_start(Field *field, const Mesh *mesh, uint32_t goal_area, PawlVec2 goal)
{
    field->mesh = mesh;
    field->goal_area = goal_area;
    field->goal = goal;
    restart(field, !mesh->areas[goal_area].perch);
}

void pawl_field_repair(Field *field, const uint32_t *changed, uint32_t count)
{
    if (field->mesh->areas[field->goal_area].removed || is_skipped(field, field->goal_area)) {
        field->mesh = NULL;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        withdraw(field, changed[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t least = is_skipped(field, changed[i]) ? NO_KEY : least_offer(field, changed[i]);
        if (least != NO_KEY) {
            offer(field, changed[i], least);
        }
    }
    field->hub = PAWL_NAV_NONE;
    note_frontier(field);
}

/* Stops once the area is swept, or the frontier is past `last_key`. */
static void sweep(Field *field, uint32_t area, uint32_t last_key)
{
    if (is_skipped(field, area)) {
        restart(field, false);
    }
    while (field->frontier <= last_key && !field_has_swept(field, area)) {
        sweep_next(field);
    }
}

bool pawl_field_sweep_to(Field *field, uint32_t area)
{
    sweep(field, area, NO_KEY - 1);
    return field_has_swept(field, area);
}

bool pawl_field_is_far(Field *field, uint32_t area)
{
    sweep(field, area, NEAR_RADIUS);
    return field_has_swept(field, area) ? field->labels[area].key > NEAR_RADIUS : field->queued > 0;
}

static uint32_t hub_rank(uint32_t area)
{
    uint32_t bits = area * 0x9E3779B1U;
    return (bits ^ bits >> 15) * 0x85EBCA77U;
}

/* Whether the way from a swept area to the goal can be walked in both directions. */
static bool is_two_way(const Field *field, uint32_t area)
{
    for (;;) {
        PawlVec2 middle = floor_middle(&field->mesh->areas[area].floor);
        const Portal *portal = pawl_field_crossing(field, area, middle, field->goal).portal;
        if (!portal || portal->kind != PORTAL_WALK) {
            return !portal;
        }
        area = portal->area;
    }
}

/* Only baked areas are ranked, since their numbers are fixed. The way must be two-way, so that
 * whoever can reach the goal can reach the hub. */
uint32_t pawl_field_hub(Field *field)
{
    if (field->hub != PAWL_NAV_NONE) {
        return field->hub;
    }
    const Mesh *mesh = field->mesh;
    PawlVec3 goal = floor_point(&mesh->areas[field->goal_area].floor, field->goal);
    TreeWalk walk =
        tree_walk(&mesh->tree, box_grown(box_from_bounds((PawlBounds){goal, goal}), HUB_RADIUS));
    field->hub = field->goal_area;
    for (uint32_t area = 0; tree_next(&walk, &area);) {
        if ((field->hub >= mesh->baked_count || hub_rank(area) < hub_rank(field->hub)) &&
            field_has_swept(field, area) && field->labels[area].key <= HUB_RADIUS &&
            !mesh->areas[area].brink && is_two_way(field, area)) {
            field->hub = area;
        }
    }
    return field->hub;
}
