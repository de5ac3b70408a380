#include "writer.h"

#include <pawl/core/text.h>

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

static const char only_finite[] = "JSON holds only finite numbers";

void pawl_writer_refuse(LevelWriter *writer, const char *key, const char *why)
{
    if (writer->fault.cause == PAWL_CAUSE_NONE) {
        char path[sizeof writer->place];
        pawl_format(path, sizeof path, "%s.%s", writer->place, key);
        pawl_fail(&writer->fault, PAWL_CAUSE_CONTENT, path, "%s cannot be written: %s", key, why);
    }
}

void pawl_writer_expect_memory(LevelWriter *writer, bool had)
{
    if (!had && writer->fault.cause == PAWL_CAUSE_NONE) {
        pawl_fail_memory(&writer->fault);
    }
}

/* json_copy silently drops items when memory runs out; this returns NULL instead. */
static json_t *whole_copy(json_t *old)
{
    json_t *copy = json_copy(old);
    if (json_array_size(copy) + json_object_size(copy) !=
        json_array_size(old) + json_object_size(old)) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

json_t *pawl_object_over(json_t *old)
{
    return json_is_object(old) ? whole_copy(old) : json_object();
}

/* The shortest decimal that reads back as the same float. One of fewer digits than FLT_DIG is what
 * rounding to that many gives. */
static json_t *float_to_json(float number)
{
    if (number == floorf(number) && fabsf(number) < 1e9f) {
        return json_integer((json_int_t)number);
    }
    json_t *exact = json_real(number);
    for (int digits = FLT_DIG; exact && digits <= 9; digits++) {
        char text[32];
        size_t size =
            json_dumpb(exact, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *shorter = json_loadb(text, size, JSON_DECODE_ANY, NULL);
        if (shorter && (float)json_number_value(shorter) == number) {
            json_decref(exact);
            return shorter;
        }
        json_decref(shorter);
    }
    return exact;
}

static json_t *float_over(json_t *old, float number)
{
    return json_is_number(old) && (float)json_number_value(old) == number ? json_incref(old)
                                                                          : float_to_json(number);
}

static json_t *floats_over(json_t *old, const float *numbers, size_t count)
{
    json_t *array = json_is_array(old) ? whole_copy(old) : json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *item = float_over(json_array_get(array, i), numbers[i]);
        if (i < json_array_size(array) ? json_array_set_new(array, i, item)
                                       : json_array_append_new(array, item)) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

void pawl_writer_put(LevelWriter *writer, json_t *object, const char *key, json_t *value)
{
    pawl_writer_expect_memory(writer, json_object_set_new_nocheck(object, key, value) == 0);
}

/* Does not look into objects, whose members are checked as they are written. */
static bool is_finite(const PawlValue *value)
{
    bool finite = value->type != PAWL_VALUE_NUMBER || isfinite(value->number);
    for (uint32_t i = 0; finite && value->type == PAWL_VALUE_ARRAY && i < value->count; i++) {
        finite = is_finite(&value->items[i]);
    }
    return finite;
}

/* Beyond 2^24, equal floats may be different whole numbers. */
static bool is_same_number(const json_t *old, double number)
{
    return json_is_number(old) &&
           (json_number_value(old) == number ||
            (fabs(number) < 0x1p24 && (float)json_number_value(old) == (float)number));
}

void pawl_write_members(LevelWriter *writer, json_t *object, const PawlValue *value,
                        const PawlProperty *own)
{
    const FormatKeys keys = {own, writer->version};
    json_t *wanted = json_object();
    for (uint32_t i = 0; i < value->count; i++) {
        const PawlValue *item = &value->items[i];
        if (!is_finite(item)) {
            pawl_writer_refuse(writer, item->key, only_finite);
        } else if (pawl_find_format_key(keys, item->key)) {
            pawl_writer_refuse(writer, item->key, "the format has a key of that name");
        } else if (item->dormant && writer->version >= 2) {
            pawl_writer_refuse(
                writer, item->key,
                "it has no effect in version 1, but would in version 2, which the level needs");
        } else if (json_object_get(wanted, item->key)) {
            pawl_writer_refuse(writer, item->key, "the key is there twice");
        }
        pawl_writer_put(writer, wanted, item->key,
                        pawl_value_over(writer, json_object_get(object, item->key), item));
    }
    for (void *at = json_object_iter(object), *next = NULL; at; at = next) {
        next = json_object_iter_next(object, at);
        const char *key = json_object_iter_key(at);
        if (!json_object_get(wanted, key) && !pawl_find_format_key(keys, key)) {
            json_object_del(object, key);
        }
    }
    pawl_writer_expect_memory(writer, json_object_update(object, wanted) == 0);
    json_decref(wanted);
}

json_t *pawl_value_over(LevelWriter *writer, json_t *old, const PawlValue *value)
{
    json_t *fresh = NULL;
    switch (value->type) {
    case PAWL_VALUE_NULL:
        return json_null();
    case PAWL_VALUE_BOOL:
        return json_boolean(value->number != 0);
    case PAWL_VALUE_STRING:
        return json_string_nocheck(value->string);
    case PAWL_VALUE_NUMBER:
        if (is_same_number(old, value->number)) {
            return json_incref(old);
        }
        return value->number == floor(value->number) && fabs(value->number) < 0x1p53
                   ? json_integer((json_int_t)value->number)
                   : json_real(value->number);
    case PAWL_VALUE_ARRAY:
        fresh = json_array();
        for (uint32_t i = 0; i < value->count; i++) {
            json_t *item = pawl_value_over(writer, json_array_get(old, i), &value->items[i]);
            pawl_writer_expect_memory(writer, json_array_append_new(fresh, item) == 0);
        }
        break;
    case PAWL_VALUE_OBJECT:
        if (value->string && !writer->embeds) {
            return json_string_nocheck(value->string);
        }
        fresh = pawl_object_over(old);
        pawl_write_members(writer, fresh, value, NULL);
        break;
    }
    return fresh;
}

/* JSON's null stands for a field that has no value. */
static json_t *field_over(json_t *old, const PawlProperty *field, const void *record)
{
    const void *at = (const char *)record + field->member.offset;
    if (field->choices) {
        int choice = *(const int *)at - field->member.first_choice;
        return choice < 0 ? json_null() : json_string(field->choices[choice]);
    }
    switch (field->type) {
    case PAWL_PROPERTY_STRING:
        return *(const char *const *)at ? json_string_nocheck(*(const char *const *)at)
                                        : json_null();
    case PAWL_PROPERTY_NUMBER:
        return float_over(old, *(const float *)at);
    case PAWL_PROPERTY_BOOL:
        return json_boolean(*(const bool *)at);
    case PAWL_PROPERTY_INTEGER:
        return json_is_number(old) && round(json_number_value(old)) == *(const uint32_t *)at
                   ? json_incref(old)
                   : json_integer(*(const uint32_t *)at);
    default: {
        bool alpha =
            member_floats(field) == 4 && (((const float *)at)[3] != 1 || json_array_size(old) >= 4);
        return floats_over(old, at, alpha ? 4 : 3);
    }
    }
}

/* Why the field cannot be written, or NULL. */
static const char *field_fault(const PawlProperty *field, const void *record)
{
    const void *at = (const char *)record + field->member.offset;
    for (size_t i = 0; i < member_floats(field); i++) {
        if (!isfinite(((const float *)at)[i])) {
            return only_finite;
        }
    }
    if (!field->choices) {
        return NULL;
    }
    int end = field->member.first_choice;
    for (const char *const *choice = field->choices; *choice; choice++) {
        end++;
    }
    return *(const int *)at >= 0 && *(const int *)at < end ? NULL
                                                           : "it is none of its enum's values";
}

void pawl_write_record(LevelWriter *writer, json_t *object, const PawlProperty *fields,
                       const void *record, const void *defaults)
{
    for (const PawlProperty *field = fields; field->name; field++) {
        if (!field->member.size || !version_has(writer->version, field)) {
            continue;
        }
        const char *fault = field_fault(field, record);
        if (fault) {
            pawl_writer_refuse(writer, field->name, fault);
            continue;
        }
        json_t *old = json_object_get(object, field->name);
        if ((!old || json_is_null(old)) && !field->required && !field->member.always_written &&
            pawl_members_equal(field, record, defaults)) {
            continue;
        }
        json_t *value = field_over(old, field, record);
        if (json_is_null(value)) {
            json_object_del(object, field->name);
        } else {
            pawl_writer_put(writer, object, field->name, value);
        }
    }
}
