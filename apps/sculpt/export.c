/* Writes the hero as a skinned .glb. Usage: sculpt OUT.glb */
#include "glb_writer.h"
#include "hero.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>

#include <stdio.h>
#include <string.h>

enum { KEYS = 25 };

/* One member of each of `count` structs, as an accessor. */
static int add_member(GltfWriter *file, const char *shape, int type, const void *first,
                      size_t stride, size_t count, const char *more)
{
    size_t width = (size_t)(shape[3] - '0');
    PawlBuffer numbers = {0};
    for (size_t i = 0; i < count; i++) {
        pawl_buffer_append(&numbers, (const char *)first + i * stride, width * sizeof(float));
    }
    file->binary.failed |= numbers.failed;
    int index = gltf_add(file, shape, type, (const float *)numbers.data,
                         numbers.size / sizeof(float), more);
    pawl_buffer_free(&numbers);
    return index;
}

static void write_mesh(GltfWriter *file, PawlBuffer *json, const Figure *figure)
{
    const PawlVertex *vertices = figure->pen.vertices;
    const Binding *bindings = figure->bindings.items;
    size_t count = figure->pen.vertex_count;
    PawlBounds box = {vertices->position, vertices->position};
    for (size_t i = 0; i < count; i++) {
        box = pawl_bounds_join(box, (PawlBounds){vertices[i].position, vertices[i].position});
    }
    char range[200];
    pawl_format(range, sizeof range, ",'min': [%.9g, %.9g, %.9g], 'max': [%.9g, %.9g, %.9g]",
                box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    add_member(file, "VEC3", GLTF_FLOAT, &vertices->position, sizeof *vertices, count, range);
    add_member(file, "VEC3", GLTF_FLOAT, &vertices->normal, sizeof *vertices, count, "");
    add_member(file, "VEC3", GLTF_FLOAT, &vertices->color, sizeof *vertices, count, "");
    add_member(file, "VEC4", GLTF_UBYTE, bindings->joints, sizeof *bindings, count, "");
    add_member(file, "VEC4", GLTF_FLOAT, bindings->weights, sizeof *bindings, count, "");
    PawlBuffer indices = {0};
    for (size_t i = 0; i < figure->pen.index_count; i++) {
        pawl_buffer_append(&indices, &(float){(float)figure->pen.indices[i]}, sizeof(float));
    }
    file->binary.failed |= indices.failed;
    gltf_add(file, "SCALAR", GLTF_USHORT, (const float *)indices.data, indices.size / sizeof(float),
             "");
    pawl_buffer_free(&indices);
    pawl_buffer_print(json, "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1,"
                            "'COLOR_0': 2, 'JOINTS_0': 3, 'WEIGHTS_0': 4}, 'indices': 5,"
                            "'material': 0}]}], 'materials': [{'pbrMetallicRoughness':"
                            "{'metallicFactor': 0, 'roughnessFactor': 0.75}}],");
}

static void write_node(PawlBuffer *json, int index)
{
    Joint joint = hero_joint(index);
    PawlVec3 offset =
        joint.parent < 0 ? joint.pivot : glms_vec3_sub(joint.pivot, hero_joint(joint.parent).pivot);
    const char *side = index < ARM ? "" : index <= FOOT ? ".L" : ".R";
    pawl_buffer_print(json, "{'name': '%s%s', 'translation': [%g, %g, %g]", joint.name, side,
                      offset.x, offset.y, offset.z);
    int children = 0;
    for (int child = 0; child < JOINT_COUNT; child++) {
        if (hero_joint(child).parent == index) {
            pawl_buffer_print(json, "%s%d", children++ ? "," : ",'children': [", child);
        }
    }
    pawl_buffer_print(json, "%s},", children ? "]" : "");
}

static void write_skeleton(GltfWriter *file, PawlBuffer *json)
{
    float inverse_binds[JOINT_COUNT * 16];
    pawl_buffer_print(json, "'scene': 0, 'scenes': [{'nodes': [0, %d]}], 'nodes': [", JOINT_COUNT);
    for (size_t i = 0; i < JOINT_COUNT; i++) {
        PawlVec3 back = glms_vec3_negate(hero_joint((int)i).pivot);
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back.x, back.y, back.z, 1};
        memcpy(&inverse_binds[16 * i], matrix, sizeof matrix);
        write_node(json, (int)i);
    }
    pawl_buffer_print(
        json, "{'name': 'Hero', 'mesh': 0, 'skin': 0}], 'skins': [{'inverseBindMatrices': %d,",
        gltf_add(file, "MAT4", GLTF_FLOAT, inverse_binds, PAWL_COUNT(inverse_binds), ""));
    for (int i = 0; i < JOINT_COUNT; i++) {
        pawl_buffer_print(json, "%s%d", i ? "," : "'joints': [", i);
    }
    pawl_buffer_print(json, "]}],");
}

