/* Creation, handles, capacities and the state block. */
#include "scene.h"

#include <string.h>

static const PawlColliderDesc CUBE = {{PAWL_SHAPE_BOX, {{0.5f, 0.5f, 0.5f}}}};

TEST(a_stale_handle_cannot_touch_the_collider_that_took_its_slot)
{
    PawlPhysics *physics = pawl_physics_create(&(PawlPhysicsDesc){.max_colliders = 1}, NULL);
    PawlCharacter character = pawl_character_add(physics, &(PawlCharacterDesc){0}, NULL);
    PawlCollider first = pawl_character_collider(physics, character);
    assert_true(pawl_collider_remove(physics, first));
    const PawlBodyDesc desc = pawl_body_desc(CUBE.shape, V(1, 2, 3));
    PawlBody body = pawl_body_add(physics, &desc, NULL);
    PawlCollider second = pawl_body_collider(physics, body);
    assert_int_equal(second.index, first.index);

    assert_false(pawl_collider_remove(physics, first) || pawl_collider_exists(physics, first));
    assert_false(pawl_collider_teleport(physics, first, V(0, 0, 0)));
    assert_false(pawl_character_step(physics, character, NULL, NULL, 0.01f));
    assert_false(pawl_character_remove(physics, character));
    assert_true(pawl_collider_equal(pawl_collider_at(physics, 0), second));
    assert_vec3_near(pawl_collider_centre(physics, second), V(1, 2, 3), 0);
    assert_true(pawl_body_remove(physics, body));
    assert_false(pawl_collider_exists(physics, second));
    pawl_physics_destroy(physics);
}

TEST(a_collider_reads_back_as_described_and_a_static_one_cannot_be_changed)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    scene.descs[0].owner = (PawlHandle){7, 3};
    scene_open(&scene);
    PawlHit hit;
    assert_true(pawl_physics_ray(scene.physics, V(0, 1, 0), V(0, -2, 0), NULL, &hit));
    assert_int_equal(pawl_collider_owner(scene.physics, hit.collider).index, 7);
    assert_false(pawl_collider_remove(scene.physics, hit.collider));
    assert_false(pawl_collider_move(scene.physics, hit.collider, V(0, 0, 0)));
    assert_false(pawl_collider_exists(scene.physics, (PawlCollider){1, PAWL_STATIC_GENERATION}));

    const PawlColliderDesc given = {
        pawl_shape_capsule(0.3f, 2), V(1, 2, 3), PAWL_ROLE_TRIGGER, 4, 9, {5, 1}, V(0, 0, 2)};
    PawlColliderDesc read;
    PawlCollider added = pawl_collider_add(scene.physics, &given, NULL);
    assert_true(pawl_collider_get(scene.physics, added, &read));
    assert_memory_equal(&read, &given, sizeof read);
    assert_false(pawl_collider_set_owner(scene.physics, hit.collider, (PawlHandle){8, 1}));
    assert_true(pawl_collider_set_owner(scene.physics, added, (PawlHandle){8, 1}));
    assert_int_equal(pawl_collider_owner(scene.physics, added).index, 8);
    scene_close(&scene);
}

TEST(a_wrong_description_is_refused_with_its_cause)
{
    PawlColliderDesc descs[] = {CUBE, CUBE};
    PawlError error;
    descs[1].shape.half_extents.y = 0;
    assert_null(pawl_statics_create(descs, 2, NULL, &error));
    assert_contains(error.message, "static collider 1: each half extent");
    descs[0].role = PAWL_ROLE_TRIGGER;
    assert_null(pawl_statics_create(descs, 2, NULL, &error));
    assert_contains(error.message, "static collider 0: it must be solid");
    assert_null(pawl_physics_create(&(PawlPhysicsDesc){.max_colliders = UINT32_MAX}, &error));
    assert_contains(error.message, "at most");

    PawlPhysics *physics = pawl_physics_create(NULL, NULL);
    descs[0].centre.x = NAN;
    assert_false(pawl_collider_add(physics, &descs[0], &error).generation);
    assert_contains(error.message, "position");
    PawlBodyDesc body = pawl_body_desc(pawl_shape(PAWL_SHAPE_WEDGE_POS_X, V(1, 1, 1)), V(0, 0, 0));
    assert_false(pawl_body_add(physics, &body, &error).generation);
    assert_contains(error.message, "body: it cannot be a wedge");
    body.restitution = 2;
    assert_false(pawl_body_add(physics, &body, &error).generation);
    assert_contains(error.message, "restitution");
    assert_int_equal(pawl_collider_slots(physics), 0);
    pawl_physics_destroy(physics);
}

