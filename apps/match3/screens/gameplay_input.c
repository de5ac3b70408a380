#include "gameplay_input.h"

#include "guide.h"

#define HINT_DELAY 5.0f
#define REPLAY_DELAY 0.35f

bool gameplay_allows_booster(const App *app, int booster)
{
    return booster != BOOSTER_HAMMER || app->session.show.stage->version >= 2;
}

static bool can_take(const App *app, int booster)
{
    return profile_boosters(&app->profile, booster) && gameplay_allows_booster(app, booster);
}

void gameplay_take_booster(App *app, int booster, bool dragging)
{
    if (!can_take(app, booster)) {
        media_play(&app->media, "denied");
        toast_say(&app->screens.toast, gameplay_allows_booster(app, booster)    ? "noBooster"
                                       : session_has_older_rules(&app->session) ? "olderRules"
                                                                                : "hammerNotHere");
    } else if (session_takes_input(&app->session)) {
        media_play(&app->media, "select");
        toast_hide(&app->screens.toast);
        controls_take_booster(&app->play.controls, booster, dragging);
    }
}

/* Selects the next booster that the player owns. After the last one, selects none. */
static void cycle_boosters(App *app, int step)
{
    enum { PLACES = BOOSTER_KINDS + 1 };
    int held = app->play.controls.booster;
    int index = held ? held - FIRST_BOOSTER : BOOSTER_KINDS;
    do {
        index = (index + step + PLACES) % PLACES;
    } while (index < BOOSTER_KINDS && !can_take(app, FIRST_BOOSTER + index));
    if (index < BOOSTER_KINDS || !held) {
        gameplay_take_booster(app, FIRST_BOOSTER + index % BOOSTER_KINDS, false);
    } else {
        controls_deselect(&app->play.controls);
    }
}

PawlVec2 gameplay_pointer(const App *app)
{
    PawlCanvas *canvas = app->host->canvas;
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, screens_layout(&app->screens, SCREEN_GAMEPLAY)->size);
    PawlVec2 design = pawl_canvas_from_pixels(canvas, pawl_ui_input(app->host->ui)->pointer);
    pawl_canvas_pop(canvas);
    return board_view_to_cells(&app->play.view, design);
}

static PawlVec2 pixel_of(const App *app, PawlBoardCell cell)
{
    PawlCanvas *canvas = app->host->canvas;
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, screens_layout(&app->screens, SCREEN_GAMEPLAY)->size);
    board_view_enter(&app->play.view);
    PawlVec2 pixel = pawl_canvas_to_pixels(canvas, pawl_cell_centre(cell));
    pawl_canvas_pop(canvas);
    return pixel;
}

static void log_hint(const App *app, PawlBoardCell from, PawlBoardCell to)
{
    PawlVec2 start = pixel_of(app, from);
    PawlVec2 end = pixel_of(app, to);
    pawl_log(&app->host->log, PAWL_LOG_INFO,
             "hinting at %d,%d and %d,%d: a swipe from %.0f,%.0f to %.0f,%.0f", from.row,
             from.column, to.row, to.column, start.x, start.y, end.x, end.y);
}

static void apply_intent(App *app, Intent intent)
{
    Session *session = &app->session;
    PawlError error = {0};
    if (intent.kind == INTENT_SELECT) {
        media_play(&app->media, "select");
    } else if (intent.kind == INTENT_SWAP && session_swap(session, intent.swap)) {
        app->play.has_hint = false;
        bool failed = session->unsaved.cause || session->unrecorded.cause;
        if (failed && !app->play.has_warned) {
            toast_say(&app->screens.toast, session->unsaved.cause ? "notSaved" : "notRecorded");
        }
        app->play.has_warned = failed;
    } else if (intent.kind == INTENT_BOOST) {
        app->play.has_hint = false;
        if (!session_boost(session, intent.swap.from, intent.booster, &error)) {
            media_play(&app->media, "denied");
            toast_say(&app->screens.toast, error.cause == PAWL_CAUSE_SYSTEM   ? "notSaved"
                                           : intent.booster == BOOSTER_HAMMER ? "hammerNotThere"
                                                                              : "notThere");
        }
    }
}

static void give_hint(App *app)
{
    PlayState *play = &app->play;
    const PawlMatch3 *game = app->session.game;
    play->has_hint = pawl_board_hint(pawl_match3_board(game), pawl_match3_stage(game), &play->hint);
    play->idle_seconds = 0;
    media_play(&app->media, "hint");
    log_hint(app, play->hint.from, play->hint.to);
}

/* The guide's words stay for as long as it does. */
static void update_guide(App *app)
{
    PlayState *play = &app->play;
    Toast *toast = &app->screens.toast;
    bool due = guide_is_due(app);
    if (due && !play->has_hint) {
        give_hint(app);
    }
    const char *words = pawl_phrase(
        app->skin.language, pawl_cell_equal(play->hint.from, play->hint.to) ? "guideTap" : "guide");
    bool showing = toast->left > 0 && is(toast->text.text, words);
    if (due && toast->left == 0) {
        toast_show(toast, words);
    } else if (showing) {
        toast->left = due ? 1 + app->host->seconds : 0;
    }
}

void gameplay_handle_player(App *app, const PawlUiInput *input)
{
    PlayState *play = &app->play;
    const PawlDeviceEvent *press = input->press;
    for (int i = 0; i < BOOSTER_KINDS; i++) {
        if (is_press(press, PAWL_KEY_1 + i, -1)) {
            gameplay_take_booster(app, FIRST_BOOSTER + i, false);
        }
    }
    int cycle = is_press(press, PAWL_KEY_TAB, PAWL_GAMEPAD_RIGHT_BUMPER) -
                is_press(press, PAWL_KEY_NONE, PAWL_GAMEPAD_LEFT_BUMPER);
    if (cycle) {
        cycle_boosters(app, cycle);
    }
    Intent intent =
        controls_update(&play->controls, &app->session.show, input, gameplay_pointer(app));
    apply_intent(app, intent);
    if (intent.kind != INTENT_NONE && !play->has_hint) {
        play->idle_seconds = 0;
    }
    bool asked = is_press(press, PAWL_KEY_H, PAWL_GAMEPAD_Y);
    if (session_takes_input(&app->session) &&
        (asked || (!play->has_hint && play->idle_seconds >= HINT_DELAY))) {
        give_hint(app);
    }
    update_guide(app);
}

/* Reports, once, that the replay diverges from its recording. */
static void check_replay(App *app)
{
    const PawlPlaybackStatus *status = pawl_playback_status(app->session.playback);
    PawlError error = status->error;
    if (app->play.has_warned || (!error.cause && !status->divergence.found)) {
        return;
    }
    if (!error.cause) {
        pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL,
                  "the game strays from the recording at step %u%s%s", status->divergence.step,
                  status->mismatch[0] ? ": " : "", status->mismatch);
    }
    app->play.has_warned = true;
    pawl_host_fail(app->host, app->host->options.replay, &error);
    toast_say(&app->screens.toast, "replayStrays");
}

void gameplay_handle_replay(App *app, const PawlUiInput *input)
{
    PlayState *play = &app->play;
    play->replay_paused ^= input->accept;
    if (input->step_x) {
        session_seek(&app->session, input->step_x);
        play->replay_paused = play->was_busy = true;
        play->idle_seconds = 0;
    } else if (!play->replay_paused && play->idle_seconds >= REPLAY_DELAY &&
               session_step_replay(&app->session)) {
        play->was_busy = true;
        play->idle_seconds = 0;
    }
    check_replay(app);
}
