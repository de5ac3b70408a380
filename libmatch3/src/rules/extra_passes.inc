/* Passes that no move starts: those of an action, and of the finale. */

static void open_with_action(Pass *pass, const void *user)
{
    const PawlBoardAction *action = user;
    int slot = slot_of(pass->turn->stage, action->cell);
    if (action->kind == PAWL_BOARD_HIT) {
        run_effect(pass, &(Effect){PAWL_CLEAR_HIT, slot, only(slot), slot}, (Source){0}, 0);
    } else if (action->special) {
        Effect effect = plan_single(pass, action->special, slot, slot);
        run_effect(pass, &effect, (Source){.tile = action->special}, 0);
    } else {
        fire_single(pass, slot, slot);
    }
}

static bool act(Turn *turn, const PawlBoardAction *action, MoveList *moves)
{
    Cascade plan = {NO_SLOT, NO_SLOT, .opening = open_with_action, .user = action};
    return run_passes(turn, &plan, turn->board->max_passes, true, moves);
}

/* Spends `moves`, and turns the regular at `slot`, if there is one, into a popper. */
static void spend_bonus(Turn *turn, uint32_t moves, int slot)
{
    PawlBoard *board = turn->board;
    int type = 0;
    if (slot != NO_SLOT) {
        type = (int)board->tiles[slot];
        board->tiles[slot] =
            board->bonus_moves % 2 ? PAWL_TILE_COLUMN_POPPER : PAWL_TILE_ROW_POPPER;
    }
    board->moves_left -= moves;
    board->bonus_moves += moves;
    uint32_t points = earn(turn, (uint64_t)moves * BONUS_POINTS);
    if (turn->observer) {
        PawlTurnEvent *event = slot != NO_SLOT ? pawl_turn_emit(turn, PAWL_TURN_BONUS, slot, slot)
                                               : pawl_turn_emit_phase(turn, PAWL_TURN_BONUS);
        event->type = type;
        event->count = moves;
        event->points = points;
    }
}

static void finale(Turn *turn)
{
    PawlBoard *board = turn->board;
    Layers layers;
    read_layers(&layers, board, turn->stage);
    if (!board->moves_left && !any(bare_specials(&layers))) {
        return;
    }
    if (turn->observer) {
        pawl_turn_emit_phase(turn, PAWL_TURN_FINALE)->count = board->moves_left;
    }
    Bitboard regulars = bare_regulars(&layers);
    while (board->moves_left && board->bonus_moves < MOST_BONUS_POPPERS && any(regulars)) {
        int slot = pick_slot(turn, regulars, NO_SLOT);
        regulars &= ~only(slot);
        spend_bonus(turn, 1, slot);
    }
    if (board->moves_left) {
        spend_bonus(turn, board->moves_left, NO_SLOT);
    }
    Cascade plan = {NO_SLOT, NO_SLOT, .fires_all = true};
    run_passes(turn, &plan, turn->pass + board->max_passes, true, NULL);
}
