/* Movers and triggers made of several convex solids, and turning them. */
#include "scene.h"

#include <string.h>

static Scene scene;
static PawlCompoundPart parts[3];

static const PawlVec3 STILL = {{0, 0, 0}};

static PawlCompoundPart box_part(PawlVec3 low, PawlVec3 high)
{
    return (PawlCompoundPart){scene_turned(&scene, PAWL_SHAPE_BOX, low, high, 0)};
}

/* Two halves 12 m square in all, with their top at 0, and a post. */
static PawlCollider open_turntable(void)
{
    parts[0] = box_part(V(-6, -1, -6), V(3, 0, 6));
    parts[1] = box_part(V(3, -1, -6), V(6, 0, 6));
    parts[2] = box_part(V(-5, 0, -1), V(-4, 3, 1));
    return scene_place(&scene, PAWL_ROLE_SOLID, scene_compound(&scene, parts, 3, STILL));
}

/* 3 m wide and 10 cm thick, along +x from its hinge at the origin. A turn to the left swings it
 * toward -z. */
static PawlCollider open_door(PawlRole role)
{
    scene_floor(&scene);
    parts[0] = box_part(V(0, 0, -0.05f), V(1.5f, 3, 0.05f));
    parts[1] = box_part(V(1.5f, 0, -0.05f), V(3, 3, 0.05f));
    return scene_place(&scene, role, scene_compound(&scene, parts, 2, STILL));
}

static void swing(PawlCollider mover, float degrees, PawlVec3 by)
{
    assert_true(pawl_mover_move(scene.physics, mover, scene_placement(&scene, mover, degrees, by)));
}

TEST(a_turning_platform_carries_a_character_and_a_stack_round_with_it)
{
    EACH_SHAPE(kind)
    {
        scene_init(&scene);
        PawlCollider table = open_turntable();
        scene_spawn(&scene, kind, V(3, 0, 0));
        scene_crate(&scene, V(0, 0, 4), 1, 1);
        PawlBody top = scene_crate(&scene, V(0.3f, 1, 4), 1, 1);
        scene_idle(&scene, 60);
        for (int step = 0; step < 300; step++) {
            swing(table, 1.5f, V(0.01f, 0.005f, 0));
            assert_true(scene_idle(&scene, 1).grounded);
        }
        assert_vec3_near(scene_walker(&scene).feet, V(3, 1.5f + GAP, -3), 2e-3);
        assert_vec3_near(scene_body(&scene, top).centre, V(7.3f, 3, 0), 0.005);
        scene_close(&scene);
    }
}

TEST(a_rider_is_told_the_turn_until_displacements_are_cleared)
{
    scene_init(&scene);
    PawlCollider table = open_turntable();
    scene_crate(&scene, V(2, 0, 0), 1, 1);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(2, 1, 0));
    PawlCollider rider = scene_idle(&scene, 5).collider;
    pawl_mover_teleport(scene.physics, table, (PawlPlacement){.yaw = 179 * DEGREES});
    assert_near(pawl_collider_turn(scene.physics, table), 0, 0);
    swing(table, 2, STILL);
    assert_near(pawl_collider_turn(scene.physics, rider), 2 * DEGREES, 1e-5);
    scene_idle(&scene, 1);
    assert_near(pawl_collider_turn(scene.physics, rider), 0, 0);
    scene_close(&scene);
}

TEST(a_jump_from_a_turning_platform_keeps_its_speed_there)
{
    scene_init(&scene);
    PawlCollider table = open_turntable();
    scene_spawn(&scene, PAWL_SHAPE_CAPSULE, V(2, 0, 0));
    swing(table, 1, STILL);
    PawlCharacterState state = scene_step(&scene, (PawlCharacterInput){.jump = true});
    assert_vec3_near(state.carried, V(0, 0, -2 * 60 * DEGREES), 0.03);
    scene_close(&scene);
}

