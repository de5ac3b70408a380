/* Roster files, and how a level's goes wherever the level does. */
#include "arena.h"

#include <pawl/core/simulated_link.h>
#include <pawl/game/editor.h>
#include <pawl/game/online.h>

#include <stdio.h>
#include <string.h>

#define HALL                                                                                       \
    "'brushes':[{'at':[0,-1,0],'size':[60,2,60]}],'lights':[{'range':9}],"                         \
    "'entities':[{'type':'player_spawn'},{'type':'exit','at':[9,1,9]}]"

TEST(the_named_ids_are_those_of_the_games_roster)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const ShooterRoster *roster = shooter_game_roster(kinds);
    static const char *const weapons[] = {
        [SHOOTER_FISTS] = "fists",     [SHOOTER_PISTOL] = "pistol",
        [SHOOTER_SHOTGUN] = "shotgun", [SHOOTER_LAUNCHER] = "launcher",
        [SHOOTER_RIVETER] = "riveter", [SHOOTER_MORTAR] = "mortar",
        [SHOOTER_LANCE] = "lance"};
    static const char *const ammo[] = {[SHOOTER_BULLETS] = "bullets",
                                       [SHOOTER_SHELLS] = "shells",
                                       [SHOOTER_ROCKETS] = "rockets",
                                       [SHOOTER_GRENADES] = "grenades",
                                       [SHOOTER_CELLS] = "cells"};
    static const char *const species[] = {
        [SHOOTER_RUNNER] = "runner",   [SHOOTER_SHOOTER] = "shooter", [SHOOTER_TANK] = "tank",
        [SHOOTER_SOLDIER] = "soldier", [SHOOTER_FLYER] = "flyer",     [SHOOTER_LEAPER] = "leaper",
        [SHOOTER_KING] = "king"};
    for (uint32_t id = 0; id < PAWL_COUNT(weapons); id++) {
        assert_int_equal(shooter_find_weapon(roster, weapons[id]), id);
    }
    for (uint32_t id = 0; id < PAWL_COUNT(ammo); id++) {
        assert_int_equal(shooter_find_ammo(roster, ammo[id]), id);
    }
    for (uint32_t id = 0; id < PAWL_COUNT(species); id++) {
        assert_int_equal(shooter_find_species(roster, species[id]), id);
    }
    pawl_kinds_destroy(kinds);
}

TEST(a_level_changes_only_what_it_names_and_only_for_itself)
{
    World world = arena_open_keyed(
        (PawlSimDesc){0},
        "'roster':{'weapons':[{'name':'pistol','ammo':false,'attack':{'damage':99}}],"
        "          'monsters':[{'name':'imp','like':'runner','health':5}]}",
        "{'type':'monster','name':'m','kind':'imp','at':[0,0,-50]}");
    const ShooterRoster *roster = shooter_roster(world.sim);
    const ShooterWeapon *pistol = &roster->weapons[SHOOTER_PISTOL];
    assert_near(pistol->attack.damage, 99, 0);
    assert_near(pistol->attack.rate, 4, 0);
    assert_int_equal(pistol->ammo, SHOOTER_NO_AMMO);
    assert_near(shooter_game_roster(world.kinds)->weapons[SHOOTER_PISTOL].attack.damage, 14, 0);
    const ShooterSpecies *imp = &roster->species[shooter_find_species(roster, "imp")];
    assert_string_equal(imp->label, "imp");
    assert_string_equal(imp->puppet, "runner");
    assert_near(health_of(&world, named(&world, "m"))->points, 5, 0);
    world_close(&world);
}

