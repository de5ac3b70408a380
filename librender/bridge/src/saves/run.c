#include "level_texts.h"
#include "run_internal.h"

#include <pawl/bridge/saved_game.h>
#include <pawl/core.h>
#include <pawl/core/platform.h>
#include <pawl/game.h>
#include <pawl/game/terrain.h>

#include <string.h>

#define REWIND_BYTES ((size_t)128 << 20)

static bool fail(PawlRun *run, const PawlError *error, PawlIssues *issues)
{
    pawl_issues_add_error(issues, error);
    pawl_run_close(run);
    return false;
}

static bool loadout_fits(const PawlRunDesc *desc)
{
    return desc->loadout.type && desc->loadout.type->size <= PAWL_MAX_LOADOUT_SIZE;
}

PawlRunEntry pawl_run_entry(const PawlRunDesc *desc, const char *level_path)
{
    PawlRunEntry entry = {.path = pawl_path("%s", level_path), .difficulty = desc->sim.difficulty};
    if (loadout_fits(desc) && desc->loadout.first) {
        memcpy(entry.loadout, desc->loadout.first, desc->loadout.type->size);
    } else if (loadout_fits(desc)) {
        pawl_row_reset(desc->loadout.type, entry.loadout);
    }
    return entry;
}

PawlRunEntry pawl_run_same_entry(const PawlRun *run)
{
    PawlRunEntry entry = run->entry;
    for (uint32_t seat = 0; seat < entry.seats; seat++) {
        entry.occupants[seat] = pawl_seat_occupant(run->sim, seat);
    }
    return entry;
}

const char *pawl_run_next_level(const PawlRun *run)
{
    const char *next = pawl_sim_next_level(run->sim);
    return next || !run->later_next[0] ? next : run->later_next;
}

PawlResults pawl_run_results(const PawlRun *run)
{
    PawlResults results = run->entry.results;
    if (run->entry.campaign && pawl_sim_outcome(run->sim) == PAWL_COMPLETE) {
        pawl_results_add(&results, &run->desc.tally, run->sim);
    }
    return results;
}

bool pawl_run_next_entry(const PawlRun *run, PawlRunEntry *entry)
{
    const char *next = run->level ? pawl_run_next_level(run) : NULL;
    const PawlLevelFiles files = {.level_path = run->entry.path.text};
    PawlRunEntry found = pawl_run_same_entry(run);
    char *path = found.path.text;
    if (!next ||
        !(pawl_level_find_next(&files, next, path, sizeof found.path.text) ||
          pawl_level_find_next(&files, pawl_level_stem(next).text, path, sizeof found.path.text))) {
        return false;
    }
    pawl_run_respell(&run->desc, &found);
    found.results = pawl_run_results(run);
    if (run->desc.loadout.take && !found.seats) {
        run->desc.loadout.take(run->sim, found.loadout);
    }
    *entry = found;
    return true;
}

static void give_loadout(PawlRun *run)
{
    if (run->desc.loadout.give && !run->entry.seats) {
        run->desc.loadout.give(run->sim, run->entry.loadout);
    }
}

static void begin_attempt(PawlRun *run)
{
    int64_t now = pawl_date() / 1000 & PAWL_LAST_ATTEMPT;
    run->attempt = now == run->attempt || now == 0 ? (now + 1) & PAWL_LAST_ATTEMPT : now;
    run->rewound_steps = 0;
}

static bool create_automap(PawlRun *run, PawlError *error)
{
    run->automap = run->desc.has_automap ? pawl_automap_create(run->sim, error) : NULL;
    return run->automap || !run->desc.has_automap;
}

/* Takes the level over, which is NULL if it could not be read. */
static bool start_level(PawlRun *run, PawlLevel *level, PawlIssues *issues)
{
    const PawlRunDesc *desc = &run->desc;
    run->level = level;
    if (!level) {
        return false;
    }
    PawlError error = {0};
    if (desc->loadout.type && !loadout_fits(desc)) {
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "the loadout %s is larger than %d bytes",
                  desc->loadout.type->name, PAWL_MAX_LOADOUT_SIZE);
        return fail(run, &error, issues);
    }
    PawlSimDesc sim = desc->sim;
    sim.level = level;
    sim.kinds = desc->kinds;
    sim.seed = desc->seed;
    sim.no_actors |= run->entry.no_actors;
    sim.difficulty = run->entry.difficulty;
    sim.allocator = desc->allocator;
    if (run->entry.seats) {
        sim.open_seats = true;
        sim.players = run->entry.seats;
        sim.match = run->entry.match;
        memcpy(sim.occupants, run->entry.occupants, sizeof sim.occupants);
    }
    run->sim = desc->start ? desc->start(&sim, &error) : pawl_sim_create(&sim, &error);
    if (!run->sim || !create_automap(run, &error)) {
        return fail(run, &error, issues);
    }
    run->source_hash = pawl_hash(level->text, level->text_size, 0);
    begin_attempt(run);
    give_loadout(run);
    return true;
}

