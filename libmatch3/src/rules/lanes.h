/* Comparing sixteen cells at once. */
#ifndef PAWL_MATCH3_LANES_H
#define PAWL_MATCH3_LANES_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANE_COUNT = 16 };

typedef int8_t Lanes __attribute__((vector_size(LANE_COUNT)));
typedef uint8_t UnsignedLanes __attribute__((vector_size(LANE_COUNT)));

static inline Lanes load_lanes(const int8_t *tiles)
{
    Lanes lanes;
    memcpy(&lanes, tiles, sizeof lanes);
    return lanes;
}

/* Each half must sum to less than 256. */
static inline uint32_t sum_of_lanes(Lanes lanes)
{
    const uint64_t sum_of_bytes = UINT64_C(0x0101010101010101);
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (uint32_t)((halves[0] * sum_of_bytes >> 56) + (halves[1] * sum_of_bytes >> 56));
}

/* One bit for each lane of a comparison's result, on any processor. */
static inline uint64_t portable_lane_bits(Lanes truths)
{
    const UnsignedLanes values = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t sum_of_bytes = UINT64_C(0x0101010101010101);
    UnsignedLanes chosen = (UnsignedLanes)truths & values;
    uint64_t halves[2];
    memcpy(halves, &chosen, sizeof halves);
    return (halves[0] * sum_of_bytes >> 56) | (halves[1] * sum_of_bytes >> 56) << 8;
}

static inline uint64_t lane_bits(Lanes truths)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)truths);
#else
    return portable_lane_bits(truths);
#endif
}

/* Runs the statement that follows for each `slot` below `count` whose byte of `cells` passes
 * `test`, such as `== 3`. It reads whole groups of lanes, and `break` cannot be used. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_CELL(slot, cells, count, test)                                                    \
    for (int slot##_group = 0; slot##_group < (count); slot##_group += LANE_COUNT)                 \
        for (int slot##_bits = (int)lane_bits(load_lanes((cells) + slot##_group) test), slot;      \
             slot##_bits && (slot = slot##_group + __builtin_ctz(slot##_bits), 1);                 \
             slot##_bits &= slot##_bits - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
