#include "sample.h"

#include <string.h>

TEST(a_delta_is_lossless_between_any_two_states)
{
    PawlRandom random = {1};
    PawlState *base = sample_state(1);
    PawlState *target = sample_state(2);
    PawlState *result = sample_state(3);
    PawlBuffer delta = {0};
    for (int round = 0; round < 500; round++) {
        sample_scramble(target, &random);
        delta.size = 0;
        assert_true(pawl_delta_encode(base, target, &delta, NULL));
        assert_true(pawl_delta_apply(result, base, delta.data, delta.size, NULL));
        assert_same_state(result, target);
        assert_true(pawl_delta_apply(base, base, delta.data, delta.size, NULL));
        assert_same_state(base, target);
    }
    pawl_buffer_free(&delta);
    pawl_state_destroy(base);
    pawl_state_destroy(target);
    pawl_state_destroy(result);
}

TEST(a_delta_has_the_same_few_bytes_on_every_machine)
{
    Yard base;
    Yard target;
    open_yard(&base, 1);
    open_yard(&target, 1);
    PawlBuffer delta = {0};
    pawl_delta_encode(base.state, target.state, &delta, NULL);
    assert_int_equal(delta.size, 14);

    target.court->step = 0x1234;
    pawl_buffer_free(&delta);
    pawl_delta_encode(base.state, target.state, &delta, NULL);
    /* The second table, of one row: its third word is off by twice 0x1234, in two bytes. */
    static const uint8_t changes[] = {2, 1, 3 << 2 | 1, 0x68, 0x24, 0, 0};
    assert_int_equal(delta.size, 13 + sizeof changes);
    assert_memory_equal(delta.data + 9, changes, sizeof changes);
    pawl_buffer_free(&delta);
    yard_close(&base);
    yard_close(&target);
}

TEST(a_chain_of_deltas_follows_a_game_without_allocating)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Yard server;
    Yard client;
    open_yard(&server, 1);
    assert_true(yard_open(&client, 1, &counter.allocator, NULL));
    PawlBuffer delta = {0};
    size_t requests = 0;
    for (int step = 0; step < 300; step++) {
        yard_run(&server, &server.stepper, 1);
        delta.size = 0;
        assert_true(pawl_delta_encode(client.state, server.state, &delta, NULL));
        assert_true(delta.size < pawl_state_size(server.state));
        assert_true(pawl_delta_apply(client.state, client.state, delta.data, delta.size, NULL));
        assert_same_state(client.state, server.state);
        requests = step ? requests : counter.requests;
    }
    assert_int_equal(counter.requests, requests);
    pawl_buffer_free(&delta);
    yard_close(&server);
    yard_close(&client);
}

typedef struct Exchange {
    Yard base, target;
    PawlBuffer delta;
} Exchange;

static int prepare(void **state)
{
    Exchange *exchange = *state = test_calloc(1, sizeof *exchange);
    open_yard(&exchange->base, 1);
    open_yard(&exchange->target, 1);
    yard_run(&exchange->target, &exchange->target.stepper, 40);
    return !pawl_delta_encode(exchange->base.state, exchange->target.state, &exchange->delta, NULL);
}

static int clean_up(void **state)
{
    Exchange *exchange = *state;
    yard_close(&exchange->base);
    yard_close(&exchange->target);
    pawl_buffer_free(&exchange->delta);
    test_free(exchange);
    return 0;
}

static void assert_refused(Exchange *exchange, size_t size, const char *cause)
{
    PawlState *state = exchange->base.state;
    uint64_t hash = pawl_state_hash(state);
    PawlError error;
    assert_false(pawl_delta_apply(state, state, exchange->delta.data, size, &error));
    assert_contains(error.message, cause);
    assert_int_equal(pawl_state_hash(state), hash);
}

static void a_delta_is_refused_by_any_other_base(void **state)
{
    Exchange *exchange = *state;
    exchange->base.court->step++;
    assert_refused(exchange, exchange->delta.size, "another base");
    exchange->base.court->step--;
    pawl_state_bind_content(exchange->base.state, 2);
    assert_refused(exchange, exchange->delta.size, "another base");
    assert_false(
        pawl_delta_encode(exchange->base.state, exchange->target.state, &exchange->delta, NULL));
}

static void a_delta_cut_or_flipped_anywhere_is_refused(void **state)
{
    Exchange *exchange = *state;
    uint8_t *bytes = (uint8_t *)exchange->delta.data;
    for (size_t at = 0; at < exchange->delta.size; at++) {
        assert_refused(exchange, at, "cut short");
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] ^= 1 << bit;
            assert_refused(exchange, exchange->delta.size, "damaged");
            bytes[at] ^= 1 << bit;
        }
    }
    assert_refused(exchange, exchange->delta.size + 1, "damaged");
}

static void a_well_formed_delta_to_a_bad_state_is_refused(void **state)
{
    Exchange *exchange = *state;
    exchange->target.court->newest = (PawlHandle){0, 99};
    exchange->delta.size = 0;
    pawl_delta_encode(exchange->base.state, exchange->target.state, &exchange->delta, NULL);
    assert_refused(exchange, exchange->delta.size, "stale handle");
}

int delta_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delta_is_lossless_between_any_two_states),
        cmocka_unit_test(a_delta_has_the_same_few_bytes_on_every_machine),
        cmocka_unit_test(a_chain_of_deltas_follows_a_game_without_allocating),
        cmocka_unit_test_setup_teardown(a_delta_is_refused_by_any_other_base, prepare, clean_up),
        cmocka_unit_test_setup_teardown(a_delta_cut_or_flipped_anywhere_is_refused, prepare,
                                        clean_up),
        cmocka_unit_test_setup_teardown(a_well_formed_delta_to_a_bad_state_is_refused, prepare,
                                        clean_up),
    };
    return cmocka_run_group_tests_name("delta", tests, NULL, NULL);
}
