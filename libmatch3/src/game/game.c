#include "game.h"

#include <pawl/core/text.h>

static const PawlField board_fields[] = {
    PAWL_FIELD(PawlBoard, random, PAWL_U64),
    PAWL_FIELD(PawlBoard, moves_left, PAWL_U32),
    PAWL_FIELD(PawlBoard, turns, PAWL_U32),
    PAWL_FIELD(PawlBoard, shuffles, PAWL_U32),
    PAWL_FIELD(PawlBoard, next_id, PAWL_U32),
    PAWL_FIELD_RANGE(PawlBoard, outcome, PAWL_U8, PAWL_BOARD_PLAYING, PAWL_BOARD_STUCK),
    PAWL_FIELD_RANGE(PawlBoard, max_passes, PAWL_U8, 1, PAWL_BOARD_MAX_PASSES),
    PAWL_FIELD(PawlBoard, padding, PAWL_PADDING),
    PAWL_FIELD(PawlBoard, collected, PAWL_U32),
    PAWL_FIELD_RANGE(PawlBoard, tiles, PAWL_I8, PAWL_TILE_BLOCKER, PAWL_TILE_LAST_SPECIAL),
    PAWL_FIELD(PawlBoard, ids, PAWL_U32),
};
static const PawlRowType board_type = PAWL_ROW_TYPE(PawlBoard, board_fields);

static const PawlField cell_fields[] = {
    PAWL_FIELD(PawlBoardCell, row, PAWL_I16),
    PAWL_FIELD(PawlBoardCell, column, PAWL_I16),
};
static const PawlRowType cell_type = PAWL_ROW_TYPE(PawlBoardCell, cell_fields);
static const PawlField swap_fields[] = {
    PAWL_FIELD_STRUCT(PawlSwap, from, &cell_type),
    PAWL_FIELD_STRUCT(PawlSwap, to, &cell_type),
};
static const PawlRowType swap_type = PAWL_ROW_TYPE(PawlSwap, swap_fields);
static const PawlField input_fields[] = {
    PAWL_FIELD_STRUCT(PawlMatch3Input, swap, &swap_type),
    PAWL_FIELD(PawlMatch3Input, booster, PAWL_I32),
};
static const PawlRowType input_type = PAWL_ROW_TYPE(PawlMatch3Input, input_fields);

static bool check_loaded(void *user, const PawlState *candidate, PawlError *error)
{
    const PawlMatch3 *game = user;
    const PawlBoard *board = pawl_state_table(candidate, game->table->index)->rows;
    PawlError fault = {0};
    if (board->max_passes != game->desc.max_passes) {
        pawl_fail(&fault, PAWL_CAUSE_CONTENT, "max_passes", "this game is set to %u passes, not %u",
                  game->desc.max_passes, board->max_passes);
    } else if (pawl_board_check(board, game->desc.stage, &fault)) {
        return true;
    }
    char path[sizeof fault.path];
    pawl_format(path, sizeof path, "%s[0].%s", game->table->name, fault.path);
    return pawl_fail(error, fault.cause, path, "%s", fault.message);
}

static void drop_events(void *user)
{
    PawlMatch3 *game = user;
    game->observer.count = 0;
    pawl_event_lists_clear(game->events, 1);
}

static bool build(PawlMatch3 *game, PawlError *error)
{
    const PawlMatch3Desc *desc = &game->desc;
    Observer *observer = &game->observer;
    observer->capacity = pawl_turn_event_bound(stage_of(desc->stage), desc->max_passes);
    observer->events = pawl_alloc(desc->allocator, observer->capacity, sizeof *observer->events);
    game->events = pawl_alloc(desc->allocator, 1, sizeof *game->events);
    if (!observer->events || !game->events) {
        return pawl_fail_memory(error);
    }
    *game->events = (PawlEventList){
        .items = observer->events,
        .size = sizeof *observer->events,
        .capacity = (uint32_t)observer->capacity,
        .indivisible = true,
    };
    game->state = pawl_state_create(desc->allocator, error);
    if (!game->state) {
        return false;
    }
    const PawlTableDesc table = {"board", &board_type, .capacity = 1, .count = 1, .fixed = true};
    const PawlStateHooks hooks = {check_loaded, drop_events, game};
    game->table = pawl_state_add_table(game->state, &table, error);
    if (!game->table || !pawl_state_add_hooks(game->state, &hooks, error)) {
        return false;
    }
    pawl_state_bind_content(game->state, desc->stage->hash);
    PawlBoard *board = game->table->rows;
    if (!pawl_board_open(board, desc->stage, desc->seed, error)) {
        return false;
    }
    board->max_passes = (uint8_t)desc->max_passes;
    return true;
}

