/* Firing: targets, delays, counters, removal, messages, spent keys and difficulty. */
#include "world.h"

#include <string.h>

/* A counter too high to fire, which shows how often its name has been fired. */
#define TALLY(name)                                                                                \
    "{'type':'counter','name':'" name "','count':1000000,'progress':false,'message':'-'}"

static World open_logic(const char *entities)
{
    return world_open_2((PawlSimDesc){0}, "", entities);
}

static uint32_t times_of(const World *world, PawlEntity tally)
{
    return 1000000 -
           ((const PawlCounter *)pawl_get(world->sim, tally, &pawl_counter_component))->left;
}

static uint32_t times(const World *world, const char *name)
{
    return times_of(world, named(world, name));
}

static void put_player(const World *world, float x)
{
    pawl_entity_teleport(world->sim, world->player, pawl_vec3(x, 0, 0));
}

TEST(firing_reaches_every_entity_of_every_name)
{
    World world = open_logic(TALLY("a") "," TALLY("b") "," TALLY("a") "," TALLY(
        "c") ","
             "{'type':'relay','name':'go','target':['a','b']}");
    assert_int_equal(activate(&world, "go"), PAWL_ACTIVATED);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(times_of(&world, pawl_entity_of_def(world.sim, i)), i < 3);
    }
    world_close(&world);
}

TEST(a_firing_sends_its_message_removes_and_still_activates)
{
    World world = open_logic(
        TALLY("a") ",{'type':'wall','name':'w','at':[0,1,-2],'size':[4,2,1]},"
                   "{'type':'wall','name':'w','at':[0,1,-5],'size':[4,2,1]},"
                   "{'type':'relay','name':'go','target':'a','remove':['w','go'],'message':'Hi'}");
    world_run(&world, 60, 0, 1, 0);
    assert_near(player_feet(&world).z, -1.15, 0.01);
    activate(&world, "go");
    assert_string_equal(only_event(&world, &pawl_message_event)->text, "Hi");
    assert_int_equal(times(&world, "a"), 1);
    assert_int_equal(named(&world, "go").generation, 0);
    world_run(&world, 90, 0, 1, 0);
    assert_true(player_feet(&world).z < -7);
    world_close(&world);
}

TEST(any_number_of_delays_are_pending_and_each_is_on_time)
{
    World world = open_logic(TALLY("a") ",{'type':'relay','name':'go','target':'a','delay':10}");
    for (uint32_t step = 1; step <= 1500; step++) {
        activate(&world, "go");
        world_wait(&world, 1);
        assert_int_equal(times(&world, "a"), step < 600 ? 0 : step - 599);
    }
    assert_int_equal(pawl_pending_firings(world.sim), 599);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
}

TEST(a_delay_outlives_what_fired_it)
{
    World world = open_logic(
        TALLY("a") ",{'type':'key','name':'k','at':[0,1,0],'color':'red','target':'a','delay':1}");
    world_wait(&world, 60);
    assert_int_equal(named(&world, "k").generation, 0);
    assert_int_equal(times(&world, "a"), 0);
    world_wait(&world, 1);
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_counter_fires_at_its_count_once_or_every_time)
{
    World world = open_logic(TALLY("a") "," TALLY(
        "b") ","
             "{'type':'counter','name':'c','count':3,'target':'a'},"
             "{'type':'counter','name':'c','target':'b','once':false,'progress':false}");
    activate(&world, "c");
    assert_string_equal(only_event(&world, &pawl_message_event)->text, "2 more to go.");
    for (uint32_t fired = 2; fired <= 7; fired++) {
        activate(&world, "c");
        assert_int_equal(times(&world, "a"), fired >= 3);
        assert_int_equal(times(&world, "b"), fired / 2);
    }
    world_close(&world);
}

TEST(a_loop_of_targets_ends)
{
    World world = open_logic(
        TALLY("a") ",{'type':'relay','name':'x','target':['y','a']},"
                   "{'type':'counter','name':'y','count':1,'once':false,'target':['x','y']}");
    activate(&world, "x");
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_loop_with_a_delay_is_a_clock)
{
    World world =
        open_logic(TALLY("a") ",{'type':'relay','name':'x','target':['x','a'],'delay':0.5}");
    activate(&world, "x");
    world_wait(&world, 300);
    assert_int_equal(times(&world, "a"), 10);
    world_close(&world);
}

