/* A glTF file as a whole: its container, version and extensions, and the order of its parts. */
#include "gltf.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>

#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

/* Finds the text and the binary chunk of a .glb. Any other file is all text. */
static bool split(GltfBytes file, GltfBytes *text, GltfBytes *binary, PawlError *error)
{
    *text = file;
    if (file.size < 4 || memcmp(file.data, "glTF", 4) != 0) {
        return true;
    }
    if (file.size < GLB_HEADER || gltf_u32(file.data + 8) > file.size) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the file is cut short, at %zu bytes",
                         file.size);
    }
    if (gltf_u32(file.data + 4) != 2) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "byte 4",
                         "the file is glTF %u; export it as glTF 2.0", gltf_u32(file.data + 4));
    }
    *text = (GltfBytes){0};
    size_t end = gltf_u32(file.data + 8);
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end;) {
        GltfBytes chunk = {file.data + at + CHUNK_HEADER, gltf_u32(file.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the chunk at byte %zu runs past the end of the file", at);
        }
        if (!text->data && memcmp(file.data + at + 4, "JSON", 4) == 0) {
            *text = chunk;
        } else if (!binary->data && memcmp(file.data + at + 4, "BIN", 4) == 0) {
            *binary = chunk;
        }
        at += CHUNK_HEADER + chunk.size;
    }
    /* Some writers pad it with zeros, and not with spaces. */
    while (text->size > 0 && text->data[text->size - 1] == 0) {
        text->size--;
    }
    return text->data || pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the file has no JSON chunk");
}

static void check_version(Gltf *gltf)
{
    pawl_json_require(&gltf->root, "asset");
    PawlJson asset = pawl_json_object(&gltf->root, "asset");
    pawl_json_require(&asset, "version");
    const char *version = pawl_json_string(&asset, "version", "2.0");
    const char *least = pawl_json_string(&asset, "minVersion", "2.0");
    if (!pawl_starts_with(version, "2.") || strcmp(least, "2.0") != 0) {
        pawl_json_report(&asset, "version", PAWL_ERROR,
                         "the file is glTF %s; export it as glTF 2.0", version);
    }
}

static bool is_supported(const char *extension)
{
    static const char *const supported[] = {"KHR_materials_emissive_strength",
                                            "KHR_materials_unlit", "KHR_mesh_quantization",
                                            "KHR_texture_transform"};
    for (size_t i = 0; i < PAWL_COUNT(supported); i++) {
        if (strcmp(extension, supported[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void report_extensions(const Gltf *gltf, const char *key, PawlSeverity severity)
{
    PawlJson list = pawl_json_array(&gltf->root, key);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        const char *name = pawl_json_string(&item, NULL, "");
        if (strcmp(name, "KHR_materials_pbrSpecularGlossiness") == 0) {
            if (severity == PAWL_WARNING) {
                pawl_json_report(&item, NULL, severity,
                                 "of %s, only the diffuse colour and the glossiness are used",
                                 name);
            }
        } else if (!is_supported(name)) {
            pawl_json_report(&item, NULL, severity, "the extension %s is not supported, %s", name,
                             severity == PAWL_ERROR ? "and the model needs it; export it without"
                                                    : "and has no effect");
        }
    }
}

static void check_extensions(Gltf *gltf)
{
    report_extensions(gltf, "extensionsRequired", PAWL_ERROR);
    if (gltf_is_sound(gltf)) {
        report_extensions(gltf, "extensionsUsed", PAWL_WARNING);
    }
}

static void read_parts(Gltf *gltf)
{
    static void (*const parts[])(Gltf *) = {
        check_version,         check_extensions,         pawl_gltf_read_buffers,
        pawl_gltf_read_images, pawl_gltf_read_materials, pawl_gltf_read_meshes,
        pawl_gltf_read_nodes,  pawl_gltf_read_clips};
    for (size_t i = 0; i < PAWL_COUNT(parts) && gltf_is_sound(gltf); i++) {
        parts[i](gltf);
    }
}

PawlModelData *pawl_gltf_parse(const void *bytes, size_t size, const char *path,
                               const PawlModelDesc *desc, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    Gltf gltf = {.issues = issues,
                 .errors_before = issues->errors,
                 .path = path,
                 .desc = desc,
                 .scratch.allocator = issues->allocator};
    GltfBytes text;
    PawlError error;
    if (!split((GltfBytes){bytes, size}, &text, &gltf.binary_chunk, &error)) {
        pawl_issues_add_error(issues, &error);
        return NULL;
    }
    if (!pawl_json_parse_up_to(&gltf.root, (const char *)text.data, text.size,
                               PAWL_MAX_MODEL_FILE_SIZE, issues)) {
        return NULL;
    }
    gltf.model = pawl_model_data_create(issues->allocator);
    if (gltf.model) {
        read_parts(&gltf);
    }
    if (!gltf.model || gltf.model->arena.failed || gltf.scratch.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    pawl_gltf_free_buffers(&gltf);
    pawl_arena_free(&gltf.scratch);
    pawl_json_free(&gltf.root);
    if (issues->errors > gltf.errors_before) {
        pawl_model_data_destroy(gltf.model);
        return NULL;
    }
    return gltf.model;
}

PawlModelData *pawl_gltf_load(const char *path, const PawlModelDesc *desc, PawlIssues *issues)
{
    PawlBuffer file = {.allocator = issues->allocator};
    PawlModelData *model = NULL;
    PawlError error;
    if (pawl_file_read_up_to(path, PAWL_MAX_MODEL_FILE_SIZE, &file, &error)) {
        model = pawl_gltf_parse(file.data, file.size, path, desc, issues);
    } else {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&file);
    return model;
}
