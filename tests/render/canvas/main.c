#include "fixture.h"

int main(void)
{
    return run_window_tests() | run_gamepad_tests() | run_screen_tests() | run_font_tests() |
           run_image_tests() | run_canvas_tests() | run_text_tests() | run_ui_tests() |
           run_layout_tests() | run_motion_tests();
}
