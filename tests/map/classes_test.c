/* How a map's classes become kinds: by name, by a game's aliases, and by the editors' own. */
#include "maps.h"

#include <string.h>

#define BOX "<0 0 0 64 16 96 a>"
#define OF(classname, rest) "{ 'classname' '" classname "' " rest " }\n"
#define FIRST(type, entities) properties_of(read_map(ROOM entities), type, 0)

static const PawlProperty spring_properties[] = {
    {"speed", PAWL_PROPERTY_NUMBER, .low = 0, .high = 50},
    {"coils", PAWL_PROPERTY_INTEGER},
    {"loud", PAWL_PROPERTY_BOOL},
    {"label", PAWL_PROPERTY_STRING},
    {"aim", PAWL_PROPERTY_VEC3},
    {"route", PAWL_PROPERTY_POINTS},
    {0},
};

static void aim_spring(PawlMapEntity *spring)
{
    pawl_map_set_vec3(spring, "aim", spring->direction);
    spring->def.type = pawl_map_number(spring, "broken") != 0 ? NULL : spring->def.type;
}

static const PawlLevel *with_springs(const char *map)
{
    static const PawlAliasKey keys[] = {
        {.key = "power", .property = "speed", .fallback = "400", .is_length = true},
        {.key = "turns", .property = "coils"},
        {0}};
    static const PawlAliasFlag flags[] = {{2, "Loud", "{\"loud\": true, \"label\": \"bang\"}"},
                                          {0}};
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.level_properties = spring_properties});
    pawl_kinds_add(kinds, &(PawlKind){.name = "spring", .properties = spring_properties});
    pawl_kinds_add_alias(kinds, &(PawlAlias){.classname = "misc_*", .approximate = true});
    pawl_kinds_add_alias(kinds, &(PawlAlias){.classname = "misc_gate", .kind = "gate"});
    pawl_kinds_add_alias(kinds, &(PawlAlias){.classname = "misc_spring*",
                                             .kind = "spring",
                                             .properties = " {\"label\": \"boing\"}",
                                             .keys = keys,
                                             .flags = flags,
                                             .translate = aim_spring,
                                             .offset = {{0, 32, -16}}});
    assert_true(pawl_kinds_ready(kinds, NULL));
    const PawlLevel *level = read_map_as("springs.map", map, kinds);
    pawl_kinds_destroy(kinds);
    assert_non_null(level);
    return level;
}

TEST(a_kinds_own_name_takes_its_properties_typed_and_in_metres)
{
    const PawlEntityDef *spring =
        with_springs(FLOOR OF("spring",
                              "'targetname' 's' 'origin' '32 64 96' 'angle' '180' 'speed' '2.5' "
                              "'loud' '1' 'label' '12' "
                              "'aim' '0 3 0' 'route' '[[1, 2, 3]]' 'coils' '' '_tb_layer' '1'"))
            ->entities;
    assert_string_equal(spring->name, "s");
    assert_vec3_near(spring->at, pawl_vec3(1, 3, -2), 0);
    assert_near(spring->yaw, PAWL_PI / 2, 0);
    assert_number(&spring->properties, "speed", 2.5);
    assert_set(&spring->properties, "loud");
    assert_text(&spring->properties, "label", "12");
    assert_vector(&spring->properties, "aim", 0, 3, 0);
    assert_vector(pawl_value_item(&spring->properties, "route", 0), NULL, 1, 2, 3);
    assert_int_equal(spring->properties.count, 5);
}

TEST(a_wrong_value_of_a_kinds_own_property_is_reported_at_its_entity)
{
    const PawlLevel *level = read_map(ROOM OF("counter", "'count' 'three'"));
    pawl_level_validate(level, map_kinds(), &map_issues);
    assert_map_issue(PAWL_WARNING, 5, "count must be a number");
}

TEST(the_world_takes_the_games_level_properties)
{
    assert_number(&with_springs(WORLD "'speed' '4' }")->extras, "speed", 4);
}

