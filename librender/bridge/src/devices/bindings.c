/* The list of commands, rebinding, and their place in the settings file. */
#include <pawl/bridge/bindings.h>
#include <pawl/core/text.h>

#include <ctype.h>
#include <jansson.h>
#include <string.h>

static const PawlListedCommand built_in[] = {
    {.action = PAWL_ACTION_FORWARD, .key = "forward", .label = "Forward"},
    {.action = PAWL_ACTION_BACK, .key = "back", .label = "Backward"},
    {.action = PAWL_ACTION_LEFT, .key = "left", .label = "Left"},
    {.action = PAWL_ACTION_RIGHT, .key = "right", .label = "Right"},
    {.action = PAWL_ACTION_JUMP, .key = "jump", .label = "Jump"},
    {.action = PAWL_ACTION_SPRINT, .key = "sprint", .label = "Sprint"},
    {.action = PAWL_ACTION_CROUCH, .key = "crouch", .label = "Crouch"},
    {.action = PAWL_ACTION_USE, .key = "use", .label = "Use"},
};
_Static_assert(PAWL_COUNT(built_in) == PAWL_ACTION_GAME, "every built-in action is listed");

/* "next_item" has the key "nextItem" and the label "Next item". */
static PawlListedCommand command_named(PawlAction action, const char *name)
{
    PawlListedCommand command = {.action = action};
    pawl_format(command.label, sizeof command.label, "%s", name);
    char *key = command.key;
    for (char *letter = command.label; *letter; letter++) {
        if (*letter == '_') {
            *letter = ' ';
        } else {
            bool starts_word = letter > command.label && letter[-1] == ' ';
            *key++ = (char)(starts_word ? toupper((unsigned char)*letter) : *letter);
        }
    }
    command.label[0] = (char)toupper((unsigned char)command.label[0]);
    return command;
}

void pawl_bindings_init(PawlBindings *bindings, PawlControls *controls, const PawlKinds *kinds)
{
    *bindings = (PawlBindings){
        .controls = controls, .defaults = *controls, .command_count = PAWL_COUNT(built_in)};
    memcpy(bindings->commands, built_in, sizeof built_in);
    const char *const *names = kinds ? pawl_kinds_actions(kinds) : NULL;
    for (PawlAction action = PAWL_ACTION_GAME; names && names[action]; action++) {
        bindings->commands[bindings->command_count++] = command_named(action, names[action]);
    }
}

void pawl_bindings_hide(PawlBindings *bindings, PawlAction action, bool hidden)
{
    for (size_t i = 0; i < bindings->command_count; i++) {
        if (bindings->commands[i].action == action) {
            bindings->commands[i].hidden = hidden;
        }
    }
}

PawlAction pawl_bindings_first_button(const PawlBindings *bindings)
{
    for (size_t i = 0; i < bindings->command_count; i++) {
        PawlAction action = bindings->commands[i].action;
        if (action > PAWL_ACTION_SPRINT && action < PAWL_MAX_ACTIONS) {
            return action;
        }
    }
    return PAWL_ACTION_JUMP;
}

static const PawlBinding *find_binding(const PawlControls *controls, PawlAction action, bool on_pad)
{
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        const PawlBinding *binding = &controls->bindings[i];
        if (binding->action == action && pawl_control_name(binding->control) &&
            (binding->control.device == PAWL_DEVICE_PAD) == on_pad) {
            return binding;
        }
    }
    return NULL;
}

/* A control with no name, such as a touch button, is the game's to bind and stays. */
static void unbind(PawlControls *controls, PawlAction action, bool on_pad)
{
    for (const PawlBinding *bound; (bound = find_binding(controls, action, on_pad));) {
        pawl_controls_unbind(controls, bound->control);
    }
}

static void unbind_everywhere(PawlControls *controls, PawlAction action)
{
    unbind(controls, action, false);
    unbind(controls, action, true);
}

/* Replaces the bindings, and leaves the controls' settings alone. */
static void take_bindings(PawlControls *controls, const PawlControls *from)
{
    while (controls->binding_count > 0) {
        pawl_controls_unbind(controls, controls->bindings[0].control);
    }
    for (uint32_t i = 0; i < from->binding_count; i++) {
        pawl_controls_bind(controls, from->bindings[i].control, from->bindings[i].action);
    }
}

void pawl_bindings_reset(PawlBindings *bindings)
{
    take_bindings(bindings->controls, &bindings->defaults);
}

static bool bind_named(PawlControls *controls, const char *name, PawlAction action,
                       PawlError *error)
{
    PawlControl control;
    if (!pawl_control_from_name(name, &control)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "no control is named \"%s\"", name);
    }
    return pawl_controls_bind(controls, control, action) ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "more than %d controls are bound",
                     PAWL_MAX_BINDINGS);
}

static bool set_defaults(PawlBindings *bindings, const PawlCommand *command, PawlError *error)
{
    PawlControls defaults = bindings->defaults;
    if (command->unused || command->controls[0]) {
        unbind_everywhere(&defaults, command->action);
    }
    for (size_t i = 0; i < PAWL_COUNT(command->controls) && command->controls[i]; i++) {
        if (!bind_named(&defaults, command->controls[i], command->action, error)) {
            return false;
        }
    }
    bindings->defaults = defaults;
    pawl_bindings_reset(bindings);
    return true;
}

