#include "fight.h"

#define SIGHT 30.0f
#define SHOTGUN_RANGE 9.0f
#define SAFE_BLAST_DISTANCE 8.0f
#define KEEP_AWAY 7.0f /* from monsters with a melee attack */
#define HEAD 0.84f     /* of a monster's height */
#define ON_TARGET 0.01f

enum { PATIENCE = 180 };

static const ShooterSpecies *species_of(const PawlSim *sim, PawlEntity monster)
{
    const ShooterMonster *row = pawl_get(sim, monster, &shooter_monster_component);
    return &shooter_roster(sim)->species[row->species];
}

static PawlVec3 point_on(const PawlSim *sim, PawlEntity monster, float share_of_height)
{
    PawlVec3 point = pawl_entity_feet(sim, monster);
    point.y += share_of_height * species_of(sim, monster)->height;
    return point;
}

/* The nearest monster in sight, with a preference for the present foe and for those awake. */
static PawlEntity choose_foe(const Fight *fight, const PawlSim *sim, PawlEntity player)
{
    PawlEntity best = {0};
    float least = SIGHT;
    for (PawlQuery query = pawl_query(sim, &shooter_monster_component, NULL);
         pawl_query_next(&query);) {
        const ShooterMonster *monster = query.row;
        PawlVec3 head = point_on(sim, query.entity, HEAD);
        float score = glms_vec3_distance(head, pawl_entity_eye(sim, player)) *
                      (pawl_entity_equal(query.entity, fight->foe) ? 0.7f : 1) *
                      (monster->state == SHOOTER_IDLE ? 1.5f : 1);
        if (monster->state != SHOOTER_DEAD && score < least && pawl_actor_sees(sim, player, head)) {
            best = query.entity;
            least = score;
        }
    }
    return best;
}

/* Whether a rocket would get there without grazing anything on the way. */
static bool has_room_for_rocket(const PawlSim *sim, PawlVec3 eye, PawlVec3 point)
{
    PawlHit hit;
    PawlVec3 flight =
        glms_vec3_scale(pawl_vec3_direction(glms_vec3_sub(point, eye)), SAFE_BLAST_DISTANCE - 1);
    return glms_vec3_distance(eye, point) > SAFE_BLAST_DISTANCE &&
           !pawl_physics_sweep(pawl_sim_physics(sim), pawl_shape_sphere(0.3f), eye, flight,
                               &(PawlFilter){.mask = PAWL_LAYER_WORLD | PAWL_LAYER_ACTOR}, &hit);
}

static ShooterWeaponId choose_weapon(const Fight *fight, const PawlSim *sim, PawlEntity player)
{
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    PawlVec3 eye = pawl_entity_eye(sim, player);
    PawlVec3 chest = point_on(sim, fight->foe, 0.5f);
    bool has_pistol = shooter_can_fire(sim, inventory, SHOOTER_PISTOL);
    if (shooter_can_fire(sim, inventory, SHOOTER_LAUNCHER) &&
        (fight->foe_health > shooter_roster(sim)->weapons[SHOOTER_LAUNCHER].attack.damage ||
         !has_pistol) &&
        has_room_for_rocket(sim, eye, chest)) {
        return SHOOTER_LAUNCHER;
    }
    if (shooter_can_fire(sim, inventory, SHOOTER_SHOTGUN) &&
        (glms_vec3_distance(eye, chest) < SHOTGUN_RANGE || !has_pistol)) {
        return SHOOTER_SHOTGUN;
    }
    return has_pistol ? SHOOTER_PISTOL : SHOOTER_FISTS;
}

/* Away from a foe that is near, and otherwise nowhere. */
static PawlVec3 retreat_direction(const Fight *fight, const PawlSim *sim, PawlEntity player)
{
    PawlVec3 away = glms_vec3_sub(pawl_entity_feet(sim, player), pawl_entity_feet(sim, fight->foe));
    return glms_vec3_norm(away) < KEEP_AWAY ? pawl_vec3_direction(pawl_vec3(away.x, 0, away.z))
                                            : glms_vec3_zero();
}

/* Whether a monster's projectile is on its way to the player. */
static bool is_under_fire(const PawlSim *sim, PawlEntity player)
{
    PawlVec3 middle = pawl_entity_position(sim, player);
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        const ShooterProjectile *shot = query.row;
        PawlVec3 way = glms_vec3_sub(middle, shot->position);
        if (pawl_get(sim, shot->owner, &shooter_monster_component) &&
            glms_vec3_dot(way, shot->velocity) > 0 && glms_vec3_norm(way) < SIGHT / 2 &&
            pawl_actor_sees(sim, player, shot->position)) {
            return true;
        }
    }
    return false;
}

