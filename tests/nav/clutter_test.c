/* Chasing through random yards: floors with holes and no fence, walls, crates and shut doors. */
#include "chase.h"
#include "groups.h"

#include <string.h>

enum { TILES = 6, TILE = 4, CELLS_PER_METRE = 5, CELLS = TILES * TILE * CELLS_PER_METRE };

typedef struct Yard {
    Chase chase;
    bool floor[TILES][TILES];
} Yard;

static Yard yard_open(PawlSimDesc desc, PawlRandom *random, PawlShape body)
{
    Yard yard = {0};
    PawlBuffer brushes = {0};
    PawlBuffer entities = {0};
    for (int i = 0; i < TILES * TILES; i++) {
        int x = i % TILES;
        int z = i / TILES;
        yard.floor[x][z] = i == 0 || pawl_random_below(random, 8) > 0;
        if (yard.floor[x][z]) {
            pawl_buffer_print(&brushes, "%s{'at':[%d,-0.5,%d],'size':[%d,1,%d]}", i ? "," : "",
                              x * TILE + TILE / 2, z * TILE + TILE / 2, TILE, TILE);
        }
    }
    for (uint32_t i = 0, count = 10 + pawl_random_below(random, 60); i < count; i++) {
        float x = pawl_random_between(random, 0, TILES * TILE);
        float z = pawl_random_between(random, 0, TILES * TILE);
        float length = pawl_random_between(random, 1, 8);
        float size[2] = {0.3f, 0.3f};
        size[pawl_random_below(random, 2)] = length;
        const char *comma = entities.size ? "," : "";
        if (i % 8 == 1) {
            pawl_buffer_print(&brushes, ",{'at':[%g,1.5,%g],'size':[%g,3,%g]}", x, z, size[0],
                              size[1]);
        } else if (i % 8 == 0) {
            pawl_buffer_print(&entities,
                              "%s{'type':'door','name':'door%u','at':[%g,1.5,%g],'size':[%g,3,%g],"
                              "'travel':[0,3,0],'wait':1}",
                              comma, i / 8, x, z, size[0], size[1]);
        } else {
            float side = 0.6f + 0.15f * length;
            pawl_buffer_print(&entities, "%s{'type':'crate','at':[%g,%g,%g],'size':[%g,%g,%g]}",
                              comma, x, 3 + 0.2f * (float)i, z, side, side, side);
        }
    }
    yard.chase = chase_open(desc, body, brushes.data, entities.data);
    pawl_buffer_free(&brushes);
    pawl_buffer_free(&entities);
    return yard;
}

static PawlVec3 cell_feet(int cell)
{
    int row = cell / CELLS;
    return pawl_vec3(((float)(cell % CELLS) + 0.5f) / CELLS_PER_METRE, 0,
                     ((float)row + 0.5f) / CELLS_PER_METRE);
}

/* By physics alone: whether a box a little larger than the body stands here. */
static bool is_free(const Yard *yard, int cell)
{
    PawlVec3 feet = cell_feet(cell);
    PawlVec3 half = glms_vec3_add(yard->chase.body.half_extents, pawl_vec3(0.02f, 0, 0.02f));
    return yard->floor[(int)feet.x / TILE][(int)feet.z / TILE] &&
           !pawl_physics_overlap(pawl_sim_physics(yard->chase.sim),
                                 (PawlShape){PAWL_SHAPE_BOX, half},
                                 pawl_vec3(feet.x, half.y + 0.02f, feet.z), NULL, NULL, 0);
}

static int random_free_cell(const Yard *yard, PawlRandom *random)
{
    int cell = 0;
    do {
        cell = (int)pawl_random_below(random, CELLS * CELLS);
    } while (!is_free(yard, cell));
    return cell;
}

/* The length of a way from cell to free cell along x and z, or 0 if there is none. */
static float way_between(const Yard *yard, int start, int goal)
{
    static int queue[CELLS * CELLS];
    static int counts[CELLS * CELLS];
    memset(counts, 0, sizeof counts);
    queue[0] = start;
    counts[start] = 1;
    for (int next = 0, end = 1; next < end && !counts[goal]; next++) {
        int cell = queue[next];
        const int sides[] = {cell % CELLS > 0 ? cell - 1 : -1,
                             cell % CELLS < CELLS - 1 ? cell + 1 : -1, cell - CELLS, cell + CELLS};
        for (int i = 0; i < 4; i++) {
            int side = sides[i];
            if (side >= 0 && side < CELLS * CELLS && !counts[side] && is_free(yard, side)) {
                counts[side] = counts[cell] + 1;
                queue[end++] = side;
            }
        }
    }
    return (float)counts[goal] / CELLS_PER_METRE;
}

