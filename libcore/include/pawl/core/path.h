/* Paths as values, in UTF-8. One that is too long is cut to a length that the system refuses. On
 * Windows a path may have a drive letter, and a backslash counts as a slash. */
#ifndef PAWL_CORE_PATH_H
#define PAWL_CORE_PATH_H

#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

typedef struct PawlPath {
    char text[4104];
} PawlPath;

PawlPath pawl_path(const char *format, ...) PAWL_PRINTF(1, 2);
bool pawl_path_is_absolute(const char *path);
/* An absolute `name` is returned as it is. */
PawlPath pawl_path_join(const char *folder, const char *name);
/* The folder that a file is in; "." for a bare name. */
PawlPath pawl_path_folder(const char *file);
/* What follows the last slash. */
const char *pawl_path_name(const char *file);
/* In any case: "A.PNG" has ".png". A NULL file has none. */
bool pawl_path_has_extension(const char *file, const char *extension);
/* "run.replay", "-" and 2 give "run-2.replay". */
PawlPath pawl_path_numbered(const char *file, const char *label, unsigned number);
/* The absolute path with no symbolic link, "." or "..". The file and its folders need not exist. */
PawlPath pawl_path_resolve(const char *path);

bool pawl_path_exists(const char *path);
/* Whether two paths lead to one file, or would once it is created. */
bool pawl_path_same(const char *a, const char *b);
/* Creates the folder and those above it, private to the user. */
bool pawl_path_create_folder(const char *folder, PawlError *error);

PAWL_END_DECLS

#endif
