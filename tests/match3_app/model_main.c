#include "model_tests.h"

#include <stdlib.h>
#include <string.h>

static void note_warning(void *user, PawlLogLevel level, const char *message)
{
    (void)level;
    char *warnings = ((Player *)user)->warnings;
    size_t used = strlen(warnings);
    pawl_format(warnings + used, sizeof((Player *)user)->warnings - used, "%s\n", message);
}

void player_start(Player *player)
{
    player->warnings[0] = 0;
    pawl_data_folder_open(&player->data, &(PawlDataFolderDesc){.path = player->folder.text,
                                                               .entries = profile_data_entries,
                                                               .log = player->log});
    profile_open(&player->profile, &player->data, player->campaign, &player->log);
    player->session = (Session){.profile = &player->profile,
                                .log = &player->log,
                                .seed = player->session.seed + 1,
                                .former_stages = MATCH3_ASSETS "/former_stages.jsonl"};
}

void player_quit(Player *player)
{
    session_close(&player->session);
    profile_close(&player->profile);
    pawl_data_folder_close(&player->data);
}

PawlPath player_file(const Player *player)
{
    return pawl_path_join(player->folder.text, PROFILE_FILE);
}

Player *player_create(void)
{
    static int players;
    char name[32];
    pawl_format(name, sizeof name, "player-%d/data", ++players);
    Player *player = calloc(1, sizeof *player);
    assert_non_null(player);
    player->folder = scratch_path(name);
    player->log = (PawlLog){note_warning, player, PAWL_LOG_WARNING};
    player_start(player);
    return player;
}

void player_restart(Player *player)
{
    player_quit(player);
    player_start(player);
}

Player *player_from(const char *stored)
{
    Player *player = player_create();
    PawlBuffer file = {0};
    assert_true(pawl_file_read(source_path(stored).text, &file, NULL));
    assert_true(pawl_file_write(player_file(player).text, file.data, file.size, NULL));
    pawl_buffer_free(&file);
    player_restart(player);
    return player;
}

void player_destroy(Player *player)
{
    player_quit(player);
    free(player);
}

void player_open(Player *player, TestPath stage, int number)
{
    PawlIssues issues = {0};
    assert_true(session_open(&player->session, stage.text, number, OPEN_RESUMING, &issues));
    pawl_issues_free(&issues);
    pawl_show_advance(&player->session.show, 100);
}

void player_move(Player *player)
{
    Session *session = &player->session;
    PawlSwap swap;
    assert_true(pawl_board_hint(pawl_match3_board(session->game), session->stage, &swap));
    assert_true(session_swap(session, swap));
    pawl_show_advance(&session->show, 100);
}

int main(void)
{
    return run_show_tests() | run_controls_tests() | run_profile_tests() | run_session_tests() |
           run_saved_games_tests() | run_campaign_tests() | run_progress_tests();
}
