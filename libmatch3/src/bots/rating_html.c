/* Ratings as a web page. Every number printed is an integer, so the locale cannot matter. */
#include "../stage/stage.h"

#include <pawl/core/text.h>
#include <pawl/match3/rating.h>

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Stage difficulty</title>\n<style>\n"
    ":root{color-scheme:light dark;--page:#f6f4ef;--card:#fff;--ink:#26231f;--dim:#6f6a62;"
    "--rule:#e3dfd6;--main:#1f7a8c;--mark:#c8501e}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#191a1c;--card:#242629;--ink:#ecebe8;"
    "--dim:#a3a09a;--rule:#3b3e43;--main:#5cc0d3;--mark:#f59563}}\n"
    "body{margin:0 auto;padding:16px 20px;max-width:1180px;font:15px/1.45 system-ui,sans-serif;"
    "background:var(--page);color:var(--ink)}\n"
    "section{margin:16px 0;padding:16px 20px;border-radius:10px;background:var(--card);"
    "border:1px solid var(--rule);break-inside:avoid}\n"
    "h1,h2,p{margin:0 0 "
    "6px;overflow-wrap:anywhere}h2{font-size:19px}p,dt,figcaption{color:var(--dim)}\n"
    ".parts{display:flex;flex-wrap:wrap;gap:16px 28px;margin-top:12px;align-items:flex-start}\n"
    "figure{margin:0;flex:3 1 300px}figcaption{font-size:13px;text-align:center}\n"
    "svg{display:block;width:100%}.board{flex:none;width:170px}.board "
    "svg{max-height:230px;margin-bottom:4px}\n"
    "dl{flex:2 1 340px;display:grid;grid-template-columns:auto 1fr;gap:4px 14px;margin:0}"
    "dd{margin:0}\n"
    "text{font-size:12px;fill:var(--dim);text-anchor:middle}.side{text-anchor:end}\n"
    ".rule{stroke:var(--rule)}.curve{fill:none;stroke:var(--main);stroke-width:2.5;"
    "stroke-linejoin:round}\n"
    ".dot{fill:var(--main)}.range{stroke:var(--main);stroke-width:7;opacity:.35}"
    ".bar{fill:var(--main);opacity:.22}\n"
    ".budget{stroke:var(--mark);stroke-dasharray:4 3}.here{fill:var(--mark);font-weight:600}\n"
    ".open{fill:var(--rule)}.blocker{fill:#5a4636}.special{fill:#c8501e}.fixed{fill:#1f7a8c}"
    ".under{fill:#9a62b5}.over{fill:#667080}.hot{fill:#d62d20}.board "
    "text{fill:#fff;font-size:13px}\n"
    "</style>\n</head>\n<body>\n";

enum { LEFT_MARGIN = 44, RIGHT_MARGIN = 16, TOP_MARGIN = 24, BOTTOM_MARGIN = 26 };

/* A chart of win rates over the whole numbers from 1 to `last`, each in a band of its own. */
typedef struct Chart {
    PawlBuffer *html;
    int width, height;
    size_t last;
} Chart;

static int percent(double share)
{
    return (int)(share * 100 + 0.5);
}

static int chart_x(const Chart *chart, double number)
{
    double span = chart->width - LEFT_MARGIN - RIGHT_MARGIN;
    return LEFT_MARGIN + (int)(span * (number - 0.5) / (double)chart->last + 0.5);
}

static int chart_y(const Chart *chart, double share)
{
    return TOP_MARGIN + (int)((chart->height - TOP_MARGIN - BOTTOM_MARGIN) * (1 - share) + 0.5);
}

static void draw_upright(const Chart *chart, const char *style, double number, double low,
                         double high)
{
    pawl_buffer_print(chart->html, "<path class=\"%s\" d=\"M%d %dV%d\"/>", style,
                      chart_x(chart, number), chart_y(chart, low), chart_y(chart, high));
}

