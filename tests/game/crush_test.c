/* Movers against crates and walkers: nothing ends inside anything, and nothing sleeps in the air.
 */
#include "movers.h"

#include <pawl/core/text.h>

#define DOOR "{'type':'door','name':'d','wait':1,"

/* How far the entity's collider is inside the solid that it is deepest in. */
static float depth_in_solids(const PawlSim *sim, PawlEntity entity)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlCollider collider = pawl_entity_collider(sim, entity);
    PawlColliderDesc desc;
    if (!pawl_collider_get(physics, collider, &desc)) {
        return 0;
    }
    return glms_vec3_max(glms_vec3_abs(pawl_physics_depenetration(
        physics, desc.shape, desc.centre, &(PawlFilter){.ignore = collider})));
}

/* Of all crates and walkers. */
static float deepest_overlap(const PawlSim *sim)
{
    float deepest = 0;
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        PawlEntity entity = pawl_entity_at(sim, slot);
        float depth = pawl_ask(sim, entity, &pawl_rides).row ? depth_in_solids(sim, entity) : 0;
        deepest = pawl_max(deepest, depth);
    }
    return deepest;
}

static void run_apart(World *world, int steps)
{
    for (int step = 0; step < steps; step++) {
        world_wait(world, 1);
        assert_near(deepest_overlap(world->sim), 0, 0.002);
    }
}

TEST(a_door_that_closes_on_a_crate_opens_again)
{
    World world = world_open("", DOOR "'at':[5,1.5,0],'size':[2,3,0.4],'travel':[0,3,0]},"
                                      "{'type':'crate','name':'c','at':[9,0,0]}");
    activate(&world, "d");
    world_wait(&world, 90);
    pawl_entity_teleport(world.sim, named(&world, "c"), pawl_vec3(5, 0, 0));
    run_apart(&world, 600);
    assert_true(mover_named(&world, "d")->distance > 1.19f);
    pawl_entity_destroy(world.sim, named(&world, "c"));
    world_wait(&world, 300);
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_CLOSED);
    world_close(&world);
}

TEST(a_platform_pushes_a_row_of_crates_up_to_a_wall_and_waits)
{
    World world = world_open(
        "{'at':[12.5,1,0],'size':[1,2,9]}",
        "{'type':'platform','name':'p','at':[3,0.5,0],'size':[2,1,2],'travel':[9,0,0],'speed':4},"
        "{'type':'crate','at':[5,0,0]},{'type':'crate','at':[6.5,0,0.5]},"
        "{'type':'crate','name':'last','at':[8,0,0]}");
    run_apart(&world, 300);
    assert_true(mover_named(&world, "p")->stalled);
    assert_near(pawl_entity_position(world.sim, named(&world, "last")).x, 11.4, 0.01);
    world_close(&world);
}

TEST(a_lift_turns_back_before_it_presses_a_stack_into_the_ceiling)
{
    World world =
        world_open("{'at':[5,4.5,0],'size':[4,1,4]}",
                   "{'type':'lift','name':'l','at':[5,0.1,0],'size':[2,0.2,2],'travel':[0,3,0]},"
                   "{'type':'crate','at':[5,0.2,0]},{'type':'crate','at':[5,1.4,0]}");
    world_wait(&world, 60);
    activate(&world, "l");
    run_apart(&world, 45);
    assert_int_equal(mover_named(&world, "l")->state, PAWL_MOVER_OPENING);
    run_apart(&world, 15);
    assert_int_equal(mover_named(&world, "l")->state, PAWL_MOVER_CLOSING);
    world_close(&world);
}

TEST(a_door_slides_past_a_crate_that_leans_on_it)
{
    World world = world_open("{'at':[6.9,1,0],'size':[1,2,9]}",
                             DOOR "'at':[5,1.5,0],'size':[0.4,3,2],'travel':[0,0,2]},"
                                  "{'type':'crate','at':[5.8,0,0]}");
    activate(&world, "d");
    run_apart(&world, 50);
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_OPEN);
    world_close(&world);
}

TEST(a_stack_held_by_a_wall_falls_once_its_trapdoor_has_slid_away)
{
    for (int speed = 1; speed <= 8; speed++) {
        char entities[400];
        pawl_format(entities, sizeof entities,
                    "{'type':'door','name':'d','at':[5,2.9,0],'size':[2,0.2,2],'travel':[4,0,0],"
                    "'wait':0,'speed':%d},{'type':'crate','name':'c','at':[5,3,0]},"
                    "{'type':'crate','at':[5,4.2,0]},{'type':'crate','at':[5,5.4,0]}",
                    speed);
        World world = world_open("{'at':[5.9,5.02,0],'size':[0.5,4,4]}", entities);
        world_wait(&world, 60);
        activate(&world, "d");
        world_wait(&world, 200);
        assert_near(pawl_entity_feet(world.sim, named(&world, "c")).y, 0, 0.001);
        world_close(&world);
    }
}

enum { YARD_PLAYERS = 3, YARD_MOVERS = 3, YARD_CRATES = 9 };

