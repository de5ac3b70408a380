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
    TestPath path = scratch_json("puppet.json", json);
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

static PawlPuppet *load_cleanly(const char *json)
{
    PawlIssues issues = {0};
    PawlPuppet *puppet = load(json, &issues);
    assert_string_equal(issues.count ? issues.items[0].detail.message : "", "");
    return puppet;
}

/* With a NULL `fall`, as it stands. */
static void show(const PawlPuppet *puppet, const char *clip, const PawlPuppetFall *fall)
{
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, clip, 0, 1);
    PawlCamera camera = pawl_camera_looking_at(pawl_vec3(0, 0, 1), pawl_vec3(0, 0, 0));
    pawl_scene_begin(scene, &camera, &(PawlAtmosphere){.ambient = {{0.4f, 0.4f, 0.4f}}});
    if (fall) {
        pawl_scene_draw_fallen_puppet(scene, puppet, pawl_transform_identity(), &pose, fall, NULL);
    } else {
        pawl_scene_draw_puppet(scene, puppet, pawl_transform_identity(), &pose, NULL);
    }
    pawl_scene_end(scene, 64, 64);
}

/* Of what was last shown, over a point of the floor; NAN if there is nothing. */
static float top_at(float x, float z)
{
    PawlPick pick;
    return pawl_scene_pick(scene, pawl_vec3(x, 9, z), pawl_vec3(0, -1, 0), &pick) ? pick.point.y
                                                                                  : NAN;
}

/* The box around what was last shown, to 5 cm across and exactly in height. */
static PawlBounds shown_bounds(void)
{
    PawlBounds bounds = {{{99, 99, 99}}, {{-99, -99, -99}}};
    for (int i = 0; i < 2 * 120 * 120; i++) {
        const int cell[] = {i / 2 % 120 - 60, i % 2 * 2 - 1, i / 240 - 60};
        PawlVec3 from = pawl_vec3(0.05f * cell[0], 9.0f * cell[1], 0.05f * cell[2]);
        PawlPick pick;
        if (pawl_scene_pick(scene, from, pawl_vec3(0, -cell[1], 0), &pick)) {
            bounds = pawl_bounds_join(bounds, (PawlBounds){pick.point, pick.point});
        }
    }
    return bounds;
}

static PawlImage picture(const char *json, const char *clip)
{
    PawlIssues issues = {0};
    PawlPuppet *puppet = load(json, &issues);
    assert_non_null(puppet);
    show(puppet, clip, NULL);
    PawlImage image;
    assert_true(pawl_window_read_pixels(window, &image, NULL));
    pawl_puppet_destroy(puppet);
    pawl_issues_free(&issues);
    return image;
}

static double difference(PawlImage a, PawlImage b)
{
    double share = image_difference(&a, &b, 4);
    pawl_image_free(&a);
    pawl_image_free(&b);
    return share;
}

#define WALL(version, paint, at)                                                                   \
    "{'version': " version ", 'paints': {'p': {'color': '#808080'" paint "}},"                     \
    " 'parts': {'a': {'shapes': [{'box': [4, 4, 0.1], 'at': " at ", 'paint': 'p'}]}},"             \
    " 'clips': {'slide': {'parts': {'a': {'x': 0.2}}}}}"
#define PLAIN_WALL WALL("2", "", "[0, 0, 0]")
#define RUSTY_WALL WALL("2", ", 'texture': 'rust', 'tile': 2", "[0, 0, 0]")

TEST(a_texture_shows_by_its_wear)
{
    assert_true(difference(picture(PLAIN_WALL, ""), picture(RUSTY_WALL, "")) > 0.5);
    assert_near(difference(picture(PLAIN_WALL, ""),
                           picture(WALL("2", ", 'texture': 'rust', 'wear': 0", "[0, 0, 0]"), "")),
                0, 0);
    assert_int_equal(pawl_window_gl_errors(window), 0);
}

TEST(a_texture_moves_with_its_part)
{
    assert_true(difference(picture(RUSTY_WALL, ""), picture(RUSTY_WALL, "slide")) > 0.3);
}

