/* The game's vocabulary, who drives which car, and the order of a step. */
#include "racing.h"

enum { MOST_ROWS = 2 * CAR_COUNT }; /* a car that changes hands has two for a moment */

static const PawlField race_fields[] = {
    PAWL_FIELD_RANGE(Race, mode, PAWL_U32, 0, MODE_COUNT - 1),
    PAWL_FIELD(Race, steps, PAWL_U32),
};
static const PawlField car_fields[] = {
    PAWL_FIELD_RANGE(Car, number, PAWL_U32, 0, CAR_COUNT - 1),
    PAWL_FIELD(Car, position, PAWL_VEC3),
    PAWL_FIELD(Car, velocity, PAWL_VEC3),
    PAWL_FIELD(Car, up, PAWL_VEC3),
    PAWL_FIELD_RANGE(Car, yaw, PAWL_F32, -PAWL_PI, PAWL_PI),
    PAWL_FIELD(Car, steer, PAWL_F32),
    PAWL_FIELD(Car, wheel_speed, PAWL_F32),
    PAWL_FIELD(Car, slip, PAWL_F32),
    PAWL_FIELD_RANGE(Car, damage, PAWL_F32, 0, 1),
    PAWL_FIELD(Car, s, PAWL_F32),
    PAWL_FIELD(Car, lateral, PAWL_F32),
    PAWL_FIELD(Car, grounded, PAWL_BOOL),
    PAWL_FIELD(Car, on_road, PAWL_BOOL),
    PAWL_FIELD(Car, braking, PAWL_BOOL),
    PAWL_FIELD(Car, padding, PAWL_PADDING),
};
static const PawlField progress_fields[] = {
    PAWL_FIELD(Progress, laps, PAWL_U32),        PAWL_FIELD(Progress, next_mark, PAWL_U32),
    PAWL_FIELD(Progress, lap_steps, PAWL_U32),   PAWL_FIELD(Progress, lap_lead, PAWL_F32),
    PAWL_FIELD(Progress, last_lap, PAWL_F32),    PAWL_FIELD(Progress, best_lap, PAWL_F32),
    PAWL_FIELD(Progress, total, PAWL_F32),       PAWL_FIELD(Progress, splits, PAWL_F32),
    PAWL_FIELD(Progress, best_splits, PAWL_F32), PAWL_FIELD(Progress, backwards, PAWL_F32),
    PAWL_FIELD(Progress, since_road, PAWL_F32),  PAWL_FIELD(Progress, astray_steps, PAWL_U32),
};
static const PawlRowType race_type = PAWL_ROW_TYPE(Race, race_fields);
static const PawlRowType car_type = PAWL_ROW_TYPE(Car, car_fields);
static const PawlRowType progress_type = PAWL_ROW_TYPE(Progress, progress_fields);

static bool has_such_a_mark(const PawlSim *sim, const void *row)
{
    return ((const Progress *)row)->next_mark < racing_track(sim)->mark_count;
}

const PawlComponent race_component = {.name = "race", .type = &race_type, .capacity = 1};
const PawlComponent car_component = {.name = "car", .type = &car_type, .capacity = MOST_ROWS};
const PawlComponent progress_component = {
    .name = "progress", .type = &progress_type, .check = has_such_a_mark, .capacity = MOST_ROWS};
PAWL_DEFINE_EVENT_FULL(split_event, Split, "split", CAR_COUNT *(MAX_CHECKPOINTS + 1), NULL);

/* The entity's collider and yaw follow the car, for Pawl to draw it smoothly. */
static void publish(PawlSim *sim, Entrant entrant, bool jumped)
{
    const Car *car = entrant.car;
    PawlPlayer *player = pawl_get(sim, entrant.entity, &pawl_player_component);
    if (player) {
        player->yaw = car->yaw;
    } else {
        *(PawlFacing *)pawl_add(sim, entrant.entity, &pawl_facing_component) =
            (PawlFacing){.yaw = car->yaw, .wanted_yaw = car->yaw};
    }
    if (jumped) {
        pawl_entity_teleport(sim, entrant.entity,
                             glms_vec3_sub(car->position, pawl_vec3(0, RIDE_HEIGHT, 0)));
    } else {
        pawl_collider_move(pawl_sim_physics(sim), pawl_entity_collider(sim, entrant.entity),
                           car->position);
    }
}

