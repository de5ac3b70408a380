/* Doors, lifts and platforms, and the bodies that meet them. */
#include "movers.h"

#include <pawl/core/text.h>

TEST(a_door_opens_waits_and_closes_on_time)
{
    World world = world_open(
        "", "{'type':'door','name':'d','at':[0,1.5,-5],'size':[2,3,0.4],'travel':[0,2.5,0]}");
    assert_int_equal(activate(&world, "d"), PAWL_ACTIVATED);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_OPEN), 60);
    assert_vec3_near(only_event(&world, &pawl_stopped_event)->position, pawl_vec3(0, 4, -5), 0);
    world_wait(&world, 100);
    assert_int_equal(activate(&world, "d"), PAWL_NOTHING_TO_DO);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_CLOSING), 181);
    assert_int_equal(event_count(&world, &pawl_started_event), 1);
    world_wait(&world, 29);
    assert_int_equal(activate(&world, "d"), PAWL_ACTIVATED);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_OPEN), 30);
    pawl_mover_reset(world.sim, named(&world, "d"));
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_CLOSED);
    assert_vec3_near(pawl_entity_position(world.sim, named(&world, "d")), pawl_vec3(0, 1.5f, -5),
                     1e-6);
    world_close(&world);
}

TEST(a_door_with_no_wait_stays_open_and_one_with_no_travel_arrives_at_once)
{
    World world = world_open(
        "", "{'type':'door','name':'d','at':[0,1,-5],'size':[1,1,1],'travel':[0,0,0],'wait':0}");
    activate(&world, "d");
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_OPEN);
    world_wait(&world, 600);
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_OPEN);
    world_close(&world);
}

TEST(touch_does_not_open_a_door)
{
    World world = world_open(
        "", "{'type':'door','name':'d','at':[0,1.5,-3],'size':[4,3,0.4],'travel':[0,3,0]}");
    world_run(&world, 120, 0, 1, 0);
    assert_near(player_feet(&world).z, -2.45, 0.01);
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_CLOSED);
    world_close(&world);
}

TEST(a_lift_carries_its_rider_up_and_returns_by_itself)
{
    World world = world_open(
        "", "{'type':'lift','name':'l','at':[0,-0.15,0],'size':[3,0.5,3],'travel':[0,4,0]}");
    world_wait(&world, 10);
    assert_int_equal(activate(&world, "l"), PAWL_ACTIVATED);
    world_wait(&world, 1);
    assert_int_equal(activate(&world, "l"), PAWL_NOTHING_TO_DO);
    for (int step = 0; step < 149 + 240 + 150; step++) {
        world_wait(&world, 1);
        assert_true(pawl_walker_state(world.sim, world.player).grounded);
        assert_near(player_feet(&world).y, 0.1 + mover_named(&world, "l")->distance, 0.003);
        assert_true(step != 148 || mover_named(&world, "l")->state == PAWL_MOVER_OPEN);
    }
    assert_int_equal(mover_named(&world, "l")->state, PAWL_MOVER_CLOSED);
    world_close(&world);
}

TEST(jumping_on_a_rising_lift_does_not_send_it_back)
{
    for (int pause = 1; pause < 8; pause++) {
        World world = world_open("", "{'type':'lift','name':'l','at':[0,-0.15,0],'size':[3,0.5,3],'"
                                     "travel':[0,12,0],'speed':3}");
        world_wait(&world, 5);
        activate(&world, "l");
        while (mover_named(&world, "l")->state == PAWL_MOVER_OPENING) {
            world_tap(&world, HOLD(JUMP));
            world_wait(&world, pause);
            assert_false(is_stuck_in_solid(world.sim, world.player));
        }
        assert_int_equal(mover_named(&world, "l")->state, PAWL_MOVER_OPEN);
        world_close(&world);
    }
}

TEST(a_rider_keeps_its_place_on_a_fast_platform_that_keeps_reversing)
{
    World world = world_open("", "{'type':'platform','name':'p','at':[0,-0.15,0],'size':[3,0.5,3],'"
                                 "travel':[3,0,0],'speed':6,'wait':0}");
    world_wait(&world, 2);
    float offset = player_feet(&world).x - pawl_entity_position(world.sim, named(&world, "p")).x;
    float furthest = 0;
    for (int step = 0; step < 3600; step++) {
        world_wait(&world, 1);
        float x = pawl_entity_position(world.sim, named(&world, "p")).x;
        assert_near(player_feet(&world).x - x, offset, 0.001);
        furthest = pawl_max(furthest, x);
    }
    assert_near(furthest, 3, 0);
    assert_int_equal(activate(&world, "p"), PAWL_NOTHING_TO_DO);
    world_close(&world);
}

