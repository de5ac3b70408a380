#include "pilot.h"

enum { MAX_PLANS = 400, RETRIES = 24 };

#define STRIDE 0.3f /* more than a body moves in a step */

PawlReach pawl_reach(const PawlSimTuning *tuning)
{
    PAWL_STANDARD_FLOATS;
    PawlSimTuning all = tuning ? *tuning : pawl_sim_tuning();
    PawlCharacterTuning movement = all.movement;
    float rise_time = movement.jump_speed / pawl_max(movement.gravity, 0.001f);
    float fastest =
        pawl_max(pawl_max(movement.sprint_speed, movement.walk_speed), all.crouch_speed);
    return (PawlReach){
        .jump_height = movement.jump_speed * (rise_time + PAWL_STEP_SECONDS) / 2,
        .hang_time = rise_time + movement.coyote_time,
        .speed = movement.air_strafe_gain > 0 ? INFINITY : fastest,
    };
}

PawlPilot *pawl_pilot_create(PawlSim *sim, const PawlReach *reach, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlSimDesc desc = *pawl_sim_desc(sim);
    PawlPilot *pilot = pawl_alloc(desc.allocator, 1, sizeof *pilot);
    if (!pilot) {
        pawl_fail_memory(error);
        return NULL;
    }
    pilot->job = (Job){desc.allocator, INT64_MAX};
    pilot->sim = sim;
    pilot->player = pawl_player(sim, 0);
    pilot->things = pawl_things_find(sim, &pilot->job);
    pilot->terrain = (Terrain){
        .job = &pilot->job,
        .sim = sim,
        .tuning = desc.tuning,
        .things = &pilot->things,
        .reach = reach ? *reach : pawl_reach(desc.tuning),
        .radius = pawl_max(desc.tuning->player_size.x, desc.tuning->player_size.z) / 2,
        .walls = job_alloc(&pilot->job, pilot->things.count, sizeof(bool)),
    };
    pilot->planner.terrain = &pilot->terrain;
    pilot->abyss = pawl_things_bounds(&pilot->things, desc.level).min.y - 5;
    desc.share = sim;
    desc.on_spawn = NULL;
    desc.log = (PawlLog){0};
    if (pilot->job.failed) {
        pawl_fail_memory(error);
    } else {
        pilot->rehearsal = pawl_sim_create(&desc, error);
    }
    if (!pilot->rehearsal) {
        pawl_pilot_destroy(pilot);
        return NULL;
    }
    return pilot;
}

void pawl_pilot_destroy(PawlPilot *pilot)
{
    if (!pilot) {
        return;
    }
    const PawlAllocator *allocator = pilot->job.allocator;
    pawl_sim_destroy(pilot->rehearsal);
    if (pilot->terrain.job) {
        pawl_terrain_clear(&pilot->terrain);
    }
    void *owned[] = {pilot->things.items,
                     pilot->terrain.walls,
                     pilot->terrain.decks.items,
                     pilot->terrain.hops.items,
                     pilot->terrain.near.items,
                     pilot->terrain.failures.items,
                     pilot->planner.arrivals.items,
                     pilot->planner.queue.items,
                     pilot->planner.bad_spots.items,
                     pilot};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(allocator, owned[i]);
    }
}

PawlKeys pawl_pilot_keys(const PawlPilot *pilot)
{
    return pawl_activation_by(pilot->sim, pilot->player).keys;
}

/* Locked doors are walls. With `forget`, nothing else is. */
static void update_walls(PawlPilot *pilot, bool forget)
{
    PawlKeys keys = pawl_pilot_keys(pilot);
    bool changed = !pilot->terrain.mesh;
    for (uint32_t i = 0; i < pilot->things.count; i++) {
        const Thing *thing = &pilot->things.items[i];
        bool has_lock = thing->role == ROLE_DOOR && thing->lock != NONE;
        bool locked = has_lock && !keys_hold(&keys, thing->lock);
        bool unlocked = has_lock && !keys_hold(&pilot->keys, thing->lock);
        bool wall = locked || (pilot->terrain.walls[i] && !forget && !unlocked);
        changed |= wall != pilot->terrain.walls[i];
        pilot->terrain.walls[i] = wall;
    }
    pilot->keys = keys;
    if (changed && !pilot->job.failed) {
        pawl_terrain_build(&pilot->terrain);
        pilot->leg.kind = LEG_NONE;
    }
}

static void spread(PawlPilot *pilot, bool hops)
{
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (!pilot->job.failed) {
        pawl_plan_spread(&pilot->planner, pawl_terrain_site_of(&pilot->terrain, &body), body.feet,
                         hops);
    }
}

void pawl_pilot_look_round(PawlPilot *pilot, bool hops)
{
    pilot->planner.bad_spots.count = 0;
    update_walls(pilot, true);
    spread(pilot, hops);
}

static void start_leg(PawlPilot *pilot, Leg leg)
{
    pilot->leg = leg;
    pilot->watch = (Watch){.least_remaining = INFINITY, .stalled_at = INFINITY, .sends_away = NONE};
}

/* A way with no hops is taken however long it is. */
static void plan(PawlPilot *pilot)
{
    update_walls(pilot, pilot->plans++ == 0);
    spread(pilot, false);
    Leg leg = pawl_plan_leg(&pilot->planner, pilot->errand);
    if (leg.kind != LEG_TOUCH && leg.kind != LEG_USE && !pilot->on_detour) {
        spread(pilot, true);
        leg = pawl_plan_leg(&pilot->planner, pilot->errand);
    }
    start_leg(pilot, leg);
}

