/* Starting a match: the levels to choose from, and the party that enters one. */
#include "game.h"

#include <string.h>

/* Adds the level unless it is listed or cannot be read. Returns the path of the level that follows
 * it, which is empty if there is none. */
static PawlPath list_level(const Game *game, LevelList *list, const char *path)
{
    PawlPath next = {0};
    bool skipped = list->count == MAX_LISTED_LEVELS;
    for (int i = 0; i < list->count; i++) {
        skipped |= pawl_path_same(list->paths[i].text, path);
    }
    PawlIssues issues = {.allocator = game->desc.allocator};
    PawlLevel *level =
        skipped ? NULL : pawl_level_load_unvalidated(path, game->desc.kinds, &issues);
    if (level) {
        char *name = list->names[list->count];
        pawl_format(name, sizeof list->names[0], "%s",
                    level->name[0] ? level->name : pawl_path_name(path));
        list->labels[list->count] = name;
        list->paths[list->count++] = pawl_path("%s", path);
        const char *onward = pawl_level_next(level);
        if (onward && !pawl_level_find_next(&(PawlLevelFiles){.level_path = path}, onward,
                                            next.text, sizeof next.text)) {
            next.text[0] = '\0';
        }
    }
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return next;
}

void pawl_game_list_levels(Game *game)
{
    const PawlHost *host = game->api.host;
    const char *const *arenas = game->choices.versus ? game->desc.match.versus_levels : NULL;
    LevelList *list = &game->level_list;
    memset(list, 0, sizeof *list);
    if (host->options.file) {
        list_level(game, list, host->options.file);
    }
    for (; arenas && *arenas; arenas++) {
        list_level(game, list, pawl_host_asset(host, *arenas).text);
    }
    list->first_of_campaign = list->count;
    PawlPath path = game->desc.level ? pawl_host_asset(host, game->desc.level) : (PawlPath){0};
    while (path.text[0]) {
        path = list_level(game, list, path.text);
    }
    game->choices.level = 0;
}

static PawlRunEntry match_entry(const Game *game, const char *path, Party party)
{
    const MatchChoices *choices = &game->choices;
    PawlRunEntry entry = pawl_run_entry(&game->run_desc, path);
    entry.no_actors = game->options.no_actors;
    if (choices->versus || entry.difficulty == PAWL_DIFFICULTY_VERSUS) {
        entry.difficulty = choices->versus ? PAWL_DIFFICULTY_VERSUS : PAWL_DIFFICULTY_NORMAL;
    }
    entry.match = choices->versus
                      ? choices->options
                      : (PawlMatchOptions){.friendly_fire = choices->options.friendly_fire};
    entry.seats = party.role == ROLE_HOST ? PAWL_MAX_PLAYERS : party.people + party.bots;
    for (uint32_t seat = 0; seat < entry.seats; seat++) {
        entry.occupants[seat] = game->api.online ? pawl_seat_occupant(game->api.sim, seat)
                                : seat < party.people + party.bots ? seat + 1
                                                                   : 0;
    }
    return entry;
}

bool pawl_game_open_match(Game *game, OpenLevel *level, const char *path, bool campaign, Role role,
                          PawlIssues *issues)
{
    const MatchChoices *choices = &game->choices;
    const Party party = {.role = role,
                         .people = game->api.online ? game->level.party.people
                                                    : (uint32_t)choices->people,
                         .bots = (uint32_t)choices->bots};
    PawlRunEntry entry = match_entry(game, path, party);
    entry.campaign = campaign && !choices->versus;
    bool opened = pawl_game_open_level(game, level, &entry, issues);
    level->party = party;
    return opened;
}
