/* Quake's classes in the shooter, in small maps and in real ones. */
#include "maps.h"

#include <shooter/rules.h>

#include <math.h>
#include <string.h>

#define OF(classname, rest) "{ 'classname' '" classname "' " rest " }\n"

static PawlKinds *shooter;

static const PawlLevel *quake_map_as(const char *name, const char *map)
{
    const PawlLevel *level = read_map_as(name, map, shooter);
    assert_non_null(level);
    return level;
}

static const PawlLevel *quake_map(const char *map)
{
    return quake_map_as("quake.map", map);
}

TEST(quakes_start_brings_its_player_and_its_gravity)
{
    const PawlLevel *level = quake_map(ROOM);
    assert_vec3_near(level->player.size, pawl_vec3(1, 1.75f, 1), 0);
    assert_near(level->player.step_height, 0.5625, 0);
    assert_near(level->player.jump_speed, 8.4375, 0);
    assert_near(level->gravity, 25, 0);
    assert_near(quake_map_as("lq_e1m8.map", ROOM)->gravity, 3.125, 0);
    assert_near(quake_map(WORLD "'gravity' '320' }" OF("info_player_start", ""))->gravity, 10, 0);
    assert_near(quake_map(FLOOR OF("player_spawn", ""))->player.size.y, 0, 0);
}

TEST(every_monster_fits_in_the_box_of_its_class)
{
    const PawlAlias *alias;
    for (size_t i = 0; (alias = pawl_kinds_alias_at(shooter, i)); i++) {
        if (alias->kind && strcmp(alias->kind, "monster") == 0) {
            const PawlPath map = pawl_path(FLOOR OF("%s", "'target' 'a'"), alias->classname);
            const ShooterRoster *roster = shooter_game_roster(shooter);
            ShooterSpeciesId id = shooter_find_species(
                roster,
                pawl_value_string(properties_of(quake_map(map.text), "monster", 0), "kind", NULL));
            assert_int_not_equal(id, SHOOTER_NONE);
            assert_true(roster->species[id].radius <= alias->box.max.x / 32);
            assert_true(roster->species[id].height <= (alias->box.max.z - alias->box.min.z) / 32);
        }
    }
}

static const char *first_gift(const char *map)
{
    return pawl_value_string(properties_of(quake_map(map), "pickup", 0), "gives", "");
}

TEST(rockets_feed_the_mortar_where_it_is_the_only_launcher)
{
    assert_string_equal(first_gift(ROOM OF("weapon_grenadelauncher", "")), "mortar");
    assert_string_equal(first_gift(ROOM OF("item_rockets", "")), "rockets");
    assert_string_equal(first_gift(ROOM OF("item_rockets", "") OF("weapon_grenadelauncher", "")),
                        "grenades");
    assert_string_equal(first_gift(ROOM OF("item_rockets", "") OF("weapon_grenadelauncher", "")
                                       OF("weapon_rocketlauncher", "")),
                        "rockets");
}

TEST(every_class_of_item_gives_what_the_roster_has)
{
    const PawlAlias *alias;
    for (size_t i = 0; (alias = pawl_kinds_alias_at(shooter, i)); i++) {
        if (alias->kind && strcmp(alias->kind, "pickup") == 0) {
            const char *gives = first_gift(pawl_path(FLOOR OF("%s", ""), alias->classname).text);
            assert_true(
                shooter_find_gift(shooter_game_roster(shooter), gives, &(ShooterPickup){0}));
        }
    }
}

TEST(a_monsters_target_is_a_patrol_if_it_names_a_path)
{
    const PawlLevel *level =
        quake_map(ROOM OF("monster_army", "'target' 'path' 'origin' '0 0 24' 'spawnflags' '1'")
                      OF("monster_dog", "'target' 'other'") OF("path_corner", "'targetname' 'path'")
                          OF("trigger_relay", "'targetname' 'other'"));
    assert_near(entity_of(level, "monster", 0)->at.y, 0, 0);
    assert_set(properties_of(level, "monster", 0), "ambush");
    assert_text(properties_of(level, "monster", 0), "patrol", "path");
    assert_absent(properties_of(level, "monster", 0), "target");
    assert_text(properties_of(level, "monster", 1), "target", "other");
}

