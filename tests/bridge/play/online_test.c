/* The window as a host and as a joiner, with a peer that has no window, on 127.0.0.1. */
#include "tiny_game.h"

#include <pawl/core/platform.h>

#include <string.h>

#define CODE "TEST-CODE"
#define SKIPPED 77  /* to Meson */
#define PATIENCE 30 /* seconds */

typedef struct Peer {
    PawlNet *net;
    PawlOnline *online;
    PawlLevel *level;
    PawlSim *sim;
    PawlInput input;
    bool is_frozen;
} Peer;

static Peer peer;

static const PawlSessionStatus *peer_status(void)
{
    return pawl_session_status(pawl_online_session(peer.online));
}

static void close_peer(void)
{
    pawl_online_destroy(peer.online);
    pawl_net_destroy(peer.net);
    pawl_sim_destroy(peer.sim);
    pawl_level_destroy(peer.level);
    peer = (Peer){0};
}

static int close_both(void **state)
{
    close_peer();
    return quit_anyway(state);
}

static bool take_level(void *user, const PawlOnlineLevel *level, PawlError *error)
{
    (void)user, (void)error;
    pawl_sim_destroy(peer.sim);
    peer.sim = level->sim;
    return true;
}

static PawlOnlineDesc peer_desc(void)
{
    assert_non_null(peer.net);
    return (PawlOnlineDesc){
        .session = {.transport = pawl_net_transport(peer.net), .code = CODE, .names = {"%s <b>"}},
        .sim.kinds = tiny_kinds(),
        .on_level = take_level};
}

static PawlPath address_of(const PawlNet *net)
{
    return pawl_path("127.0.0.1:%u", pawl_net_port(net));
}

static TestPath first_level(void)
{
    write_small_level("second.json", "Second", NULL);
    return write_small_level("floor.json", "Floor", "second");
}

static void peer_hosts_level(TestPath level, const char *mode)
{
    peer.level = pawl_level_load(level.text, tiny_kinds(), NULL);
    peer.sim = pawl_sim_create(
        &(PawlSimDesc){
            .level = peer.level, .kinds = tiny_kinds(), .players = 4, .open_seats = true},
        NULL);
    peer.net = pawl_net_host(
        &(PawlNetDesc){.address = "127.0.0.1", .any_port = true, .linger = 0.01}, NULL);
    const PawlOnlineDesc desc = peer_desc();
    peer.online = pawl_online_host(&desc, &(PawlOnlineLevel){.sim = peer.sim, .mode = mode}, NULL);
    assert_non_null(peer.online);
}

static void peer_hosts(void)
{
    peer_hosts_level(write_small_level("far.json", "Far", NULL), NULL);
}

static void peer_joins(void)
{
    PawlPath address = address_of(game->connection.net);
    peer.net = pawl_net_join(&(PawlNetDesc){.address = address.text, .linger = 0.01}, NULL);
    const PawlOnlineDesc desc = peer_desc();
    peer.online = pawl_online_join(&desc, NULL);
    assert_non_null(peer.online);
}

static void run_both(double give_up_at)
{
    assert_true(pawl_monotonic_time() < give_up_at);
    PawlSession *session = peer.online && !peer.is_frozen ? pawl_online_session(peer.online) : NULL;
    if (session && pawl_session_update(session, pawl_monotonic_time())) {
        PawlInput inputs[PAWL_MAX_PLAYERS] = {0};
        inputs[peer_status()->local_seats[0]] = peer.input;
        while (pawl_session_step_is_due(session)) {
            pawl_session_step(session, inputs);
        }
    }
    blind_frames(1);
    pawl_sleep(0.004);
}

#define RUN_UNTIL(condition)                                                                       \
    for (double give_up_at = pawl_monotonic_time() + PATIENCE; !(condition);)                      \
    run_both(give_up_at)

static bool was_said(const char *words)
{
    bool said = false;
    for (size_t i = 0; i < PAWL_MAX_MESSAGES; i++) {
        said |= strstr(game->api.seats[0].messages.items[i].text, words) != NULL;
    }
    return said;
}

static bool link_says(const char *words)
{
    char text[160];
    pawl_game_describe_link(game, text, sizeof text);
    return strstr(text, words) != NULL;
}

static void launch_as_joiner(const char *code, const char *option)
{
    peer_hosts();
    launch(first_level().text, "--join", address_of(peer.net).text, "--code", code, option, NULL);
}

