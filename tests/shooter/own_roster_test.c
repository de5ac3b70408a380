/* The mechanics with another game's roster and gifts. */
#include "arena.h"

#include <string.h>

static const char roster[] =
    "{'standalone': true, 'ammo': [{'name': 'bullets', 'most': 50, 'amount': 20}],"
    " 'weapons': [{'name': 'sling', 'ammo': 'bullets',"
    "              'attack': {'delivery': 'hitscan', 'damage': 3, 'rate': 1, 'range': 50}}],"
    " 'monsters': [{'name': 'troll', 'health': 20, 'speed': 2, 'radius': 0.5, 'height': 3,"
    "               'attack': {'delivery': 'melee', 'damage': 1, 'rate': 1, 'range': 1}}],"
    " 'loadout': {'weapons': ['sling'], 'ammo': {'bullets': 40}}}";

static PawlKinds *own_kinds(void)
{
    PawlIssues issues = {0};
    PawlKinds *kinds = shooter_kinds_create_with(quoted(roster), &issues);
    assert_string_equal(issues.first_error.message, "");
    pawl_issues_free(&issues);
    return kinds;
}

static bool give_wings(PawlSim *sim, PawlEntity player, float amount)
{
    bool grounded = pawl_walker_state(sim, player).grounded;
    pawl_shove(sim, player, pawl_vec3(0, grounded ? amount : 0, 0));
    return grounded;
}

static PawlKinds *kinds_with_wings(void)
{
    static const ShooterGift gifts[] = {{"wings", 12, give_wings}, {0}};
    PawlKinds *kinds = own_kinds();
    shooter_kinds_add_gifts(kinds, gifts);
    return kinds;
}

TEST(its_weapons_monsters_and_loadout_are_the_ones_played)
{
    World world = world_open_with((PawlSimDesc){.kinds = own_kinds()}, "",
                                  "{'type':'monster','name':'m','kind':'troll','at':[0,0,-9]}");
    world.input.slot = 1 + SHOOTER_SHOTGUN;
    world_tap(&world, FIRE);
    assert_int_equal(inventory_of(&world)->ammo[0], 39);
    assert_near(health_of(&world, named(&world, "m"))->points, 17, 0);
    world_close(&world);
}

TEST(its_gift_works_beside_the_built_in_ones)
{
    World world = world_open_with((PawlSimDesc){.kinds = kinds_with_wings()}, "",
                                  "{'type':'pickup','gives':'wings','at':[0,1.5,0]},{'type':'"
                                  "pickup','gives':'bullets','at':[0,1.5,0]}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.5f, 0));
    world_wait(&world, 1);
    assert_string_equal(only_event(&world, &pawl_taken_event)->text, "bullets");
    assert_int_equal(inventory_of(&world)->ammo[SHOOTER_BULLETS], 50);
    world_wait(&world, 42);
    assert_near(player_feet(&world).y, 2.9, 0.15);
    assert_false(pawl_entity_exists(world.sim, pawl_entity_of_def(world.sim, 0)));
    world_close(&world);
}

TEST(its_components_may_have_the_names_that_version_1_left_free)
{
    static const PawlComponent own[] = {
        {.name = "tactics"}, {.name = "shock"}, {.name = "servant"}};
    PawlKinds *kinds = own_kinds();
    for (size_t i = 0; i < PAWL_COUNT(own); i++) {
        pawl_kinds_add_component(kinds, &own[i]);
    }
    assert_true(pawl_kinds_ready(kinds, NULL));
    pawl_kinds_destroy(kinds);
}

TEST(an_unknown_gift_is_an_error_with_the_near_miss)
{
    PawlKinds *kinds = kinds_with_wings();
    const char *text = quoted("{'entities':[{'type':'pickup','gives':'wing'}]}");
    PawlIssues issues = {0};
    assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.entities[0].gives", "did you mean \"wings\"");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_weapons_monsters_and_loadout_are_the_ones_played),
        cmocka_unit_test(its_gift_works_beside_the_built_in_ones),
        cmocka_unit_test(its_components_may_have_the_names_that_version_1_left_free),
        cmocka_unit_test(an_unknown_gift_is_an_error_with_the_near_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
