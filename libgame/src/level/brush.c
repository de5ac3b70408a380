/* A brush as a convex solid. Its box and planes are taken as they stand, to the bit, unless a yaw
 * turns them or the planes leave the box too large; then core fits a new box, and each face follows
 * its side to its new number. */
#include <pawl/game/brush.h>

#include <string.h>

/* How far a box may stand off its solid, in metres, beyond the rounding of its size. */
static const float box_slack = 1e-4f;

static bool fills_its_box(const PawlPolyhedron *shape, PawlVec3 half_extents)
{
    PawlBounds reached = {shape->corners[0], shape->corners[0]};
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        reached = pawl_bounds_join(reached, (PawlBounds){shape->corners[i], shape->corners[i]});
    }
    PawlVec3 nearest = glms_vec3_minv(reached.max, glms_vec3_negate(reached.min));
    return glms_vec3_max(glms_vec3_sub(half_extents, nearest)) <=
           box_slack + 1e-6f * glms_vec3_max(half_extents);
}

static void turn_axis(PawlVec3 *axis, float *offset, PawlVec3 pivot, float yaw)
{
    float sine = pawl_sin(yaw);
    float cosine = pawl_cos(yaw);
    PawlVec3 turned =
        pawl_vec3(cosine * axis->x + sine * axis->z, axis->y, cosine * axis->z - sine * axis->x);
    *offset += glms_vec3_dot(glms_vec3_sub(*axis, turned), pivot);
    *axis = turned;
}

static bool refit(const PawlBrush *brush, PawlBrushSolid *solid)
{
    PawlBrushSolid before;
    uint32_t sides[PAWL_MAX_CONVEX_SIDES];
    uint32_t side_count = PAWL_BOX_SIDES + solid->convex.plane_count;
    before.convex = solid->convex;
    before.convex.planes =
        memcpy(before.planes, solid->planes, before.convex.plane_count * sizeof(PawlPlane));
    memcpy(before.faces, solid->faces, side_count * sizeof(PawlBrushFace));
    if (!pawl_convex_turn(&solid->convex, &before.convex, brush->at, brush->yaw, solid->planes,
                          sides, NULL)) {
        return false;
    }
    for (uint32_t side = 0; side < PAWL_BOX_SIDES; side++) {
        solid->faces[side] = (PawlBrushFace){.material = brush->material};
    }
    for (uint32_t side = 0; side < side_count; side++) {
        if (sides[side] != PAWL_NO_SIDE) {
            PawlProjection *projection = &before.faces[side].projection;
            turn_axis(&projection->u, &projection->u_offset, brush->at, brush->yaw);
            turn_axis(&projection->v, &projection->v_offset, brush->at, brush->yaw);
            solid->faces[sides[side]] = before.faces[side];
        }
    }
    return true;
}

bool pawl_brush_solid(const PawlBrush *brush, PawlBrushSolid *solid)
{
    PAWL_STANDARD_FLOATS;
    bool is_ramp = brush->ramp >= PAWL_RAMP_POS_X && brush->ramp <= PAWL_RAMP_NEG_Z;
    uint32_t count = brush->plane_count;
    if (!(glms_vec3_min(brush->size) > 0) || count > (uint32_t)PAWL_MAX_CONVEX_PLANES - is_ramp) {
        return false;
    }
    PawlConvex *convex = &solid->convex;
    *convex = (PawlConvex){.centre = brush->at,
                           .half_extents = glms_vec3_scale(brush->size, 0.5f),
                           .planes = solid->planes,
                           .plane_count = count + is_ramp};
    for (uint32_t i = 0; i < count; i++) {
        solid->planes[i] = brush->planes[i];
    }
    if (is_ramp) {
        bool along_x = brush->ramp == PAWL_RAMP_POS_X || brush->ramp == PAWL_RAMP_NEG_X;
        bool forward = brush->ramp == PAWL_RAMP_POS_X || brush->ramp == PAWL_RAMP_POS_Z;
        solid->planes[count] =
            pawl_wedge_plane(convex->half_extents, along_x ? 0 : 2, forward ? 1 : -1);
    }
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + convex->plane_count; side++) {
        solid->faces[side] = brush->faces && side < PAWL_BOX_SIDES + count
                                 ? brush->faces[side]
                                 : (PawlBrushFace){.material = brush->material};
    }
    if (brush->yaw != 0) {
        return refit(brush, solid);
    }
    PawlPolyhedron shape;
    return count == 0 || (pawl_polyhedron_build(&shape, convex) &&
                          (fills_its_box(&shape, convex->half_extents) || refit(brush, solid)));
}

PawlBounds pawl_brush_bounds(const PawlBrush *brush)
{
    PAWL_STANDARD_FLOATS;
    PawlBrushSolid solid;
    return brush->yaw != 0 && pawl_brush_solid(brush, &solid)
               ? pawl_convex_bounds(&solid.convex)
               : pawl_bounds_around(brush->at, glms_vec3_scale(brush->size, 0.5f));
}