TEST(running_out_of_rows_is_a_counted_refusal_that_leaves_nothing_behind)
{
    PawlPhysics *physics =
        pawl_physics_create(&(PawlPhysicsDesc){.max_colliders = 2, .max_characters = 1}, NULL);
    PawlError error;
    assert_true(pawl_character_add(physics, &(PawlCharacterDesc){0}, NULL).generation);
    assert_false(pawl_character_add(physics, &(PawlCharacterDesc){0}, &error).generation);
    assert_contains(error.message, "no room for another character: the world was made for 1");
    assert_true(pawl_collider_add(physics, &CUBE, NULL).generation);
    assert_false(pawl_collider_add(physics, &CUBE, &error).generation);
    assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
    assert_int_equal(pawl_physics_refusals(physics), 2);
    pawl_physics_destroy(physics);
}

TEST(each_failed_allocation_is_an_error_with_no_leak)
{
    size_t fail_at = 0;
    for (bool failed = true; failed;) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = ++fail_at;
        PawlError error = {0};
        PawlStatics *statics = pawl_statics_create(&CUBE, 1, &counter.allocator, &error);
        const PawlPhysicsDesc desc = {fail_at % 2 ? statics : NULL,
                                      .allocator = &counter.allocator};
        PawlPhysics *physics = statics ? pawl_physics_create(&desc, &error) : NULL;
        failed = counter.requests >= fail_at;
        assert_int_equal(physics == NULL, failed);
        assert_int_equal(error.cause, failed ? PAWL_CAUSE_MEMORY : PAWL_CAUSE_NONE);
        pawl_physics_destroy(physics);
        pawl_statics_destroy(statics);
        assert_int_equal(counter.live, 0);
    }
    assert_true(fail_at > 20);
}

static void open_shove(Scene *scene)
{
    scene_init(scene);
    scene->pushes = true;
    scene_floor(scene);
    scene_box(scene, V(14, 0, -9), V(14.1f, 9, 9));
    scene_open(scene);
}

static PawlBody start_shove(Scene *scene)
{
    open_shove(scene);
    scene_spawn(scene, PAWL_SHAPE_BOX, V(0, 0, 0));
    scene_collider(scene, PAWL_ROLE_TRIGGER, V(3, 0, -9), V(9, 1, 9));
    PawlBody bottom = scene_crate(scene, V(2, 0, 0), 1, 30);
    for (int i = 1; i < 4; i++) {
        scene_crate(scene, V(2, (float)i, 0.1f * i), 1, 30);
    }
    scene_walk(scene, V(1, 0, 0), 88);
    return bottom;
}

TEST(a_save_in_mid_shove_goes_on_alike_in_a_fresh_world)
{
    Scene original;
    Scene fresh;
    PawlBody bottom = start_shove(&original);
    assert_true(scene_body(&original, bottom).velocity.x > 0.5f);
    open_shove(&fresh);
    TestPath path = scratch_path("shove.json");
    assert_true(pawl_save_write(pawl_physics_state(original.physics), NULL, path.text, NULL));
    assert_true(pawl_save_load(pawl_physics_state(fresh.physics), path.text, NULL));
    fresh.walker = original.walker;
    for (int step = 90; step < 360; step++) {
        scene_walk(&original, V(1, 0, 0), 1);
        scene_walk(&fresh, V(1, 0, 0), 1);
        assert_false(pawl_state_diff(pawl_physics_state(original.physics),
                                     pawl_physics_state(fresh.physics), NULL));
    }
    scene_close(&original);
    scene_close(&fresh);
}

TEST(queries_are_right_straight_after_a_restore_across_additions_and_removals)
{
    PawlPhysics *physics = pawl_physics_create(NULL, NULL);
    PawlCollider kept = pawl_collider_add(physics, &CUBE, NULL);
    PawlState *snapshot = pawl_state_clone(pawl_physics_state(physics), NULL);
    PawlColliderDesc nearer = CUBE;
    nearer.centre.y = 3;
    pawl_collider_add(physics, &nearer, NULL);
    pawl_collider_remove(physics, kept);
    PawlHit hit;
    assert_true(pawl_physics_ray(physics, V(0, 9, 0), V(0, -9, 0), NULL, &hit));
    assert_true(pawl_state_copy(pawl_physics_state(physics), snapshot));
    assert_true(pawl_physics_ray(physics, V(0, 9, 0), V(0, -9, 0), NULL, &hit));
    assert_true(pawl_collider_equal(hit.collider, kept));
    pawl_state_destroy(snapshot);
    pawl_physics_destroy(physics);
}

