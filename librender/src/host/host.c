/* Opening and closing all that a program is given. */
#include "host_internal.h"

#include "platform/system.h"

#include <pawl/cli/folders.h>
#include <pawl/cli/report.h>

#include <pawl/core/platform.h>

#include <stdlib.h>

/* Xlib calls exit when it loses the display, and an exit handler takes no argument. */
static Host *unsaved_host;

static void save_once(void)
{
    Host *host = unsaved_host;
    unsaved_host = NULL;
    if (host && host->desc.save) {
        host->desc.save(&host->public);
    }
}

static void save_at_exit(void)
{
    Host *host = unsaved_host;
    save_once();
    if (host) {
        pawl_data_folder_close(&host->public.data);
    }
}

static void arrange_to_save(Host *host)
{
    static bool registered;
    registered = registered || atexit(save_at_exit) == 0;
    unsaved_host = host;
}

PawlPath pawl_host_asset(const PawlHost *host, const char *name)
{
    return pawl_path_join(host->assets.text, name);
}

static bool find_folders(Host *self)
{
    PawlHost *host = &self->public;
    const PawlHostDesc *desc = &self->desc;
    const char *game = desc->game ? desc->game : host->program;
    if (desc->data_entries) {
        self->data_path = pawl_find_data_folder(game, host->options.data_dir);
    }
    host->assets = pawl_path("%s", desc->assets ? desc->assets : ".");
    PawlError error = {0};
    return desc->assets || !desc->has_assets || pawl_find_assets(&host->assets, game, &error) ||
           pawl_host_fail(host, NULL, &error);
}

static void set_icon(Host *self)
{
    PawlHost *host = &self->public;
    PawlImage icon;
    if (self->desc.icon && pawl_image_load(&icon, pawl_host_asset(host, self->desc.icon).text,
                                           self->desc.allocator, NULL)) {
        pawl_window_set_icon(host->window, &icon);
        pawl_image_free(&icon);
    }
}

static bool open_window(Host *self, PawlError *error)
{
    PawlHost *host = &self->public;
    const PawlHostDesc *desc = &self->desc;
    const PawlHostOptions *options = &host->options;
    const char *folders[3] = {NULL};
    size_t folder_count = 0;
    if (self->desc.has_assets) {
        folders[folder_count++] = host->assets.text;
    }
    if (desc->data_entries) {
        folders[folder_count] = self->data_path.text;
    }
    PawlWindowDesc window = {
        .title = desc->title ? desc->title : host->program,
        .app_id = host->program,
        .width = options->width ? options->width : desc->width,
        .height = options->height ? options->height : desc->height,
        .fit_screen = !options->width,
        .no_vsync = options->frames > 0,
        .log = host->log,
        .allocator = desc->allocator,
        .gamepad_mapping_folders = folders,
    };
    host->window = pawl_window_create(&window, error);
    host->canvas = host->window ? pawl_canvas_create(host->window, error) : NULL;
    host->font = host->canvas ? pawl_font_load(host->window, NULL, error) : NULL;
    host->textures = host->font ? pawl_textures_create(host->window, error) : NULL;
    host->ui = host->textures ? pawl_ui_create(host->canvas, error) : NULL;
    return host->ui != NULL;
}

static bool open_audio(Host *self, PawlError *error)
{
    PawlHost *host = &self->public;
    host->audio = pawl_audio_create(
        &(PawlAudioDesc){.log = host->log, .allocator = self->desc.allocator}, error);
    PawlPath folder = pawl_host_asset(host, "sound");
    PawlError cause = {0};
    if (host->audio && self->desc.has_assets && pawl_path_exists(folder.text) &&
        !pawl_audio_load_folder(host->audio, folder.text, &cause)) {
        pawl_log(&host->log, PAWL_LOG_WARNING, "%s: %s", folder.text, cause.message);
    }
    return host->audio != NULL;
}

static bool open_menu(PawlHost *host, PawlError *error)
{
    host->menu = pawl_menu_create(
        &(PawlMenuDesc){.ui = host->ui, .font = host->font, .audio = host->audio}, error);
    return host->menu != NULL;
}

/* A program that gives up without saying why must still not exit as if all were well. */
static bool run_callback(PawlHost *host, bool (*callback)(PawlHost *))
{
    if (!callback || callback(host)) {
        return true;
    }
    host->status = pawl_worse_status(host->status, PAWL_EXIT_FAULT);
    return false;
}

