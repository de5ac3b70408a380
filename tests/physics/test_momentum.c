/* What a character takes into the air, and what steering there can add. */
#include "scene.h"

static const PawlCharacterInput IDLE = {0};
static const PawlCharacterInput JUMP = {.jump = true};

/* A character on a deck 8 m square, whose top starts at the origin. */
typedef struct Ride {
    Scene scene;
    PawlCollider deck;
    PawlVec3 velocity;
} Ride;

static PawlCharacterState ride_step(Ride *ride, PawlCharacterInput input)
{
    scene_shift(&ride->scene, ride->deck, glms_vec3_scale(ride->velocity, ride->scene.seconds));
    return scene_step(&ride->scene, input);
}

static void open_default(Scene *scene)
{
    scene_init(scene);
    scene->tuning = pawl_character_tuning();
}

/* The scene must have been initialised. */
static void board(Ride *ride, PawlShapeKind kind, PawlVec3 velocity)
{
    ride->deck = scene_collider(&ride->scene, PAWL_ROLE_SOLID, V(-4, -1, -4), V(4, 0, 4));
    ride->velocity = velocity;
    scene_spawn(&ride->scene, kind, V(0, 0, 0));
    ride_step(ride, IDLE);
}

static PawlVec3 place_on_deck(const Ride *ride)
{
    PawlVec3 centre = pawl_collider_centre(ride->scene.physics, ride->deck);
    return glms_vec3_sub(scene_walker(&ride->scene).feet, glms_vec3_add(centre, V(0, 0.5f, 0)));
}

/* Jumps and lands. Returns the greatest height over the deck. */
static float hop(Ride *ride, PawlVec3 wish)
{
    float apex = 0;
    assert_true(ride_step(ride, (PawlCharacterInput){.wish = wish, .jump = true}).jumped);
    for (int i = 0; i < 600 && !scene_walker(&ride->scene).grounded; i++) {
        apex = pawl_max(apex, place_on_deck(ride).y);
        ride_step(ride, (PawlCharacterInput){.wish = wish});
    }
    return apex;
}

static float flat_speed(PawlVec3 velocity)
{
    return glms_vec3_norm(V(velocity.x, 0, velocity.z));
}

TEST(a_standing_jump_lands_where_it_left_whichever_way_the_platform_goes)
{
    PawlRandom random = pawl_random_seed(2, 0);
    for (int trial = 0; trial < 100; trial++) {
        Ride ride;
        open_default(&ride.scene);
        board(&ride, trial % 2 ? PAWL_SHAPE_BOX : PAWL_SHAPE_CAPSULE, random_vec3(&random, -9, 9));
        for (int i = 0; i < 3; i++) {
            hop(&ride, V(0, 0, 0));
        }
        for (int i = 0; i < 20; i++) {
            ride_step(&ride, IDLE);
        }
        assert_vec3_near(place_on_deck(&ride), V(0, GAP, 0), 0.005);
        scene_close(&ride.scene);
    }
}

TEST(a_jump_clears_a_rising_lift_by_its_full_height)
{
    for (int speed = 1; speed <= 12; speed++) {
        Ride ride;
        open_default(&ride.scene);
        board(&ride, PAWL_SHAPE_BOX, V(0, (float)speed, 0));
        assert_near(hop(&ride, V(0, 0, 0)), 1.4 + speed / 60.0, 0.01);
        scene_close(&ride.scene);
    }
}

TEST(a_sinking_lift_takes_nothing_from_a_jump)
{
    Ride ride;
    open_default(&ride.scene);
    board(&ride, PAWL_SHAPE_BOX, V(0, -9, 0));
    assert_near(ride_step(&ride, JUMP).velocity.y, 8, 0);
    scene_close(&ride.scene);
}

TEST(walking_off_a_platform_keeps_its_motion)
{
    for (int way = -1; way <= 1; way += 2) {
        Ride ride;
        open_default(&ride.scene);
        board(&ride, PAWL_SHAPE_BOX, V(3, 2 * (float)way, 0));
        while (ride_step(&ride, (PawlCharacterInput){.wish = V(0, 0, 1)}).grounded) {
        }
        PawlVec3 before = scene_walker(&ride.scene).feet;
        PawlVec3 moved = glms_vec3_sub(ride_step(&ride, IDLE).feet, before);
        assert_vec3_near(glms_vec3_scale(moved, 60), V(3, 2 * (float)way - 0.4f, 6), 0.01);
        scene_close(&ride.scene);
    }
}

TEST(hopping_on_a_conveyor_goes_at_its_speed_and_no_faster)
{
    Scene scene;
    open_default(&scene);
    scene.descs[scene_floor(&scene)].surface_velocity = V(3, 0, 0);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    float start = scene_walker(&scene).feet.x;
    for (int i = 0; i < 300; i++) {
        scene_step(&scene, JUMP);
    }
    assert_near(scene_walker(&scene).feet.x - start, 15, 0.01);
    scene_close(&scene);
}

TEST(a_wall_takes_the_kept_motion_that_points_into_it)
{
    Ride ride;
    open_default(&ride.scene);
    scene_box(&ride.scene, V(1, 0.1f, -9), V(2, 9, 9));
    board(&ride, PAWL_SHAPE_BOX, V(4, 0, 2));
    ride_step(&ride, JUMP);
    for (int i = 0; i < 20; i++) {
        ride_step(&ride, IDLE);
    }
    assert_vec3_near(scene_walker(&ride.scene).carried, V(0, 0, 2), 1e-3);
    scene_close(&ride.scene);
}

