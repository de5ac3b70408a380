/* Whole levels, monsters on. The bot decides, but can only work the devices. */
#include "shooter_driver.h"

#include <shooter/bot.h>

#define STEPS_BETWEEN_PICTURES 1500

typedef void Hands(const PawlInput *wish);

static bool wants(const PawlInput *wish, PawlAction action)
{
    return pawl_input_held(wish, action) || pawl_input_pressed(wish, action);
}

static void tilt(PawlGamepadAxis x_axis, PawlVec2 way, float depth)
{
    float dead_zone = game->api.seats[0].controls.dead_zone;
    PawlVec2 tilted = glms_vec2_scale_as(way, dead_zone + (1 - dead_zone) * pawl_min(depth, 1));
    fake_gamepad.axes[x_axis] = tilted.x;
    fake_gamepad.axes[x_axis + 1] = -tilted.y;
}

static void on_gamepad(const PawlInput *wish)
{
    static const PawlGamepadButton slots[] = {PAWL_GAMEPAD_DOWN, PAWL_GAMEPAD_LEFT, PAWL_GAMEPAD_UP,
                                              PAWL_GAMEPAD_RIGHT};
    float full_turn = game->api.seats[0].controls.stick_turn_rate * PAWL_STEP_SECONDS;
    fake_gamepad = (FakeGamepad){.connected = true};
    tilt(PAWL_GAMEPAD_LEFT_X, wish->move, glms_vec2_norm(wish->move));
    tilt(PAWL_GAMEPAD_RIGHT_X, pawl_vec2(-wish->look.x, wish->look.y),
         sqrtf(glms_vec2_norm(wish->look) / full_turn));
    fake_gamepad.axes[PAWL_GAMEPAD_RIGHT_TRIGGER] = wants(wish, SHOOTER_ACTION_FIRE);
    fake_gamepad.buttons[PAWL_GAMEPAD_A] = wants(wish, PAWL_ACTION_JUMP);
    fake_gamepad.buttons[PAWL_GAMEPAD_B] = wants(wish, PAWL_ACTION_CROUCH);
    fake_gamepad.buttons[PAWL_GAMEPAD_X] = wants(wish, PAWL_ACTION_USE);
    fake_gamepad.buttons[PAWL_GAMEPAD_LEFT_THUMB] = wants(wish, PAWL_ACTION_SPRINT);
    if (wish->slot > PAWL_COUNT(slots)) {
        /* The cross has too few ways, so it taps a bumper. */
        bool is_later = wish->slot - 1 > inventory()->weapon;
        fake_gamepad.buttons[is_later ? PAWL_GAMEPAD_RIGHT_BUMPER : PAWL_GAMEPAD_LEFT_BUMPER] =
            pawl_sim_steps(sim()) % 2;
    } else if (wish->slot) {
        fake_gamepad.buttons[slots[wish->slot - 1]] = true;
    }
    blind_frames(1);
}

/* A stick's tilt becomes keys that are down for that share of the steps. Too many events for
 * xdotool, so they are made here. */
static void on_keyboard(const PawlInput *wish)
{
    static PawlVec2 owed;
    owed = glms_vec2_add(owed, wish->move);
    PawlVec2 keys = pawl_vec2(roundf(pawl_clamp(owed.x, -1, 1)), roundf(pawl_clamp(owed.y, -1, 1)));
    owed = glms_vec2_clamp(glms_vec2_sub(owed, glms_vec2_normalize(keys)), -1, 1);
    PawlVec2 look = glms_vec2_divs(wish->look, -game->api.seats[0].controls.look_sensitivity);
    const PawlDeviceEvent events[] = {
        {PAWL_DEVICE_KEY, PAWL_KEY_W, keys.y > 0},
        {PAWL_DEVICE_KEY, PAWL_KEY_S, keys.y < 0},
        {PAWL_DEVICE_KEY, PAWL_KEY_D, keys.x > 0},
        {PAWL_DEVICE_KEY, PAWL_KEY_A, keys.x < 0},
        {PAWL_DEVICE_KEY, PAWL_KEY_SPACE, wants(wish, PAWL_ACTION_JUMP)},
        {PAWL_DEVICE_KEY, PAWL_KEY_C, wants(wish, PAWL_ACTION_CROUCH)},
        {PAWL_DEVICE_KEY, PAWL_KEY_E, wants(wish, PAWL_ACTION_USE)},
        {PAWL_DEVICE_KEY, PAWL_KEY_LEFT_SHIFT, wants(wish, PAWL_ACTION_SPRINT)},
        {PAWL_DEVICE_KEY, PAWL_KEY_1, wish->slot == 1},
        {PAWL_DEVICE_KEY, PAWL_KEY_2, wish->slot == 2},
        {PAWL_DEVICE_KEY, PAWL_KEY_3, wish->slot == 3},
        {PAWL_DEVICE_KEY, PAWL_KEY_4, wish->slot == 4},
        {PAWL_DEVICE_KEY, PAWL_KEY_5, wish->slot == 5},
        {PAWL_DEVICE_KEY, PAWL_KEY_6, wish->slot == 6},
        {PAWL_DEVICE_KEY, PAWL_KEY_7, wish->slot == 7},
        {PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, wants(wish, SHOOTER_ACTION_FIRE)},
        {PAWL_DEVICE_MOUSE_LOOK, .delta = {{roundf(look.x), roundf(look.y)}}},
    };
    game->api.host->events = (PawlDeviceEvents){events, PAWL_COUNT(events)};
    pawl_game_update(game);
}

