/* Reading the images and models that a level's terrains and meshes are made from. */
#include "level/ground.h"
#include "validator.h"

#include <pawl/core/path.h>

bool pawl_level_find_part(const char *level_path, const char *name, PawlPath *path,
                          PawlError *error)
{
    if (!level_path) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it is read only for a level that is loaded from a file");
    }
    return pawl_level_find_asset(&(PawlLevelFiles){.level_path = level_path}, name, path->text,
                                 sizeof path->text) ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "it is not found beside the level, or one or two folders up");
}

static bool read_image(PawlLevel *level, PawlTerrain *terrain, const char *path, PawlError *error)
{
    PawlArena *arena = &level->storage->arena;
    PawlBuffer png = {.allocator = arena->allocator};
    PawlHeightfield field = {0};
    bool read = pawl_file_read_up_to(path, 4 * PAWL_MAX_FILE_SIZE, &png, error) &&
                pawl_heightfield_decode(&field, png.data, png.size, arena, error);
    pawl_buffer_free(&png);
    terrain->samples = field.samples;
    terrain->columns = field.columns;
    terrain->rows = field.rows;
    return read;
}

/* A model's warnings are about how it is drawn, so they are left to the renderer. */
static bool read_model(PawlLevel *level, PawlLevelMesh *mesh, const char *path, PawlError *error)
{
    PawlIssues faults = {.allocator = level->storage->arena.allocator};
    PawlModelData *model = pawl_gltf_load(path, NULL, &faults);
    PawlTriangles triangles;
    if (pawl_issues_conclude(&faults, error) &&
        pawl_model_data_triangles(model, &triangles, error) &&
        !(mesh->triangles = pawl_level_keep_triangles(level, &triangles))) {
        pawl_fail_memory(error);
    }
    pawl_model_data_destroy(model);
    return mesh->triangles != NULL;
}

static void report(PawlIssues *issues, const char *list, size_t index, uint32_t line,
                   const char *key, const char *name, const PawlError *error)
{
    if (error->cause == PAWL_CAUSE_MEMORY) {
        pawl_issues_add_out_of_memory(issues);
    } else {
        pawl_ground_report(issues, list, index, line, key, "the %s \"%.80s\": %s", key, name,
                           pawl_error_text(error).text);
    }
}

void pawl_level_read_ground_files(PawlLevel *level, const char *level_path, PawlIssues *issues)
{
    const size_t errors = issues->errors;
    PawlPath path;
    PawlError error;
    for (size_t i = 0; i < level->terrain_count && issues->errors == errors; i++) {
        PawlTerrain *terrain = &level->terrains[i];
        if (terrain->samples) {
            continue;
        }
        level->storage->text_is_partial = true;
        if (pawl_level_find_part(level_path, terrain->image, &path, &error) &&
            read_image(level, terrain, path.text, &error)) {
            pawl_level_ground_fits(level, issues);
        } else {
            report(issues, "terrains", i, terrain->line, "image", terrain->image, &error);
        }
    }
    for (size_t i = 0; i < level->mesh_count && issues->errors == errors; i++) {
        PawlLevelMesh *mesh = &level->meshes[i];
        mesh->triangles = mesh->triangles ? mesh->triangles : pawl_earlier_triangles(level, mesh);
        if (mesh->triangles) {
            continue;
        }
        level->storage->text_is_partial = true;
        if (pawl_level_find_part(level_path, mesh->model, &path, &error) &&
            read_model(level, mesh, path.text, &error)) {
            pawl_level_ground_fits(level, issues);
        } else {
            report(issues, "meshes", i, mesh->line, "model", mesh->model, &error);
        }
    }
    if (issues->errors == errors) {
        pawl_level_check_ground(level, issues);
    }
}
