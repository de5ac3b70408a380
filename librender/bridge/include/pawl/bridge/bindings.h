/* Controls that the player can change: their place in the settings file, and the screen for it.
 *
 *     pawl_bind_defaults(&controls);
 *     pawl_bindings_init(&bindings, &controls, kinds);
 *     pawl_bindings_add(&bindings, &(PawlCommand){.action = DASH, .controls = {"F"}}, &error);
 *     pawl_settings_add_bindings(&settings, &bindings);        before pawl_settings_load
 *
 *     PawlScreenResult result = pawl_bindings_screen(&bindings, menu);    while it is shown */
#ifndef PAWL_BRIDGE_BINDINGS_H
#define PAWL_BRIDGE_BINDINGS_H

#include <pawl/bridge/feed.h>
#include <pawl/game/kinds.h>
#include <pawl/render/settings.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_COMMANDS 64

/* Something that the player can bind. What is left out stays as pawl_bindings_init made it. */
typedef struct PawlCommand {
    PawlAction action;       /* or a PAWL_SLOT */
    const char *key;         /* in the settings file: "nextItem" */
    const char *label;       /* on the screen: "Next item" */
    const char *controls[4]; /* its defaults, as pawl_control_name has them: {"F", "Pad Y"} */
    bool unused;             /* the game has no such action: unbind it and leave it out */
} PawlCommand;

typedef struct PawlListedCommand {
    PawlAction action;
    char key[64], label[64];
    bool hidden;
} PawlListedCommand;

/* Read-only. There is nothing to free. */
typedef struct PawlBindings {
    PawlControls *controls;
    PawlControls defaults;
    PawlListedCommand commands[PAWL_MAX_COMMANDS]; /* in the order of the screen */
    size_t command_count;

    /* Of the screen. */
    bool awaiting, asking_to_reset;
    size_t awaited;
    float seconds_waited;
} PawlBindings;

/* What `controls` has bound now becomes the default. The commands are the built-in actions and
 * those of `kinds`, which may be NULL; the name "next_item" gives the key and label above. */
void pawl_bindings_init(PawlBindings *bindings, PawlControls *controls, const PawlKinds *kinds);
/* Changes the action's command, or adds one, which needs a key. Strings are copied. */
bool pawl_bindings_add(PawlBindings *bindings, const PawlCommand *command, PawlError *error);
/* A hidden command keeps its controls and is stored, but is not on the screen. */
void pawl_bindings_hide(PawlBindings *bindings, PawlAction action, bool hidden);

/* Jump or, in a game without it, the first command that is no direction. */
PawlAction pawl_bindings_first_button(const PawlBindings *bindings);

/* Replaces the action's controls on the pad, or on keyboard and mouse. A command that thereby loses
 * its only control there gets the one that was replaced. */
void pawl_bindings_rebind(PawlBindings *bindings, PawlAction action, PawlControl control);
void pawl_bindings_reset(PawlBindings *bindings);

/* Stores them under "bindings": an object from each command's key to the names of its controls.
 * A command that is absent or wrong there has its defaults. */
void pawl_settings_add_bindings(PawlSettings *settings, PawlBindings *bindings);
/* A whole page. While `awaiting` a control, the game should take no key as a shortcut. */
PawlScreenResult pawl_bindings_screen(PawlBindings *bindings, PawlMenu *menu);

/* Sets the speeds of mouse and stick, and whether up is down. */
void pawl_apply_look_settings(PawlControls *controls, const PawlStandardSettings *values);

PAWL_END_DECLS

#endif
