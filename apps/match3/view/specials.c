/* What each special, and the hammer, looks like as it goes off. */
#include "parts.h"

#include <math.h>

static const uint32_t rice_colors[] = {0xffd21f, 0x46e93c, 0x2fb6ff, 0xc46cff, 0xff5a4c};

/* A special about to fire swells, trembles and brightens. */
static void draw_charge(const BoardView *view, int tile, PawlVec2 centre, float charge, float swell)
{
    float motion = view->reduced_motion ? 0 : charge;
    PawlSprite sprite = {.centre = centre,
                         .size = square(1 + swell * pawl_ease(PAWL_EASE_OUT, motion)),
                         .angle = 0.14f * motion * pawl_wave(view->time, 0.075f)};
    draw_light(view, view->art.glow, centre, 2.4f, color_of(view, tile), 0.9f * charge);
    board_view_draw_tile(view, tile, sprite);
    sprite.additive = true;
    sprite.fade = 1 - 0.45f * motion;
    board_view_draw_tile(view, tile, sprite);
}

/* A row or column that a popper sweeps, from its `origin` outwards. */
typedef struct Lane {
    int popper;
    PawlVec2 origin;
} Lane;

static PawlVec2 axis_of(Lane lane)
{
    return lane.popper == PAWL_TILE_ROW_POPPER ? pawl_vec2(1, 0) : pawl_vec2(0, 1);
}

/* One half of the popper, flying off with a tail. `side` is 1 or -1. */
static void draw_rocket(const BoardView *view, const PawlCue *cue, Lane lane, float side)
{
    const PawlStage *stage = view->show->stage;
    PawlVec2 origin = lane.origin;
    PawlVec2 axis = axis_of(lane);
    PawlVec2 heading = glms_vec2_scale(axis, side);
    float flown = (cue->age - PAWL_SHOW_POPPER_CHARGE) * PAWL_SHOW_POPPER_SPEED;
    float place = glms_vec2_dot(origin, axis);
    float room = side < 0 ? place : (axis.x ? stage->columns : stage->rows) - 1 - place;
    float fade = pawl_progress(flown, room + 0.5f, 2);
    float tail = pawl_min(flown + 0.3f, 4);
    PawlSprite streak = {.texture = view->art.streak,
                         .centre = along(origin, heading, flown + 0.3f - tail / 2),
                         .size = pawl_vec2(tail, 1.05f),
                         .angle = atan2f(heading.y, heading.x),
                         .tint = color_of(view, lane.popper),
                         .fade = fade};
    pawl_draw_sprite(view->host->canvas, &streak);
    streak.size.y = 0.45f;
    streak.tint = pawl_rgb(0xffffff);
    pawl_draw_sprite(view->host->canvas, &streak);
    float half = side > 0 ? 0.5f : 0;
    board_view_draw_tile(
        view, lane.popper,
        (PawlSprite){.centre = along(origin, heading, flown + 0.3f),
                     .size = along(square(1.3f), axis, -0.65f),
                     .part = axis.x ? pawl_rect(half, 0, 0.5f, 1) : pawl_rect(0, half, 1, 0.5f),
                     .fade = fade});
}

static void draw_lane(const BoardView *view, const PawlCue *cue, Lane lane)
{
    const PawlStage *stage = view->show->stage;
    PawlVec2 at = lane.origin;
    if (at.x < 0 || at.x >= stage->columns || at.y < 0 || at.y >= stage->rows) {
        return;
    }
    PawlColor color = color_of(view, lane.popper);
    color.a = 0.35f * pawl_bump(cue->age / (PAWL_SHOW_POPPER_CHARGE + 0.35f));
    pawl_draw_box(view->host->canvas,
                  axis_of(lane).x ? pawl_rect(-0.5f, at.y - 0.45f, stage->columns, 0.9f)
                                  : pawl_rect(at.x - 0.45f, -0.5f, 0.9f, stage->rows),
                  0.2f, color);
    if (cue->age >= PAWL_SHOW_POPPER_CHARGE && !view->reduced_motion) {
        draw_rocket(view, cue, lane, 1);
        draw_rocket(view, cue, lane, -1);
    }
}

