/* Errors, issues, the log and near misses. */
#include "groups.h"

#include <string.h>

TEST(an_error_may_be_rewritten_from_its_own_text)
{
    PawlError error;
    assert_false(pawl_fail(&error, PAWL_CAUSE_CONTENT, "$.a", "%d is odd", 3));
    pawl_fail(&error, PAWL_CAUSE_USAGE, error.message, "%s: %s", error.path, error.message);
    assert_string_equal(error.path, "3 is odd");
    assert_string_equal(error.message, "$.a: 3 is odd");
    assert_false(pawl_fail_memory(NULL));
}

TEST(text_is_cut_only_between_characters_and_no_sooner_than_it_must_be)
{
    static const char *const cuts[] = {"", "a", "a", "aé", "aé", "aé", "aéở", "aéởb"};
    for (size_t size = 1; size <= PAWL_COUNT(cuts); size++) {
        char text[16];
        pawl_format(text, size, "%s", "aéởb");
        assert_string_equal(text, cuts[size - 1]);
    }
}

TEST(issues_past_the_limit_are_counted_and_warnings_do_not_crowd_out_errors)
{
    PawlIssues issues = {0};
    for (int i = 0; i < PAWL_MAX_ISSUES + 5; i++) {
        pawl_issues_add(&issues, PAWL_WARNING, "$", "w");
    }
    assert_non_null(pawl_issues_add(&issues, PAWL_ERROR, "$.x", "first"));
    pawl_issues_add(&issues, PAWL_ERROR, "$.y", "second");
    assert_int_equal(issues.warnings, PAWL_MAX_ISSUES + 5);
    assert_int_equal(issues.count, PAWL_MAX_ISSUES + 2);
    PawlError error;
    assert_false(pawl_issues_conclude(&issues, &error));
    assert_string_equal(error.message, "first");
    assert_true(pawl_issues_conclude(&issues, &error));
}

TEST(running_out_of_memory_goes_before_the_errors_that_it_may_have_caused)
{
    PawlIssues issues = {0};
    pawl_issues_add(&issues, PAWL_ERROR, "$.x", "nothing has this name");
    pawl_issues_add_out_of_memory(&issues);
    PawlError error;
    assert_false(pawl_issues_conclude(&issues, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
}

TEST(an_error_is_not_lost_when_memory_runs_out)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    counter.fail_at = 1;
    PawlIssues issues = {.allocator = &counter.allocator};
    assert_null(pawl_issues_add(&issues, PAWL_ERROR, "$.x", "bad"));
    assert_int_equal(issues.errors, 1);
    assert_string_equal(issues.first_error.message, "bad");
}

static void collect(void *text, PawlLogLevel level, const char *message)
{
    pawl_buffer_print(text, "%s: %s;", pawl_log_level_name(level), message);
}

TEST(the_log_passes_no_command_on_to_a_terminal)
{
    PawlBuffer text = {0};
    pawl_log(&(PawlLog){.write = collect, .user = &text}, PAWL_LOG_INFO, "\x1b[2J\xc2\x9bH\a\t£");
    assert_string_equal(text.data, "info:  [2J  H \t£;");
    pawl_buffer_free(&text);
}

TEST(the_log_drops_low_levels_and_keeps_a_message_on_one_line)
{
    PawlBuffer text = {0};
    PawlLog log = {collect, &text, PAWL_LOG_WARNING};
    pawl_log(&log, PAWL_LOG_INFO, "quiet");
    pawl_log(&log, PAWL_LOG_WARNING, "no %s", "a\nb");
    pawl_log(NULL, PAWL_LOG_ERROR, "nobody listens");
    pawl_log(&(PawlLog){0}, PAWL_LOG_ERROR, "nobody listens");
    assert_string_equal(text.data, "warning: no a b;");
    pawl_buffer_free(&text);
}

static const char *meant(const char *typed)
{
    static const char *const known[] = {"lift2b", "lift2", "up", "checkpoint", "door"};
    PawlNearMiss miss = {.typed = typed};
    for (size_t i = 0; i < PAWL_COUNT(known); i++) {
        pawl_near_miss_offer(&miss, known[i]);
    }
    assert_true(miss.best ? strstr(miss.hint, miss.best) != NULL : !miss.hint[0]);
    return miss.best ? miss.best : "nothing";
}

TEST(a_text_is_known_by_its_start_its_end_and_its_encoding)
{
    assert_true(pawl_starts_with("barrow", "bar"));
    assert_false(pawl_starts_with("bar", "barrow"));
    assert_true(pawl_ends_with("barrow", "barrow"));
    assert_false(pawl_ends_with("row", "barrow"));
    assert_true(pawl_is_utf8("phở"));
    assert_false(pawl_is_utf8("caf\xE9"));
}

TEST(an_extension_is_the_files_own_in_any_case)
{
    assert_true(pawl_path_has_extension("maps/E1M1.MAP", ".map"));
    assert_false(pawl_path_has_extension("a.map.bak", ".map"));
    assert_false(pawl_path_has_extension("a.map/b", ".map"));
    assert_false(pawl_path_has_extension(NULL, ".map"));
}

TEST(appended_text_is_cut_at_the_size_of_the_whole)
{
    char text[8] = "ab";
    pawl_format_append(text, sizeof text, ", %d", 12345);
    assert_string_equal(text, "ab, 123");
}

TEST(a_near_miss_is_the_closest_name_within_a_slip_or_two)
{
    static const char *const cases[][2] = {
        {"lift_2", "lift2"}, {"LIFT2", "lift2"},    {"odor", "door"},
        {"dor", "door"},     {"doom", "door"},      {"chekpiont", "checkpoint"},
        {"UP", "up"},        {"us", "nothing"},     {"dorm", "nothing"},
        {"", "nothing"},     {"chkpnt", "nothing"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        assert_string_equal(meant(cases[i][0]), cases[i][1]);
    }
}

int messages_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_may_be_rewritten_from_its_own_text),
        cmocka_unit_test(text_is_cut_only_between_characters_and_no_sooner_than_it_must_be),
        cmocka_unit_test(issues_past_the_limit_are_counted_and_warnings_do_not_crowd_out_errors),
        cmocka_unit_test(running_out_of_memory_goes_before_the_errors_that_it_may_have_caused),
        cmocka_unit_test(an_error_is_not_lost_when_memory_runs_out),
        cmocka_unit_test(the_log_passes_no_command_on_to_a_terminal),
        cmocka_unit_test(the_log_drops_low_levels_and_keeps_a_message_on_one_line),
        cmocka_unit_test(a_text_is_known_by_its_start_its_end_and_its_encoding),
        cmocka_unit_test(an_extension_is_the_files_own_in_any_case),
        cmocka_unit_test(appended_text_is_cut_at_the_size_of_the_whole),
        cmocka_unit_test(a_near_miss_is_the_closest_name_within_a_slip_or_two),
    };
    return cmocka_run_group_tests_name("messages", tests, NULL, NULL);
}
