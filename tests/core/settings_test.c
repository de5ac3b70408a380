/* Settings bound to a block, as saves, deltas and replays hold to them. */
#include "take.h"

typedef struct Choices {
    uint32_t lives;
    float turn, default_turn;
    uint32_t version;
} Choices;

static bool bind_choices(PawlState *state, Choices choices, PawlError *error)
{
    const PawlSettingDesc lives = {.name = "lives", .type = PAWL_U32, .value = &choices.lives};
    const PawlSettingDesc kick = {.name = "kick",
                                  .type = PAWL_STRUCT,
                                  .nested = &kick_type,
                                  .value = &(Kick){.turn = choices.turn},
                                  .default_value = &(Kick){.turn = choices.default_turn},
                                  .version = choices.version};
    return pawl_state_bind_setting(state, &lives, error) &&
           pawl_state_bind_setting(state, &kick, error);
}

static void open_with(Yard *yard, Choices choices)
{
    open_yard(yard, 1);
    assert_true(bind_choices(yard->state, choices, NULL));
}

/* The message is empty if the save loads. */
static PawlError load_across(Choices then, Choices now)
{
    Yard saved;
    Yard running;
    open_with(&saved, then);
    open_with(&running, now);
    TestPath path = scratch_path("settings.json");
    assert_true(pawl_save_write(saved.state, NULL, path.text, NULL));
    PawlError error = {0};
    pawl_save_load(running.state, path.text, &error);
    yard_close(&saved);
    yard_close(&running);
    return error;
}

TEST(a_save_of_other_settings_is_refused_by_name_with_both_values)
{
    PawlError error = load_across((Choices){.lives = 3}, (Choices){.lives = 5});
    assert_error(error, "$.settings.lives", "lives: 3, where this game has 5");
    error = load_across((Choices){.turn = 0.5f}, (Choices){0});
    assert_error(error, "$.settings.kick", "kick.turn: 0.5, where this game has 0");
    error = load_across((Choices){0}, (Choices){.turn = 0.5f});
    assert_error(error, "$.settings.kick", "kick.turn: 0, where this game has 0.5");
}

TEST(a_change_of_defaults_keeps_the_saves_of_a_game_that_follows_them)
{
    Choices now = {.turn = 0.5f, .default_turn = 0.5f};
    assert_string_equal(load_across((Choices){0}, now).message, "");
}

TEST(and_of_one_that_keeps_the_old_values)
{
    assert_string_equal(load_across((Choices){0}, (Choices){.default_turn = 0.5f}).message, "");
}

TEST(a_raised_version_admits_the_older_saves_of_that_setting_alone)
{
    assert_string_equal(load_across((Choices){0}, (Choices){.turn = 1, .version = 1}).message, "");
    assert_contains(load_across((Choices){0}, (Choices){.lives = 1, .version = 1}).message,
                    "lives");
    Choices then = {.version = 1};
    assert_contains(load_across(then, (Choices){.turn = 1, .version = 1}).message, "kick.turn");
}

TEST(a_delta_of_other_settings_is_refused_by_name)
{
    Yard sender;
    Yard receiver;
    open_with(&sender, (Choices){0});
    open_with(&receiver, (Choices){.turn = 1});
    PawlState *base = pawl_state_clone(sender.state, NULL);
    PawlBuffer delta = {0};
    assert_true(pawl_delta_encode(base, sender.state, &delta, NULL));
    PawlError error;
    assert_false(pawl_delta_apply(receiver.state, receiver.state, delta.data, delta.size, &error));
    assert_contains(error.message, "another setting of kick");
    assert_false(pawl_delta_apply(receiver.state, base, delta.data, delta.size, &error));
    assert_contains(error.message, "differ in their kick");
    assert_true(pawl_delta_apply(sender.state, base, delta.data, delta.size, NULL));
    pawl_buffer_free(&delta);
    pawl_state_destroy(base);
    yard_close(&sender);
    yard_close(&receiver);
}

TEST(a_playback_under_other_settings_names_them)
{
    Take take;
    open_with(&take.yard, (Choices){.lives = 3});
    take.recorder = pawl_recorder_create(&take.yard.stepper, &(PawlRecorderDesc){0}, NULL);
    Showing showing;
    show(&showing, &take);
    assert_true(bind_choices(showing.yard.state, (Choices){.lives = 5}, NULL));
    PawlPlayback *playback = pawl_playback_create(showing.replay, &showing.yard.stepper, NULL);
    assert_contains(pawl_playback_status(playback)->mismatch, "lives: 3, where this game has 5");
    pawl_playback_destroy(playback);
    end_showing(&showing);
}

static bool save_and_load(const PawlAllocator *allocator, PawlError *error)
{
    Yard yard;
    TestPath path = scratch_path("scarce.json");
    bool ok = yard_open(&yard, 1, allocator, error) &&
              bind_choices(yard.state, (Choices){.turn = 1}, error) &&
              pawl_save_write(yard.state, NULL, path.text, error) &&
              pawl_save_load(yard.state, path.text, error);
    yard_close(&yard);
    return ok;
}

TEST(settings_survive_any_failed_allocation)
{
    fail_each_allocation(save_and_load);
    fail_each_json_allocation(save_and_load);
}

int settings_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_other_settings_is_refused_by_name_with_both_values),
        cmocka_unit_test(a_change_of_defaults_keeps_the_saves_of_a_game_that_follows_them),
        cmocka_unit_test(and_of_one_that_keeps_the_old_values),
        cmocka_unit_test(a_raised_version_admits_the_older_saves_of_that_setting_alone),
        cmocka_unit_test(a_delta_of_other_settings_is_refused_by_name),
        cmocka_unit_test(a_playback_under_other_settings_names_them),
        cmocka_unit_test(settings_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("settings", tests, NULL, NULL);
}
