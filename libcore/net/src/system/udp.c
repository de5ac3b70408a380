/* UDP, through ENet: one channel, with reliable and unsequenced packets that are never split.
 *
 * ENet's own limits count only the bytes of packets. A stranger could still make it hold a large
 * table for each first fragment, or a record for each of very many tiny packets out of order. So
 * datagrams with fragments are dropped before it reads them, and its waiting lists are counted. */
#include "native.h"

#include <enet/enet.h>
#include <enet/utility.h>
#include <string.h>

enum {
    MOST_PEERS = MOST_LINKS + 32, /* the rest are in a handshake */
    MOST_WAITING_PACKETS = 4096,
    MOST_EVENTS_AT_ONCE = 1024,
    PACKET_OVERHEAD = 16,
    HANDSHAKE_MILLISECONDS = 3000,
    SILENCE_MILLISECONDS = 10 * 60 * 1000, /* a session gives up sooner */
    FIRST_RETRY_MILLISECONDS = 150,
    LONGEST_RETRY_MILLISECONDS = 500,
};

typedef struct Udp {
    Carrier carrier;
    ENetHost *host;
    bool listening;
    size_t queued[MOST_PEERS]; /* bytes not yet sent or acknowledged, by ENet's peer */
    size_t next_to_evict;
} Udp;

/* False for a command that Pawl never sends. */
static bool payload_size(const ENetProtocol *command, size_t *size)
{
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        *size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        return true;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        *size = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        return true;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return false;
    default:
        *size = 0;
        return true;
    }
}

static int ENET_CALLBACK drop_if_foreign(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const enet_uint8 *bytes = host->receivedData;
    size_t size = host->receivedDataLength;
    bool has_time = size > 0 && bytes[0] & (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8);
    size_t at = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    while (at < size) {
        ENetProtocol command = {0};
        memcpy(&command, bytes + at, size - at < sizeof command ? size - at : sizeof command);
        enet_uint8 number = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
        size_t payload = 0;
        if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT ||
            !payload_size(&command, &payload)) {
            return 1;
        }
        at += enet_protocol_command_size(number) + payload;
    }
    return at != size;
}

static void attach(Link *link, ENetPeer *peer)
{
    link->handle = peer;
    peer->data = link;
    enet_peer_timeout(peer, 0, SILENCE_MILLISECONDS, SILENCE_MILLISECONDS);
}

static void take_connection(Udp *udp, ENetPeer *peer)
{
    Link *link = peer->data;
    if (!link && udp->listening) {
        link = pawl_links_add(&udp->carrier, pawl_ip_text(peer->address.host).text);
    }
    if (!link) {
        enet_peer_disconnect_now(peer, 0);
        return;
    }
    attach(link, peer);
    /* With no deceleration, ENet never drops inputs of its own accord when the round trip grows. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    pawl_links_open(udp->carrier.links, link);
}

static void take_event(Udp *udp, const ENetEvent *event)
{
    Link *link = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        take_connection(udp, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (link) {
            pawl_links_deliver(udp->carrier.links, link, event->packet->data,
                               event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
    } else if (link) {
        event->peer->data = NULL;
        pawl_links_end(udp->carrier.links, link,
                       link->state == LINK_OPENING ? "the host has no room" : NULL);
    }
}

static size_t *queued_for(Udp *udp, const ENetPeer *peer)
{
    return &udp->queued[peer - udp->host->peers];
}

/* A link has closed once its messages are acknowledged. ENet then says goodbye on its own: to wait
 * for that too would be in vain whenever both ends say it at once. */
static void finish_closing(Udp *udp)
{
    ENetHost *host = udp->host;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        Link *link = peer->data;
        if (link && link->state == LINK_CLOSING && *queued_for(udp, peer) == 0) {
            peer->data = NULL;
            enet_peer_disconnect(peer, 0);
            enet_host_flush(host);
            pawl_links_end(udp->carrier.links, link, NULL);
        }
    }
}

static bool is_handshaking(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
           peer->state == ENET_PEER_STATE_DISCONNECTING;
}

/* Keeps a place free for the next joiner, however many handshakes are left unfinished. */
static void bound_peers(Udp *udp)
{
    ENetHost *host = udp->host;
    bool has_room = false;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        has_room |= peer->state == ENET_PEER_STATE_DISCONNECTED;
        if (is_handshaking(peer)) {
            enet_peer_timeout(peer, 0, HANDSHAKE_MILLISECONDS, HANDSHAKE_MILLISECONDS);
        } else if (peer->data && peer->channels &&
                   enet_list_size(&peer->channels->incomingReliableCommands) >
                       MOST_WAITING_PACKETS) {
            pawl_links_cut(udp->carrier.links, peer->data, "too many messages came out of order");
        }
    }
    for (size_t i = 0; !has_room && i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[udp->next_to_evict++ % host->peerCount];
        has_room = is_handshaking(peer);
        if (has_room) {
            enet_peer_reset(peer);
        }
    }
}

