/* Pickups, secrets, notes, the loadout, and what the validator says of the shooter's kinds. */
#include "arena.h"

#include <string.h>

static World standing_on(const char *properties)
{
    char entity[160];
    pawl_format(entity, sizeof entity, "{'type':'pickup','name':'p','at':[0,1,0],%s}", properties);
    return arena_open("", entity);
}

TEST(a_pickup_that_does_no_good_stays_until_it_does)
{
    World world = standing_on("'gives':'health'");
    world_wait(&world, 5);
    assert_true(pawl_entity_exists(world.sim, named(&world, "p")));
    pawl_damage(world.sim, world.player, &(PawlDamage){40});
    world_wait(&world, 1);
    assert_string_equal(only_event(&world, &pawl_taken_event)->text, "health");
    assert_near(health_of(&world, world.player)->points, 85, 0);
    assert_false(pawl_entity_exists(world.sim, named(&world, "p")));
    world_close(&world);
}

TEST(a_pickup_with_a_respawn_comes_back_alone_and_in_coop)
{
    for (int coop = 0; coop < 2; coop++) {
        World world = arena_open_keyed(
            (PawlSimDesc){.open_seats = coop, .occupants = {coop}}, "'name':'Larder'",
            "{'type':'pickup','gives':'shells','respawn':2,'at':[0,1,0]}");
        world_idle(&world, 110);
        assert_int_equal(inventory_of(&world)->ammo[SHOOTER_SHELLS], 38);
        world_idle(&world, 20);
        assert_int_equal(inventory_of(&world)->ammo[SHOOTER_SHELLS], 46);
        world_close(&world);
    }
}

TEST(a_weapon_that_is_owned_already_is_told_of_as_its_ammunition)
{
    World world = standing_on("'gives':'shotgun'");
    world_wait(&world, 1);
    assert_string_equal(only_event(&world, &pawl_taken_event)->text, "shells");
    world_close(&world);
}

TEST(each_gift_gives_its_default_or_its_amount_up_to_the_cap)
{
    static const struct {
        const char *properties;
        ShooterLoadout after;
    } cases[] = {
        {"'gives':'armour'", {100, 50, {90, 30, 12}}},
        {"'gives':'armour','amount':250", {100, 100, {90, 30, 12}}},
        {"'gives':'bullets'", {100, 0, {110, 30, 12}}},
        {"'gives':'bullets','amount':1e9", {100, 0, {200, 30, 12}}},
        {"'gives':'shells'", {100, 0, {90, 38, 12}}},
        {"'gives':'shells','amount':2.6", {100, 0, {90, 33, 12}}},
        {"'gives':'rockets'", {100, 0, {90, 30, 16}}},
        {"'gives':'rockets','amount':-4", {100, 0, {90, 30, 12}}},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        World world = standing_on(cases[i].properties);
        world_wait(&world, 3);
        ShooterLoadout loadout = shooter_loadout_of(world.sim, world.player);
        loadout.owned = loadout.weapon = 0;
        assert_false(pawl_row_diff(&shooter_loadout_type, &loadout, &cases[i].after, NULL));
        world_close(&world);
    }
    World world = standing_on("'gives':'key','color':'jade'");
    world_wait(&world, 1);
    assert_true(pawl_has_key(world.sim, world.player, "jade"));
    world_close(&world);
}

TEST(a_power_is_always_taken_keeps_the_longer_time_and_runs_out)
{
    World world = standing_on("'gives':'berserk','amount':1");
    inventory_of(&world)->berserk = 500;
    world_wait(&world, 1);
    assert_true(event_count(&world, &pawl_taken_event) == 1 &&
                inventory_of(&world)->berserk == 499);
    world_close(&world);

    world = standing_on("'gives':'invulnerability'");
    world_wait(&world, 1199);
    assert_near(pawl_damage(world.sim, world.player, &(PawlDamage){50}), 0, 0);
    world_wait(&world, 1);
    assert_near(pawl_damage(world.sim, world.player, &(PawlDamage){50}), 50, 0);
    world_close(&world);
}

TEST(a_secret_counts_once_and_a_note_is_read_by_looking_at_it)
{
    World world = arena_open("", "{'type':'secret','at':[0,1,-3]},{'type':'secret','at':[50,1,0]},{"
                                 "'type':'note','at':[0,1.6,2],'text':'Mind the step'}");
    assert_null(shooter_note_in_view(world.sim, world.player));
    world_look_at(&world, pawl_vec3(0, 1.6f, 2));
    assert_string_equal(shooter_note_in_view(world.sim, world.player), "Mind the step");
    size_t found = 0;
    for (int step = 0; step < 240; step++) {
        world_run(&world, 1, 0, step / 60 % 2 ? 1 : -1, 0);
        found += event_count(&world, &shooter_secret_event);
    }
    assert_true(found == 1 && shooter_tally(world.sim).secrets_found == 1 &&
                shooter_tally(world.sim).secrets == 2);
    world_close(&world);
}

TEST(a_loadout_is_carried_into_another_level)
{
    World world = arena_open("", "");
    const ShooterLoadout carried = {37, 12, {1, 2, 3}, 5, SHOOTER_SHOTGUN};
    shooter_equip(world.sim, world.player, &carried);
    world_wait(&world, 1);
    ShooterLoadout loadout = shooter_loadout_of(world.sim, world.player);
    assert_false(pawl_row_diff(&shooter_loadout_type, &loadout, &carried, NULL));
    world_close(&world);
}