TEST(a_swinging_door_shoves_a_character_and_a_crate_without_entering_them)
{
    EACH_SHAPE(kind)
    {
        for (int fast = 0; fast < 2; fast++) {
            scene_init(&scene);
            PawlCollider door = open_door(PAWL_ROLE_SOLID);
            scene_spawn(&scene, kind, V(0.9f, 0, -0.6f));
            PawlBody crate = scene_crate(&scene, V(2.1f, 0, -0.7f), 0.5f, 1);
            scene_idle(&scene, 60);
            for (int step = 0; step < (fast ? 8 : 80); step++) {
                swing(door, fast ? 5 : 0.5f, STILL);
                PawlCharacterState state = scene_idle(&scene, 1);
                assert_false(state.crushed);
                assert_false(is_inside_solid(scene.physics, state.collider, 0));
                assert_false(is_inside_solid(scene.physics,
                                             pawl_body_collider(scene.physics, crate), 0.01f));
            }
            assert_true(turned_left(scene_walker(&scene).feet, -40).z < -0.39f);
            assert_true(turned_left(scene_body(&scene, crate).centre, -40).z < -0.29f);
            scene_close(&scene);
        }
    }
}

TEST(a_door_that_asks_first_stops_short_of_a_bystander_and_is_free_to_swing_back)
{
    EACH_SHAPE(kind)
    {
        scene_init(&scene);
        PawlCollider door = open_door(PAWL_ROLE_SOLID);
        scene_spawn(&scene, kind, V(1.5f, 0, -1.5f));
        PawlCharacterState before = scene_walker(&scene);
        PawlCollider obstacle = {0};
        for (int step = 0; step < 200; step++) {
            obstacle = pawl_mover_find_obstacle(
                scene.physics, door, scene_placement(&scene, door, 0.5f, STILL), PAWL_ALL_LAYERS);
            swing(door, pawl_collider_is_null(obstacle) ? 0.5f : 0, STILL);
            scene_idle(&scene, 1);
        }
        assert_true(pawl_collider_equal(obstacle, before.collider));
        assert_vec3_near(scene_walker(&scene).feet, before.feet, 1e-3);
        assert_near(pawl_collider_placement(scene.physics, door).yaw,
                    (kind == PAWL_SHAPE_BOX ? 30.3 : 34) * DEGREES, 0.7 * DEGREES);
        assert_true(pawl_collider_is_null(pawl_mover_find_obstacle(
            scene.physics, door, scene_placement(&scene, door, -0.5f, STILL), PAWL_ALL_LAYERS)));
        scene_close(&scene);
    }
}

/* The wall and the frame leave a corner toward +x and -z that nothing slides out of. */
static PawlCollider open_door_by_corner(void)
{
    scene_init(&scene);
    scene_box(&scene, V(0.5f, 0, -3), V(5, 3, -2));
    scene_box(&scene, V(0, 0, -3), V(1, 3, -0.9f));
    return open_door(PAWL_ROLE_SOLID);
}

TEST(a_door_shoves_a_character_until_it_would_crush_it)
{
    EACH_SHAPE(kind)
    {
        PawlCollider door = open_door_by_corner();
        scene_spawn(&scene, kind, V(1.9f, 0, -0.6f));
        PawlCollider victim = scene_walker(&scene).collider;
        int steps = 0;
        for (; steps < 180 &&
               !pawl_mover_would_crush(scene.physics, door,
                                       scene_placement(&scene, door, 0.5f, STILL), victim);
             steps++) {
            swing(door, 0.5f, STILL);
            assert_false(scene_idle(&scene, 1).crushed);
            assert_false(is_inside_solid(scene.physics, victim, 0));
        }
        assert_in_range(steps, 60, 80);
        scene_close(&scene);
    }
}

