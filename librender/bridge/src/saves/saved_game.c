#include <pawl/bridge/saved_game.h>

#include "level_texts.h"

#include <pawl/bridge/results.h>
#include <pawl/core.h>

#include <jansson.h>
#include <string.h>

PawlPath pawl_level_stem(const char *level_file)
{
    PawlPath stem = pawl_path("%s", level_file);
    char *dot = strrchr(stem.text, '.');
    if (dot && (strcmp(dot, ".json") == 0 || strcmp(dot, ".map") == 0)) {
        *dot = '\0';
    }
    return stem;
}

static PawlSavePoint point_in(const char *level_name, const char *level_file)
{
    PawlPath stem = pawl_level_stem(level_file);
    PawlSavePoint point = {.level_id = pawl_hash_string(stem.text, 0)};
    pawl_format(point.level_stem, sizeof point.level_stem, "%s", pawl_path_name(stem.text));
    pawl_format(point.level_name, sizeof point.level_name, "%s", level_name);
    return point;
}

PawlSavePoint pawl_save_point(const PawlSim *sim, const char *level_file)
{
    PawlSavePoint point = point_in(pawl_sim_level(sim)->name, level_file);
    point.difficulty = pawl_sim_desc(sim)->difficulty;
    point.steps = pawl_sim_steps(sim);
    point.complete = pawl_sim_outcome(sim) == PAWL_COMPLETE;
    return point;
}

float pawl_save_point_distance(const PawlSavePoint *a, const PawlSavePoint *b)
{
    if (a->level_id != b->level_id || a->steps < 0 || b->steps < 0) {
        return INFINITY;
    }
    return fabsf((float)(a->steps - b->steps)) / PAWL_STEPS_PER_SECOND;
}

void pawl_save_point_describe(const PawlSavePoint *point, char *text, size_t size)
{
    int64_t seconds = point->steps / PAWL_STEPS_PER_SECOND;
    if (point->complete || point->steps == 0) {
        pawl_format(text, size, "%s, %s", point->level_name,
                    point->complete ? "complete" : "start");
    } else if (point->steps > 0) {
        pawl_format(text, size, "%s, %s", point->level_name, pawl_time_text((float)seconds).text);
    } else {
        pawl_format(text, size, "%s", point->level_name);
    }
}

/* A save that holds its level is of version 1, which it need not say. */
static bool add_level(json_t *extra, const PawlLevel *level, const PawlDataFolder *data,
                      PawlError *error)
{
    PawlBuffer text = {0};
    LevelTextId id;
    bool added = pawl_level_embed(level, &text, error);
    bool is_apart = data && text.size > PAWL_MAX_LEVEL_IN_SAVE;
    added = added && (!is_apart || pawl_level_text_keep(data, &text, &id, error));
    if (added) {
        json_t *keys = is_apart ? json_pack("{s:i, s:s}", "version", 2, "levelTextId", id.digits)
                                : json_pack("{s:s}", "levelText", text.data);
        added = json_object_update_new(extra, keys) == 0 || pawl_fail_memory(error);
    }
    pawl_buffer_free(&text);
    return added;
}

bool pawl_saved_game_encode(const PawlSim *sim, const json_t *extra, bool in_danger,
                            const PawlDataFolder *data, PawlBuffer *text, PawlError *error)
{
    if (!extra) {
        return pawl_fail_memory(error);
    }
    if (!json_is_string(json_object_get(extra, "level"))) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a saved game must name its level's file");
    }
    const PawlLevel *level = pawl_sim_level(sim);
    json_t *all = json_deep_copy(extra);
    json_t *own = json_pack("{s:I, s:b, s:b}", "steps", (json_int_t)pawl_sim_steps(sim), "complete",
                            pawl_sim_outcome(sim) == PAWL_COMPLETE, "inDanger", in_danger);
    if (json_object_update_new(all, own) != 0) {
        json_decref(all);
        return pawl_fail_memory(error);
    }
    const PawlSaveDesc desc = {.content_name = level->name, .extra = all};
    bool encoded = add_level(all, level, data, error) &&
                   pawl_save_encode(pawl_sim_state(sim), &desc, text, error);
    json_decref(all);
    return encoded;
}

bool pawl_saved_game_read(PawlSavedGame *game, const PawlSave *save, PawlIssues *issues)
{
    size_t errors_before = issues->errors;
    PawlJson extra = pawl_save_extra(save, issues);
    if (!pawl_json_check_version(&extra, "version", "saved game", PAWL_SAVED_GAME_VERSION)) {
        return false;
    }
    game->level_file = pawl_json_string(&extra, "level", NULL);
    if (!game->level_file) {
        pawl_json_report(&extra, "level", PAWL_ERROR, "the save does not name its level");
        return false;
    }
    game->level_text = pawl_json_string(&extra, "levelText", NULL);
    game->level_text_id = pawl_json_string(&extra, "levelTextId", NULL);
    game->point = point_in(pawl_save_content_name(save), game->level_file);
    game->point.steps = pawl_json_int(&extra, "steps", 0, UINT32_MAX, -1);
    game->point.difficulty = (PawlDifficulty)pawl_json_choice(
        &extra, "difficulty", pawl_difficulty_names, PAWL_DIFFICULTY_NORMAL);
    pawl_format(game->point.name, sizeof game->point.name, "%s",
                pawl_json_string(&extra, "name", ""));
    game->point.complete = pawl_json_bool(&extra, "complete", false);
    game->point.in_danger = pawl_json_bool(&extra, "inDanger", false);
    return issues->errors == errors_before;
}
