/* What a joiner hears from the host, which it trusts no more than a file. */
#include "joiner.h"

enum { BYTES_PER_SECOND_TO_THE_HOST = 5000 };

static void guess_occupants(Joiner *joiner)
{
    Timeline *timeline = joiner->session.timeline;
    for (uint32_t seat = 0; timeline && seat < timeline_seats(timeline); seat++) {
        if (timeline->tracks[seat].known == timeline->tracks[seat].first) {
            pawl_timeline_set_occupant(timeline, seat, joiner->occupants[seat]);
        }
    }
}

static bool receive_roster(Joiner *joiner, Reader *in, PawlError *error)
{
    PawlSessionStatus *status = &joiner->session.status;
    uint32_t count = (uint32_t)pawl_get_varint(in, PAWL_MAX_SEATS);
    reader_require(in, count && (!status->seat_count || count == status->seat_count));
    status->spectators = (uint32_t)pawl_get_varint(in, PAWL_MAX_SPECTATORS);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        uint64_t flags = pawl_get_fixed(in, 1);
        PawlSessionSeat seat = {
            .taken = flags & SEAT_TAKEN,
            .local = flags & SEAT_YOURS,
            .bot = flags & SEAT_BOT,
            .loading = flags & SEAT_LOADING,
            .trouble = flags & SEAT_TROUBLE,
        };
        joiner->occupants[i] = (uint32_t)pawl_get_varint(in, UINT32_MAX);
        seat.ping = (uint32_t)pawl_get_varint(in, HIGHEST_PING);
        pawl_copy_plain_text(seat.name, sizeof seat.name, pawl_get_text(in));
        reader_require(in, !status->seat_count || seat.local == status->seats[i].local);
        if (!in->failed) {
            pawl_session_show_seat(&joiner->session, i, &seat);
        }
    }
    if (!reader_is_done(in) || status->local_count != joiner->players) {
        return pawl_fail_malformed(error);
    }
    status->seat_count = count;
    guess_occupants(joiner);
    return true;
}

static void leave_world(Joiner *joiner)
{
    PawlSession *session = &joiner->session;
    pawl_timeline_destroy(session->timeline);
    pawl_hash_check_clear(&joiner->hash_check);
    session->timeline = NULL;
    session->clock = 0;
    session->catching_up = false;
    session->status.phase = PAWL_SESSION_LOADING;
    joiner->time_sync.host_clock = 0;
    joiner->time_sync.has_news = false;
    joiner->pacer = (Pacer){.bytes_per_second = BYTES_PER_SECOND_TO_THE_HOST};
}

static bool build_world(Joiner *joiner, PawlError *error)
{
    PawlSession *session = &joiner->session;
    PawlBuffer *content = &joiner->parcel.bytes;
    *error = (PawlError){.cause = PAWL_CAUSE_CONTENT, .message = "the host's content is refused"};
    if (joiner->load) {
        joiner->world = (PawlSessionWorld){0};
        bool built =
            joiner->load(joiner->user, content->data, content->size, &joiner->world, error);
        pawl_buffer_free(&joiner->content);
        joiner->content = *content;
        *content = (PawlBuffer){.allocator = session->allocator};
        if (!built) {
            return false;
        }
    }
    session->status.worlds++;
    session->timeline = pawl_timeline_create(&joiner->world, false, error);
    if (!session->timeline) {
        return false;
    }
    pawl_put_varint(pawl_session_begin(session, MESSAGE_READY), joiner->world_number);
    pawl_session_send(session, joiner->host, true);
    return true;
}

static bool load_state(Joiner *joiner, PawlError *error)
{
    PawlSession *session = &joiner->session;
    Timeline *timeline = session->timeline;
    if (!timeline) {
        return pawl_fail_malformed(error);
    }
    Snapshot snapshot;
    if (!pawl_snapshot_decode(&timeline->driver.stepper, &joiner->parcel.bytes, &snapshot, error)) {
        return false;
    }
    if (timeline_seats(timeline) != session->status.seat_count) {
        return pawl_fail_malformed(error);
    }
    if (!pawl_timeline_can_restart(timeline, snapshot.step)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the host's state came too late to use");
    }
    pawl_hash_check_restart(&joiner->hash_check, session, joiner->host, &snapshot);
    pawl_state_copy(timeline->driver.stepper.state, snapshot.state);
    pawl_timeline_restart(timeline, snapshot.step);
    guess_occupants(joiner);
    timeline->last_step = snapshot.last_step;
    session->steps_per_second = snapshot.steps_per_second;
    session->status.jumped = true;
    session->catching_up = snapshot.step > 0;
    if (session->status.phase == PAWL_SESSION_LOADING && !snapshot.step) {
        session->status.phase = PAWL_SESSION_WAITING;
    }
    joiner->has_state = true;
    return true;
}

