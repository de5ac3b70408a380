#include "driver.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

Game *game;

static int players;
static int warnings;
static bool small_campaign;

typedef struct Caption {
    char label[96], text[256];
} Caption;

/* Of the rows in the last frame. */
static Caption captions[PAWL_UI_MAX_WIDGETS];
static size_t caption_count;

static void note_caption(const char *label, const char *text)
{
    Caption *caption = &captions[caption_count++];
    pawl_format(caption->label, sizeof caption->label, "%s", label);
    pawl_format(caption->text, sizeof caption->text, "%s", text);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
PawlLog __wrap_pawl_stderr_log(const char *program);
__typeof__(pawl_menu_captioned) __real_pawl_menu_captioned, __wrap_pawl_menu_captioned;
__typeof__(pawl_menu_entry) __real_pawl_menu_entry, __wrap_pawl_menu_entry;

bool __wrap_pawl_menu_captioned(PawlMenu *menu, const char *label, const char *caption)
{
    note_caption(label, caption);
    return __real_pawl_menu_captioned(menu, label, caption);
}

bool __wrap_pawl_menu_entry(PawlMenu *menu, const char *label, const char *value)
{
    note_caption(label, value);
    return __real_pawl_menu_entry(menu, label, value);
}

static void count_warning(void *user, PawlLogLevel level, const char *message)
{
    (void)user, (void)level;
    if (!strstr(message, "/levels/samples/")) { /* those come without their pictures */
        print_message("%s\n", message);
        warnings++;
    }
}

PawlLog __wrap_pawl_stderr_log(const char *program)
{
    (void)program;
    return (PawlLog){.write = count_warning};
}
/* NOLINTEND(bugprone-reserved-identifier) */

TestPath write_level(const char *name, const char *json)
{
    return scratch_json(name, json);
}

void forget_player(void)
{
    players++;
}

TestPath data_path(const char *name)
{
    char relative[128];
    pawl_format(relative, sizeof relative, "player%d/%s", players, name);
    return scratch_path(relative);
}

void write_data(const char *name, const char *text)
{
    TestPath path = data_path(name);
    assert_true(pawl_path_create_folder(pawl_path_folder(path.text).text, NULL));
    assert_true(pawl_file_write(path.text, text, strlen(text), NULL));
}

const char *file_text(const char *path)
{
    static PawlBuffer text;
    pawl_buffer_free(&text);
    assert_true(pawl_file_read(path, &text, NULL));
    return text.data;
}

TestPath write_small_level(const char *file, const char *name, const char *next)
{
    char json[512];
    pawl_format(json, sizeof json,
                "{'name': '%s', %s%s%s 'brushes': [{'at': [0, -0.5, 0], 'size': [20, 1, 20]}],"
                " 'entities': [{'type': 'player_spawn'}, {'type': 'exit', 'at': [8, 1, 8]}]}",
                name, next ? "'next': '" : "", next ? next : "", next ? "'," : "");
    return write_level(file, json);
}

void use_small_campaign(void)
{
    assert_true(pawl_path_create_folder(scratch_path("assets/levels").text, NULL));
    assert_true(pawl_path_create_folder(scratch_path("assets/title").text, NULL));
    write_small_level("assets/title/title.json", "Title", NULL);
    write_small_level("assets/levels/01.json", "One", "02");
    write_small_level("assets/levels/02.json", "Two", "03");
    write_small_level("assets/levels/03.json", "Three", NULL);
    small_campaign = true;
}

/* Spawned, because forking a process that holds a renderer is slow. */
static void run_xdotool(char *command)
{
    char *words[32] = {"xdotool"};
    size_t count = 1;
    for (char *word = strtok(command, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    pid_t pid = 0;
    int status = -1;
    assert_int_equal(posix_spawnp(&pid, words[0], NULL, NULL, words, environ), 0);
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_int_equal(status, 0);
}

/* The server answers a question only after sending the events that came before it. */
static void await_events(void)
{
    glfwGetWindowPos(glfwGetCurrentContext(), NULL, NULL);
}

void send_input(const char *format, ...)
{
    char command[128];
    va_list values;
    va_start(values, format);
    pawl_format_v(command, sizeof command, format, values);
    va_end(values);
    run_xdotool(command);
    await_events();
}

void launch(const char *word, ...)
{
    TestPath data = data_path("");
    const char *words[24] = {"game",    "--size",     "256x144", "--frames",
                             "1000000", "--data-dir", data.text};
    int count = 7;
    va_list rest;
    va_start(rest, word);
    for (; word; word = va_arg(rest, const char *)) {
        words[count++] = word;
    }
    va_end(rest);
    display_start();
    run_xdotool((char[]){"mousemove 2 2"});
    static TestPath small_assets;
    small_assets = scratch_path("assets");
    const PawlGameDesc desc = game_under_test(small_campaign ? small_assets.text : NULL);
    warnings = 0;
    game = (Game *)pawl_play_open(&desc, count, (char **)words);
    assert_non_null(game);
    assert_int_equal(game->api.host->status, 0);
    await_events();
    menu_frames(2);
}

int close_game(void)
{
    PawlGame *closing = &game->api;
    game = NULL;
    return pawl_play_close(closing);
}

void quit(void)
{
    assert_int_equal(pawl_window_gl_errors(game->api.host->window), 0);
    assert_int_equal(warnings, 0);
    assert_int_equal(close_game(), 0);
}

int quit_anyway(void **state)
{
    (void)state;
    if (game) {
        send_input("keyup w keyup r mouseup 1");
        close_game();
    }
    fake_gamepad = (FakeGamepad){0};
    fake_display_scale = 1;
    small_campaign = false;
    forget_player();
    return 0;
}

void frames(int count)
{
    for (int i = 0; i < count; i++) {
        caption_count = 0;
        assert_true(pawl_host_frame(game->api.host));
    }
}

void blind_frames(int count)
{
    PawlHost *host = game->api.host;
    for (int i = 0; i < count; i++) {
        assert_true(pawl_host_poll(host));
        pawl_ui_begin(host->ui, host->events, host->seconds);
        pawl_game_update(game);
        pawl_ui_end(host->ui);
    }
}

void menu_frames(int count)
{
    PawlHost *host = game->api.host;
    for (int i = 0; i < count; i++) {
        caption_count = 0;
        assert_true(pawl_host_poll(host));
        pawl_canvas_begin(host->canvas);
        pawl_ui_begin(host->ui, host->events, host->seconds);
        pawl_game_update(game);
        pawl_canvas_fit(host->canvas, pawl_vec2(PAWL_MENU_WIDTH, PAWL_MENU_HEIGHT));
        pawl_game_run_screen(game);
        pawl_ui_end(host->ui);
        pawl_canvas_end(host->canvas);
    }
}

void tap(const char *keys)
{
    for (keys += strspn(keys, " "); *keys; keys += strspn(keys, " ")) {
        int length = (int)strcspn(keys, " ");
        send_input("key --delay 0 %.*s", length, keys);
        menu_frames(2);
        keys += length;
    }
}

void tap_pad(PawlGamepadButton button, int times)
{
    fake_gamepad.connected = true;
    for (int i = 0; i < 2 * times; i++) {
        fake_gamepad.buttons[button] = i % 2 == 0;
        menu_frames(1);
    }
}

static void require_row(const char *label)
{
    if (!is_offered(label)) {
        fail_msg("screen %d has no row \"%s\"", game->api.screen, label);
    }
}

bool is_offered(const char *label)
{
    return pawl_ui_shows(game->api.host->ui, label);
}

const char *caption_of(const char *label)
{
    for (size_t i = 0; i < caption_count; i++) {
        if (strcmp(captions[i].label, label) == 0) {
            return captions[i].text;
        }
    }
    fail_msg("screen %d has no row \"%s\" with a caption", game->api.screen, label);
    return "";
}

void highlight(const char *label)
{
    menu_frames(1);
    require_row(label);
    pawl_ui_focus(game->api.host->ui, label);
    menu_frames(1);
}

void choose(const char *label)
{
    menu_frames(1);
    require_row(label);
    pawl_ui_activate(game->api.host->ui, label);
    menu_frames(1);
}

void choose_by_pad(const char *label)
{
    PawlUi *ui = game->api.host->ui;
    menu_frames(1);
    require_row(label);
    for (int presses = 0; !pawl_ui_has_focus(ui, label); presses++) {
        assert_true(presses <= PAWL_MAX_COMMANDS);
        tap_pad(PAWL_GAMEPAD_DOWN, 1);
    }
    fake_gamepad.connected = fake_gamepad.buttons[PAWL_GAMEPAD_A] = true;
    frames(1);
    fake_gamepad.buttons[PAWL_GAMEPAD_A] = false;
}

PawlSim *sim(void)
{
    return game->level.run.sim;
}

const char *level_name(void)
{
    return pawl_sim_level(sim())->name;
}

PawlVec3 feet(void)
{
    return pawl_entity_feet(sim(), game->api.seats[0].entity);
}

const PawlPlayer *player(void)
{
    return pawl_get(sim(), game->api.seats[0].entity, &pawl_player_component);
}

PawlHealth *health(void)
{
    return pawl_get(sim(), game->api.seats[0].entity, &pawl_health_component);
}

uint64_t state_hash(void)
{
    return pawl_state_hash(pawl_sim_state(sim()));
}

uint32_t steps(void)
{
    return pawl_sim_steps(sim());
}

void play_until(int seconds)
{
    while (steps() < (uint32_t)seconds * PAWL_STEPS_PER_SECOND) {
        assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
        blind_frames(1);
        pawl_saver_wait(
            &game->saver); /* these frames take no time, and the disk would fall behind */
    }
}

static void await_screen(PawlScreen screen)
{
    for (int i = 0; game->api.screen != screen; i++) {
        assert_true(i < 600);
        blind_frames(1);
        pawl_saver_wait(&game->saver);
    }
    blind_frames(30); /* it takes no input at first */
    menu_frames(2);
}

void die(void)
{
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(500, -10, 0));
    await_screen(PAWL_SCREEN_DEAD);
}

void reach_exit(void)
{
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(8, 0, 8));
    await_screen(PAWL_SCREEN_COMPLETE);
}

uint32_t steps_in_replay(const char *path)
{
    PawlReplay *replay = pawl_replay_read(path, NULL, NULL);
    assert_non_null(replay);
    uint32_t count = pawl_replay_info(replay)->steps;
    pawl_replay_destroy(replay);
    return count;
}

PawlSaveSlot slot_named(const char *name)
{
    pawl_saver_wait(&game->saver);
    return pawl_save_slots_get(&game->saver.slots, name);
}
