/* Levels, stages and input scripts. */
#include "targets.h"

#include <shooter/rules.h>

#include <pawl/game/editor.h>
#include <pawl/match3.h>

static void play_level(const PawlLevel *level, const PawlKinds *kinds)
{
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){level, kinds}, NULL);
    PawlInput input = {{{0, 1}}, {{0.01f, 0}}};
    for (uint32_t step = 0; sim && step < 40; step++) {
        pawl_input_hold(&input, step / 2 << PAWL_ACTION_SPRINT);
        pawl_sim_step(sim, &input);
    }
    PawlError error;
    insist(!sim || pawl_state_check(pawl_sim_state(sim), pawl_sim_state(sim), &error), &error);
    pawl_sim_destroy(sim);
}

static void write_through(const PawlLevel *level)
{
    PawlBuffer text = {0};
    PawlError error;
    insist(pawl_level_write(level, &text, &error), &error);
    PawlLevel *again = pawl_level_parse(text.data, text.size, NULL, NULL);
    insist(again && pawl_level_hash(again) == pawl_level_hash(level),
           &(PawlError){.message = "writing changed the level"});
    pawl_level_destroy(again);
    insist(pawl_level_write_map(level, "fuzz", &text, &error) || error.cause == PAWL_CAUSE_CONTENT,
           &error);
    pawl_buffer_free(&text);
}

/* A replay's level is played without having been validated, so this one is too. */
static bool run_level(const char *bytes, size_t size)
{
    PawlLevel *level = pawl_level_parse(bytes, size, NULL, NULL);
    if (!level) {
        return false;
    }
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    bool valid = pawl_level_validate(level, kinds, &issues);
    write_through(level);
    play_level(level, kinds);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return valid;
}

static bool run_map(const char *bytes, size_t size)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_parse(bytes, size, kinds, NULL);
    bool valid = level != NULL;
    if (valid) {
        write_through(level);
        play_level(level, kinds);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return valid;
}

static bool run_stage(const char *bytes, size_t size)
{
    PawlStage *stage = pawl_stage_parse(bytes, size, NULL, NULL);
    PawlMatch3 *game = stage ? pawl_match3_create(&(PawlMatch3Desc){stage}, NULL) : NULL;
    PawlRandom random = {1};
    PawlSwap swap;
    for (int turn = 0;
         game && turn < 10 &&
         pawl_stage_bot_choose(turn % 2, pawl_match3_board(game), stage, &random, &swap);
         turn++) {
        insist(pawl_match3_swap(game, swap), &(PawlError){.message = "a listed move was rejected"});
        PawlError error;
        insist(pawl_board_check(pawl_match3_board(game), stage, &error), &error);
    }
    bool played = game != NULL;
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
    return played;
}

static bool run_script(const char *bytes, size_t size)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    PawlScript *script = pawl_script_parse(bytes, size, kinds, &issues);
    PawlInput input;
    for (int step = 0; script && step < 1000 && pawl_script_next(script, &input); step++) {
        PawlError error;
        insist(pawl_row_check(&pawl_input_type, &input, &error), &error);
    }
    pawl_script_destroy(script);
    pawl_kinds_destroy(kinds);
    return pawl_issues_conclude(&issues, NULL);
}

const Target content_targets[] = {
    {"level", run_level, "tests/determinism/content/works.json"},
    {"convex-level", run_level, "tests/fuzz/convex_level.json"},
    {"map", run_map, "tests/map/yard.map"},
    {"stage", run_stage, "tests/determinism/content/narrow.json"},
    {"script", run_script, "tests/cli/level/vaults.jsonl"},
    {0},
};
