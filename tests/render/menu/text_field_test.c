#include "menu_driver.h"

#include <string.h>

static char name[16];
static int plays, backs;

static void page(PawlMenu *menu)
{
    pawl_menu_begin(menu, NULL);
    pawl_menu_text_field(menu, "Name", name, sizeof name);
    plays += pawl_menu_button(menu, "Play");
    backs += pawl_menu_back(menu, "Back");
    pawl_menu_end(menu);
}

static void start_with(const char *text)
{
    pawl_format(name, sizeof name, "%s", text);
    plays = backs = 0;
    show(page);
}

static void type(const char *character)
{
    PawlDeviceEvent event = {.type = PAWL_DEVICE_TEXT};
    pawl_format(event.text, sizeof event.text, "%s", character);
    send_event(event);
}

static void edit(PawlEdit command)
{
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_EDIT, .code = command});
}

TEST(typing_goes_in_at_the_caret)
{
    start_with("ac");
    type("d");
    press_key(PAWL_KEY_LEFT);
    press_key(PAWL_KEY_LEFT);
    type("é");
    press_key(PAWL_KEY_HOME);
    press_key(PAWL_KEY_DELETE);
    assert_string_equal(name, "écd");
}

TEST(space_is_text_and_does_not_end_the_editing)
{
    start_with("a");
    choose("Name");
    press_key(PAWL_KEY_SPACE);
    type(" ");
    assert_string_equal(name, "a ");
    assert_non_null(pawl_ui_text_cursor(driver.ui, "Name"));
}

TEST(backspace_takes_a_letter_with_its_accents)
{
    start_with("Vie\u0323\u0302");
    press_key(PAWL_KEY_BACKSPACE);
    assert_string_equal(name, "Vi");
}

TEST(the_first_escape_leaves_the_field_and_the_second_the_page)
{
    start_with("");
    type("a");
    press_key(PAWL_KEY_ESCAPE);
    assert_int_equal(backs, 0);
    press_key(PAWL_KEY_ESCAPE);
    assert_int_equal(backs, 1);
}

TEST(the_pointer_takes_the_keys_away_only_by_clicking)
{
    start_with("");
    click(point_in("Name", 0.9f));
    send_event(
        (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE, .position = point_in("Play", 0.5f)});
    type("a");
    click(point_in("Play", 0.5f));
    type("b");
    assert_string_equal(name, "a");
    assert_int_equal(plays, 1);
}

TEST(dragging_selects_and_typing_replaces_the_selection)
{
    start_with("abc");
    press_mouse(point_in("Name", 0.9f), true);
    press_mouse(point_in("Name", 0.4f), false);
    type("z");
    assert_string_equal(name, "z");
}

TEST(a_selection_is_cut_and_pasted)
{
    start_with("abcd");
    choose("Name");
    press_key(PAWL_KEY_LEFT_SHIFT);
    press_key(PAWL_KEY_LEFT);
    press_key(PAWL_KEY_LEFT);
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_LEFT_SHIFT});
    edit(PAWL_EDIT_CUT);
    assert_string_equal(pawl_window_clipboard(driver.window), "cd");
    press_key(PAWL_KEY_HOME);
    edit(PAWL_EDIT_PASTE);
    assert_string_equal(name, "cdab");
    edit(PAWL_EDIT_SELECT_ALL);
    edit(PAWL_EDIT_COPY);
    assert_string_equal(pawl_window_clipboard(driver.window), "cdab");
}

TEST(shift_and_delete_cut_the_selection)
{
    start_with("abcd");
    choose("Name");
    edit(PAWL_EDIT_SELECT_ALL);
    pawl_window_set_clipboard(driver.window, "");
    press_key(PAWL_KEY_LEFT_SHIFT);
    press_key(PAWL_KEY_DELETE);
    edit(PAWL_EDIT_CUT);
    assert_string_equal(pawl_window_clipboard(driver.window), "abcd");
}

TEST(pasting_takes_the_first_line_without_control_characters)
{
    start_with("");
    pawl_window_set_clipboard(driver.window, "\nab\tc\r\nsecond");
    edit(PAWL_EDIT_PASTE);
    assert_string_equal(name, "abc");
}

TEST(a_full_field_cuts_no_character_in_half)
{
    start_with("");
    pawl_window_set_clipboard(driver.window, "éééééééééé");
    edit(PAWL_EDIT_PASTE);
    assert_string_equal(name, "ééééééé");
}

TEST(the_game_may_shorten_the_text_while_it_is_edited)
{
    start_with("a long name");
    choose("Name");
    name[0] = '\0';
    type("b");
    assert_string_equal(name, "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_goes_in_at_the_caret),
        cmocka_unit_test(space_is_text_and_does_not_end_the_editing),
        cmocka_unit_test(backspace_takes_a_letter_with_its_accents),
        cmocka_unit_test(the_first_escape_leaves_the_field_and_the_second_the_page),
        cmocka_unit_test(the_pointer_takes_the_keys_away_only_by_clicking),
        cmocka_unit_test(dragging_selects_and_typing_replaces_the_selection),
        cmocka_unit_test(a_selection_is_cut_and_pasted),
        cmocka_unit_test(shift_and_delete_cut_the_selection),
        cmocka_unit_test(pasting_takes_the_first_line_without_control_characters),
        cmocka_unit_test(a_full_field_cuts_no_character_in_half),
        cmocka_unit_test(the_game_may_shorten_the_text_while_it_is_edited),
    };
    return cmocka_run_group_tests(tests, driver_open, driver_close);
}
