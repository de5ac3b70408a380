/* A game: its events, boosters, scripts, state block and replays. */
#include "stages.h"

#include <string.h>

static const PawlSwap corner_swap = {{0, 0}, {0, 1}};

typedef struct Fixture {
    PawlStage *stage;
    PawlMatch3 *game;
    const PawlBoard *board;
    PawlState *state;
} Fixture;

static Fixture start(PawlStage *stage)
{
    PawlMatch3 *game = new_game(stage, 5);
    return (Fixture){stage, game, pawl_match3_board(game), pawl_match3_state(game)};
}

static void finish(Fixture *fixture)
{
    pawl_match3_destroy(fixture->game);
    pawl_stage_destroy(fixture->stage);
}

static void play_turns(PawlMatch3 *game, int turns)
{
    PawlRandom random = {pawl_match3_board(game)->turns};
    PawlSwap swap;
    while (turns-- > 0 && pawl_stage_bot_choose(PAWL_STAGE_BOT_GREEDY, pawl_match3_board(game),
                                                pawl_match3_stage(game), &random, &swap)) {
        assert_true(pawl_match3_swap(game, swap));
    }
}

TEST(a_corrected_turn_s_events_come_whole_and_those_of_the_turn_it_replaces_are_cancelled)
{
    Fixture late = start(planned_stage((StagePlan){"1121 2313 3434 4242"}));
    const PawlMatch3Input guessed = {.swap = {.from = {3, 0}}, .booster = PAWL_TILE_DRAGON_FLY};
    const PawlMatch3Input real = {.swap = {{0, 2}, {0, 3}}};
    PawlMatch3 *timely = new_game(late.stage, 5);
    assert_true(pawl_match3_swap(timely, real.swap));
    PawlTurnEventList expected = pawl_match3_events(timely);

    PawlStepper stepper = pawl_match3_stepper(late.game);
    PawlRollback *ring = pawl_rollback_create(&stepper, 4, NULL);
    pawl_rollback_step(ring, &guessed);
    assert_int_equal(pawl_match3_events(late.game).count, 1);
    assert_true(pawl_rollback_correct(ring, 0, 0, &real, NULL));
    assert_int_equal(pawl_match3_cancelled_events(late.game).count, 1);
    assert_int_equal(pawl_match3_events(late.game).count, expected.count);
    assert_memory_equal(pawl_match3_events(late.game).items, expected.items,
                        expected.count * sizeof *expected.items);
    pawl_rollback_destroy(ring);
    pawl_match3_destroy(timely);
    finish(&late);
}

/* Each effect of the turn as its cause, its cell, and how many tiles it cleared. */
static void assert_effects(const char *picture, PawlSwap swap, const char *expected)
{
    static const char *const causes[] = {"",      "line", "square",   "row",    "column",
                                         "blast", "type", "regulars", "flight", "spent"};
    Fixture fixture = start(planned_stage((StagePlan){picture, .types = 9}));
    PawlDrawScript script = {.picks = (const uint32_t[]){0, 0}, .pick_count = 2};
    pawl_match3_set_script(fixture.game, &script);
    assert_true(pawl_match3_swap(fixture.game, swap));
    PawlBuffer text = {0};
    int steps = 0;
    const PawlTurnEvent *event = pawl_match3_events(fixture.game).items + 2;
    while (event->kind == PAWL_TURN_EFFECT) {
        const PawlTurnEvent *effect = event++;
        assert_int_equal(effect->step, ++steps);
        assert_true(pawl_tile_is_special(effect->tile) && effect->id);
        for (; event->kind == PAWL_TURN_CLEAR; event++) {
            assert_memory_equal(&event->from, &effect->cell, sizeof event->from);
        }
        pawl_buffer_print(&text, "%s%s %d,%d x%d", text.size ? "; " : "", causes[effect->cause],
                          effect->cell.row, effect->cell.column, (int)(event - effect - 1));
    }
    assert_string_equal(text.data, expected);
    pawl_buffer_free(&text);
    finish(&fixture);
}

