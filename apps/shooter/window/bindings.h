/* What the player can do, and with which controls. */
#ifndef SHOOTER_BINDINGS_H
#define SHOOTER_BINDINGS_H

#include <shooter/rules.h>

#include <pawl/bridge.h>

/* These act on the simulation from outside, and are never passed into it. */
enum { ACTION_REWIND = PAWL_MAX_ACTIONS - 3, ACTION_QUICK_SAVE, ACTION_QUICK_LOAD };
#define RULES_ACTIONS (PAWL_ACTION_BIT(ACTION_REWIND) - 1)

typedef struct Command {
    PawlAction action;
    const char *key; /* in the settings file */
    const char *label;
} Command;

#define COMMAND_COUNT 18
extern const Command commands[COMMAND_COUNT];

void bind_defaults(PawlControls *controls);
/* Replaces the action's controls on the pad, or on keyboard and mouse. An action that thereby loses
 * its only control there gets the one that was replaced. */
void rebind(PawlControls *controls, PawlAction action, PawlControl control);

/* An object from each command's key to the names of its controls. */
struct json_t *bindings_to_json(const PawlControls *controls);
/* Commands that are not mentioned keep their controls. */
void bindings_from_json(PawlControls *controls, const PawlJson *place);

#endif
