/* What a game may leave out, replace or use alone. */
#include "tiny_game.h"

#include <string.h>

static TestPath floor_level(void)
{
    return write_small_level("floor.json", "Floor", "second");
}

static void launch_with(void (*adjust)(PawlGameDesc *desc))
{
    adjust_game = adjust;
    launch(floor_level().text, NULL);
}

static void without_title(PawlGameDesc *desc)
{
    desc->title_level = NULL;
}

TEST(a_game_without_a_title_plays_its_level_at_once_and_offers_no_title_screen)
{
    use_small_campaign();
    adjust_game = without_title;
    launch(NULL);
    assert_string_equal(level_name(), "One");
    assert_int_equal(steps(), 2);
    tap("Escape");
    assert_true(is_offered("Quit"));
    assert_false(is_offered("Title screen"));
    pawl_game_request(&game->api, PAWL_REQUEST_TITLE);
    pawl_game_request(&game->api, PAWL_REQUEST_NEW_GAME);
    pawl_game_request(&game->api, PAWL_REQUEST_NEXT_LEVEL);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    quit();
}

TEST(a_game_with_no_level_or_no_kinds_is_refused)
{
    char *words[] = {"game", NULL};
    assert_int_equal(pawl_play(&(PawlGameDesc){.kinds = tiny_kinds()}, 1, words), 2);
    assert_int_equal(pawl_play(&(PawlGameDesc){.level = "floor.json"}, 1, words), 2);
}

TEST(the_loadout_goes_to_the_next_level_and_a_restart_after_a_load_gives_it_back)
{
    write_small_level("second.json", "Second", NULL);
    launch_with(NULL);
    assert_near(health()->points, 80, 0);
    health()->points = 33;
    reach_exit();
    choose("Next level");
    assert_near(health()->points, 33, 0);
    health()->points = 5;
    tap("F5");
    quit();

    launch_with(NULL);
    tap("F9");
    assert_near(health()->points, 5, 0);
    pawl_game_restart(game);
    assert_near(health()->points, 33, 0);
    quit();
}

static void with_rewind(PawlGameDesc *desc)
{
    desc->rewind_seconds = 1;
}

static uint32_t steps_after_holding_r(void (*adjust)(PawlGameDesc *desc))
{
    launch_with(adjust);
    play_until(3);
    send_input("keydown r");
    blind_frames(60);
    send_input("keyup r");
    uint32_t reached = steps();
    quit();
    return reached;
}

TEST(time_turns_back_only_as_far_as_the_game_allows)
{
    assert_int_equal(steps_after_holding_r(NULL), 4 * PAWL_STEPS_PER_SECOND);
    assert_int_equal(steps_after_holding_r(with_rewind), 2 * PAWL_STEPS_PER_SECOND);
}

static PawlSim *start_with_twice_as_many(const PawlSimDesc *given, PawlError *error)
{
    PawlSimDesc desc = *given;
    desc.players *= 2;
    return pawl_sim_create(&desc, error);
}

static void with_two_players(PawlGameDesc *desc)
{
    desc->sim.players = 1;
    desc->start = start_with_twice_as_many;
}

TEST(a_game_starts_its_own_simulation_whose_players_all_keep_their_places_on_a_reload)
{
    launch_with(with_two_players);
    pawl_entity_teleport(sim(), pawl_player(sim(), 1), pawl_vec3(-5, 0, 3));
    send_input("keydown w");
    blind_frames(20);
    send_input("keyup w");
    write_small_level("floor.json", "Edited", NULL);
    blind_frames(40);
    assert_string_equal(level_name(), "Edited");
    assert_true(feet().z < -1);
    assert_vec3_near(pawl_entity_feet(sim(), pawl_player(sim(), 1)), pawl_vec3(-5, 0, 3), 0.01);
    quit();
}

TEST(free_flight_moves_only_the_camera_outlasts_a_reload_and_names_a_brushs_line)
{
    const char *json = "{'name': '%s', 'entities': [{'type': 'player_spawn'}], 'brushes': [\n"
                       "{'at': [0, -0.5, 0], 'size': [20, 1, 20]},\n"
                       "{'at': [0, 2, -9], 'size': [20, 4, 1]}]}";
    char text[300];
    pawl_format(text, sizeof text, json, "First");
    launch(write_level("walled.json", text).text, NULL);
    frames(1);
    tap("F4");
    uint64_t before = state_hash();
    send_input("keydown w");
    blind_frames(20);
    send_input("keyup w");
    frames(1);
    assert_true(game->api.seats[0].camera.position.z < -2);
    assert_int_equal(state_hash(), before);
    assert_false(game->saver.automatic);

    pawl_format(text, sizeof text, json, "Edited");
    write_level("walled.json", text);
    blind_frames(40);
    frames(1);
    assert_string_equal(level_name(), "Edited");
    assert_true(game->api.seats[0].camera.position.z < -2);
    pawl_game_describe_target(game, text, sizeof text);
    assert_string_equal(text, "Brush on line 3 of walled.json");

    tap("F4");
    frames(2);
    assert_near(game->api.seats[0].camera.position.z, 0, 0.01);
    assert_true(steps() > 0);
    quit();
}

