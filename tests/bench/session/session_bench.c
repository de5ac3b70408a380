/* What a session costs: four players fight in the shooter's first level over a simulated link with
 * a round trip of 150 ms, 50 ms of jitter and 10% loss. */
#include "bench.h"

#include <shooter/rules.h>

#include <pawl/core.h>
#include <pawl/core/session.h>
#include <pawl/core/simulated_link.h>

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 4, WARM_UP_FRAMES = 180, FRAMES = 1800, ROUNDS = 3 };
enum { DATAGRAM_HEADERS = 40 }; /* 20 for IP, 8 for UDP and 12 for ENet */

typedef enum Hands { KEYS_AND_MOUSE, TWO_STICKS } Hands;

typedef struct Peer {
    PawlSim *sim;
    PawlStepper game;
    PawlSession *session;
    PawlRandom random;
    PawlInput input;
    double overhead; /* seconds in the session and the link, but not in the game's steps */
    PawlSessionStatus warm;
} Peer;

static double clock_cost; /* of one reading, which is taken off */

static void measure_clock_cost(void)
{
    enum { READINGS = 10000 };
    double start = bench_seconds();
    for (int i = 1; i < READINGS; i++) {
        bench_seconds();
    }
    clock_cost = (bench_seconds() - start) / READINGS;
}

static void step_untimed(void *user, const void *inputs, bool again)
{
    Peer *peer = user;
    double start = bench_seconds();
    peer->game.step(peer->game.user, inputs, again);
    peer->overhead -= bench_seconds() - start + clock_cost;
}

static void start_peer(Peer *peer, uint32_t number, const PawlSimDesc *game, PawlLink *link)
{
    const PawlLinkRoute route = {.round_trip = 0.15, .jitter = 0.05, .loss = 0.1};
    PawlError error;
    *peer = (Peer){.sim = pawl_sim_create(game, &error), .random = pawl_random_seed(1, number)};
    PawlSessionDesc desc = {
        .transport = pawl_link_host(link), .code = "BENCH", .players_to_start = PLAYERS};
    if (!peer->sim || (number && !pawl_link_connect(link, &route, &desc.transport, &error))) {
        bench_fail("%s", pawl_error_text(&error).text);
    }
    desc.world.stepper = peer->game = pawl_sim_stepper(peer->sim);
    desc.world.stepper.step = step_untimed;
    desc.world.stepper.user = peer;
    peer->session = (number ? pawl_session_join : pawl_session_host)(&desc, &error);
    if (!peer->session) {
        bench_fail("%s", pawl_error_text(&error).text);
    }
}

/* The view turns on every step, and with sticks the move changes on every step too. */
static void move_hands(Peer *peer, Hands hands)
{
    PawlInput *input = &peer->input;
    PawlRandom *random = &peer->random;
    bool changes = pawl_random_below(random, 15) == 0;
    input->look.x = pawl_random_between(random, -0.05f, 0.05f);
    input->look.y = pawl_random_between(random, -0.01f, 0.01f);
    if (hands == TWO_STICKS) {
        input->move.x = pawl_random_between(random, -0.5f, 0.5f);
        input->move.y = pawl_random_between(random, 0.3f, 0.8f);
    } else if (changes) {
        input->move = pawl_vec2((float)pawl_random_below(random, 3) - 1, 1);
    }
    pawl_input_hold(input, input->held ^ (changes ? PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE) : 0));
}

static void run_frame(Peer *peer, Hands hands, double time)
{
    double start = bench_seconds();
    pawl_session_update(peer->session, time);
    while (pawl_session_step_is_due(peer->session)) {
        move_hands(peer, hands);
        const PawlInput inputs[PLAYERS] = {peer->input, peer->input, peer->input, peer->input};
        pawl_session_step(peer->session, inputs);
    }
    peer->overhead += bench_seconds() - start - clock_cost;
}

typedef struct Cost {
    double seconds_a_step, bytes_a_second, steps_again;
} Cost;

static Cost cost_of(const Peer *peer)
{
    const PawlSessionStatus *status = pawl_session_status(peer->session);
    if (status->phase != PAWL_SESSION_PLAYING || status->desyncs || status->waits) {
        bench_fail("the match went wrong: %s%s", status->error.message,
                   status->desync.difference.field);
    }
    double steps = status->step - peer->warm.step;
    uint64_t bytes = status->bytes_sent - peer->warm.bytes_sent +
                     DATAGRAM_HEADERS * (status->messages_sent - peer->warm.messages_sent);
    return (Cost){
        .seconds_a_step = peer->overhead / steps,
        .bytes_a_second = (double)bytes * 60 / FRAMES,
        .steps_again = (double)(status->steps_run_again - peer->warm.steps_run_again) / steps,
    };
}

/* Gives the host's cost and the first joiner's, and returns the size of the state. */
static size_t play_match(const PawlSimDesc *game, Hands hands, Cost costs[2])
{
    static Peer peers[PLAYERS];
    PawlLink *link = pawl_link_create(&(PawlLinkDesc){.seed = 1}, NULL);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        start_peer(&peers[i], i, game, link);
    }
    for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        double time = (frame + WARM_UP_FRAMES) / 60.0;
        pawl_link_set_time(link, time);
        for (Peer *peer = peers; peer < peers + PLAYERS; peer++) {
            if (frame == 0) {
                peer->overhead = 0;
                peer->warm = *pawl_session_status(peer->session);
            }
            run_frame(peer, hands, time);
        }
    }
    for (int i = 0; i < 2; i++) {
        Cost cost = cost_of(&peers[i]);
        bool is_best =
            costs[i].seconds_a_step == 0 || cost.seconds_a_step < costs[i].seconds_a_step;
        costs[i] = is_best ? cost : costs[i];
    }
    size_t size = pawl_state_size(peers->game.state);
    for (Peer *peer = peers; peer < peers + PLAYERS; peer++) {
        pawl_session_destroy(peer->session);
        pawl_sim_destroy(peer->sim);
    }
    pawl_link_destroy(link);
    return size;
}

int main(void)
{
    if (!bench_wanted("session")) {
        return 0;
    }
    const char *source = getenv("PAWL_SOURCE_DIR");
    char path[1024];
    pawl_format(path, sizeof path, "%s/tests/stored/shooter-levels-1/01.json",
                source ? source : ".");
    PawlIssues issues = {0};
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(path, NULL, &issues);
    if (!level) {
        bench_fail("%s: %s", path, issues.first_error.message);
    }
    const PawlSimDesc game = {
        .level = level, .kinds = kinds, .players = PLAYERS, .open_seats = true};
    measure_clock_cost();
    Cost mouse[2] = {0};
    Cost sticks[2] = {0};
    size_t size = play_match(&game, TWO_STICKS, sticks);
    for (int round = 0; round < ROUNDS; round++) {
        play_match(&game, KEYS_AND_MOUSE, mouse);
    }
    bench_print("session-host-step", "pawl", mouse[0].seconds_a_step * 1e9, FRAMES,
                mouse[0].steps_again);
    bench_print("session-joiner-step", "pawl", mouse[1].seconds_a_step * 1e9, FRAMES,
                mouse[1].steps_again);
    printf(
        "# session: a joiner sends %.0f bytes a second with a mouse and %.0f with two sticks, the "
        "host %.0f and %.0f; the state has %zu bytes\n",
        mouse[1].bytes_a_second, sticks[1].bytes_a_second, mouse[0].bytes_a_second,
        sticks[0].bytes_a_second, size);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return 0;
}
