/* Generated levels with a planted answer. PAWL_PLANTED_LEVELS raises the number of each sort. */
#include "groups.h"
#include "maker.h"

#include <stdlib.h>
#include <string.h>

static uint64_t levels_of_each_sort(void)
{
    const char *text = getenv("PAWL_PLANTED_LEVELS");
    return text ? strtoull(text, NULL, 10) : 20;
}

/* In a simulation of its own, so as to take nothing on the proof's word. */
static void check_witness(const PawlProof *proof, const PawlLevel *level, const PawlKinds *kinds)
{
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){level, kinds, .no_actors = true}, NULL);
    for (size_t i = 0; i < proof->step_count; i++) {
        pawl_sim_step(sim, &proof->inputs[i]);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    assert_int_equal(proof->route[proof->route_count - 1].deed, PAWL_DEED_EXIT);
    pawl_sim_destroy(sim);
}

static bool shows(const PawlProof *proof, const PawlIssues *issues, const char *evidence)
{
    for (size_t i = 0; i < proof->route_count && proof->verdict == PAWL_COMPLETABLE; i++) {
        if (strstr(proof->route[i].text, evidence)) {
            return true;
        }
    }
    return issues->errors == 1 && strstr(issues->first_error.message, evidence);
}

static void judge(const Stage *stages, PawlVerdict truth)
{
    PawlKinds *kinds = plain_kinds();
    PawlReach reach = pawl_reach(NULL);
    uint64_t levels = levels_of_each_sort();
    int poor_sorts = 0;
    for (const Stage *stage = stages; stage->name; stage++) {
        uint64_t decided = 0;
        for (uint64_t seed = 0; seed < levels; seed++) {
            PawlLevel *level = make_level(stage, seed, (uint32_t)seed % 3);
            PawlIssues issues = {0};
            assert_true(pawl_level_validate(level, kinds, &issues));
            pawl_issues_free(&issues);
            PawlProof *proof = pawl_prove(&(PawlProofDesc){level, kinds, .reach = &reach}, &issues);
            assert_non_null(proof);
            if (proof->verdict == truth && shows(proof, &issues, stage->evidence)) {
                decided++;
            } else {
                print_message("%s, seed %d: %s\n", stage->name, (int)seed,
                              issues.count ? issues.items[issues.count - 1].detail.message
                                           : "another route");
            }
            assert_true(proof->verdict == truth || proof->verdict == PAWL_UNDECIDED);
            if (proof->verdict == PAWL_COMPLETABLE) {
                check_witness(proof, level, kinds);
            }
            pawl_proof_destroy(proof);
            pawl_issues_free(&issues);
            pawl_level_destroy(level);
        }
        poor_sorts += decided * 100 < levels * 95;
    }
    pawl_kinds_destroy(kinds);
    assert_int_equal(poor_sorts, 0);
}

TEST(sound_levels_of_every_mechanism_are_proved_completable)
{
    judge(sound_stages, PAWL_COMPLETABLE);
}

TEST(levels_with_every_sort_of_fault_are_refused_with_its_cause)
{
    judge(faulty_stages, PAWL_IMPOSSIBLE);
}

int run_planted_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_levels_of_every_mechanism_are_proved_completable),
        cmocka_unit_test(levels_with_every_sort_of_fault_are_refused_with_its_cause),
    };
    return cmocka_run_group_tests_name("planted", tests, NULL, NULL);
}
