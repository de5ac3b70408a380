/* The shooter's settings and bindings. Apart from apps.c, because both games have a Settings. */
#include "targets.h"

#include "settings.h"
#include "support.h"

#include <stdio.h>

static bool load(Settings *settings, PawlControls *controls)
{
    PawlIssues issues = {0};
    pawl_controls_init(controls);
    settings_load(settings, controls, scratch_path("").text, &issues);
    remove(scratch_path("settings.json.bad1").text);
    return pawl_issues_conclude(&issues, NULL);
}

bool run_shooter_settings(const char *bytes, size_t size)
{
    write_scratch_file("settings.json", bytes, size);
    Settings settings;
    PawlControls controls;
    bool accepted = load(&settings, &controls);
    insist(settings.field_of_view >= field_of_view_range.low &&
               settings.field_of_view <= field_of_view_range.high,
           &(PawlError){.message = "the field of view is out of range"});
    for (uint32_t i = 0; i < controls.binding_count; i++) {
        pawl_controls_set(&controls, controls.bindings[i].control, 1);
    }
    pawl_controls_take(&controls, 1);
    return accepted;
}

void make_shooter_settings(PawlBuffer *bytes)
{
    Settings settings;
    PawlControls controls;
    PawlError error;
    TestPath path = scratch_path("settings.json");
    remove(path.text);
    load(&settings, &controls);
    insist(settings_save(&settings, &controls, scratch_path("").text, &error) &&
               pawl_file_read(path.text, bytes, &error),
           &error);
}
