#include "scene.h"

static void open_floor(Scene *scene)
{
    scene_init(scene);
    scene_floor(scene);
    scene_open(scene);
}

static PawlBodyDesc unit_body(PawlShapeKind kind, PawlVec3 centre)
{
    return pawl_body_desc(pawl_shape(kind, V(1, 1, 1)), centre);
}

static PawlBody add(Scene *scene, PawlBodyDesc desc)
{
    desc.collider.centre = glms_vec3_add(desc.collider.centre, scene->origin);
    PawlBody body = pawl_body_add(scene->physics, &desc, NULL);
    assert_true(body.generation);
    return body;
}

static void assert_clear(const Scene *scene, const PawlBody *bodies, int count)
{
    for (int i = 0; i < count; i++) {
        assert_false(
            is_inside_solid(scene->physics, scene_body(scene, bodies[i]).collider, 0.001f));
    }
}

TEST(every_shape_falls_lands_and_sleeps)
{
    Scene scene;
    open_floor(&scene);
    for (unsigned i = 0; i < BODY_SHAPES; i++) {
        PawlBody body = add(&scene, unit_body(body_shape(i), V(3.0f * i, 5, 0)));
        scene_idle(&scene, 6);
        assert_near(scene_body(&scene, body).velocity.y, -2.2, 1e-5);
        scene_idle(&scene, 55);
        PawlBodyState state = scene_body(&scene, body);
        assert_vec3_near(state.centre, V(3.0f * i, 0.5f, 0), 1e-4);
        assert_true(pawl_collider_is_static(state.ground) && !state.asleep);
        scene_idle(&scene, 15);
        assert_true(scene_body(&scene, body).asleep);
    }
    scene_close(&scene);
}

TEST(friction_stops_a_slide_in_the_distance_it_should_whatever_the_seams)
{
    for (int i = 0; i < 6; i++) {
        Scene scene;
        scene_init(&scene);
        scene.origin = i < 3 ? V(0, 0, 0) : V(4000.1f, 4000.2f, 0);
        for (int k = -3; k < 100; k++) {
            scene_box(&scene, V(0.3f * k, -1, -9), V(0.3f * (k + 1), 0, 9));
            scene_box(&scene, V(0.3f * k, 0, 0.5f), V(0.3f * (k + 1), 9, 9));
        }
        scene_open(&scene);
        PawlBodyDesc desc = unit_body(body_shape(i), V(0, 0.5f, 0));
        desc.velocity = V(10, 0, 0);
        desc.friction = 0.2f;
        PawlBody body = add(&scene, desc);
        for (int step = 0; step < 200; step++) {
            scene_idle(&scene, 1);
            assert_near(scene_body(&scene, body).centre.y, 0.5, 0.001);
        }
        assert_near(scene_body(&scene, body).centre.x, 100 / (2 * 0.2 * 22), 0.15);
        scene_close(&scene);
    }
}

TEST(a_slope_holds_a_body_only_if_friction_exceeds_its_gradient)
{
    for (int i = 0; i < 6; i++) {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_ramp(&scene, 0, 0, 10, 30);
        scene_open(&scene);
        PawlBodyDesc desc = unit_body(body_shape(i), V(4, 3.11f, 0));
        desc.friction = i < 3 ? 0.6f : 0.3f;
        PawlBody body = add(&scene, desc);
        for (int step = 0; step < 300; step++) {
            scene_idle(&scene, 1);
            assert_clear(&scene, &body, 1);
        }
        assert_true(scene_body(&scene, body).asleep);
        float x = scene_body(&scene, body).centre.x;
        assert_true(i < 3 ? x > 3.9f : x < -1);
        scene_close(&scene);
    }
}

