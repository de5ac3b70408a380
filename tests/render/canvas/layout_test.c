#include "fixture.h"

#include <string.h>

#define HEAD "'screen':'test','designWidth':400,'designHeight':200,'area':{'x':1,'y':2,'w':3,'h':4}"
#define BOX "'position':{'x':100,'y':50},'size':{'w':200,'h':100}"

static PawlLayout *parse(const char *json, const PawlAllocator *allocator, PawlIssues *issues)
{
    PawlLayoutDesc desc = {(PawlElementType[]){{"slot", "item", 1, 5, true}}, 1,
                           (const char *const[]){"play", NULL}, "area", allocator};
    const char *text = quoted(json);
    return pawl_layout_parse(text, strlen(text), &desc, issues);
}

static const char good[] =
    "{" HEAD ",'elements':[{'type':'button','id':'play','file':'four.png'," BOX
    ",'anchor':'center'},"
    "{'type':'slot','id':'s','item':4.0," BOX ",'textColor':'#ff000080'}]}";

TEST(positions_are_centres_and_a_game_gets_its_own_numbers)
{
    PawlIssues issues = {0};
    PawlLayout *layout = parse(good, NULL, &issues);
    assert_non_null(layout);
    assert_int_equal(issues.count, 0);
    assert_near(layout->region.h, 4, 0);
    const PawlElement *slot = pawl_layout_find(layout, "s");
    assert_true(slot->kind == PAWL_ELEMENT_CUSTOM && slot->box.x == 0 && slot->box.w == 200);
    assert_int_equal(slot->number, 4);
    assert_near(slot->style.color.a, 0.5, 0.01);
    assert_null(pawl_layout_find(layout, "absent"));
    pawl_layout_destroy(layout);
}

