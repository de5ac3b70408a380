#include "game.h"

#include <jansson.h>

enum { KEYFRAME_INTERVAL = 5 };

PawlRecorder *pawl_match3_record(PawlMatch3 *game, const char *name, PawlError *error)
{
    json_t *settings = json_pack("{si}", "maxPasses", (int)game->desc.max_passes);
    if (!settings) {
        pawl_fail_memory(error);
        return NULL;
    }
    const PawlStepper stepper = pawl_match3_stepper(game);
    const PawlRecorderDesc desc = {
        .content_name = name,
        .content = game->desc.stage->json,
        .content_size = game->desc.stage->json_size,
        .tuning = settings,
        .seed = game->desc.seed,
        .keyframe_interval = KEYFRAME_INTERVAL,
    };
    PawlRecorder *recorder = pawl_recorder_create(&stepper, &desc, error);
    json_decref(settings);
    if (recorder) {
        pawl_recorder_destroy(game->recorder);
        game->recorder = recorder;
    }
    return recorder;
}

PawlMatch3 *pawl_match3_from_replay(const PawlReplay *replay, const PawlAllocator *allocator,
                                    PawlError *error)
{
    const PawlReplayInfo *info = pawl_replay_info(replay);
    if (strcmp(info->game, PAWL_MATCH3_GAME) != 0) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "this is a replay of \"%s\", not of \"%s\"",
                  info->game, PAWL_MATCH3_GAME);
        return NULL;
    }
    PawlIssues issues = {.allocator = allocator};
    PawlJson settings = pawl_replay_tuning(replay, &issues);
    PawlMatch3Desc desc = {
        .seed = info->seed,
        .max_passes = (uint32_t)pawl_json_int(&settings, "maxPasses", 1, PAWL_BOARD_MAX_PASSES, 0),
        .allocator = allocator,
    };
    PawlStage *stage = pawl_stage_parse(info->content, info->content_size, allocator, &issues);
    desc.stage = stage;
    PawlMatch3 *game = NULL;
    if (issues.errors) {
        pawl_fail(error, issues.first_error.cause, issues.first_error.path,
                  "in the replay's stage or settings: %s", issues.first_error.message);
    } else {
        game = pawl_match3_create(&desc, error);
    }
    pawl_issues_free(&issues);
    if (game) {
        game->own_stage = stage;
    } else {
        pawl_stage_destroy(stage);
    }
    return game;
}