TEST(chains_that_double_at_every_link_are_cut_off_and_reported)
{
    PawlBuffer text = {0};
    for (int i = 0; i < 120; i++) {
        pawl_buffer_print(&text, "{'type':'relay','name':'r%d','target':'r%d'},", i / 2, i / 2 + 1);
    }
    pawl_buffer_print(&text, "{'type':'marker','name':'r60'}");
    World world = open_logic(text.data);
    activate(&world, "r0");
    PawlError error;
    assert_false(pawl_sim_check_refusals(world.sim, &error));
    assert_contains(error.message, "targets were cut off");
    pawl_buffer_free(&text);
    world_close(&world);
}

TEST(delays_that_double_are_bounded_and_reported)
{
    World world = open_logic("{'type':'relay','name':'x','target':['x','x'],'delay':0.01}");
    activate(&world, "x");
    world_wait(&world, 60);
    PawlError error;
    assert_false(pawl_sim_check_refusals(world.sim, &error));
    assert_contains(error.message, "delayed firing");
    world_close(&world);
}

TEST(a_trigger_with_a_wait_fires_again_for_one_who_stays)
{
    World world = open_logic(TALLY("a") "," TALLY(
        "b") ","
             "{'type':'trigger','at':[0,1,0],'size':[2,2,2],'target':'a','wait':0.5},"
             "{'type':'trigger','at':[0,1,0],'size':[2,2,2],'target':'b','once':false}");
    world_wait(&world, 91);
    assert_int_equal(times(&world, "a"), 4);
    assert_int_equal(times(&world, "b"), 1);
    world_close(&world);
}

TEST(a_trigger_with_a_facing_waits_until_the_visitor_turns)
{
    World world = open_logic(
        TALLY("a") ",{'type':'trigger','at':[0,1,0],'size':[2,2,2],'target':'a','facing':[0,0,1]}");
    world_wait(&world, 30);
    assert_int_equal(times(&world, "a"), 0);
    world_look_at(&world, pawl_vec3(5, 1, 1));
    world_wait(&world, 30);
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_trigger_that_is_not_touched_can_be_fired)
{
    World world = open_logic(TALLY("a") ",{'type':'trigger','name':'t','at':[0,1,0],'size':[2,2,2],"
                                        "'target':'a','touch':false}");
    world_wait(&world, 5);
    assert_int_equal(times(&world, "a"), 0);
    activate(&world, "t");
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_trigger_with_health_fires_when_it_has_taken_that_much_and_is_then_gone)
{
    World world = open_logic(TALLY("a") ",{'type':'trigger','name':'t','at':[0,1,-3],'size':[2,2,1]"
                                        ",'target':'a','health':10}");
    pawl_damage(world.sim, named(&world, "t"), &(PawlDamage){.amount = 6});
    assert_int_equal(times(&world, "a"), 0);
    pawl_damage(world.sim, named(&world, "t"), &(PawlDamage){.amount = 6});
    assert_int_equal(times(&world, "a"), 1);
    assert_int_equal(named(&world, "t").generation, 0);
    world_close(&world);
}

TEST(a_trigger_of_brushes_acts_as_their_box)
{
    World world =
        open_logic(TALLY("a") ",{'type':'trigger','target':'a','brushes':["
                              "{'at':[8,1,0],'size':[1,2,1]},{'at':[14,1,0],'size':[1,2,1]}]}");
    world_wait(&world, 2);
    assert_int_equal(times(&world, "a"), 0);
    put_player(&world, 11);
    world_wait(&world, 2);
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_lock_that_spends_its_key_takes_it_once_and_stays_unlocked)
{
    World world = open_logic(
        TALLY("a") ",{'type':'key','at':[0,1,0],'color':'red'},"
                   "{'type':'relay','name':'x','key':'red','spendsKey':true,'target':'a'},"
                   "{'type':'relay','name':'y','key':'red','spendsKey':true,'target':'a'},"
                   "{'type':'relay','name':'both','target':['x','y']}");
    assert_int_equal(activate(&world, "x"), PAWL_REFUSED);
    world_wait(&world, 2);
    activate(&world, "both");
    assert_int_equal(times(&world, "a"), 1);
    assert_false(pawl_has_key(world.sim, world.player, "red"));
    assert_int_equal(activate(&world, "x"), PAWL_ACTIVATED);
    assert_int_equal(activate(&world, "y"), PAWL_REFUSED);
    world_close(&world);
}

