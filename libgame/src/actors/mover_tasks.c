/* Seeing an actor through a door or a ride on a lift. Getting to one takes no state, since routes
 * lead there. From then on it has a task, whose every stage has a time limit, so that nothing that
 * goes wrong can hold the actor or the mover for long. */
#include "lifts.h"

#include <pawl/physics/query.h>

#include <math.h>

typedef enum Stage { CLEARING, BOARDING, SEATED, RIDING, LEAVING } Stage;

enum {
    SECOND = PAWL_STEPS_PER_SECOND,
    DOOR_WATCH_INTERVAL = 4,
    BACKING_STEPS = SECOND, /* after which it opens a door that it could not get clear of */
    LONGEST_RIDE = 120 * SECOND,
    ALL_SEATS = 0xF,
};

static const float door_look = 5;
static const float door_reach = 1.2f; /* beyond what the door sweeps */
static const float elbow_room = 0.1f;
static const float near_enough = 0.2f;
static const float queue_reach = 1.5f;   /* from a landing, besides a body's width */
static const float players_claim = 1.5f; /* nobody calls a lift away from a player this near it */

typedef struct MoverTask {
    PawlEntity mover;
    PawlVec3 seat; /* where it boards to */
    PawlVec3 landings[2];
    uint32_t began, until; /* steps, of its stage */
    uint8_t stage;
    uint8_t end;   /* of the lift's path, where it gets on or off */
    uint8_t seats; /* a bit for each quarter of the deck that it takes */
    uint8_t padding[1];
} MoverTask;

