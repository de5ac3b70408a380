/* The shooter's registry, and how a level ends. */
#include "parts.h"

#include <string.h>

enum { FALL_CHECK_INTERVAL = 15 };

static const float fatal_depth = 30; /* below the lowest brush */

static size_t count_of(const PawlLevel *level, const char *type)
{
    size_t count = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        count += strcmp(level->entities[i].type, type) == 0;
    }
    return count;
}

static void check_exit(const PawlLevel *level, PawlIssues *issues)
{
    bool is_arena = count_of(level, "player_spawn") > 1 && count_of(level, "monster") == 0 &&
                    count_of(level, "spawner") == 0;
    if (!is_arena && count_of(level, "exit") == 0) {
        pawl_issues_add(issues, PAWL_WARNING, "$.entities",
                        "a level needs at least 1 exit, unless it is an arena: one with several "
                        "player_spawns and no monsters");
    }
}

static void join(PawlSim *sim, PawlEntity player)
{
    if (shooter_mode(sim) == SHOOTER_SOLO) {
        shooter_equip(sim, player, &(ShooterLoadout){0});
    } else {
        shooter_join_match(sim, player);
    }
}

static void carry(PawlSim *sim, PawlEntity player, const PawlSim *before, PawlEntity was)
{
    if (shooter_mode(sim) != SHOOTER_DEATHMATCH) {
        ShooterLoadout loadout = shooter_loadout_of(before, was);
        shooter_equip(sim, player, &loadout);
    }
}

static void start(PawlSim *sim)
{
    bool solo = shooter_mode(sim) == SHOOTER_SOLO;
    pawl_add(sim, solo ? pawl_player(sim, 0) : pawl_entity_create(sim),
             &shooter_stopwatch_component);
    if (shooter_mode(sim) == SHOOTER_DEATHMATCH) {
        shooter_clear_arena(sim);
    }
    const ShooterRoster *roster = shooter_roster(sim);
    for (ShooterSpeciesId species = 0; species < roster->species_count; species++) {
        if (roster->species[species].anywhere) {
            shooter_expect_species(sim, species);
        }
    }
}

/* No power saves from this. */
static void kill_the_fallen(PawlSim *sim)
{
    if (pawl_sim_steps(sim) % FALL_CHECK_INTERVAL != 0) {
        return;
    }
    float floor = pawl_sim_bounds(sim).min.y - fatal_depth;
    for (PawlQuery query = pawl_query(sim, &pawl_walker_component, NULL);
         pawl_query_next(&query);) {
        PawlVec3 position = pawl_entity_position(sim, query.entity);
        if (position.y < floor) {
            pawl_health_take(sim, query.entity, &(PawlDamage){.amount = 1e9f, .point = position});
        }
    }
}

static void judge(PawlSim *sim)
{
    if (pawl_sim_outcome(sim) != PAWL_PLAYING) {
        return;
    }
    PawlEntity holder = shooter_run_stopwatch(sim);
    if (shooter_mode(sim) != SHOOTER_SOLO) {
        shooter_step_match(sim, holder);
    } else if (!pawl_nearest_player(sim, glms_vec3_zero()).generation) {
        pawl_sim_set_outcome(sim, PAWL_DEAD);
    }
}

ShooterTally shooter_tally(const PawlSim *sim)
{
    PAWL_STANDARD_FLOATS;
    ShooterTally tally = {
        .kills = pawl_sim_deaths(sim),
        .monsters = shooter_monsters_to_come(sim),
        .seconds = shooter_seconds_played(sim),
    };
    for (PawlQuery query = pawl_query(sim, &shooter_monster_component, NULL);
         pawl_query_next(&query);) {
        tally.monsters += pawl_is_alive(sim, query.entity);
    }
    tally.monsters += tally.kills; /* a level may remove a corpse */
    shooter_count_secrets(sim, &tally);
    return tally;
}

