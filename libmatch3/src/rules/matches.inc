/* Which cells a pass matches, and which specials that makes. */

static const uint16_t special_points[PAWL_SPECIAL_COUNT] = {
    [PAWL_TILE_ROW_POPPER - PAWL_TILE_FIRST_SPECIAL] = 60,
    [PAWL_TILE_COLUMN_POPPER - PAWL_TILE_FIRST_SPECIAL] = 60,
    [PAWL_TILE_STICKY_RICE - PAWL_TILE_FIRST_SPECIAL] = 200,
    [PAWL_TILE_FIRECRACKER - PAWL_TILE_FIRST_SPECIAL] = 100,
    [PAWL_TILE_DRAGON_FLY - PAWL_TILE_FIRST_SPECIAL] = 40,
};

typedef struct Matches {
    Bitboard cells;     /* of every line and accepted square, spawn cells included */
    Bitboard squares;   /* the top-left cells of the accepted ones */
    Bitboard claimed;   /* by accepted candidates */
    int8_t made[SLOTS]; /* meaningful only at the pass's spawn cells */
} Matches;

typedef struct Candidate {
    Bitboard cells;
    int spawn;
    int8_t special;
} Candidate;

/* The candidates of one rank, by spawn cell and then in the order offered. SLOTS is enough: each
 * crossing has a cell of its own, and each line of a rank at least two. */
typedef struct Candidates {
    int count;
    Candidate items[SLOTS];
} Candidates;

/* A special cannot appear in a held cell, so it takes the pattern's first free one, if any. */
ALWAYS_INLINE int free_spawn(const Pass *pass, Bitboard cells, int spawn)
{
    if (!GENERAL || spawn == NO_SLOT || !has(pass->held, spawn)) {
        return spawn;
    }
    return any(cells & ~pass->held) ? first_of(cells & ~pass->held) : NO_SLOT;
}

static void offer(const Pass *pass, Candidates *candidates, Bitboard cells, int fallback,
                  int special)
{
    int spawn = fallback;
    if (pass->to != NO_SLOT) {
        spawn = has(cells, pass->to) ? pass->to : has(cells, pass->from) ? pass->from : fallback;
    }
    spawn = free_spawn(pass, cells, spawn);
    if (GENERAL && spawn == NO_SLOT) {
        return;
    }
    int place = candidates->count++;
    for (; place > 0 && candidates->items[place - 1].spawn > spawn; place--) {
        candidates->items[place] = candidates->items[place - 1];
    }
    candidates->items[place] = (Candidate){cells, spawn, (int8_t)special};
}

/* Accepts, in order, the candidates that overlap none accepted before, and empties the list. */
ALWAYS_INLINE void accept(Pass *pass, Matches *matches, Candidates *candidates)
{
    for (int i = 0; i < candidates->count; i++) {
        const Candidate *candidate = &candidates->items[i];
        if (!any(candidate->cells & matches->claimed)) {
            matches->claimed |= candidate->cells;
            matches->made[candidate->spawn] = candidate->special;
            pass->spawns |= only(candidate->spawn);
        }
    }
    candidates->count = 0;
}

/* The whole run through `slot`, given the pairs in the direction of `step`. */
ALWAYS_INLINE Bitboard run_through(Bitboard pairs, int step, int slot)
{
    Bitboard run = only(slot);
    for (int last = slot; has(pairs, last); last += step) {
        run |= only(last + step);
    }
    for (int first = slot - step; first >= 0 && has(pairs, first); first -= step) {
        run |= only(first);
    }
    return run;
}

/* Offers the lines of exactly `length`, which is 4 or 5. With long lines, 5 is also any more. */
ALWAYS_INLINE void offer_lines(const Pass *pass, Candidates *candidates, Bitboard pairs, int step,
                               int length, int special)
{
    Bitboard firsts = pairs & ~shifted(pairs, -step);
    Bitboard further = pairs;
    UNROLLED
    for (int i = 2; i < length; i++) {
        further = shifted(further, step);
        firsts &= further;
    }
    bool or_longer = length == 5 && HAS_RULE(pass->turn, long_lines);
    FOR_EACH_SLOT(first, or_longer ? firsts : firsts & ~shifted(further, step))
    {
        offer(pass, candidates, run_through(pairs, step, first), first + 2 * step, special);
    }
}

/* The top-left cell of the swap square, or an empty set. */
static Bitboard find_swap_square(const Pass *pass, Bitboard squares)
{
    const int ends[] = {pass->to, pass->from};
    for (size_t i = 0; pass->to != NO_SLOT && i < PAWL_COUNT(ends); i++) {
        Bitboard corners = only(ends[i]) | shifted(only(ends[i]), RIGHT);
        corners = (corners | shifted(corners, DOWN)) & squares;
        if (any(corners)) {
            return only(first_of(corners));
        }
    }
    return no_cells();
}

