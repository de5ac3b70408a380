#include "actions.h"
#include "flow.h"
#include "screens.h"

/* Where Continue leads: to a stage of the campaign by its number, or else to FILE. */
static bool find_game(const App *app, int *number)
{
    const char *file = app->host->options.file;
    bool in_file = file && saved_game_in_file(&app->profile, file);
    *number = in_file && app->file.is_in_play ? 0 : saved_game_latest_stage(&app->profile);
    return in_file || *number;
}

static void enter(App *app)
{
    int number = 0;
    if (find_game(app, &number)) {
        pawl_ui_focus(app->host->ui, "continue");
    }
}

static void continue_stage(App *app, const char *id)
{
    (void)id;
    int number = 0;
    find_game(app, &number);
    if (number) {
        flow_play_stage(app, number);
    } else if (flow_read_file(app, OPEN_RESUMING)) {
        flow_show_game(app);
    } else {
        flow_show_faults(app);
    }
}

static bool draw_element(App *app, PawlElement *element)
{
    if (!is(element->id, "continue")) {
        return draw_free_boost(app, element);
    }
    int number = 0;
    if (find_game(app, &number)) {
        screens_draw_with_text(
            &app->screens, element,
            pawl_phrase_with(app->skin.language, number ? "continue" : "resume", number).text);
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
