#include "lettering.h"

#include <ctype.h>
#include <string.h>

#define ROWS 7
#define COLUMNS 7 /* the last is the gap */
#define PER_SHEET 12

static const char characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:/%-'!?+,< " ICON_HEALTH ICON_ARMOUR ICON_BULLET
        ICON_SHELL ICON_ROCKET ICON_KEY ">";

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
    {"  ###  #######   #    ## ##    #    ###    ##    ",
     "  ###  #######  ###   ## ##   ###  ## ##   ###   ",
     "########## ###  ###   ## ##   ###   ###    ####  ",
     "#########   ##        ## ##   ###    #     ##### ",
     "####### ## ##   ###          #####   ###   ####  ",
     "  ###    ###    ###  ### ##########  #     ###   ",
     "  ###     #    ##### ### ####  #  #  ###   ##    "},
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
    return pawl_min(height, 0.9f * DESIGN_WIDTH / pawl_max(blocks_width(1, text), 1));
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

void draw_blocks(const GameHost *host, PawlVec2 at, float height, PawlAlign align, uint32_t color,
                 const char *text)
{
    for (const char *next = text; *next; next++) {
        if (!find_character(*next)) {
            PawlTextStyle style = prose_style(host, 1.35f * height, align, color);
            pawl_draw_text(host->canvas, &style, at, text);
            return;
        }
    }
    float dot = height / ROWS;
    float left = at.x - blocks_width(height, text) * (float)align / 2;
    float drop = pawl_max(dot * 0.6f, 2);
    for (size_t i = 0; text[i]; i++) {
        PawlVec2 corner = pawl_vec2(left + (float)i * COLUMNS * dot, at.y - height / 2);
        draw_character(host->canvas, glms_vec2_adds(corner, drop), dot, pawl_rgb(COLOR_SOOT),
                       text[i]);
        draw_character(host->canvas, corner, dot, pawl_rgb(color), text[i]);
    }
}

PawlTextStyle prose_style(const GameHost *host, float size, PawlAlign align, uint32_t color)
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
