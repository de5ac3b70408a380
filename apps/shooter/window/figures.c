/* Monsters, players, pickups, notes and projectiles. The bridge draws the rest of a level. */
#include "presenter.h"

#include <string.h>

/* Negative for a step that is still to come. */
static float seconds_since_step(const Presenter *presenter, uint32_t step)
{
    return ((float)((int64_t)pawl_sim_steps(presenter->sim) - step - 1) +
            presenter->game->fraction) *
           PAWL_STEP_SECONDS;
}

/* Clips that have not begun or are over add nothing, so they can simply all be played. */
static PawlPuppetPose pose_monster(const Presenter *presenter, const ShooterMonster *monster,
                                   uint32_t slot)
{
    const MonsterArt *art = &presenter->art.roster.monsters[monster->species];
    const PawlPuppet *puppet = art->puppet;
    const WalkCycle *cycle = &presenter->walk_cycles[slot];
    float in_state = seconds_since_step(presenter, monster->entered);
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "walk", cycle->metres * art->walk_per_metre, cycle->pace);
    if (monster->state == SHOOTER_DEAD) {
        pawl_puppet_play(puppet, &pose, "die", in_state, 1);
        return pose;
    }
    float strike = art->strike_seconds;
    pawl_puppet_play(puppet, &pose, "idle", presenter->time + 0.7f * (float)slot, 1 - cycle->pace);
    pawl_puppet_play(puppet, &pose, "flinch", seconds_since(presenter, cycle->hit_at),
                     monster->state == SHOOTER_HURT ? 1 : 0.5f);
    if (monster->state == SHOOTER_ALERT) {
        pawl_puppet_play(puppet, &pose, "alert", in_state, 1);
    }
    float until_strike = -seconds_since_step(presenter, monster->strikes_at);
    if (monster->state == SHOOTER_ATTACK && until_strike > 0) {
        pawl_puppet_play(puppet, &pose, "attack", strike - until_strike, 1);
    }
    if (monster->struck) {
        pawl_puppet_play(puppet, &pose, "attack",
                         strike + seconds_since_step(presenter, monster->struck), 1);
    }
    return pose;
}

static void draw_monster(const Presenter *presenter, const PawlView *view,
                         const ShooterMonster *monster)
{
    PawlVec3 feet = view->pose.position;
    feet.y -= view->size.y / 2;
    float flash = fade_since(presenter, presenter->walk_cycles[view->entity.index].hit_at, 0.12f);
    PawlLook look = {.glow = glms_vec3_scale(pawl_vec3(0.25f, 0.03f, 0.012f), flash)};
    if (monster->state == SHOOTER_DEAD) {
        look.dim = pawl_progress(seconds_since_step(presenter, monster->entered), 0.3f, 0.8f);
        look.tint = glms_vec3_fill(1 - 0.45f * look.dim);
    }
    PawlPuppetPose pose = pose_monster(presenter, monster, view->entity.index);
    pawl_scene_draw_puppet(
        presenter->scene, presenter->art.roster.monsters[monster->species].puppet,
        pawl_transform_yaw(pawl_transform_at(feet), view->pose.yaw), &pose, &look);
    pawl_scene_draw_contact_shadow(
        presenter->scene, feet,
        1.4f * shooter_roster(presenter->sim)->species[monster->species].radius);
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

static void draw_pickup(const Presenter *presenter, const PawlView *view,
                        const ShooterPickup *pickup)
{
    float time = presenter->time + (float)view->entity.index;
    PawlVec3 place = view->pose.position;
    place.y += 0.05f * pawl_wave(time, 2.2f);
    PawlLook look = {0};
    if (pickup->gift == SHOOTER_GIFT_KEY) {
        look.tint = pawl_key_tint(
            pawl_value_string(pawl_entity_properties(presenter->sim, view->entity), "color", ""));
    }
    const PawlPuppet *puppet = art_of_pickup(&presenter->art, pickup);
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "idle", time, 1);
    pawl_scene_draw_puppet(presenter->scene, puppet,
                           pawl_transform_yaw(pawl_transform_at(place), 1.4f * time), &pose, &look);
    pawl_scene_draw_contact_shadow(presenter->scene, place, 0.3f);
}

