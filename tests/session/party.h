/* A host and its joiners, playing the rink over a simulated link at 60 frames a second. */
#ifndef TEST_PARTY_H
#define TEST_PARTY_H

#include "rink.h"

#include <pawl/core/simulated_link.h>

#define PARTY_CODE "7KQ2-M10D"

typedef struct Party Party;

typedef struct Member {
    Party *party;
    Rink rink;
    PawlSession *session; /* NULL once it has left */
    const PawlSessionStatus *status;
    PawlTransport transport; /* the link's; the session has one that watches it */
    char log[1024];          /* the latest lines */

    /* To set: */
    double frozen_until;
    double drift;           /* the share by which its clock is fast */
    uint32_t frames_a_turn; /* it updates on every so many; 0: 1 */
    bool is_deaf, is_mute;  /* it loses the unreliable messages that come, or go */
    bool is_scripted;       /* `input` stays as it is set, but for the press */
    RinkInput input;
    bool shouts_no_more;
    const char *load_fault; /* why it cannot build a world */

    uint32_t shouts;                       /* pressed */
    uint32_t shouts_heard[PAWL_MAX_SEATS]; /* as events */
    uint32_t shouts_cancelled, others_cancelled;
    uint32_t jumps;
    uint32_t compared_world, compared_step;
    PawlRandom thumb;
} Member;

struct Party {
    PawlLink *link;
    const PawlAllocator *allocator; /* the sessions' and the games' */
    uint32_t seats, frame;
    double time;
    Member *host;
    Member members[40];
    size_t count;
    uint64_t compared, disagreed; /* confirmed hashes of joiners, with the host's */
    /* Sees each message that a session is given. May be NULL. */
    void (*watch)(const Member *receiver, const PawlTransportEvent *event);
};

/* 150 ms there and back, with 50 ms of jitter, 10% loss and duplicates. */
extern const PawlLinkRoute bad_route;

/* The rest of each desc is filled in. A joiner builds its rink from the host's content. */
Party *party_create(uint32_t seats, uint64_t seed);
Member *party_prepare(Party *party, const PawlLinkRoute *route, PawlSessionDesc *desc);
void member_start(Member *member, const PawlSessionDesc *desc);
Party *party_host(uint32_t seats, PawlSessionDesc desc);
Member *party_join(Party *party, const PawlLinkRoute *route, PawlSessionDesc desc);
void member_leave(Member *member);
void party_destroy(Party *party);

void party_frame(Party *party);
void party_run(Party *party, double seconds);

static inline uint32_t seat_of(const Member *member)
{
    return member->status->local_seats[0];
}

/* As the host has it. */
static inline const Skater *skater_of(const Member *member)
{
    return &member->party->host->rink.skaters[seat_of(member)];
}

#endif
