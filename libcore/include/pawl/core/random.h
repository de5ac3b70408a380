/* A seedable generator (SplitMix64) whose whole state is one readable number. */
#ifndef PAWL_CORE_RANDOM_H
#define PAWL_CORE_RANDOM_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

/* Any state is valid. In a state row, describe it as PAWL_U64. */
typedef struct PawlRandom {
    uint64_t state;
} PawlRandom;

static inline uint64_t pawl_random_next(PawlRandom *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* Each pair of seed and stream gives an unrelated sequence. */
static inline PawlRandom pawl_random_seed(uint64_t seed, uint64_t stream)
{
    PawlRandom random = {seed};
    random.state = pawl_random_next(&random) + stream;
    random.state = pawl_random_next(&random);
    return random;
}

/* In [0, bound), with a bias below 2^-32; 0 for a bound of 0. Always takes one number. */
static inline uint32_t pawl_random_below(PawlRandom *random, uint32_t bound)
{
    uint64_t bits = pawl_random_next(random);
    uint64_t carry = ((bits & UINT32_MAX) * bound) >> 32;
    return (uint32_t)(((bits >> 32) * bound + carry) >> 32);
}

/* In [0, 1). */
static inline float pawl_random_unit(PawlRandom *random)
{
    return (float)(pawl_random_next(random) >> 40) * (1.0f / 16777216.0f);
}

static inline float pawl_random_between(PawlRandom *random, float low, float high)
{
    return low + (high - low) * pawl_random_unit(random);
}

PAWL_END_DECLS

#endif
