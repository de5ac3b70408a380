#include "fight.h"

#include <shooter/bot.h>

enum {
    PICKUP_SEARCH_STEPS = 30, /* between searches for pickups */
    MAX_TRIES = 2,            /* for each pickup */
    SPARE_STEPS = 10 * 60 * PAWL_STEPS_PER_SECOND,
};

#define PROOF_RANGE 40.0f /* well within the pistol's */
#define SHORT_DETOUR 14.0f
#define LONG_DETOUR 45.0f

struct ShooterBot {
    PawlSim *sim;
    PawlProof *proof;
    PawlPilot *pilot;
    Fight fight;
    uint8_t *tries; /* for each of the level's entities */
    size_t steps_left;
};

PawlProof *shooter_prove_with(const PawlProofDesc *desc, PawlIssues *issues)
{
    PawlReach reach = pawl_reach(desc->tuning);
    PawlProofDesc own = *desc;
    own.reach = &reach;
    own.thrown_by = "a rocket jump";
    own.attack_range = PROOF_RANGE;
    return pawl_prove(&own, issues);
}

PawlProof *shooter_prove(const PawlLevel *level, const PawlKinds *kinds, PawlIssues *issues)
{
    return shooter_prove_with(&(PawlProofDesc){.level = level,
                                               .kinds = kinds,
                                               .allocator = issues ? issues->allocator : NULL},
                              issues);
}

ShooterBot *shooter_bot_create(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = pawl_sim_desc(sim);
    ShooterBot *bot = pawl_alloc(desc->allocator, 1, sizeof *bot + desc->level->entity_count);
    if (!bot) {
        pawl_fail_memory(error);
        return NULL;
    }
    PawlIssues issues = {.allocator = desc->allocator};
    bot->sim = sim;
    bot->tries = (uint8_t *)(bot + 1);
    bot->proof = pawl_prove(&(PawlProofDesc){.level = desc->level,
                                             .kinds = desc->kinds,
                                             .tuning = desc->tuning,
                                             .allocator = desc->allocator,
                                             .attack_range = PROOF_RANGE,
                                             .difficulty = desc->difficulty},
                            &issues);
    if (!bot->proof && error) {
        *error = issues.first_error;
    }
    pawl_issues_free(&issues);
    PawlSimDesc copy = *desc;
    copy.share = sim;
    copy.on_spawn = NULL;
    copy.log = (PawlLog){0};
    bot->fight.dodge.rehearsal = bot->proof ? pawl_sim_create(&copy, error) : NULL;
    bot->pilot = bot->fight.dodge.rehearsal ? pawl_pilot_create(sim, NULL, error) : NULL;
    if (!bot->pilot) {
        shooter_bot_destroy(bot);
        return NULL;
    }
    pawl_pilot_follow(bot->pilot, bot->proof->errands, bot->proof->errand_count);
    bot->steps_left = 10 * bot->proof->step_count + SPARE_STEPS;
    return bot;
}

void shooter_bot_destroy(ShooterBot *bot)
{
    if (bot) {
        pawl_pilot_destroy(bot->pilot);
        pawl_sim_destroy(bot->fight.dodge.rehearsal);
        pawl_proof_destroy(bot->proof);
        pawl_free(pawl_sim_desc(bot->sim)->allocator, bot);
    }
}

/* How far it is worth walking for a pickup. */
static float longest_detour(const PawlSim *sim, const ShooterPickup *pickup)
{
    PawlEntity player = pawl_player(sim, 0);
    const PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    ShooterAmmo ammo = shooter_gift_ammo(pickup->gift);
    if (!health || !inventory || pickup->gift == SHOOTER_GIFT_KEY) {
        return 0;
    }
    float fullness =
        pickup->gift == SHOOTER_GIFT_HEALTH   ? health->points / health->max_points
        : pickup->gift == SHOOTER_GIFT_ARMOUR ? 0.5f + 0.5f * health->armour / health->max_armour
        : ammo != SHOOTER_NO_AMMO
            ? 0.3f + 0.7f * (float)inventory->ammo[ammo] / (float)shooter_ammo_caps[ammo]
            : 0.5f;
    return fullness > 0.9f ? 0 : fullness >= 0.5f ? SHORT_DETOUR : LONG_DETOUR;
}

/* Starts a detour to the nearest pickup that is worth the walk and can be reached. */
static void seek_pickup(ShooterBot *bot)
{
    const PawlSim *sim = bot->sim;
    PawlVec3 feet = pawl_entity_feet(sim, pawl_player(sim, 0));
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
                distance < longest_detour(sim, query.row) && bot->tries[index] < MAX_TRIES) {
                least = distance;
                metres = longest_detour(sim, query.row);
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

bool shooter_bot_next(ShooterBot *bot, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    if (pawl_pilot_step(bot->pilot, input) != PAWL_PILOT_UNDER_WAY || bot->steps_left == 0) {
        return false;
    }
    bot->steps_left--;
    bool fights = shooter_bot_fight(&bot->fight, bot->sim, bot->pilot, input);
    if (!fights && !pawl_pilot_is_on_detour(bot->pilot) &&
        pawl_sim_steps(bot->sim) % PICKUP_SEARCH_STEPS == 0) {
        seek_pickup(bot);
    }
    return true;
}
