/* What one player asks for in one step. It names actions, never devices. */
#ifndef PAWL_GAME_INPUT_H
#define PAWL_GAME_INPUT_H

#include <pawl/core/fields.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_ACTIONS 32

typedef uint32_t PawlAction;

enum {
    PAWL_ACTION_FORWARD,
    PAWL_ACTION_BACK,
    PAWL_ACTION_LEFT,
    PAWL_ACTION_RIGHT,
    PAWL_ACTION_SPRINT,
    PAWL_ACTION_JUMP,
    PAWL_ACTION_USE,
    PAWL_ACTION_CROUCH,
    PAWL_ACTION_GAME, /* the first of a game's own; see pawl_kinds_add_action */
};

#define PAWL_ACTION_BIT(action) (UINT32_C(1) << (action))

/* Zeroed, it is no input. */
typedef struct PawlInput {
    PawlVec2 move;              /* right, forward; at most 1 long */
    PawlVec2 look;              /* radians added to yaw (left) and pitch (up) */
    uint32_t held;              /* a bit for each action */
    uint32_t pressed, released; /* since the last step; a quick tap sets both */
    uint32_t slot;              /* 1 + the slot asked for, or 0 */
    /* For analogue controls: 0 is fully pressed and 255 not at all. See pawl_input_value. */
    uint8_t slack[PAWL_MAX_ACTIONS];
    /* Where seats are open, who sits in this one: 0 is nobody, and a new number a new player. */
    uint32_t occupant;
} PawlInput;

extern const PawlRowType pawl_input_type;

/* The same input with finite numbers and a move no longer than 1. */
PawlInput pawl_input_limited(PawlInput input);

/* A guess at the input after this one. What is held stays held; what happens once, which is
 * `pressed`, `released`, `slot` and `look`, is not repeated. */
static inline PawlInput pawl_input_predicted(PawlInput last)
{
    last.look = pawl_vec2(0, 0);
    last.pressed = last.released = last.slot = 0;
    return last;
}

static inline bool pawl_input_held(const PawlInput *input, PawlAction action)
{
    return input->held >> action & 1;
}

static inline bool pawl_input_pressed(const PawlInput *input, PawlAction action)
{
    return input->pressed >> action & 1;
}

static inline bool pawl_input_released(const PawlInput *input, PawlAction action)
{
    return input->released >> action & 1;
}

/* From 0 to 1; 1 for a plain hold. */
static inline float pawl_input_value(const PawlInput *input, PawlAction action)
{
    return pawl_input_held(input, action) ? 1 - (float)input->slack[action] / 255 : 0;
}

/* For bots and scripts that keep one input from step to step: sets `held` and the edges it
 * implies. */
static inline void pawl_input_hold(PawlInput *input, uint32_t held)
{
    input->pressed = held & ~input->held;
    input->released = input->held & ~held;
    input->held = held;
}

PAWL_END_DECLS

#endif
