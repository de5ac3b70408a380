/* Finding stages that cannot be won. It removes every obstacle that might ever be removed, until no
 * more can be, and assumes the best wherever chance has a say. So what it refuses is certain, and
 * what it lets pass may still be hopeless, as a rating would show. Actions are left out, since a
 * player may have none. */
#include "board.h"

#include <pawl/core/json.h>
#include <pawl/core/text.h>

#include <inttypes.h>

typedef struct Prospect {
    const Stage *stage;
    PawlBoard board; /* the stage's, less all that might be removed */
    bool any_match, any_special;
    /* Whether an ingredient in the slot might get out, by whether it swaps. */
    bool leads_out[2][PAWL_BOARD_MAX_CELLS];
} Prospect;

static const PawlBoardCell sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static PawlBoardCell offset(PawlBoardCell cell, int rows, int columns)
{
    return (PawlBoardCell){(int16_t)(cell.row + rows), (int16_t)(cell.column + columns)};
}

static const PawlStageElement *element_at(const Prospect *prospect, PawlBoardCell cell,
                                          PawlStageLayer layer)
{
    const PawlStage *stage = &prospect->stage->content;
    return pawl_stage_element(stage, pawl_board_element(&prospect->board, stage, cell, layer).id);
}

static bool moves(const PawlStageElement *element)
{
    return element->falls || element->swaps;
}

static bool has_room(const Prospect *prospect, PawlBoardCell cell)
{
    return pawl_board_tile(&prospect->board, &prospect->stage->content, cell) >= TILE_EMPTY;
}

/* Whether something that matches might ever be there. */
static bool is_open(const Prospect *prospect, PawlBoardCell cell)
{
    const PawlStageElement *over = element_at(prospect, cell, PAWL_STAGE_LAYER_OVER);
    const PawlStageElement *tile = element_at(prospect, cell, PAWL_STAGE_LAYER_TILE);
    return has_room(prospect, cell) && (!over || over->matches) &&
           (!tile || tile->matches || moves(tile));
}

static bool is_passable(const Prospect *prospect, PawlBoardCell cell)
{
    const PawlStageElement *over = element_at(prospect, cell, PAWL_STAGE_LAYER_OVER);
    const PawlStageElement *tile = element_at(prospect, cell, PAWL_STAGE_LAYER_TILE);
    return has_room(prospect, cell) && (!over || moves(over)) && (!tile || moves(tile));
}

/* Whether a line or a square could cover the cell. */
static bool can_be_matched(const Prospect *prospect, PawlBoardCell cell)
{
    static const PawlBoardCell sizes[] = {{1, 3}, {3, 1}, {2, 2}};
    for (size_t k = 0; k < PAWL_COUNT(sizes); k++) {
        int width = sizes[k].column;
        int area = sizes[k].row * width;
        for (int i = 0; i < area; i++) {
            int open = 0;
            while (open < area && is_open(prospect, offset(cell, open / width - i / width,
                                                           open % width - i % width))) {
                open++;
            }
            if (open == area) {
                return true;
            }
        }
    }
    return false;
}

static bool can_be_matched_beside(const Prospect *prospect, PawlBoardCell cell)
{
    bool found = false;
    for (size_t i = 0; !found && i < PAWL_COUNT(sides); i++) {
        found = can_be_matched(prospect, offset(cell, sides[i].row, sides[i].column));
    }
    return found;
}

static bool effects_hit(const Prospect *prospect)
{
    return prospect->stage->content.rules.effects_hit_obstacles &&
           (prospect->any_match || prospect->any_special);
}

static bool can_be_removed(const Prospect *prospect, const PawlStageElement *element,
                           PawlBoardCell cell)
{
    unsigned by = element->damaged_by;
    if ((by & PAWL_HIT_BY_EFFECT && effects_hit(prospect)) ||
        (by & PAWL_HIT_BY_EXIT &&
         prospect->leads_out[element->swaps][slot_of(prospect->stage, cell)])) {
        return true;
    }
    if (element->layer == PAWL_STAGE_LAYER_TILE && moves(element)) {
        return prospect->any_match && (by & PAWL_HIT_BY_NEIGHBOUR || element->matches);
    }
    return (by & (PAWL_HIT_BY_MATCH | PAWL_HIT_BY_NEIGHBOUR) && can_be_matched(prospect, cell)) ||
           (by & PAWL_HIT_BY_NEIGHBOUR && can_be_matched_beside(prospect, cell));
}