/* ENet doubles the wait before each call, and so would find a host that starts late much later. */
static void keep_calling(ENetPeer *peer)
{
    ENetList *sent = &peer->sentReliableCommands;
    if (peer->state == ENET_PEER_STATE_CONNECTING && !enet_list_empty(sent)) {
        ENetOutgoingCommand *call = enet_list_front(sent);
        call->roundTripTimeout = ENET_MIN(call->roundTripTimeout, LONGEST_RETRY_MILLISECONDS / 2);
    }
}

static void service(Carrier *carrier)
{
    Udp *udp = (Udp *)carrier;
    ENetEvent event;
    int result = 1;
    /* An error is one bad datagram, or one that could not be sent. */
    for (int i = 0; result != 0 && i < MOST_EVENTS_AT_ONCE; i++) {
        result = enet_host_service(udp->host, &event, 0);
        if (result > 0) {
            take_event(udp, &event);
        }
    }
    finish_closing(udp);
    bound_peers(udp);
    keep_calling(udp->host->peers);
}

static void flush(Carrier *carrier)
{
    enet_host_flush(((Udp *)carrier)->host);
}

static void ENET_CALLBACK count_as_gone(ENetPacket *packet)
{
    *(size_t *)packet->userData -= packet->dataLength + PACKET_OVERHEAD;
}

static bool send_message(Carrier *carrier, Link *link, const void *data, size_t size, bool reliable)
{
    Udp *udp = (Udp *)carrier;
    ENetPeer *peer = link->handle;
    size_t *queued = queued_for(udp, peer);
    enet_uint32 flags = reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = *queued < MOST_QUEUED_BYTES ? enet_packet_create(data, size, flags) : NULL;
    if (!packet) {
        return false;
    }
    *queued += size + PACKET_OVERHEAD;
    packet->userData = queued;
    packet->freeCallback = count_as_gone;
    if (enet_peer_send(peer, 0, packet) == 0) {
        return true;
    }
    enet_packet_destroy(packet);
    return peer->state != ENET_PEER_STATE_CONNECTED; /* its end is about to be reported */
}

static void cut_link(Carrier *carrier, Link *link)
{
    (void)carrier;
    ENetPeer *peer = link->handle;
    peer->data = NULL;
    enet_peer_disconnect_now(peer, 0);
}

static void destroy(Carrier *carrier)
{
    enet_host_destroy(((Udp *)carrier)->host);
    enet_deinitialize();
    pawl_free(carrier->links->allocator, carrier);
}

static Udp *create(Links *links, size_t peers, PawlError *error)
{
    Udp *udp = pawl_alloc(links->allocator, 1, sizeof *udp);
    if (!udp) {
        pawl_fail_memory(error);
        return NULL;
    }
    udp->carrier = (Carrier){.links = links,
                             .service = service,
                             .flush = flush,
                             .send = send_message,
                             .cut = cut_link,
                             .destroy = destroy};
    ENetHost *host = udp->host =
        enet_initialize() == 0 ? enet_host_create(NULL, peers, 1, 0, 0) : NULL;
    if (!host) {
        pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot open a UDP socket");
        destroy(&udp->carrier);
        return NULL;
    }
    host->maximumPacketSize = PAWL_MAX_MESSAGE_SIZE;
    host->maximumWaitingData = MOST_QUEUED_BYTES;
    host->duplicatePeers = MOST_LINKS_PER_ADDRESS;
    host->intercept = drop_if_foreign;
    return udp;
}

/* The socket is bound here, since enet_host_create would hide why it could not be. */
static Carrier *listen_on(Links *links, uint32_t ip, uint16_t *port, PawlError *error)
{
    Udp *udp = create(links, MOST_PEERS, error);
    ENetAddress address = {.host = ip, .port = *port};
    if (!udp) {
        return NULL;
    }
    if (enet_socket_bind(udp->host->socket, &address) != 0 ||
        enet_socket_get_address(udp->host->socket, &address) != 0) {
        pawl_fail_to_listen(error, "UDP", ip, *port);
        destroy(&udp->carrier);
        return NULL;
    }
    udp->listening = true;
    *port = address.port;
    return &udp->carrier;
}

static Carrier *create_for_joiner(Links *links, PawlError *error)
{
    return (Carrier *)create(links, 1, error);
}

static void connect_to(Carrier *carrier, Link *link, uint32_t ip, const Address *address)
{
    const ENetAddress to = {.host = ip, .port = address->port};
    ENetPeer *peer = enet_host_connect(((Udp *)carrier)->host, &to, 1, 0);
    if (peer) {
        peer->roundTripTime = FIRST_RETRY_MILLISECONDS;
        attach(link, peer);
    } else {
        pawl_links_end(carrier->links, link, "out of memory");
    }
}

const CarrierType pawl_udp_carrier = {
    .listen = listen_on, .create_for_joiner = create_for_joiner, .connect = connect_to};
