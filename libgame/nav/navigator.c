#include "navigator.h"

enum { HINT_BITS = 13, FIELDS_PER_CLASS = 4 };

/* Goals in the same square metre of the same area share a field. */
#define GOAL_CELL 1.0f

typedef struct Slot {
    Field field;
    PawlVec3 asked, placed; /* the last goal that led here */
    uint64_t used_at;
} Slot;

struct PawlNavigator {
    const PawlNav *nav;
    const PawlAllocator *allocator;
    Slot *slots;
    uint32_t slot_count;
    Slot *last;
    uint64_t clock;
    PawlNavigatorStats retired;
    uint32_t hints[1 << HINT_BITS]; /* the area last found near each place */
};

PawlNavigator *pawl_navigator_create(const PawlNav *nav, uint32_t fields,
                                     const PawlAllocator *allocator, PawlError *error)
{
    PawlNavigator *navigator = pawl_alloc(allocator, 1, sizeof *navigator);
    if (!navigator) {
        pawl_fail_memory(error);
        return NULL;
    }
    uint32_t areas = 0;
    uint32_t portals = 0;
    for (const Mesh *mesh = nav->meshes; mesh < nav->meshes + nav->mesh_count; mesh++) {
        areas = mesh->area_count > areas ? mesh->area_count : areas;
        portals = mesh->portal_count > portals ? mesh->portal_count : portals;
    }
    fields = fields ? fields : FIELDS_PER_CLASS * (nav->mesh_count + 1);
    navigator->nav = nav;
    navigator->allocator = allocator;
    navigator->last = navigator->slots = pawl_alloc(allocator, fields, sizeof(Slot));
    bool complete = navigator->slots != NULL;
    while (complete && navigator->slot_count < fields) {
        Field *field = &navigator->slots[navigator->slot_count++].field;
        field->label_capacity = areas;
        field->labels = pawl_alloc(allocator, areas, sizeof *field->labels);
        /* A joint has two portals and queues an area at most once; perches come after the rest. */
        field->queue = pawl_alloc(allocator, (size_t)portals + 2, sizeof *field->queue);
        complete = field->labels && field->queue;
    }
    if (!complete) {
        pawl_navigator_destroy(navigator);
        pawl_fail_memory(error);
        return NULL;
    }
    return navigator;
}

void pawl_navigator_destroy(PawlNavigator *navigator)
{
    if (!navigator) {
        return;
    }
    for (uint32_t i = 0; i < navigator->slot_count; i++) {
        pawl_free(navigator->allocator, navigator->slots[i].field.labels);
        pawl_free(navigator->allocator, navigator->slots[i].field.queue);
    }
    pawl_free(navigator->allocator, navigator->slots);
    pawl_free(navigator->allocator, navigator);
}

const Mesh *pawl_navigator_mesh(const PawlNavigator *navigator, uint32_t body_class)
{
    return navigator ? nav_mesh(navigator->nav, body_class) : NULL;
}

PawlNavigatorStats pawl_navigator_stats(const PawlNavigator *navigator)
{
    PawlNavigatorStats stats = navigator->retired;
    for (uint32_t i = 0; i < navigator->slot_count; i++) {
        stats.areas_swept += field_swept(&navigator->slots[i].field);
    }
    return stats;
}

static uint32_t hint_cell(float coordinate, float cells_per_metre)
{
    const float limit = 2 * PAWL_MAX_COORDINATE;
    return (uint32_t)((pawl_clamp(coordinate, -limit, limit) + limit) * cells_per_metre);
}

PawlNavPlace pawl_navigator_locate(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 feet)
{
    uint32_t hash = hint_cell(feet.x, 1) * 0x9E3779B1U + hint_cell(feet.z, 1) * 0x85EBCA77U +
                    hint_cell(feet.y + 1, 0.25f) * 0xC2B2AE3DU +
                    (uint32_t)(mesh - navigator->nav->meshes) * 0x27D4EB2FU;
    uint32_t *hint = &navigator->hints[hash >> (32 - HINT_BITS)];
    if (*hint < mesh->area_count) {
        const Area *area = &mesh->areas[*hint];
        if (area_holds(mesh, area, feet)) {
            return (PawlNavPlace){*hint, area_point(area, on_ground(feet))};
        }
        for (uint32_t i = area->first_portal; i < area[1].first_portal; i++) {
            const Area *next = &mesh->areas[mesh->portals[i].area];
            if (area_holds(mesh, next, feet)) {
                *hint = mesh->portals[i].area;
                return (PawlNavPlace){*hint, area_point(next, on_ground(feet))};
            }
        }
    }
    PawlNavPlace place = pawl_mesh_locate(mesh, feet);
    *hint = place.area;
    return place;
}

/* A field is worth what it would cost to sweep again, less the longer it has gone unused. So many
 * short errands do not push out the one field that covers the level. */
static uint64_t worth(const Slot *slot)
{
    return slot->field.mesh ? slot->used_at + field_swept(&slot->field) + 1 : 0;
}

static Slot *find_slot(PawlNavigator *navigator, const Mesh *mesh, uint32_t area, PawlVec2 goal)
{
    Slot *cheapest = navigator->slots;
    for (Slot *slot = navigator->slots; slot < navigator->slots + navigator->slot_count; slot++) {
        const Field *field = &slot->field;
        if (field->mesh == mesh && field->goal_area == area && field->goal.x == goal.x &&
            field->goal.y == goal.y) {
            return slot;
        }
        cheapest = worth(slot) < worth(cheapest) ? slot : cheapest;
    }
    navigator->clock = worth(cheapest);
    navigator->retired.sweeps++;
    navigator->retired.areas_swept += field_swept(&cheapest->field);
    pawl_field_start(&cheapest->field, mesh, area, goal);
    return cheapest;
}

/* The middle of the part of the goal's cell that lies in its area. */
static PawlVec2 cell_middle(const Area *area, PawlVec2 point)
{
    for (int axis = 0; axis < 2; axis++) {
        float low = floorf(point.raw[axis] / GOAL_CELL) * GOAL_CELL;
        point.raw[axis] =
            (pawl_max(low, area->min[axis]) + pawl_min(low + GOAL_CELL, area->max[axis])) * 0.5f;
    }
    return point;
}

Target pawl_navigator_target(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 goal)
{
    Slot *slot = navigator->last;
    if (slot->field.mesh != mesh || slot->asked.x != goal.x || slot->asked.y != goal.y ||
        slot->asked.z != goal.z) {
        PawlNavPlace place = pawl_navigator_locate(navigator, mesh, goal);
        if (place.area == PAWL_NAV_NONE) {
            return (Target){NULL, goal};
        }
        PawlVec2 middle = cell_middle(&mesh->areas[place.area], on_ground(place.feet));
        slot = navigator->last = find_slot(navigator, mesh, place.area, middle);
        slot->asked = goal;
        slot->placed = place.feet;
        slot->used_at = navigator->clock;
    }
    return (Target){&slot->field, slot->placed};
}
