/* The places to stand. */
#include "terrain.h"

#include "nav/shapes.h"

#include <string.h>

#define DECK_SPACING 1.0f

void pawl_terrain_clear(Terrain *terrain)
{
    pawl_navigator_destroy(terrain->navigator);
    pawl_nav_destroy(terrain->nav);
    pawl_box_tree_free(&terrain->deck_tree, terrain->job->allocator);
    pawl_free(terrain->job->allocator, terrain->hop_ranges);
    terrain->navigator = NULL;
    terrain->nav = NULL;
    terrain->mesh = NULL;
    terrain->hop_ranges = NULL;
    terrain->decks.count = terrain->hops.count = terrain->failures.count = 0;
}

static PawlBounds present_bounds(const Terrain *terrain, const Thing *thing)
{
    return pawl_collider_bounds(pawl_sim_physics(terrain->sim),
                                pawl_entity_collider(terrain->sim, thing->entity));
}

static void bake(Terrain *terrain)
{
    const PawlLevel *level = pawl_sim_level(terrain->sim);
    const PawlSimTuning *tuning = terrain->tuning;
    Job *job = terrain->job;
    PawlBrush *brushes = job_alloc(job, level->brush_count + level->entity_count, sizeof *brushes);
    if (!brushes) {
        return;
    }
    size_t count = 0;
    for (; count < level->brush_count; count++) {
        brushes[count] = level->brushes[count];
    }
    for (uint32_t i = 0; i < terrain->things->count; i++) {
        const Thing *thing = &terrain->things->items[i];
        if (terrain->walls[i] || thing_moves(thing)) {
            PawlBounds box =
                terrain->walls[i] ? present_bounds(terrain, thing) : pawl_thing_core(thing);
            brushes[count++] = (PawlBrush){pawl_bounds_centre(box), glms_vec3_sub(box.max, box.min),
                                           .layer = PAWL_LAYER_WORLD, .solid = true};
        }
    }
    PawlNavClass classes[2];
    for (int i = STANDING; i <= CROUCHED; i++) {
        classes[i] = pawl_nav_class(terrain->radius,
                                    i == STANDING ? tuning->player_size.y : tuning->crouch_height);
        classes[i].step_height = tuning->movement.step_height;
        classes[i].min_ground_normal_y =
            pawl_clamp(tuning->movement.min_ground_normal_y, 0.01f, 0.9999f);
        classes[i].round = tuning->player_is_capsule;
    }
    PawlError error = {0};
    terrain->nav = pawl_nav_bake(
        &(PawlNavDesc){brushes, count, PAWL_ALL_LAYERS, classes, 2, .allocator = job->allocator},
        &error);
    terrain->navigator =
        terrain->nav ? pawl_navigator_create(terrain->nav, 3, job->allocator, &error) : NULL;
    job->failed = !terrain->navigator;
    job->out_of_memory = error.cause == PAWL_CAUSE_MEMORY;
    pawl_free(job->allocator, brushes);
}

static void add_decks(Terrain *terrain, uint32_t index)
{
    const Thing *thing = &terrain->things->items[index];
    PawlBounds origin = thing->role == ROLE_CRATE ? present_bounds(terrain, thing) : thing->bounds;
    float length = glms_vec3_norm(thing->travel);
    int gaps = (int)pawl_min(ceilf(length / DECK_SPACING), MAX_DECK_GAPS);
    for (int i = 0; i <= gaps; i++) {
        float share = i ? (float)i / (float)gaps : 0;
        PawlBounds box = bounds_moved(origin, glms_vec3_scale(thing->travel, share));
        Area top = {{box.min.x, box.min.z},
                    {box.max.x, box.max.z},
                    box.max.y,
                    .group = terrain->mesh->area_count + index};
        job_push(terrain->job, &terrain->decks,
                 (Deck){top, index, length * share, i > 0 && i < gaps});
    }
}

