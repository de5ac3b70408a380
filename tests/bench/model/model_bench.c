/* Posing a crowd: sampling clips, placing joints, and finding the skin's matrices and its bounds.
 * Every joint has translation, rotation and scale keys, as Blender exports them. */
#include "bench.h"
#include "glb_writer.h"

#include <pawl/core/random.h>
#include <pawl/core/rig.h>

#include <stdio.h>

enum { CHARACTERS = 200, JOINTS = 40, KEYS = 31, FRAMES = 60, LIMB_JOINTS = 8 };

static void write_channel(GltfWriter *file, PawlBuffer *json, int path, PawlRandom *random)
{
    float values[KEYS * 4];
    size_t width = path == 1 ? 4 : 3;
    float phase = pawl_random_between(random, 0, 6);
    for (size_t key = 0; key < KEYS; key++) {
        float swing = 0.5f * pawl_sin(phase + 2 * PAWL_PI * (float)key / (KEYS - 1));
        const float each[3][4] = {
            {0, 0.1f + 0.01f * swing, 0},
            {0.6f * pawl_sin(swing), 0, 0.8f * pawl_sin(swing), pawl_cos(swing)},
            {1, 1 + 0.01f * swing, 1}};
        for (size_t i = 0; i < width; i++) {
            values[key * width + i] = each[path][i];
        }
    }
    pawl_buffer_print(
        json, "{'input': 3, 'output': %d}",
        gltf_add(file, path == 1 ? "VEC4" : "VEC3", GLTF_FLOAT, values, KEYS * width, ""));
}

static void write_clip(GltfWriter *file, PawlBuffer *json, PawlRandom *random)
{
    static const char *const paths[] = {"translation", "rotation", "scale"};
    for (int i = 0; i < 3 * JOINTS; i++) {
        pawl_buffer_print(json, "%s", i ? "," : "{'samplers': [");
        write_channel(file, json, i % 3, random);
    }
    for (int i = 0; i < 3 * JOINTS; i++) {
        pawl_buffer_print(json, "%s{'sampler': %d, 'target': {'node': %d, 'path': '%s'}}",
                          i ? "," : "], 'channels': [", i, i / 3, paths[i % 3]);
    }
    pawl_buffer_print(json, "]}");
}

/* A triangle for each joint, and the times of the keys. */
static void write_accessors(GltfWriter *file, PawlRandom *random)
{
    float positions[JOINTS * 9];
    float joints[JOINTS * 12] = {0};
    float weights[JOINTS * 12] = {0};
    float times[KEYS];
    for (size_t i = 0; i < PAWL_COUNT(positions); i++) {
        size_t vertex = i / 3;
        positions[i] = pawl_random_between(random, -0.1f, 0.1f);
        joints[4 * vertex] = (float)(vertex % JOINTS);
        weights[4 * vertex] = 1;
    }
    for (int key = 0; key < KEYS; key++) {
        times[key] = (float)key / (KEYS - 1);
    }
    gltf_add(file, "VEC3", GLTF_FLOAT, positions, PAWL_COUNT(positions), "");
    gltf_add(file, "VEC4", GLTF_UBYTE, joints, PAWL_COUNT(joints), "");
    gltf_add(file, "VEC4", GLTF_FLOAT, weights, PAWL_COUNT(weights), "");
    gltf_add(file, "SCALAR", GLTF_FLOAT, times, KEYS, "");
}

static PawlModelData *make_character(void)
{
    PawlRandom random = pawl_random_seed(1, 0);
    GltfWriter file = {0};
    PawlBuffer json = {0};
    write_accessors(&file, &random);
    pawl_buffer_print(&json, "'meshes': [{'primitives': [{'attributes': {'POSITION': 0,"
                             "'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], 'nodes': [");
    for (int i = 1; i <= JOINTS; i++) {
        pawl_buffer_print(&json, i % LIMB_JOINTS ? "{'children': [%d]}," : "{},", i);
    }
    pawl_buffer_print(&json, "{'mesh': 0, 'skin': 0, 'children': [0, 8, 16, 24, 32]}],");
    for (int i = 0; i < JOINTS; i++) {
        pawl_buffer_print(&json, "%s%d", i ? "," : "'skins': [{'joints': [", i);
    }
    for (int clip = 0; clip < 2; clip++) {
        pawl_buffer_print(&json, "%s", clip ? "," : "]}], 'animations': [");
        write_clip(&file, &json, &random);
    }
    pawl_buffer_print(&json, "]");
    PawlBuffer bytes = {0};
    gltf_finish(&file, json.data, &bytes);
    PawlIssues issues = {0};
    PawlModelData *model = pawl_gltf_parse(bytes.data, bytes.size, NULL, NULL, &issues);
    if (!model) {
        bench_fail("%s", pawl_error_text(&issues.first_error).text);
    }
    pawl_buffer_free(&json);
    pawl_buffer_free(&bytes);
    return model;
}

typedef struct Crowd {
    PawlRig *rig;
    float fade; /* the second clip's weight */
} Crowd;

static BenchResult pose_frames(void *user)
{
    const Crowd *crowd = user;
    BenchResult result = {.seconds = -bench_seconds()};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CHARACTERS; i++, result.count++) {
            float seconds = pawl_clip_wrap(crowd->rig->model->clips, frame / 60.0 + i * 0.381);
            PawlModelPose pose = {0};
            pawl_model_pose_add(&pose, 0, seconds, 1 - crowd->fade);
            pawl_model_pose_add(&pose, 1, seconds, crowd->fade);
            pawl_rig_pose(crowd->rig, &pose);
            result.sum += crowd->rig->skins[0].bounds.max.y;
        }
    }
    result.seconds += bench_seconds();
    return result;
}

static void measure(const char *name, Crowd crowd, const char *what)
{
    if (bench_wanted(name)) {
        BenchResult best;
        bench_compare(&(BenchWorkload){.name = name, .operations = FRAMES, .rounds = 9},
                      &(BenchContender){.name = "pawl", .run = pose_frames, .user = &crowd}, 1,
                      &best);
        printf("# %d characters of %d joints, %s: %.2f ms of CPU a frame\n", CHARACTERS, JOINTS,
               what, 1e3 * best.seconds / FRAMES);
    }
}

int main(void)
{
    PawlModelData *model = make_character();
    PawlRig *rig = pawl_rig_create(model, NULL);
    if (!rig) {
        bench_fail("out of memory");
    }
    measure("poses", (Crowd){.rig = rig}, "each in one clip");
    measure("poses-fading", (Crowd){.rig = rig, .fade = 0.4f}, "all in a cross-fade");
    pawl_rig_destroy(rig);
    pawl_model_data_destroy(model);
    return 0;
}