/* One lane, or the lanes of a cross. */
static void draw_poppers(const BoardView *view, const PawlCue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    PawlVec2 centre = pawl_cell_centre(event->cell);
    int reach = event->cause == PAWL_CLEAR_CROSS ? (int)event->count : 0;
    for (int offset = -reach; offset <= reach; offset++) {
        if (event->cause != PAWL_CLEAR_COLUMN) {
            draw_lane(view, cue,
                      (Lane){PAWL_TILE_ROW_POPPER, pawl_vec2(centre.x, centre.y + offset)});
        }
        if (event->cause != PAWL_CLEAR_ROW) {
            draw_lane(view, cue,
                      (Lane){PAWL_TILE_COLUMN_POPPER, pawl_vec2(centre.x + offset, centre.y)});
        }
    }
    if (cue->age < PAWL_SHOW_POPPER_CHARGE) {
        draw_charge(view, event->tile, centre, cue->age / PAWL_SHOW_POPPER_CHARGE, 0.3f + reach);
    } else if (reach && !view->reduced_motion) {
        float done = pawl_progress(cue->age, PAWL_SHOW_POPPER_CHARGE, 0.35f);
        draw_light(view, view->art.blast, centre, 2.5f + 2 * done, pawl_rgb(0xffffff), 1 - done);
    }
}

static void draw_firecracker(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    float side = 3 + 2.0f * cue->event.count;
    if (cue->age < PAWL_SHOW_FUSE_TIME) {
        draw_charge(view, cue->event.tile, centre, cue->age / PAWL_SHOW_FUSE_TIME,
                    0.6f + cue->event.count);
        return;
    }
    float done = pawl_progress(cue->age, PAWL_SHOW_FUSE_TIME, cue->duration - PAWL_SHOW_FUSE_TIME);
    if (view->reduced_motion) {
        pawl_draw_box(view->host->canvas, pawl_rect_around(centre, side, side), 0.3f,
                      pawl_rgba(0xff9a40, 0.4f * (1 - done)));
        return;
    }
    float grown = pawl_ease(PAWL_EASE_OUT, done * 2.2f);
    pawl_draw_sprite(view->host->canvas,
                     &(PawlSprite){.texture = view->art.blast,
                                   .centre = centre,
                                   .size = square(1.2f + (side - 0.4f) * grown + done / 2),
                                   .angle = 0.4f * done,
                                   .fade = pawl_progress(done, 0.3f, 0.4f)});
    draw_light(view, view->art.ring, centre, 1 + 1.55f * side * pawl_ease(PAWL_EASE_OUT, done),
               pawl_rgb(0xffc070), 1 - done);
}

static void draw_sticky_rice(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    float charge = pawl_progress(cue->age, 0, PAWL_SHOW_RICE_CHARGE);
    draw_light(view, view->art.rays, centre, 3.6f * charge, color_of(view, cue->event.tile), 0.9f);
    draw_charge(view, cue->event.tile, centre, 0.7f * charge, 0.5f);
}

/* A thread of rice that arcs from the bomb to its target. */
void draw_grip(const BoardView *view, const PawlCue *cue)
{
    enum { BEADS = 9 };
    PawlVec2 victim = pawl_cell_centre(cue->event.cell);
    PawlVec2 span = glms_vec2_sub(victim, cue->other);
    PawlVec2 across = pawl_vec2(-span.y, span.x);
    float done = pawl_progress(cue->age, 0, cue->duration);
    float reach = view->reduced_motion ? 1 : pawl_ease(PAWL_EASE_OUT, done * 2);
    float bend = cue->event.id % 2 ? 0.12f : -0.12f;
    PawlColor color = pawl_rgb(rice_colors[cue->event.id % PAWL_COUNT(rice_colors)]);
    for (int layer = 0; layer < 2; layer++) {
        PawlVec2 last = cue->other;
        for (int i = 1; i <= BEADS; i++) {
            float part = reach * i / BEADS;
            PawlVec2 next = along(along(cue->other, span, part), across, bend * pawl_bump(part));
            pawl_draw_line(view->host->canvas, last, next,
                           (layer ? 0.045f : 0.13f) * (1.2f - done / 2),
                           layer ? pawl_rgb(0xffffff) : color);
            last = next;
        }
    }
    draw_light(view, view->art.glow, victim, 1.6f, color, 0.55f * reach * reach);
}

