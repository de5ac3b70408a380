/* Queries against brute force on seeded scenes, and at the edges of their contracts. */
#include "oracle.h"
#include "scene.h"

enum { STATICS = 300, MOVING = 60, ALL = STATICS + MOVING };
typedef enum Layout { SPRAWL, HEAP, TOWER, CLUSTERS, LATTICE, LAYOUTS } Layout;

typedef struct Jumble {
    Scene scene;
    PawlRandom random;
    Layout layout;
    double tolerance;
    PawlCollider handles[ALL];
    PawlColliderDesc descs[ALL];
} Jumble;

static PawlVec3 snapped(const Jumble *jumble, PawlVec3 v)
{
    return jumble->layout == LATTICE ? V(roundf(v.x), roundf(v.y), roundf(v.z)) : v;
}

static PawlVec3 random_place(Jumble *jumble)
{
    const PawlVec3 spans[] = {V(30, 3, 30), V(7, 7, 7), V(3, 90, 3), V(8, 4, 8), V(14, 3, 14)};
    PawlVec3 place = glms_vec3_mul(random_vec3(&jumble->random, -1, 1), spans[jumble->layout]);
    if (jumble->layout == CLUSTERS) {
        place = glms_vec3_adds(place, 2500 * ((float)pawl_random_below(&jumble->random, 3) - 1));
    }
    return snapped(jumble, place);
}

static PawlShape random_shape(Jumble *jumble, uint32_t kinds, float most)
{
    PawlShapeKind kind = any_shape(pawl_random_below(&jumble->random, kinds));
    PawlVec3 size = snapped(jumble, random_vec3(&jumble->random, 0.51f, most));
    return kind == PAWL_SHAPE_SPHERE    ? pawl_shape_sphere(size.x / 2)
           : kind == PAWL_SHAPE_CAPSULE ? pawl_shape_capsule(size.x / 3, size.y)
                                        : pawl_shape(kind, size);
}

static PawlColliderDesc random_collider(Jumble *jumble, bool moving)
{
    PawlColliderDesc desc = {
        random_shape(jumble, pawl_random_below(&jumble->random, 2) ? 1 : ALL_SHAPES, 3)};
    desc.centre = random_place(jumble);
    desc.layer = 1u << pawl_random_below(&jumble->random, 3);
    desc.mask = 1 + pawl_random_below(&jumble->random, 7);
    desc.role = moving ? pawl_random_below(&jumble->random, 5) % 3 : PAWL_ROLE_SOLID;
    return desc;
}

static void jumble_open(Jumble *jumble, Layout layout)
{
    *jumble = (Jumble){.random = pawl_random_seed(1, layout), .layout = layout};
    jumble->tolerance = layout == CLUSTERS ? 3e-3 : 2e-4;
    scene_init(&jumble->scene);
    for (uint32_t i = 0; i < STATICS; i++) {
        jumble->descs[i] = random_collider(jumble, false);
        if (i == 0) {
            jumble->descs[i].shape = pawl_shape_box(V(6000, 2, 6000));
            jumble->descs[i].shape.half_extents.x = layout == HEAP ? 3000 : 30;
            jumble->descs[i].shape.half_extents.z = layout == TOWER ? 3 : 30;
        }
        jumble->scene.descs[jumble->scene.count++] = jumble->descs[i];
        jumble->handles[i] = (PawlCollider){i, PAWL_STATIC_GENERATION};
    }
    scene_open(&jumble->scene);
    for (int i = STATICS; i < ALL; i++) {
        jumble->descs[i] = random_collider(jumble, true);
        jumble->handles[i] = pawl_collider_add(jumble->scene.physics, &jumble->descs[i], NULL);
    }
}

/* Moves or replaces one collider, so that each query meets an index that is out of date. */
static void stir(Jumble *jumble)
{
    PawlPhysics *physics = jumble->scene.physics;
    uint32_t i = STATICS + pawl_random_below(&jumble->random, MOVING);
    PawlColliderDesc *desc = &jumble->descs[i];
    if (pawl_random_below(&jumble->random, 3)) {
        desc->centre =
            glms_vec3_add(desc->centre, snapped(jumble, random_vec3(&jumble->random, -1, 1)));
        assert_true(pawl_collider_move(physics, jumble->handles[i], desc->centre));
    } else {
        assert_true(pawl_collider_remove(physics, jumble->handles[i]));
        *desc = random_collider(jumble, true);
        jumble->handles[i] = pawl_collider_add(physics, desc, NULL);
    }
}

