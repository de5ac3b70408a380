#include "game.h"

/* An input's `booster` is 0 for a swap, a special to place, or one of these. An action's kind is in
 * the bits above its special or its number of moves. */
enum { INPUT_TAP = 1, INPUT_ACTION = 1 << 24 };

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

static void drop_events(void *user)
{
    PawlMatch3 *game = user;
    game->observer.count = 0;
    pawl_event_lists_clear(game->events, 1);
}

static void follow_restore(void *user)
{
    PawlMatch3 *game = user;
    pawl_match3_read_tables(game, game->state, &game->board);
    drop_events(game);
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
    const PawlStateHooks hooks = {pawl_match3_check_tables, follow_restore, game};
    if (!pawl_match3_add_tables(game, error) || !pawl_state_add_hooks(game->state, &hooks, error)) {
        return false;
    }
    pawl_state_bind_content(game->state, desc->stage->hash);
    if (!pawl_board_open(&game->board, desc->stage, desc->seed, error)) {
        return false;
    }
    game->board.max_passes = (uint8_t)desc->max_passes;
    pawl_match3_write_tables(game);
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
    return &game->board;
}

PawlState *pawl_match3_state(const PawlMatch3 *game)
{
    return game->state;
}

static bool is_tap(PawlSwap swap)
{
    return swap.from.row == swap.to.row && swap.from.column == swap.to.column;
}

PawlMatch3Input pawl_match3_move_input(PawlSwap swap)
{
    return (PawlMatch3Input){.swap = swap, .booster = is_tap(swap) ? INPUT_TAP : 0};
}

PawlMatch3Input pawl_match3_action_input(PawlBoardAction action)
{
    uint32_t amount = action.kind == PAWL_BOARD_ADD_MOVES ? action.moves
                      : action.kind == PAWL_BOARD_FIRE    ? (uint32_t)action.special
                                                          : 0;
    if (action.kind < PAWL_BOARD_HIT || action.kind > PAWL_BOARD_ADD_MOVES ||
        amount >= INPUT_ACTION) {
        return (PawlMatch3Input){0};
    }
    return (PawlMatch3Input){.swap = {.from = action.cell},
                             .booster = (int32_t)(action.kind * INPUT_ACTION + amount)};
}

static void apply(Turn *turn, const PawlMatch3Input *input)
{
    const PawlStage *stage = &turn->stage->content;
    PawlBoardCell cell = input->swap.from;
    int type = pawl_board_tile(turn->board, stage, cell);
    if (input->booster >= INPUT_ACTION) {
        PawlBoardAction action = {.kind = (PawlBoardActionKind)(input->booster / INPUT_ACTION),
                                  .cell = cell,
                                  .special = input->booster % INPUT_ACTION,
                                  .moves = (uint32_t)input->booster % INPUT_ACTION};
        if (pawl_board_allows(turn->board, stage, action)) {
            pawl_turn_act(turn, &action);
        }
    } else if (input->booster == pawl_match3_move_input(input->swap).booster) {
        pawl_turn_try(turn, input->swap);
    } else if (pawl_board_boost(turn->board, stage, cell, input->booster)) {
        int slot = slot_of(turn->stage, cell);
        pawl_turn_emit(turn, PAWL_TURN_MAKE, slot, slot)->type = type;
    }
}

static void step(void *user, const void *inputs, bool again)
{
    PawlMatch3 *game = user;
    follow_restore(game); /* the rows may also have been written between steps */
    apply(&(Turn){&game->board, stage_of(game->desc.stage), &game->observer}, inputs);
    pawl_match3_write_tables(game);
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
    if (!pawl_board_accepts(&game->board, game->desc.stage, swap)) {
        return false;
    }
    play(game, pawl_match3_move_input(swap));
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

/* Plays an input that the rules accept, unless it cannot be paid for. */
static bool play_charged(PawlMatch3 *game, PawlMatch3Input input, const PawlBoosterCharge *charge,
                         PawlError *error)
{
    if (charge->count && !*charge->count) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "no booster of this kind is left");
    }
    if (charge->count) {
        --*charge->count;
    }
    bool saved = true;
    if (charge->save) {
        /* This change is only for `save` to store. It is made again as a step, to be recorded. */
        PawlBoard before = game->board;
        PawlDrawScript *script = game->observer.script;
        PawlDrawScript trial = script ? *script : (PawlDrawScript){0};
        apply(&(Turn){&game->board, stage_of(game->desc.stage), &(Observer){.script = &trial}},
              &input);
        pawl_match3_write_tables(game);
        saved = charge->save(charge->user, error);
        game->board = before;
        pawl_match3_write_tables(game);
    }
    if (saved) {
        play(game, input);
    } else if (charge->count) {
        ++*charge->count;
    }
    return saved;
}

bool pawl_match3_boost(PawlMatch3 *game, PawlBoosters *boosters, PawlBoardCell cell, int special,
                       PawlError *error)
{
    drop_events(game);
    if (!pawl_tile_is_special(special)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%d is not a special", special);
    }
    const PawlBoosterCharge charge = {&boosters->counts[special - PAWL_TILE_FIRST_SPECIAL],
                                      boosters->save, boosters->user};
    if (*charge.count && !pawl_board_can_boost(&game->board, game->desc.stage, cell)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s",
                         game->board.outcome == PAWL_BOARD_PLAYING
                             ? "a booster needs a regular tile"
                             : "the game is over");
    }
    return play_charged(game, (PawlMatch3Input){.swap = {.from = cell}, .booster = special},
                        &charge, error);
}

bool pawl_match3_act(PawlMatch3 *game, PawlBoardAction action, const PawlBoosterCharge *charge,
                     PawlError *error)
{
    drop_events(game);
    if (!pawl_board_allows(&game->board, game->desc.stage, action)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "%s",
                         game->desc.stage->version < 2 ? "an action needs a version 2 stage"
                         : game->board.outcome == PAWL_BOARD_PLAYING
                             ? "the action would do nothing here"
                             : "the game is over");
    }
    return play_charged(game, pawl_match3_action_input(action),
                        charge ? charge : &(PawlBoosterCharge){0}, error);
}

void pawl_match3_set_script(PawlMatch3 *game, PawlDrawScript *script)
{
    game->observer.script = script;
}
