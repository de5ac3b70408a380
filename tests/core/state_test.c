/* Descriptions, tables, the block and its diff. */
#include "host_modes.h"
#include "sample.h"

#include <string.h>

typedef struct Spring {
    float tension;
    float added_later;
    bool armed;
} Spring;

static void assert_table_refused(const PawlTableDesc *desc, const char *cause)
{
    PawlState *state = sample_state(1);
    uint64_t layout = pawl_state_layout_hash(state);
    PawlError error;
    assert_null(pawl_state_add_table(state, desc, &error));
    assert_contains(error.message, cause);
    assert_int_equal(pawl_state_layout_hash(state), layout);
    pawl_state_destroy(state);
}

TEST(a_description_that_does_not_cover_its_struct_is_refused_naming_the_type)
{
    const PawlField tension = PAWL_FIELD(Spring, tension, PAWL_F32);
    const PawlField added = PAWL_FIELD(Spring, added_later, PAWL_F32);
    const PawlField rest = {"armed", 8, 4, PAWL_BOOL};
    const struct {
        PawlField fields[4];
        uint32_t count;
        const char *cause;
    } cases[] = {
        {{tension, rest}, 2, "Spring has 4 undescribed bytes after tension"},
        {{tension, added, PAWL_FIELD(Spring, armed, PAWL_BOOL)},
         3,
         "3 undescribed bytes after armed"},
        {{added, rest}, 2, "Spring has 4 undescribed bytes after the start"},
        {{tension, added, added, rest}, 4, "Spring has no fields, or fields that overlap"},
        {{tension, added, {"armed", 8, 8, PAWL_BOOL}}, 3, "lie outside"},
        {{tension, {"tension", 4, 4, PAWL_F32}, rest}, 3, "Spring has two fields named tension"},
        {{PAWL_FIELD(Spring, tension, PAWL_VEC3)}, 1, "Spring.tension has 4 bytes"},
        {{{"link", 0, 8, PAWL_HANDLE}, rest}, 2, "Spring.link is a handle but names no table"},
        {{{"", 0, 12, PAWL_STRUCT, .nested = &note_type}}, 1, "an array of Note with no name"},
        {{{"inner", 0, 12, PAWL_STRUCT}}, 1, "Spring.inner"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlRowType type = {"Spring", sizeof(Spring), cases[i].fields, cases[i].count};
        assert_table_refused(&(PawlTableDesc){"spring", &type, 4}, cases[i].cause);
    }
}

TEST(a_table_that_makes_no_sense_is_refused)
{
    assert_table_refused(&(PawlTableDesc){"note", &note_type, 4}, "already has");
    assert_table_refused(&(PawlTableDesc){"x", NULL, 4}, "row type");
    assert_table_refused(&(PawlTableDesc){"x", &note_type, 4, .count = 5}, "that many");
    assert_table_refused(&(PawlTableDesc){"x", &note_type, 4, .pooled = true}, "generation");
    assert_table_refused(&(PawlTableDesc){"x", &note_type, 4, .left_out_because = ""}, "reason");
}

TEST(a_full_table_refuses_and_counts_it)
{
    PawlState *state = sample_state(1);
    PawlTable *samples = pawl_state_table(state, 0);
    for (samples->count = 0; samples->count < samples->capacity;) {
        assert_int_equal(((Sample *)pawl_table_push(samples))->u16, 500);
    }
    assert_null(pawl_table_push(samples));
    assert_int_equal(samples->refusals, 1);
    PawlTable *balls = pawl_state_find_table(state, "ball");
    while (pawl_table_acquire(balls).generation) {
    }
    assert_true(balls->count == balls->capacity && balls->refusals == 1);
    pawl_state_destroy(state);
}

TEST(a_pool_hands_out_the_lowest_free_row_and_old_handles_go_stale)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlHandle seven = pawl_table_handle(yard.balls, 7);
    assert_true(pawl_table_release(yard.balls, seven));
    assert_true(pawl_table_release(yard.balls, pawl_table_handle(yard.balls, 3)));
    assert_int_equal(pawl_table_acquire(yard.balls).index, 3);
    PawlHandle heir = pawl_table_acquire(yard.balls);
    assert_int_equal(heir.index, 7);
    assert_int_equal(pawl_table_acquire(yard.balls).index, 10);
    assert_false(pawl_table_release(yard.balls, seven));
    assert_null(pawl_table_get(yard.balls, seven));
    assert_null(pawl_table_get(yard.balls, (PawlHandle){0}));
    assert_null(pawl_table_get(yard.balls, (PawlHandle){UINT32_MAX, 1}));
    assert_non_null(pawl_table_get(yard.balls, heir));

    yard.balls->count = 0;
    assert_non_null(pawl_table_get(yard.balls, pawl_table_acquire(yard.balls)));
    yard_close(&yard);
}