/* The first of 1, 2, 5, 10, 20... that leaves room between labels. */
static size_t label_interval(const Chart *chart)
{
    enum { LABEL_WIDTH = 34 };
    size_t most = (size_t)chart->width / LABEL_WIDTH;
    size_t interval = 1;
    for (int i = 0; chart->last > most * interval; i++) {
        interval = i % 3 == 1 ? interval * 5 / 2 : interval * 2;
    }
    return interval;
}

static void begin_chart(const Chart *chart)
{
    PawlBuffer *html = chart->html;
    pawl_buffer_print(html, "<figure><svg viewBox=\"0 0 %d %d\">\n", chart->width, chart->height);
    for (int level = 0; level <= 100; level += 25) {
        int y = chart_y(chart, level / 100.0);
        pawl_buffer_print(html,
                          "<path class=\"rule\" d=\"M%d %dH%d\"/>"
                          "<text class=\"side\" x=\"%d\" y=\"%d\">%d%%</text>\n",
                          LEFT_MARGIN, y, chart->width - RIGHT_MARGIN, LEFT_MARGIN - 6, y + 4,
                          level);
    }
    size_t interval = label_interval(chart);
    for (size_t number = interval; number <= chart->last; number += interval) {
        pawl_buffer_print(html, "<text x=\"%d\" y=\"%d\">%zu</text>",
                          chart_x(chart, (double)number), chart->height - 8, number);
    }
}

static void end_chart(const Chart *chart, const char *caption)
{
    pawl_buffer_print(chart->html, "\n</svg><figcaption>%s</figcaption></figure>\n", caption);
}

static void write_campaign(const PawlRatedStage *stages, size_t count, PawlBuffer *html)
{
    const Chart chart = {html, 1000, 300, count};
    pawl_buffer_print(html, "<section>\n<h2>Difficulty curve</h2>\n");
    begin_chart(&chart);
    pawl_buffer_print(html, "\n<polyline class=\"curve\" points=\"");
    for (size_t i = 0; i < count; i++) {
        pawl_buffer_print(html, "%d,%d ", chart_x(&chart, (double)i + 1),
                          chart_y(&chart, stages[i].rating.win_rate));
    }
    pawl_buffer_print(html, "\"/>");
    for (size_t i = 0; i < count; i++) {
        const PawlRating *rating = &stages[i].rating;
        pawl_buffer_print(html, "\n<a href=\"#stage%zu\"><title>", i + 1);
        pawl_buffer_append_markup_text(html, stages[i].stage->name);
        pawl_buffer_print(html, ": %d%%</title>", percent(rating->win_rate));
        draw_upright(&chart, "range", (double)i + 1, rating->low, rating->high);
        pawl_buffer_print(html, "<circle class=\"dot\" cx=\"%d\" cy=\"%d\" r=\"4\"/></a>",
                          chart_x(&chart, (double)i + 1), chart_y(&chart, rating->win_rate));
    }
    end_chart(&chart,
              "Win rate of each stage, with its 95% interval. Each dot leads to its stage.");
    pawl_buffer_print(html, "</section>\n");
}

enum { CELL = 24 };

static void write_square(const char *style, PawlBoardCell cell, PawlBuffer *html)
{
    pawl_buffer_print(html,
                      "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"22\" height=\"22\" rx=\"4\"/>",
                      style, cell.column * CELL + 1, cell.row * CELL + 1);
}

