/* One frame: input, the program's own function, and showing the result. */
#include "host_internal.h"

#define LONGEST_FRAME 0.25f

/* Only what changed, so that a program may also set the window and the volumes directly. */
void pawl_host_apply_settings(PawlHost *host)
{
    PawlHostSettings wanted = *host->settings;
    PawlHostSettings *applied = &private_of(host)->applied_settings;
    if (wanted.effects_volume != applied->effects_volume ||
        wanted.music_volume != applied->music_volume || wanted.muted != applied->muted) {
        pawl_audio_set_volumes(host->audio, wanted.muted ? 0 : wanted.effects_volume,
                               wanted.muted ? 0 : wanted.music_volume);
    }
    if (wanted.fullscreen != applied->fullscreen) {
        pawl_window_set_fullscreen(host->window, wanted.fullscreen);
    }
    *applied = wanted;
    private_of(host)->was_fullscreen = pawl_window_fullscreen(host->window);
}

/* A browser leaves fullscreen by itself, on Escape. */
static bool has_left_fullscreen(Host *self)
{
    return self->was_fullscreen && self->public.settings->fullscreen &&
           !pawl_window_fullscreen(self->public.window);
}

bool pawl_host_poll(PawlHost *host)
{
    Host *self = private_of(host);
    if (!host || !self->running) {
        return false;
    }
    host->events = pawl_window_poll(host->window);
    double now = pawl_window_time(host->window);
    bool fixed = host->options.frames || host->frames == 0;
    host->seconds = fixed ? 1.0f / 60 : pawl_min(now - self->clock, LONGEST_FRAME);
    self->clock = now;
    host->file_saved = pawl_watch_poll(&self->file_watch, host->seconds);
    return true;
}

void pawl_host_draw(PawlHost *host)
{
    host->time += host->seconds;
    host->keys_taken = false;
    pawl_canvas_begin(host->canvas);
    pawl_ui_begin(host->ui, host->events, host->seconds);
    const PawlDeviceEvent *press = pawl_ui_input(host->ui)->press;
    bool f11 = press && press->type == PAWL_DEVICE_KEY && press->code == PAWL_KEY_F11;
    bool left_fullscreen = has_left_fullscreen(private_of(host));
    pawl_host_take_drop(private_of(host));
    if (private_of(host)->desc.frame) {
        private_of(host)->desc.frame(host);
    }
    pawl_ui_end(host->ui);
    host->drawn = pawl_canvas_end(host->canvas);
    host->settings_changed = (f11 && !host->keys_taken) || left_fullscreen;
    if (host->settings_changed) {
        host->settings->fullscreen = !host->settings->fullscreen && !left_fullscreen;
    }
}

void pawl_host_present(PawlHost *host)
{
    Host *self = private_of(host);
    host->frames++;
    self->running = !pawl_stop_signal(&self->stop) && !pawl_window_closing(host->window) &&
                    host->frames != (uint64_t)host->options.frames;
    if (!self->running && host->options.screenshot) {
        pawl_host_save_screenshot(self);
    }
    pawl_window_present(host->window);
    pawl_host_apply_settings(host);
    pawl_audio_update(host->audio, host->seconds);
    if (host->frames == 1) {
        pawl_log(&host->log, PAWL_LOG_INFO, "the window is open");
    }
}

bool pawl_host_frame(PawlHost *host)
{
    if (!pawl_host_poll(host)) {
        return false;
    }
    pawl_host_draw(host);
    pawl_host_present(host);
    return true;
}
