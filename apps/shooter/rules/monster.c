/* The chase brain, and the kind that spawns it. */
#include "parts.h"

#include <math.h>

enum { CHOICE_INTERVAL = 16 }; /* steps; distant monsters think in these too */

static const float alert_time = 0.35f;
static const float wind_up_time = 0.3f; /* before a first strike, so that it can be seen coming */
static const float leash = 1.15f;       /* it keeps attacking out to this many times its range */
static const float steepest_aim = 0.4f;
static const float patrol_pace = 0.45f;
static const float arrival_distance = 0.6f;

PAWL_DEFINE_EVENT(shooter_woke_event, PawlEvent, "woke");

static const ShooterSpecies *species_of(const PawlSim *sim, const ShooterMonster *monster)
{
    return &shooter_roster(sim)->species[monster->species];
}

static void enter(PawlSim *sim, PawlEntity self, ShooterMonster *monster, ShooterMonsterState state)
{
    if (monster->state == SHOOTER_IDLE && state != SHOOTER_DEAD) {
        PAWL_EMIT_ABOUT(sim, shooter_woke_event, self, (PawlEntity){0}, NULL);
    }
    monster->state = (uint8_t)state;
    monster->entered = pawl_sim_steps(sim);
}

static bool has_lasted(const PawlSim *sim, const ShooterMonster *monster, float seconds)
{
    return pawl_sim_steps(sim) - monster->entered >= pawl_steps_in(seconds);
}

/* Whom it has a feud with, or else the nearest living player. Null while every player is dead. */
static PawlEntity target_of(const PawlSim *sim, PawlEntity self, const ShooterMonster *monster)
{
    PawlEntity player = pawl_nearest_player(sim, pawl_entity_position(sim, self));
    return player.generation && pawl_is_alive(sim, monster->feud) ? monster->feud : player;
}

static bool is_in_sight(const PawlSim *sim, PawlEntity self, PawlEntity target, float range)
{
    PawlVec3 eye = pawl_entity_eye(sim, target);
    return target.generation &&
           glms_vec3_distance2(pawl_entity_position(sim, self), eye) <= range * range &&
           pawl_actor_sees(sim, self, eye);
}

static bool feuds_with_monster(const PawlSim *sim, const ShooterMonster *monster)
{
    return pawl_is_alive(sim, monster->feud) && pawl_seat_of(sim, monster->feud) == PAWL_NO_SEAT;
}

/* The nearest that it sees, but it keeps to its player unless another is at half the distance. If
 * it sees none, it keeps to its player too. */
static void choose_player(const PawlSim *sim, PawlEntity self, ShooterMonster *monster)
{
    PawlEntity present = monster->feud;
    float least = INFINITY;
    for (PawlQuery query = pawl_query(sim, &pawl_player_component, NULL);
         pawl_query_next(&query);) {
        float distance = glms_vec3_distance(pawl_entity_position(sim, self),
                                            pawl_entity_position(sim, query.entity)) *
                         (pawl_entity_equal(query.entity, present) ? 0.5f : 1);
        if (distance < least && pawl_is_alive(sim, query.entity) &&
            is_in_sight(sim, self, query.entity, species_of(sim, monster)->sight)) {
            least = distance;
            monster->feud = query.entity;
        }
    }
}

static void think(PawlSim *sim, PawlEntity self, void *row)
{
    ShooterMonster *monster = row;
    const ShooterSpecies *species = species_of(sim, monster);
    bool looks_about = (pawl_sim_steps(sim) + self.index) % CHOICE_INTERVAL == 0;
    if (looks_about && shooter_mode(sim) != SHOOTER_SOLO && !feuds_with_monster(sim, monster)) {
        choose_player(sim, self, monster);
    }
    PawlEntity target = target_of(sim, self, monster);
    if (monster->state == SHOOTER_IDLE && is_in_sight(sim, self, target, species->sight)) {
        enter(sim, self, monster, SHOOTER_ALERT);
    } else if (monster->state == SHOOTER_CHASE &&
               is_in_sight(sim, self, target, species->attack.range)) {
        enter(sim, self, monster, SHOOTER_ATTACK);
        uint32_t ready =
            pawl_sim_steps(sim) + pawl_steps_in(wind_up_time * shooter_difficulty(sim)->reaction);
        monster->strikes_at = ready > monster->strikes_at ? ready : monster->strikes_at;
    } else if (monster->state == SHOOTER_ATTACK &&
               !is_in_sight(sim, self, target, species->attack.range * leash)) {
        enter(sim, self, monster, SHOOTER_CHASE);
    }
}

