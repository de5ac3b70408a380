#include "skin.h"

PawlTextStyle skin_ink_style(const Skin *skin, float size, PawlAlign align)
{
    return (PawlTextStyle){
        .font = skin->host->font, .size = size, .color = pawl_rgb(INK), .align = align};
}

PawlTextStyle skin_outlined_style(const Skin *skin, float size)
{
    return (PawlTextStyle){.font = skin->host->font,
                           .size = size,
                           .align = PAWL_ALIGN_CENTRE,
                           .outline = 0.1f,
                           .drop = 0.05f,
                           .outline_color = pawl_rgb(OUTLINE)};
}

void skin_draw_badge(const Skin *skin, PawlVec2 centre, float size, long number)
{
    char text[24];
    pawl_format(text, sizeof text, "%ld", number);
    PawlTextStyle style = skin_outlined_style(skin, 0.55f * size);
    PawlRect box = pawl_rect_around(centre, size, size);
    pawl_draw_image(skin->host->canvas,
                    media_sprite(skin->media, number ? "knob_green" : "knob_dark"), box,
                    pawl_rgb(0xffffff));
    pawl_draw_label(skin->host->canvas, &style, pawl_rect_grow(box, -0.16f * size), text);
}

void skin_draw_star(const Skin *skin, PawlVec2 centre, float size, bool earned)
{
    pawl_draw_image(skin->host->canvas, media_sprite(skin->media, earned ? "star" : "star_place"),
                    pawl_rect_around(centre, size, size), pawl_rgb(0xffffff));
}

void skin_draw_stars(const Skin *skin, PawlVec2 centre, float size, int earned)
{
    for (int i = 0; i < PAWL_STAGE_STARS; i++) {
        skin_draw_star(skin, pawl_vec2(centre.x + 0.85f * size * (i - 1), centre.y), size,
                       i < earned);
    }
}
