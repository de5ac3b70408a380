#include "stage.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

static void prepare_draws(Stage *stage)
{
    uint64_t total = 0;
    for (size_t i = 0; i < stage->content.tile_count; i++) {
        const PawlTileType *type = &stage->content.tiles[i];
        stage->weights[type->id] = type->weight;
        total += type->weight;
    }
    DrawTable *table = &stage->draws;
    uint64_t so_far = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        so_far += stage->weights[type];
        table->limits[type] =
            so_far == total ? UINT64_MAX : (uint64_t)((double)so_far / (double)total * 0x1p64);
    }
    uint8_t type = 1;
    for (uint64_t top = 0; top < PAWL_COUNT(table->guide); top++) {
        while (!stage->weights[type] || top << (64 - GUIDE_BITS) > table->limits[type]) {
            type++;
        }
        table->guide[top] = type;
    }
}

static void prepare_goals(Stage *stage)
{
    uint32_t targets[TILE_LIMIT] = {0};
    for (size_t i = 0; i < stage->content.objective_count; i++) {
        PawlObjective objective = stage->content.objectives[i];
        if (objective.target > targets[objective.tile]) {
            targets[objective.tile] = objective.target;
        }
    }
    float total = 0;
    float types = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        total += (float)stage->weights[type];
        types += stage->weights[type] ? 1.0f : 0.0f;
    }
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (targets[type]) {
            stage->rarities[stage->goal_count] = total / types / (float)stage->weights[type];
            stage->goals[stage->goal_count++] = (PawlObjective){type, targets[type]};
        }
    }
}

static void prepare_undealt_board(Stage *stage)
{
    const PawlStage *content = &stage->content;
    PawlBoard *board = &stage->undealt;
    board->moves_left = content->moves;
    board->max_passes = PAWL_BOARD_DEFAULT_PASSES;
    board->next_id = 1;
    memset(board->tiles, PAWL_TILE_VOID, sizeof board->tiles);
    for (int row = 0; row < content->rows; row++) {
        memcpy(&board->tiles[row * stage->stride], content->tile_map[row], content->columns);
    }
    stage->has_blockers = memchr(board->tiles, PAWL_TILE_BLOCKER, sizeof board->tiles) != NULL;
}

static uint64_t hash_of_play(const Stage *stage)
{
    const PawlStage *content = &stage->content;
    const uint32_t numbers[] = {content->rows, content->columns, content->moves,
                                content->allow_initial_matches};
    uint64_t hash = pawl_hash(numbers, sizeof numbers, 0);
    hash = pawl_hash(stage->undealt.tiles, sizeof stage->undealt.tiles, hash);
    /* A fixed number, so that a new special does not change the hash that saves are bound to. */
    enum { HASHED_WEIGHTS = 106 };
    hash = pawl_hash(stage->weights, HASHED_WEIGHTS * sizeof *stage->weights, hash);
    return pawl_hash(stage->goals, stage->goal_count * sizeof *stage->goals, hash);
}

void pawl_stage_prepare(Stage *stage)
{
    bool narrow = stage->content.rows <= NARROW_SIDE && stage->content.columns <= NARROW_SIDE;
    stage->stride = narrow ? NARROW_SIDE : PAWL_BOARD_MAX_SIDE;
    prepare_draws(stage);
    prepare_goals(stage);
    prepare_undealt_board(stage);
    stage->content.hash = hash_of_play(stage);
}

void pawl_stage_destroy(PawlStage *stage)
{
    if (stage) {
        PawlArena arena = stage_of(stage)->arena;
        pawl_arena_free(&arena);
        pawl_free(arena.allocator, stage);
    }
}

const PawlTileType *pawl_stage_tile_type(const PawlStage *stage, int id)
{
    for (size_t i = 0; i < stage->tile_count; i++) {
        if (stage->tiles[i].id == id) {
            return &stage->tiles[i];
        }
    }
    return NULL;
}

const PawlBedType *pawl_stage_bed_type(const PawlStage *stage, int id)
{
    for (size_t i = 0; i < stage->bed_count; i++) {
        if (stage->beds[i].id == id) {
            return &stage->beds[i];
        }
    }
    return NULL;
}

bool pawl_stage_fail_to_start(const PawlStage *stage, PawlError *error)
{
    if (error) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, "$.tileMap",
                  "the stage cannot start: no opening board was found with a legal move and no "
                  "ready match; check the shape, the fixed tiles and the number of types");
        error->line = stage_of(stage)->map_line;
    }
    return false;
}

bool pawl_stage_fail_at_moves(const PawlStage *stage, PawlError *error, const char *format, ...)
{
    if (error) {
        *error = (PawlError){
            .cause = PAWL_CAUSE_CONTENT, .path = "$.moves", .line = stage_of(stage)->moves_line};
        va_list arguments;
        va_start(arguments, format);
        pawl_format_v(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}
