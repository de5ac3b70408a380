/* What every game shows over the world: messages, the timeline, and trouble with saving. */
#include "game.h"

#define MARGIN 24
#define MIDDLE (PAWL_MENU_WIDTH / 2)

static void draw_timeline(const Game *game, PawlRect safe)
{
    PawlCanvas *canvas = game->api.host->canvas;
    PawlRect bar = pawl_rect_around(pawl_vec2(MIDDLE, safe.y + safe.h - 16), 300, 10);
    PawlTextStyle style = pawl_game_text_style(&game->api, 28, PAWL_ALIGN_CENTRE, COLOR_NOTICE);
    const char *label = game->api.rewinding ? "<< Rewind" : "Replay";
    if (game->desc.theme.lettering) {
        game->desc.theme.lettering(canvas, &style, pawl_vec2(MIDDLE, bar.y - 26), label);
    } else {
        pawl_draw_text(canvas, &style, pawl_vec2(MIDDLE, bar.y - 26), label);
    }
    pawl_draw_rect(canvas, pawl_rect_grow(bar, 3), pawl_rgba(COLOR_SHADOW, 0.7f));
    bar.w *= pawl_run_progress(game->api.run);
    pawl_draw_rect(canvas, bar, pawl_rgb(COLOR_NOTICE));
}

static void draw_seat(Game *game, const PawlSeat *seat)
{
    PawlGame *api = &game->api;
    PawlCanvas *canvas = api->host->canvas;
    api->seat = seat;
    pawl_canvas_push(canvas);
    pawl_canvas_confine(canvas, seat->area);
    pawl_canvas_fit(canvas, pawl_vec2(PAWL_MENU_WIDTH, PAWL_MENU_HEIGHT));
    if (seat->map_open && !api->flying) {
        pawl_game_draw_map(game, seat);
    } else {
        pawl_game_draw_names(game, seat);
    }
    if (api->flying) {
        pawl_game_draw_flight(game);
    } else if (game->desc.hud) {
        game->desc.hud(api, seat);
    }
    pawl_game_draw_seat_notice(game, seat);
    pawl_game_draw_hint(game, seat);
    PawlRect visible = pawl_canvas_visible(canvas);
    PawlTextStyle style =
        pawl_game_text_style(api, api->seat_count > 1 ? 32 : 26, PAWL_ALIGN_LEFT, COLOR_NOTICE);
    pawl_messages_draw(&seat->messages, api->time, canvas, &style,
                       pawl_vec2(visible.x + MARGIN, visible.y + MARGIN), 820);
    if (api->seat_count > 1) {
        pawl_draw_frame(canvas, visible, 0, 3, pawl_rgb(COLOR_SHADOW));
    }
    pawl_canvas_pop(canvas);
    api->seat = api->seats;
}

void pawl_game_draw_hud(Game *game)
{
    PawlGame *api = &game->api;
    PawlCanvas *canvas = api->host->canvas;
    for (uint32_t i = 0; i < api->seat_count; i++) {
        draw_seat(game, &api->seats[i]);
    }
    PawlRect safe = pawl_rect_grow(pawl_canvas_visible(canvas), -MARGIN);
    if (game->saver.failing) {
        PawlTextStyle style = pawl_game_text_style(&game->api, 20, PAWL_ALIGN_CENTRE, COLOR_ERROR);
        pawl_draw_text(canvas, &style, pawl_vec2(MIDDLE, safe.y + safe.h + 8),
                       "This game is not being saved.");
    }
    if (api->rewinding || api->run->playback) {
        draw_timeline(game, safe);
    }
}

void pawl_game_draw_data_notice(const Game *game)
{
    const PawlHost *host = game->api.host;
    const PawlDataFolder *data = &host->data;
    if (!data->read_only.cause && !data->is_copy) {
        return;
    }
    PawlPath text = data->read_only.cause
                        ? pawl_path("Nothing will be saved: %s.", data->read_only.message)
                        : pawl_path("Another copy of the game was running, so this one saves in %s",
                                    data->path.text);
    PawlTextStyle style = pawl_game_text_style(&game->api, 22, PAWL_ALIGN_CENTRE, COLOR_WARNING);
    pawl_draw_label(host->canvas, &style, pawl_rect(40, 6, PAWL_MENU_WIDTH - 80, 54), text.text);
}
