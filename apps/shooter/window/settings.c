#include "settings.h"

#include "slots.h"

#include <jansson.h>

#define SETTINGS_VERSION 1

const Range sensitivity_range = {0.2f, 4, 0.1f, 100};
const Range field_of_view_range = {70, 120, 5, 1};
const Range volume_range = {0, 1, 0.05f, 100};

static const char *const quality_keys[] = {"auto", "low", "medium", "high", NULL};
static const char *const resolution_keys[] = {"auto", "full", "threeQuarters", "half", NULL};

static float read_in_range(const PawlJson *root, const char *key, Range range, float fallback)
{
    float value = pawl_json_float(root, key, fallback);
    if (value < range.low || value > range.high) {
        pawl_json_report(root, key, PAWL_ERROR, "%g is not in %g..%g", value, range.low,
                         range.high);
        return fallback;
    }
    return value;
}

static Settings read_settings(const PawlJson *root, PawlControls *controls)
{
    pawl_json_warn_of_unknown_keys(
        root, (const char *[]){"version", "sensitivity", "stickSensitivity", "fieldOfView",
                               "effectsVolume", "musicVolume", "quality", "resolution", "invert",
                               "fullscreen", "steady", "bindings", NULL});
    PawlJson bindings = pawl_json_object(root, "bindings");
    bind_defaults(controls);
    bindings_from_json(controls, &bindings);
    return (Settings){
        .sensitivity = read_in_range(root, "sensitivity", sensitivity_range, 1),
        .stick_sensitivity = read_in_range(root, "stickSensitivity", sensitivity_range, 1),
        .field_of_view = read_in_range(root, "fieldOfView", field_of_view_range, 95),
        .effects_volume = read_in_range(root, "effectsVolume", volume_range, 0.9f),
        .music_volume = read_in_range(root, "musicVolume", volume_range, 0.7f),
        .quality = pawl_json_choice(root, "quality", quality_keys, PAWL_QUALITY_AUTO),
        .resolution = pawl_json_choice(root, "resolution", resolution_keys, 0),
        .invert = pawl_json_bool(root, "invert", false),
        .fullscreen = pawl_json_bool(root, "fullscreen", false),
        .steady = pawl_json_bool(root, "steady", false),
    };
}

/* Returns false if the file must be left as it is: it is newer, or may be whole but unreadable.
 * `root` is left absent unless there is a document to use. */
static bool open_file(PawlJson *root, const PawlDataFolder *data, PawlIssues *issues)
{
    PawlPath path = pawl_data_folder_path(data, SETTINGS_FILE);
    bool replaceable = true;
    if (pawl_path_exists(path.text) && pawl_json_load(root, path.text, issues)) {
        if (pawl_json_check_version(root, "version", "settings file", SETTINGS_VERSION)) {
            return true;
        }
        pawl_json_free(root);
        replaceable = false;
    }
    *root = (PawlJson){.issues = issues};
    return replaceable && (issues->errors == 0 || issues->first_error.cause == PAWL_CAUSE_CONTENT);
}

void settings_load(Settings *settings, PawlControls *controls, PawlDataFolder *data,
                   PawlIssues *issues)
{
    PawlJson root;
    bool replaceable = open_file(&root, data, issues);
    *settings = read_settings(&root, controls);
    pawl_json_free(&root);
    if (replaceable && issues->errors > 0) {
        settings_save(settings, controls, data, issues);
    }
}

static double rounded(float value)
{
    return round(value * 1000.0) / 1000;
}

static const char *key_at(const char *const *keys, int index)
{
    for (; *keys && index != 0; index--) {
        keys++;
    }
    return *keys;
}

/* NULL if JSON cannot hold a value. */
static json_t *settings_to_json(const Settings *settings, const PawlControls *controls)
{
    /* clang-format off */
    return json_pack("{s:i, s:f, s:f, s:f, s:f, s:f, s:s, s:s, s:b, s:b, s:b, s:o}",
        "version", SETTINGS_VERSION,
        "sensitivity", rounded(settings->sensitivity),
        "stickSensitivity", rounded(settings->stick_sensitivity),
        "fieldOfView", rounded(settings->field_of_view),
        "effectsVolume", rounded(settings->effects_volume),
        "musicVolume", rounded(settings->music_volume),
        "quality", key_at(quality_keys, settings->quality),
        "resolution", key_at(resolution_keys, settings->resolution),
        "invert", settings->invert,
        "fullscreen", settings->fullscreen,
        "steady", settings->steady,
        "bindings", bindings_to_json(controls));
    /* clang-format on */
}

static bool check_settings(json_t *document, PawlError *error)
{
    PawlIssues issues = {0};
    PawlControls controls;
    pawl_controls_init(&controls);
    read_settings(&(PawlJson){.value = document, .issues = &issues}, &controls);
    return pawl_issues_conclude(&issues, error);
}

/* `old` is the file's document, or NULL. */
static bool encode(const Settings *settings, const PawlControls *controls, const json_t *old,
                   PawlBuffer *text, PawlError *error)
{
    json_t *known = settings_to_json(settings, controls);
    if (!known) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a setting has no value that can be stored, or memory ran out");
    }
    json_t *all = old ? json_deep_copy(old) : json_object();
    bool encoded = (json_object_update_recursive(all, known) == 0 || pawl_fail_memory(error)) &&
                   check_settings(all, error) && pawl_json_write_checked(all, text, error);
    json_decref(all);
    json_decref(known);
    return encoded;
}

bool settings_save(const Settings *settings, const PawlControls *controls, PawlDataFolder *data,
                   PawlIssues *issues)
{
    PawlIssues found = {0};
    PawlJson old;
    bool saved = open_file(&old, data, &found);
    PawlError error = found.first_error;
    bool faulty = found.errors > 0 || !check_settings(old.value, NULL);
    PawlBuffer text = {0};
    saved = saved && encode(settings, controls, old.value, &text, &error) &&
            (!faulty || set_aside(data, SETTINGS_FILE, issues, &error)) &&
            pawl_data_folder_write(data, SETTINGS_FILE, text.data, text.size, &error);
    if (!saved) {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    pawl_json_free(&old);
    pawl_issues_free(&found);
    return saved;
}
