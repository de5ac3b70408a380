/* The program itself, under Xvfb with real input events. */
#include "rig.h"
#include "stages.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static const PawlSize window = {135, 240};

static GameProcess game;
static TestPath data_dir;

/* `more` ends with NULL. With --frames the game does not wait for the display, so tests go faster.
 */
static void launch(const char *const *more)
{
    const char *arguments[20] = {MATCH3_PROGRAM,     "--verbose",  "--size=135x240",
                                 "--frames=9999999", "--data-dir", data_dir.text};
    for (size_t i = 0; more[i]; i++) {
        arguments[6 + i] = more[i];
    }
    game_free(&game);
    game_start(&game, arguments);
}

#define LAUNCH(...) launch((const char *const[]){__VA_ARGS__, NULL})

static int use_a_new_data_dir(void **state)
{
    (void)state;
    static int count;
    char name[32];
    pawl_format(name, sizeof name, "data-%d", ++count);
    data_dir = scratch_path(name);
    display_start();
    return setenv("LANGUAGE", "en", true);
}

static int stop_the_game(void **state)
{
    (void)state;
    if (game.pid) {
        game_finish(&game, SIGKILL);
    }
    return 0;
}

static PawlLayout *load_layout(const char *screen)
{
    char path[512];
    pawl_format(path, sizeof path, MATCH3_ASSETS "/layouts/%s.json", screen);
    PawlIssues issues = {0};
    PawlLayoutDesc desc = {.region = is(screen, "gameplay") ? "gridRect" : NULL};
    PawlLayout *layout = pawl_layout_load(path, &desc, &issues);
    assert_non_null(layout);
    pawl_issues_free(&issues);
    return layout;
}

static PawlVec2 element_at(const char *screen, const char *id)
{
    PawlLayout *layout = load_layout(screen);
    const PawlElement *element = pawl_layout_find(layout, id);
    assert_non_null(element);
    PawlVec2 pixel = design_to_pixels(pawl_rect_centre(element->box), window);
    pawl_layout_destroy(layout);
    return pixel;
}

static PawlVec2 cell_at(const PawlStage *stage, PawlBoardCell cell)
{
    PawlLayout *layout = load_layout("gameplay");
    PawlRect board = pawl_rect_fit(layout->region, stage->columns, stage->rows);
    float side = pawl_min(board.w / stage->columns, LARGEST_CELL);
    board = pawl_rect_around(pawl_rect_centre(board), side * stage->columns, side * stage->rows);
    pawl_layout_destroy(layout);
    PawlVec2 corner = pawl_vec2(board.x, board.y);
    return design_to_pixels(
        along(corner, pawl_vec2(cell.column + 0.5f, cell.row + 0.5f), board.w / stage->columns),
        window);
}

static void click(const char *screen, const char *id, const char *awaited)
{
    PawlVec2 at = element_at(screen, id);
    xdotool("mousemove %.0f %.0f mousedown 1 mouseup 1", at.x, at.y);
    game_expect(&game, awaited);
}

static void drag(PawlVec2 from, PawlVec2 to)
{
    xdotool("mousemove %.0f %.0f mousedown 1 mousemove %.0f %.0f mouseup 1", from.x, from.y, to.x,
            to.y);
}

static void tap_both(PawlVec2 from, PawlVec2 to)
{
    xdotool("mousemove %.0f %.0f mousedown 1 mouseup 1 mousemove %.0f %.0f mousedown 1 mouseup 1",
            from.x, from.y, to.x, to.y);
}

/* `twin` is played alongside the window, which must come to rest on the same state. */
static void expect_rest_on(const PawlMatch3 *twin)
{
    char hash[32];
    pawl_format(hash, sizeof hash, "%016" PRIx64, pawl_state_hash(pawl_match3_state(twin)));
    assert_contains(game_expect(&game, "at rest"), hash);
}

static PawlMatch3 *deal(const PawlStage *stage, uint64_t seed)
{
    PawlMatch3 *twin = pawl_match3_create(&(PawlMatch3Desc){stage, seed}, NULL);
    assert_non_null(twin);
    return twin;
}

