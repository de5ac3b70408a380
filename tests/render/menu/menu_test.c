#include "menu_driver.h"

#include "platform/window.h"

#include <string.h>

typedef enum Page { MAIN, LIST, QUESTION, NONE } Page;

static struct {
    Page page;
    int plays, chosen_item, choice;
    bool on;
    float volume;
    PawlReply reply;
    PawlRect space;
} game;

static void main_page(PawlMenu *menu)
{
    pawl_menu_begin(menu, &(PawlPage){.title = "Main"});
    game.plays += pawl_menu_button(menu, "Play");
    game.space = pawl_menu_space(menu, 40);
    pawl_menu_toggle(menu, "Hints", &game.on);
    pawl_menu_choice(menu, "Size", &game.choice, (const char *[]){"S", "M", "L", NULL});
    pawl_menu_slider(menu, "Volume", &game.volume, (PawlSliderRange){0});
    game.page = pawl_menu_captioned(menu, "List", "long") ? LIST : game.page;
    game.page = pawl_menu_entry(menu, "Ask", "now") ? QUESTION : game.page;
    game.page = pawl_menu_back(menu, "Close") ? NONE : game.page;
    pawl_menu_end(menu);
}

static void list_page(PawlMenu *menu)
{
    pawl_menu_begin(menu, &(PawlPage){.title = "List"});
    for (int i = 1; i <= 200; i++) {
        game.chosen_item = pawl_menu_button(menu, "Item") ? i : game.chosen_item;
    }
    game.page = pawl_menu_button(menu, "Ask") ? QUESTION : game.page;
    game.page = pawl_menu_back(menu, "Back") ? MAIN : game.page;
    pawl_menu_end(menu);
}

static void pages(PawlMenu *menu)
{
    static Page asker;
    if (game.page == QUESTION) {
        game.reply = pawl_menu_ask(menu, &(PawlQuestion){.title = "Sure?"});
        game.page = game.reply ? asker : QUESTION;
    } else if (game.page != NONE) {
        asker = game.page;
        (game.page == MAIN ? main_page : list_page)(menu);
    }
}

static void start_on(Page page)
{
    memset(&game, 0, sizeof game);
    game.page = page;
    game.volume = 0.5f;
    show(pages);
}

static bool is_in_window(const char *label)
{
    run_frames(12); /* for the scroll to settle */
    PawlRect row = pawl_ui_bounds(driver.ui, label);
    PawlSize size = pawl_window_size(driver.window);
    return row.w > 0 && row.x >= 0 && row.y >= 0 && row.x + row.w <= (float)size.width &&
           row.y + row.h <= (float)size.height;
}

static uint32_t pixel_at(PawlVec2 at)
{
    PawlImage picture;
    assert_true(pawl_window_read_pixels(driver.window, &picture, NULL));
    const uint8_t *pixel = pawl_image_pixel(&picture, (int)at.x, (int)at.y);
    uint32_t rgb = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    pawl_image_free(&picture);
    return rgb;
}

TEST(a_button_answers_to_its_name_the_mouse_the_keyboard_and_the_pad)
{
    start_on(MAIN);
    choose("Play");
    assert_int_equal(game.plays, 1);
    click(point_in("Play", 0.5f));
    assert_int_equal(game.plays, 2);
    press_key(PAWL_KEY_ENTER);
    assert_int_equal(game.plays, 3);
    press_pad(PAWL_GAMEPAD_A);
    assert_int_equal(game.plays, 4);
}

TEST(a_name_that_is_not_on_the_page_activates_nothing)
{
    start_on(MAIN);
    assert_false(pawl_ui_activate(driver.ui, "Item"));
    game.page = LIST;
    run_frames(2);
    assert_int_equal(game.chosen_item, 0);
}

TEST(escape_and_b_choose_the_back_button)
{
    start_on(LIST);
    press_key(PAWL_KEY_ESCAPE);
    assert_int_equal(game.page, MAIN);
    press_pad(PAWL_GAMEPAD_B);
    assert_int_equal(game.page, NONE);
}

