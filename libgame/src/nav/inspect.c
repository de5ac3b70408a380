/* Choosing classes, and reading a bake back for drawing. */
#include "bake.h"

PawlNavClass pawl_nav_class(float radius, float height)
{
    return (PawlNavClass){radius, height, .step_height = 0.4f, .max_drop = 2,
                          .min_ground_normal_y = 0.5f};
}

uint32_t pawl_nav_class_count(const PawlNav *nav)
{
    return nav ? nav->class_count : 0;
}

static bool suits(const PawlNavClass *baked, const PawlNavClass *body)
{
    return baked->radius >= body->radius && baked->height >= body->height &&
           baked->step_height <= body->step_height && baked->max_drop <= body->max_drop &&
           baked->min_ground_normal_y >= body->min_ground_normal_y &&
           (body->round || !baked->round);
}

uint32_t pawl_nav_find_class(const PawlNav *nav, const PawlNavClass *body)
{
    PAWL_STANDARD_FLOATS;
    uint32_t best = PAWL_NAV_NONE;
    for (uint32_t i = 0; i < pawl_nav_class_count(nav); i++) {
        const PawlNavClass *baked = &nav_mesh(nav, i)->body;
        if (!suits(baked, body)) {
            continue;
        }
        const PawlNavClass *rival = best == PAWL_NAV_NONE ? NULL : &nav_mesh(nav, best)->body;
        if (!rival || baked->radius < rival->radius ||
            (suits(rival, baked) && !suits(baked, rival))) {
            best = i;
        }
    }
    return best;
}

size_t pawl_nav_size(const PawlNav *nav)
{
    size_t size = sizeof *nav + nav->class_count * (sizeof(Mesh) + sizeof(uint32_t)) +
                  nav->brush_count * sizeof(BakeBrush) + nav->plane_count * sizeof(BrushPlane) +
                  nav->brush_tree.node_count * sizeof(TreeNode);
    for (const Mesh *mesh = nav->meshes; mesh < nav->meshes + nav->mesh_count; mesh++) {
        size += mesh->area_count * sizeof(Area) + mesh->outline_count * sizeof(Outline) +
                mesh->portal_count * sizeof(Portal) + mesh->link_count * sizeof(MeshLink) +
                mesh->tree.node_count * sizeof(TreeNode);
        size += mesh->bake_areas ? mesh->area_count * sizeof(BakeArea) + nav->brush_count : 0;
    }
    return size;
}

uint32_t pawl_nav_area_count(const PawlNav *nav, uint32_t body_class)
{
    const Mesh *mesh = nav_mesh(nav, body_class);
    return mesh ? mesh->area_count : 0;
}

PawlNavArea pawl_nav_area(const PawlNav *nav, uint32_t body_class, uint32_t index)
{
    PAWL_STANDARD_FLOATS;
    if (index >= pawl_nav_area_count(nav, body_class)) {
        return (PawlNavArea){0};
    }
    const Area *area = &nav_mesh(nav, body_class)->areas[index];
    Outline outline = pawl_floor_outline(&area->floor);
    PawlNavArea shape = {.brink = area->brink};
    for (int i = 0; i < FLOOR_CORNERS; i++) {
        PawlVec2 corner = outline.corners[(FLOOR_CORNERS - i) % FLOOR_CORNERS];
        shape.corners[i] = floor_point(&area->floor, corner);
    }
    return shape;
}

uint32_t pawl_nav_portals(const PawlNav *nav, uint32_t body_class, uint32_t area,
                          PawlNavPortal *portals, uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    if (area >= pawl_nav_area_count(nav, body_class)) {
        return 0;
    }
    const Mesh *mesh = nav_mesh(nav, body_class);
    const Area *from = &mesh->areas[area];
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->portal_count; i++) {
        const Portal *portal = &from->portals[i];
        if (portal->kind == PORTAL_ARRIVAL || count++ >= capacity) {
            continue;
        }
        PawlVec3 end = portal->kind == PORTAL_LINK
                           ? mesh->links[portal->link].to.feet
                           : floor_point(&from->floor, portal_point(portal, portal->high));
        portals[count - 1] =
            (PawlNavPortal){{floor_point(&from->floor, portal_point(portal, portal->low)), end},
                            portal->area,
                            portal->kind != PORTAL_WALK};
    }
    return count;
}
