#include "session.h"

#include <jansson.h>
#include <string.h>

static const PawlBoard *board_of(const Session *session)
{
    return pawl_match3_board(session->game);
}

void session_skip(Session *session)
{
    pawl_show_reset(&session->show, pawl_match3_stage(session->game), board_of(session));
}

/* Further games of a run go beside the first, as run-2.replay, and replace nothing. */
static bool claim_recording_path(Session *session)
{
    PawlPath path = pawl_path("%s", session->record_path);
    PawlOutput first = {.path = path.text, .type = &pawl_replay_file};
    if (session->recordings++
            ? !pawl_output_claim_next(session->record_path, &path, &session->unrecorded)
            : !pawl_output_check(&first, &session->unrecorded)) {
        return false;
    }
    session->recording = path;
    return true;
}

static void update_recording(Session *session)
{
    if (session->recording.text[0]) {
        pawl_recorder_flush(session->recorder, &session->unrecorded);
    } else if (session->recorder && claim_recording_path(session)) {
        pawl_recorder_stream(session->recorder, session->recording.text, &session->unrecorded);
    }
}

static void end_game(Session *session)
{
    if (session->recording.text[0]) {
        pawl_recorder_write(session->recorder, session->recording.text, &session->unrecorded);
    }
    pawl_playback_destroy(session->playback);
    pawl_match3_destroy(session->game);
    pawl_replay_destroy(session->replay);
    session->playback = NULL;
    session->game = NULL;
    session->replay = NULL;
    session->recorder = NULL;
    session->recording = (PawlPath){""};
}

static void replace_stage(PawlStage **held, PawlStage *stage)
{
    if (*held != stage) {
        pawl_stage_destroy(*held);
    }
    *held = stage;
}

/* Takes ownership of the game and its stage. */
static void start_game(Session *session, PawlMatch3 *game, PawlStage *stage, const char *how)
{
    end_game(session);
    replace_stage(&session->stage, stage);
    session->game = game;
    if (session->record_path) {
        session->recorder = pawl_match3_record(game, stage->name, &session->unrecorded);
    }
    session_skip(session);
    pawl_show_deal(&session->show);
    pawl_log(session->log, PAWL_LOG_INFO, "%s %s with %u moves", how, stage->key,
             board_of(session)->moves_left);
}

static bool deal(Session *session, PawlStage *stage, bool same_seed, PawlError *error)
{
    uint64_t seed = session->seed + (session->game && !same_seed);
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = seed}, error);
    if (game) {
        session->seed = seed;
        start_game(session, game, stage, "dealt");
    }
    return game != NULL;
}

/* On success it takes ownership of the stage. */
static bool open_stage(Session *session, PawlStage *stage, GameSlot slot, Opening opening,
                       PawlError *error)
{
    bool reloading = opening == OPEN_EDITED && strcmp(slot.file.text, session->slot.file.text) == 0;
    if (reloading && session_in_progress(session) && stage->hash != session->stage->hash) {
        replace_stage(&session->newer_stage, stage);
        return true;
    }
    if (reloading) {
        slot = session->slot;
        slot.boosted = false;
    } else {
        saved_game_locate(session->profile, &slot, stage);
    }
    Resumed resumed = {0};
    bool resuming = reloading ? session_in_progress(session) : opening != OPEN_AFRESH;
    if (resuming && !saved_game_resume(session->profile, &slot, stage, session->former_stages,
                                       &resumed, error)) {
        return false;
    }
    if (resumed.boosters_returned) {
        profile_save(session->profile, NULL);
    }
    if (resumed.game) {
        start_game(session, resumed.game, resumed.older_stage ? resumed.older_stage : stage,
                   "resumed");
    } else if (!deal(session, stage, opening == OPEN_EDITED, error)) {
        return false;
    }
    replace_stage(&session->newer_stage, resumed.older_stage ? stage : NULL);
    session->slot = slot;
    session->boosters_returned = resumed.boosters_returned;
    return true;
}

bool session_open(Session *session, const char *path, int number, Opening opening,
                  PawlIssues *issues)
{
    PawlStage *stage = pawl_stage_load(path, NULL, issues);
    GameSlot slot = {.number = number, .repeatable = opening == OPEN_AFRESH, .seed = session->seed};
    if (!number) {
        slot.file = pawl_path_resolve(path);
    }
    session->boosters_returned = false;
    PawlError error = {0};
    if (stage && !open_stage(session, stage, slot, opening, &error)) {
        pawl_issues_add_error(issues, &error);
        pawl_stage_destroy(stage);
        return false;
    }
    return stage != NULL;
}

bool session_open_replay(Session *session, const char *path, PawlIssues *issues)
{
    PawlError error = {0};
    PawlReplay *replay = pawl_replay_read(path, NULL, &error);
    PawlMatch3 *game = replay ? pawl_match3_from_replay(replay, NULL, &error) : NULL;
    PawlStepper stepper = game ? pawl_match3_stepper(game) : (PawlStepper){0};
    PawlPlayback *playback = game ? pawl_playback_create(replay, &stepper, &error) : NULL;
    if (!playback) {
        pawl_issues_add_error(issues, &error);
        pawl_match3_destroy(game);
        pawl_replay_destroy(replay);
        return false;
    }
    end_game(session);
    session->replay = replay;
    session->game = game;
    session->playback = playback;
    session->slot = (GameSlot){0};
    session->profile->prize = (Prize){0};
    replace_stage(&session->newer_stage, NULL);
    session_skip(session);
    return true;
}

