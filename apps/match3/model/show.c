/* Playing cues. choreography.c writes them. */
#include "show.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static Piece *add_piece(Show *show, uint32_t id, int tile, PawlBoardCell cell)
{
    assert(show->piece_count < PAWL_BOARD_MAX_CELLS);
    Piece *piece = &show->pieces[show->piece_count++];
    *piece = (Piece){id, tile, cell, {cell_centre(cell), cell_centre(cell)}, 0, -INFINITY};
    return piece;
}

void show_reset(Show *show, const PawlStage *stage, const PawlBoard *board)
{
    *show = (Show){.stage = stage,
                   .moves_left = board->moves_left,
                   .blockers_left = pawl_board_blockers(board, stage),
                   .cues = show->cues};
    show->cues.count = 0;
    memcpy(show->collected, board->collected, sizeof show->collected);
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        int tile = pawl_board_tile(board, stage, cell);
        show->blockers[cell.row][cell.column] = tile == PAWL_TILE_BLOCKER;
        if (tile > 0) {
            add_piece(show, pawl_board_id(board, stage, cell), tile, cell);
        }
    }
}

void show_free(Show *show)
{
    pawl_array_free(NULL, &show->cues);
    *show = (Show){0};
}

static Piece *piece_of(Show *show, const Cue *cue)
{
    size_t i = 0;
    while (i < show->piece_count && show->pieces[i].id != cue->event.id) {
        i++;
    }
    assert(i < show->piece_count);
    return &show->pieces[i];
}

static void start_moving(Piece *piece, PawlVec2 from, const Cue *cue)
{
    piece->cell = cue->event.cell;
    piece->motion = (PawlTween){from, cell_centre(piece->cell), 0, cue->duration, cue->ease};
    piece->age = cue->age;
    piece->ceiling = cue->kind == CUE_SPAWN ? cue->ceiling : -INFINITY;
}

static void start(Show *show, const Cue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    Piece *piece = NULL;
    switch (cue->kind) {
    case CUE_MOVE:
        piece = piece_of(show, cue);
        start_moving(piece, cell_centre(piece->cell), cue);
        break;
    case CUE_SPAWN:
        start_moving(add_piece(show, event->id, event->tile, event->cell), cue->other, cue);
        break;
    case CUE_CLEAR:
        piece = piece_of(show, cue);
        *piece = show->pieces[--show->piece_count];
        break;
    case CUE_MAKE:
        piece_of(show, cue)->tile = event->tile;
        break;
    case CUE_REPLACE:
        piece = &show->pieces[show_piece_at(show, event->cell) - show->pieces];
        piece->id = event->id;
        piece->tile = event->tile;
        break;
    case CUE_BREAK:
        show->blockers[event->cell.row][event->cell.column] = false;
        break;
    case CUE_SPEND:
        show->moves_left--;
        break;
    case CUE_COUNT:
        if (event->tile == PAWL_TILE_BLOCKER) {
            show->blockers_left--;
        } else {
            show->collected[event->tile]++;
        }
        break;
    default:
        break;
    }
}

void show_advance(Show *show, float seconds)
{
    show->busy = pawl_max(show->busy - seconds, 0);
    for (size_t i = 0; i < show->piece_count; i++) {
        show->pieces[i].age += seconds;
    }
    size_t kept = 0;
    for (size_t i = 0; i < show->cues.count; i++) {
        Cue cue = show->cues.items[i];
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

bool show_busy(const Show *show)
{
    return show->busy > 0;
}

const Piece *show_piece_at(const Show *show, PawlBoardCell cell)
{
    for (size_t i = 0; i < show->piece_count; i++) {
        if (same_cell(show->pieces[i].cell, cell)) {
            return &show->pieces[i];
        }
    }
    return NULL;
}

uint32_t show_needed(const Show *show, size_t objective)
{
    const PawlObjective *wanted = &show->stage->objectives[objective];
    uint32_t collected = show->collected[wanted->tile];
    return collected < wanted->target ? wanted->target - collected : 0;
}