/* Removes balls 7 and 3, spawns five, and lists the handles in iteration order. */
static void churn(Yard *yard, PawlHandle *handles)
{
    for (uint8_t i = 0; i < 7; i++) {
        Kicks kicks = {{{.remove = (uint8_t[7]){8, 4}[i], .spawn = i >= 2}}};
        pawl_stepper_step(&yard->stepper, &kicks);
    }
    for (uint32_t i = 0; i < YARD_BALLS; i++) {
        handles[i] = pawl_table_handle(yard->balls, i);
    }
}

TEST(after_a_restore_removals_and_spawns_repeat_exactly_with_no_allocation)
{
    Yard straight;
    open_yard(&straight, 1);
    PawlHandle expected[YARD_BALLS];
    churn(&straight, expected);

    CountingAllocator counter;
    counting_allocator_init(&counter);
    Yard yard;
    assert_true(yard_open(&yard, 1, &counter.allocator, NULL));
    PawlState *snapshot = pawl_state_clone(yard.state, NULL);
    size_t requests = counter.requests;
    assert_true(pawl_state_copy(snapshot, yard.state));
    for (int round = 0; round < 2; round++) {
        PawlHandle handles[YARD_BALLS];
        churn(&yard, handles);
        assert_memory_equal(handles, expected, sizeof expected);
        assert_same_state(yard.state, straight.state);
        assert_true(pawl_state_copy(yard.state, snapshot));
    }
    assert_int_equal(counter.requests, requests);
    pawl_state_destroy(snapshot);
    yard_close(&yard);
    yard_close(&straight);
}

TEST(a_copy_between_other_tables_or_content_is_refused)
{
    PawlState *a = sample_state(1);
    PawlState *b = sample_state(2);
    uint64_t hash = pawl_state_hash(a);
    pawl_state_bind_content(b, 9);
    assert_false(pawl_state_copy(a, b));
    pawl_state_bind_content(a, 9);
    pawl_state_add_table(b, &(PawlTableDesc){"more", &note_type, 1}, NULL);
    assert_false(pawl_state_copy(a, b));
    assert_int_equal(pawl_state_hash(a), hash);
    pawl_state_destroy(a);
    pawl_state_destroy(b);
}

static void count_call(void *calls)
{
    ++*(int *)calls;
}

TEST(a_restore_tells_the_block_s_hooks_but_a_save_does_not)
{
    PawlState *state = sample_state(1);
    int calls = 0;
    pawl_state_add_hooks(state, &(PawlStateHooks){.restored = count_call, .user = &calls}, NULL);
    PawlState *snapshot = pawl_state_clone(state, NULL);
    pawl_state_copy(snapshot, state);
    assert_int_equal(calls, 0);
    pawl_state_copy(state, snapshot);
    assert_int_equal(calls, 1);
    pawl_state_remove_hooks(state, &calls);
    pawl_state_copy(state, snapshot);
    assert_int_equal(calls, 1);
    pawl_state_destroy(snapshot);
    pawl_state_destroy(state);
}

TEST(unused_rows_and_tables_left_out_are_not_state)
{
    PawlState *state = sample_state(1);
    PawlState *snapshot = pawl_state_clone(state, NULL);
    Note *cached = pawl_state_find_table(state, "cache")->rows;
    cached->letters[0] = 1;
    sample_row(state, 23)->u8 = 1;
    assert_same_state(state, snapshot);
    pawl_state_copy(state, snapshot);
    assert_int_equal(cached->letters[0], 1);
    size_t size = pawl_state_size(state);
    pawl_state_table(state, 0)->count--;
    assert_int_equal(pawl_state_size(state), size - sizeof(Sample));
    pawl_state_destroy(snapshot);
    pawl_state_destroy(state);
}

TEST(flipping_any_bit_changes_the_hash_and_is_reported_by_field_name)
{
    static const struct {
        const char *name;
        size_t size;
    } in_order[] = {
        {"u64", 8},
        {"i64", 8},
        {"f64", 8},
        {"corners[0].x", 4},
        {"corners[0].y", 4},
        {"corners[0].z", 4},
        {"corners[1].x", 4},
        {"corners[1].y", 4},
        {"corners[1].z", 4},
        {"knots[0].place.x", 4},
        {"knots[0].place.y", 4},
        {"knots[0].turns[0]", 2},
        {"knots[0].turns[1]", 2},
        {"knots[1].place.x", 4},
        {"knots[1].place.y", 4},
        {"knots[1].turns[0]", 2},
        {"knots[1].turns[1]", 2},
        {"colour", 4},
        {"owner.index", 4},
        {"owner.generation", 4},
        {"rival.index", 4},
        {"rival.generation", 4},
        {"share", 4},
        {"u32", 4},
        {"note", 4},
        {"u16", 2},
        {"i8", 1},
        {"u8", 1},
        {"flags[0]", 1},
        {"flags[1]", 1},
        {"flags[2]", 1},
        {"padding", 1},
    };
    PawlState *state = sample_state(1);
    PawlState *flipped = pawl_state_clone(state, NULL);
    uint8_t *bytes = (uint8_t *)sample_row(flipped, 1);
    for (size_t i = 0; i < PAWL_COUNT(in_order); bytes += in_order[i++].size) {
        char name[64];
        pawl_format(name, sizeof name, "sample[1].%s", in_order[i].name);
        for (size_t bit = 0; bit < in_order[i].size * 8; bit++) {
            bytes[bit / 8] ^= 1 << bit % 8;
            PawlDifference difference;
            assert_true(pawl_state_diff(state, flipped, &difference));
            assert_string_equal(difference.field, name);
            assert_string_not_equal(difference.a, difference.b);
            assert_int_not_equal(pawl_state_hash(state), pawl_state_hash(flipped));
            bytes[bit / 8] ^= 1 << bit % 8;
        }
    }
    assert_ptr_equal(bytes, sample_row(flipped, 2));
    pawl_state_destroy(flipped);
    pawl_state_destroy(state);
}

