/* The command line, besides the host's options. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

static struct poptOption flag(const char *name, int *value, const char *help)
{
    return (struct poptOption){
        .longName = name, .argInfo = POPT_ARG_NONE, .arg = value, .descrip = help};
}

static struct poptOption text(const char *name, const char **value, const char *argument,
                              const char *help)
{
    return (struct poptOption){.longName = name,
                               .argInfo = POPT_ARG_STRING,
                               .arg = (void *)value,
                               .descrip = help,
                               .argDescrip = argument};
}

void pawl_game_describe_options(GameOptions *options, const PawlGameDesc *desc)
{
    struct poptOption *row = options->table;
    if (desc->actors) {
        pawl_format(options->name, sizeof options->name, "no-%s", desc->actors);
        pawl_format(options->help, sizeof options->help, "leave the %s out", desc->actors);
        *row++ = flag(options->name, &options->no_actors, options->help);
    }
    *row++ = text("difficulty", &options->difficulty, "NAME", "easy, normal, hard or versus");
    if (!desc->match.none) {
        *row++ = text("players", &options->players, "N", "split the screen for up to 4");
        if (desc->match.bots) {
            *row++ = text("bots", &options->bots, "N", "add bots to a match");
        }
        *row++ = flag("host", &options->host, "let others join online");
        *row++ = text("port", &options->port, "P", "the port to host on; 0: any free one");
        *row++ = text("bind", &options->bind, "ADDRESS", "host on this address only");
        *row++ = text("join", &options->join, "ADDRESS[:PORT]", "join a host");
        *row++ = text("code", &options->code, "C", "the join code; a host's is otherwise random");
        *row++ = text("name", &options->player_name, "NAME", "what the others see you as");
        *row++ = flag("spectate", &options->spectate, "join only to watch");
    }
    if (desc->options) {
        *row = (struct poptOption){.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = desc->options};
    }
}

bool pawl_game_read_number(const char *text, int least, int most, int *number)
{
    char *rest = NULL;
    long value = strtol(text, &rest, 10);
    bool valid = rest != text && !*rest && value >= least && value <= most;
    *number = valid ? (int)value : *number;
    return valid;
}

/* NULL if nothing is. */
static const char *wrong_mixture(const GameOptions *options, const PawlHostOptions *host)
{
    if (host->replay && (options->host || options->join || options->players || options->bots)) {
        return "--replay goes without --host, --join, --players and --bots";
    }
    if (options->join && (options->host || options->bots || options->port || options->bind)) {
        return "--join goes without --host, --bots, --bind and --port; a port follows the address, "
               "as in 10.0.0.7:4000";
    }
    if (options->join && host->record) {
        return "--join goes without --record: only the host can record a match";
    }
    if (options->spectate && (!options->join || options->players)) {
        return "--spectate goes with --join, and without --players";
    }
    return NULL;
}

static const char *wrong_value(const GameOptions *options, MatchChoices *choices)
{
    int port = 0;
    if (options->players &&
        !pawl_game_read_number(options->players, 1, PAWL_MAX_LOCAL_SEATS, &choices->people)) {
        return "--players takes a number from 1 to 4";
    }
    if (options->bots &&
        !pawl_game_read_number(options->bots, 0, PAWL_MAX_PLAYERS - choices->people,
                               &choices->bots)) {
        return "--bots takes a number that makes at most 8 players";
    }
    if (options->port && !pawl_game_read_number(options->port, 0, UINT16_MAX, &port)) {
        return "--port takes a number from 0 to 65535";
    }
    pawl_format(choices->port, sizeof choices->port, "%d", options->port ? port : PAWL_NET_PORT);
    if (options->code && (!options->code[0] || strlen(options->code) > PAWL_MAX_JOIN_CODE)) {
        return "--code takes 1 to 32 characters";
    }
    if (options->join && strlen(options->join) >= sizeof choices->address) {
        return "--join takes an address of at most 255 characters";
    }
    return NULL;
}

bool pawl_game_take_options(Game *game)
{
    const GameOptions *options = &game->options;
    MatchChoices *choices = &game->choices;
    *choices =
        (MatchChoices){.people = 1, .options = game->desc.sim.match, .spectate = options->spectate};
    const PawlValue given = {.type = PAWL_VALUE_STRING, .string = options->difficulty};
    int difficulty = options->difficulty
                         ? pawl_value_choice(&given, NULL, pawl_difficulty_names, -1)
                         : (int)game->desc.sim.difficulty;
    const char *wrong = difficulty < 0 ? "--difficulty takes normal, easy, hard or versus"
                                       : wrong_mixture(options, &game->api.host->options);
    wrong = wrong ? wrong : wrong_value(options, choices);
    if (wrong) {
        PawlError error;
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "%s", wrong);
        return pawl_host_fail(game->api.host, NULL, &error);
    }
    choices->versus = difficulty == PAWL_DIFFICULTY_VERSUS;
    if (!choices->versus || !starts_in_a_match(game)) { /* otherwise it is only that match's */
        game->run_desc.sim.difficulty = (PawlDifficulty)difficulty;
    }
    if (options->code) {
        pawl_format(options->join ? choices->code : choices->own_code, sizeof choices->code, "%s",
                    options->code);
    }
    return true;
}

void pawl_game_override_settings(Game *game)
{
    MatchChoices *choices = &game->choices;
    if (game->options.player_name) {
        pawl_format(choices->name, sizeof choices->name, "%s", game->options.player_name);
    }
    if (game->options.join) {
        pawl_format(choices->address, sizeof choices->address, "%s", game->options.join);
    }
}
