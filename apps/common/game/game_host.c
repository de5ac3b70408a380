#include "game_host.h"

#include <pawl/cli.h>

#include <stdlib.h>

#define LONGEST_FRAME 0.25f

/* Xlib calls exit when it loses the display, and a handler of that takes no argument. */
static GameHost *running;

static void rescue_running_game(void)
{
    if (running) {
        running->desc.rescue(running->desc.user);
        pawl_data_folder_close(&running->data);
    }
}

bool game_host_fail(GameHost *host, const char *file, const PawlError *error)
{
    host->status = pawl_worse_status(
        host->status, pawl_report_error(file ? file : host->options->program, error));
    return false;
}

static bool open_window(GameHost *host, const GameHostDesc *desc, PawlError *error)
{
    const GameOptions *options = host->options;
    PawlWindowDesc window = {
        .title = desc->title,
        .app_id = options->program,
        .width = options->width ? options->width : desc->width,
        .height = options->height ? options->height : desc->height,
        .fit_screen = !options->width,
        .no_vsync = options->frames > 0,
        .log = host->log,
        .gamepad_mapping_folders = (const char *[]){host->assets.text, host->data_dir.text, NULL},
    };
    host->window = pawl_window_create(&window, error);
    host->canvas = host->window ? pawl_canvas_create(host->window, error) : NULL;
    host->font = host->canvas ? pawl_font_load(host->window, NULL, error) : NULL;
    host->textures = host->font ? pawl_textures_create(host->window, error) : NULL;
    host->ui = host->textures ? pawl_ui_create(host->canvas, error) : NULL;
    PawlImage icon;
    if (host->ui && desc->icon &&
        pawl_image_load(&icon, pawl_path_join(host->assets.text, desc->icon).text, NULL, NULL)) {
        pawl_window_set_icon(host->window, &icon);
        pawl_image_free(&icon);
    }
    return host->ui != NULL;
}

static bool open_audio(GameHost *host, PawlError *error)
{
    host->audio = pawl_audio_create(&(PawlAudioDesc){.log = host->log}, error);
    PawlPath folder = pawl_path_join(host->assets.text, "sound");
    PawlError cause = {0};
    if (host->audio && !pawl_audio_load_folder(host->audio, folder.text, &cause)) {
        pawl_log(&host->log, PAWL_LOG_WARNING, "%s: %s", folder.text, cause.message);
    }
    return host->audio != NULL;
}

static bool check_outputs(GameHost *host, const PawlDataFolderDesc *data)
{
    const char *outputs[] = {host->options->record, host->options->screenshot};
    for (size_t i = 0; i < PAWL_COUNT(outputs); i++) {
        if (outputs[i] && pawl_data_folder_holds(data, outputs[i])) {
            PawlError error;
            pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "the game keeps its own data there");
            return game_host_fail(host, outputs[i], &error);
        }
    }
    return true;
}

bool game_host_open(GameHost *host, const GameHostDesc *desc, const GameOptions *options)
{
    *host = (GameHost){
        .desc = *desc,
        .options = options,
        .log = pawl_stderr_log(options->program),
        .data_dir = pawl_find_data_folder(desc->game, options->data_dir),
        .stop = pawl_stop_catch(),
        .watch = file_watch_start(options->file),
    };
    host->log.least = options->verbose ? PAWL_LOG_INFO : PAWL_LOG_WARNING;
    PawlDataFolderDesc data = {
        .path = host->data_dir.text, .entries = desc->data_entries, .log = host->log};
    if (!check_outputs(host, &data)) {
        return false;
    }
    PawlError error = {0};
    if (desc->assets) {
        host->assets = pawl_path_join(".", desc->assets);
    }
    if (!(desc->assets || pawl_find_assets(&host->assets, desc->game, &error)) ||
        !open_window(host, desc, &error) || !open_audio(host, &error)) {
        return game_host_fail(host, NULL, &error);
    }
    if (desc->data_entries) {
        pawl_data_folder_open(&host->data, &data);
    }
    running = desc->rescue ? host : NULL;
    atexit(rescue_running_game);
    return true;
}

int game_host_close(GameHost *host)
{
    running = NULL;
    pawl_data_folder_close(&host->data);
    pawl_audio_destroy(host->audio);
    pawl_ui_destroy(host->ui);
    pawl_textures_destroy(host->textures);
    pawl_font_destroy(host->font);
    pawl_canvas_destroy(host->canvas);
    pawl_window_destroy(host->window);
    return host->status;
}

/* A canvas may keep what it drew with a texture, and so goes with them. */
void game_host_reload_pictures(GameHost *host)
{
    PawlTextures *textures = pawl_textures_create(host->window, NULL);
    PawlCanvas *canvas = textures ? pawl_canvas_create(host->window, NULL) : NULL;
    PawlUi *ui = canvas ? pawl_ui_create(canvas, NULL) : NULL;
    if (!ui) {
        pawl_canvas_destroy(canvas);
        pawl_textures_destroy(textures);
        return;
    }
    pawl_ui_destroy(host->ui);
    pawl_canvas_destroy(host->canvas);
    pawl_textures_destroy(host->textures);
    host->textures = textures;
    host->canvas = canvas;
    host->ui = ui;
}

bool game_host_begin_frame(GameHost *host)
{
    if (host->finished) {
        return false;
    }
    host->events = pawl_window_poll(host->window);
    double now = pawl_window_time(host->window);
    bool fixed = host->options->frames || host->frames == 0;
    host->seconds = fixed ? 1.0f / 60 : pawl_min(now - host->clock, LONGEST_FRAME);
    host->clock = now;
    host->file_saved = file_watch_saved(&host->watch, host->seconds);
    return true;
}

void game_host_end_frame(GameHost *host)
{
    const GameOptions *options = host->options;
    host->frames++;
    host->finished = pawl_stop_signal(&host->stop) || pawl_window_closing(host->window) ||
                     host->frames == (uint64_t)options->frames;
    PawlError error = {0};
    PawlOutput screenshot = {.path = options->screenshot, .type = &pawl_png_file};
    if (host->finished && screenshot.path &&
        !(pawl_output_check(&screenshot, &error) &&
          pawl_window_screenshot(host->window, screenshot.path, &error))) {
        game_host_fail(host, options->screenshot, &error);
    }
    pawl_audio_update(host->audio, host->seconds);
    pawl_window_present(host->window);
    if (host->frames == 1) {
        pawl_log(&host->log, PAWL_LOG_INFO, "the window is open");
    }
}
