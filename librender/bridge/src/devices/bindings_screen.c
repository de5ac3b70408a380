/* The screen on which the player changes the controls. */
#include <pawl/bridge/bindings.h>
#include <pawl/core/text.h>

#define SECONDS_TO_CHOOSE 5
#define MOST_IN_ONE_COLUMN 9
#define TWO_COLUMN_WIDTH 1180.0f

/* Escape and Start always pause, so they cannot be bound. */
static bool cancels(const PawlDeviceEvent *press)
{
    return press &&
           ((press->type == PAWL_DEVICE_KEY && press->code == PAWL_KEY_ESCAPE) ||
            (press->type == PAWL_DEVICE_GAMEPAD_BUTTON && press->code == PAWL_GAMEPAD_START));
}

/* Returns whether a control was bound. */
static bool await_control(PawlBindings *bindings, PawlMenu *menu)
{
    const PawlListedCommand *command = &bindings->commands[bindings->awaited];
    pawl_menu_begin(menu, &(PawlPage){.title = command->label, .width = 720});
    pawl_menu_text(menu, "Press a key or button. Escape or Start cancels.");
    pawl_menu_end(menu);

    const PawlUi *ui = pawl_menu_ui(menu);
    const PawlUiInput *input = pawl_ui_input(ui);
    PawlDeviceEvent wheel = {.type = PAWL_DEVICE_WHEEL, .delta.y = input->wheel};
    PawlControl control;
    bool chosen = !cancels(input->press) &&
                  pawl_control_pressed(input->press ? input->press : &wheel, &control) &&
                  pawl_control_name(control); /* one with no name could not be stored */
    if (chosen) {
        pawl_bindings_rebind(bindings, command->action, control);
    }
    bindings->seconds_waited += pawl_ui_seconds(ui);
    bindings->awaiting =
        !chosen && !cancels(input->press) && bindings->seconds_waited <= SECONDS_TO_CHOOSE;
    return chosen;
}

/* Returns whether the controls were reset. */
static bool ask_to_reset(PawlBindings *bindings, PawlMenu *menu)
{
    PawlReply answer = pawl_menu_ask(
        menu, &(PawlQuestion){.title = "Reset controls?",
                              .text = "Every action gets its usual keys and buttons back.",
                              .yes = "Reset",
                              .no = "Keep mine"});
    if (answer == PAWL_REPLY_YES) {
        pawl_bindings_reset(bindings);
    }
    bindings->asking_to_reset = answer == PAWL_REPLY_NONE;
    return answer == PAWL_REPLY_YES;
}

static void offer_command(PawlBindings *bindings, PawlMenu *menu, const PawlWindow *window,
                          size_t index)
{
    const PawlListedCommand *command = &bindings->commands[index];
    PawlKeyLabel keys = pawl_action_label(window, bindings->controls, command->action, false);
    PawlKeyLabel pad = pawl_action_label(window, bindings->controls, command->action, true);
    char value[64];
    pawl_format(value, sizeof value, "%s%s%s", keys.text[0] || pad.text[0] ? keys.text : "none",
                keys.text[0] && pad.text[0] ? "  /  " : "", pad.text);
    if (pawl_menu_entry(menu, command->label, value)) {
        bindings->awaiting = true;
        bindings->awaited = index;
        bindings->seconds_waited = 0;
    }
}

/* Returns whether the player went back. */
static bool list_commands(PawlBindings *bindings, PawlMenu *menu)
{
    const PawlWindow *window = pawl_canvas_window(pawl_ui_canvas(pawl_menu_ui(menu)));
    PawlSize size = pawl_window_size(window);
    size_t shown[PAWL_MAX_COMMANDS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < bindings->command_count; i++) {
        shown[count] = i;
        count += !bindings->commands[i].hidden;
    }
    size_t columns = count > MOST_IN_ONE_COLUMN && 2 * size.width >= 3 * size.height ? 2 : 1;
    size_t lines = (count + columns - 1) / columns;
    pawl_menu_begin(menu,
                    &(PawlPage){.title = "Controls", .width = columns > 1 ? TWO_COLUMN_WIDTH : 0});
    pawl_menu_columns(menu, (int)columns);
    for (size_t i = 0; i < count; i++) {
        offer_command(bindings, menu, window,
                      shown[i % columns * lines + i / columns]); /* downwards */
    }
    pawl_menu_columns(menu, 1);
    pawl_menu_space(menu, 12);
    bindings->asking_to_reset = pawl_menu_button(menu, "Reset controls");
    bool closed = pawl_menu_back(menu, "Back");
    pawl_menu_end(menu);
    return closed;
}

PawlScreenResult pawl_bindings_screen(PawlBindings *bindings, PawlMenu *menu)
{
    if (bindings->awaiting) {
        return (PawlScreenResult){.changed = await_control(bindings, menu)};
    }
    if (bindings->asking_to_reset) {
        return (PawlScreenResult){.changed = ask_to_reset(bindings, menu)};
    }
    return (PawlScreenResult){.closed = list_commands(bindings, menu)};
}