static bool prepare(Host *self)
{
    PawlHost *host = &self->public;
    const PawlHostDesc *desc = &self->desc;
    host->log.least = host->options.verbose ? PAWL_LOG_INFO : PAWL_LOG_WARNING;
    if (!find_folders(self) || !pawl_host_guard_outputs(self)) {
        return false;
    }
    PawlError error = {0};
    if (host->options.file && !pawl_watch_add(&self->file_watch, host->options.file, &error)) {
        return pawl_host_fail(host, NULL, &error);
    }
    if (!desc->state && desc->state_size) {
        host->state = pawl_alloc(desc->allocator, 1, desc->state_size);
        if (!host->state) {
            pawl_fail_memory(&error);
            return pawl_host_fail(host, NULL, &error);
        }
    }
    self->prepared = true;
    return run_callback(host, desc->prepare);
}

static bool start(Host *self)
{
    PawlHost *host = &self->public;
    self->stop = pawl_stop_catch();
    PawlError error = {0};
    if (!open_window(self, &error) || !open_audio(self, &error) || !open_menu(host, &error)) {
        return pawl_host_fail(host, NULL, &error);
    }
    set_icon(self);
    if (self->desc.data_entries) {
        pawl_data_folder_open(&host->data, &(PawlDataFolderDesc){.path = self->data_path.text,
                                                                 .entries = self->desc.data_entries,
                                                                 .log = host->log});
    }
    arrange_to_save(self);
    if (!run_callback(host, self->desc.start)) {
        return false;
    }
    pawl_host_apply_settings(host);
    return true;
}

PawlHost *pawl_host_open(const PawlHostDesc *desc, int argc, char **argv)
{
    pawl_program_start(&argc, &argv);
    pawl_system_keep_messages();
    const char *program = desc->program ? desc->program
                          : argc > 0    ? pawl_path_name(argv[0])
                                        : "pawl";
    Host *self = pawl_alloc(desc->allocator, 1, sizeof *self);
    if (!self) {
        PawlError error;
        pawl_fail_memory(&error);
        pawl_report_error(program, &error);
        return NULL;
    }
    self->desc = *desc;
    self->desc.has_assets |= desc->assets != NULL;
    self->file_watch.allocator = desc->allocator;
    self->own_settings = (PawlHostSettings){.effects_volume = 1, .music_volume = 1};
    self->applied_settings = self->own_settings;
    PawlHost *host = &self->public;
    host->state = desc->state;
    host->program = program;
    host->log = pawl_stderr_log(program);
    host->settings = &self->own_settings;
    self->running = pawl_host_parse_options(self, argc, argv) && prepare(self) && !host->finished &&
                    start(self);
    return host;
}

int pawl_host_close(PawlHost *host)
{
    if (!host) {
        return PAWL_EXIT_USAGE;
    }
    Host *self = private_of(host);
    save_once();
    if (self->prepared && self->desc.stop) {
        self->desc.stop(host);
    }
    pawl_host_unguard_outputs();
    pawl_data_folder_close(&host->data);
    pawl_menu_destroy(host->menu);
    pawl_audio_destroy(host->audio);
    pawl_ui_destroy(host->ui);
    pawl_textures_destroy(host->textures);
    pawl_font_destroy(host->font);
    pawl_canvas_destroy(host->canvas);
    pawl_window_destroy(host->window);
    pawl_watch_free(&self->file_watch);
    pawl_arguments_free(&self->arguments);
    if (!self->desc.state) {
        pawl_free(self->desc.allocator, host->state);
    }
    int status = host->status;
    if (status != PAWL_EXIT_FINE) {
        pawl_system_show_messages(self->desc.title ? self->desc.title : host->program);
    }
    pawl_free(self->desc.allocator, self);
    return status;
}

static bool run_frame(void *host)
{
    return pawl_host_frame(host);
}

static int end_run(void *host)
{
    return pawl_host_close(host);
}

int pawl_host_run(const PawlHostDesc *desc, int argc, char **argv)
{
    return pawl_system_run(
        (PawlLoop){.frame = run_frame, .end = end_run, .user = pawl_host_open(desc, argc, argv)});
}
