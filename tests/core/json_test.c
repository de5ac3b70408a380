#include "groups.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

static PawlJson parse(const char *text, PawlIssues *issues)
{
    PawlJson root;
    assert_true(pawl_json_parse(&root, quoted(text), strlen(text), issues));
    return root;
}

static void finish(PawlJson *root, size_t errors)
{
    assert_int_equal(root->issues->errors, errors);
    pawl_issues_free(root->issues);
    pawl_json_free(root);
}

TEST(a_syntax_error_names_its_place_and_a_plain_cause)
{
    static const struct {
        const char *text, *place, *cause;
        size_t size;
    } cases[] = {
        {"", "line 1, column 1", "empty"},
        {"\xEF\xBB\xBF \n", "line 2, column 1", "empty"},
        {"{\"a\": [1,\r\n 2", "line 2, column 2", "cut short"},
        {"{\"a\": \"te", "line 1, column 9", "cut short"},
        {"{\"a\": tr", "line 1, column 8", "cut short"},
        {"{\"a\": 1,\n}", "line 2, column 1", "trailing comma"},
        {"{\"a\": [1, ]}", "line 1, column 11", "trailing comma"},
        {"{ // why\n}", "line 1, column 3", "comments"},
        {"{} /* end */", "line 1, column 4", "comments"},
        {"{\"a\": 1, \"a\": 2}", "line 1, column 12", "duplicate"},
        {"{\"a\": \"\xE9\"}", "line 1, column 7", "not valid UTF-8"},
        {"\xFF\xFE{\0}\0", "line 1, column 1", "UTF-16", 6},
        {"\0\0\0\0", "line 1, column 1", "zero bytes", 4},
        {"{\"a\": 1e999}", "line 1, column 11", "overflow"},
        {"{\"a\": NaN}", "line 1, column 9", "finite number"},
        {"{\"a\": \"\\u0000\"}", "line 1, column 14", "holds the character"},
        {"[1]", "$", "expected an object"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlIssues issues = {0};
        PawlJson root;
        size_t size = cases[i].size ? cases[i].size : strlen(cases[i].text);
        assert_false(pawl_json_parse(&root, cases[i].text, size, &issues));
        assert_issue(&issues, PAWL_ERROR, cases[i].place, cases[i].cause);
        finish(&root, 1);
    }
}

TEST(right_values_are_read_and_absent_ones_fall_back)
{
    PawlIssues issues = {0};
    PawlJson root = parse("\xEF\xBB\xBF{'n': 4.0, 'big': 9007199254740993, 'on': true, 'no': null,"
                          "\r\n'at': [1, 2.5, 3, 9], 's': 'phở', 'most': 3.40282347e38}",
                          &issues);
    assert_int_equal(pawl_json_int(&root, "n", 0, 4, 0), 4);
    assert_int_equal(pawl_json_int(&root, "big", 0, INT64_MAX, 0), 9007199254740993);
    assert_true(pawl_json_bool(&root, "on", false));
    assert_near(pawl_json_float(&root, "no", 7), 7, 0);
    assert_near(pawl_json_float(&root, "most", 0), FLT_MAX, 0);
    assert_vec3_near(pawl_json_vec3(&root, "at", pawl_vec3(0, 0, 0)), pawl_vec3(1, 2.5f, 3), 0);
    assert_int_equal(pawl_json_choice(&root, "s", (const char *[]){"bún", "phở", NULL}, -1), 1);
    PawlJson absent = pawl_json_object(&root, "absent");
    assert_false(pawl_json_require(&absent, "inner"));
    assert_string_equal(pawl_json_string(&absent, "inner", "fallback"), "fallback");
    finish(&root, 0);
}

TEST(each_wrong_value_is_reported_by_path_and_falls_back)
{
    PawlIssues issues = {0};
    PawlJson root = parse("{'list': [{'n': '4', 'half': 0.5, 'huge': 1e39, 'low': -1, 'on': 1,"
                          "'at': [1, null, 3], 'two': [1, 2], 'kind': 'dor'}, null]}",
                          &issues);
    PawlJson list = pawl_json_array(&root, "list");
    PawlJson item = pawl_json_object_item(&list, 0);
    assert_int_equal(pawl_json_int(&item, "n", 0, 9, 5) + pawl_json_int(&item, "half", 0, 9, 5),
                     10);
    assert_int_equal(pawl_json_int(&item, "low", 0, 9, 5), 5);
    assert_int_equal(pawl_json_int(&item, "huge", 0, INT64_MAX, 5), 5);
    assert_near(pawl_json_float(&item, "huge", 5), 5, 0);
    assert_false(pawl_json_bool(&item, "on", false));
    assert_near(pawl_json_vec3(&item, "at", pawl_vec3(5, 5, 5)).x, 5, 0);
    assert_near(pawl_json_vec3(&item, "two", pawl_vec3(5, 5, 5)).x, 5, 0);
    assert_int_equal(pawl_json_choice(&item, "kind", (const char *[]){"door", "key", NULL}, 5), 5);
    pawl_json_require(&item, "name");
    pawl_json_object_item(&list, 1);
    assert_issue(&issues, PAWL_ERROR, "$.list[0].n", "\"4\" (in quotes)");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].half", "whole number");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].low", "at least 0");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].huge", "at most");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].huge", "too large");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].on", "true or false");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].at[1]", "found null");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].two", "expected 3 numbers");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].kind", "door, key; did you mean \"door\"?");
    assert_issue(&issues, PAWL_ERROR, "$.list[0].name", "missing");
    assert_issue(&issues, PAWL_ERROR, "$.list[1]", "expected an object");
    finish(&root, 11);
}

