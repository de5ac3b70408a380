/* Posed models in a scene, judged by the picture. tests/model/arm.gltf describes itself. */
#include "gltf_files.h"
#include "studio.h"

#define UPRIGHT V(0, 1.8f, 0) /* on the forearm at rest */
#define BENT V(0.8f, 1, 0)    /* and at the end of "bend" */

static PawlModel *arm;

static PawlModel *load(TestPath path)
{
    PawlError error = {0};
    PawlModel *model = pawl_model_load(studio.scene, path.text, &error);
    assert_string_equal(error.message, "");
    return model;
}

static PawlModelPose end_of(const char *clip)
{
    arm = arm ? arm : load(source_path("tests/model/arm.gltf"));
    PawlModelPose pose = {0};
    assert_true(!clip || pawl_model_play(arm, &pose, clip, 1, 1));
    return pose;
}

static void begin_at(PawlVec3 eye, float ambient)
{
    studio.camera = (PawlCamera){.position = eye};
    pawl_scene_begin(studio.scene, &studio.camera,
                     &(PawlAtmosphere){.ambient = glms_vec3_fill(ambient)});
}

static void begin(void)
{
    begin_at(V(0, 1, 3), 0.5f);
}

static void draw_arm(const char *clip, PawlVec3 place)
{
    PawlModelPose pose = end_of(clip);
    pawl_scene_draw_posed_model(studio.scene, arm, pawl_transform_at(place), &pose,
                                &(PawlLook){.id = 7});
}

static void shoot_arm(const char *clip)
{
    begin();
    draw_arm(clip, V(0, 0, 0));
    studio_shoot();
}

static bool shows_red(PawlVec3 point)
{
    return color_at(point).x > color_at(point).y + 60;
}

static bool is_picked(PawlVec3 point)
{
    PawlPick pick;
    return pawl_scene_pick(studio.scene, V(point.x, point.y, 3), V(0, 0, -1), &pick) &&
           pick.id == 7;
}

static void add_sun(PawlVec3 direction)
{
    pawl_scene_add_light(studio.scene, &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                                         .direction = direction,
                                                         .color = V(1, 1, 1),
                                                         .intensity = 2,
                                                         .casts_shadow = true});
}

TEST(a_skin_is_drawn_where_its_joints_are)
{
    shoot_arm(NULL);
    assert_true(shows_red(UPRIGHT));
    assert_false(shows_red(BENT));
    shoot_arm("bend");
    assert_false(shows_red(UPRIGHT));
    assert_true(shows_red(BENT));
}

TEST(a_morph_is_drawn_and_picked)
{
    shoot_arm("swell");
    assert_true(shows_red(V(0.6f, 0.5f, 0)));
    assert_true(is_picked(V(0.74f, 0.5f, 0)));
    assert_false(is_picked(V(0.76f, 0.5f, 0)));
}

TEST(picking_follows_the_pose)
{
    shoot_arm("bend");
    assert_true(is_picked(BENT));
    assert_false(is_picked(UPRIGHT));
}

TEST(differently_posed_instances_are_one_draw_call)
{
    shoot_arm(NULL);
    uint32_t calls = pawl_scene_stats(studio.scene).draw_calls;
    begin();
    for (int i = 0; i < 400; i++) { /* more than one row of the poses' texture */
        draw_arm(NULL, V(-1, 0, 0));
    }
    draw_arm("bend", V(0, 0, 0));
    studio_shoot();
    assert_int_equal(pawl_scene_stats(studio.scene).draw_calls, calls);
    assert_true(shows_red(V(-1, 1.8f, 0)));
    assert_true(shows_red(BENT));
}

static uint32_t meshes_seen(const char *clip, PawlVec3 eye)
{
    begin_at(eye, 0.5f);
    draw_arm(clip, V(0, 0, 0));
    studio_shoot();
    return pawl_scene_stats(studio.scene).meshes;
}

TEST(culling_follows_the_pose)
{
    assert_int_equal(meshes_seen(NULL, V(0.7f, 1, 0.2f)), 0);
    assert_int_equal(meshes_seen("bend", V(0.7f, 1, 0.2f)), 1);
    assert_int_equal(meshes_seen("swell", V(0.7f, 1, 0.2f)), 1);
}

