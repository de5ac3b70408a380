#include "menu_internal.h"

static float font_lettering(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at,
                            const char *text)
{
    if (canvas) {
        pawl_draw_text(canvas, style, at, text);
    }
    return pawl_text_width(style, text);
}

PawlColor pawl_color_or(PawlColor color, PawlColor fallback)
{
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 ? fallback : color;
}

static float length_or(float length, float fallback)
{
    return length > 0 ? length : fallback;
}

PawlTheme pawl_theme_with_defaults(const PawlTheme *theme, PawlFont *font)
{
    return (PawlTheme){
        .font = theme->font ? theme->font : font,
        .lettering = theme->lettering ? theme->lettering : font_lettering,
        .text = pawl_color_or(theme->text, pawl_rgb(0xE8ECF4)),
        .faint = pawl_color_or(theme->faint, pawl_rgb(0x9CA8C0)),
        .accent = pawl_color_or(theme->accent, pawl_rgb(0xFFCC58)),
        .highlight = pawl_color_or(theme->highlight, pawl_rgb(0x303E60)),
        .track = pawl_color_or(theme->track, pawl_rgb(0x4C5878)),
        .backdrop = pawl_color_or(theme->backdrop, pawl_rgba(0x080C18, 0.55f)),
        .outline = theme->outline,
        .panel = pawl_color_or(theme->panel, pawl_rgba(0x161C2E, 0.96f)),
        .no_panel = theme->no_panel,
        .title_size = length_or(theme->title_size, 48),
        .button_size = length_or(theme->button_size, 28),
        .label_size = length_or(theme->label_size, 25),
        .row_height = length_or(theme->row_height, 46),
        .corner_radius = length_or(theme->corner_radius, 10),
        .move_sound = theme->move_sound ? theme->move_sound : "tick",
        .choose_sound = theme->choose_sound ? theme->choose_sound : "click",
    };
}

PawlTextStyle pawl_theme_style(const PawlTheme *theme, float size, PawlAlign align, PawlColor color)
{
    return (PawlTextStyle){.font = theme->font,
                           .size = size,
                           .color = color,
                           .align = align,
                           .outline = theme->outline.a > 0 ? 0.09f : 0,
                           .outline_color = theme->outline};
}
