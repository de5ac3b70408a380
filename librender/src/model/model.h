/* The inside of a model. */
#ifndef PAWL_MODEL_H
#define PAWL_MODEL_H

#include "scene/scene_internal.h"

typedef struct ModelPart {
    PawlMesh *mesh;
    PawlSceneMaterial *material; /* or NULL */
} ModelPart;

struct PawlModel {
    Resource resource;
    PAWL_ARRAY(ModelPart) parts;
    bool stand_in;
};

/* Takes over the material, also when it fails. */
bool pawl_model_add_part(PawlModel *model, const PawlMeshBuilder *builder,
                         PawlSceneMaterial *material, PawlError *error);
/* Adds a file's parts. There is one of these with assimp and one without. */
bool pawl_model_import(PawlModel *model, const char *path, PawlError *error);

#endif
