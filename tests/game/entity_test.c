/* Entities, components, registration and the order of a step. */
#include "world.h"

#include <string.h>

typedef struct Count {
    int32_t value;
} Count;

static const PawlField count_fields[] = {PAWL_FIELD(Count, value, PAWL_I32)};
static const Count count_defaults = {7};
static const PawlRowType count_type =
    PAWL_ROW_TYPE_FULL(Count, count_fields, &count_defaults, 1, NULL);
static const PawlComponent count_component = {"count", &count_type};
static const PawlComponent rare_tag = {"rare", .capacity = 2};
static const PawlRowType pointer_type = {"void *", sizeof(void *)};
static const PawlComponent sprite_component = {"sprite", &pointer_type,
                                               .left_out_because = "it only serves drawing"};

static PawlKinds *counting_kinds(void)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &count_component);
    pawl_kinds_add_component(kinds, &rare_tag);
    pawl_kinds_add_component(kinds, &sprite_component);
    return kinds;
}

static World open_counting(uint32_t spare)
{
    return world_open_with((PawlSimDesc){.kinds = counting_kinds(), .spare_entities = spare}, "",
                           "");
}

TEST(a_stale_handle_does_not_reach_the_entity_that_took_its_slot)
{
    World world = open_counting(0);
    PawlEntity first = pawl_entity_create(world.sim);
    pawl_add(world.sim, first, &count_component);
    PawlCollider collider =
        pawl_entity_add_collider(world.sim, first, &(PawlColliderDesc){pawl_shape_sphere(1)});
    assert_true(pawl_entity_equal(pawl_entity_of(world.sim, collider), first));
    pawl_entity_destroy(world.sim, first);
    assert_false(pawl_collider_exists(pawl_sim_physics(world.sim), collider));
    PawlEntity second = pawl_entity_create(world.sim);
    assert_int_equal(second.index, first.index);
    assert_null(pawl_get(world.sim, second, &count_component));
    assert_int_equal(((Count *)pawl_add(world.sim, second, &count_component))->value, 7);
    assert_null(pawl_get(world.sim, first, &count_component));
    assert_null(pawl_add(world.sim, first, &rare_tag));
    assert_false(pawl_remove(world.sim, first, &count_component));
    pawl_entity_destroy(world.sim, first);
    assert_true(pawl_entity_exists(world.sim, second));
    world_close(&world);
}

TEST(running_out_of_room_is_a_counted_refusal)
{
    World world = open_counting(3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pawl_add(world.sim, pawl_entity_create(world.sim), &rare_tag) != NULL,
                         i < 2);
    }
    assert_int_equal(pawl_entity_create(world.sim).generation, 0);
    assert_int_equal(pawl_sim_refusals(world.sim), 2);
    world_close(&world);
}

/* Hashes the handles and the order in which queries give them. */
static uint64_t churn(PawlSim *sim, uint64_t seed)
{
    PawlRandom random = pawl_random_seed(seed, 0);
    uint64_t trace = 0;
    for (int round = 0; round < 200; round++) {
        PawlEntity entity = pawl_entity_at(sim, 2 + pawl_random_below(&random, 20));
        uint32_t choice = pawl_random_below(&random, 5);
        if (choice == 0) {
            pawl_entity_destroy(sim, entity);
        } else if (choice == 1) {
            pawl_remove(sim, entity, &count_component);
        } else if (choice == 2) {
            pawl_add(sim, entity, &pawl_keyring_component);
        } else {
            pawl_add(sim, pawl_entity_create(sim), &count_component);
        }
        uint32_t expected = 0;
        for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
            entity = pawl_entity_at(sim, slot);
            expected += pawl_get(sim, entity, &count_component) &&
                        pawl_get(sim, entity, &pawl_keyring_component);
        }
        for (PawlQuery query = pawl_query(sim, &count_component, &pawl_keyring_component);
             pawl_query_next(&query); expected--) {
            assert_ptr_equal(query.row, pawl_get(sim, query.entity, &count_component));
            trace = pawl_hash(&query.entity, sizeof query.entity, trace);
        }
        assert_int_equal(expected, 0);
    }
    return trace + pawl_state_hash(pawl_sim_state(sim));
}

