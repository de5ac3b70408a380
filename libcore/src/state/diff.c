#include "block.h"
#include "scalar.h"

#include <pawl/core/diff.h>
#include <pawl/core/text.h>

#include <string.h>

/* The rows differ. Adds to the name that `difference` already holds. */
static void describe(const PawlRowType *type, const char *a, const char *b,
                     PawlDifference *difference)
{
    uint32_t offset = 0;
    while (a[offset] == b[offset]) {
        offset++;
    }
    Scalar scalar = pawl_scalar_locate(type, &offset, difference->field, sizeof difference->field);
    pawl_scalar_format(scalar, a + offset, difference->a, sizeof difference->a);
    pawl_scalar_format(scalar, b + offset, difference->b, sizeof difference->b);
}

bool pawl_row_diff(const PawlRowType *type, const void *a, const void *b,
                   PawlDifference *difference)
{
    bool differ = memcmp(a, b, type->size) != 0;
    if (differ && difference) {
        difference->field[0] = '\0';
        describe(type, a, b, difference);
    }
    return differ;
}

static uint32_t rows_in(const PawlTable *table)
{
    return table && !table->left_out_because ? table->count : 0;
}

static void describe_type(const PawlRowType *type, const PawlRowType *other, char *text,
                          size_t size)
{
    if (strncmp(type->name, other->name, size - 1) != 0) {
        pawl_format(text, size, "%s", type->name);
    } else {
        pawl_format(text, size, "%.20s, layout %08x", type->name,
                    (uint32_t)pawl_row_type_hash(type));
    }
}

/* Either table may be NULL, which counts as empty. */
static bool diff_tables(const char *name, const PawlTable *a, const PawlTable *b,
                        PawlDifference *difference)
{
    uint32_t common = rows_in(a) < rows_in(b) ? rows_in(a) : rows_in(b);
    if (common && a->type != b->type &&
        pawl_row_type_hash(a->type) != pawl_row_type_hash(b->type)) {
        pawl_format(difference->field, sizeof difference->field, "%s.type", name);
        describe_type(a->type, b->type, difference->a, sizeof difference->a);
        describe_type(b->type, a->type, difference->b, sizeof difference->b);
        return true;
    }
    if (common && memcmp(a->rows, b->rows, (size_t)common * a->row_size) != 0) {
        uint32_t row = 0;
        while (memcmp(pawl_table_row(a, row), pawl_table_row(b, row), a->row_size) == 0) {
            row++;
        }
        pawl_format(difference->field, sizeof difference->field, "%s[%u]", name, row);
        describe(a->type, pawl_table_row(a, row), pawl_table_row(b, row), difference);
        return true;
    }
    if (rows_in(a) != rows_in(b)) {
        pawl_format(difference->field, sizeof difference->field, "%s.count", name);
        pawl_format(difference->a, sizeof difference->a, "%u", rows_in(a));
        pawl_format(difference->b, sizeof difference->b, "%u", rows_in(b));
        return true;
    }
    return false;
}

bool pawl_state_diff(const PawlState *a, const PawlState *b, PawlDifference *difference)
{
    PawlDifference unwanted;
    difference = difference ? difference : &unwanted;
    bool alike = a->layout_hash == b->layout_hash;
    for (size_t i = 0; i < a->tables.count; i++) {
        const PawlTable *table = a->tables.items[i].table;
        const PawlTable *twin =
            alike ? b->tables.items[i].table : pawl_state_find_table(b, table->name);
        if (diff_tables(table->name, table, twin, difference)) {
            return true;
        }
    }
    for (size_t i = 0; i < b->tables.count && !alike; i++) {
        const PawlTable *table = b->tables.items[i].table;
        if (!pawl_state_find_table(a, table->name) &&
            diff_tables(table->name, NULL, table, difference)) {
            return true;
        }
    }
    return false;
}
