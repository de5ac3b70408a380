#include "scene.h"

/* The contact events of some steps. */
typedef struct Log {
    PawlContactEvent begun, ended; /* the last of each */
    int begins, ends;
} Log;

static void add_to_log(Log *log, PawlContactList contacts)
{
    for (size_t i = 0; i < contacts.count; i++) {
        bool begins = contacts.items[i].phase == PAWL_CONTACT_BEGIN;
        *(begins ? &log->begun : &log->ended) = contacts.items[i];
        log->begins += begins;
        log->ends += !begins;
    }
}

static Log walk(Scene *scene, PawlVec3 wish, int steps)
{
    Log log = {0};
    for (int step = 0; step < steps; step++) {
        scene_walk(scene, wish, 1);
        add_to_log(&log, scene->contacts);
    }
    return log;
}

static Log idle(Scene *scene, int steps)
{
    return walk(scene, V(0, 0, 0), steps);
}

static PawlBodyDesc unit_body(PawlShapeKind kind, PawlVec3 centre)
{
    return pawl_body_desc(pawl_shape(kind, V(1, 1, 1)), centre);
}

static PawlBodyDesc floating_ball(PawlVec3 centre, PawlVec3 velocity)
{
    PawlBodyDesc desc = unit_body(PAWL_SHAPE_SPHERE, centre);
    desc.gravity = 0;
    desc.restitution = 1;
    desc.velocity = velocity;
    return desc;
}

static PawlBody add(Scene *scene, PawlBodyDesc desc)
{
    scene_open(scene);
    PawlBody body = pawl_body_add(scene->physics, &desc, NULL);
    assert_true(body.generation);
    return body;
}

static void init_reporting(Scene *scene)
{
    scene_init(scene);
    scene->desc.reports_contacts = true;
}

static void open_floor(Scene *scene)
{
    init_reporting(scene);
    scene_floor(scene);
    scene_open(scene);
}

TEST(a_landing_begins_once_with_its_point_normal_and_speed)
{
    for (unsigned i = 0; i < BODY_SHAPES; i++) {
        Scene scene;
        open_floor(&scene);
        PawlBody body = add(&scene, unit_body(body_shape(i), V(2, 3.25f, 3)));
        Log log = idle(&scene, 120);
        assert_int_equal(log.begins, 1);
        assert_int_equal(log.ends, 0);
        assert_true(pawl_collider_equal(log.begun.body, scene_body(&scene, body).collider));
        assert_true(pawl_collider_is_static(log.begun.other));
        assert_vec3_near(log.begun.point, V(2, 0, 3), 1e-3);
        assert_vec3_near(log.begun.normal, V(0, 1, 0), 1e-6);
        assert_near(log.begun.speed, 11, 0.6);
        scene_close(&scene);
    }
}

TEST(a_bounce_begins_with_its_full_speed_and_ends_wherever_in_a_step_it_falls)
{
    for (int trial = 0; trial < 400; trial++) {
        Scene scene;
        open_floor(&scene);
        float speed = trial % 2 ? 6 : 300;
        add(&scene, floating_ball(V(0, 0.7f + 0.00025f * (float)trial, 0), V(3, -speed, 0)));
        Log log = idle(&scene, 10);
        assert_int_equal(log.begins, 1);
        assert_int_equal(log.ends, 1);
        assert_near(log.begun.speed, speed, 1e-3);
        scene_close(&scene);
    }
}

TEST(a_near_miss_is_no_contact)
{
    Scene scene;
    open_floor(&scene);
    add(&scene, floating_ball(V(0, 0.503f, 0), V(9, 0, 0)));
    assert_int_equal(idle(&scene, 30).begins, 0);
    scene_close(&scene);
}

TEST(two_bodies_give_one_event_with_their_owners)
{
    Scene scene;
    open_floor(&scene);
    for (int i = 0; i < 2; i++) {
        PawlBodyDesc desc = floating_ball(V(i ? 2 : -2, 5, 0), V(i ? -4 : 4, 0, 0));
        desc.collider.owner = (PawlHandle){.index = 10 + i, .generation = 1};
        add(&scene, desc);
    }
    Log log = idle(&scene, 60);
    assert_int_equal(log.begins, 1);
    assert_int_equal(log.ends, 1);
    assert_int_equal(log.begun.body_owner.index, 10);
    assert_int_equal(log.begun.other_owner.index, 11);
    assert_vec3_near(log.begun.point, V(0, 5, 0), 1e-3);
    assert_vec3_near(log.begun.normal, V(-1, 0, 0), 1e-6);
    assert_near(log.begun.speed, 8, 1e-4);
    scene_close(&scene);
}