static PawlFilter random_filter(Jumble *jumble)
{
    uint64_t bits = pawl_random_next(&jumble->random);
    return (PawlFilter){bits & 7, bits & 8 ? 0 : bits >> 4 & 3,
                        bits & 64 ? (PawlCollider){0} : jumble->handles[(bits >> 8) % ALL],
                        bits & 128};
}

static PawlVec3 random_translation(Jumble *jumble)
{
    PawlVec3 way = glms_vec3_scale(random_vec3(&jumble->random, -1, 1),
                                   pawl_random_between(&jumble->random, 1, 30));
    uint32_t flat_axis = pawl_random_below(&jumble->random, 8);
    if (flat_axis < 3) {
        way.raw[flat_axis] = 0;
    }
    return snapped(jumble, way);
}

static bool is_found(const Jumble *jumble, int i, const PawlFilter *filter)
{
    const PawlColliderDesc *desc = &jumble->descs[i];
    return (!filter->mask || (filter->mask & desc->layer)) &&
           (!filter->layer || (filter->layer & desc->mask)) &&
           !pawl_collider_equal(filter->ignore, jumble->handles[i]) &&
           (desc->role == PAWL_ROLE_SOLID || (desc->role == PAWL_ROLE_TRIGGER && filter->triggers));
}

/* Nothing that it starts outside lies before the hit, and the hit is on the named surface. */
static void check_cast(const Jumble *jumble, PawlShape shape, PawlVec3 from, PawlVec3 way,
                       const PawlFilter *filter, const PawlHit *hit)
{
    double slack = jumble->tolerance;
    bool named = !hit;
    for (int i = 0; i < ALL; i++) {
        const PawlColliderDesc *desc = &jumble->descs[i];
        if (!is_found(jumble, i, filter)) {
            continue;
        }
        assert_true(!oracle_meets(desc, shape, from, way, hit ? hit->fraction : 1, -slack) ||
                    oracle_meets(desc, shape, from, way, 0, 0));
        if (hit && pawl_collider_equal(hit->collider, jumble->handles[i])) {
            named = true;
            assert_false(oracle_meets(desc, shape, from, way, 0, -slack));
            assert_true(oracle_meets(desc, shape, hit->position, way, 0, slack));
            assert_vec3_near(hit->position, pawl_vec3_along(from, way, hit->fraction), slack);
            assert_near(glms_vec3_norm(hit->normal), 1, 1e-5);
            assert_true(glms_vec3_dot(hit->normal, way) < 0);
            assert_false(oracle_meets(desc, shape, pawl_vec3_along(hit->position, hit->normal, 1),
                                      way, 0, 1 - 2 * slack));
        }
    }
    assert_true(named);
}

static bool accept_all(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user, (void)collider, (void)normal;
    return true;
}

TEST(rays_agree_with_brute_force_and_the_vector_path_with_the_plain_one)
{
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        Jumble jumble;
        jumble_open(&jumble, layout);
        const PawlPhysics *physics = jumble.scene.physics;
        int hits = 0;
        for (int i = 0; i < 6000; i++) {
            stir(&jumble);
            PawlFilter filter = random_filter(&jumble);
            PawlVec3 from = random_place(&jumble);
            PawlVec3 way =
                i % 16 ? random_translation(&jumble) : glms_vec3_sub(random_place(&jumble), from);
            PawlHit hit = {0};
            bool found = pawl_physics_ray(physics, from, way, &filter, &hit);
            hits += found;
            if (i < 1000) {
                check_cast(&jumble, pawl_shape_sphere(0), from, way, &filter, found ? &hit : NULL);
            }
            assert_int_equal(pawl_physics_ray_any(physics, from, way, &filter), found);
            PawlHit plain = {0};
            filter.accept = accept_all;
            pawl_physics_ray(physics, from, way, &filter, &plain);
            assert_memory_equal(&plain, &hit, sizeof hit);
        }
        assert_in_range(hits, 600, 5400);
        scene_close(&jumble.scene);
    }
}

