/* Levels as they are drawn, with no genre's kinds. */
#include "studio.h"

#include <pawl/bridge.h>
#include <pawl/game.h>

#include <string.h>
#include <sys/stat.h>

#define FLOOR "{'at': [0, -0.5, 0], 'size': [40, 1, 40]}"
#define SPAWN "{'type': 'player_spawn'}"

typedef struct Fixture {
    PawlKinds *kinds;
    PawlLevel *level;
    PawlSim *sim;
    PawlLevelView *view;
} Fixture;

static Fixture fixture;
static int offered; /* entities, to the game's own drawing */

static bool draw_nothing_for_markers(void *user, const PawlView *entity, bool visible)
{
    (void)user, (void)visible;
    offered++;
    return entity->def && entity->def->name && strcmp(entity->def->name, "marker") == 0;
}

static void close_fixture(void)
{
    pawl_level_view_destroy(fixture.view);
    pawl_sim_destroy(fixture.sim);
    pawl_level_destroy(fixture.level);
    pawl_kinds_destroy(fixture.kinds);
    fixture = (Fixture){0};
}

static void open_file(const char *path)
{
    close_fixture();
    fixture.kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add_standard(fixture.kinds);
    pawl_kinds_add(fixture.kinds, &pawl_crate_kind);
    PawlKind lamp = pawl_light_fixture_kind("lamp", V(0.4f, 0.4f, 0.4f), PAWL_GLOW_STEADY);
    pawl_kinds_add(fixture.kinds, &lamp);
    pawl_kinds_add(fixture.kinds, &pawl_template_kind);
    fixture.level = pawl_level_load(path, NULL, NULL);
    assert_non_null(fixture.level);
    fixture.sim = pawl_sim_create(&(PawlSimDesc){fixture.level, fixture.kinds}, NULL);
    assert_non_null(fixture.sim);
    studio.warnings = 0;
    fixture.view = pawl_level_view_create(
        &(PawlLevelViewDesc){studio.scene, fixture.sim, path, draw_nothing_for_markers}, NULL);
    assert_non_null(fixture.view);
}

static void open_text(const char *name, const char *text)
{
    TestPath path = scratch_path(name);
    text = quoted(text);
    assert_true(pawl_file_write(path.text, text, strlen(text), NULL));
    open_file(path.text);
}

static void step(PawlInput input, int count)
{
    for (int i = 0; i < count; i++) {
        pawl_sim_step(fixture.sim, &input);
        pawl_level_view_step(fixture.view);
    }
}

static PawlVec3 eye(float fraction)
{
    return pawl_level_view_camera(fixture.view, 0, fraction).position;
}

static void shoot(void)
{
    studio.camera = pawl_level_view_camera(fixture.view, 0, 1);
    pawl_level_view_draw(fixture.view, &studio.camera, 1);
    studio_shoot();
}

static void activate(const char *name)
{
    PawlActivation activation = pawl_activation_by(fixture.sim, pawl_player(fixture.sim, 0));
    assert_int_equal(pawl_activate_named(fixture.sim, name, &activation), PAWL_ACTIVATED);
}

static bool stain_floor(float x, float z, float size)
{
    return pawl_level_view_stain(
        fixture.view,
        &(PawlStain){.from = V(x, 3, z), .way = V(0, -4, 0), .size = size, .mark = PAWL_MARK_DISC});
}

static bool is_stained(PawlVec3 point)
{
    shoot();
    return brightness_at(point) < brightness_at(V(-point.x, point.y, point.z)) / 2;
}

TEST(a_stain_lands_on_brushes_and_terrain_but_not_on_a_mover_or_in_the_air)
{
    open_text("level.json",
              "{'version': 2, 'ambientColor': [1, 1, 1],"
              " 'brushes': [{'at': [0, -0.5, 0], 'size': [20, 1, 8]}],"
              " 'terrains': [{'heights': ['00000000', '00000000'], 'at': [0, 0.5, -8],"
              " 'size': [20, 1, 8]}], 'entities': [" SPAWN ", {'type': 'door', 'at': [5, 0.5, 2],"
              " 'size': [2, 1, 2], 'travel': [0, 2, 0]}]}");
    assert_true(stain_floor(1.5f, -3, 1.5f));
    assert_true(stain_floor(3, -6, 3));
    assert_false(stain_floor(5, 2, 1));
    assert_false(stain_floor(30, 0, 1));
    assert_true(is_stained(V(1.5f, 0, -3)));
    assert_true(is_stained(V(3, 0, -6)));
}

