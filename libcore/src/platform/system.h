/* What each system provides to the rest of core and to pawl-cli.
 *
 *     posix.c                     what Linux and Emscripten share
 *     linux.c, emscripten.c       the rest of each
 *     windows.c, windows_files.c  Windows
 *
 * A function that returns an int gives 0 or an errno value. An open file is a descriptor. */
#ifndef PAWL_PLATFORM_SYSTEM_H
#define PAWL_PLATFORM_SYSTEM_H

#include <pawl/core/platform.h>

/* No system is given a path of this many bytes or more. */
enum { PATH_LIMIT = 4096 };

/* Gives "cannot <action>: <the system's reason>". */
bool pawl_fail_system(PawlError *error, const char *action, int code);
void pawl_system_reason(int code, char *text, size_t size);

bool pawl_system_is_separator(char letter);
/* The length of a leading "/", "C:\" or "\\server\share\"; 0 for a relative path. */
size_t pawl_system_root_length(const char *path);
/* Whether two resolved paths would name one file. */
bool pawl_system_same_name(const char *a, const char *b);
/* The absolute path of a file that exists, with "/" between its names. */
int pawl_system_real_path(const char *path, PawlPath *real);
/* False if it is not a symbolic link. */
bool pawl_system_read_link(const char *path, PawlPath *target);

/* Whether the path, once followed, is like /dev/fd/1. `own` gets the descriptor if it is this
 * process's, and otherwise -1. */
bool pawl_system_is_descriptor(const char *path, int *own);
/* The same by the name alone, for the systems that have no such files. */
bool pawl_names_descriptor(const char *path, int *own);
/* Sends standard output to standard error, and gives a descriptor for where it went, or -1. */
int pawl_system_divert_stdout(void);

typedef enum OpenMode {
    OPEN_TO_READ,
    OPEN_TO_APPEND,
    OPEN_NEW,      /* to write; EEXIST if the name is taken */
    OPEN_AS_LOCK,  /* created if need be, private to the user */
    OPEN_TO_PROBE, /* neither follows a link nor waits for a pipe */
} OpenMode;

/* `file` is -1 after a failure. */
int pawl_system_open(const char *path, OpenMode mode, int *file);
int pawl_system_close(int file);
int pawl_system_read(int file, void *bytes, size_t size, size_t *got);
/* Writes all the bytes, at the file's end. */
int pawl_system_append(int file, const void *bytes, size_t size);
int pawl_system_truncate(int file, uint64_t size);
/* False only if the file is locked through another descriptor. `mode` is how it was opened. The
 * lock goes when the file is closed, however the program ends. */
bool pawl_system_lock(int file, OpenMode mode);
/* Gives the new file the permissions of the one at `path`, if there is one. */
void pawl_system_copy_permissions(int file, const char *path);
/* Puts the open file at `temporary` on the disk, and then renames it to `path` durably. */
int pawl_system_commit(int file, const char *temporary, const char *path);

/* `info` is zeroed after a failure. */
int pawl_system_info(const char *path, PawlFileInfo *info);
/* The same for a symbolic link itself, which is PAWL_FILE_OTHER. */
int pawl_system_link_info(const char *path, PawlFileInfo *info);
int pawl_system_open_info(int file, PawlFileInfo *info);
/* Why a write to this file, or in this folder, would be refused. */
int pawl_system_write_refusal(const char *path);
int pawl_system_open_write_refusal(int file);

int pawl_system_move(const char *from, const char *to);
int pawl_system_remove(const char *path);
int pawl_system_create_folder(const char *path);
/* Gives `visit` each name, "." and ".." among them. */
int pawl_system_list(const char *folder, void (*visit)(const char *name, void *user), void *user);
/* Called after each change to a file that should last. */
void pawl_system_files_changed(void);

int pawl_system_entropy(void *bytes, size_t size);
int pawl_system_program(PawlPath *program);
/* The folder in which the user's programs keep their data. */
PawlPath pawl_system_user_data(void);

static inline bool is_same_file(const PawlFileInfo *a, const PawlFileInfo *b)
{
    return a->kind && b->kind && a->volume == b->volume && a->number == b->number;
}

#endif
