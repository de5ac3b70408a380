#include "hud.h"

#include "gameplay_input.h"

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

static PawlPhrase stage_title(const App *app, const char *separator)
{
    const Session *session = &app->session;
    const char *name = stage_name(app->skin.language, session->show.stage->name);
    PawlPhrase title;
    if (session->slot.number) {
        pawl_format(title.text, sizeof title.text, "%s%s%s",
                    pawl_phrase_with(app->skin.language, "stage", session->slot.number).text,
                    separator, name);
    } else {
        pawl_format(title.text, sizeof title.text, "%s", name);
    }
    return title;
}

/* A title too long for one line breaks after the number, rather than inside the name. */
void hud_draw_title(App *app, const PawlElement *element)
{
    PawlPhrase title = stage_title(app, " · ");
    PawlTextStyle style = {.font = app->host->font, .size = element->style.size};
    bool has_two_lines = element->box.h >= 2 * style.size;
    if (has_two_lines && pawl_text_width(&style, title.text) > element->box.w) {
        title = stage_title(app, "\n");
    }
    screens_draw_with_text(&app->screens, element, title.text);
}

void hud_draw_moves(App *app, const PawlElement *element)
{
    const PawlShow *show = &app->session.show;
    bool low = show->moves_left <= LOW_MOVES && !app->play.in_finale;
    app->play.view.moves_counter =
        board_view_to_cells(&app->play.view, pawl_rect_centre(element->box));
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

/* A goal's count is beside its icon where there is room, and otherwise under it. */
static bool is_wide(PawlRect slot)
{
    return slot.w > 1.35f * slot.h;
}

static float icon_side(PawlRect slot)
{
    float side = is_wide(slot) ? pawl_min(slot.w / 1.95f, slot.h * 0.92f)
                               : pawl_min(slot.w / 1.15f, slot.h * 0.72f);
    return pawl_min(side, 160);
}

/* The number of columns that gives the largest icons. */
static size_t best_columns(PawlRect box, size_t count)
{
    size_t best = 1;
    float largest = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        float side = icon_side(pawl_rect(0, 0, box.w / columns, box.h / rows));
        best = side > largest ? columns : best;
        largest = pawl_max(side, largest);
    }
    return best;
}

static void draw_goal(App *app, PawlRect slot, int tile, uint32_t needed)
{
    BoardView *view = &app->play.view;
    PawlCanvas *canvas = app->host->canvas;
    bool wide = is_wide(slot);
    float side = icon_side(slot);
    PawlVec2 middle = pawl_rect_centre(slot);
    PawlVec2 icon = along(middle, wide ? pawl_vec2(-0.42f, 0) : pawl_vec2(0, -0.2f), side);
    float drop = pawl_min(0.56f, slot.h / side / 2 - 0.22f); /* clear of the icon, given room */
    PawlVec2 count = along(middle, wide ? pawl_vec2(0.52f, 0) : pawl_vec2(0, drop), side);
    float bump =
        app->skin.reduced_motion ? 0 : pawl_bump(latest_progress(view->show, PAWL_CUE_COUNT, tile));
    if (tile) {
        board_view_draw_tile(
            view, tile, (PawlSprite){.centre = icon, .size = square(side * (1 + 0.25f * bump))});
    } else {
        PawlTextStyle word = skin_outlined_style(&app->skin, 0.34f * side);
        skin_draw_star(&app->skin, icon, side, true);
        pawl_draw_label(canvas, &word, pawl_rect_around(icon, side, 0.45f * side),
                        pawl_phrase(app->skin.language, "score"));
    }
    if (tile > 0 && app->screens.depth == 1) {
        view->counters[tile] = board_view_to_cells(view, icon);
    }
    if (needed == 0) {
        PawlSprite mark = {media_sprite(&app->media, "knob_green"), count, square(side * 0.56f)};
        pawl_draw_sprite(canvas, &mark);
        mark = (PawlSprite){media_sprite(&app->media, "icon_check"), count, square(side * 0.33f)};
        pawl_draw_sprite(canvas, &mark);
        return;
    }
    char text[16];
    pawl_format(text, sizeof text, "%u", needed);
    PawlTextStyle style =
        skin_ink_style(&app->skin, side * (wide ? 0.52f : 0.46f), PAWL_ALIGN_CENTRE);
    pawl_draw_label(canvas, &style, pawl_rect_around(count, side * (wide ? 0.85f : 1.15f), side),
                    text);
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
    size_t columns = best_columns(element->box, count);
    size_t rows = (count + columns - 1) / columns;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        PawlRect box = element->box;
        PawlRect slot = {box.x + box.w * (i % columns) / columns, box.y + box.h * row / rows,
                         box.w / columns, box.h / rows};
        size_t unfilled = row + 1 == rows ? rows * columns - count : 0;
        slot.x += slot.w * unfilled / 2;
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
    int booster = element->number;
    uint32_t count = profile_boosters(&app->profile, booster);
    bool usable = count && gameplay_allows_booster(app, booster);
    bool selected = app->play.controls.booster == booster;
    PawlRect box = element->box;
    PawlVec2 centre = pawl_rect_centre(box);
    PawlWidget widget = pawl_ui_button(app->host->ui, element->id, box);
    if (widget.held && pawl_ui_input(app->host->ui)->pressed) {
        gameplay_take_booster(app, booster, true);
    }
    if (selected) {
        pawl_draw_disc(app->host->canvas, centre, box.w * 0.54f, pawl_rgb(0xfff8c8));
    }
    screens_draw_element(&app->screens, element);
    pawl_draw_sprite(app->host->canvas,
                     &(PawlSprite){.texture = app->play.view.art.tiles[booster].texture,
                                   .centre = centre,
                                   .size = square(box.w * (0.7f + 0.07f * widget.glow * usable)),
                                   .tint = pawl_rgb(usable ? 0xffffff : 0x6a6080),
                                   .fade = selected ? 0.6f : 0});
    skin_draw_badge(&app->skin, along(centre, pawl_vec2(box.w, box.h), 0.33f), box.w * 0.42f,
                    count);
}

