#include "text_files.h"

#include <string.h>

static const char *const entries[] = {"settings.json", "levels", NULL};

static PawlDataFolder open_folder(const char *name)
{
    PawlDataFolder folder;
    pawl_data_folder_open(
        &folder, &(PawlDataFolderDesc){.path = scratch_path(name).text, .entries = entries});
    return folder;
}

static bool write_text(const PawlDataFolder *folder, const char *name, const char *text)
{
    return pawl_data_folder_write(folder, name, text, strlen(text), NULL);
}

TEST(a_folder_is_created_with_those_above_and_inside_it)
{
    PawlDataFolder folder = open_folder("new/er");
    assert_true(write_text(&folder, "levels/01.json", "one"));
    assert_string_equal(text_of("new/er/levels/01.json").text, "one");
    pawl_data_folder_close(&folder);
}

TEST(a_second_program_starts_from_the_first_s_files_and_each_keeps_its_own)
{
    scratch_file("two/settings.json", "old");
    scratch_file("two/levels/01.json", "one");
    scratch_file("two/holiday.jpg", "not the game's");
    PawlDataFolder first = open_folder("two");
    PawlDataFolder second = open_folder("two");
    assert_false(first.is_copy);
    assert_true(second.is_copy);
    assert_true(write_text(&first, "settings.json", "first"));
    pawl_data_folder_close(&first);
    assert_true(write_text(&second, "settings.json", "second"));
    pawl_data_folder_close(&second);
    assert_string_equal(text_of("two/settings.json").text, "first");
    assert_string_equal(text_of("two/copy-2/settings.json").text, "second");
    assert_string_equal(text_of("two/copy-2/levels/01.json").text, "one");
    assert_string_equal(text_of("two/copy-2/holiday.jpg").text, "(absent)");
}

TEST(a_copy_takes_no_earlier_one_s_place_and_goes_if_nothing_changed)
{
    scratch_file("idle/levels/01.json", "one");
    scratch_file("idle/copy-2/settings.json", "earlier");
    PawlDataFolder first = open_folder("idle");
    PawlDataFolder second = open_folder("idle");
    assert_string_equal(pawl_path_name(second.path.text), "copy-3");
    pawl_data_folder_close(&second);
    pawl_data_folder_close(&first);
    assert_false(pawl_path_exists(scratch_path("idle/copy-3").text));
    assert_string_equal(text_of("idle/copy-2/settings.json").text, "earlier");
    assert_string_equal(text_of("idle/levels/01.json").text, "one");
}

TEST(a_closed_folder_is_free_again_and_refuses_to_write)
{
    PawlDataFolder first = open_folder("again");
    pawl_data_folder_close(&first);
    assert_false(write_text(&first, "settings.json", "late"));
    PawlDataFolder next = open_folder("again");
    assert_false(next.is_copy);
    pawl_data_folder_close(&next);
}

TEST(a_folder_that_cannot_be_made_says_why_at_each_write)
{
    scratch_file("a-file", "mine");
    PawlDataFolder folder = open_folder("a-file");
    PawlError error;
    assert_false(pawl_data_folder_write(&folder, "settings.json", "", 0, &error));
    assert_contains(error.message, "Not a directory");
    pawl_data_folder_close(&folder);
}

TEST(files_that_are_set_aside_never_replace_each_other)
{
    PawlDataFolder folder = open_folder("bad");
    PawlPath aside;
    scratch_file("bad/settings.json", "one");
    assert_true(pawl_data_folder_set_aside(&folder, "settings.json", &aside));
    scratch_file("bad/settings.json", "two");
    assert_true(pawl_data_folder_set_aside(&folder, "settings.json", &aside));
    assert_string_equal(pawl_path_name(aside.text), "settings.unreadable-2.json");
    assert_string_equal(text_of("bad/settings.unreadable-1.json").text, "one");
    assert_string_equal(text_of("bad/settings.unreadable-2.json").text, "two");
    pawl_data_folder_close(&folder);
}

TEST(opening_clears_the_temporary_files_of_every_version_and_nothing_else)
{
    static const char *const stale[] = {"old/.pawl-3.tmp", "old/levels/.pawl-0.tmp",
                                        "old/settings.json.0.tmp", "old/settings.json.1.tmp",
                                        "old/levels/01.json.0.tmp"};
    for (size_t i = 0; i < PAWL_COUNT(stale); i++) {
        scratch_file(stale[i], "half");
    }
    scratch_file("old/levels/01.json", "one");
    scratch_file("old/notes.0.tmp", "mine");
    PawlDataFolder folder = open_folder("old");
    for (size_t i = 0; i < PAWL_COUNT(stale); i++) {
        assert_string_equal(text_of(stale[i]).text, "(absent)");
    }
    assert_string_equal(text_of("old/notes.0.tmp").text, "mine");
    pawl_data_folder_close(&folder);
}

TEST(a_link_to_one_of_the_game_s_own_names_is_known)
{
    TestPath path = scratch_path("linked");
    make_symbolic_link("linked/settings.json", scratch_path("alias").text);
    assert_true(pawl_data_folder_holds(&(PawlDataFolderDesc){.path = path.text, .entries = entries},
                                       scratch_path("alias").text));
}

TEST(the_game_s_own_names_are_known_before_the_folder_exists)
{
    TestPath path = scratch_path("unborn");
    PawlDataFolderDesc desc = {.path = path.text, .entries = entries};
    static const char *const own[] = {"unborn", "unborn/./settings.json", "unborn/lock",
                                      "unborn/levels/new.json"};
    for (size_t i = 0; i < PAWL_COUNT(own); i++) {
        assert_true(pawl_data_folder_holds(&desc, scratch_path(own[i]).text));
    }
    assert_false(pawl_data_folder_holds(&desc, scratch_path("unborn/shot.png").text));
    assert_false(pawl_data_folder_holds(&desc, scratch_path("settings.json").text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_created_with_those_above_and_inside_it),
        cmocka_unit_test(a_second_program_starts_from_the_first_s_files_and_each_keeps_its_own),
        cmocka_unit_test(a_copy_takes_no_earlier_one_s_place_and_goes_if_nothing_changed),
        cmocka_unit_test(a_closed_folder_is_free_again_and_refuses_to_write),
        cmocka_unit_test(a_folder_that_cannot_be_made_says_why_at_each_write),
        cmocka_unit_test(files_that_are_set_aside_never_replace_each_other),
        cmocka_unit_test(opening_clears_the_temporary_files_of_every_version_and_nothing_else),
        cmocka_unit_test(a_link_to_one_of_the_game_s_own_names_is_known),
        cmocka_unit_test(the_game_s_own_names_are_known_before_the_folder_exists),
    };
    return cmocka_run_group_tests_name("data folder", tests, NULL, NULL);
}