TEST(stains_do_not_pile_up_and_the_oldest_makes_room)
{
    open_text("level.json",
              "{'ambientColor': [1, 1, 1], 'brushes': [" FLOOR "], 'entities': [" SPAWN "]}");
    assert_true(stain_floor(1.5f, -3, 1.5f));
    for (int i = 0; i < 10; i++) {
        stain_floor(3, -6, 3);
    }
    assert_int_equal(pawl_level_view_stain_count(fixture.view), 4);
    for (int i = 4; i < PAWL_MAX_STAINS; i++) {
        assert_true(stain_floor(0.01f * (float)i, 10, 0.01f));
    }
    assert_true(is_stained(V(1.5f, 0, -3)));
    assert_true(stain_floor(0, 5, 1));
    assert_false(is_stained(V(1.5f, 0, -3)));
    assert_true(is_stained(V(3, 0, -6)));
}

TEST(poses_are_blended_between_steps_but_not_across_a_teleport)
{
    open_text("level.json",
              "{'brushes': [" FLOOR "], 'entities': [" SPAWN ", {'type': 'platform', 'name': 'p',"
              "'at': [5, 1, 0], 'size': [1, 1, 1], 'travel': [9, 0, 0], 'speed': 6}]}");
    step((PawlInput){.move = {{0, 1}}, .look = {{0.01f, 0}}}, 30);
    assert_near(
        pawl_level_view_pose(fixture.view, pawl_entity_named(fixture.sim, "p"), 0.25f).position.x,
        5 + 2.925, 1e-3);
    assert_near(pawl_level_view_camera(fixture.view, 0, 0.5f).yaw, 0.295, 1e-4);
    assert_near(glms_vec3_distance(eye(0), eye(1)), 0.1, 0.005);
    PawlEntity player = pawl_player(fixture.sim, 0);
    assert_vec3_near(eye(1), pawl_entity_eye(fixture.sim, player), 1e-4);

    pawl_entity_teleport(fixture.sim, player, V(-10, 0, 10));
    step((PawlInput){0}, 1);
    assert_vec3_near(eye(0), V(-10, 1.6f, 10), 0.02);
    pawl_sim_restart(fixture.sim);
    pawl_level_view_snap(fixture.view);
    assert_vec3_near(eye(0), V(0, 1.6f, 0), 0.02);
}

static PawlRollback *remember_steps(const PawlInput *input, int count)
{
    PawlStepper stepper = pawl_sim_stepper(fixture.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, 64, NULL);
    for (int i = 0; i < count; i++) {
        pawl_rollback_step(rollback, input);
        pawl_level_view_step(fixture.view);
    }
    return rollback;
}

static PawlVec3 true_eye(void)
{
    return pawl_entity_eye(fixture.sim, pawl_player(fixture.sim, 0));
}

/* Stands still for `steps`, and then learns that it walked for all but the last ten. */
static void be_corrected(int steps)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN "]}");
    PawlRollback *rollback = remember_steps(&(PawlInput){0}, steps);
    for (int i = 0; i < steps - 10; i++) {
        pawl_rollback_set_input(rollback, (uint64_t)i, 0, &(PawlInput){.move.y = 1}, NULL);
    }
    pawl_rollback_resimulate(rollback);
    pawl_rollback_destroy(rollback);
    pawl_level_view_correct(fixture.view);
}

TEST(a_correction_is_eased_in_unless_it_is_large)
{
    be_corrected(25);
    assert_true(true_eye().z < -1);
    assert_near(eye(0.5f).z, 0, 1e-4);
    step((PawlInput){0}, 1);
    assert_true(eye(1).z > true_eye().z / 3);
    step((PawlInput){0}, 20);
    assert_near(eye(1).z, true_eye().z, 0.05);
    be_corrected(60);
    assert_near(eye(1).z, true_eye().z, 1e-4);
}

TEST(only_the_sound_of_an_event_that_a_rollback_undoes_is_stopped)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN "]}");
    PawlAudio *audio = pawl_audio_create(&(PawlAudioDesc){.loopback = true}, NULL);
    static const char wav[] = "RIFF(\0\0\0WAVEfmt \20\0\0\0\1\0\1\0@\37\0\0\200>\0\0\2\0\20\0"
                              "data\4\0\0\0\0@\0@";
    TestPath path = scratch_path("hum.wav");
    assert_true(pawl_file_write(path.text, wav, sizeof wav - 1, NULL));
    assert_true(pawl_audio_load(audio, "hum", path.text, NULL));
    PawlVoice undone = pawl_audio_play_with(audio, "hum", &(PawlPlayDesc){.loop = true});
    PawlVoice other = pawl_audio_play_with(audio, "hum", &(PawlPlayDesc){.loop = true});

    PawlEventSounds sounds = {0};
    PawlInput jump = {0};
    pawl_input_hold(&jump, PAWL_ACTION_BIT(PAWL_ACTION_JUMP));
    step((PawlInput){0}, 5);
    PawlRollback *rollback = remember_steps(&jump, 1);
    PAWL_EACH_EVENT (jumped, fixture.sim, pawl_jumped_event) {
        pawl_event_sounds_tie(&sounds, &pawl_jumped_event, jumped, undone);
    }
    pawl_event_sounds_tie(&sounds, &pawl_jumped_event, &(PawlEvent){0}, other);
    pawl_rollback_correct(rollback, 0, 0, &(PawlInput){0}, NULL);
    for (int i = 0; i <= PAWL_EVENT_MAX_SHIFT; i++) {
        pawl_rollback_step(rollback, &(PawlInput){0});
        pawl_event_sounds_stop_cancelled(&sounds, fixture.sim, audio);
    }
    assert_false(pawl_audio_is_playing(audio, undone));
    assert_true(pawl_audio_is_playing(audio, other));
    pawl_rollback_destroy(rollback);
    pawl_audio_destroy(audio);
}

