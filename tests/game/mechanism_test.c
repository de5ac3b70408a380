/* Buttons, triggers, keys, exits, fixtures and timers. */
#include "world.h"

#include <math.h>

#define FAR_DOOR "'type':'door','name':'d','at':[50,1,0],'size':[1,2,1],'travel':[0,2,0]"
#define BULB "{'type':'bulb','name':'bulb','light':'main'}"

static bool is_lit(const World *world)
{
    return pawl_fixture_brightness(world->sim, named(world, "bulb")) > 0;
}

/* Walks there by teleport, and stays for two steps; the events are those of the first. */
static void visit(World *world, float x)
{
    world_wait(world, 1);
    pawl_entity_teleport(world->sim, world->player, pawl_vec3(x, 0, 0));
    world_wait(world, 1);
}

TEST(a_door_started_by_a_button_is_reported_in_the_same_step)
{
    World world = world_open("", "{" FAR_DOOR "},{'type':'button','at':[0,1.6,-2],'target':'d'}");
    world_run(&world, 1, 0, 0, HOLD(USE));
    assert_true(
        pawl_entity_equal(only_event(&world, &pawl_started_event)->entity, named(&world, "d")));
    assert_int_equal(event_count(&world, &pawl_activated_event), 2);
    world_run(&world, 1, 0, 0, HOLD(USE));
    assert_int_equal(
        event_count(&world, &pawl_started_event) + event_count(&world, &pawl_activated_event), 0);
    world_close(&world);
}

TEST(use_reaches_two_and_a_half_metres_past_items_but_not_walls)
{
    static const struct {
        const char *brush, *between;
        float z;
        bool reached;
    } cases[] = {
        {"", "", -2.55f, true},
        {"", "", -2.6f, false},
        {"{'at':[0,1,-1],'size':[2,2,0.1]}", "", -2, false},
        {"", ",{'type':'key','color':'red','at':[0,1.6,-1]}", -2, true},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        char entities[256];
        pawl_format(entities, sizeof entities,
                    BULB ",{'type':'button','at':[0,1.6,%g],'target':'bulb'}%s", cases[i].z,
                    cases[i].between);
        World world = world_open(cases[i].brush, entities);
        world_tap(&world, HOLD(USE));
        assert_int_equal(!is_lit(&world), cases[i].reached);
        world_close(&world);
    }
}

TEST(touching_a_button_does_nothing)
{
    World world = world_open("", BULB ",{'type':'button','at':[0,1,-2],'target':'bulb'}");
    world_run(&world, 60, 0, 1, 0);
    assert_true(is_lit(&world) && player_feet(&world).z < -4);
    world_close(&world);
}

TEST(a_once_trigger_is_not_wasted_on_a_locked_door_and_keys_pass_through_relays)
{
    World world = world_open(
        "", "{" FAR_DOOR ",'key':'red'},{'type':'button','name':'b','at':[0,9,0],'target':'d'},"
            "{'type':'trigger','name':'t','at':[5,1,0],'size':[2,2,2],'target':'b'},"
            "{'type':'key','name':'k','color':'red','at':[-5,1,0]},{'type':'key','name':'spare','"
            "color':'red','at':[-9,1,0]}");
    visit(&world, 5);
    assert_string_equal(only_event(&world, &pawl_message_event)->text, "You need the red key.");
    assert_string_equal(only_event(&world, &pawl_refused_event)->text, "red");
    world_wait(&world, 1);
    assert_int_equal(event_count(&world, &pawl_message_event), 0);

    visit(&world, -5);
    assert_string_equal(only_event(&world, &pawl_taken_event)->text, "red");
    assert_int_equal(named(&world, "k").generation, 0);
    visit(&world, -9);
    assert_true(pawl_entity_exists(world.sim, named(&world, "spare")));

    visit(&world, 5);
    assert_int_equal(event_count(&world, &pawl_started_event), 1);
    assert_true(pawl_has_key(world.sim, world.player, "red"));
    visit(&world, 0);
    world_wait(&world, 600);
    assert_int_equal(activate(&world, "t"), PAWL_NOTHING_TO_DO);
    assert_int_equal(activate(&world, "b"), PAWL_ACTIVATED);
    world_close(&world);
}

TEST(a_trigger_fires_on_entering_and_for_actors_only_when_told)
{
    for (int anyone = 0; anyone < 2; anyone++) {
        char entities[256];
        pawl_format(entities, sizeof entities,
                    BULB ",{'type':'trigger','at':[5,1,0],'size':[4,2,4],'target':'bulb','once':"
                         "false,'anyone':%s}",
                    anyone ? "true" : "false");
        World world = world_open("", entities);
        visit(&world, 5);
        world_wait(&world, 7);
        assert_false(is_lit(&world));
        visit(&world, 0);
        visit(&world, 5);
        assert_true(is_lit(&world));
        pawl_actor_add(world.sim, pawl_entity_create(world.sim),
                       &(PawlActorDesc){pawl_shape_capsule(0.3f, 1.6f), {{6, 0, 1}}});
        world_wait(&world, 2);
        assert_int_equal(is_lit(&world), !anyone);
        world_close(&world);
    }
}

