#include "scene_internal.h"

#include <pawl/core/hash.h>

#define SUN_HALF_WIDTH 48.0f
#define SUN_REACH 400.0f
#define SUN_STEP 6.0f /* its picture follows the camera in steps of a whole number of texels */

static PawlMesh *create_unit_solid(PawlScene *scene, int8_t rise_z, PawlError *error)
{
    Solid solid;
    pawl_solid_from_block(&solid, &(PawlBlock){{vall(-0.5f), vall(0.5f)}, .rise_z = rise_z});
    PawlMeshBuilder builder = pawl_mesh_builder(scene->allocator);
    for (int plane = 0; plane < (rise_z ? 7 : 6); plane++) {
        Polygon face = pawl_solid_face(&solid, plane);
        pawl_mesh_add_face(&builder, face.corners, face.count);
    }
    PawlMesh *mesh = pawl_mesh_create(scene, &builder, error);
    pawl_mesh_builder_free(&builder);
    return mesh;
}

bool pawl_shadows_init(Shadows *shadows, PawlScene *scene, PawlError *error)
{
    shadows->texture = pawl_plain_texture(GL_DEPTH_COMPONENT24, SHADOW_WIDTH, SHADOW_HEIGHT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    GLint previous = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &previous);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
    if (!complete) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the graphics device cannot draw shadows");
    }
    shadows->box = create_unit_solid(scene, 0, error);
    shadows->wedge = shadows->box ? create_unit_solid(scene, -1, error) : NULL;
    return shadows->wedge;
}

void pawl_shadows_free(Shadows *shadows)
{
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
    pawl_mesh_destroy(shadows->box);
    pawl_mesh_destroy(shadows->wedge);
    *shadows = (Shadows){0};
}

PawlVec2 pawl_shadow_corner(int slot)
{
    int row = slot / 2;
    return pawl_vec2(slot % 2 * 6 * LAMP_SHADOW_SIDE, row * LAMP_SHADOW_SIDE);
}

bool pawl_shadows_cover(const Shadows *shadows, const Light *light, PawlBounds bounds)
{
    if (light->shadow_map != SUN_SHADOW_MAP) {
        return !light->casts_shadow || light->shadow_map != NO_SHADOW_MAP;
    }
    for (size_t i = 0; i < PAWL_COUNT(shadows->sun.planes); i++) {
        Plane plane = shadows->sun.planes[i];
        if (plane_height(plane, bounds_furthest(bounds, plane.normal)) > -0.5f) {
            return false;
        }
    }
    return true;
}

typedef struct ShadowView {
    View view;
    const Light *light;
    int x, y, side;
} ShadowView;

static bool casts_into(const void *user, PawlBounds bounds)
{
    const ShadowView *shadow = user;
    return bounds_touch(bounds, shadow->light->bounds) && pawl_view_holds(&shadow->view, bounds);
}

static void add_caster(PawlScene *scene, const View *view, const PawlMesh *mesh,
                       PawlTransform transform)
{
    Copy copy = {mesh, .flipped = pawl_transform_mirrors(transform)};
    transform.origin = vsub(transform.origin, view->frame.origin);
    copy.data.transform = transform;
    scene_add(scene, &scene->copies, copy);
}

static void add_solid_casters(PawlScene *scene, const ShadowView *shadow)
{
    const Solids *solids = &scene->scenery->solids;
    for (TreeSearch s = tree_search_by(&solids->tree, casts_into, shadow);
         pawl_scene_tree_next(&s);) {
        const Solid *solid = &solids->items[s.index];
        if (solid->casts_shadow) {
            PawlTransform box = pawl_transform_stretch(
                pawl_transform_at(pawl_bounds_centre(solid->bounds)), bounds_size(solid->bounds));
            add_caster(scene, &shadow->view,
                       solid_is_wedge(solid) ? scene->shadows.wedge : scene->shadows.box,
                       pawl_transform_combine(box, pawl_transform_facing(vall(0), solid->rise)));
        }
    }
}

