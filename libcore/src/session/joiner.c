/* A joiner runs on the host's time, guessing the inputs that it lacks. When it has fallen behind,
 * as after joining, a stall or a heal, its updates run the missed steps without the game. */
#include "joiner.h"

enum { MOST_SKIPPED_AN_UPDATE = 120 };

/* The status has the error. One from `load` may name this machine's files, so it is not passed on.
 */
static void close_session(Joiner *joiner)
{
    PawlSession *session = &joiner->session;
    session->status.phase = PAWL_SESSION_CLOSED;
    if (joiner->host) {
        PawlErrorText cause = pawl_error_text(&session->status.error);
        pawl_session_dismiss(session, joiner->host,
                             session->timeline ? cause.text : "it could not get the world");
        joiner->host = 0;
    }
}

static void note_disconnection(Joiner *joiner, const char *reason)
{
    char plain[128];
    pawl_copy_plain_text(plain, sizeof plain, reason);
    pawl_fail(&joiner->session.status.error, PAWL_CAUSE_SYSTEM, NULL, "%s%s%s",
              joiner->host ? "the connection to the host was lost" : "cannot reach the host",
              plain[0] ? ": " : "", plain);
    joiner->host = 0;
    close_session(joiner);
}

static void receive(PawlSession *session, const PawlTransportEvent *event)
{
    Joiner *joiner = (Joiner *)session;
    if (joiner->host && event->peer != joiner->host) {
        return;
    }
    joiner->heard_at = session->time_awake;
    if (event->type == PAWL_PEER_DISCONNECTED) {
        note_disconnection(joiner, event->reason);
    } else if (event->type == PAWL_PEER_CONNECTED && !joiner->host) {
        joiner->host = event->peer;
        pawl_buffer_append(pawl_session_begin(session, MESSAGE_HELLO), joiner->hello.data,
                           joiner->hello.size);
        pawl_session_send(session, joiner->host, true);
    } else if (event->type == PAWL_PEER_MESSAGE && joiner->host) {
        Reader in = {.at = event->data, .left = event->size};
        reader_require(&in, event->size <= PAWL_MAX_MESSAGE_SIZE);
        PawlError error;
        if (!pawl_joiner_receive(joiner, &in, &error)) {
            /* It may quote the host's content. */
            PawlError *shown = &session->status.error;
            *shown = error;
            pawl_copy_plain_text(shown->path, sizeof shown->path, error.path);
            pawl_copy_plain_text(shown->message, sizeof shown->message, error.message);
            close_session(joiner);
        }
    }
}

static void begin_inputs(Joiner *joiner, uint32_t known[PAWL_MAX_SEATS])
{
    PawlSession *session = &joiner->session;
    const Timeline *timeline = session->timeline;
    uint32_t least = pawl_timeline_known(timeline);
    PawlBuffer *message = pawl_session_begin(session, MESSAGE_INPUTS);
    pawl_put_varint(message, joiner->world_number);
    pawl_put_fixed(message, pawl_time_stamp(session), 2);
    pawl_put_varint(message, session->status.ping);
    pawl_put_varint(message, joiner->hash_check.agreed);
    pawl_put_varint(message, least);
    for (uint32_t seat = 0; seat < timeline_seats(timeline); seat++) {
        known[seat] = timeline->tracks[seat].known;
        pawl_put_varint(message, known[seat] - least);
    }
}

/* The host returns each input that it takes, or its stand-in, and that acknowledges it. */
static void send_inputs(Joiner *joiner, bool has_stepped)
{
    if (pawl_pacer_allows(&joiner->pacer, joiner->session.time, has_stepped)) {
        uint32_t known[PAWL_MAX_SEATS];
        begin_inputs(joiner, known);
        pawl_runs_send(&joiner->session, joiner->host, known, &joiner->pacer);
    }
}

/* The steps due are too many, or too late for the game's inputs to count. */
static bool has_fallen_behind(const PawlSession *session, uint32_t target)
{
    const Timeline *timeline = session->timeline;
    bool behind = target > timeline->now + MOST_DUE_STEPS;
    for (uint32_t i = 0; i < session->status.local_count; i++) {
        const Track *track = &timeline->tracks[session->status.local_seats[i]];
        behind |= track->given > timeline->now + session->input_delay;
    }
    return behind && target > timeline->now;
}

static void catch_up(PawlSession *session, uint32_t target)
{
    Timeline *timeline = session->timeline;
    uint32_t start = timeline->now;
    uint32_t known = pawl_timeline_known(timeline);
    uint32_t final = known < target ? known : target;
    if (final > start) {
        pawl_timeline_skip_to(timeline, final - start < MOST_SKIPPED_AN_UPDATE
                                            ? final
                                            : start + MOST_SKIPPED_AN_UPDATE);
    }
    session->catching_up = timeline->now < final || target > timeline->confirmed + GUESS_STEPS;
    while (!session->catching_up && timeline->now < target) {
        for (uint32_t i = 0; i < session->status.local_count; i++) {
            pawl_timeline_stand_in(timeline, session->status.local_seats[i], timeline->now + 1);
        }
        pawl_timeline_step(timeline);
    }
    session->status.jumped |= timeline->now != start;
}

