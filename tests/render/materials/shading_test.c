/* Each shading, on a ball and on a wall of scenery. */
#include "shots.h"

typedef enum Subject { BALL, WALL, SUBJECT_COUNT } Subject;

static const PawlVec3 front = {{0, 0, 1}}; /* of both subjects */

static PawlSceneMaterialDesc paint(PawlShading shading)
{
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.color = V(0.5f, 0.2f, 0);
    desc.roughness = 0.4f;
    desc.shading = shading;
    return desc;
}

static PawlMesh *create_ball(void)
{
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    builder.sides = 32;
    pawl_mesh_add_ellipsoid(&builder, V(0, 0, -1), V(4, 4, 4));
    PawlMesh *ball = pawl_mesh_create(studio.scene, &builder, NULL);
    pawl_mesh_builder_free(&builder);
    return ball;
}

/* By a lamp at the camera. */
static void shoot(Subject subject, PawlSceneMaterialDesc desc, float intensity)
{
    PawlSceneMaterial *material = pawl_scene_material_create(studio.scene, &desc, NULL);
    assert_non_null(material);
    PawlBlock block = {.bounds = {V(-9, -9, 0), V(9, 9, 1)}, .material = material};
    PawlScenery *wall = subject == WALL ? pawl_scenery_create(studio.scene, &block, 1, NULL) : NULL;
    PawlMesh *ball = subject == BALL ? create_ball() : NULL;
    begin_shot((Shot){.dark = true});
    pawl_scene_add_light(studio.scene, &(PawlSceneLight){.position = studio.camera.position,
                                                         .color = V(1, 1, 1),
                                                         .intensity = intensity});
    pawl_scene_draw_scenery(studio.scene, wall);
    pawl_scene_draw_mesh(studio.scene, ball, pawl_transform_identity(),
                         &(PawlLook){.material = material});
    studio_shoot();
    pawl_scenery_destroy(wall);
    pawl_mesh_destroy(ball);
    pawl_scene_material_destroy(material);
}

TEST(the_default_shading_is_pbr)
{
    shoot(BALL, paint(PAWL_SHADING_DEFAULT), 4);
    PawlImage usual = studio.picture;
    studio.picture = (PawlImage){0};
    shoot(BALL, paint(PAWL_SHADING_PBR), 4);
    assert_near(image_difference(&usual, &studio.picture, 0), 0, 0);
    pawl_image_free(&usual);
}

TEST(an_unlit_surface_shows_its_colour_in_any_light)
{
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        shoot(subject, paint(PAWL_SHADING_UNLIT), 0);
        assert_vec3_near(color_at(front), V(188, 124, 0), 2);
        shoot(subject, paint(PAWL_SHADING_UNLIT), 20);
        assert_vec3_near(color_at(front), V(188, 124, 0), 2);
    }
}

TEST(unlit_white_does_not_bloom)
{
    PawlSceneMaterialDesc desc = paint(PAWL_SHADING_UNLIT);
    desc.color = V(1, 1, 1);
    shoot(BALL, desc, 0);
    assert_true(brightness_at(front) > 245);
    assert_near(color_at(V(2.6f, 0, -1)).y, 0, 6);
}

/* The paint has no blue, so any blue is a highlight. */
TEST(lambert_has_no_highlight)
{
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        shoot(subject, paint(PAWL_SHADING_LAMBERT), 4);
        assert_near(color_at(front).z, 0, 1);
        assert_true(color_at(front).x > color_at(V(1.1f * (1 + 2 * subject), 0, 1)).x + 25);
    }
}

TEST(blinn_phongs_highlight_is_white_even_on_metal_and_pbrs_is_not)
{
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        PawlSceneMaterialDesc metal = paint(PAWL_SHADING_BLINN_PHONG);
        metal.metallic = 1;
        shoot(subject, metal, 4);
        assert_true(color_at(front).z > 150);
        assert_true(color_at(V(1.1f * (1 + subject), 0, 1)).z < 20);
        metal.shading = PAWL_SHADING_PBR;
        shoot(subject, metal, 4);
        assert_near(color_at(front).z, 0, 1);
    }
}

/* On a line out from the middle. */
static int count_tones(int pixels)
{
    int tones = 1;
    for (int x = STUDIO_WIDTH / 2; x < STUDIO_WIDTH / 2 + pixels; x++) {
        const uint8_t *pixel = pawl_image_pixel(&studio.picture, x, STUDIO_HEIGHT / 2);
        tones += pixel[0] != pixel[4];
    }
    return tones;
}

TEST(toon_has_a_few_flat_tones)
{
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        int pixels = subject == BALL ? 26 : 75;
        shoot(subject, paint(PAWL_SHADING_LAMBERT), 4);
        int smooth = count_tones(pixels);
        shoot(subject, paint(PAWL_SHADING_TOON), 4);
        assert_in_range(count_tones(pixels), 3, smooth / 2);
    }
}

TEST(normals_are_shown_as_colours)
{
    shoot(WALL, paint(PAWL_SHADING_NORMALS), 0);
    assert_vec3_near(color_at(front), V(128, 128, 251), 5);
    shoot(BALL, paint(PAWL_SHADING_NORMALS), 0);
    assert_vec3_near(color_at(V(1.2f, 0, 0.6f)), V(204, 128, 230), 6);
    assert_vec3_near(color_at(V(0, -1.2f, 0.6f)), V(128, 51, 230), 6);
}

TEST(emission_needs_no_light)
{
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        PawlSceneMaterialDesc desc = paint(PAWL_SHADING_PBR);
        desc.emission = V(0, 0, 1);
        shoot(subject, desc, 0);
        assert_vec3_near(color_at(front), V(0, 0, 221), 6);
    }
}

TEST(a_look_chooses_the_shading_of_one_instance)
{
    begin_shot((Shot){.dark = true});
    for (int unlit = 0; unlit < 2; unlit++) {
        pawl_scene_draw_mesh(
            studio.scene, studio.cube, pawl_transform_at(V(2 * unlit, 0, 0)),
            &(PawlLook){.tint = V(0, 1, 0),
                        .shading = unlit ? PAWL_SHADING_UNLIT : PAWL_SHADING_DEFAULT});
    }
    studio_shoot();
    assert_int_equal(hue_at(V(0, 0, 0.5f)), BLACK);
    assert_int_equal(hue_at(V(2, 0, 0.5f)), GREEN);
}

TEST(a_shading_that_does_not_exist_is_refused)
{
    PawlError error;
    PawlSceneMaterialDesc desc = paint(PAWL_SHADING_COUNT);
    assert_null(pawl_scene_material_create(studio.scene, &desc, &error));
    assert_contains(error.message, "no shading");
}

int run_shading_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_shading_is_pbr),
        cmocka_unit_test(an_unlit_surface_shows_its_colour_in_any_light),
        cmocka_unit_test(unlit_white_does_not_bloom),
        cmocka_unit_test(lambert_has_no_highlight),
        cmocka_unit_test(blinn_phongs_highlight_is_white_even_on_metal_and_pbrs_is_not),
        cmocka_unit_test(toon_has_a_few_flat_tones),
        cmocka_unit_test(normals_are_shown_as_colours),
        cmocka_unit_test(emission_needs_no_light),
        cmocka_unit_test(a_look_chooses_the_shading_of_one_instance),
        cmocka_unit_test(a_shading_that_does_not_exist_is_refused),
    };
    return cmocka_run_group_tests_name("shading", tests, NULL, NULL);
}
