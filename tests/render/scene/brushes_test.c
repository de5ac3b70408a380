/* What maps need of scenery: projections, types of material, fixed lights and moving parts. */
#include "studio.h"

#include <pawl/render/pattern.h>

static PawlScenery *scenery;

static PawlSceneryBrush box(PawlVec3 centre, PawlVec3 size, const PawlSceneMaterial *material)
{
    return (PawlSceneryBrush){.convex = {centre, glms_vec3_scale(size, 0.5f)},
                              .material = material};
}

/* Its front is at `z`, across the whole view. */
static PawlSceneryBrush wall(float z, const PawlSceneMaterial *material)
{
    return box(V(0, 0, z - 0.25f), V(30, 16, 0.5f), material);
}

static void build(PawlSceneryDesc desc)
{
    pawl_scenery_destroy(scenery);
    scenery = pawl_scenery_build(studio.scene, &desc, NULL);
    assert_non_null(scenery);
    studio.camera = (PawlCamera){0};
}

static void build_evenly_lit(const PawlSceneryBrush *brushes, size_t count)
{
    build((PawlSceneryDesc){
        .brushes = brushes, .brush_count = count, .least_light = V(0.7f, 0.7f, 0.7f)});
}

static void begin(void)
{
    pawl_scene_begin(studio.scene, &studio.camera, &(PawlAtmosphere){0});
    pawl_scene_draw_scenery(studio.scene, scenery);
}

static void shoot(void)
{
    begin();
    studio_shoot();
}

static void shoot_part(PawlTransform pose, bool switched)
{
    begin();
    pawl_scene_draw_part(studio.scene, 1, pose, switched);
    studio_shoot();
}

/* Twice as wide as it is high, with each half of one colour, 0xRRGGBBAA. */
static TestPath write_image(const char *name, uint32_t left, uint32_t right)
{
    PawlImage image;
    assert_true(pawl_image_create(&image, 16, 8, NULL, NULL));
    for (int i = 0; i < 16 * 8 * 4; i++) {
        image.pixels[i] = (i / 4 % 16 < 8 ? left : right) >> (24 - 8 * (i % 4));
    }
    TestPath path = scratch_path(name);
    assert_true(pawl_image_save(&image, path.text, NULL));
    pawl_image_free(&image);
    return path;
}

/* Fills in the defaults that are not zero. */
static PawlSceneMaterial *material(PawlSceneMaterialDesc desc)
{
    desc.color = glms_vec3_norm2(desc.color) > 0 ? desc.color : V(1, 1, 1);
    desc.opacity = desc.opacity > 0 ? desc.opacity : 1;
    desc.roughness = desc.repeats = 1;
    desc.pixelated = true;
    PawlSceneMaterial *made = pawl_scene_material_create(studio.scene, &desc, NULL);
    assert_non_null(made);
    return made;
}

static PawlSceneMaterial *paint(float red, float green, float blue)
{
    return material((PawlSceneMaterialDesc){.color = V(red, green, blue)});
}

static PawlSceneMaterial *red_and_green(void)
{
    return material(
        (PawlSceneMaterialDesc){.albedo = write_image("rg.png", 0xFF0000FF, 0x00FF00FF).text});
}

/* "red", "green" or "blue" if one is far ahead, and otherwise "none". */
static const char *hue_at(PawlVec3 point)
{
    static const char *const names[] = {"red", "green", "blue"};
    PawlVec3 color = color_at(point);
    for (int i = 0; i < 3; i++) {
        if (color.raw[i] > 40 + pawl_max(color.raw[(i + 1) % 3], color.raw[(i + 2) % 3])) {
            return names[i];
        }
    }
    return "none";
}

/* The image's halves are two metres wide, and meet at x = 0 with the left one on the left. */
static void project(PawlSceneryBrush *brush, PawlSceneryFace faces[PAWL_BOX_SIDES])
{
    for (int side = 0; side < PAWL_BOX_SIDES; side++) {
        faces[side] = (PawlSceneryFace){
            .material = brush->material, .u = V(4, 0, 0), .v = V(0, -4, 0), .u_offset = 8};
    }
    brush->faces = faces;
}

