/* Posing a model: from clips and times to where each node, joint and vertex is. It needs no window
 * and gives the same bits on every target. <pawl/render/model.h> does this for what it draws.
 *
 *     PawlRig *rig = pawl_rig_create(model, &error);
 *     PawlModelPose pose = {0};
 *     pawl_model_pose_add(&pose, pawl_model_data_clip(model, "Walk"), seconds, 1);
 *     pawl_rig_pose(rig, &pose);
 *     PawlTransform hand = rig->nodes[pawl_model_data_node(model, "Hand")];
 *
 * A rig remembers nothing from one pose to the next, so one serves any number of characters. */
#ifndef PAWL_CORE_RIG_H
#define PAWL_CORE_RIG_H

#include <pawl/core/model_data.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_POSE_CLIPS 8

/* Moments of clips, each with a weight. Zeroed or NULL, it is the model at rest.
 *
 * What several clips drive is their weighted mean. Where their weights add up to less than 1, the
 * rest pose has the remainder. A clip holds its ends. */
typedef struct PawlModelPose {
    struct PawlClipMoment {
        uint32_t clip;
        float seconds, weight;
    } moments[PAWL_MAX_POSE_CLIPS];
    uint32_t count;
} PawlModelPose;

/* The first clip of that name or, failing that, the first whose name is the same but for case and
 * for what comes before a "|". "#2" is the third clip, whatever its name. -1 if there is none. */
int32_t pawl_model_data_clip(const PawlModelData *model, const char *name);
/* The first node of that name, such as a joint, or -1. */
int32_t pawl_model_data_node(const PawlModelData *model, const char *name);

/* The time within the clip, if it repeats for ever. */
float pawl_clip_wrap(const PawlModelClip *clip, double seconds);

/* Does nothing for a clip of -1, or no weight. A full pose loses its lightest moment. */
void pawl_model_pose_add(PawlModelPose *pose, int32_t clip, float seconds, float weight);
/* The pose that is `share` of the way, from 0 to 1, from one to the other. */
PawlModelPose pawl_model_cross_fade(const PawlModelPose *from, const PawlModelPose *to,
                                    float share);

typedef struct PawlPosedSkin {
    /* For each joint, from the mesh's space to the model's. Unset if no vertex follows it. */
    PawlTransform *joints;
    PawlBounds bounds; /* loosely, around all that is skinned with it */
} PawlPosedSkin;

/* The last pose, in the model's space. Read it, and change nothing. */
typedef struct PawlRig {
    const PawlModelData *model;
    PawlTransform *nodes;
    float **morph_weights; /* of each node; NULL if it has no targets */
    PawlPosedSkin *skins;
} PawlRig;

/* It starts at rest. It uses the model's allocator, and must not outlive the model. */
PawlRig *pawl_rig_create(const PawlModelData *model, PawlError *error);
void pawl_rig_destroy(PawlRig *rig);

/* Its time grows with the nodes and channels, and not with the vertices. It never allocates. */
void pawl_rig_pose(PawlRig *rig, const PawlModelPose *pose);

/* These take a node that has a mesh, and one of that mesh's primitives. */
PawlVec3 pawl_rig_vertex(const PawlRig *rig, uint32_t node, const PawlModelPrimitive *primitive,
                         uint32_t vertex);
/* Whether the pose has reversed the winding of its triangles. */
bool pawl_rig_mirrors(const PawlRig *rig, uint32_t node, const PawlModelPrimitive *primitive);
/* Loosely around a node's morphed mesh, before any skin or transform. */
PawlBounds pawl_rig_mesh_bounds(const PawlRig *rig, uint32_t node);

/* The least box around all the vertices. */
PawlBounds pawl_rig_bounds(const PawlRig *rig);

PAWL_END_DECLS

#endif
