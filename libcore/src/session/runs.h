/* Sending and receiving the runs of inputs that end an INPUTS message. */
#ifndef PAWL_SESSION_RUNS_H
#define PAWL_SESSION_RUNS_H

#include "session.h"

/* Keeps the inputs sent to one peer within a budget. They go after each step while that allows, and
 * in any case 15 times a second while steps are run and 10 times while they are not. */
typedef struct Pacer {
    double bytes_per_second;
    double sent_at, paid_until;
    bool has_sent;
} Pacer;

bool pawl_pacer_allows(const Pacer *pacer, double time, bool has_stepped);

/* Sends the message that is begun, followed by each seat's inputs from `from[seat]` on, if given.
 * Where they do not fit, it sends more messages with the same start. */
void pawl_runs_send(PawlSession *session, PawlPeer peer, const uint32_t from[PAWL_MAX_SEATS],
                    Pacer *pacer);

/* Takes from the rest of a message the inputs that come next for their seats. Fails if it is
 * malformed, has a seat whose bit is not in `seats`, or a row that fails pawl_row_check. */
bool pawl_runs_receive(Timeline *timeline, Reader *in, uint32_t seats, PawlError *error);

bool pawl_fail_malformed(PawlError *error);

#endif
