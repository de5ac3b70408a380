/* Views in rectangles and textures, judged by the picture at each quality. */
#include "studio.h"

#include <stdlib.h>
#include <string.h>

static const PawlVec3 white = {{1, 1, 1}};
static const PawlVec3 cube_places[] = {{{0, 0.5f, 0}}, {{200, 0.5f, 0}}};
/* Of unequal sizes and shapes. Together they cover the window. */
static const PawlRect split[] = {
    {0, 0, 100, 40}, {100, 0, 60, 40}, {0, 40, 50, 50}, {50, 40, 110, 50}};
static const PawlRect whole = {0, 0, STUDIO_WIDTH, STUDIO_HEIGHT};

static PawlScenery *yards;
static PawlCanvas *canvas;

/* Two see the first yard and two the second, which is beyond the reach of the sun's shadow map. */
static PawlCamera camera_of(size_t view)
{
    PawlVec3 target = cube_places[view / 2];
    return pawl_camera_looking_at(glms_vec3_add(target, view % 2 ? V(-3, 2, 3) : V(2, 3, 4)),
                                  target);
}

/* Each yard has a lamp, a cube that casts shadows, and one bright enough to bloom. */
static void begin_yards(PawlCamera camera)
{
    PawlScene *scene = studio.scene;
    pawl_scene_begin(
        scene, &camera,
        &(PawlAtmosphere){.ambient = V(0.05f, 0.05f, 0.05f), .sky_color = V(0.1f, 0.2f, 0.8f)});
    pawl_scene_draw_scenery(scene, yards);
    pawl_scene_add_light(scene, &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                                  .direction = V(1, -1, 0.3f),
                                                  .color = white,
                                                  .intensity = 0.5f,
                                                  .casts_shadow = true});
    for (uint32_t i = 0; i < PAWL_COUNT(cube_places); i++) {
        PawlTransform cube = pawl_transform_at(cube_places[i]);
        pawl_scene_add_light(scene,
                             &(PawlSceneLight){.position = pawl_transform_point(cube, V(2, 2, -1)),
                                               .color = V(i, 1 - i, 0.2f),
                                               .intensity = 3,
                                               .range = 8,
                                               .casts_shadow = true});
        pawl_scene_draw_mesh(scene, studio.cube, cube, &(PawlLook){.id = i + 1});
        pawl_scene_draw_mesh(scene, studio.cube, pawl_transform_move(cube, V(-2, 1, -2)),
                             &(PawlLook){.glow = V(12, 6, 0)});
    }
}

/* Returns the sums of the views' costs. */
static PawlSceneStats draw_split(void)
{
    PawlSceneStats sum = {0};
    for (size_t view = 0; view < PAWL_COUNT(split); view++) {
        begin_yards(camera_of(view));
        pawl_scene_end_in_rect(studio.scene, studio.window, split[view]);
        sum.light_samples += pawl_scene_stats(studio.scene).light_samples;
        sum.shadow_views += pawl_scene_stats(studio.scene).shadow_views;
    }
    return sum;
}

static PawlImage take_picture(void)
{
    studio_read_window();
    PawlImage picture = studio.picture;
    studio.picture = (PawlImage){0};
    return picture;
}

static void clear_window(void)
{
    pawl_canvas_clear(canvas, pawl_rgb(0xff00ff));
}

static bool is_clear(int x, int y)
{
    return memcmp(pawl_image_pixel(&studio.picture, x, y), (uint8_t[]){255, 0, 255}, 3) == 0;
}

/* The largest in any channel, between a part of the window and one of the same size in `other`. */
static int difference(PawlRect part, const PawlImage *other, int other_x, int other_y)
{
    int most = 0;
    for (int y = 0; y < (int)part.h; y++) {
        const uint8_t *a = pawl_image_pixel(&studio.picture, (int)part.x, (int)part.y + y);
        const uint8_t *b = pawl_image_pixel(other, other_x, other_y + y);
        for (int i = 0; i < 4 * (int)part.w; i++) {
            most = abs(a[i] - b[i]) > most ? abs(a[i] - b[i]) : most;
        }
    }
    return most;
}

