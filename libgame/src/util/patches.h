/* A terrain as upright prisms on rectangles of its cells, each with one plane for its top. They are
 * as large as their reader allows, so smooth ground takes few. In millimetres. */
#ifndef PAWL_UTIL_PATCHES_H
#define PAWL_UTIL_PATCHES_H

#include "millimetres.h"

#include <pawl/game/terrain.h>

typedef struct Patch {
    Box box;        /* from the terrain's bottom to the highest sample */
    int32_t lowest; /* sample */
    /* The plane: its gradient along x and z, and its height at the least corner of the box. */
    double slope[2], height;
    float error;              /* no sample is further above or below the plane */
    float gentlest, steepest; /* of its triangles' gradients */
    uint8_t rim;              /* has bit 0 to 3 if its -x, -z, +x or +z side is the terrain's */
    bool is_least;            /* it will not be divided */
} Patch;

/* Returns false to be given the patch's parts instead. */
typedef bool PatchReader(void *user, const Patch *patch);

/* Gives patches that cover the terrain, neighbours mostly in a row. None is wider than 24 m, unless
 * it is one cell. The least are single cells, but for a terrain of very many or very small ones. */
void pawl_terrain_patches(const PawlTerrain *terrain, PatchReader *read, void *user);

/* The one patch of the cells that a rectangle touches. False unless it lies within the terrain. */
bool pawl_terrain_patch(const PawlTerrain *terrain, Rect rect, Patch *patch);

/* The gradient of a slope whose normal has this y. */
static inline float gradient_of(float normal_y)
{
    return sqrtf(pawl_max(1 - normal_y * normal_y, 0)) / pawl_max(normal_y, 1e-6f);
}

#endif
