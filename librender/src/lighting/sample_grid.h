/* A grid of light samples that spans one face from edge to edge. */
#ifndef PAWL_LIGHTING_SAMPLE_GRID_H
#define PAWL_LIGHTING_SAMPLE_GRID_H

#include "scenery/faces.h"

#define SAMPLE_LIFT 0.01f /* samples keep this far off their face and inside its edges */
enum { MAX_GRID_SIDE = 129, MAX_GRID_SAMPLES = MAX_GRID_SIDE * MAX_GRID_SIDE };

typedef float Float4 __attribute__((vector_size(16)));

typedef struct SampleGrid {
    const Face *face;
    const PawlVec3 *corners;
    PawlVec3 origin, right, up;
    PawlVec2 size;
    int width, height;
} SampleGrid;

/* What the grid of a face that has been moved points to. */
typedef struct MovedFace {
    PawlTransform pose;
    Face face;
    PawlVec3 corners[MAX_FACE_CORNERS];
} MovedFace;

/* With samples at most `spacing` apart, if `most` along a side allow. */
SampleGrid pawl_sample_grid(const Faces *faces, const Face *face, float spacing, int most);
SampleGrid pawl_sample_grid_move(const SampleGrid *grid, PawlTransform pose, MovedFace *moved);
/* Clamped to the face, so that a sample is never inside a neighbouring wall. */
PawlVec3 pawl_sample_point(const SampleGrid *grid, float x, float y);

#endif
