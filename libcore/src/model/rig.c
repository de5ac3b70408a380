/* Skins, vertices and bounds in a pose. A skinned vertex is a mean of the places to which its
 * joints take it. So it lies within the box around those joints' own boxes, which bounds a skin
 * without a look at any vertex. */
#include "rig.h"

static const PawlBounds nothing = {{{INFINITY, INFINITY, INFINITY}},
                                   {{-INFINITY, -INFINITY, -INFINITY}}};

static PawlBounds with_point(PawlBounds bounds, PawlVec3 point)
{
    return pawl_bounds_join(bounds, (PawlBounds){point, point});
}

static void measure_mesh(Rig *rig, const PawlModelMesh *mesh, MeshExtent *extent)
{
    extent->bounds = nothing;
    extent->reaches = pawl_arena_alloc(&rig->arena, mesh->target_count, sizeof(PawlVec3));
    for (uint32_t p = 0; extent->reaches && p < mesh->primitive_count; p++) {
        const PawlModelPrimitive *primitive = &mesh->primitives[p];
        for (uint32_t i = 0; i < primitive->vertex_count; i++) {
            extent->bounds = with_point(extent->bounds, primitive->positions[i]);
        }
        for (uint32_t target = 0; target < mesh->target_count; target++) {
            const PawlVec3 *moves = primitive->targets[target].positions;
            for (uint32_t i = 0; moves && i < primitive->vertex_count; i++) {
                extent->reaches[target] =
                    glms_vec3_maxv(extent->reaches[target], glms_vec3_abs(moves[i]));
            }
        }
    }
}

static void measure_joints(const PawlModelPrimitive *primitive, JointBox *boxes)
{
    for (size_t i = 0; i < (size_t)primitive->vertex_count * primitive->influence_count; i++) {
        if (primitive->influences[i].weight > 0) {
            JointBox *box = &boxes[primitive->influences[i].joint];
            box->bounds = with_point(box->used ? box->bounds : nothing,
                                     primitive->positions[i / primitive->influence_count]);
            box->used = true;
        }
    }
}

static void prepare_skins(Rig *rig)
{
    const PawlModelData *model = rig->posed.model;
    for (uint32_t i = 0; i < model->skin_count; i++) {
        uint32_t count = model->skins[i].joint_count;
        rig->posed.skins[i].joints = pawl_arena_alloc(&rig->arena, count, sizeof(PawlTransform));
        rig->joint_boxes[i] = pawl_arena_alloc(&rig->arena, count, sizeof(JointBox));
    }
    for (uint32_t i = 0; i < model->node_count && !rig->arena.failed; i++) {
        const PawlModelNode *node = &model->nodes[i];
        for (uint32_t p = 0; node->skin && p < node->mesh->primitive_count; p++) {
            measure_joints(&node->mesh->primitives[p], rig->joint_boxes[node->skin - model->skins]);
        }
    }
}

static void prepare_meshes(Rig *rig)
{
    const PawlModelData *model = rig->posed.model;
    size_t widest = 4;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const PawlModelMesh *mesh = model->nodes[i].mesh;
        if (mesh && !rig->extents[mesh - model->meshes].reaches) {
            measure_mesh(rig, mesh, &rig->extents[mesh - model->meshes]);
        }
        if (mesh && mesh->target_count > 0) {
            rig->posed.morph_weights[i] =
                pawl_arena_alloc(&rig->arena, mesh->target_count, sizeof(float));
            widest = mesh->target_count > widest ? mesh->target_count : widest;
        }
    }
    rig->sample = pawl_arena_alloc(&rig->arena, widest, sizeof(float));
}

PawlRig *pawl_rig_create(const PawlModelData *model, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    Rig *rig = pawl_alloc(model->arena.allocator, 1, sizeof *rig);
    if (!rig) {
        pawl_fail_memory(error);
        return NULL;
    }
    PawlArena *arena = &rig->arena;
    arena->allocator = model->arena.allocator;
    rig->posed.model = model;
    rig->posed.nodes = pawl_arena_alloc(arena, model->node_count, sizeof(PawlTransform));
    rig->posed.morph_weights = pawl_arena_alloc(arena, model->node_count, sizeof(float *));
    rig->posed.skins = pawl_arena_alloc(arena, model->skin_count, sizeof(PawlPosedSkin));
    rig->blends = pawl_arena_alloc(arena, model->node_count, sizeof(NodeBlend));
    rig->extents = pawl_arena_alloc(arena, model->mesh_count, sizeof(MeshExtent));
    rig->joint_boxes = pawl_arena_alloc(arena, model->skin_count, sizeof(JointBox *));
    rig->skin_margins = pawl_arena_alloc(arena, model->skin_count, sizeof(PawlVec3));
    if (!arena->failed) {
        prepare_meshes(rig);
        prepare_skins(rig);
    }
    if (arena->failed) {
        pawl_rig_destroy(&rig->posed);
        pawl_fail_memory(error);
        return NULL;
    }
    pawl_rig_pose(&rig->posed, NULL);
    return &rig->posed;
}

