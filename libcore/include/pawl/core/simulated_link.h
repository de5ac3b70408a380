/* A network in memory, as bad as you like, for testing online play faster than real time.
 *
 *     PawlLink *link = pawl_link_create(&(PawlLinkDesc){.seed = 1}, &error);
 *     PawlTransport host = pawl_link_host(link), guest;
 *     pawl_link_connect(link, &(PawlLinkRoute){.round_trip = 0.15, .loss = 0.1}, &guest, &error);
 *     pawl_link_set_time(link, seconds);          each frame, before the sessions' updates
 *
 * To freeze a peer, stop updating its session: its messages wait for it. */
#ifndef PAWL_CORE_SIMULATED_LINK_H
#define PAWL_CORE_SIMULATED_LINK_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/core/transport.h>

PAWL_BEGIN_DECLS

typedef struct PawlLink PawlLink;

typedef struct PawlLinkDesc {
    uint64_t seed;
    const PawlAllocator *allocator;
} PawlLinkDesc;

/* The way between a joiner and the host. Zeroed, it is perfect. Times are in seconds. */
typedef struct PawlLinkRoute {
    double round_trip;
    double jitter;       /* each message comes up to this much early or late, which reorders them */
    double loss;         /* the share of messages, below 1; a lost reliable one comes late */
    double duplicates;   /* the share of unreliable messages that come twice */
    bool stream;         /* every message is reliable, as over a WebSocket */
    const char *address; /* the joiner's, as the host sees it; NULL: one of its own */
} PawlLinkRoute;

/* Returns NULL on failure. Destroy the sessions that use a link before it. */
PawlLink *pawl_link_create(const PawlLinkDesc *desc, PawlError *error);
void pawl_link_destroy(PawlLink *link);

PawlTransport pawl_link_host(PawlLink *link);
/* Starts a connection to the host, and gives the joiner's transport. `route` may be NULL. */
bool pawl_link_connect(PawlLink *link, const PawlLinkRoute *route, PawlTransport *joiner,
                       PawlError *error);
/* Messages due by this time can be polled. */
void pawl_link_set_time(PawlLink *link, double seconds);

/* For this long, nothing sent to or by a joiner gets through. Reliable messages come afterwards. */
void pawl_link_interrupt(const PawlTransport *joiner, double seconds);
/* Ends a joiner's connection at once, at both ends, and loses what was on its way. */
void pawl_link_break(const PawlTransport *joiner);

PAWL_END_DECLS

#endif
