/* Collecting what a frame is given. */
#include "scene_internal.h"

void pawl_scene_begin(PawlScene *scene, const PawlCamera *camera, const PawlAtmosphere *atmosphere)
{
    scene->camera = *camera;
    scene->atmosphere = atmosphere ? *atmosphere : (PawlAtmosphere){.ambient = vall(0.12f)};
    scene->atmosphere.ambient = vmax(scene->atmosphere.ambient, vall(0));
    scene->atmosphere.fog_color = vmax(scene->atmosphere.fog_color, vall(0));
    scene->scenery = NULL;
    scene->parts.count = scene->terrains.count = scene->poses.texels.count = 0;
    scene->in_view_model = false;
    scene->lights.list.count = 0;
    scene->world.instances.count = scene->world.billboards.count = 0;
    scene->view_model.instances.count = scene->view_model.billboards.count = 0;
    scene->decals.count = scene->lines.count = 0;
    scene->stats = (PawlSceneStats){0};
}

void pawl_scene_set_time(PawlScene *scene, double seconds)
{
    scene->seconds = seconds > 0 && seconds < 1e12 ? seconds : 0;
}

void pawl_scene_add_light(PawlScene *scene, const PawlSceneLight *light)
{
    Light prepared;
    if (pawl_light_prepare(&prepared, light)) {
        scene_add(scene, &scene->lights.list, prepared);
    }
}

void pawl_scene_draw_scenery(PawlScene *scene, const PawlScenery *scenery)
{
    scene->scenery = scenery;
}

void pawl_scene_draw_part(PawlScene *scene, uint32_t part, PawlTransform pose, bool switched)
{
    if (part > 0 && vfinite(vadd(vadd(pose.x, pose.y), vadd(pose.z, pose.origin)))) {
        scene_add(scene, &scene->parts, (PartDraw){part, pose, switched});
    }
}

void pawl_scene_begin_view_model(PawlScene *scene, float field_of_view)
{
    scene->in_view_model = true;
    scene->view_model_field_of_view = or_default(field_of_view, 0.95f);
}

void pawl_scene_end_view_model(PawlScene *scene)
{
    scene->in_view_model = false;
}

static DrawList *current_list(PawlScene *scene)
{
    return scene->in_view_model ? &scene->view_model : &scene->world;
}

static PawlTransform current_frame(const PawlScene *scene)
{
    return scene->in_view_model ? pawl_camera_transform(&scene->camera) : pawl_transform_identity();
}

void pawl_scene_add_instance(PawlScene *scene, const Instance *given)
{
    Instance instance = *given;
    instance.transform = pawl_transform_combine(current_frame(scene), given->transform);
    instance.bounds = pawl_transform_bounds(instance.transform, given->bounds);
    instance.look.material = instance.look.material ? instance.look.material : scene->plain;
    if (vfinite(instance.bounds.min) && vfinite(instance.bounds.max)) {
        scene_add(scene, &current_list(scene)->instances, instance);
    }
}

void pawl_scene_draw_mesh(PawlScene *scene, const PawlMesh *mesh, PawlTransform transform,
                          const PawlLook *look)
{
    if (mesh && mesh->index_count > 0) {
        pawl_scene_add_instance(scene, &(Instance){.mesh = mesh,
                                                   .transform = transform,
                                                   .bounds = mesh->bounds,
                                                   .look = look ? *look : (PawlLook){0}});
    }
}

void pawl_scene_draw_streak(PawlScene *scene, const PawlBillboard *billboard, PawlVec3 end)
{
    PawlTransform frame = current_frame(scene);
    Billboard queued = {*billboard, pawl_transform_point(frame, end)};
    queued.billboard.position = pawl_transform_point(frame, billboard->position);
    if (billboard->size > 0 && billboard->fade < 1 && billboard->mark < PAWL_MARK_COUNT &&
        vfinite(queued.billboard.position) && vfinite(queued.end)) {
        scene_add(scene, &current_list(scene)->billboards, queued);
    }
}

void pawl_scene_draw_billboard(PawlScene *scene, const PawlBillboard *billboard)
{
    pawl_scene_draw_streak(scene, billboard, billboard->position);
}

void pawl_scene_draw_decal(PawlScene *scene, const PawlDecal *decal)
{
    if (decal->size > 0 && decal->fade < 1 && decal->mark < PAWL_MARK_COUNT &&
        vfinite(decal->position) && vfinite(decal->normal)) {
        scene_add(scene, &scene->decals, *decal);
    }
}

void pawl_scene_draw_contact_shadow(PawlScene *scene, PawlVec3 feet, float radius)
{
    /* A zero normal tells pawl_decals_draw to drop it onto the floor. */
    pawl_scene_draw_decal(scene, &(PawlDecal){feet, .size = 3.4f * radius, .mark = PAWL_MARK_GLOW});
}

void pawl_scene_draw_line(PawlScene *scene, PawlVec3 from, PawlVec3 to, PawlVec3 color)
{
    if (!pawl_array_reserve(scene->allocator, &scene->lines, 2)) {
        scene->stats.dropped++;
        return;
    }
    PawlVec3 eye = scene->camera.position;
    scene->lines.items[scene->lines.count++] = (UnlitVertex){vsub(from, eye), .color = color};
    scene->lines.items[scene->lines.count++] = (UnlitVertex){vsub(to, eye), .color = color};
}

void pawl_scene_draw_wire_box(PawlScene *scene, PawlBounds bounds, PawlVec3 color)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                pawl_scene_draw_line(scene, bounds_corner(bounds, corner),
                                     bounds_corner(bounds, corner | bit), color);
            }
        }
    }
}

void pawl_scene_draw_wire_circle(PawlScene *scene, PawlVec3 centre, PawlVec3 axis, float radius,
                                 PawlVec3 color)
{
    enum { STEPS = 24 };
    PawlTransform frame = pawl_transform_scale(pawl_transform_facing(centre, axis), radius);
    for (int i = 0; i < STEPS; i++) {
        PawlVec3 from = vadd(centre, frame.x);
        frame = pawl_transform_roll(frame, 2 * PAWL_PI / STEPS);
        pawl_scene_draw_line(scene, from, vadd(centre, frame.x), color);
    }
}
