/* The classes of body that a simulation's navigation is baked for, and which one an actor takes. */
#include "steering.h"

#include <pawl/game/player.h>

#include <math.h>

enum { MOST_CLASSES = 16 };

/* Sizes are rounded up to 2 cm, so that bodies that hardly differ share one bake. */
static PawlNavClass class_of(const PawlSim *sim, PawlShape body)
{
    PawlVec3 half = body.half_extents;
    PawlNavClass fit = pawl_nav_class(ceilf(pawl_max(half.x, half.z) * 100 - 0.01f) / 100,
                                      ceilf(half.y * 100 - 0.01f) / 50);
    fit.step_height = sim->tuning.movement.step_height;
    fit.min_ground_normal_y = sim->tuning.movement.min_ground_normal_y;
    fit.round = body.kind == PAWL_SHAPE_CAPSULE;
    return fit;
}

static PawlShape shape_of(const PawlSim *sim, PawlEntity entity)
{
    PawlColliderDesc collider = {0};
    pawl_collider_get(sim->physics, pawl_entity_collider(sim, entity), &collider);
    return collider.shape;
}

/* Past the limit, the last class grows to suit all further bodies. */
static uint32_t add_class(PawlNavClass *classes, uint32_t count, PawlNavClass fit)
{
    for (uint32_t i = 0; i < count; i++) {
        if (classes[i].radius == fit.radius && classes[i].height == fit.height &&
            classes[i].round == fit.round) {
            return count;
        }
    }
    if (count == MOST_CLASSES) {
        const PawlNavClass *last = &classes[--count];
        fit.radius = pawl_max(fit.radius, last->radius);
        fit.height = pawl_max(fit.height, last->height);
        fit.round = fit.round && last->round;
    }
    classes[count] = fit;
    return count + 1;
}

void pawl_sim_expect_body(PawlSim *sim, PawlShape body)
{
    if (!sim->steering && !pawl_array_push(sim->desc.allocator, &sim->expected_bodies, body)) {
        sim->arena.failed = true;
    }
}

bool pawl_actors_bake(PawlSim *sim, PawlError *error)
{
    PawlNavClass classes[MOST_CLASSES];
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        if (!pawl_get(sim, query.entity, &pawl_player_component)) {
            count = add_class(classes, count, class_of(sim, shape_of(sim, query.entity)));
        }
    }
    for (uint32_t i = 0; i < sim->kinds->body_count; i++) {
        count = add_class(classes, count, class_of(sim, sim->kinds->bodies[i]));
    }
    for (size_t i = 0; i < sim->expected_bodies.count; i++) {
        count = add_class(classes, count, class_of(sim, sim->expected_bodies.items[i]));
    }
    PawlBrush *shunned =
        pawl_arena_alloc(&sim->arena, pawl_list_harmful_liquids(sim, NULL), sizeof *shunned);
    if (sim->arena.failed) {
        return pawl_fail_memory(error);
    }
    const PawlLevel *level = sim->desc.level;
    const PawlNavDesc desc = {.brushes = level->brushes,
                              .brush_count = level->brush_count,
                              .terrains = level->terrains,
                              .terrain_count = level->terrain_count,
                              .meshes = level->meshes,
                              .mesh_count = level->mesh_count,
                              .shunned = shunned,
                              .shunned_count = pawl_list_harmful_liquids(sim, shunned),
                              .layers = PAWL_ALL_LAYERS,
                              .classes = classes,
                              .class_count = count,
                              .allocator = sim->desc.allocator};
    return count == 0 || (sim->own_content.nav = pawl_nav_bake_for_overlays(&desc, error));
}

uint32_t pawl_actors_class_of(const PawlSim *sim, PawlShape body)
{
    const PawlNav *nav = pawl_sim_nav(sim);
    PawlNavClass fit = class_of(sim, body);
    uint32_t best = pawl_nav_find_class(nav, &fit);
    if (best != PAWL_NAV_NONE || !nav) {
        return best;
    }
    best = 0;
    for (uint32_t i = 1; i < nav->class_count; i++) {
        best = nav_mesh(nav, i)->body.radius > nav_mesh(nav, best)->body.radius ? i : best;
    }
    return best;
}
