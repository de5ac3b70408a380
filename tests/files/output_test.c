#include "text_files.h"

#include <string.h>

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
        TestPath path = scratch_file("out.replay", files[old].text);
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
    scratch_file("empty", "");
    assert_string_equal(replay_refusal("empty", NULL).message, "");
    assert_string_equal(replay_refusal("new", NULL).message, "");
    assert_string_equal(text_of("new").text, "(absent)");
}

TEST(a_link_is_judged_by_what_it_leads_to)
{
    scratch_file("level.json", "{}");
    make_symbolic_link("level.json", scratch_path("to-level").text);
    assert_contains(replay_refusal("to-level", NULL).message, "not a replay");
}

TEST(an_input_is_not_replaced_however_its_path_is_spelt)
{
    scratch_file("in/a.replay", REPLAY);
    assert_contains(replay_refusal("in/a.replay", "in/a.replay").message, "also uses");
    assert_contains(replay_refusal("in/../in/./a.replay", "in/a.replay").message, "also uses");
}

TEST(two_outputs_cannot_share_a_name_that_is_still_free)
{
    assert_contains(replay_refusal("./shared", "shared").message, "also uses");
    assert_string_equal(replay_refusal("apart", "shared").message, "");
    assert_string_equal(refusal("/dev/null", &pawl_png_file, "/dev/null").message, "");
}

TEST(a_link_that_leads_nowhere_holds_both_names)
{
    make_symbolic_link("target.replay", scratch_path("take-2.replay").text);
    assert_contains(replay_refusal("take-2.replay", "target.replay").message, "also uses");
    PawlPath next;
    assert_true(pawl_output_claim_next(scratch_path("take.replay").text, &next, NULL));
    assert_string_equal(pawl_path_name(next.text), "take-3.replay");
}

TEST(what_cannot_be_written_is_refused_before_the_work)
{
    scratch_file("folder/file", "");
    assert_contains(replay_refusal("folder", NULL).message, "directory");
    assert_contains(replay_refusal("absent/out", NULL).message, "No such file");
    assert_contains(replay_refusal("absent/", NULL).message, "No such file");
    assert_contains(replay_refusal("folder/file/out", NULL).message, "Not a directory");
    assert_contains(refusal("", &pawl_png_file, NULL).message, "No such file");
    assert_contains(refusal("/dev/fd/999", &pawl_png_file, NULL).message, "cannot write");
}

TEST(a_read_only_file_is_never_replaced)
{
    TestPath path = scratch_file("kept.replay", REPLAY);
    make_read_only(path.text);
    assert_contains(replay_refusal("kept.replay", NULL).message, "read-only");
    assert_false(pawl_file_write(path.text, "new", 3, NULL));
    assert_string_equal(text_of("kept.replay").text, REPLAY);
}

TEST(a_pipe_passes_without_being_opened)
{
    make_pipe(scratch_path("pipe").text);
    assert_string_equal(replay_refusal("pipe", NULL).message, "");
    assert_true(pawl_file_is_stream(scratch_path("pipe").text));
}

TEST(further_outputs_take_no_name_that_is_in_use)
{
    scratch_file("v1.2/run-2.replay", REPLAY);
    scratch_file("v1.2/run-3.replay/in-a-folder", "");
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

TEST(only_our_own_temporary_files_are_cleared)
{
    scratch_file("tmp/.pawl-7.tmp", "stale");
    static const char *const theirs[] = {"tmp/out.tmp", "tmp/out.0.tmp", "tmp/.pawl-notes.tmp"};
    for (size_t i = 0; i < PAWL_COUNT(theirs); i++) {
        scratch_file(theirs[i], "theirs");
    }
    assert_string_equal(replay_refusal("tmp/out", NULL).message, "");
    assert_string_equal(text_of("tmp/.pawl-7.tmp").text, "(absent)");
    for (size_t i = 0; i < PAWL_COUNT(theirs); i++) {
        assert_string_equal(text_of(theirs[i]).text, "theirs");
    }
}

typedef struct Writer {
    PawlThread thread;
    PawlPath name;
    int faults;
} Writer;

static void write_often(void *user)
{
    Writer *writer = user;
    const char *name = writer->name.text;
    for (int i = 0; i < 40; i++) {
        writer->faults += !pawl_file_write(scratch_path(name).text, name, strlen(name), NULL) ||
                          strcmp(text_of(name).text, name) != 0;
    }
}

TEST(writers_in_one_folder_do_not_disturb_each_other)
{
    Writer writers[4];
    scratch_file("busy/first", "");
    for (size_t i = 0; i < PAWL_COUNT(writers); i++) {
        writers[i] = (Writer){.name = pawl_path("busy/%zu", i)};
        start_thread(&writers[i].thread, write_often, &writers[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(writers); i++) {
        pawl_thread_join(&writers[i].thread);
    }
    for (size_t i = 0; i < PAWL_COUNT(writers); i++) {
        assert_int_equal(writers[i].faults, 0);
    }
}

TEST(when_space_runs_out_the_old_file_stays_and_nothing_is_left_beside_it)
{
    TestPath path = scratch_file("full/out", "old");
    limit_file_size(4);
    bool written = pawl_file_write(path.text, "much longer", 11, NULL);
    lift_file_size_limit();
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
        cmocka_unit_test(an_input_is_not_replaced_however_its_path_is_spelt),
        cmocka_unit_test(two_outputs_cannot_share_a_name_that_is_still_free),
        cmocka_unit_test(a_link_that_leads_nowhere_holds_both_names),
        cmocka_unit_test(what_cannot_be_written_is_refused_before_the_work),
        cmocka_unit_test(a_read_only_file_is_never_replaced),
        cmocka_unit_test(a_pipe_passes_without_being_opened),
        cmocka_unit_test(further_outputs_take_no_name_that_is_in_use),
        cmocka_unit_test(only_our_own_temporary_files_are_cleared),
        cmocka_unit_test(writers_in_one_folder_do_not_disturb_each_other),
        cmocka_unit_test(when_space_runs_out_the_old_file_stays_and_nothing_is_left_beside_it),
        cmocka_unit_test(the_longest_name_can_be_written_and_a_longer_path_is_refused),
    };
    return cmocka_run_group_tests_name("output", tests, NULL, NULL);
}
