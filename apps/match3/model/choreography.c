/* Schedules a turn's events as cues. One pass over the events keeps two times: when the current
 * group of simultaneous events starts, and when everything so far has come to rest. Each event adds
 * cues relative to those, and the list stays sorted by start. */
#include "show.h"

#include <math.h>
#include <string.h>

#define GRAVITY 64.0f /* cells a second, each second */
#define MERGE_TIME 0.15f
#define DELIVERY_TIME 0.5f
#define NOTICE_TIME 1.0f
#define SHUFFLE_TIME 0.5f
#define REST 0.06f /* between one movement and the next */

typedef struct Writer {
    Show *show;
    const PawlTurnEvent *end;
    float phase; /* when the current group of simultaneous events starts */
    float done;  /* when all written so far has come to rest */
    bool falling;
    int passes, scooters;
    float latest_delivery;
    /* As they will be once the cues written so far have played. */
    bool blockers[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    uint32_t collected[PAWL_TILE_LAST_REGULAR + 1];
} Writer;

static bool begin_writing(Writer *writer, Show *show, size_t events)
{
    enum { MOST_CUES_PER_EVENT = 4 };
    *writer = (Writer){.show = show};
    memcpy(writer->blockers, show->blockers, sizeof show->blockers);
    memcpy(writer->collected, show->collected, sizeof show->collected);
    for (size_t i = 0; i < show->cues.count; i++) {
        const Cue *cue = &show->cues.items[i];
        if (cue->kind == CUE_COUNT && !cue->started && cue->event.tile > 0) {
            writer->collected[cue->event.tile]++;
        }
    }
    return pawl_array_reserve(NULL, &show->cues, (events + 1) * MOST_CUES_PER_EVENT);
}

/* Valid until the next is added. */
static Cue *add(Writer *writer, CueKind kind, const PawlTurnEvent *event, float time,
                float duration)
{
    Show *show = writer->show;
    size_t place = show->cues.count++;
    for (; place > 0 && show->cues.items[place - 1].age < -time; place--) {
        show->cues.items[place] = show->cues.items[place - 1];
    }
    show->cues.items[place] = (Cue){.kind = kind,
                                    .age = -time,
                                    .duration = duration,
                                    .event = *event,
                                    .other = cell_centre(event->cell),
                                    .ceiling = -INFINITY};
    return &show->cues.items[place];
}

static void hold_until(Writer *writer, float time)
{
    writer->done = pawl_max(writer->done, time);
}

static float distance(PawlBoardCell a, PawlBoardCell b)
{
    return glms_vec2_distance(cell_centre(a), cell_centre(b));
}

static void move(Writer *writer, const Piece *piece, PawlBoardCell to, float time)
{
    PawlTurnEvent event = {.id = piece->id, .tile = piece->tile, .cell = to};
    add(writer, CUE_MOVE, &event, time, SWAP_TIME)->ease = PAWL_EASE_IN_OUT;
    hold_until(writer, time + SWAP_TIME);
}

static void write_swap(Writer *writer, const PawlTurnEvent *event)
{
    const Piece *first = show_piece_at(writer->show, event->from);
    const Piece *second = show_piece_at(writer->show, event->cell);
    move(writer, second, event->from, 0);
    move(writer, first, event->cell, 0);
    add(writer, CUE_SPEND, event, 0, 0.42f);
    if (pawl_tile_is_special(first->tile) && pawl_tile_is_special(second->tile)) {
        PawlTurnEvent pair = {
            .tile = first->tile, .type = second->tile, .cell = event->cell, .from = event->from};
        add(writer, CUE_COMBINE, &pair, writer->done, 2.5f * COMBINE_TIME);
        writer->done += COMBINE_TIME;
    }
}

static bool is_wanted(const Writer *writer, int tile)
{
    const PawlStage *stage = writer->show->stage;
    for (size_t i = 0; i < stage->objective_count; i++) {
        const PawlObjective *objective = &stage->objectives[i];
        if (objective->tile == tile && writer->collected[tile] < objective->target) {
            return true;
        }
    }
    return false;
}

static void write_clear(Writer *writer, const PawlTurnEvent *event, float time, PawlBoardCell into)
{
    add(writer, CUE_CLEAR, event, time, POP_TIME)->other = cell_centre(into);
    hold_until(writer, time + POP_TIME / 2);
    if (!pawl_tile_is_regular(event->tile)) {
        return;
    }
    if (is_wanted(writer, event->tile)) {
        /* Tiles cleared at once reach their counter one after another. */
        float arrival = pawl_clamp(writer->latest_delivery + 0.05f, time + DELIVERY_TIME,
                                   time + 1.5f * DELIVERY_TIME);
        add(writer, CUE_DELIVER, event, time, arrival - time);
        add(writer, CUE_COUNT, event, arrival, 0.25f);
        writer->latest_delivery = arrival;
    } else {
        add(writer, CUE_COUNT, event, time, 0);
    }
    writer->collected[event->tile]++;
}

/* How many CLEARs belong to an EFFECT or MATCH. */
static int clears_after(const Writer *writer, const PawlTurnEvent *event)
{
    int count = 0;
    while (event + count + 1 < writer->end && event[count + 1].kind == PAWL_TURN_CLEAR) {
        count++;
    }
    return count;
}

/* The MAKE of this pass that lies within the match, or NULL. */
static const PawlTurnEvent *special_made_by(const Writer *writer, const PawlTurnEvent *match)
{
    for (const PawlTurnEvent *next = match; next < writer->end && next->pass == match->pass;
         next++) {
        if (next->kind == PAWL_TURN_MAKE && next->cell.row >= match->from.row &&
            next->cell.row <= match->cell.row && next->cell.column >= match->from.column &&
            next->cell.column <= match->cell.column) {
            return next;
        }
    }
    return NULL;
}

static void write_match(Writer *writer, const PawlTurnEvent *match)
{
    add(writer, CUE_MATCH, match, writer->phase, 0.25f);
    const PawlTurnEvent *made = special_made_by(writer, match);
    for (int i = clears_after(writer, match); i > 0; i--) {
        write_clear(writer, &match[i], writer->phase, made ? made->cell : match[i].cell);
    }
}

/* Sticky rice clears its targets nearest first, and itself last. */
static float grip_time(const PawlTurnEvent *effect, int clears, int index)
{
    int rank = 0;
    float reach = distance(effect->cell, effect[index].cell);
    for (int i = 1; i <= clears; i++) {
        float other = distance(effect->cell, effect[i].cell);
        rank += other > 0 && (reach == 0 || other < reach || (other == reach && i < index));
    }
    return RICE_CHARGE + rank * pawl_min(0.055f, 0.6f / clears);
}

/* Seconds from the start of an effect until it reaches the tile of its CLEAR at `index`. */
static float impact_time(const PawlTurnEvent *effect, int clears, int index)
{
    PawlBoardCell cell = effect[index].cell;
    float reach = distance(effect->cell, cell);
    switch (effect->cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
        return POPPER_CHARGE + reach / POPPER_SPEED;
    case PAWL_CLEAR_BLAST:
        return FUSE_TIME + reach * 0.05f;
    case PAWL_CLEAR_TYPE:
        return grip_time(effect, clears, index) + RICE_GRIP;
    case PAWL_CLEAR_REGULARS:
        return GONG_CHARGE + reach / WAVE_SPEED;
    case PAWL_CLEAR_FLIGHT:
        return TAKE_OFF_TIME + (reach > 0 && same_cell(cell, effect->target) ? FLIGHT_TIME : 0);
    default:
        return 0;
    }
}

/* How long an effect is to be seen, given when its last tile goes. */
static float effect_duration(const PawlTurnEvent *effect, float last_impact)
{
    switch (effect->cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
        return POPPER_CHARGE + (PAWL_BOARD_MAX_SIDE + 4) / POPPER_SPEED;
    case PAWL_CLEAR_BLAST:
        return FUSE_TIME + 0.45f;
    case PAWL_CLEAR_TYPE:
        return pawl_max(last_impact, RICE_CHARGE);
    case PAWL_CLEAR_REGULARS:
        return pawl_max(last_impact, GONG_CHARGE) + 0.3f;
    case PAWL_CLEAR_FLIGHT:
        return TAKE_OFF_TIME + FLIGHT_TIME;
    default:
        return 0;
    }
}

static void write_effect(Writer *writer, const PawlTurnEvent *effect)
{
    float start = effect->step > 1 ? writer->done - POP_TIME / 2 : writer->phase;
    float last_impact = 0;
    int clears = clears_after(writer, effect);
    for (int i = 1; i <= clears; i++) {
        float impact = impact_time(effect, clears, i);
        last_impact = pawl_max(last_impact, impact);
        if (effect->cause == PAWL_CLEAR_TYPE && pawl_tile_is_regular(effect[i].tile)) {
            add(writer, CUE_GRIP, &effect[i], start + impact - RICE_GRIP, RICE_GRIP)->other =
                cell_centre(effect->cell);
        }
        write_clear(writer, &effect[i], start + impact, effect[i].cell);
    }
    float duration = effect_duration(effect, last_impact);
    add(writer, CUE_EFFECT, effect, start, duration);
    hold_until(writer, start + (effect->cause == PAWL_CLEAR_FLIGHT ? duration : FUSE_TIME));
}

static void write_break(Writer *writer, const PawlTurnEvent *event)
{
    PawlTurnEvent scooter = *event;
    scooter.tile = PAWL_TILE_BLOCKER;
    float time = writer->phase + pawl_min(0.09f * writer->scooters++, 0.45f);
    add(writer, CUE_BREAK, &scooter, time, 1.1f);
    add(writer, CUE_COUNT, &scooter, time + 0.2f, 0.25f);
    hold_until(writer, time + 0.3f);
    writer->blockers[event->cell.row][event->cell.column] = false;
}

/* Everything in a pass starts to fall at once, so nothing overtakes what is below it. */
static Cue *drop(Writer *writer, CueKind kind, const PawlTurnEvent *event, float from_row)
{
    if (!writer->falling) {
        writer->falling = true;
        writer->phase = writer->done;
    }
    float duration = sqrtf(2 * (event->cell.row - from_row) / GRAVITY);
    hold_until(writer, writer->phase + duration);
    add(writer, CUE_LAND, event, writer->phase + duration, 0.22f);
    Cue *cue = add(writer, kind, event, writer->phase, duration);
    cue->ease = PAWL_EASE_IN;
    cue->other.y = from_row;
    return cue;
}

static bool in_one_segment(const Writer *writer, PawlBoardCell upper, PawlBoardCell lower)
{
    bool open = upper.column == lower.column;
    for (int row = upper.row; open && row < lower.row; row++) {
        open = !writer->blockers[row][upper.column];
    }
    return open;
}

/* The new tiles of one stretch of a column queue up above its top. Returns how many there are. */
static int write_refills(Writer *writer, const PawlTurnEvent *first)
{
    int count = 1;
    while (first + count < writer->end && first[count].kind == PAWL_TURN_REFILL &&
           in_one_segment(writer, first->cell, first[count].cell)) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        drop(writer, CUE_SPAWN, &first[i], first->cell.row - count + i)->ceiling =
            first->cell.row - 0.5f;
    }
    return count;
}

