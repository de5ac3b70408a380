#include "session.h"

#include <string.h>

enum { DEFAULT_TIMEOUT = 30, DEFAULT_STEP_RATE = 60, MOST_EVENTS_AN_UPDATE = 8192 };

uint32_t pawl_session_local_players(const PawlSessionDesc *desc)
{
    if (desc->spectate) {
        return 0;
    }
    return desc->local_players ? desc->local_players : 1;
}

static bool check_desc(const PawlSessionDesc *desc, PawlError *error)
{
    if (!desc->transport.poll || !desc->transport.send || !desc->transport.disconnect) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a session needs a transport");
    }
    if (desc->local_players > PAWL_MAX_SEATS || desc->input_delay > PAWL_MAX_INPUT_DELAY ||
        desc->steps_per_second > HIGHEST_STEP_RATE) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a session's limits are %d players, %d steps of input delay and %d steps "
                         "a second",
                         PAWL_MAX_SEATS, PAWL_MAX_INPUT_DELAY, HIGHEST_STEP_RATE);
    }
    return true;
}

void *pawl_session_create(const PawlSessionDesc *desc, const Role *role, size_t size,
                          PawlError *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    PawlBuffer message = {.allocator = desc->allocator};
    PawlSession *session = pawl_alloc(desc->allocator, 1, size);
    if (!session || !pawl_reserve(desc->allocator, &message.data, &message.capacity,
                                  PAWL_MAX_MESSAGE_SIZE + 1, 1)) {
        pawl_free(desc->allocator, session);
        pawl_fail_memory(error);
        return NULL;
    }
    session->role = role;
    session->allocator = desc->allocator;
    session->transport = desc->transport;
    session->log = desc->log;
    session->input_delay = desc->input_delay;
    session->steps_per_second = desc->steps_per_second ? desc->steps_per_second : DEFAULT_STEP_RATE;
    session->timeout = desc->timeout > 0 ? desc->timeout : DEFAULT_TIMEOUT;
    session->message = message;
    return session;
}

static void flush(const PawlSession *session)
{
    if (session->transport.flush) {
        session->transport.flush(session->transport.user);
    }
}

void pawl_session_destroy(PawlSession *session)
{
    if (!session) {
        return;
    }
    session->role->leave(session);
    flush(session);
    pawl_recorder_destroy(session->desync_replay);
    pawl_timeline_destroy(session->timeline);
    pawl_buffer_free(&session->message);
    pawl_free(session->allocator, session);
}

void pawl_session_publish(PawlSession *session)
{
    const Timeline *timeline = session->timeline;
    PawlSessionStatus *status = &session->status;
    status->step = timeline ? timeline->now : 0;
    status->confirmed = timeline ? timeline->confirmed : 0;
    status->last_step = timeline && timeline->last_step < HIGHEST_STEP ? timeline->last_step : 0;
    double passed = session->clock - status->step;
    status->blend = passed > 1 ? 1 : (float)(passed > 0 ? passed : 0);
}

void pawl_session_correct(PawlSession *session)
{
    uint32_t steps = pawl_timeline_correct(session->timeline);
    session->status.corrected_steps += steps;
    session->status.rollbacks += steps > 0;
    session->status.steps_run_again += steps;
}

static bool is_open(const PawlSession *session)
{
    return session->status.phase < PAWL_SESSION_FINISHED;
}

static double pass_time(PawlSession *session, double seconds)
{
    double elapsed = session->has_time ? seconds - session->last_update : 0;
    elapsed = elapsed > 0 && elapsed < 1e9 ? elapsed : 0;
    session->has_time = true;
    session->last_update = seconds;
    session->time += elapsed;
    session->time_awake += elapsed < 1 ? elapsed : 1;
    return elapsed;
}

/* It stops at a new world or state, so that a run of those cannot keep a frame. */
static void receive_events(PawlSession *session)
{
    PawlSessionStatus *status = &session->status;
    const uint32_t worlds = status->worlds;
    PawlTransportEvent event = {0};
    for (int i = 0; i < MOST_EVENTS_AN_UPDATE && is_open(session) && status->worlds == worlds &&
                    !status->jumped && session->transport.poll(session->transport.user, &event);
         i++) {
        status->bytes_received += event.type == PAWL_PEER_MESSAGE ? event.size : 0;
        session->role->receive(session, &event);
    }
}

