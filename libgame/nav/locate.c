/* Finding the area that a body is in, and following it as it moves. */
#include "mesh.h"
#include "shapes.h"

/* What a metre of height counts for, in metres to the side, once it is more than a step. A body in
 * the air belongs to the floor below it; it is seldom below its floor. */
#define WEIGHT_BELOW 0.2f
#define WEIGHT_ABOVE 2.0f

enum { MAX_CROSSINGS = 64 };

typedef struct Candidate {
    PawlNavPlace place;
    float score, height_apart;
} Candidate;

/* Considers at least every area that scores `reach` or better. */
static Candidate search(const Mesh *mesh, PawlVec3 feet, float reach)
{
    float step = mesh->body.step_height + 0.01f;
    float side = pawl_min(reach, SNAP_REACH) + 0.002f;
    PawlBounds around = {{{feet.x - side, feet.y - step - reach / WEIGHT_BELOW, feet.z - side}},
                         {{feet.x + side, feet.y + step + side / WEIGHT_ABOVE, feet.z + side}}};
    Candidate best = {{PAWL_NAV_NONE, feet}, INFINITY, 0};
    TreeWalk walk = tree_walk(&mesh->tree, box_from_bounds(around));
    for (uint32_t index = 0; tree_next(&walk, &index);) {
        const Area *area = &mesh->areas[index];
        PawlVec3 nearest = area_point(area, area_nearest(area, on_ground(feet)));
        float aside = ground_distance(on_ground(nearest), on_ground(feet));
        float rise = nearest.y - feet.y;
        float above = WEIGHT_ABOVE * pawl_max(rise - step, 0);
        float score = aside + above + WEIGHT_BELOW * pawl_max(-rise - step, 0);
        if (aside + above <= SNAP_REACH &&
            (score < best.score || (score == best.score && fabsf(rise) < best.height_apart))) {
            best = (Candidate){{index, nearest}, score, fabsf(rise)};
        }
    }
    return best;
}

PawlNavPlace pawl_mesh_locate(const Mesh *mesh, PawlVec3 feet)
{
    static const float reaches[] = {0, 0.5f, 4 * PAWL_MAX_COORDINATE};
    for (size_t i = 0; i < PAWL_COUNT(reaches); i++) {
        Candidate best = search(mesh, feet, reaches[i]);
        if (best.score <= reaches[i] && isfinite(feet.y)) {
            return best.place;
        }
    }
    return (PawlNavPlace){PAWL_NAV_NONE, feet};
}

PawlNavPlace pawl_nav_locate(const PawlNav *nav, uint32_t body_class, PawlVec3 feet)
{
    const Mesh *mesh = nav_mesh(nav, body_class);
    return mesh ? pawl_mesh_locate(mesh, feet) : (PawlNavPlace){PAWL_NAV_NONE, feet};
}

const Portal *pawl_mesh_portal_at(const Mesh *mesh, uint32_t area, int axis, int sign, float along)
{
    for (uint32_t i = mesh->areas[area].first_portal; i < mesh->areas[area + 1].first_portal; i++) {
        const Portal *portal = &mesh->portals[i];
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
        if (end >= area->min[axis] && end <= area->max[axis]) {
            break;
        }
        const Portal *portal = pawl_mesh_portal_at(mesh, index, axis, sign, point->raw[!axis]);
        if (!portal || (!wished && (portal->kind == PORTAL_DROP ||
                                    mesh->areas[portal->area].brink > area->brink))) {
            break;
        }
        index = portal->area;
    }
    point->raw[axis] = pawl_clamp(end, mesh->areas[index].min[axis], mesh->areas[index].max[axis]);
    return index;
}

PawlNavPlace pawl_nav_slide(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                            PawlVec2 move, PawlVec2 wish)
{
    const Mesh *mesh = nav_mesh(nav, body_class);
    if (!mesh || place.area >= mesh->area_count || !isfinite(move.x + move.y)) {
        return place;
    }
    PawlVec2 point = on_ground(place.feet);
    for (int axis = 0; axis < 2; axis++) {
        place.area = slide_along(mesh, place.area, &point, axis, move.raw[axis],
                                 move.raw[axis] * wish.raw[axis] > 0);
    }
    place.feet = area_point(&mesh->areas[place.area], point);
    return place;
}
