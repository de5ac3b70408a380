/* What each cue looks like, as a function of its age. With reduced motion nothing spins, shakes or
 * flashes: an effect only lights what it takes. */
#include "parts.h"

#include <math.h>

static void draw_clear(const BoardView *view, const PawlCue *cue, float done)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    bool merging = !glms_vec2_eqv(centre, cue->other);
    PawlSprite sprite = {.centre = centre, .size = square(1), .fade = done};
    if (pawl_tile_is_special(cue->event.tile)) {
        sprite.fade = 1;
    } else if (merging && !view->reduced_motion) {
        sprite.centre = glms_vec2_lerp(centre, cue->other, pawl_ease(PAWL_EASE_IN, done * 1.3f));
        sprite.fade = done * done * done;
    } else if (!view->reduced_motion) {
        sprite.size = square(1.2f * (1 - pawl_ease(PAWL_EASE_IN, done)));
        sprite.fade = 0;
    }
    board_view_draw_tile(view, cue->event.tile, sprite);
}

static float scooter_side(const BoardView *view, const PawlCue *cue)
{
    return 2 * cue->event.cell.column < view->show->stage->columns - 1 ? -1 : 1;
}

PawlVec2 scooter_position(const BoardView *view, const PawlCue *cue)
{
    float driven = pawl_max(cue->age - 0.15f, 0);
    PawlVec2 start = pawl_cell_centre(cue->event.cell);
    return pawl_vec2(start.x + scooter_side(view, cue) * 9 * driven * driven,
                     start.y - 0.3f * pawl_bump(cue->age / 0.25f));
}

static void draw_getaway(const BoardView *view, const PawlCue *cue, float done)
{
    float side = scooter_side(view, cue);
    float size = 0.88f + 0.35f * pawl_ease(PAWL_EASE_OVERSHOOT, cue->age / 0.25f);
    PawlSprite driving = {.centre = scooter_position(view, cue),
                          .size = pawl_vec2(side * size, size),
                          .angle = -side * 0.35f * pawl_bump(done * 1.2f),
                          .fade = pawl_progress(done, 0.7f, 0.3f)};
    PawlSprite fading = {.centre = pawl_cell_centre(cue->event.cell),
                         .size = square(0.88f),
                         .fade = pawl_min(done * 3, 1)};
    board_view_draw_tile(view, PAWL_TILE_BLOCKER, view->reduced_motion ? fading : driving);
}

static void draw_delivery(const BoardView *view, const PawlCue *cue, float done)
{
    PawlVec2 start = pawl_cell_centre(cue->event.cell);
    PawlVec2 counter = view->counters[cue->event.tile];
    float flown = pawl_ease(PAWL_EASE_IN, done);
    PawlVec2 centre = glms_vec2_lerp(start, counter, flown);
    float away = start.x < counter.x ? -1 : 1;
    centre = along(centre, pawl_vec2(away * 0.5f, 0.55f), pawl_bump(done));
    float size = pawl_lerp(0.62f, 100 / view->cell, flown);
    draw_light(view, view->art.glow, centre, 2 * size, pawl_rgb(0xffe9a0), 0.8f);
    board_view_draw_tile(view, cue->event.tile,
                         (PawlSprite){.centre = centre,
                                      .size = square(size),
                                      .angle = away * 0.4f * pawl_bump(done)});
}

/* A move left over flies from its counter to the special that it makes. */
static void draw_comet(const BoardView *view, const PawlCue *cue, float done)
{
    PawlVec2 target = pawl_cell_centre(cue->event.cell);
    PawlVec2 head = glms_vec2_lerp(view->moves_counter, target, pawl_ease(PAWL_EASE_OUT, done * 4));
    PawlVec2 tail =
        glms_vec2_lerp(view->moves_counter, target, pawl_ease(PAWL_EASE_IN, done * 1.2f));
    PawlVec2 span = glms_vec2_sub(head, tail);
    pawl_draw_sprite(view->host->canvas,
                     &(PawlSprite){.texture = view->art.streak,
                                   .centre = along(tail, span, 0.5f),
                                   .size = pawl_vec2(glms_vec2_norm(span), 0.55f),
                                   .angle = atan2f(span.y, span.x),
                                   .tint = pawl_rgb(0xffe066),
                                   .fade = done * done});
    draw_light(view, view->art.spark, head, pawl_min(done * 5, 1.2f), pawl_rgb(0xffffff), 1 - done);
}