TEST(a_reload_keeps_a_place_beside_a_slanting_wall_but_not_one_inside_it)
{
    launch(floor_level().text, NULL);
    for (int inside = 0; inside < 2; inside++) {
        char json[400];
        pawl_format(json, sizeof json,
                    "{'version': 2, 'name': 'Cut%d', 'entities': [{'type': 'player_spawn'}],"
                    "'brushes': [{'at': [0, -0.5, 0], 'size': [20, 1, 20]}, {'at': [5, 2, 5],"
                    "'size': [6, 4, 6], 'planes': [{'normal': [%s]}]}]}",
                    inside, inside ? "1, 0, 1" : "-1, 0, -1");
        pawl_entity_teleport(sim(), pawl_player(sim(), 0), pawl_vec3(3, 0, 3));
        write_level("floor.json", json);
        blind_frames(40);
        assert_string_equal(level_name(), inside ? "Cut1" : "Cut0");
        assert_near(feet().x, inside ? 0 : 3, 0.01);
    }
    quit();
}

static PawlSim *start_without_the_exit(const PawlSimDesc *given, PawlError *error)
{
    PawlSimDesc desc = *given;
    desc.leave_out = (const bool[]){false, true};
    return pawl_sim_create(&desc, error);
}

static void without_the_exit(PawlGameDesc *desc)
{
    desc->start = start_without_the_exit;
}

TEST(the_autosave_of_a_simulation_that_leaves_entities_out_loads_again)
{
    launch_with(without_the_exit);
    tap("w");
    play_until(2);
    uint64_t left = state_hash();
    quit();
    launch_with(without_the_exit);
    pawl_game_load(game, PAWL_AUTO_SAVE);
    assert_int_equal(state_hash(), left);
    quit();
}

/* A letter for each callback, in the order of the calls. */
static char calls[64];

static bool note(char letter)
{
    size_t length = strlen(calls);
    if (length + 1 < sizeof calls && (length == 0 || calls[length - 1] != letter)) {
        calls[length] = letter;
    }
    return true;
}

static bool on_open(PawlGame *running, PawlError *error)
{
    (void)running, (void)error;
    return note('o');
}

static void on_close(PawlGame *running)
{
    (void)running, note('x');
}

static bool on_prepare(PawlGame *running, const PawlSim *next, PawlError *error)
{
    (void)running;
    return strcmp(pawl_sim_level(next)->name, "Unfit") != 0 ? note('p') : pawl_fail_memory(error);
}

static void on_snap(PawlGame *running)
{
    (void)running, note('n');
}

static void on_advance(PawlGame *running)
{
    (void)running, note('a');
}

static void on_step(PawlGame *running, bool forward)
{
    (void)running, note(forward ? 's' : 'b');
}

static void on_camera(PawlGame *running, const PawlSeat *seat, PawlCamera *camera)
{
    (void)running, (void)seat, note('c');
    camera->roll = 0.5f;
}

static bool on_entity(PawlGame *running, const PawlView *entity, bool visible)
{
    (void)running, (void)entity, (void)visible;
    return note('e');
}

static void on_draw(PawlGame *running, const PawlSeat *seat)
{
    (void)running, (void)seat, note('d');
}

static void on_end_scene(PawlGame *running, const PawlSeat *seat)
{
    (void)seat, note('z');
    pawl_scene_end(running->scene, 16, 16);
}

static void on_hud(PawlGame *running, const PawlSeat *seat)
{
    (void)running, (void)seat, note('h');
}

static void with_callbacks(PawlGameDesc *desc)
{
    memset(calls, 0, sizeof calls);
    desc->open = on_open;
    desc->close = on_close;
    desc->prepare = on_prepare;
    desc->snap = on_snap;
    desc->advance = on_advance;
    desc->step = on_step;
    desc->camera = on_camera;
    desc->draw_entity = on_entity;
    desc->draw = on_draw;
    desc->end_scene = on_end_scene;
    desc->hud = on_hud;
}