TEST(version_1_ignores_the_keys_of_version_2)
{
    assert_near(difference(picture(PLAIN_WALL, ""),
                           picture(WALL("1", ", 'texture': 'rust'", "[0, 0, 0]"), "")),
                0, 0);
    PawlIssues issues = {0};
    PawlPuppet *puppet = load("{'kits': ['absent.json'], 'parts': {'a': {'stiff': 3, 'shapes': ["
                              " {'box': [1, 1, 1], 'repeat': {'at': [2, 0, 0]}}]}}}",
                              &issues);
    assert_issue(&issues, PAWL_WARNING, "$.kits", "no effect");
    assert_issue(&issues, PAWL_WARNING, "$.parts.a.shapes[0].repeat", "no effect");
    show(puppet, "", NULL);
    assert_true(isnan(top_at(2, 0)));
    pawl_puppet_destroy(puppet);
    pawl_issues_free(&issues);
}

#define BALL_BY_A_WALL(creases)                                                                    \
    "{'version': 2, 'creases': " creases ", 'parts': {"                                            \
    " 'a': {'shapes': [{'ball': [0.8, 0.8, 0.8], 'sides': 24, 'smooth': true}]},"                  \
    " 'b': {'shapes': [{'box': [0.05, 3, 3], 'at': [0.2, 0, -1]}]}}}"

TEST(creases_darken_only_where_another_part_is_near)
{
    PawlImage plain = picture(BALL_BY_A_WALL("0"), "");
    PawlImage shaded = picture(BALL_BY_A_WALL("1"), "");
    assert_true(*pawl_image_pixel(&shaded, 41, 32) < *pawl_image_pixel(&plain, 41, 32) - 8);
    assert_int_equal(*pawl_image_pixel(&shaded, 22, 32), *pawl_image_pixel(&plain, 22, 32));
    pawl_image_free(&plain);
    pawl_image_free(&shaded);
}

TEST(a_loft_has_the_width_and_depth_of_its_points)
{
    PawlPuppet *puppet = load_cleanly(
        "{'version': 2, 'parts': {'a': {'shapes': [{'loft': [[0, 0, 1, 0.2], [0, 0, 0, 2, 1],"
        " [0, 0, -1, 0.2]], 'steps': 3, 'sides': 48}]}}}");
    show(puppet, "", NULL);
    assert_near(top_at(0, 0), 0.5, 0.01);
    assert_near(top_at(0, -0.999f), 0.1, 0.01);
    assert_near(shown_bounds().max.x, 1, 0.06);
    pawl_puppet_destroy(puppet);
}

static uint32_t triangles_at(const PawlPuppet *puppet, float distance)
{
    pawl_scene_begin(scene, &(PawlCamera){0}, NULL);
    pawl_scene_draw_puppet(scene, puppet, pawl_transform_at(pawl_vec3(0, 0, -distance)), NULL,
                           NULL);
    pawl_scene_end(scene, 64, 64);
    return pawl_scene_stats(scene).triangles;
}

TEST(from_afar_it_loses_sides_and_small_shapes_but_not_those_that_glow)
{
    PawlPuppet *puppet =
        load_cleanly("{'version': 2, 'coarseFrom': 10, 'paints': {'eye': {'glow': 2}}, 'parts': "
                     "{'a': {'shapes': ["
                     " {'loft': [[0, 0, 0, 1], [0, 1, 0, 1]], 'sides': 13}, {'box': [0.05, 0.05, "
                     "0.05], 'at': [2, 0, 0]},"
                     " {'box': [0.05, 0.05, 0.05], 'at': [3, 0, 0], 'paint': 'eye'}]}}}");
    const uint32_t a_side = 4, a_box = 12;
    assert_int_equal(triangles_at(puppet, 9) - triangles_at(puppet, 11), (13 - 8) * a_side + a_box);
    pawl_puppet_destroy(puppet);
}

