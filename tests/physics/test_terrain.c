/* Seams, corners, steps and slopes: where character controllers are known to go wrong. */
#include "scene.h"

static const float RATES[] = {30, 60, 240};
static const float SPEEDS[] = {0.2f, 8};

static PawlCharacterState walk_grounded(Scene *scene, PawlVec3 wish, int steps)
{
    for (int i = 0; i < steps; i++) {
        PawlCharacterState state = scene_walk(scene, wish, 1);
        assert_true(state.grounded);
        assert_false(is_inside_solid(scene->physics, state.collider, 0));
    }
    return scene_walker(scene);
}

static int steps_for(const Scene *scene, float metres)
{
    return (int)((metres / scene->tuning.walk_speed + 0.2f) / scene->seconds);
}

static float distance_along_wall(PawlShapeKind kind, int pieces, float lean, PawlVec3 origin)
{
    Scene scene;
    scene_init(&scene);
    scene.origin = origin;
    float length = 50.0f / (float)pieces;
    for (int i = pieces - 1; i >= 0; i--) {
        /* Flush only to within rounding, as in a level that was drawn by hand. */
        float error = pieces > 1 ? 1e-4f * (float)(i % 3) : 0;
        scene_box(&scene, V(length * i, -1, -2), V(length * (i + 1), error, 1));
        scene_box(&scene, V(length * i, 0, 1 - error), V(length * (i + 1), 3, 2));
    }
    scene_spawn(&scene, kind, V(0.5f, 0, 0.65f));
    float x = walk_grounded(&scene, heading(lean), 560).feet.x;
    scene_close(&scene);
    return x;
}

TEST(seams_in_a_floor_and_wall_cost_no_speed)
{
    const float leans[] = {0.3f, 5, 30, 45, 70};
    EACH_SHAPE(kind)
    {
        for (size_t i = 0; i < 2 * PAWL_COUNT(leans); i++) {
            PawlVec3 origin = i % 2 ? V(4000.1f, -3999.7f, 4000.3f) : V(0, 0, 0);
            float smooth = distance_along_wall(kind, 1, leans[i / 2], origin);
            assert_true(smooth > 10);
            assert_near(distance_along_wall(kind, 50, leans[i / 2], origin), smooth,
                        0.001 * smooth);
        }
    }
}

static void hold_still_then_jump(Scene *scene, PawlVec3 wish)
{
    PawlCharacterState before = walk_grounded(scene, wish, 120);
    for (int i = 0; i < 180; i++) {
        PawlCharacterState after = walk_grounded(scene, wish, 1);
        assert_vec3_near(after.feet, before.feet, 1e-5);
        before = after;
    }
    float apex = 0;
    for (int i = 0; i < 30; i++) {
        apex = pawl_max(apex, scene_step(scene, (PawlCharacterInput){wish, .jump = i == 0}).feet.y);
    }
    assert_near(apex, 1.4, 0.003);
    scene_close(scene);
}

TEST(corners_of_any_angle_hold_it_still_and_leave_its_jump_whole)
{
    const float corners[] = {10, 30, 90, 120, 170};
    EACH_SHAPE(kind)
    {
        /* Nothing rotates, so slanting walls are the sides of vast pillars that cross at x = 3. */
        for (size_t i = 0; i < 2 * PAWL_COUNT(corners); i++) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            PawlVec3 along = heading(corners[i / 2] / 2);
            for (int side = -1; side <= 1; side += 2) {
                PawlVec3 centre = V(3 + 50 * along.z, 0, 50 * along.x * side);
                scene_shape(&scene, PAWL_SHAPE_CAPSULE, glms_vec3_sub(centre, V(50, 60, 50)),
                            glms_vec3_add(centre, V(50, 60, 50)));
            }
            scene_spawn(&scene, kind, V(-2, 0, 0.05f));
            hold_still_then_jump(&scene, heading(i % 2 ? 2 : 0));
        }
        for (int degrees = 15; degrees < 90; degrees += 15) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            scene_box(&scene, V(1, 0, -9), V(2, 9, 9));
            scene_box(&scene, V(-9, 0, 1), V(9, 9, 2));
            scene_spawn(&scene, kind, V(0, 0, 0));
            hold_still_then_jump(&scene, heading((float)degrees));
        }
    }
}