TEST(a_combination_tells_its_steps_in_order)
{
    const PawlSwap down = {{0, 0}, {1, 0}};
    assert_effects("-12 -34 567", down, "row 0,0 x3; row 1,0 x3");
    assert_effects("--1 234 567", corner_swap, "row 0,0 x3; row 0,1 x0");
    assert_effects("||1 234 567", corner_swap, "column 0,0 x3; column 0,1 x3");
    assert_effects("|-1 234 567", corner_swap, "column 0,1 x3; row 0,0 x2");
    assert_effects("-12 |34 567", down, "row 1,0 x3; column 0,0 x2");
    assert_effects("*|1 234 567", corner_swap, "blast 0,1 x6");
    assert_effects("**1 234 567", corner_swap, "blast 0,0 x4");
    assert_effects("@*1 234 561", corner_swap, "type 0,1 x2; blast 0,0 x4");
    assert_effects("|@1 234 561", corner_swap, "type 0,0 x2; column 0,1 x3; spent 0,0 x1");
    assert_effects("@@1 2-4 567", corner_swap, "regulars 0,0 x6; spent 0,0 x2");
    assert_effects("^|1 234 567", corner_swap, "flight 0,1 x2; column 0,0 x3");
    assert_effects("@^1 214 561", corner_swap, "flight 0,0 x2; type 0,1 x2; spent 0,1 x1");
    assert_effects("^^1 234 567", corner_swap, "flight 0,0 x2; flight 0,1 x2");
    assert_effects("^@", corner_swap, "flight 0,1 x1; type 0,0 x0; spent 0,0 x1");
}

TEST(a_rejected_swap_changes_nothing_and_has_no_events)
{
    Fixture fixture = start(classic_stage(1));
    play_turns(fixture.game, 1);
    uint64_t hash = pawl_state_hash(fixture.state);
    assert_false(pawl_match3_swap(fixture.game, (PawlSwap){{0, 0}, {1, 1}}));
    assert_int_equal(pawl_state_hash(fixture.state), hash);
    assert_int_equal(pawl_match3_events(fixture.game).count, 0);
    finish(&fixture);
}

TEST(a_script_decides_refills_until_it_runs_out)
{
    Fixture fixture = start(planned_stage((StagePlan){"-123 *456"}));
    PawlDrawScript script = {.draws = (const uint8_t[]){6, 77, 5}, .draw_count = 3};
    pawl_match3_set_script(fixture.game, &script);
    assert_true(pawl_match3_swap(fixture.game, corner_swap));
    PawlWorkedTurn after = board_of_game(fixture.board, fixture.stage);
    assert_int_equal(after.tiles[0][0], 6);
    assert_in_range(after.tiles[0][1], 1, 6);
    assert_int_equal(after.tiles[0][2], 5);
    assert_int_equal(script.draws_used, 4);
    assert_int_equal(script.impossible, 1);
    finish(&fixture);
}

typedef struct Store {
    const Fixture *fixture;
    PawlBoosters boosters;
    bool broken;
    int saved_tile;
    uint32_t saved_count;
} Store;

static bool save_boosters(void *user, PawlError *error)
{
    Store *store = user;
    store->saved_tile =
        pawl_board_tile(store->fixture->board, store->fixture->stage, (PawlBoardCell){0, 1});
    store->saved_count = store->boosters.counts[2];
    return !store->broken || pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the disk is full");
}

TEST(a_booster_changes_board_and_count_together_or_not_at_all)
{
    Fixture fixture = start(planned_stage((StagePlan){"-1#B 2345", .moves = 1}));
    Store store = {&fixture, {{0, 0, 2}, save_boosters, &store}, .broken = true};
    const PawlBoardCell regular = {0, 1};
    const PawlBoard before = *fixture.board;
    PawlError error = {0};
    assert_false(pawl_match3_boost(fixture.game, &store.boosters, regular, 103, &error));
    assert_contains(error.message, "disk is full");
    store.broken = false;
    const PawlBoardCell others[] = {{0, 0}, {0, 2}, {0, 3}, {2, 0}, {-1, 0}};
    for (size_t i = 0; i < PAWL_COUNT(others); i++) {
        assert_false(pawl_match3_boost(fixture.game, &store.boosters, others[i], 103, NULL));
    }
    assert_false(pawl_match3_boost(fixture.game, &store.boosters, regular, 104, NULL));
    assert_false(pawl_match3_boost(fixture.game, &store.boosters, regular, 3, NULL));
    assert_memory_equal(fixture.board, &before, sizeof before);
    assert_int_equal(store.boosters.counts[2], 2);

    assert_true(pawl_match3_boost(fixture.game, &store.boosters, regular, 103, NULL));
    assert_int_equal(store.saved_tile, 103);
    assert_int_equal(store.saved_count, 1);
    PawlBoard expected = before;
    expected.tiles[1] = 103;
    assert_memory_equal(fixture.board, &expected, sizeof expected);

    assert_true(pawl_match3_swap(fixture.game, corner_swap));
    assert_false(pawl_match3_boost(fixture.game, &store.boosters, regular, 103, &error));
    assert_contains(error.message, "over");
    assert_int_equal(store.boosters.counts[2], 1);
    finish(&fixture);
}