static bool use_parcel_if_whole(Joiner *joiner, PawlError *error)
{
    ParcelReceiver *parcel = &joiner->parcel;
    bool is_whole = parcel->bytes.size == parcel->size;
    joiner->session.status.load_progress =
        is_whole ? 1 : (float)parcel->bytes.size / (float)parcel->size;
    if (!is_whole) {
        return true;
    }
    parcel->is_open = false;
    bool ok =
        parcel->kind == PARCEL_CONTENT ? build_world(joiner, error) : load_state(joiner, error);
    pawl_buffer_free(&parcel->bytes);
    return ok;
}

static bool receive_parcel(Joiner *joiner, Reader *in, PawlError *error)
{
    uint32_t world = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    if (!pawl_parcel_open(&joiner->parcel, in, error)) {
        return false;
    }
    bool is_content = joiner->parcel.kind == PARCEL_CONTENT;
    bool is_in_order = is_content
                           ? joiner->session.status.seat_count && world > joiner->world_number
                           : world == joiner->world_number;
    if (!is_in_order) {
        return pawl_fail_malformed(error);
    }
    if (is_content) {
        leave_world(joiner);
        joiner->has_state = false;
        joiner->world_number = world;
    }
    return use_parcel_if_whole(joiner, error);
}

static bool receive_inputs(Joiner *joiner, Reader *in, PawlError *error)
{
    PawlSession *session = &joiner->session;
    if (pawl_get_varint(in, UINT32_MAX) != joiner->world_number || !joiner->has_state) {
        return true; /* it has crossed a change of world */
    }
    uint16_t echo = (uint16_t)pawl_get_fixed(in, 2);
    uint64_t clock = pawl_get_varint(in, ((uint64_t)HIGHEST_STEP + MOST_DUE_STEPS) * CLOCK_PARTS);
    uint32_t step = (uint32_t)pawl_get_varint(in, session->timeline->last_step);
    uint64_t hash = pawl_get_fixed(in, 8);
    pawl_time_sync_hear(&joiner->time_sync, session, echo, (double)clock / CLOCK_PARTS);
    pawl_hash_check_hear(&joiner->hash_check, step, hash);
    uint64_t overruled = session->timeline->overruled;
    bool ok = pawl_runs_receive(session->timeline, in, UINT32_MAX, error);
    session->status.stand_ins += session->timeline->overruled - overruled;
    return ok;
}

static bool receive_bye(Joiner *joiner, Reader *in, PawlError *error)
{
    PawlSession *session = &joiner->session;
    char reason[sizeof error->message];
    pawl_copy_plain_text(reason, sizeof reason, pawl_get_text(in));
    if (!reader_is_done(in)) {
        return pawl_fail_malformed(error);
    }
    session->transport.disconnect(session->transport.user, joiner->host);
    joiner->host = 0;
    return pawl_fail(error, session->status.seat_count ? PAWL_CAUSE_SYSTEM : PAWL_CAUSE_CONTENT,
                     NULL, "%s", reason[0] ? reason : "the host gave no reason");
}

bool pawl_joiner_receive(Joiner *joiner, Reader *in, PawlError *error)
{
    switch (pawl_get_fixed(in, 1)) {
    case MESSAGE_INPUTS:
        return receive_inputs(joiner, in, error);
    case MESSAGE_ROSTER:
        return receive_roster(joiner, in, error);
    case MESSAGE_PARCEL:
        return receive_parcel(joiner, in, error);
    case MESSAGE_PIECE:
        return pawl_parcel_add(&joiner->session, joiner->host, &joiner->parcel, in, error) &&
               use_parcel_if_whole(joiner, error);
    case MESSAGE_BYE:
        return receive_bye(joiner, in, error);
    default:
        return pawl_fail_malformed(error);
    }
}
