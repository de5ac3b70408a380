/* What the bake and its queries promise, case by case. */
#include "groups.h"
#include "scene.h"

#include <stdlib.h>

static const PawlVec3 south = {{0, 0, 4}}, north = {{0, 0, -4}};

static bool is_routed(Scene *scene, PawlNavClass body, PawlVec3 from, PawlVec3 to)
{
    scene_bake(scene, body);
    bool found = scene_route(scene, from, to).found;
    scene_free(scene);
    return found;
}

TEST(an_opening_is_routed_exactly_when_the_body_fits)
{
    for (int i = 0; i < 40; i++) {
        PawlNavClass body = pawl_nav_class(0.2f + 0.02f * (float)i, 1.8f);
        body.round = i % 2;
        for (int wide = 0; wide < 2; wide++) {
            Scene scene = {0};
            scene_room(&scene, 6);
            scene_doorway(&scene, 6, 0.037f * (float)i, 2 * body.radius + (wide ? 0.01f : 0), 0.5f);
            assert_int_equal(is_routed(&scene, body, south, north), wide);
        }
    }
}

TEST(a_capsule_fits_diagonally_between_corners_where_a_box_does_not)
{
    for (int i = 0; i < 60; i++) {
        float radius = 0.25f + 0.15f * (float)(i % 6);
        float angle = 0.1f + 0.023f * (float)i;
        for (int wide = 0; wide < 2; wide++) {
            float width = 2 * radius + (wide ? 0.2f : -0.001f);
            float x = width * pawl_cos(angle);
            float z = width * pawl_sin(angle);
            Scene scene = {0};
            scene_room(&scene, 6);
            scene_box(&scene, -6, 0, 0, 4, -1, 0);
            scene_box(&scene, x, 6, 0, 4, z, z + 0.5f);
            assert_int_equal(is_routed(&scene, capsule(radius, 2), south, north), wide);
            assert_int_equal(is_routed(&scene, pawl_nav_class(radius, 2), south, north),
                             pawl_max(x, z) > 2 * radius + 0.004f);
        }
    }
}

TEST(a_lintel_stops_only_bodies_as_tall_as_it)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 1.81f, 4, 0, 0.1f);
    assert_true(is_routed(&scene, person(), south, north));
    assert_false(is_routed(&scene, pawl_nav_class(0.35f, 1.82f), south, north));
}

TEST(steps_are_climbed_and_drops_taken_up_to_the_limits_of_the_class)
{
    const struct {
        float height;
        bool up, down;
    } cases[] = {
        {0.39f, true, true}, {0.41f, false, true}, {2, false, true}, {2.01f, false, false}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_box(&scene, -6, 6, 0, cases[i].height, -6, 0);
        PawlVec3 top = pawl_vec3(0, cases[i].height, -4);
        assert_int_equal(is_routed(&scene, person(), south, top), cases[i].up);
        assert_int_equal(is_routed(&scene, person(), top, south), cases[i].down);
    }
}

TEST(a_railing_stops_a_drop)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 1.9f, 2, -6, 0);
    assert_true(is_routed(&scene, person(), pawl_vec3(0, 2, -4), south));
    scene_box(&scene, -6, 6, 2.9f, 3, -0.1f, 0);
    assert_false(is_routed(&scene, person(), pawl_vec3(0, 2, -4), south));
}

TEST(a_ramp_is_a_floor_below_the_slope_limit_and_a_wall_above)
{
    for (int steep = 0; steep < 2; steep++) {
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_box(&scene, -6, 6, 0, 3, -6, 0);
        scene_box(&scene, -1, 1, 0, 3, 0, steep ? 1.7f : 1.8f)->ramp = PAWL_RAMP_NEG_Z;
        assert_int_equal(is_routed(&scene, person(), south, pawl_vec3(0, 3, -4)), !steep);
    }
}

TEST(a_body_is_placed_on_the_floor_at_its_own_height)
{
    Scene scene = {0};
    for (int storey = -2; storey < 3; storey++) {
        scene_box(&scene, -5, 5, 3 * (float)storey - 0.5f, 3 * (float)storey, -5, 5);
    }
    scene_bake(&scene, person());
    for (int storey = -2; storey < 3; storey++) {
        for (int lift = -1; lift < 6; lift++) {
            PawlVec3 feet = pawl_vec3(1, 3 * (float)storey + 0.25f * (float)lift, 1);
            assert_vec3_near(pawl_nav_locate(scene.nav, 0, feet).feet,
                             pawl_vec3(1, 3 * (float)storey, 1), 1e-4);
        }
    }
    assert_false(scene_route(&scene, pawl_vec3(1, -3, 1), pawl_vec3(1, 0, 1)).found);
    scene_free(&scene);
}

