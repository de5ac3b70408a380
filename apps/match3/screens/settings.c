/* Each setting is a row: its name on the left and its control on the right. */
#include "actions.h"
#include "flow.h"
#include "screens.h"

#include <pawl/core/text.h>

#define CONTROL_WIDTH 340.0f

static PawlRect control_box(const PawlElement *row, float width, float height)
{
    return pawl_rect(row->box.x + row->box.w - width, pawl_rect_centre(row->box).y - height / 2,
                     width, height);
}

static void draw_knob(const App *app, PawlVec2 centre, const char *sprite, PawlWidget widget)
{
    PawlSprite knob = {media_sprite(&app->media, sprite), centre, square(84 + 8 * widget.glow)};
    pawl_draw_sprite(app->host->canvas, &knob);
}

static void draw_groove(const App *app, PawlRect groove, float filled)
{
    PawlCanvas *canvas = app->host->canvas;
    pawl_draw_box(canvas, groove, groove.h / 2, pawl_rgb(0xd9bd8a));
    pawl_draw_box(canvas, pawl_rect(groove.x, groove.y, groove.w * filled, groove.h), groove.h / 2,
                  pawl_rgb(0x6cd648));
    pawl_draw_frame(canvas, pawl_rect_grow(groove, 1), groove.h / 2 + 1, 5, pawl_rgb(OUTLINE));
}

static PawlWidget run_slider(App *app, const PawlElement *row, float *value)
{
    PawlRect track = control_box(row, CONTROL_WIDTH, row->box.h);
    track.x -= 20;
    PawlWidget widget = pawl_ui_slider(app->host->ui, row->id, track, value, 0.1f);
    float middle = pawl_rect_centre(track).y;
    draw_groove(app, pawl_rect(track.x, middle - 17, track.w, 34), *value);
    draw_knob(app, pawl_vec2(track.x + track.w * *value, middle), "knob_red", widget);
    return widget;
}

static PawlWidget run_toggle(App *app, const PawlElement *row, bool *value)
{
    PawlWidget widget = pawl_ui_toggle(app->host->ui, row->id, row->box, value);
    PawlRect groove = control_box(row, 150, 70);
    draw_groove(app, groove, *value);
    PawlVec2 centre = along(pawl_rect_centre(groove), pawl_vec2(*value ? 1 : -1, 0), 40);
    draw_knob(app, centre, *value ? "knob_green" : "knob_dark", widget);
    if (*value) {
        pawl_draw_sprite(app->host->canvas, &(PawlSprite){media_sprite(&app->media, "icon_check"),
                                                          centre, square(46)});
    }
    return widget;
}

static PawlWidget run_language(App *app, const PawlElement *row)
{
    Settings *settings = &app->profile.settings;
    int index = flow_language(app);
    PawlWidget widget =
        pawl_ui_choice(app->host->ui, row->id, row->box, &index, app->campaign.language_count);
    if (widget.changed) {
        pawl_format(settings->language, sizeof settings->language, "%s",
                    app->campaign.languages[index]);
    }
    PawlElement face = {
        .kind = PAWL_ELEMENT_CONTAINER,
        .box = pawl_rect_grow(control_box(row, CONTROL_WIDTH + 20, 104), 4 * widget.glow),
        .file = "sprites/button_blue.png",
        .slice = 70,
        .tint = pawl_rgb(0xffffff),
        .style = skin_outlined_style(&app->skin, 44)};
    screens_draw_with_text(&app->screens, &face, pawl_phrase(app->skin.language, "languageName"));
    return widget;
}

static bool is_volume(const PawlElement *row)
{
    return is(row->type, "effectsVolume") || is(row->type, "musicVolume");
}

static PawlWidget run_control(App *app, const PawlElement *row)
{
    Settings *settings = &app->profile.settings;
    if (is(row->type, "language")) {
        return run_language(app, row);
    }
    if (is_volume(row)) {
        return run_slider(app, row,
                          is(row->type, "musicVolume") ? &settings->host.music_volume
                                                       : &settings->host.effects_volume);
    }
    return run_toggle(app, row,
                      is(row->type, "muted")           ? &settings->host.muted
                      : is(row->type, "reducedMotion") ? &settings->reduced_motion
                                                       : &settings->host.fullscreen);
}

/* The address of the feedback form, if the language's file gives one, or NULL. */
static const char *feedback_form(const App *app)
{
    const char *address = pawl_phrase(app->skin.language, "feedbackUrl");
    return pawl_starts_with(address, "https://") ? address : NULL;
}

static void open_feedback(App *app, const char *id)
{
    (void)id;
    if (!pawl_open_url(feedback_form(app))) {
        toast_show(&app->screens.toast, feedback_form(app));
    }
}

static bool draw_element(App *app, PawlElement *element)
{
    if (element->kind != PAWL_ELEMENT_CUSTOM) {
        return is(element->id, "feedback") && !feedback_form(app);
    }
    PawlElement name = *element;
    name.box.w -= is_volume(element) || is(element->type, "language") ? CONTROL_WIDTH + 70 : 190;
    screens_draw_element(&app->screens, &name);
    PawlWidget widget = run_control(app, element);
    if (widget.highlighted && pawl_ui_input(app->host->ui)->navigating) {
        PawlRect row = pawl_rect_grow(element->box, 6);
        pawl_draw_frame(app->host->canvas, pawl_rect(row.x - 20, row.y, row.w + 44, row.h), 30, 6,
                        pawl_rgb(0xc9372c));
    }
    if (widget.changed) {
        app->settings_unsaved = true;
        flow_apply_settings(app);
        media_play(&app->media, "select");
    }
    return true;
}

static const PawlElementType types[] = {{"language"}, {"effectsVolume"}, {"musicVolume"},
                                        {"muted"},    {"reducedMotion"}, {"fullscreen"}};

const Screen settings_screen = {
    .name = "settings",
    .layout = {types, PAWL_COUNT(types)},
    .actions = (const Action[]){{"close", close_dialog}, {"feedback", open_feedback}, {NULL}},
    .first = "language",
    .back = "close",
    .element = draw_element,
};
