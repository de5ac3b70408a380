/* The rest of what a glTF material can say. */
#include "sample_writer.h"
#include "shots.h"

#define MATT "'metallicFactor': 0, "
#define MAPPED(image) MATT "'baseColorTexture': {" image "}"
#define TRANSFORM(members) ", 'extensions': {'KHR_texture_transform': {" members "}}"
#define QUARTER_TURN "'rotation': 1.5707963"
#define BLEND "'alphaMode': 'BLEND'"

static void shoot(Sample sample, Shot shot)
{
    sample.name = "sample";
    shoot_model(write_sample(sample), shot);
}

static PawlModel *create(Sample sample)
{
    sample.name = "sample";
    return load_model(write_sample(sample));
}

static void draw_at(const PawlModel *model, PawlVec3 place, PawlVec3 tint)
{
    pawl_scene_draw_model(studio.scene, model, pawl_transform_at(place), &(PawlLook){.tint = tint});
}

TEST(a_back_is_not_drawn_unless_the_material_says_so)
{
    shoot((Sample){0}, (Shot){.eye = V(0, 0, -4)});
    assert_int_equal(hue_at(V(0, 0, 0)), BACKGROUND);
}

TEST(a_masks_cutoff_applies_to_the_product_of_the_alphas_and_what_passes_is_opaque)
{
    /* 0.8 * 0.5 * u reaches 0.3 at u = 0.75. */
    shoot((Sample){.base = MAPPED(RAMP_IMAGE) ", 'baseColorFactor': [1, 1, 1, 0.8]",
                   .material = "'alphaMode': 'MASK', 'alphaCutoff': 0.3",
                   .colors = (const float[]){1, 1, 1, 0.5f, 1, 1, 1, 0.5f}},
          SUNNY);
    assert_int_equal(hue_at(V(0.4f, 0, 0)), BACKGROUND);
    assert_int_equal(hue_at(V(0.6f, 0, 0)), GREEN);
}

TEST(blending_follows_the_maps_alpha)
{
    shoot((Sample){.base = MAPPED(RAMP_IMAGE), .material = BLEND}, SUNNY);
    for (int step = -3; step < 3; step++) {
        PawlVec3 clearer = color_at(V(0.25f * step, 0, 0));
        PawlVec3 thicker = color_at(V(0.25f * (step + 1), 0, 0));
        assert_true(thicker.y > clearer.y + 4);
        assert_true(thicker.x < clearer.x - 4);
    }
}

TEST(vertices_have_colours_and_alpha)
{
    Sample sample = {.colors = (const float[]){1, 0, 0, 1, 0, 0, 1, 0}};
    shoot(sample, SUNNY);
    assert_int_equal(hue_at(V(-0.9f, 0, 0)), RED);
    assert_int_equal(hue_at(V(0.9f, 0, 0)), BLUE);
    sample.material = BLEND;
    shoot(sample, SUNNY);
    assert_int_equal(hue_at(V(-0.9f, 0, 0)), RED);
    assert_vec3_near(color_at(V(0.9f, 0, 0)), color_at(V(2, 0, 0)), 16);
}

TEST(blended_things_are_drawn_from_the_furthest_whatever_their_order)
{
    PawlModel *pane =
        create((Sample){.base = MATT "'baseColorFactor': [1, 1, 1, 0.97]", .material = BLEND});
    for (int red_is_near = 0; red_is_near < 2; red_is_near++) {
        begin_shot(SUNNY);
        draw_at(pane, V(0, 0, red_is_near), V(1, 0, 0));
        draw_at(pane, V(0, 0, 0.5f), V(0, 0, 1));
        studio_shoot();
        assert_int_equal(hue_at(V(0, 0, 0)), red_is_near ? RED : BLUE);
    }
    pawl_model_destroy(pane);
}

/* The far face comes later in the file than the near one, and shows the other half of a map. */
static void check_near_face_shows(const char *base)
{
    Sample cube = {.cube = true, .base = base, .material = BLEND};
    const Shot from_front = {.to_sun = V(0, 1, 0.01f)};
    shoot(cube, from_front);
    PawlVec3 near_face = color_at(V(-0.3f, 0, 1));
    cube.material = BLEND ", 'doubleSided': true";
    shoot(cube, from_front);
    assert_vec3_near(color_at(V(-0.3f, 0, 1)), near_face, 30);
}

