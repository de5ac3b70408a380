/* Lights, shadows, fog and bloom, judged by the picture at each quality. */
#include "studio.h"

static const PawlAtmosphere dark = {{{0.005f, 0.005f, 0.005f}}};
static const PawlVec3 white = {{1, 1, 1}};
static const PawlBlock floor_and_slab[] = {{{{{-12, -1, -12}}, {{12, 0, 12}}}},
                                           {{{{-3, 2, -1}}, {{-2, 2.2f, 1}}}}};

/* Looks down on the floor from 12 m. */
static PawlScenery *set_floor(size_t blocks)
{
    studio.camera = (PawlCamera){V(0, 12, 0), 0, -PAWL_PI / 2};
    PawlScenery *scenery = pawl_scenery_create(studio.scene, floor_and_slab, blocks, NULL);
    assert_non_null(scenery);
    return scenery;
}

static void begin(const PawlScenery *scenery, const PawlSceneLight *light)
{
    pawl_scene_begin(studio.scene, &studio.camera, &dark);
    pawl_scene_draw_scenery(studio.scene, scenery);
    if (light) {
        pawl_scene_add_light(studio.scene, light);
    }
}

static void shoot(const PawlScenery *scenery, const PawlSceneLight *light)
{
    begin(scenery, light);
    studio_shoot();
}

static bool low_quality(void)
{
    return pawl_scene_quality(studio.scene) == PAWL_QUALITY_LOW;
}

TEST(a_point_light_has_its_colour_and_fades_to_nothing_at_its_range)
{
    PawlScenery *scenery = set_floor(1);
    shoot(scenery, &(PawlSceneLight){
                       .position = V(0, 2, 0), .color = V(1, 0.2f, 0), .intensity = 4, .range = 7});
    PawlVec3 middle = color_at(V(0, 0, 0));
    assert_true(middle.x > 180 && middle.y < middle.x - 40 && middle.z < 20);
    assert_true(color_at(V(4, 0, 0)).x < middle.x - 40);
    assert_true(color_at(V(4, 0, 0)).x > 40);
    assert_true(brightness_at(V(7.5f, 0, 0)) < 15);
    pawl_scenery_destroy(scenery);
}

TEST(a_spot_light_keeps_to_its_cone)
{
    PawlScenery *scenery = set_floor(1);
    shoot(scenery,
          &(PawlSceneLight){PAWL_SCENE_SPOT_LIGHT, V(0, 4, 0), V(5, -5, 0), white, 10, 20, 0.4f});
    assert_true(brightness_at(V(4, 0, 0)) > brightness_at(V(-4, 0, 0)) + 70);
    pawl_scenery_destroy(scenery);
}

TEST(scenery_casts_a_shadow_from_each_type_of_light_unless_either_says_not_to)
{
    for (PawlSceneLightType type = 0; type <= PAWL_SCENE_DIRECTIONAL_LIGHT; type++) {
        PawlScenery *scenery = set_floor(2);
        bool sun = type == PAWL_SCENE_DIRECTIONAL_LIGHT;
        PawlSceneLight light = {
            type, V(0, 4, 0), V(sun ? -1.25f : 0, -1, 0), white, sun ? 3 : 12, 20, 1.4f, true};
        shoot(scenery, &light);
        float lit = brightness_at(V(-3.5f, 0, 3.5f));
        assert_true(brightness_at(V(-5, 0, 0)) < lit - 50);
        light.casts_shadow = false;
        shoot(scenery, &light);
        assert_near(brightness_at(V(-5, 0, 0)), lit, 15);
        pawl_scenery_destroy(scenery);

        PawlBlock blocks[] = {floor_and_slab[0], floor_and_slab[1]};
        blocks[1].no_shadow = light.casts_shadow = true;
        scenery = pawl_scenery_create(studio.scene, blocks, 2, NULL);
        shoot(scenery, &light);
        assert_near(brightness_at(V(-5, 0, 0)), lit, 15);
        pawl_scenery_destroy(scenery);
    }
}

