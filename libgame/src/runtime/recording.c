#include <pawl/game/recording.h>

#include "level/format.h"
#include "runtime.h"

#include <pawl/core/row_json.h>

#include <jansson.h>
#include <string.h>

/* What a replay keeps of a PawlSimDesc. */
typedef struct ReplaySettings {
    PawlSimTuning tuning;
    uint32_t spare_entities;
    bool no_actors, no_navigation;
    uint8_t difficulty;
    bool open_seats;
    uint32_t occupants[PAWL_MAX_PLAYERS];
    PawlMatchOptions match;
} ReplaySettings;

static const PawlField settings_fields[] = {
    PAWL_FIELD_STRUCT(ReplaySettings, tuning, &pawl_sim_tuning_type),
    PAWL_FIELD_RANGE(ReplaySettings, spare_entities, PAWL_U32, 0, PAWL_MAX_SPARE_ENTITIES),
    PAWL_FIELD(ReplaySettings, no_actors, PAWL_BOOL),
    PAWL_FIELD(ReplaySettings, no_navigation, PAWL_BOOL),
    PAWL_FIELD_RANGE(ReplaySettings, difficulty, PAWL_U8, 0, PAWL_DIFFICULTY_COUNT - 1),
    PAWL_FIELD(ReplaySettings, open_seats, PAWL_BOOL),
    PAWL_FIELD(ReplaySettings, occupants, PAWL_U32),
    PAWL_FIELD_STRUCT(ReplaySettings, match, &pawl_match_options_type),
};
static const PawlRowType settings_type = PAWL_ROW_TYPE(ReplaySettings, settings_fields);

/* The settings, and `leave_out` as the indices that it marks. */
json_t *pawl_sim_start_to_json(const PawlSim *sim)
{
    const PawlSimDesc *desc = &sim->desc;
    ReplaySettings settings = {.tuning = *desc->tuning,
                               .spare_entities = desc->spare_entities,
                               .no_actors = desc->no_actors,
                               .no_navigation = desc->no_navigation,
                               .difficulty = (uint8_t)desc->difficulty,
                               .open_seats = desc->open_seats,
                               .match = desc->match};
    memcpy(settings.occupants, desc->occupants, sizeof settings.occupants);
    json_t *object = pawl_row_to_json(&settings_type, &settings);
    json_t *indices = sim->left_out ? json_array() : NULL;
    bool ok = !sim->left_out || json_object_set_new(object, "leave_out", indices) == 0;
    for (size_t i = 0; indices && ok && i < desc->level->entity_count; i++) {
        ok = !sim->left_out[i] || json_array_append_new(indices, json_integer((json_int_t)i)) == 0;
    }
    if (!ok) {
        json_decref(object);
    }
    return ok ? object : NULL;
}

PawlRecorder *pawl_sim_record(PawlSim *sim, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    const PawlSimDesc *desc = &sim->desc;
    const PawlLevel *level = desc->level;
    PawlBuffer content = {.allocator = desc->allocator};
    json_t *settings = pawl_sim_start_to_json(sim);
    PawlRecorder *recorder = NULL;
    if (!settings) {
        pawl_fail_memory(error);
    } else if (pawl_level_embed(level, &content, error)) {
        PawlStepper stepper = pawl_sim_stepper(sim);
        const PawlRecorderDesc recording = {
            .content_name = level->name,
            .content = content.data,
            .content_size = content.size,
            .tuning = settings,
            .seed = desc->seed,
        };
        recorder = pawl_recorder_create(&stepper, &recording, error);
    }
    json_decref(settings);
    pawl_buffer_free(&content);
    return recorder;
}

/* NULL if the replay leaves nothing out, or for a fault that it reports. */
static bool *read_leave_out(const PawlJson *stored, const PawlLevel *level)
{
    PawlJson indices = pawl_json_array(stored, "leave_out");
    if (!pawl_json_count(&indices)) {
        return NULL;
    }
    /* The extra element takes the fallback for an index that is out of range. */
    int64_t count = (int64_t)level->entity_count;
    bool *marks = pawl_alloc(stored->issues->allocator, level->entity_count + 1, sizeof *marks);
    if (!marks) {
        pawl_issues_add_out_of_memory(stored->issues);
    }
    for (size_t i = 0; marks && i < pawl_json_count(&indices); i++) {
        PawlJson index = pawl_json_item(&indices, i);
        marks[pawl_json_int(&index, NULL, 0, count - 1, count)] = true;
    }
    return marks;
}

PawlSim *pawl_sim_start_again(const PawlSimDesc *desc, PawlLevel *level, const PawlJson *stored,
                              PawlError *error)
{
    ReplaySettings settings = {pawl_sim_tuning()};
    /* A replay that lacks these was recorded with these values. */
    settings.tuning.movement.kept_motion = 0;
    settings.tuning.movement.air_strafe_gain = 1;
    settings.tuning.single_focus = true;
    settings.tuning.first_rules = true;
    bool readable = level && pawl_row_from_json(&settings_type, stored, &settings);
    bool *leave_out = readable ? read_leave_out(stored, level) : NULL;
    PawlSim *sim = NULL;
    if (readable && !stored->issues->errors) {
        PawlSimDesc recorded = {
            .level = level,
            .kinds = desc->kinds,
            .seed = desc->seed,
            .players = desc->players,
            .tuning = &settings.tuning,
            .spare_entities = settings.spare_entities,
            .no_actors = settings.no_actors,
            .leave_out = leave_out,
            .no_navigation = settings.no_navigation,
            .on_spawn = desc->on_spawn,
            .user = desc->user,
            .log = desc->log,
            .allocator = desc->allocator,
            .difficulty = (PawlDifficulty)settings.difficulty,
            .open_seats = settings.open_seats,
            .match = settings.match,
        };
        memcpy(recorded.occupants, settings.occupants, sizeof recorded.occupants);
        sim = pawl_sim_create(&recorded, error);
    } else if (error) {
        *error = stored->issues->first_error;
    }
    if (sim) {
        sim->own_level = level;
    } else {
        pawl_level_destroy(level);
    }
    pawl_free(desc->allocator, leave_out);
    return sim;
}

PawlSim *pawl_sim_from_replay(const PawlReplay *replay, const PawlSimDesc *desc, PawlError *error)
{
    const PawlReplayInfo *info = pawl_replay_info(replay);
    if (strcmp(info->game, pawl_kinds_game(desc->kinds)) != 0) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "this is a replay of %s, not of %s", info->game,
                  pawl_kinds_game(desc->kinds));
        return NULL;
    }
    PawlIssues issues = {.allocator = desc->allocator};
    PawlJson stored = pawl_replay_tuning(replay, &issues);
    PawlSimDesc recorded = *desc;
    recorded.seed = info->seed;
    recorded.players = info->players;
    /* Not validated: a rule added since it was recorded must not keep a replay from opening. */
    PawlLevel *level = pawl_level_parse_embedded(info->content, info->content_size, &issues);
    PawlSim *sim = pawl_sim_start_again(&recorded, level, &stored, error);
    pawl_issues_free(&issues);
    return sim;
}
