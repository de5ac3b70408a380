/* Riding, being pushed, and telling a mover when to stop. */
#include "scene.h"

static bool is_blocked(const Scene *scene, PawlCollider mover, PawlVec3 by)
{
    PawlVec3 next = glms_vec3_add(pawl_collider_centre(scene->physics, mover), by);
    return !pawl_collider_is_null(
        pawl_collider_find_obstacle(scene->physics, mover, next, PAWL_ALL_LAYERS));
}

/* Steps until the mover is blocked, and returns after how many steps that was. */
static int advance_until_blocked(Scene *scene, PawlCollider mover, PawlVec3 by, int most)
{
    int steps = 0;
    for (; steps < most && !is_blocked(scene, mover, by); steps++) {
        scene_shift(scene, mover, by);
        PawlCharacterState state = scene_idle(scene, 1);
        assert_false(state.crushed || is_inside_solid(scene->physics, state.collider, 0));
    }
    return steps;
}

static PawlVec3 offset_from(const Scene *scene, PawlCollider mover, PawlCollider rider)
{
    return glms_vec3_sub(pawl_collider_centre(scene->physics, rider),
                         pawl_collider_centre(scene->physics, mover));
}

TEST(riders_keep_their_places_on_a_platform_that_darts_to_and_fro)
{
    const PawlVec3 strides[] = {V(0.1f, 0, 0), V(0, 0.1f, 0), V(0.06f, -0.06f, 0.05f), V(0, 2, 1)};
    EACH_SHAPE(kind)
    {
        for (size_t i = 0; i < PAWL_COUNT(strides); i++) {
            Scene scene;
            scene_init(&scene);
            PawlCollider platform =
                scene_collider(&scene, PAWL_ROLE_SOLID, V(-3, -0.2f, -3), V(3, 0, 3));
            scene_spawn(&scene, kind, V(0, 0, 0));
            PawlBody top = scene_crate(&scene, V(0.851f, 1, 0), 1, 1);
            PawlBody bottom = scene_crate(&scene, V(0.851f, 0, 0), 1, 1);
            const PawlCollider riders[] = {scene_idle(&scene, 60).collider,
                                           scene_body(&scene, top).collider,
                                           scene_body(&scene, bottom).collider};
            PawlVec3 places[3];
            for (int step = 0; step <= 3600; step++) {
                for (int k = 0; k < 3; k++) {
                    PawlVec3 place = offset_from(&scene, platform, riders[k]);
                    places[k] = step ? places[k] : place;
                    assert_vec3_near(place, places[k], 0.0009);
                    assert_true(pawl_collider_rides(scene.physics, riders[k], platform));
                }
                PawlVec3 by = glms_vec3_scale(strides[i], step / 30 % 2 ? -1 : 1);
                assert_false(is_blocked(&scene, platform, by));
                scene_shift(&scene, platform, by);
                scene_idle(&scene, 1);
            }
            scene_close(&scene);
        }
    }
}

TEST(riders_shoulder_to_shoulder_do_not_jostle)
{
    Scene scene;
    scene_init(&scene);
    PawlCollider platform = scene_collider(&scene, PAWL_ROLE_SOLID, V(-3, -1, -3), V(3, 0, 3));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    PawlCharacter first = scene.walker;
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0.701f, 0, 0));
    for (int step = 0; step < 120; step++) {
        scene_shift(&scene, platform, V(step / 30 % 2 ? -0.1f : 0.1f, 0, 0));
        pawl_character_step(scene.physics, first, NULL, NULL, scene.seconds);
        scene_idle(&scene, 1);
    }
    assert_near(scene_walker(&scene).feet.x, 0.701, 1e-4);
    assert_near(pawl_character_state(scene.physics, first).feet.x, 0, 1e-4);
    scene_close(&scene);
}

TEST(only_a_move_that_has_not_been_cleared_carries_a_rider)
{
    Scene scene;
    scene_init(&scene);
    PawlCollider platform = scene_collider(&scene, PAWL_ROLE_SOLID, V(-3, -1, -3), V(3, 0, 3));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    scene_shift(&scene, platform, V(0.25f, 0, 0));
    scene_shift(&scene, platform, V(0.25f, 0, 0));
    assert_vec3_near(pawl_collider_displacement(scene.physics, platform), V(0.5f, 0, 0), 0);
    assert_near(scene_idle(&scene, 2).feet.x, 0.5, 0);
    scene_shift(&scene, platform, V(1, 0, 0));
    pawl_physics_clear_displacements(scene.physics);
    assert_near(scene_idle(&scene, 1).feet.x, 0.5, 0);
    assert_true(pawl_collider_teleport(scene.physics, platform, V(0, -0.5f, 0)));
    assert_near(scene_idle(&scene, 1).feet.x, 0.5, 0);
    assert_false(pawl_collider_move(scene.physics, scene_walker(&scene).collider, V(0, 9, 0)));
    scene_close(&scene);
}

