/* Temporary files are named ".pawl-0.tmp" and so on. A writer holds a lock on its own, which the
 * system drops however the writer ends. So one that can be locked was left by a crash. */
#include "files.h"

#include <pawl/core/text.h>

#include <errno.h>
#include <string.h>

#define PREFIX ".pawl-"
#define SUFFIX ".tmp"

static bool is_still_named(int file, const char *path)
{
    PawlFileInfo opened;
    PawlFileInfo named;
    pawl_system_open_info(file, &opened);
    pawl_system_link_info(path, &named);
    return named.kind == PAWL_FILE_REGULAR && is_same_file(&opened, &named);
}

static void remove_if_stale(const char *path)
{
    int file = -1;
    if (pawl_system_open(path, OPEN_TO_PROBE, &file) == 0) {
        if (pawl_system_lock(file, OPEN_TO_PROBE) && is_still_named(file, path)) {
            pawl_system_remove(path);
        }
        pawl_system_close(file);
    }
}

int pawl_temporary_create(const char *folder, PawlPath *path, int *file)
{
    for (unsigned number = 0;; number++) {
        *path = pawl_path_join(folder, pawl_path(PREFIX "%u" SUFFIX, number).text);
        remove_if_stale(path->text);
        int code = pawl_system_open(path->text, OPEN_NEW, file);
        if (code && code != EEXIST) {
            return code;
        }
        if (!code) {
            /* Until it is locked, another writer may take it for stale. */
            if (pawl_system_lock(*file, OPEN_NEW) && is_still_named(*file, path->text)) {
                return 0;
            }
            pawl_system_close(*file);
        }
    }
}

static bool is_temporary(const char *name)
{
    if (!pawl_starts_with(name, PREFIX)) {
        return false;
    }
    const char *number = name + strlen(PREFIX);
    size_t digits = strspn(number, "0123456789");
    return digits && strcmp(number + digits, SUFFIX) == 0;
}

static void clear_if_temporary(const char *name, void *folder)
{
    if (is_temporary(name)) {
        remove_if_stale(pawl_path_join(folder, name).text);
    }
}

void pawl_temporaries_clear(const char *folder)
{
    pawl_system_list(folder, clear_if_temporary, (void *)folder);
}
