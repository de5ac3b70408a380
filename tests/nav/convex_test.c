/* Brushes that are no boxes: what is routed among them, and that it can be walked. */
#include "groups.h"
#include "scene.h"
#include "tour.h"

#include <pawl/physics.h>

static PawlShape body_of(bool round)
{
    return round ? pawl_shape_capsule(0.42f, 1.8f) : pawl_shape_box(pawl_vec3(1, 1.74f, 1));
}

/* Two long walls, turned together, make a corridor that is the only way across a room. */
static bool corridor_is_routed(PawlNavClass body, float yaw, float width)
{
    PawlVec3 across = pawl_vec3(pawl_cos(yaw), 0, -pawl_sin(yaw));
    PawlVec3 along = pawl_vec3(4 * pawl_sin(yaw), 0, 4 * pawl_cos(yaw));
    Scene scene = {0};
    scene_room(&scene, 6);
    for (int side = -1; side <= 1; side += 2) {
        PawlBrush *wall = scene_box(&scene, -6, 6, 0, 4, -1.5f, 1.5f);
        wall->at = glms_vec3_add(wall->at, glms_vec3_scale(across, (6 + width / 2) * (float)side));
        wall->yaw = yaw;
    }
    scene_bake(&scene, body);
    bool found = scene_route(&scene, along, glms_vec3_negate(along)).found;
    scene_free(&scene);
    return found;
}

TEST(a_corridor_at_any_angle_is_routed_exactly_when_the_body_fits)
{
    for (int i = 0; i < 80; i++) {
        float yaw = 0.001f + 0.04f * (float)i;
        PawlNavClass body = i % 2 ? capsule(0.5f, 1.8f) : pawl_nav_class(0.5f, 1.8f);
        float width = body.round ? 1 : fabsf(pawl_sin(yaw)) + fabsf(pawl_cos(yaw));
        assert_true(corridor_is_routed(body, yaw, width + 0.01f));
        assert_false(corridor_is_routed(body, yaw, width));
    }
}

TEST(a_slope_in_any_direction_is_a_floor_below_the_limit_and_a_wall_above)
{
    for (int i = 0; i < 48; i++) {
        bool steep = i % 2;
        float yaw = 0.13f * (float)i;
        float run = steep ? 1.7f : 1.8f;
        PawlVec3 up = pawl_vec3(pawl_cos(yaw), 0, -pawl_sin(yaw));
        Scene scene = {0};
        scene_room(&scene, 8);
        PawlBrush *ramp = scene_box(&scene, -run / 2, run / 2, 0, 3, -15, 15);
        ramp->ramp = PAWL_RAMP_POS_X;
        ramp->yaw = yaw;
        PawlBrush *landing = scene_box(&scene, -2, 2, 0, 3, -15, 15);
        landing->at = glms_vec3_add(landing->at, glms_vec3_scale(up, 2 + run / 2));
        landing->yaw = yaw;
        scene_bake(&scene, person());
        PawlVec3 top = pawl_vec3(landing->at.x, 3, landing->at.z);
        assert_int_equal(scene_route(&scene, glms_vec3_scale(up, -4), top).found, !steep);
        scene_free(&scene);
    }
}

TEST(a_pillar_with_the_most_sides_is_passed_along_its_curve)
{
    enum { SIDES = 240 };
    PawlPlane planes[SIDES];
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * PAWL_PI * ((float)i + 0.5f) / SIDES;
        planes[i] =
            (PawlPlane){.normal = pawl_vec3(pawl_cos(angle), 0, pawl_sin(angle)), .distance = 3};
    }
    Scene scene = {0};
    scene_room(&scene, 6);
    PawlBrush *pillar = scene_box(&scene, -4, 4, 0, 4, -4, 4);
    pillar->planes = planes;
    pillar->plane_count = SIDES;
    scene_bake(&scene, capsule(0.35f, 1.8f));
    for (int i = 0; i < 100; i++) {
        PawlVec3 inside = pawl_vec3(3.2f * pawl_cos((float)i), 0, 3.2f * pawl_sin((float)i));
        assert_near(glms_vec3_norm(pawl_nav_locate(scene.nav, 0, inside).feet), 3.352, 0.002);
    }
    /* Two tangents and the arc between them are 12.3 m. */
    assert_near(scene_route(&scene, pawl_vec3(0, 0, 5), pawl_vec3(0, 0, -5)).length, 12.7, 0.4);
    scene_free(&scene);
}