TEST(a_link_joins_floors_in_the_directions_asked_for)
{
    Scene scene = {.links = {{{{3, 0, 1}}, {{3, 5, -1}}}}, .link_count = 1};
    PawlVec3 gallery = pawl_vec3(-3, 5, -4);
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 4.5f, 5, -6, 0);
    scene_bake(&scene, person());
    assert_near(scene_route(&scene, south, gallery).length, sqrt(18) + 2 + sqrt(45), 0.2);
    assert_false(scene_route(&scene, gallery, south).found);
    PawlNavHeading waiting = pawl_nav_heading(scene.navigator, 0, scene.links[0].from, gallery);
    assert_int_equal(waiting.link, 0);
    assert_near(glms_vec2_norm(waiting.direction), 0, 0);
    scene.links[0].both_ways = true;
    assert_true(is_routed(&scene, person(), gallery, south));
}

TEST(a_goal_that_the_class_does_not_fit_moves_to_the_nearest_floor)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 1, 9, -6, 0);
    scene_bake(&scene, person());
    PawlVec3 way[8];
    PawlNavRoute route = pawl_nav_route(scene.navigator, 0, south, pawl_vec3(1, 0, -2), way, 8);
    assert_true(route.found);
    assert_vec3_near(way[route.count - 1], pawl_vec3(1, 0, 0.35f), 0.01);
    assert_false(scene_route(&scene, south, north).found);
    scene_free(&scene);
}

TEST(without_an_answer_the_heading_is_straight)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_doorway(&scene, 6, 3, 0.5f, 0.5f);
    scene_bake(&scene, person());
    PawlNavHeading headings[] = {
        pawl_nav_heading(NULL, 0, south, north),
        pawl_nav_heading(scene.navigator, PAWL_NAV_NONE, south, north),
        pawl_nav_heading(scene.navigator, 0, south, north),
        pawl_nav_heading(scene.navigator, 0, pawl_vec3(0, 0, 50), north),
        pawl_nav_heading(scene.navigator, 0, south, pawl_vec3(0, 0, -1e9f)),
    };
    for (size_t i = 0; i < PAWL_COUNT(headings); i++) {
        assert_false(headings[i].routed);
        assert_near(headings[i].direction.y, -1, 1e-6);
    }
    for (int axis = 0; axis < 3; axis++) {
        PawlVec3 wild = south;
        wild.raw[axis] = NAN;
        assert_false(pawl_nav_heading(scene.navigator, 0, wild, south).routed);
        assert_near(glms_vec2_norm(pawl_nav_heading(scene.navigator, 0, south, wild).direction), 0,
                    0);
    }
    scene_free(&scene);
}

TEST(brushes_that_are_not_solid_or_on_another_layer_are_ignored)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 0, 4, 0, 1)->solid = false;
    scene_box(&scene, -6, 6, 0, 4, 1, 2)->layer = 8;
    PawlNavClass body = person();
    for (uint32_t layers = 0; layers < 2; layers++) {
        scene.nav =
            pawl_nav_bake(&(PawlNavDesc){scene.brushes, scene.count, layers, &body, 1}, NULL);
        scene.navigator = pawl_navigator_create(scene.nav, 0, NULL, NULL);
        assert_int_equal(scene_route(&scene, south, north).found, layers == 1);
        scene_free(&scene);
    }
}

TEST(a_field_is_swept_again_only_when_its_goal_changes_cell)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_doorway(&scene, 6, 3, 1, 0.5f);
    scene_bake(&scene, person());
    for (int i = 0; i < 50; i++) {
        float drift = 0.01f * (float)i;
        PawlNavHeading there = pawl_nav_heading(scene.navigator, 0, pawl_vec3(drift, 0, 4),
                                                pawl_vec3(1.2f + drift, 0, -4.5f));
        PawlNavHeading back = pawl_nav_heading(scene.navigator, 0, north, south);
        assert_true(there.direction.y < 0 && back.direction.y > 0);
    }
    assert_int_equal(pawl_navigator_stats(scene.navigator).sweeps, 2);
    pawl_nav_heading(scene.navigator, 0, south, pawl_vec3(2.2f, 0, -4.5f));
    assert_int_equal(pawl_navigator_stats(scene.navigator).sweeps, 3);
    scene_free(&scene);
}

