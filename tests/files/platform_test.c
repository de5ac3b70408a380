#include "text_files.h"

#include <stdatomic.h>
#include <string.h>

#define FOLDER "Phở 存档 🎮"

TEST(a_file_is_saved_twice_in_a_folder_whose_name_is_not_ascii)
{
    TestPath path = scratch_file(FOLDER "/bánh.json", "first");
    assert_true(pawl_file_write(path.text, "second\r\n\x1A\n", 10, NULL));
    assert_string_equal(text_of(FOLDER "/bánh.json").text, "second\r\n\x1A\n");
    assert_contains(pawl_path_resolve(path.text).text, "/" FOLDER "/bánh.json");
}

TEST(a_path_longer_than_windows_s_260_letters_works)
{
    PawlPath name = pawl_path("%0200d/%0200d/save.json", 1, 2);
    scratch_file(name.text, "deep");
    assert_string_equal(text_of(name.text).text, "deep");
    assert_contains(pawl_path_resolve(scratch_path(name.text).text).text, name.text);
}

TEST(a_folder_is_listed_in_byte_order)
{
    static const char *const names[] = {".hidden", "Z", "a", "é"};
    for (size_t i = PAWL_COUNT(names); i-- > 0;) {
        scratch_file(pawl_path("listed/%s", names[i]).text, "");
    }
    PawlFolderList list = {0};
    assert_true(pawl_folder_list(&list, scratch_path("listed").text, NULL));
    assert_int_equal(list.count, PAWL_COUNT(names));
    for (size_t i = 0; i < list.count; i++) {
        assert_string_equal(list.items[i], names[i]);
    }
    PawlError error;
    assert_false(pawl_folder_list(&list, scratch_path("listed/a").text, &error));
    assert_contains(error.message, "Not a directory");
    assert_int_equal(list.count, 0);
}

TEST(a_list_that_runs_out_of_memory_says_so_and_keeps_none)
{
    scratch_file("short/a", "");
    scratch_file("short/b", "");
    for (size_t request = 1; request <= 3; request++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlFolderList list = {.allocator = &counter.allocator};
        PawlError error;
        assert_false(pawl_folder_list(&list, scratch_path("short").text, &error));
        assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
        assert_int_equal(counter.live, 0);
    }
}

TEST(a_file_s_kind_size_and_date_are_known)
{
    PawlFileInfo info = pawl_file_info(scratch_file("known/file", "12345").text);
    assert_int_equal(info.kind, PAWL_FILE_REGULAR);
    assert_int_equal(info.size, 5);
    assert_near((double)(pawl_date() - info.written) / 1e9, 0, 600);
    assert_int_equal(pawl_file_info(scratch_path("known").text).kind, PAWL_FILE_FOLDER);
    assert_int_equal(pawl_file_info(scratch_path("unknown").text).kind, PAWL_FILE_ABSENT);
    assert_int_equal(pawl_file_info("/dev/null").kind, PAWL_FILE_DEVICE);
}

TEST(a_move_replaces_and_the_file_keeps_its_number)
{
    TestPath from = scratch_file("moved/new", "new");
    TestPath to = scratch_file("moved/old", "old");
    uint64_t number = pawl_file_info(from.text).number;
    assert_int_not_equal(pawl_file_info(to.text).number, number);
    assert_true(pawl_file_move(from.text, to.text, NULL));
    assert_string_equal(text_of("moved/old").text, "new");
    assert_int_equal(pawl_file_info(to.text).number, number);
    PawlError error;
    assert_false(pawl_file_move(from.text, to.text, &error));
    assert_contains(error.message, "cannot rename new to old: No such file");
}

TEST(a_folder_is_removed_only_when_it_is_empty)
{
    TestPath file = scratch_file("removed/file", "");
    assert_false(pawl_file_remove(scratch_path("removed").text, NULL));
    assert_true(pawl_file_remove(file.text, NULL));
    assert_true(pawl_file_remove(scratch_path("removed").text, NULL));
    assert_false(pawl_path_exists(scratch_path("removed").text));
}

