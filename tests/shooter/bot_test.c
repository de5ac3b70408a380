/* The bot in levels that are toured, as maps are. */
#include "arena.h"

#include <shooter/bot.h>

/* A liquid makes a level one that is toured. */
#define POND "{'type':'liquid','at':[60,0.1,60],'size':[2,0.2,2]},"
#define EXIT "{'type':'exit','at':[0,1,-24],'size':[2,2,2]}"
#define WALLS                                                                                      \
    "{'at':[-8,4,-10],'size':[1,8,36]},{'at':[8,4,-10],'size':[1,8,36]},"                          \
    "{'at':[0,4,8],'size':[17,8,1]},{'at':[0,4,-28],'size':[17,8,1]}"
#define MEDKIT(at) "{'type':'pickup','name':'medkit','gives':'health','at':" at "},"
#define CASTER(at) "{'type':'monster','kind':'shooter','at':" at "},"

static World open_hall(const char *brushes, const char *entities)
{
    return world_open_2((PawlSimDesc){.kinds = shooter_kinds_create(NULL), .seed = 1}, brushes,
                        entities);
}

/* Plays to the exit, and returns the damage that the player took. */
static float win(PawlSim *sim)
{
    ShooterBot *bot = shooter_bot_create(sim, NULL);
    assert_non_null(bot);
    float damage = 0;
    for (PawlInput input; shooter_bot_next(bot, &input);) {
        pawl_sim_step(sim, &input);
        PAWL_EACH_EVENT (hurt, sim, pawl_hurt_event) {
            damage +=
                pawl_entity_equal(hurt->entity, pawl_player(sim, 0)) ? hurt->damage.amount : 0;
        }
    }
    shooter_bot_destroy(bot);
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    return damage;
}

static bool takes_medkit(const char *brushes, const char *entities, float health)
{
    World world = open_hall(brushes, entities);
    PawlEntity medkit = named(&world, "medkit");
    health_of(&world, world.player)->points = health;
    win(world.sim);
    bool taken = !pawl_entity_exists(world.sim, medkit);
    world_close(&world);
    return taken;
}

TEST(a_hurt_bot_fetches_health_from_beside_its_way_and_from_a_crate)
{
    assert_true(takes_medkit(WALLS, POND MEDKIT("[6,0.4,-8]") EXIT, 30));
    assert_true(takes_medkit(WALLS ",{'at':[6,0.5,-8],'size':[3,1,3]}",
                             POND MEDKIT("[6,1.4,-8]") EXIT, 30));
}

TEST(a_bot_that_is_nearly_whole_passes_health_by)
{
    assert_false(takes_medkit(WALLS, POND MEDKIT("[6,0.4,-8]") EXIT, 95));
}

/* The spawn leads up steps to a causeway, and the exit is at its end. Nothing leads out of the
 * trench beside it. */
#define CAUSEWAY                                                                                   \
    WALLS ",{'at':[0,0.5,-3],'size':[16,1,2]},{'at':[0,1,-5],'size':[16,2,2]},"                    \
          "{'at':[0,1,-17],'size':[3,2,22]}"
#define HIGH_EXIT "{'type':'exit','at':[0,3.5,-26],'size':[1,1,1]}"

TEST(a_bot_takes_no_drop_for_a_pickup_if_it_could_not_climb_back)
{
    assert_false(takes_medkit(CAUSEWAY, POND MEDKIT("[5,0.4,-12]") HIGH_EXIT, 30));
}

TEST(a_bot_dodges_the_shots_of_a_crowd)
{
    World world = open_hall(WALLS, POND CASTER("[-6,0,-16]") CASTER("[6,0,-16]") CASTER("[-6,0,6]")
                                       CASTER("[6,0,6]") CASTER("[3,0,-20]") EXIT);
    assert_near(win(world.sim), 0, 0);
    assert_int_equal(shooter_tally(world.sim).kills, 5);
    world_close(&world);
}

TEST(a_bot_that_fights_on_a_causeway_stays_on_it)
{
    World world = open_hall(CAUSEWAY, POND CASTER("[-4,0,-14]") CASTER("[4,0,-14]")
                                          CASTER("[-4,0,-20]") CASTER("[4,0,-20]") HIGH_EXIT);
    win(world.sim);
    assert_true(shooter_tally(world.sim).kills > 0);
    world_close(&world);
}

TEST(a_bot_that_is_too_late_for_a_timed_door_goes_back_to_its_button)
{
    World world =
        open_hall(WALLS, POND "{'type':'button','at':[7.3,1,4],'size':[0.4,1,1],'target':'gate'},"
                              "{'type':'door','name':'gate','at':[0,4,-20],'size':[15,8,1],"
                              "'travel':[0,8,0],'speed':8,'wait':5,'use':false}," EXIT);
    ShooterBot *bot = shooter_bot_create(world.sim, NULL);
    assert_non_null(bot);
    const PawlMover *gate = pawl_get(world.sim, named(&world, "gate"), &pawl_mover_component);
    bool delayed = false;
    for (PawlInput input; shooter_bot_next(bot, &input);) {
        pawl_sim_step(world.sim, &input);
        if (!delayed && gate->state == PAWL_MOVER_OPEN) {
            delayed = true;
            world_wait(&world, 8 * PAWL_STEPS_PER_SECOND);
            assert_int_equal(gate->state, PAWL_MOVER_CLOSED);
        }
    }
    assert_true(delayed);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_COMPLETE);
    shooter_bot_destroy(bot);
    world_close(&world);
}

TEST(a_bot_that_cannot_reach_a_button_through_a_thin_wall_goes_round)
{
    World world = open_hall(WALLS ",{'at':[-1,4,-10],'size':[13,8,0.04]}",
                            POND "{'type':'button','at':[-4,1,-10.17],'size':[3,2,0.3],"
                                 "'travel':[0,0,0.1],'use':false,'touch':true,'target':'end'},"
                                 "{'type':'exit','name':'end','at':[0,1,40]}");
    win(world.sim);
    world_close(&world);
}

TEST(a_real_map_is_won_with_its_monsters_on_easy_and_on_normal)
{
    TestPath path = reference_path("maps/id/e1m1.map");
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(path.text, kinds, NULL);
    assert_non_null(level);
    static const PawlDifficulty difficulties[] = {PAWL_DIFFICULTY_EASY, PAWL_DIFFICULTY_NORMAL};
    for (size_t i = 0; i < PAWL_COUNT(difficulties); i++) {
        PawlSim *sim = pawl_sim_create(
            &(PawlSimDesc){.level = level, .kinds = kinds, .difficulty = difficulties[i]}, NULL);
        assert_non_null(sim);
        win(sim);
        assert_true(shooter_tally(sim).kills > 5);
        pawl_sim_destroy(sim);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hurt_bot_fetches_health_from_beside_its_way_and_from_a_crate),
        cmocka_unit_test(a_bot_that_is_nearly_whole_passes_health_by),
        cmocka_unit_test(a_bot_takes_no_drop_for_a_pickup_if_it_could_not_climb_back),
        cmocka_unit_test(a_bot_dodges_the_shots_of_a_crowd),
        cmocka_unit_test(a_bot_that_fights_on_a_causeway_stays_on_it),
        cmocka_unit_test(a_bot_that_is_too_late_for_a_timed_door_goes_back_to_its_button),
        cmocka_unit_test(a_bot_that_cannot_reach_a_button_through_a_thin_wall_goes_round),
        cmocka_unit_test(a_real_map_is_won_with_its_monsters_on_easy_and_on_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