TEST(a_gap_a_centimetre_too_narrow_holds_it_and_one_as_much_wider_lets_it_by)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 4; i++) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            float half = i < 3 ? 0.345f : 0.355f;
            scene_box(&scene, V(1, 0, half), V(3, 9, 9));
            scene_box(&scene, V(1, 0, -9), V(3, 9, -half));
            scene_spawn(&scene, kind, V(0, 0, 0.002f * (float)(i * i % 9)));
            if (i < 3) {
                hold_still_then_jump(&scene, V(1, 0, 0));
            } else {
                assert_true(walk_grounded(&scene, V(1, 0, 0), 60).feet.x > 4);
                scene_close(&scene);
            }
        }
    }
}

static float height_after_step(PawlShapeKind kind, float height, float speed, float rate,
                               float degrees)
{
    Scene scene;
    scene_init(&scene);
    scene.seconds = 1 / rate;
    scene.tuning.walk_speed = speed;
    scene_floor(&scene);
    scene_box(&scene, V(0.35f, 0, -50), V(50, height, 50));
    scene_spawn(&scene, kind, V(0, 0, 0));
    float y = walk_grounded(&scene, heading(degrees), steps_for(&scene, 0.5f / heading(degrees).x))
                  .feet.y;
    scene_close(&scene);
    return y;
}

TEST(a_step_is_climbed_up_to_the_step_height_at_any_speed_angle_and_rate)
{
    const float heights[] = {0.003f, 0.05f, 0.17f, 0.3f, 0.39f, 0.4f, 0.41f, 0.6f};
    const float angles[] = {0, 15, 75};
    EACH_SHAPE(kind)
    {
        for (size_t i = 0; i < PAWL_COUNT(heights) * 18; i++) {
            float height = heights[i / 18];
            float y =
                height_after_step(kind, height, SPEEDS[i % 2], RATES[i / 2 % 3], angles[i / 6 % 3]);
            assert_near(y, GAP + (height <= 0.4f ? height : 0), 5e-4);
        }
    }
}

TEST(stairs_are_climbed_at_nearly_full_speed_even_along_a_wall)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 24; i++) {
            Scene scene;
            scene_init(&scene);
            scene.seconds = 1 / RATES[i % 3];
            scene.tuning.walk_speed = i / 3 % 2 ? 10 : 2;
            float riser = i < 12 ? 0.35f : 0.21f;
            scene_floor(&scene);
            scene_box(&scene, V(-9, 0, 0.36f), V(50, 9, 2));
            for (int stair = 0; stair < 12; stair++) {
                scene_box(&scene, V(1 + 0.25f * stair, 0, -3), V(50, riser * (stair + 1), 3));
            }
            scene_spawn(&scene, kind, V(0, 0, 0));
            float eased = 0;
            for (int step = steps_for(&scene, 6); step > 0; step--) {
                eased += walk_grounded(&scene, heading(i % 12 < 6 ? 0 : 20), 1).stepped_up;
            }
            assert_true(scene_walker(&scene).feet.x > 5.5f);
            assert_near(scene_walker(&scene).feet.y, 12 * riser + GAP, 5e-4);
            /* A capsule rolls over part of each edge, which needs no easing. */
            assert_true(eased > (kind == PAWL_SHAPE_BOX ? 11.99f : 1) * riser &&
                        eased < 13 * riser);
            scene_close(&scene);
        }
    }
}

TEST(a_lintel_spoils_a_step_only_if_there_is_no_room)
{
    EACH_SHAPE(kind)
    {
        for (int fits = 0; fits < 2; fits++) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            scene_box(&scene, V(1, 0, -9), V(9, 0.1f, 9));
            scene_box(&scene, V(1, 0.1f, -9), V(9, 0.2f, 9));
            scene_box(&scene, V(1, fits ? 2.01f : 1.99f, -9), V(9, 9, 9));
            scene_spawn(&scene, kind, V(0, 0, 0));
            assert_int_equal(walk_grounded(&scene, V(1, 0, 0), 60).feet.x > 1, fits);
            scene_close(&scene);
        }
    }
}

