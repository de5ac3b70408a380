/* The screens that show more than the usual ones: the title, and those with the kills, secrets and
 * scores.
 */
#include "presenter.h"

#define MIDDLE (PAWL_MENU_WIDTH / 2)
#define TALLY_HEIGHT 206
#define BEST_HEIGHT 36

static void run_title(PawlGame *game)
{
    const PawlHost *host = game->host;
    draw_blocks(host, pawl_vec2(340, 56), 77, PAWL_ALIGN_CENTRE, COLOR_FLAME, "Deep");
    draw_blocks(host, pawl_vec2(340, 134), 63, PAWL_ALIGN_CENTRE, COLOR_BONE, "Barrow");
    PawlTextStyle style = sentence_style(host, 24, PAWL_ALIGN_CENTRE, COLOR_BONE);
    pawl_draw_text(host->canvas, &style, pawl_vec2(340, 190), "a shooter made with Pawl");
    pawl_menu_begin(host->menu,
                    &(PawlPage){.area = pawl_rect(60, 216, 560, 500), .no_backdrop = true});
    pawl_game_menu_rows(game);
    pawl_menu_end(host->menu);
}

static void run_with_counts(PawlGame *game, const char *title, uint32_t title_color)
{
    PawlMenu *menu = game->host->menu;
    ShooterTally tally = shooter_tally(game->sim);
    pawl_menu_begin(
        menu, &(PawlPage){.title = title, .title_color = pawl_rgb(title_color), .width = 720});
    if (shooter_mode(game->sim) != SHOOTER_DEATHMATCH) {
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_ASH),
                               "%s   ·   kills %u / %u   ·   secrets %u / %u",
                               pawl_sim_level(game->sim)->name, tally.kills, tally.monsters,
                               tally.secrets_found, tally.secrets);
    }
    pawl_menu_space(menu, 12);
    pawl_game_menu_rows(game);
    pawl_menu_end(menu);
}

/* The lines count up one after another. A `total` of UINT32_MAX makes `found` a time. */
static void draw_tally_line(const PawlGame *game, PawlRect plate, int line, const char *label,
                            uint32_t found, uint32_t total)
{
    float counted = pawl_progress(game->screen_seconds, 0.2f + 0.5f * (float)line, 0.5f);
    unsigned shown = (unsigned)(counted * (float)found);
    char text[32];
    if (total == UINT32_MAX) {
        pawl_format(text, sizeof text, "%s", pawl_time_text((float)shown).text);
    } else {
        pawl_format(text, sizeof text, "%u/%u", shown, total);
    }
    if (counted > 0 && counted < 1 && found > 0) {
        pawl_audio_play(game->host->audio, "tick");
    }
    float y = plate.y + 44 + 58 * (float)line;
    draw_blocks(game->host, pawl_vec2(MIDDLE - 260, y), 35, PAWL_ALIGN_LEFT, COLOR_ASH, label);
    draw_blocks(game->host, pawl_vec2(MIDDLE + 260, y), 35, PAWL_ALIGN_RIGHT,
                shown == total && total > 0 ? COLOR_GOLD : COLOR_BONE, text);
}

/* Once the time has been counted up. */
static void draw_best_time(const PawlGame *game, PawlRect plate)
{
    char text[32] = "New best!";
    if (!game->new_best) {
        pawl_format(text, sizeof text, "Best %s", pawl_time_text(game->best_seconds).text);
    }
    if (game->best_seconds > 0 && game->screen_seconds > 1.8f) {
        draw_blocks(game->host, pawl_vec2(MIDDLE + 260, plate.y + TALLY_HEIGHT + 2), 21,
                    PAWL_ALIGN_RIGHT, game->new_best ? COLOR_GOLD : COLOR_ASH, text);
    }
}

static void run_tally(PawlGame *game)
{
    PawlMenu *menu = game->host->menu;
    const PawlMessage *last = &game->seat->messages.items[0];
    bool exit_spoke = last->text[0] && last->at == game->time;
    ShooterTally tally = shooter_tally(game->sim); /* before a row replaces the level */
    float height = TALLY_HEIGHT + (game->best_seconds > 0 ? BEST_HEIGHT : 0);
    pawl_menu_begin(menu, &(PawlPage){.title = "Level complete", .width = 720});
    pawl_menu_text(menu, "%s", exit_spoke ? last->text : pawl_sim_level(game->sim)->name);
    PawlRect space = pawl_menu_space(menu, height + 30);
    pawl_game_menu_rows(game);
    pawl_menu_end(menu);

    PawlRect plate = pawl_rect(MIDDLE - 300, space.y + 8, 600, height);
    draw_plate(game->host->canvas, plate, 0.7f);
    draw_tally_line(game, plate, 0, "Kills", tally.kills, tally.monsters);
    draw_tally_line(game, plate, 1, "Secrets", tally.secrets_found, tally.secrets);
    draw_tally_line(game, plate, 2, "Time", (uint32_t)tally.seconds, UINT32_MAX);
    draw_best_time(game, plate);
}

static void run_result(PawlGame *game)
{
    PawlMenu *menu = game->host->menu;
    ShooterScoreboard board = shooter_scoreboard(game->sim);
    pawl_menu_begin(menu, &(PawlPage){.title = "Match over", .width = 780});
    if (board.leader == PAWL_NO_SEAT) {
        pawl_menu_text(menu, "It is a draw.");
    } else {
        pawl_menu_colored_text(menu, pawl_rgb(pawl_player_color(board.leader)), "%s wins.",
                               game->players[board.leader].name);
    }
    PawlRect space = pawl_menu_space(menu, score_table_height(&board) + 24);
    pawl_game_menu_rows(game);
    pawl_menu_end(menu);
    if (space.h > 0 && game->screen == PAWL_SCREEN_COMPLETE) {
        /* A page that is too tall shrinks, and its space with it. */
        pawl_canvas_push(game->host->canvas);
        pawl_canvas_scale(game->host->canvas, pawl_vec2(MIDDLE, space.y),
                          space.h / (score_table_height(&board) + 24));
        draw_score_table(game, &board, space.y + 8);
        pawl_canvas_pop(game->host->canvas);
    }
}

bool run_screen(PawlGame *game)
{
    switch (game->screen) {
    case PAWL_SCREEN_TITLE:
        run_title(game);
        return true;
    case PAWL_SCREEN_PAUSED:
        run_with_counts(game, game->online ? "Menu" : "Paused", COLOR_GOLD);
        return true;
    case PAWL_SCREEN_REPLAY_OVER:
        run_with_counts(game, "End of replay", COLOR_STEEL);
        return true;
    case PAWL_SCREEN_COMPLETE:
        (shooter_mode(game->sim) == SHOOTER_DEATHMATCH ? run_result : run_tally)(game);
        return true;
    default:
        return false;
    }
}