TEST(a_platform_carries_crates_and_actors_too)
{
    World world = world_open("", "{'type':'platform','at':[9,1,0],'size':[6,0.5,6],'travel':[0,0,5]"
                                 ",'wait':9},{'type':'crate','name':'c','at':[8,1.25,0]}");
    PawlEntity actor = pawl_entity_create(world.sim);
    pawl_actor_add(world.sim, actor,
                   &(PawlActorDesc){pawl_shape_capsule(0.3f, 1.6f), {{10.5f, 1.251f, 0}}});
    world_wait(&world, 300);
    assert_near(pawl_entity_feet(world.sim, actor).z, 5, 0.06);
    assert_near(pawl_entity_feet(world.sim, named(&world, "c")).z, 5, 0.2);
    assert_non_null(pawl_ask(world.sim, actor, &pawl_rides).row);
    world_close(&world);
}

TEST(a_phase_starts_a_platform_where_that_much_running_would_leave_it)
{
    const char *format = "{'type':'platform','name':'p','at':[9,1,0],'size':[1,1,1],'travel':[0,0,"
                         "2.3],'speed':1.1,'wait':0.7,'phase':%.6f}";
    char entity[200];
    pawl_format(entity, sizeof entity, format, 0.0);
    for (int steps = 1; steps < 800; steps += 21) {
        World ran = world_open("", entity);
        char phased[200];
        pawl_format(phased, sizeof phased, format, steps / 60.0);
        World skipped = world_open("", phased);
        world_wait(&ran, steps);
        for (int later = 0; later < 4; later++) {
            assert_near(mover_named(&skipped, "p")->distance, mover_named(&ran, "p")->distance,
                        1e-4);
            world_wait(&ran, 50);
            world_wait(&skipped, 50);
        }
        world_close(&ran);
        world_close(&skipped);
    }
    pawl_format(entity, sizeof entity, format, 1e9);
    World far = world_open("", entity);
    assert_near(mover_named(&far, "p")->distance, 1.15, 1.15);
    world_close(&far);
}

typedef struct Press {
    const char *brushes, *mover;
    bool reverses;
} Press;

/* The mover must give way, and never leave the player in or beyond a solid. */
static void expect_no_crush(const Press *press, bool capsule, float speed)
{
    char entity[256];
    pawl_format(entity, sizeof entity, "{'name':'m','speed':%g,'wait':0,%s}", speed, press->mover);
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.player_is_capsule = capsule;
    World world = world_open_with((PawlSimDesc){.tuning = &tuning}, press->brushes, entity);
    world_wait(&world, 2);
    activate(&world, "m");
    bool stalled = false;
    for (int step = 0; step < 400; step++) {
        world_wait(&world, 1);
        stalled |= mover_named(&world, "m")->stalled;
        assert_false(is_stuck_in_solid(world.sim, world.player));
        assert_true(player_feet(&world).y > -0.01f && player_feet(&world).y < 1.3f &&
                    player_feet(&world).x < 0.2f);
    }
    assert_true(stalled);
    assert_int_equal(mover_named(&world, "m")->state,
                     press->reverses ? PAWL_MOVER_CLOSED : PAWL_MOVER_OPENING);
    world_close(&world);
}

TEST(a_mover_that_would_press_the_player_reverses_or_stalls)
{
    const char *wall = "{'at':[0.55,2,0],'size':[0.1,4,9]}";
    const char *ceiling = "{'at':[0,3.05,0],'size':[9,0.1,9]}";
    const Press presses[] = {
        {wall, "'type':'door','at':[-3,1.5,0],'size':[1,3,3],'travel':[3,0,0]", true},
        {wall, "'type':'platform','at':[-3,1.5,0],'size':[1,3,3],'travel':[3,0,0]", false},
        {"", "'type':'lift','at':[0,4,0],'size':[3,0.2,3],'travel':[0,-3.9,0]", true},
        {ceiling, "'type':'lift','at':[0,-0.2,0],'size':[3,0.5,3],'travel':[0,3,0]", true},
        {ceiling, "'type':'platform','at':[0,-0.2,0],'size':[3,0.5,3],'travel':[0,3,0]", false},
    };
    const float speeds[] = {1, 7, 30};
    for (size_t i = 0; i < PAWL_COUNT(presses) * PAWL_COUNT(speeds) * 2; i++) {
        expect_no_crush(&presses[i / 6], i % 2, speeds[i / 2 % 3]);
    }
}

