/* Terrains, judged by the picture at each quality. */
#include "studio.h"

#include <pawl/render/terrain.h>

#include <math.h>

enum { SIDE = 257 };

static uint16_t samples[SIDE * SIDE];
static const PawlVec3 sun = {{-1, -0.5f, 0}};

/* A plain at y = 0, and from x = 4 to 8 a slope up to a plateau at y = 8. */
static float plateau(float x, float z)
{
    (void)z;
    return pawl_clamp(2 * (x - 4), 0, 8);
}

static float rough(float x, float z)
{
    return 4 + 2 * sinf(x / 9) * cosf(z / 7) + 0.5f * sinf(x * z);
}

static PawlSceneTerrain *create(float (*relief)(float, float), PawlSceneTerrainDesc desc)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        samples[i] = (uint16_t)(relief(i % SIDE - 128, row - 128) / 8 * UINT16_MAX);
    }
    desc.field = (PawlHeightfield){samples, SIDE, SIDE, {V(-128, 0, -128), V(128, 8, 128)}};
    PawlSceneTerrain *terrain = pawl_scene_terrain_create(studio.scene, &desc, NULL);
    assert_non_null(terrain);
    return terrain;
}

static PawlSceneMaterial *paint(PawlVec3 color)
{
    return pawl_scene_material_create(
        studio.scene, &(PawlSceneMaterialDesc){.color = color, .opacity = 1, .roughness = 1}, NULL);
}

static void begin(PawlSceneTerrain *terrain, PawlVec3 eye, PawlVec3 target)
{
    studio.camera = pawl_camera_looking_at(eye, target);
    pawl_scene_begin(studio.scene, &studio.camera,
                     &(PawlAtmosphere){.ambient = V(0.1f, 0.1f, 0.1f)});
    pawl_scene_add_light(studio.scene, &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                                         .direction = sun,
                                                         .color = V(1, 1, 1),
                                                         .intensity = 2,
                                                         .casts_shadow = true});
    pawl_scene_draw_terrain(studio.scene, terrain);
}

static void assert_hue(PawlVec3 point, int channel)
{
    PawlVec3 color = color_at(point);
    assert_true(color.raw[channel] > 1.5f * color.raw[(channel + 1) % 3]);
    assert_true(color.raw[channel] > 1.5f * color.raw[(channel + 2) % 3]);
}

TEST(covers_lie_by_slope_and_height_and_a_hill_casts_a_shadow)
{
    const PawlSceneCover covers[] = {{paint(V(0, 0, 1)), .min_height = 7},
                                     {paint(V(1, 0, 0)), .min_slope = 0.6f}};
    PawlSceneTerrain *terrain =
        create(plateau,
               (PawlSceneTerrainDesc){
                   .material = paint(V(0, 1, 0)), .covers = covers, .cover_count = 2, .sun = sun});
    for (PawlQuality quality = PAWL_QUALITY_LOW; quality <= PAWL_QUALITY_HIGH; quality++) {
        assert_true(pawl_scene_set_quality(studio.scene, quality, NULL));
        begin(terrain, V(-8, 26, 10), V(-2, 0, 0));
        studio_shoot();
        assert_hue(V(-14, 0, 0), 1);
        assert_hue(V(6, 4, 0), 0);
        assert_hue(V(11, 8, 0), 2);
        assert_true(brightness_at(V(0, 0, 0)) < 0.7f * brightness_at(V(-14, 0, 0)));
    }
    assert_int_equal(studio.warnings, 0);
    pawl_scene_terrain_destroy(terrain);
}

static PawlVec3 color_of_plateau(PawlSceneTerrain *terrain, PawlQuality quality)
{
    assert_true(pawl_scene_set_quality(studio.scene, quality, NULL));
    begin(terrain, V(20, 12, 3), V(20, 8, 0));
    studio_shoot();
    return color_at(V(20, 8, 0));
}