static void draw_picture(void)
{
    const PawlHost *host = game->api.host;
    pawl_canvas_begin(host->canvas);
    pawl_ui_begin(host->ui, (PawlDeviceEvents){0}, 0);
    pawl_game_draw(game);
    pawl_ui_end(host->ui);
    pawl_canvas_end(host->canvas);
}

static void finish_level(Hands *hands)
{
    game->api.standard->stick_sensitivity = 4;
    pawl_game_request(&game->api, PAWL_REQUEST_APPLY_SETTINGS);
    ShooterBot *bot = shooter_bot_create(sim(), NULL);
    assert_non_null(bot);
    for (PawlInput wish = {0}; shooter_bot_next(bot, &wish);) {
        hands(&wish);
        if (pawl_sim_steps(sim()) % STEPS_BETWEEN_PICTURES == 0) {
            draw_picture();
        }
    }
    shooter_bot_destroy(bot);
    if (game->api.screen != PAWL_SCREEN_COMPLETE) {
        fail_msg("%s is %s at step %u, at %g %g %g", level_name(),
                 pawl_outcome_name(pawl_sim_outcome(sim())), pawl_sim_steps(sim()), feet().x,
                 feet().y, feet().z);
    }
    assert_true(shooter_tally(sim()).kills > 0);
    hands(&(PawlInput){0});
    blind_frames(30);
    frames(1);
}

/* The frame in which a menu is answered runs no step, so the bot meets a fresh level. */
static void confirm(Hands *hands)
{
    if (hands == on_gamepad) {
        fake_gamepad = (FakeGamepad){.connected = true, .buttons[PAWL_GAMEPAD_A] = true};
    } else {
        send_input("key Return");
    }
    frames(1);
}

TEST(the_campaign_is_won_by_gamepad_alone_and_its_levels_can_then_be_chosen)
{
    launch(NULL);
    for (int level = 0; level < 5; level++) {
        confirm(on_gamepad);
        finish_level(on_gamepad);
    }
    assert_contains(game->level.run.entry.path.text, "05.map");
    confirm(on_gamepad);
    assert_int_equal(game->api.screen, PAWL_SCREEN_ENDING);
    blind_frames(120);
    fake_gamepad = (FakeGamepad){0};
    frames(1);
    choose_by_pad("Title screen");
    assert_int_equal(game->api.screen, PAWL_SCREEN_TITLE);
    fake_gamepad = (FakeGamepad){0};
    frames(1);
    choose_by_pad("Choose level");
    choose_by_pad("The Foundry");
    choose_by_pad("Load");
    assert_contains(game->level.run.entry.path.text, "02.map");
    assert_int_equal(pawl_sim_steps(sim()), 0);
    assert_memory_not_equal(inventory()->ammo, shooter_roster(sim())->loadout.ammo,
                            sizeof inventory()->ammo);
    quit();
}

TEST(the_first_level_is_won_by_keyboard_and_mouse)
{
    launch(NULL);
    confirm(on_keyboard);
    finish_level(on_keyboard);
    confirm(on_keyboard);
    assert_contains(game->level.run.entry.path.text, "02.map");
    quit();
}

TEST(both_real_levels_are_won_by_gamepad_and_by_keyboard_and_mouse)
{
    static const char *const files[] = {"levels/samples/lower_crypt.json",
                                        "levels/samples/vaults.json"};
    for (size_t i = 0; i < PAWL_COUNT(files); i++) {
        launch(reference_path(files[i]).text, "--record", scratch_path("won.replay").text, NULL);
        pawl_game_restart(game);
        finish_level(on_keyboard);
        pawl_game_restart(game);
        finish_level(on_gamepad);
        quit();
        run_tool("%s replay verify %s", pawl_program, scratch_path("won.replay").text);
    }
}

TEST(a_real_map_is_won_by_keyboard_and_mouse)
{
    launch(reference_path("maps/librequake/lq_e0m1.map").text, NULL);
    pawl_game_restart(game);
    finish_level(on_keyboard);
    assert_int_equal(close_game(), 0);
}

int run_bot_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_real_map_is_won_by_keyboard_and_mouse),
        GAME_TEST(the_campaign_is_won_by_gamepad_alone_and_its_levels_can_then_be_chosen),
        GAME_TEST(the_first_level_is_won_by_keyboard_and_mouse),
        GAME_TEST(both_real_levels_are_won_by_gamepad_and_by_keyboard_and_mouse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
