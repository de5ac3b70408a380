/* Chasing among what is not a brush, and with no route. The goal is the origin unless it is set. */
#include "chase.h"
#include "groups.h"

#define DEFAULTS ((PawlSimDesc){0})

/* A wall along z = -5, with a gap 2 m wide at x = 0. */
#define WALL_EAST "{'at':[50.5,2,-5],'size':[99,4,2]}"
#define ONE_GAP OPEN_FLOOR "," WALL_EAST ",{'at':[-50.5,2,-5],'size':[99,4,2]}"
/* The same with another gap 70 m along. */
#define TWO_GAPS                                                                                   \
    OPEN_FLOOR "," WALL_EAST ",{'at':[-35,2,-5],'size':[68,4,2]},"                                 \
               "{'at':[-85.5,2,-5],'size':[29,4,2]}"
#define DOOR                                                                                       \
    "{'type':'door','name':'door','at':[0,1.5,-5],'size':[2,3,0.2],'travel':[0,3,0],'wait':0}"
/* Floors on each side of a bottomless pit from z = -7 to z = -3. */
#define PIT "{'at':[0,-0.5,-17],'size':[20,1,20]},{'at':[0,-0.5,7],'size':[20,1,20]}"

static void activate(Chase *chase, const char *name)
{
    pawl_activate(chase->sim, chase_named(chase, name), &(PawlActivation){0});
}

static void add_crate(Chase *chase, float x, float y, float z)
{
    assert_true(pawl_crate_add(chase->sim, pawl_entity_create(chase->sim), pawl_vec3(x, y, z),
                               pawl_vec3(1.2f, 1.2f, 1.2f), 30));
}

static PawlCollider add_solid(Chase *chase, PawlShape shape, PawlVec3 centre)
{
    return pawl_collider_add(
        pawl_sim_physics(chase->sim),
        &(PawlColliderDesc){.shape = shape, .centre = centre, .layer = PAWL_LAYER_GAME}, NULL);
}

TEST(a_crate_is_walked_round_as_soon_as_a_brush)
{
    for (int i = 0; i < 11 * BODY_COUNT; i++) {
        uint32_t steps[2];
        for (int crate = 0; crate < 2; crate++) {
            Chase chase = chase_open(DEFAULTS, chaser_body(i),
                                     crate ? OPEN_FLOOR
                                           : OPEN_FLOOR ",{'at':[0,0.6,-5],'size':[1.2,1.2,1.2]}",
                                     crate ? "{'type':'crate','at':[0,0,-5]}" : "");
            chase_add(&chase, pawl_vec3(0.3f * (float)(i % 11 - 5), 0, -10));
            assert_true(chase_arrives(&chase, 0.5f, 4));
            steps[crate] = pawl_sim_steps(chase.sim);
            chase_close(&chase);
        }
        assert_true(steps[1] <= steps[0] + 15);
    }
}

TEST(a_chaser_leaves_a_u_of_piled_crates_by_its_mouth)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR, "");
        for (int n = 0; n < 14; n++) {
            float along = 1.2f * (float)(n % 7);
            float y = n < 7 ? 0 : 1.2f;
            add_crate(&chase, along - 3.6f, y, -4);
            add_crate(&chase, -3.6f, y, -5.2f - along);
            add_crate(&chase, 3.6f, y, -5.2f - along);
        }
        chase_add(&chase, pawl_vec3(0, 0, -6));
        assert_true(chase_arrives(&chase, 0.5f, 8));
        chase_close(&chase);
    }
}

TEST(a_blocked_gap_sends_chasers_the_long_way_round)
{
    for (int i = 0; i < 2 * BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), TWO_GAPS,
                                 i < BODY_COUNT ? DOOR : "{'type':'crate','at':[0,0,-5]}");
        chase_add(&chase, pawl_vec3(0, 0, -10));
        assert_true(chase_arrives(&chase, 0.5f, 30));
        chase_close(&chase);
    }
}

