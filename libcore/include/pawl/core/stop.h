/* Shutting down cleanly on SIGINT, SIGTERM, SIGHUP or SIGPIPE.
 *
 *     PawlStop stop = pawl_stop_catch();
 *     while (!pawl_stop_signal(&stop)) { ...work... }
 *     ...save...
 *
 * A second SIGINT or SIGTERM ends the program at once. Under nohup, SIGHUP stays ignored. */
#ifndef PAWL_CORE_STOP_H
#define PAWL_CORE_STOP_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

/* Zeroed, it catches nothing. */
typedef struct PawlStop {
    uint32_t caught; /* a bit for each signal, by its number */
} PawlStop;

/* Replaces the program's handlers of those signals. */
PawlStop pawl_stop_catch(void);
/* A signal that has come since, or 0. It asks the system, so call it once a frame or so. */
int pawl_stop_signal(const PawlStop *stop);
/* If one has come, ends the program by it, which tells a shell to stop its loop too. */
void pawl_stop_pass_on(const PawlStop *stop);

PAWL_END_DECLS

#endif
