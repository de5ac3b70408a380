/* The sounds and particles that cues set off. */
#include "board_view.h"

#include <math.h>

#define TRAIL_INTERVAL 0.025f

static void play(const BoardView *view, const char *name)
{
    pawl_audio_play(view->host->audio, name);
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
    if (cue->event.cause == PAWL_CLEAR_ROW || cue->event.cause == PAWL_CLEAR_COLUMN) {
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
    pawl_audio_play_with(view->host->audio, "bloop", &(PawlPlayDesc){.pitch = pitch});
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
        play(view, event->pass ? "special" : "booster");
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
        if (view->show->moves_left == LOW_MOVES) {
            play(view, "lowMoves");
        }
        break;
    case PAWL_CUE_COUNT:
        if (cue->duration > 0 && event->tile > 0) {
            play(view, "collect");
            throw_sparks(view, view->counters[event->tile], pawl_rgb(0xffc933), 3, 3);
        }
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

static void update_effect(BoardView *view, const PawlCue *cue)
{
    PawlClearCause cause = cue->event.cause;
    PawlVec2 centre = pawl_cell_centre(cue->event.cell);
    PawlColor color = view->art.tiles[cue->event.tile].color;
    static const char *const openings[PAWL_CLEAR_CAUSE_COUNT] = {
        [PAWL_CLEAR_ROW] = "partyPopperLaunch",
        [PAWL_CLEAR_COLUMN] = "partyPopperLaunch",
        [PAWL_CLEAR_TYPE] = "stickyRice",
        [PAWL_CLEAR_REGULARS] = "gong",
        [PAWL_CLEAR_FLIGHT] = "dragonFlyLaunch"};
    if (pawl_cue_passed(cue, 0) && openings[cause]) {
        play(view, openings[cause]);
    }
    if ((cause == PAWL_CLEAR_ROW || cause == PAWL_CLEAR_COLUMN) &&
        pawl_cue_passed(cue, PAWL_SHOW_POPPER_CHARGE)) {
        throw_confetti(view, centre, 6);
        shake(view, 0.03f);
    } else if (cause == PAWL_CLEAR_BLAST && pawl_cue_passed(cue, PAWL_SHOW_FUSE_TIME)) {
        play(view, "firecracker");
        throw_smoke(view, centre, 9, 0.8f);
        throw_sparks(view, centre, color, 22, 13);
        shake(view, 0.1f);
    } else if (cause == PAWL_CLEAR_REGULARS && pawl_cue_passed(cue, PAWL_SHOW_GONG_CHARGE)) {
        play(view, "impact");
        throw_sparks(view, centre, color, 30, 18);
        shake(view, 0.14f);
    } else if (cause == PAWL_CLEAR_FLIGHT && trail_is_due(cue)) {
        throw_sparks(view, flight_position(cue, cue->age), color, 1, 0.6f);
    }
    if (cause == PAWL_CLEAR_FLIGHT && pawl_cue_passed(cue, cue->duration)) {
        play(view, "impact");
        throw_sparks(view, pawl_cell_centre(cue->event.target), color, 14, 7);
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
