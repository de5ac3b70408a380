/* Files as only Unix has them. */
#include "text_files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_file_that_is_replaced_keeps_its_permissions)
{
    TestPath path = scratch_file("private", "old");
    chmod(path.text, 0600);
    scratch_file("private", "new");
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    TestPath path = scratch_path("pipe");
    make_pipe(path.text);
    int reader = open(path.text, O_RDONLY | O_NONBLOCK);
    assert_true(pawl_file_write(path.text, "abc", 3, NULL));
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text), 3);
    close(reader);
}

TEST(an_input_is_not_replaced_under_any_of_its_names)
{
    TestPath input = scratch_file("in/a.replay", REPLAY);
    make_symbolic_link("in/a.replay", scratch_path("soft").text);
    assert_int_equal(link(input.text, scratch_path("hard").text), 0);
    static const char *const names[] = {"soft", "hard"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        assert_contains(replay_refusal(names[i], "in/a.replay").message, "also uses");
    }
}

TEST(a_descriptor_that_leads_to_a_file_is_appended_to)
{
    int log = open(scratch_file("log", "old ").text, O_WRONLY);
    PawlPath name = pawl_path("/dev/fd/%d", log);
    make_symbolic_link(name.text, scratch_path("like-stdout").text);
    assert_string_equal(replay_refusal("like-stdout", NULL).message, "");
    assert_true(pawl_file_write(name.text, "one ", 4, NULL));
    assert_true(pawl_file_write(scratch_path("like-stdout").text, "two ", 4, NULL));
    assert_int_equal(write(log, "three", 5), 5);
    assert_string_equal(text_of("log").text, "old one two three");
    assert_contains(replay_refusal("like-stdout", "log").message, "also uses");
    close(log);
}

TEST(a_descriptor_opened_for_reading_is_refused)
{
    int input = open(scratch_file("stdin", REPLAY).text, O_RDONLY);
    assert_false(pawl_file_write(pawl_path("/proc/self/fd/%d", input).text, "new", 3, NULL));
    assert_string_equal(text_of("stdin").text, REPLAY);
    close(input);
}

TEST(a_temporary_file_is_kept_while_its_writer_has_it_locked)
{
    int live = open(scratch_file("tmp/.pawl-1.tmp", "live").text, O_WRONLY);
    assert_int_equal(flock(live, LOCK_EX), 0);
    assert_string_equal(replay_refusal("tmp/out", NULL).message, "");
    assert_string_equal(text_of("tmp/.pawl-1.tmp").text, "live");
    close(live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_replaced_keeps_its_permissions),
        cmocka_unit_test(a_pipe_is_written_to_and_not_replaced),
        cmocka_unit_test(an_input_is_not_replaced_under_any_of_its_names),
        cmocka_unit_test(a_descriptor_that_leads_to_a_file_is_appended_to),
        cmocka_unit_test(a_descriptor_opened_for_reading_is_refused),
        cmocka_unit_test(a_temporary_file_is_kept_while_its_writer_has_it_locked),
    };
    return cmocka_run_group_tests_name("unix", tests, NULL, NULL);
}
