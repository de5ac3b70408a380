/* A glTF file's nodes, skins and scene. Nodes are numbered again, breadth first, so that parents
 * come before their children. */
#include "gltf.h"
#include "placement.h"

/* The file's nodes, by its own numbers. */
typedef struct Tree {
    PawlJson list;
    uint32_t count;
    int32_t *parents;
    uint32_t *order; /* parents first */
    bool *shown;
} Tree;

static int32_t node_at(const Gltf *gltf, const PawlJson *list, size_t index)
{
    PawlJson item = pawl_json_item(list, index);
    return pawl_gltf_required_index(gltf, &item, NULL, "nodes");
}

static void find_parents(const Gltf *gltf, Tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        tree->parents[i] = GLTF_NONE;
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        PawlJson node = pawl_json_object_item(&tree->list, i);
        PawlJson children = pawl_json_array(&node, "children");
        for (size_t at = 0; at < pawl_json_count(&children); at++) {
            int32_t child = node_at(gltf, &children, at);
            if (child != GLTF_NONE && tree->parents[child] != GLTF_NONE) {
                pawl_json_report(&children, NULL, PAWL_ERROR,
                                 "node %d is already a child of node %d", child,
                                 tree->parents[child]);
            } else if (child != GLTF_NONE) {
                tree->parents[child] = (int32_t)i;
            }
        }
    }
}

static void find_order(Gltf *gltf, Tree *tree)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (tree->parents[i] == GLTF_NONE) {
            tree->order[count++] = i;
        }
    }
    for (uint32_t next = 0; next < count; next++) {
        gltf->node_numbers[tree->order[next]] = next;
        PawlJson node = pawl_json_item(&tree->list, tree->order[next]);
        PawlJson children = pawl_json_member(&node, "children");
        for (size_t at = 0; at < pawl_json_count(&children); at++) {
            tree->order[count++] = (uint32_t)node_at(gltf, &children, at);
        }
    }
    if (count < tree->count) {
        pawl_json_report(&tree->list, NULL, PAWL_ERROR, "a node is among its own descendants");
    }
}

/* The scene that the file names, or else its first. With none, every node is shown. */
static void find_shown(Gltf *gltf, Tree *tree)
{
    PawlJson scenes = pawl_json_array(&gltf->root, "scenes");
    int32_t chosen = pawl_gltf_index(gltf, &gltf->root, "scene", "scenes");
    PawlJson item = pawl_json_item(&scenes, chosen == GLTF_NONE ? 0 : (size_t)chosen);
    PawlJson scene = pawl_json_object(&item, NULL);
    PawlJson roots = pawl_json_array(&scene, "nodes");
    for (size_t i = 0; i < pawl_json_count(&roots); i++) {
        int32_t root = node_at(gltf, &roots, i);
        if (root != GLTF_NONE) {
            tree->shown[root] = true;
        }
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        int32_t parent = tree->parents[tree->order[i]];
        tree->shown[tree->order[i]] |= !scene.value || (parent != GLTF_NONE && tree->shown[parent]);
    }
}

static PawlTransform from_matrix(const float *m)
{
    return (PawlTransform){.x = pawl_vec3(m[0], m[1], m[2]),
                           .y = pawl_vec3(m[4], m[5], m[6]),
                           .z = pawl_vec3(m[8], m[9], m[10]),
                           .origin = pawl_vec3(m[12], m[13], m[14])};
}

static void read_skin(Gltf *gltf, const PawlJson *place, PawlModelSkin *skin)
{
    pawl_json_require(place, "joints");
    PawlJson list = pawl_json_array(place, "joints");
    uint32_t count = (uint32_t)pawl_json_count(&list);
    GltfNumbers matrices = pawl_gltf_floats(gltf, place, "inverseBindMatrices", 16, 16);
    if (matrices.floats && matrices.count < count) {
        pawl_json_report(place, "inverseBindMatrices", PAWL_ERROR, "there are %u, for %u joints",
                         matrices.count, count);
    }
    if (!pawl_gltf_spend(gltf, place, 32 * (uint64_t)count)) {
        return;
    }
    uint32_t *joints = pawl_arena_alloc(&gltf->model->arena, count, sizeof *joints);
    PawlTransform *binds = pawl_arena_alloc(&gltf->model->arena, count, sizeof *binds);
    for (size_t i = 0; i < count && gltf_is_sound(gltf); i++) {
        int32_t node = node_at(gltf, &list, i);
        joints[i] = node == GLTF_NONE ? 0 : gltf->node_numbers[node];
        binds[i] =
            matrices.floats ? from_matrix(&matrices.floats[16 * i]) : pawl_transform_identity();
    }
    *skin = (PawlModelSkin){.joints = joints, .inverse_binds = binds, .joint_count = count};
}

static void read_skins(Gltf *gltf)
{
    PawlJson list = pawl_json_array(&gltf->root, "skins");
    PawlModelData *model = gltf->model;
    model->skin_count = (uint32_t)pawl_json_count(&list);
    PawlModelSkin *skins = pawl_arena_alloc(&model->arena, model->skin_count, sizeof *skins);
    model->skins = skins;
    for (size_t i = 0; i < model->skin_count && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        read_skin(gltf, &place, &skins[i]);
    }
}

/* Finds the parts of a transform with no shear. The quaternion is worked out from its largest
 * component, which keeps it exact. */