TEST(a_mover_that_strikes_a_sleeper_is_reported)
{
    Scene scene;
    open_floor(&scene);
    PawlBody body = add(&scene, unit_body(PAWL_SHAPE_BOX, V(0, 0.5f, 0)));
    PawlCollider ram = scene_collider(&scene, PAWL_ROLE_SOLID, V(-3, 0, -1), V(-2.03f, 1, 1));
    idle(&scene, 60);
    assert_true(scene_body(&scene, body).asleep);
    Log log = {0};
    for (int step = 0; step < 40; step++) {
        scene_shift(&scene, ram, V(0.05f, 0, 0));
        scene_idle(&scene, 1);
        add_to_log(&log, scene.contacts);
    }
    assert_int_equal(log.begins, 1);
    assert_true(pawl_collider_equal(log.begun.other, ram));
    assert_near(log.begun.speed, 3, 1e-3);
    scene_close(&scene);
}

TEST(a_character_that_walks_into_a_sleeper_and_away_begins_and_ends)
{
    EACH_SHAPE(kind)
    {
        Scene scene;
        open_floor(&scene);
        add(&scene, unit_body(PAWL_SHAPE_BOX, V(3, 0.5f, 0)));
        scene_spawn(&scene, kind, V(0, 0, 0));
        idle(&scene, 60);
        Log log = walk(&scene, V(1, 0, 0), 60);
        assert_int_equal(log.begins, 1);
        assert_int_equal(log.ends, 0);
        assert_true(pawl_collider_equal(log.begun.other, scene_walker(&scene).collider));
        assert_vec3_near(log.begun.normal, V(1, 0, 0), 1e-6);
        assert_near(log.begun.point.x, 2.5, 1e-4);
        assert_near(log.begun.speed, 5, 1e-3);
        assert_int_equal(idle(&scene, 30).ends, 0);
        assert_int_equal(walk(&scene, V(-1, 0, 0), 10).ends, 1);
        scene_close(&scene);
    }
}

TEST(a_character_that_lands_on_a_body_is_reported)
{
    Scene scene;
    open_floor(&scene);
    add(&scene, unit_body(PAWL_SHAPE_BOX, V(0, 0.5f, 0)));
    scene_spawn(&scene, PAWL_SHAPE_CAPSULE, V(0, 4, 0));
    Log log = idle(&scene, 90);
    assert_int_equal(log.begins, 1);
    assert_vec3_near(log.begun.normal, V(0, -1, 0), 1e-6);
    assert_near(log.begun.speed, 12, 0.5);
    scene_close(&scene);
}

TEST(a_ball_that_bounces_off_a_character_is_reported)
{
    Scene scene;
    open_floor(&scene);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    add(&scene, floating_ball(V(4, 1, 0), V(-20, 0, 0)));
    Log log = idle(&scene, 30);
    assert_int_equal(log.begins, 1);
    assert_int_equal(log.ends, 1);
    assert_near(log.begun.speed, 20, 1e-3);
    scene_close(&scene);
}

TEST(sleeping_and_waking_give_no_event_even_across_a_seam)
{
    Scene scene;
    init_reporting(&scene);
    scene_box(&scene, V(-9, -1, -9), V(0, 0, 9));
    scene_box(&scene, V(0, -1, -9), V(9, 0, 9));
    PawlBodyDesc desc = unit_body(PAWL_SHAPE_BOX, V(1, 0.5f, 0));
    desc.velocity = V(-5, 0, 0);
    PawlBody low = add(&scene, desc);
    add(&scene, unit_body(PAWL_SHAPE_BOX, V(0, 9, 0)));
    assert_int_equal(idle(&scene, 120).begins, 3);
    assert_true(scene_body(&scene, low).asleep);
    pawl_body_set_velocity(scene.physics, low, V(0, 0, 0));
    Log log = idle(&scene, 120);
    assert_int_equal(log.begins, 0);
    assert_int_equal(log.ends, 0);
    scene_close(&scene);
}

TEST(bodies_that_rest_side_by_side_touch_though_neither_presses)
{
    Scene scene;
    open_floor(&scene);
    add(&scene, unit_body(PAWL_SHAPE_BOX, V(0, 0.5f, 0)));
    add(&scene, unit_body(PAWL_SHAPE_BOX, V(1, 0.5f, 0)));
    assert_int_equal(idle(&scene, 60).begins, 3);
    scene_close(&scene);
}

TEST(a_pair_ends_however_it_is_broken_up)
{
    enum { REMOVE, TELEPORT, GHOST, LAYERS, WAYS };
    for (int way = 0; way < WAYS; way++) {
        Scene scene;
        init_reporting(&scene);
        PawlCollider shelf = scene_collider(&scene, PAWL_ROLE_SOLID, V(-2, -1, -2), V(2, 0, 2));
        pawl_collider_set_owner(scene.physics, shelf, (PawlHandle){.index = 7, .generation = 1});
        add(&scene, unit_body(PAWL_SHAPE_SPHERE, V(0, 1, 0)));
        idle(&scene, 90);
        PawlPhysics *physics = scene.physics;
        assert_true(way == REMOVE     ? pawl_collider_remove(physics, shelf)
                    : way == TELEPORT ? pawl_collider_teleport(physics, shelf, V(50, 0, 0))
                    : way == GHOST    ? pawl_collider_set_role(physics, shelf, PAWL_ROLE_GHOST)
                                      : pawl_collider_set_layers(physics, shelf, 1, 0));
        Log log = idle(&scene, 1);
        assert_int_equal(log.ends, 1);
        assert_int_equal(log.ended.other_owner.index, 7);
        scene_close(&scene);
    }
}

