/* How good a board looks to a bot: the work that remains, less the specials in hand.
 *
 * A score's unit is one collected tile of a type of average weight. The figures below were chosen
 * by their win rates, which change little around them. */
#include "../rules/lanes.h"
#include "bot.h"

#include <math.h>

static const float special_scores[PAWL_SPECIAL_COUNT] = {
    [PAWL_TILE_ROW_POPPER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_COLUMN_POPPER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_STICKY_RICE - PAWL_TILE_FIRST_SPECIAL] = 4,
    [PAWL_TILE_FIRECRACKER - PAWL_TILE_FIRST_SPECIAL] = 2,
    [PAWL_TILE_DRAGON_FLY - PAWL_TILE_FIRST_SPECIAL] = 0.7f,
};
static const float blocker_work = 3;
static const float share_left_to_specials = 0.7f; /* so that they are used before the end */
static const float hole_score = 0.25f;            /* a refill may bring matches */
static const float hit_work[PAWL_STAGE_LAYER_COUNT] = {2, 3, 3};
static const float fall_work = 2.5f;    /* for each cell between an ingredient and its exit */
static const float clutter_cost = 0.6f; /* of each hit on what is only in the way */
static const float points_per_tile = 25;

enum { MOST_HOLES_COUNTED = 32, DETOUR = 3 };

/* By element. */
typedef struct Census {
    uint32_t count[PAWL_STAGE_MAX_ELEMENTS];
    float work[PAWL_STAGE_MAX_ELEMENTS]; /* to remove them all */
    float clutter;
} Census;

/* As if it stood in a lane with no exit. */
static int farthest_exit(const Stage *stage)
{
    int longest = 0;
    for (const Lane *lane = stage->flow.lanes; lane < stage->flow.lanes + stage->flow.lane_count;
         lane++) {
        longest = lane->end - lane->first > longest ? lane->end - lane->first : longest;
    }
    return longest + DETOUR;
}

static float work_to_remove(const PawlStageElement *element, int hits, int falls)
{
    return element->damaged_by & PAWL_HIT_BY_EXIT ? fall_work * (float)(falls + 1)
                                                  : hit_work[element->layer] * (float)hits;
}

static void take_census(const PawlBoard *board, const Stage *stage, int farthest, Census *census)
{
    for (PawlStageLayer layer = 0; layer < PAWL_STAGE_LAYER_COUNT; layer++) {
        const int8_t *cells = layer_of(board, layer);
        FOR_EACH_CELL(slot, cells, stage->traits.in_layer[layer] ? slot_count(stage) : 0,
                      > PAWL_TILE_LAST_SPECIAL)
        {
            const PawlStageElement *element = element_of(stage, cells[slot]);
            int hits = board->hits[layer][slot];
            int falls = stage->flow.to_exit[slot] < farthest ? stage->flow.to_exit[slot] : farthest;
            census->count[element->id - PAWL_TILE_FIRST_ELEMENT]++;
            census->work[element->id - PAWL_TILE_FIRST_ELEMENT] +=
                work_to_remove(element, hits, falls);
            if (layer != PAWL_STAGE_LAYER_UNDER && !(element->damaged_by & PAWL_HIT_BY_EXIT)) {
                bool pressing = element->spreads || board->under[slot];
                census->clutter += clutter_cost * (float)(pressing ? 2 * hits : hits);
            }
        }
    }
}

static float work_for(const PawlBoard *board, const Stage *stage, const Census *census,
                      PawlObjective goal, int farthest)
{
    int index = goal.tile - PAWL_TILE_FIRST_ELEMENT;
    if (goal.kind == PAWL_OBJECTIVE_CLEAR) {
        return census->work[index];
    }
    uint32_t needed = pawl_turn_needed(board, stage, goal);
    if (goal.kind == PAWL_OBJECTIVE_SCORE) {
        return (float)needed / points_per_tile;
    }
    uint32_t present = census->count[index];
    if (needed < present) {
        return census->work[index] * (float)needed / (float)present;
    }
    const PawlStageElement *element = element_of(stage, goal.tile);
    return census->work[index] +
           (float)(needed - present) * work_to_remove(element, element->hits, farthest);
}

/* Adds the square of the work for each objective of an element or the score. Returns the clutter.
 */
static float add_other_work(const PawlBoard *board, const Stage *stage, float *squares)
{
    Census census = {0};
    int farthest = stage->traits.delivered ? farthest_exit(stage) : 0;
    take_census(board, stage, farthest, &census);
    for (int i = 0; i < stage->other_goal_count; i++) {
        float work = work_for(board, stage, &census, stage->other_goals[i], farthest);
        *squares += work * work;
    }
    return census.clutter;
}

/* The work is the length of the vector of what remains, so the furthest objective counts most. */
float pawl_stage_bot_score(const PawlBoard *board, const Stage *stage)
{
    TileCounts counts = rules_of(stage)->count_tiles(board);
    float squares =
        (blocker_work * (float)counts.blockers) * (blocker_work * (float)counts.blockers);
    for (int i = 0; i < stage->goal_count; i++) {
        TypeGoal goal = stage->goals[i];
        if (board->collected[goal.tile] < goal.target) {
            float work = (float)(goal.target - board->collected[goal.tile]) * stage->rarities[i];
            squares += work * work;
        }
    }
    float clutter = stage->content.version > 1 ? add_other_work(board, stage, &squares) : 0;
    float work = sqrtf(squares);
    if (work == 0) {
        return WIN_SCORE;
    }
    float in_hand = 0;
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        in_hand += special_scores[i] * (float)counts.specials[i];
    }
    in_hand = in_hand < share_left_to_specials * work ? in_hand : share_left_to_specials * work;
    int holes = counts.holes < MOST_HOLES_COUNTED ? counts.holes : MOST_HOLES_COUNTED;
    return in_hand + hole_score * (float)holes - work - clutter;
}
