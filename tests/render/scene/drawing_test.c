/* Meshes, materials, models and flat things, judged by the picture and the frame's figures. */
#include "studio.h"

#include <stb_image_write.h>
#include <string.h>

static const PawlAtmosphere even = {{{0.4f, 0.4f, 0.4f}}};
static const PawlBlock wall = {{{{-4, -4, -6}}, {{4, 4, -5}}}};
static const PawlVec3 on_wall = {{0, 0, -5}};

static void begin(const PawlScenery *scenery)
{
    studio.camera = (PawlCamera){0};
    pawl_scene_begin(studio.scene, &studio.camera, &even);
    pawl_scene_draw_scenery(studio.scene, scenery);
}

static PawlScenery *create_wall(const PawlSceneMaterial *material)
{
    PawlBlock block = wall;
    block.material = material;
    return pawl_scenery_create(studio.scene, &block, 1, NULL);
}

static void draw_cube(PawlVec3 at, PawlLook look)
{
    pawl_scene_draw_mesh(studio.scene, studio.cube, pawl_transform_at(at), &look);
}

static bool is_mostly(PawlVec3 color, int channel)
{
    return color.raw[channel] >
           40 + pawl_max(color.raw[(channel + 1) % 3], color.raw[(channel + 2) % 3]);
}

TEST(a_software_renderer_gets_low_quality)
{
    assert_int_equal(pawl_scene_quality(studio.scene), PAWL_QUALITY_LOW);
}

TEST(copies_of_a_mesh_are_one_call_each_with_its_own_tint)
{
    assert_vec3_near(pawl_mesh_bounds(studio.cube).max, V(0.5f, 0.5f, 0.5f), 1e-6);
    begin(NULL);
    for (int i = 0; i < 600; i++) {
        draw_cube(V(2 * (i % 3 - 1), 0, -6.0f - i),
                  (PawlLook){.tint = V(i % 3 == 0, i % 3 == 1, i % 3 == 2)});
    }
    studio_shoot();
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 600);
    assert_int_equal(pawl_scene_stats(studio.scene).draw_calls,
                     2); /* the other is the background */
    assert_true(is_mostly(color_at(V(0, 0, -7)), 1));
    assert_true(is_mostly(color_at(V(2, 0, -8)), 2));
}

TEST(meshes_and_lights_behind_the_camera_or_a_wall_are_left_out)
{
    PawlScenery *scenery = create_wall(NULL);
    begin(scenery);
    const PawlVec3 places[] = {V(0, 0, 6), V(30, 0, -4), V(0, 0, -9), V(0, 0, -3), V(8.5f, 0, -9)};
    for (size_t i = 0; i < PAWL_COUNT(places); i++) {
        draw_cube(places[i], (PawlLook){0});
        pawl_scene_add_light(studio.scene, &(PawlSceneLight){.position = places[i],
                                                             .color = V(1, 1, 1),
                                                             .intensity = 1,
                                                             .range = 1});
    }
    studio_shoot();
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 2);
    assert_int_equal(pawl_scene_stats(studio.scene).lights, 2);
    pawl_scenery_destroy(scenery);
}

TEST(twenty_thousand_blocks_behind_a_wall_add_no_work)
{
    enum { COUNT = 20000 };
    PawlBlock *blocks = pawl_alloc(NULL, COUNT, sizeof *blocks);
    assert_non_null(blocks);
    blocks[0].bounds = (PawlBounds){V(-8, -8, -6), V(8, 8, -5)};
    for (int i = 1; i < COUNT; i++) {
        blocks[i].bounds =
            pawl_bounds_around(V(3 * (i % 100 - 50), 0, -12 - 3 * floorf(i / 100.0f)), V(1, 1, 1));
    }
    PawlSceneStats stats[2];
    for (int large = 0; large < 2; large++) {
        PawlScenery *scenery = pawl_scenery_create(studio.scene, blocks, large ? COUNT : 1, NULL);
        begin(scenery);
        pawl_scene_add_light(studio.scene, &(PawlSceneLight){.color = V(1, 1, 1), .intensity = 5});
        studio_shoot();
        stats[large] = pawl_scene_stats(studio.scene);
        pawl_scenery_destroy(scenery);
    }
    assert_true(stats[0].faces > 0);
    assert_memory_equal(&stats[0], &stats[1], sizeof stats[0]);
    pawl_free(NULL, blocks);
}