TEST(every_fault_is_reported_with_its_place)
{
    PawlIssues issues = {0};
    assert_null(parse("{'screen':'test','designWidth':0,'elements':["
                      "{'type':'button','id':'plai','position':{'x':'1'},'size':{'w':-5,'h':1}},"
                      "{'type':'slot','id':'play','tint':'red'," BOX "},"
                      "{'type':'button','id':'play','file':'a'," BOX ",'motion':{'type':'wobble'}},"
                      "{'type':'Image','id':'i','textsize':3," BOX "}, 7]}",
                      NULL, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.designWidth", "from 1");
    assert_issue(&issues, PAWL_ERROR, "$.designHeight", "");
    assert_issue(&issues, PAWL_ERROR, "$.area", "");
    assert_issue(&issues, PAWL_ERROR, "$.elements[0].id", "did you mean \"play\"");
    assert_issue(&issues, PAWL_ERROR, "$.elements[0].file", "");
    assert_issue(&issues, PAWL_ERROR, "$.elements[0].position.x", "");
    assert_issue(&issues, PAWL_ERROR, "$.elements[0].position.y", "");
    assert_issue(&issues, PAWL_ERROR, "$.elements[0].size.w", "from 1");
    assert_issue(&issues, PAWL_ERROR, "$.elements[1].item", "");
    assert_issue(&issues, PAWL_ERROR, "$.elements[1].tint", "#rrggbb");
    assert_issue(&issues, PAWL_ERROR, "$.elements[2].id", "also called");
    assert_issue(&issues, PAWL_ERROR, "$.elements[2].motion.type", "");
    assert_issue(&issues, PAWL_WARNING, "$.elements[3].type", "did you mean \"image\"");
    assert_issue(&issues, PAWL_WARNING, "$.elements[3].textsize", "textSize");
    assert_issue(&issues, PAWL_ERROR, "$.elements[4]", "");
    pawl_issues_free(&issues);

    assert_null(parse("{'schemaVersion':2}", NULL, &issues));
    assert_int_equal(issues.count, 1);
    assert_issue(&issues, PAWL_ERROR, "$.schemaVersion", "newer");
    pawl_issues_free(&issues);
}

TEST(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing)
{
    PawlLayout *layout = NULL;
    for (size_t fail_at = 1; !layout; fail_at++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        PawlIssues issues = {0};
        layout = parse(good, &counter.allocator, &issues);
        assert_int_equal(issues.first_error.cause, layout ? PAWL_CAUSE_NONE : PAWL_CAUSE_MEMORY);
        assert_true(!layout || fail_at > 2);
        pawl_layout_destroy(layout);
        pawl_issues_free(&issues);
        assert_int_equal(counter.live, 0);
    }
}

/* The window is half the size of the design space. */
static PawlWidget paint(const char *type, const char *rest, double time, bool still,
                        const PawlDeviceEvent *click)
{
    char json[512];
    pawl_format(json, sizeof json,
                "{" HEAD ",'elements':[{'type':'%s','id':'play','file':'four.png'," BOX "%s}]}",
                type, rest);
    PawlIssues issues = {0};
    PawlLayout *layout = parse(json, NULL, &issues);
    assert_non_null(layout);
    PawlImage image = four_colours();
    assert_true(pawl_image_save(&image, scratch_path("four.png").text, NULL));
    TestPath folder = scratch_path(".");
    PawlLayoutPainter painter = {pawl_ui_create(fixture.canvas, NULL),
                                 fixture.textures,
                                 fixture.font,
                                 folder.text,
                                 time,
                                 still};
    PawlWidget widget = {0};
    for (int frame = 0; frame < 2; frame++) {
        start_frame();
        pawl_ui_begin(painter.ui, (PawlDeviceEvents){click ? click + frame : NULL, click != NULL},
                      0);
        pawl_layout_begin(layout, &painter);
        widget = pawl_layout_draw(layout->elements, &painter);
        pawl_ui_end(painter.ui);
        finish_frame();
    }
    pawl_ui_destroy(painter.ui);
    pawl_layout_destroy(layout);
    pawl_issues_free(&issues);
    return widget;
}

TEST(images_are_fitted_containers_stretched_and_unknown_types_not_drawn)
{
    paint("image", "", 0, false, NULL);
    assert_true(lit_bounds().x == 25 && lit_bounds().w == 50 && lit_bounds().h == 50);
    paint("container", ",'mirrored':true", 0, false, NULL);
    assert_true(lit_bounds().x == 0 && lit_bounds().w == 100);
    assert_pixel(1, 1, 0x00ff00);
    paint("hologram", "", 0, false, NULL);
    assert_true(lit_bounds().w < 0);
}

TEST(a_button_answers_to_its_whole_box_and_shrinks_when_pressed)
{
    PawlDeviceEvent click[] = {
        {PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, true, .position = {{5, 5}}},
        {PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, false, .position = {{95, 45}}}};
    assert_true(paint("button", "", 0, false, click).activated);
    assert_near(lit_bounds().w, 45, 1);
    assert_false(paint("image", "", 0, false, click).activated);
}

TEST(a_drifting_picture_crosses_the_window_once_a_lap_unless_all_is_still)
{
    const char *drift = ",'motion':{'type':'drift','seconds':6}";
    paint("image", drift, 1, false, NULL);
    assert_near(lit_bounds().x, 75, 1);
    paint("image", drift, 6, false, NULL);
    assert_near(lit_bounds().x, 25, 1);
    paint("image", drift, 1, true, NULL);
    assert_near(lit_bounds().x, 25, 0);
}

TEST(each_key_with_no_effect_is_warned_of)
{
    PawlIssues issues = {0};
    pawl_layout_destroy(parse("{" HEAD ",'elements':[{'type':'image','id':'a','file':'a.png'," BOX
                              ",'anchor':'top','rotation':3,'motion':{'type':'spin','amount':2}}]}",
                              NULL, &issues));
    assert_issue(&issues, PAWL_WARNING, "$.elements[0].anchor", "no effect");
    assert_issue(&issues, PAWL_WARNING, "$.elements[0].rotation", "no effect");
    assert_issue(&issues, PAWL_WARNING, "$.elements[0].motion.amount", "no effect");
    pawl_issues_free(&issues);
}

int run_layout_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_centres_and_a_game_gets_its_own_numbers),
        cmocka_unit_test(every_fault_is_reported_with_its_place),
        cmocka_unit_test(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing),
        cmocka_unit_test(images_are_fitted_containers_stretched_and_unknown_types_not_drawn),
        cmocka_unit_test(a_button_answers_to_its_whole_box_and_shrinks_when_pressed),
        cmocka_unit_test(a_drifting_picture_crosses_the_window_once_a_lap_unless_all_is_still),
        cmocka_unit_test(each_key_with_no_effect_is_warned_of),
    };
    return cmocka_run_group_tests_name("layouts", tests, open_fixture, close_fixture);
}
