/* Describing a struct field by field, so that nobody writes code to save, hash or compare it.
 *
 *     typedef struct Spring {
 *         PawlVec3 anchor;
 *         float tension;
 *         bool armed;
 *         uint8_t padding[3];
 *     } Spring;
 *     static const PawlField spring_fields[] = {
 *         PAWL_FIELD(Spring, anchor, PAWL_VEC3),
 *         PAWL_FIELD_RANGE(Spring, tension, PAWL_F32, 0, 1),
 *         PAWL_FIELD(Spring, armed, PAWL_BOOL),
 *         PAWL_FIELD(Spring, padding, PAWL_PADDING),
 *     };
 *     static const PawlRowType spring_type = PAWL_ROW_TYPE(Spring, spring_fields);
 *
 * The fields must cover every byte, so padding is spelled out. An array member is described by its
 * element's type. Descriptions must outlive whatever they are registered with. */
#ifndef PAWL_CORE_FIELDS_H
#define PAWL_CORE_FIELDS_H

#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

struct json_t;

typedef enum PawlFieldType {
    PAWL_BOOL,
    PAWL_U8,
    PAWL_I8,
    PAWL_U16,
    PAWL_I16,
    PAWL_U32,
    PAWL_I32,
    PAWL_U64,
    PAWL_I64,
    PAWL_F32,
    PAWL_F64,
    PAWL_VEC2,
    PAWL_VEC3,
    PAWL_HANDLE,      /* laid out as PawlHandle; null, or a live row of `table` */
    PAWL_WEAK_HANDLE, /* the same, but its row may have been released since */
    PAWL_STRUCT,      /* described by `nested` */
    PAWL_PADDING,     /* bytes that stay zero */
} PawlFieldType;

typedef struct PawlField {
    const char *name; /* "" on a PAWL_STRUCT: its fields count as the parent's own */
    uint32_t offset, size;
    PawlFieldType type;
    double low, high;  /* what loading accepts, for each number; unchecked unless low < high */
    const char *table; /* for a handle, or an integer that must be below that table's count */
    const struct PawlRowType *nested;
} PawlField;

typedef struct PawlRowType {
    const char *name;
    uint32_t size;
    const PawlField *fields;
    uint32_t field_count;
    /* A new row, and what a save file leaves out. NULL: zeros, but for nested types' defaults. */
    const void *defaults;
    uint32_t version; /* raise it when a stored field changes its meaning or name */
    /* Edits a stored row, a jansson object, from version `from` to `from + 1`. May be NULL. */
    bool (*migrate)(struct json_t *row, uint32_t from, PawlError *error);
} PawlRowType;

/* clang-format off */
#define PAWL_FIELD_FULL(Struct, member, type, low, high, table, nested) \
    {#member, offsetof(Struct, member), sizeof(((Struct *)0)->member), type, low, high, table, nested}
#define PAWL_FIELD(Struct, member, type) PAWL_FIELD_FULL(Struct, member, type, 0, 0, NULL, NULL)
#define PAWL_FIELD_RANGE(Struct, member, type, low, high) \
    PAWL_FIELD_FULL(Struct, member, type, low, high, NULL, NULL)
#define PAWL_FIELD_INTO(Struct, member, type, table) \
    PAWL_FIELD_FULL(Struct, member, type, 0, 0, table, NULL)
#define PAWL_FIELD_STRUCT(Struct, member, row_type) \
    PAWL_FIELD_FULL(Struct, member, PAWL_STRUCT, 0, 0, NULL, row_type)

#define PAWL_ROW_TYPE_FULL(Struct, fields, defaults, version, migrate) \
    {#Struct, sizeof(Struct), fields, PAWL_COUNT(fields), defaults, version, migrate}
#define PAWL_ROW_TYPE(Struct, fields) PAWL_ROW_TYPE_FULL(Struct, fields, NULL, 1, NULL)
/* clang-format on */

/* Bytes in one element of the field. */
uint32_t pawl_field_element_size(const PawlField *field);

/* Gives the row its type's defaults. */
void pawl_row_reset(const PawlRowType *type, void *row);

/* Fails, naming the type, unless its fields cover it exactly and have distinct names. */
bool pawl_row_type_check(const PawlRowType *type, PawlError *error);
/* A hash of the names, types and places of the fields. */
uint64_t pawl_row_type_hash(const PawlRowType *type);

PAWL_END_DECLS

#endif