TEST(a_view_of_more_floor_than_the_lights_cache_holds_is_still_drawn_whole)
{
    PawlBlock floors[200];
    for (size_t i = 0; i < PAWL_COUNT(floors); i++) {
        floors[i] = (PawlBlock){{V(-4000, -2.5f - i, -4000), V(4000, -2.0f - i, 4000)}};
    }
    PawlScenery *scenery = pawl_scenery_create(studio.scene, floors, PAWL_COUNT(floors), NULL);
    studio.camera = (PawlCamera){V(0, -100, 4100)};
    pawl_scene_begin(studio.scene, &studio.camera, &even);
    pawl_scene_draw_scenery(studio.scene, scenery);
    studio_shoot();
    assert_true(pawl_scene_stats(studio.scene).faces > 60);
    pawl_scenery_destroy(scenery);
}

static uint32_t triangles_with(const PawlMesh *mesh, PawlVec3 at)
{
    begin(NULL);
    pawl_scene_draw_mesh(studio.scene, mesh, pawl_transform_at(at),
                         &(PawlLook){.tint = V(1, 0, 0)});
    studio_shoot();
    return pawl_scene_stats(studio.scene).triangles;
}

TEST(a_mesh_of_a_few_pixels_still_shows_with_fewer_triangles)
{
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    pawl_mesh_add_ellipsoid(&builder, V(0, 0, 0), V(1, 1, 1));
    PawlMesh *ball = pawl_mesh_create(studio.scene, &builder, NULL);
    assert_true(triangles_with(ball, V(0, 0, -8)) >= builder.index_count / 3);
    assert_true(triangles_with(ball, V(0, 0, -20)) < builder.index_count / 4);
    assert_true(is_mostly(color_at(V(0, 0, -20)), 0));
    pawl_mesh_destroy(ball);
    pawl_mesh_builder_free(&builder);
}

TEST(a_mirrored_copy_is_not_inside_out)
{
    begin(NULL);
    pawl_scene_add_light(studio.scene, &(PawlSceneLight){.color = V(1, 0, 0), .intensity = 20});
    for (int side = -1; side <= 1; side += 2) {
        pawl_scene_draw_mesh(
            studio.scene, studio.cube,
            pawl_transform_stretch(pawl_transform_at(V(side, 0, -4)), V(side, 1, 1)), NULL);
    }
    studio_shoot();
    assert_vec3_near(color_at(V(-1, 0, -3.5f)), color_at(V(1, 0, -3.5f)), 4);
}

TEST(picking_finds_the_nearest_triangle_and_not_its_box)
{
    PawlScenery *scenery = create_wall(NULL);
    begin(scenery);
    draw_cube(V(0, 0, -9), (PawlLook){.id = 1});
    pawl_scene_draw_mesh(studio.scene, studio.cube,
                         pawl_transform_roll(pawl_transform_at(V(0, 0, -3)), PAWL_PI / 4),
                         &(PawlLook){.id = 2});
    studio_shoot();
    PawlPick pick;
    assert_true(pawl_scene_pick(studio.scene, V(0, 0.6f, 0), V(0, 0, -7), &pick));
    assert_int_equal(pick.id, 2);
    assert_vec3_near(pick.point, V(0, 0.6f, -2.5f), 1e-4);
    assert_vec3_near(pick.normal, V(0, 0, 1), 1e-4);
    assert_true(pawl_scene_pick(studio.scene, V(0.45f, 0.45f, 0), V(0, 0, -1), &pick));
    assert_int_equal(pick.id, 0);
    assert_near(pick.distance, 5, 1e-3);
    pawl_scenery_destroy(scenery);
    assert_false(pawl_scene_pick(studio.scene, V(3, 0, 0), V(0, 0, -1), &pick));
}