TEST(a_world_that_does_not_report_lists_nothing)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    scene_crate(&scene, V(0, 1, 0), 1, 1);
    assert_int_equal(idle(&scene, 90).begins, 0);
    scene_close(&scene);
}

TEST(a_pair_without_room_is_a_refusal)
{
    Scene scene;
    init_reporting(&scene);
    scene.desc.max_contacts = 2;
    scene_floor(&scene);
    int begins = 0;
    /* Each sleeps before the next, so that only the pairs run out. */
    for (int i = 0; i < 3; i++) {
        add(&scene, unit_body(PAWL_SHAPE_BOX, V(3.0f * (float)i, 1, 0)));
        begins += idle(&scene, 60).begins;
    }
    assert_int_equal(begins, 2);
    PawlError error;
    assert_false(pawl_physics_check_refusals(scene.physics, &error));
    assert_string_equal(error.message,
                        "there was no room for another contact_pair: the limit is 2");
    scene_close(&scene);
}

static uint64_t step_and_hash_events(Scene *scene, int step)
{
    scene_walk(scene, heading(7.0f * (float)step), 1);
    return pawl_hash(scene->contacts.items, scene->contacts.count * sizeof(PawlContactEvent), 0);
}

TEST(in_a_pen_of_balls_each_pair_alternates_and_a_restore_repeats_nothing)
{
    enum { BALLS = 24, STATICS = 6 };
    Scene scene;
    init_reporting(&scene);
    scene.pushes = true;
    scene_floor(&scene);
    scene_ramp(&scene, 1, 0, 3, 20);
    scene_box(&scene, V(-5, 0, -5), V(-3, 99, 5));
    scene_box(&scene, V(3, 0, -5), V(5, 99, 5));
    scene_box(&scene, V(-5, 0, -5), V(5, 99, -3));
    scene_box(&scene, V(-5, 0, 3), V(5, 99, 5));
    PawlRandom random = pawl_random_seed(5, 0);
    for (unsigned i = 0; i < BALLS; i++) {
        PawlBodyDesc desc = unit_body(body_shape(i), V(0, 3 + 1.5f * (float)i, 0));
        desc.velocity = random_vec3(&random, -6, 6);
        desc.restitution = 0.6f;
        add(&scene, desc);
    }
    scene_spawn(&scene, PAWL_SHAPE_CAPSULE, V(-1, 0, 0));
    PawlState *live = pawl_physics_state(scene.physics);
    PawlState *snapshot = pawl_state_clone(live, NULL);
    bool touching[BALLS][STATICS + BALLS + 1] = {0};
    int begins = 0;
    for (int step = 0; step < 600; step++) {
        pawl_state_copy(snapshot, live);
        uint64_t first_time = step_and_hash_events(&scene, step);
        pawl_state_copy(live, snapshot);
        assert_int_equal(step_and_hash_events(&scene, step), first_time);
        for (size_t i = 0; i < scene.contacts.count; i++) {
            const PawlContactEvent *event = &scene.contacts.items[i];
            uint32_t other =
                event->other.index + (pawl_collider_is_static(event->other) ? 0 : STATICS);
            bool *touches = &touching[event->body.index][other];
            assert_int_equal(event->phase, *touches ? PAWL_CONTACT_END : PAWL_CONTACT_BEGIN);
            *touches = !*touches;
            begins += *touches;
        }
    }
    assert_in_range(begins, 200, 100000);
    pawl_state_destroy(snapshot);
    scene_close(&scene);
}

int run_contact_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_begins_once_with_its_point_normal_and_speed),
        cmocka_unit_test(a_bounce_begins_with_its_full_speed_and_ends_wherever_in_a_step_it_falls),
        cmocka_unit_test(a_near_miss_is_no_contact),
        cmocka_unit_test(two_bodies_give_one_event_with_their_owners),
        cmocka_unit_test(a_mover_that_strikes_a_sleeper_is_reported),
        cmocka_unit_test(a_character_that_walks_into_a_sleeper_and_away_begins_and_ends),
        cmocka_unit_test(a_character_that_lands_on_a_body_is_reported),
        cmocka_unit_test(a_ball_that_bounces_off_a_character_is_reported),
        cmocka_unit_test(sleeping_and_waking_give_no_event_even_across_a_seam),
        cmocka_unit_test(bodies_that_rest_side_by_side_touch_though_neither_presses),
        cmocka_unit_test(a_pair_ends_however_it_is_broken_up),
        cmocka_unit_test(a_world_that_does_not_report_lists_nothing),
        cmocka_unit_test(a_pair_without_room_is_a_refusal),
        cmocka_unit_test(in_a_pen_of_balls_each_pair_alternates_and_a_restore_repeats_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
