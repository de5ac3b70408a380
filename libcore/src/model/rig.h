/* The inside of a rig. */
#ifndef PAWL_MODEL_RIG_H
#define PAWL_MODEL_RIG_H

#include <pawl/core/rig.h>

enum { PLACEMENT_PARTS = PAWL_MODEL_MORPH_WEIGHTS };

/* The mean of what the clips so far give a node. A property with no weight is unset. */
typedef struct NodeBlend {
    float parts[PLACEMENT_PARTS][4];
    float weights[PLACEMENT_PARTS + 1];
} NodeBlend;

/* A box around the vertices that follow a joint, in the mesh's space. */
typedef struct JointBox {
    PawlBounds bounds;
    bool used;
} JointBox;

typedef struct MeshExtent {
    PawlBounds bounds;
    PawlVec3 *reaches; /* of each target: the furthest that it moves a vertex, along each axis */
} MeshExtent;

typedef struct Rig {
    PawlRig posed;
    NodeBlend *blends;
    float *sample; /* room for any channel's value */
    MeshExtent *extents;
    JointBox **joint_boxes; /* of each skin */
    PawlVec3 *skin_margins; /* how far this pose's morphs may take vertices out of those */
    PawlArena arena;
} Rig;

/* Sets the nodes' transforms and morph weights. */
void pawl_rig_place_nodes(Rig *rig, const PawlModelPose *pose);

#endif
