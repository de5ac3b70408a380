#include "level_texts.h"

#include <pawl/bridge/save_slots.h>
#include <pawl/core.h>
#include <pawl/core/platform.h>

#include <string.h>

#define ID_LENGTH (sizeof(LevelTextId) - 1)
/* With fewer than this none is removed, so that a save copied elsewhere still finds its own. */
#define FEWEST_KEPT 12

static LevelTextId id_of(const PawlBuffer *text)
{
    LevelTextId id;
    pawl_format(id.digits, sizeof id.digits, "%016llx",
                (unsigned long long)pawl_hash(text->data, text->size, 0));
    return id;
}

static PawlPath name_of(const char *id)
{
    return pawl_path(PAWL_LEVEL_TEXTS_FOLDER "/%.*s.json", (int)ID_LENGTH, id);
}

static bool is_id(const char *name, const char *ending)
{
    return strspn(name, "0123456789abcdef") == ID_LENGTH && strcmp(name + ID_LENGTH, ending) == 0;
}

/* Empties each of `texts` that a file in the folder names. The files are searched and not parsed,
 * so that a damaged save keeps its level too. False if one cannot be read. */
static bool strike_named(const char *folder, PawlFolderList *texts)
{
    PawlFolderList files = {0};
    bool complete = !pawl_path_exists(folder) || pawl_folder_list(&files, folder, NULL);
    for (size_t i = 0; complete && i < files.count; i++) {
        PawlPath path = pawl_path_join(folder, files.items[i]);
        PawlFileInfo info = pawl_file_info(path.text);
        PawlBuffer save = {0};
        complete = info.kind != PAWL_FILE_REGULAR || info.size == 0 ||
                   pawl_file_read_up_to(path.text, PAWL_MAX_SAVE_SIZE, &save, NULL);
        for (size_t k = 0; complete && save.data && k < texts->count; k++) {
            if (strstr(save.data, pawl_level_stem(texts->items[k]).text)) {
                texts->items[k][0] = '\0';
            }
        }
        pawl_buffer_free(&save);
    }
    pawl_folder_list_free(&files);
    return complete;
}

static void remove_unused(const PawlDataFolder *data)
{
    static const char *const folders[] = {".", PAWL_LEVEL_STARTS_FOLDER, PAWL_FILE_SAVES_FOLDER,
                                          PAWL_NAMED_SAVES_FOLDER};
    PawlFolderList texts = {0};
    pawl_folder_list(&texts, pawl_data_folder_path(data, PAWL_LEVEL_TEXTS_FOLDER).text, NULL);
    bool removes = texts.count >= FEWEST_KEPT;
    for (size_t i = 0; removes && i < PAWL_COUNT(folders); i++) {
        removes = strike_named(pawl_data_folder_path(data, folders[i]).text, &texts);
    }
    for (size_t i = 0; removes && i < texts.count; i++) {
        if (is_id(texts.items[i], ".json")) {
            pawl_file_remove(pawl_data_folder_path(data, name_of(texts.items[i]).text).text, NULL);
        }
    }
    pawl_folder_list_free(&texts);
}

bool pawl_level_text_read(const PawlDataFolder *data, const char *id, PawlBuffer *text,
                          PawlError *error)
{
    bool whole = data && is_id(id, "") &&
                 pawl_file_read_up_to(pawl_data_folder_path(data, name_of(id).text).text,
                                      PAWL_MAX_SAVE_SIZE, text, NULL) &&
                 strcmp(id_of(text).digits, id) == 0;
    return whole || pawl_fail(error, PAWL_CAUSE_SYSTEM, "$.extra.levelTextId",
                              "its level is kept as %s in the data folder, which is missing or "
                              "cannot be read",
                              name_of(id).text);
}

bool pawl_level_text_keep(const PawlDataFolder *data, const PawlBuffer *text, LevelTextId *id,
                          PawlError *error)
{
    *id = id_of(text);
    PawlPath name = name_of(id->digits);
    PawlBuffer kept = {0};
    bool is_there = pawl_level_text_read(data, id->digits, &kept, NULL);
    pawl_buffer_free(&kept);
    if (is_there) {
        return true;
    }
    if (!pawl_data_folder_prepare(data, name.text, error)) {
        return false;
    }
    remove_unused(data);
    return pawl_data_folder_write(data, name.text, text->data, text->size, error);
}
