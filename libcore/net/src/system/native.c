/* Chooses among the carriers that were built, and looks a host's name up for them. */
#include "native.h"

#include <pawl/core/text.h>

#if WITH_UDP
static const CarrierType *const udp = &pawl_udp_carrier;
#else
static const CarrierType *const udp = NULL;
#endif
#if WITH_WEBSOCKET
static const CarrierType *const websocket = &pawl_websocket_carrier;
#else
static const CarrierType *const websocket = NULL;
#endif

enum { TRIES_FOR_A_FREE_PORT = 16 };

bool pawl_net_can_host(void)
{
    return true;
}

bool pawl_net_can_join(void)
{
    return true;
}

static bool listen_on_all(Links *links, uint32_t ip, uint16_t *port, PawlError *error)
{
    Carrier *first = websocket ? websocket->listen(links, ip, port, error) : NULL;
    Carrier *second = udp && (first || !websocket) ? udp->listen(links, ip, port, error) : NULL;
    if (udp && !second && first) {
        first->destroy(first);
        return false;
    }
    links->carriers[0] = first;
    links->carriers[1] = second;
    return first || second;
}

bool pawl_carriers_listen(Links *links, const char *address, uint16_t *port, PawlError *error)
{
    uint32_t ip = 0;
    if (address && !pawl_ip_parse(address, &ip)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "cannot listen on \"%.80s\": give an IPv4 address, such as 127.0.0.1",
                         address);
    }
    /* A port that is free for TCP may be taken for UDP. */
    for (int tries = *port ? 1 : TRIES_FOR_A_FREE_PORT; tries > 0; tries--) {
        uint16_t chosen = *port;
        if (listen_on_all(links, ip, &chosen, error)) {
            *port = chosen;
            return true;
        }
    }
    return false;
}

/* Holds a joiner's link back until the host's name has been found. */
typedef struct Dialler {
    Carrier carrier;
    const CarrierType *type;
    Address address;
    Lookup *lookup;
    Link *link; /* NULL once it is passed on */
} Dialler;

static void dial_when_found(Carrier *carrier)
{
    Dialler *dialler = (Dialler *)carrier;
    Link *link = dialler->link;
    uint32_t ip = 0;
    LookupStatus status = pawl_lookup_status(dialler->lookup, &ip);
    if (!link || link->state != LINK_OPENING || status == LOOKUP_UNDER_WAY) {
        return;
    }
    dialler->link = NULL;
    if (status == LOOKUP_FOUND) {
        dialler->type->connect(link->carrier, link, ip, &dialler->address);
    } else {
        char reason[sizeof dialler->address.host + 64];
        pawl_format(reason, sizeof reason, "no host named \"%s\" is found", dialler->address.host);
        pawl_links_end(carrier->links, link, reason);
    }
}

static void destroy_dialler(Carrier *carrier)
{
    pawl_lookup_abandon(((Dialler *)carrier)->lookup);
    pawl_free(carrier->links->allocator, carrier);
}

Link *pawl_carriers_dial(Links *links, const Address *address, PawlError *error)
{
    const CarrierType *type = address->scheme == SCHEME_NONE && udp ? udp : websocket;
    if (address->scheme == SCHEME_WSS || !type) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s; join as HOST:PORT",
                  address->scheme == SCHEME_WSS ? "only a page can join through wss://"
                                                : "this build has no WebSocket");
        return NULL;
    }
    Carrier *carrier = links->carriers[1] = type->create_for_joiner(links, error);
    if (!carrier) {
        return NULL;
    }
    Dialler *dialler = pawl_alloc(links->allocator, 1, sizeof *dialler);
    Lookup *lookup = dialler ? pawl_lookup_start(address->host) : NULL;
    if (!lookup) {
        pawl_free(links->allocator, dialler);
        pawl_fail_memory(error);
        return NULL;
    }
    *dialler = (Dialler){
        .carrier = {.links = links, .service = dial_when_found, .destroy = destroy_dialler},
        .type = type,
        .address = *address,
        .lookup = lookup,
        .link = pawl_links_add(carrier, ""),
    };
    links->carriers[0] = &dialler->carrier;
    return dialler->link;
}
