/* The sounds and particles that cues set off. */
#include "parts.h"

#include <math.h>

#define TRAIL_INTERVAL 0.025f

static void play(const BoardView *view, const char *name)
{
    media_play(view->media, name);
}

static void throw_particles(const BoardView *view, PawlBurst burst)
{
    if (!view->reduced_motion) {
        pawl_particles_burst(view->particles, &burst);
    }
}

static void throw_sparks(const BoardView *view, PawlVec2 position, PawlColor color, uint32_t count,
                         float speed)
{
    throw_particles(view, (PawlBurst){.texture = view->art.spark,
                                      .color = pawl_color_mix(color, pawl_rgb(0xffffff), 0.55f),
                                      .count = count,
                                      .position = position,
                                      .scatter = square(0.25f),
                                      .speed = speed,
                                      .drag = 4,
                                      .size = 0.42f,
                                      .growth = 0.1f,
                                      .spin = 4,
                                      .life = 0.6f});
}

static void throw_confetti(const BoardView *view, PawlVec2 position, uint32_t count)
{
    static const uint32_t colors[] = {0xff5ab8, 0xffd21f, 0x4af0e0};
    for (size_t i = 0; i < PAWL_COUNT(colors); i++) {
        throw_particles(view, (PawlBurst){.texture = view->art.confetti,
                                          .color = pawl_rgb(colors[i]),
                                          .count = count,
                                          .position = position,
                                          .speed = 4.5f,
                                          .gravity = 7,
                                          .drag = 2.5f,
                                          .size = 0.26f,
                                          .growth = 0.8f,
                                          .spin = 14,
                                          .life = 0.9f});
    }
}

static void throw_smoke(const BoardView *view, PawlVec2 position, uint32_t count, float size)
{
    throw_particles(view, (PawlBurst){.texture = view->art.puff,
                                      .color = pawl_rgba(0xffffff, 0.8f),
                                      .count = count,
                                      .position = position,
                                      .speed = count > 1 ? 7 : 0.6f,
                                      .gravity = -2,
                                      .drag = 5,
                                      .size = size,
                                      .growth = 1.6f,
                                      .spin = 2,
                                      .life = 0.55f});
}

static void burst_tile(const BoardView *view, const PawlCue *cue)
{
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    PawlColor color = view->art.tiles[cue->event.tile].color;
    bool crowded = cue->event.cause == PAWL_CLEAR_REGULARS;
    throw_particles(view, (PawlBurst){.texture = view->art.ring,
                                      .color = color,
                                      .additive = true,
                                      .count = !crowded,
                                      .position = centre,
                                      .size = 0.8f,
                                      .growth = 2,
                                      .life = 0.25f});
    throw_particles(view, (PawlBurst){.texture = view->art.crumb,
                                      .color = color,
                                      .count = crowded ? 4 : 7,
                                      .position = centre,
                                      .scatter = square(0.2f),
                                      .velocity = pawl_vec2(0, -2.2f),
                                      .speed = 3.6f,
                                      .gravity = 17,
                                      .size = 0.26f,
                                      .growth = 0.5f,
                                      .spin = 9,
                                      .life = 0.7f});
    throw_sparks(view, centre, color, crowded ? 1 : 2, 2.5f);
    if (cue->event.cause == PAWL_CLEAR_ROW || cue->event.cause == PAWL_CLEAR_COLUMN ||
        cue->event.cause == PAWL_CLEAR_CROSS) {
        throw_confetti(view, centre, 2);
    } else if (cue->event.cause == PAWL_CLEAR_TYPE || crowded) {
        play(view, "bloop");
    }
}

/* Each pass of a cascade is a step up the pentatonic scale. */
static void sound_match(const BoardView *view, int pass)
{
    static const float pitches[] = {1, 1.122f, 1.335f, 1.498f, 1.682f, 2};
    int highest = PAWL_COUNT(pitches);
    float pitch = pitches[(pass < highest ? pass : highest) - 1];
    media_play_with(view->media, "bloop", &(PawlPlayDesc){.pitch = pitch});
}

