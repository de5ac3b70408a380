#include "arsenal.h"
#include "fight.h"
#include "seated.h"

enum {
    PICKUP_SEARCH_STEPS = 30, /* between searches for pickups */
    MAX_TRIES = 2,            /* for each pickup */
    LONGEST_WAIT = 60 * PAWL_STEPS_PER_SECOND,
    SPARE_STEPS = 10 * 60 * PAWL_STEPS_PER_SECOND,
};

#define PROOF_RANGE 40.0f /* a player can be asked to aim so far */
#define SHORT_DETOUR 14.0f
#define LONG_DETOUR 45.0f
#define DIRE 0.4f /* so short of something, it leaves a fight to fetch it */
#define ELBOW_ROOM 1.2f
#define LONGEST_STRIDE 2.0f /* in one step */

struct ShooterBot {
    PawlSim *sim;
    uint32_t seat;
    PawlProof *own_route; /* NULL if it shares one */
    PawlPilot *pilot;
    Fight fight;
    uint8_t *tries; /* for each of the level's entities */
    size_t steps_left;
    uint32_t steps_waited; /* after its last errand */
    PawlVec3 last_feet;
    PawlEntity last_player; /* null before its first step */
};

/* How far the level's loadout strikes in a straight line. */
static float reach_of(const ShooterRoster *roster)
{
    float reach = 0;
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        const ShooterWeapon *weapon = &roster->weapons[id];
        if (roster->loadout.owned >> id & 1 && weapon->attack.gravity == 0 &&
            (weapon->ammo == SHOOTER_NO_AMMO || roster->loadout.ammo[weapon->ammo])) {
            reach = pawl_max(reach, weapon->attack.range);
        }
    }
    return pawl_min(reach, PROOF_RANGE);
}

/* The proof's own simulation reports a roster that cannot be read. */
static float attack_range(const PawlLevel *level, const PawlKinds *kinds,
                          const PawlAllocator *allocator)
{
    PawlArena arena = {.allocator = allocator};
    PawlIssues issues = {.allocator = allocator};
    const ShooterRoster *roster =
        level && kinds ? shooter_level_roster(level, kinds, &arena, &issues) : NULL;
    float range = roster ? reach_of(roster) : PROOF_RANGE;
    pawl_issues_free(&issues);
    pawl_arena_free(&arena);
    return range;
}

PawlProof *shooter_prove(const PawlProofDesc *desc, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlReach reach = pawl_reach(desc->tuning);
    PawlProofDesc own = *desc;
    own.reach = &reach;
    own.thrown_by = "a rocket jump";
    own.attack_range = attack_range(desc->level, desc->kinds, desc->allocator);
    return pawl_prove(&own, issues);
}

PawlProof *shooter_bot_find_route(const PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = pawl_sim_desc(sim);
    PawlIssues issues = {.allocator = desc->allocator};
    PawlProof *route = pawl_prove(&(PawlProofDesc){.level = desc->level,
                                                   .kinds = desc->kinds,
                                                   .tuning = desc->tuning,
                                                   .allocator = desc->allocator,
                                                   .attack_range = reach_of(shooter_roster(sim)),
                                                   .difficulty = desc->difficulty,
                                                   .only_run = true},
                                  &issues);
    if (!route && error) {
        *error = issues.first_error;
    }
    pawl_issues_free(&issues);
    return route;
}

ShooterBot *shooter_bot_create_on_route(PawlSim *sim, uint32_t seat, const PawlProof *route,
                                        PawlError *error)
{
    const PawlSimDesc *desc = pawl_sim_desc(sim);
    ShooterBot *bot = pawl_alloc(desc->allocator, 1, sizeof *bot + desc->level->entity_count);
    if (!bot) {
        pawl_fail_memory(error);
        return NULL;
    }
    bot->sim = sim;
    bot->seat = bot->fight.dodge.seat = seat;
    bot->tries = (uint8_t *)(bot + 1);
    PawlSimDesc copy = *desc;
    copy.share = sim;
    copy.on_spawn = NULL;
    copy.log = (PawlLog){0};
    bot->fight.dodge.rehearsal = pawl_sim_create(&copy, error);
    bot->pilot = bot->fight.dodge.rehearsal ? pawl_pilot_create(sim, NULL, error) : NULL;
    if (!bot->pilot) {
        shooter_bot_destroy(bot);
        return NULL;
    }
    pawl_pilot_take_seat(bot->pilot, seat);
    pawl_pilot_follow(bot->pilot, route->errands, route->errand_count);
    bot->steps_left = 10 * route->step_count + SPARE_STEPS;
    return bot;
}

ShooterBot *shooter_bot_create(PawlSim *sim, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlProof *route = shooter_bot_find_route(sim, error);
    ShooterBot *bot = route ? shooter_bot_create_on_route(sim, 0, route, error) : NULL;
    if (!bot) {
        pawl_proof_destroy(route);
        return NULL;
    }
    bot->own_route = route;
    return bot;
}

void shooter_bot_destroy(ShooterBot *bot)
{
    if (bot) {
        pawl_pilot_destroy(bot->pilot);
        pawl_sim_destroy(bot->fight.dodge.rehearsal);
        pawl_proof_destroy(bot->own_route);
        pawl_free(pawl_sim_desc(bot->sim)->allocator, bot);
    }
}

