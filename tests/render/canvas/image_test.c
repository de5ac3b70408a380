#include "fixture.h"

TEST(a_saved_picture_loads_the_same)
{
    PawlImage original = four_colours();
    PawlImage loaded;
    assert_true(pawl_image_save(&original, scratch_path("four.png").text, NULL));
    assert_true(pawl_image_load(&loaded, scratch_path("four.png").text, NULL, NULL));
    assert_int_equal(loaded.width, 2);
    assert_memory_equal(loaded.pixels, original.pixels, 16);
    pawl_image_free(&loaded);
}

TEST(what_is_not_a_whole_picture_is_refused_with_the_cause)
{
    PawlImage image = four_colours();
    PawlBuffer file = {0};
    PawlError error = {0};
    assert_true(pawl_image_save(&image, scratch_path("cut.png").text, NULL));
    assert_true(pawl_file_read(scratch_path("cut.png").text, &file, NULL));

    assert_false(pawl_image_decode(&image, "<svg/>", 6, NULL, &error));
    assert_contains(error.message, "not a PNG or JPEG");
    assert_false(pawl_image_decode(&image, file.data, file.size - 24, NULL, &error));
    assert_contains(error.message, "damaged");
    file.data[18] = 0x40; /* the width's third byte */
    assert_false(pawl_image_decode(&image, file.data, file.size, NULL, &error));
    assert_contains(error.message, "limit of 8192");
    assert_null(image.pixels);
    pawl_buffer_free(&file);
}

TEST(an_absent_texture_gives_a_stand_in_and_one_warning)
{
    TestPath path = scratch_path("absent.png");
    PawlTexture chosen = {77, 1, 1};
    int before = fixture.messages;
    assert_int_not_equal(pawl_textures_get(fixture.textures, path.text, 0).id, 0);
    assert_int_equal(
        pawl_textures_get_or(fixture.textures, path.text, PAWL_TEXTURE_SRGB, chosen).id, 77);
    assert_int_equal(fixture.messages, before + 1);
    assert_contains(fixture.message, "absent.png");
}

TEST(a_file_is_loaded_once_for_each_use)
{
    PawlImage image = four_colours();
    TestPath path = scratch_path("once.png");
    assert_true(pawl_image_save(&image, path.text, NULL));
    PawlTexture first = pawl_textures_get(fixture.textures, path.text, PAWL_TEXTURE_SPRITE);
    assert_int_equal(first.width, 2);
    assert_int_equal(pawl_textures_get(fixture.textures, path.text, PAWL_TEXTURE_SPRITE).id,
                     first.id);
    assert_int_not_equal(pawl_textures_get(fixture.textures, path.text, PAWL_TEXTURE_SRGB).id,
                         first.id);
}

TEST(a_screenshot_is_upright_and_opaque)
{
    start_frame();
    pawl_draw_rect(fixture.canvas, pawl_rect(0, 0, 10, 10), pawl_rgba(0xff0000, 0.5f));
    pawl_canvas_end(fixture.canvas);
    assert_true(pawl_window_screenshot(fixture.window, scratch_path("shot.png").text, NULL));
    pawl_image_free(&fixture.picture);
    assert_true(pawl_image_load(&fixture.picture, scratch_path("shot.png").text, NULL, NULL));
    assert_pixel(5, 5, 0x800000);
    assert_pixel(5, HEIGHT - 5, 0x000000);
    assert_int_equal(pawl_image_pixel(&fixture.picture, 5, 5)[3], 255);
    assert_false(pawl_window_screenshot(fixture.window, scratch_path("no/shot.png").text, NULL));
}

int run_image_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_picture_loads_the_same),
        cmocka_unit_test(what_is_not_a_whole_picture_is_refused_with_the_cause),
        cmocka_unit_test(an_absent_texture_gives_a_stand_in_and_one_warning),
        cmocka_unit_test(a_file_is_loaded_once_for_each_use),
        cmocka_unit_test(a_screenshot_is_upright_and_opaque),
    };
    return cmocka_run_group_tests_name("images", tests, open_fixture, close_fixture);
}