bool pawl_run_open_level(PawlRun *run, const PawlRunDesc *desc, const PawlRunEntry *entry,
                         PawlIssues *issues)
{
    *run = (PawlRun){.desc = *desc, .entry = *entry};
    return start_level(run, pawl_level_load(run->entry.path.text, desc->kinds, issues), issues);
}

/* What was the campaign's last level when it was saved may lead on by now. */
static void find_later_next(PawlRun *run)
{
    if (!run->entry.campaign || run->level->next || !pawl_run_is_outdated(run)) {
        return;
    }
    PawlLevel *now = pawl_level_load_unvalidated(run->entry.path.text, run->desc.kinds, NULL);
    const char *next = now ? pawl_level_next(now) : NULL;
    pawl_format(run->later_next, sizeof run->later_next, "%s", next ? next : "");
    pawl_level_destroy(now);
}

bool pawl_run_restore(PawlRun *run, const PawlRunEntry *entry, const PawlSave *save)
{
    if (entry->no_actors != run->entry.no_actors || entry->difficulty != run->entry.difficulty ||
        entry->campaign != run->entry.campaign ||
        strcmp(pawl_run_level_file(&run->desc, entry).text,
               pawl_run_level_file(&run->desc, &run->entry).text) != 0 ||
        !pawl_save_restore(save, pawl_sim_state(run->sim), NULL)) {
        return false;
    }
    memcpy(run->entry.loadout, entry->loadout, sizeof entry->loadout);
    run->entry.results = entry->results;
    begin_attempt(run);
    pawl_run_read_attempt(run, save);
    return true;
}

/* Not validated: a rule added since it was saved must not keep a game from going on. If the text
 * that was kept for the save is gone, `lost` says so, and the level's file may still be the same.
 */
static PawlLevel *level_of_save(const PawlRun *run, const PawlSavedGame *game, PawlError *lost,
                                PawlIssues *issues)
{
    if (game->level_text) {
        return pawl_level_parse_embedded(game->level_text, strlen(game->level_text), issues);
    }
    PawlBuffer text = {0};
    bool is_kept = game->level_text_id &&
                   pawl_level_text_read(run->desc.data, game->level_text_id, &text, lost);
    PawlLevel *level = is_kept ? pawl_level_parse_embedded(text.data, text.size, issues)
                               : pawl_level_load_unvalidated(run->entry.path.text, run->desc.kinds,
                                                             lost->cause ? NULL : issues);
    pawl_buffer_free(&text);
    if (!level && lost->cause) {
        pawl_issues_add_error(issues, lost);
    }
    return level;
}

bool pawl_run_open_save(PawlRun *run, const PawlRunDesc *desc, const PawlRunEntry *entry,
                        const PawlSave *save, PawlIssues *issues)
{
    *run = (PawlRun){.desc = *desc, .entry = *entry};
    PawlSavedGame game;
    PawlError lost = {0}, error = {0};
    if (!pawl_saved_game_read(&game, save, issues) ||
        !start_level(run, level_of_save(run, &game, &lost, issues), issues)) {
        return false;
    }
    if (!pawl_save_restore(save, pawl_sim_state(run->sim), &error)) {
        return fail(run, lost.cause ? &lost : &error, issues);
    }
    pawl_run_read_source_hash(run, save);
    pawl_run_read_attempt(run, save);
    find_later_next(run);
    return true;
}

bool pawl_run_open_replay(PawlRun *run, const PawlRunDesc *desc, const char *path,
                          PawlIssues *issues)
{
    PawlError error = {0};
    *run = (PawlRun){.desc = *desc,
                     .entry.path = pawl_path("%s", path),
                     .replay = pawl_replay_read(path, desc->allocator, &error)};
    if (run->replay) {
        PawlSimDesc sim = desc->sim;
        sim.kinds = desc->kinds;
        sim.allocator = desc->allocator;
        run->sim = pawl_sim_from_replay(run->replay, &sim, &error);
    }
    if (run->sim && create_automap(run, &error)) {
        PawlStepper stepper = pawl_sim_stepper(run->sim);
        run->playback = pawl_playback_create(run->replay, &stepper, &error);
    }
    return run->playback || fail(run, &error, issues);
}

