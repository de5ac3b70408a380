#include "groups.h"

#include <errno.h>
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

TEST(every_unknown_key_but_a_comment_is_warned_of)
{
    PawlIssues issues = {0};
    PawlJson root =
        parse("{'size': 2, 'hp': 3, 'notes': 4, '$schema': 5, '_old': 6, '//': 7}", &issues);
    pawl_json_warn_of_unknown_keys(&root, (const char *[]){"size", NULL});
    assert_issue(&issues, PAWL_WARNING, "$.hp", "has no effect");
    assert_int_equal(issues.warnings, 1);
    finish(&root, 0);
}

TEST(numbers_past_those_that_are_read_are_warned_of)
{
    PawlIssues issues = {0};
    PawlJson root = parse("{'at': [1, 2, 3, 4]}", &issues);
    pawl_json_vec3(&root, "at", pawl_vec3(0, 0, 0));
    assert_issue(&issues, PAWL_WARNING, "$.at", "first 3 of these 4");
    finish(&root, 0);
}

TEST(only_a_newer_version_is_refused_and_by_name)
{
    PawlIssues issues = {0};
    PawlJson root = parse("{'version': 3}", &issues);
    assert_true(pawl_json_check_version(&root, "absent", "recipe", 1));
    assert_true(pawl_json_check_version(&root, "version", "recipe", 3));
    assert_false(pawl_json_check_version(&root, "version", "recipe", 2));
    assert_issue(&issues, PAWL_ERROR, "$.version", "the recipe has format version 3");
    assert_issue(&issues, PAWL_ERROR, "$.version", "up to version 2");
    finish(&root, 1);
}

static const char awkward_text[] = "\xEF\xBB\xBF\r\n"
                                   "{'trap': ['],{\\'', '\\\\', {'list': 0}],\r\n"
                                   " 'list': [1,\n"
                                   "   {'arm':\n"
                                   "      0,\n"
                                   "    'arm.left': {\n"
                                   "      'ph\\u1edf': []}},\n"
                                   "   null]}";

TEST(a_path_leads_to_its_line_or_to_that_of_the_nearest_place)
{
    static const struct {
        const char *path;
        uint32_t line;
    } cases[] = {
        {"$", 2},
        {"$.absent.more", 2},
        {"$.list", 3},
        {"$.list[0]", 3},
        {"$.list[0].inside", 3},
        {"$.list[1].arm", 4},
        {"$.list[1].arm.left", 6},
        {"$.list[1].arm.left.phở", 7},
        {"$.list[1].arm.left.phở[0]", 7},
        {"$.list[2]", 8},
        {"$.list[3]", 3},
        {"$.list[2", 3},
        {"body[0]", 0},
        {"", 0},
    };
    PawlIssues issues = {0};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        pawl_issues_add(&issues, PAWL_ERROR, cases[i].path, "wrong");
    }
    pawl_json_locate_issues(&issues, 0, quoted(awkward_text), strlen(awkward_text));
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        assert_int_equal(issues.items[i].detail.line, cases[i].line);
    }
    assert_int_equal(issues.first_error.line, 2);
    pawl_issues_free(&issues);
}

TEST(a_reader_gives_the_line_as_well_as_the_path)
{
    PawlIssues issues = {0};
    PawlJson root = parse(awkward_text, &issues);
    PawlJson list = pawl_json_array(&root, "list");
    pawl_json_object_item(&list, 2);
    assert_string_equal(pawl_error_text(&issues.first_error).text,
                        "line 8: $.list[2]: expected an object, found null");
    finish(&root, 1);
}

TEST(a_path_that_names_its_line_is_not_given_it_twice)
{
    PawlError error = {0};
    assert_null(pawl_json_parse_value("\n[1,]", 5, &error));
    assert_int_equal(error.line, 2);
    assert_string_equal(pawl_error_place(&error).text, "line 2, column 4");
}

TEST(ten_thousand_faults_each_get_their_line)
{
    PawlBuffer text = {0};
    for (int i = 0; i < PAWL_MAX_ISSUES; i++) {
        pawl_buffer_print(&text, "%c\"key%d\": 0\n", i ? ',' : '{', i);
    }
    pawl_buffer_print(&text, "}");
    PawlIssues issues = {0};
    PawlJson root;
    assert_true(pawl_json_parse(&root, text.data, text.size, &issues));
    pawl_json_warn_of_unknown_keys(&root, (const char *[]){NULL});
    assert_int_equal(issues.count, PAWL_MAX_ISSUES);
    for (size_t i = 0; i < issues.count; i++) {
        assert_int_equal(issues.items[i].detail.line, i + 1);
    }
    pawl_buffer_free(&text);
    finish(&root, 0);
}

static bool parse_and_write(const PawlAllocator *allocator, PawlError *error)
{
    const char *text = quoted("{'a': [1, 2.5, 'text', {'b': null}], 'c': '', 'd': [[], {}]}");
    PawlIssues issues = {.allocator = allocator};
    PawlBuffer written = {.allocator = allocator};
    PawlJson root;
    pawl_json_parse(&root, text, strlen(text), &issues);
    bool done = pawl_issues_conclude(&issues, error) &&
                pawl_json_write_checked(root.value, &written, error);
    pawl_json_free(&root);
    pawl_buffer_free(&written);
    return done;
}

TEST(a_lack_of_memory_is_reported_as_that)
{
    fail_each_allocation(parse_and_write);
    fail_each_json_allocation(parse_and_write);
}