static void write_shuffle(Writer *writer, const PawlTurnEvent *event)
{
    bool hit_limit = event[-1].kind == PAWL_TURN_PASS_LIMIT;
    add(writer, CUE_NOTICE, hit_limit ? &event[-1] : event, writer->done, NOTICE_TIME + 0.25f);
    writer->phase = writer->done += NOTICE_TIME;
    add(writer, CUE_SHUFFLE, event, writer->phase, SHUFFLE_TIME);
    writer->done += SHUFFLE_TIME;
}

/* Returns how many events it has dealt with. */
static int write_event(Writer *writer, const PawlTurnEvent *event)
{
    switch (event->kind) {
    case PAWL_TURN_SWAP:
        write_swap(writer, event);
        break;
    case PAWL_TURN_PASS:
        writer->phase = writer->done += event->pass > 1 ? REST : 0.01f;
        writer->passes = event->pass;
        writer->falling = false;
        writer->scooters = 0;
        break;
    case PAWL_TURN_EFFECT:
        write_effect(writer, event);
        break;
    case PAWL_TURN_MATCH:
        write_match(writer, event);
        break;
    case PAWL_TURN_MAKE: {
        float time = writer->passes ? writer->phase + MERGE_TIME : 0;
        add(writer, CUE_MAKE, event, time, 0.45f);
        hold_until(writer, time + 0.1f);
        break;
    }
    case PAWL_TURN_BREAK:
        write_break(writer, event);
        break;
    case PAWL_TURN_FALL:
        drop(writer, CUE_MOVE, event, event->from.row);
        break;
    case PAWL_TURN_REFILL:
        return write_refills(writer, event);
    case PAWL_TURN_SHUFFLE:
        write_shuffle(writer, event);
        break;
    case PAWL_TURN_RELOCATE:
        add(writer, CUE_MOVE, event, writer->phase, SHUFFLE_TIME)->ease = PAWL_EASE_IN_OUT;
        break;
    case PAWL_TURN_REDRAW:
        add(writer, CUE_REPLACE, event, writer->phase, SHUFFLE_TIME);
        break;
    case PAWL_TURN_END:
        if (writer->passes >= 3 && event[-1].kind == PAWL_TURN_REFILL) {
            add(writer, CUE_PRAISE, &(PawlTurnEvent){.pass = writer->passes}, writer->phase, 1.1f);
        }
        break;
    case PAWL_TURN_CLEAR:
    case PAWL_TURN_PASS_LIMIT:
        break;
    }
    return 1;
}

