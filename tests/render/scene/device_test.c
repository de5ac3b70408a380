/* What OpenGL leaves undefined, or allows a device to refuse. New textures are filled with 255. */
#include "studio.h"

static void set_quality(PawlQuality quality)
{
    assert_true(pawl_scene_set_quality(studio.scene, quality, NULL));
}

static void begin(float ambient)
{
    studio.camera = (PawlCamera){0};
    pawl_scene_begin(studio.scene, &studio.camera,
                     &(PawlAtmosphere){.ambient = V(ambient, ambient, ambient)});
}

static int brightest(int channel)
{
    int most = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        int value = studio.picture.pixels[4 * i + channel];
        most = value > most ? value : most;
    }
    return most;
}

/* Their faces are a pixel or less across, and many are seen edge on. */
static PawlScenery *create_slats(void)
{
    PawlBlock slats[60];
    for (size_t i = 0; i < PAWL_COUNT(slats); i++) {
        PawlVec3 centre = V(0.37f * i - 11, 0.21f * (i % 9) - 1, -9 - 0.3f * i);
        slats[i] =
            (PawlBlock){.bounds = pawl_bounds_around(centre, V(0.05f, 0.03f * (i % 7 + 1), 2))};
    }
    return pawl_scenery_create(studio.scene, slats, PAWL_COUNT(slats), NULL);
}

TEST(unlit_scenery_has_no_bright_edge_at_any_quality)
{
    for (PawlQuality quality = PAWL_QUALITY_LOW; quality <= PAWL_QUALITY_HIGH; quality++) {
        set_quality(quality);
        PawlScenery *slats = create_slats();
        begin(0);
        pawl_scene_draw_scenery(studio.scene, slats);
        studio_shoot();
        assert_true(pawl_scene_stats(studio.scene).faces > 100);
        assert_in_range(brightest(0), 0, 2);
        pawl_scenery_destroy(slats);
    }
}

TEST(a_thin_mesh_is_never_brighter_than_its_brightest_corner)
{
    set_quality(PAWL_QUALITY_HIGH);
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    pawl_mesh_add_box(&builder, V(0, 0, 0), V(1, 1, 1));
    for (size_t i = 0; i < builder.vertex_count; i++) {
        builder.vertices[i].color = V(builder.vertices[i].position.x > 0, 0, 0);
    }
    PawlMesh *mesh = pawl_mesh_create(studio.scene, &builder, NULL);
    pawl_mesh_builder_free(&builder);
    int reds[2];
    for (int thin = 0; thin < 2; thin++) {
        begin(0.05f);
        PawlTransform frame = pawl_transform_roll(pawl_transform_at(V(0, 0, -5)), 0.2f);
        pawl_scene_draw_mesh(studio.scene, mesh,
                             pawl_transform_stretch(frame, V(thin ? 0.005f : 4, 4, 0.001f)), NULL);
        studio_shoot();
        reds[thin] = brightest(0);
    }
    assert_in_range(reds[1], 1, reds[0]);
    pawl_mesh_destroy(mesh);
}

TEST(a_mesh_squashed_flat_is_lit_like_a_thin_one)
{
    for (PawlQuality quality = PAWL_QUALITY_LOW; quality <= PAWL_QUALITY_HIGH; quality++) {
        set_quality(quality);
        PawlVec3 colors[2];
        for (int flat = 0; flat < 2; flat++) {
            begin(0.2f);
            pawl_scene_draw_mesh(
                studio.scene, studio.cube,
                pawl_transform_stretch(pawl_transform_at(V(0, 0, -4)), V(2, 2, flat ? 0 : 0.01f)),
                NULL);
            studio_shoot();
            colors[flat] = color_at(V(0, 0, -4));
        }
        assert_vec3_near(colors[1], colors[0], 2);
    }
}

TEST(less_than_no_light_is_black)
{
    for (PawlQuality quality = PAWL_QUALITY_LOW; quality <= PAWL_QUALITY_HIGH; quality++) {
        set_quality(quality);
        begin(0);
        pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_at(V(0, 0, -4)),
                             &(PawlLook){.glow = V(-1, 1, 0)});
        studio_shoot();
        assert_in_range(brightest(0), 0, 2);
        assert_in_range(brightest(1), 200, 255);
    }
}

TEST(a_window_larger_than_the_devices_textures_is_still_filled)
{
    PawlScene *scene = studio.scene;
    fake_gl_limit_textures(STUDIO_WIDTH / 2);
    studio.scene = pawl_scene_create(&(PawlSceneDesc){0}, NULL);
    pawl_scene_begin(studio.scene, &(PawlCamera){0}, &(PawlAtmosphere){.fog_color = V(1, 0, 0)});
    studio_shoot();
    fake_gl_limit_textures(0);
    pawl_scene_destroy(studio.scene);
    studio.scene = scene;
    assert_in_range(pawl_image_pixel(&studio.picture, STUDIO_WIDTH - 1, 0)[0], 200, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unlit_scenery_has_no_bright_edge_at_any_quality),
        cmocka_unit_test(a_thin_mesh_is_never_brighter_than_its_brightest_corner),
        cmocka_unit_test(a_mesh_squashed_flat_is_lit_like_a_thin_one),
        cmocka_unit_test(less_than_no_light_is_black),
        cmocka_unit_test(a_window_larger_than_the_devices_textures_is_still_filled),
    };
    return cmocka_run_group_tests_name("device", tests, studio_open, studio_close);
}