/* A low, walled yard whose movers run in lanes of their own, among crates. */
static World open_yard(PawlRandom *random)
{
    PawlBuffer entities = {0};
    for (int i = 0; i < YARD_MOVERS; i++) {
        float speed = pawl_random_between(random, 0.5f, 6);
        float height = pawl_random_between(random, 0.2f, 1.6f);
        bool rises = pawl_random_below(random, 2);
        pawl_buffer_print(&entities,
                          "{'type':'%s','name':'m%d','at':[%g,%g,%d],'size':[2,%g,2],"
                          "'travel':[%d,%g,0],'speed':%g,'wait':0.3},",
                          pawl_random_below(random, 2) ? "platform" : "lift", i, rises ? 2.5 : -2.9,
                          height / 2, 3 * i - 3, height, rises ? 0 : 5, rises ? 3.9 - height : 0,
                          speed);
    }
    for (int i = 0; i < YARD_CRATES; i++) {
        float side = pawl_random_between(random, 0.4f, 1.2f);
        pawl_buffer_print(&entities, "%s{'type':'crate','at':[%g,%g,%d],'size':[%g,%g,%g]}",
                          i ? "," : "", 2.6 * (i % 3 - 1), i % 3 == 1 ? 2.0 : 2.5, i / 3 * 3 - 3,
                          side, side, side);
    }
    World world =
        world_open_with((PawlSimDesc){.players = YARD_PLAYERS},
                        "{'at':[4.5,2,0],'size':[1,4,10]},{'at':[-4.5,2,0],'size':[1,4,10]},"
                        "{'at':[0,2,5],'size':[10,4,1]},{'at':[0,2,-5],'size':[10,4,1]},"
                        "{'at':[0,4.5,0],'size':[10,1,10]}",
                        entities.data);
    pawl_buffer_free(&entities);
    return world;
}

/* Players run and jump about, movers are set off, and crates are thrown. */
static void stir(World *world, PawlRandom *random, PawlInput *inputs)
{
    for (int i = 0; i < YARD_PLAYERS; i++) {
        if (pawl_random_below(random, 25) == 0) {
            inputs[i].move.x = (float)pawl_random_below(random, 3) - 1;
            inputs[i].move.y = (float)pawl_random_below(random, 3) - 1;
        }
        pawl_input_hold(&inputs[i], pawl_random_below(random, 30) ? 0 : HOLD(JUMP));
    }
    PawlEntity entity = pawl_entity_at(world->sim, pawl_random_below(random, 300));
    if (pawl_get(world->sim, entity, &pawl_crate_component)) {
        PawlVec3 throw;
        for (int axis = 0; axis < 3; axis++) {
            throw.raw[axis] = pawl_random_between(random, -12, 12);
        }
        pawl_shove(world->sim, entity, throw);
    }
    pawl_activate(world->sim, entity, &(PawlActivation){0});
    pawl_sim_step(world->sim, inputs);
}

static bool sleeps_unsupported(const PawlSim *sim, PawlEntity entity)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlCollider collider = pawl_entity_collider(sim, entity);
    PawlColliderDesc desc;
    if (!pawl_body_state(physics, pawl_collider_body(physics, collider)).asleep ||
        !pawl_collider_get(physics, collider, &desc)) {
        return false;
    }
    PawlVec3 half = desc.shape.half_extents;
    PawlShape sole = pawl_shape_box(pawl_vec3(2 * half.x, 0.004f, 2 * half.z));
    PawlVec3 under = pawl_vec3(desc.centre.x, desc.centre.y - half.y - 0.002f, desc.centre.z);
    return !pawl_physics_overlap(physics, sole, under, &(PawlFilter){.ignore = collider}, NULL, 0);
}

TEST(in_a_crowded_yard_nothing_is_left_inside_anything_or_asleep_in_the_air)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        PawlRandom random = pawl_random_seed(seed, 0);
        World world = open_yard(&random);
        PawlInput inputs[YARD_PLAYERS] = {0};
        int steps_inside = 0;
        for (int step = 0; step < 900; step++) {
            stir(&world, &random, inputs);
            steps_inside = deepest_overlap(world.sim) > 0.01f ? steps_inside + 1 : 0;
            assert_in_range(steps_inside, 0, 30);
            for (uint32_t slot = 0; slot < pawl_entity_slots(world.sim); slot++) {
                assert_false(sleeps_unsupported(world.sim, pawl_entity_at(world.sim, slot)));
            }
        }
        world_close(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_that_closes_on_a_crate_opens_again),
        cmocka_unit_test(a_platform_pushes_a_row_of_crates_up_to_a_wall_and_waits),
        cmocka_unit_test(a_lift_turns_back_before_it_presses_a_stack_into_the_ceiling),
        cmocka_unit_test(a_door_slides_past_a_crate_that_leans_on_it),
        cmocka_unit_test(a_stack_held_by_a_wall_falls_once_its_trapdoor_has_slid_away),
        cmocka_unit_test(in_a_crowded_yard_nothing_is_left_inside_anything_or_asleep_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
