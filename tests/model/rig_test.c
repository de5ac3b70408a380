/* Posing. The expected places are worked out by hand, or in doubles from the specification. */
#include "gltf_files.h"

#include <math.h>
#include <string.h>

#define V pawl_vec3
#define HALF_ROOT 0.70710678f
#define MESH(attributes, more)                                                                     \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0" attributes "}" more "}]}]"
/* A clip with one channel, for node 0. */
#define CLIP(path, interpolation, input, output)                                                   \
    "{'samplers': [{'input': " #input ", 'output': " #output ", 'interpolation': '" interpolation  \
    "'}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}"
#define MOVED(clips) "'nodes': [{'mesh': 0}]," MESH("", "") ",'animations': [" clips "]"

static struct {
    GltfWriter file;
    PawlModelData *model;
    PawlRig *rig;
} subject;

/* Accessor 0 is a triangle whose first corner is (1, 0, 0), and 1 the times 1 and 3. */
static GltfWriter *begin(void)
{
    GLTF_FLOATS(&subject.file, "VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1);
    GLTF_FLOATS(&subject.file, "SCALAR", 1, 3);
    return &subject.file;
}

static void adopt(PawlModelData *model)
{
    pawl_rig_destroy(subject.rig);
    pawl_model_data_destroy(subject.model);
    assert_non_null(model);
    subject.model = model;
    subject.rig = pawl_rig_create(model, NULL);
}

static void load(const char *members)
{
    adopt(gltf_model(&subject.file, members));
}

static PawlModelPose moment(int32_t clip, float seconds, float weight)
{
    PawlModelPose pose = {0};
    pawl_model_pose_add(&pose, clip, seconds, weight);
    return pose;
}

/* Of the node named "mesh", or else of the first. */
static PawlVec3 vertex_in(PawlModelPose pose, uint32_t vertex)
{
    int32_t named = pawl_model_data_node(subject.model, "mesh");
    uint32_t node = named < 0 ? 0 : (uint32_t)named;
    pawl_rig_pose(subject.rig, &pose);
    return pawl_rig_vertex(subject.rig, node, subject.model->nodes[node].mesh->primitives, vertex);
}

static PawlVec3 corner_at(float seconds)
{
    return vertex_in(moment(0, seconds, 1), 0);
}

TEST(linear_keys_are_joined_by_lines_and_hold_their_ends)
{
    GLTF_FLOATS(begin(), "VEC3", 0, 2, 0, 0, 6, 0);
    load(MOVED(CLIP("translation", "LINEAR", 1, 2)));
    assert_near(subject.model->clips[0].seconds, 3, 0);
    assert_vec3_near(corner_at(0), V(1, 2, 0), 0);
    assert_vec3_near(corner_at(1.5f), V(1, 3, 0), 1e-6);
    assert_vec3_near(corner_at(9), V(1, 6, 0), 0);
    assert_vec3_near(corner_at(NAN), V(1, 2, 0), 0);
}

TEST(step_keys_change_at_their_times)
{
    gltf_add(begin(), "VEC3", GLTF_FLOAT, (const float[15]){1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5},
             15, "");
    GLTF_FLOATS(&subject.file, "SCALAR", 0, 1, 2, 3, 4);
    load(MOVED(CLIP("scale", "STEP", 3, 2)));
    for (int key = 1; key < 5; key++) {
        assert_near(corner_at((float)key - 0.001f).x, key, 0);
        assert_near(corner_at((float)key).x, key + 1, 0);
    }
}

/* y = t^3 has the slopes 3 and 27 at its keys, and a cubic is its own spline. */
TEST(cubic_keys_follow_their_slopes)
{
    GLTF_FLOATS(begin(), "VEC3", 0, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0);
    load(MOVED(CLIP("translation", "CUBICSPLINE", 1, 2)));
    assert_near(corner_at(0).y, 1, 0);
    assert_near(corner_at(1.5f).y, 3.375, 1e-5);
    assert_near(corner_at(2.5f).y, 15.625, 1e-5);
    assert_near(corner_at(4).y, 27, 0);
}

TEST(a_cubic_rotation_does_not_change_the_size)
{
    const float keys[24] = {[7] = 1, [18] = HALF_ROOT, [19] = HALF_ROOT};
    gltf_add(begin(), "VEC4", GLTF_FLOAT, keys, 24, "");
    load(MOVED(CLIP("rotation", "CUBICSPLINE", 1, 2)));
    assert_vec3_near(corner_at(2), V(HALF_ROOT, HALF_ROOT, 0), 1e-6);
}

TEST(a_rotation_turns_steadily_and_the_short_way)
{
    for (int degrees = 5; degrees < 180; degrees += 9) {
        float angle = (float)degrees * PAWL_PI / 180;
        float sign = degrees % 2 ? 1 : -1;
        GLTF_FLOATS(begin(), "VEC4", 0, 0, 0, 1, 0, 0, sign * sinf(angle / 2),
                    sign * cosf(angle / 2));
        load(MOVED(CLIP("rotation", "LINEAR", 1, 2)));
        assert_vec3_near(corner_at(1.5f), V(cosf(angle / 4), sinf(angle / 4), 0), 1e-5);
        assert_vec3_near(corner_at(2.4f), V(cosf(0.7f * angle), sinf(0.7f * angle), 0), 1e-5);
    }
}

TEST(what_a_clip_does_not_drive_keeps_the_files_values)
{
    static const char *const placements[] = {
        "'rotation': [0, 0, 0.70710678, 0.70710678], 'scale': [-2, 1, 1]",
        "'matrix': [0,-2,0,0, -1,0,0,0, 0,0,1,0, 9,9,9,1]"};
    for (size_t i = 0; i < PAWL_COUNT(placements); i++) {
        char members[512];
        pawl_format(members, sizeof members, "'nodes': [{'mesh': 0, %s}], %s, 'animations': [%s]",
                    placements[i], MESH("", ""), CLIP("translation", "LINEAR", 1, 2));
        GLTF_FLOATS(begin(), "VEC3", 0, 0, 5, 0, 0, 5);
        load(members);
        assert_vec3_near(corner_at(2), V(0, -2, 5), 1e-6);
        assert_vec3_near(vertex_in(moment(0, 2, 1), 1), V(-1, 0, 5), 1e-6);
    }
}

/* Two clips that move node 0, and one that turns it a quarter about z. */
static void load_three_clips(void)
{
    GLTF_FLOATS(begin(), "VEC3", 0, 4, 0, 0, 4, 0);
    GLTF_FLOATS(&subject.file, "VEC3", 0, 0, 8, 0, 0, 8);
    GLTF_FLOATS(&subject.file, "VEC4", 0, 0, HALF_ROOT, HALF_ROOT, 0, 0, HALF_ROOT, HALF_ROOT);
    load(MOVED(CLIP("translation", "LINEAR", 1, 2) "," CLIP("translation", "LINEAR", 1, 3) "," CLIP(
        "rotation", "LINEAR", 1, 4)));
}

TEST(a_cross_fade_passes_from_one_clip_to_the_other)
{
    load_three_clips();
    PawlModelPose from = moment(0, 1, 1);
    PawlModelPose to = moment(1, 1, 1);
    assert_vec3_near(vertex_in(pawl_model_cross_fade(&from, &to, -1), 0), V(1, 4, 0), 0);
    assert_vec3_near(vertex_in(pawl_model_cross_fade(&from, &to, 0.25f), 0), V(1, 3, 2), 1e-6);
    assert_vec3_near(vertex_in(pawl_model_cross_fade(&from, &to, 1), 0), V(1, 0, 8), 0);
}

TEST(the_rest_pose_has_the_weight_that_clips_leave)
{
    load_three_clips();
    assert_vec3_near(vertex_in(moment(2, 1, 1.0f / 3), 0), V(sqrtf(0.75f), 0.5f, 0), 1e-5);
}

TEST(clips_that_drive_different_things_both_play_in_full)
{
    load_three_clips();
    PawlModelPose pose = moment(1, 1, 1);
    pawl_model_pose_add(&pose, 2, 1, 1);
    assert_vec3_near(vertex_in(pose, 0), V(0, 1, 8), 1e-6);
}

TEST(a_full_pose_loses_its_lightest_moment)
{
    PawlModelPose pose = {0};
    for (int i = 0; i <= PAWL_MAX_POSE_CLIPS; i++) {
        pawl_model_pose_add(&pose, i, 0, i == 3 ? 0.1f : 1);
    }
    assert_int_equal(pose.count, PAWL_MAX_POSE_CLIPS);
    assert_int_equal(pose.moments[3].clip, PAWL_MAX_POSE_CLIPS);
}

TEST(clips_are_found_by_name_by_a_looser_name_and_by_number)
{
    begin();
    load(MOVED("{'name': 'Armature|Walk'}, {'name': 'RUN'}, {'name': 'run'}, {}"));
    assert_int_equal(pawl_model_data_clip(subject.model, "walk"), 0);
    assert_int_equal(pawl_model_data_clip(subject.model, "run"), 2);
    assert_int_equal(pawl_model_data_clip(subject.model, "#3"), 3);
    assert_int_equal(pawl_model_data_clip(subject.model, "#4"), -1);
    assert_int_equal(pawl_model_data_clip(subject.model, "fly"), -1);
}

TEST(morphs_start_from_the_files_weights_and_come_before_the_nodes_transform)
{
    gltf_add(begin(), "VEC3", GLTF_FLOAT, (const float[9]){0, 1, 0}, 9, "");
    gltf_add(&subject.file, "VEC3", GLTF_FLOAT, (const float[9]){0, 0, 1}, 9, "");
    GLTF_FLOATS(&subject.file, "SCALAR", 0, 0, 2, -4);
    load("'nodes': [{'mesh': 0, 'scale': [1, 10, 10]}], 'meshes': [{'weights': [0.5, 0.25],"
         "'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 2},"
         "{'POSITION': 3}]}]}], 'animations': [" CLIP("weights", "LINEAR", 1, 4) "]");
    assert_vec3_near(corner_at(2), V(1, 10, -20), 1e-6);
    assert_vec3_near(vertex_in((PawlModelPose){0}, 0), V(1, 5, 2.5f), 1e-6);
}

/* Every vertex follows one joint, whose parent is node 0. The mesh's own node is far away. */
static void load_skinned(const char *parent)
{
    char members[600];
    pawl_format(members, sizeof members,
                "'nodes': [{'children': [1], %s}, {'translation': [3, 0, 0]}, {'name': 'mesh',"
                "'mesh': 0, 'skin': 0, 'translation': [0, 99, 0], 'scale': [1, -1, 1]}],"
                "'skins': [{'joints': [1], 'inverseBindMatrices': 4}], %s",
                parent, MESH(",'JOINTS_0': 2, 'WEIGHTS_0': 3", ""));
    gltf_add(begin(), "VEC4", GLTF_UBYTE, (const float[12]){0}, 12, "");
    GLTF_FLOATS(&subject.file, "VEC4", 1, 0, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0);
    GLTF_FLOATS(&subject.file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
    load(members);
}

static bool skin_mirrors(void)
{
    return pawl_rig_mirrors(subject.rig, (uint32_t)pawl_model_data_node(subject.model, "mesh"),
                            subject.model->meshes[0].primitives);
}

TEST(a_skinned_mesh_follows_its_joints_and_ignores_its_own_node)
{
    load_skinned("'scale': [2, 3, 4]");
    assert_vec3_near(vertex_in((PawlModelPose){0}, 0), V(6, 0, 0), 1e-6);
    assert_false(skin_mirrors());
}

TEST(weights_that_do_not_add_up_to_one_are_made_to)
{
    load_skinned("'scale': [2, 3, 4]");
    assert_vec3_near(vertex_in((PawlModelPose){0}, 1), V(4, 3, 0), 1e-6);
    assert_vec3_near(vertex_in((PawlModelPose){0}, 2), V(4, 0, 4), 1e-6);
}

TEST(joints_under_a_mirrored_parent_reverse_the_winding)
{
    load_skinned("'scale': [-1, 1, 1]");
    assert_vec3_near(vertex_in((PawlModelPose){0}, 0), V(-3, 0, 0), 1e-6);
    assert_true(skin_mirrors());
}

/* A chain in which joint n is at x = n + 1. One skin lists them forwards, and one backwards. */
TEST(a_vertex_may_follow_twelve_of_a_thousand_joints_in_each_of_two_skins)
{
    enum { JOINTS = 1000 };
    begin();
    for (int set = 0; set < 3; set++) {
        float first = 300.0f * (float)set;
        gltf_add(&subject.file, "VEC4", GLTF_USHORT,
                 (const float[12]){first, first + 1, first + 2, first + 397}, 12, "");
    }
    gltf_add(&subject.file, "VEC4", GLTF_UBYTE, (const float[12]){21, 21, 21, 21}, 12,
             ",'normalized': true");
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "%s, 'nodes': [",
                      MESH(",'JOINTS_0': 2, 'JOINTS_1': 3, 'JOINTS_2': 4,"
                           "'WEIGHTS_0': 5, 'WEIGHTS_1': 5, 'WEIGHTS_2': 5",
                           ""));
    for (int i = 0; i < JOINTS; i++) {
        pawl_buffer_print(&text, "{'translation': [1, 0, 0], 'children': [%d]},", i + 1);
    }
    pawl_buffer_print(&text, "{}, {'mesh': 0, 'skin': 0}, {'mesh': 0, 'skin': 1, 'name': 'mesh'}]");
    for (int i = 0; i < 2 * JOINTS; i++) {
        const char *before = i == 0        ? ",'skins': [{'joints': ["
                             : i == JOINTS ? "]}, {'joints': ["
                                           : ",";
        pawl_buffer_print(&text, "%s%d", before, i < JOINTS ? i : 2 * JOINTS - 1 - i);
    }
    pawl_buffer_print(&text, "]}]");
    load(text.data);
    pawl_buffer_free(&text);
    assert_near(pawl_rig_vertex(subject.rig, 1, subject.model->meshes[0].primitives, 0).x, 402,
                1e-3);
    assert_near(vertex_in((PawlModelPose){0}, 0).x, 601, 1e-3);
}

static PawlModelPose random_pose(PawlRandom *random)
{
    PawlModelPose pose = {0};
    for (uint32_t clip = 0; clip < subject.model->clip_count; clip++) {
        float seconds = 1.2f * pawl_random_unit(random);
        pawl_model_pose_add(&pose, (int32_t)clip, seconds, 2 * pawl_random_unit(random) - 0.5f);
    }
    return pose;
}

static void load_arm(void)
{
    adopt(pawl_gltf_load(source_path("tests/model/arm.gltf").text, NULL, &(PawlIssues){0}));
}

TEST(a_skins_loose_bounds_hold_it_in_any_pose)
{
    load_arm();
    PawlRandom random = pawl_random_seed(1, 0);
    for (int i = 0; i < 200; i++) {
        PawlModelPose pose = random_pose(&random);
        for (uint32_t vertex = 0; vertex < subject.model->meshes[0].primitives->vertex_count;
             vertex++) {
            PawlVec3 place = vertex_in(pose, vertex);
            assert_vec3_near(pawl_bounds_nearest(subject.rig->skins[0].bounds, place), place, 1e-5);
        }
    }
}

TEST(a_pose_does_not_depend_on_those_before_it)
{
    load_arm();
    PawlRandom random = pawl_random_seed(2, 0);
    for (int i = 0; i < 50; i++) {
        PawlModelPose pose = random_pose(&random);
        PawlRig *fresh = pawl_rig_create(subject.model, NULL);
        pawl_rig_pose(fresh, &pose);
        pawl_rig_pose(subject.rig, &pose);
        PawlBounds bounds[] = {pawl_rig_bounds(fresh), pawl_rig_bounds(subject.rig)};
        assert_memory_equal(&bounds[0], &bounds[1], sizeof *bounds);
        pawl_rig_destroy(fresh);
    }
}

/* Against other programs' poses of real models --------------------------------------------------*/

static void check_bounds(const PawlJson *pose, const char *min, const char *max, PawlBounds bounds)
{
    PawlBounds expected = {pawl_json_vec3(pose, min, V(0, 0, 0)),
                           pawl_json_vec3(pose, max, V(0, 0, 0))};
    double tolerance = 1e-3 * glms_vec3_distance(expected.min, expected.max);
    assert_vec3_near(bounds.min, expected.min, tolerance);
    assert_vec3_near(bounds.max, expected.max, tolerance);
}

static PawlBounds bounds_of_node(const char *name)
{
    uint32_t node = (uint32_t)pawl_model_data_node(subject.model, name);
    const PawlModelPrimitive *primitive = subject.model->nodes[node].mesh->primitives;
    PawlBounds bounds = {V(INFINITY, INFINITY, INFINITY), V(-INFINITY, -INFINITY, -INFINITY)};
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        PawlVec3 place = pawl_rig_vertex(subject.rig, node, primitive, i);
        bounds = pawl_bounds_join(bounds, (PawlBounds){place, place});
    }
    return bounds;
}