/* The most that the eye rises or falls in one step. */
static float worst_jolt(PawlInput input, int steps)
{
    float worst = 0;
    for (int i = 0; i < steps; i++) {
        float before = eye(1).y;
        step(input, 1);
        assert_near(eye(0).y, before, 1e-4);
        worst = pawl_max(worst, fabsf(eye(1).y - before));
    }
    return worst;
}

TEST(the_eye_glides_up_stairs_and_into_a_crouch)
{
    open_text("level.json",
              "{'brushes': [" FLOOR ", {'at': [0, 0.175, -10], 'size': [4, 0.35, 18]},"
              "{'at': [0, 0.525, -11], 'size': [4, 0.35, 16]}], 'entities': [" SPAWN "]}");
    assert_true(worst_jolt((PawlInput){.move = {{0, 1}}}, 90) < 0.1f);
    assert_near(eye(1).y, 2.3, 0.01);
    assert_true(worst_jolt((PawlInput){.held = PAWL_ACTION_BIT(PAWL_ACTION_CROUCH)}, 40) < 0.2f);
    assert_near(eye(1).y, 0.7 + 1.6 * 1.1 / 1.8, 0.01);
}

TEST(brushes_and_ramps_are_drawn_where_they_collide)
{
    static const char *const ramps[] = {"+x", "-x", "+z", "-z"};
    for (size_t i = 0; i < PAWL_COUNT(ramps); i++) {
        char text[256];
        pawl_format(text, sizeof text,
                    "{'brushes': [" FLOOR ", {'at': [0, 1, -6], 'size': [4, 2, 4], 'ramp': '%s'}],"
                    "'entities': [" SPAWN "]}",
                    ramps[i]);
        open_text("level.json", text);
        shoot();
        PawlPick pick;
        PawlHit hit;
        assert_true(pawl_scene_pick(studio.scene, V(1, 5, -5.5f), V(0, -1, 0), &pick));
        assert_true(pawl_physics_ray(pawl_sim_physics(fixture.sim), V(1, 5, -5.5f), V(0, -9, 0),
                                     NULL, &hit));
        assert_vec3_near(pick.point, hit.position, 0.005);
        assert_vec3_near(pick.normal, hit.normal, 0.001);
    }
}

TEST(a_turning_box_is_drawn_where_it_collides_and_turns_its_riders_view_smoothly)
{
    open_text(
        "level.json",
        "{'version': 2, 'brushes': [" FLOOR "], 'entities': ["
        "{'type': 'player_spawn', 'at': [0, 0.5, 0]},"
        "{'type': 'turntable', 'at': [0, 0.25, 0], 'size': [1.5, 0.5, 12], 'turnSpeed': 0.6}]}");
    step((PawlInput){0}, 80);
    float before = pawl_level_view_camera(fixture.view, 0, 0).yaw;
    assert_near(pawl_level_view_camera(fixture.view, 0, 0.5f).yaw - before, 0.005, 1e-4);
    shoot();
    PawlPick pick;
    PawlHit hit;
    assert_true(pawl_scene_pick(studio.scene, V(0, 0.3f, -4), V(-1, 0, 0), &pick));
    assert_true(
        pawl_physics_ray(pawl_sim_physics(fixture.sim), V(0, 0.3f, -4), V(-9, 0, 0), NULL, &hit));
    assert_vec3_near(pick.point, hit.position, 0.005);
}

static void draw_from(PawlCamera camera)
{
    pawl_level_view_draw(fixture.view, &camera, 1);
}