TEST(a_distant_body_arrives_and_costs_few_sweeps_while_its_goal_moves)
{
    Scene scene = {0};
    scene_box(&scene, 0, 400, -1, 0, -4, 4);
    for (int i = 1; i < 100; i++) {
        scene_box(&scene, 4 * (float)i, 4 * (float)i + 0.5f, 0, 9, i % 2 ? -9 : -1, i % 2 ? 1 : 9);
    }
    scene_bake(&scene, person());
    PawlNavPlace place = pawl_nav_locate(scene.nav, 0, pawl_vec3(398, 0, 0));
    PawlVec3 goal = {{0, 0, 0}};
    for (int i = 0; i < 40; i++) {
        goal.x = 1 + 0.5f * (float)i;
        assert_true(pawl_nav_heading(scene.navigator, 0, place.feet, goal).routed);
    }
    PawlNavigatorStats stats = pawl_navigator_stats(scene.navigator);
    assert_true(stats.sweeps > 20 &&
                stats.areas_swept < 10 * (uint64_t)pawl_nav_area_count(scene.nav, 0));
    float length = scene_route(&scene, place.feet, goal).length;
    for (int i = 0; i < (int)(length * 10.3f); i++) {
        PawlVec2 way =
            pawl_nav_heading_from(scene.navigator, 0, place.area, place.feet, goal).direction;
        place = pawl_nav_slide(scene.nav, 0, place, glms_vec2_scale(way, 0.1f), way);
    }
    assert_vec3_near(place.feet, pawl_nav_locate(scene.nav, 0, goal).feet, 0.1);
    scene_free(&scene);
}

TEST(equal_classes_share_their_data_and_the_tightest_class_is_found)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    PawlNavClass classes[] = {capsule(0.62f, 2.4f), person(), capsule(0.35f, 1.8f), person()};
    PawlNav *three = pawl_nav_bake(&(PawlNavDesc){scene.brushes, scene.count, 0, classes, 3}, NULL);
    PawlNav *four = pawl_nav_bake(&(PawlNavDesc){scene.brushes, scene.count, 0, classes, 4}, NULL);
    assert_true(pawl_nav_size(four) < pawl_nav_size(three) * 11 / 10);
    PawlNavClass asked[] = {capsule(0.5f, 1), person(), capsule(0.3f, 1.7f),
                            pawl_nav_class(0.5f, 1)};
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(pawl_nav_find_class(four, &asked[i]), i < 3 ? i : PAWL_NAV_NONE);
    }
    pawl_nav_destroy(three);
    pawl_nav_destroy(four);
}

TEST(memory_follows_content_and_not_space)
{
    Scene scene = {0};
    scene_box(&scene, -4096, 4096, -1, 0, -4096, 4096);
    scene_box(&scene, 4000, 4096, 0, 4, 4000, 4001);
    scene_box(&scene, -4096, -4000, 0, 4, -4001, -4000);
    scene_bake(&scene, person());
    assert_true(pawl_nav_size(scene.nav) < 50000);
    assert_near(scene_route(&scene, pawl_vec3(3900, 0, 4090), pawl_vec3(-3900, 0, -4090)).length,
                sqrt(7800.0 * 7800 + 8180.0 * 8180), 100);
    scene_free(&scene);
}

