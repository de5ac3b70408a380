/* Schedules a turn's events as cues. One pass over the events keeps two times: when the current
 * group of simultaneous events starts, and when everything so far has come to rest. Each event adds
 * cues relative to those, and the list stays sorted by start. */
#include "writer.h"

#include <pawl/core/float_mode.h>

#include <string.h>

#define MERGE_TIME 0.15f
#define NOTICE_TIME 1.0f
#define SHUFFLE_TIME 0.5f
#define SPREAD_TIME 0.3f
#define BONUS_TIME 0.11f
#define REST 0.06f /* between one movement and the next */

static bool begin_writing(Writer *writer, PawlShow *show, size_t events)
{
    enum { MOST_CUES_PER_EVENT = 4 };
    *writer = (Writer){.show = show};
    memcpy(writer->counted, show->collected, sizeof show->collected);
    memcpy(&writer->counted[PAWL_TILE_FIRST_ELEMENT], show->removed, sizeof show->removed);
    for (size_t i = 0; i < show->cues.count; i++) {
        const PawlCue *cue = &show->cues.items[i];
        if (cue->kind == PAWL_CUE_COUNT && !cue->started && cue->event.tile > 0) {
            writer->counted[cue->event.tile]++;
        }
    }
    return pawl_array_reserve(show->allocator, &show->cues, (events + 1) * MOST_CUES_PER_EVENT);
}

PawlCue *pawl_show_add_cue(Writer *writer, PawlCueKind kind, const PawlTurnEvent *event, float time,
                           float duration)
{
    PawlShow *show = writer->show;
    size_t place = show->cues.count++;
    for (; place > 0 && show->cues.items[place - 1].age < -time; place--) {
        show->cues.items[place] = show->cues.items[place - 1];
    }
    show->cues.items[place] = (PawlCue){.kind = kind,
                                        .age = -time,
                                        .duration = duration,
                                        .event = *event,
                                        .other = pawl_cell_centre(event->cell),
                                        .ceiling = -INFINITY};
    return &show->cues.items[place];
}

void pawl_show_write_score(Writer *writer, const PawlTurnEvent *event, float time)
{
    if (event->points) {
        PawlCue *cue = pawl_show_add_cue(writer, PAWL_CUE_SCORE, event, time, 0.8f);
        if (event->kind == PAWL_TURN_MATCH) {
            cue->other.x = (float)(event->cell.column + event->from.column) / 2;
            cue->other.y = (float)(event->cell.row + event->from.row) / 2;
        }
    }
}

static void move(Writer *writer, const PawlPiece *piece, PawlBoardCell to, float time)
{
    PawlTurnEvent event = {.id = piece->id, .tile = piece->tile, .cell = to};
    pawl_show_add_cue(writer, PAWL_CUE_MOVE, &event, time, PAWL_SHOW_SWAP_TIME)->pace =
        PAWL_PACE_GLIDING;
    hold_until(writer, time + PAWL_SHOW_SWAP_TIME);
}

static void spend(Writer *writer, PawlTurnEvent event, uint32_t moves, float time)
{
    event.count = moves;
    pawl_show_add_cue(writer, PAWL_CUE_SPEND, &event, time, 0.42f);
}

static void write_swap(Writer *writer, const PawlTurnEvent *event)
{
    const PawlPiece *first = pawl_show_piece_at(writer->show, event->from);
    const PawlPiece *second = pawl_show_piece_at(writer->show, event->cell);
    move(writer, second, event->from, 0);
    move(writer, first, event->cell, 0);
    spend(writer, *event, 1, 0);
    if (pawl_tile_is_special(first->tile) && pawl_tile_is_special(second->tile)) {
        PawlTurnEvent pair = {
            .tile = first->tile, .type = second->tile, .cell = event->cell, .from = event->from};
        pawl_show_add_cue(writer, PAWL_CUE_COMBINE, &pair, writer->done,
                          2.5f * PAWL_SHOW_COMBINE_TIME);
        writer->done += PAWL_SHOW_COMBINE_TIME;
    }
}