TEST(ornaments_and_fish_that_fire_nothing_are_left_out)
{
    assert_int_equal(
        count_of(quake_map(ROOM OF("monster_zombie", "'spawnflags' '1'") OF("monster_fish", "")),
                 "monster"),
        0);
}

static uint32_t secrets_found_in(const char *map)
{
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = quake_map(map), .kinds = shooter}, NULL);
    for (int step = 0; step < 3; step++) {
        pawl_sim_step(sim, NULL);
    }
    uint32_t found = shooter_tally(sim).secrets_found;
    pawl_sim_destroy(sim);
    return found;
}

TEST(a_secret_may_be_found_only_by_being_fired)
{
    assert_int_equal(secrets_found_in(ROOM OF("trigger_secret", "<-8 -8 0 8 8 8 a>")), 1);
    assert_int_equal(
        secrets_found_in(ROOM OF("trigger_secret", "'spawnflags' '1' <-8 -8 0 8 8 8 a>")), 0);
    assert_int_equal(secrets_found_in(ROOM OF("trigger_secret", "'targetname' 's'")
                                          OF("trigger_once", "'target' 's' <-8 -8 0 8 8 8 a>")),
                     1);
}

TEST(a_spawner_has_no_front_to_turn)
{
    const PawlLevel *level =
        read_map_as("test.map", ROOM "{ 'classname' 'spawner' 'origin' '0 64 0' }\n", shooter);
    assert_near(entity_of(level, "spawner", 0)->yaw, 0, 0);
}

TEST(the_texture_of_a_kind_that_is_not_drawn_needs_no_image)
{
    const PawlLevel *level = read_map_as(
        "test.map", ROOM "{ 'classname' 'secret'\n<0 0 0 64 64 64 trigger>\n}\n", shooter);
    assert_null(pawl_level_material(level, "trigger")->albedo);
}

TEST(items_drop_to_what_is_under_them)
{
    const PawlLevel *level = quake_map(
        ROOM OF("item_health", "'origin' '0 0 100' 'spawnflags' '2'")
            OF("item_key2", "'origin' '200 0 200'") OF("func_wall", "<210 -8 0 230 8 64 a>")
                OF("item_shells", "'origin' '400 0 300'") OF("item_armor1", "'origin' '600 0 -4'"));
    assert_vec3_near(entity_of(level, "pickup", 0)->at, pawl_vec3(0.5f, 0.375f, -0.5f), 0.002);
    assert_number(properties_of(level, "pickup", 0), "amount", 100);
    assert_near(entity_of(level, "key", 0)->at.y, 2.75, 0.002);
    assert_near(entity_of(level, "pickup", 1)->at.y, 9.75, 0);
    assert_near(entity_of(level, "pickup", 2)->at.y, 0.5, 0.002);
}

TEST(an_item_on_a_mover_rides_it_down_to_the_floor)
{
    const PawlLevel *level = quake_map(
        ROOM OF("item_key1", "'origin' '200 0 160'") OF("item_shells", "'origin' '400 0 0'")
            OF("func_door",
               "'targetname' 'd' 'angle' '-2' 'lip' '-64' 'wait' '-1' <180 -20 0 220 20 128 a>")
                OF("trigger_once", "'target' 'd' 'delay' '1' <-8 -8 0 8 8 8 a>"));
    assert_absent(properties_of(level, "pickup", 0), "hover");
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = shooter}, NULL);
    PawlQuery key = pawl_query(sim, &pawl_key_component, NULL);
    assert_true(pawl_query_next(&key));
    for (int step = 0; step < 240; step++) {
        pawl_sim_step(sim, NULL);
        if (step == 50) {
            assert_near(pawl_entity_position(sim, key.entity).y, 4.75, 0.01);
        }
    }
    assert_near(pawl_entity_position(sim, key.entity).y, 0.75, 0.01);
    pawl_sim_destroy(sim);
}

