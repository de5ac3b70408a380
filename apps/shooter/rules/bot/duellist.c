/* It runs for the item that it most needs, or toward an opponent, and fights whoever it meets. To
 * be fair it has a person's limits: it sees only ahead, takes a moment to react, turns at a finite
 * speed, and its aim wanders and trails a moving target. */
#include "duellist.h"

#include "arsenal.h"

#include <math.h>

enum {
    SECOND = PAWL_STEPS_PER_SECOND,
    GOAL_STEPS = 12 * SECOND,
    CHASE_STEPS = 3 * SECOND,
    STUCK_CHECK_STEPS = 40,
    SWERVE_STEPS = 20,
    SLIP_STEPS = 18,
    MOST_TRIES = 4, /* goals to seek a route to, in one step */
};

static const float sight = 45, hearing = 4;
static const float half_view = 1.2f; /* radians */
static const float furthest_duel = 28;
static const float weak_health = 35;
static const float safe_drop = 1, longest_drop = 9;

/* What one step's decisions look at. */
typedef struct Turn {
    Duellist *bot;
    const RoamingMap *map;
    const PawlSim *sim;
    PawlEntity self;
    const PawlPlayer *view;
    const PawlHealth *health;
    const ShooterInventory *inventory;
    PawlCharacterState body;
    PawlVec3 eye;
} Turn;

Duellist shooter_duellist(uint64_t seed, uint32_t seat)
{
    Duellist bot = {.random = pawl_random_seed(seed, 1 + seat), .side = 1};
    bot.skill = pawl_random_between(&bot.random, 0.3f, 0.8f);
    return bot;
}

static bool chance(Duellist *bot, float times_a_second)
{
    return pawl_random_unit(&bot->random) < times_a_second * PAWL_STEP_SECONDS;
}

/* From 0 for what is of no use, to about 3. */
static float worth_of(const Turn *turn, const ShooterPickup *pickup)
{
    float lack = shooter_bot_lack(turn->sim, turn->inventory, pickup);
    switch (pickup->gift) {
    case SHOOTER_GIFT_AMMO:
    case SHOOTER_GIFT_WEAPON:
        return pawl_min(1.4f * lack * lack, 3.5f);
    case SHOOTER_GIFT_HEALTH:
        return 4 * (1 - turn->health->points / turn->health->max_points);
    case SHOOTER_GIFT_ARMOUR:
        return 1.5f * (1 - turn->health->armour / turn->health->max_armour);
    case SHOOTER_GIFT_INVULNERABILITY:
    case SHOOTER_GIFT_BERSERK:
        return 3;
    default:
        return 0;
    }
}

/* Steps aside, and then chooses another goal. */
static void swerve(Duellist *bot, uint32_t steps)
{
    bot->swerve = pawl_direction(pawl_random_between(&bot->random, -PAWL_PI, PAWL_PI), 0);
    bot->swerve_steps = bot->goal_steps = steps;
}

/* An item or an opponent: the most worth for the distance, give or take a whim. */
static PawlEntity most_tempting(const Turn *turn, const PawlEntity *tried, uint32_t tries)
{
    PawlEntity best = {0};
    float most = 0;
    for (uint32_t slot = 0; slot < pawl_entity_slots(turn->sim); slot++) {
        PawlEntity entity = pawl_entity_at(turn->sim, slot);
        const ShooterPickup *pickup = pawl_get(turn->sim, entity, &shooter_pickup_component);
        bool opponent = pawl_seat_of(turn->sim, entity) != PAWL_NO_SEAT &&
                        !pawl_entity_equal(entity, turn->self) && pawl_is_alive(turn->sim, entity);
        bool is_new = !pawl_entity_equal(entity, turn->bot->item);
        for (uint32_t i = 0; i < tries; i++) {
            is_new &= !pawl_entity_equal(entity, tried[i]);
        }
        if (!is_new || !(pickup || opponent) ||
            pawl_is_hidden_from(turn->sim, entity, turn->view->number)) {
            continue;
        }
        float worth = pickup ? worth_of(turn, pickup) : turn->health->points / 100;
        float distance = glms_vec3_distance(pawl_entity_position(turn->sim, entity), turn->eye);
        float score = worth * pawl_random_between(&turn->bot->random, 0.3f, 1) / (distance + 8);
        if (score > most) {
            most = score;
            best = entity;
        }
    }
    return best;
}

static bool set_goal(const Turn *turn, PawlVec3 goal, uint32_t steps)
{
    turn->bot->goal = goal;
    turn->bot->goal_steps = steps;
    return shooter_roaming_way(turn->map, turn->body.feet, goal).metres < INFINITY;
}

