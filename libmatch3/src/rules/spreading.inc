/* Elements that grow when a move leaves them alone. */

static void spread_element(Turn *turn, Layers *layers, const PawlStageElement *element)
{
    PawlBoard *board = turn->board;
    Bitboard cells = cells_of_elements(layers, element_bit(element->id));
    Bitboard room = bare_regulars(layers) & ~occupied(layers, element->layer);
    int slot = pick_slot(turn, beside_or_in(cells) & room, NO_SLOT);
    if (slot == NO_SLOT) {
        return;
    }
    int replaced = element->layer == PAWL_STAGE_LAYER_TILE ? board->tiles[slot] : 0;
    put_element(turn, layers, element, slot);
    if (turn->observer) {
        int parent = first_of(cells & beside_or_in(only(slot)));
        PawlTurnEvent *event = pawl_turn_emit(turn, PAWL_TURN_SPREAD, slot, parent);
        describe_element(event, board, element, slot);
        event->type = replaced;
    }
}

/* Returns false if there was nothing that might spread. */
ALWAYS_INLINE bool spread(Turn *turn, Layers *layers)
{
    ElementSet unhurt = GENERAL ? turn->stage->traits.spreading & ~turn->damaged : 0;
    if (!unhurt || (!turn->blockers_remain && pawl_turn_met_goals(turn->board, turn->stage))) {
        return false;
    }
    for (; unhurt; unhurt &= unhurt - 1) {
        spread_element(turn, layers, &turn->stage->content.elements[__builtin_ctz(unhurt)]);
    }
    return true;
}
