/* Files outlive the game that wrote them. The fixtures, one of each format, are never rewritten:
 * all come from a yard of seed 7 and yard_kicks, after 200 steps, with a keyframe every 50. In
 * format 2 the yard has a setting, and the replays go on to step 300: a write to the wind, 50
 * steps, a restore of step 200 and 50 more. The streamed one has a corrected step and a torn end.
 */
#include "take.h"

#include <jansson.h>

static const uint64_t fixture_hash = 0x8D47D88BBA1E1CEB;

static TestPath save_fixture(void)
{
    return source_path("tests/core/fixtures/yard-format-1.json");
}

static PawlReplay *replay_fixture(void)
{
    PawlReplay *replay =
        pawl_replay_read(source_path("tests/core/fixtures/yard-format-1.replay").text, NULL, NULL);
    assert_non_null(replay);
    return replay;
}

TEST(a_save_and_a_replay_of_format_1_still_open)
{
    Yard yard;
    open_yard(&yard, 1);
    assert_true(pawl_save_load(yard.state, save_fixture().text, NULL));
    assert_int_equal(pawl_state_hash(yard.state), fixture_hash);
    PawlReplay *replay = replay_fixture();
    PawlPlayback *playback = pawl_playback_create(replay, &yard.stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    assert_int_equal(pawl_playback_status(playback)->hash, fixture_hash);
    pawl_playback_destroy(playback);
    pawl_replay_destroy(replay);
    yard_close(&yard);
}

_Static_assert(PAWL_SAVE_FORMAT == 2 && PAWL_REPLAY_FORMAT == 2, "a new format needs fixtures");

TEST(a_save_of_format_2_still_opens)
{
    Yard yard;
    open_yard(&yard, 1);
    const PawlSettingDesc lives = {.name = "lives", .type = PAWL_U32, .value = &(uint32_t){3}};
    assert_true(pawl_state_bind_setting(yard.state, &lives, NULL));
    TestPath path = source_path("tests/core/fixtures/yard-format-2.json");
    assert_true(pawl_save_load(yard.state, path.text, NULL));
    assert_int_equal(pawl_state_hash(yard.state), fixture_hash);
    yard_close(&yard);
}

TEST(replays_of_format_2_still_open)
{
    static const char *const files[] = {"tests/core/fixtures/yard-format-2.replay",
                                        "tests/core/fixtures/yard-format-2-streamed.replay"};
    for (size_t i = 0; i < PAWL_COUNT(files); i++) {
        Showing showing;
        show_replay(&showing, pawl_replay_read(source_path(files[i]).text, NULL, NULL));
        assert_true(pawl_playback_verify(showing.playback));
        assert_int_equal(showing.status->step, 300);
        assert_true(pawl_playback_seek(showing.playback, 200));
        assert_int_equal(showing.status->hash, fixture_hash);
        end_showing(&showing);
    }
}

/* A later yard. Its tables are in another order, with other capacities, and one is new. Its court
 * has lost a field, gained one, widened one, and renamed one and changed its unit. */
typedef struct LaterCourt {
    uint64_t step;
    float wind_degrees;
    uint32_t lives;
    PawlRandom random;
} LaterCourt;

typedef struct LaterKick {
    uint32_t power;
    float turn_degrees;
} LaterKick;

static void to_degrees(json_t *row, const char *old, const char *name)
{
    json_object_set_new(row, name, json_real(json_number_value(json_object_get(row, old)) * 57.3));
}

static bool migrate_court(json_t *row, uint32_t from, PawlError *error)
{
    if (from == 1) {
        to_degrees(row, "wind", "breeze");
        return true;
    }
    return json_object_set(row, "wind_degrees", json_object_get(row, "breeze")) == 0 ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "no breeze");
}

static bool migrate_kick(json_t *row, uint32_t from, PawlError *error)
{
    (void)from;
    (void)error;
    to_degrees(row, "turn", "turn_degrees");
    return true;
}

