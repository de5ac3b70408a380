/* Playing a stage, or watching a replay of one. */
#include "app.h"

#include <inttypes.h>

#define HINT_DELAY 5.0f
#define RESULT_DELAY 0.8f
#define REPLAY_DELAY 0.35f

static void enter(App *app)
{
    PlayState *play = &app->play;
    const PawlStage *stage = app->session.show.stage;
    const char *file = app->host->options->file;
    Path folder = play->from_file && file ? path_folder(file) : app->host->assets;
    art_load(&play->view.art, app->host, stage, folder.text);
    board_view_place(&play->view, app_layout(app, &gameplay_screen)->region);
    pawl_particles_clear(play->view.particles);
    play->controls = (Controls){.cursor = {stage->rows / 2, stage->columns / 2}};
    play->was_busy = true;
    play->has_hint = play->replay_paused = false;
    play->rest = 0;
    app_play_sound(app, "start");
}

static void open_pause(App *app, const char *id)
{
    (void)id;
    controls_let_go(&app->play.controls);
    app_open_dialog(app, &pause_screen);
}

/* Escape first drops what is in hand. */
static void back_out(App *app, const char *id)
{
    Controls *controls = &app->play.controls;
    if (controls->has_selection || controls->booster) {
        controls_let_go(controls);
    } else {
        open_pause(app, id);
    }
}

void take_booster(App *app, int special, bool dragging)
{
    if (app->profile.boosters.counts[special - PAWL_TILE_FIRST_SPECIAL] == 0) {
        app_play_sound(app, "denied");
        app_toast(app, phrase(app->language, "noBooster"));
    } else if (session_takes_input(&app->session)) {
        app_play_sound(app, "select");
        app->toast.left = 0;
        controls_take_booster(&app->play.controls, special, dragging);
    }
}

/* The next one that the player has, and after the last, none. */
static void cycle_boosters(App *app, int step)
{
    enum { PLACES = PAWL_SPECIAL_COUNT + 1 };
    int held = app->play.controls.booster;
    int index = held ? held - PAWL_TILE_FIRST_SPECIAL : PAWL_SPECIAL_COUNT;
    do {
        index = (index + step + PLACES) % PLACES;
    } while (index < PAWL_SPECIAL_COUNT && app->profile.boosters.counts[index] == 0);
    if (index < PAWL_SPECIAL_COUNT || !held) {
        take_booster(app, PAWL_TILE_FIRST_SPECIAL + index % PAWL_SPECIAL_COUNT, false);
    } else {
        controls_let_go(&app->play.controls);
    }
}

static PawlVec2 pointer_in_cells(const App *app)
{
    PawlCanvas *canvas = app->host->canvas;
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, app_layout(app, &gameplay_screen)->size);
    PawlVec2 design = pawl_canvas_from_pixels(canvas, pawl_ui_input(app->host->ui)->pointer);
    pawl_canvas_pop(canvas);
    return board_view_to_cells(&app->play.view, design);
}

static void carry_out(App *app, Intent intent)
{
    Session *session = &app->session;
    PawlError error = {0};
    if (intent.kind == INTENT_SELECT) {
        app_play_sound(app, "select");
    } else if (intent.kind == INTENT_SWAP && session_swap(session, intent.swap)) {
        app->play.has_hint = false;
        if (session->unsaved.cause && !app->play.complained) {
            app->play.complained = true;
            app_toast(app, phrase(app->language, "notSaved"));
        }
    } else if (intent.kind == INTENT_BOOST) {
        app->play.has_hint = false;
        if (!session_boost(session, intent.swap.from, intent.special, &error)) {
            app_play_sound(app, "denied");
            app_toast(app, phrase(app->language,
                                  error.cause == PAWL_CAUSE_SYSTEM ? "notSaved" : "notThere"));
        }
    }
}

static void follow_player(App *app, const PawlUiInput *input)
{
    PlayState *play = &app->play;
    const PawlDeviceEvent *press = input->press;
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        if (is_press(press, PAWL_KEY_1 + i, -1)) {
            take_booster(app, PAWL_TILE_FIRST_SPECIAL + i, false);
        }
    }
    int cycle = is_press(press, PAWL_KEY_TAB, PAWL_GAMEPAD_RIGHT_BUMPER) -
                is_press(press, PAWL_KEY_NONE, PAWL_GAMEPAD_LEFT_BUMPER);
    if (cycle) {
        cycle_boosters(app, cycle);
    }
    Intent intent =
        controls_update(&play->controls, &app->session.show, input, pointer_in_cells(app));
    carry_out(app, intent);
    if (intent.kind != INTENT_NONE && !play->has_hint) {
        play->rest = 0;
    }
    if (!play->has_hint &&
        (play->rest >= HINT_DELAY || is_press(press, PAWL_KEY_H, PAWL_GAMEPAD_Y))) {
        const PawlMatch3 *game = app->session.game;
        play->has_hint =
            pawl_board_hint(pawl_match3_board(game), pawl_match3_stage(game), &play->hint);
        play->rest = 0;
        app_play_sound(app, "hint");
        pawl_log(&app->host->log, PAWL_LOG_INFO, "hinting at %d,%d and %d,%d", play->hint.from.row,
                 play->hint.from.column, play->hint.to.row, play->hint.to.column);
    }
}

/* Says, once, that the replay did not play as it was recorded. */
static void check_replay(App *app)
{
    const PawlPlaybackStatus *status = pawl_playback_status(app->session.playback);
    PawlError error = status->error;
    if (app->play.complained || (!error.cause && !status->divergence.found)) {
        return;
    }
    if (!error.cause) {
        pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL,
                  "the game strays from the recording at step %u%s%s", status->divergence.step,
                  status->mismatch[0] ? ": " : "", status->mismatch);
    }
    app->play.complained = true;
    game_host_fail(app->host, app->host->options->replay, &error);
    app_toast(app, phrase(app->language, "replayStrays"));
}