TEST(a_conveyor_carries_characters_and_wakes_and_carries_bodies)
{
    Scene scene;
    scene_init(&scene);
    PawlCollider belt = scene_collider(&scene, PAWL_ROLE_SOLID, V(-9, -1, -9), V(9, 0, 9));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    PawlBody crate = scene_crate(&scene, V(0, 0, 3), 1, 1);
    scene_idle(&scene, 60);
    assert_true(scene_body(&scene, crate).asleep);
    assert_true(pawl_collider_set_surface_velocity(scene.physics, belt, V(2, 0, 0)));
    assert_near(scene_idle(&scene, 60).feet.x, 2, 1e-4);
    assert_vec3_near(scene_body(&scene, crate).velocity, V(2, 0, 0), 1e-3);
    scene_close(&scene);
}

TEST(of_two_flush_floors_it_stands_on_the_one_under_its_middle)
{
    EACH_SHAPE(kind)
    {
        for (int on = 0; on < 2; on++) {
            Scene scene;
            scene_init(&scene);
            scene_box(&scene, V(-9, -1, -9), V(0, 0, 9));
            PawlCollider lift = scene_collider(&scene, PAWL_ROLE_SOLID, V(0, -1, -2), V(4, 0, 2));
            scene_spawn(&scene, kind, V(on ? 0.05f : -0.05f, 0, 0));
            assert_int_equal(pawl_collider_equal(scene_walker(&scene).ground, lift), on);
            /* Either way it is no obstacle, and goes up. */
            assert_int_equal(advance_until_blocked(&scene, lift, V(0, 0.03f, 0), 50), 50);
            assert_near(scene_walker(&scene).feet.y, 1.5, 0.01);
            scene_close(&scene);
        }
    }
}

TEST(a_lift_is_told_to_stop_before_it_presses_a_rider_into_the_ceiling)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 4; i++) {
            Scene scene;
            scene_init(&scene);
            scene_box(&scene, V(-9, 4, -9), V(9, 4.1f, 9));
            PawlCollider lift = scene_collider(&scene, PAWL_ROLE_SOLID, V(-2, -1, -2), V(2, 0, 2));
            float under = i % 2 ? 1 : 0;
            if (under > 0) {
                scene_crate(&scene, V(0, 0, 0), 1, 1);
            }
            scene_spawn(&scene, kind, V(0, under, 0));
            float stride = i < 2 ? 0.03f : 0.0004f;
            advance_until_blocked(&scene, lift, V(0, stride, 0), 9000);
            float top = pawl_collider_bounds(scene.physics, lift).max.y;
            assert_near(top, 2.2 - under - stride / 2 - 2 * GAP, stride / 2 + GAP);
            assert_false(is_blocked(&scene, lift, V(0, -stride, 0)));
            scene_close(&scene);
        }
    }
}

TEST(a_wall_sweeps_a_rider_off_without_stopping_the_platform)
{
    Scene scene;
    scene_init(&scene);
    scene_box(&scene, V(1, 0.1f, -9), V(1.1f, 9, 9));
    PawlCollider platform = scene_collider(&scene, PAWL_ROLE_SOLID, V(-1, -0.2f, -1), V(1, 0, 1));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    assert_int_equal(advance_until_blocked(&scene, platform, V(0.1f, 0, 0), 60), 60);
    assert_near(scene_walker(&scene).feet.x, 0.65 - GAP, 1e-4);
    assert_true(scene_walker(&scene).feet.y < -1);
    scene_close(&scene);
}

TEST(a_door_is_told_of_whoever_is_in_its_way_and_of_nobody_beside_it)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        PawlCollider door = scene_collider(&scene, PAWL_ROLE_SOLID, V(1, 1, -1), V(1.2f, 4, 1));
        scene_spawn(&scene, kind, V(0, 0, 0));
        assert_near(scene_walk(&scene, V(1, 0, 0), 30).feet.x, 0.65 - GAP, 1e-4);
        assert_int_equal(advance_until_blocked(&scene, door, V(0, -0.04f, 0), 20), 20);
        assert_int_equal(advance_until_blocked(&scene, door, V(0, 0.1f, 0), 30), 30);
        pawl_character_teleport(scene.physics, scene.walker, V(1.1f, 0, 0));
        assert_int_equal(advance_until_blocked(&scene, door, V(0, -0.3f, 0), 30), 4);
        assert_true(is_blocked(&scene, door, V(0, -30, 0)));
        assert_true(pawl_collider_is_null(
            pawl_collider_find_obstacle(scene.physics, door, V(1.1f, 0, 0), 2)));
        scene_close(&scene);
    }
}

