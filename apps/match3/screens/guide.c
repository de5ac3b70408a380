#include "guide.h"

#include <math.h>

#define GESTURE_TIME 1.6f

bool guide_is_due(const App *app)
{
    int number = app->session.slot.number;
    return number && app->campaign.stages[number].guide &&
           app->profile.results[number] != RESULT_CLEARED && !session_in_progress(&app->session) &&
           !app->play.controls.booster;
}

/* Where the tile at this cell is before the swap, or will be after it. */
static PawlBoardCell swapped(PawlSwap swap, PawlBoardCell cell)
{
    return pawl_cell_equal(cell, swap.from) ? swap.to
           : pawl_cell_equal(cell, swap.to) ? swap.from
                                            : cell;
}

/* Whether the swap leaves one kind of tile in all of a block of cells, by its top left one. */
static bool matches(const App *app, PawlBoardCell corner, PawlBoardCell size)
{
    const PawlBoard *board = pawl_match3_board(app->session.game);
    const PawlStage *stage = app->session.show.stage;
    int first = pawl_board_tile(board, stage, swapped(app->play.hint, corner));
    for (int i = 1; i < size.row * size.column; i++) {
        PawlBoardCell cell = {corner.row + i / size.column, corner.column + i % size.column};
        if (pawl_board_tile(board, stage, swapped(app->play.hint, cell)) != first) {
            return false;
        }
    }
    return pawl_tile_is_regular(first);
}

static bool is_matched(const App *app, PawlBoardCell cell)
{
    static const PawlBoardCell shapes[] = {{1, 3}, {3, 1}, {2, 2}};
    for (size_t shape = 0; shape < PAWL_COUNT(shapes); shape++) {
        PawlBoardCell size = shapes[shape];
        for (int i = 0; i < size.row * size.column; i++) {
            PawlBoardCell corner = {cell.row - i / size.column, cell.column - i % size.column};
            if (matches(app, corner, size)) {
                return true;
            }
        }
    }
    return false;
}

static void dim_the_rest(const App *app, float strength)
{
    const PawlStage *stage = app->session.show.stage;
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        bool in_move =
            pawl_cell_equal(cell, app->play.hint.from) || pawl_cell_equal(cell, app->play.hint.to);
        if (stage->tile_map[cell.row][cell.column] != PAWL_TILE_VOID && !in_move &&
            !is_matched(app, cell)) {
            pawl_draw_rect(app->host->canvas, pawl_rect_around(pawl_cell_centre(cell), 1, 1),
                           pawl_rgba(0x100420, 0.62f * strength));
        }
    }
}

static void draw_arrow(PawlCanvas *canvas, PawlVec2 from, PawlVec2 to)
{
    PawlVec2 back = glms_vec2_sub(from, to);
    PawlVec2 tip = along(to, back, 0.2f);
    for (int layer = 0; layer < 2; layer++) {
        float thickness = layer ? 0.09f : 0.17f;
        PawlColor color = pawl_rgb(layer ? 0xffffff : OUTLINE);
        for (int arm = -1; arm <= 1; arm++) {
            pawl_draw_line(canvas, tip,
                           along(tip, glms_vec2_rotate(back, 0.75f * arm), arm ? 0.25f : 0.55f),
                           thickness, color);
        }
    }
}

void guide_draw(const App *app)
{
    PawlSwap move = app->play.hint;
    if (is_matched(app, move.from) && !is_matched(app, move.to)) {
        move = (PawlSwap){.from = move.to, .to = move.from};
    }
    float age = app->play.idle_seconds;
    float beat = app->skin.reduced_motion ? 0.15f : fmodf(age, GESTURE_TIME) / GESTURE_TIME;
    PawlVec2 from = pawl_cell_centre(move.from);
    PawlVec2 to = pawl_cell_centre(move.to);
    dim_the_rest(app, pawl_progress(age, 0, 0.3f));
    if (!pawl_cell_equal(move.from, move.to)) {
        draw_arrow(app->host->canvas, from, to);
    }
    PawlVec2 finger = glms_vec2_lerp(from, to, pawl_ease(PAWL_EASE_IN_OUT, (beat - 0.25f) / 0.4f));
    float size = 1.5f - 0.25f * pawl_progress(beat, 0.1f, 0.12f);
    pawl_draw_sprite(app->host->canvas,
                     &(PawlSprite){.texture = media_sprite(&app->media, "hand"),
                                   .centre = along(finger, pawl_vec2(0.16f, 0.52f), size),
                                   .size = square(size),
                                   .fade = 1 - pawl_min(pawl_min(beat * 10, (1 - beat) * 6), 1)});
}
