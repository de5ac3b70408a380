/* Random play among movers of every sort, with several players, actors and crates. */
#include "movers.h"

#ifdef __SANITIZE_ADDRESS__
enum { YARDS = 4 };
#else
enum { YARDS = 24 };
#endif
enum { PLAYERS = 3, ACTORS = 3, STEPS = 1500, WINDOW = 20 };

/* The rest of a mover's object. */
static void print_manners(PawlBuffer *text, PawlRandom *random, const char *speed, float fastest)
{
    float pace = pawl_random_between(random, 0.3f, fastest);
    pawl_buffer_print(text, "'%s':%g,'pushes':%s,'damage':0.01},", speed, pace,
                      pawl_random_below(random, 3) ? "true" : "false");
}

/* A low, walled yard of 16 m by 16, with a mover in each quarter and a train between them. */
static World open_yard(uint64_t seed, const PawlAllocator *allocator)
{
    PawlRandom random = pawl_random_seed(seed, 0);
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{'type':'turntable','pivot':[-4.5,0,-4.5],'brushes':["
                             "{'at':[-4.5,0.1,-4.5],'size':[4,0.2,4]},"
                             "{'at':[-3,1,-4.5],'size':[3,1.6,0.3],'yaw':0.3}],");
    print_manners(&text, &random, "turnSpeed", 2.5f);
    pawl_buffer_print(&text, "{'type':'door','pivot':[7.5,0,-4],'turn':-1.5,'wait':0.3,"
                             "'approach':0.5,'anyone':true,'reverses':false,'group':'g',"
                             "'brushes':[{'at':[6,1.5,-4],'size':[3,3,0.2]}],");
    print_manners(&text, &random, "turnSpeed", 3);
    pawl_buffer_print(&text,
                      "{'type':'door','at':[-5,1,5],'size':[2,2,2],'via':[-1.8,0,0],"
                      "'travel':[-1.8,0,1.8],'pause':0.2,'touch':true,'wait':0.2,'group':'g',");
    print_manners(&text, &random, "speed", 6);
    pawl_buffer_print(&text, "{'type':'lift','travel':[0,2.9,0],'ride':true,'wait':0.4,'brushes':["
                             "{'at':[5,0.1,5],'size':[3,0.2,3],'yaw':0.5},"
                             "{'at':[5,0.4,6],'size':[1,0.4,1],'ramp':'+x'}],");
    print_manners(&text, &random, "speed", 6);
    pawl_buffer_print(&text, "{'type':'train','path':'a','size':[1.5,%g,1.5],",
                      pawl_random_between(&random, 0.3f, 2));
    print_manners(&text, &random, "speed", 6);
    pawl_buffer_print(&text, "{'type':'marker','name':'a','at':[1.5,0,7],'next':'b'},"
                             "{'type':'marker','name':'b','at':[1.5,0,-7],'next':'c','wait':0.2},"
                             "{'type':'marker','name':'c','at':[1.5,2.5,0],'next':'a'},"
                             "{'type':'crate','at':[-5.5,0.3,-5.5],'size':[0.8,0.8,0.8]},"
                             "{'type':'crate','at':[5,0.3,4.5],'size':[0.8,0.8,0.8]},"
                             "{'type':'crate','at':[6,0,-6]},{'type':'crate','at':[-2,0,3]}");
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.player_is_capsule = seed % 2;
    World world =
        world_open_2((PawlSimDesc){.players = PLAYERS, .tuning = &tuning, .allocator = allocator},
                     "{'at':[8.5,2,0],'size':[1,4,18]},{'at':[-8.5,2,0],'size':[1,4,18]},"
                     "{'at':[0,2,8.5],'size':[18,4,1]},{'at':[0,2,-8.5],'size':[18,4,1]},"
                     "{'at':[0,4.5,0],'size':[18,1,18]}",
                     text.data);
    pawl_buffer_free(&text);
    return world;
}

static void wander(PawlRandom *random, PawlInput inputs[PLAYERS])
{
    for (int i = 0; i < PLAYERS; i++) {
        if (pawl_random_below(random, 40) == 0) {
            inputs[i].move.x = pawl_random_between(random, -1, 1);
            inputs[i].move.y = pawl_random_between(random, -1, 1);
        }
        pawl_input_hold(&inputs[i], pawl_random_below(random, 40) ? 0 : HOLD(JUMP) | HOLD(USE));
    }
}

static bool is_in_the_world(const PawlSim *sim, PawlEntity walker)
{
    PawlColliderDesc body;
    assert_true(pawl_collider_get(pawl_sim_physics(sim), pawl_entity_collider(sim, walker), &body));
    body.shape.half_extents = glms_vec3_subs(body.shape.half_extents, 0.002f);
    PawlCollider found[8];
    uint32_t count = pawl_physics_overlap(pawl_sim_physics(sim), body.shape, body.centre,
                                          &(PawlFilter){.mask = PAWL_LAYER_WORLD}, found, 8);
    for (uint32_t i = 0; i < count && i < 8; i++) {
        if (!pawl_get(sim, pawl_entity_of(sim, found[i]), &pawl_crate_component)) {
            return true;
        }
    }
    return false;
}

TEST(no_walker_ends_inside_a_mover_or_a_wall_and_no_step_allocates)
{
    int stalls = 0;
    for (uint64_t seed = 0; seed < YARDS; seed++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        World world = open_yard(seed, &counter.allocator);
        PawlEntity actors[ACTORS];
        for (int i = 0; i < ACTORS; i++) {
            actors[i] = pawl_entity_create(world.sim);
            pawl_actor_add(world.sim, actors[i],
                           &(PawlActorDesc){.body = pawl_shape_box(pawl_vec3(0.8f, 1.2f, 0.8f)),
                                            .feet = pawl_vec3(-7 + 1.5f * (float)i, 0.01f, 1),
                                            .faces = true});
        }
        size_t requests = counter.requests;
        PawlRandom random = pawl_random_seed(seed, 1);
        PawlInput inputs[PLAYERS] = {0};
        for (int step = 0; step < STEPS; step++) {
            wander(&random, inputs);
            if (step % 20 == 0) {
                pawl_actor_walk(world.sim, actors[step / 20 % ACTORS],
                                pawl_direction(pawl_random_between(&random, -3, 3), 0), 1);
            }
            pawl_sim_step(world.sim, inputs);
            for (PawlQuery query = pawl_query(world.sim, &pawl_walker_component, NULL);
                 pawl_query_next(&query);) {
                PawlVec3 feet = pawl_entity_feet(world.sim, query.entity);
                if (is_in_the_world(world.sim, query.entity)) {
                    fail_msg("seed %d, step %d: at %g %g %g", (int)seed, step, feet.x, feet.y,
                             feet.z);
                }
            }
            for (PawlQuery query = pawl_query(world.sim, &pawl_mover_component, NULL);
                 pawl_query_next(&query);) {
                stalls += ((const PawlMover *)query.row)->stalled;
            }
        }
        assert_int_equal(counter.requests, requests);
        world_close(&world);
    }
    assert_true(stalls > YARDS);
}

TEST(play_goes_on_alike_after_a_load_and_under_rollback)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        World world = open_yard(seed, NULL);
        World other = open_yard(seed, NULL);
        PawlStepper stepper = pawl_sim_stepper(other.sim);
        PawlRandom random = pawl_random_seed(seed, 1);
        PawlInput inputs[PLAYERS] = {0};
        TestPath path = scratch_path("yard.json");
        for (int round = 0; round < 12; round++) {
            for (int step = 0; step < 60; step++) {
                wander(&random, inputs);
                pawl_sim_step(world.sim, inputs);
            }
            assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, path.text, NULL));
            assert_true(pawl_save_load(stepper.state, path.text, NULL));
            PawlRollback *rollback = pawl_rollback_create(&stepper, WINDOW, NULL);
            PawlInput guess[PLAYERS] = {inputs[0], {.move.x = 1}, inputs[2]};
            for (int step = 0; step < WINDOW; step++) {
                pawl_sim_step(world.sim, inputs);
                pawl_rollback_step(rollback, step == 0 ? guess : inputs);
            }
            assert_true(pawl_rollback_correct(rollback, 0, 1, &inputs[1], NULL));
            assert_int_equal(pawl_state_hash(stepper.state),
                             pawl_state_hash(pawl_sim_state(world.sim)));
            pawl_rollback_destroy(rollback);
        }
        world_close(&world);
        world_close(&other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_walker_ends_inside_a_mover_or_a_wall_and_no_step_allocates),
        cmocka_unit_test(play_goes_on_alike_after_a_load_and_under_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
