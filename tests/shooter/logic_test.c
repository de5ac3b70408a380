/* The shooter among a level's logic. */
#include "arena.h"

#define WALL "{'type':'wall','name':'wall','at':[40,1,0],'size':[1,2,1]},"

static World open_level(const char *brushes, const char *entities)
{
    return world_open_2((PawlSimDesc){.kinds = shooter_kinds_create(NULL), .seed = 1}, brushes,
                        entities);
}

static bool exists(const World *world, const char *name)
{
    return named(world, name).generation != 0;
}

static ShooterMonsterState state_of(const World *world, const char *name)
{
    return ((const ShooterMonster *)pawl_get(world->sim, named(world, name),
                                             &shooter_monster_component))
        ->state;
}

static void shoot_at(World *world, ShooterWeaponId weapon, PawlVec3 point)
{
    inventory_of(world)->weapon = weapon;
    world_look_at(world, point);
    world_tap(world, FIRE);
    world_wait(world, 40);
}

TEST(every_weapon_sets_off_what_must_be_damaged)
{
    for (ShooterWeaponId weapon = 0; weapon <= SHOOTER_LAUNCHER; weapon++) {
        World world = open_level(
            "",
            WALL "{'type':'trigger','at':[0,1.5,-2],'size':[1,1,0.2],'health':5,'remove':'wall'}");
        shoot_at(&world, weapon, pawl_vec3(0, 1.5f, -2));
        assert_false(exists(&world, "wall"));
        world_close(&world);
    }
}

TEST(a_blast_reaches_the_near_end_of_a_long_weak_spot_but_not_one_behind_a_wall)
{
    World world = open_level("{'at':[0,2,-11],'size':[80,4,1]}",
                             "{'type':'trigger','name':'near','at':[12,1,-10.6],'size':[20,1,0.4],'"
                             "health':5,'message':'-'},"
                             "{'type':'trigger','name':'behind','at':[0,1,-12],'size':[1,1,0.4],'"
                             "health':5,'message':'-'}");
    shoot_at(&world, SHOOTER_LAUNCHER, pawl_vec3(0, 1.5f, -10.5f));
    assert_false(exists(&world, "near"));
    assert_true(exists(&world, "behind"));
    world_close(&world);
}

TEST(shots_and_sight_pass_through_what_stops_only_bodies)
{
    for (ShooterWeaponId weapon = SHOOTER_PISTOL; weapon <= SHOOTER_LAUNCHER; weapon++) {
        World world = open_level("{'at':[0,2,-8],'size':[200,4,6],'passesShots':true}",
                                 "{'type':'monster','name':'m','kind':'tank','at':[0,0,-12]}");
        world_wait(&world, 5);
        assert_int_equal(state_of(&world, "m"), SHOOTER_ALERT);
        shoot_at(&world, weapon, pawl_vec3(0, 1.2f, -12));
        assert_true(damage_to(&world, named(&world, "m")) > 0);
        world_close(&world);
    }
}

TEST(monsters_fire_when_they_die)
{
    World world = open_level(
        "", WALL "{'type':'counter','name':'both','remove':'wall'},"
                 "{'type':'monster','name':'a','kind':'runner','at':[0,0,-60],'target':'both'},"
                 "{'type':'monster','name':'b','kind':'runner','at':[5,0,-60],'target':'both'}");
    for (int i = 0; i < 3; i++) {
        pawl_damage(world.sim, named(&world, "a"), &(PawlDamage){.amount = 40});
    }
    assert_true(exists(&world, "wall"));
    pawl_damage(world.sim, named(&world, "b"), &(PawlDamage){.amount = 99});
    assert_false(exists(&world, "wall"));
    world_close(&world);
}

#define SLEEPER "{'type':'monster','name':'m','kind':'runner','at':[0,0,-60]"

TEST(a_monster_wakes_when_fired_but_not_in_a_level_of_version_1)
{
    World world = open_level("", SLEEPER "}");
    World old = arena_open("", SLEEPER "}");
    activate(&world, "m");
    activate(&old, "m");
    assert_int_equal(state_of(&world, "m"), SHOOTER_CHASE);
    assert_int_equal(state_of(&old, "m"), SHOOTER_IDLE);
    world_close(&world);
    world_close(&old);
}

TEST(a_monster_in_ambush_ignores_noise)
{
    World world = open_level("", SLEEPER ",'ambush':true}");
    pawl_make_noise(world.sim, pawl_vec3(0, 0, -55), 20, world.player);
    assert_int_equal(state_of(&world, "m"), SHOOTER_IDLE);
    world_close(&world);
}

