/* Where a player can stand or step aside without harm, and without leaving a guide's way for good.
 */
#include "guide.h"

#define STRIDE 0.25f
#define BREATH_TO_SPARE 0.85f

/* Whether something there would hurt, move or crush a body. */
static bool is_hazardous(const Guide *guide, PawlVec3 feet)
{
    const Lattice *lattice = &guide->lattice;
    const Prop *liquid = pawl_lattice_liquid(lattice, feet, 0.03f);
    if (liquid && liquid->logic.harm > 0) {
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
                    (logic->harm > 0 || logic->pushes || teleports_players(prop));
        if ((may_close || acts) && pawl_entity_exists(guide->sim, prop->entity) &&
            pawl_lattice_meets(lattice, station, raised(feet, 0.05f), raised(feet, 0.05f))) {
            return true;
        }
    }
    return false;
}

static bool stays_put(const Guide *guide, PawlEntity solid)
{
    const PawlMover *mover = pawl_get(guide->sim, solid, &pawl_mover_component);
    return !mover || ((mover->state == PAWL_MOVER_OPEN || mover->state == PAWL_MOVER_CLOSED) &&
                      mover->rest_steps == 0);
}

bool pawl_guide_can_stand(const Guide *guide)
{
    PawlEntity player = pawl_player(guide->sim, guide->seat);
    PawlCharacterState body = pawl_walker_state(guide->sim, player);
    return pawl_guide_is_steady(guide) && pawl_breath_left(guide->sim, player) > BREATH_TO_SPARE &&
           stays_put(guide, pawl_entity_of(guide->sim, body.ground)) &&
           !is_hazardous(guide, body.feet);
}

/* The highest landing that is there and will stay, or NULL. */
static const Place *present_floor(const Guide *guide, const Landings *landings)
{
    const Props *props = &guide->lattice.props;
    const Place *floor = NULL;
    for (const Place *place = landings->places; place < landings->places + landings->count;
         place++) {
        uint32_t prop = place_prop(&guide->lattice, place);
        bool is_there =
            prop == NONE || (pawl_entity_exists(guide->sim, props->items[prop].entity) &&
                             stays_put(guide, props->items[prop].entity) &&
                             !(props->items[prop].logic.stimuli & PAWL_ON_TOUCH) &&
                             glms_vec3_norm(pawl_station_drift(props, guide->sim, place->station,
                                                               place->feet)) < 0.05f);
        floor = is_there && (!floor || place->feet.y > floor->feet.y) ? place : floor;
    }
    return floor;
}

bool pawl_guide_is_safe_step(const Guide *guide, PawlVec3 feet, PawlVec3 move)
{
    const Lattice *lattice = &guide->lattice;
    float step = lattice->tuning->movement.step_height;
    bool swims = pawl_lattice_liquid(lattice, feet, lattice->half.y) != NULL;
    int strides = (int)ceilf(glms_vec3_norm(move) / STRIDE);
    for (int i = 0; i < strides; i++) {
        PawlVec3 next = raised(feet, 0.01f);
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
        const Place *floor = present_floor(guide, &landings);
        if (!floor || (floor->afloat && !swims) || floor->feet.y < feet.y - step ||
            is_hazardous(guide, floor->feet)) {
            return false;
        }
        feet = floor->feet;
    }
    return true;
}
