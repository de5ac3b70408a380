/* For boards of up to 8 x 8, a set of cells is one word. */
#include <stdbool.h>
#include <stdint.h>

#define SCAN ALWAYS_INLINE

enum { STRIDE = 8, ROWS = 8, WORDS = 1 };

typedef uint64_t Bitboard;

static inline Bitboard from_words(const uint64_t *words)
{
    return words[0];
}

static inline uint64_t word(Bitboard bits, int index)
{
    (void)index;
    return bits;
}

static inline Bitboard with_group(Bitboard bits, int slot, uint64_t group)
{
    return bits | group << slot;
}

static inline Bitboard shifted(Bitboard bits, int offset)
{
    return offset >= 0 ? bits >> offset : bits << -offset;
}

#include "rules.inc"
