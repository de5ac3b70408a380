#include <pawl/net/sockets.h>

#include "system/carriers.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#define DEFAULT_TIMEOUT 10.0
#define DEFAULT_LINGER 0.25
#define LINGER_STEP 0.001

struct PawlNet {
    Links links; /* first, so that the transport's `user` is both */
    uint16_t port;
    double linger;
    bool serviced; /* since `poll` last returned false */
};

static PawlNet *create(const PawlNetDesc *desc, PawlError *error)
{
    PawlNet *net = pawl_alloc(desc->allocator, 1, sizeof *net);
    if (!net) {
        pawl_fail_memory(error);
        return NULL;
    }
    net->links.allocator = desc->allocator;
    net->links.clock = pawl_monotonic_time();
    net->linger = desc->linger > 0 ? desc->linger : DEFAULT_LINGER;
    return net;
}

PawlNet *pawl_net_host(const PawlNetDesc *desc, PawlError *error)
{
    PawlNet *net = create(desc, error);
    if (!net) {
        return NULL;
    }
    net->port = desc->any_port ? 0 : desc->port ? desc->port : PAWL_NET_PORT;
    if (!pawl_carriers_listen(&net->links, desc->address, &net->port, error)) {
        pawl_net_destroy(net);
        return NULL;
    }
    return net;
}

PawlNet *pawl_net_join(const PawlNetDesc *desc, PawlError *error)
{
    Address address;
    PawlNet *net = pawl_address_parse(&address, desc->address, error) ? create(desc, error) : NULL;
    if (!net) {
        return NULL;
    }
    net->port = address.port;
    pawl_format(net->links.host, sizeof net->links.host, "%s:%u", address.host, address.port);
    Link *link = pawl_carriers_dial(&net->links, &address, error);
    if (!link) {
        pawl_net_destroy(net);
        return NULL;
    }
    link->deadline = desc->timeout > 0 ? desc->timeout : DEFAULT_TIMEOUT;
    return net;
}

/* Returns whether any link is still closing. */
static bool close_all(Links *links)
{
    bool closing = false;
    for (Link *link = links->items; link < links->items + MOST_LINKS; link++) {
        if (link->state == LINK_OPEN) {
            pawl_links_close(links, link);
        }
        closing |= link->state == LINK_CLOSING;
    }
    return closing;
}

void pawl_net_destroy(PawlNet *net)
{
    if (!net) {
        return;
    }
    double end = pawl_monotonic_time() + net->linger;
    while (close_all(&net->links) && pawl_monotonic_time() < end) {
        pawl_links_service(&net->links);
        pawl_sleep(LINGER_STEP);
    }
    pawl_links_free(&net->links);
    pawl_free(net->links.allocator, net);
}

/* The carriers are serviced once for each run of events, so that a flood cannot keep a frame. */
static bool poll_event(void *user, PawlTransportEvent *event)
{
    PawlNet *net = user;
    if (pawl_links_next_event(&net->links, event)) {
        return true;
    }
    if (!net->serviced) {
        pawl_links_service(&net->links);
    }
    net->serviced = pawl_links_next_event(&net->links, event);
    return net->serviced;
}

static void send_message(void *user, PawlPeer peer, const void *data, size_t size, bool reliable)
{
    Links *links = user;
    Link *link = pawl_links_find(links, peer);
    if (link && (size == 0 || size > PAWL_MAX_MESSAGE_SIZE)) {
        pawl_links_cut(links, link, "a message to send was empty or too long");
    } else if (link && !link->carrier->send(link->carrier, link, data, size, reliable) &&
               reliable) {
        pawl_links_cut(links, link, "the other end has stopped reading");
    }
}

static void disconnect(void *user, PawlPeer peer)
{
    Link *link = pawl_links_find(user, peer);
    if (link) {
        pawl_links_close(user, link);
    }
}

static void flush(void *user)
{
    Links *links = user;
    for (size_t i = 0; i < MOST_CARRIERS; i++) {
        if (links->carriers[i] && links->carriers[i]->flush) {
            links->carriers[i]->flush(links->carriers[i]);
        }
    }
}

PawlTransport pawl_net_transport(PawlNet *net)
{
    return (PawlTransport){.poll = poll_event,
                           .send = send_message,
                           .disconnect = disconnect,
                           .flush = flush,
                           .user = net};
}

uint16_t pawl_net_port(const PawlNet *net)
{
    return net->port;
}

bool pawl_net_random_code(PawlJoinCode *code, PawlError *error)
{
    uint64_t entropy;
    if (!pawl_entropy(&entropy, sizeof entropy, error)) {
        return false;
    }
    *code = pawl_join_code(entropy);
    return true;
}
