#include <pawl/core/data_folder.h>

#include "files.h"

#include <pawl/core/hash.h>

#include <errno.h>

#define LOCK_NAME "lock"

/* Is given each of the game's files, by its name in the data folder. */
typedef void Visit(PawlDataFolder *folder, const char *name, void *user);

static void visit_if_file(PawlDataFolder *folder, const char *name, Visit *visit, void *user)
{
    if (pawl_file_info(pawl_data_folder_path(folder, name).text).kind == PAWL_FILE_REGULAR) {
        visit(folder, name, user);
    }
}

static void each_file(PawlDataFolder *folder, Visit *visit, void *user)
{
    for (const char *const *entry = folder->entries; entry && *entry; entry++) {
        PawlFolderList list = {0};
        if (!pawl_folder_list(&list, pawl_data_folder_path(folder, *entry).text, NULL)) {
            visit_if_file(folder, *entry, visit, user);
        }
        for (size_t i = 0; i < list.count; i++) {
            if (list.items[i][0] != '.') {
                visit_if_file(folder, pawl_path_join(*entry, list.items[i]).text, visit, user);
            }
        }
        pawl_folder_list_free(&list);
    }
}

/* False if another program holds the lock. */
static bool take_lock(PawlDataFolder *folder)
{
    PawlPath path = pawl_data_folder_path(folder, LOCK_NAME);
    int code = pawl_system_open(path.text, OPEN_AS_LOCK, &folder->lock);
    if (code) {
        pawl_fail_system(&folder->read_only, pawl_path("write in %s", folder->path.text).text,
                         code);
    } else if (!pawl_system_lock(folder->lock, OPEN_AS_LOCK)) {
        pawl_system_close(folder->lock);
        folder->lock = -1;
        return false;
    }
    return true;
}

/* Pawl 0.1 named the temporary file of "a.json" "a.json.0.tmp". */
static void remove_old_temporaries(PawlDataFolder *folder, const char *name, void *user)
{
    (void)user;
    for (unsigned number = 0;
         pawl_file_remove(pawl_path("%s/%s.%u.tmp", folder->path.text, name, number).text, NULL);
         number++) {
    }
}

static void clear_temporaries(PawlDataFolder *folder)
{
    pawl_temporaries_clear(folder->path.text);
    for (const char *const *entry = folder->entries; entry && *entry; entry++) {
        pawl_temporaries_clear(pawl_data_folder_path(folder, *entry).text);
        remove_old_temporaries(folder, *entry, NULL);
    }
    each_file(folder, remove_old_temporaries, NULL);
}

static void copy_file(PawlDataFolder *folder, const char *name, void *user)
{
    PawlDataFolder *copy = user;
    PawlBuffer bytes = {0};
    if (!copy->read_only.cause && pawl_file_read_up_to(pawl_data_folder_path(folder, name).text,
                                                       SIZE_MAX, &bytes, &copy->read_only)) {
        pawl_data_folder_write(copy, name, bytes.data, bytes.size, &copy->read_only);
    }
    pawl_buffer_free(&bytes);
}

static void add_hash(PawlDataFolder *folder, const char *name, void *sum)
{
    PawlBuffer bytes = {0};
    pawl_file_read_up_to(pawl_data_folder_path(folder, name).text, SIZE_MAX, &bytes, NULL);
    *(uint64_t *)sum += pawl_hash(bytes.data, bytes.size, pawl_hash_string(name, 0));
    pawl_buffer_free(&bytes);
}

static uint64_t hash_of_files(PawlDataFolder *folder)
{
    uint64_t sum = 0;
    each_file(folder, add_hash, &sum);
    return sum;
}

static void remove_file(PawlDataFolder *folder, const char *name, void *user)
{
    (void)user;
    pawl_file_remove(pawl_data_folder_path(folder, name).text, NULL);
}

static void remove_copy(PawlDataFolder *copy)
{
    each_file(copy, remove_file, NULL);
    for (const char *const *entry = copy->entries; entry && *entry; entry++) {
        remove_file(copy, *entry, NULL);
    }
    remove_file(copy, LOCK_NAME, NULL);
    pawl_file_remove(copy->path.text, NULL);
}

/* If no copy can be made, the folder is only read. */
static void move_to_copy(PawlDataFolder *folder)
{
    PawlDataFolder copy = *folder;
    int code = EEXIST;
    for (unsigned number = 2; code == EEXIST; number++) {
        copy.path = pawl_path("%s/copy-%u", folder->path.text, number);
        code = pawl_system_create_folder(copy.path.text);
    }
    if (code) {
        pawl_fail_system(&copy.read_only, "create a folder", code);
    } else {
        take_lock(&copy);
        each_file(folder, copy_file, &copy);
        copy.is_copy = true;
        copy.hash_when_copied = hash_of_files(&copy);
    }
    if (copy.read_only.cause) {
        pawl_fail(&folder->read_only, PAWL_CAUSE_SYSTEM, NULL,
                  "another copy of the game is using %s, and this one %s", folder->path.text,
                  copy.read_only.message);
        pawl_data_folder_close(&copy);
        return;
    }
    pawl_log(&folder->log, PAWL_LOG_WARNING,
             "another copy of the game is using %s, so this one saves in %s", folder->path.text,
             copy.path.text);
    *folder = copy;
}

