#include "preferences.h"

#include <pawl/core.h>

#define SECONDS_BETWEEN_SAVES 1.0f

static bool is_outside_action(PawlAction action)
{
    return action >= PAWL_ACTION_MAP && action <= PAWL_ACTION_QUICK_LOAD;
}

static bool add_commands(PawlBindings *bindings, const PawlGameDesc *desc, bool outside,
                         PawlError *error)
{
    for (size_t i = 0; i < desc->command_count; i++) {
        const PawlCommand *command = &desc->commands[i];
        if (is_outside_action(command->action) == outside &&
            !pawl_bindings_add(bindings, command, error)) {
            return false;
        }
    }
    return true;
}

static bool drop_walking(PawlBindings *bindings, PawlError *error)
{
    bool dropped = true;
    for (PawlAction action = 0; dropped && action < PAWL_ACTION_GAME; action++) {
        dropped =
            action == PAWL_ACTION_LEFT || action == PAWL_ACTION_RIGHT ||
            pawl_bindings_add(bindings, &(PawlCommand){.action = action, .unused = true}, error);
    }
    return dropped;
}

/* The outside actions are bound first, so that the game can take their controls, and listed last.
 */
static bool describe_commands(PawlBindings *bindings, const PawlGameDesc *desc,
                              PawlControls *controls, PawlError *error)
{
    const bool rewinds = desc->rewind_seconds > 0;
    pawl_controls_init(controls);
    pawl_bind_defaults(controls);
    pawl_controls_bind(controls, pawl_key_control(PAWL_KEY_F5), PAWL_ACTION_QUICK_SAVE);
    pawl_controls_bind(controls, pawl_pad_control(PAWL_GAMEPAD_BACK), PAWL_ACTION_QUICK_SAVE);
    pawl_controls_bind(controls, pawl_key_control(PAWL_KEY_F9), PAWL_ACTION_QUICK_LOAD);
    if (rewinds) {
        pawl_controls_bind(controls, pawl_key_control(PAWL_KEY_R), PAWL_ACTION_REWIND);
        pawl_controls_bind(controls, pawl_trigger_control(PAWL_GAMEPAD_LEFT_TRIGGER),
                           PAWL_ACTION_REWIND);
    }
    if (desc->has_automap) {
        pawl_controls_bind(controls, pawl_key_control(PAWL_KEY_M), PAWL_ACTION_MAP);
        pawl_controls_bind(controls, pawl_pad_control(PAWL_GAMEPAD_RIGHT_THUMB), PAWL_ACTION_MAP);
    }
    pawl_bindings_init(bindings, controls, desc->kinds);
    const PawlCommand outside[] = {
        {.action = PAWL_ACTION_REWIND, .key = "rewind", .label = "Rewind", .unused = !rewinds},
        {.action = PAWL_ACTION_MAP, .key = "map", .label = "Map", .unused = !desc->has_automap},
        {.action = PAWL_ACTION_QUICK_SAVE, .key = "quickSave", .label = "Quick save"},
        {.action = PAWL_ACTION_QUICK_LOAD, .key = "quickLoad", .label = "Quick load"},
    };
    bool added = (!desc->no_walking || drop_walking(bindings, error)) &&
                 add_commands(bindings, desc, false, error);
    for (size_t i = 0; added && i < PAWL_COUNT(outside); i++) {
        added = pawl_bindings_add(bindings, &outside[i], error);
    }
    return added && add_commands(bindings, desc, true, error);
}

static bool can_sprint(const PawlGameDesc *desc)
{
    bool sprints = !desc->no_walking;
    for (size_t i = 0; i < desc->command_count; i++) {
        sprints &= !(desc->commands[i].action == PAWL_ACTION_SPRINT && desc->commands[i].unused);
    }
    return sprints;
}

