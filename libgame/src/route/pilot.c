/* The pilot plans, acts and plans again, in four layers:
 *
 * - This file takes the errands in turn, and asks plan.c for only the next segment of each.
 * - segments.c walks or rides to the start of that segment, waits for movers, and handles stalls.
 * - moves.c jumps and dodges, each after a rehearsal in a copy of the simulation.
 * - intent.c turns what those want into the input that a person would give.
 *
 * The errands of a tour go to pilot_guided.c instead. What fails is marked in the movement graph,
 * so the next plan goes another way. */
#include "pilot.h"

#include <string.h>

enum { MAX_PLANS = 400, RETRIES = 24, RETRIES_AMONG_OTHERS = 4 };

#define SHOOTING_RANGE 40.0f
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

/* A match may be under way, in a state that is only a guess. Its level is taken as it started. */
static const PawlSim *surveyed_sim(const PawlPilot *pilot)
{
    return pawl_sim_desc(pilot->sim)->open_seats ? pilot->rehearsal : pilot->sim;
}

PawlPilot *pawl_pilot_create_unguided(PawlSim *sim, const PawlReach *reach, PawlError *error)
{
    PawlSimDesc desc = *pawl_sim_desc(sim);
    PawlPilot *pilot = pawl_alloc(desc.allocator, 1, sizeof *pilot);
    if (!pilot) {
        pawl_fail_memory(error);
        return NULL;
    }
    pilot->job = (Job){desc.allocator, INT64_MAX};
    desc.share = sim;
    desc.on_spawn = NULL;
    desc.log = (PawlLog){0};
    pilot->rehearsal = pawl_sim_create(&desc, error);
    if (!pilot->rehearsal) {
        pawl_pilot_destroy(pilot);
        return NULL;
    }
    pilot->sim = sim;
    pilot->player = pawl_player(sim, 0);
    pilot->objects = pawl_objects_find(surveyed_sim(pilot), &pilot->job);
    pilot->graph = (MovementGraph){
        .job = &pilot->job,
        .sim = sim,
        .tuning = desc.tuning,
        .objects = &pilot->objects,
        .reach = reach ? *reach : pawl_reach(desc.tuning),
        .radius = pawl_max(desc.tuning->player_size.x, desc.tuning->player_size.z) / 2,
        .walls = job_alloc(&pilot->job, pilot->objects.count, sizeof(bool)),
    };
    pilot->planner.graph = &pilot->graph;
    pilot->kill_height = pawl_objects_bounds(&pilot->objects, desc.level).min.y - 5;
    if (pilot->job.failed) {
        pawl_fail_memory(error);
        pawl_pilot_destroy(pilot);
        return NULL;
    }
    return pilot;
}

PawlPilot *pawl_pilot_create(PawlSim *sim, const PawlReach *reach, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlPilot *pilot = pawl_pilot_create_unguided(sim, reach, error);
    if (!pilot) {
        return NULL;
    }
    pilot->guided.spent = job_alloc(&pilot->job, pilot->objects.count, sizeof(bool));
    pilot->guide = job_alloc(&pilot->job, 1, sizeof(Guide));
    if (!(pilot->guide ? pawl_guide_create(pilot->guide, sim, SHOOTING_RANGE, &pilot->job, error)
                       : pawl_fail_memory(error))) {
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
    if (pilot->guide) {
        pawl_guide_free(pilot->guide);
    }
    pawl_free(allocator, pilot->guide);
    pawl_free(allocator, pilot->guided.spent);
    pawl_sim_destroy(pilot->rehearsal);
    if (pilot->graph.job) {
        pawl_graph_clear(&pilot->graph);
    }
    void *owned[] = {pilot->objects.items,           pilot->graph.walls,
                     pilot->graph.decks.items,       pilot->graph.links.items,
                     pilot->graph.near.items,        pilot->graph.failures.items,
                     pilot->planner.arrivals.items,  pilot->planner.queue.items,
                     pilot->planner.bad_spots.items, pilot};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(allocator, owned[i]);
    }
}

void pawl_pilot_take_seat(PawlPilot *pilot, uint32_t seat)
{
    pilot->seat = seat < PAWL_MAX_PLAYERS ? seat : 0;
    pilot->player = pawl_player(pilot->sim, pilot->seat);
    pilot->has_errand = pilot->on_detour = pilot->guided.on_leg = false;
    pilot->guided.hold = 0;
    if (pilot->guide) {
        pilot->guide->seat = pilot->seat;
    }
}

