#include "fixture.h"

#include <stb_image_write.h>
#include <string.h>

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

TEST(a_jpeg_is_taken_only_while_the_png_of_its_name_is_absent)
{
    PawlImage image = four_colours();
    TestPath png = scratch_path("either.png");
    assert_true(stbi_write_jpg(scratch_path("either.jpg").text, 1, 1, 4, image.pixels, 90));
    PawlImage loaded;
    assert_true(pawl_image_load(&loaded, png.text, NULL, NULL));
    assert_int_equal(loaded.width, 1);
    pawl_image_free(&loaded);
    assert_true(pawl_image_save(&image, png.text, NULL));
    assert_true(pawl_image_load(&loaded, png.text, NULL, NULL));
    assert_int_equal(loaded.width, 2);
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
    assert_contains(error.message, "not a PNG, JPEG or TGA");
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

/* A PNG of one pixel, whose row is stored without compression. stb reads no checksums. */
static uint32_t decode_one_pixel(uint8_t bits, uint8_t colour_type, const char *row, uint8_t size)
{
    PawlBuffer file = {0};
    pawl_buffer_append(&file, "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\1\0\0\0\1", 24);
    pawl_buffer_append(&file, (uint8_t[9]){bits, colour_type}, 9);
    pawl_buffer_append(&file, (uint8_t[]){0, 0, 0, size + 12, 'I', 'D', 'A', 'T', 0x78, 1}, 10);
    pawl_buffer_append(&file, (uint8_t[]){1, size + 1, 0, 254 - size, 255, 0}, 6);
    pawl_buffer_append(&file, row, size);
    pawl_buffer_append(&file, "\0\0\0\0\0\0\0\0\0\0\0\0IEND\0\0\0\0", 20);
    PawlImage image;
    assert_true(pawl_image_decode(&image, file.data, file.size, NULL, NULL));
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        rgba = rgba << 8 | image.pixels[i];
    }
    pawl_image_free(&image);
    pawl_buffer_free(&file);
    return rgba;
}

TEST(grey_and_sixteen_bit_pictures_become_the_same_four_bytes)
{
    assert_int_equal(decode_one_pixel(1, 0, "\x80", 1), 0xffffffff);
    assert_int_equal(decode_one_pixel(8, 4, "\x40\x80", 2), 0x40404080);
    assert_int_equal(decode_one_pixel(16, 0, "\x40\x40", 2), 0x404040ff);
    assert_int_equal(decode_one_pixel(16, 2, "\x10\x10\x20\x20\x30\x30", 6), 0x102030ff);
}

static void append_bytes(void *buffer, void *bytes, int size)
{
    pawl_buffer_append(buffer, bytes, size);
}

TEST(a_jpeg_cut_short_anywhere_is_called_damaged)
{
    uint8_t pixels[32 * 32 * 3];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i * i;
    }
    PawlBuffer file = {0};
    assert_true(stbi_write_jpg_to_func(append_bytes, &file, 32, 32, 3, pixels, 90));
    for (size_t size = 4; size < file.size - 2; size += 37) {
        PawlImage image;
        PawlError error = {0};
        assert_false(pawl_image_decode(&image, file.data, size, NULL, &error));
        assert_contains(error.message, "damaged");
    }
    pawl_buffer_free(&file);
}

static PawlCanvasStats shoot_texture(PawlTexture texture)
{
    start_frame();
    pawl_draw_image(fixture.canvas, texture, pawl_rect(0, 0, WIDTH, HEIGHT), pawl_rgb(0xffffff));
    pawl_canvas_mark_backdrop(fixture.canvas);
    return finish_frame();
}

static PawlTexture create_dot(uint8_t red, uint8_t alpha, unsigned flags)
{
    return pawl_texture_create(
        &(PawlImage){.width = 1, .height = 1, .pixels = (uint8_t[]){red, 0, 0, alpha}}, flags);
}

TEST(half_clear_srgb_is_premultiplied_to_half_the_light)
{
    PawlTexture texture = create_dot(255, 128, PAWL_TEXTURE_SRGB | PAWL_TEXTURE_PREMULTIPLY);
    shoot_texture(texture);
    assert_pixel(5, 5, 0x800000);
    pawl_texture_destroy(&texture);
}

/* Most drivers would give the new texture the old one's name, and the vertices would be the same.
 */
TEST(a_backdrop_is_drawn_again_once_a_texture_has_been_destroyed)
{
    PawlTexture shown = create_dot(255, 255, 0);
    PawlTexture other = create_dot(0, 255, 0);
    shoot_texture(shown);
    shoot_texture(shown);
    assert_int_equal(shoot_texture(shown).draw_calls, 0);
    pawl_texture_destroy(&other);
    assert_int_equal(shoot_texture(shown).draw_calls, 1);
    pawl_texture_destroy(&shown);
}

TEST(a_picture_larger_than_the_device_allows_is_still_drawn)
{
    PawlImage image;
    assert_true(pawl_image_create(&image, 301, 3, NULL, NULL));
    for (int i = 0; i < 301 * 3; i++) {
        memcpy(pawl_image_pixel(&image, i % 301, i / 301),
               i % 301 < 150 ? "\xff\0\0\xff" : "\0\0\xff\xff", 4);
    }
    fake_gl_limit_textures(WIDTH / 2);
    PawlTexture texture = pawl_texture_create(&image, 0);
    fake_gl_limit_textures(0);
    shoot_texture(texture);
    assert_int_equal(texture.width, 301);
    assert_pixel(90, 50, 0xff0000);
    assert_pixel(110, 50, 0x0000ff);
    pawl_texture_destroy(&texture);
    pawl_image_free(&image);
}

TEST(a_tga_is_read_from_the_bottom_up)
{
    const uint8_t file[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 24, [18] = 255, 0, 0, 0, 0, 255};
    PawlImage image;
    assert_true(pawl_image_decode(&image, file, sizeof file, NULL, NULL));
    assert_memory_equal(image.pixels, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}), 8);
    pawl_image_free(&image);
}

int run_image_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tga_is_read_from_the_bottom_up),
        cmocka_unit_test(a_saved_picture_loads_the_same),
        cmocka_unit_test(a_jpeg_is_taken_only_while_the_png_of_its_name_is_absent),
        cmocka_unit_test(what_is_not_a_whole_picture_is_refused_with_the_cause),
        cmocka_unit_test(an_absent_texture_gives_a_stand_in_and_one_warning),
        cmocka_unit_test(a_file_is_loaded_once_for_each_use),
        cmocka_unit_test(a_screenshot_is_upright_and_opaque),
        cmocka_unit_test(grey_and_sixteen_bit_pictures_become_the_same_four_bytes),
        cmocka_unit_test(a_jpeg_cut_short_anywhere_is_called_damaged),
        cmocka_unit_test(half_clear_srgb_is_premultiplied_to_half_the_light),
        cmocka_unit_test(a_backdrop_is_drawn_again_once_a_texture_has_been_destroyed),
        cmocka_unit_test(a_picture_larger_than_the_device_allows_is_still_drawn),
    };
    return cmocka_run_group_tests_name("images", tests, open_fixture, close_fixture);
}
