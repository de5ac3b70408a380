#include "driver.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

App app;
const char *shooter_program, *pawl_program;

static GameOptions options;
static bool running;
static int players;
static int warnings;
static bool small_campaign;

typedef struct Row {
    char label[96], caption[256];
    bool highlighted;
} Row;

static Row rows[PAWL_UI_MAX_WIDGETS];
static size_t row_count;

static PawlWidget note_row(const char *label, PawlWidget widget)
{
    if (row_count < PAWL_COUNT(rows)) {
        Row *row = &rows[row_count++];
        *row = (Row){.highlighted = widget.highlighted};
        pawl_format(row->label, sizeof row->label, "%s", label);
    }
    return widget;
}

static bool note_caption(const char *caption, bool activated)
{
    pawl_format(rows[row_count - 1].caption, sizeof rows->caption, "%s", caption);
    return activated;
}

static PawlPath built_assets(void)
{
    return pawl_path_join(pawl_path_folder(shooter_program).text, "assets");
}

const char arena[] = "{'name': 'Arena', 'next': 'second.json',"
                     " 'brushes': [{'at': [0, -0.5, -20], 'size': [12, 1, 60]}],"
                     " 'lights': [{'at': [0, 3, -3], 'intensity': 9, 'range': 20}],"
                     " 'entities': [{'type': 'player_spawn', 'at': [0, 0, 0]},"
                     "  {'type': 'pickup', 'gives': 'armour', 'at': [0, 0.5, -2]},"
                     "  {'type': 'pickup', 'gives': 'shells', 'at': [0, 0.5, -3]},"
                     "  {'type': 'monster', 'kind': 'runner', 'at': [0, 0, -28]},"
                     "  {'type': 'exit', 'at': [0, 1, -32], 'size': [12, 2, 1]}]}";

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
bool __wrap_pawl_find_assets(PawlPath *assets, const char *game, PawlError *error);
PawlLog __wrap_pawl_stderr_log(const char *program);
__typeof__(pawl_ui_button) __real_pawl_ui_button, __wrap_pawl_ui_button;
__typeof__(pawl_ui_slider) __real_pawl_ui_slider, __wrap_pawl_ui_slider;
__typeof__(pawl_ui_choice) __real_pawl_ui_choice, __wrap_pawl_ui_choice;
__typeof__(menu_captioned) __real_menu_captioned, __wrap_menu_captioned;
__typeof__(menu_entry) __real_menu_entry, __wrap_menu_entry;

bool __wrap_pawl_find_assets(PawlPath *assets, const char *game, PawlError *error)
{
    (void)game, (void)error;
    *assets = small_campaign ? pawl_path_join(".", scratch_path("assets").text) : built_assets();
    return true;
}

PawlWidget __wrap_pawl_ui_button(PawlUi *ui, const char *id, PawlRect rect)
{
    return note_row(id, __real_pawl_ui_button(ui, id, rect));
}

PawlWidget __wrap_pawl_ui_slider(PawlUi *ui, const char *id, PawlRect rect, float *value,
                                 float step)
{
    return note_row(id, __real_pawl_ui_slider(ui, id, rect, value, step));
}

PawlWidget __wrap_pawl_ui_choice(PawlUi *ui, const char *id, PawlRect rect, int *index, int count)
{
    return note_row(id, __real_pawl_ui_choice(ui, id, rect, index, count));
}

bool __wrap_menu_captioned(Menu *menu, const char *label, const char *caption)
{
    return note_caption(caption, __real_menu_captioned(menu, label, caption));
}

bool __wrap_menu_entry(Menu *menu, const char *label, const char *value)
{
    return note_caption(value, __real_menu_entry(menu, label, value));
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
    TestPath path = scratch_path(name);
    assert_true(pawl_file_write(path.text, quoted(json), strlen(json), NULL));
    return path;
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
    static const char *const shared[] = {"desktop", "models", "sound", "textures"};
    TestPath assets = scratch_path("assets");
    for (size_t i = 0;
         !pawl_path_exists(scratch_path("assets/title").text) && i < PAWL_COUNT(shared); i++) {
        PawlPath target;
        assert_true(pawl_path_create_folder(scratch_path("assets/levels").text, NULL));
        assert_non_null(realpath(pawl_path_join(built_assets().text, shared[i]).text, target.text));
        assert_int_equal(symlink(target.text, pawl_path_join(assets.text, shared[i]).text), 0);
    }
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
    const char *words[24] = {"pawl-shooter", "--size",     "256x144", "--frames",
                             "1000000",      "--data-dir", data.text};
    int count = 7;
    va_list rest;
    va_start(rest, word);
    for (; word; word = va_arg(rest, const char *)) {
        words[count++] = word;
    }
    va_end(rest);
    display_start();
    run_xdotool((char[]){"mousemove 2 2"});
    game_options_parse(&options, words[0], NULL, count, (char **)words);
    running = true;
    warnings = 0;
    assert_true(app_open(&app, &options, false));
    await_events();
    frames(2);
}

