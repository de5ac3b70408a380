/* What a model's file holds, as plain data, and the reader of glTF 2.0. It needs no window, and
 * gives the same bits on every target. docs/models.md has what is read, and the limits.
 *
 *     PawlModelData *rock = pawl_gltf_load("rock.glb", NULL, &issues);
 *     PawlTriangles triangles;
 *     if (rock && pawl_model_data_triangles(rock, &triangles, &error)) { ... }
 *     pawl_model_data_destroy(rock);
 *
 * Every index is in range and every number finite. <pawl/core/rig.h> poses it. */
#ifndef PAWL_CORE_MODEL_DATA_H
#define PAWL_CORE_MODEL_DATA_H

#include <pawl/core/issues.h>
#include <pawl/core/transform.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_MODEL_FILE_SIZE ((size_t)128 << 20)
#define PAWL_MAX_MODEL_NUMBERS ((size_t)1 << 27) /* unpacked, and counted for each use */

/* Materials ------------------------------------------------------------------------------------*/

/* Not yet read or decoded. With neither `path` nor `bytes`, it was refused, with a warning. */
typedef struct PawlModelImage {
    const char *name; /* for messages; no other image of any model has it */
    const char *path; /* of its file, or NULL if it is inside the model's */
    const uint8_t *bytes;
    size_t size;
} PawlModelImage;

typedef enum PawlModelWrap {
    PAWL_MODEL_WRAP_REPEAT,
    PAWL_MODEL_WRAP_CLAMP,
    PAWL_MODEL_WRAP_MIRROR
} PawlModelWrap;

/* Zeroed, it repeats, and filters smoothly with mipmaps. */
typedef struct PawlModelSampler {
    PawlModelWrap wrap_u, wrap_v;
    bool nearest_magnified, nearest_minified;
    bool no_mipmaps;
} PawlModelSampler;

typedef struct PawlModelTexture {
    const PawlModelImage *image; /* NULL: the material has no such map, and the rest is unset */
    PawlModelSampler sampler;
    uint32_t uv_set; /* 0 or 1 */
    /* The image is read at uv_origin + u * u_axis + v * v_axis, where v runs down it. */
    PawlVec2 u_axis, v_axis, uv_origin;
} PawlModelTexture;

typedef enum PawlModelAlpha {
    PAWL_MODEL_ALPHA_OPAQUE, /* alpha is ignored */
    PAWL_MODEL_ALPHA_MASK,   /* what is below the cutoff is not drawn */
    PAWL_MODEL_ALPHA_BLEND
} PawlModelAlpha;

/* As glTF means them: colours are linear light, and maps multiply the numbers. */
typedef struct PawlModelMaterial {
    const char *name;
    PawlVec3 color;
    float alpha, alpha_cutoff;
    PawlModelAlpha alpha_mode;
    float metallic, roughness;
    PawlVec3 emission; /* with its strength multiplied in */
    float normal_scale, occlusion_strength;
    bool double_sided, unlit;
    PawlModelTexture color_map, emission_map; /* sRGB */
    PawlModelTexture metal_roughness_map;     /* roughness in green, metalness in blue */
    PawlModelTexture occlusion_map;           /* in red */
    PawlModelTexture normal_map;
} PawlModelMaterial;

/* Meshes ---------------------------------------------------------------------------------------*/

typedef struct PawlModelInfluence {
    uint32_t joint; /* of the node's skin */
    float weight;
} PawlModelInfluence;

/* What is added to each vertex, times the target's weight. Either array may be NULL. */
typedef struct PawlMorphTarget {
    const PawlVec3 *positions, *normals;
} PawlMorphTarget;

/* At least one triangle, in one material. Of the vertices' arrays, any but the first may be NULL.
 */
typedef struct PawlModelPrimitive {
    uint32_t vertex_count, index_count;
    const PawlVec3 *positions;
    const PawlVec3 *normals; /* without them, faces are flat */
    const float *tangents;   /* four each: a direction, and the sign of the bitangent */
    const PawlVec2 *uvs[2];
    const float *colors; /* four each: linear red, green and blue, and alpha */
    /* `influence_count` each. Their weights add up to 1, and those of 0 come last. */
    const PawlModelInfluence *influences;
    uint32_t influence_count;
    const PawlMorphTarget *targets;    /* the mesh's `target_count` */
    const uint32_t *indices;           /* three a triangle, anticlockwise from the front */
    const PawlModelMaterial *material; /* never NULL */
} PawlModelPrimitive;

