/* The automap shows what has been seen, and no more. */
#include "automap/automap_internal.h"
#include "support.h"

#include <jansson.h>
#include <string.h>

/* One floor, with a thin wall across it at z = -5 that has a gap from x = -1 to 1. */
#define TWO_ROOMS                                                                                  \
    "{'at': [0, -0.5, -5], 'size': [20, 1, 30], 'material': 'stone'},"                             \
    "{'at': [-5.5, 2, -5], 'size': [9, 4, 0.2], 'material': 'stone'},"                             \
    "{'at': [5.5, 2, -5], 'size': [9, 4, 0.2], 'material': 'stone'}"
#define IN_GAP "'at': [0, 2, -5], 'size': [2, 4, 0.2]"
#define DOOR "{'type': 'door', 'name': 'it', 'travel': [0, 4, 0], 'wait': 60, " IN_GAP

static const PawlVec3 near_room = {{3, 0, -3}}, far_room = {{0.5f, 0, -9}};
static const PawlVec3 behind_gap = {{0.5f, 0, -5.3f}};
static const PawlVec2 gap = {{0.5f, -4.9f}};

static PawlKinds *kinds;
static PawlLevel *level;
static PawlSim *sim;
static PawlAutomap *map;

static void open_with(const char *brushes, const char *entities, void (*edit)(void))
{
    char json[2048];
    pawl_format(json, sizeof json,
                "{'version': 2, 'brushes': [%s], 'entities': [{'type': 'player_spawn'}%s%s]}",
                brushes, entities[0] ? ", " : "", entities);
    kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add_standard(kinds);
    level = pawl_level_parse(quoted(json), strlen(json), NULL, NULL);
    assert_non_null(level);
    if (edit) {
        edit();
    }
    sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, NULL);
    assert_non_null(sim);
    map = pawl_automap_create(sim, NULL);
    assert_non_null(map);
}

static int close_level(void **state)
{
    (void)state;
    pawl_automap_destroy(map);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return 0;
}

/* For a second, towards -Z. */
static void look_from(float x, float y, float z)
{
    for (int step = 0; step < PAWL_STEPS_PER_SECOND; step++) {
        pawl_automap_look(map, pawl_vec3(x, y + 1.6f, z), 0);
    }
}

static void open_door(void)
{
    pawl_activate(sim, pawl_entity_named(sim, "it"), &(PawlActivation){0});
    for (int step = 0; step < 3 * PAWL_STEPS_PER_SECOND; step++) {
        pawl_sim_step(sim, NULL);
    }
}

static bool shows(const char *name)
{
    return pawl_automap_shows_entity(map, pawl_entity_named(sim, name));
}

static bool passes_near(const Edge *edge, PawlVec2 point)
{
    PawlVec2 along = glms_vec2_sub(edge->to, edge->from);
    float share = glms_vec2_dot(glms_vec2_sub(point, edge->from), along) / glms_vec2_norm2(along);
    return glms_vec2_distance(
               point, glms_vec2_lerp(edge->from, edge->to, pawl_clamp(share, 0, 1))) < 0.02f;
}

static bool has_line(PawlVec2 point, bool is_wall)
{
    const Block *block = pawl_automap_block(map, block_at(point.x), block_at(point.y));
    bool found = false;
    for (size_t i = 0; i < block->patches.count; i++) {
        const Patch *patch = &block->patches.items[i];
        for (uint32_t j = 0; patch->seen && j < patch->edge_count; j++) {
            const Edge *edge = &block->edges.items[patch->first_edge + j];
            found |= edge->is_wall == is_wall && !(edge->owner && edge->owner->seen) &&
                     passes_near(edge, point);
        }
    }
    return found;
}

TEST(it_shows_the_floor_in_sight_and_none_behind_a_thin_wall_or_the_eye)
{
    open_with(TWO_ROOMS, "", NULL);
    assert_false(pawl_automap_shows_floor(map, near_room));
    look_from(0, 0, 0);
    assert_true(pawl_automap_shows_floor(map, near_room));
    assert_true(pawl_automap_shows_floor(map, far_room));
    assert_false(pawl_automap_shows_floor(map, pawl_vec3(5, 0, -5.2f)));
    assert_false(pawl_automap_shows_floor(map, pawl_vec3(0, 0, 9)));
}

