#include "banners.h"

#include "screens.h"

static const char *combination_key(int first, int second)
{
    static const int kinds[PAWL_SPECIAL_COUNT] = {0, 0, 1, 2, 3};
    static const char *const keys[4][4] = {
        {"popperPopper", "ricePopper", "crackerPopper", "flyPopper"},
        {"ricePopper", "riceRice", "riceCracker", "flyRice"},
        {"crackerPopper", "riceCracker", "crackerCracker", "flyCracker"},
        {"flyPopper", "flyRice", "flyCracker", "flyFly"},
    };
    return keys[kinds[first - PAWL_TILE_FIRST_SPECIAL]][kinds[second - PAWL_TILE_FIRST_SPECIAL]];
}

static void draw_banner(App *app, const PawlCue *cue, const char *key, float y)
{
    PawlCanvas *canvas = app->host->canvas;
    PawlRect area = screens_layout(&app->screens, SCREEN_GAMEPLAY)->region;
    PawlVec2 centre = pawl_vec2(pawl_rect_centre(area).x, area.y + area.h * y);
    PawlTextStyle style = skin_outlined_style(&app->skin, 130);
    style.color = pawl_rgb(0xffe14a);
    style.outline = 0.12f;
    style.outline_color = pawl_rgb(0x7a1420);
    pawl_canvas_push(canvas);
    pawl_canvas_opacity(canvas, pawl_min(cue->age * 8, (cue->duration - cue->age) * 4));
    if (!app->skin.reduced_motion) {
        pawl_canvas_translate(canvas, pawl_vec2(0, -50 * cue->age));
        pawl_canvas_rotate(canvas, centre, -0.07f);
        pawl_canvas_scale(canvas, centre, pawl_ease(PAWL_EASE_SPRING, cue->age / 0.8f));
    }
    pawl_draw_label(canvas, &style, pawl_rect_around(centre, area.w - 40, 140),
                    pawl_phrase(app->skin.language, key));
    pawl_canvas_pop(canvas);
}

/* From the middle of the notice's own layout to that of the board. */
static PawlVec2 notice_offset(const App *app)
{
    return along(pawl_rect_centre(screens_layout(&app->screens, SCREEN_GAMEPLAY)->region),
                 screens_layout(&app->screens, SCREEN_NOTICE)->size, -0.5f);
}

void banners_draw(App *app)
{
    static const char *const praises[] = {"praise1", "praise2", "praise3"};
    const PawlShow *show = &app->session.show;
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (cue->kind == PAWL_CUE_PRAISE) {
            draw_banner(app, cue, praises[(int)pawl_min(cue->event.pass - 3, 2)], 0.5f);
        } else if (cue->kind == PAWL_CUE_FINALE) {
            draw_banner(app, cue, "finale", 0.5f);
        } else if (cue->kind == PAWL_CUE_COMBINE) {
            /* In the other half of the board from the two specials. */
            bool upper = 2 * cue->event.cell.row < show->stage->rows;
            draw_banner(app, cue, combination_key(cue->event.tile, cue->event.type),
                        upper ? 0.8f : 0.22f);
        } else if (cue->kind == PAWL_CUE_NOTICE) {
            pawl_canvas_push(app->host->canvas);
            pawl_canvas_translate(app->host->canvas, notice_offset(app));
            pawl_canvas_opacity(app->host->canvas,
                                pawl_min(cue->age, cue->duration - cue->age) * 7);
            app->play.long_cascade = cue->event.kind == PAWL_TURN_PASS_LIMIT;
            screens_draw_layout(&app->screens, SCREEN_NOTICE);
            pawl_canvas_pop(app->host->canvas);
        }
    }
}

static bool draw_notice_element(App *app, PawlElement *element)
{
    if (is(element->id, "reason") && app->play.long_cascade) {
        element->text = pawl_phrase(app->skin.language, "longCascade");
    }
    return false;
}

const Screen notice_screen = {.name = "notice", .is_banner = true, .element = draw_notice_element};
