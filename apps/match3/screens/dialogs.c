/* Pause, the question before a game is dropped, and the faults of a file. */
#include "actions.h"
#include "flow.h"
#include "screens.h"

static void update_pause(App *app)
{
    if (is_press(pawl_ui_input(app->host->ui)->press, PAWL_KEY_P, PAWL_GAMEPAD_START)) {
        screens_close_dialog(&app->screens);
    }
}

const Screen pause_screen = {
    .name = "pause",
    .actions = (const Action[]){{"resume", close_dialog},
                                {"restart", restart_stage},
                                {"quit", go_to_map},
                                {"help", open_help},
                                {"settings", open_settings},
                                {NULL}},
    .first = "resume",
    .back = "resume",
    .update = update_pause,
};

static void drop_game(App *app, const char *id)
{
    (void)id;
    app->file.drops_without_asking |= app->file.asks_about_edit;
    flow_restart(app, app->file.asks_about_edit);
}

static bool draw_confirm_element(App *app, PawlElement *element)
{
    if (is(element->id, "question") && app->file.asks_about_edit) {
        element->text = pawl_phrase(app->skin.language, "confirmEdited");
    } else if (is(element->id, "cost") && app->session.slot.boosted) {
        element->text = pawl_phrase(app->skin.language, "confirmBoosters");
    }
    return false;
}

const Screen confirm_screen = {
    .name = "confirm",
    .actions = (const Action[]){{"keep", close_dialog}, {"restart", drop_game}, {NULL}},
    .first = "keep",
    .back = "keep",
    .element = draw_confirm_element,
};

static float draw_faults(App *app, PawlCanvas *canvas, PawlRect area)
{
    enum { MOST_SHOWN = 40 };
    PawlTextStyle plain = skin_ink_style(&app->skin, 36, PAWL_ALIGN_LEFT);
    PawlTextStyle place = plain;
    place.color = pawl_rgb(0xc22620);
    PawlVec2 pen = pawl_vec2(area.x, area.y);
    pen.y += pawl_draw_paragraph(canvas, &plain, pen, area.w, app->faults.file.text) + 30;
    size_t shown = 0;
    for (size_t i = 0; i < app->faults.issues.count && shown < MOST_SHOWN; i++) {
        const PawlIssue *issue = &app->faults.issues.items[i];
        if (issue->severity == PAWL_ERROR) {
            pen.y += pawl_draw_paragraph(canvas, &place, pen, area.w,
                                         pawl_error_place(&issue->detail).text);
            pen.y += pawl_draw_paragraph(canvas, &plain, pen, area.w, issue->detail.message) + 24;
            shown++;
        }
    }
    if (shown < app->faults.issues.errors) {
        PawlPhrase more = pawl_phrase_with(app->skin.language, "errorMore",
                                           (long)(app->faults.issues.errors - shown));
        pen.y += pawl_draw_paragraph(canvas, &place, pen, area.w, more.text);
    }
    return pen.y - area.y;
}

static bool draw_error_element(App *app, PawlElement *element)
{
    if (is(element->id, "note")) {
        element->text = pawl_phrase(app->skin.language, app->faults.note);
    } else if (is(element->type, "list")) {
        screens_draw_scrolling(&app->screens, element->box, draw_faults);
    }
    return false;
}

const Screen error_screen = {
    .name = "error",
    .layout = {(const PawlElementType[]){{"list"}}, 1},
    .actions = (const Action[]){{"close", close_dialog}, {NULL}},
    .back = "close",
    .element = draw_error_element,
};