TEST(a_skin_whose_joints_are_mirrored_still_shows_its_front)
{
    shoot_arm("flip");
    assert_true(shows_red(UPRIGHT));
}

TEST(normals_turn_with_the_joints)
{
    float reds[2];
    for (int turned = 0; turned < 2; turned++) {
        begin_at(V(0, 1, 2), 0);
        add_sun(V(-1, 0, 0));
        draw_arm(turned ? "turn" : NULL, V(0, 0, 0));
        studio_shoot();
        reds[turned] = color_at(V(0, 1, 0)).x;
    }
    assert_true(reds[1] > reds[0] + 50);
}

/* The sun is ahead and to the left, and a wall 1 m behind the arm catches its shadow. */
static float light_behind_bent_forearm(const char *clip)
{
    begin_at(V(1, 1, 3), 0.02f);
    add_sun(V(2, 0, -1));
    pawl_scene_draw_mesh(studio.scene, studio.cube,
                         pawl_transform_stretch(pawl_transform_at(V(0, 0, -1.5f)), V(20, 20, 1)),
                         NULL);
    draw_arm(clip, V(0, 0, 0));
    studio_shoot();
    return brightness_at(V(2.7f, 1, -1));
}

TEST(a_shadow_follows_the_pose_and_is_kept_while_that_stays)
{
    assert_true(pawl_scene_set_quality(studio.scene, PAWL_QUALITY_MEDIUM, NULL));
    float lit = light_behind_bent_forearm(NULL);
    assert_true(light_behind_bent_forearm("bend") < lit - 50);
    light_behind_bent_forearm("bend");
    assert_int_equal(pawl_scene_stats(studio.scene).shadow_views, 0);
    assert_true(pawl_scene_set_quality(studio.scene, PAWL_QUALITY_LOW, NULL));
}

TEST(a_thing_can_be_put_at_a_joint)
{
    PawlModelPose pose = end_of("bend");
    PawlTransform hand = pawl_model_joint(arm, pawl_transform_at(V(5, 0, 0)), &pose, "hand");
    assert_vec3_near(hand.origin, V(6, 1, 0), 1e-6);
    assert_vec3_near(hand.y, V(1, 0, 0), 1e-6);
}

TEST(a_looped_clip_starts_again)
{
    PawlModelPose pose = end_of(NULL);
    assert_true(pawl_model_loop(arm, &pose, "bend", -2.5f, 1));
    assert_near(pose.moments[0].seconds, 0.5, 0);
    assert_false(pawl_model_loop(arm, &pose, "fly", 0, 1));
}