TEST(a_projection_lays_an_image_by_its_own_texels)
{
    PawlSceneryFace faces[PAWL_BOX_SIDES];
    PawlSceneryBrush brush = wall(-5, red_and_green());
    project(&brush, faces);
    build_evenly_lit(&brush, 1);
    shoot();
    assert_string_equal(hue_at(V(-0.15f, 0, -5)), "red");
    assert_string_equal(hue_at(V(0.15f, 0, -5)), "green");
    assert_string_equal(hue_at(V(1.85f, 0, -5)), "green");
    assert_string_equal(hue_at(V(2.15f, 0, -5)), "red");
}

TEST(a_part_shows_only_where_it_is_put_and_takes_its_image_along)
{
    PawlSceneryFace faces[PAWL_BOX_SIDES];
    PawlSceneryBrush brush = box(V(0, 0, 0), V(3, 3, 0.2f), red_and_green());
    project(&brush, faces);
    brush.part = 1;
    build_evenly_lit(&brush, 1);
    studio.camera.position.z = 5;
    shoot();
    assert_int_equal(pawl_scene_stats(studio.scene).faces, 0);
    shoot_part(pawl_transform_at(V(2, 0, 0)), false);
    assert_string_equal(hue_at(V(0, 0, 0)), "none");
    assert_string_equal(hue_at(V(1.5f, 0, 0)), "red");
    assert_string_equal(hue_at(V(2.5f, 0, 0)), "green");
    shoot_part(pawl_transform_yaw(pawl_transform_at(V(2, 0, 0)), PAWL_PI), false);
    assert_string_equal(hue_at(V(1.5f, 0, 0)), "green");

    PawlPick pick;
    assert_true(pawl_scene_pick(studio.scene, V(3, 0, 5), V(0, 0, -1), &pick));
    assert_int_equal(pick.brush, 1);
    assert_near(pick.distance, 4.9, 0.01);
}

TEST(a_wall_covers_a_part_that_lies_flush_with_it_from_any_angle)
{
    PawlSceneryBrush brushes[] = {wall(-5, paint(0, 1, 0)),
                                  box(V(0, 0, -5.1f), V(3, 3, 0.2f), paint(1, 0, 0))};
    brushes[1].part = 1;
    build_evenly_lit(brushes, 2);
    for (int place = 0; place < 8; place++) {
        studio.camera = pawl_camera_looking_at(V(1.3f * place, 0.4f * place, 0), V(0, 0, -5));
        shoot_part(pawl_transform_at(V(0.013f * place, 0, 0)), false);
        for (int i = 0; i < 25; i++) {
            assert_string_equal(hue_at(V(0.1f * i - 1.2f, 0.4f * (i % 5) - 1, -5)), "green");
        }
    }
}

TEST(a_fence_has_holes_and_an_unseen_brush_hides_nothing)
{
    PawlSceneryFace faces[PAWL_BOX_SIDES];
    PawlSceneryBrush brushes[] = {
        wall(-5, material(
                     (PawlSceneMaterialDesc){.albedo = write_image("fence.png", 0xFF0000FF, 0).text,
                                             .type = PAWL_SCENE_MATERIAL_FENCE})),
        wall(-6, paint(0, 0, 1)),
        box(V(0, 0, -5), V(9, 9, 4),
            material((PawlSceneMaterialDesc){.type = PAWL_SCENE_MATERIAL_UNSEEN}))};
    project(&brushes[0], faces);
    build_evenly_lit(brushes, PAWL_COUNT(brushes));
    shoot();
    assert_string_equal(hue_at(V(-1, 0, -5)), "red");
    assert_string_equal(hue_at(V(1, 0, -5)), "blue");
}

TEST(a_liquid_is_seen_through_and_tints_the_view_from_inside)
{
    PawlSceneMaterial *water = material((PawlSceneMaterialDesc){
        .color = V(0.01f, 0.01f, 1), .opacity = 0.5f, .type = PAWL_SCENE_MATERIAL_LIQUID});
    PawlSceneryBrush brushes[] = {wall(-5, paint(0.1f, 0, 0)),
                                  box(V(0, 0, -3.5f), V(4, 4, 3), water)};
    build_evenly_lit(brushes, 2);
    shoot();
    assert_true(color_at(V(0, 0, -5)).x > 40);
    assert_true(color_at(V(0, 0, -5)).z > 80);
    studio.camera.position.z = -4;
    shoot();
    assert_string_equal(hue_at(V(0, 0, -5)), "blue");
}

