#include "areas.h"

#include "mesh.h"
#include "util/millimetres.h"

AreaInfo pawl_nav_area_info(const PawlNav *nav, uint32_t body_class, uint32_t area)
{
    const Area *found = &nav_mesh(nav, body_class)->areas[area];
    return (AreaInfo){.floor = &found->floor, .group = found->group, .brink = found->brink};
}

void pawl_nav_visit_areas(const PawlNav *nav, uint32_t body_class, PawlBounds bounds,
                          void (*visit)(void *user, uint32_t area), void *user)
{
    TreeWalk walk = tree_walk(&nav_mesh(nav, body_class)->tree, box_from_bounds(bounds));
    for (uint32_t area = 0; tree_next(&walk, &area);) {
        visit(user, area);
    }
}

Neighbours pawl_nav_neighbours(const PawlNav *nav, uint32_t body_class, uint32_t area)
{
    return (Neighbours){.from = &nav_mesh(nav, body_class)->areas[area]};
}

bool pawl_neighbours_next(Neighbours *neighbours)
{
    while (neighbours->visited < neighbours->from->portal_count) {
        const Portal *portal = &neighbours->from->portals[neighbours->visited++];
        if (portal->kind == PORTAL_WALK || portal->kind == PORTAL_DROP) {
            neighbours->portal = portal;
            neighbours->area = portal->area;
            neighbours->two_way = portal->kind == PORTAL_WALK;
            return true;
        }
    }
    return false;
}

PawlVec2 pawl_neighbours_crossing(const Neighbours *neighbours, PawlVec2 point)
{
    const Portal *portal = neighbours->portal;
    return portal_point(portal, pawl_clamp(portal_along(portal, point), portal->low, portal->high));
}