TEST(every_class_gives_only_what_its_kind_accepts)
{
    const PawlAlias *alias;
    for (size_t i = 0; (alias = pawl_kinds_alias_at(shooter, i)); i++) {
        bool is_point = glms_vec3_norm2(alias->box.max) > 0;
        const PawlPath map =
            pawl_path(ROOM OF("%s", "'origin' '0 256 24' 'target' 'a' 'map' 'b' %s")
                          OF("path_corner", "'targetname' 'a'"),
                      alias->classname, is_point ? "" : "<0 256 0 64 320 64 a>");
        pawl_level_validate(quake_map(map.text), shooter, &map_issues);
        for (size_t k = 0; k < map_issues.count; k++) {
            const char *message = map_issues.items[k].detail.message;
            if (strstr(message, "is unknown") || strstr(message, "is left out")) {
                fail_msg("%s: %s", alias->classname, message);
            }
        }
    }
}

static void expect_storable(const char *text)
{
    PawlLevel *level = pawl_level_parse(text, strlen(text), shooter, NULL);
    PawlBuffer json = {0};
    PawlError error;
    if (level && !pawl_level_embed(level, &json, &error)) {
        fail_msg("%s\nin: %s", pawl_error_text(&error).text, text);
    }
    pawl_buffer_free(&json);
    pawl_level_destroy(level);
}

TEST(a_map_whose_json_is_larger_than_a_file_may_be_is_recorded_and_played_back)
{
    /* Each of these bytes takes six in JSON. */
    enum { BYTES = PAWL_MAX_FILE_SIZE / 5 };
    const char *head = map_text(WORLD "<-64 -64 -16 64 64 0 a> }" OF(
        "info_player_start", "'origin' '0 0 24'") "{ 'classname' 'trigger_relay' 'message' '");
    PawlBuffer map = {0};
    pawl_buffer_print(&map, "%s", head);
    for (int i = 0; i < BYTES; i++) {
        pawl_buffer_append(&map, "\1", 1);
    }
    pawl_buffer_print(&map, "\" }");
    PawlLevel *level = pawl_level_parse(map.data, map.size, shooter, NULL);
    assert_non_null(level);
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = shooter}, NULL);
    PawlRecorder *recorder = pawl_sim_record(sim, NULL);
    assert_non_null(recorder);
    assert_true(pawl_recorder_write(recorder, scratch_path("large.replay").text, NULL));

    PawlReplay *replay = pawl_replay_read(scratch_path("large.replay").text, NULL, NULL);
    assert_non_null(replay);
    assert_true(pawl_replay_info(replay)->content_size > PAWL_MAX_FILE_SIZE);
    PawlSim *again = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = shooter}, NULL);
    assert_non_null(again);
    assert_int_equal(pawl_level_hash(pawl_sim_level(again)), pawl_level_hash(level));
    pawl_sim_destroy(again);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_buffer_free(&map);
}

TEST(whatever_one_number_is_a_map_that_loads_can_be_saved)
{
    static const char *const extremes[] = {"-1e11", "1e11", "2e-9", "-1", "0", "4000"};
    const char *map = map_text(
        WORLD
        "'gravity' '800' 'fog' '1 1 1 1' '_sunlight' '1' '_sunlight2' '1' 'light' '1' "
        "'_units_per_metre' '32' 'wateralpha' '1'"
        "{ (0 0 0) (0 1 0) (0 0 1) *a 0 0 0 1 1 (0 0 0) (0 0 1) (1 0 0) a 0 0 0 1 1 (0 0 0) (1 0 "
        "0) (0 1 0) a 0 0 0 1 1"
        "  (9 0 0) (0 0 9) (0 9 0) a [1 0 0 0] [0 1 0 0] 0 1 1 }"
        "{ (0 0 0) (0 1 0) (0 0 1) a 0 0 0 1 1 (0 0 0) (0 0 1) (1 0 0) a 0 0 0 1 1 (0 0 0) (1 0 0) "
        "(0 1 0) a 0 0 0 1 1"
        "  (9 0 0) (0 0 9) (0 9 0) a 0 0 0 1 1 } }" OF("info_player_start",
                                                       "'origin' '0 0 24' 'angle' '1'")
            OF("item_health", "'origin' '131070 0 0' 'spawnflags' '1'")
                OF("light",
                   "'light' '1' 'wait' '1' 'delay' '1' 'style' '1' 'angle' '1' 'mangle' '1 1'")
                    OF("light", "'light' '1' 'wait' '1' '_surface' 'a' '_surface_offset' '1'"));
    for (const char *at = strpbrk(map, "0123456789"); at; at = strpbrk(at, "0123456789")) {
        const char *after = at + strspn(at, "0123456789");
        for (size_t i = 0; i < PAWL_COUNT(extremes); i++) {
            expect_storable(pawl_path("%.*s%s%s", (int)(at - map), map, extremes[i], after).text);
        }
        at = after;
    }
}

