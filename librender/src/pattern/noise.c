#include "noise.h"

#include "geometry/vector.h"

#include <string.h>

/* One row of the lattice, spread over `side` numbers. */
static void spread_row(float *row, int side, int across, uint32_t seed, int y)
{
    for (int cell = 0, x = 0; cell < across; cell++) {
        float left = noise_at(seed, cell, y) * 2 - 1;
        float right = noise_at(seed, (cell + 1) % across, y) * 2 - 1;
        for (; x * across < (cell + 1) * side; x++) {
            row[x] = pawl_lerp(left, right, smooth_step(0, 1, (float)x * across / side - cell));
        }
    }
}

static void add_octave(float *field, int side, int across, int down, float strength, uint32_t seed)
{
    float rows[2][MAX_NOISE_SIDE] = {{0}};
    /* Each is shifted, so that their lattices do not line up. */
    int shift = (int)(noise_at(seed, 0, -1) * side);
    spread_row(rows[0], side, across, seed, 0);
    for (int cell = 0, y = 0; cell < down; cell++) {
        const float *above = rows[cell % 2];
        float *below = rows[1 - cell % 2];
        spread_row(below, side, across, seed, (cell + 1) % down);
        for (; y * down < (cell + 1) * side; y++) {
            float fraction = smooth_step(0, 1, (float)y * down / side - cell);
            float *out = field + (y + shift) % side * side;
            for (int x = 0, to = shift; x < side; x++, to = to + 1 < side ? to + 1 : 0) {
                out[to] += strength * pawl_lerp(above[x], below[x], fraction);
            }
        }
    }
}

void pawl_noise_fill(float *field, int side, Octaves octaves, uint32_t seed)
{
    memset(field, 0, sizeof *field * side * side);
    float strength = sqrtf(1 - octaves.falloff * octaves.falloff);
    for (int i = 0; i < octaves.count; i++) {
        add_octave(field, side, octaves.across << i, octaves.down << i, strength, seed * 16 + i);
        strength *= octaves.falloff;
    }
}
