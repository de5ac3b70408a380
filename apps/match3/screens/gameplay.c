/* Playing a stage, or watching a replay of one. */
#include "banners.h"
#include "gameplay_input.h"
#include "guide.h"
#include "hud.h"
#include "reload.h"
#include "screens.h"

#include <inttypes.h>

#define RESULT_DELAY 0.8f

static void enter(App *app)
{
    PlayState *play = &app->play;
    const PawlStage *stage = app->session.show.stage;
    reload_art(app);
    board_view_place(&play->view, screens_layout(&app->screens, SCREEN_GAMEPLAY)->region);
    play->controls = (Controls){.cursor = {stage->rows / 2, stage->columns / 2}};
    play->was_busy = true;
    play->has_hint = play->replay_paused = play->in_finale = false;
    play->stars_shown = app->session.show.stars;
    play->star_time = -1;
    play->idle_seconds = 0;
    media_play(&app->media, "start");
}

static void open_pause(App *app, const char *id)
{
    (void)id;
    controls_deselect(&app->play.controls);
    screens_open_dialog(&app->screens, SCREEN_PAUSE);
}

/* Escape first clears the selection, or puts the booster back. */
static void back_out(App *app, const char *id)
{
    Controls *controls = &app->play.controls;
    if (controls->has_selection || controls->booster) {
        controls_deselect(controls);
    } else {
        open_pause(app, id);
    }
}

static bool replay_has_more(const Session *session)
{
    return session->playback &&
           pawl_playback_status(session->playback)->step < pawl_replay_info(session->replay)->steps;
}

static void watch_stars(App *app)
{
    PlayState *play = &app->play;
    if (app->session.show.stars > play->stars_shown) {
        play->star_time = play->view.time;
        media_play_or(&app->media, "star", "special");
    }
    play->stars_shown = app->session.show.stars;
}

/* A tap or Enter skips the rest of it. */
static void update_finale(App *app, const PawlUiInput *input)
{
    const PawlShow *show = &app->session.show;
    if (app->play.in_finale && !app->session.playback && (input->pressed || input->accept)) {
        session_skip(&app->session);
        /* Not at once, or the same press would reach the dialog's buttons. */
        app->play.idle_seconds = pawl_max(app->play.idle_seconds, RESULT_DELAY - 0.2f);
    }
    app->play.in_finale &= pawl_match3_board(app->session.game)->outcome == PAWL_BOARD_WON;
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        app->play.in_finale |= show->cues.items[i].kind == PAWL_CUE_FINALE;
    }
}

static void update(App *app)
{
    PlayState *play = &app->play;
    Session *session = &app->session;
    const PawlBoard *board = pawl_match3_board(session->game);
    const PawlUiInput *input = pawl_ui_input(app->host->ui);
    pawl_show_advance(&session->show, app->host->seconds);
    board_view_react(&play->view, app->host->seconds);
    update_finale(app, input);
    watch_stars(app);
    bool busy = pawl_show_busy(&session->show);
    play->idle_seconds = busy ? 0 : play->idle_seconds + app->host->seconds;
    if (play->was_busy && !busy) {
        pawl_log(&app->host->log, PAWL_LOG_INFO, "at rest after %u moves: %s, hash %016" PRIx64,
                 board->turns, pawl_board_outcome_name(board->outcome),
                 pawl_state_hash(pawl_match3_state(session->game)));
    }
    play->was_busy = busy;

    if (session->playback) {
        gameplay_handle_replay(app, input);
    } else if (session_takes_input(session)) {
        gameplay_handle_player(app, input);
        play->was_busy = pawl_show_busy(&session->show);
    } else {
        controls_deselect(&play->controls);
    }
    if (board->outcome != PAWL_BOARD_PLAYING && play->idle_seconds >= RESULT_DELAY &&
        !replay_has_more(session)) {
        session_skip(session);
        pawl_particles_clear(play->view.particles);
        app->screens.pending = NULL;
        screens_open_dialog(&app->screens,
                            board->outcome == PAWL_BOARD_WON ? SCREEN_WIN : SCREEN_LOSE);
    } else if (is_press(input->press, PAWL_KEY_P, PAWL_GAMEPAD_START)) {
        open_pause(app, NULL);
    }
}

