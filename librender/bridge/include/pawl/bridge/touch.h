/* Controls on a touch screen: a stick under the left thumb, looking under the right, and a button
 * for each command. They appear at the first touch, and go when another device is used.
 *
 *     PawlTouchScreen touch = {.bindings = &bindings, .actions = ~0u, .has_menu = true};
 *
 *     if (pawl_touch_feed(&touch, &controls, window, events)) { ...pause... }     each frame
 *     pawl_touch_draw(&touch, &controls, canvas, font);
 *
 * The large button is the command of the left mouse button, or else the first. A finger on a
 * button also looks, and the stick pushed far past its rim sprints. */
#ifndef PAWL_BRIDGE_TOUCH_H
#define PAWL_BRIDGE_TOUCH_H

#include <pawl/bridge/bindings.h>
#include <pawl/render/font.h>

PAWL_BEGIN_DECLS

typedef struct PawlTouchScreen {
    /* Change these at any time. A button keeps its place while others come and go. */
    const PawlBindings *bindings;
    uint32_t actions; /* a bit for each that is offered; PAWL_ACTION_FORWARD's gives both sticks */
    bool has_menu;    /* offer the button that pauses */

    bool in_use; /* read-only: a finger was used last */
} PawlTouchScreen;

/* Sets the controls' touch areas, and passes the fingers on. Returns whether the menu's button was
 * tapped. */
bool pawl_touch_feed(PawlTouchScreen *touch, PawlControls *controls, const PawlWindow *window,
                     PawlDeviceEvents events);
void pawl_touch_draw(const PawlTouchScreen *touch, const PawlControls *controls, PawlCanvas *canvas,
                     PawlFont *font);
/* For prompts: what the action's button says. */
PawlKeyLabel pawl_touch_label(const PawlTouchScreen *touch, PawlAction action);

PAWL_END_DECLS

#endif
