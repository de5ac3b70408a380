/* Which level comes next: the title, a new game, the next level, restarting and reloading. */
#include "game.h"

#define LAST_GOOD_PLAYS "The last good version is still playing."

/* `otherwise` tells the player what happens if it fails. */
static bool open_or_report(Game *game, OpenLevel *level, const PawlRunEntry *entry,
                           const char *otherwise)
{
    PawlIssues issues = {0};
    return pawl_game_open_level(game, level, entry, &issues) ||
           pawl_faults_report(&game->faults, entry->path.text, &issues, otherwise);
}

static bool start(Game *game, const PawlRunEntry *entry, PawlScreen screen)
{
    OpenLevel level;
    return open_or_report(game, &level, entry, NOT_LOADED) && pawl_game_enter(game, &level, screen);
}

PawlRunEntry pawl_game_first_entry(const Game *game, const char *asset)
{
    PawlRunEntry entry =
        pawl_run_entry(&game->run_desc, pawl_host_asset(game->api.host, asset).text);
    entry.no_actors = game->options.no_actors;
    return entry;
}

bool pawl_game_show_title(Game *game)
{
    PawlRunEntry entry = pawl_game_first_entry(game, game->desc.title_level);
    entry.no_actors = true;
    if (!start(game, &entry, PAWL_SCREEN_TITLE)) {
        return false;
    }
    const PawlSaveSlots *slots = &game->saver.slots;
    PawlSaveSlot autosave = pawl_save_slots_get(slots, PAWL_AUTO_SAVE);
    if (autosave.exists && !autosave.readable) {
        pawl_faults_report_error(&game->faults, pawl_save_slots_path(slots, PAWL_AUTO_SAVE).text,
                                 &autosave.fault, "It cannot be continued, and is kept.");
    }
    return true;
}

void pawl_game_new(Game *game)
{
    PawlRunEntry entry = pawl_game_first_entry(game, game->desc.level);
    entry.campaign = true;
    if (start(game, &entry, PAWL_SCREEN_PLAYING)) {
        game->saver.automatic = true;
        pawl_saver_save_level_start(&game->saver);
        pawl_saver_went_back(&game->saver);
    }
}

void pawl_game_play_alone(Game *game)
{
    const char *file = game->api.host->options.file;
    PawlRunEntry entry = pawl_game_first_entry(game, game->desc.level ? game->desc.level : "");
    entry.path = file ? pawl_path("%s", file) : entry.path;
    if (start(game, &entry, PAWL_SCREEN_PLAYING)) {
        pawl_saver_choose_slots(&game->saver, &entry);
        pawl_saver_went_back(&game->saver);
    }
}

static void carry_players(OpenLevel *level, PawlRun *from)
{
    if (level->run.entry.seats && from->sim) {
        pawl_sim_carry_players(level->run.sim, from->sim);
        level->brings = from;
    }
}

void pawl_game_next_level(Game *game)
{
    PawlRunEntry entry;
    OpenLevel level;
    if (!pawl_run_next_entry(&game->level.run, &entry) ||
        !open_or_report(game, &level, &entry, NOT_LOADED)) {
        return;
    }
    carry_players(&level, &game->level.run);
    if (pawl_game_enter(game, &level, PAWL_SCREEN_PLAYING) && !entry.seats) {
        pawl_saver_save_level_start(&game->saver);
        pawl_saver_autosave(&game->saver);
    }
}

void pawl_game_restart(Game *game)
{
    PawlRun *run = &game->level.run;
    OpenLevel level;
    if (run->entry.seats) { /* a session can only go on, or go to a new simulation */
        PawlRunEntry entry = pawl_run_same_entry(run);
        if (open_or_report(game, &level, &entry, NOT_LOADED)) {
            carry_players(&level, &game->level.before);
            pawl_game_enter(game, &level, PAWL_SCREEN_PLAYING);
        }
        return;
    }
    pawl_saver_autosave(&game->saver);
    pawl_saver_wait(&game->saver);
    if (!pawl_run_is_outdated(run) || !open_or_report(game, &level, &run->entry, LAST_GOOD_PLAYS) ||
        !pawl_game_enter(game, &level, PAWL_SCREEN_PLAYING)) {
        pawl_run_restart(run);
        pawl_game_snap(game);
        pawl_game_go_to(game, PAWL_SCREEN_PLAYING);
    }
    pawl_saver_went_back(&game->saver);
}

void pawl_game_reload(Game *game)
{
    OpenLevel level;
    PawlRunEntry entry = pawl_run_same_entry(&game->level.run);
    if (!open_or_report(game, &level, &entry, LAST_GOOD_PLAYS)) {
        game->faults.seconds_left = INFINITY;
        return;
    }
    level.wants_verdict = !entry.seats;
    carry_players(&level, &game->level.before);
    pawl_run_keep_places(&level.run, game->api.sim);
    PawlScreen screen = game->api.screen;
    bool stays = screen == PAWL_SCREEN_PLAYING || screen == PAWL_SCREEN_SETTINGS ||
                 screen == PAWL_SCREEN_CONTROLS;
    bool flying = game->api.flying;
    if (pawl_game_enter(game, &level, stays ? screen : PAWL_SCREEN_PAUSED)) {
        game->api.flying = flying;
        pawl_saver_went_back(&game->saver);
        pawl_game_say(&game->api, COLOR_NOTICE, "Level reloaded.");
    }
}
