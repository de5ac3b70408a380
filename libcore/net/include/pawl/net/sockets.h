/* A session's transport over a real network. A host takes UDP and WebSocket players on one port
 * number. A program joins over UDP, and a page over WebSocket.
 *
 *     PawlNet *net = hosting ? pawl_net_host(&(PawlNetDesc){0}, &error)
 *                            : pawl_net_join(&(PawlNetDesc){.address = "10.0.0.7"}, &error);
 *     PawlSessionDesc desc = {.transport = pawl_net_transport(net), ...};
 *     ...
 *     pawl_session_destroy(session);
 *     pawl_net_destroy(net);
 *
 * Every build has these calls. In one that has no network, they fail and say so. */
#ifndef PAWL_NET_SOCKETS_H
#define PAWL_NET_SOCKETS_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/core/session.h>

PAWL_BEGIN_DECLS

#define PAWL_NET_PORT 27315

typedef struct PawlNet PawlNet;

typedef struct PawlNetDesc {
    /* A host listens on this IPv4 address of its machine; NULL: on all of them. A joiner goes to
     * "HOST[:PORT]" or "ws://HOST[:PORT][/PATH]", and in a page to "wss://..." too. */
    const char *address;
    uint16_t port;  /* a host's; 0: PAWL_NET_PORT */
    bool any_port;  /* a host takes one that is free instead */
    double timeout; /* seconds that a joiner waits for an answer; 0: 10 */
    double linger;  /* seconds that pawl_net_destroy may wait for farewells to arrive; 0: 0.25 */
    const PawlAllocator *allocator;
} PawlNetDesc;

/* Both return at once, with NULL on failure. Only hosting listens. If nobody answers a joiner, or
 * the name is unknown, its session closes and says so. */
PawlNet *pawl_net_host(const PawlNetDesc *desc, PawlError *error);
PawlNet *pawl_net_join(const PawlNetDesc *desc, PawlError *error);
void pawl_net_destroy(PawlNet *net);

PawlTransport pawl_net_transport(PawlNet *net);
/* The one that it listens on, or joins. */
uint16_t pawl_net_port(const PawlNet *net);

typedef struct PawlNetAddresses {
    char items[4][16]; /* "192.168.1.20" */
    uint32_t count;
} PawlNetAddresses;

/* This machine's IPv4 addresses on its networks, for a host to show. Nothing is sent to find them,
 * so a router's public address is not among them. */
PawlNetAddresses pawl_net_own_addresses(void);

/* What this build can do, for a menu. A page cannot host. */
bool pawl_net_can_host(void);
bool pawl_net_can_join(void);

/* A code that nobody can guess, for a host to show. */
bool pawl_net_random_code(PawlJoinCode *code, PawlError *error);

PAWL_END_DECLS

#endif
