/* Projectiles that bounce. Each step one is first moved out of whatever has moved into it, and then
 * swept along its velocity, turning at each surface. A turn is worked out in that surface's own
 * frame, so that a mover knocks a grenade along or carries it. */
#include "parts.h"

#include <pawl/physics/mover.h>
#include <pawl/physics/query.h>

enum { MOST_TURNS = 3, MOST_TOUCHED = 8 }; /* in a step */

static const float skin = 0.002f;
static const float softest_bounce = 1.5f; /* in m/s; anything slower rolls */
/* The shares of the speed along a surface that a bounce, and a step of rolling, leave. */
static const float bounce_grip = 0.7f, rolling_grip = 0.94f;
static const float top_speed = 500;

PAWL_DEFINE_EVENT_FULL(shooter_bounce_event, ShooterBounce, "bounce",
                       (MOST_TURNS + 1) * SHOOTER_MAX_PROJECTILES, NULL);

static bool sets_it_off(const PawlSim *sim, PawlCollider collider)
{
    PawlEntity entity = pawl_entity_of(sim, collider);
    return shooter_is_flesh(sim, entity) || pawl_get(sim, entity, &shooter_barrel_component);
}

static void rebound(PawlSim *sim, PawlEntity self, ShooterProjectile *grenade, const PawlHit *hit)
{
    PawlVec3 surface = glms_vec3_scale(
        pawl_collider_displacement(pawl_sim_physics(sim), hit->collider), PAWL_STEPS_PER_SECOND);
    PawlVec3 relative = glms_vec3_sub(grenade->velocity, surface);
    float into = -glms_vec3_dot(relative, hit->normal);
    grenade->position = pawl_vec3_along(hit->position, hit->normal, skin);
    if (into <= 0) {
        return;
    }
    bool bounces = into > softest_bounce;
    PawlVec3 along = pawl_vec3_along(relative, hit->normal, into);
    relative = pawl_vec3_along(glms_vec3_scale(along, bounces ? bounce_grip : rolling_grip),
                               hit->normal, bounces ? into * grenade->bounce : 0);
    grenade->velocity = glms_vec3_clamp(glms_vec3_add(relative, surface), -top_speed, top_speed);
    if (bounces) {
        PAWL_EMIT(sim, shooter_bounce_event,
                  {.projectile = self,
                   .position = hit->position,
                   .normal = hit->normal,
                   .speed = into,
                   .look = &shooter_roster(sim)->looks[grenade->look]});
    }
}

/* Returns whether it has met something that sets it off, which is then in `hit`. */
static bool fly(PawlSim *sim, PawlEntity self, ShooterProjectile *grenade, PawlHit *hit)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    const PawlFilter filter = shooter_shot_filter(sim, grenade->owner);
    const PawlShape body = pawl_shape_sphere(SHOOTER_PROJECTILE_RADIUS);
    PawlCollider touched[MOST_TOUCHED];
    uint32_t count =
        pawl_physics_overlap(physics, body, grenade->position, &filter, touched, MOST_TOUCHED);
    PawlCollider pusher = {0};
    for (uint32_t i = 0; i < count && i < MOST_TOUCHED; i++) {
        if (sets_it_off(sim, touched[i])) {
            *hit = (PawlHit){.collider = touched[i], .position = grenade->position};
            return true;
        }
        pusher = i == 0 || !pawl_collider_is_static(touched[i]) ? touched[i] : pusher;
    }
    shooter_pull_down(grenade);
    if (count) {
        PawlVec3 out = pawl_physics_depenetration(physics, body, grenade->position, &filter);
        rebound(sim, self, grenade,
                &(PawlHit){.collider = pusher,
                           .position = glms_vec3_add(grenade->position, out),
                           .normal = pawl_vec3_direction(out)});
    }
    float seconds = PAWL_STEP_SECONDS;
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        PawlVec3 flight = glms_vec3_scale(grenade->velocity, seconds);
        if (!pawl_physics_sweep(physics, body, grenade->position, flight, &filter, hit)) {
            grenade->position = glms_vec3_add(grenade->position, flight);
            break;
        }
        if (sets_it_off(sim, hit->collider)) {
            return true;
        }
        rebound(sim, self, grenade, hit);
        seconds *= 1 - hit->fraction;
    }
    *hit = (PawlHit){.position = grenade->position};
    return false;
}

void shooter_step_grenades(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        ShooterProjectile *grenade = query.row;
        PawlHit hit;
        if (grenade->bounce > 0 &&
            (fly(sim, query.entity, grenade, &hit) || --grenade->steps_left == 0)) {
            shooter_explode(sim, grenade, &hit);
            pawl_entity_destroy(sim, query.entity);
        }
    }
}