static void decompose(PawlModelNode *node)
{
    PawlVec3 axes[3] = {node->transform.x, node->transform.y, node->transform.z};
    for (int i = 0; i < 3; i++) {
        float sign = i == 0 && pawl_transform_mirrors(node->transform) ? -1 : 1;
        node->translation[i] = node->transform.origin.raw[i];
        node->scale[i] = sign * glms_vec3_norm(axes[i]);
        axes[i] = glms_vec3_scale(pawl_vec3_direction(axes[i]), sign);
    }
    PawlVec3 x = axes[0];
    PawlVec3 y = axes[1];
    PawlVec3 z = axes[2];
    const float products[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                  {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                  {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                  {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int largest = 3;
    for (int i = 0; i < 3; i++) {
        largest = products[i][i] > products[largest][largest] ? i : largest;
    }
    for (int i = 0; i < 4; i++) {
        node->rotation[i] = products[largest][i] / (2 * sqrtf(products[largest][largest]));
    }
}

static void read_placement(const PawlJson *place, PawlModelNode *node)
{
    float matrix[16];
    if (pawl_json_floats(place, "matrix", matrix, 16, 16)) {
        node->transform = from_matrix(matrix);
        decompose(node);
        return;
    }
    node->rotation[3] = node->scale[0] = node->scale[1] = node->scale[2] = 1;
    pawl_json_floats(place, "translation", node->translation, 3, 3);
    pawl_json_floats(place, "rotation", node->rotation, 4, 4);
    pawl_json_floats(place, "scale", node->scale, 3, 3);
    node->transform = compose(node->translation, node->rotation, node->scale);
}

/* What one more use of the mesh adds to the posed model. */
static uint64_t numbers_in(const PawlModelMesh *mesh)
{
    uint64_t numbers = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const PawlModelPrimitive *primitive = &mesh->primitives[i];
        numbers +=
            primitive->index_count + (uint64_t)primitive->vertex_count *
                                         (3 + primitive->influence_count + mesh->target_count);
    }
    return numbers;
}

static void read_morph_weights(Gltf *gltf, const PawlJson *place, size_t mesh, PawlModelNode *node)
{
    uint32_t count = node->mesh->target_count;
    float *weights = pawl_arena_alloc(&gltf->model->arena, count, sizeof *weights);
    PawlJson meshes = pawl_json_member(&gltf->root, "meshes");
    PawlJson shared = pawl_json_item(&meshes, mesh);
    if (weights && count > 0) {
        pawl_json_floats(pawl_json_has(place, "weights") ? place : &shared, "weights", weights, 0,
                         count);
    }
    node->morph_weights = weights;
}

static void read_contents(Gltf *gltf, const PawlJson *place, PawlModelNode *node)
{
    const PawlModelData *model = gltf->model;
    int32_t mesh = pawl_gltf_index(gltf, place, "mesh", "meshes");
    int32_t skin = pawl_gltf_index(gltf, place, "skin", "skins");
    if (mesh == GLTF_NONE || model->meshes[mesh].primitive_count == 0 ||
        !pawl_gltf_spend(gltf, place, numbers_in(&model->meshes[mesh]))) {
        return;
    }
    node->mesh = &model->meshes[mesh];
    node->skin = skin == GLTF_NONE ? NULL : &model->skins[skin];
    read_morph_weights(gltf, place, (size_t)mesh, node);
    if (node->skin && gltf->highest_joints[mesh] >= node->skin->joint_count) {
        pawl_json_report(place, "skin", PAWL_ERROR, "it has %u joints, but the mesh uses joint %u",
                         node->skin->joint_count, gltf->highest_joints[mesh]);
    }
}

static void read_nodes(Gltf *gltf, Tree *tree)
{
    PawlModelNode *nodes = pawl_arena_alloc(&gltf->model->arena, tree->count, sizeof *nodes);
    gltf->model->nodes = nodes;
    gltf->model->node_count = tree->count;
    bool any_mesh = false;
    for (uint32_t i = 0; i < tree->count && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_item(&tree->list, i);
        PawlModelNode *node = &nodes[gltf->node_numbers[i]];
        int32_t parent = tree->parents[i];
        node->name = pawl_gltf_name(gltf, &place);
        node->parent = parent == GLTF_NONE ? -1 : (int32_t)gltf->node_numbers[parent];
        read_placement(&place, node);
        if (tree->shown[i]) {
            read_contents(gltf, &place, node);
        }
        any_mesh |= node->mesh != NULL;
    }
    if (!any_mesh && gltf_is_sound(gltf)) {
        pawl_json_report(&gltf->root, NULL, PAWL_ERROR, "the model has no triangles");
    }
}

void pawl_gltf_read_nodes(Gltf *gltf)
{
    Tree tree = {.list = pawl_json_array(&gltf->root, "nodes")};
    tree.count = (uint32_t)pawl_json_count(&tree.list);
    if (!pawl_gltf_spend(gltf, &tree.list, 64 * (uint64_t)tree.count)) {
        return;
    }
    tree.parents = pawl_arena_alloc(&gltf->scratch, tree.count, sizeof *tree.parents);
    tree.order = pawl_arena_alloc(&gltf->scratch, tree.count, sizeof *tree.order);
    tree.shown = pawl_arena_alloc(&gltf->scratch, tree.count, sizeof *tree.shown);
    gltf->node_numbers = pawl_arena_alloc(&gltf->scratch, tree.count, sizeof(uint32_t));
    if (gltf_is_sound(gltf)) {
        find_parents(gltf, &tree);
    }
    if (gltf_is_sound(gltf)) {
        find_order(gltf, &tree);
    }
    if (gltf_is_sound(gltf)) {
        find_shown(gltf, &tree);
        read_skins(gltf);
        read_nodes(gltf, &tree);
    }
}