static void choose_goal(const Turn *turn)
{
    Duellist *bot = turn->bot;
    PawlEntity tried[MOST_TRIES];
    for (uint32_t tries = 0; tries < MOST_TRIES; tries++) {
        PawlEntity entity = tried[tries] = most_tempting(turn, tried, tries);
        bool is_item = pawl_get(turn->sim, entity, &shooter_pickup_component) != NULL;
        if (entity.generation && set_goal(turn, pawl_entity_feet(turn->sim, entity),
                                          is_item ? GOAL_STEPS : CHASE_STEPS)) {
            bot->item = is_item ? entity : (PawlEntity){0};
            return;
        }
    }
    bot->item = (PawlEntity){0};
    swerve(bot, SECOND);
}

/* The way to run. It adds the actions that this needs. */
static PawlVec3 roam(const Turn *turn, uint32_t *held)
{
    Duellist *bot = turn->bot;
    bool item_is_gone =
        bot->item.generation && (!pawl_entity_exists(turn->sim, bot->item) ||
                                 pawl_is_hidden_from(turn->sim, bot->item, turn->view->number));
    if (bot->goal_steps == 0 || item_is_gone) {
        choose_goal(turn);
    }
    bot->goal_steps--;
    bool blocked = glms_vec3_norm2(turn->body.wall_normal) > 0;
    if (bot->swerve_steps > 0) {
        bot->swerve_steps--;
        *held |= blocked && bot->steps % 2 ? PAWL_ACTION_BIT(PAWL_ACTION_JUMP) : 0;
        return shooter_roaming_is_unsafe(turn->map, turn->body.feet, bot->swerve, longest_drop)
                   ? glms_vec3_zero()
                   : bot->swerve;
    }
    Way way = shooter_roaming_way(turn->map, turn->body.feet, bot->goal);
    if (way.metres == INFINITY && !turn->body.grounded) {
        return pawl_vec3_flat_direction(turn->body.velocity);
    }
    if (way.metres == INFINITY || (way.metres < 1 && !bot->item.generation)) {
        bot->goal_steps = 0;
    }
    bool leaps = (way.climbs && blocked) || (way.metres < 0.6f && bot->goal.y > turn->eye.y);
    *held |= leaps && bot->steps % 2 ? PAWL_ACTION_BIT(PAWL_ACTION_JUMP) : 0;
    if (shooter_roaming_is_unsafe(turn->map, turn->body.feet, way.direction, longest_drop)) {
        return glms_vec3_scale(way.direction, 0.3f); /* the route may turn before the edge */
    }
    *held |= way.metres > 3 ? PAWL_ACTION_BIT(PAWL_ACTION_SPRINT) : 0;
    return way.direction;
}

static void notice_being_stuck(const Turn *turn)
{
    Duellist *bot = turn->bot;
    if (bot->steps % STUCK_CHECK_STEPS == 0) {
        if (glms_vec3_distance(bot->was_at, turn->body.feet) < 0.4f) {
            swerve(bot, SWERVE_STEPS);
        }
        bot->was_at = turn->body.feet;
    }
}

/* The nearest opponent in view, with a preference for the present one. A hit makes it look round.
 */
static PawlEntity spot_foe(const Turn *turn)
{
    bool stung = turn->health->points < turn->bot->health;
    PawlEntity best = {0};
    float least = sight;
    for (PawlQuery query = pawl_query(turn->sim, &pawl_player_component, NULL);
         pawl_query_next(&query);) {
        PawlVec3 eye = pawl_entity_eye(turn->sim, query.entity);
        PawlVec3 line = glms_vec3_sub(eye, turn->eye);
        bool known = pawl_entity_equal(query.entity, turn->bot->foe);
        float distance = glms_vec3_norm(line) * (known ? 0.6f : 1);
        bool noticed = known || stung || distance < hearing ||
                       fabsf(pawl_wrap_angle(pawl_yaw_of(line) - turn->view->yaw)) < half_view;
        if (noticed && distance < least && !pawl_entity_equal(query.entity, turn->self) &&
            pawl_is_alive(turn->sim, query.entity) && pawl_actor_sees(turn->sim, turn->self, eye)) {
            least = distance;
            best = query.entity;
        }
    }
    return best;
}