/* Taps and drags in turn, but a tap would fire a special. */
static void play_to_the_end(PawlMatch3 *twin)
{
    const PawlStage *stage = pawl_match3_stage(twin);
    const PawlBoard *board = pawl_match3_board(twin);
    for (PawlSwap swap; pawl_board_hint(board, stage, &swap);) {
        bool special = pawl_tile_is_special(pawl_board_tile(board, stage, swap.from));
        (special || board->turns % 2 ? drag : tap_both)(cell_at(stage, swap.from),
                                                        cell_at(stage, swap.to));
        assert_true(pawl_match3_swap(twin, swap));
        expect_rest_on(twin);
    }
    game_expect(&game, board->outcome == PAWL_BOARD_WON ? "showing win" : "showing lose");
}

/* Of the first few, the one that the hints win soonest. */
static uint64_t winning_seed(const PawlStage *stage)
{
    uint64_t best = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        PawlBoard board;
        assert_true(pawl_board_open(&board, stage, seed, NULL));
        for (PawlSwap swap; pawl_board_hint(&board, stage, &swap);) {
            pawl_board_swap(&board, stage, swap);
        }
        if (board.outcome == PAWL_BOARD_WON && board.turns < fewest) {
            best = seed;
            fewest = board.turns;
        }
    }
    assert_true(best > 0);
    return best;
}

TEST(from_the_menu_to_a_win_next_pause_a_booster_and_quit_all_is_there_after_a_restart)
{
    PawlStage *first = load_stage(campaign_stage(1).text);
    PawlStage *second = load_stage(campaign_stage(2).text);
    uint64_t seed = winning_seed(first);
    char option[32];
    pawl_format(option, sizeof option, "--seed=%" PRIu64, seed);
    LAUNCH(option);
    game_expect(&game, "showing menu");
    click("menu", "boost", "A gift");
    click("menu", "play", "showing map");
    click("map", "stage_1", "showing goals");
    click("goals", "play", "showing gameplay");
    PawlMatch3 *twin = deal(first, seed);
    expect_rest_on(twin);
    play_to_the_end(twin);
    pawl_match3_destroy(twin);

    click("win", "next", "showing goals");
    click("goals", "play", "showing gameplay");
    twin = deal(second, seed + 1);
    expect_rest_on(twin);
    click("gameplay", "pause", "showing pause");
    click("pause", "resume", "showing gameplay");
    PawlBoardCell target = {3, 3};
    drag(element_at("gameplay", "slot_1"), cell_at(second, target));
    assert_true(pawl_match3_boost(twin, &(PawlBoosters){{1}}, target, PAWL_TILE_ROW_POPPER, NULL));
    expect_rest_on(twin);
    xdotool("key Escape");
    game_expect(&game, "showing pause");
    click("pause", "quit", "showing map");
    assert_null(strstr(game.output.data, "warning"));
    assert_int_equal(game_finish(&game, SIGKILL), 128 + SIGKILL);

    LAUNCH("--seed=99");
    game_expect(&game, "showing menu");
    click("menu", "continue", "resumed");
    expect_rest_on(twin);
    assert_int_equal(game_finish(&game, SIGTERM), 0);
    static Profile profile;
    PawlDataFolder data;
    pawl_data_folder_open(&data, &(PawlDataFolderDesc){.path = data_dir.text});
    profile_open(&profile, &data, NULL, &(PawlLog){0});
    assert_int_equal(profile.results[1], RESULT_CLEARED);
    uint32_t boosters = 0;
    for (int booster = FIRST_BOOSTER; booster <= BOOSTER_HAMMER; booster++) {
        boosters += profile_boosters(&profile, booster);
    }
    /* The gift has been used, and the win's reward is left. */
    assert_int_equal(boosters, FIRST_HAMMERS + 1 + (profile.stars[1] == PAWL_STAGE_STARS));
    assert_true(profile.next_free_boost > 0);
    profile_close(&profile);
    pawl_data_folder_close(&data);
    pawl_match3_destroy(twin);
    pawl_stage_destroy(first);
    pawl_stage_destroy(second);
}