TEST(a_host_plays_on_under_its_menu_takes_a_joiner_to_the_next_level_and_records_it_all)
{
    TestPath replay = scratch_path("hosted.replay");
    launch(first_level().text, "--host", "--bind=127.0.0.1", "--port=0", "--code", CODE, "--record",
           replay.text, NULL);
    peer_joins();
    RUN_UNTIL(pawl_player(sim(), 1).generation);
    assert_string_equal(game->api.players[1].name, "%s <b>");
    assert_true(was_said("%s <b>"));
    tap("F4");
    assert_false(game->api.flying);
    tap("Escape");
    PawlVec3 start = pawl_entity_feet(sim(), pawl_player(sim(), 1));
    peer.input.move = pawl_vec2(0.7f, -0.7f);
    RUN_UNTIL(glms_vec3_distance(pawl_entity_feet(sim(), pawl_player(sim(), 1)), start) > 1);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    choose("Resume");
    while (pawl_sim_outcome(sim()) == PAWL_PLAYING) {
        PawlVec3 way =
            glms_vec3_sub(pawl_vec3(8, 0, 8), pawl_entity_feet(sim(), pawl_player(sim(), 1)));
        uint32_t before = steps();
        assert_true(before < 600);
        peer.input.move = glms_vec2_normalize(pawl_vec2(way.x, -way.z));
        RUN_UNTIL(steps() > before);
    }
    RUN_UNTIL(game->api.screen == PAWL_SCREEN_COMPLETE);
    uint32_t played = steps();
    pawl_game_request(&game->api, PAWL_REQUEST_NEXT_LEVEL);
    RUN_UNTIL(peer_status()->worlds == 2 && peer_status()->confirmed > 10);
    assert_string_equal(pawl_sim_level(peer.sim)->name, "Second");
    assert_int_equal(game->connection.status->desyncs, 0);
    uint32_t played_next = steps();
    pawl_game_request(&game->api, PAWL_REQUEST_QUIT);
    assert_int_equal(game->api.screen, PAWL_SCREEN_QUESTION);
    assert_int_equal(close_game(), 0);
    assert_int_equal(steps_in_replay(replay.text), played);
    assert_int_equal(steps_in_replay(scratch_path("hosted-2.replay").text), played_next);
    assert_false(pawl_path_exists(data_path("files").text));
}

TEST(a_refused_joiner_is_told_why_and_can_paste_the_right_code)
{
    launch_as_joiner("WRONG", NULL);
    RUN_UNTIL(!game->connection.session);
    assert_int_equal(game->api.screen, PAWL_SCREEN_JOIN);
    assert_contains(game->link_failure, "code");
    pawl_window_set_clipboard(game->api.host->window, CODE);
    choose("Code");
    tap("ctrl+a ctrl+v Return");
    choose("Join");
    RUN_UNTIL(game->api.online && game->api.seats[0].entity.generation);
    assert_string_equal(level_name(), "Far");
    assert_int_equal(game->api.seats[0].player, 1);
    assert_int_equal(close_game(), 0);
}

TEST(a_program_that_was_never_let_in_exits_with_1)
{
    launch_as_joiner("WRONG", NULL);
    RUN_UNTIL(!game->connection.session);
    assert_int_equal(close_game(), 1);
}

TEST(a_joiners_desync_is_named_saved_and_healed_and_it_is_told_when_the_host_leaves)
{
    launch_as_joiner(CODE, NULL);
    RUN_UNTIL(game->api.online && game->api.seats[0].entity.generation);
    tap("Escape");
    assert_false(is_offered("Restart level"));
    for (double end = pawl_monotonic_time() + PATIENCE; !game->connection.status->desyncs;) {
        health()->points = 3; /* again and again, since a rollback may undo it */
        run_both(end);
    }
    RUN_UNTIL(was_said("points"));
    assert_true(steps_in_replay(data_path("desyncs/1.replay").text) > 0);
    RUN_UNTIL(health()->points > 3);
    assert_true(game->connection.desyncs_saved <= game->connection.status->desyncs);

    close_peer();
    RUN_UNTIL(game->api.screen == PAWL_SCREEN_DISCONNECTED);
    assert_contains(game->link_failure, "host");
    blind_frames(30);
    choose("Play alone");
    assert_string_equal(level_name(), "Floor");
    assert_int_equal(close_game(), 0);
}

TEST(a_host_is_shown_its_address_and_then_who_is_lagging)
{
    launch(first_level().text, "--host", "--bind=127.0.0.1", "--port=0", "--code", CODE, NULL);
    assert_true(link_says(address_of(game->connection.net).text));
    peer_joins();
    RUN_UNTIL(link_says("Highest ping"));
    peer.is_frozen = true;
    RUN_UNTIL(link_says("%s <b> is lagging"));
    assert_int_equal(close_game(), 0);
}

