/* What a board still needs, and what it has earned. */
#include "lanes.h"
#include "turn.h"

uint32_t pawl_turn_count_element(const PawlBoard *board, const Stage *stage, int id)
{
    const int8_t *layer = layer_of(board, element_of(stage, id)->layer);
    Lanes counts = {0};
    for (int slot = 0; slot < slot_count(stage); slot += LANE_COUNT) {
        counts -= load_lanes(layer + slot) == (int8_t)id;
    }
    return sum_of_lanes(counts);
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

/* Whether it needs anything, which is quicker to tell than how much. */
static inline bool is_open(const PawlBoard *board, const Stage *stage, PawlObjective goal)
{
    if (goal.kind != PAWL_OBJECTIVE_CLEAR) {
        return pawl_turn_needed(board, stage, goal) > 0;
    }
    const int8_t *layer = layer_of(board, element_of(stage, goal.tile)->layer);
    for (int slot = 0; slot < slot_count(stage); slot += LANE_COUNT) {
        if (lane_bits(load_lanes(layer + slot) == (int8_t)goal.tile)) {
            return true;
        }
    }
    return false;
}

bool pawl_turn_met_goals(const PawlBoard *board, const Stage *stage)
{
    for (int i = 0; i < stage->goal_count; i++) {
        if (board->collected[stage->goals[i].tile] < stage->goals[i].target) {
            return false;
        }
    }
    for (int i = 0; i < stage->other_goal_count; i++) {
        if (is_open(board, stage, stage->other_goals[i])) {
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
        if (goal.tile && is_open(board, stage, goal)) {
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
