/* Actors that open doors, take lifts, fly and keep out of lava. */
#include "movers.h"

/* A wall at z = -5 with a doorway 2 m wide. */
#define WALL "{'at':[-50.5,4,-5],'size':[99,8,0.2]},{'at':[50.5,4,-5],'size':[99,8,0.2]}"
#define LINTEL ",{'at':[0,5.5,-5],'size':[2,5,0.2]}"
#define DOOR "{'type':'door','at':[0,1.5,-5],'size':[2,3,0.2],'travel':[0,3,0]"
#define HINGED "{'type':'door','pivot':[-1,0,-5],'brushes':[{'at':[0,1.5,-5],'size':[2,3,0.2]}],"
/* A ledge 4 m high beyond z = -12, and a lift in front of it. */
#define LEDGE "{'at':[0,2,-22],'size':[40,4,20]}"
#define LIFT "{'type':'lift','name':'l','at':[0,0,-11],'size':[2,0.2,2],'travel':[0,3.9,0]"
/* The same with a roof and one wall. */
#define CAGE                                                                                       \
    "{'type':'lift','name':'l','travel':[0,3.9,0],'brushes':[{'at':[0,0,-11],'size':[2,0.2,2]},"   \
    "{'at':[0,2.6,-11],'size':[2,0.2,2]},{'at':[0.95,1,-11],'size':[0.1,2,2]}]}"
#define LAVA "{'type':'liquid','at':[0,0,-10],'size':[12,0.4,4],'damage':10}"

static const PawlVec3 beyond_wall = {{3, 0, -12}}, before_wall = {{3, 0, 2}};
static const PawlVec3 on_ledge = {{6, 4, -18}}, below_ledge = {{6, 0, -3}};

static PawlKinds *able_kinds(void)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_let_actors_work_movers(kinds);
    pawl_kinds_add_body(kinds, pawl_shape_capsule(0.35f, 1.8f));
    pawl_kinds_add_body(kinds, pawl_shape_capsule(0.38f, 0.9f));
    return kinds;
}

static World open_able(const char *brushes, const char *entities)
{
    World world = world_open_2((PawlSimDesc){.kinds = able_kinds()}, brushes, entities);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(60, 0, 60));
    return world;
}

static PawlEntity send(World *world, PawlVec3 from, PawlVec3 to, float flies_at)
{
    PawlEntity actor = pawl_entity_create(world->sim);
    const PawlActorDesc desc = {.body = flies_at > 0 ? pawl_shape_capsule(0.38f, 0.9f)
                                                     : pawl_shape_capsule(0.35f, 1.8f),
                                .feet = from,
                                .speed = 4,
                                .health = 10,
                                .faces = true,
                                .flies_at = flies_at};
    assert_true(pawl_actor_add(world->sim, actor, &desc));
    pawl_actor_go_to(world->sim, actor, to, 1);
    return actor;
}

static PawlVec3 feet_of(const World *world, PawlEntity actor)
{
    return pawl_entity_feet(world->sim, actor);
}

static PawlVec3 above(PawlVec3 place, float height)
{
    return pawl_vec3(place.x, place.y + height, place.z);
}

static const PawlMover *first_mover(const World *world)
{
    return pawl_get(world->sim, pawl_entity_of_def(world->sim, 0), &pawl_mover_component);
}

static void wait_until_riding(World *world, PawlEntity actor)
{
    for (int step = 0; !pawl_actor_is_riding(world->sim, actor); step++) {
        assert_true(step < 1000);
        world_wait(world, 1);
    }
}

TEST(an_actor_opens_a_door_on_its_way_and_never_stalls_it)
{
    static const char *const doors[] = {DOOR "}", DOOR ",'use':false,'touch':true}",
                                        DOOR ",'name':'d','anyone':true}", HINGED "'turn':1.57}",
                                        HINGED "'turn':-1.57}"};
    for (size_t i = 0; i < PAWL_COUNT(doors); i++) {
        for (int side = -6; side <= 6; side += 6) {
            World world = open_able(WALL, doors[i]);
            PawlEntity actor = send(&world, pawl_vec3((float)side, 0, -6), before_wall, 0);
            for (int step = 0; step < 420; step++) {
                world_wait(&world, 1);
                assert_false(first_mover(&world)->stalled);
            }
            assert_vec3_near(feet_of(&world, actor), before_wall, 0.2);
            world_close(&world);
        }
    }
}

