/* Seeded scenes, against brute force that shares no code with the bake. */
#include "groups.h"
#include "scene.h"

#include <string.h>

/* With sides on a 0.25 m grid and a body 0.7 m wide, samples 0.125 m apart miss no place. */
enum { SIDE = 96, LEVELS = 11, SAMPLES = SIDE * SIDE * LEVELS, MAX_CORNERS = 256 };

static PawlVec3 sample_feet(int sample)
{
    int level = sample / (SIDE * SIDE);
    int row = sample / SIDE % SIDE;
    return pawl_vec3((float)(sample % SIDE) * 0.125f - 6, (float)level * 0.3f,
                     (float)row * 0.125f - 6);
}

/* For each column, a bit for each 0.3 m slice that a brush fills somewhere under the body. Bit 0 is
 * the slice below the floor. */
static void fill_columns(const Scene *scene, uint32_t *columns)
{
    memset(columns, 0, SIDE * SIDE * sizeof *columns);
    for (size_t i = 0; i < scene->count; i++) {
        PawlBounds box = pawl_brush_bounds(&scene->brushes[i]);
        uint32_t slices = 0;
        for (int slice = 0; slice < 32; slice++) {
            float y = 0.3f * (float)slice - 0.15f;
            slices |= (uint32_t)(y > box.min.y && y < box.max.y) << slice;
        }
        for (int column = 0; column < SIDE * SIDE; column++) {
            PawlVec3 at = sample_feet(column);
            if (at.x + 0.35f > box.min.x && at.x - 0.35f < box.max.x && at.z + 0.35f > box.min.z &&
                at.z - 0.35f < box.max.z) {
                columns[column] |= slices;
            }
        }
    }
}

/* Whether a body 1.7 m tall fits at every level from `low` to `high`. */
static bool is_clear(uint32_t column, int low, int high)
{
    return (column >> (low + 1) & ((1U << (high - low + 6)) - 1)) == 0;
}

static bool can_stand(const uint32_t *columns, int sample)
{
    int level = sample / (SIDE * SIDE);
    uint32_t column = columns[sample % (SIDE * SIDE)];
    return column >> level & 1 && is_clear(column, level, level);
}

static void flood_back(const uint32_t *columns, int goal, bool *reaches)
{
    static int queue[SAMPLES];
    static const int moves[] = {1, -1, SIDE, -SIDE};
    int count = 0;
    memset(reaches, 0, SAMPLES * sizeof *reaches);
    reaches[queue[count++] = goal] = true;
    for (int head = 0; head < count; head++) {
        int level = queue[head] / (SIDE * SIDE);
        int column = queue[head] % (SIDE * SIDE);
        for (int move = 0; move < 4; move++) {
            for (int from = level ? level - 1 : 0; from <= level + 6 && from < LEVELS; from++) {
                int sample = from * SIDE * SIDE + column + moves[move];
                bool room = from < level ? is_clear(columns[column + moves[move]], from, level)
                                         : is_clear(columns[column], level, from);
                if (room && !reaches[sample] && can_stand(columns, sample)) {
                    reaches[queue[count++] = sample] = true;
                }
            }
        }
    }
}

