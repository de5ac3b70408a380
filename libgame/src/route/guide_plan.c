/* Dijkstra's algorithm over the lattice, which it grows as it goes. */
#include "guide.h"

#include "util/heap.h"

#include <pawl/game/liquid.h>
#include <pawl/physics/query.h>

#define OPENING_COST 2.0f
#define SHOOTING_COST 25.0f
#define FAILURE_COST 6.0f
#define MISSED_RADIUS 2.5f
#define MISSED_COST 60.0f
#define PLUNGE_COST 100.0f

enum { MOST_MISSES = 6 };

bool pawl_guide_create(Guide *guide, PawlSim *sim, float attack_range, Job *job, PawlError *error)
{
    *guide = (Guide){
        .sim = sim, .attack_range = attack_range, .goal = NONE, .awaited = NONE, .quarry = NONE};
    if (!pawl_lattice_create(&guide->lattice, sim, job, error)) {
        return false;
    }
    guide->wanted = job_alloc(job, guide->lattice.props.count, sizeof(bool));
    guide->approaches = job_alloc(job, guide->lattice.props.count, sizeof(Approach));
    return !job->out_of_memory || pawl_fail_memory(error);
}

void pawl_guide_free(Guide *guide)
{
    void *owned[] = {guide->wanted,        guide->approaches,  guide->sought.items,
                     guide->reached.items, guide->queue.items, guide->path.items};
    for (size_t i = 0; i < PAWL_COUNT(owned); i++) {
        pawl_free(guide->lattice.job->allocator, owned[i]);
    }
    pawl_lattice_free(&guide->lattice);
}

void pawl_guide_refine(Guide *guide)
{
    if (!guide->lattice.fine) {
        pawl_lattice_refine(&guide->lattice);
        guide->reached.count = guide->path.count = 0;
    }
}

static float toll_of_deck(const Lattice *lattice, const LatticeEdge *edge)
{
    uint32_t deck = lattice->nodes.items[edge->end].place.station;
    if (deck == NONE || deck == lattice->nodes.items[edge->from].place.station) {
        return 0;
    }
    const Station *station = &lattice->props.stations.items[deck];
    const Outlook *outlook = &lattice->props.items[station->prop].outlook;
    uint64_t stops = edge->kind == EDGE_RIDE ? outlook->carries : outlook->visits;
    return !(stops >> station->stop & 1)                                    ? INFINITY
           : outlook->opens == PAWL_ON_DAMAGE && station->stop > 0          ? SHOOTING_COST
           : outlook->opens && station->stop > 0 && edge->kind != EDGE_RIDE ? SHOOTING_COST
                                                                            : OPENING_COST;
}

float pawl_guide_toll(const Guide *guide, const LatticeEdge *edge)
{
    const Lattice *lattice = &guide->lattice;
    const Station *stations = lattice->props.stations.items;
    float toll = toll_of_deck(lattice, edge);
    uint64_t blocking = 0;
    for (uint32_t i = edge->first_passed, end = i + edge->passed_count; i < end; i++) {
        const Station *station = &stations[lattice->passed.items[i]];
        blocking |= (uint64_t)station->solid << station->stop;
        if (i + 1 < end && stations[lattice->passed.items[i + 1]].prop == station->prop) {
            continue;
        }
        const Prop *prop = &lattice->props.items[station->prop];
        if (prop->outlook.visits & blocking) {
            bool shot = prop->outlook.opens == PAWL_ON_DAMAGE;
            bool clears = ((prop->outlook.visits | prop->outlook.comes_home) & ~blocking) ||
                          (shot && prop->logic.vanishes) || prop->is_crate;
            toll += !clears                  ? INFINITY
                    : shot || prop->is_crate ? SHOOTING_COST / 2
                                             : OPENING_COST / 2;
        }
        blocking = 0;
    }
    return toll;
}

PawlBounds pawl_guide_bounds(const Guide *guide, uint32_t prop)
{
    const Prop *item = &guide->lattice.props.items[prop];
    return pawl_entity_exists(guide->sim, item->entity)
               ? pawl_collider_bounds(pawl_sim_physics(guide->sim),
                                      pawl_entity_collider(guide->sim, item->entity))
               : item->bounds;
}

static bool aim_at(const Guide *guide, uint32_t prop, PawlBounds box, PawlVec3 eye, float range,
                   PawlVec3 *point)
{
    PawlVec3 centre = pawl_bounds_centre(box);
    PawlVec3 inset = glms_vec3_minv(glms_vec3_sub(box.max, centre), pawl_vec3(0.1f, 0.1f, 0.1f));
    const PawlVec3 choices[] = {
        pawl_bounds_nearest(pawl_bounds_grow(box, glms_vec3_negate(inset)), eye), centre};
    const PawlFilter filter = {
        .ignore = pawl_entity_collider(guide->sim, pawl_player(guide->sim, guide->seat)),
        .mask = PAWL_LAYER_WORLD,
        .is_shot = true};
    for (size_t i = 0; i < PAWL_COUNT(choices); i++) {
        PawlHit hit;
        *point = choices[i];
        if (glms_vec3_distance2(eye, *point) > range * range || !job_spend(guide->lattice.job, 8)) {
            return false;
        }
        if (!pawl_physics_ray(pawl_sim_physics(guide->sim), eye, glms_vec3_sub(*point, eye),
                              &filter, &hit) ||
            pawl_object_of(guide->sim, hit.collider) == prop) {
            return true;
        }
    }
    return false;
}