TEST(sweeps_agree_with_brute_force)
{
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        Jumble jumble;
        jumble_open(&jumble, layout);
        int hits = 0;
        for (int i = 0; i < 600; i++) {
            stir(&jumble);
            PawlFilter filter = random_filter(&jumble);
            PawlShape shape = random_shape(&jumble, BODY_SHAPES, 2);
            PawlVec3 from = random_place(&jumble);
            PawlVec3 way =
                i % 16 ? random_translation(&jumble) : glms_vec3_sub(random_place(&jumble), from);
            PawlHit hit;
            bool found = pawl_physics_sweep(jumble.scene.physics, shape, from, way, &filter, &hit);
            hits += found;
            filter.triggers = false;
            check_cast(&jumble, shape, from, way, &filter, found ? &hit : NULL);
        }
        assert_in_range(hits, 100, 590);
        scene_close(&jumble.scene);
    }
}

TEST(overlaps_agree_with_brute_force_and_come_in_slot_order)
{
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        Jumble jumble;
        jumble_open(&jumble, layout);
        uint32_t total = 0;
        for (int query = 0; query < 400; query++) {
            stir(&jumble);
            PawlFilter filter = random_filter(&jumble);
            PawlShape shape = random_shape(&jumble, BODY_SHAPES, 9);
            PawlVec3 at = random_place(&jumble);
            PawlCollider found[ALL];
            uint32_t count =
                pawl_physics_overlap(jumble.scene.physics, shape, at, &filter, found, ALL);
            uint32_t matched = 0;
            for (int i = 0; i < ALL; i++) {
                bool listed =
                    matched < count && pawl_collider_equal(found[matched], jumble.handles[i]);
                double growth = listed ? jumble.tolerance : -jumble.tolerance;
                matched += listed;
                assert_int_equal(listed,
                                 is_found(&jumble, i, &filter) &&
                                     oracle_meets(&jumble.descs[i], shape, at, at, 0, growth));
            }
            assert_int_equal(matched, count);
            assert_int_equal(
                pawl_physics_overlap(jumble.scene.physics, shape, at, &filter, NULL, 0), count);
            total += count;
        }
        assert_true(total > 200);
        scene_close(&jumble.scene);
    }
}

/* The slabs are listed in every cell, so the search meets them again when its list is nearly full.
 */
TEST(a_query_that_finds_everything_finds_each_once)
{
    enum { COUNT = 5000, SLABS = 400 };
    static PawlColliderDesc descs[COUNT];
    static PawlCollider found[COUNT];
    PawlRandom random = pawl_random_seed(3, 0);
    for (int i = 0; i < COUNT; i++) {
        descs[i].shape = pawl_shape_box(i < SLABS ? V(200, 1, 200) : V(1, 1, 1));
        descs[i].centre.x = i < SLABS ? 0 : pawl_random_between(&random, -99, 99);
        descs[i].centre.z = i < SLABS ? 0 : pawl_random_between(&random, -99, 99);
    }
    PawlStatics *statics = pawl_statics_create(descs, COUNT, NULL, NULL);
    PawlPhysics *physics =
        pawl_physics_create(&(PawlPhysicsDesc){.statics = statics, .max_colliders = 1}, NULL);
    assert_int_equal(pawl_physics_overlap(physics, descs[0].shape, V(0, 0, 0), NULL, found, COUNT),
                     COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(found[i].index, i);
    }
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
}

TEST(a_ray_cannot_slip_along_a_seam_nor_trip_on_a_floor_it_skims)
{
    Scene scene;
    scene_init(&scene);
    for (int i = -2; i < 2; i++) {
        scene_box(&scene, V((float)i, -1, -1), V((float)i + 1, 0, 1));
    }
    scene_open(&scene);
    for (int x = -1; x <= 1; x++) {
        assert_true(pawl_physics_ray_any(scene.physics, V((float)x, 1, 0), V(0, -5, 0), NULL));
        assert_true(pawl_physics_ray_any(scene.physics, V((float)x - 1, 1, 0), V(2, -2, 0), NULL));
    }
    assert_false(pawl_physics_ray_any(scene.physics, V(-5, 0, 0), V(10, 0, 0), NULL));
    assert_false(pawl_physics_ray_any(scene.physics, V(0.5f, 0, 0), V(0, 1, 0), NULL));
    assert_false(pawl_physics_ray_any(scene.physics, V(0.5f, -0.5f, 0), V(0, 0, 0), NULL));
    PawlHit hit;
    assert_true(pawl_physics_ray(scene.physics, V(0.5f, 2, 0), V(0, -1e30f, 0), NULL, &hit));
    assert_vec3_near(hit.position, V(0.5f, 0, 0), 1e-6);
    scene_close(&scene);
}

