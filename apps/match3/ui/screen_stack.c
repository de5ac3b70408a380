#include "screen_stack.h"

#include <assert.h>
#include <math.h>

ScreenId screens_top(const ScreenStack *screens)
{
    return screens->stack[screens->depth - 1];
}

const PawlLayout *screens_layout(const ScreenStack *screens, ScreenId id)
{
    PawlSize window = pawl_window_size(screens->skin->host->window);
    return window.width > window.height && screens->wide[id] ? screens->wide[id]
                                                             : screens->tall[id];
}

static const Screen *top(const ScreenStack *screens)
{
    return screens->all[screens_top(screens)];
}

static void reset_for_new_top(ScreenStack *screens)
{
    screens->top_is_logged = false;
    screens->scroll = (PawlScroll){0};
    toast_hide(&screens->toast);
    if (top(screens)->first) {
        pawl_ui_focus(screens->skin->host->ui, top(screens)->first);
    }
}

void screens_open_dialog(ScreenStack *screens, ScreenId dialog)
{
    assert(screens->depth < MOST_SCREENS_STACKED);
    screens->stack[screens->depth++] = dialog;
    screens->top_age = 0;
    reset_for_new_top(screens);
    if (top(screens)->enter) {
        top(screens)->enter(screens->app);
    }
}

void screens_close_dialog(ScreenStack *screens)
{
    if (screens->depth == 1) {
        pawl_window_close(screens->skin->host->window);
        return;
    }
    screens->depth--;
    screens->top_age = DIALOG_TIME * 10; /* long past its opening animations */
    reset_for_new_top(screens);
}

