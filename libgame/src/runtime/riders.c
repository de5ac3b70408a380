/* Carrying what offers pawl_rides. Physics carries characters and bodies itself; any other collider
 * follows the solid that it rested on before that moved. */
#include "runtime.h"

#include <pawl/game/actor.h>
#include <pawl/game/standard.h>
#include <pawl/physics/mover.h>

static const float resting_gap = 0.1f; /* between a rider's bottom and its carrier's top */

uint64_t pawl_rider_components(const PawlKinds *kinds)
{
    uint64_t riders = 0;
    for (uint32_t number = 0; number < kinds->component_count; number++) {
        const PawlComponent *component = kinds->components[number].component;
        bool built_in = component == &pawl_walker_component || component == &pawl_crate_component;
        for (size_t i = 0; !built_in && i < PAWL_COUNT(component->offers); i++) {
            riders |= (uint64_t)(component->offers[i].capability == &pawl_rides) << number;
        }
    }
    return riders;
}

static bool has_moved(const PawlPhysics *physics, PawlCollider collider)
{
    return glms_vec3_norm2(pawl_collider_displacement(physics, collider)) > 0 ||
           pawl_collider_turn(physics, collider) != 0;
}

/* How far the carrier's move in this step takes a point that is fixed to it. */
static PawlVec3 carried_by(const PawlPhysics *physics, PawlCollider carrier, PawlVec3 point)
{
    PawlVec3 move = pawl_collider_displacement(physics, carrier);
    float turn = pawl_collider_turn(physics, carrier);
    if (turn == 0) {
        return move;
    }
    PawlVec3 arm =
        glms_vec3_sub(point, glms_vec3_sub(pawl_collider_centre(physics, carrier), move));
    float sine = pawl_sin(turn);
    float shrink = pawl_cos(turn) - 1;
    return glms_vec3_add(
        move, pawl_vec3(shrink * arm.x + sine * arm.z, 0, shrink * arm.z - sine * arm.x));
}

static bool rests_on(const PawlPhysics *physics, PawlVec3 feet, PawlCollider carrier)
{
    feet.y += resting_gap;
    PawlBounds reach = {pawl_vec3(feet.x, feet.y - 2 * resting_gap, feet.z), feet};
    return pawl_bounds_overlap(reach, pawl_collider_bounds(physics, carrier)) &&
           pawl_ray_meets(physics, feet, pawl_vec3(0, -2 * resting_gap, 0), carrier);
}

static void carry_riders_of(PawlSim *sim, PawlCollider carrier)
{
    PawlPhysics *physics = sim->physics;
    PawlColliderDesc desc;
    if (!has_moved(physics, carrier) || !pawl_collider_get(physics, carrier, &desc) ||
        desc.role != PAWL_ROLE_SOLID) {
        return;
    }
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        if (!(sim->cache[slot].components & sim->riders)) {
            continue;
        }
        PawlEntity entity = pawl_entity_at(sim, slot);
        PawlCollider rider = pawl_entity_collider(sim, entity);
        PawlVec3 feet = pawl_entity_feet(sim, entity);
        PawlVec3 move = carried_by(physics, carrier, feet);
        if (!has_moved(physics, rider) && glms_vec3_norm2(move) > 0 &&
            rests_on(physics, glms_vec3_add(feet, move), carrier) &&
            pawl_collider_move(physics, rider,
                               glms_vec3_add(pawl_entity_position(sim, entity), move))) {
            carry_riders_of(sim, rider);
        }
    }
}

void pawl_riders_follow(PawlSim *sim)
{
    for (uint32_t slot = 0; sim->riders && slot < pawl_collider_slots(sim->physics); slot++) {
        carry_riders_of(sim, pawl_collider_at(sim->physics, slot));
    }
}