static size_t check_clip(const PawlJson *clip)
{
    int32_t index = pawl_model_data_clip(subject.model, pawl_json_string(clip, "name", ""));
    assert_int_equal(index, pawl_json_int(clip, "index", 0, 999, -2));
    float seconds = subject.model->clips[index].seconds;
    assert_near(seconds, pawl_json_float(clip, "duration", 0), 1e-4 * seconds);
    PawlJson poses = pawl_json_array(clip, "poses");
    for (size_t i = 0; i < pawl_json_count(&poses); i++) {
        PawlJson pose = pawl_json_item(&poses, i);
        PawlModelPose played = moment(index, seconds * pawl_json_float(&pose, "fraction", 0), 1);
        pawl_rig_pose(subject.rig, &played);
        check_bounds(&pose, "min", "max", pawl_rig_bounds(subject.rig));
        if (pawl_json_has(&pose, "nodeMin")) {
            check_bounds(&pose, "nodeMin", "nodeMax",
                         bounds_of_node(pawl_json_string(clip, "node", "")));
        }
    }
    return pawl_json_count(&poses);
}

TEST(real_models_take_the_reference_poses)
{
    PawlIssues issues = {0};
    PawlJson root;
    assert_true(pawl_json_load(&root, reference_path("models/poses.json").text, &issues));
    PawlJson models = pawl_json_array(&root, "models");
    size_t poses = 0;
    for (size_t i = 0; i < pawl_json_count(&models); i++) {
        PawlJson model = pawl_json_item(&models, i);
        PawlPath file = pawl_path("models/%s", pawl_json_string(&model, "file", ""));
        adopt(pawl_gltf_load(reference_path(file.text).text, NULL, &issues));
        assert_int_equal(subject.model->clip_count, pawl_json_int(&model, "clipCount", 0, 999, 0));
        PawlJson clips = pawl_json_array(&model, "clips");
        for (size_t at = 0; at < pawl_json_count(&clips); at++) {
            PawlJson clip = pawl_json_item(&clips, at);
            poses += check_clip(&clip);
        }
    }
    assert_true(poses >= 60);
    pawl_json_free(&root);
    pawl_issues_free(&issues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_are_joined_by_lines_and_hold_their_ends),
        cmocka_unit_test(step_keys_change_at_their_times),
        cmocka_unit_test(cubic_keys_follow_their_slopes),
        cmocka_unit_test(a_cubic_rotation_does_not_change_the_size),
        cmocka_unit_test(a_rotation_turns_steadily_and_the_short_way),
        cmocka_unit_test(what_a_clip_does_not_drive_keeps_the_files_values),
        cmocka_unit_test(a_cross_fade_passes_from_one_clip_to_the_other),
        cmocka_unit_test(the_rest_pose_has_the_weight_that_clips_leave),
        cmocka_unit_test(clips_that_drive_different_things_both_play_in_full),
        cmocka_unit_test(a_full_pose_loses_its_lightest_moment),
        cmocka_unit_test(clips_are_found_by_name_by_a_looser_name_and_by_number),
        cmocka_unit_test(morphs_start_from_the_files_weights_and_come_before_the_nodes_transform),
        cmocka_unit_test(a_skinned_mesh_follows_its_joints_and_ignores_its_own_node),
        cmocka_unit_test(weights_that_do_not_add_up_to_one_are_made_to),
        cmocka_unit_test(joints_under_a_mirrored_parent_reverse_the_winding),
        cmocka_unit_test(a_vertex_may_follow_twelve_of_a_thousand_joints_in_each_of_two_skins),
        cmocka_unit_test(a_skins_loose_bounds_hold_it_in_any_pose),
        cmocka_unit_test(a_pose_does_not_depend_on_those_before_it),
        cmocka_unit_test(real_models_take_the_reference_poses),
    };
    return cmocka_run_group_tests_name("rig", tests, NULL, NULL);
}
