/* What a monster with moves does between them: it takes them in turn, passing over those that do
 * not suit, and may circle its target meanwhile. */
#include "monsters.h"

enum { WATCH_INTERVAL = 4 }; /* steps; distant monsters think in these too */

static const float circling_pace = 0.6f;
static const float stride = 0.6f; /* how far beyond its body a sidestep needs a floor */

static bool suits(const Monster *monster, const ShooterMove *move, PawlEntity target)
{
    const PawlSim *sim = monster->sim;
    const ShooterAttack *attack = &move->attack;
    PawlVec3 middle = pawl_entity_position(sim, target);
    float distance = glms_vec3_distance(pawl_entity_position(sim, monster->self), middle);
    if (distance < move->from || distance > attack->range) {
        return false;
    }
    if (attack->delivery == SHOOTER_SUMMON) {
        return shooter_can_summon(monster, move);
    }
    if (attack->delivery == SHOOTER_SHOCK) {
        return pawl_walker_state(sim, monster->self).grounded || monster->species->flies > 0;
    }
    return monster->tactics->sees &&
           (attack->delivery != SHOOTER_LEAP || shooter_can_leap(monster, attack, middle));
}

void shooter_consider_moves(const Monster *monster, PawlEntity target)
{
    ShooterTactics *tactics = monster->tactics;
    uint8_t state = monster->row->state;
    uint32_t now = pawl_sim_steps(monster->sim);
    if (state == SHOOTER_IDLE || !is_its_turn(monster, WATCH_INTERVAL)) {
        return;
    }
    tactics->sees = is_in_sight(monster, target, monster->species->sight);
    tactics->seen_at = tactics->sees ? now : tactics->seen_at;
    if ((state != SHOOTER_CHASE && state != SHOOTER_ATTACK) || now < tactics->ready_at ||
        !target.generation || pawl_actor_is_riding(monster->sim, monster->self)) {
        return;
    }
    const ShooterMoves *moves = shooter_phase_moves(monster->species, tactics->phase);
    for (uint32_t i = 0; i < moves->count; i++) {
        uint32_t index = (tactics->move + i) % moves->count;
        if (suits(monster, &moves->items[index], target)) {
            shooter_begin_move(monster, index, target);
            return;
        }
    }
}

static bool can_step(const Monster *monster, PawlVec3 way)
{
    PawlCharacterState body = pawl_walker_state(monster->sim, monster->self);
    float step = pawl_sim_desc(monster->sim)->tuning->movement.step_height;
    PawlVec3 ahead = pawl_vec3_along(body.feet, way, monster->species->radius + stride);
    PawlVec3 floor;
    ahead.y += step + stride;
    return glms_vec3_dot(body.wall_normal, way) > -0.5f &&
           (monster->species->flies > 0 ||
            shooter_find_safe_floor(monster->sim, ahead, 2 * (step + stride), &floor));
}

bool shooter_circle(const Monster *monster, PawlEntity target)
{
    PawlSim *sim = monster->sim;
    ShooterTactics *tactics = monster->tactics;
    PawlVec3 middle = pawl_entity_position(sim, target);
    PawlVec3 line = glms_vec3_sub(middle, pawl_entity_position(sim, monster->self));
    float distance = glms_vec3_norm(line);
    if (!tactics->sees || distance >= monster->species->circles) {
        return false;
    }
    PawlVec3 ahead = pawl_vec3_flat_direction(line);
    float side = tactics->circles_left ? 1 : -1;
    /* It keeps to three quarters of the distance, so as not to waver at the edge. */
    float closing = pawl_clamp(4 * distance / monster->species->circles - 3, -1, 1) / 2;
    PawlVec3 way = pawl_vec3_direction(
        pawl_vec3_along(pawl_vec3(side * ahead.z, 0, -side * ahead.x), ahead, closing));
    bool can = can_step(monster, way);
    tactics->circles_left ^= !can;
    pawl_actor_walk(sim, monster->self, way, can ? circling_pace : 0);
    pawl_actor_face(sim, monster->self, middle);
    return true;
}

/* A blow that would kill anything, such as a proof's, passes over its phases. */
static float take(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    (void)row;
    ShooterMonster *state = pawl_get(sim, self, &shooter_monster_component);
    PawlDamage felt = *damage;
    if (state && damage->amount < SHOOTER_MOST_HEALTH) {
        const Monster monster = monster_of(sim, self, state);
        const ShooterMove *move = shooter_monster_move(sim, self);
        felt.amount *= move && state->state == SHOOTER_RECOVER ? move->exposure : 1;
        felt.amount = pawl_min(felt.amount, shooter_health_at_stake(&monster));
    }
    return pawl_health_take(sim, self, &felt);
}

static const PawlField tactics_fields[] = {
    PAWL_FIELD_RANGE(ShooterTactics, aim, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD(ShooterTactics, ready_at, PAWL_U32),
    PAWL_FIELD(ShooterTactics, seen_at, PAWL_U32),
    PAWL_FIELD_RANGE(ShooterTactics, mends_to, PAWL_F32, 0, 1e9),
    PAWL_FIELD(ShooterTactics, summoned, PAWL_U16),
    PAWL_FIELD_RANGE(ShooterTactics, phase, PAWL_U8, 0, SHOOTER_MAX_PHASES - 1),
    PAWL_FIELD_RANGE(ShooterTactics, move, PAWL_U8, 0, SHOOTER_MAX_MOVES),
    PAWL_FIELD(ShooterTactics, shots, PAWL_U8),
    PAWL_FIELD(ShooterTactics, sees, PAWL_BOOL),
    PAWL_FIELD(ShooterTactics, circles_left, PAWL_BOOL),
    PAWL_FIELD(ShooterTactics, padding, PAWL_PADDING),
};
static const PawlRowType tactics_type = PAWL_ROW_TYPE(ShooterTactics, tactics_fields);
static const PawlTakesDamage tactics_damage = {take};

const PawlComponent shooter_tactics_component = {.name = "shooter_tactics",
                                                 .type = &tactics_type,
                                                 .offers = {{&pawl_takes_damage, &tactics_damage}}};
