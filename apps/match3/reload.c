#include "reload.h"

#include "flow.h"

static void watch_sprite(App *app, const PawlPath *folder, const char *file)
{
    if (file) {
        PawlPath path = pawl_path_join(folder->text, file);
        pawl_watch_add(&app->file.sprites, path.text, NULL);
        pawl_host_protect_input(app->host, path.text);
    }
}

static void watch_sprites(App *app, const PawlStage *stage, const PawlPath *folder)
{
    watch_sprite(app, folder, stage->blocker_file);
    for (size_t i = 0; i < stage->tile_count; i++) {
        watch_sprite(app, folder, stage->tiles[i].file);
    }
    for (size_t i = 0; i < stage->bed_count; i++) {
        watch_sprite(app, folder, stage->beds[i].file);
    }
    for (size_t i = 0; i < stage->element_count; i++) {
        const PawlStageElement *element = &stage->elements[i];
        for (int hits = 0; hits <= element->hits; hits++) {
            bool named = hits && element->files[hits - 1][0];
            watch_sprite(app, folder,
                         named ? element->files[hits - 1] : art_element_file(element, hits).text);
        }
    }
}

void reload_art(App *app)
{
    const PawlStage *stage = app->session.show.stage;
    const char *file = app->file.is_in_play ? app->host->options.file : NULL;
    int number = app->session.slot.number;
    PawlPath folder = file     ? pawl_path_folder(file)
                      : number ? pawl_path_folder(campaign_stage_path(&app->campaign, number).text)
                               : app->host->assets;
    if (file) {
        watch_sprites(app, app->session.newer_stage ? app->session.newer_stage : stage, &folder);
    }
    art_load(&app->play.view.art, &app->media, stage, folder.text);
    pawl_particles_clear(app->play.view.particles);
}

/* The art must be loaded again afterwards. */
static void forget_pictures(App *app)
{
    pawl_watch_free(&app->file.sprites);
    pawl_textures_forget(app->host->textures);
}

static void reload_file(App *app)
{
    if (!flow_read_file(app, OPEN_EDITED)) {
        flow_show_faults(app);
        return;
    }
    forget_pictures(app);
    const Session *session = &app->session;
    flow_show_game(app);
    if (session->newer_stage && app->file.drops_without_asking && !session->slot.boosted) {
        flow_restart(app, true);
    }
    if (!session->newer_stage && !session->boosters_returned) {
        toast_say(&app->screens.toast, "reloaded");
    }
}

bool reload_dropped_file(PawlHost *host)
{
    App *app = host->state;
    if (app->has_broken_asset) {
        return false;
    }
    FileState before = app->file;
    app->file.is_in_play = false; /* this is another file, and not an edit */
    if (!flow_read_file(app, OPEN_RESUMING)) {
        app->file = before;
        flow_show_faults(app);
        return false;
    }
    forget_pictures(app);
    flow_show_game(app);
    return true;
}

void reload_saved_files(App *app)
{
    /* Sprites are polled only during play, so one saved on another screen is noticed then. */
    if (app->host->file_saved && app->host->options.file) {
        reload_file(app);
    } else if (screens_top(&app->screens) == SCREEN_GAMEPLAY &&
               pawl_watch_poll(&app->file.sprites, app->host->seconds)) {
        forget_pictures(app);
        reload_art(app);
    }
}
