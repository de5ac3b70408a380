/* Every screen but those of the options. */
#include "app.h"

#define MIDDLE (DESIGN_WIDTH / 2)
#define ROW 52
#define DEAF_SECONDS 0.4f /* so that the last shot of a fight does not choose from a menu */

void draw_heading(const App *app, const char *text, uint32_t color, float y)
{
    PawlCanvas *canvas = app->host.canvas;
    pawl_draw_rect(canvas, pawl_canvas_visible(canvas),
                   pawl_rgba(app->screen == SCREEN_DEAD ? 0x280000 : COLOR_SOOT, 0.72f));
    draw_blocks(&app->host, pawl_vec2(MIDDLE, y), fitting_height(56, text), PAWL_ALIGN_CENTRE,
                color, text);
}

static void draw_remark(const App *app, float y, uint32_t color, const char *text)
{
    PawlTextStyle style = prose_style(&app->host, 26, PAWL_ALIGN_CENTRE, color);
    pawl_draw_label(app->host.canvas, &style, pawl_rect_around(pawl_vec2(MIDDLE, y), 1000, 70),
                    text);
}

bool pause_pressed(const PawlUiInput *input)
{
    const PawlDeviceEvent *press = input->press;
    return press &&
           ((press->type == PAWL_DEVICE_KEY && press->code == PAWL_KEY_ESCAPE) ||
            (press->type == PAWL_DEVICE_GAMEPAD_BUTTON && press->code == PAWL_GAMEPAD_START));
}

static bool pad_left(const App *app)
{
    bool left = false;
    for (size_t i = 0; i < app->host.events.count; i++) {
        const PawlDeviceEvent *event = &app->host.events.items[i];
        left |= event->type == PAWL_DEVICE_GAMEPAD && !event->down && app->feed.on_pad;
    }
    return left;
}

static void run_playing(App *app)
{
    const PawlUiInput *input = pawl_ui_input(app->host.ui);
    draw_hud(app);
    if (pause_pressed(input) || ((input->lost_focus || pad_left(app)) && !app->run.playback)) {
        app_go_to(app, SCREEN_PAUSED);
    }
}

static void offer_options(App *app, Menu *menu)
{
    if (menu_button(menu, "Settings")) {
        app_go_to(app, SCREEN_SETTINGS);
    }
    if (menu_button(menu, "Controls")) {
        app_go_to(app, SCREEN_CONTROLS);
    }
}

static void offer_quick_load(App *app, Menu *menu)
{
    if (!app->run.playback && app_has_save(app, QUICK_SAVE) && menu_button(menu, "Quick load")) {
        app_load(app, QUICK_SAVE);
    }
}

static void offer_restart(App *app, Menu *menu)
{
    if (menu_button(menu, app->run.playback ? "Watch again" : "Restart level")) {
        app_restart(app);
    }
}

static void offer_exits(App *app, Menu *menu)
{
    if (!app->on_title && menu_button(menu, "Title screen")) {
        app_show_title(app);
    } else if (menu_button(menu, "Quit")) {
        pawl_window_close(app->host.window);
    }
}

static void run_title(App *app)
{
    PawlCanvas *canvas = app->host.canvas;
    draw_blocks(&app->host, pawl_vec2(340, 120), 98, PAWL_ALIGN_CENTRE, COLOR_FLAME, "Deep");
    draw_blocks(&app->host, pawl_vec2(340, 224), 84, PAWL_ALIGN_CENTRE, COLOR_BONE, "Barrow");
    PawlTextStyle style = prose_style(&app->host, 24, PAWL_ALIGN_CENTRE, COLOR_BONE);
    pawl_draw_text(canvas, &style, pawl_vec2(340, 296), "a shooter made with Pawl");

    Menu menu = {&app->host, pawl_rect(140, 338, 400, ROW)};
    if (app_has_save(app, AUTO_SAVE) && menu_button(&menu, "Continue")) {
        app_load(app, AUTO_SAVE);
    }
    if (menu_button(&menu, "New game")) {
        if (app_has_save(app, AUTO_SAVE)) {
            app_go_to(app, SCREEN_START_OVER);
        } else {
            app_new_game(app);
        }
    }
    if (app->checkpoint_count > 1 && menu_button(&menu, "Choose level")) {
        app_go_to(app, SCREEN_LEVELS);
    }
    offer_quick_load(app, &menu);
    offer_options(app, &menu);
    offer_exits(app, &menu);
}

static void run_start_over(App *app)
{
    draw_heading(app, "Start over?", COLOR_GOLD, 220);
    draw_remark(app, 300, COLOR_BONE, "A new game replaces the one that Continue leads to.");
    Menu menu = menu_at(&app->host, 370, 480, ROW);
    if (menu_button(&menu, "Keep my game") || pawl_ui_input(app->host.ui)->back) {
        app_go_to(app, SCREEN_TITLE);
    }
    if (menu_button(&menu, "Start over")) {
        app_new_game(app);
    }
}

static void run_levels(App *app)
{
    draw_heading(app, "Choose level", COLOR_GOLD, 110);
    draw_remark(app, 180, COLOR_ASH, "You start with what you last brought there.");
    Menu menu = menu_at(&app->host, 230, 560, ROW);
    for (size_t i = 0; i < app->checkpoint_count; i++) {
        if (menu_button(&menu, app->checkpoints[i].level_name)) {
            app_load(app, app->checkpoints[i].save);
        }
    }
    menu.row.y += 24;
    if (menu_button(&menu, "Back") || pawl_ui_input(app->host.ui)->back) {
        app_go_to(app, SCREEN_TITLE);
    }
}

