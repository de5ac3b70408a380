/* Random jumbles of brushes and movers, where no answer is planted. Here the two halves of the
 * proof and a player who presses keys at random check each other. */
#include "groups.h"
#include "maker.h"

#include <string.h>

enum { MARKERS = 30 };

static PawlBounds random_box(Maker *maker, float widest, float highest)
{
    float x = between(maker, 3, 14);
    float z = between(maker, -8, 6);
    float top = between(maker, 0.2f, highest);
    float bottom = by_chance(maker) ? 0 : pawl_max(top - 0.3f, 0);
    float width = between(maker, 0.5f, widest);
    return span(x, x + width, bottom, top, z, z + between(maker, 0.5f, widest));
}

/* The keys are markers: each has a colour of its own, and opens nothing. */
static PawlLevel *make_jumble(uint64_t seed)
{
    static const char *const movers[] = {"door", "lift", "platform"};
    Maker maker = {pawl_level_parse("{}", 2, NULL, NULL), pawl_random_seed(seed, 0)};
    add_thing(&maker, "player_spawn", span(1, 1, 0, 0, 0, 0), NULL);
    add_block(&maker, span(0, 16, -1, 0, -8, 8), 0);
    add_block(&maker, span(-1, 0, 0, 30, -8, 8), 0);
    add_block(&maker, span(16, 17, 0, 30, -8, 8), 0);
    add_block(&maker, span(0, 16, 0, 30, -9, -8), 0);
    add_block(&maker, span(0, 16, 0, 30, 8, 9), 0);
    for (uint64_t i = 0; i < 6 + seed % 20; i++) {
        add_block(&maker, random_box(&maker, 5, i % 2 ? 3 : 7), i % 5 ? 0 : 1 - (int)(i % 2) * 2);
    }
    for (uint64_t i = 0; i < seed % 3; i++) {
        PawlVec3 travel = glms_vec3_zero();
        travel.raw[pawl_random_below(&maker.random, 3)] = between(&maker, -4, 4);
        add_mover(&maker, movers[pawl_random_below(&maker.random, 3)], random_box(&maker, 3, 3),
                  travel, NULL);
    }
    for (int i = 0; i <= MARKERS; i++) {
        PawlVec3 at = random_box(&maker, 2, 9).max;
        PawlEntityDef *thing = add_thing(&maker, i ? "key" : "exit", (PawlBounds){at, at}, NULL);
        if (i) {
            set_text(&maker, thing, "color", new_name(&maker).text);
        }
    }
    return maker.level;
}

static void play_at_random(PawlSim *sim, PawlRandom *random, int steps)
{
    PawlInput input = {.move = {{0, 1}}};
    for (int i = 0; i < steps; i++) {
        uint32_t held = input.held ^ (pawl_random_below(random, 2) ? HOLD(JUMP) | HOLD(USE) : 0);
        if (i % 20 == 0) {
            input.look = pawl_vec2(pawl_random_between(random, -0.08f, 0.08f),
                                   pawl_random_between(random, -0.03f, 0.03f));
            held = pawl_random_below(random, 6) ? HOLD(SPRINT) : HOLD(CROUCH);
        }
        pawl_input_hold(&input, held);
        pawl_sim_step(sim, &input);
    }
}

/* Those said to be out of reach last, from wherever the others have led. */
static void fetch_markers(PawlSim *sim, const PawlProof *proof)
{
    PawlPilot *pilot = pawl_pilot_create(sim, NULL, NULL);
    uint32_t count = (uint32_t)pawl_sim_level(sim)->entity_count;
    for (uint32_t i = 0; i < 2 * MARKERS; i++) {
        PawlErrand errand = {count - 1 - i % MARKERS};
        if (proof->out_of_reach[errand.entity] == (i >= MARKERS)) {
            PawlInput input;
            pawl_pilot_follow(pilot, &errand, 1);
            for (int step = 0; step < 600 && pawl_pilot_step(pilot, &input) == PAWL_PILOT_UNDER_WAY;
                 step++) {
                pawl_sim_step(sim, &input);
            }
        }
    }
    pawl_pilot_destroy(pilot);
}

/* Returns how many things were out of reach. */
static int check_nothing_out_of_reach_is_taken(const PawlProof *proof, const PawlSim *sim)
{
    int count = 0;
    for (size_t i = 0; i < pawl_sim_level(sim)->entity_count; i++) {
        assert_true(!proof->out_of_reach[i] || pawl_entity_exists(sim, pawl_entity_of_def(sim, i)));
        count += proof->out_of_reach[i];
    }
    return count;
}

TEST(no_play_gets_further_than_the_over_estimate)
{
    PawlKinds *kinds = plain_kinds();
    int verdicts[3] = {0};
    int out_of_reach = 0;
    for (uint64_t seed = 0; seed < 32; seed++) {
        PawlLevel *level = make_jumble(seed);
        PawlSimTuning tuning = pawl_sim_tuning();
        tuning.player_is_capsule = seed % 4 == 3;
        PawlReach reach = pawl_reach(&tuning);
        PawlIssues issues = {0};
        PawlProof *proof = pawl_prove(
            &(PawlProofDesc){level, kinds, &tuning, &reach, .max_steps = 40000}, &issues);
        assert_non_null(proof);
        assert_int_equal(issues.errors, proof->verdict == PAWL_IMPOSSIBLE);
        verdicts[proof->verdict]++;
        PawlSim *sim = pawl_sim_create(
            &(PawlSimDesc){level, kinds, .tuning = &tuning, .no_actors = true}, NULL);
        PawlRandom random = pawl_random_seed(seed, 1);
        fetch_markers(sim, proof);
        play_at_random(sim, &random, 4000);
        assert_true(proof->verdict != PAWL_IMPOSSIBLE || pawl_sim_outcome(sim) == PAWL_PLAYING);
        out_of_reach += check_nothing_out_of_reach_is_taken(proof, sim);
        pawl_sim_destroy(sim);
        pawl_proof_destroy(proof);
        pawl_issues_free(&issues);
        pawl_level_destroy(level);
    }
    assert_true(verdicts[PAWL_COMPLETABLE] > 10 && out_of_reach > 100);
    pawl_kinds_destroy(kinds);
}

int run_jumble_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_play_gets_further_than_the_over_estimate),
    };
    return cmocka_run_group_tests_name("jumble", tests, NULL, NULL);
}