TEST(a_bounce_keeps_its_share_of_speed_and_dies_out)
{
    Scene scene;
    open_floor(&scene);
    PawlBodyDesc desc = unit_body(PAWL_SHAPE_SPHERE, V(0, 4.5f, 0));
    desc.restitution = 0.5f;
    PawlBody ball = add(&scene, desc);
    float falling = 0;
    while (scene_body(&scene, ball).velocity.y <= 0) {
        falling = scene_body(&scene, ball).velocity.y;
        scene_idle(&scene, 1);
    }
    assert_near(scene_body(&scene, ball).centre.y, 0.5, 0.001);
    assert_near(scene_body(&scene, ball).velocity.y, -0.5 * falling, 1e-3);
    scene_idle(&scene, 180);
    assert_true(scene_body(&scene, ball).asleep);
    scene_close(&scene);
}

TEST(a_collision_keeps_momentum_and_uses_the_larger_restitution)
{
    for (int elastic = 0; elastic < 2; elastic++) {
        Scene scene;
        scene_init(&scene);
        scene_open(&scene);
        PawlBodyDesc desc = unit_body(PAWL_SHAPE_BOX, V(0, 0, 0));
        desc.gravity = 0;
        PawlBody light = add(&scene, desc);
        desc.collider.centre.x = 5;
        desc.mass = 3;
        desc.restitution = (float)elastic;
        PawlBody heavy = add(&scene, desc);
        scene_idle(&scene, 60);
        assert_true(scene_body(&scene, heavy).asleep);
        assert_true(pawl_body_apply_impulse(scene.physics, light, V(8, 0, 0)));
        scene_idle(&scene, 60);
        assert_near(scene_body(&scene, light).velocity.x, elastic ? -4 : 2, 1e-3);
        assert_near(scene_body(&scene, heavy).velocity.x, elastic ? 4 : 2, 1e-3);
        scene_close(&scene);
    }
}

TEST(tall_stacks_of_any_masses_and_order_never_sink_hop_or_creep)
{
    enum { COUNT = 30 };
    for (int i = 0; i < 6; i++) {
        Scene scene;
        open_floor(&scene);
        PawlBody stack[COUNT];
        for (int k = 0; k < COUNT; k++) {
            int level = i % 2 ? k * 7 % COUNT : k;
            PawlBodyDesc desc =
                unit_body(PAWL_SHAPE_BOX, V(0.05f * (level % 3), 0.6f + 1.1f * level, 0));
            desc.mass = i < 2 ? 1 : i < 4 ? 1 + 100 * (float)level : (level % 2 ? 1000 : 1);
            desc.never_sleeps = true;
            stack[level] = add(&scene, desc);
        }
        for (int step = 0; step < 240; step++) {
            scene_idle(&scene, 1);
            assert_clear(&scene, stack, COUNT);
            assert_true(scene_body(&scene, stack[COUNT - 1]).velocity.y < 0.05f);
        }
        for (int level = 0; level < COUNT; level++) {
            assert_vec3_near(scene_body(&scene, stack[level]).centre,
                             V(0.05f * (level % 3), 0.5f + level, 0), 0.001);
        }
        scene_close(&scene);
    }
}

TEST(a_row_of_crates_pushed_against_a_thin_wall_simply_stops)
{
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 4; i++) {
            Scene scene;
            scene_init(&scene);
            scene.pushes = true;
            scene_floor(&scene);
            scene_box(&scene, V(14, 0, -9), V(14.1f, 9, 9));
            scene_spawn(&scene, kind, V(0, 0, 0));
            int count = i % 2 ? 8 : 3;
            PawlBody row[8];
            for (int k = 0; k < count; k++) {
                row[k] = scene_crate(&scene, V(2 + 1.2f * k, 0, 0), 1, i > 1 && k == 0 ? 1000 : 30);
            }
            for (int step = 0; step < 1500; step++) {
                assert_near(scene_walk(&scene, V(1, 0, 0), 1).feet.y, GAP, 1e-4);
                assert_clear(&scene, row, count);
                for (int k = 0; k < count; k++) {
                    PawlVec3 centre = scene_body(&scene, row[k]).centre;
                    assert_near(centre.y, 0.5, 0.001);
                    assert_true(step < 1200 || fabsf(centre.x - (14.5f - count + k)) < 0.001f);
                }
            }
            assert_near(scene_walker(&scene).feet.x, 13.65 - count, 0.002);
            scene_close(&scene);
        }
    }
}

