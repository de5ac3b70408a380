/* What is drawn over the world during play. */
#include "presenter.h"

#define MARGIN 24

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

/* Bright in a dark rim that is never thinner than a pixel, so they show on any wall. */
static void draw_spokes(PawlCanvas *canvas, float angle, float from, float to, PawlColor color)
{
    float pixel = pawl_canvas_from_pixels(canvas, pawl_vec2(1, 0)).x -
                  pawl_canvas_from_pixels(canvas, pawl_vec2(0, 0)).x;
    for (int i = 0; color.a > 0 && i < 4; i++) {
        float turn = angle + (float)i * PAWL_PI / 2;
        PawlVec2 way = pawl_vec2(pawl_cos(turn), pawl_sin(turn));
        PawlVec2 inner = glms_vec2_add(centre, glms_vec2_scale(way, from));
        PawlVec2 outer = glms_vec2_add(centre, glms_vec2_scale(way, to));
        pawl_draw_line(canvas, inner, outer, 2.5f * pixel + 3, pawl_rgba(COLOR_SOOT, color.a));
        pawl_draw_line(canvas, inner, outer, pixel + 1.5f, color);
    }
}

static void draw_crosshair(const Presenter *presenter)
{
    const Recent *recent = presenter->recent;
    PawlCanvas *canvas = presenter->host->canvas;
    float gap = 7 + 7 * fade_since(presenter, recent->fired_at, 0.2f);
    draw_spokes(canvas, 0, gap, gap + 7, pawl_rgb(0xFFFFFF));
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
    if (!draw_match_overlay(game, seat) && inventory && !seat->map_open &&
        pawl_sim_outcome(game->sim) == PAWL_PLAYING) {
        draw_crosshair(presenter);
        draw_prompts(presenter, seat);
        draw_level_name(presenter);
        if (!shooter_note_in_view(game->sim, seat->entity)) { /* they have the same place */
            draw_weapon_strip(presenter, inventory);
        }
    }
}