/* Each star has a third of the bar, however far apart their scores are. */
static float bar_filled(const PawlShow *show)
{
    const uint32_t *scores = show->stage->stars;
    if (show->stars == PAWL_STAGE_STARS) {
        return 1;
    }
    float last = show->stars ? scores[show->stars - 1] : 0;
    return (show->stars + pawl_progress(show->score, last, scores[show->stars] - last)) /
           PAWL_STAGE_STARS;
}

void hud_draw_score(App *app, const PawlElement *element)
{
    const PawlShow *show = &app->session.show;
    PawlCanvas *canvas = app->host->canvas;
    if (show->stage->version < 2) {
        return;
    }
    pawl_draw_box(canvas, pawl_rect_grow(element->box, 10), 30, pawl_rgba(0x1c0e30, 0.72f));
    /* The figure is beside a long bar, and over a short one. */
    PawlElement figure = *element;
    PawlRect bar = element->box;
    if (bar.w > 5 * bar.h) {
        figure.box.w *= 0.28f;
        bar = pawl_rect(bar.x + 0.3f * bar.w, bar.y, 0.7f * bar.w, bar.h);
    } else {
        bar.h = figure.box.h /= 2;
        bar.y += bar.h;
    }
    screens_draw_with_text(&app->screens, &figure, pawl_path("%u", show->score).text);
    if (!show->stage->stars[0]) {
        return;
    }
    PawlRect groove = {bar.x, bar.y + 0.25f * bar.h, bar.w - bar.h / 2, bar.h / 2};
    PawlRect gold = pawl_rect_grow(groove, -5);
    gold.w *= bar_filled(show);
    pawl_draw_box(canvas, groove, groove.h / 2, pawl_rgb(0x21102e));
    pawl_draw_box(canvas, gold, pawl_min(gold.w, gold.h) / 2, pawl_rgb(0xffc933));
    pawl_draw_frame(canvas, groove, groove.h / 2, 3, pawl_rgb(0xfff3d9));
    float pop = app->skin.reduced_motion
                    ? 0
                    : pawl_bump((app->play.view.time - app->play.star_time) / 0.5f);
    for (uint32_t star = 1; star <= PAWL_STAGE_STARS; star++) {
        PawlVec2 centre =
            pawl_vec2(groove.x + groove.w * star / PAWL_STAGE_STARS, pawl_rect_centre(bar).y);
        skin_draw_star(&app->skin, centre, bar.h * (1.15f + (star == show->stars ? pop : 0)),
                       star <= show->stars);
    }
}

void hud_draw_reward(App *app, PawlRect box, const Prize *prize, float scale)
{
    PawlCanvas *canvas = app->host->canvas;
    const char *words = pawl_phrase(app->skin.language, "reward");
    PawlTextStyle style = skin_ink_style(&app->skin, 44, PAWL_ALIGN_LEFT);
    float width = pawl_text_width(&style, words) + 20;
    float step = 1.1f * box.h;
    PawlVec2 pen =
        along(pawl_rect_centre(box), pawl_vec2(width + step * prize->booster_count, 0), -0.5f);
    pawl_canvas_push(canvas);
    pawl_canvas_opacity(canvas, pawl_min(scale, 1));
    pawl_draw_text(canvas, &style, pen, words);
    for (int i = 0; i < prize->booster_count; i++) {
        PawlVec2 centre = pawl_vec2(pen.x + width + step * (i + 0.5f), pen.y);
        pawl_draw_disc(canvas, centre, scale * box.h / 2, pawl_rgb(0x493370));
        pawl_draw_sprite(canvas,
                         &(PawlSprite){.texture = media_booster(&app->media, prize->boosters[i]),
                                       .centre = centre,
                                       .size = square(0.85f * box.h * scale)});
    }
    pawl_canvas_pop(canvas);
}
