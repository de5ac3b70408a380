#include "arena.h"

#include <math.h>

/* A tank that stays where it is and does not strike back. */
static PawlEntity add_dummy(World *world, float x, float z)
{
    PawlEntity dummy = pawl_entity_create(world->sim);
    assert_true(shooter_monster_add(world->sim, dummy, SHOOTER_TANK, pawl_vec3(x, 0, z), 0));
    ShooterMonster *monster = pawl_get(world->sim, dummy, &shooter_monster_component);
    monster->state = SHOOTER_DEAD;
    monster->flinches_at = monster->strikes_at = UINT32_MAX;
    ((PawlWalker *)pawl_get(world->sim, dummy, &pawl_walker_component))->speed = 1e-6f;
    return dummy;
}

static void fire_at(World *world, ShooterWeaponId weapon, PawlVec3 point)
{
    inventory_of(world)->weapon = weapon;
    world_look_at(world, point);
    world_tap(world, FIRE);
}

TEST(the_pistol_rewards_the_head_and_falls_off_with_distance)
{
    static const struct {
        float distance, height, damage;
    } cases[] = {
        {10, 1.2f, 14}, {10, 1.95f, 35}, {10, 0.7f, 8.4f}, {47.5f, 1.2f, 9.8f}, {90, 1.2f, 5.6f}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        World world = arena_open("", "");
        PawlEntity dummy = add_dummy(&world, 0, -cases[i].distance - 0.62f);
        fire_at(&world, SHOOTER_PISTOL, pawl_vec3(0, cases[i].height, -cases[i].distance));
        assert_near(damage_to(&world, dummy), cases[i].damage, 0.01);
        assert_int_equal(inventory_of(&world)->ammo[SHOOTER_BULLETS], 89);
        world_close(&world);
    }
}

static size_t shots_in(World *world, int steps, bool tapping)
{
    size_t shots = 0;
    for (int step = 0; step < steps; step++) {
        world_run(world, 1, 0, 0, tapping && step % 2 ? 0 : FIRE);
        shots += event_count(world, &shooter_shot_event);
    }
    world_wait(world, 70);
    return shots;
}

TEST(weapons_fire_at_their_rate_whether_fire_is_held_or_tapped)
{
    World world = arena_open("", "");
    assert_int_equal(shots_in(&world, 120, false), 8);
    assert_int_equal(shots_in(&world, 120, true), 8);
    inventory_of(&world)->weapon = SHOOTER_FISTS;
    assert_int_equal(shots_in(&world, 120, false), 4);
    world_close(&world);
}

static void arm(World *world, ShooterWeaponId weapon, uint32_t rounds)
{
    ShooterInventory *inventory = inventory_of(world);
    inventory->owned |= UINT64_C(1) << weapon;
    inventory->ammo[shooter_roster(world->sim)->weapons[weapon].ammo] = rounds;
    inventory->weapon = weapon;
}

TEST(the_riveter_fires_ten_times_a_second_within_its_scatter)
{
    World world = arena_open("", "");
    arm(&world, SHOOTER_RIVETER, 100);
    float widest = 0;
    for (int step = 0; step < 120; step++) {
        world_run(&world, 1, 0, 0, FIRE);
        PawlEvents shots = pawl_events(world.sim, &shooter_shot_event);
        widest = shots.count
                     ? pawl_max(widest, fabsf(((const ShooterShot *)shots.first)->direction.x))
                     : widest;
    }
    assert_int_equal(inventory_of(&world)->ammo[SHOOTER_BULLETS], 80);
    assert_near(widest, 0.015, 0.007);
    world_close(&world);
}

