#include "reference.h"

#include <stdlib.h>

/* Cells are numbered in reading order, 16 to a row. */
enum { SIDE = PAWL_BOARD_MAX_SIDE, CELLS = PAWL_BOARD_MAX_CELLS, NONE = -1 };
enum { ROW = 101, COLUMN, RICE, CRACKER, FLY };

typedef struct Shape {
    int cells[2 * SIDE];
    int count;
    int rank, fallback, spawn, special;
} Shape;

typedef struct Pass {
    PawlWorkedTurn *turn;
    uint32_t *picks;
    int from, to;
    bool matched[CELLS], hit[CELLS];
    int made[CELLS];
} Pass;

static int tile_at(const PawlWorkedTurn *board, int row, int column)
{
    bool on_board = row >= 0 && row < board->rows && column >= 0 && column < board->columns;
    return on_board ? board->tiles[row][column] : PAWL_TILE_VOID;
}

static int tile_of(const PawlWorkedTurn *board, int cell)
{
    return tile_at(board, cell / SIDE, cell % SIDE);
}

static bool contains(const Shape *shape, int cell)
{
    for (int i = 0; i < shape->count; i++) {
        if (shape->cells[i] == cell) {
            return true;
        }
    }
    return false;
}

/* The length of the run through a cell, in one direction. */
static int run_length(const PawlWorkedTurn *board, int row, int column, int down, int across)
{
    int tile = tile_at(board, row, column);
    int length = 1;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = way; tile_at(board, row + i * down, column + i * across) == tile; i += way) {
            length++;
        }
    }
    return length;
}

static bool is_square(const PawlWorkedTurn *board, int row, int column)
{
    int tile = tile_at(board, row, column);
    return pawl_tile_is_regular(tile) && tile_at(board, row, column + 1) == tile &&
           tile_at(board, row + 1, column) == tile && tile_at(board, row + 1, column + 1) == tile;
}

/* The top-left cell of the first square that contains a cell. */
static int square_around(const PawlWorkedTurn *board, int row, int column)
{
    for (int i = 0; i < 4; i++) {
        if (is_square(board, row - 1 + i / 2, column - 1 + i % 2)) {
            return (row - 1 + i / 2) * SIDE + column - 1 + i % 2;
        }
    }
    return NONE;
}

static bool in_match(const PawlWorkedTurn *board, int row, int column)
{
    return pawl_tile_is_regular(tile_at(board, row, column)) &&
           (run_length(board, row, column, 0, 1) >= 3 ||
            run_length(board, row, column, 1, 0) >= 3 || square_around(board, row, column) != NONE);
}

bool reference_is_settled(const PawlWorkedTurn *board)
{
    for (int cell = 0; cell < board->rows * SIDE; cell++) {
        if (in_match(board, cell / SIDE, cell % SIDE)) {
            return false;
        }
    }
    return true;
}

static void trade(PawlWorkedTurn *board, PawlSwap swap)
{
    int8_t first = board->tiles[swap.from.row][swap.from.column];
    board->tiles[swap.from.row][swap.from.column] = board->tiles[swap.to.row][swap.to.column];
    board->tiles[swap.to.row][swap.to.column] = first;
}

bool reference_accepts(const PawlWorkedTurn *board, PawlSwap swap)
{
    int first = tile_at(board, swap.from.row, swap.from.column);
    int second = tile_at(board, swap.to.row, swap.to.column);
    if (first < 0 || second < 0 ||
        abs(swap.from.row - swap.to.row) + abs(swap.from.column - swap.to.column) != 1) {
        return false;
    }
    PawlWorkedTurn after = *board;
    trade(&after, swap);
    return first >= ROW || second >= ROW || in_match(&after, swap.from.row, swap.from.column) ||
           in_match(&after, swap.to.row, swap.to.column);
}

size_t reference_moves(const PawlWorkedTurn *board, PawlSwap moves[PAWL_BOARD_MAX_SWAPS])
{
    size_t count = 0;
    for (int row = 0; row < board->rows; row++) {
        for (int column = 0; column < board->columns; column++) {
            for (int down = 0; down <= 1; down++) {
                PawlSwap swap = {{row, column}, {row + down, column + !down}};
                if (reference_accepts(board, swap)) {
                    moves[count++] = swap;
                }
            }
        }
    }
    return count;
}

/* Horizontal lines come in reading order, and vertical ones by column and then row. */
static int find_lines(const PawlWorkedTurn *board, int down, Shape *lines)
{
    int count = 0;
    for (int i = 0; i < CELLS; i++) {
        int row = down ? i % SIDE : i / SIDE;
        int column = down ? i / SIDE : i % SIDE;
        int tile = tile_at(board, row, column);
        if (!pawl_tile_is_regular(tile) || tile_at(board, row - down, column - !down) == tile) {
            continue;
        }
        int length = run_length(board, row, column, down, !down);
        if (length >= 3) {
            Shape *line = &lines[count++];
            *line = (Shape){.count = length, .special = down ? COLUMN : ROW};
            for (int j = 0; j < length; j++) {
                line->cells[j] = row * SIDE + column + j * (down ? SIDE : 1);
            }
        }
    }
    return count;
}

