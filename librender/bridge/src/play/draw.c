/* The half of a frame that draws: the world from each seat, then the screen over it. */
#include "game.h"

#include <pawl/bridge/debug.h>

#include <string.h>

#define OVERLAY_REACH 20

/* Low quality is for slow machines, so it also draws no more than about 640 x 360 pixels. */
static float resolution_share(const PawlGame *game, PawlSize size)
{
    if (game->standard->resolution != PAWL_RESOLUTION_AUTO) {
        return 1 - 0.25f * (float)(game->standard->resolution - PAWL_RESOLUTION_FULL);
    }
    bool slow = pawl_scene_quality(game->scene) == PAWL_QUALITY_LOW;
    return slow ? pawl_min(sqrtf(640.0f * 360 / (float)(size.width * size.height)), 1) : 1;
}

/* The setting is across a 16:9 picture. A wider part of a split screen gains only half the extra
 * width, which keeps its edges from stretching. */
static float field_of_view(const PawlGame *game, const PawlSeat *seat)
{
    float across = game->standard->field_of_view * PAWL_PI / 180;
    float widening = game->seat_count > 1 ? 9 * seat->area.w / pawl_max(16 * seat->area.h, 1) : 1;
    return 2 * pawl_atan2(9 * pawl_tan(across / 2), 16 * sqrtf(pawl_max(widening, 1)));
}

/* For a seat whose player has yet to come. */
static PawlCamera view_from_a_start(const PawlSim *sim)
{
    const PawlLevel *level = pawl_sim_level(sim);
    for (const PawlEntityDef *def = level->entities; def < level->entities + level->entity_count;
         def++) {
        if (strcmp(def->type, pawl_player_spawn_kind.name) == 0) {
            PawlVec3 eye = def->at;
            eye.y += pawl_sim_desc(sim)->tuning->eye_height;
            return (PawlCamera){.position = eye, .yaw = def->yaw};
        }
    }
    return (PawlCamera){0};
}

static PawlCamera usual_camera(const Game *game, PawlSeat *seat)
{
    const PawlGame *api = &game->api;
    if (!seat->entity.generation) {
        return view_from_a_start(api->sim);
    }
    if (!game->desc.third_person) {
        return pawl_level_view_camera(api->view, seat->player, api->fraction);
    }
    PawlPose pose = pawl_level_view_pose(api->view, seat->entity, api->fraction);
    return pawl_follow_camera_update(&seat->follow, api->sim, pose, api->seconds);
}

static PawlCamera camera_of(Game *game, PawlSeat *seat)
{
    PawlGame *api = &game->api;
    PawlCamera camera = usual_camera(game, seat);
    camera = api->flying ? game->flight.camera : camera;
    camera.field_of_view = field_of_view(api, seat);
    PawlCamera changed = camera;
    if (game->desc.camera) {
        game->desc.camera(api, seat, &changed);
    }
    return api->flying ? camera : changed;
}

/* The eye sees about the square root of the light. */
static void draw_level(const Game *game, const PawlSeat *seat)
{
    PawlAtmosphere *atmosphere = pawl_level_view_atmosphere(game->api.view);
    float exposure = atmosphere->exposure;
    float brightness = game->preferences.brightness;
    atmosphere->exposure = (exposure > 0 ? exposure : 1) * brightness * brightness;
    pawl_level_view_draw(game->api.view, &seat->camera, game->api.fraction);
    atmosphere->exposure = exposure;
}

static void draw_world(Game *game, PawlSeat *seat)
{
    PawlGame *api = &game->api;
    PawlSize size = pawl_window_size(api->host->window);
    api->seat = seat;
    seat->camera = camera_of(game, seat);
    pawl_scene_set_resolution(api->scene, resolution_share(api, size));
    draw_level(game, seat);
    if (game->desc.draw) {
        game->desc.draw(api, seat);
    }
    if (game->overlay == OVERLAY_COLLIDERS) {
        pawl_draw_colliders(api->scene, api->sim, seat->camera.position, OVERLAY_REACH);
    } else if (game->overlay == OVERLAY_NAVIGATION) {
        pawl_draw_navigation(api->scene, pawl_sim_nav(api->sim), 0, seat->camera.position,
                             OVERLAY_REACH);
    }
    if (game->desc.end_scene) {
        game->desc.end_scene(api, seat);
    } else if (api->seat_count > 1) {
        pawl_scene_end_in_rect(api->scene, api->host->window, seat->area);
    } else {
        pawl_scene_end(api->scene, size.width, size.height);
    }
    api->seat = api->seats;
}

void pawl_game_draw(Game *game)
{
    const PawlHost *host = game->api.host;
    for (uint32_t i = 0; i < game->api.seat_count; i++) {
        const PawlCamera *camera = &game->api.seats[i].camera;
        draw_world(game, &game->api.seats[i]);
        (i == 0 ? pawl_audio_set_listener : pawl_audio_add_listener)(
            host->audio, camera->position, pawl_direction(camera->yaw, 0));
    }
    pawl_canvas_fit(host->canvas, pawl_vec2(PAWL_MENU_WIDTH, PAWL_MENU_HEIGHT));
    pawl_game_run_screen(game);
    pawl_game_draw_link(game);
    pawl_touch_draw(&game->touch, &game->api.seats[0].controls, host->canvas, host->font);
    pawl_verdict_draw(game->level.verdict, &game->api);
    PawlTextStyle style = pawl_game_text_style(&game->api, 22, PAWL_ALIGN_LEFT, COLOR_ERROR);
    pawl_faults_draw(&game->faults, &style);
}
