/* Finding the area that a body is in. */
#include "mesh.h"
#include "shapes.h"

/* What a metre of height counts for, in metres to the side, once it is more than a step. A body in
 * the air belongs to the floor below it; it is seldom below its floor. */
#define WEIGHT_BELOW 0.2f
#define WEIGHT_ABOVE 2.0f
#define NEAR 0.5f

typedef struct Candidate {
    PawlNavPlace place;
    float score, height_apart;
} Candidate;

static Candidate judge(const Mesh *mesh, uint32_t index, PawlVec3 feet)
{
    const Area *area = &mesh->areas[index];
    float step = mesh->body.step_height + 0.01f;
    PawlVec3 nearest = area_point(area, area_nearest(area, on_ground(feet)));
    float rise = nearest.y - feet.y;
    float off = ground_distance(on_ground(nearest), on_ground(feet)) +
                WEIGHT_ABOVE * pawl_max(rise - mesh->body.step_height, 0);
    return (Candidate){{index, nearest},
                       off <= SNAP_REACH ? off + WEIGHT_BELOW * pawl_max(-rise - step, 0)
                                         : INFINITY,
                       fabsf(rise)};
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
    TreeWalk walk = tree_walk(&mesh->tree, box_from_bounds(around));
    for (uint32_t index = 0; tree_next(&walk, &index);) {
        Candidate next = judge(mesh, index, feet);
        if (next.score < best.score ||
            (next.score == best.score && next.height_apart < best.height_apart)) {
            best = next;
        }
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

/* If true, no area scores better: floors of one column are a body's height apart. */
static bool holds(const Mesh *mesh, const Area *area, PawlVec3 feet)
{
    return feet.x > area->min[0] && feet.x < area->max[0] && feet.z > area->min[1] &&
           feet.z < area->max[1] &&
           fabsf(area_point(area, on_ground(feet)).y - feet.y) <
               pawl_min(mesh->body.step_height, 0.4f * mesh->body.height);
}

PawlNavPlace pawl_mesh_relocate(const Mesh *mesh, PawlVec3 feet, uint32_t hint)
{
    if (hint >= mesh->area_count || !isfinite(feet.y)) {
        return pawl_mesh_locate(mesh, feet);
    }
    const Area *area = &mesh->areas[hint];
    if (holds(mesh, area, feet)) {
        return (PawlNavPlace){hint, area_point(area, on_ground(feet))};
    }
    float score = judge(mesh, hint, feet).score;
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
