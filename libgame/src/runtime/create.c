/* Creating and destroying a simulation. */
#include "runtime.h"

#include <pawl/core/check.h>
#include <pawl/core/text.h>
#include <pawl/game/actor.h>

enum { DEFAULT_SPARE_ENTITIES = 256 };

static bool check_desc(const PawlSimDesc *desc, PawlError *error)
{
    if (!desc->level || !desc->kinds) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a simulation needs a level and its kinds");
    }
    if (desc->players > PAWL_MAX_PLAYERS || desc->spare_entities > PAWL_MAX_SPARE_ENTITIES) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "the limits are %d players and %d spare entities", PAWL_MAX_PLAYERS,
                         PAWL_MAX_SPARE_ENTITIES);
    }
    if ((uint32_t)desc->difficulty >= PAWL_DIFFICULTY_COUNT) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no such difficulty");
    }
    if (desc->share &&
        (desc->share->desc.level != desc->level || desc->share->kinds != desc->kinds)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "only simulations of the same level and kinds can share");
    }
    return pawl_kinds_ready(desc->kinds, error) &&
           pawl_row_check(&pawl_match_options_type, &desc->match, error) &&
           (!desc->tuning || pawl_row_check(&pawl_sim_tuning_type, desc->tuning, error));
}

static bool check_fault(PawlSim *sim, PawlError *error)
{
    return sim_fault(sim) || pawl_fail(error, sim->fault.cause, NULL, "%s", sim->fault.message);
}

static bool spawn_level(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    for (uint32_t i = 0; i < desc->level->entity_count; i++) {
        const PawlEntityDef *def = &desc->level->entities[i];
        const PawlKind *kind = sim->content->kinds[i];
        if (!kind) {
            pawl_log(&desc->log, PAWL_LOG_WARNING,
                     "entities[%u], a %s, does not pass validation and is left out", i, def->type);
        }
        if (!kind || (kind->actor && desc->no_actors) || (desc->leave_out && desc->leave_out[i]) ||
            def->left_out >> desc->difficulty & 1) {
            continue;
        }
        PawlEntity entity = pawl_entity_create(sim);
        if (entity.generation) {
            entity_row(sim, entity)->def = i + 1;
            sim->slot_of_def[i] = entity.index;
        }
        if (entity.generation && kind->spawn) {
            kind->spawn(sim, entity, def);
        }
        if (!sim_fault(sim)) {
            char path[32];
            pawl_format(path, sizeof path, "$.entities[%u]", i);
            return pawl_fail(error, sim->fault.cause, path, "%s: %s", def->type,
                             sim->fault.message);
        }
    }
    return true;
}

/* Spawns each template once, to find the faults and the walking bodies that only show when its
 * kind's `spawn` runs, and then restores the state. */
static bool try_templates(PawlSim *sim, PawlError *error)
{
    const Content *content = sim->content;
    if (content->template_count == 0) {
        return true;
    }
    PawlState *before = pawl_state_clone(sim->state, error);
    if (!before) {
        return false;
    }
    for (uint32_t i = 0; i < content->template_count && sim_fault(sim); i++) {
        PawlEntity entity = pawl_spawn(sim, content->templates[i].def.name, glms_vec3_zero(), 0);
        PawlColliderDesc collider;
        if (pawl_get(sim, entity, &pawl_walker_component) &&
            pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider)) {
            pawl_sim_expect_body(sim, collider.shape);
        }
        for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
            pawl_entity_destroy(sim, pawl_entity_at(sim, slot));
        }
        pawl_events_clear(sim);
    }
    pawl_state_copy(sim->state, before);
    pawl_state_destroy(before);
    return check_fault(sim, error);
}

static bool populate(PawlSim *sim, PawlError *error)
{
    sim->world->random = pawl_random_seed(sim->desc.seed, 0);
    if (!try_templates(sim, error) || !spawn_level(sim, error)) {
        return false;
    }
    sim->desc.leave_out = sim->left_out; /* so that pawl_sim_desc describes an equal simulation */
    pawl_seats_fill(sim);
    if (sim->kinds->desc.start && sim_fault(sim)) {
        sim->kinds->desc.start(sim);
    }
    return check_fault(sim, error);
}

