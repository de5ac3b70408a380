/* Smooth noise that repeats, as squares of numbers. */
#ifndef PAWL_SCENE_NOISE_H
#define PAWL_SCENE_NOISE_H

#include <pawl/core/random.h>

typedef struct Octaves {
    int across, down; /* bumps in the first; each of the others has twice as many */
    int count;
    float falloff; /* each one's strength over the last's */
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