/* Gives the scene render targets that no other view has used. */
static void forget_render_targets(float resolution)
{
    pawl_scene_set_resolution(studio.scene, 0.1f);
    pawl_scene_set_resolution(studio.scene, resolution);
}

static void check_split_against_single_views(float resolution)
{
    pawl_scene_set_resolution(studio.scene, resolution);
    draw_split();
    draw_split();
    PawlImage together = take_picture();
    for (size_t view = 0; view < PAWL_COUNT(split); view++) {
        PawlRect rect = split[view];
        forget_render_targets(resolution);
        begin_yards(camera_of(view));
        pawl_scene_end(studio.scene, (int)rect.w, (int)rect.h);
        studio_read_window();
        PawlRect alone = pawl_rect(0, STUDIO_HEIGHT - rect.h, rect.w, rect.h);
        assert_in_range(difference(alone, &together, (int)rect.x, (int)rect.y), 0, 3);
    }
    pawl_image_free(&together);
    pawl_scene_set_resolution(studio.scene, 1);
}

TEST(each_view_of_a_split_screen_is_what_a_window_of_its_size_would_show)
{
    check_split_against_single_views(1);
}

TEST(stretched_views_take_nothing_from_the_view_before)
{
    check_split_against_single_views(0.5f);
}

TEST(a_view_changes_only_the_pixels_of_its_rectangle)
{
    const PawlRect rects[] = {
        {20, 10, 60, 30}, {-30, 60, 70, 70}, {140.2f, -4.7f, 9.9f, 20}, {-50, -50, 900, 100}};
    for (size_t i = 0; i < PAWL_COUNT(rects); i++) {
        clear_window();
        begin_yards(camera_of(0));
        pawl_scene_end_in_rect(studio.scene, studio.window, rects[i]);
        studio_read_window();
        for (int y = 0; y < STUDIO_HEIGHT; y++) {
            for (int x = 0; x < STUDIO_WIDTH; x++) {
                assert_int_equal(is_clear(x, y),
                                 !pawl_rect_contains(rects[i], pawl_vec2(x + 0.5f, y + 0.5f)));
            }
        }
    }
}

TEST(an_empty_rectangle_or_no_texture_draws_nothing)
{
    const PawlRect rects[] = {{9, 9, 0, 9}, {9, 9, 9, -9}, {NAN, 0, 9, 9}, {0, 0, INFINITY, 9}};
    begin_yards(camera_of(0));
    for (size_t i = 0; i < PAWL_COUNT(rects); i++) {
        pawl_scene_end_in_rect(studio.scene, studio.window, rects[i]);
    }
    pawl_scene_end_in_texture(studio.scene, pawl_texture_create_blank(0, 8, 0));
    assert_int_equal(pawl_scene_stats(studio.scene).draw_calls, 0);
}

TEST(still_views_of_different_sizes_allocate_bake_and_shadow_nothing_again)
{
    PawlTexture texture = pawl_texture_create_blank(30, 120, 0);
    for (int frame = 0; frame < 4; frame++) {
        int allocations = fake_gl_texture_allocations();
        begin_yards(camera_of(3));
        pawl_scene_end_in_texture(studio.scene, texture);
        PawlSceneStats costs = draw_split();
        if (frame >= 2) {
            assert_int_equal(fake_gl_texture_allocations(), allocations);
            assert_int_equal(costs.light_samples, 0);
            assert_int_equal(costs.shadow_views, 0);
        }
    }
    pawl_texture_destroy(&texture);
}

