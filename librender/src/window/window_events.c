/* Events are queued in GLFW's callbacks, because polling a key's state misses a quick tap. */
#include "window_internal.h"

#include <utf8proc.h>

void pawl_window_push_event(PawlWindow *window, PawlDeviceEvent event)
{
    event.position = window->mouse;
    (void)pawl_array_push(window->allocator, &window->queued, event);
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    PawlWindow *window = glfwGetWindowUserPointer(glfw);
    if (key <= 0 || key >= PAWL_KEY_COUNT) {
        return;
    }
    pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_KEY,
                                                     .code = key,
                                                     .down = action != GLFW_RELEASE,
                                                     .repeat = action == GLFW_REPEAT});
    PawlEdit edit = action == GLFW_RELEASE ? PAWL_EDIT_NONE : pawl_edit_of_key(key, modifiers);
    if (edit) {
        pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_EDIT, .code = edit});
    }
}

/* GLFW leaves out control characters, and what is typed with Ctrl or Alt. */
static void on_character(GLFWwindow *glfw, unsigned character)
{
    if (utf8proc_codepoint_valid((utf8proc_int32_t)character)) {
        PawlDeviceEvent event = {.type = PAWL_DEVICE_TEXT};
        utf8proc_encode_char((utf8proc_int32_t)character, (utf8proc_uint8_t *)event.text);
        pawl_window_push_event(glfwGetWindowUserPointer(glfw), event);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    (void)modifiers;
    pawl_window_push_event(glfwGetWindowUserPointer(glfw),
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
    glfwGetCursorPos(window->glfw, &x, &y);
    place_mouse(window, x, y);
}

static void on_move(GLFWwindow *glfw, double x, double y)
{
    PawlWindow *window = glfwGetWindowUserPointer(glfw);
    if (!window->captured) {
        place_mouse(window, x, y);
        pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE});
        return;
    }
    if (window->look_anchored) {
        PawlVec2 delta = pawl_vec2(x - window->look_x, y - window->look_y);
        pawl_window_push_event(window,
                               (PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_LOOK, .delta = delta});
    }
    window->look_x = x;
    window->look_y = y;
}

static void on_wheel(GLFWwindow *glfw, double x, double y)
{
    pawl_window_push_event(glfwGetWindowUserPointer(glfw),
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
    pawl_window_push_event(window, (PawlDeviceEvent){.type = PAWL_DEVICE_FOCUS, .down = focused});
}

static void on_place(GLFWwindow *glfw, int x, int y)
{
    (void)x, (void)y;
    ((PawlWindow *)glfwGetWindowUserPointer(glfw))->displaced = true;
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
    window->look_anchored = false;
}

void pawl_window_listen(PawlWindow *window)
{
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetCharCallback(window->glfw, on_character);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCursorPosCallback(window->glfw, on_move);
    glfwSetScrollCallback(window->glfw, on_wheel);
    glfwSetWindowFocusCallback(window->glfw, on_focus);
    glfwSetWindowPosCallback(window->glfw, on_place);
    find_mouse(window);
}

PawlDeviceEvents pawl_window_poll(PawlWindow *window)
{
    /* Events are placed by the scale of the picture that was on show when they happened. */
    PawlSize before = window->size;
    glfwPollEvents();
    /* The first poll after a capture holds older moves, and the jump to the window's centre. */
    if (window->captured && !window->look_anchored) {
        glfwGetCursorPos(window->glfw, &window->look_x, &window->look_y);
        window->look_anchored = true;
    }
    if (window->was_focused && !window->focused) {
        pawl_window_capture_mouse(window, false);
    }
    pawl_window_regain_frame(window);
    pawl_window_measure(window);
    if (window->displaced || before.width != window->size.width ||
        before.height != window->size.height) {
        forget_looks(window);
        if (!window->captured) {
            find_mouse(window);
        }
    }
    pawl_window_poll_gamepads(window);
    window->was_focused = window->focused;
    window->displaced = false;
    PawlEventQueue spare = {.items = window->polled.items, .capacity = window->polled.capacity};
    window->polled = window->queued;
    window->queued = spare;
    return (PawlDeviceEvents){window->polled.items, window->polled.count};
}

bool pawl_window_focused(const PawlWindow *window)
{
    return window->focused;
}

void pawl_window_capture_mouse(PawlWindow *window, bool captured)
{
    if (captured == window->captured) {
        return;
    }
    window->captured = captured;
    window->look_anchored = false;
    if (glfwRawMouseMotionSupported()) {
        glfwSetInputMode(window->glfw, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
    glfwSetInputMode(window->glfw, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (!captured) {
        find_mouse(window);
    }
}

bool pawl_window_mouse_captured(const PawlWindow *window)
{
    return window->captured;
}

PawlVec2 pawl_window_mouse_position(const PawlWindow *window)
{
    return window->mouse;
}

bool pawl_window_key_down(const PawlWindow *window, PawlKey key)
{
    for (size_t i = 0; i < window->polled.count; i++) {
        const PawlDeviceEvent *event = &window->polled.items[i];
        if (event->type == PAWL_DEVICE_KEY && event->code == (int)key && event->down &&
            !event->repeat) {
            return true;
        }
    }
    return pawl_key_name(key) && glfwGetKey(window->glfw, key) == GLFW_PRESS;
}