TEST(a_level_is_drawn_from_two_cameras_in_one_frame)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN
                            ", {'type': 'crate', 'at': [0, 0.5, -3], 'glow': 1}]}");
    const PawlCamera cameras[] = {pawl_level_view_camera(fixture.view, 0, 1),
                                  pawl_camera_looking_at(V(3, 2, 1), V(0, 1, -1))};
    enum { HALF = STUDIO_WIDTH / 2 };
    for (int side = 0; side < 2; side++) {
        draw_from(cameras[side]);
        pawl_scene_end_in_rect(studio.scene, studio.window,
                               pawl_rect(side * HALF, 0, HALF, STUDIO_HEIGHT));
    }
    PawlImage split;
    assert_true(pawl_window_read_pixels(studio.window, &split, NULL));
    assert_memory_not_equal(pawl_image_pixel(&split, 0, STUDIO_HEIGHT / 2),
                            pawl_image_pixel(&split, HALF, STUDIO_HEIGHT / 2), 4 * HALF);
    for (int side = 0; side < 2; side++) {
        draw_from(cameras[side]);
        pawl_scene_end(studio.scene, HALF, STUDIO_HEIGHT);
        studio_read_window();
        for (int y = 0; y < STUDIO_HEIGHT; y++) {
            assert_memory_equal(pawl_image_pixel(&studio.picture, 0, y),
                                pawl_image_pixel(&split, side * HALF, y), 4 * HALF);
        }
    }
    pawl_image_free(&split);
}

TEST(a_door_is_drawn_in_its_material_and_its_keys_colour_and_a_taken_key_goes)
{
    open_text(
        "level.json",
        "{'materials': {'green': {'baseColor': [0, 0.6, 0]}}, 'brushes': [" FLOOR
        "], 'entities': [" SPAWN ","
        "{'type': 'door', 'name': 'd', 'at': [0, 1.6, -2.5], 'size': [2, 3.2, 0.2], 'travel': [0, "
        "9, 0], 'speed': 30,"
        "'material': 'green', 'key': 'red'}, {'type': 'key', 'color': 'red', 'at': [3, 1, -3]}]}");
    shoot();
    assert_true(color_at(V(0.7f, 2.4f, -2.4f)).y > color_at(V(0.7f, 2.4f, -2.4f)).x + 60);
    assert_true(color_at(V(0.7f, 1.6f, -2.4f)).x > color_at(V(0.7f, 1.6f, -2.4f)).y + 60);
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 3);
    assert_non_null(pawl_level_view_material(fixture.view, "green"));
    assert_null(pawl_level_view_material(fixture.view, "blue"));
    *pawl_level_view_atmosphere(fixture.view) =
        (PawlAtmosphere){.fog_color = V(0, 0, 1), .fog_density = 9};
    shoot();
    assert_true(color_at(V(0.7f, 2.4f, -2.4f)).z > color_at(V(0.7f, 2.4f, -2.4f)).y + 60);
    PawlEntity player = pawl_player(fixture.sim, 0);
    pawl_entity_teleport(fixture.sim, player, V(3, 0, -3));
    step((PawlInput){0}, 2);
    pawl_entity_teleport(fixture.sim, player, V(0, 0, 0));
    activate("d");
    step((PawlInput){0}, 30);
    shoot();
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 0);
}

TEST(a_spawned_entity_is_drawn_as_its_template_even_if_a_restore_reuses_its_handle)
{
    open_text(
        "level.json",
        "{'materials': {'green': {'baseColor': [0, 0.6, 0]}, 'red': {'baseColor': [0.6, 0, 0]}},"
        "'brushes': [" FLOOR "], 'entities': [" SPAWN ","
        "{'type': 'template', 'name': 'hedge', 'kind': 'door', 'properties':"
        " {'size': [2, 3.2, 0.2], 'travel': [0, 9, 0], 'material': 'green'}},"
        "{'type': 'template', 'name': 'wall', 'kind': 'door', 'properties':"
        " {'size': [2, 3.2, 0.2], 'travel': [0, 9, 0], 'material': 'red'}}]}");
    PawlVec3 face = V(0.7f, 2.4f, -2.4f);
    PawlEntity hedge = pawl_spawn(fixture.sim, "hedge", V(0, 1.6f, -2.5f), 0);
    step((PawlInput){0}, 1);
    shoot();
    assert_true(color_at(face).y > color_at(face).x + 60);
    pawl_sim_restart(fixture.sim);
    assert_true(pawl_entity_equal(pawl_spawn(fixture.sim, "wall", V(0, 1.6f, -2.5f), 0), hedge));
    step((PawlInput){0}, 1);
    shoot();
    assert_true(color_at(face).x > color_at(face).y + 60);
}

TEST(a_lamp_that_is_switched_off_takes_its_light_with_it)
{
    open_text("level.json",
              "{'brushes': [" FLOOR
              "], 'lights': [{'name': 'l', 'at': [0, 2, -4], 'intensity': 8, 'range': 9}],"
              "'entities': [" SPAWN
              ", {'type': 'lamp', 'name': 'lamp', 'light': 'l', 'at': [0, 2, -4]}]}");
    shoot();
    float floor = brightness_at(V(1, 0, -4));
    assert_true(brightness_at(V(0, 2, -4)) > 200);
    activate("lamp");
    shoot();
    assert_true(brightness_at(V(1, 0, -4)) < floor - 60);
    assert_true(brightness_at(V(0, 2, -4)) < 80);
}

