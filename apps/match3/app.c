/* Loading what the game needs, and the stack of screens. */
#include "app.h"

#include "report.h"

#include <assert.h>

#define FADE_TIME 0.25f
#define DIALOG_TIME 0.35f
#define MOST_BUTTONS 16

static const Screen *const screens[SCREEN_COUNT] = {
    &menu_screen, &map_screen,   &gameplay_screen, &notice_screen,   &pause_screen,    &win_screen,
    &lose_screen, &error_screen, &help_screen,     &settings_screen, &progress_screen,
};

void app_prepare(App *app, GameHost *host)
{
    const GameOptions *options = host->options;
    app->host = host;
    profile_open(&app->profile, host->window ? host->data_dir.text : NULL, &host->log);
    app->session = (Session){&app->profile, &host->log, options->seed, options->record};
    /* A run that is to be repeatable starts afresh. */
    bool fresh = options->has_seed || options->frames;
    if (options->file || options->replay) {
        app_read_file(app, fresh ? OPEN_NEW_DEAL : OPEN_RESUMING);
    }
}

static Path asset_path(const App *app, const char *folder, const char *name)
{
    Path path;
    pawl_format(path.text, sizeof path.text, "%s/%s/%s.json", app->host->assets.text, folder, name);
    return path;
}

static void report_asset(App *app, const Path *path, const PawlIssues *issues)
{
    report_issues(stderr, path->text, issues);
    app->host->status = worse_status(app->host->status, issues_status(issues));
}

static PawlLayout *load_layout(App *app, const Screen *screen)
{
    const char *buttons[MOST_BUTTONS + 1] = {NULL};
    for (size_t i = 0; screen->actions && screen->actions[i].id; i++) {
        assert(i < MOST_BUTTONS);
        buttons[i] = screen->actions[i].id;
    }
    PawlLayoutDesc desc = screen->layout;
    desc.buttons = buttons;
    Path path = asset_path(app, "layouts", screen->name);
    PawlIssues issues = {0};
    PawlLayout *layout = pawl_layout_load(path.text, &desc, &issues);
    report_asset(app, &path, &issues);
    pawl_issues_free(&issues);
    return layout;
}

static bool load_assets(App *app)
{
    GameHost *host = app->host;
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        Path path = asset_path(app, "languages", language_codes[i]);
        language_load(&app->languages[i], path.text);
        report_asset(app, &path, &app->languages[i].issues);
    }
    for (int i = 0; i < SCREEN_COUNT; i++) {
        app->layouts[i] = load_layout(app, screens[i]);
    }
    PawlImage icon;
    if (pawl_image_load(&icon, path_join(host->assets.text, "sprites/pho.png").text, NULL, NULL)) {
        pawl_window_set_icon(host->window, &icon);
        pawl_image_free(&icon);
    }
    return host->status == EXIT_FINE;
}

bool app_start(App *app)
{
    GameHost *host = app->host;
    PawlError error = {0};
    app->painter = (PawlLayoutPainter){host->ui, host->textures, host->font, host->assets.text};
    app->play.view = (BoardView){.host = host, .show = &app->session.show};
    app->play.view.particles = pawl_particles_create(1500, NULL, &error);
    app->confetti = pawl_particles_create(300, NULL, &error);
    if (!app->play.view.particles || !app->confetti) {
        return game_host_fail(host, NULL, &error);
    }
    if (!load_assets(app)) {
        return false;
    }
    app->profile.settings.fullscreen &= !host->options->width;
    app_apply_settings(app);
    app_show(app, app->session.game ? &gameplay_screen : &menu_screen);
    /* The first frame is whole, for a screenshot of it. */
    app->screen_age = FADE_TIME;
    if (app->session.game) {
        show_advance(&app->session.show, app->session.show.busy);
        show_advance(&app->session.show, 1);
    }
    if (app->faults.errors) {
        app_open_dialog(app, &error_screen);
        app->top_age = DIALOG_TIME;
    } else if (app->profile.read_only.cause && !app->session.playback) {
        app_toast(app, phrase(app->language, "notSaved"));
    }
    return true;
}

void app_close(App *app)
{
    if (app->settings_changed) {
        profile_save(&app->profile, NULL);
    }
    session_close(&app->session);
    if (app->session.unrecorded.cause) {
        game_host_fail(app->host, app->session.record_path, &app->session.unrecorded);
    }
    profile_close(&app->profile);
    pawl_particles_destroy(app->play.view.particles);
    pawl_particles_destroy(app->confetti);
    pawl_issues_free(&app->faults);
    for (int i = 0; i < SCREEN_COUNT; i++) {
        pawl_layout_destroy(app->layouts[i]);
    }
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        language_free(&app->languages[i]);
    }
}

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

const PawlLayout *app_layout(const App *app, const Screen *screen)
{
    int i = 0;
    while (i + 1 < SCREEN_COUNT && screens[i] != screen) {
        i++;
    }
    return app->layouts[i];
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
    app->depth -= app->depth > 1;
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
    if (host->file_saved) {
        app_reload_file(app);
    }
    if (app->profile.set_aside.text[0] && app->depth == 1) {
        app_report_set_aside(app);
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
