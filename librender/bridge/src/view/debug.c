#include "view_internal.h"

#include <pawl/bridge/debug.h>

static PawlBounds around(PawlVec3 centre, float reach)
{
    return pawl_bounds_around(centre, pawl_vec3(reach, reach, reach));
}

static void draw_loop(PawlScene *scene, const PawlVec3 *corners, int count, PawlVec3 color)
{
    for (int i = 0; i < count; i++) {
        pawl_scene_draw_line(scene, corners[i], corners[(i + 1) % count], color);
    }
}

/* A sphere is a capsule whose ends share a centre. */
static void draw_capsule(PawlScene *scene, PawlVec3 centre, PawlVec3 half, PawlVec3 color)
{
    PawlVec3 up = pawl_vec3(0, half.y - half.x, 0);
    PawlVec3 ends[] = {glms_vec3_sub(centre, up), glms_vec3_add(centre, up)};
    for (int axis = 0; axis < 3; axis++) {
        PawlVec3 way = pawl_vec3(axis == 0, axis == 1, axis == 2);
        for (int end = 0; end < 2; end++) {
            float out = end ? half.x : -half.x;
            pawl_scene_draw_wire_circle(scene, ends[end], way, half.x, color);
            pawl_scene_draw_line(scene, pawl_vec3_along(ends[0], way, out),
                                 pawl_vec3_along(ends[1], way, out), color);
        }
    }
}

static void draw_convex(PawlScene *scene, const PawlConvex *convex, PawlTransform pose,
                        PawlVec3 color)
{
    PawlPolyhedron shape;
    pawl_polyhedron_build(&shape, convex);
    pose = pawl_transform_move(pose, convex->centre);
    for (uint32_t i = 0; i < shape.edge_count; i++) {
        const uint16_t *ends = shape.edges[i].corners;
        pawl_scene_draw_line(scene, pawl_transform_point(pose, shape.corners[ends[0]]),
                             pawl_transform_point(pose, shape.corners[ends[1]]), color);
    }
}

static void draw_brushes(PawlScene *scene, const PawlBrush *brushes, size_t count,
                         PawlTransform pose, PawlVec3 color)
{
    for (size_t i = 0; i < count; i++) {
        PawlBrushSolid solid;
        if (pawl_brush_solid(&brushes[i], &solid)) {
            draw_convex(scene, &solid.convex, pose, color);
        }
    }
}

static void draw_collider(PawlScene *scene, const PawlSim *sim, PawlCollider collider,
                          PawlBounds region)
{
    static const uint32_t colors[] = {
        [PAWL_ROLE_SOLID] = 0x40FF60, [PAWL_ROLE_TRIGGER] = 0xFFE030, [PAWL_ROLE_GHOST] = 0xC060FF};
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlColliderDesc desc;
    PawlBounds bounds = pawl_collider_bounds(physics, collider);
    if (!pawl_bounds_overlap(bounds, region) || !pawl_collider_get(physics, collider, &desc)) {
        return;
    }
    PawlVec3 color =
        pawl_linear_rgb(pawl_collider_is_static(collider) ? 0xC0C0C0 : colors[desc.role]);
    const PawlBrush *brush = pawl_brush_of(sim, collider);
    PawlView owner = {0};
    if (desc.shape.kind == PAWL_SHAPE_COMPOUND) {
        pawl_entity_view(sim, pawl_entity_of(sim, collider), &owner);
    }
    PawlVec3 uphill = pawl_shape_uphill(desc.shape.kind);
    if (brush) {
        draw_brushes(scene, brush, 1, pawl_transform_identity(), color);
    } else if (owner.def && owner.def->brush_count > 0) {
        draw_brushes(scene, owner.def->brushes, owner.def->brush_count,
                     pawl_pose_of_brushes(sim, &owner), color);
    } else if (desc.shape.kind == PAWL_SHAPE_HEIGHTFIELD || desc.shape.kind == PAWL_SHAPE_MESH) {
        pawl_scene_draw_wire_box(scene, bounds, color);
    } else if (pawl_shape_is_round(desc.shape.kind)) {
        draw_capsule(scene, desc.centre, desc.shape.half_extents, color);
    } else {
        PawlPlane slope = pawl_wedge_plane(desc.shape.half_extents, uphill.x != 0 ? 0 : 2,
                                           uphill.x + uphill.z > 0 ? 1 : -1);
        PawlConvex convex = {.centre = desc.centre,
                             .half_extents = desc.shape.half_extents,
                             .planes = &slope,
                             .plane_count = uphill.x != 0 || uphill.z != 0};
        draw_convex(scene, &convex, pawl_transform_identity(), color);
    }
}

void pawl_draw_colliders(PawlScene *scene, const PawlSim *sim, PawlVec3 centre, float reach)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlBounds region = around(centre, reach);
    for (PawlCollider brush = {0, PAWL_STATIC_GENERATION}; pawl_collider_exists(physics, brush);
         brush.index++) {
        draw_collider(scene, sim, brush, region);
    }
    for (uint32_t slot = 0; slot < pawl_collider_slots(physics); slot++) {
        draw_collider(scene, sim, pawl_collider_at(physics, slot), region);
    }
}

/* Lifted off the floor, and only if it comes within `region`. */
static void draw_on_floor(PawlScene *scene, PawlVec3 *corners, int count, PawlBounds region,
                          uint32_t color)
{
    PawlBounds extent = {corners[0], corners[0]};
    for (int i = 0; i < count; i++) {
        corners[i].y += 0.03f;
        extent = pawl_bounds_join(extent, (PawlBounds){corners[i], corners[i]});
    }
    if (pawl_bounds_overlap(extent, region)) {
        draw_loop(scene, corners, count, pawl_linear_rgb(color));
    }
}

void pawl_draw_navigation(PawlScene *scene, const PawlNav *nav, uint32_t body_class,
                          PawlVec3 centre, float reach)
{
    if (!nav || body_class >= pawl_nav_class_count(nav)) {
        return;
    }
    PawlBounds region = around(centre, reach);
    for (uint32_t i = 0; i < pawl_nav_area_count(nav, body_class); i++) {
        PawlNavArea area = pawl_nav_area(nav, body_class, i);
        draw_on_floor(scene, area.corners, 4, region, area.brink ? 0xFF9020 : 0x3090FF);
        PawlNavPortal portals[64];
        uint32_t count = pawl_nav_portals(nav, body_class, i, portals, PAWL_COUNT(portals));
        for (uint32_t at = 0; at < count && at < PAWL_COUNT(portals); at++) {
            draw_on_floor(scene, portals[at].ends, 2, region,
                          portals[at].one_way ? 0xFF3030 : 0xFFFFFF);
        }
    }
}
