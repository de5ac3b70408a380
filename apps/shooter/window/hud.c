/* What is drawn over the world during play. */
#include "presenter.h"

#include <string.h>

#define MARGIN 24
#define HINT_STEPS (6 * PAWL_STEPS_PER_SECOND)

static const PawlVec2 centre = {{PAWL_MENU_WIDTH / 2, PAWL_MENU_HEIGHT / 2}};

/* Colours the four edges of the picture. */
static void draw_vignette(PawlCanvas *canvas, uint32_t color, float strength)
{
    PawlRect screen = pawl_canvas_visible(canvas);
    for (int side = 0; strength > 0.01f && side < 4; side++) {
        float across = side % 2 ? screen.h : screen.w;
        float out = (side % 2 ? screen.w : screen.h) / 2;
        pawl_canvas_push(canvas);
        pawl_canvas_rotate(canvas, centre, (float)side * PAWL_PI / 2);
        pawl_draw_gradient(canvas,
                           pawl_rect(centre.x - across / 2, centre.y - out, across, 0.36f * out),
                           pawl_rgba(color, strength), pawl_rgba(color, 0));
        pawl_canvas_pop(canvas);
    }
}

/* A power blinks through its last three seconds. */
static float power_glow(const Presenter *presenter, uint32_t steps)
{
    return steps == 0 ? 0 : steps > 180 ? 1 : 0.5f + 0.5f * pawl_wave(presenter->time, 0.4f);
}

/* Tints the whole view from inside a liquid: red if it kills fast, and green if slowly. */
static void draw_liquid(const Presenter *presenter)
{
    PawlEntity liquid = pawl_liquid_at(presenter->sim, presenter->camera.position);
    if (liquid.generation) {
        PawlCanvas *canvas = presenter->host->canvas;
        float harm = pawl_entity_logic(presenter->sim, liquid).harm;
        uint32_t color = harm >= 20 ? 0xE04008 : harm > 0 ? 0x306810 : 0x144868;
        pawl_draw_rect(canvas, pawl_canvas_visible(canvas),
                       pawl_rgba(color, harm >= 20 ? 0.7f : 0.35f));
        draw_vignette(canvas, color, 0.5f);
    }
}

static void draw_breath(const Presenter *presenter, PawlRect safe)
{
    float left = pawl_breath_left(presenter->sim, presenter->player);
    if (left < 1) {
        PawlCanvas *canvas = presenter->host->canvas;
        PawlRect bar = pawl_rect_around(pawl_vec2(centre.x, safe.y + safe.h - 104), 240, 12);
        pawl_draw_rect(canvas, pawl_rect_grow(bar, 4), pawl_rgba(COLOR_SOOT, 0.6f));
        draw_blocks(presenter->host, pawl_vec2(bar.x - 14, bar.y + 5), 14, PAWL_ALIGN_RIGHT,
                    left > 0.25f ? COLOR_BONE : COLOR_BLOOD, "Air");
        bar.w *= left;
        pawl_draw_rect(canvas, bar, pawl_rgba(left > 0.25f ? COLOR_WATER : COLOR_BLOOD, 1));
    }
}

static void draw_tints(const Presenter *presenter, const ShooterInventory *inventory)
{
    PawlCanvas *canvas = presenter->host->canvas;
    draw_liquid(presenter);
    draw_vignette(canvas, 0xB070FF,
                  0.8f * fade_since(presenter, presenter->recent->teleported_at, 0.5f));
    draw_vignette(canvas, COLOR_GOLD, 0.2f * power_glow(presenter, inventory->invulnerability));
    draw_vignette(canvas, 0xFF3010, 0.16f * power_glow(presenter, inventory->berserk));
    draw_vignette(canvas, 0xFFF0B0,
                  0.14f * fade_since(presenter, presenter->recent->picked_up_at, 0.3f));
    draw_vignette(canvas, 0xB00000,
                  0.65f *
                      pawl_clamp(presenter->game->seat->dead_seconds, presenter->recent->pain, 1));
    draw_vignette(canvas, 0x3070F0, presenter->game->rewinding ? 0.55f : 0);
}

