/* The distance from each texel to the edge of a filled shape. */
#ifndef PAWL_RENDER_DISTANCE_FIELD_H
#define PAWL_RENDER_DISTANCE_FIELD_H

#include <pawl/core/math.h>

/* In texels, from the field's first corner. */
typedef struct PawlEdge {
    PawlVec2 from, to;
} PawlEdge;

typedef struct PawlDistanceField {
    uint8_t *texels;
    int width, height;
    float reach; /* values run from 255, this many texels inside, to 0 as far outside */
} PawlDistanceField;

/* The edges form closed contours, which may overlap, and fill by the non-zero rule. */
void pawl_distance_field_fill(const PawlDistanceField *field, const PawlEdge *edges, size_t count);

#endif