TEST(a_body_is_drawn_in_its_shape_and_again_when_it_is_replaced)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN "]}");
    const PawlVec3 middle = V(0, 1.6f, -4);
    const PawlVec3 corner = V(0.92f, 2.52f, -4);
    const PawlVec3 top = V(0, 3, -4);
    shoot();
    const PawlVec3 bare[] = {color_at(middle), color_at(corner), color_at(top)};
    const struct {
        PawlShape shape;
        bool covers_corner, covers_top;
    } bodies[] = {
        {.shape = pawl_shape_box(V(2, 2, 2)), .covers_corner = true, .covers_top = false},
        {.shape = pawl_shape_sphere(1), .covers_corner = false, .covers_top = false},
        {.shape = pawl_shape_capsule(0.5f, 3.2f), .covers_corner = false, .covers_top = true},
    };
    PawlEntity entity = pawl_entity_create(fixture.sim);
    for (size_t i = 0; i < PAWL_COUNT(bodies); i++) {
        PawlBodyDesc desc = pawl_body_desc(bodies[i].shape, middle);
        desc.gravity = 0;
        pawl_entity_add_body(fixture.sim, entity, &desc);
        step((PawlInput){0}, 2);
        shoot();
        assert_true(glms_vec3_distance(color_at(middle), bare[0]) > 20);
        assert_int_equal(glms_vec3_distance(color_at(corner), bare[1]) > 20,
                         bodies[i].covers_corner);
        assert_int_equal(glms_vec3_distance(color_at(top), bare[2]) > 20, bodies[i].covers_top);
    }
}

TEST(the_game_may_draw_any_entity_itself)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN
                            ", {'type': 'crate', 'at': [-1, 0, -4]},"
                            "{'type': 'crate', 'name': 'marker', 'at': [1, 0, -4]}]}");
    offered = 0;
    shoot();
    assert_int_equal(offered, 4);
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 1);
}

TEST(files_are_found_beside_the_level_and_up_to_two_folders_above)
{
    assert_int_equal(mkdir(scratch_path("a").text, 0700) + mkdir(scratch_path("a/b").text, 0700),
                     0);
    PawlImage red = {1, 1, (uint8_t[]){255, 0, 0, 255}};
    assert_true(pawl_image_save(&red, scratch_path("a/red.png").text, NULL));
    static const char *const names[] = {"../red.png", "red.png", "a/red.png"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        char text[256];
        pawl_format(text, sizeof text,
                    "{'materials': {'default': {'albedo': '%s'}}, 'brushes': [" FLOOR
                    "], 'entities': [" SPAWN "]}",
                    names[i]);
        open_text("a/b/level.json", text);
        shoot();
        assert_int_equal(studio.warnings, 0);
        assert_true(color_at(V(0, 0, -4)).x > color_at(V(0, 0, -4)).y + 80);
    }
}

TEST(things_whose_model_is_absent_are_still_drawn_with_one_warning)
{
    open_text("level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN ","
                            "{'type': 'key', 'color': 'a', 'at': [1, 1, -3], 'model': 'k.glb'},"
                            "{'type': 'key', 'color': 'b', 'at': [-1, 1, -3], 'model': 'k.glb'}]}");
    shoot();
    shoot();
    assert_int_equal(studio.warnings, 1);
    assert_int_equal(pawl_scene_stats(studio.scene).meshes, 2);
}

TEST(a_model_is_fitted_to_its_entitys_box)
{
    if (!pawl_models_supported()) {
        skip();
    }
    char text[1400];
    pawl_format(text, sizeof text,
                "{'brushes': [" FLOOR "], 'entities': [" SPAWN
                ", {'type': 'crate', 'at': [0, 0, -4],"
                "'size': [1, 1, 1], 'model': '%s'}]}",
                source_path("tests/render/scene/data/sign.obj").text);
    open_text("level.json", text);
    shoot();
    PawlPick pick;
    assert_true(pawl_scene_pick(studio.scene, V(0.45f, 0.95f, 0), V(0, 0, -1), &pick));
    assert_near(pick.distance, 4, 1e-3);
    assert_false(pawl_scene_pick(studio.scene, V(0.55f, 0.95f, 0), V(0, 0, -1), &pick));
}

