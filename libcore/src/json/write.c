/* Layout only: jansson writes the values, but has one precision and one style per document. */
#include "layout.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static int append(const char *bytes, size_t size, void *text)
{
    pawl_buffer_append(text, bytes, size);
    return 0;
}

/* The fewest digits, from 15 up, that keep the number's value. */
static int digits_for(const json_t *real)
{
    double number = json_real_value(real);
    if (fabs(number) < 1e5 && round(number * 1e10) / 1e10 == number) {
        return 15;
    }
    int digits = 15;
    for (; digits < 17; digits++) {
        char text[40];
        size_t size =
            json_dumpb(real, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *read = json_loadb(text, size, JSON_DECODE_ANY, NULL);
        bool exact = json_equal(read, real);
        json_decref(read);
        if (exact) {
            break;
        }
    }
    return digits;
}

static void write_scalar(const json_t *value, PawlBuffer *text)
{
    size_t flags =
        JSON_ENCODE_ANY | JSON_REAL_PRECISION(json_is_real(value) ? digits_for(value) : 0);
    text->failed |= json_dump_callback(value, append, text, flags) != 0;
}

static bool holds_containers(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_is_array(json_array_get(array, i)) || json_is_object(json_array_get(array, i))) {
            return true;
        }
    }
    return false;
}

typedef struct Layout {
    PawlBuffer *text;
    int depth;   /* from which a value is kept on one line; negative: and has no spaces */
    size_t most; /* writing stops once the text is longer */
} Layout;

/* Writes a bracket or a comma, and then starts a new line unless `indent` is negative. */
static void write_punctuation(const char *mark, int indent, const Layout *layout)
{
    pawl_buffer_append(layout->text, mark, strlen(mark));
    if (indent >= 0) {
        static const char spaces[] = "                ";
        pawl_buffer_append(layout->text, "\n", 1);
        for (size_t left = (size_t)indent, part = 0; left > 0; left -= part) {
            part = left < strlen(spaces) ? left : strlen(spaces);
            pawl_buffer_append(layout->text, spaces, part);
        }
    } else {
        pawl_buffer_append(layout->text, " ", mark[0] == ',' && layout->depth >= 0);
    }
}

static void write_value(const json_t *value, int level, const Layout *layout)
{
    PawlBuffer *text = layout->text;
    if (json_array_size(value) + json_object_size(value) == 0) {
        write_scalar(value, text);
        return;
    }
    bool tall = level < layout->depth && (json_is_object(value) || holds_containers(value));
    int indent = tall ? 2 * level + 2 : -1;
    for (size_t i = 0; i < json_array_size(value) && text->size <= layout->most; i++) {
        write_punctuation(i ? "," : "[", indent, layout);
        write_value(json_array_get(value, i), level + 1, layout);
    }
    json_t *object = (json_t *)value;
    const char *mark = "{";
    for (void *at = json_object_iter(object); at && text->size <= layout->most;
         at = json_object_iter_next(object, at)) {
        write_punctuation(mark, indent, layout);
        json_t *key = json_string(json_object_iter_key(at));
        write_scalar(key, text);
        json_decref(key);
        pawl_buffer_append(text, ": ", layout->depth >= 0 ? 2 : 1);
        write_value(json_object_iter_value(at), level + 1, layout);
        mark = ",";
    }
    write_punctuation("", indent - 2, layout);
    pawl_buffer_append(text, json_is_array(value) ? "]" : "}", 1);
}

void pawl_json_write_to_depth(const json_t *value, int depth, PawlBuffer *text)
{
    write_value(value, 0, &(Layout){.text = text, .depth = depth, .most = SIZE_MAX});
    pawl_buffer_append(text, "\n", 1);
}

static bool refuse(const PawlJson *place, const char *cause, PawlError *error)
{
    char path[sizeof error->path];
    pawl_json_path(place, path, sizeof path);
    return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "%s, so it could not be read again", cause);
}

/* jansson can hold, and write, more than it parses. */
static bool check_readable(const PawlJson *place, int depth, PawlError *error)
{
    if (depth > JSON_PARSER_MAX_DEPTH) {
        return refuse(place, "it is nested too deeply", error);
    }
    const char *string = json_string_value(place->value);
    if (string && strlen(string) != json_string_length(place->value)) {
        return refuse(place, "the text holds a zero byte", error);
    }
    if (string && !pawl_is_utf8(string)) {
        return refuse(place, "the text is not valid UTF-8", error);
    }
    bool readable = true;
    for (size_t i = 0; readable && i < json_array_size(place->value); i++) {
        PawlJson item = pawl_json_item(place, i);
        readable = check_readable(&item, depth + 1, error);
    }
    for (PawlJson member = {0}; readable && pawl_json_next_member(place, &member);) {
        bool whole =
            json_object_iter_at(place->value, member.key) == json_object_key_to_iter(member.key);
        if (!whole || !pawl_is_utf8(member.key)) {
            return refuse(place, "a key holds a zero byte or is not valid UTF-8", error);
        }
        readable = check_readable(&member, depth + 1, error);
    }
    return readable;
}

bool pawl_json_check_readable(const json_t *value, PawlError *error)
{
    return check_readable(&(PawlJson){.value = (json_t *)value}, 1, error);
}

bool pawl_json_write_up_to(const json_t *value, size_t limit, PawlBuffer *text, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    size_t start = text->size;
    if (!pawl_json_check_readable(value, error)) {
        return false;
    }
    /* Tries more compact layouts until the text fits the size limit. */
    static const int depths[] = {INT_MAX, 2, -1};
    for (size_t i = 0; i < PAWL_COUNT(depths); i++) {
        const Layout layout = {.text = text, .depth = depths[i], .most = start + limit};
        text->size = start;
        write_value(value, 0, &layout);
        pawl_buffer_append(text, "\n", 1);
        if (text->failed || text->size <= layout.most) {
            return !text->failed || pawl_fail_memory(error);
        }
    }
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "it would be over the limit of %zu MiB, so it could not be read again",
                     limit >> 20);
}

bool pawl_json_write_checked(const json_t *value, PawlBuffer *text, PawlError *error)
{
    return pawl_json_write_up_to(value, PAWL_MAX_FILE_SIZE, text, error);
}

void pawl_json_write(const json_t *value, PawlBuffer *text)
{
    if (!pawl_json_write_checked(value, text, NULL)) {
        text->failed = true;
    }
}