TEST(a_mesh_is_dark_in_the_scenerys_shadow)
{
    PawlScenery *scenery = set_floor(2);
    begin(scenery, &(PawlSceneLight){.position = V(0, 4, 0),
                                     .color = white,
                                     .intensity = 12,
                                     .range = 20,
                                     .casts_shadow = true});
    for (int side = -1; side <= 1; side += 2) {
        pawl_scene_draw_mesh(studio.scene, studio.cube,
                             pawl_transform_scale(pawl_transform_at(V(4.6f * side, 0.3f, 0)), 0.6f),
                             NULL);
    }
    studio_shoot();
    assert_true(brightness_at(V(-4.6f, 0.6f, 0)) < brightness_at(V(4.6f, 0.6f, 0)) - 40);
    pawl_scenery_destroy(scenery);
}

TEST(above_low_quality_a_meshs_shadow_follows_it_and_is_redrawn_only_then)
{
    static const PawlVec3 ways[] = {
        {{1, 0, 0}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{0, 0, -1}}, {{0.4f, 0, 0.4f}}};
    PawlScenery *scenery = set_floor(1);
    PawlSceneLight lamp = {
        .position = V(0, 4, 0), .color = white, .intensity = 12, .range = 20, .casts_shadow = true};
    for (size_t frame = 0; frame < 2 * PAWL_COUNT(ways); frame++) {
        PawlVec3 way = ways[frame / 2];
        begin(scenery, &lamp);
        PawlTransform place = pawl_transform_at(pawl_vec3_along(V(0, 2, 0), way, 2.5f));
        pawl_scene_draw_mesh(studio.scene, studio.cube,
                             pawl_transform_stretch(place, V(0.7f, 0.1f, 0.7f)), NULL);
        studio_shoot();
        float darkening =
            brightness_at(glms_vec3_scale(way, -5)) - brightness_at(glms_vec3_scale(way, 5));
        assert_true(low_quality() ? fabsf(darkening) < 10 : darkening > 50);
        assert_int_equal(pawl_scene_stats(studio.scene).shadow_views > 0,
                         !low_quality() && frame % 2 == 0);
    }
    pawl_scenery_destroy(scenery);
}

TEST(three_hundred_lights_on_one_floor_all_shine_in_a_few_calls)
{
    PawlScenery *scenery = set_floor(1);
    begin(scenery, NULL);
    for (int i = 0; i < 300; i++) {
        PawlVec3 at = V(i % 20 - 9.5f, 0.3f, floorf(i / 20.0f) - 7);
        pawl_scene_add_light(studio.scene, &(PawlSceneLight){.position = at,
                                                             .color = V(i % 2, 1 - i % 2, 0),
                                                             .intensity = 2,
                                                             .range = 0.7f,
                                                             .casts_shadow = true});
    }
    studio_shoot();
    for (int i = 0; i < 300; i++) {
        PawlVec3 color = color_at(V(i % 20 - 9.5f, 0, floorf(i / 20.0f) - 7));
        assert_true(color.raw[1 - i % 2] > color.raw[i % 2] + 80);
    }
    assert_int_equal(pawl_scene_stats(studio.scene).lights, 300);
    assert_true(!low_quality() || pawl_scene_stats(studio.scene).draw_calls == 3);
    pawl_scenery_destroy(scenery);
}

TEST(thousands_of_lights_of_unlimited_range_all_count_but_few_are_traced)
{
    PawlScenery *scenery = set_floor(1);
    for (int near = 0; near < 2; near++) {
        float brightnesses[2];
        for (int many = 0; many < 2; many++) {
            int count = many ? 3000 : 1;
            begin(scenery, NULL);
            for (int i = 0; i < count; i++) {
                PawlVec3 at = V(i * 1e-4f, near ? 20 : 100, 0);
                pawl_scene_add_light(
                    studio.scene, &(PawlSceneLight){.position = at,
                                                    .color = white,
                                                    .intensity = (near ? 30.0f : 700.0f) / count});
            }
            studio_shoot();
            brightnesses[many] = brightness_at(V(4, 0, 4));
        }
        assert_true(brightnesses[0] > 80);
        assert_near(brightnesses[1], brightnesses[0], 8);
        assert_true(pawl_scene_stats(studio.scene).light_samples < (near ? 2000000 : 1));
    }
    pawl_scenery_destroy(scenery);
}

