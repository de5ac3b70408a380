/* A move, from start to end. In the tell the monster stands, and its aim trails the target and may
 * then lock. The strike is one or more shots, or a leap. In the recovery it does nothing. */
#include "monsters.h"

static const float aim_response = 12; /* the share of the way to its target, a second */
static const float most_delay = 0.3f; /* of a rest, at random, so that a group falls out of step */

PAWL_DEFINE_EVENT(shooter_tell_event, PawlEvent, "tell");

const ShooterMove *shooter_monster_move(const PawlSim *sim, PawlEntity monster)
{
    const ShooterMonster *row = pawl_get(sim, monster, &shooter_monster_component);
    const ShooterTactics *tactics = pawl_get(sim, monster, &shooter_tactics_component);
    if (!row || !tactics) {
        return NULL;
    }
    const ShooterMoves *moves =
        shooter_phase_moves(&shooter_roster(sim)->species[row->species], tactics->phase);
    return tactics->move - 1U < moves->count ? &moves->items[tactics->move - 1] : NULL;
}

void shooter_begin_move(const Monster *monster, uint32_t index, PawlEntity target)
{
    PawlSim *sim = monster->sim;
    ShooterTactics *tactics = monster->tactics;
    tactics->move = (uint8_t)(index + 1);
    tactics->shots = 0;
    tactics->aim = pawl_entity_position(sim, target);
    const ShooterMove *move = shooter_monster_move(sim, monster->self);
    PawlEvent tell = pawl_event_about(sim, monster->self, target, move->name);
    tell.amount = move->tell * shooter_difficulty(sim)->reaction;
    enter(monster, SHOOTER_TELL);
    monster->row->strikes_at = pawl_sim_steps(sim) + pawl_steps_in(tell.amount);
    PAWL_EMIT(sim, shooter_tell_event, tell);
}

/* Out of sight, the aim stays where the target was. */
static void track(const Monster *monster, const ShooterMove *move, PawlEntity target)
{
    PawlSim *sim = monster->sim;
    ShooterTactics *tactics = monster->tactics;
    uint32_t lock = pawl_steps_in(move->lock * shooter_difficulty(sim)->reaction);
    bool is_locked = lock > 0 && (monster->row->state == SHOOTER_STRIKE ||
                                  pawl_sim_steps(sim) + lock >= monster->row->strikes_at);
    if (!is_locked && tactics->sees && target.generation) {
        PawlVec3 place = pawl_entity_position(sim, target);
        PawlVec3 velocity = pawl_walker_state(sim, target).velocity;
        float flight =
            glms_vec3_distance(pawl_entity_eye(sim, monster->self), place) / move->attack.speed;
        place = pawl_vec3_along(place, pawl_vec3(velocity.x, 0, velocity.z), move->lead * flight);
        tactics->aim = pawl_vec3_along(tactics->aim, glms_vec3_sub(place, tactics->aim),
                                       aim_response * PAWL_STEP_SECONDS);
    }
    pawl_actor_face(sim, monster->self, tactics->aim);
}

static void shoot(const Monster *monster, const ShooterMove *move)
{
    PawlSim *sim = monster->sim;
    const ShooterAttack *attack = &move->attack;
    /* From one side of the fan to the other. */
    float share =
        move->shots > 1 ? (float)monster->tactics->shots / (float)(move->shots - 1) : 0.5f;
    float turn = move->fan * (share - 0.5f) * (monster->tactics->circles_left ? 1.0f : -1.0f);
    PawlVec3 eye = pawl_entity_eye(sim, monster->self);
    PawlVec3 line = glms_vec3_sub(monster->tactics->aim, eye);
    if (attack->delivery == SHOOTER_PROJECTILE) {
        shooter_aim_projectile(sim, attack, line, &line);
    }
    float yaw = pawl_yaw_of(line) + turn;
    PawlVec3 direction = pawl_direction(yaw, pawl_atan2(line.y, pawl_vec3_flat_length(line)));
    if (attack->delivery == SHOOTER_SHOCK) {
        shooter_start_shock(sim, monster->self, attack);
    } else if (attack->delivery == SHOOTER_SUMMON) {
        shooter_summon(monster, move, yaw);
    } else {
        shooter_attack(sim, monster->self, attack, direction);
        return;
    }
    PAWL_EMIT(sim, shooter_shot_event,
              {.attacker = monster->self, .attack = attack, .origin = eye, .direction = direction});
}

/* False once all are fired. */
static bool continue_shooting(const Monster *monster, const ShooterMove *move)
{
    uint32_t now = pawl_sim_steps(monster->sim);
    ShooterTactics *tactics = monster->tactics;
    while (tactics->shots < move->shots && now >= monster->row->strikes_at) {
        monster->row->struck = now;
        monster->row->strikes_at = now + pawl_steps_in(move->interval);
        shoot(monster, move);
        tactics->shots++;
    }
    return tactics->shots < move->shots;
}

static void recover(const Monster *monster, const ShooterMove *move)
{
    PawlRandom *random = pawl_sim_random(monster->sim);
    float rest = pawl_random_between(random, 1, 1 + most_delay) /
                 (move->attack.rate * shooter_difficulty(monster->sim)->attack_rate);
    monster->tactics->ready_at = pawl_sim_steps(monster->sim) + pawl_steps_in(rest);
    monster->tactics->circles_left = pawl_random_below(random, 2);
    enter(monster, SHOOTER_RECOVER);
}

static void strike(const Monster *monster, const ShooterMove *move, PawlEntity target)
{
    bool leaps = move->attack.delivery == SHOOTER_LEAP;
    if (monster->row->state == SHOOTER_TELL) {
        bool goes = !leaps || shooter_start_leap(monster, &move->attack);
        enter(monster, goes ? SHOOTER_STRIKE : SHOOTER_CHASE);
        if (leaps) {
            return;
        }
    }
    bool goes_on = leaps ? shooter_continue_leap(monster, &move->attack, target)
                         : continue_shooting(monster, move);
    /* Its own shot may have killed it, or ended its phase. */
    if (!goes_on && monster->row->state == SHOOTER_STRIKE) {
        recover(monster, move);
    }
}

void shooter_continue_move(const Monster *monster, PawlEntity target)
{
    const ShooterMove *move =
        monster->tactics ? shooter_monster_move(monster->sim, monster->self) : NULL;
    uint8_t state = monster->row->state;
    pawl_actor_stop(monster->sim, monster->self);
    if (!move || (state == SHOOTER_RECOVER && has_lasted(monster, move->recovery))) {
        enter(monster, SHOOTER_CHASE);
        return;
    }
    if (state == SHOOTER_TELL ||
        (state == SHOOTER_STRIKE && move->attack.delivery != SHOOTER_LEAP)) {
        track(monster, move, target);
    }
    if (state == SHOOTER_STRIKE ||
        (state == SHOOTER_TELL && pawl_sim_steps(monster->sim) >= monster->row->strikes_at)) {
        strike(monster, move, target);
    }
}
