/* How long the fourth player takes to join a running match on 127.0.0.1, from pawl_net_join to its
 * first step. All four are in this thread, and each is updated 60 times a second, as in a game. */
#include "bench.h"

#include <shooter/rules.h>

#include <pawl/core/platform.h>
#include <pawl/game/online.h>
#include <pawl/net.h>

#include <stdlib.h>

enum { PLAYERS = 4, ROUNDS = 3, STEPS_BEFORE_JOINING = 30, PATIENCE_SECONDS = 60 };

#define FRAME_SECONDS (1.0 / 60)
#define CODE "bench"

typedef struct Peer {
    PawlNet *net;
    PawlOnline *online;
    PawlSim *sim;
    bool has_stepped;
} Peer;

static void require(bool ok, const PawlError *error)
{
    if (!ok) {
        bench_fail("%s", pawl_error_text(error).text);
    }
}

static void run_frame(Peer *peers)
{
    double start = pawl_monotonic_time();
    for (Peer *peer = peers; peer < peers + PLAYERS && peer->online; peer++) {
        PawlSession *session = pawl_online_session(peer->online);
        require(pawl_session_update(session, pawl_monotonic_time()),
                &pawl_session_status(session)->error);
        PawlInput inputs[PLAYERS] = {0};
        inputs[peer - peers].move.y = 1;
        for (; pawl_session_step_is_due(session); peer->has_stepped = true) {
            pawl_session_step(session, inputs);
        }
    }
    double left = start + FRAME_SECONDS - pawl_monotonic_time();
    pawl_sleep(left > 0 ? left : 0);
}

static void host(Peer *peer, const PawlLevel *level, const PawlKinds *kinds)
{
    PawlError error;
    const PawlSimDesc start = {
        .level = level, .kinds = kinds, .players = PLAYERS, .open_seats = true};
    peer->sim = pawl_sim_create(&start, &error);
    require(peer->sim, &error);
    peer->net = pawl_net_host(
        &(PawlNetDesc){.address = "127.0.0.1", .any_port = true, .linger = FRAME_SECONDS}, &error);
    require(peer->net, &error);
    const PawlOnlineDesc desc = {
        .session = {.transport = pawl_net_transport(peer->net), .code = CODE}};
    peer->online = pawl_online_host(&desc, &(PawlOnlineLevel){.sim = peer->sim}, &error);
    require(peer->online, &error);
}

static bool take_level(void *user, const PawlOnlineLevel *level, PawlError *error)
{
    (void)error;
    ((Peer *)user)->sim = level->sim;
    return true;
}

/* Returns the seconds that it took. */
static double join(Peer *peers, Peer *peer, const char *scheme)
{
    PawlError error;
    double start = pawl_monotonic_time();
    PawlPath address = pawl_path("%s127.0.0.1:%u", scheme, pawl_net_port(peers->net));
    peer->net =
        pawl_net_join(&(PawlNetDesc){.address = address.text, .linger = FRAME_SECONDS}, &error);
    require(peer->net, &error);
    const PawlOnlineDesc desc = {
        .session = {.transport = pawl_net_transport(peer->net), .code = CODE},
        .sim.kinds = pawl_sim_kinds(peers->sim),
        .on_level = take_level,
        .user = peer};
    peer->online = pawl_online_join(&desc, &error);
    require(peer->online, &error);
    while (!peer->has_stepped) {
        if (pawl_monotonic_time() - start > PATIENCE_SECONDS) {
            bench_fail("a join did not finish");
        }
        run_frame(peers);
    }
    return pawl_monotonic_time() - start;
}

static double time_last_join(const PawlLevel *level, const PawlKinds *kinds, const char *scheme)
{
    Peer peers[PLAYERS] = {0};
    host(&peers[0], level, kinds);
    for (int i = 1; i < PLAYERS - 1; i++) {
        join(peers, &peers[i], "");
    }
    for (int i = 0; i < STEPS_BEFORE_JOINING; i++) {
        run_frame(peers);
    }
    double seconds = join(peers, &peers[PLAYERS - 1], scheme);
    for (Peer *peer = peers; peer < peers + PLAYERS; peer++) {
        pawl_online_destroy(peer->online);
        pawl_net_destroy(peer->net);
        pawl_sim_destroy(peer->sim);
    }
    return seconds;
}

int main(void)
{
    static const char *const carriers[][2] = {{"join-udp", ""}, {"join-websocket", "ws://"}};
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlPath path = pawl_path_join(pawl_environment("PAWL_SOURCE_DIR").text,
                                   "tests/stored/shooter-levels-1/03.json");
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(path.text, kinds, &issues);
    require(level, &issues.first_error);
    for (size_t i = 0; i < PAWL_COUNT(carriers); i++) {
        if (bench_wanted(carriers[i][0])) {
            double seconds[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                seconds[round] = time_last_join(level, kinds, carriers[i][1]);
            }
            bench_sort(seconds, ROUNDS);
            printf("%s: the fourth player joins in %.0f ms (median of %d; the aim is 1,000)\n",
                   carriers[i][0], 1000 * seconds[ROUNDS / 2], ROUNDS);
        }
    }
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return EXIT_SUCCESS;
}
