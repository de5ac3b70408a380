/* From JSON to a stage, reporting every fault. */
#include "read.h"

#include <pawl/core/file.h>
#include <pawl/core/json.h>
#include <pawl/core/text.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

enum { DEFAULT_SIDE = 8 };

static void read_labels(Reader *reader)
{
    const char *key = "unknown";
    char number[32];
    PawlJson id = pawl_json_member(reader->root, "stageId");
    if (json_is_number(id.value)) {
        pawl_format(number, sizeof number, "%" PRId64,
                    pawl_json_int(&id, NULL, INT64_MIN, INT64_MAX, 0));
        key = number;
    } else {
        key = pawl_json_string(&id, NULL, key);
    }
    key = pawl_json_string(reader->root, "stageKey", key);
    const char *name = pawl_json_string(reader->root, "name", "stage");
    reader->stage->key = pawl_arena_copy_string(reader->arena, key);
    reader->stage->name = pawl_arena_copy_string(reader->arena, name);
}

/* 0 if the side is wrong. */
static int read_side(const PawlJson *grid, const char *key)
{
    if (!pawl_json_has(grid, key)) {
        return DEFAULT_SIDE;
    }
    int64_t side = pawl_json_int(grid, key, 1, INT64_MAX, 0);
    if (side > PAWL_BOARD_MAX_SIDE) {
        pawl_json_report(grid, key, PAWL_ERROR, "%" PRId64 " %s are past the limit of %d x %d",
                         side, key, PAWL_BOARD_MAX_SIDE, PAWL_BOARD_MAX_SIDE);
        return 0;
    }
    return (int)side;
}

static void read_grid(Reader *reader)
{
    PawlJson grid = pawl_json_object(reader->root, "grid");
    pawl_json_warn_of_unknown_keys(
        &grid, PAWL_NAMES("rows", "columns", "layoutStyle", "placement", "shape"));
    if (grid.value || !pawl_json_has(reader->root, "grid")) {
        reader->stage->rows = read_side(&grid, "rows");
        reader->stage->columns = read_side(&grid, "columns");
    }
}

static uint32_t read_weight(const PawlJson *tile, int id)
{
    int32_t weight = required_int(tile, "weight", pawl_tile_is_regular(id) ? 1 : 0, INT32_MAX);
    if (pawl_tile_is_special(id) && weight > 0) {
        pawl_json_report(tile, "weight", PAWL_ERROR,
                         "tile %d is a special, which is never drawn, so its weight must be 0", id);
    }
    return (uint32_t)weight;
}

/* Without a name, a regular is called after its sprite: "sprites/egg_coffee.png" is "egg coffee".
 */
static const char *read_tile_name(Reader *reader, const PawlJson *item, const PawlTileType *tile)
{
    const char *given = reader->stage->version > 1 ? pawl_json_string(item, "name", NULL) : NULL;
    if (given || !pawl_tile_is_regular(tile->id) || !tile->file) {
        return given ? pawl_arena_copy_string(reader->arena, given) : NULL;
    }
    char name[64];
    const char *file = pawl_path_name(tile->file);
    size_t length = strcspn(file, ".");
    if (length && length < sizeof name) {
        pawl_format(name, sizeof name, "%.*s", (int)length, file);
    } else {
        pawl_format(name, sizeof name, "type %d", tile->id);
    }
    for (char *gap = name; (gap = strchr(gap, '_'));) {
        *gap = ' ';
    }
    return pawl_arena_copy_string(reader->arena, name);
}

