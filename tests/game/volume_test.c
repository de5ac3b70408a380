/* Teleporters, pushes, hazards and liquids. */
#include "world.h"

#define GATE                                                                                       \
    "{'type':'marker','name':'there','at':[50,0,0],'yaw':1.5707963},"                              \
    "{'type':'teleporter','name':'gate','at':[0,1,-4],'size':[8,2,1],'destination':'there'"

static World open_volumes(const char *entities)
{
    return world_open_2((PawlSimDesc){0}, "", entities);
}

static PawlEntity add_actor(const World *world, float x, float z)
{
    PawlEntity actor = pawl_entity_create(world->sim);
    pawl_actor_add(world->sim, actor,
                   &(PawlActorDesc){.body = pawl_shape_capsule(0.4f, 1.8f),
                                    .feet = pawl_vec3(x, 0, z),
                                    .health = 50,
                                    .faces = true});
    return actor;
}

static float health(const World *world, PawlEntity entity)
{
    return ((const PawlHealth *)pawl_get(world->sim, entity, &pawl_health_component))->points;
}

static void put(const World *world, PawlEntity entity, float x, float y, float z)
{
    pawl_entity_teleport(world->sim, entity, pawl_vec3(x, y, z));
}

TEST(a_teleporter_sends_a_player_out_along_the_destinations_yaw_and_fires)
{
    World world = open_volumes(GATE ",'speed':9,'message':'Whoosh'}");
    put(&world, world.player, 0, 0, -4);
    world_wait(&world, 1);
    assert_vec3_near(player_feet(&world), pawl_vec3(50, 0, 0), 1e-3);
    assert_near(pawl_entity_yaw(world.sim, world.player), PAWL_PI / 2, 1e-5);
    assert_vec3_near(pawl_walker_state(world.sim, world.player).velocity, pawl_vec3(-9, 0, 0),
                     1e-3);
    assert_true(
        pawl_entity_equal(only_event(&world, &pawl_teleported_event)->entity, world.player));
    assert_string_equal(only_event(&world, &pawl_message_event)->text, "Whoosh");
    world_close(&world);
}

TEST(a_teleporter_takes_actors_unless_it_is_for_players)
{
    for (int for_players = 0; for_players < 2; for_players++) {
        World world = open_volumes(for_players ? GATE ",'affects':'players'}" : GATE "}");
        PawlEntity actor = add_actor(&world, 0, -4);
        world_wait(&world, 2);
        assert_near(pawl_entity_feet(world.sim, actor).x, for_players ? 0 : 50, 1e-3);
        world_close(&world);
    }
}

TEST(a_remote_teleporter_works_only_just_after_it_is_fired)
{
    World world = open_volumes(GATE ",'remote':true}");
    PawlEntity actor = add_actor(&world, 0, -4);
    world_wait(&world, 30);
    assert_near(pawl_entity_feet(world.sim, actor).x, 0, 1e-3);
    activate(&world, "gate");
    world_wait(&world, 20);
    assert_near(pawl_entity_feet(world.sim, actor).x, 50, 1e-3);
    put(&world, world.player, 0, 0, -4);
    world_wait(&world, 5);
    assert_near(player_feet(&world).x, 0, 1e-3);
    world_close(&world);
}

TEST(an_arrival_kills_the_actor_that_stands_there)
{
    World world = open_volumes(GATE "}");
    PawlEntity actor = add_actor(&world, 50, 0.3f);
    put(&world, world.player, 0, 0, -4);
    world_wait(&world, 1);
    assert_false(pawl_is_alive(world.sim, actor));
    assert_near(player_feet(&world).x, 50, 1e-3);
    world_close(&world);
}

TEST(an_actor_sent_onto_a_player_dies_instead)
{
    World world = open_volumes(GATE "}");
    PawlEntity actor = add_actor(&world, 0, -4);
    put(&world, world.player, 50, 0, 0);
    world_wait(&world, 2);
    assert_false(pawl_is_alive(world.sim, actor));
    assert_near(health(&world, world.player), 100, 0);
    world_close(&world);
}

static World send_two_players(PawlDifficulty difficulty)
{
    World world = world_open_2((PawlSimDesc){.players = 2, .difficulty = difficulty}, "", GATE "}");
    put(&world, pawl_player(world.sim, 0), -2, 0, -4);
    put(&world, pawl_player(world.sim, 1), 2, 0, -4);
    world_idle(&world, 5);
    return world;
}

