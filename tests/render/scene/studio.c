#include "studio.h"

Studio studio;

static void keep_warning(void *user, PawlLogLevel level, const char *message)
{
    (void)user, (void)level;
    studio.warnings++;
    pawl_format(studio.warning, sizeof studio.warning, "%s", message);
}

int studio_open(void **state)
{
    (void)state;
    display_start();
    PawlLog log = {keep_warning, NULL, PAWL_LOG_WARNING};
    studio.window = pawl_window_create(
        &(PawlWindowDesc){
            .width = STUDIO_WIDTH, .height = STUDIO_HEIGHT, .no_vsync = true, .log = log},
        NULL);
    assert_non_null(studio.window);
    fake_gl_dirty_new_textures();
    studio.scene = pawl_scene_create(&(PawlSceneDesc){.log = log}, NULL);
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    pawl_mesh_add_box(&builder, V(0, 0, 0), V(1, 1, 1));
    studio.cube = studio.scene ? pawl_mesh_create(studio.scene, &builder, NULL) : NULL;
    pawl_mesh_builder_free(&builder);
    return !studio.cube;
}

int studio_close(void **state)
{
    (void)state;
    pawl_image_free(&studio.picture);
    pawl_scene_destroy(studio.scene);
    uint32_t errors = studio.window ? pawl_window_gl_errors(studio.window) : 0;
    pawl_window_destroy(studio.window);
    return errors > 0;
}

void studio_shoot(void)
{
    pawl_scene_end(studio.scene, STUDIO_WIDTH, STUDIO_HEIGHT);
    studio_read_window();
}

void studio_read_window(void)
{
    pawl_image_free(&studio.picture);
    assert_true(pawl_window_read_pixels(studio.window, &studio.picture, NULL));
    assert_int_equal(pawl_window_gl_errors(studio.window), 0);
    assert_int_equal(pawl_scene_stats(studio.scene).dropped, 0);
}

PawlVec3 color_at(PawlVec3 point)
{
    PawlVec2 pixel;
    assert_true(
        pawl_camera_project(&studio.camera, point, pawl_vec2(STUDIO_WIDTH, STUDIO_HEIGHT), &pixel));
    assert_true(pixel.x >= 0 && pixel.x < STUDIO_WIDTH && pixel.y >= 0 && pixel.y < STUDIO_HEIGHT);
    const uint8_t *bytes = pawl_image_pixel(&studio.picture, (int)pixel.x, (int)pixel.y);
    return V(bytes[0], bytes[1], bytes[2]);
}

float brightness_at(PawlVec3 point)
{
    PawlVec3 color = color_at(point);
    return (color.x + color.y + color.z) / 3;
}