TEST(two_who_join_from_one_window_each_steer_a_player_and_see_trouble_with_the_link)
{
    launch_as_joiner(CODE, "--players=2");
    RUN_UNTIL(game->api.seat_count == 2 && game->api.seats[1].entity.generation);
    assert_int_equal(game->api.seats[1].player, 2);
    tap_pad(PAWL_GAMEPAD_START, 1);
    RUN_UNTIL(pawl_player(peer.sim, 2).generation);
    PawlVec3 first = pawl_entity_feet(peer.sim, pawl_player(peer.sim, 1));
    PawlVec3 second = pawl_entity_feet(peer.sim, pawl_player(peer.sim, 2));
    fake_gamepad.axes[PAWL_GAMEPAD_LEFT_Y] = -1;
    RUN_UNTIL(glms_vec3_distance(pawl_entity_feet(peer.sim, pawl_player(peer.sim, 2)), second) > 1);
    assert_vec3_near(pawl_entity_feet(peer.sim, pawl_player(peer.sim, 1)), first, 0.2);
    peer.is_frozen = true;
    RUN_UNTIL(link_says("Trouble with the link"));
    quit();
}

TEST(a_spectator_takes_no_seat_and_looks_through_a_players_eyes)
{
    launch_as_joiner(CODE, "--spectate");
    RUN_UNTIL(game->api.online && game->api.seats[0].entity.generation);
    assert_true(game->api.seats[0].watching);
    assert_int_equal(game->api.seats[0].player, 0);
    assert_false(peer_status()->seats[1].taken);
    quit();
}

TEST(the_host_screen_says_that_its_port_is_taken_and_hosts_on_another)
{
    peer_hosts();
    PawlPath port = pawl_path("--port=%u", pawl_net_port(peer.net));
    launch(first_level().text, "--bind=127.0.0.1", port.text, NULL);
    tap("Escape");
    choose("Play together");
    choose("Host online");
    choose("Start hosting");
    assert_int_equal(game->api.screen, PAWL_SCREEN_HOST);
    assert_contains(game->link_failure, game->choices.port);
    close_peer();
    choose("Start hosting");
    assert_true(game->api.online);
    assert_int_equal(strlen(game->choices.own_code), 9);
    quit();
}

static void add_ending(PawlGameDesc *desc)
{
    desc->ending.title = "The end";
}

TEST(a_joiner_gets_the_ending_even_if_the_host_leaves_first)
{
    peer_hosts_level(
        write_level("last.json",
                    "{'name': 'Last', 'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]}],"
                    " 'entities': [{'type': 'player_spawn'}, {'type': 'exit', 'at': [0, 1, 0]}]}"),
        CAMPAIGN_MODE);
    adjust_game = add_ending;
    launch(first_level().text, "--join", address_of(peer.net).text, "--code", CODE, NULL);
    RUN_UNTIL(game->api.screen == PAWL_SCREEN_COMPLETE);
    close_peer();
    RUN_UNTIL(!game->api.online);
    menu_frames(2);
    assert_int_equal(game->api.screen, PAWL_SCREEN_ENDING);
    assert_string_equal(pawl_run_results(game->api.run).levels[0].name, "Last");
    close_game();
}

#define ONLINE_TEST(claim) cmocka_unit_test_teardown(claim, close_both)

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        ONLINE_TEST(
            a_host_plays_on_under_its_menu_takes_a_joiner_to_the_next_level_and_records_it_all),
        ONLINE_TEST(a_refused_joiner_is_told_why_and_can_paste_the_right_code),
        ONLINE_TEST(a_program_that_was_never_let_in_exits_with_1),
        ONLINE_TEST(a_joiners_desync_is_named_saved_and_healed_and_it_is_told_when_the_host_leaves),
        ONLINE_TEST(a_joiner_gets_the_ending_even_if_the_host_leaves_first),
        ONLINE_TEST(a_host_is_shown_its_address_and_then_who_is_lagging),
        ONLINE_TEST(two_who_join_from_one_window_each_steer_a_player_and_see_trouble_with_the_link),
        ONLINE_TEST(a_spectator_takes_no_seat_and_looks_through_a_players_eyes),
        ONLINE_TEST(the_host_screen_says_that_its_port_is_taken_and_hosts_on_another),
    };
    if (!pawl_net_can_host()) {
        return SKIPPED;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
