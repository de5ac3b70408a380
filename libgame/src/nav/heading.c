/* Reading a field for the way to walk now. */
#include "navigator.h"

#define ARRIVED 0.01f
#define AT_LINK 0.15f
#define AT_PORTAL 0.03f /* this near a portal, a body already steers by the area beyond */
#define ROUNDING 0.001f
#define BRINK_WATCH 0.4f
#define DROP_RUN 0.4f /* how far past a ledge a body aims */

enum { MAX_LOOK_AHEAD = 8 };

static PawlVec2 direction_to(PawlVec2 from, PawlVec2 to, float near_enough)
{
    float distance = ground_distance(from, to);
    if (!(distance > near_enough && distance < INFINITY)) {
        return pawl_vec2(0, 0);
    }
    return pawl_vec2((to.x - from.x) / distance, (to.y - from.y) / distance);
}

static bool is_at_portal(const Portal *portal, PawlVec2 point, float reach)
{
    float along = portal_along(portal, point);
    return fabsf(portal_past(portal, point)) < reach && along >= portal->low - ROUNDING &&
           along <= portal->high + ROUNDING;
}

/* Whether the straight line from `from` to `to` passes beside the portal rather than through it. */
static bool misses(const Portal *portal, PawlVec2 from, PawlVec2 to)
{
    float before = -portal_past(portal, from);
    float share = before > 0 ? before / (before + pawl_max(portal_past(portal, to), 0)) : 0;
    float along = pawl_lerp(portal_along(portal, from), portal_along(portal, to), share);
    return along < portal->low - ROUNDING || along > portal->high + ROUNDING;
}

/* A body that walks along a portal's line could pass to and fro without ever crossing it. */
static bool runs_along(const Portal *portal, PawlVec2 from, PawlVec2 to)
{
    return is_at_portal(portal, from, AT_PORTAL - fabsf(portal_past(portal, to)));
}

static PawlVec2 past(const Portal *portal, PawlVec2 point, float distance)
{
    return glms_vec2_add(point, glms_vec2_scale(portal->normal, distance));
}

PawlNavHeading pawl_nav_heading(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                                PawlVec3 goal)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = pawl_navigator_mesh(navigator, body_class);
    return pawl_nav_heading_from(navigator, body_class,
                                 mesh ? pawl_mesh_locate(mesh, feet).area : PAWL_NAV_NONE, feet,
                                 goal);
}

PawlNavHeading pawl_nav_heading_from(PawlNavigator *navigator, uint32_t body_class, uint32_t area,
                                     PawlVec3 feet, PawlVec3 goal)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = pawl_navigator_mesh(navigator, body_class);
    return pawl_navigator_course(navigator, mesh, area, feet, goal).heading;
}

Course pawl_navigator_course(PawlNavigator *navigator, const Mesh *mesh, uint32_t area,
                             PawlVec3 feet, PawlVec3 goal)
{
    Target target = pawl_navigator_target(navigator, mesh, area, goal, false);
    if (!target.field) {
        return (Course){{direction_to(on_ground(feet), on_ground(goal), ARRIVED),
                         ground_distance(on_ground(feet), on_ground(goal)), PAWL_NAV_NONE}};
    }
    const Field *field = target.field;
    PawlVec2 point = floor_nearest(&field->mesh->areas[area].floor, on_ground(feet));
    Crossing way = pawl_field_crossing(field, area, point, target.point);
    PawlNavHeading heading = {
        .remaining = way.cost + target.onward, .link = PAWL_NAV_NONE, .routed = true};
    Crossing first = way;
    for (int i = 0; i < MAX_LOOK_AHEAD && way.portal && way.portal->kind == PORTAL_WALK &&
                    is_at_portal(way.portal, point, AT_PORTAL);
         i++) {
        point = portal_point(way.portal, portal_along(way.portal, point));
        way = pawl_field_crossing(field, way.portal->area, point, target.point);
    }
    if (way.portal != first.portal && misses(first.portal, on_ground(feet), way.point)) {
        way = first;
        way.point = past(first.portal, way.point, AT_PORTAL);
    } else if (first.portal && first.portal->kind == PORTAL_WALK &&
               runs_along(first.portal, on_ground(feet), way.point)) {
        way.point = past(first.portal, way.point, AT_PORTAL);
    }
    float near_enough = way.portal ? 0 : ARRIVED;
    if (way.portal && way.portal->kind == PORTAL_LINK) {
        heading.link = field->mesh->links[way.portal->link].index;
        near_enough = AT_LINK;
    } else if (way.portal && way.portal->kind == PORTAL_DROP &&
               is_at_portal(way.portal, point, DROP_RUN)) {
        way.point = past(way.portal, way.point, DROP_RUN);
    }
    heading.direction = direction_to(on_ground(feet), way.point, near_enough);
    bool nears_brink = way.portal && mesh->areas[way.portal->area].brink &&
                       ground_distance(point, way.point) < BRINK_WATCH;
    return (Course){heading, .ends_on_brink = mesh->areas[field->goal_area].brink,
                    .at_brink = nears_brink || mesh->areas[area].brink,
                    .drops = way.portal && way.portal->kind == PORTAL_DROP};
}
