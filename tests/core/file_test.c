#include "groups.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_file_holds(const char *path, const char *text)
{
    PawlBuffer contents = {0};
    assert_true(pawl_file_read(path, &contents, NULL));
    assert_string_equal(contents.data, text);
    pawl_buffer_free(&contents);
}

TEST(a_file_is_replaced_whole_and_keeps_its_permissions)
{
    TestPath path = scratch_path("phở.json");
    assert_true(pawl_file_write(path.text, "the first text", 14, NULL));
    chmod(path.text, 0600);
    assert_true(pawl_file_write(path.text, "", 0, NULL));
    assert_file_holds(path.text, "");
    struct stat status;
    stat(path.text, &status);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_link_is_followed_whether_or_not_its_target_exists)
{
    TestPath link = scratch_path("link");
    assert_int_equal(symlink("target", link.text), 0);
    assert_true(pawl_file_write(link.text, "one", 3, NULL));
    assert_file_holds(scratch_path("target").text, "one");
    assert_true(pawl_file_write(link.text, "two", 3, NULL));
    assert_file_holds(scratch_path("target").text, "two");
    TestPath loop = scratch_path("loop");
    assert_int_equal(symlink("loop", loop.text), 0);
    assert_false(pawl_file_write(loop.text, "two", 3, NULL));
}

TEST(what_a_crash_left_behind_does_not_block_the_next_write)
{
    assert_true(pawl_file_write(scratch_path("crashed.0.tmp").text, "half", 4, NULL));
    assert_true(pawl_file_write(scratch_path("crashed").text, "whole", 5, NULL));
    assert_file_holds(scratch_path("crashed").text, "whole");
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    TestPath path = scratch_path("pipe");
    assert_int_equal(mkfifo(path.text, 0600), 0);
    int reader = open(path.text, O_RDONLY | O_NONBLOCK);
    assert_true(pawl_file_write(path.text, "abc", 3, NULL));
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text), 3);
    close(reader);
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
    assert_true(pawl_file_write(path.text, "", 0, NULL));
    for (size_t over = 0; over < 2; over++) {
        assert_int_equal(truncate(path.text, (off_t)(PAWL_MAX_FILE_SIZE + over)), 0);
        PawlBuffer contents = {0};
        PawlError error = {0};
        assert_int_equal(pawl_file_read(path.text, &contents, &error), !over);
        assert_contains(error.message, over ? "limit of 16 MiB" : "");
        pawl_buffer_free(&contents);
    }
}

int file_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_and_keeps_its_permissions),
        cmocka_unit_test(a_link_is_followed_whether_or_not_its_target_exists),
        cmocka_unit_test(what_a_crash_left_behind_does_not_block_the_next_write),
        cmocka_unit_test(a_pipe_is_written_to_and_not_replaced),
        cmocka_unit_test(a_failure_gives_the_system_s_cause),
        cmocka_unit_test(the_size_limit_is_exact),
    };
    return cmocka_run_group_tests_name("file", tests, NULL, NULL);
}