TEST(each_fault_of_a_shooter_kind_is_reported)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const char *text = quoted("{'entities':[{'type':'monster'},{'type':'monster','kind':'runer','"
                              "route':[[0,0]]},{'type':'pickup'},{'type':'pickup','gives':'armor'},"
                              "{'type':'pickup','gives':'health','amount':0},{'type':'note','text':"
                              "''},{'type':'spawner','waves':[{'kind':'tank'}]},"
                              "{'type':'spawner','name':'s','waves':[{'count':1e6},{'kind':'tank','"
                              "count':1.5,'dealy':1}]},{'type':'torch','color':'red'}]}");
    PawlIssues issues = {0};
    assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.entities", "at least 1 player_spawn");
    assert_issue(&issues, PAWL_WARNING, "$.entities", "at least 1 exit");
    assert_issue(&issues, PAWL_ERROR, "$.entities[0].kind", "missing");
    assert_issue(&issues, PAWL_ERROR, "$.entities[1].kind", "did you mean \"runner\"");
    assert_issue(&issues, PAWL_ERROR, "$.entities[1].route[0]", "three numbers");
    assert_issue(&issues, PAWL_ERROR, "$.entities[2].gives", "missing");
    assert_issue(&issues, PAWL_ERROR, "$.entities[3].gives", "did you mean \"armour\"");
    assert_issue(&issues, PAWL_WARNING, "$.entities[4].amount", "gives nothing");
    assert_issue(&issues, PAWL_ERROR, "$.entities[5].text", "empty");
    assert_issue(&issues, PAWL_ERROR, "$.entities[6].name", "missing");
    assert_issue(&issues, PAWL_ERROR, "$.entities[7].waves[0].kind", "missing");
    assert_issue(&issues, PAWL_ERROR, "$.entities[7].waves[0].count", "from 1 to 1000");
    assert_issue(&issues, PAWL_ERROR, "$.entities[7].waves[1].count", "whole number");
    assert_issue(&issues, PAWL_WARNING, "$.entities[7].waves[1].dealy", "did you mean \"delay\"");
    assert_issue(&issues, PAWL_ERROR, "$.entities[8].color", "three numbers");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(a_pickup_that_gives_a_key_opens_its_lock)
{
    World world = arena_open(
        "",
        "{'type':'door','name':'d','at':[0,1.5,-2],'size':[2,3,0.4],'travel':[0,3,0],'key':'red'},"
        "{'type':'pickup','gives':'key','color':'red','at':[0,1,0]}");
    world_wait(&world, 1);
    world_tap(&world, HOLD(USE));
    assert_int_equal(event_count(&world, &pawl_started_event), 1);
    world_close(&world);
}

TEST(a_pickup_that_gives_something_else_is_no_key_whatever_its_color)
{
    World world = arena_open("", "{'type':'pickup','gives':'health','color':'red','at':[9,1,0]}");
    assert_null(pawl_key_given(world.kinds, &world.level->entities[0]));
    world_close(&world);
}

TEST(pickups_and_exits_work_while_hundreds_of_monsters_stand_in_a_pile_of_triggers)
{
    PawlBuffer entities = {0};
    for (int i = 0; i < 16; i++) {
        pawl_buffer_print(&entities, "{'type':'trigger','target':'l','anyone':true,'once':false,"
                                     "'at':[65,2,65],'size':[50,4,50]},");
    }
    for (int i = 0; i < 400; i++) {
        pawl_buffer_print(&entities, "{'type':'monster','kind':'runner','at':[%d,0,%d]},",
                          45 + i % 20 * 2, 45 + i / 20 * 2);
    }
    pawl_buffer_print(&entities,
                      "{'type':'lamp','name':'l','at':[0,5,0]},{'type':'exit','at':[0,1,-5]},"
                      "{'type':'pickup','gives':'armour','at':[0,0.5,-2]}");
    World world = arena_open("", entities.data);
    world_run(&world, 60, 0, 1, 0);
    assert_true(health_of(&world, world.player)->armour > 0);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_COMPLETE);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
    pawl_buffer_free(&entities);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pickup_that_does_no_good_stays_until_it_does),
        cmocka_unit_test(a_pickup_with_a_respawn_comes_back_alone_and_in_coop),
        cmocka_unit_test(a_weapon_that_is_owned_already_is_told_of_as_its_ammunition),
        cmocka_unit_test(each_gift_gives_its_default_or_its_amount_up_to_the_cap),
        cmocka_unit_test(a_power_is_always_taken_keeps_the_longer_time_and_runs_out),
        cmocka_unit_test(a_secret_counts_once_and_a_note_is_read_by_looking_at_it),
        cmocka_unit_test(a_loadout_is_carried_into_another_level),
        cmocka_unit_test(each_fault_of_a_shooter_kind_is_reported),
        cmocka_unit_test(a_pickup_that_gives_a_key_opens_its_lock),
        cmocka_unit_test(a_pickup_that_gives_something_else_is_no_key_whatever_its_color),
        cmocka_unit_test(
            pickups_and_exits_work_while_hundreds_of_monsters_stand_in_a_pile_of_triggers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