void pawl_rig_destroy(PawlRig *rig)
{
    if (rig) {
        PawlArena arena = ((Rig *)rig)->arena;
        pawl_free(arena.allocator, rig);
        pawl_arena_free(&arena);
    }
}

/* How far its morphs may move a vertex of the node's mesh. */
static PawlVec3 morph_margin(const Rig *rig, uint32_t node)
{
    const PawlModelMesh *mesh = rig->posed.model->nodes[node].mesh;
    const PawlVec3 *reaches = rig->extents[mesh - rig->posed.model->meshes].reaches;
    PawlVec3 margin = pawl_vec3(0, 0, 0);
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        margin = pawl_vec3_along(margin, reaches[i], fabsf(rig->posed.morph_weights[node][i]));
    }
    return margin;
}

static void pose_skin(Rig *rig, uint32_t index)
{
    const PawlModelSkin *skin = &rig->posed.model->skins[index];
    const JointBox *boxes = rig->joint_boxes[index];
    PawlPosedSkin *posed = &rig->posed.skins[index];
    PawlVec3 margin = rig->skin_margins[index];
    PawlBounds bounds = nothing;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        if (boxes[i].used) {
            PawlTransform joint =
                pawl_transform_combine(rig->posed.nodes[skin->joints[i]], skin->inverse_binds[i]);
            posed->joints[i] = joint;
            bounds = pawl_bounds_join(
                bounds, pawl_transform_bounds(joint, pawl_bounds_grow(boxes[i].bounds, margin)));
        }
    }
    posed->bounds = bounds;
    rig->skin_margins[index] = pawl_vec3(0, 0, 0);
}

void pawl_rig_pose(PawlRig *rig, const PawlModelPose *pose)
{
    PAWL_STANDARD_FLOATS;
    Rig *whole = (Rig *)rig;
    const PawlModelData *model = rig->model;
    pawl_rig_place_nodes(whole, pose);
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (rig->morph_weights[i] && model->nodes[i].skin) {
            PawlVec3 *margin = &whole->skin_margins[model->nodes[i].skin - model->skins];
            *margin = glms_vec3_maxv(*margin, morph_margin(whole, i));
        }
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        pose_skin(whole, i);
    }
}

static const PawlTransform *joints_of(const PawlRig *rig, const PawlModelNode *node)
{
    return rig->skins[node->skin - rig->model->skins].joints;
}

static PawlVec3 posed_vertex(const PawlRig *rig, uint32_t index,
                             const PawlModelPrimitive *primitive, uint32_t vertex)
{
    const PawlModelNode *node = &rig->model->nodes[index];
    PawlVec3 point = primitive->positions[vertex];
    for (uint32_t i = 0; i < node->mesh->target_count; i++) {
        if (primitive->targets[i].positions) {
            point = pawl_vec3_along(point, primitive->targets[i].positions[vertex],
                                    rig->morph_weights[index][i]);
        }
    }
    if (!pawl_model_is_skinned(node, primitive)) {
        return pawl_transform_point(rig->nodes[index], point);
    }
    const PawlModelInfluence *influences =
        &primitive->influences[(size_t)vertex * primitive->influence_count];
    PawlVec3 sum = pawl_vec3(0, 0, 0);
    for (uint32_t i = 0; i < primitive->influence_count && influences[i].weight > 0; i++) {
        sum = pawl_vec3_along(
            sum, pawl_transform_point(joints_of(rig, node)[influences[i].joint], point),
            influences[i].weight);
    }
    return sum;
}

PawlVec3 pawl_rig_vertex(const PawlRig *rig, uint32_t node, const PawlModelPrimitive *primitive,
                         uint32_t vertex)
{
    PAWL_STANDARD_FLOATS;
    return posed_vertex(rig, node, primitive, vertex);
}

/* A skinned mesh ignores its own node, so the first joint that it follows decides. */
bool pawl_rig_mirrors(const PawlRig *rig, uint32_t node, const PawlModelPrimitive *primitive)
{
    PAWL_STANDARD_FLOATS;
    const PawlModelNode *owner = &rig->model->nodes[node];
    return pawl_transform_mirrors(pawl_model_is_skinned(owner, primitive)
                                      ? joints_of(rig, owner)[primitive->influences[0].joint]
                                      : rig->nodes[node]);
}

PawlBounds pawl_rig_mesh_bounds(const PawlRig *rig, uint32_t node)
{
    PAWL_STANDARD_FLOATS;
    const Rig *whole = (const Rig *)rig;
    return pawl_bounds_grow(
        whole->extents[rig->model->nodes[node].mesh - rig->model->meshes].bounds,
        morph_margin(whole, node));
}

PawlBounds pawl_rig_bounds(const PawlRig *rig)
{
    PAWL_STANDARD_FLOATS;
    PawlBounds bounds = nothing;
    for (uint32_t node = 0; node < rig->model->node_count; node++) {
        const PawlModelMesh *mesh = rig->model->nodes[node].mesh;
        for (uint32_t p = 0; mesh && p < mesh->primitive_count; p++) {
            for (uint32_t i = 0; i < mesh->primitives[p].vertex_count; i++) {
                bounds = with_point(bounds, posed_vertex(rig, node, &mesh->primitives[p], i));
            }
        }
    }
    return bounds;
}
