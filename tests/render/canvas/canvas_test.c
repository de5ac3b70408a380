#include "fixture.h"

static PawlTexture four_colour_texture(void)
{
    PawlImage image = four_colours();
    return pawl_texture_create(&image, PAWL_TEXTURE_SPRITE | PAWL_TEXTURE_NEAREST);
}

TEST(sprites_are_upright_and_can_be_turned_mirrored_and_cropped)
{
    PawlTexture texture = four_colour_texture();
    PawlVec2 size = pawl_vec2(40, 40);
    start_frame();
    pawl_draw_sprite(fixture.canvas, &(PawlSprite){texture, pawl_vec2(20, 20), size});
    pawl_draw_sprite(fixture.canvas, &(PawlSprite){texture, pawl_vec2(70, 20), size, PAWL_PI / 2});
    pawl_draw_sprite(fixture.canvas,
                     &(PawlSprite){texture, pawl_vec2(120, 20), pawl_vec2(-40, 40)});
    pawl_draw_sprite(fixture.canvas, &(PawlSprite){texture, pawl_vec2(170, 20), size,
                                                   .part = {0.5f, 0.5f, 0.5f, 0.5f}});
    finish_frame();
    assert_pixel(10, 10, 0xff0000);
    assert_pixel(10, 30, 0x0000ff);
    assert_pixel(80, 10, 0xff0000);
    assert_pixel(110, 10, 0x00ff00);
    assert_pixel(160, 10, 0xffffff);
    pawl_texture_destroy(&texture);
}

TEST(tint_fade_opacity_and_added_light_blend_as_said)
{
    PawlImage image = {1, 1, (uint8_t[]){255, 255, 255, 128}, NULL};
    PawlTexture texture = pawl_texture_create(&image, PAWL_TEXTURE_SPRITE);
    PawlSprite sprite = {texture, pawl_vec2(10, 10), pawl_vec2(20, 20), .tint = pawl_rgb(0xff0000)};
    start_frame();
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, WIDTH, HEIGHT), pawl_rgb(0x0000ff));
    pawl_draw_sprite(fixture.canvas, &sprite);
    sprite.centre.x = 40;
    sprite.additive = true;
    pawl_draw_sprite(fixture.canvas, &sprite);
    sprite.centre.x = 70;
    sprite.fade = 0.5f;
    pawl_canvas_opacity(fixture.canvas, 0.5f);
    pawl_draw_sprite(fixture.canvas, &sprite);
    finish_frame();
    assert_pixel(10, 10, 0x80007f);
    assert_pixel(40, 10, 0x8000ff);
    assert_pixel(70, 10, 0x2000ff);
    pawl_texture_destroy(&texture);
}

TEST(a_thousand_sprites_of_one_texture_are_one_draw_call)
{
    PawlTexture texture = four_colour_texture();
    start_frame();
    for (int i = 0; i < 1010; i++) {
        float y = i < 1000 ? 50 : -50; /* the last few are off the window */
        pawl_draw_sprite(fixture.canvas,
                         &(PawlSprite){texture, pawl_vec2(i % WIDTH, y), pawl_vec2(4, 4), i});
    }
    PawlCanvasStats stats = finish_frame();
    assert_int_equal(stats.draw_calls, 1);
    assert_int_equal(stats.triangles, 2000);
    pawl_texture_destroy(&texture);
}

TEST(a_confined_canvas_fits_and_clips_to_its_rectangle)
{
    start_frame();
    pawl_canvas_push(fixture.canvas);
    pawl_canvas_confine(fixture.canvas, pawl_rect(100, 50, 100, 25));
    pawl_canvas_fit(fixture.canvas, pawl_vec2(50, 50));
    assert_near(pawl_canvas_visible(fixture.canvas).x, -75, 0.01);
    pawl_draw_rect(fixture.canvas, pawl_rect(25, -500, 1000, 1000), pawl_rgb(0xffffff));
    pawl_canvas_pop(fixture.canvas);
    assert_near(pawl_canvas_visible(fixture.canvas).h, HEIGHT, 0.01);
    finish_frame();
    assert_near(lit_bounds().x, 150, 0);
    assert_near(lit_bounds().h, 25, 0);
}

TEST(a_design_space_is_centred_and_pixels_map_back_into_it)
{
    start_frame();
    pawl_canvas_fit(fixture.canvas, pawl_vec2(500, 1000));
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, 500, 1000), pawl_rgb(0xffffff));
    assert_near(pawl_canvas_visible(fixture.canvas).x, -750, 0.01);
    pawl_canvas_rotate(fixture.canvas, pawl_vec2(30, 40), 1);
    pawl_canvas_scale(fixture.canvas, pawl_vec2(5, 6), 3);
    PawlVec2 back = pawl_canvas_from_pixels(fixture.canvas,
                                            pawl_canvas_to_pixels(fixture.canvas, pawl_vec2(7, 9)));
    finish_frame();
    PawlRect lit = lit_bounds();
    assert_true(lit.x == 75 && lit.w == 50 && lit.h == HEIGHT);
    assert_near(back.x, 7, 1e-3);
    assert_near(back.y, 9, 1e-3);
}

