/* Culls, lights, sorts and draws mesh instances. Each gets its strongest few lights in the shader
 * and the rest as ambient light. Those that share a mesh, material and lights are one instanced
 * call. */
#include "terrain.h"

#include <string.h>

/* Meshes that together are no larger than both of these, in metres and radians, are lit as one. */
#define SHARED_LIGHT_SIZE 2.5f
#define SHARED_LIGHT_ANGLE 0.06f

/* At low quality, a mesh no larger than this is drawn in its coarse form. */
#define COARSE_PIXELS 5

/* The lights that reach a box. The strongest few are for the shader; the rest become ambient. */
typedef struct LightSelection {
    PawlVec3 ambient;
    uint32_t count, room;
    struct IncidentLight {
        uint32_t light;
        float visibility;
        PawlVec3 color;
    } strongest[MAX_DRAW_LIGHTS + 1];
} LightSelection;

static void add_to_ambient(LightSelection *selection, PawlVec3 color)
{
    selection->ambient = valong(selection->ambient, color, 0.35f);
}

static void insert_by_strength(LightSelection *selection, struct IncidentLight incident)
{
    uint32_t at = selection->count++;
    for (; at > 0 && luminance(selection->strongest[at - 1].color) < luminance(incident.color);
         at--) {
        selection->strongest[at] = selection->strongest[at - 1];
    }
    selection->strongest[at] = incident;
    if (selection->count > selection->room) {
        add_to_ambient(selection, selection->strongest[--selection->count].color);
    }
}

static void consider_light(PawlScene *scene, LightSelection *selection, uint32_t index,
                           PawlBounds bounds)
{
    Light *light = &scene->lights.list.items[index];
    /* Its middle may be sunk in a wall, but the side that the camera sees is not. */
    PawlVec3 middle = pawl_bounds_centre(bounds);
    PawlVec3 front = vmix(middle, pawl_bounds_nearest(bounds, scene->camera.position), 0.8f);
    PawlVec3 source =
        light->directional ? valong(middle, light->direction, -1e4f) : light->position;
    PawlVec3 lit_side = vmix(middle, pawl_bounds_nearest(bounds, source), 0.8f);
    Occluders occluders;
    pawl_light_gather_occluders(light, scene_brushes(scene), bounds, NULL, &occluders);
    selection->ambient = valong(selection->ambient, light->color,
                                pawl_light_bounce(light, &occluders, front, vall(0)));

    const ShadowAtlas *shadows = scene_shadows(scene);
    bool mapped = shadows && pawl_shadows_cover(shadows, light, bounds);
    float visibility = (pawl_light_unoccluded(light, &occluders, middle) +
                        pawl_light_unoccluded(light, &occluders, front) +
                        pawl_light_unoccluded(light, &occluders, lit_side)) /
                       3.0f;
    /* Part of a box may be lit though these three points are not, and then a shadow map shows it.
     */
    PawlVec3 towards;
    float share =
        pawl_max(light_falloff(light, lit_side, &towards), light_falloff(light, middle, &towards));
    struct IncidentLight incident = {index, visibility, vscale(light->color, share * visibility)};
    if (mapped || (!shadows && visibility > 0)) {
        insert_by_strength(selection, incident);
    } else {
        add_to_ambient(selection, incident.color);
    }
}

static void light_instance(PawlScene *scene, MeshDraw *draw, PawlBounds bounds)
{
    /* A map's light is made for dark images, and the shader brightens ambient light. */
    PawlVec3 fixed = pawl_scene_fixed_light(scene, pawl_bounds_centre(bounds));
    LightSelection selection = {valong(scene->atmosphere.ambient, fixed, 0.4f),
                                .room = scene_shadows(scene) ? MAX_DRAW_LIGHTS
                                                             : LOW_QUALITY_MESH_LIGHTS};
    const Light *own_sun = draw->terrain ? pawl_scene_sun(scene) : NULL;
    for (BvhSearch s = bvh_search(&scene->lights.bvh, bounds); pawl_scene_bvh_next(&s);) {
        const Light *light = &scene->lights.list.items[s.index];
        if (light == own_sun) {
            continue;
        }
        if (light_is_faint(light, bounds)) {
            selection.ambient =
                vadd(selection.ambient, pawl_light_approximate(light, bounds, vall(0)));
        } else if (light_reaches(light, bounds)) {
            consider_light(scene, &selection, s.index, bounds);
        }
    }
    for (uint32_t i = 0; i < selection.count; i++) {
        pawl_light_set_add(&draw->lights, selection.strongest[i].light);
    }
    for (uint32_t i = 0; i < selection.count; i++) {
        for (uint32_t at = 0; at < selection.count && at < LOW_QUALITY_MESH_LIGHTS; at++) {
            if (draw->lights.indices[at] == selection.strongest[i].light) {
                draw->data.visibility.raw[at] = selection.strongest[i].visibility;
            }
        }
    }
    /* Chunks that differed in it would show their seams. */
    draw->data.ambient = draw->terrain ? scene->atmosphere.ambient : selection.ambient;
}

