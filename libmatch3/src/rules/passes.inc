/* A swap and the passes that follow it. */

ALWAYS_INLINE void swap_tiles(Turn *turn, int from, int to, bool observed)
{
    PawlBoard *board = turn->board;
    int8_t tile = board->tiles[from];
    board->tiles[from] = board->tiles[to];
    board->tiles[to] = tile;
    if (observed) {
        uint32_t id = board->ids[from];
        board->ids[from] = board->ids[to];
        board->ids[to] = id;
        pawl_turn_emit(turn, PAWL_TURN_SWAP, to, from);
    }
}

/* Clears what the pass clears, makes its specials, and returns its matched cells. */
ALWAYS_INLINE Bitboard clear_and_make(Pass *pass, const Patterns *patterns, bool observed)
{
    int specials = 0;
    if (pass->to != NO_SLOT) {
        specials = !has(patterns->regulars, pass->from) + !has(patterns->regulars, pass->to);
    }
    if (specials == 2) {
        fire_combination(pass, patterns->regulars);
        return no_cells();
    }
    int8_t before[SLOTS];
    if (observed) {
        memcpy(before, pass->tiles, sizeof before);
    }
    Matches matches;
    find_matches(pass, patterns, &matches);
    Bitboard matched = matches.cells & ~pass->spawns;
    if (specials) {
        fire_single(pass, patterns->regulars);
    }
    if (observed) {
        clear_matches_in_turn(pass, before, patterns, matches.squares);
    } else {
        collect(pass, matched & ~pass->emptied);
    }
    make_specials(pass, &matches);
    return matched;
}

ALWAYS_INLINE bool run_passes(Turn *turn, int from, int to, MoveList *moves, bool observed)
{
    int8_t *tiles = turn->board->tiles;
    Bitboard blockers =
        turn->stage->has_blockers ? cells_equal(tiles, PAWL_TILE_BLOCKER) : no_cells();
    turn->pass = 0;
    swap_tiles(turn, from, to, observed);
    Pass pass = {.turn = turn, .tiles = tiles, .from = from, .to = to};
    Patterns patterns = find_patterns(tiles);
    do {
        turn->pass++;
        if (observed) {
            pawl_turn_emit_phase(turn, PAWL_TURN_PASS);
        }
        Bitboard matched = clear_and_make(&pass, &patterns, observed);
        if (any(blockers)) {
            blockers = break_blockers(&pass, blockers, matched);
        }
        fall_and_refill(turn, pass.emptied, moves != NULL, observed);
        pass.from = pass.to = NO_SLOT;
        pass.spawns = pass.emptied = no_cells();
        patterns = find_patterns(tiles);
    } while (!is_settled(&patterns) && turn->pass < turn->board->max_passes);
    turn->blockers_remain = any(blockers);
    if (moves) {
        list_moves(tiles, &patterns, moves);
    }
    return is_settled(&patterns);
}

static bool cascade(Turn *turn, int from, int to, MoveList *moves)
{
    return turn->observer ? run_passes(turn, from, to, moves, true)
                          : run_passes(turn, from, to, moves, false);
}
