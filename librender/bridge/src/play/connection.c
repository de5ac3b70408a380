/* Opening and closing the sockets and the session of an online match. */
#include "game.h"

#include <ctype.h>
#include <string.h>

/* The session says who came and went, and what went wrong. */
static void announce(void *user, PawlLogLevel level, const char *message)
{
    Game *game = user;
    pawl_game_say(&game->api, level >= PAWL_LOG_WARNING ? COLOR_WARNING : COLOR_NOTICE, "%s",
                  message);
}

typedef struct Names {
    char text[PAWL_MAX_LOCAL_SEATS][PAWL_PLAYER_NAME_SIZE];
} Names;

/* It points into `names`. Those who share a screen are "Ada", "Ada 2" and so on. */
static PawlSessionDesc describe_session(Game *game, const char *code, uint32_t people, Names *names)
{
    const char *name = game->choices.name;
    PawlSessionDesc desc = {.transport = pawl_net_transport(game->connection.net),
                            .code = code,
                            .names = {name[0] ? name : NULL},
                            .local_players = people,
                            .log = {.write = announce, .user = game, .least = PAWL_LOG_INFO},
                            .allocator = game->desc.allocator};
    for (uint32_t i = 1; name[0] && i < people; i++) {
        char start[PAWL_PLAYER_NAME_SIZE - 2];
        pawl_format(start, sizeof start, "%s", name);
        pawl_format(names->text[i], sizeof names->text[i], "%s %u", start, i + 1);
        desc.names[i] = names->text[i];
    }
    return desc;
}

void pawl_game_note_link_failure(Game *game, const PawlError *error)
{
    pawl_format(game->link_failure, sizeof game->link_failure, "%s.", error->message);
    game->link_failure[0] = (char)toupper((unsigned char)game->link_failure[0]);
}

void pawl_game_disconnect(Game *game)
{
    pawl_online_destroy(game->connection.online);
    pawl_net_destroy(game->connection.net);
    game->connection = (Connection){0};
    game->api.online = false;
}

/* Keeps the connection only if it has a session. */
static bool finish_opening(Game *game)
{
    Connection *connection = &game->connection;
    if (!connection->online) {
        pawl_game_disconnect(game);
        return false;
    }
    connection->session = pawl_online_session(connection->online);
    connection->status = pawl_session_status(connection->session);
    game->link_failure[0] = '\0';
    return true;
}

bool pawl_game_prepare_to_host(Game *game, PawlError *error)
{
    MatchChoices *choices = &game->choices;
    PawlNetAddresses *own = &choices->own_addresses;
    *own = pawl_net_own_addresses();
    if (game->options.bind && strcmp(game->options.bind, "0.0.0.0") != 0) {
        *own = (PawlNetAddresses){.count = 1};
        pawl_format(own->items[0], sizeof own->items[0], "%s", game->options.bind);
    } else if (own->count == 0) {
        *own = (PawlNetAddresses){.items = {"127.0.0.1"}, .count = 1};
    }
    PawlJoinCode code;
    if (!choices->own_code[0] && pawl_net_random_code(&code, error)) {
        pawl_format(choices->own_code, sizeof choices->own_code, "%s", code.text);
    }
    return choices->own_code[0];
}

static bool start_hosting(Game *game, const PawlOnlineLevel *level, uint32_t people,
                          PawlError *error)
{
    Connection *connection = &game->connection;
    const MatchChoices *choices = &game->choices;
    int port = 0;
    if (!pawl_game_read_number(choices->port, 0, UINT16_MAX, &port)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a port is a number up to 65535");
    }
    const PawlNetDesc sockets = {.address = game->options.bind,
                                 .port = (uint16_t)port,
                                 .any_port = port == 0,
                                 .allocator = game->desc.allocator};
    connection->net =
        pawl_game_prepare_to_host(game, error) ? pawl_net_host(&sockets, error) : NULL;
    if (connection->net) {
        Names names;
        const PawlOnlineDesc desc = {.session =
                                         describe_session(game, choices->own_code, people, &names)};
        connection->online = pawl_online_host(&desc, level, error);
    }
    if (!finish_opening(game)) {
        return false;
    }
    pawl_log(&game->api.host->log, PAWL_LOG_INFO, "hosting on port %u with the code %s",
             pawl_net_port(connection->net), choices->own_code);
    return true;
}

static void seat_bots(Connection *connection, uint32_t wanted)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < connection->status->seat_count; seat++) {
        if (connection->status->seats[seat].bot && ++count > wanted) {
            pawl_session_remove(connection->session, seat);
        }
    }
    while (count++ < wanted) {
        char name[PAWL_PLAYER_NAME_SIZE];
        pawl_format(name, sizeof name, "Bot %u", count);
        pawl_session_add_bot(connection->session, name);
    }
}

bool pawl_game_host_level(Game *game, const OpenLevel *level, PawlError *error)
{
    Connection *connection = &game->connection;
    const PawlOnlineLevel hosted = {.sim = level->run.sim,
                                    .mode = level->run.entry.campaign ? CAMPAIGN_MODE : NULL,
                                    .recorder = level->run.recorder};
    if (connection->online ? !pawl_online_change_level(connection->online, &hosted, error)
                           : !start_hosting(game, &hosted, level->party.people, error)) {
        return false;
    }
    seat_bots(connection, level->party.bots);
    return true;
}

bool pawl_game_connect(Game *game, bool (*on_level)(void *, const PawlOnlineLevel *, PawlError *),
                       PawlError *error)
{
    Connection *connection = &game->connection;
    const MatchChoices *choices = &game->choices;
    pawl_game_disconnect(game);
    connection->net = pawl_net_join(
        &(PawlNetDesc){.address = choices->address, .allocator = game->desc.allocator}, error);
    if (connection->net) {
        Names names;
        PawlOnlineDesc desc = {
            .session = describe_session(game, choices->code,
                                        choices->spectate ? 1 : (uint32_t)choices->people, &names),
            .sim = game->desc.sim,
            .on_level = on_level,
            .user = game};
        desc.session.spectate = choices->spectate;
        desc.sim.kinds = game->desc.kinds;
        desc.sim.allocator = game->desc.allocator;
        connection->online = pawl_online_join(&desc, error);
    }
    return finish_opening(game);
}
