/* Finding the area that a body is in. */
#include "mesh.h"
#include "util/millimetres.h"

/* An area scores its distance from the feet, and the lowest score wins. Height beyond a step is
 * weighted: a body is often in the air above its floor, and seldom below it. */
#define WEIGHT_BELOW 0.2f
#define WEIGHT_ABOVE 2.0f
#define NEAR 0.5f
#define OVERLAP 0.002f /* more than neighbouring areas have in common */

typedef struct Candidate {
    PawlNavPlace place;
    float score, height_apart;
} Candidate;

bool pawl_area_precedes(const Mesh *mesh, uint32_t a, uint32_t b)
{
    if (a < mesh->baked_count || b < mesh->baked_count) {
        return a < b;
    }
    AreaOrigin first = mesh->origins[a - mesh->baked_count];
    AreaOrigin second = mesh->origins[b - mesh->baked_count];
    if (first.source != second.source) {
        return first.source < second.source;
    }
    if (first.serial != second.serial) {
        return first.serial < second.serial;
    }
    /* They were cut from different cells of one baked area, so their bounds start apart. */
    int axis = mesh->areas[a].floor.min[0] == mesh->areas[b].floor.min[0];
    return mesh->areas[a].floor.min[axis] < mesh->areas[b].floor.min[axis];
}

static Candidate score_area(const Mesh *mesh, uint32_t index, PawlVec3 feet)
{
    const Area *area = &mesh->areas[index];
    float step = mesh->body.step_height + 0.01f;
    PawlVec3 nearest = floor_point(&area->floor, floor_nearest(&area->floor, on_ground(feet)));
    float rise = nearest.y - feet.y;
    float off = ground_distance(on_ground(nearest), on_ground(feet)) +
                WEIGHT_ABOVE * pawl_max(rise - mesh->body.step_height, 0);
    return (Candidate){{index, nearest},
                       off <= SNAP_REACH ? off + WEIGHT_BELOW * pawl_max(-rise - step, 0)
                                         : INFINITY,
                       fabsf(rise)};
}

static inline Candidate better(const Mesh *mesh, Candidate best, Candidate next)
{
    if (next.score != best.score) {
        return next.score < best.score ? next : best;
    }
    if (next.height_apart != best.height_apart) {
        return next.height_apart < best.height_apart ? next : best;
    }
    return best.score < INFINITY && pawl_area_precedes(mesh, next.place.area, best.place.area)
               ? next
               : best;
}

/* Considers at least every area that scores `reach` or better. */
static Candidate search(const Mesh *mesh, PawlVec3 feet, float reach)
{
    float step = mesh->body.step_height + 0.01f;
    float side = pawl_min(reach, SNAP_REACH) + 0.002f;
    PawlBounds around = {
        {{feet.x - side, feet.y - step - 0.002f - reach / WEIGHT_BELOW, feet.z - side}},
        {{feet.x + side, feet.y + step + side / WEIGHT_ABOVE, feet.z + side}}};
    Candidate best = {{PAWL_NAV_NONE, feet}, INFINITY, 0};
    Box box = box_from_bounds(around);
    TreeWalk walk = tree_walk(&mesh->tree, box);
    for (uint32_t index = 0; tree_next(&walk, &index);) {
        if (!mesh->areas[index].removed) {
            best = better(mesh, best, score_area(mesh, index, feet));
        }
    }
    uint32_t count = mesh->added ? pawl_box_grid_find(mesh->added, box) : 0;
    for (uint32_t i = 0; i < count; i++) {
        best =
            better(mesh, best, score_area(mesh, mesh->baked_count + mesh->added->found[i], feet));
    }
    return best;
}

PawlNavPlace pawl_mesh_locate(const Mesh *mesh, PawlVec3 feet)
{
    static const float reaches[] = {0, NEAR, 4 * PAWL_MAX_COORDINATE};
    for (size_t i = 0; i < PAWL_COUNT(reaches); i++) {
        Candidate best = search(mesh, feet, reaches[i]);
        if (best.score <= reaches[i] && isfinite(feet.y)) {
            return best.place;
        }
    }
    return (PawlNavPlace){PAWL_NAV_NONE, feet};
}

/* Whether the feet are inside the area and near its height. Then no other area scores better, since
 * floors that lie over each other are at least a body's height apart. */
static bool contains_feet(const Mesh *mesh, const Area *area, PawlVec3 feet)
{
    return floor_holds(&area->floor, on_ground(feet), OVERLAP) &&
           fabsf(floor_point(&area->floor, on_ground(feet)).y - feet.y) <
               pawl_min(mesh->body.step_height, 0.4f * mesh->body.height);
}

PawlNavPlace pawl_mesh_relocate(const Mesh *mesh, PawlVec3 feet, uint32_t hint)
{
    if (hint >= mesh->area_count || mesh->areas[hint].removed || !isfinite(feet.y)) {
        return pawl_mesh_locate(mesh, feet);
    }
    const Area *area = &mesh->areas[hint];
    if (contains_feet(mesh, area, feet)) {
        return (PawlNavPlace){hint, floor_point(&area->floor, on_ground(feet))};
    }
    for (uint32_t i = 0; i < area->portal_count; i++) {
        const Area *next = &mesh->areas[area->portals[i].area];
        if (portal_past(&area->portals[i], on_ground(feet)) > 0 &&
            contains_feet(mesh, next, feet)) {
            return (PawlNavPlace){.area = area->portals[i].area,
                                  .feet = floor_point(&next->floor, on_ground(feet))};
        }
    }
    float score = score_area(mesh, hint, feet).score;
    return score < NEAR ? search(mesh, feet, score).place : pawl_mesh_locate(mesh, feet);
}

PawlNavPlace pawl_nav_relocate(const PawlNav *nav, uint32_t body_class, PawlVec3 feet,
                               uint32_t hint)
{
    PAWL_STANDARD_FLOATS;
    const Mesh *mesh = nav_mesh(nav, body_class);
    return mesh ? pawl_mesh_relocate(mesh, feet, hint) : (PawlNavPlace){PAWL_NAV_NONE, feet};
}

PawlNavPlace pawl_nav_locate(const PawlNav *nav, uint32_t body_class, PawlVec3 feet)
{
    return pawl_nav_relocate(nav, body_class, feet, PAWL_NAV_NONE);
}
