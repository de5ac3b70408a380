/* Font files of each kind, whole and not. */
#include "fixture.h"
#include "font_writer.h"

static PawlError error;

static PawlFont *load_bytes(const void *bytes, size_t size)
{
    TestPath path = scratch_path("made.otf");
    assert_true(pawl_file_write(path.text, bytes, size, NULL));
    return pawl_font_load(fixture.window, path.text, &error);
}

static PawlFont *load(PawlBuffer file)
{
    PawlFont *font = load_bytes(file.data, file.size);
    pawl_buffer_free(&file);
    assert_non_null(font);
    return font;
}

/* At a pixel to ten units, with the point (500, 350) in the middle of the window. */
static void draw_glyph(PawlFont *font, int number)
{
    int character = FIRST_CHARACTER + number;
    char text[4] = {(char)(0xe0 | character >> 12), (char)(0x80 | (character >> 6 & 63)),
                    (char)(0x80 | (character & 63))};
    pawl_draw_text(fixture.canvas, &(PawlTextStyle){.font = font, .size = 100}, pawl_vec2(50, 50),
                   text);
}

static void shoot_glyph(PawlFont *font, int number)
{
    start_frame();
    draw_glyph(font, number);
    finish_frame();
}

/* Each pixel that is clear of the edge is black or white. Distances are negative inside. */
static void assert_shape(float (*distance)(float x, float y))
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float away = distance(x + 0.5f - WIDTH / 2.0f, y + 0.5f - HEIGHT / 2.0f);
            if (fabsf(away) > 1) {
                assert_pixel(x, y, away < 0 ? 0xffffff : 0);
            }
        }
    }
}

static float from_disc(float x, float y)
{
    return hypotf(x, y) - 35;
}

static float from_cross(float x, float y)
{
    return pawl_max(pawl_min(fabsf(x), fabsf(y)) - 10, pawl_max(fabsf(x), fabsf(y)) - 35);
}

TEST(cubic_curves_draw_true_from_a_font_or_a_collection)
{
    for (int in_collection = 0; in_collection < 2; in_collection++) {
        PawlFont *font = load(write_cubic_font(1, in_collection));
        shoot_glyph(font, 1);
        assert_shape(from_disc);
        pawl_font_destroy(font);
    }
}

TEST(overlapping_contours_show_no_seam)
{
    PawlFont *font = load(write_cubic_font(0, false));
    shoot_glyph(font, 0);
    assert_shape(from_cross);
    pawl_font_destroy(font);
}

TEST(a_scaled_part_of_a_compound_glyph_has_its_size)
{
    PawlFont *font = load(write_quadratic_font());
    shoot_glyph(font, 0);
    assert_near(lit_bounds().w, 70, 1);
    shoot_glyph(font, 1);
    assert_near(lit_bounds().w, 35, 1);
    pawl_font_destroy(font);
}

TEST(a_font_draws_more_characters_than_one_texture_holds)
{
    enum { DISCS = 1400 };
    PawlFont *font = load(write_cubic_font(DISCS, false));
    start_frame();
    for (int i = 0; i < DISCS; i++) {
        draw_glyph(font, i);
    }
    assert_int_equal(finish_frame().draw_calls, 2);
    shoot_glyph(font, DISCS);
    assert_shape(from_disc);
    shoot_glyph(font, 0);
    assert_shape(from_cross);
    pawl_font_destroy(font);
}

TEST(a_font_cut_short_anywhere_is_refused)
{
    PawlBuffer file = write_cubic_font(1, true);
    for (size_t size = 32; size < file.size - 3; size += 13) {
        assert_null(load_bytes(file.data, size));
        assert_contains(error.message, "made.otf is cut short");
    }
    pawl_buffer_free(&file);
}

TEST(a_font_with_a_changed_outline_is_refused)
{
    PawlBuffer file = write_quadratic_font();
    file.data[file.size - 10] ^= 1;
    assert_null(load_bytes(file.data, file.size));
    assert_contains(error.message, "made.otf is damaged");
    pawl_buffer_free(&file);
}

TEST(a_web_font_is_called_one)
{
    assert_null(load_bytes((char[64]){"wOF2"}, 64));
    assert_contains(error.message, "web font");
}

TEST(marks_that_are_never_seen_need_no_glyph)
{
    PawlTextStyle style = {.font = fixture.font, .size = 20};
    assert_true(pawl_font_covers(fixture.font, "\ufeffx\ufe0f"));
    assert_near(pawl_text_width(&style, "\ufeffx\ufe0f"), pawl_text_width(&style, "x"), 0);
}

int run_font_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubic_curves_draw_true_from_a_font_or_a_collection),
        cmocka_unit_test(overlapping_contours_show_no_seam),
        cmocka_unit_test(a_scaled_part_of_a_compound_glyph_has_its_size),
        cmocka_unit_test(a_font_draws_more_characters_than_one_texture_holds),
        cmocka_unit_test(a_font_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_font_with_a_changed_outline_is_refused),
        cmocka_unit_test(a_web_font_is_called_one),
        cmocka_unit_test(marks_that_are_never_seen_need_no_glyph),
    };
    return cmocka_run_group_tests_name("fonts", tests, open_fixture, close_fixture);
}