TEST(after_a_restore_handles_and_order_are_those_of_a_run_that_never_rolled_back)
{
    World straight = open_counting(0);
    World rolled = open_counting(0);
    churn(straight.sim, 1);
    churn(rolled.sim, 1);
    PawlState *snapshot = pawl_state_clone(pawl_sim_state(rolled.sim), NULL);
    uint64_t detour = churn(rolled.sim, 9);
    assert_true(pawl_state_copy(pawl_sim_state(rolled.sim), snapshot));
    uint64_t expected = churn(straight.sim, 2);
    assert_true(churn(rolled.sim, 2) == expected && detour != expected);
    pawl_state_destroy(snapshot);
    world_close(&straight);
    world_close(&rolled);
}

TEST(a_component_left_out_with_a_reason_is_not_state)
{
    World world = open_counting(0);
    uint64_t hash = pawl_state_hash(pawl_sim_state(world.sim));
    *(World **)pawl_add(world.sim, world.player, &sprite_component) = &world;
    assert_true(hash == pawl_state_hash(pawl_sim_state(world.sim)));
    pawl_sim_restart(world.sim);
    assert_null(pawl_get(world.sim, world.player, &sprite_component));
    world_close(&world);
}

TEST(the_tuning_and_the_input_are_fully_described)
{
    assert_true(pawl_row_type_check(&pawl_sim_tuning_type, NULL));
    assert_true(pawl_row_type_check(&pawl_input_type, NULL));
}

TEST(a_component_with_an_undescribed_field_fails_registration_by_name)
{
    typedef struct Spring {
        int32_t value;
        float forgotten;
    } Spring;
    const PawlRowType type = PAWL_ROW_TYPE(Spring, count_fields);
    const PawlComponent components[] = {{"spring", &type}, {"health", &count_type}};
    const char *causes[] = {"Spring has 4 undescribed bytes after value",
                            "two components are named health"};
    for (size_t i = 0; i < PAWL_COUNT(components); i++) {
        PawlKinds *kinds = plain_kinds();
        pawl_kinds_add_component(kinds, &components[i]);
        PawlError error;
        assert_false(pawl_kinds_ready(kinds, &error));
        assert_contains(error.message, causes[i]);
        pawl_kinds_destroy(kinds);
    }
}

static void write_digit(PawlSim *sim, int digit)
{
    Count *count = pawl_add(sim, pawl_player(sim, 0), &count_component);
    count->value = count->value * 10 + digit;
}

static void before_moving(PawlSim *sim)
{
    write_digit(sim, pawl_entity_feet(sim, pawl_player(sim, 0)).z == 0);
}

static void write_two(PawlSim *sim)
{
    write_digit(sim, 2);
}

static void write_three(PawlSim *sim)
{
    write_digit(sim, 3);
}

static void destroy_and_look(PawlSim *sim)
{
    PawlEntity entity = pawl_entity_of_def(sim, 0);
    pawl_entity_destroy(sim, entity);
    write_digit(sim, 4 + pawl_entity_exists(sim, entity));
}

TEST(hooks_run_by_phase_then_priority_then_registration)
{
    PawlKinds *kinds = counting_kinds();
    const PawlHook hooks[] = {
        {PAWL_PHASE_PUBLISH, -9, destroy_and_look}, {PAWL_PHASE_PLAYERS, 5, write_three},
        {PAWL_PHASE_PLAYERS, 5, write_two},         {PAWL_PHASE_PLAYERS, 0, before_moving},
        {PAWL_PHASE_RULES, 0, destroy_and_look},    {PAWL_PHASE_PLAYERS, -1, before_moving},
    };
    for (size_t i = 0; i < PAWL_COUNT(hooks); i++) {
        pawl_kinds_add_hook(kinds, &hooks[i]);
    }
    World world = world_open_with((PawlSimDesc){.kinds = kinds}, "", "");
    world_run(&world, 1, 0, 1, 0);
    assert_int_equal(((Count *)pawl_get(world.sim, world.player, &count_component))->value,
                     7103254);
    world_close(&world);
}

static void list_view(void *list, const PawlView *view)
{
    pawl_buffer_print(list, "%s:%s:%g:%d ", view->kind ? view->kind->name : "walker",
                      view->material, view->size.y, view->mechanism != NULL);
}

static void spawn_actor_once(PawlSim *sim)
{
    if (pawl_sim_steps(sim) == 0) {
        pawl_actor_add(sim, pawl_entity_create(sim),
                       &(PawlActorDesc){pawl_shape_box(pawl_vec3(1, 3, 1)), {{9, 0, 0}}});
    }
}

