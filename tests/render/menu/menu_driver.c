#include "menu_driver.h"

MenuDriver driver;

void driver_open_sized(int width, int height)
{
    display_start();
    driver = (MenuDriver){0};
    driver.window = pawl_window_create(
        &(PawlWindowDesc){.width = width, .height = height, .hidden = true, .no_vsync = true},
        NULL);
    assert_non_null(driver.window);
    driver.canvas = pawl_canvas_create(driver.window, NULL);
    driver.font = pawl_font_load(driver.window, NULL, NULL);
}

int driver_open(void **state)
{
    (void)state;
    driver_open_sized(320, 180);
    return 0;
}

int driver_close(void **state)
{
    (void)state;
    pawl_menu_destroy(driver.menu);
    pawl_ui_destroy(driver.ui);
    pawl_font_destroy(driver.font);
    pawl_canvas_destroy(driver.canvas);
    pawl_window_destroy(driver.window);
    return 0;
}

static void run_frame(PawlDeviceEvents events)
{
    pawl_canvas_begin(driver.canvas);
    pawl_canvas_clear(driver.canvas, pawl_rgb(0x000000));
    pawl_ui_begin(driver.ui, events, 0.05f);
    driver.pages(driver.menu);
    pawl_ui_end(driver.ui);
    pawl_canvas_end(driver.canvas);
}

void run_frames(int count)
{
    for (int i = 0; i < count; i++) {
        run_frame((PawlDeviceEvents){0});
    }
}

void show(void (*pages)(PawlMenu *menu))
{
    pawl_menu_destroy(driver.menu);
    pawl_ui_destroy(driver.ui);
    driver.ui = pawl_ui_create(driver.canvas, NULL);
    driver.menu = pawl_menu_create(&(PawlMenuDesc){.ui = driver.ui, .font = driver.font}, NULL);
    assert_non_null(driver.menu);
    driver.pages = pages;
    run_frame((PawlDeviceEvents){&(PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_MOVE}, 1});
}

void send_event(PawlDeviceEvent event)
{
    run_frames(1);
    run_frame((PawlDeviceEvents){&event, 1});
    run_frames(1);
}

void press_key(PawlKey key)
{
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_KEY, .code = key, .down = true});
}

void press_pad(PawlGamepadButton button)
{
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_BUTTON, .code = button, .down = true});
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_GAMEPAD_BUTTON, .code = button});
}

void press_mouse(PawlVec2 at, bool down)
{
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_BUTTON, .down = down, .position = at});
}

void click(PawlVec2 at)
{
    press_mouse(at, true);
    press_mouse(at, false);
}

void choose(const char *label)
{
    if (!pawl_ui_activate(driver.ui, label)) {
        fail_msg("no row is labelled \"%s\"", label);
    }
    run_frames(2);
}

void walk_to(const char *label)
{
    for (int presses = 0; !pawl_ui_has_focus(driver.ui, label); presses++) {
        assert_in_range(presses, 0, 100);
        press_key(PAWL_KEY_DOWN);
    }
}

PawlVec2 point_in(const char *label, float across)
{
    PawlRect row = pawl_ui_bounds(driver.ui, label);
    assert_true(row.w > 0);
    return pawl_vec2(row.x + across * row.w, row.y + row.h / 2);
}