TEST(a_mover_that_ignores_it_pushes_it_ahead_but_never_into_or_through_a_wall)
{
    const float strides[] = {0.002f, 0.04f, 0.5f, 1.9f};
    EACH_SHAPE(kind)
    {
        for (size_t i = 0; i < PAWL_COUNT(strides); i++) {
            Scene scene;
            scene_init(&scene);
            scene_box(&scene, V(-9, -0.05f, -9), V(9, 0, 9));
            scene_box(&scene, V(3, 0, -9), V(3.05f, 9, 9));
            PawlCollider ram =
                scene_collider(&scene, PAWL_ROLE_SOLID, V(-0.6f, 0, -5), V(-0.5f, 5, 5));
            scene_spawn(&scene, kind, V(0, 0, 0));
            bool reported = false;
            for (int step = 0; (float)step * strides[i] < 6; step++) {
                PawlVec3 next =
                    glms_vec3_add(pawl_collider_centre(scene.physics, ram), V(strides[i], 0, 0));
                float room = 3 - (next.x + 0.05f);
                bool foretold = pawl_collider_would_crush(scene.physics, ram, next,
                                                          scene_walker(&scene).collider);
                scene_shift(&scene, ram, V(strides[i], 0, 0));
                PawlCharacterState state = scene_idle(&scene, 1);
                assert_true(state.feet.x < 2.65f && state.feet.y > 0);
                if (room > 0.703f) {
                    assert_false(foretold || state.crushed);
                    assert_true(state.feet.x > next.x + 0.4f);
                } else if (room < 0.699f && !reported) {
                    assert_true(foretold && state.crushed);
                    reported = true;
                }
            }
            assert_true(reported);
            scene_close(&scene);
        }
    }
}

TEST(a_press_from_above_never_drives_it_through_the_floor)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_box(&scene, V(-9, -0.05f, -9), V(9, 0, 9));
        PawlCollider press = scene_collider(&scene, PAWL_ROLE_SOLID, V(-5, 2, -5), V(5, 6, 5));
        scene_spawn(&scene, kind, V(0, 0, 0));
        for (int step = 0; step < 40; step++) {
            scene_shift(&scene, press, V(0, -0.05f, 0));
            PawlCharacterState state = scene_idle(&scene, 1);
            assert_vec3_near(state.feet, V(0, GAP, 0), 1e-4);
            assert_int_equal(state.crushed, step >= 3);
        }
        scene_close(&scene);
    }
}

TEST(a_lift_catches_one_who_jumps_on_it)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        PawlCollider lift = scene_collider(&scene, PAWL_ROLE_SOLID, V(-2, -0.05f, -2), V(2, 0, 2));
        scene_spawn(&scene, kind, V(0, 0, 0));
        scene_step(&scene, (PawlCharacterInput){.jump = true});
        assert_int_equal(advance_until_blocked(&scene, lift, V(0, 0.1f, 0), 60), 60);
        assert_true(pawl_collider_equal(scene_walker(&scene).ground, lift));
        scene_close(&scene);
    }
}

TEST(a_mover_shoves_crates_up_to_a_wall_and_no_further)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    scene_box(&scene, V(4, 0, -9), V(4.1f, 9, 9));
    PawlCollider ram = scene_collider(&scene, PAWL_ROLE_SOLID, V(-2, 0, -5), V(-1, 5, 5));
    PawlBody crates[] = {scene_crate(&scene, V(0, 0, 0), 1, 50),
                         scene_crate(&scene, V(1.5f, 0, 0), 1, 1)};
    scene_idle(&scene, 60);
    for (int step = 0; step < 85; step++) {
        scene_shift(&scene, ram, V(0.04f, 0, 0));
        scene_idle(&scene, 1);
        assert_false(
            is_inside_solid(scene.physics, scene_body(&scene, crates[1]).collider, 0.001f));
    }
    assert_vec3_near(scene_body(&scene, crates[0]).centre, V(2.5f, 0.5f, 0), 0.001);
    assert_vec3_near(scene_body(&scene, crates[1]).centre, V(3.5f, 0.5f, 0), 0.001);
    scene_close(&scene);
}

