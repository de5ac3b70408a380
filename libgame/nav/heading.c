/* Reading a field: the way to walk now, and the whole route. */
#include "navigator.h"

#define ARRIVED 0.01f
#define AT_LINK 0.15f
#define AT_PORTAL 0.03f   /* this near, a body looks to the area beyond */
#define DROP_RUN 0.4f     /* how far past a ledge a body aims */
#define LEDGE_WATCH 0.25f /* how near a ledge a body stops being pushed toward it */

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
    float along = point.raw[!portal->axis];
    return fabsf(point.raw[portal->axis] - portal->line) < reach && along >= portal->low &&
           along <= portal->high;
}

/* False if there is no route. */
static bool find_start(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet, PawlVec3 goal,
                       PawlNavPlace *place, Target *target)
{
    const Mesh *mesh = pawl_navigator_mesh(navigator, body_class);
    if (!mesh) {
        return false;
    }
    *target = pawl_navigator_target(navigator, mesh, goal);
    *place = pawl_navigator_locate(navigator, mesh, feet);
    return target->field && place->area != PAWL_NAV_NONE &&
           field_reaches(target->field, place->area);
}

PawlNavHeading pawl_nav_heading(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                                PawlVec3 goal)
{
    PawlNavPlace place;
    Target target;
    if (!find_start(navigator, body_class, feet, goal, &place, &target)) {
        return (PawlNavHeading){direction_to(on_ground(feet), on_ground(goal), ARRIVED),
                                ground_distance(on_ground(feet), on_ground(goal)), PAWL_NAV_NONE};
    }
    const Field *field = target.field;
    PawlVec2 point = on_ground(place.feet);
    Crossing way = pawl_field_crossing(field, place.area, point, on_ground(target.feet));
    PawlNavHeading heading = {.remaining = way.cost, .link = PAWL_NAV_NONE, .routed = true};
    for (int i = 0; i < MAX_LOOK_AHEAD && way.portal && way.portal->kind == PORTAL_WALK &&
                    is_at_portal(way.portal, point, AT_PORTAL);
         i++) {
        point.raw[way.portal->axis] = way.portal->line;
        way = pawl_field_crossing(field, way.portal->area, point, on_ground(target.feet));
    }
    float near_enough = way.portal ? 0 : ARRIVED;
    if (way.portal && way.portal->kind == PORTAL_LINK) {
        heading.link = field->mesh->links[way.portal->link].index;
        near_enough = AT_LINK;
    } else if (way.portal && way.portal->kind == PORTAL_DROP &&
               is_at_portal(way.portal, point, DROP_RUN)) {
        way.point.raw[way.portal->axis] += (float)way.portal->sign * DROP_RUN;
    }
    heading.direction = direction_to(on_ground(feet), way.point, near_enough);
    return heading;
}

/* Collects a route's corners, leaving out points that lie on a straight line. */
typedef struct Tracer {
    PawlNavRoute route;
    PawlVec3 *corners;
    uint32_t capacity;
    PawlVec3 before, last;
} Tracer;

static void trace(Tracer *tracer, PawlVec3 point)
{
    PawlVec3 came = glms_vec3_sub(tracer->last, tracer->before);
    PawlVec3 goes = glms_vec3_sub(point, tracer->last);
    PawlVec3 both = glms_vec3_add(came, goes);
    /* The last point is within a centimetre of the line from the one before it to this one. */
    bool straight = tracer->route.count > 1 && glms_vec3_dot(came, goes) >= 0 &&
                    glms_vec3_norm2(glms_vec3_cross(came, goes)) <= 1e-4f * glms_vec3_norm2(both);
    tracer->route.length += ground_distance(on_ground(tracer->last), on_ground(point));
    if (!straight) {
        tracer->before = tracer->last;
        tracer->route.count++;
    }
    tracer->last = point;
    if (tracer->route.count <= tracer->capacity) {
        tracer->corners[tracer->route.count - 1] = point;
    }
}

PawlNavRoute pawl_nav_route(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                            PawlVec3 goal, PawlVec3 *corners, uint32_t capacity)
{
    PawlNavPlace place;
    Target target;
    if (!find_start(navigator, body_class, feet, goal, &place, &target)) {
        return (PawlNavRoute){0};
    }
    const Mesh *mesh = target.field->mesh;
    Tracer tracer = {{.found = true}, corners, capacity, place.feet, place.feet};
    trace(&tracer, place.feet);
    for (;;) {
        Crossing way = pawl_field_crossing(target.field, place.area, on_ground(tracer.last),
                                           on_ground(target.feet));
        trace(&tracer, area_point(&mesh->areas[place.area], way.point));
        if (!way.portal) {
            return tracer.route;
        }
        place.area = way.portal->area;
        if (way.portal->kind == PORTAL_LINK) {
            trace(&tracer, mesh->links[way.portal->link].to.feet);
        } else if (way.portal->kind == PORTAL_DROP) {
            trace(&tracer, area_point(&mesh->areas[place.area], way.point));
        }
    }
}

typedef enum Edge { EDGE_NONE, EDGE_DROP, EDGE_FALL } Edge;

/* How the floor ends a little way along an axis, if not at a wall. */
static Edge edge_ahead(const Mesh *mesh, PawlNavPlace place, int axis, int sign)
{
    PawlVec2 point = on_ground(place.feet);
    for (uint32_t index = place.area;;) {
        const Area *area = &mesh->areas[index];
        float end = sign > 0 ? area->max[axis] : area->min[axis];
        if (fabsf(end - point.raw[axis]) > LEDGE_WATCH + mesh->body.radius) {
            return EDGE_NONE;
        }
        const Portal *portal = pawl_mesh_portal_at(mesh, index, axis, sign, point.raw[!axis]);
        if (!portal || portal->kind == PORTAL_DROP) {
            return portal ? EDGE_DROP : area->brink ? EDGE_FALL : EDGE_NONE;
        }
        index = portal->area;
    }
}

PawlVec2 pawl_nav_mind_ledges(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                              PawlVec2 wish, PawlVec2 steered)
{
    const Mesh *mesh = pawl_navigator_mesh(navigator, body_class);
    PawlNavPlace place =
        mesh ? pawl_navigator_locate(navigator, mesh, feet) : (PawlNavPlace){PAWL_NAV_NONE};
    for (int axis = 0; axis < 2 && place.area != PAWL_NAV_NONE; axis++) {
        int sign = steered.raw[axis] > 0 ? 1 : -1;
        float wished = pawl_max(wish.raw[axis] * (float)sign, 0);
        bool on_brink = mesh->areas[place.area].brink;
        if (fabsf(steered.raw[axis]) <= wished && !on_brink) {
            continue;
        }
        Edge edge = edge_ahead(mesh, place, axis, sign);
        if (edge != EDGE_NONE) {
            /* The route may lead over a drop, or along a brink, but never into a fall. */
            float most = edge == EDGE_FALL && on_brink ? -0.3f : wished;
            steered.raw[axis] = pawl_min(fabsf(steered.raw[axis]), most) * (float)sign;
        }
    }
    return steered;
}
