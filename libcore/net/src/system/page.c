/* A page's WebSocket, through the browser. Its events come between frames, and the page is told of
 * each through Module.pawlMessageArrived. */
#include "carriers.h"

#include <pawl/core/path.h>

#include <emscripten/websocket.h>

enum { NORMAL_CLOSE = 1000 };

/* clang-format off */
/* The browser throws at both of these, which would end the game. */
EM_JS(int, pawl_page_url_is_valid, (const char *url), {
    try { return !!new URL(UTF8ToString(url)); } catch (fault) { return false; }
})
EM_JS(int, pawl_page_forbids_plain_host, (const char *host), {
    return typeof location != 'undefined' && location.protocol == 'https:' &&
           !['localhost', '127.0.0.1'].includes(UTF8ToString(host));
})
EM_JS(void, pawl_page_message_arrived, (void), {
    if (Module["pawlMessageArrived"]) Module["pawlMessageArrived"]();
})
/* clang-format on */

typedef struct Page {
    Carrier carrier;
    EMSCRIPTEN_WEBSOCKET_T socket;
} Page;

PawlNetAddresses pawl_net_own_addresses(void)
{
    return (PawlNetAddresses){0};
}

bool pawl_net_can_host(void)
{
    return false;
}

bool pawl_net_can_join(void)
{
    return emscripten_websocket_is_supported();
}

bool pawl_carriers_listen(Links *links, const char *address, uint16_t *port, PawlError *error)
{
    (void)links, (void)address, (void)port;
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                     "a page cannot host; host in the desktop game, and join that");
}

static EM_BOOL on_open(int type, const EmscriptenWebSocketOpenEvent *event, void *user)
{
    (void)type, (void)event;
    Link *link = user;
    pawl_links_open(link->carrier->links, link);
    return EM_TRUE;
}

static EM_BOOL on_message(int type, const EmscriptenWebSocketMessageEvent *event, void *user)
{
    (void)type;
    Link *link = user;
    if (event->isText) {
        pawl_links_cut(link->carrier->links, link, FOREIGN_MESSAGE);
    } else {
        pawl_links_deliver(link->carrier->links, link, event->data, event->numBytes);
    }
    pawl_page_message_arrived();
    return EM_TRUE;
}

/* It follows every error too. */
static EM_BOOL on_close(int type, const EmscriptenWebSocketCloseEvent *event, void *user)
{
    (void)type, (void)event;
    Link *link = user;
    pawl_links_cut(link->carrier->links, link, NULL);
    return EM_TRUE;
}

static bool send_message(Carrier *carrier, Link *link, const void *data, size_t size, bool reliable)
{
    (void)link;
    EMSCRIPTEN_WEBSOCKET_T socket = ((Page *)carrier)->socket;
    enum { OPEN = 1 };
    unsigned short state = 0;
    unsigned long long queued = 0; /* newer versions of Emscripten write only its low half */
    emscripten_websocket_get_ready_state(socket, &state);
    emscripten_websocket_get_buffered_amount(socket, (void *)&queued);
    if (queued >= (reliable ? MOST_QUEUED_BYTES : STALE_STREAM_BYTES)) {
        return false;
    }
    if (state == OPEN) {
        emscripten_websocket_send_binary(socket, (void *)data, (uint32_t)size);
    }
    return true;
}

/* The browser delivers what is queued, even after this. No callback follows. */
static void cut_link(Carrier *carrier, Link *link)
{
    (void)link;
    emscripten_websocket_close(((Page *)carrier)->socket, NORMAL_CLOSE, "");
    emscripten_websocket_delete(((Page *)carrier)->socket);
}

static void close_link(Carrier *carrier, Link *link)
{
    pawl_links_cut(carrier->links, link, NULL);
}

static void destroy(Carrier *carrier)
{
    pawl_free(carrier->links->allocator, carrier);
}

static bool check_url(const char *url, const Address *address, PawlError *error)
{
    if (!pawl_net_can_join()) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "this browser has no WebSocket");
    }
    if (!pawl_page_url_is_valid(url)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "\"%s\" is no address", address->host);
    }
    return address->scheme == SCHEME_WSS || !pawl_page_forbids_plain_host(address->host) ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                     "a page that came over HTTPS can only join an address that starts with "
                     "wss://, which a proxy in front of the host provides");
}

Link *pawl_carriers_dial(Links *links, const Address *address, PawlError *error)
{
    PawlPath url = pawl_path("%s://%s%s", address->scheme == SCHEME_WSS ? "wss" : "ws", links->host,
                             address->path);
    if (!check_url(url.text, address, error)) {
        return NULL;
    }
    Page *page = pawl_alloc(links->allocator, 1, sizeof *page);
    if (!page) {
        pawl_fail_memory(error);
        return NULL;
    }
    page->carrier = (Carrier){.links = links,
                              .send = send_message,
                              .close = close_link,
                              .cut = cut_link,
                              .destroy = destroy};
    links->carriers[0] = &page->carrier;
    page->socket = emscripten_websocket_new(&(EmscriptenWebSocketCreateAttributes){
        .url = url.text, .protocols = SUBPROTOCOL, .createOnMainThread = EM_TRUE});
    Link *link = pawl_links_add(&page->carrier, "");
    link->handle = page;
    emscripten_websocket_set_onopen_callback(page->socket, link, on_open);
    emscripten_websocket_set_onmessage_callback(page->socket, link, on_message);
    emscripten_websocket_set_onclose_callback(page->socket, link, on_close);
    return link;
}
