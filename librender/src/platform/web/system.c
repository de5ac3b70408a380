#include "platform/system.h"

#include <emscripten/emscripten.h>

/* clang-format off */
EM_JS(void, page_run, (void), { Module.page.run(); })
EM_JS(bool, page_open_url, (const char *url), { return Module.page.openUrl(UTF8ToString(url)); })
/* clang-format on */

static PawlLoop running;

int pawl_system_run(PawlLoop loop)
{
    if (!loop.frame(loop.user)) {
        return loop.end(loop.user);
    }
    running = loop;
    page_run();
    /* Throws, which leaves the stack pointer where it is: later calls go below main's frames. */
    emscripten_exit_with_live_runtime();
}

/* The page does both by itself. */
void pawl_system_keep_messages(void)
{
}

void pawl_system_show_messages(const char *title)
{
    (void)title;
}

bool pawl_system_open_url(const char *url)
{
    return page_open_url(url);
}

/* Only the page calls these, so no header declares them. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

EMSCRIPTEN_KEEPALIVE bool pawl_page_frame(void)
{
    return running.frame(running.user);
}

EMSCRIPTEN_KEEPALIVE int pawl_page_end(void)
{
    return running.end(running.user);
}
