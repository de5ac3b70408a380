/* Places in a document, and typed readers that report by path. */
#include "lines.h"

#include <pawl/core/text.h>

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static PawlJson child(const PawlJson *parent, json_t *value, const char *key, size_t index)
{
    return (PawlJson){.value = json_is_null(value) ? NULL : value,
                      .parent = parent,
                      .key = key,
                      .index = index,
                      .issues = parent->issues};
}

PawlJson pawl_json_member(const PawlJson *object, const char *key)
{
    return key ? child(object, json_object_get(object->value, key), key, 0) : *object;
}

PawlJson pawl_json_item(const PawlJson *array, size_t index)
{
    return child(array, json_array_get(array->value, index), NULL, index);
}

size_t pawl_json_count(const PawlJson *place)
{
    return json_array_size(place->value) + json_object_size(place->value);
}

bool pawl_json_next_member(const PawlJson *object, PawlJson *member)
{
    void *at = member->key
                   ? json_object_iter_next(object->value, json_object_key_to_iter(member->key))
                   : json_object_iter(object->value);
    if (at) {
        *member = child(object, json_object_iter_value(at), json_object_iter_key(at), 0);
    }
    return at != NULL;
}

void pawl_json_path(const PawlJson *place, char *path, size_t size)
{
    if (!place->parent) {
        if (place->index) {
            pawl_format(path, size, "line %zu: $", place->index);
        } else {
            pawl_format(path, size, "$");
        }
        return;
    }
    pawl_json_path(place->parent, path, size);
    if (place->key) {
        pawl_format_append(path, size, ".%s", place->key);
    } else {
        pawl_format_append(path, size, "[%zu]", place->index);
    }
}

/* A place as an error gives it, with no message yet. */
static PawlError locate(const PawlJson *place)
{
    PawlError error = {.cause = PAWL_CAUSE_CONTENT};
    pawl_json_path(place, error.path, sizeof error.path);
    const PawlJson *root = place;
    while (root->parent) {
        root = root->parent;
    }
    error.line = (uint32_t)root->index;
    if (root->lines && !pawl_json_lines_locate(root->lines, &error) && place->issues) {
        pawl_issues_add_out_of_memory(place->issues);
    }
    return error;
}

uint32_t pawl_json_line(const PawlJson *place)
{
    PAWL_STANDARD_FLOATS;
    return locate(place).line;
}

PawlIssue *pawl_json_report(const PawlJson *place, const char *key, PawlSeverity severity,
                            const char *format, ...)
{
    PAWL_STANDARD_FLOATS;
    PawlJson at = pawl_json_member(place, key);
    PawlError detail = locate(&at);
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(detail.message, sizeof detail.message, format, arguments);
    va_end(arguments);
    return pawl_issues_add_detail(place->issues, severity, &detail);
}

static void report_type(const PawlJson *place, const char *wanted)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",      [JSON_FALSE] = "false",
        [JSON_NULL] = "null",
    };
    if (json_is_string(place->value)) {
        char start[48];
        pawl_format(start, sizeof start, "%s", json_string_value(place->value));
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "expected %s, found the string \"%s\" (in quotes)", wanted, start);
    } else {
        pawl_json_report(place, NULL, PAWL_ERROR, "expected %s, found %s", wanted,
                         names[place->value ? json_typeof(place->value) : JSON_NULL]);
    }
}

/* `types` has a bit for each json_type that will do. */
static PawlJson typed(const PawlJson *place, const char *key, unsigned types, const char *wanted)
{
    PawlJson at = pawl_json_member(place, key);
    if (at.value && !(types & 1U << json_typeof(at.value))) {
        report_type(&at, wanted);
        at.value = NULL;
    }
    return at;
}

static PawlJson number_at(const PawlJson *place, const char *key)
{
    return typed(place, key, 1U << JSON_INTEGER | 1U << JSON_REAL, "a number");
}

bool pawl_json_has(const PawlJson *place, const char *key)
{
    return pawl_json_member(place, key).value != NULL;
}

bool pawl_json_require(const PawlJson *place, const char *key)
{
    PawlJson at = pawl_json_member(place, key);
    if (!at.value && at.parent && at.parent->value) {
        pawl_json_report(&at, NULL, PAWL_ERROR, "%s is missing", at.key ? at.key : "a value");
    }
    return at.value != NULL;
}

PawlJson pawl_json_object(const PawlJson *place, const char *key)
{
    return typed(place, key, 1U << JSON_OBJECT, "an object");
}

PawlJson pawl_json_array(const PawlJson *place, const char *key)
{
    return typed(place, key, 1U << JSON_ARRAY, "an array");
}

PawlJson pawl_json_array_up_to(const PawlJson *place, const char *key, size_t limit)
{
    PawlJson array = pawl_json_array(place, key);
    if (pawl_json_count(&array) > limit) {
        pawl_json_report(&array, NULL, PAWL_ERROR, "there are %zu %s; the limit is %zu",
                         pawl_json_count(&array), key, limit);
        array.value = NULL;
    }
    return array;
}

PawlJson pawl_json_object_item(const PawlJson *array, size_t index)
{
    PawlJson item = pawl_json_item(array, index);
    if (!item.value) {
        report_type(&item, "an object");
    }
    return pawl_json_object(&item, NULL);
}

bool pawl_json_bool(const PawlJson *place, const char *key, bool fallback)
{
    PawlJson at = typed(place, key, 1U << JSON_TRUE | 1U << JSON_FALSE, "true or false");
    return at.value ? json_is_true(at.value) : fallback;
}

double pawl_json_double(const PawlJson *place, const char *key, double fallback)
{
    PawlJson at = number_at(place, key);
    return at.value ? json_number_value(at.value) : fallback;
}

