#include "files.h"

#include <pawl/core/text.h>

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

_Static_assert(sizeof(PawlPath) > PATH_MAX + 4, "a path that was cut must not name another file");

PawlPath pawl_path(const char *format, ...)
{
    PawlPath path;
    va_list values;
    va_start(values, format);
    pawl_format_v(path.text, sizeof path.text, format, values);
    va_end(values);
    return path;
}

PawlPath pawl_path_join(const char *folder, const char *name)
{
    return name[0] == '/' ? pawl_path("%s", name) : pawl_path("%s/%s", folder, name);
}

PawlPath pawl_path_folder(const char *file)
{
    PawlPath copy = pawl_path("%s", file);
    return pawl_path("%s", dirname(copy.text));
}

const char *pawl_path_name(const char *file)
{
    const char *slash = strrchr(file, '/');
    return slash ? slash + 1 : file;
}

PawlPath pawl_path_numbered(const char *file, const char *label, unsigned number)
{
    const char *name = pawl_path_name(file);
    const char *dot = strrchr(name, '.');
    const char *extension = dot && dot > name ? dot : name + strlen(name);
    return pawl_path("%.*s%s%u%s", (int)(extension - file), file, label, number, extension);
}

bool pawl_path_is_descriptor(const char *path, int *own)
{
    char folder[PATH_MAX];
    *own = -1;
    if (!realpath(pawl_path_folder(path).text, folder) || strncmp(folder, "/proc/", 6) != 0 ||
        strcmp(pawl_path_name(folder), "fd") != 0) {
        return false;
    }
    if (pawl_path_same(folder, "/proc/self/fd") && pawl_path_exists(path)) {
        *own = (int)strtol(pawl_path_name(path), NULL, 10);
    }
    return true;
}

int pawl_path_follow(PawlPath *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        PawlPath target = {""};
        int own = -1;
        if (readlink(path->text, target.text, sizeof target.text - 1) <= 0 ||
            pawl_path_is_descriptor(path->text, &own)) {
            return 0;
        }
        *path = pawl_path_join(pawl_path_folder(path->text).text, target.text);
    }
    return ELOOP;
}

PawlPath pawl_path_resolve(const char *path)
{
    /* Takes names off the end until what is left exists. */
    PawlPath head = pawl_path("%s", path);
    PawlPath tail = {""};
    PawlPath resolved;
    while (!realpath(head.text, resolved.text)) {
        if (errno != ENOENT || pawl_path_follow(&head) != 0 || strlen(tail.text) >= PATH_MAX) {
            return pawl_path("%s", path);
        }
        PawlPath folder = pawl_path_folder(head.text);
        const char *name = basename(head.text);
        if (strcmp(name, ".") != 0) {
            tail = pawl_path("/%s%s", name, tail.text);
        }
        if (strcmp(folder.text, head.text) == 0) {
            return pawl_path("%s", path);
        }
        head = folder;
    }
    bool at_root = tail.text[0] && strcmp(resolved.text, "/") == 0;
    return pawl_path("%s%s", at_root ? "" : resolved.text, tail.text);
}

bool pawl_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool pawl_path_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0) {
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    }
    return strcmp(pawl_path_resolve(a).text, pawl_path_resolve(b).text) == 0;
}

bool pawl_path_create_folder(const char *folder, PawlError *error)
{
    PawlPath parent = pawl_path_folder(folder);
    if (!pawl_path_exists(parent.text) && strcmp(parent.text, folder) != 0 &&
        !pawl_path_create_folder(parent.text, error)) {
        return false;
    }
    int code = mkdir(folder, 0700) == 0 ? 0 : errno;
    return !code || code == EEXIST ||
           pawl_fail_system(error, pawl_path("create %s", folder).text, code);
}

bool pawl_fail_system(PawlError *error, const char *action, int code)
{
    char reason[128] = "unknown cause";
    strerror_r(code, reason, sizeof reason);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot %s: %s", action, reason);
}