bool session_has_older_rules(const Session *session)
{
    return session->newer_stage && session->stage->version == 1 &&
           session->newer_stage->version > 1;
}

bool session_in_progress(const Session *session)
{
    return session->game && !session->playback &&
           board_of(session)->outcome == PAWL_BOARD_PLAYING &&
           (board_of(session)->turns > 0 || session->slot.boosted);
}

bool session_restart(Session *session, bool same_seed, PawlError *error)
{
    if (session->playback) {
        session_seek(session, -(int)pawl_playback_status(session->playback)->step);
        return true;
    }
    if (!deal(session, session->newer_stage ? session->newer_stage : session->stage, same_seed,
              error)) {
        return false;
    }
    session->newer_stage = NULL;
    session->slot.boosted = false;
    saved_game_forget(session->profile, &session->slot);
    profile_save(session->profile, NULL);
    return true;
}

void session_close(Session *session)
{
    if (session->recorder && session->recordings == 0) {
        claim_recording_path(session);
    }
    end_game(session);
    replace_stage(&session->stage, NULL);
    replace_stage(&session->newer_stage, NULL);
    pawl_show_free(&session->show);
}

bool session_takes_input(const Session *session)
{
    return !session->playback && !pawl_show_busy(&session->show) &&
           board_of(session)->outcome == PAWL_BOARD_PLAYING;
}

static void show_step(Session *session)
{
    if (!pawl_show_events(&session->show, pawl_match3_events(session->game))) {
        session_skip(session);
    }
}

/* A game that was not stored stays noted for the next save, unless `all_or_nothing` is set or it is
 * itself what cannot be stored. */
static bool store(Session *session, bool all_or_nothing, PawlError *error)
{
    Profile *profile = session->profile;
    Profile earlier = *profile;
    json_t *before = json_copy(profile->games);
    PawlError cause = {0};
    bool stored = before ? saved_game_note(profile, &session->slot, session->game, &cause) &&
                               profile_save(profile, &cause)
                         : pawl_fail_memory(&cause);
    if (!stored && before && (all_or_nothing || cause.cause != PAWL_CAUSE_SYSTEM)) {
        json_decref(profile->games);
        earlier.games = json_incref(before);
        earlier.unsaved = profile->unsaved;
        *profile = earlier;
    }
    json_decref(before);
    return stored || pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s", cause.message);
}

static bool store_booster(void *user, PawlError *error)
{
    Session *session = user;
    bool was_boosted = session->slot.boosted;
    session->slot.boosted = true;
    bool stored = store(session, true, error);
    session->slot.boosted = stored || was_boosted;
    return stored;
}

bool session_swap(Session *session, PawlSwap swap)
{
    if (!session_takes_input(session)) {
        return false;
    }
    if (!pawl_match3_swap(session->game, swap)) {
        pawl_show_refusal(&session->show, swap);
        return false;
    }
    session->unsaved = (PawlError){0};
    store(session, false, &session->unsaved);
    update_recording(session);
    show_step(session);
    return true;
}

static PawlBoardAction hammer_blow(PawlBoardCell cell)
{
    return (PawlBoardAction){.kind = PAWL_BOARD_HIT, .cell = cell};
}

bool session_can_boost(const Session *session, PawlBoardCell cell, int booster)
{
    const PawlStage *stage = pawl_match3_stage(session->game);
    return booster == BOOSTER_HAMMER
               ? pawl_board_allows(board_of(session), stage, hammer_blow(cell))
               : pawl_board_can_boost(board_of(session), stage, cell);
}

bool session_boost(Session *session, PawlBoardCell cell, int booster, PawlError *error)
{
    if (!session_takes_input(session)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the board takes no input now");
    }
    PawlBoosters *boosters = &session->profile->boosters;
    boosters->save = store_booster;
    boosters->user = session;
    PawlBoosterCharge hammer = {
        .count = &session->profile->hammers, .save = store_booster, .user = session};
    if (booster == BOOSTER_HAMMER
            ? !pawl_match3_act(session->game, hammer_blow(cell), &hammer, error)
            : !pawl_match3_boost(session->game, boosters, cell, booster, error)) {
        return false;
    }
    update_recording(session);
    show_step(session);
    return true;
}

bool session_step_replay(Session *session)
{
    if (!pawl_playback_step(session->playback)) {
        return false;
    }
    if (pawl_playback_status(session->playback)->jumped) {
        session_skip(session);
    } else {
        show_step(session);
    }
    return true;
}

void session_seek(Session *session, int steps)
{
    int64_t step = (int64_t)pawl_playback_status(session->playback)->step + steps;
    pawl_playback_seek(session->playback, step > 0 ? (uint32_t)step : 0);
    session_skip(session);
}