TEST(an_actor_leaves_shut_a_door_that_is_locked_named_secret_or_a_trap)
{
    static const char *const doors[] = {
        DOOR ",'key':'red'},{'type':'key','color':'red','at':[9,1,9]}",
        DOOR ",'name':'d'}",
        DOOR ",'health':1}",
        DOOR ",'via':[0,0,-0.2]}",
        DOOR ",'message':'Too late.'}",
        DOOR ",'use':false}",
        DOOR ",'anyone':false}",
        DOOR ",'group':'g'},{'type':'door','name':'d','group':'g','at':[9,1,9],'size':[1,1,1],"
             "'travel':[0,1,0]}",
    };
    for (size_t i = 0; i < PAWL_COUNT(doors); i++) {
        World world = open_able(WALL, doors[i]);
        send(&world, beyond_wall, before_wall, 0);
        world_wait(&world, 200);
        assert_int_equal(first_mover(&world)->state, PAWL_MOVER_CLOSED);
        world_close(&world);
    }
}

TEST(doors_stay_shut_in_a_level_of_version_1_and_in_a_game_that_does_not_ask)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_body(kinds, pawl_shape_capsule(0.35f, 1.8f));
    World worlds[] = {world_open_with((PawlSimDesc){.kinds = able_kinds()}, WALL, DOOR "}"),
                      world_open_2((PawlSimDesc){.kinds = kinds}, WALL, DOOR "}")};
    for (World *world = worlds; world < worlds + PAWL_COUNT(worlds); world++) {
        send(world, beyond_wall, before_wall, 0);
        world_wait(world, 200);
        assert_int_equal(first_mover(world)->state, PAWL_MOVER_CLOSED);
        world_close(world);
    }
}

TEST(a_crowd_gets_through_a_door_that_swings_at_it)
{
    World world = open_able(WALL, HINGED "'turn':1.57}");
    PawlEntity actors[8];
    for (int i = 0; i < 8; i++) {
        actors[i] = send(&world, pawl_vec3((float)i - 4, 0, -12), pawl_vec3((float)i, 0, 6), 0);
    }
    world_wait(&world, 700);
    for (int i = 0; i < 8; i++) {
        assert_true(feet_of(&world, actors[i]).z > 4);
    }
    world_close(&world);
}

TEST(an_actor_rides_a_lift_up_and_later_calls_it_to_ride_down)
{
    static const char *const lifts[] = {LIFT "}", LIFT ",'use':false,'ride':true}",
                                        LIFT ",'ride':true,'anyone':true}", CAGE};
    for (size_t i = 0; i < PAWL_COUNT(lifts); i++) {
        World world = open_able(LEDGE, lifts[i]);
        PawlEntity actor = send(&world, below_ledge, on_ledge, 0);
        world_wait(&world, 900);
        assert_vec3_near(feet_of(&world, actor), on_ledge, 0.2);
        assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
        pawl_actor_go_to(world.sim, actor, below_ledge, 1);
        world_wait(&world, 900);
        assert_vec3_near(feet_of(&world, actor), below_ledge, 0.2);
        world_close(&world);
    }
}

TEST(an_actor_takes_two_lifts_in_turn_and_not_a_nearer_one_that_leads_nowhere)
{
    World world =
        open_able(LEDGE ",{'at':[0,4,-27],'size':[40,8,10]},{'at':[10,2,-3],'size':[2,4,2]}", LIFT
                  "},{'type':'lift','at':[8,4,-21],'size':[2,0.2,2],'travel':[0,3.9,0]},"
                  "{'type':'lift','name':'x','at':[8,0,-3],'size':[2,0.2,2],'travel':[0,3.9,0]}");
    PawlVec3 top = pawl_vec3(0, 8, -28);
    PawlEntity actor = send(&world, below_ledge, top, 0);
    for (int step = 0; step < 1100; step++) {
        world_wait(&world, 1);
        assert_int_equal(state_of(&world, "x"), PAWL_MOVER_CLOSED);
    }
    assert_vec3_near(feet_of(&world, actor), top, 0.2);
    world_close(&world);
}

TEST(crowds_at_both_ends_of_a_lift_all_get_across_and_it_then_rests)
{
    World world = open_able(LEDGE, LIFT ",'wait':1}");
    PawlEntity up[6], down[6];
    for (int i = 0; i < 6; i++) {
        PawlVec3 low = pawl_vec3(2 * (float)i - 5, 0, -3), high = pawl_vec3(low.x, 4, -20);
        up[i] = send(&world, low, high, 0);
        down[i] = send(&world, high, low, 0);
    }
    world_wait(&world, 2700);
    for (int i = 0; i < 6; i++) {
        assert_near(feet_of(&world, up[i]).z, -20, 0.5);
        assert_near(feet_of(&world, down[i]).z, -3, 0.5);
    }
    assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
    world_close(&world);
}