float pawl_json_float(const PawlJson *place, const char *key, float fallback)
{
    PAWL_STANDARD_FLOATS;
    double number = pawl_json_double(place, key, fallback);
    /* From here on, a number rounds to infinity. FLT_MAX in nine digits is just below. */
    if (isfinite(number) && fabs(number) >= 0x1.ffffffp127) {
        pawl_json_report(place, key, PAWL_ERROR, "%g is too large a number", number);
        return fallback;
    }
    return (float)number;
}

int64_t pawl_json_int(const PawlJson *place, const char *key, int64_t low, int64_t high,
                      int64_t fallback)
{
    PAWL_STANDARD_FLOATS;
    PawlJson at = number_at(place, key);
    if (!at.value) {
        return fallback;
    }
    double number = json_number_value(at.value);
    if (number != floor(number)) {
        pawl_json_report(&at, NULL, PAWL_ERROR, "expected a whole number, found %.15g", number);
        return fallback;
    }
    if (json_is_integer(at.value) || fabs(number) < 0x1p63) {
        int64_t whole = json_is_integer(at.value) ? json_integer_value(at.value) : (int64_t)number;
        if (whole >= low && whole <= high) {
            return whole;
        }
    }
    bool under = number < (double)low;
    pawl_json_report(&at, NULL, PAWL_ERROR, "must be at %s %" PRId64 ", but is %.15g",
                     under ? "least" : "most", under ? low : high, number);
    return fallback;
}

const char *pawl_json_string(const PawlJson *place, const char *key, const char *fallback)
{
    PawlJson at = typed(place, key, 1U << JSON_STRING, "a string");
    return at.value ? json_string_value(at.value) : fallback;
}

/* Returns -1 if `miss->typed` is not among the names, and then `miss` holds the closest. */
static int find_name(const char *const *names, PawlNearMiss *miss)
{
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], miss->typed) == 0) {
            return i;
        }
    }
    for (int i = 0; names[i]; i++) {
        pawl_near_miss_offer(miss, names[i]);
    }
    return -1;
}

int pawl_json_choice(const PawlJson *place, const char *key, const char *const *names, int fallback)
{
    PawlNearMiss miss = {.typed = pawl_json_string(place, key, NULL)};
    if (!miss.typed) {
        return fallback;
    }
    int found = find_name(names, &miss);
    if (found >= 0) {
        return found;
    }
    char list[160] = "";
    for (int i = 0; names[i]; i++) {
        pawl_format_append(list, sizeof list, "%s%s", i ? ", " : "", names[i]);
    }
    pawl_json_report(place, key, PAWL_ERROR, "\"%s\" is not one of %s%s", miss.typed, list,
                     miss.hint);
    return fallback;
}

size_t pawl_json_floats(const PawlJson *place, const char *key, float *numbers, size_t least,
                        size_t most)
{
    PawlJson array = typed(place, key, 1U << JSON_ARRAY, "an array of numbers");
    size_t count = pawl_json_count(&array);
    if (array.value && count < least) {
        pawl_json_report(&array, NULL, PAWL_ERROR, "expected %zu numbers, found %zu", least, count);
        return 0;
    }
    if (count > most) {
        pawl_json_report(&array, NULL, PAWL_WARNING,
                         "only the first %zu of these %zu values have an effect", most, count);
        count = most;
    }
    size_t errors = place->issues->errors;
    for (size_t i = 0; i < count; i++) {
        PawlJson item = pawl_json_item(&array, i);
        if (!item.value) {
            report_type(&item, "a number");
        }
        numbers[i] = pawl_json_float(&item, NULL, 0);
    }
    return place->issues->errors == errors ? count : 0;
}

PawlVec3 pawl_json_vec3(const PawlJson *place, const char *key, PawlVec3 fallback)
{
    PawlVec3 vector = fallback;
    return pawl_json_floats(place, key, vector.raw, 3, 3) ? vector : fallback;
}

uint32_t pawl_json_rgb(const PawlJson *place, const char *key, uint32_t fallback)
{
    const char *text = pawl_json_string(place, key, NULL);
    if (text &&
        (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)) {
        pawl_json_report(place, key, PAWL_ERROR, "a colour is written like \"#c08040\"");
        return fallback;
    }
    return text ? (uint32_t)strtoul(text + 1, NULL, 16) : fallback;
}

bool pawl_json_key_is_comment(const char *key)
{
    static const char *const words[] = {"notes",  "comment",  "description",
                                        "author", "metadata", "generatedBy"};
    bool comment = key[0] == '_' || key[0] == '$' || (key[0] == '/' && key[1] == '/');
    for (size_t i = 0; i < PAWL_COUNT(words) && !comment; i++) {
        comment = strcmp(key, words[i]) == 0;
    }
    return comment;
}

static void warn_of_keys(const PawlJson *object, const char *const *known, bool only_typos)
{
    for (PawlJson member = {0}; pawl_json_next_member(object, &member);) {
        PawlNearMiss miss = {.typed = member.key};
        if (find_name(known, &miss) < 0 && (miss.best || !only_typos) &&
            !pawl_json_key_is_comment(member.key)) {
            pawl_json_report(&member, NULL, PAWL_WARNING,
                             "the key \"%s\" is unknown and has no effect%s", member.key,
                             miss.hint);
        }
    }
}

void pawl_json_warn_of_unknown_keys(const PawlJson *object, const char *const *known)
{
    warn_of_keys(object, known, false);
}

void pawl_json_warn_of_typos(const PawlJson *object, const char *const *known)
{
    warn_of_keys(object, known, true);
}
