#include "fixture.h"

static PawlRect bounds_of_text(PawlTextStyle style, const char *text)
{
    style.font = fixture.font;
    start_frame();
    pawl_draw_text(fixture.canvas, &style, pawl_vec2(100, 50), text);
    finish_frame();
    return lit_bounds();
}

TEST(capitals_are_centred_on_the_point_and_aligned_to_it)
{
    PawlRect centred =
        bounds_of_text((PawlTextStyle){.size = 40, .align = PAWL_ALIGN_CENTRE}, "HEH");
    assert_near(pawl_rect_centre(centred).x, 100, 1);
    assert_near(pawl_rect_centre(centred).y, 50, 1);
    assert_near(centred.w, pawl_text_width(&(PawlTextStyle){fixture.font, 40}, "HEH"), 8);
    assert_near(bounds_of_text((PawlTextStyle){.size = 40}, "HEH").x, 102, 2);
    PawlRect right = bounds_of_text((PawlTextStyle){.size = 40, .align = PAWL_ALIGN_RIGHT}, "HEH");
    assert_near(right.x + right.w, 98, 2);
}

TEST(an_outline_and_a_drop_reach_as_far_as_asked)
{
    PawlTextStyle style = {.size = 60, .outline_color = pawl_rgb(0xff0000)};
    PawlRect plain = bounds_of_text(style, "H");
    style.outline = 0.1f;
    style.drop = 0.05f;
    PawlRect outlined = bounds_of_text(style, "H");
    assert_near(outlined.w, plain.w + 12, 1);
    assert_near(outlined.h, plain.h + 15, 1);
    assert_pixel(outlined.x + 3, 50, 0xff0000);
    assert_pixel(plain.x + 3, 50, 0xffffff);
}

TEST(accents_look_the_same_composed_or_not)
{
    PawlTextStyle style = {.size = 40, .align = PAWL_ALIGN_CENTRE};
    bounds_of_text(style, "Vi\u1ec7t \u1eb2");
    PawlImage composed = fixture.picture;
    fixture.picture = (PawlImage){0};
    bounds_of_text(style, "Vie\u0323\u0302t A\u0306\u0309");
    assert_near(image_difference(&composed, &fixture.picture, 0), 0, 0);
    bounds_of_text(style, "Viet A");
    assert_true(image_difference(&composed, &fixture.picture, 0) > 0);
    pawl_image_free(&composed);
}

TEST(what_the_font_lacks_and_bytes_that_are_not_utf8_become_question_marks)
{
    PawlTextStyle style = {fixture.font, 20};
    assert_true(pawl_font_covers(fixture.font, "Ph\u1edf\n"));
    assert_false(pawl_font_covers(fixture.font, "\u9eb5"));
    assert_near(pawl_text_width(&style, "a\u9eb5\xff"), pawl_text_width(&style, "a??"), 0);
}

TEST(paragraphs_break_at_spaces_and_newlines_and_cut_only_overlong_words)
{
    PawlTextStyle style = {fixture.font, 10};
    PawlVec2 corner = pawl_vec2(0, 0);
    float two_words = pawl_text_width(&style, "mmm mmm") + 1;
    assert_near(pawl_draw_paragraph(NULL, &style, corner, two_words, "mmm mmm"), 13, 0.01);
    assert_near(pawl_draw_paragraph(NULL, &style, corner, two_words, "mmm mmm mmm"), 26, 0.01);
    assert_near(pawl_draw_paragraph(NULL, &style, corner, two_words, "m\n\nm"), 39, 0.01);
    assert_near(pawl_draw_paragraph(NULL, &style, corner, two_words, "mmmmmmmmm"), 26, 0.01);
    assert_near(pawl_draw_paragraph(NULL, &style, corner, 0, "abc"), 39, 0.01);
    assert_near(pawl_draw_paragraph(NULL, &style, corner, two_words, ""), 0, 0);
}

TEST(a_label_stays_inside_its_box_however_long)
{
    static const char *const texts[] = {"Go", "Unbreakable",
                                        "A good many words for so small a box"};
    PawlRect box = {50, 30, 100, 40};
    for (size_t i = 0; i < PAWL_COUNT(texts); i++) {
        start_frame();
        pawl_draw_label(fixture.canvas,
                        &(PawlTextStyle){fixture.font, 36, .align = PAWL_ALIGN_CENTRE}, box,
                        texts[i]);
        finish_frame();
        PawlRect lit = lit_bounds();
        assert_true(lit.w > 40 && lit.x >= box.x && lit.x + lit.w <= box.x + box.w);
        assert_true(lit.y >= box.y - 2 && lit.y + lit.h <= box.y + box.h + 2);
    }
}

TEST(a_file_that_is_no_font_is_refused_by_name)
{
    PawlError error = {0};
    assert_null(pawl_font_load(fixture.window, source_path("LICENSE").text, &error));
    assert_contains(error.message, "LICENSE is not a TrueType font");
    assert_null(pawl_font_load(fixture.window, scratch_path("absent.ttf").text, &error));
    assert_contains(error.message, "absent.ttf");
}

int run_text_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capitals_are_centred_on_the_point_and_aligned_to_it),
        cmocka_unit_test(an_outline_and_a_drop_reach_as_far_as_asked),
        cmocka_unit_test(accents_look_the_same_composed_or_not),
        cmocka_unit_test(what_the_font_lacks_and_bytes_that_are_not_utf8_become_question_marks),
        cmocka_unit_test(paragraphs_break_at_spaces_and_newlines_and_cut_only_overlong_words),
        cmocka_unit_test(a_label_stays_inside_its_box_however_long),
        cmocka_unit_test(a_file_that_is_no_font_is_refused_by_name),
    };
    return cmocka_run_group_tests_name("text", tests, open_fixture, close_fixture);
}
