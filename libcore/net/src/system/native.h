/* The carriers of a program that has sockets. */
#ifndef PAWL_NET_NATIVE_H
#define PAWL_NET_NATIVE_H

#include "carriers.h"
#include "ip.h"

typedef struct CarrierType {
    /* Both return NULL on failure. A port of 0 is replaced by a free one. */
    Carrier *(*listen)(Links *links, uint32_t ip, uint16_t *port, PawlError *error);
    Carrier *(*create_for_joiner)(Links *links, PawlError *error);
    /* Starts to open the link, or ends it. */
    void (*connect)(Carrier *carrier, Link *link, uint32_t ip, const Address *address);
} CarrierType;

extern const CarrierType pawl_udp_carrier;
extern const CarrierType pawl_websocket_carrier;

#endif
