/* When effects and matches reach each cell, and what is seen there. */
#include "writer.h"

#define DELIVERY_TIME 0.5f
#define STAGGER 0.07f /* between specials that are all due at once */

static bool is_wanted(const Writer *writer, int tile)
{
    const PawlStage *stage = writer->show->stage;
    for (size_t i = 0; i < stage->objective_count; i++) {
        const PawlObjective *objective = &stage->objectives[i];
        if (objective->tile == tile && (objective->kind == PAWL_OBJECTIVE_CLEAR ||
                                        writer->counted[tile] < objective->target)) {
            return true;
        }
    }
    return false;
}

static void write_count(Writer *writer, PawlTurnEvent event, int tile, float time)
{
    event.tile = tile;
    if (is_wanted(writer, tile)) {
        /* Tiles cleared at once reach their counter one after another. */
        float arrival = pawl_clamp(writer->latest_delivery + 0.05f, time + DELIVERY_TIME,
                                   time + 1.5f * DELIVERY_TIME);
        pawl_show_add_cue(writer, PAWL_CUE_DELIVER, &event, time, arrival - time);
        pawl_show_add_cue(writer, PAWL_CUE_COUNT, &event, arrival, 0.25f);
        writer->latest_delivery = arrival;
    } else {
        /* One more than is wanted must not run the counter down before those in flight arrive. */
        pawl_show_add_cue(writer, PAWL_CUE_COUNT, &event, pawl_max(time, writer->latest_delivery),
                          0);
    }
    writer->counted[tile]++;
}

void pawl_show_write_hit(Writer *writer, const PawlTurnEvent *event, float time,
                         PawlBoardCell towards)
{
    time = AT(writer->ready, event->cell) = pawl_max(time, AT(writer->ready, event->cell));
    hold_until(writer, time + PAWL_SHOW_POP_TIME / 2);
    if (event->kind == PAWL_TURN_CLEAR) {
        pawl_show_add_cue(writer, PAWL_CUE_CLEAR, event, time, PAWL_SHOW_POP_TIME)->other =
            pawl_cell_centre(towards);
        if (pawl_tile_is_regular(event->tile)) {
            write_count(writer, *event, event->tile, time);
        }
    } else if (event->kind == PAWL_TURN_CONVERT) {
        pawl_show_add_cue(writer, PAWL_CUE_MAKE, event, time, 0.45f);
        write_count(writer, *event, event->type, time);
    } else if (event->kind == PAWL_TURN_DAMAGE) {
        pawl_show_add_cue(writer, PAWL_CUE_DAMAGE, event, time, 0.4f);
        if (!event->count) {
            write_count(writer, *event, event->tile, time);
        }
    } else if (event->kind == PAWL_TURN_BREAK) {
        pawl_show_add_cue(writer, PAWL_CUE_BREAK, event, time, 1.1f);
        pawl_show_add_cue(writer, PAWL_CUE_COUNT, event, time + 0.2f, 0.25f);
        hold_until(writer, time + 0.3f);
    }
}

/* How many hits belong to an EFFECT or MATCH. */
static int hits_after(const Writer *writer, const PawlTurnEvent *event)
{
    const PawlTurnEvent *next = event + 1;
    while (next < writer->end && next->cause == event->cause && next->kind != PAWL_TURN_EFFECT &&
           next->kind != PAWL_TURN_MATCH) {
        next++;
    }
    return (int)(next - event) - 1;
}

