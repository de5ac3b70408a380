/* Chooses the figure for an entity, and draws pickups, notes, barrels and projectiles. The bridge
 * draws the rest of a level. */
#include "figure.h"

#include <string.h>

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
    pawl_puppet_play(puppet, &pose, "lying", 0, 1);
    pawl_puppet_play(puppet, &pose, "idle", time, 1);
    if (pickup->gift == SHOOTER_GIFT_WEAPON) { /* its paints are dark, and do not glow */
        look.tint = glms_vec3_fill(2);
        look.glow = pawl_vec3(0.012f, 0.009f, 0.004f);
        PawlVec3 away = pawl_vec3_direction(glms_vec3_sub(place, presenter->camera.position));
        pawl_scene_draw_billboard(presenter->scene,
                                  &(PawlBillboard){.position = pawl_vec3_along(place, away, 0.3f),
                                                   .size = 1.3f + 0.1f * pawl_wave(time, 1.6f),
                                                   .color = pawl_vec3(0.3f, 0.2f, 0.06f),
                                                   .glowing = true});
    }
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
        PawlTransform flight = pawl_transform_facing(place, ahead);
        if (projectile->bounce > 0) { /* it tumbles for as long as it moves */
            flight = pawl_transform_pitch(flight, -2 * glms_vec3_norm(place));
        }
        pawl_scene_draw_puppet(presenter->scene, puppet, flight, NULL,
                               &(PawlLook){.no_shadow = true});
    }
}

/* A ring of cold flames, as high as it must be jumped. */
static void draw_shock(const Presenter *presenter, const ShooterShock *shock)
{
    enum { FLAMES = 160 };
    float radius =
        shock->radius + shock->speed * (presenter->game->fraction - 1) * PAWL_STEP_SECONDS;
    PawlBillboard flame = {.size = 1.6f * shock->height,
                           .color = pawl_vec3(0.08f, 0.3f, 1.3f),
                           .fade = pawl_progress(radius, 0.9f * shock->reach, 0.1f * shock->reach),
                           .mark = PAWL_MARK_FLAME,
                           .glowing = true};
    PawlBillboard rim = {.size = shock->height,
                         .color = pawl_vec3(0.05f, 0.22f, 0.9f),
                         .fade = flame.fade,
                         .glowing = true};
    int stride = radius < 4 ? 4 : radius < 9 ? 2 : 1;
    for (int i = 0; i < FLAMES; i += stride) {
        float angle = 2 * PAWL_PI * (float)i / FLAMES;
        float arc = 2 * PAWL_PI * (float)stride / FLAMES;
        flame.position = pawl_vec3_along(shock->centre, pawl_direction(angle, 0), radius);
        flame.position.y +=
            shock->height * (0.5f + 0.1f * pawl_sin(14 * presenter->time + (float)(i * i)));
        pawl_scene_draw_billboard(presenter->scene, &flame);
        PawlVec3 middle = pawl_vec3_along(shock->centre, pawl_vec3(0, 1, 0), shock->height / 4);
        rim.position = pawl_vec3_along(middle, pawl_direction(angle - arc, 0), radius);
        pawl_scene_draw_streak(presenter->scene, &rim,
                               pawl_vec3_along(middle, pawl_direction(angle + arc, 0), radius));
    }
}

void draw_projectiles(const Presenter *presenter)
{
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        draw_projectile(presenter, q.row);
    }
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_shock_component, NULL);
         pawl_query_next(&q);) {
        draw_shock(presenter, q.row);
    }
}
