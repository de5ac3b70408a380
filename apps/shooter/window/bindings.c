#include "bindings.h"

#include <jansson.h>

const Command commands[COMMAND_COUNT] = {
    {PAWL_ACTION_FORWARD, "forward", "Forward"},
    {PAWL_ACTION_BACK, "back", "Backward"},
    {PAWL_ACTION_LEFT, "left", "Left"},
    {PAWL_ACTION_RIGHT, "right", "Right"},
    {PAWL_ACTION_JUMP, "jump", "Jump"},
    {PAWL_ACTION_SPRINT, "sprint", "Sprint"},
    {PAWL_ACTION_CROUCH, "crouch", "Crouch"},
    {PAWL_ACTION_USE, "use", "Use"},
    {SHOOTER_ACTION_FIRE, "fire", "Fire"},
    {SHOOTER_ACTION_NEXT_WEAPON, "nextWeapon", "Next weapon"},
    {SHOOTER_ACTION_PREVIOUS_WEAPON, "previousWeapon", "Prior weapon"},
    {PAWL_SLOT(SHOOTER_FISTS), "fists", "Fists"},
    {PAWL_SLOT(SHOOTER_PISTOL), "pistol", "Pistol"},
    {PAWL_SLOT(SHOOTER_SHOTGUN), "shotgun", "Shotgun"},
    {PAWL_SLOT(SHOOTER_LAUNCHER), "launcher", "Launcher"},
    {ACTION_REWIND, "rewind", "Rewind"},
    {ACTION_QUICK_SAVE, "quickSave", "Quick save"},
    {ACTION_QUICK_LOAD, "quickLoad", "Quick load"},
};

void bind_defaults(PawlControls *controls)
{
    const PawlBinding own[] = {
        {pawl_mouse_control(PAWL_MOUSE_LEFT), SHOOTER_ACTION_FIRE},
        {pawl_wheel_control(PAWL_WHEEL_DOWN), SHOOTER_ACTION_NEXT_WEAPON},
        {pawl_wheel_control(PAWL_WHEEL_UP), SHOOTER_ACTION_PREVIOUS_WEAPON},
        {pawl_key_control(PAWL_KEY_R), ACTION_REWIND},
        {pawl_key_control(PAWL_KEY_F5), ACTION_QUICK_SAVE},
        {pawl_key_control(PAWL_KEY_F9), ACTION_QUICK_LOAD},
        {pawl_trigger_control(PAWL_GAMEPAD_RIGHT_TRIGGER), SHOOTER_ACTION_FIRE},
        {pawl_trigger_control(PAWL_GAMEPAD_LEFT_TRIGGER), ACTION_REWIND},
        {pawl_pad_control(PAWL_GAMEPAD_RIGHT_BUMPER), SHOOTER_ACTION_NEXT_WEAPON},
        {pawl_pad_control(PAWL_GAMEPAD_LEFT_BUMPER), SHOOTER_ACTION_PREVIOUS_WEAPON},
        {pawl_pad_control(PAWL_GAMEPAD_BACK), ACTION_QUICK_SAVE},
    };
    static const PawlGamepadButton cross[SHOOTER_WEAPON_COUNT] = {
        PAWL_GAMEPAD_DOWN, PAWL_GAMEPAD_LEFT, PAWL_GAMEPAD_UP, PAWL_GAMEPAD_RIGHT};
    while (controls->binding_count > 0) {
        pawl_controls_unbind(controls, controls->bindings[0].control);
    }
    pawl_bind_defaults(controls);
    for (size_t i = 0; i < PAWL_COUNT(own); i++) {
        pawl_controls_bind(controls, own[i].control, own[i].action);
    }
    for (int slot = 0; slot < SHOOTER_WEAPON_COUNT; slot++) {
        pawl_controls_bind(controls, pawl_key_control(PAWL_KEY_1 + slot), PAWL_SLOT(slot));
        pawl_controls_bind(controls, pawl_pad_control(cross[slot]), PAWL_SLOT(slot));
    }
}

static const PawlBinding *find_binding(const PawlControls *controls, PawlAction action, bool on_pad)
{
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        const PawlBinding *binding = &controls->bindings[i];
        if (binding->action == action && (binding->control.device == PAWL_DEVICE_PAD) == on_pad) {
            return binding;
        }
    }
    return NULL;
}

static void unbind(PawlControls *controls, PawlAction action, bool on_pad)
{
    for (const PawlBinding *bound; (bound = find_binding(controls, action, on_pad));) {
        pawl_controls_unbind(controls, bound->control);
    }
}

void rebind(PawlControls *controls, PawlAction action, PawlControl control)
{
    bool on_pad = control.device == PAWL_DEVICE_PAD;
    const PawlControls before = *controls;
    const PawlBinding *replaced = find_binding(&before, action, on_pad);
    unbind(controls, action, on_pad);
    pawl_controls_bind(controls, control, action);
    for (size_t i = 0; replaced && i < COMMAND_COUNT; i++) {
        PawlAction other = commands[i].action;
        if (find_binding(&before, other, on_pad) && !find_binding(controls, other, on_pad)) {
            pawl_controls_bind(controls, replaced->control, other);
        }
    }
}

json_t *bindings_to_json(const PawlControls *controls)
{
    json_t *object = json_object();
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        json_t *names = json_array();
        for (uint32_t j = 0; j < controls->binding_count; j++) {
            if (controls->bindings[j].action == commands[i].action) {
                json_array_append_new(
                    names, json_string(pawl_control_name(controls->bindings[j].control)));
            }
        }
        json_object_set_new(object, commands[i].key, names);
    }
    return object;
}

static void read_command(PawlControls *controls, PawlAction action, const PawlJson *names)
{
    size_t errors_before = names->issues->errors;
    PawlControls changed = *controls;
    unbind(&changed, action, false);
    unbind(&changed, action, true);
    for (size_t i = 0; i < pawl_json_count(names); i++) {
        PawlJson item = pawl_json_item(names, i);
        const char *name = pawl_json_string(&item, NULL, NULL);
        PawlControl control;
        if (name && pawl_control_from_name(name, &control)) {
            pawl_controls_bind(&changed, control, action);
        } else if (name) {
            pawl_json_report(&item, NULL, PAWL_ERROR, "no control is named \"%s\"", name);
        }
    }
    if (names->issues->errors == errors_before) {
        *controls = changed;
    }
}

void bindings_from_json(PawlControls *controls, const PawlJson *place)
{
    const char *keys[COMMAND_COUNT + 1] = {0};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        keys[i] = commands[i].key;
        PawlJson names = pawl_json_array(place, commands[i].key);
        if (names.value) {
            read_command(controls, commands[i].action, &names);
        }
    }
    pawl_json_warn_of_unknown_keys(place, keys);
}
