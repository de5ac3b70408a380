/* Queries against convex statics and turned compounds: by brute force on seeded scenes, and at the
 * edges of their contracts. */
#include "oracle.h"
#include "scene.h"

enum { STATICS = 150, COMPOUNDS = 6, PARTS = 3, SOLIDS = STATICS + COMPOUNDS * PARTS };
enum { MOST_SIDES = 20, SEEDS = 3 };
static const double SLACK = 3e-4;

/* `solids` has the statics, and then each compound's parts where they are now. */
typedef struct Rubble {
    Scene scene;
    PawlRandom random;
    PawlCompoundPart parts[COMPOUNDS][PARTS];
    PawlPlane turned_planes[COMPOUNDS][PARTS][2 * MOST_SIDES];
    PawlColliderDesc solids[SOLIDS];
    PawlCollider handles[SOLIDS];
} Rubble;

static Rubble rubble;

static PawlVec3 random_place(void)
{
    return glms_vec3_add(rubble.scene.origin,
                         glms_vec3_mul(random_vec3(&rubble.random, -1, 1), V(14, 5, 14)));
}

/* A skewed box with corners cut off. Some are slivers, some plates of 1 cm, and some upright. */
static PawlConvex random_convex(PawlVec3 centre)
{
    PawlRandom *random = &rubble.random;
    uint32_t style = pawl_random_below(random, 5);
    uint32_t count = 6 + pawl_random_below(random, style == 0 ? 1 : 8);
    PawlHalfSpace spaces[MOST_SIDES];
    PawlVec3 normal = V(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (i < 6 && i % 2) {
            normal = glms_vec3_add(glms_vec3_negate(normal),
                                   random_vec3(random, 0, style == 0 ? 0.03f : 0));
        } else {
            normal = random_vec3(random, -0.45f, 0.45f);
            normal.raw[i / 2 % 3] += i < 6 ? 1.5f : 0;
            normal = style != 1 ? normal : i == 2 ? V(0, 1, 0) : V(normal.x, 0, normal.z);
        }
        normal = pawl_vec3_direction(normal);
        float reach =
            style % 2 == 0 && style < 4 && i < 2 ? 0.005f : pawl_random_between(random, 0.4f, 1.8f);
        for (int axis = 0; axis < 3; axis++) {
            spaces[i].normal[axis] = normal.raw[axis];
            spaces[i].point[axis] = (double)centre.raw[axis] + normal.raw[axis] * reach;
        }
    }
    Scene *scene = &rubble.scene;
    PawlConvex convex;
    assert_true(pawl_convex_from_half_spaces(&convex, spaces, count,
                                             scene->planes + scene->plane_count, NULL, NULL));
    scene->plane_count += convex.plane_count;
    return convex;
}

static void place_compound(uint32_t index)
{
    PawlPlacement placement = {random_place(), pawl_random_below(&rubble.random, 4)
                                                   ? pawl_random_between(&rubble.random, -7, 7)
                                                   : 0};
    assert_true(
        pawl_mover_move(rubble.scene.physics, rubble.handles[STATICS + index * PARTS], placement));
    for (uint32_t i = 0; i < PARTS; i++) {
        PawlConvex convex;
        assert_true(pawl_convex_turn(&convex, &rubble.parts[index][i].convex, V(0, 0, 0),
                                     placement.yaw, rubble.turned_planes[index][i], NULL, NULL));
        convex.centre = glms_vec3_add(convex.centre, placement.centre);
        rubble.solids[STATICS + index * PARTS + i] = pawl_collider_convex(&convex);
        rubble.solids[STATICS + index * PARTS + i].is_clip = rubble.parts[index][i].is_clip;
    }
}

