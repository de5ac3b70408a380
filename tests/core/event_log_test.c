/* A ring's events, in a game whose input says which events each step has. */
#include "sample.h"

enum { CAPACITY = 40, DEPTH = 8 };

typedef struct Toll {
    uint32_t bell, loudness;
} Toll;

typedef struct Order {
    uint32_t bell, loudness, tolls;
} Order;

static const PawlField order_fields[] = {
    PAWL_FIELD(Order, bell, PAWL_U32),
    PAWL_FIELD(Order, loudness, PAWL_U32),
    PAWL_FIELD_RANGE(Order, tolls, PAWL_U32, 0, CAPACITY),
};
static const PawlRowType order_type = PAWL_ROW_TYPE(Order, order_fields);

typedef struct Tower {
    PawlState *state;
    PawlRollback *ring;
    PawlEventList list;
    Toll room[CAPACITY];
} Tower;

static void step_tower(void *user, const void *inputs, bool again)
{
    Tower *tower = user;
    const Order *order = inputs;
    pawl_event_lists_clear(&tower->list, 1);
    for (uint32_t i = 0; i < order->tolls; i++) {
        assert_true(pawl_event_list_add(&tower->list, &(Toll){order->bell, order->loudness}));
    }
    pawl_event_lists_end_step(&tower->list, 1, again);
}

static uint64_t bell_of(const void *toll)
{
    return ((const Toll *)toll)->bell;
}

static PawlStepper stepper_of(Tower *tower)
{
    return (PawlStepper){
        .state = tower->state,
        .input_type = &order_type,
        .step = step_tower,
        .user = tower,
        .events = &tower->list,
        .event_list_count = 1,
    };
}

static void open_tower(Tower *tower, uint64_t (*identity)(const void *))
{
    *tower = (Tower){
        .state = pawl_state_create(NULL, NULL),
        .list = {.items = tower->room,
                 .size = sizeof(Toll),
                 .capacity = CAPACITY,
                 .identity = identity},
    };
    PawlStepper stepper = stepper_of(tower);
    tower->ring = pawl_rollback_create(&stepper, DEPTH, NULL);
    assert_non_null(tower->ring);
}

static void close_tower(Tower *tower)
{
    pawl_rollback_destroy(tower->ring);
    pawl_state_destroy(tower->state);
}

/* These return how many events were delivered. */
static size_t step(Tower *tower, Order order)
{
    pawl_rollback_step(tower->ring, &order);
    return pawl_event_list_read(&tower->list).count;
}

static size_t correct(Tower *tower, uint64_t at, Order order)
{
    assert_true(pawl_rollback_correct(tower->ring, at, 0, &order, NULL));
    return pawl_event_list_read(&tower->list).count;
}

static size_t cancelled_while_waiting(Tower *tower, int steps)
{
    size_t count = 0;
    while (steps--) {
        assert_int_equal(step(tower, (Order){0}), 0);
        count += pawl_event_list_cancelled(&tower->list).count;
    }
    return count;
}

TEST(an_undone_event_is_cancelled_as_it_was_delivered_once_it_is_too_late_to_come_again)
{
    Tower tower;
    open_tower(&tower, bell_of);
    assert_int_equal(step(&tower, (Order){.bell = 1, .loudness = 5, .tolls = 1}), 1);
    assert_int_equal(correct(&tower, 0, (Order){.bell = 1, .loudness = 6, .tolls = 1}), 0);
    assert_int_equal(correct(&tower, 0, (Order){.bell = 2, .tolls = 1}), 1);
    assert_int_equal(cancelled_while_waiting(&tower, PAWL_EVENT_MAX_SHIFT - 1), 0);
    assert_int_equal(cancelled_while_waiting(&tower, 1), 1);
    assert_int_equal(((const Toll *)pawl_event_list_cancelled(&tower.list).first)->loudness, 5);
    assert_int_equal(cancelled_while_waiting(&tower, 100), 0);
    close_tower(&tower);
}

TEST(an_undone_event_is_cancelled_as_soon_as_its_step_is_confirmed)
{
    Tower tower;
    open_tower(&tower, bell_of);
    step(&tower, (Order){0});
    step(&tower, (Order){.tolls = 1});
    correct(&tower, 1, (Order){0});
    pawl_rollback_confirm(tower.ring, 1);
    assert_int_equal(cancelled_while_waiting(&tower, 1), 0);
    pawl_rollback_confirm(tower.ring, 2);
    assert_int_equal(cancelled_while_waiting(&tower, 1), 1);
    assert_false(pawl_rollback_correct(tower.ring, 1, 0, &(Order){.tolls = 1}, NULL));
    close_tower(&tower);
}

