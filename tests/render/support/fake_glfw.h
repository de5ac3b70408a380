/* What Xvfb cannot provide, for programs that link fake_glfw_dep. */
#ifndef TEST_FAKE_GLFW_H
#define TEST_FAKE_GLFW_H

#include <pawl/render/devices.h>

/* The first gamepad. Axes are as Pawl reports them. */
typedef struct FakeGamepad {
    bool connected;
    bool buttons[PAWL_GAMEPAD_BUTTON_COUNT];
    float axes[PAWL_GAMEPAD_AXIS_COUNT];
} FakeGamepad;

extern FakeGamepad fake_gamepad;

/* Framebuffer pixels per unit of the desktop; 1 at first. GLFW then gives the window's size and the
 * pointer in those units, as on a scaled display, while X goes on counting pixels. */
extern float fake_display_scale;

#endif