bool pawl_session_update(PawlSession *session, double seconds)
{
    PAWL_STANDARD_FLOATS;
    session->status.corrected_steps = 0;
    session->status.jumped = false;
    pawl_recorder_destroy(session->desync_replay);
    session->desync_replay = NULL;
    double elapsed = pass_time(session, seconds);
    receive_events(session);
    if (is_open(session)) {
        session->role->advance(session, elapsed);
    }
    pawl_session_publish(session);
    flush(session);
    return is_open(session);
}

bool pawl_session_step_is_due(const PawlSession *session)
{
    PAWL_STANDARD_FLOATS;
    const Timeline *timeline = session->timeline;
    return session->status.phase == PAWL_SESSION_PLAYING && !session->catching_up &&
           timeline->now + 1 <= session->clock && timeline->now < timeline->last_step &&
           timeline->now < timeline->confirmed + GUESS_STEPS;
}

void pawl_session_step(PawlSession *session, const void *inputs)
{
    PAWL_STANDARD_FLOATS;
    if (!pawl_session_step_is_due(session)) {
        return;
    }
    Timeline *timeline = session->timeline;
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        if (session->status.seats[seat].local) {
            size_t offset = (size_t)seat * timeline->packing.row_size;
            pawl_timeline_give(timeline, seat, timeline->now + session->input_delay,
                               inputs ? (const char *)inputs + offset : NULL);
        }
    }
    pawl_timeline_step(timeline);
    pawl_session_publish(session);
    if (!pawl_session_step_is_due(session)) {
        session->role->stepped(session);
        flush(session);
    }
}

const PawlSessionStatus *pawl_session_status(const PawlSession *session)
{
    return &session->status;
}

bool pawl_session_hash(const PawlSession *session, uint32_t step, uint64_t *hash)
{
    return session->timeline && pawl_timeline_hash(session->timeline, step, hash);
}

const PawlRecorder *pawl_session_desync_replay(const PawlSession *session)
{
    return session->desync_replay;
}

void pawl_session_show_seat(PawlSession *session, uint32_t seat, const PawlSessionSeat *shown)
{
    PawlSessionStatus *status = &session->status;
    const PawlSessionSeat *old = &status->seats[seat];
    bool is_news =
        status->seat_count && (old->taken != shown->taken || strcmp(old->name, shown->name) != 0);
    if (is_news && old->taken) {
        pawl_log(&session->log, PAWL_LOG_INFO, "%s left", old->name);
    }
    if (is_news && shown->taken) {
        pawl_log(&session->log, PAWL_LOG_INFO, "%s joined", shown->name);
    }
    status->seats[seat] = *shown;
    status->local_count = 0;
    for (uint32_t i = 0; i < PAWL_MAX_SEATS; i++) {
        if (status->seats[i].local && !status->seats[i].bot) {
            status->local_seats[status->local_count++] = i;
        }
    }
}

void pawl_session_log_desync(const PawlSession *session, const char *who)
{
    const PawlDesync *desync = &session->status.desync;
    const PawlDifference *difference = &desync->difference;
    if (difference->field[0]) {
        pawl_log(&session->log, PAWL_LOG_WARNING,
                 "%s was healed of a desync at step %u: %s was %s, and %s on the host", who,
                 desync->step, difference->field, difference->b, difference->a);
    } else {
        pawl_log(&session->log, PAWL_LOG_WARNING, "%s was healed of a desync at step %u", who,
                 desync->step);
    }
}

PawlBuffer *pawl_session_begin(PawlSession *session, MessageType type)
{
    session->message.size = 0;
    pawl_put_fixed(&session->message, type, 1);
    return &session->message;
}

void pawl_session_send(PawlSession *session, PawlPeer peer, bool reliable)
{
    session->transport.send(session->transport.user, peer, session->message.data,
                            session->message.size, reliable);
    session->status.bytes_sent += session->message.size;
    session->status.messages_sent++;
}

void pawl_session_dismiss(PawlSession *session, PawlPeer peer, const char *reason)
{
    pawl_put_text(pawl_session_begin(session, MESSAGE_BYE), reason);
    pawl_session_send(session, peer, true);
    session->transport.disconnect(session->transport.user, peer);
}