TEST(a_path_is_split_by_the_system_s_rules)
{
    static const struct {
        const char *path, *folder, *name;
        bool absolute;
    } cases[] = {
        {"a/b.json", "a", "b.json"},
        {"b.json", ".", "b.json"},
        {"", ".", ""},
        {"a//b/", "a", ""},
        {"/a", "/", "a", true},
        {"/", "/", "", true},
#ifdef _WIN32
        {"a\\b/c\\d", "a\\b/c", "d"},
        {"C:\\a", "C:\\", "a", true},
        {"c:/", "c:/", "", true},
        {"C:a", "C:", "a", true},
        {"\\\\server\\share\\a", "\\\\server\\share\\", "a", true},
#else
        {"C:\\a", ".", "C:\\a"},
#endif
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        const char *path = cases[i].path;
        assert_string_equal(pawl_path_folder(path).text, cases[i].folder);
        assert_string_equal(pawl_path_name(path), cases[i].name);
        assert_int_equal(pawl_path_is_absolute(path), cases[i].absolute);
        assert_string_equal(pawl_path_join("x/", path).text,
                            pawl_path("%s%s", cases[i].absolute ? "" : "x/", path).text);
    }
}

TEST(names_that_differ_in_case_are_one_file_only_on_windows)
{
    bool same = pawl_path_same(scratch_path("é.png").text, scratch_path("É.PNG").text);
#ifdef _WIN32
    assert_true(same);
#else
    assert_false(same);
#endif
}

TEST(a_sleep_lasts_at_least_as_long_as_asked)
{
    double start = pawl_monotonic_time();
    pawl_sleep(0.02);
    assert_true(pawl_monotonic_time() - start >= 0.019);
}

TEST(a_date_is_written_as_asked)
{
    const int64_t mid_july_2001 = INT64_C(995198400) * 1000000000;
    char text[16];
    pawl_format_date(text, sizeof text, "%b %Y", mid_july_2001);
    assert_string_equal(text, "Jul 2001");
    pawl_format_date(text, 4, "%b %Y", mid_july_2001);
    assert_string_equal(text, "");
}

TEST(entropy_fills_every_byte_and_no_more)
{
    enum { SIZE = 301, DRAWS = 8 };
    uint8_t seen[SIZE + 1] = {0};
    for (int draw = 0; draw < DRAWS; draw++) {
        uint8_t bytes[SIZE + 1] = {0};
        assert_true(pawl_entropy(bytes, SIZE, NULL));
        for (size_t i = 0; i <= SIZE; i++) {
            seen[i] |= bytes[i];
        }
    }
    assert_ptr_equal(memchr(seen, 0, sizeof seen), seen + SIZE);
}

TEST(the_environment_is_the_shell_s)
{
    assert_string_equal(pawl_environment("PAWL_TEST_WORD").text, "phở");
    assert_string_equal(pawl_environment("PAWL_NOT_SET").text, "");
}

/* Uses more stack than a thread on Windows has unless it asks. */
static void count_once(void *count)
{
    volatile char deep[3 << 20];
    deep[0] = 1;
    *(atomic_int *)count += deep[0];
}

TEST(threads_have_run_once_they_are_joined)
{
    PawlThread threads[3] = {0};
    atomic_int count = 0;
    start_thread(&threads[0], count_once, &count);
    start_thread(&threads[1], count_once, &count);
    for (size_t i = 0; i < 2 * PAWL_COUNT(threads); i++) {
        pawl_thread_join(&threads[i % PAWL_COUNT(threads)]);
    }
    assert_int_equal(count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_saved_twice_in_a_folder_whose_name_is_not_ascii),
        cmocka_unit_test(a_path_longer_than_windows_s_260_letters_works),
        cmocka_unit_test(a_folder_is_listed_in_byte_order),
        cmocka_unit_test(a_list_that_runs_out_of_memory_says_so_and_keeps_none),
        cmocka_unit_test(a_file_s_kind_size_and_date_are_known),
        cmocka_unit_test(a_move_replaces_and_the_file_keeps_its_number),
        cmocka_unit_test(a_folder_is_removed_only_when_it_is_empty),
        cmocka_unit_test(a_path_is_split_by_the_system_s_rules),
        cmocka_unit_test(names_that_differ_in_case_are_one_file_only_on_windows),
        cmocka_unit_test(a_sleep_lasts_at_least_as_long_as_asked),
        cmocka_unit_test(a_date_is_written_as_asked),
        cmocka_unit_test(entropy_fills_every_byte_and_no_more),
        cmocka_unit_test(the_environment_is_the_shell_s),
        cmocka_unit_test(threads_have_run_once_they_are_joined),
    };
    return cmocka_run_group_tests_name("platform", tests, NULL, NULL);
}
