#include "look.h"

#include <math.h>
#include <string.h>

/* A car's parts stand on the origin and face -z. This one is tinted for each seat. */
static void build_paint(PawlMeshBuilder *pen)
{
    const PawlVec2 profile[] = {pawl_vec2(-1.6f, 0.25f), pawl_vec2(1.65f, 0.2f),
                                pawl_vec2(1.65f, 0.4f), pawl_vec2(0.6f, 0.7f),
                                pawl_vec2(-1.55f, 0.78f)};
    pen->shine = 0.25f;
    pawl_mesh_add_bevelled_box(pen, pawl_vec3(0, 1.08f, 0.3f), pawl_vec3(1.04f, 0.07f, 0.85f),
                               0.03f);
    pawl_mesh_add_bevelled_box(pen, pawl_vec3(0, 1.08f, 1.5f), pawl_vec3(1.7f, 0.06f, 0.38f),
                               0.02f);
    pawl_mesh_add_bevelled_box(pen, pawl_vec3(0, 0.42f, 0), pawl_vec3(1.66f, 0.38f, 1.2f), 0.1f);
    pen->transform = pawl_transform_yaw(pen->transform, PAWL_PI / 2);
    pawl_mesh_add_prism(pen, glms_vec3_zero(), profile, PAWL_COUNT(profile), 1.36f);
}

static void build_trim(PawlMeshBuilder *pen)
{
    const PawlVec2 cabin[] = {pawl_vec2(-1.2f, 0.72f), pawl_vec2(0.7f, 0.66f),
                              pawl_vec2(0.1f, 1.06f), pawl_vec2(-0.7f, 1.06f)};
    pen->color = pawl_linear_rgb(0x1C2028);
    pawl_mesh_add_box(pen, pawl_vec3(0.5f, 0.9f, 1.45f), pawl_vec3(0.06f, 0.34f, 0.2f));
    pawl_mesh_add_box(pen, pawl_vec3(0.4f, 0.3f, 1.58f), pawl_vec3(0.6f, 0.18f, 0.14f));
    pawl_mesh_add_box(pen, pawl_vec3(0.42f, 0.18f, -1.55f), pawl_vec3(0.84f, 0.05f, 0.4f));
    pen->color = pawl_linear_rgb(0xFFF4D0);
    pen->glow = 1;
    pawl_mesh_add_box(pen, pawl_vec3(0.45f, 0.36f, -1.62f), pawl_vec3(0.32f, 0.1f, 0.1f));
    pawl_mesh_mirror(pen, 0);
    pen->color = pawl_linear_rgb(0x22344A);
    pen->glow = 0;
    pen->transform = pawl_transform_yaw(pen->transform, PAWL_PI / 2);
    pawl_mesh_add_prism(pen, glms_vec3_zero(), cabin, PAWL_COUNT(cabin), 1.08f);
}

static void build_wheel(PawlMeshBuilder *pen)
{
    pen->sides = 14;
    pen->color = pawl_linear_rgb(0x18181A);
    pawl_mesh_add_cone(pen, pawl_vec3(-0.16f, 0, 0), pawl_vec3(0.16f, 0, 0), 0.34f, 0.34f);
    pen->color = pawl_linear_rgb(0xC8CCD0);
    pawl_mesh_add_cone(pen, pawl_vec3(-0.17f, 0, 0), pawl_vec3(0.17f, 0, 0), 0.19f, 0.19f);
}

static void build_lamp(PawlMeshBuilder *pen)
{
    pen->glow = 2.5f;
    pawl_mesh_add_ellipsoid(pen, glms_vec3_zero(), pawl_vec3(1, 1, 1));
}

/* The road is a mesh, on which Pawl's contact shadows do not fall. */
static void build_shadow(PawlMeshBuilder *pen)
{
    pen->color = pawl_vec3(0, 0, 0);
    pawl_mesh_add_ellipsoid(pen, pawl_vec3(0, 0.06f, 0), pawl_vec3(2.5f, 0.02f, 4.2f));
}

