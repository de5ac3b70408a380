/* The players at this machine: their devices, and whom each steers or watches. */
#include "game.h"

uint32_t pawl_player_color(uint32_t player)
{
    static const uint32_t colors[PAWL_MAX_PLAYERS] = {0x58A0FF, 0xFF6048, 0x60E060, 0xFFD040,
                                                      0xD078FF, 0x48E0D8, 0xFF98C8, 0xF0F0F0};
    return colors[player % PAWL_MAX_PLAYERS];
}

const PawlSeat *pawl_game_seat_of(const PawlGame *game, PawlEntity entity)
{
    for (uint32_t i = 0; entity.generation && i < game->seat_count; i++) {
        if (pawl_entity_equal(game->seats[i].entity, entity)) {
            return &game->seats[i];
        }
    }
    return NULL;
}

void pawl_game_share_controls(Game *game)
{
    PawlGame *api = &game->api;
    for (uint32_t i = 1; i < api->seat_count; i++) {
        api->seats[i].controls = api->seats[0].controls;
        pawl_controls_clear(&api->seats[i].controls);
    }
}

void pawl_game_set_seat_count(Game *game, uint32_t count)
{
    PawlGame *api = &game->api;
    const PawlFeed *first = &api->seats[0].feed;
    game->seating = (PawlSeating){.count = count,
                                  .seats[0] = {.keyboard = !first->on_pad,
                                               .has_gamepad = first->on_pad,
                                               .gamepad = first->gamepad}};
    api->seat_count = count;
    api->seats[0].player = 0;
    api->seats[0].watching = false;
    for (uint32_t i = 1; i < count; i++) {
        api->seats[i] =
            (PawlSeat){.player = i, .feed.on_pad = true, .follow = api->seats[0].follow};
    }
    pawl_game_share_controls(game);
}

static uint32_t devices_seated(const PawlSeating *seating)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < seating->count; i++) {
        count += seating->seats[i].keyboard + seating->seats[i].has_gamepad;
    }
    return count;
}

/* A device is claimed only during play, since the menus answer to all of them. */
static int route(Game *game, const PawlDeviceEvent *event)
{
    PawlSeating after = game->seating;
    int seat = pawl_seating_route(&after, event);
    if (seat != PAWL_FOR_NOBODY || game->api.screen == PAWL_SCREEN_PLAYING) {
        game->device_claimed |= seat == PAWL_FOR_NOBODY && event->code != PAWL_KEY_ESCAPE &&
                                devices_seated(&after) > devices_seated(&game->seating);
        game->seating = after;
    }
    return seat;
}

void pawl_game_feed_seats(Game *game)
{
    PawlGame *api = &game->api;
    PawlDeviceEvents events = api->host->events;
    game->device_claimed = false;
    for (size_t i = 0; i < events.count; i++) {
        int owner = route(game, &events.items[i]);
        for (uint32_t seat = 0; seat < api->seat_count; seat++) {
            if (owner == (int)seat || owner == PAWL_FOR_ALL) {
                pawl_feed_controls(&api->seats[seat].feed, &api->seats[seat].controls,
                                   (PawlDeviceEvents){.items = &events.items[i], .count = 1});
            }
        }
    }
    for (uint32_t i = 0; api->seat_count > 1 && i < api->seat_count; i++) {
        const PawlSeatDevices *devices = &game->seating.seats[i];
        PawlSeat *seat = &api->seats[i];
        seat->feed.gamepad = devices->gamepad;
        seat->feed.on_pad = !devices->keyboard || (devices->has_gamepad && seat->feed.on_pad);
    }
    for (uint32_t i = 0; i < api->seat_count; i++) { /* a stick that is held sends no event */
        pawl_feed_controls(&api->seats[i].feed, &api->seats[i].controls, (PawlDeviceEvents){0});
    }
}

void pawl_game_share_window(Game *game)
{
    PawlGame *api = &game->api;
    PawlSize size = pawl_window_size(api->host->window);
    for (uint32_t i = 0; i < api->seat_count; i++) {
        api->seats[i].area =
            pawl_split_screen(pawl_rect(0, 0, size.width, size.height), i, api->seat_count);
    }
}

void pawl_game_follow_players(Game *game)
{
    PawlGame *api = &game->api;
    for (uint32_t i = 0; i < api->seat_count; i++) {
        api->seats[i].entity = pawl_player(api->sim, api->seats[i].player);
    }
}

void pawl_game_time_deaths(Game *game, float seconds)
{
    PawlGame *api = &game->api;
    for (PawlSeat *seat = api->seats; seat < api->seats + api->seat_count; seat++) {
        bool dead = pawl_sim_outcome(api->sim) == PAWL_DEAD ||
                    (seat->entity.generation && !pawl_is_alive(api->sim, seat->entity));
        seat->dead_seconds = dead ? seat->dead_seconds + seconds : 0;
    }
}