static void read_tiles(Reader *reader)
{
    PawlStage *stage = reader->stage;
    PawlJson list = pawl_json_array(reader->root, "tiles");
    PawlTileType *tiles = pawl_arena_alloc(reader->arena, TILE_LIMIT, sizeof *tiles);
    stage->tiles = tiles;
    bool has_regular = false;
    for (size_t i = 0; tiles && i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_object_item(&list, i);
        pawl_json_warn_of_unknown_keys(&item, PAWL_NAMES("id", "file", "weight", "sfxType",
                                                         stage->version > 1 ? "name" : NULL));
        PawlTileType tile = {.id = required_int(&item, "id", 1, PAWL_TILE_LAST_SPECIAL)};
        tile.file = required_string(reader, &item, "file");
        tile.name = read_tile_name(reader, &item, &tile);
        tile.weight = read_weight(&item, tile.id);
        has_regular |= pawl_tile_is_regular(tile.id);
        if (pawl_stage_tile_type(stage, tile.id)) {
            pawl_json_report(&item, "id", PAWL_ERROR, "tile %d is listed twice", tile.id);
        } else if (tile.id != FAULTY) {
            tiles[stage->tile_count++] = tile;
        }
    }
    if (tiles && !has_regular) {
        pawl_json_report(&list, NULL, PAWL_ERROR,
                         "no regular tile type is listed (an id from 1 to %d)",
                         PAWL_TILE_LAST_REGULAR);
    }
}

static void read_bed_types(Reader *reader)
{
    PawlJson list = pawl_json_array(reader->root, "bedTypes");
    size_t count = pawl_json_count(&list);
    PawlBedType *beds = pawl_arena_alloc(reader->arena, count, sizeof *beds);
    reader->stage->beds = beds;
    reader->stage->bed_count = beds ? count : 0;
    for (size_t i = 0; beds && i < count; i++) {
        PawlJson item = pawl_json_object_item(&list, i);
        pawl_json_warn_of_unknown_keys(&item,
                                       PAWL_NAMES("id", "file", "name", "destructible", "hp"));
        beds[i].id = required_int(&item, "id", FAULTY + 1, INT32_MAX);
        beds[i].file = required_string(reader, &item, "file");
        /* These have no effect, but a wrong type is still a fault. */
        pawl_json_string(&item, "name", NULL);
        pawl_json_bool(&item, "destructible", false);
        pawl_json_double(&item, "hp", 0);
    }
}

static void read_blocker_types(Reader *reader)
{
    PawlJson list = pawl_json_array(reader->root, "blockerTypes");
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_object_item(&list, i);
        pawl_json_warn_of_unknown_keys(&item, PAWL_NAMES("id", "name", "file", "clearedBy"));
        int32_t id = required_int(&item, "id", FAULTY + 1, INT32_MAX);
        required_string(reader, &item, "name");
        const char *file = required_string(reader, &item, "file");
        if (id == PAWL_TILE_BLOCKER && reader->describes_blocker) {
            pawl_json_report(&item, NULL, PAWL_WARNING,
                             "there is one kind of blocker, so those before this have no effect");
        }
        if (id == PAWL_TILE_BLOCKER) {
            reader->stage->blocker_file = file;
            reader->describes_blocker = true;
        } else if (id != FAULTY) {
            pawl_json_report(&item, "id", PAWL_ERROR, "a blocker's id must be -2, but is %d", id);
        }
    }
}

typedef void CellReader(Reader *reader, const PawlJson *cell, int row, int column);

static void read_bed(Reader *reader, const PawlJson *cell, int row, int column)
{
    int32_t bed = required_int(cell, NULL, PAWL_TILE_VOID, INT32_MAX);
    if (bed > 0 && !pawl_stage_bed_type(reader->stage, bed)) {
        pawl_json_report(cell, NULL, PAWL_ERROR, "bed %d is not in bedTypes", bed);
    }
    reader->stage->bed_map[row][column] = bed;
    if (bed == PAWL_TILE_VOID) {
        reader->stage->tile_map[row][column] = PAWL_TILE_VOID;
    }
}

/* Runs after the beds have been read. */
static void read_tile(Reader *reader, const PawlJson *cell, int row, int column)
{
    PawlStage *stage = reader->stage;
    int32_t tile = required_int(cell, NULL, PAWL_TILE_BLOCKER, INT32_MAX);
    if (tile > 0 && !pawl_stage_tile_type(stage, tile)) {
        pawl_json_report(cell, NULL, PAWL_ERROR, "the fixed tile %d is not in tiles", tile);
    } else if (tile == PAWL_TILE_VOID || stage->bed_map[row][column] == PAWL_TILE_VOID) {
        if (tile > 0 || tile == PAWL_TILE_BLOCKER) {
            pawl_json_report(cell, NULL, PAWL_WARNING,
                             "this has no effect: bedMap makes the cell a void");
        }
        stage->tile_map[row][column] = PAWL_TILE_VOID;
        stage->bed_map[row][column] = PAWL_TILE_VOID;
    } else if (tile != FAULTY) {
        stage->tile_map[row][column] = (int8_t)tile;
    }
    if (stage->tile_map[row][column] == PAWL_TILE_BLOCKER) {
        reader->has_blocker = true;
        if (!reader->describes_blocker) {
            pawl_json_report(cell, NULL, PAWL_ERROR,
                             "this is a blocker, but blockerTypes has no id -2");
        }
    }
}

