/* A toy simulation for two players: balls that bounce, follow one another, appear and vanish.
 * The files in fixtures/ were made with it, so its rules must stay as they are. */
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include <pawl/core.h>

typedef struct Ball {
    uint32_t generation;
    PawlVec3 position, velocity;
    PawlHandle leader;
    uint16_t bounces;
    bool heavy;
    uint8_t padding;
} Ball;

typedef struct Court {
    PawlRandom random;
    uint32_t step;
    float wind;
    PawlHandle newest;
} Court;

typedef struct Kick {
    float turn;
    uint8_t remove; /* a ball's index plus one, or 0 */
    bool spawn;
    uint8_t padding[2];
} Kick;

enum { YARD_PLAYERS = 2, YARD_BALLS = 32 };

typedef struct Yard {
    PawlState *state;
    PawlTable *balls;
    Court *court;
    PawlStepper stepper;
    uint32_t bounce_events; /* of the last step */
    /* For planting faults: */
    uint32_t nudge_at; /* the step on which ball 0 gains a little speed; 0: none */
    float drift;       /* state outside the block: it grows, and blows, unless it is 0 */
} Yard;

extern const PawlRowType ball_type, court_type, kick_type;

/* Starts with ten balls. `yard` must not move. Close it after a failure too. */
bool yard_open(Yard *yard, uint64_t seed, const PawlAllocator *allocator, PawlError *error);
void yard_close(Yard *yard);

typedef struct Kicks {
    Kick player[YARD_PLAYERS];
} Kicks;

/* Inputs that look random and are held for a while, as a function of the step. */
Kicks yard_kicks(uint32_t step);
/* Runs `steps` steps of those through `stepper`, which leads to `yard`. */
void yard_run(const Yard *yard, const PawlStepper *stepper, uint32_t steps);

#endif
