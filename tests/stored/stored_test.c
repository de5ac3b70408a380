/* Files as each released format version wrote them. Never change one: add the next beside it. */
#include "support.h"

#include <pawl/match3.h>
#include <shooter/rules.h>

#include <jansson.h>

static TestPath stored(const char *name)
{
    char relative[64];
    pawl_format(relative, sizeof relative, "tests/stored/%s", name);
    return source_path(relative);
}

/* Each version holds the same game. */
static void open_shooter_save(const char *name)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(stored("level-1.json").text, kinds, NULL);
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){level, kinds}, NULL);
    assert_non_null(sim);
    assert_true(pawl_save_load(pawl_sim_state(sim), stored(name).text, NULL));
    PawlEntity player = pawl_player(sim, 0);
    ShooterLoadout loadout = shooter_loadout_of(sim, player);
    assert_true(pawl_sim_steps(sim) == 166 && loadout.health == 81.92491f &&
                loadout.ammo[SHOOTER_BULLETS] == 89);
    assert_int_equal(loadout.owned, (2 << SHOOTER_LAUNCHER) - 1);
    PawlQuery pickups = pawl_query(sim, &shooter_pickup_component, NULL);
    assert_true(pawl_query_next(&pickups));
    assert_string_equal(shooter_gift_name(shooter_roster(sim), pickups.row), "shells");
    assert_true(pawl_has_key(sim, player, "jade") && shooter_tally(sim).secrets_found == 1 &&
                shooter_tally(sim).monsters == 4);
    for (int step = 0; step < 2400; step++) {
        pawl_sim_step(sim, NULL);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_DEAD);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

TEST(a_shooter_save_of_each_version_opens_whole_and_plays_on)
{
    open_shooter_save("shooter-save-1.json");
    open_shooter_save("shooter-save-2.json");
}

/* Takes `stored_row`, of version 1. */
static void read_migrated(const PawlComponent *component, json_t *stored_row, void *row)
{
    PawlIssues issues = {0};
    assert_true(component->type->migrate(stored_row, 1, NULL));
    assert_true(pawl_row_from_json(component->type,
                                   &(PawlJson){.value = stored_row, .issues = &issues}, row));
    json_decref(stored_row);
}

TEST(every_gift_and_a_rocket_of_version_1_keep_their_meaning)
{
    static const char *const gifts[] = {"health", "armour",          "bullets", "shells", "rockets",
                                        "key",    "invulnerability", "berserk", "air"};
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const ShooterRoster *roster = shooter_game_roster(kinds);
    for (size_t gift = 0; gift < PAWL_COUNT(gifts); gift++) {
        ShooterPickup pickup = {0};
        read_migrated(&shooter_pickup_component, json_pack("{si}", "gift", (int)gift), &pickup);
        assert_string_equal(shooter_gift_name(roster, &pickup), gifts[gift]);
    }
    ShooterProjectile rocket = {.blast_radius = 1, .steps_left = 1};
    read_migrated(&shooter_projectile_component, json_pack("{sf}", "knockback", 9.0), &rocket);
    assert_string_equal(roster->looks[rocket.look].name, "rocket");
    pawl_kinds_destroy(kinds);
}

/* Its hashes need not match: the simulation may have a later version. */
static void play_to_the_end(const PawlReplay *replay, PawlStepper stepper, uint32_t steps)
{
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    assert_non_null(playback);
    while (pawl_playback_step(playback)) {
    }
    assert_int_equal(pawl_playback_status(playback)->step, steps);
    pawl_playback_destroy(playback);
}

static void play_shooter_replay(const char *name, uint32_t steps)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlReplay *replay = pawl_replay_read(stored(name).text, NULL, NULL);
    assert_non_null(replay);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = kinds}, NULL);
    assert_non_null(sim);
    play_to_the_end(replay, pawl_sim_stepper(sim), steps);
    assert_int_equal(shooter_loadout_of(sim, pawl_player(sim, 0)).ammo[SHOOTER_BULLETS], 89);
    pawl_sim_destroy(sim);
    pawl_replay_destroy(replay);
    pawl_kinds_destroy(kinds);
}

