#include "field.h"

#include "heap.h"

#include <string.h>

/* Added for each area in which the body overhangs a drop, in metres. */
#define BRINK_COST 2.0f

enum { MAX_WAYS = 8, NEAR_RADIUS = 50000, HUB_RADIUS = 18000 };

static uint32_t whole_cost(float metres)
{
    return (uint32_t)pawl_min(metres * 1000 + 0.5f, 4e9f);
}

static float label_cost(const Label *label)
{
    return (float)label->cost * 0.001f;
}

static void enqueue(Field *field, uint32_t area, uint32_t key)
{
    Label *label = &field->labels[area];
    if (label->order > field->base || (label->order == field->base && label->cost <= key)) {
        return;
    }
    label->order = field->base;
    label->cost = key;
    heap_push(field->queue, field->queued++, key, area);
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

/* Queues an area by the least cost of the portal through which it reaches `label`'s. */
static inline void enqueue_through(Field *field, uint32_t area, const Portal *portal,
                                   const Label *label)
{
    float along = label->turn.raw[!portal->axis];
    float cost = portal->link != PAWL_NAV_NONE
                     ? cost_after_link(field->mesh, portal, label)
                     : label_cost(label) +
                           distance_on_axes(label->turn.raw[portal->axis] - portal->line,
                                            along - pawl_clamp(along, portal->low, portal->high));
    enqueue(field, area, whole_cost(cost + BRINK_COST * (float)field->mesh->areas[area].brink));
}

/* The shortest way from a point through a portal to the turn beyond it. Which portal wins cannot be
 * predicted, so this and the choice are written without branches. */
typedef struct Passage {
    float along, straight; /* where it crosses, and where it would if the portal had no ends */
    float cost;
} Passage;

static inline Passage pass(const Portal *portal, const PawlVec2 *point, const PawlVec2 *turn)
{
    float before = fabsf(portal->line - point->raw[portal->axis]);
    float beyond = fabsf(turn->raw[portal->axis] - portal->line);
    float from = point->raw[!portal->axis];
    float to = turn->raw[!portal->axis];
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
    crossing.point.raw[portal->axis] = portal->line;
    if (portal->kind == PORTAL_LINK) {
        crossing.point.y = portal->low;
        crossing.turn = crossing.point;
        crossing.cost =
            ground_distance(*point, crossing.point) + cost_after_link(field->mesh, portal, label);
        return crossing;
    }
    const PawlVec2 *turn = turn_of(field, label, goal);
    Passage passage = pass(portal, point, turn);
    bool turns_here = (passage.along != passage.straight) |
                      ((turn->raw[portal->axis] - portal->line) * (float)portal->sign < 0);
    crossing.point = portal_point(portal, passage.along);
    const PawlVec2 *choices[] = {turn, &crossing.point};
    crossing.turn = *choices[turns_here];
    crossing.cost = passage.cost + label_cost(label);
    return crossing;
}

/* The index of the cheapest of some portals; of equals, the first. */
static inline uint32_t cheapest(const Field *field, const uint32_t *ways, uint32_t count,
                                const PawlVec2 *point, const PawlVec2 *goal)
{
    uint64_t best = UINT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const Portal *portal = &field->mesh->portals[ways[i]];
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
    const Mesh *mesh = field->mesh;
    uint32_t rank = field->labels[area].order - field->base - 1;
    uint32_t ways[MAX_WAYS] = {0};
    uint32_t count = 0;
    for (uint32_t i = mesh->areas[area].first_portal; i < mesh->areas[area + 1].first_portal; i++) {
        const Portal *portal = &mesh->portals[i];
        ways[count] = i;
        count += (field->labels[portal->area].order - field->base - 1 < rank) &
                 (portal->kind != PORTAL_ARRIVAL);
        if (count == MAX_WAYS) {
            ways[0] = cheapest(field, ways, count, &point, &goal);
            count = 1;
        }
    }
    return cross(field,
                 &mesh->portals[count == 1 ? ways[0] : cheapest(field, ways, count, &point, &goal)],
                 &point, &goal);
}

/* An arbitrary but fixed ranking of areas, so that goals near each other agree on a hub. */
static uint32_t hub_rank(uint32_t area)
{
    uint32_t bits = area * 0x9E3779B1U;
    return (bits ^ bits >> 15) * 0x85EBCA77U;
}

static void note_key(Field *field, uint32_t index, uint32_t key)
{
    const Area *areas = field->mesh->areas;
    if (key <= HUB_RADIUS && hub_rank(index) < hub_rank(field->hub) && !areas[index].brink &&
        areas[index].group == areas[field->goal_area].group) {
        field->hub = index;
        field->hub_cost = (float)key * 0.001f;
    }
    if (key > NEAR_RADIUS) {
        field->near_count = field_swept(field);
    }
}

/* The area takes the next turn of the way from its middle. */
static void sweep_area(Field *field, uint32_t index)
{
    const Mesh *mesh = field->mesh;
    const Area *area = &mesh->areas[index];
    Label *label = &field->labels[index];
    if (field->near_count == ALL_NEAR && !field->perches_queued) {
        note_key(field, index, label->cost);
    }
    label->order = ++field->last_order;
    PawlVec2 middle = area_middle(area);
    Crossing way = pawl_field_crossing(field, index, middle, field->goal);
    float onward = pawl_max(way.cost - ground_distance(middle, way.turn), 0);
    label->turn = way.turn;
    label->cost = whole_cost(onward + BRINK_COST * (float)(area->brink && way.portal));
    for (uint32_t i = area->first_portal; i < area[1].first_portal; i++) {
        const Portal *portal = &mesh->portals[i];
        if ((field->labels[portal->area].order <= field->base) &
            (portal->kind == PORTAL_WALK || portal->kind == PORTAL_ARRIVAL)) {
            enqueue_through(field, portal->area, portal, label);
        }
    }
}

static void enqueue_perches(Field *field)
{
    const Mesh *mesh = field->mesh;
    field->perches_queued = true;
    for (uint32_t i = 0; i < mesh->perch_exit_count; i++) {
        const Portal *portal = &mesh->portals[mesh->perch_exits[i].portal];
        if (field->labels[portal->area].order > field->base) {
            enqueue_through(field, mesh->perch_exits[i].area, portal, &field->labels[portal->area]);
        }
    }
}

void pawl_field_start(Field *field, const Mesh *mesh, uint32_t goal_area, PawlVec2 goal)
{
    /* Orders only grow from one sweep to the next, so old labels read as not reached. */
    if (field->last_order > UINT32_MAX / 2) {
        memset(field->labels, 0, field->label_capacity * sizeof *field->labels);
        field->last_order = 0;
    }
    field->base = ++field->last_order;
    field->mesh = mesh;
    field->goal_area = goal_area;
    field->goal = goal;
    field->queued = 0;
    field->perches_queued = false;
    field->near_count = ALL_NEAR;
    field->hub = goal_area;
    field->hub_cost = 0;
    enqueue(field, goal_area, 0);
}

static void sweep_next(Field *field)
{
    uint32_t next = heap_pop(field->queue, --field->queued);
    if (field->labels[next].order == field->base) {
        sweep_area(field, next);
    }
}

bool pawl_field_sweep_to(Field *field, uint32_t area)
{
    while (field->labels[area].order <= field->base) {
        if (field->queued > 0) {
            sweep_next(field);
        } else if (!field->perches_queued) {
            enqueue_perches(field);
        } else {
            return false;
        }
    }
    return true;
}

bool pawl_field_sweep_near(Field *field, uint32_t area)
{
    while (field->near_count == ALL_NEAR && field->labels[area].order <= field->base &&
           field->queued > 0 && !field->perches_queued) {
        sweep_next(field);
    }
    return field->near_count == ALL_NEAR ||
           field->labels[area].order - field->base - 1 < field->near_count;
}
