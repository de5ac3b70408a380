/* Numbers, text and values as a .map spells them. */
#include "map_writer.h"

#include <jansson.h>
#include <math.h>

enum { MOST_BARE_NUMBERS = 4, DOUBLE_DIGITS = 14 };

double pawl_map_decimal(float number)
{
    /* What lies on an editor's grid stays there, though a shorter decimal may give the same float.
     */
    const double finest_grid = 16 * USUAL_UNITS_PER_METRE;
    if (number * finest_grid == floor(number * finest_grid)) {
        return number;
    }
    double scale = 1;
    for (int places = 0; places < 12; places++) {
        double decimal = floor(number * scale + 0.5) / scale;
        if ((float)decimal == number) {
            return decimal;
        }
        scale *= 10;
    }
    return number;
}

static void spell_number(MapWriter *writer, double number)
{
    if (fabs(number - round(number)) < 1e-11 && fabs(number) < 0x1p53) {
        pawl_buffer_print(writer->text, "%lld", (long long)round(number));
        return;
    }
    char text[40];
    json_t *real = json_real(number);
    size_t size =
        json_dumpb(real, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DOUBLE_DIGITS));
    json_decref(real);
    pawl_writer_expect_memory(&writer->records, size > 0);
    pawl_buffer_append(writer->text, text, size);
}

void pawl_map_spell_numbers(MapWriter *writer, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        pawl_buffer_append(writer->text, " ", i > 0);
        spell_number(writer, numbers[i]);
    }
}

/* A .map has no way to write a backslash that would be read as the start of an escape. */
static void spell_quoted(MapWriter *writer, const char *key, const char *text)
{
    pawl_buffer_print(writer->text, "\"");
    for (const char *at = text; *at; at++) {
        if (*at == '\r' || (*at == '\\' && strchr("n\"\n", at[1]))) {
            pawl_writer_refuse(&writer->records, key,
                               "a .map cannot hold a carriage return, nor a backslash that is last "
                               "or before an n or a quote");
        }
        if (*at == '"' || *at == '\n') {
            pawl_buffer_print(writer->text, "\\%c", *at == '"' ? '"' : 'n');
        } else {
            pawl_buffer_append(writer->text, at, 1);
        }
    }
    pawl_buffer_print(writer->text, "\"");
}

void pawl_map_spell_text(MapWriter *writer, const char *key, const char *text)
{
    if (text) {
        spell_quoted(writer, key, key);
        pawl_buffer_print(writer->text, " ");
        spell_quoted(writer, key, text);
        pawl_buffer_print(writer->text, "\n");
    }
}

void pawl_map_spell_number_key(MapWriter *writer, const char *key, const double *numbers, int count)
{
    spell_quoted(writer, key, key);
    pawl_buffer_print(writer->text, " \"");
    pawl_map_spell_numbers(writer, numbers, count);
    pawl_buffer_print(writer->text, "\"\n");
}

/* JSON's short escapes would be taken for the map's own, so they are written in their long form. */
static void spell_json(MapWriter *writer, const char *key, const json_t *value)
{
    PawlBuffer json = {.allocator = writer->text->allocator};
    PawlBuffer safe = {.allocator = writer->text->allocator};
    pawl_json_write(value, &json);
    bool in_string = false;
    for (const char *at = json.data; !json.failed && *at; at++) {
        if (*at == '\\' && strchr("n\"\\", at[1])) {
            at++;
            pawl_buffer_print(&safe, "\\u%04x", (unsigned)(*at == 'n' ? '\n' : *at));
        } else {
            in_string ^= *at == '"';
            pawl_buffer_append(&safe, at, in_string || (*at != ' ' && *at != '\n'));
        }
    }
    pawl_writer_expect_memory(&writer->records, !json.failed && !safe.failed);
    pawl_map_spell_text(writer, key, safe.data);
    pawl_buffer_free(&json);
    pawl_buffer_free(&safe);
}

static double number_of(const json_t *value)
{
    double number = json_number_value(value);
    return fabs(number) < 1e30 && (float)number == number ? pawl_map_decimal((float)number)
                                                          : number;
}

void pawl_map_spell_value(MapWriter *writer, const char *key, const json_t *value)
{
    double numbers[MOST_BARE_NUMBERS] = {number_of(value)};
    size_t count = 0;
    for (; count < MOST_BARE_NUMBERS && json_is_number(json_array_get(value, count)); count++) {
        numbers[count] = number_of(json_array_get(value, count));
    }
    if (json_is_number(value)) {
        pawl_map_spell_number_key(writer, key, numbers, 1);
    } else if (count > 1 && count == json_array_size(value)) {
        pawl_map_spell_number_key(writer, key, numbers, (int)count);
    } else if (json_is_string(value)) {
        pawl_map_spell_text(writer, key, json_string_value(value));
    } else if (value && !json_is_null(value)) {
        spell_json(writer, key, value);
    }
}