TEST(a_shooter_replay_of_each_version_plays_to_its_end)
{
    play_shooter_replay("shooter-1.replay", 199);
    play_shooter_replay("shooter-2.replay", 40); /* it loads the save on the way */
}

TEST(a_match3_replay_of_version_1_plays_to_its_end)
{
    PawlReplay *replay = pawl_replay_read(stored("match3-1.replay").text, NULL, NULL);
    assert_non_null(replay);
    PawlMatch3 *game = pawl_match3_from_replay(replay, NULL, NULL);
    assert_non_null(game);
    play_to_the_end(replay, pawl_match3_stepper(game), 19);
    assert_int_equal(pawl_match3_board(game)->outcome, PAWL_BOARD_LOST);
    pawl_match3_destroy(game);
    pawl_replay_destroy(replay);
}

TEST(version_1_replays_of_the_shipped_levels_play_to_their_exits)
{
    static const struct {
        const char *file;
        uint32_t steps, kills;
    } runs[] = {
        {"shooter-level-01-1.replay", 5228, 40},
        {"shooter-level-02-1.replay", 6368, 41},
        {"shooter-level-03-1.replay", 7202, 49},
    };
    PawlKinds *kinds = shooter_kinds_create(NULL);
    for (size_t i = 0; i < PAWL_COUNT(runs); i++) {
        PawlReplay *replay = pawl_replay_read(stored(runs[i].file).text, NULL, NULL);
        assert_non_null(replay);
        PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = kinds}, NULL);
        assert_non_null(sim);
        play_to_the_end(replay, pawl_sim_stepper(sim), runs[i].steps);
        assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
        assert_int_equal(shooter_tally(sim).kills, runs[i].kills);
        pawl_sim_destroy(sim);
        pawl_replay_destroy(replay);
    }
    pawl_kinds_destroy(kinds);
}

TEST(a_version_1_replay_plays_with_the_movement_it_was_made_with)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlReplay *replay = pawl_replay_read(stored("shooter-1.replay").text, NULL, NULL);
    assert_non_null(replay);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = kinds}, NULL);
    assert_non_null(sim);
    const PawlCharacterTuning *movement = &pawl_sim_desc(sim)->tuning->movement;
    assert_near(movement->floor_snap, 0, 0);
    assert_near(movement->kept_motion, 0, 0);
    assert_near(movement->air_strafe_gain, 1, 0);
    pawl_sim_destroy(sim);
    pawl_replay_destroy(replay);
    pawl_kinds_destroy(kinds);
}

TEST(version_1_replays_of_shipped_stages_play_to_their_wins)
{
    static const struct {
        const char *file;
        uint32_t turns;
    } runs[] = {
        {"match3-stage-01-1.replay", 9},
        {"match3-stage-13-1.replay", 17},
        {"match3-stage-25-1.replay", 30},
    };
    for (size_t i = 0; i < PAWL_COUNT(runs); i++) {
        PawlReplay *replay = pawl_replay_read(stored(runs[i].file).text, NULL, NULL);
        assert_non_null(replay);
        PawlMatch3 *game = pawl_match3_from_replay(replay, NULL, NULL);
        assert_non_null(game);
        play_to_the_end(replay, pawl_match3_stepper(game), runs[i].turns);
        assert_int_equal(pawl_match3_board(game)->outcome, PAWL_BOARD_WON);
        pawl_match3_destroy(game);
        pawl_replay_destroy(replay);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shooter_save_of_each_version_opens_whole_and_plays_on),
        cmocka_unit_test(every_gift_and_a_rocket_of_version_1_keep_their_meaning),
        cmocka_unit_test(a_shooter_replay_of_each_version_plays_to_its_end),
        cmocka_unit_test(a_match3_replay_of_version_1_plays_to_its_end),
        cmocka_unit_test(version_1_replays_of_the_shipped_levels_play_to_their_exits),
        cmocka_unit_test(a_version_1_replay_plays_with_the_movement_it_was_made_with),
        cmocka_unit_test(version_1_replays_of_shipped_stages_play_to_their_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