static void draw_counts(const App *app, float y)
{
    ShooterTally tally = shooter_tally(app->run.sim);
    char text[256];
    pawl_format(text, sizeof text, "%s   ·   kills %u / %u   ·   secrets %u / %u",
                pawl_sim_level(app->run.sim)->name, tally.kills, tally.monsters,
                tally.secrets_found, tally.secrets);
    draw_remark(app, y, COLOR_ASH, text);
}

static void run_paused(App *app)
{
    const PawlUiInput *input = pawl_ui_input(app->host.ui);
    draw_heading(app, "Paused", COLOR_GOLD, 110);
    draw_counts(app, 180);
    Menu menu = menu_at(&app->host, 230, 480, ROW);
    if (menu_button(&menu, "Resume") || input->back || pause_pressed(input)) {
        app_go_to(app, SCREEN_PLAYING);
    }
    if (!app->run.playback && pawl_sim_outcome(app->run.sim) == PAWL_PLAYING &&
        menu_button(&menu, "Quick save")) {
        app_quick_save(app);
        app_go_to(app, SCREEN_PLAYING);
    }
    offer_quick_load(app, &menu);
    offer_restart(app, &menu);
    offer_options(app, &menu);
    offer_exits(app, &menu);
}

static void run_dead(App *app)
{
    char text[96];
    pawl_format(text, sizeof text, "Hold [%s] to turn back time.",
                app_label(app, ACTION_REWIND).text);
    draw_heading(app, "You died", COLOR_BLOOD, 200);
    draw_remark(app, 280, COLOR_STEEL, text);
    Menu menu = menu_at(&app->host, 350, 480, ROW);
    offer_quick_load(app, &menu);
    offer_restart(app, &menu);
    offer_exits(app, &menu);
}

/* The lines count up one after another. */
static void draw_tally_line(const App *app, int line, const char *label, uint32_t found,
                            uint32_t total)
{
    float counted = pawl_progress(app->screen_seconds, 0.2f + 0.5f * (float)line, 0.5f);
    unsigned shown = (unsigned)(counted * (float)found);
    char text[32];
    if (total == UINT32_MAX) {
        pawl_format(text, sizeof text, "%u:%02u", shown / 60, shown % 60);
    } else {
        pawl_format(text, sizeof text, "%u/%u", shown, total);
    }
    if (counted > 0 && counted < 1 && found > 0) {
        pawl_audio_play(app->host.audio, "tick");
    }
    float y = 272 + 58 * (float)line;
    draw_blocks(&app->host, pawl_vec2(MIDDLE - 260, y), 35, PAWL_ALIGN_LEFT, COLOR_ASH, label);
    draw_blocks(&app->host, pawl_vec2(MIDDLE + 260, y), 35, PAWL_ALIGN_RIGHT,
                shown == total && total > 0 ? COLOR_GOLD : COLOR_BONE, text);
}

static void run_tally(App *app)
{
    const PawlSim *sim = app->run.sim;
    const Message *last = &app->show.recent.messages[0];
    const char *wanted = pawl_sim_next_level(sim);
    Path next;
    bool has_next = run_next_level(&app->run, &next);
    bool won = app->run.desc.campaign && !wanted;
    draw_heading(app, won ? "You got out alive" : "Level complete", COLOR_GOLD, 100);
    draw_remark(app, 175, COLOR_BONE,
                last->at == app->show.time ? last->text : pawl_sim_level(sim)->name);
    ShooterTally tally = shooter_tally(sim);
    draw_plate(app->host.canvas, pawl_rect(MIDDLE - 300, 228, 600, 206), 0.7f);
    draw_tally_line(app, 0, "Kills", tally.kills, tally.monsters);
    draw_tally_line(app, 1, "Secrets", tally.secrets_found, tally.secrets);
    draw_tally_line(app, 2, "Time", (uint32_t)tally.seconds, UINT32_MAX);
    if (wanted && *wanted && !has_next) {
        char text[256];
        pawl_format(text, sizeof text, "The next level, \"%s\", is not beside this one.", wanted);
        draw_remark(app, 670, COLOR_ASH, text);
    }
    Menu menu = menu_at(&app->host, 465, 480, ROW);
    if (has_next && menu_button(&menu, "Next level")) {
        app_next_level(app);
    }
    if (!won) {
        offer_restart(app, &menu);
    }
    offer_exits(app, &menu);
}

static void run_replay_over(App *app)
{
    char text[512];
    bool faithful = run_describe_playback(&app->run, text, sizeof text);
    draw_heading(app, "End of replay", COLOR_STEEL, 170);
    draw_counts(app, 245);
    draw_remark(app, 305, faithful ? COLOR_LIFE : COLOR_BLOOD, text);
    Menu menu = menu_at(&app->host, 370, 480, ROW);
    offer_restart(app, &menu);
    offer_exits(app, &menu);
}

void run_screen(App *app)
{
    static void (*const screens[])(App *) = {
        [SCREEN_TITLE] = run_title,
        [SCREEN_START_OVER] = run_start_over,
        [SCREEN_LEVELS] = run_levels,
        [SCREEN_PLAYING] = run_playing,
        [SCREEN_PAUSED] = run_paused,
        [SCREEN_SETTINGS] = run_settings_screen,
        [SCREEN_CONTROLS] = run_controls_screen,
        [SCREEN_DEAD] = run_dead,
        [SCREEN_TALLY] = run_tally,
        [SCREEN_REPLAY_OVER] = run_replay_over,
    };
    bool sudden = app->screen == SCREEN_DEAD || app->screen == SCREEN_TALLY;
    pawl_ui_enable(app->host.ui, !sudden || app->screen_seconds > DEAF_SECONDS);
    screens[app->screen](app);
}
