#include "presenter.h"

#include <string.h>

#define METRES_PER_FOOTSTEP 2.1f
#define HEAD_START_SECONDS 100

bool presenter_open(PawlGame *game, PawlError *error)
{
    Presenter *presenter = game->user;
    *presenter = (Presenter){.game = game, .host = game->host, .scene = game->scene};
    presenter->effects = pawl_effects_create(&(PawlEffectsDesc){0}, error);
    return presenter->effects && art_load(&presenter->art, game->host, game->scene);
}

void presenter_close(PawlGame *game)
{
    Presenter *presenter = game->user;
    art_free(&presenter->art);
    pawl_effects_destroy(presenter->effects);
    pawl_free(NULL, presenter->walk_cycles);
}

bool presenter_prepare(PawlGame *game, const PawlSim *next, PawlError *error)
{
    Presenter *presenter = game->user;
    /* It never shrinks, since the level before plays on if this one then fails to start. */
    if (!pawl_reserve(NULL, &presenter->walk_cycles, &presenter->walk_cycle_count,
                      pawl_entity_capacity(next), sizeof(WalkCycle))) {
        return pawl_fail_memory(error);
    }
    memset(presenter->walk_cycles, 0, presenter->walk_cycle_count * sizeof(WalkCycle));
    return true;
}

void presenter_snap(PawlGame *game)
{
    Presenter *presenter = game->user;
    presenter->sim = game->sim;
    art_load_roster(&presenter->art, game->sim, game->run->entry.path.text);
    for (uint32_t slot = 0; slot < WEAPON_KEYS; slot++) {
        pawl_bindings_hide(game->bindings, PAWL_SLOT(slot),
                           slot >= shooter_roster(game->sim)->weapon_count);
    }
    presenter->time = game->time + HEAD_START_SECONDS;
    for (size_t i = 0; i < PAWL_MAX_PLAYERS; i++) {
        presenter->players[i] = (Recent){.switched_at = presenter->time};
    }
    look_through(presenter, game->seat);
    pawl_effects_clear(presenter->effects);
}

static void advance_walk_cycle(const Presenter *presenter, WalkCycle *cycle, PawlEntity walker,
                               float top_speed, bool forward)
{
    PawlCharacterState state = pawl_walker_state(presenter->sim, walker);
    bool walking = state.grounded && pawl_is_alive(presenter->sim, walker);
    float speed = walking ? glms_vec2_norm(pawl_vec2(state.velocity.x, state.velocity.z)) : 0;
    cycle->metres += (forward ? speed : -speed) * PAWL_STEP_SECONDS;
    cycle->pace = pawl_approach(cycle->pace, pawl_min(1.5f * speed / top_speed, 1), 0.12f);
}

static void follow_player(Presenter *presenter, PawlEntity entity, uint32_t number, bool forward)
{
    Recent *recent = &presenter->players[number];
    float footsteps = floorf(recent->stride.metres / METRES_PER_FOOTSTEP);
    advance_walk_cycle(presenter, &recent->stride, entity, 9, forward);
    advance_player_figure(presenter, recent, entity);
    PawlVec2 look = pawl_player_input(presenter->sim, number)->look;
    recent->sway = glms_vec2_lerp(recent->sway, glms_vec2_clamp(look, -0.06f, 0.06f), 0.2f);
    if (forward && floorf(recent->stride.metres / METRES_PER_FOOTSTEP) != footsteps) {
        PawlPlayDesc step = {.pitch = 1 + 0.12f * pawl_sin(footsteps * 2.4f),
                             .positional = !pawl_game_seat_of(presenter->game, entity),
                             .position = pawl_entity_feet(presenter->sim, entity)};
        pawl_audio_play_with(presenter->host->audio, "step", &step);
    }
}

void presenter_step(PawlGame *game, bool forward)
{
    Presenter *presenter = game->user;
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_monster_component, NULL);
         pawl_query_next(&q);) {
        const ShooterMonster *monster = q.row;
        advance_walk_cycle(presenter, &presenter->walk_cycles[q.entity.index], q.entity,
                           shooter_roster(presenter->sim)->species[monster->species].speed,
                           forward);
    }
    for (PawlQuery q = pawl_query(presenter->sim, &pawl_player_component, NULL);
         pawl_query_next(&q);) {
        follow_player(presenter, q.entity, ((const PawlPlayer *)q.row)->number, forward);
    }
    if (forward) {
        react_to_world(presenter);
        react_to_combat(presenter);
        react_to_monsters(presenter);
    }
    follow_boss_music(presenter);
}

void presenter_advance(PawlGame *game)
{
    Presenter *presenter = game->user;
    presenter->time = game->time + HEAD_START_SECONDS;
    for (size_t i = 0; i < PAWL_MAX_PLAYERS; i++) {
        Recent *recent = &presenter->players[i];
        recent->pain = pawl_approach(recent->pain, 0, 1.3f * game->seconds);
        recent->shake = pawl_approach(recent->shake, 0, 2.2f * game->seconds);
    }
    pawl_effects_advance(presenter->effects, game->seconds);
}

/* Bobbing and shaking only move and roll the camera, so the crosshair still shows the aim. */
void presenter_camera(PawlGame *game, const PawlSeat *seat, PawlCamera *camera)
{
    Presenter *presenter = game->user;
    look_through(presenter, seat);
    const Recent *recent = presenter->recent;
    if (!game->standard->steady) {
        float bounce = pawl_cos(2 * PAWL_PI * recent->stride.metres / METRES_PER_FOOTSTEP);
        float shake = recent->shake * recent->shake;
        camera->position.y +=
            0.05f * shake * pawl_sin(71 * presenter->time) - 0.022f * recent->stride.pace * bounce -
            0.09f * pawl_bump(seconds_since(presenter, recent->landed_at) / 0.22f);
        camera->roll += 0.045f * shake * pawl_sin(47 * presenter->time);
    }
    float fallen = pawl_ease(PAWL_EASE_IN, seat->dead_seconds / 0.55f);
    camera->position.y -= fallen * (pawl_player_eye_height(game->sim, seat->entity) - 0.35f);
    camera->pitch = pawl_lerp(camera->pitch, 0.3f, fallen);
    camera->roll += 0.5f * fallen;
    presenter->camera = *camera;
}

void presenter_draw(PawlGame *game, const PawlSeat *seat)
{
    (void)seat;
    const Presenter *presenter = game->user;
    draw_projectiles(presenter);
    draw_tells(presenter);
    pawl_scene_draw_effects(game->scene, presenter->effects);
    if (game->on_title) {
        draw_monsters_as_statues(presenter);
    } else if (!game->flying) {
        draw_weapon(presenter);
    }
}