static const PawlField later_court_fields[] = {
    PAWL_FIELD(LaterCourt, step, PAWL_U64),
    PAWL_FIELD(LaterCourt, wind_degrees, PAWL_F32),
    PAWL_FIELD(LaterCourt, lives, PAWL_U32),
    PAWL_FIELD(LaterCourt, random, PAWL_U64),
};
static const LaterCourt court_defaults = {.lives = 3};
static const PawlRowType later_court_type =
    PAWL_ROW_TYPE_FULL(LaterCourt, later_court_fields, &court_defaults, 3, migrate_court);

static const PawlField later_kick_fields[] = {
    PAWL_FIELD(LaterKick, power, PAWL_U32),
    PAWL_FIELD(LaterKick, turn_degrees, PAWL_F32),
};
static const LaterKick kick_defaults = {.power = 4};
static const PawlRowType later_kick_type =
    PAWL_ROW_TYPE_FULL(LaterKick, later_kick_fields, &kick_defaults, 2, migrate_kick);

static PawlState *later_yard(uint32_t balls, const PawlAllocator *allocator, PawlError *error)
{
    const PawlTableDesc tables[] = {
        {"court", &later_court_type, 2, .count = 2, .fixed = true},
        {"note", &note_type, 5, .count = 2},
        {"ball", &ball_type, balls, .pooled = true},
    };
    PawlState *state = pawl_state_create(allocator, error);
    for (size_t i = 0; state && i < PAWL_COUNT(tables); i++) {
        if (!pawl_state_add_table(state, &tables[i], error)) {
            pawl_state_destroy(state);
            return NULL;
        }
    }
    if (state) {
        pawl_state_bind_content(state, 1);
    }
    return state;
}

static void assert_converted_from_step(const PawlState *later, uint32_t step)
{
    Yard yard;
    open_yard(&yard, 7);
    yard_run(&yard, &yard.stepper, step);
    const LaterCourt *courts = pawl_state_table(later, 0)->rows;
    assert_int_equal(courts[0].step, step);
    assert_int_equal(courts[0].random.state, yard.court->random.state);
    assert_near(courts[0].wind_degrees, yard.court->wind * 57.3, 1e-4);
    assert_true(courts[0].lives == 3 && courts[1].lives == 3 && courts[1].step == 0);
    assert_int_equal(pawl_state_table(later, 1)->count, 2);
    const PawlTable *balls = pawl_state_table(later, 2);
    assert_int_equal(balls->count, yard.balls->count);
    assert_memory_equal(balls->rows, yard.balls->rows, balls->count * sizeof(Ball));
    yard_close(&yard);
}

TEST(a_save_survives_new_tables_fields_capacities_and_migrations)
{
    PawlState *later = later_yard(100, NULL, NULL);
    pawl_table_push(pawl_state_table(later, 1));
    PawlSave *save = pawl_save_read(save_fixture().text, NULL, NULL);
    for (int time = 0; time < 2; time++) {
        assert_true(pawl_save_restore(save, later, NULL));
        assert_converted_from_step(later, 200);
    }
    PawlState *cramped = later_yard(5, NULL, NULL);
    PawlError error;
    assert_false(pawl_save_restore(save, cramped, &error));
    assert_error(error, "$.tables.ball.rows", "but room for 5");
    pawl_save_destroy(save);
    pawl_state_destroy(cramped);
    pawl_state_destroy(later);
}

static bool carry_over(const PawlState *from, PawlState *to, PawlError *error)
{
    TestPath path = scratch_path("carried.json");
    assert_true(pawl_save_write(from, NULL, path.text, NULL));
    return pawl_save_load(to, path.text, error);
}

static PawlState *block_of(const PawlRowType *type, uint32_t count)
{
    PawlState *state = pawl_state_create(NULL, NULL);
    const PawlTableDesc desc = {"row", type, count, count, .fixed = true};
    assert_non_null(pawl_state_add_table(state, &desc, NULL));
    return state;
}