static uint32_t history_depth(const PawlRun *run)
{
    size_t affordable = REWIND_BYTES / pawl_state_size(pawl_sim_state(run->sim)) + 1;
    uint32_t wanted = run->entry.seats ? 0 : pawl_steps_in(run->desc.rewind_seconds);
    return affordable < wanted ? (uint32_t)affordable : wanted;
}

static PawlStepper stepper_of(const PawlRun *run)
{
    return run->recorder ? pawl_recorder_stepper(run->recorder) : pawl_sim_stepper(run->sim);
}

bool pawl_run_begin(PawlRun *run, bool record, PawlIssues *issues)
{
    PawlError error = {0};
    if (!run->automap && !create_automap(run, &error)) { /* its simulation came from a host */
        return fail(run, &error, issues);
    }
    run->recorder = record ? pawl_sim_record(run->sim, &error) : NULL;
    if (record && !run->recorder) {
        return fail(run, &error, issues);
    }
    if (history_depth(run) == 0) {
        return true;
    }
    PawlStepper stepper = stepper_of(run);
    run->history = pawl_rollback_create_within(&stepper, history_depth(run), REWIND_BYTES, &error);
    return run->history || fail(run, &error, issues);
}

void pawl_run_close(PawlRun *run)
{
    pawl_automap_destroy(run->automap);
    pawl_playback_destroy(run->playback);
    pawl_rollback_destroy(run->history);
    pawl_recorder_destroy(run->recorder);
    pawl_sim_destroy(run->sim);
    pawl_level_destroy(run->level);
    pawl_replay_destroy(run->replay);
    *run = (PawlRun){0};
}

bool pawl_run_step(PawlRun *run, const PawlInput *inputs)
{
    if (run->playback) {
        return pawl_playback_step(run->playback);
    }
    if (run->history) {
        pawl_rollback_step(run->history, inputs);
    } else {
        PawlStepper stepper = stepper_of(run);
        pawl_stepper_step(&stepper, inputs);
    }
    return true;
}

static bool is_rationed(const PawlRun *run)
{
    return run->history && run->desc.hard_rewind_seconds > 0 &&
           run->entry.difficulty == PAWL_DIFFICULTY_HARD;
}

static uint32_t steps_of_ration(const PawlRun *run)
{
    uint32_t whole = pawl_steps_in(run->desc.hard_rewind_seconds);
    return whole > run->rewound_steps ? whole - run->rewound_steps : 0;
}

float pawl_run_rewind_ration(const PawlRun *run)
{
    return is_rationed(run) ? (float)steps_of_ration(run) / PAWL_STEPS_PER_SECOND : INFINITY;
}

float pawl_run_rewind_seconds(const PawlRun *run)
{
    uint64_t kept =
        run->history ? pawl_rollback_now(run->history) - pawl_rollback_oldest(run->history) : 0;
    return pawl_min((float)kept / PAWL_STEPS_PER_SECOND, pawl_run_rewind_ration(run));
}

bool pawl_run_rewind(PawlRun *run, uint32_t steps)
{
    if (is_rationed(run)) {
        steps = steps < steps_of_ration(run) ? steps : steps_of_ration(run);
        steps = steps > 0 ? (uint32_t)pawl_rollback_rewind(run->history, steps) : 0;
        run->rewound_steps += steps;
        return steps > 0;
    }
    if (!run->playback) {
        return run->history && pawl_rollback_rewind(run->history, steps) > 0;
    }
    uint32_t now = pawl_playback_status(run->playback)->step;
    return now > 0 && pawl_playback_seek(run->playback, now > steps ? now - steps : 0);
}

void pawl_run_restart(PawlRun *run)
{
    begin_attempt(run);
    if (run->automap) {
        pawl_automap_clear(run->automap);
    }
    if (run->playback) {
        pawl_playback_seek(run->playback, 0);
    } else {
        pawl_sim_restart(run->sim);
        give_loadout(run);
    }
}

