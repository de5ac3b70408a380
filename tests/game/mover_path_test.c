/* Lifts that are ridden, trains, turning, and what a mover does to those in its way. */
#include "movers.h"

#include <string.h>

#define LIFT "{'type':'lift','name':'l','at':[0,0.1,-4],'size':[4,0.2,4],'travel':[0,3,0],"
#define TRAIN "{'type':'train','name':'t','size':[2,0.2,2],'path':'a','speed':6,"
/* A square of 4 m; `b` is what the second marker has besides. */
#define CIRCUIT(b)                                                                                 \
    "{'type':'marker','name':'a','at':[10,1,0],'next':'b'},"                                       \
    "{'type':'marker','name':'b','at':[14,1,0],'next':'c'" b "},"                                  \
    "{'type':'marker','name':'c','at':[14,1,4],'next':'d'},"                                       \
    "{'type':'marker','name':'d','at':[10,1,4],'next':'a'}"
/* Hinged at x = -1, with a handle. */
#define GATE                                                                                       \
    "{'type':'door','name':'g','pivot':[-1,0,-5],'turn':1.5707964,'wait':0,'brushes':["            \
    "{'at':[0,1.5,-5],'size':[2,3,0.2]},{'at':[0.8,1,-4.8],'size':[0.1,0.1,0.2]}],"
#define TURNTABLE "{'type':'turntable','name':'t','at':[10,0.1,0],'size':[8,0.2,8],"
/* It would pass over the player and through a wall behind them. */
#define RAM "{'type':'door','name':'r','at':[-2,1,0],'size':[1,2,2],'travel':[6,0,0],'wait':0,"
#define BACKSTOP "{'at':[3,1,0],'size':[1,2,4]}"

static float health_of_player(const World *world)
{
    return ((const PawlHealth *)pawl_get(world->sim, world->player, &pawl_health_component))
        ->points;
}

TEST(a_lift_leaves_once_a_player_is_well_aboard_and_waits_while_ridden)
{
    World world = open_movers("", LIFT "'ride':true,'wait':1}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.21f, -2.1f));
    world_wait(&world, 30);
    assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.21f, -3));
    world_wait(&world, 400);
    assert_near(player_feet(&world).y, 3.2, 0.02);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(9, 0.01f, 0));
    assert_int_equal(steps_until(&world, "l", PAWL_MOVER_CLOSING), 60);
    world_close(&world);
}

TEST(a_player_under_a_lift_does_not_keep_it_up)
{
    World world = open_movers("", LIFT "'ride':true,'wait':1}");
    activate(&world, "l");
    steps_until(&world, "l", PAWL_MOVER_OPEN);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.01f, -4));
    assert_int_equal(steps_until(&world, "l", PAWL_MOVER_CLOSING), 61);
    world_close(&world);
}

TEST(a_held_lift_waits_at_its_far_end_until_it_is_first_fired)
{
    World world = open_movers("", LIFT "'held':true,'wait':1}");
    world_wait(&world, 300);
    assert_near(position_of(&world, "l").y, 3.1, 1e-6);
    assert_int_equal(activate(&world, "l"), PAWL_ACTIVATED);
    steps_until(&world, "l", PAWL_MOVER_CLOSED);
    activate(&world, "l");
    steps_until(&world, "l", PAWL_MOVER_OPEN);
    assert_int_equal(steps_until(&world, "l", PAWL_MOVER_CLOSING), 61);
    world_close(&world);
}

TEST(a_train_keeps_its_speed_round_a_circuit_and_carries_its_rider)
{
    World world = open_movers("", TRAIN "'offset':[0,1,0]}," CIRCUIT(""));
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(10, 2, 0), 0);
    world_wait(&world, 5);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(10.5f, 2.102f, 0));
    world_wait(&world, 3 * 160 + 55);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(14, 2, 2), 2e-3);
    assert_vec3_near(player_feet(&world), pawl_vec3(14, 2.1f, 2), 0.25);
    world_close(&world);
}

