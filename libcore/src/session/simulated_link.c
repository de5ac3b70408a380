/* Each end of the link has a queue of events, in order of arrival. A reliable message is never
 * lost: each loss delays it by a round trip, and it holds up those behind it. */
#include <pawl/core/array.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/random.h>
#include <pawl/core/simulated_link.h>
#include <pawl/core/text.h>

#include <string.h>

#define RESEND_SECONDS 0.02 /* on top of the round trip */

typedef struct Connection Connection;

typedef struct Delivery {
    double time;
    Connection *connection;
    PawlTransportEventType type;
    void *data;
    size_t size;
} Delivery;

typedef struct Inbox {
    PAWL_ARRAY(Delivery) deliveries; /* the earliest is last */
    void *polled;                    /* the message that was given out last */
} Inbox;

/* One direction of a connection, named by the end that it leads to. */
typedef struct Way {
    Inbox *inbox;
    double last_reliable;
    bool is_closed; /* that end sends and hears no more */
} Way;

struct Connection {
    PawlLink *link;
    PawlPeer peer;
    PawlLinkRoute route;
    char address[48];
    double interrupted_until;
    bool is_broken;
    Way to_host, to_joiner;
    Inbox joiner_inbox;
};

struct PawlLink {
    const PawlAllocator *allocator;
    PawlRandom random;
    double time;
    Inbox host_inbox;
    PAWL_ARRAY(Connection *) connections; /* at their peer, less 1 */
};

PawlLink *pawl_link_create(const PawlLinkDesc *desc, PawlError *error)
{
    PawlLink *link = pawl_alloc(desc->allocator, 1, sizeof *link);
    if (!link) {
        pawl_fail_memory(error);
        return NULL;
    }
    link->allocator = desc->allocator;
    link->random = pawl_random_seed(desc->seed, 0);
    return link;
}

static void free_inbox(const PawlLink *link, Inbox *inbox)
{
    for (size_t i = 0; i < inbox->deliveries.count; i++) {
        pawl_free(link->allocator, inbox->deliveries.items[i].data);
    }
    pawl_array_free(link->allocator, &inbox->deliveries);
    pawl_free(link->allocator, inbox->polled);
}

void pawl_link_destroy(PawlLink *link)
{
    if (!link) {
        return;
    }
    for (size_t i = 0; i < link->connections.count; i++) {
        free_inbox(link, &link->connections.items[i]->joiner_inbox);
        pawl_free(link->allocator, link->connections.items[i]);
    }
    free_inbox(link, &link->host_inbox);
    pawl_array_free(link->allocator, &link->connections);
    pawl_free(link->allocator, link);
}

void pawl_link_set_time(PawlLink *link, double seconds)
{
    link->time = seconds;
}

static bool enqueue(Way *way, Delivery delivery)
{
    Inbox *inbox = way->inbox;
    if (!pawl_array_reserve(delivery.connection->link->allocator, &inbox->deliveries, 1)) {
        return false;
    }
    Delivery *items = inbox->deliveries.items;
    size_t place = 0;
    while (place < inbox->deliveries.count && items[place].time > delivery.time) {
        place++;
    }
    memmove(items + place + 1, items + place, (inbox->deliveries.count++ - place) * sizeof *items);
    items[place] = delivery;
    return true;
}

static bool happens(PawlLink *link, double share)
{
    return (double)pawl_random_unit(&link->random) < share;
}

static double travel_time(Connection *connection)
{
    const PawlLinkRoute *route = &connection->route;
    double jitter = route->jitter * (double)pawl_random_between(&connection->link->random, -1, 1);
    double time = route->round_trip / 2 + jitter;
    return time > 0 ? time : 0;
}

static double reliable_arrival(Connection *connection, Way *way)
{
    PawlLink *link = connection->link;
    double time =
        connection->interrupted_until > link->time ? connection->interrupted_until : link->time;
    while (happens(link, connection->route.loss)) {
        time += connection->route.round_trip + RESEND_SECONDS;
    }
    time += travel_time(connection);
    way->last_reliable = time > way->last_reliable ? time : way->last_reliable;
    return way->last_reliable;
}

static bool announce(Connection *connection, Way *way, PawlTransportEventType type, double time)
{
    return enqueue(way, (Delivery){.time = time, .connection = connection, .type = type});
}

static void break_connection(Connection *connection)
{
    double time = connection->link->time;
    connection->is_broken = true;
    announce(connection, &connection->to_host, PAWL_PEER_DISCONNECTED, time);
    announce(connection, &connection->to_joiner, PAWL_PEER_DISCONNECTED, time);
}

static bool post(Connection *connection, Way *way, const void *data, size_t size, double time)
{
    const PawlAllocator *allocator = connection->link->allocator;
    Delivery delivery = {
        .time = time,
        .connection = connection,
        .type = PAWL_PEER_MESSAGE,
        .data = pawl_alloc(allocator, size, 1),
        .size = size,
    };
    if (!delivery.data || !enqueue(way, delivery)) {
        pawl_free(allocator, delivery.data);
        return false;
    }
    memcpy(delivery.data, data, size);
    return true;
}

static Way *way_back(Connection *connection, const Way *way)
{
    return way == &connection->to_host ? &connection->to_joiner : &connection->to_host;
}