TEST(a_push_hands_over_a_speed_whatever_the_mass_and_walking_does_nothing)
{
    const float masses[] = {0.1f, 5000, 0};
    for (size_t i = 0; i < PAWL_COUNT(masses); i++) {
        Scene scene;
        open_floor(&scene);
        scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
        PawlBody crate = scene_crate(&scene, V(2, 0, 0), 1, masses[i]);
        scene_walk(&scene, V(1, 0, 0), 60);
        assert_vec3_near(scene_body(&scene, crate).centre, V(2, 0.5f, 0), 1e-5);
        const PawlVec3 tries[] = {V(-3, 0, 0), V(3, 9, 4), V(3, 0, 0), V(1, 0, 0)};
        for (size_t k = 0; k < PAWL_COUNT(tries); k++) {
            assert_true(pawl_character_push(scene.physics, scene.walker, tries[k]));
            assert_vec3_near(scene_body(&scene, crate).velocity,
                             V(k && masses[i] > 0 ? 3 : 0, 0, 0), 1e-5);
        }
        scene_close(&scene);
    }
}

TEST(a_crate_is_pushed_smoothly_up_a_ramp_and_onto_a_landing)
{
    Scene scene;
    scene_init(&scene);
    scene.pushes = true;
    scene_floor(&scene);
    scene_ramp(&scene, 8, 0, 4, 15);
    float top = 4 * pawl_tan(15 * DEGREES);
    scene_box(&scene, V(12, 0, -9), V(50, top, 9));
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    PawlBody crate = scene_crate(&scene, V(1, 0, 0), 1, 30);
    scene_walk(&scene, V(1, 0, 0), 60);
    for (int step = 0; step < 180; step++) {
        scene_walk(&scene, V(1, 0, 0), 1);
        assert_true(scene_body(&scene, crate).velocity.x > 3);
    }
    assert_near(scene_body(&scene, crate).centre.y, top + 0.5, 0.001);
    scene_close(&scene);
}

TEST(a_sleeper_bears_what_is_set_on_it_without_waking)
{
    Scene scene;
    open_floor(&scene);
    PawlBody lower = scene_crate(&scene, V(0, 0, 0), 1, 1);
    scene_idle(&scene, 31);
    PawlBody upper = scene_crate(&scene, V(0, 1, 0), 1, 100);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 2, 0));
    for (int step = 0; step < 60; step++) {
        assert_true(scene_body(&scene, lower).asleep);
        assert_near(scene_idle(&scene, 1).feet.y, 2 + GAP, 1e-4);
    }
    assert_true(scene_body(&scene, upper).asleep);
    assert_true(pawl_collider_rides(scene.physics, scene_walker(&scene).collider,
                                    scene_body(&scene, lower).collider));
    scene_close(&scene);
}

