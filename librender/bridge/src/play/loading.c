/* Loading a save, in the level being played or in another. */
#include "game.h"

#include <string.h>

/* Quicker than opening the level again, and it keeps a recording in one piece. */
static bool restore_in_place(Game *game, const PawlSave *save, const PawlRunEntry *entry)
{
    if (game->api.on_title || !pawl_run_restore(&game->level.run, entry, save)) {
        return false;
    }
    pawl_game_snap(game);
    pawl_game_go_to(game, PAWL_SCREEN_PLAYING);
    return true;
}

/* A failure that is no fault of the save has been reported, and leaves `issues` empty. */
static bool restore(Game *game, const PawlSave *save, PawlIssues *issues)
{
    PawlRunEntry entry;
    if (!pawl_run_entry_from_save(&entry, &game->run_desc, save, issues)) {
        return false;
    }
    pawl_saver_autosave(&game->saver);
    pawl_saver_wait(&game->saver);
    if (restore_in_place(game, save, &entry)) {
        return true;
    }
    OpenLevel level = {.watch.allocator = game->desc.allocator};
    PawlError error = {0};
    if (!pawl_watch_add(&level.watch, entry.path.text, &error)) {
        return pawl_faults_report_error(&game->faults, entry.path.text, &error, NOT_LOADED);
    }
    if (!pawl_run_open_save(&level.run, &game->run_desc, &entry, save, issues)) {
        pawl_game_close_level(&level);
        return false;
    }
    if (!pawl_game_enter(game, &level, PAWL_SCREEN_PLAYING)) {
        return false;
    }
    if (!entry.campaign && !game->saver.slots.prefix[0]) {
        pawl_saver_choose_slots(&game->saver, &entry);
    }
    return true;
}

static void announce_load(Game *game)
{
    const PawlRun *run = &game->level.run;
    char text[160];
    PawlSavePoint point = pawl_saver_point(&game->saver);
    pawl_save_point_describe(&point, text, sizeof text);
    pawl_game_say(&game->api, COLOR_NOTICE, "Game loaded: %s.", text);
    if (game->desc.actors && run->entry.no_actors != (game->options.no_actors != 0)) {
        pawl_game_say(&game->api, COLOR_REMARK, "It was saved %s %s, and goes on so.",
                      run->entry.no_actors ? "without" : "with", game->desc.actors);
    }
    if (run->entry.difficulty != game->run_desc.sim.difficulty) {
        pawl_game_say(&game->api, COLOR_REMARK, "It was saved on %s, and goes on so.",
                      pawl_difficulty_names[run->entry.difficulty]);
    }
    if (pawl_run_is_outdated(run)) {
        pawl_game_say(&game->api, COLOR_REMARK,
                      "The level has changed since. Restart it to play the new version.");
    }
}

void pawl_game_load(Game *game, const char *slot_name)
{
    Saver *saver = &game->saver;
    pawl_saver_wait(saver);
    /* The name may lie among the offers, which change below. */
    PawlPath name = pawl_path("%s", slot_name);
    PawlPath path = pawl_save_slots_path(&saver->slots, name.text);
    PawlError error = {0};
    PawlIssues issues = {0};
    PawlSave *save = pawl_save_read(path.text, NULL, &error);
    if (!save) {
        pawl_issues_add_error(&issues, &error);
    } else if (restore(game, save, &issues)) {
        pawl_records_settle_rewinding(&game->records, &game->level.run);
        saver->automatic = true;
        saver->went_back |= strcmp(name.text, PAWL_AUTO_SAVE) != 0;
        pawl_saver_autosave(saver);
        announce_load(game);
    }
    if (issues.errors > 0) {
        if (issues.first_error.cause == PAWL_CAUSE_CONTENT) {
            pawl_save_slots_refuse(&saver->slots, name.text, &issues.first_error);
        }
        pawl_game_find_offers(game);
        pawl_faults_report(&game->faults, path.text, &issues, NOT_LOADED);
    }
    pawl_issues_free(&issues);
    pawl_save_destroy(save);
}