/* One figure for all that an EFFECT or MATCH earns. */
static void write_total(Writer *writer, const PawlTurnEvent *cause, int hits, float time)
{
    PawlTurnEvent total = *cause;
    for (int i = 1; i <= hits; i++) {
        total.points += cause[i].points;
    }
    pawl_show_write_score(writer, &total, time);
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

int pawl_show_write_match(Writer *writer, const PawlTurnEvent *match)
{
    pawl_show_add_cue(writer, PAWL_CUE_MATCH, match, writer->phase, 0.25f);
    const PawlTurnEvent *made = special_made_by(writer, match);
    int hits = hits_after(writer, match);
    for (int i = hits; i > 0; i--) {
        pawl_show_write_hit(writer, &match[i], writer->phase, made ? made->cell : match[i].cell);
    }
    write_total(writer, match, hits, writer->phase);
    return 1 + hits;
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
    return PAWL_SHOW_RICE_CHARGE + rank * pawl_min(0.055f, 0.6f / clears);
}

/* Seconds from the start of an effect until it reaches the tile of its hit at `index`. */
static float impact_time(const PawlTurnEvent *effect, int clears, int index)
{
    PawlBoardCell cell = effect[index].cell;
    float reach = distance(effect->cell, cell);
    switch (effect->cause) {
    case PAWL_CLEAR_ROW:
    case PAWL_CLEAR_COLUMN:
    case PAWL_CLEAR_CROSS:
        return PAWL_SHOW_POPPER_CHARGE + reach / PAWL_SHOW_POPPER_SPEED;
    case PAWL_CLEAR_BLAST:
        return PAWL_SHOW_FUSE_TIME + reach * 0.05f;
    case PAWL_CLEAR_TYPE:
    case PAWL_CLEAR_CONVERT:
        return grip_time(effect, clears, index) + PAWL_SHOW_RICE_GRIP;
    case PAWL_CLEAR_REGULARS:
        return PAWL_SHOW_GONG_CHARGE + reach / PAWL_SHOW_WAVE_SPEED;
    case PAWL_CLEAR_FLIGHT:
        return PAWL_SHOW_TAKE_OFF_TIME +
               (reach > 0 && pawl_cell_equal(cell, effect->target) ? PAWL_SHOW_FLIGHT_TIME : 0);
    case PAWL_CLEAR_HIT:
        return PAWL_SHOW_HAMMER_TIME;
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
    case PAWL_CLEAR_CROSS:
        return PAWL_SHOW_POPPER_CHARGE + (PAWL_BOARD_MAX_SIDE + 4) / PAWL_SHOW_POPPER_SPEED;
    case PAWL_CLEAR_BLAST:
        return PAWL_SHOW_FUSE_TIME + 0.45f;
    case PAWL_CLEAR_TYPE:
    case PAWL_CLEAR_CONVERT:
        return pawl_max(last_impact, PAWL_SHOW_RICE_CHARGE);
    case PAWL_CLEAR_REGULARS:
        return pawl_max(last_impact, PAWL_SHOW_GONG_CHARGE) + 0.3f;
    case PAWL_CLEAR_FLIGHT:
        return PAWL_SHOW_TAKE_OFF_TIME + PAWL_SHOW_FLIGHT_TIME;
    case PAWL_CLEAR_HIT:
        return 2 * PAWL_SHOW_HAMMER_TIME;
    default:
        return 0;
    }
}

/* A special that was caught waits until it is reached, and a combination's step for the one before.
 */
static float start_time(Writer *writer, const PawlTurnEvent *effect)
{
    if (effect->step) {
        return effect->step > 1 ? writer->done - PAWL_SHOW_POP_TIME / 2 : writer->phase;
    }
    return pawl_max(writer->phase + pawl_min(STAGGER * (float)writer->effects++, 1.5f),
                    AT(writer->ready, effect->cell));
}

int pawl_show_write_effect(Writer *writer, const PawlTurnEvent *effect)
{
    float start = start_time(writer, effect);
    float last_impact = 0;
    int hits = hits_after(writer, effect);
    for (int i = 1; i <= hits; i++) {
        float impact = impact_time(effect, hits, i);
        last_impact = pawl_max(last_impact, impact);
        if (effect[i].kind == PAWL_TURN_CONVERT ||
            (effect->cause == PAWL_CLEAR_TYPE && pawl_tile_is_regular(effect[i].tile))) {
            pawl_show_add_cue(writer, PAWL_CUE_GRIP, &effect[i],
                              start + impact - PAWL_SHOW_RICE_GRIP, PAWL_SHOW_RICE_GRIP)
                ->other = pawl_cell_centre(effect->cell);
        }
        pawl_show_write_hit(writer, &effect[i], start + impact, effect[i].cell);
    }
    write_total(writer, effect, hits, start + last_impact);
    float duration = effect_duration(effect, last_impact);
    pawl_show_add_cue(writer, PAWL_CUE_EFFECT, effect, start, duration);
    hold_until(writer,
               start + (effect->cause == PAWL_CLEAR_FLIGHT ? duration : PAWL_SHOW_FUSE_TIME));
    if (effect->cause == PAWL_CLEAR_CONVERT) {
        writer->phase = writer->done; /* all are made before any fires */
    }
    return 1 + hits;
}