/* One who ducks out of sight is followed. */
static void watch_foes(const Turn *turn)
{
    Duellist *bot = turn->bot;
    PawlEntity foe = spot_foe(turn);
    if (!foe.generation && pawl_is_alive(turn->sim, bot->foe) &&
        turn->health->points > weak_health) {
        bot->item = (PawlEntity){0};
        set_goal(turn, pawl_entity_feet(turn->sim, bot->foe), CHASE_STEPS);
    }
    bot->seen_steps = pawl_entity_equal(foe, bot->foe) ? bot->seen_steps + 1 : 0;
    bot->foe = foe;
    bot->health = turn->health->points;
}

static const ShooterAttack *attack_of(const Turn *turn, ShooterWeaponId weapon)
{
    return &shooter_roster(turn->sim)->weapons[weapon].attack;
}

/* It cannot know its foe's health, and spends freely, since it will soon die or find more. */
static ShooterWeaponId choose_weapon(const Turn *turn)
{
    const Prey prey = {.middle = pawl_entity_position(turn->sim, turn->bot->foe),
                       .velocity = pawl_walker_state(turn->sim, turn->bot->foe).velocity,
                       .size = 0.55f,
                       .health = 120,
                       .ray_factor = 0.45f,
                       .thrift = 0.3f};
    return shooter_bot_choose_weapon(turn->sim, turn->self, &prey);
}

/* Circles the foe, and closes or backs off to the range that suits the weapon. */
static PawlVec3 circle(const Turn *turn, PawlVec3 line, ShooterWeaponId weapon, uint32_t *held)
{
    Duellist *bot = turn->bot;
    if (chance(bot, glms_vec3_norm2(turn->body.wall_normal) > 0 ? 6 : 1.2f)) {
        bot->side = -bot->side;
    }
    PawlVec3 ahead = pawl_vec3_flat_direction(line);
    float closing = pawl_clamp(
        (glms_vec3_norm(line) - shooter_bot_best_distance(attack_of(turn, weapon))) / 3, -1, 1.5f);
    PawlVec3 way = pawl_vec3_direction(
        pawl_vec3_along(pawl_vec3(-ahead.z * bot->side, 0, ahead.x * bot->side), ahead, closing));
    if (shooter_roaming_is_unsafe(turn->map, turn->body.feet, way, safe_drop)) {
        bot->side = -bot->side;
        return glms_vec3_zero();
    }
    *held |= chance(bot, 0.3f) ? PAWL_ACTION_BIT(PAWL_ACTION_JUMP) : 0;
    return way;
}

/* Projectiles go half-way to where the foe will be, and those that burst on the floor to its feet.
 * Bullets trail behind. */
static PawlVec3 aim_line(const Turn *turn, const ShooterAttack *attack)
{
    PawlEntity foe = turn->bot->foe;
    PawlVec3 velocity = pawl_walker_state(turn->sim, foe).velocity;
    PawlVec3 middle = pawl_entity_position(turn->sim, foe);
    velocity.y = 0;
    if (attack->delivery != SHOOTER_PROJECTILE) {
        return pawl_vec3_along(glms_vec3_sub(middle, turn->eye), velocity,
                               pawl_lerp(-0.02f, 0.04f, turn->bot->skill));
    }
    PawlVec3 feet = pawl_entity_feet(turn->sim, foe);
    bool at_feet = attack->bounce == 0 && feet.y < turn->eye.y - 0.5f;
    return shooter_bot_lead(turn->sim, turn->self, attack, at_feet ? feet : middle,
                            glms_vec3_scale(velocity, 0.5f));
}

/* Turns a share of the way, and returns the angle left. */
static float turn_toward(const Turn *turn, PawlVec3 line, PawlVec2 slip, float ease,
                         PawlInput *input)
{
    float pitch = pawl_atan2(line.y, pawl_vec3_flat_length(line));
    PawlVec2 off = pawl_vec2(pawl_wrap_angle(pawl_yaw_of(line) + slip.x - turn->view->yaw),
                             pitch + slip.y - pawl_player_pitch(turn->sim, turn->self));
    float most = pawl_lerp(0.1f, 0.2f, turn->bot->skill);
    input->look = glms_vec2_clamp(glms_vec2_scale(off, ease), -most, most);
    return glms_vec2_distance(off, input->look);
}

