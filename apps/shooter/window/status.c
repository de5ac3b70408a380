/* The HUD's figures: health, keys, ammunition, powers, the weapons owned and a boss's health. */
#include "presenter.h"

#include <string.h>

#define MIDDLE (PAWL_MENU_WIDTH / 2)
#define MOST_STOCKS 12
#define STRIP_CELLS 7
#define STRIP_CELL_WIDTH 126
#define STRIP_SECONDS 1.8f

static void draw_breath(const Presenter *presenter, PawlRect safe)
{
    float left = pawl_breath_left(presenter->sim, presenter->player);
    if (left < 1) {
        PawlCanvas *canvas = presenter->host->canvas;
        PawlRect bar = pawl_rect_around(pawl_vec2(MIDDLE, safe.y + safe.h - 50), 240, 12);
        pawl_draw_rect(canvas, pawl_rect_grow(bar, 4), pawl_rgba(COLOR_SOOT, 0.6f));
        draw_blocks(presenter->host, pawl_vec2(bar.x - 14, bar.y + 5), 14, PAWL_ALIGN_RIGHT,
                    left > 0.25f ? COLOR_BONE : COLOR_BLOOD, "Air");
        bar.w *= left;
        pawl_draw_rect(canvas, bar, pawl_rgba(left > 0.25f ? COLOR_WATER : COLOR_BLOOD, 1));
    }
}

static void draw_counter(const PawlHost *host, PawlVec2 corner, const char *icon, uint32_t color,
                         float value, bool low)
{
    char digits[16];
    pawl_format(digits, sizeof digits, "%.0f", ceilf(pawl_max(value, 0)));
    draw_plate(host->canvas, pawl_rect(corner.x, corner.y, 196, 70), 0.6f);
    draw_blocks(host, pawl_vec2(corner.x + 16, corner.y + 34), 28, PAWL_ALIGN_LEFT, color, icon);
    draw_blocks(host, pawl_vec2(corner.x + 178, corner.y + 34), 42, PAWL_ALIGN_RIGHT,
                low ? COLOR_BLOOD : COLOR_BONE, digits);
}

static void draw_keys(const Presenter *presenter, PawlVec2 at)
{
    for (uint32_t i = 0; i < pawl_key_color_count(presenter->sim); i++) {
        const char *name = pawl_key_color(presenter->sim, i);
        if (!pawl_has_key(presenter->sim, presenter->player, name)) {
            continue;
        }
        uint32_t color = 0;
        for (int channel = 0; channel < 3; channel++) {
            float linear = pawl_clamp(pawl_key_tint(name).raw[channel], 0, 1);
            color = color << 8 | (uint32_t)(255 * sqrtf(linear));
        }
        PawlTextStyle style = sentence_style(presenter->host, 22, PAWL_ALIGN_LEFT, COLOR_BONE);
        draw_blocks(presenter->host, at, 28, PAWL_ALIGN_LEFT, color, ICON_KEY);
        pawl_draw_text(presenter->host->canvas, &style, pawl_vec2(at.x + 32, at.y), name);
        at.y -= 38;
    }
}

static const char *icon_of(const ShooterAmmoType *ammo)
{
    static const char *const icons[][2] = {{"shell", ICON_SHELL},
                                           {"rocket", ICON_ROCKET},
                                           {"grenade", ICON_GRENADE},
                                           {"cell", ICON_CELL}};
    for (size_t i = 0; i < PAWL_COUNT(icons); i++) {
        if (strcmp(ammo->icon, icons[i][0]) == 0) {
            return icons[i][1];
        }
    }
    return ICON_BULLET;
}

static bool has_use_for(const ShooterRoster *roster, const ShooterInventory *inventory,
                        ShooterAmmo ammo)
{
    bool has_use = false;
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        has_use |= inventory->owned >> id & 1 && roster->weapons[id].ammo == ammo;
    }
    return has_use;
}

