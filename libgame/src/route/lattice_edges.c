/* The ways out of a node of the lattice: to each of eight neighbours by a step or a stroke, and
 * where that meets a wall or an edge, by a jump; along a mover's path; or as a push throws it. */
#include "lattice.h"

#include "util/ground.h"

#include <pawl/physics/query.h>

/* Surcharges, in metres of walking. */
#define WALL_TOLL 0.3f
#define BRINK_TOLL 1.5f
#define DIVE_TOLL 1.0f
#define HARM_TOLL 2.0f /* for each point of damage a second */
#define FALL_COST 3.0f
#define JUMP_COST 8.0f
#define SPAN_COST 1.0f /* for the square of a jump's length */
#define SCRAPE_COST 10.0f

#define LEDGE 0.45f /* a step down this high is worth a jump too */
#define CLEARANCE 0.02f
#define THROW_TICK 0.05f

enum { DIRECTIONS = 8, LONGEST_JUMP = 48, LONGEST_THROW = 600 };

static const PawlVec3 directions[DIRECTIONS + 1] = {
    {{PITCH, 0, 0}},      {{-PITCH, 0, 0}},      {{0, 0, PITCH}},
    {{0, 0, -PITCH}},     {{PITCH, 0, PITCH}},   {{-PITCH, 0, PITCH}},
    {{PITCH, 0, -PITCH}}, {{-PITCH, 0, -PITCH}}, {{0, 0, 0}}};

static float jump_height(const Lattice *lattice)
{
    return 0.97f * pawl_reach(lattice->tuning).jump_height - 0.05f;
}

static uint32_t destination_of(Lattice *lattice, const Prop *teleporter)
{
    const PawlEntityDef *def = pawl_entity_def(
        lattice->model, pawl_entity_named(lattice->model, teleporter->logic.destination));
    return def ? pawl_lattice_snap(lattice, (Place){def->at, NONE}, NULL) : NONE;
}

/* The way goes up, across at `rise` above the higher of its ends, and down. */
static bool is_on_the_way(const Lattice *lattice, const Station *station, PawlVec3 from,
                          PawlVec3 to, float rise)
{
    float top = pawl_max(from.y, to.y) + rise + CLEARANCE;
    const PawlVec3 way[] = {lifted(from, CLEARANCE),
                            {{from.x, top, from.z}},
                            {{to.x, top, to.z}},
                            lifted(to, CLEARANCE)};
    for (int i = 0; i < 3; i++) {
        if ((i == 1 || way[i].y != way[i + 1].y) &&
            pawl_lattice_meets(lattice, station, way[i], way[i + 1])) {
            return true;
        }
    }
    return false;
}

/* Senses feel the body at the top of its `rise`. Returns whether a solid may be in the way. */
static bool add_edge(Lattice *lattice, uint32_t from, Place to, EdgeKind kind, float rise)
{
    const Place start = lattice->nodes.items[from].place;
    float span = ground_distance(on_ground(start.feet), on_ground(to.feet));

    LatticeEdge edge = {.from = from,
                        .to = pawl_lattice_node(lattice, to),
                        .first_passed = (uint32_t)lattice->passed.count,
                        .cost = glms_vec3_distance(start.feet, to.feet) +
                                (kind == EDGE_JUMP   ? JUMP_COST + SPAN_COST * span * span
                                 : kind == EDGE_FALL ? FALL_COST
                                                     : 0),
                        .kind = (uint8_t)kind};
    edge.end = edge.to;
    bool obstructed = false;
    TreeWalk walk = pawl_lattice_near(lattice, glms_vec3_minv(start.feet, to.feet),
                                      lifted(glms_vec3_maxv(start.feet, to.feet), rise));
    for (uint32_t i = 0; kind != EDGE_THROW && tree_next(&walk, &i);) {
        const Station *station = &lattice->props.stations.items[i];
        const Prop *prop = &lattice->props.items[station->prop];
        bool is_deck = i == start.station || i == to.station;
        bool other_stop = station->solid && !is_deck &&
                          (station->prop == place_prop(lattice, &start) ||
                           station->prop == place_prop(lattice, &to));
        if (other_stop || prop->logic.is_liquid ||
            !is_on_the_way(lattice, station, start.feet, to.feet, station->solid ? 0 : rise)) {
            continue;
        }
        if (is_deck) {
            lattice->passed.count = edge.first_passed;
            return true;
        }
        job_push(lattice->job, &lattice->passed, i);
        edge.passed_count++;
        edge.cost += HARM_TOLL * prop->logic.harm;
        obstructed |= station->solid;
        if (!station->solid && teleports_players(&prop->logic)) {
            edge.to = destination_of(lattice, prop);
        }
    }
    if (edge.to != NONE && (edge.to != from || edge.passed_count > 0)) {
        job_push(lattice->job, &lattice->edges, edge);
    }
    return obstructed;
}