TEST(a_rectangle_that_grows_allocates_nothing)
{
    forget_render_targets(1);
    int allocations = 0;
    for (int frame = 0; frame < 5; frame++) {
        begin_yards(camera_of(0));
        pawl_scene_end_in_rect(studio.scene, studio.window, pawl_rect(0, 0, 100 + 10 * frame, 40));
        allocations = frame == 0 ? fake_gl_texture_allocations() : allocations;
    }
    assert_int_equal(fake_gl_texture_allocations(), allocations);
}

TEST(a_light_that_only_one_view_sees_is_not_baked_again_on_a_face_that_both_see)
{
    for (int i = 0; i < 6; i++) {
        PawlCamera camera = {.position = V(4, 1, 4), .yaw = i % 2 * PAWL_PI, .pitch = -0.5f};
        pawl_scene_begin(studio.scene, &camera, NULL);
        pawl_scene_draw_scenery(studio.scene, yards);
        pawl_scene_add_light(studio.scene, &(PawlSceneLight){.position = V(4, 0.3f, 1),
                                                             .color = white,
                                                             .intensity = 1,
                                                             .range = 1});
        pawl_scene_end_in_rect(studio.scene, studio.window, split[i % 2]);
        assert_int_equal(pawl_scene_stats(studio.scene).lights, i % 2 == 0);
        if (i >= 4) {
            assert_int_equal(pawl_scene_stats(studio.scene).light_samples, 0);
        }
    }
}

TEST(a_ray_through_a_views_pixel_picks_what_is_drawn_there)
{
    draw_split();
    for (size_t view = 0; view < PAWL_COUNT(split); view++) {
        PawlCamera camera = camera_of(view);
        PawlVec2 size = pawl_vec2(split[view].w, split[view].h);
        PawlVec3 ray = pawl_camera_ray(&camera, glms_vec2_scale(size, 0.5f), size);
        PawlPick pick;
        assert_true(pawl_scene_pick(studio.scene, camera.position, ray, &pick));
        assert_int_equal(pick.id, view / 2 + 1);
    }
}

static PawlImage shoot_yard(size_t view)
{
    for (int frame = 0; frame < 2; frame++) {
        begin_yards(camera_of(view));
        pawl_scene_end(studio.scene, STUDIO_WIDTH, STUDIO_HEIGHT);
    }
    return take_picture();
}

static void draw_yard_into(PawlTexture texture, size_t view)
{
    begin_yards(camera_of(view));
    pawl_scene_end_in_texture(studio.scene, texture);
}

/* As a backdrop, which the canvas copies for as long as it takes it to be unchanged. */
static void show_on_canvas(PawlTexture texture, PawlRect rect)
{
    pawl_canvas_begin(canvas);
    clear_window();
    pawl_draw_image(canvas, texture, rect, pawl_rgb(0xffffff));
    pawl_canvas_mark_backdrop(canvas);
    pawl_canvas_end(canvas);
    studio_read_window();
}

TEST(a_texture_on_the_canvas_is_what_the_window_would_show)
{
    PawlTexture texture =
        pawl_texture_create_blank(STUDIO_WIDTH, STUDIO_HEIGHT, PAWL_TEXTURE_SPRITE);
    for (size_t view = 0; view < 2; view++) {
        PawlImage direct = shoot_yard(view);
        draw_yard_into(texture, view);
        show_on_canvas(texture, whole);
        show_on_canvas(texture, whole);
        assert_in_range(difference(whole, &direct, 0, 0), 0, 2);
        pawl_image_free(&direct);
    }
    pawl_texture_destroy(&texture);
}

TEST(a_textures_mipmaps_follow_what_is_drawn_into_it)
{
    PawlTexture texture = pawl_texture_create_blank(64, 64, PAWL_TEXTURE_SPRITE);
    show_on_canvas(texture, pawl_rect(0, 0, 8, 8));
    assert_int_equal(pawl_image_pixel(&studio.picture, 4, 4)[1], 0);
    pawl_scene_begin(studio.scene, &(PawlCamera){0}, &(PawlAtmosphere){.fog_color = V(0, 1, 0)});
    pawl_scene_end_in_texture(studio.scene, texture);
    show_on_canvas(texture, pawl_rect(0, 0, 8, 8));
    assert_in_range(pawl_image_pixel(&studio.picture, 4, 4)[1], 200, 255);
    pawl_texture_destroy(&texture);
}

