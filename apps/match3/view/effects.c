/* What each cue looks like, as a function of its age. With reduced motion nothing spins, shakes or
 * flashes: an effect only lights what it takes. */
#include "board_view.h"

#include <math.h>

static const uint32_t rice_colors[] = {0xffd21f, 0x46e93c, 0x2fb6ff, 0xc46cff, 0xff5a4c};

static void draw_light(const BoardView *view, PawlTexture texture, PawlVec2 centre, float size,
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

static PawlColor color_of(const BoardView *view, int tile)
{
    return view->art.tiles[tile].color;
}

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

PawlVec2 popper_axis(const PawlCue *cue)
{
    return cue->event.cause == PAWL_CLEAR_ROW ? pawl_vec2(1, 0) : pawl_vec2(0, 1);
}

/* One half of the popper, flying off with a tail. `side` is 1 or -1. */
static void draw_rocket(const BoardView *view, const PawlCue *cue, float side)
{
    const PawlStage *stage = view->show->stage;
    PawlVec2 origin = pawl_cell_centre(cue->event.cell);
    PawlVec2 axis = popper_axis(cue);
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
                         .tint = color_of(view, cue->event.tile),
                         .fade = fade};
    pawl_draw_sprite(view->host->canvas, &streak);
    streak.size.y = 0.45f;
    streak.tint = pawl_rgb(0xffffff);
    pawl_draw_sprite(view->host->canvas, &streak);
    float half = side > 0 ? 0.5f : 0;
    board_view_draw_tile(
        view, cue->event.tile,
        (PawlSprite){.centre = along(origin, heading, flown + 0.3f),
                     .size = along(square(1.3f), axis, -0.65f),
                     .part = axis.x ? pawl_rect(half, 0, 0.5f, 1) : pawl_rect(0, half, 1, 0.5f),
                     .fade = fade});
}

static void draw_popper(const BoardView *view, const PawlCue *cue)
{
    const PawlStage *stage = view->show->stage;
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    PawlColor lane = color_of(view, cue->event.tile);
    lane.a = 0.35f * pawl_bump(cue->age / (PAWL_SHOW_POPPER_CHARGE + 0.35f));
    pawl_draw_box(view->host->canvas,
                  popper_axis(cue).x ? pawl_rect(-0.5f, centre.y - 0.45f, stage->columns, 0.9f)
                                     : pawl_rect(centre.x - 0.45f, -0.5f, 0.9f, stage->rows),
                  0.2f, lane);
    if (cue->age < PAWL_SHOW_POPPER_CHARGE) {
        draw_charge(view, cue->event.tile, centre, cue->age / PAWL_SHOW_POPPER_CHARGE, 0.3f);
    } else if (!view->reduced_motion) {
        draw_rocket(view, cue, 1);
        draw_rocket(view, cue, -1);
    }
}

