#include "groups.h"
#include "systems.h"

#include <string.h>

static void assert_file_holds(const char *path, const char *text)
{
    PawlBuffer contents = {0};
    assert_true(pawl_file_read(path, &contents, NULL));
    assert_string_equal(contents.data, text);
    pawl_buffer_free(&contents);
}

TEST(a_file_is_replaced_whole)
{
    TestPath path = scratch_path("phở.json");
    assert_true(pawl_file_write(path.text, "the first text", 14, NULL));
    assert_true(pawl_file_write(path.text, "", 0, NULL));
    assert_file_holds(path.text, "");
}

TEST(a_link_is_followed_whether_or_not_its_target_exists)
{
    TestPath link = scratch_path("link");
    make_symbolic_link("target", link.text);
    assert_true(pawl_file_write(link.text, "one", 3, NULL));
    assert_file_holds(scratch_path("target").text, "one");
    assert_true(pawl_file_write(link.text, "two", 3, NULL));
    assert_file_holds(scratch_path("target").text, "two");
    TestPath loop = scratch_path("loop");
    make_symbolic_link("loop", loop.text);
    assert_false(pawl_file_write(loop.text, "two", 3, NULL));
}

TEST(what_a_crash_left_behind_does_not_block_the_next_write)
{
    assert_true(pawl_file_write(scratch_path("crashed.0.tmp").text, "half", 4, NULL));
    assert_true(pawl_file_write(scratch_path("crashed").text, "whole", 5, NULL));
    assert_file_holds(scratch_path("crashed").text, "whole");
}

TEST(a_failure_gives_the_system_s_cause)
{
    PawlBuffer contents = {0};
    PawlError error;
    assert_false(pawl_file_read(scratch_path("absent").text, &contents, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
    assert_contains(error.message, "No such file");
    assert_false(pawl_file_read(scratch_path("").text, &contents, &error));
    assert_contains(error.message, "directory");
    assert_false(pawl_file_write(scratch_path("absent/file").text, "a", 1, &error));
    assert_contains(error.message, "cannot write the file: No such file");
    pawl_buffer_free(&contents);
}

TEST(the_size_limit_is_exact)
{
    TestPath path = scratch_path("large");
    char *zeros = pawl_alloc(NULL, PAWL_MAX_FILE_SIZE + 1, 1);
    for (size_t over = 0; over < 2; over++) {
        assert_true(pawl_file_write(path.text, zeros, PAWL_MAX_FILE_SIZE + over, NULL));
        PawlBuffer contents = {0};
        PawlError error = {0};
        assert_int_equal(pawl_file_read(path.text, &contents, &error), !over);
        assert_contains(error.message, over ? "limit of 16 MiB" : "");
        pawl_buffer_free(&contents);
    }
    pawl_free(NULL, zeros);
}

int file_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole),
        cmocka_unit_test(a_link_is_followed_whether_or_not_its_target_exists),
        cmocka_unit_test(what_a_crash_left_behind_does_not_block_the_next_write),
        cmocka_unit_test(a_failure_gives_the_system_s_cause),
        cmocka_unit_test(the_size_limit_is_exact),
    };
    return cmocka_run_group_tests_name("file", tests, NULL, NULL);
}