TEST(the_lance_goes_through_bodies_but_not_walls)
{
    World world = arena_open("{'at':[0,2,-25],'size':[9,4,1]}", "");
    PawlEntity first = add_dummy(&world, 0, -10), second = add_dummy(&world, 0, -20);
    PawlEntity hidden = add_dummy(&world, 0, -30);
    arm(&world, SHOOTER_LANCE, 1);
    fire_at(&world, SHOOTER_LANCE, pawl_vec3(0, 1.6f, -10));
    assert_near(damage_to(&world, first), 150, 0);
    assert_near(damage_to(&world, second), 150, 0);
    assert_near(damage_to(&world, hidden), 0, 0);
    const ShooterShot *shot = pawl_events(world.sim, &shooter_shot_event).first;
    assert_near(shot->end.z, -24.5, 0.01);
    world_close(&world);
}

TEST(a_weapon_that_runs_dry_under_a_held_trigger_clicks_once_and_gives_way_to_no_explosive)
{
    World world = arena_open("", "");
    arm(&world, SHOOTER_RIVETER, 2);
    size_t clicks = 0;
    for (int step = 0; step < 40; step++) {
        world_run(&world, 1, 0, 0, FIRE);
        clicks += event_count(&world, &shooter_dry_fire_event);
    }
    assert_int_equal(clicks, 1);
    assert_int_equal(inventory_of(&world)->weapon, SHOOTER_SHOTGUN);
    assert_int_equal(inventory_of(&world)->ammo[SHOOTER_SHELLS], 29);
    world_close(&world);
}

TEST(under_the_first_rules_a_gun_fires_once_for_each_press)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.first_rules = true;
    World world = arena_open_keyed((PawlSimDesc){.tuning = &tuning}, "", "");
    assert_int_equal(shots_in(&world, 120, false), 1);
    inventory_of(&world)->ammo[SHOOTER_BULLETS] = 0;
    world_wait(&world, 1);
    assert_int_equal(inventory_of(&world)->weapon, SHOOTER_LAUNCHER);
    world_close(&world);
}

TEST(switching_keeps_the_cooldown_and_an_empty_weapon_gives_way_once_fire_is_released)
{
    World world = arena_open("", "");
    ShooterInventory *inventory = inventory_of(&world);
    inventory->ammo[SHOOTER_SHELLS] = 1;
    inventory->ammo[SHOOTER_ROCKETS] = 0;
    world.input.slot = 1 + SHOOTER_SHOTGUN;
    world_run(&world, 1, 0, 0, FIRE);
    world.input.slot = 0;
    world_run(&world, 5, 0, 0, FIRE);
    assert_true(inventory->weapon == SHOOTER_SHOTGUN && inventory->ammo[SHOOTER_SHELLS] == 0);
    world_wait(&world, 1);
    assert_int_equal(inventory->weapon, SHOOTER_PISTOL);
    world_tap(&world, FIRE);
    assert_int_equal(event_count(&world, &shooter_shot_event), 0);
    world_tap(&world, PAWL_ACTION_BIT(SHOOTER_ACTION_NEXT_WEAPON));
    assert_int_equal(inventory->weapon, SHOOTER_FISTS);
    world_tap(&world, PAWL_ACTION_BIT(SHOOTER_ACTION_PREVIOUS_WEAPON));
    assert_int_equal(inventory->weapon, SHOOTER_PISTOL);
    world_close(&world);
}

TEST(recoil_lifts_the_aim_after_the_shot_and_leaves_the_pitch_alone)
{
    World world = arena_open("", "");
    fire_at(&world, SHOOTER_SHOTGUN, pawl_vec3(0, 1.6f, -100));
    const ShooterShot *shot = pawl_events(world.sim, &shooter_shot_event).first;
    assert_near(shot->direction.y, 0, 1e-4);
    assert_near(pawl_player_pitch(world.sim, world.player), 0.05, 1e-4);
    world_wait(&world, 30);
    assert_near(pawl_player_pitch(world.sim, world.player), 0.05 * exp(-2.25), 1e-4);
    world_close(&world);
}