/* The first player starts last. */
static void line_up(PawlSim *sim, Entrant entrant)
{
    const Race *race = racing_race(sim);
    uint32_t number = entrant.car->number;
    bool racing = !race || race->mode == MODE_RACE;
    PawlVec2 slot = track_grid_slot(racing_track(sim), racing ? CAR_COUNT - 1 - number : number);
    *entrant.car = (Car){.number = number};
    *entrant.progress = (Progress){0};
    car_place(entrant.car, racing_track(sim), slot.x, slot.y, 0);
    publish(sim, entrant, true);
}

static void retire(PawlSim *sim, PawlEntity entity)
{
    pawl_remove(sim, entity, &car_component);
    pawl_remove(sim, entity, &progress_component);
    if (!pawl_get(sim, entity, &pawl_player_component)) {
        pawl_entity_destroy(sim, entity);
    }
}

/* Gives the entity the car of that number: the one on the track, or else a new one. */
static bool take_car(PawlSim *sim, PawlEntity entity, uint32_t number)
{
    const Entrant was = racing_entrant(sim, number);
    Entrant entrant = {.entity = entity, .car = pawl_add(sim, entity, &car_component)};
    entrant.progress = pawl_add(sim, entity, &progress_component);
    if (!entrant.car || !entrant.progress) {
        return false;
    }
    pawl_entity_add_collider(
        sim, entity,
        &(PawlColliderDesc){.shape = pawl_shape_sphere(RIDE_HEIGHT), .layer = PAWL_LAYER_PLAYER});
    entrant.car->number = number;
    if (was.car) {
        *entrant.car = *was.car;
        *entrant.progress = *was.progress;
        retire(sim, was.entity);
        publish(sim, entrant, true);
    } else {
        line_up(sim, entrant);
    }
    return true;
}

static bool has_rivals(const PawlSim *sim)
{
    return racing_race(sim)->mode == MODE_RACE && !pawl_sim_desc(sim)->no_actors;
}

static bool add_body(PawlSim *sim, PawlEntity player, PawlVec3 feet, float yaw)
{
    (void)feet;
    (void)yaw;
    return take_car(sim, player,
                    ((PawlPlayer *)pawl_get(sim, player, &pawl_player_component))->number);
}

static void leave(PawlSim *sim, PawlEntity player)
{
    if (has_rivals(sim)) {
        take_car(sim, pawl_entity_create(sim), pawl_seat_of(sim, player));
    }
}

static void begin(PawlSim *sim, Mode mode)
{
    *racing_race(sim) = (Race){.mode = mode};
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        Entrant entrant = racing_entrant(sim, number);
        if (entrant.car && (pawl_seat_occupant(sim, number) || has_rivals(sim))) {
            line_up(sim, entrant);
        } else if (entrant.car) {
            retire(sim, entrant.entity);
        } else if (has_rivals(sim)) {
            take_car(sim, pawl_entity_create(sim), number);
        }
    }
}

static void start(PawlSim *sim)
{
    if (pawl_add(sim, pawl_entity_create(sim), &race_component)) {
        begin(sim, MODE_RACE);
    }
}

static Pedals pedals_of(const PawlSim *sim, Entrant entrant)
{
    if (!pawl_seat_occupant(sim, entrant.car->number) || has_finished(sim, entrant.progress)) {
        return drive(sim, entrant);
    }
    const PawlInput *input = pawl_player_input(sim, entrant.car->number);
    return (Pedals){.throttle = pawl_input_value(input, ACTION_THROTTLE),
                    .brake = pawl_input_value(input, ACTION_BRAKE),
                    .steer = input->move.x,
                    .handbrake = pawl_input_held(input, ACTION_HANDBRAKE)};
}