/* Opens a group whose tooltip names all that the cell starts with. The caller ends the title. */
static void begin_cell(const PawlStage *stage, PawlBoardCell cell, PawlBuffer *html)
{
    int tile = (int)stage->tile_map[cell.row][cell.column];
    pawl_buffer_print(html, "<g><title>[%d, %d]", cell.row, cell.column);
    if (tile && !pawl_tile_is_element(tile)) {
        pawl_buffer_print(html, ", ");
        pawl_buffer_append_markup_text(html, pawl_stage_name_of(stage, tile));
    }
    for (size_t i = 0; i < stage->element_count; i++) {
        int hits = stage->elements[i].map[cell.row][cell.column];
        if (hits) {
            pawl_buffer_print(html, ", ");
            pawl_buffer_append_markup_text(html, stage->elements[i].name);
        }
        if (hits > 1) {
            pawl_buffer_print(html, " (%d hits)", hits);
        }
    }
    for (size_t i = 0; i < stage->portal_count; i++) {
        PawlStagePortal portal = stage->portals[i];
        if (portal.from.row == cell.row && portal.from.column == cell.column) {
            pawl_buffer_print(html, ", portal to [%d, %d]", portal.to.row, portal.to.column);
        }
    }
}

/* An element's sign is a letter, by its place in the stage's list. */
static void write_cell(const PawlStage *stage, PawlBoardCell cell, PawlBuffer *html)
{
    static const char *const signs[PAWL_SPECIAL_COUNT] = {"↔", "↕", "●", "✱", "▲"};
    static const char *const layers[PAWL_STAGE_LAYER_COUNT] = {"under", "blocker", "over"};
    int tile = (int)stage->tile_map[cell.row][cell.column];
    const char *style = tile == PAWL_TILE_BLOCKER    ? "blocker"
                        : pawl_tile_is_special(tile) ? "special"
                        : tile                       ? "fixed"
                                                     : "open";
    char sign[8] = "";
    if (pawl_tile_is_regular(tile)) {
        pawl_format(sign, sizeof sign, "%d", tile);
    } else if (tile == PAWL_TILE_BLOCKER || pawl_tile_is_special(tile)) {
        pawl_format(sign, sizeof sign, "%s",
                    tile < 0 ? "×" : signs[tile - PAWL_TILE_FIRST_SPECIAL]);
    }
    int uppermost = sign[0] ? PAWL_STAGE_LAYER_TILE : -1;
    for (size_t i = 0; i < stage->element_count; i++) {
        const PawlStageElement *element = &stage->elements[i];
        if (element->map[cell.row][cell.column] && (int)element->layer > uppermost) {
            uppermost = (int)element->layer;
            style = layers[uppermost];
            pawl_format(sign, sizeof sign, "%c", (int)('A' + i));
        }
    }
    begin_cell(stage, cell, html);
    pawl_buffer_print(html, "</title>");
    write_square(style, cell, html);
    if (sign[0]) {
        pawl_buffer_print(html, "<text x=\"%d\" y=\"%d\">%s</text>", cell.column * CELL + 12,
                          cell.row * CELL + 17, sign);
    }
    pawl_buffer_print(html, "</g>");
}

static void begin_board(const PawlStage *stage, PawlBuffer *html)
{
    pawl_buffer_print(html, "<figure class=\"board\"><svg viewBox=\"0 0 %d %d\">\n",
                      stage->columns * CELL, stage->rows * CELL);
}

static void write_board(const PawlStage *stage, PawlBuffer *html)
{
    begin_board(stage, html);
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        if (stage->tile_map[cell.row][cell.column] != PAWL_TILE_VOID) {
            write_cell(stage, cell, html);
        }
    }
    pawl_buffer_print(html, "\n</svg><figcaption>At the start");
    for (size_t i = 0; i < stage->element_count; i++) {
        pawl_buffer_print(html, "%s <b>%c</b>&nbsp;", i ? "," : ":", (int)('A' + i));
        pawl_buffer_append_markup_text(html, stage->elements[i].name);
    }
    pawl_buffer_print(html, "</figcaption></figure>\n");
}

