/* What the host hears from a guest, and sends to it. A guest that breaks the protocol is dropped.
 */
#include "host.h"
#include "snapshot.h"
#include "time_sync.h"

#include <string.h>

enum { BYTES_PER_SECOND_TO_A_GUEST = 20000 };
#define SECONDS_BETWEEN_SNAPSHOTS 1.0

void pawl_guest_send_world(Host *host, Guest *guest)
{
    guest->stage = GUEST_BUILDING;
    guest->pacer = (Pacer){.bytes_per_second = BYTES_PER_SECOND_TO_A_GUEST};
    guest->wants_snapshot = guest->owes_difference = false;
    guest->agreed = guest->snapshot_step = 0;
    guest->next_snapshot_at = 0;
    memset(guest->has, 0, sizeof guest->has);
    pawl_parcel_start(&host->session, guest->peer, &guest->parcels, PARCEL_CONTENT, &host->content);
    pawl_buffer_free(&guest->snapshot);
}

static void drop_for(Host *host, Guest *guest, const PawlError *error)
{
    PawlErrorText cause = pawl_error_text(error);
    pawl_log(&host->session.log, PAWL_LOG_WARNING, "%s was dropped: %s", guest->name, cause.text);
    pawl_host_drop(host, guest, cause.text);
}

static void want_snapshot(Guest *guest, uint32_t step)
{
    guest->wants_snapshot = true;
    guest->wanted_step = step;
}

static void raise_to(uint32_t *value, uint32_t least)
{
    *value = *value > least ? *value : least;
}

static void start_playing(Host *host, Guest *guest)
{
    guest->stage = GUEST_PLAYING;
    for (uint32_t seat = 0; seat < PAWL_MAX_SEATS; seat++) {
        if (guest->seats >> seat & 1) {
            pawl_timeline_set_occupant(host->session.timeline, seat, host->seats[seat].occupant);
        }
    }
}

static bool receive_inputs(Host *host, Guest *guest, Reader *in, PawlError *error)
{
    Timeline *timeline = host->session.timeline;
    guest->stamp = (uint16_t)pawl_get_fixed(in, 2);
    guest->stamp_at = host->session.time;
    guest->stamps++;
    guest->ping = (uint32_t)pawl_get_varint(in, HIGHEST_PING);
    raise_to(&guest->agreed, (uint32_t)pawl_get_varint(in, timeline->confirmed));
    uint32_t least = (uint32_t)pawl_get_varint(in, pawl_timeline_known(timeline));
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        uint32_t more = (uint32_t)pawl_get_varint(in, timeline->tracks[seat].known - least);
        raise_to(&guest->has[seat], least + more);
    }
    if (in->failed || guest->stage == GUEST_BUILDING) {
        return pawl_fail_malformed(error);
    }
    if (guest->stage == GUEST_LOADING) {
        start_playing(host, guest);
    }
    return pawl_runs_receive(timeline, in, guest->seats, error);
}

static void receive_desync(Host *host, Guest *guest, Reader *in)
{
    uint32_t step = (uint32_t)pawl_get_varint(in, HIGHEST_STEP);
    uint32_t wanted = (uint32_t)pawl_get_varint(in, HIGHEST_STEP);
    reader_require(in, guest->stage == GUEST_PLAYING); /* no other has been sent a hash */
    if (!in->failed && !guest->wants_snapshot) {
        host->session.status.desyncs++;
        host->session.status.desync = (PawlDesync){.step = step};
        want_snapshot(guest, wanted);
        guest->owes_difference = true;
    }
}

static void receive_difference(Host *host, Guest *guest, Reader *in)
{
    PawlDifference difference;
    pawl_copy_plain_text(difference.field, sizeof difference.field, pawl_get_text(in));
    pawl_copy_plain_text(difference.a, sizeof difference.a, pawl_get_text(in));
    pawl_copy_plain_text(difference.b, sizeof difference.b, pawl_get_text(in));
    if (!in->failed && guest->owes_difference) {
        guest->owes_difference = false;
        host->session.status.desync.difference = difference;
        pawl_session_log_desync(&host->session, guest->name);
    }
}

/* These messages start with their world, and may have crossed a change of it. */
static bool receive_about_world(Host *host, Guest *guest, uint64_t type, Reader *in,
                                PawlError *error)
{
    uint32_t world = host->session.status.worlds;
    if (pawl_get_varint(in, world) != world) {
        return !in->failed || pawl_fail_malformed(error);
    }
    if (type == MESSAGE_INPUTS) {
        return receive_inputs(host, guest, in, error);
    }
    if (type == MESSAGE_DESYNC) {
        receive_desync(host, guest, in);
    } else {
        reader_require(in, guest->stage == GUEST_BUILDING && !guest->parcels.left);
        guest->stage = GUEST_LOADING;
        want_snapshot(guest, HIGHEST_STEP);
    }
    return reader_is_done(in) || pawl_fail_malformed(error);
}

