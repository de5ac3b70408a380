/* Moving along the mesh from a known place. */
#include "mesh.h"

#define LEDGE_WATCH 0.25f /* how near a ledge a body stops being pushed toward it */

#define ON_PORTAL 0.002f

enum { MAX_CROSSINGS = 64, MAX_WALLS = 3 };

/* The way out of an area at a point of the edge that has this normal, or NULL. */
static const Portal *portal_at(const Area *area, PawlVec2 point, PawlVec2 normal)
{
    const Portal *best = NULL;
    float least = ON_PORTAL;
    for (const Portal *portal = area->portals; portal < area->portals + area->portal_count;
         portal++) {
        if (glms_vec2_dot(portal->normal, normal) > 0.99f && portal->kind <= PORTAL_DROP) {
            float along = portal_along(portal, point);
            float outside = pawl_max(portal->low - along, along - portal->high);
            best = outside < least ? portal : best;
            least = pawl_min(outside, least);
        }
    }
    return best;
}

static bool may_cross(const Mesh *mesh, const Area *area, const Portal *portal, PawlVec2 wish)
{
    return portal &&
           (glms_vec2_dot(wish, portal->normal) > 0 ||
            (portal->kind == PORTAL_WALK && mesh->areas[portal->area].brink <= area->brink));
}

PawlNavPlace pawl_nav_slide(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                            PawlVec2 move, PawlVec2 wish)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = nav_mesh(nav, body_class);
    if (!mesh || place.area >= mesh->area_count || !isfinite(move.x + move.y)) {
        return place;
    }
    const Area *area = &mesh->areas[place.area];
    PawlVec2 point = on_ground(place.feet);
    for (int crossings = 0, walls = 0; crossings < MAX_CROSSINGS && walls < MAX_WALLS;) {
        PawlVec2 end = glms_vec2_add(point, move);
        if (floor_holds(&area->floor, end, 0)) {
            return (PawlNavPlace){.area = place.area, .feet = floor_point(&area->floor, end)};
        }
        FloorExit exit = pawl_floor_exit(&area->floor, point, move);
        if (exit.share >= 1) {
            point = end;
            break;
        }
        point = glms_vec2_add(point, glms_vec2_scale(move, exit.share));
        move = glms_vec2_scale(move, 1 - exit.share);
        const Portal *portal = portal_at(area, point, exit.normal);
        if (may_cross(mesh, area, portal, wish)) {
            place.area = portal->area;
            area = &mesh->areas[place.area];
            crossings++;
        } else {
            move =
                glms_vec2_sub(move, glms_vec2_scale(exit.normal, glms_vec2_dot(move, exit.normal)));
            walls++;
        }
    }
    place.feet = floor_point(&area->floor, floor_nearest(&area->floor, point));
    return place;
}

typedef enum FloorEnd { END_NONE, END_DROP, END_FALL } FloorEnd;

/* How the floor ends a little way along an axis. A wall gives END_NONE. */
static FloorEnd end_ahead(const Mesh *mesh, PawlNavPlace place, int axis, int sign)
{
    PawlVec2 point = on_ground(place.feet);
    PawlVec2 look = {{0, 0}};
    look.raw[axis] = (LEDGE_WATCH + mesh->body.radius) * (float)sign;
    const Area *area = &mesh->areas[place.area];
    PawlVec2 end = glms_vec2_add(point, look);
    for (int crossings = 0; crossings < MAX_CROSSINGS && !floor_holds(&area->floor, end, 0);
         crossings++) {
        FloorExit exit = pawl_floor_exit(&area->floor, point, look);
        if (exit.share > 1) {
            break;
        }
        const Portal *portal =
            portal_at(area, glms_vec2_add(point, glms_vec2_scale(look, exit.share)), exit.normal);
        if (!portal || portal->kind == PORTAL_DROP) {
            return portal ? END_DROP : area->brink ? END_FALL : END_NONE;
        }
        area = &mesh->areas[portal->area];
    }
    return END_NONE;
}

PawlVec2 pawl_nav_mind_ledges(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                              PawlVec2 wish, PawlVec2 steered)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = nav_mesh(nav, body_class);
    for (int axis = 0; axis < 2 && mesh && place.area < mesh->area_count; axis++) {
        int sign = steered.raw[axis] > 0 ? 1 : -1;
        float wished = pawl_max(wish.raw[axis] * (float)sign, 0);
        bool on_brink = mesh->areas[place.area].brink;
        if (fabsf(steered.raw[axis]) <= wished && !on_brink) {
            continue;
        }
        FloorEnd edge = end_ahead(mesh, place, axis, sign);
        if (edge != END_NONE) {
            /* The route may lead over a drop, or along a brink, but never into a fall. */
            float most = edge == END_FALL && on_brink ? -0.3f : wished;
            steered.raw[axis] = pawl_min(fabsf(steered.raw[axis]), most) * (float)sign;
        }
    }
    return steered;
}
