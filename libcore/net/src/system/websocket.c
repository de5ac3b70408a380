/* WebSocket, through libwebsockets: a binary message for each of ours, and nothing else over HTTP.
 *
 * The listening socket is ours, and each connection is handed to the library once it has a link. So
 * one that never finishes its handshake is under the same limits and deadlines as any other. */
#include "native.h"

#include <fcntl.h>
#include <libwebsockets.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_ACCEPTS_AT_ONCE = 16,
    MOST_ROUNDS_AT_ONCE = 64, /* in each, the library reads a few kilobytes of each connection */
    MOST_DESCRIPTORS = 4 * MOST_LINKS, /* those of links that were cut take a while to close */
    LONGEST_HEADERS = 8192,
    SYSTEM_SEND_BUFFER = 128 << 10,
};

typedef struct Stream {
    PAWL_ARRAY(char) queue; /* each message follows its size, as a uint16_t */
    size_t partial_size;
    char partial[PAWL_MAX_MESSAGE_SIZE]; /* the start of one that is arriving */
} Stream;

typedef struct WebSocket {
    Carrier carrier;
    struct lws_context *context;
    struct lws_vhost *vhost;
    int listener; /* -1 for a joiner */
    bool was_busy;
    Stream streams[MOST_LINKS]; /* by link */
} WebSocket;

static Stream *stream_of(const Link *link)
{
    return &((WebSocket *)link->carrier)->streams[link - link->carrier->links->items];
}

static void detach(Link *link)
{
    Stream *stream = stream_of(link);
    pawl_array_free(link->carrier->links->allocator, &stream->queue);
    stream->partial_size = 0;
    if (link->handle) {
        lws_set_opaque_user_data(link->handle, NULL);
    }
}

static void receive(Link *link, struct lws *socket, const void *data, size_t size)
{
    Stream *stream = stream_of(link);
    size_t room = sizeof stream->partial - stream->partial_size;
    if (!lws_frame_is_binary(socket) || size > room ||
        lws_remaining_packet_payload(socket) > room - size) {
        pawl_links_cut(link->carrier->links, link, FOREIGN_MESSAGE);
        return;
    }
    if (size) {
        memcpy(stream->partial + stream->partial_size, data, size);
        stream->partial_size += size;
    }
    if (lws_is_final_fragment(socket) && lws_remaining_packet_payload(socket) == 0) {
        size_t whole = stream->partial_size;
        stream->partial_size = 0;
        pawl_links_deliver(link->carrier->links, link, stream->partial, whole);
    }
}

/* False once the connection is to be closed. */
static bool write_queue(Link *link, struct lws *socket)
{
    Stream *stream = stream_of(link);
    if (stream->queue.count == 0) {
        lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return link->state != LINK_CLOSING;
    }
    size_t sent = 0;
    do {
        unsigned char frame[LWS_PRE + PAWL_MAX_MESSAGE_SIZE];
        uint16_t size;
        memcpy(&size, stream->queue.items + sent, sizeof size);
        memcpy(frame + LWS_PRE, stream->queue.items + sent + sizeof size, size);
        if (lws_write(socket, frame + LWS_PRE, size, LWS_WRITE_BINARY) < 0) {
            return false;
        }
        sent += sizeof size + size;
    } while (sent < stream->queue.count && !lws_send_pipe_choked(socket));
    stream->queue.count -= sent;
    memmove(stream->queue.items, stream->queue.items + sent, stream->queue.count);
    if (stream->queue.count || link->state == LINK_CLOSING) {
        lws_callback_on_writable(socket);
    }
    return true;
}

