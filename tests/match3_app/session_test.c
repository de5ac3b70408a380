#include "model_tests.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static TestPath plain_stage(void)
{
    return write_stage("plain", "...... ...... ..SS.. ...... ......", 5, 30, 999);
}

static const PawlBoard *board_of(const Player *player)
{
    return pawl_match3_board(player->session.game);
}

static uint64_t hash_of(const Player *player)
{
    return pawl_state_hash(pawl_match3_state(player->session.game));
}

TEST(a_swap_on_every_frame_is_ignored_while_the_board_moves)
{
    Player *player = player_create();
    player_open(
        player,
        write_stage("holes",
                    "........ ........ ........ ...#.... ........ ........ ........ #......#", 5,
                    40, 9999),
        0);
    Session *session = &player->session;
    PawlRandom random = pawl_random_seed(4, 0);
    size_t ignored = 0;
    size_t sent_back = 0;
    while (board_of(player)->outcome == PAWL_BOARD_PLAYING || pawl_show_busy(&session->show)) {
        PawlBoardCell from = {pawl_random_below(&random, 8), pawl_random_below(&random, 8)};
        int down = (int)pawl_random_below(&random, 2);
        PawlSwap swap = {from, {from.row + down, from.column + !down}};
        bool busy = pawl_show_busy(&session->show);
        bool legal = pawl_board_accepts(board_of(player), session->stage, swap);
        uint64_t before = hash_of(player);
        assert_int_equal(session_swap(session, swap), legal && !busy);
        assert_int_equal(hash_of(player) != before, legal && !busy);
        ignored += legal && busy;
        sent_back += !legal && !busy;
        pawl_show_advance(&session->show, 1.0f / 60);
    }
    assert_true(ignored > 100 && sent_back > 100);
    pawl_show_advance(&session->show, 5);
    assert_show_is_board(&session->show, board_of(player));
    assert_false(session_takes_input(session));
    player_destroy(player);
}

TEST(each_stage_resumes_where_it_was_left_until_it_is_restarted)
{
    Player *player = player_create();
    uint64_t hashes[3];
    for (int number = 1; number <= 2; number++) {
        player_open(player, campaign_stage(number), number);
        player_move(player);
        hashes[number] = hash_of(player);
    }
    player_restart(player);
    assert_int_equal(player->profile.last_stage, 2);
    for (int number = 2; number >= 1; number--) {
        player_open(player, campaign_stage(number), number);
        assert_int_equal(hash_of(player), hashes[number]);
        assert_show_is_board(&player->session.show, board_of(player));
    }
    assert_true(session_restart(&player->session, false, NULL));
    player_restart(player);
    assert_false(saved_game_in_stage(&player->profile, 1));
    assert_string_equal(player->warnings, "");
    player_destroy(player);
}

