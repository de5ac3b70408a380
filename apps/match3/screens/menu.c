#include "app.h"

static int stage_in_progress(const App *app)
{
    int stage = app->profile.last_stage;
    return stage && app->profile.games[stage] ? stage : 0;
}

static void enter(App *app)
{
    if (stage_in_progress(app)) {
        pawl_ui_focus(app->host->ui, "continue");
    }
}

static void continue_stage(App *app, const char *id)
{
    (void)id;
    app_play_stage(app, stage_in_progress(app));
}

static bool draw_element(App *app, PawlElement *element)
{
    if (!is(element->id, "continue")) {
        return draw_free_boost(app, element);
    }
    if (stage_in_progress(app)) {
        app_draw_with_text(app, element,
                           phrase_with(app->language, "continue", stage_in_progress(app)).text);
    }
    return true;
}

const Screen menu_screen = {
    .name = "menu",
    .music = "menu",
    .actions = (const Action[]){{"play", go_to_map},
                                {"continue", continue_stage},
                                {"boost", claim_free_boost},
                                {"help", open_help},
                                {"settings", open_settings},
                                {NULL}},
    .first = "play",
    .enter = enter,
    .element = draw_element,
};
