/* Choosing a terrain's chunks for a view, and telling its shader about covers and the sun. */
#include "terrain.h"

#define TOLERANCE 0.004f /* radians that the ground may seem out of place */
#define BOUNDLESS 1e6f
#define NARROWEST_BLEND 0.001f
#define SIDEWAYS 0.5f /* a cover that starts on a slope this steep is laid from the sides */

#define COARSEST 0.01f /* radians by which a far chunk may be lower than the ground */

enum { IDLE_DRAWS = 512, SIGHT_STEPS = 24 };

static void release_terrain(Resource *resource)
{
    PawlSceneTerrain *terrain = (PawlSceneTerrain *)resource;
    for (size_t i = 0; i < terrain->chunks.count; i++) {
        pawl_mesh_destroy(terrain->chunks.items[i].mesh);
    }
    pawl_array_free(resource->scene->allocator, &terrain->chunks);
}

PawlSceneTerrain *pawl_scene_terrain_create(PawlScene *scene, const PawlSceneTerrainDesc *desc,
                                            PawlError *error)
{
    if (desc->cover_count > PAWL_MAX_SCENE_COVERS) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a terrain has %u covers; the limit is %d",
                  desc->cover_count, PAWL_MAX_SCENE_COVERS);
        return NULL;
    }
    PawlSceneTerrain *terrain =
        pawl_heightfield_check(&desc->field, error)
            ? pawl_resource_create(scene, sizeof *terrain, release_terrain, error)
            : NULL;
    if (!terrain) {
        return NULL;
    }
    terrain->desc = *desc;
    terrain->desc.sun = vunit(desc->sun);
    terrain->desc.covers = terrain->covers;
    for (uint32_t i = 0; i < desc->cover_count; i++) {
        terrain->covers[i] = desc->covers[i];
    }
    if (!pawl_terrain_divide(terrain)) {
        pawl_scene_terrain_destroy(terrain);
        pawl_fail_memory(error);
        return NULL;
    }
    return terrain;
}

void pawl_scene_terrain_destroy(PawlSceneTerrain *terrain)
{
    pawl_resource_destroy(terrain);
}

/* Near the eye even flat ground is divided, since lights are chosen for each chunk. */
static bool will_do(const Chunk *chunk, PawlVec3 eye)
{
    float distance = vlength(vsub(pawl_bounds_nearest(chunk->bounds, eye), eye));
    float width = glms_vec3_max(bounds_size(chunk->bounds));
    return chunk->stride == 1 || (distance > width && chunk->error < TOLERANCE * distance) ||
           distance > 2 * width;
}

static void drop_idle_meshes(PawlSceneTerrain *terrain)
{
    for (size_t i = 0; i < terrain->chunks.count; i++) {
        Chunk *chunk = &terrain->chunks.items[i];
        if (terrain->draws - chunk->last_draw > IDLE_DRAWS) {
            pawl_mesh_destroy(chunk->mesh);
            chunk->mesh = NULL;
        }
    }
}

/* The stride at which the cell is drawn. */
static uint32_t stride_at(const PawlSceneTerrain *terrain, PawlVec3 eye, uint32_t column,
                          uint32_t row)
{
    for (size_t i = 0; i < terrain->chunks.count;) {
        const Chunk *chunk = &terrain->chunks.items[i];
        bool holds = column >= chunk->first[0] && column < chunk->last[0] &&
                     row >= chunk->first[1] && row < chunk->last[1];
        if (holds && will_do(chunk, eye)) {
            return chunk->stride;
        }
        i = holds ? i + 1 : chunk->end;
    }
    return 0; /* beyond the rim */
}

/* A skirt faces outward, and the only gaps are at the rim and beside a chunk of another stride. */
static bool shows_skirts(const PawlSceneTerrain *terrain, const Chunk *chunk, PawlVec3 eye)
{
    const uint32_t *first = chunk->first, *last = chunk->last;
    const PawlBounds *box = &chunk->bounds;
    return (eye.x < box->min.x &&
            stride_at(terrain, eye, first[0] - 1, first[1]) != chunk->stride) ||
           (eye.x > box->max.x && stride_at(terrain, eye, last[0], first[1]) != chunk->stride) ||
           (eye.z < box->min.z &&
            stride_at(terrain, eye, first[0], first[1] - 1) != chunk->stride) ||
           (eye.z > box->max.z && stride_at(terrain, eye, first[0], last[1]) != chunk->stride);
}

void pawl_scene_draw_terrain(PawlScene *scene, PawlSceneTerrain *terrain)
{
    if (!terrain) {
        return;
    }
    if (++terrain->draws % IDLE_DRAWS == 0) {
        drop_idle_meshes(terrain);
    }
    scene_add(scene, &scene->terrains, terrain->desc.field);
    const PawlLook look = {terrain->desc.material, .no_shadow = terrain->desc.no_shadow};
    for (size_t i = 0; i < terrain->chunks.count;) {
        Chunk *chunk = &terrain->chunks.items[i];
        if (!will_do(chunk, scene->camera.position)) {
            i++;
            continue;
        }
        i = chunk->end;
        chunk->last_draw = terrain->draws;
        chunk->mesh = chunk->mesh ? chunk->mesh : pawl_chunk_mesh_create(terrain, chunk);
        scene->stats.dropped += !chunk->mesh;
        if (chunk->mesh) {
            pawl_scene_add_instance(
                scene,
                &(Instance){.mesh = chunk->mesh,
                            .transform = pawl_transform_identity(),
                            .bounds = chunk->mesh->bounds,
                            .look = look,
                            .terrain = terrain,
                            .chunk = chunk,
                            .has_skirts = shows_skirts(terrain, chunk, scene->camera.position)});
        }
    }
}

