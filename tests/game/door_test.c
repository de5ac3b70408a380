/* What starts doors and buttons in a level of version 2, and what they then do. */
#include "movers.h"

/* It spans x from -1 to 1, and its near face is at z = -4.9. */
#define DOOR "{'type':'door','name':'d','at':[0,1.5,-5],'size':[2,3,0.2],'travel':[0,3,0],"
#define LEAF(name, x, more)                                                                        \
    "{'type':'door','name':'" name "','at':[" x ",1.5,-5],'size':[2,3,0.2],'travel':[" x           \
    ",0,0],'group':'pair'" more "}"
#define BUTTON                                                                                     \
    "{'type':'door','name':'d','at':[9,1.5,0],'size':[2,3,0.2],'travel':[0,3,0]},"                 \
    "{'type':'button','name':'b','at':[0,1.5,-2],'size':[1,1,0.4],'travel':[0,0,-0.25],"           \
    "'target':'d',"
#define GOLD_KEY "{'type':'key','at':[50,1,50],'color':'gold'}"

static void place_player(World *world, float x, float z)
{
    pawl_entity_teleport(world->sim, world->player, pawl_vec3(x, 0.01f, z));
}

/* How many of these events there are while the player walks forward. */
static size_t events_on_walk(World *world, int steps, const PawlEventType *type)
{
    size_t count = 0;
    for (int i = 0; i < steps; i++) {
        world_run(world, 1, 0, 1, 0);
        count += event_count(world, type);
    }
    return count;
}

static PawlEntity add_actor(World *world, PawlVec3 feet)
{
    PawlEntity actor = pawl_entity_create(world->sim);
    pawl_actor_add(
        world->sim, actor,
        &(PawlActorDesc){.body = pawl_shape_box(pawl_vec3(0.8f, 1.7f, 0.8f)), .feet = feet});
    return actor;
}

TEST(a_door_opens_on_approach_and_stays_open_until_its_field_is_empty)
{
    World world = open_movers("", DOOR "'approach':2,'wait':0.5}");
    place_player(&world, 0, -2.3f);
    world_wait(&world, 10);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_CLOSED);
    place_player(&world, 0, -2.8f);
    world_wait(&world, 300);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_OPEN);
    place_player(&world, 0, 0);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_CLOSING), 30);
    world_close(&world);
}

TEST(only_a_door_for_anyone_opens_for_an_actor)
{
    World world = open_movers("", DOOR "'approach':2},"
                                       "{'type':'door','name':'e','at':[3,1.5,-5],'size':[2,3,0.2],"
                                       "'travel':[0,3,0],'approach':2,'anyone':true}");
    add_actor(&world, pawl_vec3(1.5f, 0, -6));
    world_wait(&world, 2);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_CLOSED);
    assert_int_equal(state_of(&world, "e"), PAWL_MOVER_OPENING);
    world_close(&world);
}

TEST(an_actor_routes_through_a_door_that_would_open_for_it)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_body(kinds, pawl_shape_box(pawl_vec3(0.8f, 1.7f, 0.8f)));
    World world =
        world_open_2((PawlSimDesc){.kinds = kinds},
                     "{'at':[-16,2,-5],'size':[30,4,0.2]},{'at':[16,2,-5],'size':[30,4,0.2]}",
                     DOOR "'approach':1,'anyone':true}");
    PawlEntity actor = add_actor(&world, pawl_vec3(5, 0, -12));
    pawl_actor_go_to(world.sim, actor, pawl_vec3(5, 0, -1), 1);
    world_wait(&world, 360);
    assert_vec3_near(pawl_entity_feet(world.sim, actor), pawl_vec3(5, 0, -1), 0.6);
    world_close(&world);
}

/* The box round the door's brushes fills the doorway, but a slanted passage runs between them. */
TEST(an_actor_routes_between_the_brushes_of_a_shut_door)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_body(kinds, pawl_shape_box(pawl_vec3(0.8f, 1.7f, 0.8f)));
    World world = world_open_2(
        (PawlSimDesc){.kinds = kinds},
        "{'at':[-102,2,-5],'size':[200,4,0.2]},{'at':[102,2,-5],'size':[200,4,0.2]}",
        "{'type':'door','travel':[0,3,0],'brushes':[{'at':[-2,1.5,-5],'size':[2,3,3],'yaw':0.4},"
        "{'at':[2,1.5,-5],'size':[2,3,3],'yaw':0.4}]}");
    PawlEntity actor = add_actor(&world, pawl_vec3(5, 0, -12));
    pawl_actor_go_to(world.sim, actor, pawl_vec3(5, 0, -1), 1);
    world_wait(&world, 480);
    assert_vec3_near(pawl_entity_feet(world.sim, actor), pawl_vec3(5, 0, -1), 0.6);
    world_close(&world);
}

