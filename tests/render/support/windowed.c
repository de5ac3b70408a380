#include "windowed.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, MOST_WORDS = 256 };

static GameProcess server;

void game_start(GameProcess *game, const char *const *arguments)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    *game = (GameProcess){.pid = fork(), .pipe = ends[0]};
    assert_true(game->pid >= 0);
    if (game->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        close(ends[1]);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(ends[1]);
    pawl_buffer_append(&game->output, "", 0);
}

/* False at the end of the output. */
static bool read_more(GameProcess *game, time_t deadline, const char *awaited)
{
    struct pollfd ready = {.fd = game->pipe, .events = POLLIN};
    time_t left = deadline - time(NULL);
    if (left <= 0 || poll(&ready, 1, (int)left * 1000) <= 0) {
        kill(game->pid, SIGKILL);
        fail_msg("timed out waiting for \"%s\" after:\n%s", awaited, game->output.data);
    }
    char bytes[4096];
    ssize_t count = read(game->pipe, bytes, sizeof bytes);
    if (count > 0) {
        pawl_buffer_append(&game->output, bytes, count);
    }
    return count > 0;
}

const char *game_expect(GameProcess *game, const char *part)
{
    time_t deadline = time(NULL) + PATIENCE_SECONDS;
    do {
        const char *start = strstr(game->output.data + game->cursor, part);
        const char *end = start ? strchr(start, '\n') : NULL;
        if (end) {
            game->cursor = end + 1 - game->output.data;
            pawl_format(game->line, sizeof game->line, "%.*s", (int)(end - start), start);
            return game->line;
        }
    } while (read_more(game, deadline, part));
    fail_msg("it ended without saying \"%s\":\n%s", part, game->output.data);
    return "";
}

int game_finish(GameProcess *game, int signal_number)
{
    if (signal_number) {
        kill(game->pid, signal_number);
    }
    time_t deadline = time(NULL) + PATIENCE_SECONDS;
    while (read_more(game, deadline, "its end")) {
    }
    int status = 0;
    assert_int_equal(waitpid(game->pid, &status, 0), game->pid);
    close(game->pipe);
    game->pid = 0;
    if (strstr(game->output.data, "OpenGL error")) {
        fail_msg("there was an OpenGL error:\n%s", game->output.data);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void game_free(GameProcess *game)
{
    pawl_buffer_free(&game->output);
}

void display_start(void)
{
    if (server.pid) {
        return;
    }
    game_start(&server, (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24",
                                         "-noreset", "-nolisten", "tcp", NULL});
    /* It prints its number when it is ready, perhaps after complaints about numbers in use. */
    const char *line = NULL;
    do {
        line = game_expect(&server, "");
    } while (!line[0] || line[strspn(line, "0123456789")]);
    char name[32];
    pawl_format(name, sizeof name, ":%s", line);
    setenv("DISPLAY", name, true);
    /* GLFW 3.4 would otherwise find the desktop's Wayland, even with no name for it. */
    setenv("XDG_SESSION_TYPE", "x11", true);
    unsetenv("XDG_RUNTIME_DIR");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_GAMECONTROLLERCONFIG");
    unsetenv("SDL_GAMECONTROLLERCONFIG_FILE");
    unsetenv("PAWL_DEBUG_GL");
}

static void run_words(const char *program, const char *format, va_list values)
{
    char text[4096];
    pawl_format_v(text, sizeof text, format, values);
    const char *words[MOST_WORDS] = {program};
    size_t count = program != NULL;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        assert_true(count + 1 < MOST_WORDS);
        words[count++] = word;
    }
    assert_non_null(words[0]);
    GameProcess tool;
    game_start(&tool, words);
    int status = game_finish(&tool, 0);
    if (status != 0) {
        fail_msg("%s ended with status %d:\n%s", words[0], status, tool.output.data);
    }
    game_free(&tool);
}

void xdotool(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    run_words("xdotool", format, values);
    va_end(values);
}

void run_tool(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    run_words(NULL, format, values);
    va_end(values);
}

double image_difference(const PawlImage *a, const PawlImage *b, int tolerance)
{
    if (a->width != b->width || a->height != b->height) {
        return 1;
    }
    size_t count = (size_t)a->width * a->height;
    size_t different = 0;
    for (size_t i = 0; i < count * 4; i += 4) {
        bool differs = false;
        for (size_t channel = i; channel < i + 3; channel++) {
            differs |= abs(a->pixels[channel] - b->pixels[channel]) > tolerance;
        }
        different += differs;
    }
    return (double)different / (double)count;
}
