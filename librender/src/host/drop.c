/* A file dropped on the window takes the place of FILE or of --replay. */
#include "host_internal.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>

#include <string.h>

/* A level may come with its pictures, in any order. */
static const char *choose_file(PawlDeviceEvents events)
{
    const char *first = NULL;
    for (size_t i = 0; i < events.count; i++) {
        const char *path = events.items[i].type == PAWL_DEVICE_DROP ? events.items[i].path : NULL;
        if (path &&
            (pawl_path_has_extension(path, ".json") || pawl_path_has_extension(path, ".map") ||
             pawl_path_has_extension(path, ".replay"))) {
            return path;
        }
        first = first ? first : path;
    }
    return first;
}

/* By its content or, if it cannot be read or is too large for anything else, by its name. */
static bool is_replay(const char *path)
{
    PawlBuffer bytes = {0};
    bool replay = pawl_file_read(path, &bytes, NULL)
                      ? pawl_replay_file.matches(bytes.data, bytes.size)
                      : pawl_path_has_extension(path, ".replay");
    pawl_buffer_free(&bytes);
    return replay;
}

static void watch_instead(Host *self, const char *file)
{
    pawl_watch_free(&self->file_watch);
    self->public.file_saved = false;
    PawlError error = {0};
    if (file && !pawl_watch_add(&self->file_watch, file, &error)) {
        pawl_host_fail(&self->public, file, &error);
    }
}

void pawl_host_take_drop(Host *self)
{
    PawlHost *host = &self->public;
    const PawlHostOptions before = host->options;
    const char *path = self->desc.open_dropped ? choose_file(host->events) : NULL;
    if (!path) {
        return;
    }
    if (before.record && pawl_path_same(path, before.record)) {
        pawl_log(&host->log, PAWL_LOG_WARNING, "%s is not opened: --record writes it", path);
        return;
    }
    const char *in_use = before.replay ? before.replay : before.file;
    PawlPath *kept = &self->dropped[in_use == self->dropped[0].text];
    *kept = pawl_path("%s", path);
    pawl_host_protect_input(host, path);
    bool replay = self->desc.accepts & PAWL_HOST_REPLAY && is_replay(path);
    host->options.file = replay ? NULL : kept->text;
    host->options.replay = replay ? kept->text : NULL;
    if (self->desc.open_dropped(host)) {
        watch_instead(self, host->options.file);
    } else {
        host->options = before;
    }
}