TEST(a_view_model_follows_the_camera_and_is_never_hidden_by_the_world)
{
    PawlScenery *scenery = create_wall(NULL);
    studio.camera = (PawlCamera){V(1, 1, -4.7f), 0.4f, 0.2f};
    pawl_scene_begin(studio.scene, &studio.camera, &even);
    pawl_scene_draw_scenery(studio.scene, scenery);
    pawl_scene_begin_view_model(studio.scene, 0);
    draw_cube(V(0, 0, -5), (PawlLook){.tint = V(0, 0, 1)});
    pawl_scene_end_view_model(studio.scene);
    studio_shoot();
    assert_true(is_mostly(
        color_at(pawl_transform_point(pawl_camera_transform(&studio.camera), V(0, 0, -1))), 2));
    pawl_scenery_destroy(scenery);
}

TEST(glass_shows_what_is_behind_it)
{
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.color = V(1, 0, 0);
    desc.opacity = 0.5f;
    PawlSceneMaterial *glass = pawl_scene_material_create(studio.scene, &desc, NULL);
    PawlScenery *scenery = create_wall(glass);
    begin(scenery);
    draw_cube(V(0, 0, -9), (PawlLook){.tint = V(0, 1, 0)});
    studio_shoot();
    assert_true(color_at(on_wall).x > 60 && color_at(on_wall).y > 60 && color_at(on_wall).z < 30);
    pawl_scenery_destroy(scenery);
    pawl_scene_material_destroy(glass);
}

/* The top half is one colour and the bottom half another. */
static TestPath write_map(const char *name, uint32_t top, uint32_t bottom)
{
    uint8_t pixels[32][32][3];
    for (int i = 0; i < 32 * 32 * 3; i++) {
        pixels[i / 96][i / 3 % 32][i % 3] = (i < 16 * 96 ? top : bottom) >> (16 - 8 * (i % 3));
    }
    TestPath path = scratch_path(name);
    assert_true(strstr(name, ".jpg") ? stbi_write_jpg(path.text, 32, 32, 3, pixels, 95)
                                     : stbi_write_png(path.text, 32, 32, 3, pixels, 0));
    return path;
}

/* Its colours at the top and bottom of one repeat, on the wall or on a mesh, under a light from
 * above. */
static void look_at_material(PawlSceneMaterialDesc desc, bool on_mesh, PawlVec3 colors[2])
{
    desc.repeats = on_mesh ? 1 : 0.25f;
    PawlSceneMaterial *material = pawl_scene_material_create(studio.scene, &desc, NULL);
    PawlScenery *scenery = on_mesh ? NULL : create_wall(material);
    studio.camera = (PawlCamera){0};
    pawl_scene_begin(studio.scene, &studio.camera, &(PawlAtmosphere){V(0.02f, 0.02f, 0.02f)});
    pawl_scene_draw_scenery(studio.scene, scenery);
    pawl_scene_add_light(studio.scene,
                         &(PawlSceneLight){PAWL_SCENE_DIRECTIONAL_LIGHT,
                                           .direction = V(0, -1, -0.6f), V(1, 1, 1), 2});
    if (on_mesh) {
        pawl_scene_draw_mesh(studio.scene, studio.cube,
                             pawl_transform_scale(pawl_transform_at(V(0, 0, -7)), 4),
                             &(PawlLook){material});
    }
    studio_shoot();
    colors[0] = color_at(V(0, -1, -5));
    colors[1] = color_at(V(0, 1, -5));
    pawl_scenery_destroy(scenery);
    pawl_scene_material_destroy(material);
}

