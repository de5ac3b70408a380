/* glTF, as text and as .glb. What loads is posed. */
#include "targets.h"

#include "glb_writer.h"

#include <pawl/core/rig.h>

bool run_gltf(const char *bytes, size_t size)
{
    static const float moments[] = {-1, 0.4f, 1e6f};
    PawlIssues issues = {0};
    PawlError error;
    PawlModelData *model = pawl_gltf_parse(bytes, size, NULL, NULL, &issues);
    if (model) {
        PawlRig *rig = pawl_rig_create(model, &error);
        insist(rig, &error);
        for (size_t i = 0; i < PAWL_COUNT(moments); i++) {
            PawlModelPose pose = {0};
            for (uint32_t clip = 0; clip < model->clip_count; clip++) {
                pawl_model_pose_add(&pose, (int32_t)clip, moments[i], 0.6f);
            }
            pawl_rig_pose(rig, &pose);
            pawl_rig_bounds(rig);
        }
        pawl_rig_destroy(rig);
        pawl_model_data_triangles(model, &(PawlTriangles){0}, NULL);
    }
    pawl_model_data_destroy(model);
    return pawl_issues_conclude(&issues, NULL);
}

void make_glb(PawlBuffer *bytes)
{
    GltfWriter file = {0};
    GLTF_NUMBERS(&file, "VEC3", GLTF_SHORT,
                 ",'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5121},"
                 "'values': {'bufferView': 0}}",
                 0, 0, 0, 1, 0, 0, 0, 1, 0);
    GLTF_NUMBERS(&file, "SCALAR", GLTF_UBYTE, "", 2, 0, 1);
    gltf_finish(&file,
                "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0,"
                "'COLOR_0': 0}, 'indices': 1}]}], 'images': [{'bufferView': 0}], 'samplers': [{}],"
                "'textures': [{'source': 0, 'sampler': 0}], 'materials': [{'normalTexture':"
                "{'index': 0}}]",
                bytes);
}
