#include "sample_writer.h"

#include "glb_writer.h"

#include <pawl/render/image.h>
#include <pawl/render/transform.h>

#include <string.h>

enum { RED, DISC, STRIPES, HALVES, CHEQUER, GREEN, RAMP, BUMPS, ABSENT, IMAGE_COUNT };
static const char *const image_names[IMAGE_COUNT] = {
    "all red", "disc", "stripes", "halves", "chequer", "green", "ramp", "bumps", "absent"};

/* As 0xRRGGBBAA. */
static uint32_t texel_of(int image, float u, float v)
{
    switch (image) {
    case RED:
        return 0xFF0000FF;
    case DISC:
        return hypotf(u - 0.5f, v - 0.5f) < 0.375f ? 0x20C020FF : 0;
    case STRIPES:
        return (int)(8 * u) % 2 ? 0xFFD000FF : 0x000000FF;
    case HALVES:
        return u < 0.5f ? 0xFF0000FF : 0x0000FFFF;
    case CHEQUER:
        return ((int)(4 * u) + (int)(4 * v)) % 2 ? 0xFFFFFFFF : 0xD00000FF;
    case GREEN:
        return 0x00FF00FF;
    case RAMP:
        return 0x00FF0000 | (uint32_t)(256 * u);
    default:
        return v < 0.5f ? 0x80DADAFF : 0xDA80DAFF;
    }
}

static void write_images(void)
{
    static bool written;
    for (int i = 0; !written && i < ABSENT; i++) {
        int side = i == CHEQUER ? 4 : 64;
        PawlImage image;
        assert_true(pawl_image_create(&image, side, side, NULL, NULL));
        for (int at = 0; at < 4 * side * side; at++) {
            int x = at / 4 % side;
            int y = at / 4 / side;
            image.pixels[at] =
                texel_of(i, (x + 0.5f) / side, (y + 0.5f) / side) >> (24 - at % 4 * 8);
        }
        TestPath path = scratch_path(pawl_path("%s.png", image_names[i]).text);
        assert_true(pawl_image_save(&image, path.text, NULL));
        pawl_image_free(&image);
    }
    written = true;
}

/* Empties `contents`. */
static TestPath save(const char *name, const char *extension, PawlBuffer *contents)
{
    TestPath path = scratch_path(pawl_path("%s.%s", name, extension).text);
    assert_true(pawl_file_write(path.text, contents->data, contents->size, NULL));
    pawl_buffer_free(contents);
    return path;
}

typedef struct Corner {
    PawlVec3 position, normal;
    PawlVec2 uv;
} Corner;

enum { CUBE_CORNERS = 24 };