static void write_heat_map(const PawlStage *stage, const PawlRating *rating, PawlBuffer *html)
{
    uint32_t losses = rating->games - rating->wins - rating->not_started;
    uint32_t hottest = 0;
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        uint32_t games = rating->lost_at[i / stage->columns][i % stage->columns];
        hottest = games > hottest ? games : hottest;
    }
    if (!hottest) {
        return;
    }
    begin_board(stage, html);
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        double games = rating->lost_at[cell.row][cell.column];
        if (stage->tile_map[cell.row][cell.column] != PAWL_TILE_VOID) {
            begin_cell(stage, cell, html);
            pawl_buffer_print(html, ": %d%% of losses</title>", percent(games / losses));
            write_square("open", cell, html);
            pawl_buffer_print(html, "<g opacity=\"%d%%\">", percent(games / hottest));
            write_square("hot", cell, html);
            pawl_buffer_print(html, "</g></g>");
        }
    }
    pawl_buffer_print(html,
                      "\n</svg><figcaption>Where something was still needed, in up to %d%% of "
                      "losses</figcaption></figure>\n",
                      percent((double)hottest / losses));
}

static void write_budget_chart(const PawlStage *stage, const PawlRating *rating, PawlBuffer *html)
{
    const Chart chart = {html, 420, 230, rating->horizon};
    begin_chart(&chart);
    uint32_t commonest = 1;
    for (uint32_t moves = 1; moves <= rating->horizon; moves++) {
        commonest = rating->won_in[moves] > commonest ? rating->won_in[moves] : commonest;
    }
    pawl_buffer_print(html, "\n<path class=\"bar\" d=\"");
    for (uint32_t moves = 1; moves <= rating->horizon; moves++) {
        pawl_buffer_print(html, "M%d %dV%dH%dV%dZ", chart_x(&chart, moves - 0.5),
                          chart_y(&chart, 0),
                          chart_y(&chart, 0.5 * rating->won_in[moves] / commonest),
                          chart_x(&chart, moves + 0.5), chart_y(&chart, 0));
    }
    pawl_buffer_print(html, "\"/>\n<polyline class=\"curve\" points=\"");
    for (uint32_t moves = 1; moves <= rating->horizon; moves++) {
        pawl_buffer_print(html, "%d,%d ", chart_x(&chart, moves),
                          chart_y(&chart, pawl_rating_win_rate(rating, moves)));
    }
    pawl_buffer_print(html, "\"/>\n");
    if (stage->moves <= rating->horizon) {
        int x = chart_x(&chart, stage->moves);
        draw_upright(&chart, "budget", stage->moves, 0, 1);
        pawl_buffer_print(html,
                          "<circle class=\"here\" cx=\"%d\" cy=\"%d\" r=\"4\"/>"
                          "<text class=\"here\" x=\"%d\" y=\"16\">budget</text>",
                          x, chart_y(&chart, rating->win_rate), x);
    }
    end_chart(&chart, "Win rate by move budget. Bars: moves needed.");
}

/* Ends a term that has been begun. */
static void write_share(const PawlRating *rating, uint32_t games, const char *how, PawlBuffer *html)
{
    int share = percent((double)games / rating->games);
    pawl_buffer_print(html, "</dt><dd>%s in %s%d%% of games</dd>\n", how,
                      games && !share ? "under " : "", games && !share ? 1 : share);
}

static void write_loss(const PawlRating *rating, const char *term, uint32_t games, const char *how,
                       PawlBuffer *html)
{
    pawl_buffer_print(html, "<dt>%s", term);
    write_share(rating, games, how, html);
}

static void write_goal(const PawlStage *stage, const PawlRating *rating, PawlObjective goal,
                       PawlBuffer *html)
{
    pawl_buffer_print(html, goal.kind == PAWL_OBJECTIVE_CLEAR ? "<dt>All " : "<dt>%u ",
                      goal.target);
    pawl_buffer_append_markup_text(html,
                                   goal.tile ? pawl_stage_name_of(stage, goal.tile) : "points");
    write_share(rating, pawl_rating_short_of(rating, goal.tile), "missed", html);
}

