/* Static models from glTF and OBJ files. */
#ifndef PAWL_RENDER_MODEL_H
#define PAWL_RENDER_MODEL_H

#include <pawl/render/material.h>

PAWL_BEGIN_DECLS

typedef struct PawlModel PawlModel;

/* False if Pawl was built without its `models` option; every load then fails, saying so. */
bool pawl_models_supported(void);

/* The model lasts until it or its scene is destroyed. */
PawlModel *pawl_model_load(PawlScene *scene, const char *path, PawlError *error);
/* A file that cannot be loaded gets one warning, and a cut gem one metre across in its place.
 * Returns NULL only if memory runs out. */
PawlModel *pawl_model_load_or_stand_in(PawlScene *scene, const char *path);
void pawl_model_destroy(PawlModel *model);

PawlBounds pawl_model_bounds(const PawlModel *model);
bool pawl_model_is_stand_in(const PawlModel *model);

PAWL_END_DECLS

#endif