TEST(maps_from_png_and_jpeg_lie_upright_and_normals_are_green_up)
{
    TestPath albedo = write_map("paint.jpg", 0xFF0000, 0x0000FF);
    TestPath normal = write_map("bumps.png", 0x80D0E0, 0x8030E0);
    TestPath open = write_map("open.png", 0xFFFF00, 0x20FF00);
    TestPath metal = write_map("metal.png", 0xFF4000, 0xFF40FF);
    for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
        PawlVec3 colors[2];
        PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
        desc.albedo = albedo.text;
        look_at_material(desc, on_mesh, colors);
        assert_true(is_mostly(colors[0], 0) && is_mostly(colors[1], 2));
        desc.albedo = NULL;
        desc.normal = normal.text;
        look_at_material(desc, on_mesh, colors);
        assert_true(colors[0].x > colors[1].x + 80);
        desc.normal = NULL;
        desc.orm = open.text;
        look_at_material(desc, on_mesh, colors);
        assert_true(colors[0].x > colors[1].x + 60);
        desc.orm = metal.text;
        look_at_material(desc, on_mesh, colors);
        assert_true(colors[0].x > colors[1].x + 15);
    }
}

TEST(an_absent_or_damaged_map_gets_one_warning_and_a_stand_in_with_detail)
{
    TestPath absent = scratch_path("wall.png");
    TestPath damaged = scratch_path("damaged.png");
    assert_true(pawl_file_write(damaged.text, "\x89PNG", 4, NULL));
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    desc.albedo = absent.text;
    desc.normal = damaged.text;
    studio.warnings = 0;
    PawlVec3 colors[2];
    look_at_material(desc, false, colors);
    assert_int_equal(studio.warnings, 2);
    assert_contains(studio.warning, "damaged.png");
    look_at_material(desc, false, colors);
    assert_int_equal(studio.warnings, 2);
    float darkest = 255;
    float lightest = 0;
    for (int i = 0; i < 60; i++) {
        darkest = pawl_min(darkest, brightness_at(V(0, i / 10.0f - 3, -5)));
        lightest = pawl_max(lightest, brightness_at(V(0, i / 10.0f - 3, -5)));
    }
    assert_true(lightest > darkest + 30);
}

static void check_model(TestPath path)
{
    PawlError error = {0};
    studio.warnings = 0;
    PawlModel *model = pawl_model_load(studio.scene, path.text, &error);
    if (!pawl_models_supported() && strstr(path.text, ".obj")) {
        assert_null(model);
        assert_contains(error.message, "-Dmodels=enabled");
        return;
    }
    assert_string_equal(error.message, "");
    assert_int_equal(studio.warnings, 0);
    assert_vec3_near(pawl_model_bounds(model).min, V(-1, -1, -2), 1e-5);
    assert_vec3_near(pawl_model_bounds(model).max, V(1, 1, -2), 1e-5);
    begin(NULL);
    pawl_scene_draw_model(studio.scene, model, pawl_transform_identity(), NULL);
    studio_shoot();
    assert_true(is_mostly(color_at(V(0, 0.5f, -2)), 0));
    assert_true(is_mostly(color_at(V(0, -0.5f, -2)), 2));
    pawl_model_destroy(model);
}

/* Both are a square, red above and blue below: one by two materials, the other by a picture inside
 * it and under a node's transform. */
TEST(obj_and_gltf_models_keep_their_shape_and_colours)
{
    check_model(source_path("tests/render/scene/data/sign.obj"));
    check_model(source_path("tests/render/scene/data/sign.gltf"));
}

TEST(models_saved_with_a_byte_order_mark_load_the_same)
{
    static const char *const names[] = {"sign.mtl", "sign.obj", "sign.gltf"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        char from[64];
        pawl_format(from, sizeof from, "tests/render/scene/data/%s", names[i]);
        PawlBuffer text = {0};
        pawl_buffer_append(&text, "\xEF\xBB\xBF", 3);
        assert_true(pawl_file_read(source_path(from).text, &text, NULL));
        assert_true(pawl_file_write(scratch_path(names[i]).text, text.data, text.size, NULL));
        pawl_buffer_free(&text);
    }
    check_model(scratch_path("sign.obj"));
    check_model(scratch_path("sign.gltf"));
}

