#include "runs.h"

enum {
    SAW_WALKING = SAW_TURN | SAW_FALL | SAW_STACK_SHOVED,
    SAW_CONVEX = SAW_WALKING | SAW_SLANT | SAW_TURNTABLE
};

const RunDesc runs[RUN_COUNT] = {
    {"machines", "works.json", &level_game, 10000, SAW_WALKING | SAW_LIFT | SAW_STAIRS},
    {"chase", "works.json", &level_game, 4000, SAW_WALKING | SAW_CHASE | SAW_SPAWN,
     .monsters = true, .capsule = true},
    {"fight", "works.json", &level_game, 6000,
     SAW_WALKING | SAW_CHASE | SAW_SPAWN | SAW_DEATH | SAW_BLAST, .monsters = true, .fights = true},
    {"narrow", "narrow.json", &stage_game, 300, SAW_EVERY_COMBINATION},
    {"wide", "wide.json", &stage_game, 200, SAW_EVERY_COMBINATION},
    {"subnormal", "works.json", &level_game, 1500, SAW_WALKING | SAW_SUBNORMAL,
     .levels_gaze = true},
    {"convex", "ruins.json", &level_game, 2500, SAW_CONVEX},
    {"convex_capsule", "ruins.json", &level_game, 2500, SAW_CONVEX, .capsule = true},
    {"coop", "works.json", &match_game, 1500, SAW_WHOLE_MATCH, .monsters = true},
    {"deathmatch", "works.json", &match_game, 1500, SAW_WHOLE_MATCH},
    {"modern", "modern.json", &modern_stage_game, 200, SAW_EVERY_MODERN_EVENT},
    {"terrain", "dunes.json", &level_game, 1500, SAW_TURN | SAW_FALL | SAW_SLANT},
    {"terrain_chase", "dunes.json", &level_game, 1500, SAW_SLANT | SAW_CHASE, .monsters = true,
     .capsule = true},
    {"race", "circuit.json", &race_game, 3600, SAW_WHOLE_RACE},
};

bool run_open(Run *run, const RunDesc *desc, const char *folder, PawlError *error)
{
    *run = (Run){desc, .random = pawl_random_seed(1, 1)};
    char path[4096];
    pawl_format(path, sizeof path, "%s/content/%s", folder, desc->content);
    PawlIssues issues = {0};
    bool opened = desc->game->open(run, path, &issues);
    return pawl_issues_conclude(&issues, error) && opened;
}

void run_close(Run *run)
{
    pawl_sim_destroy(run->sim);
    pawl_level_destroy(run->level);
    pawl_kinds_destroy(run->kinds);
    pawl_match3_destroy(run->match3);
    pawl_stage_destroy(run->stage);
}

void run_end_recording(const Run *run, PawlRecorder *recorder)
{
    if (!run->match3) { /* which owns its recorder */
        pawl_recorder_destroy(recorder);
    }
}

void run_step(Run *run, const PawlStepper *stepper)
{
    run->desc->game->steer(run);
    pawl_stepper_step(stepper, &run->input);
    run->steps++;
    run->seen |= run->desc->game->watch(run);
}

bool run_saw_everything(const Run *run, PawlError *error)
{
    uint32_t missed = run->desc->must_see & ~run->seen;
    const char *const *sights = run->desc->game->sights;
    return !missed || pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the run never meets %s",
                                sights ? sights[__builtin_ctz(missed)] : "some combination");
}
