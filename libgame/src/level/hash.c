#include "ground.h"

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

uint64_t pawl_value_hash(const PawlValue *value, uint64_t seed)
{
    float number = pawl_value_float(value, NULL, pawl_value_bool(value, NULL, false));
    const char *text = value->type == PAWL_VALUE_OBJECT ? NULL : value->string;
    uint64_t hash = hash_optional(text, hash_vec3(pawl_vec3(number, (float)value->type, 0), seed));
    uint64_t members = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        const PawlValue *item = &value->items[i];
        if (value->type == PAWL_VALUE_ARRAY) {
            hash = pawl_value_hash(item, hash);
        } else if (item->type != PAWL_VALUE_NULL) {
            PawlValue awake = *item; /* a level has one hash, with its kinds or without */
            awake.dormant = false;
            members += pawl_value_hash(&awake, pawl_hash_string(item->key, 0));
        }
    }
    return hash + members;
}

static uint64_t hash_brush(const PawlBrush *brush, uint64_t hash)
{
    const uint32_t traits[] = {brush->ramp, brush->layer, brush->solid};
    hash = hash_vec3(brush->size, hash_vec3(brush->at, hash));
    hash = hash_optional(brush->surface, pawl_hash(traits, sizeof traits, hash));
    if (brush->yaw != 0 || brush->passes_shots || brush->plane_count) {
        hash =
            hash_vec3(pawl_vec3(brush->yaw, brush->passes_shots, (float)brush->plane_count), hash);
    }
    for (uint32_t i = 0; i < brush->plane_count; i++) {
        const PawlPlane *plane = &brush->planes[i];
        hash = hash_vec3(pawl_vec3(plane->distance, 0, 0), hash_vec3(plane->normal, hash));
    }
    return hash;
}

static uint64_t hash_entity(const PawlEntityDef *entity, uint64_t hash)
{
    hash = hash_optional(entity->name, hash_optional(entity->type, hash));
    hash = hash_vec3(pawl_vec3(entity->yaw, 0, 0), hash_vec3(entity->at, hash));
    hash = pawl_value_hash(&entity->properties, hash);
    if (entity->left_out || entity->brush_count) {
        const uint32_t traits[] = {entity->left_out, entity->brush_count};
        hash = hash_vec3(entity->pivot, pawl_hash(traits, sizeof traits, hash));
    }
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        hash = hash_brush(&entity->brushes[i], hash);
    }
    return hash;
}

static uint64_t hash_terrain(const PawlTerrain *terrain, uint64_t hash)
{
    const uint32_t traits[] = {terrain->columns, terrain->rows, terrain->layer};
    hash = hash_vec3(terrain->size, hash_vec3(terrain->at, pawl_hash(traits, sizeof traits, hash)));
    hash = hash_optional(terrain->surface ? terrain->surface : terrain->material, hash);
    for (uint32_t i = 0; i < terrain->cover_count && i < PAWL_MAX_COVERS; i++) {
        const PawlCover *cover = &terrain->covers[i];
        hash = hash_optional(cover->surface ? cover->surface : cover->material, hash);
        hash = hash_vec3(pawl_vec3(cover->min_slope, cover->max_slope, 0), hash);
        hash = hash_vec3(pawl_vec3(cover->min_height, cover->max_height, 0), hash);
    }
    size_t count = (size_t)terrain->columns * terrain->rows;
    return count ? pawl_hash(terrain->samples, count * sizeof *terrain->samples, hash) : hash;
}

static uint64_t hash_mesh(const PawlLevelMesh *mesh, uint64_t hash)
{
    const PawlTriangles *triangles = mesh->triangles;
    hash = hash_vec3(pawl_vec3(mesh->yaw, mesh->scale, 0), hash_vec3(mesh->at, hash + mesh->layer));
    hash = hash_optional(mesh->surface ? mesh->surface : mesh->material, hash);
    if (triangles) {
        hash = pawl_hash(triangles->positions, triangles->vertex_count * sizeof(PawlVec3), hash);
        hash = pawl_hash(triangles->indices, triangles->index_count * sizeof(uint32_t), hash);
    }
    return hash;
}

static uint64_t hash_ground(const PawlLevel *level, uint64_t hash)
{
    for (size_t i = 0; i < level->terrain_count; i++) {
        hash = hash_terrain(&level->terrains[i], hash);
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        hash = hash_mesh(&level->meshes[i], hash);
    }
    return hash;
}

/* Saves and replays store this hash, so what it covers, and in which order, is fixed. What version
 * 2 added counts only where it is used. */
uint64_t pawl_level_hash(const PawlLevel *level)
{
    PAWL_STANDARD_FLOATS;
    uint64_t hash = hash_optional(level->name, 0);
    for (size_t i = 0; i < level->brush_count; i++) {
        hash = hash_brush(&level->brushes[i], hash);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        hash = hash_entity(&level->entities[i], hash);
    }
    const PawlLevelPlayer *player = &level->player;
    const PawlVec3 tuning[] = {player->size,
                               {{player->eye_height, player->step_height, level->gravity}},
                               {{player->jump_speed, player->walk_speed, player->sprint_speed}}};
    for (size_t i = 0; i < PAWL_COUNT(tuning); i++) {
        hash = glms_vec3_eqv(tuning[i], glms_vec3_zero()) ? hash : hash_vec3(tuning[i], hash + i);
    }
    return hash_ground(level, hash);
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

static uint64_t hash_frames(PawlLevelFrames frames, uint64_t hash)
{
    for (uint32_t i = 0; i < frames.count; i++) {
        hash = hash_optional(frames.images[i], hash);
    }
    return hash + frames.count;
}

static uint64_t hash_whole_brushes(const PawlBrush *brushes, size_t count, uint64_t hash)
{
    for (size_t i = 0; i < count; i++) {
        const PawlBrush *brush = &brushes[i];
        hash = pawl_hash(&brush->material, sizeof brush->material, hash);
        hash = hash_record(pawl_format_brush, &(BrushRecord){.brush = *brush}, hash);
        if (brush->plane_count) {
            hash = pawl_hash(brush->planes, brush->plane_count * sizeof *brush->planes, hash);
        }
        if (brush->faces) {
            size_t sides = PAWL_BOX_SIDES + brush->plane_count;
            hash = pawl_hash(brush->faces, sides * sizeof *brush->faces, hash);
        }
    }
    return hash;
}

uint64_t pawl_level_whole_hash(const PawlLevel *level)
{
    uint64_t hash =
        hash_record(pawl_format_level, level, pawl_value_hash(&level->extras, level->version));
    for (size_t i = 0; i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        hash = hash_record(pawl_format_material, material, hash_optional(material->name, hash));
        hash = hash_frames(material->switched_frames, hash_frames(material->frames, hash));
    }
    hash = hash_whole_brushes(level->brushes, level->brush_count, hash);
    for (size_t i = 0; i < level->light_count; i++) {
        hash = hash_record(pawl_format_light, &level->lights[i], hash);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *entity = &level->entities[i];
        hash = hash_record(pawl_format_entity, entity, pawl_value_hash(&entity->properties, hash));
        hash = hash_whole_brushes(entity->brushes, entity->brush_count, hash + entity->left_out);
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlTerrain *terrain = &level->terrains[i];
        hash = hash_record(pawl_format_terrain, terrain, hash);
        for (uint32_t k = 0; k < terrain->cover_count && k < PAWL_MAX_COVERS; k++) {
            hash = hash_record(pawl_format_cover, &terrain->covers[k], hash);
        }
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        hash = hash_record(pawl_format_mesh, &level->meshes[i], hash);
    }
    return hash_ground(level, hash);
}
