/* Quick saves, Continue, and the checkpoints behind the choice of level. */
#include "app.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define CHECKPOINTS "levels"

static bool save(App *app, const char *name)
{
    Path path = path_join(app->host.data_dir.text, name);
    PawlError error = {0};
    return run_save(&app->run, app->host.assets.text, path.text, &error) ||
           app_report_error(app, path.text, &error, "The game was not saved.");
}

void app_save_progress(App *app)
{
    if (app->run.desc.campaign && pawl_sim_outcome(app->run.sim) != PAWL_DEAD) {
        save(app, AUTO_SAVE);
    }
}

void app_save_checkpoint(App *app)
{
    if (app->run.desc.campaign) {
        save(app, path_join(CHECKPOINTS, strrchr(app->run.desc.path.text, '/') + 1).text);
        app_save_progress(app);
    }
}

void app_find_checkpoints(App *app)
{
    Path folder = path_join(app->host.data_dir.text, CHECKPOINTS);
    struct dirent **entries = NULL;
    int count = scandir(folder.text, &entries, NULL, alphasort);
    app->checkpoint_count = 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        PawlSave *saved = pawl_save_read(path_join(folder.text, name).text, NULL, NULL);
        if (saved && app->checkpoint_count < MOST_CHECKPOINTS) {
            Checkpoint *found = &app->checkpoints[app->checkpoint_count++];
            pawl_format(found->level_name, sizeof found->level_name, "%s",
                        pawl_save_content_name(saved));
            pawl_format(found->save, sizeof found->save, CHECKPOINTS "/%s", name);
        }
        pawl_save_destroy(saved);
        free(entries[i]);
    }
    free(entries);
}

bool app_has_save(const App *app, const char *name)
{
    return path_exists(path_join(app->host.data_dir.text, name).text);
}

void app_quick_save(App *app)
{
    if (pawl_sim_outcome(app->run.sim) == PAWL_PLAYING && save(app, QUICK_SAVE)) {
        app_save_progress(app);
        pawl_audio_play(app->host.audio, "saved");
        show_message(&app->show, COLOR_STEEL, "Game saved.");
    }
}

/* Into the present run if it can be, which is quick and keeps a recording in one piece. */
static bool restore(App *app, const PawlSave *saved, const RunDesc *desc, PawlError *error)
{
    if (!app->on_title && desc->no_monsters == app->run.desc.no_monsters &&
        pawl_save_restore(saved, pawl_sim_state(app->run.sim), NULL)) {
        app->run.desc.loadout = desc->loadout;
        app->run.desc.campaign = desc->campaign;
        show_snap(&app->show);
        app_go_to(app, SCREEN_PLAYING);
        return true;
    }
    Run run;
    if (!app_open_run(app, &run, desc, NOT_LOADED)) {
        return false;
    }
    if (!pawl_save_restore(saved, pawl_sim_state(run.sim), error)) {
        run_close(&run);
        return false;
    }
    return app_enter(app, &run, SCREEN_PLAYING);
}

void app_load(App *app, const char *name)
{
    if (!app_has_save(app, name)) {
        show_message(&app->show, COLOR_ASH, "There is no saved game.");
        return;
    }
    Path path = path_join(app->host.data_dir.text, name);
    PawlError error = {0};
    PawlIssues issues = {0};
    RunDesc desc = app->run.desc;
    PawlSave *saved = pawl_save_read(path.text, NULL, &error);
    if (saved && !run_desc_from_save(&desc, saved, app->host.assets.text, &issues)) {
        app_report(app, path.text, &issues, NOT_LOADED);
    } else if (saved && restore(app, saved, &desc, &error)) {
        show_message(&app->show, COLOR_STEEL, "Game loaded.");
    } else if (error.cause != PAWL_CAUSE_NONE) {
        app_report_error(app, path.text, &error, NOT_LOADED);
    }
    pawl_issues_free(&issues);
    pawl_save_destroy(saved);
}
