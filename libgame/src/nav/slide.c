/* Moving along the mesh from a known place. */
#include "mesh.h"

#define LEDGE_WATCH 0.25f /* how near a ledge a body stops being pushed toward it */

enum { MAX_CROSSINGS = 64 };

/* The way out on the given side of an area that spans `along`, or NULL. */
static const Portal *portal_at(const Mesh *mesh, uint32_t area, int axis, int sign, float along)
{
    for (uint32_t i = 0; i < mesh->areas[area].portal_count; i++) {
        const Portal *portal = &mesh->areas[area].portals[i];
        if (portal->axis == axis && portal->sign == sign && portal->low <= along &&
            along <= portal->high && portal->kind <= PORTAL_DROP) {
            return portal;
        }
    }
    return NULL;
}

/* Moves `point` along one axis, and returns the area it ends in. */
static uint32_t slide_along(const Mesh *mesh, uint32_t index, PawlVec2 *point, int axis, float move,
                            bool wished)
{
    int sign = move > 0 ? 1 : -1;
    float end = point->raw[axis] + move;
    for (int crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
        const Area *area = &mesh->areas[index];
        if (end >= area->floor.min[axis] && end <= area->floor.max[axis]) {
            break;
        }
        const Portal *portal = portal_at(mesh, index, axis, sign, point->raw[!axis]);
        if (!portal || (!wished && (portal->kind == PORTAL_DROP ||
                                    mesh->areas[portal->area].brink > area->brink))) {
            break;
        }
        index = portal->area;
    }
    point->raw[axis] =
        pawl_clamp(end, mesh->areas[index].floor.min[axis], mesh->areas[index].floor.max[axis]);
    return index;
}

PawlNavPlace pawl_nav_slide(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                            PawlVec2 move, PawlVec2 wish)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = nav_mesh(nav, body_class);
    if (!mesh || place.area >= mesh->area_count || !isfinite(move.x + move.y)) {
        return place;
    }
    PawlVec2 point = on_ground(place.feet);
    for (int axis = 0; axis < 2; axis++) {
        place.area = slide_along(mesh, place.area, &point, axis, move.raw[axis],
                                 move.raw[axis] * wish.raw[axis] > 0);
    }
    place.feet = floor_point(&mesh->areas[place.area].floor, point);
    return place;
}

typedef enum FloorEnd { END_NONE, END_DROP, END_FALL } FloorEnd;

/* How the floor ends a little way along an axis. A wall gives END_NONE. */
static FloorEnd end_ahead(const Mesh *mesh, PawlNavPlace place, int axis, int sign)
{
    PawlVec2 point = on_ground(place.feet);
    for (uint32_t index = place.area;;) {
        const Area *area = &mesh->areas[index];
        float end = sign > 0 ? area->floor.max[axis] : area->floor.min[axis];
        if (fabsf(end - point.raw[axis]) > LEDGE_WATCH + mesh->body.radius) {
            return END_NONE;
        }
        const Portal *portal = portal_at(mesh, index, axis, sign, point.raw[!axis]);
        if (!portal || portal->kind == PORTAL_DROP) {
            return portal ? END_DROP : area->brink ? END_FALL : END_NONE;
        }
        index = portal->area;
    }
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