TEST(clips_nest_and_end_at_the_pop)
{
    start_frame();
    pawl_canvas_push(fixture.canvas);
    pawl_canvas_clip(fixture.canvas, pawl_rect(10, 10, 50, 50));
    pawl_canvas_clip(fixture.canvas, pawl_rect(30, 0, 90, 30));
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, WIDTH, HEIGHT), pawl_rgb(0xffffff));
    pawl_canvas_pop(fixture.canvas);
    pawl_draw_rect(fixture.canvas, pawl_rect(100, 0, 10, 10), pawl_rgb(0x202000));
    finish_frame();
    assert_pixel(105, 5, 0x202000);
    assert_pixel(30, 10, 0xffffff);
    assert_pixel(59, 29, 0xffffff);
    assert_pixel(29, 10, 0x000000);
    assert_pixel(60, 29, 0x000000);
    assert_pixel(59, 30, 0x000000);
}

TEST(shapes_are_round_hollow_or_even_where_they_should_be)
{
    start_frame();
    pawl_draw_box(fixture.canvas, pawl_rect(0, 0, 60, 60), 20, pawl_rgba(0xffffff, 0.5f));
    pawl_draw_frame(fixture.canvas, pawl_rect(70, 0, 60, 60), 10, 6, pawl_rgb(0x00ff00));
    pawl_draw_line(fixture.canvas, pawl_vec2(140, 10), pawl_vec2(190, 60), 6, pawl_rgb(0xff0000));
    finish_frame();
    for (int y = 1; y < 59; y++) {
        assert_pixel(30, y, 0x808080); /* no strip overlaps the next */
    }
    assert_pixel(2, 2, 0x000000);
    assert_pixel(73, 30, 0x00ff00);
    assert_pixel(78, 30, 0x000000);
    assert_pixel(165, 35, 0xff0000);
    assert_pixel(175, 25, 0x000000);
}

TEST(nine_slices_keep_their_border_and_backgrounds_their_shape)
{
    uint8_t pixels[3][3][4] = {[1][1] = {0, 255, 0, 255}};
    PawlTexture panel =
        pawl_texture_create(&(PawlImage){3, 3, pixels[0][0], NULL}, PAWL_TEXTURE_NEAREST);
    start_frame();
    pawl_draw_nine_slice(fixture.canvas, panel, pawl_rect(0, 0, 150, 50), 1, 5, pawl_rgb(0xffffff));
    finish_frame();
    PawlRect middle = lit_bounds();
    assert_true(middle.x == 5 && middle.y == 5 && middle.w == 140 && middle.h == 40);

    start_frame();
    pawl_draw_background(fixture.canvas, panel);
    finish_frame();
    middle = lit_bounds();
    assert_near(middle.w, WIDTH / 3.0, 1);
    assert_near(middle.h, WIDTH / 3.0, 1);
    pawl_texture_destroy(&panel);
}

static PawlCanvasStats draw_over_backdrop(uint32_t upper_color, float x)
{
    start_frame();
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, WIDTH, HEIGHT), pawl_rgb(0x0000ff));
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, WIDTH, 20), pawl_rgb(upper_color));
    pawl_canvas_mark_backdrop(fixture.canvas);
    pawl_draw_rect(fixture.canvas, pawl_rect(x, 50, 10, 10), pawl_rgb(0xffffff));
    return finish_frame();
}

TEST(a_steady_backdrop_is_copied_and_a_changed_one_never_is)
{
    assert_int_equal(draw_over_backdrop(0xff0000, 0).draw_calls, 2);
    draw_over_backdrop(0xff0000, 20);
    assert_int_equal(draw_over_backdrop(0xff0000, 40).draw_calls, 1);
    assert_pixel(5, 5, 0xff0000);
    assert_pixel(25, 55, 0x0000ff);
    assert_pixel(45, 55, 0xffffff);
    for (int frame = 0; frame < 3; frame++) {
        draw_over_backdrop(0x00ff00, 40);
        assert_pixel(5, 5, 0x00ff00);
    }
}

TEST(a_polygon_is_filled_to_its_last_corner_and_a_segment_has_square_ends)
{
    const PawlVec2 house[] = {{{10, 50}}, {{10, 90}}, {{70, 90}}, {{70, 50}}, {{40, 10}}};
    start_frame();
    pawl_draw_polygon(fixture.canvas, house, PAWL_COUNT(house), pawl_rgb(0xff0000));
    pawl_draw_segment(fixture.canvas, pawl_vec2(100, 50), pawl_vec2(180, 50), 12,
                      pawl_rgb(0x00ff00));
    finish_frame();
    assert_pixel(40, 20, 0xff0000);
    assert_pixel(12, 88, 0xff0000);
    assert_pixel(12, 20, 0x000000);
    assert_pixel(95, 45, 0x00ff00);
    assert_pixel(140, 58, 0x000000);
}

int run_canvas_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_are_upright_and_can_be_turned_mirrored_and_cropped),
        cmocka_unit_test(tint_fade_opacity_and_added_light_blend_as_said),
        cmocka_unit_test(a_thousand_sprites_of_one_texture_are_one_draw_call),
        cmocka_unit_test(a_confined_canvas_fits_and_clips_to_its_rectangle),
        cmocka_unit_test(a_design_space_is_centred_and_pixels_map_back_into_it),
        cmocka_unit_test(clips_nest_and_end_at_the_pop),
        cmocka_unit_test(shapes_are_round_hollow_or_even_where_they_should_be),
        cmocka_unit_test(a_polygon_is_filled_to_its_last_corner_and_a_segment_has_square_ends),
        cmocka_unit_test(nine_slices_keep_their_border_and_backgrounds_their_shape),
        cmocka_unit_test(a_steady_backdrop_is_copied_and_a_changed_one_never_is),
    };
    return cmocka_run_group_tests_name("canvas", tests, open_fixture, close_fixture);
}