static int count_in_output(const char *part)
{
    int count = 0;
    for (const char *found = game.output.data; (found = strstr(found, part)); found++) {
        count++;
    }
    return count;
}

TEST(a_real_stage_is_played_to_its_end_with_one_warning_for_each_absent_sprite)
{
    TestPath path = reference_path("match3/stages/stage_010.json");
    PawlStage *stage = load_stage(path.text);
    PawlMatch3 *twin = deal(stage, 5);
    LAUNCH(path.text, "--seed=5");
    expect_rest_on(twin);
    play_to_the_end(twin);
    click(pawl_match3_board(twin)->outcome == PAWL_BOARD_WON ? "win" : "lose", "home",
          "showing map");
    assert_int_equal(game_finish(&game, SIGINT), 0);
    assert_int_equal(count_in_output("banh_mi.png"), 1);
    assert_int_equal(count_in_output("stand-in"), stage->tile_count + stage->bed_count);
    pawl_match3_destroy(twin);
    pawl_stage_destroy(stage);
}

TEST(a_lost_game_that_was_recorded_plays_again_without_its_stage_file)
{
    TestPath path = write_stage("short", "....... ....... ....... .......", 6, 2, 99);
    TestPath replay = scratch_path("lost.replay");
    PawlStage *stage = load_stage(path.text);
    PawlMatch3 *twin = deal(stage, 1);
    LAUNCH(path.text, "--record", replay.text);
    expect_rest_on(twin);
    play_to_the_end(twin);
    assert_int_equal(game_finish(&game, SIGTERM), 0);

    remove(path.text);
    LAUNCH("--replay", replay.text);
    game_expect(&game, "after 1 moves");
    expect_rest_on(twin);
    game_expect(&game, "showing lose");
    assert_int_equal(game_finish(&game, SIGTERM), 0);
    pawl_match3_destroy(twin);
    pawl_stage_destroy(stage);
}

TEST(a_saved_file_is_reloaded_and_a_bad_edit_keeps_the_last_good_version)
{
    const char *picture = "....... ....... ....... .......";
    TestPath path = write_stage("edited", picture, 6, 10, 99);
    LAUNCH(path.text);
    game_expect(&game, "with 10 moves");
    write_stage("edited", picture, 6, 1, 99);
    game_expect(&game, "with 1 moves");
    PawlStage *stage = load_stage(path.text);
    PawlMatch3 *twin = deal(stage, 1);
    expect_rest_on(twin);

    write_stage("edited", picture, 6, 0, 99);
    assert_contains(game_expect(&game, "edited: "), "$.moves");
    game_expect(&game, "showing error");
    click("error", "close", "showing gameplay");
    play_to_the_end(twin);
    write_stage("edited", picture, 6, 7, 99);
    game_expect(&game, "with 7 moves");
    assert_int_equal(game_finish(&game, SIGTERM), 0);
    pawl_match3_destroy(twin);
    pawl_stage_destroy(stage);
}

TEST(a_file_that_will_not_load_gets_the_error_screen_and_its_exit_status)
{
    TestPath cut = scratch_path("cut.json");
    assert_true(pawl_file_write(cut.text, "{\n\"moves\": 3,", 13, NULL));
    LAUNCH(cut.text, "--frames=30");
    assert_contains(game_expect(&game, "cut.json"), "line 2");
    game_expect(&game, "showing error");
    assert_int_equal(game_finish(&game, 0), 1);

    LAUNCH("--replay", cut.text, "--frames=1");
    assert_int_equal(game_finish(&game, 0), 1);
    LAUNCH(scratch_path("absent.json").text, "--frames=1");
    game_expect(&game, "absent.json");
    assert_int_equal(game_finish(&game, 0), 2);
}

static void copy(const char *from, const char *to)
{
    game_free(&game);
    game_start(&game, (const char *[]){"cp", "-R", from, to, NULL});
    assert_int_equal(game_finish(&game, 0), 0);
}