TEST(a_model_that_cannot_be_loaded_gets_one_warning_and_a_stand_in)
{
    static const char *const names[] = {"absent.glb", "cut.gltf", "empty.obj", "other.fbx"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        TestPath path = scratch_path(names[i]);
        assert_true(i == 0 || pawl_file_write(path.text, "{\"asset\": {", i == 2 ? 0 : 11, NULL));
        studio.warnings = 0;
        pawl_model_destroy(pawl_model_load_or_stand_in(studio.scene, path.text));
        begin(NULL);
        draw_cube(V(2, 0, -3), (PawlLook){0});
        PawlModel *model = pawl_model_load_or_stand_in(studio.scene, path.text);
        assert_int_equal(studio.warnings, 1);
        assert_contains(studio.warning, names[i]);
        assert_true(pawl_model_is_stand_in(model));
        pawl_scene_draw_model(studio.scene, model, pawl_transform_at(V(0, 0, -3)), NULL);
        studio_shoot();
        assert_true(brightness_at(V(0, 0, -3)) > 60);
        assert_true(brightness_at(V(2, 0, -3)) > 60); /* loading in mid-frame lost nothing */
    }
}

TEST(a_decal_stains_its_wall_and_stops_at_the_edge)
{
    PawlBlock blocks[] = {wall, {{V(-20, -9, -9), V(20, 9, -8)}}};
    PawlScenery *scenery = pawl_scenery_create(studio.scene, blocks, 2, NULL);
    begin(scenery);
    pawl_scene_draw_decal(
        studio.scene, &(PawlDecal){V(4, 0, -5), V(0, 0, 1), 3, 0, V(1, 0, 0), 0, PAWL_MARK_DISC});
    studio_shoot();
    assert_true(is_mostly(color_at(V(3.4f, 0, -5)), 0));
    assert_false(is_mostly(color_at(V(4.6f, 0, -5)), 0));
    assert_false(is_mostly(color_at(V(2, 0, -5)), 0));
    pawl_scenery_destroy(scenery);
}

TEST(a_contact_shadow_falls_on_the_floor_below)
{
    PawlScenery *scenery =
        pawl_scenery_create(studio.scene, &(PawlBlock){{V(-9, -3, -9), V(9, -2, 0)}}, 1, NULL);
    begin(scenery);
    pawl_scene_draw_contact_shadow(studio.scene, V(0, -1.7f, -4), 0.6f);
    studio_shoot();
    assert_true(brightness_at(V(0, -2, -4)) < brightness_at(V(2, -2, -4)) - 50);
    pawl_scenery_destroy(scenery);
}

TEST(lines_are_faint_where_they_are_hidden)
{
    begin(NULL);
    draw_cube(V(0, 0, -3), (PawlLook){.tint = V(0.001f, 0, 0)});
    pawl_scene_draw_line(studio.scene, V(-4, -0.03f, -5), V(4, -0.03f, -5), V(0, 1, 0));
    studio_shoot();
    assert_true(color_at(V(3, -0.03f, -5)).y > 180);
    assert_in_range(color_at(V(0, -0.03f, -5)).y, 10, 80);
}

TEST(particles_fly_fall_and_end_and_the_oldest_make_room)
{
    PawlEffects *effects = pawl_effects_create(&(PawlEffectsDesc){.max_particles = 50}, NULL);
    PawlSpray spray = {V(-3, 2, -5), V(1, 0, 0),          .count = 40,
                       .speed = 3,   .gravity = 8,        .seconds = 3,
                       .size = 1.5f, .color = V(0, 0, 2), .glowing = true};
    pawl_effects_spray(effects, &spray);
    pawl_effects_spray(effects, &spray);
    assert_int_equal(pawl_effects_particle_count(effects), 50);
    pawl_effects_advance(effects, 1);
    begin(NULL);
    pawl_scene_draw_effects(studio.scene, effects);
    studio_shoot();
    assert_true(is_mostly(color_at(V(0, -2, -5)), 2));
    assert_true(brightness_at(spray.position) < 5);
    pawl_effects_advance(effects, 3.1f);
    assert_int_equal(pawl_effects_particle_count(effects), 0);
    pawl_effects_destroy(effects);
}