TEST(a_player_waits_for_a_partner_to_leave_the_destination)
{
    World world = send_two_players(PAWL_DIFFICULTY_NORMAL);
    assert_near(health(&world, world.player), 100, 0);
    assert_near(pawl_entity_feet(world.sim, pawl_player(world.sim, 1)).x, 2, 1e-3);
    put(&world, world.player, 55, 0, 0);
    world_idle(&world, 1);
    assert_near(pawl_entity_feet(world.sim, pawl_player(world.sim, 1)).x, 50, 1e-3);
    world_close(&world);
}

TEST(a_player_kills_a_rival_at_the_destination)
{
    World world = send_two_players(PAWL_DIFFICULTY_VERSUS);
    assert_false(pawl_is_alive(world.sim, world.player));
    world_close(&world);
}

TEST(a_push_throws_a_walker_on_the_arc_of_its_velocity)
{
    World world = open_volumes("{'type':'push','name':'p','at':[0,0.1,0],'size':[1,0.2,1],'"
                               "velocity':[6,12,0],'once':true}");
    world_wait(&world, 31);
    assert_vec3_near(player_feet(&world), pawl_vec3(3, 3, 0), 0.15);
    assert_int_equal(named(&world, "p").generation, 0);
    world_close(&world);
}

TEST(a_push_for_actors_leaves_players_alone)
{
    World world = open_volumes(
        "{'type':'push','at':[0,1,0],'size':[9,2,9],'velocity':[0,9,0],'affects':'actors'}");
    PawlEntity actor = add_actor(&world, 3, 0);
    world_wait(&world, 10);
    assert_near(player_feet(&world).y, 0, 0.01);
    assert_true(pawl_entity_feet(world.sim, actor).y > 1);
    world_close(&world);
}

TEST(a_hazard_hurts_all_inside_at_once_and_then_at_intervals)
{
    World world =
        open_volumes("{'type':'hazard','at':[0,1,0],'size':[9,2,9],'damage':7,'interval':0.5}");
    PawlEntity actor = add_actor(&world, 3, 0);
    world_wait(&world, 1);
    assert_near(health(&world, world.player), 93, 0);
    world_wait(&world, 60);
    assert_near(health(&world, world.player), 79, 0);
    assert_near(health(&world, actor), 29, 0);
    world_close(&world);
}

/* The player starts on the bottom of a pool 6 m deep, whose bank is at z = -3. */
static World open_pool(float bank_height, const char *properties)
{
    char bank[96];
    char liquid[256];
    pawl_format(bank, sizeof bank, "{'at':[0,%g,-8],'size':[20,%g,10]}", bank_height / 2,
                bank_height);
    pawl_format(liquid, sizeof liquid,
                "{'type':'liquid','name':'pool','at':[0,3,7],'size':[20,6,20]%s}", properties);
    return world_open_2((PawlSimDesc){0}, bank, liquid);
}

static PawlSwimmer *swimmer(const World *world)
{
    return pawl_get(world->sim, world->player, &pawl_swimmer_component);
}

TEST(a_swimmer_goes_where_it_looks_and_does_not_sink)
{
    World world = open_pool(6.5f, "");
    put(&world, world.player, 0, 1, 10);
    world_look_at(&world, pawl_vec3(0, 2.6f + 3, 10 - 4));
    world_run(&world, 50, 0, 1, 0);
    world_wait(&world, 120);
    /* It covers 4.2 m a second, and what easing in loses, gliding out gains. */
    assert_vec3_near(player_feet(&world), pawl_vec3(0, 1 + 0.6f * 3.4f, 10 - 0.8f * 3.4f), 0.2);
    world_close(&world);
}

TEST(jump_swims_up_to_the_air_and_crouch_swims_down)
{
    World world = open_pool(6.5f, "");
    world_run(&world, 150, 0, 0, HOLD(JUMP));
    world_wait(&world, 120);
    assert_int_equal(swimmer(&world)->depth, PAWL_DEPTH_WAIST);
    world_run(&world, 120, 0, 0, HOLD(CROUCH));
    assert_near(player_feet(&world).y, 0, 0.01);
    world_close(&world);
}

