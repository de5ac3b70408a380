#include "font_writer.h"

#include <string.h>

typedef struct Table {
    const char *tag;
    PawlBuffer bytes;
} Table;

/* Big-endian, `size` bytes each. */
static void put_all(PawlBuffer *out, int size, const int *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (int byte = size - 1; byte >= 0; byte--) {
            pawl_buffer_append(out, &(uint8_t){(uint32_t)values[i] >> 8 * byte}, 1);
        }
    }
}

#define PUT(out, size, ...)                                                                        \
    put_all(out, size, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

static void put_zeros_up_to(PawlBuffer *out, size_t size)
{
    while (out->size < size) {
        PUT(out, 1, 0);
    }
}

static void put_table_record(PawlBuffer *file, Table *table, size_t offset)
{
    size_t length = table->bytes.size;
    put_zeros_up_to(&table->bytes, (length + 3) / 4 * 4);
    uint32_t sum = 0;
    const uint8_t *bytes = (const uint8_t *)table->bytes.data;
    for (size_t i = 0; i < length; i += 4) {
        sum += ((bytes[i] * 256u + bytes[i + 1]) * 256 + bytes[i + 2]) * 256 + bytes[i + 3];
    }
    pawl_buffer_append(file, table->tag, 4);
    PUT(file, 4, (int)sum, (int)offset, (int)length);
}

/* Adds the tables that every font has, and frees the two given. */
static PawlBuffer write_font(int glyphs, Table outlines, Table locations, bool in_collection)
{
    Table tables[] = {{.tag = "cmap"}, {.tag = "head"}, {.tag = "hhea"}, {.tag = "hmtx"},
                      {.tag = "maxp"}, locations,       outlines};
    PUT(&tables[0].bytes, 2, 0, 1, 3, 10, 0, 12, 12, 0);
    PUT(&tables[0].bytes, 4, 28, 0, 1, FIRST_CHARACTER, FIRST_CHARACTER + glyphs - 2, 1);
    put_zeros_up_to(&tables[1].bytes, 18);
    PUT(&tables[1].bytes, 2, 1000);
    put_zeros_up_to(&tables[1].bytes, 54);
    put_zeros_up_to(&tables[2].bytes, 34);
    PUT(&tables[2].bytes, 2, 1);
    PUT(&tables[3].bytes, 2, 1000);
    put_zeros_up_to(&tables[3].bytes, 2 + 2 * (size_t)glyphs);
    PUT(&tables[4].bytes, 2, 0, 0x5000, glyphs);

    PawlBuffer file = {0};
    if (in_collection) {
        pawl_buffer_append(&file, "ttcf", 4);
        PUT(&file, 4, 0x10000, 1, 16);
    }
    pawl_buffer_append(&file, strcmp(outlines.tag, "glyf") == 0 ? "\0\1\0\0" : "OTTO", 4);
    PUT(&file, 2, PAWL_COUNT(tables), 0, 0, 0);
    size_t offset = file.size + 16 * PAWL_COUNT(tables);
    for (size_t i = 0; i < PAWL_COUNT(tables); i++) {
        put_table_record(&file, &tables[i], offset);
        offset += tables[i].bytes.size;
    }
    for (size_t i = 0; i < PAWL_COUNT(tables); i++) {
        pawl_buffer_append(&file, tables[i].bytes.data, tables[i].bytes.size);
        pawl_buffer_free(&tables[i].bytes);
    }
    return file;
}

/* Type 2 charstring operators. Operands come first, and are relative. */
enum { LINE_TO = 5, CURVE_TO = 8, END_GLYPH = 14, MOVE_TO = 21, SHORT_NUMBER = 28 };

static void put_operation(PawlBuffer *out, int operation, const int *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PUT(out, 1, SHORT_NUMBER);
        PUT(out, 2, operands[i]);
    }
    PUT(out, 1, operation);
}

static void put_cross(PawlBuffer *out)
{
    put_operation(out, MOVE_TO, (int[]){400, 0}, 2);
    put_operation(out, LINE_TO, (int[]){200, 0, 0, 700, -200, 0}, 6);
    put_operation(out, MOVE_TO, (int[]){-250, -450}, 2);
    put_operation(out, LINE_TO, (int[]){700, 0, 0, 200, -700, 0}, 6);
}

static void put_disc(PawlBuffer *out)
{
    enum { A = 193, B = 350 - A }; /* a quarter circle's controls are 0.552 radii along it */
    put_operation(out, MOVE_TO, (int[]){500, 0}, 2);
    put_operation(out, CURVE_TO, (int[]){A, 0, B, B, 0, A, 0, A, -B, B, -A, 0}, 12);
    put_operation(out, CURVE_TO, (int[]){-A, 0, -B, -B, 0, -A, 0, -A, B, -B, A, 0}, 12);
}

PawlBuffer write_cubic_font(int discs, bool in_collection)
{
    int glyphs = 2 + discs;
    Table cff = {.tag = "CFF "};
    PUT(&cff.bytes, 1, 1, 0, 4, 4);                             /* the header */
    PUT(&cff.bytes, 1, 0, 1, 1, 1, 2, 'A');                     /* one name */
    PUT(&cff.bytes, 1, 0, 1, 1, 1, 5, SHORT_NUMBER, 0, 23, 17); /* glyphs start at byte 23 */
    PUT(&cff.bytes, 2, 0, 0, glyphs);                           /* no strings or subroutines */
    PUT(&cff.bytes, 1, 4);
    PUT(&cff.bytes, 4, 1);
    PawlBuffer shapes = {0};
    for (int glyph = 0; glyph < glyphs; glyph++) {
        if (glyph > 0) {
            (glyph == 1 ? put_cross : put_disc)(&shapes);
        }
        PUT(&shapes, 1, END_GLYPH);
        PUT(&cff.bytes, 4, 1 + (int)shapes.size);
    }
    pawl_buffer_append(&cff.bytes, shapes.data, shapes.size);
    pawl_buffer_free(&shapes);
    Table spare = {.tag = "post"};
    put_zeros_up_to(&spare.bytes, 32);
    return write_font(glyphs, cff, spare, in_collection);
}

PawlBuffer write_quadratic_font(void)
{
    enum { WORD_OFFSETS_AND_A_SCALE = 0x0b, HALF = 0x2000 };
    Table glyf = {.tag = "glyf"};
    PUT(&glyf.bytes, 2, 1, 0, 0, 700, 700, 3, 0); /* one contour, its box and its last point */
    PUT(&glyf.bytes, 1, 1, 1, 1, 1);              /* all on the curve */
    PUT(&glyf.bytes, 2, 0, 0, 700, 0, 0, 700, 0, -700);
    int square_end = (int)glyf.bytes.size;
    PUT(&glyf.bytes, 2, -1, 0, 0, 350, 350, WORD_OFFSETS_AND_A_SCALE, 1, 0, 0, HALF);
    Table loca = {.tag = "loca"};
    PUT(&loca.bytes, 2, 0, 0, square_end / 2, (int)glyf.bytes.size / 2);
    return write_font(3, glyf, loca, false);
}
