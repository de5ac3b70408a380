#include "navigator.h"

#include <assert.h>

#include <string.h>

enum { FIELDS_PER_CLASS = 4 };

/* Goals in the same square metre of the same area share a field. */
#define GOAL_CELL 1.0f

typedef struct Slot {
    Field field;
    struct Slot *hub; /* where the field of its hub was last found */
    PawlVec3 asked;   /* the last goal that led here */
    PawlVec2 placed;  /* where that lies on the mesh */
    uint64_t used_at; /* by the clock */
    uint64_t used_in; /* the step */
} Slot;

struct PawlNavigator {
    const PawlNav *nav;
    const PawlAllocator *allocator;
    Slot *slots;
    uint32_t slot_count;
    Slot **last; /* for each mesh */
    RouteCache routes;
    uint64_t clock, step;
    uint64_t sweeps;
};

uint32_t pawl_nav_most_areas(const PawlNav *nav)
{
    uint32_t most = 0;
    for (const Mesh *mesh = nav->meshes; mesh < nav->meshes + nav->mesh_count; mesh++) {
        most = mesh->area_count > most ? mesh->area_count : most;
    }
    return most;
}

PawlNavigator *pawl_navigator_create_for_headings(const PawlNav *nav, uint32_t areas,
                                                  uint32_t fields, const PawlAllocator *allocator)
{
    PawlNavigator *navigator = pawl_alloc(allocator, 1, sizeof *navigator);
    if (!navigator) {
        return NULL;
    }
    fields = fields ? fields + 1 : FIELDS_PER_CLASS * (nav->mesh_count + 1);
    *navigator = (PawlNavigator){.nav = nav, .allocator = allocator};
    navigator->slots = pawl_alloc(allocator, fields, sizeof(Slot));
    navigator->last = pawl_alloc(allocator, nav->mesh_count, sizeof(Slot *));
    bool complete = navigator->slots && navigator->last;
    while (complete && navigator->slot_count < fields) {
        Field *field = &navigator->slots[navigator->slot_count++].field;
        field->capacity = areas;
        field->labels = pawl_alloc(allocator, areas, sizeof *field->labels);
        field->queue = pawl_alloc(allocator, (size_t)areas + 1, sizeof *field->queue);
        complete = field->labels && field->queue;
    }
    if (!complete) {
        pawl_navigator_destroy(navigator);
        return NULL;
    }
    return navigator;
}

