/* Checks that a stage need not pass to be played: of its openings, its blockers and its sprites. */
#include "../stage/stage.h"

#include <pawl/core/json.h>
#include <pawl/core/path.h>
#include <pawl/core/text.h>

enum { OPENINGS_CHECKED = 32 };

void pawl_stage_check_openings(const PawlStage *stage, PawlIssues *issues)
{
    PawlError error = {0};
    int failures = 0;
    for (int seed = 0; seed < OPENINGS_CHECKED; seed++) {
        PawlBoard board;
        failures += !pawl_board_open(&board, stage, seed, &error);
    }
    if (failures == OPENINGS_CHECKED) {
        pawl_issues_add_error(issues, &error);
    } else if (failures) {
        PawlError warning = error;
        pawl_format(warning.message, sizeof warning.message, "with %d of %d seeds, %s", failures,
                    OPENINGS_CHECKED, error.message);
        pawl_issues_add_detail(issues, PAWL_WARNING, &warning);
    }
}

/* The cells that can hold a tile, now or once the blockers that can be broken are gone. */
typedef struct OpenCells {
    bool at[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
} OpenCells;

static bool is_open(const OpenCells *open, int row, int column)
{
    return row >= 0 && row < PAWL_BOARD_MAX_SIDE && column >= 0 && column < PAWL_BOARD_MAX_SIDE &&
           open->at[row][column];
}

static bool is_block_open(const OpenCells *open, int top, int left, int height, int width)
{
    bool all = true;
    for (int i = 0; i < height * width; i++) {
        all &= is_open(open, top + i / width, left + i % width);
    }
    return all;
}

/* Whether a line or a square could cover the cell. */
static bool can_be_matched(const OpenCells *open, int row, int column)
{
    static const struct {
        int height, width;
    } matches[] = {{1, 3}, {3, 1}, {2, 2}};
    for (size_t k = 0; k < PAWL_COUNT(matches); k++) {
        int height = matches[k].height;
        int width = matches[k].width;
        for (int i = 0; i < height * width; i++) {
            if (is_block_open(open, row - i / width, column - i % width, height, width)) {
                return true;
            }
        }
    }
    return false;
}

static bool can_be_broken(const OpenCells *open, int row, int column)
{
    return can_be_matched(open, row - 1, column) || can_be_matched(open, row + 1, column) ||
           can_be_matched(open, row, column - 1) || can_be_matched(open, row, column + 1);
}

static OpenCells break_all_that_can_be(const PawlStage *stage)
{
    OpenCells open = {0};
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < stage->rows * stage->columns; i++) {
            int row = i / stage->columns;
            int column = i % stage->columns;
            int8_t tile = stage->tile_map[row][column];
            if (!open.at[row][column] && tile != PAWL_TILE_VOID &&
                (tile != PAWL_TILE_BLOCKER || can_be_broken(&open, row, column))) {
                changed = open.at[row][column] = true;
            }
        }
    }
    return open;
}

void pawl_stage_check_blockers(const PawlStage *stage, PawlIssues *issues)
{
    size_t first = issues->count;
    OpenCells open = break_all_that_can_be(stage);
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        int row = i / stage->columns;
        int column = i % stage->columns;
        if (stage->tile_map[row][column] == PAWL_TILE_BLOCKER && !open.at[row][column]) {
            char path[48];
            pawl_format(path, sizeof path, "$.tileMap%s[%d][%d]",
                        stage_of(stage)->map_is_wrapped ? ".cells" : "", row, column);
            pawl_issues_add(issues, PAWL_ERROR, path,
                            "the stage cannot be won: no match can be made beside the blocker at "
                            "row %d, column %d, counted from 0",
                            row, column);
        }
    }
    pawl_json_locate_issues(issues, first, stage->json, stage->json_size);
}

bool pawl_stage_find_sprite(const char *file, const char *folder, const char *fallback_folder,
                            PawlPath *path)
{
    *path = pawl_path_join(folder, file);
    if (file[0] && fallback_folder && !pawl_path_exists(path->text)) {
        PawlPath fallback = pawl_path_join(fallback_folder, file);
        *path = pawl_path_exists(fallback.text) ? fallback : *path;
    }
    return file[0] && pawl_path_exists(path->text);
}

static void check_sprites(const PawlJson *list, const char *folder, const char *fallback_folder)
{
    for (size_t i = 0; i < pawl_json_count(list); i++) {
        PawlJson item = pawl_json_item(list, i);
        const char *file = pawl_json_string(&item, "file", "");
        PawlPath path;
        PawlIssue *issue =
            pawl_stage_find_sprite(file, folder, fallback_folder, &path)
                ? NULL
                : pawl_json_report(&item, "file", PAWL_WARNING,
                                   "the file \"%s\" is not found beside the stage%s", file,
                                   fallback_folder ? " or among the game's own" : "");
        if (issue) {
            issue->group = "files that are not found";
        }
    }
}

void pawl_stage_check_sprites(const PawlStage *stage, const char *folder,
                              const char *fallback_folder, PawlIssues *issues)
{
    static const char *const lists[] = {"tiles", "bedTypes", "blockerTypes"};
    PawlJson root;
    if (!pawl_json_parse(&root, stage->json, stage->json_size, issues)) {
        return;
    }
    for (size_t i = 0; i < PAWL_COUNT(lists); i++) {
        PawlJson list = pawl_json_member(&root, lists[i]);
        check_sprites(&list, folder, fallback_folder);
    }
    pawl_json_free(&root);
}
