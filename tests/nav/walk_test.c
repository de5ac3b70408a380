/* Routes really walked, by actors with the real controller. Each test runs for boxes and
 * capsules. */
#include "groups.h"
#include "scene.h"

#include <pawl/game.h>

enum { MAX_WALKERS = 64 };

typedef struct Walker {
    PawlVec3 start, goal;
    bool idle;
    PawlEntity entity;
    bool arrived;
    float lowest;
    int steps_on_walls;
} Walker;

typedef struct Walk {
    Scene *scene;
    PawlNavClass body;
    float speed;   /* 0: 5 */
    float arrival; /* how near its goal counts as there; 0: 0.3 */
    bool vanish;   /* on arriving */
    Walker walkers[MAX_WALKERS];
    int count;
    uint32_t steps; /* taken */
} Walk;

static PawlNavClass body_of(int round)
{
    return round ? capsule(0.35f, 1.8f) : person();
}

static void step_walker(Walk *walk, PawlSim *sim, Walker *walker)
{
    if (walker->idle || walker->arrived) {
        return;
    }
    PawlCharacterState state = pawl_walker_state(sim, walker->entity);
    walker->lowest = pawl_min(walker->lowest, state.feet.y);
    walker->steps_on_walls += glms_vec3_norm(state.wall_normal) > 0;
    walker->arrived =
        glms_vec3_distance(state.feet, walker->goal) < (walk->arrival > 0 ? walk->arrival : 0.3f);
    if (!walker->arrived) {
        pawl_actor_go_to(sim, walker->entity, walker->goal, 1);
    } else if (walk->vanish) {
        pawl_entity_destroy(sim, walker->entity);
    } else {
        pawl_actor_stop(sim, walker->entity);
    }
}

/* Returns how many have not arrived after this many seconds. */
static int stragglers(Walk *walk, float seconds)
{
    PawlVec3 size = pawl_vec3(2 * walk->body.radius, walk->body.height, 2 * walk->body.radius);
    PawlShape shape =
        walk->body.round ? pawl_shape_capsule(size.x / 2, size.y) : pawl_shape_box(size);
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "walks"});
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add_body(kinds, shape);
    PawlLevel *level = pawl_level_parse("{}", 2, NULL, NULL);
    for (const PawlBrush *brush = walk->scene->brushes;
         brush < walk->scene->brushes + walk->scene->count; brush++) {
        pawl_level_add_brush(level, brush->at, brush->size, "default")->ramp = brush->ramp;
    }
    pawl_level_add_entity(level, "player_spawn", pawl_vec3(100, 0, 100));
    pawl_level_add_brush(level, pawl_vec3(100, -1, 100), pawl_vec3(2, 2, 2), "default");
    PawlSim *sim =
        pawl_sim_create(&(PawlSimDesc){level, kinds, .spare_entities = MAX_WALKERS}, NULL);
    assert_non_null(sim);
    for (Walker *walker = walk->walkers; walker < walk->walkers + walk->count; walker++) {
        walker->entity = pawl_entity_create(sim);
        walker->lowest = INFINITY;
        assert_true(pawl_actor_add(
            sim, walker->entity,
            &(PawlActorDesc){shape, walker->start, walk->speed > 0 ? walk->speed : 5}));
    }
    int left = walk->count;
    for (walk->steps = 0; walk->steps < pawl_steps_in(seconds) && left > 0; walk->steps++) {
        left = 0;
        for (Walker *walker = walk->walkers; walker < walk->walkers + walk->count; walker++) {
            step_walker(walk, sim, walker);
            left += !walker->idle && !walker->arrived;
        }
        pawl_sim_step(sim, NULL);
    }
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return left;
}

static Walk alone(Scene *scene, PawlNavClass body, PawlVec3 start, PawlVec3 goal)
{
    return (Walk){scene, body, .walkers = {{start, goal}}, .count = 1};
}

TEST(two_blocks_that_touch_at_a_corner_are_walked_round)
{
    for (int i = 0; i < 16; i++) {
        float side = i & 2 ? 0.5f : 2;
        float gap = i & 4 ? 0.3f : 0;
        float flip = i & 8 ? -1.0f : 1.0f;
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_box(&scene, -side, 0, 0, 3, flip > 0 ? -side : 0, flip > 0 ? 0 : side);
        scene_box(&scene, gap, side + gap, 0, 3, flip > 0 ? 0 : -side, flip > 0 ? side : 0);
        Walk walk =
            alone(&scene, body_of(i & 1), pawl_vec3(-1, 0, flip), pawl_vec3(1.3f, 0, -flip));
        walk.speed = 3;
        assert_int_equal(stragglers(&walk, 5), 0);
        assert_int_equal(walk.walkers[0].steps_on_walls, 0);
    }
}

