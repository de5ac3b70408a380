#include "scalar.h"

#include <pawl/core/hash.h>

#include <string.h>

uint32_t pawl_field_element_size(const PawlField *field)
{
    static const uint8_t sizes[] = {
        [PAWL_BOOL] = 1,  [PAWL_U8] = 1,     [PAWL_I8] = 1,          [PAWL_U16] = 2,
        [PAWL_I16] = 2,   [PAWL_U32] = 4,    [PAWL_I32] = 4,         [PAWL_U64] = 8,
        [PAWL_I64] = 8,   [PAWL_F32] = 4,    [PAWL_F64] = 8,         [PAWL_VEC2] = 8,
        [PAWL_VEC3] = 12, [PAWL_HANDLE] = 8, [PAWL_WEAK_HANDLE] = 8, [PAWL_PADDING] = 1,
    };
    if (field->type == PAWL_STRUCT) {
        return field->nested ? field->nested->size : 0;
    }
    return (size_t)field->type < PAWL_COUNT(sizes) ? sizes[field->type] : 0;
}

void pawl_row_reset(const PawlRowType *type, void *row)
{
    if (type->defaults) {
        memcpy(row, type->defaults, type->size);
        return;
    }
    memset(row, 0, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        for (uint32_t at = 0; field->type == PAWL_STRUCT && at < field->size;
             at += field->nested->size) {
            pawl_row_reset(field->nested, (char *)row + field->offset + at);
        }
    }
}

static uint32_t fields_named(const PawlRowType *type, const char *name)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        count += is_flattened(field) ? fields_named(field->nested, name)
                                     : strcmp(field->name, name) == 0;
    }
    return count;
}

/* Whether each name in `part`, which is `type` or flattened into it, occurs once in `type`. */
static bool check_names(const PawlRowType *type, const PawlRowType *part, PawlError *error)
{
    for (uint32_t i = 0; i < part->field_count; i++) {
        const PawlField *field = &part->fields[i];
        if (is_flattened(field)) {
            if (!check_names(type, field->nested, error)) {
                return false;
            }
        } else if (field->type != PAWL_PADDING && fields_named(type, field->name) > 1) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s has two fields named %s",
                             type->name, field->name);
        }
    }
    return true;
}

static bool check_field(const PawlRowType *type, const PawlField *field, PawlError *error)
{
    uint32_t element = pawl_field_element_size(field);
    if (element == 0 || field->size == 0 || field->size % element != 0) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "%s.%s has %u bytes, which does not fit the type it is described as",
                         type->name, field->name, field->size);
    }
    if (is_flattened(field) && field->size != element) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s has an array of %s with no name",
                         type->name, field->nested->name);
    }
    if (is_handle(field) && !field->table) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s.%s is a handle but names no table",
                         type->name, field->name);
    }
    return field->type != PAWL_STRUCT || pawl_row_type_check(field->nested, error);
}

/* The field that starts soonest at or after `offset`. */
static const PawlField *field_from(const PawlRowType *type, uint32_t offset)
{
    const PawlField *next = NULL;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        if (field->offset >= offset && (!next || field->offset < next->offset)) {
            next = field;
        }
    }
    return next;
}

bool pawl_row_type_check(const PawlRowType *type, PawlError *error)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!check_field(type, &type->fields[i], error)) {
            return false;
        }
    }
    uint32_t covered = 0;
    uint32_t used = 0;
    for (const char *previous = "the start"; covered < type->size; used++) {
        const PawlField *next = field_from(type, covered);
        if (!next || next->offset != covered) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "%s has %u undescribed bytes after %s: describe the field, or spell "
                             "out the padding",
                             type->name, (next ? next->offset : type->size) - covered, previous);
        }
        if (next->size > type->size - covered) {
            break;
        }
        covered += next->size;
        previous = next->name;
    }
    if (covered != type->size || used != type->field_count || used == 0) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "%s has no fields, or fields that overlap or lie outside it", type->name);
    }
    return check_names(type, type, error);
}

uint64_t pawl_row_type_hash(const PawlRowType *type)
{
    uint64_t hash = type->version;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        const uint64_t shape[] = {field->offset, field->size, field->type,
                                  field->type == PAWL_STRUCT ? pawl_row_type_hash(field->nested)
                                                             : 0};
        hash = pawl_hash(shape, sizeof shape, pawl_hash_string(field->name, hash));
    }
    return hash;
}
