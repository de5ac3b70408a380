/* How one part of a glTF file names another, or a file, or holds data. */
#include "gltf.h"

#include <pawl/core/platform.h>

#include <string.h>
#include <strings.h>

int32_t pawl_gltf_index(const Gltf *gltf, const PawlJson *place, const char *key, const char *list)
{
    PawlJson items = pawl_json_member(&gltf->root, list);
    int64_t index = pawl_json_int(place, key, 0, INT32_MAX, GLTF_NONE);
    if (index >= (int64_t)pawl_json_count(&items)) {
        pawl_json_report(place, key, PAWL_ERROR, "there is no item %d among the %zu of \"%s\"",
                         (int)index, pawl_json_count(&items), list);
        return GLTF_NONE;
    }
    return (int32_t)index;
}

int32_t pawl_gltf_required_index(const Gltf *gltf, const PawlJson *place, const char *key,
                                 const char *list)
{
    pawl_json_require(place, key);
    return pawl_gltf_index(gltf, place, key, list);
}

const char *pawl_gltf_name(Gltf *gltf, const PawlJson *place)
{
    return pawl_arena_copy_string(&gltf->model->arena, pawl_json_string(place, "name", ""));
}

bool pawl_gltf_spend(Gltf *gltf, const PawlJson *place, uint64_t numbers)
{
    if (numbers > PAWL_MAX_MODEL_NUMBERS - gltf->numbers) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "this takes the model past the limit of %zu numbers",
                         PAWL_MAX_MODEL_NUMBERS);
        return false;
    }
    gltf->numbers += (size_t)numbers;
    return true;
}

bool pawl_gltf_is_data_uri(const char *uri)
{
    return strncasecmp(uri, "data:", 5) == 0;
}

/* -1 if it is none of them. */
static int digit_among(const char *digits, char letter)
{
    const char *found = letter ? strchr(digits, letter) : NULL;
    return found ? (int)(found - digits) : -1;
}

static int hex_digit(char letter)
{
    return digit_among("0123456789abcdef",
                       (char)(letter >= 'A' && letter <= 'F' ? letter - 'A' + 'a' : letter));
}

/* Takes one byte from the text. A % with no two digits after it stands for itself. */
static char unescape(const char **text)
{
    const char *at = *text;
    bool escaped = at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
    *text += escaped ? 3 : 1;
    return (char)(escaped ? 16 * hex_digit(at[1]) + hex_digit(at[2]) : at[0]);
}

GltfBytes pawl_gltf_uri_data(const PawlJson *place, PawlArena *arena)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(pawl_json_string(place, "uri", ""), ";base64,");
    if (!text) {
        pawl_json_report(place, "uri", PAWL_ERROR, "a data URI must be in base64");
        return (GltfBytes){0};
    }
    text += strlen(";base64,");
    uint8_t *bytes = pawl_arena_alloc(arena, strlen(text) / 4 + 1, 3);
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; bytes && *text;) {
        char letter = unescape(&text);
        int digit = digit_among(digits, letter);
        if (digit < 0 && digit_among("= \r\n", letter) < 0) {
            pawl_json_report(place, "uri", PAWL_ERROR, "its base64 is damaged, after %zu bytes",
                             size);
            return (GltfBytes){0};
        }
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            held += 6;
        }
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    return (GltfBytes){bytes, size};
}

const char *pawl_gltf_uri_path(const Gltf *gltf, const char *uri, PawlPath *path)
{
    PawlPath name = {0};
    for (size_t i = 0; *uri && i + 1 < sizeof name.text; i++) {
        char letter = unescape(&uri);
        if (!letter) {
            return "its name holds a zero byte";
        }
        name.text[i] = (char)(letter == '\\' ? '/' : letter);
    }
    if (strstr(name.text, "://")) {
        return "a model can name files, but no addresses";
    }
    if (!gltf->path) {
        return "a model that is in no file can name none";
    }
    *path = pawl_path_join(pawl_path_folder(gltf->path).text, name.text);
    if (!pawl_model_may_open(gltf->desc, path->text)) {
        return "it is outside the folder that this model is confined to";
    }
    PawlFileKind kind = pawl_file_info(path->text).kind;
    return kind == PAWL_FILE_REGULAR || kind == PAWL_FILE_ABSENT ? NULL : "it is not a plain file";
}