TEST(an_alias_renames_moves_and_gives_defaults)
{
    const PawlEntityDef *spring =
        with_springs(FLOOR OF("misc_spring2", "'origin' '32 0 0' 'power' '0' 'angle' '-1'"))
            ->entities;
    assert_string_equal(spring->type, "spring");
    assert_vec3_near(spring->at, pawl_vec3(1, -0.5f, -1), 0);
    assert_number(&spring->properties, "speed", 12.5);
    assert_text(&spring->properties, "label", "boing");
    assert_vector(&spring->properties, "aim", 0, 1, 0);
}

TEST(an_aliass_keys_are_read_by_their_leading_number_and_kept_in_range)
{
    const PawlValue *spring =
        &with_springs(FLOOR OF("misc_spring", "'power' '9000 x' 'turns' ' 2.5q' 'spawnflags' '2 '"))
             ->entities->properties;
    assert_number(spring, "speed", 50);
    assert_number(spring, "coils", 2);
    assert_text(spring, "label", "bang");
}

TEST(an_aliass_function_may_leave_its_entity_out)
{
    assert_int_equal(with_springs(FLOOR OF("misc_spring", "'broken' '1'"))->entity_count, 0);
}

TEST(what_the_game_cannot_use_gets_one_warning_for_each_cause)
{
    with_springs(FLOOR OF("misc_fish", "") OF("misc_fish", "") OF("misc_gate", "") OF("sprnig", "")
                     OF("misc_spring", "'colour' 'red' '//note' 'x'"));
    assert_map_issue(PAWL_WARNING, 4, "has stand-ins: misc_fish (2), misc_gate (1)");
    assert_map_issue(PAWL_WARNING, 7,
                     "unknown classes are left out: sprnig (1); did you mean \"spring\"?");
    assert_map_issue(PAWL_WARNING, 8, "no effect: colour on misc_spring (1)");
    assert_int_equal(map_issues.count, 3);
}

TEST(an_alias_with_wrong_properties_is_a_fault_of_the_registry)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){0});
    PawlError error;
    pawl_kinds_add_alias(kinds, &(PawlAlias){.classname = "a", .properties = "[1]"});
    assert_false(pawl_kinds_ready(kinds, &error));
    assert_contains(error.message, "the alias \"a\" are not a JSON object");
    pawl_kinds_destroy(kinds);
}

TEST(with_no_kinds_classes_stay_types)
{
    const PawlLevel *level =
        read_map_as("bare.map", FLOOR OF("monster_dog", "'health' '25'"), NULL);
    assert_number(properties_of(level, "monster_dog", 0), "health", 25);
}

TEST(flags_leave_an_entity_out_by_difficulty)
{
    assert_int_equal(
        entity_of(read_map(FLOOR OF("key", "'spawnflags' '2305'")), "key", 0)->left_out,
        1U << PAWL_DIFFICULTY_EASY | 1U << PAWL_DIFFICULTY_VERSUS);
}

TEST(the_first_players_start_comes_first_and_is_at_the_feet)
{
    const PawlLevel *level = read_map(FLOOR OF("info_player_deathmatch", "") OF(
        "info_player_coop", "") OF("info_player_start", "'origin' '32 0 24'"));
    assert_vec3_near(level->entities[0].at, pawl_vec3(1, 0, 0), 0);
    assert_near(level->entities[0].yaw, -PAWL_PI / 2, 0);
    assert_true(level->entities[1].left_out & 1U << PAWL_DIFFICULTY_NORMAL);
    assert_int_equal(level->entities[2].left_out, 0);
    assert_int_equal(read_map(FLOOR OF("info_player_deathmatch", ""))->entities[0].left_out, 0);
}

TEST(a_door_travels_its_size_less_its_lip)
{
    const PawlValue *door = FIRST("door", OF("func_door", "'angle' '180'" BOX));
    assert_vector(door, "travel", -1.75f, 0, 0);
    assert_number(door, "speed", 3.125);
    assert_number(door, "wait", 3);
    assert_number(door, "approach", 1.875);
    assert_vector(FIRST("door", OF("func_door", "'angle' '-2' 'lip' '-32'" BOX)), "travel", 0, -4,
                  0);
    assert_vector(FIRST("door", OF("func_door", "'angles' '0 90 0'" BOX)), "travel", 0, 0, -0.25f);
}