TEST(each_fault_is_named_with_its_place_and_cause)
{
    static const struct {
        const char *keys, *path, *cause;
    } faults[] = {
        {"'roster':7", "$.roster", "must be a JSON object"},
        {"'roster':'a.json'", "$.roster",
         "a.json: it is read only for a level that is loaded from a file"},
        {"'roster':{'version':2}", "$.roster.version", "version 2"},
        {"'roster':{'wepons':[]}", "$.roster.wepons", "did you mean \"weapons\""},
        {"'roster':{'weapons':[{}]}", "$.roster.weapons[0].name", "missing"},
        {"'roster':{'weapons':[{'name':'a b'}]}", "$.roster.weapons[0].name", "letters"},
        {"'roster':{'weapons':[{'name':'shells'}]}", "$.roster.weapons[0].name", "something else"},
        {"'roster':{'ammo':[{'name':'key'}]}", "$.roster.ammo[0].name", "something else"},
        {"'roster':{'ammo':[{'name':'cells'},{'name':'cells'}]}", "$.roster.ammo[1].name", "twice"},
        {"'roster':{'weapons':[{'name':'bow'}]}", "$.roster.weapons[0].attack", "missing"},
        {"'roster':{'weapons':[{'name':'bow','attack':{}}]}", "$.roster.weapons[0].attack.rate",
         "missing"},
        {"'roster':{'weapons':[{'name':'lance','ammo':'cell'}]}", "$.roster.weapons[0].ammo",
         "did you mean \"cells\""},
        {"'roster':{'weapons':[{'name':'lance','attack':{'rate':0}}]}",
         "$.roster.weapons[0].attack.rate", "from 0.01 to 60"},
        {"'roster':{'weapons':[{'name':'lance','puppet':'../x'}]}", "$.roster.weapons[0].puppet",
         "among the models"},
        {"'roster':{'monsters':[{'name':'tank','model':'/x.glb'}]}", "$.roster.monsters[0].model",
         "among the models"},
        {"'roster':{'monsters':[{'name':'a','like':'a'}]}", "$.roster.monsters[0].like",
         "comes before"},
        {"'roster':{'monsters':[{'name':'tank','height':1}]}", "$.roster.monsters[0].height",
         "twice the radius"},
        {"'roster':{'difficulties':{'brutal':{}}}", "$.roster.difficulties.brutal", "unknown"},
        {"'roster':{'standalone':true}", "$.roster.loadout", "missing"},
        {"'loadout':{}", "$.loadout.weapons", "at least one"},
        {"'loadout':{'weapons':['pistl']}", "$.loadout.weapons[0]", "did you mean \"pistol\""},
        {"'loadout':{'weapons':['fists'],'weapon':'lance'}", "$.loadout.weapon", "not among"},
        {"'loadout':{'weapons':['fists'],'ammo':{'shells':61}}", "$.loadout.ammo.shells", "60"},
    };
    PawlKinds *kinds = shooter_kinds_create(NULL);
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        const char *text = quoted(pawl_path("{'version':2,%s," HALL "}", faults[i].keys).text);
        PawlIssues issues = {0};
        assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
        assert_issue(&issues, PAWL_ERROR, faults[i].path, faults[i].cause);
        pawl_issues_free(&issues);
    }
    pawl_kinds_destroy(kinds);
}

TEST(a_fault_in_a_file_names_the_file_and_its_line)
{
    static const struct {
        const char *text, *cause;
    } faults[] = {
        {"{'monsters':[\n{'name':'tank',\n'helth':3}]}", "bad.json: line 3: $.monsters[0].helth"},
        {"{\n'monsters':[}", "bad.json: line 2"},
    };
    PawlKinds *kinds = shooter_kinds_create(NULL);
    scratch_json("hall.json", "{'version':2,\n'roster':'bad.json'," HALL "}");
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        scratch_json("bad.json", faults[i].text);
        PawlIssues issues = {0};
        assert_null(pawl_level_load(scratch_path("hall.json").text, kinds, &issues));
        assert_issue(&issues, PAWL_ERROR, "$.roster", faults[i].cause);
        assert_int_equal(issues.first_error.line, 2);
        pawl_issues_free(&issues);
    }
    pawl_kinds_destroy(kinds);
}