TEST(a_tangle_of_brushes_is_refused_by_name)
{
    enum { COUNT = 4000 };
    PawlBrush *brushes = calloc(COUNT, sizeof *brushes);
    assert_non_null(brushes);
    for (int i = 0; i < COUNT; i++) {
        brushes[i] = (PawlBrush){.size = {{1, 1, 1}}, .layer = 1, .solid = true};
        brushes[i].size.raw[i % 2 * 2] = 8000;
        brushes[i].at.raw[2 - i % 2 * 2] = 2 * (float)i - COUNT;
    }
    PawlNavClass body = person();
    PawlError error = {0};
    assert_null(pawl_nav_bake(&(PawlNavDesc){brushes, COUNT, 0, &body, 1}, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_CONTENT);
    assert_contains(error.message, "too many brushes cross");
    free(brushes);
}

TEST(a_class_that_makes_no_sense_is_refused)
{
    PawlNavClass classes[] = {person(), pawl_nav_class(NAN, 1)};
    PawlError error = {0};
    assert_null(pawl_nav_bake(&(PawlNavDesc){.classes = classes, .class_count = 2}, &error));
    assert_contains(error.message, "class 1 needs a radius");
    Scene empty = {0};
    assert_false(is_routed(&empty, person(), south, north));
}

TEST(each_failed_allocation_is_reported_and_queries_make_none)
{
    PawlRandom random = pawl_random_seed(1, 0);
    Scene scene = {.links = {{south, north}}, .link_count = 1};
    scene_clutter(&scene, &random, 12, true);
    PawlNavClass classes[] = {person(), capsule(0.5f, 2)};
    for (size_t fail_at = 1; !scene.navigator; fail_at++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        PawlError error = {0};
        PawlNav *nav = pawl_nav_bake(&(PawlNavDesc){scene.brushes, scene.count, 0, classes, 2,
                                                    scene.links, 1, NULL, &counter.allocator},
                                     &error);
        scene.navigator = nav ? pawl_navigator_create(nav, 2, &counter.allocator, &error) : NULL;
        assert_int_equal(error.cause, scene.navigator ? PAWL_CAUSE_NONE : PAWL_CAUSE_MEMORY);
        if (scene.navigator) {
            assert_true(scene_route(&scene, south, north).found);
            assert_int_equal(counter.requests, fail_at - 1);
        }
        pawl_navigator_destroy(scene.navigator);
        pawl_nav_destroy(nav);
        assert_int_equal(counter.live, 0);
    }
}

TEST(every_portal_lies_on_the_edge_of_its_area_and_walked_ones_lead_back)
{
    PawlRandom random = pawl_random_seed(3, 0);
    Scene scene = {0};
    scene_clutter(&scene, &random, 20, true);
    scene_bake(&scene, person());
    int seen[2] = {0};
    for (uint32_t area = 0; area < pawl_nav_area_count(scene.nav, 0); area++) {
        PawlNavArea shape = pawl_nav_area(scene.nav, 0, area);
        PawlNavPortal out[64];
        PawlNavPortal back[64];
        for (uint32_t i = pawl_nav_portals(scene.nav, 0, area, out, 64); i--;) {
            PawlVec3 end = out[i].ends[0];
            assert_true(end.x == shape.corners[0].x || end.x == shape.corners[2].x ||
                        end.z == shape.corners[0].z || end.z == shape.corners[2].z);
            bool returns = false;
            for (uint32_t k = pawl_nav_portals(scene.nav, 0, out[i].to, back, 64); k--;) {
                returns |= back[k].to == area;
            }
            assert_int_equal(returns, !out[i].one_way);
            seen[returns]++;
        }
    }
    assert_true(seen[0] > 0 && seen[1] > 0);
    scene_free(&scene);
}

TEST(a_slide_follows_walls_and_stays_off_ledges_unless_wished)
{
    Scene scene = {0};
    scene_room(&scene, 6);
    scene_box(&scene, -6, 6, 0, 1, -6, 0);
    scene_bake(&scene, person());
    PawlNavPlace start = pawl_nav_locate(scene.nav, 0, pawl_vec3(0, 1, -2));
    PawlVec2 move = pawl_vec2(20, 4);
    assert_vec3_near(pawl_nav_slide(scene.nav, 0, start, move, pawl_vec2(1, 0)).feet,
                     pawl_vec3(5.65f, 1, 0), 0.01);
    assert_vec3_near(pawl_nav_slide(scene.nav, 0, start, move, move).feet, pawl_vec3(5.65f, 0, 2),
                     0.01);
    scene_free(&scene);
}

int run_bake_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_is_routed_exactly_when_the_body_fits),
        cmocka_unit_test(a_capsule_fits_diagonally_between_corners_where_a_box_does_not),
        cmocka_unit_test(a_lintel_stops_only_bodies_as_tall_as_it),
        cmocka_unit_test(steps_are_climbed_and_drops_taken_up_to_the_limits_of_the_class),
        cmocka_unit_test(a_railing_stops_a_drop),
        cmocka_unit_test(a_ramp_is_a_floor_below_the_slope_limit_and_a_wall_above),
        cmocka_unit_test(a_body_is_placed_on_the_floor_at_its_own_height),
        cmocka_unit_test(a_link_joins_floors_in_the_directions_asked_for),
        cmocka_unit_test(a_goal_that_the_class_does_not_fit_moves_to_the_nearest_floor),
        cmocka_unit_test(without_an_answer_the_heading_is_straight),
        cmocka_unit_test(brushes_that_are_not_solid_or_on_another_layer_are_ignored),
        cmocka_unit_test(a_field_is_swept_again_only_when_its_goal_changes_cell),
        cmocka_unit_test(a_distant_body_arrives_and_costs_few_sweeps_while_its_goal_moves),
        cmocka_unit_test(equal_classes_share_their_data_and_the_tightest_class_is_found),
        cmocka_unit_test(memory_follows_content_and_not_space),
        cmocka_unit_test(a_tangle_of_brushes_is_refused_by_name),
        cmocka_unit_test(a_class_that_makes_no_sense_is_refused),
        cmocka_unit_test(each_failed_allocation_is_reported_and_queries_make_none),
        cmocka_unit_test(every_portal_lies_on_the_edge_of_its_area_and_walked_ones_lead_back),
        cmocka_unit_test(a_slide_follows_walls_and_stays_off_ledges_unless_wished),
    };
    return cmocka_run_group_tests_name("bake", tests, NULL, NULL);
}