TEST(a_chaser_waits_at_the_only_door_and_comes_through_when_it_opens)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase =
            chase_open(DEFAULTS, chaser_body(i), ONE_GAP, DOOR ",{'type':'crate','at':[15,0,-8]}");
        chase.goal = pawl_vec3(30, 0, 0);
        PawlEntity chaser = chase_add(&chase, pawl_vec3(30, 0, -8));
        chase_wait(&chase, 9);
        assert_vec3_near(chaser_feet(&chase), pawl_vec3(0, 0, -5.7f), 0.8);
        assert_near(glms_vec3_norm(pawl_walker_state(chase.sim, chaser).velocity), 0, 0);
        activate(&chase, "door");
        assert_true(chase_arrives(&chase, 0.5f, 8));
        chase_close(&chase);
    }
}

TEST(a_chaser_drops_from_a_ledge_to_wait_at_the_door)
{
    Chase chase =
        chase_open(DEFAULTS, chaser_body(0), ONE_GAP ",{'at':[9,0.75,-9],'size':[4,1.5,4]}", DOOR);
    chase_add(&chase, pawl_vec3(9, 1.5f, -9));
    chase_wait(&chase, 5);
    assert_vec3_near(chaser_feet(&chase), pawl_vec3(0, 0, -5.7f), 0.8);
    chase_close(&chase);
}

TEST(a_chaser_turns_back_when_the_short_way_opens)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0), TWO_GAPS, DOOR);
    chase_add(&chase, pawl_vec3(0, 0, -10));
    chase_wait(&chase, 2);
    assert_true(chaser_feet(&chase).x < -8);
    activate(&chase, "door");
    assert_true(chase_arrives(&chase, 0.5f, 6));
    chase_close(&chase);
}

TEST(a_chaser_goes_round_when_a_door_shuts_before_it)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0), TWO_GAPS,
                             "{'type':'door','name':'door','at':[0,4.5,-5],'size':[2,3,0.2],"
                             "'travel':[0,-3,0],'wait':0}");
    chase_add(&chase, pawl_vec3(0, 0, -20));
    chase_wait(&chase, 1);
    activate(&chase, "door");
    assert_true(chase_arrives(&chase, 0.5f, 32));
    assert_true(pawl_sim_steps(chase.sim) > pawl_steps_in(20));
    chase_close(&chase);
}

/* With this many crates far off, a change is noticed only by getting in the way. */
static void add_warehouse(Chase *chase)
{
    for (int i = 0; i < 600; i++) {
        int row = i / 30;
        add_crate(chase, 30 + 2 * (float)(i % 30), 0, 30 + 2 * (float)row);
    }
}

TEST(a_crate_that_is_shoved_into_the_way_and_out_again_is_noticed)
{
    for (int busy = 0; busy < 2; busy++) {
        Chase chase = chase_open((PawlSimDesc){.spare_entities = 700}, chaser_body(0), ONE_GAP,
                                 "{'type':'crate','name':'crate','at':[0,0,-2]}");
        if (busy) {
            add_warehouse(&chase);
        }
        chase.goal = pawl_vec3(5, 0, 0);
        chase_add(&chase, pawl_vec3(0, 0, -20));
        chase_wait(&chase, 0.5f);
        pawl_shove(chase.sim, chase_named(&chase, "crate"), pawl_vec3(0, 0, -10));
        assert_false(chase_arrives(&chase, 0.5f, 4));
        pawl_shove(chase.sim, chase_named(&chase, "crate"), pawl_vec3(0, 0, 12));
        assert_true(chase_arrives(&chase, 0.5f, 4));
        assert_int_equal(pawl_sim_refusals(chase.sim), 0);
        chase_close(&chase);
    }
}

