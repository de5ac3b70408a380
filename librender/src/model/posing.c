/* Posing a model, and giving its parts to a view. */
#include "model.h"

#include <string.h>

bool pawl_model_play(const PawlModel *model, PawlModelPose *pose, const char *clip, float seconds,
                     float weight)
{
    int32_t index = pawl_model_data_clip(model->data, clip);
    pawl_model_pose_add(pose, index, seconds, weight);
    return index >= 0;
}

bool pawl_model_loop(const PawlModel *model, PawlModelPose *pose, const char *clip, float seconds,
                     float weight)
{
    int32_t index = pawl_model_data_clip(model->data, clip);
    if (index >= 0) {
        pawl_model_pose_add(pose, index, pawl_clip_wrap(&model->data->clips[index], seconds),
                            weight);
    }
    return index >= 0;
}

/* Drawing a model and asking for its joints poses it once, and a still model is never posed. */
static const PawlRig *rig_in(const PawlModel *model, const PawlModelPose *pose)
{
    static const PawlModelPose rest;
    Posing *posing = model->posing;
    pose = pose ? pose : &rest;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs posing again */
    if (memcmp(pose, &posing->pose, sizeof *pose) != 0) {
        posing->pose = *pose;
        pawl_rig_pose(posing->rig, pose);
    }
    return posing->rig;
}

PawlTransform pawl_model_joint(const PawlModel *model, PawlTransform transform,
                               const PawlModelPose *pose, const char *node)
{
    int32_t index = pawl_model_data_node(model->data, node);
    return index < 0 ? transform
                     : pawl_transform_combine(transform, rig_in(model, pose)->nodes[index]);
}

PawlBounds pawl_model_posed_bounds(const PawlModel *model, const PawlModelPose *pose)
{
    return pawl_rig_bounds(rig_in(model, pose));
}

/* The parts of a skin share its joints and its bounds, so they are lit alike. */
static bool follow_skin(PawlScene *scene, const PawlModel *model, const PawlModelSkin *skin,
                        Instance *part)
{
    const PawlPosedSkin *posed = &model->posing->rig->skins[skin - model->data->skins];
    MeshPose *shared = &model->posing->skins[skin - model->data->skins];
    if (!shared->joint_count &&
        !pawl_poses_add_joints(scene, posed->joints, skin->joint_count, shared)) {
        return false;
    }
    part->pose.first_joint = shared->first_joint;
    part->pose.joint_count = shared->joint_count;
    part->bounds = posed->bounds;
    return true;
}

static void draw_node(PawlScene *scene, const PawlModel *model, uint32_t index, Instance whole)
{
    const PawlRig *rig = model->posing->rig;
    const PawlModelNode *node = &model->data->nodes[index];
    const ModelPart *parts = model->parts[node->mesh - model->data->meshes];
    if (rig->morph_weights[index] &&
        !pawl_poses_add_targets(scene, rig->morph_weights[index], node->mesh->target_count,
                                &whole.pose)) {
        return;
    }
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        const PawlModelPrimitive *source = &node->mesh->primitives[i];
        Instance part = whole;
        part.mesh = parts[i].mesh;
        part.look.material = part.look.material ? part.look.material : parts[i].material;
        if (!pawl_model_is_skinned(node, source)) {
            part.transform = pawl_transform_combine(whole.transform, rig->nodes[index]);
            part.bounds =
                part.pose.target_count ? pawl_rig_mesh_bounds(rig, index) : part.mesh->bounds;
        } else if (follow_skin(scene, model, node->skin, &part)) {
            part.pose.mirrored = pawl_rig_mirrors(rig, index, source);
        } else {
            return;
        }
        pawl_scene_add_instance(scene, &part);
    }
}

void pawl_scene_draw_posed_model(PawlScene *scene, const PawlModel *model, PawlTransform transform,
                                 const PawlModelPose *pose, const PawlLook *look)
{
    if (!model) {
        return;
    }
    rig_in(model, pose);
    memset(model->posing->skins, 0, model->data->skin_count * sizeof(MeshPose));
    Instance whole = {.transform = transform, .look = look ? *look : (PawlLook){0}};
    for (uint32_t i = 0; i < model->data->node_count; i++) {
        if (model->data->nodes[i].mesh) {
            draw_node(scene, model, i, whole);
        }
    }
}

void pawl_scene_draw_model(PawlScene *scene, const PawlModel *model, PawlTransform transform,
                           const PawlLook *look)
{
    pawl_scene_draw_posed_model(scene, model, transform, NULL, look);
}
