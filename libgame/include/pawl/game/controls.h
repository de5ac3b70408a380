/* Keyboard, mouse, gamepad and touch, gathered through bindings into one PawlInput a step.
 * Codes are whatever numbers the platform adapter uses; this file knows no platform. */
#ifndef PAWL_GAME_CONTROLS_H
#define PAWL_GAME_CONTROLS_H

#include <pawl/game/clock.h>
#include <pawl/game/input.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_BINDINGS 96
#define PAWL_MAX_TOUCHES 10
#define PAWL_MAX_TOUCH_AREAS 16

typedef enum PawlDevice {
    PAWL_DEVICE_KEYBOARD,
    PAWL_DEVICE_MOUSE, /* buttons, and the wheel as taps */
    PAWL_DEVICE_PAD,   /* buttons and triggers */
    PAWL_DEVICE_TOUCH, /* the buttons among the touch areas */
} PawlDevice;

typedef struct PawlControl {
    PawlDevice device;
    int32_t code;
} PawlControl;

/* Binding a control to this instead of an action makes it ask for a slot, counted from 0. */
#define PAWL_SLOT(index) ((PawlAction)(PAWL_MAX_ACTIONS + (index)))

typedef struct PawlBinding {
    PawlControl control;
    PawlAction action;
    float value; /* how far the control is down now */
} PawlBinding;

typedef enum PawlTouchRole {
    PAWL_TOUCH_STICK,  /* moves, by the finger's distance from where it landed */
    PAWL_TOUCH_LOOK,   /* turns, by the finger's motion */
    PAWL_TOUCH_BUTTON, /* is the control {PAWL_DEVICE_TOUCH, code} */
} PawlTouchRole;

/* In the units of the positions given to pawl_controls_touch, y down. */
typedef struct PawlTouchArea {
    PawlTouchRole role;
    PawlVec2 min, max;
    float radius; /* a stick's full tilt */
    int32_t code; /* a button's */
} PawlTouchArea;

typedef enum PawlFingerPhase {
    PAWL_FINGER_DOWN,
    PAWL_FINGER_MOVED,
    PAWL_FINGER_UP
} PawlFingerPhase;

/* A finger belongs to the area it landed in until it lifts. */
typedef struct PawlFinger {
    int64_t id;
    PawlTouchArea area;
    PawlVec2 landed, now;
} PawlFinger;

typedef struct PawlControls {
    /* Settings: change them at any time. */
    float look_sensitivity; /* radians per unit of look motion: 0.0022 */
    float stick_turn_rate;  /* radians a second at full tilt: 3.2 */
    float dead_zone;        /* the tilt that sticks ignore: 0.2 */
    bool invert_pitch;
    PawlTouchArea areas[PAWL_MAX_TOUCH_AREAS]; /* later ones lie on top */
    uint32_t area_count;

    /* Read-only. */
    PawlBinding bindings[PAWL_MAX_BINDINGS];
    uint32_t binding_count;
    PawlFinger fingers[PAWL_MAX_TOUCHES];
    uint32_t finger_count;
    PawlVec2 move_stick, look_stick, look_motion;
    uint32_t held, pressed, released, slot;
} PawlControls;

/* Default settings and no bindings. */
void pawl_controls_init(PawlControls *controls);

/* Replaces the control's previous binding. An action may have many controls.
 * Returns false if there is no room. */
bool pawl_controls_bind(PawlControls *controls, PawlControl control, PawlAction action);
void pawl_controls_unbind(PawlControls *controls, PawlControl control);
/* Removes the action's controls on one device. */
void pawl_controls_unbind_action(PawlControls *controls, PawlAction action, PawlDevice device);

/* 1 or 0 for a key or button, anything between for a trigger. Repeats change nothing. */
void pawl_controls_set(PawlControls *controls, PawlControl control, float value);
/* Mouse motion: right and down. */
void pawl_controls_look(PawlControls *controls, float dx, float dy);
/* Raw tilts, right and up, from -1 to 1. They last until the next call. */
void pawl_controls_set_sticks(PawlControls *controls, PawlVec2 move, PawlVec2 look);
void pawl_controls_touch(PawlControls *controls, int64_t finger, PawlFingerPhase phase,
                         PawlVec2 at);
/* Releases every control. Call it when focus is lost. */
void pawl_controls_clear(PawlControls *controls);
/* Drops presses, releases, the slot and look motion, but keeps what is held. */
void pawl_controls_discard(PawlControls *controls);

/* The input for the next step, which gets one of `steps_left` equal shares of the look motion. */
PawlInput pawl_controls_take(PawlControls *controls, uint32_t steps_left);
/* Takes a step from the clock and its input from the controls; while paused, discards instead.
 *
 *     for (PawlInput input; pawl_controls_next_step(&controls, &clock, &input);) { ... } */
bool pawl_controls_next_step(PawlControls *controls, PawlClock *clock, PawlInput *input);

PAWL_END_DECLS

#endif
