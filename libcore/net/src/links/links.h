/* The connections of one PawlNet, whatever carries them: the limits on them, their deadlines, and
 * the events that wait to be polled. */
#ifndef PAWL_NET_LINKS_H
#define PAWL_NET_LINKS_H

#include <pawl/core/array.h>
#include <pawl/core/transport.h>

enum {
    MOST_LINKS = 64,
    MOST_LINKS_PER_ADDRESS = 24, /* a whole match may come through one proxy */
    MOST_CARRIERS = 2,
    MOST_QUEUED_BYTES = 2 * PAWL_MAX_RELIABLE_BACKLOG, /* for one link, in each direction */
    STALE_STREAM_BYTES = 16 << 10, /* an unreliable message is not worth queueing behind more */
};

#define SUBPROTOCOL "pawl"
#define FOREIGN_MESSAGE "the other end sent what is no message of Pawl's"

/* A session knows only of links that are open. */
typedef enum LinkState { LINK_FREE, LINK_OPENING, LINK_OPEN, LINK_CLOSING } LinkState;

typedef struct Carrier Carrier;

typedef struct Link {
    LinkState state;
    PawlPeer peer;
    Carrier *carrier;
    void *handle;     /* the carrier's */
    char address[16]; /* of a joiner, on the host */
    double deadline;  /* to finish opening or closing */
} Link;

typedef struct Links {
    const PawlAllocator *allocator;
    Link items[MOST_LINKS];
    Carrier *carriers[MOST_CARRIERS]; /* owned; may be NULL */
    PawlPeer last_peer;
    char host[272]; /* a joiner's "HOST:PORT"; empty on a host */

    double clock; /* as last read */
    double now;   /* leaves out the time in which this program stood still */

    PAWL_ARRAY(char) inbox;
    size_t inbox_read;
    char polled[PAWL_MAX_MESSAGE_SIZE + 1]; /* what the last event points to */
} Links;

/* The first member of each carrier's own struct. `service`, `flush` and `close` may be NULL. */
struct Carrier {
    Links *links;
    /* Receives a bounded amount, and sends. */
    void (*service)(Carrier *carrier);
    void (*flush)(Carrier *carrier);
    /* False if it has no room for the message. */
    bool (*send)(Carrier *carrier, Link *link, const void *data, size_t size, bool reliable);
    /* The link is closing: once what is queued has been delivered, the carrier ends it. */
    void (*close)(Carrier *carrier, Link *link);
    /* Hangs up now, and never mentions the link again. */
    void (*cut)(Carrier *carrier, Link *link);
    void (*destroy)(Carrier *carrier);
};

/* For carriers. */

/* A link that is opening. To make room it cuts the oldest that no session knows of; if there is
 * none, it returns NULL. */
Link *pawl_links_add(Carrier *carrier, const char *address);
void pawl_links_open(Links *links, Link *link);
/* A message of a size that no session sends cuts the link. */
void pawl_links_deliver(Links *links, Link *link, const void *data, size_t size);
/* Frees a link that its carrier has done with. A NULL reason is the usual one for its state. */
void pawl_links_end(Links *links, Link *link, const char *reason);
void pawl_links_cut(Links *links, Link *link, const char *reason);
/* Whether a carrier should leave the rest in the system's buffers for now. */
bool pawl_links_inbox_is_full(const Links *links);

/* For the owner. */

/* NULL unless it is open. */
Link *pawl_links_find(Links *links, PawlPeer peer);
void pawl_links_close(Links *links, Link *link);
/* Services the carriers, and cuts the links that are overdue. */
void pawl_links_service(Links *links);
bool pawl_links_next_event(Links *links, PawlTransportEvent *event);
/* Cuts what remains, and destroys the carriers. */
void pawl_links_free(Links *links);

#endif
