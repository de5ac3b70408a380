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

/* What is absent or wrong takes its default. A file with faults is kept under another name. */
void settings_load(Settings *settings, PawlControls *controls, const char *folder,
                   PawlIssues *issues);
bool settings_save(const Settings *settings, const PawlControls *controls, const char *folder,
                   PawlError *error);
Path settings_path(const char *folder);

#endif
