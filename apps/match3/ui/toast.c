#include "toast.h"

#include "board_view.h"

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

static void draw_boosters(const Skin *skin, PawlVec2 centre, float age)
{
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        float grown = pawl_ease(PAWL_EASE_OVERSHOOT, pawl_progress(age, 0.07f * i, 0.3f));
        PawlSprite sprite = {.texture = art_special(skin->host, PAWL_TILE_FIRST_SPECIAL + i),
                             .centre = pawl_vec2(centre.x + (i - 2) * 165, centre.y),
                             .size = square(skin->reduced_motion ? 145 : 145 * grown)};
        pawl_draw_sprite(skin->host->canvas, &sprite);
    }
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
    PawlRect box = low ? pawl_rect(30, size.y - 266, size.x - 60, 230)
                       : pawl_rect(60, 40, size.x - 120, toast->with_boosters ? 310 : 170);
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
    pawl_draw_label(
        canvas, &style,
        pawl_rect(box.x + 40, box.y + 25, box.w - 80, toast->with_boosters ? 90 : box.h - 50),
        toast->text.text);
    if (toast->with_boosters) {
        draw_boosters(skin, pawl_vec2(size.x / 2, box.y + 205), age);
    }
    pawl_canvas_pop(canvas);
}
