/* A build with no carrier. */
#include "carriers.h"

static bool refuse(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                     "this build has no network: it needs ENet or libwebsockets, and Pawl's "
                     "option \"net\"");
}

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
    return false;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): other builds write to it */
bool pawl_carriers_listen(Links *links, const char *address, uint16_t *port, PawlError *error)
{
    (void)links, (void)address, (void)port;
    return refuse(error);
}

Link *pawl_carriers_dial(Links *links, const Address *address, PawlError *error)
{
    (void)links, (void)address;
    refuse(error);
    return NULL;
}