TEST(a_train_rests_for_the_wait_of_a_marker)
{
    World world = open_movers("", TRAIN "'held':false}," CIRCUIT(",'wait':2"));
    world_wait(&world, 40 + 120);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(14, 1, 0), 0);
    world_wait(&world, 10);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(14, 1, 1), 1e-4);
    world_close(&world);
}

TEST(a_held_train_starts_when_fired_and_again_after_a_wait_for_ever)
{
    World world = open_movers("", TRAIN "'held':true}," CIRCUIT(",'wait':-1"));
    world_wait(&world, 60);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(10, 1, 0), 0);
    activate(&world, "t");
    world_wait(&world, 300);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(14, 1, 0), 0);
    activate(&world, "t");
    assert_int_equal(steps_until(&world, "t", PAWL_MOVER_OPEN), 160);
    world_close(&world);
}

TEST(a_train_stays_at_the_end_of_an_open_path)
{
    World world = open_movers("", TRAIN "'held':false},{'type':'marker','name':'a','at':[10,1,0],"
                                        "'next':'b'},{'type':'marker','name':'b','at':[14,1,0]}");
    world_wait(&world, 200);
    assert_vec3_near(position_of(&world, "t"), pawl_vec3(14, 1, 0), 0);
    assert_int_equal(activate(&world, "t"), PAWL_NOTHING_TO_DO);
    world_close(&world);
}

TEST(the_stops_of_a_path_say_where_and_how_long)
{
    World world = open_movers("", TRAIN "'held':false}," CIRCUIT(",'wait':2"));
    PawlEntity train = named(&world, "t");
    assert_int_equal(pawl_mover_stop_count(world.sim, train), 5);
    assert_true(pawl_mover_plan(world.sim, train)->loops);
    PawlMoverStop stop = pawl_mover_stop(world.sim, train, 1);
    assert_vec3_near(stop.position, pawl_vec3(14, 1, 0), 0);
    assert_near(stop.distance, 4, 0);
    assert_int_equal(stop.wait_steps, 120);
    PawlBounds covered = pawl_mover_bounds_between(world.sim, train, 2, 10);
    assert_vec3_near(covered.min, pawl_vec3(11, 0.9f, -1), 1e-5);
    assert_vec3_near(covered.max, pawl_vec3(15, 1.1f, 5), 1e-5);
    world_close(&world);
}

TEST(a_door_of_brushes_swings_about_its_pivot)
{
    World world = open_movers("", GATE "'turnSpeed':1.5707964}");
    PawlEntity gate = named(&world, "g");
    activate(&world, "g");
    assert_int_equal(steps_until(&world, "g", PAWL_MOVER_OPEN), 60);
    PawlBounds box =
        pawl_collider_bounds(pawl_sim_physics(world.sim), pawl_entity_collider(world.sim, gate));
    assert_vec3_near(box.min, pawl_vec3(-1.1f, 0, -7), 1e-3);
    assert_vec3_near(box.max, pawl_vec3(-0.7f, 3, -5), 1e-3);
    float end = mover_named(&world, "g")->distance;
    assert_vec3_near(pawl_mover_bounds_between(world.sim, gate, end, end).min, box.min, 1e-3);
    assert_near(pawl_entity_yaw(world.sim, gate), PAWL_PI / 2, 1e-5);
    world_run(&world, 120, 0, 1, 0);
    assert_true(player_feet(&world).z < -7);
    world_close(&world);
}

TEST(a_turned_door_is_reset_and_teleported_by_its_feet)
{
    World world = open_movers("", GATE "'turnSpeed':2}");
    PawlEntity gate = named(&world, "g");
    activate(&world, "g");
    world_wait(&world, 20);
    pawl_mover_reset(world.sim, gate);
    assert_near(pawl_entity_yaw(world.sim, gate), 0, 0);
    pawl_entity_teleport(world.sim, gate, pawl_vec3(9, 2, 9));
    assert_vec3_near(pawl_entity_feet(world.sim, gate), pawl_vec3(9, 2, 9), 1e-4);
    world_close(&world);
}

