#include "host_modes.h"
#include "sample.h"
#include "systems.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

static bool load_text(PawlState *state, const char *text, size_t size, PawlError *error)
{
    PawlSave *save = pawl_save_parse(text, size, NULL, error);
    bool ok = save && pawl_save_restore(save, state, error);
    pawl_save_destroy(save);
    return ok;
}

static void assert_refused(PawlState *state, const char *text, size_t size, PawlError *error)
{
    uint64_t hash = pawl_state_hash(state);
    assert_false(load_text(state, text, size, error));
    assert_int_equal(error->cause, PAWL_CAUSE_CONTENT);
    assert_int_equal(pawl_state_hash(state), hash);
}

TEST(every_kind_of_field_comes_back_bit_for_bit_whatever_the_host_s_mode)
{
    PawlState *loaded = sample_state(0);
    for (uint64_t seed = 1; seed < 60; seed++) {
        PawlState *state = sample_state(seed);
        Sample *edges = sample_row(state, 0);
        edges->corners[0] = pawl_vec3(FLT_MAX, -FLT_MAX, FLT_TRUE_MIN);
        edges->corners[1] = pawl_vec3(-0.0f, FLT_MIN, 16777216);
        edges->f64 = seed % 2 ? DBL_MAX : DBL_TRUE_MIN;
        edges->i64 = seed % 2 ? INT64_MIN : INT64_MAX;
        edges->u64 = seed % 2 ? UINT64_MAX : 0;
        PawlBuffer text = {0};
        set_host_mode((HostMode)(seed % HOST_MODE_COUNT));
        bool saved = pawl_save_encode(state, NULL, &text, NULL);
        bool restored = load_text(loaded, text.data, text.size, NULL);
        set_host_mode(HOST_STANDARD);
        assert_true(saved);
        assert_true(restored);
        assert_same_state(loaded, state);
        pawl_buffer_free(&text);
        pawl_state_destroy(state);
    }
    pawl_state_destroy(loaded);
}

TEST(a_game_s_own_data_can_be_read_before_there_is_a_world)
{
    Yard yard;
    open_yard(&yard, 1);
    json_t *extra = json_pack("{ss si}", "level", "hầm.json", "lives", 3);
    TestPath path = scratch_path("extra.json");
    assert_true(pawl_save_write(yard.state, &(PawlSaveDesc){"Crypt", extra}, path.text, NULL));
    json_decref(extra);

    PawlSave *save = pawl_save_read(path.text, NULL, NULL);
    assert_string_equal(pawl_save_content_name(save), "Crypt");
    PawlIssues issues = {0};
    PawlJson place = pawl_save_extra(save, &issues);
    assert_string_equal(pawl_json_string(&place, "level", ""), "hầm.json");
    pawl_json_string(&place, "lives", "");
    assert_issue(&issues, PAWL_ERROR, "$.extra.lives", "expected a string");
    pawl_issues_free(&issues);

    pawl_state_bind_content(yard.state, 2);
    PawlError error;
    assert_false(pawl_save_restore(save, yard.state, &error));
    assert_error(error, "$.content", "made in \"Crypt\", which is not the content now loaded");
    pawl_save_destroy(save);
    assert_true(pawl_save_write(yard.state, &(PawlSaveDesc){"not UTF-8: \xE9"}, path.text, NULL));
    yard_close(&yard);
}

/* A yard's save with the first `old` replaced. */
static PawlBuffer edited(const PawlState *state, const char *old, const char *replacement)
{
    PawlBuffer text = {0};
    assert_true(pawl_save_encode(state, NULL, &text, NULL));
    const char *at = strstr(text.data, quoted(old));
    assert_non_null(at);
    PawlBuffer result = {0};
    pawl_buffer_print(&result, "%.*s%s%s", (int)(at - text.data), text.data, quoted(replacement),
                      at + strlen(old));
    pawl_buffer_free(&text);
    return result;
}

