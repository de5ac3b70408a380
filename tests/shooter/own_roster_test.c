/* The mechanics with another game's roster and gifts. */
#include "arena.h"

#include <string.h>

const ShooterWeapon shooter_weapons[SHOOTER_WEAPON_COUNT] = {
    [SHOOTER_FISTS] = {"fists", {SHOOTER_MELEE, 5, 2, 2}, SHOOTER_NO_AMMO},
    [SHOOTER_PISTOL] = {"sling", {SHOOTER_HITSCAN, 3, 1, 50, .rays = 1}, SHOOTER_BULLETS},
};
const char *const shooter_species_names[] = {"gnome", "troll", "ogre", NULL};
const ShooterSpecies shooter_species[SHOOTER_SPECIES_COUNT] = {
    {10, 2, 0.3f, 1, .attack.rate = 1},
    {20, 2, 0.5f, 3, .attack.rate = 1},
    {30, 2, 0.7f, 4, .attack.rate = 1},
};
const uint32_t shooter_ammo_caps[SHOOTER_AMMO_COUNT] = {50};
const ShooterLoadout shooter_starting_loadout = {
    100, .ammo = {40}, .owned = 1 << SHOOTER_FISTS | 1 << SHOOTER_PISTOL, .weapon = SHOOTER_PISTOL};

static bool give_wings(PawlSim *sim, PawlEntity player, float amount)
{
    bool grounded = pawl_walker_state(sim, player).grounded;
    pawl_shove(sim, player, pawl_vec3(0, grounded ? amount : 0, 0));
    return grounded;
}

static PawlKinds *kinds_with_wings(void)
{
    static const ShooterGift gifts[] = {{"wings", 12, give_wings}, {0}};
    PawlKinds *kinds = shooter_kinds_create(NULL);
    shooter_kinds_add_gifts(kinds, gifts);
    return kinds;
}

TEST(its_weapons_monsters_and_loadout_are_the_ones_played)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'troll','at':[0,0,-9]}");
    world.input.slot = 1 + SHOOTER_SHOTGUN;
    world_tap(&world, FIRE);
    assert_true(inventory_of(&world)->weapon == SHOOTER_PISTOL &&
                inventory_of(&world)->ammo[SHOOTER_BULLETS] == 39);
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
        cmocka_unit_test(an_unknown_gift_is_an_error_with_the_near_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
