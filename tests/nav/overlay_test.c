/* An overlay that has had many lists of obstacles, against one that has had only the last. */
#include "groups.h"
#include "nav/overlay.h"
#include "scene.h"

#include <pawl/core/hash.h>

enum { SLOTS = 64, COMPOUNDS = 6, CLASSES = 2, GOALS = 3, HISTORY = 8 };

typedef struct ObstacleList {
    NavObstacle rows[SLOTS];
    uint32_t count;
} ObstacleList;

static PawlNav *bake_scene(const Scene *scene)
{
    const PawlNavClass classes[CLASSES] = {person(), capsule(0.35f, 1.7f)};
    return pawl_nav_bake_for_overlays(&(PawlNavDesc){.brushes = scene->brushes,
                                                     .brush_count = scene->count,
                                                     .classes = classes,
                                                     .class_count = CLASSES},
                                      NULL);
}

/* An L of a low slab and a wall whose top is cut at a slant. */
static const PawlPlane slant = {.normal = {{0.48f, 0.8f, 0.36f}}, .distance = 0.6f};
static const PawlCompoundPart parts[] = {
    {.convex = {.centre = {{1, 0.15f, 0}}, .half_extents = {{1.5f, 0.15f, 0.5f}}}},
    {.convex = {.centre = {{0, 1, 1}},
                .half_extents = {{0.5f, 1, 1.5f}},
                .planes = &slant,
                .plane_count = 1}},
};
#define COMPOUND                                                                                   \
    {                                                                                              \
        .parts = parts, .part_count = PAWL_COUNT(parts)                                            \
    }
static const PawlCompoundDesc compounds[COMPOUNDS] = {COMPOUND, COMPOUND, COMPOUND,
                                                      COMPOUND, COMPOUND, COMPOUND};

static Overlay *overlay_with(const PawlNav *baked, uint32_t spare, const ObstacleList *list)
{
    Overlay *overlay = pawl_overlay_create(&(OverlayDesc){.baked = baked,
                                                          .spare = spare,
                                                          .capacity = SLOTS,
                                                          .compounds = compounds,
                                                          .compound_count = COMPOUNDS},
                                           NULL);
    assert_non_null(overlay);
    pawl_overlay_set(overlay, list->rows, list->count);
    return overlay;
}

/* Mostly in the middle 20 m, on a grid so that edges and costs often tie. */
static PawlVec3 random_point(PawlRandom *random)
{
    float reach = pawl_random_below(random, 4) ? 10 : 70;
    return pawl_vec3(roundf(pawl_random_between(random, -reach, reach) * 4) / 4,
                     0.3f * (float)pawl_random_below(random, 3) *
                         (float)pawl_random_below(random, 4),
                     roundf(pawl_random_between(random, -reach, reach) * 4) / 4);
}

/* Crates, steps, slabs, long walls and ramps. */
static PawlBrush random_solid(PawlRandom *random)
{
    PawlBrush solid = {.at = random_point(random), .solid = true};
    for (int axis = 0; axis < 3; axis++) {
        solid.size.raw[axis] = 0.3f * (float)(1 + pawl_random_below(random, 8));
    }
    uint32_t sort = pawl_random_below(random, 12);
    solid.size.x *= sort == 0 ? 25 : 1;
    solid.size.z *= sort == 1 ? 25 : 1;
    solid.ramp = sort >= 8 ? (PawlRamp)(sort - 7) : PAWL_RAMP_NONE;
    solid.at.y += solid.size.y / 2;
    return solid;
}

static PawlNav *random_level(PawlRandom *random)
{
    static Scene scene;
    scene = (Scene){0};
    scene_box(&scene, -70, 70, -1, 0, -70, 2);
    scene_box(&scene, -70, 70, -1, 0, 3.5f, 70)->yaw = 0.01f;
    scene_box(&scene, 5, 8, -1, 0, 2, 3.5f);
    while (scene.count < 40) {
        scene.brushes[scene.count] = random_solid(random);
        scene.brushes[scene.count].yaw = scene.count % 4 ? 0 : pawl_random_between(random, -3, 3);
        scene.count++;
    }
    return bake_scene(&scene);
}

