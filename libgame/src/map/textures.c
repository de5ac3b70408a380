/* A map's textures: their materials, and the images that stand for them.
 *
 * Faces and files spell one texture in several ways, so both are reduced to a key: lower case, with
 * "star_" for * and "plus_" for +, and with no extension or final "_fbr". A folder is listed once
 * and matched by key, so that no name from a map is ever opened as a path. */
#include "map.h"
#include "reader.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

enum { MOST_FRAMES = 10, FRAMES_PER_SECOND = 5, FOLDERS_UP = 2 };

#define TEXTURE_FOLDER "textures/"

typedef struct TextureKey {
    char text[2 * MAX_TEXTURE_NAME];
    bool glowing;
} TextureKey;

const char *pawl_map_texture_stem(const char *texture)
{
    const char *slash = strrchr(texture, '/');
    return slash ? slash + 1 : texture;
}

bool pawl_map_name_is_confined(const char *name)
{
    for (const char *part = name;; part += strcspn(part, "/\\") + 1) {
        size_t length = strcspn(part, "/\\");
        if ((length == 0 && part == name && *name) || (length == 2 && !strncmp(part, "..", 2))) {
            return false;
        }
        if (!part[length]) {
            return !strchr(name, ':');
        }
    }
}

static bool cut_ending(char *text, const char *ending)
{
    size_t length = strlen(text), cut = strlen(ending);
    bool found = length > cut && strcmp(text + length - cut, ending) == 0;
    text[found ? length - cut : length] = 0;
    return found;
}

/* Empty for a file that is no image. */
static TextureKey key_of(const char *name, bool is_file)
{
    TextureKey key;
    const char *stem = pawl_map_texture_stem(name);
    const char *word = *stem == '*' || *stem == '#' ? "star_" : *stem == '+' ? "plus_" : "";
    pawl_format(key.text, sizeof key.text, "%.*s%s%s", (int)(stem - name), name, word,
                stem + (*word != 0));
    for (char *at = key.text; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | ' ' : *at);
    }
    if (is_file && !cut_ending(key.text, ".png") && !cut_ending(key.text, ".tga") &&
        !cut_ending(key.text, ".jpg") && !cut_ending(key.text, ".jpeg")) {
        key.text[0] = 0;
    }
    key.glowing = cut_ending(key.text, "_fbr");
    return key;
}

/* Of several files for one key the last in byte order counts, however the folder is listed. */
static bool offer_file(json_t *files, const char *key, const char *file)
{
    const char *rival = json_string_value(json_object_get(files, key));
    return !key[0] || (rival && strcmp(rival, file) > 0) ||
           json_object_set_new_nocheck(files, key, json_string_nocheck(file)) == 0;
}

/* Adds the images in `root` and in the folders directly in it, as paths from `root`. */
static bool list_images(json_t *files, const char *root, const char *below)
{
    PawlFolderList folder = {0};
    PawlError error = {0};
    pawl_folder_list(&folder, pawl_path_join(root, below).text, &error);
    bool ok = error.cause != PAWL_CAUSE_MEMORY;
    for (size_t i = 0; ok && i < folder.count; i++) {
        char file[2 * MAX_TEXTURE_NAME];
        bool is_folder = !below[0] && !strchr(folder.items[i], '.');
        pawl_format(file, sizeof file, "%s%s%s", below, folder.items[i], is_folder ? "/" : "");
        ok = is_folder ? list_images(files, root, file)
                       : offer_file(files, key_of(file, true).text, file);
    }
    pawl_folder_list_free(&folder);
    return ok;
}

bool pawl_map_find_texture(const char *folder, const char *image, char *path, size_t size)
{
    if (!pawl_starts_with(image, TEXTURE_FOLDER)) {
        return false;
    }
    PawlPath root = pawl_path_join(folder, TEXTURE_FOLDER);
    json_t *files = json_object();
    list_images(files, root.text, "");
    const char *file = json_string_value(
        json_object_get(files, key_of(image + strlen(TEXTURE_FOLDER), true).text));
    if (file) {
        pawl_format(path, size, "%s%s", root.text, file);
    }
    json_decref(files);
    return file != NULL;
}

bool pawl_map_is_texture(const PawlLevelMaterial *material)
{
    const char *image = material->albedo;
    return image && pawl_starts_with(image, TEXTURE_FOLDER) &&
           strcmp(key_of(image + strlen(TEXTURE_FOLDER), true).text,
                  key_of(material->name, false).text) == 0;
}

static float liquid_alpha(MapReader *reader, const char *texture)
{
    const char *key = strstr(texture, "lava")    ? "_lavaalpha"
                      : strstr(texture, "slime") ? "_slimealpha"
                      : strstr(texture, "tele")  ? "_telealpha"
                                                 : "_wateralpha";
    const char *text = pawl_map_either_key(reader, reader->world, key, key + 1);
    double usual = strcmp(key, "_wateralpha") == 0 ? 0.7 : 1;
    return pawl_clamp((float)pawl_map_leading_number(text, usual), 0, 1);
}

