/* Free flight, for designers. Only the camera flies: the simulation takes no step meanwhile, so
 * nothing of it reaches a save or a recording. */
#include "game.h"

#define FLIGHT_SPEED 9.0f /* metres a second */
#define SPRINT_FACTOR 3.5f

void pawl_game_toggle_flight(Game *game)
{
    if (game->api.screen == PAWL_SCREEN_PLAYING && !game->api.online) {
        game->api.flying = !game->api.flying;
        game->flight = (Flight){.camera = game->api.seats[0].camera};
        game->flight.camera.roll = 0;
        pawl_controls_init(&game->flight.controls);
        pawl_bind_defaults(&game->flight.controls);
        pawl_controls_discard(&game->api.seats[0].controls);
    }
}

static void fly(PawlCamera *camera, const PawlInput *input)
{
    camera->yaw = pawl_wrap_angle(camera->yaw + input->look.x);
    camera->pitch = pawl_clamp(camera->pitch + input->look.y, -PAWL_MAX_PITCH, PAWL_MAX_PITCH);
    PawlVec3 way = pawl_transform_vector(pawl_camera_transform(camera),
                                         pawl_vec3(input->move.x, 0, -input->move.y));
    way.y += (float)(pawl_input_held(input, PAWL_ACTION_JUMP) -
                     pawl_input_held(input, PAWL_ACTION_CROUCH));
    float speed = FLIGHT_SPEED * (pawl_input_held(input, PAWL_ACTION_SPRINT) ? SPRINT_FACTOR : 1);
    camera->position = pawl_vec3_along(camera->position, way, speed * PAWL_STEP_SECONDS);
}

void pawl_game_fly(Game *game)
{
    Flight *flight = &game->flight;
    PawlControls *controls = &game->api.seats[0].controls;
    if (game->desc.no_walking) {
        pawl_controls_discard(controls);
        controls = &flight->controls;
        pawl_feed_controls(&flight->feed, controls, game->api.host->events);
    }
    pawl_clock_advance(&flight->clock, game->api.host->seconds);
    for (PawlInput input; pawl_controls_next_step(controls, &flight->clock, &input);) {
        fly(&flight->camera, &input);
    }
}

void pawl_game_describe_target(const Game *game, char *text, size_t size)
{
    const PawlCamera *camera = &game->flight.camera;
    PawlPick pick = {0};
    pawl_scene_pick(game->api.scene, camera->position, pawl_direction(camera->yaw, camera->pitch),
                    &pick);
    uint32_t line = pawl_level_view_line(game->api.view, &pick);
    text[0] = '\0';
    if (line > 0) {
        pawl_format(text, size, "%s on line %u of %s", pick.brush ? "Brush" : "Entity", line,
                    pawl_path_name(game->level.run.entry.path.text));
    }
}

void pawl_game_draw_flight(const Game *game)
{
    PawlCanvas *canvas = game->api.host->canvas;
    PawlVec2 middle = pawl_vec2(PAWL_MENU_WIDTH / 2.0f, PAWL_MENU_HEIGHT / 2.0f);
    pawl_draw_rect(canvas, pawl_rect_around(middle, 8, 8), pawl_rgb(COLOR_SHADOW));
    pawl_draw_rect(canvas, pawl_rect_around(middle, 4, 4), pawl_rgb(COLOR_NOTICE));
    char target[300];
    pawl_game_describe_target(game, target, sizeof target);
    PawlTextStyle style = pawl_game_text_style(&game->api, 26, PAWL_ALIGN_CENTRE, COLOR_NOTICE);
    pawl_draw_text(canvas, &style, pawl_vec2(middle.x, PAWL_MENU_HEIGHT - 80), target);
    style = pawl_game_text_style(&game->api, 22, PAWL_ALIGN_CENTRE, COLOR_REMARK);
    pawl_draw_text(canvas, &style, pawl_vec2(middle.x, PAWL_MENU_HEIGHT - 44),
                   "Free flight. F4 returns to the game.");
}
