/* Spawning from templates while playing. */
#include "world.h"

#include <math.h>
#include <string.h>

enum { PLAYERS = 4 };

/* A kind with no collider, so that its place is known only from its def. */
static const PawlProperty flag_properties[] = {{.name = "team", .type = PAWL_PROPERTY_STRING}, {0}};
static const PawlKind flag_kind = {
    .name = "flag", .properties = flag_properties, .size = {{1, 2, 3}}, .visible = true};

static void spawn_dog(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_actor_add(sim, entity,
                   &(PawlActorDesc){.body = pawl_shape_capsule(0.3f, 1), .feet = def->at});
}

static const PawlComponent crown_component = {.name = "crown", .capacity = 1};

static void spawn_crown(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_entity_add_sensor(sim, entity, def->at, pawl_vec3(1, 1, 1), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
    pawl_add(sim, entity, &crown_component);
}

static PawlResult dispense(PawlSim *sim, PawlEntity self, void *row,
                           const PawlActivation *activation)
{
    (void)row, (void)activation;
    const char *what = pawl_value_string(pawl_entity_properties(sim, self), "spawns", NULL);
    return pawl_spawn(sim, what, pawl_entity_position(sim, self), 0).generation
               ? PAWL_ACTIVATED
               : PAWL_NOTHING_TO_DO;
}

static const PawlMechanism dispenser_mechanism = {.activate = dispense};
static const PawlComponent dispenser_component = {.name = "dispenser",
                                                  .mechanism = &dispenser_mechanism};
static const PawlProperty dispenser_properties[] = {
    {.name = "spawns", .type = PAWL_PROPERTY_TEMPLATE, .required = true}, {0}};

static void spawn_dispenser(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    (void)def;
    pawl_add(sim, entity, &dispenser_component);
}

/* Jumping drops an anvil ahead of the player, and using plants a flag where it stands. */
static void spawn_on_input(PawlSim *sim)
{
    for (uint32_t number = 0; number < pawl_sim_desc(sim)->players; number++) {
        const PawlInput *input = pawl_player_input(sim, number);
        PawlVec3 feet = pawl_entity_feet(sim, pawl_player(sim, number));
        if (pawl_input_pressed(input, PAWL_ACTION_JUMP)) {
            pawl_spawn(sim, "anvil", glms_vec3_add(feet, pawl_vec3(0, 3, -3)), 0);
        }
        if (pawl_input_pressed(input, PAWL_ACTION_USE)) {
            pawl_spawn(sim, "red flag", feet, (float)number);
        }
    }
}

static PawlKinds *arena_kinds(void)
{
    static const PawlTemplate templates[] = {
        {.name = "anvil",
         .kind = "crate",
         .properties = "{\"size\": [0.5, 0.5, 0.5], \"mass\": 200}"},
        {.name = "red flag",
         .kind = "flag",
         .properties = "{\"team\": \"red\", \"material\": \"cloth\"}"},
        {.name = "gold key", .kind = "key", .properties = "{\"color\": \"gold\"}"},
        {.name = "portal", .kind = "exit", .properties = "{\"next\": \"bonus\"}"},
        {.kind = "dog"},
        {.kind = "crown"},
    };
    PawlKinds *kinds = plain_kinds();
    for (size_t i = 0; i < PAWL_COUNT(templates); i++) {
        pawl_kinds_add_template(kinds, &templates[i]);
    }
    pawl_kinds_add(kinds, &pawl_template_kind);
    pawl_kinds_add(kinds, &flag_kind);
    pawl_kinds_add(kinds, &(PawlKind){.name = "dog", .spawn = spawn_dog, .actor = true});
    pawl_kinds_add(kinds, &(PawlKind){.name = "crown", .spawn = spawn_crown});
    pawl_kinds_add(kinds, &(PawlKind){.name = "dispenser",
                                      .properties = dispenser_properties,
                                      .spawn = spawn_dispenser});
    pawl_kinds_add_component(kinds, &crown_component);
    pawl_kinds_add_component(kinds, &dispenser_component);
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_RULES, .run = spawn_on_input});
    return kinds;
}