/* tests/model/arm.gltf, 2 m high about the origin, after `steps`. */
static bool arm_reaches(int version, const char *more, int steps, PawlVec3 point)
{
    char text[1400];
    pawl_format(text, sizeof text,
                "{'version': %d, 'brushes': [" FLOOR "], 'entities': [" SPAWN
                ", {'type': 'lamp', 'at': [0, 1, -4], 'size': [2, 2, 2], 'model': '%s'%s}]}",
                version, source_path("tests/model/arm.gltf").text, more);
    open_text("level.json", text);
    step((PawlInput){0}, steps);
    shoot();
    return pawl_scene_pick(studio.scene, point, V(0, 0, -1), &(PawlPick){0});
}

TEST(a_model_repeats_its_first_clip_or_the_named_one_by_the_games_clock)
{
    const PawlVec3 bent = V(0.8f, 1.1f, 0);
    assert_true(arm_reaches(2, "", 118, bent));
    assert_false(arm_reaches(2, "", 65, bent));
    assert_false(arm_reaches(2, ", 'animation': 'none'", 58, bent));
    assert_true(arm_reaches(2, ", 'animation': 'swell'", 58, V(-0.6f, 1, 0)));
}

TEST(a_model_stays_still_in_a_level_of_version_1)
{
    assert_false(arm_reaches(1, ", 'animation': 'bend'", 58, V(0.8f, 1.1f, 0)));
}

TEST(a_model_of_a_peers_level_opens_nothing_outside_the_assets)
{
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const char *text = quoted(
        "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36, 'uri': '../outside.bin'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': [{'bufferView': 0,"
        "'type': 'VEC3', 'componentType': 5126, 'count': 3}], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]}");
    TestPath assets = scratch_path("assets");
    assert_true(pawl_path_create_folder(assets.text, NULL));
    assert_true(pawl_file_write(scratch_path("assets/a.gltf").text, text, strlen(text), NULL));
    assert_true(pawl_file_write(scratch_path("outside.bin").text, corners, sizeof corners, NULL));
    open_text("assets/level.json", "{'brushes': [" FLOOR "], 'entities': [" SPAWN ","
                                   "{'type': 'lamp', 'at': [0, 1, -3], 'model': 'a.gltf'}]}");
    shoot();
    assert_int_equal(studio.warnings, 0);

    pawl_level_view_destroy(fixture.view);
    fixture.level->from_peer = true;
    fixture.view = pawl_level_view_create(&(PawlLevelViewDesc){.scene = studio.scene,
                                                               .sim = fixture.sim,
                                                               .fallback_folder = assets.text},
                                          NULL);
    shoot();
    assert_contains(studio.warning, "confined");
}

/* Pixels in which one channel is far above another. */
static int count_pixels(int high, int low)
{
    int count = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        count += studio.picture.pixels[4 * i + high] > studio.picture.pixels[4 * i + low] + 100;
    }
    return count;
}

TEST(colliders_and_navigation_are_drawn_on_request_and_only_nearby)
{
    open_text("level.json",
              "{'brushes': [{'at': [0, -0.5, -4], 'size': [6, 1, 10]}], 'entities': [" SPAWN ","
              "{'type': 'trigger', 'at': [0, 1, -5], 'size': [2, 2, 2], 'target': 'x'}]}");
    PawlNavClass body = pawl_nav_class(0.35f, 1.8f);
    PawlNav *nav = pawl_nav_bake(
        &(PawlNavDesc){fixture.level->brushes, 1, .classes = &body, .class_count = 1}, NULL);
    studio.camera = pawl_camera_looking_at(V(0, 6, 3), V(0, 0, -4));
    for (int near = 0; near < 2; near++) {
        PawlVec3 centre = V(near ? 0 : 100, 0, 0);
        pawl_scene_begin(studio.scene, &studio.camera, NULL);
        pawl_draw_colliders(studio.scene, fixture.sim, centre, 10);
        studio_shoot();
        assert_int_equal(count_pixels(0, 2) > 20, near);
        pawl_scene_begin(studio.scene, &studio.camera, NULL);
        pawl_draw_navigation(studio.scene, nav, 0, centre, 10);
        studio_shoot();
        assert_int_equal(count_pixels(0, 2) + count_pixels(2, 0) > 20, near);
    }
    pawl_nav_destroy(nav);
}

#define RED_AND_LIT                                                                                \
    "'version': 2, 'leastLight': [1, 1, 1], 'materials': {'red': {'baseColor': [1, 0, 0, 1]}},"

static bool is_red_at(PawlVec3 point)
{
    return color_at(point).x > color_at(point).y + 100;
}