bool look_open(PawlGame *game, PawlError *error)
{
    Look *look = game->user;
    PawlMesh **meshes[] = {&look->paint, &look->trim, &look->wheel, &look->lamp, &look->shadow};
    void (*const builders[])(PawlMeshBuilder *) = {build_paint, build_trim, build_wheel, build_lamp,
                                                   build_shadow};
    PawlSceneMaterialDesc grit = pawl_scene_material_defaults(), sheer = grit;
    grit.stand_in = "gravel";
    grit.roughness = 1;
    grit.repeats = 0.2f;
    sheer.opacity = 0.4f;
    look->grit = pawl_scene_material_create(game->scene, &grit, error);
    look->sheer = pawl_scene_material_create(game->scene, &sheer, error);
    look->smoke = pawl_effects_create(&(PawlEffectsDesc){.max_particles = 256}, error);
    bool ok = look->grit && look->sheer && look->smoke;
    for (size_t i = 0; ok && i < PAWL_COUNT(meshes); i++) {
        PawlMeshBuilder pen = pawl_mesh_builder(NULL);
        builders[i](&pen);
        *meshes[i] = pawl_mesh_create(game->scene, &pen, error);
        ok = *meshes[i] != NULL;
        pawl_mesh_builder_free(&pen);
    }
    return ok;
}

void look_close(PawlGame *game)
{
    pawl_effects_destroy(((Look *)game->user)->smoke);
}

static void free_course(Course *course)
{
    pawl_mesh_destroy(course->road);
    pawl_mesh_destroy(course->roadside);
    *course = (Course){0};
}

bool look_prepare(PawlGame *game, const PawlSim *next, PawlError *error)
{
    Look *look = game->user;
    Course *course = &look->next_course;
    free_course(course);
    PawlMeshBuilder pen = pawl_mesh_builder(NULL);
    build_road(&pen, next);
    course->road = pawl_mesh_create(game->scene, &pen, error);
    pawl_mesh_builder_free(&pen);
    pen = pawl_mesh_builder(NULL);
    build_roadside(&pen, next);
    course->roadside = course->road ? pawl_mesh_create(game->scene, &pen, error) : NULL;
    pawl_mesh_builder_free(&pen);
    look->next = next;
    return course->roadside != NULL;
}

static const PawlValue *sky_of(const PawlSim *sim)
{
    return pawl_value_member(&pawl_sim_level(sim)->extras, "sky");
}

void look_snap(PawlGame *game)
{
    Look *look = game->user;
    if (game->sim == look->next) {
        free_course(&look->course);
        look->course = look->next_course;
        look->next_course = (Course){0};
        look->next = NULL;
    }
    const PawlValue *sky = sky_of(game->sim);
    PawlVec3 zenith = pawl_value_vec3(sky, "zenith", pawl_vec3(0.26f, 0.42f, 0.72f));
    PawlVec3 horizon = pawl_value_vec3(sky, "horizon", pawl_vec3(0.66f, 0.75f, 0.85f));
    *pawl_level_view_atmosphere(game->view) = (PawlAtmosphere){
        .ambient = glms_vec3_scale(glms_vec3_add(zenith, horizon),
                                   3 * pawl_value_float(sky, "ambientIntensity", 0.1f)),
        .fog_color = horizon,
        .fog_density = pawl_value_float(sky, "fogDensity", 0.0042f),
        .sky_color = zenith,
        .exposure = pawl_value_float(sky, "exposure", 1.6f) / 1.6f,
        .fog_squared = true};
    pawl_effects_clear(look->smoke);
    memset(look->chases, 0, sizeof look->chases);
    const PawlSpline *centre = &racing_track(game->sim)->centre;
    uint64_t track = pawl_hash(centre->points, centre->count * sizeof *centre->points, 0);
    for (size_t i = 0; i < PAWL_COUNT(look->ghosts); i++) {
        look->ghosts[i].current.count = 0;
        look->ghosts[i].best.count *= track == look->ghosts_track;
    }
    look->ghosts_track = track;
}

void look_advance(PawlGame *game)
{
    pawl_effects_advance(((Look *)game->user)->smoke, game->seconds);
}

