/* The single numbers that described rows are made of. */
#ifndef PAWL_STATE_SCALAR_H
#define PAWL_STATE_SCALAR_H

#include <pawl/core/fields.h>

static inline bool is_flattened(const PawlField *field)
{
    return field->type == PAWL_STRUCT && !field->name[0];
}

static inline bool is_handle(const PawlField *field)
{
    return field->type == PAWL_HANDLE || field->type == PAWL_WEAK_HANDLE;
}

static inline bool is_real(PawlFieldType scalar)
{
    return scalar == PAWL_F32 || scalar == PAWL_F64;
}

static inline bool is_signed(PawlFieldType scalar)
{
    return scalar == PAWL_I8 || scalar == PAWL_I16 || scalar == PAWL_I32 || scalar == PAWL_I64;
}

typedef struct Scalar {
    PawlFieldType type; /* never a vector, a handle or a struct */
    uint32_t size;
} Scalar;

/* What a field that is not a struct consists of. */
Scalar pawl_scalar_of(const PawlField *field);
/* Zero- or sign-extended, as the type asks. */
uint64_t pawl_scalar_bits(Scalar scalar, const void *bytes);
double pawl_scalar_value(Scalar scalar, const void *bytes);
/* With enough digits to tell any two values apart. */
void pawl_scalar_format(Scalar scalar, const void *bytes, char *text, size_t size);

/* Finds the scalar that holds byte `*offset` of a row, moves `offset` to its start, and appends its
 * name, such as "velocity.y", to `name`. */
Scalar pawl_scalar_locate(const PawlRowType *type, uint32_t *offset, char *name, size_t size);

#endif