static void refresh(PawlScene *scene, const ShadowView *shadow, uint64_t *drawn)
{
    uint64_t hash = shadow->light->key + (scene->scenery ? scene->scenery->resource.serial : 0);
    hash = pawl_hash(&shadow->view.frame, sizeof shadow->view.frame, hash);
    scene->copies.count = 0;
    for (size_t i = 0; i < scene->world.instances.count; i++) {
        const Instance *instance = &scene->world.instances.items[i];
        if (!instance->look.no_shadow && instance->look.material->opacity >= 1 &&
            casts_into(shadow, instance->bounds)) {
            hash = pawl_hash(&instance->transform, sizeof instance->transform,
                             hash + instance->mesh->resource.serial);
            add_caster(scene, &shadow->view, instance->mesh, instance->transform);
        }
    }
    if (hash == *drawn) {
        return;
    }
    *drawn = hash;
    if (scene->scenery) {
        add_solid_casters(scene, shadow);
    }
    glViewport(shadow->x, shadow->y, shadow->side, shadow->side);
    glScissor(shadow->x, shadow->y, shadow->side, shadow->side);
    glClear(GL_DEPTH_BUFFER_BIT);
    pawl_copies_upload(scene);
    pawl_copies_draw(scene, &shadow->view, 0, scene->copies.count);
    scene->stats.shadow_views++;
}

static void refresh_lamp(PawlScene *scene, const Light *light)
{
    PawlVec2 corner = pawl_shadow_corner(light->shadow_map);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        float sign = face % 2 ? -1 : 1;
        PawlTransform frame = {.origin = light->position};
        frame.z.raw[axis] = frame.x.raw[(axis + 1) % 3] = -sign;
        frame.y.raw[(axis + 2) % 3] = 1;
        ShadowView shadow = {
            pawl_view_perspective(frame, pawl_vec2(LAMP_SHADOW_SPREAD, LAMP_SHADOW_SPREAD)), light,
            (int)corner.x + face * LAMP_SHADOW_SIDE, (int)corner.y, LAMP_SHADOW_SIDE};
        refresh(scene, &shadow, &scene->shadows.slots[light->shadow_map].drawn[face]);
    }
}

static void refresh_sun(PawlScene *scene, const Light *light)
{
    PawlTransform frame = pawl_transform_facing(vall(0), light->direction);
    PawlVec3 steps = pawl_transform_point(pawl_transform_inverse(frame), scene->camera.position);
    for (int axis = 0; axis < 3; axis++) {
        steps.raw[axis] = roundf(steps.raw[axis] / SUN_STEP) * SUN_STEP;
    }
    scene->shadows.sun =
        pawl_view_parallel(pawl_transform_move(frame, steps), SUN_HALF_WIDTH, SUN_REACH);
    ShadowView shadow = {scene->shadows.sun, light, 0, SUN_SHADOW_SIDE, SUN_SHADOW_SIDE};
    refresh(scene, &shadow, &scene->shadows.sun_drawn);
}

/* The nearest lamps first take back the slots that they had, then share out the rest. */
static void assign_slots(Shadows *shadows, Lights *lights)
{
    for (int slot = 0; slot < SHADOW_SLOTS; slot++) {
        shadows->slots[slot].taken = false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0, lamps = 0; i < lights->list.count && lamps < SHADOW_SLOTS; i++) {
            Light *light = &lights->list.items[i];
            if (!light->casts_shadow || light->directional) {
                continue;
            }
            lamps++;
            for (int slot = 0; slot < SHADOW_SLOTS && light->shadow_map == NO_SHADOW_MAP; slot++) {
                ShadowSlot *place = &shadows->slots[slot];
                if (!place->taken && (pass == 1 || place->key == light->key)) {
                    place->taken = true;
                    place->key = light->key;
                    light->shadow_map = slot;
                }
            }
        }
    }
}

void pawl_shadows_update(PawlScene *scene)
{
    assign_slots(&scene->shadows, &scene->lights);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->shadows.framebuffer);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    bool has_sun = false;
    for (size_t i = 0; i < scene->lights.list.count; i++) {
        Light *light = &scene->lights.list.items[i];
        if (light->shadow_map >= 0) {
            refresh_lamp(scene, light);
        } else if (light->casts_shadow && light->directional && !has_sun) {
            has_sun = true;
            light->shadow_map = SUN_SHADOW_MAP;
            refresh_sun(scene, light);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
}
