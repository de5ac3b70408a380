/* Where tiles fall. Each cell leads to at most one other, the next below it or the far end of its
 * portal, and at most one leads to it, so the cells form lanes. A cell's depth grows along its
 * lane, and a tile may slide only to a deeper cell. Every move thus goes deeper, and falling ends
 * even where a portal leads back up beside its own lane. */
#include "stage.h"

enum { NOWHERE = -1, NO_EXIT = 2 * PAWL_BOARD_MAX_CELLS };

typedef struct Links {
    int16_t next[PAWL_BOARD_MAX_CELLS];
    bool fed[PAWL_BOARD_MAX_CELLS];
    int16_t depth[PAWL_BOARD_MAX_CELLS];
} Links;

static void add_slot(SlotSet *set, int slot)
{
    set->words[slot / 64] |= UINT64_C(1) << slot % 64;
}

static bool in_play(const Stage *stage, int slot)
{
    return stage->undealt.tiles[slot] != PAWL_TILE_VOID;
}

static void link_cells(Stage *stage, Links *links)
{
    const PawlStage *content = &stage->content;
    int slots = content->rows * stage->stride;
    for (size_t i = 0; i < content->portal_count; i++) {
        add_slot(&stage->flow.far_ends, slot_of(stage, content->portals[i].to));
    }
    for (int slot = 0; slot < slots; slot++) {
        int below = slot + stage->stride;
        while (below < slots && !in_play(stage, below)) {
            below += stage->stride;
        }
        bool leads =
            in_play(stage, slot) && below < slots && !slot_set_has(&stage->flow.far_ends, below);
        links->next[slot] = (int16_t)(leads ? below : NOWHERE);
    }
    for (size_t i = 0; i < content->portal_count; i++) {
        links->next[slot_of(stage, content->portals[i].from)] =
            (int16_t)slot_of(stage, content->portals[i].to);
    }
    for (int slot = 0; slot < slots; slot++) {
        if (links->next[slot] != NOWHERE) {
            links->fed[links->next[slot]] = true;
        }
    }
}

static void attach_spawners(Stage *stage, Lane *lane, int column)
{
    static const uint32_t nothing[PAWL_TILE_LAST_REGULAR + 1];
    lane->draws = &stage->draws;
    for (size_t i = 0; i < stage->content.spawner_count; i++) {
        const PawlStageSpawner *spawner = &stage->content.spawners[i];
        if (spawner->columns >> column & 1) {
            DrawTable *table = memcmp(spawner->weights, nothing, sizeof nothing) != 0
                                   ? pawl_arena_alloc(&stage->arena, 1, sizeof *table)
                                   : NULL;
            if (table) {
                pawl_stage_prepare_draws(table, spawner->weights);
            }
            lane->draws = table;
            lane->dropper = spawner->element ? spawner : NULL;
        }
    }
}

static void add_lane(Stage *stage, Links *links, int top)
{
    Flow *flow = &stage->flow;
    Lane *lane = &flow->lanes[flow->lane_count];
    lane->first = lane->end = flow->lane_count++ ? lane[-1].end : 0;
    int depth = 0;
    for (int slot = top, up = OFF_BOARD; slot != NOWHERE; up = slot, slot = links->next[slot]) {
        int row = slot / stage->stride;
        depth = row > depth ? row : depth;
        links->depth[slot] = (int16_t)depth++;
        flow->slots[lane->end++] = (uint8_t)slot;
        add_slot(&lane->cells, slot);
        lane->has_portal |= slot_set_has(&flow->far_ends, slot);
        flow->lane_of[slot] = (uint8_t)(lane - flow->lanes);
        flow->up[slot] = (uint16_t)up;
        flow->down[slot] = (uint16_t)(links->next[slot] == NOWHERE ? OFF_BOARD : links->next[slot]);
        if (up != slot - stage->stride) {
            add_slot(&flow->breaks, slot);
        }
    }
    if (stage->content.diagonal_falls && depth > flow->most_moves) {
        flow->most_moves = depth;
    }
    attach_spawners(stage, lane, top % stage->stride);
}

/* A stage that names no exit has one at the foot of each lane. */
static void find_exits(Stage *stage)
{
    Flow *flow = &stage->flow;
    bool named = memchr(stage->content.exits, true, sizeof stage->content.exits) != NULL;
    for (const Lane *lane = flow->lanes; lane < flow->lanes + flow->lane_count; lane++) {
        int distance = NO_EXIT;
        for (int i = lane->end - 1; i >= lane->first; i--, distance++) {
            PawlBoardCell cell = cell_of(stage, flow->slots[i]);
            bool *is_exit = &stage->content.exits[cell.row][cell.column];
            *is_exit |= !named && i == lane->end - 1;
            if (*is_exit) {
                add_slot(&flow->exits, flow->slots[i]);
                distance = 0;
            }
            flow->to_exit[flow->slots[i]] = (uint16_t)distance;
        }
    }
}

static void find_slides(Stage *stage, const Links *links)
{
    for (int slot = stage->stride; slot < stage->content.rows * stage->stride; slot++) {
        for (int side = -1; side <= 1; side += 2) {
            int column = slot % stage->stride + side;
            int source = slot - stage->stride + side;
            if (column >= 0 && column < stage->content.columns && in_play(stage, slot) &&
                in_play(stage, source) && links->depth[source] < links->depth[slot]) {
                add_slot(side < 0 ? &stage->flow.from_left : &stage->flow.from_right, slot);
            }
        }
    }
}

void pawl_stage_prepare_flow(Stage *stage)
{
    Links links = {0};
    link_cells(stage, &links);
    stage->flow.most_moves = 1 + 2 * (int)stage->content.portal_count;
    for (PawlBoardCell cell = {0}; cell.column < stage->content.columns; cell.column++) {
        for (cell.row = 0; cell.row < stage->content.rows; cell.row++) {
            int slot = slot_of(stage, cell);
            if (in_play(stage, slot) && !links.fed[slot]) {
                add_lane(stage, &links, slot);
            }
        }
    }
    find_exits(stage);
    if (stage->content.diagonal_falls) {
        find_slides(stage, &links);
    }
}
