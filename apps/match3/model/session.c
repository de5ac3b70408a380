#include "session.h"

#include <string.h>

static const PawlBoard *board_of(const Session *session)
{
    return pawl_match3_board(session->game);
}

static void jump_to_board(Session *session)
{
    show_reset(&session->show, pawl_match3_stage(session->game), board_of(session));
}

/* Further games of a run go beside the first, as run-2.replay, and replace nothing. */
static Path recording_path(Session *session)
{
    Path path = path_numbered(session->record_path, 1);
    for (unsigned number = 2; session->recordings && path_exists(path.text); number++) {
        path = path_numbered(session->record_path, number);
    }
    session->recordings++;
    return path;
}

static void write_recording(Session *session)
{
    if (!session->recorder) {
        return;
    }
    if (!session->recording.text[0]) {
        session->recording = recording_path(session);
    }
    pawl_recorder_write(session->recorder, session->recording.text, &session->unrecorded);
}

static void end_game(Session *session)
{
    pawl_playback_destroy(session->playback);
    pawl_match3_destroy(session->game);
    pawl_replay_destroy(session->replay);
    session->playback = NULL;
    session->game = NULL;
    session->replay = NULL;
    session->recorder = NULL;
    session->recording = (Path){""};
}

static bool start_game(Session *session, PawlStage *stage, int number, Opening opening,
                       PawlError *error)
{
    uint64_t seed = session->seed + (session->game && opening != OPEN_SAME_DEAL);
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = seed}, error);
    if (!game) {
        return false;
    }
    bool resumed = opening == OPEN_RESUMING && profile_resume_game(session->profile, number, game);
    end_game(session);
    if (stage != session->stage) {
        pawl_stage_destroy(session->stage);
    }
    session->stage = stage;
    session->game = game;
    session->seed = seed;
    session->number = number;
    if (session->record_path) {
        session->recorder = pawl_match3_record(game, stage->name, &session->unrecorded);
    }
    jump_to_board(session);
    show_deal(&session->show);
    pawl_log(session->log, PAWL_LOG_INFO, "%s %s with %u moves", resumed ? "resumed" : "dealt",
             stage->key, board_of(session)->moves_left);
    return true;
}

bool session_open(Session *session, const char *path, int number, Opening opening,
                  PawlIssues *issues)
{
    PawlStage *stage = pawl_stage_load(path, NULL, issues);
    PawlError error = {0};
    if (stage && !start_game(session, stage, number, opening, &error)) {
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
    session->number = 0;
    jump_to_board(session);
    return true;
}

bool session_restart(Session *session, PawlError *error)
{
    if (session->playback) {
        session_seek(session, -(int)pawl_playback_status(session->playback)->step);
        return true;
    }
    if (!start_game(session, session->stage, session->number, OPEN_NEW_DEAL, error)) {
        return false;
    }
    profile_forget_game(session->profile, session->number);
    profile_save(session->profile, NULL);
    return true;
}

void session_close(Session *session)
{
    if (session->recordings == 0) {
        write_recording(session);
    }
    end_game(session);
    pawl_stage_destroy(session->stage);
    session->stage = NULL;
    show_free(&session->show);
}

bool session_takes_input(const Session *session)
{
    return !session->playback && !show_busy(&session->show) &&
           board_of(session)->outcome == PAWL_BOARD_PLAYING;
}

static void show_step(Session *session)
{
    if (!show_events(&session->show, pawl_match3_events(session->game))) {
        jump_to_board(session);
    }
}

static bool store(void *user, PawlError *error)
{
    Session *session = user;
    return profile_note_game(session->profile, session->number, session->game, error) &&
           profile_save(session->profile, error);
}

bool session_swap(Session *session, PawlSwap swap)
{
    if (!session_takes_input(session)) {
        return false;
    }
    if (!pawl_match3_swap(session->game, swap)) {
        show_refusal(&session->show, swap);
        return false;
    }
    session->unsaved = (PawlError){0};
    store(session, &session->unsaved);
    write_recording(session);
    show_step(session);
    return true;
}

bool session_boost(Session *session, PawlBoardCell cell, int special, PawlError *error)
{
    if (!session_takes_input(session)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the board takes no input now");
    }
    PawlBoosters *boosters = &session->profile->boosters;
    boosters->save = store;
    boosters->user = session;
    if (!pawl_match3_boost(session->game, boosters, cell, special, error)) {
        /* A failed save leaves the boosted board noted, and a later one would store it unpaid. */
        profile_note_game(session->profile, session->number, session->game, NULL);
        return false;
    }
    write_recording(session);
    show_step(session);
    return true;
}

bool session_step_replay(Session *session)
{
    if (!pawl_playback_step(session->playback)) {
        return false;
    }
    if (pawl_playback_status(session->playback)->jumped) {
        jump_to_board(session);
    } else {
        show_step(session);
    }
    return true;
}

void session_seek(Session *session, int steps)
{
    int64_t step = (int64_t)pawl_playback_status(session->playback)->step + steps;
    pawl_playback_seek(session->playback, step > 0 ? (uint32_t)step : 0);
    jump_to_board(session);
}