TEST(left_and_right_change_values)
{
    start_on(MAIN);
    walk_to("Hints");
    press_key(PAWL_KEY_RIGHT);
    assert_true(game.on);
    walk_to("Size");
    press_pad(PAWL_GAMEPAD_LEFT);
    assert_int_equal(game.choice, 2);
    walk_to("Volume");
    press_key(PAWL_KEY_LEFT);
    assert_near(game.volume, 0.45, 1e-6);
}

TEST(a_click_on_the_left_arrow_of_a_choice_goes_back)
{
    start_on(MAIN);
    click(point_in("Size", 0.95f));
    assert_int_equal(game.choice, 1);
    click(point_in("Size", 0.52f));
    assert_int_equal(game.choice, 0);
}

TEST(a_slider_is_dragged_by_its_track_and_not_by_its_label)
{
    start_on(MAIN);
    click(point_in("Volume", 0.1f));
    assert_near(game.volume, 0.5, 0);
    press_mouse(point_in("Volume", 0.6f), true);
    assert_near(game.volume, 0.25, 1e-6);
    press_mouse(pawl_vec2(319, 0), false);
    assert_near(game.volume, 1, 0);
}

TEST(rows_with_one_label_are_told_apart)
{
    start_on(LIST);
    choose("Item #200");
    assert_int_equal(game.chosen_item, 200);
    choose("Item");
    assert_int_equal(game.chosen_item, 1);
}

TEST(a_long_page_scrolls_to_the_focus)
{
    start_on(LIST);
    assert_false(is_in_window("Item #20"));
    walk_to("Item #20");
    assert_true(is_in_window("Item #20"));
    start_on(LIST);
    press_key(PAWL_KEY_UP);
    assert_true(is_in_window("Back"));
}

TEST(a_long_page_scrolls_by_wheel_keys_and_bar)
{
    start_on(LIST);
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_WHEEL, .delta.y = -10});
    assert_true(is_in_window("Item #20"));
    press_key(PAWL_KEY_END);
    assert_true(is_in_window("Back"));
    float bar = point_in("Back", 1.025f).x;
    press_mouse(pawl_vec2(bar, 100), true);
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE, .position.x = bar});
    assert_true(is_in_window("Item"));
}

static void stroke(PawlVec2 from, float right, float down)
{
    PawlDeviceEvent event = {
        .type = PAWL_DEVICE_MOUSE_BUTTON, .down = true, .position = from, .by_finger = true};
    send_event(event);
    event.position = pawl_vec2(from.x + right, from.y + down);
    send_event((PawlDeviceEvent){
        .type = PAWL_DEVICE_MOUSE_MOVE, .position = event.position, .by_finger = true});
    event.down = false;
    send_event(event);
}

TEST(a_long_page_follows_a_finger_which_then_chooses_nothing)
{
    start_on(LIST);
    PawlVec2 row = point_in("Item #8", 0.5f);
    stroke(row, 0, -40);
    assert_near(point_in("Item #8", 0.5f).y, row.y - 40, 0.5f);
    assert_int_equal(game.chosen_item, 0);
    stroke(point_in("Item #8", 0.5f), 2, 1);
    assert_int_equal(game.chosen_item, 8);
}

TEST(on_a_touch_screen_rows_are_as_tall_as_a_finger)
{
    driver.window->touch_screen = true;
    start_on(MAIN);
    driver.window->touch_screen = false;
    assert_near(pawl_ui_bounds(driver.ui, "Play").h, 44, 0.1f);
    assert_near(pawl_ui_bounds(driver.ui, "Volume").h, 44, 0.1f);
}

TEST(a_finger_moves_a_slider_only_sideways)
{
    start_on(MAIN);
    stroke(point_in("Volume", 0.6f), 0, -30);
    assert_near(game.volume, 0.5f, 0);
    stroke(point_in("Volume", 0.6f), 150, 0);
    assert_near(game.volume, 1, 0);
}

