/* Bots in every seat, while players come and go and steps are taken back.
 * With the argument "long" it plays whole levels and real maps. */
#include "support.h"

#include <shooter/match_bots.h>
#include <shooter/rules.h>

#include <string.h>

enum { MINUTE = 60 * PAWL_STEPS_PER_SECOND, DEPTH = 8, STEPS_PER_STAY = 1800, WATCH_STEPS = 180 };

typedef struct Game {
    PawlKinds *kinds;
    PawlLevel *level;
    PawlSim *sim;
    void *bots;
    PawlRollback *ring;
    PawlRandom random;
    PawlInput inputs[PAWL_MAX_PLAYERS];
    PawlVec3 were_at[PAWL_MAX_PLAYERS];
    uint32_t kills, other_deaths, pickups, watches, standstills;
} Game;

static Game open_game(TestPath path, uint32_t players, PawlDifficulty difficulty)
{
    Game game = {.kinds = shooter_kinds_create(NULL), .random = pawl_random_seed(players, 0)};
    game.level = pawl_level_load(path.text, game.kinds, NULL);
    assert_non_null(game.level);
    const PawlSimDesc desc = {.level = game.level,
                              .kinds = game.kinds,
                              .seed = 1,
                              .players = players,
                              .difficulty = difficulty,
                              .open_seats = true,
                              .match.score_limit = PAWL_NO_LIMIT};
    game.sim = pawl_sim_create(&desc, NULL);
    assert_non_null(game.sim);
    game.bots = shooter_bots.create(game.sim, NULL);
    assert_non_null(game.bots);
    PawlStepper stepper = pawl_sim_stepper(game.sim);
    game.ring = pawl_rollback_create(&stepper, DEPTH, NULL);
    return game;
}

static void close_game(Game *game)
{
    assert_int_equal(pawl_sim_refusals(game->sim), 0);
    assert_true(pawl_state_check(pawl_sim_state(game->sim), pawl_sim_state(game->sim), NULL));
    pawl_rollback_destroy(game->ring);
    shooter_bots.destroy(game->bots);
    pawl_sim_destroy(game->sim);
    pawl_level_destroy(game->level);
    pawl_kinds_destroy(game->kinds);
}

static void watch(Game *game)
{
    PAWL_EACH_EVENT (kill, game->sim, shooter_kill_event) {
        bool by_opponent =
            kill->killer_seat != PAWL_NO_SEAT && kill->killer_seat != kill->victim_seat;
        game->kills += by_opponent;
        game->other_deaths += !by_opponent;
    }
    game->pickups += (uint32_t)pawl_events(game->sim, &pawl_taken_event).count;
    for (uint32_t seat = 0;
         pawl_sim_steps(game->sim) % WATCH_STEPS == 0 && seat < pawl_sim_desc(game->sim)->players;
         seat++) {
        PawlVec3 feet = pawl_entity_feet(game->sim, pawl_player(game->sim, seat));
        game->watches++;
        game->standstills += glms_vec3_distance(feet, game->were_at[seat]) < 1;
        game->were_at[seat] = feet;
    }
}

/* Seats change hands, and now and then a recent input turns out to have been no input. */
static void play(Game *game, uint32_t steps)
{
    uint32_t players = pawl_sim_desc(game->sim)->players;
    for (uint32_t step = 0; step < steps && pawl_sim_outcome(game->sim) == PAWL_PLAYING; step++) {
        for (uint32_t seat = 0; seat < players; seat++) {
            shooter_bots.next(game->bots, seat, &game->inputs[seat]);
            game->inputs[seat].occupant += pawl_random_below(&game->random, STEPS_PER_STAY) == 0;
        }
        pawl_rollback_step(game->ring, game->inputs);
        watch(game);
        if (step > DEPTH && pawl_random_below(&game->random, 20) == 0) {
            uint32_t seat = pawl_random_below(&game->random, players);
            uint32_t wrong = step - pawl_random_below(&game->random, DEPTH - 1);
            const PawlInput idle = {.occupant = game->inputs[seat].occupant};
            assert_true(pawl_rollback_correct(game->ring, wrong, seat, &idle, NULL));
        }
    }
}

