/* The route's bot in a fight. It stands its ground, dodging, for as long as it is hurting its foe,
 * and otherwise shoots as it goes. */
#include "fight.h"

#include "arsenal.h"

#include <pawl/physics/query.h>

#define SIGHT 30.0f
#define BOSS_SIGHT 50.0f
#define KEEP_AWAY 5.5f /* from a monster, and twice its width more */
#define RETREAT 10.0f  /* how far it looks for room to back into */
#define HEAD 0.84f     /* of a monster's height */
#define ON_TARGET 0.01f
#define THRIFT 6.0f

enum { PATIENCE = 180 };

/* What one step's decisions look at. */
typedef struct Round {
    Fight *fight;
    const PawlSim *sim;
    PawlPilot *pilot;
    PawlInput *input;
    PawlEntity player;
    const ShooterInventory *inventory;
} Round;

static PawlVec3 point_on(const PawlSim *sim, PawlEntity monster, float share_of_height)
{
    PawlVec3 point = pawl_entity_feet(sim, monster);
    point.y += share_of_height * shooter_species_of(sim, monster)->height;
    return point;
}

/* A boss wins back what it loses to one whom it cannot see. */
static bool can_be_fought(const Round *round, PawlEntity monster, bool is_boss)
{
    const PawlSim *sim = round->sim;
    return pawl_actor_sees(sim, round->player,
                           is_boss ? pawl_entity_eye(sim, monster) : point_on(sim, monster, HEAD));
}

/* The nearest monster in sight. It prefers the present foe and those awake, and leaves a boss until
 * its servants are dead. */
static PawlEntity choose_foe(const Round *round)
{
    const PawlSim *sim = round->sim;
    PawlVec3 eye = pawl_entity_eye(sim, round->player);
    PawlEntity best = {0};
    float least = INFINITY;
    for (PawlQuery query = pawl_query(sim, &shooter_monster_component, NULL);
         pawl_query_next(&query);) {
        const ShooterMonster *monster = query.row;
        if (monster->state == SHOOTER_DEAD) {
            continue;
        }
        bool is_boss = shooter_roster(sim)->species[monster->species].phase_count > 0;
        float score = glms_vec3_distance(point_on(sim, query.entity, HEAD), eye) *
                      (pawl_entity_equal(query.entity, round->fight->foe) ? 0.7f : 1) *
                      (monster->state == SHOOTER_IDLE ? 1.5f : 1);
        bool is_near = score < (is_boss ? BOSS_SIGHT : SIGHT);
        score += is_boss ? SIGHT / 2 : 0;
        if (is_near && score < least && can_be_fought(round, query.entity, is_boss)) {
            best = query.entity;
            least = score;
        }
    }
    return best;
}

/* Away from a foe that is near, or with a wall at its back, to where it can get furthest from it.
 * Otherwise nowhere. */
static PawlVec3 retreat_direction(const Round *round)
{
    const PawlSim *sim = round->sim;
    PawlEntity foe = round->fight->foe;
    float radius = shooter_species_of(sim, foe)->radius;
    PawlVec3 middle = pawl_entity_position(sim, round->player);
    PawlVec3 away = glms_vec3_sub(pawl_entity_feet(sim, round->player), pawl_entity_feet(sim, foe));
    PawlVec3 best = glms_vec3_zero();
    if (glms_vec3_norm(away) >= KEEP_AWAY + 4 * radius) {
        return best;
    }
    away.y = 0;
    float furthest = 0;
    static const float eighths[] = {0, 1, -1, 2, -2, 2.6f, -2.6f};
    for (size_t i = 0; i < PAWL_COUNT(eighths); i++) {
        PawlVec3 way = pawl_direction(pawl_yaw_of(away) + eighths[i] * PAWL_PI / 4, 0);
        PawlVec3 run = glms_vec3_scale(way, RETREAT);
        PawlHit wall = {.fraction = 1};
        pawl_physics_ray(pawl_sim_physics(sim), middle, run,
                         &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &wall);
        float distance = glms_vec3_norm(pawl_vec3_along(away, run, wall.fraction));
        best = distance > furthest ? way : best;
        furthest = pawl_max(distance, furthest);
        if (wall.fraction == 1 && i == 0) {
            break;
        }
    }
    return best;
}

