/* A toy game for up to eight: skaters glide, turn and shout. Every input leaves a trace for good.
 */
#ifndef TEST_RINK_H
#define TEST_RINK_H

#include <pawl/core.h>
#include <pawl/core/session.h>

typedef struct RinkInput {
    PawlVec2 stick; /* held */
    float turn;     /* since the last step */
    uint32_t occupant;
    bool shout; /* a press */
    uint8_t padding[3];
} RinkInput;

typedef struct Skater {
    uint32_t occupant;
    uint32_t arrivals; /* how often the seat has changed hands */
    uint32_t shouts;
    uint32_t steps_pushing;
    float heading;
    PawlVec2 position, velocity;
} Skater;

typedef struct Arena {
    uint32_t step;
    uint32_t trophies; /* no step changes it */
} Arena;

/* Of a skater who shouts, or starts another second of pushing. */
typedef struct Noise {
    uint32_t seat, is_shout;
} Noise;

typedef struct Rink {
    PawlState *state;
    Skater *skaters;
    Arena *arena;
    PawlStepper stepper;
    PawlEventList noises;
    Noise room[64];
    uint32_t nudge_at; /* a planted fault: this step moves skater 1 a little; 0: none */
} Rink;

extern const PawlRowType rink_input_type;

/* `rink` must not move. Close it after a failure too. */
bool rink_open(Rink *rink, uint32_t seats, const void *content, size_t content_size,
               const PawlAllocator *allocator, PawlError *error);
void rink_close(Rink *rink);

#endif
