#include "links.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#include <string.h>

enum {
    SECONDS_TO_OPEN = 5,
    SECONDS_TO_CLOSE = 3,
    FULL_INBOX = PAWL_MAX_RELIABLE_BACKLOG,
    /* A page cannot stop receiving, even while it is hidden and never polls. */
    LARGEST_INBOX = 16 << 20,
};

#define LONGEST_TICK 0.25

/* In the inbox, it is followed by its message, address or reason. */
typedef struct Arrival {
    PawlTransportEventType type;
    PawlPeer peer;
    uint32_t size;
} Arrival;

static bool post(Links *links, PawlTransportEventType type, const Link *link, const void *data,
                 size_t size)
{
    const Arrival arrival = {.type = type, .peer = link->peer, .size = (uint32_t)size};
    if (!pawl_array_reserve(links->allocator, &links->inbox, sizeof arrival + size)) {
        return false;
    }
    char *end = links->inbox.items + links->inbox.count;
    memcpy(end, &arrival, sizeof arrival);
    memcpy(end + sizeof arrival, data, size);
    links->inbox.count += sizeof arrival + size;
    return true;
}

bool pawl_links_next_event(Links *links, PawlTransportEvent *event)
{
    if (links->inbox_read == links->inbox.count) {
        links->inbox_read = links->inbox.count = 0;
        return false;
    }
    Arrival arrival;
    const char *next = links->inbox.items + links->inbox_read;
    memcpy(&arrival, next, sizeof arrival);
    memcpy(links->polled, next + sizeof arrival, arrival.size);
    links->polled[arrival.size] = 0;
    links->inbox_read += sizeof arrival + arrival.size;
    *event = (PawlTransportEvent){.type = arrival.type, .peer = arrival.peer};
    if (arrival.type == PAWL_PEER_MESSAGE) {
        event->data = links->polled;
        event->size = arrival.size;
    } else if (arrival.type == PAWL_PEER_CONNECTED) {
        event->address = links->polled;
    } else {
        event->reason = links->polled;
    }
    return true;
}

bool pawl_links_inbox_is_full(const Links *links)
{
    return links->inbox.count >= FULL_INBOX;
}

/* Of the links from `address`, or with NULL of all. */
static size_t count_links(Links *links, const char *address, Link **oldest_unknown)
{
    size_t count = 0;
    *oldest_unknown = NULL;
    for (Link *link = links->items; link < links->items + MOST_LINKS; link++) {
        if (link->state != LINK_FREE && (!address || strcmp(link->address, address) == 0)) {
            count++;
            if (link->state != LINK_OPEN &&
                (!*oldest_unknown || link->peer < (*oldest_unknown)->peer)) {
                *oldest_unknown = link;
            }
        }
    }
    return count;
}

static bool make_room(Links *links, const char *address, size_t most)
{
    Link *oldest;
    if (count_links(links, address, &oldest) < most) {
        return true;
    }
    if (oldest) {
        pawl_links_cut(links, oldest, NULL);
    }
    return oldest != NULL;
}

Link *pawl_links_add(Carrier *carrier, const char *address)
{
    Links *links = carrier->links;
    if (links->last_peer == UINT32_MAX || !make_room(links, address, MOST_LINKS_PER_ADDRESS) ||
        !make_room(links, NULL, MOST_LINKS)) {
        return NULL;
    }
    Link *link = links->items;
    while (link->state != LINK_FREE) {
        link++;
    }
    *link = (Link){.state = LINK_OPENING,
                   .peer = ++links->last_peer,
                   .carrier = carrier,
                   .deadline = links->now + SECONDS_TO_OPEN};
    pawl_format(link->address, sizeof link->address, "%s", address);
    return link;
}

void pawl_links_open(Links *links, Link *link)
{
    if (post(links, PAWL_PEER_CONNECTED, link, link->address, strlen(link->address))) {
        link->state = LINK_OPEN;
    } else {
        pawl_links_cut(links, link, "out of memory");
    }
}

void pawl_links_deliver(Links *links, Link *link, const void *data, size_t size)
{
    if (size == 0 || size > PAWL_MAX_MESSAGE_SIZE) {
        pawl_links_cut(links, link, FOREIGN_MESSAGE);
    } else if (link->state == LINK_OPEN && (links->inbox.count > LARGEST_INBOX ||
                                            !post(links, PAWL_PEER_MESSAGE, link, data, size))) {
        pawl_links_cut(links, link, "more messages came than could be kept");
    }
}

void pawl_links_end(Links *links, Link *link, const char *reason)
{
    char unanswered[sizeof links->host + 128];
    if (link->state == LINK_OPENING && links->host[0]) {
        pawl_format(unanswered, sizeof unanswered,
                    "nobody answers at %s; check the address, the port and the host's firewall",
                    links->host);
        reason = reason ? reason : unanswered;
        post(links, PAWL_PEER_DISCONNECTED, link, reason, strlen(reason));
    } else if (link->state == LINK_OPEN) {
        reason = reason ? reason : "the connection was closed";
        post(links, PAWL_PEER_DISCONNECTED, link, reason, strlen(reason));
    }
    *link = (Link){0};
}

void pawl_links_cut(Links *links, Link *link, const char *reason)
{
    if (link->handle) {
        link->carrier->cut(link->carrier, link);
    }
    pawl_links_end(links, link, reason);
}

Link *pawl_links_find(Links *links, PawlPeer peer)
{
    for (Link *link = links->items; link < links->items + MOST_LINKS; link++) {
        if (link->state == LINK_OPEN && link->peer == peer) {
            return link;
        }
    }
    return NULL;
}

void pawl_links_close(Links *links, Link *link)
{
    link->state = LINK_CLOSING;
    link->deadline = links->now + SECONDS_TO_CLOSE;
    if (link->carrier->close) {
        link->carrier->close(link->carrier, link);
    }
}

void pawl_links_service(Links *links)
{
    double clock = pawl_monotonic_time();
    links->now += clock - links->clock < LONGEST_TICK ? clock - links->clock : LONGEST_TICK;
    links->clock = clock;
    for (size_t i = 0; i < MOST_CARRIERS; i++) {
        if (links->carriers[i] && links->carriers[i]->service) {
            links->carriers[i]->service(links->carriers[i]);
        }
    }
    for (Link *link = links->items; link < links->items + MOST_LINKS; link++) {
        if ((link->state == LINK_OPENING || link->state == LINK_CLOSING) &&
            links->now > link->deadline) {
            pawl_links_cut(links, link, NULL);
        }
    }
}

void pawl_links_free(Links *links)
{
    for (Link *link = links->items; link < links->items + MOST_LINKS; link++) {
        pawl_links_cut(links, link, NULL);
    }
    for (size_t i = 0; i < MOST_CARRIERS; i++) {
        if (links->carriers[i]) {
            links->carriers[i]->destroy(links->carriers[i]);
        }
    }
    pawl_array_free(links->allocator, &links->inbox);
}
