/* Messages, sounds and labels. */
#include "game.h"

void pawl_game_say(PawlGame *game, uint32_t color, const char *format, ...)
{
    PawlMessage message;
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    pawl_messages_add(&game->messages, game->time, pawl_rgb(color), message.text);
    pawl_log(&game->host->log, PAWL_LOG_INFO, "%s", message.text);
}

PawlKeyLabel pawl_game_label(const PawlGame *game, const PawlSeat *seat, PawlAction action)
{
    return pawl_action_label(game->host->window, &seat->controls, action, seat->feed.on_pad);
}

void pawl_game_snap(Game *game)
{
    PawlGame *api = &game->api;
    pawl_level_view_snap(api->view);
    pawl_audio_stop_effects(api->host->audio);
    api->messages = (PawlMessages){0};
    api->dead_seconds = 0;
    api->flying = false;
    game->seat.entity = pawl_player(api->sim, game->seat.player);
    game->seat.follow.following = false;
    if (game->desc.snap) {
        game->desc.snap(api);
    }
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
