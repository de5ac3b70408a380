/* Leaps. One that walks springs along the arc that lands on its aim, and one that flies swoops
 * straight there. Either harms its target on contact, once. */
#include "monsters.h"

#include <pawl/physics/query.h>

enum { ARC_PARTS = 6, LONGEST_FALL = 3 * PAWL_STEPS_PER_SECOND, MOST_TOUCHED = 8 };

static const float shortest_flight = 0.35f; /* seconds */
static const float deepest_landing = 3;     /* below the aim */
static const float contact_reach = 0.25f;
static const float clearance = 0.15f; /* the arc is tried this far up, to pass small bumps */

typedef struct Arc {
    PawlVec3 velocity;
    float gravity, seconds;
} Arc;

bool shooter_find_safe_floor(const PawlSim *sim, PawlVec3 point, float depth, PawlVec3 *floor)
{
    PawlHit hit;
    if (!pawl_physics_ray(pawl_sim_physics(sim), point, pawl_vec3(0, -depth, 0),
                          &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &hit)) {
        return false;
    }
    *floor = hit.position;
    return hit.normal.y > pawl_sim_desc(sim)->tuning->movement.min_ground_normal_y &&
           pawl_liquid_harm(sim, hit.position) == 0;
}

/* It needs a floor at its aim, and also where it would drop if it ran into someone there. */
static bool find_landing(const Monster *monster, PawlVec3 feet, PawlVec3 aim, PawlVec3 *landing)
{
    if (monster->species->flies > 0) {
        *landing = pawl_vec3(aim.x, aim.y - monster->species->height / 2, aim.z);
        return true;
    }
    PawlVec3 back = pawl_vec3_flat_direction(glms_vec3_sub(feet, aim));
    PawlVec3 short_of = pawl_vec3_along(aim, back, 2 * monster->species->radius);
    return shooter_find_safe_floor(monster->sim, short_of, deepest_landing, landing) &&
           shooter_find_safe_floor(monster->sim, aim, deepest_landing, landing);
}

static PawlVec3 along_arc(Arc arc, PawlVec3 start, float share)
{
    float time = share * arc.seconds;
    start.y -= arc.gravity * time * time / 2;
    return pawl_vec3_along(start, arc.velocity, time);
}

/* The last of the way is not tried, since its target may stand by a wall. */
static bool is_clear(const Monster *monster, Arc arc)
{
    const PawlSim *sim = monster->sim;
    const PawlFilter filter = {.mask = PAWL_LAYER_WORLD,
                               .ignore = pawl_entity_collider(sim, monster->self)};
    PawlVec3 start = pawl_entity_position(sim, monster->self);
    start.y += clearance;
    for (int part = 0; part + 1 < ARC_PARTS; part++) {
        PawlVec3 from = along_arc(arc, start, (float)part / ARC_PARTS);
        PawlVec3 to = along_arc(arc, start, (float)(part + 1) / ARC_PARTS);
        PawlHit hit;
        if (pawl_physics_sweep(pawl_sim_physics(sim), shooter_species_body(monster->species), from,
                               glms_vec3_sub(to, from), &filter, &hit)) {
            return false;
        }
    }
    return true;
}

static bool plan(const Monster *monster, const ShooterAttack *attack, PawlVec3 aim, Arc *arc)
{
    PawlCharacterState body = pawl_walker_state(monster->sim, monster->self);
    bool flies = monster->species->flies > 0;
    PawlVec3 line = glms_vec3_sub(aim, pawl_entity_position(monster->sim, monster->self));
    float beyond = glms_vec3_norm(line) - attack->range;
    aim = pawl_vec3_along(aim, pawl_vec3_direction(line), -pawl_max(beyond, 0));
    PawlVec3 landing;
    if (!(flies || body.grounded) || !find_landing(monster, body.feet, aim, &landing)) {
        return false;
    }
    line = glms_vec3_sub(landing, body.feet);
    arc->gravity = flies ? 0 : pawl_sim_desc(monster->sim)->tuning->movement.gravity;
    arc->seconds = pawl_max(glms_vec3_norm(line) / attack->speed, shortest_flight);
    /* Onto a ledge it must come down, not up. */
    if (line.y > 0 && arc->gravity > 0) {
        arc->seconds = pawl_max(arc->seconds, 1.4f * sqrtf(2 * line.y / arc->gravity));
    }
    arc->velocity = glms_vec3_divs(line, arc->seconds);
    arc->velocity.y += arc->gravity * (arc->seconds + PAWL_STEP_SECONDS) / 2;
    return (flies || arc->velocity.y > 0) && is_clear(monster, *arc);
}