TEST(a_doorway_is_walked_wherever_it_is_if_it_is_wide_enough)
{
    for (int i = 0; i < 84; i++) {
        int shift = i / 4;
        bool wide = i & 2;
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_doorway(&scene, 6, 0.05f * (float)shift, wide ? 0.9f : 0.6f, shift % 2 ? 0.1f : 1.5f);
        Walk walk = alone(&scene, body_of(i & 1), pawl_vec3(-5, 0, 2.2f), pawl_vec3(-4, 0, -1));
        walk.speed = 2 + 4 * (float)(shift % 3);
        scene_bake(&scene, walk.body);
        assert_int_equal(scene_route(&scene, walk.walkers[0].start, walk.walkers[0].goal).found,
                         wide);
        scene_free(&scene);
        assert_int_equal(stragglers(&walk, wide ? 8 : 2), !wide);
    }
}

TEST(a_capsule_walks_through_a_diagonal_opening)
{
    for (int i = 0; i < 12; i++) {
        float radius = i % 2 ? 0.35f : 0.62f;
        float x = (2 * radius + 0.2f) * pawl_cos(0.45f + 0.06f * (float)i);
        float z = (2 * radius + 0.2f) * pawl_sin(0.45f + 0.06f * (float)i);
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_box(&scene, -6, 0, 0, 4, -1, 0);
        scene_box(&scene, x, 6, 0, 4, z, z + 0.5f);
        Walk walk = alone(&scene, capsule(radius, 2), pawl_vec3(3, 0, 4), pawl_vec3(-3, 0, -4));
        assert_int_equal(stragglers(&walk, 6), 0);
    }
}

/* Fills rows on the side of a doorway where z has this sign, each to go to the far side. */
static void add_throng(Walk *walk, PawlRandom *random, int count, float side)
{
    float pitch = 2 * walk->body.radius + 0.4f;
    for (int i = 0; i < count; i++) {
        int row = i / 8;
        float x = pitch * ((float)(i % 8) - 3.5f) + pawl_random_between(random, -0.15f, 0.15f);
        float z = 3 + pitch * (float)row + pawl_random_between(random, -0.15f, 0.15f);
        walk->walkers[walk->count++] =
            (Walker){pawl_vec3(x, 0, side * z), pawl_vec3(0, 0, side * -11)};
    }
}

TEST(thirty_walkers_pass_a_door_beside_which_one_stands_idle)
{
    static const PawlVec3 idlers[] = {
        {{0.96f, 0, 0.86f}}, {{0.6f, 0, 0.86f}}, {{0, 0, 0.25f}}, {{-0.7f, 0, -0.36f}}};
    for (uint64_t i = 0; i < 16; i++) {
        PawlRandom random = pawl_random_seed(i, 0);
        Scene scene = {0};
        scene_room(&scene, 16);
        scene_doorway(&scene, 16, 0, i & 8 ? 0.9f : 1.2f, 0.5f);
        Walk walk = {&scene, body_of(i & 1), .arrival = 7,
                     .walkers = {{idlers[i / 2 % 4], .idle = true}}, .count = 1};
        add_throng(&walk, &random, 30, 1);
        assert_int_equal(stragglers(&walk, 60), 0);
    }
}

TEST(crowds_pass_each_other_in_a_door_and_in_a_corridor)
{
    for (uint64_t i = 0; i < 8; i++) {
        PawlRandom random = pawl_random_seed(i, 1);
        Scene scene = {0};
        scene_room(&scene, 16);
        scene_doorway(&scene, 16, 0, i & 2 ? 1.2f : 2, i & 4 ? 2.2f : 0.5f);
        Walk walk = {&scene, body_of(i & 1), .arrival = 3, .vanish = true};
        add_throng(&walk, &random, 12, 1);
        add_throng(&walk, &random, 12, -1);
        assert_int_equal(stragglers(&walk, 60), 0);
    }
}

TEST(a_crowd_crosses_a_crooked_bridge_without_a_fall)
{
    for (uint64_t i = 0; i < 6; i++) {
        PawlRandom random = pawl_random_seed(i, 2);
        float width = 1 + 0.25f * (float)i;
        Scene scene = {0};
        scene_box(&scene, -8, 8, -1, 0, 2, 9);
        scene_box(&scene, 4, 4 + width, -1, 0, -2, 2);
        scene_box(&scene, -5, 4, -1, 0, -2, width - 2);
        scene_box(&scene, -5, width - 5, -1, 0, -7, -2);
        scene_box(&scene, -8, 8, -1, 0, -15, -7);
        Walk walk = {&scene, body_of(i & 1), .arrival = 2, .vanish = true};
        add_throng(&walk, &random, 16, 1);
        assert_int_equal(stragglers(&walk, 40), 0);
    }
}