static void check_real_map(const PawlJson *counts)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(reference_path(pawl_path("maps/%s", counts->key).text).text,
                                       shooter, &issues);
    if (!level) {
        fail_msg("%s: %s", counts->key, pawl_error_text(&issues.first_error).text);
    }
    assert_non_null(level);
    PawlBounds bounds = {0};
    double volume = 0;
    size_t solids = 0;
    for (size_t i = 0; i < level->brush_count; i++) {
        PawlBrushSolid solid;
        PawlPolyhedron shape;
        assert_true(pawl_brush_solid(&level->brushes[i], &solid) &&
                    pawl_polyhedron_build(&shape, &solid.convex));
        if (level->brushes[i].solid) {
            PawlBounds own = pawl_convex_bounds(&solid.convex);
            bounds = solids++ ? pawl_bounds_join(bounds, own) : own;
            volume += pawl_polyhedron_volume(&shape);
        }
    }
    const PawlVec3 none = {{NAN}};
    assert_int_equal(level->map_entity_count, pawl_json_double(counts, "entities", 0));
    assert_int_equal(level->map_brush_count, pawl_json_double(counts, "brushes", 0));
    assert_int_equal(solids, pawl_json_double(counts, "world_solids", 0));
    assert_vec3_near(bounds.min, pawl_json_vec3(counts, "bounds_min", none), 1e-3);
    assert_vec3_near(bounds.max, pawl_json_vec3(counts, "bounds_max", none), 1e-3);
    assert_near(volume, pawl_json_double(counts, "volume", 0), 1e-5 * volume);
    assert_vec3_near(entity_of(level, "player_spawn", 0)->at,
                     pawl_json_vec3(counts, "start_feet", none), 1e-3);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
}

TEST(real_maps_agree_with_another_reader)
{
    PawlJson root;
    assert_true(pawl_json_load(&root, reference_path("maps/counts.json").text, &map_issues));
    assert_int_not_equal(pawl_json_count(&root), 0);
    for (PawlJson counts = {0}; pawl_json_next_member(&root, &counts);) {
        check_real_map(&counts);
    }
    pawl_json_free(&root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quakes_start_brings_its_player_and_its_gravity),
        cmocka_unit_test(every_monster_fits_in_the_box_of_its_class),
        cmocka_unit_test(rockets_feed_the_mortar_where_it_is_the_only_launcher),
        cmocka_unit_test(every_class_of_item_gives_what_the_roster_has),
        cmocka_unit_test(a_monsters_target_is_a_patrol_if_it_names_a_path),
        cmocka_unit_test(ornaments_and_fish_that_fire_nothing_are_left_out),
        cmocka_unit_test(a_secret_may_be_found_only_by_being_fired),
        cmocka_unit_test(a_spawner_has_no_front_to_turn),
        cmocka_unit_test(the_texture_of_a_kind_that_is_not_drawn_needs_no_image),
        cmocka_unit_test(items_drop_to_what_is_under_them),
        cmocka_unit_test(an_item_on_a_mover_rides_it_down_to_the_floor),
        cmocka_unit_test(every_class_gives_only_what_its_kind_accepts),
        cmocka_unit_test(a_map_whose_json_is_larger_than_a_file_may_be_is_recorded_and_played_back),
        cmocka_unit_test(whatever_one_number_is_a_map_that_loads_can_be_saved),
        cmocka_unit_test(real_maps_agree_with_another_reader),
    };
    shooter = shooter_kinds_create(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, free_maps);
    pawl_kinds_destroy(shooter);
    return failures;
}
