/* pawl-net's transports between two ends in this program, over 127.0.0.1. */
#include "support.h"

#include <pawl/core/platform.h>
#include <pawl/net.h>

#include <errno.h>
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define PATIENCE 30.0 /* seconds; only a failing test waits so long */
#define BRIEFLY 0.001

/* Runs a test over each carrier: its state is the start of the address. */
#define OVER_BOTH(claim)                                                                           \
    {.name = #claim "_over_udp", .test_func = (claim), .initial_state = ""},                       \
    {                                                                                              \
        .name = #claim "_over_websocket", .test_func = (claim), .initial_state = "ws://"           \
    }

typedef struct End {
    PawlNet *net;
    PawlTransport transport;
    PawlPeer peer; /* the latest to connect */
    size_t connections, disconnections, messages;
    PawlBuffer received;
    char address[64], reason[512];
} End;

static End end_of(PawlNet *net)
{
    assert_non_null(net);
    return (End){.net = net, .transport = pawl_net_transport(net)};
}

static End host(void)
{
    const PawlNetDesc desc = {.address = "127.0.0.1", .any_port = true, .linger = BRIEFLY};
    return end_of(pawl_net_host(&desc, NULL));
}

static End join(const char *scheme, uint16_t port, double timeout)
{
    PawlPath address = pawl_path("%s127.0.0.1:%u", scheme, port);
    const PawlNetDesc desc = {.address = address.text, .timeout = timeout, .linger = BRIEFLY};
    return end_of(pawl_net_join(&desc, NULL));
}

static void close_end(End *end)
{
    pawl_net_destroy(end->net);
    pawl_buffer_free(&end->received);
}

static void poll_end(End *end)
{
    for (PawlTransportEvent event; end && end->transport.poll(end->transport.user, &event);) {
        if (event.type == PAWL_PEER_CONNECTED) {
            end->connections++;
            end->peer = event.peer;
            pawl_format(end->address, sizeof end->address, "%s", event.address);
        } else if (event.type == PAWL_PEER_MESSAGE) {
            end->messages++;
            pawl_buffer_append(&end->received, event.data, event.size);
        } else {
            end->disconnections++;
            pawl_format(end->reason, sizeof end->reason, "%s", event.reason);
        }
    }
}

/* Polls both ends, of which the second may be NULL, until the condition holds. */
#define await(a, b, condition)                                                                     \
    for (double deadline = pawl_monotonic_time() + PATIENCE; !(condition); pawl_sleep(BRIEFLY)) {  \
        assert_true(pawl_monotonic_time() < deadline);                                             \
        poll_end(a);                                                                               \
        poll_end(b);                                                                               \
    }

static End connect_to(End *server, const char *scheme)
{
    size_t before = server->connections;
    End guest = join(scheme, pawl_net_port(server->net), PATIENCE);
    await(server, &guest, server->connections > before && guest.connections);
    return guest;
}

static void send_text(End *from, const char *text, bool reliable)
{
    from->transport.send(from->transport.user, from->peer, text, strlen(text), reliable);
    from->transport.flush(from->transport.user);
}

TEST(messages_of_both_kinds_cross_in_both_directions)
{
    End server = host(), guest = connect_to(&server, *cmocka_state);
    assert_string_equal(server.address, "127.0.0.1");
    send_text(&guest, "sure,", true);
    await(&server, &guest, server.messages == 1);
    send_text(&guest, "maybe", false);
    send_text(&server, "back", true);
    await(&server, &guest, server.messages == 2 && guest.messages == 1);
    assert_string_equal(server.received.data, "sure,maybe");
    assert_string_equal(guest.received.data, "back");
    close_end(&guest);
    close_end(&server);
}

TEST(a_whole_backlog_arrives_in_order_before_the_disconnection)
{
    End server = host(), guest = connect_to(&server, *cmocka_state);
    PawlRandom random = pawl_random_seed(1, 0);
    PawlBuffer sent = {0};
    size_t count = 0;
    for (; sent.size < PAWL_MAX_RELIABLE_BACKLOG; count++) {
        uint8_t message[PAWL_MAX_MESSAGE_SIZE];
        size_t size = count % 2 ? sizeof message : 1 + pawl_random_below(&random, sizeof message);
        for (size_t i = 0; i < size; i++) {
            message[i] = (uint8_t)pawl_random_below(&random, 256);
        }
        server.transport.send(server.transport.user, server.peer, message, size, true);
        pawl_buffer_append(&sent, message, size);
    }
    server.transport.disconnect(server.transport.user, server.peer);
    await(&server, &guest, guest.disconnections);
    assert_int_equal(guest.messages, count);
    assert_int_equal(guest.received.size, sent.size);
    assert_memory_equal(guest.received.data, sent.data, sent.size);
    pawl_buffer_free(&sent);
    close_end(&guest);
    close_end(&server);
}

TEST(the_host_hears_that_a_joiner_has_gone)
{
    End server = host(), guest = connect_to(&server, *cmocka_state);
    close_end(&guest);
    await(&server, NULL, server.disconnections);
    assert_contains(server.reason, "closed");
    close_end(&server);
}

TEST(a_peer_that_stops_reading_is_dropped_before_much_is_held)
{
    End server = host(), guest = connect_to(&server, *cmocka_state);
    static const char message[PAWL_MAX_MESSAGE_SIZE];
    for (size_t sent = 0; !server.disconnections; sent += sizeof message) {
        assert_true(sent < 16 << 20); /* the system's own buffers take some */
        server.transport.send(server.transport.user, server.peer, message, sizeof message, true);
        poll_end(&server);
    }
    assert_contains(server.reason, "stopped reading");
    close_end(&guest);
    close_end(&server);
}

TEST(a_joiner_says_where_nobody_answers)
{
    End silent = host(); /* holds the port, and is never polled */
    End guest = join(*cmocka_state, pawl_net_port(silent.net), 0.05);
    await(&guest, NULL, guest.disconnections);
    assert_contains(guest.reason,
                    pawl_path("nobody answers at 127.0.0.1:%u;", pawl_net_port(silent.net)).text);
    close_end(&guest);
    close_end(&silent);
}

TEST(one_address_gets_only_so_many_connections)
{
    enum { ALLOWED = 24 };
    End server = host(), guests[ALLOWED];
    for (int i = 0; i < ALLOWED; i++) {
        guests[i] = connect_to(&server, i % 2 ? "" : "ws://");
    }
    End late = join(*cmocka_state, pawl_net_port(server.net), PATIENCE);
    await(&server, &late, late.disconnections);
    assert_int_equal(server.connections, ALLOWED);
    assert_int_equal(server.disconnections, 0);
    close_end(&late);
    for (int i = 0; i < ALLOWED; i++) {
        close_end(&guests[i]);
    }
    close_end(&server);
}

TEST(a_name_is_looked_up)
{
    End server = host();
    PawlPath address = pawl_path(" localhost:%u\n", pawl_net_port(server.net));
    End guest = end_of(pawl_net_join(&(PawlNetDesc){address.text, .linger = BRIEFLY}, NULL));
    await(&server, &guest, guest.connections);
    close_end(&guest);
    close_end(&server);
}

TEST(what_is_no_address_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"", "needs a host"},
        {":80", "needs a host"},
        {"127.0.0.1:", "from 1 to 65535"},
        {"127.0.0.1:0", "from 1 to 65535"},
        {"127.0.0.1:65536", "from 1 to 65535"},
        {"127.0.0.1:4294967297", "from 1 to 65535"},
        {"127.0.0.1:80x", "HOST:PORT"},
        {"127.0.0.1/path", "HOST:PORT"},
        {"ws://127.0.0.1/a\r\nb", "HOST:PORT"},
        {"http://127.0.0.1", "only ws://"},
        {"[::1]:80", "IPv6"},
        {"wss://127.0.0.1", "only a page"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlError error;
        assert_null(pawl_net_join(&(PawlNetDesc){.address = cases[i][0]}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_host_refuses_to_listen_on_what_is_no_address)
{
    PawlError error;
    assert_null(pawl_net_host(&(PawlNetDesc){.address = "127.0.0", .any_port = true}, &error));
    assert_contains(error.message, "give an IPv4 address");
}

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

TEST(a_port_in_use_is_named)
{
    End server = host();
    uint16_t port = pawl_net_port(server.net);
    const PawlNetDesc same = {.address = "127.0.0.1", .port = port};
    PawlError error;
    assert_null(pawl_net_host(&same, &error));
    assert_contains(error.message, pawl_path("TCP port %u is in use", port).text);
    close_end(&server);

    int holder = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = loopback(port);
    assert_true(holder >= 0 && bind(holder, (struct sockaddr *)&address, sizeof address) == 0);
    assert_null(pawl_net_host(&same, &error));
    assert_contains(error.message, pawl_path("UDP port %u is in use", port).text);
    close(holder);
}

/* Waits that double would make 7 calls in the time. */
TEST(a_joiner_keeps_calling_a_host_that_has_yet_to_answer)
{
    int silent = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    assert_int_equal(bind(silent, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(silent, (struct sockaddr *)&address, &size), 0);
    End guest = join("", ntohs(address.sin_port), 10);
    char datagram[256];
    for (int calls = 0; calls < 8; pawl_sleep(0.01)) {
        poll_end(&guest);
        assert_int_equal(guest.disconnections, 0);
        calls += recv(silent, datagram, sizeof datagram, MSG_DONTWAIT) > 0;
    }
    close_end(&guest);
    close(silent);
}

TEST(hosting_leaves_the_programs_signals_alone)
{
    struct sigaction action;
    signal(SIGPIPE, SIG_DFL);
    End server = host();
    sigaction(SIGPIPE, NULL, &action);
    assert_true(action.sa_handler == SIG_DFL);
    close_end(&server);
}

/* Plain sockets to our own host, for what no PawlNet would send. */

static int open_plain(const End *server, int type)
{
    int plain = socket(AF_INET, type, 0);
    struct sockaddr_in address = loopback(pawl_net_port(server->net));
    assert_true(plain >= 0 && connect(plain, (struct sockaddr *)&address, sizeof address) == 0);
    return plain;
}

static void send_plain(int plain, const void *bytes, size_t size)
{
    assert_int_equal(send(plain, bytes, size, MSG_NOSIGNAL), size);
}

/* Appends what has come. Returns whether the host has hung up. */
static bool read_plain(int plain, PawlBuffer *answer)
{
    char bytes[2048];
    ssize_t size = recv(plain, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0 && answer) {
        pawl_buffer_append(answer, bytes, (size_t)size);
    }
    return size == 0 || (size < 0 && errno != EAGAIN);
}

#define UPGRADE(protocol)                                                                          \
    "GET / HTTP/1.1\r\nHost: h\r\nConnection: Upgrade\r\nUpgrade: " protocol "\r\n"
#define HANDSHAKE                                                                                  \
    UPGRADE("websocket")                                                                           \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"                 \
    "Sec-WebSocket-Protocol: pawl\r\n\r\n"

TEST(nothing_is_served_over_http)
{
    static const char *const requests[] = {
        "GET /meson.build HTTP/1.1\r\nHost: h\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\n",
        UPGRADE("h2c") "HTTP2-Settings: AAMAAABk\r\n\r\n",
    };
    End server = host();
    for (size_t i = 0; i < PAWL_COUNT(requests); i++) {
        int plain = open_plain(&server, SOCK_STREAM);
        PawlBuffer answer = {0};
        send_plain(plain, requests[i], strlen(requests[i]));
        await(&server, NULL, read_plain(plain, &answer));
        assert_int_equal(answer.size, 0);
        close(plain);
    }
    assert_int_equal(server.connections, 0);
    close_end(&server);
}

static int open_websocket(End *server)
{
    size_t before = server->connections;
    int plain = open_plain(server, SOCK_STREAM);
    send_plain(plain, HANDSHAKE, strlen(HANDSHAKE));
    await(server, NULL, server->connections > before);
    return plain;
}

TEST(a_message_in_several_frames_arrives_whole)
{
    End server = host();
    int plain = open_websocket(&server);
    static const char frames[] = "\x02\x82\0\0\0\0he"
                                 "\x00\x80\0\0\0\0"
                                 "\x80\x83\0\0\0\0llo";
    for (size_t i = 0; i < sizeof frames - 1; i++) {
        send_plain(plain, frames + i, 1);
        poll_end(&server);
    }
    await(&server, NULL, server.messages);
    assert_string_equal(server.received.data, "hello");
    close(plain);
    close_end(&server);
}

TEST(a_frame_that_is_too_long_or_is_text_ends_its_connection)
{
    static const struct {
        const char *bytes;
        size_t size;
    } frames[] = {
        {"\x82\xfe\x04\xb1\0\0\0\0x", 9},            /* the start of 1,201 bytes */
        {"\x82\xff\0\0\0\0\x40\0\0\0\0\0\0\0x", 15}, /* and of a gigabyte */
        {"\x81\x81\0\0\0\0x", 7},
    };
    End server = host();
    for (size_t i = 0; i < PAWL_COUNT(frames); i++) {
        int plain = open_websocket(&server);
        send_plain(plain, frames[i].bytes, frames[i].size);
        await(&server, NULL, server.disconnections > i);
        close(plain);
    }
    assert_int_equal(server.messages, 0);
    close_end(&server);
}

TEST(idle_connections_give_way_to_a_joiner)
{
    enum { IDLE = 70 };
    End server = host(), first = connect_to(&server, "ws://");
    int idle[IDLE];
    for (int i = 0; i < IDLE; i++) {
        idle[i] = open_plain(&server, SOCK_STREAM);
        poll_end(&server);
    }
    End guest = join(*cmocka_state, pawl_net_port(server.net), PATIENCE);
    await(&server, &guest, server.connections == 2 || guest.disconnections);
    assert_int_equal(server.connections, 2);
    assert_int_equal(server.disconnections, 0);
    await(&server, NULL, read_plain(idle[0], NULL));
    for (int i = 0; i < IDLE; i++) {
        close(idle[i]);
    }
    close_end(&guest);
    close_end(&first);
    close_end(&server);
}

/* ENet's CONNECT, with one channel and an MTU of 1,400, and then its SEND_FRAGMENT of a packet in a
 * million pieces. */
#define CONNECT                                                                                    \
    "\x8f\xff\0\0"                                                                                 \
    "\x82\xff\0\1\0\0\xff\xff\0\0\x05\x78\0\1\0\0\0\0\0\1\0\0\0\0\0\0\0\0"                         \
    "\0\0\x13\x88\0\0\0\2\0\0\0\2\1\2\3\4\0\0\0\0"
#define FRAGMENT "\x88\0\0\1\0\1\0\1\0\x10\0\0\0\0\0\0\0\0\0\1\0\0\0\0x"

TEST(a_datagram_with_a_fragment_is_not_read)
{
    End server = host();
    int fragmenter = open_plain(&server, SOCK_DGRAM), honest = open_plain(&server, SOCK_DGRAM);
    PawlBuffer ignored = {0}, answered = {0};
    send_plain(fragmenter, CONNECT FRAGMENT, sizeof CONNECT FRAGMENT - 1);
    send_plain(honest, CONNECT, sizeof CONNECT - 1);
    await(&server, NULL, (read_plain(honest, &answered), answered.size));
    read_plain(fragmenter, &ignored);
    assert_int_equal(ignored.size, 0);
    pawl_buffer_free(&answered);
    close(honest);
    close(fragmenter);
    close_end(&server);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    End server = host();
    PawlPath address =
        pawl_path("%s127.0.0.1:%u", (char *)*cmocka_state, pawl_net_port(server.net));
    for (int hosting = 0; hosting < 2; hosting++) {
        PawlNet *net = NULL;
        for (size_t fail_at = 1; !net; fail_at++) {
            CountingAllocator counter;
            counting_allocator_init(&counter);
            counter.fail_at = fail_at;
            const PawlNetDesc desc = {.address = hosting ? "127.0.0.1" : address.text,
                                      .any_port = true,
                                      .allocator = &counter.allocator};
            PawlError error = {0};
            net = hosting ? pawl_net_host(&desc, &error) : pawl_net_join(&desc, &error);
            assert_true(net || error.cause == PAWL_CAUSE_MEMORY);
            pawl_net_destroy(net);
            assert_int_equal(counter.live, 0);
        }
    }
    close_end(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OVER_BOTH(messages_of_both_kinds_cross_in_both_directions),
        OVER_BOTH(a_whole_backlog_arrives_in_order_before_the_disconnection),
        OVER_BOTH(the_host_hears_that_a_joiner_has_gone),
        OVER_BOTH(a_peer_that_stops_reading_is_dropped_before_much_is_held),
        OVER_BOTH(a_joiner_says_where_nobody_answers),
        OVER_BOTH(one_address_gets_only_so_many_connections),
        OVER_BOTH(idle_connections_give_way_to_a_joiner),
        OVER_BOTH(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_name_is_looked_up),
        cmocka_unit_test(what_is_no_address_is_refused_with_its_cause),
        cmocka_unit_test(a_host_refuses_to_listen_on_what_is_no_address),
        cmocka_unit_test(a_port_in_use_is_named),
        cmocka_unit_test(a_joiner_keeps_calling_a_host_that_has_yet_to_answer),
        cmocka_unit_test(hosting_leaves_the_programs_signals_alone),
        cmocka_unit_test(nothing_is_served_over_http),
        cmocka_unit_test(a_message_in_several_frames_arrives_whole),
        cmocka_unit_test(a_frame_that_is_too_long_or_is_text_ends_its_connection),
        cmocka_unit_test(a_datagram_with_a_fragment_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