static void rubble_open(uint64_t seed)
{
    Scene *scene = &rubble.scene;
    scene_init(scene);
    rubble.random = pawl_random_seed(seed, 0);
    PawlVec3 origin = glms_vec3_scale(V(70, -20, 45), (float)seed);
    for (uint32_t i = 0; i < COMPOUNDS * PARTS; i++) {
        rubble.parts[i / PARTS][i % PARTS] =
            (PawlCompoundPart){random_convex(random_vec3(&rubble.random, -3, 3)), i % 7 == 0};
        if (i % PARTS == PARTS - 1) {
            scene_compound(scene, rubble.parts[i / PARTS], PARTS, V(0, 0, 0));
        }
    }
    scene->origin = origin;
    for (uint32_t i = 0; i < STATICS; i++) {
        scene_convex(scene, i % 5 ? random_convex(random_place())
                                  : (PawlConvex){random_place(), V(1, 0.5f, 2)});
        scene->descs[i].is_clip = i % 7 == 0;
        rubble.solids[i] = scene->descs[i];
        rubble.handles[i] = (PawlCollider){i, PAWL_STATIC_GENERATION};
    }
    for (uint32_t i = 0; i < COMPOUNDS; i++) {
        PawlCollider mover = scene_place(scene, PAWL_ROLE_SOLID, i);
        for (uint32_t part = 0; part < PARTS; part++) {
            rubble.handles[STATICS + i * PARTS + part] = mover;
        }
        place_compound(i);
    }
}

static PawlShape random_shape(int number)
{
    PawlVec3 size = random_vec3(&rubble.random, 0.1f, 1.5f);
    PawlShapeKind kind = body_shape((unsigned)number);
    return kind == PAWL_SHAPE_SPHERE    ? pawl_shape_sphere(size.x / 2)
           : kind == PAWL_SHAPE_CAPSULE ? pawl_shape_capsule(size.x / 3, size.y + 1)
                                        : pawl_shape_box(size);
}

static PawlVec3 random_way(void)
{
    PawlVec3 way = random_vec3(&rubble.random, -7, 7);
    uint32_t flat_axis = pawl_random_below(&rubble.random, 8);
    if (flat_axis < 3) {
        way.raw[flat_axis] = 0;
    }
    return way;
}

/* Nothing that it starts outside lies before the hit, and the hit is on the named part. */
static void check_cast(PawlShape shape, PawlVec3 from, PawlVec3 way, bool is_shot,
                       const PawlHit *hit)
{
    bool named = !hit;
    for (uint32_t i = 0; i < SOLIDS; i++) {
        const PawlColliderDesc *solid = &rubble.solids[i];
        if (is_shot && solid->is_clip) {
            continue;
        }
        assert_true(!oracle_meets(solid, shape, from, way, hit ? hit->fraction : 1, -SLACK) ||
                    oracle_meets(solid, shape, from, way, 0, 0));
        if (hit && pawl_collider_equal(hit->collider, rubble.handles[i]) &&
            hit->part == (i < STATICS ? 0 : (i - STATICS) % PARTS)) {
            named = true;
            assert_false(oracle_meets(solid, shape, from, way, 0, -SLACK));
            assert_true(oracle_meets(solid, shape, hit->position, way, 0, SLACK));
            assert_near(glms_vec3_norm(hit->normal), 1, 1e-5);
            assert_true(glms_vec3_dot(hit->normal, way) < 0);
            assert_false(oracle_meets(solid, shape, pawl_vec3_along(hit->position, hit->normal, 1),
                                      way, 0, 1 - 2 * SLACK));
        }
    }
    assert_true(named);
}

static bool accept_all(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user, (void)collider, (void)normal;
    return true;
}

TEST(rays_at_convexes_agree_with_brute_force_and_the_vector_path_with_the_plain_one)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        rubble_open(seed);
        int hits = 0;
        for (int i = 0; i < 4000; i++) {
            place_compound(i % COMPOUNDS);
            PawlFilter filter = {.is_shot = i % 2};
            PawlVec3 from = random_place();
            PawlVec3 way = random_way();
            PawlHit hit = {0};
            bool found = pawl_physics_ray(rubble.scene.physics, from, way, &filter, &hit);
            hits += found;
            if (i < 300) {
                check_cast(pawl_shape_sphere(0), from, way, filter.is_shot, found ? &hit : NULL);
            }
            assert_int_equal(pawl_physics_ray_any(rubble.scene.physics, from, way, &filter), found);
            PawlHit plain = {0};
            filter.accept = accept_all;
            pawl_physics_ray(rubble.scene.physics, from, way, &filter, &plain);
            assert_memory_equal(&plain, &hit, sizeof hit);
        }
        assert_in_range(hits, 800, 3600);
        scene_close(&rubble.scene);
    }
}