TEST(a_hand_edited_save_is_refused_with_the_cause_and_the_game_is_untouched)
{
    static const char *const cases[][4] = {
        {"'newest': [9, 1]", "'newest': [9, 3]", "court[0].newest.generation", "stale handle"},
        {"'newest': [9, 1]", "'newest': [10, 1]", "court[0].newest.index", "out of range"},
        {"'newest': [9, 1]", "'newest': 9", "$.tables.court.rows[0].newest", "an index and a gen"},
        {"'bounces': 0", "'bounces': 65536", "$.tables.ball.rows[0].bounces", "at most 65535"},
        {"'bounces': 0", "'bounces': '0'", "$.tables.ball.rows[0].bounces", "in quotes"},
        {"'bounces': 0", "'Bounces': 0", "$.tables.ball.rows[0].Bounces", "wrong case"},
        {"'velocity': [0.0,", "'velocity': [51,", "ball[0].velocity.x", "from -50 to 50"},
        {"'velocity': [0.0,", "'velocity': [1e39,", "$.tables.ball.rows[0].velocity[0]", "large"},
        {"'velocity': [0.0,", "'velocity': [null,", "$.tables.ball.rows[0].velocity[0]", "missing"},
        {"'velocity': [0.0,", "'velocity': [", "$.tables.ball.rows[0].velocity", "3 numbers"},
        {"{'generation': 1,", "{'generation': 2,", "ball[0].position.x", "free row"},
        {"{'generation': 1,", "{", "$.tables.ball.rows[0].generation", "missing"},
        {"{'generation': 1,", "7, {", "$.tables.ball.rows[0]", "expected an object"},
        {"'random': '0x", "'random': '0y", "$.tables.court.rows[0].random", "hexadecimal"},
        {"{'random'", "{}, {'random'", "$.tables.court.rows", "2 rows, but room for 1"},
        {"'court'", "'Court'", "$.tables.Court", "wrong case"},
        {"'rows'", "'lines'", "$.tables.ball.rows", "missing"},
        {"'version': 1", "'version': 2", "$.tables.ball.version",
         "Ball has version 2, from a newer"},
        {"'version': 1,", "", "$.tables.ball.version", "missing"},
        {"'pawlSave': 1", "'pawlSave': 3", "$.pawlSave", "the save has format version 3"},
        {"'pawlSave': 1,", "", "$", "not a save"},
        {"'tables'", "'chairs'", "$.tables", "missing"},
    };
    Yard saved;
    Yard running;
    open_yard(&saved, 1);
    open_yard(&running, 2);
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlBuffer text = edited(saved.state, cases[i][0], cases[i][1]);
        PawlError error;
        assert_refused(running.state, text.data, text.size, &error);
        assert_error(error, cases[i][2], cases[i][3]);
        pawl_buffer_free(&text);
    }
    yard_close(&saved);
    yard_close(&running);
}

TEST(harmless_edits_load_the_same)
{
    static const char *const cases[][2] = {
        {"{", "\xEF\xBB\xBF{\r\n"},
        {"'bounces': 0", "'bounces': 0.0, 'remark': 'mine'"},
        {"'bounces': 0,", ""},
        {"'velocity': [0.0,", "'velocity': [0,"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        Yard saved;
        Yard running;
        open_yard(&saved, 1);
        open_yard(&running, 2);
        yard_run(&running, &running.stepper, 200);
        PawlBuffer text = edited(saved.state, cases[i][0], cases[i][1]);
        assert_true(load_text(running.state, text.data, text.size, NULL));
        assert_same_state(running.state, saved.state);
        pawl_buffer_free(&text);
        yard_close(&saved);
        yard_close(&running);
    }
}

TEST(an_empty_cut_or_zero_filled_save_is_refused_with_the_cause)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlBuffer text = {0};
    pawl_save_encode(yard.state, NULL, &text, NULL);
    yard_run(&yard, &yard.stepper, 5);
    PawlError error;
    for (size_t size = 0; size < text.size - 1; size++) {
        assert_refused(yard.state, text.data, size, &error);
        assert_contains(error.message, size ? "cut short" : "empty");
    }
    for (size_t kept = text.size - 2; kept > 0; kept /= 2) {
        memset(text.data + kept - 1, 0, text.size - kept + 1);
        assert_refused(yard.state, text.data, text.size, &error);
        assert_contains(error.message, "zero bytes");
    }
    pawl_buffer_free(&text);
    yard_close(&yard);
}

TEST(a_write_that_fails_at_any_byte_leaves_the_previous_save)
{
    Yard previous;
    Yard yard;
    open_yard(&previous, 1);
    open_yard(&yard, 1);
    /* Few balls make a short file. */
    previous.balls->count = yard.balls->count = 1;
    previous.court->newest = yard.court->newest = (PawlHandle){0};
    TestPath path = scratch_path("full.json");
    assert_true(pawl_save_write(previous.state, NULL, path.text, NULL));
    uint64_t hash = pawl_state_hash(previous.state);
    yard_run(&yard, &yard.stepper, 1);

    uint64_t room = 0;
    for (;; room++) {
        PawlError error;
        limit_file_size(room);
        bool written = pawl_save_write(yard.state, NULL, path.text, &error);
        lift_file_size_limit();
        assert_true(pawl_save_load(previous.state, path.text, NULL));
        if (written) {
            break;
        }
        assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
        assert_int_equal(pawl_state_hash(previous.state), hash);
    }
    assert_true(room > 400);
    assert_same_state(previous.state, yard.state);
    assert_false(pawl_path_exists(scratch_path(".pawl-0.tmp").text));
    yard_close(&previous);
    yard_close(&yard);
}

TEST(a_state_that_could_not_be_loaded_does_not_replace_a_good_save)
{
    Yard yard;
    open_yard(&yard, 1);
    TestPath path = scratch_path("good.json");
    assert_true(pawl_save_write(yard.state, NULL, path.text, NULL));
    yard.court->wind = NAN;
    PawlError error;
    assert_false(pawl_save_write(yard.state, NULL, path.text, &error));
    assert_error(error, "court[0].wind", "not a finite number");
    assert_true(pawl_save_load(yard.state, path.text, NULL));
    yard_close(&yard);
}

