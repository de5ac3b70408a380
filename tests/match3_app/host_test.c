/* What the game takes from its surroundings: folders, language, and word that a file was saved. */
#include "file_watch.h"
#include "language.h"
#include "model_tests.h"

#include <pawl/cli.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(the_data_directory_follows_the_xdg_rules)
{
    setenv("HOME", "/home/an", true);
    setenv("XDG_DATA_HOME", "/data", true);
    assert_string_equal(pawl_find_data_folder("match3", NULL).text, "/data/pawl/match3");
    assert_string_equal(pawl_find_data_folder("match3", "here").text, "here");
    static const char *const unusable[] = {"", "relative"};
    for (size_t i = 0; i < PAWL_COUNT(unusable); i++) {
        setenv("XDG_DATA_HOME", unusable[i], true);
        assert_string_equal(pawl_find_data_folder("match3", NULL).text,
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

TEST(a_language_warns_of_unknown_keys_and_a_newer_one_is_refused)
{
    static const char *const texts[] = {
        "{'phrases': {}, 'help': {'title': '', 'sections': []}, 'plurals': {}}", "{'version': 2}"};
    Language languages[2];
    for (size_t i = 0; i < PAWL_COUNT(texts); i++) {
        TestPath path = scratch_path("language.json");
        assert_true(pawl_file_write(path.text, quoted(texts[i]), strlen(texts[i]), NULL));
        assert_int_equal(language_load(&languages[i], path.text), i == 0);
    }
    assert_issue(&languages[0].issues, PAWL_WARNING, "$.plurals", "no effect");
    assert_issue(&languages[1].issues, PAWL_ERROR, "$.version", "language has format version 2");
    language_free(&languages[0]);
    language_free(&languages[1]);
}

int run_host_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_data_directory_follows_the_xdg_rules),
        cmocka_unit_test(the_language_is_the_players_choice_then_the_systems_then_english),
        cmocka_unit_test(a_save_is_noticed_once_however_the_editor_makes_it),
        cmocka_unit_test(a_language_warns_of_unknown_keys_and_a_newer_one_is_refused),
    };
    return cmocka_run_group_tests_name("host", tests, NULL, NULL);
}
