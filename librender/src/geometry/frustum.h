/* The frustum and projection of a camera or a shadow map. */
#ifndef PAWL_GEOMETRY_FRUSTUM_H
#define PAWL_GEOMETRY_FRUSTUM_H

#include <pawl/render/camera.h>

#include "polygon.h"

#define NEAR_PLANE 0.06f

/* Rendering is camera-relative, to keep precision far from the world's origin: the matrix expects
 * positions from which `frame.origin` has been subtracted. */
typedef struct Frustum {
    PawlTransform frame;
    PawlVec2
        half_extent; /* half its width and height: at one metre, or everywhere if orthographic */
    Plane planes[5]; /* facing out */
    float matrix[16];
} Frustum;

PawlVec2 pawl_frustum_half_extent(float field_of_view, float aspect);
/* The far plane is at infinity: depth is 1 - NEAR_PLANE / distance. */
Frustum pawl_frustum_perspective(PawlTransform frame, PawlVec2 half_extent);
/* Depth runs from 0 to 1 between `reach` behind its origin and `reach` ahead. */
Frustum pawl_frustum_orthographic(PawlTransform frame, float half_width, float reach);
/* May say yes for a box that is just outside. */
bool pawl_frustum_intersects(const Frustum *frustum, PawlBounds bounds);

/* Right, up, and distance ahead. */
static inline PawlVec3 frustum_local(const Frustum *frustum, PawlVec3 point)
{
    PawlVec3 offset = vsub(point, frustum->frame.origin);
    return pawl_vec3(vdot(offset, frustum->frame.x), vdot(offset, frustum->frame.y),
                     -vdot(offset, frustum->frame.z));
}

#endif