TEST(callbacks_come_in_the_documented_order)
{
    launch_with(with_callbacks);
    frames(1);
    assert_near(game->api.seats[0].camera.roll, 0.5, 0);
    quit();
    assert_string_equal(calls, "opnashash"
                               "ascedzh"
                               "x");
}

TEST(a_level_that_the_game_cannot_prepare_for_leaves_the_last_one_playing)
{
    launch_with(with_callbacks);
    write_small_level("floor.json", "Unfit", NULL);
    blind_frames(40);
    frames(1);
    assert_string_equal(level_name(), "Floor");
    assert_int_equal(game->faults.issues.first_error.cause, PAWL_CAUSE_MEMORY);
    quit();
}

static bool hints;

static bool run_own_pause_screen(PawlGame *running)
{
    if (running->screen != PAWL_SCREEN_PAUSED) {
        return false;
    }
    pawl_menu_begin(running->host->menu, NULL);
    if (pawl_menu_toggle(running->host->menu, "Hints", &hints)) {
        pawl_game_request(running, PAWL_REQUEST_APPLY_SETTINGS);
    }
    pawl_menu_end(running->host->menu);
    return true;
}

static void with_own_screen(PawlGameDesc *desc)
{
    static const PawlSetting settings[] = {{.key = "hints", .toggle = &hints}};
    hints = false;
    desc->settings = settings;
    desc->setting_count = PAWL_COUNT(settings);
    desc->screen = run_own_pause_screen;
}

TEST(a_games_own_screen_replaces_the_usual_one_and_its_own_setting_is_stored)
{
    launch_with(with_own_screen);
    tap("Escape");
    assert_false(is_offered("Resume"));
    choose("Hints");
    tap("Escape");
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    quit();
    launch_with(with_own_screen);
    assert_true(hints);
    quit();
}

static void with_own_commands(PawlGameDesc *desc)
{
    static const PawlCommand commands[] = {{.action = PAWL_ACTION_QUICK_LOAD, .controls = {"L"}},
                                           {.action = PAWL_ACTION_GAME, .controls = {"F5"}}};
    desc->commands = commands;
    desc->command_count = PAWL_COUNT(commands);
}

TEST(a_game_can_take_and_change_the_controls_for_saving)
{
    launch_with(with_own_commands);
    assert_string_equal(pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_GAME).text,
                        "F5");
    assert_string_equal(
        pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_QUICK_LOAD).text, "L");
    quit();
}

TEST(coming_back_from_a_cancelled_rebinding_finds_the_row_that_led_there)
{
    launch_with(NULL);
    tap("Escape");
    choose("Controls");
    choose("Forward");
    tap("Escape Escape");
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    assert_true(pawl_ui_has_focus(game->api.host->ui, "Controls"));
    quit();
}

TEST(fullscreen_by_f11_is_stored)
{
    launch_with(NULL);
    send_input("key F11");
    frames(1);
    quit();
    assert_contains(file_text(data_path(PAWL_SETTINGS_FILE).text), "\"fullscreen\": true");
}

TEST(a_files_warning_is_shown_on_screen)
{
    launch(write_level("slip.json",
                       "{'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9], 'materail': 1}],"
                       " 'entities': [{'type': 'player_spawn'}]}")
               .text,
           NULL);
    assert_contains(game->api.seats[0].messages.items[0].text, "materail");
    quit();
}

TEST(every_level_of_a_long_campaign_can_be_chosen)
{
    enum { LEVELS = PAWL_MAX_LISTED_SAVES + 2 };
    use_small_campaign();
    for (int i = 1; i <= LEVELS; i++) {
        write_small_level(pawl_path("assets/levels/%02d.json", i).text,
                          pawl_path("Level %d", i).text, pawl_path("%02d", i + 1).text);
    }
    launch(NULL);
    choose("New game");
    for (int i = 1; i < LEVELS; i++) {
        pawl_game_next_level(game);
    }
    pawl_game_request(&game->api, PAWL_REQUEST_TITLE);
    choose("Choose level");
    choose("More levels");
    choose("Level 10");
    choose("Load");
    assert_string_equal(level_name(), "Level 10");
    quit();
}

static void in_third_person(PawlGameDesc *desc)
{
    desc->third_person = true;
}

TEST(in_third_person_the_camera_is_behind_the_player)
{
    launch_with(in_third_person);
    frames(1);
    assert_true(game->api.seats[0].camera.position.z > feet().z + 5);
    quit();
}

