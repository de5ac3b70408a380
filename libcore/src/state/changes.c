#include "changes.h"

#include <string.h>

enum { WORD = 4 };

static uint32_t load_word(const uint8_t *row, uint32_t offset, uint32_t row_size)
{
    uint32_t word = 0;
    if (row_size - offset >= WORD) {
        memcpy(&word, row + offset, WORD);
    } else {
        memcpy(&word, row + offset, row_size - offset);
    }
    return word;
}

/* NULL stands for zeros. */
static const uint8_t *predict_row(const PawlTable *base, const PawlTable *target, uint32_t row)
{
    if (base && row < base->count) {
        return pawl_table_row(base, row);
    }
    return row ? pawl_table_row(target, row - 1) : NULL;
}

void pawl_rows_encode(const PawlTable *base, const PawlTable *target, PawlBuffer *out)
{
    uint8_t chunk[1024];
    uint8_t *at = pack_varint(chunk, target->count);
    uint32_t size = target->row_size;
    uint64_t gap = 0;
    for (uint32_t row = 0; row < target->count; row++) {
        const uint8_t *predicted = predict_row(base, target, row);
        const uint8_t *bytes = pawl_table_row(target, row);
        if (predicted && memcmp(predicted, bytes, size) == 0) {
            gap += (size + WORD - 1) / WORD;
            continue;
        }
        for (uint32_t offset = 0; offset < size; offset += WORD) {
            uint32_t residual = load_word(bytes, offset, size);
            residual -= predicted ? load_word(predicted, offset, size) : 0;
            gap++;
            if (residual == 0) {
                continue;
            }
            uint32_t zigzag = (residual << 1) ^ (0 - (residual >> 31));
            unsigned extra = (unsigned)(31 - __builtin_clz(zigzag)) / 8;
            at = pack_fixed(pack_varint(at, gap << 2 | extra), zigzag, extra + 1);
            gap = 0;
            if (chunk + sizeof chunk - at <= LONGEST_VARINT + WORD) {
                pawl_buffer_append(out, chunk, (size_t)(at - chunk));
                at = chunk;
            }
        }
    }
    *at++ = 0;
    pawl_buffer_append(out, chunk, (size_t)(at - chunk));
}

/* Fills in the predictions for rows up to, but not including, `end`. */
static void predict_rows(const PawlTable *base, PawlTable *target, uint32_t end)
{
    uint32_t known = base && base->count < end ? base->count : end;
    if (base && target->count < known) {
        memcpy(pawl_table_row(target, target->count), pawl_table_row(base, target->count),
               (size_t)(known - target->count) * target->row_size);
        target->count = known;
    }
    for (; target->count < end; target->count++) {
        const uint8_t *predicted = predict_row(base, target, target->count);
        if (predicted) {
            memcpy(pawl_table_row(target, target->count), predicted, target->row_size);
        } else {
            memset(target->rows, 0, target->row_size);
        }
    }
}

void pawl_rows_decode(const PawlTable *base, PawlTable *target, Reader *in)
{
    uint32_t count = (uint32_t)pawl_get_varint(in, target->capacity);
    uint32_t size = target->row_size;
    uint64_t words_per_row = (size + WORD - 1) / WORD;
    uint64_t passed = 0;
    target->count = 0;
    for (uint64_t header = 0; (header = pawl_get_varint(in, UINT64_MAX)) != 0;) {
        uint32_t zigzag = (uint32_t)pawl_get_fixed(in, (header & 3) + 1);
        passed += header >> 2;
        reader_require(in, header >> 2 && passed <= count * words_per_row);
        if (in->failed) {
            return;
        }
        uint32_t row = (uint32_t)((passed - 1) / words_per_row);
        uint32_t offset = (uint32_t)((passed - 1) % words_per_row) * WORD;
        predict_rows(base, target, row + 1);
        uint8_t *bytes = pawl_table_row(target, row);
        uint32_t word = load_word(bytes, offset, size) + ((zigzag >> 1) ^ (0 - (zigzag & 1)));
        pack_fixed(bytes + offset, word, size - offset < WORD ? size - offset : WORD);
    }
    predict_rows(base, target, count);
}

static bool is_unchanged(const PawlTable *base, const PawlTable *table)
{
    if (!base) {
        return table->count == 0;
    }
    return base->count == table->count &&
           memcmp(base->rows, table->rows, (size_t)table->count * table->row_size) == 0;
}

void pawl_block_encode(const PawlState *base, const PawlState *target, PawlBuffer *out)
{
    uint64_t gap = 0;
    for (uint32_t i = 0; i < pawl_state_table_count(target); i++) {
        const PawlTable *table = pawl_state_table(target, i);
        const PawlTable *old = base ? pawl_state_table(base, i) : NULL;
        gap += !table->left_out_because;
        if (!table->left_out_because && !is_unchanged(old, table)) {
            pawl_put_varint(out, gap);
            pawl_rows_encode(old, table, out);
            gap = 0;
        }
    }
    pawl_put_varint(out, 0);
}

void pawl_block_decode(const PawlState *base, PawlState *target, Reader *in)
{
    uint64_t gap = pawl_get_varint(in, UINT32_MAX);
    for (uint32_t i = 0; i < pawl_state_table_count(target); i++) {
        PawlTable *table = pawl_state_table(target, i);
        const PawlTable *old = base ? pawl_state_table(base, i) : NULL;
        if (table->left_out_because) {
            continue;
        }
        if (gap && --gap == 0) {
            pawl_rows_decode(old, table, in);
            gap = pawl_get_varint(in, UINT32_MAX);
        } else {
            table->count = 0;
            predict_rows(old, table, old ? old->count : 0);
        }
    }
    reader_require(in, gap == 0);
}