static void warn_if_read_only(const PawlDataFolder *folder)
{
    if (folder->read_only.cause) {
        pawl_log(&folder->log, PAWL_LOG_WARNING, "nothing will be saved: %s",
                 folder->read_only.message);
    }
}

void pawl_data_folder_open(PawlDataFolder *folder, const PawlDataFolderDesc *desc)
{
    *folder = (PawlDataFolder){.path = pawl_path("%s", desc->path),
                               .entries = desc->entries,
                               .log = desc->log,
                               .lock = -1};
    if (pawl_path_create_folder(desc->path, &folder->read_only)) {
        if (!take_lock(folder)) {
            move_to_copy(folder);
        } else if (!folder->read_only.cause) {
            clear_temporaries(folder);
        }
    }
    warn_if_read_only(folder);
}

void pawl_data_folder_close(PawlDataFolder *folder)
{
    /* Windows keeps a folder while a file in it is open. */
    if (folder->path.text[0] && folder->lock >= 0) {
        pawl_system_close(folder->lock);
    }
    if (folder->is_copy && hash_of_files(folder) == folder->hash_when_copied) {
        remove_copy(folder);
    }
    *folder = (PawlDataFolder){.lock = -1};
}

PawlPath pawl_data_folder_path(const PawlDataFolder *folder, const char *name)
{
    return folder->path.text[0] ? pawl_path_join(folder->path.text, name) : folder->path;
}

bool pawl_data_folder_prepare(const PawlDataFolder *folder, const char *name, PawlError *error)
{
    if (!folder->path.text[0]) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no data folder");
    }
    if (folder->read_only.cause) {
        return pawl_fail(error, folder->read_only.cause, NULL, "%s", folder->read_only.message);
    }
    PawlPath path = pawl_data_folder_path(folder, name);
    return pawl_path_create_folder(pawl_path_folder(path.text).text, error);
}

bool pawl_data_folder_write(const PawlDataFolder *folder, const char *name, const void *bytes,
                            size_t size, PawlError *error)
{
    return pawl_data_folder_prepare(folder, name, error) &&
           pawl_file_write(pawl_data_folder_path(folder, name).text, bytes, size, error);
}

bool pawl_data_folder_set_aside(PawlDataFolder *folder, const char *name, PawlPath *aside)
{
    if (!pawl_data_folder_prepare(folder, name, NULL)) {
        return false;
    }
    PawlPath path = pawl_data_folder_path(folder, name);
    PawlPath unused;
    PawlFileInfo info;
    unsigned number = 0;
    do {
        unused = pawl_path_numbered(path.text, ".unreadable-", ++number);
    } while (pawl_system_link_info(unused.text, &info) == 0);
    int code = pawl_system_move(path.text, unused.text);
    if (code) {
        pawl_fail_system(&folder->read_only, pawl_path("set %s aside", path.text).text, code);
        warn_if_read_only(folder);
        return false;
    }
    pawl_system_files_changed();
    pawl_log(&folder->log, PAWL_LOG_WARNING, "the file is kept as %s", unused.text);
    *aside = unused;
    return true;
}

bool pawl_data_folder_set_aside_and_warn(PawlDataFolder *folder, const char *name,
                                         PawlIssues *issues, PawlError *error)
{
    PawlPath aside;
    if (!pawl_data_folder_prepare(folder, name, error)) {
        return false;
    }
    if (!pawl_data_folder_set_aside(folder, name, &aside)) {
        return pawl_fail(error, folder->read_only.cause, NULL, "%s", folder->read_only.message);
    }
    pawl_issues_add(issues, PAWL_WARNING, NULL, "%s could not be used, and is kept as %s",
                    pawl_path_name(name), pawl_path_name(aside.text));
    return true;
}

bool pawl_data_folder_holds(const PawlDataFolderDesc *desc, const char *path)
{
    PawlPath parent = pawl_path_folder(pawl_path_resolve(path).text);
    bool holds = pawl_path_same(path, desc->path) ||
                 pawl_path_same(path, pawl_path_join(desc->path, LOCK_NAME).text);
    for (const char *const *entry = desc->entries; !holds && entry && *entry; entry++) {
        PawlPath own = pawl_path_join(desc->path, *entry);
        holds = pawl_path_same(path, own.text) || pawl_path_same(parent.text, own.text);
    }
    return holds;
}
