/* A game of its own, played online. Only play_online knows that there is a network.
 *
 *     online host 127.0.0.1              prints its port and code; 0.0.0.0 lets other machines in
 *     online join 127.0.0.1:PORT CODE */
#include <pawl/core/platform.h>
#include <pawl/net.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

enum { PLAYERS = 2, PUCK = PLAYERS, DISCS, STEPS = 180 };

static void step_rink(void *user, const void *inputs, bool again)
{
    (void)again;
    Disc *discs = user, *puck = &discs[PUCK];
    for (int player = 0; player < PLAYERS; player++) {
        Disc *skater = &discs[player];
        PawlVec2 push = glms_vec2_scale(((const Input *)inputs)[player].stick, 0.02f);
        skater->velocity = glms_vec2_add(glms_vec2_scale(skater->velocity, 0.9f), push);
        PawlVec2 away = glms_vec2_sub(puck->position, skater->position);
        if (glms_vec2_norm(away) < 1 && glms_vec2_dot(away, puck->velocity) <= 0) {
            puck->velocity = glms_vec2_add(skater->velocity, glms_vec2_scale(away, 0.1f));
        }
    }
    for (Disc *disc = discs; disc < discs + DISCS; disc++) {
        for (int axis = 0; axis < 2; axis++) {
            float place = disc->position.raw[axis] + disc->velocity.raw[axis];
            disc->position.raw[axis] = pawl_clamp(place, -4, 4);
            disc->velocity.raw[axis] *= disc->position.raw[axis] == place ? 1 : -1;
        }
    }
}

static void require(bool ok, const PawlError *error)
{
    if (!ok) {
        fprintf(stderr, "online: %s\n", pawl_error_text(error).text);
        exit(EXIT_FAILURE);
    }
}

static PawlStepper create_rink(void)
{
    PawlError error;
    PawlState *state = pawl_state_create(NULL, &error);
    require(state, &error);
    const PawlTableDesc desc = {
        .name = "disc", .type = &disc_type, .capacity = DISCS, .count = DISCS, .fixed = true};
    PawlTable *table = pawl_state_add_table(state, &desc, &error);
    require(table, &error);
    Disc *discs = table->rows;
    discs[0].position = pawl_vec2(-2, 0.5f);
    discs[1].position = pawl_vec2(3, 0);
    return (PawlStepper){.game = "rink",
                         .state = state,
                         .input_type = &input_type,
                         .players = PLAYERS,
                         .step = step_rink,
                         .user = discs};
}

/* In place of a gamepad, this machine's skater chases the puck. */
static const Input *read_inputs(const PawlStepper *game, const PawlSessionStatus *status)
{
    static Input inputs[PLAYERS];
    const Disc *discs = game->user;
    uint32_t me = status->local_seats[0];
    PawlVec2 way = glms_vec2_sub(discs[PUCK].position, discs[me].position);
    inputs[me].stick = glms_vec2_clamp(way, -1, 1);
    return inputs;
}

/* In place of a window. */
static void draw(const PawlNet *net, const PawlSessionStatus *status, const char *code)
{
    static bool invited;
    if (status->hosting && !invited) {
        printf("join at port %u with the code %s\n", pawl_net_port(net), code);
        invited = fflush(stdout) == 0;
    }
    pawl_sleep(1.0 / 120);
}

static void show_end(const PawlStepper *game, const PawlSessionStatus *status)
{
    require(status->phase == PAWL_SESSION_FINISHED, &status->error);
    printf("%" PRIu64 " rollbacks, hash %016" PRIx64 "\n", status->rollbacks,
           pawl_state_hash(game->state));
}

static void play_online(PawlSessionDesc desc, bool host, PawlNetDesc where)
{
    PawlError error;
    PawlNet *net = host ? pawl_net_host(&where, &error) : pawl_net_join(&where, &error);
    require(net, &error);
    desc.transport = pawl_net_transport(net);
    PawlSession *session = (host ? pawl_session_host : pawl_session_join)(&desc, &error);
    require(session, &error);
    const PawlSessionStatus *status = pawl_session_status(session);
    while (pawl_session_update(session, pawl_monotonic_time())) {
        while (pawl_session_step_is_due(session)) {
            pawl_session_step(session, read_inputs(&desc.world.stepper, status));
        }
        draw(net, status, desc.code);
    }
    show_end(&desc.world.stepper, status);
    pawl_session_destroy(session);
    pawl_net_destroy(net);
}

int main(int argc, char **argv)
{
    bool host = argc == 3 && strcmp(argv[1], "host") == 0;
    if (!host && (argc != 4 || strcmp(argv[1], "join") != 0)) {
        fputs("Usage: online host ADDRESS, or online join ADDRESS:PORT CODE\n", stderr);
        return 2;
    }
    PawlError error;
    PawlJoinCode code;
    require(pawl_net_random_code(&code, &error), &error);
    PawlStepper game = create_rink();
    const PawlSessionDesc desc = {.code = host ? code.text : argv[3],
                                  .world = {.stepper = game, .last_step = STEPS},
                                  .players_to_start = PLAYERS};
    play_online(desc, host, (PawlNetDesc){.address = argv[2], .any_port = true});
    pawl_state_destroy(game.state);
    return EXIT_SUCCESS;
}