TEST(a_tangle_of_turned_brushes_is_refused_by_name)
{
    enum { COUNT = 3000 };
    static PawlBrush brushes[COUNT];
    PawlRandom random = pawl_random_seed(1, 4);
    for (int i = 0; i < COUNT; i++) {
        brushes[i] = (PawlBrush){.size = {{4000, 1, 1}}, .layer = 1, .solid = true};
        brushes[i].at.x = pawl_random_between(&random, -1000, 1000);
        brushes[i].at.z = pawl_random_between(&random, -1000, 1000);
        brushes[i].yaw = pawl_random_between(&random, 0, 3);
    }
    PawlNavClass body = person();
    PawlError error = {0};
    PawlNavDesc desc = {
        .brushes = brushes, .brush_count = COUNT, .classes = &body, .class_count = 1};
    assert_null(pawl_nav_bake(&desc, &error));
    assert_contains(error.message, "too many brushes cross");
}

/* A box with corners sliced off at random. */
static void add_rock(PawlLevel *level, PawlRandom *random)
{
    PawlVec3 size =
        pawl_vec3(pawl_random_between(random, 0.5f, 5), pawl_random_between(random, 0.3f, 3),
                  pawl_random_between(random, 0.5f, 5));
    PawlVec3 at =
        pawl_vec3(pawl_random_between(random, -9, 9), pawl_random_between(random, -0.5f, 1),
                  pawl_random_between(random, -9, 9));
    PawlHalfSpace spaces[12] = {0};
    for (size_t i = 0; i < PAWL_COUNT(spaces); i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float lean = i >= 6          ? pawl_random_between(random, -1, 1)
                         : i / 2 != axis ? 0
                         : i % 2         ? 1.0f
                                         : -1.0f;
            spaces[i].normal[axis] = lean;
            spaces[i].point[axis] = at.raw[axis] + lean * size.raw[axis] / 2;
        }
    }
    PawlBrush *brush = pawl_level_add_brush(level, at, size, "default");
    assert_true(pawl_level_shape_brush(level, brush, spaces, NULL, PAWL_COUNT(spaces), NULL));
}

/* A column down from a triangle, whose corners turn from x to z. */
static void add_prism(PawlLevel *level, const PawlVec3 corners[3])
{
    PawlVec3 up = glms_vec3_cross(glms_vec3_sub(corners[2], corners[0]),
                                  glms_vec3_sub(corners[1], corners[0]));
    PawlHalfSpace spaces[5] = {
        [3] = {.normal = {up.x, up.y, up.z}, .point = {corners[0].x, corners[0].y, corners[0].z}},
        [4] = {.normal = {0, -1, 0}, .point = {0, -3, 0}}};
    for (int i = 0; i < 3; i++) {
        PawlVec3 edge = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        spaces[i] = (PawlHalfSpace){.normal = {edge.z, 0, -edge.x},
                                    .point = {corners[i].x, 0, corners[i].z}};
    }
    PawlBrush *brush = pawl_level_add_brush(level, corners[0], glms_vec3_one(), "default");
    assert_true(pawl_level_shape_brush(level, brush, spaces, NULL, PAWL_COUNT(spaces), NULL));
}

