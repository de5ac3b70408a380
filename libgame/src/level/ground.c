/* Asking about terrains and meshes, and adding them. */
#include "ground.h"

#include <math.h>
#include <string.h>

static const double PLATE_THICKNESS = 0.002;

PawlHeightfield pawl_terrain_field(const PawlTerrain *terrain)
{
    PAWL_STANDARD_FLOATS;
    return (PawlHeightfield){
        .samples = terrain->samples,
        .columns = terrain->columns,
        .rows = terrain->rows,
        .bounds = pawl_bounds_around(terrain->at, glms_vec3_scale(terrain->size, 0.5f))};
}

PawlBounds pawl_terrain_bounds(const PawlTerrain *terrain)
{
    PawlHeightfield field = pawl_terrain_field(terrain);
    uint32_t highest = 0;
    for (uint32_t i = 0; i < field.columns * field.rows; i++) {
        highest = field.samples[i] > highest ? field.samples[i] : highest;
    }
    PawlBounds bounds = field.bounds;
    bounds.max.y = bounds.min.y + (float)highest * pawl_heightfield_pitch(&field).y;
    bounds.min.y -= PAWL_HEIGHTFIELD_DEPTH;
    return bounds;
}

const char *pawl_terrain_surface(const PawlTerrain *terrain, float x, float z)
{
    PAWL_STANDARD_FLOATS;
    const PawlHeightfield field = pawl_terrain_field(terrain);
    PawlHeightfieldSpot spot = pawl_heightfield_spot(&field, x, z);
    float slope = pawl_acos(spot.normal.y);
    for (uint32_t i = terrain->cover_count; i-- > 0;) {
        const PawlCover *cover = &terrain->covers[i];
        if (slope >= cover->min_slope && slope <= cover->max_slope &&
            spot.height >= cover->min_height && spot.height <= cover->max_height) {
            return cover->surface ? cover->surface : cover->material;
        }
    }
    return terrain->surface ? terrain->surface : terrain->material;
}

PawlTransform pawl_level_mesh_transform(const PawlLevelMesh *mesh)
{
    PAWL_STANDARD_FLOATS;
    float sine = mesh->scale * pawl_sin(mesh->yaw);
    float cosine = mesh->scale * pawl_cos(mesh->yaw);
    return (PawlTransform){.x = pawl_vec3(cosine, 0, -sine),
                           .y = pawl_vec3(0, mesh->scale, 0),
                           .z = pawl_vec3(sine, 0, cosine),
                           .origin = mesh->at};
}

PawlBounds pawl_level_mesh_bounds(const PawlLevelMesh *mesh)
{
    PAWL_STANDARD_FLOATS;
    const PawlTransform place = pawl_level_mesh_transform(mesh);
    const PawlTriangles *triangles = mesh->triangles;
    PawlBounds bounds = {mesh->at, mesh->at};
    for (uint32_t i = 0; i < triangles->index_count; i++) {
        PawlVec3 point = pawl_transform_point(place, triangles->positions[triangles->indices[i]]);
        bounds =
            pawl_bounds_join(i ? bounds : (PawlBounds){point, point}, (PawlBounds){point, point});
    }
    return bounds;
}

static PawlHalfSpace half_space(PawlVec3 normal, PawlVec3 point)
{
    return (PawlHalfSpace){{normal.x, normal.y, normal.z}, {point.x, point.y, point.z}};
}

bool pawl_triangle_solid(const PawlTriangles *triangles, const PawlTransform *place, uint32_t index,
                         PawlConvex *solid, PawlPlane planes[TRIANGLE_SOLID_PLANES])
{
    PawlVec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = pawl_transform_point(
            *place, triangles->positions[triangles->indices[3 * (size_t)index + i]]);
    }
    PawlVec3 normal = pawl_vec3_direction(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                          glms_vec3_sub(corners[2], corners[0])));
    /* A floor is thickened straight down, so that its sides are upright. */
    PawlVec3 thick =
        fabsf(normal.y) > 0.3f ? pawl_vec3(0, normal.y, 0) : pawl_vec3(normal.x, 0, normal.z);
    PawlVec3 top = normal.y < 0 ? glms_vec3_negate(normal) : normal;
    PawlHalfSpace spaces[TRIANGLE_SOLID_PLANES] = {half_space(top, corners[0]),
                                                   half_space(glms_vec3_negate(top), corners[0])};
    for (int i = 0; i < 3; i++) {
        spaces[1].point[i] -= PLATE_THICKNESS * top.raw[i];
        spaces[2 + i] = half_space(
            glms_vec3_cross(glms_vec3_sub(corners[(i + 1) % 3], corners[i]), thick), corners[i]);
    }
    return pawl_convex_from_half_spaces(solid, spaces, TRIANGLE_SOLID_PLANES, planes, NULL, NULL);
}

