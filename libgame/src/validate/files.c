/* Finding the files that a level names. */
#include "map/map.h"
#include "validator.h"

#include <pawl/core/picture_path.h>
#include <pawl/core/platform.h>
#include <pawl/core/text.h>
#include <pawl/game/spawn.h>

#include <string.h>

enum { LONGEST_PATH = 4096 };

/* A picture that is there as a JPEG has its `path` changed to that. */
static bool find_file(char *path, size_t size)
{
    pawl_format(path, size, "%s", pawl_picture_path(path).text);
    PawlFileKind kind = pawl_file_info(path).kind;
    return kind != PAWL_FILE_ABSENT && kind != PAWL_FILE_FOLDER;
}

/* Writes the path of `before`, `name` and `after` joined, from the level's folder. */
static bool is_beside(const PawlLevelFiles *files, const char *before, const char *name,
                      const char *after, char *path, size_t size)
{
    bool absolute = pawl_path_is_absolute(name);
    const char *level = files->level_path && !absolute ? files->level_path : "";
    pawl_format(path, size, "%.*s%s%s%s", (int)(pawl_path_name(level) - level), level,
                absolute ? "" : before, name, after);
    return find_file(path, size);
}

/* From the folder of levels, one step up is still among the assets. */
static const char *without_one_climb(const char *name)
{
    return pawl_starts_with(name, "../") ? name + 3 : name;
}

static bool find_in_folder(const char *folder, const char *name, char *path, size_t size)
{
    pawl_format(path, size, "%s/%s", folder, name);
    return find_file(path, size) || pawl_map_find_texture(folder, name, path, size);
}

static bool find_confined(const char *assets, const char *name, char *path, size_t size)
{
    const char *inner = without_one_climb(name);
    if (assets && assets[0] && pawl_map_name_is_confined(inner) &&
        ((inner == name &&
          find_in_folder(pawl_path_join(assets, "levels").text, name, path, size)) ||
         find_in_folder(assets, inner, path, size))) {
        return true;
    }
    path[0] = 0;
    return false;
}

bool pawl_level_find_asset(const PawlLevelFiles *files, const char *name, char *path, size_t size)
{
    static const char *const climbs[] = {"", "../", "../../"};
    if (files->confined) {
        return find_confined(files->fallback_folder, name, path, size);
    }
    for (size_t i = 0; i < PAWL_COUNT(climbs); i++) {
        if (is_beside(files, climbs[i], name, "", path, size)) {
            return true;
        }
    }
    if (files->fallback_folder && files->fallback_folder[0] && !pawl_path_is_absolute(name)) {
        if (find_in_folder(files->fallback_folder, name, path, size) ||
            pawl_map_find_texture(pawl_path_join(files->fallback_folder, "..").text, name, path,
                                  size)) {
            return true;
        }
    }
    return is_beside(files, "", name, "", path, size);
}

const char *pawl_level_next(const PawlLevel *level)
{
    const char *next = level->next;
    for (size_t i = 0; !next && i < level->entity_count; i++) {
        if (strcmp(level->entities[i].type, "exit") == 0) {
            next = pawl_value_string(&level->entities[i].properties, "next", NULL);
        }
    }
    return next;
}

bool pawl_level_find_next(const PawlLevelFiles *files, const char *name, char *path, size_t size)
{
    const char *slash = strrchr(name, '/');
    /* A level that is there in both spellings is found in that of the one before it. */
    bool map_first = pawl_path_is_map(files->level_path);
    const char *endings[] = {map_first ? ".map" : ".json", "", map_first ? ".json" : ".map"};
    for (size_t attempt = 0; name[0] && attempt < 2 * PAWL_COUNT(endings); attempt++) {
        const char *stem = attempt >= PAWL_COUNT(endings) && slash ? slash + 1 : name;
        const char *ending = endings[attempt % PAWL_COUNT(endings)];
        if (files->confined ? find_confined(files->fallback_folder,
                                            pawl_path("%s%s", stem, ending).text, path, size)
                            : is_beside(files, "", stem, ending, path, size)) {
            return true;
        }
    }
    return false;
}

typedef enum FileRole {
    FILE_ASSET,   /* an image or a model */
    FILE_TEXTURE, /* an image that the level can do without: a map's texture, or a frame */
    FILE_NEXT,
    FILE_MUSIC
} FileRole;

typedef struct FileVisitor {
    void (*visit)(void *user, FileRole role, const char *name, const char *place);
    void *user;
} FileVisitor;

static void visit_file(FileVisitor visitor, FileRole role, const char *name, const char *place)
{
    if (name && name[0]) {
        visitor.visit(visitor.user, role, name, place);
    }
}

static void visit_entity_files(FileVisitor visitor, const char *type, const PawlValue *properties,
                               const char *place)
{
    IssuePath path;
    pawl_format(path.text, sizeof path.text, "%s.model", place);
    visit_file(visitor, FILE_ASSET, pawl_value_string(properties, "model", ""), path.text);
    if (strcmp(type, "exit") == 0) {
        pawl_format(path.text, sizeof path.text, "%s.next", place);
        visit_file(visitor, FILE_NEXT, pawl_value_string(properties, "next", ""), path.text);
    }
}