/* Adds, removes, moves or nudges about `changes` obstacles. */
static ObstacleList changed(const ObstacleList *list, PawlRandom *random, uint32_t changes)
{
    ObstacleList next = {.count = 0};
    const NavObstacle *old = list->rows;
    for (uint32_t id = 0; id < SLOTS; id++) {
        bool existed = old < list->rows + list->count && old->id == id;
        uint32_t fate =
            pawl_random_below(random, SLOTS) < changes ? pawl_random_below(random, 4) : 4;
        NavObstacle row = existed ? *old++ : (NavObstacle){.id = id};
        if (fate == 1 || fate == 2) {
            PawlBrush solid = random_solid(random);
            row = (NavObstacle){
                .at = solid.at, .size = solid.size, .id = id, .ramp = (uint8_t)solid.ramp};
            if (pawl_random_below(random, 8) == 0) {
                row.compound = 1 + pawl_random_below(random, COMPOUNDS);
                row.yaw = 0.4f * (float)pawl_random_below(random, 8);
            }
        } else if (fate == 3) {
            row.at.x += 0.25f;
            row.unsteady = !row.unsteady;
        }
        if (fate != 0 && row.size.x > 0) {
            next.rows[next.count++] = row;
        }
    }
    return next;
}

/* Added areas' numbers differ between overlays, so an area is known by its shape. */
static uint64_t area_digest(const Area *area)
{
    const float shape[] = {area->floor.min[0],   area->floor.min[1], area->floor.max[0],
                           area->floor.max[1],   area->floor.height, area->floor.slope[0],
                           area->floor.slope[1], area->brink,        area->beside_obstacle};
    return pawl_hash(shape, sizeof shape, area->near_brink);
}

/* Of all its areas in any order, each with its portals in order. */
static uint64_t mesh_digest(const Mesh *mesh)
{
    uint64_t sum = 0;
    for (const Area *area = mesh->areas; area < mesh->areas + mesh->area_count; area++) {
        uint64_t digest = area->removed ? 0 : area_digest(area);
        for (uint32_t i = 0; i < area->portal_count; i++) {
            const Portal *portal = &area->portals[i];
            const float shape[] = {portal->line,     portal->low,      portal->high,
                                   portal->aim_low,  portal->aim_high, portal->kind,
                                   portal->normal.x, portal->normal.y};
            digest =
                pawl_hash(shape, sizeof shape, digest + area_digest(&mesh->areas[portal->area]));
        }
        sum += digest;
    }
    return sum;
}

static uint64_t course_digest(Overlay *overlay, uint32_t body_class, PawlVec3 feet, PawlVec3 goal)
{
    PawlNavPlace place = pawl_nav_locate(pawl_overlay_nav(overlay), body_class, feet);
    Course course = pawl_overlay_approach(overlay, body_class, place.area, feet, goal, false);
    const float answer[] = {place.feet.x,
                            place.feet.y,
                            place.feet.z,
                            course.heading.direction.x,
                            course.heading.direction.y,
                            course.heading.remaining,
                            course.heading.routed,
                            course.ends_on_brink,
                            course.at_brink,
                            course.drops,
                            course.cut_off};
    return pawl_hash(answer, sizeof answer, 0);
}

/* Few questions leave the fields half swept, and many sweep them whole. */
static void assert_same_as_fresh(Overlay *used, Overlay *fresh, const PawlVec3 *goals,
                                 PawlRandom *random)
{
    for (uint32_t i = 0; i < CLASSES; i++) {
        assert_int_equal(mesh_digest(nav_mesh(pawl_overlay_nav(used), i)),
                         mesh_digest(nav_mesh(pawl_overlay_nav(fresh), i)));
    }
    for (uint32_t i = 0, count = pawl_random_below(random, 2) ? 2 : 60; i < count; i++) {
        PawlVec3 feet = random_point(random);
        assert_int_equal(course_digest(used, i % CLASSES, feet, goals[i % GOALS]),
                         course_digest(fresh, i % CLASSES, feet, goals[i % GOALS]));
    }
}

/* Returns how many of the lists did not fit. */
static int check_random_history(uint64_t seed, uint32_t spare)
{
    PawlRandom random = pawl_random_seed(seed, 9);
    PawlNav *baked = random_level(&random);
    const PawlVec3 goals[GOALS] = {random_point(&random), random_point(&random),
                                   random_point(&random)};
    ObstacleList history[HISTORY] = {{.count = 0}};
    ObstacleList list = changed(&history[0], &random, SLOTS);
    Overlay *used = overlay_with(baked, spare, &list);
    int overflows = 0;
    for (int turn = 0; turn < 40; turn++) {
        history[turn % HISTORY] = list;
        list = pawl_random_below(&random, 4) == 0
                   ? history[pawl_random_below(&random, HISTORY)]
                   : changed(&list, &random, turn % 10 == 9 ? SLOTS / 2 : 3);
        overflows += !pawl_overlay_set(used, list.rows, list.count);
        Overlay *fresh = overlay_with(baked, spare, &list);
        assert_same_as_fresh(used, fresh, goals, &random);
        pawl_overlay_destroy(fresh);
    }
    pawl_overlay_destroy(used);
    pawl_nav_destroy(baked);
    return overflows;
}

