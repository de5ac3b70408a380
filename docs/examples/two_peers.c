/* Two peers play one game over a bad link. Neither waits for the other's input: each guesses it,
 * rolls back when the guess proves wrong, and both end in the same state. */
#include <pawl/core.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The game: two skaters shove a puck around a rink. */

typedef struct Disc {
    PawlVec2 position, velocity;
} Disc;

typedef struct Input {
    PawlVec2 stick;
} Input;

static const PawlField disc_fields[] = {
    PAWL_FIELD(Disc, position, PAWL_VEC2),
    PAWL_FIELD(Disc, velocity, PAWL_VEC2),
};
static const PawlRowType disc_type = PAWL_ROW_TYPE(Disc, disc_fields);
static const PawlField input_fields[] = {PAWL_FIELD_RANGE(Input, stick, PAWL_VEC2, -1, 1)};
static const PawlRowType input_type = PAWL_ROW_TYPE(Input, input_fields);

enum { PLAYERS = 2, PUCK = PLAYERS, DISCS };

typedef struct Hit {
    int player;
} Hit;

typedef struct Rink {
    Disc *discs;
    Hit room[32];
    PawlEventList hits; /* a game would play a sound for each */
} Rink;

static void step_rink(void *user, const void *inputs, bool again)
{
    Rink *rink = user;
    Disc *puck = &rink->discs[PUCK];
    pawl_event_lists_clear(&rink->hits, 1);
    for (int player = 0; player < PLAYERS; player++) {
        Disc *skater = &rink->discs[player];
        PawlVec2 push = glms_vec2_scale(((const Input *)inputs)[player].stick, 0.02f);
        skater->velocity = glms_vec2_add(glms_vec2_scale(skater->velocity, 0.9f), push);
        PawlVec2 away = glms_vec2_sub(puck->position, skater->position);
        if (glms_vec2_norm(away) < 1 && glms_vec2_dot(away, puck->velocity) <= 0) {
            puck->velocity = glms_vec2_add(skater->velocity, glms_vec2_scale(away, 0.1f));
            pawl_event_list_add(&rink->hits, &(Hit){player});
        }
    }
    for (Disc *disc = rink->discs; disc < rink->discs + DISCS; disc++) {
        for (int axis = 0; axis < 2; axis++) {
            float place = disc->position.raw[axis] + disc->velocity.raw[axis];
            disc->position.raw[axis] = pawl_clamp(place, -4, 4);
            disc->velocity.raw[axis] *= disc->position.raw[axis] == place ? 1 : -1;
        }
    }
    pawl_event_lists_end_step(&rink->hits, 1, again);
}

/* The link, one way. Time is counted in frames of 1/60 s. */

enum { STEPS = 3600, WINDOW = 32, DELAY = 9 /* 150 ms */, JITTER = 3, LOSS_PERCENT = 10 };

/* Repeats every input not yet acknowledged, so a lost packet needs no resending. */
typedef struct Packet {
    uint32_t acknowledged; /* how many of the receiver's inputs the sender has */
    uint32_t first, count;
    Input inputs[WINDOW];
} Packet;

typedef struct Link {
    PawlRandom random;
    Packet packets[DELAY + JITTER + 1];
    uint32_t arrivals[DELAY + JITTER + 1]; /* 0: lost */
    int lost;
} Link;

static void link_send(Link *link, const Packet *packet, uint32_t frame)
{
    size_t slot = frame % PAWL_COUNT(link->packets);
    bool lost = pawl_random_below(&link->random, 100) < LOSS_PERCENT;
    uint32_t delay = DELAY - JITTER + pawl_random_below(&link->random, 2 * JITTER + 1);
    link->packets[slot] = *packet;
    link->arrivals[slot] = lost ? 0 : frame + delay;
    link->lost += lost;
}

/* A peer. */

typedef struct Peer {
    uint32_t me;
    PawlState *state;
    Rink rink;
    PawlRollback *rollback;
    PawlRandom thumb;
    Input mine[STEPS], theirs[STEPS];
    uint32_t received, acknowledged; /* inputs, counted from step 0 */
    int rollbacks, steps_again, hits, hits_cancelled;
} Peer;

static void require(bool ok, const PawlError *error)
{
    if (!ok) {
        fprintf(stderr, "two-peers: %s %s\n", error->path, error->message);
        exit(EXIT_FAILURE);
    }
}

