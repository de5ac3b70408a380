#include "groups.h"

#include <stdalign.h>
#include <string.h>

TEST(memory_is_zeroed_and_comes_from_the_allocator_given)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    for (int round = 0; round < 2; round++) {
        char *bytes = pawl_alloc(&counter.allocator, 10, 10);
        assert_memory_equal(bytes, (char[100]){0}, 100);
        memset(bytes, 7, 100);
        pawl_free(&counter.allocator, bytes);
    }
    void *nothing = pawl_alloc(&counter.allocator, 0, 8);
    assert_non_null(nothing);
    pawl_free(&counter.allocator, nothing);
    pawl_free(&counter.allocator, NULL);
    assert_int_equal(counter.requests, 3);
    assert_int_equal(counter.live, 0);
}

TEST(a_size_that_overflows_is_refused)
{
    assert_null(pawl_alloc(NULL, SIZE_MAX / 2 + 2, 2));
    PawlArena arena = {0};
    assert_null(pawl_arena_alloc(&arena, SIZE_MAX - 3, 1));
    assert_true(arena.failed);
    PawlBuffer buffer = {0};
    pawl_buffer_append(&buffer, "ab", 2);
    pawl_buffer_append(&buffer, "ab", SIZE_MAX - 1);
    assert_true(buffer.failed);
    assert_string_equal(buffer.data, "ab");
    pawl_buffer_free(&buffer);
}

TEST(reserve_keeps_the_items_and_on_failure_changes_nothing)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    int *items = NULL;
    size_t capacity = 0;
    for (int i = 0; i < 1000; i++) {
        assert_true(pawl_reserve(&counter.allocator, &items, &capacity, i + 1, sizeof *items));
        assert_int_equal(items[i], 0);
        items[i] = i;
    }
    assert_in_range(counter.requests, 1, 10);
    size_t before = capacity;
    counter.fail_at = counter.requests + 1;
    assert_false(pawl_reserve(&counter.allocator, &items, &capacity, capacity + 1, sizeof *items));
    assert_int_equal(capacity, before);
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(items[i], i);
    }
    pawl_free(&counter.allocator, items);
}

static int by_value(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

TEST(an_array_keeps_what_is_pushed_as_it_grows)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PAWL_ARRAY(int) numbers = {0};
    pawl_array_sort(&numbers, by_value);
    for (int next = 999; next >= 0;) {
        assert_true(pawl_array_push(&counter.allocator, &numbers, next--));
    }
    assert_int_equal(numbers.count, 1000);
    assert_in_range(counter.requests, 1, 10);
    pawl_array_sort(&numbers, by_value);
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(numbers.items[i], i);
    }
    pawl_array_free(&counter.allocator, &numbers);
    assert_int_equal(counter.live, 0);
    assert_int_equal(numbers.capacity, 0);
}

TEST(an_item_pushed_may_be_read_from_the_array_itself)
{
    PAWL_ARRAY(size_t) sums = {0};
    assert_true(pawl_array_push(NULL, &sums, 0));
    for (int i = 0; i < 100; i++) {
        assert_true(pawl_array_push(NULL, &sums, sums.items[sums.count - 1] + sums.count));
    }
    assert_int_equal(sums.items[100], 5050);
    pawl_array_free(NULL, &sums);
}

TEST(an_array_that_cannot_grow_is_left_as_it_was)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PAWL_ARRAY(int) numbers = {0};
    do {
        assert_true(pawl_array_push(&counter.allocator, &numbers, 7));
    } while (numbers.count < numbers.capacity);
    size_t count = numbers.count;
    assert_false(pawl_array_reserve(&counter.allocator, &numbers, SIZE_MAX - 1));
    counter.fail_at = counter.requests + 1;
    assert_false(pawl_array_push(&counter.allocator, &numbers, 8));
    assert_int_equal(numbers.count, count);
    assert_int_equal(numbers.items[count - 1], 7);
    pawl_array_free(&counter.allocator, &numbers);
}

TEST(an_arena_gives_aligned_separate_pieces_and_frees_them_together)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlArena arena = {.allocator = &counter.allocator};
    uint8_t *pieces[200];
    for (size_t i = 0; i < PAWL_COUNT(pieces); i++) {
        pieces[i] = pawl_arena_alloc(&arena, i * i + 1, 1);
        assert_int_equal((uintptr_t)pieces[i] % alignof(max_align_t), 0);
        memset(pieces[i], (int)i, i * i + 1);
    }
    for (size_t i = 0; i < PAWL_COUNT(pieces); i++) {
        assert_true(pieces[i][0] == i && pieces[i][i * i] == i);
    }
    assert_string_equal(pawl_arena_copy_string(&arena, "lift"), "lift");
    assert_null(pawl_arena_copy_string(&arena, NULL));
    assert_false(arena.failed);
    pawl_arena_free(&arena);
    assert_int_equal(counter.live, 0);
}

TEST(a_buffer_stays_terminated_and_remembers_a_failure)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlBuffer buffer = {.allocator = &counter.allocator};
    pawl_buffer_append(&buffer, NULL, 0);
    assert_string_equal(buffer.data, "");
    pawl_buffer_print(&buffer, "%s-%d", "a", 12);
    counter.fail_at = counter.requests + 1;
    pawl_buffer_print(&buffer, "%100s", "long");
    pawl_buffer_append(&buffer, "b", 1);
    assert_true(buffer.failed);
    assert_string_equal(buffer.data, "a-12");
    pawl_buffer_free(&buffer);
    assert_true(!buffer.failed && buffer.allocator && counter.live == 0);
}

TEST(text_stays_text_in_markup)
{
    PawlBuffer buffer = {0};
    pawl_buffer_append_markup_text(&buffer, "<b a=\"'\">&\x01phở");
    assert_string_equal(buffer.data, "&#60;b a=&#34;&#39;&#34;&#62;&#38; phở");
    pawl_buffer_free(&buffer);
    pawl_buffer_append_markup_text(&buffer, "");
    assert_non_null(buffer.data);
    pawl_buffer_free(&buffer);
}

int memory_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_zeroed_and_comes_from_the_allocator_given),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(reserve_keeps_the_items_and_on_failure_changes_nothing),
        cmocka_unit_test(an_array_keeps_what_is_pushed_as_it_grows),
        cmocka_unit_test(an_item_pushed_may_be_read_from_the_array_itself),
        cmocka_unit_test(an_array_that_cannot_grow_is_left_as_it_was),
        cmocka_unit_test(an_arena_gives_aligned_separate_pieces_and_frees_them_together),
        cmocka_unit_test(a_buffer_stays_terminated_and_remembers_a_failure),
        cmocka_unit_test(text_stays_text_in_markup),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