TEST(sweeps_at_convexes_agree_with_brute_force)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        rubble_open(seed);
        int hits = 0;
        for (int i = 0; i < 500; i++) {
            place_compound(i % COMPOUNDS);
            const PawlFilter filter = {.is_shot = i % 2};
            PawlShape shape = random_shape(i);
            PawlVec3 from = random_place();
            PawlVec3 way = random_way();
            PawlHit hit;
            bool found = pawl_physics_sweep(rubble.scene.physics, shape, from, way, &filter, &hit);
            hits += found;
            check_cast(shape, from, way, filter.is_shot, found ? &hit : NULL);
        }
        assert_in_range(hits, 150, 490);
        scene_close(&rubble.scene);
    }
}

static bool oracle_overlaps(PawlCollider collider, PawlShape shape, PawlVec3 at, double growth)
{
    bool overlaps = false;
    for (int i = 0; i < SOLIDS; i++) {
        overlaps |= pawl_collider_equal(rubble.handles[i], collider) &&
                    oracle_meets(&rubble.solids[i], shape, at, at, 0, growth);
    }
    return overlaps;
}

TEST(overlaps_with_convexes_agree_with_brute_force)
{
    rubble_open(1);
    uint32_t total = 0;
    for (int query = 0; query < 900; query++) {
        place_compound(query % COMPOUNDS);
        PawlShape shape = random_shape(query);
        PawlVec3 at = random_place();
        PawlCollider found[SOLIDS];
        uint32_t count = pawl_physics_overlap(rubble.scene.physics, shape, at, NULL, found, SOLIDS);
        uint32_t matched = 0;
        for (int i = 0; i < SOLIDS; i += i < STATICS ? 1 : PARTS) {
            bool listed = matched < count && pawl_collider_equal(found[matched], rubble.handles[i]);
            matched += listed;
            assert_int_equal(
                listed, oracle_overlaps(rubble.handles[i], shape, at, listed ? SLACK : -SLACK));
        }
        assert_int_equal(matched, count);
        total += count;
    }
    assert_true(total > 300);
    scene_close(&rubble.scene);
}

TEST(depenetration_from_one_convex_is_the_shortest_way_out)
{
    rubble_open(0);
    int tried = 0;
    for (int query = 0; query < 1500; query++) {
        PawlShape shape = random_shape(query);
        PawlVec3 at = random_place();
        PawlCollider found;
        if (pawl_physics_overlap(rubble.scene.physics, shape, at, NULL, &found, 1) == 1 &&
            pawl_collider_is_static(found)) {
            PawlVec3 push = pawl_physics_depenetration(rubble.scene.physics, shape, at, NULL);
            assert_false(oracle_overlaps(found, shape, glms_vec3_add(at, push), -SLACK));
            assert_true(oracle_overlaps(found, shape, at, SLACK - glms_vec3_norm(push)));
            tried++;
        }
    }
    assert_true(tried > 200);
    scene_close(&rubble.scene);
}

TEST(the_fast_path_for_wedges_agrees_with_their_hulls)
{
    PawlRandom random = pawl_random_seed(5, 0);
    int hits = 0;
    for (unsigned trial = 0; trial < 60; trial++) {
        PawlShapeKind kind = any_shape(BODY_SHAPES + trial % 4);
        PawlVec3 high = random_vec3(&random, 0.2f, 3);
        Scene *scene = &rubble.scene;
        scene_init(scene);
        scene_shape(scene, kind, V(-1, -1, -1), high);
        scene->descs[scene_convex(scene, scene_turned(scene, kind, V(-1, -1, -1), high, 0))].layer =
            2;
        scene_open(scene);
        for (int i = 0; i < 200; i++) {
            PawlShape shape =
                i % 4 == 3 ? pawl_shape_sphere(0) : pawl_shape(body_shape(i), V(0.6f, 1.4f, 0.6f));
            PawlVec3 from = glms_vec3_scale(pawl_vec3_direction(random_vec3(&random, -1, 1)), 7);
            PawlVec3 way = glms_vec3_sub(random_vec3(&random, -2, 2), from);
            PawlHit of_wedge = {0};
            PawlHit of_hull = {0};
            hits += pawl_physics_sweep(scene->physics, shape, from, way, &(PawlFilter){.mask = 1},
                                       &of_wedge);
            pawl_physics_sweep(scene->physics, shape, from, way, &(PawlFilter){.mask = 2},
                               &of_hull);
            assert_vec3_near(of_hull.position, of_wedge.position, 1e-3);
            assert_vec3_near(of_hull.normal, of_wedge.normal, 3e-3);
        }
        scene_close(scene);
    }
    assert_true(hits > 4000);
}

