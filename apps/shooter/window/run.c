#include "run.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define REWIND_STEPS (10 * PAWL_STEPS_PER_SECOND)
#define REWIND_BYTES ((size_t)128 << 20)

static bool give_up(Run *run, const PawlError *error, PawlIssues *issues)
{
    pawl_issues_add_error(issues, error);
    run_close(run);
    return false;
}

static Path absolute(const char *path)
{
    Path found;
    return realpath(path, found.text) ? found : path_join(".", path);
}

bool run_open(Run *run, const RunDesc *desc, PawlIssues *issues)
{
    *run = (Run){.desc = *desc, .watch = file_watch_start(desc->path.text)};
    run->desc.level_text = NULL;
    run->level = desc->level_text ? pawl_level_parse(desc->level_text, strlen(desc->level_text),
                                                     desc->kinds, issues)
                                  : pawl_level_load(desc->path.text, desc->kinds, issues);
    if (!run->level) {
        return false;
    }
    PawlError error = {0};
    run->sim = pawl_sim_create(&(PawlSimDesc){.level = run->level,
                                              .kinds = desc->kinds,
                                              .seed = desc->seed,
                                              .no_actors = desc->no_monsters},
                               &error);
    if (!run->sim) {
        return give_up(run, &error, issues);
    }
    shooter_equip(run->sim, pawl_player(run->sim, 0), &desc->loadout);
    return true;
}

bool run_open_replay(Run *run, const PawlKinds *kinds, const char *path, PawlIssues *issues)
{
    PawlError error = {0};
    *run = (Run){.replay = pawl_replay_read(path, NULL, &error)};
    if (run->replay) {
        run->sim = pawl_sim_from_replay(run->replay, &(PawlSimDesc){.kinds = kinds}, &error);
    }
    if (run->sim) {
        PawlStepper stepper = pawl_sim_stepper(run->sim);
        run->playback = pawl_playback_create(run->replay, &stepper, &error);
    }
    return run->playback || give_up(run, &error, issues);
}

static uint32_t history_depth(const Run *run)
{
    size_t affordable = REWIND_BYTES / pawl_state_size(pawl_sim_state(run->sim)) + 1;
    return affordable < REWIND_STEPS ? (uint32_t)affordable : REWIND_STEPS;
}

bool run_begin(Run *run, bool record, PawlIssues *issues)
{
    PawlError error = {0};
    PawlStepper stepper = pawl_sim_stepper(run->sim);
    if (record) {
        run->recorder = pawl_sim_record(run->sim, &error);
        if (!run->recorder) {
            return give_up(run, &error, issues);
        }
        stepper = pawl_recorder_stepper(run->recorder);
    }
    run->history = pawl_rollback_create(&stepper, history_depth(run), &error);
    return run->history || give_up(run, &error, issues);
}

void run_close(Run *run)
{
    pawl_playback_destroy(run->playback);
    pawl_rollback_destroy(run->history);
    pawl_recorder_destroy(run->recorder);
    pawl_sim_destroy(run->sim);
    pawl_level_destroy(run->level);
    pawl_replay_destroy(run->replay);
    *run = (Run){0};
}

bool run_step(Run *run, const PawlInput *input)
{
    if (run->playback) {
        return pawl_playback_step(run->playback);
    }
    pawl_rollback_step(run->history, input);
    return true;
}

bool run_rewind(Run *run, uint32_t steps)
{
    if (!run->playback) {
        return pawl_rollback_rewind(run->history, steps) > 0;
    }
    uint32_t now = pawl_playback_status(run->playback)->step;
    return now > 0 && pawl_playback_seek(run->playback, now > steps ? now - steps : 0);
}

void run_restart(Run *run)
{
    if (run->playback) {
        pawl_playback_seek(run->playback, 0);
    } else {
        pawl_sim_restart(run->sim);
        shooter_equip(run->sim, pawl_player(run->sim, 0), &run->desc.loadout);
    }
}

float run_progress(const Run *run)
{
    if (run->playback) {
        return (float)pawl_playback_status(run->playback)->step /
               pawl_max((float)pawl_replay_info(run->replay)->steps, 1);
    }
    uint64_t kept = pawl_rollback_now(run->history) - pawl_rollback_oldest(run->history);
    return pawl_min((float)kept / (float)history_depth(run), 1);
}

bool run_describe_playback(const Run *run, char *text, size_t size)
{
    const PawlPlaybackStatus *status = pawl_playback_status(run->playback);
    if (status->error.cause != PAWL_CAUSE_NONE) {
        pawl_format(text, size, "It stopped at step %u: %s%s%s", status->step, status->error.path,
                    status->error.path[0] ? ": " : "", status->error.message);
    } else if (status->divergence.found) {
        pawl_format(text, size, "It strayed from the recording at step %u. %s",
                    status->divergence.step, status->mismatch);
    } else {
        pawl_format(text, size, "Every step shown was as recorded.");
        return true;
    }
    return false;
}

bool run_file_saved(Run *run, float seconds)
{
    run->watch.path = run->level ? run->desc.path.text : NULL; /* a run may have been moved */
    return file_watch_saved(&run->watch, seconds);
}

bool run_save(const Run *run, const char *assets, const char *path, PawlError *error)
{
    Path level = absolute(run->desc.path.text);
    Path folder = path_join(absolute(assets).text, "");
    size_t shared = strlen(folder.text);
    const char *name = level.text + (strncmp(level.text, folder.text, shared) == 0 ? shared : 0);
    json_t *extra = json_pack("{s:s, s:b, s:b, s:o, s:s*}", "level", name, "campaign",
                              run->desc.campaign, "noMonsters", run->desc.no_monsters, "loadout",
                              pawl_row_to_json(&shooter_loadout_type, &run->desc.loadout),
                              "levelText", run->desc.campaign ? run->level->text : NULL);
    if (!extra) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the level's path is not UTF-8");
    }
    PawlSaveDesc desc = {.content_name = run->level->name, .extra = extra};
    bool saved = path_create_folder(path_folder(path).text, error) &&
                 pawl_save_write(pawl_sim_state(run->sim), &desc, path, error);
    json_decref(extra);
    return saved;
}

bool run_desc_from_save(RunDesc *desc, PawlSave *save, const char *assets, PawlIssues *issues)
{
    PawlJson extra = pawl_save_extra(save, issues);
    const char *level = pawl_json_string(&extra, "level", NULL);
    if (!level) {
        pawl_json_report(&extra, "level", PAWL_ERROR, "the save does not name its level");
        return false;
    }
    PawlJson loadout = pawl_json_object(&extra, "loadout");
    desc->path = path_join(assets, level);
    desc->level_text = pawl_json_string(&extra, "levelText", NULL);
    desc->campaign = pawl_json_bool(&extra, "campaign", false);
    desc->no_monsters = pawl_json_bool(&extra, "noMonsters", false);
    desc->loadout = shooter_starting_loadout;
    return pawl_row_from_json(&shooter_loadout_type, &loadout, &desc->loadout) &&
           issues->errors == 0;
}

/* Levels from elsewhere name the next by a path in their own project, or without ".json". */
bool run_next_level(const Run *run, Path *path)
{
    const char *next = run->level ? pawl_sim_next_level(run->sim) : NULL;
    const PawlLevelFiles files = {.level_path = run->desc.path.text};
    Path found;
    if (!next || !pawl_level_find_next(&files, next, found.text, sizeof found.text)) {
        return false;
    }
    *path = found;
    return true;
}
