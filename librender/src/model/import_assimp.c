/* OBJ files, through assimp. */
#include "import_files.h"
#include "model.h"

#include <pawl/core/path.h>

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

typedef struct Import {
    PawlModelData *data;
    const char *path;
    const PawlModelDesc *desc;
    PawlIssues *issues;
    PawlModelImage *images;
} Import;

static const struct {
    enum aiTextureType type;
    size_t member;
} map_types[] = {{aiTextureType_DIFFUSE, offsetof(PawlModelMaterial, color_map)},
                 {aiTextureType_NORMALS, offsetof(PawlModelMaterial, normal_map)},
                 {aiTextureType_EMISSIVE, offsetof(PawlModelMaterial, emission_map)}};

bool pawl_models_supported(void)
{
    return true;
}

static PawlModelTexture import_map(const Import *import, const struct aiMaterial *material,
                                   enum aiTextureType type)
{
    struct aiString name;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL) !=
        aiReturn_SUCCESS) {
        return (PawlModelTexture){0};
    }
    for (char *at = name.data; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    PawlPath path = pawl_path_join(pawl_path_folder(import->path).text, name.data);
    if (!pawl_model_may_open(import->desc, path.text)) {
        pawl_issues_add(import->issues, PAWL_WARNING, NULL, "\"%s\" is left out: %s", name.data,
                        OUTSIDE_FOLDER);
        return (PawlModelTexture){0};
    }
    PawlModelImage *image = &import->images[import->data->image_count++];
    image->name = image->path = pawl_arena_copy_string(&import->data->arena, path.text);
    return (PawlModelTexture){.image = image, .u_axis.x = 1, .v_axis.y = 1};
}

static PawlVec3 color_of(const struct aiMaterial *material, const char *key, unsigned type,
                         unsigned index)
{
    struct aiColor4D color = {0};
    aiGetMaterialColor(material, key, type, index, &color);
    return vmin(vmax(pawl_vec3(color.r, color.g, color.b), vall(0)), vall(1000));
}

static PawlModelMaterial import_material(const Import *import, const struct aiMaterial *source)
{
    PawlModelMaterial material = {.name = "",
                                  .color = color_of(source, AI_MATKEY_COLOR_DIFFUSE),
                                  .emission = color_of(source, AI_MATKEY_COLOR_EMISSIVE),
                                  .alpha = 1,
                                  .roughness = pawl_scene_material_defaults().roughness,
                                  .normal_scale = 1};
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &material.alpha, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &material.roughness, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_METALLIC_FACTOR, &material.metallic, NULL);
    material.alpha = saturate(material.alpha);
    material.roughness = saturate(material.roughness);
    material.metallic = saturate(material.metallic);
    material.alpha_mode = material.alpha < 1 ? PAWL_MODEL_ALPHA_BLEND : PAWL_MODEL_ALPHA_OPAQUE;
    for (size_t i = 0; i < PAWL_COUNT(map_types); i++) {
        PawlModelTexture map = import_map(import, source, map_types[i].type);
        memcpy((char *)&material + map_types[i].member, &map, sizeof map);
    }
    struct aiColor4D diffuse = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    if (diffuse.r == ABSENT_KD) {
        material.color = vall(material.color_map.image ? 1 : 0.6f);
    }
    return material;
}

static const PawlVec3 *copy_vectors(const Import *import, const struct aiVector3D *vectors,
                                    unsigned count)
{
    PawlVec3 *copy = vectors ? pawl_arena_alloc(&import->data->arena, count, sizeof *copy) : NULL;
    for (unsigned i = 0; copy && i < count; i++) {
        copy[i] = pawl_vec3(vectors[i].x, vectors[i].y, vectors[i].z);
        if (!vfinite(copy[i])) {
            pawl_issues_add(import->issues, PAWL_ERROR, NULL, "vertex %u is not finite", i);
            break;
        }
    }
    return copy;
}

