#include "actions.h"
#include "flow.h"
#include "screens.h"

#include <stdlib.h>

/* Where Continue leads: to a stage of the campaign by its number, or else to FILE. */
static bool find_game(const App *app, int *number)
{
    const char *file = app->host->options.file;
    bool in_file = file && saved_game_in_file(&app->profile, file);
    *number = in_file && app->file.is_in_play
                  ? 0
                  : saved_game_latest_stage(&app->profile, app->campaign.stage_count);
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

/* The title breaks at its line break or, failing that, at the space nearest its middle. */
static bool draw_title_line(App *app, const PawlElement *element, bool first)
{
    const char *title = pawl_phrase(app->skin.language, app->campaign.title);
    const char *middle = title + strlen(title) / 2;
    const char *line_break = strchr(title, '\n');
    const char *gap = line_break;
    for (const char *letter = title; *letter && !line_break; letter++) {
        gap =
            *letter == ' ' && (!gap || llabs(letter - middle) < llabs(gap - middle)) ? letter : gap;
    }
    PawlPhrase line;
    if (first) {
        pawl_format(line.text, sizeof line.text, "%.*s", gap ? (int)(gap - title) : 0, title);
    } else {
        pawl_format(line.text, sizeof line.text, "%s", gap ? gap + 1 : title);
    }
    screens_draw_with_text(&app->screens, element, line.text);
    if (!first) {
        pawl_canvas_mark_backdrop(app->host->canvas); /* the emblems and the title never change */
    }
    return true;
}

static bool draw_element(App *app, PawlElement *element)
{
    if (is(element->type, "titleLine")) {
        return draw_title_line(app, element, element->number == 1);
    }
    if (is(element->type, "emblem") && app->campaign.emblem_count >= 0) {
        element->file = app->campaign.emblems[element->number - 1];
    }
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

static Scenery scenery(const App *app)
{
    return (Scenery){.backdrop = app->campaign.backdrop, .music = app->campaign.music};
}

static const PawlElementType types[] = {{"titleLine", "line", 1, 2, true},
                                        {"emblem", "index", 1, MOST_EMBLEMS, true}};

const Screen menu_screen = {
    .name = "menu",
    .has_wide_layout = true,
    .scenery = scenery,
    .layout = {types, PAWL_COUNT(types)},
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
