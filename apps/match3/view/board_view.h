/* The pictures, particles and sounds of a show. Everything here is in cells: call board_view_enter
 * first. */
#ifndef BOARD_VIEW_H
#define BOARD_VIEW_H

#include "art.h"
#include "controls.h"

#define LOW_MOVES 5         /* few enough to warn of */
#define LARGEST_CELL 170.0f /* in the design space */

typedef struct BoardView {
    const PawlHost *host;
    const Media *media;
    const PawlShow *show;
    Art art;
    PawlParticles *particles;
    bool reduced_motion;
    double time;
    float shake_strength; /* in cells */

    PawlVec2 origin; /* the centre of the first cell, in the design space */
    float cell;      /* a cell's side there */
    PawlVec2 counters[PAWL_TILE_LAST_ELEMENT + 1]; /* where each type is delivered to */
    PawlVec2 moves_counter;
} BoardView;

/* What is marked on the board: the selection, the cursor and a hint. */
typedef struct Highlights {
    const Controls *controls;
    bool cursor;          /* show the keyboard's */
    PawlVec2 pointer;     /* in cells */
    bool aim_is_good;     /* the booster in hand would work there */
    const PawlSwap *hint; /* or NULL */
    float hint_age;
} Highlights;

void board_view_place(BoardView *view, PawlRect area);
/* Goes from the design space into cells. */
void board_view_enter(const BoardView *view);
PawlVec2 board_view_to_cells(const BoardView *view, PawlVec2 design);

/* After each advance of the show: plays sounds and throws particles. */
void board_view_react(BoardView *view, float seconds);

/* In this order. The floor stays the same throughout a stage. */
void board_view_draw_floor(const BoardView *view);
void board_view_draw_pieces(const BoardView *view, const Highlights *highlights);
void board_view_draw_effects(const BoardView *view);

/* `sprite` gives all but the texture and tint; its size is that of the box to fit. This works in
 * any space. */
void board_view_draw_tile(const BoardView *view, int tile, PawlSprite sprite);

/* The same for an element with some hits left. */
void board_view_draw_element(const BoardView *view, PawlBoardElement element, PawlSprite sprite);
/* A portal as a picture of this side, in any space. */
void board_view_draw_portal(const BoardView *view, PawlVec2 centre, float side);
/* Where the selected booster would go. */
PawlBoardCell board_view_aim(const Highlights *highlights);

static inline PawlVec2 square(float side)
{
    return pawl_vec2(side, side);
}

static inline PawlVec2 along(PawlVec2 point, PawlVec2 direction, float distance)
{
    return glms_vec2_add(point, glms_vec2_scale(direction, distance));
}

#endif