TEST(a_remote_door_cannot_be_used_and_repeats_its_hint_every_two_seconds)
{
    World world = open_movers("", DOOR "'use':false,'hint':'Opens elsewhere'}");
    assert_int_equal(events_on_walk(&world, 240, &pawl_message_event), 2);
    world_tap(&world, HOLD(USE));
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_CLOSED);
    assert_int_equal(activate(&world, "d"), PAWL_ACTIVATED);
    world_close(&world);
}

TEST(touching_a_locked_pair_refuses_until_a_key_is_spent_on_it)
{
    World world = open_movers(
        "", LEAF("a", "-1", ",'touch':true,'wait':1,'key':'gold','spendsKey':true") "," LEAF(
                "b", "1", ",'touch':true,'wait':1") "," GOLD_KEY);
    place_player(&world, 1, -4);
    assert_int_equal(events_on_walk(&world, 60, &pawl_refused_event), 1);
    assert_int_equal(state_of(&world, "b"), PAWL_MOVER_CLOSED);
    pawl_give_key(world.sim, world.player, "gold");
    world_run(&world, 1, 0, 1, 0);
    assert_int_equal(state_of(&world, "a"), PAWL_MOVER_OPENING);
    assert_int_equal(state_of(&world, "b"), PAWL_MOVER_OPENING);
    assert_false(pawl_has_key(world.sim, world.player, "gold"));
    place_player(&world, 0, 0);
    steps_until(&world, "b", PAWL_MOVER_CLOSED);
    assert_int_equal(activate(&world, "b"), PAWL_ACTIVATED);
    world_close(&world);
}

TEST(enough_damage_to_any_door_of_a_group_opens_them_all)
{
    World world = open_movers("", LEAF("a", "-1", ",'health':10") "," LEAF("b", "1", ""));
    const PawlDamage hit = {.amount = 6, .source = world.player};
    pawl_damage(world.sim, named(&world, "b"), &hit);
    assert_int_equal(state_of(&world, "a"), PAWL_MOVER_CLOSED);
    pawl_damage(world.sim, named(&world, "b"), &hit);
    assert_int_equal(state_of(&world, "a"), PAWL_MOVER_OPENING);
    world_close(&world);
}

TEST(a_group_goes_on_without_a_door_that_is_removed)
{
    World world = open_movers("", LEAF("a", "-1", ",'approach':2") "," LEAF(
                                      "b", "1", ",'approach':2") "," LEAF("c", "3", ""));
    pawl_entity_destroy(world.sim, named(&world, "a"));
    place_player(&world, 0, -4);
    world_wait(&world, 1);
    assert_int_equal(state_of(&world, "c"), PAWL_MOVER_OPENING);
    world_close(&world);
}

TEST(a_pair_that_shares_a_name_toggles_once_for_each_firing)
{
    World world =
        open_movers("", LEAF("d", "-1", ",'toggle':true") "," LEAF("d", "1", ",'toggle':true"));
    activate(&world, "d");
    world_wait(&world, 600);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_OPEN);
    activate(&world, "d");
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_CLOSED), 24);
    world_close(&world);
}

TEST(a_door_that_starts_open_works_backwards)
{
    World world = open_movers("", DOOR "'startsOpen':true}");
    assert_vec3_near(position_of(&world, "d"), pawl_vec3(0, 4.5f, -5), 0);
    activate(&world, "d");
    steps_until(&world, "d", PAWL_MOVER_OPEN);
    assert_vec3_near(position_of(&world, "d"), pawl_vec3(0, 1.5f, -5), 0);
    world_close(&world);
}

TEST(a_door_of_two_moves_pauses_between_them_both_ways)
{
    World world = open_movers("", "{'type':'door','name':'d','at':[0,1.5,-5],'size':[2,3,0.2],"
                                  "'via':[0,0,-1],'travel':[2,0,-1],'speed':2,'pause':1,'wait':1}");
    activate(&world, "d");
    world_wait(&world, 30);
    assert_int_equal(event_count(&world, &pawl_stopped_event), 1);
    world_wait(&world, 60);
    assert_vec3_near(position_of(&world, "d"), pawl_vec3(0, 1.5f, -6), 0);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_OPEN), 60);
    assert_vec3_near(position_of(&world, "d"), pawl_vec3(2, 1.5f, -6), 0);
    assert_int_equal(steps_until(&world, "d", PAWL_MOVER_CLOSED), 60 + 60 + 60 + 30);
    world_close(&world);
}

TEST(a_door_fires_as_it_starts_to_open)
{
    World world = open_movers("", DOOR "'target':'c'},{'type':'counter','name':'c','count':5,"
                                       "'message':'five'}");
    activate(&world, "d");
    activate(&world, "d");
    steps_until(&world, "d", PAWL_MOVER_CLOSED);
    const PawlCounter *counter = pawl_get(world.sim, named(&world, "c"), &pawl_counter_component);
    assert_int_equal(counter->left, 4);
    world_close(&world);
}

