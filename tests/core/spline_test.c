#include "groups.h"

#include <pawl/core/spline.h>

enum { RING_POINTS = 24 };
static const float radius = 50;

/* It starts at +x, and turns toward +z. */
static PawlSpline ring(PawlArena *arena)
{
    PawlVec3 points[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        float angle = 2 * PAWL_PI * (float)i / (float)RING_POINTS;
        points[i] = pawl_vec3(radius * pawl_cos(angle), 0, radius * pawl_sin(angle));
    }
    PawlSpline spline;
    assert_true(pawl_spline_build(&spline, points, RING_POINTS, arena, NULL));
    return spline;
}

TEST(a_loop_through_a_circle_has_its_length_tangent_and_curvature)
{
    PawlArena arena = {0};
    PawlSpline spline = ring(&arena);
    assert_near(spline.length, 2 * PAWL_PI * radius, 0.05);
    PawlSplineSpot spot = pawl_spline_at(&spline, -0.75f * spline.length + 0.001f);
    assert_vec3_near(spot.position, pawl_vec3(0, 0, radius), 0.01);
    assert_vec3_near(spot.tangent, pawl_vec3(-1, 0, 0), 0.001);
    assert_near(spot.curvature, 1 / radius, 0.002);
    assert_int_equal(spot.segment, RING_POINTS / 4);
    assert_near(pawl_spline_at(&spline, spline.length / (2 * RING_POINTS)).fraction, 0.5, 1e-3);
    pawl_arena_free(&arena);
}

TEST(distances_wrap_and_the_way_between_two_is_the_shorter)
{
    PawlArena arena = {0};
    PawlSpline spline = ring(&arena);
    assert_near(pawl_spline_wrap(&spline, -1), spline.length - 1, 1e-4);
    assert_near(pawl_spline_wrap(&spline, -1e-9f), 0, 0);
    assert_near(pawl_spline_between(&spline, spline.length - 1, 2), 3, 1e-4);
    assert_near(pawl_spline_between(&spline, 2, spline.length - 1), -3, 1e-4);
    pawl_arena_free(&arena);
}

TEST(the_nearest_place_is_found_all_round_but_only_within_reach)
{
    PawlArena arena = {0};
    PawlSpline spline = ring(&arena);
    for (int metre = -5; metre < 320; metre++) {
        PawlVec3 point = glms_vec3_scale(pawl_spline_at(&spline, (float)metre).position, 1.05f);
        float found = pawl_spline_nearest(&spline, point, (float)metre + 7, 10);
        assert_near(pawl_spline_between(&spline, (float)metre, found), 0, 0.03);
    }
    PawlVec3 far = pawl_spline_at(&spline, 100).position;
    assert_near(pawl_spline_nearest(&spline, far, 0, 10), 10, 2);
    assert_near(pawl_spline_nearest(&spline, far, 0, spline.length), 100, 0.01);
    pawl_arena_free(&arena);
}

TEST(points_that_make_no_loop_are_refused_with_the_cause)
{
    PawlArena arena = {0};
    PawlVec3 points[3] = {0};
    PawlSpline spline;
    PawlError error;
    assert_false(pawl_spline_build(&spline, points, 2, &arena, &error));
    assert_contains(error.message, "from 3 to 4096 points");
    assert_false(pawl_spline_build(&spline, points, 3, &arena, &error));
    assert_contains(error.message, "in one place");
    points[1].z = 5000;
    assert_false(pawl_spline_build(&spline, points, 3, &arena, &error));
    assert_contains(error.message, "point 1");
    pawl_arena_free(&arena);
}

int spline_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_through_a_circle_has_its_length_tangent_and_curvature),
        cmocka_unit_test(distances_wrap_and_the_way_between_two_is_the_shorter),
        cmocka_unit_test(the_nearest_place_is_found_all_round_but_only_within_reach),
        cmocka_unit_test(points_that_make_no_loop_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests_name("spline", tests, NULL, NULL);
}