TEST(drawing_into_a_texture_leaves_the_window_alone_and_current)
{
    PawlTexture texture = pawl_texture_create_blank(32, 32, 0);
    clear_window();
    draw_yard_into(texture, 0);
    begin_yards(camera_of(0));
    pawl_scene_end(studio.scene, 8, 8);
    studio_read_window();
    assert_true(is_clear(20, STUDIO_HEIGHT - 20));
    assert_false(is_clear(4, STUDIO_HEIGHT - 4));
    pawl_texture_destroy(&texture);
}

static PawlSceneMaterial *create_screen(PawlTexture texture, PawlError *error)
{
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.screen = texture;
    return pawl_scene_material_create(studio.scene, &desc, error);
}

static const PawlVec2 quarters[] = {{{-1, 1}}, {{1, 1}}, {{-1, -1}}, {{1, -1}}};

/* A different colour, too dim to bloom, in each quarter of the view. */
static void begin_test_card(void)
{
    static const PawlVec3 colors[] = {
        {{0.6f, 0.02f, 0.02f}}, {{0.1f, 0.4f, 0}}, {{0.01f, 0.1f, 0.7f}}, {{0.2f, 0.2f, 0.2f}}};
    studio.camera = (PawlCamera){.position = V(0, 0, 2)};
    pawl_scene_begin(studio.scene, &studio.camera, &(PawlAtmosphere){0});
    for (size_t i = 0; i < PAWL_COUNT(quarters); i++) {
        PawlTransform at = pawl_transform_at(V(2 * quarters[i].x, 2 * quarters[i].y, -2));
        pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_scale(at, 4),
                             &(PawlLook){.glow = colors[i]});
    }
}

TEST(a_screen_shows_its_texture_upright_in_the_same_colours_whatever_the_light)
{
    PawlTexture texture = pawl_texture_create_blank(32, 32, PAWL_TEXTURE_REPEAT);
    begin_test_card();
    pawl_scene_end_in_texture(studio.scene, texture);
    begin_test_card();
    studio_shoot();
    PawlVec3 expected[PAWL_COUNT(quarters)];
    for (size_t i = 0; i < PAWL_COUNT(quarters); i++) {
        expected[i] = color_at(V(quarters[i].x, quarters[i].y, 0));
    }

    /* A quad to the left of the origin, and a block to the right, each a metre square. */
    PawlSceneMaterial *screen = create_screen(texture, NULL);
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    pawl_mesh_add_quad(&builder, V(-0.5f, 0.5f, 0), pawl_vec2(1, 1));
    PawlMesh *quad = pawl_mesh_create(studio.scene, &builder, NULL);
    PawlScenery *block = pawl_scenery_create(
        studio.scene, &(PawlBlock){.bounds = {V(0, 0, -1), V(1, 1, 0)}, .material = screen}, 1,
        NULL);
    pawl_scene_begin(studio.scene, &studio.camera,
                     &(PawlAtmosphere){.ambient = V(0.3f, 0, 0), .exposure = 2});
    pawl_scene_draw_mesh(studio.scene, quad, pawl_transform_identity(),
                         &(PawlLook){.material = screen});
    pawl_scene_draw_scenery(studio.scene, block);
    studio_shoot();
    for (int side = -1; side <= 1; side += 2) {
        for (size_t i = 0; i < PAWL_COUNT(quarters); i++) {
            PawlVec3 shown =
                color_at(V(0.5f * side + quarters[i].x / 4, 0.5f + quarters[i].y / 4, 0));
            assert_in_range(glms_vec3_distance(shown, expected[i]), 0, 3);
        }
    }
    pawl_scenery_destroy(block);
    pawl_mesh_destroy(quad);
    pawl_mesh_builder_free(&builder);
    pawl_scene_material_destroy(screen);
    pawl_texture_destroy(&texture);
}

