/* The inside of a model. */
#ifndef PAWL_MODEL_H
#define PAWL_MODEL_H

#include "scene/scene_internal.h"

typedef struct ModelPart {
    PawlMesh *mesh;
    const PawlSceneMaterial *material; /* or NULL */
} ModelPart;

/* What drawing changes. */
typedef struct Posing {
    PawlRig *rig;
    PawlModelPose pose; /* that the rig is in */
    MeshPose *skins;    /* where each one's joints are among the view's, during one draw */
} Posing;

struct PawlModel {
    Resource resource;
    PawlModelData *data;
    ModelPart **parts;             /* for each primitive of each mesh; NULL if no node has it */
    PawlSceneMaterial **materials; /* for each of the data's; NULL if no part has it */
    Posing *posing;
    PawlBounds bounds;
    bool stand_in;
};

/* meshes.c */
PawlMesh *pawl_model_mesh_create(PawlScene *scene, const PawlModelPrimitive *source,
                                 uint32_t target_count, PawlError *error);

/* single_node.c */
/* Gives empty data one node with one mesh, and returns that mesh's zeroed primitives. NULL if
 * memory runs out. */
PawlModelPrimitive *pawl_model_data_add_only_mesh(PawlModelData *data, uint32_t primitive_count);
/* A model that needs no file. NULL if memory runs out. */
PawlModelData *pawl_cut_gem(const PawlAllocator *allocator);

/* There is one of these with assimp and one without. */
PawlModelData *pawl_obj_load(const char *path, const PawlModelDesc *desc, PawlIssues *issues);

#endif