TEST(a_named_door_opens_only_when_fired_and_shows_its_message_until_then)
{
    const PawlValue *door =
        FIRST("door", OF("func_door", "'targetname' 'd' 'message' 'Elsewhere' 'wait' '-1'" BOX));
    assert_absent(door, "approach");
    assert_cleared(door, "use");
    assert_text(door, "hint", "Elsewhere");
    assert_absent(door, "message");
    assert_number(door, "wait", 0);
}

TEST(a_locked_door_spends_its_key_and_stays_open)
{
    const PawlValue *door = FIRST("door", OF("func_door", "'spawnflags' '16'" BOX));
    assert_text(door, "key", "silver");
    assert_set(door, "spendsKey");
    assert_set(door, "touch");
    assert_number(door, "wait", 0);
}

TEST(doors_that_touch_are_linked_in_file_order)
{
    const PawlLevel *level =
        read_map(ROOM OF("func_door", BOX) OF("func_door", "<500 0 0 564 16 96 a>")
                     OF("func_door", "'spawnflags' '4' <64 0 0 128 16 96 a>")
                         OF("func_door", "'spawnflags' '1792' <64 0 0 128 16 96 a>")
                             OF("func_door", "<64 0 0 128 16 96 a>")
                                 OF("func_door", "'targetname' 'd' <128 0 0 192 16 96 a>"));
    const char *group = pawl_value_string(properties_of(level, "door", 0), "group", "");
    assert_absent(properties_of(level, "door", 1), "group");
    assert_absent(properties_of(level, "door", 2), "group");
    assert_absent(properties_of(level, "door", 3), "group");
    assert_text(properties_of(level, "door", 4), "group", group);
    assert_text(properties_of(level, "door", 5), "group", group);
    assert_absent(properties_of(level, "door", 0), "approach");
    assert_absent(properties_of(level, "door", 2), "approach");
}

TEST(a_secret_door_moves_aside_and_then_along)
{
    const PawlValue *door = FIRST("door", OF("func_door_secret", BOX));
    assert_vector(door, "via", 0, 0, 0.5f);
    assert_vector(door, "travel", 2, 0, 0.5f);
    assert_number(door, "health", 1);
    door = FIRST("door",
                 OF("func_door_secret", "'spawnflags' '5' 't_length' '32' 'targetname' 'd'" BOX));
    assert_vector(door, "travel", 1, -3, 0);
    assert_number(door, "wait", 0);
    assert_absent(door, "health");
}

TEST(a_turning_door_turns_by_its_distance)
{
    assert_number(FIRST("door", OF("func_door_rotating", "'spawnflags' '2'" BOX)), "turn",
                  -PAWL_PI / 2);
}

TEST(a_button_is_touched_unless_it_has_health)
{
    const PawlValue *button = FIRST(
        "button", OF("func_button", "'angle' '90' 'target' 'a' 'killtarget' 'b' 'delay' '2'" BOX));
    assert_vector(button, "travel", 0, 0, -0.375f);
    assert_set(button, "touch");
    assert_text(button, "target", "a");
    assert_text(button, "remove", "b");
    assert_number(button, "delay", 2);
    assert_cleared(FIRST("button", OF("func_button", "'health' '1'" BOX)), "touch");
}

TEST(a_plat_rests_its_height_below_where_it_is_drawn)
{
    const PawlValue *plat = FIRST("lift", OF("func_plat", BOX));
    assert_vector(plat, "travel", 0, -2.75f, 0);
    assert_set(plat, "startsOpen");
    plat = FIRST("lift", OF("func_plat", "'height' '64' 'targetname' 'p'" BOX));
    assert_vector(plat, "travel", 0, -2, 0);
    assert_set(plat, "held");
}

TEST(a_trains_least_corner_follows_its_path)
{
    const PawlLevel *level =
        read_map(ROOM OF("func_train", "'target' 'a'" BOX)
                     OF("path_corner", "'targetname' 'a' 'target' 'b' 'wait' '-1'")
                         OF("func_train", "'target' 'none'" BOX));
    assert_vector(properties_of(level, "train", 0), "offset", 1, 1.5f, -0.25f);
    assert_text(properties_of(level, "marker", 0), "next", "b");
    assert_number(properties_of(level, "marker", 0), "wait", -1);
    assert_int_equal(count_of(level, "wall"), 1);
}