static bool finish_writing(const Writer *writer)
{
    writer->show->busy = writer->done + 0.01f;
    return true;
}

bool show_events(Show *show, PawlTurnEventList events)
{
    Writer writer;
    if (!begin_writing(&writer, show, events.count)) {
        return false;
    }
    writer.end = events.items + events.count;
    for (size_t i = 0; i < events.count;) {
        i += write_event(&writer, &events.items[i]);
    }
    return finish_writing(&writer);
}

bool show_refusal(Show *show, PawlSwap swap)
{
    const Piece *first = show_piece_at(show, swap.from);
    const Piece *second = show_piece_at(show, swap.to);
    Writer writer;
    if (!begin_writing(&writer, show, 1)) {
        return false;
    }
    add(&writer, CUE_REFUSE, &(PawlTurnEvent){.cell = swap.to, .from = swap.from}, 0, 0);
    if (first && second && distance(swap.from, swap.to) == 1) {
        move(&writer, second, swap.from, 0);
        move(&writer, first, swap.to, 0);
        move(&writer, second, swap.to, SWAP_TIME + REST);
        move(&writer, first, swap.from, SWAP_TIME + REST);
    }
    return finish_writing(&writer);
}

bool show_deal(Show *show)
{
    Writer writer;
    if (!begin_writing(&writer, show, show->piece_count)) {
        return false;
    }
    for (size_t i = 0; i < show->piece_count; i++) {
        const Piece *piece = &show->pieces[i];
        PawlTurnEvent event = {.id = piece->id, .tile = piece->tile, .cell = piece->cell};
        writer.falling = true;
        writer.phase = 0.02f * (piece->cell.column + show->stage->rows - piece->cell.row);
        drop(&writer, CUE_SPAWN, &event, piece->cell.row - 1)->ceiling = piece->cell.row - 0.5f;
    }
    show->piece_count = 0;
    return finish_writing(&writer);
}