TEST(an_installed_copy_finds_its_own_assets_and_shows_what_is_wrong_with_one)
{
    TestPath prefix = scratch_path("prefix");
    PawlPath program = pawl_path_join(prefix.text, "bin/pawl-match3");
    PawlPath assets = pawl_path_join(prefix.text, "share/pawl/match3");
    assert_true(pawl_path_create_folder(pawl_path_folder(program.text).text, NULL));
    assert_true(pawl_path_create_folder(pawl_path_folder(assets.text).text, NULL));
    copy(MATCH3_PROGRAM, program.text);
    copy(MATCH3_ASSETS, assets.text);
    assert_true(
        pawl_file_write(pawl_path_join(assets.text, "layouts/map.json").text, "{}", 2, NULL));

    game_free(&game);
    game_start(&game, (const char *[]){program.text, "--verbose", "--size=135x240", "--data-dir",
                                       data_dir.text, NULL});
    game_expect(&game, "share/pawl/match3/layouts/map.json: line 1: $.screen");
    game_expect(&game, "showing error");
    xdotool("key Escape");
    assert_int_equal(game_finish(&game, 0), 1);
}

TEST(wrong_usage_is_named_and_exits_with_2)
{
    static const char *const wrong[][2] = {
        {"--size=540", "--size"},  {"--size=0x9", "--size"}, {"--frames=0", "--frames"},
        {"--seed=-1", "--seed"},   {"--colour", "--colour"}, {"--record=/absent/r", "cannot write"},
        {"--replay=r", "--replay"}};
    for (size_t i = 0; i < PAWL_COUNT(wrong); i++) {
        LAUNCH("stage.json", wrong[i][0]);
        game_expect(&game, wrong[i][1]);
        assert_int_equal(game_finish(&game, 0), 2);
    }
    TestPath stage = write_stage("precious", "... ... ...", 4, 9, 9);
    LAUNCH(stage.text, "--record", scratch_path("./precious").text);
    game_expect(&game, "would overwrite");
    assert_int_equal(game_finish(&game, 0), 2);
}

TEST(an_output_replaces_no_stage_no_other_output_and_none_of_the_games_own_files)
{
    TestPath stage = write_stage("precious", "... ... ...", 4, 9, 9);
    TestPath both = scratch_path("both");
    PawlPath profile = pawl_path_join(data_dir.text, PROFILE_FILE);
    assert_true(pawl_path_create_folder(data_dir.text, NULL));
    const char *const wrong[][5] = {
        {"not a replay", "--record", stage.text},
        {"not a PNG", "--screenshot", stage.text},
        {"also uses", "--record", both.text, "--screenshot", both.text},
        {"its own data", "--record", profile.text},
    };
    for (size_t i = 0; i < PAWL_COUNT(wrong); i++) {
        LAUNCH(wrong[i][1], wrong[i][2], wrong[i][3], wrong[i][4]);
        game_expect(&game, wrong[i][0]);
        assert_int_equal(game_finish(&game, 0), 2);
    }
    pawl_stage_destroy(load_stage(stage.text));
}

TEST(a_screenshot_replaces_no_sprite_of_the_stage)
{
    TestPath sprite = scratch_path("drawn/sprites/banh_mi.png");
    assert_true(pawl_path_create_folder(pawl_path_folder(sprite.text).text, NULL));
    copy(MATCH3_ASSETS "/sprites/pho.png", sprite.text);
    TestPath stage = write_stage("drawn/stage", "1.... ..... .....", 6, 9, 99);
    LAUNCH(stage.text, "--frames=1", "--screenshot", sprite.text);
    game_expect(&game, "the game uses this picture");
    assert_int_equal(game_finish(&game, 0), 2);
    run_tool("cmp %s %s", MATCH3_ASSETS "/sprites/pho.png", sprite.text);
}