TEST(a_light_that_dims_is_not_traced_again_and_one_that_moves_leaves_nothing_behind)
{
    PawlScenery *scenery = set_floor(2);
    PawlSceneLight light = {
        .position = V(6, 1, 0), .color = white, .intensity = 3, .range = 4, .casts_shadow = true};
    shoot(scenery, &light);
    float bright = brightness_at(V(6, 0, 0));
    assert_true(pawl_scene_stats(studio.scene).light_samples > 0);
    light.intensity = 0.5f;
    shoot(scenery, &light);
    assert_true(brightness_at(V(6, 0, 0)) < bright - 50);
    assert_int_equal(pawl_scene_stats(studio.scene).light_samples, 0);
    light.position.x = -7;
    shoot(scenery, &light);
    assert_true(brightness_at(V(6, 0, 0)) < 15 && brightness_at(V(-7, 0, 0)) > 60);
    pawl_scenery_destroy(scenery);
}

TEST(hundreds_of_wedges_cast_their_shadows_in_a_few_calls)
{
    enum { SIDE = 20, COUNT = SIDE * SIDE };
    static PawlBlock blocks[1 + COUNT];
    blocks[0] = floor_and_slab[0];
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        PawlVec3 at = V(0.3f * (i % SIDE) - 3, 13, 0.3f * row - 3);
        blocks[1 + i] =
            (PawlBlock){.bounds = pawl_bounds_around(at, V(0.16f, 0.1f, 0.16f)), .rise_x = 1};
    }
    studio.camera = (PawlCamera){V(0, 12, 0), 0, -PAWL_PI / 2};
    PawlScenery *scenery = pawl_scenery_create(studio.scene, blocks, PAWL_COUNT(blocks), NULL);
    shoot(scenery, &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                     .direction = V(0, -1, 0),
                                     .color = white,
                                     .intensity = 2,
                                     .casts_shadow = true});
    for (int corner = 0; corner < 4; corner++) {
        PawlVec3 shaded = V(corner & 1 ? 2 : -2, 0, corner & 2 ? 2 : -2);
        assert_true(brightness_at(shaded) < brightness_at(V(6, 0, 0)) - 40);
    }
    assert_in_range(pawl_scene_stats(studio.scene).draw_calls, 1, 30);
    pawl_scenery_destroy(scenery);
}

TEST(light_is_linear_so_two_lamps_equal_one_twice_as_strong_and_highlights_do_not_clip)
{
    PawlScenery *scenery = set_floor(1);
    PawlSceneLight light = {.position = V(0, 3, 0), .color = white, .intensity = 1, .range = 12};
    begin(scenery, &light);
    pawl_scene_add_light(studio.scene, &light);
    studio_shoot();
    float pair = brightness_at(V(1, 0, 0));
    float previous = 0;
    for (int doublings = 1; doublings <= 4; doublings++) {
        light.intensity *= 2;
        shoot(scenery, &light);
        float now = brightness_at(V(1, 0, 0));
        assert_true(doublings == 1 ? fabsf(now - pair) <= 2 : now > previous + 8);
        previous = now;
    }
    pawl_scenery_destroy(scenery);
}