TEST(a_particle_right_before_the_eye_does_not_hide_the_view)
{
    PawlEffects *effects = pawl_effects_create(&(PawlEffectsDesc){0}, NULL);
    for (int close = 0; close < 2; close++) {
        pawl_effects_clear(effects);
        pawl_effects_spray(effects, &(PawlSpray){V(0, 0, close ? -0.3f : -2), .size = 0.5f,
                                                 .color = V(2, 0, 0), .mark = PAWL_MARK_DISC});
        begin(NULL);
        pawl_scene_draw_effects(studio.scene, effects);
        studio_shoot();
        assert_int_equal(is_mostly(color_at(on_wall), 0), !close);
    }
    pawl_effects_destroy(effects);
}

TEST(flashes_and_decals_pass_with_time)
{
    PawlScenery *scenery = create_wall(NULL);
    PawlEffects *effects = pawl_effects_create(&(PawlEffectsDesc){0}, NULL);
    pawl_effects_flash(
        effects,
        &(PawlSceneLight){
            .position = V(-2, 0, -4), .color = V(0, 1, 0), .intensity = 9, .range = 2},
        1);
    pawl_effects_decal(
        effects,
        &(PawlDecal){V(2, 0, -5), V(0, 0, 1), 2, .color = V(1, 0, 0), .mark = PAWL_MARK_SPLAT}, 2);
    for (int second = 0; second < 3; second++) {
        begin(scenery);
        pawl_scene_draw_effects(studio.scene, effects);
        studio_shoot();
        assert_int_equal(is_mostly(color_at(V(-2, 0, -5)), 1), second < 1);
        assert_int_equal(is_mostly(color_at(V(2, 0, -5)), 0), second < 2);
        pawl_effects_advance(effects, 1);
    }
    pawl_effects_destroy(effects);
    pawl_scenery_destroy(scenery);
}

TEST(a_beam_is_as_bright_near_its_ends_as_in_the_middle_until_it_fades)
{
    PawlEffects *effects = pawl_effects_create(&(PawlEffectsDesc){0}, NULL);
    const PawlBillboard ray = {
        .position = V(-5, 0, -5), .size = 0.4f, .color = V(0, 1, 0), .glowing = true};
    pawl_effects_beam(effects, &ray, V(5, 0, -5), 1);
    begin(NULL);
    pawl_scene_draw_effects(studio.scene, effects);
    studio_shoot();
    assert_true(is_mostly(color_at(V(0, 0, -5)), 1));
    assert_near(color_at(V(3.5f, 0, -5)).y, color_at(V(0, 0, -5)).y, 8);
    pawl_effects_advance(effects, 1);
    begin(NULL);
    pawl_scene_draw_effects(studio.scene, effects);
    studio_shoot();
    assert_false(is_mostly(color_at(V(0, 0, -5)), 1));
    pawl_effects_destroy(effects);
}

TEST(a_lower_resolution_still_fills_the_window)
{
    pawl_scene_set_resolution(studio.scene, 0.5f);
    begin(NULL);
    draw_cube(V(3, 1.5f, -4), (PawlLook){.tint = V(1, 0, 0)});
    studio_shoot();
    pawl_scene_set_resolution(studio.scene, 1);
    assert_true(is_mostly(color_at(V(3, 1.5f, -4)), 0));
}

TEST(a_mesh_that_names_a_missing_vertex_is_refused)
{
    PawlMeshBuilder builder = pawl_mesh_builder(NULL);
    pawl_mesh_add_triangle(&builder, 0, 1, 2);
    PawlError error = {0};
    assert_null(pawl_mesh_create(studio.scene, &builder, &error));
    assert_contains(error.message, "triangle 0 names vertex 0");
    pawl_mesh_builder_free(&builder);
}

