#include "read.h"

static uint32_t count_placed(const PawlStageElement *element)
{
    uint32_t count = 0;
    for (int i = 0; i < PAWL_BOARD_MAX_CELLS; i++) {
        count += element->map[i / PAWL_BOARD_MAX_SIDE][i % PAWL_BOARD_MAX_SIDE] != 0;
    }
    return count;
}

static PawlObjective read_clear(const PawlStage *stage, const PawlJson *item)
{
    pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("type", "element"));
    const PawlStageElement *element = pawl_stage_read_element_name(stage, item, "element");
    if (!element) {
        return (PawlObjective){0};
    }
    for (size_t i = 0; i < stage->spawner_count; i++) {
        if (stage->spawners[i].element == element->id) {
            pawl_json_report(item, "type", PAWL_ERROR,
                             "a spawner drops more of this element, so use \"collect\"");
        }
    }
    uint32_t placed = count_placed(element);
    if (!placed) {
        pawl_json_report(item, "element", PAWL_ERROR, "the element's map has none to clear");
    }
    return (PawlObjective){.tile = element->id, .target = placed, .kind = PAWL_OBJECTIVE_CLEAR};
}

static int read_collected(const PawlStage *stage, const PawlJson *item)
{
    if (stage->version > 1 && pawl_json_has(item, "element")) {
        pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("type", "element", "target"));
        const PawlStageElement *element = pawl_stage_read_element_name(stage, item, "element");
        return element ? element->id : 0;
    }
    pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("type", "tileId", "target"));
    int tile = required_int(item, "tileId", FAULTY + 1, INT32_MAX);
    if (tile != FAULTY && !(pawl_tile_is_regular(tile) && pawl_stage_tile_type(stage, tile))) {
        pawl_json_report(item, "tileId", PAWL_ERROR, "%d is not a regular type in tiles", tile);
    }
    return tile;
}

static PawlObjective read_objective(const PawlStage *stage, const PawlJson *item)
{
    pawl_json_require(item, "type");
    PawlObjective objective = {
        .kind = (PawlObjectiveKind)pawl_json_choice(
            item, "type", PAWL_NAMES("collect", stage->version > 1 ? "clear" : NULL, "score"), 0)};
    if (objective.kind == PAWL_OBJECTIVE_CLEAR) {
        return read_clear(stage, item);
    }
    if (objective.kind == PAWL_OBJECTIVE_COLLECT) {
        objective.tile = read_collected(stage, item);
    } else {
        pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("type", "target"));
    }
    objective.target = (uint32_t)required_int(item, "target", 1, INT32_MAX);
    return objective;
}

void pawl_stage_read_objectives(Reader *reader)
{
    PawlJson list = pawl_json_array(reader->root, "objectives");
    size_t count = pawl_json_count(&list);
    PawlObjective *objectives = pawl_arena_alloc(reader->arena, count, sizeof *objectives);
    reader->stage->objectives = objectives;
    reader->stage->objective_count = count;
    for (size_t i = 0; !reader->arena->failed && i < count; i++) {
        PawlJson item = pawl_json_object_item(&list, i);
        objectives[i] = read_objective(reader->stage, &item);
    }
}
