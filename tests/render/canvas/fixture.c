#include "fixture.h"

#include <stdlib.h>

Fixture fixture;

void note_message(void *user, PawlLogLevel level, const char *message)
{
    (void)user, (void)level;
    fixture.messages++;
    pawl_format(fixture.message, sizeof fixture.message, "%s", message);
}

int open_fixture(void **state)
{
    (void)state;
    display_start();
    PawlWindowDesc desc = {"canvas", .width = WIDTH, .height = HEIGHT, .no_vsync = true,
                           .log = {note_message}};
    fixture = (Fixture){.window = pawl_window_create(&desc, NULL)};
    assert_non_null(fixture.window);
    fake_gl_dirty_new_textures();
    fixture.canvas = pawl_canvas_create(fixture.window, NULL);
    fixture.font = pawl_font_load(fixture.window, NULL, NULL);
    fixture.textures = pawl_textures_create(fixture.window, NULL);
    return !(fixture.canvas && fixture.font && fixture.textures);
}

int close_fixture(void **state)
{
    (void)state;
    pawl_image_free(&fixture.picture);
    pawl_textures_destroy(fixture.textures);
    pawl_font_destroy(fixture.font);
    pawl_canvas_destroy(fixture.canvas);
    pawl_window_destroy(fixture.window);
    return 0;
}

void start_frame(void)
{
    pawl_canvas_begin(fixture.canvas);
    pawl_canvas_clear(fixture.canvas, pawl_rgb(0x000000));
}

PawlCanvasStats finish_frame(void)
{
    PawlCanvasStats stats = pawl_canvas_end(fixture.canvas);
    pawl_image_free(&fixture.picture);
    assert_true(pawl_window_read_pixels(fixture.window, &fixture.picture, NULL));
    pawl_window_present(fixture.window);
    assert_int_equal(pawl_window_gl_errors(fixture.window), 0);
    return stats;
}

void check_pixel(int x, int y, uint32_t rgb, const char *file, int line)
{
    const uint8_t *pixel = pawl_image_pixel(&fixture.picture, x, y);
    for (int i = 0; i < 3; i++) {
        if (abs(pixel[i] - (int)(rgb >> (16 - 8 * i) & 255)) > 2) {
            fail_msg("%s:%d: (%d, %d) is %02x%02x%02x, not %06x", file, line, x, y, pixel[0],
                     pixel[1], pixel[2], rgb);
        }
    }
}

PawlRect lit_bounds(void)
{
    PawlVec2 low = pawl_vec2(WIDTH, HEIGHT);
    PawlVec2 high = pawl_vec2(0, 0);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t *pixel = pawl_image_pixel(&fixture.picture, x, y);
            if (pixel[0] + pixel[1] + pixel[2] > 60) {
                low = glms_vec2_minv(low, pawl_vec2(x, y));
                high = glms_vec2_maxv(high, pawl_vec2(x + 1, y + 1));
            }
        }
    }
    return pawl_rect(low.x, low.y, high.x - low.x, high.y - low.y);
}

PawlImage four_colours(void)
{
    static uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    return (PawlImage){2, 2, pixels, NULL};
}