static World open_arena(PawlSimDesc desc, const char *entities)
{
    desc.kinds = desc.kinds ? desc.kinds : arena_kinds();
    desc.players = PLAYERS;
    return world_open_with(desc, "", entities);
}

static uint64_t hash_of(const World *world)
{
    return pawl_state_hash(pawl_sim_state(world->sim));
}

static uint32_t count_spawned(const PawlSim *sim)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        count += pawl_entity_template(sim, pawl_entity_at(sim, slot)) != NULL;
    }
    return count;
}

static PawlError first_refusal(const World *world)
{
    PawlError error;
    assert_false(pawl_sim_check_refusals(world->sim, &error));
    return error;
}

static bool load_into(const World *to, const World *from, PawlError *error)
{
    TestPath path = scratch_path("spawn.json");
    assert_true(pawl_save_write(pawl_sim_state(from->sim), NULL, path.text, NULL));
    return pawl_save_load(pawl_sim_state(to->sim), path.text, error);
}

static void expect_red_flag(const PawlSim *sim, PawlEntity flag, PawlVec3 at, float yaw)
{
    PawlView view;
    assert_true(pawl_entity_view(sim, flag, &view));
    assert_string_equal(pawl_entity_template(sim, flag), "red flag");
    assert_string_equal(pawl_entity_kind(sim, flag)->name, "flag");
    assert_string_equal(pawl_value_string(pawl_entity_properties(sim, flag), "team", ""), "red");
    assert_vec3_near(pawl_entity_def(sim, flag)->at, at, 0);
    assert_vec3_near(view.pose.position, at, 0);
    assert_near(view.pose.yaw, yaw, 0);
    assert_vec3_near(view.size, flag_kind.size, 0);
    assert_string_equal(view.material, "cloth");
}

/* Each player spawns something every so often. */
static void script_inputs(uint32_t step, PawlInput inputs[PLAYERS])
{
    for (uint32_t number = 0; number < PLAYERS; number++) {
        uint32_t beat = (step + 7 * number) % 40;
        inputs[number] = (PawlInput){.move = pawl_vec2((float)number - 1.5f, 0.5f)};
        inputs[number].pressed = beat == 0 ? HOLD(JUMP) : beat == 20 ? HOLD(USE) : 0;
    }
}

TEST(each_spawned_entity_has_its_templates_kind_and_its_own_place)
{
    World world = open_arena((PawlSimDesc){0}, "");
    PawlEntity first = pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0.5f);
    PawlEntity second = pawl_spawn(world.sim, "red flag", pawl_vec3(-4, 0, 9), -1);
    expect_red_flag(world.sim, first, pawl_vec3(1, 2, 3), 0.5f);
    expect_red_flag(world.sim, second, pawl_vec3(-4, 0, 9), -1);
    world_close(&world);
}

TEST(a_slot_forgets_its_template_when_the_entity_is_destroyed)
{
    World world = open_arena((PawlSimDesc){0}, "");
    PawlEntity flag = pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0);
    pawl_entity_destroy(world.sim, flag);
    PawlEntity plain = pawl_entity_create(world.sim);
    assert_int_equal(plain.index, flag.index);
    assert_null(pawl_entity_kind(world.sim, plain));
    world_close(&world);
}

TEST(trying_the_templates_leaves_no_trace)
{
    World with = open_arena((PawlSimDesc){0}, "");
    World without = open_arena((PawlSimDesc){.kinds = plain_kinds()}, "");
    assert_true(pawl_entity_equal(with.player, without.player));
    assert_int_equal(pawl_entity_slots(with.sim), pawl_entity_slots(without.sim));
    assert_int_equal(pawl_sim_refusals(with.sim), 0);
    world_close(&with);
    world_close(&without);
}

