/* A small game of its own, through public headers only: a kind, a component, a capability, a
 * mechanism with its own event, and a patrol brain. */
#include "world.h"

#include <string.h>

/* A bell counts who steps on its plate and rings, if the visitor can whistle. */

typedef struct Bell {
    uint32_t rings, reported;
} Bell;

typedef struct Rang {
    uint32_t rings;
} Rang;

static const PawlCapability whistles = {"whistles"};
static PAWL_DEFINE_EVENT(rang_event, Rang, "rang");

static PawlResult ring(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *activation)
{
    (void)self;
    if (!pawl_ask(sim, activation->by, &whistles).row) {
        return PAWL_REFUSED;
    }
    ((Bell *)row)->rings++;
    return PAWL_ACTIVATED;
}

static void report_rings(PawlSim *sim, PawlEntity self, void *row)
{
    (void)self;
    Bell *bell = row;
    while (bell->reported < bell->rings) {
        PAWL_EMIT(sim, rang_event, {++bell->reported});
    }
}

static const PawlField bell_fields[] = {PAWL_FIELD(Bell, rings, PAWL_U32),
                                        PAWL_FIELD(Bell, reported, PAWL_U32)};
static const PawlRowType bell_type = PAWL_ROW_TYPE(Bell, bell_fields);
static const PawlMechanism bell_mechanism = {ring, .publish = report_rings};
static const PawlComponent bell_component = {"bell", &bell_type, .mechanism = &bell_mechanism};

static void spawn_bell(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (void)def;
    pawl_add(sim, entity, &bell_component);
}

/* A guard walks its route. */

typedef struct Patrol {
    uint32_t next;
} Patrol;

static void patrol(PawlSim *sim, PawlEntity self, void *row)
{
    Patrol *state = row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    PawlVec3 goal =
        pawl_value_vec3(pawl_value_item(properties, "route", state->next), NULL, glms_vec3_zero());
    pawl_actor_go_to(sim, self, goal, 1);
    if (glms_vec3_distance(pawl_entity_feet(sim, self), goal) < 0.6f) {
        state->next = (state->next + 1) % pawl_value_count(properties, "route");
    }
}

static const PawlField patrol_fields[] = {PAWL_FIELD(Patrol, next, PAWL_U32)};
static const PawlRowType patrol_type = PAWL_ROW_TYPE(Patrol, patrol_fields);
static const PawlBrain patrol_brain = {patrol};
static const PawlComponent patrol_component = {"patrol", &patrol_type, .brain = &patrol_brain,
                                               .offers = {{&whistles}}};

static void spawn_guard(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_actor_add(sim, entity,
                   &(PawlActorDesc){pawl_shape_capsule(0.3f, 1.7f), def->at, .speed = 4,
                                    .brain = &patrol_component});
}

static const PawlProperty guard_properties[] = {{"route", PAWL_PROPERTY_POINTS, .required = true},
                                                {0}};

static World open_game(void)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &bell_component);
    pawl_kinds_add_component(kinds, &patrol_component);
    pawl_kinds_add_event(kinds, &rang_event);
    pawl_kinds_add(kinds, &(PawlKind){"bell", .spawn = spawn_bell});
    pawl_kinds_add(kinds,
                   &(PawlKind){"guard", guard_properties, .spawn = spawn_guard, .actor = true});
    return world_open_with(
        (PawlSimDesc){.kinds = kinds, .seed = 3}, "{'at':[10,2,0],'size':[1,4,4]}",
        "{'type':'guard','at':[5,0,0],'route':[[15,0,0],[5,0,0]]},{'type':'bell','name':'bell'},"
        "{'type':'trigger','at':[15,1,0],'size':[2,2,2],'target':'bell','anyone':true,'once':"
        "false}");
}

static uint32_t count_rings(World *world, const PawlStepper *stepper, int steps)
{
    uint32_t heard = 0;
    for (int step = 0; step < steps; step++) {
        pawl_stepper_step(stepper, &world->input);
        heard += (uint32_t)event_count(world, &rang_event);
    }
    return heard;
}

