#include "hud.h"

#include "gameplay_input.h"
#include "screens.h"

#include <math.h>

/* The progress of the latest cue of this kind; 1 if there is none. A `tile` of 0 is any. */
static float latest_progress(const PawlShow *show, PawlCueKind kind, int tile)
{
    float done = 1;
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (cue->kind == kind && cue->duration > 0 && (!tile || cue->event.tile == tile)) {
            done = pawl_progress(cue->age, 0, cue->duration);
        }
    }
    return done;
}

PawlPhrase hud_stage_title(const App *app)
{
    const Session *session = &app->session;
    const char *name = stage_name(app->skin.language, session->show.stage->name);
    PawlPhrase title;
    if (session->slot.number) {
        pawl_format(title.text, sizeof title.text, "%s · %s",
                    pawl_phrase_with(app->skin.language, "stage", session->slot.number).text, name);
    } else {
        pawl_format(title.text, sizeof title.text, "%s", name);
    }
    return title;
}

void hud_draw_moves(App *app, const PawlElement *element)
{
    const PawlShow *show = &app->session.show;
    bool low = show->moves_left <= LOW_MOVES;
    PawlElement counter = *element;
    counter.style.color = low ? pawl_rgb(0xffe14a) : counter.style.color;
    if (!app->skin.reduced_motion) {
        float pulse = low ? 0.1f * (1 + pawl_wave(app->play.view.time, 1.2f)) : 0;
        pawl_canvas_scale(app->host->canvas, pawl_rect_centre(element->box),
                          1 + pulse + 0.3f * pawl_bump(latest_progress(show, PAWL_CUE_SPEND, 0)));
    }
    char text[16];
    pawl_format(text, sizeof text, "%u", show->moves_left);
    screens_draw_with_text(&app->screens, &counter, text);
}

static void draw_goal(App *app, PawlRect slot, int tile, uint32_t needed)
{
    BoardView *view = &app->play.view;
    PawlCanvas *canvas = app->host->canvas;
    /* Side by side where there is room, otherwise the count under the icon. */
    bool wide = slot.w > 1.75f * slot.h;
    float side = wide ? slot.h * 0.92f : pawl_min(slot.w, slot.h * 0.72f);
    PawlVec2 middle = pawl_rect_centre(slot);
    PawlVec2 icon = along(middle, wide ? pawl_vec2(-0.42f, 0) : pawl_vec2(0, -0.2f), side);
    PawlVec2 count = along(middle, wide ? pawl_vec2(0.52f, 0) : pawl_vec2(0, 0.47f), side);
    float bump =
        app->skin.reduced_motion ? 0 : pawl_bump(latest_progress(view->show, PAWL_CUE_COUNT, tile));
    board_view_draw_tile(view, tile,
                         (PawlSprite){.centre = icon, .size = square(side * (1 + 0.25f * bump))});
    if (tile > 0 && app->screens.depth == 1) {
        view->counters[tile] = board_view_to_cells(view, icon);
    }
    if (needed == 0) {
        PawlSprite mark = {art_sprite(app->host, "knob_green"), count, square(side * 0.56f)};
        pawl_draw_sprite(canvas, &mark);
        mark = (PawlSprite){art_sprite(app->host, "icon_check"), count, square(side * 0.33f)};
        pawl_draw_sprite(canvas, &mark);
        return;
    }
    char text[16];
    pawl_format(text, sizeof text, "%u", needed);
    PawlTextStyle style =
        skin_ink_style(&app->skin, side * (wide ? 0.52f : 0.46f), PAWL_ALIGN_CENTRE);
    pawl_draw_label(canvas, &style, pawl_rect_around(count, side * (wide ? 0.8f : 1), side), text);
}

static bool has_blockers(const PawlStage *stage)
{
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        if (stage->tile_map[i / stage->columns][i % stage->columns] == PAWL_TILE_BLOCKER) {
            return true;
        }
    }
    return false;
}

/* Scooters count as the last objective. */
void hud_draw_objectives(App *app, const PawlElement *element)
{
    const PawlShow *show = &app->session.show;
    const PawlStage *stage = show->stage;
    size_t total = stage->objective_count + has_blockers(stage);
    size_t first = element->number < 0 ? 0 : (size_t)element->number;
    size_t count = element->number < 0 ? total : first < total;
    size_t rows = ceilf(sqrtf(count / 7.0f));
    for (size_t i = 0; i < count; i++) {
        size_t columns = (count + rows - 1) / rows;
        size_t row = i / columns;
        PawlRect box = element->box;
        PawlRect slot = {box.x + box.w * (i % columns) / columns, box.y + box.h * row / rows,
                         box.w / columns, box.h / rows};
        size_t index = first + i;
        if (index < stage->objective_count) {
            draw_goal(app, slot, stage->objectives[index].tile, pawl_show_needed(show, index));
        } else {
            draw_goal(app, slot, PAWL_TILE_BLOCKER, show->blockers_left);
        }
    }
}

void hud_draw_booster_slot(App *app, const PawlElement *element)
{
    int special = element->number;
    uint32_t count = app->profile.boosters.counts[special - PAWL_TILE_FIRST_SPECIAL];
    bool selected = app->play.controls.booster == special;
    PawlRect box = element->box;
    PawlVec2 centre = pawl_rect_centre(box);
    PawlWidget widget = pawl_ui_button(app->host->ui, element->id, box);
    if (widget.held && pawl_ui_input(app->host->ui)->pressed) {
        gameplay_take_booster(app, special, true);
    }
    if (selected) {
        pawl_draw_disc(app->host->canvas, centre, box.w * 0.54f, pawl_rgb(0xfff8c8));
    }
    screens_draw_element(&app->screens, element);
    pawl_draw_sprite(app->host->canvas,
                     &(PawlSprite){.texture = app->play.view.art.tiles[special].texture,
                                   .centre = centre,
                                   .size = square(box.w * (0.7f + 0.07f * widget.glow * !!count)),
                                   .tint = pawl_rgb(count ? 0xffffff : 0x6a6080),
                                   .fade = selected ? 0.6f : 0});
    skin_draw_badge(&app->skin, along(centre, pawl_vec2(box.w, box.h), 0.33f), box.w * 0.42f,
                    count);
}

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
    PawlRect area = app->screens.layouts[SCREEN_GAMEPLAY]->region;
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

void hud_draw_banners(App *app)
{
    static const char *const praises[] = {"praise1", "praise2", "praise3"};
    const PawlShow *show = &app->session.show;
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (cue->kind == PAWL_CUE_PRAISE) {
            draw_banner(app, cue, praises[(int)pawl_min(cue->event.pass - 3, 2)], 0.5f);
        } else if (cue->kind == PAWL_CUE_COMBINE) {
            /* In the other half of the board from the two specials. */
            bool upper = 2 * cue->event.cell.row < show->stage->rows;
            draw_banner(app, cue, combination_key(cue->event.tile, cue->event.type),
                        upper ? 0.8f : 0.22f);
        } else if (cue->kind == PAWL_CUE_NOTICE) {
            pawl_canvas_push(app->host->canvas);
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