void look_step(PawlGame *game, bool forward)
{
    Look *look = game->user;
    if (!forward || pawl_sim_outcome(game->sim) != PAWL_PLAYING) {
        return;
    }
    for (uint32_t i = 0; i < game->seat_count; i++) {
        Entrant entrant = racing_entrant(game->sim, game->seats[i].player);
        if (entrant.car) {
            ghost_follow(&look->ghosts[i], game->sim, entrant);
        }
    }
    hud_tell_splits(game);
    for (PawlQuery query = pawl_query(game->sim, &car_component, NULL); pawl_query_next(&query);) {
        const Car *car = query.row;
        float speed = glms_vec3_norm(car->velocity);
        bool skids = fabsf(car->slip) > 0.25f || fabsf(fabsf(car->wheel_speed) - speed) > 15;
        uint32_t step = pawl_sim_steps(game->sim);
        if (car->grounded && step % 3 == 0 && (skids || (!car->on_road && speed > 5))) {
            PawlVec3 wheel =
                pawl_move_to_world(pawl_vec2(step % 2 ? 0.8f : -0.8f, -1.2f), car->yaw);
            wheel.y = -0.35f;
            pawl_effects_spray(
                look->smoke,
                &(PawlSpray){.position = glms_vec3_add(car->position, wheel),
                             .speed = 0.8f,
                             .gravity = -1,
                             .seconds = 0.7f,
                             .size = 0.5f,
                             .end_size = 1.6f,
                             .color = pawl_linear_rgb(car->on_road ? 0xE8E8E8 : 0xB09870),
                             .opacity = 0.35f,
                             .mark = PAWL_MARK_PUFF});
        }
    }
}

/* It swings from the nose toward the way of travel, and looks a little into the next bend. */
void look_camera(PawlGame *game, const PawlSeat *seat, PawlCamera *camera)
{
    Chase *chase = &((Look *)game->user)->chases[seat - game->seats];
    Entrant entrant = racing_entrant(game->sim, seat->player);
    PawlView view;
    if (!pawl_entity_view(game->sim, entrant.entity, &view)) {
        return;
    }
    const Car *car = entrant.car;
    PawlPose pose = pawl_level_view_pose(game->view, entrant.entity, game->fraction);
    chase->follow.following &= view.teleports == chase->teleports;
    chase->teleports = view.teleports;
    float ease = chase->follow.following ? 1 - expf(-7 * game->seconds) : 1;
    float speed = glms_vec3_norm(car->velocity);
    float swing = 0.75f * pawl_clamp((speed - 4) / 10, 0, 1) * car->slip;
    PawlVec3 nose = pawl_direction(pose.yaw, 0);
    chase->yaw = pawl_lerp_angle(chase->yaw, pose.yaw + swing, ease);
    chase->pitch = pawl_lerp(chase->pitch, -glms_vec3_dot(car->up, nose), ease / (2 - ease));
    chase->speed = pawl_lerp(chase->speed, speed, ease);
    chase->follow.distance = game->seat_count == 2 ? 8.5f : 6.8f; /* whose views are not tall */
    const PawlPose behind = {
        .position = pose.position, .yaw = chase->yaw, .pitch = chase->pitch + 0.07f};
    PawlVec3 eye =
        pawl_follow_camera_update(&chase->follow, game->sim, behind, game->seconds).position;

    PawlVec3 bend = pawl_spline_at(&racing_track(game->sim)->centre, car->s + 26).position;
    float aside = pawl_wrap_angle(pawl_yaw_of(glms_vec3_sub(bend, eye)) - chase->yaw);
    float pull = 0.2f * sinf(aside) * pawl_max(cosf(aside), 0) * pawl_min(chase->speed / 10, 1);
    *camera =
        (PawlCamera){.position = eye,
                     .yaw = chase->yaw + pull,
                     .pitch = chase->pitch - 0.39f + 0.16f * camera->field_of_view,
                     .field_of_view = camera->field_of_view * (0.85f + 0.004f * chase->speed)};
}

static PawlTransform frame_of(GhostPose pose)
{
    PawlVec3 right = pawl_vec3_direction(glms_vec3_cross(pawl_direction(pose.yaw, 0), pose.up));
    return (PawlTransform){.x = right,
                           .y = pose.up,
                           .z = glms_vec3_cross(right, pose.up),
                           .origin = glms_vec3_sub(pose.position, pawl_vec3(0, RIDE_HEIGHT, 0))};
}

static void draw_wheels(const PawlGame *game, PawlTransform frame, float steer, const PawlLook *how)
{
    for (int wheel = 0; wheel < 4; wheel++) {
        PawlTransform hub = pawl_transform_move(
            frame, pawl_vec3(wheel & 1 ? 0.74f : -0.74f, 0.34f, wheel & 2 ? 1.02f : -1.02f));
        pawl_scene_draw_mesh(game->scene, ((const Look *)game->user)->wheel,
                             pawl_transform_yaw(hub, wheel & 2 ? 0 : -0.4f * steer), how);
    }
}