static void index_decks(Terrain *terrain)
{
    Job *job = terrain->job;
    Box *boxes = job_alloc(job, terrain->decks.count, sizeof *boxes);
    if (!boxes) {
        return;
    }
    for (size_t i = 0; i < terrain->decks.count; i++) {
        const Area *top = &terrain->decks.items[i].area;
        boxes[i] = box_from_bounds((PawlBounds){pawl_vec3(top->min[0], top->height, top->min[1]),
                                                pawl_vec3(top->max[0], top->height, top->max[1])});
    }
    if (!pawl_box_tree_build(&terrain->deck_tree, boxes, (uint32_t)terrain->decks.count,
                             job->allocator)) {
        job_out_of_memory(job);
    }
    pawl_free(job->allocator, boxes);
}

void pawl_terrain_build(Terrain *terrain)
{
    pawl_terrain_clear(terrain);
    bake(terrain);
    if (terrain->job->failed) {
        return;
    }
    terrain->mesh = nav_mesh(terrain->nav, CROUCHED);
    for (uint32_t i = 0; i < terrain->things->count; i++) {
        const Thing *thing = &terrain->things->items[i];
        if (!terrain->walls[i] && (thing_moves(thing) || thing->role == ROLE_CRATE)) {
            add_decks(terrain, i);
        }
    }
    index_decks(terrain);
    terrain->site_count = terrain->mesh->area_count + (uint32_t)terrain->decks.count;
    terrain->hop_ranges = job_alloc(terrain->job, terrain->site_count, sizeof(HopRange));
    job_spend(terrain->job, 50 * (size_t)terrain->site_count);
}

void pawl_terrain_find_sites(Terrain *terrain, PawlBounds bounds)
{
    terrain->near.count = 0;
    for (int decks = 0; decks < 2; decks++) {
        TreeWalk walk =
            tree_walk(decks ? &terrain->deck_tree : &terrain->mesh->tree, box_from_bounds(bounds));
        for (uint32_t item = 0; tree_next(&walk, &item);) {
            job_push(terrain->job, &terrain->near, item + (decks ? terrain->mesh->area_count : 0));
        }
    }
    job_spend(terrain->job, 3 * terrain->near.count);
}

PawlVec3 pawl_terrain_drift(const Terrain *terrain, const PawlSim *sim, uint32_t site)
{
    const Deck *deck = site_deck(terrain, site);
    if (!deck) {
        return glms_vec3_zero();
    }
    PawlBounds now =
        pawl_collider_bounds(pawl_sim_physics(sim),
                             pawl_entity_collider(sim, terrain->things->items[deck->thing].entity));
    return pawl_vec3(now.min.x - deck->area.min[0], now.max.y - deck->area.height,
                     now.min.z - deck->area.min[1]);
}

uint32_t pawl_terrain_site_of(const Terrain *terrain, const PawlCharacterState *body)
{
    uint32_t ground = pawl_thing_of(terrain->sim, body->ground);
    uint32_t best = NONE;
    float least = INFINITY;
    for (uint32_t site = terrain->mesh->area_count; site < terrain->site_count && ground != NONE;
         site++) {
        if (site_deck(terrain, site)->thing == ground) {
            float drift = glms_vec3_norm(pawl_terrain_drift(terrain, terrain->sim, site));
            best = drift < least ? site : best;
            least = pawl_min(drift, least);
        }
    }
    return best != NONE ? best : pawl_mesh_locate(terrain->mesh, body->feet).area;
}

static bool is_fixed(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    const Terrain *terrain = user;
    uint32_t thing = pawl_thing_of(terrain->sim, collider);
    return pawl_collider_is_static(collider) || (thing != NONE && terrain->walls[thing]);
}

PawlFilter pawl_terrain_filter(const Terrain *terrain)
{
    return (PawlFilter){.accept = is_fixed, .user = (void *)terrain};
}
