/* Square fields of fractal value noise that wrap at their edges. */
#ifndef PAWL_PATTERN_NOISE_H
#define PAWL_PATTERN_NOISE_H

#include <pawl/core/random.h>

typedef struct Octaves {
    int across, down; /* lattice cells in the first octave; each next one doubles them */
    int count;
    float falloff; /* each octave's amplitude over the last's */
} Octaves;

/* In [0, 1). */
static inline float noise_at(uint32_t seed, int x, int y)
{
    PawlRandom random = {(uint64_t)seed << 40 ^ (uint64_t)(uint32_t)x << 20 ^ (uint32_t)y};
    return pawl_random_unit(&random);
}

enum { MAX_NOISE_SIDE = 2048 };

/* Fills `side` squared numbers, most of them between -1 and 1. */
void pawl_noise_fill(float *field, int side, Octaves octaves, uint32_t seed);

#endif
