/* A glTF file's meshes: vertices, their joints and morph targets, and triangles. */
#include "gltf.h"

#include <pawl/core/text.h>

#include <string.h>

enum { TRIANGLES = 4, STRIP, FAN, SET_WIDTH = 4 };

static GltfNumbers one_a_vertex(GltfNumbers numbers, const PawlJson *place, const char *key,
                                const PawlModelPrimitive *primitive)
{
    if (numbers.count && numbers.count != primitive->vertex_count) {
        pawl_json_report(place, key, PAWL_ERROR, "it has %u elements, for %u vertices",
                         numbers.count, primitive->vertex_count);
        return (GltfNumbers){0};
    }
    return numbers;
}

static const void *read_attribute(Gltf *gltf, const PawlJson *place, const char *key,
                                  uint32_t width, const PawlModelPrimitive *primitive)
{
    return one_a_vertex(pawl_gltf_floats(gltf, place, key, width, width), place, key, primitive)
        .floats;
}

static const float *read_colors(Gltf *gltf, const PawlJson *attributes,
                                const PawlModelPrimitive *primitive)
{
    GltfNumbers read = one_a_vertex(pawl_gltf_floats(gltf, attributes, "COLOR_0", 3, 4), attributes,
                                    "COLOR_0", primitive);
    if (read.width != 3 || !pawl_gltf_spend(gltf, attributes, 4 * (uint64_t)read.count)) {
        return read.floats;
    }
    float *colors = pawl_arena_alloc(&gltf->model->arena, read.count, 4 * sizeof *colors);
    for (size_t i = 0; colors && i < read.count; i++) {
        memcpy(&colors[4 * i], &read.floats[3 * i], 3 * sizeof *colors);
        colors[4 * i + 3] = 1;
    }
    return colors;
}

typedef struct SetNames {
    char joints[24], weights[24];
} SetNames;

static SetNames names_of_set(uint32_t set)
{
    SetNames names;
    pawl_format(names.joints, sizeof names.joints, "JOINTS_%u", set);
    pawl_format(names.weights, sizeof names.weights, "WEIGHTS_%u", set);
    return names;
}

/* Moves those with a weight to the front, and makes them add up to 1. A vertex with none follows
 * its first joint. Returns the highest joint in use. */
static uint32_t normalize(PawlModelInfluence *influences, uint32_t count)
{
    double sum = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (influences[i].weight > 0) {
            sum += influences[i].weight;
            influences[used++] = influences[i];
        }
    }
    if (used == 0) {
        sum = influences[used++].weight = 1;
    }
    uint32_t highest = 0;
    for (uint32_t i = 0; i < used; i++) {
        influences[i].weight = (float)(influences[i].weight / sum);
        highest = influences[i].joint > highest ? influences[i].joint : highest;
    }
    memset(influences + used, 0, (count - used) * sizeof *influences);
    return highest;
}

static void read_set(Gltf *gltf, const PawlJson *attributes, uint32_t set,
                     const PawlModelPrimitive *primitive, PawlModelInfluence *influences)
{
    SetNames names = names_of_set(set);
    pawl_json_require(attributes, names.weights);
    const float *weights = read_attribute(gltf, attributes, names.weights, SET_WIDTH, primitive);
    GltfNumbers joints = one_a_vertex(pawl_gltf_wholes(gltf, attributes, names.joints, SET_WIDTH),
                                      attributes, names.joints, primitive);
    for (size_t i = 0; weights && i < (size_t)joints.count * SET_WIDTH; i++) {
        size_t to = i / SET_WIDTH * primitive->influence_count + (size_t)set * SET_WIDTH;
        influences[to + i % SET_WIDTH] = (PawlModelInfluence){joints.wholes[i], weights[i]};
    }
}

static void read_influences(Gltf *gltf, const PawlJson *attributes, PawlModelPrimitive *primitive,
                            uint32_t *highest_joint)
{
    uint32_t sets = 0;
    while (pawl_json_has(attributes, names_of_set(sets).joints)) {
        sets++;
    }
    uint32_t each = primitive->influence_count = sets * SET_WIDTH;
    if (!sets || !pawl_gltf_spend(gltf, attributes, (uint64_t)2 * each * primitive->vertex_count)) {
        return;
    }
    PawlModelInfluence *influences =
        pawl_arena_alloc(&gltf->model->arena, primitive->vertex_count, each * sizeof *influences);
    primitive->influences = influences;
    for (uint32_t set = 0; set < sets && gltf_is_sound(gltf); set++) {
        read_set(gltf, attributes, set, primitive, influences);
    }
    for (size_t i = 0; influences && i < primitive->vertex_count; i++) {
        uint32_t highest = normalize(&influences[i * each], each);
        *highest_joint = highest > *highest_joint ? highest : *highest_joint;
    }
}

static void read_targets(Gltf *gltf, const PawlJson *place, uint32_t count,
                         PawlModelPrimitive *primitive)
{
    PawlJson list = pawl_json_array(place, "targets");
    if (!pawl_gltf_spend(gltf, place, (uint64_t)count * (primitive->vertex_count + 4))) {
        return;
    }
    PawlMorphTarget *targets = pawl_arena_alloc(&gltf->model->arena, count, sizeof *targets);
    primitive->targets = targets;
    bool unsupported = false;
    for (size_t i = 0; i < pawl_json_count(&list) && gltf_is_sound(gltf); i++) {
        PawlJson target = pawl_json_object_item(&list, i);
        targets[i].positions = read_attribute(gltf, &target, "POSITION", 3, primitive);
        targets[i].normals = read_attribute(gltf, &target, "NORMAL", 3, primitive);
        unsupported |= pawl_json_has(&target, "COLOR_0") || pawl_json_has(&target, "TEXCOORD_0");
    }
    if (unsupported) {
        pawl_json_report(&list, NULL, PAWL_WARNING,
                         "morphs of colours and texture coordinates have no effect");
    }
}