PawlNavigator *pawl_navigator_create(const PawlNav *nav, uint32_t fields,
                                     const PawlAllocator *allocator, PawlError *error)
{
    uint32_t areas = pawl_nav_most_areas(nav);
    PawlNavigator *navigator = pawl_navigator_create_for_headings(nav, areas, fields, allocator);
    if (navigator) {
        navigator->routes.segments = pawl_alloc(allocator, areas, sizeof(RouteSegment));
    }
    if (!navigator || !navigator->routes.segments) {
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
    for (uint32_t i = 0; navigator->slots && i < navigator->slot_count; i++) {
        pawl_free(navigator->allocator, navigator->slots[i].field.labels);
        pawl_free(navigator->allocator, navigator->slots[i].field.queue);
    }
    pawl_free(navigator->allocator, navigator->slots);
    pawl_free(navigator->allocator, navigator->last);
    pawl_free(navigator->allocator, navigator->routes.segments);
    pawl_free(navigator->allocator, navigator);
}

const Mesh *pawl_navigator_mesh(const PawlNavigator *navigator, uint32_t body_class)
{
    return navigator ? nav_mesh(navigator->nav, body_class) : NULL;
}

void pawl_navigator_forget(PawlNavigator *navigator, const Mesh *mesh)
{
    for (Slot *slot = navigator->slots; slot < navigator->slots + navigator->slot_count; slot++) {
        slot->field.mesh = slot->field.mesh == mesh ? NULL : slot->field.mesh;
    }
}

void pawl_navigator_repair(PawlNavigator *navigator, const Mesh *mesh, const uint32_t *changed,
                           uint32_t count)
{
    for (Slot *slot = navigator->slots; slot < navigator->slots + navigator->slot_count; slot++) {
        if (slot->field.mesh == mesh) {
            pawl_field_repair(&slot->field, changed, count);
            slot->asked.x = NAN; /* the same goal may be nearest to another area */
        }
    }
}

PawlNavigatorStats pawl_navigator_stats(const PawlNavigator *navigator)
{
    PawlNavigatorStats stats = {.sweeps = navigator->sweeps};
    for (uint32_t i = 0; i < navigator->slot_count; i++) {
        stats.areas_swept += navigator->slots[i].field.swept;
    }
    return stats;
}

/* Eviction is GreedyDual: a field is worth what it would cost to sweep again, less the longer it
 * has gone unused. So many small fields do not push out the one that covers the level. */
static uint64_t worth(const Slot *slot)
{
    return slot->field.mesh ? slot->used_at + slot->field.extent + 1 : 0;
}

void pawl_navigator_begin_step(PawlNavigator *navigator)
{
    navigator->step++;
}

static bool is_in_demand(const PawlNavigator *navigator, const Slot *slot)
{
    return slot->field.mesh && slot->used_in + 1 >= navigator->step;
}

static bool is_cheaper(const PawlNavigator *navigator, const Slot *a, const Slot *b)
{
    return is_in_demand(navigator, a) != is_in_demand(navigator, b) ? is_in_demand(navigator, b)
                                                                    : worth(a) < worth(b);
}

static void mark_used(const PawlNavigator *navigator, Slot *slot)
{
    slot->used_at = navigator->clock;
    slot->used_in = navigator->step;
}

static bool is_field_of(const Slot *slot, const Mesh *mesh, uint32_t area, PawlVec2 goal)
{
    return slot->field.mesh == mesh && slot->field.goal_area == area &&
           is_same_point(slot->field.goal, goal);
}

static Slot *find_slot(PawlNavigator *navigator, const Mesh *mesh, uint32_t area, PawlVec2 goal,
                       const Slot *in_use)
{
    assert(navigator->slots && navigator->slot_count > 1);
    Slot *cheapest = navigator->slots + (in_use == navigator->slots);
    for (Slot *slot = navigator->slots; slot < navigator->slots + navigator->slot_count; slot++) {
        if (is_field_of(slot, mesh, area, goal)) {
            return slot;
        }
        cheapest = slot != in_use && is_cheaper(navigator, slot, cheapest) ? slot : cheapest;
    }
    navigator->clock = worth(cheapest);
    navigator->sweeps++;
    pawl_field_start(&cheapest->field, mesh, area, goal);
    cheapest->asked.x = NAN;
    return cheapest;
}

/* The middle of the part of the goal's cell that lies in its area. */
static PawlVec2 cell_middle(const Area *area, PawlVec2 point)
{
    for (int axis = 0; axis < 2; axis++) {
        float low = floorf(point.raw[axis] / GOAL_CELL) * GOAL_CELL;
        point.raw[axis] = (pawl_max(low, area->floor.min[axis]) +
                           pawl_min(low + GOAL_CELL, area->floor.max[axis])) *
                          0.5f;
    }
    return floor_nearest(&area->floor, point);
}

static bool was_asked(const Slot *slot, const Mesh *mesh, PawlVec3 goal)
{
    return slot->field.mesh == mesh && slot->asked.x == goal.x && slot->asked.y == goal.y &&
           slot->asked.z == goal.z;
}

static Slot *slot_for(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 goal)
{
    Slot **last = &navigator->last[mesh - navigator->nav->meshes];
    Slot *slot = *last;
    if (slot && was_asked(slot, mesh, goal)) {
        return slot;
    }
    for (uint32_t i = 0; i < navigator->slot_count; i++) {
        if (was_asked(&navigator->slots[i], mesh, goal)) {
            return *last = &navigator->slots[i];
        }
    }
    PawlNavPlace place =
        pawl_mesh_relocate(mesh, goal, slot ? slot->field.goal_area : PAWL_NAV_NONE);
    if (place.area == PAWL_NAV_NONE) {
        return NULL;
    }
    slot = *last = find_slot(navigator, mesh, place.area,
                             cell_middle(&mesh->areas[place.area], on_ground(place.feet)), NULL);
    slot->asked = goal;
    slot->placed = on_ground(place.feet);
    return slot;
}

uint32_t pawl_navigator_goal_area(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 goal)
{
    const Slot *slot = slot_for(navigator, mesh, goal);
    return slot ? slot->field.goal_area : PAWL_NAV_NONE;
}

static Slot *hub_of(PawlNavigator *navigator, Slot *slot)
{
    const Mesh *mesh = slot->field.mesh;
    uint32_t area = pawl_field_hub(&slot->field);
    PawlVec2 middle = floor_middle(&mesh->areas[area].floor);
    if (!slot->hub || !is_field_of(slot->hub, mesh, area, middle)) {
        slot->hub = find_slot(navigator, mesh, area, middle, slot);
    }
    return slot->hub;
}

Target pawl_navigator_target(PawlNavigator *navigator, const Mesh *mesh, uint32_t area,
                             PawlVec3 goal, bool exact)
{
    Slot *slot = mesh && area < mesh->area_count ? slot_for(navigator, mesh, goal) : NULL;
    if (!slot) {
        return (Target){0};
    }
    Target target = {&slot->field, slot->placed};
    mark_used(navigator, slot);
    if (!exact && pawl_field_is_far(&slot->field, area)) {
        Slot *hub = hub_of(navigator, slot);
        mark_used(navigator, hub);
        float onward = (float)slot->field.labels[slot->field.hub].key * 0.001f;
        target = (Target){&hub->field, hub->field.goal, onward};
    }
    return field_reaches(target.field, area) ? target : (Target){0};
}

RouteCache *pawl_navigator_route_cache(PawlNavigator *navigator, Target target)
{
    RouteCache *routes = &navigator->routes;
    const Field *field = target.field;
    if (routes->mesh != field->mesh || routes->goal_area != field->goal_area ||
        !is_same_point(routes->goal, target.point)) {
        if (routes->stamp == UINT32_MAX) {
            memset(routes->segments, 0, field->capacity * sizeof *routes->segments);
            routes->stamp = 0;
        }
        *routes = (RouteCache){routes->segments, routes->stamp + 1, field->mesh, field->goal_area,
                               target.point};
    }
    return routes;
}