TEST(a_restored_snapshot_plays_on_the_same_and_nothing_is_allocated)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlStage *stage = classic_stage(25);
    PawlMatch3 *game =
        pawl_match3_create(&(PawlMatch3Desc){stage, .allocator = &counter.allocator}, NULL);
    PawlState *state = pawl_match3_state(game);
    play_turns(game, 3);
    PawlState *snapshot = pawl_state_clone(state, NULL);
    size_t requests = counter.requests;
    play_turns(game, 10);
    uint64_t hash = pawl_state_hash(state);
    assert_true(pawl_state_copy(state, snapshot));
    assert_int_equal(pawl_match3_events(game).count, 0);
    assert_int_equal(pawl_match3_board(game)->turns, 3);
    play_turns(game, 10);
    assert_int_equal(pawl_state_hash(state), hash);
    assert_int_equal(counter.requests, requests);
    pawl_state_destroy(snapshot);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(a_save_opens_only_in_its_own_stage)
{
    Fixture saved = start(classic_stage(9));
    Fixture same = start(classic_stage(9));
    Fixture other = start(classic_stage(10));
    TestPath path = scratch_path("game.json");
    play_turns(saved.game, 2);
    assert_true(pawl_save_write(saved.state, NULL, path.text, NULL));
    assert_true(pawl_save_load(same.state, path.text, NULL));
    assert_memory_equal(same.board, saved.board, sizeof *same.board);
    assert_false(pawl_save_load(other.state, path.text, NULL));
    finish(&saved);
    finish(&same);
    finish(&other);
}

#define assert_refused(edit, field, cause)                                                         \
    do {                                                                                           \
        pawl_state_copy(edited, fixture.state);                                                    \
        (edit);                                                                                    \
        assert_false(pawl_state_load(fixture.state, edited, &error));                              \
        assert_contains(error.path, field);                                                        \
        assert_contains(error.message, cause);                                                     \
    } while (0)

TEST(an_edited_board_is_refused_by_field)
{
    Fixture fixture = start(planned_stage((StagePlan){"-1#B 2345"}));
    PawlState *edited = pawl_state_clone(fixture.state, NULL);
    PawlBoard *board = pawl_state_find_table(edited, "board")->rows;
    PawlError error = {0};
    assert_true(pawl_state_load(fixture.state, edited, &error));
    assert_refused(board->tiles[1] = 0, "tiles[1]", "no such tile");
    assert_refused(board->tiles[1] = 7, "tiles[1]", "no such tile");
    assert_refused(board->tiles[1] = PAWL_TILE_BLOCKER, "tiles[1]", "no blocker");
    assert_refused(board->tiles[280] = 1, "tiles[280]", "voids");
    assert_refused(board->tiles[0] = 6, "tiles", "no legal move");
    assert_refused(board->ids[1] = board->ids[0], "ids[1]", "same id");
    assert_refused(board->ids[1] = 0, "ids[1]", "must have an id");
    assert_refused(board->next_id = 2, "ids[1]", "not been given out");
    assert_refused(board->next_id = UINT32_MAX, "next_id", "too few");
    assert_refused(board->moves_left = 0, "moves_left", "allows 20");
    assert_refused(board->collected[9] = 1, "collected[9]", "no such tile");
    assert_refused(board->outcome = PAWL_BOARD_WON, "outcome", "playing");
    assert_refused(board->max_passes = 99, "max_passes", "10 passes");
    pawl_state_destroy(edited);
    finish(&fixture);
}

