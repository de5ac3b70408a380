#include "format.h"

#include <pawl/core/hash.h>

static uint64_t hash_vec3(PawlVec3 vector, uint64_t seed)
{
    vector = glms_vec3_adds(vector, 0); /* -0 becomes 0 */
    return pawl_hash(vector.raw, sizeof vector.raw, seed);
}

static uint64_t hash_optional(const char *text, uint64_t seed)
{
    return pawl_hash_string(text ? text : "", seed);
}

/* The order of an object's members does not count. */
static uint64_t hash_value(const PawlValue *value, uint64_t seed)
{
    float number = pawl_value_float(value, NULL, pawl_value_bool(value, NULL, false));
    uint64_t hash =
        hash_optional(value->string, hash_vec3(pawl_vec3(number, (float)value->type, 0), seed));
    uint64_t members = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        const PawlValue *item = &value->items[i];
        if (value->type == PAWL_VALUE_ARRAY) {
            hash = hash_value(item, hash);
        } else if (item->type != PAWL_VALUE_NULL) {
            members += hash_value(item, pawl_hash_string(item->key, 0));
        }
    }
    return hash + members;
}

/* Saves and replays store this hash, so what it covers, and in which order, is fixed. */
uint64_t pawl_level_hash(const PawlLevel *level)
{
    PAWL_STANDARD_FLOATS;
    uint64_t hash = hash_optional(level->name, 0);
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        const uint32_t traits[] = {brush->ramp, brush->layer, brush->solid};
        hash = hash_vec3(brush->size, hash_vec3(brush->at, hash));
        hash = hash_optional(brush->surface, pawl_hash(traits, sizeof traits, hash));
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *entity = &level->entities[i];
        hash = hash_optional(entity->name, hash_optional(entity->type, hash));
        hash = hash_vec3(pawl_vec3(entity->yaw, 0, 0), hash_vec3(entity->at, hash));
        hash = hash_value(&entity->properties, hash);
    }
    return hash;
}

static uint64_t hash_record(const PawlProperty *fields, const void *record, uint64_t hash)
{
    for (const PawlProperty *field = fields; field->name; field++) {
        const void *at = (const char *)record + field->member.offset;
        hash = member_is_text(field) ? hash_optional(*(const char *const *)at, hash)
                                     : pawl_hash(at, field->member.size, hash);
    }
    return hash;
}

uint64_t pawl_level_whole_hash(const PawlLevel *level)
{
    uint64_t hash = hash_record(pawl_format_level, level, hash_value(&level->extras, 0));
    for (size_t i = 0; i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        hash = hash_record(pawl_format_material, material, hash_optional(material->name, hash));
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        hash = pawl_hash(&brush->material, sizeof brush->material, hash);
        hash = hash_record(pawl_format_brush, &(BrushRecord){.brush = *brush}, hash);
    }
    for (size_t i = 0; i < level->light_count; i++) {
        hash = hash_record(pawl_format_light, &level->lights[i], hash);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *entity = &level->entities[i];
        hash = hash_record(pawl_format_entity, entity, hash_value(&entity->properties, hash));
    }
    return hash;
}