static bool has_landing_like(const Landings *landings, const Place *place, float tolerance)
{
    for (uint32_t i = 0; i < landings->count; i++) {
        if (landings->places[i].station == place->station &&
            fabsf(landings->places[i].feet.y - place->feet.y) <= tolerance) {
            return true;
        }
    }
    return false;
}

/* Follows a sprinter's arc cell by cell. A slower one lands anywhere under it, so the first two
 * cells of each new floor become edges. */
static void add_leaps(Lattice *lattice, uint32_t node, PawlVec3 direction, float rise)
{
    const PawlCharacterTuning *movement = &lattice->tuning->movement;
    const Place start = lattice->nodes.items[node].place;
    float gravity = pawl_max(movement->gravity, 0.01f);
    float tick = glms_vec3_norm(direction) /
                 pawl_max(0.95f * pawl_max(movement->sprint_speed, movement->walk_speed), 0.1f);
    PawlVec3 feet = start.feet;
    pawl_lattice_slide(lattice, &feet, pawl_vec3(0, rise, 0));
    float apex = feet.y;
    float hang = sqrtf(2 * pawl_max(apex - start.feet.y, 0) / gravity);
    Landings before[2] = {{{start}, 1}, {{start}, 1}};
    for (int cell = 1; cell <= LONGEST_JUMP; cell++) {
        float falling = pawl_max((float)cell * tick - hang, 0);
        float sink = pawl_min(apex - gravity * falling * falling / 2 - feet.y, 0);
        if (sink < 0 && cell > 1 && !pawl_lattice_slide(lattice, &feet, pawl_vec3(0, sink, 0))) {
            return;
        }
        /* It may duck under a lintel. */
        PawlVec3 next = feet;
        while (!pawl_lattice_slide(lattice, &next, direction)) {
            if (feet.y < start.feet.y + PITCH ||
                !pawl_lattice_slide(lattice, &feet, pawl_vec3(0, -0.3f, 0))) {
                return;
            }
            next = feet;
            apex = feet.y;
        }
        feet = next;
        Landings landings = pawl_lattice_drop(lattice, feet, start.station);
        for (uint32_t i = 0; i < landings.count; i++) {
            const Place *place = &landings.places[i];
            if (!has_landing_like(&before[0], place, movement->step_height) ||
                !has_landing_like(&before[1], place, movement->step_height)) {
                add_edge(lattice, node, *place, rise > 0 ? EDGE_JUMP : EDGE_FALL,
                         pawl_max(apex - pawl_max(start.feet.y, place->feet.y), 0));
            }
        }
        before[cell % 2] = landings;
        if (pawl_lattice_liquid(lattice, feet, lattice->half.y)) {
            return;
        }
    }
}

typedef enum Going { GOING_PLAIN, GOING_BLOCKED, GOING_OVER_EDGE } Going;

static Going add_step(Lattice *lattice, uint32_t node, PawlVec3 direction, float rise)
{
    const Place start = lattice->nodes.items[node].place;
    float step = lattice->tuning->movement.step_height;
    PawlVec3 feet = start.feet;
    pawl_lattice_slide(lattice, &feet, pawl_vec3(0, rise, 0));
    if (!pawl_lattice_slide(lattice, &feet, direction)) {
        feet = start.feet;
        if (!pawl_lattice_slide(lattice, &feet, direction)) {
            return GOING_BLOCKED;
        }
    }
    Landings landings = pawl_lattice_drop(lattice, feet, start.station);
    Going going = landings.count ? GOING_PLAIN : GOING_OVER_EDGE;
    for (uint32_t i = 0; i < landings.count; i++) {
        const Place *place = &landings.places[i];
        bool falls = place->feet.y < start.feet.y - step - 0.1f;
        EdgeKind kind = start.afloat ? EDGE_SWIM : falls ? EDGE_FALL : EDGE_WALK;
        bool obstructed = add_edge(lattice, node, *place, kind, 0);
        going = falls || place->feet.y < start.feet.y - LEDGE ? GOING_OVER_EDGE
                : obstructed && !going                        ? GOING_BLOCKED
                                                              : going;
    }
    return going;
}

