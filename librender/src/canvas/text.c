/* Breaking text into lines, and drawing them. */
#include "canvas_internal.h"
#include "font_internal.h"

#include <math.h>

#define LINE_SPACING 1.3f
#define MAX_OUTLINE 0.16f

static float step_of(PawlLetters letters, size_t i)
{
    return letters.items[i].glyph.advance + (i ? letters.items[i].kerning : 0);
}

static float width_in_ems(PawlLetters line)
{
    float width = 0;
    for (size_t i = 0; i < line.count; i++) {
        width += step_of(line, i);
    }
    return width;
}

/* Draws each glyph `dilation` ems fatter. */
static void draw_layer(PawlCanvas *canvas, const PawlTextStyle *style, PawlLetters line,
                       PawlVec2 pen, PawlColor color, float dilation)
{
    float size = style->size;
    float pixels_per_em = size * pawl_canvas_pixels_per_unit(canvas);
    /* A pixel-wide ramp, but no wider than the field has room for. */
    float sharpness = pawl_max(pixels_per_em, 0.5f / (PAWL_GLYPH_REACH - dilation));
    float gain = 2 * PAWL_GLYPH_REACH * sharpness;
    PawlVec2 edge = pawl_vec2(gain, 0.5f - gain / 2 + dilation * sharpness);
    /* Fragments far outside the glyph cost as much as those inside it. */
    float trim = pawl_max(PAWL_GLYPH_REACH - dilation - 0.04f - 1 / sharpness, 0);
    PawlPackedColor packed = pawl_canvas_pack_color(canvas, color);
    for (size_t i = 0; i < line.count; i++) {
        const PawlGlyph *glyph = &line.items[i].glyph;
        pen.x += i ? line.items[i].kerning * size : 0;
        if (glyph->box.w > 0) {
            PawlRect box = pawl_rect_grow(glyph->box, -trim);
            pawl_canvas_add_rect(
                canvas, PAWL_SHADER_DISTANCE, glyph->page,
                pawl_rect(pen.x + box.x * size, pen.y + box.y * size, box.w * size, box.h * size),
                pawl_rect_grow(glyph->uv, -trim * glyph->uv.w / glyph->box.w), packed, edge);
        }
        pen.x += glyph->advance * size;
    }
}

static float align_fraction(const PawlTextStyle *style)
{
    return style->align == PAWL_ALIGN_CENTRE ? 0.5f : style->align == PAWL_ALIGN_RIGHT;
}

static void draw_line(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at, PawlLetters line)
{
    PawlVec2 pen = pawl_vec2(at.x - width_in_ems(line) * style->size * align_fraction(style),
                             at.y + pawl_font_cap_height(style->font) * style->size / 2);
    float outline = pawl_clamp(style->outline, 0, MAX_OUTLINE);
    if (style->drop > 0) {
        PawlVec2 lower = pawl_vec2(pen.x, pen.y + style->drop * style->size);
        draw_layer(canvas, style, line, lower, style->outline_color, outline);
    }
    if (outline > 0) {
        draw_layer(canvas, style, line, pen, style->outline_color, outline);
    }
    /* An outline makes a letter look thinner than it is. */
    draw_layer(canvas, style, line, pen, pawl_color_or_white(style->color), outline / 10);
}

void pawl_draw_text(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at, const char *text)
{
    draw_line(canvas, style, at, pawl_font_shape(style->font, text));
}

float pawl_text_width(const PawlTextStyle *style, const char *text)
{
    return width_in_ems(pawl_font_shape(style->font, text)) * style->size;
}

/* Takes the next line off the front of `rest`. Sets `split` if it had to cut a word. */
static PawlLetters take_line(PawlLetters *rest, float ems, bool *split)
{
    size_t end = 0;
    size_t last_space = 0;
    float width = 0;
    for (; end < rest->count && rest->items[end].glyph.character != '\n'; end++) {
        last_space = rest->items[end].glyph.character == ' ' ? end : last_space;
        width += step_of(*rest, end);
        if (width > ems && end > 0) {
            *split |= last_space == 0;
            end = last_space ? last_space : end;
            break;
        }
    }
    PawlLetters line = {rest->items, end};
    end += end < rest->count && rest->items[end].glyph.character <= ' ';
    rest->items += end;
    rest->count -= end;
    return line;
}

static float flow(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 corner, float width,
                  PawlLetters letters, bool *split)
{
    float spacing = style->size * LINE_SPACING;
    float height = 0;
    while (letters.count > 0) {
        PawlLetters line = take_line(&letters, width / style->size, split);
        if (canvas) {
            PawlVec2 at = {
                {corner.x + width * align_fraction(style), corner.y + height + spacing / 2}};
            draw_line(canvas, style, at, line);
        }
        height += spacing;
    }
    return height;
}

float pawl_draw_paragraph(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 corner,
                          float width, const char *text)
{
    bool split = false;
    return flow(canvas, style, corner, width, pawl_font_shape(style->font, text), &split);
}

void pawl_draw_label(PawlCanvas *canvas, const PawlTextStyle *style, PawlRect box, const char *text)
{
    enum { MOST_SHRINKS = 24 };
    PawlLetters letters = pawl_font_shape(style->font, text);
    PawlTextStyle fitted = *style;
    PawlVec2 corner = pawl_vec2(box.x, box.y);
    float height = 0;
    bool split = false;
    for (int shrinks = 0; shrinks <= MOST_SHRINKS; shrinks++) {
        fitted.size = style->size * powf(0.94f, shrinks);
        split = false;
        height = flow(NULL, &fitted, corner, box.w, letters, &split);
        if (!split && height - (LINE_SPACING - 1) * fitted.size <= box.h) {
            break;
        }
    }
    corner.y += (box.h - height) / 2;
    flow(canvas, &fitted, corner, box.w, letters, &split);
}
