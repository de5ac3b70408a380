/* What saves, deltas and recordings of the real games keep, and what they refuse. */
#include "systems.h"

#include <pawl/match3.h>
#include <shooter/rules.h>

static PawlKinds *kinds;
static PawlLevel *level;

/* A floor, and monsters in a grid on it, asleep and far from the player. */
static PawlLevel *level_of_monsters(int count)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "%s",
                      quoted("{'brushes': [{'at': [240, -0.5, 240], 'size': [520, 1, 520]}], "
                             "'entities': [{'type': 'player_spawn', 'at': [0, 0, 0]}"));
    for (int i = 0; i < count; i++) {
        pawl_buffer_print(&text, quoted(",{'type': 'monster', 'kind': 'tank', 'at': [%d, 0, %d]}"),
                          100 + i % 120 * 3, 100 + i / 120 * 3);
    }
    pawl_buffer_print(&text, "]}");
    PawlIssues issues = {0};
    PawlLevel *parsed = pawl_level_parse(text.data, text.size, kinds, &issues);
    assert_string_equal(issues.first_error.message, "");
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
    return parsed;
}

static int set_up(void **state)
{
    (void)state;
    kinds = shooter_kinds_create(NULL);
    level = level_of_monsters(2);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return 0;
}

static PawlSim *open_sim(PawlSimDesc desc)
{
    desc.level = desc.level ? desc.level : level;
    desc.kinds = desc.kinds ? desc.kinds : kinds;
    PawlSim *sim = pawl_sim_create(&desc, NULL);
    assert_non_null(sim);
    return sim;
}

/* The messages are empty for what loads. */
typedef struct Verdicts {
    PawlError save, delta;
} Verdicts;

static Verdicts hand_over(PawlSimDesc from, PawlSimDesc to)
{
    PawlSim *sender = open_sim(from);
    PawlSim *receiver = open_sim(to);
    PawlState *sent = pawl_sim_state(sender);
    PawlState *state = pawl_sim_state(receiver);
    Verdicts verdicts = {0};
    PawlBuffer delta = {0};
    assert_true(pawl_delta_encode(sent, sent, &delta, NULL));
    pawl_delta_apply(state, state, delta.data, delta.size, &verdicts.delta);
    TestPath path = scratch_path("save.json");
    assert_true(pawl_save_write(sent, NULL, path.text, NULL));
    if (pawl_save_load(state, path.text, &verdicts.save)) {
        assert_int_equal(pawl_state_hash(state), pawl_state_hash(sent));
    }
    pawl_buffer_free(&delta);
    pawl_sim_destroy(receiver);
    pawl_sim_destroy(sender);
    return verdicts;
}

TEST(a_save_or_delta_of_a_world_set_up_otherwise_is_refused_by_name)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.movement.gravity = 5;
    const struct {
        PawlSimDesc desc;
        const char *name;
    } cases[] = {
        {{.players = 4}, "players"},
        {{.tuning = &tuning}, "tuning"},
        {{.no_actors = true}, "no_actors"},
        {{.no_navigation = true}, "no_navigation"},
        {{.leave_out = (const bool[]){false, true, false}}, "leave_out"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        const Verdicts ways[] = {hand_over((PawlSimDesc){0}, cases[i].desc),
                                 hand_over(cases[i].desc, (PawlSimDesc){0})};
        for (size_t way = 0; way < PAWL_COUNT(ways); way++) {
            assert_contains(ways[way].save.message, cases[i].name);
            assert_contains(ways[way].delta.message, cases[i].name);
        }
        assert_string_equal(hand_over(cases[i].desc, cases[i].desc).save.message, "");
        assert_string_equal(hand_over(cases[i].desc, cases[i].desc).delta.message, "");
    }
}

TEST(another_seed_or_more_room_is_the_same_game_to_a_save)
{
    const PawlSimDesc other = {.seed = 9, .spare_entities = 999, .leave_out = (const bool[3]){0}};
    assert_string_equal(hand_over((PawlSimDesc){0}, other).save.message, "");
}

TEST(a_game_that_raises_its_version_with_its_tuning_keeps_its_saves)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.movement.gravity = 5;
    PawlKinds *old = pawl_kinds_create(&(PawlKindsDesc){.game = "hop", .version = 1});
    PawlKinds *updated = pawl_kinds_create(&(PawlKindsDesc){.game = "hop", .version = 2});
    Verdicts verdicts =
        hand_over((PawlSimDesc){.kinds = old}, (PawlSimDesc){.kinds = updated, .tuning = &tuning});
    assert_string_equal(verdicts.save.message, "");
    pawl_kinds_destroy(updated);
    pawl_kinds_destroy(old);
}

TEST(a_one_player_save_of_version_1_is_refused_by_a_world_of_four)
{
    PawlLevel *stored = pawl_level_load(source_path("tests/stored/level-1.json").text, kinds, NULL);
    PawlSim *sim = open_sim((PawlSimDesc){.level = stored, .players = 4});
    PawlError error;
    TestPath path = source_path("tests/stored/shooter-save-1.json");
    assert_false(pawl_save_load(pawl_sim_state(sim), path.text, &error));
    assert_contains(error.message, "number of players: 1, where this game has 4");
    pawl_sim_destroy(sim);
    pawl_level_destroy(stored);
}

TEST(a_level_of_13000_monsters_is_saved_and_loaded)
{
    PawlLevel *crowded = level_of_monsters(13000);
    const PawlSimDesc desc = {.level = crowded, .no_navigation = true};
    assert_string_equal(hand_over(desc, desc).save.message, "");
    assert_true(pawl_file_info(scratch_path("save.json").text).size > PAWL_MAX_FILE_SIZE);
    pawl_level_destroy(crowded);
}

