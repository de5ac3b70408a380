/* Proofs of real maps, with the shooter's kinds. */
#include "support.h"

#include <shooter/bot.h>
#include <shooter/rules.h>

static void assert_proved(const char *name)
{
    TestPath path = reference_path(name);
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(path.text, kinds, NULL);
    assert_non_null(level);
    PawlProof *proof = shooter_prove(&(PawlProofDesc){.level = level, .kinds = kinds}, NULL);
    assert_non_null(proof);
    assert_int_equal(proof->verdict, PAWL_COMPLETABLE);
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

TEST(a_map_of_lifts_and_counted_buttons_is_proved)
{
    assert_proved("maps/id/e1m1.map");
}

TEST(a_map_of_keys_teleporters_and_a_monster_to_kill_is_proved)
{
    assert_proved("maps/id/e1m6.map");
}

/* With no time for the search, the verdict is the survey's. */
TEST(a_map_that_can_be_completed_is_not_called_impossible)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(reference_path("maps/id/e1m5.map").text, kinds, NULL);
    assert_non_null(level);
    PawlReach reach = pawl_reach(NULL);
    PawlProof *proof = pawl_prove(
        &(PawlProofDesc){.level = level, .kinds = kinds, .reach = &reach, .max_steps = 1}, NULL);
    assert_non_null(proof);
    assert_int_equal(proof->verdict, PAWL_UNDECIDED);
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_lifts_and_counted_buttons_is_proved),
        cmocka_unit_test(a_map_of_keys_teleporters_and_a_monster_to_kill_is_proved),
        cmocka_unit_test(a_map_that_can_be_completed_is_not_called_impossible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