/* Bumpy ground, 20 m wide, whose corners are on no grid. */
static PawlLevel *rocky_level(PawlRandom *random, int rocks)
{
    enum { SIDE = 8 };
    PawlLevel *level = pawl_level_parse("{}", 2, NULL, NULL);
    PawlVec3 grid[SIDE + 1][SIDE + 1];
    for (int x = 0; x <= SIDE; x++) {
        for (int z = 0; z <= SIDE; z++) {
            grid[x][z].x = 2.5f * (float)x - 10 + pawl_random_between(random, -0.5f, 0.5f);
            grid[x][z].y = pawl_random_between(random, -0.5f, 0.5f);
            grid[x][z].z = 2.5f * (float)z - 10 + pawl_random_between(random, -0.5f, 0.5f);
        }
    }
    for (int x = 0; x < SIDE; x++) {
        for (int z = 0; z < SIDE; z++) {
            add_prism(level, (PawlVec3[]){grid[x][z], grid[x + 1][z], grid[x + 1][z + 1]});
            add_prism(level, (PawlVec3[]){grid[x][z], grid[x + 1][z + 1], grid[x][z + 1]});
        }
    }
    for (int i = 0; i < rocks; i++) {
        add_rock(level, random);
    }
    return level;
}

static PawlVec3 random_place(PawlRandom *random)
{
    float x = pawl_random_between(random, -8.5f, 8.5f);
    return pawl_vec3(x, 1, pawl_random_between(random, -8.5f, 8.5f));
}

TEST(bumpy_ground_has_no_hole_and_is_crossed_nearly_straight)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        PawlRandom random = pawl_random_seed(seed, 5);
        PawlLevel *level = rocky_level(&random, 0);
        Tour tour = tour_open(level, body_of(seed % 2));
        float routed = 0;
        float straight = 0;
        for (int i = 0; i < 100; i++) {
            PawlVec3 from = random_place(&random);
            PawlVec3 to = random_place(&random);
            PawlVec3 feet = pawl_nav_locate(tour.nav, 0, from).feet;
            assert_vec3_near(pawl_vec3(feet.x, 1, feet.z), from, 0.2);
            PawlNavRoute route = pawl_nav_route(tour.navigator, 0, from, to, NULL, 0);
            assert_true(route.found);
            routed += route.length;
            straight += glms_vec3_distance(from, to);
        }
        assert_near(routed / straight, 1, 0.05);
        tour_close(&tour);
        pawl_level_destroy(level);
    }
}

/* Whether the body overlaps a brush when it is larger by `growth` all round. */
static bool box_overlaps(const Tour *tour, PawlVec3 feet, float growth)
{
    PawlShape box =
        pawl_shape_box(glms_vec3_scale(glms_vec3_adds(tour->body.half_extents, growth), 2));
    PawlCollider found;
    feet.y += tour->body.half_extents.y;
    return pawl_physics_overlap(pawl_sim_physics(tour->sim), box, feet, NULL, &found, 1) > 0;
}

/* Physics is the oracle. A steep face lower than a step is filled out to one, so with no step the
 * areas are exact. */
TEST(a_box_just_fits_on_every_corner_of_every_area)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        PawlRandom random = pawl_random_seed(seed, 6);
        PawlLevel *level = rocky_level(&random, 20);
        level->player.step_height = 0.001f;
        Tour tour = tour_open(level, body_of(false));
        for (uint32_t i = 0; i < pawl_nav_area_count(tour.nav, 0); i++) {
            PawlNavArea area = pawl_nav_area(tour.nav, 0, i);
            for (int corner = 0; corner < 4 && !area.brink && area.corners[0].x < 100; corner++) {
                assert_false(box_overlaps(&tour, area.corners[corner], -0.002f));
                assert_true(box_overlaps(&tour, area.corners[corner], 0.004f));
            }
        }
        tour_close(&tour);
        pawl_level_destroy(level);
    }
}