/* Returns whether a wall is beside it. */
static bool add_walks(Lattice *lattice, uint32_t node)
{
    const Place start = lattice->nodes.items[node].place;
    bool walled = false;
    for (int i = 0; i < DIRECTIONS; i++) {
        Going going = add_step(lattice, node, directions[i], lattice->tuning->movement.step_height);
        walled |= going != GOING_PLAIN;
        if (going != GOING_PLAIN) {
            add_leaps(lattice, node, directions[i], jump_height(lattice));
        }
        if (going == GOING_OVER_EDGE && i < 4) {
            add_leaps(lattice, node, directions[i], 0);
        }
    }
    PawlVec3 top = lifted(start.feet, jump_height(lattice));
    TreeWalk overhead = pawl_lattice_near(lattice, start.feet, top);
    uint32_t station = 0;
    if (tree_next(&overhead, &station)) {
        top = start.feet;
        pawl_lattice_slide(lattice, &top, pawl_vec3(0, jump_height(lattice), 0));
        add_edge(lattice, node, start, EDGE_JUMP, top.y - start.feet.y);
    }
    return walled;
}

static bool add_strokes(Lattice *lattice, uint32_t node)
{
    const Place start = lattice->nodes.items[node].place;
    float waist = lattice->tuning->player_size.y / 2;
    bool at_surface = !pawl_lattice_liquid(lattice, start.feet, waist + PITCH);
    bool walled = false;
    for (int i = 0; i < 6; i++) {
        PawlVec3 feet = start.feet;
        bool clear = pawl_lattice_slide(
            lattice, &feet, i < 4 ? directions[i] : pawl_vec3(0, i % 2 ? PITCH : -PITCH, 0));
        bool obstructed = !clear;
        if ((clear || i >= 4) && pawl_lattice_liquid(lattice, feet, waist)) {
            obstructed |= add_edge(lattice, node, (Place){feet, NONE, true}, EDGE_SWIM, 0);
        } else if (clear || i == 4) {
            Landings landings = pawl_lattice_drop(lattice, feet, NONE);
            for (uint32_t k = 0; k < landings.count; k++) {
                add_edge(lattice, node, landings.places[k], EDGE_SWIM, 0);
            }
        }
        if (i < 4 && obstructed) {
            add_step(lattice, node, directions[i],
                     at_surface ? 2 * waist + 0.1f : lattice->tuning->movement.step_height);
        }
        walled |= obstructed;
    }
    /* A solid on the bottom may be stood on, and ridden up. */
    Landings below = pawl_lattice_drop(lattice, start.feet, NONE);
    TreeWalk walk = pawl_lattice_near(lattice, start.feet, lifted(start.feet, -PITCH));
    for (uint32_t i = 0; below.count > 0 && tree_next(&walk, &i);) {
        const Station *station = &lattice->props.stations.items[i];
        if (station->solid && station->bounds.max.y <= start.feet.y) {
            PawlVec3 top = {{start.feet.x, station->bounds.max.y + 0.005f, start.feet.z}};
            add_edge(lattice, node, (Place){top, i}, EDGE_SWIM, 0);
        }
    }
    return walled;
}

static void add_rides(Lattice *lattice, uint32_t node)
{
    const Place start = lattice->nodes.items[node].place;
    const Station *here = &lattice->props.stations.items[start.station];
    const Prop *prop = &lattice->props.items[here->prop];
    const PawlMoverPlan *plan = pawl_mover_plan(lattice->model, prop->entity);
    uint32_t ahead = plan && plan->loops && here->stop + 2 >= prop->stop_count ? plan->loop_start
                                                                               : here->stop + 1;
    bool returns = plan && !plan->loops && (!prop->logic.once || plan->held);
    uint32_t stops[] = {ahead, returns ? here->stop - 1 : NONE};
    for (int i = 0; i < 2; i++) {
        if (stops[i] >= prop->stop_count) {
            continue;
        }
        uint32_t station = prop->first_station + stops[i];
        PawlVec3 move =
            glms_vec3_sub(lattice->props.stations.items[station].position, here->position);
        PawlVec3 feet = lifted(start.feet, 0.03f);
        if (!pawl_lattice_slide(lattice, &feet, move)) {
            continue;
        }
        uint32_t to = pawl_lattice_snap(lattice, (Place){feet, station}, NULL);
        PawlVec3 middle = pawl_bounds_centre(here->bounds);
        float cost =
            glms_vec3_norm(move) +
            pawl_min(2 * ground_distance(on_ground(start.feet), on_ground(middle)), SCRAPE_COST);
        if (to != NONE && lattice->nodes.items[to].place.station == station) {
            job_push(lattice->job, &lattice->edges,
                     (LatticeEdge){node, to, to, .cost = cost, .kind = EDGE_RIDE});
        }
    }
}