/* Which element of the primitive is a corner of a triangle. */
static uint32_t corner_of(int mode, uint32_t triangle, uint32_t corner)
{
    if (mode == STRIP) {
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    }
    if (mode == FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return 3 * triangle + corner;
}

static void read_triangles(Gltf *gltf, const PawlJson *place, int mode,
                           PawlModelPrimitive *primitive)
{
    GltfNumbers listed = pawl_gltf_wholes(gltf, place, "indices", 1);
    uint32_t elements = listed.wholes ? listed.count : primitive->vertex_count;
    uint32_t count = mode == TRIANGLES ? elements / 3 * 3 : elements < 3 ? 0 : 3 * (elements - 2);
    if (!gltf_is_sound(gltf) || !pawl_gltf_spend(gltf, place, count)) {
        return;
    }
    uint32_t *indices = pawl_arena_alloc(&gltf->model->arena, count, sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i++) {
        uint32_t element = corner_of(mode, i / 3, i % 3);
        indices[i] = listed.wholes ? listed.wholes[element] : element;
        if (indices[i] >= primitive->vertex_count) {
            pawl_json_report(place, "indices", PAWL_ERROR, "element %u names vertex %u, of %u",
                             element, indices[i], primitive->vertex_count);
            return;
        }
    }
    primitive->indices = indices;
    primitive->index_count = count;
}

/* Leaves it with no indices if there is nothing to draw. */
static void read_primitive(Gltf *gltf, const PawlJson *place, uint32_t target_count,
                           PawlModelPrimitive *primitive, uint32_t *highest_joint)
{
    pawl_json_require(place, "attributes");
    PawlJson attributes = pawl_json_object(place, "attributes");
    int mode = (int)pawl_json_int(place, "mode", 0, FAN, TRIANGLES);
    if (mode < TRIANGLES || !pawl_json_has(&attributes, "POSITION")) {
        pawl_json_report(place, NULL, PAWL_WARNING, "it is left out, since %s",
                         mode < TRIANGLES ? "points and lines are not supported"
                                          : "it has no positions");
        return;
    }
    GltfNumbers positions = pawl_gltf_floats(gltf, &attributes, "POSITION", 3, 3);
    int32_t material = pawl_gltf_index(gltf, place, "material", "materials");
    const PawlModelData *model = gltf->model;
    primitive->material =
        &model->materials[material == GLTF_NONE ? model->material_count - 1 : (uint32_t)material];
    primitive->positions = (const PawlVec3 *)positions.floats;
    primitive->vertex_count = positions.count;
    primitive->normals = read_attribute(gltf, &attributes, "NORMAL", 3, primitive);
    if (primitive->normals) {
        primitive->tangents = read_attribute(gltf, &attributes, "TANGENT", 4, primitive);
    }
    primitive->uvs[0] = read_attribute(gltf, &attributes, "TEXCOORD_0", 2, primitive);
    primitive->uvs[1] = read_attribute(gltf, &attributes, "TEXCOORD_1", 2, primitive);
    primitive->colors = read_colors(gltf, &attributes, primitive);
    read_influences(gltf, &attributes, primitive, highest_joint);
    read_targets(gltf, place, target_count, primitive);
    read_triangles(gltf, place, mode, primitive);
}

static void read_mesh(Gltf *gltf, const PawlJson *place, PawlModelMesh *mesh)
{
    pawl_json_require(place, "primitives");
    PawlJson list = pawl_json_array(place, "primitives");
    size_t count = pawl_json_count(&list);
    for (size_t i = 0; i < count; i++) {
        PawlJson primitive = pawl_json_object_item(&list, i);
        PawlJson targets = pawl_json_array(&primitive, "targets");
        if (pawl_json_count(&targets) > mesh->target_count) {
            mesh->target_count = (uint32_t)pawl_json_count(&targets);
        }
    }
    PawlModelPrimitive *primitives =
        pawl_arena_alloc(&gltf->model->arena, count, sizeof *primitives);
    mesh->primitives = primitives;
    for (size_t i = 0; i < count && gltf_is_sound(gltf); i++) {
        PawlJson item = pawl_json_item(&list, i);
        PawlModelPrimitive primitive = {0};
        read_primitive(gltf, &item, mesh->target_count, &primitive,
                       &gltf->highest_joints[place->index]);
        if (primitive.index_count > 0) {
            primitives[mesh->primitive_count++] = primitive;
        }
    }
}

void pawl_gltf_read_meshes(Gltf *gltf)
{
    PawlJson list = pawl_json_array(&gltf->root, "meshes");
    PawlModelData *model = gltf->model;
    model->mesh_count = (uint32_t)pawl_json_count(&list);
    PawlModelMesh *meshes = pawl_arena_alloc(&model->arena, model->mesh_count, sizeof *meshes);
    model->meshes = meshes;
    gltf->highest_joints = pawl_arena_alloc(&gltf->scratch, model->mesh_count, sizeof(uint32_t));
    for (size_t i = 0; i < model->mesh_count && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        read_mesh(gltf, &place, &meshes[i]);
    }
}