/* Whether it has stopped as near to `goal` as it can get, as when a crate lies there. */
static bool can_get_no_nearer(const PawlSim *sim, PawlEntity self, PawlVec3 goal)
{
    const PawlWalker *walker = pawl_get(sim, self, &pawl_walker_component);
    return walker && walker->routed && glms_vec3_distance2(walker->goal, goal) == 0 &&
           glms_vec3_norm2(walker->wish) == 0;
}

/* Walks toward `goal`, and returns whether it is time to go on to the next. */
static bool patrol_to(PawlSim *sim, PawlEntity self, PawlVec3 goal)
{
    PawlVec3 left = glms_vec3_sub(goal, pawl_entity_feet(sim, self));
    bool arrived = left.x * left.x + left.z * left.z <= arrival_distance * arrival_distance &&
                   fabsf(left.y) < 2;
    bool goes_on = arrived || can_get_no_nearer(sim, self, goal);
    pawl_actor_go_to(sim, self, goal, patrol_pace);
    return goes_on;
}

/* Walks to each point of its `route` in turn, then back to its start, and repeats. */
static void follow_route(PawlSim *sim, PawlEntity self, ShooterMonster *monster,
                         const PawlEntityDef *def)
{
    const PawlValue *route = pawl_value_member(&def->properties, "route");
    if (patrol_to(
            sim, self,
            pawl_value_vec3(pawl_value_item(route, NULL, monster->waypoint), NULL, def->at))) {
        monster->waypoint = (monster->waypoint + 1) % (route->count + 1);
        monster->rests_until =
            pawl_sim_steps(sim) + pawl_steps_in(pawl_value_float(&def->properties, "pause", 0));
    }
}

/* As a `waypoint`: 1 + the index of the first entity that has this name, or 0. */
static uint32_t waypoint_named(const PawlSim *sim, const PawlValue *name)
{
    PawlNamed named = pawl_named(sim, name);
    return pawl_named_next(&named) ? named.def + 1 : 0;
}

/* Walks from each marker to its `next`, and stays at the last. */
static void follow_markers(PawlSim *sim, PawlEntity self, ShooterMonster *monster,
                           const PawlEntityDef *marker)
{
    if (patrol_to(sim, self, marker->at)) {
        uint32_t next = waypoint_named(sim, pawl_value_member(&marker->properties, "next"));
        float wait = pawl_value_float(&marker->properties, "wait", 0);
        monster->waypoint = next;
        monster->rests_until =
            next && wait >= 0 ? pawl_sim_steps(sim) + pawl_steps_in(wait) : UINT32_MAX;
    }
}

static void patrol(PawlSim *sim, PawlEntity self, ShooterMonster *monster)
{
    const PawlValue *properties = pawl_entity_properties(sim, self);
    const PawlLevel *level = pawl_sim_level(sim);
    bool rests = pawl_sim_steps(sim) < monster->rests_until;
    if (!rests && pawl_value_count(properties, "route") > 0) {
        follow_route(sim, self, monster, pawl_entity_def(sim, self));
        return;
    }
    if (!rests && monster->waypoint == 0) {
        monster->waypoint = waypoint_named(sim, pawl_value_member(properties, "patrol"));
    }
    if (!rests && monster->waypoint - 1 < level->entity_count) {
        follow_markers(sim, self, monster, &level->entities[monster->waypoint - 1]);
    } else {
        pawl_actor_stop(sim, self);
    }
}

/* Where the target will be when a projectile gets there. */
static PawlVec3 leading_aim(const PawlSim *sim, PawlEntity self, PawlEntity target, float speed)
{
    PawlVec3 line = glms_vec3_sub(pawl_entity_position(sim, target), pawl_entity_eye(sim, self));
    line = pawl_vec3_along(line, pawl_walker_state(sim, target).velocity,
                           glms_vec3_norm(line) / speed);
    float most = steepest_aim * sqrtf(line.x * line.x + line.z * line.z);
    line.y = pawl_clamp(line.y, -most, most);
    return pawl_vec3_direction(line);
}