PawlMatch3 *pawl_match3_create(const PawlMatch3Desc *desc, PawlError *error)
{
    if (!desc->stage) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a game needs a stage");
        return NULL;
    }
    if (desc->max_passes > PAWL_BOARD_MAX_PASSES) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "max_passes is %u, past the limit of %d",
                  desc->max_passes, PAWL_BOARD_MAX_PASSES);
        return NULL;
    }
    PawlMatch3 *game = pawl_alloc(desc->allocator, 1, sizeof *game);
    if (!game) {
        pawl_fail_memory(error);
        return NULL;
    }
    game->desc = *desc;
    game->desc.max_passes = desc->max_passes ? desc->max_passes : PAWL_BOARD_DEFAULT_PASSES;
    if (!build(game, error)) {
        pawl_match3_destroy(game);
        return NULL;
    }
    return game;
}

void pawl_match3_destroy(PawlMatch3 *game)
{
    if (game) {
        pawl_recorder_destroy(game->recorder);
        pawl_state_destroy(game->state);
        pawl_stage_destroy(game->own_stage);
        pawl_free(game->desc.allocator, game->observer.events);
        pawl_free(game->desc.allocator, game->events);
        pawl_free(game->desc.allocator, game);
    }
}

const PawlStage *pawl_match3_stage(const PawlMatch3 *game)
{
    return game->desc.stage;
}

const PawlBoard *pawl_match3_board(const PawlMatch3 *game)
{
    return game->table->rows;
}

PawlState *pawl_match3_state(const PawlMatch3 *game)
{
    return game->state;
}

static void step(void *user, const void *inputs, bool again)
{
    PawlMatch3 *game = user;
    const PawlMatch3Input *input = inputs;
    const PawlStage *stage = game->desc.stage;
    Turn turn = {game->table->rows, stage_of(stage), &game->observer};
    drop_events(game);
    if (input->booster) {
        int type = pawl_board_tile(turn.board, stage, input->swap.from);
        if (pawl_board_boost(turn.board, stage, input->swap.from, input->booster)) {
            int slot = slot_of(turn.stage, input->swap.from);
            pawl_turn_emit(&turn, PAWL_TURN_MAKE, slot, slot)->type = type;
        }
    } else {
        pawl_turn_try(&turn, input->swap);
    }
    game->events->count = (uint32_t)game->observer.count;
    pawl_event_lists_end_step(game->events, 1, again);
}

PawlStepper pawl_match3_stepper(PawlMatch3 *game)
{
    return (PawlStepper){
        .game = PAWL_MATCH3_GAME,
        .version = PAWL_MATCH3_VERSION,
        .state = game->state,
        .input_type = &input_type,
        .step = step,
        .user = game,
        .events = game->events,
        .event_list_count = 1,
    };
}

static void play(PawlMatch3 *game, PawlMatch3Input input)
{
    PawlStepper stepper =
        game->recorder ? pawl_recorder_stepper(game->recorder) : pawl_match3_stepper(game);
    pawl_stepper_step(&stepper, &input);
}

bool pawl_match3_swap(PawlMatch3 *game, PawlSwap swap)
{
    drop_events(game);
    if (!pawl_board_accepts(game->table->rows, game->desc.stage, swap)) {
        return false;
    }
    play(game, (PawlMatch3Input){.swap = swap});
    return true;
}

PawlTurnEventList pawl_match3_events(const PawlMatch3 *game)
{
    PawlEvents events = pawl_event_list_read(game->events);
    return (PawlTurnEventList){events.first, events.count};
}

PawlTurnEventList pawl_match3_cancelled_events(const PawlMatch3 *game)
{
    PawlEvents events = pawl_event_list_cancelled(game->events);
    return (PawlTurnEventList){events.first, events.count};
}

bool pawl_match3_boost(PawlMatch3 *game, PawlBoosters *boosters, PawlBoardCell cell, int special,
                       PawlError *error)
{
    drop_events(game);
    if (!pawl_tile_is_special(special)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%d is not a special", special);
    }
    uint32_t *count = &boosters->counts[special - PAWL_TILE_FIRST_SPECIAL];
    if (!*count) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "no booster of this kind is left");
    }
    PawlBoard *board = game->table->rows;
    PawlBoard before = *board;
    if (!pawl_board_boost(board, game->desc.stage, cell, special)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s",
                         board->outcome == PAWL_BOARD_PLAYING ? "a booster needs a regular tile"
                                                              : "the game is over");
    }
    --*count;
    bool saved = !boosters->save || boosters->save(boosters->user, error);
    /* The change was only for `save` to store. It is made again as a step, so that it is recorded.
     */
    *board = before;
    if (saved) {
        play(game, (PawlMatch3Input){.swap = {.from = cell}, .booster = special});
    } else {
        ++*count;
    }
    return saved;
}

void pawl_match3_set_script(PawlMatch3 *game, PawlDrawScript *script)
{
    game->observer.script = script;
}