static void finish_together(TestPath path, uint32_t players)
{
    Game game = open_game(path, players, PAWL_DIFFICULTY_NORMAL);
    play(&game, 10 * MINUTE);
    assert_int_equal(pawl_sim_outcome(game.sim), PAWL_COMPLETE);
    close_game(&game);
}

static void fight(TestPath path, uint32_t players, uint32_t minutes)
{
    Game game = open_game(path, players, PAWL_DIFFICULTY_VERSUS);
    play(&game, minutes * MINUTE);
    uint32_t player_minutes = minutes * players;
    assert_true(game.kills >= player_minutes);
    assert_true(game.other_deaths <= game.kills / 5);
    assert_true(game.pickups >= 2 * player_minutes);
    assert_true(game.standstills <= game.watches / 10);
    close_game(&game);
}

TEST(two_bots_finish_the_first_level_together)
{
    finish_together(source_path("tests/stored/shooter-levels-1/01.json"), 2);
}

TEST(bots_roam_collect_and_fight_in_the_arena)
{
    fight(source_path("apps/shooter/assets/arenas/cistern.map"), 4, 1);
}

TEST(bots_fetch_the_prize_from_every_room_of_the_arena)
{
    Game game = open_game(source_path("apps/shooter/assets/arenas/cistern.map"), PAWL_MAX_PLAYERS,
                          PAWL_DIFFICULTY_VERSUS);
    static const char *const prizes[] = {"riveter", "mortar", "launcher", "lance", "berserk"};
    bool taken[128] = {0};
    assert_true(game.level->entity_count <= PAWL_COUNT(taken));
    for (uint32_t step = 0; step < 4 * MINUTE; step++) {
        play(&game, 1);
        PAWL_EACH_EVENT (event, game.sim, pawl_taken_event) {
            taken[pawl_entity_def(game.sim, event->entity) - game.level->entities] = true;
        }
    }
    for (size_t i = 0; i < game.level->entity_count; i++) {
        const PawlEntityDef *def = &game.level->entities[i];
        for (size_t k = 0; k < PAWL_COUNT(prizes) && !taken[i]; k++) {
            if (strcmp(pawl_value_string(&def->properties, "gives", ""), prizes[k]) == 0) {
                fail_msg("no bot took the %s on line %u", prizes[k], (unsigned)def->line);
            }
        }
    }
    close_game(&game);
}

TEST(many_bots_finish_the_other_levels)
{
    finish_together(source_path("tests/stored/shooter-levels-1/02.json"), 8);
    finish_together(source_path("tests/stored/shooter-levels-1/03.json"), 3);
}

TEST(three_bots_finish_a_real_map)
{
    finish_together(reference_path("maps/id/e1m1.map"), 3);
}

TEST(eight_bots_fight_on_real_deathmatch_maps)
{
    fight(reference_path("maps/librequake/lqdm1.map"), 8, 2);
    fight(reference_path("maps/librequake/lqdm7.map"), 8, 2);
    fight(reference_path("maps/id/dm3.map"), 8, 2);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bots_finish_the_first_level_together),
        cmocka_unit_test(bots_roam_collect_and_fight_in_the_arena),
    };
    const struct CMUnitTest long_tests[] = {
        cmocka_unit_test(bots_fetch_the_prize_from_every_room_of_the_arena),
        cmocka_unit_test(many_bots_finish_the_other_levels),
        cmocka_unit_test(three_bots_finish_a_real_map),
        cmocka_unit_test(eight_bots_fight_on_real_deathmatch_maps),
    };
    return argc > 1 && strcmp(argv[1], "long") == 0 ? cmocka_run_group_tests(long_tests, NULL, NULL)
                                                    : cmocka_run_group_tests(tests, NULL, NULL);
}