/* That of the weapon in hand, and above it that of the others. */
static void draw_stocks(const PawlHost *host, const ShooterRoster *roster,
                        const ShooterInventory *inventory, PawlVec2 corner)
{
    ShooterAmmo used = roster->weapons[inventory->weapon].ammo;
    if (used != SHOOTER_NO_AMMO) {
        uint32_t left = inventory->ammo[used];
        draw_counter(host, corner, icon_of(&roster->ammo[used]), roster->ammo[used].color,
                     (float)left, left <= roster->ammo[used].most / 10);
        corner.y -= 6;
    } else {
        corner.y += 70;
    }
    for (uint32_t ammo = roster->ammo_count, shown = 0; ammo-- > 0 && shown < MOST_STOCKS;) {
        if (ammo == used || !has_use_for(roster, inventory, ammo)) {
            continue;
        }
        char text[16];
        pawl_format(text, sizeof text, "%u %s", inventory->ammo[ammo],
                    icon_of(&roster->ammo[ammo]));
        pawl_draw_rect(host->canvas, pawl_rect(corner.x + 92, corner.y - 25, 104, 24),
                       pawl_rgba(COLOR_SOOT, 0.6f));
        draw_blocks(host, pawl_vec2(corner.x + 184, corner.y - 14), 14, PAWL_ALIGN_RIGHT,
                    inventory->ammo[ammo] > 0 ? roster->ammo[ammo].color : COLOR_ASH, text);
        corner.y -= 24;
        shown++;
    }
}

static void draw_power(const PawlHost *host, PawlVec2 *at, const char *name, uint32_t color,
                       uint32_t steps)
{
    if (steps > 0) {
        char text[32];
        pawl_format(text, sizeof text, "%s %.0f", name, ceilf((float)steps * PAWL_STEP_SECONDS));
        draw_blocks(host, *at, 21, PAWL_ALIGN_RIGHT, color, text);
        at->y += 34;
    }
}

static void draw_ration(const Presenter *presenter, PawlVec2 *at)
{
    float seconds = pawl_run_rewind_ration(presenter->game->run);
    if (isfinite(seconds)) {
        char text[32];
        pawl_format(text, sizeof text, "Rewind %.0f", ceilf(seconds));
        draw_blocks(presenter->host, *at, 21, PAWL_ALIGN_RIGHT,
                    seconds > 0 ? COLOR_STEEL : COLOR_ASH, text);
        at->y += 34;
    }
}

/* A notch marks where each phase ends. */
static void draw_boss(const Presenter *presenter, PawlRect safe)
{
    ShooterBoss boss;
    if (!shooter_find_boss(presenter->sim, &boss)) {
        return;
    }
    PawlCanvas *canvas = presenter->host->canvas;
    PawlRect bar = pawl_rect_around(pawl_vec2(MIDDLE, safe.y + safe.h - 92), 620, 12);
    draw_plate(canvas, pawl_rect(bar.x - 8, bar.y - 30, bar.w + 16, bar.h + 38), 0.7f);
    draw_blocks(presenter->host, pawl_vec2(MIDDLE, bar.y - 15), 14, PAWL_ALIGN_CENTRE, COLOR_BONE,
                boss.name);
    pawl_draw_rect(canvas, pawl_rect(bar.x, bar.y, bar.w * boss.health, bar.h),
                   pawl_rgb(boss.raging ? COLOR_STEEL : COLOR_BLOOD));
    for (uint32_t i = 0; i + 1 < boss.phase_count; i++) {
        pawl_draw_rect(canvas, pawl_rect(bar.x + bar.w * boss.phase_ends[i] - 1, bar.y, 2, bar.h),
                       pawl_rgb(COLOR_BONE));
    }
}