/* How many of a list's items to read, after comparing their number with the grid's. */
static int check_length(const PawlJson *list, int wanted, const char *what)
{
    size_t count = pawl_json_count(list);
    if (list->value && wanted && count != (size_t)wanted) {
        pawl_json_report(list, NULL, PAWL_ERROR, "the grid has %d %s, but this has %zu", wanted,
                         what, count);
    }
    return count < PAWL_BOARD_MAX_SIDE ? (int)count : PAWL_BOARD_MAX_SIDE;
}

static void read_map(Reader *reader, const PawlJson *place, CellReader *read_cell)
{
    PawlJson rows = pawl_json_array(place, NULL);
    int row_count = check_length(&rows, reader->stage->rows, "rows");
    for (int row = 0; row < row_count; row++) {
        PawlJson item = pawl_json_item(&rows, row);
        pawl_json_require(&item, NULL);
        PawlJson cells = pawl_json_array(&item, NULL);
        int column_count = check_length(&cells, reader->stage->columns, "columns");
        for (int column = 0; column < column_count; column++) {
            PawlJson cell = pawl_json_item(&cells, column);
            read_cell(reader, &cell, row, column);
        }
    }
}

static void read_maps(Reader *reader)
{
    PawlJson beds = pawl_json_member(reader->root, "bedMap");
    read_map(reader, &beds, read_bed);

    PawlJson tiles = pawl_json_member(reader->root, "tileMap");
    PawlJson cells = pawl_json_member(&tiles, "cells");
    bool wrapped = json_is_object(tiles.value);
    if (wrapped) {
        pawl_json_warn_of_unknown_keys(&tiles, PAWL_NAMES("cells"));
        pawl_json_require(&tiles, "cells");
    }
    read_map(reader, wrapped ? &cells : &tiles, read_tile);
}

/* Version 1 does not say what type these keys have, so only a later version is an error. */
static bool read_version(Reader *reader, const char *key)
{
    PawlJson version = pawl_json_member(reader->root, key);
    const char *text = json_string_value(version.value);
    long spelt = text && !text[strspn(text, "0123456789.")] ? strtol(text, NULL, 10) : 0;
    if (spelt > PAWL_STAGE_VERSION) {
        pawl_json_report(&version, NULL, PAWL_ERROR,
                         "the stage has format version %s, but this program reads up to version %d",
                         text, PAWL_STAGE_VERSION);
    } else if (spelt > 1) {
        pawl_json_report(&version, NULL, PAWL_ERROR, "write the version as a number, unquoted");
    } else if (version.value && !json_is_number(version.value)) {
        pawl_json_report(&version, NULL, PAWL_WARNING, "%s has no effect unless it is a number",
                         key);
        return true;
    }
    if (json_number_value(version.value) > 1) {
        reader->stage->version = PAWL_STAGE_VERSION;
    }
    return !text && pawl_json_check_version(reader->root, key, "stage", PAWL_STAGE_VERSION);
}

#define VERSION_2_KEYS "rules", "elements", "diagonalFalls", "portals", "exits", "spawners", "stars"

static void warn_of_version_2_keys(const PawlJson *root)
{
    for (const char *const *key = PAWL_NAMES(VERSION_2_KEYS); *key; key++) {
        if (pawl_json_has(root, *key)) {
            pawl_json_report(root, *key, PAWL_WARNING,
                             "%s has no effect unless the stage says \"version\": 2", *key);
        }
    }
}