TEST(a_guard_patrols_round_a_wall_and_rings_a_bell_that_the_player_cannot)
{
    World world = open_game();
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    assert_int_equal(activate(&world, "bell"), PAWL_REFUSED);
    assert_in_range(count_rings(&world, &stepper, 1200), 3, 4);
    world_close(&world);
}

TEST(the_game_gets_saves_and_replays_with_no_code_of_its_own)
{
    World world = open_game();
    World loaded = open_game();
    world.input.move = loaded.input.move = pawl_vec2(-3, 0); /* longer than a device gives */
    PawlRecorder *recorder = pawl_sim_record(world.sim, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    PawlStepper loaded_stepper = pawl_sim_stepper(loaded.sim);
    count_rings(&world, &stepper, 400);
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, scratch_path("save").text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(loaded.sim), scratch_path("save").text, NULL));
    assert_int_equal(count_rings(&loaded, &loaded_stepper, 400),
                     count_rings(&world, &stepper, 400));
    assert_false(pawl_state_diff(pawl_sim_state(world.sim), pawl_sim_state(loaded.sim), NULL));

    assert_true(pawl_recorder_write(recorder, scratch_path("replay").text, NULL));
    PawlReplay *replay = pawl_replay_read(scratch_path("replay").text, NULL, NULL);
    PawlSim *again = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = world.kinds}, NULL);
    assert_non_null(again);
    stepper = pawl_sim_stepper(again);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    assert_false(pawl_state_diff(pawl_sim_state(world.sim), pawl_sim_state(again), NULL));
    pawl_playback_destroy(playback);
    pawl_sim_destroy(again);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
    world_close(&loaded);
    world_close(&world);
}

static void expect_recorded(World *world, const char *text)
{
    PawlRecorder *recorder = pawl_sim_record(world->sim, NULL);
    assert_true(pawl_recorder_write(recorder, scratch_path("replay").text, NULL));
    PawlReplay *replay = pawl_replay_read(scratch_path("replay").text, NULL, NULL);
    assert_contains(pawl_replay_info(replay)->content, text);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
}

TEST(a_replay_holds_the_level_as_edited_even_where_that_only_shows)
{
    const char *const expected[] = {"\"intensity\": 7", "\"next\": \"cellar\"", "\"roughness\": 7",
                                    "\"castsShadow\": false", "\"range\":9"};
    for (size_t edit = 0; edit < PAWL_COUNT(expected); edit++) {
        World world = world_open("", "");
        PawlLevel *level = world.level;
        pawl_sim_destroy(world.sim);
        if (edit == 0) {
            level->lights[0].intensity = 7;
        } else if (edit == 1) {
            level->next = "cellar";
        } else if (edit == 2) {
            level->materials[0].roughness = 7;
        } else if (edit == 3) {
            level->brushes[0].casts_shadow = false;
        }
        world.sim = pawl_sim_create(&(PawlSimDesc){level, world.kinds}, NULL);
        expect_recorded(&world, expected[edit]);
        world_close(&world);
    }
}

static void validate_crane(PawlCheck *check, const PawlEntityDef *def)
{
    if (def->at.y > pawl_brush_bounds(&pawl_check_level(check)->brushes[0]).max.y) {
        pawl_check_report(check, "at", PAWL_ERROR, "a %s stands on the ground",
                          pawl_check_kind(check)->name);
    }
}

TEST(a_kind_checks_its_entities_against_the_whole_level)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add(kinds, &(PawlKind){"crane", .validate = validate_crane});
    const char *text =
        quoted("{'brushes':[{'at':[0,0,0],'size':[9,2,9]}],'entities':[{'type':'player_spawn'},"
               "{'type':'crane','at':[0,1,0]},{'type':'crane','at':[0,2,0]}]}");
    PawlIssues issues = {0};
    assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_int_equal(issues.errors, 1);
    assert_string_equal(issues.first_error.path, "$.entities[2].at");
    assert_contains(issues.first_error.message, "a crane stands on the ground");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_patrols_round_a_wall_and_rings_a_bell_that_the_player_cannot),
        cmocka_unit_test(the_game_gets_saves_and_replays_with_no_code_of_its_own),
        cmocka_unit_test(a_replay_holds_the_level_as_edited_even_where_that_only_shows),
        cmocka_unit_test(a_kind_checks_its_entities_against_the_whole_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