void draw_status(const Presenter *presenter, const ShooterInventory *inventory, PawlRect safe)
{
    const PawlHost *host = presenter->host;
    const PawlHealth *health = pawl_get(presenter->sim, presenter->player, &pawl_health_component);
    float top = safe.y + safe.h - 70;
    if (health) {
        draw_counter(host, pawl_vec2(safe.x, top), ICON_HEALTH, COLOR_LIFE, health->points,
                     health->points <= 25);
        draw_counter(host, pawl_vec2(safe.x + 208, top), ICON_ARMOUR, COLOR_STEEL, health->armour,
                     false);
    }
    draw_keys(presenter, pawl_vec2(safe.x + 14, top - 28));
    draw_stocks(host, shooter_roster(presenter->sim), inventory,
                pawl_vec2(safe.x + safe.w - 196, top));
    PawlVec2 at = pawl_vec2(safe.x + safe.w, safe.y);
    at.y += 14 + draw_standing(presenter->game, presenter->game->seat, at);
    draw_ration(presenter, &at);
    draw_power(host, &at, "Invulnerable", COLOR_GOLD, inventory->invulnerability);
    draw_power(host, &at, "Berserk", COLOR_FLAME, inventory->berserk);
    const PawlSwimmer *swimmer =
        pawl_get(presenter->sim, presenter->player, &pawl_swimmer_component);
    draw_power(host, &at, "Air", COLOR_WATER, swimmer ? swimmer->protected_steps : 0);
    draw_breath(presenter, safe);
    if (!presenter->game->seat->map_open) {
        draw_boss(presenter, safe);
    }
}

static void draw_strip_cell(const Presenter *presenter, const ShooterInventory *inventory,
                            ShooterWeaponId id, PawlRect cell)
{
    const PawlGame *game = presenter->game;
    PawlCanvas *canvas = presenter->host->canvas;
    bool in_hand = id == inventory->weapon;
    uint32_t color = in_hand                                           ? COLOR_GOLD
                     : shooter_can_fire(presenter->sim, inventory, id) ? COLOR_BONE
                                                                       : COLOR_BLOOD;
    PawlTextStyle style = sentence_style(presenter->host, 22, PAWL_ALIGN_CENTRE, color);
    bool has_keys = !game->seat->feed.on_pad && !pawl_game_on_touch(game, game->seat);
    char text[96];
    pawl_format(text, sizeof text, "%s %s",
                has_keys ? pawl_game_label(game, game->seat, PAWL_SLOT(id)).text : "",
                shooter_roster(presenter->sim)->weapons[id].name);
    draw_plate(canvas, cell, 0.7f);
    if (in_hand) {
        pawl_draw_frame(canvas, cell, 4, 2, pawl_rgb(COLOR_GOLD));
    }
    pawl_draw_label(canvas, &style, pawl_rect_grow(cell, -4), text + (text[0] == ' '));
}

void draw_weapon_strip(const Presenter *presenter, const ShooterInventory *inventory)
{
    float opacity = fade_since(presenter, presenter->recent->switched_at + STRIP_SECONDS, 0.3f);
    ShooterWeaponId owned[SHOOTER_MAX_WEAPONS];
    int count = 0;
    int held = 0;
    for (ShooterWeaponId id = 0; opacity > 0 && id < shooter_roster(presenter->sim)->weapon_count;
         id++) {
        held = id == inventory->weapon ? count : held;
        owned[count] = id;
        count += inventory->owned >> id & 1;
    }
    int shown = count < STRIP_CELLS ? count : STRIP_CELLS;
    int first = (int)pawl_clamp((float)held - (STRIP_CELLS - 1) / 2.0f, 0, (float)(count - shown));
    pawl_canvas_push(presenter->host->canvas);
    pawl_canvas_opacity(presenter->host->canvas, opacity);
    for (int i = 0; i < shown; i++) {
        float x = MIDDLE + STRIP_CELL_WIDTH * ((float)i - (float)(shown - 1) / 2);
        draw_strip_cell(presenter, inventory, owned[first + i],
                        pawl_rect_around(pawl_vec2(x, 536), STRIP_CELL_WIDTH - 6, 40));
    }
    pawl_canvas_pop(presenter->host->canvas);
}