static void send_along(Connection *connection, Way *way, const void *data, size_t size,
                       bool reliable)
{
    PAWL_STANDARD_FLOATS;
    PawlLink *link = connection->link;
    if (connection->is_broken || way->is_closed || way_back(connection, way)->is_closed) {
        return;
    }
    if (size > PAWL_MAX_MESSAGE_SIZE) {
        break_connection(connection);
    } else if (reliable || connection->route.stream) {
        if (!post(connection, way, data, size, reliable_arrival(connection, way))) {
            break_connection(connection);
        }
    } else if (link->time >= connection->interrupted_until &&
               !happens(link, connection->route.loss)) {
        for (int copies = 1 + happens(link, connection->route.duplicates); copies > 0; copies--) {
            post(connection, way, data, size, link->time + travel_time(connection));
        }
    }
}

static void close_along(Connection *connection, Way *way)
{
    PAWL_STANDARD_FLOATS;
    Way *back = way_back(connection, way);
    if (!back->is_closed) {
        back->is_closed = true;
        announce(connection, way, PAWL_PEER_DISCONNECTED, reliable_arrival(connection, way));
    }
}

static bool poll_inbox(PawlLink *link, Inbox *inbox, PawlTransportEvent *event)
{
    while (inbox->deliveries.count &&
           inbox->deliveries.items[inbox->deliveries.count - 1].time <= link->time) {
        Delivery delivery = inbox->deliveries.items[--inbox->deliveries.count];
        pawl_free(link->allocator, inbox->polled);
        inbox->polled = delivery.data;
        Connection *connection = delivery.connection;
        Way *way = inbox == &link->host_inbox ? &connection->to_host : &connection->to_joiner;
        bool is_last = delivery.type == PAWL_PEER_DISCONNECTED;
        if (way->is_closed || (connection->is_broken && !is_last)) {
            continue;
        }
        way->is_closed = is_last;
        *event = (PawlTransportEvent){
            .type = delivery.type,
            .peer = connection->peer,
            .data = delivery.data,
            .size = delivery.size,
            .address = connection->address,
        };
        return true;
    }
    return false;
}

static Connection *find_connection(const PawlLink *link, PawlPeer peer)
{
    return peer && peer <= link->connections.count ? link->connections.items[peer - 1] : NULL;
}

static bool poll_at_host(void *user, PawlTransportEvent *event)
{
    PawlLink *link = user;
    return poll_inbox(link, &link->host_inbox, event);
}

static void send_from_host(void *user, PawlPeer peer, const void *data, size_t size, bool reliable)
{
    Connection *connection = find_connection(user, peer);
    if (connection) {
        send_along(connection, &connection->to_joiner, data, size, reliable);
    }
}

static void disconnect_at_host(void *user, PawlPeer peer)
{
    Connection *connection = find_connection(user, peer);
    if (connection) {
        close_along(connection, &connection->to_joiner);
    }
}

PawlTransport pawl_link_host(PawlLink *link)
{
    return (PawlTransport){.poll = poll_at_host,
                           .send = send_from_host,
                           .disconnect = disconnect_at_host,
                           .user = link};
}

static bool poll_at_joiner(void *user, PawlTransportEvent *event)
{
    Connection *connection = user;
    return poll_inbox(connection->link, &connection->joiner_inbox, event);
}

static void send_from_joiner(void *user, PawlPeer peer, const void *data, size_t size,
                             bool reliable)
{
    Connection *connection = user;
    if (peer == connection->peer) {
        send_along(connection, &connection->to_host, data, size, reliable);
    }
}

static void disconnect_at_joiner(void *user, PawlPeer peer)
{
    Connection *connection = user;
    if (peer == connection->peer) {
        close_along(connection, &connection->to_host);
    }
}

/* The host hears of it first, and the joiner a trip later. */
static bool shake_hands(Connection *connection)
{
    double heard = reliable_arrival(connection, &connection->to_host);
    connection->to_joiner.last_reliable = heard + travel_time(connection);
    return announce(connection, &connection->to_joiner, PAWL_PEER_CONNECTED,
                    connection->to_joiner.last_reliable) &&
           announce(connection, &connection->to_host, PAWL_PEER_CONNECTED, heard);
}

bool pawl_link_connect(PawlLink *link, const PawlLinkRoute *route, PawlTransport *joiner,
                       PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (route && !(route->loss < 1)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a route's loss must be below 1");
    }
    Connection *connection = pawl_alloc(link->allocator, 1, sizeof *connection);
    if (!connection || !pawl_array_push(link->allocator, &link->connections, connection)) {
        pawl_free(link->allocator, connection);
        return pawl_fail_memory(error);
    }
    connection->link = link;
    connection->peer = (PawlPeer)link->connections.count;
    connection->route = route ? *route : (PawlLinkRoute){0};
    connection->to_host.inbox = &link->host_inbox;
    connection->to_joiner.inbox = &connection->joiner_inbox;
    if (connection->route.address) {
        pawl_format(connection->address, sizeof connection->address, "%s",
                    connection->route.address);
    } else {
        pawl_format(connection->address, sizeof connection->address, "machine %u",
                    connection->peer);
    }
    *joiner = (PawlTransport){.poll = poll_at_joiner,
                              .send = send_from_joiner,
                              .disconnect = disconnect_at_joiner,
                              .user = connection};
    return shake_hands(connection) || pawl_fail_memory(error);
}

void pawl_link_interrupt(const PawlTransport *joiner, double seconds)
{
    PAWL_STANDARD_FLOATS;
    Connection *connection = joiner->user;
    connection->interrupted_until = connection->link->time + seconds;
}

void pawl_link_break(const PawlTransport *joiner)
{
    PAWL_STANDARD_FLOATS;
    break_connection(joiner->user);
}
