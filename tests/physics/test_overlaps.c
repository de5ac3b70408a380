#include "scene.h"

static int count_phase(PawlOverlapList list, PawlOverlapPhase phase)
{
    int count = 0;
    for (size_t i = 0; i < list.count; i++) {
        count += list.items[i].phase == phase;
    }
    return count;
}

static void assert_only_event(PawlOverlapList list, PawlOverlapPhase phase, PawlCollider trigger,
                              PawlCollider visitor)
{
    assert_int_equal(list.count, 1);
    assert_int_equal(list.items[0].phase, phase);
    assert_true(pawl_collider_equal(list.items[0].trigger, trigger));
    assert_true(pawl_collider_equal(list.items[0].visitor, visitor));
}

static PawlOverlapList update(Scene *scene)
{
    scene_idle(scene, 1);
    return scene->overlaps;
}

TEST(at_a_hundred_metres_a_second_a_thin_trigger_fires_once_and_a_thin_wall_holds)
{
    for (int i = 0; i < 60; i++) {
        Scene scene;
        scene_init(&scene);
        scene.tuning.ground_friction = 0;
        scene_floor(&scene);
        scene_box(&scene, V(20, 0, -9), V(20.1f, 9, 9));
        scene_collider(&scene, PAWL_ROLE_TRIGGER, V(10, 0, -9), V(10.1f, 9, 9));
        PawlVec3 start = V((float)(i % 20) / 12, 0, 0);
        PawlCollider runner;
        if (i < 40) {
            scene_spawn(&scene, i < 20 ? PAWL_SHAPE_BOX : PAWL_SHAPE_CAPSULE, start);
            pawl_character_set_velocity(scene.physics, scene.walker, V(100, 0, 0));
            runner = scene_walker(&scene).collider;
        } else {
            PawlBody crate = scene_crate(&scene, start, 0.7f, 1);
            pawl_body_set_velocity(scene.physics, crate, V(100, 0, 0));
            runner = scene_body(&scene, crate).collider;
        }
        int begins = 0;
        int ends = 0;
        for (int step = 0; step < 30; step++) {
            begins += count_phase(update(&scene), PAWL_OVERLAP_BEGIN);
            ends += count_phase(scene.overlaps, PAWL_OVERLAP_END);
            assert_true(ends <= begins);
        }
        assert_true(begins == 1 && ends == 1);
        assert_near(pawl_collider_centre(scene.physics, runner).x, 19.65, 0.0011);
        scene_close(&scene);
    }
}

TEST(a_pair_begins_stays_and_ends_however_it_parts)
{
    for (int way = 0; way < 5; way++) {
        Scene scene;
        scene_init(&scene);
        PawlCollider trigger = scene_collider(&scene, PAWL_ROLE_TRIGGER, V(0, 0, 0), V(2, 2, 2));
        scene_collider(&scene, PAWL_ROLE_SOLID, V(2, 0, 0), V(3, 1, 1)); /* only touches */
        PawlCollider visitor = scene_collider(&scene, PAWL_ROLE_SOLID, V(1, 1, 1), V(3, 3, 3));
        assert_only_event(update(&scene), PAWL_OVERLAP_BEGIN, trigger, visitor);
        assert_only_event(update(&scene), PAWL_OVERLAP_STAY, trigger, visitor);
        const bool parted = way == 0   ? pawl_collider_move(scene.physics, visitor, V(9, 9, 9))
                            : way == 1 ? pawl_collider_remove(scene.physics, trigger)
                            : way == 2 ? pawl_collider_remove(scene.physics, visitor)
                            : way == 3
                                ? pawl_collider_set_role(scene.physics, visitor, PAWL_ROLE_GHOST)
                                : pawl_collider_set_layers(scene.physics, trigger, 1, 0);
        assert_true(parted);
        assert_only_event(update(&scene), PAWL_OVERLAP_END, trigger, visitor);
        assert_int_equal(update(&scene).count, 0);
        scene_close(&scene);
    }
}

TEST(a_newcomer_in_a_reused_slot_is_a_new_pair)
{
    Scene scene;
    scene_init(&scene);
    scene_collider(&scene, PAWL_ROLE_TRIGGER, V(0, 0, 0), V(2, 2, 2));
    PawlCollider first = scene_collider(&scene, PAWL_ROLE_SOLID, V(0, 0, 0), V(1, 1, 1));
    update(&scene);
    pawl_collider_remove(scene.physics, first);
    assert_int_equal(scene_collider(&scene, PAWL_ROLE_SOLID, V(0, 0, 0), V(1, 1, 1)).index,
                     first.index);
    PawlOverlapList list = update(&scene);
    assert_int_equal(list.count, 2);
    assert_true(list.items[0].phase == PAWL_OVERLAP_END &&
                list.items[1].phase == PAWL_OVERLAP_BEGIN);
    scene_close(&scene);
}

