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
    uint64_t used_at;
} Slot;

struct PawlNavigator {
    const PawlNav *nav;
    const PawlAllocator *allocator;
    Slot *slots;
    uint32_t slot_count;
    Slot **last; /* for each mesh */
    Trail trail;
    uint64_t clock;
    PawlNavigatorStats retired;
};

PawlNavigator *pawl_navigator_create(const PawlNav *nav, uint32_t fields,
                                     const PawlAllocator *allocator, PawlError *error)
{
    return pawl_navigator_create_for(nav, pawl_nav_largest(nav), fields, allocator, error);
}

MeshSize pawl_nav_largest(const PawlNav *nav)
{
    MeshSize size = {0};
    for (const Mesh *mesh = nav->meshes; mesh < nav->meshes + nav->mesh_count; mesh++) {
        uint32_t joints = (mesh->portal_count + mesh->perch_exit_count) / 2;
        size.areas = mesh->area_count > size.areas ? mesh->area_count : size.areas;
        size.joints = joints > size.joints ? joints : size.joints;
    }
    return size;
}

PawlNavigator *pawl_navigator_create_for(const PawlNav *nav, MeshSize size, uint32_t fields,
                                         const PawlAllocator *allocator, PawlError *error)
{
    PawlNavigator *navigator = pawl_alloc(allocator, 1, sizeof *navigator);
    if (!navigator) {
        pawl_fail_memory(error);
        return NULL;
    }
    uint32_t areas = size.areas;
    fields = fields ? fields + 1 : FIELDS_PER_CLASS * (nav->mesh_count + 1);
    *navigator = (PawlNavigator){nav, allocator};
    navigator->slots = pawl_alloc(allocator, fields, sizeof(Slot));
    navigator->last = pawl_alloc(allocator, nav->mesh_count, sizeof(Slot *));
    navigator->trail.strides = pawl_alloc(allocator, areas, sizeof(Stride));
    bool complete = navigator->slots && navigator->last && navigator->trail.strides;
    while (complete && navigator->slot_count < fields) {
        Field *field = &navigator->slots[navigator->slot_count++].field;
        field->label_capacity = areas;
        field->labels = pawl_alloc(allocator, areas, sizeof *field->labels);
        /* A joint queues an area at most once; perches come after the rest. */
        field->queue = pawl_alloc(allocator, (size_t)size.joints + 2, sizeof *field->queue);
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
    for (uint32_t i = 0; navigator->slots && i < navigator->slot_count; i++) {
        pawl_free(navigator->allocator, navigator->slots[i].field.labels);
        pawl_free(navigator->allocator, navigator->slots[i].field.queue);
    }
    pawl_free(navigator->allocator, navigator->slots);
    pawl_free(navigator->allocator, navigator->last);
    pawl_free(navigator->allocator, navigator->trail.strides);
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
    navigator->trail.mesh = NULL;
}

PawlNavigatorStats pawl_navigator_stats(const PawlNavigator *navigator)
{
    PawlNavigatorStats stats = navigator->retired;
    for (uint32_t i = 0; i < navigator->slot_count; i++) {
        stats.areas_swept += field_swept(&navigator->slots[i].field);
    }
    return stats;
}

/* A field is worth what it would cost to sweep again, less the longer it has gone unused. So many
 * short errands do not push out the one field that covers the level. */
static uint64_t worth(const Slot *slot)
{
    return slot->field.mesh ? slot->used_at + field_swept(&slot->field) + 1 : 0;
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
        cheapest = slot != in_use && worth(slot) < worth(cheapest) ? slot : cheapest;
    }
    navigator->clock = worth(cheapest);
    navigator->retired.sweeps++;
    navigator->retired.areas_swept += field_swept(&cheapest->field);
    pawl_field_start(&cheapest->field, mesh, area, goal);
    cheapest->asked.x = NAN;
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
    uint32_t area = slot->field.hub;
    PawlVec2 middle = area_middle(&mesh->areas[area]);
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
    slot->used_at = navigator->clock;
    if (!exact && !pawl_field_sweep_near(&slot->field, area)) {
        Slot *hub = hub_of(navigator, slot);
        hub->used_at = navigator->clock;
        target = (Target){&hub->field, hub->field.goal, slot->field.hub_cost};
    }
    return field_reaches(target.field, area) ? target : (Target){0};
}

Trail *pawl_navigator_trail(PawlNavigator *navigator, Target target)
{
    Trail *trail = &navigator->trail;
    const Field *field = target.field;
    if (trail->mesh != field->mesh || trail->goal_area != field->goal_area ||
        !is_same_point(trail->goal, target.point)) {
        if (trail->stamp == UINT32_MAX) {
            memset(trail->strides, 0, field->label_capacity * sizeof *trail->strides);
            trail->stamp = 0;
        }
        *trail =
            (Trail){trail->strides, trail->stamp + 1, field->mesh, field->goal_area, target.point};
    }
    return trail;
}
