/* The player's settings, and their file. */
#ifndef SHOOTER_SETTINGS_H
#define SHOOTER_SETTINGS_H

#include "bindings.h"
#include "menu.h"

typedef struct Settings {
    float sensitivity, stick_sensitivity; /* times the usual */
    float field_of_view;                  /* degrees across a 16:9 picture */
    float effects_volume, music_volume;
    int quality;    /* a PawlQuality */
    int resolution; /* 0: automatic; then 100, 75 and 50 per cent */
    bool invert, fullscreen;
    bool steady; /* the view does not bob or shake */
} Settings;

extern const Range sensitivity_range, field_of_view_range, volume_range;

#define SETTINGS_FILE "settings.json"

/* What is absent or wrong takes its default, and so does everything in a file of a newer version.
 * A file with faults is kept under another name. */
void settings_load(Settings *settings, PawlControls *controls, PawlDataFolder *data,
                   PawlIssues *issues);
/* Keeps the keys of the file that it does not know. Refuses to replace a newer version, and to
 * write what could not be read again. */
bool settings_save(const Settings *settings, const PawlControls *controls, PawlDataFolder *data,
                   PawlIssues *issues);

#endif