TEST(a_row_that_has_scrolled_under_the_title_cannot_be_clicked)
{
    start_on(LIST);
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_WHEEL, .delta.y = -1});
    assert_true(is_in_window("Item"));
    click(point_in("Item", 0.5f));
    assert_int_equal(game.chosen_item, 0);
}

static void long_text_page(PawlMenu *menu)
{
    pawl_menu_begin(menu, NULL);
    for (int i = 0; i < 20; i++) {
        pawl_menu_text(menu, "Line %d", i);
    }
    pawl_menu_back(menu, "Back");
    pawl_menu_end(menu);
}

TEST(a_long_text_starts_at_its_top_and_scrolls_by_pad)
{
    show(long_text_page);
    assert_false(is_in_window("Back"));
    for (int i = 0; i < 6; i++) {
        press_pad(PAWL_GAMEPAD_DOWN);
    }
    assert_true(is_in_window("Back"));
}

static void tall_page(PawlMenu *menu)
{
    pawl_menu_begin(menu, NULL);
    pawl_menu_space(menu, PAWL_MENU_HEIGHT - 60);
    pawl_menu_back(menu, "Back");
    pawl_menu_end(menu);
}

TEST(a_page_that_is_a_little_too_tall_shrinks_instead_of_scrolling)
{
    show(tall_page);
    assert_true(is_in_window("Back"));
}

TEST(going_back_finds_the_page_as_it_was_left)
{
    start_on(LIST);
    press_key(PAWL_KEY_UP);
    press_key(PAWL_KEY_UP);
    press_key(PAWL_KEY_ENTER);
    assert_int_equal(game.page, QUESTION);
    press_key(PAWL_KEY_ESCAPE);
    assert_true(pawl_ui_has_focus(driver.ui, "Ask"));
    assert_true(is_in_window("Ask"));
}

TEST(a_menu_that_was_closed_opens_on_its_first_row)
{
    start_on(MAIN);
    choose("List");
    game.page = NONE;
    run_frames(1);
    game.page = MAIN;
    run_frames(1);
    assert_true(pawl_ui_has_focus(driver.ui, "Play"));
}

TEST(a_question_always_starts_on_no)
{
    start_on(MAIN);
    choose("Ask");
    walk_to("Yes");
    press_key(PAWL_KEY_ENTER);
    assert_int_equal(game.reply, PAWL_REPLY_YES);
    choose("Ask");
    press_key(PAWL_KEY_ENTER);
    assert_int_equal(game.reply, PAWL_REPLY_NO);
}

TEST(presses_of_one_slow_frame_each_meet_the_page_that_the_last_led_to)
{
    start_on(MAIN);
    walk_to("List");
    const PawlDeviceEvent enter = {.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_ENTER, .down = true};
    const PawlDeviceEvent down = {.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_DOWN, .down = true};
    pawl_ui_begin(driver.ui, (PawlDeviceEvents){(PawlDeviceEvent[]){enter, down, enter}, 3}, 1);
    pages(driver.menu);
    pawl_ui_end(driver.ui);
    run_frames(2);
    assert_int_equal(game.chosen_item, 2);
}

static void grid_page(PawlMenu *menu)
{
    pawl_menu_begin(menu, NULL);
    pawl_menu_columns(menu, 2);
    for (int i = 0; i < 4; i++) {
        pawl_menu_button(menu, "Cell");
    }
    pawl_menu_end(menu);
}

TEST(arrows_follow_the_columns_from_the_first_frame_on)
{
    start_on(NONE);
    const PawlDeviceEvent down = {.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_DOWN, .down = true};
    pawl_ui_begin(driver.ui, (PawlDeviceEvents){&down, 1}, 1);
    grid_page(driver.menu);
    pawl_ui_end(driver.ui);
    assert_true(pawl_ui_has_focus(driver.ui, "Cell #3"));
}

