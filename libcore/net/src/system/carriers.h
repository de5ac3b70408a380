/* The carriers of this build. One of native.c, page.c and none.c defines these, and also
 * pawl_net_own_addresses, pawl_net_can_host and pawl_net_can_join. What they put in `links` is
 * freed with it. */
#ifndef PAWL_NET_CARRIERS_H
#define PAWL_NET_CARRIERS_H

#include "links/address.h"
#include "links/links.h"

#include <pawl/net/sockets.h>

/* A NULL address is all of this machine's. A port of 0 is replaced by a free one. */
bool pawl_carriers_listen(Links *links, const char *address, uint16_t *port, PawlError *error);
/* Returns the link, which is opening, or NULL. */
Link *pawl_carriers_dial(Links *links, const Address *address, PawlError *error);

#endif
