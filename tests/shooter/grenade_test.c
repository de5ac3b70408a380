/* The mortar's grenades. */
#include "arena.h"

#include <math.h>

#define MORTAR "'loadout':{'weapons':['mortar'],'ammo':{'grenades':30}}"

static World open_range(const char *keys, const char *brushes, const char *entities)
{
    return world_open_keyed((PawlSimDesc){.kinds = shooter_kinds_create(NULL)}, keys, brushes,
                            entities);
}

/* The first in flight, or NULL. */
static ShooterProjectile *grenade_of(const World *world)
{
    PawlQuery query = pawl_query(world->sim, &shooter_projectile_component, NULL);
    return pawl_query_next(&query) ? query.row : NULL;
}

/* One with a long fuse, as if it had been thrown from there. */
static ShooterProjectile *drop(World *world, PawlVec3 position, PawlVec3 velocity)
{
    world_tap(world, FIRE);
    ShooterProjectile *grenade = grenade_of(world);
    assert_non_null(grenade);
    grenade->position = position;
    grenade->velocity = velocity;
    grenade->steps_left = 1000;
    return grenade;
}

typedef struct Flight {
    int steps;
    size_t bounces;
    float highest, lowest;
    ShooterBlast blast;
} Flight;

static Flight follow(World *world)
{
    Flight flight = {.lowest = INFINITY};
    for (const ShooterProjectile *grenade; (grenade = grenade_of(world)); flight.steps++) {
        flight.highest = pawl_max(flight.highest, grenade->position.y);
        flight.lowest = pawl_min(flight.lowest, grenade->position.y);
        world_wait(world, 1);
        flight.bounces += event_count(world, &shooter_bounce_event);
    }
    assert_int_equal(event_count(world, &shooter_blast_event), 1);
    flight.blast = *(const ShooterBlast *)pawl_events(world->sim, &shooter_blast_event).first;
    return flight;
}

TEST(a_grenade_arcs_bounces_and_bursts_at_the_end_of_its_fuse)
{
    World world = open_range(MORTAR, "", "");
    world_tap(&world, FIRE);
    Flight flight = follow(&world);
    assert_int_equal(flight.steps, 120);
    assert_in_range(flight.bounces, 2, 4);
    assert_near(flight.highest, 1.9, 0.1);
    assert_near(flight.lowest, 0.122, 0.003);
    assert_near(flight.blast.position.z, -25, 3);
    assert_string_equal(flight.blast.look->name, "grenade");
    world_close(&world);
}

TEST(it_bursts_at_once_on_flesh_and_on_a_barrel)
{
    static const char *const targets[] = {
        "{'type':'monster','kind':'tank','name':'t','at':[0,0,-11]}",
        "{'type':'barrel','name':'t','at':[0,0,-11],'health':999}"};
    for (size_t i = 0; i < PAWL_COUNT(targets); i++) {
        World world = open_range(MORTAR, "", targets[i]);
        world_tap(&world, FIRE);
        Flight flight = follow(&world);
        assert_in_range(flight.steps, 25, 35);
        assert_true(pawl_entity_equal(flight.blast.target, named(&world, "t")));
        world_close(&world);
    }
}

TEST(it_comes_back_off_a_wall_and_does_not_spare_its_owner)
{
    World world = open_range(MORTAR, "{'at':[0,5,-6],'size':[9,10,0.05]}", "");
    world_tap(&world, FIRE);
    assert_true(follow(&world).blast.position.z > -4);
    assert_true(damage_to(&world, world.player) > 15);
    world_close(&world);
}

TEST(it_rolls_down_a_ramp_and_down_terrain)
{
    static const struct {
        const char *keys, *brushes;
    } slopes[] = {
        {MORTAR, "{'at':[20,2,0],'size':[8,4,8],'ramp':'+x'}"},
        {MORTAR ",'terrains':[{'at':[20,2,0],'size':[8,4,8],'heights':['0000ffff','0000ffff']}]",
         ""},
    };
    for (size_t i = 0; i < PAWL_COUNT(slopes); i++) {
        World world = open_range(slopes[i].keys, slopes[i].brushes, "");
        const ShooterProjectile *grenade = drop(&world, pawl_vec3(22, 5, 0), glms_vec3_zero());
        for (int step = 0; step < 400; step++) {
            world_wait(&world, 1);
            assert_true(grenade->position.y > pawl_max((grenade->position.x - 16) / 2, 0) + 0.1f);
        }
        assert_true(grenade->position.x < 16);
        assert_near(glms_vec3_norm(grenade->velocity), 0, 0.01);
        world_close(&world);
    }
}