static ProgramName program_for(const PawlSceneMaterial *material)
{
    return material->screen         ? PROGRAM_SCREEN_MESH
           : material->frames.count ? PROGRAM_MAPPED_MESH
                                    : PROGRAM_PLAIN_MESH;
}

/* Adds the instance's solid part, its blended part, or both. Returns how many were solid. */
static size_t add_parts(PawlScene *scene, const Instance *instance, MeshDraw draw)
{
    const PawlSceneMaterial *material = draw.material;
    PawlShading shading =
        pawl_shading_name(instance->look.shading) ? instance->look.shading : PAWL_SHADING_DEFAULT;
    size_t before = scene->mesh_draws.count;
    Features shape = draw.features;
    draw.program = draw.terrain ? PROGRAM_TERRAIN : program_for(material);
    if (material_has_solid_part(material)) {
        draw.features = shape | pawl_material_mesh_features(material, draw.mesh, shading, false);
        scene_add(scene, &scene->mesh_draws, draw);
    }
    size_t solid = scene->mesh_draws.count - before;
    if (material_has_blended_part(material)) {
        draw.features = shape | pawl_material_mesh_features(material, draw.mesh, shading, true);
        draw.depth =
            1 + vlength(vsub(pawl_bounds_centre(instance->bounds), scene->camera.position));
        scene_add(scene, &scene->mesh_draws, draw);
    }
    scene->stats.meshes += scene->mesh_draws.count > before;
    return solid;
}

MeshDraw pawl_mesh_draw_of(const Instance *instance, PawlVec3 eye)
{
    MeshDraw draw = {.mesh = instance->mesh,
                     .index_count = instance->mesh->index_count,
                     .flipped =
                         pawl_transform_mirrors(instance->transform) != instance->pose.mirrored,
                     .features = is_posed(&instance->pose) ? FEATURE_POSED : 0,
                     .data = {.transform = instance->transform,
                              .pose = pawl_mesh_pose_attribute(&instance->pose)}};
    draw.data.transform.origin = vsub(instance->transform.origin, eye);
    return draw;
}

static bool is_in_sight(const PawlScene *scene, const Instance *instance)
{
    return pawl_occlusion_visible(&scene->occlusion, instance->bounds) &&
           !pawl_terrains_hide(scene, instance->bounds);
}

/* The limbs of a figure come one after another, and from afar need no light of their own. */
typedef struct LastLit {
    PawlBounds bounds;
    MeshDraw draw; /* its mesh is NULL if there is none */
} LastLit;

static void light_like_last(PawlScene *scene, MeshDraw *draw, PawlBounds bounds, LastLit *last)
{
    PawlBounds both = pawl_bounds_join(bounds, last->bounds);
    float size = glms_vec3_max(bounds_size(both));
    if (last->draw.mesh && !last->draw.terrain && !draw->terrain && size < SHARED_LIGHT_SIZE &&
        size < SHARED_LIGHT_ANGLE * bounds_distance(both, scene->camera.position)) {
        draw->lights = last->draw.lights;
        draw->data.ambient = last->draw.data.ambient;
        draw->data.visibility = last->draw.data.visibility;
    } else {
        light_instance(scene, draw, bounds);
        *last = (LastLit){bounds, *draw};
    }
}