void screens_show(ScreenStack *screens, ScreenId screen)
{
    screens->depth = 0;
    screens->screen_age = 0;
    if (screens->all[screen]->scenery) {
        media_play_music(screens->skin->media, screens->all[screen]->scenery(screens->app).music);
    }
    screens_open_dialog(screens, screen);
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

PawlWidget screens_draw_element(ScreenStack *screens, const PawlElement *element)
{
    PawlPath file;
    PawlPath icon;
    PawlElement own = *element;
    own.file = media_layout_file(screens->skin->media, element->file, &file);
    own.icon = media_layout_file(screens->skin->media, element->icon, &icon);
    PawlWidget widget = pawl_layout_draw(&own, &screens->skin->painter);
    if (widget.activated) {
        screens->pending = find_action(top(screens), element->id);
    }
    return widget;
}

bool screens_draw_with_text(ScreenStack *screens, const PawlElement *element, const char *text)
{
    PawlElement copy = *element;
    copy.text = text;
    screens_draw_element(screens, &copy);
    return true;
}

void screens_draw_layout(ScreenStack *screens, ScreenId id)
{
    const Screen *screen = screens->all[id];
    PawlCanvas *canvas = screens->skin->host->canvas;
    const PawlLayout *layout = screens_layout(screens, id);
    /* Elements before the first that can change are kept as a backdrop. */
    bool still_so_far = !screen->is_banner;
    for (size_t i = 0; i < layout->count; i++) {
        PawlElement element = layout->elements[i];
        if (still_so_far && (element.motion || element.kind == PAWL_ELEMENT_BUTTON ||
                             element.kind == PAWL_ELEMENT_CUSTOM)) {
            pawl_canvas_mark_backdrop(canvas);
            still_so_far = false;
        }
        element.text = element.text ? pawl_phrase(screens->skin->language, element.text) : NULL;
        pawl_canvas_push(canvas);
        if (!screen->element || !screen->element(screens->app, &element)) {
            screens_draw_element(screens, &element);
        }
        pawl_canvas_pop(canvas);
    }
}

static void begin_layout(ScreenStack *screens, ScreenId id)
{
    const Screen *screen = screens->all[id];
    PawlLayout layout = *screens_layout(screens, id);
    const char *backdrop = screen->scenery ? screen->scenery(screens->app).backdrop : NULL;
    PawlPath path;
    layout.background =
        media_layout_file(screens->skin->media, backdrop ? backdrop : layout.background, &path);
    if (screen->scenery && !layout.background) {
        pawl_canvas_clear(screens->skin->host->canvas, pawl_rgb(0x1a1250));
    }
    pawl_layout_begin(&layout, &screens->skin->painter);
}

/* Dialogs are laid out for a tall window. In a wide one they grow to use its height. */
static float dialog_zoom(const PawlLayout *layout, PawlRect window)
{
    PawlVec2 reach = pawl_vec2(1, 1);
    for (size_t i = 0; i < layout->count; i++) {
        PawlRect box = layout->elements[i].box;
        PawlVec2 off = glms_vec2_sub(pawl_rect_centre(box), glms_vec2_scale(layout->size, 0.5f));
        reach =
            glms_vec2_maxv(reach, pawl_vec2(fabsf(off.x) + box.w / 2, fabsf(off.y) + box.h / 2));
    }
    float room = 0.48f * pawl_min(window.w / reach.x, window.h / reach.y);
    return window.w > window.h ? pawl_clamp(room, 1, 1.5f) : 1;
}

static void draw_screen(ScreenStack *screens, ScreenId id, double age)
{
    const Screen *screen = screens->all[id];
    PawlCanvas *canvas = screens->skin->host->canvas;
    const PawlLayout *layout = screens_layout(screens, id);
    screens->skin->painter.time = age;
    pawl_ui_enable(screens->skin->host->ui, id == screens_top(screens));
    pawl_ui_navigable(screens->skin->host->ui, !screen->has_board);
    pawl_canvas_push(canvas);
    begin_layout(screens, id);
    if (!screen->scenery) {
        float shown = pawl_progress(age, 0, DIALOG_TIME);
        float scale = screens->skin->reduced_motion
                          ? 1
                          : pawl_lerp(0.6f, 1, pawl_ease(PAWL_EASE_OVERSHOOT, shown));
        pawl_canvas_opacity(canvas, shown * 4);
        pawl_canvas_scale(canvas, glms_vec2_scale(layout->size, 0.5f),
                          scale * dialog_zoom(layout, pawl_canvas_visible(canvas)));
    }
    if (screen->underlay) {
        screen->underlay(screens->app);
    }
    screens_draw_layout(screens, id);
    if (screen->overlay) {
        screen->overlay(screens->app);
    }
    pawl_canvas_pop(canvas);
}

static void draw(ScreenStack *screens)
{
    PawlCanvas *canvas = screens->skin->host->canvas;
    if (!screens->all[screens->stack[0]]->scenery) {
        pawl_canvas_clear(canvas, pawl_rgb(0x1a1250));
    }
    draw_screen(screens, screens->stack[0], screens->screen_age);
    float shade = 1 - pawl_progress(screens->screen_age, 0, FADE_TIME);
    if (screens->depth > 1) {
        shade =
            0.62f * (screens->depth > 2 ? 1 : pawl_progress(screens->top_age, 0, DIALOG_TIME / 2));
    }
    pawl_draw_rect(canvas, pawl_canvas_visible(canvas), pawl_rgba(0x100420, shade));
    if (screens->depth > 1) {
        pawl_canvas_mark_backdrop(canvas);
        draw_screen(screens, screens_top(screens), screens->top_age);
    }
    toast_draw(&screens->toast, screens_layout(screens, screens->stack[0])->size,
               top(screens)->has_board);
}

/* Tests in a browser find the buttons by these lines. */
static void log_top(const ScreenStack *screens)
{
    const PawlHost *host = screens->skin->host;
    for (const Action *action = top(screens)->actions; action && action->id; action++) {
        if (pawl_ui_shows(host->ui, action->id)) {
            PawlVec2 at = pawl_rect_centre(pawl_ui_bounds(host->ui, action->id));
            pawl_log(&host->log, PAWL_LOG_INFO, "button %s is at %.0f,%.0f", action->id, at.x,
                     at.y);
        }
    }
    pawl_log(&host->log, PAWL_LOG_INFO, "showing %s", top(screens)->name);
}

void screens_frame(ScreenStack *screens)
{
    PawlHost *host = screens->skin->host;
    screens->screen_age += screens->depth == 1 ? host->seconds : 0;
    screens->top_age += host->seconds;
    if (pawl_ui_input(host->ui)->back && top(screens)->back) {
        screens->pending = find_action(top(screens), top(screens)->back);
    }
    if (top(screens)->update) {
        top(screens)->update(screens->app);
    }
    draw(screens);

    if (!screens->top_is_logged && screens->top_age >= (top(screens)->scenery ? 0 : DIALOG_TIME)) {
        log_top(screens);
        screens->top_is_logged = true;
    }
    const Action *action = screens->pending;
    screens->pending = NULL;
    if (action) {
        media_play(screens->skin->media, "click");
        action->run(screens->app, action->id);
    }
}
