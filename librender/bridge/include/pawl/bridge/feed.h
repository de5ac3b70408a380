/* A window's devices, fed to a game's controls.
 *
 *     PawlFeed feed = {0};
 *     pawl_controls_init(&controls);
 *     pawl_bind_defaults(&controls);
 *     pawl_feed_controls(&feed, &controls, pawl_window_poll(window));    each frame */
#ifndef PAWL_BRIDGE_FEED_H
#define PAWL_BRIDGE_FEED_H

#include <pawl/game/controls.h>
#include <pawl/render/window.h>

PAWL_BEGIN_DECLS

typedef enum PawlWheel { PAWL_WHEEL_UP = PAWL_MOUSE_BUTTON_COUNT, PAWL_WHEEL_DOWN } PawlWheel;

/* Keys are physical, so bindings stay under the same fingers on any layout. */
PawlControl pawl_key_control(PawlKey key);
PawlControl pawl_mouse_control(PawlMouseButton button);
PawlControl pawl_wheel_control(PawlWheel way);
PawlControl pawl_pad_control(PawlGamepadButton button);
PawlControl pawl_trigger_control(PawlGamepadAxis trigger);

/* W A S D and the arrows move; Space or pad A jumps, Shift or the left thumb sprints, E or pad X
 * uses, and Control, C or pad B crouches. The left stick always moves and the right one looks. */
void pawl_bind_defaults(PawlControls *controls);

/* Zeroed, it is ready. */
typedef struct PawlFeed {
    bool on_pad; /* a gamepad was used last, so prompts should name its buttons */

    int gamepad; /* the one that steers: the last to be pressed or pushed */
    float axes[PAWL_MAX_GAMEPADS][PAWL_GAMEPAD_AXIS_COUNT];
    float wheel;
    bool unfocused;
} PawlFeed;

/* Losing focus lets go of everything, and nothing is fed until it returns. */
void pawl_feed_controls(PawlFeed *feed, PawlControls *controls, PawlDeviceEvents events);

/* For rebinding: whether the event is the press of a control, and which. */
bool pawl_control_pressed(const PawlDeviceEvent *event, PawlControl *control);

/* A lasting name for settings files, such as "W", "Mouse Left" or "Pad A"; NULL if it has none. */
const char *pawl_control_name(PawlControl control);
bool pawl_control_from_name(const char *name, PawlControl *control);
/* For prompts: the same, but a key is called what is printed on it. */
PawlKeyLabel pawl_control_label(const PawlWindow *window, PawlControl control);
/* Of the action's first control on the pad, or on keyboard and mouse. Empty if there is none. */
PawlKeyLabel pawl_action_label(const PawlWindow *window, const PawlControls *controls,
                               PawlAction action, bool on_pad);

PAWL_END_DECLS

#endif
