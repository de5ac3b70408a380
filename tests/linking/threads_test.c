/* Worlds on different threads share nothing but content. .ci/threads runs this under TSan. */
#include "runs.h"
#include "systems.h"

#include <shooter/rules.h>

#include <string.h>

enum { THREADS = 8, WORLDS = 1000, SEEDS = 50, STEPS = 4 };

typedef struct Content {
    const PawlKinds *kinds;
    const PawlLevel *level;
    const PawlStage *stage;
} Content;

typedef struct Worker {
    const Content *content;
    PawlThread thread;
    uint64_t hashes[WORLDS];
} Worker;

static uint64_t play_level(const Content *content, uint64_t seed)
{
    const PawlSimDesc desc = {content->level, content->kinds, seed, .spare_entities = 4};
    PawlSim *sim = pawl_sim_create(&desc, NULL);
    for (int step = 0; sim && step < STEPS; step++) {
        pawl_sim_step(sim, &(PawlInput){{{0, 1}}, .held = PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE)});
    }
    uint64_t hash = sim ? pawl_state_hash(pawl_sim_state(sim)) : 0;
    pawl_sim_destroy(sim);
    return hash;
}

static uint64_t play_stage(const Content *content, uint64_t seed)
{
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){content->stage, seed}, NULL);
    PawlRandom random = {seed};
    PawlSwap swap;
    for (int step = 0; game && step < STEPS; step++) {
        if (pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, pawl_match3_board(game), content->stage,
                                  &random, &swap)) {
            pawl_match3_swap(game, swap);
        }
    }
    uint64_t hash = game ? pawl_state_hash(pawl_match3_state(game)) : 0;
    pawl_match3_destroy(game);
    return hash;
}

static uint64_t play(const Content *content, uint64_t seed)
{
    return (seed % 2 ? play_stage : play_level)(content, seed);
}

static void work(void *user)
{
    Worker *worker = user;
    for (int world = 0; world < WORLDS; world++) {
        worker->hashes[world] = play(worker->content, world % SEEDS);
    }
}

TEST(eight_threads_each_play_a_thousand_worlds_with_the_hashes_of_one_thread)
{
    const char *text = quoted("{'brushes': [{'at': [0, -0.5, 0], 'size': [12, 1, 12]}], 'entities':"
                              "[{'type': 'player_spawn'}, {'type': 'crate', 'at': [1, 0.2, -1]},"
                              " {'type': 'monster', 'kind': 'runner', 'at': [0, 0, -4]}]}");
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_parse(text, strlen(text), kinds, NULL);
    PawlStage *stage =
        pawl_stage_load(source_path("tests/determinism/content/narrow.json").text, NULL, NULL);
    assert_true(level && stage);
    const Content content = {kinds, level, stage};

    static Worker workers[THREADS];
    for (Worker *worker = workers; worker < workers + THREADS; worker++) {
        worker->content = &content;
        start_thread(&worker->thread, work, worker);
    }
    for (Worker *worker = workers; worker < workers + THREADS; worker++) {
        pawl_thread_join(&worker->thread);
    }
    for (int seed = 0; seed < SEEDS; seed++) {
        uint64_t alone = play(&content, seed);
        assert_int_not_equal(alone, 0);
        for (int i = seed; i < THREADS * WORLDS; i += SEEDS) {
            assert_int_equal(workers[i / WORLDS].hashes[i % WORLDS], alone);
        }
    }
    pawl_stage_destroy(stage);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_threads_each_play_a_thousand_worlds_with_the_hashes_of_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
