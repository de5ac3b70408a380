/* Props as they are drawn each frame. Their motion follows the simulation's clock, so it pauses and
 * rewinds with the game. */
#include "view_internal.h"

#include <pawl/game/standard.h>

#define DETAIL_DISTANCE 60.0f /* flames and haloes are not drawn further off */

typedef struct Drawing {
    PawlScene *scene;
    const PawlSim *sim;
    const PawlView *entity;
    const Prop *prop;
    PawlVec3 eye;
    float seconds;
    PawlTransform place;
    PawlLook look;
} Drawing;

static PawlVec3 above(PawlVec3 point, float height)
{
    return pawl_vec3(point.x, point.y + height, point.z);
}

static float cycle(float turns)
{
    return turns - floorf(turns);
}

/* Moved towards the camera, so that the wall behind does not clip it. */
static void draw_halo(const Drawing *drawing, PawlVec3 centre, float size, float brightness)
{
    PawlVec3 way = glms_vec3_sub(drawing->eye, centre);
    float distance = glms_vec3_norm(way);
    if (distance > 0.6f * size && distance < DETAIL_DISTANCE) {
        float nearness = pawl_min(distance / size - 0.6f, 1);
        pawl_scene_draw_billboard(
            drawing->scene,
            &(PawlBillboard){pawl_vec3_along(centre, way, 0.35f * size / distance), size,
                             .color = glms_vec3_scale(drawing->prop->color, brightness * nearness),
                             .glowing = true});
    }
}

static void draw_fire(const Drawing *drawing, float brightness)
{
    PawlVec3 base = above(drawing->place.origin, drawing->entity->size.y / 2 - 0.03f);
    float size = 1.9f * drawing->entity->size.x;
    PawlVec3 color = drawing->prop->color;
    PawlVec3 deep = glms_vec3_mul(color, color);
    draw_halo(drawing, above(base, size / 3), 3.2f * size, 0.3f * brightness);
    for (int i = 0; i < 4 && glms_vec3_distance(base, drawing->eye) < DETAIL_DISTANCE; i++) {
        float age = cycle(1.7f * drawing->seconds + 0.25f * i + 0.37f * base.x + 0.11f * base.z);
        float sway = sinf(5 * drawing->seconds + 2.4f * i + base.z);
        PawlVec3 place = above(base, size * (0.3f + 0.45f * age));
        place.x += 0.1f * size * sway * age;
        pawl_scene_draw_billboard(drawing->scene,
                                  &(PawlBillboard){place, size * (1.15f - 0.6f * age), 0.2f * sway,
                                                   glms_vec3_scale(deep, 7 * brightness),
                                                   1 - sinf(PAWL_PI * age), PAWL_MARK_FLAME, true});
    }
}

static void dress_fixture(Drawing *drawing)
{
    float brightness = pawl_fixture_brightness(drawing->sim, drawing->entity->entity);
    PropStyle style = drawing->prop->style;
    drawing->look.dim = 1 - brightness;
    drawing->look.no_shadow = true;
    if (brightness <= 0) {
        drawing->look.tint = pawl_vec3(0.3f, 0.3f, 0.3f);
    } else if (style == PROP_FLAME) {
        draw_fire(drawing, brightness);
    } else if (style == PROP_LANTERN) {
        draw_halo(drawing, drawing->place.origin, 4 * drawing->entity->size.x, 0.3f * brightness);
    }
    if (style == PROP_PANE) {
        drawing->place = pawl_transform_yaw(drawing->place, drawing->entity->pose.yaw);
    }
}

static void dress_key(Drawing *drawing)
{
    drawing->place.origin.y += 0.06f * sinf(2.2f * drawing->seconds);
    drawing->place = pawl_transform_yaw(drawing->place, 1.6f * drawing->seconds);
    drawing->look.no_shadow = true;
    draw_halo(drawing, drawing->place.origin, 1.2f, 0.12f);
    pawl_scene_add_light(drawing->scene,
                         &(PawlSceneLight){.position = drawing->entity->pose.position,
                                           .color = drawing->prop->color,
                                           .intensity = 1.6f,
                                           .range = 2.6f});
}

/* Green while its mover is away from home, or once it is spent. */
static void dress_button(Drawing *drawing)
{
    const PawlSim *sim = drawing->sim;
    const PawlValue *properties = pawl_entity_properties(sim, drawing->entity->entity);
    const PawlRelay *relay = pawl_get(sim, drawing->entity->entity, &pawl_relay_component);
    PawlEntity target = pawl_entity_named(sim, pawl_value_string(properties, "target", ""));
    const PawlMover *mover = pawl_get(sim, target, &pawl_mover_component);
    if ((relay && relay->spent) || (mover && mover->state != PAWL_MOVER_CLOSED)) {
        drawing->look.tint = pawl_vec3(0.1f, 1, 0.2f);
    } else {
        drawing->look.dim = 0.25f + 0.25f * sinf(4 * drawing->seconds);
    }
    if (!pawl_value_member(properties, "size")) {
        drawing->place = pawl_transform_yaw(drawing->place, drawing->entity->pose.yaw);
    }
}