/* Whether a body here would be clear of the brushes, with one somewhere below it. */
static bool can_stand(const PawlLevel *level, PawlVec3 feet)
{
    PawlBounds below = {{{feet.x, -PAWL_MAX_COORDINATE, feet.z}},
                        {{feet.x, feet.y + 1.1f, feet.z}}};
    bool supported = false;
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        PawlBrushSolid solid;
        if (!brush->solid || !pawl_bounds_overlap(below, pawl_brush_bounds(brush)) ||
            !pawl_brush_solid(brush, &solid)) {
            continue;
        }
        for (int tenths = 5; tenths <= 11; tenths++) {
            PawlVec3 point = pawl_vec3(feet.x, feet.y + 0.1f * (float)tenths, feet.z);
            if (pawl_convex_clearance(&solid.convex, point) < 0.05f) {
                return false;
            }
        }
        supported = true;
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlHeightfield field = pawl_terrain_field(&level->terrains[i]);
        PawlHeightfieldSpot ground = pawl_heightfield_spot(&field, feet.x, feet.z);
        if (ground.is_inside && feet.y >= field.bounds.min.y && ground.height > feet.y + 0.5f) {
            return false;
        }
        supported |= ground.is_inside && ground.height <= feet.y + 0.5f;
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        supported |= pawl_bounds_overlap(below, pawl_level_mesh_bounds(&level->meshes[i]));
    }
    return supported;
}

void pawl_run_keep_places(PawlRun *run, const PawlSim *before)
{
    if (pawl_sim_outcome(before) != PAWL_PLAYING) {
        return;
    }
    for (uint32_t number = 0; number < pawl_sim_desc(run->sim)->players; number++) {
        PawlEntity from = pawl_player(before, number);
        PawlEntity to = pawl_player(run->sim, number);
        const PawlPlayer *was = pawl_get(before, from, &pawl_player_component);
        PawlPlayer *is = pawl_get(run->sim, to, &pawl_player_component);
        if (was && is && can_stand(run->level, pawl_entity_feet(before, from))) {
            pawl_entity_teleport(run->sim, to, pawl_entity_feet(before, from));
            is->yaw = was->yaw;
            is->pitch = was->pitch;
        }
    }
}

bool pawl_run_is_won(const PawlRun *run)
{
    return run->entry.campaign && pawl_sim_outcome(run->sim) == PAWL_COMPLETE &&
           !pawl_run_next_level(run);
}

float pawl_run_progress(const PawlRun *run)
{
    if (run->playback) {
        return (float)pawl_playback_status(run->playback)->step /
               pawl_max((float)pawl_replay_info(run->replay)->steps, 1);
    }
    if (!run->history) {
        return 0;
    }
    return pawl_min(
        pawl_run_rewind_seconds(run) * PAWL_STEPS_PER_SECOND / (float)history_depth(run), 1);
}

/* "an earlier" or "a later"; NULL if the replay was recorded by this version. */
static const char *other_version(const PawlRun *run)
{
    const PawlReplayInfo *info = pawl_replay_info(run->replay);
    const PawlStepper ours = pawl_sim_stepper(run->sim);
    if (info->engine_version != ours.engine_version) {
        return info->engine_version < ours.engine_version ? "an earlier" : "a later";
    }
    if (info->version != ours.version) {
        return info->version < ours.version ? "an earlier" : "a later";
    }
    return NULL;
}

bool pawl_run_describe_playback(const PawlRun *run, char *text, size_t size)
{
    const PawlPlaybackStatus *status = pawl_playback_status(run->playback);
    if (status->error.cause != PAWL_CAUSE_NONE) {
        pawl_format(text, size, "It stopped at step %u: %s", status->step,
                    pawl_error_text(&status->error).text);
    } else if (status->divergence.found && other_version(run)) {
        pawl_format(
            text, size,
            "It was recorded by %s version of the simulation, so it may play differently here.",
            other_version(run));
    } else if (status->divergence.found) {
        pawl_format(text, size, "It strayed from the recording at step %u%s%s.",
                    status->divergence.step, status->mismatch[0] ? ": " : "", status->mismatch);
    } else {
        pawl_format(text, size, "Every step shown was as recorded.");
        return true;
    }
    return false;
}

bool pawl_run_is_outdated(const PawlRun *run)
{
    const char *path = run->entry.path.text;
    PawlBuffer text = {0};
    bool outdated =
        run->level && pawl_file_info(path).kind == PAWL_FILE_REGULAR && /* a pipe could block */
        pawl_file_read(path, &text, NULL) && pawl_hash(text.data, text.size, 0) != run->source_hash;
    pawl_buffer_free(&text);
    return outdated;
}
