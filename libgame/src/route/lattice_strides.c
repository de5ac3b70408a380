/* Crossing open terrain in strides of several metres, so that a square kilometre does not take four
 * million nodes. Every eighth point of the lattice is a post. Where the ground round a post can all
 * be walked and holds nothing else, the nodes nearest to it lead only to it and the posts beside.
 */
#include "lattice.h"

#include "util/patches.h"

#include <pawl/physics/query.h>

#define STRIDE (8 * PITCH)
#define HEADROOM 2.0f /* above the top of a jump */

static PawlVec3 nearest_post(PawlVec3 feet)
{
    return pawl_lattice_point(
        pawl_vec3(roundf(feet.x / STRIDE) * STRIDE, feet.y, roundf(feet.z / STRIDE) * STRIDE));
}

/* Finds the space over a terrain that is underfoot, and walkable all round the post. */
static bool find_clearing(const Lattice *lattice, PawlVec3 post, PawlBounds *clearing)
{
    const PawlLevel *level = pawl_sim_level(lattice->model);
    float reach = STRIDE + PITCH + pawl_max(lattice->half.x, lattice->half.z);
    *clearing = pawl_bounds_around(post, pawl_vec3(reach, 0, reach));
    float steepest = 0.9f * gradient_of(lattice->tuning->movement.min_ground_normal_y);
    for (size_t i = 0; i < level->terrain_count; i++) {
        Patch patch;
        if (level->terrains[i].layer &&
            pawl_terrain_patch(&level->terrains[i], box_rect(box_from_bounds(*clearing)), &patch) &&
            job_spend(lattice->job, 32) && patch.steepest < steepest &&
            millimetres(post.y) >= patch.lowest) {
            clearing->min.y = metres(patch.lowest);
            clearing->max.y = pawl_max(metres(patch.box.max[2]), post.y) + 2 * lattice->half.y +
                              lattice->reach.jump_height + HEADROOM;
            return true;
        }
    }
    return false;
}

static bool holds_only_ground(const Lattice *lattice, PawlBounds clearing)
{
    TreeWalk walk = tree_walk(&lattice->props.tree, box_from_bounds(clearing));
    uint32_t station = 0;
    PawlCollider found[2];
    return !tree_next(&walk, &station) &&
           pawl_physics_overlap(pawl_sim_physics(lattice->model),
                                pawl_shape_box(glms_vec3_sub(clearing.max, clearing.min)),
                                pawl_bounds_centre(clearing), NULL, found, PAWL_COUNT(found)) == 1;
}

uint32_t pawl_lattice_strides(const Lattice *lattice, Place place, Place ends[MAX_STRIDES])
{
    PawlVec3 post = nearest_post(place.feet);
    PawlBounds clearing;
    if (place.station != NONE || !find_clearing(lattice, post, &clearing) ||
        !holds_only_ground(lattice, clearing)) {
        return 0;
    }
    uint32_t count = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            PawlVec3 above = {{post.x + STRIDE * (float)column,
                               clearing.max.y - 2 * lattice->half.y, post.z + STRIDE * (float)row}};
            Landings landings = pawl_lattice_drop(lattice, above, NONE);
            ends[count] = landings.places[0];
            count += landings.count > 0;
        }
    }
    return count;
}