TEST(a_button_is_pressed_by_touch_and_fires_on_arrival_for_whoever_pressed_it)
{
    World world = open_movers("", BUTTON "'touch':true,'message':'Click'}");
    for (int i = 0; i < 60 && state_of(&world, "b") == PAWL_MOVER_CLOSED; i++) {
        world_run(&world, 1, 0, 1, 0);
    }
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_CLOSED);
    assert_false(pawl_is_switched(world.sim, named(&world, "b")));
    assert_int_equal(steps_until(&world, "b", PAWL_MOVER_OPEN), 11);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_OPENING);
    assert_true(pawl_entity_equal(only_event(&world, &pawl_message_event)->by, world.player));
    assert_true(pawl_is_switched(world.sim, named(&world, "b")));
    world_close(&world);
}

TEST(a_button_without_touch_is_pressed_by_use_and_comes_back)
{
    World world = open_movers("", BUTTON "'wait':1}");
    world_run(&world, 60, 0, 1, 0);
    assert_int_equal(state_of(&world, "b"), PAWL_MOVER_CLOSED);
    world_run(&world, 10, 0, -1, 0);
    world_tap(&world, HOLD(USE));
    assert_int_equal(steps_until(&world, "b", PAWL_MOVER_CLOSED), 12 + 60 + 12);
    world_close(&world);
}

TEST(a_button_that_is_shot_once_stays_in)
{
    World world = open_movers("", BUTTON "'health':1,'once':true}");
    pawl_damage(world.sim, named(&world, "b"), &(PawlDamage){.amount = 1});
    world_wait(&world, 200);
    assert_int_equal(state_of(&world, "b"), PAWL_MOVER_OPEN);
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_OPEN);
    world_close(&world);
}

TEST(a_breakable_stands_until_its_health_is_gone_and_then_fires)
{
    World world = open_movers("", DOOR "'wait':0},{'type':'breakable','name':'b','at':[0,1,-2],"
                                       "'size':[2,2,0.5],'target':'d'}");
    PawlEntity crate = named(&world, "b");
    pawl_damage(world.sim, crate, &(PawlDamage){.amount = 19});
    world_run(&world, 60, 0, 1, 0);
    assert_true(player_feet(&world).z > -1.75f);
    pawl_damage(world.sim, crate, &(PawlDamage){.amount = 1});
    const PawlBreak *broke = pawl_events(world.sim, &pawl_broke_event).first;
    assert_int_equal(event_count(&world, &pawl_broke_event), 1);
    assert_vec3_near(broke->size, pawl_vec3(2, 2, 0.5f), 0);
    assert_false(pawl_entity_exists(world.sim, crate));
    assert_int_equal(state_of(&world, "d"), PAWL_MOVER_OPENING);
    world_close(&world);
}

TEST(in_version_1_the_newer_keys_do_nothing)
{
    World world = world_open("", DOOR "'approach':9,'startsOpen':true,'turn':1}");
    world_wait(&world, 5);
    assert_vec3_near(position_of(&world, "d"), pawl_vec3(0, 1.5f, -5), 0);
    world_close(&world);
}

TEST(a_key_of_another_kind_of_mover_does_nothing)
{
    World world = open_movers("", "{'type':'lift','name':'l','at':[0,1,-3],'size':[1,1,1],"
                                  "'travel':[0,3,0],'approach':9}");
    world_wait(&world, 5);
    assert_int_equal(state_of(&world, "l"), PAWL_MOVER_CLOSED);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_opens_on_approach_and_stays_open_until_its_field_is_empty),
        cmocka_unit_test(only_a_door_for_anyone_opens_for_an_actor),
        cmocka_unit_test(an_actor_routes_through_a_door_that_would_open_for_it),
        cmocka_unit_test(an_actor_routes_between_the_brushes_of_a_shut_door),
        cmocka_unit_test(a_remote_door_cannot_be_used_and_repeats_its_hint_every_two_seconds),
        cmocka_unit_test(touching_a_locked_pair_refuses_until_a_key_is_spent_on_it),
        cmocka_unit_test(enough_damage_to_any_door_of_a_group_opens_them_all),
        cmocka_unit_test(a_group_goes_on_without_a_door_that_is_removed),
        cmocka_unit_test(a_pair_that_shares_a_name_toggles_once_for_each_firing),
        cmocka_unit_test(a_door_that_starts_open_works_backwards),
        cmocka_unit_test(a_door_of_two_moves_pauses_between_them_both_ways),
        cmocka_unit_test(a_door_fires_as_it_starts_to_open),
        cmocka_unit_test(a_button_is_pressed_by_touch_and_fires_on_arrival_for_whoever_pressed_it),
        cmocka_unit_test(a_button_without_touch_is_pressed_by_use_and_comes_back),
        cmocka_unit_test(a_button_that_is_shot_once_stays_in),
        cmocka_unit_test(a_breakable_stands_until_its_health_is_gone_and_then_fires),
        cmocka_unit_test(in_version_1_the_newer_keys_do_nothing),
        cmocka_unit_test(a_key_of_another_kind_of_mover_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