TEST(a_bevelled_kerb_is_a_step_at_any_speed)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 6; i++) {
            Scene scene;
            scene_init(&scene);
            scene.seconds = 1 / RATES[i % 3];
            scene.tuning.walk_speed = SPEEDS[i / 3];
            scene_floor(&scene);
            scene_shape(&scene, PAWL_SHAPE_WEDGE_POS_X, V(0.5f, 0, -9), V(0.6f, 0.3f, 9));
            scene_box(&scene, V(0.6f, 0, -9), V(9, 0.3f, 9));
            scene_spawn(&scene, kind, V(0, 0, 0));
            assert_near(walk_grounded(&scene, V(1, 0, 0), steps_for(&scene, 1)).feet.y, 0.3 + GAP,
                        5e-4);
            scene_close(&scene);
        }
    }
}

TEST(a_step_is_climbed_where_a_ramp_starts_at_its_edge)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 12; i++) {
            Scene scene;
            scene_init(&scene);
            scene.seconds = 1 / RATES[i % 3];
            scene.tuning.walk_speed = SPEEDS[i / 3 % 2];
            scene_floor(&scene);
            scene_box(&scene, V(0.5f, 0, -9), V(9, 0.25f, 9));
            scene_ramp(&scene, 0.5f, 0.25f, 8, i < 6 ? 20 : 40);
            scene_spawn(&scene, kind, V(0, 0, 0));
            assert_true(walk_grounded(&scene, V(1, 0, 0), steps_for(&scene, 1)).feet.y > 0.3f);
            scene_close(&scene);
        }
    }
}

TEST(the_side_of_a_ramp_is_a_step_only_where_it_is_low)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 12; i++) {
            Scene scene;
            scene_init(&scene);
            scene.seconds = 1 / RATES[i % 3];
            scene.tuning.walk_speed = SPEEDS[i / 3 % 2];
            scene_floor(&scene);
            scene_ramp(&scene, 0, 0, 10, 40);
            bool is_low = i < 6;
            scene_spawn(&scene, kind, V(is_low ? 0.1f : 0.5f, 0, -10.4f));
            PawlVec3 feet = walk_grounded(&scene, V(0, 0, 1), steps_for(&scene, 0.6f)).feet;
            assert_true(is_low ? feet.z > -10 : feet.z < -10.3f && feet.y < 2 * GAP);
            scene_close(&scene);
        }
    }
}

TEST(it_does_not_drift_on_a_ramp)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_ramp(&scene, 0, 0, 10, 40);
        scene_spawn(&scene, kind, V(5, 5, 0));
        PawlCharacterState landed = scene_idle(&scene, 30);
        assert_near(landed.feet.x, 5, 0);
        assert_vec3_near(walk_grounded(&scene, V(0, 0, 0), 600).feet, landed.feet, 1e-5);
        assert_near(landed.ground_normal.y, pawl_cos(40 * DEGREES), 1e-5);
        scene_close(&scene);
    }
}

TEST(neither_steps_nor_jumps_ratchet_it_up_a_steep_ramp_whole_or_in_pieces)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 8; i++) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            int pieces = i % 2 ? 40 : 1;
            float run = 10.0f / (float)pieces;
            for (int piece = 0; piece < pieces; piece++) {
                scene_ramp(&scene, 1 + run * piece, run * piece * pawl_tan(50 * DEGREES), run, 50);
            }
            scene_spawn(&scene, kind, V(0, 0, -3));
            PawlVec3 wish = heading(i & 2 ? 4 : 0);
            assert_near(walk_grounded(&scene, wish, i & 4 ? 60 : 600).feet.y, GAP, 1e-4);
            for (int step = 0; step < 300 && (i & 4); step++) {
                assert_true(scene_step(&scene, (PawlCharacterInput){wish, .jump = true}).feet.y <
                            1.41f);
            }
            scene_close(&scene);
        }
    }
}