/* Adds guns and beasts, each stronger than the one before. */
static void write_roster(uint32_t count, float last_damage)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{'ammo':[{'name':'darts','most':999,'amount':9}],'weapons':[");
    for (uint32_t i = 1; i <= count; i++) {
        pawl_buffer_print(
            &text, "{'name':'gun%u','like':'pistol','ammo':'darts','attack':{'damage':%g}}%s", i,
            i == count ? last_damage : (float)i, i == count ? "],'monsters':[" : ",");
    }
    for (uint32_t i = 1; i <= count; i++) {
        pawl_buffer_print(&text, "{'name':'beast%u','like':'tank','health':%u}%s", i, 100 * i,
                          i == count ? "]}" : ",");
    }
    scratch_json("many.json", text.data);
    pawl_buffer_free(&text);
}

TEST(a_list_past_its_limit_is_refused)
{
    write_roster(SHOOTER_MAX_WEAPONS, 1);
    scratch_json("hall.json", "{'version':2,'roster':'many.json'," HALL "}");
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    assert_null(pawl_level_load(scratch_path("hall.json").text, kinds, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.roster", "the limit is 64");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

/* A .map whose roster adds 40 weapons and 40 monsters. Its file is gone once the map is read. */
static World open_crowded_map(PawlSimDesc desc, float last_damage)
{
    write_roster(40, last_damage);
    scratch_json(
        "own.map",
        "{ 'classname' 'worldspawn' 'roster' 'many.json'\n"
        "'loadout' '{\\'weapons\\': [\\'fists\\']}'\n{\n"
        "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n( 0 0 -9 ) ( 1 0 -9 ) ( 0 1 -9 ) a 0 0 0 1 1\n"
        "( 999 0 0 ) ( 999 0 1 ) ( 999 1 0 ) a 0 0 0 1 1\n( -999 0 0 ) ( -999 1 0 ) ( -999 0 1 ) a "
        "0 0 0 1 1\n"
        "( 0 999 0 ) ( 1 999 0 ) ( 0 999 1 ) a 0 0 0 1 1\n( 0 -999 0 ) ( 0 -999 1 ) ( 1 -999 0 ) a "
        "0 0 0 1 1\n} }\n"
        "{ 'classname' 'player_spawn' 'origin' '0 0 0' 'angle' '90' }\n"
        "{ 'classname' 'pickup' 'gives' 'gun40' 'origin' '0 0 32' }\n"
        "{ 'classname' 'monster' 'kind' 'beast40' 'targetname' 'm' 'origin' '0 400 0' }\n");
    World world = {.kinds = shooter_kinds_create(NULL)};
    PawlIssues issues = {0};
    desc.kinds = world.kinds;
    desc.level = world.level = pawl_level_load(scratch_path("own.map").text, world.kinds, &issues);
    assert_string_equal(issues.first_error.message, "");
    pawl_issues_free(&issues);
    assert_int_equal(remove(scratch_path("many.json").text), 0);
    world.sim = pawl_sim_create(&desc, NULL);
    assert_non_null(world.sim);
    world.player = pawl_player(world.sim, 0);
    return world;
}

static uint64_t hash_of(const PawlSim *sim)
{
    return pawl_state_hash(pawl_sim_state(sim));
}

static void take_and_fire(World *world, PawlStepper stepper)
{
    for (int step = 0; step < 20; step++) {
        pawl_input_hold(&world->input, step == 5 ? FIRE : 0);
        stepper.step(stepper.user, &world->input, false);
    }
}

TEST(a_maps_long_roster_is_played)
{
    World world = open_crowded_map((PawlSimDesc){0}, 77);
    take_and_fire(&world, pawl_sim_stepper(world.sim));
    assert_true(inventory_of(&world)->weapon > 32);
    assert_near(health_of(&world, named(&world, "m"))->points, 4000 - 77, 0);
    world_close(&world);
}

TEST(it_is_saved_with_the_levels_text_and_a_save_refuses_another)
{
    World world = open_crowded_map((PawlSimDesc){0}, 77);
    take_and_fire(&world, pawl_sim_stepper(world.sim));
    const TestPath save = scratch_path("save.json");
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, save.text, NULL));
    PawlBuffer text = {0};
    assert_true(pawl_level_embed(world.level, &text, NULL));
    PawlLevel *kept = pawl_level_parse_embedded(text.data, text.size, NULL);
    PawlSim *loaded = pawl_sim_create(&(PawlSimDesc){.level = kept, .kinds = world.kinds}, NULL);
    assert_non_null(loaded);
    assert_true(pawl_save_load(pawl_sim_state(loaded), save.text, NULL));
    assert_int_equal(hash_of(loaded), hash_of(world.sim));
    World changed = open_crowded_map((PawlSimDesc){0}, 78);
    assert_false(pawl_save_load(pawl_sim_state(changed.sim), save.text, NULL));
    world_close(&changed);
    pawl_sim_destroy(loaded);
    pawl_level_destroy(kept);
    pawl_buffer_free(&text);
    world_close(&world);
}

TEST(it_is_replayed)
{
    World world = open_crowded_map((PawlSimDesc){0}, 77);
    PawlRecorder *recorder = pawl_sim_record(world.sim, NULL);
    take_and_fire(&world, pawl_recorder_stepper(recorder));
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = world.kinds}, NULL);
    assert_non_null(sim);
    PawlStepper stepper = pawl_sim_stepper(sim);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    assert_int_equal(hash_of(sim), hash_of(world.sim));
    pawl_playback_destroy(playback);
    pawl_sim_destroy(sim);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    pawl_recorder_destroy(recorder);
    world_close(&world);
}