TEST(a_door_shoves_a_crate_until_it_would_jam)
{
    PawlCollider door = open_door_by_corner();
    PawlCollider crate =
        pawl_body_collider(scene.physics, scene_crate(&scene, V(1.9f, 0, -0.6f), 0.7f, 1));
    int steps = 0;
    for (; steps < 180 &&
           !pawl_mover_would_jam(scene.physics, door, scene_placement(&scene, door, 0.5f, STILL));
         steps++) {
        swing(door, 0.5f, STILL);
        scene_idle(&scene, 1);
        assert_false(is_inside_solid(scene.physics, crate, 0.005f));
    }
    assert_in_range(steps, 50, 80);
    scene_close(&scene);
}

TEST(a_trigger_of_several_parts_is_one_trigger_and_not_its_bounding_box)
{
    scene_init(&scene);
    PawlCollider trigger = open_door(PAWL_ROLE_TRIGGER);
    pawl_mover_teleport(scene.physics, trigger, (PawlPlacement){.yaw = 45 * DEGREES});
    scene_spawn(&scene, PAWL_SHAPE_CAPSULE, V(2, 0, -0.5f));
    assert_int_equal(scene.overlaps.count, 0);
    pawl_character_teleport(scene.physics, scene.walker, turned_left(V(1.5f, 0, 0), 45));
    scene_idle(&scene, 1);
    assert_int_equal(scene.overlaps.count, 1);
    scene_close(&scene);
}

TEST(a_trigger_that_swings_past_a_visitor_in_one_step_meets_it)
{
    scene_init(&scene);
    PawlCollider trigger = open_door(PAWL_ROLE_TRIGGER);
    scene_spawn(&scene, PAWL_SHAPE_CAPSULE, V(2.5f, 0, -0.6f));
    swing(trigger, 28, STILL);
    scene_idle(&scene, 1);
    assert_int_equal(scene.overlaps.count, 1);
    scene_close(&scene);
}

TEST(a_compounds_bounds_are_those_of_its_parts_as_they_are_turned)
{
    scene_init(&scene);
    PawlCollider door = open_door(PAWL_ROLE_SOLID);
    swing(door, 90, V(1, 0, 0));
    PawlBounds bounds = pawl_collider_bounds(scene.physics, door);
    assert_vec3_near(bounds.min, V(0.95f, 0, -3), 1e-5);
    assert_vec3_near(bounds.max, V(1.05f, 3, 0), 1e-5);
    scene_close(&scene);
}

static uint64_t hash_after_swinging(PawlCollider table)
{
    for (int step = 0; step < 50; step++) {
        swing(table, 2, STILL);
        scene_walk(&scene, V(-1, 0, 0), 1);
    }
    return pawl_state_hash(pawl_physics_state(scene.physics));
}

TEST(a_restore_puts_back_the_yaw_and_the_same_steps_follow)
{
    scene_init(&scene);
    PawlCollider table = open_turntable();
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(2, 0, 0));
    scene_crate(&scene, V(3, 0, 3), 1, 1);
    swing(table, 20, STILL);
    PawlState *live = pawl_physics_state(scene.physics);
    PawlState *snapshot = pawl_state_clone(live, NULL);
    uint64_t first = hash_after_swinging(table);
    pawl_state_copy(live, snapshot);
    assert_int_equal(hash_after_swinging(table), first);
    pawl_state_destroy(snapshot);
    scene_close(&scene);
}

/* Sets one number of the first row of a table in a copy of the state, and loads that. */
static void assert_load_refused(const char *table_name, const char *field_name, const void *value,
                                size_t size, const char *cause)
{
    PawlState *live = pawl_physics_state(scene.physics);
    PawlState *damaged = pawl_state_clone(live, NULL);
    const PawlTable *table = pawl_state_find_table(damaged, table_name);
    const PawlField *field = table->type->fields;
    while (strcmp(field->name, field_name) != 0) {
        field++;
    }
    memcpy((char *)table->rows + field->offset, value, size);
    PawlError error;
    assert_false(pawl_state_load(live, damaged, &error));
    assert_contains(error.message, cause);
    pawl_state_destroy(damaged);
}