/* Those of the controls, and then those of the picture and sound. */
static void describe_standard(Preferences *preferences, const PawlGameDesc *desc, unsigned groups)
{
    PawlSettings *settings = &preferences->settings;
    pawl_settings_add_standard(settings, &preferences->standard, groups & PAWL_SETTINGS_LOOK);
    if (can_sprint(desc)) {
        pawl_settings_add(settings, &(PawlSetting){.key = "alwaysRun",
                                                   .label = "Always run",
                                                   .toggle = &preferences->always_run});
    }
    preferences->brightness = 1;
    if (groups & PAWL_SETTINGS_GRAPHICS) {
        const PawlSliderRange range = {.low = 0.6f, .high = 2, .step = 0.1f, .shown_times = 100};
        pawl_settings_add(settings, &(PawlSetting){.key = "brightness",
                                                   .label = "Brightness",
                                                   .number = &preferences->brightness,
                                                   .range = range});
    }
    pawl_settings_add_standard(settings, &preferences->standard, groups & ~PAWL_SETTINGS_LOOK);
}

bool pawl_preferences_describe(Preferences *preferences, const PawlGameDesc *desc,
                               PawlControls *controls, PawlError *error)
{
    PawlSettings *settings = &preferences->settings;
    unsigned groups =
        desc->setting_groups ? desc->setting_groups : PAWL_SETTINGS_ALL & ~PAWL_SETTINGS_STEADY;
    groups &= desc->no_walking ? ~PAWL_SETTINGS_LOOK : PAWL_SETTINGS_ALL;
    preferences->standard = pawl_standard_settings_defaults();
    preferences->host->settings = &preferences->standard.host;
    describe_standard(preferences, desc, groups);
    for (size_t i = 0; i < desc->setting_count; i++) {
        pawl_settings_add(settings, &desc->settings[i]);
    }
    pawl_settings_add_bindings(settings, &preferences->bindings);
    return describe_commands(&preferences->bindings, desc, controls, error);
}

static void apply(Preferences *preferences)
{
    PawlStandardSettings *standard = &preferences->standard;
    preferences->fullscreen = standard->host.fullscreen;
    pawl_apply_look_settings(preferences->bindings.controls, standard);
    PawlError error = {0};
    if (!pawl_scene_set_quality(preferences->scene, standard->quality, &error)) {
        standard->quality = (int)pawl_scene_quality(preferences->scene);
        pawl_faults_report_error(preferences->saver->faults, "quality", &error,
                                 "The quality stays as it was.");
    }
}

static void report(Preferences *preferences, PawlIssues *issues, const char *outcome)
{
    if (issues->errors + issues->warnings > 0) {
        PawlPath path = pawl_data_folder_path(&preferences->host->data, PAWL_SETTINGS_FILE);
        pawl_faults_report(preferences->saver->faults, path.text, issues, outcome);
    }
}

void pawl_preferences_load(Preferences *preferences)
{
    PawlIssues issues = {0};
    pawl_settings_load(&preferences->settings, &preferences->host->data, &issues);
    report(preferences, &issues,
           issues.errors ? "Those settings take their defaults."
                         : "Those keys are kept, but do nothing.");
    apply(preferences);
    pawl_host_apply_settings(preferences->host);
}

void pawl_preferences_changed(Preferences *preferences)
{
    preferences->changed = true;
    apply(preferences);
}

void pawl_preferences_save(Preferences *preferences)
{
    bool fullscreen = preferences->standard.host.fullscreen;
    if (preferences->changed || preferences->fullscreen != fullscreen) {
        pawl_saver_wait(preferences->saver); /* one thread at a time may use the data folder */
        PawlIssues issues = {0};
        preferences->failed =
            !pawl_settings_save(&preferences->settings, &preferences->host->data, &issues);
        report(preferences, &issues,
               preferences->failed ? "The settings were not saved."
                                   : "The settings were saved in its place.");
    }
    preferences->changed = false;
    preferences->fullscreen = fullscreen;
    preferences->seconds_to_save = SECONDS_BETWEEN_SAVES;
}

void pawl_preferences_update(Preferences *preferences, float seconds)
{
    preferences->seconds_to_save -= seconds;
    if (preferences->seconds_to_save <= 0) {
        pawl_preferences_save(preferences);
    }
}

void pawl_preferences_save_finally(Preferences *preferences)
{
    preferences->changed |= preferences->failed;
    pawl_preferences_save(preferences);
}