static void draw_making(const BoardView *view, const PawlCue *cue, float done)
{
    draw_light(view, view->art.ring, pawl_cell_centre(cue->event.cell),
               0.8f + 2.2f * pawl_ease(PAWL_EASE_OUT, done), color_of(view, cue->event.tile),
               1 - done);
    if (cue->event.kind == PAWL_TURN_BONUS) {
        draw_comet(view, cue, done);
    }
}

/* Single hits on elements go without a figure, or they would hide the board. */
static void draw_points(const BoardView *view, const PawlCue *cue, float done)
{
    const PawlTurnEvent *event = &cue->event;
    if (event->kind != PAWL_TURN_MATCH && event->kind != PAWL_TURN_EFFECT &&
        event->cause != PAWL_CLEAR_EXIT) {
        return;
    }
    char text[16];
    pawl_format(text, sizeof text, "%u", event->points);
    float height = pawl_min(0.6f, cue->other.y + 0.25f); /* the window may end with the board */
    float rise = view->reduced_motion ? 0 : height * pawl_ease(PAWL_EASE_OUT, done);
    PawlTextStyle style = {.font = view->host->font,
                           .size = event->kind == PAWL_TURN_EFFECT ? 0.56f : 0.42f,
                           .color = pawl_rgb(0xfff3d9),
                           .align = PAWL_ALIGN_CENTRE,
                           .outline = 0.14f,
                           .outline_color = pawl_rgb(0x7a1420)};
    pawl_canvas_push(view->host->canvas);
    pawl_canvas_opacity(view->host->canvas, pawl_min(done * 8, (1 - done) * 4));
    pawl_draw_text(view->host->canvas, &style, pawl_vec2(cue->other.x, cue->other.y - rise), text);
    pawl_canvas_pop(view->host->canvas);
}

static void draw_cue(const BoardView *view, const PawlCue *cue)
{
    float done = pawl_progress(cue->age, 0, cue->duration);
    if (cue->kind == PAWL_CUE_CLEAR) {
        draw_clear(view, cue, done);
    } else if (cue->kind == PAWL_CUE_GRIP) {
        draw_grip(view, cue);
    } else if (cue->kind == PAWL_CUE_MAKE && !view->reduced_motion) {
        draw_making(view, cue, done);
    } else if (cue->kind == PAWL_CUE_DAMAGE) {
        draw_damage(view, cue);
    } else if (cue->kind == PAWL_CUE_SCORE) {
        draw_points(view, cue, done);
    } else if (cue->kind == PAWL_CUE_EFFECT) {
        draw_effect(view, cue);
    } else if (cue->kind == PAWL_CUE_COMBINE) {
        draw_combination(view, cue);
    } else if (cue->kind == PAWL_CUE_BREAK) {
        draw_getaway(view, cue, done);
    } else if (cue->kind == PAWL_CUE_DELIVER && !view->reduced_motion) {
        draw_delivery(view, cue, done);
    }
}

static void draw_cues(const BoardView *view, PawlCueKind kind)
{
    const PawlShow *show = view->show;
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (cue->kind == kind && cue->age < cue->duration) {
            draw_cue(view, cue);
        }
    }
}

void board_view_draw_effects(const BoardView *view)
{
    draw_cues(view, PAWL_CUE_CLEAR);
    draw_cues(view, PAWL_CUE_DAMAGE);
    draw_cues(view, PAWL_CUE_GRIP);
    draw_cues(view, PAWL_CUE_MAKE);
    pawl_particles_draw(view->particles, view->host->canvas);
    draw_cues(view, PAWL_CUE_BREAK);
    draw_cues(view, PAWL_CUE_DELIVER);
    draw_cues(view, PAWL_CUE_EFFECT);
    draw_cues(view, PAWL_CUE_COMBINE);
    draw_cues(view, PAWL_CUE_SCORE);
}