TEST(a_view_may_show_the_texture_that_it_draws_into)
{
    PawlTexture texture = pawl_texture_create_blank(32, 32, PAWL_TEXTURE_REPEAT);
    PawlSceneMaterial *screen = create_screen(texture, NULL);
    pawl_scene_begin(studio.scene, &(PawlCamera){0}, &(PawlAtmosphere){.fog_color = V(0, 0.5f, 0)});
    pawl_scene_end_in_texture(studio.scene, texture);
    pawl_scene_begin(studio.scene, &(PawlCamera){.position = V(0, 0, 2)}, &(PawlAtmosphere){0});
    pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_identity(),
                         &(PawlLook){.material = screen});
    pawl_scene_end_in_texture(studio.scene, texture);
    show_on_canvas(texture, pawl_rect(0, 0, 32, 32));
    assert_in_range(pawl_image_pixel(&studio.picture, 16, 16)[1], 150, 255);
    assert_int_equal(pawl_image_pixel(&studio.picture, 2, 2)[1], 0);
    pawl_scene_material_destroy(screen);
    pawl_texture_destroy(&texture);
}

TEST(a_screen_refuses_a_texture_that_would_show_too_dark)
{
    PawlTexture texture = pawl_texture_create_blank(4, 4, PAWL_TEXTURE_SRGB);
    PawlError error = {0};
    assert_null(create_screen(texture, &error));
    assert_non_null(strstr(error.message, "PAWL_TEXTURE_SRGB"));
    pawl_texture_destroy(&texture);
}

TEST(more_views_than_shadow_atlases_are_still_right)
{
    PawlImage direct = shoot_yard(2);
    PawlTexture textures[8];
    for (size_t i = 0; i < PAWL_COUNT(textures); i++) {
        textures[i] = pawl_texture_create_blank(STUDIO_WIDTH, STUDIO_HEIGHT, 0);
        draw_yard_into(textures[i], i % 2 * 2);
    }
    show_on_canvas(textures[7], whole);
    assert_in_range(difference(whole, &direct, 0, 0), 0, 3);
    for (size_t i = 0; i < PAWL_COUNT(textures); i++) {
        pawl_texture_destroy(&textures[i]);
    }
    pawl_image_free(&direct);
}

TEST(views_that_fill_the_lightmap_only_together_stop_baking)
{
    /* Two stacks of clear panes, each with about two thirds of the lightmap's samples. */
    enum { PANES = 400 };
    static PawlBlock blocks[2 * PANES];
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.opacity = 0.5f;
    PawlSceneMaterial *glass = pawl_scene_material_create(studio.scene, &desc, NULL);
    for (int i = 0; i < 2 * PANES; i++) {
        PawlVec3 corner = V(i < PANES ? 0 : 400, 0, i % PANES / -16.0f - 1);
        blocks[i] = (PawlBlock){.bounds = {corner, glms_vec3_add(corner, V(8, 8, 1 / 32.0f))},
                                .material = glass};
    }
    PawlScenery *panes = pawl_scenery_create(studio.scene, blocks, PAWL_COUNT(blocks), NULL);
    uint32_t traced = 1;
    for (int frame = 0; traced > 0 && frame < 100; frame++) {
        traced = 0;
        for (int view = 0; view < 2; view++) {
            pawl_scene_begin(studio.scene, &(PawlCamera){.position = V(4 + 400 * view, 4, 1)},
                             NULL);
            pawl_scene_draw_scenery(studio.scene, panes);
            pawl_scene_add_light(studio.scene,
                                 &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                                   .color = white,
                                                   .intensity = 1});
            pawl_scene_end_in_rect(studio.scene, studio.window, pawl_rect(8 * view, 0, 8, 8));
            traced += pawl_scene_stats(studio.scene).light_samples;
        }
    }
    assert_int_equal(traced, 0);
    pawl_scenery_destroy(panes);
    pawl_scene_material_destroy(glass);
}

