/* What the scenery hides, found by drawing its faces from near to far into a small depth picture.
 */
#ifndef PAWL_SCENE_OCCLUSION_H
#define PAWL_SCENE_OCCLUSION_H

#include "faces.h"
#include "view.h"

enum { OCCLUSION_WIDTH = 256, OCCLUSION_HEIGHT = 144 };

typedef struct Occlusion {
    View view;
    bool empty;
    float nearness[OCCLUSION_HEIGHT][OCCLUSION_WIDTH]; /* 1 / distance */
} Occlusion;

typedef LIST(uint32_t) FaceIndices;

/* Lists the faces that may be seen, roughly the nearest first. `faces` may be NULL. Returns false
 * if memory ran out. */
bool pawl_occlusion_survey(Occlusion *occlusion, const View *view, const Faces *faces,
                           FaceIndices *seen, const PawlAllocator *allocator);
/* Whether any of the box may be seen. Only a gap of under a third of a degree can fool it. */
bool pawl_occlusion_shows(const Occlusion *occlusion, PawlBounds bounds);

#endif