bool shooter_can_leap(const Monster *monster, const ShooterAttack *attack, PawlVec3 aim)
{
    Arc arc;
    return plan(monster, attack, aim, &arc);
}

bool shooter_start_leap(const Monster *monster, const ShooterAttack *attack)
{
    PawlSim *sim = monster->sim;
    Arc arc;
    if (!plan(monster, attack, monster->tactics->aim, &arc)) {
        return false;
    }
    set_velocity(monster, arc.velocity);
    monster->row->struck = pawl_sim_steps(sim);
    monster->row->strikes_at = monster->row->struck + pawl_steps_in(arc.seconds);
    PAWL_EMIT(sim, shooter_shot_event,
              {.attacker = monster->self,
               .attack = attack,
               .origin = pawl_entity_eye(sim, monster->self),
               .direction = pawl_vec3_direction(arc.velocity)});
    return true;
}

/* Harms a player or its target, if it touches one. */
static bool maul(const Monster *monster, const ShooterAttack *attack, PawlEntity target)
{
    PawlSim *sim = monster->sim;
    PawlShape body = shooter_species_body(monster->species);
    body.half_extents = glms_vec3_adds(body.half_extents, contact_reach);
    PawlVec3 centre = pawl_entity_position(sim, monster->self);
    PawlCollider found[MOST_TOUCHED];
    uint32_t count = pawl_physics_overlap(
        pawl_sim_physics(sim), body, centre,
        &(PawlFilter){.mask = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR}, found, MOST_TOUCHED);
    for (uint32_t i = 0; i < count && i < MOST_TOUCHED; i++) {
        PawlEntity victim = pawl_entity_of(sim, found[i]);
        PawlVec3 middle = pawl_entity_position(sim, victim);
        if ((pawl_entity_equal(victim, target) || pawl_seat_of(sim, victim) != PAWL_NO_SEAT) &&
            pawl_actor_sees(sim, monster->self, middle)) {
            PawlVec3 way = pawl_vec3_flat_direction(glms_vec3_sub(middle, centre));
            PAWL_EMIT(sim, shooter_impact_event,
                      {.attacker = monster->self,
                       .target = victim,
                       .position = middle,
                       .normal = glms_vec3_negate(way),
                       .zone = 1,
                       .flesh = true});
            shooter_hit(
                sim, victim, SHOOTER_BLOW_MELEE,
                (PawlDamage){.amount = attack->damage, .source = monster->self, .point = centre},
                glms_vec3_scale(way, attack->knockback));
            return true;
        }
    }
    return false;
}

bool shooter_continue_leap(const Monster *monster, const ShooterAttack *attack, PawlEntity target)
{
    ShooterTactics *tactics = monster->tactics;
    tactics->shots = tactics->shots || maul(monster, attack, target);
    int64_t steps_left = (int64_t)monster->row->strikes_at - pawl_sim_steps(monster->sim);
    if (monster->species->flies > 0) {
        bool swoops = steps_left > 0 && !tactics->shots;
        PawlVec3 line =
            glms_vec3_sub(tactics->aim, pawl_entity_position(monster->sim, monster->self));
        set_velocity(monster,
                     glms_vec3_scale(pawl_vec3_direction(line), swoops ? attack->speed : 0));
        return swoops;
    }
    bool has_landed = pawl_walker_state(monster->sim, monster->self).grounded;
    if (has_landed) {
        set_velocity(monster, glms_vec3_zero()); /* or it would skid on over an edge */
    }
    return !has_landed && steps_left > -LONGEST_FALL;
}