TEST(a_spawned_crate_moves_as_the_levels_own_does)
{
    World world =
        open_arena((PawlSimDesc){0},
                   "{'type':'crate','name':'own','at':[9,3,9],'size':[0.5,0.5,0.5],'mass':200}");
    PawlEntity anvil = pawl_spawn(world.sim, "anvil", pawl_vec3(-9, 3, 9), 0);
    world_idle(&world, 20);
    assert_true(pawl_entity_feet(world.sim, anvil).y < 2.9f);
    assert_near(pawl_entity_feet(world.sim, anvil).y,
                pawl_entity_feet(world.sim, named(&world, "own")).y, 0);
    world_close(&world);
}

TEST(a_spawned_actor_finds_its_way_in_a_level_that_had_none)
{
    World world = world_open_with((PawlSimDesc){.kinds = arena_kinds()},
                                  "{'at':[20,2,0],'size':[1,4,8]}", "");
    PawlEntity dog = pawl_spawn(world.sim, "dog", pawl_vec3(17, 0, 0), 0);
    pawl_actor_go_to(world.sim, dog, pawl_vec3(23, 0, 0), 1);
    world_idle(&world, 400);
    assert_vec3_near(pawl_entity_feet(world.sim, dog), pawl_vec3(23, 0, 0), 0.5);
    world_close(&world);
}

TEST(a_spawned_key_opens_a_door_of_the_level)
{
    World world = open_arena(
        (PawlSimDesc){0},
        "{'type':'door','name':'gate','at':[9,1,9],'size':[1,2,1],'travel':[0,2,0],'key':'gold'}");
    assert_int_equal(activate(&world, "gate"), PAWL_REFUSED);
    pawl_spawn(world.sim, "gold key", pawl_entity_position(world.sim, world.player), 0);
    world_idle(&world, 1);
    assert_int_equal(activate(&world, "gate"), PAWL_ACTIVATED);
    world_close(&world);
}

TEST(a_spawned_exit_names_the_next_level_even_once_it_is_gone_and_the_game_loaded)
{
    World world = open_arena((PawlSimDesc){0}, "");
    World loaded = open_arena((PawlSimDesc){0}, "");
    PawlEntity portal = pawl_spawn(world.sim, "portal", player_feet(&world), 0);
    world_idle(&world, 1);
    pawl_entity_destroy(world.sim, portal);
    assert_true(load_into(&loaded, &world, NULL));
    assert_string_equal(pawl_sim_next_level(loaded.sim), "bonus");
    world_close(&world);
    world_close(&loaded);
}

TEST(a_mechanism_spawns_the_levels_template_in_place_of_the_games)
{
    World world = open_arena(
        (PawlSimDesc){0},
        "{'type':'template','name':'anvil','kind':'crate','properties':{'size':[3,1,3]}},"
        "{'type':'dispenser','name':'chute','at':[9,4,9],'spawns':'anvil'}");
    PawlActivation activation = pawl_activation_by(world.sim, world.player);
    pawl_timer_start(world.sim, named(&world, "chute"), 0.05f, &activation);
    assert_int_equal(count_spawned(world.sim), 0);
    world_idle(&world, 3);
    const PawlEvent *spawned = only_event(&world, &pawl_spawned_event);
    assert_string_equal(spawned->text, "anvil");
    assert_vec3_near(pawl_entity_size(world.sim, spawned->entity), pawl_vec3(3, 1, 3), 0);
    world_close(&world);
}

static void count_flags(void *user, const PawlView *view)
{
    *(int *)user += view->kind && strcmp(view->kind->name, "flag") == 0;
}

TEST(on_spawn_hears_of_each_spawned_entity_once)
{
    int flags = 0;
    World world = open_arena((PawlSimDesc){.on_spawn = count_flags, .user = &flags}, "");
    pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0);
    pawl_sim_step(world.sim, (PawlInput[PLAYERS]){[2].pressed = HOLD(USE)});
    world_idle(&world, 2);
    assert_int_equal(flags, 2);
    world_close(&world);
}

