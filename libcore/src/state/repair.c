#include "repair.h"

#include "scalar.h"

#include <math.h>
#include <string.h>

typedef struct Range {
    double low, high;
} Range;

static void store(Scalar scalar, double value, char *bytes)
{
    if (scalar.type == PAWL_F32) {
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    } else if (scalar.type == PAWL_F64) {
        memcpy(bytes, &value, sizeof value);
    } else {
        memcpy(bytes, &(uint64_t){value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value},
               scalar.size);
    }
}

static Range range_of(const PawlField *field, Scalar scalar)
{
    if (field->type == PAWL_BOOL || field->type == PAWL_PADDING) {
        return (Range){0, field->type == PAWL_BOOL};
    }
    if (field->low >= field->high) {
        return (Range){-INFINITY, INFINITY};
    }
    if (scalar.type == PAWL_F32) {
        return (Range){(float)field->low, (float)field->high};
    }
    return scalar.type == PAWL_F64 ? (Range){field->low, field->high}
                                   : (Range){ceil(field->low), floor(field->high)};
}

static void repair_numbers(const PawlField *field, char *bytes)
{
    Scalar scalar = pawl_scalar_of(field);
    Range range = range_of(field, scalar);
    if (!is_real(scalar.type) && isinf(range.low) && isinf(range.high)) {
        return;
    }
    for (const char *end = bytes + field->size; bytes < end; bytes += scalar.size) {
        double value = pawl_scalar_value(scalar, bytes);
        if (!isfinite(value) || value < range.low || value > range.high) {
            value = isfinite(value) ? value : 0;
            value = value < range.low ? range.low : value;
            store(scalar, value > range.high ? range.high : value, bytes);
        }
    }
}

void pawl_row_repair(const PawlRowType *type, void *row)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        char *bytes = (char *)row + field->offset;
        for (uint32_t at = 0; field->type == PAWL_STRUCT && at < field->size;
             at += field->nested->size) {
            pawl_row_repair(field->nested, bytes + at);
        }
        if (field->type != PAWL_STRUCT && !is_handle(field)) {
            repair_numbers(field, bytes);
        }
    }
}