TEST(an_actor_leaves_alone_a_lift_that_would_stay_away_or_that_only_a_switch_starts)
{
    static const char *const lifts[] = {LIFT ",'wait':0}", LIFT ",'use':false}",
                                        LIFT ",'message':'Up.'}", LIFT ",'anyone':false}"};
    for (size_t i = 0; i < PAWL_COUNT(lifts); i++) {
        World world = open_able(LEDGE, lifts[i]);
        send(&world, below_ledge, on_ledge, 0);
        world_wait(&world, 300);
        assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
        world_close(&world);
    }
}

TEST(a_held_lift_is_taken_only_once_it_is_released)
{
    World world = open_able(LEDGE, LIFT ",'held':true}");
    PawlEntity actor = send(&world, below_ledge, on_ledge, 0);
    world_wait(&world, 400);
    assert_true(pawl_mover_is_held(world.sim, named(&world, "l")));
    activate(&world, "l");
    world_wait(&world, 800);
    assert_vec3_near(feet_of(&world, actor), on_ledge, 0.2);
    world_close(&world);
}

TEST(nobody_calls_a_lift_away_from_a_player_who_is_beside_it)
{
    World world = open_able(LEDGE, LIFT "}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0, -9));
    send(&world, on_ledge, below_ledge, 0);
    world_wait(&world, 200);
    assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
    world_close(&world);
}

TEST(a_rider_that_is_told_to_stop_still_steps_off_and_one_that_dies_frees_the_lift)
{
    for (int dies = 0; dies < 2; dies++) {
        World world = open_able(LEDGE, LIFT "}");
        PawlEntity actor = send(&world, below_ledge, on_ledge, 0);
        steps_until(&world, "l", PAWL_MOVER_OPENING);
        pawl_actor_stop(world.sim, actor);
        pawl_damage(world.sim, actor, &(PawlDamage){.amount = 100 * (float)dies});
        steps_until(&world, "l", PAWL_MOVER_CLOSED);
        assert_near(feet_of(&world, actor).y, dies ? 0.1 : 4, 0.05);
        PawlEntity next = send(&world, below_ledge, on_ledge, 0);
        world_wait(&world, 700);
        assert_vec3_near(feet_of(&world, next), on_ledge, 0.2);
        world_close(&world);
    }
}

TEST(a_ride_goes_the_same_way_after_a_rollback_or_a_save_at_any_stage)
{
    World world = open_able(LEDGE, LIFT "}");
    PawlEntity actor = send(&world, below_ledge, on_ledge, 0);
    wait_until_riding(&world, actor);
    while (pawl_actor_is_riding(world.sim, actor)) {
        assert_resumes(&world, 25);
    }
    assert_near(feet_of(&world, actor).y, 4, 0.05);
    world_close(&world);
}

TEST(walkers_go_round_lava_and_wait_on_its_shore_for_a_goal_in_it)
{
    World world = open_able("", LAVA);
    PawlVec3 across = pawl_vec3(0, 0, -16);
    PawlEntity actors[9];
    for (int i = 0; i < 9; i++) {
        actors[i] =
            send(&world, pawl_vec3((float)i - 4, 0, -2), i ? pawl_vec3(0, 0, -10) : across, 0);
    }
    for (int step = 0; step < 480; step++) {
        world_wait(&world, 1);
        for (int i = 0; i < 9; i++) {
            assert_near(pawl_liquid_harm(world.sim, feet_of(&world, actors[i])), 0, 0);
        }
    }
    assert_vec3_near(feet_of(&world, actors[0]), across, 0.2);
    assert_near(pawl_liquid_harm(world.sim, pawl_vec3(0, 0, -10)), 10, 0);
    world_close(&world);
}

TEST(a_flyer_rises_to_its_height_or_near_the_ceiling_and_falls_when_it_dies)
{
    World world = open_able("{'at':[10,2.5,0],'size':[4,1,4]}", "");
    PawlEntity free = send(&world, glms_vec3_zero(), glms_vec3_zero(), 2);
    PawlEntity cramped = send(&world, pawl_vec3(10, 0, 0), glms_vec3_zero(), 2);
    pawl_actor_stop(world.sim, free);
    pawl_actor_stop(world.sim, cramped);
    world_wait(&world, 120);
    assert_near(feet_of(&world, free).y, 2, 0.1);
    assert_near(feet_of(&world, cramped).y, 0.85, 0.1);
    pawl_damage(world.sim, free, &(PawlDamage){.amount = 100});
    world_wait(&world, 60);
    assert_near(feet_of(&world, free).y, 0, 0.01);
    world_close(&world);
}

TEST(a_flyer_crosses_a_gap_without_dipping_and_gets_up_and_down_a_ledge)
{
    World world =
        open_able("{'at':[0,4,-22],'size':[40,8,20]},{'at':[0,4,12],'size':[40,8,20]}", "");
    PawlVec3 near = pawl_vec3(0, 8, 8), far = pawl_vec3(0, 8, -25), low = pawl_vec3(0, 0, -11);
    PawlEntity flyer = send(&world, near, far, 2);
    for (int step = 0; step < 560; step++) {
        world_wait(&world, 1);
        assert_true(feet_of(&world, flyer).y >= 8);
    }
    assert_vec3_near(feet_of(&world, flyer), above(far, 2), 0.3);
    pawl_actor_go_to(world.sim, flyer, low, 1);
    world_wait(&world, 480);
    assert_vec3_near(feet_of(&world, flyer), above(low, 2), 0.3);
    pawl_actor_go_to(world.sim, flyer, far, 1);
    world_wait(&world, 480);
    assert_vec3_near(feet_of(&world, flyer), above(far, 2), 0.3);
    world_close(&world);
}

TEST(a_flyer_finds_a_doorway_however_low_and_opens_its_door)
{
    static const char *const levels[][2] = {{WALL ",{'at':[0,4.5,-5],'size':[2,7,0.2]}", ""},
                                            {WALL LINTEL, DOOR "}"},
                                            {WALL LINTEL, HINGED "'turn':1.57}"}};
    for (size_t i = 0; i < PAWL_COUNT(levels); i++) {
        World world = open_able(levels[i][0], levels[i][1]);
        PawlVec3 goal = pawl_vec3(10, 0, -2);
        PawlEntity flyer = send(&world, pawl_vec3(10, 2, -12), goal, 2);
        world_wait(&world, 660);
        assert_vec3_near(feet_of(&world, flyer), above(goal, 2), 0.3);
        world_close(&world);
    }
}

TEST(a_flyer_keeps_above_a_liquid_in_which_its_goal_is)
{
    World world = open_able("", "{'type':'liquid','at':[0,2,-10],'size':[12,4,12]}");
    PawlEntity flyer = send(&world, pawl_vec3(0, 6, 2), pawl_vec3(0, 0, -10), 2);
    for (int step = 0; step < 300; step++) {
        world_wait(&world, 1);
        assert_true(feet_of(&world, flyer).y > 4);
    }
    assert_near(feet_of(&world, flyer).z, -10, 0.3);
    world_close(&world);
}

TEST(a_flight_goes_the_same_way_after_a_rollback_or_a_save)
{
    World world = open_able(WALL LINTEL, HINGED "'turn':1.57}");
    PawlEntity flyer = send(&world, beyond_wall, before_wall, 2);
    for (int i = 0; i < 8; i++) {
        assert_resumes(&world, 45);
    }
    assert_vec3_near(feet_of(&world, flyer), above(before_wall, 2), 0.3);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_opens_a_door_on_its_way_and_never_stalls_it),
        cmocka_unit_test(an_actor_leaves_shut_a_door_that_is_locked_named_secret_or_a_trap),
        cmocka_unit_test(doors_stay_shut_in_a_level_of_version_1_and_in_a_game_that_does_not_ask),
        cmocka_unit_test(a_crowd_gets_through_a_door_that_swings_at_it),
        cmocka_unit_test(an_actor_rides_a_lift_up_and_later_calls_it_to_ride_down),
        cmocka_unit_test(an_actor_takes_two_lifts_in_turn_and_not_a_nearer_one_that_leads_nowhere),
        cmocka_unit_test(crowds_at_both_ends_of_a_lift_all_get_across_and_it_then_rests),
        cmocka_unit_test(
            an_actor_leaves_alone_a_lift_that_would_stay_away_or_that_only_a_switch_starts),
        cmocka_unit_test(a_held_lift_is_taken_only_once_it_is_released),
        cmocka_unit_test(nobody_calls_a_lift_away_from_a_player_who_is_beside_it),
        cmocka_unit_test(
            a_rider_that_is_told_to_stop_still_steps_off_and_one_that_dies_frees_the_lift),
        cmocka_unit_test(a_ride_goes_the_same_way_after_a_rollback_or_a_save_at_any_stage),
        cmocka_unit_test(walkers_go_round_lava_and_wait_on_its_shore_for_a_goal_in_it),
        cmocka_unit_test(a_flyer_rises_to_its_height_or_near_the_ceiling_and_falls_when_it_dies),
        cmocka_unit_test(a_flyer_crosses_a_gap_without_dipping_and_gets_up_and_down_a_ledge),
        cmocka_unit_test(a_flyer_finds_a_doorway_however_low_and_opens_its_door),
        cmocka_unit_test(a_flyer_keeps_above_a_liquid_in_which_its_goal_is),
        cmocka_unit_test(a_flight_goes_the_same_way_after_a_rollback_or_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