TEST(where_a_sweep_stops_the_next_is_blocked_inward_and_free_along)
{
    PawlRandom random = pawl_random_seed(2, 0);
    for (int i = 0; i < 300; i++) {
        Scene scene;
        scene_init(&scene);
        scene.origin = random_vec3(&random, 0, i % 2 ? 4000 : 4);
        scene_box(&scene, V(-9, -1, -9), V(2, 0, 9));
        scene_box(&scene, V(2, -1, -9), V(9, 0, 9));
        scene_open(&scene);
        PawlShape shape = pawl_shape(body_shape(i), V(0.7f, 1.3f, 0.7f));
        PawlHit hit;
        PawlVec3 from = glms_vec3_add(scene.origin, V(0, pawl_random_between(&random, 1, 3), 0));
        assert_true(pawl_physics_sweep(scene.physics, shape, from, V(0.3f, -7, 0), NULL, &hit));
        assert_false(
            pawl_physics_sweep(scene.physics, shape, hit.position, V(5, 0, 0), NULL, NULL));
        assert_true(
            pawl_physics_sweep(scene.physics, shape, hit.position, V(0, -1, 0), NULL, &hit));
        assert_near(hit.fraction, 0, 5e-4);
        hit.position.y -= 0.1f;
        assert_false(
            pawl_physics_sweep(scene.physics, shape, hit.position, V(0, -1, 0), NULL, NULL));
        scene_close(&scene);
    }
}

static bool accept_walls(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user, (void)collider;
    return normal.y == 0;
}

TEST(depenetration_takes_the_deepest_push_each_way_and_heeds_a_filter)
{
    Scene scene;
    scene_init(&scene);
    scene_box(&scene, V(-9, -1, -9), V(0, 0, 9));
    scene_box(&scene, V(0, -1, -9), V(9, 0, 9));
    scene_box(&scene, V(0.375f, 0, -9), V(9, 9, 9));
    scene_open(&scene);
    const PawlShape cube = pawl_shape_box(V(1, 1, 1));
    const PawlFilter walls = {.accept = accept_walls};
    assert_vec3_near(pawl_physics_depenetration(scene.physics, cube, V(0, 0.25f, 0), NULL),
                     V(-0.125f, 0.25f, 0), 0);
    assert_vec3_near(pawl_physics_depenetration(scene.physics, cube, V(0, 0.25f, 0), &walls),
                     V(-0.125f, 0, 0), 0);
    assert_vec3_near(pawl_physics_depenetration(scene.physics, cube, V(-9.25f, 0.25f, 0), NULL),
                     V(0, 0.25f, 0), 0);
    assert_false(pawl_physics_sweep(scene.physics, cube, V(-3, 2, 0), V(0, -9, 0), &walls, NULL));
    scene_close(&scene);
}

TEST(input_that_is_not_finite_finds_nothing)
{
    Scene scene;
    scene_init(&scene);
    scene_floor(&scene);
    scene_open(&scene);
    const PawlShape ball = pawl_shape_sphere(1);
    const PawlVec3 bad[] = {V(NAN, 0, 0), V(0, -INFINITY, 0)};
    for (size_t i = 0; i < PAWL_COUNT(bad); i++) {
        assert_false(pawl_physics_ray_any(scene.physics, bad[i], V(0, -9, 0), NULL));
        assert_false(pawl_physics_ray_any(scene.physics, V(0, 2, 0), bad[i], NULL));
        assert_false(pawl_physics_sweep(scene.physics, ball, V(0, 2, 0), bad[i], NULL, NULL));
        assert_int_equal(pawl_physics_overlap(scene.physics, ball, bad[i], NULL, NULL, 0), 0);
        assert_int_equal(
            pawl_physics_overlap(scene.physics, pawl_shape_box(bad[i]), V(0, 0, 0), NULL, NULL, 0),
            0);
    }
    scene_close(&scene);
}

int run_query_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force_and_the_vector_path_with_the_plain_one),
        cmocka_unit_test(sweeps_agree_with_brute_force),
        cmocka_unit_test(overlaps_agree_with_brute_force_and_come_in_slot_order),
        cmocka_unit_test(a_query_that_finds_everything_finds_each_once),
        cmocka_unit_test(a_ray_cannot_slip_along_a_seam_nor_trip_on_a_floor_it_skims),
        cmocka_unit_test(where_a_sweep_stops_the_next_is_blocked_inward_and_free_along),
        cmocka_unit_test(depenetration_takes_the_deepest_push_each_way_and_heeds_a_filter),
        cmocka_unit_test(input_that_is_not_finite_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
