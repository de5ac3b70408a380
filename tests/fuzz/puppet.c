/* Puppets. There is no window, so their meshes are checked instead of uploaded. */
#include "targets.h"

#include "support.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>
#include <pawl/render/puppet.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses this name. */
PawlMesh *__wrap_pawl_mesh_create(PawlScene *scene, const PawlMeshBuilder *builder,
                                  PawlError *error);

PawlMesh *__wrap_pawl_mesh_create(PawlScene *scene, const PawlMeshBuilder *builder,
                                  PawlError *error)
{
    (void)scene, (void)error;
    static const PawlError stray = {.message = "an index names no vertex"};
    for (size_t i = 0; i < builder->index_count; i++) {
        insist(builder->indices[i] < builder->vertex_count, &stray);
    }
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Those that the first input names. */
static void write_kits(void)
{
    static const char *const kits[] = {"paints.json", "bodies.json", "falls.json"};
    for (size_t i = 0; i < PAWL_COUNT(kits) && !pawl_path_exists(scratch_path(kits[i]).text); i++) {
        PawlBuffer text = {0};
        PawlError error;
        TestPath path = source_path(pawl_path_join("apps/shooter/assets/models", kits[i]).text);
        insist(pawl_file_read(path.text, &text, &error), &error);
        write_scratch_file(kits[i], text.data, text.size);
        pawl_buffer_free(&text);
    }
}

bool run_puppet(const char *bytes, size_t size)
{
    static const char *const clips[] = {"walk", "attack", "flinch", "die"};
    static const float moments[] = {-1, 0, 0.3f, 1, 1e6f};
    write_kits();
    write_scratch_file("puppet.json", bytes, size);
    PawlIssues issues = {0};
    PawlPuppet *puppet = pawl_puppet_load(NULL, scratch_path("puppet.json").text, &issues);
    for (size_t i = 0; puppet && i < PAWL_COUNT(moments); i++) {
        PawlPuppetPose pose = {0};
        for (size_t k = 0; k < PAWL_COUNT(clips); k++) {
            pawl_puppet_play(puppet, &pose, clips[k], moments[i], 1);
        }
        pawl_puppet_joint(puppet, pawl_transform_identity(), &pose, "head");
    }
    pawl_puppet_destroy(puppet);
    return pawl_issues_conclude(&issues, NULL);
}
