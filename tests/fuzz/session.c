/* A session's messages. A short match, with a desync in it, is recorded as one end heard it, and
 * played to that end alone: with one message replaced, or all of them.
 *
 * A conversation is a list of messages, each after its frame (1 byte) and its size (2 bytes). */
#include "targets.h"

#include "party.h"
#include "session/protocol.h"

#include <string.h>

enum { FRAMES = 40, FAULTY_STEP = 15, HEAD = 3 };

typedef enum End { HOST, JOINER } End;

typedef struct Message {
    uint8_t frame;
    const char *bytes;
    size_t size;
} Message;

static bool next_message(const char **at, const char *end, Message *message)
{
    const uint8_t *head = (const uint8_t *)*at;
    if (end - *at < HEAD || (head[1] | head[2] << 8) > end - *at - HEAD) {
        return false;
    }
    *message = (Message){.frame = head[0], .bytes = *at + HEAD, .size = head[1] | head[2] << 8};
    *at += HEAD + message->size;
    return true;
}

static void append_message(PawlBuffer *conversation, Message message)
{
    message.size = message.size < UINT16_MAX ? message.size : UINT16_MAX;
    const uint8_t head[HEAD] = {message.frame, (uint8_t)message.size, (uint8_t)(message.size >> 8)};
    pawl_buffer_append(conversation, head, HEAD);
    pawl_buffer_append(conversation, message.bytes, message.size);
}

/* The host's joiner gets enough content to acknowledge some. */
static PawlSessionDesc host_desc(End end)
{
    static const char content[9000];
    return (PawlSessionDesc){
        .world = {.content = content, .content_size = end == HOST ? sizeof content : 4}};
}

static void play(Party *party, Member *joiner, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        if (joiner) {
            joiner->rink.nudge_at = FAULTY_STEP;
        }
        party_frame(party);
        for (const Member *member = party->members; member < party->members + 2; member++) {
            insist(!member->session ||
                       member->status->step - member->status->confirmed <= RING_STEPS,
                   &(PawlError){.message = "an unconfirmed step has left the ring"});
        }
    }
}

static PawlBuffer heard[2];

static void listen_in(const Member *receiver, const PawlTransportEvent *event)
{
    append_message(&heard[receiver == receiver->party->host ? HOST : JOINER],
                   (Message){(uint8_t)receiver->party->frame, event->data, event->size});
}

static const PawlBuffer *conversation_of(End end)
{
    static PawlBuffer kept[2];
    if (!kept[end].size) {
        Party *party = party_host(2, host_desc(end));
        Member *joiner = party_join(party, NULL, (PawlSessionDesc){.names = {"Ada"}});
        party->watch = listen_in;
        play(party, joiner, FRAMES - 2);
        member_leave(end == HOST ? joiner : party->host);
        play(party, NULL, 2);
        party_destroy(party);
        kept[end] = heard[end];
        heard[end] = (PawlBuffer){0};
        pawl_buffer_free(&heard[!end]);
    }
    return &kept[end];
}

/* A transport with one peer, which says what a conversation has. */
typedef struct Script {
    const Party *party;
    const char *at, *end;
    char *message; /* on the heap at its exact size, so that reading past it is caught */
    bool is_connected, was_refused;
} Script;

static bool poll_script(void *user, PawlTransportEvent *event)
{
    Script *script = user;
    *event = (PawlTransportEvent){.type = PAWL_PEER_CONNECTED, .peer = 1};
    if (!script->is_connected) {
        script->is_connected = true;
        return true;
    }
    const char *at = script->at;
    Message message;
    if (!next_message(&at, script->end, &message) || message.frame > script->party->frame) {
        return false;
    }
    script->at = at;
    pawl_free(NULL, script->message);
    script->message = memcpy(pawl_alloc(NULL, message.size, 1), message.bytes, message.size);
    event->type = PAWL_PEER_MESSAGE;
    event->data = script->message;
    event->size = message.size;
    return true;
}

static void send_to_script(void *user, PawlPeer peer, const void *data, size_t size, bool reliable)
{
    (void)peer;
    (void)reliable;
    insist(size <= PAWL_MAX_MESSAGE_SIZE, &(PawlError){.message = "a message is too long"});
    ((Script *)user)->was_refused |= *(const uint8_t *)data == MESSAGE_BYE;
}

static void disconnect_script(void *user, PawlPeer peer)
{
    (void)user;
    (void)peer;
}

