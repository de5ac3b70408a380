#include "scalar.h"

#include <pawl/core/float_mode.h>
#include <pawl/core/text.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

Scalar pawl_scalar_of(const PawlField *field)
{
    if (field->type == PAWL_VEC2 || field->type == PAWL_VEC3) {
        return (Scalar){PAWL_F32, 4};
    }
    return is_handle(field) ? (Scalar){PAWL_U32, 4}
                            : (Scalar){field->type, pawl_field_element_size(field)};
}

uint64_t pawl_scalar_bits(Scalar scalar, const void *bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar.size);
    uint64_t sign = is_signed(scalar.type) ? UINT64_C(1) << (scalar.size * 8 - 1) : 0;
    return (bits ^ sign) - sign;
}

double pawl_scalar_value(Scalar scalar, const void *bytes)
{
    if (scalar.type == PAWL_F32) {
        float value = 0;
        memcpy(&value, bytes, sizeof value);
        return value;
    }
    if (scalar.type == PAWL_F64) {
        double value = 0;
        memcpy(&value, bytes, sizeof value);
        return value;
    }
    uint64_t bits = pawl_scalar_bits(scalar, bytes);
    return is_signed(scalar.type) ? (double)(int64_t)bits : (double)bits;
}

void pawl_scalar_format(Scalar scalar, const void *bytes, char *text, size_t size)
{
    PAWL_STANDARD_FLOATS;
    uint64_t bits = pawl_scalar_bits(scalar, bytes);
    double value = pawl_scalar_value(scalar, bytes);
    if (isnan(value)) {
        pawl_format(text, size, "NaN (0x%" PRIx64 ")", bits);
    } else if (is_real(scalar.type)) {
        pawl_format(text, size, "%.*g", scalar.size == 4 ? 9 : 17, value);
    } else if (scalar.type == PAWL_BOOL && bits <= 1) {
        pawl_format(text, size, "%s", bits ? "true" : "false");
    } else if (is_signed(scalar.type)) {
        pawl_format(text, size, "%" PRId64, (int64_t)bits);
    } else {
        pawl_format(text, size, "%" PRIu64, bits);
    }
}

static void append_member(char *name, size_t size, const char *member)
{
    pawl_format_append(name, size, "%s%s", name[0] && member[0] ? "." : "", member);
}

Scalar pawl_scalar_locate(const PawlRowType *type, uint32_t *offset, char *name, size_t size)
{
    const PawlField *field = type->fields;
    while (*offset < field->offset || *offset - field->offset >= field->size) {
        field++;
    }
    uint32_t element_size = pawl_field_element_size(field);
    uint32_t inside = (*offset - field->offset) % element_size;
    uint32_t start = *offset - inside;
    append_member(name, size, field->name);
    if (field->size > element_size) {
        pawl_format_append(name, size, "[%u]", (start - field->offset) / element_size);
    }
    if (field->type == PAWL_STRUCT) {
        Scalar scalar = pawl_scalar_locate(field->nested, &inside, name, size);
        *offset = start + inside;
        return scalar;
    }
    Scalar scalar = pawl_scalar_of(field);
    uint32_t part = inside / scalar.size;
    if (is_handle(field)) {
        append_member(name, size, part ? "generation" : "index");
    } else if (element_size > scalar.size) {
        append_member(name, size, (const char[]){"xyz"[part], '\0'});
    }
    *offset = start + part * scalar.size;
    return scalar;
}
