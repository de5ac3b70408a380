/* Where to join, as a person types it. */
#ifndef PAWL_NET_ADDRESS_H
#define PAWL_NET_ADDRESS_H

#include <pawl/core/error.h>

typedef enum Scheme { SCHEME_NONE, SCHEME_WS, SCHEME_WSS } Scheme;

typedef struct Address {
    Scheme scheme;
    char host[254]; /* a name, or four numbers */
    uint16_t port;
    char path[256]; /* starts with a slash */
} Address;

bool pawl_address_parse(Address *address, const char *text, PawlError *error);

#endif
