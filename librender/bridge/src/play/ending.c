/* The end of a campaign: its story with the table of results, and the credits. */
#include "game.h"

#include <ctype.h>

#define TABLE_WIDTH 940
#define LINE_HEIGHT 32
#define COLUMN_WIDTH 150
#define MOST_COLUMNS (PAWL_MAX_TALLY_COUNTS + 2)

typedef struct Line {
    char name[64];
    char cells[MOST_COLUMNS][32];
    int count;
} Line;

/* With no `tally`, the headings. */
static Line line_of(const Game *game, const char *name, const char *difficulty,
                    const PawlTally *tally)
{
    const size_t size = sizeof((Line){0}).cells[0];
    const char *const *names = game->desc.tally.names;
    Line line = {0};
    pawl_format(line.name, sizeof line.name, "%s", name);
    if (game->desc.has_difficulties) {
        pawl_format(line.cells[line.count++], size, "%s", difficulty);
    }
    for (int i = 0; i < PAWL_MAX_TALLY_COUNTS && names[i]; i++) {
        if (tally) {
            pawl_format(line.cells[line.count++], size, "%u / %u", tally->counts[i].done,
                        tally->counts[i].total);
        } else {
            pawl_format(line.cells[line.count++], size, "%c%s", toupper((unsigned char)names[i][0]),
                        names[i] + 1);
        }
    }
    pawl_format(line.cells[line.count++], size, "%s",
                tally ? pawl_time_text(tally->seconds).text : "Time");
    return line;
}

static void draw_line(const Game *game, PawlRect table, uint32_t index, const Line *line,
                      PawlColor color)
{
    PawlCanvas *canvas = game->api.host->canvas;
    PawlTextStyle style = pawl_game_text_style(&game->api, 23, PAWL_ALIGN_LEFT, 0);
    float y = table.y + LINE_HEIGHT * ((float)index + 0.5f);
    style.color = color;
    pawl_draw_label(canvas, &style,
                    pawl_rect(table.x, y - LINE_HEIGHT / 2.0f,
                              table.w - COLUMN_WIDTH * (float)line->count, LINE_HEIGHT),
                    line->name);
    style.align = PAWL_ALIGN_RIGHT;
    for (int i = 0; i < line->count; i++) {
        float x = table.x + table.w - COLUMN_WIDTH * (float)(line->count - 1 - i);
        pawl_draw_text(canvas, &style, pawl_vec2(x, y), line->cells[i]);
    }
}

static const char *whole_difficulty(const PawlResults *results)
{
    for (uint32_t i = 1; i < results->count; i++) {
        if (results->levels[i].difficulty != results->levels[0].difficulty) {
            return "mixed";
        }
    }
    return pawl_difficulty_names[results->levels[0].difficulty];
}

static float table_height(const PawlResults *results)
{
    return LINE_HEIGHT * (float)(results->count + 2) + 40;
}

/* A page that is too tall shrinks, and its space with it. */
static void draw_table(const Game *game, const PawlResults *results, PawlRect space)
{
    PawlCanvas *canvas = game->api.host->canvas;
    const PawlTheme *theme = pawl_menu_theme(game->api.host->menu);
    PawlRect table = pawl_rect((PAWL_MENU_WIDTH - TABLE_WIDTH) / 2, space.y + 20, TABLE_WIDTH,
                               table_height(results) - 40);
    PawlTally total = pawl_results_total(results);
    pawl_canvas_push(canvas);
    pawl_canvas_scale(canvas, pawl_vec2(PAWL_MENU_WIDTH / 2, space.y),
                      space.h / table_height(results));
    pawl_draw_box(canvas, pawl_rect(table.x - 24, table.y - 8, table.w + 48, table.h + 16), 6,
                  pawl_rgba(COLOR_SHADOW, 0.7f));
    Line line = line_of(game, "Level", "Difficulty", NULL);
    draw_line(game, table, 0, &line, theme->faint);
    for (uint32_t i = 0; i < results->count; i++) {
        const PawlLevelResult *level = &results->levels[i];
        line = line_of(game, level->name, pawl_difficulty_names[level->difficulty], &level->tally);
        draw_line(game, table, i + 1, &line, theme->text);
    }
    pawl_draw_rect(canvas, pawl_rect(table.x, table.y + table.h - LINE_HEIGHT - 1, table.w, 1),
                   theme->faint);
    line = line_of(game, "In all", whole_difficulty(results), &total);
    draw_line(game, table, results->count + 1, &line, theme->accent);
    pawl_canvas_pop(canvas);
}

void pawl_game_run_ending(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    const PawlEndingDesc *ending = &game->desc.ending;
    const PawlResults results = pawl_run_results(game->api.run); /* before a row replaces the run */
    pawl_menu_begin(menu, &(PawlPage){.title = ending->title,
                                      .width = 1000,
                                      .backdrop = pawl_rgba(COLOR_SHADOW, 0.86f)});
    if (ending->story) {
        pawl_menu_text(menu, "%s", ending->story);
    }
    PawlRect space = pawl_menu_space(menu, table_height(&results));
    if (results.lacks_earlier) {
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_REMARK),
                               "The levels before these were played before totals were kept.");
    }
    pawl_game_menu_rows(&game->api);
    pawl_menu_end(menu);
    if (space.h > 0 && game->api.screen == PAWL_SCREEN_ENDING) {
        draw_table(game, &results, space);
    }
}
