#include "saved_game.h"

#include <jansson.h>

static Place place_in(const char *level_name, const char *level_file)
{
    Place place = {.level_id = pawl_hash_string(level_file, 0)};
    pawl_format(place.level_name, sizeof place.level_name, "%s", level_name);
    return place;
}

Place place_of(const PawlSim *sim, const char *level_file)
{
    Place place = place_in(pawl_sim_level(sim)->name, level_file);
    place.steps = pawl_sim_steps(sim);
    place.complete = pawl_sim_outcome(sim) == PAWL_COMPLETE;
    return place;
}

float place_distance(const Place *a, const Place *b)
{
    if (a->level_id != b->level_id || a->steps < 0 || b->steps < 0) {
        return INFINITY;
    }
    return fabsf((float)(a->steps - b->steps)) / PAWL_STEPS_PER_SECOND;
}

void place_describe(const Place *place, char *text, size_t size)
{
    unsigned seconds = (unsigned)(place->steps / PAWL_STEPS_PER_SECOND);
    if (place->complete || place->steps == 0) {
        pawl_format(text, size, "%s, %s", place->level_name,
                    place->complete ? "complete" : "start");
    } else if (place->steps > 0) {
        pawl_format(text, size, "%s, %u:%02u", place->level_name, seconds / 60, seconds % 60);
    } else {
        pawl_format(text, size, "%s", place->level_name);
    }
}

bool saved_game_encode(const PawlSim *sim, const json_t *extra, bool in_danger, PawlBuffer *text,
                       PawlError *error)
{
    if (!extra) {
        return pawl_fail_memory(error);
    }
    if (!json_is_string(json_object_get(extra, "level"))) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a saved game must name its level's file");
    }
    const PawlLevel *level = pawl_sim_level(sim);
    json_t *all = json_deep_copy(extra);
    if (json_object_update_new(all, json_pack("{s:I, s:b, s:b, s:s}", "steps",
                                              (json_int_t)pawl_sim_steps(sim), "complete",
                                              pawl_sim_outcome(sim) == PAWL_COMPLETE, "inDanger",
                                              in_danger, "levelText", level->text)) != 0) {
        json_decref(all);
        return pawl_fail_memory(error);
    }
    const PawlSaveDesc desc = {.content_name = level->name, .extra = all};
    bool encoded = pawl_save_encode(pawl_sim_state(sim), &desc, text, error);
    json_decref(all);
    return encoded;
}

bool saved_game_read(SavedGame *game, const PawlSave *save, PawlIssues *issues)
{
    size_t errors_before = issues->errors;
    PawlJson extra = pawl_save_extra(save, issues);
    if (!pawl_json_check_version(&extra, "version", "saved game", SAVED_GAME_VERSION)) {
        return false;
    }
    game->level_file = pawl_json_string(&extra, "level", NULL);
    if (!game->level_file) {
        pawl_json_report(&extra, "level", PAWL_ERROR, "the save does not name its level");
        return false;
    }
    game->level_text = pawl_json_string(&extra, "levelText", NULL);
    game->place = place_in(pawl_save_content_name(save), game->level_file);
    game->place.steps = pawl_json_int(&extra, "steps", 0, UINT32_MAX, -1);
    game->place.complete = pawl_json_bool(&extra, "complete", false);
    game->place.in_danger = pawl_json_bool(&extra, "inDanger", false);
    return issues->errors == errors_before;
}
