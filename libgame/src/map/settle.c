/* What takes the whole of the geometry: dropping items to the floor, since designers place them
 * roughly, and removing the surface lights of faces that are inside walls. */
#include "level/brush_colliders.h"
#include "reader.h"

#include <pawl/physics/query.h>

#include <string.h>

enum { LIFT = 6, LONGEST_DROP = 256 }; /* in map units */
/* This stops thousands of items over thousands of brushes in one
 * place from taking minutes. */
enum { MOST_BRUSHES_TESTED = 5000000 };
enum { FIXED_LAYER = 1, MOVING_LAYER = 2 };

static bool settles(const Draft *draft)
{
    return draft->entity.def.type && draft->alias && draft->alias->drops;
}

static bool bears_weight(const PawlEntityDef *def)
{
    static const char *const solid[] = {"door",   "lift", "platform", "train",
                                        "button", "wall", "breakable"};
    for (size_t i = 0; def->type && i < PAWL_COUNT(solid); i++) {
        if (strcmp(def->type, solid[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* From where it is drawn. */
static PawlVec3 shift_at_start(const PawlMapEntity *entity)
{
    const PawlValue *properties = &entity->def.properties;
    const PawlMapEntity *marker =
        pawl_map_named(entity, pawl_value_string(properties, "path", NULL), NULL);
    if (marker) {
        PawlVec3 offset = pawl_value_vec3(properties, "offset", glms_vec3_zero());
        return glms_vec3_sub(glms_vec3_add(marker->def.at, offset), entity->def.at);
    }
    return pawl_value_bool(properties, "startsOpen", false)
               ? pawl_value_vec3(properties, "travel", glms_vec3_zero())
               : glms_vec3_zero();
}

/* The level's terrains, meshes and brushes, and those of its movers where they start. */
static PawlStatics *ground_of(MapReader *reader, PawlArena *scratch)
{
    const PawlLevel *level = reader->level;
    PawlLevel ground = {
        .brushes = pawl_arena_alloc(scratch, reader->map.brushes.count, sizeof(PawlBrush))};
    if (reader->has_whole_ground) {
        ground.terrains = level->terrains;
        ground.terrain_count = level->terrain_count;
        ground.meshes = level->meshes;
        ground.mesh_count = level->mesh_count;
    }
    for (size_t i = 0; ground.brushes && i < level->brush_count; i++) {
        ground.brushes[ground.brush_count] = level->brushes[i];
        ground.brushes[ground.brush_count++].layer = FIXED_LAYER;
    }
    for (size_t i = 0; ground.brushes && i < reader->drafts.count; i++) {
        const PawlMapEntity *entity = &reader->drafts.items[i].entity;
        const PawlEntityDef *def = &entity->def;
        for (uint32_t k = 0; k < def->brush_count && bears_weight(def); k++) {
            PawlBrush *brush = &ground.brushes[ground.brush_count++];
            *brush = def->brushes[k];
            brush->at = glms_vec3_add(brush->at, shift_at_start(entity));
            brush->layer = MOVING_LAYER;
        }
    }
    PawlError error = {0};
    PawlStatics *statics = pawl_level_brush_colliders(&ground, scratch, &error).statics;
    reader->arena->failed |= scratch->failed || error.cause == PAWL_CAUSE_MEMORY;
    return statics;
}

/* Sweeps a flat box as wide as the item, less a unit so that it clears the walls that it touches.
 */
static void settle(const PawlPhysics *physics, Draft *draft, size_t *tested)
{
    const PawlAlias *alias = draft->alias;
    const float unit = draft->entity.unit;
    PawlVec3 middle = glms_vec3_sub(pawl_bounds_centre(alias->box), alias->offset);
    double to_base[] = {middle.x, middle.y, alias->box.min.z - alias->offset.z + LIFT + 1};
    PawlVec3 start = glms_vec3_add(draft->entity.def.at, pawl_map_vector(to_base, unit));
    PawlVec3 span = glms_vec3_sub(alias->box.max, alias->box.min);
    PawlShape sole = {PAWL_SHAPE_BOX,
                      glms_vec3_scale(pawl_vec3(span.x / 2 - 1, 1, span.y / 2 - 1), unit)};
    PawlShape shaft = sole;
    shaft.half_extents.y = LONGEST_DROP * unit / 2;
    PawlVec3 halfway = pawl_vec3(start.x, start.y - shaft.half_extents.y, start.z);
    *tested += pawl_physics_overlap(physics, shaft, halfway, NULL, NULL, 0);
    PawlHit hit;
    PawlColliderDesc floor;
    if (!pawl_physics_sweep(physics, sole, start, pawl_vec3(0, -LONGEST_DROP * unit, 0), NULL,
                            &hit)) {
        return;
    }
    draft->entity.def.at.y += hit.position.y - start.y + LIFT * unit;
    const PawlKind *kind = pawl_kinds_find(draft->reader->kinds, draft->entity.def.type);
    if (pawl_collider_get(physics, hit.collider, &floor) && floor.layer == MOVING_LAYER && kind &&
        pawl_find_property(kind->properties, "hover")) {
        pawl_map_set_number(&draft->entity, "hover", (alias->offset.z - alias->box.min.z) * unit);
    }
}

static void remove_buried_lights(const PawlPhysics *physics, MapReader *reader, size_t tested)
{
    const PawlShape speck = pawl_shape_box(pawl_vec3(0.002f, 0.002f, 0.002f));
    const PawlFilter walls = {.mask = FIXED_LAYER, .is_shot = true};
    PawlLevel *level = reader->level;
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < level->light_count; i++) {
        bool on_surface =
            next < reader->surface_lights.count && reader->surface_lights.items[next] == i;
        next += on_surface;
        uint32_t around =
            on_surface && tested < MOST_BRUSHES_TESTED
                ? pawl_physics_overlap(physics, speck, level->lights[i].at, &walls, NULL, 0)
                : 0;
        tested += around;
        if (!around) {
            level->lights[kept++] = level->lights[i];
        }
    }
    level->light_count = kept;
}

void pawl_map_settle(MapReader *reader)
{
    bool any = reader->surface_lights.count > 0;
    for (size_t i = 0; i < reader->drafts.count; i++) {
        any |= settles(&reader->drafts.items[i]);
    }
    PawlArena scratch = {.allocator = reader->allocator};
    PawlStatics *statics = any && !reader->arena->failed ? ground_of(reader, &scratch) : NULL;
    const PawlPhysicsDesc desc = {
        .statics = statics, .max_colliders = 1, .allocator = reader->allocator};
    PawlPhysics *physics = statics ? pawl_physics_create(&desc, NULL) : NULL;
    reader->arena->failed |= statics && !physics;
    size_t tested = 0;
    for (size_t i = 0; physics && tested < MOST_BRUSHES_TESTED && i < reader->drafts.count; i++) {
        if (settles(&reader->drafts.items[i])) {
            settle(physics, &reader->drafts.items[i], &tested);
        }
    }
    if (tested >= MOST_BRUSHES_TESTED) {
        pawl_map_report(reader->issues, PAWL_WARNING, 0,
                        "some items stay in the air: too many brushes lie under them");
    }
    if (physics) {
        remove_buried_lights(physics, reader, tested);
    }
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
    pawl_arena_free(&scratch);
}