TEST(it_slides_off_a_steep_ramp_however_it_steers)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_ramp(&scene, 0, 0, 10, 50);
        scene_spawn(&scene, kind, V(2, 3, 0));
        assert_near(scene_walk(&scene, V(1, 0, 0), 240).feet.y, GAP, 1e-4);
        scene_close(&scene);
    }
}

TEST(it_keeps_its_speed_and_the_ground_over_a_hill)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 18; i++) {
            Scene scene;
            scene_init(&scene);
            scene.tuning = pawl_character_tuning();
            scene.seconds = 1 / RATES[i % 3];
            scene.tuning.walk_speed = 10;
            float degrees = 10 + 24 * (float)(i / 3 % 3);
            float top = 4 * pawl_tan(degrees * DEGREES);
            float plateau = i < 9 ? 2 : 0.001f;
            scene_floor(&scene);
            scene_ramp(&scene, 2, 0, 2, degrees);
            scene_ramp(&scene, 4, top / 2, 2, degrees);
            scene_box(&scene, V(6, 0, -9), V(6 + plateau, top, 9));
            scene_shape(&scene, PAWL_SHAPE_WEDGE_NEG_X, V(6 + plateau, 0, -9),
                        V(10 + plateau, top, 9));
            scene_spawn(&scene, kind, V(0, 0, 0));
            scene_walk(&scene, V(1, 0, 0), steps_for(&scene, 0));
            for (int step = steps_for(&scene, 11); step > 0; step--) {
                assert_vec3_near(walk_grounded(&scene, V(1, 0, 0), 1).velocity, V(10, 0, 0), 1e-4);
            }
            assert_near(scene_walker(&scene).feet.y, GAP, 1e-4);
            scene_close(&scene);
        }
    }
}

TEST(a_ceiling_over_a_ramp_is_a_wall_to_slide_along)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_ramp(&scene, 1, 0, 10, 20);
        scene_box(&scene, V(-9, 2.3f, -10), V(20, 3, 10));
        scene_spawn(&scene, kind, V(0, 0, -9));
        PawlCharacterState state = walk_grounded(&scene, heading(30), 150);
        assert_near(state.feet.y, 0.5, 0.003);
        assert_true(state.feet.z > -3);
        scene_close(&scene);
    }
}

TEST(wedged_between_steep_sides_it_stands_and_can_jump)
{
    EACH_SHAPE(kind)
    {
        for (int walled = 0; walled < 2; walled++) {
            Scene scene;
            scene_init(&scene);
            scene_ramp(&scene, 0, 0, 3, 70);
            scene_shape(&scene, walled ? PAWL_SHAPE_BOX : PAWL_SHAPE_WEDGE_NEG_X, V(-3, 0, -9),
                        V(0, 7, 9));
            scene_spawn(&scene, kind, V(0.5f, 5, 0));
            PawlVec3 rest = scene_idle(&scene, 120).feet;
            assert_vec3_near(walk_grounded(&scene, V(0, 0, 0), 60).feet, rest, 1e-4);
            assert_true(walk_grounded(&scene, V(0, 0, 1), 30).feet.z > 2);
            assert_true(scene_step(&scene, (PawlCharacterInput){.jump = true}).jumped);
            scene_close(&scene);
        }
    }
}

TEST(floor_snap_keeps_stairs_underfoot_but_never_ends_a_jump)
{
    EACH_SHAPE(kind)
    {
        for (int snap = 0; snap < 2; snap++) {
            Scene scene;
            scene_init(&scene);
            scene.tuning.floor_snap = 0.4f * (float)snap;
            scene_floor(&scene);
            for (int stair = 0; stair < 6; stair++) {
                scene_box(&scene, V(-9, 0, -3), V(3 - 0.5f * stair, 0.3f * (stair + 1), 3));
            }
            scene_spawn(&scene, kind, V(0, 1.8f, 0));
            bool kept = true;
            for (int i = 0; i < 60; i++) {
                kept &= scene_walk(&scene, V(1, 0, 0), 1).grounded;
            }
            assert_int_equal(kept, snap);
            scene_step(&scene, (PawlCharacterInput){.jump = true});
            assert_false(scene_idle(&scene, 38).grounded);
            scene_close(&scene);
        }
    }
}

