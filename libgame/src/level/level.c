/* Asking about a level, and editing it. */
#include "ground.h"

#include <jansson.h>
#include <string.h>

void pawl_level_destroy(PawlLevel *level)
{
    if (!level) {
        return;
    }
    const PawlAllocator *allocator = level->storage->arena.allocator;
    pawl_arena_free(&level->storage->arena);
    pawl_free(NULL, level->storage->whole_json);
    pawl_free(allocator, level->materials);
    pawl_free(allocator, level->brushes);
    pawl_free(allocator, level->lights);
    pawl_free(allocator, level->entities);
    pawl_free(allocator, level->terrains);
    pawl_free(allocator, level->meshes);
    pawl_free(allocator, level);
}

const PawlLevelMaterial *pawl_level_material(const PawlLevel *level, const char *name)
{
    for (size_t i = 0; i < level->material_count; i++) {
        if (strcmp(level->materials[i].name, name) == 0) {
            return &level->materials[i];
        }
    }
    return NULL;
}

static PawlBounds bounds_of(const PawlBrush *brushes, size_t count, PawlVec3 if_none)
{
    PawlBounds all = {if_none, if_none};
    for (size_t i = 0; i < count; i++) {
        PawlBounds one = pawl_brush_bounds(&brushes[i]);
        all = i ? pawl_bounds_join(all, one) : one;
    }
    return all;
}

PawlBounds pawl_level_bounds(const PawlLevel *level)
{
    PAWL_STANDARD_FLOATS;
    PawlBounds all = bounds_of(level->brushes, level->brush_count, glms_vec3_zero());
    for (size_t i = 0; i < level->terrain_count + level->mesh_count; i++) {
        PawlBounds one = i < level->terrain_count
                             ? pawl_terrain_bounds(&level->terrains[i])
                             : pawl_level_mesh_bounds(&level->meshes[i - level->terrain_count]);
        all = i + level->brush_count > 0 ? pawl_bounds_join(all, one) : one;
    }
    return all;
}

PawlBounds pawl_entity_def_bounds(const PawlEntityDef *entity)
{
    PAWL_STANDARD_FLOATS;
    return bounds_of(entity->brushes, entity->brush_count, entity->at);
}

const char *pawl_level_keep_string(PawlLevel *level, const char *text)
{
    return pawl_arena_copy_string(&level->storage->arena, text);
}

/* `array` is the address of the array's pointer. */
static bool make_room(PawlLevel *level, void *array, size_t *capacity, size_t count, size_t size)
{
    return pawl_reserve(level->storage->arena.allocator, array, capacity, count + 1, size);
}

PawlLevelMaterial *pawl_level_push_material(PawlLevel *level, const char *name)
{
    if (!name || !make_room(level, &level->materials, &level->storage->material_capacity,
                            level->material_count, sizeof *level->materials)) {
        return NULL;
    }
    PawlLevelMaterial *material = &level->materials[level->material_count++];
    *material = pawl_default_material;
    material->name = name;
    return material;
}

PawlLevelMaterial *pawl_level_name_material(PawlLevel *level, const char *name)
{
    name = name ? name : pawl_default_brush.material;
    const PawlLevelMaterial *known = pawl_level_material(level, name);
    return known ? &level->materials[known - level->materials]
                 : pawl_level_push_material(level, pawl_level_keep_string(level, name));
}

PawlLevelMaterial *pawl_level_define_material(PawlLevel *level, const char *name)
{
    PawlLevelMaterial *material = pawl_level_name_material(level, name);
    if (material) {
        material->defined = true;
    }
    return material;
}

PawlBrush *pawl_level_add_brush(PawlLevel *level, PawlVec3 at, PawlVec3 size, const char *material)
{
    const PawlLevelMaterial *found = pawl_level_name_material(level, material);
    if (!found || !make_room(level, &level->brushes, &level->storage->brush_capacity,
                             level->brush_count, sizeof *level->brushes)) {
        return NULL;
    }
    PawlBrush *brush = &level->brushes[level->brush_count++];
    *brush = pawl_default_brush.brush;
    brush->at = at;
    brush->size = size;
    brush->material = (uint32_t)(found - level->materials);
    brush->surface = found->name;
    return brush;
}

