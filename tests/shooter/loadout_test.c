/* What players start with, find and carry on, and what the difficulty changes. */
#include "arena.h"

#include <shooter/bot.h>

#define BIT(weapon) (UINT64_C(1) << SHOOTER_##weapon)
#define HUMBLE                                                                                     \
    "'loadout':{'weapons':['fists','pistol'],'ammo':{'bullets':40},'health':80,'armour':5}"
#define RIVETER_HERE "{'type':'pickup','name':'r','gives':'riveter','at':[0,1,0]}"

static const PawlSimDesc solo = {0};
static const PawlSimDesc coop = {.players = 2, .open_seats = true, .occupants = {1}};
static const PawlSimDesc deathmatch = {
    .players = 2, .open_seats = true, .occupants = {1}, .difficulty = PAWL_DIFFICULTY_VERSUS};

static void assert_humble(const PawlSim *sim, PawlEntity player)
{
    const ShooterLoadout has = shooter_loadout_of(sim, player);
    const ShooterLoadout humble = {.health = 80,
                                   .armour = 5,
                                   .ammo = {40},
                                   .owned = BIT(FISTS) | BIT(PISTOL),
                                   .weapon = SHOOTER_PISTOL};
    assert_memory_equal(&has, &humble, sizeof has);
}

static void die_and_return(World *world)
{
    pawl_health_take(world->sim, world->player, &(PawlDamage){.amount = 1e6f});
    world_idle(world, 70);
    PawlInput inputs[2] = {{.occupant = 1, .pressed = HOLD(JUMP)}};
    pawl_sim_step(world->sim, inputs);
    assert_true(pawl_is_alive(world->sim, world->player));
}

TEST(in_every_mode_one_who_brings_nothing_gets_the_levels_loadout)
{
    const PawlSimDesc modes[] = {solo, coop, deathmatch};
    for (size_t i = 0; i < PAWL_COUNT(modes); i++) {
        World world = arena_open_keyed(modes[i], HUMBLE, "");
        assert_humble(world.sim, world.player);
        ShooterLoadout nothing;
        pawl_row_reset(&shooter_loadout_type, &nothing);
        shooter_equip(world.sim, world.player, &nothing);
        assert_humble(world.sim, world.player);
        world_close(&world);
    }
}

TEST(so_does_a_late_joiner_whatever_its_partner_has_found)
{
    World world = arena_open_keyed(coop, HUMBLE, "");
    inventory_of(&world)->owned |= BIT(LANCE);
    world_idle(&world, 30);
    pawl_sim_step(world.sim, (PawlInput[]){{.occupant = 1}, {.occupant = 2}});
    assert_humble(world.sim, pawl_player(world.sim, 1));
    world_close(&world);
}

TEST(a_weapon_that_all_have_taken_is_there_for_a_late_joiner_and_for_the_next_in_its_seat)
{
    World world = arena_open_keyed(coop, HUMBLE, RIVETER_HERE);
    world_idle(&world, 2);
    assert_true(inventory_of(&world)->owned & BIT(RIVETER));
    for (uint32_t occupant = 2; occupant <= 3; occupant++) {
        const PawlInput inputs[] = {{.occupant = 1}, {.occupant = occupant}};
        pawl_sim_step(world.sim, inputs);
        pawl_entity_teleport(world.sim, pawl_player(world.sim, 1), glms_vec3_zero());
        pawl_sim_step(world.sim, inputs);
        assert_true(shooter_loadout_of(world.sim, pawl_player(world.sim, 1)).owned & BIT(RIVETER));
    }
    world_close(&world);
}

TEST(what_is_carried_wins_over_the_levels_loadout)
{
    World before = arena_open("", ""), after = arena_open_keyed(solo, HUMBLE, "");
    const ShooterLoadout carried = shooter_loadout_of(before.sim, before.player);
    shooter_equip(after.sim, after.player, &carried);
    assert_int_equal(inventory_of(&after)->owned,
                     BIT(FISTS) | BIT(PISTOL) | BIT(SHOTGUN) | BIT(LAUNCHER));
    assert_int_equal(inventory_of(&after)->ammo[SHOOTER_BULLETS], 90);
    world_close(&after);
    world_close(&before);
}

#define WITH_OWN(name)                                                                             \
    "'roster':{'weapons':[{'name':'" name "','like':'pistol'}]},"                                  \
    "'loadout':{'weapons':['fists','" name "'],'ammo':{'bullets':7}}"

TEST(a_levels_own_weapon_goes_on_only_to_a_level_with_the_same_roster)
{
    World before = arena_open_keyed(solo, WITH_OWN("sling"), "");
    World same = arena_open_keyed(solo, WITH_OWN("sling"), "");
    World other = arena_open_keyed(solo, WITH_OWN("bow"), "");
    const ShooterLoadout carried = shooter_loadout_of(before.sim, before.player);
    shooter_equip(same.sim, same.player, &carried);
    shooter_equip(other.sim, other.player, &carried);
    assert_int_equal(inventory_of(&same)->weapon,
                     shooter_find_weapon(shooter_roster(same.sim), "sling"));
    assert_int_equal(inventory_of(&other)->owned, BIT(FISTS));
    assert_int_equal(inventory_of(&other)->weapon, SHOOTER_FISTS);
    assert_int_equal(inventory_of(&other)->ammo[SHOOTER_BULLETS], 7);
    world_close(&other);
    world_close(&same);
    world_close(&before);
}

