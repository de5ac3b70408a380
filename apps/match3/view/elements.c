/* A stage's own things: the layers under and over the tiles, their damage, portals and exits. */
#include "parts.h"

#include <math.h>

#define LAYER_SIZE 1.0f

void pose_element(const BoardView *view, const PawlCue *cue, PawlSprite *sprite)
{
    float done = pawl_progress(cue->age, 0, cue->duration);
    if (view->reduced_motion) {
        sprite->fade = cue->kind == PAWL_CUE_SPREAD ? 1 - done : 0;
    } else if (cue->kind == PAWL_CUE_SPREAD) {
        sprite->centre = glms_vec2_lerp(cue->other, sprite->centre, pawl_ease(PAWL_EASE_OUT, done));
        sprite->size =
            glms_vec2_scale(sprite->size, 0.3f + 0.7f * pawl_ease(PAWL_EASE_OVERSHOOT, done));
    } else {
        float wobble = (1 - done) * sinf(done * 5 * PAWL_PI);
        sprite->size =
            glms_vec2_mul(sprite->size, pawl_vec2(1 + 0.15f * wobble, 1 - 0.15f * wobble));
        sprite->angle = 0.12f * wobble;
    }
}

static void draw_in_layer(const BoardView *view, PawlBoardElement element, PawlBoardCell cell)
{
    const PawlShow *show = view->show;
    PawlSprite sprite = {.centre = pawl_cell_centre(cell), .size = square(LAYER_SIZE)};
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if ((cue->kind == PAWL_CUE_DAMAGE || cue->kind == PAWL_CUE_SPREAD) &&
            cue->event.tile == element.id && pawl_cell_equal(cue->event.cell, cell)) {
            pose_element(view, cue, &sprite);
        }
    }
    board_view_draw_element(view, element, sprite);
}

void draw_layer(const BoardView *view, PawlStageLayer layer)
{
    const PawlShow *show = view->show;
    const PawlStage *stage = show->stage;
    /* Element by element, so that each is one batch. */
    for (size_t index = 0; index < stage->element_count; index++) {
        for (int i = 0; stage->elements[index].layer == layer && i < stage->rows * stage->columns;
             i++) {
            PawlBoardCell cell = {i / stage->columns, i % stage->columns};
            PawlBoardElement element =
                (layer == PAWL_STAGE_LAYER_OVER ? show->over : show->under)[cell.row][cell.column];
            if (element.id == stage->elements[index].id) {
                draw_in_layer(view, element, cell);
            }
        }
    }
}

/* The picture that it had breaks into squares, which fly apart: all of them if it is gone, and
 * otherwise only its corners. */
static void draw_shards(const BoardView *view, const PawlCue *cue, float done)
{
    enum { SIDE = 3 };
    const PawlTurnEvent *event = &cue->event;
    PawlBoardElement before = {.id = event->tile, .hits = (int)event->count + 1};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        PawlVec2 outward = pawl_vec2(i % SIDE - 1, row - 1);
        if (event->count && (outward.x == 0 || outward.y == 0)) {
            continue;
        }
        float flown =
            pawl_ease(PAWL_EASE_OUT, done) * (0.45f + 0.12f * ((i + event->cell.column) % 3));
        PawlVec2 centre = along(pawl_cell_centre(event->cell), outward, 1.0f / SIDE + flown);
        centre.y += done * (1.6f * done - 0.7f);
        board_view_draw_element(
            view, before,
            (PawlSprite){.centre = centre,
                         .size = square((1.2f - 0.5f * done) / SIDE),
                         .angle = (i % 2 ? 3 : -2.2f) * done,
                         .part = pawl_rect((outward.x + 1) / SIDE, (outward.y + 1) / SIDE,
                                           1.0f / SIDE, 1.0f / SIDE),
                         .fade = pawl_progress(done, 0.6f, 0.4f)});
    }
}

void draw_damage(const BoardView *view, const PawlCue *cue)
{
    float done = pawl_progress(cue->age, 0, cue->duration);
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    PawlBoardElement before = {.id = cue->event.tile, .hits = (int)cue->event.count + 1};
    if (view->reduced_motion) {
        board_view_draw_element(view, before,
                                (PawlSprite){.centre = centre, .size = square(1), .fade = done});
    } else if (cue->event.cause == PAWL_CLEAR_EXIT) {
        draw_light(view, view->art.rays, centre, 1.5f + 2 * done, pawl_rgb(0xffe066), 1 - done);
        draw_light(view, view->art.ring, centre, 1 + 2 * done, pawl_rgb(0x8aff6a), 1 - done);
    } else {
        draw_light(view, view->art.glow, centre, 1.9f, color_of(view, before.id), 0.8f - 2 * done);
        draw_shards(view, cue, done);
    }
}