TEST(triggers_keep_their_rest_their_facing_and_their_flags)
{
    const PawlValue *trigger = FIRST("trigger", OF("trigger_multiple", "'angle' '360'" BOX));
    assert_number(trigger, "wait", 0.2);
    assert_vector(trigger, "facing", 1, 0, 0);
    assert_set(FIRST("trigger", OF("trigger_multiple", "'wait' '-1'" BOX)), "once");
    assert_cleared(FIRST("trigger", OF("trigger_once", "'spawnflags' '1'" BOX)), "touch");
    assert_set(FIRST("relay", OF("trigger_once", "'spawnflags' '1'")), "once");
    assert_number(FIRST("counter", OF("trigger_counter", "'count' '5'")), "count", 5);
}

TEST(a_trigger_level_with_the_floor_is_touched_by_standing_on_it)
{
    const PawlLevel *level = read_map(ROOM OF("trigger_changelevel", "<-32 -32 -16 32 32 0 a>"));
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = map_kinds()}, NULL);
    for (int step = 0; step < 5; step++) {
        pawl_sim_step(sim, NULL);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    pawl_sim_destroy(sim);
}

TEST(pushes_are_limited_on_each_axis)
{
    assert_vector(FIRST("push", OF("trigger_push", "'angle' '-1'" BOX)), "velocity", 0, 62.5f, 0);
    assert_vector(FIRST("push", OF("trigger_monsterjump", "'angle' '90' 'height' '320'" BOX)),
                  "velocity", 0, 10, -6.25f);
}

/* Each class once, in a map that a player finishes by walking straight ahead. */
static const char corridor[] = ROOM OF("trigger_once",
                                       "'target' 'relay' <-64 64 0 64 80 64 trigger>")
    OF("trigger_relay", "'targetname' 'relay' 'target' 'count' 'killtarget' 'wall'") OF(
        "func_wall", "'targetname' 'wall' <-64 160 0 64 176 96 a>")
        OF("trigger_multiple", "'target' 'count' <-64 200 0 64 216 64 trigger>") OF(
            "trigger_counter", "'targetname' 'count' 'target' 'gate'")
            OF("func_door", "'targetname' 'gate' 'angle' '-1' <-64 300 0 64 316 96 a>") OF(
                "func_door", "'angle' '180' <-64 400 0 0 416 96 a>") OF("func_door",
                                                                        "<0 400 0 64 416 96 a>")
                OF("trigger_teleport", "'target' 'far' <-64 500 0 64 516 64 trigger>") OF(
                    "info_teleport_destination",
                    "'targetname' 'far' 'origin' '600 0 0' 'angle' '270'")
                    OF("trigger_changelevel", "<500 -200 0 700 -180 64 trigger>")
                        OF("func_button", "'target' 'lamp' <-500 0 0 -484 32 32 a>") OF(
                            "light", "'targetname' 'lamp' 'origin' '0 0 200'")
                            OF("func_door_secret", "<-500 100 0 -484 164 96 a>") OF(
                                "func_door_rotating", "<-500 300 0 -484 364 96 a>")
                                OF("func_plat", "<-700 0 0 -636 64 96 a>") OF(
                                    "func_breakable", "<-700 200 0 -636 264 96 a>")
                                    OF("func_train", "'target' 'p' <-700 400 0 -636 464 16 a>") OF(
                                        "path_corner",
                                        "'targetname' 'p' 'target' 'q' 'origin' '-700 400 0'")
                                        OF("path_corner",
                                           "'targetname' 'q' 'target' 'p' 'origin' '-700 600 0'")
                                            OF("trigger_hurt", "<-900 0 0 -836 64 96 trigger>") OF(
                                                "trigger_push", "<-900 100 0 -836 164 96 trigger>")
                                                OF("func_group", "<-900 300 0 -836 364 96 *lava>");

TEST(the_editors_classes_give_only_what_their_kinds_accept)
{
    pawl_level_validate(read_map(corridor), map_kinds(), &map_issues);
    assert_string_equal(map_issues.count ? map_issues.items[0].detail.message : "", "");
}

