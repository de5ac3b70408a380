#include "actors.h"

#include <pawl/core/hash.h>
#include <pawl/game/actor.h>
#include <pawl/game/player.h>

const PawlCapability pawl_takes_damage = {"takes damage"};

static uint64_t identify_hurt(const void *event)
{
    const PawlHurt *hurt = event;
    const PawlEntity who[] = {hurt->entity, hurt->damage.source};
    return pawl_hash(who, sizeof who, hurt->damage.tag);
}

PAWL_DEFINE_EVENT_FULL(pawl_hurt_event, PawlHurt, "hurt", 0, identify_hurt);
PAWL_DEFINE_EVENT(pawl_died_event, PawlHurt, "died");

static float take(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    (void)row;
    return pawl_health_take(sim, self, damage);
}

static const PawlField health_fields[] = {
    PAWL_FIELD_RANGE(PawlHealth, points, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(PawlHealth, max_points, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(PawlHealth, armour, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(PawlHealth, max_armour, PAWL_F32, 0, 1e9),
};
static const PawlRowType health_type = PAWL_ROW_TYPE(PawlHealth, health_fields);
static const PawlTakesDamage health_methods = {take};

const PawlComponent pawl_health_component = {
    .name = "health", .type = &health_type, .offers = {{&pawl_takes_damage, &health_methods}}};

float pawl_damage(PawlSim *sim, PawlEntity target, const PawlDamage *damage)
{
    PawlAnswer answer = pawl_ask(sim, target, &pawl_takes_damage);
    return answer.row
               ? ((const PawlTakesDamage *)answer.methods)->take(sim, target, answer.row, damage)
               : 0;
}

/* A corpse still collides with the world, but blocks nothing and sets off no trigger. */
static void set_solid(PawlSim *sim, PawlEntity entity, bool solid)
{
    PawlCollider collider = pawl_entity_collider(sim, entity);
    PawlColliderDesc desc;
    if (pawl_collider_get(sim->physics, collider, &desc) && desc.role != PAWL_ROLE_TRIGGER) {
        const uint32_t walkers = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR;
        pawl_collider_set_role(sim->physics, collider, solid ? PAWL_ROLE_SOLID : PAWL_ROLE_GHOST);
        pawl_collider_set_layers(sim->physics, collider, desc.layer,
                                 solid ? desc.mask | walkers : desc.mask & ~walkers);
    }
}

float pawl_health_take(PawlSim *sim, PawlEntity target, const PawlDamage *damage)
{
    PAWL_STANDARD_FLOATS;
    PawlHealth *health = pawl_get(sim, target, &pawl_health_component);
    if (!health || health->points <= 0 || !(damage->amount > 0)) {
        return 0;
    }
    float absorbed = pawl_min(health->armour, damage->amount / 3);
    float lost = pawl_min(health->points, damage->amount - absorbed);
    health->armour -= absorbed;
    health->points -= lost;
    const PawlHurt hurt = {
        .entity = target, .position = pawl_entity_position(sim, target), .damage = *damage};
    PAWL_EMIT(sim, pawl_hurt_event, hurt);
    bool dies = health->points <= 0;
    if (dies) {
        sim->world->deaths += !pawl_get(sim, target, &pawl_player_component);
        pawl_actor_stop(sim, target);
        set_solid(sim, target, false);
        PAWL_EMIT(sim, pawl_died_event, hurt);
    }
    for (ComponentIterator it = components_of(sim, target, sim->kinds->brains);
         next_component(&it);) {
        if (it.component->brain->hurt) {
            it.component->brain->hurt(sim, target, it.row, damage);
        }
    }
    if (dies) {
        PawlActivation activation = pawl_activation_by(sim, damage->source);
        pawl_fire(sim, target, &activation);
    }
    return absorbed + lost;
}

float pawl_heal(PawlSim *sim, PawlEntity target, float amount)
{
    PAWL_STANDARD_FLOATS;
    PawlHealth *health = pawl_get(sim, target, &pawl_health_component);
    if (!health || health->points <= 0 || health->points >= health->max_points || !(amount > 0)) {
        return 0;
    }
    float before = health->points;
    health->points = pawl_min(before + amount, health->max_points);
    pawl_state_declare_write(sim->state);
    return health->points - before;
}

void pawl_revive(PawlSim *sim, PawlEntity target)
{
    PawlHealth *health = pawl_get(sim, target, &pawl_health_component);
    if (health) {
        health->points = health->max_points;
        set_solid(sim, target, true);
    }
}

bool pawl_is_alive(const PawlSim *sim, PawlEntity entity)
{
    PAWL_STANDARD_FLOATS;
    const PawlHealth *health = pawl_get(sim, entity, &pawl_health_component);
    return health ? health->points > 0 : pawl_entity_exists(sim, entity);
}
