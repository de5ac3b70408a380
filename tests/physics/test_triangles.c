/* Heightfields and meshes: queries against brute force in doubles, and what walks and rolls on
 * them. */
#include "convex_oracle.h"
#include "scene.h"

#include <pawl/core/heightfield.h>
#include <pawl/core/model_data.h>

enum { MOST_SIDE = 65, MOST_TRIANGLES = 2 * (MOST_SIDE - 1) * (MOST_SIDE - 1) };

/* The same ground in both forms. */
typedef struct Ground {
    uint16_t samples[MOST_SIDE * MOST_SIDE];
    PawlVec3 corners[3 * MOST_TRIANGLES];
    uint32_t indices[3 * MOST_TRIANGLES];
    PawlHeightfield field;
    PawlTriangles mesh;
} Ground;

static Ground ground;

#define EACH_FORM(kind)                                                                            \
    for (PawlShapeKind kind = PAWL_SHAPE_HEIGHTFIELD; (kind) <= PAWL_SHAPE_MESH; (kind)++)

typedef float HeightFn(float x, float z);

static void list_triangles(void)
{
    uint32_t count = 3 * pawl_heightfield_triangle_count(&ground.field);
    for (uint32_t i = 0; i < count; i++) {
        pawl_heightfield_triangle(&ground.field, i / 3, ground.corners + i - i % 3);
        ground.indices[i] = i;
    }
    ground.mesh = (PawlTriangles){ground.corners, ground.indices, count, count};
}

/* `size` across, centred on `origin`, and from 32 m below it to 32 m above. */
static void shape_ground(HeightFn *height, float size, PawlVec3 origin)
{
    ground.field = (PawlHeightfield){ground.samples, MOST_SIDE, MOST_SIDE,
                                     pawl_bounds_around(origin, V(size / 2, 32, size / 2))};
    for (int i = 0; i < MOST_SIDE * MOST_SIDE; i++) {
        int row = i / MOST_SIDE;
        float y = height(size * ((float)(i % MOST_SIDE) / (MOST_SIDE - 1) - 0.5f),
                         size * ((float)row / (MOST_SIDE - 1) - 0.5f));
        ground.samples[i] = (uint16_t)pawl_clamp(roundf((y + 32) * 1024), 0, UINT16_MAX);
    }
    list_triangles();
}

/* Of any proportions and roughness, with some level cells. */
static void random_ground(PawlRandom *random)
{
    uint32_t columns = 2 + pawl_random_below(random, 18);
    uint32_t rows = 2 + pawl_random_below(random, 18);
    PawlVec3 half = glms_vec3_mul(random_vec3(random, 0.15f, 1), V(columns, 3, rows));
    ground.field = (PawlHeightfield){ground.samples, columns, rows,
                                     pawl_bounds_around(random_vec3(random, -50, 50), half)};
    uint32_t kinds = pawl_random_below(random, 2) ? 3 : UINT16_MAX;
    for (uint32_t i = 0; i < columns * rows; i++) {
        ground.samples[i] = (uint16_t)(pawl_random_below(random, kinds + 1) * (UINT16_MAX / kinds));
    }
    list_triangles();
}

static void open_ground(Scene *scene, PawlShapeKind kind)
{
    scene_init(scene);
    scene->tuning = pawl_character_tuning();
    scene->descs[scene->count++] =
        (PawlColliderDesc){.shape.kind = kind, .heightfield = &ground.field, .mesh = &ground.mesh};
    scene_open(scene);
}

static PawlVec3 random_place_within(PawlRandom *random, PawlBounds bounds)
{
    return glms_vec3_add(bounds.min, glms_vec3_mul(random_vec3(random, 0, 1),
                                                   glms_vec3_sub(bounds.max, bounds.min)));
}

static PawlVec3 random_place_above(PawlRandom *random, float least)
{
    PawlVec3 place = random_place_within(random, ground.field.bounds);
    place.y = pawl_heightfield_spot(&ground.field, place.x, place.z).height + least +
              pawl_random_between(random, 0, 3);
    return place;
}

/* Some run along an axis or a diagonal. */
static PawlVec3 random_way(PawlRandom *random, PawlVec3 from)
{
    PawlVec3 way = glms_vec3_sub(random_place_within(random, ground.field.bounds), from);
    uint32_t kind = pawl_random_below(random, 8);
    return kind == 0   ? V(0, -9, 0)
           : kind == 1 ? V(way.x, way.y, 0)
           : kind == 2 ? V(0, 0, way.z)
                       : way;
}