static void draw_lamp(const PawlGame *game, PawlTransform frame, PawlVec3 at, PawlVec3 size,
                      uint32_t color, float dim)
{
    pawl_scene_draw_mesh(
        game->scene, ((const Look *)game->user)->lamp,
        pawl_transform_stretch(pawl_transform_move(frame, at), size),
        &(PawlLook){.tint = pawl_linear_rgb(color), .dim = dim, .no_shadow = true});
}

bool look_draw_entity(PawlGame *game, const PawlView *entity, bool visible)
{
    (void)visible;
    const Look *look = game->user;
    const Car *car = pawl_get(game->sim, entity->entity, &car_component);
    if (!car) {
        return false;
    }
    PawlTransform frame = frame_of(
        (GhostPose){.position = entity->pose.position, .up = car->up, .yaw = entity->pose.yaw});
    PawlTransform body = pawl_transform_roll(frame, pawl_clamp(0.25f * car->slip, -0.05f, 0.05f));
    pawl_scene_draw_mesh(game->scene, look->paint, body,
                         &(PawlLook){.tint = pawl_linear_rgb(pawl_player_color(car->number))});
    pawl_scene_draw_mesh(game->scene, look->trim, body, NULL);
    draw_wheels(game, frame, car->steer, NULL);
    for (int side = -1; side <= 1; side += 2) {
        draw_lamp(game, body, pawl_vec3(0.44f * (float)side, 0.6f, 1.57f),
                  pawl_vec3(0.42f, 0.15f, 0.1f), 0xE01008, car->braking ? 0 : 0.9f);
    }
    if (car->grounded) {
        pawl_scene_draw_mesh(game->scene, look->shadow, frame,
                             &(PawlLook){.material = look->sheer});
    }
    return true;
}

static void draw_start_lights(const PawlGame *game)
{
    const Race *race = racing_race(game->sim);
    PawlTransform gantry = gantry_frame(racing_track(game->sim));
    for (uint32_t i = 0; i < 3; i++) {
        bool lit = race->steps >= i * PAWL_STEPS_PER_SECOND;
        draw_lamp(game, gantry, pawl_vec3(1.5f * (float)i - 1.5f, -1.2f, 0.3f),
                  pawl_vec3(1, 1, 0.4f),
                  !race_is_counting_down(race) ? 0x20E040
                  : lit                        ? 0xFF1808
                                               : 0x301010,
                  0);
    }
}

static void draw_ghost(const PawlGame *game, const PawlSeat *seat)
{
    const Look *look = game->user;
    const Progress *progress = racing_entrant(game->sim, seat->player).progress;
    const PawlLook pale = {.material = look->sheer, .glow = pawl_vec3(0.15f, 0.3f, 0.45f)};
    GhostPose pose;
    if (look->show_ghost && progress && progress->lap_steps > 0 &&
        ghost_at(&look->ghosts[seat - game->seats],
                 lap_time(progress) + (game->fraction - 1) * PAWL_STEP_SECONDS, &pose) &&
        glms_vec3_distance(pose.position, seat->camera.position) > 3) {
        pawl_scene_draw_mesh(game->scene, look->paint, frame_of(pose), &pale);
        pawl_scene_draw_mesh(game->scene, look->trim, frame_of(pose), &pale);
        draw_wheels(game, frame_of(pose), 0, &pale);
    }
}

/* For a track whose level brings no light. */
static void add_sun(const PawlGame *game)
{
    const PawlValue *sky = sky_of(game->sim);
    PawlVec3 down = pawl_direction(pawl_value_float(sky, "sunAzimuthDeg", 112) * PAWL_PI / 180,
                                   -pawl_value_float(sky, "sunElevationDeg", 34) * PAWL_PI / 180);
    pawl_scene_add_light(
        game->scene,
        &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                          .direction = down,
                          .color = pawl_value_vec3(sky, "sunColor", pawl_vec3(1, 0.95f, 0.86f)),
                          .intensity = pawl_value_float(sky, "sunIntensity", 3.1f),
                          .casts_shadow = true});
}

void look_draw(PawlGame *game, const PawlSeat *seat)
{
    const Look *look = game->user;
    pawl_scene_draw_mesh(game->scene, look->course.road, pawl_transform_identity(),
                         &(PawlLook){.material = look->grit, .no_shadow = true});
    pawl_scene_draw_mesh(game->scene, look->course.roadside, pawl_transform_identity(), NULL);
    draw_start_lights(game);
    draw_ghost(game, seat);
    pawl_scene_draw_effects(game->scene, look->smoke);
    if (pawl_sim_level(game->sim)->light_count == 0) {
        add_sun(game);
    }
}
