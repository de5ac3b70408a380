/* A joiner's check of its hashes against the host's. When one differs it keeps its own state of
 * that step, and asks for the host's: to name the field, and to go on from. */
#ifndef PAWL_SESSION_DESYNC_H
#define PAWL_SESSION_DESYNC_H

#include "snapshot.h"

typedef struct HashCheck {
    uint32_t agreed;
    StepHash pending; /* the host's, until this peer has confirmed its step */
    bool is_healing;
    PawlState *kept; /* while it is; NULL if there was no memory for it */
    uint32_t kept_step;
} HashCheck;

void pawl_hash_check_hear(HashCheck *check, uint32_t step, uint64_t hash);
void pawl_hash_check_run(HashCheck *check, PawlSession *session, PawlPeer host, uint32_t world);
/* Call it before a snapshot is loaded. If that is to heal, it reports what differs. */
void pawl_hash_check_restart(HashCheck *check, PawlSession *session, PawlPeer host,
                             const Snapshot *snapshot);
void pawl_hash_check_clear(HashCheck *check);

#endif