static PawlModelPrimitive import_mesh(const Import *import, const struct aiMesh *mesh)
{
    PawlArena *arena = &import->data->arena;
    unsigned count = mesh->mNumVertices;
    PawlVec2 *uvs = mesh->mTextureCoords[0] ? pawl_arena_alloc(arena, count, sizeof *uvs) : NULL;
    float *colors = mesh->mColors[0] ? pawl_arena_alloc(arena, count, 4 * sizeof *colors) : NULL;
    uint32_t *indices = pawl_arena_alloc(arena, mesh->mNumFaces, 3 * sizeof *indices);
    PawlModelPrimitive primitive = {.vertex_count = count,
                                    .positions = copy_vectors(import, mesh->mVertices, count),
                                    .normals = copy_vectors(import, mesh->mNormals, count),
                                    .uvs[0] = uvs,
                                    .colors = colors,
                                    .indices = indices,
                                    .material = &import->data->materials[mesh->mMaterialIndex]};
    for (unsigned i = 0; uvs && i < count; i++) {
        uvs[i] = pawl_vec2(mesh->mTextureCoords[0][i].x, 1 - mesh->mTextureCoords[0][i].y);
    }
    if (colors) {
        memcpy(colors, mesh->mColors[0], (size_t)count * 4 * sizeof *colors);
    }
    for (unsigned i = 0; indices && i < mesh->mNumFaces; i++) {
        for (unsigned corner = 0; mesh->mFaces[i].mNumIndices == 3 && corner < 3; corner++) {
            indices[primitive.index_count++] = mesh->mFaces[i].mIndices[corner];
        }
    }
    return primitive;
}

static void import_scene(Import *import, const struct aiScene *file)
{
    PawlModelData *data = import->data;
    uint32_t count = 0;
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        count += (file->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0;
    }
    PawlModelMaterial *materials =
        pawl_arena_alloc(&data->arena, file->mNumMaterials, sizeof *materials);
    data->materials = materials;
    data->images = import->images = pawl_arena_alloc(
        &data->arena, file->mNumMaterials, PAWL_COUNT(map_types) * sizeof *import->images);
    PawlModelPrimitive *primitives = pawl_model_data_add_only_mesh(data, count);
    for (unsigned i = 0; primitives && i < file->mNumMaterials; i++) {
        materials[data->material_count++] = import_material(import, file->mMaterials[i]);
    }
    for (unsigned i = 0; primitives && i < file->mNumMeshes; i++) {
        if (file->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) {
            *primitives++ = import_mesh(import, file->mMeshes[i]);
        }
    }
    if (count == 0) {
        pawl_issues_add(import->issues, PAWL_ERROR, NULL, "the model has no triangles");
    }
}

PawlModelData *pawl_obj_load(const char *path, const PawlModelDesc *desc, PawlIssues *issues)
{
    size_t errors_before = issues->errors;
    ImportFiles files = pawl_import_files(issues->allocator, desc);
    const struct aiScene *file =
        aiImportFileEx(path,
                       aiProcess_Triangulate | aiProcess_PreTransformVertices |
                           aiProcess_JoinIdenticalVertices | aiProcess_ValidateDataStructure,
                       &files.io);
    if (!file) {
        if (strcmp(files.unreadable, path) != 0) {
            pawl_fail(&files.failure, PAWL_CAUSE_CONTENT, NULL, "not a model: %s",
                      aiGetErrorString());
        }
        pawl_issues_add_error(issues, &files.failure);
        return NULL;
    }
    if (files.failure.cause) {
        pawl_issues_add(issues, PAWL_WARNING, NULL, "\"%s\" is left out: %s", files.unreadable,
                        files.failure.message);
    }
    Import import = {.data = pawl_model_data_create(issues->allocator),
                     .path = path,
                     .desc = desc,
                     .issues = issues};
    if (import.data) {
        import_scene(&import, file);
    }
    aiReleaseImport(file);
    if (!import.data || import.data->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (issues->errors > errors_before) {
        pawl_model_data_destroy(import.data);
        return NULL;
    }
    return import.data;
}