int close_game(void)
{
    running = false;
    int status = app_close(&app);
    game_options_free(&options);
    return status;
}

void quit(void)
{
    assert_int_equal(pawl_window_gl_errors(app.host.window), 0);
    assert_int_equal(warnings, 0);
    assert_int_equal(close_game(), PAWL_EXIT_FINE);
}

int quit_anyway(void **state)
{
    (void)state;
    if (running) {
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
        row_count = 0;
        assert_true(app_frame(&app));
    }
}

void blind_frames(int count)
{
    for (int i = 0; i < count; i++) {
        assert_true(game_host_begin_frame(&app.host));
        pawl_ui_begin(app.host.ui, app.host.events, app.host.seconds);
        app_update(&app);
        pawl_ui_end(app.host.ui);
    }
}

void tap(const char *keys)
{
    for (keys += strspn(keys, " "); *keys; keys += strspn(keys, " ")) {
        int length = (int)strcspn(keys, " ");
        send_input("key --delay 0 %.*s", length, keys);
        frames(2);
        keys += length;
    }
}

void tap_pad(PawlGamepadButton button, int times)
{
    fake_gamepad.connected = true;
    for (int i = 0; i < 2 * times; i++) {
        fake_gamepad.buttons[button] = i % 2 == 0;
        frames(1);
    }
}

static const Row *find_row(const char *label)
{
    for (size_t i = 0; i < row_count; i++) {
        if (strcmp(rows[i].label, label) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

static const Row *require_row(const char *label)
{
    const Row *row = find_row(label);
    if (!row) {
        fail_msg("screen %d has no row \"%s\"", app.screen, label);
    }
    return row;
}

bool is_offered(const char *label)
{
    return find_row(label) != NULL;
}

const char *first_offered(void)
{
    return row_count ? rows[0].label : "";
}

const char *caption_of(const char *label)
{
    return require_row(label)->caption;
}

void highlight(const char *label)
{
    pawl_ui_focus(app.host.ui, label);
    frames(1);
    require_row(label);
}

void choose(const char *label)
{
    highlight(label);
    send_input("key --delay 0 Return");
    frames(1);
}

void choose_by_pad(const char *label)
{
    frames(1);
    for (size_t presses = 0; !require_row(label)->highlighted; presses++) {
        assert_true(presses <= row_count);
        tap_pad(PAWL_GAMEPAD_DOWN, 1);
    }
    fake_gamepad.buttons[PAWL_GAMEPAD_A] = true;
    frames(1);
    fake_gamepad.buttons[PAWL_GAMEPAD_A] = false;
}

PawlVec3 feet(void)
{
    return pawl_entity_feet(app.run.sim, app.show.player);
}

const PawlPlayer *player(void)
{
    return pawl_get(app.run.sim, app.show.player, &pawl_player_component);
}

PawlHealth *health(void)
{
    return pawl_get(app.run.sim, app.show.player, &pawl_health_component);
}

const ShooterInventory *inventory(void)
{
    return pawl_get(app.run.sim, app.show.player, &shooter_inventory_component);
}

uint64_t state_hash(void)
{
    return pawl_state_hash(pawl_sim_state(app.run.sim));
}

uint32_t steps(void)
{
    return pawl_sim_steps(app.run.sim);
}

void play_until(int seconds)
{
    while (steps() < (uint32_t)seconds * PAWL_STEPS_PER_SECOND) {
        assert_int_equal(app.screen, SCREEN_PLAYING);
        blind_frames(1);
        app_await_save(&app); /* these frames take no time, and the disk would fall behind */
    }
}

static void await_screen(Screen screen)
{
    for (int i = 0; app.screen != screen; i++) {
        assert_true(i < 600);
        blind_frames(1);
        app_await_save(&app);
    }
    blind_frames(30); /* it takes no input at first */
    frames(2);
}

void die(void)
{
    pawl_entity_teleport(app.run.sim, app.show.player, pawl_vec3(500, -10, 0));
    await_screen(SCREEN_DEAD);
}

void reach_exit(void)
{
    pawl_entity_teleport(app.run.sim, app.show.player, pawl_vec3(8, 0, 8));
    await_screen(SCREEN_TALLY);
}

uint32_t steps_in_replay(const char *path)
{
    PawlReplay *replay = pawl_replay_read(path, NULL, NULL);
    assert_non_null(replay);
    uint32_t count = pawl_replay_info(replay)->steps;
    pawl_replay_destroy(replay);
    return count;
}

Slot slot_named(const char *name)
{
    app_await_save(&app);
    return slots_look(&app.saves.slots, name);
}
