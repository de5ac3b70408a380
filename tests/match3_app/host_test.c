/* What the game takes from its surroundings: folders, language, and word that a file was saved. */
#include "file_watch.h"
#include "game_paths.h"
#include "language.h"
#include "model_tests.h"

#include <stdio.h>
#include <stdlib.h>

TEST(the_data_directory_follows_the_xdg_rules)
{
    setenv("HOME", "/home/an", true);
    setenv("XDG_DATA_HOME", "/data", true);
    assert_string_equal(find_data_dir("match3", NULL).text, "/data/pawl/match3");
    assert_string_equal(find_data_dir("match3", "here").text, "here");
    static const char *const unusable[] = {"", "relative"};
    for (size_t i = 0; i < PAWL_COUNT(unusable); i++) {
        setenv("XDG_DATA_HOME", unusable[i], true);
        assert_string_equal(find_data_dir("match3", NULL).text,
                            "/home/an/.local/share/pawl/match3");
    }
}

static const char *language_for(const char *setting, const char *list, const char *all,
                                const char *lang)
{
    unsetenv("LC_MESSAGES");
    setenv("LANGUAGE", list, true);
    setenv("LC_ALL", all, true);
    setenv("LANG", lang, true);
    return language_codes[language_choose(setting)];
}

TEST(the_language_is_the_players_choice_then_the_systems_then_english)
{
    assert_string_equal(language_for("", "", "", "vi_VN.UTF-8"), "vi");
    assert_string_equal(language_for("en", "", "", "vi_VN.UTF-8"), "en");
    assert_string_equal(language_for("", "fr:vi:en", "", "fr_FR"), "vi");
    assert_string_equal(language_for("", "", "C", "vi_VN"), "en");
    assert_string_equal(language_for("xx", "", "", "vic"), "en");
}

static int count_saves(FileWatch *watch)
{
    int saves = 0;
    for (int frame = 0; frame < 30; frame++) {
        saves += file_watch_saved(watch, 1.0f / 60);
    }
    return saves;
}

static void append(const char *path, const char *text)
{
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

TEST(a_save_is_noticed_once_however_the_editor_makes_it)
{
    TestPath path = scratch_path("watched.json");
    append(path.text, "a");
    FileWatch watch = file_watch_start(path.text);
    assert_int_equal(count_saves(&watch), 0);

    assert_true(pawl_file_write(path.text, "b", 1, NULL));
    assert_int_equal(count_saves(&watch), 1);

    remove(path.text);
    assert_int_equal(count_saves(&watch), 0);
    for (int piece = 0; piece < 3; piece++) {
        append(path.text, "still writing");
        assert_false(file_watch_saved(&watch, 1));
    }
    assert_int_equal(count_saves(&watch), 1);
}

int run_host_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_data_directory_follows_the_xdg_rules),
        cmocka_unit_test(the_language_is_the_players_choice_then_the_systems_then_english),
        cmocka_unit_test(a_save_is_noticed_once_however_the_editor_makes_it),
    };
    return cmocka_run_group_tests_name("host", tests, NULL, NULL);
}
