/* The game's roster, a level's, and finding things in them. */
#include "../parts.h"
#include "format.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

#include <string.h>

/* roster.json, which the build turns into C. It ends with a 0. */
extern const unsigned char shooter_roster_json[];

RosterEntries shooter_roster_entries(const ShooterRoster *roster, RosterListId list)
{
    const RosterEntries lists[ROSTER_LIST_COUNT] = {
        [ROSTER_LOOKS] = {roster->looks, roster->look_count},
        [ROSTER_AMMO] = {roster->ammo, roster->ammo_count},
        [ROSTER_WEAPONS] = {roster->weapons, roster->weapon_count},
        [ROSTER_SPECIES] = {roster->species, roster->species_count},
    };
    return lists[list];
}

const char *shooter_entry_name(const ShooterRoster *roster, RosterListId list, uint32_t id)
{
    const char *items = shooter_roster_entries(roster, list).items, *name;
    memcpy(&name, items + id * shooter_roster_lists[list].entry_size, sizeof name);
    return name;
}

uint32_t shooter_find_entry(const ShooterRoster *roster, RosterListId list, const char *name)
{
    for (uint32_t id = 0; name && id < shooter_roster_entries(roster, list).count; id++) {
        if (strcmp(shooter_entry_name(roster, list, id), name) == 0) {
            return id;
        }
    }
    return SHOOTER_NONE;
}

ShooterWeaponId shooter_find_weapon(const ShooterRoster *roster, const char *name)
{
    return shooter_find_entry(roster, ROSTER_WEAPONS, name);
}

ShooterAmmo shooter_find_ammo(const ShooterRoster *roster, const char *name)
{
    return shooter_find_entry(roster, ROSTER_AMMO, name);
}

ShooterSpeciesId shooter_find_species(const ShooterRoster *roster, const char *name)
{
    return shooter_find_entry(roster, ROSTER_SPECIES, name);
}

const ShooterRoster *shooter_roster(const PawlSim *sim)
{
    return pawl_sim_content(sim);
}

const ShooterRoster *shooter_game_roster(const PawlKinds *kinds)
{
    return pawl_kinds_content(kinds);
}

const ShooterDifficulty *shooter_difficulty(const PawlSim *sim)
{
    const ShooterRoster *roster = shooter_roster(sim);
    PawlDifficulty difficulty = pawl_sim_desc(sim)->difficulty;
    return difficulty == PAWL_DIFFICULTY_EASY   ? &roster->easy
           : difficulty == PAWL_DIFFICULTY_HARD ? &roster->hard
                                                : &roster->normal;
}

typedef struct Draft {
    ShooterRoster *roster;
    PawlArena *arena;
} Draft;

static void change_roster(const PawlJson *root, void *user)
{
    const Draft *draft = user;
    shooter_read_roster(root, draft->roster, draft->arena);
    if (draft->arena->failed) {
        pawl_issues_add_out_of_memory(root->issues);
    }
}

static void change_loadout(const PawlJson *root, void *user)
{
    ShooterRoster *roster = ((const Draft *)user)->roster;
    shooter_read_loadout(root, roster, &roster->loadout);
    roster->deathmatch_loadout = roster->loadout;
}

/* Returns a hash of what the text says. */
static uint64_t apply_text(Draft *draft, const char *text, PawlIssues *issues)
{
    PawlJson root;
    if (!pawl_json_parse(&root, text, strlen(text), issues)) {
        return 0;
    }
    change_roster(&root, draft);
    uint64_t hash = pawl_json_hash(&root);
    pawl_json_free(&root);
    return hash;
}

bool shooter_set_game_roster(PawlKinds *kinds, const char *changes, PawlIssues *issues)
{
    PawlArena *arena = pawl_kinds_arena(kinds);
    Draft draft = {.roster = pawl_arena_alloc(arena, 1, sizeof(ShooterRoster)), .arena = arena};
    if (!draft.roster) {
        pawl_issues_add_out_of_memory(issues);
        return false;
    }
    size_t errors = issues->errors;
    uint64_t hash = apply_text(&draft, (const char *)shooter_roster_json, issues);
    hash += changes && issues->errors == errors ? apply_text(&draft, changes, issues) : 0;
    pawl_kinds_set_content(kinds, draft.roster, hash);
    return issues->errors == errors;
}

