/* Every screen but those of the options. */
#include "app.h"

#include <string.h>
#include <time.h>

#define MIDDLE (DESIGN_WIDTH / 2)
#define ROW 48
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

/* A row that says where the save leads. */
static bool offer_slot(Menu *menu, const char *label, const Slot *slot)
{
    char place[160];
    place_describe(&slot->place, place, sizeof place);
    return slot->readable && menu_captioned(menu, label, place);
}

static void offer_quick_load(App *app, Menu *menu)
{
    if (offer_slot(menu, "Quick load", &app->saves.quick)) {
        ask_quick_load(app);
    }
}

static void offer_saves(App *app, Menu *menu)
{
    if (app->saves.any && menu_button(menu, "Load game")) {
        app_go_to(app, SCREEN_LOAD);
    }
}

static void offer_restart(App *app, Menu *menu)
{
    if (menu_button(menu, app->run.playback ? "Watch again" : "Restart level")) {
        ask_restart(app);
    }
}

static void offer_exits(App *app, Menu *menu)
{
    if (!app->on_title && menu_button(menu, "Title screen")) {
        ask_title(app);
    } else if (menu_button(menu, "Quit")) {
        ask_quit(app);
    }
}

/* On the title and pause screens, for as long as it holds. */
static void draw_data_notice(const App *app)
{
    const PawlDataFolder *data = &app->host.data;
    PawlPath text = data->read_only.cause
                        ? pawl_path("Nothing will be saved: %s.", data->read_only.message)
                        : pawl_path("Another copy of the game was running, so this one saves in %s",
                                    data->path.text);
    if (data->read_only.cause || data->is_copy) {
        PawlTextStyle style = prose_style(&app->host, 22, PAWL_ALIGN_CENTRE, COLOR_FLAME);
        pawl_draw_label(app->host.canvas, &style, pawl_rect(40, 6, DESIGN_WIDTH - 80, 54),
                        text.text);
    }
}

static void run_title(App *app)
{
    PawlCanvas *canvas = app->host.canvas;
    draw_blocks(&app->host, pawl_vec2(340, 120), 98, PAWL_ALIGN_CENTRE, COLOR_FLAME, "Deep");
    draw_blocks(&app->host, pawl_vec2(340, 224), 84, PAWL_ALIGN_CENTRE, COLOR_BONE, "Barrow");
    PawlTextStyle style = prose_style(&app->host, 24, PAWL_ALIGN_CENTRE, COLOR_BONE);
    pawl_draw_text(canvas, &style, pawl_vec2(340, 296), "a shooter made with Pawl");

    draw_data_notice(app);

    Menu menu = {&app->host, pawl_rect(140, 330, 400, ROW)};
    if (offer_slot(&menu, "Continue", &app->saves.latest)) {
        Slot latest = app->saves.latest;
        app_load(app, latest.name);
    }
    if (menu_button(&menu, "New game")) {
        ask_new_game(app);
    }
    if (app->saves.list.count > 1 && menu_button(&menu, "Choose level")) {
        app_go_to(app, SCREEN_LEVELS);
    }
    offer_saves(app, &menu);
    offer_options(app, &menu);
    offer_exits(app, &menu);
}

static void run_question(App *app)
{
    const Question *question = &app->question;
    PawlTextStyle style = prose_style(&app->host, 26, PAWL_ALIGN_CENTRE, COLOR_BONE);
    draw_heading(app, question->heading, COLOR_GOLD, 170);
    pawl_draw_label(app->host.canvas, &style, pawl_rect(MIDDLE - 500, 215, 1000, 125),
                    question->text);
    Menu menu = menu_at(&app->host, 350, 560, ROW);
    bool no = menu_button(&menu, question->no) || pawl_ui_input(app->host.ui)->back;
    bool yes = menu_button(&menu, question->yes);
    if (strcmp(question->slot.name, QUICK_SAVE) == 0 && app_label(app, ACTION_QUICK_LOAD).text[0]) {
        char hint[96];
        pawl_format(hint, sizeof hint, "[%s] loads it too.",
                    app_label(app, ACTION_QUICK_LOAD).text);
        draw_remark(app, 490, COLOR_ASH, hint);
    }
    if (no || yes) {
        answer_question(app, yes);
    }
}

static void run_levels(App *app)
{
    draw_heading(app, "Choose level", COLOR_GOLD, 110);
    draw_remark(app, 180, COLOR_ASH, "You start with what you last brought there.");
    Menu menu = menu_at(&app->host, 230, 560, ROW);
    for (size_t i = 0; i < app->saves.list.count; i++) {
        Slot slot = app->saves.list.items[i];
        if (menu_button(&menu, slot.place.level_name)) {
            ask_load(app, &slot);
        }
    }
    menu.row.y += 24;
    offer_back(app, &menu);
}

/* "The Foundry, 3:07   ·   14 Mar 18:40" */
static void describe_slot(const Slot *slot, char *text, size_t size)
{
    char place[160] = "cannot be loaded";
    char date[32] = "";
    struct tm local;
    if (slot->readable) {
        place_describe(&slot->place, place, sizeof place);
    }
    if (localtime_r(&(time_t){slot->written / 1000000000}, &local)) {
        strftime(date, sizeof date, "%d %b %H:%M", &local);
    }
    pawl_format(text, size, "%s   ·   %s", place, date);
}

static void run_load(App *app)
{
    draw_heading(app, "Load game", COLOR_GOLD, 100);
    Menu menu = menu_at(&app->host, 170, 1040, ROW);
    for (size_t i = 0; i < app->saves.list.count; i++) {
        Slot slot = app->saves.list.items[i];
        char text[256];
        describe_slot(&slot, text, sizeof text);
        if (menu_entry(&menu, slot.label, text)) {
            ask_load(app, &slot);
        }
    }
    menu = menu_at(&app->host, menu.row.y + 24, 480, ROW);
    offer_back(app, &menu);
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
    draw_data_notice(app);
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
    offer_saves(app, &menu);
    offer_restart(app, &menu);
    offer_options(app, &menu);
    offer_exits(app, &menu);
}

static void run_dead(App *app)
{
    char text[96];
    pawl_format(text, sizeof text, "Hold [%s] to turn back time.",
                app_label(app, ACTION_REWIND).text);
    draw_heading(app, "You died", COLOR_BLOOD, 160);
    draw_remark(app, 240, COLOR_STEEL, text);
    Menu menu = menu_at(&app->host, 296, 480, ROW);
    /* The first row is the default, so it never leads out of this level. */
    Slot latest = app->saves.latest;
    if (app->saves.automatic && latest.place.level_id == app_place(app).level_id &&
        offer_slot(&menu, "Continue", &latest)) {
        ask_retry(app, &latest);
    }
    Slot safe = app->saves.safe;
    if (app->saves.automatic && safe.place.level_id == app_place(app).level_id &&
        offer_slot(&menu, "Safe autosave", &safe)) {
        ask_retry(app, &safe);
    }
    offer_restart(app, &menu);
    offer_quick_load(app, &menu);
    offer_saves(app, &menu);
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
    PawlPath next;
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
        [SCREEN_QUESTION] = run_question,
        [SCREEN_LEVELS] = run_levels,
        [SCREEN_LOAD] = run_load,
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
