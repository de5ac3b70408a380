/* The outer skin of a scenery's solids. */
#ifndef PAWL_SCENE_FACES_H
#define PAWL_SCENE_FACES_H

#include "solid.h"

typedef struct Face {
    Plane plane;
    PawlBounds bounds;
    uint32_t first, count; /* of its corners, anticlockwise from the front */
    const PawlSceneMaterial *material;
    bool opaque;
    bool upright_rectangle; /* it fills its bounds */
} Face;

typedef struct Faces {
    LIST(Face) list;
    LIST(PawlVec3) corners;
    Tree tree;
} Faces;

typedef LIST(PawlVec3) Outline;

/* No two faces overlap, none is hidden, and none is longer than a few metres unless the solids span
 * kilometres. Thousands of solids that all cross each other are carved only roughly rather than
 * take long, and past that are refused. Free them after a failure too. */
bool pawl_faces_build(Faces *faces, const Solids *solids, const PawlAllocator *allocator,
                      PawlError *error);
void pawl_faces_free(Faces *faces, const PawlAllocator *allocator);

/* A face's corners, and between them those of its neighbours that lie on its edges. Triangles that
 * use them all leave no cracks. */
bool pawl_face_outline(const Faces *faces, const Face *face, Outline *outline,
                       const PawlAllocator *allocator);

static inline const PawlVec3 *face_corners(const Faces *faces, const Face *face)
{
    return faces->corners.items + face->first;
}

#endif