static bool run_conversation(End end, const char *bytes, size_t size)
{
    Party *party = party_create(2, 1);
    Script script = {.party = party, .at = bytes, .end = bytes + size};
    PawlSessionDesc desc = host_desc(end);
    Member *member = party_prepare(party, NULL, &desc);
    if (end == JOINER) {
        desc = (PawlSessionDesc){0};
        member = party_prepare(party, NULL, &desc);
    }
    desc.transport = (PawlTransport){.poll = poll_script,
                                     .send = send_to_script,
                                     .disconnect = disconnect_script,
                                     .user = &script};
    member_start(member, &desc);
    play(party, end == JOINER ? member : NULL, FRAMES);
    bool accepted = !script.was_refused;
    party_destroy(party);
    pawl_free(NULL, script.message);
    return accepted;
}

static Message longest_of(End end, MessageType type)
{
    const PawlBuffer *conversation = conversation_of(end);
    Message longest = {0};
    Message message;
    for (const char *at = conversation->data;
         next_message(&at, conversation->data + conversation->size, &message);) {
        longest = message.bytes[0] == (char)type && message.size > longest.size ? message : longest;
    }
    insist(longest.size, &(PawlError){.message = "the match has no message of this type"});
    return longest;
}

static bool run_message(End end, MessageType type, const char *bytes, size_t size)
{
    const PawlBuffer *conversation = conversation_of(end);
    const char *replaced = longest_of(end, type).bytes;
    PawlBuffer changed = {0};
    Message message;
    for (const char *at = conversation->data;
         next_message(&at, conversation->data + conversation->size, &message);) {
        append_message(&changed,
                       message.bytes == replaced ? (Message){message.frame, bytes, size} : message);
    }
    bool accepted = run_conversation(end, changed.data, changed.size);
    pawl_buffer_free(&changed);
    return accepted;
}

#define MESSAGE_TARGET(name, end, type)                                                            \
    static bool run_##name(const char *bytes, size_t size)                                         \
    {                                                                                              \
        return run_message(end, type, bytes, size);                                                \
    }                                                                                              \
    static void make_##name(PawlBuffer *bytes)                                                     \
    {                                                                                              \
        Message message = longest_of(end, type);                                                   \
        pawl_buffer_append(bytes, message.bytes, message.size);                                    \
    }

#define CONVERSATION_TARGET(name, end)                                                             \
    static bool run_##name(const char *bytes, size_t size)                                         \
    {                                                                                              \
        return run_conversation(end, bytes, size);                                                 \
    }                                                                                              \
    static void make_##name(PawlBuffer *bytes)                                                     \
    {                                                                                              \
        pawl_buffer_append(bytes, conversation_of(end)->data, conversation_of(end)->size);         \
    }

CONVERSATION_TARGET(to_host, HOST)
MESSAGE_TARGET(hello, HOST, MESSAGE_HELLO)
MESSAGE_TARGET(received, HOST, MESSAGE_RECEIVED)
MESSAGE_TARGET(ready, HOST, MESSAGE_READY)
MESSAGE_TARGET(joiner_inputs, HOST, MESSAGE_INPUTS)
MESSAGE_TARGET(desync, HOST, MESSAGE_DESYNC)
MESSAGE_TARGET(difference, HOST, MESSAGE_DIFFERENCE)
MESSAGE_TARGET(joiner_bye, HOST, MESSAGE_BYE)
CONVERSATION_TARGET(to_joiner, JOINER)
MESSAGE_TARGET(roster, JOINER, MESSAGE_ROSTER)
MESSAGE_TARGET(parcel, JOINER, MESSAGE_PARCEL)
MESSAGE_TARGET(piece, JOINER, MESSAGE_PIECE)
MESSAGE_TARGET(host_inputs, JOINER, MESSAGE_INPUTS)
MESSAGE_TARGET(host_bye, JOINER, MESSAGE_BYE)

const Target session_targets[] = {
    {.name = "session-to-host", .run = run_to_host, .make_seed = make_to_host},
    {.name = "session-hello", .run = run_hello, .make_seed = make_hello},
    {.name = "session-received", .run = run_received, .make_seed = make_received},
    {.name = "session-ready", .run = run_ready, .make_seed = make_ready},
    {.name = "session-joiner-inputs", .run = run_joiner_inputs, .make_seed = make_joiner_inputs},
    {.name = "session-desync", .run = run_desync, .make_seed = make_desync},
    {.name = "session-difference", .run = run_difference, .make_seed = make_difference},
    {.name = "session-joiner-bye", .run = run_joiner_bye, .make_seed = make_joiner_bye},
    {.name = "session-to-joiner", .run = run_to_joiner, .make_seed = make_to_joiner},
    {.name = "session-roster", .run = run_roster, .make_seed = make_roster},
    {.name = "session-parcel", .run = run_parcel, .make_seed = make_parcel},
    {.name = "session-piece", .run = run_piece, .make_seed = make_piece},
    {.name = "session-host-inputs", .run = run_host_inputs, .make_seed = make_host_inputs},
    {.name = "session-host-bye", .run = run_host_bye, .make_seed = make_host_bye},
    {0},
};
