/* A stranger's one message: it is admitted, or told why not. Until its code has passed, it learns
 * nothing about the game. */
#include "host.h"

#include <string.h>

/* A player who comes back replaces its old connection, if that has been silent this long. One
 * that is building a world is silent for good reason. */
#define ABANDONED_SECONDS 2.0

typedef struct Hello {
    const char *code;
    char game[GAME_NAME_SIZE];
    uint32_t version, engine_version, players;
    char names[PAWL_MAX_SEATS][PAWL_PLAYER_NAME_SIZE];
} Hello;

static bool read_hello(Reader *in, Hello *hello, PawlError *refusal)
{
    reader_require(in, pawl_get_fixed(in, 1) == MESSAGE_HELLO);
    reader_require(in, pawl_get_fixed(in, 4) == HELLO_SIGNATURE);
    uint32_t protocol = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    if (!in->failed && protocol != PROTOCOL) {
        return pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                         "the host has version %d of the protocol, and the joiner version %u",
                         PROTOCOL, protocol);
    }
    hello->code = pawl_get_text(in);
    pawl_copy_plain_text(hello->game, sizeof hello->game, pawl_get_text(in));
    hello->version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    hello->engine_version = (uint32_t)pawl_get_varint(in, UINT32_MAX);
    hello->players = (uint32_t)pawl_get_varint(in, PAWL_MAX_SEATS);
    for (uint32_t i = 0; i < hello->players; i++) {
        pawl_copy_plain_text(hello->names[i], sizeof hello->names[i], pawl_get_text(in));
    }
    return reader_is_done(in) || pawl_fail_malformed(refusal);
}

static bool check_game(const PawlStepper *stepper, const Hello *hello, PawlError *refusal)
{
    char game[GAME_NAME_SIZE];
    pawl_copy_plain_text(game, sizeof game, stepper->game);
    if (strcmp(game, hello->game) != 0) {
        return pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                         "the host plays the game \"%s\", and the joiner \"%s\"", game,
                         hello->game);
    }
    if (hello->version != stepper->version) {
        return pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                         "the host has version %u of \"%s\", and the joiner version %u",
                         stepper->version, game, hello->version);
    }
    return !hello->engine_version || hello->engine_version == stepper->engine_version ||
           pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                     "the host has version %u of the engine, and the joiner version %u",
                     stepper->engine_version, hello->engine_version);
}

static void drop_abandoned(Host *host, const char *name)
{
    for (HostSeat *seat = host->seats; seat < host->seats + PAWL_MAX_SEATS && name[0]; seat++) {
        if (seat->guest && seat->guest->stage == GUEST_PLAYING && strcmp(seat->name, name) == 0 &&
            guest_silence(host, seat->guest) > ABANDONED_SECONDS) {
            pawl_host_drop(host, seat->guest, "a player of the same name took your seat");
        }
    }
}

static bool make_room(Host *host, const Hello *hello, PawlError *refusal)
{
    for (uint32_t i = 0; i < hello->players; i++) {
        drop_abandoned(host, hello->names[i]);
    }
    if (!hello->players && host->session.status.spectators == PAWL_MAX_SPECTATORS) {
        return pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                         "the game is full: it has %d spectators", PAWL_MAX_SPECTATORS);
    }
    return hello->players <= pawl_host_room(host) ||
           pawl_fail(refusal, PAWL_CAUSE_CONTENT, NULL,
                     "the game is full: %u of its %u seats are free", pawl_host_room(host),
                     host->session.status.seat_count);
}

static void add_guest(Host *host, PawlPeer peer, const Hello *hello)
{
    Guest *guest = host->guests;
    while (guest->peer) {
        guest++;
    }
    *guest = (Guest){.peer = peer, .heard_at = host->session.time_awake, .name = "A spectator"};
    guest->snapshot.allocator = host->session.allocator;
    uint32_t seat = 0;
    for (uint32_t i = 0; i < hello->players; i++) {
        seat = pawl_host_seat(host, SEAT_OF_GUEST, guest, hello->names[i]);
        guest->seats |= 1U << seat;
    }
    host->session.status.spectators += !guest->seats;
    host->roster_version++;
    pawl_host_show_seats(host);
    if (guest->seats) {
        memcpy(guest->name, host->session.status.seats[seat].name, sizeof guest->name);
    }
    pawl_host_send_roster_if_due(host, guest);
    pawl_guest_send_world(host, guest);
}

void pawl_host_admit(Host *host, const Stranger *stranger, Reader *in)
{
    PawlSession *session = &host->session;
    Hello hello = {0};
    PawlError refusal = {.message = "the join code is wrong"};
    /* These two are not logged, since they can come at any rate. */
    if (!read_hello(in, &hello, &refusal)) {
        pawl_session_dismiss(session, stranger->peer, refusal.message);
        return;
    }
    Verdict verdict = pawl_gate_try(&host->gate, stranger, hello.code, session->time);
    if (verdict == CODE_NOT_TRIED) {
        pawl_session_dismiss(session, stranger->peer,
                             "too many wrong join codes have been tried; wait ten seconds");
        return;
    }
    if (verdict == CODE_RIGHT && check_game(&session->timeline->driver.stepper, &hello, &refusal) &&
        make_room(host, &hello, &refusal)) {
        add_guest(host, stranger->peer, &hello);
        return;
    }
    pawl_log(&session->log, PAWL_LOG_WARNING, "A joiner from %s was refused: %s", stranger->address,
             refusal.message);
    pawl_session_dismiss(session, stranger->peer, refusal.message);
}