TEST(with_no_display_a_files_faults_are_still_printed_and_give_the_status)
{
    TestPath stage = write_stage("moveless", "... ... ...", 4, 0, 9);
    game_free(&game);
    game_start(&game, (const char *[]){"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                                       MATCH3_PROGRAM, stage.text, NULL});
    game_expect(&game, "$.moves");
    assert_int_equal(game_finish(&game, 0), 1);
}

TEST(a_hangup_or_a_lost_display_still_finishes_the_recording)
{
    TestPath stage = campaign_stage(1);
    for (int by_display = 0; by_display <= 1; by_display++) {
        TestPath path = scratch_path(by_display ? "display.replay" : "hangup.replay");
        LAUNCH(stage.text, "--record", path.text);
        game_expect(&game, "the window is open");
        if (by_display) {
            xdotool("search --name ^Lantern windowkill");
        }
        assert_int_equal(game_finish(&game, by_display ? 0 : SIGHUP), by_display);
        PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
        assert_non_null(replay);
        pawl_replay_destroy(replay);
    }
}

TEST(a_second_copy_says_where_it_saves)
{
    PawlDataFolder first;
    pawl_data_folder_open(&first, &(PawlDataFolderDesc){.path = data_dir.text});
    game_free(&game);
    game_start(&game, (const char *[]){MATCH3_PROGRAM, "--verbose", "--size=135x240", "--data-dir",
                                       data_dir.text, NULL});
    game_expect(&game, "copy-2");
    game_expect(&game, "showing error");
    assert_int_equal(game_finish(&game, SIGTERM), 0);
    pawl_data_folder_close(&first);
}

TEST(with_no_sound_device_it_runs_on_with_one_warning_and_saves_its_last_frame)
{
    TestPath shot = scratch_path("shot.png");
    setenv("ALSOFT_DRIVERS", "none", true);
    LAUNCH("--frames=20", "--screenshot", shot.text);
    setenv("ALSOFT_DRIVERS", "null", true);
    assert_int_equal(game_finish(&game, 0), 0);
    assert_int_equal(count_in_output("warning"), 1);
    PawlImage image;
    assert_true(pawl_image_load(&image, shot.text, NULL, NULL));
    assert_int_equal(image.height, window.height);
    PawlVec2 play = element_at("menu", "play");
    const uint8_t *green = pawl_image_pixel(&image, (int)play.x - 30, (int)play.y);
    assert_true(green[1] > 150 && green[0] < 120);
    pawl_image_free(&image);
}

#define WITH_THE_PROGRAM(test)                                                                     \
    cmocka_unit_test_setup_teardown(test, use_a_new_data_dir, stop_the_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_THE_PROGRAM(
            from_the_menu_to_a_win_next_pause_a_booster_and_quit_all_is_there_after_a_restart),
        WITH_THE_PROGRAM(a_real_stage_is_played_to_its_end_with_one_warning_for_each_absent_sprite),
        WITH_THE_PROGRAM(a_lost_game_that_was_recorded_plays_again_without_its_stage_file),
        WITH_THE_PROGRAM(a_saved_file_is_reloaded_and_a_bad_edit_keeps_the_last_good_version),
        WITH_THE_PROGRAM(a_file_that_will_not_load_gets_the_error_screen_and_its_exit_status),
        WITH_THE_PROGRAM(an_installed_copy_finds_its_own_assets_and_shows_what_is_wrong_with_one),
        WITH_THE_PROGRAM(wrong_usage_is_named_and_exits_with_2),
        WITH_THE_PROGRAM(
            an_output_replaces_no_stage_no_other_output_and_none_of_the_games_own_files),
        WITH_THE_PROGRAM(a_screenshot_replaces_no_sprite_of_the_stage),
        WITH_THE_PROGRAM(with_no_display_a_files_faults_are_still_printed_and_give_the_status),
        WITH_THE_PROGRAM(a_hangup_or_a_lost_display_still_finishes_the_recording),
        WITH_THE_PROGRAM(a_second_copy_says_where_it_saves),
        WITH_THE_PROGRAM(with_no_sound_device_it_runs_on_with_one_warning_and_saves_its_last_frame),
    };
    return cmocka_run_group_tests_name("program", tests, NULL, NULL);
}
