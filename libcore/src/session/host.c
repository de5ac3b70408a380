/* The host keeps the time and has the last word on every input. It guesses and rolls back like any
 * peer, but never waits: an input that is LATE_STEPS overdue is replaced by a guess for good. */
#include "host.h"

#define STRANGER_SECONDS 5.0
#define PATIENCE_SECONDS 5.0
#define TROUBLE_SECONDS 2.0 /* for which a stand-in shows */

static Guest *find_guest(Host *host, PawlPeer peer)
{
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        if (peer && guest->peer == peer) {
            return guest;
        }
    }
    return NULL;
}

static void receive(PawlSession *session, const PawlTransportEvent *event)
{
    Host *host = (Host *)session;
    Guest *guest = find_guest(host, event->peer);
    Reader in = {.at = event->data, .left = event->size};
    reader_require(&in, event->size <= PAWL_MAX_MESSAGE_SIZE);
    Stranger stranger;
    if (event->type == PAWL_PEER_CONNECTED) {
        pawl_gate_add(&host->gate, session, event->peer, event->address);
    } else if (guest && event->type == PAWL_PEER_MESSAGE) {
        pawl_guest_receive(host, guest, &in);
    } else if (guest) {
        pawl_host_drop(host, guest, NULL);
    } else if (pawl_gate_take(&host->gate, event->peer, &stranger) &&
               event->type == PAWL_PEER_MESSAGE) {
        pawl_host_admit(host, &stranger, &in);
    }
}

static bool can_start(const Host *host)
{
    const PawlSession *session = &host->session;
    uint32_t players = 0;
    bool all_loaded = true;
    for (uint32_t seat = 0; seat < timeline_seats(session->timeline); seat++) {
        const Guest *guest = host->seats[seat].guest;
        players += session->timeline->tracks[seat].occupant != 0;
        all_loaded &= !guest || guest->stage == GUEST_PLAYING;
    }
    return players >= host->players_to_start &&
           (all_loaded || session->time_awake >= host->patient_until);
}

static void keep_time(Host *host, double elapsed)
{
    PawlSession *session = &host->session;
    if (session->status.phase == PAWL_SESSION_PLAYING) {
        double limit = session->timeline->now + MOST_DUE_STEPS;
        session->clock += elapsed * session->steps_per_second;
        session->clock = session->clock < limit ? session->clock : limit;
    } else if (can_start(host)) {
        session->status.phase = PAWL_SESSION_PLAYING;
        host->players_to_start = 0;
        session->clock = 0.5; /* so that frames as long as a step bring one each */
    }
}

/* No input is coming for these, so there is none to wait for. */
static void fill_unplayed_seats(Host *host)
{
    Timeline *timeline = host->session.timeline;
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        const Guest *guest = host->seats[seat].guest;
        if (!guest || guest->stage != GUEST_PLAYING) {
            pawl_timeline_stand_in(timeline, seat, timeline->now);
        }
    }
}

static void stand_in_for_late_inputs(Host *host)
{
    PawlSession *session = &host->session;
    uint32_t overdue = session->clock > LATE_STEPS ? (uint32_t)(session->clock - LATE_STEPS) : 0;
    for (uint32_t seat = 0; seat < timeline_seats(session->timeline); seat++) {
        Guest *guest = host->seats[seat].guest;
        uint32_t count = guest ? pawl_timeline_stand_in(session->timeline, seat, overdue) : 0;
        if (count) {
            session->status.stand_ins += count;
            guest->late_until = session->time_awake + TROUBLE_SECONDS;
        }
    }
}

static void finish_if_agreed(Host *host, bool just_confirmed)
{
    PawlSession *session = &host->session;
    if (just_confirmed) {
        host->patient_until = session->time_awake + PATIENCE_SECONDS;
    }
    bool all_agree = true;
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        all_agree &= !guest->peer || guest->agreed == session->timeline->last_step;
    }
    if (all_agree || session->time_awake >= host->patient_until) {
        session->status.phase = PAWL_SESSION_FINISHED;
    }
}

static void send_inputs(Host *host, bool has_stepped)
{
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        if (guest->peer) {
            pawl_guest_send_inputs(host, guest, has_stepped);
        }
    }
}

