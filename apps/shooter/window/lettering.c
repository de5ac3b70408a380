#include "lettering.h"

#include <ctype.h>
#include <string.h>

#define ROWS 7
#define COLUMNS 7 /* the last is the gap */
#define PER_SHEET 12
#define FONT_SIZE_PER_HEIGHT 1.35f /* at which the font's capitals look as tall */

static const char characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:/%-'!?+,< " ICON_HEALTH ICON_ARMOUR ICON_BULLET
        ICON_SHELL ICON_ROCKET ICON_KEY ">" ICON_GRENADE ICON_CELL;

static const char *const sheets[][ROWS] = {
    {" ####  #####   ####  #####  ###### ######  ####  ##  ## ######    ### ##  ## ##     ",
     "##  ## ##  ## ##  ## ##  ## ##     ##     ##  ## ##  ##   ##       ## ## ##  ##     ",
     "##  ## ##  ## ##     ##  ## ##     ##     ##     ##  ##   ##       ## ####   ##     ",
     "###### #####  ##     ##  ## #####  #####  ## ### ######   ##       ## ###    ##     ",
     "##  ## ##  ## ##     ##  ## ##     ##     ##  ## ##  ##   ##   ##  ## ####   ##     ",
     "##  ## ##  ## ##  ## ##  ## ##     ##     ##  ## ##  ##   ##   ##  ## ## ##  ##     ",
     "##  ## #####   ####  #####  ###### ##      ##### ##  ## ######  ####  ##  ## ###### "},
    {"#    # ##  ##  ####  #####   ####  #####   ##### ###### ##  ## ##  ## #    # ##  ## ",
     "##  ## ##  ## ##  ## ##  ## ##  ## ##  ## ##       ##   ##  ## ##  ## #    # ##  ## ",
     "###### ### ## ##  ## ##  ## ##  ## ##  ## ##       ##   ##  ## ##  ## # ## #  ####  ",
     "###### ###### ##  ## #####  ##  ## #####   ####    ##   ##  ## ##  ## # ## #   ##   ",
     "# ## # ## ### ##  ## ##     ##  ## ## ##      ##   ##   ##  ## ##  ## ######  ####  ",
     "#    # ##  ## ##  ## ##     ## ##  ##  ##     ##   ##   ##  ##  ####  ###### ##  ## ",
     "#    # ##  ##  ####  ##      ## ## ##  ## #####    ##    ####    ##    #  #  ##  ## "},
    {"##  ## ######  ####    ##    ####  #####  ##  ## ######  ####  ######  ####   ####  ",
     "##  ##     ## ##  ##  ###   ##  ##     ## ##  ## ##     ##         ## ##  ## ##  ## ",
     "##  ##    ##  ##  ##   ##       ##     ## ##  ## #####  ##        ##  ##  ## ##  ## ",
     " ####    ##   ##  ##   ##     ###    ###  ######     ## #####     ##   ####   ##### ",
     "  ##    ##    ##  ##   ##    ##        ##     ##     ## ##  ##   ##   ##  ##     ## ",
     "  ##   ##     ##  ##   ##   ##         ##     ## ##  ## ##  ##   ##   ##  ##     ## ",
     "  ##   ######  ####  ###### ###### #####      ##  ####   ####    ##    ####   ####  "},
    {"                  ## ##   #          ##     ##    ####                   ##         ",
     "         ##       ## ##  ##          ##     ##   ##  ##   ##            ###         ",
     "         ##      ##     ##          ##      ##       ##   ##           ####         ",
     "                ##     ##    ####           ##     ###  ######        #####         ",
     "         ##    ##     ##                    ##     ##     ##           ####         ",
     "  ##     ##   ##     ##  ##                               ##     ##     ###         ",
     "  ##          ##     #   ##                 ##     ##           ##       ##         "},
    {"  ###  #######   #    ## ##    #    ###    ##        ##    ### ",
     "  ###  #######  ###   ## ##   ###  ## ##   ###      #     ###  ",
     "########## ###  ###   ## ##   ###   ###    ####   ####   ###   ",
     "#########   ##        ## ##   ###    #     ##### ###### ###### ",
     "####### ## ##   ###          #####   ###   ####  ######   ###  ",
     "  ###    ###    ###  ### ##########  #     ###   ######  ###   ",
     "  ###     #    ##### ### ####  #  #  ###   ##     ####   #     "},
};