static OraclePoint point_along(PawlVec3 from, PawlVec3 way, double share)
{
    return (OraclePoint){{from.x + way.x * share, from.y + way.y * share, from.z + way.z * share}};
}

/* The least distance from the shape to any triangle on its way, up to `share` of it. Each distance
 * is convex along a line. */
static double least_distance(PawlShape shape, PawlVec3 from, PawlVec3 way, double share)
{
    static ConvexOracle oracle;
    PawlVec3 half = shape.half_extents;
    double radius = pawl_shape_is_round(shape.kind) ? half.x : 0;
    OraclePoint core = {{half.x - radius, half.y - radius, half.z - radius}};
    PawlVec3 reach = glms_vec3_adds(half, 0.1f);
    PawlBounds path =
        pawl_bounds_join(pawl_bounds_around(from, reach),
                         pawl_bounds_around(pawl_vec3_along(from, way, (float)share), reach));
    double least = 0.1;
    for (const PawlVec3 *at = ground.corners; at < ground.corners + ground.mesh.index_count;
         at += 3) {
        PawlBounds box = {glms_vec3_minv(glms_vec3_minv(at[0], at[1]), at[2]),
                          glms_vec3_maxv(glms_vec3_maxv(at[0], at[1]), at[2])};
        if (!pawl_bounds_overlap(path, box)) {
            continue;
        }
        convex_oracle_of_triangle(&oracle, at, core);
        double low = 0;
        double high = share;
        for (double length = glms_vec3_norm(way); (high - low) * length > 1e-4;) {
            double middle = (low + high) / 2;
            bool rises = convex_oracle_distance(&oracle, point_along(from, way, middle + 1e-7)) >
                         convex_oracle_distance(&oracle, point_along(from, way, middle));
            *(rises ? &high : &low) = middle;
        }
        least = fmin(least, convex_oracle_distance(&oracle, point_along(from, way, high)) - radius);
    }
    return least;
}

static PawlShape random_shape(PawlRandom *random)
{
    PawlVec3 size = random_vec3(random, 0.1f, 1.5f);
    uint32_t kind = pawl_random_below(random, 3);
    return kind == 0   ? pawl_shape_box(size)
           : kind == 1 ? pawl_shape_sphere(size.x / 2)
                       : pawl_shape_capsule(size.x / 2, size.x + size.y);
}

/* Where a ray first crosses a triangle; over 1 if it does not. */
static double first_crossing(PawlVec3 from, PawlVec3 way, uint32_t *triangle)
{
    double first = 2;
    for (uint32_t i = 0; i < ground.mesh.index_count / 3; i++) {
        double share = oracle_triangle_crossing(ground.corners + 3 * (size_t)i, from, way);
        *triangle = share < first ? i : *triangle;
        first = fmin(first, share);
    }
    return first;
}

TEST(rays_hit_what_brute_force_finds)
{
    PawlRandom random = pawl_random_seed(1, 0);
    int hits = 0;
    for (int round = 0; round < 80; round++) {
        random_ground(&random);
        Scene scene;
        open_ground(&scene, round % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        for (int trial = 0; trial < 150; trial++) {
            PawlVec3 from = random_place_above(&random, 0.01f);
            PawlVec3 way = random_way(&random, from);
            uint32_t triangle = 0;
            double expected = first_crossing(from, way, &triangle);
            PawlHit hit;
            assert_int_equal(pawl_physics_ray(scene.physics, from, way, NULL, &hit), expected <= 1);
            assert_int_equal(pawl_physics_ray_any(scene.physics, from, way, NULL), expected <= 1);
            if (expected <= 1) {
                const PawlVec3 *at = ground.corners + 3 * (size_t)triangle;
                PawlVec3 normal = pawl_vec3_direction(
                    glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])));
                assert_near((hit.fraction - expected) * glms_vec3_dot(way, normal), 0, 1e-4);
                assert_int_equal(hit.part, triangle);
                assert_vec3_near(hit.normal, normal, 1e-3);
                hits++;
            }
        }
        scene_close(&scene);
    }
    assert_in_range(hits, 4000, 11000);
}

static float hills(float x, float z)
{
    return 3 * pawl_sin(0.2f * x) * pawl_cos(0.17f * z) + 0.3f * pawl_sin(0.9f * x + 0.7f * z);
}

