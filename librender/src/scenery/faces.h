/* The visible surface of a scenery's brushes, as convex polygons. */
#ifndef PAWL_SCENERY_FACES_H
#define PAWL_SCENERY_FACES_H

#include <pawl/render/transform.h>

#include "brush.h"

/* A side with more is made of several faces. The rest of a polygon is room for clipping it. */
enum { MAX_FACE_CORNERS = MAX_CORNERS - 8 };

typedef struct Face {
    Plane plane;
    PawlBounds bounds;
    uint32_t first, count; /* of its corners, anticlockwise from the front */
    const Side *side;
    uint32_t part;
    bool opaque;
    bool axis_aligned; /* a rectangle that fills its bounds */
} Face;

typedef struct Part {
    uint32_t first, count; /* of its faces */
    PawlBounds bounds;
    /* As the last view had it: */
    PawlTransform pose;
    bool moving, switched;
} Part;

typedef struct Faces {
    PAWL_ARRAY(Face) list; /* by part, each where it was built */
    PAWL_ARRAY(Part) parts;
    PAWL_ARRAY(PawlVec3) corners;
    uint32_t *ridges; /* for each corner: what pawl_face_ridge has found, or 0 */
    Bvh bvh;
} Faces;

typedef PAWL_ARRAY(PawlVec3) Outline;

/* No two faces overlap, none is hidden, and none is longer than a few metres unless the brushes
 * span kilometres. Where thousands of brushes all cross each other some hidden faces are kept, to
 * bound the time; past that they are refused. Free them after a failure too. */
bool pawl_faces_build(Faces *faces, const Brushes *brushes, const PawlAllocator *allocator,
                      PawlError *error);
void pawl_faces_free(Faces *faces, const PawlAllocator *allocator);

/* With its plane and bounds, but not its corners, moved. */
Face pawl_face_move(const Face *face, PawlTransform pose);

/* A face's corners, and between them those of its neighbours that lie on its edges. Triangles that
 * use them all leave no cracks. */
bool pawl_face_outline(const Faces *faces, const Face *face, Outline *outline,
                       const PawlAllocator *allocator);

/* The opaque face that falls away from the edge that starts at a corner, or NULL if the surface is
 * flat or hollow there. */
const Face *pawl_face_ridge(const Faces *faces, const Face *face, uint32_t corner);

static inline const PawlVec3 *face_corners(const Faces *faces, const Face *face)
{
    return faces->corners.items + face->first;
}

#endif