static bool keep_level(void *joined, const PawlOnlineLevel *level, PawlError *error)
{
    (void)error;
    *(PawlSim **)joined = level->sim;
    return true;
}

static void run_session(PawlSession *session, double now, uint32_t held)
{
    const PawlInput inputs[PAWL_MAX_SEATS] = {{.held = held}, {.held = held}};
    pawl_session_update(session, now);
    while (pawl_session_step_is_due(session)) {
        pawl_session_step(session, inputs);
    }
}

TEST(it_reaches_one_who_joins)
{
    World world = open_crowded_map((PawlSimDesc){.players = 2, .open_seats = true}, 77);
    PawlLink *link = pawl_link_create(&(PawlLinkDesc){0}, NULL);
    PawlOnline *host = pawl_online_host(
        &(PawlOnlineDesc){
            .session = {.transport = pawl_link_host(link), .code = "c", .players_to_start = 2}},
        &(PawlOnlineLevel){.sim = world.sim, .last_step = 90}, NULL);
    PawlSim *joined = NULL;
    PawlOnlineDesc desc = {
        .session.code = "c", .sim.kinds = world.kinds, .on_level = keep_level, .user = &joined};
    assert_true(pawl_link_connect(link, NULL, &desc.session.transport, NULL));
    PawlOnline *joiner = pawl_online_join(&desc, NULL);
    const PawlSessionStatus *status = pawl_session_status(pawl_online_session(joiner));
    for (int frame = 0; frame < 999 && status->phase < PAWL_SESSION_FINISHED; frame++) {
        pawl_link_set_time(link, frame / 60.0);
        run_session(pawl_online_session(host), frame / 60.0, frame > 50 ? FIRE : 0);
        run_session(pawl_online_session(joiner), frame / 60.0, 0);
    }
    assert_int_equal(status->phase, PAWL_SESSION_FINISHED);
    assert_int_equal(status->desyncs, 0);
    assert_true(damage_to(&world, named(&world, "m")) >= 77);
    assert_int_equal(hash_of(joined), hash_of(world.sim));
    pawl_online_destroy(joiner);
    pawl_online_destroy(host);
    pawl_sim_destroy(joined);
    pawl_link_destroy(link);
    world_close(&world);
}

TEST(a_level_that_is_written_keeps_the_files_name)
{
    World world = open_crowded_map((PawlSimDesc){0}, 77);
    PawlBuffer json = {0}, map = {0};
    assert_true(pawl_level_write(world.level, &json, NULL));
    assert_contains(json.data, "\"roster\": \"many.json\"");
    assert_true(pawl_level_write_map(world.level, "own", &map, NULL));
    assert_contains(map.data, "\"roster\" \"many.json\"");
    pawl_buffer_free(&map);
    pawl_buffer_free(&json);
    world_close(&world);
}

static PawlKinds *own_kinds(void)
{
    PawlIssues issues = {0};
    return shooter_kinds_create_with(quoted("{'monsters':[{'name':'tank','speed':9}]}"), &issues);
}

static uint64_t content_hash(World world)
{
    uint64_t hash = pawl_state_content_hash(pawl_sim_state(world.sim));
    world_close(&world);
    return hash;
}