bool pawl_guide_aim(const Guide *guide, uint32_t prop, PawlVec3 eye, float range, PawlVec3 *point)
{
    return aim_at(guide, prop, pawl_guide_bounds(guide, prop), eye, range, point);
}

/* Each miss brings the next try nearer. */
static void look_round(Guide *guide, uint32_t node, float cost)
{
    const Lattice *lattice = &guide->lattice;
    const LatticeNode *here = &lattice->nodes.items[node];
    PawlVec3 eye = raised(here->place.feet, lattice->tuning->eye_height);
    bool sparse = ((int)(eye.x / PITCH) + (int)(eye.z / PITCH)) % (here->place.afloat ? 8 : 2) != 0;
    for (size_t i = 0; i < guide->sought.count && !here->brink && !sparse; i++) {
        uint32_t index = guide->sought.items[i];
        const Prop *prop = &lattice->props.items[index];
        Approach *approach = &guide->approaches[index];
        bool used = prop->logic.stimuli & PAWL_ON_USE;
        float range = used ? lattice->tuning->use_range - 0.3f - 0.2f * (float)approach->misses
                           : guide->attack_range / (float)(1 + approach->misses);
        PawlVec3 aim;
        if (approach->cost == INFINITY &&
            glms_vec3_distance(pawl_bounds_nearest(prop->bounds, eye), eye) < range + 1 &&
            pawl_guide_aim(guide, index, eye, range, &aim)) {
            *approach = (Approach){
                cost, node, NONE, used ? PAWL_ON_USE : PAWL_ON_DAMAGE, aim, approach->misses};
        }
    }
}

static void note_touches(Guide *guide, uint32_t index, float cost)
{
    const Lattice *lattice = &guide->lattice;
    const LatticeEdge *edge = &lattice->edges.items[index];
    /* What hangs over a pit is better taken in a jump across it. */
    float fall = lattice->nodes.items[edge->from].place.feet.y -
                 lattice->nodes.items[edge->end].place.feet.y;
    cost += lattice->fine && fall > lattice->reach.jump_height ? PLUNGE_COST : 0;
    for (uint32_t i = 0; i < edge->passed_count; i++) {
        const Station *station =
            &lattice->props.stations.items[lattice->passed.items[edge->first_passed + i]];
        Approach *approach = &guide->approaches[station->prop];
        /* What was out of reach from one place, as behind a thin wall, is so from the next too. */
        bool has_missed =
            approach->misses > 1 && glms_vec3_distance(lattice->nodes.items[edge->from].place.feet,
                                                       guide->missed_at) < MISSED_RADIUS;
        float total = cost + (has_missed ? MISSED_COST : 0);
        if (!station->solid && guide->wanted[station->prop] && total < approach->cost) {
            *approach =
                (Approach){total, edge->from, index, PAWL_ON_TOUCH, .misses = approach->misses};
        }
    }
}

static void relax(Guide *guide, uint32_t node, Reached reached)
{
    Job *job = guide->lattice.job;
    while (guide->reached.count <= node && !job->failed) {
        job_push(job, &guide->reached, (Reached){INFINITY, NONE});
    }
    if (job->failed || reached.cost >= guide->reached.items[node].cost) {
        return;
    }
    guide->reached.items[node] = reached;
    job_push(job, &guide->queue, 0);
    if (!job->failed) {
        heap_push(guide->queue.items, guide->queue.count - 1,
                  (uint32_t)pawl_min(reached.cost * 100, 4e9f), node);
    }
}

static uint32_t node_of_player(Guide *guide)
{
    const Props *props = &guide->lattice.props;
    PawlCharacterState body = pawl_walker_state(guide->sim, pawl_player(guide->sim, guide->seat));
    uint32_t station =
        pawl_prop_station(props, guide->sim, pawl_object_of(guide->sim, body.ground));
    Place place = {body.feet, station};
    if (station != NONE) {
        Station now = pawl_station_now(props, guide->sim, station);
        place.feet = pawl_station_carry(&now, &props->stations.items[station], body.feet);
    }
    PawlBounds box = pawl_collider_bounds(pawl_sim_physics(guide->sim), body.collider);
    pawl_lattice_crouch(&guide->lattice,
                        guide->lattice.fine &&
                            box.max.y - box.min.y < guide->lattice.tuning->player_size.y - 0.01f);
    uint32_t node = pawl_lattice_snap(&guide->lattice, place, guide->sim);
    pawl_lattice_crouch(&guide->lattice, false);
    return node;
}

