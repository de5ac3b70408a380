/* What differs between Linux, Windows and the web, behind one face. All text is UTF-8.
 *
 *     double start = pawl_monotonic_time();
 *     PawlFolderList list = {0};
 *     pawl_folder_list(&list, "levels", NULL);
 *     for (size_t i = 0; i < list.count; i++) {
 *         total += pawl_file_info(pawl_path_join("levels", list.items[i]).text).size;
 *     }
 *     pawl_folder_list_free(&list);
 *     printf("%.3f s\n", pawl_monotonic_time() - start);
 *
 * Nothing here may feed a simulation. See also file.h, path.h, data_folder.h and stop.h. */
#ifndef PAWL_CORE_PLATFORM_H
#define PAWL_CORE_PLATFORM_H

#include <pawl/core/allocator.h>
#include <pawl/core/path.h>

#include <stdio.h>

PAWL_BEGIN_DECLS

/* Seconds since some moment in the past. It never goes back. */
double pawl_monotonic_time(void);
/* Waits at least that long. A page cannot wait, so there it returns at once. */
void pawl_sleep(double seconds);
/* The date, in nanoseconds since 1970 began in UTC. The user can set it back. */
int64_t pawl_date(void);
/* As strftime, in the user's time zone. Empty if it does not fit. */
void pawl_format_date(char *text, size_t size, const char *format, int64_t date);

/* Must stay where it is from its start until it is joined. */
typedef struct PawlThread {
    void (*run)(void *user);
    void *user;
    uintptr_t handle;
} PawlThread;

/* False if the system gives no thread, as on the web: the caller then does the work itself. */
bool pawl_thread_start(PawlThread *thread, void (*run)(void *user), void *user);
/* Waits for it to end. Does nothing for one that is zeroed, was refused or has been joined. */
void pawl_thread_join(PawlThread *thread);
/* How many threads can run at once; at least 1. */
uint32_t pawl_core_count(void);

/* Bytes that nobody can guess, for keys and join codes. */
bool pawl_entropy(void *bytes, size_t size, PawlError *error);

/* Gives main's arguments as UTF-8 with wildcards expanded, and makes the standard streams carry
 * bytes unchanged. Any other arguments stay as they are. Only Windows needs it, and pawl-cli and
 * the host call it for you. */
void pawl_program_start(int *argc, char ***argv);
/* The variable's value, or empty. A value too long for a path is cut. */
PawlPath pawl_environment(const char *name);
/* Whether the stream is a terminal that understands escape sequences. */
bool pawl_is_terminal(FILE *stream);

typedef enum PawlFileKind {
    PAWL_FILE_ABSENT, /* or out of reach */
    PAWL_FILE_REGULAR,
    PAWL_FILE_FOLDER,
    PAWL_FILE_PIPE,
    PAWL_FILE_DEVICE, /* a terminal, or /dev/null */
    PAWL_FILE_OTHER
} PawlFileKind;

typedef struct PawlFileInfo {
    PawlFileKind kind;
    bool read_only;
    uint64_t size;
    int64_t written;         /* a date: when its content last changed */
    int64_t changed;         /* the same for anything about it, its name included */
    uint64_t volume, number; /* together they tell it from other files, under any name */
} PawlFileInfo;

/* Follows symbolic links. Zeroed if there is no such file. */
PawlFileInfo pawl_file_info(const char *path);
/* Renames a file, atomically replacing any at `to`. */
bool pawl_file_move(const char *from, const char *to, PawlError *error);
/* Removes a file, a symbolic link or an empty folder. */
bool pawl_file_remove(const char *path, PawlError *error);

/* Zero it, but for the allocator. */
typedef struct PawlFolderList {
    char **items; /* names in byte order, without "." and ".." */
    size_t count, capacity;
    const PawlAllocator *allocator;
} PawlFolderList;

/* The list is empty after a failure. */
bool pawl_folder_list(PawlFolderList *list, const char *folder, PawlError *error);
void pawl_folder_list_free(PawlFolderList *list);

PAWL_END_DECLS

#endif