/* Destroys both, and returns the replay's size. */
static size_t assert_replays(PawlSim *sim, PawlRecorder *recorder)
{
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    PawlSim *shown = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = kinds}, NULL);
    PawlStepper stepper = pawl_sim_stepper(shown);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_string_equal(pawl_playback_status(playback)->mismatch, "");
    assert_true(pawl_playback_verify(playback));
    assert_int_equal(pawl_state_hash(stepper.state), pawl_state_hash(pawl_sim_state(sim)));
    size_t size = bytes.size;
    pawl_playback_destroy(playback);
    pawl_sim_destroy(shown);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    pawl_recorder_destroy(recorder);
    pawl_sim_destroy(sim);
    return size;
}

TEST(setting_the_focus_before_every_step_is_recorded_in_a_few_bytes)
{
    PawlSim *sim = open_sim((PawlSimDesc){0});
    PawlRecorder *recorder = pawl_sim_record(sim, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    for (int step = 0; step < 6000; step++) {
        pawl_sim_set_focus(sim, pawl_vec3((float)step, 2, 3));
        pawl_stepper_step(&stepper, &(PawlInput){0});
    }
    assert_in_range(assert_replays(sim, recorder), 1, 6000 * 40);
}

TEST(hurting_moving_and_removing_between_steps_are_replayed)
{
    PawlSim *sim = open_sim((PawlSimDesc){0});
    PawlRecorder *recorder = pawl_sim_record(sim, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    const PawlInput idle = {0};
    pawl_damage(sim, pawl_player(sim, 0), &(PawlDamage){.amount = 10});
    pawl_stepper_step(&stepper, &idle);
    pawl_heal(sim, pawl_player(sim, 0), 5);
    pawl_stepper_step(&stepper, &idle);
    pawl_entity_teleport(sim, pawl_player(sim, 0), pawl_vec3(5, 1, 5));
    pawl_stepper_step(&stepper, &idle);
    pawl_entity_destroy(sim, pawl_entity_of_def(sim, 1));
    pawl_stepper_step(&stepper, &idle);
    pawl_entity_create(sim);
    pawl_stepper_step(&stepper, &idle);
    pawl_sim_set_outcome(sim, PAWL_COMPLETE);
    pawl_stepper_step(&stepper, &idle);
    assert_replays(sim, recorder);
}

TEST(a_replay_builds_its_world_with_the_same_entities_left_out)
{
    PawlSim *sim = open_sim((PawlSimDesc){.leave_out = (const bool[]){false, false, true}});
    assert_replays(sim, pawl_sim_record(sim, NULL));
}

static void leak_into_the_state(PawlSim *sim)
{
    static float outside;
    pawl_sim_set_focus(sim, pawl_vec3(outside++, 0, 0));
}

TEST(a_recorded_simulation_still_goes_through_its_sync_check)
{
    PawlKinds *leaky = pawl_kinds_create(&(PawlKindsDesc){.game = "leaky"});
    pawl_kinds_add_hook(leaky, &(PawlHook){.phase = PAWL_PHASE_USE, .run = leak_into_the_state});
    PawlSim *sim = open_sim((PawlSimDesc){.kinds = leaky});
    PawlStepper stepper = pawl_sim_stepper(sim);
    PawlSyncCheck *check = pawl_sync_check_create(&stepper, NULL);
    PawlRecorder *recorder = pawl_sim_record(sim, NULL);
    stepper = pawl_recorder_stepper(recorder);
    pawl_stepper_step(&stepper, &(PawlInput){0});
    assert_non_null(pawl_sync_check_fault(check));
    assert_string_equal(pawl_sync_check_fault(check)->difference.field, "world[0].focus.x");
    pawl_recorder_destroy(recorder);
    pawl_sim_destroy(sim);
    pawl_sync_check_destroy(check);
    pawl_kinds_destroy(leaky);
}

static void count_restore(void *user)
{
    ++*(int *)user;
}

/* Its rules cannot be made to leak, but only the check restores the board in mid-step. */
TEST(so_does_a_recorded_match3_game)
{
    PawlStage *stage = pawl_stage_load(source_path("tests/stored/stage-1.json").text, NULL, NULL);
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage}, NULL);
    PawlStepper stepper = pawl_match3_stepper(game);
    int restores = 0;
    pawl_state_add_hooks(stepper.state,
                         &(PawlStateHooks){.restored = count_restore, .user = &restores}, NULL);
    PawlSyncCheck *check = pawl_sync_check_create(&stepper, NULL);
    stepper = pawl_recorder_stepper(pawl_match3_record(game, NULL, NULL));
    pawl_stepper_step(&stepper, &(PawlMatch3Input){0});
    assert_int_equal(restores, 1);
    pawl_sync_check_destroy(check);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_or_delta_of_a_world_set_up_otherwise_is_refused_by_name),
        cmocka_unit_test(another_seed_or_more_room_is_the_same_game_to_a_save),
        cmocka_unit_test(a_game_that_raises_its_version_with_its_tuning_keeps_its_saves),
        cmocka_unit_test(a_one_player_save_of_version_1_is_refused_by_a_world_of_four),
        cmocka_unit_test(a_level_of_13000_monsters_is_saved_and_loaded),
        cmocka_unit_test(setting_the_focus_before_every_step_is_recorded_in_a_few_bytes),
        cmocka_unit_test(hurting_moving_and_removing_between_steps_are_replayed),
        cmocka_unit_test(a_replay_builds_its_world_with_the_same_entities_left_out),
        cmocka_unit_test(a_recorded_simulation_still_goes_through_its_sync_check),
        cmocka_unit_test(so_does_a_recorded_match3_game),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
