#include "party.h"

#include "session/protocol.h"

#include <stdio.h>
#include <string.h>

const PawlLinkRoute bad_route = {
    .round_trip = 0.15, .jitter = 0.05, .loss = 0.1, .duplicates = 0.05};

static void require(bool ok, const char *cause)
{
    if (!ok) {
        fprintf(stderr, "party: %s\n", cause);
        abort();
    }
}

static bool is_inputs(const void *message)
{
    return *(const uint8_t *)message == MESSAGE_INPUTS;
}

static bool poll(void *user, PawlTransportEvent *event)
{
    Member *member = user;
    while (member->transport.poll(member->transport.user, event)) {
        bool is_message = event->type == PAWL_PEER_MESSAGE;
        if (is_message && member->is_deaf && is_inputs(event->data)) {
            continue;
        }
        if (is_message && member->party->watch) {
            member->party->watch(member, event);
        }
        return true;
    }
    return false;
}

static void send(void *user, PawlPeer peer, const void *data, size_t size, bool reliable)
{
    Member *member = user;
    require(size <= PAWL_MAX_MESSAGE_SIZE, "a message is too long");
    if (reliable || !member->is_mute) {
        member->transport.send(member->transport.user, peer, data, size, reliable);
    }
}

static void disconnect(void *user, PawlPeer peer)
{
    Member *member = user;
    member->transport.disconnect(member->transport.user, peer);
}

static void write_log(void *user, PawlLogLevel level, const char *message)
{
    (void)level;
    Member *member = user;
    size_t used = strlen(member->log);
    used = used + strlen(message) + 2 < sizeof member->log ? used : 0;
    pawl_format(member->log + used, sizeof member->log - used, "%s\n", message);
}

static bool load(void *user, const void *content, size_t size, PawlSessionWorld *world,
                 PawlError *error)
{
    Member *member = user;
    if (member->load_fault) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s", member->load_fault);
    }
    rink_close(&member->rink);
    bool ok = rink_open(&member->rink, member->party->seats, content, size,
                        member->party->allocator, error);
    world->stepper = member->rink.stepper;
    return ok;
}

Party *party_create(uint32_t seats, uint64_t seed)
{
    Party *party = pawl_alloc(NULL, 1, sizeof *party);
    require(party, "no memory");
    party->link = pawl_link_create(&(PawlLinkDesc){.seed = seed}, NULL);
    party->seats = seats;
    party->host = party->members;
    party->host->thumb = pawl_random_seed(seed, 1);
    return party;
}

static Member *vacant_member(Party *party)
{
    for (size_t i = 1; i < party->count; i++) {
        if (!party->members[i].session) {
            return &party->members[i];
        }
    }
    require(party->count < PAWL_COUNT(party->members), "too many members");
    return &party->members[party->count++];
}

Member *party_prepare(Party *party, const PawlLinkRoute *route, PawlSessionDesc *desc)
{
    PawlRandom thumb = {pawl_random_next(&party->host->thumb)};
    Member *member = vacant_member(party);
    *member = (Member){.party = party, .thumb = thumb};
    if (member == party->host) {
        member->transport = pawl_link_host(party->link);
        require(rink_open(&member->rink, party->seats, desc->world.content,
                          desc->world.content_size, party->allocator, NULL),
                "no rink");
        desc->world.stepper = member->rink.stepper;
    } else {
        require(pawl_link_connect(party->link, route, &member->transport, NULL), "no connection");
        desc->load = load;
        desc->user = member;
        desc->game = desc->game ? desc->game : "rink";
        desc->version = desc->version ? desc->version : 1;
    }
    desc->transport =
        (PawlTransport){.poll = poll, .send = send, .disconnect = disconnect, .user = member};
    desc->code = desc->code ? desc->code : PARTY_CODE;
    desc->log = (PawlLog){.write = write_log, .user = member};
    desc->allocator = party->allocator;
    return member;
}

void member_start(Member *member, const PawlSessionDesc *desc)
{
    PawlError error;
    bool hosting = member == member->party->host;
    member->session = (hosting ? pawl_session_host : pawl_session_join)(desc, &error);
    require(member->session, error.message);
    member->status = pawl_session_status(member->session);
}