static void damage_element(const BoardView *view, const PawlTurnEvent *event)
{
    const ElementLook *look = look_of(view, event->tile);
    PawlVec2 centre = pawl_cell_centre(event->cell);
    play(view, event->count ? look->hit.text : look->gone.text);
    throw_sparks(view, centre, color_of(view, event->tile), event->count ? 2 : 5, 4);
    if (event->cause == PAWL_CLEAR_EXIT) {
        throw_confetti(view, centre, 5);
    }
}

static void sound_making(const BoardView *view, const PawlTurnEvent *event)
{
    if (event->kind == PAWL_TURN_BONUS) {
        media_play_or(view->media, "bonus", "collect");
    } else {
        play(view, event->pass ? "special" : "booster");
    }
}

static void on_start(const BoardView *view, const PawlCue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    switch (cue->kind) {
    case PAWL_CUE_CLEAR:
        burst_tile(view, cue);
        break;
    case PAWL_CUE_MATCH:
        sound_match(view, event->pass);
        break;
    case PAWL_CUE_MAKE:
        sound_making(view, event);
        throw_sparks(view, pawl_cell_centre(event->cell), view->art.tiles[event->tile].color, 12,
                     6);
        break;
    case PAWL_CUE_COMBINE:
        play(view, "special");
        throw_sparks(view, pawl_cell_centre(event->cell), view->art.tiles[event->tile].color, 14,
                     10);
        throw_sparks(view, pawl_cell_centre(event->from), view->art.tiles[event->type].color, 14,
                     10);
        break;
    case PAWL_CUE_SPEND:
        if (view->show->moves_left == LOW_MOVES && event->kind != PAWL_TURN_BONUS) {
            play(view, "lowMoves");
        }
        break;
    case PAWL_CUE_COUNT:
        if (cue->duration > 0 && event->tile > 0) {
            play(view, "collect");
            throw_sparks(view, view->counters[event->tile], pawl_rgb(0xffc933), 3, 3);
        }
        break;
    case PAWL_CUE_DAMAGE:
        damage_element(view, event);
        break;
    case PAWL_CUE_SPREAD:
        play(view, look_of(view, event->tile)->spread.text);
        throw_sparks(view, pawl_cell_centre(event->cell), color_of(view, event->tile), 6, 2.5f);
        break;
    case PAWL_CUE_PORTAL:
        media_play_or(view->media, "portal", "swipe");
        throw_sparks(view, pawl_vec2(event->cell.column, event->cell.row - 0.5f),
                     portal_color(view->show->stage, event->from), 3, 2.5f);
        break;
    case PAWL_CUE_FINALE:
        media_play_or(view->media, "finale", "yayCheer");
        throw_confetti(view, view->moves_counter, 12);
        break;
    case PAWL_CUE_REFUSE:
        play(view, "swipe");
        break;
    case PAWL_CUE_LAND:
        play(view, "land");
        break;
    case PAWL_CUE_SHUFFLE:
        play(view, "shuffle");
        break;
    default:
        break;
    }
}

static bool trail_is_due(const PawlCue *cue)
{
    return cue->age < cue->duration &&
           floorf(cue->age / TRAIL_INTERVAL) > floorf(cue->earlier_age / TRAIL_INTERVAL);
}

static void shake(BoardView *view, float strength)
{
    view->shake_strength = view->reduced_motion ? 0 : pawl_max(view->shake_strength, strength);
}

/* When the effect reaches its height. */
static float strike_time(const PawlCue *cue)
{
    static const float times[PAWL_CLEAR_CAUSE_COUNT] = {
        [PAWL_CLEAR_ROW] = PAWL_SHOW_POPPER_CHARGE,
        [PAWL_CLEAR_COLUMN] = PAWL_SHOW_POPPER_CHARGE,
        [PAWL_CLEAR_CROSS] = PAWL_SHOW_POPPER_CHARGE,
        [PAWL_CLEAR_BLAST] = PAWL_SHOW_FUSE_TIME,
        [PAWL_CLEAR_REGULARS] = PAWL_SHOW_GONG_CHARGE,
        [PAWL_CLEAR_HIT] = PAWL_SHOW_HAMMER_TIME};
    return times[cue->event.cause] > 0 ? times[cue->event.cause] : cue->duration;
}