TEST(a_crate_on_the_same_platform_is_jumped_onto_as_on_firm_ground)
{
    for (int way = -1; way <= 1; way += 2) {
        Ride ride;
        open_default(&ride.scene);
        PawlBody crate = scene_crate(&ride.scene, V(1, 0, 0), 1.2f, 30);
        board(&ride, PAWL_SHAPE_BOX, V(5 * (float)way, 0, 0));
        hop(&ride, V(0.3f, 0, 0));
        assert_true(pawl_collider_equal(scene_walker(&ride.scene).ground,
                                        scene_body(&ride.scene, crate).collider));
        scene_close(&ride.scene);
    }
}

TEST(an_upward_knock_keeps_the_platforms_motion_too)
{
    Ride ride;
    open_default(&ride.scene);
    board(&ride, PAWL_SHAPE_BOX, V(4, 3, 0));
    pawl_character_set_velocity(ride.scene.physics, ride.scene.walker, V(0, 5, 0));
    for (int i = 0; i < 10; i++) {
        ride_step(&ride, IDLE);
    }
    assert_vec3_near(place_on_deck(&ride), V(0, 0.49f, 0), 0.03);
    scene_close(&ride.scene);
}

TEST(with_no_kept_motion_a_platform_leaves_a_jumper_behind)
{
    Ride ride;
    open_default(&ride.scene);
    ride.scene.tuning.kept_motion = 0;
    board(&ride, PAWL_SHAPE_BOX, V(4, 0, 0));
    hop(&ride, V(0, 0, 0));
    assert_near(place_on_deck(&ride).x, -2.6, 0.1);
    scene_close(&ride.scene);
}

TEST(a_jump_up_a_slope_lasts_as_long_as_one_on_the_level)
{
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 20; trial++) {
            Scene scene;
            open_default(&scene);
            scene.tuning.walk_speed = trial % 2 ? 10 : 6;
            scene_floor(&scene);
            scene_ramp(&scene, 1, 0, 20, 10 + 2.5f * (float)trial);
            scene_spawn(&scene, kind, V(0, 0, 0));
            scene_walk(&scene, V(1, 0, 0), 40);
            scene_step(&scene, (PawlCharacterInput){.wish = V(1, 0, 0), .jump = true});
            int flight = 1;
            for (; !scene_walk(&scene, V(1, 0, 0), 1).grounded; flight++) {
                assert_true(flight < 60);
            }
            assert_in_range(flight, 39, 43);
            scene_close(&scene);
        }
    }
}

TEST(a_bevel_is_no_catapult)
{
    EACH_SHAPE(kind)
    {
        for (int moment = 5; moment < 25; moment++) {
            Scene scene;
            open_default(&scene);
            scene.tuning.walk_speed = 10;
            scene_floor(&scene);
            scene_ramp(&scene, 2, 0, 0.3f, 45);
            scene_spawn(&scene, kind, V(0, 0, 0));
            for (int i = 0; i < 70; i++) {
                const PawlCharacterInput input = {.wish = V(1, 0, 0), .jump = i == moment};
                assert_true(scene_step(&scene, input).feet.y < 2.25f);
            }
            scene_close(&scene);
        }
    }
}

/* The greatest speed in ten seconds of hopping while turning by `degrees` a step. */
static float top_hopping_speed(const PawlCharacterTuning *tuning, float degrees, bool sprint)
{
    Scene scene;
    scene_init(&scene);
    scene.tuning = *tuning;
    scene_floor(&scene);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    float top = 0;
    for (int i = 0; i < 600; i++) {
        float turned = i < 20 ? 0 : 90 + degrees * (float)(i - 20);
        const PawlCharacterInput input = {heading(turned), .sprint = sprint, .jump = i >= 20};
        top = pawl_max(top, flat_speed(scene_step(&scene, input).velocity));
    }
    scene_close(&scene);
    return top;
}

TEST(steering_in_the_air_adds_no_speed_past_the_wish)
{
    const PawlCharacterTuning tuning = pawl_character_tuning();
    for (int rate = 0; rate < 20; rate++) {
        assert_near(top_hopping_speed(&tuning, 0.3f * (float)rate, true), 10, 1e-3);
        assert_near(top_hopping_speed(&tuning, 0.3f * (float)rate, false), 6, 1e-3);
    }
}

TEST(with_air_strafe_gain_turning_builds_speed)
{
    PawlCharacterTuning tuning = pawl_character_tuning();
    tuning.air_strafe_gain = 1;
    assert_true(top_hopping_speed(&tuning, 1.15f, true) > 12);
}

int run_momentum_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standing_jump_lands_where_it_left_whichever_way_the_platform_goes),
        cmocka_unit_test(a_jump_clears_a_rising_lift_by_its_full_height),
        cmocka_unit_test(a_sinking_lift_takes_nothing_from_a_jump),
        cmocka_unit_test(walking_off_a_platform_keeps_its_motion),
        cmocka_unit_test(hopping_on_a_conveyor_goes_at_its_speed_and_no_faster),
        cmocka_unit_test(a_wall_takes_the_kept_motion_that_points_into_it),
        cmocka_unit_test(a_crate_on_the_same_platform_is_jumped_onto_as_on_firm_ground),
        cmocka_unit_test(an_upward_knock_keeps_the_platforms_motion_too),
        cmocka_unit_test(with_no_kept_motion_a_platform_leaves_a_jumper_behind),
        cmocka_unit_test(a_jump_up_a_slope_lasts_as_long_as_one_on_the_level),
        cmocka_unit_test(a_bevel_is_no_catapult),
        cmocka_unit_test(steering_in_the_air_adds_no_speed_past_the_wish),
        cmocka_unit_test(with_air_strafe_gain_turning_builds_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
