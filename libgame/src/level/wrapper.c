/* A level inside a file of a game's own. The level is read as if the game's keys, which stand
 * beside it, were its own. So it embeds as a plain level, and replays and joiners need no wrapper.
 */
#include "wrapper.h"

#include "flutter3d.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

static void keep_keys(PawlLevelStorage *storage, const PawlKindsDesc *game)
{
    size_t count = 0;
    while (game->level_properties && game->level_properties[count].name) {
        count++;
    }
    const char **keys = pawl_arena_alloc(&storage->arena, count + 1, sizeof *keys);
    for (size_t i = 0; keys && i < count; i++) {
        keys[i] = pawl_arena_copy_string(&storage->arena, game->level_properties[i].name);
    }
    storage->outer_keys = keys;
    storage->wrapper_key = pawl_arena_copy_string(&storage->arena, game->wrapper.key);
    storage->text_is_partial = true;
}

json_t *pawl_wrapped_object(const PawlLevel *level, json_t *file)
{
    const char *key = level->storage->wrapper_key;
    if (!json_is_object(json_object_get(file, key))) {
        json_object_set_new(file, key, json_object());
    }
    return json_object_get(file, key);
}

/* False if out of memory. */
static bool translate_if_foreign(const PawlKindsDesc *game, const PawlJson *inner)
{
    if (!game->wrapper.flutter3d) {
        return !pawl_flutter3d_is_named(inner->value) || pawl_flutter3d_translate(inner);
    }
    pawl_json_choice(inner, "format", PAWL_NAMES("f3d.level"), 0);
    return !pawl_flutter3d_is_likely(inner->value) || pawl_flutter3d_translate(inner);
}

bool pawl_level_unwrap(PawlLevel *level, const PawlKindsDesc *game, const PawlJson *file,
                       PawlJson *inner)
{
    const PawlLevelWrapper *wrapper = &game->wrapper;
    PawlLevelStorage *storage = level->storage;
    keep_keys(storage, game);
    if (storage->arena.failed ||
        !pawl_json_check_version(file, "version", wrapper->name ? wrapper->name : "file",
                                 wrapper->version ? (int)wrapper->version : 1)) {
        return false;
    }
    *inner = pawl_json_object(file, wrapper->key);
    inner->value = pawl_wrapped_object(level, file->value);
    storage->arena.failed = !inner->value || !translate_if_foreign(game, inner);
    for (const char *const *key = storage->outer_keys; *key; key++) {
        json_t *value = json_object_get(file->value, *key);
        json_object_del(inner->value, *key);
        storage->arena.failed |= value && json_object_set(inner->value, *key, value) != 0;
    }
    return !storage->arena.failed;
}

bool pawl_level_rewrap(const PawlLevel *level, json_t *file)
{
    json_t *inner = json_object_get(file, level->storage->wrapper_key);
    bool moved = true;
    for (const char *const *key = level->storage->outer_keys; *key; key++) {
        json_t *value = json_object_get(inner, *key);
        moved &= !value || json_object_set(file, *key, value) == 0;
        json_object_del(value ? inner : file, *key);
    }
    return moved;
}

static bool leads_through(const char *path, const char *key)
{
    size_t length = strcspn(path + 2, ".[");
    return strlen(key) == length && strncmp(path + 2, key, length) == 0;
}

static void wrap_path(const PawlLevelStorage *storage, PawlError *error)
{
    bool inside = pawl_starts_with(error->path, "$.") &&
                  !leads_through(error->path, storage->wrapper_key) && !error->line;
    for (const char *const *key = storage->outer_keys; inside && *key; key++) {
        inside = !leads_through(error->path, *key);
    }
    if (inside) {
        const PawlError old = *error;
        pawl_format(error->path, sizeof error->path, "$.%s%s", storage->wrapper_key, old.path + 1);
    }
}

void pawl_level_wrap_paths(const PawlLevel *level, PawlIssues *issues, size_t first)
{
    bool had_error = false;
    for (size_t i = 0; level->storage->wrapper_key && i < issues->count; i++) {
        bool is_error = issues->items[i].severity == PAWL_ERROR;
        if (i >= first) {
            wrap_path(level->storage, &issues->items[i].detail);
        }
        if (i >= first && is_error && !had_error) {
            wrap_path(level->storage, &issues->first_error);
        }
        had_error |= is_error;
    }
}
