/* Live reload of FILE and of the sprites that it names. */
#include "app.h"

#include <stdlib.h>

static void watch_sprite(App *app, const PawlPath *folder, const char *file)
{
    if (file) {
        SpriteWatch *sprite = &app->sprites[app->sprite_count++];
        sprite->path = pawl_path_join(folder->text, file);
        sprite->watch = file_watch_start(sprite->path.text);
    }
}

static void watch_sprites(App *app, const PawlStage *stage, const PawlPath *folder)
{
    app->sprites = calloc(stage->tile_count + stage->bed_count + 1, sizeof *app->sprites);
    if (!app->sprites) {
        return;
    }
    watch_sprite(app, folder, stage->blocker_file);
    for (size_t i = 0; i < stage->tile_count; i++) {
        watch_sprite(app, folder, stage->tiles[i].file);
    }
    for (size_t i = 0; i < stage->bed_count; i++) {
        watch_sprite(app, folder, stage->beds[i].file);
    }
}

void app_load_art(App *app)
{
    const PawlStage *stage = app->session.show.stage;
    const char *file = app->play.from_file ? app->host->options->file : NULL;
    PawlPath folder = file ? pawl_path_folder(file) : app->host->assets;
    /* A sprite saved while another screen was up must still be noticed, so watches outlast games.
     */
    if (file && !app->sprites) {
        watch_sprites(app, app->session.newer_stage ? app->session.newer_stage : stage, &folder);
    }
    art_load(&app->play.view.art, app->host, stage, folder.text);
    pawl_particles_clear(app->play.view.particles);
}

/* The art must be loaded again afterwards. */
static void forget_pictures(App *app)
{
    free(app->sprites);
    app->sprites = NULL;
    app->sprite_count = 0;
    game_host_reload_pictures(app->host);
    app->painter.ui = app->host->ui;
    app->painter.textures = app->host->textures;
}

static void reload_file(App *app)
{
    if (!app_read_file(app, OPEN_EDITED)) {
        app_show_faults(app);
        return;
    }
    forget_pictures(app);
    const Session *session = &app->session;
    app_show_game(app);
    if (session->newer_stage && app->play.editing && !session->slot.boosted) {
        app_restart(app, true);
    }
    if (!session->newer_stage && !session->boosters_returned) {
        app_toast(app, phrase(app->language, "reloaded"));
    }
}

static bool sprite_saved(App *app)
{
    bool saved = false;
    for (size_t i = 0; i < app->sprite_count; i++) {
        saved |= file_watch_saved(&app->sprites[i].watch, app->host->seconds);
    }
    return saved;
}

void app_follow_edits(App *app)
{
    if (app->host->file_saved) {
        reload_file(app);
    } else if (app->stack[app->depth - 1] == &gameplay_screen && sprite_saved(app)) {
        forget_pictures(app);
        app_load_art(app);
    }
}