TEST(a_swimmer_climbs_out_onto_a_low_bank_but_not_a_high_one)
{
    static const float heights[] = {5.5f, 6, 6.25f, 6.5f, 6.75f, 8};
    for (size_t i = 0; i < PAWL_COUNT(heights); i++) {
        World world = open_pool(heights[i], "");
        world_run(&world, 200, 0, 1, HOLD(JUMP));
        assert_int_equal(player_feet(&world).z < -3, heights[i] < 8);
        world_close(&world);
    }
}

TEST(a_fall_into_a_liquid_splashes_and_is_slowed)
{
    World world = open_pool(6.5f, "");
    put(&world, world.player, 0, 12, 5);
    while (event_count(&world, &pawl_splashed_event) == 0 && pawl_sim_steps(world.sim) < 99) {
        world_wait(&world, 1);
    }
    assert_near(only_event(&world, &pawl_splashed_event)->amount, 17, 0.5);
    world_wait(&world, 120);
    assert_true(player_feet(&world).y > 1);
    world_close(&world);
}

TEST(breath_runs_out_hurts_more_each_second_and_comes_back_in_the_air)
{
    World world = open_pool(6.5f, "");
    world_wait(&world, 360);
    assert_near(pawl_breath_left(world.sim, world.player), 0.5, 1e-3);
    world_wait(&world, 359);
    assert_near(health(&world, world.player), 100, 0);
    world_wait(&world, 121);
    assert_near(health(&world, world.player), 100 - 4 - 6 - 8, 0);
    put(&world, world.player, 0, 4.8f, 0);
    world_wait(&world, 1);
    assert_near(only_event(&world, &pawl_surfaced_event)->amount, 14, 0.01);
    assert_near(pawl_breath_left(world.sim, world.player), 1, 0);
    world_close(&world);
}

TEST(a_liquid_harms_by_depth)
{
    static const float feet[] = {0, 4.8f, 5.5f};
    for (size_t i = 0; i < PAWL_COUNT(feet); i++) {
        World world = open_pool(5.5f, ",'damage':10,'interval':0.2");
        put(&world, world.player, 0, feet[i], i == 2 ? -2.9f : 0);
        world_wait(&world, 13);
        assert_near(health(&world, world.player), 100 - 2 * 10 * (3 - (double)i), 0);
        world_close(&world);
    }
}

TEST(protection_gives_air_and_slows_harm)
{
    World world = open_pool(6.5f, ",'damage':1,'breath':1");
    swimmer(&world)->protected_steps = 1000;
    world_wait(&world, 600);
    assert_near(health(&world, world.player), 94, 0);
    world_close(&world);
}

TEST(a_liquid_of_brushes_is_exactly_those_and_can_be_removed)
{
    World world = open_volumes(
        "{'type':'liquid','name':'pool','brushes':[{'at':[10,1,0],'size':[4,2,4],'yaw':0.7853982},"
        "{'at':[20,1,0],'size':[2,2,2]}]},{'type':'relay','name':'drain','remove':'pool'}");
    assert_int_not_equal(pawl_liquid_at(world.sim, pawl_vec3(12.6f, 1, 0)).generation, 0);
    assert_int_equal(pawl_liquid_at(world.sim, pawl_vec3(11.9f, 1, 1.9f)).generation, 0);
    assert_int_equal(pawl_liquid_at(world.sim, pawl_vec3(16, 1, 0)).generation, 0);
    assert_int_not_equal(pawl_liquid_at(world.sim, pawl_vec3(20, 1, 0)).generation, 0);
    activate(&world, "drain");
    assert_int_equal(pawl_liquid_at(world.sim, pawl_vec3(20, 1, 0)).generation, 0);
    world_close(&world);
}

enum { PLAYERS = 3, STEPS = 600 };

/* Whichever way players go, they meet all of it. */
static World open_funfair(const PawlAllocator *allocator)
{
    return world_open_2(
        (PawlSimDesc){.players = PLAYERS, .allocator = allocator}, "",
        "{'type':'marker','name':'home','at':[0,3,0]},"
        "{'type':'liquid','at':[0,1,0],'size':[30,2,30],'damage':0.1,'breath':1},"
        "{'type':'trigger','at':[0,1,0],'size':[30,9,30],'wait':0.1,'delay':1.5,'target':'count'},"
        "{'type':'counter','name':'count','count':25,'once':false,'target':'gate','remove':'wall'},"
        "{'type':'teleporter','name':'gate','at':[0,1,0],'size':[60,9,60],'remote':true,'"
        "destination':'home','speed':9},"
        "{'type':'wall','name':'wall','at':[0,1,-3],'size':[9,2,1]},"
        "{'type':'push','at':[3,1,0],'size':[1,2,30],'velocity':[-4,9,0]},"
        "{'type':'hazard','at':[0,1,0],'size':[4,2,4],'damage':1}");
}