const PawlTriangles *pawl_level_keep_triangles(PawlLevel *level, const PawlTriangles *triangles)
{
    PawlArena *arena = &level->storage->arena;
    PawlTriangles *kept = pawl_arena_alloc(arena, 1, sizeof *kept);
    PawlVec3 *positions = pawl_arena_alloc(arena, triangles->vertex_count, sizeof *positions);
    uint32_t *indices = pawl_arena_alloc(arena, triangles->index_count, sizeof *indices);
    if (!kept || !positions || !indices) {
        return NULL;
    }
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        positions[i] = glms_vec3_adds(triangles->positions[i], 0); /* JSON would lose a -0 */
    }
    *kept = *triangles;
    kept->positions = positions;
    kept->indices = memcpy(indices, triangles->indices, triangles->index_count * sizeof *indices);
    return kept;
}

const PawlTriangles *pawl_earlier_triangles(const PawlLevel *level, const PawlLevelMesh *mesh)
{
    for (const PawlLevelMesh *other = level->meshes; mesh->model && other < mesh; other++) {
        if (other->model && strcmp(other->model, mesh->model) == 0) {
            return other->triangles;
        }
    }
    return NULL;
}

PawlTerrain *pawl_level_push_terrain(PawlLevel *level)
{
    PawlLevelStorage *storage = level->storage;
    if (!pawl_reserve(storage->arena.allocator, &level->terrains, &storage->terrain_capacity,
                      level->terrain_count + 1, sizeof(PawlTerrain))) {
        return NULL;
    }
    level->terrains[level->terrain_count] = pawl_default_terrain;
    return &level->terrains[level->terrain_count++];
}

PawlLevelMesh *pawl_level_push_mesh(PawlLevel *level)
{
    PawlLevelStorage *storage = level->storage;
    if (!pawl_reserve(storage->arena.allocator, &level->meshes, &storage->mesh_capacity,
                      level->mesh_count + 1, sizeof(PawlLevelMesh))) {
        return NULL;
    }
    level->meshes[level->mesh_count] = pawl_default_mesh;
    return &level->meshes[level->mesh_count++];
}

bool pawl_level_add_ground_materials(PawlLevel *level)
{
    bool added = true;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlTerrain *terrain = &level->terrains[i];
        added = added && pawl_level_name_material(level, terrain->material);
        for (uint32_t k = 0; k < terrain->cover_count; k++) {
            added = added && pawl_level_name_material(level, terrain->covers[k].material);
        }
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        const PawlLevelMesh *mesh = &level->meshes[i];
        added = added && (mesh->model || pawl_level_name_material(level, mesh->material));
    }
    return added;
}

PawlTerrain *pawl_level_add_terrain(PawlLevel *level, const PawlHeightfield *field,
                                    const char *material, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!pawl_heightfield_check(field, error)) {
        return NULL;
    }
    size_t count = (size_t)field->columns * field->rows;
    uint16_t *samples = pawl_arena_alloc(&level->storage->arena, count, sizeof *samples);
    const PawlLevelMaterial *named = pawl_level_name_material(level, material);
    PawlTerrain *terrain = samples && named ? pawl_level_push_terrain(level) : NULL;
    if (!terrain) {
        pawl_fail_memory(error);
        return NULL;
    }
    terrain->at = pawl_bounds_centre(field->bounds);
    terrain->size = glms_vec3_sub(field->bounds.max, field->bounds.min);
    terrain->samples = memcpy(samples, field->samples, count * sizeof *samples);
    terrain->columns = field->columns;
    terrain->rows = field->rows;
    terrain->material = named->name;
    return terrain;
}

PawlLevelMesh *pawl_level_add_mesh(PawlLevel *level, const PawlTriangles *triangles,
                                   const char *material, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    bool is_whole = triangles->index_count > 0 && triangles->index_count % 3 == 0;
    for (uint32_t i = 0; is_whole && i < triangles->index_count; i++) {
        is_whole = triangles->indices[i] < triangles->vertex_count;
    }
    if (!is_whole) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                  "a mesh needs triangles, each of three vertices that exist");
        return NULL;
    }
    const PawlTriangles *kept = pawl_level_keep_triangles(level, triangles);
    const PawlLevelMaterial *named = pawl_level_name_material(level, material);
    PawlLevelMesh *mesh = kept && named ? pawl_level_push_mesh(level) : NULL;
    if (!mesh) {
        pawl_fail_memory(error);
        return NULL;
    }
    mesh->triangles = kept;
    mesh->material = named->name;
    return mesh;
}
