#include "gltf_files.h"

TestPath gltf_save(GltfWriter *file, const char *members, const char *name)
{
    PawlBuffer bytes = {0};
    gltf_finish(file, members, &bytes);
    TestPath path = scratch_path(name);
    assert_true(pawl_file_write(path.text, bytes.data, bytes.size, NULL));
    pawl_buffer_free(&bytes);
    return path;
}

PawlModelData *gltf_read(GltfWriter *file, const char *members, PawlIssues *issues)
{
    PawlBuffer bytes = {0};
    gltf_finish(file, members, &bytes);
    PawlModelData *model = pawl_gltf_parse(bytes.data, bytes.size, NULL, NULL, issues);
    pawl_buffer_free(&bytes);
    return model;
}

PawlModelData *gltf_model(GltfWriter *file, const char *members)
{
    PawlIssues issues = {0};
    PawlModelData *model = gltf_read(file, members, &issues);
    assert_string_equal(pawl_error_text(&issues.first_error).text, "");
    pawl_issues_free(&issues);
    return model;
}