TEST(no_ray_slips_through_the_seam_between_flush_convexes)
{
    PawlRandom random = pawl_random_seed(6, 0);
    for (int trial = 0; trial < 200; trial++) {
        Scene *scene = &rubble.scene;
        scene_init(scene);
        scene->origin = random_vec3(&random, -100, 100);
        float degrees = pawl_random_between(&random, 1, 89);
        scene_convex(scene,
                     scene_turned(scene, PAWL_SHAPE_BOX, V(1, -2, -8), V(1.02f, 2, 0), degrees));
        scene_convex(scene,
                     scene_turned(scene, PAWL_SHAPE_BOX, V(1, -2, 0), V(1.02f, 2, 4), degrees));
        scene_open(scene);
        for (int i = 0; i < 20; i++) {
            PawlVec3 way = turned_left(V(3, pawl_random_between(&random, -1, 1), 0), degrees);
            assert_true(pawl_physics_ray_any(scene->physics, scene->origin, way, NULL));
        }
        scene_close(scene);
    }
}

TEST(a_sweep_that_has_landed_on_a_slope_glides_over_its_seams)
{
    Scene *scene = &rubble.scene;
    scene_init(scene);
    scene->origin = V(50, 10, -30);
    for (int i = 0; i < 10; i++) {
        float x = (float)i;
        scene_convex(
            scene,
            scene_prism(scene,
                        (PawlVec3[]){V(x, 0.25f * x - 1, -4), V(x + 1, 0.25f * x - 0.75f, -4),
                                     V(x + 1, 0.25f * x + 1.25f, 4), V(x, 0.25f * x + 1, 4)},
                        4, -5));
    }
    scene_open(scene);
    for (unsigned i = 0; i < 60; i++) {
        PawlShape shape = pawl_shape(body_shape(i), V(0.7f, 0.9f, 0.7f));
        PawlHit hit;
        assert_true(pawl_physics_sweep(scene->physics, shape, V(50.5f + 0.013f * i, 14, -30),
                                       V(0, -9, 0), NULL, &hit));
        assert_false(
            pawl_physics_sweep(scene->physics, shape, hit.position, V(8, 2, 0), NULL, &hit));
    }
    scene_close(scene);
}

TEST(a_box_passes_the_tip_of_a_spike_by_a_millimetre_even_in_a_loose_bounding_box)
{
    Scene *scene = &rubble.scene;
    scene_init(scene);
    PawlConvex spike =
        scene_prism(scene, (PawlVec3[]){V(0, 2, 0), V(-9, 2, -3), V(-9, 2, -3.2f)}, 3, 0);
    scene_convex(scene, spike);
    scene->descs[0].shape.half_extents.x += 1;
    scene_open(scene);
    PawlHit hit;
    PawlShape box = pawl_shape_box(V(1, 1, 1));
    assert_false(
        pawl_physics_sweep(scene->physics, box, V(0.501f, 1, -5), V(0, 0, 10), NULL, &hit));
    assert_true(pawl_physics_sweep(scene->physics, box, V(0.499f, 1, -5), V(0, 0, 10), NULL, &hit));
    scene_close(scene);
}

int run_convex_query_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            rays_at_convexes_agree_with_brute_force_and_the_vector_path_with_the_plain_one),
        cmocka_unit_test(sweeps_at_convexes_agree_with_brute_force),
        cmocka_unit_test(overlaps_with_convexes_agree_with_brute_force),
        cmocka_unit_test(depenetration_from_one_convex_is_the_shortest_way_out),
        cmocka_unit_test(the_fast_path_for_wedges_agrees_with_their_hulls),
        cmocka_unit_test(no_ray_slips_through_the_seam_between_flush_convexes),
        cmocka_unit_test(a_sweep_that_has_landed_on_a_slope_glides_over_its_seams),
        cmocka_unit_test(
            a_box_passes_the_tip_of_a_spike_by_a_millimetre_even_in_a_loose_bounding_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
