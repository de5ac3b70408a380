/* The chase brain, and the kind that spawns it. */
#include "monsters.h"

#include <pawl/physics/query.h>

#include <math.h>

enum {
    CHOICE_INTERVAL = 16, /* steps; distant monsters think in these too */
    BURN_INTERVAL = 30,
    PLACES_ON_RING = 8,
};

static const float alert_time = 0.35f;
static const float wind_up_time = 0.3f; /* before a first strike, so that it can be seen coming */
static const float leash = 1.15f;       /* it keeps attacking out to this many times its range */
static const float steepest_aim = 0.4f;
static const float wading_depth = 2; /* of a liquid's three levels */

PAWL_DEFINE_EVENT(shooter_woke_event, PawlEvent, "woke");

/* Whom it has a feud with, or else the nearest living player. Null while every player is dead. */
static PawlEntity target_of(const Monster *monster)
{
    const PawlSim *sim = monster->sim;
    PawlEntity player = pawl_nearest_player(sim, pawl_entity_position(sim, monster->self));
    return player.generation && pawl_is_alive(sim, monster->row->feud) ? monster->row->feud
                                                                       : player;
}

static bool feuds_with_monster(const Monster *monster)
{
    PawlEntity feud = monster->row->feud;
    return pawl_is_alive(monster->sim, feud) && pawl_seat_of(monster->sim, feud) == PAWL_NO_SEAT;
}

/* The nearest that it sees, but it keeps to its player unless another is at half the distance. If
 * it sees none, it keeps to its player too. */
static void choose_player(const Monster *monster)
{
    const PawlSim *sim = monster->sim;
    PawlEntity present = monster->row->feud;
    float least = INFINITY;
    for (PawlQuery query = pawl_query(sim, &pawl_player_component, NULL);
         pawl_query_next(&query);) {
        float distance = glms_vec3_distance(pawl_entity_position(sim, monster->self),
                                            pawl_entity_position(sim, query.entity)) *
                         (pawl_entity_equal(query.entity, present) ? 0.5f : 1);
        if (distance < least && pawl_is_alive(sim, query.entity) &&
            is_in_sight(monster, query.entity, monster->species->sight)) {
            least = distance;
            monster->row->feud = query.entity;
        }
    }
}

static void think(PawlSim *sim, PawlEntity self, void *data)
{
    ShooterMonster *row = data;
    const Monster monster = monster_of(sim, self, row);
    float range = monster.species->attack.range;
    if (is_its_turn(&monster, CHOICE_INTERVAL) && shooter_mode(sim) != SHOOTER_SOLO &&
        !feuds_with_monster(&monster)) {
        choose_player(&monster);
    }
    PawlEntity target = target_of(&monster);
    if (monster.tactics) {
        shooter_consider_moves(&monster, target);
    }
    if (row->state == SHOOTER_IDLE && is_in_sight(&monster, target, monster.species->sight)) {
        enter(&monster, SHOOTER_ALERT);
    } else if (row->state == SHOOTER_CHASE && range > 0 && is_in_sight(&monster, target, range)) {
        enter(&monster, SHOOTER_ATTACK);
        uint32_t ready =
            pawl_sim_steps(sim) + pawl_steps_in(wind_up_time * shooter_difficulty(sim)->reaction);
        row->strikes_at = ready > row->strikes_at ? ready : row->strikes_at;
    } else if (row->state == SHOOTER_ATTACK && !is_in_sight(&monster, target, range * leash)) {
        enter(&monster, SHOOTER_CHASE);
    }
}