PawlKeys pawl_pilot_keys(const PawlPilot *pilot)
{
    return pawl_activation_by(pilot->sim, pilot->player).keys;
}

/* Locked doors are walls. Without `forget`, so are objects that have blocked the pilot. */
static void update_walls(PawlPilot *pilot, bool forget)
{
    PawlKeys keys = pawl_pilot_keys(pilot);
    bool changed = !pilot->graph.nav;
    for (uint32_t i = 0; i < pilot->objects.count; i++) {
        const LevelObject *object = &pilot->objects.items[i];
        bool has_lock = object->role == ROLE_DOOR && object->lock != NONE;
        bool locked = has_lock && !keys_hold(&keys, object->lock);
        bool unlocked = has_lock && !keys_hold(&pilot->keys, object->lock);
        bool wall = locked || (pilot->graph.walls[i] && !forget && !unlocked);
        changed |= wall != pilot->graph.walls[i];
        pilot->graph.walls[i] = wall;
    }
    pilot->keys = keys;
    if (changed && !pilot->job.failed) {
        pawl_graph_build(&pilot->graph);
        pilot->segment.kind = SEGMENT_NONE;
    }
}

static void find_costs(PawlPilot *pilot, bool links)
{
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (!pilot->job.failed) {
        pawl_plan_costs(&pilot->planner, pawl_graph_node_of(&pilot->graph, &body), body.feet,
                        links);
    }
}

void pawl_pilot_find_costs(PawlPilot *pilot, bool links)
{
    pilot->planner.bad_spots.count = 0;
    update_walls(pilot, true);
    find_costs(pilot, links);
}

static void start_segment(PawlPilot *pilot, PlanSegment segment)
{
    pilot->segment = segment;
    pilot->watch =
        (StallWatch){.least_remaining = INFINITY, .stalled_at = INFINITY, .sends_away = NONE};
}

/* A way with no links is taken however long it is. */
static void plan(PawlPilot *pilot)
{
    update_walls(pilot, pilot->plans++ == 0);
    find_costs(pilot, false);
    PlanSegment segment = pawl_plan_segment(&pilot->planner, pilot->errand);
    if (segment.kind != SEGMENT_TOUCH && segment.kind != SEGMENT_USE && !pilot->on_detour) {
        find_costs(pilot, true);
        segment = pawl_plan_segment(&pilot->planner, pilot->errand);
    }
    start_segment(pilot, segment);
}

static void start_errand(PawlPilot *pilot, PawlErrand errand, bool detour)
{
    pilot->errand = errand;
    pilot->has_errand = true;
    pilot->on_detour = detour;
    pilot->fulfilled = pilot->was_close = pilot->strayed = false;
    pilot->plans = 0;
    pilot->segment.kind = SEGMENT_NONE;
    pilot->move.kind = MOVE_NONE;
    pilot->planner.bad_spots.count = 0;
}

void pawl_pilot_follow(PawlPilot *pilot, const PawlErrand *errands, size_t count)
{
    pilot->errands = errands;
    pilot->errand_count = count;
    pilot->next_errand = 0;
    pilot->retries_left = RETRIES;
    pilot->guided = (GuidedState){.spent = pilot->guided.spent};
    pilot->strayed &= !pilot->guide;
    pilot->has_errand = pilot->on_detour = false;
    pilot->input = *pawl_player_input(pilot->sim, pilot->seat);
}

void pawl_pilot_skip(PawlPilot *pilot)
{
    size_t next = pilot->next_errand + 1 < pilot->errand_count ? pilot->next_errand + 1 : 0;
    pawl_pilot_follow(pilot, pilot->errands, pilot->errand_count);
    pilot->next_errand = next;
    pilot->retries_left = RETRIES_AMONG_OTHERS;
    if (pilot->guide && next == 0) { /* a rollback may have undone what it saw */
        memset(pilot->guided.spent, 0, pilot->objects.count * sizeof(bool));
    }
}