TEST(a_door_of_brushes_is_drawn_where_it_has_slid_or_turned_to)
{
    const char *moves[] = {"'travel': [3, 0, 0]", "'turn': 3.14159, 'pivot': [1.5, 1.5, -5]"};
    for (size_t i = 0; i < PAWL_COUNT(moves); i++) {
        char text[700];
        pawl_format(text, sizeof text,
                    "{" RED_AND_LIT "'brushes': [" FLOOR "], 'entities': [" SPAWN ","
                    "{'type': 'door', 'name': 'd', 'wait': 0, %s, 'brushes': ["
                    "{'at': [0, 1, -5], 'size': [1, 1, 0.2], 'material': 'red'},"
                    "{'at': [0, 2.5, -5], 'size': [1, 0.5, 0.2], 'material': 'red'}]}]}",
                    moves[i]);
        open_text("level.json", text);
        shoot();
        assert_true(is_red_at(V(0, 1, -5)));
        assert_false(is_red_at(V(0, 1.9f, -5)));
        activate("d");
        step((PawlInput){0}, 300);
        shoot();
        assert_false(is_red_at(V(0, 1, -5)));
        assert_true(is_red_at(V(3, 1, -5)));
        assert_true(is_red_at(V(3, 2.5f, -5)));
    }
}

TEST(a_materials_shading_counts_on_brushes_and_on_entities)
{
    open_text("level.json",
              "{'version': 2, 'materials': {'m': {'shading': 'normals'}}, 'brushes': [" FLOOR ","
              "{'at': [-2, 1, -5], 'size': [2, 2, 2], 'material': 'm'}], 'entities': [" SPAWN ","
              "{'type': 'crate', 'at': [2, 1, -5], 'size': [2, 2, 2], 'material': 'm'}]}");
    shoot();
    assert_vec3_near(color_at(V(-2, 1, -4)), V(128, 128, 255), 2);
    assert_vec3_near(color_at(V(2, 1, -4)), V(128, 128, 255), 2);
}

TEST(volumes_and_unseen_brushes_are_not_drawn_but_a_liquid_is)
{
    open_text(
        "level.json",
        "{" RED_AND_LIT "'brushes': [" FLOOR ","
        "{'at': [-3, 1, -5], 'size': [1, 1, 1], 'material': 'red', 'unseen': true}],"
        "'entities': [" SPAWN ", {'type': 'trigger', 'target': 'x', 'brushes': ["
        "{'at': [-1, 1, -5], 'size': [1, 1, 1], 'material': 'red'}]},"
        "{'type': 'exit', 'brushes': [{'at': [1, 1, -5], 'size': [1, 1, 1], 'material': 'red'}]},"
        "{'type': 'liquid', 'brushes': [{'at': [3, 1, -5], 'size': [1, 1, 1], 'material': "
        "'red'}]}]}");
    shoot();
    for (int x = -3; x <= 3; x += 2) {
        assert_int_equal(is_red_at(V(x, 1, -5)), x == 3);
    }
}

TEST(a_liquid_that_is_removed_is_no_longer_drawn)
{
    open_text("level.json", "{" RED_AND_LIT "'brushes': [" FLOOR "], 'entities': [" SPAWN
                            ", {'type': 'relay', 'name': 'plug', 'remove': 'pool'},"
                            "{'type': 'liquid', 'name': 'pool', 'brushes': ["
                            "{'at': [0, 1, -5], 'size': [1, 1, 1], 'material': 'red'}]}]}");
    shoot();
    assert_true(is_red_at(V(0, 1, -5)));
    activate("plug");
    step((PawlInput){0}, 2);
    shoot();
    assert_false(is_red_at(V(0, 1, -5)));
}

TEST(a_maps_light_follows_its_switch_and_its_style_and_leaves_no_room_black)
{
    open_text("level.json",
              "{'version': 2, 'brushes': [" FLOOR "], 'lights': ["
              "{'name': 'lamp', 'at': [-3, 1, -5], 'falloff': 'linear', 'falloffDistance': 3, "
              "'intensity': 1},"
              "{'style': 4, 'at': [3, 1, -5], 'falloff': 'linear', 'falloffDistance': 3, "
              "'intensity': 1}],"
              "'entities': [" SPAWN ", {'type': 'light_switch', 'name': 's', 'light': 'lamp'}]}");
    shoot();
    float dark = brightness_at(V(0, 0, -9));
    assert_true(dark > 40);
    assert_true(brightness_at(V(-3, 0, -5)) > dark + 30);
    assert_near(brightness_at(V(3, 0, -5)), dark, 8);
    activate("s");
    step((PawlInput){0}, 6);
    shoot();
    assert_near(brightness_at(V(-3, 0, -5)), dark, 8);
    assert_true(brightness_at(V(3, 0, -5)) > dark + 30);
}