/* A projectile goes to where the target will be when it gets there, and a blow straight ahead. */
static PawlVec3 aim_at(const Monster *monster, PawlEntity target)
{
    const PawlSim *sim = monster->sim;
    const ShooterAttack *attack = &monster->species->attack;
    if (attack->delivery == SHOOTER_MELEE) {
        return pawl_direction(pawl_entity_yaw(sim, monster->self), 0);
    }
    PawlVec3 line =
        glms_vec3_sub(pawl_entity_position(sim, target), pawl_entity_eye(sim, monster->self));
    if (attack->delivery == SHOOTER_HITSCAN) {
        return pawl_vec3_direction(line);
    }
    line = pawl_vec3_along(line, pawl_walker_state(sim, target).velocity,
                           glms_vec3_norm(line) / attack->speed);
    if (attack->gravity > 0) {
        shooter_aim_projectile(sim, attack, line, &line);
    } else if (monster->species->flies == 0) {
        float most = steepest_aim * pawl_vec3_flat_length(line);
        line.y = pawl_clamp(line.y, -most, most);
    }
    return pawl_vec3_direction(line);
}

static void strike(const Monster *monster, PawlEntity target)
{
    PawlSim *sim = monster->sim;
    ShooterMonster *row = monster->row;
    const ShooterAttack *attack = &monster->species->attack;
    row->struck = pawl_sim_steps(sim);
    row->strikes_at =
        row->struck + pawl_steps_in(1 / (attack->rate * shooter_difficulty(sim)->attack_rate));
    shooter_attack(sim, monster->self, attack, aim_at(monster, target));
    /* Otherwise it would swing for ever at a target just out of reach. */
    if (attack->delivery != SHOOTER_PROJECTILE && row->state == SHOOTER_ATTACK &&
        !is_in_sight(monster, target, attack->range)) {
        enter(monster, SHOOTER_CHASE);
    }
}

static bool is_pause_over(const Monster *monster)
{
    switch (monster->row->state) {
    case SHOOTER_ALERT:
        return has_lasted(monster, alert_time * shooter_difficulty(monster->sim)->reaction);
    case SHOOTER_HURT:
        return has_lasted(monster, monster->species->stagger);
    case SHOOTER_RAGE:
        return has_lasted(monster, monster->species->rage);
    default:
        return false;
    }
}

static bool is_making_a_move(const ShooterMonster *row)
{
    return row->state >= SHOOTER_TELL && row->state <= SHOOTER_RECOVER;
}

/* Routes keep out of lava, but a blast may throw one in. One that its level put there is safe until
 * it wakes. */
static void burn(const Monster *monster)
{
    PawlVec3 feet = pawl_entity_feet(monster->sim, monster->self);
    float harm = wading_depth * pawl_liquid_harm(monster->sim, feet);
    if (harm > 0) {
        pawl_damage(
            monster->sim, monster->self,
            &(PawlDamage){.amount = harm * BURN_INTERVAL * PAWL_STEP_SECONDS, .point = feet});
    }
}

static void act(PawlSim *sim, PawlEntity self, void *data)
{
    ShooterMonster *row = data;
    const Monster monster = monster_of(sim, self, row);
    PawlEntity target = target_of(&monster);
    if (is_pause_over(&monster)) {
        enter(&monster, SHOOTER_CHASE);
    }
    if (is_making_a_move(row)) {
        shooter_continue_move(&monster, target);
    } else if (!target.generation || row->state == SHOOTER_HURT) {
        pawl_actor_stop(sim, self);
    } else if (row->state == SHOOTER_IDLE) {
        shooter_patrol(&monster);
    } else if (row->state != SHOOTER_CHASE) {
        pawl_actor_stop(sim, self);
        pawl_actor_face(sim, self, pawl_entity_position(sim, target));
        if (row->state == SHOOTER_ATTACK && pawl_sim_steps(sim) >= row->strikes_at) {
            strike(&monster, target);
        }
    } else if (!monster.tactics || !shooter_circle(&monster, target)) {
        pawl_actor_go_to(sim, self, pawl_entity_feet(sim, target), 1);
    }
    if (monster.tactics && monster.species->phase_count > 0) {
        shooter_mend(&monster);
    }
    if (is_its_turn(&monster, BURN_INTERVAL) && row->state != SHOOTER_IDLE) {
        burn(&monster);
    }
}