TEST(render_targets_shrink_once_only_small_views_are_drawn)
{
    PawlTexture large = pawl_texture_create_blank(300, 300, 0);
    draw_yard_into(large, 0);
    int allocations = fake_gl_texture_allocations();
    for (int frame = 0; frame < 1100; frame++) {
        pawl_scene_begin(studio.scene, &(PawlCamera){0}, NULL);
        pawl_scene_end(studio.scene, 4, 4);
    }
    assert_int_equal(fake_gl_texture_allocations(), allocations + 1);
    pawl_texture_destroy(&large);
}

static int open_yards(void)
{
    const PawlBlock blocks[] = {
        {.bounds = {V(-8, -1, -8), V(8, 0, 8)}},
        {.bounds = {V(-8, 0, -5), V(8, 3, -4)}},
        {.bounds = {V(192, -1, -8), V(208, 0, 8)}},
        {.bounds = {V(197, 0, 0), V(198, 2, 1)}},
    };
    yards = pawl_scenery_create(studio.scene, blocks, PAWL_COUNT(blocks), NULL);
    canvas = pawl_canvas_create(studio.window, NULL);
    return !yards || !canvas;
}

int main(void)
{
    const struct CMUnitTest at_each_quality[] = {
        cmocka_unit_test(each_view_of_a_split_screen_is_what_a_window_of_its_size_would_show),
        cmocka_unit_test(stretched_views_take_nothing_from_the_view_before),
        cmocka_unit_test(a_view_changes_only_the_pixels_of_its_rectangle),
        cmocka_unit_test(an_empty_rectangle_or_no_texture_draws_nothing),
        cmocka_unit_test(still_views_of_different_sizes_allocate_bake_and_shadow_nothing_again),
        cmocka_unit_test(a_rectangle_that_grows_allocates_nothing),
        cmocka_unit_test(
            a_light_that_only_one_view_sees_is_not_baked_again_on_a_face_that_both_see),
        cmocka_unit_test(a_ray_through_a_views_pixel_picks_what_is_drawn_there),
        cmocka_unit_test(a_texture_on_the_canvas_is_what_the_window_would_show),
        cmocka_unit_test(a_textures_mipmaps_follow_what_is_drawn_into_it),
        cmocka_unit_test(drawing_into_a_texture_leaves_the_window_alone_and_current),
        cmocka_unit_test(a_screen_shows_its_texture_upright_in_the_same_colours_whatever_the_light),
        cmocka_unit_test(a_view_may_show_the_texture_that_it_draws_into),
        cmocka_unit_test(a_screen_refuses_a_texture_that_would_show_too_dark),
        cmocka_unit_test(more_views_than_shadow_atlases_are_still_right),
    };
    const struct CMUnitTest at_low_quality[] = {
        cmocka_unit_test(views_that_fill_the_lightmap_only_together_stop_baking),
        cmocka_unit_test(render_targets_shrink_once_only_small_views_are_drawn),
    };
    int failures = studio_open(NULL) || open_yards() ||
                   !pawl_scene_set_quality(studio.scene, PAWL_QUALITY_LOW, NULL) ||
                   cmocka_run_group_tests(at_low_quality, NULL, NULL);
    for (PawlQuality quality = PAWL_QUALITY_LOW; !failures && quality <= PAWL_QUALITY_HIGH;
         quality++) {
        print_message("Quality %d\n", quality);
        failures = !pawl_scene_set_quality(studio.scene, quality, NULL) ||
                   cmocka_run_group_tests(at_each_quality, NULL, NULL);
    }
    pawl_canvas_destroy(canvas);
    return failures + studio_close(NULL);
}