uint32_t pawl_map_material(MapReader *reader, uint32_t texture, PawlLevelMaterialType type)
{
    uint32_t *known = &reader->texture_materials[texture];
    if (!*known) {
        const char *name =
            pawl_arena_copy_string(reader->arena, reader->map.textures.items[texture]);
        PawlLevelMaterial *material = pawl_level_push_material(reader->level, name);
        if (!material) {
            reader->arena->failed = true;
            return 0;
        }
        material->defined = true;
        material->type = type;
        material->base_color[0] = material->base_color[1] = material->base_color[2] = 1;
        material->base_color[3] =
            type == PAWL_LEVEL_MATERIAL_LIQUID ? liquid_alpha(reader, name) : 1;
        *known = (uint32_t)reader->level->material_count;
    }
    return *known - 1;
}

/* The images beside the map and in the folders above it, by key; the nearer count. */
static json_t *list_images_near(const char *path)
{
    static const char *const climbs[FOLDERS_UP + 1] = {"", "../", "../../"};
    json_t *all = json_object();
    for (size_t i = 0; all && path && i < PAWL_COUNT(climbs); i++) {
        PawlPath root = pawl_path("%s/%s" TEXTURE_FOLDER, pawl_path_folder(path).text, climbs[i]);
        json_t *files = json_object();
        if (!files || !list_images(files, root.text, "") ||
            json_object_update_missing(all, files)) {
            json_decref(all);
            all = NULL;
        }
        json_decref(files);
    }
    return all;
}

/* NULL if there is no such file. */
static const char *image_for(MapReader *reader, json_t *files, const TextureKey *key)
{
    const char *file = json_string_value(json_object_get(files, key->text));
    return file ? pawl_arena_copy_string(reader->arena, pawl_path(TEXTURE_FOLDER "%s", file).text)
                : NULL;
}

/* The frames that differ from `key` in the character at `place`, which counts up from `first`. */
static PawlLevelFrames frames_of(MapReader *reader, json_t *files, TextureKey key, size_t place,
                                 char first)
{
    const char **images = pawl_arena_alloc(reader->arena, MOST_FRAMES, sizeof *images);
    uint32_t count = 0;
    for (int frame = 0; images && frame < MOST_FRAMES; frame++) {
        key.text[place] = (char)(first + frame);
        images[count] = image_for(reader, files, &key);
        count += images[count] != NULL;
    }
    return (PawlLevelFrames){count ? images : NULL, count};
}

/* "+0name" to "+9name" are one set of frames, and "+aname" to "+jname" the other. */
static void animate(MapReader *reader, json_t *files, const TextureKey *key,
                    PawlLevelMaterial *material)
{
    const char *stem = pawl_map_texture_stem(key->text);
    if (!pawl_starts_with(stem, "plus_")) {
        return;
    }
    size_t place = (size_t)(stem - key->text) + 5;
    char mark = key->text[place];
    bool lettered = mark >= 'a' && mark <= 'j';
    if (lettered || (mark >= '0' && mark <= '9')) {
        PawlLevelFrames own = frames_of(reader, files, *key, place, lettered ? 'a' : '0');
        material->frames = own.count > 1 ? own : material->frames;
        material->switched_frames = frames_of(reader, files, *key, place, lettered ? '0' : 'a');
        material->frames_per_second = FRAMES_PER_SECOND;
    }
}

static void give_image(MapReader *reader, json_t *files, PawlLevelMaterial *material)
{
    TextureKey key = key_of(material->name, false);
    material->albedo = image_for(reader, files, &key);
    material->glowing = material->albedo ? key_of(material->albedo, true).glowing : key.glowing;
    /* The game may have it. */
    if (!material->albedo && pawl_map_name_is_confined(key.text)) {
        material->albedo = pawl_arena_copy_string(
            reader->arena, pawl_path(TEXTURE_FOLDER "%s.png", key.text).text);
    }
    animate(reader, files, &key, material);
}

static void mark_seen(const PawlBrush *brushes, size_t count, bool *seen)
{
    for (const PawlBrush *brush = brushes; count && brush < brushes + count; brush++) {
        for (uint32_t side = 0; !brush->unseen && side < PAWL_BOX_SIDES + brush->plane_count;
             side++) {
            seen[brush->faces ? brush->faces[side].material : brush->material] = true;
        }
    }
}

void pawl_map_find_images(MapReader *reader, const char *path)
{
    PawlLevel *level = reader->level;
    json_t *files = list_images_near(path);
    bool *seen = pawl_alloc(reader->allocator, level->material_count, sizeof *seen);
    reader->arena->failed |= !files || !seen;
    if (files && seen) {
        mark_seen(level->brushes, level->brush_count, seen);
        for (size_t i = 0; i < level->entity_count; i++) {
            const PawlEntityDef *def = &level->entities[i];
            const PawlKind *kind = reader->kinds ? pawl_kinds_find(reader->kinds, def->type) : NULL;
            if (!kind || !pawl_map_is_sensor(kind)) {
                mark_seen(def->brushes, def->brush_count, seen);
            }
        }
        for (size_t i = 0; i < level->material_count; i++) {
            if (seen[i] && level->materials[i].type != PAWL_LEVEL_MATERIAL_UNSEEN) {
                give_image(reader, files, &level->materials[i]);
            }
        }
    }
    pawl_free(reader->allocator, seen);
    json_decref(files);
}
