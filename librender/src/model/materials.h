#ifndef PAWL_MODEL_MATERIALS_H
#define PAWL_MODEL_MATERIALS_H

#include "scene/scene_internal.h"

/* Keeps nothing of `source`. An image that cannot be read gets one warning and a stand-in. */
PawlSceneMaterial *pawl_model_material_create(PawlScene *scene, const PawlModelMaterial *source,
                                              PawlError *error);

#endif
