/* Finding the files that a level names. */
#include "map/map.h"
#include "validator.h"

#include <pawl/core/path.h>
#include <pawl/core/text.h>
#include <pawl/game/spawn.h>

#include <string.h>
#include <sys/stat.h>

enum { LONGEST_PATH = 4096 };

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Writes the path of `before`, `name` and `after` joined, from the level's folder. */
static bool is_beside(const PawlLevelFiles *files, const char *before, const char *name,
                      const char *after, char *path, size_t size)
{
    const char *level = files->level_path && name[0] != '/' ? files->level_path : "";
    const char *slash = strrchr(level, '/');
    pawl_format(path, size, "%.*s%s%s%s", slash ? (int)(slash + 1 - level) : 0, level,
                name[0] == '/' ? "" : before, name, after);
    return is_file(path);
}

bool pawl_level_find_asset(const PawlLevelFiles *files, const char *name, char *path, size_t size)
{
    static const char *const climbs[] = {"", "../", "../../"};
    for (size_t i = 0; i < PAWL_COUNT(climbs); i++) {
        if (is_beside(files, climbs[i], name, "", path, size)) {
            return true;
        }
    }
    if (files->fallback_folder && files->fallback_folder[0] && name[0] != '/') {
        pawl_format(path, size, "%s/%s", files->fallback_folder, name);
        if (is_file(path) || pawl_map_find_texture(files->fallback_folder, name, path, size) ||
            pawl_map_find_texture(pawl_path_join(files->fallback_folder, "..").text, name, path,
                                  size)) {
            return true;
        }
    }
    return is_beside(files, "", name, "", path, size);
}

bool pawl_level_find_next(const PawlLevelFiles *files, const char *name, char *path, size_t size)
{
    const char *slash = strrchr(name, '/');
    /* A level that is there in both spellings is found in that of the one before it. */
    bool map_first = pawl_path_is_map(files->level_path);
    const char *endings[] = {map_first ? ".map" : ".json", "", map_first ? ".json" : ".map"};
    for (size_t attempt = 0; name[0] && attempt < 2 * PAWL_COUNT(endings); attempt++) {
        if (is_beside(files, "", attempt >= PAWL_COUNT(endings) && slash ? slash + 1 : name,
                      endings[attempt % PAWL_COUNT(endings)], path, size)) {
            return true;
        }
    }
    return false;
}

static void check_asset(const PawlLevelFiles *files, const char *name, const char *place,
                        PawlIssues *issues)
{
    char path[LONGEST_PATH];
    if (!pawl_level_find_asset(files, name, path, sizeof path)) {
        set_group(pawl_issues_add(
                      issues, PAWL_WARNING, place,
                      "the file \"%s\" is not found beside the level, or one or two folders up%s",
                      name, files->fallback_folder ? ", or among the game's own" : ""),
                  "files that are not found");
    }
}

static void check_next(const PawlLevelFiles *files, const char *name, const char *place,
                       PawlIssues *issues)
{
    char path[LONGEST_PATH];
    if (!pawl_level_find_next(files, name, path, sizeof path)) {
        pawl_issues_add(issues, PAWL_WARNING, place,
                        "the next level \"%s\" is not found beside this one", name);
    }
}

static void check_entity_files(const PawlLevelFiles *files, const char *type,
                               const PawlValue *properties, const char *place, PawlIssues *issues)
{
    const char *model = pawl_value_string(properties, "model", "");
    const char *next = pawl_value_string(properties, "next", "");
    IssuePath path;
    if (model[0]) {
        pawl_format(path.text, sizeof path.text, "%s.model", place);
        check_asset(files, model, path.text, issues);
    }
    if (next[0] && strcmp(type, "exit") == 0) {
        pawl_format(path.text, sizeof path.text, "%s.next", place);
        check_next(files, next, path.text, issues);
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
            size_t used = strlen(names);
            pawl_format(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                        material->name);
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
    static const char *const keys[] = {"albedo", "normal", "orm"};
    size_t first = issues->count;
    if (level->next && level->next[0]) {
        check_next(files, level->next, "$.next", issues);
    }
    if (level->version >= 2) {
        check_textures(level, files, issues);
    }
    for (size_t i = 0; i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        bool is_texture = level->version >= 2 && pawl_map_is_texture(material);
        const char *images[] = {is_texture ? NULL : material->albedo, material->normal,
                                material->orm};
        for (size_t k = 0; k < PAWL_COUNT(images); k++) {
            if (images[k] && images[k][0]) {
                check_asset(files, images[k], pawl_material_path(material, keys[k]).text, issues);
            }
        }
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        IssuePath path = pawl_item_path("entities", i, "");
        check_entity_files(files, def->type, &def->properties, path.text, issues);
        if (strcmp(def->type, pawl_template_kind.name) == 0) {
            check_entity_files(files, pawl_value_string(&def->properties, "kind", ""),
                               pawl_value_member(&def->properties, "properties"),
                               pawl_item_path("entities", i, ".properties").text, issues);
        }
    }
    pawl_level_locate_issues(level, issues, first);
}