void shooter_monster_wake(PawlSim *sim, PawlEntity monster)
{
    ShooterMonster *row = pawl_get(sim, monster, &shooter_monster_component);
    if (row && row->state == SHOOTER_IDLE) {
        const Monster sleeper = monster_of(sim, monster, row);
        enter(&sleeper, SHOOTER_CHASE);
    }
}

static void hear(PawlSim *sim, PawlEntity self, void *row, PawlVec3 position, PawlEntity source)
{
    (void)row;
    (void)position;
    (void)source;
    if (!pawl_value_bool(pawl_entity_properties(sim, self), "ambush", false)) {
        shooter_monster_wake(sim, self);
    }
}

static PawlResult activate_monster(PawlSim *sim, PawlEntity self, void *row,
                                   const PawlActivation *activation)
{
    (void)activation;
    bool was_idle = ((const ShooterMonster *)row)->state == SHOOTER_IDLE;
    shooter_monster_wake(sim, self);
    return was_idle ? PAWL_ACTIVATED : PAWL_NOTHING_TO_DO;
}

static void die(const Monster *monster, const PawlDamage *damage)
{
    PawlSim *sim = monster->sim;
    PawlVec3 from = glms_vec3_sub(damage->point, pawl_entity_position(sim, monster->self));
    float turn = pawl_wrap_angle(pawl_yaw_of(from) - pawl_entity_yaw(sim, monster->self));
    enter(monster, SHOOTER_DEAD);
    monster->row->blow = SHOOTER_BLOW_WORLD;
    monster->row->blow_from = (uint8_t)((int)roundf(turn * 128 / PAWL_PI) & 0xFF);
    shooter_award_frags(sim, damage->source, 1);
    if (monster->tactics) {
        shooter_dismiss_summoned(monster, damage->source);
    }
}

void shooter_note_killing_blow(PawlSim *sim, PawlEntity entity, ShooterBlow blow, float damage)
{
    ShooterMonster *row = pawl_get(sim, entity, &shooter_monster_component);
    if (!row) {
        return;
    }
    const ShooterSpecies *species = &shooter_roster(sim)->species[row->species];
    if (blow == SHOOTER_BLOW_SHOT && damage >= species->health / 2) {
        blow = damage >= 2 * species->health ? SHOOTER_BLOW_BURST : SHOOTER_BLOW_HEAVY;
    }
    row->blow = (uint8_t)(species->phase_count > 0 ? SHOOTER_BLOW_SHOT : blow);
}

/* A boss and those who serve one have no quarrel with other monsters, or with their own. */
static bool takes_offence(const Monster *monster, PawlEntity source)
{
    const PawlSim *sim = monster->sim;
    if (feuds_with_monster(monster) || pawl_entity_equal(source, monster->self)) {
        return false;
    }
    return pawl_get(sim, source, &shooter_contender_component) ||
           (pawl_get(sim, source, &shooter_monster_component) &&
            monster->species->phase_count == 0 && !shooter_is_summoned(sim, monster->self) &&
            !shooter_is_summoned(sim, source));
}

/* A flinch spoils a tell, but nothing after it. */
static bool can_flinch(const Monster *monster)
{
    uint8_t state = monster->row->state;
    return state != SHOOTER_HURT && state <= SHOOTER_TELL &&
           pawl_sim_steps(monster->sim) >= monster->row->flinches_at;
}

static void hurt(PawlSim *sim, PawlEntity self, void *data, const PawlDamage *damage)
{
    ShooterMonster *row = data;
    const Monster monster = monster_of(sim, self, row);
    const ShooterSpecies *species = monster.species;
    if (!pawl_is_alive(sim, self)) {
        die(&monster, damage);
        return;
    }
    if (takes_offence(&monster, damage->source)) {
        row->feud = damage->source;
    }
    shooter_monster_wake(sim, self);
    shooter_check_phase(&monster);
    if (can_flinch(&monster) && pawl_random_unit(pawl_sim_random(sim)) < species->pain_chance) {
        enter(&monster, SHOOTER_HURT);
        row->flinches_at =
            pawl_sim_steps(sim) + pawl_steps_in(species->stagger + species->pain_cooldown);
    }
}

