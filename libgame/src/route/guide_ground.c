/* Where a player can stand or step aside without harm, and without leaving a guide's way for good.
 */
#include "guide.h"

#define STRIDE 0.25f

/* Whether something there would hurt, move or crush a body. */
static bool is_hazardous(const Guide *guide, PawlVec3 feet)
{
    const Lattice *lattice = &guide->lattice;
    const Prop *liquid = pawl_lattice_liquid(lattice, feet, 0.03f);
    if (liquid && (liquid->logic.harm > 0 || pawl_lattice_liquid(lattice, feet, lattice->half.y))) {
        return true;
    }
    TreeWalk walk = pawl_lattice_near(lattice, feet, feet);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        const Station *station = &lattice->props.stations.items[i];
        const Prop *prop = &lattice->props.items[station->prop];
        const PawlLogic *logic = &prop->logic;
        const PawlMover *mover = pawl_get(guide->sim, prop->entity, &pawl_mover_component);
        bool may_close = station->solid && mover &&
                         (mover->state == PAWL_MOVER_CLOSING || mover->rest_steps > 0);
        bool acts = !station->solid && !logic->is_liquid &&
                    (logic->harm > 0 || logic->pushes || teleports_players(logic));
        if ((may_close || acts) && pawl_entity_exists(guide->sim, prop->entity) &&
            pawl_lattice_meets(lattice, station, lifted(feet, 0.05f), lifted(feet, 0.05f))) {
            return true;
        }
    }
    return false;
}

bool pawl_guide_can_stand(const Guide *guide)
{
    PawlCharacterState body = pawl_walker_state(guide->sim, pawl_player(guide->sim, guide->seat));
    const PawlMover *deck =
        pawl_get(guide->sim, pawl_entity_of(guide->sim, body.ground), &pawl_mover_component);
    bool stays = !deck || (deck->state == PAWL_MOVER_OPEN && deck->rest_steps == 0);
    return body.grounded && stays && !is_hazardous(guide, body.feet);
}

bool pawl_guide_is_safe_step(const Guide *guide, PawlVec3 feet, PawlVec3 move)
{
    const Lattice *lattice = &guide->lattice;
    float step = lattice->tuning->movement.step_height;
    int strides = (int)ceilf(glms_vec3_norm(move) / STRIDE);
    for (int i = 0; i < strides; i++) {
        PawlVec3 next = lifted(feet, 0.01f);
        pawl_lattice_slide(lattice, &next, pawl_vec3(0, step, 0));
        /* Along each axis in turn, as it would slide along a wall. */
        for (int axis = 0; axis < 3; axis += 2) {
            PawlVec3 stride = {0};
            stride.raw[axis] = move.raw[axis] / (float)strides;
            if (fabsf(stride.raw[axis]) > 1e-4f) {
                pawl_lattice_slide(lattice, &next, stride);
            }
        }
        Landings landings = pawl_lattice_drop(lattice, next, NONE);
        const Place *floor = landings.count > 0 ? &landings.places[landings.count - 1] : NULL;
        if (!floor || floor->afloat || floor->feet.y < feet.y - step ||
            is_hazardous(guide, floor->feet)) {
            return false;
        }
        feet = floor->feet;
    }
    return true;
}
