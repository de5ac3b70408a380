/* Skins and morphs. The vertex shader does both, and reads what it needs from two textures of
 * floats, so joints, weights and targets have no fixed limit, and differently posed instances are
 * still one draw call. shaders/deformation.glsl has the textures' layout. */
#ifndef PAWL_SCENE_DEFORMATION_H
#define PAWL_SCENE_DEFORMATION_H

#include <pawl/core/array.h>
#include <pawl/render/scene.h>

#include "programs.h"

enum { TEXELS_A_ROW = 2048, TEXELS_A_JOINT = 3 }; /* as in the shader */

typedef struct Texel {
    float floats[4];
} Texel;

/* How a mesh's vertices follow a pose. Zeroed, they do not. */
typedef struct Deformation {
    const PawlModelPrimitive *source; /* whose triangles the mesh has, in the same order */
    GLuint texture;
    uint32_t influence_texels, texels; /* of each vertex */
} Deformation;

/* An instance's pose, among the view's. Zeroed, it has none. */
typedef struct MeshPose {
    uint32_t first_joint, joint_count;
    uint32_t first_target, target_count; /* of those with a weight */
    bool mirrored;                       /* by its joints */
} MeshPose;

static inline bool is_posed(const MeshPose *pose)
{
    return pose->joint_count > 0 || pose->target_count > 0;
}

typedef struct Poses {
    PAWL_ARRAY(Texel) texels;
    GLuint texture;
} Poses;

/* `source` must outlive the mesh. If it has no normals, the mesh has a vertex for each corner. */
bool pawl_mesh_make_deformable(PawlMesh *mesh, const PawlModelPrimitive *source,
                               uint32_t target_count, PawlError *error);

/* Each sets its part of `pose`, or returns false if the view has no room for it. */
bool pawl_poses_add_joints(PawlScene *scene, const PawlTransform *joints, uint32_t count,
                           MeshPose *pose);
bool pawl_poses_add_targets(PawlScene *scene, const float *weights, uint32_t count, MeshPose *pose);
/* Once a view, before anything is drawn. */
void pawl_poses_upload(PawlScene *scene);

/* The per-instance attribute of deformation.glsl. */
PawlVec3 pawl_mesh_pose_attribute(const MeshPose *pose);
void pawl_deformation_bind(const Deformation *deformation, const Program *program);

uint64_t pawl_mesh_pose_hash(const Poses *poses, const MeshPose *pose, uint64_t seed);
/* Where the pose puts what one of the mesh's indices names, before the instance's transform. */
PawlVec3 pawl_posed_corner(const Poses *poses, const MeshPose *pose, const Deformation *deformation,
                           size_t index);

#endif
