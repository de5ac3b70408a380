/* Noticing that a file was saved, whether in place or by renaming another over it. */
#ifndef FILE_WATCH_H
#define FILE_WATCH_H

#include <pawl/core/base.h>

typedef struct FileWatch {
    const char *path;
    uint64_t reported, seen; /* versions of the file; 0 while it is absent */
    float wait;
} FileWatch;

/* Start before reading the file, so that no save is missed. `path` must outlive the watch; NULL
 * watches nothing. */
FileWatch file_watch_start(const char *path);
/* Call every frame. True once for each save, when the file has stood still for a tenth of a
 * second. */
bool file_watch_saved(FileWatch *watch, float seconds);

#endif