TEST(the_application_is_told_once_of_each_thing_to_draw)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_hook(kinds, &(PawlHook){PAWL_PHASE_RULES, 0, spawn_actor_once});
    PawlBuffer list = {0};
    World world = world_open_with(
        (PawlSimDesc){.kinds = kinds, .on_spawn = list_view, .user = &list}, "",
        "{'type':'lift','name':'l','at':[5,0,0],'size':[1,2,1],'travel':[0,1,0],'material':'iron'},"
        "{'type':'trigger','size':[1,1,1],'target':'l'},{'type':'flame'}");
    world_wait(&world, 60);
    assert_string_equal(
        list.data, "lift:iron:2:1 flame:default:0.5:1 walker:default:1.8:0 walker:default:3:0 ");
    PawlView view;
    assert_true(pawl_entity_view(world.sim, named(&world, "l"), &view));
    assert_vec3_near(view.pose.position, pawl_vec3(5, 1, 0), 0);
    pawl_buffer_free(&list);
    world_close(&world);
}

static void expect_unloadable(World *world, const char *table, size_t offset, uint32_t value,
                              const char *path)
{
    PawlState *live = pawl_sim_state(world->sim);
    uint64_t hash = pawl_state_hash(live);
    PawlState *edited = pawl_state_clone(live, NULL);
    memcpy((char *)pawl_state_find_table(edited, table)->rows + offset, &value, sizeof value);
    PawlError error;
    assert_false(pawl_state_load(live, edited, &error));
    assert_contains(error.path, path);
    assert_true(hash == pawl_state_hash(live));
    pawl_state_destroy(edited);
}

TEST(a_state_whose_rows_contradict_each_other_is_not_loaded)
{
    World world = world_open("", "{'type':'bulb'},{'type':'bulb'},{'type':'bulb','name':'gone'},"
                                 "{'type':'door','at':[9,1,0],'size':[1,2,1],'travel':[0,2,0]}");
    pawl_entity_destroy(world.sim, named(&world, "gone"));
    expect_unloadable(&world, "light_fixture", 4, 1, "light_fixture[1].entity");
    expect_unloadable(&world, "light_fixture", 4, 2, "light_fixture[0].entity");
    expect_unloadable(&world, "mover", 8 + offsetof(PawlMover, distance), 0x40400000,
                      "mover[0]"); /* 3 m */
    expect_unloadable(&world, "entity", 4, 99, "entity[0].def");
    expect_unloadable(&world, "entity", 4, 2, "entity[1].def");
    expect_unloadable(&world, "world", 20, 99, "world[0].exit");
    expect_unloadable(&world, "player", 8 + offsetof(PawlPlayer, pitch), 0x3FC90FDB,
                      "player[0].pitch");
    world_close(&world);
}

TEST(it_is_also_told_of_what_was_created_between_steps)
{
    PawlBuffer list = {0};
    World world = world_open_with((PawlSimDesc){.on_spawn = list_view, .user = &list}, "", "");
    spawn_actor_once(world.sim);
    world_wait(&world, 2);
    assert_string_equal(list.data, "walker:default:1.8:0 walker:default:3:0 ");
    pawl_buffer_free(&list);
    world_close(&world);
}

static void destroy_and_restart(PawlSim *sim)
{
    pawl_entity_destroy(sim, pawl_entity_named(sim, "b"));
    pawl_sim_restart(sim);
}

TEST(a_restart_within_a_step_takes_back_what_that_step_destroyed)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_hook(kinds, &(PawlHook){PAWL_PHASE_RULES, 0, destroy_and_restart});
    World world = world_open_with((PawlSimDesc){.kinds = kinds}, "", "{'type':'bulb','name':'b'}");
    world_wait(&world, 2);
    assert_true(pawl_entity_exists(world.sim, named(&world, "b")));
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_does_not_reach_the_entity_that_took_its_slot),
        cmocka_unit_test(running_out_of_room_is_a_counted_refusal),
        cmocka_unit_test(
            after_a_restore_handles_and_order_are_those_of_a_run_that_never_rolled_back),
        cmocka_unit_test(a_component_left_out_with_a_reason_is_not_state),
        cmocka_unit_test(the_tuning_and_the_input_are_fully_described),
        cmocka_unit_test(a_component_with_an_undescribed_field_fails_registration_by_name),
        cmocka_unit_test(hooks_run_by_phase_then_priority_then_registration),
        cmocka_unit_test(the_application_is_told_once_of_each_thing_to_draw),
        cmocka_unit_test(a_state_whose_rows_contradict_each_other_is_not_loaded),
        cmocka_unit_test(it_is_also_told_of_what_was_created_between_steps),
        cmocka_unit_test(a_restart_within_a_step_takes_back_what_that_step_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
