/* Pause, the question before a game is dropped, win, lose, and the faults of a file. */
#include "actions.h"
#include "flow.h"
#include "hud.h"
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
                                {"boost", claim_free_boost},
                                {"restart", restart_stage},
                                {"quit", go_home},
                                {"help", open_help},
                                {"settings", open_settings},
                                {NULL}},
    .first = "resume",
    .back = "resume",
    .update = update_pause,
    .element = draw_free_boost,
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

static void go_to_next_stage(App *app, const char *id)
{
    int number = app->session.slot.number;
    if (number && number < STAGE_COUNT) {
        flow_play_stage(app, number + 1);
    } else {
        go_to_map(app, id);
    }
}

static void throw_confetti(App *app)
{
    static const uint32_t colors[] = {0xff5ab8, 0xffd21f, 0x4af0e0, 0x62d83a, 0xff5a4c, 0xb07aff};
    PawlVec2 size = app->screens.layouts[SCREEN_WIN]->size;
    pawl_audio_play(app->host->audio, "win");
    pawl_particles_clear(app->confetti);
    for (size_t i = 0; i < 2 * PAWL_COUNT(colors) && !app->skin.reduced_motion; i++) {
        float side = i % 2 ? 1 : -1;
        PawlBurst burst = {.texture = app->play.view.art.confetti,
                           .color = pawl_rgb(colors[i / 2]),
                           .count = 14,
                           .position = pawl_vec2(size.x * (1 + side) / 2, size.y * 0.7f),
                           .scatter = square(120),
                           .velocity = pawl_vec2(-side * 750, -2100),
                           .speed = 850,
                           .gravity = 1100,
                           .drag = 1.7f,
                           .size = 46,
                           .growth = 1,
                           .spin = 9,
                           .life = 3.6f};
        pawl_particles_burst(app->confetti, &burst);
    }
}

static void draw_confetti(App *app)
{
    pawl_particles_update(app->confetti, app->host->seconds);
    pawl_particles_draw(app->confetti, app->host->canvas);
}

static bool draw_result_element(App *app, PawlElement *element)
{
    const PawlBoard *board = pawl_match3_board(app->session.game);
    if (is(element->id, "stage")) {
        return screens_draw_with_text(&app->screens, element, hud_stage_title(app).text);
    }
    if (is(element->id, "spare")) {
        bool all = app->session.slot.number &&
                   profile_count_results(&app->profile, RESULT_CLEARED) == STAGE_COUNT;
        const char *key = all ? "allCleared" : board->moves_left ? "movesSpare" : "lastMove";
        return screens_draw_with_text(
            &app->screens, element,
            pawl_phrase_with(app->skin.language, key, board->moves_left).text);
    }
    if (is(element->type, "objective")) {
        hud_draw_objectives(app, element);
        return true;
    }
    if (is(element->id, "title") && board->outcome == PAWL_BOARD_STUCK) {
        element->text = pawl_phrase(app->skin.language, "stuck");
    } else if (is(element->id, "trophy") && !app->skin.reduced_motion) {
        pawl_canvas_scale(
            app->host->canvas, pawl_rect_centre(element->box),
            pawl_ease(PAWL_EASE_SPRING, pawl_progress(app->screens.top_age, 0.15f, 0.9f)));
    }
    return false;
}

const Screen win_screen = {
    .name = "win",
    .actions =
        (const Action[]){
            {"home", go_home}, {"restart", restart_stage}, {"next", go_to_next_stage}, {NULL}},
    .first = "next",
    .back = "home",
    .enter = throw_confetti,
    .element = draw_result_element,
    .overlay = draw_confetti,
};

static void play_losing_sound(App *app)
{
    pawl_audio_play(app->host->audio, "lose");
}

static void shake_dialog(App *app)
{
    float strength =
        app->skin.reduced_motion ? 0 : 1 - pawl_progress(app->screens.top_age, 0, 0.5f);
    pawl_canvas_translate(app->host->canvas,
                          pawl_vec2(40 * strength * pawl_wave(app->screens.top_age, 0.125f), 0));
}

const Screen lose_screen = {
    .name = "lose",
    .layout = {(const PawlElementType[]){{"objective", "objectiveIndex", 0, INT32_MAX}}, 1},
    .actions = (const Action[]){{"home", go_home}, {"retry", restart_stage}, {NULL}},
    .first = "retry",
    .back = "home",
    .enter = play_losing_sound,
    .underlay = shake_dialog,
    .element = draw_result_element,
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