TEST(a_map_is_embedded_as_json_and_with_its_edits)
{
    PawlLevel *level = read_map(corridor);
    for (int round = 0; round < 3; round++) {
        level->brushes[0].size.y += (float)(round == 2);
        PawlBuffer text = {0};
        assert_true(pawl_level_embed(level, &text, NULL));
        PawlLevel *again = pawl_level_parse(text.data, text.size, NULL, NULL);
        assert_non_null(again);
        assert_int_equal(pawl_level_hash(again), pawl_level_hash(level));
        pawl_level_destroy(again);
        pawl_buffer_free(&text);
    }
}

TEST(a_map_is_played_and_its_replay_needs_no_alias)
{
    PawlSim *sim =
        pawl_sim_create(&(PawlSimDesc){.level = read_map(corridor), .kinds = map_kinds()}, NULL);
    PawlRecorder *recorder = pawl_sim_record(sim, NULL);
    assert_non_null(recorder);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    const PawlInput forward = {.move = {{0, 1}}};
    for (int step = 0; step < 900 && pawl_sim_outcome(sim) == PAWL_PLAYING; step++) {
        pawl_stepper_step(&stepper, &forward);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    TestPath path = scratch_path("corridor.replay");
    assert_true(pawl_recorder_write(recorder, path.text, NULL));

    PawlKinds *plain = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add_standard(plain);
    PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
    PawlSim *again = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = plain}, NULL);
    assert_non_null(again);
    while (pawl_sim_steps(again) < pawl_sim_steps(sim)) {
        pawl_sim_step(again, &forward);
    }
    assert_int_equal(pawl_state_hash(pawl_sim_state(again)), pawl_state_hash(pawl_sim_state(sim)));
    pawl_sim_destroy(again);
    pawl_replay_destroy(replay);
    pawl_kinds_destroy(plain);
    pawl_recorder_destroy(recorder);
    pawl_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kinds_own_name_takes_its_properties_typed_and_in_metres),
        cmocka_unit_test(a_wrong_value_of_a_kinds_own_property_is_reported_at_its_entity),
        cmocka_unit_test(the_world_takes_the_games_level_properties),
        cmocka_unit_test(an_alias_renames_moves_and_gives_defaults),
        cmocka_unit_test(an_aliass_keys_are_read_by_their_leading_number_and_kept_in_range),
        cmocka_unit_test(an_aliass_function_may_leave_its_entity_out),
        cmocka_unit_test(what_the_game_cannot_use_gets_one_warning_for_each_cause),
        cmocka_unit_test(an_alias_with_wrong_properties_is_a_fault_of_the_registry),
        cmocka_unit_test(with_no_kinds_classes_stay_types),
        cmocka_unit_test(flags_leave_an_entity_out_by_difficulty),
        cmocka_unit_test(the_first_players_start_comes_first_and_is_at_the_feet),
        cmocka_unit_test(a_door_travels_its_size_less_its_lip),
        cmocka_unit_test(a_named_door_opens_only_when_fired_and_shows_its_message_until_then),
        cmocka_unit_test(a_locked_door_spends_its_key_and_stays_open),
        cmocka_unit_test(doors_that_touch_are_linked_in_file_order),
        cmocka_unit_test(a_secret_door_moves_aside_and_then_along),
        cmocka_unit_test(a_turning_door_turns_by_its_distance),
        cmocka_unit_test(a_button_is_touched_unless_it_has_health),
        cmocka_unit_test(a_plat_rests_its_height_below_where_it_is_drawn),
        cmocka_unit_test(a_trains_least_corner_follows_its_path),
        cmocka_unit_test(triggers_keep_their_rest_their_facing_and_their_flags),
        cmocka_unit_test(a_trigger_level_with_the_floor_is_touched_by_standing_on_it),
        cmocka_unit_test(pushes_are_limited_on_each_axis),
        cmocka_unit_test(the_editors_classes_give_only_what_their_kinds_accept),
        cmocka_unit_test(a_map_is_embedded_as_json_and_with_its_edits),
        cmocka_unit_test(a_map_is_played_and_its_replay_needs_no_alias),
    };
    return cmocka_run_group_tests(tests, NULL, free_maps);
}