TEST(a_booster_that_cannot_be_saved_is_neither_placed_nor_spent_nor_stored_later)
{
    Player *player = player_create();
    profile_add_boosters(&player->profile, PAWL_TILE_FIRECRACKER, 2);
    player_open(player, plain_stage(), 1);
    player_move(player);
    uint64_t before = hash_of(player);
    chmod(player_file(player).text, 0400);
    PawlError error = {0};
    assert_false(
        session_boost(&player->session, (PawlBoardCell){0, 0}, PAWL_TILE_FIRECRACKER, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
    assert_false(profile_claim_boost(&player->profile, 99000, NULL));

    chmod(player_file(player).text, 0600);
    assert_true(profile_save(&player->profile, NULL));
    player_restart(player);
    player_open(player, plain_stage(), 1);
    assert_int_equal(hash_of(player), before);
    assert_int_equal(player->profile.boosters.counts[3], 2);
    player_destroy(player);
}

/* Puts boosters down as fast as it can, telling `pipe` after the first, until it is killed. */
static _Noreturn void boost_until_killed(Player *player, TestPath stage, int pipe)
{
    player_start(player);
    player_open(player, stage, 1);
    for (int i = 0; i < PAWL_BOARD_MAX_CELLS; i++) {
        PawlBoardCell cell = {i / PAWL_BOARD_MAX_SIDE, i % PAWL_BOARD_MAX_SIDE};
        if (session_boost(&player->session, cell, PAWL_TILE_FIRST_SPECIAL + i % PAWL_SPECIAL_COUNT,
                          NULL)) {
            close(pipe);
            pipe = -1;
        }
        pawl_show_advance(&player->session.show, 9);
    }
    _exit(0);
}

/* Fails unless each special's count and its number on the board add up. Returns how many are on it.
 */
static int count_placed(Player *player, TestPath stage)
{
    player_start(player);
    player_open(player, stage, 1);
    assert_string_equal(player->warnings, "");
    const PawlShow *show = &player->session.show;
    int placed = 0;
    for (int kind = 0; kind < PAWL_SPECIAL_COUNT; kind++) {
        int on_board = 0;
        for (size_t i = 0; i < show->piece_count; i++) {
            on_board += show->pieces[i].tile == PAWL_TILE_FIRST_SPECIAL + kind;
        }
        assert_int_equal(on_board + player->profile.boosters.counts[kind], MOST_BOOSTERS);
        placed += on_board;
    }
    return placed;
}

TEST(killing_the_game_at_any_moment_neither_loses_nor_duplicates_a_booster)
{
    enum { KILLS = 40 };
    char picture[PAWL_BOARD_MAX_SIDE * (PAWL_BOARD_MAX_SIDE + 1)] = "";
    for (size_t i = 0; i + 1 < sizeof picture; i++) {
        picture[i] = (i + 1) % (PAWL_BOARD_MAX_SIDE + 1) ? '.' : ' ';
    }
    TestPath stage = write_stage("largest", picture, 6, 9, 9);
    PawlRandom random = pawl_random_seed(7, 0);
    for (int kills = 0; kills < KILLS;) {
        Player *player = player_create();
        for (int kind = 0; kind < PAWL_SPECIAL_COUNT; kind++) {
            player->profile.boosters.counts[kind] = MOST_BOOSTERS;
        }
        assert_true(profile_save(&player->profile, NULL));
        for (int placed = 0; placed < PAWL_BOARD_MAX_CELLS && kills < KILLS; kills++) {
            int ends[2];
            assert_int_equal(pipe(ends), 0);
            player_quit(player);
            pid_t game = fork();
            if (game == 0) {
                boost_until_killed(player, stage, ends[1]);
            }
            close(ends[1]);
            assert_int_equal(read(ends[0], &(char){0}, 1), 0);
            close(ends[0]);
            nanosleep(&(struct timespec){.tv_nsec = pawl_random_below(&random, 4000000)}, NULL);
            kill(game, SIGKILL);
            waitpid(game, NULL, 0);
            int earlier = placed;
            placed = count_placed(player, stage);
            assert_true(placed > earlier);
        }
        player_destroy(player);
    }
}

TEST(a_recording_of_a_resumed_game_with_a_booster_replays_and_seeks)
{
    Player *player = player_create();
    profile_add_boosters(&player->profile, PAWL_TILE_STICKY_RICE, 2);
    player_open(player, plain_stage(), 9);
    player_move(player);
    player_restart(player);
    TestPath replay = scratch_path("run.replay");
    player->session.record_path = replay.text;
    player_open(player, plain_stage(), 9);
    player_move(player);
    uint64_t after_one = hash_of(player);
    PawlSwap hint;
    assert_true(pawl_board_hint(board_of(player), player->session.stage, &hint));
    assert_true(session_boost(&player->session, hint.from, PAWL_TILE_STICKY_RICE, NULL) ||
                session_boost(&player->session, hint.to, PAWL_TILE_STICKY_RICE, NULL));
    pawl_show_advance(&player->session.show, 9);
    player_move(player);
    uint64_t last = hash_of(player);
    assert_true(pawl_file_write(scratch_path("run-2.replay").text, "mine", 4, NULL));
    player_open(player, campaign_stage(1), 1);
    player_move(player);
    assert_string_equal(pawl_path_name(player->session.recording.text), "run-3.replay");

    player_restart(player);
    assert_true(session_open_replay(&player->session, replay.text, &(PawlIssues){0}));
    assert_false(session_takes_input(&player->session));
    while (session_step_replay(&player->session)) {
        pawl_show_advance(&player->session.show, 100);
        assert_show_is_board(&player->session.show, board_of(player));
    }
    assert_int_equal(hash_of(player), last);
    session_seek(&player->session, -2);
    assert_int_equal(hash_of(player), after_one);
    assert_show_is_board(&player->session.show, board_of(player));
    assert_int_equal(player->profile.boosters.counts[2], 1);
    player_destroy(player);
}

TEST(the_recording_on_disk_has_every_move_so_far)
{
    Player *player = player_create();
    TestPath path = scratch_path("live.replay");
    player->session.record_path = path.text;
    player_open(player, plain_stage(), 9);
    for (uint32_t moves = 1; moves <= 3; moves++) {
        player_move(player);
        PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
        assert_non_null(replay);
        assert_int_equal(pawl_replay_info(replay)->steps, moves);
        pawl_replay_destroy(replay);
    }
    player_destroy(player);
}

int run_session_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swap_on_every_frame_is_ignored_while_the_board_moves),
        cmocka_unit_test(each_stage_resumes_where_it_was_left_until_it_is_restarted),
        cmocka_unit_test(
            a_booster_that_cannot_be_saved_is_neither_placed_nor_spent_nor_stored_later),
        cmocka_unit_test(killing_the_game_at_any_moment_neither_loses_nor_duplicates_a_booster),
        cmocka_unit_test(a_recording_of_a_resumed_game_with_a_booster_replays_and_seeks),
        cmocka_unit_test(the_recording_on_disk_has_every_move_so_far),
    };
    return cmocka_run_group_tests_name("session", tests, NULL, NULL);
}