static uint32_t hash_arsenal(const ShooterRoster *roster)
{
    uint64_t hash = roster->ammo_count;
    for (RosterListId list = ROSTER_AMMO; list <= ROSTER_WEAPONS; list++) {
        for (uint32_t id = 0; id < shooter_roster_entries(roster, list).count; id++) {
            hash = pawl_hash_string(shooter_entry_name(roster, list, id), hash);
        }
    }
    return (uint32_t)hash;
}

static bool keeps_ids_of(const ShooterRoster *roster, const ShooterRoster *game)
{
    for (RosterListId list = ROSTER_AMMO; list <= ROSTER_WEAPONS; list++) {
        for (uint32_t id = 0; id < shooter_roster_entries(game, list).count; id++) {
            if (shooter_find_entry(roster, list, shooter_entry_name(game, list, id)) != id) {
                return false;
            }
        }
    }
    return true;
}

const ShooterRoster *shooter_level_roster(const PawlLevel *level, const PawlKinds *kinds,
                                          PawlArena *arena, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    const ShooterRoster *game = shooter_game_roster(kinds);
    Draft draft = {.roster = pawl_arena_alloc(arena, 1, sizeof(ShooterRoster)), .arena = arena};
    if (!draft.roster) {
        pawl_issues_add_out_of_memory(issues);
        return NULL;
    }
    ShooterRoster *roster = draft.roster;
    *roster = *game;
    size_t errors = issues->errors;
    pawl_level_read_document(level, "roster", change_roster, &draft, issues);
    if (issues->errors == errors) {
        pawl_level_read_document(level, "loadout", change_loadout, &draft, issues);
    }
    if (issues->errors != errors) {
        return NULL;
    }
    roster->arsenal = (hash_arsenal(roster) ^ hash_arsenal(game)) << 1 |
                      (keeps_ids_of(roster, game) ? 0 : SHOOTER_FOREIGN_IDS);
    roster->loadout.arsenal = roster->deathmatch_loadout.arsenal = roster->arsenal;
    return roster;
}

void shooter_check_species(PawlCheck *check, const char *path, const char *name)
{
    const ShooterRoster *roster = pawl_check_content(check);
    if (roster && shooter_find_species(roster, name) == SHOOTER_NONE) {
        PawlNearMiss miss = {.typed = name};
        for (ShooterSpeciesId id = 0; id < roster->species_count; id++) {
            pawl_near_miss_offer(&miss, roster->species[id].name);
        }
        pawl_check_report(check, path, PAWL_ERROR, "the roster has no monster named \"%s\"%s", name,
                          miss.hint);
    }
}

/* A list that ends with NULL: `first`, and then the names in the roster's lists `from` to `to`. */
static const char *const *list_names(PawlKinds *kinds, const char *const *first, RosterListId from,
                                     RosterListId to)
{
    const ShooterRoster *roster = shooter_game_roster(kinds);
    const char **names = pawl_arena_alloc(pawl_kinds_arena(kinds),
                                          SHOOTER_GIFT_COUNT + roster->ammo_count +
                                              roster->weapon_count + roster->species_count,
                                          sizeof *names);
    size_t count = 0;
    for (; names && first && first[count]; count++) {
        names[count] = first[count];
    }
    for (RosterListId list = from; names && list <= to; list++) {
        for (uint32_t id = 0; id < shooter_roster_entries(roster, list).count; id++) {
            names[count++] = shooter_entry_name(roster, list, id);
        }
    }
    return names;
}

static const PawlProperty *with_choices(PawlKinds *kinds, const PawlProperty *properties)
{
    size_t count = 0;
    while (properties[count].name) {
        count++;
    }
    PawlProperty *copy = pawl_arena_alloc(pawl_kinds_arena(kinds), count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = properties[i];
        if (copy[i].items) {
            copy[i].items = with_choices(kinds, copy[i].items);
        } else if (copy[i].judge) {
            copy[i].choices =
                copy[i].judge == shooter_check_gift
                    ? list_names(kinds, shooter_gift_names, ROSTER_AMMO, ROSTER_WEAPONS)
                    : list_names(kinds, NULL, ROSTER_SPECIES, ROSTER_SPECIES);
        }
    }
    return copy;
}

PawlKind shooter_offer_roster(PawlKinds *kinds, PawlKind kind)
{
    kind.properties = with_choices(kinds, kind.properties);
    return kind;
}
