#include "view_internal.h"

#include <pawl/game/player.h>
#include <pawl/game/standard.h>

PawlLevelView *pawl_level_view_create(const PawlLevelViewDesc *desc, PawlError *error)
{
    const PawlAllocator *allocator = pawl_sim_desc(desc->sim)->allocator;
    const PawlLevel *level = pawl_sim_level(desc->sim);
    PawlLevelView *view = pawl_alloc(allocator, 1, sizeof *view);
    if (!view) {
        pawl_fail_memory(error);
        return NULL;
    }
    *view = (PawlLevelView){*desc, allocator, level};
    view->level_path = pawl_copy_string(allocator, desc->level_path ? desc->level_path : "");
    view->fallback_folder =
        pawl_copy_string(allocator, desc->fallback_folder ? desc->fallback_folder : "");
    view->atmosphere = pawl_level_atmosphere(level);
    view->brightnesses = pawl_alloc(allocator, level->light_count, sizeof *view->brightnesses);
    view->tracks = pawl_alloc(allocator, pawl_entity_capacity(desc->sim), sizeof *view->tracks);
    if (view->level_path && view->fallback_folder && view->brightnesses && view->tracks) {
        if (pawl_level_view_create_materials(view, error) &&
            pawl_level_view_create_scenery(view, error) &&
            pawl_level_view_create_ground(view, error)) {
            pawl_level_view_snap(view);
            return view;
        }
    } else {
        pawl_fail_memory(error);
    }
    pawl_level_view_destroy(view);
    return NULL;
}

void pawl_level_view_destroy(PawlLevelView *view)
{
    if (!view) {
        return;
    }
    pawl_level_view_free_ground(view);
    pawl_scenery_destroy(view->scenery);
    for (size_t i = 0; view->materials && i < view->level->material_count; i++) {
        pawl_scene_material_destroy(view->materials[i].usual);
        pawl_scene_material_destroy(view->materials[i].switched);
    }
    for (size_t i = 0; i < view->meshes.count; i++) {
        pawl_mesh_destroy(view->meshes.items[i].mesh);
    }
    for (size_t i = 0; i < view->models.count; i++) {
        pawl_model_destroy(view->models.items[i].model);
    }
    void *arrays[] = {view->level_path,        view->fallback_folder, view->materials,
                      view->brightnesses,      view->tracks,          view->parts,
                      view->brush_lines.items, view->channels.items,  view->stains.ring};
    for (size_t i = 0; i < PAWL_COUNT(arrays); i++) {
        pawl_free(view->allocator, arrays[i]);
    }
    pawl_array_free(view->allocator, &view->meshes);
    pawl_array_free(view->allocator, &view->models);
    pawl_free(view->allocator, view);
}

static bool holds_camera(const PawlSim *sim, const PawlView *entity, PawlVec3 eye)
{
    return entity->walks && pawl_get(sim, entity->entity, &pawl_player_component) &&
           glms_vec3_distance(eye, entity->pose.position) < entity->size.y / 2 + 0.6f;
}

/* An exit's brushes are only a volume, which may span a hall. */
static void shrink_to_a_mark(PawlView *exit)
{
    PawlVec3 size = glms_vec3_minv(exit->size, pawl_vec3(1.5f, 2.5f, 1.5f));
    exit->pose.position.y -= (exit->size.y - size.y) / 2;
    exit->size = size;
}

void pawl_level_view_draw(PawlLevelView *view, const PawlCamera *camera, float fraction)
{
    const PawlSim *sim = view->desc.sim;
    pawl_scene_begin(view->desc.scene, camera, &view->atmosphere);
    pawl_scene_draw_scenery(view->desc.scene, view->scenery);
    pawl_level_view_draw_ground(view);
    pawl_level_view_draw_stains(view, camera->position, fraction);
    pawl_level_view_add_lights(view);
    float seconds = (pawl_sim_steps(sim) + fraction) * PAWL_STEP_SECONDS;
    pawl_scene_set_time(view->desc.scene, seconds);
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        PawlEntity entity = pawl_entity_at(sim, slot);
        if (entity.generation == 0) {
            continue;
        }
        PawlView drawn;
        bool visible = pawl_entity_view(sim, entity, &drawn);
        drawn.pose = pawl_level_view_pose(view, entity, fraction);
        if ((view->desc.draw && view->desc.draw(view->desc.user, &drawn, visible)) || !visible ||
            holds_camera(sim, &drawn, camera->position)) {
            continue;
        }
        if (drawn.def && drawn.def->brush_count > 0) {
            if (!pawl_get(sim, entity, &pawl_exit_component)) {
                pawl_level_view_draw_brushes(view, &drawn);
                continue;
            }
            shrink_to_a_mark(&drawn);
        }
        Prop untracked = {0};
        Track *track = &view->tracks[slot];
        Prop *prop = pawl_entity_equal(track->entity, entity) ? &track->prop : &untracked;
        if (!pawl_prop_is_current(prop, &drawn)) {
            pawl_prop_prepare(view, &drawn, prop);
        }
        pawl_prop_draw(view, &drawn, prop, camera->position, seconds);
    }
}

PawlAtmosphere *pawl_level_view_atmosphere(PawlLevelView *view)
{
    return &view->atmosphere;
}

const PawlSceneMaterial *pawl_level_view_material(const PawlLevelView *view, const char *name)
{
    const PawlLevelMaterial *material = pawl_level_material(view->level, name);
    return material ? view->materials[material - view->level->materials].usual : NULL;
}