TEST(a_snapshot_holds_no_statics_but_fits_only_the_same_ones)
{
    PawlState *block = pawl_state_create(NULL, NULL);
    PawlStatics *statics = pawl_statics_create(&CUBE, 1, NULL, NULL);
    PawlPhysics *furnished = pawl_physics_create(&(PawlPhysicsDesc){statics, block}, NULL);
    PawlPhysics *bare = pawl_physics_create(NULL, NULL);
    assert_ptr_equal(pawl_physics_state(furnished), block);
    assert_int_equal(pawl_state_size(block), 0);
    assert_false(pawl_state_copy(block, pawl_physics_state(bare)));
    pawl_physics_destroy(bare);
    pawl_physics_destroy(furnished);
    assert_true(pawl_state_copy(block, block)); /* its hooks have gone with it */
    pawl_statics_destroy(statics);
    pawl_state_destroy(block);
}

TEST(a_state_whose_character_has_lost_its_collider_is_refused_by_name)
{
    PawlPhysics *physics = pawl_physics_create(NULL, NULL);
    pawl_character_add(physics, &(PawlCharacterDesc){0}, NULL);
    PawlState *candidate = pawl_state_clone(pawl_physics_state(physics), NULL);
    PawlTable *colliders = pawl_state_find_table(candidate, PAWL_COLLIDER_TABLE);
    assert_true(pawl_table_release(colliders, pawl_table_handle(colliders, 0)));
    PawlError error;
    assert_false(pawl_state_load(pawl_physics_state(physics), candidate, &error));
    assert_string_equal(error.path, "character[0]");
    assert_contains(error.message, "the collider it names is not its own");
    pawl_state_destroy(candidate);
    pawl_physics_destroy(physics);
}

TEST(a_damaged_state_is_refused_or_else_safe_to_step)
{
    static const uint32_t words[] = {0,          1,          2,          3,          5,
                                     0x100,      0x10000,    0x20000,    0x20000001, 0x358637BD,
                                     0x461C4000, 0xC9742400, 0x49742400, 0x7FC00000, 0xFFFFFFFE};
    Scene scene;
    start_shove(&scene);
    PawlState *live = pawl_physics_state(scene.physics);
    PawlState *good = pawl_state_clone(live, NULL);
    PawlState *candidate = pawl_state_clone(live, NULL);
    PawlRandom random = pawl_random_seed(3, 0);
    int loaded = 0;
    for (int i = 0; i < 6000; i++) {
        pawl_state_copy(candidate, good);
        for (int damage = i % 4; damage >= 0; damage--) {
            PawlTable *table = pawl_state_table(candidate, pawl_random_below(&random, 5));
            uint32_t word = pawl_random_below(&random, table->count * table->row_size / 4);
            memcpy((uint32_t *)table->rows + word,
                   &words[pawl_random_below(&random, PAWL_COUNT(words))], 4);
        }
        if (pawl_state_load(live, candidate, NULL)) {
            loaded++;
            scene_walk(&scene, V(1, 0, 0), 3);
            PawlError error = {0};
            if (!pawl_state_check(live, live, &error)) {
                fail_msg("case %d: %s: %s", i, error.path, error.message);
            }
        }
    }
    assert_in_range(loaded, 600, 5400);
    pawl_state_destroy(candidate);
    pawl_state_destroy(good);
    scene_close(&scene);
}

int run_world_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_cannot_touch_the_collider_that_took_its_slot),
        cmocka_unit_test(a_collider_reads_back_as_described_and_a_static_one_cannot_be_changed),
        cmocka_unit_test(a_wrong_description_is_refused_with_its_cause),
        cmocka_unit_test(running_out_of_rows_is_a_counted_refusal_that_leaves_nothing_behind),
        cmocka_unit_test(each_failed_allocation_is_an_error_with_no_leak),
        cmocka_unit_test(a_save_in_mid_shove_goes_on_alike_in_a_fresh_world),
        cmocka_unit_test(queries_are_right_straight_after_a_restore_across_additions_and_removals),
        cmocka_unit_test(a_snapshot_holds_no_statics_but_fits_only_the_same_ones),
        cmocka_unit_test(a_state_whose_character_has_lost_its_collider_is_refused_by_name),
        cmocka_unit_test(a_damaged_state_is_refused_or_else_safe_to_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