static json_t *nested_arrays(int depth)
{
    json_t *value = json_array();
    while (--depth) {
        value = json_pack("[o]", value);
    }
    return value;
}

TEST(extra_data_that_could_not_be_read_does_not_replace_a_good_save)
{
    const struct {
        json_t *value;
        const char *cause;
    } cases[] = {
        {json_stringn("a\0b", 3), "zero byte"},
        {json_string_nocheck("caf\xE9"), "not valid UTF-8"},
        {nested_arrays(JSON_PARSER_MAX_DEPTH - 1), "nested too deeply"},
    };
    Yard yard;
    open_yard(&yard, 1);
    TestPath path = scratch_path("kept.json");
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        json_t *extra = json_pack("{so}", "note", nested_arrays(JSON_PARSER_MAX_DEPTH - 2));
        assert_true(pawl_save_write(yard.state, &(PawlSaveDesc){.extra = extra}, path.text, NULL));
        json_object_set_new(extra, "note", cases[i].value);
        PawlError error;
        assert_false(
            pawl_save_write(yard.state, &(PawlSaveDesc){.extra = extra}, path.text, &error));
        assert_contains(error.path, "$.extra.note");
        assert_contains(error.message, cases[i].cause);
        assert_true(pawl_save_load(yard.state, path.text, NULL));
        json_decref(extra);
    }
    yard_close(&yard);
}

TEST(a_save_can_carry_a_level_of_the_largest_size)
{
    char *level = memset(test_malloc(PAWL_MAX_FILE_SIZE), 'x', PAWL_MAX_FILE_SIZE);
    json_t *extra = json_pack("{ss%}", "level", level, PAWL_MAX_FILE_SIZE);
    test_free(level);
    Yard yard;
    open_yard(&yard, 1);
    TestPath path = scratch_path("large.json");
    assert_true(pawl_save_write(yard.state, &(PawlSaveDesc){.extra = extra}, path.text, NULL));
    PawlSave *save = pawl_save_read(path.text, NULL, NULL);
    assert_non_null(save);
    assert_true(json_equal(pawl_save_extra(save, NULL).value, extra));
    pawl_save_destroy(save);
    json_decref(extra);
    yard_close(&yard);
}

TEST(settings_go_to_json_legibly_and_are_checked_on_the_way_back)
{
    json_t *object = pawl_row_to_json(&kick_type, &(Kick){.turn = 0.1f, .spawn = true});
    PawlBuffer text = {0};
    pawl_json_write(object, &text);
    assert_string_equal(text.data,
                        quoted("{\n  'turn': 0.1,\n  'remove': 0,\n  'spawn': true\n}\n"));
    json_object_del(object, "remove");
    PawlIssues issues = {0};
    PawlJson root = {.value = object, .issues = &issues};
    Kick kick = {.remove = 5};
    assert_true(pawl_row_from_json(&kick_type, &root, &kick));
    assert_true(kick.turn == 0.1f && kick.remove == 5 && kick.spawn);
    json_object_set_new(object, "turn", json_integer(2));
    assert_false(pawl_row_from_json(&kick_type, &root, &kick));
    assert_issue(&issues, PAWL_ERROR, "$.turn", "out of range");
    assert_null(pawl_row_to_json(&kick_type, &(Kick){.turn = NAN}));
    pawl_issues_free(&issues);
    pawl_json_free(&root);
    pawl_buffer_free(&text);
}

static bool save_and_load(const PawlAllocator *allocator, PawlError *error)
{
    Yard yard;
    TestPath path = scratch_path("scarce.json");
    bool ok = yard_open(&yard, 1, allocator, error) &&
              pawl_save_write(yard.state, NULL, path.text, error) &&
              pawl_save_load(yard.state, path.text, error);
    yard_close(&yard);
    return ok;
}

TEST(saving_and_loading_survive_any_failed_allocation)
{
    fail_each_allocation(save_and_load);
}

int save_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_comes_back_bit_for_bit_whatever_the_host_s_mode),
        cmocka_unit_test(a_game_s_own_data_can_be_read_before_there_is_a_world),
        cmocka_unit_test(a_hand_edited_save_is_refused_with_the_cause_and_the_game_is_untouched),
        cmocka_unit_test(harmless_edits_load_the_same),
        cmocka_unit_test(an_empty_cut_or_zero_filled_save_is_refused_with_the_cause),
        cmocka_unit_test(a_write_that_fails_at_any_byte_leaves_the_previous_save),
        cmocka_unit_test(a_state_that_could_not_be_loaded_does_not_replace_a_good_save),
        cmocka_unit_test(extra_data_that_could_not_be_read_does_not_replace_a_good_save),
        cmocka_unit_test(a_save_can_carry_a_level_of_the_largest_size),
        cmocka_unit_test(settings_go_to_json_legibly_and_are_checked_on_the_way_back),
        cmocka_unit_test(saving_and_loading_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("save", tests, NULL, NULL);
}
