/* Which faces and boxes the scenery hides from a camera. */
#ifndef PAWL_SCENERY_OCCLUSION_H
#define PAWL_SCENERY_OCCLUSION_H

#include "faces.h"
#include "geometry/frustum.h"

enum { OCCLUSION_WIDTH = 256, OCCLUSION_HEIGHT = 144 };

typedef struct Occlusion {
    Frustum view;
    bool empty;
    float inverse_depth[OCCLUSION_HEIGHT][OCCLUSION_WIDTH]; /* 1 / distance */
} Occlusion;

typedef PAWL_ARRAY(uint32_t) FaceIndices;

/* Lists the faces of part 0 that may be seen, roughly the nearest first. `faces` may be NULL.
 * Returns false if memory ran out. */
bool pawl_occlusion_build(Occlusion *occlusion, const Frustum *view, const Faces *faces,
                          FaceIndices *seen, const PawlAllocator *allocator);
/* Adds those of another part, which hide nothing. */
bool pawl_occlusion_add_part(const Occlusion *occlusion, const Faces *faces, const Part *part,
                             FaceIndices *seen, const PawlAllocator *allocator);
/* Whether any of the box may be seen. It may wrongly say no for a box seen through a gap of under a
 * third of a degree, if the faces at the gap's sides look as thin. */
bool pawl_occlusion_visible(const Occlusion *occlusion, PawlBounds bounds);

#endif