static void write_make(Writer *writer, const PawlTurnEvent *event, float time)
{
    pawl_show_add_cue(writer, PAWL_CUE_MAKE, event, time, 0.45f);
    hold_until(writer, time + 0.1f);
}

static void write_bonus(Writer *writer, const PawlTurnEvent *event)
{
    float time = writer->done;
    spend(writer, *event, event->count, time);
    pawl_show_write_score(writer, event, time);
    if (event->id) {
        write_make(writer, event, time);
    }
    hold_until(writer, time + BONUS_TIME);
}

static void write_shuffle(Writer *writer, const PawlTurnEvent *event)
{
    writer->interrupted = true;
    if (event[-1].kind != PAWL_TURN_ACTION) {
        bool hit_limit = event[-1].kind == PAWL_TURN_PASS_LIMIT;
        pawl_show_add_cue(writer, PAWL_CUE_NOTICE, hit_limit ? &event[-1] : event, writer->done,
                          NOTICE_TIME + 0.25f);
        writer->done += NOTICE_TIME;
    }
    writer->phase = writer->done;
    pawl_show_add_cue(writer, PAWL_CUE_SHUFFLE, event, writer->phase, SHUFFLE_TIME);
    writer->done += SHUFFLE_TIME;
}

/* For what belongs to no EFFECT or MATCH. */
static void write_single(Writer *writer, const PawlTurnEvent *event)
{
    float time = writer->phase;
    if (event->kind == PAWL_TURN_MAKE) {
        time = writer->passes ? time + MERGE_TIME : 0;
        write_make(writer, event, time);
    } else {
        time += event->kind == PAWL_TURN_BREAK ? pawl_min(0.09f * writer->breaks++, 0.45f) : 0;
        pawl_show_write_hit(writer, event, time, event->cell);
    }
    pawl_show_write_score(writer, event, time);
}

/* For what comes after the passes. */
static void write_ending(Writer *writer, const PawlTurnEvent *event)
{
    if (event->kind == PAWL_TURN_SPREAD) {
        pawl_show_add_cue(writer, PAWL_CUE_SPREAD, event, writer->done, SPREAD_TIME)->other =
            pawl_cell_centre(event->from);
        writer->done += SPREAD_TIME;
    } else if (event->kind == PAWL_TURN_SHUFFLE) {
        write_shuffle(writer, event);
    } else if (event->kind == PAWL_TURN_RELOCATE) {
        pawl_show_add_cue(writer, PAWL_CUE_MOVE, event, writer->phase, SHUFFLE_TIME)->pace =
            PAWL_PACE_GLIDING;
    } else if (event->kind == PAWL_TURN_REDRAW) {
        pawl_show_add_cue(writer, PAWL_CUE_REPLACE, event, writer->phase, SHUFFLE_TIME);
    } else if (event->kind == PAWL_TURN_FINALE) {
        writer->interrupted = true;
        pawl_show_add_cue(writer, PAWL_CUE_FINALE, event, writer->done, NOTICE_TIME + 0.25f);
        writer->done += NOTICE_TIME;
    } else if (event->kind == PAWL_TURN_BONUS) {
        write_bonus(writer, event);
    } else if (event->kind == PAWL_TURN_END && writer->passes >= 3 && !writer->interrupted) {
        pawl_show_add_cue(writer, PAWL_CUE_PRAISE, &(PawlTurnEvent){.pass = writer->passes},
                          writer->phase, 1.1f);
    }
}

