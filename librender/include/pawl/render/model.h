/* Models from glTF and OBJ files, with their skins, morphs and clips. See docs/models.md.
 *
 *     PawlModel *fox = pawl_model_load(scene, "fox.glb", &error);
 *
 *     PawlModelPose pose = {0};
 *     pawl_model_loop(fox, &pose, "Walk", seconds, 1 - haste);
 *     pawl_model_loop(fox, &pose, "Run", seconds, haste);
 *     pawl_scene_draw_posed_model(scene, fox, place, &pose, NULL);
 *     pawl_scene_draw_mesh(scene, hat, pawl_model_joint(fox, place, &pose, "Head"), NULL);
 *
 * A model holds no time of its own, so a pose made from a game's state rewinds with it. */
#ifndef PAWL_RENDER_MODEL_H
#define PAWL_RENDER_MODEL_H

#include <pawl/core/rig.h>
#include <pawl/render/material.h>

PAWL_BEGIN_DECLS

typedef struct PawlModel PawlModel;
struct PawlLook;

/* False if Pawl was built without its `models` option, which OBJ files need; their loads then
 * fail, saying so. Every build reads glTF. */
bool pawl_models_supported(void);

/* The model lasts until it or its scene is destroyed. Warnings go to the scene's log. */
PawlModel *pawl_model_load(PawlScene *scene, const char *path, PawlError *error);
/* A file that cannot be loaded gets one warning, and a cut gem one metre across in its place.
 * Returns NULL only if memory runs out. */
PawlModel *pawl_model_load_or_stand_in(PawlScene *scene, const char *path);
/* The same, as `desc` says. */
PawlModel *pawl_model_load_as(PawlScene *scene, const char *path, const PawlModelDesc *desc);
void pawl_model_destroy(PawlModel *model);

/* A load's two halves. The first needs no window, and is pawl_gltf_load for any format. The second
 * takes over the data, also when it fails. */
PawlModelData *pawl_model_read(const char *path, const PawlModelDesc *desc, PawlIssues *issues);
PawlModel *pawl_model_create(PawlScene *scene, PawlModelData *data, PawlError *error);

/* Its clips, nodes and the rest. */
const PawlModelData *pawl_model_data(const PawlModel *model);
/* At rest. */
PawlBounds pawl_model_bounds(const PawlModel *model);
bool pawl_model_is_stand_in(const PawlModel *model);

/* Add a moment of a clip to the pose: see PawlModelPose and pawl_model_data_clip. The first holds
 * the clip's ends, and the second repeats it. False, with nothing changed, if there is none. */
bool pawl_model_play(const PawlModel *model, PawlModelPose *pose, const char *clip, float seconds,
                     float weight);
bool pawl_model_loop(const PawlModel *model, PawlModelPose *pose, const char *clip, float seconds,
                     float weight);

/* Where a joint or any other node is, with its scale. If there is none, `transform`. */
PawlTransform pawl_model_joint(const PawlModel *model, PawlTransform transform,
                               const PawlModelPose *pose, const char *node);
/* The least box around the posed model. It visits every vertex. */
PawlBounds pawl_model_posed_bounds(const PawlModel *model, const PawlModelPose *pose);

/* Shadows, culling and picking follow the pose. The scene keeps a copy of it. */
void pawl_scene_draw_posed_model(PawlScene *scene, const PawlModel *model, PawlTransform transform,
                                 const PawlModelPose *pose, const struct PawlLook *look);

PAWL_END_DECLS

#endif
