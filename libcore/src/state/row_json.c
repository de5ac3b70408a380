#include "scalar.h"
#include "stored.h"

#include <pawl/core/check.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/row_json.h>
#include <pawl/core/text.h>

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The shortest decimal that reads back as the same float, so that 0.1f is written 0.1. */
static double shortest_decimal(float value)
{
    double scale = 1;
    for (int places = 0; places <= 22; places++, scale *= 10) {
        double decimal = round(value * scale) / scale;
        if ((float)decimal == value) {
            return decimal;
        }
    }
    return value;
}

static json_t *scalar_to_json(Scalar scalar, const char *bytes)
{
    uint64_t bits = pawl_scalar_bits(scalar, bytes);
    switch (scalar.type) {
    case PAWL_BOOL:
        return json_boolean(bits);
    case PAWL_F32:
        return json_real(shortest_decimal((float)pawl_scalar_value(scalar, bytes)));
    case PAWL_F64:
        return json_real(pawl_scalar_value(scalar, bytes));
    case PAWL_U64: /* past what JSON readers keep exactly */
        return json_sprintf("0x%" PRIx64, bits);
    default:
        return json_integer((json_int_t)bits);
    }
}

static json_t *append_or_drop(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *element_to_json(const PawlField *field, const char *bytes)
{
    if (field->type == PAWL_STRUCT) {
        return pawl_row_to_json(field->nested, bytes);
    }
    Scalar scalar = pawl_scalar_of(field);
    uint32_t size = pawl_field_element_size(field);
    if (size == scalar.size) {
        return scalar_to_json(scalar, bytes);
    }
    json_t *parts = json_array();
    for (uint32_t at = 0; at < size && parts; at += scalar.size) {
        parts = append_or_drop(parts, scalar_to_json(scalar, bytes + at));
    }
    return parts;
}

static json_t *field_to_json(const PawlField *field, const char *bytes)
{
    uint32_t size = pawl_field_element_size(field);
    if (size == field->size) {
        return element_to_json(field, bytes);
    }
    json_t *elements = json_array();
    for (uint32_t at = 0; at < field->size && elements; at += size) {
        elements = append_or_drop(elements, element_to_json(field, bytes + at));
    }
    return elements;
}

static bool add_fields(json_t *object, const PawlRowType *type, const char *row)
{
    bool ok = true;
    for (uint32_t i = 0; i < type->field_count && ok; i++) {
        const PawlField *field = &type->fields[i];
        if (is_flattened(field)) {
            ok = add_fields(object, field->nested, row + field->offset);
        } else if (field->type != PAWL_PADDING) {
            ok = json_object_set_new_nocheck(object, field->name,
                                             field_to_json(field, row + field->offset)) == 0;
        }
    }
    return ok;
}

json_t *pawl_row_to_json(const PawlRowType *type, const void *row)
{
    PAWL_STANDARD_FLOATS;
    json_t *object = json_object();
    if (!add_fields(object, type, row)) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static uint64_t read_u64(const PawlJson *place)
{
    const char *text = json_string_value(place->value);
    if (!text) {
        return (uint64_t)pawl_json_int(place, NULL, 0, INT64_MAX, 0);
    }
    size_t digits = pawl_starts_with(text, "0x") ? strspn(text + 2, "0123456789abcdefABCDEF") : 0;
    if (digits == 0 || digits > 16 || text[2 + digits]) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "expected \"0x\" and up to 16 hexadecimal digits, found \"%s\"", text);
    }
    return strtoull(text, NULL, 16);
}

static uint64_t read_integer(Scalar scalar, const PawlJson *place)
{
    if (scalar.type == PAWL_BOOL) {
        return pawl_json_bool(place, NULL, false);
    }
    if (scalar.type == PAWL_U64) {
        return read_u64(place);
    }
    bool negative = is_signed(scalar.type);
    int64_t high = (int64_t)(UINT64_MAX >> (64 - 8 * scalar.size + negative));
    return (uint64_t)pawl_json_int(place, NULL, negative ? -high - 1 : 0, high, 0);
}

static void read_scalar(Scalar scalar, const PawlJson *place, char *bytes)
{
    if (!pawl_json_require(place, NULL)) {
        return;
    }
    if (scalar.type == PAWL_F32) {
        memcpy(bytes, &(float){pawl_json_float(place, NULL, 0)}, sizeof(float));
    } else if (scalar.type == PAWL_F64) {
        memcpy(bytes, &(double){pawl_json_double(place, NULL, 0)}, sizeof(double));
    } else {
        memcpy(bytes, &(uint64_t){read_integer(scalar, place)}, scalar.size);
    }
}

static void read_element(const PawlField *field, const PawlJson *place, char *bytes)
{
    if (!pawl_json_require(place, NULL)) {
        return;
    }
    if (field->type == PAWL_STRUCT) {
        PawlJson object = pawl_json_object(place, NULL);
        pawl_row_read_fields(field->nested, &object, bytes);
        return;
    }
    Scalar scalar = pawl_scalar_of(field);
    uint32_t count = pawl_field_element_size(field) / scalar.size;
    if (count == 1) {
        read_scalar(scalar, place, bytes);
        return;
    }
    if (json_array_size(place->value) != count) {
        pawl_json_report(place, NULL, PAWL_ERROR, "expected an array of %u numbers%s", count,
                         is_handle(field) ? ": an index and a generation" : "");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        PawlJson part = pawl_json_item(place, i);
        read_scalar(scalar, &part, bytes + i * scalar.size);
    }
}

static void read_field(const PawlField *field, const PawlJson *place, char *bytes)
{
    uint32_t size = pawl_field_element_size(field);
    if (size == field->size) {
        read_element(field, place, bytes);
        return;
    }
    PawlJson array = pawl_json_array(place, NULL);
    size_t count = pawl_json_count(&array);
    if (count > field->size / size) {
        pawl_json_report(place, NULL, PAWL_ERROR, "there are %zu items, but room for %u", count,
                         field->size / size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        PawlJson item = pawl_json_item(&array, i);
        read_element(field, &item, bytes + i * size);
    }
}

void pawl_refuse_wrong_case(const PawlJson *object, const char *name)
{
    for (PawlJson member = {0}; pawl_json_next_member(object, &member);) {
        PawlNearMiss miss = {.typed = member.key};
        pawl_near_miss_offer(&miss, name);
        if (miss.best && miss.distance == 0 && strcmp(member.key, name) != 0) {
            pawl_json_report(&member, NULL, PAWL_ERROR, "the key \"%s\" is in the wrong case%s",
                             member.key, miss.hint);
        }
    }
}

void pawl_row_read_fields(const PawlRowType *type, const PawlJson *object, void *row)
{
    PAWL_STANDARD_FLOATS;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        char *bytes = (char *)row + field->offset;
        if (is_flattened(field)) {
            pawl_row_read_fields(field->nested, object, bytes);
        } else if (field->type != PAWL_PADDING) {
            PawlJson member = pawl_json_member(object, field->name);
            if (member.value) {
                read_field(field, &member, bytes);
            } else {
                pawl_refuse_wrong_case(object, field->name);
            }
        }
    }
}

bool pawl_row_from_json(const PawlRowType *type, const PawlJson *object, void *row)
{
    size_t errors = object->issues->errors;
    PawlJson typed = pawl_json_object(object, NULL);
    pawl_row_read_fields(type, &typed, row);
    PawlError error;
    if (object->issues->errors == errors && !pawl_row_check(type, row, &error)) {
        pawl_json_report(object, error.path, PAWL_ERROR, "%s", error.message);
    }
    return object->issues->errors == errors;
}