/* Each vertex is shared by eight joints, of which only the last is away from the origin. */
TEST(the_shader_uses_more_than_four_weights)
{
    GltfWriter file = {0};
    GLTF_FLOATS(&file, "VEC3", -0.5f, 0.5f, 0, 0.5f, 0.5f, 0, 0, 1.5f, 0);
    GLTF_NUMBERS(&file, "VEC4", GLTF_UBYTE, "", 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    GLTF_NUMBERS(&file, "VEC4", GLTF_UBYTE, "", 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7);
    GLTF_FLOATS(&file, "VEC4", 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    PawlModel *model = load(gltf_save(
        &file,
        "'nodes': [{}, {}, {}, {}, {}, {}, {}, {'translation': [16, 0, 0]}, {'mesh': 0, 'skin': "
        "0}],"
        "'skins': [{'joints': [0, 1, 2, 3, 4, 5, 6, 7]}], 'meshes': [{'primitives': [{'attributes':"
        "{'POSITION': 0, 'JOINTS_0': 1, 'JOINTS_1': 2, 'WEIGHTS_0': 3, 'WEIGHTS_1': 3}}]}]",
        "eight.glb"));
    begin();
    pawl_scene_draw_model(studio.scene, model, pawl_transform_identity(),
                          &(PawlLook){.tint = V(1, 0, 0), .glow = V(1, 0, 0)});
    studio_shoot();
    assert_true(shows_red(V(2, 0.9f, 0)));
    assert_false(shows_red(V(0, 0.9f, 0)));
    pawl_model_destroy(model);
}

TEST(what_a_model_lacks_support_for_is_logged)
{
    GltfWriter file = {0};
    GLTF_FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    pawl_model_destroy(
        load(gltf_save(&file,
                       "'nodes': [{'mesh': 0}], 'extensionsUsed': ['EXT_fur'],"
                       "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]",
                       "fur.glb")));
    assert_contains(studio.warning, "fur.glb");
    assert_contains(studio.warning, "EXT_fur");
}

/* Models as puppets ----------------------------------------------------------------------------*/

/* A triangle 10 high, whose node is scaled by 100. Clip n takes its node "hand" from z = n + 1 to
 * z = n + 2 in a second. */
static PawlPuppet *puppet_with(const char *const *names, size_t count)
{
    GltfWriter file = {0};
    PawlBuffer json = {0};
    GLTF_FLOATS(&file, "VEC3", -0.01f, -0.05f, 0, 0.01f, -0.05f, 0, 0, 0.05f, 0);
    GLTF_FLOATS(&file, "SCALAR", 0, 1);
    pawl_buffer_print(&json, "'nodes': [{'name': 'hand', 'scale': [100, 100, 100]}, {'mesh': 0,"
                             "'scale': [100, 100, 100]}], 'meshes': [{'primitives':"
                             "[{'attributes': {'POSITION': 0}}]}], 'animations': [");
    for (size_t i = 0; i < count; i++) {
        pawl_buffer_print(&json,
                          "{'name': '%s', 'samplers': [{'input': 1, 'output': %d}], 'channels':"
                          "[{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}%s",
                          names[i],
                          GLTF_FLOATS(&file, "VEC3", 0, 0, (float)i + 1, 0, 0, (float)i + 2),
                          i + 1 < count ? "," : "]");
    }
    PawlIssues issues = {0};
    PawlPuppet *puppet =
        pawl_puppet_load(studio.scene, gltf_save(&file, json.data, "puppet.glb").text, &issues);
    assert_non_null(puppet);
    pawl_buffer_free(&json);
    return puppet;
}

static PawlPuppet *knight(void)
{
    static const char *const names[] = {"Sit_Idle", "Trunk_Open", "RobotRunning", "Rig|Idle",
                                        "Death_A",  "Hit_A",      "Wave"};
    return puppet_with(names, PAWL_COUNT(names));
}

/* A puppet faces -z, so this is the file's own z. */
static float reach(const PawlPuppet *puppet, const PawlPuppetPose *pose)
{
    return -pawl_puppet_joint(puppet, pawl_transform_identity(), pose, "hand").origin.z;
}

/* With the clip played over the start of the idle one, whose reach is 4. */
static float reach_over_idle(const PawlPuppet *puppet, const char *clip, float seconds)
{
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "idle", 0, 1);
    assert_true(pawl_puppet_play(puppet, &pose, clip, seconds, 1));
    return reach(puppet, &pose);
}

TEST(a_puppet_finds_a_models_clips_by_their_usual_names_and_loops_its_gaits)
{
    PawlPuppet *puppet = knight();
    PawlPuppetPose idle = {0};
    PawlPuppetPose walk = {0};
    assert_true(pawl_puppet_play(puppet, &idle, "idle", 7.5f, 1));
    assert_true(pawl_puppet_play(puppet, &walk, "walk", 7.5f, 1));
    assert_near(reach(puppet, &idle), 4.5, 1e-6);
    assert_near(reach(puppet, &walk), 3.5, 1e-6);
    PawlPuppetPose between = pawl_puppet_cross_fade(&idle, &walk, 0.25f);
    assert_near(reach(puppet, &between), 4.25, 1e-6);
    assert_false(pawl_puppet_play(puppet, &idle, "jump", 0, 1));
    assert_near(pawl_puppet_clip_seconds(puppet, "run"), 1, 0);
    assert_near(pawl_puppet_clip_seconds(puppet, "jump"), 0, 0);
    pawl_puppet_destroy(puppet);
}

TEST(a_brief_clip_takes_the_pose_over_and_gives_it_back)
{
    PawlPuppet *puppet = knight();
    assert_near(reach_over_idle(puppet, "flinch", -1), 4, 0);
    assert_near(reach_over_idle(puppet, "flinch", 0.05f), (4 + 6.05) / 2, 1e-5);
    assert_near(reach_over_idle(puppet, "flinch", 0.5f), 6.5, 1e-6);
    assert_near(reach_over_idle(puppet, "flinch", 2), 4, 0);
    pawl_puppet_destroy(puppet);
}

TEST(other_clips_hold_their_ends)
{
    PawlPuppet *puppet = knight();
    assert_near(reach_over_idle(puppet, "die", 9), 6, 0);
    assert_near(reach_over_idle(puppet, "Wave", 9), 8, 0);
    pawl_puppet_destroy(puppet);
}

TEST(a_models_only_clip_is_its_walk)
{
    PawlPuppet *puppet = puppet_with((const char *const[]){""}, 1);
    PawlPuppetPose pose = {0};
    assert_true(pawl_puppet_play(puppet, &pose, "run", 1.5f, 1));
    assert_near(reach(puppet, &pose), 1.5, 1e-6);
    pawl_puppet_destroy(puppet);
}

/* A foot whose toe is at +x, and a leg above its heel. */
TEST(a_puppet_that_was_built_facing_sideways_is_turned_to_face_ahead)
{
    GltfWriter file = {0};
    GLTF_FLOATS(&file, "VEC3", 0, 0, -1, 0, 0, 1, 1, 0, 0, 0, 1, -1, 0, 1, 1, 0, 10, 0);
    TestPath path = gltf_save(
        &file,
        "'nodes': [{'mesh': 0}, {'name': 'nose', 'translation': [1, 0, 0]}], 'animations': [{}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]",
        "crab.glb");
    PawlPuppet *puppet = pawl_puppet_load(studio.scene, path.text, &(PawlIssues){0});
    assert_vec3_near(pawl_puppet_joint(puppet, pawl_transform_identity(), NULL, "nose").origin,
                     V(0, 0, -1), 0);
    pawl_puppet_destroy(puppet);
}

TEST(a_fitted_puppet_stands_on_the_origin_and_its_joints_are_in_metres)
{
    PawlPuppet *puppet = knight();
    pawl_puppet_fit(puppet, V(9, 2, 9));
    begin();
    pawl_scene_draw_puppet(studio.scene, puppet, pawl_transform_identity(), NULL,
                           &(PawlLook){.id = 7});
    studio_shoot();
    assert_true(is_picked(V(0, 0.01f, 0)));
    assert_true(is_picked(V(0, 1.99f, 0)));
    assert_false(is_picked(V(0, 2.01f, 0)));
    assert_vec3_near(pawl_puppet_joint(puppet, pawl_transform_identity(), NULL, "hand").y,
                     V(0, 1, 0), 1e-6);
    pawl_puppet_destroy(puppet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_is_drawn_where_its_joints_are),
        cmocka_unit_test(a_morph_is_drawn_and_picked),
        cmocka_unit_test(picking_follows_the_pose),
        cmocka_unit_test(differently_posed_instances_are_one_draw_call),
        cmocka_unit_test(culling_follows_the_pose),
        cmocka_unit_test(a_skin_whose_joints_are_mirrored_still_shows_its_front),
        cmocka_unit_test(normals_turn_with_the_joints),
        cmocka_unit_test(a_shadow_follows_the_pose_and_is_kept_while_that_stays),
        cmocka_unit_test(a_thing_can_be_put_at_a_joint),
        cmocka_unit_test(a_looped_clip_starts_again),
        cmocka_unit_test(the_shader_uses_more_than_four_weights),
        cmocka_unit_test(what_a_model_lacks_support_for_is_logged),
        cmocka_unit_test(a_puppet_finds_a_models_clips_by_their_usual_names_and_loops_its_gaits),
        cmocka_unit_test(a_brief_clip_takes_the_pose_over_and_gives_it_back),
        cmocka_unit_test(other_clips_hold_their_ends),
        cmocka_unit_test(a_models_only_clip_is_its_walk),
        cmocka_unit_test(a_puppet_that_was_built_facing_sideways_is_turned_to_face_ahead),
        cmocka_unit_test(a_fitted_puppet_stands_on_the_origin_and_its_joints_are_in_metres),
    };
    return cmocka_run_group_tests_name("animation", tests, studio_open, studio_close);
}