/* Whether a monster's projectile or a shock is on its way to the player, or a grenade lies near. */
static bool is_under_fire(const PawlSim *sim, PawlEntity player)
{
    PawlVec3 middle = pawl_entity_position(sim, player);
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        const ShooterProjectile *shot = query.row;
        PawlVec3 way = glms_vec3_sub(middle, shot->position);
        bool comes = pawl_get(sim, shot->owner, &shooter_monster_component) &&
                     glms_vec3_dot(way, shot->velocity) > 0 && glms_vec3_norm(way) < SIGHT / 2;
        bool lies_near = shot->bounce > 0 && glms_vec3_norm(way) < 1.5f * shot->blast_radius;
        if ((comes || lies_near) && pawl_actor_sees(sim, player, shot->position)) {
            return true;
        }
    }
    for (PawlQuery query = pawl_query(sim, &shooter_shock_component, NULL);
         pawl_query_next(&query);) {
        const ShooterShock *shock = query.row;
        float ahead = glms_vec3_distance(middle, shock->centre) - shock->radius;
        if (ahead > -1 && ahead < shock->speed / 2) {
            return true;
        }
    }
    return false;
}

static bool is_raging(const PawlSim *sim, PawlEntity foe)
{
    const ShooterMonster *monster = pawl_get(sim, foe, &shooter_monster_component);
    return monster->state == SHOOTER_RAGE;
}

static void watch_foe(Fight *fight, const PawlSim *sim, PawlEntity foe)
{
    const PawlHealth *health = pawl_get(sim, foe, &pawl_health_component);
    float points = health ? health->points : 0;
    bool hurt = pawl_entity_equal(foe, fight->foe) && points < fight->foe_health;
    bool dead = !pawl_is_alive(sim, fight->foe);
    fight->steps_without_hit =
        hurt || dead || is_raging(sim, foe) ? 0 : fight->steps_without_hit + 1;
    fight->foe = foe;
    fight->foe_health = points;
}

/* Turns to a point, and holds fire if that is on it with the right weapon. */
static void shoot(const Round *round, ShooterWeaponId weapon, PawlVec3 point, PawlVec3 velocity,
                  bool may_fire)
{
    const PawlSim *sim = round->sim;
    const ShooterAttack *attack = &shooter_roster(sim)->weapons[weapon].attack;
    PawlVec3 eye = pawl_entity_eye(sim, round->player);
    PawlVec3 own_move = pawl_walker_state(sim, round->player).velocity;
    point = pawl_vec3_along(point, own_move, -PAWL_STEP_SECONDS);
    PawlVec3 direction = shooter_bot_lead(sim, round->player, attack, point, velocity);
    bool is_safe = !shooter_bot_would_blast_itself(sim, round->player, attack, direction);
    /* Recoil lifts the aim above where the player looks. */
    const PawlPlayer *view = pawl_get(sim, round->player, &pawl_player_component);
    direction.y -= pawl_player_aim(sim, round->player).y - pawl_sin(view->pitch);
    float left = pawl_pilot_aim(round->pilot, round->input, pawl_vec3_along(eye, direction, SIGHT));
    round->input->slot = weapon == round->inventory->weapon ? 0 : weapon + 1;
    /* A press is kept for a few steps, so an early one would fire after the aim has moved on. */
    round->fight->firing = may_fire && is_safe && left < ON_TARGET && !round->input->slot &&
                           (round->fight->firing || round->inventory->cooldown <= 1);
}

static void shoot_quarry(const Round *round, PawlVec3 point)
{
    const Prey prey = {
        .middle = point, .size = 0.3f, .health = 1, .ray_factor = 1, .thrift = 10 * THRIFT};
    shoot(round, shooter_bot_choose_weapon(round->sim, round->player, &prey), point,
          glms_vec3_zero(), true);
}

static Prey prey_of(const Round *round)
{
    PawlEntity foe = round->fight->foe;
    const ShooterSpecies *species = shooter_species_of(round->sim, foe);
    PawlCharacterState body = pawl_walker_state(round->sim, foe);
    return (Prey){.middle = point_on(round->sim, foe, 0.5f),
                  .velocity = body.velocity,
                  .size = species->radius + species->height / 8,
                  .health = round->fight->foe_health,
                  .ray_factor = (1 + species->head_factor) / 2,
                  .thrift = THRIFT,
                  .aloft = !body.grounded};
}