/* Four to a face, anticlockwise from its lower left. The first face's normal is +z. */
static Corner corner_of(int index, bool cube)
{
    static const PawlVec3 normals[] = {{{0, 0, 1}},  {{0, 0, -1}}, {{1, 0, 0}},
                                       {{-1, 0, 0}}, {{0, 1, 0}},  {{0, -1, 0}}};
    static const PawlVec2 uvs[] = {{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
    PawlVec3 normal = normals[index / 4];
    PawlVec2 uv = uvs[index % 4];
    PawlTransform face = pawl_transform_facing(pawl_vec3(0, 0, 0), glms_vec3_negate(normal));
    return (Corner){pawl_transform_point(face, pawl_vec3(2 * uv.x - 1, 1 - 2 * uv.y, cube)), normal,
                    uv};
}

/* Accessors 0 to 6: positions, normals, two uvs, colours, tangents and indices. */
static void add_geometry(GltfWriter *file, const Sample *sample)
{
    PawlVec3 positions[CUBE_CORNERS];
    PawlVec3 normals[CUBE_CORNERS];
    PawlVec2 uvs[2][CUBE_CORNERS];
    float colors[CUBE_CORNERS][4] = {0};
    float tangents[CUBE_CORNERS][4] = {0};
    float indices[36];
    PawlVec2 range = glms_vec2_norm2(sample->u_range) > 0 ? sample->u_range : pawl_vec2(0, 1);
    size_t count = sample->cube ? CUBE_CORNERS : 4;
    for (size_t i = 0; i < count; i++) {
        Corner corner = corner_of((int)i, sample->cube);
        positions[i] = corner.position;
        normals[i] = corner.normal;
        uvs[0][i] = pawl_vec2(corner.uv.x > 0 ? range.y : range.x, corner.uv.y);
        uvs[1][i] = corner.uv;
        for (int part = 0; part < 4; part++) {
            colors[i][part] = sample->colors ? sample->colors[4 * (corner.uv.x > 0) + part] : 0;
            tangents[i][part] = sample->tangent ? sample->tangent[part] : 0;
        }
    }
    for (size_t i = 0; i < count / 4 * 6; i++) {
        size_t index = i / 6 * 4 + (const size_t[]){0, 1, 2, 0, 2, 3}[i % 6];
        indices[i] = (float)index;
    }
    gltf_add(file, "VEC3", GLTF_FLOAT, (const float *)positions, 3 * count, "");
    gltf_add(file, "VEC3", GLTF_FLOAT, (const float *)normals, 3 * count, "");
    gltf_add(file, "VEC2", GLTF_FLOAT, (const float *)uvs[0], 2 * count, "");
    gltf_add(file, "VEC2", GLTF_FLOAT, (const float *)uvs[1], 2 * count, "");
    gltf_add(file, "VEC4", GLTF_FLOAT, (const float *)colors, 4 * count, "");
    gltf_add(file, "VEC4", GLTF_FLOAT, (const float *)tangents, 4 * count, "");
    gltf_add(file, "SCALAR", GLTF_USHORT, indices, count / 4 * 6, "");
}

static void print_uri(PawlBuffer *text, const char *name, const char *extension)
{
    pawl_buffer_print(text, "'uri': '");
    for (; *name; name++) {
        pawl_buffer_print(text, *name == ' ' ? "%%%X" : "%c", *name);
    }
    pawl_buffer_print(text, ".%s'", extension);
}

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static void print_material(PawlBuffer *text, const Sample *sample)
{
    for (int i = 0; i < IMAGE_COUNT; i++) {
        pawl_buffer_print(text, "%s", i ? "}, {" : "'images': [{");
        print_uri(text, image_names[i], "png");
    }
    for (int i = 0; i < IMAGE_COUNT; i++) {
        pawl_buffer_print(text, "%s'sampler': 0, 'source': %d", i ? "}, {" : "}], 'textures': [{",
                          i);
    }
    pawl_buffer_print(text,
                      "}], 'samplers': [{%s}], 'materials': [{'pbrMetallicRoughness': {%s}, %s}]",
                      or_else(sample->sampler, ""), or_else(sample->base, "'metallicFactor': 0"),
                      or_else(sample->material, "'name': ''"));
}

TestPath write_sample(Sample sample)
{
    GltfWriter file = {0};
    PawlBuffer text = {0};
    write_images();
    add_geometry(&file, &sample);
    pawl_buffer_print(&text,
                      "{'asset': {'version': '2.0'}, 'bufferViews': [%s], 'accessors': [%s], %s,"
                      "'nodes': [%s], 'meshes': [{'primitives': [{'material': 0, 'indices': 6,"
                      "'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3"
                      "%s%s}}]}], 'buffers': [{'byteLength': %zu, ",
                      file.views.data, file.accessors.data, or_else(sample.root, "'extras': {}"),
                      or_else(sample.nodes, "{'mesh': 0}"), sample.colors ? ", 'COLOR_0': 4" : "",
                      sample.tangent ? ", 'TANGENT': 5" : "", file.binary.size);
    print_uri(&text, sample.name, "bin");
    pawl_buffer_print(&text, "}], ");
    print_material(&text, &sample);
    pawl_buffer_print(&text, "}");
    for (char *at = text.data; (at = strchr(at, '\''));) {
        *at = '"';
    }
    save(sample.name, "bin", &file.binary);
    pawl_buffer_free(&file.views);
    pawl_buffer_free(&file.accessors);
    return save(sample.name, "gltf", &text);
}

TestPath write_obj_sample(const char *name, const char *material)
{
    PawlBuffer text = {0};
    write_images();
    pawl_buffer_print(&text, "newmtl paint\n%s\n", material);
    save(name, "mtl", &text);
    pawl_buffer_print(&text, "mtllib %s.mtl\nusemtl paint\n", name);
    for (int i = 0; i < CUBE_CORNERS; i++) {
        Corner corner = corner_of(i, true);
        pawl_buffer_print(&text, "v %g %g %g\nvt %g %g\n%s", corner.position.x, corner.position.y,
                          corner.position.z, corner.uv.x, 1 - corner.uv.y,
                          i % 4 == 3 ? "f -4/-4 -3/-3 -2/-2 -1/-1\n" : "");
    }
    return save(name, "obj", &text);
}
