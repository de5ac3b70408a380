/* Small models that each show one rule of glTF. The tests run on those that they write themselves,
 * and again on the reference folder's files of the same names. */
#include "sample_writer.h"
#include "shots.h"

#define MATT "'metallicFactor': 0, "
#define ORANGE_FACTOR "'baseColorFactor': [0.8, 0.3, 0.1, 1]"
#define MIRRORED_PAIR                                                                              \
    "{'mesh': 0, 'translation': [-1.5, 0, 0]},"                                                    \
    "{'mesh': 0, 'translation': [1.5, 0, 0], 'scale': [-1, 1, 1]}"

static bool from_reference;

static void shoot(Sample sample, Shot shot)
{
    shoot_model(from_reference ? reference_path(pawl_path("models/small/%s.gltf", sample.name).text)
                               : write_sample(sample),
                shot);
}

static void check_mirrored_pair(const char *name)
{
    shoot((Sample){name, .cube = true, .base = MATT ORANGE_FACTOR, .nodes = MIRRORED_PAIR}, SUNNY);
    assert_int_equal(hue_at(V(1.5f, 0, 1)), ORANGE);
    assert_vec3_near(color_at(V(1.5f, 0, 1)), color_at(V(-1.5f, 0, 1)), 3);
}

TEST(a_mirrored_node_is_lit_like_its_twin)
{
    check_mirrored_pair("mirror");
}

TEST(a_buffers_uri_is_unescaped)
{
    check_mirrored_pair("my model");
}

TEST(an_images_uri_is_unescaped)
{
    shoot((Sample){"uri_escape", .cube = true, .base = MATT "'baseColorTexture': {" RED_IMAGE "}"},
          SUNNY);
    assert_int_equal(hue_at(V(0, 0, 1)), RED);
}

static void check_disc(const char *name, const char *mode)
{
    shoot((Sample){name, .base = MATT "'baseColorTexture': {" DISC_IMAGE "}", .material = mode},
          SUNNY);
    assert_int_equal(hue_at(V(0, 0, 0)), GREEN);
    assert_int_equal(hue_at(V(0.6f, 0, 0)), GREEN);
    assert_int_equal(hue_at(V(0.8f, 0.8f, 0)), BACKGROUND);
}

TEST(a_mask_leaves_out_what_is_clear)
{
    check_disc("mask", "'alphaMode': 'MASK'");
}

TEST(a_blended_map_leaves_no_black_square)
{
    check_disc("blend", "'alphaMode': 'BLEND'");
}

TEST(the_default_mode_ignores_alpha)
{
    shoot((Sample){"opaque_alpha0", .cube = true, .base = MATT "'baseColorFactor': [1, 0, 0, 0]"},
          SUNNY);
    assert_int_equal(hue_at(V(0, 0, 1)), RED);
}

TEST(a_back_is_lit_like_a_front_from_either_side)
{
    for (int side = -1; side <= 1; side += 2) {
        shoot((Sample){"double_sided", .material = "'doubleSided': true",
                       .nodes =
                           "{'mesh': 0, 'translation': [-1.2, 0, 0]},"
                           "{'mesh': 0, 'translation': [1.2, 0, 0], 'rotation': [0, 1, 0, 0]}"},
              (Shot){.eye = V(0, 0, 4 * side), .to_sun = V(0, 0.5f, side)});
        assert_int_equal(hue_at(V(1.2f, 0, 0)), GREY);
        assert_true(brightness_at(V(1.2f, 0, 0)) > 190);
        assert_vec3_near(color_at(V(1.2f, 0, 0)), color_at(V(-1.2f, 0, 0)), 3);
    }
}

TEST(emission_is_added_to_what_is_reflected)
{
    Sample sample = {"emissive_red", .cube = true,
                     .base = MATT "'baseColorFactor': [0.5, 0.5, 0.5, 1]",
                     .material = "'emissiveFactor': [1, 0, 0]"};
    shoot(sample, (Shot){.dark = true});
    assert_vec3_near(color_at(V(0, 0, 1)), V(221, 0, 0), 6);
    shoot(sample, SUNNY);
    PawlVec3 lit = color_at(V(0, 0, 1));
    assert_true(lit.x > 225);
    assert_near(lit.y, 186, 8);
    assert_near(lit.z, lit.y, 1);
}

TEST(base_colour_does_not_scale_emission)
{
    shoot((Sample){"emissive_on_black", .cube = true,
                   .base = MATT "'baseColorFactor': [0, 0, 0, 1]",
                   .material = "'emissiveFactor': [0, 1, 0]"},
          (Shot){.dark = true});
    assert_vec3_near(color_at(V(0, 0, 1)), V(0, 221, 0), 6);
}

TEST(an_emission_map_glows_only_where_it_is_bright)
{
    shoot(
        (Sample){"emissive_map", .cube = true, .base = MATT "'baseColorFactor': [0.1, 0.1, 0.1, 1]",
                 .material = "'emissiveFactor': [1, 1, 1], 'emissiveTexture': {" STRIPES_IMAGE "}"},
        (Shot){.dark = true});
    for (int stripe = 0; stripe < 8; stripe++) {
        assert_int_equal(hue_at(V(stripe / 4.0f - 0.875f, 0, 1)), stripe % 2 ? YELLOW : BLACK);
    }
}