TEST(a_swinging_door_turns_back_from_someone_in_its_way)
{
    World world = open_movers("", GATE "'turnSpeed':2}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.01f, -6.2f));
    activate(&world, "g");
    steps_until(&world, "g", PAWL_MOVER_CLOSING);
    assert_vec3_near(player_feet(&world), pawl_vec3(0, 0, -6.2f), 0.02);
    world_close(&world);
}

TEST(a_turntable_carries_and_turns_players_and_actors)
{
    World world = open_movers("", TURNTABLE "'turnSpeed':-1.5707964,'held':true}");
    PawlEntity actor = pawl_entity_create(world.sim);
    pawl_actor_add(world.sim, actor,
                   &(PawlActorDesc){.body = pawl_shape_capsule(0.4f, 1.7f),
                                    .feet = pawl_vec3(8, 0.21f, 0),
                                    .faces = true});
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(12, 0.21f, 0));
    world_wait(&world, 20);
    activate(&world, "t");
    world_wait(&world, 300);
    assert_vec3_near(player_feet(&world), pawl_vec3(10, 0.2f, 2), 0.02);
    assert_near(pawl_entity_yaw(world.sim, world.player), -PAWL_PI / 2, 2e-3);
    assert_vec3_near(pawl_entity_feet(world.sim, actor), pawl_vec3(10, 0.2f, -2), 0.02);
    assert_near(pawl_entity_yaw(world.sim, actor), -PAWL_PI / 2, 2e-3);
    activate(&world, "t");
    world_wait(&world, 60);
    assert_near(pawl_entity_yaw(world.sim, named(&world, "t")), -PAWL_PI / 2, 2e-3);
    world_close(&world);
}

TEST(a_mover_that_pushes_shoves_a_player_to_the_wall_and_harms_them_twice_a_second)
{
    World world = open_movers(BACKSTOP, RAM "'pushes':true,'reverses':false,'damage':5}");
    activate(&world, "r");
    for (int i = 0; i < 200 && !mover_named(&world, "r")->stalled; i++) {
        assert_near(health_of_player(&world), 100, 0);
        world_wait(&world, 1);
    }
    assert_true(player_feet(&world).x > 1.9f);
    world_wait(&world, 60);
    assert_near(health_of_player(&world), 85, 0);
    assert_false(is_stuck_in_solid(world.sim, world.player));
    world_close(&world);
}

TEST(a_mover_that_kills_goes_on)
{
    World world = open_movers(BACKSTOP, RAM "'reverses':false,'damage':60}");
    activate(&world, "r");
    steps_until(&world, "r", PAWL_MOVER_OPEN);
    assert_false(pawl_is_alive(world.sim, world.player));
    world_close(&world);
}

TEST(a_mover_that_reverses_harms_once)
{
    World world = open_movers("", RAM "'damage':5}");
    activate(&world, "r");
    steps_until(&world, "r", PAWL_MOVER_CLOSED);
    assert_near(health_of_player(&world), 95, 0);
    world_close(&world);
}

TEST(a_mover_from_a_template_goes_from_where_it_is_spawned)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add(kinds, &pawl_template_kind);
    World world = world_open_2((PawlSimDesc){.kinds = kinds}, "",
                               "{'type':'template','name':'hatch','kind':'door','properties':{"
                               "'size':[1,1,1],'via':[0,1,0],'travel':[2,1,0],'approach':3,"
                               "'wait':0}}");
    PawlEntity hatch = pawl_spawn(world.sim, "hatch", pawl_vec3(0, 1, -3), 0);
    world_wait(&world, 100);
    assert_vec3_near(pawl_entity_position(world.sim, hatch), pawl_vec3(2, 2, -3), 0);
    world_close(&world);
}