TEST(a_liquid_that_is_a_part_tints_the_view_where_it_is_drawn)
{
    PawlSceneMaterial *water = material((PawlSceneMaterialDesc){
        .color = V(0.01f, 0.01f, 1), .opacity = 0.5f, .type = PAWL_SCENE_MATERIAL_LIQUID});
    PawlSceneryBrush brushes[] = {wall(-5, paint(0.1f, 0, 0)),
                                  box(V(40, 0, -4), V(4, 4, 8), water)};
    brushes[1].part = 1;
    build_evenly_lit(brushes, 2);
    studio.camera.position.z = -4;
    shoot_part(pawl_transform_identity(), false);
    assert_string_equal(hue_at(V(0, 0, -5)), "red");
    shoot_part(pawl_transform_at(V(-40, 0, 0)), false);
    assert_string_equal(hue_at(V(0, 0, -5)), "blue");
    shoot();
    assert_string_equal(hue_at(V(0, 0, -5)), "red");
}

TEST(frames_follow_the_time_and_a_switched_part_shows_its_other_material)
{
    TestPath red = write_image("red.png", 0xFF0000FF, 0xFF0000FF);
    TestPath green = write_image("green.png", 0x00FF00FF, 0x00FF00FF);
    PawlSceneryBrush brush =
        wall(-5, material((PawlSceneMaterialDesc){.frames = (const char *[]){red.text, green.text},
                                                  .frame_count = 2,
                                                  .frames_per_second = 5,
                                                  .switched = paint(0, 0, 1)}));
    brush.part = 1;
    build_evenly_lit(&brush, 1);
    for (int frame = 0; frame < 3; frame++) {
        pawl_scene_set_time(studio.scene, 0.1 + 0.2 * frame);
        shoot_part(pawl_transform_identity(), false);
        assert_string_equal(hue_at(V(0, 0, -5)), frame == 1 ? "green" : "red");
    }
    shoot_part(pawl_transform_identity(), true);
    assert_string_equal(hue_at(V(0, 0, -5)), "blue");
}

TEST(only_the_bright_texels_of_a_glowing_image_show_in_the_dark)
{
    PawlSceneryFace faces[PAWL_BOX_SIDES];
    PawlSceneryBrush brush = wall(
        -5, material((PawlSceneMaterialDesc){
                .albedo = write_image("lamp.png", 0xFF0000FF, 0x606060FF).text, .glowing = true}));
    project(&brush, faces);
    build((PawlSceneryDesc){.brushes = &brush, .brush_count = 1});
    shoot();
    assert_true(color_at(V(-1, 0, -5)).x > 200);
    assert_true(brightness_at(V(1, 0, -5)) < 5);
}

static void build_lit_wall(const PawlFixedLight *lights, size_t count)
{
    PawlSceneryBrush brush = wall(-6, paint(0.2f, 0.2f, 0.2f));
    build((PawlSceneryDesc){
        .brushes = &brush, .brush_count = 1, .lights = lights, .light_count = count});
}

/* Of the wall, four metres in front of the light. */
static float brightness_from(PawlFixedFalloff falloff, float distance, float level)
{
    build_lit_wall(&(PawlFixedLight){.falloff = falloff,
                                     .position = V(0, 0, -2),
                                     .level = V(level, level, level),
                                     .distance = distance},
                   1);
    shoot();
    return brightness_at(V(0, 0, -6));
}

TEST(each_falloff_gives_the_level_of_its_formula)
{
    float half = brightness_from(PAWL_FIXED_EVEN, 0, 0.5f);
    assert_true(brightness_from(PAWL_FIXED_EVEN, 0, 0.6f) > half + 8);
    assert_near(brightness_from(PAWL_FIXED_LINEAR, 8, 1), half, 3);
    assert_near(brightness_from(PAWL_FIXED_INVERSE, 1, 2), half, 3);
    assert_near(brightness_from(PAWL_FIXED_INVERSE_SQUARE, 2, 2), half, 3);
    assert_near(brightness_from(PAWL_FIXED_SOFT_SQUARE, 4, 2), half, 3);
    assert_near(brightness_from(PAWL_FIXED_MINIMUM, 0, 0.5f), half, 3);
}