/* False to hang up. */
static bool serve_link(Link *link, struct lws *socket, enum lws_callback_reasons reason,
                       const void *data, size_t size)
{
    Links *links = link->carrier->links;
    ((WebSocket *)link->carrier)->was_busy = true;
    link->handle = socket;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        pawl_links_open(links, link);
        break;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive(link, socket, data, size);
        break;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_queue(link, socket);
    default:
        detach(link);
        pawl_links_end(links, link, NULL);
        return true;
    }
    return link->state != LINK_FREE;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size)
{
    (void)user;
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return strcasecmp(data, "websocket") == 0 ? 0 : -1;
    case LWS_CALLBACK_FILTER_HTTP_CONNECTION:
    case LWS_CALLBACK_HTTP:
    case LWS_CALLBACK_RAW_ADOPT:
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_WSI_DESTROY: {
        Link *link = socket ? lws_get_opaque_user_data(socket) : NULL;
        return link && serve_link(link, socket, reason, data, size) ? 0 : -1;
    }
    default:
        return 0;
    }
}

static bool never_block(int descriptor)
{
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 &&
           fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
}

static bool set_option(int descriptor, int level, int option, int value)
{
    return setsockopt(descriptor, level, option, &value, sizeof value) == 0;
}

static void adopt(WebSocket *web, int descriptor, uint32_t ip)
{
    bool ready = never_block(descriptor) && set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1) &&
                 set_option(descriptor, SOL_SOCKET, SO_SNDBUF, SYSTEM_SEND_BUFFER);
    Link *link = ready ? pawl_links_add(&web->carrier, pawl_ip_text(ip).text) : NULL;
    if (!link) {
        close(descriptor);
        return;
    }
    link->handle = lws_adopt_socket_vhost(web->vhost, descriptor); /* which closes it on failure */
    if (link->handle) {
        lws_set_opaque_user_data(link->handle, link);
    } else {
        pawl_links_end(web->carrier.links, link, NULL);
    }
}

static void accept_some(WebSocket *web)
{
    for (int i = 0; web->listener >= 0 && i < MOST_ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_in from = {0};
        socklen_t size = sizeof from;
        int descriptor = accept(web->listener, (struct sockaddr *)&from, &size);
        if (descriptor < 0) {
            return;
        }
        adopt(web, descriptor, from.sin_addr.s_addr);
    }
}

enum { DO_NOT_WAIT = -1 };

static void service(Carrier *carrier)
{
    WebSocket *web = (WebSocket *)carrier;
    accept_some(web);
    int rounds = 0;
    do {
        web->was_busy = false;
        lws_service(web->context, DO_NOT_WAIT);
    } while (web->was_busy && ++rounds < MOST_ROUNDS_AT_ONCE &&
             !pawl_links_inbox_is_full(carrier->links));
}

static void flush(Carrier *carrier)
{
    WebSocket *web = (WebSocket *)carrier;
    for (size_t i = 0; i < MOST_LINKS; i++) {
        if (web->streams[i].queue.count) {
            lws_service(web->context, DO_NOT_WAIT);
            return;
        }
    }
}

static bool send_message(Carrier *carrier, Link *link, const void *data, size_t size, bool reliable)
{
    Stream *stream = stream_of(link);
    uint16_t prefix = (uint16_t)size;
    if (stream->queue.count >= (reliable ? MOST_QUEUED_BYTES : STALE_STREAM_BYTES) ||
        !pawl_array_reserve(carrier->links->allocator, &stream->queue, sizeof prefix + size)) {
        return false;
    }
    memcpy(stream->queue.items + stream->queue.count, &prefix, sizeof prefix);
    memcpy(stream->queue.items + stream->queue.count + sizeof prefix, data, size);
    stream->queue.count += sizeof prefix + size;
    lws_callback_on_writable(link->handle);
    return true;
}

static void close_link(Carrier *carrier, Link *link)
{
    (void)carrier;
    lws_callback_on_writable(link->handle);
}