TEST(where_a_way_exists_a_chaser_arrives_and_where_none_does_it_stays_on_the_floor)
{
    int ways = 0;
    int trials = 200;
    for (int seed = 0; seed < trials; seed++) {
        PawlRandom random = pawl_random_seed((uint64_t)seed, 4);
        Yard yard = yard_open((PawlSimDesc){0}, &random, chaser_body(seed));
        Chase *chase = &yard.chase;
        chase_wait(chase, 2.5f);
        int start = random_free_cell(&yard, &random);
        int goal = random_free_cell(&yard, &random);
        float way = way_between(&yard, start, goal);
        ways += way > 0;
        chase->goal = cell_feet(goal);
        PawlEntity chaser = chase_add(chase, cell_feet(start));
        ((PawlWalker *)pawl_get(chase->sim, chaser, &pawl_walker_component))->speed =
            seed & 4 ? 12 : 5.4f;
        bool arrives = chase_arrives(chase, 0.3f, way > 0 ? 2 + way / 3 : 8);
        if ((way > 0 && !arrives) || chase->lowest < -0.5f) {
            fail_msg("seed %d: the chaser %s", seed, chase->lowest < -0.5f ? "fell" : "is stuck");
        }
        chase_close(chase);
    }
    assert_in_range(ways, trials / 2, trials - trials / 20);
}

TEST(a_crowd_that_follows_a_jumping_goal_stays_on_the_floor)
{
    for (int seed = 0; seed < 20; seed++) {
        PawlRandom random = pawl_random_seed((uint64_t)seed, 4);
        Yard yard = yard_open((PawlSimDesc){0}, &random, chaser_body(seed));
        Chase *chase = &yard.chase;
        chase_wait(chase, 2.5f);
        for (int i = 0; i < 10; i++) {
            chase_add(chase, cell_feet(random_free_cell(&yard, &random)));
        }
        for (int i = 0; i < 10; i++) {
            chase->goal = cell_feet((int)pawl_random_below(&random, CELLS * CELLS));
            chase_wait(chase, 1.5f);
        }
        assert_near(chase->lowest, 0, 0.5);
        chase_close(chase);
    }
}

/* Doors open and shut, crates are shoved and the goal jumps, all as the step's number says. */
static void play_to(Chase *chase, uint32_t last)
{
    while (pawl_sim_steps(chase->sim) < last) {
        uint32_t step = pawl_sim_steps(chase->sim);
        PawlRandom random = pawl_random_seed(step / 45, 5);
        chase->goal = cell_feet((int)pawl_random_below(&random, CELLS * CELLS));
        PawlEntity thing = pawl_entity_at(chase->sim, pawl_random_below(&random, 9));
        if (step % 45 == 3) {
            pawl_activate(chase->sim, thing, &(PawlActivation){0});
            pawl_shove(chase->sim, thing, pawl_vec3(6, 0, 3));
        }
        chase_wait(chase, PAWL_STEP_SECONDS);
    }
}

TEST(a_chase_goes_on_the_same_after_a_rollback_and_in_a_new_simulation_and_never_allocates)
{
    for (int seed = 0; seed < 8; seed++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        PawlRandom random = pawl_random_seed((uint64_t)seed, 6);
        Yard yard =
            yard_open((PawlSimDesc){.allocator = &counter.allocator}, &random, chaser_body(seed));
        Chase *chase = &yard.chase;
        for (int i = 0; i < 8; i++) {
            chase_add(chase, cell_feet(random_free_cell(&yard, &random)));
        }
        PawlState *live = pawl_sim_state(chase->sim);
        PawlState *before = pawl_state_clone(live, NULL);
        for (uint32_t last = 101; last < 700; last += 101) {
            Chase fresh = *chase;
            fresh.sim =
                pawl_sim_create(&(PawlSimDesc){.level = chase->level, .kinds = chase->kinds}, NULL);
            size_t requests = counter.requests;
            pawl_state_copy(before, live);
            play_to(chase, last);
            uint64_t hash = pawl_state_hash(live);
            pawl_state_copy(live, before);
            play_to(chase, last);
            assert_int_equal(pawl_state_hash(live), hash);
            assert_true(pawl_state_copy(pawl_sim_state(fresh.sim), before));
            play_to(&fresh, last);
            assert_int_equal(pawl_state_hash(pawl_sim_state(fresh.sim)), hash);
            assert_int_equal(counter.requests, requests);
            pawl_sim_destroy(fresh.sim);
        }
        pawl_state_destroy(before);
        chase_close(chase);
    }
}

int run_clutter_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            where_a_way_exists_a_chaser_arrives_and_where_none_does_it_stays_on_the_floor),
        cmocka_unit_test(
            a_chase_goes_on_the_same_after_a_rollback_and_in_a_new_simulation_and_never_allocates),
        cmocka_unit_test(a_crowd_that_follows_a_jumping_goal_stays_on_the_floor),
    };
    return cmocka_run_group_tests_name("clutter", tests, NULL, NULL);
}