TEST(nearly_all_that_is_routed_among_rocks_is_walked)
{
    for (int round = 0; round < 2; round++) {
        int routed = 0;
        int missed = 0;
        for (uint64_t seed = 0; seed < 16; seed++) {
            PawlRandom random = pawl_random_seed(seed, 7);
            PawlLevel *level = rocky_level(&random, 10 + (int)seed);
            Tour tour = tour_open(level, body_of(round));
            for (int i = 0; i < 20; i++) {
                PawlVec3 from = random_place(&random);
                tour_walk(&tour, from, random_place(&random));
            }
            routed += tour.routed;
            missed += tour.missed;
            tour_close(&tour);
            pawl_level_destroy(level);
        }
        print_message("%d of %d routes missed\n", missed, routed);
        assert_true(routed > 200);
        assert_true(missed <= routed / 50);
    }
}

/* Between the places where its designer put things. */
static void tour_map(const char *name, PawlShape body, int *routed, int *missed)
{
    enum { MOST_PLACES = 1024, ROUTES = 12, TRIES = 400 };
    static PawlVec3 places[MOST_PLACES];
    char path[64];
    pawl_format(path, sizeof path, "maps/%s.map", name);
    PawlLevel *level = pawl_level_load_unvalidated(reference_path(path).text, NULL, NULL);
    assert_non_null(level);
    uint32_t count = 0;
    for (size_t i = 0; i < level->entity_count && count < MOST_PLACES; i++) {
        places[count] = level->entities[i].at;
        count += level->entities[i].brush_count == 0;
    }
    level->player.step_height = 0.5625f;
    Tour tour = tour_open(level, body);
    PawlRandom random = pawl_random_seed(count, 8);
    for (int i = 0; i < TRIES && tour.routed < ROUTES; i++) {
        PawlVec3 from = places[pawl_random_below(&random, count)];
        tour_walk(&tour, from, places[pawl_random_below(&random, count)]);
    }
    *routed += tour.routed;
    *missed += tour.missed;
    tour_close(&tour);
    pawl_level_destroy(level);
}

TEST(nearly_all_that_is_routed_on_real_maps_is_walked)
{
    static const char *const maps[] = {"id/dm3",
                                       "id/e1m1",
                                       "id/e1m2",
                                       "id/e1m3",
                                       "id/e1m4",
                                       "id/e1m5",
                                       "id/e1m6",
                                       "id/e1m7",
                                       "id/e1m8",
                                       "id/e2m1",
                                       "id/e2m2",
                                       "id/e2m3",
                                       "id/e2m4",
                                       "id/e2m5",
                                       "id/e2m6",
                                       "id/e2m7",
                                       "librequake/lq_e0m1",
                                       "librequake/lq_e0m2",
                                       "librequake/lq_e0m3",
                                       "librequake/lq_e0m4",
                                       "librequake/lq_e0m5",
                                       "librequake/lq_e0m6",
                                       "librequake/lq_e0m7",
                                       "librequake/lq_e0m8",
                                       "librequake/lq_e1m1",
                                       "librequake/lq_e1m8",
                                       "librequake/lqdm1",
                                       "librequake/lqdm7"};
    int routed = 0;
    int missed = 0;
    for (size_t i = 0; i < PAWL_COUNT(maps); i++) {
        tour_map(maps[i], body_of(i % 2), &routed, &missed);
    }
    print_message("%d of %d routes missed\n", missed, routed);
    assert_true(routed > 300);
    assert_true(missed <= routed / 50);
}

int run_convex_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_at_any_angle_is_routed_exactly_when_the_body_fits),
        cmocka_unit_test(a_slope_in_any_direction_is_a_floor_below_the_limit_and_a_wall_above),
        cmocka_unit_test(a_pillar_with_the_most_sides_is_passed_along_its_curve),
        cmocka_unit_test(a_tangle_of_turned_brushes_is_refused_by_name),
        cmocka_unit_test(bumpy_ground_has_no_hole_and_is_crossed_nearly_straight),
        cmocka_unit_test(a_box_just_fits_on_every_corner_of_every_area),
        cmocka_unit_test(nearly_all_that_is_routed_among_rocks_is_walked),
        cmocka_unit_test(nearly_all_that_is_routed_on_real_maps_is_walked),
    };
    return cmocka_run_group_tests_name("convex", tests, NULL, NULL);
}
