#include "ip.h"

#include <pawl/core/allocator.h>
#include <pawl/core/text.h>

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