typedef struct PawlModelMesh {
    const PawlModelPrimitive *primitives;
    uint32_t primitive_count, target_count;
} PawlModelMesh;

/* Nodes and clips ------------------------------------------------------------------------------*/

typedef struct PawlModelSkin {
    const uint32_t *joints; /* nodes */
    const PawlTransform *inverse_binds;
    uint32_t joint_count;
} PawlModelSkin;

typedef struct PawlModelNode {
    const char *name; /* may be empty */
    int32_t parent;   /* an earlier node, or -1 */
    /* At rest, within its parent. The parts are what clips start from. */
    PawlTransform transform;
    float translation[3], rotation[4], scale[3]; /* the rotation is a quaternion: x, y, z, w */
    const PawlModelMesh *mesh;                   /* NULL also if the scene leaves the node out */
    const PawlModelSkin *skin;                   /* or NULL */
    const float *morph_weights;                  /* at rest: the mesh's `target_count` */
} PawlModelNode;

/* If so, the primitive follows the skin's joints, and ignores the node's own transform. */
static inline bool pawl_model_is_skinned(const PawlModelNode *node,
                                         const PawlModelPrimitive *primitive)
{
    return node->skin && primitive->influences;
}

typedef enum PawlModelProperty {
    PAWL_MODEL_TRANSLATION,
    PAWL_MODEL_ROTATION,
    PAWL_MODEL_SCALE,
    PAWL_MODEL_MORPH_WEIGHTS
} PawlModelProperty;

typedef enum PawlInterpolation {
    PAWL_INTERPOLATION_LINEAR,
    PAWL_INTERPOLATION_STEP,
    PAWL_INTERPOLATION_CUBIC /* a key has three values: the slope in, itself and the slope out */
} PawlInterpolation;

typedef struct PawlModelChannel {
    uint32_t node;
    PawlModelProperty property;
    PawlInterpolation interpolation;
    uint32_t key_count; /* at least 1 */
    const float *times, *values;
} PawlModelChannel;

typedef struct PawlModelClip {
    const char *name; /* may be empty */
    float seconds;    /* from 0 to its last key */
    const PawlModelChannel *channels;
    uint32_t channel_count;
} PawlModelClip;

typedef struct PawlModelData {
    const PawlModelNode *nodes;
    const PawlModelMesh *meshes;
    const PawlModelSkin *skins;
    const PawlModelClip *clips;
    const PawlModelMaterial *materials;
    const PawlModelImage *images;
    uint32_t node_count, mesh_count, skin_count, clip_count, material_count, image_count;
    PawlArena arena; /* holds all of it */
} PawlModelData;

/* Reading --------------------------------------------------------------------------------------*/

typedef struct PawlModelDesc {
    /* If set, the model may name no file outside this folder, with which its own path must start.
     * It is for a model that someone else chose. */
    const char *confine_to;
} PawlModelDesc;

/* Reads a .gltf or .glb, which has at least one triangle. Returns NULL if there is an error.
 * Memory comes from the allocator of `issues`. `desc` may be NULL. */
PawlModelData *pawl_gltf_load(const char *path, const PawlModelDesc *desc, PawlIssues *issues);
/* The same, for a file in memory. What it names is sought beside `path`; if that is NULL, it may
 * name nothing. */
PawlModelData *pawl_gltf_parse(const void *bytes, size_t size, const char *path,
                               const PawlModelDesc *desc, PawlIssues *issues);
/* An empty one, for a reader of another format to fill. NULL if memory runs out. */
PawlModelData *pawl_model_data_create(const PawlAllocator *allocator);
void pawl_model_data_destroy(PawlModelData *model);

/* Whether `desc` lets a model open this file. */
bool pawl_model_may_open(const PawlModelDesc *desc, const char *path);

/* The whole model at rest, in its own space, with mirrored nodes wound as the others are. Vertices
 * are the file's, so several may be at one place. */
typedef struct PawlTriangles {
    const PawlVec3 *positions;
    const uint32_t *indices; /* three a triangle, anticlockwise from the front */
    uint32_t vertex_count, index_count;
} PawlTriangles;

/* They last as long as the model. Fails if memory runs out, or a position overflows. */
bool pawl_model_data_triangles(PawlModelData *model, PawlTriangles *triangles, PawlError *error);

PAWL_END_DECLS

#endif
