/* Monsters, posed from their state. Clips that have not begun or are over add nothing, and neither
 * do those that a puppet lacks, so they can simply all be played. */
#include "figure.h"

/* Negative for a step that is still to come. */
static float seconds_since_step(const Presenter *presenter, uint32_t step)
{
    return ((float)((int64_t)pawl_sim_steps(presenter->sim) - step - 1) +
            presenter->game->fraction) *
           PAWL_STEP_SECONDS;
}

/* The blow lands halfway through the clip. */
static void play_attack(const Presenter *presenter, const ShooterMonster *monster,
                        const PawlPuppet *puppet, PawlPuppetPose *pose)
{
    float strike = pawl_puppet_clip_seconds(puppet, "attack") / 2;
    float until_strike = -seconds_since_step(presenter, monster->strikes_at);
    if (monster->state == SHOOTER_ATTACK && until_strike > 0) {
        pawl_puppet_play(puppet, pose, "attack", strike - until_strike, 1);
    }
    if (monster->struck) {
        pawl_puppet_play(puppet, pose, "attack",
                         strike + seconds_since_step(presenter, monster->struck), 1);
    }
}

/* Everything but its death, over which `life` fades from 1. */
static PawlPuppetPose pose_monster(const Presenter *presenter, const ShooterMonster *monster,
                                   uint32_t slot, float life)
{
    const MonsterArt *art = &presenter->art.roster.monsters[monster->species];
    const PawlPuppet *puppet = art->puppet;
    const WalkCycle *cycle = &presenter->walk_cycles[slot];
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "phase1", 0, 1);
    pawl_puppet_play(puppet, &pose, "stance", 0, life);
    pawl_puppet_play(puppet, &pose, "walk", cycle->metres * art->walk_per_metre,
                     cycle->pace * life);
    pawl_puppet_play(puppet, &pose, "idle", presenter->time + 0.7f * (float)slot,
                     (1 - cycle->pace) * life);
    if (monster->state == SHOOTER_DEAD) {
        return pose;
    }
    pawl_puppet_play(puppet, &pose, "flinch", seconds_since(presenter, cycle->hit_at),
                     monster->state == SHOOTER_HURT ? 1 : 0.5f);
    if (monster->state == SHOOTER_ALERT) {
        pawl_puppet_play(puppet, &pose, "alert", seconds_since_step(presenter, monster->entered),
                         1);
    }
    play_attack(presenter, monster, puppet, &pose);
    return pose;
}

void draw_monster(const Presenter *presenter, const PawlView *view, const ShooterMonster *monster)
{
    const ShooterSpecies *species = &shooter_roster(presenter->sim)->species[monster->species];
    const MonsterArt *art = &presenter->art.roster.monsters[monster->species];
    PawlVec3 feet = view->pose.position;
    feet.y -= view->size.y / 2;
    PawlLook look = {.tint = glms_vec3_one(),
                     .glow =
                         hit_flash(presenter, presenter->walk_cycles[view->entity.index].hit_at)};
    if (monster->state == SHOOTER_DEAD) {
        Corpse corpse = {.puppet = art->puppet,
                         .feet = feet,
                         .yaw = view->pose.yaw,
                         .scale = art->scale,
                         .height = species->height,
                         .seconds = seconds_since_step(presenter, monster->entered),
                         .seed = monster->entered * 257 + view->entity.index};
        float life = 1 - pawl_progress(corpse.seconds, 0, 0.3f);
        draw_corpse(presenter, &corpse, pose_monster(presenter, monster, view->entity.index, life),
                    look);
        return;
    }
    PawlPuppetPose pose = pose_monster(presenter, monster, view->entity.index, 1);
    PawlTransform body = pawl_transform_scale(
        pawl_transform_yaw(pawl_transform_at(feet), view->pose.yaw), art->scale);
    pawl_scene_draw_puppet(presenter->scene, art->puppet, body, &pose, &look);
    pawl_scene_draw_contact_shadow(presenter->scene, feet, 1.4f * species->radius);
}

void draw_monsters_as_statues(const Presenter *presenter)
{
    const PawlLevel *level = pawl_sim_level(presenter->sim);
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        ShooterSpeciesId species = shooter_find_species(
            shooter_roster(presenter->sim), pawl_value_string(&def->properties, "kind", NULL));
        if (species != SHOOTER_NONE) {
            PawlView view = {.entity.index = i, .pose = {def->at, def->yaw}};
            draw_monster(presenter, &view, &(ShooterMonster){.species = (uint8_t)species});
        }
    }
}