TEST(a_train_counts_as_a_floor_along_its_path)
{
    const char *text =
        quoted("{'version':2,'brushes':[{'at':[0,-9,0],'size':[2,2,2]}],'entities':["
               "{'type':'player_spawn','at':[10,1.1,0]}," TRAIN "'held':false}," CIRCUIT("") "]}");
    PawlKinds *kinds = plain_kinds();
    PawlIssues issues = {0};
    pawl_level_destroy(pawl_level_parse(text, strlen(text), kinds, &issues));
    for (size_t i = 0; i < issues.count; i++) {
        assert_null(strstr(issues.items[i].detail.path, "entities[0]"));
    }
    assert_int_equal(issues.errors, 0);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(faults_in_movers_are_reported)
{
    static const struct {
        const char *entities, *path, *message;
        PawlSeverity severity;
    } cases[] = {
        {"{'type':'door','size':[1,1,1]}", "travel", "travel is missing", PAWL_ERROR},
        {RAM "'via':[5000,0,0]}", "via", "past the limit", PAWL_ERROR},
        {RAM "'pause':1}", "pause", "without via", PAWL_WARNING},
        {RAM "'turnSpeed':1}", "turnSpeed", "without a turn", PAWL_WARNING},
        {RAM "'toggle':true}", "wait", "toggles", PAWL_WARNING},
        {TURNTABLE "'turnSpeed':0}", "turnSpeed", "never moves", PAWL_WARNING},
        {"{'type':'button','message':'x','touch':true}", "touch", "without travel", PAWL_WARNING},
        {TRAIN "'offset':[4090,0,0]}," CIRCUIT(""), "offset", "past the limit", PAWL_ERROR},
        {TRAIN "'held':true}," CIRCUIT(""), "held", "never starts", PAWL_WARNING},
        {TRAIN "'held':false},{'type':'marker','name':'a'}", "path", "one marker", PAWL_WARNING},
    };
    PawlKinds *kinds = plain_kinds();
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        char text[1024];
        char path[64];
        pawl_format(text, sizeof text, "{'version':2,'entities':[%s]}", cases[i].entities);
        pawl_format(path, sizeof path, "$.entities[0].%s", cases[i].path);
        PawlIssues issues = {0};
        pawl_level_destroy(pawl_level_parse(quoted(text), strlen(text), kinds, &issues));
        assert_issue(&issues, cases[i].severity, path, cases[i].message);
        pawl_issues_free(&issues);
    }
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_leaves_once_a_player_is_well_aboard_and_waits_while_ridden),
        cmocka_unit_test(a_player_under_a_lift_does_not_keep_it_up),
        cmocka_unit_test(a_held_lift_waits_at_its_far_end_until_it_is_first_fired),
        cmocka_unit_test(a_train_keeps_its_speed_round_a_circuit_and_carries_its_rider),
        cmocka_unit_test(a_train_rests_for_the_wait_of_a_marker),
        cmocka_unit_test(a_held_train_starts_when_fired_and_again_after_a_wait_for_ever),
        cmocka_unit_test(a_train_stays_at_the_end_of_an_open_path),
        cmocka_unit_test(the_stops_of_a_path_say_where_and_how_long),
        cmocka_unit_test(a_door_of_brushes_swings_about_its_pivot),
        cmocka_unit_test(a_turned_door_is_reset_and_teleported_by_its_feet),
        cmocka_unit_test(a_swinging_door_turns_back_from_someone_in_its_way),
        cmocka_unit_test(a_turntable_carries_and_turns_players_and_actors),
        cmocka_unit_test(
            a_mover_that_pushes_shoves_a_player_to_the_wall_and_harms_them_twice_a_second),
        cmocka_unit_test(a_mover_that_kills_goes_on),
        cmocka_unit_test(a_mover_that_reverses_harms_once),
        cmocka_unit_test(a_mover_from_a_template_goes_from_where_it_is_spawned),
        cmocka_unit_test(a_train_counts_as_a_floor_along_its_path),
        cmocka_unit_test(faults_in_movers_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
