/* Events are queued in GLFW's callbacks, because polling a key's state misses a quick tap. */
#include "glfw_window.h"

_Static_assert(PAWL_KEY_Z == GLFW_KEY_Z && PAWL_KEY_END == GLFW_KEY_END &&
                   PAWL_KEY_PAD_EQUAL == GLFW_KEY_KP_EQUAL && PAWL_KEY_MENU == GLFW_KEY_LAST,
               "keys have GLFW's values");
_Static_assert(PAWL_MODIFIER_SHIFT == GLFW_MOD_SHIFT && PAWL_MODIFIER_CONTROL == GLFW_MOD_CONTROL,
               "modifiers have GLFW's values");

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    PawlDeviceEvent event = {.type = PAWL_DEVICE_KEY,
                             .code = key,
                             .down = action != GLFW_RELEASE,
                             .repeat = action == GLFW_REPEAT};
    pawl_queue_key(glfwGetWindowUserPointer(glfw), event, modifiers);
}

/* GLFW leaves out what is typed with Ctrl or Alt. */
static void on_character(GLFWwindow *glfw, unsigned character)
{
    pawl_queue_character(glfwGetWindowUserPointer(glfw), character);
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths)
{
    for (int i = 0; i < count; i++) {
        pawl_queue_drop(glfwGetWindowUserPointer(glfw), paths[i]);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    (void)modifiers;
    pawl_queue_event(glfwGetWindowUserPointer(glfw),
                     (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_BUTTON,
                                       .code = button,
                                       .down = action == GLFW_PRESS});
}

static void place_mouse(PawlWindow *window, double x, double y)
{
    window->mouse = pawl_vec2(x * window->scale.x, y * window->scale.y);
}

/* For when the pointer may be somewhere new without having moved. */
static void find_mouse(PawlWindow *window)
{
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window->native->glfw, &x, &y);
    place_mouse(window, x, y);
}

static void on_move(GLFWwindow *glfw, double x, double y)
{
    PawlWindow *window = glfwGetWindowUserPointer(glfw);
    if (!window->captured) {
        place_mouse(window, x, y);
        pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE});
        return;
    }
    if (window->native->look_anchored) {
        PawlVec2 delta = pawl_vec2(x - window->native->look_x, y - window->native->look_y);
        pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_LOOK, .delta = delta});
    }
    window->native->look_x = x;
    window->native->look_y = y;
}

static void on_wheel(GLFWwindow *glfw, double x, double y)
{
    pawl_queue_event(glfwGetWindowUserPointer(glfw),
                     (PawlDeviceEvent){.type = PAWL_DEVICE_WHEEL, .delta = pawl_vec2(x, y)});
}

/* After a loss GLFW itself releases every held key and button. */
static void on_focus(GLFWwindow *glfw, int focused)
{
    PawlWindow *window = glfwGetWindowUserPointer(glfw);
    if (window->focused == (focused != 0)) {
        return;
    }
    window->focused = focused;
    /* With no window manager, X takes the focus from a new window and hands it straight back. */
    if (focused && window->queued.count &&
        window->queued.items[window->queued.count - 1].type == PAWL_DEVICE_FOCUS) {
        window->queued.count--;
        return;
    }
    pawl_queue_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_FOCUS, .down = focused});
}

static void on_place(GLFWwindow *glfw, int x, int y)
{
    (void)x, (void)y;
    ((PawlWindow *)glfwGetWindowUserPointer(glfw))->native->displaced = true;
}

/* A window that moves or shrinks drags a captured pointer along, which must not turn the view. */
static void forget_looks(PawlWindow *window)
{
    size_t kept = 0;
    for (size_t i = 0; i < window->queued.count; i++) {
        if (window->queued.items[i].type != PAWL_DEVICE_MOUSE_LOOK) {
            window->queued.items[kept++] = window->queued.items[i];
        }
    }
    window->queued.count = kept;
    window->native->look_anchored = false;
}

void pawl_window_listen(PawlWindow *window)
{
    glfwSetWindowUserPointer(window->native->glfw, window);
    glfwSetKeyCallback(window->native->glfw, on_key);
    glfwSetCharCallback(window->native->glfw, on_character);
    glfwSetMouseButtonCallback(window->native->glfw, on_button);
    glfwSetCursorPosCallback(window->native->glfw, on_move);
    glfwSetScrollCallback(window->native->glfw, on_wheel);
    glfwSetWindowFocusCallback(window->native->glfw, on_focus);
    glfwSetWindowPosCallback(window->native->glfw, on_place);
    glfwSetDropCallback(window->native->glfw, on_drop);
    find_mouse(window);
}

void pawl_native_poll(PawlWindow *window)
{
    /* Events are placed by the scale of the picture that was on show when they happened. */
    PawlSize before = window->size;
    glfwPollEvents();
    /* The first poll after a capture holds older moves, and the jump to the window's centre. */
    if (window->captured && !window->native->look_anchored) {
        glfwGetCursorPos(window->native->glfw, &window->native->look_x, &window->native->look_y);
        window->native->look_anchored = true;
    }
    if (window->native->was_focused && !window->focused) {
        pawl_window_capture_mouse(window, false);
    }
    pawl_window_regain_frame(window->native);
    pawl_window_measure(window);
    if (window->native->displaced || before.width != window->size.width ||
        before.height != window->size.height) {
        forget_looks(window);
        if (!window->captured) {
            find_mouse(window);
        }
    }
    window->native->was_focused = window->focused;
    window->native->displaced = false;
}

void pawl_window_capture_mouse(PawlWindow *window, bool captured)
{
    if (captured == window->captured) {
        return;
    }
    window->captured = captured;
    window->native->look_anchored = false;
    if (glfwRawMouseMotionSupported()) {
        glfwSetInputMode(window->native->glfw, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
    glfwSetInputMode(window->native->glfw, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (!captured) {
        find_mouse(window);
    }
}

bool pawl_native_key_held(const PawlWindow *window, PawlKey key)
{
    return glfwGetKey(window->native->glfw, key) == GLFW_PRESS;
}

const char *pawl_native_key_text(PawlKey key)
{
    return glfwGetKeyName(key, 0);
}