TEST(spawning_never_allocates)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    World world = open_arena((PawlSimDesc){.allocator = &counter.allocator}, "");
    size_t requests = counter.requests;
    pawl_spawn(world.sim, "dog", pawl_vec3(9, 0, 9), 0);
    for (uint32_t step = 0; step < 80; step++) {
        PawlInput inputs[PLAYERS];
        script_inputs(step, inputs);
        pawl_sim_step(world.sim, inputs);
    }
    assert_int_equal(count_spawned(world.sim), 1 + 4 * PLAYERS);
    assert_int_equal(counter.requests, requests);
    world_close(&world);
}

TEST(creation_survives_each_failed_allocation)
{
    World world = open_arena((PawlSimDesc){0}, "{'type':'template','name':'box','kind':'crate'}");
    PawlSim *sim = NULL;
    for (size_t request = 1; !sim; request++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlError error;
        sim = pawl_sim_create(&(PawlSimDesc){.level = world.level,
                                             .kinds = world.kinds,
                                             .no_navigation = true,
                                             .allocator = &counter.allocator},
                              &error);
        assert_true(sim || error.cause == PAWL_CAUSE_MEMORY);
        pawl_sim_destroy(sim);
        assert_int_equal(counter.live, 0);
    }
    world_close(&world);
}

TEST(running_out_of_entities_is_one_refusal_that_names_the_template)
{
    World world = open_arena((PawlSimDesc){.spare_entities = 1}, "");
    assert_int_not_equal(pawl_spawn(world.sim, "red flag", pawl_vec3(1, 0, 0), 0).generation, 0);
    assert_int_equal(pawl_spawn(world.sim, "anvil", pawl_vec3(1, 0, 0), 0).generation, 0);
    assert_int_equal(pawl_sim_refusals(world.sim), 1);
    assert_string_equal(first_refusal(&world).message,
                        "\"anvil\" could not be spawned: all 6 entities are in use");
    world_close(&world);
}

TEST(an_entity_that_cannot_have_all_its_parts_is_not_left_half_made)
{
    World world = open_arena((PawlSimDesc){0}, "");
    PawlEntity crown = pawl_spawn(world.sim, "crown", pawl_vec3(9, 0, 0), 0);
    assert_int_equal(pawl_spawn(world.sim, "crown", pawl_vec3(-9, 0, 0), 0).generation, 0);
    assert_int_equal(count_spawned(world.sim), 1);
    assert_contains(first_refusal(&world).message, "\"crown\" could not be spawned: all 1 rows");
    pawl_entity_destroy(world.sim, crown);
    assert_int_not_equal(pawl_spawn(world.sim, "crown", pawl_vec3(9, 0, 0), 0).generation, 0);
    world_close(&world);
}

TEST(an_unknown_name_or_a_wild_place_is_refused_and_changes_nothing)
{
    World world = open_arena((PawlSimDesc){0}, "");
    uint64_t before = hash_of(&world);
    pawl_spawn(world.sim, "anvel", pawl_vec3(0, 0, 0), 0);
    pawl_spawn(world.sim, NULL, pawl_vec3(0, 0, 0), 0);
    pawl_spawn(world.sim, "red flag", pawl_vec3(0, NAN, 0), 0);
    pawl_spawn(world.sim, "red flag", pawl_vec3(0, 0, 1e9f), 0);
    pawl_spawn(world.sim, "red flag", pawl_vec3(0, 0, 0), INFINITY);
    assert_int_equal(pawl_sim_refusals(world.sim), 5);
    assert_contains(first_refusal(&world).message, "\"anvel\" could not be spawned: no template");
    assert_int_equal(hash_of(&world), before);
    world_close(&world);
}

TEST(a_simulation_without_actors_spawns_none)
{
    World world = open_arena((PawlSimDesc){.no_actors = true}, "");
    assert_int_equal(pawl_spawn(world.sim, "dog", pawl_vec3(9, 0, 0), 0).generation, 0);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
}

