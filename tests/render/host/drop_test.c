/* Files dropped on the window, queued as the systems queue them. */
#include "host_tests.h"

#include "platform/window.h"

#include <pawl/core/file.h>

#include <string.h>

static bool accepting;
static int offers;

static bool open_dropped(PawlHost *host)
{
    (void)host;
    offers++;
    return accepting;
}

static const PawlHostDesc desc = {.accepts = PAWL_HOST_FILE | PAWL_HOST_REPLAY | PAWL_HOST_RECORD,
                                  .open_dropped = open_dropped};

static void drop(PawlHost *host, const char *path, bool accepted)
{
    accepting = accepted;
    pawl_queue_drop(host->window, path);
    assert_true(pawl_host_frame(host));
}

static int count_saves(PawlHost *host)
{
    int saves = 0;
    for (int frame = 0; frame < 20 && pawl_host_frame(host); frame++) {
        saves += host->file_saved;
    }
    return saves;
}

TEST(a_dropped_file_becomes_the_one_that_is_watched)
{
    PawlHost *host = open_host(&desc, WORDS(scratch_file("given.json", "{}").text));
    TestPath dropped = scratch_file("dropped.json", "{}");
    drop(host, dropped.text, true);
    scratch_file("given.json", "{ }");
    assert_int_equal(count_saves(host), 0);
    scratch_file("dropped.json", "{ }");
    assert_int_equal(count_saves(host), 1);
    assert_string_equal(host->options.file, dropped.text);
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(a_refused_drop_leaves_the_one_before_it_in_place)
{
    PawlHost *host = open_host(&desc, WORDS("given.json"));
    drop(host, "good.json", true);
    drop(host, "bad.json", false);
    drop(host, "worse.json", false);
    assert_string_equal(host->options.file, "good.json");
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(a_level_is_chosen_from_among_its_pictures)
{
    PawlHost *host = open_host(&desc, WORDS("given.json"));
    pawl_queue_drop(host->window, "wall.png");
    drop(host, "E1M1.MAP", true);
    assert_string_equal(host->options.file, "E1M1.MAP");
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(a_replay_is_known_by_its_content_and_one_being_recorded_is_not_offered)
{
    PawlBuffer replay = {0};
    assert_true(pawl_file_read(source_path("tests/stored/match3-1.replay").text, &replay, NULL));
    TestPath recorded = scratch_path("recorded");
    TestPath other = scratch_path("other");
    assert_true(pawl_file_write(recorded.text, replay.data, replay.size, NULL));
    assert_true(pawl_file_write(other.text, replay.data, replay.size, NULL));
    pawl_buffer_free(&replay);
    PawlHost *host = open_host(&desc, WORDS("--record", recorded.text, "given.json"));
    offers = 0;
    drop(host, recorded.text, true);
    assert_int_equal(offers, 0);
    drop(host, other.text, true);
    assert_string_equal(host->options.replay, other.text);
    assert_null(host->options.file);
    assert_int_equal(pawl_host_close(host), 0);
}

int run_drop_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_file_becomes_the_one_that_is_watched),
        cmocka_unit_test(a_refused_drop_leaves_the_one_before_it_in_place),
        cmocka_unit_test(a_level_is_chosen_from_among_its_pictures),
        cmocka_unit_test(a_replay_is_known_by_its_content_and_one_being_recorded_is_not_offered),
    };
    return cmocka_run_group_tests_name("drop", tests, NULL, NULL);
}