TEST(fog_takes_over_with_distance_and_the_sky_from_the_horizon_up)
{
    PawlScenery *scenery =
        pawl_scenery_create(studio.scene, &(PawlBlock){{V(-50, -1, -200), V(50, 0, 0)}}, 1, NULL);
    studio.camera = (PawlCamera){V(0, 2, 0)};
    PawlAtmosphere air = {V(0, 0.3f, 0), V(0.3f, 0, 0), 0.08f};
    for (int sky = 0; sky < 2; sky++) {
        air.sky_color.z = 0.5f * sky;
        pawl_scene_begin(studio.scene, &studio.camera, &air);
        pawl_scene_draw_scenery(studio.scene, scenery);
        studio_shoot();
        assert_true(color_at(V(0, 0, -4)).y > color_at(V(0, 0, -4)).x);
        assert_vec3_near(color_at(V(0, 0, -90)), V(color_at(V(0, 2.2f, -90)).x, 0, 0), 6);
        assert_int_equal(color_at(V(0, 8, -10)).z > 100, sky);
    }
    pawl_scenery_destroy(scenery);
}

TEST(above_low_quality_what_glows_brightly_blooms)
{
    studio.camera = (PawlCamera){V(0, 0, 8)};
    for (int strong = 0; strong < 2; strong++) {
        begin(NULL, NULL);
        pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_identity(),
                             &(PawlLook){.glow = V(strong ? 8 : 0.8f, 0, 0)});
        studio_shoot();
        assert_true(color_at(V(0, 0, 0)).x > 180);
        assert_int_equal(color_at(V(1.1f, 0, 0)).x > 30, strong && !low_quality());
    }
}

TEST(a_room_looks_the_same_four_kilometres_from_the_origin)
{
    PawlImage near = {0};
    for (int far = 0; far < 2; far++) {
        PawlVec3 shift = V(4000 * far, -4000 * far, 4000 * far);
        PawlBlock blocks[] = {floor_and_slab[0], floor_and_slab[1]};
        for (int i = 0; i < 2; i++) {
            blocks[i].bounds = pawl_transform_bounds(pawl_transform_at(shift), blocks[i].bounds);
        }
        PawlScenery *scenery = pawl_scenery_create(studio.scene, blocks, 2, NULL);
        studio.camera = pawl_camera_looking_at(glms_vec3_add(shift, V(3, 3, 4)), shift);
        shoot(scenery, &(PawlSceneLight){.position = glms_vec3_add(shift, V(0, 4, 0)),
                                         .color = white,
                                         .intensity = 8,
                                         .range = 20,
                                         .casts_shadow = true});
        pawl_scenery_destroy(scenery);
        if (!far) {
            near = studio.picture;
            studio.picture = (PawlImage){0};
        }
    }
    assert_true(image_difference(&near, &studio.picture, 8) < 0.01);
    pawl_image_free(&near);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_has_its_colour_and_fades_to_nothing_at_its_range),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone),
        cmocka_unit_test(scenery_casts_a_shadow_from_each_type_of_light_unless_either_says_not_to),
        cmocka_unit_test(a_mesh_is_dark_in_the_scenerys_shadow),
        cmocka_unit_test(above_low_quality_a_meshs_shadow_follows_it_and_is_redrawn_only_then),
        cmocka_unit_test(hundreds_of_wedges_cast_their_shadows_in_a_few_calls),
        cmocka_unit_test(three_hundred_lights_on_one_floor_all_shine_in_a_few_calls),
        cmocka_unit_test(thousands_of_lights_of_unlimited_range_all_count_but_few_are_traced),
        cmocka_unit_test(
            a_light_that_dims_is_not_traced_again_and_one_that_moves_leaves_nothing_behind),
        cmocka_unit_test(
            light_is_linear_so_two_lamps_equal_one_twice_as_strong_and_highlights_do_not_clip),
        cmocka_unit_test(fog_takes_over_with_distance_and_the_sky_from_the_horizon_up),
        cmocka_unit_test(above_low_quality_what_glows_brightly_blooms),
        cmocka_unit_test(a_room_looks_the_same_four_kilometres_from_the_origin),
    };
    int failures = studio_open(NULL);
    for (PawlQuality quality = PAWL_QUALITY_LOW; !failures && quality <= PAWL_QUALITY_HIGH;
         quality++) {
        print_message("Quality %d\n", quality);
        failures = !pawl_scene_set_quality(studio.scene, quality, NULL) ||
                   cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures + studio_close(NULL);
}
