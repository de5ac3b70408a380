/* Noticing that files were saved, whether in place or by renaming another over them.
 *
 *     PawlWatch watch = {0};
 *     pawl_watch_add(&watch, "level.json", NULL);
 *     ...in each frame...
 *     if (pawl_watch_poll(&watch, host->seconds)) { ...read it again... }
 *     ...
 *     pawl_watch_free(&watch); */
#ifndef PAWL_RENDER_WATCH_H
#define PAWL_RENDER_WATCH_H

#include <pawl/core/array.h>
#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

/* Zeroed, it watches nothing. */
typedef struct PawlWatch {
    const PawlAllocator *allocator;

    PAWL_ARRAY(struct PawlWatchedFile) files;
    float seconds_since_check;
} PawlWatch;

/* Add a file before reading it, so that no save is missed. It need not exist yet. The path is
 * copied, and adding it again does nothing. */
bool pawl_watch_add(PawlWatch *watch, const char *path, PawlError *error);
/* Call every frame. True once for each save, when the file has stood still for a tenth of a
 * second. */
bool pawl_watch_poll(PawlWatch *watch, float seconds);
/* Whether this file is one of those for which the last poll returned true. */
bool pawl_watch_saved(const PawlWatch *watch, const char *path);
/* It then watches nothing, and can be used again. */
void pawl_watch_free(PawlWatch *watch);

PAWL_END_DECLS

#endif
