#include <pawl/game/recording.h>

#include "level/format.h"
#include "sim.h"

#include <pawl/core/row_json.h>

#include <jansson.h>
#include <string.h>

/* What a replay keeps of a PawlSimDesc. */
typedef struct Settings {
    PawlSimTuning tuning;
    uint32_t spare_entities;
    bool no_actors, no_navigation;
    uint8_t padding[2];
} Settings;

static const PawlField settings_fields[] = {
    PAWL_FIELD_STRUCT(Settings, tuning, &pawl_sim_tuning_type),
    PAWL_FIELD_RANGE(Settings, spare_entities, PAWL_U32, 0, PAWL_MAX_SPARE_ENTITIES),
    PAWL_FIELD(Settings, no_actors, PAWL_BOOL),
    PAWL_FIELD(Settings, no_navigation, PAWL_BOOL),
    PAWL_FIELD(Settings, padding, PAWL_PADDING),
};
static const PawlRowType settings_type = PAWL_ROW_TYPE(Settings, settings_fields);

PawlRecorder *pawl_sim_record(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    const PawlLevel *level = desc->level;
    PawlBuffer edited = {.allocator = desc->allocator};
    json_t *settings =
        pawl_row_to_json(&settings_type, &(Settings){sim->tuning, desc->spare_entities,
                                                     desc->no_actors, desc->no_navigation});
    PawlRecorder *recorder = NULL;
    if (!settings) {
        pawl_fail_memory(error);
    } else if (pawl_level_whole_hash(level) == level->storage->parsed_hash ||
               pawl_level_write(level, &edited, error)) {
        PawlStepper stepper = pawl_sim_stepper(sim);
        const PawlRecorderDesc recording = {
            .content_name = level->name,
            .content = edited.data ? edited.data : level->text,
            .content_size = edited.data ? edited.size : level->text_size,
            .tuning = settings,
            .seed = desc->seed,
        };
        recorder = pawl_recorder_create(&stepper, &recording, error);
    }
    json_decref(settings);
    pawl_buffer_free(&edited);
    return recorder;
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
    Settings settings = {pawl_sim_tuning()};
    /* A replay that does not name these two was made without them. */
    settings.tuning.movement.kept_motion = 0;
    settings.tuning.movement.air_strafe_gain = 1;
    /* Not validated: a rule added since it was recorded must not keep a replay from opening. */
    PawlLevel *level = pawl_row_from_json(&settings_type, &stored, &settings)
                           ? pawl_level_parse(info->content, info->content_size, NULL, &issues)
                           : NULL;
    PawlSim *sim = NULL;
    if (level) {
        const PawlSimDesc recorded = {
            .level = level,
            .kinds = desc->kinds,
            .seed = info->seed,
            .players = info->players,
            .tuning = &settings.tuning,
            .spare_entities = settings.spare_entities,
            .no_actors = settings.no_actors,
            .no_navigation = settings.no_navigation,
            .on_spawn = desc->on_spawn,
            .user = desc->user,
            .log = desc->log,
            .allocator = desc->allocator,
        };
        sim = pawl_sim_create(&recorded, error);
    } else if (error) {
        *error = issues.first_error;
    }
    if (sim) {
        sim->own_level = level;
    } else {
        pawl_level_destroy(level);
    }
    pawl_issues_free(&issues);
    return sim;
}
