#include "controls.h"

#include <math.h>
#include <stdlib.h>

#define DRAG_DISTANCE 0.4f /* cells */

PawlBoardCell cell_under(PawlVec2 pointer)
{
    return (PawlBoardCell){floorf(pawl_clamp(pointer.y + 0.5f, -1, PAWL_BOARD_MAX_SIDE)),
                           floorf(pawl_clamp(pointer.x + 0.5f, -1, PAWL_BOARD_MAX_SIDE))};
}

void controls_deselect(Controls *controls)
{
    *controls = (Controls){.cursor = controls->cursor, .press_position = controls->press_position};
}

void controls_take_booster(Controls *controls, int booster, bool dragging)
{
    bool again = controls->booster == booster;
    controls_deselect(controls);
    controls->booster = again && !dragging ? 0 : booster;
    controls->dragging_booster = dragging;
    controls->was_selected = again;
}

static Intent swap_with(Controls *controls, PawlBoardCell cell)
{
    Intent intent = {INTENT_SWAP, {controls->selected, cell}};
    controls_deselect(controls);
    return intent;
}

static Intent swap_towards(Controls *controls, int x, int y)
{
    PawlBoardCell from = controls->selected;
    return swap_with(controls, (PawlBoardCell){from.row + y, from.column + x});
}

static bool is_target(const Controls *controls, const PawlShow *show, PawlBoardCell cell)
{
    const PawlStage *stage = show->stage;
    if (controls->booster != BOOSTER_HAMMER) {
        return pawl_show_piece_at(show, cell) != NULL;
    }
    return cell.row >= 0 && cell.row < stage->rows && cell.column >= 0 &&
           cell.column < stage->columns && stage->tile_map[cell.row][cell.column] != PAWL_TILE_VOID;
}

static Intent place_booster(Controls *controls, const PawlShow *show, PawlBoardCell cell)
{
    Intent intent = {.kind = is_target(controls, show, cell) ? INTENT_BOOST : INTENT_NONE,
                     .swap = {.from = cell},
                     .booster = controls->booster};
    controls_deselect(controls);
    return intent;
}

static bool can_select(const PawlShow *show, PawlBoardCell cell)
{
    const PawlPiece *piece = pawl_show_piece_at(show, cell);
    const PawlStageElement *element = piece ? pawl_stage_element(show->stage, piece->tile) : NULL;
    return piece && (!element || element->swaps);
}

static bool tap_fires_selection(const Controls *controls, const PawlShow *show)
{
    const PawlPiece *piece = pawl_show_piece_at(show, controls->selected);
    return show->stage->rules.tap_to_fire && piece && pawl_tile_is_special(piece->tile);
}

static Intent tap(Controls *controls, const PawlShow *show, PawlBoardCell cell)
{
    if (controls->booster) {
        return place_booster(controls, show, cell);
    }
    PawlBoardCell selected = controls->selected;
    int apart = abs(selected.row - cell.row) + abs(selected.column - cell.column);
    if (!can_select(show, cell)) {
        controls_deselect(controls);
        return (Intent){INTENT_NONE};
    }
    controls->cursor = cell;
    if (controls->has_selection && apart == 1) {
        return swap_with(controls, cell);
    }
    controls->was_selected = controls->has_selection && apart == 0;
    controls->has_selection = true;
    controls->selected = cell;
    return (Intent){INTENT_SELECT};
}

static Intent handle_drag(Controls *controls, const PawlShow *show, const PawlUiInput *input,
                          PawlVec2 pointer)
{
    PawlVec2 pull = glms_vec2_sub(pointer, controls->press_position);
    bool sideways = fabsf(pull.x) > fabsf(pull.y);
    float along = sideways ? pull.x : pull.y;
    if (fabsf(along) >= DRAG_DISTANCE) {
        int step = along > 0 ? 1 : -1;
        return swap_towards(controls, sideways ? step : 0, sideways ? 0 : step);
    }
    if (input->released && tap_fires_selection(controls, show)) {
        return swap_with(controls, controls->selected);
    }
    controls->dragging = input->down;
    controls->has_selection = input->down || !controls->was_selected;
    return (Intent){INTENT_NONE};
}

/* Clicking a slot selects its booster for the next tap; clicking it again deselects it. */
static Intent handle_booster_drag(Controls *controls, const PawlShow *show,
                                  const PawlUiInput *input, PawlVec2 pointer)
{
    if (input->released && is_target(controls, show, cell_under(pointer))) {
        return place_booster(controls, show, cell_under(pointer));
    }
    controls->dragging_booster = input->down;
    if (!input->down &&
        (controls->was_selected || glms_vec2_distance(pointer, controls->press_position) > 1)) {
        controls_deselect(controls);
    }
    return (Intent){INTENT_NONE};
}

static Intent handle_keys(Controls *controls, const PawlShow *show, const PawlUiInput *input)
{
    if (input->accept) {
        Intent intent = tap(controls, show, controls->cursor);
        if (controls->was_selected && tap_fires_selection(controls, show)) {
            return swap_with(controls, controls->selected);
        }
        controls->has_selection &= !controls->was_selected;
        return intent;
    }
    PawlBoardCell from = controls->has_selection ? controls->selected : controls->cursor;
    controls->cursor =
        (PawlBoardCell){pawl_clamp(from.row + input->step_y, 0, show->stage->rows - 1),
                        pawl_clamp(from.column + input->step_x, 0, show->stage->columns - 1)};
    return controls->has_selection ? swap_towards(controls, input->step_x, input->step_y)
                                   : (Intent){INTENT_NONE};
}

Intent controls_update(Controls *controls, const PawlShow *show, const PawlUiInput *input,
                       PawlVec2 pointer)
{
    if (controls->dragging_booster) {
        return handle_booster_drag(controls, show, input, pointer);
    }
    if (input->pressed && controls->booster && !is_target(controls, show, cell_under(pointer))) {
        controls->dragging_booster = controls->was_selected = true;
        return (Intent){INTENT_NONE};
    }
    if (input->pressed) {
        Intent intent = tap(controls, show, cell_under(pointer));
        controls->dragging = intent.kind == INTENT_SELECT;
        controls->press_position = pointer;
        return intent;
    }
    if (controls->dragging) {
        return handle_drag(controls, show, input, pointer);
    }
    if (input->accept || input->step_x || input->step_y) {
        return handle_keys(controls, show, input);
    }
    return (Intent){INTENT_NONE};
}