static void watch_foe(Fight *fight, const PawlSim *sim, PawlEntity foe)
{
    const PawlHealth *health = pawl_get(sim, foe, &pawl_health_component);
    float points = health ? health->points : 0;
    bool hurt = pawl_entity_equal(foe, fight->foe) && points < fight->foe_health;
    bool dead = !pawl_is_alive(sim, fight->foe);
    fight->steps_without_hit = hurt || dead ? 0 : fight->steps_without_hit + 1;
    fight->foe = foe;
    fight->foe_health = points;
}

/* Fires at what the pilot needs shot, with a weapon that has no blast. */
static void shoot_quarry(Fight *fight, const PawlSim *sim, const ShooterInventory *inventory,
                         const PawlPilot *pilot, PawlVec3 point, bool fired, PawlInput *input)
{
    ShooterWeaponId weapon = shooter_can_fire(sim, inventory, SHOOTER_PISTOL)    ? SHOOTER_PISTOL
                             : shooter_can_fire(sim, inventory, SHOOTER_SHOTGUN) ? SHOOTER_SHOTGUN
                                                                                 : SHOOTER_FISTS;
    input->slot = weapon == inventory->weapon ? 0 : weapon + 1;
    fight->fired = pawl_pilot_aim(pilot, input, point) < ON_TARGET && weapon == inventory->weapon &&
                   inventory->cooldown <= 1 && !fired;
    input->held |= (uint32_t)fight->fired << SHOOTER_ACTION_FIRE;
    input->pressed |= (uint32_t)fight->fired << SHOOTER_ACTION_FIRE;
}

bool shooter_bot_fight(Fight *fight, PawlSim *sim, PawlPilot *pilot, PawlInput *input)
{
    PawlEntity player = pawl_player(sim, fight->dodge.seat);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    PawlEntity foe = choose_foe(fight, sim, player);
    bool fired = fight->fired;
    fight->fired = false;
    input->released |= (uint32_t)fired << SHOOTER_ACTION_FIRE;
    if (!inventory) {
        return false;
    }
    PawlVec3 quarry;
    bool is_free = foe.generation == 0 || fight->steps_without_hit >= PATIENCE;
    if (is_free && pawl_pilot_quarry(pilot, &quarry)) {
        shoot_quarry(fight, sim, inventory, pilot, quarry, fired, input);
        return true;
    }
    if (foe.generation == 0) {
        bool under_fire = is_under_fire(sim, player);
        uint32_t steps = fight->steps_without_hit;
        /* Its patience comes back in peace. */
        fight->steps_without_hit = under_fire             ? steps + 1
                                   : steps > 2 * PATIENCE ? 2 * PATIENCE
                                                          : steps - (steps > 0);
        bool dodges = under_fire && steps < PATIENCE && !pawl_pilot_is_busy(pilot);
        if (dodges) {
            pawl_pilot_sidestep(pilot, input,
                                shooter_bot_dodge(&fight->dodge, sim, pilot, glms_vec3_zero()));
        }
        return dodges;
    }
    watch_foe(fight, sim, foe);
    ShooterWeaponId weapon = choose_weapon(fight, sim, player);
    PawlVec3 target = point_on(sim, foe, weapon == SHOOTER_LAUNCHER ? 0.5f : HEAD);
    float distance = glms_vec3_distance(target, pawl_entity_eye(sim, player));
    bool in_range = distance < shooter_roster(sim)->weapons[weapon].attack.range;
    /* If it has not hurt the foe for a while, it moves on along its route and keeps firing. */
    bool stands = fight->steps_without_hit < PATIENCE && weapon != SHOOTER_FISTS &&
                  !pawl_pilot_is_busy(pilot);
    if (stands) {
        PawlVec3 wish = retreat_direction(fight, sim, player);
        pawl_pilot_sidestep(pilot, input, shooter_bot_dodge(&fight->dodge, sim, pilot, wish));
    }
    if (pawl_pilot_is_aiming(pilot) || !in_range) {
        return stands;
    }
    input->slot = weapon == inventory->weapon ? 0 : weapon + 1;
    /* Recoil lifts the aim above where the player looks. */
    const PawlPlayer *view = pawl_get(sim, player, &pawl_player_component);
    target.y -= (pawl_player_aim(sim, player).y - pawl_sin(view->pitch)) * distance;
    fight->fired = pawl_pilot_aim(pilot, input, target) < ON_TARGET &&
                   weapon == inventory->weapon && inventory->cooldown <= 1 && !fired;
    input->held |= (uint32_t)fight->fired << SHOOTER_ACTION_FIRE;
    input->pressed |= (uint32_t)fight->fired << SHOOTER_ACTION_FIRE;
    return stands;
}