/* A ring of twinkling grains. */
static void draw_wave(const BoardView *view, PawlVec2 centre, float radius, PawlColor color,
                      size_t index)
{
    enum { GRAINS = 30 };
    PawlColor haze = color;
    haze.a *= 0.3f;
    pawl_draw_frame(view->host->canvas, pawl_rect_around(centre, 2 * radius, 2 * radius), radius,
                    pawl_min(0.2f, radius), haze);
    for (int i = 0; i < GRAINS && radius > 0; i++) {
        float angle = 2 * PAWL_PI * (i + 0.4f * index) / GRAINS + 0.12f * radius;
        float size = pawl_min(0.3f + 0.15f * radius, 0.9f) * (i % 2 ? 1 : 0.65f);
        pawl_draw_sprite(
            view->host->canvas,
            &(PawlSprite){.texture = view->art.spark,
                          .centre =
                              along(centre, pawl_vec2(cosf(angle), sinf(angle)), radius - 0.1f),
                          .size = square(size),
                          .angle = angle + radius,
                          .tint = pawl_color_mix(color, pawl_rgba(0xffffff, color.a), 0.35f)});
    }
}

/* Two bombs circle into one, and a wave of five colours sweeps the board. */
static void draw_gong(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    if (cue->age < PAWL_SHOW_GONG_CHARGE) {
        float charge = cue->age / PAWL_SHOW_GONG_CHARGE;
        pawl_draw_rect(view->host->canvas, pawl_canvas_visible(view->host->canvas),
                       pawl_rgba(0x100420, 0.55f * charge));
        draw_light(view, view->art.rays, centre, 7 * charge, pawl_rgb(0xffe9a0), 1);
        draw_charge(view, cue->event.tile,
                    glms_vec2_lerp(pawl_cell_centre(cue->event.from), centre, charge), charge, 1);
        draw_charge(view, cue->event.tile, centre, charge, 1.4f);
        return;
    }
    float since = cue->age - PAWL_SHOW_GONG_CHARGE;
    float left =
        1 - pawl_progress(cue->age, PAWL_SHOW_GONG_CHARGE, cue->duration - PAWL_SHOW_GONG_CHARGE);
    pawl_draw_rect(view->host->canvas, pawl_canvas_visible(view->host->canvas),
                   pawl_rgba(0x100420, 0.55f * left * left));
    for (size_t i = 0; i < PAWL_COUNT(rice_colors) && !view->reduced_motion; i++) {
        draw_wave(view, centre, since * PAWL_SHOW_WAVE_SPEED + 0.5f - 0.28f * i,
                  pawl_rgba(rice_colors[i], pawl_min(2 * left, 1)), i);
    }
}

/* Dragon Flies that leave together for one target take different ways, so that each can be seen. */
static float flight_swing(const PawlShow *show, const PawlCue *cue)
{
    static const float swings[] = {1.3f, -1.3f, 0};
    size_t earlier = 0;
    for (const PawlCue *other = show->cues.items; other < cue; other++) {
        earlier += other->kind == PAWL_CUE_EFFECT && other->event.cause == PAWL_CLEAR_FLIGHT &&
                   other->age == cue->age &&
                   pawl_cell_equal(other->event.target, cue->event.target);
    }
    return swings[earlier % PAWL_COUNT(swings)];
}

PawlVec2 flight_position(const PawlShow *show, const PawlCue *cue, float age)
{
    PawlVec2 from = pawl_cell_centre(cue->event.cell);
    PawlVec2 span = glms_vec2_sub(pawl_cell_centre(cue->event.target), from);
    PawlVec2 heading = glms_vec2_norm(span) > 0 ? glms_vec2_normalize(span) : pawl_vec2(0, -1);
    /* It swings out on whichever side is lower, since targets are mostly at the top. */
    PawlVec2 across = glms_vec2_scale(pawl_vec2(-heading.y, heading.x), heading.x < 0 ? -1 : 1);
    float done = pawl_ease(PAWL_EASE_IN_OUT,
                           pawl_progress(age, PAWL_SHOW_TAKE_OFF_TIME, PAWL_SHOW_FLIGHT_TIME));
    return along(along(from, span, done), across, flight_swing(show, cue) * pawl_bump(done));
}