TEST(a_crate_shoved_or_carried_by_a_mover_stops_at_a_character)
{
    EACH_SHAPE(kind)
    {
        for (int carried = 0; carried < 2; carried++) {
            Scene scene;
            scene_init(&scene);
            scene_box(&scene, V(-9, -1, -9), V(9, carried ? -0.5f : 0, 9));
            scene_box(&scene, V(3, 0.1f, -9), V(3.1f, 9, 9));
            PawlCollider mover =
                carried ? scene_collider(&scene, PAWL_ROLE_SOLID, V(-9, -0.2f, -5), V(9, 0, 5))
                        : scene_collider(&scene, PAWL_ROLE_SOLID, V(-3, 0, -5), V(-1, 5, 5));
            scene_spawn(&scene, kind, V(2.649f, 0, 0));
            PawlBody crate = scene_crate(&scene, V(0, 0, 0), 1, 50);
            scene_idle(&scene, 2);
            for (int step = 0; step < 70; step++) {
                scene_shift(&scene, mover, V(0.04f, 0, 0));
                assert_false(is_inside_solid(scene.physics, scene_idle(&scene, 1).collider, 0));
                assert_true(scene_body(&scene, crate).velocity.x < 0.01f || step < 60);
            }
            /* Nor does it recoil when the mover stops. */
            scene_idle(&scene, 30);
            assert_vec3_near(scene_body(&scene, crate).centre, V(1.798f, 0.5f, 0), 1e-4);
            scene_close(&scene);
        }
    }
}

TEST(a_rider_lifts_a_crate_overhead_until_that_has_no_room)
{
    Scene scene;
    scene_init(&scene);
    scene_box(&scene, V(1, 0, -9), V(9, 2, 9));
    scene_box(&scene, V(-9, 3.5f, -9), V(9, 4, 9));
    PawlCollider lift = scene_collider(&scene, PAWL_ROLE_SOLID, V(-1, -1, -1), V(1, 0, 1));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0.6f, 0, 0));
    PawlBody crate = scene_crate(&scene, V(1.1f, 2, 0), 1, 50);
    scene_idle(&scene, 60);
    assert_true(scene_body(&scene, crate).asleep);
    pawl_collider_set_layers(scene.physics, scene_walker(&scene).collider, 2, PAWL_ALL_LAYERS);
    for (int step = 0; step < 60; step++) {
        PawlVec3 next = glms_vec3_add(pawl_collider_centre(scene.physics, lift), V(0, 0.03f, 0));
        if (pawl_collider_is_null(pawl_collider_find_obstacle(scene.physics, lift, next, 2))) {
            pawl_collider_move(scene.physics, lift, next);
        }
        assert_false(is_inside_solid(scene.physics, scene_idle(&scene, 1).collider, 0.001f));
    }
    assert_near(scene_walker(&scene).feet.y, 0.69, 0.01);
    scene_close(&scene);
}

TEST(one_who_stands_on_a_riders_head_rides_too)
{
    for (int lower_first = 0; lower_first < 2; lower_first++) {
        Scene scene;
        scene_init(&scene);
        PawlCollider deck = scene_collider(&scene, PAWL_ROLE_SOLID, V(-2, -1, -2), V(2, 0, 2));
        scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
        PawlCharacter pair[2];
        pair[!lower_first] = scene.walker;
        scene_spawn(&scene, PAWL_SHAPE_BOX, V(0.2f, 1.81f, 0));
        pair[lower_first] = scene.walker;
        PawlCollider upper = scene_walker(&scene).collider;
        PawlVec3 place = offset_from(&scene, deck, upper);
        for (int i = 0; i < 120; i++) {
            scene_shift(&scene, deck, V(0.05f, i < 60 ? 0.1f : -0.1f, 0));
            pawl_character_step(scene.physics, pair[0], NULL, NULL, scene.seconds);
            pawl_character_step(scene.physics, pair[1], NULL, NULL, scene.seconds);
            pawl_physics_clear_displacements(scene.physics);
        }
        assert_vec3_near(offset_from(&scene, deck, upper), place, 0.001);
        scene_close(&scene);
    }
}

TEST(a_mover_is_told_of_a_jam_only_once_the_crates_have_no_room)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    scene_ramp(&scene, 3, 0, 4, 20);
    scene_box(&scene, V(6, 0, -9), V(7, 9, 9));
    PawlCollider ram = scene_collider(&scene, PAWL_ROLE_SOLID, V(-1, 0, -1), V(0, 4, 1));
    scene_crate(&scene, V(1, 0, 0), 1, 1);
    scene_crate(&scene, V(2.2f, 0, 0), 1, 1);
    PawlVec3 next = pawl_collider_centre(scene.physics, ram);
    for (; next.x < 9 && !pawl_collider_would_jam(scene.physics, ram, next); next.x += 0.03f) {
        pawl_collider_move(scene.physics, ram, next);
        scene_idle(&scene, 1);
    }
    assert_near(next.x, 3.5, 0.04);
    scene_close(&scene);
}