/* A shaft of light, with hoops and sparks rising through it. */
static void dress_exit(Drawing *drawing)
{
    PawlVec3 size = drawing->entity->size;
    PawlVec3 centre = drawing->place.origin;
    PawlVec3 foot = above(centre, 0.3f - size.y / 2);
    PawlVec3 color = drawing->prop->color;
    float width = pawl_min(size.x, size.z);
    drawing->look.no_shadow = true;
    for (int i = 0; i < 12; i++) {
        float age = cycle(0.3f * drawing->seconds + i / 12.0f);
        PawlTransform hoop = pawl_transform_at(above(foot, age * (size.y - 0.3f)));
        if (i % 4 == 0) {
            float swell = sqrtf(pawl_max(cosf(age * PAWL_PI / 2), 0));
            pawl_scene_draw_mesh(drawing->scene, drawing->prop->mesh,
                                 pawl_transform_scale(hoop, swell), &drawing->look);
        }
        PawlVec3 spark = pawl_transform_point(pawl_transform_yaw(hoop, 2.4f * i + drawing->seconds),
                                              pawl_vec3(0.36f * width, 0, 0));
        pawl_scene_draw_billboard(drawing->scene,
                                  &(PawlBillboard){spark, 0.2f, 0, glms_vec3_scale(color, 3),
                                                   1 - sinf(PAWL_PI * age), PAWL_MARK_STAR, true});
    }
    pawl_scene_draw_streak(drawing->scene,
                           &(PawlBillboard){foot, 1.4f * width,
                                            .color = glms_vec3_scale(color, 0.9f), .glowing = true},
                           above(centre, size.y / 2 - 0.4f));
    pawl_scene_add_light(
        drawing->scene,
        &(PawlSceneLight){.position = centre, .color = color, .intensity = 2.5f, .range = 4});
    drawing->place.origin = foot;
}

/* As large as fits in the entity's box, and about its centre. */
static void draw_model(Drawing *drawing)
{
    const PawlValue *properties = pawl_entity_properties(drawing->sim, drawing->entity->entity);
    PawlBounds bounds = pawl_model_bounds(drawing->prop->model);
    PawlVec3 shares = glms_vec3_div(glms_vec3_sub(bounds.max, bounds.min), drawing->entity->size);
    PawlTransform place = drawing->place;
    if (drawing->prop->style == PROP_BLOCK || drawing->prop->style == PROP_CRATE ||
        drawing->prop->style == PROP_ROUND) {
        place = pawl_transform_yaw(place, drawing->entity->pose.yaw);
    }
    place = pawl_transform_scale(place, 1 / glms_vec3_max(shares));
    place = pawl_transform_move(place, glms_vec3_negate(pawl_bounds_centre(bounds)));
    drawing->look.tint = pawl_value_vec3(properties, "tint", pawl_vec3(1, 1, 1));
    drawing->look.material = drawing->prop->material;
    PawlModelPose pose = {0};
    if (drawing->prop->clip >= 0) {
        const PawlModelClip *clip =
            &pawl_model_data(drawing->prop->model)->clips[drawing->prop->clip];
        pawl_model_pose_add(&pose, drawing->prop->clip, pawl_clip_wrap(clip, drawing->seconds), 1);
    }
    pawl_scene_draw_posed_model(drawing->scene, drawing->prop->model, place, &pose, &drawing->look);
}

static void dress_body(Drawing *drawing)
{
    const PawlView *entity = drawing->entity;
    const Prop *prop = drawing->prop;
    drawing->look.material = prop->material;
    drawing->look.glow = glms_vec3_scale(prop->color, prop->glow);
    if (prop->style == PROP_FIGURE || (entity->shape == PAWL_SHAPE_COMPOUND && !prop->model)) {
        drawing->place = pawl_transform_yaw(drawing->place, entity->pose.yaw);
    }
    if (entity->walks || entity->is_body) {
        pawl_scene_draw_contact_shadow(drawing->scene,
                                       above(drawing->place.origin, -entity->size.y / 2),
                                       0.7f * entity->size.x);
    }
    if (prop->lock) {
        const char *key =
            pawl_value_string(pawl_entity_properties(drawing->sim, entity->entity), "key", "");
        pawl_scene_draw_mesh(drawing->scene, prop->lock, drawing->place,
                             &(PawlLook){.tint = pawl_key_tint(key), .no_shadow = true});
    }
}

void pawl_prop_draw(const PawlLevelView *view, const PawlView *entity, const Prop *prop,
                    PawlVec3 eye, float seconds)
{
    Drawing drawing = {view->desc.scene,
                       view->desc.sim,
                       entity,
                       prop,
                       eye,
                       seconds,
                       pawl_transform_at(entity->pose.position),
                       {.tint = prop->color, .id = entity->entity.index + 1}};
    if (prop->style == PROP_KEY) {
        dress_key(&drawing);
    } else if (prop->style == PROP_BUTTON) {
        dress_button(&drawing);
    } else if (prop->style == PROP_EXIT) {
        dress_exit(&drawing);
    } else if (prop->style == PROP_FLAME || prop->style == PROP_LANTERN ||
               prop->style == PROP_PANE) {
        dress_fixture(&drawing);
    } else {
        dress_body(&drawing);
    }
    if (prop->model) {
        draw_model(&drawing);
    } else {
        pawl_scene_draw_mesh(drawing.scene, prop->mesh, drawing.place, &drawing.look);
    }
}
