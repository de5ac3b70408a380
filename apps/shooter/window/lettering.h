/* The game's colours, and its block capitals for headings, menus and counters. */
#ifndef SHOOTER_LETTERING_H
#define SHOOTER_LETTERING_H

#include <pawl/core.h>
#include <pawl/render.h>

enum {
    COLOR_BONE = 0xEADFC0,
    COLOR_ASH = 0xA09884,
    COLOR_GOLD = 0xFFC840,
    COLOR_FLAME = 0xFF9030,
    COLOR_BLOOD = 0xF04030,
    COLOR_LIFE = 0x58E070,
    COLOR_STEEL = 0x78B0F8,
    COLOR_WATER = 0x58C8E8,
    COLOR_SOOT = 0x0C0808,
};

/* Pictures that stand in text like letters. */
#define ICON_HEALTH "\1"
#define ICON_ARMOUR "\2"
#define ICON_BULLET "\3"
#define ICON_SHELL "\4"
#define ICON_ROCKET "\5"
#define ICON_KEY "\6"
#define ICON_GRENADE "\16"
#define ICON_CELL "\17"

/* One line of capitals `height` tall, centred on `at.y`. Text with a character that the blocks
 * lack is drawn in the host's font instead. */
void draw_blocks(const PawlHost *host, PawlVec2 at, float height, PawlAlign align, uint32_t color,
                 const char *text);
/* `height`, or less if the text would then be wider than the picture. */
float fitting_height(float height, const char *text);

/* For menus. */
PawlTheme shooter_theme(void);
/* Outlined, for sentences. */
PawlTextStyle sentence_style(const PawlHost *host, float size, PawlAlign align, uint32_t color);
/* A dark plate to put things on. */
void draw_plate(PawlCanvas *canvas, PawlRect rect, float opacity);

#endif