TEST(the_far_side_of_a_blended_shell_stays_behind_its_near_side)
{
    check_near_face_shows(MAPPED(HALVES_IMAGE) ", 'baseColorFactor': [1, 1, 1, 0.97]");
}

TEST(what_is_wholly_opaque_in_a_blended_material_hides_what_is_behind_it)
{
    /* The turned quad's middle is nearer than the other's, but its left is behind. */
    PawlModel *pane = create((Sample){.material = BLEND});
    begin_shot(SUNNY);
    draw_at(pane, V(0, 0, 0), V(1, 0, 0));
    pawl_scene_draw_model(studio.scene, pane,
                          pawl_transform_yaw(pawl_transform_at(V(0, 0, 0.1f)), -0.6f),
                          &(PawlLook){.tint = V(0, 0, 1)});
    studio_shoot();
    assert_int_equal(hue_at(V(-0.5f, 0, 0)), RED);
    assert_int_equal(hue_at(V(0.5f, 0, 0)), BLUE);
    pawl_model_destroy(pane);
}

TEST(a_shadow_has_the_holes_of_a_mask_and_is_cast_by_a_back)
{
    if (pawl_scene_quality(studio.scene) == PAWL_QUALITY_LOW) {
        skip();
    }
    PawlModel *wall = create((Sample){0});
    const struct {
        const char *material;
        bool middle_shaded, corner_shaded;
    } casters[] = {{"'doubleSided': true", true, true},
                   {"'doubleSided': true, 'alphaMode': 'MASK'", true, false},
                   {"'doubleSided': true, " BLEND, true, false},
                   {"'doubleSided': false", false, false}};
    for (size_t i = 0; i < PAWL_COUNT(casters); i++) {
        PawlModel *leaf = create((Sample){.base = MAPPED(DISC_IMAGE),
                                          .material = casters[i].material,
                                          .nodes = "{'mesh': 0, 'rotation': [0, 1, 0, 0]}"});
        begin_shot((Shot){.to_sun = V(0, 0, 1)});
        draw_at(wall, V(0, 0, 0), V(1, 1, 1));
        draw_at(leaf, V(0, 0, 6), V(1, 1, 1));
        studio_shoot();
        assert_int_equal(brightness_at(V(0, 0, 0)) < 175, casters[i].middle_shaded);
        assert_int_equal(brightness_at(V(0.8f, 0.8f, 0)) < 175, casters[i].corner_shaded);
        pawl_model_destroy(leaf);
    }
    pawl_model_destroy(wall);
}

TEST(a_map_may_repeat_mirrored)
{
    shoot((Sample){.base = MAPPED(HALVES_IMAGE), .sampler = "'wrapS': 33648", .u_range = {{0, 2}}},
          SUNNY);
    for (int quarter = 0; quarter < 4; quarter++) {
        assert_int_equal(hue_at(V(quarter / 2.0f - 0.75f, 0, 0)), quarter % 3 ? BLUE : RED);
    }
}

TEST(a_map_is_scaled_then_turned_then_moved)
{
    /* The image's u is 0.25 + 0.5 v, so the halves meet at v = 0.5; its v is unused. */
    shoot((Sample){.base = MAPPED(HALVES_IMAGE TRANSFORM("'scale': [3, 0.5], " QUARTER_TURN
                                                         ", 'offset': [0.25, 0]"))},
          SUNNY);
    for (int step = -2; step <= 2; step++) {
        assert_int_equal(hue_at(V(0.4f * step, 0.15f, 0)), RED);
        assert_int_equal(hue_at(V(0.4f * step, -0.15f, 0)), BLUE);
    }
}

TEST(each_map_has_its_own_place)
{
    shoot((Sample){.base = MAPPED(HALVES_IMAGE),
                   .material = "'emissiveFactor': [1, 1, 1], 'emissiveTexture': {" HALVES_IMAGE
                               ", 'texCoord': 1" TRANSFORM(QUARTER_TURN) "}",
                   .u_range = {{1, 0}}},
          SUNNY);
    assert_int_equal(hue_at(V(0.5f, 0.5f, 0)), RED);
    assert_int_equal(hue_at(V(-0.5f, -0.5f, 0)), BLUE);
}

