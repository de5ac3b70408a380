#include "address.h"

#include <pawl/core/text.h>
#include <pawl/net/sockets.h>

#include <string.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"
#define SPACES " \t\r\n"

enum { HTTPS_PORT = 443 };

static bool refuse(PawlError *error, const char *text, const char *cause)
{
    return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "\"%.80s\" is no address: %s", text, cause);
}

static bool skip(const char **at, const char *prefix)
{
    bool found = pawl_starts_with(*at, prefix);
    *at += found ? strlen(prefix) : 0;
    return found;
}

static bool read_port(const char **at, uint16_t *port)
{
    uint32_t number = 0;
    for (; **at >= '0' && **at <= '9' && number <= UINT16_MAX; ++*at) {
        number = 10 * number + (uint32_t)(**at - '0');
    }
    *port = (uint16_t)number;
    return number >= 1 && number <= UINT16_MAX;
}

/* False if nothing there is allowed, or too much. */
static bool read_span(const char **at, const char *allowed, char *text, size_t size)
{
    size_t length = strspn(*at, allowed);
    pawl_format(text, size, "%.*s", (int)(length < size ? length : 0), *at);
    *at += length;
    return text[0] != 0;
}

bool pawl_address_parse(Address *address, const char *text, PawlError *error)
{
    text = text ? text : "";
    const char *at = text + strspn(text, SPACES);
    Scheme scheme = skip(&at, "ws://") ? SCHEME_WS : skip(&at, "wss://") ? SCHEME_WSS : SCHEME_NONE;
    *address = (Address){
        .scheme = scheme, .port = scheme == SCHEME_WSS ? HTTPS_PORT : PAWL_NET_PORT, .path = "/"};
    if (strstr(at, "://")) {
        return refuse(error, text, "only ws:// or wss:// may come before the host");
    }
    if (*at == '[' || strstr(at, "::")) {
        return refuse(error, text, "IPv6 is not supported");
    }
    if (!read_span(&at, NAME_CHARACTERS, address->host, sizeof address->host)) {
        return refuse(error, text, "it needs a host, such as 192.168.1.20 or a name");
    }
    if (skip(&at, ":") && !read_port(&at, &address->port)) {
        return refuse(error, text, "a port is a number from 1 to 65535");
    }
    if (scheme != SCHEME_NONE && *at == '/' &&
        !read_span(&at, NAME_CHARACTERS "/~%?=&+", address->path, sizeof address->path)) {
        return refuse(error, text, "its path is too long");
    }
    return !at[strspn(at, SPACES)] ||
           refuse(error, text, "write HOST, HOST:PORT or ws://HOST:PORT/PATH");
}
