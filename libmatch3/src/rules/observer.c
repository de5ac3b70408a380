/* Events, tile ids and draw scripts: the parts of a turn that bots skip. */
#include "turn.h"

#include <assert.h>

size_t pawl_turn_event_bound(const Stage *stage, uint32_t max_passes)
{
    /* In a pass, a cell is emptied or made special once, filled once, and starts a match in each
     * direction at most every third cell. A shuffle then touches it once. */
    enum { PER_CELL = 3, OTHERS = 8 };
    size_t cells = (size_t)stage->content.rows * stage->content.columns;
    if (stage->content.version == 1) {
        return max_passes * (PER_CELL * cells + OTHERS) + cells + OTHERS;
    }
    /* It may also be converted or caught, fire, and take every hit in each layer, and the tile that
     * ends there may have made several moves. */
    size_t per_cell = PER_CELL + 2 + (size_t)stage->flow.most_moves;
    size_t hits[PAWL_STAGE_LAYER_COUNT] = {0};
    for (size_t i = 0; i < stage->content.element_count; i++) {
        const PawlStageElement *element = &stage->content.elements[i];
        if ((size_t)element->hits > hits[element->layer]) {
            per_cell += (size_t)element->hits - hits[element->layer];
            hits[element->layer] = (size_t)element->hits;
        }
    }
    size_t passes = stage->content.rules.finale ? 2 * max_passes : max_passes;
    return passes * (per_cell * cells + OTHERS) + cells + PAWL_STAGE_MAX_ELEMENTS +
           MOST_BONUS_POPPERS + OTHERS;
}

PawlTurnEvent *pawl_turn_emit_phase(Turn *turn, PawlTurnEventKind kind)
{
    Observer *observer = turn->observer;
    assert(!observer->events || observer->count < observer->capacity);
    PawlTurnEvent *event =
        observer->events ? &observer->events[observer->count++] : &observer->discarded;
    *event = (PawlTurnEvent){.kind = kind, .pass = turn->pass};
    return event;
}

PawlTurnEvent *pawl_turn_emit(Turn *turn, PawlTurnEventKind kind, int slot, int from)
{
    PawlTurnEvent *event = pawl_turn_emit_phase(turn, kind);
    event->tile = (int)turn->board->tiles[slot];
    event->id = turn->board->ids[slot];
    event->cell = event->target = cell_of(turn->stage, slot);
    event->from = cell_of(turn->stage, from);
    return event;
}

PawlTurnEvent *pawl_turn_emit_caused(Turn *turn, PawlTurnEventKind kind, int slot)
{
    const PawlTurnEvent *cause = &turn->observer->cause;
    PawlTurnEvent *event = pawl_turn_emit(turn, kind, slot, slot);
    event->cause = cause->cause;
    event->step = cause->step;
    event->from = cause->kind == PAWL_TURN_MATCH ? cause->from : cause->cell;
    return event;
}

void pawl_turn_refill(Turn *turn, int slot, int8_t drawn)
{
    PawlBoard *board = turn->board;
    PawlDrawScript *script = turn->observer->script;
    board->tiles[slot] = drawn;
    if (script && script->draws_used++ < script->draw_count) {
        int wanted = script->draws[script->draws_used - 1];
        if (stage_draws(turn->stage, wanted)) {
            board->tiles[slot] = (int8_t)wanted;
        } else {
            script->impossible++;
        }
    }
    board->ids[slot] = board->next_id++;
    pawl_turn_emit(turn, PAWL_TURN_REFILL, slot, slot);
}

int pawl_turn_pick(Turn *turn, int count)
{
    PawlDrawScript *script = turn->observer ? turn->observer->script : NULL;
    if (script && script->picks_used++ < script->pick_count) {
        uint32_t wanted = script->picks[script->picks_used - 1];
        if (wanted < (uint32_t)count) {
            return (int)wanted;
        }
        script->impossible++;
    }
    return (int)pawl_random_below(&turn->board->random, count);
}