static void draw_dragon_fly(const BoardView *view, const PawlCue *cue)
{
    float done = pawl_progress(cue->age, 0, cue->duration);
    PawlColor color = color_of(view, cue->event.tile);
    float sight = view->reduced_motion ? 0.55f : pawl_lerp(0.95f, 0.5f, done);
    color.a = pawl_min(done * 4, 1);
    pawl_draw_frame(view->host->canvas,
                    pawl_rect_around(pawl_cell_centre(cue->event.target), 2 * sight, 2 * sight),
                    sight, 0.08f, color);
    PawlVec2 centre = flight_position(view->show, cue, cue->age);
    PawlVec2 ahead = glms_vec2_sub(
        flight_position(view->show, cue, pawl_max(cue->age, PAWL_SHOW_TAKE_OFF_TIME) + 0.02f),
        flight_position(view->show, cue, cue->age - 0.02f));
    float turned = pawl_ease(PAWL_EASE_OUT, cue->age / PAWL_SHOW_TAKE_OFF_TIME);
    float size = 1 + 0.7f * pawl_bump(done);
    PawlSprite sprite = {.centre = centre, .size = square(1)};
    if (!view->reduced_motion) {
        sprite.size = pawl_vec2(size * (0.88f + 0.12f * pawl_wave(view->time, 0.06f)), size);
        sprite.angle = (atan2f(ahead.x, -ahead.y) + 2 * PAWL_PI) * turned;
    }
    draw_light(view, view->art.glow, centre, 2 * size, color, 0.6f);
    if (pawl_tile_is_special(cue->event.type)) {
        float swing = view->reduced_motion ? 0 : 0.4f * pawl_wave(cue->age, 0.4f);
        PawlVec2 load = along(centre, pawl_vec2(-sinf(swing), cosf(swing)), 0.9f * pawl_bump(done));
        pawl_draw_line(view->host->canvas, centre, load, 0.05f, pawl_rgb(0xffe9a0));
        board_view_draw_tile(view, cue->event.type,
                             (PawlSprite){.centre = load, .size = square(1.1f), .angle = swing});
    }
    board_view_draw_tile(view, cue->event.tile, sprite);
}

/* It is drawn back about the end of its handle, which is down and to the right, and strikes. */
static void draw_hammer(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    float time = cue->age / PAWL_SHOW_HAMMER_TIME;
    float after = pawl_progress(time, 1, 1);
    float raised = time < 0.7f ? pawl_ease(PAWL_EASE_OUT, time / 0.7f)
                               : 1 - pawl_ease(PAWL_EASE_IN, (time - 0.7f) / 0.3f);
    float angle = view->reduced_motion ? 0 : 1.7f * raised - 0.7f + 0.3f * pawl_bump(after);
    PawlVec2 grip = pawl_vec2(centre.x + 1.25f, centre.y - 0.15f);
    if (after > 0) {
        draw_light(view, view->art.ring, centre, view->reduced_motion ? 1.3f : 1 + 2.2f * after,
                   color_of(view, BOOSTER_HAMMER), 1 - after);
    }
    board_view_draw_tile(view, BOOSTER_HAMMER,
                         (PawlSprite){.centre = glms_vec2_add(
                                          grip, glms_vec2_rotate(pawl_vec2(-0.45f, -0.65f), angle)),
                                      .size = square(1.9f),
                                      .angle = angle,
                                      .fade = after * after});
}

void draw_effect(const BoardView *view, const PawlCue *cue)
{
    switch (cue->event.cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
    case PAWL_CLEAR_CROSS:
        draw_poppers(view, cue);
        break;
    case PAWL_CLEAR_BLAST:
        draw_firecracker(view, cue);
        break;
    case PAWL_CLEAR_HIT:
        draw_hammer(view, cue);
        break;
    case PAWL_CLEAR_TYPE:
    case PAWL_CLEAR_CONVERT:
        draw_sticky_rice(view, cue);
        break;
    case PAWL_CLEAR_REGULARS:
        draw_gong(view, cue);
        break;
    case PAWL_CLEAR_FLIGHT:
        draw_dragon_fly(view, cue);
        break;
    default:
        break;
    }
}