static const PawlLogic *push_at(const Lattice *lattice, PawlVec3 feet)
{
    TreeWalk walk = pawl_lattice_near(lattice, feet, feet);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        const PawlLogic *logic = &lattice->props.items[lattice->props.stations.items[i].prop].logic;
        if (logic->pushes) {
            return logic;
        }
    }
    return NULL;
}

/* Flies with the pushes, steering one way whenever it is outside them. */
static void add_throw(Lattice *lattice, uint32_t node, PawlVec3 steering)
{
    const PawlCharacterTuning *movement = &lattice->tuning->movement;
    PawlVec3 feet = lattice->nodes.items[node].place.feet;
    PawlVec3 velocity = {0};
    for (int tick = 0; tick < LONGEST_THROW; tick++) {
        const PawlLogic *push = push_at(lattice, feet);
        bool steers = glms_vec3_dot(velocity, steering) < PITCH * movement->walk_speed;
        velocity =
            push ? push->velocity
                 : pawl_vec3_along(lifted(velocity, -movement->gravity * THROW_TICK), steering,
                                   steers ? movement->air_acceleration * THROW_TICK : 0);
        bool landed = false;
        for (int axis = 0; axis < 3; axis++) {
            PawlVec3 move = {0};
            move.raw[axis] = velocity.raw[axis] * THROW_TICK;
            if (move.raw[axis] != 0 && !pawl_lattice_slide(lattice, &feet, move)) {
                landed |= axis == 1 && velocity.y < 0;
                velocity.raw[axis] = 0;
            }
        }
        if (!push && (landed || pawl_lattice_liquid(lattice, feet, lattice->half.y))) {
            uint32_t to = pawl_lattice_snap(lattice, (Place){feet, NONE}, NULL);
            if (to != NONE) {
                add_edge(lattice, node, lattice->nodes.items[to].place, EDGE_THROW, 0);
            }
            return;
        }
    }
}

void pawl_lattice_expand(Lattice *lattice, uint32_t node)
{
    LatticeNode here = lattice->nodes.items[node];
    if (here.expanded) {
        return;
    }
    const Place *place = &here.place;
    here.expanded = true;
    here.first_edge = (uint32_t)lattice->edges.count;
    here.thrown = push_at(lattice, place->feet) != NULL;
    for (int i = 0; here.thrown && i <= DIRECTIONS; i++) {
        add_throw(lattice, node, directions[i]);
    }
    bool walled = !here.thrown && (place->afloat ? add_strokes : add_walks)(lattice, node);
    if (place->station != NONE) {
        PawlBounds deck = lattice->props.stations.items[place->station].bounds;
        here.brink = place->feet.x <= deck.min.x || place->feet.x >= deck.max.x ||
                     place->feet.z <= deck.min.z || place->feet.z >= deck.max.z;
        if (!here.brink) {
            add_rides(lattice, node);
        }
    } else if (walled && !place->afloat) {
        here.brink = !pawl_physics_ray_any(pawl_sim_physics(lattice->model),
                                           lifted(place->feet, 0.1f), pawl_vec3(0, -1, 0), NULL);
    }
    const Prop *liquid = pawl_lattice_liquid(lattice, place->feet, 0.03f);
    bool dives = liquid && pawl_lattice_liquid(lattice, place->feet, lattice->tuning->eye_height);
    here.toll = (walled ? WALL_TOLL : 0) + (here.brink ? BRINK_TOLL : 0) + (dives ? DIVE_TOLL : 0) +
                (liquid ? HARM_TOLL * liquid->logic.harm : 0);
    here.edge_count = (uint32_t)lattice->edges.count - here.first_edge;
    lattice->nodes.items[node] = here;
}
