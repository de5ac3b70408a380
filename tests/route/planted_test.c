/* Generated levels with a planted answer. PAWL_PLANTED_LEVELS sets the number of each sort,
 * and PAWL_TOURED_LEVELS the number that are kept from the fast path. */
#include "groups.h"
#include "maker.h"

#include <string.h>

/* In a simulation of its own, so as to take nothing on the proof's word. */
static void check_run(const PawlProof *proof, const PawlLevel *level, const PawlKinds *kinds)
{
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){level, kinds, .no_actors = true}, NULL);
    for (size_t i = 0; i < proof->step_count; i++) {
        pawl_sim_step(sim, &proof->inputs[i]);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    assert_int_equal(proof->route[proof->route_count - 1].deed, PAWL_DEED_EXIT);
    pawl_sim_destroy(sim);
}

/* In the route if it was finished, and otherwise in the cause. */
static bool shows(const PawlProof *proof, const PawlIssues *issues, const char *evidence)
{
    for (size_t i = 0; i < proof->route_count && proof->verdict == PAWL_COMPLETABLE; i++) {
        if (strstr(proof->route[i].text, evidence)) {
            return true;
        }
    }
    return proof->verdict != PAWL_COMPLETABLE && *evidence &&
           strstr(issues->items[0].detail.message, evidence);
}

typedef struct Score {
    uint64_t decided, explained;
} Score;

/* The same level, but one that the fast path does not take: it names its gravity. */
static void make_general(PawlLevel *level)
{
    level->gravity = pawl_sim_tuning().movement.gravity;
}

static void judge_level(const Section *section, uint64_t seed, PawlVerdict truth, bool general,
                        Score *score)
{
    PawlKinds *kinds = plain_kinds();
    PawlReach reach = pawl_reach(NULL);
    PawlLevel *level = make_level(section, seed, (uint32_t)seed % 3);
    PawlIssues issues = {0};
    assert_true(pawl_level_validate(level, kinds, &issues));
    pawl_issues_free(&issues);
    if (general) {
        make_general(level);
    }
    PawlProof *proof =
        pawl_prove(&(PawlProofDesc){.level = level, .kinds = kinds, .reach = &reach}, &issues);
    assert_non_null(proof);
    bool explained = shows(proof, &issues, section->evidence);
    score->decided += proof->verdict == truth;
    score->explained += explained;
    if (!explained) {
        print_message("%s, seed %d: %s\n", section->name, (int)seed,
                      issues.count ? issues.items[0].detail.message : "another route");
    }
    assert_true(proof->verdict == truth || proof->verdict == PAWL_UNDECIDED);
    if (proof->verdict == PAWL_COMPLETABLE) {
        check_run(proof, level, kinds);
        assert_true(!general || proof->errand_count == 0 || proof->errands[0].toured);
    }
    pawl_proof_destroy(proof);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

static void judge(const Section *sections, PawlVerdict truth, bool general)
{
    uint64_t levels =
        general ? how_many("PAWL_TOURED_LEVELS", 1, 4) : how_many("PAWL_PLANTED_LEVELS", 2, 16);
    uint64_t all = 0;
    Score total = {0};
    Score least = {levels, levels};
    for (const Section *section = sections; section->name; section++, all += levels) {
        Score score = {0};
        for (uint64_t seed = 0; seed < levels; seed++) {
            judge_level(section, seed, truth, general, &score);
        }
        total.decided += score.decided;
        total.explained += score.explained;
        least.decided = score.decided < least.decided ? score.decided : least.decided;
        least.explained = score.explained < least.explained ? score.explained : least.explained;
    }
    print_message("of %d levels, %d decided and %d explained; of the worst sort, %d and %d\n",
                  (int)all, (int)total.decided, (int)total.explained, (int)least.decided,
                  (int)least.explained);
    /* The tour tries only some of the places to jump from, so it may miss one level of a sort. */
    uint64_t spare = general && levels > 1;
    assert_true((least.decided + spare) * 100 >= levels * 95);
    assert_true((least.explained + spare) * 100 >= levels * 95);
    assert_true(total.decided * 100 >= all * 98);
}

TEST(sound_levels_of_every_mechanism_are_proved_completable)
{
    judge(sound_sections, PAWL_COMPLETABLE, false);
}

TEST(the_tour_proves_what_the_fast_path_does)
{
    judge(sound_sections, PAWL_COMPLETABLE, true);
}

TEST(levels_with_every_sort_of_fault_are_refused_with_its_cause)
{
    judge(faulty_sections, PAWL_IMPOSSIBLE, false);
}

int run_planted_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_levels_of_every_mechanism_are_proved_completable),
        cmocka_unit_test(the_tour_proves_what_the_fast_path_does),
        cmocka_unit_test(levels_with_every_sort_of_fault_are_refused_with_its_cause),
    };
    return cmocka_run_group_tests_name("planted", tests, NULL, NULL);
}
