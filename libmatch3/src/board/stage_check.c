/* Checks that a stage need not pass to be played: of its openings and its sprites. */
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

static void check_sprite(const PawlJson *place, const char *folder, const char *fallback_folder)
{
    const char *file = pawl_json_string(place, NULL, "");
    PawlPath path;
    PawlIssue *issue =
        pawl_stage_find_sprite(file, folder, fallback_folder, &path)
            ? NULL
            : pawl_json_report(place, NULL, PAWL_WARNING,
                               "the file \"%s\" is not found beside the stage%s", file,
                               fallback_folder ? " or among the game's own" : "");
    if (issue) {
        issue->group = "files that are not found";
    }
}

void pawl_stage_check_sprites(const PawlStage *stage, const char *folder,
                              const char *fallback_folder, PawlIssues *issues)
{
    PawlJson root;
    if (!pawl_json_parse(&root, stage->json, stage->json_size, issues)) {
        return;
    }
    for (const char *const *key = PAWL_NAMES("tiles", "bedTypes", "blockerTypes"); *key; key++) {
        PawlJson list = pawl_json_member(&root, *key);
        for (size_t i = 0; i < pawl_json_count(&list); i++) {
            PawlJson item = pawl_json_item(&list, i);
            PawlJson file = pawl_json_member(&item, "file");
            check_sprite(&file, folder, fallback_folder);
        }
    }
    PawlJson elements = pawl_json_member(&root, "elements");
    for (size_t i = 0; i < stage->element_count; i++) {
        PawlJson element = pawl_json_item(&elements, i);
        PawlJson files = pawl_json_member(&element, "files");
        for (size_t hits = 0; hits < pawl_json_count(&files); hits++) {
            PawlJson file = pawl_json_item(&files, hits);
            check_sprite(&file, folder, fallback_folder);
        }
    }
    pawl_json_free(&root);
}
