/* The parts of platform.h that are the same on every system. */
#include "system.h"

#include <pawl/core/array.h>
#include <pawl/core/text.h>

#include <stdlib.h>
#include <string.h>

bool pawl_fail_system(PawlError *error, const char *action, int code)
{
    char reason[128] = "unknown cause";
    pawl_system_reason(code, reason, sizeof reason);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot %s: %s", action, reason);
}

bool pawl_entropy(void *bytes, size_t size, PawlError *error)
{
    int code = pawl_system_entropy(bytes, size);
    return !code || pawl_fail_system(error, "get random bytes from the system", code);
}

bool pawl_names_descriptor(const char *path, int *own)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char folder[] = "/dev/fd/";
    *own = -1;
    for (int i = 0; i < (int)PAWL_COUNT(standard); i++) {
        *own = strcmp(path, standard[i]) == 0 ? i : *own;
    }
    if (pawl_starts_with(path, folder)) {
        const char *number = path + strlen(folder);
        size_t digits = strspn(number, "0123456789");
        *own = digits > 0 && digits < 6 && !number[digits] ? (int)strtol(number, NULL, 10) : -1;
    }
    return *own >= 0;
}

PawlFileInfo pawl_file_info(const char *path)
{
    PawlFileInfo info;
    pawl_system_info(path, &info);
    return info;
}

bool pawl_file_move(const char *from, const char *to, PawlError *error)
{
    int code = pawl_system_move(from, to);
    pawl_system_files_changed();
    return !code ||
           pawl_fail_system(
               error, pawl_path("rename %s to %s", pawl_path_name(from), pawl_path_name(to)).text,
               code);
}

bool pawl_file_remove(const char *path, PawlError *error)
{
    int code = pawl_system_remove(path);
    if (code) {
        return pawl_fail_system(error, "remove the file", code);
    }
    pawl_system_files_changed();
    return true;
}

typedef struct Listing {
    PawlFolderList *list;
    bool out_of_memory;
} Listing;

static void add_name(const char *name, void *user)
{
    Listing *listing = user;
    PawlFolderList *list = listing->list;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        char *copy = pawl_copy_string(list->allocator, name);
        if (!copy || !pawl_array_push(list->allocator, list, copy)) {
            pawl_free(list->allocator, copy);
            listing->out_of_memory = true;
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool pawl_folder_list(PawlFolderList *list, const char *folder, PawlError *error)
{
    pawl_folder_list_free(list);
    Listing listing = {.list = list};
    int code = pawl_system_list(folder, add_name, &listing);
    if (code || listing.out_of_memory) {
        pawl_folder_list_free(list);
        return code ? pawl_fail_system(error, "read the folder", code) : pawl_fail_memory(error);
    }
    pawl_array_sort(list, compare_names);
    return true;
}

void pawl_folder_list_free(PawlFolderList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        pawl_free(list->allocator, list->items[i]);
    }
    pawl_array_free(list->allocator, list);
}