TEST(a_joiner_whose_game_has_another_roster_is_refused)
{
    World world = world_open_with(
        (PawlSimDesc){.kinds = own_kinds(), .players = 2, .open_seats = true}, "", "");
    PawlKinds *stock = shooter_kinds_create(NULL);
    PawlLink *link = pawl_link_create(&(PawlLinkDesc){0}, NULL);
    PawlOnline *host = pawl_online_host(
        &(PawlOnlineDesc){.session = {.transport = pawl_link_host(link), .code = "c"}},
        &(PawlOnlineLevel){.sim = world.sim}, NULL);
    PawlSim *joined = NULL;
    PawlOnlineDesc desc = {
        .session.code = "c", .sim.kinds = stock, .on_level = keep_level, .user = &joined};
    assert_true(pawl_link_connect(link, NULL, &desc.session.transport, NULL));
    PawlOnline *joiner = pawl_online_join(&desc, NULL);
    for (int frame = 0; frame < 60; frame++) {
        pawl_link_set_time(link, frame / 60.0);
        run_session(pawl_online_session(host), frame / 60.0, 0);
        run_session(pawl_online_session(joiner), frame / 60.0, 0);
    }
    assert_contains(pawl_session_status(pawl_online_session(joiner))->error.message, "differs");
    pawl_online_destroy(joiner);
    pawl_online_destroy(host);
    pawl_link_destroy(link);
    pawl_kinds_destroy(stock);
    world_close(&world);
}

TEST(a_save_outlasts_a_change_to_the_games_roster)
{
    assert_int_equal(content_hash(world_open_2((PawlSimDesc){.kinds = own_kinds()}, "", "")),
                     content_hash(arena_open_keyed((PawlSimDesc){0}, "", "")));
}

TEST(a_fault_in_a_games_own_roster_has_its_line)
{
    PawlIssues issues = {0};
    assert_null(shooter_kinds_create_with(quoted("{\n'monsters':3}"), &issues));
    assert_int_equal(issues.first_error.line, 2);
    pawl_issues_free(&issues);
}

static bool load_hall(const PawlAllocator *allocator, PawlError *error)
{
    static PawlKinds *kinds; /* reading the game's own roster would take thousands of attempts */
    kinds = kinds ? kinds : shooter_kinds_create(NULL);
    PawlIssues issues = {.allocator = allocator};
    PawlLevel *level = pawl_level_load(scratch_path("hall.json").text, kinds, &issues);
    pawl_level_destroy(level);
    return pawl_issues_conclude(&issues, error) && level;
}

TEST(running_out_of_memory_is_reported_as_that)
{
    scratch_json("small.json", "{'monsters':[{'name':'imp','like':'runner','label':'Imp'}]}");
    scratch_json("hall.json",
                 "{'version':2,'roster':'small.json','loadout':{'weapons':['fists']}," HALL "}");
    assert_true(load_hall(NULL, NULL));
    fail_each_json_allocation(load_hall);
    CountingAllocator counter;
    for (size_t request = 1;; request++) {
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlError error;
        bool loaded = load_hall(&counter.allocator, &error);
        assert_int_equal(counter.live, 0);
        if (counter.requests < request) {
            break;
        }
        assert_true(loaded || error.cause == PAWL_CAUSE_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_named_ids_are_those_of_the_games_roster),
        cmocka_unit_test(a_level_changes_only_what_it_names_and_only_for_itself),
        cmocka_unit_test(each_fault_is_named_with_its_place_and_cause),
        cmocka_unit_test(a_fault_in_a_file_names_the_file_and_its_line),
        cmocka_unit_test(a_list_past_its_limit_is_refused),
        cmocka_unit_test(a_maps_long_roster_is_played),
        cmocka_unit_test(it_is_saved_with_the_levels_text_and_a_save_refuses_another),
        cmocka_unit_test(it_is_replayed),
        cmocka_unit_test(it_reaches_one_who_joins),
        cmocka_unit_test(a_level_that_is_written_keeps_the_files_name),
        cmocka_unit_test(a_joiner_whose_game_has_another_roster_is_refused),
        cmocka_unit_test(a_save_outlasts_a_change_to_the_games_roster),
        cmocka_unit_test(a_fault_in_a_games_own_roster_has_its_line),
        cmocka_unit_test(running_out_of_memory_is_reported_as_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