static void advance(PawlSession *session, double elapsed)
{
    Host *host = (Host *)session;
    const Timeline *timeline = session->timeline;
    pawl_gate_dismiss_until(&host->gate, session, session->time_awake - STRANGER_SECONDS,
                            "no join code came in time");
    keep_time(host, elapsed);
    fill_unplayed_seats(host);
    stand_in_for_late_inputs(host);
    uint32_t confirmed_before = timeline->confirmed;
    pawl_session_correct(session);
    pawl_host_show_seats(host);
    uint32_t roster_version = host->roster_version;
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        if (guest->peer) {
            pawl_guest_serve(host, guest, elapsed);
        }
    }
    if (roster_version != host->roster_version) {
        pawl_host_show_seats(host);
    }
    send_inputs(host, false);
    if (timeline->confirmed == timeline->last_step) {
        finish_if_agreed(host, confirmed_before < timeline->last_step);
    }
}

static void stepped(PawlSession *session)
{
    fill_unplayed_seats((Host *)session);
    send_inputs((Host *)session, true);
}

static void leave(PawlSession *session)
{
    Host *host = (Host *)session;
    const char *reason = "the host has ended the game";
    pawl_gate_dismiss_until(&host->gate, session, session->time_awake, reason);
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        if (guest->peer) {
            pawl_host_drop(host, guest, reason);
        }
    }
    pawl_buffer_free(&host->content);
}

static bool copy_content(const PawlSessionWorld *world, PawlBuffer *copy, PawlError *error)
{
    if (world->content_size > PAWL_MAX_SESSION_CONTENT) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the content is over a session's limit of %d MiB",
                         (int)(PAWL_MAX_SESSION_CONTENT >> 20));
    }
    if (world->content) {
        pawl_buffer_append(copy, world->content, world->content_size);
    }
    return !copy->failed || pawl_fail_memory(error);
}

static bool carry_seats_over(const Timeline *old, Timeline *next, PawlError *error)
{
    if (timeline_seats(old) != timeline_seats(next)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "the new world has %u seats, and the session %u", timeline_seats(next),
                         timeline_seats(old));
    }
    for (uint32_t seat = 0; seat < timeline_seats(old); seat++) {
        pawl_timeline_set_occupant(next, seat, old->tracks[seat].occupant);
    }
    return true;
}

bool pawl_session_change_world(PawlSession *session, const PawlSessionWorld *world,
                               PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!session->status.hosting || session->status.phase >= PAWL_SESSION_FINISHED) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "only the host of a game in progress can change its world");
    }
    Host *host = (Host *)session;
    PawlBuffer content = {.allocator = session->allocator};
    Timeline *timeline =
        copy_content(world, &content, error) ? pawl_timeline_create(world, true, error) : NULL;
    if (!timeline || (session->timeline && !carry_seats_over(session->timeline, timeline, error))) {
        pawl_timeline_destroy(timeline);
        pawl_buffer_free(&content);
        return false;
    }
    pawl_timeline_destroy(session->timeline);
    pawl_buffer_free(&host->content);
    session->timeline = timeline;
    host->content = content;
    host->patient_until = session->time_awake + PATIENCE_SECONDS;
    session->clock = 0;
    session->status.phase = PAWL_SESSION_WAITING;
    session->status.worlds++;
    pawl_session_publish(session);
    for (Guest *guest = host->guests; guest < host->guests + MOST_GUESTS; guest++) {
        if (guest->peer) {
            pawl_guest_send_world(host, guest);
        }
    }
    return true;
}

static bool seat_own_players(Host *host, const PawlSessionDesc *desc, PawlError *error)
{
    uint32_t players = pawl_session_local_players(desc);
    uint32_t needed = players > desc->players_to_start ? players : desc->players_to_start;
    if (needed > pawl_host_room(host)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%u players do not fit in %u seats", needed,
                         pawl_host_room(host));
    }
    for (uint32_t i = 0; i < players; i++) {
        pawl_host_seat(host, SEAT_OF_HOST, NULL, desc->names[i]);
    }
    pawl_host_show_seats(host);
    return true;
}

PawlSession *pawl_session_host(const PawlSessionDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    static const Role role = {
        .receive = receive, .advance = advance, .stepped = stepped, .leave = leave};
    Host *host = pawl_session_create(desc, &role, sizeof *host, error);
    if (!host) {
        return NULL;
    }
    host->session.status.hosting = true;
    host->players_to_start = desc->players_to_start;
    if (!pawl_code_parse(desc->code, &host->gate.code, error) ||
        !pawl_session_change_world(&host->session, &desc->world, error) ||
        !seat_own_players(host, desc, error)) {
        pawl_session_destroy(&host->session);
        return NULL;
    }
    return &host->session;
}