TEST(emission_has_a_strength)
{
    shoot((Sample){.material = "'emissiveFactor': [0.1, 0, 0], 'extensions': "
                               "{'KHR_materials_emissive_strength': {'emissiveStrength': 10}}"},
          (Shot){.dark = true});
    assert_vec3_near(color_at(V(0, 0, 0)), V(221, 0, 0), 6);
}

TEST(occlusion_dims_only_ambient_light_and_by_its_strength)
{
    Sample sample = {.material = "'occlusionTexture': {" HALVES_IMAGE "}"};
    shoot(sample, (Shot){0});
    float open = brightness_at(V(-0.5f, 0, 0));
    assert_true(open > 90);
    assert_int_equal(hue_at(V(0.5f, 0, 0)), BLACK);
    shoot(sample, (Shot){.to_sun = V(0, 0.5f, 1), .dark = true});
    assert_true(brightness_at(V(0.5f, 0, 0)) > brightness_at(V(-0.5f, 0, 0)) - 15);
    sample.material = "'occlusionTexture': {" HALVES_IMAGE ", 'strength': 0.5}";
    shoot(sample, (Shot){0});
    assert_near(brightness_at(V(0.5f, 0, 0)), 0.68f * open, 8);
}

/* The paint has no blue, so any blue is the white highlight of something polished but not metal. */
TEST(a_finish_map_can_make_a_surface_polished_and_part_of_it_metal)
{
    for (int metal = 0; metal < 2; metal++) {
        PawlVec3 spot = V(metal - 0.5f, 0, 0);
        shoot((Sample){.base = "'baseColorFactor': [0.5, 0.2, 0, 1],"
                               "'metallicRoughnessTexture': {" HALVES_IMAGE "}"},
              (Shot){.eye = V(spot.x, 0, 4), .target = spot, .to_sun = V(0, 0, 1)});
        assert_true(color_at(spot).x > 235);
        assert_int_equal(color_at(spot).z > 150, !metal);
    }
}

/* Checks the normals that BUMPS_IMAGE gives the quad's top and bottom. */
static void check_bumps(Sample sample, PawlVec3 eye, PawlVec3 top, PawlVec3 bottom)
{
    sample.material = sample.material ? sample.material : "'normalTexture': {" BUMPS_IMAGE "}";
    PawlModel *model = create(sample);
    begin_shot((Shot){.eye = eye});
    pawl_scene_draw_model(studio.scene, model, pawl_transform_identity(),
                          &(PawlLook){.shading = PAWL_SHADING_NORMALS});
    studio_shoot();
    pawl_model_destroy(model);
    const PawlVec3 normals[] = {top, bottom};
    for (int i = 0; i < 2; i++) {
        PawlVec3 shown = glms_vec3_subs(glms_vec3_divs(color_at(V(0, 0.5f - i, 0)), 127.5f), 1);
        assert_vec3_near(shown, glms_vec3_normalize(normals[i]), 0.08);
    }
}

TEST(a_normal_map_needs_no_tangents_however_it_lies)
{
    const PawlVec3 front = {{1, 1, 4}};
    check_bumps((Sample){0}, front, V(0, 1, 1), V(1, 0, 1));
    check_bumps((Sample){.u_range = {{1, 0}}}, front, V(0, 1, 1), V(-1, 0, 1));
    check_bumps((Sample){.nodes = "{'mesh': 0, 'scale': [-1, 1, 1]}"}, front, V(0, 1, 1),
                V(-1, 0, 1));
    check_bumps((Sample){.material = "'normalTexture': {" BUMPS_IMAGE ", 'texCoord': 1}",
                         .u_range = {{1, 0}}},
                front, V(0, 1, 1), V(1, 0, 1));
    check_bumps((Sample){.material = "'normalTexture': {" BUMPS_IMAGE ", 'scale': 0.5}"}, front,
                V(0, 0.5f, 1), V(0.5f, 0, 1));
}

TEST(a_backs_mapped_normal_is_reversed)
{
    check_bumps((Sample){.material = "'doubleSided': true, 'normalTexture': {" BUMPS_IMAGE "}"},
                V(0, 0, -4), V(0, -1, -1), V(-1, 0, -1));
}

TEST(a_files_own_tangents_are_used)
{
    check_bumps((Sample){.tangent = (const float[]){0, 1, 0, 1}}, V(0, 0, 4), V(-1, 0, 1),
                V(0, 1, 1));
    check_bumps((Sample){.tangent = (const float[]){1, 0, 0, -1}}, V(0, 0, 4), V(0, -1, 1),
                V(1, 0, 1));
}

