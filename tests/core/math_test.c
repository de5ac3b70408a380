#include "groups.h"

#include <math.h>

static void assert_within_an_ulp(float actual, double exact)
{
    float rounded = fabsf((float)exact);
    assert_near(actual, exact, nextafterf(rounded, INFINITY) - rounded);
}

TEST(trigonometry_is_within_one_unit_in_the_last_place)
{
    PawlRandom random = pawl_random_seed(1, 0);
    static const float spans[] = {1e-3f, 7, 1e3f, 1e6f};
    for (int i = 0; i < 100000; i++) {
        float x = pawl_random_between(&random, -1, 1);
        float y = pawl_random_between(&random, -1, 1);
        float angle = x * spans[i % 4];
        assert_within_an_ulp(pawl_sin(angle), sin((double)angle));
        assert_within_an_ulp(pawl_cos(angle), cos((double)angle));
        assert_within_an_ulp(pawl_tan(angle), tan((double)angle));
        assert_within_an_ulp(pawl_atan2(y, angle), atan2((double)y, (double)angle));
        assert_within_an_ulp(pawl_asin(x), asin((double)x));
        assert_within_an_ulp(pawl_acos(x), acos((double)x));
        assert_within_an_ulp(pawl_exp(x * 87), exp((double)(x * 87)));
    }
}

TEST(sines_are_accurate_beside_their_zeros_too)
{
    for (int quarters = 1; quarters < 600000; quarters += 7) {
        float angle = (float)(quarters * M_PI / 2);
        assert_within_an_ulp(pawl_sin(angle), sin((double)angle));
        assert_within_an_ulp(pawl_cos(angle), cos((double)angle));
    }
}

TEST(no_argument_gives_a_result_that_is_not_finite)
{
    static const float awkward[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-45f, -0.0f, 2};
    for (size_t i = 0; i < PAWL_COUNT(awkward); i++) {
        float x = awkward[i];
        assert_near(pawl_sin(x), 0, 1);
        assert_near(pawl_cos(x), 0, 1);
        assert_true(isfinite(pawl_tan(x)) && isnormal(pawl_exp(x)));
        assert_near(pawl_asin(x), 0, PAWL_PI / 2);
        assert_near(pawl_acos(x), 0, PAWL_PI);
        assert_near(pawl_wrap_angle(x), 0, PAWL_PI);
        for (size_t k = 0; k < PAWL_COUNT(awkward); k++) {
            assert_near(pawl_atan2(x, awkward[k]), 0, PAWL_PI);
        }
    }
    assert_near(pawl_atan2(0, 0), 0, 0);
    assert_near(pawl_clamp(NAN, 1, 2), 1, 0);
    assert_vec3_near(pawl_vec3_direction(pawl_vec3(0, 1e-30f, 0)), pawl_vec3(0, 0, 0), 0);
}

TEST(angles_wrap_and_blend_the_short_way)
{
    assert_near(pawl_wrap_angle(1.25f), 1.25f, 0);
    assert_near(pawl_wrap_angle(4), 4 - 2 * M_PI, 1e-6);
    assert_near(pawl_wrap_angle(-100), -100 + 32 * M_PI, 1e-6);
    assert_near(pawl_lerp_angle(3, -3, 0.5f), M_PI, 1e-6);
}

TEST(smoothstep_is_flat_outside_its_ends_and_eases_between)
{
    assert_near(pawl_smoothstep(2, 6, 1), 0, 0);
    assert_near(pawl_smoothstep(2, 6, 3), 0.15625, 0);
    assert_near(pawl_smoothstep(2, 6, 7), 1, 0);
}

TEST(from_above_a_vector_has_no_height)
{
    assert_near(pawl_vec3_flat_length(pawl_vec3(3, 7, -4)), 5, 0);
    assert_vec3_near(pawl_vec3_flat_direction(pawl_vec3(3, 7, -4)), pawl_vec3(0.6f, 0, -0.8f),
                     1e-7);
}

TEST(bounds_that_only_touch_do_not_overlap)
{
    PawlVec3 half = pawl_vec3(1, 1, 1);
    PawlBounds middle = pawl_bounds_around(pawl_vec3(0, 0, 0), half);
    for (int side = 0; side < 6; side++) {
        PawlVec3 centre = {0};
        centre.raw[side / 2] = side % 2 ? 2 : -2;
        assert_false(pawl_bounds_overlap(middle, pawl_bounds_around(centre, half)));
        centre.raw[side / 2] *= 0.99f;
        assert_true(pawl_bounds_overlap(middle, pawl_bounds_around(centre, half)));
    }
}

TEST(the_generator_and_the_hash_are_the_published_ones)
{
    PawlRandom random = {0};
    assert_int_equal(pawl_random_next(&random), 0xE220A8397B1DCDAF);
    assert_int_equal(pawl_random_next(&random), 0x6E789E6AA1B965F4);
    assert_int_equal(pawl_hash(NULL, 0, 0), 0x2D06800538D394C2);
    assert_int_equal(pawl_hash_string("pawl", 5), pawl_hash("pawl", 4, 5));
}