static void assert_difference(const PawlDifference *difference, const char *expected)
{
    char text[256];
    pawl_format(text, sizeof text, "%s %s %s", difference->field, difference->a, difference->b);
    assert_string_equal(text, expected);
}

TEST(a_difference_gives_both_values)
{
    PawlDifference difference;
    assert_true(pawl_row_diff(&sample_type, &(Sample){.i8 = -3}, &(Sample){.i8 = 4}, &difference));
    assert_difference(&difference, "i8 -3 4");
    assert_true(pawl_row_diff(&kick_type, &(Kick){0}, &(Kick){.turn = -0.0f}, &difference));
    assert_difference(&difference, "turn 0 -0");
    assert_false(pawl_row_diff(&kick_type, &(Kick){1}, &(Kick){1}, &difference));

    Yard a;
    Yard b;
    open_yard(&a, 1);
    open_yard(&b, 1);
    PawlTable *notes = pawl_state_add_table(b.state, &(PawlTableDesc){"note", &note_type, 1}, NULL);
    assert_false(pawl_state_diff(a.state, b.state, NULL));
    pawl_table_push(notes);
    assert_true(pawl_state_diff(a.state, b.state, &difference));
    assert_difference(&difference, "note.count 0 1");
    pawl_table_acquire(a.balls);
    assert_true(pawl_state_diff(a.state, b.state, &difference));
    assert_difference(&difference, "ball.count 11 10");
    yard_close(&a);
    yard_close(&b);
}

TEST(two_values_that_differ_are_shown_to_whatever_the_host_s_mode)
{
    static const struct {
        uint32_t bits[2];
        const char *shown;
    } cases[] = {
        {{1, 2}, "turn 1.40129846e-45 2.80259693e-45"},
        {{0, 0x80000000}, "turn 0 -0"},
        {{0x7FC00000, 0x7FC00001}, "turn NaN (0x7fc00000) NaN (0x7fc00001)"},
        {{0x7F800001, 0xFF800001}, "turn NaN (0x7f800001) NaN (0xff800001)"},
    };
    for (HostMode mode = HOST_STANDARD; mode < HOST_MODE_COUNT; mode++) {
        for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
            Kick kicks[2] = {0};
            memcpy(&kicks[0].turn, &cases[i].bits[0], sizeof(float));
            memcpy(&kicks[1].turn, &cases[i].bits[1], sizeof(float));
            PawlDifference difference;
            set_host_mode(mode);
            pawl_row_diff(&kick_type, &kicks[0], &kicks[1], &difference);
            set_host_mode(HOST_STANDARD);
            assert_difference(&difference, cases[i].shown);
        }
    }
}

TEST(two_layouts_of_one_name_are_told_apart)
{
    PawlRowType later = note_type;
    later.version++;
    PawlState *states[2];
    for (int i = 0; i < 2; i++) {
        states[i] = pawl_state_create(NULL, NULL);
        const PawlTableDesc notes = {
            .name = "note", .type = i ? &later : &note_type, .capacity = 1, .count = 1};
        pawl_state_add_table(states[i], &notes, NULL);
    }
    PawlDifference difference;
    assert_true(pawl_state_diff(states[0], states[1], &difference));
    assert_string_not_equal(difference.a, difference.b);
    pawl_state_destroy(states[0]);
    pawl_state_destroy(states[1]);
}

int state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_description_that_does_not_cover_its_struct_is_refused_naming_the_type),
        cmocka_unit_test(a_table_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_full_table_refuses_and_counts_it),
        cmocka_unit_test(a_pool_hands_out_the_lowest_free_row_and_old_handles_go_stale),
        cmocka_unit_test(after_a_restore_removals_and_spawns_repeat_exactly_with_no_allocation),
        cmocka_unit_test(a_copy_between_other_tables_or_content_is_refused),
        cmocka_unit_test(a_restore_tells_the_block_s_hooks_but_a_save_does_not),
        cmocka_unit_test(unused_rows_and_tables_left_out_are_not_state),
        cmocka_unit_test(flipping_any_bit_changes_the_hash_and_is_reported_by_field_name),
        cmocka_unit_test(a_difference_gives_both_values),
        cmocka_unit_test(two_values_that_differ_are_shown_to_whatever_the_host_s_mode),
        cmocka_unit_test(two_layouts_of_one_name_are_told_apart),
    };
    return cmocka_run_group_tests_name("state", tests, NULL, NULL);
}
