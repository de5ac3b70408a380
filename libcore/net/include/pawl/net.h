/* pawl-net: carries a session over UDP and WebSocket. */
#ifndef PAWL_NET_H
#define PAWL_NET_H

#include <pawl/core.h>

#include <pawl/net/sockets.h>

#endif
