/* Input rows as bits, from their description. A row is coded against the one before it:
 *
 *     row      1 bit: it differs. Then each field but padding.
 *     field    1 bit: it differs. Then each of its numbers, after a like bit if there are several.
 *     number   A bool, or an integer with a range: as many bits as the range needs.
 *              Any other: 1 bit: it is not zero. Then for each byte a bit, and the byte if it
 * differs.
 */
#ifndef PAWL_SESSION_PACKING_H
#define PAWL_SESSION_PACKING_H

#include "../state/scalar.h"
#include "../state/wire.h"

#include <pawl/core/session.h>

typedef struct PackedField {
    uint16_t offset, size;
    Scalar scalar;
    unsigned range_bits; /* 0: it goes byte by byte */
    uint64_t low;
} PackedField;

typedef struct Packing {
    uint32_t row_size, field_count;
    PackedField fields[PAWL_MAX_SESSION_INPUT_SIZE];
} Packing;

/* No row needs more room than this, with the word that a writer may touch past its end. */
enum { LONGEST_PACKED_ROW = PAWL_MAX_SESSION_INPUT_SIZE * 11 / 8 + 1 + sizeof(uint64_t) };

typedef struct BitWriter {
    uint8_t *at;
    uint64_t held;
    unsigned held_count;
} BitWriter;

typedef struct BitReader {
    Reader *in;
    uint64_t held;
    unsigned held_count;
} BitReader;

/* The type has passed pawl_row_type_check, and is within the size limit. */
void pawl_packing_init(Packing *packing, const PawlRowType *type);

/* Both rows pass pawl_row_check. */
void pawl_pack_row(const Packing *packing, BitWriter *out, const void *before, const void *row);
/* Turns the row before into the next, which is yet to be checked. */
void pawl_unpack_row(const Packing *packing, BitReader *in, void *row);

/* The same for one number that has no description. */
void pawl_pack_number(BitWriter *out, uint32_t before, uint32_t number);
void pawl_unpack_number(BitReader *in, uint32_t *number);

/* Fills the last byte, and returns the end. */
uint8_t *pawl_bits_finish(BitWriter *out);

#endif
