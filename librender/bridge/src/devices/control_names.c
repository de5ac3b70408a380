#include <pawl/bridge/feed.h>
#include <pawl/core/text.h>

#include <string.h>

static const char *const mouse_names[] = {
    "Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back", "Mouse Forward",
    "Mouse 6",    "Mouse 7",     "Mouse 8",      "Wheel Up",   "Wheel Down"};
static const char *const pad_names[] = {
    "Pad A",     "Pad B",     "Pad X",     "Pad Y",        "Left Bumper",  "Right Bumper",
    "Pad Back",  "Pad Start", "Pad Guide", "Left Thumb",   "Right Thumb",  "Pad Up",
    "Pad Right", "Pad Down",  "Pad Left",  "Left Trigger", "Right Trigger"};

const char *pawl_control_name(PawlControl control)
{
    uint32_t code = control.code;
    switch (control.device) {
    case PAWL_DEVICE_KEYBOARD:
        return code < PAWL_KEY_COUNT ? pawl_key_name(code) : NULL;
    case PAWL_DEVICE_MOUSE:
        return code < PAWL_COUNT(mouse_names) ? mouse_names[code] : NULL;
    case PAWL_DEVICE_PAD:
        return code < PAWL_COUNT(pad_names) ? pad_names[code] : NULL;
    default:
        return NULL;
    }
}

bool pawl_control_from_name(const char *name, PawlControl *control)
{
    for (PawlDevice device = PAWL_DEVICE_KEYBOARD; device <= PAWL_DEVICE_PAD; device++) {
        for (PawlControl each = {device}; each.code < PAWL_KEY_COUNT; each.code++) {
            const char *known = pawl_control_name(each);
            if (known && strcmp(known, name) == 0) {
                *control = each;
                return true;
            }
        }
    }
    return false;
}

PawlKeyLabel pawl_control_label(const PawlWindow *window, PawlControl control)
{
    const char *name = pawl_control_name(control);
    if (name && control.device == PAWL_DEVICE_KEYBOARD) {
        return pawl_window_key_label(window, control.code);
    }
    PawlKeyLabel label;
    pawl_format(label.text, sizeof label.text, "%s", name ? name : "");
    return label;
}

PawlKeyLabel pawl_action_label(const PawlWindow *window, const PawlControls *controls,
                               PawlAction action, bool on_pad)
{
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        const PawlBinding *binding = &controls->bindings[i];
        if (binding->action == action && pawl_control_name(binding->control) &&
            (binding->control.device == PAWL_DEVICE_PAD) == on_pad) {
            return pawl_control_label(window, binding->control);
        }
    }
    return (PawlKeyLabel){""};
}
