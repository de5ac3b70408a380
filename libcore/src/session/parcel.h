/* Content and states go to a joiner as parcels: in pieces, with a bounded number of bytes on their
 * way, so that a slow or silent joiner costs the host little. */
#ifndef PAWL_SESSION_PARCEL_H
#define PAWL_SESSION_PARCEL_H

#include "session.h"

typedef struct ParcelSender {
    const char *next; /* the bytes stay where they are until they are sent, or replaced */
    size_t left;
    uint64_t sent, received; /* of all parcels */
} ParcelSender;

/* Abandons any unfinished parcel. */
void pawl_parcel_start(PawlSession *session, PawlPeer peer, ParcelSender *sender, ParcelKind kind,
                       const PawlBuffer *bytes);
void pawl_parcel_send_more(PawlSession *session, PawlPeer peer, ParcelSender *sender);

typedef struct ParcelReceiver {
    bool is_open;
    ParcelKind kind;
    size_t size;
    PawlBuffer bytes; /* grows with what has come, whatever size was announced */
    uint64_t received, reported;
} ParcelReceiver;

/* These read what follows the world in a PARCEL message, and a PIECE message. */
bool pawl_parcel_open(ParcelReceiver *receiver, Reader *in, PawlError *error);
bool pawl_parcel_add(PawlSession *session, PawlPeer peer, ParcelReceiver *receiver, Reader *in,
                     PawlError *error);

#endif