static void visit_frames(FileVisitor visitor, PawlLevelFrames frames, const char *place)
{
    for (uint32_t i = 0; i < frames.count; i++) {
        visit_file(visitor, FILE_TEXTURE, frames.images[i], place);
    }
}

/* Every file that a level can name is listed here, so that one from a peer is confined too. */
static void visit_files(FileVisitor visitor, const PawlLevel *level)
{
    visit_file(visitor, FILE_NEXT, level->next, "$.next");
    visit_file(visitor, FILE_MUSIC, level->music, "$.music");
    for (size_t i = 0; i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        bool is_texture = level->version >= 2 && pawl_map_is_texture(material);
        visit_file(visitor, is_texture ? FILE_TEXTURE : FILE_ASSET, material->albedo,
                   pawl_material_path(material, "albedo").text);
        visit_file(visitor, FILE_ASSET, material->normal,
                   pawl_material_path(material, "normal").text);
        visit_file(visitor, FILE_ASSET, material->orm, pawl_material_path(material, "orm").text);
        visit_frames(visitor, material->frames, pawl_material_path(material, "frames").text);
        visit_frames(visitor, material->switched_frames,
                     pawl_material_path(material, "switchedFrames").text);
    }
    /* A terrain's image and a game's documents are not among them: they are never opened for a
     * level that came embedded. */
    for (size_t i = 0; i < level->mesh_count; i++) {
        visit_file(visitor, FILE_ASSET, level->meshes[i].unseen ? NULL : level->meshes[i].model,
                   pawl_item_path("meshes", i, ".model").text);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        visit_entity_files(visitor, def->type, &def->properties,
                           pawl_item_path("entities", i, "").text);
        if (strcmp(def->type, pawl_template_kind.name) == 0) {
            visit_entity_files(visitor, pawl_value_string(&def->properties, "kind", ""),
                               pawl_value_member(&def->properties, "properties"),
                               pawl_item_path("entities", i, ".properties").text);
        }
    }
}

typedef struct FileSearch {
    const PawlLevelFiles *files;
    PawlIssues *issues;
} FileSearch;

static void warn_if_absent(void *user, FileRole role, const char *name, const char *place)
{
    const FileSearch *search = user;
    const PawlLevelFiles *files = search->files;
    char path[LONGEST_PATH];
    if (role == FILE_ASSET && !pawl_level_find_asset(files, name, path, sizeof path)) {
        set_group(pawl_issues_add(
                      search->issues, PAWL_WARNING, place,
                      "the file \"%s\" is not found beside the level, or one or two folders up%s",
                      name, files->fallback_folder ? ", or among the game's own" : ""),
                  "files that are not found");
    } else if (role == FILE_NEXT && !pawl_level_find_next(files, name, path, sizeof path)) {
        pawl_issues_add(search->issues, PAWL_WARNING, place,
                        "the next level \"%s\" is not found beside this one", name);
    }
}

/* A map names its textures by the hundred, so those that are missing share one warning. */
static void check_textures(const PawlLevel *level, const PawlLevelFiles *files, PawlIssues *issues)
{
    enum { MOST_NAMED = 6 };
    char names[128] = "", path[LONGEST_PATH];
    size_t missing = 0;
    for (size_t i = 0; i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        if (pawl_map_is_texture(material) &&
            !pawl_level_find_asset(files, material->albedo, path, sizeof path) &&
            missing++ < MOST_NAMED) {
            pawl_format_append(names, sizeof names, "%s%s", names[0] ? ", " : "", material->name);
        }
    }
    if (missing) {
        pawl_issues_add(
            issues, PAWL_WARNING, NULL,
            "textures that are in no folder \"textures\" beside the level, or one or two "
            "folders up, get stand-ins (%zu): %s%s",
            missing, names, missing > MOST_NAMED ? "..." : "");
    }
}

void pawl_level_check_files(const PawlLevel *level, const PawlLevelFiles *files, PawlIssues *issues)
{
    size_t first = issues->count;
    if (level->version >= 2) {
        check_textures(level, files, issues);
    }
    visit_files((FileVisitor){warn_if_absent, &(FileSearch){files, issues}}, level);
    pawl_level_locate_issues(level, issues, first);
}

static void keep_first_escape(void *user, FileRole role, const char *name, const char *place)
{
    PawlError *escape = user;
    if (!escape->cause &&
        !pawl_map_name_is_confined(role == FILE_MUSIC ? name : without_one_climb(name))) {
        pawl_fail(escape, PAWL_CAUSE_CONTENT, place,
                  "a level that is played online can name no file outside the game's assets, as "
                  "\"%s\" does",
                  name);
    }
}

bool pawl_level_check_confined(const PawlLevel *level, PawlError *error)
{
    PawlError escape = {0};
    visit_files((FileVisitor){keep_first_escape, &escape}, level);
    return !escape.cause || pawl_fail(error, escape.cause, escape.path, "%s", escape.message);
}