TEST(the_unlit_extension_shows_the_base_colour_alone)
{
    shoot((Sample){.base = "'baseColorFactor': [0.5, 0.2, 0, 1]",
                   .material =
                       "'emissiveFactor': [0, 0, 1], 'extensions': {'KHR_materials_unlit': {}}",
                   .root = "'extensionsUsed': ['KHR_materials_unlit']"},
          SUNNY);
    assert_vec3_near(color_at(V(0, 0, 0)), V(188, 124, 0), 2);
}

static void check_one_warning(Sample sample, const char *part)
{
    sample.name = "odd";
    studio.warnings = 0;
    PawlModel *model = pawl_model_load(studio.scene, write_sample(sample).text, NULL);
    assert_non_null(model);
    assert_int_equal(studio.warnings, 1);
    assert_contains(studio.warning, part);
    pawl_model_destroy(model);
}

TEST(what_cannot_be_shown_is_warned_of)
{
    if (pawl_scene_quality(studio.scene) != PAWL_QUALITY_LOW) {
        skip(); /* a scene warns of each file once */
    }
    check_one_warning((Sample){.base = MAPPED(ABSENT_IMAGE)}, "absent.png");
    check_one_warning((Sample){.base = MAPPED(RED_IMAGE ", 'texCoord': 2")}, "first two sets");
    check_one_warning((Sample){.material = "'extensions': {'KHR_materials_sheen': {}}",
                               .root = "'extensionsUsed': ['KHR_materials_sheen']"},
                      "KHR_materials_sheen");
}

TEST(any_allocation_for_a_models_maps_may_fail_with_no_crash_or_leak)
{
    TestPath path = write_sample((Sample){"sample", .base = MAPPED(HALVES_IMAGE),
                                          .material = "'normalTexture': {" ABSENT_IMAGE "}"});
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlScene *scene = pawl_scene_create(&(PawlSceneDesc){.allocator = &counter.allocator}, NULL);
    int failures = 0;
    for (size_t nth = 1; counter.requests >= counter.fail_at; nth++) {
        counter.fail_at = counter.requests + nth;
        PawlModel *model = pawl_model_load(scene, path.text, NULL);
        failures += !model;
        pawl_model_destroy(model);
    }
    assert_true(failures > 5);
    pawl_scene_destroy(scene);
    assert_int_equal(counter.live, 0);
}

int run_gltf_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_back_is_not_drawn_unless_the_material_says_so),
        cmocka_unit_test(
            a_masks_cutoff_applies_to_the_product_of_the_alphas_and_what_passes_is_opaque),
        cmocka_unit_test(blending_follows_the_maps_alpha),
        cmocka_unit_test(vertices_have_colours_and_alpha),
        cmocka_unit_test(blended_things_are_drawn_from_the_furthest_whatever_their_order),
        cmocka_unit_test(the_far_side_of_a_blended_shell_stays_behind_its_near_side),
        cmocka_unit_test(what_is_wholly_opaque_in_a_blended_material_hides_what_is_behind_it),
        cmocka_unit_test(a_shadow_has_the_holes_of_a_mask_and_is_cast_by_a_back),
        cmocka_unit_test(a_map_may_repeat_mirrored),
        cmocka_unit_test(a_map_is_scaled_then_turned_then_moved),
        cmocka_unit_test(each_map_has_its_own_place),
        cmocka_unit_test(emission_has_a_strength),
        cmocka_unit_test(occlusion_dims_only_ambient_light_and_by_its_strength),
        cmocka_unit_test(a_finish_map_can_make_a_surface_polished_and_part_of_it_metal),
        cmocka_unit_test(a_normal_map_needs_no_tangents_however_it_lies),
        cmocka_unit_test(a_backs_mapped_normal_is_reversed),
        cmocka_unit_test(a_files_own_tangents_are_used),
        cmocka_unit_test(the_unlit_extension_shows_the_base_colour_alone),
        cmocka_unit_test(what_cannot_be_shown_is_warned_of),
        cmocka_unit_test(any_allocation_for_a_models_maps_may_fail_with_no_crash_or_leak),
    };
    return cmocka_run_group_tests_name("glTF materials", tests, NULL, NULL);
}
