#include "runs.h"

#include <pawl/core/check.h>

#include <string.h>

enum {
    LONGEST_PACKED_STEP = LONGEST_PACKED_ROW + 6,
    RUN_BYTES = PAWL_MAX_MESSAGE_SIZE - 100, /* the rest is for the message's start and the run's */
    DATAGRAM_HEADERS = 40,                   /* IP, UDP and a transport's own, roughly */
};

bool pawl_pacer_allows(const Pacer *pacer, double time, bool has_stepped)
{
    double waited = time - pacer->sent_at;
    return !pacer->has_sent || waited > 0.095 ||
           (has_stepped && (waited > 0.06 || time >= pacer->paid_until));
}

static void send_paced(PawlSession *session, PawlPeer peer, Pacer *pacer)
{
    pawl_session_send(session, peer, false);
    double time = session->time;
    double paid = pacer->paid_until > time - 0.05 ? pacer->paid_until : time - 0.05;
    paid += (double)(session->message.size + DATAGRAM_HEADERS) / pacer->bytes_per_second;
    pacer->paid_until = paid < time + 0.1 ? paid : time + 0.1;
    pacer->sent_at = time;
    pacer->has_sent = true;
}

typedef struct PackedRun {
    uint32_t count;
    size_t size;
    uint8_t bytes[RUN_BYTES + LONGEST_PACKED_STEP];
} PackedRun;

/* Packs as many steps as fit. */
static void pack_run(const Timeline *timeline, uint32_t seat, uint32_t first, PackedRun *run)
{
    BitWriter out = {.at = run->bytes};
    const void *row_before = &timeline->idle;
    uint32_t occupant_before = 0;
    uint32_t step = first;
    for (; step < timeline->tracks[seat].given && step - first < LONGEST_RUN; step++) {
        BitWriter longer = out;
        uint32_t occupant = timeline->occupants[timeline_place(seat, step)];
        pawl_pack_number(&longer, occupant_before, occupant);
        pawl_pack_row(&timeline->packing, &longer, row_before, timeline_row(timeline, seat, step));
        if (longer.at >= run->bytes + RUN_BYTES) {
            break;
        }
        out = longer;
        row_before = timeline_row(timeline, seat, step);
        occupant_before = occupant;
    }
    run->count = step - first;
    run->size = (size_t)(pawl_bits_finish(&out) - run->bytes);
}

void pawl_runs_send(PawlSession *session, PawlPeer peer, const uint32_t from[PAWL_MAX_SEATS],
                    Pacer *pacer)
{
    PawlBuffer *message = &session->message;
    size_t start = message->size;
    for (uint32_t seat = 0; from && seat < timeline_seats(session->timeline); seat++) {
        PackedRun run;
        pack_run(session->timeline, seat, from[seat], &run);
        if (!run.count) {
            continue;
        }
        uint8_t head[3 * LONGEST_VARINT];
        uint8_t *end = pack_varint(pack_varint(pack_varint(head, seat), from[seat]), run.count);
        if (message->size + (size_t)(end - head) + run.size > PAWL_MAX_MESSAGE_SIZE) {
            send_paced(session, peer, pacer);
            message->size = start;
        }
        pawl_buffer_append(message, head, (size_t)(end - head));
        pawl_buffer_append(message, run.bytes, run.size);
    }
    send_paced(session, peer, pacer);
}

bool pawl_fail_malformed(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "a message is malformed");
}

static bool receive_run(Timeline *timeline, Reader *in, uint32_t seat, PawlError *error)
{
    uint32_t first = (uint32_t)pawl_get_varint(in, HIGHEST_STEP);
    uint32_t end = first + (uint32_t)pawl_get_varint(in, LONGEST_RUN);
    BitReader bits = {.in = in};
    InputRow row = timeline->idle;
    uint32_t occupant = 0;
    for (uint32_t step = first; step < end; step++) {
        pawl_unpack_number(&bits, &occupant);
        pawl_unpack_row(&timeline->packing, &bits, &row);
        if (in->failed || step != timeline->tracks[seat].known ||
            step >= timeline->now + EARLY_STEPS) {
            continue;
        }
        if (!pawl_row_check(timeline->driver.stepper.input_type, &row, error)) {
            return false;
        }
        pawl_timeline_accept(timeline, seat, &row, occupant);
    }
    return true;
}

bool pawl_runs_receive(Timeline *timeline, Reader *in, uint32_t seats, PawlError *error)
{
    while (in->left) {
        uint32_t seat = (uint32_t)pawl_get_varint(in, timeline_seats(timeline) - 1);
        if (!in->failed && !(seats >> seat & 1)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "inputs came for seat %u, which is another player's", seat);
        }
        if (!receive_run(timeline, in, seat, error)) {
            return false;
        }
    }
    return !in->failed || pawl_fail_malformed(error);
}
