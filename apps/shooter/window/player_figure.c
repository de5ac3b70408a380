/* A player, as the others see it. The chest faces where it aims, and the legs where it runs. */
#include "figure.h"

#include <pawl/core/hash.h>

#define MOST_HIP_TURN 1.0f /* radians; past a right angle the legs run backwards instead */

void advance_player_figure(const Presenter *presenter, Recent *recent, PawlEntity player)
{
    const PawlPlayer *row = pawl_get(presenter->sim, player, &pawl_player_component);
    PawlCharacterState state = pawl_walker_state(presenter->sim, player);
    float speed = glms_vec2_norm(pawl_vec2(state.velocity.x, state.velocity.z));
    float heading = speed > 1 ? pawl_wrap_angle(pawl_yaw_of(state.velocity) - row->yaw) : 0;
    bool backwards = fabsf(heading) > 0.6f * PAWL_PI;
    heading = backwards ? pawl_wrap_angle(heading + PAWL_PI) : heading;
    recent->run_metres += (backwards ? -speed : speed) * PAWL_STEP_SECONDS;
    recent->hip_turn =
        pawl_lerp(recent->hip_turn, pawl_clamp(heading, -MOST_HIP_TURN, MOST_HIP_TURN), 0.2f);
    recent->crouch = pawl_approach(recent->crouch, row->crouched, 0.15f);
    recent->airborne = pawl_approach(recent->airborne, !state.grounded, 0.12f);
    if (pawl_is_alive(presenter->sim, player)) {
        recent->died_at = presenter->time;
    }
}

static PawlPuppetPose pose_living(const Presenter *presenter, const Recent *recent, float pitch,
                                  bool armed)
{
    const PawlPuppet *puppet = presenter->art.player;
    float pace = recent->stride.pace * (1 - 0.3f * recent->crouch);
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "idle", presenter->time, 1 - pace);
    pawl_puppet_play(puppet, &pose, "run", recent->run_metres, pace);
    pawl_puppet_play(puppet, &pose, "turn", 0, recent->hip_turn);
    pawl_puppet_play(puppet, &pose, "look", 0, pitch);
    pawl_puppet_play(puppet, &pose, "jump", 0, recent->airborne * (1 - recent->crouch));
    pawl_puppet_play(puppet, &pose, "crouch", 0, recent->crouch);
    pawl_puppet_play(puppet, &pose, armed ? "carry" : "guard", 0, 1);
    pawl_puppet_play(puppet, &pose, armed ? "fire" : "punch",
                     seconds_since(presenter, recent->fired_at), 1);
    pawl_puppet_play(puppet, &pose, "flinch", seconds_since(presenter, recent->hurt_at), 1);
    return pose;
}

/* A dead player cannot turn, so its yaw chooses the same fall on every screen. */
static void draw_dead(const Presenter *presenter, const PawlPlayer *player, PawlVec3 feet,
                      PawlLook look)
{
    uint32_t seed = (uint32_t)pawl_hash(&player->yaw, sizeof player->yaw, player->number);
    Corpse corpse = {.puppet = presenter->art.player,
                     .feet = feet,
                     .yaw = player->yaw,
                     .scale = 1,
                     .height = 1.8f,
                     .death = seed % DEATH_BURST,
                     .seconds =
                         seconds_since(presenter, presenter->players[player->number].died_at),
                     .seed = seed};
    corpse.blow_from = corpse.death == DEATH_FORWARD ? PAWL_PI : 0;
    draw_corpse(presenter, &corpse, (PawlPuppetPose){0}, look);
}

void draw_player_figure(const Presenter *presenter, const PawlView *view, const PawlPlayer *player)
{
    const PawlPuppet *puppet = presenter->art.player;
    const Recent *recent = &presenter->players[player->number];
    const ShooterInventory *inventory =
        pawl_get(presenter->sim, view->entity, &shooter_inventory_component);
    PawlVec3 feet = view->pose.position;
    feet.y -= view->size.y / 2;
    PawlLook look = {.tint = pawl_linear_rgb(pawl_player_color(player->number)),
                     .glow = hit_flash(presenter, recent->hurt_at)};
    if (!inventory || !pawl_is_alive(presenter->sim, view->entity)) {
        draw_dead(presenter, player, feet, look);
        return;
    }
    const ShooterWeapon *weapon = &shooter_roster(presenter->sim)->weapons[inventory->weapon];
    PawlPuppetPose pose =
        pose_living(presenter, recent, view->pose.pitch, weapon->attack.delivery != SHOOTER_MELEE);
    PawlTransform body = pawl_transform_yaw(pawl_transform_at(feet), view->pose.yaw);
    draw_held_weapon(presenter, inventory, recent, pawl_puppet_joint(puppet, body, &pose, "grip"),
                     "carried");
    look.glow = glms_vec3_add(
        look.glow, glms_vec3_scale(pawl_vec3(0.3f, 0.22f, 0.05f), inventory->invulnerability > 0));
    pawl_scene_draw_puppet(presenter->scene, puppet, body, &pose, &look);
    pawl_scene_draw_contact_shadow(presenter->scene, feet, 0.5f);
}
