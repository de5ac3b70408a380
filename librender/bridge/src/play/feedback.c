/* Messages, sounds and labels. */
#include "game.h"

/* With no `reader`, to every seat. */
static void show_line(PawlGame *game, const PawlSeat *reader, uint32_t color, const char *format,
                      va_list arguments) PAWL_PRINTF(4, 0);

static void show_line(PawlGame *game, const PawlSeat *reader, uint32_t color, const char *format,
                      va_list arguments)
{
    PawlMessage message;
    pawl_format_v(message.text, sizeof message.text, format, arguments);
    for (PawlSeat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        if (!reader || seat == reader) {
            pawl_messages_add(&seat->messages, game->time, pawl_rgb(color), message.text);
        }
    }
    pawl_log(&game->host->log, PAWL_LOG_INFO, "%s", message.text);
}

void pawl_game_say(PawlGame *game, uint32_t color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show_line(game, NULL, color, format, arguments);
    va_end(arguments);
}

void pawl_game_tell(PawlGame *game, PawlEntity player, uint32_t color, const char *format, ...)
{
    const PawlSeat *reader = pawl_game_seat_of(game, player);
    if (reader) {
        va_list arguments;
        va_start(arguments, format);
        show_line(game, reader, color, format, arguments);
        va_end(arguments);
    }
}

bool pawl_game_on_touch(const PawlGame *game, const PawlSeat *seat)
{
    return ((const Game *)game)->touch.in_use && seat == game->seats;
}

PawlKeyLabel pawl_game_label(const PawlGame *game, const PawlSeat *seat, PawlAction action)
{
    if (pawl_game_on_touch(game, seat)) {
        return pawl_touch_label(&((const Game *)game)->touch, action);
    }
    return pawl_action_label(game->host->window, &seat->controls, action, seat->feed.on_pad);
}

void pawl_game_show_jump(Game *game)
{
    PawlGame *api = &game->api;
    pawl_level_view_snap(api->view);
    pawl_game_follow_players(game);
    if (game->desc.snap) {
        game->desc.snap(api);
    }
}

void pawl_game_snap(Game *game)
{
    PawlGame *api = &game->api;
    pawl_audio_stop_effects(api->host->audio);
    api->sounds = (PawlEventSounds){0};
    api->flying = false;
    for (PawlSeat *seat = api->seats; seat < api->seats + api->seat_count; seat++) {
        seat->messages = (PawlMessages){0};
        seat->dead_seconds = 0;
        seat->follow.following = false;
    }
    pawl_game_show_jump(game);
}

PawlVoice pawl_game_sound(const Game *game, const char *name, bool loop)
{
    PawlAudio *audio = game->api.host->audio;
    return pawl_audio_has_sound(audio, name)
               ? pawl_audio_play_with(audio, name, &(PawlPlayDesc){.loop = loop})
               : (PawlVoice){0};
}

PawlTextStyle pawl_game_text_style(const PawlGame *game, float size, PawlAlign align,
                                   uint32_t color)
{
    return (PawlTextStyle){.font = pawl_menu_theme(game->host->menu)->font,
                           .size = size,
                           .color = pawl_rgb(color),
                           .align = align,
                           .outline = 0.09f,
                           .outline_color = pawl_rgb(COLOR_SHADOW)};
}