static const PawlField task_fields[] = {
    PAWL_FIELD_ENTITY(MoverTask, mover),
    PAWL_FIELD_RANGE(MoverTask, seat, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD_RANGE(MoverTask, landings, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD(MoverTask, began, PAWL_U32),
    PAWL_FIELD(MoverTask, until, PAWL_U32),
    PAWL_FIELD_RANGE(MoverTask, stage, PAWL_U8, CLEARING, LEAVING),
    PAWL_FIELD_RANGE(MoverTask, end, PAWL_U8, 0, 1),
    PAWL_FIELD_RANGE(MoverTask, seats, PAWL_U8, 0, ALL_SEATS),
    PAWL_FIELD(MoverTask, padding, PAWL_PADDING),
};
static const PawlRowType task_type = PAWL_ROW_TYPE(MoverTask, task_fields);
static const PawlComponent task_component = {.name = "pawl_mover_task", .type = &task_type};

void pawl_kinds_let_actors_work_movers(PawlKinds *kinds)
{
    pawl_kinds_add_component(kinds, &task_component);
}

bool pawl_actors_work_movers(const PawlSimDesc *desc)
{
    return desc->level->version >= 2 &&
           registered_number(desc->kinds, &task_component) != NOT_REGISTERED;
}

/* One step of a task. */
typedef struct Worker {
    PawlSim *sim;
    PawlEntity entity;
    PawlWalker *walker;
    PawlCrowdAgent *agent;
    MoverTask *task;
    const WorksForActors *mover;
    void *mover_row;
} Worker;

bool pawl_actor_is_riding(const PawlSim *sim, PawlEntity actor)
{
    const MoverTask *task = pawl_get(sim, actor, &task_component);
    return task && task->stage != CLEARING;
}

static void begin(const PawlSim *sim, MoverTask *task, Stage stage, uint32_t most_steps)
{
    task->stage = (uint8_t)stage;
    task->began = sim->world->steps;
    task->until = sim->world->steps + most_steps;
}

static void activate(PawlSim *sim, PawlEntity mover, PawlEntity by)
{
    PawlActivation activation = pawl_activation_by(sim, by);
    pawl_activate(sim, mover, &activation);
}

/* Doors. */

void pawl_mover_task_watch_doors(PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent)
{
    if ((sim->world->steps + entity.index) % DOOR_WATCH_INTERVAL != 0 ||
        glms_vec2_norm2(agent->wish) == 0 || pawl_actor_is_riding(sim, entity)) {
        return;
    }
    /* Its body, less what would graze a jamb or a step. */
    float height = pawl_max(agent->height - sim->tuning.movement.step_height, agent->height / 2);
    PawlShape probe = pawl_shape_box(pawl_vec3(agent->radius, 0.98f * height, agent->radius));
    PawlVec3 centre = glms_vec3_add(agent->feet, pawl_vec3(0, agent->height - height / 2, 0));
    PawlVec3 ahead = pawl_vec3_direction(pawl_vec3(agent->wish.x, 0, agent->wish.y));
    PawlHit hit;
    if (!pawl_physics_sweep(sim->physics, probe, centre,
                            glms_vec3_scale(ahead, pawl_min(door_look, agent->remaining)),
                            &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &hit)) {
        return;
    }
    PawlEntity solid = pawl_entity_of(sim, hit.collider);
    const WorksForActors *mover = pawl_ask(sim, solid, &pawl_works_for_actors).methods;
    WorkedDoor door;
    if (!mover || !mover->door(sim, solid, &door) || door.open) {
        return;
    }
    bool swings_at_it = glms_vec3_dot(door.side, ahead) < 0;
    if (glms_vec3_distance(centre, hit.position) > door_reach + (swings_at_it ? door.swing : 0)) {
        return;
    }
    MoverTask *task = swings_at_it ? pawl_add(sim, entity, &task_component) : NULL;
    if (task) {
        task->mover = solid;
        begin(sim, task, CLEARING, 4 * SECOND);
    } else if (door.shut) {
        activate(sim, solid, entity);
    }
}

/* Backs out of the door's swing, opens it, and waits until it is open. */
static bool stand_clear(const Worker *worker)
{
    PawlSim *sim = worker->sim;
    PawlCrowdAgent *agent = worker->agent;
    WorkedDoor door;
    if (!worker->walker->routed || !worker->mover->door(sim, worker->task->mover, &door) ||
        door.open) {
        return false;
    }
    bool is_clear = glms_vec3_dot(glms_vec3_sub(agent->feet, door.pivot), door.side) >=
                    door.swing + agent->radius + elbow_room;
    agent->wish = is_clear ? pawl_vec2(0, 0) : on_ground(door.side);
    if (door.shut && (is_clear || sim->world->steps - worker->task->began >= BACKING_STEPS)) {
        activate(sim, worker->task->mover, worker->entity);
    }
    return true;
}

/* Lifts. */

/* What actors are doing with a lift. */
typedef struct Passengers {
    uint8_t stages; /* a bit for each */
    uint8_t seats;
} Passengers;

static Passengers passengers_of(const PawlSim *sim, PawlEntity lift)
{
    Passengers passengers = {0};
    for (PawlQuery query = pawl_query(sim, &task_component, NULL); pawl_query_next(&query);) {
        const MoverTask *task = query.row;
        if (pawl_entity_equal(task->mover, lift) && pawl_is_alive(sim, query.entity)) {
            passengers.stages |= (uint8_t)(1 << task->stage);
            passengers.seats |= task->seats;
        }
    }
    return passengers;
}

static bool stands_on(const PawlSim *sim, PawlEntity entity, PawlEntity lift)
{
    return pawl_collider_equal(pawl_walker_state(sim, entity).ground,
                               pawl_entity_collider(sim, lift));
}

static bool is_wanted_by_a_player(const PawlSim *sim, const LiftDeck *deck, uint8_t end)
{
    PawlVec3 half = pawl_vec3(deck->half.x + players_claim, 1, deck->half.z + players_claim);
    PawlCollider player;
    return pawl_physics_overlap(sim->physics, pawl_shape_box(glms_vec3_scale(half, 2)),
                                glms_vec3_add(deck->middles[end], pawl_vec3(0, half.y, 0)),
                                &(PawlFilter){.mask = PAWL_LAYER_PLAYER}, &player, 1) > 0;
}

/* A deck takes four who are small enough, and those who come first go to the back. Otherwise it
 * takes one, in its middle. Returns the seat's bits, or 0 if none is free. */
static uint8_t find_seat(const Trip *trip, float radius, uint8_t taken, PawlVec3 *seat)
{
    const LiftDeck *deck = &trip->lift->deck;
    *seat = deck->middles[trip->end];
    if (pawl_min(deck->half.x, deck->half.z) < 2 * (radius + elbow_room)) {
        return taken ? 0 : ALL_SEATS;
    }
    uint8_t best = 0;
    float furthest = -1;
    for (int quarter = 0; quarter < 4; quarter++) {
        PawlVec3 place = pawl_vec3_along(deck->middles[trip->end],
                                         pawl_vec3(quarter & 1 ? 1 : -1, 0, quarter & 2 ? 1 : -1),
                                         radius + elbow_room);
        float distance = glms_vec3_distance(place, trip->landings[trip->end]);
        if (!(taken >> quarter & 1) && distance > furthest) {
            furthest = distance;
            best = (uint8_t)(1 << quarter);
            *seat = place;
        }
    }
    return best;
}

static uint32_t time_to_walk(const PawlSim *sim, PawlEntity entity, PawlVec3 to)
{
    float speed = pawl_walker_speed(sim, pawl_get(sim, entity, &pawl_walker_component));
    float metres = glms_vec3_distance(pawl_entity_feet(sim, entity), to);
    return SECOND + pawl_steps_in(pawl_min(metres / pawl_max(speed, 0.1f), 10));
}

static bool is_in_shaft(const LiftDeck *deck, uint8_t end, const PawlCrowdAgent *agent)
{
    PawlVec3 off = glms_vec3_abs(glms_vec3_sub(agent->feet, deck->middles[end]));
    return pawl_max(off.x - deck->half.x, off.z - deck->half.z) < agent->radius + elbow_room;
}

void pawl_mover_task_await_lift(PawlSim *sim, PawlEntity entity, PawlCrowdAgent *agent,
                                const Trip *trip, PawlNavHeading *heading)
{
    PawlEntity lift = pawl_entity_of_def(sim, trip->lift->def);
    PawlAnswer answer = pawl_ask(sim, lift, &pawl_works_for_actors);
    uint8_t end = ((const WorksForActors *)answer.methods)->end(answer.row);
    if (heading->remaining > queue_reach + 2 * agent->radius &&
        !(end == trip->end && stands_on(sim, entity, lift))) {
        return;
    }
    /* One that the queue has pushed into the lift's way gets out, and the queue gives way to it. */
    agent->fixed = is_in_shaft(&trip->lift->deck, trip->end, agent);
    heading->direction = agent->fixed ? heading->direction : pawl_vec2(0, 0);
    if (end == UNDER_WAY) {
        return;
    }
    Passengers others = passengers_of(sim, lift);
    if (end != trip->end) {
        if (!others.stages && !is_wanted_by_a_player(sim, &trip->lift->deck, end)) {
            activate(sim, lift, entity);
        }
        return;
    }
    PawlVec3 seat;
    uint8_t seats = find_seat(trip, agent->radius, others.seats, &seat);
    bool may_board = seats && !(others.stages & (1 << RIDING | 1 << LEAVING));
    MoverTask *task = may_board ? pawl_add(sim, entity, &task_component) : NULL;
    if (task) {
        *task = (MoverTask){.mover = lift,
                            .seat = seat,
                            .landings = {trip->landings[0], trip->landings[1]},
                            .end = end,
                            .seats = seats};
        begin(sim, task, BOARDING, time_to_walk(sim, entity, seat));
    }
}

/* Returns whether it is there. */
static bool walk_to(const Worker *worker, PawlVec3 place)
{
    PawlVec2 line = glms_vec2_sub(on_ground(place), on_ground(worker->agent->feet));
    float metres = glms_vec2_norm(line);
    float speed = pawl_walker_speed(worker->sim, worker->walker);
    worker->agent->wish = glms_vec2_scale(pawl_vec2_direction(line),
                                          pawl_pace_to_stop_in(worker->sim, speed, metres));
    worker->agent->remaining = metres;
    return metres < near_enough;
}

static void get_off(const Worker *worker, uint8_t end)
{
    MoverTask *task = worker->task;
    task->end = end;
    begin(worker->sim, task, LEAVING,
          time_to_walk(worker->sim, worker->entity, task->landings[end]));
}

static bool board(const Worker *worker, bool aboard)
{
    MoverTask *task = worker->task;
    if (!worker->walker->routed) {
        get_off(worker, task->end);
        return aboard;
    }
    PawlVec3 landing = task->landings[task->end];
    PawlVec3 inward = pawl_vec3_direction(glms_vec3_sub(task->seat, landing));
    PawlVec3 past = glms_vec3_sub(worker->agent->feet, landing);
    bool in_line = fabsf(past.x * inward.z - past.z * inward.x) < 2 * near_enough;
    bool arrived = walk_to(worker, aboard || in_line ? task->seat : landing);
    if (aboard && (arrived || worker->sim->world->steps + 1 >= task->until)) {
        begin(worker->sim, task, SEATED, 15 * SECOND);
    }
    return true;
}

static bool ride(const Worker *worker)
{
    PawlSim *sim = worker->sim;
    MoverTask *task = worker->task;
    uint8_t end = worker->mover->end(worker->mover_row);
    bool aboard = stands_on(sim, worker->entity, task->mover);
    worker->agent->wish = pawl_vec2(0, 0);
    worker->agent->fixed = true;
    worker->mover->detain(worker->mover_row);
    if (end == UNDER_WAY && task->stage != RIDING) {
        begin(sim, task, RIDING, LONGEST_RIDE);
        return aboard;
    }
    switch (task->stage) {
    case BOARDING:
        return board(worker, aboard);
    case SEATED:
        if (!(passengers_of(sim, task->mover).stages & 1 << BOARDING)) {
            activate(sim, task->mover, worker->entity);
        }
        return true;
    case RIDING:
        if (end != UNDER_WAY) {
            get_off(worker, end);
        }
        return aboard || !pawl_walker_state(sim, worker->entity).grounded;
    default:
        /* Routes take over once it is well off the deck. */
        return !walk_to(worker, task->landings[task->end]) &&
               (aboard || worker->agent->remaining > worker->agent->radius);
    }
}

bool pawl_mover_task_step(PawlSim *sim, PawlEntity entity, PawlCrowdAgent *agent)
{
    MoverTask *task = pawl_get(sim, entity, &task_component);
    if (!task) {
        return false;
    }
    PawlAnswer answer = pawl_ask(sim, task->mover, &pawl_works_for_actors);
    PawlCrowdAgent busy = *agent;
    const Worker worker = {.sim = sim,
                           .entity = entity,
                           .walker = pawl_get(sim, entity, &pawl_walker_component),
                           .agent = &busy,
                           .task = task,
                           .mover = answer.methods,
                           .mover_row = answer.row};
    if (!answer.row || sim->world->steps >= task->until ||
        !(task->stage == CLEARING ? stand_clear(&worker) : ride(&worker))) {
        pawl_remove(sim, entity, &task_component);
        return false;
    }
    *agent = busy;
    if (worker.walker->routed && task->stage != CLEARING) {
        pawl_actor_turn_along(sim, entity, pawl_vec3(busy.wish.x, 0, busy.wish.y));
    }
    return true;
}
