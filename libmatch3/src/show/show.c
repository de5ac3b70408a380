/* Playing cues. choreography.c writes them. */
#include <pawl/core/float_mode.h>
#include <pawl/match3/show.h>

#include <assert.h>
#include <math.h>
#include <string.h>

static PawlPiece *add_piece(PawlShow *show, uint32_t id, int tile, int hits, PawlBoardCell cell)
{
    assert(show->piece_count < PAWL_BOARD_MAX_CELLS);
    PawlPiece *piece = &show->pieces[show->piece_count++];
    *piece = (PawlPiece){.id = id, .tile = tile, .hits = hits, .cell = cell, .ceiling = -INFINITY};
    return piece;
}

static void add_score(PawlShow *show, uint32_t points)
{
    const uint32_t *thresholds = show->stage->stars;
    show->score += points;
    while (show->stars < PAWL_STAGE_STARS && thresholds[show->stars] &&
           show->score >= thresholds[show->stars]) {
        show->stars++;
    }
}

static void copy_cell(PawlShow *show, const PawlBoard *board, PawlBoardCell cell)
{
    const PawlStage *stage = show->stage;
    PawlBoardElement elements[PAWL_STAGE_LAYER_COUNT];
    for (PawlStageLayer layer = 0; layer < PAWL_STAGE_LAYER_COUNT; layer++) {
        elements[layer] = pawl_board_element(board, stage, cell, layer);
        if (elements[layer].id) {
            show->present[elements[layer].id - PAWL_TILE_FIRST_ELEMENT]++;
        }
    }
    show->under[cell.row][cell.column] = elements[PAWL_STAGE_LAYER_UNDER];
    show->over[cell.row][cell.column] = elements[PAWL_STAGE_LAYER_OVER];
    int tile = pawl_board_tile(board, stage, cell);
    show->blockers[cell.row][cell.column] = tile == PAWL_TILE_BLOCKER;
    if (tile > 0) {
        add_piece(show, pawl_board_id(board, stage, cell), tile,
                  elements[PAWL_STAGE_LAYER_TILE].hits, cell);
    }
}

void pawl_show_reset(PawlShow *show, const PawlStage *stage, const PawlBoard *board)
{
    PAWL_STANDARD_FLOATS;
    *show = (PawlShow){.allocator = show->allocator,
                       .stage = stage,
                       .moves_left = board->moves_left,
                       .blockers_left = pawl_board_blockers(board, stage),
                       .cues = show->cues};
    show->cues.count = 0;
    add_score(show, board->score);
    memcpy(show->collected, board->collected, sizeof show->collected);
    memcpy(show->removed, board->removed, sizeof show->removed);
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        copy_cell(show, board, (PawlBoardCell){i / stage->columns, i % stage->columns});
    }
}

void pawl_show_free(PawlShow *show)
{
    pawl_array_free(show->allocator, &show->cues);
    *show = (PawlShow){.allocator = show->allocator};
}

static PawlPiece *piece_of(PawlShow *show, const PawlCue *cue)
{
    size_t i = 0;
    while (i < show->piece_count && show->pieces[i].id != cue->event.id) {
        i++;
    }
    assert(i < show->piece_count);
    return &show->pieces[i];
}

static void start_moving(PawlPiece *piece, PawlVec2 from, const PawlCue *cue)
{
    piece->cell = cue->event.cell;
    piece->motion.from = from;
    piece->motion.duration = cue->duration;
    piece->motion.pace = cue->pace;
    piece->age = cue->age;
    piece->ceiling = cue->ceiling;
}

static void remove_piece(PawlShow *show, PawlPiece *piece)
{
    *piece = show->pieces[--show->piece_count];
}

static void replace_piece(PawlShow *show, const PawlTurnEvent *event)
{
    PawlPiece *piece = &show->pieces[pawl_show_piece_at(show, event->cell) - show->pieces];
    piece->id = event->id;
    piece->tile = event->tile;
    piece->hits = (int)event->count;
}

/* For a DAMAGE or SPREAD. */
static void change_element(PawlShow *show, const PawlCue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    PawlStageLayer layer = pawl_stage_element(show->stage, event->tile)->layer;
    if (layer != PAWL_STAGE_LAYER_TILE) {
        (layer == PAWL_STAGE_LAYER_OVER ? show->over
                                        : show->under)[event->cell.row][event->cell.column] =
            (PawlBoardElement){.id = event->count ? event->tile : 0, .hits = (int)event->count};
    } else if (cue->kind == PAWL_CUE_SPREAD) {
        replace_piece(show, event);
    } else if (event->count) {
        piece_of(show, cue)->hits = (int)event->count;
    } else {
        remove_piece(show, piece_of(show, cue));
    }
}

