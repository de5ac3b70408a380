#include "driver.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

App app;
const char *shooter_program, *pawl_program;

static GameOptions options;
static bool running;
static int players;
static int warnings;

const char arena[] = "{'name': 'Arena', 'next': 'second.json',"
                     " 'brushes': [{'at': [0, -0.5, -20], 'size': [12, 1, 60]}],"
                     " 'lights': [{'at': [0, 3, -3], 'intensity': 9, 'range': 20}],"
                     " 'entities': [{'type': 'player_spawn', 'at': [0, 0, 0]},"
                     "  {'type': 'pickup', 'gives': 'armour', 'at': [0, 0.5, -2]},"
                     "  {'type': 'pickup', 'gives': 'shells', 'at': [0, 0.5, -3]},"
                     "  {'type': 'monster', 'kind': 'runner', 'at': [0, 0, -28]},"
                     "  {'type': 'exit', 'at': [0, 1, -32], 'size': [12, 2, 1]}]}";

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
bool __wrap_find_assets(Path *assets, const char *game, PawlError *error);
PawlLog __wrap_stderr_log(const char *program);

bool __wrap_find_assets(Path *assets, const char *game, PawlError *error)
{
    (void)game, (void)error;
    *assets = path_join(path_folder(shooter_program).text, "assets");
    return true;
}

static void count_warning(void *user, PawlLogLevel level, const char *message)
{
    (void)user, (void)level;
    if (!strstr(message, "/levels/samples/")) { /* those come without their pictures */
        print_message("%s\n", message);
        warnings++;
    }
}

PawlLog __wrap_stderr_log(const char *program)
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

static int close_game(void)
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
    assert_int_equal(close_game(), EXIT_FINE);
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
    forget_player();
    return 0;
}

void frames(int count)
{
    for (int i = 0; i < count; i++) {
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