TEST(a_jump_reaches_no_ledge_much_above_its_apex)
{
    EACH_SHAPE(kind)
    {
        for (int high = 0; high < 2; high++) {
            Scene scene;
            scene_init(&scene);
            scene_floor(&scene);
            scene_box(&scene, V(1, 0, -9), V(90, high ? 1.6f : 1.38f, 9));
            scene_spawn(&scene, kind, V(0, 0, 0));
            for (int i = 0; i < 200; i++) {
                scene_step(&scene, (PawlCharacterInput){V(1, 0, 0), .jump = i % 50 == 10});
            }
            assert_int_equal(scene_walker(&scene).feet.x > 1, !high);
            scene_close(&scene);
        }
    }
}

static PawlVec3 end_of_walk(PawlShapeKind kind, PawlVec3 origin)
{
    Scene scene;
    scene_init(&scene);
    scene.origin = origin;
    scene_floor(&scene);
    scene_box(&scene, V(-9, 0, 1.3f), V(20, 3, 2));
    scene_box(&scene, V(6, 0, -9), V(20, 0.3f, 9));
    scene_spawn(&scene, kind, V(0, 0, 0));
    PawlVec3 feet = walk_grounded(&scene, heading(20), 125).feet;
    scene_close(&scene);
    return feet;
}

TEST(a_walk_ends_alike_four_kilometres_from_the_origin)
{
    EACH_SHAPE(kind)
    {
        PawlVec3 near = end_of_walk(kind, V(0, 0, 0));
        assert_true(near.x > 9.5f && near.y > 0.3f);
        for (int i = 0; i < 6; i++) {
            PawlVec3 origin = V(0, 0, 0);
            origin.raw[i / 2] = i % 2 ? 4000 : -4000;
            assert_vec3_near(end_of_walk(kind, origin), near, 0.03);
        }
    }
}

int run_terrain_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_in_a_floor_and_wall_cost_no_speed),
        cmocka_unit_test(corners_of_any_angle_hold_it_still_and_leave_its_jump_whole),
        cmocka_unit_test(a_gap_a_centimetre_too_narrow_holds_it_and_one_as_much_wider_lets_it_by),
        cmocka_unit_test(a_step_is_climbed_up_to_the_step_height_at_any_speed_angle_and_rate),
        cmocka_unit_test(stairs_are_climbed_at_nearly_full_speed_even_along_a_wall),
        cmocka_unit_test(a_lintel_spoils_a_step_only_if_there_is_no_room),
        cmocka_unit_test(a_bevelled_kerb_is_a_step_at_any_speed),
        cmocka_unit_test(a_step_is_climbed_where_a_ramp_starts_at_its_edge),
        cmocka_unit_test(the_side_of_a_ramp_is_a_step_only_where_it_is_low),
        cmocka_unit_test(it_does_not_drift_on_a_ramp),
        cmocka_unit_test(neither_steps_nor_jumps_ratchet_it_up_a_steep_ramp_whole_or_in_pieces),
        cmocka_unit_test(it_slides_off_a_steep_ramp_however_it_steers),
        cmocka_unit_test(it_keeps_its_speed_and_the_ground_over_a_hill),
        cmocka_unit_test(a_ceiling_over_a_ramp_is_a_wall_to_slide_along),
        cmocka_unit_test(wedged_between_steep_sides_it_stands_and_can_jump),
        cmocka_unit_test(floor_snap_keeps_stairs_underfoot_but_never_ends_a_jump),
        cmocka_unit_test(a_jump_reaches_no_ledge_much_above_its_apex),
        cmocka_unit_test(a_walk_ends_alike_four_kilometres_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