/* Returns whether nothing was refused or left out. */
static bool draw_everything(PawlScene *scene)
{
    PawlScenery *scenery = pawl_scenery_create(scene, &wall, 1, NULL);
    PawlModel *model = pawl_model_load_or_stand_in(scene, "absent.obj");
    pawl_scene_begin(scene, &(PawlCamera){0}, NULL);
    pawl_scene_draw_scenery(scene, scenery);
    pawl_scene_add_light(
        scene, &(PawlSceneLight){.color = V(1, 1, 1), .intensity = 3, .casts_shadow = true});
    pawl_scene_draw_model(scene, model, pawl_transform_at(V(0, 0, -2)), NULL);
    pawl_scene_draw_billboard(scene, &(PawlBillboard){V(0, 0, -1), 1});
    pawl_scene_draw_decal(scene, &(PawlDecal){on_wall, V(0, 0, 1), 1});
    pawl_scene_draw_wire_box(scene, wall.bounds, V(1, 1, 1));
    pawl_scene_end(scene, 16, 9);
    bool whole = scenery && model && pawl_scene_stats(scene).dropped == 0;
    pawl_scenery_destroy(scenery);
    pawl_model_destroy(model);
    return whole;
}

TEST(any_allocation_may_fail_with_no_crash_or_leak)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlScene *scene = pawl_scene_create(&(PawlSceneDesc){.allocator = &counter.allocator}, NULL);
    int failures = 0;
    for (size_t nth = 1; counter.requests >= counter.fail_at; nth++) {
        counter.fail_at = counter.requests + nth;
        failures += !draw_everything(scene);
    }
    assert_true(failures > 20);
    pawl_scene_destroy(scene);
    assert_int_equal(counter.live, 0);
    assert_int_equal(pawl_window_gl_errors(studio.window), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_software_renderer_gets_low_quality),
        cmocka_unit_test(copies_of_a_mesh_are_one_call_each_with_its_own_tint),
        cmocka_unit_test(meshes_and_lights_behind_the_camera_or_a_wall_are_left_out),
        cmocka_unit_test(twenty_thousand_blocks_behind_a_wall_add_no_work),
        cmocka_unit_test(a_view_of_more_floor_than_the_lights_cache_holds_is_still_drawn_whole),
        cmocka_unit_test(a_mesh_of_a_few_pixels_still_shows_with_fewer_triangles),
        cmocka_unit_test(a_mirrored_copy_is_not_inside_out),
        cmocka_unit_test(picking_finds_the_nearest_triangle_and_not_its_box),
        cmocka_unit_test(a_view_model_follows_the_camera_and_is_never_hidden_by_the_world),
        cmocka_unit_test(glass_shows_what_is_behind_it),
        cmocka_unit_test(maps_from_png_and_jpeg_lie_upright_and_normals_are_green_up),
        cmocka_unit_test(an_absent_or_damaged_map_gets_one_warning_and_a_stand_in_with_detail),
        cmocka_unit_test(obj_and_gltf_models_keep_their_shape_and_colours),
        cmocka_unit_test(models_saved_with_a_byte_order_mark_load_the_same),
        cmocka_unit_test(a_model_that_cannot_be_loaded_gets_one_warning_and_a_stand_in),
        cmocka_unit_test(a_decal_stains_its_wall_and_stops_at_the_edge),
        cmocka_unit_test(a_contact_shadow_falls_on_the_floor_below),
        cmocka_unit_test(lines_are_faint_where_they_are_hidden),
        cmocka_unit_test(particles_fly_fall_and_end_and_the_oldest_make_room),
        cmocka_unit_test(a_particle_right_before_the_eye_does_not_hide_the_view),
        cmocka_unit_test(flashes_and_decals_pass_with_time),
        cmocka_unit_test(a_beam_is_as_bright_near_its_ends_as_in_the_middle_until_it_fades),
        cmocka_unit_test(a_lower_resolution_still_fills_the_window),
        cmocka_unit_test(a_mesh_that_names_a_missing_vertex_is_refused),
        cmocka_unit_test(any_allocation_may_fail_with_no_crash_or_leak),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