static void fill_inputs(PawlInput inputs[STEPS][PLAYERS])
{
    PawlRandom random = pawl_random_seed(5, 0);
    for (int step = 0; step < STEPS; step++) {
        for (int player = 0; player < PLAYERS; player++) {
            inputs[step][player] =
                (PawlInput){.move.y = 1,
                            .look = pawl_vec2(pawl_random_between(&random, -0.2f, 0.2f),
                                              pawl_random_between(&random, -0.1f, 0.1f))};
        }
    }
}

TEST(all_of_it_goes_on_alike_after_a_load_and_under_rollback_without_allocating)
{
    static PawlInput inputs[STEPS][PLAYERS];
    fill_inputs(inputs);
    CountingAllocator counter;
    counting_allocator_init(&counter);
    World world = open_funfair(&counter.allocator);
    World loaded = open_funfair(NULL);
    TestPath path = scratch_path("funfair.json");
    for (int step = 0; step < STEPS / 3; step++) {
        pawl_sim_step(world.sim, inputs[step]);
    }
    assert_true(pawl_pending_firings(world.sim) > 10);
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, path.text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(loaded.sim), path.text, NULL));
    PawlStepper stepper = pawl_sim_stepper(loaded.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, STEPS, NULL);
    size_t allocations = counter.requests;
    size_t trips = 0;
    for (int step = STEPS / 3; step < STEPS; step++) {
        pawl_sim_step(world.sim, inputs[step]);
        trips += event_count(&world, &pawl_teleported_event);
        PawlInput guess[PLAYERS] = {inputs[step][0], inputs[step][1], inputs[step][2]};
        guess[1].look.x += step == STEPS / 3 ? 2.0f : 0;
        pawl_rollback_step(rollback, guess);
    }
    assert_int_equal(counter.requests, allocations);
    assert_true(trips >= PLAYERS);
    assert_int_not_equal(pawl_state_hash(stepper.state),
                         pawl_state_hash(pawl_sim_state(world.sim)));
    assert_true(pawl_rollback_correct(rollback, 0, 1, &inputs[STEPS / 3][1], NULL));
    assert_int_equal(pawl_state_hash(stepper.state), pawl_state_hash(pawl_sim_state(world.sim)));
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    pawl_rollback_destroy(rollback);
    world_close(&world);
    world_close(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_teleporter_sends_a_player_out_along_the_destinations_yaw_and_fires),
        cmocka_unit_test(a_teleporter_takes_actors_unless_it_is_for_players),
        cmocka_unit_test(a_remote_teleporter_works_only_just_after_it_is_fired),
        cmocka_unit_test(an_arrival_kills_the_actor_that_stands_there),
        cmocka_unit_test(an_actor_sent_onto_a_player_dies_instead),
        cmocka_unit_test(a_player_waits_for_a_partner_to_leave_the_destination),
        cmocka_unit_test(a_player_kills_a_rival_at_the_destination),
        cmocka_unit_test(a_push_throws_a_walker_on_the_arc_of_its_velocity),
        cmocka_unit_test(a_push_for_actors_leaves_players_alone),
        cmocka_unit_test(a_hazard_hurts_all_inside_at_once_and_then_at_intervals),
        cmocka_unit_test(a_swimmer_goes_where_it_looks_and_does_not_sink),
        cmocka_unit_test(jump_swims_up_to_the_air_and_crouch_swims_down),
        cmocka_unit_test(a_swimmer_climbs_out_onto_a_low_bank_but_not_a_high_one),
        cmocka_unit_test(a_fall_into_a_liquid_splashes_and_is_slowed),
        cmocka_unit_test(breath_runs_out_hurts_more_each_second_and_comes_back_in_the_air),
        cmocka_unit_test(a_liquid_harms_by_depth),
        cmocka_unit_test(protection_gives_air_and_slows_harm),
        cmocka_unit_test(a_liquid_of_brushes_is_exactly_those_and_can_be_removed),
        cmocka_unit_test(
            all_of_it_goes_on_alike_after_a_load_and_under_rollback_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
