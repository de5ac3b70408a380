/* What only a match shows: who killed whom, the standing, the score table and the way back in. */
#include "presenter.h"

#define MIDDLE (PAWL_MENU_WIDTH / 2)
#define TABLE_WIDTH 760
#define ROW_HEIGHT 36
#define SECONDS_BEFORE_TABLE 1.0f /* after a death */

void announce_kill(Presenter *presenter, const ShooterKill *kill)
{
    PawlGame *game = presenter->game;
    const char *victim = game->players[kill->victim_seat].name;
    const ShooterMonster *monster = pawl_get(game->sim, kill->killer, &shooter_monster_component);
    if (kill->killer_seat == kill->victim_seat) {
        pawl_game_say(game, COLOR_ASH, "%s %s", victim,
                      kill->weapon ? "stood too close to that" : "had an accident");
    } else if (kill->killer_seat != PAWL_NO_SEAT) {
        pawl_game_say(game, pawl_player_color(kill->killer_seat), "%s %s %s",
                      game->players[kill->killer_seat].name,
                      kill->weapon ? kill->weapon->verb : "killed", victim);
    } else if (monster) {
        pawl_game_say(game, COLOR_ASH, "%s fell to a %s", victim,
                      shooter_roster(game->sim)->species[monster->species].label);
    } else {
        pawl_game_say(game, COLOR_ASH, "%s died", victim);
    }
}

float draw_standing(const PawlGame *game, const PawlSeat *seat, PawlVec2 at)
{
    static const char *const places[] = {"1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"};
    ShooterScoreboard board = shooter_scoreboard(game->sim);
    const ShooterScore *own = NULL;
    for (uint32_t i = 0; i < board.count; i++) {
        own = board.rows[i].seat == seat->player ? &board.rows[i] : own;
    }
    if (!own || shooter_mode(game->sim) != SHOOTER_DEATHMATCH) {
        return 0;
    }
    char text[32];
    pawl_format(text, sizeof text, "%d", own->frags);
    if (board.frag_limit != PAWL_NO_LIMIT) {
        pawl_format(text, sizeof text, "%d/%u", own->frags, board.frag_limit);
    }
    draw_plate(game->host->canvas, pawl_rect(at.x - 236, at.y, 236, 92), 0.6f);
    draw_blocks(game->host, pawl_vec2(at.x - 16, at.y + 30), 35, PAWL_ALIGN_RIGHT,
                pawl_player_color(seat->player), text);
    draw_blocks(game->host, pawl_vec2(at.x - 220, at.y + 70), 21, PAWL_ALIGN_LEFT,
                own->place == 1 ? COLOR_GOLD : COLOR_ASH, places[own->place - 1]);
    if (isfinite(board.seconds_left)) {
        unsigned seconds = (unsigned)ceilf(board.seconds_left);
        pawl_format(text, sizeof text, "%u:%02u", seconds / 60, seconds % 60);
        draw_blocks(game->host, pawl_vec2(at.x - 16, at.y + 70), 21, PAWL_ALIGN_RIGHT,
                    seconds <= 30 ? COLOR_BLOOD : COLOR_BONE, text);
    }
    return 104;
}

float score_table_height(const ShooterScoreboard *board)
{
    return ROW_HEIGHT * (float)(board->count + 1) + 20;
}

/* A row's three numbers, or their headings. */
static void draw_columns(const PawlGame *game, float y, float height, uint32_t color,
                         const char *const texts[3])
{
    for (int column = 0; column < 2 + game->online; column++) {
        float x = MIDDLE + TABLE_WIDTH / 2.0f - 24 - 120 * (float)(1 + game->online - column);
        draw_blocks(game->host, pawl_vec2(x, y), height, PAWL_ALIGN_RIGHT, color, texts[column]);
    }
}

static void draw_score(const PawlGame *game, const ShooterScore *score, PawlRect row)
{
    PawlCanvas *canvas = game->host->canvas;
    const PawlSessionSeat *player = &game->players[score->seat];
    uint32_t color = pawl_player_color(score->seat);
    float y = pawl_rect_centre(row).y;
    char place[8], frags[16], deaths[16], ping[16] = "bot";
    pawl_format(place, sizeof place, "%u", score->place);
    pawl_format(frags, sizeof frags, "%d", score->frags);
    pawl_format(deaths, sizeof deaths, "%u", score->deaths);
    if (!player->bot) {
        pawl_format(ping, sizeof ping, "%u", player->ping);
    }
    if (score->seat == game->seat->player) {
        pawl_draw_rect(canvas, row, pawl_rgba(color, 0.16f));
    }
    PawlTextStyle style = sentence_style(game->host, 26, PAWL_ALIGN_LEFT, color);
    draw_blocks(game->host, pawl_vec2(row.x + 16, y), 21, PAWL_ALIGN_LEFT, COLOR_ASH, place);
    pawl_draw_label(canvas, &style, pawl_rect(row.x + 56, row.y, 340, row.h), player->name);
    draw_columns(game, y, 21, COLOR_BONE, (const char *const[]){frags, deaths, ping});
}

void draw_score_table(const PawlGame *game, const ShooterScoreboard *board, float top)
{
    PawlRect plate =
        pawl_rect(MIDDLE - TABLE_WIDTH / 2.0f, top, TABLE_WIDTH, score_table_height(board));
    bool versus = shooter_mode(game->sim) == SHOOTER_DEATHMATCH;
    draw_plate(game->host->canvas, plate, 0.82f);
    draw_columns(game, top + 28, 14, COLOR_ASH,
                 (const char *const[]){versus ? "Frags" : "Kills", "Deaths", "Ping"});
    for (uint32_t i = 0; i < board->count; i++) {
        draw_score(game, &board->rows[i],
                   pawl_rect(plate.x + 8, top + 10 + ROW_HEIGHT * (float)(i + 1), plate.w - 16,
                             ROW_HEIGHT));
    }
}

bool draw_match_overlay(const PawlGame *game, const PawlSeat *seat)
{
    if (!game->in_match) {
        return false;
    }
    bool asked = seat->controls.held & PAWL_ACTION_BIT(ACTION_SHOW_SCORES);
    if (asked || (seat->dead_seconds > SECONDS_BEFORE_TABLE &&
                  shooter_mode(game->sim) == SHOOTER_DEATHMATCH)) {
        ShooterScoreboard board = shooter_scoreboard(game->sim);
        draw_score_table(game, &board, 350 - score_table_height(&board) / 2);
    }
    if (!seat->watching && shooter_may_respawn(game->sim, seat->entity)) {
        char text[96];
        pawl_format(text, sizeof text, "[%s]  Respawn",
                    pawl_game_label(game, seat, SHOOTER_ACTION_FIRE).text);
        PawlTextStyle style = sentence_style(game->host, 38, PAWL_ALIGN_CENTRE, COLOR_GOLD);
        pawl_draw_text(game->host->canvas, &style, pawl_vec2(MIDDLE, 566), text);
    }
    return asked || seat->dead_seconds > 0;
}