static void check_halves(float z)
{
    for (int sixth = 0; sixth < 6; sixth++) {
        assert_int_equal(hue_at(V((sixth - 2.5f) / 3, 0, z)), sixth < 3 ? RED : BLUE);
    }
}

TEST(a_clamped_map_does_not_repeat)
{
    shoot((Sample){"clamp", .base = MATT "'baseColorTexture': {" HALVES_IMAGE "}",
                   .sampler = "'wrapS': 33071, 'wrapT': 33071", .u_range = {{-1, 2}}},
          SUNNY);
    check_halves(0);
}

TEST(nearest_filtering_keeps_texels_square)
{
    shoot((Sample){"nearest", .base = MATT "'baseColorTexture': {" CHEQUER_IMAGE "}",
                   .sampler = "'magFilter': 9728, 'minFilter': 9728"},
          SUNNY);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            PawlVec3 near_corner = V(column / 2.0f - 0.9f, 0.9f - row / 2.0f, 0);
            assert_int_equal(hue_at(near_corner), (row + column) % 2 ? GREY : RED);
        }
    }
}

TEST(a_map_may_use_the_second_uv)
{
    shoot((Sample){"uv1", .base = MATT "'baseColorTexture': {" HALVES_IMAGE ", 'texCoord': 1}",
                   .u_range = {{0.25f, 0.25f}}},
          SUNNY);
    check_halves(0);
}

TEST(a_finish_map_has_roughness_in_green_and_metalness_in_blue_and_no_occlusion)
{
    const Shot head_on = {.to_sun = V(0, 0, 1)};
    shoot_model(write_sample((Sample){"matt", .cube = true, .base = MATT ORANGE_FACTOR}), head_on);
    PawlVec3 matt = color_at(V(0, 0, 1));
    shoot((Sample){"mr_map", .cube = true,
                   .base = ORANGE_FACTOR ", 'metallicRoughnessTexture': {" GREEN_IMAGE "}"},
          head_on);
    assert_vec3_near(color_at(V(0, 0, 1)), matt, 2);
}

TEST(an_objs_map_is_undimmed_without_kd)
{
    if (!pawl_models_supported()) {
        skip();
    }
    shoot_model(write_obj_sample("white_kd", "Kd 1 1 1\nmap_Kd halves.png"), SUNNY);
    PawlVec3 undimmed = color_at(V(-0.5f, 0, 1));
    shoot_model(from_reference ? reference_path("models/small/no_kd_with_map.obj")
                               : write_obj_sample("no_kd_with_map", "map_Kd halves.png"),
                SUNNY);
    check_halves(1);
    assert_vec3_near(color_at(V(-0.5f, 0, 1)), undimmed, 2);
}

TEST(an_objs_grey_kd_dims_its_map_and_is_the_default_without_one)
{
    if (!pawl_models_supported()) {
        skip();
    }
    shoot_model(write_obj_sample("bare", "Ns 10"), SUNNY);
    PawlVec3 grey = color_at(V(-0.5f, 0, 1));
    shoot_model(write_obj_sample("grey_kd", "Kd 0.6 0.6 0.6\r\nmap_Kd halves.png"), SUNNY);
    assert_near(color_at(V(-0.5f, 0, 1)).x, grey.x, 2);
}

int run_small_model_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_node_is_lit_like_its_twin),
        cmocka_unit_test(a_buffers_uri_is_unescaped),
        cmocka_unit_test(an_images_uri_is_unescaped),
        cmocka_unit_test(a_mask_leaves_out_what_is_clear),
        cmocka_unit_test(a_blended_map_leaves_no_black_square),
        cmocka_unit_test(the_default_mode_ignores_alpha),
        cmocka_unit_test(a_back_is_lit_like_a_front_from_either_side),
        cmocka_unit_test(emission_is_added_to_what_is_reflected),
        cmocka_unit_test(base_colour_does_not_scale_emission),
        cmocka_unit_test(an_emission_map_glows_only_where_it_is_bright),
        cmocka_unit_test(a_clamped_map_does_not_repeat),
        cmocka_unit_test(nearest_filtering_keeps_texels_square),
        cmocka_unit_test(a_map_may_use_the_second_uv),
        cmocka_unit_test(
            a_finish_map_has_roughness_in_green_and_metalness_in_blue_and_no_occlusion),
        cmocka_unit_test(an_objs_map_is_undimmed_without_kd),
        cmocka_unit_test(an_objs_grey_kd_dims_its_map_and_is_the_default_without_one),
    };
    from_reference = false;
    int failures = cmocka_run_group_tests_name("small models", tests, NULL, NULL);
    from_reference = true;
    return failures +
           cmocka_run_group_tests_name("the reference's small models", tests, NULL, NULL);
}
