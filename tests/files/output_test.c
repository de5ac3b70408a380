#include "text_files.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define REPLAY "PAWL\r\n\x1A\n and the rest"

/* Empty if the output passes. */
static PawlError refusal(const char *path, const PawlFileType *type, const char *other)
{
    PawlError error = {0};
    bool passed = pawl_output_check(
        &(PawlOutput){.path = path, .type = type, .others = &other, .other_count = 1}, &error);
    assert_int_equal(passed, !error.cause);
    return error;
}

static PawlError replay_refusal(const char *name, const char *other)
{
    return refusal(scratch_path(name).text, &pawl_replay_file,
                   other ? scratch_path(other).text : NULL);
}

TEST(an_output_replaces_only_its_own_type_whatever_the_file_is_called)
{
    static const struct {
        const PawlFileType *type;
        const char *text;
    } files[] = {
        {&pawl_replay_file, REPLAY},
        {&pawl_save_file, "\xEF\xBB\xBF{\r\n  \"pawlSave\": 1}"},
        {&pawl_png_file, "\x89PNG\r\n\x1A\n"},
        {&pawl_wav_file, "RIFF1234WAVEfmt "},
        {&pawl_svg_file, "<svg xmlns=\"\"/>"},
        {&pawl_svg_file, "<?xml version=\"1.0\"?>\n<!-- <html> -->\n<!DOCTYPE svg PUBLIC>"},
        {&pawl_html_file, "<!doctype HTML>\n<svg>"},
        {&pawl_html_file, "<html>"},
        {NULL, "{\"name\": \"<svg>\", \"notes\": \"pawlSave\"}"},
        {NULL, "PAWL notes"},
        {NULL, "RIFF1234AVI "},
        {NULL, "<svgx/>"},
        {NULL, "<!-- cut short"},
        {NULL, "\n"},
    };
    for (size_t old = 0; old < PAWL_COUNT(files); old++) {
        TestPath path = put_text("out.replay", files[old].text);
        for (size_t new = 0; files[new].type; new ++) {
            PawlError error = refusal(path.text, files[new].type, NULL);
            if (files[new].type == files[old].type) {
                assert_string_equal(error.message, "");
            } else {
                assert_contains(error.message, files[new].type->name);
            }
        }
    }
}

TEST(a_new_or_empty_file_passes_and_is_not_created)
{
    put_text("empty", "");
    assert_string_equal(replay_refusal("empty", NULL).message, "");
    assert_string_equal(replay_refusal("new", NULL).message, "");
    assert_string_equal(text_of("new").text, "(absent)");
}

TEST(a_link_is_judged_by_what_it_leads_to)
{
    put_text("level.json", "{}");
    assert_int_equal(symlink("level.json", scratch_path("to-level").text), 0);
    assert_contains(replay_refusal("to-level", NULL).message, "not a replay");
}

TEST(an_input_is_not_replaced_under_any_of_its_names)
{
    TestPath input = put_text("in/a.replay", REPLAY);
    assert_int_equal(symlink("in/a.replay", scratch_path("soft").text), 0);
    assert_int_equal(link(input.text, scratch_path("hard").text), 0);
    static const char *const names[] = {"in/a.replay", "in/../in/./a.replay", "soft", "hard"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        assert_contains(replay_refusal(names[i], "in/a.replay").message, "also uses");
    }
}

TEST(two_outputs_cannot_share_a_name_that_is_still_free)
{
    assert_int_equal(symlink("shared", scratch_path("dangling").text), 0);
    assert_contains(replay_refusal("./shared", "shared").message, "also uses");
    assert_contains(replay_refusal("dangling", "shared").message, "also uses");
    assert_string_equal(replay_refusal("apart", "shared").message, "");
    assert_string_equal(refusal("/dev/null", &pawl_png_file, "/dev/null").message, "");
}

TEST(what_cannot_be_written_is_refused_before_the_work)
{
    put_text("folder/file", "");
    assert_contains(replay_refusal("folder", NULL).message, "directory");
    assert_contains(replay_refusal("absent/out", NULL).message, "No such file");
    assert_contains(replay_refusal("absent/", NULL).message, "No such file");
    assert_contains(replay_refusal("folder/file/out", NULL).message, "Not a directory");
    assert_contains(refusal("", &pawl_png_file, NULL).message, "No such file");
    assert_contains(refusal("/dev/fd/999", &pawl_png_file, NULL).message, "No such file");
}

TEST(a_read_only_file_is_never_replaced)
{
    TestPath path = put_text("kept.replay", REPLAY);
    chmod(path.text, 0444);
    assert_contains(replay_refusal("kept.replay", NULL).message, "read-only");
    assert_false(pawl_file_write(path.text, "new", 3, NULL));
    assert_string_equal(text_of("kept.replay").text, REPLAY);
}

TEST(a_descriptor_that_leads_to_a_file_is_appended_to)
{
    int log = open(put_text("log", "old ").text, O_WRONLY);
    PawlPath name = pawl_path("/dev/fd/%d", log);
    assert_int_equal(symlink(name.text, scratch_path("like-stdout").text), 0);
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
    int input = open(put_text("stdin", REPLAY).text, O_RDONLY);
    assert_false(pawl_file_write(pawl_path("/proc/self/fd/%d", input).text, "new", 3, NULL));
    assert_string_equal(text_of("stdin").text, REPLAY);
    close(input);
}

