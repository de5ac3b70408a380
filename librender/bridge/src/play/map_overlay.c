/* The automap during play: what the seats see, opening it, and drawing it over a seat's view. */
#include "game.h"

#define LEAST_SCALE 6.0f /* of the canvas's units to a metre */
#define MOST_SCALE 18.0f
#define ZOOM_RATE 3.0f

void pawl_game_explore(Game *game)
{
    const PawlGame *api = &game->api;
    for (const PawlSeat *seat = api->seats; seat < api->seats + api->seat_count; seat++) {
        if (api->run->automap && !api->on_title && pawl_is_alive(api->sim, seat->entity)) {
            pawl_automap_look(api->run->automap, pawl_entity_eye(api->sim, seat->entity),
                              pawl_entity_yaw(api->sim, seat->entity));
        }
    }
}

void pawl_game_toggle_maps(Game *game)
{
    PawlGame *api = &game->api;
    uint32_t actions =
        PAWL_ACTION_BIT(PAWL_ACTION_MAP) | (api->in_match ? 0 : game->desc.automap_actions);
    for (uint32_t i = 0; api->run->automap && i < api->seat_count; i++) {
        PawlSeat *seat = &api->seats[i];
        if (api->screen == PAWL_SCREEN_PLAYING && seat->controls.pressed & actions) {
            seat->map_open = !seat->map_open;
            game->maps[i] = (PawlAutomapView){0};
        }
        seat->controls.pressed &= ~actions;
        seat->map_open &= pawl_is_alive(api->sim, seat->entity);
    }
}

static void draw_player(const PawlGame *game, const PawlAutomapView *view, PawlEntity player,
                        uint32_t color)
{
    if (pawl_is_alive(game->sim, player)) {
        PawlPose pose = pawl_level_view_pose(game->view, player, game->fraction);
        pawl_automap_draw_arrow(game->host->canvas, view, pose.position,
                                pawl_entity_yaw(game->sim, player), pawl_rgb(color));
    }
}

static void draw_caption(const PawlGame *game, const PawlSeat *seat, PawlRect area)
{
    PawlKeyLabel key = pawl_game_label(game, seat, PAWL_ACTION_MAP);
    PawlTextStyle style =
        pawl_game_text_style(game, game->seat_count > 1 ? 32 : 22, PAWL_ALIGN_CENTRE, COLOR_REMARK);
    char text[200];
    pawl_format(text, sizeof text, key.text[0] ? "%s   ·   [%s] closes the map" : "%s%s",
                pawl_sim_level(game->sim)->name, key.text);
    pawl_draw_text(game->host->canvas, &style, pawl_vec2(PAWL_MENU_WIDTH / 2, area.y + area.h + 26),
                   text);
}

void pawl_game_draw_map(Game *game, const PawlSeat *seat)
{
    const PawlGame *api = &game->api;
    PawlCanvas *canvas = api->host->canvas;
    PawlRect whole = pawl_canvas_visible(canvas);
    PawlAutomapView view = {
        .area = pawl_rect(whole.x + 16, whole.y + 16, whole.w - 32, whole.h - 120),
        .feet = pawl_level_view_pose(api->view, seat->entity, api->fraction).position,
        .weight = api->seat_count > 1 ? 1.7f : 1,
        .seat = seat->player,
        .font = pawl_menu_theme(api->host->menu)->font};
    view.feet.y = pawl_entity_feet(api->sim, seat->entity).y;
    pawl_automap_frame(api->run->automap, &view, LEAST_SCALE * view.weight,
                       MOST_SCALE * view.weight);
    PawlAutomapView *last = &game->maps[seat - api->seats];
    if (last->scale > 0) {
        float share = pawl_min(ZOOM_RATE * api->seconds, 1);
        view.scale = pawl_lerp(last->scale, view.scale, share);
        view.centre = glms_vec2_lerp(last->centre, view.centre, share);
    }
    *last = view;
    pawl_draw_rect(canvas, whole, pawl_rgba(COLOR_SHADOW, 0.9f));
    pawl_automap_draw(api->run->automap, canvas, &view);
    const PawlSimDesc *sim = pawl_sim_desc(api->sim);
    for (uint32_t i = 0; sim->difficulty != PAWL_DIFFICULTY_VERSUS && i < sim->players; i++) {
        if (i != seat->player) {
            draw_player(api, &view, pawl_player(api->sim, i), pawl_player_color(i));
        }
    }
    draw_player(api, &view, seat->entity, 0xFFFFFF);
    draw_caption(api, seat, view.area);
}
