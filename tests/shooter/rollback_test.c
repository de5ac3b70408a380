/* Events under rollback, in whole games. */
#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { DEPTH = 32, STEPS = 900, MOST_PLAYERS = 4 };

typedef PawlInput Truth(uint32_t player, int step);

/* A peer that hears of each player's inputs late, and guesses that what was held still is. */
typedef struct Peer {
    World world;
    PawlRollback *ring;
    Truth *truth;
    int known[MOST_PLAYERS]; /* steps of each player's input */
} Peer;

static Peer peer_open(World world, Truth *truth)
{
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    Peer peer = {
        .world = world, .ring = pawl_rollback_create(&stepper, DEPTH, NULL), .truth = truth};
    assert_non_null(peer.ring);
    return peer;
}

static void peer_close(Peer *peer)
{
    pawl_rollback_destroy(peer->ring);
    world_close(&peer->world);
}

static PawlInput believed(const Peer *peer, uint32_t player, int step)
{
    if (step < peer->known[player]) {
        return peer->truth(player, step);
    }
    PawlInput guess = {0};
    if (peer->known[player]) {
        guess = peer->truth(player, peer->known[player] - 1);
        guess.pressed = guess.released = 0;
    }
    return guess;
}

static int now_of(const Peer *peer)
{
    return (int)pawl_rollback_now(peer->ring);
}

static void peer_hear(Peer *peer, uint32_t player, int steps)
{
    int first = peer->known[player];
    peer->known[player] = steps > first ? steps : first;
    for (int step = first; step < now_of(peer); step++) {
        PawlInput input = believed(peer, player, step);
        assert_true(pawl_rollback_set_input(peer->ring, step, player, &input, NULL));
    }
}

static void peer_step(Peer *peer)
{
    PawlInput inputs[MOST_PLAYERS];
    for (uint32_t player = 0; player < MOST_PLAYERS; player++) {
        inputs[player] = believed(peer, player, now_of(peer));
    }
    pawl_rollback_step(peer->ring, inputs);
}

typedef enum Habit { READS_AFTER_EACH_CALL, READS_AFTER_STEPS, READS_AFTER_CORRECTIONS } Habit;

typedef struct Heard {
    size_t delivered, cancelled, announced;
} Heard;

static void count_announced(void *heard, const PawlView *view)
{
    ((Heard *)heard)->announced += view->walks;
}

static void listen(Heard *heard, const Peer *peer, const PawlEventType *type)
{
    heard->delivered += pawl_events(peer->world.sim, type).count;
    heard->cancelled += pawl_cancelled_events(peer->world.sim, type).count;
}

/* The second player's input comes `delay` steps late. */
static Heard play_late(const char *entities, Truth *truth, int delay, Habit habit,
                       const PawlEventType *type)
{
    Heard heard = {0};
    const PawlSimDesc desc = {
        .kinds = shooter_kinds_create(NULL),
        .players = 2,
        .on_spawn = count_announced,
        .user = &heard,
    };
    Peer peer = peer_open(world_open_with(desc, "", entities), truth);
    heard.announced = 0;
    pawl_entity_teleport(peer.world.sim, pawl_player(peer.world.sim, 1), pawl_vec3(20, 0, 0));
    for (int step = 0; step < 400; step++) {
        peer_hear(&peer, 1, step + 1 - delay);
        pawl_rollback_resimulate(peer.ring);
        if (habit != READS_AFTER_STEPS) {
            listen(&heard, &peer, type);
        }
        peer_step(&peer);
        if (habit != READS_AFTER_CORRECTIONS) {
            listen(&heard, &peer, type);
        }
    }
    peer_close(&peer);
    return heard;
}

static PawlInput five_jumps(uint32_t player, int step)
{
    uint32_t jump = player == 1 && step < 300 && step % 60 == 30 ? HOLD(JUMP) : 0;
    return (PawlInput){.held = jump, .pressed = jump};
}

TEST(a_remote_player_s_jumps_each_come_once_wherever_the_game_reads_events)
{
    for (Habit habit = 0; habit <= READS_AFTER_CORRECTIONS; habit++) {
        for (int delay = 0; delay < DEPTH; delay += 3) {
            Heard heard = play_late("", five_jumps, delay, habit, &pawl_jumped_event);
            assert_int_equal(heard.delivered, 5);
            assert_int_equal(heard.cancelled, 0);
        }
    }
}