void draw_sinking(const BoardView *view, const PawlCue *cue)
{
    float left = 1 - pawl_progress(cue->age, 0, cue->duration);
    PawlVec2 from = pawl_cell_centre(cue->event.from);
    if (left > 0) {
        board_view_draw_tile(view, cue->event.tile,
                             (PawlSprite){.centre = pawl_vec2(from.x, from.y + 0.5f - left / 2),
                                          .size = pawl_vec2(1, left),
                                          .part = pawl_rect(0, 0, 1, left)});
    }
}

PawlColor portal_color(const PawlStage *stage, PawlBoardCell from)
{
    static const uint32_t colors[] = {0x3ae0ff, 0xff5ad0, 0xffd21f, 0x7aff5a,
                                      0xff7a3a, 0xb08aff, 0xffffff, 0x4a7aff};
    size_t index = 0;
    while (index < stage->portal_count && !pawl_cell_equal(stage->portals[index].from, from)) {
        index++;
    }
    return pawl_rgb(colors[index % PAWL_COUNT(colors)]);
}

static void draw_chevron(const BoardView *view, PawlVec2 tip, float size, PawlColor color)
{
    for (int side = -1; side <= 1; side += 2) {
        pawl_draw_line(view->host->canvas, tip, pawl_vec2(tip.x + side * size, tip.y - size),
                       0.55f * size, color);
    }
}

/* A flat ring on a cell's edge, with an arrow for the way through. */
static void draw_portal_mouth(const BoardView *view, PawlVec2 centre, PawlColor color)
{
    PawlCanvas *canvas = view->host->canvas;
    float pulse = view->reduced_motion ? 0 : pawl_wave(view->time, 1.3f);
    PawlRect mouth = pawl_rect_around(centre, 0.94f, 0.24f);
    pawl_draw_sprite(canvas, &(PawlSprite){.texture = view->art.glow,
                                           .centre = centre,
                                           .size = pawl_vec2(1.5f, 0.8f + 0.15f * pulse),
                                           .tint = color,
                                           .additive = true});
    pawl_draw_box(canvas, mouth, 0.12f, pawl_rgb(0x140828));
    pawl_draw_frame(canvas, mouth, 0.12f, 0.055f, color);
    for (int side = -1; side <= 1; side++) {
        draw_chevron(view, pawl_vec2(centre.x + 0.22f * side, centre.y + 0.03f + 0.015f * pulse),
                     0.06f, pawl_rgb(0xffffff));
    }
}

void board_view_draw_portal(const BoardView *view, PawlVec2 centre, float side)
{
    const PawlStage *stage = view->show->stage;
    pawl_canvas_push(view->host->canvas);
    pawl_canvas_scale(view->host->canvas, centre, side);
    for (int end = -1; end <= 1; end += 2) {
        draw_portal_mouth(view, pawl_vec2(centre.x, centre.y + 0.24f * end),
                          portal_color(stage, stage->portals[0].from));
    }
    pawl_canvas_pop(view->host->canvas);
}

static void draw_exit(const BoardView *view, PawlBoardCell cell)
{
    float bob = view->reduced_motion ? 0 : 0.03f * pawl_wave(view->time, 1);
    PawlVec2 centre = pawl_vec2(cell.column, cell.row + 0.5f + bob);
    pawl_draw_disc(view->host->canvas, centre, 0.19f, pawl_rgb(0x1c5410));
    pawl_draw_disc(view->host->canvas, centre, 0.16f, pawl_rgb(0x56c636));
    draw_chevron(view, pawl_vec2(centre.x, centre.y + 0.055f), 0.085f, pawl_rgb(0xffffff));
}

void draw_portals_and_exits(const BoardView *view)
{
    const PawlStage *stage = view->show->stage;
    for (size_t i = 0; i < stage->portal_count; i++) {
        PawlStagePortal portal = stage->portals[i];
        PawlColor color = portal_color(stage, portal.from);
        draw_portal_mouth(view, pawl_vec2(portal.from.column, portal.from.row + 0.52f), color);
        draw_portal_mouth(view, pawl_vec2(portal.to.column, portal.to.row - 0.52f), color);
    }
    unsigned hit_by = 0;
    for (size_t i = 0; i < stage->element_count; i++) {
        hit_by |= stage->elements[i].damaged_by;
    }
    for (int i = 0; hit_by & PAWL_HIT_BY_EXIT && i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        if (stage->exits[cell.row][cell.column]) {
            draw_exit(view, cell);
        }
    }
}