/* Low quality leaves out of each triangle what cannot show on it, and medium does not. */
TEST(the_fading_edge_of_a_cover_is_whole_at_low_quality)
{
    for (int height = 7; height <= 9; height += 2) {
        const PawlSceneCover cover = {paint(V(1, 0, 0)), .min_height = height, .height_blend = 8};
        PawlSceneTerrain *terrain =
            create(plateau, (PawlSceneTerrainDesc){
                                .material = paint(V(0, 1, 0)), .covers = &cover, .cover_count = 1});
        PawlVec3 low = color_of_plateau(terrain, PAWL_QUALITY_LOW);
        PawlVec3 medium = color_of_plateau(terrain, PAWL_QUALITY_MEDIUM);
        assert_float_equal(low.x, medium.x, 0.1f * medium.x);
        assert_float_equal(low.y, medium.y, 0.1f * medium.y);
        pawl_scene_terrain_destroy(terrain);
    }
}

TEST(distant_ground_is_coarse_and_shows_no_crack)
{
    PawlSceneTerrain *terrain = create(rough, (PawlSceneTerrainDesc){0});
    assert_true(pawl_scene_set_quality(studio.scene, PAWL_QUALITY_LOW, NULL));
    begin(terrain, V(-120, 12, -120), V(0, 0, 0));
    studio_shoot();
    assert_in_range(pawl_scene_stats(studio.scene).triangles, 1000, 256 * 256 * 2 / 3);
    for (int along = -100; along < 100; along++) {
        for (int aside = -10; aside <= 10; aside++) {
            assert_true(brightness_at(V(along + aside, 2, along - aside)) > 5);
        }
    }
    pawl_scene_terrain_destroy(terrain);
}

TEST(the_rim_is_a_wall_from_every_side)
{
    PawlSceneTerrain *terrain = create(rough, (PawlSceneTerrainDesc){0});
    const PawlVec3 sides[] = {V(128, 1, 0), V(-128, 1, 0), V(0, 1, 128), V(0, 1, -128)};
    for (size_t i = 0; i < PAWL_COUNT(sides); i++) {
        begin(terrain, V(1.05f * sides[i].x, 1, 1.05f * sides[i].z), sides[i]);
        studio_shoot();
        assert_true(brightness_at(sides[i]) > 5);
    }
    pawl_scene_terrain_destroy(terrain);
}

TEST(a_contact_shadow_falls_on_a_terrain)
{
    PawlSceneTerrain *terrain = create(plateau, (PawlSceneTerrainDesc){0});
    begin(terrain, V(20, 12, 3), V(20, 8, 0));
    pawl_scene_draw_contact_shadow(studio.scene, V(20, 8.1f, 0), 0.5f);
    studio_shoot();
    assert_true(brightness_at(V(20, 8, 0)) < 0.9f * brightness_at(V(22, 8, 0)));
    pawl_scene_terrain_destroy(terrain);
}

static bool is_drawn(PawlSceneTerrain *terrain, PawlVec3 eye, PawlVec3 at)
{
    begin(terrain, eye, at);
    studio_shoot();
    uint32_t without = pawl_scene_stats(studio.scene).meshes;
    begin(terrain, eye, at);
    pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_at(at), NULL);
    studio_shoot();
    return pawl_scene_stats(studio.scene).meshes > without;
}

/* From the plain, the plateau's edge hides what is below y = 16.56 at x = 30. */
TEST(a_mesh_is_left_out_if_a_hill_hides_it_all)
{
    PawlSceneTerrain *terrain = create(plateau, (PawlSceneTerrainDesc){0});
    assert_false(is_drawn(terrain, V(-10, 1, 0), V(30, 8.5f, 0)));
    assert_true(is_drawn(terrain, V(-10, 1, 0), V(30, 16.1f, 0)));
    assert_true(is_drawn(terrain, V(10, 2, 0), V(30, 2, 0))); /* from underground */
    pawl_scene_terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(covers_lie_by_slope_and_height_and_a_hill_casts_a_shadow),
        cmocka_unit_test(the_fading_edge_of_a_cover_is_whole_at_low_quality),
        cmocka_unit_test(distant_ground_is_coarse_and_shows_no_crack),
        cmocka_unit_test(the_rim_is_a_wall_from_every_side),
        cmocka_unit_test(a_mesh_is_left_out_if_a_hill_hides_it_all),
        cmocka_unit_test(a_contact_shadow_falls_on_a_terrain),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