TEST(the_weapons_of_a_standalone_roster_do_not_turn_into_the_games)
{
    World before = arena_open_keyed(
        solo,
        "'roster':{'standalone':true,'loadout':{'weapons':['sling']},'weapons':[{'name':'sling',"
        "'attack':{'delivery':'hitscan','damage':3,'rate':1,'range':50}}]}",
        "");
    World after = arena_open_keyed(solo, HUMBLE, "");
    const ShooterLoadout carried = shooter_loadout_of(before.sim, before.player);
    shooter_equip(after.sim, after.player, &carried);
    assert_humble(after.sim, after.player);
    world_close(&after);
    world_close(&before);
}

TEST(a_level_of_version_1_keeps_its_hash_and_its_weapons_whatever_its_keys)
{
    World plain = arena_open("", "");
    World odd = world_open_with(
        (PawlSimDesc){.kinds = shooter_kinds_create(NULL)},
        "{'at':[0,-9,0],'size':[1,1,1]}],'roster':'none.json'," HUMBLE ",'notes':[0", "");
    assert_int_equal(inventory_of(&odd)->owned, inventory_of(&plain)->owned);
    World same = arena_open("{'at':[0,-9,0],'size':[1,1,1]}", "");
    assert_int_equal(pawl_state_content_hash(pawl_sim_state(odd.sim)),
                     pawl_state_content_hash(pawl_sim_state(same.sim)));
    world_close(&same);
    world_close(&odd);
    world_close(&plain);
}

TEST(a_new_weapon_is_taken_in_hand_with_its_ammunition)
{
    World world = arena_open_keyed(solo, HUMBLE, RIVETER_HERE);
    world_wait(&world, 1);
    assert_string_equal(only_event(&world, &pawl_taken_event)->text, "riveter");
    assert_int_equal(inventory_of(&world)->weapon, SHOOTER_RIVETER);
    assert_int_equal(inventory_of(&world)->ammo[SHOOTER_BULLETS], 90);
    world_close(&world);
}

TEST(one_who_is_firing_keeps_its_weapon_in_hand)
{
    World world = arena_open_keyed(solo, HUMBLE, RIVETER_HERE);
    world_run(&world, 1, 0, 0, FIRE);
    assert_true(inventory_of(&world)->owned & BIT(RIVETER));
    assert_int_equal(inventory_of(&world)->weapon, SHOOTER_PISTOL);
    world_close(&world);
}

TEST(a_weapon_that_is_owned_stays_until_there_is_room_for_its_ammunition)
{
    World world = arena_open_keyed(
        solo, "'loadout':{'weapons':['pistol','riveter'],'weapon':'pistol','ammo':{'bullets':200}}",
        RIVETER_HERE);
    world_wait(&world, 2);
    assert_true(named(&world, "r").generation);
    inventory_of(&world)->ammo[SHOOTER_BULLETS] = 10;
    world_wait(&world, 1);
    assert_int_equal(inventory_of(&world)->ammo[SHOOTER_BULLETS], 60);
    assert_int_equal(inventory_of(&world)->weapon, SHOOTER_PISTOL);
    world_close(&world);
}

