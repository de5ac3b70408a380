/* What ENet and libwebsockets leave to the system: addresses, names and errors.
 * An `ip` is an IPv4 address in network byte order. */
#ifndef PAWL_NET_IP_H
#define PAWL_NET_IP_H

#include <pawl/core/error.h>

typedef struct IpText {
    char text[16];
} IpText;

IpText pawl_ip_text(uint32_t ip);
bool pawl_ip_parse(const char *text, uint32_t *ip);

/* Explains the failure of the last call that bound a socket. `protocol` is "UDP" or "TCP". */
bool pawl_fail_to_listen(PawlError *error, const char *protocol, uint32_t ip, uint16_t port);

/* A name being looked up on a thread, since that can take seconds. */
typedef struct Lookup Lookup;
typedef enum LookupStatus { LOOKUP_UNDER_WAY, LOOKUP_FOUND, LOOKUP_FAILED } LookupStatus;

/* NULL if memory or threads run out. */
Lookup *pawl_lookup_start(const char *name);
LookupStatus pawl_lookup_status(const Lookup *lookup, uint32_t *ip);
/* Never waits for the thread. */
void pawl_lookup_abandon(Lookup *lookup);

#endif
