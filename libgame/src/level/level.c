/* Asking about a level, and editing it. */
#include "format.h"

#include <jansson.h>
#include <string.h>

void pawl_level_destroy(PawlLevel *level)
{
    if (!level) {
        return;
    }
    const PawlAllocator *allocator = level->storage->arena.allocator;
    pawl_arena_free(&level->storage->arena);
    pawl_free(allocator, level->materials);
    pawl_free(allocator, level->brushes);
    pawl_free(allocator, level->lights);
    pawl_free(allocator, level->entities);
    pawl_free(allocator, level);
}

void pawl_level_locate_issues(const PawlLevel *level, PawlIssues *issues, size_t first)
{
    PAWL_STANDARD_FLOATS;
    if (first < issues->count && pawl_level_whole_hash(level) == level->storage->parsed_hash) {
        pawl_json_locate_issues(issues, first, level->text, level->text_size);
    }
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

PawlBounds pawl_level_bounds(const PawlLevel *level)
{
    PAWL_STANDARD_FLOATS;
    PawlBounds all = {0};
    for (size_t i = 0; i < level->brush_count; i++) {
        PawlBounds one = pawl_brush_bounds(&level->brushes[i]);
        all = i ? pawl_bounds_join(all, one) : one;
    }
    return all;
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

static PawlLevelMaterial *find_or_push_material(PawlLevel *level, const char *name)
{
    const PawlLevelMaterial *known = pawl_level_material(level, name);
    return known ? &level->materials[known - level->materials]
                 : pawl_level_push_material(level, pawl_level_keep_string(level, name));
}

PawlLevelMaterial *pawl_level_define_material(PawlLevel *level, const char *name)
{
    PawlLevelMaterial *material = find_or_push_material(level, name);
    if (material) {
        material->defined = true;
    }
    return material;
}

PawlBrush *pawl_level_add_brush(PawlLevel *level, PawlVec3 at, PawlVec3 size, const char *material)
{
    const PawlLevelMaterial *found =
        find_or_push_material(level, material ? material : pawl_default_brush.material);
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
    if (pawl_find_property(pawl_format_entity, key)) {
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
    PawlValue value = pawl_value_from_json(arena, parsed, NULL);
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
