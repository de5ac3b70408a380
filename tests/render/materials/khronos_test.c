/* The sample models that judge a viewer's materials, from the reference folder. */
#include "shots.h"

static TestPath sample_path(const char *name)
{
    return reference_path(pawl_path("models/real/%s", name).text);
}

static Shot close_to(PawlVec3 target, PawlVec3 offset)
{
    return (Shot){.eye = glms_vec3_add(target, offset), .target = target, .to_sun = V(0, 0.5f, 1)};
}

/* How far from grey the most colourful of a few neighbouring points is. */
static float colorfulness_at(PawlVec3 point)
{
    float most = 0;
    for (int step = -4; step <= 4; step++) {
        PawlVec3 color = color_at(V(point.x + 0.03f * step, point.y, point.z));
        most = pawl_max(most, glms_vec3_max(color) - glms_vec3_min(color));
    }
    return most;
}

TEST(the_alpha_modes_show_ticks_and_are_cut_at_their_arrows)
{
    PawlModel *model = load_model(sample_path("AlphaBlendModeTest.glb"));
    const float ticks[] = {-2.6f, -1.1f};
    for (size_t i = 0; i < PAWL_COUNT(ticks); i++) {
        shoot_loaded(model, close_to(V(ticks[i], 0, 0.41f), V(0, 0.2f, 0.15f)));
        assert_true(count_pixels(GREEN) > 50);
        assert_int_equal(count_pixels(RED), 0);
    }
    const PawlVec3 edges[] = {V(0, 1.48f, 0), V(1.5f, 1.07f, 0), V(3, 0.66f, 0)};
    for (size_t i = 0; i < PAWL_COUNT(edges); i++) {
        shoot_loaded(model, close_to(edges[i], V(0, 0, 1)));
        assert_true(colorfulness_at(V(edges[i].x, edges[i].y - 0.08f, 0)) > 100);
        assert_true(colorfulness_at(V(edges[i].x, edges[i].y + 0.08f, 0)) < 60);
    }
    pawl_model_destroy(model);
}

TEST(the_transformed_maps_show_ticks_and_their_arrows_point_to_green)
{
    shoot_model(sample_path("TextureTransformTest/TextureTransformTest.gltf"),
                close_to(V(0, 0, 0), V(0, 0, 1.8f)));
    assert_int_equal(hue_at(V(-1.4f, 0.85f, 0)), GREEN);
    assert_int_equal(hue_at(V(-0.3f, 0.85f, 0)), BLUE);
    assert_true(color_at(V(0.8f, 0.85f, 0)).x + 100 < color_at(V(0.8f, 0.85f, 0)).z);
    assert_near(color_at(V(0.8f, 0.85f, 0)).y, color_at(V(0.8f, 0.85f, 0)).z, 10);
    /* From the image's corner to the green mark. */
    const PawlVec3 arrows[][2] = {{V(-1.6f, -0.05f, 0), V(-1.179f, -1.066f, 0)},
                                  {V(-0.5f, -0.05f, 0), V(0.019f, -0.569f, 0)},
                                  {V(0.708f, -0.153f, 0), V(1.03f, -0.8f, 0)}};
    for (size_t i = 0; i < PAWL_COUNT(arrows); i++) {
        assert_true(brightness_at(glms_vec3_lerp(arrows[i][0], arrows[i][1], 0.74f)) < 80);
    }
}

TEST(the_box_with_spaces_finds_its_maps)
{
    shoot_model(sample_path("Box With Spaces/Box With Spaces.gltf"),
                (Shot){.eye = V(0, 0, 2.6f), .to_sun = V(1, 1, 1)});
    assert_true(brightness_at(V(0, 0.8f, 1)) < 60);
    assert_true(count_pixels(GREEN) + count_pixels(YELLOW) > 500);
}

int run_khronos_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_alpha_modes_show_ticks_and_are_cut_at_their_arrows),
        cmocka_unit_test(the_transformed_maps_show_ticks_and_their_arrows_point_to_green),
        cmocka_unit_test(the_box_with_spaces_finds_its_maps),
    };
    return cmocka_run_group_tests_name("Khronos samples", tests, NULL, NULL);
}