static bool fits_roster(const PawlSim *sim, const void *row)
{
    return ((const ShooterMonster *)row)->species < shooter_roster(sim)->species_count;
}

static const PawlField monster_fields[] = {
    PAWL_FIELD_ENTITY(ShooterMonster, feud),
    PAWL_FIELD(ShooterMonster, entered, PAWL_U32),
    PAWL_FIELD(ShooterMonster, strikes_at, PAWL_U32),
    PAWL_FIELD(ShooterMonster, flinches_at, PAWL_U32),
    PAWL_FIELD(ShooterMonster, struck, PAWL_U32),
    PAWL_FIELD(ShooterMonster, waypoint, PAWL_U32),
    PAWL_FIELD(ShooterMonster, rests_until, PAWL_U32),
    PAWL_FIELD(ShooterMonster, species, PAWL_U8),
    PAWL_FIELD_RANGE(ShooterMonster, state, PAWL_U8, SHOOTER_IDLE, SHOOTER_RAGE),
    PAWL_FIELD_RANGE(ShooterMonster, blow, PAWL_U8, SHOOTER_BLOW_SHOT, SHOOTER_BLOW_WORLD),
    PAWL_FIELD(ShooterMonster, blow_from, PAWL_U8),
};
static const PawlRowType monster_type = PAWL_ROW_TYPE(ShooterMonster, monster_fields);
static const PawlBrain chase_brain = {.think = think, .act = act, .hear = hear, .hurt = hurt};
static const PawlMechanism monster_mechanism = {.activate = activate_monster,
                                                .is_usable = pawl_never_usable};

const PawlComponent shooter_monster_component = {.name = "monster",
                                                 .type = &monster_type,
                                                 .mechanism = &monster_mechanism,
                                                 .brain = &chase_brain,
                                                 .check = fits_roster};

const ShooterSpecies *shooter_species_of(const PawlSim *sim, PawlEntity monster)
{
    const ShooterMonster *row = pawl_get(sim, monster, &shooter_monster_component);
    return row ? &shooter_roster(sim)->species[row->species] : NULL;
}

PawlShape shooter_species_body(const ShooterSpecies *species)
{
    return pawl_shape_capsule(species->radius, species->height);
}

static void expect_summoned(PawlSim *sim, const ShooterSpecies *species)
{
    for (uint32_t phase = 0; phase <= species->phase_count; phase++) {
        const ShooterMoves *moves = shooter_phase_moves(species, phase);
        for (const ShooterMove *move = moves->items; move < moves->items + moves->count; move++) {
            if (move->attack.delivery == SHOOTER_SUMMON) {
                pawl_sim_expect_body(
                    sim, shooter_species_body(&shooter_roster(sim)->species[move->summons]));
            }
        }
    }
}

void shooter_expect_species(PawlSim *sim, ShooterSpeciesId species)
{
    PAWL_STANDARD_FLOATS;
    const ShooterRoster *roster = shooter_roster(sim);
    if (species < roster->species_count) {
        pawl_sim_expect_body(sim, shooter_species_body(&roster->species[species]));
        expect_summoned(sim, &roster->species[species]);
    }
}

bool shooter_monster_add(PawlSim *sim, PawlEntity entity, ShooterSpeciesId species, PawlVec3 feet,
                         float yaw)
{
    PAWL_STANDARD_FLOATS;
    if (species >= shooter_roster(sim)->species_count) {
        return false;
    }
    const ShooterSpecies *figures = &shooter_roster(sim)->species[species];
    const PawlActorDesc desc = {
        .body = shooter_species_body(figures),
        .feet = feet,
        .speed = figures->speed,
        .health = figures->health,
        .faces = true,
        .yaw = yaw,
        .brain = &shooter_monster_component,
        .flies_at = figures->flies,
    };
    ShooterMonster *monster = pawl_actor_add(sim, entity, &desc)
                                  ? pawl_get(sim, entity, &shooter_monster_component)
                                  : NULL;
    if (!monster) {
        return false;
    }
    monster->species = (uint8_t)species;
    expect_summoned(sim, figures);
    ShooterTactics *tactics =
        has_tactics(figures) ? pawl_add(sim, entity, &shooter_tactics_component) : NULL;
    if (tactics) {
        tactics->mends_to = figures->health;
    }
    return true;
}