static void count_gone(PawlShow *show, int tile)
{
    if (tile == PAWL_TILE_BLOCKER) {
        show->blockers_left--;
    } else if (pawl_tile_is_element(tile)) {
        show->removed[tile - PAWL_TILE_FIRST_ELEMENT]++;
        show->present[tile - PAWL_TILE_FIRST_ELEMENT]--;
    } else {
        show->collected[tile]++;
    }
}

static void start(PawlShow *show, const PawlCue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    if (pawl_tile_is_element(event->tile) &&
        (cue->kind == PAWL_CUE_SPREAD ||
         (cue->kind == PAWL_CUE_SPAWN && event->kind == PAWL_TURN_REFILL))) {
        show->present[event->tile - PAWL_TILE_FIRST_ELEMENT]++;
    }
    switch (cue->kind) {
    case PAWL_CUE_MOVE:
        start_moving(piece_of(show, cue), pawl_cell_centre(piece_of(show, cue)->cell), cue);
        break;
    case PAWL_CUE_SPAWN:
        start_moving(add_piece(show, event->id, event->tile, (int)event->count, event->cell),
                     cue->other, cue);
        break;
    case PAWL_CUE_PORTAL:
        start_moving(piece_of(show, cue), cue->other, cue);
        break;
    case PAWL_CUE_CLEAR:
        remove_piece(show, piece_of(show, cue));
        break;
    case PAWL_CUE_MAKE:
        piece_of(show, cue)->tile = event->tile;
        break;
    case PAWL_CUE_REPLACE:
        replace_piece(show, event);
        break;
    case PAWL_CUE_BREAK:
        show->blockers[event->cell.row][event->cell.column] = false;
        break;
    case PAWL_CUE_DAMAGE:
    case PAWL_CUE_SPREAD:
        change_element(show, cue);
        break;
    case PAWL_CUE_SPEND:
        show->moves_left -= event->count;
        break;
    case PAWL_CUE_ACTION:
        show->moves_left += event->count;
        break;
    case PAWL_CUE_COUNT:
        count_gone(show, event->tile);
        break;
    case PAWL_CUE_SCORE:
        add_score(show, event->points);
        break;
    default:
        break;
    }
}

void pawl_show_advance(PawlShow *show, float seconds)
{
    PAWL_STANDARD_FLOATS;
    show->busy = pawl_max(show->busy - seconds, 0);
    for (size_t i = 0; i < show->piece_count; i++) {
        show->pieces[i].age += seconds;
    }
    size_t kept = 0;
    for (size_t i = 0; i < show->cues.count; i++) {
        PawlCue cue = show->cues.items[i];
        if (cue.started && cue.age >= cue.duration) {
            continue;
        }
        cue.earlier_age = cue.started ? cue.age : -1;
        cue.age += seconds;
        if (!cue.started && cue.age >= 0) {
            cue.started = true;
            start(show, &cue);
        }
        show->cues.items[kept++] = cue;
    }
    show->cues.count = kept;
}

bool pawl_show_busy(const PawlShow *show)
{
    PAWL_STANDARD_FLOATS;
    return show->busy > 0;
}

const PawlPiece *pawl_show_piece_at(const PawlShow *show, PawlBoardCell cell)
{
    for (size_t i = 0; i < show->piece_count; i++) {
        if (pawl_cell_equal(show->pieces[i].cell, cell)) {
            return &show->pieces[i];
        }
    }
    return NULL;
}

uint32_t pawl_show_needed(const PawlShow *show, size_t objective)
{
    const PawlObjective *wanted = &show->stage->objectives[objective];
    int element = wanted->tile - PAWL_TILE_FIRST_ELEMENT;
    if (wanted->kind == PAWL_OBJECTIVE_CLEAR) {
        return show->present[element];
    }
    uint32_t done = wanted->kind == PAWL_OBJECTIVE_SCORE ? show->score
                    : element >= 0                       ? show->removed[element]
                                                         : show->collected[wanted->tile];
    return done < wanted->target ? wanted->target - done : 0;
}

PawlVec2 pawl_piece_position(const PawlPiece *piece)
{
    PAWL_STANDARD_FLOATS;
    PawlVec2 to = pawl_cell_centre(piece->cell);
    if (piece->age >= piece->motion.duration) {
        return to;
    }
    float done = piece->age / piece->motion.duration;
    if (piece->motion.pace != PAWL_PACE_STEADY) {
        done *= piece->motion.pace == PAWL_PACE_FALLING ? done : done * (3 - 2 * done);
    }
    PawlVec2 from = piece->motion.from;
    return pawl_vec2(pawl_lerp(from.x, to.x, done), pawl_lerp(from.y, to.y, done));
}
