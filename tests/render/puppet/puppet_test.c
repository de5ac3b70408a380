#include "windowed.h"

#include <string.h>

static PawlWindow *window;
static PawlScene *scene;

static const char figure[] =
    "{'paints': {'red': {'color': '#ff0000', 'mottle': 0.3}},"
    " 'parts': {'body': {'pivot': [0, 1, 0]},"
    "  'arm': {'parent': 'body', 'pivot': [1, 1, 0], 'pair': true},"
    "  'hand': {'parent': 'arm', 'pivot': [1, 0, 0], 'pair': true,"
    "           'shapes': [{'box': [0.2, 0.2, 0.2], 'at': [1, 0, 0], 'paint': 'red'}]},"
    "  'torch': {'parent': 'hand.right', 'pivot': [1, 0, -1]}},"
    " 'clips': {'spread': {'seconds': 2, 'parts': {'arm': {'roll': [0, 90]}}},"
    "  'point': {'parts': {'arm.left': {'pitch': 90}}},"
    "  'swing': {'loop': true, 'alternate': true, 'parts': {'arm': {'z': [1, 0, -1, 0]}}},"
    "  'hop': {'times': [0, 0.1, 0.2, 1], 'parts': {'body': {'y': [0, 2, 2, 0]}}},"
    "  'swell': {'parts': {'body': {'grow': 1}}}}}";

static PawlPuppet *load(const char *json, PawlIssues *issues)
{
    TestPath path = scratch_path("puppet.json");
    assert_true(pawl_file_write(path.text, quoted(json), strlen(json), NULL));
    return pawl_puppet_load(scene, path.text, issues);
}

static PawlVec3 place(const PawlPuppet *puppet, const char *part, const char *clip, float seconds)
{
    PawlPuppetPose pose = {0};
    assert_true(pawl_puppet_play(puppet, &pose, clip, seconds, 1));
    return pawl_puppet_joint(puppet, pawl_transform_identity(), &pose, part).origin;
}

TEST(parts_follow_their_parents_and_a_pair_moves_as_mirror_images)
{
    PawlPuppet *puppet = load(figure, &(PawlIssues){0});
    assert_vec3_near(place(puppet, "hand.left", "spread", -1), pawl_vec3(-1, 0, 0), 1e-5);
    assert_vec3_near(place(puppet, "hand", "spread", 2), pawl_vec3(2, 1, 0), 1e-5);
    assert_vec3_near(place(puppet, "hand.left", "spread", 9), pawl_vec3(-2, 1, 0), 1e-5);
    assert_vec3_near(place(puppet, "torch", "spread", 2), pawl_vec3(2, 1, -1), 1e-5);
    assert_vec3_near(place(puppet, "hand.left", "point", 0), pawl_vec3(-1, 1, -1), 1e-5);
    assert_vec3_near(place(puppet, "hand.right", "point", 0), pawl_vec3(1, 0, 0), 1e-5);
    assert_vec3_near(place(puppet, "hand", "swell", 0), pawl_vec3(2, -1, 0), 1e-5);
    pawl_puppet_destroy(puppet);
}

TEST(parts_may_come_in_any_order_but_not_follow_each_other_round)
{
    PawlIssues issues = {0};
    PawlPuppet *puppet = load("{'parts': {'torch': {'parent': 'arm.left', 'pivot': [1, 0, 0]},"
                              " 'arm': {'parent': 'body', 'pair': true}, 'body': {}},"
                              " 'clips': {'hop': {'parts': {'body': {'y': 2}}}}}",
                              &issues);
    assert_non_null(puppet);
    assert_vec3_near(place(puppet, "torch", "hop", 0), pawl_vec3(-1, 2, 0), 1e-5);
    pawl_puppet_destroy(puppet);
    assert_null(load("{'parts': {'a': {'parent': 'b'}, 'b': {'parent': 'a'}}}", &issues));
    assert_issue(&issues, PAWL_ERROR, "$.parts.b.parent", "follows this part");
    assert_int_equal(issues.errors, 1);
    pawl_issues_free(&issues);
}

TEST(a_loop_comes_round_and_its_sides_alternate)
{
    PawlPuppet *puppet = load(figure, &(PawlIssues){0});
    assert_near(place(puppet, "arm", "swing", 3).z, 1, 1e-5);
    assert_near(place(puppet, "arm.left", "swing", 3).z, -1, 1e-5);
    assert_near(place(puppet, "arm", "swing", -0.5f).z, -1, 1e-5);
    assert_near(place(puppet, "arm", "swing", 0.999f).z, 1, 1e-3);
    pawl_puppet_destroy(puppet);
}

TEST(keys_are_met_at_their_times_and_never_overshot)
{
    PawlPuppet *puppet = load(figure, &(PawlIssues){0});
    assert_near(place(puppet, "body", "hop", 0.1f).y, 3, 1e-5);
    assert_near(place(puppet, "body", "hop", 0.6f).y, 2, 1e-5);
    for (int i = 0; i <= 100; i++) {
        assert_near(place(puppet, "body", "hop", (float)i / 100).y, 2, 1.00001);
    }
    pawl_puppet_destroy(puppet);
}