static void strike(PawlSim *sim, PawlEntity self, ShooterMonster *monster, PawlEntity target)
{
    const ShooterAttack *attack = &species_of(sim, monster)->attack;
    monster->struck = pawl_sim_steps(sim);
    monster->strikes_at =
        monster->struck + pawl_steps_in(1 / (attack->rate * shooter_difficulty(sim)->attack_rate));
    if (attack->delivery == SHOOTER_PROJECTILE) {
        shooter_attack(sim, self, attack, leading_aim(sim, self, target, attack->speed));
        return;
    }
    shooter_attack(sim, self, attack, pawl_direction(pawl_entity_yaw(sim, self), 0));
    /* Otherwise it would swing for ever at a target just out of reach. */
    if (!is_in_sight(sim, self, target, attack->range)) {
        enter(sim, self, monster, SHOOTER_CHASE);
    }
}

static void act(PawlSim *sim, PawlEntity self, void *row)
{
    ShooterMonster *monster = row;
    PawlEntity target = target_of(sim, self, monster);
    if ((monster->state == SHOOTER_ALERT &&
         has_lasted(sim, monster, alert_time * shooter_difficulty(sim)->reaction)) ||
        (monster->state == SHOOTER_HURT &&
         has_lasted(sim, monster, species_of(sim, monster)->stagger))) {
        enter(sim, self, monster, SHOOTER_CHASE);
    }
    if (!target.generation || monster->state == SHOOTER_HURT) {
        pawl_actor_stop(sim, self);
    } else if (monster->state == SHOOTER_IDLE) {
        patrol(sim, self, monster);
    } else if (monster->state != SHOOTER_CHASE) {
        pawl_actor_stop(sim, self);
        pawl_actor_face(sim, self, pawl_entity_position(sim, target));
        if (monster->state == SHOOTER_ATTACK && pawl_sim_steps(sim) >= monster->strikes_at) {
            strike(sim, self, monster, target);
        }
    } else {
        pawl_actor_go_to(sim, self, pawl_entity_feet(sim, target), 1);
    }
}

void shooter_monster_wake(PawlSim *sim, PawlEntity monster)
{
    ShooterMonster *row = pawl_get(sim, monster, &shooter_monster_component);
    if (row && row->state == SHOOTER_IDLE) {
        enter(sim, monster, row, SHOOTER_CHASE);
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

static void hurt(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    ShooterMonster *monster = row;
    const ShooterSpecies *species = species_of(sim, monster);
    if (!pawl_is_alive(sim, self)) {
        enter(sim, self, monster, SHOOTER_DEAD);
        shooter_award_frags(sim, damage->source, 1);
        return;
    }
    if (!feuds_with_monster(sim, monster) && !pawl_entity_equal(damage->source, self) &&
        (pawl_get(sim, damage->source, &shooter_monster_component) ||
         pawl_get(sim, damage->source, &shooter_contender_component))) {
        monster->feud = damage->source;
    }
    shooter_monster_wake(sim, self);
    if (monster->state != SHOOTER_HURT && pawl_sim_steps(sim) >= monster->flinches_at &&
        pawl_random_unit(pawl_sim_random(sim)) < species->pain_chance) {
        enter(sim, self, monster, SHOOTER_HURT);
        monster->flinches_at =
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
    PAWL_FIELD_RANGE(ShooterMonster, state, PAWL_U8, SHOOTER_IDLE, SHOOTER_DEAD),
    PAWL_FIELD(ShooterMonster, padding, PAWL_PADDING),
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

PawlShape shooter_species_body(const ShooterSpecies *species)
{
    return pawl_shape_capsule(species->radius, species->height);
}

void shooter_expect_species(PawlSim *sim, ShooterSpeciesId species)
{
    PAWL_STANDARD_FLOATS;
    const ShooterRoster *roster = shooter_roster(sim);
    if (species < roster->species_count) {
        pawl_sim_expect_body(sim, shooter_species_body(&roster->species[species]));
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
    };
    ShooterMonster *monster = pawl_actor_add(sim, entity, &desc)
                                  ? pawl_get(sim, entity, &shooter_monster_component)
                                  : NULL;
    if (monster) {
        monster->species = (uint8_t)species;
    }
    return monster != NULL;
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
