/* A volume that is drawn: the camera's, or a shadow's. */
#ifndef PAWL_SCENE_VIEW_H
#define PAWL_SCENE_VIEW_H

#include <pawl/render/camera.h>

#include "polygon.h"

#define VIEW_NEAR 0.06f

/* What is drawn is first moved so that the frame's origin is at zero, which keeps it steady far
 * from the world's. The matrix starts from there. */
typedef struct View {
    PawlTransform frame;
    PawlVec2 spread; /* half its width and height: at one metre, or everywhere if it is parallel */
    Plane planes[5]; /* facing out */
    float matrix[16];
} View;

PawlVec2 pawl_view_spread(float field_of_view, float aspect);
/* It has no far end: depth is 1 - VIEW_NEAR / distance. */
View pawl_view_perspective(PawlTransform frame, PawlVec2 spread);
/* Depth runs from 0 to 1 between `reach` behind its origin and `reach` ahead. */
View pawl_view_parallel(PawlTransform frame, float half_width, float reach);
/* May say yes for a box that is just outside. */
bool pawl_view_holds(const View *view, PawlBounds bounds);

/* Right, up, and distance ahead. */
static inline PawlVec3 view_local(const View *view, PawlVec3 point)
{
    PawlVec3 offset = vsub(point, view->frame.origin);
    return pawl_vec3(vdot(offset, view->frame.x), vdot(offset, view->frame.y),
                     -vdot(offset, view->frame.z));
}

#endif