static void cut_link(Carrier *carrier, Link *link)
{
    (void)carrier;
    detach(link);
    lws_set_timeout(link->handle, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static void destroy(Carrier *carrier)
{
    WebSocket *web = (WebSocket *)carrier;
    if (web->context) {
        lws_context_destroy(web->context);
    }
    if (web->listener >= 0) {
        close(web->listener);
    }
    pawl_free(carrier->links->allocator, web);
}

static void start_library(WebSocket *web, bool serving)
{
    static const struct lws_protocols protocols[] = {{.name = SUBPROTOCOL, .callback = on_event},
                                                     {0}};
    const struct lws_context_creation_info info = {
        .port = serving ? CONTEXT_PORT_NO_LISTEN_SERVER : CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME,
        .http_proxy_address = "", /* none, whatever the environment says */
        .max_http_header_data = LONGEST_HEADERS,
        .max_http_header_pool = MOST_DESCRIPTORS,
        .fd_limit_per_thread = MOST_DESCRIPTORS,
        .gid = -1,
        .uid = -1,
    };
    lws_set_log_level(0, NULL);
    /* The library replaces the program's handler, though it writes so that no signal comes. */
    struct sigaction broken_pipe;
    sigaction(SIGPIPE, NULL, &broken_pipe);
    web->context = lws_create_context(&info);
    sigaction(SIGPIPE, &broken_pipe, NULL);
    web->vhost = web->context ? lws_create_vhost(web->context, &info) : NULL;
}

static WebSocket *create(Links *links, bool serving, PawlError *error)
{
    WebSocket *web = pawl_alloc(links->allocator, 1, sizeof *web);
    if (!web) {
        pawl_fail_memory(error);
        return NULL;
    }
    web->listener = -1;
    web->carrier = (Carrier){.links = links,
                             .service = service,
                             .flush = flush,
                             .send = send_message,
                             .close = close_link,
                             .cut = cut_link,
                             .destroy = destroy};
    start_library(web, serving);
    if (!web->vhost) {
        pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot start libwebsockets");
        destroy(&web->carrier);
        return NULL;
    }
    return web;
}

static Carrier *listen_on(Links *links, uint32_t ip, uint16_t *port, PawlError *error)
{
    WebSocket *web = create(links, true, error);
    if (!web) {
        return NULL;
    }
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = ip};
    socklen_t size = sizeof address;
    web->listener = socket(AF_INET, SOCK_STREAM, 0);
    /* SO_REUSEADDR lets a host start again while its last connections are still winding down. */
    if (web->listener < 0 || !never_block(web->listener) ||
        !set_option(web->listener, SOL_SOCKET, SO_REUSEADDR, 1) ||
        bind(web->listener, (struct sockaddr *)&address, size) != 0 ||
        listen(web->listener, MOST_LINKS) != 0 ||
        getsockname(web->listener, (struct sockaddr *)&address, &size) != 0) {
        pawl_fail_to_listen(error, "TCP", ip, *port);
        destroy(&web->carrier);
        return NULL;
    }
    *port = ntohs(address.sin_port);
    return &web->carrier;
}

static Carrier *create_for_joiner(Links *links, PawlError *error)
{
    return (Carrier *)create(links, false, error);
}

static void connect_to(Carrier *carrier, Link *link, uint32_t ip, const Address *address)
{
    WebSocket *web = (WebSocket *)carrier;
    IpText numbers = pawl_ip_text(ip);
    const struct lws_client_connect_info info = {
        .context = web->context,
        .vhost = web->vhost,
        .address = numbers.text,
        .port = address->port,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .host = carrier->links->host,
        .path = address->path,
        .protocol = SUBPROTOCOL,
        .opaque_user_data = link,
    };
    struct lws *socket = lws_client_connect_via_info(&info);
    if (link->state == LINK_FREE) {
        return; /* its failure has been reported already */
    }
    link->handle = socket;
    if (!socket) {
        pawl_links_end(carrier->links, link, NULL);
    }
}

const CarrierType pawl_websocket_carrier = {
    .listen = listen_on, .create_for_joiner = create_for_joiner, .connect = connect_to};