Party *party_host(uint32_t seats, PawlSessionDesc desc)
{
    Party *party = party_create(seats, 1);
    member_start(party_prepare(party, NULL, &desc), &desc);
    return party;
}

Member *party_join(Party *party, const PawlLinkRoute *route, PawlSessionDesc desc)
{
    Member *member = party_prepare(party, route, &desc);
    member_start(member, &desc);
    return member;
}

void member_leave(Member *member)
{
    rink_close(&member->rink);
    pawl_session_destroy(member->session);
    member->session = NULL;
    member->status = NULL;
}

void party_destroy(Party *party)
{
    for (size_t i = 0; i < party->count; i++) {
        member_leave(&party->members[i]);
    }
    pawl_link_destroy(party->link);
    pawl_free(NULL, party);
}

static void move_thumb(Member *member)
{
    RinkInput *input = &member->input;
    if (pawl_random_below(&member->thumb, 20) == 0) {
        input->stick.x = pawl_random_between(&member->thumb, -1, 1);
        input->stick.y = pawl_random_between(&member->thumb, -1, 1);
    }
    bool turns = pawl_random_below(&member->thumb, 4) == 0;
    input->turn = turns ? pawl_random_between(&member->thumb, -0.1f, 0.1f) : 0;
    input->shout = !member->shouts_no_more && pawl_random_below(&member->thumb, 30) == 0;
}

static void hear_noises(Member *member)
{
    PawlEvents noises = pawl_event_list_read(&member->rink.noises);
    for (const Noise *noise = noises.first; noise != noises.end; noise++) {
        member->shouts_heard[noise->seat] += noise->is_shout;
    }
    noises = pawl_event_list_cancelled(&member->rink.noises);
    for (const Noise *noise = noises.first; noise != noises.end; noise++) {
        member->shouts_cancelled += noise->is_shout;
        member->others_cancelled += !noise->is_shout;
    }
}

static void take_turn(Member *member)
{
    pawl_session_update(member->session, 1000 + member->party->time * (1 + member->drift));
    member->jumps += member->status->jumped;
    while (pawl_session_step_is_due(member->session)) {
        if (!member->is_scripted) {
            move_thumb(member);
        }
        RinkInput inputs[PAWL_MAX_SEATS];
        for (size_t seat = 0; seat < PAWL_MAX_SEATS; seat++) {
            inputs[seat] = member->input;
        }
        member->shouts += member->input.shout;
        member->input.shout = false;
        pawl_session_step(member->session, inputs);
        hear_noises(member);
    }
}

static void compare_hashes(Party *party, Member *member)
{
    const Member *host = party->host;
    if (!member->rink.state || !host->session ||
        pawl_state_content_hash(member->rink.state) != pawl_state_content_hash(host->rink.state)) {
        return;
    }
    if (member->compared_world != member->status->worlds) {
        member->compared_world = member->status->worlds;
        member->compared_step = 0;
    }
    while (member->compared_step < member->status->confirmed &&
           member->compared_step < host->status->confirmed) {
        uint64_t own = 0;
        uint64_t truth = 0;
        member->compared_step++;
        if (pawl_session_hash(member->session, member->compared_step, &own) &&
            pawl_session_hash(host->session, member->compared_step, &truth)) {
            party->compared++;
            party->disagreed += own != truth;
        }
    }
}

void party_frame(Party *party)
{
    party->time = ++party->frame / 60.0;
    pawl_link_set_time(party->link, party->time);
    for (Member *member = party->members; member < party->members + party->count; member++) {
        bool has_turn = !member->frames_a_turn || party->frame % member->frames_a_turn == 0;
        if (member->session && has_turn && party->time >= member->frozen_until) {
            take_turn(member);
            if (member != party->host) {
                compare_hashes(party, member);
            }
        }
    }
}

void party_run(Party *party, double seconds)
{
    for (int frames = (int)(seconds * 60 + 0.5); frames > 0; frames--) {
        party_frame(party);
    }
}