TEST(a_wrong_template_of_the_game_fails_creation_with_the_cause)
{
    static const struct {
        PawlTemplate description;
        const char *said;
    } cases[] = {
        {{.name = "box", .kind = "crat"}, "the kind \"crat\" is unknown"},
        {{.name = "box", .kind = "crate", .properties = "{\"mas\": 5}"},
         "crate \"box\": the key \"mas\" is unknown"},
        {{.name = "box", .kind = "crate", .properties = "{\"mass\": -1}"}, "mass must be above 0"},
        {{.name = "box", .kind = "crate", .properties = "{mass"},
         "\"box\" are not a JSON object: "},
        {{.name = "box", .kind = "crate", .properties = "[1]"}, "\"box\" are not a JSON object"},
        {{.name = "box"}, "a template needs a kind"},
        {{.kind = "door"}, "size is missing"},
        {{.kind = "crown"}, "the component crown is not registered"},
    };
    PawlLevel *level = pawl_level_parse("{}", 2, NULL, NULL);
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlKinds *kinds = plain_kinds();
        pawl_kinds_add(kinds, &(PawlKind){.name = "crown", .spawn = spawn_crown});
        pawl_kinds_add_template(kinds, &cases[i].description);
        PawlError error;
        assert_null(pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, &error));
        assert_contains(error.message, cases[i].said);
        pawl_kinds_destroy(kinds);
    }
    pawl_level_destroy(level);
}

TEST(the_validator_checks_a_levels_templates_and_the_names_that_refer_to_them)
{
    const char *text = quoted(
        "{'brushes':[{'at':[0,-0.5,0],'size':[9,1,9]}],'entities':["
        "{'type':'template','name':'box','kind':'crate','properties':{'mass':'heavy'}},"
        "{'type':'template','name':'thing','kind':'crat'},"
        "{'type':'template','kind':'crate'},"
        "{'type':'template','name':'loop','kind':'template'},"
        "{'type':'template','name':'switch','kind':'button','properties':{'target':'nowhere'}},"
        "{'type':'template','name':'cube','kind':'crate','properties':{'material':'teak','model':'"
        "absent.glb'}},"
        "{'type':'dispenser','spawns':'anvel'}]}");
    PawlKinds *kinds = arena_kinds();
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_parse(text, strlen(text), NULL, &issues);
    assert_false(pawl_level_validate(level, kinds, &issues));
    pawl_level_check_files(level, &(PawlLevelFiles){0}, &issues);
    assert_issue(&issues, PAWL_ERROR, "$.entities[0].properties.mass", "must be a number");
    assert_issue(&issues, PAWL_ERROR, "$.entities[1].kind", "\"crate\"");
    assert_issue(&issues, PAWL_ERROR, "$.entities[2].name", "nothing can spawn it");
    assert_issue(&issues, PAWL_ERROR, "$.entities[3].kind", "cannot be spawned");
    assert_issue(&issues, PAWL_ERROR, "$.entities[4].properties.target", "no entity is named");
    assert_issue(&issues, PAWL_WARNING, "$.entities[5].properties.material", "no material");
    assert_issue(&issues, PAWL_WARNING, "$.entities[5].properties.model", "not found");
    assert_issue(&issues, PAWL_ERROR, "$.entities[6].spawns", "\"anvil\"");
    assert_int_equal(issues.errors, 6);

    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, NULL);
    assert_int_equal(pawl_spawn(sim, "box", pawl_vec3(0, 0, 0), 0).generation, 0);
    pawl_sim_destroy(sim);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

