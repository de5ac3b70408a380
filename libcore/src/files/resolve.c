/* What a path leads to. */
#include "files.h"

#include <errno.h>
#include <string.h>

enum { MOST_LINKS = 40 };

int pawl_path_follow(PawlPath *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        PawlPath target;
        int own = -1;
        if (!pawl_system_read_link(path->text, &target) ||
            pawl_system_is_descriptor(path->text, &own)) {
            return 0;
        }
        *path = pawl_path_join(pawl_path_folder(path->text).text, target.text);
    }
    return ELOOP;
}

/* Cuts any separators off the path's end, and gives its last name. */
static const char *last_name(PawlPath *path)
{
    size_t root = pawl_system_root_length(path->text);
    for (size_t end = strlen(path->text);
         end > root && pawl_system_is_separator(path->text[end - 1]); end--) {
        path->text[end - 1] = '\0';
    }
    return pawl_path_name(path->text);
}

PawlPath pawl_path_resolve(const char *path)
{
    /* Takes names off the end until what is left exists. */
    PawlPath head = pawl_path("%s", path);
    PawlPath tail = {""};
    PawlPath resolved;
    for (int code; (code = pawl_system_real_path(head.text, &resolved));) {
        if (code != ENOENT || pawl_path_follow(&head) != 0 || strlen(tail.text) >= PATH_LIMIT) {
            return pawl_path("%s", path);
        }
        PawlPath folder = pawl_path_folder(head.text);
        const char *name = last_name(&head);
        if (name[0] && strcmp(name, ".") != 0) {
            tail = pawl_path("/%s%s", name, tail.text);
        }
        if (strcmp(folder.text, head.text) == 0) {
            return pawl_path("%s", path);
        }
        head = folder;
    }
    bool at_root = tail.text[0] && resolved.text[strlen(resolved.text) - 1] == '/';
    return pawl_path("%s%s", resolved.text, tail.text + at_root);
}

bool pawl_path_exists(const char *path)
{
    return pawl_file_info(path).kind != PAWL_FILE_ABSENT;
}

bool pawl_path_same(const char *a, const char *b)
{
    PawlFileInfo first = pawl_file_info(a);
    PawlFileInfo second = pawl_file_info(b);
    if (first.kind && second.kind) {
        return is_same_file(&first, &second);
    }
    return pawl_system_same_name(pawl_path_resolve(a).text, pawl_path_resolve(b).text);
}

bool pawl_path_create_folder(const char *folder, PawlError *error)
{
    PawlPath parent = pawl_path_folder(folder);
    if (!pawl_path_exists(parent.text) && strcmp(parent.text, folder) != 0 &&
        !pawl_path_create_folder(parent.text, error)) {
        return false;
    }
    int code = pawl_system_create_folder(folder);
    if (!code || pawl_file_info(folder).kind == PAWL_FILE_FOLDER) {
        return true;
    }
    return pawl_fail_system(error, pawl_path("create %s", folder).text,
                            code == EEXIST ? ENOTDIR : code);
}