static bool is_drawn_coarsely(const PawlScene *scene, const Instance *instance)
{
    float pixel = scene->pixel_angle * bounds_distance(instance->bounds, scene->camera.position);
    return scene->quality == PAWL_QUALITY_LOW && instance->mesh->coarse_count > 0 &&
           !is_posed(&instance->pose) &&
           glms_vec3_max(bounds_size(instance->bounds)) < COARSE_PIXELS * pixel;
}

/* At low quality, each triangle is shaded with only the covers that lie on it. */
static size_t add_chunk(PawlScene *scene, const Instance *instance, MeshDraw draw)
{
    Features shape = draw.features;
    draw.depth = -vlength(vsub(pawl_bounds_centre(instance->bounds), scene->camera.position));
    if (scene->quality != PAWL_QUALITY_LOW) {
        draw.features |= pawl_terrain_features(draw.terrain, ALL_COVERS);
        return add_parts(scene, instance, draw);
    }
    size_t solid = 0;
    uint32_t counted = scene->stats.meshes;
    for (uint32_t covers = 0; covers < COVER_SETS; covers++) {
        draw.index_count = instance->chunk->index_counts[covers];
        draw.features = shape | pawl_terrain_features(draw.terrain, covers);
        solid += draw.index_count ? add_parts(scene, instance, draw) : 0;
        draw.first_index += draw.index_count;
    }
    if (instance->has_skirts) {
        draw.index_count = draw.mesh->index_count - draw.first_index;
        draw.features = shape | pawl_terrain_features(draw.terrain, ALL_COVERS);
        solid += add_parts(scene, instance, draw);
    }
    scene->stats.meshes = counted + (scene->stats.meshes > counted);
    return solid;
}

size_t pawl_meshes_prepare(PawlScene *scene, const DrawList *list)
{
    PawlVec3 eye = scene->camera.position;
    bool view_model = list == &scene->view_model;
    size_t opaque = 0;
    LastLit last = {0};
    scene->mesh_draws.count = 0;
    for (size_t i = 0; i < list->instances.count; i++) {
        const Instance *instance = &list->instances.items[i];
        const PawlLook *look = &instance->look;
        if (!view_model && !is_in_sight(scene, instance)) {
            continue;
        }
        MeshDraw draw = pawl_mesh_draw_of(instance, eye);
        draw.material = look->material;
        draw.terrain = instance->terrain;
        if (!view_model && !draw.terrain && is_drawn_coarsely(scene, instance)) {
            draw.first_index = draw.mesh->index_count;
            draw.index_count = draw.mesh->coarse_count;
        }
        draw.data.tint = vzero(look->tint) ? vall(1) : look->tint;
        draw.data.own_glow = 1 - saturate(look->dim);
        draw.data.glow = look->glow;
        /* The view model may poke through a wall, so it is lit at the camera's position. */
        light_like_last(scene, &draw,
                        view_model ? pawl_bounds_around(eye, vall(0.3f)) : instance->bounds, &last);
        opaque +=
            draw.terrain ? add_chunk(scene, instance, draw) : add_parts(scene, instance, draw);
    }
    pawl_meshes_upload(scene);
    return opaque;
}

static int compare_batches(const MeshDraw *a, const MeshDraw *b)
{
    ORDER_BY(a->material ? a->material->resource.serial : 0,
             b->material ? b->material->resource.serial : 0)
    ORDER_BY(a->features, b->features)
    ORDER_BY(memcmp(&a->lights, &b->lights, sizeof a->lights), 0)
    ORDER_BY(a->mesh->resource.serial, b->mesh->resource.serial)
    ORDER_BY(a->first_index, b->first_index)
    ORDER_BY(a->flipped, b->flipped)
    return 0;
}

/* Opaque draws by batch, terrain from the nearest, which hides the rest, and then blended ones from
 * the furthest. */
static int compare_draws(const void *first, const void *second)
{
    const MeshDraw *a = first;
    const MeshDraw *b = second;
    ORDER_BY(a->depth > 0, b->depth > 0)
    ORDER_BY(b->depth, a->depth)
    ORDER_BY(compare_batches(a, b), 0)
    ORDER_BY(glms_vec3_norm2(a->data.transform.origin), glms_vec3_norm2(b->data.transform.origin))
    return 0;
}

