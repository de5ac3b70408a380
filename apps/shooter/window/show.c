#include "show.h"

#include <string.h>

#define METRES_PER_FOOTSTEP 2.1f
#define TIME_AT_START 100 /* so that a zeroed time is long past */

bool show_open(Show *show, const PawlSim *sim, const char *level_path, PawlError *error)
{
    Show opened = {show->host, show->scene, show->art, show->settings, sim, pawl_player(sim, 0)};
    opened.gaits = pawl_alloc(NULL, pawl_entity_capacity(sim), sizeof(Gait));
    opened.effects = pawl_effects_create(&(PawlEffectsDesc){0}, error);
    PawlPath own_levels = pawl_path_join(show->host->assets.text, "levels");
    PawlLevelViewDesc desc = {show->scene, sim, level_path, draw_figure, show, own_levels.text};
    opened.view = opened.gaits && opened.effects ? pawl_level_view_create(&desc, error) : NULL;
    if (!opened.view) {
        show_close(&opened);
        return opened.gaits ? false : pawl_fail_memory(error);
    }
    show_close(show);
    *show = opened;
    show->time = TIME_AT_START;
    show_snap(show);
    return true;
}

void show_close(Show *show)
{
    pawl_level_view_destroy(show->view);
    pawl_effects_destroy(show->effects);
    pawl_free(NULL, show->gaits);
}

void show_snap(Show *show)
{
    pawl_level_view_snap(show->view);
    pawl_effects_clear(show->effects);
    pawl_audio_stop_effects(show->host->audio);
    show->recent = (Recent){.switched_at = show->time};
}

void show_message(Show *show, uint32_t color, const char *format, ...)
{
    Message message = {.color = color, .at = show->time};
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    Message *messages = show->recent.messages;
    if (strcmp(messages[0].text, message.text) != 0) {
        memmove(messages + 1, messages, (MESSAGE_COUNT - 1) * sizeof message);
    }
    messages[0] = message;
    pawl_log(&show->host->log, PAWL_LOG_INFO, "%s", message.text);
}

static void walk(const Show *show, Gait *gait, PawlEntity walker, float top_speed, bool forward)
{
    PawlCharacterState state = pawl_walker_state(show->sim, walker);
    bool walking = state.grounded && pawl_is_alive(show->sim, walker);
    float speed = walking ? glms_vec2_norm(pawl_vec2(state.velocity.x, state.velocity.z)) : 0;
    gait->metres += (forward ? speed : -speed) * PAWL_STEP_SECONDS;
    gait->pace = pawl_approach(gait->pace, pawl_min(1.5f * speed / top_speed, 1), 0.12f);
}

void show_step(Show *show, bool forward)
{
    pawl_level_view_step(show->view);
    for (PawlQuery q = pawl_query(show->sim, &shooter_monster_component, NULL);
         pawl_query_next(&q);) {
        const ShooterMonster *monster = q.row;
        walk(show, &show->gaits[q.entity.index], q.entity, shooter_species[monster->species].speed,
             forward);
    }
    Recent *recent = &show->recent;
    float footsteps = floorf(recent->stride.metres / METRES_PER_FOOTSTEP);
    walk(show, &recent->stride, show->player, 9, forward);
    PawlVec2 look = pawl_player_input(show->sim, 0)->look;
    recent->sway = glms_vec2_lerp(recent->sway, glms_vec2_clamp(look, -0.06f, 0.06f), 0.2f);
    if (!forward) {
        return;
    }
    if (floorf(recent->stride.metres / METRES_PER_FOOTSTEP) != footsteps) {
        PawlPlayDesc step = {.pitch = 1 + 0.12f * pawl_sin(footsteps * 2.4f)};
        pawl_audio_play_with(show->host->audio, "step", &step);
    }
    react_to_step(show);
}

void show_advance(Show *show, float seconds)
{
    Recent *recent = &show->recent;
    show->time += seconds;
    recent->pain = pawl_approach(recent->pain, 0, 1.3f * seconds);
    recent->shake = pawl_approach(recent->shake, 0, 2.2f * seconds);
    recent->dead_for = pawl_sim_outcome(show->sim) == PAWL_DEAD ? recent->dead_for + seconds : 0;
    pawl_effects_advance(show->effects, seconds);
}

/* Nothing here but death turns the view, so the crosshair stays true. */
static PawlCamera eyes(const Show *show)
{
    const Recent *recent = &show->recent;
    PawlCamera camera = pawl_level_view_camera(show->view, 0, show->fraction);
    float across = show->settings->field_of_view * PAWL_PI / 180;
    camera.field_of_view = 2 * pawl_atan2(9 * pawl_tan(across / 2), 16);
    if (!show->settings->steady) {
        float bounce = pawl_cos(2 * PAWL_PI * recent->stride.metres / METRES_PER_FOOTSTEP);
        float shake = recent->shake * recent->shake;
        camera.position.y += 0.05f * shake * pawl_sin(71 * show->time) -
                             0.022f * recent->stride.pace * bounce -
                             0.09f * pawl_bump(show_since(show, recent->landed_at) / 0.22f);
        camera.roll += 0.045f * shake * pawl_sin(47 * show->time);
    }
    float fallen = pawl_ease(PAWL_EASE_IN, recent->dead_for / 0.55f);
    camera.position.y -= fallen * (pawl_player_eye_height(show->sim, show->player) - 0.35f);
    camera.pitch = pawl_lerp(camera.pitch, 0.3f, fallen);
    camera.roll += 0.5f * fallen;
    return camera;
}

void show_draw(Show *show, float fraction)
{
    show->fraction = fraction;
    show->camera = eyes(show);
    pawl_audio_set_listener(show->host->audio, show->camera.position,
                            pawl_direction(show->camera.yaw, 0));
    pawl_level_view_draw(show->view, &show->camera, fraction);
    draw_projectiles(show);
    pawl_scene_draw_effects(show->scene, show->effects);
}