bool draw_figure(PawlGame *game, const PawlView *entity, bool visible)
{
    const Presenter *presenter = game->user;
    const ShooterMonster *monster =
        pawl_get(presenter->sim, entity->entity, &shooter_monster_component);
    const ShooterPickup *pickup =
        pawl_get(presenter->sim, entity->entity, &shooter_pickup_component);
    const PawlValue *properties = pawl_entity_properties(presenter->sim, entity->entity);
    const PawlPlayer *player = pawl_get(presenter->sim, entity->entity, &pawl_player_component);
    if (monster) {
        draw_monster(presenter, entity, monster);
    } else if (player) {
        /* Players can stand in one another, and nobody should look out through a figure. */
        if (visible && !pawl_entity_equal(entity->entity, presenter->player) &&
            glms_vec3_distance(pawl_vec3_along(entity->pose.position, pawl_vec3(0, 1, 0), 0.5f),
                               presenter->camera.position) > 0.5f) {
            draw_player_figure(presenter, entity, player);
        }
    } else if (pickup && visible && !pawl_value_string(properties, "model", NULL)) {
        draw_pickup(presenter, entity, pickup);
    } else if (entity->def && strcmp(entity->def->type, "note") == 0) {
        PawlTransform place = pawl_transform_at(entity->pose.position);
        pawl_scene_draw_puppet(presenter->scene, presenter->art.note,
                               pawl_transform_yaw(place, entity->def->yaw), NULL, NULL);
    } else if (entity->def && strcmp(entity->def->type, "barrel") == 0 &&
               !pawl_value_string(properties, "model", NULL)) {
        pawl_scene_draw_puppet(presenter->scene, presenter->art.barrel,
                               pawl_transform_at(entity->pose.position), NULL, NULL);
    } else {
        return false;
    }
    return true;
}

static void draw_projectile(const Presenter *presenter, const ShooterProjectile *projectile)
{
    PawlVec3 place = pawl_vec3_along(projectile->position, projectile->velocity,
                                     (presenter->game->fraction - 1) * PAWL_STEP_SECONDS);
    PawlVec3 ahead = pawl_vec3_direction(projectile->velocity);
    const ShooterLook *look = &shooter_roster(presenter->sim)->looks[projectile->look];
    const PawlPuppet *puppet = presenter->art.roster.looks[projectile->look];
    PawlVec3 color =
        glms_vec3_divs(pawl_vec3((float)(look->color >> 16), (float)(look->color >> 8 & 255),
                                 (float)(look->color & 255)),
                       255);
    pawl_scene_add_light(
        presenter->scene,
        &(PawlSceneLight){.position = place, .color = color, .intensity = 3, .range = 5});
    if (puppet && glms_vec3_distance(place, presenter->camera.position) < 1.2f) {
        return; /* it starts inside the eye */
    }
    PawlBillboard fire = {.position = pawl_vec3_along(place, ahead, puppet ? -look->size / 2 : 0),
                          .size = look->size,
                          .angle = 9 * presenter->time,
                          .color = glms_vec3_scale(color, 2.5f),
                          .glowing = true};
    pawl_scene_draw_billboard(presenter->scene, &fire);
    fire.mark = PAWL_MARK_STAR;
    pawl_scene_draw_billboard(presenter->scene, &fire);
    if (puppet) {
        pawl_scene_draw_puppet(presenter->scene, puppet, pawl_transform_facing(place, ahead), NULL,
                               &(PawlLook){.no_shadow = true});
    }
}

void draw_projectiles(const Presenter *presenter)
{
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        draw_projectile(presenter, q.row);
    }
}