static bool check_listing(const PawlBindings *bindings, const PawlListedCommand *listed,
                          PawlError *error)
{
    if (!listed->key[0]) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "action %u is not in the registry, so its command needs a key",
                         listed->action);
    }
    for (size_t i = 0; i < bindings->command_count; i++) {
        const PawlListedCommand *other = &bindings->commands[i];
        if (other->action != listed->action && strcmp(other->key, listed->key) == 0) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "two commands have the key \"%s\"",
                             listed->key);
        }
    }
    return true;
}

static bool drop_command(PawlBindings *bindings, size_t index, PawlAction action)
{
    if (index < bindings->command_count) {
        memmove(&bindings->commands[index], &bindings->commands[index + 1],
                (--bindings->command_count - index) * sizeof *bindings->commands);
    }
    return set_defaults(bindings, &(PawlCommand){.action = action, .unused = true}, NULL);
}

bool pawl_bindings_add(PawlBindings *bindings, const PawlCommand *command, PawlError *error)
{
    size_t index = 0;
    while (index < bindings->command_count && bindings->commands[index].action != command->action) {
        index++;
    }
    if (command->unused) {
        return drop_command(bindings, index, command->action);
    }
    if (index == PAWL_MAX_COMMANDS) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there are more than %d commands",
                         PAWL_MAX_COMMANDS);
    }
    PawlListedCommand listed =
        index < bindings->command_count
            ? bindings->commands[index]
            : command_named(command->action, command->key ? command->key : "");
    if (command->key) {
        pawl_format(listed.key, sizeof listed.key, "%s", command->key);
    }
    if (command->label) {
        pawl_format(listed.label, sizeof listed.label, "%s", command->label);
    }
    if (!check_listing(bindings, &listed, error) || !set_defaults(bindings, command, error)) {
        return false;
    }
    bindings->commands[index] = listed;
    bindings->command_count += index == bindings->command_count;
    return true;
}

void pawl_bindings_rebind(PawlBindings *bindings, PawlAction action, PawlControl control)
{
    PawlControls *controls = bindings->controls;
    bool on_pad = control.device == PAWL_DEVICE_PAD;
    const PawlControls before = *controls;
    const PawlBinding *replaced = find_binding(&before, action, on_pad);
    unbind(controls, action, on_pad);
    pawl_controls_bind(controls, control, action);
    for (size_t i = 0; replaced && i < bindings->command_count; i++) {
        PawlAction other = bindings->commands[i].action;
        if (find_binding(&before, other, on_pad) && !find_binding(controls, other, on_pad)) {
            pawl_controls_bind(controls, replaced->control, other);
        }
    }
}

static json_t *write_bindings(void *user)
{
    const PawlBindings *bindings = user;
    const PawlControls *controls = bindings->controls;
    json_t *object = json_object();
    int failed = !object;
    for (size_t i = 0; i < bindings->command_count; i++) {
        json_t *names = json_array();
        for (uint32_t j = 0; j < controls->binding_count; j++) {
            const char *name = pawl_control_name(controls->bindings[j].control);
            if (name && controls->bindings[j].action == bindings->commands[i].action) {
                failed |= json_array_append_new(names, json_string(name));
            }
        }
        failed |= json_object_set_new(object, bindings->commands[i].key, names);
    }
    if (failed) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static void read_command(PawlControls *controls, PawlAction action, const PawlJson *names)
{
    size_t errors_before = names->issues->errors;
    PawlControls changed = *controls;
    unbind_everywhere(&changed, action);
    for (size_t i = 0; i < pawl_json_count(names); i++) {
        PawlJson item = pawl_json_item(names, i);
        const char *name = pawl_json_string(&item, NULL, NULL);
        PawlError error;
        if (name && !bind_named(&changed, name, action, &error)) {
            pawl_json_report(&item, NULL, PAWL_ERROR, "%s", error.message);
        }
    }
    if (names->issues->errors == errors_before) {
        *controls = changed;
    }
}

static void read_bindings(void *user, const PawlJson *place, bool apply)
{
    PawlBindings *bindings = user;
    PawlJson object = pawl_json_object(place, NULL);
    PawlControls controls = bindings->defaults;
    const char *keys[PAWL_MAX_COMMANDS + 1] = {0};
    for (size_t i = 0; i < bindings->command_count; i++) {
        keys[i] = bindings->commands[i].key;
        PawlJson names = pawl_json_array(&object, keys[i]);
        if (names.value) {
            read_command(&controls, bindings->commands[i].action, &names);
        }
    }
    pawl_json_warn_of_unknown_keys(&object, keys);
    if (apply) {
        take_bindings(bindings->controls, &controls);
    }
}

void pawl_settings_add_bindings(PawlSettings *settings, PawlBindings *bindings)
{
    pawl_settings_add(settings, &(PawlSetting){.key = "bindings",
                                               .custom = {.read = read_bindings,
                                                          .write = write_bindings,
                                                          .user = bindings}});
}

void pawl_apply_look_settings(PawlControls *controls, const PawlStandardSettings *values)
{
    PawlControls usual;
    pawl_controls_init(&usual);
    controls->look_sensitivity = usual.look_sensitivity * values->sensitivity;
    controls->stick_turn_rate = usual.stick_turn_rate * values->stick_sensitivity;
    controls->invert_pitch = values->invert;
}