static Shape square_shape(int corner)
{
    return (Shape){{corner, corner + 1, corner + SIDE, corner + SIDE + 1}, 4, 3, corner, 0, FLY};
}

static bool cross(const Shape *across, const Shape *down, Shape *crossing)
{
    *crossing = *across;
    crossing->rank = 2;
    crossing->special = CRACKER;
    crossing->fallback = NONE;
    for (int i = 0; i < down->count; i++) {
        if (contains(across, down->cells[i])) {
            crossing->fallback = down->cells[i];
        } else {
            crossing->cells[crossing->count++] = down->cells[i];
        }
    }
    return crossing->fallback != NONE && crossing->count <= 6;
}

/* Marks the cells of all lines, and lists the candidates with ties already in order. */
static int list_candidates(Pass *pass, Shape *candidates)
{
    const PawlWorkedTurn *board = pass->turn;
    Shape lines[CELLS];
    int horizontal = find_lines(board, 0, lines);
    int line_count = horizontal + find_lines(board, 1, lines + horizontal);
    int count = 0;
    for (int i = 0; i < line_count; i++) {
        Shape line = lines[i];
        for (int j = 0; j < line.count; j++) {
            pass->matched[line.cells[j]] = true;
        }
        if (line.count == 4 || line.count == 5) {
            line.rank = line.count == 5 ? 1 : 4;
            line.special = line.count == 5 ? RICE : line.special;
            line.fallback = line.cells[2];
            candidates[count++] = line;
        }
        for (int j = horizontal; i < horizontal && j < line_count; j++) {
            count += cross(&lines[i], &lines[j], &candidates[count]);
        }
    }
    if (pass->to != NONE) {
        int corner = square_around(board, pass->to / SIDE, pass->to % SIDE);
        corner =
            corner != NONE ? corner : square_around(board, pass->from / SIDE, pass->from % SIDE);
        if (corner != NONE) {
            candidates[count++] = square_shape(corner);
        }
    }
    for (int cell = 0; pass->to == NONE && !line_count && cell < CELLS; cell++) {
        if (is_square(board, cell / SIDE, cell % SIDE)) {
            candidates[count++] = square_shape(cell);
        }
    }
    return count;
}

static void match(Pass *pass)
{
    Shape candidates[2 * CELLS];
    int count = list_candidates(pass, candidates);
    for (int i = 0; i < count; i++) {
        Shape *shape = &candidates[i];
        shape->spawn = contains(shape, pass->to)     ? pass->to
                       : contains(shape, pass->from) ? pass->from
                                                     : shape->fallback;
    }
    bool claimed[CELLS] = {false};
    for (int order = CELLS; count && order < 5 * CELLS; order++) {
        for (const Shape *shape = candidates; shape < candidates + count; shape++) {
            bool accepted = shape->rank * CELLS + shape->spawn == order;
            for (int j = 0; accepted && j < shape->count; j++) {
                accepted = !claimed[shape->cells[j]];
            }
            for (int j = 0; accepted && j < shape->count; j++) {
                claimed[shape->cells[j]] = pass->matched[shape->cells[j]] = true;
                pass->made[shape->spawn] = shape->special;
            }
        }
    }
}

/* Marks what the popper or Firecracker at `origin` covers. Any other special covers nothing. */
static void hit_area(Pass *pass, int origin)
{
    int special = tile_of(pass->turn, origin);
    for (int cell = 0; cell < CELLS; cell++) {
        int rows = abs(cell / SIDE - origin / SIDE);
        int columns = abs(cell % SIDE - origin % SIDE);
        pass->hit[cell] |= (special == ROW && rows == 0) || (special == COLUMN && columns == 0) ||
                           (special == CRACKER && rows <= 1 && columns <= 1);
    }
}

/* Lists the regulars of a type, or of any if it is 0, leaving one cell out. */
static int list_regulars(const Pass *pass, int type, int left_out, int *cells)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        int tile = tile_of(pass->turn, cell);
        if (pawl_tile_is_regular(tile) && (!type || tile == type) && cell != left_out) {
            cells[count++] = cell;
        }
    }
    return count;
}

static void hit_type(Pass *pass, int type)
{
    int cells[CELLS];
    for (int i = list_regulars(pass, type, NONE, cells); i-- > 0;) {
        pass->hit[cells[i]] = true;
    }
}

static int pick(Pass *pass, const int *list, int count)
{
    return count ? list[pass->picks[pass->turn->script.picks_used++] %= count] : NONE;
}

static int hit_picked_regular(Pass *pass, int left_out)
{
    int cells[CELLS];
    int cell = pick(pass, cells, list_regulars(pass, 0, left_out, cells));
    if (cell != NONE) {
        pass->hit[cell] = true;
    }
    return cell;
}