TEST(a_state_that_misuses_a_compound_is_not_loaded)
{
    scene_init(&scene);
    open_door(PAWL_ROLE_SOLID);
    assert_load_refused("collider", "driver_slot", &(uint32_t){1}, 4, "not one of the world's");
    assert_load_refused("collider", "kind", &(uint8_t){PAWL_SHAPE_CONVEX}, 1, "only a static");
    assert_load_refused("collider", "half_extents", &(float){0.1f}, 4, "do not fit its compound");
    assert_load_refused("collider_yaw", "yaw", &(float){1}, 4, "do not fit its compound");
    scene_close(&scene);
}

TEST(worlds_with_different_compounds_do_not_share_state)
{
    uint64_t hashes[2];
    for (int is_clip = 0; is_clip < 2; is_clip++) {
        scene_init(&scene);
        parts[0] = box_part(STILL, V(1, 1, 1));
        parts[0].is_clip = is_clip;
        scene_place(&scene, PAWL_ROLE_SOLID, scene_compound(&scene, parts, 1, STILL));
        hashes[is_clip] = pawl_state_content_hash(pawl_physics_state(scene.physics));
        scene_close(&scene);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

TEST(a_box_meets_a_turned_ball_of_the_most_planes_at_its_surface)
{
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES];
    PawlRandom random = pawl_random_seed(1, 0);
    for (size_t i = 0; i < PAWL_COUNT(spaces); i++) {
        PawlVec3 way = pawl_vec3_direction(random_vec3(&random, -1, 1));
        spaces[i] = (PawlHalfSpace){{way.x, way.y, way.z}, {way.x, way.y, way.z}};
    }
    scene_init(&scene);
    parts[0] = (PawlCompoundPart){0};
    assert_true(pawl_convex_from_half_spaces(&parts[0].convex, spaces, PAWL_COUNT(spaces),
                                             scene.planes, NULL, NULL));
    swing(scene_place(&scene, PAWL_ROLE_SOLID, scene_compound(&scene, parts, 1, STILL)), 33, STILL);
    PawlHit hit;
    assert_true(pawl_physics_sweep(scene.physics, pawl_shape_box(V(1, 1, 1)), V(3, 3, 0),
                                   V(-3, -3, 0), NULL, &hit));
    assert_near(hit.position.x, 0.5 + sqrt(0.5), 0.04);
    scene_close(&scene);
}

static void assert_refused(PawlColliderDesc desc, const char *cause)
{
    PawlError error;
    assert_true(pawl_collider_is_null(pawl_collider_add(scene.physics, &desc, &error)));
    assert_contains(error.message, cause);
}

TEST(wrong_uses_of_convexes_and_compounds_are_refused_by_cause)
{
    scene_init(&scene);
    open_door(PAWL_ROLE_SOLID);
    PawlShape box = pawl_shape_box(V(1, 1, 1));
    assert_refused((PawlColliderDesc){.shape.kind = PAWL_SHAPE_COMPOUND, .compound = 1},
                   "not one of the world's");
    assert_refused((PawlColliderDesc){.shape = box, .yaw = 1}, "only a compound");
    assert_refused((PawlColliderDesc){.shape = box, .is_clip = true}, "only a convex");
    assert_refused(pawl_collider_convex(&parts[0].convex), "only a static");
    PawlCollider plain = scene_collider(&scene, PAWL_ROLE_SOLID, V(5, 0, 5), V(6, 1, 6));
    assert_false(pawl_mover_move(scene.physics, plain, (PawlPlacement){.yaw = 1}));
    scene_close(&scene);

    PawlError error;
    parts[1].convex.planes = &(PawlPlane){V(0, 1, 0), -9};
    parts[1].convex.plane_count = 1;
    assert_null(pawl_compounds_create(&(PawlCompoundDesc){parts, 2}, 1, NULL, &error));
    assert_contains(error.message, "compound 0, part 1: its planes leave nothing");
    parts[1].convex.planes = &(PawlPlane){V(0, NAN, 0), 0};
    PawlColliderDesc desc = pawl_collider_convex(&parts[1].convex);
    assert_null(pawl_statics_create(&desc, 1, NULL, &error));
    assert_contains(error.message, "static collider 0: each plane needs a normal");
}

TEST(colliders_share_a_compound_up_to_the_limit_of_parts)
{
    static PawlCompoundPart many[1024];
    scene_init(&scene);
    for (size_t i = 0; i < PAWL_COUNT(many); i++) {
        many[i] = box_part(V(-1, -1, -1), V(1, 0, 1));
    }
    scene_compound(&scene, many, PAWL_COUNT(many), STILL);
    for (int i = 0; i < 5; i++) {
        scene_place(&scene, PAWL_ROLE_SOLID, 0);
    }
    assert_refused((PawlColliderDesc){.shape.kind = PAWL_SHAPE_COMPOUND}, "more than 4,096 parts");
    scene_spawn(&scene, PAWL_SHAPE_BOX, STILL);
    assert_true(scene_walker(&scene).grounded);
    scene_close(&scene);
}

TEST(making_compounds_and_convex_statics_survives_each_failed_allocation)
{
    scene_init(&scene);
    parts[0].convex = scene_turned(&scene, PAWL_SHAPE_BOX, STILL, V(1, 1, 1), 30);
    const PawlColliderDesc desc = pawl_collider_convex(&parts[0].convex);
    bool made = false;
    for (size_t request = 1; !made; request++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlCompounds *compounds =
            pawl_compounds_create(&(PawlCompoundDesc){parts, 1}, 1, &counter.allocator, NULL);
        PawlStatics *statics = pawl_statics_create(&desc, 1, &counter.allocator, NULL);
        made = compounds && statics;
        assert_int_equal(made, counter.requests < request);
        pawl_compounds_destroy(compounds);
        pawl_statics_destroy(statics);
        assert_int_equal(counter.live, 0);
    }
}

int run_compound_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_platform_carries_a_character_and_a_stack_round_with_it),
        cmocka_unit_test(a_rider_is_told_the_turn_until_displacements_are_cleared),
        cmocka_unit_test(a_jump_from_a_turning_platform_keeps_its_speed_there),
        cmocka_unit_test(a_swinging_door_shoves_a_character_and_a_crate_without_entering_them),
        cmocka_unit_test(
            a_door_that_asks_first_stops_short_of_a_bystander_and_is_free_to_swing_back),
        cmocka_unit_test(a_door_shoves_a_character_until_it_would_crush_it),
        cmocka_unit_test(a_door_shoves_a_crate_until_it_would_jam),
        cmocka_unit_test(a_trigger_of_several_parts_is_one_trigger_and_not_its_bounding_box),
        cmocka_unit_test(a_trigger_that_swings_past_a_visitor_in_one_step_meets_it),
        cmocka_unit_test(a_compounds_bounds_are_those_of_its_parts_as_they_are_turned),
        cmocka_unit_test(a_restore_puts_back_the_yaw_and_the_same_steps_follow),
        cmocka_unit_test(a_state_that_misuses_a_compound_is_not_loaded),
        cmocka_unit_test(worlds_with_different_compounds_do_not_share_state),
        cmocka_unit_test(a_box_meets_a_turned_ball_of_the_most_planes_at_its_surface),
        cmocka_unit_test(wrong_uses_of_convexes_and_compounds_are_refused_by_cause),
        cmocka_unit_test(colliders_share_a_compound_up_to_the_limit_of_parts),
        cmocka_unit_test(making_compounds_and_convex_statics_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