bool pawl_pilot_detour(PawlPilot *pilot, uint32_t entity, float metres)
{
    PAWL_STANDARD_FLOATS;
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (entity >= pilot->objects.count || pilot->busy || !pawl_collider_is_static(body.ground)) {
        return false;
    }
    if (is_guided(pilot)) {
        return pawl_pilot_guide_detour(pilot, entity, metres);
    }
    update_walls(pilot, false);
    find_costs(pilot, false);
    PawlErrand errand = {entity, .careful = pilot->errand.careful};
    PlanSegment segment = pawl_plan_segment(&pilot->planner, errand);
    if (segment.kind != SEGMENT_TOUCH || segment.cost > metres ||
        !pawl_nav_heading(pilot->graph.navigator, CROUCHED, segment.link.start, body.feet).routed) {
        return false;
    }
    start_errand(pilot, errand, true);
    start_segment(pilot, segment);
    pilot->plans = MAX_PLANS - 2;
    return true;
}

static bool is_fulfilled(const PawlPilot *pilot)
{
    const LevelObject *object = errand_object(pilot);
    PawlKeys keys = pawl_pilot_keys(pilot);
    if (object->gives != NONE && keys_hold(&keys, object->gives) && !pilot->on_detour) {
        return true;
    }
    return pilot->fulfilled ||
           (!pilot->errand.use && pawl_pilot_touches(pilot, pilot->sim, object));
}

/* A game's own kind may throw the player away in the step in which it is touched, so leaving its
 * surroundings counts as a touch. */
static void notice_being_thrown(PawlPilot *pilot, PawlCollider body)
{
    const LevelObject *object = errand_object(pilot);
    PawlBounds box = pawl_collider_bounds(pawl_sim_physics(pilot->sim), body);
    bool close = object->role == ROLE_UNKNOWN && !pilot->errand.use &&
                 pawl_bounds_overlap(object->bounds, (PawlBounds){glms_vec3_subs(box.min, STRIDE),
                                                                  glms_vec3_adds(box.max, STRIDE)});
    pilot->fulfilled |= pilot->was_close && !close;
    pilot->was_close = close;
}

/* Repeats up to three earlier errands, since their effect may have ended, as when a door has shut
 * again. False if it gives up. */
static bool retry(PawlPilot *pilot)
{
    if (pilot->retries_left == 0 || (pilot->next_errand == 0 && pilot->plans == 1)) {
        return false;
    }
    size_t back = (RETRIES - pilot->retries_left--) % 4;
    pilot->next_errand -= back < pilot->next_errand ? back : pilot->next_errand;
    pawl_graph_clear(&pilot->graph);
    return true;
}

static PawlPilotStatus decide(PawlPilot *pilot, Intent *intent)
{
    PawlCharacterState body = pawl_walker_state(pilot->sim, pilot->player);
    if (pawl_sim_outcome(pilot->sim) != PAWL_PLAYING) {
        return pawl_sim_outcome(pilot->sim) == PAWL_COMPLETE ? PAWL_PILOT_DONE : PAWL_PILOT_STUCK;
    }
    if (is_guided(pilot)) {
        return pawl_pilot_guide(pilot, intent);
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
    if (pilot->job.failed || body.feet.y < pilot->kill_height ||
        (!pilot->has_errand && pilot->errands[pilot->next_errand].entity >= pilot->objects.count)) {
        return PAWL_PILOT_STUCK;
    }
    if (!pilot->has_errand) {
        start_errand(pilot, pilot->errands[pilot->next_errand], false);
    }
    if (pilot->segment.kind == SEGMENT_NONE && body.grounded && !is_fulfilled(pilot)) {
        plan(pilot);
        if (pilot->segment.kind == SEGMENT_NONE || pilot->plans > MAX_PLANS) {
            bool goes_on = pilot->on_detour || retry(pilot);
            pilot->has_errand = pilot->on_detour = false;
            return goes_on ? PAWL_PILOT_UNDER_WAY : PAWL_PILOT_STUCK;
        }
    }
    if (pilot->segment.kind != SEGMENT_NONE) {
        pawl_steer_segment(pilot, intent);
    }
    return PAWL_PILOT_UNDER_WAY;
}

PawlPilotStatus pawl_pilot_step(PawlPilot *pilot, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    Intent intent = {0};
    pilot->busy = false;
    PawlPilotStatus status = decide(pilot, &intent);
    pilot->busy |= intent.exact || pilot->move.kind != MOVE_NONE;
    pilot->aims = intent.exact;
    pawl_intent_to_input(pilot->sim, pilot->seat, &intent, &pilot->input);
    pilot->input.occupant = pawl_seat_occupant(pilot->sim, pilot->seat);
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