static void strike(BoardView *view, const PawlTurnEvent *event)
{
    PawlVec2 centre = pawl_cell_centre(event->cell);
    PawlColor color = color_of(view, event->tile);
    uint32_t power = 1 + event->count;
    switch (event->cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
    case PAWL_CLEAR_CROSS:
        throw_confetti(view, centre, 6 * power);
        shake(view, 0.03f * power * power);
        if (event->count) {
            play(view, "firecracker");
        }
        break;
    case PAWL_CLEAR_BLAST:
        media_play_or(view->media, event->count ? "bigBlast" : "firecracker", "firecracker");
        throw_smoke(view, centre, 9 * power, 0.8f * power);
        throw_sparks(view, centre, color, 22 * power, 13.0f * power);
        shake(view, 0.1f * power);
        break;
    case PAWL_CLEAR_REGULARS:
        play(view, "impact");
        throw_sparks(view, centre, color, 30, 18);
        shake(view, 0.14f);
        break;
    case PAWL_CLEAR_FLIGHT:
        play(view, "impact");
        throw_sparks(view, pawl_cell_centre(event->target), color, 14, 7);
        break;
    case PAWL_CLEAR_HIT:
        media_play_or(view->media, "hammer", "impact");
        throw_sparks(view, centre, color_of(view, BOOSTER_HAMMER), 14, 8);
        shake(view, 0.08f);
        break;
    default:
        break;
    }
}

static void update_effect(BoardView *view, const PawlCue *cue)
{
    static const char *const openings[PAWL_CLEAR_CAUSE_COUNT] = {
        [PAWL_CLEAR_ROW] = "partyPopperLaunch",   [PAWL_CLEAR_COLUMN] = "partyPopperLaunch",
        [PAWL_CLEAR_CROSS] = "partyPopperLaunch", [PAWL_CLEAR_TYPE] = "stickyRice",
        [PAWL_CLEAR_CONVERT] = "stickyRice",      [PAWL_CLEAR_REGULARS] = "gong",
        [PAWL_CLEAR_FLIGHT] = "dragonFlyLaunch"};
    PawlClearCause cause = cue->event.cause;
    if (pawl_cue_passed(cue, 0) && openings[cause]) {
        play(view, openings[cause]);
    }
    if (pawl_cue_passed(cue, strike_time(cue))) {
        strike(view, &cue->event);
    }
    if (cause == PAWL_CLEAR_FLIGHT && trail_is_due(cue)) {
        throw_sparks(view, flight_position(view->show, cue, cue->age),
                     color_of(view, cue->event.tile), 1, 0.6f);
    } else if ((cause == PAWL_CLEAR_TYPE || cause == PAWL_CLEAR_REGULARS) &&
               pawl_cue_passed(cue, cue->duration)) {
        play(view, "yayCheer");
    }
}

static void update_leaving_scooter(const BoardView *view, const PawlCue *cue)
{
    if (pawl_cue_passed(cue, 0.1f)) {
        play(view, "scooter");
    }
    if (trail_is_due(cue) && cue->age < 0.7f * cue->duration) {
        throw_smoke(view, along(scooter_position(view, cue), pawl_vec2(0, 1), 0.3f), 1, 0.35f);
    }
}

void board_view_react(BoardView *view, float seconds)
{
    const PawlShow *show = view->show;
    view->time += seconds;
    view->shake_strength = pawl_approach(view->shake_strength, 0, 0.35f * seconds);
    pawl_particles_update(view->particles, seconds);
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (pawl_cue_passed(cue, 0)) {
            on_start(view, cue);
        }
        if (cue->kind == PAWL_CUE_EFFECT) {
            update_effect(view, cue);
        } else if (cue->kind == PAWL_CUE_BREAK) {
            update_leaving_scooter(view, cue);
        }
    }
}
