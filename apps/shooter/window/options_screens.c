/* The settings and controls screens. */
#include "app.h"

#define COLUMN_WIDTH 600
#define ROW 46
#define SECONDS_TO_CHOOSE 5

void offer_back(App *app, Menu *menu)
{
    if (menu_button(menu, "Back") || pawl_ui_input(app->host.ui)->back) {
        app_go_to(app, app->menu_screen);
    }
}

void run_settings_screen(App *app)
{
    static const char *const qualities[] = {"Automatic", "Low", "Medium", "High", NULL};
    static const char *const resolutions[] = {"Automatic", "100%", "75%", "50%", NULL};
    Settings *settings = &app->settings;
    draw_heading(app, "Settings", COLOR_GOLD, 90);
    Menu menu = menu_at(&app->host, 150, 780, ROW);
    bool changed = menu_slider(&menu, "Mouse speed", &settings->sensitivity, sensitivity_range);
    changed |= menu_slider(&menu, "Stick speed", &settings->stick_sensitivity, sensitivity_range);
    changed |= menu_toggle(&menu, "Invert look", &settings->invert);
    changed |= menu_slider(&menu, "Field of view", &settings->field_of_view, field_of_view_range);
    changed |= menu_toggle(&menu, "Steady view", &settings->steady);
    changed |= menu_slider(&menu, "Effects volume", &settings->effects_volume, volume_range);
    changed |= menu_slider(&menu, "Music volume", &settings->music_volume, volume_range);
    changed |= menu_choice(&menu, "Quality", &settings->quality, qualities);
    changed |= menu_choice(&menu, "Resolution", &settings->resolution, resolutions);
    changed |= menu_toggle(&menu, "Fullscreen", &settings->fullscreen);
    if (changed) {
        app->settings_changed = true;
        app_apply_settings(app);
    }
    menu.row.y += 24;
    offer_back(app, &menu);
}

/* Escape and Start always pause, so they cancel. */
static void await_control(App *app)
{
    bool done = app->screen_seconds > SECONDS_TO_CHOOSE;
    const PawlUiInput *input = pawl_ui_input(app->host.ui);
    PawlDeviceEvent wheel = {.type = PAWL_DEVICE_WHEEL, .delta.y = input->wheel};
    PawlControl control;
    if (pause_pressed(input)) {
        done = true;
    } else if (pawl_control_pressed(input->press ? input->press : &wheel, &control) &&
               pawl_control_name(control)) { /* one with no name could not be stored */
        rebind(&app->controls, app->rebinding->action, control);
        app->settings_changed = done = true;
        pawl_audio_play(app->host.audio, "saved");
    }
    app->rebinding = done ? NULL : app->rebinding;
}

static void describe(const App *app, PawlAction action, char *text, size_t size)
{
    PawlKeyLabel keys = pawl_action_label(app->host.window, &app->controls, action, false);
    PawlKeyLabel pad = pawl_action_label(app->host.window, &app->controls, action, true);
    pawl_format(text, size, "%s%s%s", keys.text[0] || pad.text[0] ? keys.text : "none",
                keys.text[0] && pad.text[0] ? "  /  " : "", pad.text);
}

void run_controls_screen(App *app)
{
    const Command *awaited = app->rebinding;
    if (awaited) {
        await_control(app);
        pawl_ui_enable(app->host.ui, false);
        pawl_ui_focus(app->host.ui, awaited->label);
    }
    draw_heading(app, "Controls", COLOR_GOLD, 70);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        int column = i / (COMMAND_COUNT / 2);
        int row = i % (COMMAND_COUNT / 2);
        Menu menu = {&app->host, pawl_rect(30 + (COLUMN_WIDTH + 20) * column, 125 + ROW * row,
                                           COLUMN_WIDTH, ROW)};
        char value[64];
        describe(app, commands[i].action, value, sizeof value);
        if (menu_entry(&menu, commands[i].label, value)) {
            app->rebinding = &commands[i];
            app->screen_seconds = 0;
        }
    }
    Menu menu = menu_at(&app->host, 570, 520, ROW + 6);
    if (menu_button(&menu, "Reset controls")) {
        ask_reset_controls(app);
    }
    offer_back(app, &menu);
    if (app->rebinding) {
        PawlTextStyle style = prose_style(&app->host, 26, PAWL_ALIGN_CENTRE, COLOR_BONE);
        PawlVec2 centre = pawl_vec2(DESIGN_WIDTH / 2, DESIGN_HEIGHT / 2);
        draw_plate(app->host.canvas, pawl_rect_around(centre, 760, 170), 0.97f);
        draw_blocks(&app->host, pawl_vec2(centre.x, centre.y - 30), 35, PAWL_ALIGN_CENTRE,
                    COLOR_GOLD, app->rebinding->label);
        pawl_draw_text(app->host.canvas, &style, pawl_vec2(centre.x, centre.y + 36),
                       "Press a key or button. Escape or Start cancels.");
    }
}