/* NULL if there is nothing to copy, or no memory. */
static void *keep(PawlLevel *level, const void *items, size_t count, size_t size)
{
    void *copy = count ? pawl_arena_alloc(&level->storage->arena, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

bool pawl_level_shape_brush(PawlLevel *level, PawlBrush *brush, const PawlHalfSpace *spaces,
                            const PawlBrushFace *faces, size_t count, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlBrushSolid solid;
    uint32_t sides[PAWL_MAX_CONVEX_PLANES];
    if (!pawl_convex_from_half_spaces(&solid.convex, spaces, count, solid.planes, sides, error)) {
        return false;
    }
    uint32_t plane_count = solid.convex.plane_count;
    uint32_t side_count = faces ? PAWL_BOX_SIDES + plane_count : 0;
    for (uint32_t side = 0; side < side_count; side++) {
        solid.faces[side] = (PawlBrushFace){.material = brush->material};
    }
    for (size_t i = 0; faces && i < count; i++) {
        if (sides[i] != PAWL_NO_SIDE) {
            solid.faces[sides[i]] = faces[i];
        }
    }
    const PawlPlane *kept_planes = keep(level, solid.planes, plane_count, sizeof *kept_planes);
    const PawlBrushFace *kept_faces = keep(level, solid.faces, side_count, sizeof *kept_faces);
    if ((plane_count && !kept_planes) || (side_count && !kept_faces)) {
        return pawl_fail_memory(error);
    }
    brush->at = solid.convex.centre;
    brush->size = glms_vec3_scale(solid.convex.half_extents, 2);
    brush->ramp = PAWL_RAMP_NONE;
    brush->yaw = 0;
    brush->plane_count = plane_count;
    brush->planes = kept_planes;
    brush->faces = kept_faces;
    return true;
}

bool pawl_level_set_brushes(PawlLevel *level, PawlEntityDef *entity, const PawlBrush *brushes,
                            size_t count)
{
    PAWL_STANDARD_FLOATS;
    const PawlBrush *kept = keep(level, brushes, count, sizeof *brushes);
    if (count && !kept) {
        return false;
    }
    entity->brushes = kept;
    entity->brush_count = (uint32_t)count;
    entity->at = entity->pivot = pawl_bounds_centre(pawl_entity_def_bounds(entity));
    return true;
}

PawlLevelLight *pawl_level_add_light(PawlLevel *level)
{
    if (!make_room(level, &level->lights, &level->storage->light_capacity, level->light_count,
                   sizeof *level->lights)) {
        return NULL;
    }
    level->lights[level->light_count] = pawl_default_light;
    return &level->lights[level->light_count++];
}

PawlEntityDef *pawl_level_add_entity(PawlLevel *level, const char *type, PawlVec3 at)
{
    type = pawl_level_keep_string(level, type);
    if (!type || !make_room(level, &level->entities, &level->storage->entity_capacity,
                            level->entity_count, sizeof *level->entities)) {
        return NULL;
    }
    level->entities[level->entity_count] =
        (PawlEntityDef){.type = type, .at = at, .properties.type = PAWL_VALUE_OBJECT};
    return &level->entities[level->entity_count++];
}

bool pawl_level_set_property(PawlLevel *level, PawlEntityDef *entity, const char *key,
                             const char *json, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (pawl_find_format_key((FormatKeys){pawl_format_entity, level->version}, key)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "%s is a field of PawlEntityDef, not a property", key);
    }
    PawlError fault;
    json_t *parsed = pawl_json_parse_value(json, strlen(json), &fault);
    if (!parsed) {
        return fault.cause == PAWL_CAUSE_MEMORY
                   ? pawl_fail_memory(error)
                   : pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the value of %s is not JSON: %s",
                               key, fault.message);
    }
    PawlArena *arena = &level->storage->arena;
    arena->failed = false;
    PawlValue value = pawl_value_from_json(arena, parsed, (FormatKeys){0});
    json_decref(parsed);
    value.key = pawl_arena_copy_string(arena, key);
    PawlValue *items = pawl_arena_alloc(arena, entity->properties.count + 1, sizeof *items);
    if (!items || arena->failed) {
        return pawl_fail_memory(error);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < entity->properties.count; i++) {
        if (strcmp(entity->properties.items[i].key, key) != 0) {
            items[count++] = entity->properties.items[i];
        }
    }
    items[count] = value;
    entity->properties.items = items;
    entity->properties.count = count + (value.type != PAWL_VALUE_NULL);
    return true;
}