TEST(walking_into_a_closing_door_at_any_moment_never_ends_inside_it)
{
    for (int delay = 0; delay < 90; delay += 3) {
        World world = world_open("", "{'type':'door','name':'d','at':[0,1.5,-2],'size':[4,3,1],'"
                                     "travel':[0,3,0],'wait':0.1}");
        activate(&world, "d");
        steps_until(&world, "d", PAWL_MOVER_OPEN);
        world_wait(&world, delay);
        for (int step = 0; step < 120; step++) {
            world_run(&world, 1, 0, player_feet(&world).z > -1.7f, 0);
            assert_false(is_stuck_in_solid(world.sim, world.player));
            assert_near(player_feet(&world).y, 0, 0.41);
        }
        world_close(&world);
    }
}

TEST(corpses_and_crates_with_room_do_not_block_a_door_but_a_living_actor_does)
{
    World world = world_open("", "{'type':'door','name':'d','at':[5,1.5,0],'size':[1,3,9],'travel':"
                                 "[3,0,0],'wait':0},{'type':'crate','at':[7,0,3]}");
    PawlEntity actor = pawl_entity_create(world.sim);
    pawl_actor_add(world.sim, actor,
                   &(PawlActorDesc){pawl_shape_capsule(0.3f, 1.6f), {{7, 0, 0}}, .health = 5});
    activate(&world, "d");
    world_wait(&world, 200);
    assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_CLOSED);
    pawl_damage(world.sim, actor, &(PawlDamage){5});
    activate(&world, "d");
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_OPEN), 72);
    world_close(&world);
}

TEST(a_door_stays_open_while_someone_waits_in_its_trigger)
{
    const char *const triggers[] = {
        "{'type':'trigger','target':'d','at':[0,1,0],'size':[2,2,2]}",
        "{'type':'trigger','target':'d','at':[0,1,0],'size':[2,2,2],'once':false}",
        ("{'type':'trigger','target':'b','at':[0,1,0],'size':[2,2,2]},"
         "{'type':'button','name':'b','target':'d','at':[9,1,0]}"),
    };
    for (size_t i = 0; i < PAWL_COUNT(triggers); i++) {
        char entities[300];
        pawl_format(
            entities, sizeof entities,
            "{'type':'door','name':'d','at':[0,1.5,-5],'size':[2,3,0.4],'travel':[0,2.5,0]},%s",
            triggers[i]);
        World world = world_open("", entities);
        steps_until(&world, "d", PAWL_MOVER_OPEN);
        for (int step = 0; step < 600; step++) {
            world_wait(&world, 1);
            assert_int_equal(mover_named(&world, "d")->state, PAWL_MOVER_OPEN);
        }
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(20, 0, 0));
        assert_int_equal(steps_until(&world, "d", PAWL_MOVER_CLOSING), 181);
        world_close(&world);
    }
}

TEST(a_standing_jump_on_a_platform_lands_where_it_left)
{
    World world = world_open("", "{'type':'platform','name':'p','at':[0,0.1,0],'size':[4,0.2,4],"
                                 "'travel':[60,0,0],'speed':4}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.21f, 0));
    world_wait(&world, 30);
    PawlEntity platform = named(&world, "p");
    float place = player_feet(&world).x - pawl_entity_position(world.sim, platform).x;
    world_tap(&world, HOLD(JUMP));
    assert_int_equal(event_count(&world, &pawl_jumped_event), 1);
    world_wait(&world, 60);
    assert_near(player_feet(&world).x - pawl_entity_position(world.sim, platform).x, place, 0.001);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_opens_waits_and_closes_on_time),
        cmocka_unit_test(a_door_with_no_wait_stays_open_and_one_with_no_travel_arrives_at_once),
        cmocka_unit_test(touch_does_not_open_a_door),
        cmocka_unit_test(a_lift_carries_its_rider_up_and_returns_by_itself),
        cmocka_unit_test(jumping_on_a_rising_lift_does_not_send_it_back),
        cmocka_unit_test(a_rider_keeps_its_place_on_a_fast_platform_that_keeps_reversing),
        cmocka_unit_test(a_platform_carries_crates_and_actors_too),
        cmocka_unit_test(a_phase_starts_a_platform_where_that_much_running_would_leave_it),
        cmocka_unit_test(a_mover_that_would_press_the_player_reverses_or_stalls),
        cmocka_unit_test(walking_into_a_closing_door_at_any_moment_never_ends_inside_it),
        cmocka_unit_test(corpses_and_crates_with_room_do_not_block_a_door_but_a_living_actor_does),
        cmocka_unit_test(a_door_stays_open_while_someone_waits_in_its_trigger),
        cmocka_unit_test(a_standing_jump_on_a_platform_lands_where_it_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
