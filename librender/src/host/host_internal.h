#ifndef PAWL_RENDER_HOST_INTERNAL_H
#define PAWL_RENDER_HOST_INTERNAL_H

#include <pawl/cli/arguments.h>
#include <pawl/core/stop.h>
#include <pawl/render/host.h>
#include <pawl/render/watch.h>

#include <stdatomic.h>

typedef struct Host {
    PawlHost public; /* first, so that each converts to the other */
    PawlHostDesc desc;
    PawlArguments arguments; /* owns the options' strings */
    bool prepared;           /* `prepare` was reached, so `stop` is due */
    bool running;
    PawlPath data_path; /* as asked for; a second copy's `data` is elsewhere */
    PawlStop stop;
    PawlWatch file_watch;
    PawlPath dropped[2]; /* the file that `options` names, and the one being tried */
    double clock;
    PawlHostSettings own_settings, applied_settings;
    bool was_fullscreen; /* the window, after the settings were last applied */
    atomic_bool screenshot_is_input;
} Host;

static inline Host *private_of(PawlHost *host)
{
    return (Host *)host;
}

/* Returns false after --help or a refusal. */
bool pawl_host_parse_options(Host *host, int argc, char **argv);

/* Offers the program a file that was dropped in this frame, if any. */
void pawl_host_take_drop(Host *self);

/* Refuses outputs that would replace the program's own files, and starts noting what it loads. */
bool pawl_host_guard_outputs(Host *host);
void pawl_host_unguard_outputs(void);
void pawl_host_save_screenshot(Host *host);

#endif