TEST(a_thin_trigger_is_not_skipped_at_a_hundred_metres_a_second)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.movement.walk_speed = 100;
    tuning.movement.ground_acceleration = 1e5f;
    for (int offset = 0; offset < 20; offset++) {
        World world = world_open_with(
            (PawlSimDesc){.tuning = &tuning}, "{'at':[0,2,-30],'size':[9,4,0.1]}",
            BULB
            ",{'type':'trigger','at':[0,1,-20],'size':[4,2,0.1],'target':'bulb','once':false}");
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0, 0.083f * (float)offset));
        world_run(&world, 40, 0, 1, 0);
        assert_false(is_lit(&world));
        assert_near(player_feet(&world).z, -29.6, 0.01);
        world_close(&world);
    }
}

TEST(relays_that_target_each_other_do_nothing_and_a_long_chain_works)
{
    PawlBuffer entities = {0};
    pawl_buffer_print(&entities, "{'type':'button','name':'a','target':'b'},{'type':'button','name'"
                                 ":'b','target':'a'},{'type':'bulb','name':'r0'}");
    for (int i = 1; i <= PAWL_MAX_RELAYS + 1; i++) {
        pawl_buffer_print(&entities, ",{'type':'button','name':'r%d','target':'r%d'}", i, i - 1);
    }
    World world = world_open("", entities.data);
    assert_int_equal(activate(&world, "a"), PAWL_NOTHING_TO_DO);
    assert_int_equal(activate(&world, "nobody"), PAWL_NOTHING_TO_DO);
    assert_int_equal(activate(&world, "r1024"), PAWL_ACTIVATED);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    assert_int_equal(activate(&world, "r1025"), PAWL_NOTHING_TO_DO);
    assert_int_equal(pawl_sim_refusals(world.sim), 1);
    world_close(&world);
    pawl_buffer_free(&entities);
}

TEST(an_exit_needs_its_key_is_reached_once_and_ends_input)
{
    World world = world_open("", "{'type':'exit','name':'e','at':[5,1,0],'key':'red','next':'two','"
                                 "text':'Well done'},{'type':'key','color':'red','at':[0,9,0]}");
    visit(&world, 5);
    assert_int_equal(event_count(&world, &pawl_refused_event), 1);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_PLAYING);
    assert_null(pawl_sim_next_level(world.sim));
    pawl_give_key(world.sim, world.player, "red");
    world_wait(&world, 1);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_COMPLETE);
    assert_string_equal(only_event(&world, &pawl_reached_event)->text, "two");
    assert_string_equal(only_event(&world, &pawl_message_event)->text, "Well done");
    assert_int_equal(activate(&world, "e"), PAWL_NOTHING_TO_DO);
    world_run(&world, 30, 1, 0, 0);
    assert_near(player_feet(&world).x, 5, 0);
    pawl_sim_restart(world.sim);
    assert_true(pawl_sim_outcome(world.sim) == PAWL_PLAYING && player_feet(&world).x == 0 &&
                !pawl_has_key(world.sim, world.player, "red"));
    world_close(&world);
}

TEST(fixtures_flicker_pulse_and_toggle_their_lights)
{
    World world =
        world_open("", "{'type':'flame','name':'f','light':'main','at':[-1,0,2]},"
                       "{'type':'flame','name':'p','pulse':0.5,'flicker':1,'period':2,'phase':0.1},"
                       "{'type':'flame','name':'s','pulse':0,'flicker':1},{'type':'bulb','name':'"
                       "off','on':false}");
    world_wait(&world, 75);
    double u = 1.25 * 7 + 10 * 0.85;
    double flame = 0.6 * sin(u) + 0.3 * sin(1.7 * u + 1.3) + 0.1 * sin(0.31 * u + 2.1);
    float lights[2];
    pawl_light_brightnesses(world.sim, lights);
    assert_near(lights[0], 1 - 0.22 * (1 - flame) / 2, 1e-5);
    assert_near(lights[1], 1, 0);
    assert_near(pawl_fixture_brightness(world.sim, named(&world, "p")),
                1 - 0.5 * (1 - sin(2 * M_PI * 0.725)) / 2, 1e-5);
    assert_near(pawl_fixture_brightness(world.sim, named(&world, "s")), 1, 0);
    assert_near(pawl_fixture_brightness(world.sim, named(&world, "off")), 0, 0);
    activate(&world, "f");
    pawl_light_brightnesses(world.sim, lights);
    assert_near(lights[0], 0, 0);
    world_close(&world);
}

