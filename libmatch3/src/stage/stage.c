#include "stage.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

void pawl_stage_prepare_draws(DrawTable *table, const uint32_t *weights)
{
    uint64_t total = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        total += weights[type];
    }
    uint64_t so_far = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        so_far += weights[type];
        table->limits[type] =
            so_far == total ? UINT64_MAX : (uint64_t)((double)so_far / (double)total * 0x1p64);
    }
    uint8_t type = 1;
    for (uint64_t top = 0; top < PAWL_COUNT(table->guide); top++) {
        while (!weights[type] || top << (64 - GUIDE_BITS) > table->limits[type]) {
            type++;
        }
        table->guide[top] = type;
    }
}

static void add_other_goal(Stage *stage, PawlObjective objective)
{
    for (int i = 0; i < stage->other_goal_count; i++) {
        PawlObjective *goal = &stage->other_goals[i];
        if (goal->kind == objective.kind && goal->tile == objective.tile) {
            goal->target = objective.target > goal->target ? objective.target : goal->target;
            return;
        }
    }
    stage->other_goals[stage->other_goal_count++] = objective;
}

static void prepare_goals(Stage *stage)
{
    uint32_t targets[TILE_LIMIT] = {0};
    for (size_t i = 0; i < stage->content.objective_count; i++) {
        PawlObjective objective = stage->content.objectives[i];
        if (!pawl_tile_is_regular(objective.tile)) {
            add_other_goal(stage, objective);
        } else if (objective.target > targets[objective.tile]) {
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
            stage->goals[stage->goal_count++] = (TypeGoal){type, targets[type]};
        }
    }
}

static void note_traits(Traits *traits, const PawlStageElement *element)
{
    ElementSet bit = element_bit(element->id);
    bool holds = element->layer != PAWL_STAGE_LAYER_UNDER;
    traits->in_layer[element->layer] |= bit;
    traits->pinning |= holds && !element->falls ? bit : 0;
    traits->unswappable |= holds && !element->swaps ? bit : 0;
    traits->hiding |= element->layer == PAWL_STAGE_LAYER_OVER && !element->matches ? bit : 0;
    traits->matching |= element->type ? bit : 0;
    traits->spreading |= element->spreads ? bit : 0;
    traits->hit_by_effects |= element->damaged_by & PAWL_HIT_BY_EFFECT ? bit : 0;
    traits->hit_by_neighbours |= element->damaged_by & PAWL_HIT_BY_NEIGHBOUR ? bit : 0;
    traits->delivered |= element->damaged_by & PAWL_HIT_BY_EXIT ? bit : 0;
}

static void place_element(Stage *stage, const PawlStageElement *element)
{
    for (PawlBoardCell cell = {0}; cell.row < stage->content.rows; cell.row++) {
        for (cell.column = 0; cell.column < stage->content.columns; cell.column++) {
            uint8_t hits = element->map[cell.row][cell.column];
            if (hits) {
                layer_of(&stage->undealt, element->layer)[slot_of(stage, cell)] =
                    (int8_t)element->id;
                stage->undealt.hits[element->layer][slot_of(stage, cell)] = hits;
            }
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
    for (size_t i = 0; i < content->element_count; i++) {
        note_traits(&stage->traits, &content->elements[i]);
        place_element(stage, &content->elements[i]);
    }
}

static uint64_t hash_of_version_2(const Stage *stage, uint64_t hash)
{
    const PawlStage *content = &stage->content;
    hash = pawl_hash(&content->rules, sizeof content->rules, hash + content->diagonal_falls);
    for (size_t i = 0; i < content->element_count; i++) {
        const PawlStageElement *element = &content->elements[i];
        const uint32_t traits[] = {element->layer, element->hits,    element->damaged_by,
                                   element->falls, element->swaps,   element->matches,
                                   element->type,  element->spreads, element->points};
        hash = pawl_hash(traits, sizeof traits, hash);
        hash = pawl_hash(element->map, sizeof element->map, hash);
    }
    for (size_t i = 0; i < content->portal_count; i++) {
        hash = pawl_hash(&content->portals[i], sizeof *content->portals, hash);
    }
    for (size_t i = 0; i < content->spawner_count; i++) {
        hash = pawl_hash(&content->spawners[i], sizeof *content->spawners, hash);
    }
    hash = pawl_hash(content->exits, sizeof content->exits, hash);
    hash = pawl_hash(content->stars, sizeof content->stars, hash);
    return pawl_hash(stage->other_goals, stage->other_goal_count * sizeof(PawlObjective), hash);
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
    hash = pawl_hash(stage->goals, stage->goal_count * sizeof *stage->goals, hash);
    return content->version > 1 ? hash_of_version_2(stage, hash) : hash;
}

/* The stride is the layout of a saved board, so version 1 has only the two that it came with. */
int pawl_stage_best_stride(const PawlStage *content)
{
    if (content->rows <= NARROW_SIDE && content->columns <= NARROW_SIDE) {
        return NARROW_SIDE;
    }
    bool medium = content->rows <= MEDIUM_ROWS && content->columns <= MEDIUM_COLUMNS;
    return medium && content->version > 1 ? MEDIUM_COLUMNS : PAWL_BOARD_MAX_SIDE;
}

void pawl_stage_prepare(Stage *stage, int stride)
{
    stage->stride = stride;
    stage->plain = stage->content.version == 1;
    stage->most_score = stage->plain ? 0 : INT32_MAX;
    stage->steps[0] = 1;
    stage->steps[1] = (uint8_t)stage->stride;
    for (size_t i = 0; i < stage->content.tile_count; i++) {
        stage->weights[stage->content.tiles[i].id] = stage->content.tiles[i].weight;
    }
    pawl_stage_prepare_draws(&stage->draws, stage->weights);
    prepare_goals(stage);
    prepare_undealt_board(stage);
    pawl_stage_prepare_flow(stage);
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

const PawlStageElement *pawl_stage_element(const PawlStage *stage, int id)
{
    bool listed =
        pawl_tile_is_element(id) && (size_t)(id - PAWL_TILE_FIRST_ELEMENT) < stage->element_count;
    return listed ? element_of(stage_of(stage), id) : NULL;
}

const char *pawl_stage_name_of(const PawlStage *stage, int id)
{
    static const char *const specials[PAWL_SPECIAL_COUNT] = {
        "row popper", "column popper", "Sticky Rice Bomb", "Firecracker", "Dragon Fly"};
    const PawlTileType *type = pawl_stage_tile_type(stage, id);
    const PawlStageElement *element = pawl_stage_element(stage, id);
    if (type && type->name) {
        return type->name;
    }
    if (pawl_tile_is_special(id)) {
        return specials[id - PAWL_TILE_FIRST_SPECIAL];
    }
    return element ? element->name : id == PAWL_TILE_BLOCKER ? "blocker" : id ? "tile" : "score";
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