TEST(walls_are_drawn_where_they_stand_and_a_drop_differs_from_one)
{
    open_with(TWO_ROOMS ", {'at': [-4, 1, -2], 'size': [1, 2, 1], 'yaw': 0.7853982}", "", NULL);
    look_from(0, 0, 4);
    assert_true(has_line(pawl_vec2(3.3f, -4.9f), true));
    assert_true(has_line(pawl_vec2(-4 + 0.3536f, -2 + 0.3536f), true));
    assert_false(has_line(gap, true));
    assert_true(has_line(pawl_vec2(10, -3), false));
    assert_false(has_line(pawl_vec2(2, -3), false));
}

TEST(a_door_that_looks_like_its_wall_is_a_wall_until_it_is_seen_open)
{
    open_with(TWO_ROOMS, DOOR ", 'material': 'stone'}", NULL);
    look_from(0, 0, 0);
    assert_false(shows("it"));
    assert_true(has_line(gap, true));
    assert_false(pawl_automap_shows_floor(map, behind_gap));
    open_door();
    look_from(0, 0, 0);
    assert_true(shows("it"));
    assert_false(has_line(gap, true));
    assert_true(pawl_automap_shows_floor(map, behind_gap));
}

TEST(a_door_that_stands_out_is_shown_while_closed)
{
    open_with(TWO_ROOMS, DOOR ", 'material': 'oak'}", NULL);
    look_from(0, 0, 0);
    assert_true(shows("it"));
    assert_false(pawl_automap_shows_floor(map, far_room));
}

TEST(a_locked_door_is_shown_and_keys_and_exits_only_once_they_are_in_sight)
{
    open_with(TWO_ROOMS,
              DOOR ", 'material': 'stone', 'key': 'red'},"
                   "{'type': 'key', 'name': 'key', 'color': 'red', 'at': [3, 1, -3]},"
                   "{'type': 'exit', 'name': 'exit', 'at': [6, 1, -12]}",
              NULL);
    look_from(0, 0, 0);
    assert_true(shows("it"));
    assert_true(shows("key"));
    assert_false(shows("exit"));
    look_from(6, 0, -7);
    assert_true(shows("exit"));
}

TEST(a_wall_that_can_be_walked_through_hides_what_is_behind_it)
{
    open_with(TWO_ROOMS ", {" IN_GAP ", 'solid': false}", "", NULL);
    look_from(0, 0, 0);
    assert_true(has_line(gap, true));
    assert_false(pawl_automap_shows_floor(map, far_room));
}

TEST(each_storey_is_seen_by_itself)
{
    open_with("{'at': [0, -0.5, 0], 'size': [20, 1, 20]}, {'at': [0, 3.5, 0], 'size': [20, 1, 20]}",
              "", NULL);
    look_from(0, 4, 0);
    assert_true(pawl_automap_shows_floor(map, pawl_vec3(3, 4, -3)));
    assert_false(pawl_automap_shows_floor(map, near_room));
}

TEST(a_cornice_is_left_out_and_narrow_stairs_are_not)
{
    open_with(TWO_ROOMS ", {'at': [5.5, 2.9, -4.8], 'size': [9, 0.2, 0.3]},"
                        "{'at': [-4, 1, -2.2], 'size': [2, 2, 0.4]},"
                        "{'at': [-4, 0.85, -1.8], 'size': [2, 1.7, 0.4]}",
              "", NULL);
    look_from(0, 4, 4);
    assert_false(pawl_automap_shows_floor(map, pawl_vec3(5, 3, -4.8f)));
    assert_true(pawl_automap_shows_floor(map, pawl_vec3(-4.5f, 2, -2.2f)));
}