static const char key_ahead[] = "{'type': 'key', 'color': 'red', 'at': [20, 0.5, -6]}";

static PawlInput stops_short(uint32_t player, int step)
{
    return (PawlInput){.move.y = player == 1 && step < 50};
}

static PawlInput hesitates(uint32_t player, int step)
{
    return (PawlInput){.move.y = player == 1 && (step < 50 || step >= 70)};
}

TEST(a_key_taken_later_than_predicted_is_taken_once)
{
    Heard heard = play_late(key_ahead, hesitates, 10, READS_AFTER_EACH_CALL, &pawl_taken_event);
    assert_int_equal(heard.delivered, 1);
    assert_int_equal(heard.cancelled, 0);
}

TEST(a_key_that_was_only_predicted_to_be_taken_is_cancelled)
{
    Heard heard = play_late(key_ahead, stops_short, 10, READS_AFTER_EACH_CALL, &pawl_taken_event);
    assert_int_equal(heard.delivered, 1);
    assert_int_equal(heard.cancelled, 1);
}

static PawlInput uses(uint32_t player, int step)
{
    uint32_t use = player == 1 && step == 20 ? HOLD(USE) : 0;
    return (PawlInput){.held = use, .pressed = use};
}

TEST(what_spawns_only_in_the_corrected_past_is_announced_once)
{
    static const char ambush[] =
        "{'type': 'button', 'target': 'nest', 'at': [20, 1.6, -1]},"
        "{'type': 'spawner', 'name': 'nest', 'at': [0, 0, -90], 'waves': [{'kind': 'runner'}]}";
    for (Habit habit = 0; habit <= READS_AFTER_CORRECTIONS; habit++) {
        assert_int_equal(play_late(ambush, uses, 10, habit, &pawl_jumped_event).announced, 1);
    }
}

/* Each event as its type and who it concerns, with how often it stands. */
typedef struct Tally {
    struct Line {
        const PawlEventType *type;
        PawlEntity entity, by;
        int count;
    } lines[4096];
    size_t size;
    int cancelled;
} Tally;

static void tally_add(Tally *tally, const PawlEventType *type, PawlEvents events, int change)
{
    for (const char *at = events.first; at != events.end; at += type->size) {
        PawlEntity who[2] = {0};
        memcpy(&who[0], at, sizeof who[0]);
        if (type == &pawl_hurt_event) {
            who[1] = ((const PawlHurt *)at)->damage.source;
        } else if (type == &pawl_taken_event || type == &pawl_activated_event) {
            who[1] = ((const PawlEvent *)at)->by;
        }
        struct Line *line = tally->lines;
        while (line < tally->lines + tally->size &&
               !(line->type == type && pawl_entity_equal(line->entity, who[0]) &&
                 pawl_entity_equal(line->by, who[1]))) {
            line++;
        }
        if (line == tally->lines + tally->size) {
            assert_true(++tally->size < PAWL_COUNT(tally->lines));
            *line = (struct Line){.type = type, .entity = who[0], .by = who[1]};
        }
        line->count += change;
    }
}

static const PawlEventType *const tallied[] = {
    &pawl_spawned_event,  &pawl_activated_event,   &pawl_started_event, &pawl_stopped_event,
    &pawl_taken_event,    &pawl_jumped_event,      &pawl_landed_event,  &pawl_hurt_event,
    &pawl_died_event,     &shooter_shot_event,     &shooter_woke_event, &shooter_impact_event,
    &shooter_blast_event, &shooter_switched_event,
};

static void tally_read(Tally *tally, const PawlSim *sim, int change)
{
    for (size_t i = 0; i < PAWL_COUNT(tallied); i++) {
        PawlEvents cancelled = pawl_cancelled_events(sim, tallied[i]);
        tally_add(tally, tallied[i], pawl_events(sim, tallied[i]), change);
        tally_add(tally, tallied[i], cancelled, -change);
        tally->cancelled += (int)cancelled.count;
    }
}

static PawlInput brawl[MOST_PLAYERS][STEPS];