TEST(a_save_keeps_spawned_entities_and_keys_when_the_game_gains_a_template)
{
    const char *iron_key = "{'type':'key','at':[9,1,9],'color':'iron'}";
    World world = open_arena((PawlSimDesc){0}, iron_key);
    PawlEntity flag = pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0.5f);
    pawl_give_key(world.sim, pawl_player(world.sim, 3), "gold");
    pawl_give_key(world.sim, pawl_player(world.sim, 3), "iron");
    PawlKinds *later = arena_kinds();
    pawl_kinds_add_template(later, &(PawlTemplate){.name = "amber key",
                                                   .kind = "key",
                                                   .properties = "{\"color\": \"amber\"}"});
    World loaded = open_arena((PawlSimDesc){.kinds = later}, iron_key);
    assert_true(load_into(&loaded, &world, NULL));
    expect_red_flag(loaded.sim, flag, pawl_vec3(1, 2, 3), 0.5f);
    assert_true(pawl_has_key(loaded.sim, pawl_player(loaded.sim, 3), "gold"));
    assert_true(pawl_has_key(loaded.sim, pawl_player(loaded.sim, 3), "iron"));
    assert_false(pawl_has_key(loaded.sim, pawl_player(loaded.sim, 3), "amber"));
    world_close(&world);
    world_close(&loaded);
}

TEST(a_save_that_needs_a_template_the_game_lacks_is_refused)
{
    PawlKinds *richer = arena_kinds();
    pawl_kinds_add_template(richer, &(PawlTemplate){.kind = "flag"});
    World world = open_arena((PawlSimDesc){.kinds = richer}, "");
    World loaded = open_arena((PawlSimDesc){0}, "");
    pawl_spawn(world.sim, "flag", pawl_vec3(1, 2, 3), 0);
    PawlError error;
    assert_false(load_into(&loaded, &world, &error));
    assert_contains(error.message, "neither the game nor the level has that template");
    world_close(&world);
    world_close(&loaded);
}

TEST(a_delta_carries_a_spawned_entity)
{
    World world = open_arena((PawlSimDesc){0}, "");
    World peer = open_arena((PawlSimDesc){0}, "");
    PawlState *base = pawl_sim_state(peer.sim);
    PawlEntity flag = pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0.5f);
    PawlBuffer delta = {0};
    assert_true(pawl_delta_encode(base, pawl_sim_state(world.sim), &delta, NULL));
    assert_true(pawl_delta_apply(base, base, delta.data, delta.size, NULL));
    expect_red_flag(peer.sim, flag, pawl_vec3(1, 2, 3), 0.5f);
    pawl_buffer_free(&delta);
    world_close(&world);
    world_close(&peer);
}

TEST(a_replay_repeats_spawns_in_steps_and_between_them)
{
    World world = open_arena((PawlSimDesc){0}, "");
    PawlRecorder *recorder = pawl_sim_record(world.sim, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    PawlEntity flag = {0};
    for (uint32_t step = 0; step < 80; step++) {
        PawlInput inputs[PLAYERS];
        script_inputs(step, inputs);
        flag = step == 33 ? pawl_spawn(world.sim, "red flag", pawl_vec3(1, 2, 3), 0.5f) : flag;
        pawl_stepper_step(&stepper, inputs);
    }
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    PawlSim *again = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = world.kinds}, NULL);
    stepper = pawl_sim_stepper(again);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    expect_red_flag(again, flag, pawl_vec3(1, 2, 3), 0.5f);
    pawl_playback_destroy(playback);
    pawl_sim_destroy(again);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    pawl_recorder_destroy(recorder);
    world_close(&world);
}

