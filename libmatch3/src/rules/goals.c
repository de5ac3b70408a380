/* What a board still needs, and what it has earned. */
#include "lanes.h"
#include "turn.h"

uint32_t pawl_turn_count_element(const PawlBoard *board, const Stage *stage, int id)
{
    const int8_t *layer = layer_of(board, element_of(stage, id)->layer);
    uint32_t count = 0;
    for (int slot = 0; slot < stage->content.rows * stage->stride; slot += LANE_COUNT) {
        for (uint64_t bits = lane_bits(load_lanes(layer + slot) == (int8_t)id); bits; count++) {
            bits &= bits - 1;
        }
    }
    return count;
}

uint32_t pawl_turn_needed(const PawlBoard *board, const Stage *stage, PawlObjective objective)
{
    if (objective.kind == PAWL_OBJECTIVE_CLEAR) {
        return pawl_turn_count_element(board, stage, objective.tile);
    }
    uint32_t done = objective.kind == PAWL_OBJECTIVE_SCORE ? board->score
                    : pawl_tile_is_regular(objective.tile)
                        ? board->collected[objective.tile]
                        : board->removed[objective.tile - PAWL_TILE_FIRST_ELEMENT];
    return done < objective.target ? objective.target - done : 0;
}

bool pawl_turn_met_goals(const PawlBoard *board, const Stage *stage)
{
    for (int i = 0; i < stage->goal_count; i++) {
        if (board->collected[stage->goals[i].tile] < stage->goals[i].target) {
            return false;
        }
    }
    for (int i = 0; i < stage->other_goal_count; i++) {
        if (pawl_turn_needed(board, stage, stage->other_goals[i])) {
            return false;
        }
    }
    return true;
}

ElementSet pawl_turn_wanted_elements(const PawlBoard *board, const Stage *stage)
{
    ElementSet wanted = 0;
    for (int i = 0; i < stage->other_goal_count; i++) {
        PawlObjective goal = stage->other_goals[i];
        if (goal.tile && pawl_turn_needed(board, stage, goal)) {
            wanted |= element_bit(goal.tile);
        }
    }
    return wanted;
}

uint32_t pawl_turn_stars(const PawlBoard *board, const Stage *stage)
{
    const uint32_t *thresholds = stage->content.stars;
    uint32_t stars = 0;
    while (stars < PAWL_STAGE_STARS && thresholds[stars] && board->score >= thresholds[stars]) {
        stars++;
    }
    return stars ? stars : stage->content.version > 1 && board->outcome == PAWL_BOARD_WON;
}