/* The ground must stand above the line of sight to the box's top by as much as the box is wide
 * there, so that a slope across that line does not leave a side of it in view. */
static bool hides(const PawlHeightfield *field, PawlVec3 eye, PawlBounds bounds)
{
    PawlHeightfieldSpot under = pawl_heightfield_spot(field, eye.x, eye.z);
    if (!under.is_inside || under.height >= eye.y) {
        return false;
    }
    PawlVec3 top = pawl_bounds_centre(bounds);
    PawlVec3 size = bounds_size(bounds);
    float width = size.x + size.z;
    float distance = vlength(vsub(top, eye));
    top.y = bounds.max.y + width + COARSEST * distance;
    for (int step = 1; step < SIGHT_STEPS && distance * (SIGHT_STEPS - step) > width * SIGHT_STEPS;
         step++) {
        PawlVec3 point = vmix(eye, top, (float)step / SIGHT_STEPS);
        PawlHeightfieldSpot spot = pawl_heightfield_spot(field, point.x, point.z);
        if (spot.is_inside && spot.height > point.y) {
            return true;
        }
    }
    return false;
}

bool pawl_terrains_hide(const PawlScene *scene, PawlBounds bounds)
{
    bool hidden = false;
    for (size_t i = 0; i < scene->terrains.count && !hidden; i++) {
        hidden = hides(&scene->terrains.items[i], scene->camera.position, bounds);
    }
    return hidden;
}

const Light *pawl_scene_sun(const PawlScene *scene)
{
    const Light *sun = NULL;
    for (size_t i = 0; i < scene->lights.list.count; i++) {
        const Light *light = &scene->lights.list.items[i];
        if (light->directional && (!sun || light->shadow_map == SUN_SHADOW_MAP)) {
            sun = light;
        }
    }
    return sun;
}

Features pawl_terrain_features(const PawlSceneTerrain *terrain, uint32_t covers)
{
    Features features = covers & BURIED ? FEATURE_BURIED : 0;
    for (uint32_t i = 0; i < terrain->desc.cover_count; i++) {
        bool is_sideways = terrain->covers[i].min_slope >= SIDEWAYS;
        if (covers >> i & 1) {
            features |= (FEATURE_COVER | (is_sideways ? FEATURE_SIDEWAYS : 0)) << 2 * i;
        }
    }
    return features;
}

/* As terrain.frag reads them. */
typedef struct ShaderCover {
    PawlVec2 slopes, heights;
    PawlVec3 color;
    float roughness;
    float slope_blend, height_blend, repeats, padding;
} ShaderCover;

typedef struct ShaderTerrain {
    PawlVec3 to_sun;
    float has_shadow_map;
    PawlVec3 sun_color;
    float padding;
    ShaderCover covers[PAWL_MAX_SCENE_COVERS];
} ShaderTerrain;

static PawlVec2 range_of(float least, float most)
{
    return pawl_vec2(least == 0 && most == 0 ? -BOUNDLESS : least, most > least ? most : BOUNDLESS);
}

uint32_t pawl_terrain_covers_on(const PawlSceneTerrain *terrain, PawlVec2 heights, float slope)
{
    uint32_t covers = 0;
    for (uint32_t i = 0; i < terrain->desc.cover_count; i++) {
        const PawlSceneCover *cover = &terrain->covers[i];
        PawlVec2 range = range_of(cover->min_height, cover->max_height);
        float fade = pawl_max(cover->height_blend, NARROWEST_BLEND) / 2;
        float slope_fade = pawl_max(cover->slope_blend, NARROWEST_BLEND) / 2;
        float most_slope = range_of(cover->min_slope, cover->max_slope).y - slope_fade;
        if (slope >= cover->min_slope - slope_fade && heights.y >= range.x - fade &&
            heights.x <= range.y + fade) {
            covers |= 1u << i;
        }
        if (cover->min_slope <= 0 && slope <= most_slope && heights.x >= range.x + fade &&
            heights.y <= range.y - fade) {
            covers |= BURIED;
        }
    }
    return covers;
}

void pawl_terrain_bind(const PawlScene *scene, const Program *program,
                       const PawlSceneTerrain *terrain)
{
    ShaderTerrain data = {0};
    const Light *sun = pawl_scene_sun(scene);
    if (sun) {
        data.to_sun = vscale(sun->direction, -1);
        data.has_shadow_map = sun->shadow_map == SUN_SHADOW_MAP;
        data.sun_color = sun->color;
    }
    for (uint32_t i = 0; i < PAWL_MAX_SCENE_COVERS; i++) {
        const PawlSceneCover *cover = &terrain->covers[i];
        const PawlSceneMaterial *material = cover->material ? cover->material : scene->plain;
        const Maps *maps = pawl_material_maps(material);
        bind_texture(UNIT_COVERS + i, maps ? maps->albedo : scene->blank_albedo);
        data.covers[i] =
            (ShaderCover){.slopes = range_of(cover->min_slope, cover->max_slope),
                          .heights = range_of(cover->min_height, cover->max_height),
                          .color = material->color,
                          .roughness = material->roughness,
                          .slope_blend = pawl_max(cover->slope_blend, NARROWEST_BLEND),
                          .height_blend = pawl_max(cover->height_blend, NARROWEST_BLEND),
                          .repeats = material->repeats};
        /* Level ground is well inside a range that starts there. */
        data.covers[i].slopes.x = cover->min_slope > 0 ? cover->min_slope : -BOUNDLESS;
    }
    glUniform4fv(program->at[U_GROUND], sizeof data / (4 * sizeof(float)), (const float *)&data);
}
