/* Online play for any stepper. Peers exchange inputs, guess those that have not come, and roll back
 * when a guess was wrong. A session has no socket and no clock, and opens no file.
 *
 *     PawlSessionDesc desc = {.transport = transport, .code = code, .world.stepper = stepper};
 *     PawlSession *session = hosting ? pawl_session_host(&desc, &error)
 *                                    : pawl_session_join(&desc, &error);
 *     const PawlSessionStatus *status = pawl_session_status(session);
 *     while (pawl_session_update(session, seconds_now())) {       each frame
 *         while (pawl_session_step_is_due(session)) {
 *             inputs[status->local_seats[0]] = read_input();
 *             pawl_session_step(session, inputs);                 then read events
 *         }
 *         draw();
 *     }
 *
 * A seat is one of the stepper's input rows. "Step n" is the state after n steps of this world. */
#ifndef PAWL_CORE_SESSION_H
#define PAWL_CORE_SESSION_H

#include <pawl/core/diff.h>
#include <pawl/core/log.h>
#include <pawl/core/recorder.h>
#include <pawl/core/transport.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_SEATS 8
#define PAWL_MAX_SPECTATORS 8
#define PAWL_MAX_INPUT_DELAY 15
#define PAWL_MAX_SESSION_INPUT_SIZE 256             /* bytes in one input row */
#define PAWL_MAX_SESSION_CONTENT ((size_t)32 << 20) /* bytes of content, and of a packed state */
#define PAWL_PLAYER_NAME_SIZE 32                    /* with the zero; longer names are cut */
#define PAWL_MAX_JOIN_CODE 32

typedef struct PawlSession PawlSession;

/* What is played. Only the session may step or change its state. */
typedef struct PawlSessionWorld {
    PawlStepper stepper; /* to record the match, the host gives a recorder's */
    /* Describes the replay of a desync. What it points to must last as long as the world. */
    PawlRecorderDesc replay;
    /* The host's only: */
    const void *content; /* what joiners build this world from; copied, and may be NULL */
    size_t content_size;
    uint32_t last_step; /* the match finishes there; 0: it goes on */
} PawlSessionWorld;

typedef struct PawlSessionDesc {
    PawlTransport transport; /* must outlive the session */
    /* The join code. Case, spaces and dashes do not count, and O is 0, and I and L are 1. */
    const char *code;
    PawlSessionWorld world; /* a joiner gives this or `load` */

    const char *names[PAWL_MAX_SEATS]; /* of the players at this machine; NULL: "Player 2" */
    uint32_t local_players;            /* 0: 1 */
    bool spectate;                     /* take no seat */
    uint32_t input_delay; /* steps before local input counts, for fewer corrections elsewhere */
    double timeout;       /* seconds of silence that end a connection; 0: 30 */

    /* The host's only: */
    uint32_t players_to_start; /* step 0 waits for this many seats to be taken, bots' included */
    uint32_t steps_per_second; /* 0: 60; at most 240 */

    /* A joiner's only. Builds the host's world from its content, which is untrusted, is followed by
     * a zero, and lasts until the next call. It is called by pawl_session_update, on joining and at
     * each change of world, and may destroy the world before. */
    bool (*load)(void *user, const void *content, size_t size, PawlSessionWorld *world,
                 PawlError *error);
    void *user;
    /* With `load`, as its steppers will have them, so that another game is refused at once. */
    const char *game;
    uint32_t version;
    uint32_t engine_version; /* 0: compared only after `load` */

    PawlLog log; /* who joined, left or was refused, and desyncs */
    const PawlAllocator *allocator;
} PawlSessionDesc;

typedef enum PawlSessionPhase {
    PAWL_SESSION_CONNECTING, /* a joiner has not been admitted yet */
    PAWL_SESSION_LOADING,    /* a joiner is getting the world: do not draw it */
    PAWL_SESSION_WAITING,    /* at step 0, for players to join or load */
    PAWL_SESSION_PLAYING,
    PAWL_SESSION_FINISHED, /* `last_step` is confirmed, and agrees with the host's */
    PAWL_SESSION_CLOSED,   /* refused, dropped or left by the host: see `error` */
} PawlSessionPhase;