/* Removes what is uppermost in the cell, if it might be. */
static bool remove_obstacle(Prospect *prospect, PawlBoardCell cell)
{
    int slot = slot_of(prospect->stage, cell);
    if (prospect->board.tiles[slot] == PAWL_TILE_BLOCKER) {
        bool breaks = effects_hit(prospect) || can_be_matched_beside(prospect, cell);
        prospect->board.tiles[slot] = breaks ? TILE_EMPTY : PAWL_TILE_BLOCKER;
        return breaks;
    }
    for (int layer = PAWL_STAGE_LAYER_OVER; layer >= PAWL_STAGE_LAYER_UNDER; layer--) {
        const PawlStageElement *element = element_at(prospect, cell, (PawlStageLayer)layer);
        if (element && can_be_removed(prospect, element, cell)) {
            layer_of(&prospect->board, element->layer)[slot] = TILE_EMPTY;
            prospect->board.hits[layer][slot] = 0;
            return true;
        }
        /* What lies beneath is shielded, unless it or its cover can move away. */
        const PawlStageElement *tile = element_at(prospect, cell, PAWL_STAGE_LAYER_TILE);
        if (element && !(moves(element) && tile && moves(tile))) {
            return false;
        }
    }
    return false;
}

static bool is_way_out(const Prospect *prospect, bool swaps, PawlBoardCell cell)
{
    return stage_has_cell(prospect->stage, cell) &&
           prospect->leads_out[swaps][slot_of(prospect->stage, cell)];
}

/* `place` is the cell's in the lane. */
static bool finds_way_out(const Prospect *prospect, bool swaps, const Lane *lane, int place)
{
    const Stage *stage = prospect->stage;
    PawlBoardCell cell = cell_of(stage, stage->flow.slots[place]);
    bool found =
        stage->content.exits[cell.row][cell.column] ||
        (place + 1 < lane->end && prospect->leads_out[swaps][stage->flow.slots[place + 1]]);
    for (int side = -1; stage->content.diagonal_falls && side <= 1; side += 2) {
        found |= is_way_out(prospect, swaps, offset(cell, 1, side));
    }
    for (size_t i = 0; swaps && i < PAWL_COUNT(sides); i++) {
        found |= is_way_out(prospect, swaps, offset(cell, sides[i].row, sides[i].column));
    }
    return found && is_passable(prospect, cell);
}

static bool improve_lane(Prospect *prospect, const Lane *lane)
{
    bool changed = false;
    for (int place = lane->end - 1; place >= lane->first; place--) {
        int slot = prospect->stage->flow.slots[place];
        PawlBoardCell cell = cell_of(prospect->stage, slot);
        if (!prospect->any_match && can_be_matched(prospect, cell)) {
            changed = prospect->any_match = true;
        }
        for (int swaps = 0; swaps < 2 && prospect->stage->traits.delivered; swaps++) {
            if (!prospect->leads_out[swaps][slot] && finds_way_out(prospect, swaps, lane, place)) {
                changed = prospect->leads_out[swaps][slot] = true;
            }
        }
        changed |= remove_obstacle(prospect, cell);
    }
    return changed;
}

static void find_prospect(Prospect *prospect, const Stage *stage)
{
    *prospect = (Prospect){.stage = stage, .board = stage->undealt};
    for (int slot = 0; slot < slot_count(stage); slot++) {
        prospect->any_special |= pawl_tile_is_special(stage->undealt.tiles[slot]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < stage->flow.lane_count; i++) {
            changed |= improve_lane(prospect, &stage->flow.lanes[i]);
        }
    }
}

void pawl_stage_check_blockers(const PawlStage *stage, PawlIssues *issues)
{
    size_t first = issues->count;
    Prospect prospect;
    find_prospect(&prospect, stage_of(stage));
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        if (pawl_board_tile(&prospect.board, stage, cell) == PAWL_TILE_BLOCKER) {
            char path[48];
            pawl_format(path, sizeof path, "$.tileMap%s[%d][%d]",
                        stage_of(stage)->map_is_wrapped ? ".cells" : "", cell.row, cell.column);
            pawl_issues_add(issues, PAWL_ERROR, path,
                            "the stage cannot be won: no match can be made beside the blocker at "
                            "row %d, column %d, counted from 0",
                            cell.row, cell.column);
        }
    }
    pawl_json_locate_issues(issues, first, stage->json, stage->json_size);
}