TEST(a_correction_that_changes_nothing_does_not_repeat_the_last_step_s_events)
{
    Tower tower;
    open_tower(&tower, bell_of);
    assert_int_equal(step(&tower, (Order){.tolls = 3}), 3);
    assert_int_equal(correct(&tower, 0, (Order){.tolls = 3}), 0);
    close_tower(&tower);
}

TEST(with_no_identity_function_an_event_is_known_by_its_first_bytes)
{
    Tower tower;
    open_tower(&tower, NULL);
    step(&tower, (Order){.loudness = 5, .tolls = 1});
    assert_int_equal(correct(&tower, 0, (Order){.loudness = 5, .tolls = 2}), 1);
    assert_int_equal(correct(&tower, 0, (Order){.loudness = 6, .tolls = 1}), 1);
    assert_int_equal(cancelled_while_waiting(&tower, 100), 2);
    close_tower(&tower);
}

TEST(events_that_do_not_fit_the_list_come_with_later_calls)
{
    Tower tower;
    open_tower(&tower, bell_of);
    cancelled_while_waiting(&tower, 3);
    for (uint64_t at = 0; at < 3; at++) {
        pawl_rollback_set_input(tower.ring, at, 0, &(Order){.tolls = 30}, NULL);
    }
    assert_int_equal(step(&tower, (Order){0}), CAPACITY);
    assert_int_equal(step(&tower, (Order){0}), CAPACITY);
    assert_int_equal(step(&tower, (Order){0}), 10);
    close_tower(&tower);
}

TEST(a_flood_of_events_is_delivered_whole_and_none_comes_twice)
{
    Tower tower;
    open_tower(&tower, bell_of);
    pawl_rollback_destroy(tower.ring);
    PawlStepper stepper = stepper_of(&tower);
    tower.ring = pawl_rollback_create(&stepper, 400, NULL);
    for (uint32_t at = 0; at < 500; at++) {
        assert_int_equal(step(&tower, (Order){.bell = at, .tolls = CAPACITY}), CAPACITY);
    }
    assert_int_equal(correct(&tower, 100, (Order){.bell = 100, .loudness = 1, .tolls = CAPACITY}),
                     0);
    assert_int_equal(cancelled_while_waiting(&tower, 100), 0);
    close_tower(&tower);
}

TEST(events_come_again_after_a_rewind_or_a_load_and_are_not_cancelled)
{
    Tower tower;
    open_tower(&tower, bell_of);
    PawlState *start = pawl_state_clone(tower.state, NULL);
    step(&tower, (Order){.tolls = 1});
    assert_int_equal(pawl_rollback_rewind(tower.ring, 1), 1);
    assert_int_equal(step(&tower, (Order){.tolls = 1}), 1);
    correct(&tower, 0, (Order){0});
    pawl_state_copy(tower.state, start);
    assert_int_equal(step(&tower, (Order){.tolls = 1}), 1);
    assert_int_equal(cancelled_while_waiting(&tower, 100), 0);
    pawl_state_destroy(start);
    close_tower(&tower);
}

TEST(without_a_ring_a_step_run_again_leaves_no_events)
{
    Tower tower;
    open_tower(&tower, bell_of);
    step(&tower, (Order){.tolls = 1});
    step_tower(&tower, &(Order){.tolls = 2}, true);
    assert_int_equal(pawl_event_list_read(&tower.list).count, 0);
    close_tower(&tower);
}

int event_log_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_undone_event_is_cancelled_as_it_was_delivered_once_it_is_too_late_to_come_again),
        cmocka_unit_test(an_undone_event_is_cancelled_as_soon_as_its_step_is_confirmed),
        cmocka_unit_test(a_correction_that_changes_nothing_does_not_repeat_the_last_step_s_events),
        cmocka_unit_test(with_no_identity_function_an_event_is_known_by_its_first_bytes),
        cmocka_unit_test(events_that_do_not_fit_the_list_come_with_later_calls),
        cmocka_unit_test(a_flood_of_events_is_delivered_whole_and_none_comes_twice),
        cmocka_unit_test(events_come_again_after_a_rewind_or_a_load_and_are_not_cancelled),
        cmocka_unit_test(without_a_ring_a_step_run_again_leaves_no_events),
    };
    return cmocka_run_group_tests_name("event log", tests, NULL, NULL);
}