static void peer_start(Peer *peer, uint32_t me)
{
    PawlError error;
    peer->me = me;
    peer->thumb = pawl_random_seed(1, me);
    peer->state = pawl_state_create(NULL, &error);
    require(peer->state, &error);
    PawlTableDesc desc = {"disc", &disc_type, .capacity = DISCS, .count = DISCS, .fixed = true};
    PawlTable *discs = pawl_state_add_table(peer->state, &desc, &error);
    require(discs, &error);
    peer->rink.discs = discs->rows;
    peer->rink.discs[0].position.x = -2;
    peer->rink.discs[1].position.x = 2;
    peer->rink.hits = (PawlEventList){
        .items = peer->rink.room, .size = sizeof(Hit), .capacity = PAWL_COUNT(peer->rink.room)};
    const PawlStepper stepper = {
        .game = "rink",
        .state = peer->state,
        .input_type = &input_type,
        .players = PLAYERS,
        .step = step_rink,
        .user = &peer->rink,
        .events = &peer->rink.hits,
        .event_list_count = 1,
    };
    peer->rollback = pawl_rollback_create(&stepper, WINDOW, &error);
    require(peer->rollback, &error);
}

/* The other's input: what it sent, or else a guess that it still holds the last thing it sent. */
static Input their_input(const Peer *peer, uint32_t step)
{
    if (step < peer->received) {
        return peer->theirs[step];
    }
    return peer->received ? peer->theirs[peer->received - 1] : (Input){0};
}

static void peer_receive(Peer *peer, const Packet *packet)
{
    if (packet->acknowledged > peer->acknowledged) {
        peer->acknowledged = packet->acknowledged;
    }
    for (; peer->received < packet->first + packet->count; peer->received++) {
        peer->theirs[peer->received] = packet->inputs[peer->received - packet->first];
    }
}

static void peer_correct_guesses(Peer *peer)
{
    PawlRollback *rollback = peer->rollback;
    for (uint64_t step = pawl_rollback_oldest(rollback); step < pawl_rollback_now(rollback);
         step++) {
        PawlError error;
        Input input = their_input(peer, (uint32_t)step);
        require(pawl_rollback_set_input(rollback, step, 1 - peer->me, &input, &error), &error);
    }
    uint32_t steps = pawl_rollback_resimulate(rollback); /* 0 if every guess was right */
    peer->rollbacks += steps > 0;
    peer->steps_again += (int)steps;
}

static void peer_step(Peer *peer)
{
    uint32_t now = (uint32_t)pawl_rollback_now(peer->rollback);
    /* Wait, rather than run so far ahead that a correction or a packet would not fit. */
    if (now == STEPS || now >= peer->received + WINDOW || now >= peer->acknowledged + WINDOW) {
        return;
    }
    if (now == 0 || pawl_random_below(&peer->thumb, 20) == 0) {
        float angle = pawl_random_between(&peer->thumb, -PAWL_PI, PAWL_PI);
        peer->mine[now].stick = pawl_vec2(pawl_cos(angle), pawl_sin(angle));
    } else {
        peer->mine[now] = peer->mine[now - 1];
    }
    Input inputs[PLAYERS];
    inputs[peer->me] = peer->mine[now];
    inputs[1 - peer->me] = their_input(peer, now);
    pawl_rollback_step(peer->rollback, inputs);
}

static void peer_frame(Peer *peer, const Link *in, Link *out, uint32_t frame)
{
    for (size_t i = 0; i < PAWL_COUNT(in->packets); i++) {
        if (in->arrivals[i] == frame) {
            peer_receive(peer, &in->packets[i]);
        }
    }
    peer_correct_guesses(peer);
    peer_step(peer);
    peer->hits += (int)pawl_event_list_read(&peer->rink.hits).count;
    peer->hits_cancelled += (int)pawl_event_list_cancelled(&peer->rink.hits).count;
    Packet packet = {.acknowledged = peer->received, .first = peer->acknowledged};
    for (; packet.first + packet.count < pawl_rollback_now(peer->rollback); packet.count++) {
        packet.inputs[packet.count] = peer->mine[packet.first + packet.count];
    }
    link_send(out, &packet, frame);
}

int main(void)
{
    static Peer peers[PLAYERS];
    static Link links[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        peer_start(&peers[i], i);
        links[i].random = pawl_random_seed(2, i);
    }
    for (uint32_t frame = 1; peers[0].received < STEPS || peers[1].received < STEPS; frame++) {
        peer_frame(&peers[0], &links[1], &links[0], frame);
        peer_frame(&peers[1], &links[0], &links[1], frame);
    }

    PawlDifference difference;
    bool differ = pawl_state_diff(peers[0].state, peers[1].state, &difference);
    if (differ) {
        printf("%s is %s on one peer and %s on the other\n", difference.field, difference.a,
               difference.b);
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        Peer *peer = &peers[i];
        printf("peer %u: %d packets lost, %d rollbacks, %d steps run again, %d hits heard, "
               "%d cancelled, hash %016" PRIx64 "\n",
               i, links[i].lost, peer->rollbacks, peer->steps_again, peer->hits,
               peer->hits_cancelled, pawl_state_hash(peer->state));
        pawl_rollback_destroy(peer->rollback);
        pawl_state_destroy(peer->state);
    }
    return differ ? EXIT_FAILURE : EXIT_SUCCESS;
}