TEST(a_crate_that_holds_a_chaser_up_is_noticed_however_many_there_are)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open((PawlSimDesc){.spare_entities = 700}, chaser_body(i), TWO_GAPS,
                                 "{'type':'crate','name':'crate','at':[0,0,-2]}");
        add_warehouse(&chase);
        chase_add(&chase, pawl_vec3(0, 0, -20));
        chase_wait(&chase, 0.5f);
        pawl_shove(chase.sim, chase_named(&chase, "crate"), pawl_vec3(0, 0, -10));
        chase_wait(&chase, 5);
        assert_true(chaser_feet(&chase).x < -5);
        chase_close(&chase);
    }
}

TEST(a_walker_that_pushes_moves_the_crate_that_blocks_the_only_way)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(1), ONE_GAP, "{'type':'crate','at':[0,0,-5]}");
    PawlEntity chaser = chase_add(&chase, pawl_vec3(0, 0, -10));
    ((PawlWalker *)pawl_get(chase.sim, chaser, &pawl_walker_component))->pushes = true;
    chase.goal = pawl_vec3(0, 0, 5);
    assert_true(chase_arrives(&chase, 0.5f, 10));
    chase_close(&chase);
}

TEST(a_lift_that_rests_in_a_pit_is_a_floor)
{
    for (int i = 0; i < 3 * BODY_COUNT; i++) {
        char lift[128];
        pawl_format(lift, sizeof lift,
                    "{'type':'lift','at':[6,%g,-5],'size':[2,0.4,3.9],'travel':[0,4,0]}",
                    0.25 * (i % 3) - 0.45);
        Chase chase = chase_open(DEFAULTS, chaser_body(i), PIT, lift);
        chase_add(&chase, pawl_vec3(0, 0, -10));
        assert_true(chase_arrives(&chase, 0.5f, 5));
        chase_close(&chase);
    }
}

TEST(a_bridge_that_is_taken_away_is_not_stepped_on)
{
    for (int i = 0; i < 24; i++) {
        Chase chase = chase_open((PawlSimDesc){.spare_entities = 700}, chaser_body(i),
                                 PIT ",{'at':[60,-0.5,60],'size':[70,1,70]}",
                                 "{'type':'door','name':'door','at':[0,-0.2,-5],'size':[2,0.4,4],"
                                 "'travel':[0,-30,0],'speed':20,'wait':0}");
        if (i == 0) {
            add_warehouse(&chase);
        }
        chase_add(&chase, pawl_vec3(0, 0, -14 + 0.1f * (float)i));
        chase_wait(&chase, 0.5f + 0.01f * (float)i);
        activate(&chase, "door");
        chase_wait(&chase, 3);
        assert_near(chase.lowest, 0, 0.05);
        chase_close(&chase);
    }
}

TEST(lifts_and_platforms_are_walked_round_or_under)
{
    static const char *const movers[] = {
        "{'type':'lift','at':[0,1,-5],'size':[5,2,3],'travel':[0,4,0]}",
        "{'type':'lift','at':[0,1,-5],'size':[5,0.3,3],'travel':[0,4,0]}",
        "{'type':'lift','at':[0,3,-5],'size':[199,0.3,3],'travel':[0,4,0]}",
        "{'type':'platform','at':[-1,1,-5],'size':[6,1,2],'travel':[2,0,0]}",
        "{'type':'platform','at':[0,1,-4],'size':[4,1,2],'travel':[0,0,-4]}",
        "{'type':'platform','at':[0,0.5,-5],'size':[4,1,2],'travel':[0,1,0],'speed':0.2}",
    };
    for (int i = 0; i < (int)PAWL_COUNT(movers) * BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR, movers[i / BODY_COUNT]);
        chase_add(&chase, pawl_vec3(0, 0, -12));
        assert_true(chase_arrives(&chase, 0.5f, 6));
        chase_close(&chase);
    }
}