static uint64_t most_dropped(const Prospect *prospect, const PawlStageElement *element,
                             uint32_t budget)
{
    const Stage *stage = prospect->stage;
    uint64_t dropped[PAWL_BOARD_MAX_SIDE] = {0};
    for (int i = 0; i < stage->flow.lane_count; i++) {
        const Lane *lane = &stage->flow.lanes[i];
        PawlBoardCell top = cell_of(stage, stage->flow.slots[lane->first]);
        if (lane->dropper && lane->dropper->element == element->id &&
            can_be_removed(prospect, element, top)) {
            uint32_t due = (budget - 1) / lane->dropper->every + 1;
            dropped[lane->dropper - stage->content.spawners] =
                due < lane->dropper->total ? due : lane->dropper->total;
        }
    }
    uint64_t total = 0;
    for (size_t i = 0; i < PAWL_COUNT(dropped); i++) {
        total += dropped[i];
    }
    return total;
}

/* The most that a game could remove of a regular or an element, or score with a `tile` of 0. */
static uint64_t most_possible(const Prospect *prospect, int tile, uint32_t budget)
{
    enum { MOST_POINTS_A_TILE = 350 };
    const Stage *stage = prospect->stage;
    uint64_t cells = (uint64_t)stage->flow.lanes[stage->flow.lane_count - 1].end;
    uint64_t clearings = cells * PAWL_BOARD_DEFAULT_PASSES * budget;
    const PawlStageElement *element = pawl_stage_element(&stage->content, tile);
    if (element) {
        uint32_t placed = pawl_turn_count_element(&stage->undealt, stage, tile);
        return placed - pawl_turn_count_element(&prospect->board, stage, tile) +
               most_dropped(prospect, element, budget) + (element->spreads ? budget : 0);
    }
    if (!tile) {
        return stage->content.element_count ? UINT64_MAX : clearings * MOST_POINTS_A_TILE;
    }
    for (int i = 0; i < stage->flow.lane_count; i++) {
        const DrawTable *draws = stage->flow.lanes[i].draws;
        if (draws && draws->limits[tile] != draws->limits[tile - 1]) {
            return clearings;
        }
    }
    return cells;
}

static void check_objective(const Prospect *prospect, size_t index, uint32_t budget,
                            PawlIssues *issues)
{
    const Stage *stage = prospect->stage;
    PawlObjective objective = stage->content.objectives[index];
    const char *name =
        objective.tile ? pawl_stage_name_of(&stage->content, objective.tile) : "points";
    char path[48];
    pawl_format(path, sizeof path, "$.objectives[%zu]", index);
    if (objective.kind != PAWL_OBJECTIVE_CLEAR) {
        uint64_t most = most_possible(prospect, objective.tile, budget);
        if (most < objective.target) {
            pawl_issues_add(issues, PAWL_ERROR, path,
                            "the stage cannot be won: it wants %u %.60s, but at most %" PRIu64
                            " can be had",
                            objective.target, name, most);
        }
        return;
    }
    const int8_t *layer = layer_of(&prospect->board, element_of(stage, objective.tile)->layer);
    const int8_t *left = memchr(layer, objective.tile, PAWL_BOARD_MAX_CELLS);
    if (left) {
        PawlBoardCell cell = cell_of(stage, (int)(left - layer));
        pawl_issues_add(issues, PAWL_ERROR, path,
                        "the stage cannot be won: nothing can remove the %.60s at row %d, column "
                        "%d, counted from 0",
                        name, cell.row, cell.column);
    }
}

void pawl_stage_check_objectives_within(const PawlStage *stage, uint32_t budget, PawlIssues *issues)
{
    size_t first = issues->count;
    Prospect prospect;
    find_prospect(&prospect, stage_of(stage));
    for (size_t i = 0; i < stage->objective_count && prospect.stage->flow.lane_count; i++) {
        check_objective(&prospect, i, budget, issues);
    }
    pawl_json_locate_issues(issues, first, stage->json, stage->json_size);
}

void pawl_stage_check_objectives(const PawlStage *stage, PawlIssues *issues)
{
    pawl_stage_check_objectives_within(stage, stage->moves, issues);
}
