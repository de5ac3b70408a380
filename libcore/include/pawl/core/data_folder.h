/* The folder where a game keeps a user's settings and progress.
 *
 * One running program has a folder at a time. A second one is given a copy of it, "copy-2" inside
 * it, so that neither undoes what the other saves. The copy stays if anything in it changed. */
#ifndef PAWL_CORE_DATA_FOLDER_H
#define PAWL_CORE_DATA_FOLDER_H

#include <pawl/core/issues.h>
#include <pawl/core/log.h>
#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

typedef struct PawlDataFolderDesc {
    const char *path;
    /* The names of the game's own files in it, and of its folders of files; ends with NULL. Nothing
     * else there is touched. It must outlive the folder. */
    const char *const *entries;
    PawlLog log; /* warned of a copy, of a file set aside, and if nothing can be saved */
} PawlDataFolderDesc;

/* Zeroed, it is closed: it holds no file and refuses to write. */
typedef struct PawlDataFolder {
    PawlPath path;       /* where this program's files are */
    bool is_copy;        /* another program has the folder that was asked for: tell the user */
    PawlError read_only; /* why nothing may be written; its cause is none if it may */

    const char *const *entries;
    PawlLog log;
    int lock;
    uint64_t hash_when_copied;
} PawlDataFolder;

/* Creates and locks the folder, and clears it of temporary files that a crash left. It can always
 * be read afterwards, and must be closed. */
void pawl_data_folder_open(PawlDataFolder *folder, const PawlDataFolderDesc *desc);
void pawl_data_folder_close(PawlDataFolder *folder);

/* `name` is an entry, or a file in one: "settings.json", "levels/01.json". */
PawlPath pawl_data_folder_path(const PawlDataFolder *folder, const char *name);
/* Call before writing that path. Creates the folder that it is in, or says why not to write. */
bool pawl_data_folder_prepare(const PawlDataFolder *folder, const char *name, PawlError *error);
/* Prepares, then calls pawl_file_write. */
bool pawl_data_folder_write(const PawlDataFolder *folder, const char *name, const void *bytes,
                            size_t size, PawlError *error);

/* Moves a damaged or newer file out of the way: "settings.json" becomes the first free name like
 * "settings.unreadable-1.json", given in `aside`. If it cannot, the folder becomes read-only. */
bool pawl_data_folder_set_aside(PawlDataFolder *folder, const char *name, PawlPath *aside);
/* The same, adding a warning with the new name to `issues`, or giving the cause in `error`. */
bool pawl_data_folder_set_aside_and_warn(PawlDataFolder *folder, const char *name,
                                         PawlIssues *issues, PawlError *error);

/* Whether `path` is, or would be, one of the game's own files, and so no place for an output. */
bool pawl_data_folder_holds(const PawlDataFolderDesc *desc, const char *path);

PAWL_END_DECLS

#endif
