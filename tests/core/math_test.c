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

int math_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_one_unit_in_the_last_place),
        cmocka_unit_test(sines_are_accurate_beside_their_zeros_too),
        cmocka_unit_test(no_argument_gives_a_result_that_is_not_finite),
        cmocka_unit_test(angles_wrap_and_blend_the_short_way),
        cmocka_unit_test(bounds_that_only_touch_do_not_overlap),
        cmocka_unit_test(the_generator_and_the_hash_are_the_published_ones),
        cmocka_unit_test(random_numbers_are_even_and_in_range_across_seeds_and_streams),
    };
    return cmocka_run_group_tests_name("math", tests, NULL, NULL);
}