TEST(a_switch_toggles_every_light_of_its_name)
{
    World world = open_logic("{'type':'light_switch','name':'s','light':'main','on':false}");
    world.level->lights[1].name = "main";
    PawlSim *sim =
        pawl_sim_create(&(PawlSimDesc){.level = world.level, .kinds = world.kinds}, NULL);
    float brightnesses[2];
    pawl_light_brightnesses(sim, brightnesses);
    assert_near(brightnesses[0] + brightnesses[1], 0, 0);
    pawl_activate_named(sim, "s", &(PawlActivation){0});
    pawl_light_brightnesses(sim, brightnesses);
    assert_near(brightnesses[0] + brightnesses[1], 2, 0);
    pawl_sim_destroy(sim);
    world_close(&world);
}

TEST(firing_a_wall_switches_it)
{
    World world = open_logic("{'type':'wall','name':'w','at':[0,1,-2],'size':[4,2,1]}");
    assert_false(pawl_is_switched(world.sim, named(&world, "w")));
    activate(&world, "w");
    assert_true(pawl_is_switched(world.sim, named(&world, "w")));
    world_close(&world);
}

TEST(the_exit_that_is_reached_fires_and_chooses_the_next_level)
{
    World world = open_logic(TALLY("a") ",{'type':'exit','at':[-9,1,0],'next':'left'},"
                                        "{'type':'exit','at':[9,1,0],'next':'right','target':'a'}");
    put_player(&world, 9);
    world_wait(&world, 2);
    assert_string_equal(pawl_sim_next_level(world.sim), "right");
    assert_int_equal(times(&world, "a"), 1);
    world_close(&world);
}

TEST(a_level_of_version_1_takes_no_notice_of_newer_properties)
{
    World world = world_open(
        "", "{'type':'door','name':'d','at':[9,1,0],'size':[1,2,1],'travel':[0,2,0]},"
            "{'type':'trigger','at':[0,1,0],'size':[2,2,2],'target':'d','delay':5,'remove':'d'}");
    world_wait(&world, 30);
    assert_true(pawl_entity_position(world.sim, named(&world, "d")).y > 2);
    world_close(&world);
}

static const char by_difficulty[] =
    "{'type':'marker','name':'m','at':[1,0,0],'difficulties':['easy']},"
    "{'type':'marker','name':'m','at':[2,0,0],'difficulties':['normal','hard']},"
    "{'type':'marker','name':'h','difficulties':['hard']}";

TEST(difficulty_leaves_entities_out)
{
    for (PawlDifficulty difficulty = 0; difficulty <= PAWL_DIFFICULTY_HARD; difficulty++) {
        World world = world_open_2((PawlSimDesc){.difficulty = difficulty}, "", by_difficulty);
        assert_near(pawl_entity_position(world.sim, named(&world, "m")).x,
                    difficulty == PAWL_DIFFICULTY_EASY ? 1 : 2, 0);
        assert_int_equal(named(&world, "h").generation != 0, difficulty == PAWL_DIFFICULTY_HARD);
        world_close(&world);
    }
}

TEST(a_save_is_refused_at_another_difficulty)
{
    World hard = world_open_2((PawlSimDesc){.difficulty = PAWL_DIFFICULTY_HARD}, "", by_difficulty);
    World normal = open_logic(by_difficulty);
    TestPath path = scratch_path("hard.json");
    assert_true(pawl_save_write(pawl_sim_state(hard.sim), NULL, path.text, NULL));
    PawlError error;
    assert_false(pawl_save_load(pawl_sim_state(normal.sim), path.text, &error));
    assert_contains(error.message, "difficulty");
    world_close(&hard);
    world_close(&normal);
}

TEST(a_replay_keeps_its_difficulty)
{
    World world =
        world_open_2((PawlSimDesc){.difficulty = PAWL_DIFFICULTY_HARD}, "", by_difficulty);
    PawlRecorder *recorder = pawl_sim_record(world.sim, NULL);
    TestPath path = scratch_path("hard.replay");
    assert_true(pawl_recorder_write(recorder, path.text, NULL));
    PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = world.kinds}, NULL);
    assert_int_not_equal(pawl_entity_named(sim, "h").generation, 0);
    pawl_sim_destroy(sim);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
    world_close(&world);
}