TEST(any_damaged_board_that_loads_can_be_played_with_any_input)
{
    Fixture fixture = start(classic_stage(25));
    PawlStepper stepper = pawl_match3_stepper(fixture.game);
    PawlState *edited = pawl_state_clone(fixture.state, NULL);
    const PawlBoard opening = *fixture.board;
    PawlBoard *board = pawl_state_find_table(edited, "board")->rows;
    PawlRandom random = pawl_random_seed(6, 0);
    int loaded = 0;
    for (int i = 0; i < 4000; i++) {
        memcpy(board, &opening, offsetof(PawlBoard, score));
        ((int8_t *)board)[pawl_random_below(&random, offsetof(PawlBoard, ids) + 64)] =
            (int8_t)((int)pawl_random_below(&random, i % 2 ? 9 : 110) - 2);
        if (pawl_state_load(fixture.state, edited, NULL)) {
            loaded++;
            int16_t numbers[5];
            for (size_t j = 0; j < PAWL_COUNT(numbers); j++) {
                numbers[j] = (int16_t)(pawl_random_next(&random) % (i % 3 ? 4 : 65536));
            }
            PawlMatch3Input input = {{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}},
                                     numbers[4] % 2 ? 100 + numbers[4] : 0};
            pawl_stepper_step(&stepper, &input);
            play_turns(fixture.game, 2);
            assert_true(pawl_board_check(fixture.board, fixture.stage, NULL));
        }
    }
    assert_in_range(loaded, 100, 3000);
    pawl_state_destroy(edited);
    finish(&fixture);
}

TEST(a_step_taken_again_changes_the_state_but_leaves_no_events)
{
    Fixture fixture = start(planned_stage((StagePlan){"-123 *456"}));
    PawlStepper stepper = pawl_match3_stepper(fixture.game);
    stepper.step(stepper.user, &(PawlMatch3Input){corner_swap}, true);
    assert_int_equal(fixture.board->turns, 1);
    assert_int_equal(pawl_match3_events(fixture.game).count, 0);
    finish(&fixture);
}

TEST(a_replay_rebuilds_its_game_with_its_settings_and_only_the_boosters_that_were_paid_for)
{
    PawlStage *stage = classic_stage(20);
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){stage, 77, .max_passes = 3}, NULL);
    Fixture fixture = {stage, game, pawl_match3_board(game)};
    PawlRecorder *recorder = pawl_match3_record(game, "feast", NULL);
    assert_non_null(recorder);
    Store store = {&fixture, {{0, 0, 2}, save_boosters, &store}, .broken = true};
    assert_false(pawl_match3_boost(game, &store.boosters, (PawlBoardCell){2, 2}, 103, NULL));
    store.broken = false;
    assert_true(pawl_match3_boost(game, &store.boosters, (PawlBoardCell){3, 3}, 103, NULL));
    play_turns(game, 8);
    const PawlBoard last = *fixture.board;
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    finish(&fixture);

    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    assert_non_null(replay);
    assert_int_equal(pawl_replay_info(replay)->steps, 9);
    game = pawl_match3_from_replay(replay, NULL, NULL);
    assert_non_null(game);
    PawlStepper stepper = pawl_match3_stepper(game);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_non_null(playback);
    assert_true(pawl_playback_verify(playback));
    assert_memory_equal(pawl_match3_board(game), &last, sizeof last);
    pawl_playback_destroy(playback);
    pawl_match3_destroy(game);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_corrected_turn_s_events_come_whole_and_those_of_the_turn_it_replaces_are_cancelled),
        cmocka_unit_test(a_combination_tells_its_steps_in_order),
        cmocka_unit_test(a_rejected_swap_changes_nothing_and_has_no_events),
        cmocka_unit_test(a_script_decides_refills_until_it_runs_out),
        cmocka_unit_test(a_booster_changes_board_and_count_together_or_not_at_all),
        cmocka_unit_test(a_restored_snapshot_plays_on_the_same_and_nothing_is_allocated),
        cmocka_unit_test(a_save_opens_only_in_its_own_stage),
        cmocka_unit_test(an_edited_board_is_refused_by_field),
        cmocka_unit_test(any_damaged_board_that_loads_can_be_played_with_any_input),
        cmocka_unit_test(a_step_taken_again_changes_the_state_but_leaves_no_events),
        cmocka_unit_test(
            a_replay_rebuilds_its_game_with_its_settings_and_only_the_boosters_that_were_paid_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