TEST(a_timer_runs_out_on_time_also_after_a_restore_and_can_be_cancelled)
{
    World world = world_open("", BULB);
    PawlEntity timer = pawl_timer_start(world.sim, named(&world, "bulb"), 1, &(PawlActivation){0});
    pawl_entity_destroy(
        world.sim, pawl_timer_start(world.sim, named(&world, "bulb"), 0.5f, &(PawlActivation){0}));
    world_wait(&world, 15);
    assert_near(pawl_timer_left(world.sim, timer), 0.75, 1e-6);
    PawlState *snapshot = pawl_state_clone(pawl_sim_state(world.sim), NULL);
    for (int round = 0; round < 2; round++) {
        world_wait(&world, 44);
        assert_true(is_lit(&world));
        world_wait(&world, 1);
        assert_true(!is_lit(&world) && !pawl_entity_exists(world.sim, timer));
        pawl_state_copy(pawl_sim_state(world.sim), snapshot);
        assert_int_equal(event_count(&world, &pawl_activated_event), 0);
    }
    pawl_state_destroy(snapshot);
    world_close(&world);
}

TEST(a_save_survives_relighting_and_each_fixture_keeps_its_own_light)
{
    World world = world_open("", BULB);
    activate(&world, "bulb");
    PawlState *saved = pawl_state_clone(pawl_sim_state(world.sim), NULL);
    pawl_sim_destroy(world.sim);
    world.level->lights[0].name = "other";
    world.level->lights[1].name = "main";
    world.sim = pawl_sim_create(&(PawlSimDesc){world.level, world.kinds}, NULL);
    assert_true(pawl_state_load(pawl_sim_state(world.sim), saved, NULL));
    float lights[2];
    pawl_light_brightnesses(world.sim, lights);
    assert_true(lights[0] == 1 && lights[1] == 0);
    pawl_state_destroy(saved);
    world_close(&world);
}

TEST(use_passes_through_a_trigger_to_the_button_behind_it)
{
    World world = world_open(
        "", "{" FAR_DOOR "},{'type':'button','name':'b','target':'d','at':[0,1.6,-2]},"
            "{'type':'bulb','name':'lamp','at':[0,5,0]},"
            "{'type':'trigger','target':'lamp','once':false,'at':[0,1.5,-1.5],'size':[4,3,1]}");
    world_tap(&world, HOLD(USE));
    assert_int_equal(event_count(&world, &pawl_started_event), 1);
    assert_near(pawl_fixture_brightness(world.sim, named(&world, "lamp")), 1, 0);
    world_close(&world);
}

TEST(a_spent_button_and_a_platform_cannot_be_used)
{
    World world =
        world_open("", "{" FAR_DOOR "},{'type':'button','target':'d','once':true,'at':[0,1.6,-1]},"
                       "{'type':'platform','at':[0,1.6,-2],'size':[2,1,1],'travel':[0,0.1,0]}");
    world_tap(&world, HOLD(USE));
    assert_int_equal(event_count(&world, &pawl_started_event), 2);
    assert_int_equal(pawl_use_target(world.sim, world.player).generation, 0);
    world_close(&world);
}

TEST(a_refusal_names_what_ran_out)
{
    World world = world_open_with((PawlSimDesc){.spare_entities = 1}, "", "");
    PawlError error = {0};
    pawl_entity_create(world.sim);
    assert_true(pawl_sim_check_refusals(world.sim, &error));
    pawl_entity_create(world.sim);
    assert_false(pawl_sim_check_refusals(world.sim, &error));
    assert_string_equal(error.message, "there was no room for another entity: the limit is 3");
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_started_by_a_button_is_reported_in_the_same_step),
        cmocka_unit_test(use_reaches_two_and_a_half_metres_past_items_but_not_walls),
        cmocka_unit_test(touching_a_button_does_nothing),
        cmocka_unit_test(
            a_once_trigger_is_not_wasted_on_a_locked_door_and_keys_pass_through_relays),
        cmocka_unit_test(a_trigger_fires_on_entering_and_for_actors_only_when_told),
        cmocka_unit_test(a_thin_trigger_is_not_skipped_at_a_hundred_metres_a_second),
        cmocka_unit_test(relays_that_target_each_other_do_nothing_and_a_long_chain_works),
        cmocka_unit_test(an_exit_needs_its_key_is_reached_once_and_ends_input),
        cmocka_unit_test(fixtures_flicker_pulse_and_toggle_their_lights),
        cmocka_unit_test(a_timer_runs_out_on_time_also_after_a_restore_and_can_be_cancelled),
        cmocka_unit_test(a_save_survives_relighting_and_each_fixture_keeps_its_own_light),
        cmocka_unit_test(use_passes_through_a_trigger_to_the_button_behind_it),
        cmocka_unit_test(a_spent_button_and_a_platform_cannot_be_used),
        cmocka_unit_test(a_refusal_names_what_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