static void plan_brawl(PawlRandom *random)
{
    for (uint32_t player = 0; player < MOST_PLAYERS; player++) {
        PawlInput input = {0};
        for (int step = 0; step < STEPS; step++) {
            uint32_t held = input.held;
            input.slot = 0;
            if (pawl_random_below(random, 12) == 0) {
                input.move.x = pawl_random_between(random, -0.7f, 0.7f);
                input.move.y = pawl_random_between(random, -0.3f, 0.7f);
                input.look.x = pawl_random_between(random, -0.05f, 0.05f);
                input.slot = pawl_random_below(random, 2 + SHOOTER_LAUNCHER);
                held = pawl_random_below(random, UINT32_MAX) & (FIRE | HOLD(JUMP) | HOLD(USE));
            }
            pawl_input_hold(&input, held);
            brawl[player][step] = input;
        }
    }
}

static PawlInput brawls(uint32_t player, int step)
{
    return step < STEPS ? brawl[player][step] : (PawlInput){0};
}

static World open_works(uint32_t players, const PawlAllocator *allocator)
{
    World world = {.kinds = shooter_kinds_create(NULL)};
    world.level = pawl_level_load(source_path("tests/determinism/content/works.json").text,
                                  world.kinds, NULL);
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.player_health = 1e6f;
    const PawlSimDesc desc = {
        .level = world.level,
        .kinds = world.kinds,
        .players = players,
        .tuning = &tuning,
        .allocator = allocator,
    };
    world.sim = pawl_sim_create(&desc, NULL);
    assert_non_null(world.sim);
    return world;
}

/* After the last input has come, the game runs on until nothing waits to be cancelled. */
enum { LAST_STEP = STEPS + DEPTH + 2 * PAWL_EVENT_MAX_SHIFT };

static void play_with_random_delays(Peer *peer, uint32_t players, PawlRandom *random, Tally *tally)
{
    for (int step = 0; step < LAST_STEP; step++) {
        for (uint32_t player = 0; player < players; player++) {
            int delay = player && step < STEPS ? (int)pawl_random_below(random, DEPTH) : 0;
            if (!delay || step - peer->known[player] >= DEPTH || !pawl_random_below(random, 4)) {
                peer_hear(peer, player, step + 1 - delay);
            }
            if (!pawl_random_below(random, 3)) {
                pawl_rollback_resimulate(peer->ring);
                tally_read(tally, peer->world.sim, 1);
            }
        }
        peer_step(peer);
        tally_read(tally, peer->world.sim, 1);
    }
}

TEST(under_random_late_inputs_the_events_delivered_less_those_cancelled_are_those_of_no_delay)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        uint32_t players = 2 + seed % 3;
        PawlRandom random = pawl_random_seed(seed, 0);
        plan_brawl(&random);
        Tally *tally = calloc(1, sizeof *tally);
        assert_non_null(tally);
        CountingAllocator counter;
        counting_allocator_init(&counter);
        Peer late = peer_open(open_works(players, &counter.allocator), brawls);
        size_t requests = counter.requests;
        play_with_random_delays(&late, players, &random, tally);
        assert_int_equal(counter.requests, requests);
        assert_true(tally->cancelled > 0);

        World timely = open_works(players, NULL);
        for (int step = 0; step < LAST_STEP; step++) {
            const PawlInput inputs[] = {brawls(0, step), brawls(1, step), brawls(2, step),
                                        brawls(3, step)};
            pawl_sim_step(timely.sim, inputs);
            tally_read(tally, timely.sim, -1);
        }
        assert_int_equal(pawl_state_hash(pawl_sim_state(late.world.sim)),
                         pawl_state_hash(pawl_sim_state(timely.sim)));
        assert_true(tally->size > 30);
        for (const struct Line *line = tally->lines; line < tally->lines + tally->size; line++) {
            if (line->count) {
                fail_msg("seed %u: %+d \"%s\" of entity %u", seed, line->count, line->type->name,
                         line->entity.index);
            }
        }
        free(tally);
        peer_close(&late);
        world_close(&timely);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_remote_player_s_jumps_each_come_once_wherever_the_game_reads_events),
        cmocka_unit_test(a_key_taken_later_than_predicted_is_taken_once),
        cmocka_unit_test(a_key_that_was_only_predicted_to_be_taken_is_cancelled),
        cmocka_unit_test(what_spawns_only_in_the_corrected_past_is_announced_once),
        cmocka_unit_test(
            under_random_late_inputs_the_events_delivered_less_those_cancelled_are_those_of_no_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
