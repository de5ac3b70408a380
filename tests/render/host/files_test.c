/* What a program takes from its surroundings: folders, a language, and word of a saved file. */
#include "host_tests.h"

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
    static const char *const codes[] = {"en", "vi", "pt", "pt_BR", NULL};
    return codes[pawl_language_choose(codes, setting)];
}

TEST(the_language_is_the_players_choice_then_the_systems_then_english)
{
    assert_string_equal(language_for("", "", "", "vi_VN.UTF-8"), "vi");
    assert_string_equal(language_for("en", "", "", "vi_VN.UTF-8"), "en");
    assert_string_equal(language_for("", "fr:vi:en", "", "fr_FR"), "vi");
    assert_string_equal(language_for("", "", "C", "vi_VN"), "en");
    assert_string_equal(language_for("xx", "", "", "vic"), "en");
}

TEST(a_regions_own_language_is_preferred)
{
    assert_string_equal(language_for(NULL, "", "", "pt_BR.UTF-8"), "pt_BR");
    assert_string_equal(language_for(NULL, "", "", "pt_PT.UTF-8"), "pt");
}

static int count_saves(PawlWatch *watch)
{
    int saves = 0;
    for (int frame = 0; frame < 30; frame++) {
        saves += pawl_watch_poll(watch, 1.0f / 60);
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
    PawlWatch watch = {0};
    assert_true(pawl_watch_add(&watch, path.text, NULL));
    assert_int_equal(count_saves(&watch), 0);

    assert_true(pawl_file_write(path.text, "b", 1, NULL));
    assert_int_equal(count_saves(&watch), 1);

    remove(path.text);
    assert_int_equal(count_saves(&watch), 0);
    for (int piece = 0; piece < 3; piece++) {
        append(path.text, "still writing");
        assert_false(pawl_watch_poll(&watch, 1));
    }
    assert_int_equal(count_saves(&watch), 1);
    pawl_watch_free(&watch);
}

TEST(of_many_watched_files_only_the_saved_one_is_reported)
{
    enum { FILES = 100, SAVED = 70 };
    TestPath folder = scratch_path("");
    PawlWatch watch = {0};
    for (int i = 0; i < 2 * FILES; i++) {
        assert_true(pawl_watch_add(&watch, pawl_path("%s/%d", folder.text, i % FILES).text, NULL));
    }
    assert_int_equal(watch.files.count, FILES);
    append(pawl_path("%s/%d", folder.text, SAVED).text, "new");
    assert_false(pawl_watch_poll(&watch, 1));
    assert_true(pawl_watch_poll(&watch, 1));
    for (int i = 0; i < FILES; i++) {
        assert_int_equal(pawl_watch_saved(&watch, pawl_path("%s/%d", folder.text, i).text),
                         i == SAVED);
    }
    pawl_watch_free(&watch);
}

static PawlLanguage *load_language(const char *json, PawlIssues *issues)
{
    TestPath path = scratch_json("language.json", json);
    PawlLanguageDesc desc = {.own_keys = (const char *const[]){"help", NULL}};
    return pawl_language_load(path.text, &desc, issues);
}

TEST(a_language_warns_of_unknown_keys_and_gives_its_phrases)
{
    PawlIssues issues = {0};
    PawlLanguage *language =
        load_language("{'phrases': {'left': '{n} left'}, 'help': {}, 'plurals': {}}", &issues);
    assert_non_null(language);
    assert_int_equal(issues.count, 1);
    assert_issue(&issues, PAWL_WARNING, "$.plurals", "no effect");
    assert_string_equal(pawl_phrase_with(language, "left", 3).text, "3 left");
    assert_string_equal(pawl_phrase(language, "absent"), "absent");
    pawl_language_destroy(language);
    pawl_issues_free(&issues);
}

TEST(a_newer_language_or_a_phrase_that_is_not_text_is_refused)
{
    PawlIssues issues = {0};
    assert_null(load_language("{'version': 2}", &issues));
    assert_issue(&issues, PAWL_ERROR, "$.version", "language has format version 2");
    assert_null(load_language("{'phrases': {'play': 3}}", &issues));
    assert_issue(&issues, PAWL_ERROR, "$.phrases.play", "string");
    pawl_issues_free(&issues);
}

int run_files_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_data_directory_follows_the_xdg_rules),
        cmocka_unit_test(the_language_is_the_players_choice_then_the_systems_then_english),
        cmocka_unit_test(a_regions_own_language_is_preferred),
        cmocka_unit_test(a_save_is_noticed_once_however_the_editor_makes_it),
        cmocka_unit_test(of_many_watched_files_only_the_saved_one_is_reported),
        cmocka_unit_test(a_language_warns_of_unknown_keys_and_gives_its_phrases),
        cmocka_unit_test(a_newer_language_or_a_phrase_that_is_not_text_is_refused),
    };
    return cmocka_run_group_tests_name("files", tests, NULL, NULL);
}