static const char *find_character(char character)
{
    return strchr(characters, toupper((unsigned char)character));
}

static float blocks_width(float height, const char *text)
{
    return ((float)strlen(text) * COLUMNS - 1) * height / ROWS;
}

float fitting_height(float height, const char *text)
{
    return pawl_min(height, 0.9f * PAWL_MENU_WIDTH / pawl_max(blocks_width(1, text), 1));
}

/* Each row is a little darker than the one above. */
static void draw_character(PawlCanvas *canvas, PawlVec2 corner, float dot, PawlColor color,
                           char character)
{
    size_t index = (size_t)(find_character(character) - characters);
    for (int row = 0; row < ROWS; row++) {
        const char *dots = sheets[index / PER_SHEET][row] + index % PER_SHEET * COLUMNS;
        PawlColor shade = pawl_color_mix(color, pawl_rgba(0x401408, color.a), 0.06f * (float)row);
        for (int first = 0, last = 0; first < COLUMNS; first = last + 1) {
            for (last = first; last < COLUMNS && dots[last] == '#';) {
                last++;
            }
            if (last > first) {
                pawl_draw_rect(canvas,
                               pawl_rect(corner.x + dot * first, corner.y + dot * row,
                                         dot * (last - first), dot),
                               shade);
            }
        }
    }
}

/* A PawlLettering. */
static float letter_in_blocks(PawlCanvas *canvas, const PawlTextStyle *style, PawlVec2 at,
                              const char *text)
{
    for (const char *next = text; *next; next++) {
        if (!find_character(*next)) {
            if (canvas) {
                pawl_draw_text(canvas, style, at, text);
            }
            return pawl_text_width(style, text);
        }
    }
    float height = style->size / FONT_SIZE_PER_HEIGHT;
    float dot = height / ROWS;
    float width = blocks_width(height, text);
    float left = at.x - width * (float)style->align / 2;
    float shadow = pawl_max(dot * 0.6f, 2);
    for (size_t i = 0; canvas && text[i]; i++) {
        PawlVec2 corner = pawl_vec2(left + (float)i * COLUMNS * dot, at.y - height / 2);
        draw_character(canvas, glms_vec2_adds(corner, shadow), dot, pawl_rgb(COLOR_SOOT), text[i]);
        draw_character(canvas, corner, dot, style->color, text[i]);
    }
    return width;
}

void draw_blocks(const PawlHost *host, PawlVec2 at, float height, PawlAlign align, uint32_t color,
                 const char *text)
{
    PawlTextStyle style = sentence_style(host, FONT_SIZE_PER_HEIGHT * height, align, color);
    letter_in_blocks(host->canvas, &style, at, text);
}

PawlTheme shooter_theme(void)
{
    return (PawlTheme){.lettering = letter_in_blocks,
                       .text = pawl_rgb(COLOR_BONE),
                       .faint = pawl_rgb(COLOR_STEEL),
                       .accent = pawl_rgb(COLOR_GOLD),
                       .highlight = pawl_rgba(0x8A2414, 0.7f),
                       .track = pawl_rgb(0x403428),
                       .backdrop = pawl_rgba(COLOR_SOOT, 0.72f),
                       .outline = pawl_rgb(COLOR_SOOT),
                       .no_panel = true,
                       .title_size = FONT_SIZE_PER_HEIGHT * 56,
                       .button_size = FONT_SIZE_PER_HEIGHT * 28,
                       .label_size = FONT_SIZE_PER_HEIGHT * 21,
                       .corner_radius = 4};
}

PawlTextStyle sentence_style(const PawlHost *host, float size, PawlAlign align, uint32_t color)
{
    return (PawlTextStyle){.font = host->font,
                           .size = size,
                           .color = pawl_rgb(color),
                           .align = align,
                           .outline = 0.09f,
                           .outline_color = pawl_rgb(COLOR_SOOT)};
}

void draw_plate(PawlCanvas *canvas, PawlRect rect, float opacity)
{
    pawl_draw_box(canvas, rect, 4, pawl_rgba(COLOR_SOOT, opacity));
    pawl_draw_frame(canvas, rect, 4, 2, pawl_rgba(0x6A5638, opacity));
}