TEST(a_platform_that_shuttles_over_a_pit_lures_nobody_in)
{
    for (int i = 0; i < 32; i++) {
        char platform[160];
        pawl_format(platform, sizeof platform,
                    "{'type':'platform','at':[0,-0.2,-6.2],'size':[2,0.4,1.6],'travel':[0,0,2.4],"
                    "'phase':%g}",
                    0.2 * i);
        Chase chase = chase_open(DEFAULTS, chaser_body(i), PIT, platform);
        chase_add(&chase, pawl_vec3(1, 0, -12));
        chase_wait(&chase, 12);
        assert_near(chase.lowest, 0, 0.3);
        chase_close(&chase);
    }
}

TEST(a_bridge_that_is_turning_is_not_stepped_on)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0), PIT,
                             "{'type':'turntable','at':[0,-0.2,-5],'size':[2,0.4,5],"
                             "'turnSpeed':0.05}");
    chase_wait(&chase, 1);
    chase_add(&chase, pawl_vec3(0, 0, -12));
    assert_false(chase_arrives(&chase, 0.5f, 5));
    chase_close(&chase);
}

TEST(a_games_own_solid_of_any_shape_is_walked_round)
{
    const PawlShape shapes[] = {pawl_shape_box(pawl_vec3(8, 3, 0.1f)), pawl_shape_sphere(1.5f),
                                pawl_shape_capsule(0.3f, 3),
                                pawl_shape(PAWL_SHAPE_WEDGE_NEG_Z, pawl_vec3(4, 3, 3))};
    for (int i = 0; i < (int)PAWL_COUNT(shapes) * BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR, "");
        chase_add(&chase, pawl_vec3(0, 0, -10));
        chase_wait(&chase, 0.1f);
        add_solid(&chase, shapes[i / BODY_COUNT], pawl_vec3(0, 1.5f, -5));
        assert_true(chase_arrives(&chase, 0.5f, 4));
        chase_close(&chase);
    }
}

TEST(a_solid_that_lets_actors_through_is_no_obstacle)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0), ONE_GAP, DOOR);
    pawl_collider_set_layers(pawl_sim_physics(chase.sim),
                             pawl_entity_collider(chase.sim, chase_named(&chase, "door")),
                             PAWL_LAYER_WORLD, PAWL_LAYER_PLAYER);
    chase_add(&chase, pawl_vec3(0, 0, -10));
    assert_true(chase_arrives(&chase, 0.5f, 3));
    chase_close(&chase);
}

TEST(a_player_in_the_way_is_walked_round)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR, "");
        pawl_entity_teleport(chase.sim, pawl_player(chase.sim, 0), pawl_vec3(1, 0, -5));
        chase.goal = pawl_vec3(1, 0, -1);
        chase_add(&chase, pawl_vec3(1, 0, -10));
        assert_true(chase_arrives(&chase, 0.5f, 4));
        chase_close(&chase);
    }
}

TEST(low_crates_are_steps_up_to_a_ledge)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase =
            chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR ",{'at':[0,0.5,0],'size':[4,1,4]}",
                       "{'type':'crate','at':[3,0,0],'size':[2,0.7,2]},"
                       "{'type':'crate','at':[5,0,0],'size':[2,0.35,2]}");
        chase.goal = pawl_vec3(0, 1, 0);
        chase_add(&chase, pawl_vec3(0, 0, -10));
        assert_true(chase_arrives(&chase, 0.5f, 6));
        chase_close(&chase);
    }
}

TEST(a_chaser_comes_down_from_a_crate_and_waits_beside_one_that_its_goal_is_on)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), OPEN_FLOOR,
                                 "{'type':'crate','at':[0,0,0]},{'type':'crate','at':[0,0,-8]}");
        chase.goal = pawl_vec3(0, 1.2f, 0);
        chase_add(&chase, pawl_vec3(0, 1.2f, -8));
        chase_wait(&chase, 4);
        assert_true(glms_vec3_norm(chaser_feet(&chase)) < 1.6f);
        chase_close(&chase);
    }
}

