#include "collision/world.h"
#include "collision/sweeper.h"
#include "dynamics/dynamics.h"

enum { DEFAULT_COLLIDERS = 1024, MAX_COLLIDERS = 1 << 22 };

static uint32_t or_default(uint32_t value, uint32_t fallback)
{
    return value ? value : fallback;
}

static PawlPhysicsDesc with_defaults(const PawlPhysicsDesc *given)
{
    PawlPhysicsDesc desc = given ? *given : (PawlPhysicsDesc){0};
    desc.max_colliders = or_default(desc.max_colliders, DEFAULT_COLLIDERS);
    desc.max_characters = or_default(desc.max_characters, desc.max_colliders);
    desc.max_bodies = or_default(desc.max_bodies, desc.max_colliders);
    desc.max_contacts = or_default(desc.max_contacts, PAWL_USUAL_CONTACTS(desc.max_bodies));
    desc.max_overlaps = or_default(desc.max_overlaps, PAWL_USUAL_OVERLAPS(desc.max_colliders));
    desc.compounds = desc.compounds && desc.compounds->count > 0 ? desc.compounds : NULL;
    return desc;
}

static bool check_candidate(void *user, const PawlState *candidate, PawlError *error)
{
    const PawlPhysics *physics = user;
    return pawl_physics_check_tables(&physics->tables, physics->owner_table, physics->compounds,
                                     candidate, error);
}

static void on_restored(void *user)
{
    PawlPhysics *physics = user;
    physics->broadphase->restored = true;
    physics->overlap_event_count = 0;
}

static bool allocate_caches(PawlPhysics *physics, const PawlPhysicsDesc *desc)
{
    PawlArena *arena = &physics->arena;
    size_t all_colliders = (size_t)physics->statics->count + desc->max_colliders;
    physics->ids =
        pawl_arena_alloc(arena, all_colliders + physics->statics->count, sizeof(uint32_t));
    physics->outer_ids = pawl_arena_alloc(arena, all_colliders, sizeof(uint32_t));
    size_t parts = desc->compounds ? desc->compounds->max_placed_parts : 0;
    if (physics->statics->surface_count) {
        parts += MAX_MET_TRIANGLES + 1;
        physics->met_triangles =
            pawl_arena_alloc(arena, MAX_MET_TRIANGLES + 1, sizeof(MetTriangle));
    }
    physics->obstacles = pawl_arena_alloc(arena, 2 * (all_colliders + parts), sizeof(Obstacle));
    physics->old_overlaps = pawl_arena_alloc(arena, desc->max_overlaps, sizeof(OverlapRow));
    physics->overlap_events =
        pawl_arena_alloc(arena, desc->max_overlaps, 2 * sizeof(PawlOverlapEvent));
    physics->contact_events = pawl_arena_alloc(
        arena, desc->reports_contacts ? desc->max_contacts : 0, sizeof(PawlContactEvent));
    physics->owner_table = pawl_arena_copy_string(arena, desc->owner_table);
    physics->dynamics = pawl_dynamics_create(&physics->tables, arena);
    physics->broadphase = pawl_arena_alloc(arena, 1, sizeof(Broadphase));
    if (physics->broadphase) {
        pawl_broadphase_init(physics->broadphase, physics->tables.colliders, arena);
    }
    return !arena->failed;
}

static bool set_up(PawlPhysics *physics, const PawlPhysicsDesc *desc, PawlError *error)
{
    physics->statics = desc->statics;
    if (!physics->statics) {
        physics->statics = physics->own_statics =
            pawl_statics_create(NULL, 0, desc->allocator, error);
    }
    physics->compounds = desc->compounds;
    physics->first_visitors = desc->first_visitors;
    physics->on_owner = desc->on_owner;
    physics->user = desc->user;
    physics->state = desc->state;
    if (!physics->state) {
        physics->state = physics->own_state = pawl_state_create(desc->allocator, error);
    }
    if (!physics->statics || !physics->state ||
        !pawl_physics_add_tables(physics->state, desc, &physics->tables, error)) {
        return false;
    }
    if (!allocate_caches(physics, desc)) {
        return pawl_fail_memory(error);
    }
    pawl_state_bind_content(physics->state, physics->statics->hash);
    if (physics->compounds) {
        pawl_state_bind_content(physics->state, physics->compounds->hash);
    }
    const PawlStateHooks hooks = {check_candidate, on_restored, physics};
    return pawl_state_add_hooks(physics->state, &hooks, error);
}

PawlPhysics *pawl_physics_create(const PawlPhysicsDesc *desc, PawlError *error)
{
    const PawlPhysicsDesc full = with_defaults(desc);
    if (full.max_colliders > MAX_COLLIDERS || full.max_characters > MAX_COLLIDERS ||
        full.max_bodies > MAX_COLLIDERS) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                  "a world holds at most %d colliders, characters or bodies", MAX_COLLIDERS);
        return NULL;
    }
    PawlPhysics *physics = pawl_alloc(full.allocator, 1, sizeof *physics);
    if (!physics) {
        pawl_fail_memory(error);
        return NULL;
    }
    physics->arena.allocator = full.allocator;
    if (!set_up(physics, &full, error)) {
        pawl_physics_destroy(physics);
        return NULL;
    }
    return physics;
}

void pawl_physics_destroy(PawlPhysics *physics)
{
    if (!physics) {
        return;
    }
    if (physics->state) {
        pawl_state_remove_hooks(physics->state, physics);
    }
    pawl_state_destroy(physics->own_state);
    pawl_statics_destroy(physics->own_statics);
    const PawlAllocator *allocator = physics->arena.allocator;
    pawl_arena_free(&physics->arena);
    pawl_free(allocator, physics);
}

PawlState *pawl_physics_state(const PawlPhysics *physics)
{
    return physics->state;
}

uint32_t pawl_physics_refusals(const PawlPhysics *physics)
{
    const Tables *tables = &physics->tables;
    return tables->colliders->refusals + tables->characters->refusals + tables->bodies->refusals +
           tables->contacts->refusals + tables->overlaps->refusals +
           (tables->contact_pairs ? tables->contact_pairs->refusals : 0);
}

bool pawl_physics_check_refusals(const PawlPhysics *physics, PawlError *error)
{
    const Tables *tables = &physics->tables;
    const PawlTable *all[] = {tables->colliders, tables->characters, tables->bodies,
                              tables->contacts,  tables->overlaps,   tables->contact_pairs};
    for (size_t i = 0; i < PAWL_COUNT(all); i++) {
        if (all[i] && all[i]->refusals) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "there was no room for another %s: the limit is %u", all[i]->name,
                             all[i]->capacity);
        }
    }
    return true;
}

void pawl_physics_reindex(PawlPhysics *physics)
{
    PAWL_STANDARD_FLOATS;
    pawl_broadphase_flush(physics->broadphase);
}