TEST(only_keys_close_to_a_known_one_are_warned_of)
{
    PawlIssues issues = {0};
    PawlJson root = parse("{'Speed': 1, 'size': 2, 'author': 3}", &issues);
    pawl_json_warn_of_typos(&root, (const char *[]){"speed", "size", NULL});
    assert_issue(&issues, PAWL_WARNING, "$.Speed", "did you mean \"speed\"?");
    assert_int_equal(issues.warnings, 1);
    finish(&root, 0);
}

static void add_steps(const PawlJson *line, void *total)
{
    *(int64_t *)total += pawl_json_int(line, "steps", 0, 100, 0);
}

TEST(json_lines_skip_blanks_and_place_faults_by_line)
{
    const char *text = quoted("\xEF\xBB\xBF{'steps': 1}\r\n\r\n{'steps': 'x'}\n{\n{'steps': 2}");
    PawlIssues issues = {0};
    int64_t total = 0;
    assert_false(pawl_json_each_line(text, strlen(text), &issues, add_steps, &total));
    assert_int_equal(total, 3);
    assert_issue(&issues, PAWL_ERROR, "line 3: $.steps", "in quotes");
    assert_issue(&issues, PAWL_ERROR, "line 4, column 1", "cut short");
    assert_int_equal(issues.errors, 2);
    pawl_issues_free(&issues);
}

static uint64_t hash_of(const char *text)
{
    PawlIssues issues = {0};
    PawlJson root = parse(text, &issues);
    uint64_t hash = pawl_json_hash(&root);
    finish(&root, 0);
    return hash;
}

TEST(the_hash_follows_meaning_and_not_spelling)
{
    assert_int_equal(hash_of("{'a': 4, 'b': [0, 'x']}"),
                     hash_of("{'c':null,'b':[-0.0,'x'],\n'a':4.0}"));
    static const char *const different[] = {
        "{}",
        "{'a': 1, 'b': 2}",
        "{'a': 2, 'b': 1}",
        "{'a': [1, 2]}",
        "{'a': [2, 1]}",
        "{'a': []}",
        "{'a': {}}",
        "{'a': ''}",
        "{'a': [[1], 2]}",
        "{'a': [[1, 2]]}",
        "{'a': false}",
        "{'a': true}",
        "{'a': 0}",
        "{'a': '0'}",
        "{'a': [null]}",
    };
    for (size_t i = 0; i < PAWL_COUNT(different); i++) {
        for (size_t k = 0; k < i; k++) {
            assert_int_not_equal(hash_of(different[i]), hash_of(different[k]));
        }
    }
}

TEST(writing_keeps_the_order_and_is_laid_out_for_people)
{
    const char *text = "{\n  'z': [0.1, 2, 4.0],\n  'a': [\n    {\n      'q\\'': {}\n    },\n"
                       "    []\n  ],\n  'phở': null\n}\n";
    PawlIssues issues = {0};
    PawlJson root = parse(text, &issues);
    PawlBuffer written = {0};
    pawl_json_write(root.value, &written);
    assert_string_equal(written.data, quoted(text));
    pawl_buffer_free(&written);
    finish(&root, 0);
}

TEST(writing_keeps_every_number_s_value)
{
    PawlRandom random = {1};
    json_t *numbers = json_array();
    for (int i = 0; i < 2000; i++) {
        double whole = (double)(pawl_random_next(&random) >> pawl_random_below(&random, 64));
        json_array_append_new(numbers, json_real(i % 2 ? whole / 1e10 : ldexp(whole, i - 1100)));
    }
    PawlBuffer written = {0};
    pawl_json_write(numbers, &written);
    json_t *read = json_loads(written.data, 0, NULL);
    assert_true(json_equal(read, numbers));
    json_decref(read);
    json_decref(numbers);
    pawl_buffer_free(&written);
}

int json_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_syntax_error_names_its_place_and_a_plain_cause),
        cmocka_unit_test(right_values_are_read_and_absent_ones_fall_back),
        cmocka_unit_test(each_wrong_value_is_reported_by_path_and_falls_back),
        cmocka_unit_test(only_keys_close_to_a_known_one_are_warned_of),
        cmocka_unit_test(json_lines_skip_blanks_and_place_faults_by_line),
        cmocka_unit_test(the_hash_follows_meaning_and_not_spelling),
        cmocka_unit_test(writing_keeps_the_order_and_is_laid_out_for_people),
        cmocka_unit_test(writing_keeps_every_number_s_value),
    };
    return cmocka_run_group_tests_name("json", tests, NULL, NULL);
}
