/* Speeds, jumps, sizes and spawning, on level ground. */
#include "scene.h"

static const PawlCharacterInput JUMP = {.jump = true};

static void spawn_on_floor(Scene *scene, PawlShapeKind kind)
{
    scene_init(scene);
    scene->tuning = pawl_character_tuning();
    scene_floor(scene);
    scene_spawn(scene, kind, V(0, 0, 0));
}

static float flat_speed(PawlCharacterState state)
{
    return sqrtf(state.velocity.x * state.velocity.x + state.velocity.z * state.velocity.z);
}

TEST(it_stands_a_gap_above_the_floor_and_names_it)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        spawn_on_floor(&scene, kind);
        PawlCharacterState state = scene_idle(&scene, 10);
        assert_true(state.grounded && pawl_collider_is_static(state.ground));
        assert_vec3_near(state.feet, V(0, GAP, 0), 1e-6);
        assert_vec3_near(state.ground_normal, V(0, 1, 0), 0);
        scene_close(&scene);
    }
}

TEST(it_gains_and_loses_speed_at_the_tuned_rates)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    assert_near(scene_walk(&scene, V(1, 0, 0), 1).velocity.x, 70.0 / 60, 1e-5);
    assert_near(scene_walk(&scene, V(3, 9, 0), 10).velocity.x, 6, 1e-5);
    assert_near(scene_idle(&scene, 1).velocity.x, 6 - 55.0 / 60, 1e-5);
    assert_near(scene_walk(&scene, V(0.5f, 0, 0), 10).velocity.x, 3, 1e-5);
    for (int i = 0; i < 10; i++) {
        scene_step(&scene, (PawlCharacterInput){V(1, 0, 0), .sprint = true});
    }
    assert_near(scene_step(&scene, (PawlCharacterInput){V(1, 0, 0), true, true}).velocity.x, 10,
                1e-5);
    assert_near(scene_idle(&scene, 5).velocity.x, 10, 1e-5);
    assert_near(scene_walk(&scene, V(0, 0, 1), 1).velocity.z, 14.0 / 60, 1e-5);
    scene_close(&scene);
}

TEST(turning_on_the_ground_never_gains_speed)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    for (int i = 0; i < 300; i++) {
        assert_true(flat_speed(scene_walk(&scene, heading((float)i * 11), 1)) < 6.0001f);
    }
    scene_close(&scene);
}

TEST(sideways_friction_ends_the_skid_after_a_turn)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    scene_walk(&scene, V(1, 0, 0), 10);
    assert_true(scene_walk(&scene, V(0, 0, 1), 10).velocity.x > 1);
    scene.tuning.sideways_friction = 55;
    assert_vec3_near(scene_walk(&scene, V(0, 0, 1), 7).velocity, V(0, 0, 6), 1e-5);
    scene_close(&scene);
}

TEST(a_dash_fades_and_an_upward_knock_leaves_the_ground)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    scene.tuning.overspeed_friction = 40;
    assert_true(pawl_character_set_velocity(scene.physics, scene.walker, V(18, 0, 0)));
    assert_near(scene_walk(&scene, V(1, 0, 0), 6).velocity.x, 14, 1e-4);
    assert_true(pawl_character_set_velocity(scene.physics, scene.walker, V(0, 1, 0)));
    PawlCharacterState state = scene_step(&scene, JUMP);
    assert_false(state.grounded || state.jumped);
    assert_near(state.velocity.y, 0.6, 1e-5);
    scene_close(&scene);
}

TEST(a_jump_rises_its_full_height_and_lands_once)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        spawn_on_floor(&scene, kind);
        assert_true(scene_step(&scene, JUMP).jumped);
        float apex = 0;
        int landings = 0;
        for (int i = 0; i < 60; i++) {
            PawlCharacterState state = scene_step(&scene, (PawlCharacterInput){.jump = i == 15});
            apex = pawl_max(apex, state.feet.y);
            landings += state.landing_speed > 0;
            assert_true(state.landing_speed == 0 || state.landing_speed > 7.5f);
        }
        assert_near(apex, 1.4, 0.002);
        assert_int_equal(landings, 1);
        scene_close(&scene);
    }
}

TEST(a_jump_works_for_a_tenth_of_a_second_after_a_ledge)
{
    for (int late = 1; late <= 8; late++) {
        Scene scene;
        scene_init(&scene);
        scene_box(&scene, V(-1, -1, -1), V(1, 0, 1));
        scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
        while (scene_walk(&scene, V(1, 0, 0), 1).grounded) {
        }
        scene_idle(&scene, late - 1);
        assert_int_equal(scene_step(&scene, JUMP).jumped, late <= 6);
        assert_false(scene_step(&scene, JUMP).jumped);
        scene_close(&scene);
    }
}