static void start_errand(PawlPilot *pilot, PawlErrand errand, bool detour)
{
    pilot->errand = errand;
    pilot->has_errand = true;
    pilot->on_detour = detour;
    pilot->fulfilled = pilot->was_close = pilot->strayed = false;
    pilot->plans = 0;
    pilot->leg.kind = LEG_NONE;
    pilot->move.kind = MOVE_NONE;
    pilot->planner.bad_spots.count = 0;
}

void pawl_pilot_follow(PawlPilot *pilot, const PawlErrand *errands, size_t count)
{
    pilot->errands = errands;
    pilot->errand_count = count;
    pilot->next_errand = 0;
    pilot->retries_left = RETRIES;
    pilot->has_errand = pilot->on_detour = false;
    pilot->input = *pawl_player_input(pilot->sim, 0);
}

bool pawl_pilot_detour(PawlPilot *pilot, uint32_t entity, float metres)
{
    PAWL_STANDARD_FLOATS;
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (entity >= pilot->things.count || pilot->busy || !pawl_collider_is_static(body.ground)) {
        return false;
    }
    update_walls(pilot, false);
    spread(pilot, false);
    PawlErrand errand = {entity, .careful = pilot->errand.careful};
    Leg leg = pawl_plan_leg(&pilot->planner, errand);
    if (leg.kind != LEG_TOUCH || leg.cost > metres ||
        !pawl_nav_heading(pilot->terrain.navigator, CROUCHED, leg.hop.start, body.feet).routed) {
        return false;
    }
    start_errand(pilot, errand, true);
    start_leg(pilot, leg);
    pilot->plans = MAX_PLANS - 2;
    return true;
}

static bool is_fulfilled(const PawlPilot *pilot)
{
    const Thing *thing = errand_thing(pilot);
    PawlKeys keys = pawl_pilot_keys(pilot);
    if (thing->gives != NONE && keys_hold(&keys, thing->gives) && !pilot->on_detour) {
        return true;
    }
    return pilot->fulfilled || (!pilot->errand.use && pawl_pilot_touches(pilot, pilot->sim, thing));
}

/* A kind of the game's own may throw the player clear in the very step of the touch. */
static void notice_being_thrown(PawlPilot *pilot, PawlCollider body)
{
    const Thing *thing = errand_thing(pilot);
    PawlBounds box = pawl_collider_bounds(pawl_sim_physics(pilot->sim), body);
    bool close = thing->role == ROLE_UNKNOWN && !pilot->errand.use &&
                 pawl_bounds_overlap(thing->bounds, (PawlBounds){glms_vec3_subs(box.min, STRIDE),
                                                                 glms_vec3_adds(box.max, STRIDE)});
    pilot->fulfilled |= pilot->was_close && !close;
    pilot->was_close = close;
}

/* Something that an earlier errand set going may have run out, so it goes back over those. */
static bool retry(PawlPilot *pilot)
{
    if (pilot->retries_left == 0 || (pilot->next_errand == 0 && pilot->plans == 1)) {
        return false;
    }
    size_t back = (RETRIES - pilot->retries_left--) % 4;
    pilot->next_errand -= back < pilot->next_errand ? back : pilot->next_errand;
    pawl_terrain_clear(&pilot->terrain);
    return true;
}

static PawlPilotStatus decide(PawlPilot *pilot, Orders *orders)
{
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (pawl_sim_outcome(pilot->sim) != PAWL_PLAYING) {
        return pawl_sim_outcome(pilot->sim) == PAWL_COMPLETE ? PAWL_PILOT_DONE : PAWL_PILOT_STUCK;
    }
    if (pilot->has_errand) {
        notice_being_thrown(pilot, body.collider);
    }
    if (pilot->has_errand && pilot->move.kind == MOVE_NONE && is_fulfilled(pilot)) {
        pilot->next_errand += !pilot->on_detour;
        pilot->has_errand = pilot->on_detour = false;
    }
    if (!pilot->has_errand && pilot->next_errand == pilot->errand_count) {
        return PAWL_PILOT_DONE;
    }
    if (pilot->job.failed || body.feet.y < pilot->abyss ||
        (!pilot->has_errand && pilot->errands[pilot->next_errand].entity >= pilot->things.count)) {
        return PAWL_PILOT_STUCK;
    }
    if (!pilot->has_errand) {
        start_errand(pilot, pilot->errands[pilot->next_errand], false);
    }
    if (pilot->leg.kind == LEG_NONE && body.grounded && !is_fulfilled(pilot)) {
        plan(pilot);
        if (pilot->leg.kind == LEG_NONE || pilot->plans > MAX_PLANS) {
            bool goes_on = pilot->on_detour || retry(pilot);
            pilot->has_errand = pilot->on_detour = false;
            return goes_on ? PAWL_PILOT_UNDER_WAY : PAWL_PILOT_STUCK;
        }
    }
    if (pilot->leg.kind != LEG_NONE) {
        pawl_order_leg(pilot, orders);
    }
    return PAWL_PILOT_UNDER_WAY;
}

PawlPilotStatus pawl_pilot_step(PawlPilot *pilot, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    Orders orders = {0};
    pilot->busy = false;
    PawlPilotStatus status = decide(pilot, &orders);
    pilot->busy |= orders.exact || pilot->move.kind != MOVE_NONE;
    pilot->aims = orders.exact;
    pawl_orders_to_input(pilot, pilot->sim, &orders, &pilot->input);
    *input = pilot->input;
    return status;
}

bool pawl_pilot_is_busy(const PawlPilot *pilot)
{
    return pilot->busy;
}

bool pawl_pilot_is_aiming(const PawlPilot *pilot)
{
    return pilot->aims;
}

bool pawl_pilot_is_on_detour(const PawlPilot *pilot)
{
    return pilot->on_detour;
}