/* How well off it is for what a pickup gives, from 1 down. */
static float fullness(const PawlSim *sim, PawlEntity player, const ShooterPickup *pickup)
{
    const PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    if (!health || !inventory) {
        return 1;
    }
    switch (pickup->gift) {
    case SHOOTER_GIFT_KEY:
        return 1;
    case SHOOTER_GIFT_HEALTH:
        return health->points / health->max_points;
    case SHOOTER_GIFT_ARMOUR:
        return 0.5f + 0.5f * health->armour / health->max_armour;
    case SHOOTER_GIFT_AMMO:
    case SHOOTER_GIFT_WEAPON:
        return 1 - 0.7f * shooter_bot_lack(sim, inventory, pickup);
    default:
        return 0.5f;
    }
}

/* How far it is worth walking for a pickup. */
static float longest_detour(const ShooterBot *bot, PawlEntity item, const ShooterPickup *pickup)
{
    float full = fullness(bot->sim, pawl_player(bot->sim, bot->seat), pickup);
    if (pawl_is_hidden_from(bot->sim, item, bot->seat) ||
        full > (bot->fight.foraging ? DIRE : 0.9f)) {
        return 0;
    }
    return full >= 0.5f ? SHORT_DETOUR : LONG_DETOUR;
}

/* Starts a detour to the nearest pickup that is worth the walk and can be reached. */
static void seek_pickup(ShooterBot *bot)
{
    const PawlSim *sim = bot->sim;
    PawlVec3 feet = pawl_entity_feet(sim, pawl_player(sim, bot->seat));
    for (float passed = -1;;) {
        float least = INFINITY;
        float metres = 0;
        uint32_t nearest = PAWL_NO_ENTITY;
        for (PawlQuery query = pawl_query(sim, &shooter_pickup_component, NULL);
             pawl_query_next(&query);) {
            /* The pilot only knows the way to the level's own entities. */
            const PawlEntityDef *def =
                pawl_entity_template(sim, query.entity) ? NULL : pawl_entity_def(sim, query.entity);
            uint32_t index = def ? (uint32_t)(def - pawl_sim_level(sim)->entities) : 0;
            float distance = def ? glms_vec3_distance(def->at, feet) : INFINITY;
            if (distance > passed && distance < least &&
                distance < longest_detour(bot, query.entity, query.row) &&
                bot->tries[index] < MAX_TRIES) {
                least = distance;
                metres = longest_detour(bot, query.entity, query.row);
                nearest = index;
            }
        }
        if (nearest == PAWL_NO_ENTITY) {
            return;
        }
        if (pawl_pilot_detour(bot->pilot, nearest, metres)) {
            bot->tries[nearest]++;
            return;
        }
        passed = least;
    }
}

/* Its last errand may end the level only after a delay. */
static bool travel_alone(ShooterBot *bot, PawlInput *input)
{
    PawlPilotStatus status = pawl_pilot_step(bot->pilot, input);
    return status == PAWL_PILOT_UNDER_WAY ||
           (status == PAWL_PILOT_DONE && pawl_sim_outcome(bot->sim) == PAWL_PLAYING &&
            bot->steps_waited++ < LONGEST_WAIT);
}

/* In a match a respawn or a correction may put the player anywhere, and others may get in the way
 * of an errand or make it needless. So the pilot plans afresh, and never gives up. */
static bool travel_among_others(ShooterBot *bot, PawlInput *input)
{
    PawlEntity player = pawl_player(bot->sim, bot->seat);
    PawlVec3 feet = pawl_entity_feet(bot->sim, player);
    if (!pawl_entity_equal(player, bot->last_player) ||
        glms_vec3_distance(feet, bot->last_feet) > LONGEST_STRIDE) {
        pawl_pilot_take_seat(bot->pilot, bot->seat);
    }
    bot->last_player = player;
    bot->last_feet = feet;
    if (pawl_sim_outcome(bot->sim) != PAWL_PLAYING) {
        return false;
    }
    if (pawl_pilot_step(bot->pilot, input) != PAWL_PILOT_UNDER_WAY) {
        pawl_pilot_skip(bot->pilot);
    }
    return true;
}

/* Bots on one route would walk inside each other. One falls in behind a partner of a lower seat. */
static bool treads_on_a_partner(const ShooterBot *bot)
{
    PawlVec3 feet = pawl_entity_feet(bot->sim, pawl_player(bot->sim, bot->seat));
    for (uint32_t seat = 0; seat < bot->seat; seat++) {
        PawlCharacterState partner = pawl_walker_state(bot->sim, pawl_player(bot->sim, seat));
        if (glms_vec3_distance(partner.feet, feet) < ELBOW_ROOM &&
            pawl_collider_is_static(partner.ground) && glms_vec3_norm(partner.velocity) > 2) {
            return true;
        }
    }
    return false;
}

bool shooter_bot_next(ShooterBot *bot, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    bool goes_on = shooter_mode(bot->sim) == SHOOTER_SOLO ? travel_alone(bot, input)
                                                          : travel_among_others(bot, input);
    if (!goes_on || bot->steps_left == 0) {
        return false;
    }
    bot->steps_left--;
    bool fights = shooter_bot_fight(&bot->fight, bot->sim, bot->pilot, input);
    if (!fights && !pawl_pilot_is_busy(bot->pilot) && treads_on_a_partner(bot)) {
        pawl_pilot_sidestep(bot->pilot, input, glms_vec3_zero());
    }
    /* Only a boss lasts long enough to be worth leaving for a pickup. */
    ShooterBoss boss;
    if ((!fights || shooter_find_boss(bot->sim, &boss)) && !pawl_pilot_is_on_detour(bot->pilot) &&
        pawl_sim_steps(bot->sim) % PICKUP_SEARCH_STEPS == 0) {
        bot->fight.foraging = fights;
        seek_pickup(bot);
    }
    bot->fight.foraging &= pawl_pilot_is_on_detour(bot->pilot);
    return true;
}
