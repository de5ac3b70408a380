/* Where a board's elements are, and what they allow. */

/* A turn reads these from its board once, and keeps them true as it changes the board. */
typedef struct Layers {
    Bitboard cells[PAWL_STAGE_LAYER_COUNT]; /* with any element in that layer */
    Bitboard pinning;                       /* with one that does not fall */
    const PawlBoard *board;
    const Stage *stage;
} Layers;

ALWAYS_INLINE Bitboard occupied(const Layers *layers, PawlStageLayer layer)
{
    return GENERAL ? layers->cells[layer] : no_cells();
}

/* `set` must be of elements in the layer. */
static Bitboard scan_layer(const int8_t *layer, ElementSet set)
{
    Bitboard cells = no_cells();
    for (; set; set &= set - 1) {
        cells |= cells_equal(layer, (int8_t)(PAWL_TILE_FIRST_ELEMENT + __builtin_ctz(set)));
    }
    return cells;
}

/* Where a layer has at most one other kind of element, it is quicker to look for that. */
static Bitboard find_elements(const Layers *layers, ElementSet set)
{
    Bitboard cells = no_cells();
    UNROLLED
    for (int layer = 0; layer < PAWL_STAGE_LAYER_COUNT; layer++) {
        const int8_t *ids = layer_of(layers->board, (PawlStageLayer)layer);
        ElementSet sought = layers->stage->traits.in_layer[layer] & set;
        ElementSet others = layers->stage->traits.in_layer[layer] & ~set;
        if (sought) {
            cells |= !others                 ? layers->cells[layer]
                     : others & (others - 1) ? scan_layer(ids, sought)
                                             : layers->cells[layer] & ~scan_layer(ids, others);
        }
    }
    return cells;
}

ALWAYS_INLINE Bitboard cells_of_elements(const Layers *layers, ElementSet set)
{
    return GENERAL && set ? find_elements(layers, set) : no_cells();
}

ALWAYS_INLINE void read_layers(Layers *layers, const PawlBoard *board, const Stage *stage)
{
    layers->board = board;
    layers->stage = stage;
    UNROLLED
    for (int layer = 0; GENERAL && layer < PAWL_STAGE_LAYER_COUNT; layer++) {
        layers->cells[layer] =
            stage->traits.in_layer[layer]
                ? cells_above(layer_of(board, (PawlStageLayer)layer), PAWL_TILE_LAST_SPECIAL)
                : no_cells();
    }
    if (GENERAL) {
        layers->pinning = cells_of_elements(layers, stage->traits.pinning);
    }
}

ALWAYS_INLINE Bitboard unswappable_cells(const Layers *layers)
{
    const Traits *traits = &layers->stage->traits;
    return GENERAL && traits->unswappable == traits->pinning
               ? layers->pinning
               : cells_of_elements(layers, traits->unswappable);
}

/* The regulars with nothing over them. */
ALWAYS_INLINE Bitboard bare_regulars(const Layers *layers)
{
    return regular_cells(layers->board->tiles) & ~occupied(layers, PAWL_STAGE_LAYER_OVER);
}

/* The elements that have come down to an exit. */
ALWAYS_INLINE Bitboard arrivals(const Layers *layers)
{
    if (!GENERAL || !layers->stage->traits.delivered) {
        return no_cells();
    }
    const Stage *stage = layers->stage;
    Bitboard cells = occupied(layers, PAWL_STAGE_LAYER_TILE) & from_words(stage->flow.exits.words) &
                     ~(layers->pinning | occupied(layers, PAWL_STAGE_LAYER_OVER));
    return any(cells) ? cells & cells_of_elements(layers, stage->traits.delivered) : cells;
}

typedef struct Faces {
    int8_t at[SLOTS + 2 * STRIDE];
} Faces;

/* Copies `tiles` to `faces`, with `face` wherever the element is. */
ALWAYS_INLINE void paint(Faces *faces, const int8_t *tiles, const int8_t *layer, int8_t id,
                         int8_t face)
{
    UNROLLED
    for (int slot = 0; slot < ROWS * STRIDE; slot += LANE_COUNT) {
        Lanes lanes = load_lanes(tiles + slot);
        lanes ^= (lanes ^ face) & (load_lanes(layer + slot) == id);
        memcpy(faces->at + slot, &lanes, sizeof lanes);
    }
}

static const int8_t *paint_faces(const Layers *layers, Faces *faces)
{
    const PawlBoard *board = layers->board;
    const Stage *stage = layers->stage;
    const int8_t *tiles = board->tiles;
    memset(&faces->at[ROWS * STRIDE], PAWL_TILE_VOID, sizeof faces->at - ROWS * STRIDE);
    for (ElementSet set = stage->traits.matching; set; set &= set - 1, tiles = faces->at) {
        const PawlStageElement *element = &stage->content.elements[__builtin_ctz(set)];
        paint(faces, tiles, board->tiles, (int8_t)element->id, (int8_t)element->type);
    }
    for (ElementSet set = stage->traits.hiding; set; set &= set - 1, tiles = faces->at) {
        int id = PAWL_TILE_FIRST_ELEMENT + __builtin_ctz(set);
        paint(faces, tiles, board->over, (int8_t)id, PAWL_TILE_BLOCKER);
    }
    return tiles;
}

/* The board as matching sees it. That is its tiles, unless an element changes what matches. */
ALWAYS_INLINE const int8_t *faces_of(const Layers *layers, Faces *room)
{
    bool changes = GENERAL && (layers->stage->traits.matching | layers->stage->traits.hiding);
    return changes ? paint_faces(layers, room) : layers->board->tiles;
}

/* Puts a whole new element in the slot. The caller emits its event. */
static inline void put_element(Turn *turn, Layers *layers, const PawlStageElement *element,
                               int slot)
{
    PawlBoard *board = turn->board;
    layer_of(board, element->layer)[slot] = (int8_t)element->id;
    board->hits[element->layer][slot] = (uint8_t)element->hits;
    layers->cells[element->layer] |= only(slot);
    if (turn->stage->traits.pinning & element_bit(element->id)) {
        layers->pinning |= only(slot);
    }
    if (turn->observer && element->layer == PAWL_STAGE_LAYER_TILE) {
        board->ids[slot] = board->next_id++;
    }
}

static inline bool pins(const Stage *stage, int id)
{
    return id >= PAWL_TILE_FIRST_ELEMENT && stage->traits.pinning & element_bit(id);
}

static inline void remove_element(PawlBoard *board, Layers *layers, PawlStageLayer layer, int slot)
{
    layer_of(board, layer)[slot] = TILE_EMPTY;
    layers->cells[layer] &= ~only(slot);
    if (layer != PAWL_STAGE_LAYER_UNDER && !pins(layers->stage, board->tiles[slot]) &&
        !pins(layers->stage, board->over[slot])) {
        layers->pinning &= ~only(slot);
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
