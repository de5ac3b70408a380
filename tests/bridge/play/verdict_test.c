/* The verdict of a level that is being edited. */
#include "tiny_game.h"

#include <stdatomic.h>

#define FLOOR "{'at': [0, -0.5, 0], 'size': [20, 1, 20]}"
#define SPAWN_AND_EXIT "{'type': 'player_spawn'}, {'type': 'exit', 'at': [8, 1, 8]}"

static const char open_level[] = "{'brushes': [" FLOOR "], 'entities': [" SPAWN_AND_EXIT "]}";
static const char walled_level[] =
    "{'brushes': [" FLOOR ", {'at': [4, 0, 0], 'size': [1, 60, 90]}],"
    " 'entities': [" SPAWN_AND_EXIT "]}";

static atomic_int cancellations;

static PawlProof *prove_with_reach(const PawlProofDesc *desc, PawlIssues *issues)
{
    PawlReach reach = pawl_reach(NULL);
    PawlProofDesc own = *desc;
    own.reach = &reach;
    return pawl_prove(&own, issues);
}

static PawlProof *prove_for_ever(const PawlProofDesc *desc, PawlIssues *issues)
{
    while (!desc->cancelled(desc->user)) {
    }
    PawlProof *proof = pawl_prove(desc, issues);
    cancellations += proof == NULL;
    return proof;
}

static void declare_reach(PawlGameDesc *desc)
{
    desc->prove = prove_with_reach;
}

static void never_finish(PawlGameDesc *desc)
{
    desc->prove = prove_for_ever;
}

/* The driver counts frames, and such a run is not proved. */
static void leave_counted_frames(void)
{
    game->api.host->options.frames = 0;
}

static void edit(const char *json)
{
    write_level("edited.json", json);
    leave_counted_frames();
    pawl_game_reload(game);
}

static const char *await_verdict(void)
{
    assert_non_null(game->level.verdict);
    while (pawl_verdict_is_pending(game->level.verdict)) {
        blind_frames(1);
    }
    return pawl_verdict_text(game->level.verdict);
}

TEST(each_save_of_a_level_gets_its_verdict_with_the_cause_and_the_warnings)
{
    adjust_game = declare_reach;
    launch(write_level("edited.json", open_level).text, NULL);
    edit(open_level);
    assert_contains(await_verdict(), "The level can be completed. ");
    assert_contains(await_verdict(), " warning");
    edit(walled_level);
    assert_contains(await_verdict(), "The level cannot be completed: ");
    frames(1);
    assert_int_equal(close_game(), 0);
}

TEST(without_a_reach_the_verdict_is_that_the_level_is_not_proved)
{
    launch(write_level("edited.json", open_level).text, NULL);
    edit(walled_level);
    assert_contains(await_verdict(), "Not proved completable: ");
    edit("{'brushes': [" FLOOR "], 'entities': [{'type': 'player_spawn'}]}");
    assert_string_equal(await_verdict(), "");
    assert_int_equal(close_game(), 0);
}

TEST(play_goes_on_during_a_proof_and_a_newer_save_or_quitting_cancels_it)
{
    adjust_game = never_finish;
    cancellations = 0;
    launch(write_level("edited.json", open_level).text, NULL);
    edit(open_level);
    while (steps() < 2) {
        blind_frames(1);
    }
    assert_true(pawl_verdict_is_pending(game->level.verdict));
    edit(walled_level);
    assert_int_equal(cancellations, 1);
    quit();
    assert_int_equal(cancellations, 2);
}

TEST(the_level_after_a_file_is_proved_and_the_campaign_is_not)
{
    use_small_campaign();
    launch(NULL);
    leave_counted_frames();
    pawl_game_new(game);
    assert_null(game->level.verdict);
    quit();
    launch(scratch_path("assets/levels/01.json").text, NULL);
    leave_counted_frames();
    pawl_game_next_level(game);
    assert_contains(await_verdict(), "can be completed");
    assert_int_equal(close_game(), 0);
}

int run_verdict_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_save_of_a_level_gets_its_verdict_with_the_cause_and_the_warnings),
        GAME_TEST(without_a_reach_the_verdict_is_that_the_level_is_not_proved),
        GAME_TEST(play_goes_on_during_a_proof_and_a_newer_save_or_quitting_cancels_it),
        GAME_TEST(the_level_after_a_file_is_proved_and_the_campaign_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