TEST(a_crate_thrown_at_a_closing_gap_ends_in_neither_the_mover_nor_the_wall)
{
    for (int trial = 0; trial < 120; trial++) {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_box(&scene, V(3, 0, -9), V(4, 3, 9));
        PawlCollider ram = scene_collider(&scene, PAWL_ROLE_SOLID, V(0, 0, -1), V(1, 3, 1));
        PawlBodyDesc desc =
            pawl_body_desc(pawl_shape_box(V(1, 1, 1)), V(2.49f, 0.5f, -4 - 0.03f * (float)trial));
        desc.velocity = V(0, 0, 25);
        desc.friction = 0;
        PawlBody crate = pawl_body_add(scene.physics, &desc, NULL);
        for (int step = 0; step < 20; step++) {
            PawlVec3 next =
                glms_vec3_add(pawl_collider_centre(scene.physics, ram), V(0.095f, 0, 0));
            if (!pawl_collider_would_jam(scene.physics, ram, next)) {
                pawl_collider_move(scene.physics, ram, next);
            }
            scene_idle(&scene, 1);
            assert_false(
                is_inside_solid(scene.physics, pawl_body_collider(scene.physics, crate), 0.005f));
        }
        scene_close(&scene);
    }
}

TEST(a_rider_does_not_walk_into_one_that_a_wall_holds_back)
{
    Scene scene;
    scene_init(&scene);
    scene_box(&scene, V(2, 0.1f, -9), V(3, 3, 9));
    PawlCollider deck = scene_collider(&scene, PAWL_ROLE_SOLID, V(-20, -1, -9), V(9, 0, 9));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    PawlCharacter ahead =
        pawl_character_add(scene.physics, &(PawlCharacterDesc){.feet = V(1.5f, 0, 0)}, NULL);
    const PawlCharacterInput onward = {V(1, 0, 0)};
    for (int step = 0; step < 60; step++) {
        scene_shift(&scene, deck, V(0.08f, 0, 0));
        pawl_character_step(scene.physics, scene.walker, &onward, NULL, scene.seconds);
        pawl_character_step(scene.physics, ahead, NULL, NULL, scene.seconds);
        pawl_physics_clear_displacements(scene.physics);
        assert_false(is_inside_solid(scene.physics, scene_walker(&scene).collider, 0));
    }
    scene_close(&scene);
}

int run_mover_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(riders_keep_their_places_on_a_platform_that_darts_to_and_fro),
        cmocka_unit_test(a_crate_thrown_at_a_closing_gap_ends_in_neither_the_mover_nor_the_wall),
        cmocka_unit_test(a_rider_does_not_walk_into_one_that_a_wall_holds_back),
        cmocka_unit_test(riders_shoulder_to_shoulder_do_not_jostle),
        cmocka_unit_test(only_a_move_that_has_not_been_cleared_carries_a_rider),
        cmocka_unit_test(a_conveyor_carries_characters_and_wakes_and_carries_bodies),
        cmocka_unit_test(of_two_flush_floors_it_stands_on_the_one_under_its_middle),
        cmocka_unit_test(a_lift_is_told_to_stop_before_it_presses_a_rider_into_the_ceiling),
        cmocka_unit_test(a_wall_sweeps_a_rider_off_without_stopping_the_platform),
        cmocka_unit_test(a_door_is_told_of_whoever_is_in_its_way_and_of_nobody_beside_it),
        cmocka_unit_test(a_mover_that_ignores_it_pushes_it_ahead_but_never_into_or_through_a_wall),
        cmocka_unit_test(a_press_from_above_never_drives_it_through_the_floor),
        cmocka_unit_test(a_lift_catches_one_who_jumps_on_it),
        cmocka_unit_test(a_mover_shoves_crates_up_to_a_wall_and_no_further),
        cmocka_unit_test(a_crate_shoved_or_carried_by_a_mover_stops_at_a_character),
        cmocka_unit_test(a_rider_lifts_a_crate_overhead_until_that_has_no_room),
        cmocka_unit_test(one_who_stands_on_a_riders_head_rides_too),
        cmocka_unit_test(a_mover_is_told_of_a_jam_only_once_the_crates_have_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
