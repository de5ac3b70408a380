/* The stack of screens, and a frame of it. */
#include "app.h"

#include <assert.h>

void app_apply_settings(App *app)
{
    const Settings *settings = &app->profile.settings;
    app->language = &app->languages[language_choose(settings->language)];
    app->painter.still = app->play.view.calm = settings->reduced_motion;
    pawl_audio_set_volumes(app->host->audio, settings->muted ? 0 : settings->effects,
                           settings->muted ? 0 : settings->music);
    pawl_window_set_fullscreen(app->host->window, settings->fullscreen);
}

bool app_is_calm(const App *app)
{
    return app->profile.settings.reduced_motion;
}

void app_play_sound(const App *app, const char *name)
{
    pawl_audio_play(app->host->audio, name);
}

static const Screen *top(const App *app)
{
    return app->stack[app->depth - 1];
}

static void greet_top(App *app)
{
    app->announced = false;
    app->scroll = (PawlScroll){0};
    app->toast.left = 0;
    pawl_particles_clear(app->confetti);
    if (top(app)->first) {
        pawl_ui_focus(app->host->ui, top(app)->first);
    }
}

void app_open_dialog(App *app, const Screen *dialog)
{
    assert(app->depth < MOST_SCREENS_STACKED);
    app->stack[app->depth++] = dialog;
    app->top_age = 0;
    greet_top(app);
    if (dialog->enter) {
        dialog->enter(app);
    }
}

void app_close_dialog(App *app)
{
    if (app->depth == 1) {
        pawl_window_close(app->host->window);
        return;
    }
    app->depth--;
    app->top_age = DIALOG_TIME * 10;
    greet_top(app);
}

void app_show(App *app, const Screen *screen)
{
    app->depth = 0;
    app->screen_age = 0;
    pawl_audio_play_music(app->host->audio, screen->music);
    app_open_dialog(app, screen);
}

static const Action *find_action(const Screen *screen, const char *id)
{
    for (const Action *action = screen->actions; action && action->id; action++) {
        if (is(action->id, id)) {
            return action;
        }
    }
    return NULL;
}

PawlWidget app_draw_element(App *app, const PawlElement *element)
{
    PawlWidget widget = pawl_layout_draw(element, &app->painter);
    if (widget.activated) {
        app->pending = find_action(top(app), element->id);
    }
    return widget;
}

bool app_draw_with_text(App *app, const PawlElement *element, const char *text)
{
    PawlElement copy = *element;
    copy.text = text;
    app_draw_element(app, &copy);
    return true;
}

void app_draw_elements(App *app, const Screen *screen)
{
    const PawlLayout *layout = app_layout(app, screen);
    bool still_so_far = screen != &notice_screen;
    for (size_t i = 0; i < layout->count; i++) {
        PawlElement element = layout->elements[i];
        if (still_so_far && (element.motion || element.kind == PAWL_ELEMENT_BUTTON ||
                             element.kind == PAWL_ELEMENT_CUSTOM)) {
            pawl_canvas_mark_backdrop(app->host->canvas);
            still_so_far = false;
        }
        element.text = element.text ? phrase(app->language, element.text) : NULL;
        pawl_canvas_push(app->host->canvas);
        if (!screen->element || !screen->element(app, &element)) {
            app_draw_element(app, &element);
        }
        pawl_canvas_pop(app->host->canvas);
    }
}

static void draw_screen(App *app, const Screen *screen, double age)
{
    PawlCanvas *canvas = app->host->canvas;
    const PawlLayout *layout = app_layout(app, screen);
    app->painter.time = age;
    pawl_ui_enable(app->host->ui, screen == top(app));
    pawl_ui_navigable(app->host->ui, screen != &gameplay_screen);
    pawl_canvas_push(canvas);
    pawl_layout_begin(layout, &app->painter);
    if (!screen->music) {
        float shown = pawl_progress(age, 0, DIALOG_TIME);
        float scale =
            app_is_calm(app) ? 1 : pawl_lerp(0.6f, 1, pawl_ease(PAWL_EASE_OVERSHOOT, shown));
        pawl_canvas_opacity(canvas, shown * 4);
        pawl_canvas_scale(canvas, glms_vec2_scale(layout->size, 0.5f), scale);
    }
    if (screen->underlay) {
        screen->underlay(app);
    }
    app_draw_elements(app, screen);
    if (screen->overlay) {
        screen->overlay(app);
    }
    pawl_canvas_pop(canvas);
}

static void draw(App *app)
{
    PawlCanvas *canvas = app->host->canvas;
    if (!app_layout(app, app->stack[0])->background) {
        pawl_canvas_clear(canvas, pawl_rgb(0x1a1250));
    }
    draw_screen(app, app->stack[0], app->screen_age);
    float shade = 1 - pawl_progress(app->screen_age, 0, FADE_TIME);
    if (app->depth > 1) {
        shade = 0.62f * (app->depth > 2 ? 1 : pawl_progress(app->top_age, 0, DIALOG_TIME / 2));
    }
    pawl_draw_rect(canvas, pawl_canvas_visible(canvas), pawl_rgba(0x100420, shade));
    if (app->depth > 1) {
        pawl_canvas_mark_backdrop(canvas);
        draw_screen(app, top(app), app->top_age);
    }
    draw_toast(app);
    app->drawn = pawl_canvas_end(canvas);
}

static void follow_shortcuts(App *app)
{
    const PawlUiInput *input = pawl_ui_input(app->host->ui);
    if (is_press(input->press, PAWL_KEY_F11, -1)) {
        app->profile.settings.fullscreen ^= true;
        app->settings_changed = true;
        app_apply_settings(app);
    }
    if (input->back && top(app)->back) {
        app->pending = find_action(top(app), top(app)->back);
    }
    /* Not while a slider is being dragged. */
    if (app->settings_changed && !input->down) {
        app->settings_changed = false;
        profile_save(&app->profile, NULL);
    }
}

void app_frame(App *app)
{
    GameHost *host = app->host;
    if (!app->broken) {
        app_follow_edits(app);
    }
    if (app->depth == 1 && !app->broken) {
        app_show_notices(app);
    }
    app->screen_age += app->depth == 1 ? host->seconds : 0;
    app->top_age += host->seconds;
    pawl_canvas_begin(host->canvas);
    pawl_ui_begin(host->ui, host->events, host->seconds);
    follow_shortcuts(app);
    if (top(app)->update) {
        top(app)->update(app);
    }
    draw(app);
    pawl_ui_end(host->ui);

    if (!app->announced && app->top_age >= (top(app)->music ? 0 : DIALOG_TIME)) {
        pawl_log(&host->log, PAWL_LOG_INFO, "showing %s", top(app)->name);
        app->announced = true;
    }
    const Action *action = app->pending;
    app->pending = NULL;
    if (action) {
        app_play_sound(app, "click");
        action->run(app, action->id);
    }
}
