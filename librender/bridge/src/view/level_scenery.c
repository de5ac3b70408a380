/* A level's brushes as scenery. Each entity that is made of brushes is a part of it, but for
 * liquids with no name: nothing can remove those, so they join the world, and their faces against
 * its walls are dropped. */
#include "view_internal.h"

#include <pawl/game/logic.h>
#include <pawl/game/standard.h>

#include <string.h>

/* The scenery's description, while it is put together. */
typedef struct Gathering {
    PawlLevelView *view;
    PAWL_ARRAY(PawlSceneryBrush) brushes;
    PAWL_ARRAY(PawlSceneryFace) faces;
    PAWL_ARRAY(PawlPlane) planes;
    PawlBrushSolid solid;
} Gathering;

static bool add_brush(Gathering *all, const PawlBrush *brush, uint32_t part)
{
    PawlLevelView *view = all->view;
    const PawlBrushSolid *solid = &all->solid;
    if (brush->unseen || !pawl_brush_solid(brush, &all->solid)) {
        return true;
    }
    bool added = pawl_array_push(view->allocator, &view->brush_lines, brush->line) &&
                 pawl_array_push(view->allocator, &all->brushes,
                                 (PawlSceneryBrush){
                                     .convex = solid->convex,
                                     .part = part,
                                     .no_shadow = !brush->casts_shadow,
                                     .hollow = !brush->solid && view->level->version > 1,
                                 });
    for (uint32_t i = 0; added && i < solid->convex.plane_count; i++) {
        added = pawl_array_push(view->allocator, &all->planes, solid->convex.planes[i]);
    }
    for (uint32_t i = 0; added && i < PAWL_BOX_SIDES + solid->convex.plane_count; i++) {
        const PawlProjection *projection = &solid->faces[i].projection;
        added = pawl_array_push(view->allocator, &all->faces,
                                (PawlSceneryFace){
                                    .material = view->materials[solid->faces[i].material].usual,
                                    .u = projection->u,
                                    .v = projection->v,
                                    .u_offset = projection->u_offset,
                                    .v_offset = projection->v_offset,
                                });
    }
    return added;
}

static bool add_entities(Gathering *all)
{
    PawlLevelView *view = all->view;
    const PawlKinds *kinds = pawl_sim_desc(view->desc.sim)->kinds;
    bool added = true;
    for (uint32_t i = 0, parts = 0; added && i < view->level->entity_count; i++) {
        const PawlEntityDef *def = &view->level->entities[i];
        const PawlKind *kind = def->brush_count > 0 ? pawl_kinds_find(kinds, def->type) : NULL;
        uint32_t part = strcmp(def->type, "liquid") == 0 && !def->name ? 0 : parts + 1;
        bool shown = kind && kind->visible && strcmp(def->type, "exit") != 0;
        size_t before = all->brushes.count;
        for (uint32_t k = 0; added && shown && k < def->brush_count; k++) {
            added = add_brush(all, &def->brushes[k], part);
        }
        view->parts[i] = all->brushes.count > before ? part : 0;
        parts += view->parts[i] > 0;
    }
    return added;
}

static bool gather(Gathering *all)
{
    const PawlLevel *level = all->view->level;
    bool added = true;
    for (size_t i = 0; added && i < level->brush_count; i++) {
        added = add_brush(all, &level->brushes[i], 0);
    }
    added = added && add_entities(all);
    for (size_t i = 0, planes = 0; added && i < all->brushes.count; i++) {
        PawlSceneryBrush *brush = &all->brushes.items[i];
        brush->convex.planes = brush->convex.plane_count ? all->planes.items + planes : NULL;
        brush->faces = all->faces.items + planes + i * PAWL_BOX_SIDES;
        planes += brush->convex.plane_count;
    }
    return added;
}

bool pawl_level_view_create_scenery(PawlLevelView *view, PawlError *error)
{
    const PawlAllocator *allocator = view->allocator;
    Gathering all = {.view = view};
    PawlSceneryDesc desc = {0};
    PawlFixedLight *lights = pawl_alloc(allocator, view->level->light_count, sizeof *lights);
    view->parts = pawl_alloc(allocator, view->level->entity_count, sizeof *view->parts);
    if (lights && view->parts && gather(&all) && pawl_level_view_fix_lights(view, &desc, lights)) {
        desc.brushes = all.brushes.items;
        desc.brush_count = all.brushes.count;
        view->scenery = pawl_scenery_build(view->desc.scene, &desc, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_free(allocator, lights);
    pawl_array_free(allocator, &all.brushes);
    pawl_array_free(allocator, &all.faces);
    pawl_array_free(allocator, &all.planes);
    return view->scenery;
}

PawlTransform pawl_pose_of_brushes(const PawlSim *sim, const PawlView *entity)
{
    if (!pawl_get(sim, entity->entity, &pawl_mover_component)) {
        return pawl_transform_identity();
    }
    PawlTransform pose = pawl_transform_at(entity->pose.position);
    pose = pawl_transform_yaw(pose, entity->shape == PAWL_SHAPE_COMPOUND ? entity->pose.yaw : 0);
    return pawl_transform_move(pose,
                               glms_vec3_negate(pawl_entity_shape(sim, entity->entity).centre));
}

void pawl_level_view_draw_brushes(const PawlLevelView *view, const PawlView *entity)
{
    const PawlSim *sim = view->desc.sim;
    const PawlLevel *level = view->level;
    if (entity->def < level->entities || entity->def >= level->entities + level->entity_count) {
        return;
    }
    pawl_scene_draw_part(view->desc.scene, view->parts[entity->def - level->entities],
                         pawl_pose_of_brushes(sim, entity), pawl_is_switched(sim, entity->entity));
}

uint32_t pawl_level_view_line(const PawlLevelView *view, const PawlPick *pick)
{
    const PawlSim *sim = view->desc.sim;
    if (pick->brush > 0) {
        return pick->brush <= view->brush_lines.count ? view->brush_lines.items[pick->brush - 1]
                                                      : 0;
    }
    PawlView entity = {0};
    if (pick->id > 0 && pick->id <= pawl_entity_slots(sim)) {
        pawl_entity_view(sim, pawl_entity_at(sim, pick->id - 1), &entity);
    }
    return entity.def ? entity.def->line : 0;
}