static void shoot(const Turn *turn, ShooterWeaponId weapon, float distance, PawlInput *input)
{
    Duellist *bot = turn->bot;
    if (bot->steps % SLIP_STEPS == 0) {
        float most = pawl_lerp(0.1f, 0.03f, bot->skill);
        bot->next_slip.x = pawl_random_between(&bot->random, -most, most);
        bot->next_slip.y = pawl_random_between(&bot->random, -most, most) / 2;
    }
    bot->slip =
        glms_vec2_add(bot->slip, glms_vec2_scale(glms_vec2_sub(bot->next_slip, bot->slip), 0.2f));
    const ShooterAttack *attack = attack_of(turn, weapon);
    float left = turn_toward(turn, aim_line(turn, attack), bot->slip, 0.3f, input);
    input->slot = weapon == turn->inventory->weapon ? 0 : weapon + 1;
    /* It holds fire with a rapid weapon, and takes a moment over each shot of any other. */
    bool is_rapid = attack->rate > 5;
    bool is_ready = is_rapid || (bot->rest_steps == 0 && turn->inventory->cooldown == 0);
    if (left < 0.1f && !input->slot && is_ready && distance < attack->range &&
        !shooter_bot_would_blast_itself(turn->sim, turn->self, attack,
                                        pawl_player_aim(turn->sim, turn->self))) {
        input->held |= PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE);
        bot->rest_steps = 14 + pawl_random_below(&bot->random, 14);
    }
}

static PawlVec3 fight(const Turn *turn, PawlInput *input)
{
    PawlVec3 line = glms_vec3_sub(pawl_entity_position(turn->sim, turn->bot->foe), turn->eye);
    float distance = glms_vec3_norm(line);
    ShooterWeaponId weapon = choose_weapon(turn);
    shoot(turn, weapon, distance, input);
    /* Weak, unarmed or far off, it keeps to its errand and shoots on the run. */
    bool runs_on = turn->health->points < weak_health || distance > furthest_duel ||
                   (attack_of(turn, weapon)->delivery == SHOOTER_MELEE && distance > hearing);
    return runs_on ? roam(turn, &input->held) : circle(turn, line, weapon, &input->held);
}

static PawlVec3 travel(const Turn *turn, PawlInput *input)
{
    notice_being_stuck(turn);
    PawlVec3 way = roam(turn, &input->held);
    if (glms_vec3_norm2(way) > 0) {
        turn_toward(turn, way, pawl_vec2(0, 0), 0.15f, input);
    }
    const PawlMover *door =
        pawl_get(turn->sim, pawl_use_target(turn->sim, turn->self), &pawl_mover_component);
    if (door && door->state == PAWL_MOVER_CLOSED && turn->bot->steps % 2) {
        input->held |= PAWL_ACTION_BIT(PAWL_ACTION_USE);
    }
    return way;
}

/* Routes lead along the bottom, so it dives while it has one and the breath. */
static uint32_t stroke(const Turn *turn)
{
    const PawlSwimmer *swimmer = pawl_get(turn->sim, turn->self, &pawl_swimmer_component);
    if (!swimmer || swimmer->depth < PAWL_DEPTH_WAIST) {
        return 0;
    }
    Way way = shooter_roaming_way(turn->map, turn->body.feet, turn->bot->goal);
    bool dives = way.metres < INFINITY && !way.climbs && !turn->bot->foe.generation &&
                 pawl_breath_left(turn->sim, turn->self) > 0.3f;
    if (dives) {
        return turn->body.grounded ? 0 : PAWL_ACTION_BIT(PAWL_ACTION_CROUCH);
    }
    return PAWL_ACTION_BIT(PAWL_ACTION_JUMP);
}

PawlInput shooter_duellist_next(Duellist *bot, const RoamingMap *map, PawlEntity player)
{
    const PawlSim *sim = map->sim;
    const Turn turn = {
        .bot = bot,
        .map = map,
        .sim = sim,
        .self = player,
        .view = pawl_get(sim, player, &pawl_player_component),
        .health = pawl_get(sim, player, &pawl_health_component),
        .inventory = pawl_get(sim, player, &shooter_inventory_component),
        .body = pawl_walker_state(sim, player),
        .eye = pawl_entity_eye(sim, player),
    };
    PawlInput input = {0};
    if (!turn.view || !turn.health || !turn.inventory) {
        return input;
    }
    bot->steps++;
    bot->rest_steps -= bot->rest_steps > 0;
    watch_foes(&turn);
    bool has_reacted = bot->seen_steps >= pawl_steps_in(pawl_lerp(0.5f, 0.2f, bot->skill));
    PawlVec3 way =
        bot->foe.generation && has_reacted ? fight(&turn, &input) : travel(&turn, &input);
    PawlVec3 local = pawl_move_to_world(pawl_vec2(way.x, -way.z), -turn.view->yaw - input.look.x);
    input.move = pawl_vec2(local.x, -local.z);
    uint32_t held = input.held | stroke(&turn);
    input.held = bot->held;
    pawl_input_hold(&input, held);
    bot->held = held;
    return input;
}