TEST(floors_and_routes_are_exactly_those_that_brute_force_finds)
{
    static uint32_t columns[SIDE * SIDE];
    static bool reaches[SAMPLES];
    int outcomes[2] = {0};
    uint32_t last_area = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        PawlRandom random = pawl_random_seed(seed, 0);
        Scene scene = {0};
        scene_clutter(&scene, &random, 10 + (int)seed / 2, true);
        scene_bake(&scene, pawl_nav_class(0.35f, 1.7f));
        fill_columns(&scene, columns);
        int goal = 0;
        while (!can_stand(columns, goal)) {
            goal = (int)pawl_random_below(&random, SAMPLES);
        }
        flood_back(columns, goal, reaches);
        for (int sample = (int)seed % 7; sample < SAMPLES; sample += 7) {
            PawlVec3 feet = sample_feet(sample);
            bool stands = can_stand(columns, sample);
            if (!stands && sample % 11) {
                continue;
            }
            PawlNavPlace place = pawl_nav_locate(scene.nav, 0, feet);
            assert_int_equal(place.area != PAWL_NAV_NONE &&
                                 glms_vec3_distance(place.feet, feet) < 0.001f,
                             stands);
            uint32_t hints[] = {last_area,
                                pawl_nav_locate(scene.nav, 0, glms_vec3_adds(feet, 0.2f)).area};
            for (int i = 0; i < 2; i++) {
                PawlNavPlace hinted = pawl_nav_relocate(scene.nav, 0, feet, hints[i]);
                assert_memory_equal(&hinted, &place, sizeof place);
            }
            last_area = place.area;
            if (stands) {
                bool routed = pawl_nav_heading(scene.navigator, 0, feet, sample_feet(goal)).routed;
                assert_int_equal(routed, reaches[sample]);
                outcomes[routed]++;
            }
        }
        scene_free(&scene);
    }
    assert_true(outcomes[0] > 5000 && outcomes[1] > 5000);
}

/* Whether a box of this half width can slide from one point to the other. */
static bool is_in_sight(const Scene *scene, PawlVec3 from, PawlVec3 to, float half)
{
    for (size_t i = 1; i < scene->count; i++) {
        PawlBounds box = pawl_brush_bounds(&scene->brushes[i]);
        float enter = 0;
        float leave = 1;
        for (int axis = 0; axis < 3; axis += 2) {
            float run = to.raw[axis] - from.raw[axis] + 1e-9f;
            float a = (box.min.raw[axis] - half - from.raw[axis]) / run;
            float b = (box.max.raw[axis] + half - from.raw[axis]) / run;
            enter = pawl_max(enter, pawl_min(a, b));
            leave = pawl_min(leave, pawl_max(a, b));
        }
        if (enter < leave) {
            return false;
        }
    }
    return true;
}

static PawlVec3 free_spot(const Scene *scene, PawlRandom *random)
{
    for (;;) {
        float x = pawl_random_between(random, -6, 6);
        PawlVec3 spot = pawl_vec3(x, 0, pawl_random_between(random, -6, 6));
        if (is_in_sight(scene, spot, spot, 0.36f)) {
            return spot;
        }
    }
}

/* The true shortest ways to a goal, which bend only at corners. */
typedef struct Corners {
    PawlVec3 points[MAX_CORNERS];
    float lengths[MAX_CORNERS];
    size_t count;
} Corners;

static float shortest_from(const Scene *scene, const Corners *corners, PawlVec3 from)
{
    float best = INFINITY;
    for (size_t i = 0; i < corners->count; i++) {
        float length = corners->lengths[i] + glms_vec3_distance(from, corners->points[i]);
        if (length < best && is_in_sight(scene, from, corners->points[i], 0.35f)) {
            best = length;
        }
    }
    return best;
}

static void measure_corners(const Scene *scene, Corners *corners, PawlVec3 goal)
{
    *corners = (Corners){.points = {goal}, .count = 1};
    for (size_t i = 5 * 4; i < scene->count * 4; i++) {
        PawlBounds box = pawl_brush_bounds(&scene->brushes[i / 4]);
        corners->lengths[corners->count] = INFINITY;
        corners->points[corners->count++] =
            pawl_vec3(i % 2 ? box.min.x - 0.352f : box.max.x + 0.352f, 0,
                      i % 4 / 2 ? box.min.z - 0.352f : box.max.z + 0.352f);
    }
    for (bool improved = true; improved;) {
        improved = false;
        for (size_t i = 1; i < corners->count; i++) {
            float length = shortest_from(scene, corners, corners->points[i]);
            improved |= length < corners->lengths[i] - 1e-4f;
            corners->lengths[i] = length;
        }
    }
}