TEST(no_ray_slips_through_an_edge_or_a_corner)
{
    PawlRandom random = pawl_random_seed(2, 0);
    shape_ground(hills, 50, V(3000, 100, -3000));
    EACH_FORM(kind)
    {
        Scene scene;
        open_ground(&scene, kind);
        for (int trial = 0; trial < 20000; trial++) {
            uint32_t column = 4 + pawl_random_below(&random, 56);
            uint32_t row = 4 + pawl_random_below(&random, 56);
            PawlVec3 aim = glms_vec3_center(
                pawl_heightfield_point(&ground.field, column + trial % 2, row),
                pawl_heightfield_point(&ground.field, column, row + trial / 2 % 2));
            PawlVec3 way = V((float)pawl_random_below(&random, 3) - 1, -3,
                             (float)pawl_random_below(&random, 3) - 1);
            assert_true(pawl_physics_ray_any(scene.physics, glms_vec3_sub(aim, way),
                                             glms_vec3_scale(way, 2), NULL));
        }
        scene_close(&scene);
    }
}

TEST(sweeps_stop_where_brute_force_finds_the_first_touch)
{
    PawlRandom random = pawl_random_seed(3, 0);
    int hits = 0;
    for (int round = 0; round < 60; round++) {
        random_ground(&random);
        Scene scene;
        open_ground(&scene, round % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        for (int trial = 0; trial < 25; trial++) {
            PawlShape shape = random_shape(&random);
            PawlVec3 from = random_place_above(&random, 0.01f);
            PawlVec3 way = random_way(&random, from);
            double start = least_distance(shape, from, way, 0);
            if (fabs(start) > 1e-3) {
                assert_int_equal(pawl_physics_overlap(scene.physics, shape, from, NULL, NULL, 0),
                                 start < 0);
            }
            PawlHit hit = {.fraction = 1};
            if (start > 1e-3 && pawl_physics_sweep(scene.physics, shape, from, way, NULL, &hit)) {
                assert_near(least_distance(shape, hit.position, way, 0), 0, 3e-4);
                hits++;
            }
            assert_true(start <= 1e-3 || least_distance(shape, from, way, hit.fraction) > -3e-4);
        }
        scene_close(&scene);
    }
    assert_true(hits > 400);
}

static float level(float x, float z)
{
    (void)x;
    (void)z;
    return 0;
}

TEST(a_heightfield_is_solid_from_its_sides_and_from_below)
{
    shape_ground(level, 64, V(0, 0, 0));
    Scene scene;
    open_ground(&scene, PAWL_SHAPE_HEIGHTFIELD);
    const PawlShape ball = pawl_shape_sphere(0.5f);
    PawlHit hit;
    assert_true(pawl_physics_ray(scene.physics, V(-40, -5, 3), V(20, 0, 0), NULL, &hit));
    assert_vec3_near(hit.position, V(-32, -5, 3), 1e-4);
    assert_vec3_near(hit.normal, V(-1, 0, 0), 0);
    assert_true(pawl_physics_sweep(scene.physics, ball, V(1, -40, 3), V(0, 20, 0), NULL, &hit));
    assert_vec3_near(hit.position, V(1, -33.5f, 3), 1e-4);
    assert_true(pawl_physics_sweep(scene.physics, ball, V(40, -5, 40), V(-9, 0, -9), NULL, &hit));
    assert_near(hit.position.x, 32 + 0.5 * sqrt(0.5), 1e-4);
    assert_false(pawl_physics_ray_any(scene.physics, V(0, -5, 3), V(20, 0, 0), NULL));
    assert_false(pawl_physics_sweep(scene.physics, ball, V(0, -5, 3), V(20, 0, 0), NULL, &hit));
    assert_vec3_near(pawl_physics_depenetration(scene.physics, ball, V(0.3f, -25, 3.1f), NULL),
                     V(0, 25.5f, 0), 2e-3);
    scene_close(&scene);
}

static float slope(float x, float z)
{
    return 0.25f * x + 0.125f * z;
}

TEST(a_character_crosses_inner_edges_with_no_bump)
{
    HeightFn *const shapes[] = {level, slope, hills, hills};
    PawlRandom random = pawl_random_seed(4, 0);
    for (int round = 0; round < 16; round++) {
        PawlVec3 origin = round % 4 == 3 ? V(3000, 500, -3000) : V(0, 0, 0);
        shape_ground(shapes[round % 4], 64, origin);
        Scene scene;
        open_ground(&scene, round / 4 % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        scene_spawn(&scene, character_shape(round / 8), glms_vec3_add(origin, V(0, 4, 0)));
        scene_idle(&scene, 60);
        for (int leg = 0; leg < 16; leg++) {
            PawlVec3 way =
                heading(leg < 8 ? 45 * (float)leg : pawl_random_between(&random, 0, 360));
            scene.tuning.walk_speed = pawl_random_between(&random, 0.5f, 10);
            PawlVec3 velocity = glms_vec3_scale(way, scene.tuning.walk_speed);
            pawl_character_teleport(scene.physics, scene.walker, glms_vec3_add(origin, V(0, 1, 0)));
            PawlCharacterState before = scene_idle(&scene, 30);
            pawl_character_set_velocity(scene.physics, scene.walker, velocity);
            for (int step = 0; step < 120; step++) {
                PawlCharacterState now = scene_walk(&scene, way, 1);
                PawlVec3 moved = glms_vec3_sub(now.feet, before.feet);
                assert_true(now.grounded);
                assert_near(now.stepped_up, 0, 0);
                assert_vec3_near(now.velocity, velocity, 1e-3);
                assert_vec3_near(V(moved.x, 0, moved.z), glms_vec3_scale(velocity, scene.seconds),
                                 1.5 * GAP);
                before = now;
            }
            PawlVec3 centre = glms_vec3_add(before.feet, V(0, 0.9f, 0));
            PawlShape shape =
                round / 8 ? pawl_shape_capsule(0.35f, 1.8f) : pawl_shape_box(V(0.7f, 1.8f, 0.7f));
            assert_near(least_distance(shape, centre, way, 0), GAP, 0.9 * GAP);
        }
        scene_close(&scene);
    }
}

static float cliff(float x, float z)
{
    return pawl_clamp(4 * (x - 4) + 0.3f * pawl_sin(z), 0, 8);
}

TEST(a_cliff_is_a_wall_from_below_and_a_fall_from_above)
{
    for (int round = 0; round < 8; round++) {
        shape_ground(cliff, round % 2 ? 16 : 32, V(0, 0, 0));
        Scene scene;
        open_ground(&scene, round / 2 % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        scene.tuning.walk_speed = 2;
        scene_spawn(&scene, character_shape(round / 4), V(2, 0, -2));
        assert_true(scene_walk(&scene, heading(20), 300).feet.y < 0.8f);
        pawl_character_teleport(scene.physics, scene.walker, V(7, 8.01f, 0));
        assert_near(scene_walk(&scene, heading(170), 200).feet.y, 0, 0.01);
        scene_close(&scene);
    }
}

TEST(a_character_put_under_a_heightfield_comes_up)
{
    shape_ground(hills, 64, V(0, 0, 0));
    EACH_SHAPE(kind)
    {
        Scene scene;
        open_ground(&scene, PAWL_SHAPE_HEIGHTFIELD);
        scene_spawn(&scene, kind, V(3.3f, -20, 5.1f));
        PawlCharacterState state = scene_idle(&scene, 60);
        assert_true(state.grounded);
        assert_near(state.feet.y, hills(state.feet.x, state.feet.z), 0.4);
        scene_close(&scene);
    }
}

static PawlBody add_body(Scene *scene, unsigned shape, PawlVec3 feet, PawlVec3 velocity,
                         float friction)
{
    const PawlShape shapes[] = {pawl_shape_box(V(1.2f, 1.2f, 1.2f)), pawl_shape_sphere(0.6f),
                                pawl_shape_capsule(0.3f, 1.2f)};
    PawlBodyDesc desc = pawl_body_desc(shapes[shape % 3], glms_vec3_add(feet, V(0, 0.6f, 0)));
    desc.velocity = velocity;
    desc.friction = friction;
    return pawl_body_add(scene->physics, &desc, NULL);
}

TEST(a_body_slides_over_inner_edges_with_no_bump)
{
    PawlRandom random = pawl_random_seed(5, 0);
    for (unsigned round = 0; round < 72; round++) {
        if (round % 36 == 0) {
            shape_ground(round ? slope : level, 64, V(0, 0, 0));
        }
        Scene scene;
        open_ground(&scene, round % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        PawlVec3 normal = pawl_heightfield_spot(&ground.field, 0, 0).normal;
        PawlBody body = add_body(&scene, round, V(0, 0.3f, 0), V(0, 0, 0), 0);
        scene_idle(&scene, 20);
        PawlVec3 way = heading(round % 36 < 12 ? 45 * (float)round : 37.3f * (float)round);
        way = pawl_vec3_along(way, normal, -glms_vec3_dot(way, normal));
        PawlVec3 expected = glms_vec3_scale(way, pawl_random_between(&random, 0.5f, 12));
        pawl_body_set_velocity(scene.physics, body, expected);
        PawlVec3 pull = pawl_vec3_along(V(0, -22, 0), normal, 22 * normal.y);
        for (int step = 0; step < 90; step++) {
            scene_idle(&scene, 1);
            expected = pawl_vec3_along(expected, pull, scene.seconds);
            assert_vec3_near(scene_body(&scene, body).velocity, expected, 0.003);
        }
        scene_close(&scene);
    }
}

TEST(bodies_thrown_at_rough_ground_come_to_rest_on_it)
{
    PawlRandom random = pawl_random_seed(6, 0);
    for (unsigned round = 0; round < 4; round++) {
        shape_ground(hills, round / 2 ? 16 : 64, V(0, 0, 0));
        Scene scene;
        open_ground(&scene, round % 2 ? PAWL_SHAPE_MESH : PAWL_SHAPE_HEIGHTFIELD);
        PawlBody bodies[9];
        for (unsigned i = 0; i < PAWL_COUNT(bodies); i++) {
            unsigned row = i / 3;
            bodies[i] = add_body(&scene, i + row, V(3 * (float)(i % 3) - 3, 5, 3 * (float)row - 3),
                                 V(1, -pawl_random_between(&random, 0, 200), 0.5f), 2);
        }
        scene_idle(&scene, 180);
        for (unsigned i = 0; i < PAWL_COUNT(bodies); i++) {
            PawlBodyState state = scene_body(&scene, bodies[i]);
            PawlColliderDesc desc;
            pawl_collider_get(scene.physics, state.collider, &desc);
            assert_true(state.asleep);
            assert_near(least_distance(desc.shape, state.centre, V(0, 1, 0), 0), 0, 2e-3);
            assert_true(state.centre.y > hills(state.centre.x, state.centre.z));
        }
        assert_int_equal(pawl_physics_refusals(scene.physics), 0);
        scene_close(&scene);
    }
}

TEST(a_heightfield_takes_little_more_memory_than_its_samples)
{
    static uint16_t samples[513 * 513];
    const PawlHeightfield field = {samples, 513, 513, {{{0, 0, 0}}, {{512, 40, 512}}}};
    const PawlColliderDesc desc = {.shape.kind = PAWL_SHAPE_HEIGHTFIELD, .heightfield = &field};
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlStatics *statics = pawl_statics_create(&desc, 1, &counter.allocator, NULL);
    assert_non_null(statics);
    assert_true(counter.bytes < sizeof samples * 5 / 4);
    pawl_statics_destroy(statics);
    for (size_t request = 1, requests = counter.requests; request <= requests; request++) {
        counting_allocator_init(&counter);
        counter.fail_at = request;
        assert_null(pawl_statics_create(&desc, 1, &counter.allocator, NULL));
        assert_int_equal(counter.live, 0);
    }
}

TEST(wrong_triangles_are_refused_with_the_cause)
{
    shape_ground(level, 64, V(0, 0, 0));
    PawlColliderDesc desc = {.shape.kind = PAWL_SHAPE_HEIGHTFIELD};
    PawlError error;
    assert_null(pawl_statics_create(&desc, 1, NULL, &error));
    assert_contains(error.message, "static collider 0: it has 0 x 0 samples");
    desc.heightfield = &ground.field;
    ground.field.bounds.max.x = -31;
    assert_null(pawl_statics_create(&desc, 1, NULL, &error));
    assert_contains(error.message, "apart; the least is 0.05 m");
    desc = (PawlColliderDesc){.shape = {PAWL_SHAPE_MESH, V(1, 1, 1)}, .mesh = &ground.mesh};
    ground.indices[7] = ground.mesh.vertex_count;
    assert_null(pawl_statics_create(&desc, 1, NULL, &error));
    assert_contains(error.message, "triangle 2 needs vertices that exist");
    PawlPhysics *physics = pawl_physics_create(NULL, NULL);
    assert_true(pawl_collider_is_null(pawl_collider_add(physics, &desc, &error)));
    assert_contains(error.message, "only a static can be a heightfield or a mesh");
    pawl_physics_destroy(physics);
}

int run_triangle_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_hit_what_brute_force_finds),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
        cmocka_unit_test(sweeps_stop_where_brute_force_finds_the_first_touch),
        cmocka_unit_test(a_heightfield_is_solid_from_its_sides_and_from_below),
        cmocka_unit_test(a_character_crosses_inner_edges_with_no_bump),
        cmocka_unit_test(a_cliff_is_a_wall_from_below_and_a_fall_from_above),
        cmocka_unit_test(a_character_put_under_a_heightfield_comes_up),
        cmocka_unit_test(a_body_slides_over_inner_edges_with_no_bump),
        cmocka_unit_test(bodies_thrown_at_rough_ground_come_to_rest_on_it),
        cmocka_unit_test(a_heightfield_takes_little_more_memory_than_its_samples),
        cmocka_unit_test(wrong_triangles_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