TEST(a_sleeping_stack_falls_however_its_support_goes)
{
    for (int way = 0; way < 7; way++) {
        Scene scene;
        open_floor(&scene);
        PawlPhysics *physics = scene.physics;
        PawlCollider support;
        if (way < 5) {
            support = scene_collider(&scene, PAWL_ROLE_SOLID, V(-1, 0, -1), V(1, 1.8f, 1));
        } else if (way == 5) {
            support = scene_body(&scene, scene_crate(&scene, V(0, 0, 0), 1.8f, 100)).collider;
        } else {
            scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
            support = scene_walker(&scene).collider;
        }
        scene_crate(&scene, V(0, 1.81f, 0), 1, 1);
        PawlBody top = scene_crate(&scene, V(0, 2.81f, 0), 1, 1);
        scene_idle(&scene, 60);
        assert_int_equal(scene_body(&scene, top).asleep, way < 6);
        assert_true(way == 0   ? pawl_collider_remove(physics, support)
                    : way == 1 ? pawl_collider_teleport(physics, support, V(9, 9, 9))
                    : way == 2 ? pawl_collider_move(physics, support, V(0, -0.9f, 0))
                    : way == 3 ? pawl_collider_set_role(physics, support, PAWL_ROLE_GHOST)
                    : way == 4 ? pawl_collider_set_layers(physics, support, 0, 0)
                    : way == 5 ? pawl_body_set_velocity(
                                     physics, pawl_collider_body(physics, support), V(30, 0, 0))
                               : true);
        scene_walk(&scene, V(1, 0, 0), 90);
        assert_near(scene_body(&scene, top).centre.y, 1.5, 0.001);
        scene_close(&scene);
    }
}

TEST(a_body_put_inside_a_wall_or_another_eases_out_without_speed)
{
    Scene scene;
    open_floor(&scene);
    PawlBody crates[] = {scene_crate(&scene, V(0, -0.3f, 0), 1, 1),
                         scene_crate(&scene, V(0.8f, 0, 0), 1, 1)};
    for (int step = 0; step < 90; step++) {
        scene_idle(&scene, 1);
        assert_vec3_near(scene_body(&scene, crates[0]).velocity, V(0, 0, 0), 0.001);
    }
    assert_clear(&scene, crates, 2);
    assert_true(scene_body(&scene, crates[0]).asleep);
    scene_close(&scene);
}

TEST(a_body_struck_hard_is_not_driven_through_a_thin_wall)
{
    for (int i = 0; i < 30; i++) {
        Scene scene;
        scene_init(&scene);
        scene_floor(&scene);
        scene_box(&scene, V(8, 0, -9), V(8.01f, 9, 9));
        scene_open(&scene);
        PawlBody bodies[4];
        for (int k = 0; k < 4; k++) {
            PawlBodyDesc desc =
                unit_body(body_shape(i), V(k ? 2.9f + 1.3f * k : -0.3f * i, 0.5f, 0));
            desc.mass = k ? 1 : 500;
            desc.velocity.x = k ? 0 : 200;
            bodies[k] = add(&scene, desc);
        }
        for (int step = 0; step < 20; step++) {
            scene_idle(&scene, 1);
            assert_clear(&scene, bodies, 4);
            assert_true(scene_body(&scene, bodies[3]).centre.x < 7.501f);
        }
        scene_close(&scene);
    }
}

TEST(a_body_from_afar_meets_one_of_a_crowd_that_has_long_been_still)
{
    Scene scene;
    open_floor(&scene);
    PawlBody crowd[10];
    for (int i = 0; i < 10; i++) {
        PawlBodyDesc desc = unit_body(PAWL_SHAPE_BOX, V(i < 9 ? 3.0f * i : 0, i < 9 ? 0.5f : 9, 0));
        desc.never_sleeps = true;
        crowd[i] = add(&scene, desc);
    }
    scene_idle(&scene, 90);
    assert_near(scene_body(&scene, crowd[9]).centre.y, 1.5, 0.001);
    scene_close(&scene);
}

TEST(a_character_stops_a_body_and_is_not_moved)
{
    Scene scene;
    open_floor(&scene);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    PawlBody crate = scene_crate(&scene, V(3, 0, 0), 1, 900);
    pawl_body_set_velocity(scene.physics, crate, V(-30, 0, 0));
    assert_vec3_near(scene_idle(&scene, 60).feet, V(0, GAP, 0), 1e-5);
    assert_near(scene_body(&scene, crate).centre.x, 0.85 + GAP, 1e-4);
    scene_close(&scene);
}