void pawl_meshes_upload(PawlScene *scene)
{
    pawl_array_sort(&scene->mesh_draws, compare_draws);
    if (!pawl_array_reserve(scene->allocator, &scene->instance_data, scene->mesh_draws.count)) {
        scene->stats.dropped += scene->mesh_draws.count;
        scene->mesh_draws.count = 0;
    }
    for (size_t i = 0; i < scene->mesh_draws.count; i++) {
        scene->instance_data.items[i] = scene->mesh_draws.items[i].data;
    }
    glBindBuffer(GL_ARRAY_BUFFER, scene->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(scene->mesh_draws.count * sizeof(InstanceData)),
                 scene->instance_data.items, GL_STREAM_DRAW);
}

static const VertexAttribute instance_attributes[] = {
    {.location = 6, .floats = 3, .offset = offsetof(InstanceData, transform.x)},
    {.location = 7, .floats = 3, .offset = offsetof(InstanceData, transform.y)},
    {.location = 8, .floats = 3, .offset = offsetof(InstanceData, transform.z)},
    {.location = 9, .floats = 3, .offset = offsetof(InstanceData, transform.origin)},
    {.location = 10, .floats = 4, .offset = offsetof(InstanceData, tint)}, /* and own_glow */
    {.location = 11, .floats = 3, .offset = offsetof(InstanceData, glow)},
    {.location = 12, .floats = 3, .offset = offsetof(InstanceData, ambient)},
    {.location = 13, .floats = 3, .offset = offsetof(InstanceData, visibility)},
    {.location = 14, .floats = 3, .offset = offsetof(InstanceData, pose)},
};
static const VertexLayout instance_layout = {LAYOUT_OF(InstanceData, instance_attributes),
                                             .per_instance = true};

/* The far side of a blended shell must be drawn before its near side. */
static bool is_drawn_side_by_side(const MeshDraw *draw)
{
    return draw->depth > 0 && (draw->features & FEATURE_DOUBLE_SIDED);
}

static void draw_instances(PawlScene *scene, const MeshDraw *draw, size_t count)
{
    int passes = is_drawn_side_by_side(draw) ? 2 : 1;
    (passes == 1 && (draw->features & FEATURE_DOUBLE_SIDED) ? glDisable : glEnable)(GL_CULL_FACE);
    while (passes-- > 0) {
        glCullFace(passes ? GL_FRONT : GL_BACK);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT,
                                buffer_offset(draw->first_index * sizeof(uint32_t)),
                                (GLsizei)count);
        pawl_scene_count_draw(scene, draw->index_count / 3 * count);
    }
}

void pawl_meshes_draw(PawlScene *scene, const Frustum *view, size_t first, size_t last)
{
    const MeshDraw *mesh_draws = scene->mesh_draws.items;
    const MeshDraw *previous = NULL;
    const Program *program = NULL;
    last = last < scene->mesh_draws.count ? last : scene->mesh_draws.count;
    for (size_t end = first; first < last; first = end) {
        const MeshDraw *draw = &mesh_draws[first];
        do {
            end++;
        } while (end < last && !is_drawn_side_by_side(draw) &&
                 compare_batches(draw, &mesh_draws[end]) == 0);
        bool new_material = !previous || previous->material != draw->material ||
                            previous->features != draw->features ||
                            previous->terrain != draw->terrain;
        if (new_material) {
            program = pawl_scene_use_variant(scene, draw->program, draw->features, view);
        }
        if (draw->material && new_material) {
            pawl_scene_bind_material(scene, program, draw->material);
        }
        if (draw->material &&
            (new_material || memcmp(&previous->lights, &draw->lights, sizeof draw->lights) != 0)) {
            pawl_scene_bind_lights(scene, program, &draw->lights);
        }
        if (draw->terrain && new_material) {
            pawl_terrain_bind(scene, program, draw->terrain);
        }
        if (draw->features & FEATURE_POSED) {
            pawl_deformation_bind(&draw->mesh->deformation, program);
        }
        glFrontFace(draw->flipped ? GL_CW : GL_CCW);
        glBindVertexArray(draw->mesh->buffers.array);
        glBindBuffer(GL_ARRAY_BUFFER, scene->instance_buffer);
        pawl_vertex_layout_apply(&instance_layout, first);
        draw_instances(scene, draw, end - first);
        previous = draw;
    }
    glFrontFace(GL_CCW);
    glEnable(GL_CULL_FACE);
}
