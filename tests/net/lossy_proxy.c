/* A bad link between one joiner and a host, both on 127.0.0.1. It loses, repeats, delays and so
 * reorders datagrams, and ends by itself after a fixed time or number of them.
 *
 * Usage: lossy-proxy HOST_PORT SEED LOSS_PERCENT ROUND_TRIP_MS
 * It prints its own port, and when stopped, how many datagrams it passed and lost. */
#include <pawl/core/platform.h>
#include <pawl/core/random.h>
#include <pawl/core/stop.h>

#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { MOST_SECONDS = 120, MOST_DATAGRAMS = 200000, MOST_HELD = 1024, REPEAT_PERCENT = 2 };

typedef struct Datagram {
    double due; /* 0: the place is free */
    struct sockaddr_in to;
    size_t size;
    char bytes[1500];
} Datagram;

typedef struct Proxy {
    int socket;
    struct sockaddr_in host, joiner;
    PawlRandom random;
    uint32_t loss_percent;
    double delay;
    Datagram held[MOST_HELD];
    long passed, lost;
} Proxy;

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void hold(Proxy *proxy, const Datagram *datagram)
{
    for (Datagram *place = proxy->held; place < proxy->held + MOST_HELD; place++) {
        if (place->due == 0) {
            *place = *datagram;
            place->due = pawl_monotonic_time() +
                         proxy->delay * pawl_random_between(&proxy->random, 0.67f, 1.33f);
            return;
        }
    }
}

static bool receive(Proxy *proxy)
{
    Datagram datagram = {0};
    struct sockaddr_in from = {0};
    socklen_t from_size = sizeof from;
    ssize_t size = recvfrom(proxy->socket, datagram.bytes, sizeof datagram.bytes, MSG_DONTWAIT,
                            (struct sockaddr *)&from, &from_size);
    if (size < 0) {
        return false;
    }
    bool from_host = from.sin_port == proxy->host.sin_port;
    if (!from_host) {
        proxy->joiner = loopback(ntohs(from.sin_port));
    }
    datagram.size = (size_t)size;
    datagram.to = from_host ? proxy->joiner : proxy->host;
    uint32_t roll = pawl_random_below(&proxy->random, 100);
    int copies = roll < proxy->loss_percent ? 0 : roll >= 100 - REPEAT_PERCENT ? 2 : 1;
    proxy->lost += copies == 0;
    while (copies-- > 0) {
        hold(proxy, &datagram);
    }
    return true;
}

static void send_those_due(Proxy *proxy)
{
    double now = pawl_monotonic_time();
    for (Datagram *held = proxy->held; held < proxy->held + MOST_HELD; held++) {
        if (held->due != 0 && held->due <= now) {
            sendto(proxy->socket, held->bytes, held->size, 0, (struct sockaddr *)&held->to,
                   sizeof held->to);
            held->due = 0;
            proxy->passed++;
        }
    }
}

int main(int argc, char **argv)
{
    static Proxy proxy;
    if (argc != 5) {
        fputs("Usage: lossy-proxy HOST_PORT SEED LOSS_PERCENT ROUND_TRIP_MS\n", stderr);
        return 2;
    }
    proxy.host = loopback((uint16_t)strtoul(argv[1], NULL, 10));
    proxy.random = pawl_random_seed(strtoull(argv[2], NULL, 10), 0);
    proxy.loss_percent = (uint32_t)strtoul(argv[3], NULL, 10);
    proxy.delay = strtod(argv[4], NULL) / 2000;
    proxy.socket = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in own = loopback(0);
    socklen_t size = sizeof own;
    if (proxy.socket < 0 || bind(proxy.socket, (struct sockaddr *)&own, size) != 0 ||
        getsockname(proxy.socket, (struct sockaddr *)&own, &size) != 0) {
        perror("lossy-proxy");
        return 1;
    }
    PawlStop stop = pawl_stop_catch();
    printf("port %u\n", ntohs(own.sin_port));
    fflush(stdout);
    double end = pawl_monotonic_time() + MOST_SECONDS;
    while (!pawl_stop_signal(&stop) && pawl_monotonic_time() < end &&
           proxy.passed < MOST_DATAGRAMS) {
        poll(&(struct pollfd){.fd = proxy.socket, .events = POLLIN}, 1, 4);
        for (int i = 0; i < MOST_HELD && receive(&proxy); i++) {
        }
        send_those_due(&proxy);
    }
    printf("passed %ld lost %ld\n", proxy.passed, proxy.lost);
    fflush(stdout);
    return 0;
}