static void keep_up(PawlSession *session)
{
    const Timeline *timeline = session->timeline;
    uint32_t target =
        session->clock < timeline->last_step ? (uint32_t)session->clock : timeline->last_step;
    if (session->catching_up || has_fallen_behind(session, target)) {
        catch_up(session, target);
    }
    if (session->status.phase == PAWL_SESSION_WAITING || !session->catching_up) {
        session->status.phase = PAWL_SESSION_PLAYING;
    }
    session->status.waits +=
        target > timeline->now && timeline->now >= timeline->confirmed + GUESS_STEPS;
}

static void play(Joiner *joiner, double elapsed)
{
    PawlSession *session = &joiner->session;
    pawl_time_sync_advance(&joiner->time_sync, session, elapsed);
    pawl_session_correct(session);
    pawl_hash_check_run(&joiner->hash_check, session, joiner->host, joiner->world_number);
    if (joiner->hash_check.agreed == session->timeline->last_step) {
        uint32_t known[PAWL_MAX_SEATS];
        begin_inputs(joiner, known);
        pawl_session_send(session, joiner->host, true);
        session->status.phase = PAWL_SESSION_FINISHED;
        return;
    }
    if (session->clock > 0) {
        keep_up(session);
    }
    send_inputs(joiner, session->status.jumped);
}

static void advance(PawlSession *session, double elapsed)
{
    Joiner *joiner = (Joiner *)session;
    PawlSessionStatus *status = &session->status;
    double silence = session->time_awake - joiner->heard_at;
    if (silence > session->timeout) {
        pawl_fail(&status->error, PAWL_CAUSE_SYSTEM, NULL,
                  "the host has not answered for %.0f seconds", session->timeout);
        close_session(joiner);
    } else if (joiner->has_state) {
        status->trouble = silence > QUIET_SECONDS ||
                          (status->local_count && status->seats[status->local_seats[0]].trouble);
        play(joiner, elapsed);
    }
}

static void stepped(PawlSession *session)
{
    send_inputs((Joiner *)session, true);
}

static void leave(PawlSession *session)
{
    Joiner *joiner = (Joiner *)session;
    if (joiner->host) {
        pawl_session_dismiss(session, joiner->host, "");
    }
    pawl_hash_check_clear(&joiner->hash_check);
    pawl_buffer_free(&joiner->parcel.bytes);
    pawl_buffer_free(&joiner->content);
    pawl_buffer_free(&joiner->hello);
}

static bool write_hello(const PawlSessionDesc *desc, PawlBuffer *hello, PawlError *error)
{
    Code code;
    if (!pawl_code_parse(desc->code, &code, error)) {
        return false;
    }
    const PawlStepper *stepper = &desc->world.stepper;
    if (!desc->load && !stepper->step) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a joiner needs a world or a way to load one");
    }
    char text[GAME_NAME_SIZE];
    pawl_copy_plain_text(text, sizeof text, desc->load ? desc->game : stepper->game);
    pawl_put_fixed(hello, HELLO_SIGNATURE, 4);
    pawl_put_varint(hello, PROTOCOL);
    pawl_put_text(hello, code.text);
    pawl_put_text(hello, text);
    pawl_put_varint(hello, desc->load ? desc->version : stepper->version);
    pawl_put_varint(hello, desc->load ? desc->engine_version : stepper->engine_version);
    pawl_put_varint(hello, pawl_session_local_players(desc));
    for (uint32_t i = 0; i < pawl_session_local_players(desc); i++) {
        pawl_copy_plain_text(text, PAWL_PLAYER_NAME_SIZE, desc->names[i]);
        pawl_put_text(hello, text);
    }
    return !hello->failed || pawl_fail_memory(error);
}

PawlSession *pawl_session_join(const PawlSessionDesc *desc, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    static const Role role = {
        .receive = receive, .advance = advance, .stepped = stepped, .leave = leave};
    Joiner *joiner = pawl_session_create(desc, &role, sizeof *joiner, error);
    if (!joiner) {
        return NULL;
    }
    joiner->hello.allocator = joiner->parcel.bytes.allocator = desc->allocator;
    joiner->players = pawl_session_local_players(desc);
    joiner->load = desc->load;
    joiner->user = desc->user;
    joiner->world = desc->world;
    if (!write_hello(desc, &joiner->hello, error)) {
        pawl_session_destroy(&joiner->session);
        return NULL;
    }
    return &joiner->session;
}
