/* Carrying what offers pawl_rides. Physics carries characters and bodies itself; any other collider
 * follows the solid that it rested on before that moved. */
#include "runtime.h"

#include <pawl/game/actor.h>
#include <pawl/game/standard.h>
#include <pawl/physics/mover.h>

#include <math.h>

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
    return glms_vec3_norm2(pawl_collider_displacement(physics, collider)) > 0;
}

static bool rests_on(PawlVec3 feet, PawlBounds carrier)
{
    return fabsf(feet.y - carrier.max.y) <= resting_gap && feet.x >= carrier.min.x &&
           feet.x <= carrier.max.x && feet.z >= carrier.min.z && feet.z <= carrier.max.z;
}

static void carry_riders_of(PawlSim *sim, PawlCollider carrier)
{
    PawlPhysics *physics = sim->physics;
    PawlColliderDesc desc;
    if (!has_moved(physics, carrier) || !pawl_collider_get(physics, carrier, &desc) ||
        desc.role != PAWL_ROLE_SOLID) {
        return;
    }
    PawlVec3 move = pawl_collider_displacement(physics, carrier);
    PawlBounds before =
        pawl_bounds_around(glms_vec3_sub(desc.centre, move), desc.shape.half_extents);
    for (uint32_t slot = 0; slot < sim->entities->count; slot++) {
        if (!(sim->cache[slot].components & sim->riders)) {
            continue;
        }
        PawlEntity entity = pawl_entity_at(sim, slot);
        PawlCollider rider = pawl_entity_collider(sim, entity);
        if (!has_moved(physics, rider) && rests_on(pawl_entity_feet(sim, entity), before) &&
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
