/* Following a session from frame to frame: the host's levels, corrections, desyncs and its end. */
#include "game.h"

#include <pawl/core/platform.h>

#include <string.h>

#define DESYNCS_KEPT 4 /* so that a match that keeps failing does not keep writing */

/* A joiner keeps its own results: the host has restarted the level, gone on, or chosen another. */
static PawlResults results_before(const Game *game, const PawlSim *entered)
{
    const PawlRun *run = &game->level.run;
    if (!game->api.online) {
        return (PawlResults){0};
    }
    if (strcmp(pawl_sim_level(entered)->name, pawl_sim_level(run->sim)->name) == 0) {
        return run->entry.results;
    }
    return pawl_sim_outcome(run->sim) == PAWL_COMPLETE && pawl_run_next_level(run)
               ? pawl_run_results(run)
               : (PawlResults){0};
}

static bool enter_hosts_level(void *user, const PawlOnlineLevel *hosted, PawlError *error)
{
    Game *game = user;
    const PawlSimDesc *sim = pawl_sim_desc(hosted->sim);
    const MatchChoices *choices = &game->choices;
    OpenLevel level = {.run = {.desc = game->run_desc,
                               .entry = {.path = pawl_path("the host's level"),
                                         .campaign = strcmp(hosted->mode, CAMPAIGN_MODE) == 0,
                                         .difficulty = sim->difficulty,
                                         .results = results_before(game, hosted->sim),
                                         .seats = sim->players},
                               .sim = hosted->sim},
                       .party = {.role = ROLE_JOINER,
                                 .people = choices->spectate ? 1 : (uint32_t)choices->people}};
    if (!pawl_game_get_ready(game, &level, true, error)) {
        level.run.sim = NULL; /* it is not ours until this succeeds */
        pawl_game_close_level(&level);
        return false;
    }
    game->never_joined = false;
    pawl_game_switch_to(game, &level, PAWL_SCREEN_PLAYING);
    return true;
}

static void note_failure(Game *game, const PawlError *error)
{
    pawl_game_note_link_failure(game, error);
    pawl_log(&game->api.host->log, PAWL_LOG_WARNING, "%s", game->link_failure);
}

void pawl_game_join(Game *game)
{
    PawlError error = {0};
    if (!game->choices.address[0] || !game->choices.code[0]) {
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "joining needs the host's address and its code");
        note_failure(game, &error);
    } else if (!pawl_game_connect(game, enter_hosts_level, &error)) {
        note_failure(game, &error);
    }
    if (game->api.screen != PAWL_SCREEN_JOIN) {
        game->before_join = game->api.screen;
        pawl_game_go_to(game, PAWL_SCREEN_JOIN);
    }
}

static void save_desync(Game *game, const PawlRecorder *replay)
{
    const PawlDataFolder *data = &game->api.host->data;
    PawlPath name = pawl_path(DESYNC_FOLDER "/%u.replay", ++game->connection.desyncs_saved);
    PawlPath path = pawl_data_folder_path(data, name.text);
    PawlError error = {0};
    if (pawl_data_folder_prepare(data, name.text, &error) &&
        pawl_recorder_write(replay, path.text, &error)) {
        pawl_game_say(&game->api, COLOR_WARNING, "Its replay is %s in the data folder.", name.text);
    } else {
        pawl_faults_report_error(&game->faults, path.text, &error,
                                 "The replay of the desync was not saved.");
    }
}

void pawl_game_update_online(Game *game)
{
    PawlGame *api = &game->api;
    Connection *connection = &game->connection;
    if (!connection->session) {
        return;
    }
    if (!pawl_session_update(connection->session, pawl_monotonic_time())) {
        bool was_playing = api->online;
        PawlError cause = connection->status->error;
        if (connection->status->phase == PAWL_SESSION_FINISHED) {
            pawl_fail(&cause, PAWL_CAUSE_SYSTEM, NULL, "the host's match is over");
        }
        note_failure(game, &cause);
        pawl_game_disconnect(game);
        if (was_playing && has_ending(game)) { /* the host need not wait for all to read it */
            pawl_game_request(api, PAWL_REQUEST_ENDING);
        } else if (was_playing) {
            pawl_game_go_to(game, PAWL_SCREEN_DISCONNECTED);
        }
        return;
    }
    if (!api->online) {
        return;
    }
    pawl_game_update_players(game);
    if (connection->status->jumped) {
        pawl_game_show_jump(game);
    } else if (connection->status->corrected_steps > 0) {
        pawl_level_view_correct(api->view);
    }
    const PawlRecorder *replay = pawl_session_desync_replay(connection->session);
    if (replay && connection->desyncs_saved < DESYNCS_KEPT) {
        save_desync(game, replay);
    }
}

PawlOutcome pawl_game_settled_outcome(Game *game)
{
    Connection *connection = &game->connection;
    PawlOutcome outcome = pawl_sim_outcome(game->api.sim);
    if (!game->api.online) {
        return outcome;
    }
    if (outcome == PAWL_PLAYING) {
        connection->ended_at = 0;
    } else if (connection->ended_at == 0) {
        connection->ended_at = connection->status->step;
    }
    return connection->status->confirmed >= connection->ended_at ? outcome : PAWL_PLAYING;
}
