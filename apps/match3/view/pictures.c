/* Drawing one tile, element or light. */
#include "parts.h"

#include <math.h>

static void draw_look(const BoardView *view, TileLook look, PawlSprite sprite)
{
    sprite.texture = look.texture;
    sprite.tint = look.tint;
    float shape = (float)look.texture.width / look.texture.height;
    sprite.size = glms_vec2_mul(sprite.size, pawl_vec2(pawl_min(shape, 1), pawl_min(1 / shape, 1)));
    pawl_draw_sprite(view->host->canvas, &sprite);
}

static void draw_number(const BoardView *view, int number, PawlSprite sprite)
{
    if (number && sprite.fade < 0.5f && sprite.part.w == 0) {
        char text[8];
        pawl_format(text, sizeof text, "%d", number);
        PawlTextStyle style = {view->host->font, sprite.size.y * 0.45f, .align = PAWL_ALIGN_CENTRE,
                               .outline = 0.14f, .outline_color = pawl_rgb(0x000000)};
        pawl_draw_text(view->host->canvas, &style, sprite.centre, text);
    }
}

void board_view_draw_tile(const BoardView *view, int tile, PawlSprite sprite)
{
    TileLook look = tile > 0 ? view->art.tiles[tile] : (TileLook){.texture = view->art.scooter};
    draw_look(view, look, sprite);
    draw_number(view, look.number, sprite);
}

void board_view_draw_element(const BoardView *view, PawlBoardElement element, PawlSprite sprite)
{
    TileLook look =
        look_of(view, element.id)->by_hits[(int)pawl_min(element.hits, PAWL_STAGE_MAX_HITS)];
    draw_look(view, look, sprite);
    /* Each layer has a corner of its own for the number. */
    static const PawlVec2 corners[PAWL_STAGE_LAYER_COUNT] = {{{-1, 1}}, {{1, 1}}, {{1, -1}}};
    PawlStageLayer layer = pawl_stage_element(view->show->stage, element.id)->layer;
    sprite.centre = along(sprite.centre, corners[layer], 0.36f * sprite.size.y);
    sprite.size.y *= 0.7f;
    draw_number(view, look.number, sprite);
}

void draw_light(const BoardView *view, PawlTexture texture, PawlVec2 centre, float size,
                PawlColor color, float strength)
{
    pawl_draw_sprite(view->host->canvas,
                     &(PawlSprite){.texture = texture,
                                   .centre = centre,
                                   .size = square(size),
                                   .angle = texture.id == view->art.rays.id && !view->reduced_motion
                                                ? fmod(view->time * 2.5, PAWL_PI)
                                                : 0,
                                   .tint = color,
                                   .fade = 1 - pawl_clamp(strength, 0, 1),
                                   .additive = true});
}
