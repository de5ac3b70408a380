#include "look.h"

#include <math.h>

static const float hero_height = 1.65f;  /* the hat makes up the rest */
static const float stride_metres = 3.6f; /* from one left step to the next */

/* It sits on a joint of the hero's, which faces +z, and is tinted for each player. */
static void build_hat(PawlMeshBuilder *pen)
{
    const PawlVec3 points[] = {pawl_vec3(0, 0, 0), pawl_vec3(0, 0.14f, -0.02f),
                               pawl_vec3(0, 0.29f, -0.08f), pawl_vec3(0, 0.38f, -0.2f),
                               pawl_vec3(0, 0.36f, -0.34f)};
    const float radii[] = {0.28f, 0.21f, 0.12f, 0.06f, 0.02f};
    pen->sides = 16;
    pawl_mesh_add_tube(pen, points, radii, PAWL_COUNT(points));
    pawl_mesh_add_ellipsoid(pen, pawl_vec3(0, 0.02f, 0), pawl_vec3(0.76f, 0.08f, 0.76f));
    pawl_mesh_add_ellipsoid(pen, points[4], pawl_vec3(0.11f, 0.11f, 0.11f));
}

static void build_coin(PawlMeshBuilder *pen)
{
    pen->color = pawl_linear_rgb(0xFFC62E);
    pen->glow = 0.4f;
    pen->sides = 14;
    pawl_mesh_add_cone(pen, pawl_vec3(0, 0, -0.03f), pawl_vec3(0, 0, 0.03f), 0.25f, 0.25f);
    pawl_mesh_add_ring(pen, glms_vec3_zero(), pawl_vec3(0, 0, 1), 0.25f, 0.05f);
}

static void build_flag(PawlMeshBuilder *pen)
{
    const PawlVec2 pennant[] = {pawl_vec2(0, 0), pawl_vec2(0, 0.6f), pawl_vec2(-0.9f, 0.3f)};
    pawl_mesh_add_cone(pen, glms_vec3_zero(), pawl_vec3(0, 2.2f, 0), 0.05f, 0.04f);
    pawl_mesh_add_prism(pen, pawl_vec3(0, 1.55f, 0), pennant, PAWL_COUNT(pennant), 0.03f);
}

/* It fills a unit cube. */
static void build_beetle(PawlMeshBuilder *pen)
{
    pen->color = pawl_linear_rgb(0x6B3FA0);
    pawl_mesh_add_ellipsoid(pen, pawl_vec3(0, 0.05f, 0), pawl_vec3(1, 0.9f, 1.1f));
    size_t one_side = pen->index_count;
    pen->color = pawl_linear_rgb(0x241830);
    for (int leg = -1; leg <= 1; leg++) {
        pawl_mesh_add_cone(pen, pawl_vec3(0.35f, -0.1f, 0.3f * (float)leg),
                           pawl_vec3(0.6f, -0.5f, 0.4f * (float)leg), 0.08f, 0.03f);
    }
    pen->color = pawl_linear_rgb(0xFFF2C0);
    pawl_mesh_add_ellipsoid(pen, pawl_vec3(0.18f, 0.15f, -0.47f), pawl_vec3(0.2f, 0.2f, 0.15f));
    pawl_mesh_add_cone(pen, pawl_vec3(0.2f, -0.15f, -0.4f), pawl_vec3(0.1f, -0.1f, -0.8f), 0.08f,
                       0);
    pawl_mesh_mirror(pen, one_side);
}

static void draw_runner(const PawlGame *game, const PawlView *entity, PawlVec3 feet)
{
    const Look *look = game->user;
    uint32_t seat = pawl_seat_of(game->sim, entity->entity);
    const Gait *gait = &look->gaits[seat];
    PawlTransform body = pawl_transform_yaw(pawl_transform_at(feet), gait->yaw);
    body = pawl_transform_stretch(body, pawl_vec3(1, entity->size.y / 1.8f, 1));
    const PawlHealth *health = pawl_get(game->sim, entity->entity, &pawl_health_component);
    const PawlLook hurt = {.glow.x = health ? 1 - health->points / health->max_points : 0};
    PawlPuppetPose pose = {0};
    pawl_puppet_play(look->hero, &pose, "idle", game->time, 1 - gait->pace);
    pawl_puppet_play(look->hero, &pose, "run",
                     gait->strides * pawl_puppet_clip_seconds(look->hero, "run"), gait->pace);
    pawl_puppet_play(look->hero, &pose, "jump", gait->air_seconds, gait->airborne);
    pawl_scene_draw_puppet(game->scene, look->hero, body, &pose, &hurt);
    if (!look->hero_file) {
        pawl_scene_draw_mesh(game->scene, look->hat,
                             pawl_puppet_joint(look->hero, body, &pose, "Hat"),
                             &(PawlLook){.tint = pawl_linear_rgb(pawl_player_color(seat))});
    }
    pawl_scene_draw_contact_shadow(game->scene, feet, 0.5f);
}