TEST(a_bridge_of_planks_is_mapped)
{
    open_with("{'at': [0, -0.1, -2.5], 'size': [3, 0.2, 0.4]}, {'at': [0, -0.1, -3], 'size': [3, "
              "0.2, 0.4]},"
              "{'at': [0, -0.1, -3.5], 'size': [3, 0.2, 0.4]}",
              "", NULL);
    look_from(0, 0, 0);
    assert_true(pawl_automap_shows_floor(map, pawl_vec3(1, 0, -3)));
}

static void add_ridge(void)
{
    static const uint16_t samples[] = {0, 0, UINT16_MAX, UINT16_MAX, 0, 0};
    const PawlHeightfield field = {
        .samples = samples, .columns = 2, .rows = 3, .bounds = {{{-16, 0, -34}}, {{16, 8, -2}}}};
    assert_non_null(pawl_level_add_terrain(level, &field, "grass", NULL));
}

TEST(a_hill_is_mapped_and_hides_its_far_side)
{
    open_with("{'at': [0, -0.5, 0], 'size': [4, 1, 4]}", "", add_ridge);
    look_from(0, 0, 0);
    assert_true(pawl_automap_shows_floor(map, pawl_vec3(1, 4.5f, -11)));
    assert_false(pawl_automap_shows_floor(map, pawl_vec3(1, 4.5f, -25)));
}

TEST(looking_changes_no_hash)
{
    open_with(TWO_ROOMS, DOOR "}", NULL);
    uint64_t before = pawl_state_hash(pawl_sim_state(sim));
    look_from(0, 0, 0);
    assert_int_equal(pawl_state_hash(pawl_sim_state(sim)), before);
}

TEST(what_is_written_is_read_back_and_replaces_what_was_seen_since)
{
    open_with(TWO_ROOMS, DOOR ", 'material': 'oak'}", NULL);
    look_from(0, 0, 0);
    PawlIssues issues = {0};
    PawlJson stored = {.value = pawl_automap_write(map), .issues = &issues};
    look_from(0, 0, -7);
    pawl_automap_read(map, &stored);
    assert_int_equal(issues.count, 0);
    assert_true(pawl_automap_shows_floor(map, near_room));
    assert_true(shows("it"));
    assert_false(pawl_automap_shows_floor(map, far_room));
    json_decref(stored.value);
}

TEST(wrong_parts_of_a_stored_map_are_reported_and_left_out)
{
    const char *text = quoted("{'floors': [7, [0, 0, 'xyz'], [1e9, 0], [0, 1, 'ffffff'],"
                              " [0, 0, '000000']], 'entities': [-1, 0, 1, 999]}");
    PawlIssues issues = {0};
    PawlJson stored;
    assert_true(pawl_json_parse(&stored, text, strlen(text), &issues));
    open_with(TWO_ROOMS, DOOR "}", NULL);
    pawl_automap_read(map, &stored);
    assert_int_not_equal(issues.errors, 0);
    assert_int_equal(map->blocks.count, 1);
    assert_true(shows("it"));
    pawl_json_free(&stored);
    pawl_issues_free(&issues);
}

#define MAP_TEST(claim) cmocka_unit_test_teardown(claim, close_level)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(it_shows_the_floor_in_sight_and_none_behind_a_thin_wall_or_the_eye),
        MAP_TEST(walls_are_drawn_where_they_stand_and_a_drop_differs_from_one),
        MAP_TEST(a_door_that_looks_like_its_wall_is_a_wall_until_it_is_seen_open),
        MAP_TEST(a_door_that_stands_out_is_shown_while_closed),
        MAP_TEST(a_locked_door_is_shown_and_keys_and_exits_only_once_they_are_in_sight),
        MAP_TEST(a_wall_that_can_be_walked_through_hides_what_is_behind_it),
        MAP_TEST(each_storey_is_seen_by_itself),
        MAP_TEST(a_cornice_is_left_out_and_narrow_stairs_are_not),
        MAP_TEST(a_bridge_of_planks_is_mapped),
        MAP_TEST(a_hill_is_mapped_and_hides_its_far_side),
        MAP_TEST(looking_changes_no_hash),
        MAP_TEST(what_is_written_is_read_back_and_replaces_what_was_seen_since),
        MAP_TEST(wrong_parts_of_a_stored_map_are_reported_and_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
