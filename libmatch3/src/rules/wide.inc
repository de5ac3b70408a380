/* For boards of up to 16 x 16, a set of cells is four words. */
#include <stdbool.h>
#include <stdint.h>

#define SCAN static

enum { STRIDE = 16, ROWS = 16, WORDS = 4 };

typedef uint64_t Bitboard __attribute__((vector_size(WORDS * sizeof(uint64_t))));

static inline Bitboard from_words(const uint64_t *words)
{
    return (Bitboard){words[0], words[1], words[2], words[3]};
}

static inline uint64_t word(Bitboard bits, int index)
{
    return bits[index];
}

static inline Bitboard with_group(Bitboard bits, int slot, uint64_t group)
{
    bits[slot / 64] |= group << slot % 64;
    return bits;
}

static inline Bitboard shifted(Bitboard bits, int offset)
{
    if (offset > 0) {
        return bits >> offset | (Bitboard){bits[1], bits[2], bits[3], 0} << (64 - offset);
    }
    return bits << -offset | (Bitboard){0, bits[0], bits[1], bits[2]} >> (64 + offset);
}

#include "rules.inc"