static void rank_candidates(Pass *pass, const Patterns *patterns, Bitboard crossings,
                            Matches *matches)
{
    Candidates candidates;
    candidates.count = 0;
    matches->claimed = no_cells();
    offer_lines(pass, &candidates, patterns->across, RIGHT, 5, PAWL_TILE_STICKY_RICE);
    offer_lines(pass, &candidates, patterns->down, DOWN, 5, PAWL_TILE_STICKY_RICE);
    accept(pass, matches, &candidates);

    FOR_EACH_SLOT(shared, crossings)
    {
        Bitboard cells = run_through(patterns->across, RIGHT, shared) |
                         run_through(patterns->down, DOWN, shared);
        if (count_of(cells) <= 6) {
            offer(pass, &candidates, cells, shared, PAWL_TILE_FIRECRACKER);
        }
    }
    accept(pass, matches, &candidates);

    Bitboard corner =
        any(patterns->squares) ? find_swap_square(pass, patterns->squares) : no_cells();
    Bitboard square = cells_of_squares(corner);
    if (any(square) && !any(square & matches->claimed)) {
        offer(pass, &candidates, square, NO_SLOT, PAWL_TILE_DRAGON_FLY);
        accept(pass, matches, &candidates);
        matches->squares = corner;
        matches->cells |= square;
    }

    offer_lines(pass, &candidates, patterns->across, RIGHT, 4, PAWL_TILE_ROW_POPPER);
    offer_lines(pass, &candidates, patterns->down, DOWN, 4, PAWL_TILE_COLUMN_POPPER);
    accept(pass, matches, &candidates);
}

ALWAYS_INLINE void find_matches(Pass *pass, const Patterns *patterns, Matches *matches)
{
    Bitboard across = cells_of_threes(patterns->across_3, RIGHT);
    Bitboard down = cells_of_threes(patterns->down_3, DOWN);
    matches->cells = across | down;
    matches->squares = no_cells();
    if (pass->to == NO_SLOT && !any(matches->cells)) {
        matches->squares = patterns->squares;
        matches->cells = cells_of_squares(patterns->squares);
        FOR_EACH_SLOT(corner, patterns->squares)
        {
            int spawn = free_spawn(pass, cells_of_squares(only(corner)), corner);
            if (spawn != NO_SLOT) {
                matches->made[spawn] = PAWL_TILE_DRAGON_FLY;
                pass->spawns |= only(spawn);
            }
        }
        return;
    }
    Bitboard fours = (patterns->across_3 & shifted(patterns->across_3, RIGHT)) |
                     (patterns->down_3 & shifted(patterns->down_3, DOWN));
    if (any(fours | (across & down) | patterns->squares)) {
        rank_candidates(pass, patterns, across & down, matches);
    }
}

/* `before` has the faces as they were when the pass began. */
static void clear_one_match(Pass *pass, const int8_t *before, PawlClearCause cause, Bitboard cells)
{
    int first = first_of(cells);
    PawlTurnEvent *event = pawl_turn_emit(pass->turn, PAWL_TURN_MATCH, last_of(cells), first);
    event->cause = cause;
    event->tile = event->type = (int)before[first];
    event->id = 0;
    pass->turn->observer->cause = *event;
    clear_area(pass, cells & ~pass->held);
}

/* Clears the same cells as `collect` would at once, but a line or square at a time. */
static void clear_matches_in_turn(Pass *pass, const int8_t *before, const Patterns *patterns,
                                  Bitboard squares)
{
    FOR_EACH_SLOT(first, patterns->across_3 & ~shifted(patterns->across, LEFT))
    {
        clear_one_match(pass, before, PAWL_CLEAR_LINE, run_through(patterns->across, RIGHT, first));
    }
    FOR_EACH_SLOT(first, patterns->down_3 & ~shifted(patterns->down, UP))
    {
        clear_one_match(pass, before, PAWL_CLEAR_LINE, run_through(patterns->down, DOWN, first));
    }
    FOR_EACH_SLOT(corner, squares)
    {
        clear_one_match(pass, before, PAWL_CLEAR_SQUARE, cells_of_squares(only(corner)));
    }
}

static void make_special(Turn *turn, int slot, int8_t special)
{
    int type = (int)turn->board->tiles[slot];
    turn->board->tiles[slot] = special;
    uint32_t points = earn(turn, special_points[special - PAWL_TILE_FIRST_SPECIAL]);
    if (turn->observer) {
        PawlTurnEvent *event = pawl_turn_emit(turn, PAWL_TURN_MAKE, slot, slot);
        event->type = type;
        event->points = points;
    }
}

ALWAYS_INLINE void make_specials(Pass *pass, const Matches *matches)
{
    FOR_EACH_SLOT(slot, pass->spawns)
    {
        if (GENERAL) {
            make_special(pass->turn, slot, matches->made[slot]);
        } else {
            pass->tiles[slot] = matches->made[slot];
        }
    }
}