TEST(random_numbers_are_even_and_in_range_across_seeds_and_streams)
{
    int counts[7] = {0};
    for (uint64_t i = 0; i < 70000; i++) {
        PawlRandom random = pawl_random_seed(i / 100, i % 100);
        counts[pawl_random_below(&random, 7)]++;
        float unit = pawl_random_unit(&random);
        assert_true(unit >= 0 && unit < 1);
        assert_int_equal(pawl_random_below(&random, 0), 0);
    }
    for (int i = 0; i < 7; i++) {
        assert_near(counts[i], 10000, 400);
    }
}

static void assert_cglm_is_plain(PawlVec3 a, PawlVec3 b, float t)
{
    PawlVec3 d = pawl_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
    PawlVec2 u = pawl_vec2(a.x, a.y);
    PawlVec2 v = pawl_vec2(b.x, b.y);
    float square = a.x * a.x + a.y * a.y + a.z * a.z;
    const float pairs[][2] = {
        {glms_vec3_add(a, b).x, a.x + b.x},
        {glms_vec3_adds(a, t).x, a.x + t},
        {glms_vec3_sub(a, b).x, d.x},
        {glms_vec3_subs(a, t).x, a.x - t},
        {glms_vec3_mul(a, b).x, a.x * b.x},
        {glms_vec3_scale(a, t).x, a.x * t},
        {glms_vec3_div(a, b).x, a.x / b.x},
        {glms_vec3_divs(a, t).x, a.x / t},
        {glms_vec3_negate(a).x, -a.x},
        {glms_vec3_abs(a).x, fabsf(a.x)},
        {glms_vec3_dot(a, b), a.x * b.x + a.y * b.y + a.z * b.z},
        {glms_vec3_cross(a, b).z, a.x * b.y - a.y * b.x},
        {glms_vec3_norm2(a), square},
        {glms_vec3_norm(a), sqrtf(square)},
        {glms_vec3_distance2(a, b), d.x * d.x + d.y * d.y + d.z * d.z},
        {glms_vec3_distance(a, b), sqrtf(d.x * d.x + d.y * d.y + d.z * d.z)},
        {glms_vec3_lerp(a, b, t).x, pawl_lerp(a.x, b.x, t)},
        {glms_vec3_clamp(a, -1, 1).x, pawl_clamp(a.x, -1, 1)},
        {glms_vec3_min(a), pawl_min(pawl_min(a.x, a.y), a.z)},
        {glms_vec3_max(a), pawl_max(pawl_max(a.x, a.y), a.z)},
        {glms_vec3_minv(a, b).x, pawl_min(a.x, b.x)},
        {glms_vec3_maxv(a, b).x, pawl_max(a.x, b.x)},
        {glms_vec2_add(u, v).x, a.x + b.x},
        {glms_vec2_sub(u, v).x, d.x},
        {glms_vec2_scale(u, t).x, a.x * t},
        {glms_vec2_divs(u, t).x, a.x / t},
        {glms_vec2_dot(u, v), a.x * b.x + a.y * b.y},
        {glms_vec2_cross(u, v), a.x * b.y - a.y * b.x},
        {glms_vec2_norm(u), sqrtf(a.x * a.x + a.y * a.y)},
        {glms_vec2_distance(u, v), sqrtf(d.x * d.x + d.y * d.y)},
        {glms_vec2_clamp(u, -1, 1).x, pawl_clamp(a.x, -1, 1)},
    };
    for (size_t i = 0; i < PAWL_COUNT(pairs); i++) {
        if (pairs[i][0] != pairs[i][1]) {
            fail_msg("pair %zu: %a is not %a", i, pairs[i][0], pairs[i][1]);
        }
    }
}

TEST(the_cglm_functions_that_rules_may_use_are_their_plain_formulas_at_every_size)
{
    PawlRandom random = pawl_random_seed(1, 0);
    for (int power = -70; power <= 20; power++) {
        PawlVec3 vectors[2];
        for (int i = 0; i < 6; i++) {
            vectors[i / 3].raw[i % 3] = ldexpf(pawl_random_between(&random, -1, 1), power);
        }
        assert_cglm_is_plain(vectors[0], vectors[1], pawl_random_between(&random, -2, 2));
    }
}

TEST(a_tiny_vector_has_a_direction)
{
    assert_near(pawl_vec2_direction(pawl_vec2(3e-9f, 4e-9f)).y, 0.8, 1e-6);
    assert_near(pawl_vec3_direction(pawl_vec3(3e-9f, 0, 4e-9f)).z, 0.8, 1e-6);
    assert_true(pawl_vec2_direction(pawl_vec2(0, 0)).x == 0);
}

int math_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_one_unit_in_the_last_place),
        cmocka_unit_test(sines_are_accurate_beside_their_zeros_too),
        cmocka_unit_test(no_argument_gives_a_result_that_is_not_finite),
        cmocka_unit_test(angles_wrap_and_blend_the_short_way),
        cmocka_unit_test(
            the_cglm_functions_that_rules_may_use_are_their_plain_formulas_at_every_size),
        cmocka_unit_test(a_tiny_vector_has_a_direction),
        cmocka_unit_test(smoothstep_is_flat_outside_its_ends_and_eases_between),
        cmocka_unit_test(from_above_a_vector_has_no_height),
        cmocka_unit_test(bounds_that_only_touch_do_not_overlap),
        cmocka_unit_test(the_generator_and_the_hash_are_the_published_ones),
        cmocka_unit_test(random_numbers_are_even_and_in_range_across_seeds_and_streams),
    };
    return cmocka_run_group_tests_name("math", tests, NULL, NULL);
}