/* Returns how many events it has dealt with. */
static int write_event(Writer *writer, const PawlTurnEvent *event)
{
    switch (event->kind) {
    case PAWL_TURN_SWAP:
        write_swap(writer, event);
        break;
    case PAWL_TURN_TAP:
        spend(writer, *event, 1, 0);
        break;
    case PAWL_TURN_ACTION:
        pawl_show_add_cue(writer, PAWL_CUE_ACTION, event, 0, 0.42f);
        break;
    case PAWL_TURN_PASS:
        writer->phase = writer->done += event->pass > 1 ? REST : 0.01f;
        writer->passes = event->pass;
        writer->falling = false;
        writer->effects = writer->breaks = 0;
        break;
    case PAWL_TURN_EFFECT:
        return pawl_show_write_effect(writer, event);
    case PAWL_TURN_MATCH:
        return pawl_show_write_match(writer, event);
    case PAWL_TURN_MAKE:
    case PAWL_TURN_DAMAGE:
    case PAWL_TURN_BREAK:
        write_single(writer, event);
        break;
    case PAWL_TURN_FALL:
    case PAWL_TURN_PORTAL:
    case PAWL_TURN_SLIDE:
    case PAWL_TURN_REFILL:
        return pawl_show_write_fall(writer, event);
    default:
        write_ending(writer, event);
    }
    return 1;
}

static bool finish_writing(const Writer *writer)
{
    writer->show->busy = writer->done + 0.01f;
    return true;
}

bool pawl_show_events(PawlShow *show, PawlTurnEventList events)
{
    PAWL_STANDARD_FLOATS;
    Writer writer;
    if (!begin_writing(&writer, show, events.count)) {
        return false;
    }
    writer.end = events.count ? events.items + events.count : NULL;
    for (size_t i = 0; i < events.count;) {
        i += write_event(&writer, &events.items[i]);
    }
    return finish_writing(&writer);
}

/* NULL if there is none, or an element holds it still. */
static const PawlPiece *swappable_piece(const PawlShow *show, PawlBoardCell cell)
{
    const PawlPiece *piece = pawl_show_piece_at(show, cell);
    if (!piece) {
        return NULL;
    }
    const PawlStageElement *itself = pawl_stage_element(show->stage, piece->tile);
    const PawlStageElement *over = pawl_stage_element(show->stage, AT(show->over, cell).id);
    return (itself && !itself->swaps) || (over && !over->swaps) ? NULL : piece;
}

bool pawl_show_refusal(PawlShow *show, PawlSwap swap)
{
    PAWL_STANDARD_FLOATS;
    const PawlPiece *first = swappable_piece(show, swap.from);
    const PawlPiece *second = swappable_piece(show, swap.to);
    Writer writer;
    if (!begin_writing(&writer, show, 1)) {
        return false;
    }
    pawl_show_add_cue(&writer, PAWL_CUE_REFUSE,
                      &(PawlTurnEvent){.cell = swap.to, .from = swap.from}, 0, 0);
    if (first && second && distance(swap.from, swap.to) == 1) {
        move(&writer, second, swap.from, 0);
        move(&writer, first, swap.to, 0);
        move(&writer, second, swap.to, PAWL_SHOW_SWAP_TIME + REST);
        move(&writer, first, swap.from, PAWL_SHOW_SWAP_TIME + REST);
    }
    return finish_writing(&writer);
}

bool pawl_show_deal(PawlShow *show)
{
    PAWL_STANDARD_FLOATS;
    Writer writer;
    if (!begin_writing(&writer, show, show->piece_count)) {
        return false;
    }
    for (size_t i = 0; i < show->piece_count; i++) {
        const PawlPiece *piece = &show->pieces[i];
        PawlTurnEvent event = {.id = piece->id,
                               .tile = piece->tile,
                               .cell = piece->cell,
                               .count = (uint32_t)piece->hits};
        writer.phase = 0.02f * (piece->cell.column + show->stage->rows - piece->cell.row);
        pawl_show_write_entry(&writer, &event, piece->cell.row - 1, piece->cell.row);
    }
    show->piece_count = 0;
    return finish_writing(&writer);
}