/* It turns about z, then x, then y. */
static void to_quaternion(PawlVec3 degrees, float *quaternion)
{
    PawlVec3 half = glms_vec3_scale(degrees, PAWL_PI / 360);
    PawlVec3 s = pawl_vec3(pawl_sin(half.x), pawl_sin(half.y), pawl_sin(half.z));
    PawlVec3 c = pawl_vec3(pawl_cos(half.x), pawl_cos(half.y), pawl_cos(half.z));
    quaternion[0] = s.x * c.y * c.z + c.x * s.y * s.z;
    quaternion[1] = c.x * s.y * c.z - s.x * c.y * s.z;
    quaternion[2] = c.x * c.y * s.z - s.x * s.y * c.z;
    quaternion[3] = c.x * c.y * c.z + s.x * s.y * s.z;
}

static void write_clip(GltfWriter *file, PawlBuffer *json, const Clip *clip)
{
    float times[KEYS];
    float turns[JOINT_COUNT][KEYS * 4];
    float hips[KEYS * 3] = {0};
    for (size_t key = 0; key < KEYS; key++) {
        Posture posture = {0};
        float share = (float)key / (KEYS - 1);
        clip->pose(&posture, share);
        times[key] = share * clip->seconds;
        hips[3 * key + 1] = hero_joint(HIPS).pivot.y + posture.lift;
        for (int joint = 0; joint < JOINT_COUNT; joint++) {
            to_quaternion(posture.turns[joint], &turns[joint][4 * key]);
        }
    }
    char range[64];
    pawl_format(range, sizeof range, ",'min': [0], 'max': [%.9g]", clip->seconds);
    int input = gltf_add(file, "SCALAR", GLTF_FLOAT, times, KEYS, range);
    pawl_buffer_print(json, "{'name': '%s', 'samplers': [", clip->name);
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        pawl_buffer_print(json, "{'input': %d, 'output': %d},", input,
                          gltf_add(file, "VEC4", GLTF_FLOAT, turns[joint], PAWL_COUNT(*turns), ""));
    }
    pawl_buffer_print(json, "{'input': %d, 'output': %d}], 'channels': [", input,
                      gltf_add(file, "VEC3", GLTF_FLOAT, hips, PAWL_COUNT(hips), ""));
    for (int i = 0; i <= JOINT_COUNT; i++) {
        pawl_buffer_print(json, "{'sampler': %d, 'target': {'node': %d, 'path': '%s'}}%s", i,
                          i < JOINT_COUNT ? i : HIPS, i < JOINT_COUNT ? "rotation" : "translation",
                          i < JOINT_COUNT ? "," : "]}");
    }
}

static void write_hero(const Figure *figure, PawlBuffer *bytes)
{
    GltfWriter file = {0};
    PawlBuffer json = {0};
    write_mesh(&file, &json, figure);
    write_skeleton(&file, &json);
    for (int i = 0; i < CLIP_COUNT; i++) {
        pawl_buffer_print(&json, "%s", i ? "," : "'animations': [");
        write_clip(&file, &json, &hero_clips[i]);
    }
    pawl_buffer_print(&json, "]");
    bytes->failed |= json.failed;
    gltf_finish(&file, json.failed ? "" : json.data, bytes);
    pawl_buffer_free(&json);
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "Usage: sculpt OUT.glb\n");
        return 2;
    }
    Figure figure = {.pen = pawl_mesh_builder(NULL)};
    PawlBuffer bytes = {0};
    hero_build(&figure);
    if (!figure.pen.failed) {
        write_hero(&figure, &bytes);
    }
    PawlError error;
    bool written = figure.pen.failed || bytes.failed
                       ? pawl_fail_memory(&error)
                       : pawl_file_write(argv[1], bytes.data, bytes.size, &error);
    if (!written) {
        fprintf(stderr, "sculpt: %s: %s\n", argv[1], error.message);
    }
    pawl_buffer_free(&bytes);
    pawl_array_free(NULL, &figure.bindings);
    pawl_mesh_builder_free(&figure.pen);
    return !written;
}
