#include "controls.h"
#include "model_tests.h"

static Player *player;
static Controls controls;

static int open_board(void **state)
{
    (void)state;
    player = player_create();
    player_open(player, write_stage("controls", "..... ..... ..... ....S #....", 5, 9, 9), 0);
    controls = (Controls){0};
    return 0;
}

static int close_board(void **state)
{
    (void)state;
    player_destroy(player);
    return 0;
}

static Intent feed(PawlUiInput input, float row, float column)
{
    return controls_update(&controls, &player->session.show, &input, pawl_vec2(column, row));
}

static Intent press(float row, float column)
{
    return feed((PawlUiInput){.pressed = true, .down = true}, row, column);
}

static Intent release(float row, float column)
{
    return feed((PawlUiInput){.released = true}, row, column);
}

static Intent tap(int row, int column)
{
    Intent intent = press(row, column);
    assert_int_equal(release(row, column).kind, INTENT_NONE);
    return intent;
}

static void assert_swap(Intent intent, PawlBoardCell from, PawlBoardCell to)
{
    assert_int_equal(intent.kind, INTENT_SWAP);
    assert_true(pawl_cell_equal(intent.swap.from, from) && pawl_cell_equal(intent.swap.to, to));
    assert_false(controls.has_selection);
}

TEST(a_tap_on_a_neighbour_swaps_and_one_further_off_takes_the_selection)
{
    assert_int_equal(tap(0, 0).kind, INTENT_SELECT);
    assert_int_equal(tap(1, 1).kind, INTENT_SELECT);
    assert_swap(tap(1, 2), (PawlBoardCell){1, 1}, (PawlBoardCell){1, 2});
}

TEST(the_same_tile_or_a_spot_with_none_deselects)
{
    static const int spots[][2] = {{3, 3}, {3, 4}, {4, 0}, {-7, 40}};
    for (size_t i = 0; i < PAWL_COUNT(spots); i++) {
        tap(3, 3);
        assert_true(controls.has_selection);
        assert_int_not_equal(tap(spots[i][0], spots[i][1]).kind, INTENT_SWAP);
        assert_false(controls.has_selection);
    }
}

TEST(a_drag_swaps_once_along_its_main_direction_and_a_wobble_does_not)
{
    press(2.3f, 2);
    assert_int_equal(feed((PawlUiInput){.down = true}, 2.6f, 2.1f).kind, INTENT_NONE);
    assert_swap(feed((PawlUiInput){.down = true}, 1.8f, 2.3f), (PawlBoardCell){2, 2},
                (PawlBoardCell){1, 2});
    assert_int_equal(feed((PawlUiInput){.down = true}, 0, 2).kind, INTENT_NONE);
    release(0, 2);

    press(2, 2);
    assert_swap(release(2.5f, -3), (PawlBoardCell){2, 2}, (PawlBoardCell){2, 1});
}

TEST(keys_move_a_cursor_that_stays_on_the_board_and_swap_what_it_holds)
{
    feed((PawlUiInput){.step_x = -1}, 9, 9);
    feed((PawlUiInput){.step_y = 1}, 9, 9);
    assert_int_equal(feed((PawlUiInput){.accept = true}, 9, 9).kind, INTENT_SELECT);
    feed((PawlUiInput){.accept = true}, 9, 9);
    assert_false(controls.has_selection);
    feed((PawlUiInput){.accept = true}, 9, 9);
    assert_swap(feed((PawlUiInput){.step_x = 1}, 9, 9), (PawlBoardCell){1, 0},
                (PawlBoardCell){1, 1});
}

/* The board sees the press before the slot does. */
static void press_slot(int special)
{
    press(9, 2);
    controls_take_booster(&controls, special, true);
}

TEST(a_booster_is_dropped_on_a_tile_or_clicked_and_then_placed)
{
    press_slot(PAWL_TILE_FIRECRACKER);
    Intent intent = release(2, 3);
    assert_true(intent.kind == INTENT_BOOST && intent.booster == PAWL_TILE_FIRECRACKER);
    assert_true(pawl_cell_equal(intent.swap.from, (PawlBoardCell){2, 3}));

    press_slot(PAWL_TILE_DRAGON_FLY);
    assert_int_equal(release(9, 2).kind, INTENT_NONE);
    assert_int_equal(tap(0, 0).booster, PAWL_TILE_DRAGON_FLY);
    assert_int_equal(controls.booster, 0);
}

TEST(a_second_click_on_its_slot_or_a_drop_on_no_tile_puts_a_booster_back)
{
    for (int click = 0; click < 2; click++) {
        press_slot(PAWL_TILE_DRAGON_FLY);
        release(9, 2);
        assert_int_equal(controls.booster, click ? 0 : PAWL_TILE_DRAGON_FLY);
    }
    press_slot(PAWL_TILE_DRAGON_FLY);
    assert_int_equal(release(3, 4).kind, INTENT_NONE);
    assert_int_equal(controls.booster, 0);
}

static void open_modern_board(void)
{
    player_open(player, write_modern_stage("taps", "R.... ..... ..... ....S #....", "'moves':9"),
                0);
}

TEST(a_tap_fires_a_special_where_the_rules_allow_and_a_drag_still_swaps_it)
{
    open_modern_board();
    assert_int_equal(press(0, 0).kind, INTENT_SELECT);
    assert_swap(release(0, 0), (PawlBoardCell){0, 0}, (PawlBoardCell){0, 0});
    press(0, 0);
    assert_swap(release(0, 1), (PawlBoardCell){0, 0}, (PawlBoardCell){0, 1});
    feed((PawlUiInput){.accept = true}, 9, 9);
    assert_swap(feed((PawlUiInput){.accept = true}, 9, 9), (PawlBoardCell){0, 0},
                (PawlBoardCell){0, 0});
}

TEST(under_the_classic_rules_a_tap_only_selects_a_special)
{
    player_open(player, write_stage("classic", "R.... ..... .....", 5, 9, 9), 0);
    tap(0, 0);
    assert_true(controls.has_selection);
}

TEST(the_hammer_can_be_dropped_on_a_scooter)
{
    open_modern_board();
    press_slot(BOOSTER_HAMMER);
    assert_int_equal(release(3, 4).kind, INTENT_BOOST);
}

#define ON_A_BOARD(test) cmocka_unit_test_setup_teardown(test, open_board, close_board)

int run_controls_tests(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_BOARD(a_tap_on_a_neighbour_swaps_and_one_further_off_takes_the_selection),
        ON_A_BOARD(the_same_tile_or_a_spot_with_none_deselects),
        ON_A_BOARD(a_drag_swaps_once_along_its_main_direction_and_a_wobble_does_not),
        ON_A_BOARD(keys_move_a_cursor_that_stays_on_the_board_and_swap_what_it_holds),
        ON_A_BOARD(a_booster_is_dropped_on_a_tile_or_clicked_and_then_placed),
        ON_A_BOARD(a_second_click_on_its_slot_or_a_drop_on_no_tile_puts_a_booster_back),
        ON_A_BOARD(a_tap_fires_a_special_where_the_rules_allow_and_a_drag_still_swaps_it),
        ON_A_BOARD(under_the_classic_rules_a_tap_only_selects_a_special),
        ON_A_BOARD(the_hammer_can_be_dropped_on_a_scooter),
    };
    return cmocka_run_group_tests_name("controls", tests, NULL, NULL);
}
