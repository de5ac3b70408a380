/* What the renderer needs of a system, besides a window and sound. */
#ifndef PAWL_PLATFORM_SYSTEM_H
#define PAWL_PLATFORM_SYSTEM_H

#include <pawl/core/base.h>

typedef struct PawlLoop {
    bool (*frame)(void *user); /* false ends the loop */
    int (*end)(void *user);    /* gives the exit status */
    void *user;
} PawlLoop;

/* Returns the exit status. A browser owns the loop, so there it never returns: the stack frames of
 * its callers stay as they are, and what follows in them is not run. */
int pawl_system_run(PawlLoop loop);

/* For a player who has no terminal: the first keeps what goes to standard error from then on, and
 * the second shows the end of it and waits to be dismissed. Otherwise they do nothing. */
void pawl_system_keep_messages(void);
void pawl_system_show_messages(const char *title);

/* Hands an http or https address to the user's browser. */
bool pawl_system_open_url(const char *url);

#endif