static void add_crowd(Chase *chase)
{
    for (int i = 0; i < 24; i++) {
        int row = i / 8;
        chase_add(chase, pawl_vec3(1.5f * (float)(i % 8) - 5, 0, -12 - 1.5f * (float)row));
    }
}

TEST(a_crowd_finds_the_gap_in_a_wall_of_crates)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase =
            chase_open(DEFAULTS, chaser_body(i), "{'at':[0,-0.5,0],'size':[19.2,1,60]}", "");
        for (int n = 0; n < 16; n++) {
            if (n != 2 && n != 3) {
                add_crate(&chase, 1.2f * (float)n - 9, 0, -5);
            }
        }
        add_crowd(&chase);
        assert_true(chase_arrives(&chase, 1.5f, 40));
        chase_close(&chase);
    }
}

TEST(with_its_goal_across_a_pit_or_over_it_a_chaser_waits_at_the_edge)
{
    static const PawlVec3 goals[] = {{{5, 0, 0}}, {{5, 1, -6}}, {{5, 0, -5}}, {{5, -20, -5}}};
    for (int i = 0; i < (int)PAWL_COUNT(goals) * BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), PIT, "{'type':'crate','at':[2,0,-12]}");
        chase.goal = goals[i / BODY_COUNT];
        chase_add(&chase, pawl_vec3(0, 0, -16));
        chase_wait(&chase, 5);
        assert_vec3_near(chaser_feet(&chase), pawl_vec3(5, 0, -7.3f), 0.4);
        chase_close(&chase);
    }
}

TEST(a_crowd_at_the_edge_of_a_pit_pushes_nobody_in)
{
    static const PawlVec3 goals[] = {{{0, 0, 0}}, {{0, 1, -6}}};
    for (int i = 0; i < 2 * BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i), PIT, "");
        chase.goal = goals[i / BODY_COUNT];
        add_crowd(&chase);
        chase_wait(&chase, 15);
        assert_near(chase.lowest, 0, 0.3);
        chase_close(&chase);
    }
}

TEST(below_a_ledge_that_it_cannot_climb_a_chaser_comes_near_but_drops_into_no_trench)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0),
                             PIT ",{'at':[0,-2,-5],'size':[20,1,4]},{'at':[0,2,0],'size':[6,4,6]},"
                                 "{'at':[0,2,-12],'size':[8,4,1]}",
                             "");
    chase.goal = pawl_vec3(0, 4, -2);
    chase_add(&chase, pawl_vec3(0, 0, -16));
    chase_wait(&chase, 6);
    assert_vec3_near(chaser_feet(&chase), pawl_vec3(0, 0, -7.3f), 0.4);
    chase_close(&chase);
}

TEST(a_chaser_without_navigation_stops_at_a_pit)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open((PawlSimDesc){.no_navigation = true}, chaser_body(i), PIT, "");
        chase_add(&chase, pawl_vec3(3, 0, -16));
        chase_wait(&chase, 5);
        assert_near(chaser_feet(&chase).z, -7.2f, 0.3);
        assert_near(chase.lowest, 0, 0.05);
        chase_close(&chase);
    }
}

TEST(a_body_larger_than_any_that_was_named_is_still_routed)
{
    Chase chase = chase_open(DEFAULTS, chaser_body(0), ONE_GAP, "");
    chase.body = chaser_body(2);
    chase.goal = pawl_vec3(9, 0, 0);
    chase_add(&chase, pawl_vec3(9, 0, -10));
    assert_true(chase_arrives(&chase, 0.5f, 7));
    chase_close(&chase);
}

TEST(a_chaser_does_not_overshoot_a_narrow_landing_over_a_pit)
{
    for (int i = 0; i < BODY_COUNT; i++) {
        Chase chase = chase_open(DEFAULTS, chaser_body(i),
                                 "{'at':[0,0.9,-10],'size':[4,1.8,10]},"
                                 "{'at':[3,-0.5,-4.6],'size':[10,1,0.8]}",
                                 "");
        chase.goal = pawl_vec3(7, 0, -4.6f);
        chase_add(&chase, pawl_vec3(0, 1.8f, -14));
        assert_true(chase_arrives(&chase, 0.5f, 7));
        chase_close(&chase);
    }
}