TEST(in_deathmatch_a_weapon_comes_back_and_death_loses_it)
{
    World world = arena_open_keyed(deathmatch, HUMBLE,
                                   "{'type':'pickup','name':'r','gives':'riveter','at':[30,1,0]}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(30, 0, 0));
    world_idle(&world, 1);
    assert_true(inventory_of(&world)->owned & BIT(RIVETER));
    die_and_return(&world);
    assert_humble(world.sim, world.player);
    world_idle(&world, 8 * 60 - 73);
    assert_true(pawl_is_hidden_from(world.sim, named(&world, "r"), 0));
    world_idle(&world, 3);
    assert_false(pawl_is_hidden_from(world.sim, named(&world, "r"), 0));
    world_close(&world);
}

TEST(a_partner_comes_back_with_its_weapons_and_a_stock_for_those_alone)
{
    World world = arena_open_keyed(coop, HUMBLE, "");
    inventory_of(&world)->owned |= BIT(MORTAR);
    die_and_return(&world);
    const uint32_t stock[SHOOTER_MAX_AMMO] = {[SHOOTER_BULLETS] = 45, [SHOOTER_GRENADES] = 4};
    assert_memory_equal(inventory_of(&world)->ammo, stock, sizeof stock);
    assert_int_equal(inventory_of(&world)->owned, BIT(FISTS) | BIT(PISTOL) | BIT(MORTAR));
    world_close(&world);
}

typedef struct Ordeal {
    float blow;
    uint32_t first_blow_at, between_blows, shells;
} Ordeal;

static Ordeal stand_before_a_runner(PawlDifficulty difficulty)
{
    World world = arena_open_keyed((PawlSimDesc){.difficulty = difficulty}, HUMBLE,
                                   "{'type':'monster','kind':'runner','at':[0,0,-1.5],'yaw':3.14},"
                                   "{'type':'pickup','gives':'shells','at':[0,1,0]}");
    health_of(&world, world.player)->armour = 0;
    Ordeal ordeal = {0};
    while (!ordeal.between_blows && pawl_sim_steps(world.sim) < 600) {
        world_wait(&world, 1);
        if (event_count(&world, &pawl_hurt_event) && ordeal.first_blow_at) {
            ordeal.between_blows = pawl_sim_steps(world.sim) - ordeal.first_blow_at;
        } else if (event_count(&world, &pawl_hurt_event)) {
            ordeal.first_blow_at = pawl_sim_steps(world.sim);
            ordeal.blow = 80 - health_of(&world, world.player)->points;
        }
    }
    ordeal.shells = inventory_of(&world)->ammo[SHOOTER_SHELLS];
    world_close(&world);
    return ordeal;
}

TEST(the_difficulty_changes_damage_reaction_rate_and_ammunition)
{
    Ordeal easy = stand_before_a_runner(PAWL_DIFFICULTY_EASY);
    Ordeal normal = stand_before_a_runner(PAWL_DIFFICULTY_NORMAL);
    Ordeal hard = stand_before_a_runner(PAWL_DIFFICULTY_HARD);
    assert_near(easy.blow, 4.5, 1e-4);
    assert_near(normal.blow, 9, 0);
    assert_near(hard.blow, 12.6, 1e-4);
    assert_in_range(normal.first_blow_at, hard.first_blow_at + 5, easy.first_blow_at - 5);
    assert_in_range(normal.between_blows, hard.between_blows + 5, easy.between_blows - 5);
    assert_int_equal(easy.shells, 12);
    assert_int_equal(normal.shells, 8);
    assert_int_equal(hard.shells, 8);
}

static bool proves_with(const char *loadout)
{
    World world = world_open_keyed(
        (PawlSimDesc){.kinds = shooter_kinds_create(NULL)}, loadout,
        "{'at':[-3,3,-3],'size':[1,6,20]},{'at':[3,3,-3],'size':[1,6,20]},"
        "{'at':[0,3,7],'size':[7,6,1]},{'at':[0,3,-13],'size':[7,6,1]}",
        "{'type':'breakable','at':[0,5.5,5],'size':[1,1,1],'target':'gate'},"
        "{'type':'breakable','name':'gate','at':[0,3,-6],'size':[5,6,0.5],'health':0},"
        "{'type':'exit','at':[0,1,-10]}");
    PawlIssues issues = {0};
    PawlProof *proof =
        shooter_prove(&(PawlProofDesc){.level = world.level, .kinds = world.kinds}, &issues);
    bool proved = proof && proof->verdict == PAWL_COMPLETABLE;
    pawl_proof_destroy(proof);
    pawl_issues_free(&issues);
    world_close(&world);
    return proved;
}

TEST(a_proof_reaches_only_as_far_as_the_levels_loadout)
{
    assert_true(proves_with(HUMBLE));
    assert_false(proves_with("'loadout':{'weapons':['fists']}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_mode_one_who_brings_nothing_gets_the_levels_loadout),
        cmocka_unit_test(so_does_a_late_joiner_whatever_its_partner_has_found),
        cmocka_unit_test(
            a_weapon_that_all_have_taken_is_there_for_a_late_joiner_and_for_the_next_in_its_seat),
        cmocka_unit_test(what_is_carried_wins_over_the_levels_loadout),
        cmocka_unit_test(a_levels_own_weapon_goes_on_only_to_a_level_with_the_same_roster),
        cmocka_unit_test(the_weapons_of_a_standalone_roster_do_not_turn_into_the_games),
        cmocka_unit_test(a_level_of_version_1_keeps_its_hash_and_its_weapons_whatever_its_keys),
        cmocka_unit_test(a_new_weapon_is_taken_in_hand_with_its_ammunition),
        cmocka_unit_test(one_who_is_firing_keeps_its_weapon_in_hand),
        cmocka_unit_test(a_weapon_that_is_owned_stays_until_there_is_room_for_its_ammunition),
        cmocka_unit_test(in_deathmatch_a_weapon_comes_back_and_death_loses_it),
        cmocka_unit_test(a_partner_comes_back_with_its_weapons_and_a_stock_for_those_alone),
        cmocka_unit_test(the_difficulty_changes_damage_reaction_rate_and_ammunition),
        cmocka_unit_test(a_proof_reaches_only_as_far_as_the_levels_loadout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