TEST(routes_clip_nothing_and_are_close_to_the_shortest)
{
    double total = 0;
    double least = 0;
    float worst = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        PawlRandom random = pawl_random_seed(seed, 1);
        Scene scene = {0};
        scene_clutter(&scene, &random, 2 + (int)seed / 8, false);
        scene_bake(&scene, person());
        PawlVec3 goal = free_spot(&scene, &random);
        Corners corners;
        measure_corners(&scene, &corners, goal);
        for (int i = 0; i < 50; i++) {
            PawlVec3 start = free_spot(&scene, &random);
            PawlVec3 way[64];
            PawlNavRoute route = pawl_nav_route(scene.navigator, 0, start, goal, way, 64);
            float shortest = shortest_from(&scene, &corners, start);
            assert_int_equal(route.found, shortest < INFINITY);
            if (!route.found) {
                continue;
            }
            assert_vec3_near(way[0], start, 1e-4);
            assert_vec3_near(way[route.count - 1], goal, 1e-4);
            for (uint32_t k = 1; k < route.count; k++) {
                assert_true(is_in_sight(&scene, way[k - 1], way[k], 0.33f));
            }
            total += route.length;
            least += shortest;
            worst = pawl_max(worst, route.length - shortest);
        }
        scene_free(&scene);
    }
    assert_true(total >= least && total < 1.03 * least);
    assert_true(worst < 3);
}

TEST(answers_do_not_depend_on_what_was_asked_before)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        PawlRandom random = pawl_random_seed(seed, 2);
        Scene scene = {0};
        scene_clutter(&scene, &random, 25, true);
        /* Half the scenes are stretched, so that some bodies are far enough to head for a hub. */
        float stretch = seed % 2 ? 12 : 1;
        for (size_t i = 0; i < scene.count; i++) {
            scene.brushes[i].at.x *= stretch;
            scene.brushes[i].size.x *= stretch;
        }
        scene_bake(&scene, capsule(0.35f, 1.7f));
        PawlNavigator *cramped = pawl_navigator_create(scene.nav, 2, NULL, NULL);
        PawlVec3 points[12];
        for (size_t i = 0; i < PAWL_COUNT(points); i++) {
            points[i] = sample_feet((int)pawl_random_below(&random, SAMPLES / 3));
            points[i].x *= stretch;
        }
        for (int i = 0; i < 100; i++) {
            PawlVec3 feet = points[pawl_random_below(&random, 12)];
            PawlVec3 goal = points[pawl_random_below(&random, 5)];
            feet.x += 0.125f * (float)pawl_random_below(&random, 4);
            goal.z += 0.125f * (float)pawl_random_below(&random, 4);
            PawlNavigator *fresh = pawl_navigator_create(scene.nav, 1, NULL, NULL);
            PawlNavHeading expected = pawl_nav_heading(fresh, 0, feet, goal);
            float length = pawl_nav_route(fresh, 0, feet, goal, NULL, 0).length;
            PawlNavigator *used[] = {scene.navigator, cramped};
            for (int k = 0; k < 2; k++) {
                PawlNavHeading heading = pawl_nav_heading(used[k], 0, feet, goal);
                assert_memory_equal(&heading, &expected, offsetof(PawlNavHeading, routed) + 1);
                assert_near(pawl_nav_route(used[k], 0, feet, goal, NULL, 0).length, length, 0);
            }
            pawl_navigator_destroy(fresh);
        }
        pawl_navigator_destroy(cramped);
        scene_free(&scene);
    }
}

int run_reference_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_and_routes_are_exactly_those_that_brute_force_finds),
        cmocka_unit_test(routes_clip_nothing_and_are_close_to_the_shortest),
        cmocka_unit_test(answers_do_not_depend_on_what_was_asked_before),
    };
    return cmocka_run_group_tests_name("reference", tests, NULL, NULL);
}
