#include "run.h"

#include <string.h>

#define REWIND_STEPS (10 * PAWL_STEPS_PER_SECOND)
#define REWIND_BYTES ((size_t)128 << 20)

static bool give_up(Run *run, const PawlError *error, PawlIssues *issues)
{
    pawl_issues_add_error(issues, error);
    run_free(run);
    return false;
}

/* Takes the level over, which is NULL if it could not be read. */
static bool open_level(Run *run, PawlLevel *level, PawlIssues *issues)
{
    const RunDesc *desc = &run->desc;
    run->level = level;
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

bool run_open_level(Run *run, const RunDesc *desc, PawlIssues *issues)
{
    *run = (Run){.desc = *desc, .watch = file_watch_start(desc->path.text)};
    return open_level(run, pawl_level_load(desc->path.text, desc->kinds, issues), issues);
}

bool run_open_save(Run *run, const RunDesc *desc, const PawlSave *save, PawlIssues *issues)
{
    *run = (Run){.desc = *desc, .watch = file_watch_start(desc->path.text)};
    SavedGame game;
    if (!saved_game_read(&game, save, issues)) {
        return false;
    }
    /* Not validated: a rule added since it was saved must not keep a game from going on. */
    PawlLevel *level =
        game.level_text ? pawl_level_parse(game.level_text, strlen(game.level_text), NULL, issues)
                        : pawl_level_load(desc->path.text, NULL, issues);
    PawlError error = {0};
    return open_level(run, level, issues) &&
           (pawl_save_restore(save, pawl_sim_state(run->sim), &error) ||
            give_up(run, &error, issues));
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
    run->autosave = run->history ? autosave_create(run->sim, &error) : NULL;
    return run->autosave || give_up(run, &error, issues);
}

void run_free(Run *run)
{
    autosave_destroy(run->autosave);
    pawl_playback_destroy(run->playback);
    pawl_rollback_destroy(run->history);
    pawl_recorder_destroy(run->recorder);
    pawl_sim_destroy(run->sim);
    pawl_level_destroy(run->level);
    pawl_replay_destroy(run->replay);
    *run = (Run){0};
}

bool run_advance(Run *run, const PawlInput *input)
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
        pawl_format(text, size, "It stopped at step %u: %s", status->step,
                    pawl_error_text(&status->error).text);
    } else if (status->divergence.found) {
        pawl_format(text, size, "It strayed from the recording at step %u%s%s.",
                    status->divergence.step, status->mismatch[0] ? ": " : "", status->mismatch);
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

bool run_is_outdated(const Run *run)
{
    PawlBuffer text = {0};
    bool outdated =
        run->level && run->watch.seen && /* a plain file: reading a pipe could block */
        pawl_file_read(run->desc.path.text, &text, NULL) &&
        (text.size != run->level->text_size || memcmp(text.data, run->level->text, text.size) != 0);
    pawl_buffer_free(&text);
    return outdated;
}

/* Levels from elsewhere name the next by a path in their own project, or without ".json". */
bool run_next_level(const Run *run, PawlPath *path)
{
    const char *next = run->level ? pawl_sim_next_level(run->sim) : NULL;
    const PawlLevelFiles files = {.level_path = run->desc.path.text};
    PawlPath found;
    if (!next || !pawl_level_find_next(&files, next, found.text, sizeof found.text)) {
        return false;
    }
    *path = found;
    return true;
}