static void draw_floor(App *app)
{
    board_view_place(&app->play.view, screens_layout(&app->screens, SCREEN_GAMEPLAY)->region);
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
    PawlPhrase text;
    pawl_format(
        text.text, sizeof text.text, "%s %u / %u\n%s",
        pawl_phrase(app->skin.language, app->play.replay_paused ? "replayPaused" : "replay"),
        pawl_playback_status(session->playback)->step, pawl_replay_info(session->replay)->steps,
        element->text);
    return screens_draw_with_text(&app->screens, element, text.text);
}

static bool draw_element(App *app, PawlElement *element)
{
    if (is(element->type, "movesCounter")) {
        hud_draw_moves(app, element);
    } else if (is(element->type, "objective")) {
        hud_draw_objectives(app, element);
    } else if (is(element->type, "score")) {
        hud_draw_score(app, element);
    } else if (is(element->id, "skip")) {
        return !app->play.in_finale || app->session.playback || app->screens.depth > 1;
    } else if (is(element->type, "powerUpSlot") && !app->session.playback && !app->play.in_finale) {
        hud_draw_booster_slot(app, element);
    } else if (is(element->id, "title")) {
        hud_draw_title(app, element);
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
    bool playing = app->screens.depth == 1 && !app->session.playback;
    Highlights highlights = {
        .controls = controls,
        .cursor = playing && pawl_ui_input(app->host->ui)->navigating,
        .pointer = gameplay_pointer(app),
        .hint = play->has_hint && session_takes_input(&app->session) ? &play->hint : NULL,
        .hint_age = play->idle_seconds,
    };
    highlights.aim_is_good =
        controls->booster &&
        session_can_boost(&app->session, board_view_aim(&highlights), controls->booster);
    pawl_canvas_push(app->host->canvas);
    board_view_enter(&play->view);
    board_view_draw_pieces(&play->view, &highlights);
    board_view_draw_effects(&play->view);
    if (playing && highlights.hint && guide_is_due(app)) {
        guide_draw(app);
    }
    if (controls->booster) {
        /* Up and to one side, so that the tile under it can be seen. */
        PawlVec2 aim = highlights.cursor ? pawl_cell_centre(controls->cursor) : highlights.pointer;
        board_view_draw_tile(&play->view, controls->booster,
                             (PawlSprite){.centre = along(aim, pawl_vec2(0.3f, -0.45f), 1),
                                          .size = square(1.1f),
                                          .angle = 0.2f});
    }
    pawl_canvas_pop(app->host->canvas);
    banners_draw(app);
}

static Scenery scenery(const App *app)
{
    int number = app->session.slot.number;
    const Chapter *chapter = number ? campaign_chapter_of(&app->campaign, number) : NULL;
    return chapter ? (Scenery){.backdrop = chapter->backdrop, .music = chapter->music}
                   : (Scenery){.music = "gameplay"};
}

static const PawlElementType types[] = {
    {"score"},
    {"movesCounter"},
    {"objective", "objectiveIndex", 0, INT32_MAX},
    {"powerUpSlot", "tileTypeId", FIRST_BOOSTER, BOOSTER_HAMMER, true},
};

const Screen gameplay_screen = {
    .name = "gameplay",
    .has_wide_layout = true,
    .scenery = scenery,
    .layout = {types, PAWL_COUNT(types), .region = "gridRect"},
    .actions = (const Action[]){{"pause", open_pause}, {"back", back_out}, {NULL}},
    .back = "back",
    .has_board = true,
    .enter = enter,
    .update = update,
    .underlay = draw_floor,
    .element = draw_element,
    .overlay = draw_board,
};
