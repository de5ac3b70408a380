/* The web, and Node.js. There are no threads and no signals, and a lock keeps out only the same
 * program. A page's files are in memory: it is told of each change through
 * Module.pawlFilesChanged, and stores them itself. */
#define _DEFAULT_SOURCE /* NOLINT: for getentropy */
#include "system.h"

#include <pawl/core/stop.h>

#include <emscripten.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LOCKS = 32, MOST_ENTROPY_AT_ONCE = 256 };

/* clang-format off */
EM_JS(int, pawl_js_is_node, (void), {
    return typeof process == "object" && !!process.versions && !!process.versions.node;
})
EM_JS(void, pawl_js_node_sleep, (double seconds), {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, seconds * 1000);
})
EM_JS(void, pawl_js_node_variable, (const char *name, char *text, size_t size), {
    stringToUTF8(process.env[UTF8ToString(name)] || "", text, size);
})
EM_JS(void, pawl_js_node_program, (char *text, size_t size), {
    stringToUTF8(process.argv[1], text, size);
})
EM_JS(int, pawl_js_node_is_terminal, (int file), {
    return require("tty").isatty(file);
})
/* Under Node.js, Emscripten does fstat and dup by a stream's path, which the standard ones lack. */
EM_JS(void, pawl_js_name_streams, (void), {
    ["/dev/stdin", "/dev/stdout", "/dev/stderr"].forEach((path, file) => {
        if (FS.streams[file] && !FS.streams[file].path) FS.streams[file].path = path;
    });
})
EM_JS(int, pawl_js_divert_stdout, (void), {
    const former = FS.nextfd();
    FS.streams[former] = Object.assign({}, FS.streams[1], {fd: former});
    FS.streams[1] = Object.assign({}, FS.streams[2], {fd: 1});
    /* Two streams share standard error, which must be closed only once. */
    const close = FS.close;
    FS.close = stream => stream.fd == 1 ? FS.closeStream(1) : close(stream);
    return former;
})
EM_JS(void, pawl_js_files_changed, (void), {
    if (Module["pawlFilesChanged"]) Module["pawlFilesChanged"]();
})
/* clang-format on */

void pawl_sleep(double seconds)
{
    if (seconds > 0 && pawl_js_is_node()) {
        pawl_js_node_sleep(seconds);
    }
}

bool pawl_thread_start(PawlThread *thread, void (*run)(void *user), void *user)
{
    *thread = (PawlThread){.run = run, .user = user};
    return false;
}

void pawl_thread_join(PawlThread *thread)
{
    (void)thread;
}

uint32_t pawl_core_count(void)
{
    return 1;
}

PawlStop pawl_stop_catch(void)
{
    return (PawlStop){0};
}

int pawl_stop_signal(const PawlStop *stop)
{
    (void)stop;
    return 0;
}

void pawl_stop_pass_on(const PawlStop *stop)
{
    (void)stop;
}

int pawl_system_entropy(void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += MOST_ENTROPY_AT_ONCE) {
        size_t part = size - done < MOST_ENTROPY_AT_ONCE ? size - done : MOST_ENTROPY_AT_ONCE;
        if (getentropy((char *)bytes + done, part) != 0) {
            return errno;
        }
    }
    return 0;
}

PawlPath pawl_environment(const char *name)
{
    const char *value = getenv(name);
    PawlPath text = pawl_path("%s", value ? value : "");
    if (pawl_js_is_node()) {
        pawl_js_node_variable(name, text.text, sizeof text.text);
    }
    return text;
}

bool pawl_is_terminal(FILE *stream)
{
    return pawl_js_is_node() && pawl_js_node_is_terminal(fileno(stream));
}

int pawl_system_program(PawlPath *program)
{
    *program = pawl_path("/program");
    if (pawl_js_is_node()) {
        pawl_js_node_program(program->text, sizeof program->text);
    }
    return 0;
}

PawlPath pawl_system_user_data(void)
{
    return pawl_path_join(pawl_environment("HOME").text, ".local/share");
}

bool pawl_system_is_descriptor(const char *path, int *own)
{
    pawl_js_name_streams();
    return pawl_names_descriptor(path, own);
}

int pawl_system_divert_stdout(void)
{
    pawl_js_name_streams();
    return pawl_js_is_node() ? pawl_js_divert_stdout() : -1;
}

static struct {
    int file;
    PawlFileInfo info; /* zeroed while the place is free */
} locks[MOST_LOCKS];

bool pawl_system_lock(int file, OpenMode mode)
{
    PawlFileInfo info;
    pawl_system_open_info(file, &info);
    size_t place = MOST_LOCKS;
    for (size_t i = 0; i < MOST_LOCKS; i++) {
        if (is_same_file(&locks[i].info, &info)) {
            return false;
        }
        place = locks[i].info.kind ? place : i;
    }
    if (place == MOST_LOCKS) {
        return mode != OPEN_TO_PROBE;
    }
    locks[place].file = file;
    locks[place].info = info;
    return true;
}

int pawl_system_close(int file)
{
    for (size_t i = 0; i < MOST_LOCKS; i++) {
        if (locks[i].file == file) {
            locks[i].info = (PawlFileInfo){0};
        }
    }
    return close(file) == 0 ? 0 : errno;
}

void pawl_system_files_changed(void)
{
    pawl_js_files_changed();
}