TEST(the_shotgun_puts_one_pellet_in_the_middle_and_seven_on_a_ring)
{
    World world = arena_open("{'at':[0,5,-10.5],'size':[20,10,1]}", "");
    fire_at(&world, SHOOTER_SHOTGUN, pawl_vec3(0, 1.6f, -10));
    PawlEvents impacts = pawl_events(world.sim, &shooter_impact_event);
    assert_int_equal(impacts.count, 8);
    PAWL_EACH_EVENT (impact, world.sim, shooter_impact_event) {
        float off = glms_vec3_distance(impact->position, pawl_vec3(0, 1.6f, -10));
        assert_near(off, impact == impacts.first ? 0 : 1, impact == impacts.first ? 0.01 : 0.36);
    }
    world_close(&world);
}

TEST(pellets_are_summed_into_one_hit_that_knocks_back)
{
    World world = arena_open("", "");
    PawlEntity dummy = add_dummy(&world, 0, -2);
    fire_at(&world, SHOOTER_SHOTGUN, pawl_vec3(0, 1.3f, -2));
    assert_int_equal(event_count(&world, &pawl_hurt_event), 1);
    assert_near(damage_to(&world, dummy), 88, 0.01);
    assert_near(pawl_walker_state(world.sim, dummy).velocity.z, -2, 1e-4);
    world_close(&world);
}

TEST(fists_hit_all_in_the_arc_that_no_wall_hides_and_berserk_doubles_it)
{
    World world = arena_open("{'at':[-0.6,2,-1],'size':[0.3,4,0.1]}", "");
    PawlEntity ahead = add_dummy(&world, 0.7f, -1.9f);
    PawlEntity hidden = add_dummy(&world, -1, -1.8f);
    PawlEntity beside = add_dummy(&world, 1.6f, -0.6f);
    inventory_of(&world)->berserk = 10;
    fire_at(&world, SHOOTER_FISTS, pawl_vec3(0, 1.6f, -9));
    assert_near(damage_to(&world, ahead), 40, 0);
    assert_near(damage_to(&world, hidden) + damage_to(&world, beside), 0, 0);
    world_close(&world);
}

static const ShooterBlast *await_blast(World *world)
{
    for (int steps = 0; event_count(world, &shooter_blast_event) == 0; steps++) {
        assert_true(steps < 1000);
        world_wait(world, 1);
    }
    return pawl_events(world->sim, &shooter_blast_event).first;
}

TEST(a_blast_fades_with_distance_is_shielded_by_walls_and_spares_nobody)
{
    World world = arena_open("{'at':[0,5,-3.1],'size':[20,10,0.2]}",
                             "{'type':'crate','name':'c','at':[-2,0,-2]}");
    PawlEntity open = add_dummy(&world, 2, -2);
    PawlEntity shielded = add_dummy(&world, 0, -4);
    inventory_of(&world)->berserk = 1000;
    fire_at(&world, SHOOTER_LAUNCHER, pawl_vec3(0, 1.6f, -3));
    PawlVec3 centre = await_blast(&world)->position;
    assert_vec3_near(centre, pawl_vec3(0, 1.6f, -2.86f), 0.003);
    float own = 1 - 0.85f * glms_vec3_distance(centre, pawl_vec3(0, 0.9f, 0)) / 4.5f;
    assert_near(damage_to(&world, world.player), 90 * own, 0.05);
    assert_near(glms_vec3_norm(pawl_walker_state(world.sim, world.player).velocity), 9 * own, 0.15);
    assert_near(damage_to(&world, open),
                180 * (1 - 0.85 * glms_vec3_distance(centre, pawl_vec3(2, 1.2f, -2)) / 4.5), 0.1);
    assert_near(damage_to(&world, shielded), 0, 0);
    world_wait(&world, 30);
    assert_true(pawl_entity_position(world.sim, named(&world, "c")).x < -2.1f);
    world_close(&world);
}

