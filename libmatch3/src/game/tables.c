/* A board in a state block. What version 2 adds to it is a table of its own, so that a game in a
 * version 1 stage has the rows, saves and hashes of that version. */
#include "game.h"

#include <pawl/core/text.h>

static const PawlField board_fields[] = {
    PAWL_FIELD(PawlBoard, random, PAWL_U64),
    PAWL_FIELD(PawlBoard, moves_left, PAWL_U32),
    PAWL_FIELD(PawlBoard, turns, PAWL_U32),
    PAWL_FIELD(PawlBoard, shuffles, PAWL_U32),
    PAWL_FIELD(PawlBoard, next_id, PAWL_U32),
    PAWL_FIELD_RANGE(PawlBoard, outcome, PAWL_U8, PAWL_BOARD_PLAYING, PAWL_BOARD_STUCK),
    PAWL_FIELD_RANGE(PawlBoard, max_passes, PAWL_U8, 1, PAWL_BOARD_MAX_PASSES),
    PAWL_FIELD(PawlBoard, padding, PAWL_PADDING),
    PAWL_FIELD(PawlBoard, collected, PAWL_U32),
    PAWL_FIELD_RANGE(PawlBoard, tiles, PAWL_I8, PAWL_TILE_BLOCKER, PAWL_TILE_LAST_ELEMENT),
    PAWL_FIELD(PawlBoard, ids, PAWL_U32),
};
static const PawlRowType board_type = {.name = "PawlBoard",
                                       .size = VERSION_1_BOARD_SIZE,
                                       .fields = board_fields,
                                       .field_count = PAWL_COUNT(board_fields),
                                       .version = 1};

/* clang-format off */
#define PROGRESS_FIELD(member, type) \
    {#member, offsetof(PawlBoard, member) - VERSION_1_BOARD_SIZE, sizeof(((PawlBoard *)0)->member), type}
/* clang-format on */

static const PawlField progress_fields[] = {
    PROGRESS_FIELD(score, PAWL_U32),       PROGRESS_FIELD(stars, PAWL_U32),
    PROGRESS_FIELD(added_moves, PAWL_U32), PROGRESS_FIELD(bonus_moves, PAWL_U32),
    PROGRESS_FIELD(removed, PAWL_U32),     PROGRESS_FIELD(dropped, PAWL_U32),
    PROGRESS_FIELD(under, PAWL_I8),        PROGRESS_FIELD(over, PAWL_I8),
    PROGRESS_FIELD(hits, PAWL_U8),
};
static const PawlRowType progress_type = {.name = "PawlBoardProgress",
                                          .size = sizeof(PawlBoard) - VERSION_1_BOARD_SIZE,
                                          .fields = progress_fields,
                                          .field_count = PAWL_COUNT(progress_fields),
                                          .version = 1};

static PawlTable *add_row(PawlMatch3 *game, const char *name, const PawlRowType *type,
                          PawlError *error)
{
    const PawlTableDesc desc = {name, type, .capacity = 1, .count = 1, .fixed = true};
    return pawl_state_add_table(game->state, &desc, error);
}

bool pawl_match3_add_tables(PawlMatch3 *game, PawlError *error)
{
    game->table = add_row(game, "board", &board_type, error);
    if (game->table && game->desc.stage->version > 1) {
        game->progress = add_row(game, "progress", &progress_type, error);
        return game->progress != NULL;
    }
    return game->table != NULL;
}

void pawl_match3_read_tables(const PawlMatch3 *game, const PawlState *state, PawlBoard *board)
{
    memcpy(board, pawl_state_table(state, game->table->index)->rows, board_type.size);
    if (game->progress) {
        memcpy((char *)board + board_type.size,
               pawl_state_table(state, game->progress->index)->rows, progress_type.size);
    }
}

void pawl_match3_write_tables(PawlMatch3 *game)
{
    memcpy(game->table->rows, &game->board, board_type.size);
    if (game->progress) {
        memcpy(game->progress->rows, (char *)&game->board + board_type.size, progress_type.size);
    }
}

static const char *table_with(const PawlMatch3 *game, const char *path)
{
    for (size_t i = 0; game->progress && i < PAWL_COUNT(progress_fields); i++) {
        if (pawl_starts_with(path, progress_fields[i].name)) {
            return game->progress->name;
        }
    }
    return game->table->name;
}

bool pawl_match3_check_tables(void *game, const PawlState *candidate, PawlError *error)
{
    const PawlMatch3Desc *desc = &((const PawlMatch3 *)game)->desc;
    PawlBoard board = {0};
    pawl_match3_read_tables(game, candidate, &board);
    PawlError fault = {0};
    if (board.max_passes != desc->max_passes) {
        pawl_fail(&fault, PAWL_CAUSE_CONTENT, "max_passes", "this game is set to %u passes, not %u",
                  desc->max_passes, board.max_passes);
    } else if (pawl_board_check(&board, desc->stage, &fault)) {
        return true;
    }
    char path[sizeof fault.path];
    pawl_format(path, sizeof path, "%s[0].%s", table_with(game, fault.path), fault.path);
    return pawl_fail(error, fault.cause, path, "%s", fault.message);
}