TEST(hundreds_of_lights_add_up_and_a_negative_one_darkens)
{
    float half = brightness_from(PAWL_FIXED_EVEN, 0, 0.5f);
    PawlFixedLight lights[751];
    for (size_t i = 0; i < PAWL_COUNT(lights); i++) {
        float level = i > 0 ? 0.002f : -1;
        lights[i] = (PawlFixedLight){
            .falloff = PAWL_FIXED_EVEN, .position = V(0, 0, 500), .level = V(level, level, level)};
    }
    build_lit_wall(lights, PAWL_COUNT(lights));
    shoot();
    assert_near(brightness_at(V(0, 0, -6)), half, 3);
}

TEST(a_beam_lights_only_its_cone_and_its_channel_switches_it_with_no_new_rays)
{
    build_lit_wall(&(PawlFixedLight){.falloff = PAWL_FIXED_EVEN,
                                     .direction = V(0, 0, -1),
                                     .level = V(1, 1, 1),
                                     .cone = 0.3f,
                                     .channel = 1},
                   1);
    shoot();
    assert_true(brightness_at(V(1, 0, -6)) > 100);
    assert_true(brightness_at(V(3, 0, -6)) < 5);
    pawl_scenery_set_brightness(scenery, 1, 0);
    shoot();
    assert_true(brightness_at(V(1, 0, -6)) < 5);
    assert_int_equal(pawl_scene_stats(studio.scene).light_samples, 0);
}

/* A floor under a roof that is sky on the left, with more roof above all of it. */
static void build_yard(PawlSceneryDesc desc)
{
    PawlSceneMaterial *sky = material(
        (PawlSceneMaterialDesc){.albedo = write_image("sky.png", 0x000000FF, 0x0000FFFF).text,
                                .type = PAWL_SCENE_MATERIAL_SKY});
    PawlSceneryBrush brushes[] = {
        box(V(0, -1.5f, -6), V(40, 1, 40), NULL), box(V(-10, 1.5f, -6), V(20, 1, 40), sky),
        box(V(10, 1.5f, -6), V(20, 1, 40), NULL), box(V(0, 4, -6), V(40, 1, 40), NULL)};
    desc.brushes = brushes;
    desc.brush_count = PAWL_COUNT(brushes);
    build(desc);
    shoot();
}

TEST(the_sun_comes_in_by_a_sky_face_which_shows_its_image)
{
    PawlFixedLight sun = {.falloff = PAWL_FIXED_SUN, .direction = V(0, -1, 0), .level = V(1, 1, 1)};
    build_yard((PawlSceneryDesc){.lights = &sun, .light_count = 1});
    assert_true(brightness_at(V(-1, -1, -4)) > 200);
    assert_true(brightness_at(V(1, -1, -4)) < 5);
    assert_string_equal(hue_at(V(-2, 1, -4)), "blue");
}

TEST(the_skys_glow_fades_under_a_roof)
{
    build_yard((PawlSceneryDesc){.sky_light = V(0.4f, 0.4f, 0.4f)});
    assert_true(brightness_at(V(-4, -1, -5)) > 100);
    assert_true(brightness_at(V(4, -1, -5)) < 50);
}

TEST(parts_and_meshes_are_lit_where_they_are)
{
    PawlSceneryBrush brushes[] = {box(V(0, 0, -4), V(0.2f, 9, 7), NULL),
                                  box(V(0, 0, 0), V(1, 1, 1), NULL)};
    brushes[1].part = 1;
    PawlFixedLight lamp = {
        .falloff = PAWL_FIXED_EVEN, .position = V(-2, 0, -2), .level = V(1, 1, 1)};
    build(
        (PawlSceneryDesc){.brushes = brushes, .brush_count = 2, .lights = &lamp, .light_count = 1});
    for (int side = -1; side <= 1; side += 2) {
        begin();
        pawl_scene_draw_part(studio.scene, 1, pawl_transform_at(V(2 * side, 1, -5)), false);
        pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_at(V(2 * side, -1, -5)),
                             NULL);
        studio_shoot();
        assert_int_equal(brightness_at(V(2 * side, 1, -4.5f)) > 100, side < 0);
        assert_int_equal(brightness_at(V(2 * side, -1, -4.5f)) > 100, side < 0);
    }
}