static void add_vocabulary(PawlKinds *kinds)
{
    const PawlKind own[] = {
        shooter_offer_roster(kinds, shooter_monster_kind),
        shooter_offer_roster(kinds, shooter_spawner_kind),
        shooter_offer_roster(kinds, shooter_pickup_kind),
        shooter_secret_kind,
        shooter_note_kind,
        shooter_barrel_kind,
        shooter_trap_kind,
        pawl_crate_kind,
        pawl_light_fixture_kind("torch", pawl_vec3(0.22f, 0.5f, 0.22f), PAWL_GLOW_FLAME),
        pawl_light_fixture_kind("lamp", pawl_vec3(0.34f, 0.34f, 0.34f), PAWL_GLOW_STEADY),
        pawl_light_fixture_kind("window", pawl_vec3(1.4f, 2.2f, 0.12f), PAWL_GLOW_STEADY),
    };
    pawl_kinds_add_standard(kinds);
    for (size_t i = 0; i < PAWL_COUNT(own); i++) {
        pawl_kinds_add(kinds, &own[i]);
    }
    pawl_kinds_add_rule(kinds,
                        &(PawlRule){.type = "player_spawn", .least = 1, .severity = PAWL_ERROR});
    pawl_kinds_add_rule(kinds, &(PawlRule){.check = check_exit});
    pawl_kinds_add_action(kinds, "fire");
    pawl_kinds_add_action(kinds, "next_weapon");
    pawl_kinds_add_action(kinds, "previous_weapon");
}

static const void *build_content(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena,
                                 PawlIssues *issues)
{
    return shooter_level_roster(level, kinds, arena, issues);
}

PawlKinds *shooter_kinds_create_with(const char *roster, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    static const PawlProperty level_properties[] = {
        {.name = "roster", .type = PAWL_PROPERTY_DOCUMENT, .version = 2},
        {.name = "loadout", .type = PAWL_PROPERTY_DOCUMENT, .version = 2},
        {0},
    };
    static const PawlComponent *const components[] = {
        &shooter_inventory_component, &shooter_monster_component, &shooter_projectile_component,
        &shooter_pickup_component,    &shooter_secret_component,  &shooter_spawner_component,
        &shooter_stopwatch_component, &shooter_barrel_component,  &shooter_trap_component,
        &shooter_contender_component, &shooter_rally_component,   &shooter_absence_component,
        &shooter_tactics_component,   &shooter_shock_component,   &shooter_servant_component,
    };
    static const PawlEventType *const events[] = {
        &shooter_shot_event,     &shooter_impact_event,   &shooter_blast_event,
        &shooter_dry_fire_event, &shooter_switched_event, &shooter_woke_event,
        &shooter_secret_event,   &shooter_kill_event,     &shooter_bounce_event,
        &shooter_tell_event,     &shooter_phase_event,    &shooter_summoned_event,
    };
    static void (*const rules[])(PawlSim * sim) = {shooter_step_inventories,
                                                   shooter_step_projectiles, shooter_step_shocks,
                                                   kill_the_fallen, judge};

    PawlKinds *kinds = pawl_kinds_create(
        &(PawlKindsDesc){.game = SHOOTER_GAME,
                         .start = start,
                         .allocator = issues->allocator,
                         .level_properties = level_properties,
                         .build_content = build_content,
                         .player = {.join = join, .leave = shooter_leave_match, .carry = carry}});
    if (!kinds) {
        pawl_issues_add_out_of_memory(issues);
        return NULL;
    }
    if (!shooter_set_game_roster(kinds, roster, issues)) {
        pawl_kinds_destroy(kinds);
        return NULL;
    }
    add_vocabulary(kinds);
    pawl_kinds_let_actors_work_movers(kinds);
    shooter_add_quake_classes(kinds);
    for (size_t i = 0; i < PAWL_COUNT(components); i++) {
        pawl_kinds_add_component(kinds, components[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(events); i++) {
        pawl_kinds_add_event(kinds, events[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(rules); i++) {
        pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_RULES, .run = rules[i]});
    }
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_PUSH, .run = shooter_step_grenades});
    if (pawl_kinds_arena(kinds)->failed) {
        pawl_issues_add_out_of_memory(issues);
        pawl_kinds_destroy(kinds);
        return NULL;
    }
    return kinds;
}

PawlKinds *shooter_kinds_create(const PawlAllocator *allocator)
{
    PawlIssues issues = {.allocator = allocator};
    PawlKinds *kinds = shooter_kinds_create_with(NULL, &issues);
    pawl_issues_free(&issues);
    return kinds;
}
