#include "groups.h"

#include "session/packing.h"
#include "state/repair.h"

#include <string.h>

typedef struct Trigger {
    int8_t notch;
    bool down;
} Trigger;

typedef struct Controls {
    double throttle;
    uint64_t flags;
    PawlHandle target;
    PawlVec2 stick;
    int32_t gear;
    Trigger triggers[3];
    uint8_t levels[5];
    uint8_t padding;
} Controls;

static const PawlField trigger_fields[] = {
    PAWL_FIELD_RANGE(Trigger, notch, PAWL_I8, -3, 4),
    PAWL_FIELD(Trigger, down, PAWL_BOOL),
};
static const PawlRowType trigger_type = PAWL_ROW_TYPE(Trigger, trigger_fields);
static const PawlField controls_fields[] = {
    PAWL_FIELD(Controls, throttle, PAWL_F64),
    PAWL_FIELD(Controls, flags, PAWL_U64),
    PAWL_FIELD_INTO(Controls, target, PAWL_WEAK_HANDLE, "thing"),
    PAWL_FIELD_RANGE(Controls, stick, PAWL_VEC2, -1, 1),
    PAWL_FIELD_RANGE(Controls, gear, PAWL_I32, INT32_MIN, INT32_MAX),
    PAWL_FIELD_STRUCT(Controls, triggers, &trigger_type),
    PAWL_FIELD_RANGE(Controls, levels, PAWL_U8, -1, 1000),
    PAWL_FIELD(Controls, padding, PAWL_PADDING),
};
static const PawlRowType controls_type = PAWL_ROW_TYPE(Controls, controls_fields);

/* Returns how many bits it took. */
static size_t round_trip(const Controls *before, const Controls *row)
{
    static Packing packing;
    pawl_packing_init(&packing, &controls_type);
    uint8_t bytes[LONGEST_PACKED_ROW];
    BitWriter out = {.at = bytes};
    pawl_pack_row(&packing, &out, before, row);
    size_t bits = 8 * (size_t)(out.at - bytes) + out.held_count;
    Reader in = {.at = bytes, .left = (size_t)(pawl_bits_finish(&out) - bytes)};
    Controls copy = *before;
    pawl_unpack_row(&packing, &(BitReader){.in = &in}, &copy);
    assert_true(reader_is_done(&in));
    assert_memory_equal(&copy, row, sizeof copy);
    return bits;
}

TEST(any_row_comes_back_bit_for_bit)
{
    PawlRandom random = {1};
    Controls before = {0};
    for (int round = 0; round < 5000; round++) {
        Controls row = round % 7 ? before : (Controls){.stick.x = -0.0f};
        for (uint32_t changes = pawl_random_below(&random, 40); changes; changes--) {
            uint32_t place = pawl_random_below(&random, sizeof row);
            ((uint8_t *)&row)[place] = (uint8_t)pawl_random_next(&random);
        }
        pawl_row_repair(&controls_type, &row);
        round_trip(&before, &row);
        before = row;
    }
}

TEST(a_row_costs_a_bit_if_it_is_unchanged_and_a_ranged_number_only_the_bits_it_needs)
{
    enum { FIELDS = 12 };
    const Controls before = {.throttle = 0.3};
    assert_int_equal(round_trip(&before, &before), 1);
    Controls row = before;
    row.triggers[1].notch = -2;
    assert_int_equal(round_trip(&before, &row), 1 + FIELDS + 3);
}

typedef struct Wide {
    uint8_t bytes[PAWL_MAX_SESSION_INPUT_SIZE];
} Wide;

static void add_up(void *user, const void *inputs, bool again)
{
    (void)again;
    Rink *rink = user;
    rink->arena->step =
        (uint32_t)pawl_hash(inputs, PAWL_MAX_SEATS * sizeof(Wide), rink->arena->step);
}

TEST(eight_of_the_largest_inputs_are_spread_over_messages)
{
    static const PawlField fields[] = {PAWL_FIELD(Wide, bytes, PAWL_U8)};
    static const PawlRowType wide_type = PAWL_ROW_TYPE(Wide, fields);
    Party *party = party_create(PAWL_MAX_SEATS, 1);
    for (int i = 0; i < 2; i++) {
        PawlSessionDesc desc = {.local_players = 4, .players_to_start = 8, .world.last_step = 100};
        Member *member = party_prepare(party, NULL, &desc);
        assert_true(i == 0 || rink_open(&member->rink, PAWL_MAX_SEATS, NULL, 0, NULL, NULL));
        desc.load = NULL;
        desc.world.stepper = (PawlStepper){.state = member->rink.state,
                                           .input_type = &wide_type,
                                           .players = PAWL_MAX_SEATS,
                                           .step = add_up,
                                           .user = &member->rink};
        member_start(member, &desc);
    }
    PawlRandom random = {1};
    for (int frame = 0; frame < 300; frame++) {
        pawl_link_set_time(party->link, frame / 60.0);
        uint64_t inputs[PAWL_MAX_SEATS * sizeof(Wide) / sizeof(uint64_t)];
        for (size_t i = 0; i < PAWL_COUNT(inputs); i++) {
            inputs[i] = pawl_random_next(&random) * (frame % 2);
        }
        for (int i = 0; i < 2; i++) {
            pawl_session_update(party->members[i].session, frame / 60.0);
            while (pawl_session_step_is_due(party->members[i].session)) {
                pawl_session_step(party->members[i].session, inputs);
            }
        }
    }
    assert_int_equal(party->members[1].status->phase, PAWL_SESSION_FINISHED);
    assert_int_equal(party->host->status->desyncs, 0);
    assert_int_equal(party->host->status->stand_ins, 0);
    party_destroy(party);
}

int packing_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_row_comes_back_bit_for_bit),
        cmocka_unit_test(
            a_row_costs_a_bit_if_it_is_unchanged_and_a_ranged_number_only_the_bits_it_needs),
        cmocka_unit_test(eight_of_the_largest_inputs_are_spread_over_messages),
    };
    return cmocka_run_group_tests_name("packing", tests, NULL, NULL);
}
