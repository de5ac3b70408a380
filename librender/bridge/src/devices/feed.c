#include <pawl/bridge/feed.h>

#define TRIGGER_SLACK 0.2f /* a trigger at rest reads up to this */
#define FIRM_PUSH 0.5f     /* past this, a stick or trigger was moved on purpose */

PawlControl pawl_key_control(PawlKey key)
{
    return (PawlControl){PAWL_DEVICE_KEYBOARD, key};
}

PawlControl pawl_mouse_control(PawlMouseButton button)
{
    return (PawlControl){PAWL_DEVICE_MOUSE, button};
}

PawlControl pawl_wheel_control(PawlWheel way)
{
    return (PawlControl){PAWL_DEVICE_MOUSE, way};
}

PawlControl pawl_pad_control(PawlGamepadButton button)
{
    return (PawlControl){PAWL_DEVICE_PAD, button};
}

PawlControl pawl_trigger_control(PawlGamepadAxis trigger)
{
    return (PawlControl){PAWL_DEVICE_PAD,
                         PAWL_GAMEPAD_BUTTON_COUNT + (int)trigger - PAWL_GAMEPAD_LEFT_TRIGGER};
}

void pawl_bind_defaults(PawlControls *controls)
{
    static const PawlBinding defaults[] = {
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_W}, PAWL_ACTION_FORWARD},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_S}, PAWL_ACTION_BACK},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_A}, PAWL_ACTION_LEFT},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_D}, PAWL_ACTION_RIGHT},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_UP}, PAWL_ACTION_FORWARD},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_DOWN}, PAWL_ACTION_BACK},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_LEFT}, PAWL_ACTION_LEFT},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_RIGHT}, PAWL_ACTION_RIGHT},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_SPACE}, PAWL_ACTION_JUMP},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_LEFT_SHIFT}, PAWL_ACTION_SPRINT},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_E}, PAWL_ACTION_USE},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_LEFT_CONTROL}, PAWL_ACTION_CROUCH},
        {{PAWL_DEVICE_KEYBOARD, PAWL_KEY_C}, PAWL_ACTION_CROUCH},
        {{PAWL_DEVICE_PAD, PAWL_GAMEPAD_A}, PAWL_ACTION_JUMP},
        {{PAWL_DEVICE_PAD, PAWL_GAMEPAD_LEFT_THUMB}, PAWL_ACTION_SPRINT},
        {{PAWL_DEVICE_PAD, PAWL_GAMEPAD_X}, PAWL_ACTION_USE},
        {{PAWL_DEVICE_PAD, PAWL_GAMEPAD_B}, PAWL_ACTION_CROUCH},
    };
    for (size_t i = 0; i < PAWL_COUNT(defaults); i++) {
        pawl_controls_bind(controls, defaults[i].control, defaults[i].action);
    }
}

bool pawl_control_pressed(const PawlDeviceEvent *event, PawlControl *control)
{
    switch (event->type) {
    case PAWL_DEVICE_KEY:
        *control = pawl_key_control(event->code);
        return event->down && !event->repeat;
    case PAWL_DEVICE_MOUSE_BUTTON:
        *control = pawl_mouse_control(event->code);
        return event->down && !event->by_finger;
    case PAWL_DEVICE_WHEEL:
        *control = pawl_wheel_control(event->delta.y > 0 ? PAWL_WHEEL_UP : PAWL_WHEEL_DOWN);
        return event->delta.y != 0;
    case PAWL_DEVICE_GAMEPAD_BUTTON:
        *control = pawl_pad_control(event->code);
        return event->down;
    case PAWL_DEVICE_GAMEPAD_AXIS:
        *control = pawl_trigger_control(event->code);
        return event->code >= PAWL_GAMEPAD_LEFT_TRIGGER && event->value > FIRM_PUSH;
    default:
        return false;
    }
}

/* A touchpad sends fractions of a notch, which add up. */
static void feed_wheel(PawlFeed *feed, PawlControls *controls, float notches)
{
    feed->wheel += notches;
    if (fabsf(feed->wheel) >= 1) {
        PawlControl control = pawl_wheel_control(feed->wheel > 0 ? PAWL_WHEEL_UP : PAWL_WHEEL_DOWN);
        pawl_controls_set(controls, control, 1);
        pawl_controls_set(controls, control, 0);
        feed->wheel = 0;
    }
}

static void feed_event(PawlFeed *feed, PawlControls *controls, const PawlDeviceEvent *event)
{
    PawlControl control;
    bool pressed = pawl_control_pressed(event, &control);
    switch (event->type) {
    case PAWL_DEVICE_KEY:
    case PAWL_DEVICE_MOUSE_BUTTON:
    case PAWL_DEVICE_GAMEPAD_BUTTON:
        if (!event->repeat && !event->by_finger) {
            pawl_controls_set(controls, control, event->down);
        }
        break;
    case PAWL_DEVICE_MOUSE_LOOK:
        pawl_controls_look(controls, event->delta.x, event->delta.y);
        break;
    case PAWL_DEVICE_WHEEL:
        feed_wheel(feed, controls, event->delta.y);
        break;
    case PAWL_DEVICE_GAMEPAD_AXIS:
        pressed = fabsf(event->value) > FIRM_PUSH;
        if (event->code >= PAWL_GAMEPAD_LEFT_TRIGGER &&
            (pressed || event->gamepad == feed->gamepad)) {
            pawl_controls_set(controls, control,
                              pawl_max(event->value - TRIGGER_SLACK, 0) / (1 - TRIGGER_SLACK));
        }
        break;
    default:
        break;
    }
    if (pressed) {
        feed->on_pad = control.device == PAWL_DEVICE_PAD;
        feed->gamepad = feed->on_pad ? event->gamepad : feed->gamepad;
    }
}

void pawl_feed_controls(PawlFeed *feed, PawlControls *controls, PawlDeviceEvents events)
{
    for (size_t i = 0; i < events.count; i++) {
        const PawlDeviceEvent *event = &events.items[i];
        if (event->type == PAWL_DEVICE_GAMEPAD_AXIS) {
            feed->axes[event->gamepad][event->code] = event->value;
        }
        if (event->type == PAWL_DEVICE_FOCUS) {
            feed->unfocused = !event->down;
        }
        if (feed->unfocused) {
            pawl_controls_clear(controls);
        } else {
            feed_event(feed, controls, event);
        }
    }
    const float *axes = feed->axes[feed->gamepad];
    if (!feed->unfocused) {
        pawl_controls_set_sticks(
            controls, pawl_vec2(axes[PAWL_GAMEPAD_LEFT_X], -axes[PAWL_GAMEPAD_LEFT_Y]),
            pawl_vec2(axes[PAWL_GAMEPAD_RIGHT_X], -axes[PAWL_GAMEPAD_RIGHT_Y]));
    }
}
