#include "ip.h"

#include <pawl/core/allocator.h>
#include <pawl/core/text.h>
#include <pawl/net/sockets.h>

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#define LAST_FAULT WSAGetLastError()
#define FAULT(name) WSA##name
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/socket.h>
#define LAST_FAULT errno
#define FAULT(name) name
#endif

IpText pawl_ip_text(uint32_t ip)
{
    IpText text = {""};
    inet_ntop(AF_INET, &ip, text.text, sizeof text.text);
    return text;
}

bool pawl_ip_parse(const char *text, uint32_t *ip)
{
    return inet_pton(AF_INET, text, ip) == 1;
}

static void add_address(PawlNetAddresses *found, const struct sockaddr *any, unsigned long flags)
{
    if (any && any->sa_family == AF_INET && (flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP &&
        found->count < PAWL_COUNT(found->items)) {
        struct sockaddr_in address;
        memcpy(&address, any, sizeof address);
        pawl_format(found->items[found->count++], sizeof found->items[0], "%s",
                    pawl_ip_text(address.sin_addr.s_addr).text);
    }
}

#ifdef _WIN32
PawlNetAddresses pawl_net_own_addresses(void)
{
    PawlNetAddresses found = {0};
    WSADATA library;
    if (WSAStartup(MAKEWORD(2, 2), &library) != 0) {
        return found;
    }
    INTERFACE_INFO list[32];
    DWORD size = 0;
    SOCKET any = socket(AF_INET, SOCK_DGRAM, 0);
    if (WSAIoctl(any, SIO_GET_INTERFACE_LIST, NULL, 0, list, sizeof list, &size, NULL, NULL) == 0) {
        for (size_t i = 0; i < size / sizeof *list; i++) {
            add_address(&found, &list[i].iiAddress.Address, list[i].iiFlags);
        }
    }
    closesocket(any);
    WSACleanup();
    return found;
}
#else
PawlNetAddresses pawl_net_own_addresses(void)
{
    PawlNetAddresses found = {0};
    struct ifaddrs *list = NULL;
    if (getifaddrs(&list) == 0) {
        for (const struct ifaddrs *item = list; item; item = item->ifa_next) {
            add_address(&found, item->ifa_addr, item->ifa_flags);
        }
        freeifaddrs(list);
    }
    return found;
}
#endif

bool pawl_fail_to_listen(PawlError *error, const char *protocol, uint32_t ip, uint16_t port)
{
    int fault = LAST_FAULT;
    if (fault == FAULT(EADDRINUSE)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                         "%s port %u is in use by another program; choose another", protocol, port);
    }
    if (fault == FAULT(EADDRNOTAVAIL)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s is not an address of this machine",
                         pawl_ip_text(ip).text);
    }
    if (fault == FAULT(EACCES)) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                         "this user may not listen on %s port %u; choose one above 1023", protocol,
                         port);
    }
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot listen on %s port %u (error %d)",
                     protocol, port, fault);
}

/* On the C heap, because the thread may outlive the caller's allocator. */
struct Lookup {
    char name[256];
    uint32_t ip;
    atomic_int status;
    atomic_int owners; /* the caller, and the thread while it runs */
};

void pawl_lookup_abandon(Lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->owners, 1) == 1) {
        pawl_free(NULL, lookup);
    }
}

static void *look_up(void *user)
{
    Lookup *lookup = user;
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    bool known = getaddrinfo(lookup->name, NULL, &hints, &found) == 0;
    if (known) {
        struct sockaddr_in address;
        memcpy(&address, found->ai_addr, sizeof address);
        lookup->ip = address.sin_addr.s_addr;
        freeaddrinfo(found);
    }
    atomic_store(&lookup->status, known ? LOOKUP_FOUND : LOOKUP_FAILED);
    pawl_lookup_abandon(lookup);
    return NULL;
}

Lookup *pawl_lookup_start(const char *name)
{
    Lookup *lookup = pawl_alloc(NULL, 1, sizeof *lookup);
    if (!lookup) {
        return NULL;
    }
    bool is_numeric = pawl_ip_parse(name, &lookup->ip);
    atomic_init(&lookup->status, is_numeric ? LOOKUP_FOUND : LOOKUP_UNDER_WAY);
    atomic_init(&lookup->owners, is_numeric ? 1 : 2);
    if (is_numeric) {
        return lookup;
    }
    pawl_format(lookup->name, sizeof lookup->name, "%s", name);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, lookup) != 0) {
        pawl_free(NULL, lookup);
        return NULL;
    }
    pthread_detach(thread);
    return lookup;
}

LookupStatus pawl_lookup_status(const Lookup *lookup, uint32_t *ip)
{
    LookupStatus status = (LookupStatus)atomic_load(&lookup->status);
    if (status == LOOKUP_FOUND) {
        *ip = lookup->ip;
    }
    return status;
}
