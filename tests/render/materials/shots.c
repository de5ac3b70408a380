#include "shots.h"

void begin_shot(Shot shot)
{
    float ambient = shot.dark ? 0 : 0.1f;
    studio.camera =
        pawl_camera_looking_at(glms_vec3_norm2(shot.eye) > 0 ? shot.eye : V(0, 0, 4), shot.target);
    pawl_scene_begin(
        studio.scene, &studio.camera,
        &(PawlAtmosphere){.ambient = V(ambient, ambient, ambient), .fog_color = V(0.3f, 0, 0.3f)});
    if (glms_vec3_norm2(shot.to_sun) > 0) {
        pawl_scene_add_light(studio.scene,
                             &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                               .direction = glms_vec3_negate(shot.to_sun),
                                               .color = V(1, 1, 1),
                                               .intensity = 1.5f,
                                               .casts_shadow = true});
    }
}

PawlModel *load_model(TestPath path)
{
    PawlError error = {0};
    studio.warning[0] = '\0';
    PawlModel *model = pawl_model_load(studio.scene, path.text, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(studio.warning, "");
    return model;
}

void shoot_loaded(const PawlModel *model, Shot shot)
{
    begin_shot(shot);
    pawl_scene_draw_model(studio.scene, model, pawl_transform_identity(), NULL);
    studio_shoot();
    assert_string_equal(studio.warning, "");
}

void shoot_model(TestPath path, Shot shot)
{
    PawlModel *model = load_model(path);
    shoot_loaded(model, shot);
    pawl_model_destroy(model);
}

static Hue hue_of(PawlVec3 color)
{
    float most = glms_vec3_max(color);
    if (most < 25) {
        return BLACK;
    }
    PawlVec3 share = glms_vec3_divs(color, most);
    if (glms_vec3_min(share) > 0.85f) {
        return GREY;
    }
    if (share.x > 0.85f && share.z > 0.85f) {
        return share.y < 0.2f ? BACKGROUND : OTHER_HUE;
    }
    if (color.z == most) {
        return share.x < 0.5f && share.y < 0.5f ? BLUE : OTHER_HUE;
    }
    if (color.y == most && share.x < 0.7f) {
        return share.z < 0.7f ? GREEN : OTHER_HUE;
    }
    if (share.z > 0.6f) {
        return OTHER_HUE;
    }
    return share.y < 0.5f ? RED : share.y < 0.82f ? ORANGE : YELLOW;
}

Hue hue_at(PawlVec3 point)
{
    return hue_of(color_at(point));
}

int count_pixels(Hue hue)
{
    int count = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        const uint8_t *pixel =
            pawl_image_pixel(&studio.picture, i % STUDIO_WIDTH, i / STUDIO_WIDTH);
        count += hue_of(V(pixel[0], pixel[1], pixel[2])) == hue;
    }
    return count;
}
