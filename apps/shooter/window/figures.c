/* Monsters, pickups, notes and projectiles. The bridge draws the rest of a level. */
#include "show.h"

#include <string.h>

/* The moment in each "attack" clip at which the blow lands. */
static const float strike_seconds[SHOOTER_SPECIES_COUNT] = {0.3f, 0.5f, 0.6f};

/* Negative for a step that is still to come. */
static float seconds_since_step(const Show *show, uint32_t step)
{
    return ((float)((int64_t)pawl_sim_steps(show->sim) - step - 1) + show->fraction) *
           PAWL_STEP_SECONDS;
}

/* Clips that have not begun or are over add nothing, so they can simply all be played. */
static PawlPuppetPose pose_monster(const Show *show, const ShooterMonster *monster, uint32_t slot)
{
    const PawlPuppet *puppet = show->art->monsters[monster->species];
    const Gait *gait = &show->gaits[slot];
    float in_state = seconds_since_step(show, monster->entered);
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "walk", gait->metres, gait->pace);
    if (monster->state == SHOOTER_DEAD) {
        pawl_puppet_play(puppet, &pose, "die", in_state, 1);
        return pose;
    }
    float strike = strike_seconds[monster->species];
    pawl_puppet_play(puppet, &pose, "idle", show->time + 0.7f * (float)slot, 1 - gait->pace);
    pawl_puppet_play(puppet, &pose, "flinch", show_since(show, gait->hit_at),
                     monster->state == SHOOTER_HURT ? 1 : 0.5f);
    if (monster->state == SHOOTER_ALERT) {
        pawl_puppet_play(puppet, &pose, "alert", in_state, 1);
    }
    float until_strike = -seconds_since_step(show, monster->strikes_at);
    if (monster->state == SHOOTER_ATTACK && until_strike > 0) {
        pawl_puppet_play(puppet, &pose, "attack", strike - until_strike, 1);
    }
    if (monster->struck) {
        pawl_puppet_play(puppet, &pose, "attack",
                         strike + seconds_since_step(show, monster->struck), 1);
    }
    return pose;
}

static void draw_monster(const Show *show, const PawlView *view, const ShooterMonster *monster)
{
    PawlVec3 feet = view->pose.position;
    feet.y -= view->size.y / 2;
    float flash = show_afterglow(show, show->gaits[view->entity.index].hit_at, 0.12f);
    PawlLook look = {.glow = glms_vec3_scale(pawl_vec3(0.25f, 0.03f, 0.012f), flash)};
    if (monster->state == SHOOTER_DEAD) {
        look.dim = pawl_progress(seconds_since_step(show, monster->entered), 0.3f, 0.8f);
        look.tint = glms_vec3_fill(1 - 0.45f * look.dim);
    }
    PawlPuppetPose pose = pose_monster(show, monster, view->entity.index);
    pawl_scene_draw_puppet(show->scene, show->art->monsters[monster->species],
                           pawl_transform_yaw(pawl_transform_at(feet), view->pose.yaw), &pose,
                           &look);
    pawl_scene_draw_contact_shadow(show->scene, feet,
                                   1.4f * shooter_species[monster->species].radius);
}

void draw_monsters_as_statues(const Show *show)
{
    const PawlLevel *level = pawl_sim_level(show->sim);
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        const char *kind = pawl_value_string(&def->properties, "kind", "");
        for (int species = 0; species < SHOOTER_SPECIES_COUNT; species++) {
            if (strcmp(kind, shooter_species_names[species]) == 0) {
                PawlView view = {.entity.index = i, .pose = {def->at, def->yaw}};
                draw_monster(show, &view, &(ShooterMonster){.species = species});
            }
        }
    }
}

static void draw_pickup(const Show *show, const PawlView *view, const ShooterPickup *pickup)
{
    float time = show->time + (float)view->entity.index;
    PawlVec3 place = view->pose.position;
    place.y += 0.05f * pawl_wave(time, 2.2f);
    PawlLook look = {0};
    if (pickup->gift == SHOOTER_GIFT_KEY) {
        look.tint = pawl_key_tint(
            pawl_value_string(pawl_entity_properties(show->sim, view->entity), "color", ""));
    }
    const PawlPuppet *puppet = show->art->gifts[pickup->gift];
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "idle", time, 1);
    pawl_scene_draw_puppet(show->scene, puppet,
                           pawl_transform_yaw(pawl_transform_at(place), 1.4f * time), &pose, &look);
    pawl_scene_draw_contact_shadow(show->scene, place, 0.3f);
}

bool draw_figure(void *user, const PawlView *entity, bool visible)
{
    const Show *show = user;
    const ShooterMonster *monster = pawl_get(show->sim, entity->entity, &shooter_monster_component);
    const ShooterPickup *pickup = pawl_get(show->sim, entity->entity, &shooter_pickup_component);
    const PawlValue *properties = pawl_entity_properties(show->sim, entity->entity);
    if (monster) {
        draw_monster(show, entity, monster);
    } else if (pickup && visible && !pawl_value_string(properties, "model", NULL)) {
        draw_pickup(show, entity, pickup);
    } else if (entity->def && strcmp(entity->def->type, "note") == 0) {
        PawlTransform place = pawl_transform_at(entity->pose.position);
        pawl_scene_draw_puppet(show->scene, show->art->note,
                               pawl_transform_yaw(place, entity->def->yaw), NULL, NULL);
    } else {
        return pawl_entity_equal(entity->entity, show->player);
    }
    return true;
}

bool is_spit(const Show *show, PawlEntity owner)
{
    return pawl_get(show->sim, owner, &shooter_monster_component) != NULL;
}

static void draw_projectile(const Show *show, const ShooterProjectile *projectile)
{
    PawlVec3 place = pawl_vec3_along(projectile->position, projectile->velocity,
                                     (show->fraction - 1) * PAWL_STEP_SECONDS);
    PawlVec3 ahead = pawl_vec3_direction(projectile->velocity);
    bool spit = is_spit(show, projectile->owner);
    PawlVec3 color = spit ? pawl_vec3(0.25f, 1, 0.2f) : pawl_vec3(1, 0.5f, 0.15f);
    pawl_scene_add_light(
        show->scene,
        &(PawlSceneLight){.position = place, .color = color, .intensity = 3, .range = 5});
    if (!spit && glms_vec3_distance(place, show->camera.position) < 1.2f) {
        return; /* it starts inside the eye */
    }
    PawlBillboard fire = {.position = pawl_vec3_along(place, ahead, spit ? 0 : -0.3f),
                          .size = spit ? 0.9f : 0.6f,
                          .angle = 9 * show->time,
                          .color = glms_vec3_scale(color, 2.5f),
                          .glowing = true};
    pawl_scene_draw_billboard(show->scene, &fire);
    fire.mark = PAWL_MARK_STAR;
    pawl_scene_draw_billboard(show->scene, &fire);
    if (!spit) {
        pawl_scene_draw_puppet(show->scene, show->art->rocket, pawl_transform_facing(place, ahead),
                               NULL, &(PawlLook){.no_shadow = true});
    }
}

void draw_projectiles(const Show *show)
{
    for (PawlQuery q = pawl_query(show->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        draw_projectile(show, q.row);
    }
}
