/* Layout only: jansson writes the values, but has one precision and one style per document. */
#include <pawl/core/json.h>

#include <jansson.h>

static int append(const char *bytes, size_t size, void *text)
{
    pawl_buffer_append(text, bytes, size);
    return 0;
}

static void write_scalar(const json_t *value, PawlBuffer *text)
{
    size_t flags = JSON_ENCODE_ANY;
    for (int digits = 15; json_is_real(value) && digits <= 17; digits++) {
        flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
        char number[40];
        json_t *read = json_loadb(number, json_dumpb(value, number, sizeof number, flags),
                                  JSON_DECODE_ANY, NULL);
        bool exact = json_equal(read, value);
        json_decref(read);
        if (exact) {
            break;
        }
    }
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

static void write_value(const json_t *value, int indent, PawlBuffer *text)
{
    if (json_array_size(value) > 0) {
        bool tall = holds_containers(value);
        for (size_t i = 0; i < json_array_size(value); i++) {
            if (tall) {
                pawl_buffer_print(text, "%s\n%*s", i ? "," : "[", indent + 2, "");
            } else {
                pawl_buffer_print(text, "%s", i ? ", " : "[");
            }
            write_value(json_array_get(value, i), indent + 2, text);
        }
        pawl_buffer_print(text, "%s%*s]", tall ? "\n" : "", tall ? indent : 0, "");
    } else if (json_object_size(value) > 0) {
        json_t *object = (json_t *)value;
        const char *before = "{";
        for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
            json_t *key = json_string(json_object_iter_key(at));
            pawl_buffer_print(text, "%s\n%*s", before, indent + 2, "");
            write_scalar(key, text);
            json_decref(key);
            pawl_buffer_print(text, ": ");
            write_value(json_object_iter_value(at), indent + 2, text);
            before = ",";
        }
        pawl_buffer_print(text, "\n%*s}", indent, "");
    } else {
        write_scalar(value, text);
    }
}

void pawl_json_write(const json_t *value, PawlBuffer *text)
{
    write_value(value, 0, text);
    pawl_buffer_print(text, "\n");
}
