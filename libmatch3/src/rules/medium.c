/* All the rules, for boards of up to 10 rows and 11 columns. A set of cells is two words in one
 * vector register, and a row may lie partly in each. */
#define RULES_NAME pawl_stage_medium_rules
#define GENERAL 1

#include "turn.h"

#define SCAN ALWAYS_INLINE

enum { STRIDE = MEDIUM_COLUMNS, ROWS = MEDIUM_ROWS, WORDS = 2 };

typedef uint64_t Bitboard __attribute__((vector_size(WORDS * sizeof(uint64_t))));
typedef uint16_t Groups __attribute__((vector_size(sizeof(Bitboard))));

static inline Bitboard from_words(const uint64_t *words)
{
    return (Bitboard){words[0], words[1]};
}

static inline uint64_t word(Bitboard bits, int index)
{
    return bits[index];
}

static inline Bitboard with_group(Bitboard bits, int slot, uint64_t group)
{
    Groups groups = (Groups)bits;
    groups[slot / 16] = (uint16_t)group;
    return (Bitboard)groups;
}

static inline Bitboard shifted(Bitboard bits, int offset)
{
    if (offset > 0) {
        return bits >> offset | (Bitboard){bits[1], 0} << (64 - offset);
    }
    return bits << -offset | (Bitboard){0, bits[0]} >> (64 + offset);
}

#include "rules.inc"
