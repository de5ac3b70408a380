#include "toast.h"

#include <string.h>

/* Seconds to read a message: some to notice it, and some for each byte. */
#define TOAST_TIME 1.8f
#define TOAST_TIME_EACH 0.045f

void toast_show(Toast *toast, const char *text)
{
    *toast = (Toast){.skin = toast->skin, .left = TOAST_TIME + TOAST_TIME_EACH * strlen(text)};
    pawl_format(toast->text.text, sizeof toast->text.text, "%s", text);
    pawl_log(&toast->skin->host->log, PAWL_LOG_INFO, "saying: %s", text);
}

void toast_say(Toast *toast, const char *key)
{
    toast_show(toast, pawl_phrase(toast->skin->language, key));
}

void toast_hide(Toast *toast)
{
    toast->left = 0;
}

static PawlRect toast_box(PawlVec2 size, bool low)
{
    if (!low) {
        float width = pawl_min(size.x - 120, 1100);
        return pawl_rect((size.x - width) / 2, 40, width, 170);
    }
    return size.x > size.y ? pawl_rect(size.x - 410, size.y - 300, 380, 270)
                           : pawl_rect(30, size.y - 266, size.x - 60, 230);
}

void toast_draw(Toast *toast, PawlVec2 size, bool low)
{
    const Skin *skin = toast->skin;
    toast->left = pawl_max(toast->left - skin->host->seconds, 0);
    if (toast->left == 0) {
        return;
    }
    PawlCanvas *canvas = skin->host->canvas;
    float age = toast->age += skin->host->seconds;
    PawlRect box = toast_box(size, low);
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, size);
    pawl_canvas_opacity(canvas, pawl_min(age, toast->left) / 0.15f);
    if (!skin->reduced_motion) {
        pawl_canvas_translate(
            canvas, pawl_vec2(0, (low ? -80 : 80) * (pawl_ease(PAWL_EASE_OUT, age / 0.3f) - 1)));
    }
    pawl_draw_box(canvas, box, 50, pawl_rgb(0x2c1b4a));
    pawl_draw_frame(canvas, box, 50, 7, pawl_rgb(0xffc933));
    PawlTextStyle style = {.font = skin->host->font, .size = 46, .align = PAWL_ALIGN_CENTRE};
    PawlRect words = pawl_rect_grow(box, -30);
    if (toast->booster) {
        float width = pawl_min(pawl_text_width(&style, toast->text.text) + 2, words.w - 160);
        words = pawl_rect(pawl_rect_centre(box).x - width / 2 + 80, words.y, width, words.h);
        pawl_draw_image(canvas, media_booster(skin->media, toast->booster),
                        pawl_rect(words.x - 160, pawl_rect_centre(box).y - 70, 140, 140),
                        pawl_rgb(0xffffff));
    }
    pawl_draw_label(canvas, &style, words, toast->text.text);
    pawl_canvas_pop(canvas);
}