static void draw_spokes(PawlCanvas *canvas, float angle, float from, float to, PawlColor color)
{
    for (int i = 0; color.a > 0 && i < 4; i++) {
        float turn = angle + (float)i * PAWL_PI / 2;
        PawlVec2 way = pawl_vec2(pawl_cos(turn), pawl_sin(turn));
        PawlVec2 inner = glms_vec2_add(centre, glms_vec2_scale(way, from));
        PawlVec2 outer = glms_vec2_add(centre, glms_vec2_scale(way, to));
        pawl_draw_line(canvas, inner, outer, 5, pawl_rgba(COLOR_SOOT, 0.5f * color.a));
        pawl_draw_line(canvas, inner, outer, 2.5f, color);
    }
}

static void draw_crosshair(const Presenter *presenter)
{
    const Recent *recent = presenter->recent;
    PawlCanvas *canvas = presenter->host->canvas;
    float gap = 6 + 7 * fade_since(presenter, recent->fired_at, 0.2f);
    draw_spokes(canvas, 0, gap, gap + 6, pawl_rgba(0xFFFFFF, 0.85f));
    draw_spokes(canvas, PAWL_PI / 4, 12, 21,
                pawl_rgba(COLOR_GOLD, fade_since(presenter, recent->hit_at, 0.25f)));
    draw_spokes(canvas, PAWL_PI / 4, 12, 28,
                pawl_rgba(COLOR_BLOOD, fade_since(presenter, recent->killed_at, 0.45f)));

    /* An arrow towards each thing that has just hurt the player. */
    for (const HitMarker *marker = recent->hit_markers;
         marker < recent->hit_markers + HIT_MARKER_COUNT; marker++) {
        PawlColor color = pawl_rgba(COLOR_BLOOD, fade_since(presenter, marker->at, 1.1f));
        float yaw = pawl_yaw_of(glms_vec3_sub(marker->from, presenter->camera.position));
        PawlVec2 tip = pawl_vec2(centre.x, centre.y - 150);
        pawl_canvas_push(canvas);
        pawl_canvas_rotate(canvas, centre, presenter->camera.yaw - yaw);
        for (float side = -1; color.a > 0 && side < 2; side += 2) {
            pawl_draw_line(canvas, tip, pawl_vec2(tip.x + 34 * side, tip.y + 18), 8, color);
        }
        pawl_canvas_pop(canvas);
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
    return strcmp(ammo->icon, "bullet") == 0  ? ICON_BULLET
           : strcmp(ammo->icon, "shell") == 0 ? ICON_SHELL
                                              : ICON_ROCKET;
}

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
    for (int ammo = (int)roster->ammo_count - 1; ammo >= 0; ammo--) {
        char text[16];
        pawl_format(text, sizeof text, "%u %s", inventory->ammo[ammo],
                    icon_of(&roster->ammo[ammo]));
        if (ammo != (int)used && inventory->ammo[ammo] > 0) {
            pawl_draw_rect(host->canvas, pawl_rect(corner.x + 100, corner.y - 25, 96, 24),
                           pawl_rgba(COLOR_SOOT, 0.6f));
            draw_blocks(host, pawl_vec2(corner.x + 184, corner.y - 14), 14, PAWL_ALIGN_RIGHT,
                        roster->ammo[ammo].color, text);
            corner.y -= 24;
        }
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

static void draw_status(const Presenter *presenter, const ShooterInventory *inventory,
                        PawlRect safe)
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
    draw_power(host, &at, "Invulnerable", COLOR_GOLD, inventory->invulnerability);
    draw_power(host, &at, "Berserk", COLOR_FLAME, inventory->berserk);
    const PawlSwimmer *swimmer =
        pawl_get(presenter->sim, presenter->player, &pawl_swimmer_component);
    draw_power(host, &at, "Air", COLOR_WATER, swimmer ? swimmer->protected_steps : 0);
    draw_breath(presenter, safe);
}

static void draw_level_name(const Presenter *presenter)
{
    float seconds = (float)pawl_sim_steps(presenter->sim) * PAWL_STEP_SECONDS;
    const char *name = pawl_sim_level(presenter->sim)->name;
    float opacity = 1 - pawl_progress(seconds, 2.2f, 0.8f);
    if (opacity > 0) {
        pawl_canvas_push(presenter->host->canvas);
        pawl_canvas_opacity(presenter->host->canvas, opacity);
        PawlRect band = pawl_canvas_visible(presenter->host->canvas);
        pawl_draw_rect(presenter->host->canvas, pawl_rect(band.x, 170 - 42, band.w, 86),
                       pawl_rgba(COLOR_SOOT, 0.55f));
        draw_blocks(presenter->host, pawl_vec2(centre.x, 170), fitting_height(42, name),
                    PAWL_ALIGN_CENTRE, COLOR_GOLD, name);
        pawl_canvas_pop(presenter->host->canvas);
    }
}

/* In the first seconds of a level. */
static void draw_first_hint(const Presenter *presenter, const PawlSeat *seat)
{
    if (pawl_sim_steps(presenter->sim) > HINT_STEPS || seat->watching) {
        return;
    }
    bool in_match = presenter->game->in_match;
    char text[256];
    pawl_format(
        text, sizeof text, "[%s] fire     [%s] jump     [%s] use     hold [%s] %s",
        pawl_game_label(presenter->game, seat, SHOOTER_ACTION_FIRE).text,
        pawl_game_label(presenter->game, seat, PAWL_ACTION_JUMP).text,
        pawl_game_label(presenter->game, seat, PAWL_ACTION_USE).text,
        pawl_game_label(presenter->game, seat, in_match ? ACTION_SHOW_SCORES : PAWL_ACTION_REWIND)
            .text,
        in_match ? "for scores" : "to rewind");
    PawlTextStyle style = sentence_style(presenter->host, 24, PAWL_ALIGN_CENTRE, COLOR_BONE);
    pawl_draw_text(presenter->host->canvas, &style, pawl_vec2(centre.x, 594),
                   pawl_game_on_touch(presenter->game, seat)
                       ? "Left thumb to move, right thumb to look"
                       : text);
}

static void draw_prompts(const Presenter *presenter, const PawlSeat *seat)
{
    PawlCanvas *canvas = presenter->host->canvas;
    PawlTextStyle style = sentence_style(presenter->host, 26, PAWL_ALIGN_CENTRE, COLOR_BONE);
    const char *note = shooter_note_in_view(presenter->sim, presenter->player);
    PawlEntity target = pawl_use_target(presenter->sim, presenter->player);
    const PawlMover *mover = pawl_get(presenter->sim, target, &pawl_mover_component);
    const PawlRelay *relay = pawl_get(presenter->sim, target, &pawl_relay_component);
    const char *verb = relay && !relay->on_touch && !relay->spent ? "Press" : NULL;
    if (mover && mover->state == PAWL_MOVER_CLOSED && mover->style != PAWL_MOVER_PLATFORM) {
        verb = mover->style == PAWL_MOVER_DOOR   ? "Open"
               : mover->style == PAWL_MOVER_LIFT ? "Start the lift"
                                                 : "Press";
    }
    if (note) {
        PawlRect sheet = pawl_rect_around(pawl_vec2(centre.x, 562), 800, 104);
        draw_plate(canvas, sheet, 0.82f);
        pawl_draw_label(canvas, &style, pawl_rect_grow(sheet, -14), note);
    } else if (verb && !seat->watching) {
        char text[128];
        pawl_format(text, sizeof text, "[%s]  %s",
                    pawl_game_label(presenter->game, seat, PAWL_ACTION_USE).text, verb);
        const char *key =
            pawl_value_string(pawl_entity_properties(presenter->sim, target), "key", NULL);
        if (pawl_is_locked(presenter->sim, target) &&
            !pawl_has_key(presenter->sim, presenter->player, key)) {
            pawl_format(text, sizeof text, "Locked: needs the %s key", key);
        }
        pawl_draw_text(canvas, &style, pawl_vec2(centre.x, centre.y + 64), text);
    } else {
        draw_first_hint(presenter, seat);
    }
}

void draw_hud(PawlGame *game, const PawlSeat *seat)
{
    Presenter *presenter = game->user;
    look_through(presenter, seat);
    const ShooterInventory *inventory =
        pawl_get(game->sim, seat->entity, &shooter_inventory_component);
    if (inventory) {
        draw_tints(presenter, inventory);
        draw_status(presenter, inventory,
                    pawl_rect_grow(pawl_canvas_visible(game->host->canvas), -MARGIN));
    }
    if (!draw_match_overlay(game, seat) && inventory &&
        pawl_sim_outcome(game->sim) == PAWL_PLAYING) {
        draw_crosshair(presenter);
        draw_prompts(presenter, seat);
        draw_level_name(presenter);
    }
}
