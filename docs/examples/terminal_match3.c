/* Match-3 in a terminal. Type a swap such as "b3 b4", or just press Enter to play the hint. */
#include <pawl/match3.h>

#include <stdio.h>

static void show(const PawlBoard *board, const PawlStage *stage)
{
    printf("\n   %.*s\n", 2 * stage->columns, "a b c d e f g h i j k l m n o p ");
    for (int row = 0; row < stage->rows; row++) {
        printf("%2d", row + 1);
        for (int column = 0; column < stage->columns; column++) {
            int tile =
                pawl_board_tile(board, stage, (PawlBoardCell){(int16_t)row, (int16_t)column});
            if (pawl_tile_is_regular(tile)) {
                printf(" \033[%dm%d\033[0m", 31 + tile % 6, tile % 10);
            } else {
                printf(" %c", pawl_tile_is_special(tile) ? "-|@*x"[tile - PAWL_TILE_FIRST_SPECIAL]
                                                         : "# "[tile - PAWL_TILE_BLOCKER]);
            }
        }
        putchar('\n');
    }
    for (size_t i = 0; i < stage->objective_count; i++) {
        printf("%u more of type %d; ", pawl_board_needed(board, stage, i),
               stage->objectives[i].tile);
    }
    printf("%u moves left> ", board->moves_left);
}

static void play(PawlMatch3 *game, const PawlStage *stage)
{
    const PawlBoard *board = pawl_match3_board(game);
    for (PawlSwap swap; pawl_board_hint(board, stage, &swap);) {
        show(board, stage);
        char line[64] = "";
        char columns[2];
        short rows[2];
        if (fgets(line, sizeof line, stdin) &&
            sscanf(line, " %c%2hd %c%2hd", &columns[0], &rows[0], &columns[1], &rows[1]) == 4) {
            swap = (PawlSwap){{rows[0] - 1, columns[0] - 'a'}, {rows[1] - 1, columns[1] - 'a'}};
        }
        if (!pawl_match3_swap(game, swap)) {
            puts("That makes no match.");
        }
    }
    printf("\nThe game is %s.\n", pawl_board_outcome_name(board->outcome));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: terminal-match3 STAGE\n");
        return 2;
    }
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(argv[1], NULL, &issues);
    PawlError error = issues.first_error;
    PawlMatch3 *game =
        stage ? pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = 1}, &error) : NULL;
    int status = game ? 0 : 1;
    if (game) {
        play(game, stage);
    } else {
        fprintf(stderr, "%s: %s: %s\n", argv[1], error.path, error.message);
    }
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
    pawl_issues_free(&issues);
    return status;
}