static void hit_picked_type(Pass *pass)
{
    int cells[CELLS];
    int types[PAWL_TILE_LAST_REGULAR];
    int count = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (list_regulars(pass, type, NONE, cells)) {
            types[count++] = type;
        }
    }
    if (count) {
        hit_type(pass, pick(pass, types, count));
    }
}

static void fire_alone(Pass *pass, int special, int partner)
{
    int cells[CELLS];
    int type = tile_of(pass->turn, partner);
    pass->hit[special] = true;
    hit_area(pass, special);
    if (tile_of(pass->turn, special) == RICE) {
        hit_type(pass, type);
    } else if (tile_of(pass->turn, special) == FLY) {
        pass->hit[partner] = true;
        if (list_regulars(pass, type, partner, cells) || list_regulars(pass, 0, partner, cells)) {
            pass->hit[cells[0]] = true;
        }
    }
}

/* The order of the steps does not change which tiles go. */
static void combine(Pass *pass)
{
    int at_from = tile_of(pass->turn, pass->from);
    int at_to = tile_of(pass->turn, pass->to);
    int high = at_from > at_to ? at_from : at_to;
    int low = at_from + at_to - high;
    pass->hit[pass->from] = pass->hit[pass->to] = true;
    if (high == CRACKER && low != RICE) {
        hit_area(pass, at_from == CRACKER ? pass->from : pass->to);
        return;
    }
    hit_area(pass, pass->from);
    hit_area(pass, pass->to);
    if (high == FLY) {
        int target = hit_picked_regular(pass, NONE);
        if (low == FLY) {
            hit_picked_regular(pass, target);
        } else if (low == RICE && target != NONE) {
            hit_type(pass, tile_of(pass->turn, target));
        }
    } else if (high == RICE && low == RICE) {
        hit_type(pass, 0);
    } else if (high == RICE || low == RICE) {
        hit_picked_type(pass);
    }
}

static bool is_matched(const Pass *pass, int row, int column)
{
    bool on_grid = row >= 0 && row < SIDE && column >= 0 && column < SIDE;
    return on_grid && pass->matched[row * SIDE + column] && !pass->made[row * SIDE + column];
}

static void clear(const Pass *pass)
{
    PawlWorkedTurn *turn = pass->turn;
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / SIDE;
        int column = cell % SIDE;
        int tile = tile_of(turn, cell);
        if (pass->made[cell]) {
            turn->tiles[row][column] = (int8_t)pass->made[cell];
        } else if (tile > 0 && (pass->matched[cell] || pass->hit[cell])) {
            turn->tiles[row][column] = 0;
            if (tile < ROW) {
                turn->collected[tile]++;
            }
        } else if (tile == PAWL_TILE_BLOCKER &&
                   (is_matched(pass, row - 1, column) || is_matched(pass, row + 1, column) ||
                    is_matched(pass, row, column - 1) || is_matched(pass, row, column + 1))) {
            turn->tiles[row][column] = 0;
            turn->blockers_broken++;
        }
    }
}

static void fall_and_refill(PawlWorkedTurn *turn)
{
    for (int column = 0; column < turn->columns; column++) {
        for (int row = turn->rows - 1; row >= 0; row--) {
            for (int above = row - 1; above >= 0 && turn->tiles[row][column] == 0 &&
                                      turn->tiles[above][column] != PAWL_TILE_BLOCKER;
                 above--) {
                if (turn->tiles[above][column] > 0) {
                    trade(turn, (PawlSwap){{row, column}, {above, column}});
                }
            }
        }
        for (int row = 0; row < turn->rows; row++) {
            if (turn->tiles[row][column] == 0) {
                turn->tiles[row][column] = (int8_t)turn->script.draws[turn->script.draws_used++];
            }
        }
    }
}

static void first_pass(Pass *pass)
{
    bool from_fires = tile_of(pass->turn, pass->from) >= ROW;
    bool to_fires = tile_of(pass->turn, pass->to) >= ROW;
    if (from_fires && to_fires) {
        combine(pass);
        return;
    }
    match(pass);
    if (from_fires || to_fires) {
        fire_alone(pass, from_fires ? pass->from : pass->to, from_fires ? pass->to : pass->from);
    }
}

void reference_play(PawlWorkedTurn *turn, uint32_t *picks)
{
    PawlSwap swap = turn->swap;
    turn->accepted = reference_accepts(turn, swap);
    if (!turn->accepted) {
        return;
    }
    trade(turn, swap);
    Pass pass = {turn, picks, swap.from.row * SIDE + swap.from.column,
                 swap.to.row * SIDE + swap.to.column};
    first_pass(&pass);
    for (int passes = 1;; passes++) {
        clear(&pass);
        fall_and_refill(turn);
        if (reference_is_settled(turn) || passes == PAWL_BOARD_DEFAULT_PASSES) {
            break;
        }
        pass = (Pass){turn, picks, NONE, NONE};
        match(&pass);
    }
    PawlSwap moves[PAWL_BOARD_MAX_SWAPS];
    turn->needs_shuffle = !reference_is_settled(turn) || !reference_moves(turn, moves);
}