/* Returns false for what the level view already knows how to draw. */
bool look_draw_entity(PawlGame *game, const PawlView *entity, bool visible)
{
    (void)visible;
    const Look *look = game->user;
    const PawlSim *sim = game->sim;
    PawlVec3 feet = glms_vec3_sub(entity->pose.position, pawl_vec3(0, entity->size.y / 2, 0));
    bool touched = pawl_get(sim, entity->entity, &touched_tag) != NULL;
    if (pawl_get(sim, entity->entity, &pawl_player_component)) {
        draw_runner(game, entity, feet);
    } else if (pawl_get(sim, entity->entity, &collectible_component)) {
        if (!touched) {
            pawl_scene_draw_mesh(
                game->scene, look->coin,
                pawl_transform_yaw(pawl_transform_at(entity->pose.position), 3 * game->time), NULL);
        }
    } else if (pawl_get(sim, entity->entity, &checkpoint_component)) {
        PawlVec3 marker =
            pawl_value_vec3(pawl_entity_properties(sim, entity->entity), "marker", feet);
        pawl_scene_draw_mesh(game->scene, look->flag, pawl_transform_at(marker),
                             &(PawlLook){.tint = pawl_linear_rgb(touched ? 0x4FE06A : 0xE8E8E8)});
    } else if (pawl_get(sim, entity->entity, &enemy_component)) {
        PawlVec3 size = entity->size;
        size.y *= pawl_is_alive(sim, entity->entity) ? 1 : 0.2f;
        PawlTransform body = pawl_transform_yaw(
            pawl_transform_at(pawl_vec3(feet.x, feet.y + size.y / 2, feet.z)), entity->pose.yaw);
        pawl_scene_draw_mesh(game->scene, look->beetle, pawl_transform_stretch(body, size), NULL);
    } else {
        return false;
    }
    return true;
}

static bool load_hero(PawlGame *game, PawlError *error)
{
    Look *look = game->user;
    PawlPath own = pawl_host_asset(game->host, "models/hero.glb");
    const char *file = look->hero_file ? look->hero_file : own.text;
    PawlIssues issues = {0};
    look->hero = pawl_puppet_load(game->scene, file, &issues);
    if (look->hero) {
        pawl_puppet_fit(look->hero, pawl_vec3(2.4f, hero_height, 2.4f));
        pawl_host_print_issues(game->host, file, &issues);
    } else {
        pawl_fail(error, issues.first_error.cause, NULL, "%s: %s", file,
                  pawl_error_text(&issues.first_error).text);
    }
    pawl_issues_free(&issues);
    return look->hero;
}

bool look_open(PawlGame *game, PawlError *error)
{
    Look *look = game->user;
    const struct {
        PawlMesh **mesh;
        void (*build)(PawlMeshBuilder *pen);
    } meshes[] = {{.mesh = &look->hat, .build = build_hat},
                  {.mesh = &look->coin, .build = build_coin},
                  {.mesh = &look->flag, .build = build_flag},
                  {.mesh = &look->beetle, .build = build_beetle}};
    bool ok = load_hero(game, error);
    for (size_t i = 0; i < PAWL_COUNT(meshes) && ok; i++) {
        PawlMeshBuilder pen = pawl_mesh_builder(NULL);
        meshes[i].build(&pen);
        *meshes[i].mesh = pawl_mesh_create(game->scene, &pen, error);
        ok = *meshes[i].mesh != NULL;
        pawl_mesh_builder_free(&pen);
    }
    for (size_t seat = 0; seat < PAWL_COUNT(look->gaits); seat++) {
        look->gaits[seat].yaw = PAWL_PI;
    }
    return ok;
}

void look_close(PawlGame *game)
{
    const Look *look = game->user;
    pawl_puppet_destroy(look->hero);
}

void look_advance(PawlGame *game)
{
    Look *look = game->user;
    float ease = 1 - expf(-10 * game->seconds);
    for (PawlQuery query = pawl_query(game->sim, &runner_component, &pawl_player_component);
         pawl_query_next(&query);) {
        const Runner *runner = query.row;
        Gait *gait = &look->gaits[pawl_seat_of(game->sim, query.entity)];
        PawlCharacterState body = pawl_walker_state(game->sim, query.entity);
        float speed = pawl_vec3_flat_length(body.velocity);
        gait->yaw = pawl_lerp_angle(gait->yaw, pawl_yaw_of(runner->heading), ease);
        gait->pace = pawl_lerp(gait->pace, pawl_min(speed / 3, 1), ease);
        gait->strides += body.grounded ? speed * game->seconds / stride_metres : 0;
        if (!body.grounded && (gait->airborne < 1 || body.velocity.y > gait->climb + 2)) {
            gait->air_seconds = 0; /* it has left the ground, or jumped again */
        }
        gait->air_seconds += game->seconds;
        gait->airborne = body.grounded ? pawl_max(gait->airborne - 8 * game->seconds, 0) : 1;
        gait->climb = body.velocity.y;
    }
}

void look_draw_hud(PawlGame *game, const PawlSeat *seat)
{
    const Look *look = game->user;
    PawlRect window = pawl_canvas_visible(game->host->canvas);
    char text[256];
    PawlTextStyle style = pawl_game_text_style(game, 32, PAWL_ALIGN_RIGHT, 0xFFC62E);
    pawl_format(text, sizeof text, "Coins: %d", platformer_purse(game->sim, "coin"));
    pawl_draw_text(game->host->canvas, &style, pawl_vec2(window.x + window.w - 24, window.y + 36),
                   text);
    if (look->show_hints) {
        style = pawl_game_text_style(game, 24, PAWL_ALIGN_CENTRE, 0xFFFFFF);
        pawl_format(text, sizeof text, "%s jumps, twice or off a wall. %s dashes. %s slides.",
                    pawl_game_label(game, seat, PAWL_ACTION_JUMP).text,
                    pawl_game_label(game, seat, ACTION_DASH).text,
                    pawl_game_label(game, seat, PAWL_ACTION_CROUCH).text);
        pawl_draw_text(game->host->canvas, &style, pawl_vec2(640, window.y + window.h - 48),
                       pawl_game_on_touch(game, seat) ? "Left thumb to run, right thumb to look"
                                                      : text);
    }
}
