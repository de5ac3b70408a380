/* Where a board's elements are, and what they allow. */

static Bitboard scan_for_elements(const PawlBoard *board, const Stage *stage, ElementSet set)
{
    Bitboard cells = no_cells();
    for (; set; set &= set - 1) {
        int id = PAWL_TILE_FIRST_ELEMENT + __builtin_ctz(set);
        cells |= cells_equal(layer_of(board, element_of(stage, id)->layer), (int8_t)id);
    }
    return cells;
}

ALWAYS_INLINE Bitboard cells_of_elements(const PawlBoard *board, const Stage *stage, ElementSet set)
{
    return GENERAL && set ? scan_for_elements(board, stage, set) : no_cells();
}

/* The cells that have any element in the layer. */
ALWAYS_INLINE Bitboard occupied(const PawlBoard *board, const Stage *stage, PawlStageLayer layer)
{
    return GENERAL && stage->traits.in_layer[layer]
               ? cells_above(layer_of(board, layer), PAWL_TILE_LAST_SPECIAL)
               : no_cells();
}

/* The regulars with nothing over them. */
ALWAYS_INLINE Bitboard bare_regulars(const PawlBoard *board, const Stage *stage)
{
    return regular_cells(board->tiles) & ~occupied(board, stage, PAWL_STAGE_LAYER_OVER);
}

/* The elements that have come down to an exit. */
ALWAYS_INLINE Bitboard arrivals(const PawlBoard *board, const Stage *stage)
{
    Bitboard cells = cells_of_elements(board, stage, stage->traits.delivered) &
                     from_words(stage->flow.exits.words);
    return any(cells) ? cells & ~occupied(board, stage, PAWL_STAGE_LAYER_OVER) : cells;
}

typedef struct Faces {
    int8_t at[SLOTS + 2 * STRIDE];
} Faces;

static const int8_t *paint_faces(const PawlBoard *board, const Stage *stage, Faces *faces)
{
    memcpy(faces->at, board->tiles, sizeof faces->at);
    FOR_EACH_SLOT(slot, cells_of_elements(board, stage, stage->traits.matching))
    {
        faces->at[slot] = (int8_t)element_of(stage, board->tiles[slot])->type;
    }
    FOR_EACH_SLOT(slot, cells_of_elements(board, stage, stage->traits.hiding))
    {
        faces->at[slot] = PAWL_TILE_BLOCKER;
    }
    return faces->at;
}

/* The board as matching sees it. That is its tiles, unless an element changes what matches. */
ALWAYS_INLINE const int8_t *faces_of(const PawlBoard *board, const Stage *stage, Faces *room)
{
    return GENERAL && (stage->traits.matching | stage->traits.hiding)
               ? paint_faces(board, stage, room)
               : board->tiles;
}

/* Puts a whole new element in the slot. The caller emits its event. */
static inline void put_element(Turn *turn, const PawlStageElement *element, int slot)
{
    PawlBoard *board = turn->board;
    layer_of(board, element->layer)[slot] = (int8_t)element->id;
    board->hits[element->layer][slot] = (uint8_t)element->hits;
    if (turn->observer && element->layer == PAWL_STAGE_LAYER_TILE) {
        board->ids[slot] = board->next_id++;
    }
}

/* Makes the event one about the element, as it is now in the slot. */
static inline void describe_element(PawlTurnEvent *event, const PawlBoard *board,
                                    const PawlStageElement *element, int slot)
{
    event->tile = element->id;
    event->count = board->hits[element->layer][slot];
    event->id = element->layer == PAWL_STAGE_LAYER_TILE ? event->id : 0;
}