static const char kit[] =
    "{'version': 2, 'paints': {'p': {'texture': 'bone'}},"
    " 'groups': {'pegs': [{'loft': [[0, 0, 0, 0.4], [0, 1, 0, 0.4]], 'paint': 'p',"
    "                      'repeat': {'count': 3, 'at': [0, 1, 1]}}]},"
    " 'clips': {'hop': {'parts': {'a': {'y': 2}, 'tail': {'y': 1}}},"
    "           'duck': {'parts': {'a': {'y': -1}}}}}";
static const char kitted[] =
    "{'version': 2, 'kits': ['kit.json'], 'creases': 1, 'coarseFrom': 9, 'parts': {'a': {'shapes': "
    "["
    " {'group': 'pegs', 'at': [2, 0, 0], 'size': [-1, 2, 1], 'mirror': true}]}},"
    " 'clips': {'duck': {'parts': {'a': {'y': -3}}}}}";

TEST(a_kits_group_is_repeated_then_placed_then_mirrored)
{
    scratch_json("kit.json", kit);
    PawlPuppet *puppet = load_cleanly(kitted);
    show(puppet, "", NULL);
    assert_near(top_at(2, 0), 2.2, 0.01);
    assert_near(top_at(-2, 2), 6.2, 0.01);
    assert_true(isnan(top_at(2, 3)));
    pawl_puppet_destroy(puppet);
}

TEST(a_kits_clips_serve_the_parts_that_exist_unless_the_puppet_has_its_own)
{
    scratch_json("kit.json", kit);
    PawlPuppet *puppet = load_cleanly(kitted);
    assert_near(place(puppet, "a", "hop", 0).y, 2, 1e-5);
    assert_near(place(puppet, "a", "duck", 0).y, -3, 1e-5);
    pawl_puppet_destroy(puppet);
}

TEST(a_fault_in_a_kit_names_the_kit_and_the_place)
{
    scratch_json("kit.json", "{'paints': {'p': {'texture': 'velvet'}}}");
    PawlIssues issues = {0};
    assert_null(load("{'version': 2, 'kits': ['kit.json', 'absent.json', '../kit.json'], 'parts':"
                     " {'a': {'shapes': [{'box': [1, 1, 1], 'paint': 'p'}, {'group': 'g'}]}}}",
                     &issues));
    assert_issue(&issues, PAWL_ERROR, "$.kits[0]", "$.paints.p.texture");
    assert_issue(&issues, PAWL_ERROR, "$.kits[1]", "absent.json");
    assert_issue(&issues, PAWL_ERROR, "$.kits[2]", "own folder");
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.shapes[1].group", "no group");
    pawl_issues_free(&issues);
}

TEST(groups_and_repeats_cannot_grow_without_end)
{
    PawlIssues issues = {0};
    assert_null(load("{'version': 2, 'groups': {'g': [{'group': 'g'}]},"
                     " 'parts': {'a': {'shapes': [{'group': 'g'}]}}}",
                     &issues));
    assert_issue(&issues, PAWL_ERROR, "$.groups.g[0].group", "4 deep");
    assert_null(
        load("{'version': 2, 'groups': {'g': [{'ball': [1, 1, 1], 'repeat': {'count': 64}}]},"
             " 'parts': {'a': {'shapes': [{'group': 'g', 'repeat': {'count': 64}}]}}}",
             &issues));
    assert_issue(&issues, PAWL_ERROR, "$.parts.a.shapes[0].repeat", "200000 vertices");
    pawl_issues_free(&issues);
}

/* On its back, it is 0.4 m thick and 1.8 m long, with one arm in the air and one in the floor. */
static const char doll[] =
    "{'version': 2, 'parts': {"
    " 'body': {'pivot': [0, 1, 0], 'shapes': [{'box': [0.4, 1.8, 0.4], 'at': [0, 1, 0]}]},"
    " 'arm': {'parent': 'body', 'pivot': [0.2, 1.5, 0], 'pair': true,"
    "         'shapes': [{'box': [0.8, 0.2, 0.2], 'at': [0.6, 1.5, 0]}]},"
    " 'cane': {'parent': 'arm.right', 'pivot': [1, 1.5, 0], 'held': true,"
    "          'shapes': [{'box': [0.15, 2, 0.15], 'at': [1, 0.5, 0]}]}},"
    " 'clips': {'lie': {'parts': {'body': {'pitch': 90}, 'arm.right': {'yaw': 50},"
    "                             'arm.left': {'yaw': -50}}}}}";