TEST(a_monster_patrols_markers_and_stays_at_the_last)
{
    World world =
        open_level("", SLEEPER
                   ",'patrol':'a'},{'type':'marker','name':'a','at':[4,0,-60],'next':'b','wait':2},"
                   "{'type':'marker','name':'b','at':[4,0,-66]}");
    world_wait(&world, 150);
    assert_vec3_near(pawl_entity_feet(world.sim, named(&world, "m")), pawl_vec3(4, 0, -60), 0.7);
    world_wait(&world, 500);
    assert_vec3_near(pawl_entity_feet(world.sim, named(&world, "m")), pawl_vec3(4, 0, -66), 0.7);
    world_close(&world);
}

TEST(a_pickup_that_fires_is_taken_even_if_it_does_no_good)
{
    World world =
        open_level("", WALL "{'type':'pickup','name':'plain','gives':'health','at':[0,1,0]},"
                            "{'type':'pickup','gives':'health','at':[0,1,0],'remove':'wall'}");
    world_wait(&world, 2);
    assert_false(exists(&world, "wall"));
    assert_true(exists(&world, "plain"));
    world_close(&world);
}

TEST(a_secret_can_be_fired_and_fires)
{
    World world = open_level("", WALL "{'type':'secret','name':'s','at':[9,1,0],'remove':'wall'}");
    activate(&world, "s");
    assert_int_equal(shooter_tally(world.sim).secrets_found, 1);
    assert_false(exists(&world, "wall"));
    world_close(&world);
}

TEST(a_shot_barrel_bursts_and_sets_off_its_neighbours)
{
    World world = open_level(
        "",
        WALL "{'type':'barrel','at':[0,2,-30]},{'type':'barrel','at':[3,0,-30],'remove':'wall'},"
             "{'type':'monster','name':'m','kind':'runner','at':[6,0,-30]}");
    shoot_at(&world, SHOOTER_PISTOL, pawl_vec3(0, 0.6f, -30));
    assert_true(exists(&world, "wall"));
    shoot_at(&world, SHOOTER_PISTOL, pawl_vec3(0, 0.6f, -30));
    assert_false(exists(&world, "wall"));
    assert_int_equal(state_of(&world, "m"), SHOOTER_DEAD);
    world_close(&world);
}

TEST(a_trap_shoots_when_fired_or_at_its_interval)
{
    World world = open_level("", "{'type':'trap','name':'t','at':[0,1,-5],'direction':[0,0,1]}");
    World timed =
        open_level("", "{'type':'trap','at':[0,1,-5],'direction':[0,0,1],'interval':1,'damage':2}");
    activate(&world, "t");
    world_wait(&world, 170);
    world_wait(&timed, 170);
    assert_near(damage_to(&world, world.player), 9, 0);
    assert_near(damage_to(&timed, timed.player), 6, 0);
    world_close(&world);
    world_close(&timed);
}

#define LAVA "{'type':'liquid','at':[0,1,0],'size':[9,2,9],'damage':10,'interval':0.2}"

TEST(lava_ends_the_game_and_air_slows_it)
{
    World world = open_level("", LAVA);
    World suited = open_level("", LAVA ",{'type':'pickup','gives':'air','at':[0,1,0]}");
    world_wait(&world, 60);
    world_wait(&suited, 60);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_DEAD);
    assert_near(damage_to(&suited, suited.player), 60, 0);
    world_close(&world);
    world_close(&suited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_weapon_sets_off_what_must_be_damaged),
        cmocka_unit_test(
            a_blast_reaches_the_near_end_of_a_long_weak_spot_but_not_one_behind_a_wall),
        cmocka_unit_test(shots_and_sight_pass_through_what_stops_only_bodies),
        cmocka_unit_test(monsters_fire_when_they_die),
        cmocka_unit_test(a_monster_wakes_when_fired_but_not_in_a_level_of_version_1),
        cmocka_unit_test(a_monster_in_ambush_ignores_noise),
        cmocka_unit_test(a_monster_patrols_markers_and_stays_at_the_last),
        cmocka_unit_test(a_pickup_that_fires_is_taken_even_if_it_does_no_good),
        cmocka_unit_test(a_secret_can_be_fired_and_fires),
        cmocka_unit_test(a_shot_barrel_bursts_and_sets_off_its_neighbours),
        cmocka_unit_test(a_trap_shoots_when_fired_or_at_its_interval),
        cmocka_unit_test(lava_ends_the_game_and_air_slows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
