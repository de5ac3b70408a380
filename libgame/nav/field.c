#include "field.h"

#include "heap.h"

#include <string.h>

/* Added for each area in which the body overhangs a drop, in metres. */
#define BRINK_COST 2.0f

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

/* Queues an area by the least cost of the portal through which it reaches `label`'s. */
static inline void enqueue_through(Field *field, uint32_t area, const Portal *portal,
                                   const Label *label)
{
    float along = pawl_clamp(label->turn.raw[!portal->axis], portal->low, portal->high);
    float cost =
        portal->link != PAWL_NAV_NONE
            ? cost_after_link(field->mesh, portal, label)
            : label_cost(label) + ground_distance(portal_point(portal, along), label->turn);
    enqueue(field, area, whole_cost(cost + (field->mesh->areas[area].brink ? BRINK_COST : 0)));
}

/* The shortest way from `point` through the portal to `turn`. */
static inline Crossing cross(const Portal *portal, PawlVec2 point, PawlVec2 turn, float turn_cost)
{
    int axis = portal->axis;
    float before = fabsf(portal->line - point.raw[axis]);
    float beyond = turn.raw[axis] - portal->line;
    float share = before / (before + fabsf(beyond) + 1e-9f);
    float straight = pawl_lerp(point.raw[!axis], turn.raw[!axis], share);
    float along = pawl_clamp(straight, portal->aim_low, portal->aim_high);
    PawlVec2 crossing = portal_point(portal, along);
    bool turns_here = along != straight || beyond * (float)portal->sign < 0;
    return (Crossing){portal, crossing, turns_here ? crossing : turn,
                      ground_distance(point, crossing) + ground_distance(crossing, turn) +
                          turn_cost};
}

static inline Crossing best_crossing(const Field *field, uint32_t area, PawlVec2 point,
                                     PawlVec2 goal)
{
    if (area == field->goal_area) {
        return (Crossing){NULL, goal, goal, ground_distance(point, goal)};
    }
    const Mesh *mesh = field->mesh;
    uint32_t rank = field->labels[area].order - field->base - 1;
    Crossing best = {.cost = INFINITY};
    const Portal *end = mesh->portals + mesh->areas[area + 1].first_portal;
    for (const Portal *portal = mesh->portals + mesh->areas[area].first_portal; portal < end;
         portal++) {
        const Label *label = &field->labels[portal->area];
        if (label->order - field->base - 1 >= rank || portal->kind == PORTAL_ARRIVAL) {
            continue;
        }
        Crossing crossing;
        if (portal->kind == PORTAL_LINK) {
            PawlVec2 start = portal_point(portal, portal->low);
            crossing = (Crossing){portal, start, start, ground_distance(point, start)};
            crossing.cost += cost_after_link(mesh, portal, label);
        } else {
            bool sees_goal = label->turn.x == field->goal.x && label->turn.y == field->goal.y;
            crossing = cross(portal, point, sees_goal ? goal : label->turn, label_cost(label));
        }
        if (crossing.cost < best.cost || !best.portal) {
            best = crossing;
        }
    }
    return best;
}

Crossing pawl_field_crossing(const Field *field, uint32_t area, PawlVec2 point, PawlVec2 goal)
{
    return best_crossing(field, area, point, goal);
}

/* The area takes the next turn of the way from its middle. */
static void sweep_area(Field *field, uint32_t index)
{
    const Mesh *mesh = field->mesh;
    const Area *area = &mesh->areas[index];
    Label *label = &field->labels[index];
    label->order = ++field->last_order;
    PawlVec2 middle =
        pawl_vec2((area->min[0] + area->max[0]) * 0.5f, (area->min[1] + area->max[1]) * 0.5f);
    Crossing way = best_crossing(field, index, middle, field->goal);
    float onward = pawl_max(way.cost - ground_distance(middle, way.turn), 0);
    label->turn = way.turn;
    label->cost = whole_cost(onward + (area->brink && way.portal ? BRINK_COST : 0));
    for (uint32_t i = area->first_portal; i < area[1].first_portal; i++) {
        const Portal *portal = &mesh->portals[i];
        if (field->labels[portal->area].order <= field->base &&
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
    enqueue(field, goal_area, 0);
}

bool pawl_field_sweep_to(Field *field, uint32_t area)
{
    while (field->labels[area].order <= field->base) {
        if (field->queued > 0) {
            uint32_t next = heap_pop(field->queue, --field->queued);
            if (field->labels[next].order == field->base) {
                sweep_area(field, next);
            }
        } else if (!field->perches_queued) {
            enqueue_perches(field);
        } else {
            return false;
        }
    }
    return true;
}