TEST(at_most_64_projectiles_fly_and_each_bursts_after_six_seconds)
{
    World world = arena_open("", "");
    for (int i = 0; i < 66; i++) {
        assert_int_equal(
            shooter_attack(world.sim, world.player,
                           &shooter_roster(world.sim)->weapons[SHOOTER_LAUNCHER].attack,
                           pawl_vec3(0, 1, 0)),
            i < 64);
    }
    assert_int_equal(pawl_sim_refusals(world.sim), 2);
    world_wait(&world, 359);
    assert_int_equal(event_count(&world, &shooter_blast_event), 0);
    world_wait(&world, 1);
    assert_int_equal(event_count(&world, &shooter_blast_event), 64);
    world_close(&world);
}

TEST(a_blast_over_a_mosaic_of_thousands_of_brushes_still_hurts)
{
    PawlBuffer mosaic = {0};
    pawl_buffer_print(&mosaic, "{'at':[0,5,-3.1],'size':[20,10,0.2]}");
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            pawl_buffer_print(&mosaic, ",{'at':[%g,-0.05,%g],'size':[0.1,0.1,0.1]}",
                              0.1 * column - 2, 0.1 * row - 4);
        }
    }
    World world = arena_open(mosaic.data, "");
    PawlEntity dummy = add_dummy(&world, 2, -2);
    fire_at(&world, SHOOTER_LAUNCHER, pawl_vec3(0, 1.6f, -3));
    await_blast(&world);
    assert_true(damage_to(&world, dummy) > 40 && damage_to(&world, world.player) > 30);
    pawl_buffer_free(&mosaic);
    world_close(&world);
}

TEST(a_players_rocket_takes_the_place_of_a_monsters_when_all_64_fly)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'tank','at':[50,0,0]}");
    const ShooterAttack *rocket = &shooter_roster(world.sim)->weapons[SHOOTER_LAUNCHER].attack;
    for (int i = 0; i < SHOOTER_MAX_PROJECTILES; i++) {
        shooter_attack(world.sim, named(&world, "m"), rocket, pawl_vec3(0, 1, 0));
    }
    assert_false(shooter_attack(world.sim, named(&world, "m"), rocket, pawl_vec3(0, 1, 0)));
    assert_true(shooter_attack(world.sim, world.player, rocket, pawl_vec3(0, 1, 0)));
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pistol_rewards_the_head_and_falls_off_with_distance),
        cmocka_unit_test(weapons_fire_at_their_rate_whether_fire_is_held_or_tapped),
        cmocka_unit_test(the_riveter_fires_ten_times_a_second_within_its_scatter),
        cmocka_unit_test(the_lance_goes_through_bodies_but_not_walls),
        cmocka_unit_test(
            a_weapon_that_runs_dry_under_a_held_trigger_clicks_once_and_gives_way_to_no_explosive),
        cmocka_unit_test(under_the_first_rules_a_gun_fires_once_for_each_press),
        cmocka_unit_test(
            switching_keeps_the_cooldown_and_an_empty_weapon_gives_way_once_fire_is_released),
        cmocka_unit_test(recoil_lifts_the_aim_after_the_shot_and_leaves_the_pitch_alone),
        cmocka_unit_test(the_shotgun_puts_one_pellet_in_the_middle_and_seven_on_a_ring),
        cmocka_unit_test(pellets_are_summed_into_one_hit_that_knocks_back),
        cmocka_unit_test(fists_hit_all_in_the_arc_that_no_wall_hides_and_berserk_doubles_it),
        cmocka_unit_test(a_blast_fades_with_distance_is_shielded_by_walls_and_spares_nobody),
        cmocka_unit_test(at_most_64_projectiles_fly_and_each_bursts_after_six_seconds),
        cmocka_unit_test(a_blast_over_a_mosaic_of_thousands_of_brushes_still_hurts),
        cmocka_unit_test(a_players_rocket_takes_the_place_of_a_monsters_when_all_64_fly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
