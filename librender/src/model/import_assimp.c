#include "import_files.h"
#include "model.h"

#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>
#include <strings.h>

typedef struct Import {
    PawlModel *model;
    const struct aiScene *file;
    const char *path;
    bool gltf;
} Import;

typedef struct MapSource {
    char path[1024];
    PawlImage image; /* if the file has it inside */
} MapSource;

bool pawl_models_supported(void)
{
    return true;
}

/* Returns the map's name, or NULL if the material has none of that type. */
static const char *find_map(const Import *import, const struct aiMaterial *material,
                            enum aiTextureType type, MapSource *source)
{
    struct aiString name;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL) !=
        aiReturn_SUCCESS) {
        return NULL;
    }
    if (name.data[0] != '*') {
        int folder = pawl_path_is_absolute(name.data)
                         ? 0
                         : (int)(pawl_path_name(import->path) - import->path);
        pawl_format(source->path, sizeof source->path, "%.*s%s", folder, import->path, name.data);
        for (char *at = source->path + folder; (at = strchr(at, '\\'));) {
            *at = '/';
        }
        return source->path;
    }
    pawl_format(source->path, sizeof source->path, "%s, image %s", import->path, name.data + 1);
    unsigned long index = strtoul(name.data + 1, NULL, 10);
    if (index < import->file->mNumTextures && import->file->mTextures[index]->mHeight == 0) {
        const struct aiTexture *texture = import->file->mTextures[index];
        pawl_image_decode(&source->image, texture->pcData, texture->mWidth,
                          import->model->resource.scene->allocator, NULL);
    }
    return source->path;
}

/* glTF leaves the red of its metal and roughness map undefined, unless that is its occlusion too.
 */
static void clear_unused_occlusion(const Import *import, const struct aiMaterial *material,
                                   MapSource *orm)
{
    MapSource occlusion = {0};
    bool shared = find_map(import, material, aiTextureType_LIGHTMAP, &occlusion) &&
                  strcmp(occlusion.path, orm->path) == 0;
    pawl_image_free(&occlusion.image);
    if (!shared && !orm->image.pixels) {
        pawl_image_load(&orm->image, orm->path, import->model->resource.scene->allocator, NULL);
    }
    for (size_t i = 0; !shared && i < (size_t)orm->image.width * orm->image.height; i++) {
        orm->image.pixels[4 * i] = 255;
    }
}

static PawlSceneMaterial *import_material(const Import *import, const struct aiMaterial *material,
                                          PawlError *error)
{
    PawlSceneMaterialDesc desc = pawl_scene_material_defaults();
    struct aiColor4D color = {1, 1, 1, 1};
    struct aiColor4D emitted = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emitted);
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &desc.opacity, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_ROUGHNESS_FACTOR, &desc.roughness, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_METALLIC_FACTOR, &desc.metallic, NULL);
    desc.color = pawl_vec3(color.r, color.g, color.b);
    if (aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) == 0) {
        desc.glow = luminance(pawl_vec3(emitted.r, emitted.g, emitted.b)) /
                    pawl_max(luminance(desc.color), 0.01f);
    }
    MapSource sources[MAP_COUNT] = {0};
    desc.albedo = find_map(import, material, aiTextureType_DIFFUSE, &sources[MAP_ALBEDO]);
    desc.normal = find_map(import, material, aiTextureType_NORMALS, &sources[MAP_NORMAL]);
    if (import->gltf && find_map(import, material, aiTextureType_UNKNOWN, &sources[MAP_ORM])) {
        desc.orm = sources[MAP_ORM].path;
        desc.metallic = pawl_max(desc.metallic, 1e-4f); /* in glTF, 0 does mean none */
        clear_unused_occlusion(import, material, &sources[MAP_ORM]);
    }
    PawlImage images[MAP_COUNT] = {sources[0].image, sources[1].image, sources[2].image};
    PawlSceneMaterial *made =
        pawl_material_from_images(import->model->resource.scene, &desc, images, error);
    for (int map = 0; map < MAP_COUNT; map++) {
        pawl_image_free(&images[map]);
    }
    return made;
}

static PawlVec3 vector_at(const struct aiVector3D *vectors, unsigned index)
{
    return vectors ? pawl_vec3(vectors[index].x, vectors[index].y, vectors[index].z) : vall(0);
}

static bool import_mesh(const Import *import, const struct aiMesh *mesh, PawlError *error)
{
    PawlMeshBuilder builder = pawl_mesh_builder(import->model->resource.scene->allocator);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        PawlVec3 uv = vector_at(mesh->mTextureCoords[0], i);
        const struct aiColor4D *paint = mesh->mColors[0] ? &mesh->mColors[0][i] : NULL;
        pawl_mesh_add_vertex(
            &builder, &(PawlVertex){vector_at(mesh->mVertices, i), vector_at(mesh->mNormals, i),
                                    pawl_vec2(uv.x, 1 - uv.y),
                                    paint ? pawl_vec3(paint->r, paint->g, paint->b) : vall(1)});
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *corners = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices == 3) {
            pawl_mesh_add_triangle(&builder, corners[0], corners[1], corners[2]);
        }
    }
    bool done = builder.index_count == 0 && !builder.failed;
    if (!done) {
        PawlSceneMaterial *material =
            import_material(import, import->file->mMaterials[mesh->mMaterialIndex], error);
        done = material && pawl_model_add_part(import->model, &builder, material, error);
    }
    pawl_mesh_builder_free(&builder);
    return done;
}

bool pawl_model_import(PawlModel *model, const char *path, PawlError *error)
{
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
    Import import = {model, NULL, path,
                     strcasecmp(extension, ".gltf") == 0 || strcasecmp(extension, ".glb") == 0};
    if (!import.gltf && strcasecmp(extension, ".obj") != 0) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "a model must be .gltf, .glb or .obj");
    }
    ImportFiles files = pawl_import_files(model->resource.scene->allocator);
    import.file = aiImportFileEx(path,
                                 aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                     aiProcess_GenNormals | aiProcess_JoinIdenticalVertices |
                                     aiProcess_ValidateDataStructure,
                                 &files.io);
    if (!import.file) {
        return strcmp(files.unreadable, path) == 0
                   ? pawl_fail(error, files.failure.cause, NULL, "%s", files.failure.message)
                   : pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "not a model: %s",
                               aiGetErrorString());
    }
    if (files.failure.cause) {
        pawl_scene_warn_of(model->resource.scene, files.unreadable, &files.failure);
    }
    bool done = true;
    for (unsigned i = 0; done && i < import.file->mNumMeshes; i++) {
        done = import_mesh(&import, import.file->mMeshes[i], error);
    }
    aiReleaseImport(import.file);
    return done && (model->parts.count > 0 ||
                    pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the model has no triangles"));
}