static void *allocate_only_small_blocks(size_t size)
{
    errno = size > 100000 ? ENOMEM : errno;
    return size > 100000 ? NULL : malloc(size);
}

TEST(a_lack_of_memory_in_the_middle_of_a_long_string_is_reported_as_that)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "\"%90000s\"", "");
    PawlError error = {0};
    json_set_alloc_funcs(allocate_only_small_blocks, free);
    json_t *value = pawl_json_parse_value(text.data, text.size, &error);
    json_set_alloc_funcs(malloc, free);
    assert_null(value);
    assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
    pawl_buffer_free(&text);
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

static void make_up_text(PawlRandom *random, PawlBuffer *text)
{
    static const char *const pieces[] = {"a", "\"", "\\", "\n", "\x01", "\x7F", "ở", "😀", "/", " "};
    static const char *const faults[] = {"\0", "\xFF", "\xC3", "\xED\xA0\x80"};
    pawl_buffer_append(text, "", 0);
    for (uint32_t left = pawl_random_below(random, 5); left > 0; left--) {
        const char *piece = pawl_random_below(random, 40)
                                ? pieces[pawl_random_below(random, PAWL_COUNT(pieces))]
                                : faults[pawl_random_below(random, PAWL_COUNT(faults))];
        pawl_buffer_append(text, piece, piece[0] ? strlen(piece) : 1);
    }
}

static json_t *make_up_value(PawlRandom *random, int depth)
{
    uint64_t bits = pawl_random_next(random);
    uint32_t type = pawl_random_below(random, depth ? 7 : 5);
    json_t *value = type == 5 ? json_array() : type == 6 ? json_object() : NULL;
    PawlBuffer text = {0};
    for (uint64_t left = value ? bits % 5 : 0; left > 0; left--, text.size = 0) {
        make_up_text(random, &text);
        json_t *item = make_up_value(random, depth - 1);
        assert_int_equal(type == 5 ? json_array_append_new(value, item)
                                   : json_object_set_new_nocheck(value, text.data, item),
                         0);
    }
    make_up_text(random, &text);
    value = type == 0   ? json_integer((json_int_t)bits)
            : type == 1 ? json_real(ldexp((double)(int64_t)bits, (int)(bits % 2090) - 1135))
            : type == 2 ? json_stringn_nocheck(text.data, text.size)
            : type == 3 ? json_boolean(bits & 1)
            : type == 4 ? json_null()
                        : value;
    pawl_buffer_free(&text);
    return value;
}

/* Takes the value. Returns whether the writer accepted it. */
static bool assert_given_back_if_written(json_t *value)
{
    PawlBuffer text = {0};
    PawlError error = {0};
    bool written = pawl_json_write_checked(value, &text, &error);
    json_t *read = written ? pawl_json_parse_value(text.data, text.size, NULL) : NULL;
    assert_true(written ? json_equal(read, value) : error.cause == PAWL_CAUSE_CONTENT);
    json_decref(read);
    json_decref(value);
    pawl_buffer_free(&text);
    return written;
}

TEST(whatever_is_written_is_read_back)
{
    PawlRandom random = pawl_random_seed(12, 0);
    int written = 0;
    for (int i = 0; i < 3000; i++) {
        written += assert_given_back_if_written(make_up_value(&random, 4));
    }
    assert_in_range(written, 2000, 2950);
}

static json_t *nested(int depth)
{
    json_t *value = json_array();
    for (int i = 1; i < depth; i++) {
        value = json_pack("[o]", value);
    }
    return value;
}

TEST(what_is_too_deep_or_too_large_to_read_is_not_written)
{
    assert_true(assert_given_back_if_written(nested(JSON_PARSER_MAX_DEPTH)));
    assert_false(assert_given_back_if_written(nested(JSON_PARSER_MAX_DEPTH + 1)));
    assert_false(assert_given_back_if_written(json_sprintf("%*s", (int)PAWL_MAX_FILE_SIZE, "")));
}

int json_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_syntax_error_names_its_place_and_a_plain_cause),
        cmocka_unit_test(right_values_are_read_and_absent_ones_fall_back),
        cmocka_unit_test(each_wrong_value_is_reported_by_path_and_falls_back),
        cmocka_unit_test(only_keys_close_to_a_known_one_are_warned_of),
        cmocka_unit_test(every_unknown_key_but_a_comment_is_warned_of),
        cmocka_unit_test(numbers_past_those_that_are_read_are_warned_of),
        cmocka_unit_test(only_a_newer_version_is_refused_and_by_name),
        cmocka_unit_test(a_path_leads_to_its_line_or_to_that_of_the_nearest_place),
        cmocka_unit_test(a_reader_gives_the_line_as_well_as_the_path),
        cmocka_unit_test(a_path_that_names_its_line_is_not_given_it_twice),
        cmocka_unit_test(ten_thousand_faults_each_get_their_line),
        cmocka_unit_test(a_lack_of_memory_is_reported_as_that),
        cmocka_unit_test(a_lack_of_memory_in_the_middle_of_a_long_string_is_reported_as_that),
        cmocka_unit_test(whatever_is_written_is_read_back),
        cmocka_unit_test(what_is_too_deep_or_too_large_to_read_is_not_written),
        cmocka_unit_test(json_lines_skip_blanks_and_place_faults_by_line),
        cmocka_unit_test(the_hash_follows_meaning_and_not_spelling),
        cmocka_unit_test(writing_keeps_the_order_and_is_laid_out_for_people),
        cmocka_unit_test(writing_keeps_every_number_s_value),
    };
    return cmocka_run_group_tests_name("json", tests, NULL, NULL);
}
