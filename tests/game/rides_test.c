/* pawl_rides, on colliders that physics does not carry by itself. */
#include "world.h"

enum { PLAYERS = 2 };

static const PawlComponent cargo_component = {.name = "cargo",
                                              .offers = {{.capability = &pawl_rides}}};

static void spawn_cargo(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    bool solid = pawl_value_bool(&def->properties, "solid", false);
    pawl_add(sim, entity, &cargo_component);
    pawl_entity_add_collider(
        sim, entity,
        &(PawlColliderDesc){.shape = pawl_shape_box(pawl_vec3(1, 1, 1)),
                            .centre = def->at,
                            .role = solid ? PAWL_ROLE_SOLID : PAWL_ROLE_TRIGGER});
}

static PawlKinds *cargo_kinds(void)
{
    static const PawlProperty properties[] = {{.name = "solid", .type = PAWL_PROPERTY_BOOL}, {0}};
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &cargo_component);
    pawl_kinds_add(kinds,
                   &(PawlKind){.name = "cargo", .properties = properties, .spawn = spawn_cargo});
    return kinds;
}

/* The platform's top starts at y = 2, and after a second it has moved by (0.6, 0.8, 0). */
static World open_yard(void)
{
    return world_open_with(
        (PawlSimDesc){.kinds = cargo_kinds(), .players = PLAYERS}, "",
        "{'type':'cargo','name':'stacked','at':[21,3.5,1]},"
        "{'type':'cargo','name':'solid','at':[21,2.5,1],'solid':true},"
        "{'type':'cargo','name':'on','at':[19,2.5,0]},"
        "{'type':'cargo','name':'above','at':[19,6,0]},"
        "{'type':'cargo','name':'beside','at':[20,2.5,4]},"
        "{'type':'key','name':'key','at':[20,2.2,-1],'color':'red'},"
        "{'type':'platform','at':[20,1.5,0],'size':[4,1,4],'travel':[3,4,0],'speed':1,'wait':0}");
}

static PawlVec3 moved(const World *world, const char *name)
{
    PawlEntity entity = named(world, name);
    return glms_vec3_sub(pawl_entity_position(world->sim, entity),
                         pawl_entity_def(world->sim, entity)->at);
}

TEST(a_mover_carries_what_offers_it_and_rests_on_top)
{
    World world = open_yard();
    world_idle(&world, 60);
    assert_vec3_near(moved(&world, "on"), pawl_vec3(0.6f, 0.8f, 0), 1e-3);
    assert_vec3_near(moved(&world, "solid"), pawl_vec3(0.6f, 0.8f, 0), 1e-3);
    assert_vec3_near(moved(&world, "stacked"), pawl_vec3(0.6f, 0.8f, 0), 1e-3);
    world_close(&world);
}

TEST(a_turntable_carries_it_round)
{
    PawlKinds *kinds = cargo_kinds();
    World world =
        world_open_2((PawlSimDesc){.kinds = kinds}, "",
                     "{'type':'cargo','name':'on','at':[22,2.5,0]},"
                     "{'type':'turntable','at':[20,1.5,0],'size':[6,1,6],'turnSpeed':1.5707964}");
    world_idle(&world, 60);
    assert_vec3_near(moved(&world, "on"), pawl_vec3(-2, 0, -2), 1e-3);
    world_close(&world);
}

TEST(a_mover_leaves_all_else_where_it_is)
{
    World world = open_yard();
    world_idle(&world, 60);
    assert_vec3_near(moved(&world, "above"), pawl_vec3(0, 0, 0), 0);
    assert_vec3_near(moved(&world, "beside"), pawl_vec3(0, 0, 0), 0);
    assert_vec3_near(moved(&world, "key"), pawl_vec3(0, 0, 0), 0);
    world_close(&world);
}

TEST(a_ride_goes_on_alike_after_a_load_and_under_rollback)
{
    World world = open_yard();
    World loaded = open_yard();
    TestPath path = scratch_path("ride.json");
    world_idle(&world, 30);
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, path.text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(loaded.sim), path.text, NULL));
    world_idle(&world, 30);
    PawlStepper stepper = pawl_sim_stepper(loaded.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, 30, NULL);
    for (int step = 0; step < 30; step++) {
        pawl_rollback_step(rollback, (PawlInput[PLAYERS]){[1].move.y = step == 10});
    }
    assert_true(pawl_rollback_correct(rollback, 10, 1, &(PawlInput){0}, NULL));
    assert_int_equal(pawl_state_hash(stepper.state), pawl_state_hash(pawl_sim_state(world.sim)));
    pawl_rollback_destroy(rollback);
    world_close(&world);
    world_close(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_carries_what_offers_it_and_rests_on_top),
        cmocka_unit_test(a_turntable_carries_it_round),
        cmocka_unit_test(a_mover_leaves_all_else_where_it_is),
        cmocka_unit_test(a_ride_goes_on_alike_after_a_load_and_under_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