static void follow_replay(App *app, const PawlUiInput *input)
{
    PlayState *play = &app->play;
    play->replay_paused ^= input->accept;
    if (input->step_x) {
        session_seek(&app->session, input->step_x);
        play->replay_paused = play->was_busy = true;
        play->rest = 0;
    } else if (!play->replay_paused && play->rest >= REPLAY_DELAY &&
               session_step_replay(&app->session)) {
        play->was_busy = true;
        play->rest = 0;
    }
    check_replay(app);
}

static bool replay_has_more(const Session *session)
{
    return session->playback &&
           pawl_playback_status(session->playback)->step < pawl_replay_info(session->replay)->steps;
}

static void update(App *app)
{
    PlayState *play = &app->play;
    Session *session = &app->session;
    const PawlBoard *board = pawl_match3_board(session->game);
    const PawlUiInput *input = pawl_ui_input(app->host->ui);
    show_advance(&session->show, app->host->seconds);
    board_view_react(&play->view, app->host->seconds);
    bool busy = show_busy(&session->show);
    play->rest = busy ? 0 : play->rest + app->host->seconds;
    if (play->was_busy && !busy) {
        pawl_log(&app->host->log, PAWL_LOG_INFO, "at rest after %u moves: %s, hash %016" PRIx64,
                 board->turns, pawl_board_outcome_name(board->outcome),
                 pawl_state_hash(pawl_match3_state(session->game)));
    }
    play->was_busy = busy;

    if (session->playback) {
        follow_replay(app, input);
    } else if (session_takes_input(session)) {
        follow_player(app, input);
        play->was_busy = show_busy(&session->show);
    } else {
        controls_let_go(&play->controls);
    }
    if (board->outcome != PAWL_BOARD_PLAYING && play->rest >= RESULT_DELAY &&
        !replay_has_more(session)) {
        show_reset(&session->show, session->show.stage, board);
        pawl_particles_clear(play->view.particles);
        app->pending = NULL;
        app_open_dialog(app, board->outcome == PAWL_BOARD_WON ? &win_screen : &lose_screen);
    } else if (is_press(input->press, PAWL_KEY_P, PAWL_GAMEPAD_START)) {
        open_pause(app, NULL);
    }
}

static void draw_floor(App *app)
{
    pawl_canvas_push(app->host->canvas);
    board_view_enter(&app->play.view);
    board_view_draw_floor(&app->play.view);
    pawl_canvas_pop(app->host->canvas);
}

static bool draw_replay_status(App *app, const PawlElement *element)
{
    const Session *session = &app->session;
    if (!session->playback) {
        return true;
    }
    Phrase text;
    pawl_format(text.text, sizeof text.text, "%s %u / %u\n%s",
                phrase(app->language, app->play.replay_paused ? "replayPaused" : "replay"),
                pawl_playback_status(session->playback)->step,
                pawl_replay_info(session->replay)->steps, element->text);
    return app_draw_with_text(app, element, text.text);
}

static bool draw_element(App *app, PawlElement *element)
{
    if (is(element->type, "movesCounter")) {
        draw_moves(app, element);
    } else if (is(element->type, "objective")) {
        draw_objectives(app, element);
    } else if (is(element->type, "powerUpSlot") && !app->session.playback) {
        draw_booster_slot(app, element);
    } else if (is(element->id, "title")) {
        app_draw_with_text(app, element, stage_title(app).text);
    } else if (is(element->id, "replay")) {
        draw_replay_status(app, element);
    } else {
        return element->kind == PAWL_ELEMENT_CUSTOM;
    }
    return true;
}

static void draw_board(App *app)
{
    const PlayState *play = &app->play;
    const Controls *controls = &play->controls;
    bool playing = app->depth == 1 && !app->session.playback;
    Highlights highlights = {
        .controls = controls,
        .cursor = playing && pawl_ui_input(app->host->ui)->navigating,
        .pointer = pointer_in_cells(app),
        .hint = play->has_hint && session_takes_input(&app->session) ? &play->hint : NULL,
        .hint_age = play->rest,
    };
    pawl_canvas_push(app->host->canvas);
    board_view_enter(&play->view);
    board_view_draw_pieces(&play->view, &highlights);
    board_view_draw_effects(&play->view);
    if (controls->booster) {
        /* Up and to one side, so that the tile under it can be seen. */
        PawlVec2 aim = highlights.cursor ? cell_centre(controls->cursor) : highlights.pointer;
        board_view_draw_tile(&play->view, controls->booster,
                             (PawlSprite){.centre = along(aim, pawl_vec2(0.3f, -0.45f), 1),
                                          .size = square(1.1f),
                                          .angle = 0.2f});
    }
    pawl_canvas_pop(app->host->canvas);
    draw_banners(app);
}

static const PawlElementType types[] = {
    {"movesCounter"},
    {"objective", "objectiveIndex", 0, INT32_MAX},
    {"powerUpSlot", "tileTypeId", PAWL_TILE_FIRST_SPECIAL, PAWL_TILE_DRAGON_FLY, true},
};

const Screen gameplay_screen = {
    .name = "gameplay",
    .music = "gameplay",
    .layout = {types, PAWL_COUNT(types), .region = "gridRect"},
    .actions = (const Action[]){{"pause", open_pause}, {"back", back_out}, {NULL}},
    .back = "back",
    .enter = enter,
    .update = update,
    .underlay = draw_floor,
    .element = draw_element,
    .overlay = draw_board,
};
