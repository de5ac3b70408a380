/* Finding what a player would use. */
#include "actors.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/physics/query.h>

static bool stops_use(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    const PawlSim *sim = user;
    PawlColliderDesc desc;
    pawl_collider_get(sim->physics, collider, &desc);
    return desc.role == PAWL_ROLE_SOLID || pawl_is_usable(sim, pawl_entity_of(sim, collider));
}

PawlEntity pawl_use_target(const PawlSim *sim, PawlEntity user)
{
    PAWL_STANDARD_FLOATS;
    const PawlFilter filter = {.mask = ~(uint32_t)PAWL_LAYER_ITEM,
                               .ignore = pawl_entity_collider(sim, user),
                               .triggers = true,
                               .accept = stops_use,
                               .user = (void *)sim,
                               .is_shot = true};
    PawlVec3 reach = glms_vec3_scale(pawl_player_aim(sim, user), sim->tuning.use_range);
    PawlHit hit;
    if (!pawl_physics_ray(sim->physics, pawl_entity_eye(sim, user), reach, &filter, &hit)) {
        return (PawlEntity){0};
    }
    PawlEntity target = pawl_entity_of(sim, hit.collider);
    return pawl_is_usable(sim, target) ? target : (PawlEntity){0};
}