TEST(a_part_and_a_cut_brush_cast_into_shadow_maps)
{
    const PawlPlane cut = {V(0.70710678f, 0.70710678f, 0), 0};
    PawlSceneryBrush brushes[] = {wall(-8, NULL), box(V(0, 0, -4), V(2, 2, 0.2f), NULL)};
    brushes[1].convex.planes = &cut;
    brushes[1].convex.plane_count = 1;
    brushes[1].part = 1;
    build((PawlSceneryDesc){.brushes = brushes, .brush_count = 2});
    assert_true(pawl_scene_set_quality(studio.scene, PAWL_QUALITY_MEDIUM, NULL));
    studio.camera = pawl_camera_looking_at(V(0, 0, -4.5f), V(0, 0, -8));
    for (int x = 0; x < 2; x++) {
        begin();
        pawl_scene_draw_part(studio.scene, 1, pawl_transform_at(V(4 * x, 0, 0)), false);
        pawl_scene_add_light(
            studio.scene,
            &(PawlSceneLight){.color = V(1, 1, 1), .intensity = 30, .casts_shadow = true});
        studio_shoot();
        bool shaded = brightness_at(V(-1, -1, -8)) < brightness_at(V(1, 1, -8)) - 40;
        assert_int_equal(shaded, x == 0);
    }
    assert_true(pawl_scene_set_quality(studio.scene, PAWL_QUALITY_LOW, NULL));
}

TEST(a_part_or_channel_past_its_limit_is_refused)
{
    PawlSceneryBrush brush = wall(-5, NULL);
    brush.part = 2;
    PawlError error = {0};
    assert_null(pawl_scenery_build(
        studio.scene, &(PawlSceneryDesc){.brushes = &brush, .brush_count = 1}, &error));
    assert_contains(error.message, "part 2");
    PawlFixedLight light = {.channel = 2};
    error = (PawlError){0};
    assert_null(pawl_scenery_build(studio.scene,
                                   &(PawlSceneryDesc){.lights = &light, .light_count = 1}, &error));
    assert_contains(error.message, "channel 2");
}

TEST(stand_ins_for_textures_follow_words_within_names_and_differ_between_names)
{
    assert_true(pawl_pattern_for_texture("WizWood1_5").grain > 0.5f);
    assert_int_equal(pawl_pattern_for_texture("*lava1").layout, PAWL_PATTERN_WHOLE);
    assert_int_not_equal(pawl_pattern_for_texture("city4_5").color,
                         pawl_pattern_for_texture("city4_7").color);
    studio.warnings = 0;
    PawlSceneryBrush brush = wall(-5, material((PawlSceneMaterialDesc){.stand_in = "*slime0"}));
    build_evenly_lit(&brush, 1);
    shoot();
    assert_true(color_at(V(0, 0, -5)).y > color_at(V(0, 0, -5)).z + 20);
    assert_int_equal(studio.warnings, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_projection_lays_an_image_by_its_own_texels),
        cmocka_unit_test(a_part_shows_only_where_it_is_put_and_takes_its_image_along),
        cmocka_unit_test(a_wall_covers_a_part_that_lies_flush_with_it_from_any_angle),
        cmocka_unit_test(a_fence_has_holes_and_an_unseen_brush_hides_nothing),
        cmocka_unit_test(a_liquid_that_is_a_part_tints_the_view_where_it_is_drawn),
        cmocka_unit_test(a_liquid_is_seen_through_and_tints_the_view_from_inside),
        cmocka_unit_test(frames_follow_the_time_and_a_switched_part_shows_its_other_material),
        cmocka_unit_test(only_the_bright_texels_of_a_glowing_image_show_in_the_dark),
        cmocka_unit_test(each_falloff_gives_the_level_of_its_formula),
        cmocka_unit_test(hundreds_of_lights_add_up_and_a_negative_one_darkens),
        cmocka_unit_test(a_beam_lights_only_its_cone_and_its_channel_switches_it_with_no_new_rays),
        cmocka_unit_test(the_sun_comes_in_by_a_sky_face_which_shows_its_image),
        cmocka_unit_test(the_skys_glow_fades_under_a_roof),
        cmocka_unit_test(parts_and_meshes_are_lit_where_they_are),
        cmocka_unit_test(a_part_and_a_cut_brush_cast_into_shadow_maps),
        cmocka_unit_test(a_part_or_channel_past_its_limit_is_refused),
        cmocka_unit_test(stand_ins_for_textures_follow_words_within_names_and_differ_between_names),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
