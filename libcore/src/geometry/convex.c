#include "clip.h"

#include <math.h>

/* No solid reaches this far from a point on one of its planes. */
#define WORLD_REACH (16.0 * PAWL_MAX_COORDINATE)

/* Finer than a designer's slip, and coarser than the rounding of a double at WORLD_REACH. */
static const double half_space_tolerance = 2e-5;

PawlPlane pawl_convex_side(const PawlConvex *convex, uint32_t side)
{
    if (side >= PAWL_BOX_SIDES) {
        return convex->planes[side - PAWL_BOX_SIDES];
    }
    PawlPlane plane = {.distance = convex->half_extents.raw[side / 2]};
    plane.normal.raw[side / 2] = side % 2 ? 1 : -1;
    return plane;
}

float pawl_convex_clearance(const PawlConvex *convex, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 local = glms_vec3_sub(point, convex->centre);
    float clearance = glms_vec3_max(glms_vec3_sub(glms_vec3_abs(local), convex->half_extents));
    for (uint32_t i = 0; i < convex->plane_count; i++) {
        const PawlPlane *plane = &convex->planes[i];
        clearance = pawl_max(clearance, glms_vec3_dot(plane->normal, local) - plane->distance);
    }
    return clearance;
}

PawlPlane pawl_wedge_plane(PawlVec3 half_extents, int axis, int sign)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 normal = pawl_vec3(0, half_extents.raw[axis], 0);
    normal.raw[axis] = sign > 0 ? -half_extents.y : half_extents.y;
    return (PawlPlane){.normal = pawl_vec3_direction(normal)};
}

static Point point_at(const double *at)
{
    return (Point){{at[0], at[1], at[2]}};
}

/* Measured from `origin`. The normal is not finite if the half-space has none. */
static ClipPlane plane_of(const PawlHalfSpace *space, Point origin)
{
    Point normal = point_at(space->normal);
    double length = sqrt(point_dot(normal, normal));
    for (int axis = 0; axis < 3; axis++) {
        normal.at[axis] /= length;
    }
    return (ClipPlane){normal, point_dot(normal, point_sub(point_at(space->point), origin))};
}

static bool refuse(PawlError *error, const char *cause)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s", cause);
}

static bool enclose(Clipped *solid, const PawlHalfSpace *spaces, size_t count, PawlError *error)
{
    pawl_clip_start(solid, (Point){{WORLD_REACH, WORLD_REACH, WORLD_REACH}}, half_space_tolerance);
    if (count > PAWL_MAX_CONVEX_PLANES) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "it has %zu planes; the limit is %d",
                         count, PAWL_MAX_CONVEX_PLANES);
    }
    for (uint32_t i = 0; i < count; i++) {
        ClipPlane plane = plane_of(&spaces[i], (Point){0});
        if (!isfinite(plane.distance) || point_dot(plane.normal, plane.normal) < 0.5) {
            return refuse(error, "one of its planes has no direction");
        }
        if (!pawl_clip(solid, plane, PAWL_BOX_SIDES + i)) {
            return refuse(error, "its planes enclose nothing");
        }
    }
    return solid->faces[0].side >= PAWL_BOX_SIDES ||
           refuse(error, "its planes do not close it on every side");
}

/* Cutting from a world-sized box leaves errors of 1e-11 m, which must not turn 0 into 1e-11. */
static double tidy(double value)
{
    return floor(value * 0x1p30 + 0.5) * 0x1p-30;
}

static void fit_box(PawlConvex *convex, const Clipped *solid)
{
    for (int axis = 0; axis < 3; axis++) {
        double low = WORLD_REACH;
        double high = -WORLD_REACH;
        for (uint32_t i = 0; i < solid->point_count; i++) {
            low = solid->points[i].at[axis] < low ? solid->points[i].at[axis] : low;
            high = solid->points[i].at[axis] > high ? solid->points[i].at[axis] : high;
        }
        convex->centre.raw[axis] = (float)tidy((low + high) / 2);
        convex->half_extents.raw[axis] = (float)tidy((high - low) / 2);
    }
}

/* The side of the box that a face lies in, or PAWL_NO_SIDE. */
static uint32_t box_side_of(const Clipped *solid, const ClipFace *face, Point normal)
{
    const uint16_t *loop = solid->loops + face->first;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_level = fabs(normal.at[axis]) > 1 - 1e-8;
        for (uint32_t i = 1; is_level && i < face->count; i++) {
            double offset = solid->points[loop[i]].at[axis] - solid->points[loop[0]].at[axis];
            is_level = fabs(offset) <= half_space_tolerance;
        }
        if (is_level) {
            return 2 * axis + (normal.at[axis] > 0);
        }
    }
    return PAWL_NO_SIDE;
}

bool pawl_convex_from_half_spaces(PawlConvex *convex, const PawlHalfSpace *spaces, size_t count,
                                  PawlPlane *planes, uint32_t *sides, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    Clipped solid;
    if (!enclose(&solid, spaces, count, error)) {
        return false;
    }
    *convex = (PawlConvex){.planes = planes};
    fit_box(convex, &solid);
    for (size_t i = 0; sides && i < count; i++) {
        sides[i] = PAWL_NO_SIDE;
    }
    for (const ClipFace *face = solid.faces; face < solid.faces + solid.face_count; face++) {
        size_t index = face->side - PAWL_BOX_SIDES;
        ClipPlane plane = plane_of(&spaces[index], point_of(convex->centre));
        uint32_t side = box_side_of(&solid, face, plane.normal);
        if (side == PAWL_NO_SIDE) {
            side = PAWL_BOX_SIDES + convex->plane_count;
            /* Adding 0 turns -0 into 0, so that equal solids have equal bytes. */
            planes[convex->plane_count++] = (PawlPlane){glms_vec3_adds(vector_of(plane.normal), 0),
                                                        (float)tidy(plane.distance)};
        }
        if (sides) {
            sides[index] = side;
        }
    }
    return true;
}

/* A float is never quite a quarter turn, but is meant to be one. */
static double snap_to_axis(float sine)
{
    return fabsf(sine) < 1e-6f ? 0 : sine;
}

bool pawl_convex_turn(PawlConvex *convex, const PawlConvex *source, PawlVec3 pivot, float yaw,
                      PawlPlane *planes, uint32_t *sides, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    double sine = snap_to_axis(pawl_sin(yaw));
    double cosine = snap_to_axis(pawl_cos(yaw));
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES];
    size_t count = (size_t)PAWL_BOX_SIDES + source->plane_count;
    for (uint32_t side = 0; side < count && side < PAWL_COUNT(spaces); side++) {
        PawlPlane plane = pawl_convex_side(source, side);
        Point normal = point_of(plane.normal);
        Point arm = point_sub(point_of(source->centre), point_of(pivot));
        for (int axis = 0; axis < 3; axis++) {
            arm.at[axis] += normal.at[axis] * plane.distance;
        }
        spaces[side] = (PawlHalfSpace){
            .normal = {cosine * normal.at[0] + sine * normal.at[2], normal.at[1],
                       cosine * normal.at[2] - sine * normal.at[0]},
            .point = {pivot.x + cosine * arm.at[0] + sine * arm.at[2], pivot.y + arm.at[1],
                      pivot.z + cosine * arm.at[2] - sine * arm.at[0]},
        };
    }
    return pawl_convex_from_half_spaces(convex, spaces, count, planes, sides, error);
}