/* The head if that counts for more or the rest is hidden, and otherwise the middle. */
static PawlVec3 aim_point(const Round *round, const ShooterAttack *attack, const Prey *prey)
{
    PawlEntity foe = round->fight->foe;
    PawlVec3 head = point_on(round->sim, foe, HEAD);
    bool pays =
        attack->delivery == SHOOTER_HITSCAN && prey->ray_factor > 1 &&
        attack->scatter * glms_vec3_distance(head, pawl_entity_eye(round->sim, round->player)) <
            prey->size / 2;
    PawlVec3 first = pays ? head : prey->middle;
    return pawl_actor_sees(round->sim, round->player, first) ? first
           : pays                                            ? pawl_entity_eye(round->sim, foe)
                                                             : head;
}

/* Whether its feet are its own. One that only waits for its quarry to be shot may move. */
static bool is_free_to_move(const Round *round)
{
    PawlVec3 quarry;
    PawlCollider ground = pawl_walker_state(round->sim, round->player).ground;
    return !pawl_pilot_is_busy(round->pilot) || round->fight->dodge.in_air ||
           (pawl_pilot_quarry(round->pilot, &quarry) && pawl_collider_is_static(ground));
}

static bool keep_peace(const Round *round)
{
    Fight *fight = round->fight;
    bool under_fire = is_under_fire(round->sim, round->player);
    uint32_t steps = fight->steps_without_hit;
    /* Its patience comes back in peace. */
    fight->steps_without_hit = under_fire             ? steps + 1
                               : steps > 2 * PATIENCE ? 2 * PATIENCE
                                                      : steps - (steps > 0);
    fight->firing = false;
    bool dodges = fight->dodge.in_air || (under_fire && steps < PATIENCE && is_free_to_move(round));
    if (dodges) {
        shooter_bot_stand(&fight->dodge, round->sim, round->pilot, glms_vec3_zero(), round->input);
    }
    return dodges;
}

static bool fight_foe(const Round *round)
{
    Fight *fight = round->fight;
    const PawlSim *sim = round->sim;
    const Prey prey = prey_of(round);
    ShooterWeaponId weapon = shooter_bot_choose_weapon(sim, round->player, &prey);
    const ShooterAttack *attack = &shooter_roster(sim)->weapons[weapon].attack;
    PawlVec3 target = aim_point(round, attack, &prey), quarry;
    bool in_range = glms_vec3_distance(target, pawl_entity_eye(sim, round->player)) < attack->range;
    /* If it has not hurt the foe for a while, it moves on along its route and keeps firing. */
    bool engaged = fight->steps_without_hit < PATIENCE && is_free_to_move(round);
    bool stands = engaged && !fight->foraging && shooter_bot_can_reach(sim, round->player, &prey);
    bool is_boss = shooter_species_of(sim, fight->foe)->phase_count > 0;
    if (stands || fight->dodge.in_air) {
        shooter_bot_stand(&fight->dodge, sim, round->pilot, retreat_direction(round), round->input);
    } else if (is_free_to_move(round) && (is_boss || (engaged && fight->foraging))) {
        shooter_bot_go_warily(&fight->dodge, sim, round->pilot, round->input);
    }
    if (in_range &&
        (!pawl_pilot_is_aiming(round->pilot) || pawl_pilot_quarry(round->pilot, &quarry))) {
        shoot(round, weapon, target, prey.velocity, !is_raging(sim, fight->foe));
    } else {
        fight->firing = false;
    }
    return stands;
}

static bool play_round(const Round *round)
{
    Fight *fight = round->fight;
    PawlEntity foe = choose_foe(round);
    PawlVec3 quarry;
    shooter_bot_notice_landing(&fight->dodge, round->sim);
    bool is_free = foe.generation == 0 || fight->steps_without_hit >= PATIENCE;
    if (is_free && pawl_pilot_quarry(round->pilot, &quarry)) {
        shoot_quarry(round, quarry);
        return true;
    }
    if (foe.generation == 0) {
        return keep_peace(round);
    }
    watch_foe(fight, round->sim, foe);
    return fight_foe(round);
}

bool shooter_bot_fight(Fight *fight, PawlSim *sim, PawlPilot *pilot, PawlInput *input)
{
    PawlEntity player = pawl_player(sim, fight->dodge.seat);
    const Round round = {.fight = fight,
                         .sim = sim,
                         .pilot = pilot,
                         .input = input,
                         .player = player,
                         .inventory = pawl_get(sim, player, &shooter_inventory_component)};
    bool was_firing = fight->firing;
    bool fights = round.inventory && play_round(&round);
    const uint32_t fire = PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE);
    input->held |= fight->firing ? fire : 0;
    input->pressed |= fight->firing && !was_firing ? fire : 0;
    input->released |= was_firing && !fight->firing ? fire : 0;
    return fights;
}