TEST(a_level_that_gives_its_ambient_light_can_be_dark)
{
    open_text("level.json", "{'version': 2, 'ambientColor': [0.01, 0.01, 0.01],"
                            "'brushes': [" FLOOR "], 'entities': [" SPAWN "], 'lights': ["
                            "{'at': [-3, 1, -5], 'falloff': 'linear', 'falloffDistance': 3}]}");
    shoot();
    assert_true(brightness_at(V(0, 0, -9)) < 20);
    assert_true(brightness_at(V(-3, 0, -5)) > 40);
}

TEST(the_overlay_draws_the_edges_of_a_cut_brush_and_not_its_box)
{
    open_text("level.json", "{'version': 2, 'entities': [" SPAWN "], 'brushes': [{'at': [0, 0, -5],"
                            "'size': [4, 4, 0.02], 'planes': [{'normal': [1, 1, 0]}]}]}");
    studio.camera = (PawlCamera){0};
    pawl_scene_begin(studio.scene, &studio.camera, NULL);
    pawl_draw_colliders(studio.scene, fixture.sim, V(0, 0, -5), 3);
    studio_shoot();
    float slope = 0;
    float top = 0;
    for (int i = -4; i <= 4; i++) {
        slope = pawl_max(slope, brightness_at(V(1, -1 + 0.05f * i, -5)));
        top = pawl_max(top, brightness_at(V(1, 2 + 0.05f * i, -5)));
    }
    assert_true(slope > 100);
    assert_true(top < 5);
}

TEST(the_real_crypt_is_neither_dark_nor_blank_and_warns_once_for_each_absent_file)
{
    open_file(reference_path("levels/samples/lower_crypt.json").text);
    shoot();
    assert_int_equal(studio.warnings, 6 * 3 + 1);
    int total = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        total += studio.picture.pixels[4 * i + 1];
    }
    assert_in_range(total / (STUDIO_WIDTH * STUDIO_HEIGHT), 45, 130);
}

static int close_all(void **state)
{
    close_fixture();
    return studio_close(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_are_blended_between_steps_but_not_across_a_teleport),
        cmocka_unit_test(a_correction_is_eased_in_unless_it_is_large),
        cmocka_unit_test(only_the_sound_of_an_event_that_a_rollback_undoes_is_stopped),
        cmocka_unit_test(the_eye_glides_up_stairs_and_into_a_crouch),
        cmocka_unit_test(brushes_and_ramps_are_drawn_where_they_collide),
        cmocka_unit_test(
            a_turning_box_is_drawn_where_it_collides_and_turns_its_riders_view_smoothly),
        cmocka_unit_test(a_level_is_drawn_from_two_cameras_in_one_frame),
        cmocka_unit_test(a_door_is_drawn_in_its_material_and_its_keys_colour_and_a_taken_key_goes),
        cmocka_unit_test(
            a_spawned_entity_is_drawn_as_its_template_even_if_a_restore_reuses_its_handle),
        cmocka_unit_test(a_lamp_that_is_switched_off_takes_its_light_with_it),
        cmocka_unit_test(a_body_is_drawn_in_its_shape_and_again_when_it_is_replaced),
        cmocka_unit_test(a_stain_lands_on_brushes_and_terrain_but_not_on_a_mover_or_in_the_air),
        cmocka_unit_test(stains_do_not_pile_up_and_the_oldest_makes_room),
        cmocka_unit_test(the_game_may_draw_any_entity_itself),
        cmocka_unit_test(files_are_found_beside_the_level_and_up_to_two_folders_above),
        cmocka_unit_test(things_whose_model_is_absent_are_still_drawn_with_one_warning),
        cmocka_unit_test(a_model_is_fitted_to_its_entitys_box),
        cmocka_unit_test(a_model_repeats_its_first_clip_or_the_named_one_by_the_games_clock),
        cmocka_unit_test(a_model_stays_still_in_a_level_of_version_1),
        cmocka_unit_test(a_model_of_a_peers_level_opens_nothing_outside_the_assets),
        cmocka_unit_test(colliders_and_navigation_are_drawn_on_request_and_only_nearby),
        cmocka_unit_test(a_door_of_brushes_is_drawn_where_it_has_slid_or_turned_to),
        cmocka_unit_test(a_liquid_that_is_removed_is_no_longer_drawn),
        cmocka_unit_test(a_materials_shading_counts_on_brushes_and_on_entities),
        cmocka_unit_test(volumes_and_unseen_brushes_are_not_drawn_but_a_liquid_is),
        cmocka_unit_test(a_maps_light_follows_its_switch_and_its_style_and_leaves_no_room_black),
        cmocka_unit_test(a_level_that_gives_its_ambient_light_can_be_dark),
        cmocka_unit_test(the_overlay_draws_the_edges_of_a_cut_brush_and_not_its_box),
        cmocka_unit_test(
            the_real_crypt_is_neither_dark_nor_blank_and_warns_once_for_each_absent_file),
    };
    return cmocka_run_group_tests(tests, studio_open, close_all);
}