TEST(a_fixed_table_shrinks_only_by_rows_that_hold_their_defaults)
{
    PawlState *large = block_of(&note_type, 4);
    PawlState *small = block_of(&note_type, 2);
    Note *notes = pawl_state_table(large, 0)->rows;
    notes[1].letters[0] = 'a';
    assert_true(carry_over(large, small, NULL));
    assert_memory_equal(pawl_state_table(small, 0)->rows, notes, 2 * sizeof(Note));
    notes[3].letters[2] = 'z';
    PawlError error;
    assert_false(carry_over(large, small, &error));
    assert_contains(error.message, "4 rows, but room for 2");
    pawl_state_destroy(large);
    pawl_state_destroy(small);
}

static bool double_colour(json_t *row, uint32_t from, PawlError *error)
{
    (void)from;
    json_t *colour = json_object_get(row, "colour");
    json_integer_set(colour, json_integer_value(colour) * 2);
    return json_integer_value(colour) < 100 || pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "garish");
}

TEST(a_type_inside_another_has_its_own_version_migration_and_defaults)
{
    static const PawlField tag_fields[] = {PAWL_FIELD(Tag, colour, PAWL_U32)};
    const PawlRowType tags[] = {PAWL_ROW_TYPE(Tag, tag_fields),
                                PAWL_ROW_TYPE_FULL(Tag, tag_fields, &(Tag){9}, 2, double_colour)};
    /* A type of the same name holds a flattened tag, and an array that grows from two to three. */
    PawlField fields[2][2];
    PawlRowType types[2];
    PawlState *states[2];
    for (uint32_t i = 0; i < 2; i++) {
        fields[i][0] = (PawlField){"", 0, 4, PAWL_STRUCT, .nested = &tags[i]};
        fields[i][1] = (PawlField){"tags", 4, 8 + 4 * i, PAWL_STRUCT, .nested = &tags[i]};
        types[i] = (PawlRowType){"Tag", 12 + 4 * i, fields[i], 2, .version = 1};
        states[i] = block_of(&types[i], 1);
    }
    uint32_t *colours = pawl_state_table(states[0], 0)->rows;
    colours[0] = 1;
    colours[2] = 3;
    assert_true(carry_over(states[0], states[1], NULL));
    assert_memory_equal(pawl_state_table(states[1], 0)->rows, ((uint32_t[]){2, 0, 6, 9}), 16);

    PawlError error;
    assert_false(carry_over(states[1], states[0], &error));
    assert_error(error, "$.tables.row.parts.Tag", "Tag has version 2, from a newer game");
    colours[1] = 50;
    assert_false(carry_over(states[0], states[1], &error));
    assert_error(error, "$.tables.row.rows[0].tags[0]",
                 "cannot migrate Tag from version 1: garish");
    pawl_state_destroy(states[0]);
    pawl_state_destroy(states[1]);
}

/* The later rules: only the wind and the count of steps move. */
static void later_step(void *state, const void *inputs, bool again)
{
    (void)again;
    LaterCourt *court = pawl_state_table(state, 0)->rows;
    court->step++;
    court->wind_degrees += ((const LaterKick *)inputs)->turn_degrees;
}

static PawlStepper later_stepper(PawlState *state)
{
    return (PawlStepper){"yard", 2, state, &later_kick_type, 3, later_step, state};
}

