/* How a session reaches its peers: connections that carry whole messages. pawl-net has transports
 * for real networks, and <pawl/core/simulated_link.h> one for tests.
 *
 * A host's transport has many peers, and a joiner's has one: the host. No call blocks. */
#ifndef PAWL_CORE_TRANSPORT_H
#define PAWL_CORE_TRANSPORT_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_MESSAGE_SIZE 1200 /* so that a message fits in one datagram */
/* A session leaves fewer bytes of reliable messages than this on their way to a peer. */
#define PAWL_MAX_RELIABLE_BACKLOG (256 * 1024)

/* Names a connection. It is never 0, and a transport never gives one twice. */
typedef uint32_t PawlPeer;

typedef enum PawlTransportEventType {
    PAWL_PEER_CONNECTED,
    PAWL_PEER_MESSAGE,
    PAWL_PEER_DISCONNECTED, /* also when a joiner could not connect */
} PawlTransportEventType;

/* Its pointers last until the next `poll`, whatever else is called. */
typedef struct PawlTransportEvent {
    PawlTransportEventType type;
    PawlPeer peer;
    const void *data; /* a message */
    size_t size;
    /* On connecting: the peer's machine, without a port. Guesses of the join code are limited for
     * each address. May be NULL. */
    const char *address;
    const char *reason; /* on disconnecting, for people; may be NULL */
} PawlTransportEvent;

/* A plain value: whoever is given one copies it. A peer that has gone is ignored. */
typedef struct PawlTransport {
    /* Gives the next event, or returns false if there is none yet. */
    bool (*poll)(void *user, PawlTransportEvent *event);
    /* Copies a message. Reliable ones arrive once and in order; others may be lost, repeated or
     * overtaken, or be sent as reliable ones. If a reliable one cannot be queued, the transport
     * ends the connection, and `poll` says so. */
    void (*send)(void *user, PawlPeer peer, const void *data, size_t size, bool reliable);
    /* Ends a connection once its reliable messages are delivered, or after a few seconds. */
    void (*disconnect)(void *user, PawlPeer peer);
    /* Puts what was sent on its way. May be NULL. */
    void (*flush)(void *user);
    void *user;
} PawlTransport;

PAWL_END_DECLS

#endif
