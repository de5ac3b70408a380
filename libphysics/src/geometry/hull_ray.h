/* A ray against a hull's faces, four at a time. */
#ifndef PAWL_PHYSICS_HULL_RAY_H
#define PAWL_PHYSICS_HULL_RAY_H

#include "hull.h"

/* A ray meets a face from this far outside the others, so that rounding opens no crack between
 * flush hulls. */
#define RAY_SEAM 3e-5f
#define NO_PLANE UINT32_MAX

/* Narrows the part of a line from `*enter` to `leave`, in which it is within the hull's box, to
 * the part within its faces. False if there is none. `*plane` gets the number of the plane that it
 * enters by, and is left alone if it enters by the box. `point` is measured from the centre. */
HOT bool clip_ray(const PlaneGroup *faces, uint32_t groups, Vec point, Vec motion, float *enter,
                  float leave, uint32_t *plane)
{
    Vec leaves = vec_lanes(leave);
    float near = *enter;
    for (uint32_t i = 0; i < groups; i++) {
        const PlaneGroup *group = &faces[i];
        Vec heights = lanes_dot(group->normal, point) - group->distance;
        Vec closing = -lanes_dot(group->normal, motion);
        Mask enters_here = closing > 1e-20f;
        closing = vec_select(enters_here, closing, vec_min(closing, vec_lanes(-1e-20f)));
        Vec crossings = (heights - RAY_SEAM) / closing;
        leaves = vec_min(vec_select(enters_here, leaves, crossings), leaves);
        Vec nears = vec_select(enters_here, crossings, vec_lanes(-FAR));
        if (mask_bits(nears > near)) {
            near = largest_lane(nears)[0];
            unsigned lane = first_lane(nears >= near);
            *enter = heights[lane] / closing[lane];
            *plane = 4 * i + lane;
        }
    }
    return mask_bits(leaves >= near) == 15;
}

HOT Vec plane_normal(const PlaneGroup *faces, uint32_t plane)
{
    return lane_of(faces[plane / 4].normal, plane % 4);
}

#endif