/* Cars, contacts, progress and recovery, each in the order of the cars' numbers. */
static void race_on(PawlSim *sim, const Entrant *field, uint32_t count)
{
    float moved[CAR_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        float before = field[i].car->s;
        car_step(field[i].car, sim, pedals_of(sim, field[i]));
        moved[i] = field[i].car->s - before;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 1; k < count; k++) {
            cars_collide(field[i].car, field[k].car);
        }
    }
    uint32_t finished = 0;
    for (uint32_t i = 0; i < count; i++) {
        progress_step(sim, field[i], moved[i]);
        finished += has_finished(sim, field[i].progress);
        bool put_back =
            is_lost(sim, field[i]) ||
            pawl_input_pressed(pawl_player_input(sim, field[i].car->number), ACTION_RECOVER);
        if (put_back) {
            recover(sim, field[i]);
        }
        publish(sim, field[i], put_back);
    }
    if (count > 0 && finished == count) {
        pawl_sim_set_outcome(sim, PAWL_COMPLETE);
    }
}

/* The mode is chosen by an input, so saves, replays and joiners need nothing more. */
static void step(PawlSim *sim)
{
    Race *race = racing_race(sim);
    if (!race || pawl_sim_outcome(sim) != PAWL_PLAYING) {
        return;
    }
    if (pawl_input_pressed(pawl_player_input(sim, 0), ACTION_MODE) &&
        (race->mode != MODE_RACE || race_is_counting_down(race))) {
        begin(sim, (Mode)((race->mode + 1) % MODE_COUNT));
        return;
    }
    Entrant field[CAR_COUNT];
    uint32_t count = 0;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        field[count] = racing_entrant(sim, number);
        count += field[count].car != NULL;
    }
    if (race_is_counting_down(race)) {
        for (uint32_t i = 0; i < count; i++) {
            car_rev(field[i].car, pedals_of(sim, field[i]));
        }
    } else {
        race_on(sim, field, count);
    }
    race->steps++;
}

/* The level's text has `track` at its top, both in a file and in a replay. */
static const void *build_track(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena,
                               PawlIssues *issues)
{
    (void)kinds;
    Track *track = track_read(level->text, level->text_size, arena, issues);
    if (track) {
        track->has_lawn = pawl_value_member(&level->extras, "_groundLeftOut") ||
                          pawl_value_member(&level->extras, "heightfield");
    }
    return track;
}

PawlKinds *racing_kinds(void)
{
    static const char *const actions[] = {"throttle", "brake", "handbrake", "recover", "mode"};
    static const char *const formats[] = {"f3d.track", NULL};
    static const char *const flutter3d_only[] = {"reflection_probe", "reflector", "decal",
                                                 "camera_screen", "cutscene"};
    static const PawlProperty own_keys[] = {
        {.name = "format", .type = PAWL_PROPERTY_STRING, .choices = formats},
        {.name = "track", .type = PAWL_PROPERTY_OBJECT, .required = true},
        {.name = "sky", .type = PAWL_PROPERTY_OBJECT},
        {0}};
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){
        .game = "racing",
        .start = start,
        .level_properties = own_keys,
        .player = {.add_body = add_body, .leave = leave},
        .wrapper = {.key = "level", .name = "track", .flutter3d = true},
        .build_content = build_track,
    });
    pawl_kinds_add_standard(kinds);
    for (size_t i = 0; i < PAWL_COUNT(flutter3d_only); i++) {
        pawl_kinds_allow(kinds, flutter3d_only[i]);
    }
    pawl_kinds_add_component(kinds, &race_component);
    pawl_kinds_add_component(kinds, &car_component);
    pawl_kinds_add_component(kinds, &progress_component);
    pawl_kinds_add_event(kinds, &split_event);
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_PLAYERS, .run = step});
    for (size_t i = 0; i < PAWL_COUNT(actions); i++) {
        pawl_kinds_add_action(kinds, actions[i]);
    }
    return kinds;
}
