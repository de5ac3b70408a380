/* A stage's elements: their traits, sprites and maps. */
#include "read.h"

#include <jansson.h>

enum { DEFAULT_POINTS = 50, MOST_POINTS = 100000 };

static const PawlStageElement *find_element(const PawlStage *stage, const char *name)
{
    for (size_t i = 0; i < stage->element_count; i++) {
        if (stage->elements[i].name && strcmp(stage->elements[i].name, name) == 0) {
            return &stage->elements[i];
        }
    }
    return NULL;
}

const PawlStageElement *pawl_stage_read_element_name(const PawlStage *stage, const PawlJson *place,
                                                     const char *key)
{
    pawl_json_require(place, key);
    const char *name = pawl_json_string(place, key, NULL);
    const PawlStageElement *element = name ? find_element(stage, name) : NULL;
    if (name && !element) {
        pawl_json_report(place, key, PAWL_ERROR, "\"%.60s\" is not a name in elements", name);
    }
    return element;
}

static unsigned read_damage(const PawlJson *item)
{
    pawl_json_require(item, "damagedBy");
    PawlJson list = pawl_json_array(item, "damagedBy");
    unsigned flags = 0;
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson cause = pawl_json_item(&list, i);
        pawl_json_require(&cause, NULL);
        int bit =
            pawl_json_choice(&cause, NULL, PAWL_NAMES("match", "neighbour", "effect", "exit"), -1);
        flags |= bit >= 0 ? 1U << bit : 0;
    }
    return flags;
}

static void read_movement(const PawlStage *stage, const PawlJson *item, PawlStageElement *element)
{
    if (element->layer == PAWL_STAGE_LAYER_UNDER) {
        for (const char *const *key = PAWL_NAMES("falls", "swaps", "matches"); *key; key++) {
            if (pawl_json_has(item, *key)) {
                pawl_json_report(item, *key, PAWL_WARNING, "%s has no effect under a tile", *key);
            }
        }
        return;
    }
    element->falls = pawl_json_bool(item, "falls", false);
    element->swaps = pawl_json_bool(item, "swaps", false);
    if (element->layer == PAWL_STAGE_LAYER_OVER) {
        element->matches = pawl_json_bool(item, "matches", true);
    } else if (!json_is_false(pawl_json_member(item, "matches").value)) {
        element->type = (int)pawl_json_int(item, "matches", 1, PAWL_TILE_LAST_REGULAR, 0);
        element->matches = element->type != 0;
    }
    if (element->type && !pawl_stage_tile_type(stage, element->type)) {
        pawl_json_report(item, "matches", PAWL_ERROR, "%d is not a regular type in tiles",
                         element->type);
    }
}

/* Refuses the traits with which a board could never settle, or that contradict each other. */
static void check_traits(const PawlJson *item, const PawlStageElement *element)
{
    bool in_tile_layer = element->layer == PAWL_STAGE_LAYER_TILE;
    if (element->matches && !(element->damaged_by & (PAWL_HIT_BY_MATCH | PAWL_HIT_BY_NEIGHBOUR))) {
        pawl_json_report(
            item, "damagedBy", PAWL_ERROR,
            "a match could stand here for ever: add \"match\", or set matches to false");
    }
    if (element->layer == PAWL_STAGE_LAYER_OVER && element->swaps && !element->matches) {
        pawl_json_report(item, "swaps", PAWL_ERROR,
                         "an element that lets its tile swap must let it match");
    }
    if (element->type && element->spreads) {
        pawl_json_report(item, "spreads", PAWL_ERROR,
                         "an element that matches as a type cannot spread");
    }
    if (element->damaged_by & PAWL_HIT_BY_EXIT && !(in_tile_layer && element->falls)) {
        pawl_json_report(item, "damagedBy", PAWL_ERROR,
                         "only an element of the tile layer that falls can reach an exit");
    }
}

/* The last sprite serves for any further hits. */
static void read_files(Reader *reader, const PawlJson *item, PawlStageElement *element)
{
    PawlJson list = pawl_json_array(item, "files");
    const char *file = "";
    for (size_t i = 0; i < PAWL_STAGE_MAX_HITS; i++) {
        if (i < pawl_json_count(&list)) {
            PawlJson entry = pawl_json_item(&list, i);
            file = required_string(reader, &entry, NULL);
        }
        element->files[i] = file;
    }
    if (pawl_json_count(&list) > (size_t)element->hits) {
        pawl_json_report(&list, NULL, PAWL_WARNING,
                         "there is one sprite for each hit, so those after %d have no effect",
                         element->hits);
    }
}