static void draw_firecracker(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    if (cue->age < PAWL_SHOW_FUSE_TIME) {
        draw_charge(view, cue->event.tile, centre, cue->age / PAWL_SHOW_FUSE_TIME, 0.6f);
        return;
    }
    float done = pawl_progress(cue->age, PAWL_SHOW_FUSE_TIME, cue->duration - PAWL_SHOW_FUSE_TIME);
    if (view->reduced_motion) {
        pawl_draw_box(view->host->canvas, pawl_rect_around(centre, 3, 3), 0.3f,
                      pawl_rgba(0xff9a40, 0.4f * (1 - done)));
        return;
    }
    float grown = pawl_ease(PAWL_EASE_OUT, done * 2.2f);
    pawl_draw_sprite(view->host->canvas,
                     &(PawlSprite){.texture = view->art.blast,
                                   .centre = centre,
                                   .size = square(1.2f + 2.6f * grown + done / 2),
                                   .angle = 0.4f * done,
                                   .fade = pawl_progress(done, 0.3f, 0.4f)});
    draw_light(view, view->art.ring, centre, 1 + 4.6f * pawl_ease(PAWL_EASE_OUT, done),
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
static void draw_grip(const BoardView *view, const PawlCue *cue)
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

PawlVec2 flight_position(const PawlCue *cue, float age)
{
    PawlVec2 from = pawl_cell_centre(cue->event.cell);
    PawlVec2 span = glms_vec2_sub(pawl_cell_centre(cue->event.target), from);
    PawlVec2 heading = glms_vec2_norm(span) > 0 ? glms_vec2_normalize(span) : pawl_vec2(0, -1);
    /* It swings out on whichever side is lower, since targets are mostly at the top. */
    PawlVec2 across = glms_vec2_scale(pawl_vec2(-heading.y, heading.x), heading.x < 0 ? -1 : 1);
    float done = pawl_ease(PAWL_EASE_IN_OUT,
                           pawl_progress(age, PAWL_SHOW_TAKE_OFF_TIME, PAWL_SHOW_FLIGHT_TIME));
    return along(along(from, span, done), across, 1.3f * pawl_bump(done));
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
    PawlVec2 centre = flight_position(cue, cue->age);
    PawlVec2 ahead =
        glms_vec2_sub(flight_position(cue, pawl_max(cue->age, PAWL_SHOW_TAKE_OFF_TIME) + 0.02f),
                      flight_position(cue, cue->age - 0.02f));
    float turned = pawl_ease(PAWL_EASE_OUT, cue->age / PAWL_SHOW_TAKE_OFF_TIME);
    float size = 1 + 0.7f * pawl_bump(done);
    PawlSprite sprite = {.centre = centre, .size = square(1)};
    if (!view->reduced_motion) {
        sprite.size = pawl_vec2(size * (0.88f + 0.12f * pawl_wave(view->time, 0.06f)), size);
        sprite.angle = (atan2f(ahead.x, -ahead.y) + 2 * PAWL_PI) * turned;
    }
    draw_light(view, view->art.glow, centre, 2 * size, color, 0.6f);
    board_view_draw_tile(view, cue->event.tile, sprite);
}

static void draw_effect(const BoardView *view, const PawlCue *cue)
{
    switch (cue->event.cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
        draw_popper(view, cue);
        break;
    case PAWL_CLEAR_BLAST:
        draw_firecracker(view, cue);
        break;
    case PAWL_CLEAR_TYPE:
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

/* One of the two specials of a combination, during the opening animation. */
typedef struct Dancer {
    int tile;
    PawlVec2 home;
    PawlVec2 arm; /* from the middle of the pair to `home` */
} Dancer;

/* The special that leads: a Dragon Fly, else sticky rice, else a Firecracker, else a popper. */
static int leader_of(int first, int second)
{
    static const int order[] = {PAWL_TILE_DRAGON_FLY, PAWL_TILE_STICKY_RICE, PAWL_TILE_FIRECRACKER};
    for (size_t i = 0; i < PAWL_COUNT(order); i++) {
        if (first == order[i] || second == order[i]) {
            return order[i];
        }
    }
    return first;
}

static PawlSprite dance(Dancer dancer, int partner, float done)
{
    int leader = leader_of(dancer.tile, partner);
    bool twins = dancer.tile == partner;
    bool leads = dancer.tile == leader && !twins;
    float lift = pawl_bump(done);
    float turn = 2 * PAWL_PI * pawl_ease(PAWL_EASE_IN_OUT, done);
    PawlVec2 middle = glms_vec2_sub(dancer.home, dancer.arm);
    PawlVec2 circling = along(middle, glms_vec2_rotate(dancer.arm, turn), 1 + 1.2f * lift);
    PawlSprite sprite = {.centre = circling, .size = square(1 + 0.8f * lift)};
    if (leader == PAWL_TILE_DRAGON_FLY && !twins) {
        /* It picks its partner up and swings it. */
        PawlVec2 aloft = along(middle, pawl_vec2(0.4f * sinf(turn), leads ? -1.5f : -0.3f), 1);
        sprite.centre = glms_vec2_lerp(dancer.home, aloft, pawl_min(1.4f * lift, 1));
        sprite.angle = (leads ? 0.2f : -0.5f) * sinf(turn);
    } else if (leader == PAWL_TILE_STICKY_RICE && !twins) {
        /* It swells in the middle while its partner orbits it. */
        PawlVec2 orbit = along(middle, glms_vec2_rotate(dancer.arm, turn), 1 + 2.2f * lift);
        sprite.centre = leads ? glms_vec2_lerp(dancer.home, middle, lift) : orbit;
        sprite.size = square(1 + (leads ? 1.4f : 0.3f) * lift);
    } else if (leader == PAWL_TILE_FIRECRACKER) {
        /* They back off and strike each other, twice. */
        float recoil = pawl_bump(2 * done) + pawl_bump(2 * done - 1);
        sprite.centre = along(dancer.home, dancer.arm, 1.8f * recoil);
        sprite.angle = (dancer.arm.x + dancer.arm.y) * recoil;
    } else {
        sprite.angle = turn;
    }
    return sprite;
}

static void draw_combination(const BoardView *view, const PawlCue *cue)
{
    float done = cue->age / PAWL_SHOW_COMBINE_TIME;
    if (done >= 1 || view->reduced_motion) {
        return;
    }
    const PawlTurnEvent *pair = &cue->event;
    PawlVec2 middle =
        glms_vec2_lerp(pawl_cell_centre(pair->cell), pawl_cell_centre(pair->from), 0.5f);
    PawlVec2 arm = glms_vec2_sub(pawl_cell_centre(pair->cell), middle);
    float lift = pawl_bump(done);
    draw_light(view, view->art.rays, middle, 5.5f * lift, color_of(view, pair->tile), 0.8f);
    draw_light(view, view->art.ring, middle, 6 * (1 - done), color_of(view, pair->type),
               0.7f * lift);
    Dancer first = {pair->tile, pawl_cell_centre(pair->cell), arm};
    Dancer second = {pair->type, pawl_cell_centre(pair->from), glms_vec2_negate(arm)};
    board_view_draw_tile(view, second.tile, dance(second, first.tile, done));
    board_view_draw_tile(view, first.tile, dance(first, second.tile, done));
}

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

static void draw_cue(const BoardView *view, const PawlCue *cue)
{
    float done = pawl_progress(cue->age, 0, cue->duration);
    if (cue->kind == PAWL_CUE_CLEAR) {
        draw_clear(view, cue, done);
    } else if (cue->kind == PAWL_CUE_GRIP) {
        draw_grip(view, cue);
    } else if (cue->kind == PAWL_CUE_MAKE && !view->reduced_motion) {
        draw_light(view, view->art.ring, pawl_cell_centre(cue->event.cell),
                   0.8f + 2.2f * pawl_ease(PAWL_EASE_OUT, done), color_of(view, cue->event.tile),
                   1 - done);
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
    draw_cues(view, PAWL_CUE_GRIP);
    draw_cues(view, PAWL_CUE_MAKE);
    pawl_particles_draw(view->particles, view->host->canvas);
    draw_cues(view, PAWL_CUE_BREAK);
    draw_cues(view, PAWL_CUE_DELIVER);
    draw_cues(view, PAWL_CUE_EFFECT);
    draw_cues(view, PAWL_CUE_COMBINE);
}