/* Stairs up from a cellar, a ramp on to a walkway, and along that over the start. */
TEST(stairs_ramps_and_walkways_are_walked_by_bodies_of_any_size)
{
    for (int i = 0; i < 12; i++) {
        float tread = i & 2 ? 0.3f : 0.6f;
        float run = i < 4 ? 1.6f : i < 8 ? 3 : 6;
        Scene scene = {0};
        scene_box(&scene, -10, 10, -4, -3, -10, 10);
        for (int stair = 0; stair < 5; stair++) {
            scene_box(&scene, 4, 7, -3, -2.65f + 0.35f * (float)stair, -6,
                      5 - tread * (float)stair);
        }
        scene_box(&scene, 4 - run, 4, -1.25f, 0.5f, -6, -3)->ramp = PAWL_RAMP_NEG_X;
        scene_box(&scene, -6, 4 - run, 0.2f, 0.5f, -6, -3);
        scene_box(&scene, -6, -4, 0.2f, 0.5f, -3, 8);
        PawlNavClass body = i % 3 ? body_of(i & 1) : capsule(0.62f, 2.4f);
        PawlVec3 below = pawl_vec3(-5, -3, 6);
        PawlVec3 above = pawl_vec3(-5, 0.5f, 6);
        Walk up = alone(&scene, body, below, above);
        Walk down = alone(&scene, body, above, below);
        assert_int_equal(stragglers(&up, 15), 0);
        assert_int_equal(stragglers(&down, 15), 0);
    }
}

TEST(a_crack_in_the_floor_is_routed_only_if_the_body_can_cross_it)
{
    for (int i = 0; i < 32; i++) {
        int twentieths = i / 2;
        float crack = 0.05f * (float)twentieths + 0.01f;
        Scene scene = {0};
        scene_box(&scene, -3, 3, -1, 0, -5, 0);
        scene_box(&scene, -3, 3, -1, 0, crack, 4);
        Walk walk = alone(&scene, body_of(i & 1), pawl_vec3(1, 0, 3), pawl_vec3(-1, 0, -3));
        scene_bake(&scene, walk.body);
        bool routed = scene_route(&scene, walk.walkers[0].start, walk.walkers[0].goal).found;
        scene_free(&scene);
        assert_int_equal(routed, crack < (walk.body.round ? 0.47f : 0.7f));
        assert_true(!routed || stragglers(&walk, 4) == 0);
    }
}

TEST(ramps_that_meet_at_right_angles_are_one_slope)
{
    for (int round = 0; round < 2; round++) {
        Scene scene = {0};
        scene_room(&scene, 6);
        scene_box(&scene, 0, 6, 0, 3, -6, 6)->ramp = PAWL_RAMP_POS_X;
        scene_box(&scene, -6, 6, 0, 3, 0, 6)->ramp = PAWL_RAMP_POS_Z;
        Walk walk = alone(&scene, body_of(round), pawl_vec3(5, 2.7f, -4), pawl_vec3(-4, 2.6f, 5));
        assert_int_equal(stragglers(&walk, 5), 0);
        assert_true(walk.walkers[0].lowest > 0.1f);
    }
}

/* About one in a thousand misses, on a sliver of floor or the rim of a steep ramp. */
TEST(nearly_all_that_is_routed_through_random_clutter_is_walked)
{
    int walked = 0;
    int missed = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        PawlRandom random = pawl_random_seed(seed, 3);
        Scene scene = {0};
        scene_clutter(&scene, &random, 8 + (int)seed % 16, true);
        for (size_t i = 5; i < scene.count; i += 4) {
            scene.brushes[i].ramp = (PawlRamp)pawl_random_below(&random, 5);
        }
        PawlNavClass body = body_of((int)(seed & 1));
        scene_bake(&scene, body);
        PawlVec3 ends[2];
        for (int i = 0; i < 2; i++) {
            PawlNavArea area = {.brink = true};
            while (area.brink) {
                area = pawl_nav_area(scene.nav, 0,
                                     pawl_random_below(&random, pawl_nav_area_count(scene.nav, 0)));
            }
            ends[i] = glms_vec3_lerp(area.corners[0], area.corners[2], 0.5f);
        }
        if (ends[0].y < 9 && scene_route(&scene, ends[0], ends[1]).found) {
            Walk walk = alone(&scene, body, ends[0], ends[1]);
            walk.arrival = 0.6f;
            missed += stragglers(&walk, 20);
            walked++;
        }
        scene_free(&scene);
    }
    assert_true(walked > 250);
    assert_true(missed <= walked / 200);
}

int run_walk_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_blocks_that_touch_at_a_corner_are_walked_round),
        cmocka_unit_test(a_doorway_is_walked_wherever_it_is_if_it_is_wide_enough),
        cmocka_unit_test(a_capsule_walks_through_a_diagonal_opening),
        cmocka_unit_test(thirty_walkers_pass_a_door_beside_which_one_stands_idle),
        cmocka_unit_test(crowds_pass_each_other_in_a_door_and_in_a_corridor),
        cmocka_unit_test(a_crowd_crosses_a_crooked_bridge_without_a_fall),
        cmocka_unit_test(stairs_ramps_and_walkways_are_walked_by_bodies_of_any_size),
        cmocka_unit_test(a_crack_in_the_floor_is_routed_only_if_the_body_can_cross_it),
        cmocka_unit_test(ramps_that_meet_at_right_angles_are_one_slope),
        cmocka_unit_test(nearly_all_that_is_routed_through_random_clutter_is_walked),
    };
    return cmocka_run_group_tests_name("walk", tests, NULL, NULL);
}