static void write_stars(const PawlStage *stage, const PawlRating *rating, PawlBuffer *html)
{
    pawl_buffer_print(html, "<dt>Median score</dt><dd>%u in a win</dd>\n",
                      pawl_rating_score_at(rating, 0.5));
    for (int i = 0; i < PAWL_STAGE_STARS && stage->stars[i]; i++) {
        pawl_buffer_print(html, "<dt>%.*s from %u</dt><dd>%d%% of wins</dd>\n",
                          (i + 1) * (int)strlen("★"), "★★★", stage->stars[i],
                          percent((double)rating->stars[i] / rating->wins));
    }
}

static void write_figures(const PawlStage *content, const PawlRating *rating, PawlBuffer *html)
{
    const Stage *stage = stage_of(content);
    pawl_buffer_print(html,
                      "<dl>\n<dt>Win rate</dt><dd><b>%d%%</b> (%d to %d%%)</dd>\n"
                      "<dt>Budget</dt><dd>%u moves</dd>\n",
                      percent(rating->win_rate), percent(rating->low), percent(rating->high),
                      content->moves);
    for (int share = 10; share <= 90; share += 40) {
        uint32_t moves = pawl_rating_moves_for(rating, share / 100.0);
        pawl_buffer_print(html, "<dt>To win %d%%</dt><dd>%s%u moves</dd>\n", share,
                          moves ? "" : "over ", moves ? moves : rating->horizon);
    }
    for (int i = 0; i < stage->goal_count; i++) {
        PawlObjective goal = {.tile = stage->goals[i].tile, .target = stage->goals[i].target};
        write_goal(content, rating, goal, html);
    }
    for (int i = 0; i < stage->other_goal_count; i++) {
        write_goal(content, rating, stage->other_goals[i], html);
    }
    if (content->version > 1 && rating->wins) {
        write_stars(content, rating, html);
    }
    if (stage->has_blockers) {
        write_loss(rating, "Blockers", rating->blocked, "left", html);
    }
    if (rating->stuck) {
        write_loss(rating, "Board", rating->stuck, "stuck", html);
    }
    if (rating->not_started) {
        write_loss(rating, "Opening", rating->not_started, "fails", html);
    }
    int hundredths = percent((double)rating->shuffles / rating->games);
    pawl_buffer_print(html, "<dt>Shuffles</dt><dd>%d.%02d a game</dd>\n</dl>\n", hundredths / 100,
                      hundredths % 100);
}

static void write_stage(const PawlRatedStage *rated, size_t number, PawlBuffer *html)
{
    pawl_buffer_print(html, "<section id=\"stage%zu\">\n<h2>%zu. ", number, number);
    pawl_buffer_append_markup_text(html, rated->stage->name);
    pawl_buffer_print(html, "</h2>\n<p>");
    pawl_buffer_append_markup_text(html, rated->file ? rated->file : rated->stage->key);
    pawl_buffer_print(html, " · %u games by the %s bot</p>\n<div class=\"parts\">\n",
                      rated->rating.games,
                      pawl_rating_bot_name(rated->rating.bot, rated->rating.skill).text);
    write_board(rated->stage, html);
    write_heat_map(rated->stage, &rated->rating, html);
    write_budget_chart(rated->stage, &rated->rating, html);
    write_figures(rated->stage, &rated->rating, html);
    pawl_buffer_print(html, "</div>\n</section>\n");
}

void pawl_rating_write_html(const PawlRatedStage *stages, size_t count, PawlBuffer *html)
{
    PAWL_STANDARD_FLOATS;
    pawl_buffer_print(html, "%s<h1>Stage difficulty</h1>\n", page_head);
    write_campaign(stages, count, html);
    for (size_t i = 0; i < count; i++) {
        write_stage(&stages[i], i + 1, html);
    }
    pawl_buffer_print(html, "</body>\n</html>\n");
}
