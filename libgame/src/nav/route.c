/* Reading a field for a whole route. */
#include "navigator.h"

/* Collects a route's corners, leaving out points that lie on a straight line. */
typedef struct Tracer {
    PawlNavRoute route;
    PawlVec3 *corners;
    uint32_t capacity;
    PawlVec3 before, last;
} Tracer;

static inline void trace(Tracer *tracer, PawlVec3 point)
{
    PawlVec3 came = glms_vec3_sub(tracer->last, tracer->before);
    PawlVec3 goes = glms_vec3_sub(point, tracer->last);
    PawlVec3 both = glms_vec3_add(came, goes);
    /* The last point is within a centimetre of the line from the one before it to this one. */
    bool straight = tracer->route.count > 1 && glms_vec3_dot(came, goes) >= 0 &&
                    glms_vec3_norm2(glms_vec3_cross(came, goes)) <= 1e-4f * glms_vec3_norm2(both);
    const PawlVec3 befores[] = {tracer->last, tracer->before};
    tracer->route.length += ground_distance(on_ground(tracer->last), on_ground(point));
    tracer->before = befores[straight];
    tracer->route.count += !straight;
    tracer->last = point;
    if (tracer->route.count <= tracer->capacity) {
        tracer->corners[tracer->route.count - 1] = point;
    }
}

static const RouteSegment *segment_from(RouteCache *routes, Target target, uint32_t area,
                                        PawlVec2 point)
{
    RouteSegment *segment = &routes->segments[area];
    if (segment->stamp != routes->stamp || !is_same_point(segment->start, point)) {
        Crossing way = pawl_field_crossing(target.field, area, point, target.point);
        *segment = (RouteSegment){way.portal, routes->stamp, point,
                                  floor_point(&target.field->mesh->areas[area].floor, way.point)};
    }
    return segment;
}

PawlNavRoute pawl_nav_route(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                            PawlVec3 goal, PawlVec3 *corners, uint32_t capacity)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = pawl_navigator_mesh(navigator, body_class);
    PawlNavPlace place = mesh ? pawl_mesh_locate(mesh, feet) : (PawlNavPlace){PAWL_NAV_NONE};
    Target target = pawl_navigator_target(navigator, mesh, place.area, goal, true);
    if (!mesh || !target.field) {
        return (PawlNavRoute){0};
    }
    Tracer tracer = {{.found = true}, corners, capacity, place.feet, place.feet};
    trace(&tracer, place.feet);
    RouteCache *routes = pawl_navigator_route_cache(navigator, target);
    for (PawlVec2 point = on_ground(place.feet);;) {
        const RouteSegment *segment = segment_from(routes, target, place.area, point);
        trace(&tracer, segment->end);
        const Portal *portal = segment->portal;
        if (!portal) {
            return tracer.route;
        }
        place.area = portal->area;
        point = on_ground(segment->end);
        if (portal->kind == PORTAL_LINK) {
            trace(&tracer, mesh->links[portal->link].to.feet);
            point = on_ground(tracer.last);
        } else if (portal->kind == PORTAL_DROP) {
            trace(&tracer, floor_point(&mesh->areas[place.area].floor, point));
        }
    }
}