TEST(a_press_up_to_a_tenth_of_a_second_early_jumps_on_landing)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    int flight = 0;
    for (scene_step(&scene, JUMP); !scene_walker(&scene).grounded; flight++) {
        scene_idle(&scene, 1);
    }
    for (int early = 1; early <= 8; early++) {
        scene_step(&scene, JUMP);
        scene_idle(&scene, flight - early);
        scene_step(&scene, JUMP);
        scene_idle(&scene, early - 1);
        assert_int_equal(scene_idle(&scene, 1).jumped, early <= 6);
        scene_idle(&scene, 60);
    }
    scene_close(&scene);
}

TEST(a_ceiling_takes_upward_speed_at_once_and_leaves_running_speed)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene.tuning.jump_speed = 6;
        scene_floor(&scene);
        for (int i = -1; i < 30; i++) {
            scene_box(&scene, V(0.3f * i, 2, -1), V(0.3f * (i + 1), 3, 1));
        }
        scene_spawn(&scene, kind, V(0, 0, 0));
        scene_walk(&scene, V(1, 0, 0), 10);
        PawlCharacterState state =
            scene_step(&scene, (PawlCharacterInput){V(1, 0, 0), .jump = true});
        while (!state.hit_ceiling) {
            assert_true(state.velocity.y > 0);
            state = scene_walk(&scene, V(1, 0, 0), 1);
        }
        assert_vec3_near(state.velocity, V(5, 0, 0), 1e-5);
        assert_near(state.feet.y, 0.2 - GAP, 1e-5);
        state = scene_walk(&scene, V(1, 0, 0), 1);
        assert_vec3_near(state.velocity, V(5, -0.4f, 0), 1e-5);
        scene_close(&scene);
    }
}

TEST(the_longest_fall_is_capped_and_stopped_by_the_thinnest_floor)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_box(&scene, V(-1, -0.001f, -1), V(1, 0, 1));
        scene_spawn(&scene, kind, V(0, 300, 0));
        PawlCharacterState state = {0};
        for (int i = 0; i < 600 && !state.grounded; i++) {
            state = scene_idle(&scene, 1);
        }
        assert_near(state.landing_speed, 55, 0);
        assert_near(state.feet.y, GAP, 1e-4);
        scene_close(&scene);
    }
}

TEST(it_crouches_in_place_and_cannot_stand_up_without_room)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_box(&scene, V(1, 1.2f, -1), V(3, 2, 1));
        scene_spawn(&scene, kind, V(0, 0, 0));
        const PawlShape tall = pawl_shape(kind, V(0.7f, 1.8f, 0.7f));
        const PawlShape low = pawl_shape(kind, V(0.7f, 1.1f, 0.7f));
        assert_near(scene_walk(&scene, V(1, 0, 0), 30).feet.x, 0.65 - GAP, 1e-4);
        for (int i = 0; i < 50; i++) {
            assert_true(pawl_character_resize(scene.physics, scene.walker, i % 2 ? low : tall));
            assert_near(scene_walker(&scene).feet.y, GAP, 1e-5);
        }
        assert_true(scene_walk(&scene, V(1, 0, 0), 15).feet.x > 1.5f);
        assert_false(pawl_character_resize(scene.physics, scene.walker, tall));
        scene_walk(&scene, V(1, 0, 0), 30);
        assert_true(pawl_character_resize(scene.physics, scene.walker, tall));
        scene_close(&scene);
    }
}

TEST(a_teleport_clears_speed_ground_and_timers)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    scene_walk(&scene, V(1, 0, 0), 10);
    assert_true(pawl_character_teleport(scene.physics, scene.walker, V(9, 5, 9)));
    assert_false(scene_walker(&scene).grounded);
    PawlCharacterState state = scene_step(&scene, JUMP);
    assert_vec3_near(state.velocity, V(0, -0.4f, 0), 1e-6);
    assert_vec3_near(state.feet, V(9, 5, 9), 0.01);
    scene_close(&scene);
}

TEST(spawned_in_a_floor_seam_it_rises_once_and_straight)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_box(&scene, V(-5, -1, -5), V(0, 0, 5));
        scene_box(&scene, V(0, -1, -5), V(5, 0, 5));
        scene_spawn(&scene, kind, V(0.3f, -0.3f, 0));
        assert_vec3_near(scene_walker(&scene).feet, V(0.3f, GAP, 0), 1e-5);
        scene_close(&scene);
    }
}

TEST(spawned_deep_among_blocks_it_takes_the_shortest_way_out)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        for (int i = -3; i < 8; i++) {
            scene_box(&scene, V(0.5f * i, 0, -9), V(0.5f * (i + 1), 9, 9));
        }
        scene_spawn(&scene, kind, V(0, 0, 0));
        assert_vec3_near(scene_walker(&scene).feet, V(-1.85f, 0, 0), 0.002);
        scene_close(&scene);
    }
}

