/* A window, some text and a ball that follows the mouse. */
#include <pawl/render.h>

static void frame(PawlHost *host)
{
    PawlTextStyle style = {.font = host->font, .size = 40};
    pawl_canvas_clear(host->canvas, pawl_rgb(0x203040));
    pawl_draw_text(host->canvas, &style, pawl_vec2(40, 60), "Hello, Pawl!");
    pawl_draw_disc(host->canvas, pawl_window_mouse_position(host->window), 30, pawl_rgb(0xffc933));
}

int main(int argc, char **argv)
{
    return pawl_host_run(&(PawlHostDesc){.title = "Hello", .frame = frame}, argc, argv);
}
