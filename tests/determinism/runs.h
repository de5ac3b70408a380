/* Long games of both kinds, each played by a seeded pilot so that it meets what it is meant to. */
#ifndef DETERMINISM_RUNS_H
#define DETERMINISM_RUNS_H

#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/match3.h>

typedef struct Run Run;

enum { RUN_SEATS = 3 };

typedef union RunInput {
    PawlInput seats[RUN_SEATS]; /* of a match */
    PawlInput level;
    PawlMatch3Input stage;
} RunInput;

/* What a game provides. */
typedef struct RunGame {
    bool (*open)(Run *run, const char *path, PawlIssues *issues);
    PawlRecorder *(*record)(Run *run, PawlError *error);
    /* Changes `run->input`. */
    void (*steer)(Run *run);
    /* The bits of what the last step showed. */
    uint32_t (*watch)(const Run *run);
    const char *const *sights; /* a name for each bit */
} RunGame;

typedef struct RunDesc {
    const char *name, *content;
    const RunGame *game;
    uint32_t steps;
    uint32_t must_see;
    bool monsters, fights, capsule;
    bool levels_gaze; /* the pilot halves its pitch at each decision, for ever */
} RunDesc;

struct Run {
    const RunDesc *desc;
    PawlStepper stepper;
    PawlKinds *kinds;
    PawlLevel *level;
    PawlSim *sim;
    PawlStage *stage;
    PawlMatch3 *match3;
    /* The pilot's: */
    PawlRandom random;
    RunInput input;
    uint32_t steps, waypoint, patience;
    uint32_t seen;
};

enum {
    SAW_TURN = 1 << 0,
    SAW_FALL = 1 << 1,
    SAW_LIFT = 1 << 2,
    SAW_STAIRS = 1 << 3,
    SAW_STACK_SHOVED = 1 << 4,
    SAW_CHASE = 1 << 5,
    SAW_DEATH = 1 << 6,
    SAW_BLAST = 1 << 7,
    SAW_SPAWN = 1 << 8,
    SAW_SUBNORMAL = 1 << 9,
    SAW_SLANT = 1 << 10,
    SAW_TURNTABLE = 1 << 11,
};

/* A match's bits. */
enum {
    SAW_FULL_HOUSE = 1 << 0,
    SAW_LEAVING = 1 << 1,
    SAW_HANDOVER = 1 << 2,
    SAW_FRAG = 1 << 3,
    SAW_RESPAWN = 1 << 4,
    SAW_TAKING = 1 << 5,
    SAW_WHOLE_MATCH = (1 << 6) - 1,
};

/* A race's bits. */
enum {
    SAW_HANDING_BACK = 1 << 0,
    SAW_CRASH = 1 << 1,
    SAW_TERRAIN = 1 << 2,
    SAW_RECOVERY = 1 << 3,
    SAW_FINISH = 1 << 4,
    SAW_WHOLE_RACE = (1 << 5) - 1,
};

/* A stage's bits are its five specials, each swapped with each. */
#define SAW_EVERY_COMBINATION ((1U << PAWL_SPECIAL_COUNT * PAWL_SPECIAL_COUNT) - 1)
/* A modern stage's are the kinds of event that version 2 adds. */
#define SAW_EVERY_MODERN_EVENT ((1U << PAWL_TURN_KIND_COUNT) - (1U << PAWL_TURN_TAP))

extern const RunGame level_game, match_game, race_game, stage_game, modern_stage_game;

/* For games of levels. `desc` needs no level or seed, and for the shooter no kinds. */
bool run_open_sim(Run *run, const char *path, PawlSimDesc desc, PawlIssues *issues);
bool run_open_shooter(Run *run, const char *path, PawlSimDesc desc, PawlIssues *issues);
PawlRecorder *run_record_sim(Run *run, PawlError *error);

enum { RUN_COUNT = 14 };
extern const RunDesc runs[RUN_COUNT];

/* `folder` is this one. Close the run after a failure too. */
bool run_open(Run *run, const RunDesc *desc, const char *folder, PawlError *error);
void run_close(Run *run);
void run_end_recording(const Run *run, PawlRecorder *recorder);
/* Lets the pilot play a step through `stepper`, which leads to the run's own. */
void run_step(Run *run, const PawlStepper *stepper);
/* Fails, naming it, if there is something that the run was meant to meet and has not. */
bool run_saw_everything(const Run *run, PawlError *error);

#endif