TEST(a_replay_of_another_simulation_version_plays_and_is_anchored_at_each_keyframe)
{
    PawlReplay *replay = replay_fixture();
    PawlState *later = later_yard(100, NULL, NULL);
    PawlStepper stepper = later_stepper(later);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_non_null(playback);
    const PawlPlaybackStatus *status = pawl_playback_status(playback);
    assert_contains(status->mismatch, "versions differ: recorded with 1, played with 2");
    assert_converted_from_step(later, 0);
    for (uint32_t step = 0; step < 200; step++) {
        assert_true(pawl_playback_step(playback));
        assert_int_equal(status->jumped, step && step % 50 == 0);
        const LaterKick *kicks = pawl_playback_inputs(playback);
        assert_near(kicks[1].turn_degrees, yard_kicks(step).player[1].turn * 57.3, 1e-5);
        assert_true(kicks[1].power == 4 && kicks[2].power == 4 && kicks[2].turn_degrees == 0);
    }
    assert_false(pawl_playback_verify(playback));
    assert_int_equal(status->error.cause, PAWL_CAUSE_NONE);
    assert_converted_from_step(later, 200);
    assert_true(pawl_playback_seek(playback, 150));
    assert_converted_from_step(later, 150);
    pawl_playback_destroy(playback);
    pawl_state_destroy(later);
    pawl_replay_destroy(replay);
}

TEST(a_new_version_whose_changes_a_replay_never_meets_still_verifies_it)
{
    PawlReplay *replay = replay_fixture();
    Yard yard;
    open_yard(&yard, 1);
    pawl_state_add_table(yard.state, &(PawlTableDesc){"note", &note_type, 5}, NULL);
    PawlPlayback *playback = pawl_playback_create(replay, &yard.stepper, NULL);
    assert_contains(pawl_playback_status(playback)->mismatch, "versions differ");
    assert_true(pawl_playback_verify(playback));
    pawl_playback_destroy(playback);
    yard_close(&yard);
    pawl_replay_destroy(replay);
}

static bool open_in_later_yard(const PawlAllocator *allocator, PawlError *error)
{
    PawlReplay *replay = replay_fixture();
    PawlState *later = later_yard(100, allocator, error);
    PawlStepper stepper = later_stepper(later);
    PawlPlayback *playback = later ? pawl_playback_create(replay, &stepper, error) : NULL;
    bool ok = playback != NULL;
    pawl_playback_destroy(playback);
    pawl_state_destroy(later);
    pawl_replay_destroy(replay);
    return ok;
}

/* With no migration hooks, which would give causes of their own. */
static bool convert_a_step(const PawlAllocator *allocator, PawlError *error)
{
    TestPath path = source_path("tests/core/fixtures/yard-format-1.replay");
    PawlReplay *replay = pawl_replay_read(path.text, allocator, error);
    Yard yard;
    open_yard(&yard, 1);
    pawl_state_add_table(yard.state,
                         &(PawlTableDesc){.name = "note", .type = &note_type, .capacity = 5}, NULL);
    PawlRowType later_kick = kick_type;
    later_kick.version++;
    yard.stepper.input_type = &later_kick;
    PawlPlayback *playback = replay ? pawl_playback_create(replay, &yard.stepper, error) : NULL;
    bool ok = playback && pawl_playback_step(playback);
    if (playback && !ok) {
        *error = pawl_playback_status(playback)->error;
    }
    pawl_playback_destroy(playback);
    yard_close(&yard);
    pawl_replay_destroy(replay);
    return ok;
}

TEST(converting_a_replay_survives_any_failed_allocation)
{
    fail_each_allocation(open_in_later_yard);
    fail_each_json_allocation(convert_a_step);
}

int versions_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_and_a_replay_of_format_1_still_open),
        cmocka_unit_test(a_save_of_format_2_still_opens),
        cmocka_unit_test(replays_of_format_2_still_open),
        cmocka_unit_test(a_save_survives_new_tables_fields_capacities_and_migrations),
        cmocka_unit_test(a_fixed_table_shrinks_only_by_rows_that_hold_their_defaults),
        cmocka_unit_test(a_type_inside_another_has_its_own_version_migration_and_defaults),
        cmocka_unit_test(
            a_replay_of_another_simulation_version_plays_and_is_anchored_at_each_keyframe),
        cmocka_unit_test(a_new_version_whose_changes_a_replay_never_meets_still_verifies_it),
        cmocka_unit_test(converting_a_replay_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("versions", tests, NULL, NULL);
}