/* Why the element cannot be put in the cell, or NULL. */
static const char *obstruction(const PawlStage *stage, const PawlStageElement *element, int row,
                               int column)
{
    int tile = (int)stage->tile_map[row][column];
    for (const PawlStageElement *other = stage->elements; other < element; other++) {
        if (other->layer == element->layer && other->map[row][column]) {
            return "has another element in this layer";
        }
    }
    if (tile == PAWL_TILE_VOID) {
        return "is a void";
    }
    if (tile == PAWL_TILE_BLOCKER && element->layer != PAWL_STAGE_LAYER_UNDER) {
        return "is a blocker";
    }
    return tile && element->layer == PAWL_STAGE_LAYER_TILE ? "has a fixed tile" : NULL;
}

static void read_map_row(PawlStage *stage, const PawlJson *place, PawlStageElement *element,
                         int row)
{
    pawl_json_require(place, NULL);
    const char *text = pawl_json_string(place, NULL, NULL);
    size_t good = text ? strspn(text, ".x123456789") : 0;
    if (text && text[good]) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "column %zu must be . for none, x for a whole one, or its hits", good);
        return;
    }
    if (text && good != (size_t)stage->columns) {
        pawl_json_report(place, NULL, PAWL_ERROR, "the grid has %d columns, but this has %zu",
                         stage->columns, good);
        return;
    }
    for (int column = 0; text && column < stage->columns; column++) {
        int hits = text[column] == '.'   ? 0
                   : text[column] == 'x' ? element->hits
                                         : text[column] - '0';
        const char *fault = hits > element->hits ? "has more than the element's hits"
                            : hits               ? obstruction(stage, element, row, column)
                                                 : NULL;
        if (fault) {
            pawl_json_report(place, NULL, PAWL_ERROR, "column %d, counted from 0, %s", column,
                             fault);
        } else if (hits) {
            element->map[row][column] = (uint8_t)hits;
            if (element->layer == PAWL_STAGE_LAYER_TILE) {
                stage->tile_map[row][column] = (int8_t)element->id;
            }
        }
    }
}

static void read_map(PawlStage *stage, const PawlJson *item, PawlStageElement *element)
{
    PawlJson rows = pawl_json_array(item, "map");
    if (!rows.value || !stage->rows || !stage->columns) {
        return;
    }
    if (pawl_json_count(&rows) != (size_t)stage->rows) {
        pawl_json_report(&rows, NULL, PAWL_ERROR, "the grid has %d rows, but this has %zu",
                         stage->rows, pawl_json_count(&rows));
        return;
    }
    for (int row = 0; row < stage->rows; row++) {
        PawlJson place = pawl_json_item(&rows, row);
        read_map_row(stage, &place, element, row);
    }
}

static void read_element(Reader *reader, const PawlJson *item, PawlStageElement *element)
{
    PawlStage *stage = reader->stage;
    size_t errors = item->issues->errors;
    pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("name", "layer", "hits", "damagedBy", "falls",
                                                    "swaps", "matches", "spreads", "points",
                                                    "files", "sound", "map"));
    element->name = required_string(reader, item, "name");
    if (element->name && find_element(stage, element->name)) {
        pawl_json_report(item, "name", PAWL_ERROR, "another element has this name");
    }
    pawl_json_require(item, "layer");
    element->layer = (PawlStageLayer)pawl_json_choice(
        item, "layer", PAWL_NAMES("under", "tile", "over"), PAWL_STAGE_LAYER_TILE);
    element->hits = (int)pawl_json_int(item, "hits", 1, PAWL_STAGE_MAX_HITS, 1);
    element->damaged_by = read_damage(item);
    element->spreads = pawl_json_bool(item, "spreads", false);
    element->points = (uint32_t)pawl_json_int(item, "points", 0, MOST_POINTS, DEFAULT_POINTS);
    element->sound = pawl_arena_copy_string(reader->arena, pawl_json_string(item, "sound", ""));
    read_movement(stage, item, element);
    read_files(reader, item, element);
    if (item->issues->errors == errors) {
        check_traits(item, element);
    }
    read_map(stage, item, element);
}

void pawl_stage_read_elements(Reader *reader)
{
    PawlStage *stage = reader->stage;
    PawlJson list = pawl_json_array(reader->root, "elements");
    size_t count = pawl_json_count(&list);
    if (count > PAWL_STAGE_MAX_ELEMENTS) {
        pawl_json_report(&list, NULL, PAWL_ERROR, "%zu elements are past the limit of %d", count,
                         PAWL_STAGE_MAX_ELEMENTS);
        count = PAWL_STAGE_MAX_ELEMENTS;
    }
    PawlStageElement *elements = pawl_arena_alloc(reader->arena, count, sizeof *elements);
    stage->elements = elements;
    for (size_t i = 0; elements && i < count; i++, stage->element_count++) {
        PawlJson item = pawl_json_object_item(&list, i);
        elements[i].id = PAWL_TILE_FIRST_ELEMENT + (int)i;
        read_element(reader, &item, &elements[i]);
    }
}
