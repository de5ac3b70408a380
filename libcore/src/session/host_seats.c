/* Who sits where. */
#include "host.h"

#include <pawl/core/text.h>

#include <string.h>

#define ROSTER_SECONDS 1.0 /* it is sent at least this often, for its pings */

uint32_t pawl_host_room(const Host *host)
{
    uint32_t room = 0;
    for (uint32_t i = 0; i < timeline_seats(host->session.timeline); i++) {
        room += host->seats[i].use == SEAT_EMPTY || host->seats[i].use == SEAT_OF_BOT;
    }
    return room;
}

enum { UNFIT, BOT_S, LEFT_BY_ANOTHER, NEVER_USED, OWN };

static int fitness(const HostSeat *seat, const char *name)
{
    if (seat->use != SEAT_EMPTY) {
        return seat->use == SEAT_OF_BOT ? BOT_S : UNFIT;
    }
    if (!seat->occupant) {
        return NEVER_USED;
    }
    return name[0] && strcmp(seat->name, name) == 0 ? OWN : LEFT_BY_ANOTHER;
}

static uint32_t fittest_seat(const Host *host, const char *name)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < timeline_seats(host->session.timeline); i++) {
        best = fitness(&host->seats[i], name) > fitness(&host->seats[best], name) ? i : best;
    }
    return best;
}

uint32_t pawl_host_seat(Host *host, SeatUse use, Guest *guest, const char *name)
{
    HostSeat taken = {.use = use, .guest = guest};
    pawl_copy_plain_text(taken.name, sizeof taken.name, name);
    uint32_t index = fittest_seat(host, taken.name);
    HostSeat *seat = &host->seats[index];
    taken.occupant = fitness(seat, taken.name) == OWN ? seat->occupant : ++host->last_occupant;
    *seat = taken;
    pawl_timeline_set_occupant(host->session.timeline, index, guest ? 0 : taken.occupant);
    host->roster_version++;
    return index;
}

/* Its inputs so far stand, whoever has yet to get them. From there on it is empty. */
static void vacate(Host *host, uint32_t seat)
{
    host->seats[seat].use = SEAT_EMPTY;
    host->seats[seat].guest = NULL;
    pawl_timeline_set_occupant(host->session.timeline, seat, 0);
    host->roster_version++;
}

void pawl_host_drop(Host *host, Guest *guest, const char *reason)
{
    if (reason) {
        pawl_session_dismiss(&host->session, guest->peer, reason);
    }
    for (uint32_t seat = 0; seat < PAWL_MAX_SEATS; seat++) {
        if (guest->seats >> seat & 1) {
            vacate(host, seat);
        }
    }
    host->session.status.spectators -= !guest->seats;
    host->roster_version++;
    pawl_buffer_free(&guest->snapshot);
    *guest = (Guest){0};
}

static PawlSessionSeat shown_seat(const Host *host, uint32_t index)
{
    const HostSeat *seat = &host->seats[index];
    const Guest *guest = seat->guest;
    PawlSessionSeat shown = {
        .taken = seat->use != SEAT_EMPTY,
        .local = seat->use == SEAT_OF_HOST || seat->use == SEAT_OF_BOT,
        .bot = seat->use == SEAT_OF_BOT,
    };
    if (guest) {
        shown.loading = guest->stage != GUEST_PLAYING;
        shown.trouble = !shown.loading && (guest_silence(host, guest) > QUIET_SECONDS ||
                                           host->session.time_awake < guest->late_until);
        shown.ping = guest->ping;
    }
    if (shown.taken && seat->name[0]) {
        memcpy(shown.name, seat->name, sizeof shown.name);
    } else if (shown.taken) {
        pawl_format(shown.name, sizeof shown.name, "%s %u", shown.bot ? "Bot" : "Player",
                    index + 1);
    }
    return shown;
}

void pawl_host_show_seats(Host *host)
{
    PawlSession *session = &host->session;
    for (uint32_t i = 0; i < timeline_seats(session->timeline); i++) {
        PawlSessionSeat shown = shown_seat(host, i);
        const PawlSessionSeat *old = &session->status.seats[i];
        host->roster_version += shown.loading != old->loading || shown.trouble != old->trouble;
        pawl_session_show_seat(session, i, &shown);
    }
    session->status.seat_count = timeline_seats(session->timeline);
}

void pawl_host_send_roster_if_due(Host *host, Guest *guest)
{
    PawlSession *session = &host->session;
    bool is_current = guest->roster_version == host->roster_version &&
                      session->time_awake < guest->roster_at + ROSTER_SECONDS;
    if (is_current || guest_silence(host, guest) > QUIET_SECONDS) {
        return;
    }
    guest->roster_version = host->roster_version;
    guest->roster_at = session->time_awake;
    PawlBuffer *message = pawl_session_begin(session, MESSAGE_ROSTER);
    pawl_put_varint(message, session->status.seat_count);
    pawl_put_varint(message, session->status.spectators);
    for (uint32_t i = 0; i < session->status.seat_count; i++) {
        const PawlSessionSeat *seat = &session->status.seats[i];
        unsigned flags = (seat->taken ? SEAT_TAKEN : 0) | (guest->seats >> i & 1 ? SEAT_YOURS : 0) |
                         (seat->bot ? SEAT_BOT : 0) | (seat->loading ? SEAT_LOADING : 0) |
                         (seat->trouble ? SEAT_TROUBLE : 0);
        pawl_put_fixed(message, flags, 1);
        pawl_put_varint(message, seat->taken ? host->seats[i].occupant : 0);
        pawl_put_varint(message, seat->ping);
        pawl_put_text(message, seat->name);
    }
    pawl_session_send(session, guest->peer, true);
}

int pawl_session_add_bot(PawlSession *session, const char *name)
{
    PAWL_STANDARD_FLOATS;
    Host *host = (Host *)session;
    if (!session->status.hosting || host->seats[fittest_seat(host, "")].use != SEAT_EMPTY) {
        return -1;
    }
    uint32_t seat = pawl_host_seat(host, SEAT_OF_BOT, NULL, name);
    pawl_host_show_seats(host);
    return (int)seat;
}

void pawl_session_remove(PawlSession *session, uint32_t seat)
{
    PAWL_STANDARD_FLOATS;
    Host *host = (Host *)session;
    if (!session->status.hosting || seat >= session->status.seat_count) {
        return;
    }
    if (host->seats[seat].use == SEAT_OF_BOT) {
        vacate(host, seat);
    } else if (host->seats[seat].guest) {
        pawl_host_drop(host, host->seats[seat].guest, "the host removed you from the game");
    }
    pawl_host_show_seats(host);
}