TEST(a_body_stands_on_the_floor_and_not_on_what_it_holds)
{
    PawlPuppet *puppet = load_cleanly(doll);
    show(puppet, "", &(PawlPuppetFall){0});
    assert_near(top_at(0, 0), 1.8, 1e-3);
    assert_near(shown_bounds().min.y, 0, 1e-3);
    pawl_puppet_destroy(puppet);
}

TEST(a_limp_body_lies_on_the_floor_and_not_in_it)
{
    PawlPuppet *puppet = load_cleanly(doll);
    show(puppet, "lie", &(PawlPuppetFall){.limp = 1});
    PawlBounds bounds = shown_bounds();
    assert_near(bounds.min.y, 0, 1e-3);
    assert_near(bounds.max.y, 0.4, 1e-3);
    pawl_puppet_destroy(puppet);
}

TEST(a_limp_body_keeps_out_of_a_wall)
{
    PawlPuppet *puppet = load_cleanly(doll);
    show(puppet, "lie", &(PawlPuppetFall){.limp = 1, .room = {{{-9, 0, -9}}, {{9, 0, 0.3f}}}});
    assert_near(shown_bounds().max.z, 0.3, 0.06);
    pawl_puppet_destroy(puppet);
}

TEST(the_pieces_of_a_burst_come_to_lie_flat_within_the_room)
{
    PawlPuppet *puppet = load_cleanly(doll);
    for (uint32_t seed = 0; seed < 3; seed++) {
        show(puppet, "",
             &(PawlPuppetFall){.burst_seconds = 9,
                               .push = {{2, 0, 0}},
                               .seed = seed,
                               .room = {{{-2, 0, -2}}, {{1.5f, 0, 2}}}});
        PawlBounds bounds = shown_bounds();
        assert_near(bounds.min.y, 0, 1e-3);
        assert_near(bounds.max.y, 0.4, 1e-3);
        assert_near(bounds.max.x, 1.45, 0.1);
    }
    pawl_puppet_destroy(puppet);
}

static void fail_each_allocation(const char *json)
{
    for (size_t nth = 1, loaded = 0; !loaded; nth++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = nth;
        PawlIssues issues = {.allocator = &counter.allocator};
        PawlPuppet *puppet = load(json, &issues);
        loaded = puppet != NULL;
        assert_int_equal(issues.errors == 0, loaded);
        pawl_puppet_destroy(puppet);
        pawl_issues_free(&issues);
        assert_int_equal(counter.live, 0);
    }
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing)
{
    scratch_json("kit.json", kit);
    fail_each_allocation(figure);
    fail_each_allocation(kitted);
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
        cmocka_unit_test(a_texture_shows_by_its_wear),
        cmocka_unit_test(a_texture_moves_with_its_part),
        cmocka_unit_test(version_1_ignores_the_keys_of_version_2),
        cmocka_unit_test(creases_darken_only_where_another_part_is_near),
        cmocka_unit_test(a_loft_has_the_width_and_depth_of_its_points),
        cmocka_unit_test(from_afar_it_loses_sides_and_small_shapes_but_not_those_that_glow),
        cmocka_unit_test(a_kits_group_is_repeated_then_placed_then_mirrored),
        cmocka_unit_test(a_kits_clips_serve_the_parts_that_exist_unless_the_puppet_has_its_own),
        cmocka_unit_test(a_fault_in_a_kit_names_the_kit_and_the_place),
        cmocka_unit_test(groups_and_repeats_cannot_grow_without_end),
        cmocka_unit_test(a_body_stands_on_the_floor_and_not_on_what_it_holds),
        cmocka_unit_test(a_limp_body_lies_on_the_floor_and_not_in_it),
        cmocka_unit_test(a_limp_body_keeps_out_of_a_wall),
        cmocka_unit_test(the_pieces_of_a_burst_come_to_lie_flat_within_the_room),
        cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(a_key_with_no_effect_is_warned_of_and_a_newer_puppet_is_refused),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
