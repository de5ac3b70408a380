/* What a match adds to any game's HUD: names, prompts for devices, and the state of the link. */
#include "game.h"

#define MIDDLE (PAWL_MENU_WIDTH / 2)
#define NAME_RANGE 30 /* metres, for opponents */
#define SLOW_PING 150 /* milliseconds */

/* A partner's name shows through walls, faintly. An opponent's needs a clear view. */
static float name_opacity(const PawlGame *game, PawlVec3 eye, PawlVec3 centre, PawlEntity player)
{
    PawlVec3 way = glms_vec3_sub(centre, eye);
    float distance = glms_vec3_norm(way);
    bool hidden = pawl_physics_ray_any(pawl_sim_physics(game->sim), eye, way,
                                       &(PawlFilter){.mask = PAWL_LAYER_WORLD});
    if (distance < 1.2f) {
        return 0;
    }
    if (pawl_sim_desc(game->sim)->difficulty != PAWL_DIFFICULTY_VERSUS) {
        return hidden ? 0.5f : 1;
    }
    return !hidden && distance < NAME_RANGE && pawl_is_alive(game->sim, player);
}

void pawl_game_draw_names(const Game *game, const PawlSeat *seat)
{
    const PawlGame *api = &game->api;
    PawlCanvas *canvas = api->host->canvas;
    for (uint32_t i = 0; api->in_match && i < pawl_sim_desc(api->sim)->players; i++) {
        PawlView view;
        PawlVec2 pixel;
        if (i == seat->player || !api->players[i].taken ||
            !pawl_entity_view(api->sim, pawl_player(api->sim, i), &view)) {
            continue;
        }
        PawlVec3 centre = pawl_level_view_pose(api->view, view.entity, api->fraction).position;
        float above = pawl_is_alive(api->sim, view.entity) ? view.size.y / 2 + 0.15f : 0;
        PawlVec3 top = pawl_vec3(centre.x, centre.y + above, centre.z);
        if (!pawl_camera_project(&seat->camera, top, pawl_vec2(seat->area.w, seat->area.h),
                                 &pixel)) {
            continue;
        }
        PawlTextStyle style = pawl_game_text_style(api, api->seat_count > 1 ? 30 : 22,
                                                   PAWL_ALIGN_CENTRE, pawl_player_color(i));
        PawlVec2 at = pawl_canvas_from_pixels(
            canvas, pawl_vec2(seat->area.x + pixel.x, seat->area.y + pixel.y));
        pawl_canvas_push(canvas);
        pawl_canvas_opacity(canvas, name_opacity(api, seat->camera.position, centre, view.entity));
        pawl_draw_text(canvas, &style, pawl_vec2(at.x, at.y - style.size / 2),
                       api->players[i].name);
        pawl_canvas_pop(canvas);
    }
}

void pawl_game_draw_seat_notice(const Game *game, const PawlSeat *seat)
{
    const PawlGame *api = &game->api;
    PawlCanvas *canvas = api->host->canvas;
    uint32_t index = (uint32_t)(seat - api->seats);
    const char *name = api->players[seat->player].name;
    PawlTextStyle style =
        pawl_game_text_style(api, 28, PAWL_ALIGN_CENTRE, pawl_player_color(seat->player));
    char text[160];
    if (!pawl_seating_has_device(&game->seating, index)) {
        PawlRect band = pawl_rect_around(pawl_vec2(MIDDLE, 470), 1000, 140);
        pawl_format(text, sizeof text, "%s\n%s", name,
                    game->seating.seats[index].unplugged
                        ? "Plug the gamepad back in, or press a button on another"
                        : "Press a button on a gamepad to join");
        style.size = 42;
        pawl_draw_box(canvas, band, 12, pawl_rgba(COLOR_SHADOW, 0.8f));
        pawl_draw_label(canvas, &style, pawl_rect_grow(band, -12), text);
    } else if (seat->watching && api->in_match && seat->entity.generation) {
        pawl_format(text, sizeof text, "Watching %s     [%s] next player", name,
                    pawl_game_label(api, seat, pawl_bindings_first_button(api->bindings)).text);
        pawl_draw_text(canvas, &style, pawl_vec2(MIDDLE, 600), text);
    }
}

uint32_t pawl_game_describe_link(const Game *game, char *text, size_t size)
{
    const PawlSessionStatus *status = game->connection.status;
    uint32_t ping = status->ping;
    if (status->phase == PAWL_SESSION_LOADING) {
        pawl_format(text, size, "Getting the level from the host: %.0f%%",
                    100 * status->load_progress);
        return COLOR_NOTICE;
    }
    if (status->trouble) {
        pawl_format(text, size, "Trouble with the link to the host");
        return COLOR_ERROR;
    }
    if (!game->api.seats[0].entity.generation) {
        pawl_format(text, size, "Joining the match...");
        return COLOR_NOTICE;
    }
    for (const PawlSessionSeat *seat = status->seats; seat < status->seats + status->seat_count;
         seat++) {
        if (seat->taken && !seat->local && (seat->loading || seat->trouble)) {
            pawl_format(text, size, "%s is %s", seat->name, seat->loading ? "loading" : "lagging");
            return seat->loading ? COLOR_NOTICE : COLOR_WARNING;
        }
        ping = status->hosting && seat->ping > ping ? seat->ping : ping;
    }
    if (status->hosting && pawl_game_guests(game) == 0) {
        pawl_format(text, size, "Others can join at %s:%u with the code %s",
                    game->choices.own_addresses.items[0], pawl_net_port(game->connection.net),
                    game->choices.own_code);
        return COLOR_GOOD;
    }
    pawl_format(text, size, "%s %u ms", status->hosting ? "Highest ping" : "Ping", ping);
    return ping > SLOW_PING ? COLOR_WARNING : COLOR_REMARK;
}

void pawl_game_draw_link(const Game *game)
{
    if (!game->api.online) {
        return;
    }
    PawlCanvas *canvas = game->api.host->canvas;
    PawlRect visible = pawl_canvas_visible(canvas);
    char text[160];
    uint32_t color = pawl_game_describe_link(game, text, sizeof text);
    PawlTextStyle style = pawl_game_text_style(&game->api, 20, PAWL_ALIGN_CENTRE, color);
    pawl_draw_text(canvas, &style, pawl_vec2(MIDDLE, visible.y + visible.h - 12), text);
}
