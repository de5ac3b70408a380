/* The weapon in the player's hands. */
#include "presenter.h"

#define RAISE_SECONDS 0.25f
#define FLASH_SECONDS 0.07f

static PawlTransform carry(const Presenter *presenter)
{
    const Recent *recent = presenter->recent;
    float lowered =
        pawl_ease(PAWL_EASE_IN, fade_since(presenter, recent->switched_at, RAISE_SECONDS)) +
        pawl_min(4 * presenter->game->seat->dead_seconds, 2);
    float swing = recent->stride.metres * 1.5f;
    float pace = presenter->game->standard->steady ? 0 : recent->stride.pace;
    PawlVec3 offset = pawl_vec3(
        0.011f * pace * pawl_sin(swing),
        0.0015f * pawl_wave(presenter->time, 3.5f) - 0.009f * pace * fabsf(pawl_cos(swing)) -
            0.02f * pawl_bump(seconds_since(presenter, recent->landed_at) / 0.3f),
        0);
    PawlTransform hands = pawl_transform_yaw(pawl_transform_at(offset), -0.7f * recent->sway.x);
    return pawl_transform_pitch(hands, -0.7f * recent->sway.y - 0.5f * lowered);
}

static void draw_flash(const Presenter *presenter, PawlVec3 muzzle, float size, float fired_at)
{
    PawlBillboard flash = {.position = muzzle,
                           .size = size,
                           .angle = 100 * fired_at,
                           .color = pawl_vec3(3, 1.2f, 0.25f),
                           .fade = 0.7f * pawl_progress(presenter->time, fired_at, FLASH_SECONDS),
                           .mark = PAWL_MARK_STAR,
                           .glowing = true};
    pawl_scene_draw_billboard(presenter->scene, &flash);
    flash.mark = PAWL_MARK_PUFF;
    flash.size *= 0.55f;
    pawl_scene_draw_billboard(presenter->scene, &flash);
}

void draw_held_weapon(const Presenter *presenter, const ShooterInventory *inventory,
                      const Recent *recent, PawlTransform hands, const char *grip)
{
    const PawlPuppet *puppet = presenter->art.roster.weapons[inventory->weapon];
    float flash = shooter_roster(presenter->sim)->weapons[inventory->weapon].flash;
    float since_shot = seconds_since(presenter, recent->fired_at);
    PawlPuppetPose pose = {0};
    if (!pawl_puppet_play(puppet, &pose, grip, 0, 1)) {
        return;
    }
    pawl_puppet_play(puppet, &pose, "idle", presenter->time, 1);
    pawl_puppet_play(puppet, &pose, "fire", since_shot, 1);
    pawl_puppet_play(puppet, &pose, "empty", 0,
                     !shooter_can_fire(presenter->sim, inventory, inventory->weapon));
    PawlLook look = {.glow = pawl_vec3(inventory->berserk ? 0.05f : 0, 0, 0)};
    pawl_scene_draw_puppet(presenter->scene, puppet, hands, &pose, &look);
    if (since_shot < FLASH_SECONDS && flash > 0) {
        draw_flash(presenter, pawl_puppet_joint(puppet, hands, &pose, "muzzle").origin, flash,
                   recent->fired_at);
    }
}

void draw_weapon(const Presenter *presenter)
{
    const ShooterInventory *inventory =
        pawl_get(presenter->sim, presenter->player, &shooter_inventory_component);
    if (inventory) {
        pawl_scene_begin_view_model(presenter->scene, VIEW_MODEL_FIELD);
        draw_held_weapon(presenter, inventory, presenter->recent, carry(presenter), "hold");
        pawl_scene_end_view_model(presenter->scene);
    }
}

PawlVec3 muzzle_in_view(const Presenter *presenter, ShooterWeaponId weapon, const PawlCamera *eyes)
{
    const PawlPuppet *puppet = presenter->art.roster.weapons[weapon];
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "hold", 0, 1);
    PawlVec3 muzzle = pawl_puppet_joint(puppet, pawl_transform_identity(), &pose, "muzzle").origin;
    float widening = tanf(eyes->field_of_view / 2) / tanf(VIEW_MODEL_FIELD / 2);
    return pawl_transform_point(pawl_camera_transform(eyes),
                                pawl_vec3(widening * muzzle.x, widening * muzzle.y, muzzle.z));
}
