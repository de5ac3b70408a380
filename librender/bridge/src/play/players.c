/* Who is in each of the simulation's seats, and what each asks for in a step. */
#include "game.h"

#include <string.h>

void pawl_game_seat_party(Game *game)
{
    PawlGame *api = &game->api;
    if (!api->run->entry.seats) {
        game->level.party = (Party){.people = 1};
    }
    if (api->seat_count != game->level.party.people) {
        pawl_game_set_seat_count(game, game->level.party.people);
    }
    api->in_match = pawl_sim_desc(api->sim)->open_seats;
    api->online = game->level.party.role != ROLE_LOCAL;
    game->connection.ended_at = 0;
    pawl_game_update_players(game);
}

static PawlSessionSeat local_player(const Game *game, uint32_t seat)
{
    const PawlRun *run = game->api.run;
    PawlSessionSeat player = {.taken = pawl_seat_occupant(run->sim, seat) != 0,
                              .local = !run->playback,
                              .bot = run->entry.seats && seat >= game->level.party.people};
    if (seat == 0 && player.local && game->choices.name[0]) {
        pawl_format(player.name, sizeof player.name, "%s", game->choices.name);
    } else {
        pawl_format(player.name, sizeof player.name, "%s %u", player.bot ? "Bot" : "Player",
                    1 + seat - (player.bot ? game->level.party.people : 0));
    }
    return player;
}

/* Leaves the seat as it is if nobody else is there. */
static void watch_next(const PawlGame *game, PawlSeat *seat)
{
    uint32_t count = pawl_sim_desc(game->sim)->players;
    for (uint32_t later = 1; later <= count; later++) {
        uint32_t player = (seat->player + later) % count;
        if (pawl_seat_occupant(game->sim, player)) {
            seat->player = player;
            seat->follow.following = false;
            return;
        }
    }
}

void pawl_game_update_players(Game *game)
{
    PawlGame *api = &game->api;
    const PawlSessionStatus *status = api->online ? game->connection.status : NULL;
    uint32_t count = pawl_sim_desc(api->sim)->players;
    if (!status && game->level.party.role != ROLE_LOCAL) {
        return; /* the link has ended, and all stays as it was last seen */
    }
    for (uint32_t i = 0; i < PAWL_MAX_PLAYERS; i++) {
        api->players[i] = i >= count ? (PawlSessionSeat){0}
                          : status   ? status->seats[i]
                                     : local_player(game, i);
    }
    for (uint32_t i = 0; i < api->seat_count; i++) {
        PawlSeat *seat = &api->seats[i];
        seat->watching = status ? i >= status->local_count : api->run->playback != NULL;
        if (!seat->watching) {
            seat->player = status ? status->local_seats[i] : i;
        } else if (seat->player >= count || !pawl_seat_occupant(api->sim, seat->player)) {
            watch_next(api, seat);
        }
    }
    pawl_game_follow_players(game);
}

/* The control for sprinting then walks, unless it is a touch screen's stick pushed far. */
static void run_always(const PawlGame *game, const PawlSeat *seat, PawlInput *input)
{
    const uint32_t sprint = PAWL_ACTION_BIT(PAWL_ACTION_SPRINT);
    if (input->move.x != 0 || input->move.y != 0) {
        input->held = pawl_game_on_touch(game, seat) ? input->held | sprint : input->held ^ sprint;
    }
}

void pawl_game_take_inputs(Game *game, uint32_t steps_left, PawlInput inputs[PAWL_MAX_PLAYERS])
{
    PawlGame *api = &game->api;
    memset(inputs, 0, PAWL_MAX_PLAYERS * sizeof *inputs);
    for (PawlSeat *seat = api->seats; seat < api->seats + api->seat_count; seat++) {
        PawlInput input = pawl_controls_take(&seat->controls, steps_left);
        input.held &= SIMULATION_ACTIONS;
        input.pressed &= SIMULATION_ACTIONS;
        input.released &= SIMULATION_ACTIONS;
        input.look = game->desc.no_walking ? pawl_vec2(0, 0) : input.look;
        if (game->preferences.always_run) {
            run_always(api, seat, &input);
        }
        if (api->screen == PAWL_SCREEN_PLAYING && !seat->watching) {
            inputs[seat->player] = input;
        } else if (api->screen == PAWL_SCREEN_PLAYING &&
                   pawl_input_pressed(&input, pawl_bindings_first_button(api->bindings))) {
            watch_next(api, seat);
        }
    }
    for (uint32_t i = 0; i < api->run->entry.seats; i++) {
        if (api->players[i].bot && game->level.bots) {
            game->level.bot_kind->next(game->level.bots, i, &inputs[i]);
        }
        inputs[i].occupant = i + 1; /* a session writes its own */
    }
}

uint32_t pawl_game_guests(const Game *game)
{
    const PawlSessionStatus *status = game->connection.status;
    uint32_t count = status ? status->spectators : 0;
    for (uint32_t i = 0; status && i < status->seat_count; i++) {
        count += status->seats[i].taken && !status->seats[i].local && !status->seats[i].bot;
    }
    return count;
}