static bool receive_bye(Host *host, Guest *guest, Reader *in, PawlError *error)
{
    char reason[256];
    pawl_copy_plain_text(reason, sizeof reason, pawl_get_text(in));
    if (!reader_is_done(in)) {
        return pawl_fail_malformed(error);
    }
    if (reason[0]) {
        pawl_log(&host->session.log, PAWL_LOG_WARNING, "%s gave up: %s", guest->name, reason);
    }
    host->session.transport.disconnect(host->session.transport.user, guest->peer);
    pawl_host_drop(host, guest, NULL);
    return true;
}

static bool receive(Host *host, Guest *guest, Reader *in, PawlError *error)
{
    uint64_t type = pawl_get_fixed(in, 1);
    switch (type) {
    case MESSAGE_INPUTS:
    case MESSAGE_READY:
    case MESSAGE_DESYNC:
        return receive_about_world(host, guest, type, in, error);
    case MESSAGE_BYE:
        return receive_bye(host, guest, in, error);
    case MESSAGE_RECEIVED:
        guest->parcels.received = pawl_get_varint(in, guest->parcels.sent);
        break;
    case MESSAGE_DIFFERENCE:
        receive_difference(host, guest, in);
        break;
    default:
        reader_require(in, false);
    }
    return reader_is_done(in) || pawl_fail_malformed(error);
}

void pawl_guest_receive(Host *host, Guest *guest, Reader *in)
{
    guest->heard_at = host->session.time_awake;
    PawlError error;
    if (!receive(host, guest, in, &error)) {
        drop_for(host, guest, &error);
    }
}

/* It lacks inputs that the host may have forgotten. */
static bool is_left_behind(const Host *host, const Guest *guest)
{
    const Timeline *timeline = host->session.timeline;
    bool behind = false;
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        behind |= guest->has[seat] + HISTORY_STEPS - EARLY_STEPS <= timeline->now;
    }
    return behind;
}

/* Of the confirmed step nearest to the one wanted. */
static bool send_snapshot(Host *host, Guest *guest, PawlError *error)
{
    PawlSession *session = &host->session;
    const Timeline *timeline = session->timeline;
    Snapshot snapshot = {
        .step = guest->wanted_step < timeline->confirmed ? guest->wanted_step : timeline->confirmed,
        .last_step = timeline->last_step,
        .steps_per_second = session->steps_per_second,
    };
    raise_to(&snapshot.step, pawl_timeline_oldest(timeline));
    raise_to(&snapshot.step, guest->snapshot_step);
    snapshot.state = pawl_timeline_state(timeline, snapshot.step);
    if (!snapshot.state) {
        return true; /* the game has restored its state, and no step since is confirmed yet */
    }
    if (!pawl_snapshot_encode(&timeline->driver.stepper, &snapshot, &guest->snapshot, error)) {
        return false;
    }
    pawl_parcel_start(session, guest->peer, &guest->parcels, PARCEL_STATE, &guest->snapshot);
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        raise_to(&guest->has[seat], snapshot.step);
    }
    guest->snapshot_step = snapshot.step;
    guest->wants_snapshot = false;
    if (guest->stage == GUEST_PLAYING) {
        guest->next_snapshot_at = session->time_awake + SECONDS_BETWEEN_SNAPSHOTS;
    }
    return true;
}

void pawl_guest_serve(Host *host, Guest *guest, double elapsed)
{
    PawlSession *session = &host->session;
    guest->stamp_at -= pawl_time_waited(elapsed, guest->stamps);
    guest->stamps = 0;
    PawlError error = {.message = "nothing was heard for too long"};
    double silence = guest_silence(host, guest);
    if (guest->stage == GUEST_PLAYING && silence < QUIET_SECONDS && is_left_behind(host, guest)) {
        want_snapshot(guest, HIGHEST_STEP);
    }
    bool snapshot_is_due = guest->wants_snapshot && !guest->parcels.left &&
                           session->time_awake >= guest->next_snapshot_at;
    if (silence > session->timeout || (snapshot_is_due && !send_snapshot(host, guest, &error))) {
        drop_for(host, guest, &error);
        return;
    }
    pawl_host_send_roster_if_due(host, guest);
    pawl_parcel_send_more(session, guest->peer, &guest->parcels);
    if (!guest->parcels.left) {
        pawl_buffer_free(&guest->snapshot);
    }
}

void pawl_guest_send_inputs(Host *host, Guest *guest, bool has_stepped)
{
    PawlSession *session = &host->session;
    bool is_listening = guest_silence(host, guest) <= QUIET_SECONDS && !is_left_behind(host, guest);
    if (guest->stage != GUEST_PLAYING ||
        !pawl_pacer_allows(&guest->pacer, session->time, has_stepped && is_listening)) {
        return;
    }
    PawlBuffer *message = pawl_session_begin(session, MESSAGE_INPUTS);
    pawl_put_varint(message, session->status.worlds);
    pawl_put_fixed(message, guest->stamp + (uint64_t)((session->time - guest->stamp_at) * 1000), 2);
    pawl_put_varint(message, (uint64_t)(session->clock * CLOCK_PARTS));
    pawl_put_varint(message, session->timeline->latest_hash.step);
    pawl_put_fixed(message, session->timeline->latest_hash.hash, 8);
    pawl_runs_send(session, guest->peer, is_listening ? guest->has : NULL, &guest->pacer);
}