PawlEntity shooter_release_monster(PawlSim *sim, const ShooterRing *ring, ShooterSpeciesId species)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlShape body = shooter_species_body(&shooter_roster(sim)->species[species]);
    PawlVec3 lift = pawl_vec3(0, body.half_extents.y + 0.05f, 0);
    for (int place = 0; place < PLACES_ON_RING; place++) {
        float yaw = ring->yaw + 2 * PAWL_PI * (float)place / PLACES_ON_RING;
        PawlVec3 spoke = glms_vec3_scale(pawl_direction(yaw, 0), ring->radius);
        PawlHit wall = {.fraction = 1};
        pawl_physics_sweep(physics, pawl_shape_sphere(body.half_extents.x),
                           glms_vec3_add(ring->middle, lift), spoke,
                           &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &wall);
        PawlVec3 feet = pawl_vec3_along(ring->middle, spoke, wall.fraction);
        PawlCollider other;
        if ((!ring->needs_floor ||
             shooter_find_safe_floor(sim, glms_vec3_add(feet, lift), lift.y + 2, &feet)) &&
            !pawl_physics_overlap(physics, body, glms_vec3_add(feet, lift),
                                  &(PawlFilter){.mask = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR},
                                  &other, 1)) {
            PawlEntity monster = pawl_entity_create(sim);
            bool added = shooter_monster_add(sim, monster, species, feet, yaw);
            shooter_monster_wake(sim, monster);
            return added ? monster : (PawlEntity){0};
        }
    }
    return (PawlEntity){0};
}

static void spawn_monster(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    const char *kind = pawl_value_string(&def->properties, "kind", NULL);
    shooter_monster_add(sim, entity, shooter_find_species(shooter_roster(sim), kind), def->at,
                        def->yaw);
}

static void validate_monster(PawlCheck *check, const PawlEntityDef *def)
{
    if (pawl_value_count(&def->properties, "route") == 0) {
        pawl_check_unused(check, "pause", "without a route");
    } else if (pawl_value_float(&def->properties, "pause", 0) < 0) {
        pawl_check_unused(check, "pause", "below 0");
    }
    if (pawl_value_count(&def->properties, "route") > 0) {
        pawl_check_unused(check, "patrol", "beside a route");
    }
    pawl_check_unused_looks(check, "on a monster, whose kind decides its looks");
}

static void describe_monster(const PawlEntityDef *def, PawlLogic *logic)
{
    (void)def;
    logic->stimuli = PAWL_ON_DAMAGE;
    logic->health = SHOOTER_MOST_HEALTH; /* enough for any */
    logic->once = true;
}

static const PawlProperty monster_properties[] = {
    {.name = "kind",
     .type = PAWL_PROPERTY_STRING,
     .required = true,
     .judge = shooter_check_species},
    {.name = "route", .type = PAWL_PROPERTY_POINTS},
    {.name = "pause", .type = PAWL_PROPERTY_NUMBER},
    {.name = "patrol", .type = PAWL_PROPERTY_ENTITY, .version = 2},
    {.name = "ambush", .type = PAWL_PROPERTY_BOOL, .version = 2},
    PAWL_FIRING_PROPERTIES,
    {0},
};

const PawlKind shooter_monster_kind = {.name = "monster",
                                       .properties = monster_properties,
                                       .validate = validate_monster,
                                       .spawn = spawn_monster,
                                       .visible = true,
                                       .actor = true,
                                       .targeting = PAWL_TARGET_FROM_VERSION_2,
                                       .describe = describe_monster};