TEST(clips_add_up_by_weight_and_an_unknown_one_changes_nothing)
{
    PawlPuppet *puppet = load(figure, &(PawlIssues){0});
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "hop", 0.1f, 0.5f);
    pawl_puppet_play(puppet, &pose, "swing", 0, 0.25f);
    assert_false(pawl_puppet_play(puppet, &pose, "dance", 0, 1));
    PawlTransform arm = pawl_puppet_joint(puppet, pawl_transform_identity(), &pose, "arm");
    assert_vec3_near(arm.origin, pawl_vec3(1, 2, 0.25f), 1e-5);
    pawl_puppet_destroy(puppet);
}

TEST(both_of_a_pair_are_drawn_where_the_pose_puts_them)
{
    PawlPuppet *puppet = load(figure, &(PawlIssues){0});
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "spread", 2, 1);
    pawl_scene_begin(scene, &(PawlCamera){0}, NULL);
    pawl_scene_draw_puppet(scene, puppet, pawl_transform_at(pawl_vec3(0, 0, -5)), &pose, NULL);
    pawl_scene_end(scene, 64, 64);
    PawlPick pick;
    PawlVec3 ahead = pawl_vec3(0, 0, -1);
    assert_true(pawl_scene_pick(scene, pawl_vec3(-2, 1, 0), ahead, &pick));
    assert_near(pick.distance, 4.9, 1e-3);
    assert_true(pawl_scene_pick(scene, pawl_vec3(2, 1, 0), ahead, &pick));
    assert_false(pawl_scene_pick(scene, pawl_vec3(1, 0, 0), ahead, &pick));
    assert_int_equal(pawl_window_gl_errors(window), 0);
    pawl_puppet_destroy(puppet);
}

TEST(every_fault_of_a_file_is_reported_with_its_place)
{
    PawlIssues issues = {0};
    assert_null(
        load("{'paints': {'p': {'color': 'red'}}, 'parts': {'a': {'parent': 'b', 'shapes': ["
             "  {'ball': [1, 1, 1], 'paint': 'p'}, {'box': [1, 1, 1], 'paint': 'q'},"
             "  {'tube': [[0, 0, 0, 1]]}, {'cone': [[0, 0, 0, 1], [1, 1]]}, {'Box': 1}]}},"
             " 'clips': {'c': {'times': [0, 2], 'parts': {'a': {'x': [1, 2, 3]},"
             "  'a.left': {}}}}}",
             &issues));
    assert_issue(&issues, PAWL_ERROR, "$.paints.p.color", "#c08040");
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.parent", "no part is named");
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.shapes[1].paint", "no paint");
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.shapes[2].tube", "points");
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.shapes[3].cone[1]", "4");
    assert_issue(&issues, PAWL_WARNING, "$.parts.a.shapes[4].Box", "box");
    assert_issue(&issues, PAWL_ERROR, "$.clips.c.times", "within");
    assert_issue(&issues, PAWL_ERROR, "$.clips.c.parts.a.x", "3 keys for 2 times");
    assert_int_equal(issues.errors, 9);
    pawl_issues_free(&issues);
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing)
{
    for (size_t nth = 1, loaded = 0; !loaded; nth++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = nth;
        PawlIssues issues = {.allocator = &counter.allocator};
        PawlPuppet *puppet = load(figure, &issues);
        loaded = puppet != NULL;
        assert_int_equal(issues.errors == 0, loaded);
        pawl_puppet_destroy(puppet);
        pawl_issues_free(&issues);
        assert_int_equal(counter.live, 0);
    }
}

static int open_scene(void **state)
{
    (void)state;
    display_start();
    window = pawl_window_create(&(PawlWindowDesc){.width = 64, .height = 64, .hidden = true}, NULL);
    scene = window ? pawl_scene_create(&(PawlSceneDesc){0}, NULL) : NULL;
    return scene == NULL;
}

static int close_scene(void **state)
{
    (void)state;
    pawl_scene_destroy(scene);
    pawl_window_destroy(window);
    return 0;
}

TEST(a_key_with_no_effect_is_warned_of_and_a_newer_puppet_is_refused)
{
    PawlIssues issues = {0};
    pawl_puppet_destroy(
        load("{'parts': {'a': {'mass': 1, 'shapes': [{'ball': [1, 1, 1], 'bevel': 1}]}},"
             " 'clips': {'nod': {'alternate': true}}}",
             &issues));
    assert_issue(&issues, PAWL_WARNING, "$.parts.a.mass", "no effect");
    assert_issue(&issues, PAWL_WARNING, "$.parts.a.shapes[0].bevel", "no effect on a ball");
    assert_issue(&issues, PAWL_WARNING, "$.clips.nod.alternate", "no effect");
    assert_null(load("{'version': 3, 'parts': {}}", &issues));
    assert_issue(&issues, PAWL_ERROR, "$.version", "puppet has format version 3");
    pawl_issues_free(&issues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_follow_their_parents_and_a_pair_moves_as_mirror_images),
        cmocka_unit_test(parts_may_come_in_any_order_but_not_follow_each_other_round),
        cmocka_unit_test(a_loop_comes_round_and_its_sides_alternate),
        cmocka_unit_test(keys_are_met_at_their_times_and_never_overshot),
        cmocka_unit_test(clips_add_up_by_weight_and_an_unknown_one_changes_nothing),
        cmocka_unit_test(both_of_a_pair_are_drawn_where_the_pose_puts_them),
        cmocka_unit_test(every_fault_of_a_file_is_reported_with_its_place),
        cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(a_key_with_no_effect_is_warned_of_and_a_newer_puppet_is_refused),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
