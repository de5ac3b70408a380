/* The inside of a joiner. */
#ifndef PAWL_SESSION_JOINER_H
#define PAWL_SESSION_JOINER_H

#include "desync.h"
#include "gate.h"
#include "parcel.h"
#include "runs.h"
#include "time_sync.h"

typedef struct Joiner {
    PawlSession session;
    PawlPeer host; /* 0 until it is connected, and once it is not */
    double heard_at;
    PawlBuffer hello;
    uint32_t players;

    bool (*load)(void *user, const void *content, size_t size, PawlSessionWorld *world,
                 PawlError *error);
    void *user;
    PawlSessionWorld world;
    uint32_t world_number; /* the host's */
    bool has_state;        /* of that world */
    PawlBuffer content;
    ParcelReceiver parcel;
    uint32_t occupants[PAWL_MAX_SEATS]; /* by the roster, for guesses before a seat's first input */

    TimeSync time_sync;
    HashCheck hash_check;
    Pacer pacer;
} Joiner;

/* Acts on a message from the host. On failure the session must close. */
bool pawl_joiner_receive(Joiner *joiner, Reader *in, PawlError *error);

#endif