typedef struct PawlSessionSeat {
    bool taken, local, bot;
    bool loading;  /* its player is getting the world */
    bool trouble;  /* its player has not been heard lately, or the host stood in for an input */
    uint32_t ping; /* the round trip between its player and the host, in milliseconds */
    char name[PAWL_PLAYER_NAME_SIZE]; /* valid UTF-8, with no control characters */
} PawlSessionSeat;

typedef struct PawlDesync {
    uint32_t step;
    PawlDifference difference; /* `a` is the host's and `b` the joiner's; empty until known */
} PawlDesync;

typedef struct PawlSessionStatus {
    PawlSessionPhase phase;
    PawlError error; /* why it is closed */
    bool hosting;
    uint32_t worlds;    /* how many this peer has had: it changes with the world */
    uint32_t step;      /* of the live state, which rests on guesses after `confirmed` */
    uint32_t confirmed; /* no correction reaches this step or an earlier one */
    uint32_t last_step;
    float blend; /* the part of a step that has passed since `step`, from 0 to 1 */

    uint32_t seat_count, spectators;
    PawlSessionSeat seats[PAWL_MAX_SEATS];
    uint32_t local_count; /* the players at this machine, without bots */
    uint32_t local_seats[PAWL_MAX_SEATS];
    uint32_t ping;       /* to the host */
    bool trouble;        /* with the link to the host */
    float load_progress; /* of what is being received, from 0 to 1 */

    /* What the last update did to the live state. Nothing else corrects or replaces it. */
    uint32_t corrected_steps; /* it ran this many again: smooth what moved */
    bool jumped;              /* it loaded a state or skipped ahead: do not blend or smooth */

    /* Totals. */
    uint64_t rollbacks, steps_run_again;
    uint64_t waits;     /* updates in which a step was held back for lack of the host's inputs */
    uint64_t stand_ins; /* inputs that the host made up; a joiner counts its own that it lost so */
    uint64_t bytes_sent, messages_sent, bytes_received;
    uint32_t desyncs;  /* a joiner's own; on the host, everyone's */
    PawlDesync desync; /* the latest */
} PawlSessionStatus;

/* Both return NULL on failure. A joiner learns of a refusal later, as PAWL_SESSION_CLOSED. */
PawlSession *pawl_session_host(const PawlSessionDesc *desc, PawlError *error);
PawlSession *pawl_session_join(const PawlSessionDesc *desc, PawlError *error);
/* Tells the peers, and leaves. It does not touch the world, which may be gone. */
void pawl_session_destroy(PawlSession *session);

/* Receives, corrects the past and keeps time. Call it each frame, in menus too, with a clock that
 * never goes back. Returns false once the session is finished or closed. */
bool pawl_session_update(PawlSession *session, double seconds);
bool pawl_session_step_is_due(const PawlSession *session);
/* Runs a step, if one is due, and sends its inputs. `inputs` has a row for each seat, of which only
 * the local ones are read: this machine's players and bots. NULL is no input. */
void pawl_session_step(PawlSession *session, const void *inputs);

/* It lasts as long as the session, and is always up to date. */
const PawlSessionStatus *pawl_session_status(const PawlSession *session);
/* The hash of a confirmed step. False if this peer did not run it, or did 1,024 steps ago. */
bool pawl_session_hash(const PawlSession *session, uint32_t step, uint64_t *hash);
/* The steps that led a joiner to its latest desync, as it ran them, for pawl_recorder_write. NULL
 * if there are none. It lasts until the next update. */
const PawlRecorder *pawl_session_desync_replay(const PawlSession *session);

/* The rest is for the host. */

/* Takes everyone to another world with as many seats, starting from its state as it is now. After
 * success the old one is not used again; after failure it goes on. */
bool pawl_session_change_world(PawlSession *session, const PawlSessionWorld *world,
                               PawlError *error);
/* Gives an empty seat to a bot, whose inputs the host supplies, and returns it; -1 if there is
 * none. A joiner who finds no empty seat takes a bot's. */
int pawl_session_add_bot(PawlSession *session, const char *name);
/* Removes a bot, or disconnects the joiner who has the seat. */
void pawl_session_remove(PawlSession *session, uint32_t seat);

typedef struct PawlJoinCode {
    char text[10]; /* "7KQ2-M9XD" */
} PawlJoinCode;

/* Spells 40 of these bits, which must come from the system's entropy, as a code. */
PawlJoinCode pawl_join_code(uint64_t entropy);

PAWL_END_DECLS

#endif
