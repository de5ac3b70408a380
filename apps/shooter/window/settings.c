#include "settings.h"

#include <jansson.h>
#include <stdio.h>

#define SETTINGS_VERSION 1

const Range sensitivity_range = {0.2f, 4, 0.1f, 100};
const Range field_of_view_range = {70, 120, 5, 1};
const Range volume_range = {0, 1, 0.05f, 100};

static const char *const quality_keys[] = {"auto", "low", "medium", "high", NULL};
static const char *const resolution_keys[] = {"auto", "full", "threeQuarters", "half", NULL};

Path settings_path(const char *folder)
{
    return path_join(folder, "settings.json");
}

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
    pawl_json_warn_of_typos(root, (const char *[]){"version", "sensitivity", "stickSensitivity",
                                                   "fieldOfView", "effectsVolume", "musicVolume",
                                                   "quality", "resolution", "invert", "fullscreen",
                                                   "steady", "bindings", NULL});
    pawl_json_int(root, "version", 1, SETTINGS_VERSION, SETTINGS_VERSION);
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

static void set_aside(const char *path, PawlIssues *issues)
{
    Path aside;
    int number = 0;
    do {
        pawl_format(aside.text, sizeof aside.text, "%s.bad%d", path, ++number);
    } while (path_exists(aside.text));
    if (rename(path, aside.text) == 0) {
        pawl_issues_add(issues, PAWL_ERROR, NULL, "it is kept as settings.json.bad%d", number);
    }
}

void settings_load(Settings *settings, PawlControls *controls, const char *folder,
                   PawlIssues *issues)
{
    Path path = settings_path(folder);
    PawlJson root;
    if (path_exists(path.text) && pawl_json_load(&root, path.text, issues)) {
        *settings = read_settings(&root, controls);
        pawl_json_free(&root);
    } else {
        *settings = read_settings(&(PawlJson){.issues = issues}, controls);
    }
    if (issues->errors > 0) {
        set_aside(path.text, issues);
        settings_save(settings, controls, folder, NULL);
    }
}

static double rounded(float value)
{
    return round(value * 1000.0) / 1000;
}

bool settings_save(const Settings *settings, const PawlControls *controls, const char *folder,
                   PawlError *error)
{
    /* clang-format off */
    json_t *root = json_pack("{s:i, s:f, s:f, s:f, s:f, s:f, s:s, s:s, s:b, s:b, s:b, s:o}",
        "version", SETTINGS_VERSION,
        "sensitivity", rounded(settings->sensitivity),
        "stickSensitivity", rounded(settings->stick_sensitivity),
        "fieldOfView", rounded(settings->field_of_view),
        "effectsVolume", rounded(settings->effects_volume),
        "musicVolume", rounded(settings->music_volume),
        "quality", quality_keys[settings->quality],
        "resolution", resolution_keys[settings->resolution],
        "invert", settings->invert,
        "fullscreen", settings->fullscreen,
        "steady", settings->steady,
        "bindings", bindings_to_json(controls));
    /* clang-format on */
    if (!root) {
        return pawl_fail_memory(error);
    }
    PawlBuffer text = {0};
    pawl_json_write(root, &text);
    bool saved = text.failed
                     ? pawl_fail_memory(error)
                     : path_create_folder(folder, error) &&
                           pawl_file_write(settings_path(folder).text, text.data, text.size, error);
    pawl_buffer_free(&text);
    json_decref(root);
    return saved;
}