TEST(an_entity_is_described_without_knowing_its_kind)
{
    World world =
        open_logic("{'type':'key','at':[9,1,0],'color':'red'},{'type':'marker','name':'m'},"
                   "{'type':'trigger','name':'t','at':[5,1,0],'size':[1,1,1],'target':['p','t'],"
                   "'key':'red','spendsKey':true,'anyone':true,'delay':2},"
                   "{'type':'teleporter','name':'p','at':[7,1,0],'size':[1,1,1],'destination':'m','"
                   "remote':true}");
    PawlLogic trigger = pawl_entity_logic(world.sim, named(&world, "t"));
    assert_true(trigger.known);
    assert_int_equal(trigger.stimuli, PAWL_ON_TOUCH | PAWL_ON_FIRED);
    assert_int_equal(trigger.visitors, PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR);
    assert_string_equal(trigger.key, "red");
    assert_true(trigger.spends_key);
    assert_string_equal(pawl_name_at(trigger.targets, 1), "t");
    assert_near(trigger.delay, 2, 0);
    PawlLogic teleporter = pawl_entity_logic(world.sim, named(&world, "p"));
    assert_string_equal(teleporter.destination, "m");
    assert_near(teleporter.armed_for, 0.2, 1e-6);
    world_close(&world);
}

TEST(the_validator_checks_each_name_of_a_list)
{
    PawlKinds *kinds = plain_kinds();
    const char *text =
        quoted("{'version':2,'brushes':[{'at':[0,-1,0],'size':[9,1,9]}],'entities':["
               "{'type':'relay','name':'go','target':['go','gone',7]},"
               "{'type':'marker','name':'m'},{'type':'trigger','size':[1,1,1],'target':['go','m']},"
               "{'type':'counter'}]}");
    PawlIssues issues = {0};
    assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.entities[0].target[1]", "no entity is named \"gone\"");
    assert_issue(&issues, PAWL_ERROR, "$.entities[0].target[2]", "must be a string");
    assert_issue(&issues, PAWL_WARNING, "$.entities[2].target",
                 "the marker \"m\", cannot be activated");
    assert_issue(&issues, PAWL_WARNING, "$.entities[3].target", "no target, remove or message");
    assert_issue(&issues, PAWL_WARNING, "$.entities[3]", "nothing has it as a target");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(the_newer_standard_kinds_yield_to_a_games_own)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add(kinds, &(PawlKind){.name = "hazard"});
    pawl_kinds_add_standard(kinds);
    pawl_kinds_allow(kinds, "teleporter");
    pawl_kinds_allow(kinds, "door");
    assert_null(pawl_kinds_find(kinds, "hazard")->spawn);
    assert_null(pawl_kinds_find(kinds, "teleporter")->spawn);
    assert_non_null(pawl_kinds_find(kinds, "door")->spawn);
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(firing_reaches_every_entity_of_every_name),
        cmocka_unit_test(a_firing_sends_its_message_removes_and_still_activates),
        cmocka_unit_test(any_number_of_delays_are_pending_and_each_is_on_time),
        cmocka_unit_test(a_delay_outlives_what_fired_it),
        cmocka_unit_test(a_counter_fires_at_its_count_once_or_every_time),
        cmocka_unit_test(a_loop_of_targets_ends),
        cmocka_unit_test(a_loop_with_a_delay_is_a_clock),
        cmocka_unit_test(chains_that_double_at_every_link_are_cut_off_and_reported),
        cmocka_unit_test(delays_that_double_are_bounded_and_reported),
        cmocka_unit_test(a_trigger_with_a_wait_fires_again_for_one_who_stays),
        cmocka_unit_test(a_trigger_with_a_facing_waits_until_the_visitor_turns),
        cmocka_unit_test(a_trigger_that_is_not_touched_can_be_fired),
        cmocka_unit_test(a_trigger_with_health_fires_when_it_has_taken_that_much_and_is_then_gone),
        cmocka_unit_test(a_trigger_of_brushes_acts_as_their_box),
        cmocka_unit_test(a_lock_that_spends_its_key_takes_it_once_and_stays_unlocked),
        cmocka_unit_test(a_switch_toggles_every_light_of_its_name),
        cmocka_unit_test(firing_a_wall_switches_it),
        cmocka_unit_test(the_exit_that_is_reached_fires_and_chooses_the_next_level),
        cmocka_unit_test(a_level_of_version_1_takes_no_notice_of_newer_properties),
        cmocka_unit_test(difficulty_leaves_entities_out),
        cmocka_unit_test(a_save_is_refused_at_another_difficulty),
        cmocka_unit_test(a_replay_keeps_its_difficulty),
        cmocka_unit_test(an_entity_is_described_without_knowing_its_kind),
        cmocka_unit_test(the_validator_checks_each_name_of_a_list),
        cmocka_unit_test(the_newer_standard_kinds_yield_to_a_games_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