TEST(a_ghost_or_trigger_body_lands_but_moves_nothing)
{
    for (PawlRole role = PAWL_ROLE_TRIGGER; role <= PAWL_ROLE_GHOST; role++) {
        Scene scene;
        open_floor(&scene);
        PawlBody crate = scene_crate(&scene, V(0, 0, 0), 1, 1);
        PawlBodyDesc desc = unit_body(PAWL_SHAPE_BOX, V(3, 2, 0));
        desc.collider.role = role;
        desc.mass = 100;
        desc.velocity.x = -20;
        desc.collider.centre.y = 0.6f;
        PawlBody faint = add(&scene, desc);
        scene_idle(&scene, 60);
        assert_vec3_near(scene_body(&scene, crate).centre, V(0, 0.5f, 0), 1e-5);
        assert_vec3_near(scene_body(&scene, faint).centre, V(1, 0.5f, 0), 1e-3);
        scene_close(&scene);
    }
}

TEST(bodies_left_without_room_for_contacts_wait_instead_of_falling_through)
{
    Scene scene;
    scene_init(&scene);
    scene.desc.max_contacts = 2;
    scene_floor(&scene);
    PawlBody crates[4];
    for (int i = 0; i < 4; i++) {
        crates[i] = scene_crate(&scene, V(2.0f * i, 0.5f, 0), 1, 1);
    }
    scene_idle(&scene, 120);
    assert_true(pawl_physics_refusals(scene.physics) > 0);
    for (int i = 0; i < 4; i++) {
        assert_near(scene_body(&scene, crates[i]).centre.y, 0.5, 0.001);
    }
    scene_close(&scene);
}

TEST(waking_a_body_wakes_what_rests_on_it_however_gently)
{
    Scene scene;
    open_floor(&scene);
    PawlBody low = scene_crate(&scene, V(0, 0, 0), 1, 1);
    PawlBody top = scene_crate(&scene, V(0, 1, 0), 1, 1);
    scene_idle(&scene, 60);
    assert_true(scene_body(&scene, top).asleep);
    pawl_body_set_velocity(scene.physics, low, V(0, 0, 0));
    assert_false(scene_body(&scene, top).asleep);
    scene_close(&scene);
}

int run_body_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_falls_lands_and_sleeps),
        cmocka_unit_test(friction_stops_a_slide_in_the_distance_it_should_whatever_the_seams),
        cmocka_unit_test(a_slope_holds_a_body_only_if_friction_exceeds_its_gradient),
        cmocka_unit_test(a_bounce_keeps_its_share_of_speed_and_dies_out),
        cmocka_unit_test(a_collision_keeps_momentum_and_uses_the_larger_restitution),
        cmocka_unit_test(tall_stacks_of_any_masses_and_order_never_sink_hop_or_creep),
        cmocka_unit_test(a_row_of_crates_pushed_against_a_thin_wall_simply_stops),
        cmocka_unit_test(a_push_hands_over_a_speed_whatever_the_mass_and_walking_does_nothing),
        cmocka_unit_test(a_crate_is_pushed_smoothly_up_a_ramp_and_onto_a_landing),
        cmocka_unit_test(a_sleeper_bears_what_is_set_on_it_without_waking),
        cmocka_unit_test(a_sleeping_stack_falls_however_its_support_goes),
        cmocka_unit_test(a_body_put_inside_a_wall_or_another_eases_out_without_speed),
        cmocka_unit_test(a_body_struck_hard_is_not_driven_through_a_thin_wall),
        cmocka_unit_test(a_body_from_afar_meets_one_of_a_crowd_that_has_long_been_still),
        cmocka_unit_test(a_character_stops_a_body_and_is_not_moved),
        cmocka_unit_test(a_ghost_or_trigger_body_lands_but_moves_nothing),
        cmocka_unit_test(bodies_left_without_room_for_contacts_wait_instead_of_falling_through),
        cmocka_unit_test(waking_a_body_wakes_what_rests_on_it_however_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