static void read_stage(Reader *reader)
{
    const PawlJson *root = reader->root;
    reader->stage->version = 1;
    if (!read_version(reader, "version") || !read_version(reader, "schemaVersion")) {
        return;
    }
    pawl_json_warn_of_unknown_keys(
        root, PAWL_NAMES("stageKey", "stageId", "name", "grid", "tiles", "bedTypes", "blockerTypes",
                         "bedMap", "tileMap", "spawnRules", "moves", "objectives", "version",
                         "schemaVersion", "difficulty", "gridRect", VERSION_2_KEYS));
    read_labels(reader);
    read_grid(reader);
    PawlJson spawn_rules = pawl_json_object(root, "spawnRules");
    pawl_json_warn_of_unknown_keys(&spawn_rules, PAWL_NAMES("allowInitialMatches"));
    reader->stage->allow_initial_matches =
        pawl_json_bool(&spawn_rules, "allowInitialMatches", true);
    read_tiles(reader);
    read_bed_types(reader);
    read_blocker_types(reader);
    if (reader->arena->failed) {
        return; /* the rest would find its types missing */
    }
    read_maps(reader);
    reader->stage->moves = (uint32_t)required_int(root, "moves", 1, INT32_MAX);
    if (reader->stage->version > 1) {
        pawl_stage_read_features(reader);
    } else {
        warn_of_version_2_keys(root);
    }
    pawl_stage_read_objectives(reader);
    if (!reader->stage->objective_count && !reader->has_blocker) {
        pawl_json_report(root, "objectives", PAWL_ERROR,
                         "there is nothing to win: no objective and no blocker");
    }
}

static void keep_text(Stage *stage, const char *json, size_t size)
{
    char *copy = pawl_arena_alloc(&stage->arena, size + 1, 1);
    if (copy) {
        stage->content.json = memcpy(copy, json, size);
        stage->content.json_size = size;
    }
}

static void keep_places(Stage *stage, const PawlJson *root)
{
    PawlJson map = pawl_json_member(root, "tileMap");
    PawlJson moves = pawl_json_member(root, "moves");
    stage->map_line = pawl_json_line(&map);
    stage->moves_line = pawl_json_line(&moves);
    stage->map_is_wrapped = json_is_object(map.value);
}

static PawlStage *parse(const char *json, size_t size, const PawlAllocator *allocator,
                        PawlIssues *issues)
{
    size_t earlier_errors = issues->errors;
    PawlJson root;
    if (!pawl_json_parse(&root, json, size, issues)) {
        return NULL;
    }
    Stage *stage = pawl_alloc(allocator, 1, sizeof *stage);
    if (stage) {
        stage->arena.allocator = allocator;
        keep_text(stage, json, size);
    }
    if (stage && !stage->arena.failed) {
        read_stage(&(Reader){.stage = &stage->content, .arena = &stage->arena, .root = &root});
    }
    if (stage && !stage->arena.failed && issues->errors == earlier_errors) {
        pawl_stage_warn_of_unused(&stage->content, &root);
        keep_places(stage, &root);
        pawl_stage_prepare(stage, pawl_stage_best_stride(&stage->content));
        pawl_stage_check_portal_loops(stage, &root);
    }
    pawl_json_free(&root);
    if (!stage || stage->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (!stage || issues->errors != earlier_errors) {
        pawl_stage_destroy((PawlStage *)stage);
        return NULL;
    }
    return &stage->content;
}

PawlStage *pawl_stage_parse(const char *json, size_t size, const PawlAllocator *allocator,
                            PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlIssues unwanted = {.allocator = allocator};
    PawlStage *stage = parse(json, size, allocator, issues ? issues : &unwanted);
    pawl_issues_free(&unwanted);
    return stage;
}

PawlStage *pawl_stage_load(const char *path, const PawlAllocator *allocator, PawlIssues *issues)
{
    PawlBuffer text = {.allocator = allocator};
    PawlError error = {0};
    PawlStage *stage = NULL;
    if (pawl_file_read(path, &text, &error)) {
        stage = pawl_stage_parse(text.data, text.size, allocator, issues);
    } else if (issues) {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return stage;
}
