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
#define MIDWAY_COST 20.0f /* for getting on or off a mover in passing */
#define CROUCH_COST 2.0f

#define LEDGE 0.45f /* a step down this high is worth a jump too */
#define CLEARANCE 0.02f
#define LONG_HANG 0.6f
#define THROW_TICK 0.05f

enum { DIRECTIONS = 8, LONGEST_JUMP = 48, MOST_STRIDE = 4, LONGEST_THROW = 600 };

static const PawlVec3 directions[DIRECTIONS + 1] = {
    {{PITCH, 0, 0}},      {{-PITCH, 0, 0}},      {{0, 0, PITCH}},
    {{0, 0, -PITCH}},     {{PITCH, 0, PITCH}},   {{-PITCH, 0, PITCH}},
    {{PITCH, 0, -PITCH}}, {{-PITCH, 0, -PITCH}}, {{0, 0, 0}}};

static float jump_height(const Lattice *lattice)
{
    return lattice->fine ? lattice->reach.jump_height
                         : 0.97f * pawl_reach(lattice->tuning).jump_height - 0.05f;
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
    const PawlVec3 way[] = {raised(from, CLEARANCE),
                            {{from.x, top, from.z}},
                            {{to.x, top, to.z}},
                            raised(to, CLEARANCE)};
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
                        .kind = (uint8_t)kind,
                        .crouched = lattice->crouched};
    bool in_passing =
        start.station != to.station && (is_midway(lattice, &start) || is_midway(lattice, &to));
    edge.cost += (lattice->crouched ? CROUCH_COST : 0) + (in_passing ? MIDWAY_COST : 0);
    edge.end = edge.to;
    bool obstructed = false;
    float first_teleporter = INFINITY;
    TreeWalk walk = pawl_lattice_near(lattice, glms_vec3_minv(start.feet, to.feet),
                                      raised(glms_vec3_maxv(start.feet, to.feet), rise));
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
        float distance =
            glms_vec3_distance2(start.feet, pawl_bounds_nearest(station->bounds, start.feet));
        if (!station->solid && teleports_players(prop) && distance < first_teleporter) {
            first_teleporter = distance;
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

/* The next station from a walk that a body here touches, and that is worth it; or NULL. */
static const Station *next_switch(const Lattice *lattice, TreeWalk *walk)
{
    for (uint32_t i = 0; tree_next(walk, &i);) {
        const Station *station = &lattice->props.stations.items[i];
        if (!station->solid && lattice->props.items[station->prop].matters) {
            return station;
        }
    }
    return NULL;
}

static bool touches_switch(const Lattice *lattice, PawlVec3 from, PawlVec3 to)
{
    TreeWalk walk = pawl_lattice_near(lattice, from, to);
    return next_switch(lattice, &walk) != NULL;
}

static bool is_on_point(PawlVec3 feet)
{
    return glms_vec3_distance2(pawl_lattice_point(feet), feet) == 0;
}

/* Whether it lies between two of the eight, and so meets a point only every other cell. */
static bool is_slanted(PawlVec3 direction)
{
    return direction.x != 0 && direction.z != 0 && fabsf(direction.x) != fabsf(direction.z);
}

static float leap_speed(const Lattice *lattice)
{
    const PawlSimTuning *tuning = lattice->tuning;
    float speed = lattice->crouched
                      ? tuning->crouch_speed
                      : pawl_max(tuning->movement.sprint_speed, tuning->movement.walk_speed);
    return pawl_max(lattice->fine ? speed : 0.95f * speed, 0.1f);
}

/* Follows a sprinter's arc cell by cell. A slower one lands anywhere under it, so the first two
 * cells of each new floor become edges, and so do those where something is touched in the air.
 * Returns whether it gets as far as the first cell. */
static bool add_leaps(Lattice *lattice, uint32_t node, PawlVec3 direction, float rise)
{
    const PawlCharacterTuning *movement = &lattice->tuning->movement;
    const Place start = lattice->nodes.items[node].place;
    float gravity = pawl_max(movement->gravity, 0.01f);
    float tick = glms_vec3_norm(direction) / leap_speed(lattice);
    PawlVec3 feet = start.feet;
    pawl_lattice_slide(lattice, &feet, pawl_vec3(0, rise, 0));
    float apex = feet.y;
    float hang = sqrtf(2 * pawl_max(apex - start.feet.y, 0) / gravity);
    /* The last moment for a jump comes after the edge, and that may be a cell from the node. */
    hang += lattice->fine && rise > 0 ? movement->coyote_time + tick : 0;
    /* A jump that hangs long, as in low gravity, is followed in strides of several cells, and to
     * its end from only one node in five of any row. */
    int stride = (int)pawl_clamp(lattice->reach.hang_time / LONG_HANG, 1, MOST_STRIDE);
    int row = (int)floorf(start.feet.x / PITCH) + 2 * (int)floorf(start.feet.z / PITCH);
    int most = stride == 1 || row % 5 == 0 ? LONGEST_JUMP : stride;
    float duck = (lattice->crouched ? 0.1f : 0.3f) * (float)stride;
    Landings before[2] = {{{start}, 1}, {{start}, 1}};
    for (int count = 1, cell = 0; count <= most; count++) {
        int cells = count <= stride ? 1 : stride;
        cell += cells;
        float falling = pawl_max((float)cell * tick - hang, 0);
        float sink = pawl_min(apex - gravity * falling * falling / 2 - feet.y, 0);
        if (sink < 0 && cell > 1 && !pawl_lattice_slide(lattice, &feet, pawl_vec3(0, sink, 0))) {
            break;
        }
        /* It may duck under a lintel. */
        PawlVec3 next = feet;
        while (!pawl_lattice_slide(lattice, &next, glms_vec3_scale(direction, (float)cells))) {
            if (feet.y < start.feet.y + PITCH ||
                !pawl_lattice_slide(lattice, &feet, pawl_vec3(0, -duck, 0))) {
                return count > 1;
            }
            next = feet;
            apex = feet.y;
        }
        feet = next;
        if (is_slanted(direction) && !is_on_point(feet)) {
            continue;
        }
        Landings landings = pawl_lattice_drop(lattice, feet, start.station);
        for (uint32_t i = 0; i < landings.count; i++) {
            const Place *place = &landings.places[i];
            bool touches = lattice->fine && touches_switch(lattice, feet, place->feet) &&
                           !touches_switch(lattice, place->feet, place->feet);
            if (touches || !has_landing_like(&before[0], place, movement->step_height) ||
                !has_landing_like(&before[1], place, movement->step_height)) {
                add_edge(lattice, node, *place, rise > 0 ? EDGE_JUMP : EDGE_FALL,
                         pawl_max(apex - pawl_max(start.feet.y, place->feet.y), 0));
            }
        }
        before[1] = before[0];
        before[0] = landings;
        if (pawl_lattice_liquid(lattice, feet, lattice->half.y)) {
            break;
        }
    }
    return true;
}

typedef enum Going { GOING_PLAIN, GOING_BLOCKED, GOING_OVER_EDGE } Going;

/* It goes `aside` first. */
static Going add_step(Lattice *lattice, uint32_t node, PawlVec3 aside, PawlVec3 direction,
                      float rise)
{
    const Place start = lattice->nodes.items[node].place;
    float step = lattice->tuning->movement.step_height;
    PawlVec3 from = start.feet;
    if (glms_vec3_norm2(aside) > 0 && !pawl_lattice_slide(lattice, &from, aside)) {
        return GOING_BLOCKED;
    }
    PawlVec3 feet = from;
    pawl_lattice_slide(lattice, &feet, pawl_vec3(0, rise, 0));
    if (!pawl_lattice_slide(lattice, &feet, direction)) {
        feet = from;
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

/* A step from between the lattice's points heads back for one. */
static Going add_walk(Lattice *lattice, uint32_t node, int way)
{
    PawlVec3 feet = lattice->nodes.items[node].place.feet;
    PawlVec3 move = glms_vec3_add(directions[way], glms_vec3_sub(pawl_lattice_point(feet), feet));
    return add_step(lattice, node, glms_vec3_zero(), move, lattice->tuning->movement.step_height);
}

/* Tries a step a little to each side, for an opening that lies between the lattice's points. */
static bool add_squeeze(Lattice *lattice, uint32_t node, int way)
{
    static const float shifts[] = {0, SHIFT, -SHIFT, 2 * SHIFT, -2 * SHIFT};
    PawlVec3 feet = lattice->nodes.items[node].place.feet;
    for (size_t i = is_on_point(feet); i < PAWL_COUNT(shifts); i++) {
        PawlVec3 aside = way < 2 ? pawl_vec3(0, 0, shifts[i]) : pawl_vec3(shifts[i], 0, 0);
        if (add_step(lattice, node, aside, directions[way],
                     lattice->tuning->movement.step_height) != GOING_BLOCKED) {
            return true;
        }
    }
    return false;
}

/* Returns whether a jump gets anywhere. */
static bool add_jumps(Lattice *lattice, uint32_t node, int way, Going going)
{
    bool clears =
        going != GOING_PLAIN && add_leaps(lattice, node, directions[way], jump_height(lattice));
    if (going != GOING_OVER_EDGE || way >= 4) {
        return clears;
    }
    add_leaps(lattice, node, directions[way], 0);
    /* A small landing may lie between two of the eight directions. */
    for (int side = -1; lattice->fine && !lattice->crouched && side <= 1; side += 2) {
        PawlVec3 slanted =
            pawl_vec3_along(directions[way], directions[way ^ 2], 0.5f * (float)side);
        add_leaps(lattice, node, slanted, jump_height(lattice));
    }
    return clears;
}

/* For a way that a standing body can neither walk nor jump. A probe first rules out a plain wall.
 * `cornered` says that the ways to each side of it are blocked too. */
static void add_tight_moves(Lattice *lattice, uint32_t node, int way, bool stands, bool cornered)
{
    const PawlSimTuning *tuning = lattice->tuning;
    PawlVec3 feet = lattice->nodes.items[node].place.feet;
    float chest = (tuning->movement.step_height + tuning->crouch_height) / 2;
    bool open = !stands || pawl_lattice_probe(lattice, feet, chest, directions[way]);
    bool squeezes = open && cornered && way < 4;
    if (stands && squeezes && add_squeeze(lattice, node, way)) {
        return;
    }
    pawl_lattice_crouch(lattice, true);
    Going going = open ? add_walk(lattice, node, way) : GOING_BLOCKED;
    bool passes = going == GOING_BLOCKED && squeezes && add_squeeze(lattice, node, way);
    if (!passes && (going != GOING_BLOCKED ||
                    pawl_lattice_probe(lattice, feet, jump_height(lattice), directions[way]))) {
        add_jumps(lattice, node, way, going);
    }
    pawl_lattice_crouch(lattice, false);
}

/* On a mover in passing there is time for one jump, and for no walk to its edge. */
static void add_alightings(Lattice *lattice, uint32_t node)
{
    const Place start = lattice->nodes.items[node].place;
    const Station *deck = &lattice->props.stations.items[start.station];
    for (int i = 0; i < DIRECTIONS; i++) {
        if (!pawl_lattice_is_over(lattice, deck, pawl_vec3_along(start.feet, directions[i], 2))) {
            add_leaps(lattice, node, directions[i], jump_height(lattice));
        }
        Place next = {glms_vec3_add(start.feet, directions[i]), start.station};
        PawlVec3 feet = start.feet;
        if (pawl_lattice_is_over(lattice, deck, next.feet) &&
            pawl_lattice_slide(lattice, &feet, directions[i])) {
            add_edge(lattice, node, next, EDGE_WALK, 0);
        }
    }
}

static bool has_headroom(Lattice *lattice, PawlVec3 feet)
{
    float taller = lattice->tuning->player_size.y - lattice->tuning->crouch_height;
    pawl_lattice_crouch(lattice, true);
    bool room = taller <= 0 || pawl_lattice_slide(lattice, &feet, pawl_vec3(0, taller - 0.001f, 0));
    pawl_lattice_crouch(lattice, false);
    return room;
}

/* Returns whether a wall is beside it. */
static bool add_walks(Lattice *lattice, uint32_t node)
{
    const Place start = lattice->nodes.items[node].place;
    if (is_midway(lattice, &start)) {
        add_alightings(lattice, node);
        return false;
    }
    Place ends[MAX_STRIDES];
    uint32_t strides = pawl_lattice_strides(lattice, start, ends);
    for (uint32_t i = 0; i < strides; i++) {
        add_edge(lattice, node, ends[i], EDGE_WALK, 0);
    }
    if (strides > 0) {
        return false;
    }
    bool stands = !lattice->fine || has_headroom(lattice, start.feet);
    bool walled = false;
    bool blocked[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        Going going = stands ? add_walk(lattice, node, i) : GOING_BLOCKED;
        bool clears = stands && add_jumps(lattice, node, i, going);
        walled |= going != GOING_PLAIN;
        blocked[i] = going == GOING_BLOCKED && !(clears && is_on_point(start.feet));
    }
    static const int beside[4][2] = {{4, 6}, {5, 7}, {4, 5}, {6, 7}};
    for (int i = 0; lattice->fine && i < DIRECTIONS; i++) {
        if (blocked[i]) {
            add_tight_moves(lattice, node, i, stands,
                            i < 4 && blocked[beside[i][0]] && blocked[beside[i][1]]);
        }
    }
    PawlVec3 top = raised(start.feet, jump_height(lattice));
    TreeWalk overhead = pawl_lattice_near(lattice, start.feet, top);
    uint32_t station = 0;
    if (stands && tree_next(&overhead, &station)) {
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
            add_step(lattice, node, glms_vec3_zero(), directions[i],
                     at_surface ? 2 * waist + 0.1f : lattice->tuning->movement.step_height);
        }
        walled |= obstructed;
    }
    /* A solid on the bottom may be stood on, and ridden up. */
    Landings below = pawl_lattice_drop(lattice, start.feet, NONE);
    TreeWalk walk = pawl_lattice_near(lattice, start.feet, raised(start.feet, -PITCH));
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
    uint32_t ahead = plan && plan->loops && here->stop + 2 >= prop->stop_count ? prop->loop_stop
                                                                               : here->stop + 1;
    bool returns = plan && !plan->loops && (!prop->logic.once || plan->held);
    uint32_t stops[] = {ahead, returns ? here->stop - 1 : NONE};
    for (int i = 0; i < 2; i++) {
        if (stops[i] >= prop->stop_count) {
            continue;
        }
        uint32_t station = prop->first_station + stops[i];
        const Station *there = &lattice->props.stations.items[station];
        PawlVec3 move =
            here->yaw == there->yaw
                ? glms_vec3_sub(there->position, here->position)
                : glms_vec3_sub(pawl_station_carry(here, there, start.feet), start.feet);
        PawlVec3 feet = raised(start.feet, 0.03f);
        if (!pawl_lattice_slide(lattice, &feet, move)) {
            continue;
        }
        uint32_t to = pawl_lattice_snap(lattice, (Place){feet, station}, NULL);
        PawlVec3 middle = pawl_bounds_centre(here->bounds);
        float off_centre =
            here->midway ? 0 : ground_distance(on_ground(start.feet), on_ground(middle));
        float cost = glms_vec3_norm(move) + pawl_min(2 * off_centre, SCRAPE_COST);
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
        const Prop *prop = &lattice->props.items[lattice->props.stations.items[i].prop];
        if (prop->logic.pushes && !prop->removed) {
            return &prop->logic;
        }
    }
    return NULL;
}

/* What is touched in a throw ends it: where the body comes down is left to the next plan. */
static void add_touch(Lattice *lattice, uint32_t node, const Station *station, float cost)
{
    job_push(lattice->job, &lattice->edges,
             (LatticeEdge){.from = node,
                           .to = node,
                           .end = node,
                           .first_passed = (uint32_t)lattice->passed.count,
                           .cost = cost,
                           .passed_count = 1,
                           .kind = EDGE_THROW});
    job_push(lattice->job, &lattice->passed, (uint32_t)(station - lattice->props.stations.items));
}

/* Flies with the pushes, steering one way whenever it is outside them. */
static void add_throw(Lattice *lattice, uint32_t node, PawlVec3 steering)
{
    const PawlCharacterTuning *movement = &lattice->tuning->movement;
    PawlVec3 feet = lattice->nodes.items[node].place.feet;
    PawlVec3 velocity = {0};
    const Station *touched = NULL;
    for (int tick = 0; tick < LONGEST_THROW; tick++) {
        const PawlLogic *push = push_at(lattice, feet);
        bool steers = glms_vec3_dot(velocity, steering) < PITCH * movement->walk_speed;
        velocity =
            push ? push->velocity
                 : pawl_vec3_along(raised(velocity, -movement->gravity * THROW_TICK), steering,
                                   steers ? movement->air_acceleration * THROW_TICK : 0);
        bool landed = false;
        TreeWalk walk = pawl_lattice_near(lattice, feet, feet);
        const Station *station = next_switch(lattice, &walk);
        if (station && station != touched) {
            touched = station;
            add_touch(lattice, node, station,
                      JUMP_COST + (float)tick * THROW_TICK * movement->walk_speed);
        }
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

static bool depends_on(const Lattice *lattice, const LatticeNode *node, uint32_t prop)
{
    for (uint32_t i = node->first_edge; i < node->first_edge + node->edge_count; i++) {
        const LatticeEdge *edge = &lattice->edges.items[i];
        bool depends = edge->kind == EDGE_THROW;
        for (uint32_t k = 0; k < edge->passed_count; k++) {
            depends |=
                lattice->props.stations.items[lattice->passed.items[edge->first_passed + k]].prop ==
                prop;
        }
        if (depends) {
            return true;
        }
    }
    return node->thrown;
}

void pawl_lattice_set_removed(Lattice *lattice, uint32_t prop, bool removed)
{
    if (lattice->props.items[prop].removed == removed) {
        return;
    }
    lattice->props.items[prop].removed = removed;
    job_spend(lattice->job, lattice->edges.count / 16);
    for (size_t i = 0; i < lattice->nodes.count; i++) {
        LatticeNode *node = &lattice->nodes.items[i];
        node->expanded = node->expanded && !depends_on(lattice, node, prop);
    }
}

void pawl_lattice_expand(Lattice *lattice, uint32_t node)
{
    LatticeNode here = lattice->nodes.items[node];
    if (here.expanded) {
        return;
    }
    const Place *place = &here.place;
    int64_t work_left = lattice->job->work_left;
    here.expanded = true;
    here.first_edge = (uint32_t)lattice->edges.count;
    here.thrown = push_at(lattice, place->feet) != NULL;
    for (int i = 0; here.thrown && i <= DIRECTIONS; i++) {
        add_throw(lattice, node, directions[i]);
    }
    bool walled = !here.thrown && (place->afloat ? add_strokes : add_walks)(lattice, node);
    if (place->station != NONE) {
        const Station *station = &lattice->props.stations.items[place->station];
        PawlBounds deck = station->bounds;
        here.brink = place->feet.x <= deck.min.x || place->feet.x >= deck.max.x ||
                     place->feet.z <= deck.min.z || place->feet.z >= deck.max.z ||
                     (lattice->props.items[station->prop].logic.turns &&
                      !pawl_lattice_is_over(lattice, station, place->feet));
        if (!here.brink) {
            add_rides(lattice, node);
        }
    } else if (walled && !place->afloat) {
        here.brink = !pawl_physics_ray_any(pawl_sim_physics(lattice->model),
                                           raised(place->feet, 0.1f), pawl_vec3(0, -1, 0), NULL);
    }
    const Prop *liquid = pawl_lattice_liquid(lattice, place->feet, 0.03f);
    bool dives = liquid && pawl_lattice_liquid(lattice, place->feet, lattice->tuning->eye_height);
    here.toll = (walled ? WALL_TOLL : 0) + (here.brink ? BRINK_TOLL : 0) + (dives ? DIVE_TOLL : 0) +
                (liquid ? HARM_TOLL * liquid->logic.harm : 0);
    here.edge_count = (uint32_t)lattice->edges.count - here.first_edge;
    lattice->nodes.items[node] = here;
    lattice->work += work_left - lattice->job->work_left;
}