static void begin_plan(Guide *guide, uint32_t only)
{
    Props *props = &guide->lattice.props;
    guide->sought.count = guide->reached.count = guide->queue.count = 0;
    for (uint32_t i = 0; i < props->count && job_spend(guide->lattice.job, 2); i++) {
        Prop *prop = &props->items[i];
        if (prop->stop_count > 0) {
            prop->outlook = pawl_prop_outlook(props, prop, guide->sim, guide->attack_range > 0);
        }
        if (prop->logic.pushes || prop->logic.destination) {
            pawl_lattice_set_removed(&guide->lattice, i,
                                     !pawl_entity_exists(guide->sim, prop->entity));
        }
        if (prop->is_actor) {
            prop->bounds = pawl_guide_bounds(guide, i);
        }
        guide->approaches[i].cost = INFINITY;
        guide->wanted[i] = only == NONE ? guide->wanted[i] : i == only;
        guide->wanted[i] &= guide->approaches[i].misses < MOST_MISSES;
        if (guide->wanted[i] && (prop->logic.stimuli & (PAWL_ON_USE | PAWL_ON_DAMAGE)) &&
            !prop->logic.ends_level) {
            job_push(guide->lattice.job, &guide->sought, i);
        }
    }
}

static bool can_be_walked_back(const Lattice *lattice, const LatticeEdge *edge)
{
    const Place *from = &lattice->nodes.items[edge->from].place;
    const Place *to = &lattice->nodes.items[edge->end].place;
    PawlVec3 way = glms_vec3_sub(to->feet, from->feet);
    bool hops = (edge->kind == EDGE_JUMP || edge->kind == EDGE_FALL) &&
                fabsf(way.x) + fabsf(way.z) < 2.5f * PITCH &&
                fabsf(way.y) < 0.9f * pawl_reach(lattice->tuning).jump_height;
    return (edge->kind == EDGE_WALK || hops) && edge->to == edge->end && !to->afloat;
}

void pawl_guide_plan(Guide *guide, uint32_t only)
{
    Lattice *lattice = &guide->lattice;
    begin_plan(guide, only);
    uint32_t start = node_of_player(guide);
    if (start != NONE) {
        relax(guide, start, (Reached){0, NONE});
    }
    while (guide->queue.count > 0 && job_spend(lattice->job, 3)) {
        uint32_t key = (uint32_t)(guide->queue.items[0] >> 32);
        uint32_t node = heap_pop(guide->queue.items, --guide->queue.count);
        float cost = guide->reached.items[node].cost;
        if ((only != NONE && guide->approaches[only].cost <= cost) ||
            (guide->stroll > 0 && cost > guide->stroll)) {
            return;
        }
        if (key != (uint32_t)pawl_min(cost * 100, 4e9f)) {
            continue;
        }
        pawl_lattice_expand(lattice, node);
        const LatticeNode *here = &lattice->nodes.items[node];
        cost += here->toll;
        look_round(guide, node, cost);
        for (uint32_t i = here->first_edge; i < here->first_edge + here->edge_count; i++) {
            const LatticeEdge *edge = &lattice->edges.items[i];
            int setbacks = edge->failures / 2; /* the first failure only changes the style */
            float total = cost + edge->cost + FAILURE_COST * (float)setbacks;
            bool no_better =
                edge->to < guide->reached.count && total >= guide->reached.items[edge->to].cost;
            if (edge->failures >= MOST_FAILURES || (no_better && edge->passed_count == 0) ||
                (guide->stroll > 0 && !can_be_walked_back(lattice, edge))) {
                continue;
            }
            total += pawl_guide_toll(guide, edge);
            note_touches(guide, i, total + lattice->nodes.items[edge->to].toll);
            relax(guide, edge->to, (Reached){total, i});
        }
    }
}

bool pawl_guide_set_out(Guide *guide, uint32_t prop)
{
    Job *job = guide->lattice.job;
    const Approach *approach = &guide->approaches[prop];
    guide->goal = prop;
    guide->path.count = guide->steps = guide->waited = 0;
    guide->running = guide->jumped = guide->flew = guide->touched = false;
    guide->last_feet = pawl_entity_feet(guide->sim, pawl_player(guide->sim, guide->seat));
    if (job->failed || approach->cost == INFINITY) {
        return false;
    }
    uint32_t edge =
        approach->edge != NONE ? approach->edge : guide->reached.items[approach->node].edge;
    for (; edge != NONE && job_spend(job, 1);
         edge = guide->reached.items[guide->lattice.edges.items[edge].from].edge) {
        job_push(job, &guide->path, edge);
    }
    return !job->failed;
}

void pawl_guide_forgive(Guide *guide)
{
    const Lattice *lattice = &guide->lattice;
    job_spend(lattice->job, lattice->edges.count / 64);
    for (size_t i = 0; i < lattice->edges.count; i++) {
        LatticeEdge *edge = &lattice->edges.items[i];
        if (edge->failures > 0 &&
            (edge->passed_count > 0 || lattice->nodes.items[edge->from].place.station != NONE ||
             lattice->nodes.items[edge->end].place.station != NONE)) {
            edge->failures--;
        }
    }
    for (uint32_t i = 0; i < lattice->props.count; i++) {
        guide->approaches[i].misses = lattice->props.items[i].balks = 0;
    }
}