TEST(more_obstacles_than_there_is_room_for_are_counted_as_a_refusal)
{
    Chase chase = chase_open((PawlSimDesc){.spare_entities = 100}, chaser_body(0), OPEN_FLOOR, "");
    for (int i = 0; i < 48; i++) {
        float place = 10 + 1.5f * (float)i;
        add_solid(&chase, pawl_shape_box(pawl_vec3(80, 1, 0.1f)), pawl_vec3(45, 0.5f, place));
        add_solid(&chase, pawl_shape_box(pawl_vec3(0.1f, 1, 80)), pawl_vec3(place, 0.5f, 45));
    }
    chase_add(&chase, pawl_vec3(0, 0, -10));
    assert_true(chase_arrives(&chase, 0.5f, 3));
    assert_true(pawl_sim_refusals(chase.sim) > 0);
    chase_close(&chase);
}

int run_obstacle_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_is_walked_round_as_soon_as_a_brush),
        cmocka_unit_test(a_chaser_leaves_a_u_of_piled_crates_by_its_mouth),
        cmocka_unit_test(a_blocked_gap_sends_chasers_the_long_way_round),
        cmocka_unit_test(a_chaser_waits_at_the_only_door_and_comes_through_when_it_opens),
        cmocka_unit_test(a_chaser_drops_from_a_ledge_to_wait_at_the_door),
        cmocka_unit_test(a_chaser_turns_back_when_the_short_way_opens),
        cmocka_unit_test(a_chaser_goes_round_when_a_door_shuts_before_it),
        cmocka_unit_test(a_crate_that_is_shoved_into_the_way_and_out_again_is_noticed),
        cmocka_unit_test(a_crate_that_holds_a_chaser_up_is_noticed_however_many_there_are),
        cmocka_unit_test(a_walker_that_pushes_moves_the_crate_that_blocks_the_only_way),
        cmocka_unit_test(a_lift_that_rests_in_a_pit_is_a_floor),
        cmocka_unit_test(a_bridge_that_is_taken_away_is_not_stepped_on),
        cmocka_unit_test(lifts_and_platforms_are_walked_round_or_under),
        cmocka_unit_test(a_platform_that_shuttles_over_a_pit_lures_nobody_in),
        cmocka_unit_test(a_bridge_that_is_turning_is_not_stepped_on),
        cmocka_unit_test(a_games_own_solid_of_any_shape_is_walked_round),
        cmocka_unit_test(a_solid_that_lets_actors_through_is_no_obstacle),
        cmocka_unit_test(a_player_in_the_way_is_walked_round),
        cmocka_unit_test(low_crates_are_steps_up_to_a_ledge),
        cmocka_unit_test(a_chaser_comes_down_from_a_crate_and_waits_beside_one_that_its_goal_is_on),
        cmocka_unit_test(a_crowd_finds_the_gap_in_a_wall_of_crates),
        cmocka_unit_test(with_its_goal_across_a_pit_or_over_it_a_chaser_waits_at_the_edge),
        cmocka_unit_test(a_crowd_at_the_edge_of_a_pit_pushes_nobody_in),
        cmocka_unit_test(
            below_a_ledge_that_it_cannot_climb_a_chaser_comes_near_but_drops_into_no_trench),
        cmocka_unit_test(a_chaser_without_navigation_stops_at_a_pit),
        cmocka_unit_test(a_body_larger_than_any_that_was_named_is_still_routed),
        cmocka_unit_test(a_chaser_does_not_overshoot_a_narrow_landing_over_a_pit),
        cmocka_unit_test(more_obstacles_than_there_is_room_for_are_counted_as_a_refusal),
    };
    return cmocka_run_group_tests_name("obstacles", tests, NULL, NULL);
}