TEST(a_moving_trigger_is_swept_and_a_teleport_is_not)
{
    Scene scene;
    scene_init(&scene);
    PawlCollider trigger = scene_collider(&scene, PAWL_ROLE_TRIGGER, V(0, 0, 0), V(1, 1, 1));
    PawlCollider post = scene_collider(&scene, PAWL_ROLE_SOLID, V(20, 0, 0), V(21, 1, 1));
    scene_shift(&scene, trigger, V(40, 0, 0));
    assert_only_event(update(&scene), PAWL_OVERLAP_BEGIN, trigger, post);
    assert_only_event(update(&scene), PAWL_OVERLAP_END, trigger, post);
    pawl_collider_teleport(scene.physics, post, V(60, 0.5f, 0.5f));
    assert_int_equal(update(&scene).count, 0);
    scene_close(&scene);
}

TEST(a_restore_brings_back_the_pairs_and_repeats_no_event)
{
    Scene scene;
    scene_init(&scene);
    PawlCollider trigger = scene_collider(&scene, PAWL_ROLE_TRIGGER, V(0, 0, 0), V(2, 2, 2));
    PawlCollider visitor = scene_collider(&scene, PAWL_ROLE_SOLID, V(0, 0, 0), V(1, 1, 1));
    update(&scene);
    PawlState *snapshot = pawl_state_clone(pawl_physics_state(scene.physics), NULL);
    scene_shift(&scene, visitor, V(9, 0, 0));
    update(&scene);
    assert_true(pawl_state_copy(pawl_physics_state(scene.physics), snapshot));
    assert_int_equal(pawl_physics_overlap_events(scene.physics).count, 0);
    assert_only_event(update(&scene), PAWL_OVERLAP_STAY, trigger, visitor);
    pawl_state_destroy(snapshot);
    scene_close(&scene);
}

TEST(pairs_come_in_slot_order_and_those_past_the_capacity_are_counted)
{
    Scene scene;
    scene_init(&scene);
    scene.desc.max_overlaps = 20;
    for (int i = 0; i < 10; i++) {
        scene_collider(&scene, i % 2 ? PAWL_ROLE_TRIGGER : PAWL_ROLE_SOLID, V(-(float)i, 0, 0),
                       V(1, 1, 1));
    }
    PawlOverlapList list = update(&scene);
    assert_int_equal(list.count, 20);
    for (uint32_t i = 0; i < 20; i++) {
        assert_int_equal(list.items[i].visitor.index, i / 5 * 2);
        assert_int_equal(list.items[i].trigger.index, i % 5 * 2 + 1);
    }
    assert_int_equal(pawl_physics_refusals(scene.physics), 5);
    scene_close(&scene);
}

TEST(first_visitors_keep_their_pairs_when_the_capacity_runs_out)
{
    Scene scene;
    scene_init(&scene);
    scene.desc.max_overlaps = 8;
    scene.desc.first_visitors = 2;
    PawlCollider last = {0};
    for (int i = 0; i < 10; i++) {
        last = scene_collider(&scene, i < 3 ? PAWL_ROLE_TRIGGER : PAWL_ROLE_SOLID, V(0, 0, 0),
                              V(1, 1, 1));
    }
    pawl_collider_set_layers(scene.physics, last, 2, PAWL_ALL_LAYERS);
    update(&scene);
    PawlOverlapList list = update(&scene);
    assert_int_equal(list.count, 8);
    for (uint32_t i = 5; i < 8; i++) {
        assert_true(pawl_collider_equal(list.items[i].visitor, last));
        assert_int_equal(list.items[i].phase, PAWL_OVERLAP_STAY);
    }
    assert_int_equal(pawl_physics_refusals(scene.physics), 2 * (21 - 8));
    PawlError error = {0};
    assert_false(pawl_physics_check_refusals(scene.physics, &error));
    assert_string_equal(error.message, "there was no room for another overlap: the limit is 8");
    scene_close(&scene);
}

int run_overlap_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            at_a_hundred_metres_a_second_a_thin_trigger_fires_once_and_a_thin_wall_holds),
        cmocka_unit_test(a_pair_begins_stays_and_ends_however_it_parts),
        cmocka_unit_test(a_newcomer_in_a_reused_slot_is_a_new_pair),
        cmocka_unit_test(a_moving_trigger_is_swept_and_a_teleport_is_not),
        cmocka_unit_test(a_restore_brings_back_the_pairs_and_repeats_no_event),
        cmocka_unit_test(pairs_come_in_slot_order_and_those_past_the_capacity_are_counted),
        cmocka_unit_test(first_visitors_keep_their_pairs_when_the_capacity_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
