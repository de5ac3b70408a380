/* Whose each device is, and how the picture is shared. */
#include "windowed.h"

#include <pawl/bridge/seating.h>

static int press_pad(PawlSeating *seating, int gamepad)
{
    const PawlDeviceEvent press = {
        .type = PAWL_DEVICE_GAMEPAD_BUTTON, .down = true, .gamepad = gamepad};
    return pawl_seating_route(seating, &press);
}

static int press_key(PawlSeating *seating)
{
    return pawl_seating_route(seating, &(PawlDeviceEvent){.type = PAWL_DEVICE_KEY, .down = true});
}

static void plug(PawlSeating *seating, int gamepad, bool in)
{
    pawl_seating_route(
        seating, &(PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD, .down = in, .gamepad = gamepad});
}

/* The first has the keyboard, the second pad 7 and the third pad 3. */
static PawlSeating three_players(void)
{
    PawlSeating seating = {.count = 3, .seats[0].keyboard = true};
    press_pad(&seating, 7);
    press_pad(&seating, 3);
    return seating;
}

TEST(pads_take_the_seats_in_the_order_of_their_first_press_which_does_nothing_else)
{
    PawlSeating seating = {.count = 3, .seats[0].keyboard = true};
    assert_int_equal(press_pad(&seating, 7), PAWL_FOR_NOBODY);
    assert_false(pawl_seating_has_device(&seating, 2));
    press_pad(&seating, 3);
    assert_int_equal(press_key(&seating), 0);
    assert_int_equal(press_pad(&seating, 7), 1);
    assert_int_equal(press_pad(&seating, 3), 2);
}

TEST(a_drifting_stick_takes_no_seat)
{
    PawlSeating seating = {.count = 2, .seats[0].keyboard = true};
    pawl_seating_route(&seating, &(PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_AXIS, .value = 1});
    assert_false(pawl_seating_has_device(&seating, 1));
}

TEST(one_spare_pad_goes_to_the_keyboards_player_and_a_second_to_nobody)
{
    PawlSeating seating = three_players();
    press_pad(&seating, 0);
    press_pad(&seating, 1);
    assert_int_equal(press_pad(&seating, 0), 0);
    assert_int_equal(press_pad(&seating, 1), PAWL_FOR_NOBODY);
}

TEST(the_keyboard_joins_a_first_player_who_has_a_pad)
{
    PawlSeating seating = {.count = 2, .seats[0].has_gamepad = true};
    press_key(&seating);
    assert_int_equal(press_key(&seating), 1);
}

TEST(unplugged_pads_come_back_to_their_own_seats_in_any_order)
{
    PawlSeating seating = three_players();
    plug(&seating, 7, false);
    plug(&seating, 3, false);
    plug(&seating, 3, true);
    assert_false(pawl_seating_has_device(&seating, 1));
    assert_int_equal(press_pad(&seating, 3), 2);
}

TEST(another_pad_takes_the_place_of_an_unplugged_one)
{
    PawlSeating seating = three_players();
    plug(&seating, 7, false);
    press_pad(&seating, 9);
    plug(&seating, 7, true);
    assert_int_equal(press_pad(&seating, 9), 1);
    assert_int_equal(press_pad(&seating, 7), PAWL_FOR_NOBODY);
}

static uint32_t seats_at(PawlRect whole, uint32_t count, PawlVec2 pixel)
{
    uint32_t found = 0;
    for (uint32_t seat = 0; seat < count; seat++) {
        found += pawl_rect_contains(pawl_split_screen(whole, seat, count), pixel);
    }
    return found;
}

TEST(every_pixel_belongs_to_one_seat)
{
    const PawlRect windows[] = {{0, 0, 17, 9}, {0, 0, 33, 9}, {0, 0, 9, 15}};
    for (size_t i = 0; i < PAWL_COUNT(windows); i++) {
        int width = (int)windows[i].w;
        for (uint32_t count = 1; count <= PAWL_MAX_LOCAL_SEATS; count++) {
            for (int pixel = 0; pixel < width * (int)windows[i].h; pixel++) {
                int row = pixel / width;
                assert_int_equal(seats_at(windows[i], count, pawl_vec2(pixel % width, row)), 1);
            }
        }
    }
}

TEST(two_seats_stand_side_by_side_only_in_a_very_wide_window)
{
    assert_near(pawl_split_screen(pawl_rect(0, 0, 1920, 1080), 1, 2).y, 540, 0);
    assert_near(pawl_split_screen(pawl_rect(0, 0, 3440, 1440), 1, 2).x, 1720, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            pads_take_the_seats_in_the_order_of_their_first_press_which_does_nothing_else),
        cmocka_unit_test(a_drifting_stick_takes_no_seat),
        cmocka_unit_test(one_spare_pad_goes_to_the_keyboards_player_and_a_second_to_nobody),
        cmocka_unit_test(the_keyboard_joins_a_first_player_who_has_a_pad),
        cmocka_unit_test(unplugged_pads_come_back_to_their_own_seats_in_any_order),
        cmocka_unit_test(another_pad_takes_the_place_of_an_unplugged_one),
        cmocka_unit_test(every_pixel_belongs_to_one_seat),
        cmocka_unit_test(two_seats_stand_side_by_side_only_in_a_very_wide_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
