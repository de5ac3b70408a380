/* Pho Logic's files have keys that do not affect play. Each is ignored while its value matches what
 * the game does, and gets a warning otherwise. None of this is ever an error. */
#include "stage.h"

#include <pawl/core/json.h>
#include <pawl/core/text.h>

#include <jansson.h>

static bool is_string(const PawlJson *place, const char *text)
{
    return json_is_string(place->value) && strcmp(json_string_value(place->value), text) == 0;
}

/* `usual` is the value that matches what the game does, or NULL. */
static void warn_unless(const PawlJson *object, const char *key, const char *usual,
                        const char *truth)
{
    PawlJson place = pawl_json_member(object, key);
    if (place.value && !(usual && is_string(&place, usual))) {
        pawl_json_report(&place, NULL, PAWL_WARNING, "%s has no effect: %s", key, truth);
    }
}

static void check_mask(const PawlStage *stage, const PawlJson *mask)
{
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlJson row = pawl_json_item(mask, (size_t)(i / stage->columns));
        PawlJson cell = pawl_json_item(&row, (size_t)(i % stage->columns));
        bool shown = json_is_true(cell.value) || json_number_value(cell.value) > 0;
        bool played = stage->tile_map[i / stage->columns][i % stage->columns] != PAWL_TILE_VOID;
        if (shown != played) {
            pawl_json_report(&cell, NULL, PAWL_WARNING,
                             "the mask has no effect, and this cell is %s: only -1 in tileMap or "
                             "bedMap makes a void",
                             played ? "in play" : "a void");
            return;
        }
    }
}

static void check_grid(const PawlStage *stage, const PawlJson *grid)
{
    const char *const centred = "the board is always centred";
    warn_unless(grid, "layoutStyle", "orthogonal", "cells are always squares");
    PawlJson placement = pawl_json_member(grid, "placement");
    pawl_json_warn_of_unknown_keys(&placement, PAWL_NAMES("anchor", "offset"));
    warn_unless(&placement, "anchor", "center", centred);
    PawlJson offset = pawl_json_member(&placement, "offset");
    if (json_number_value(json_object_get(offset.value, "x")) != 0 ||
        json_number_value(json_object_get(offset.value, "y")) != 0) {
        warn_unless(&placement, "offset", NULL, centred);
    }
    PawlJson shape = pawl_json_member(grid, "shape");
    PawlJson mask = pawl_json_member(&shape, "mask");
    pawl_json_warn_of_unknown_keys(&shape, PAWL_NAMES("type", "mask"));
    if (mask.value) {
        check_mask(stage, &mask);
    } else {
        warn_unless(grid, "shape", NULL, "only -1 in tileMap or bedMap makes a void");
    }
}

static void check_bed(const PawlJson *bed)
{
    const char *const truth = "a bed is only a backdrop";
    if (json_is_true(pawl_json_member(bed, "destructible").value)) {
        warn_unless(bed, "destructible", NULL, truth);
    }
    if (json_number_value(pawl_json_member(bed, "hp").value) != 0) {
        warn_unless(bed, "hp", NULL, truth);
    }
}

static void check_tile(const PawlJson *tile)
{
    warn_unless(tile, "sfxType", NULL, "all tiles sound alike");
}

static void check_blocker(const PawlJson *blocker)
{
    warn_unless(blocker, "clearedBy", "adjacent_regular_match_only",
                "a blocker is broken by one match beside it");
}

static void check_each(const PawlJson *root, const char *key, void (*check)(const PawlJson *item))
{
    PawlJson list = pawl_json_member(root, key);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        check(&item);
    }
}

/* The first bed with an id is the one that is drawn. */
static void check_bed_ids(const PawlStage *stage, const PawlJson *root)
{
    PawlJson list = pawl_json_member(root, "bedTypes");
    json_t *seen = json_object();
    for (size_t i = 0; i < stage->bed_count; i++) {
        char id[16];
        pawl_format(id, sizeof id, "%d", stage->beds[i].id);
        if (json_object_get(seen, id)) {
            PawlJson bed = pawl_json_item(&list, i);
            pawl_json_report(&bed, "id", PAWL_WARNING,
                             "bed %s is listed already, so this has no effect", id);
        } else if (json_object_set_new(seen, id, json_true()) != 0) {
            pawl_issues_add_out_of_memory(root->issues);
            break;
        }
    }
    json_decref(seen);
}

/* Objectives of one type do not add up: the highest target counts. */
static void check_objectives(const PawlStage *stage, const PawlJson *root)
{
    PawlJson list = pawl_json_member(root, "objectives");
    bool wanted[PAWL_OBJECTIVE_SCORE + 1][PAWL_TILE_LAST_ELEMENT + 1] = {0};
    for (size_t i = 0; i < stage->objective_count; i++) {
        int tile = stage->objectives[i].tile;
        bool *seen = &wanted[stage->objectives[i].kind][tile];
        PawlJson objective = pawl_json_item(&list, i);
        if (*seen && !pawl_tile_is_regular(tile)) {
            pawl_json_report(&objective, NULL, PAWL_WARNING,
                             "there is such an objective already; only the highest has an effect");
        } else if (*seen) {
            pawl_json_report(
                &objective, "tileId", PAWL_WARNING,
                "tile %d has an objective already; only the highest target has an effect", tile);
        }
        *seen = true;
    }
}

void pawl_stage_warn_of_unused(const PawlStage *stage, const PawlJson *root)
{
    PawlJson grid = pawl_json_member(root, "grid");
    check_grid(stage, &grid);
    warn_unless(root, "gridRect", NULL, "the game's layout places the board");
    check_each(root, "tiles", check_tile);
    check_each(root, "bedTypes", check_bed);
    check_each(root, "blockerTypes", check_blocker);
    check_bed_ids(stage, root);
    check_objectives(stage, root);
}