TEST(after_random_moves_and_restores_an_overlay_equals_a_fresh_one)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_int_equal(check_random_history(seed, 200), 0);
    }
}

TEST(it_equals_a_fresh_one_also_when_its_room_runs_out_and_comes_back)
{
    int overflows = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        overflows += check_random_history(100 + seed, 24);
    }
    assert_in_range(overflows, 10, 150);
}

/* Whether a body can stand on the ground at a point. */
static bool is_clear(const Overlay *overlay, PawlVec3 feet)
{
    return glms_vec3_distance(pawl_nav_locate(pawl_overlay_nav(overlay), 0, feet).feet, feet) <
           0.01f;
}

TEST(a_compound_blocks_only_where_its_parts_are_at_its_yaw)
{
    static Scene scene;
    scene_box(&scene, -20, 20, -1, 0, -20, 20);
    PawlNav *baked = bake_scene(&scene);
    ObstacleList list = {.count = 1};
    Overlay *overlay = overlay_with(baked, 8, &list);
    for (int turn = 0; turn < 12; turn++) {
        float yaw = 0.55f * (float)turn;
        PawlVec3 at = pawl_vec3(3, 0, -2);
        PawlVec3 x = pawl_vec3(2 * pawl_cos(yaw), 0, -2 * pawl_sin(yaw));
        PawlVec3 z = pawl_vec3(2 * pawl_sin(yaw), 0, 2 * pawl_cos(yaw));
        list.rows[0] =
            (NavObstacle){.at = at, .size = pawl_vec3(6, 4, 6), .compound = 2, .yaw = yaw};
        assert_true(pawl_overlay_set(overlay, list.rows, 1));
        assert_false(is_clear(overlay, glms_vec3_add(at, z)));
        assert_near(pawl_nav_locate(pawl_overlay_nav(overlay), 0, glms_vec3_add(at, x)).feet.y, 0.3,
                    1e-3);
        assert_true(is_clear(overlay, glms_vec3_add(at, glms_vec3_add(x, z))));
        assert_true(is_clear(overlay, glms_vec3_sub(at, z)));
    }
    pawl_overlay_destroy(overlay);
    pawl_nav_destroy(baked);
}

/* Crates stand in rows of 30 on one wide floor. A body crosses it all, and one crate at the side
 * moves. */
static OverlayStats cost_of_moving_one_of(uint32_t count)
{
    static Scene scene;
    static NavObstacle crates[900];
    scene = (Scene){0};
    scene_box(&scene, -10, 400, -1, 0, -10, 400);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / 30;
        crates[i] = (NavObstacle){.at = pawl_vec3(3 * (float)(29 - i % 30), 0.5f, 3 * (float)row),
                                  .size = pawl_vec3(1, 1, 1),
                                  .id = i};
    }
    PawlNav *baked = bake_scene(&scene);
    Overlay *overlay = pawl_overlay_create(
        &(OverlayDesc){.baked = baked, .obstacles = crates, .count = count, .capacity = count},
        NULL);
    const PawlVec3 feet = pawl_vec3(390, 0, 390);
    const PawlVec3 goal = pawl_vec3(-5, 0, 60);
    course_digest(overlay, 0, feet, goal);
    OverlayStats before = pawl_overlay_stats(overlay);
    crates[0].at.z -= 0.5f;
    assert_true(pawl_overlay_set(overlay, crates, count));
    course_digest(overlay, 0, feet, goal);
    OverlayStats after = pawl_overlay_stats(overlay);
    pawl_overlay_destroy(overlay);
    pawl_nav_destroy(baked);
    return (OverlayStats){.areas_changed = after.areas_changed - before.areas_changed,
                          .areas_swept = after.areas_swept - before.areas_swept};
}

TEST(moving_a_crate_costs_no_more_for_the_crates_far_from_it)
{
    OverlayStats few = cost_of_moving_one_of(180);
    OverlayStats many = cost_of_moving_one_of(900);
    assert_in_range(many.areas_changed, 1, few.areas_changed);
    assert_in_range(many.areas_swept, 1, 2 * few.areas_swept);
}

int run_overlay_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_random_moves_and_restores_an_overlay_equals_a_fresh_one),
        cmocka_unit_test(it_equals_a_fresh_one_also_when_its_room_runs_out_and_comes_back),
        cmocka_unit_test(a_compound_blocks_only_where_its_parts_are_at_its_yaw),
        cmocka_unit_test(moving_a_crate_costs_no_more_for_the_crates_far_from_it),
    };
    return cmocka_run_group_tests_name("overlay", tests, NULL, NULL);
}