TEST(a_platform_carries_it_up_and_along)
{
    World world = open_range(
        MORTAR, "",
        "{'type':'platform','name':'p','at':[20,1,0],'size':[4,0.4,4],'travel':[8,6,0],'speed':2}");
    const ShooterProjectile *grenade = drop(&world, pawl_vec3(20, 1.6f, 0), glms_vec3_zero());
    world_wait(&world, 240);
    PawlVec3 deck = pawl_entity_position(world.sim, named(&world, "p"));
    assert_true(deck.y > 3);
    assert_near(grenade->position.y, deck.y + 0.32f, 0.05);
    assert_near(grenade->position.x, deck.x, 1.2);
    world_close(&world);
}

TEST(a_mover_shoves_it_along_the_floor)
{
    World world = open_range(
        MORTAR, "",
        "{'type':'platform','name':'p','at':[20,1,0],'size':[2,2,2],'travel':[12,0,0],'speed':3}");
    const ShooterProjectile *grenade = drop(&world, pawl_vec3(22, 0.125f, 0), glms_vec3_zero());
    world_wait(&world, 200);
    assert_true(grenade->position.x > pawl_entity_position(world.sim, named(&world, "p")).x + 1);
    assert_near(grenade->position.y, 0.122, 0.01);
    world_close(&world);
}

#define YARD                                                                                       \
    "{'at':[0,5,-12],'size':[30,10,1],'yaw':0.4}",                                                 \
        "{'type':'platform','at':[0,0.5,-8],'size':[4,0.4,4],'travel':[0,2,0]},"                   \
        "{'type':'monster','kind':'tank','at':[9,0,-4]}"

static PawlInput bombarding(void)
{
    return (PawlInput){.held = FIRE, .look = pawl_vec2(0.002f, 0)};
}

TEST(grenades_in_flight_survive_rollback)
{
    World world = open_range(MORTAR, YARD);
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    PawlRollback *ring = pawl_rollback_create(&stepper, 16, NULL);
    World plain = open_range(MORTAR, YARD);
    const PawlInput truth = bombarding(), guess = {0};
    size_t bounces = 0;
    for (uint64_t step = 0; step < 240; step++) {
        pawl_sim_step(plain.sim, &truth);
        bounces += event_count(&plain, &shooter_bounce_event);
        pawl_rollback_step(ring, &guess);
        for (uint64_t late = step - 7; step % 8 == 7 && late <= step; late++) {
            assert_true(pawl_rollback_set_input(ring, late, 0, &truth, NULL));
        }
        pawl_rollback_resimulate(ring);
    }
    assert_true(bounces > 4);
    assert_int_equal(pawl_state_hash(pawl_sim_state(world.sim)),
                     pawl_state_hash(pawl_sim_state(plain.sim)));
    pawl_rollback_destroy(ring);
    world_close(&plain);
    world_close(&world);
}

TEST(grenades_in_flight_survive_a_save)
{
    World world = open_range(MORTAR, YARD), loaded = open_range(MORTAR, YARD);
    const PawlInput input = bombarding();
    for (int step = 0; step < 100; step++) {
        pawl_sim_step(world.sim, &input);
    }
    assert_true(
        pawl_save_write(pawl_sim_state(world.sim), NULL, scratch_path("save.json").text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(loaded.sim), scratch_path("save.json").text, NULL));
    assert_non_null(grenade_of(&loaded));
    world_idle(&world, 130);
    world_idle(&loaded, 130);
    assert_int_equal(pawl_state_hash(pawl_sim_state(world.sim)),
                     pawl_state_hash(pawl_sim_state(loaded.sim)));
    world_close(&loaded);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grenade_arcs_bounces_and_bursts_at_the_end_of_its_fuse),
        cmocka_unit_test(it_bursts_at_once_on_flesh_and_on_a_barrel),
        cmocka_unit_test(it_comes_back_off_a_wall_and_does_not_spare_its_owner),
        cmocka_unit_test(it_rolls_down_a_ramp_and_down_terrain),
        cmocka_unit_test(a_platform_carries_it_up_and_along),
        cmocka_unit_test(a_mover_shoves_it_along_the_floor),
        cmocka_unit_test(grenades_in_flight_survive_rollback),
        cmocka_unit_test(grenades_in_flight_survive_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
