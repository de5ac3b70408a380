#include "scene.h"

PawlBrush *scene_box(Scene *scene, float x0, float x1, float y0, float y1, float z0, float z1)
{
    assert_true(scene->count < MAX_SCENE_BRUSHES);
    PawlBrush *brush = &scene->brushes[scene->count++];
    *brush = (PawlBrush){.at = pawl_vec3((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2),
                         .size = pawl_vec3(x1 - x0, y1 - y0, z1 - z0),
                         .layer = 1,
                         .solid = true};
    return brush;
}

void scene_room(Scene *scene, float half)
{
    scene_box(scene, -half, half, -1, 0, -half, half);
    scene_box(scene, -half - 1, -half, -1, 9, -half - 1, half + 1);
    scene_box(scene, half, half + 1, -1, 9, -half - 1, half + 1);
    scene_box(scene, -half, half, -1, 9, -half - 1, -half);
    scene_box(scene, -half, half, -1, 9, half, half + 1);
}

void scene_doorway(Scene *scene, float half, float middle, float width, float thickness)
{
    scene_box(scene, -half, middle - width / 2, 0, 4, 0, thickness);
    scene_box(scene, middle + width / 2, half, 0, 4, 0, thickness);
}

void scene_clutter(Scene *scene, PawlRandom *random, int count, bool storeys)
{
    scene_room(scene, 6);
    for (int i = 0; i < count; i++) {
        float x = 0.25f * (float)pawl_random_below(random, 44) - 6;
        float z = 0.25f * (float)pawl_random_below(random, 44) - 6;
        float width = 0.25f * (float)(1 + pawl_random_below(random, storeys ? 16 : 8));
        float depth = 0.25f * (float)(1 + pawl_random_below(random, storeys ? 16 : 8));
        uint32_t top = 1 + pawl_random_below(random, pawl_random_below(random, 2) ? 4 : 10);
        uint32_t bottom = pawl_random_below(random, 2) ? 0 : top - 1;
        scene_box(scene, x, x + width, storeys ? 0.3f * (float)bottom : 0,
                  storeys ? 0.3f * (float)top : 4, z, z + depth);
    }
}

PawlNavClass person(void)
{
    return pawl_nav_class(0.35f, 1.8f);
}

PawlNavClass capsule(float radius, float height)
{
    PawlNavClass body = pawl_nav_class(radius, height);
    body.round = true;
    return body;
}

void scene_bake(Scene *scene, PawlNavClass body)
{
    scene_free(scene);
    scene->nav = pawl_nav_bake(&(PawlNavDesc){.brushes = scene->brushes,
                                              .brush_count = scene->count,
                                              .classes = &body,
                                              .class_count = 1,
                                              .links = scene->links,
                                              .link_count = scene->link_count},
                               NULL);
    assert_non_null(scene->nav);
    scene->navigator = pawl_navigator_create(scene->nav, 0, NULL, NULL);
    assert_non_null(scene->navigator);
}

PawlNavRoute scene_route(Scene *scene, PawlVec3 from, PawlVec3 to)
{
    return pawl_nav_route(scene->navigator, 0, from, to, NULL, 0);
}

void scene_free(Scene *scene)
{
    pawl_navigator_destroy(scene->navigator);
    pawl_nav_destroy(scene->nav);
    scene->navigator = NULL;
    scene->nav = NULL;
}