TEST(a_space_lies_between_its_neighbours)
{
    start_on(MAIN);
    run_frames(1);
    PawlRect above = pawl_ui_bounds(driver.ui, "Play");
    assert_near(game.space.y, above.y + above.h, 0.01);
    assert_near(game.space.y + game.space.h, pawl_ui_bounds(driver.ui, "Hints").y, 0.01);
}

TEST(a_page_is_drawn_in_its_first_frame)
{
    start_on(MAIN);
    uint32_t first = pixel_at(pawl_vec2(70, 60));
    run_frames(3);
    assert_int_not_equal(first, pixel_at(pawl_vec2(2, 2)));
    assert_int_equal(first, pixel_at(pawl_vec2(70, 60)));
}

static int lettered_titles;

static float count_titles(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at,
                          const char *text)
{
    (void)style, (void)at;
    lettered_titles += canvas && strcmp(text, "Main") == 0;
    return 1;
}

TEST(a_theme_gives_the_colours_and_the_lettering)
{
    start_on(MAIN);
    pawl_menu_set_theme(driver.menu,
                        &(PawlTheme){.lettering = count_titles, .highlight = pawl_rgb(0x00FF00)});
    run_frames(1);
    assert_int_equal(lettered_titles, 1);
    walk_to("List");
    run_frames(3);
    assert_int_equal(pixel_at(point_in("List", 0.1f)), 0x00FF00);
}

TEST(a_page_fits_a_window_of_any_shape)
{
    const PawlSize sizes[] = {{180, 400}, {640, 120}, {200, 200}};
    for (size_t i = 0; i < PAWL_COUNT(sizes); i++) {
        driver_close(NULL);
        driver_open_sized(sizes[i].width, sizes[i].height);
        start_on(MAIN);
        assert_true(is_in_window("Play"));
        assert_true(is_in_window("Close"));
        float side = (float)(sizes[i].width < sizes[i].height ? sizes[i].width : sizes[i].height);
        assert_true(pawl_ui_bounds(driver.ui, "Play").w > 0.85f * side);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_answers_to_its_name_the_mouse_the_keyboard_and_the_pad),
        cmocka_unit_test(a_name_that_is_not_on_the_page_activates_nothing),
        cmocka_unit_test(escape_and_b_choose_the_back_button),
        cmocka_unit_test(left_and_right_change_values),
        cmocka_unit_test(a_click_on_the_left_arrow_of_a_choice_goes_back),
        cmocka_unit_test(a_slider_is_dragged_by_its_track_and_not_by_its_label),
        cmocka_unit_test(rows_with_one_label_are_told_apart),
        cmocka_unit_test(a_long_page_scrolls_to_the_focus),
        cmocka_unit_test(a_long_page_scrolls_by_wheel_keys_and_bar),
        cmocka_unit_test(a_row_that_has_scrolled_under_the_title_cannot_be_clicked),
        cmocka_unit_test(a_long_text_starts_at_its_top_and_scrolls_by_pad),
        cmocka_unit_test(a_page_that_is_a_little_too_tall_shrinks_instead_of_scrolling),
        cmocka_unit_test(going_back_finds_the_page_as_it_was_left),
        cmocka_unit_test(a_menu_that_was_closed_opens_on_its_first_row),
        cmocka_unit_test(a_question_always_starts_on_no),
        cmocka_unit_test(presses_of_one_slow_frame_each_meet_the_page_that_the_last_led_to),
        cmocka_unit_test(arrows_follow_the_columns_from_the_first_frame_on),
        cmocka_unit_test(a_long_page_follows_a_finger_which_then_chooses_nothing),
        cmocka_unit_test(on_a_touch_screen_rows_are_as_tall_as_a_finger),
        cmocka_unit_test(a_finger_moves_a_slider_only_sideways),
        cmocka_unit_test(a_space_lies_between_its_neighbours),
        cmocka_unit_test(a_page_is_drawn_in_its_first_frame),
        cmocka_unit_test(a_theme_gives_the_colours_and_the_lettering),
        cmocka_unit_test(a_page_fits_a_window_of_any_shape),
    };
    return cmocka_run_group_tests(tests, driver_open, driver_close);
}
