/* What Xvfb cannot provide, for programs that link fake_glfw_dep. */
#ifndef TEST_FAKE_GLFW_H
#define TEST_FAKE_GLFW_H

#include <pawl/render/devices.h>

/* The first gamepad. Axes are as Pawl reports them. */
typedef struct FakeGamepad {
    bool connected;
    bool buttons[PAWL_GAMEPAD_BUTTON_COUNT];
    float axes[PAWL_GAMEPAD_AXIS_COUNT];
    bool no_triggers; /* in its mapping */
    bool unmapped;
    bool no_buttons;  /* as a motion sensor */
    const char *guid; /* NULL: FAKE_GUID */
} FakeGamepad;

#define FAKE_GUID "03000000aaaa0000bbbb000011010000"

extern FakeGamepad fake_gamepad;

/* Framebuffer pixels per unit of the desktop; 1 at first. GLFW then gives the window's size and the
 * pointer in those units, as on a scaled display, while X goes on counting pixels. */
extern float fake_display_scale;

/* The desktop, and what has been asked of it. */
typedef struct FakeDesktop {
    bool wayland;      /* a window has no position */
    bool two_monitors; /* the real one, listed twice */
    float monitor_scale;

    char wayland_app_id[64];
    char gamepad_mappings[1024]; /* all that were given, in order */
    int swap_interval;
    bool on_a_monitor;
    bool maximised, asked_to_restore; /* it is for the test to restore it */
} FakeDesktop;

extern FakeDesktop fake_desktop;

#endif