TEST(a_peer_that_hears_of_spawns_late_ends_in_the_same_state_with_the_same_defs)
{
    enum { LAG = 6, STEPS = 120 };
    World truth = open_arena((PawlSimDesc){0}, "");
    World peer = open_arena((PawlSimDesc){0}, "");
    PawlStepper stepper = pawl_sim_stepper(peer.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, LAG + 2, NULL);
    for (uint32_t step = 0; step < STEPS + LAG; step++) {
        PawlInput inputs[PLAYERS];
        if (step < STEPS) {
            script_inputs(step, inputs);
            pawl_sim_step(truth.sim, inputs);
            pawl_rollback_step(rollback, (PawlInput[PLAYERS]){inputs[0]});
        }
        script_inputs(step - LAG, inputs);
        for (uint32_t number = 1; step >= LAG && number < PLAYERS; number++) {
            assert_true(pawl_rollback_correct(rollback, step - LAG, number, &inputs[number], NULL));
        }
    }
    assert_int_equal(count_spawned(peer.sim), 6 * PLAYERS);
    assert_int_equal(hash_of(&peer), hash_of(&truth));
    for (uint32_t slot = 0; slot < pawl_entity_slots(truth.sim); slot++) {
        PawlEntity entity = pawl_entity_at(truth.sim, slot);
        assert_near(pawl_entity_yaw(peer.sim, entity), pawl_entity_yaw(truth.sim, entity), 0);
        assert_vec3_near(pawl_entity_size(peer.sim, entity), pawl_entity_size(truth.sim, entity),
                         0);
    }
    pawl_rollback_destroy(rollback);
    world_close(&truth);
    world_close(&peer);
}

TEST(a_correction_that_gives_a_handle_to_another_template_is_a_new_spawn)
{
    World world = open_arena((PawlSimDesc){0}, "");
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, 8, NULL);
    pawl_rollback_step(rollback, (PawlInput[PLAYERS]){[1].pressed = HOLD(JUMP)});
    PawlEntity anvil = only_event(&world, &pawl_spawned_event)->entity;
    assert_true(pawl_rollback_correct(rollback, 0, 1, &(PawlInput){.pressed = HOLD(USE)}, NULL));
    assert_string_equal(only_event(&world, &pawl_spawned_event)->text, "red flag");
    assert_string_equal(pawl_entity_kind(world.sim, anvil)->name, "flag");
    pawl_rollback_destroy(rollback);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spawned_entity_has_its_templates_kind_and_its_own_place),
        cmocka_unit_test(a_slot_forgets_its_template_when_the_entity_is_destroyed),
        cmocka_unit_test(trying_the_templates_leaves_no_trace),
        cmocka_unit_test(a_spawned_crate_moves_as_the_levels_own_does),
        cmocka_unit_test(a_spawned_actor_finds_its_way_in_a_level_that_had_none),
        cmocka_unit_test(a_spawned_key_opens_a_door_of_the_level),
        cmocka_unit_test(
            a_spawned_exit_names_the_next_level_even_once_it_is_gone_and_the_game_loaded),
        cmocka_unit_test(a_mechanism_spawns_the_levels_template_in_place_of_the_games),
        cmocka_unit_test(on_spawn_hears_of_each_spawned_entity_once),
        cmocka_unit_test(spawning_never_allocates),
        cmocka_unit_test(creation_survives_each_failed_allocation),
        cmocka_unit_test(running_out_of_entities_is_one_refusal_that_names_the_template),
        cmocka_unit_test(an_entity_that_cannot_have_all_its_parts_is_not_left_half_made),
        cmocka_unit_test(an_unknown_name_or_a_wild_place_is_refused_and_changes_nothing),
        cmocka_unit_test(a_simulation_without_actors_spawns_none),
        cmocka_unit_test(a_wrong_template_of_the_game_fails_creation_with_the_cause),
        cmocka_unit_test(the_validator_checks_a_levels_templates_and_the_names_that_refer_to_them),
        cmocka_unit_test(a_save_keeps_spawned_entities_and_keys_when_the_game_gains_a_template),
        cmocka_unit_test(a_save_that_needs_a_template_the_game_lacks_is_refused),
        cmocka_unit_test(a_delta_carries_a_spawned_entity),
        cmocka_unit_test(a_replay_repeats_spawns_in_steps_and_between_them),
        cmocka_unit_test(
            a_peer_that_hears_of_spawns_late_ends_in_the_same_state_with_the_same_defs),
        cmocka_unit_test(a_correction_that_gives_a_handle_to_another_template_is_a_new_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
