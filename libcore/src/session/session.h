/* What a host and a joiner have in common. Each starts with a PawlSession. */
#ifndef PAWL_SESSION_SESSION_H
#define PAWL_SESSION_SESSION_H

#include "timeline.h"

/* A peer that has not been heard for this many seconds is in trouble, and is sent little. */
#define QUIET_SECONDS 0.5

typedef struct Role {
    void (*receive)(PawlSession *session, const PawlTransportEvent *event);
    /* Follows the events of an update, which came `elapsed` seconds after the last. */
    void (*advance)(PawlSession *session, double elapsed);
    /* Follows the last step that was due. */
    void (*stepped)(PawlSession *session);
    /* Says goodbye, and frees what is the role's own. */
    void (*leave)(PawlSession *session);
} Role;

struct PawlSession {
    const Role *role;
    const PawlAllocator *allocator;
    PawlTransport transport;
    PawlLog log;
    uint32_t input_delay, steps_per_second;
    double timeout;

    PawlSessionStatus status;
    Timeline *timeline; /* NULL while a joiner has no world */
    PawlRecorder *desync_replay;
    double clock;     /* in steps: those up to it are due */
    bool catching_up; /* updates run the steps, rather than the game */

    bool has_time;
    double last_update; /* by the caller's clock */
    double time;        /* seconds since the first update */
    double time_awake;  /* the same, but a long gap counts little: its silence was not the peers' */
    PawlBuffer message; /* the one being written */
};

/* Allocates a zeroed struct of `size` bytes that starts with a session. NULL on failure. */
void *pawl_session_create(const PawlSessionDesc *desc, const Role *role, size_t size,
                          PawlError *error);
uint32_t pawl_session_local_players(const PawlSessionDesc *desc);
/* Corrects the timeline, and says so in the status. */
void pawl_session_correct(PawlSession *session);
/* Brings the status's steps up to date. */
void pawl_session_publish(PawlSession *session);
/* Replaces a seat in the status, and logs who came or went. */
void pawl_session_show_seat(PawlSession *session, uint32_t seat, const PawlSessionSeat *shown);
void pawl_session_log_desync(const PawlSession *session, const char *who);

/* Starts a message, whose writing cannot fail. */
PawlBuffer *pawl_session_begin(PawlSession *session, MessageType type);
void pawl_session_send(PawlSession *session, PawlPeer peer, bool reliable);
/* Tells a peer why, and disconnects it. */
void pawl_session_dismiss(PawlSession *session, PawlPeer peer, const char *reason);

/* Copies as many whole characters as fit, with ? for control characters and invalid UTF-8. */
void pawl_copy_plain_text(char *copy, size_t size, const char *text);

#endif