TEST(a_pipe_passes_without_being_opened)
{
    assert_int_equal(mkfifo(scratch_path("pipe").text, 0600), 0);
    assert_string_equal(replay_refusal("pipe", NULL).message, "");
    assert_true(pawl_file_is_stream(scratch_path("pipe").text));
}

TEST(further_outputs_take_no_name_that_is_in_use)
{
    put_text("v1.2/run-2.replay", REPLAY);
    assert_int_equal(symlink("nowhere", scratch_path("v1.2/run-3.replay").text), 0);
    PawlPath next;
    assert_true(pawl_output_claim_next(scratch_path("v1.2/run.replay").text, &next, NULL));
    assert_string_equal(pawl_path_name(next.text), "run-4.replay");
    assert_true(pawl_output_claim_next(scratch_path("v1.2/run.replay").text, &next, NULL));
    assert_string_equal(pawl_path_name(next.text), "run-5.replay");
    assert_true(pawl_output_claim_next(scratch_path("v1.2/run").text, &next, NULL));
    assert_string_equal(pawl_path_name(next.text), "run-2");
    assert_true(pawl_output_claim_next("/dev/null", &next, NULL));
    assert_string_equal(next.text, "/dev/null");
}

TEST(only_our_own_temporary_files_whose_writers_are_gone_are_cleared)
{
    put_text("tmp/.pawl-7.tmp", "stale");
    int live = open(put_text("tmp/.pawl-0.tmp", "live").text, O_WRONLY);
    assert_int_equal(flock(live, LOCK_EX), 0);
    static const char *const theirs[] = {"tmp/out.tmp", "tmp/out.0.tmp", "tmp/.pawl-notes.tmp"};
    for (size_t i = 0; i < PAWL_COUNT(theirs); i++) {
        put_text(theirs[i], "theirs");
    }
    assert_string_equal(replay_refusal("tmp/out", NULL).message, "");
    assert_true(pawl_file_write(scratch_path("tmp/out").text, "new", 3, NULL));
    assert_string_equal(text_of("tmp/.pawl-7.tmp").text, "(absent)");
    assert_string_equal(text_of("tmp/.pawl-0.tmp").text, "live");
    for (size_t i = 0; i < PAWL_COUNT(theirs); i++) {
        assert_string_equal(text_of(theirs[i]).text, "theirs");
    }
    close(live);
}

TEST(writers_in_one_folder_do_not_disturb_each_other)
{
    enum { WRITERS = 4, WRITES = 40 };
    put_text("busy/first", "");
    for (int writer = 0; writer < WRITERS; writer++) {
        PawlPath name = pawl_path("busy/%d", writer);
        TestPath path = scratch_path(name.text);
        if (fork() == 0) {
            bool ok = true;
            for (int i = 0; i < WRITES; i++) {
                ok &= pawl_file_write(path.text, name.text, strlen(name.text), NULL) &&
                      strcmp(text_of(name.text).text, name.text) == 0;
            }
            _exit(!ok);
        }
    }
    for (int status = 0; wait(&status) > 0;) {
        assert_int_equal(status, 0);
    }
}

TEST(when_space_runs_out_the_old_file_stays_and_nothing_is_left_beside_it)
{
    TestPath path = put_text("full/out", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 4, .rlim_max = before.rlim_max});
    bool written = pawl_file_write(path.text, "much longer", 11, NULL);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_string_equal(text_of("full/out").text, "old");
    assert_string_equal(text_of("full/.pawl-0.tmp").text, "(absent)");
}

TEST(the_longest_name_can_be_written_and_a_longer_path_is_refused)
{
    assert_true(pawl_file_write(scratch_path(pawl_path("%0255d", 0).text).text, "a", 1, NULL));
    PawlPath path = pawl_path("%s", scratch_path("").text);
    while (strlen(path.text) < 4100) {
        path = pawl_path("%s./", path.text);
    }
    assert_contains(refusal(path.text, &pawl_png_file, NULL).message, "too long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_output_replaces_only_its_own_type_whatever_the_file_is_called),
        cmocka_unit_test(a_new_or_empty_file_passes_and_is_not_created),
        cmocka_unit_test(a_link_is_judged_by_what_it_leads_to),
        cmocka_unit_test(an_input_is_not_replaced_under_any_of_its_names),
        cmocka_unit_test(two_outputs_cannot_share_a_name_that_is_still_free),
        cmocka_unit_test(what_cannot_be_written_is_refused_before_the_work),
        cmocka_unit_test(a_read_only_file_is_never_replaced),
        cmocka_unit_test(a_descriptor_that_leads_to_a_file_is_appended_to),
        cmocka_unit_test(a_descriptor_opened_for_reading_is_refused),
        cmocka_unit_test(a_pipe_passes_without_being_opened),
        cmocka_unit_test(further_outputs_take_no_name_that_is_in_use),
        cmocka_unit_test(only_our_own_temporary_files_whose_writers_are_gone_are_cleared),
        cmocka_unit_test(writers_in_one_folder_do_not_disturb_each_other),
        cmocka_unit_test(when_space_runs_out_the_old_file_stays_and_nothing_is_left_beside_it),
        cmocka_unit_test(the_longest_name_can_be_written_and_a_longer_path_is_refused),
    };
    return cmocka_run_group_tests_name("output", tests, NULL, NULL);
}
