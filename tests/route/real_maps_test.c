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
    PawlProof *proof = shooter_prove(level, kinds, NULL);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_lifts_and_counted_buttons_is_proved),
        cmocka_unit_test(a_map_of_keys_teleporters_and_a_monster_to_kill_is_proved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
