/* The player's settings and controls: applying them, and keeping their file up to date. */
#ifndef PAWL_BRIDGE_PREFERENCES_H
#define PAWL_BRIDGE_PREFERENCES_H

#include "saver.h"

#include <pawl/bridge/play.h>

/* Set the first three members. It points into itself, so it must stay where it is. */
typedef struct Preferences {
    PawlHost *host;
    PawlScene *scene;
    Saver *saver; /* which shares the data folder, and reports the faults */

    PawlSettings settings;
    PawlStandardSettings standard;
    float brightness; /* as it looks, times the usual */
    bool always_run;
    PawlBindings bindings;
    bool fullscreen; /* as last seen, since the host toggles it */
    bool changed;
    bool failed; /* they could not be written, and are tried again on quitting */
    float seconds_to_save;
} Preferences;

/* Lists the settings and the commands, and gives `controls` their defaults. */
bool pawl_preferences_describe(Preferences *preferences, const PawlGameDesc *desc,
                               PawlControls *controls, PawlError *error);
void pawl_preferences_load(Preferences *preferences);
/* Applies the values, and saves them within a second. */
void pawl_preferences_changed(Preferences *preferences);
/* Call every frame. */
void pawl_preferences_update(Preferences *preferences, float seconds);
/* Writes any change at once. */
void pawl_preferences_save(Preferences *preferences);
/* The same, and tries again if the last write failed. */
void pawl_preferences_save_finally(Preferences *preferences);

#endif