TEST(characters_block_each_other_unless_layers_or_roles_say_not)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        spawn_on_floor(&scene, kind);
        PawlCharacter first = scene.walker;
        PawlCollider other = pawl_character_collider(scene.physics, first);
        scene_spawn(&scene, kind, V(0, 0, 0));
        assert_near(scene_walker(&scene).feet.x, 0.7 + GAP, 1e-5);
        assert_near(scene_walk(&scene, V(-1, 0, 0), 30).feet.x, 0.7 + GAP, 1e-5);
        assert_true(pawl_collider_set_layers(scene.physics, other, 1, 2));
        assert_true(scene_walk(&scene, V(-1, 0, 0), 30).feet.x < -1);
        assert_true(pawl_collider_set_layers(scene.physics, other, 1, 1));
        assert_true(pawl_collider_set_role(scene.physics, other, PAWL_ROLE_GHOST));
        assert_true(scene_walk(&scene, V(1, 0, 0), 60).feet.x > 1);
        scene.walker = first;
        assert_vec3_near(scene_idle(&scene, 30).feet, V(0, GAP, 0), 1e-5);
        scene_close(&scene);
    }
}

static bool only_tops_of_the_shelf(void *user, PawlCollider collider, PawlVec3 normal)
{
    return collider.index != *(const uint32_t *)user || normal.y > 0.5f;
}

TEST(a_filter_makes_a_floor_one_way)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    uint32_t shelf = scene_box(&scene, V(-1, 2, -1), V(1, 2.1f, 1));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    scene.tuning.jump_speed = 11;
    for (int i = 0; i < 90; i++) {
        scene_step(&scene, (PawlCharacterInput){.jump = i == 0, only_tops_of_the_shelf, &shelf});
    }
    assert_near(scene_walker(&scene).feet.y, 2.1 + GAP, 1e-5);
    scene_close(&scene);
}

TEST(numbers_that_are_not_finite_are_refused_and_change_nothing)
{
    Scene scene;
    spawn_on_floor(&scene, PAWL_SHAPE_BOX);
    PawlPhysics *physics = scene.physics;
    uint64_t before = pawl_state_hash(pawl_physics_state(physics));
    scene.tuning.gravity = NAN;
    assert_false(pawl_character_step(physics, scene.walker, NULL, &scene.tuning, 0.01f));
    assert_false(pawl_character_step(physics, scene.walker, &(PawlCharacterInput){V(NAN, 0, 0)},
                                     NULL, 0.01f));
    assert_false(pawl_character_step(physics, scene.walker, NULL, NULL, INFINITY));
    assert_false(pawl_character_step(physics, scene.walker, NULL, NULL, 0));
    assert_false(pawl_character_set_velocity(physics, scene.walker, V(0, INFINITY, 0)));
    assert_false(pawl_character_teleport(physics, scene.walker, V(0, 0, NAN)));
    assert_false(pawl_character_resize(physics, scene.walker, pawl_shape_sphere(NAN)));
    assert_false(pawl_character_push(physics, scene.walker, V(NAN, 0, 0)));
    assert_true(pawl_state_hash(pawl_physics_state(physics)) == before);
    scene_close(&scene);
}

int run_character_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_a_gap_above_the_floor_and_names_it),
        cmocka_unit_test(it_gains_and_loses_speed_at_the_tuned_rates),
        cmocka_unit_test(turning_on_the_ground_never_gains_speed),
        cmocka_unit_test(sideways_friction_ends_the_skid_after_a_turn),
        cmocka_unit_test(a_dash_fades_and_an_upward_knock_leaves_the_ground),
        cmocka_unit_test(a_jump_rises_its_full_height_and_lands_once),
        cmocka_unit_test(a_jump_works_for_a_tenth_of_a_second_after_a_ledge),
        cmocka_unit_test(a_press_up_to_a_tenth_of_a_second_early_jumps_on_landing),
        cmocka_unit_test(a_ceiling_takes_upward_speed_at_once_and_leaves_running_speed),
        cmocka_unit_test(the_longest_fall_is_capped_and_stopped_by_the_thinnest_floor),
        cmocka_unit_test(it_crouches_in_place_and_cannot_stand_up_without_room),
        cmocka_unit_test(a_teleport_clears_speed_ground_and_timers),
        cmocka_unit_test(spawned_in_a_floor_seam_it_rises_once_and_straight),
        cmocka_unit_test(spawned_deep_among_blocks_it_takes_the_shortest_way_out),
        cmocka_unit_test(characters_block_each_other_unless_layers_or_roles_say_not),
        cmocka_unit_test(a_filter_makes_a_floor_one_way),
        cmocka_unit_test(numbers_that_are_not_finite_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