static void announce_spawn(void *user, const void *event)
{
    PawlSim *sim = user;
    PawlView view;
    if (pawl_entity_view(sim, ((const PawlEvent *)event)->entity, &view)) {
        sim->desc.on_spawn(sim->desc.user, &view);
    }
}

static bool build(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    sim->content = desc->share ? desc->share->content : &sim->own_content;
    if (!desc->share && !(pawl_content_build(&sim->own_content, desc, error) &&
                          pawl_movers_prepare(&sim->own_content, desc, error))) {
        return false;
    }
    uint32_t capacity = (uint32_t)desc->level->entity_count + sim->content->offspring +
                        desc->players + desc->spare_entities;
    sim->state = pawl_state_create(desc->allocator, error);
    if (!sim->state || !pawl_sim_bind_settings(sim, error) ||
        !pawl_sim_add_tables(sim, capacity, error) || !pawl_spawns_create(sim, error) ||
        !pawl_firings_create(sim, error)) {
        return false;
    }
    pawl_state_bind_content(sim->state, sim->content->hash);
    sim->most_overlaps = pawl_level_most_overlaps(desc, sim->content);
    const PawlPhysicsDesc physics = {
        .statics = sim->content->brush_colliders.statics,
        .state = sim->state,
        .owner_table = PAWL_ENTITY_TABLE,
        .max_colliders = capacity,
        .max_contacts =
            PAWL_USUAL_CONTACTS(capacity) + pawl_level_extra_contacts(desc, sim->content),
        .max_overlaps = PAWL_USUAL_OVERLAPS(capacity) + sim->most_overlaps,
        .allocator = desc->allocator,
        .first_visitors = PAWL_LAYER_PLAYER,
        .reports_contacts = pawl_kinds_want_contacts(sim->kinds),
        .on_owner = pawl_entities_adopt_collider,
        .user = sim,
        .compounds = sim->content->compounds,
    };
    sim->physics = pawl_physics_create(&physics, error);
    if (!sim->physics || !pawl_events_create(sim, desc->on_spawn ? announce_spawn : NULL, error) ||
        !populate(sim, error) || !pawl_steering_create(sim, error)) {
        return false;
    }
    sim->initial = pawl_state_clone(sim->state, error);
    return sim->initial != NULL;
}

PawlSim *pawl_sim_create(const PawlSimDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!check_desc(desc, error)) {
        return NULL;
    }
    PawlSim *sim = pawl_alloc(desc->allocator, 1, sizeof *sim);
    if (!sim) {
        pawl_fail_memory(error);
        return NULL;
    }
    sim->tuning = pawl_level_tuning(desc->level, desc->tuning);
    sim->kinds = desc->kinds;
    sim->riders = pawl_rider_components(desc->kinds);
    sim->arena.allocator = desc->allocator;
    sim->desc = *desc;
    sim->desc.tuning = &sim->tuning;
    sim->desc.players = desc->players ? desc->players : 1;
    sim->desc.spare_entities = desc->spare_entities ? desc->spare_entities : DEFAULT_SPARE_ENTITIES;
    if (!build(sim, error)) {
        pawl_sim_destroy(sim);
        return NULL;
    }
    pawl_events_notify(sim);
    pawl_events_clear(sim);
    return sim;
}

void pawl_sim_destroy(PawlSim *sim)
{
    if (!sim) {
        return;
    }
    pawl_steering_destroy(sim->steering);
    pawl_physics_destroy(sim->physics);
    pawl_state_destroy(sim->initial);
    pawl_state_destroy(sim->state);
    pawl_content_free(&sim->own_content);
    pawl_level_destroy(sim->own_level);
    pawl_array_free(sim->desc.allocator, &sim->expected_bodies);
    pawl_arena_free(&sim->arena);
    pawl_free(sim->desc.allocator, sim);
}