static void open_run(PawlRun *run, const char *json)
{
    const PawlRunDesc desc = {.kinds = tiny_kinds()};
    const PawlRunEntry entry = pawl_run_entry(&desc, write_level("alone.json", json).text);
    PawlIssues issues = {0};
    assert_true(pawl_run_open_level(run, &desc, &entry, &issues));
    pawl_issues_free(&issues);
}

/* It is 4 m wide and 3 m high, with a pillar. */
static const char cell[] =
    "{'brushes': [{'at': [0, -0.5, 0], 'size': [6, 1, 6]}, {'at': [0, 3.5, 0], 'size': [6, 1, 6]},"
    " {'at': [2.1, 1.5, 0], 'size': [0.2, 3, 6]}, {'at': [-2.1, 1.5, 0], 'size': [0.2, 3, 6]},"
    " {'at': [0, 1.5, 2.1], 'size': [6, 3, 0.2]}, {'at': [0, 1.5, -2.1], 'size': [6, 3, 0.2]},"
    " {'at': [1, 1.5, 1], 'size': [0.3, 3, 0.3]}], 'entities': [{'type': 'player_spawn'}]}";

TEST(no_wall_ever_comes_between_the_follow_camera_and_the_player)
{
    PawlRun run;
    open_run(&run, cell);
    PawlFollowCamera follow = {0};
    PawlRandom random = pawl_random_seed(3, 0);
    for (int step = 0; step < 2000; step++) {
        uint32_t jump = step % 50 == 0 ? PAWL_ACTION_BIT(PAWL_ACTION_JUMP) : 0;
        pawl_run_step(&run, &(PawlInput){.move = pawl_vec2(0, step / 200 % 2 ? 1 : -1),
                                         .look.x = 0.013f,
                                         .held = jump,
                                         .pressed = jump});
        PawlPose pose = {.position = pawl_entity_position(run.sim, pawl_player(run.sim, 0)),
                         .yaw = (float)pawl_random_below(&random, 628) / 100,
                         .pitch = (float)pawl_random_below(&random, 300) / 100 - 1.5f};
        PawlCamera camera = pawl_follow_camera_update(&follow, run.sim, pose, 1);
        PawlHit wall;
        assert_false(pawl_physics_sweep(pawl_sim_physics(run.sim), pawl_shape_sphere(0.2f),
                                        pose.position,
                                        glms_vec3_sub(camera.position, pose.position),
                                        &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &wall));
    }
    pawl_run_close(&run);
}

TEST(a_repeated_message_is_renewed_and_the_oldest_makes_room)
{
    PawlMessages messages = {0};
    const char *const lines[] = {"a", "b", "c", "d", "e", "e"};
    for (size_t i = 0; i < PAWL_COUNT(lines); i++) {
        pawl_messages_add(&messages, (float)i, pawl_rgb(0), lines[i]);
    }
    assert_near(messages.items[0].at, 5, 0);
    assert_string_equal(messages.items[PAWL_MAX_MESSAGES - 1].text, "b");
}

int run_parts_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_game_without_a_title_plays_its_level_at_once_and_offers_no_title_screen),
        GAME_TEST(a_game_with_no_level_or_no_kinds_is_refused),
        GAME_TEST(the_loadout_goes_to_the_next_level_and_a_restart_after_a_load_gives_it_back),
        GAME_TEST(time_turns_back_only_as_far_as_the_game_allows),
        GAME_TEST(a_game_starts_its_own_simulation_whose_players_all_keep_their_places_on_a_reload),
        GAME_TEST(free_flight_moves_only_the_camera_outlasts_a_reload_and_names_a_brushs_line),
        GAME_TEST(a_reload_keeps_a_place_beside_a_slanting_wall_but_not_one_inside_it),
        GAME_TEST(the_autosave_of_a_simulation_that_leaves_entities_out_loads_again),
        GAME_TEST(callbacks_come_in_the_documented_order),
        GAME_TEST(a_level_that_the_game_cannot_prepare_for_leaves_the_last_one_playing),
        GAME_TEST(a_games_own_screen_replaces_the_usual_one_and_its_own_setting_is_stored),
        GAME_TEST(a_game_can_take_and_change_the_controls_for_saving),
        GAME_TEST(coming_back_from_a_cancelled_rebinding_finds_the_row_that_led_there),
        GAME_TEST(fullscreen_by_f11_is_stored),
        GAME_TEST(a_files_warning_is_shown_on_screen),
        GAME_TEST(every_level_of_a_long_campaign_can_be_chosen),
        GAME_TEST(in_third_person_the_camera_is_behind_the_player),
        GAME_TEST(no_wall_ever_comes_between_the_follow_camera_and_the_player),
        GAME_TEST(a_repeated_message_is_renewed_and_the_oldest_makes_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
