/* Reading glTF. */
#include "gltf_files.h"

#include <math.h>
#include <string.h>

#define V pawl_vec3
#define ONE_NODE "'nodes': [{'mesh': 0}]"
#define MESH(more) "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}" more "}]}]"
#define TRIANGLE ONE_NODE "," MESH("")

/* A .gltf of one triangle, (0, 0, 0), (1, 0, 0) and (0, 1, 0), whose buffer has this URI. */
#define TEXT_FILE(uri, more)                                                                       \
    "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36, 'uri': '" uri "'}],"             \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': [{'bufferView': 0,"            \
    "'type': 'VEC3', 'componentType': 5126, 'count': 3}]," TRIANGLE more "}"
#define INSIDE                                                                                     \
    "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static GltfWriter with_triangle(void)
{
    GltfWriter file = {0};
    gltf_add(&file, "VEC3", GLTF_FLOAT, corners, PAWL_COUNT(corners), "");
    return file;
}

static const PawlModelPrimitive *first_primitive(const PawlModelData *model)
{
    assert_non_null(model);
    return &model->meshes[0].primitives[0];
}

static void expect_error(GltfWriter file, const char *members, const char *path, const char *part)
{
    PawlIssues issues = {0};
    assert_null(gltf_read(&file, members, &issues));
    assert_issue(&issues, PAWL_ERROR, path, part);
    pawl_issues_free(&issues);
}

static void expect_warning(const char *members, const char *path, const char *part)
{
    GltfWriter file = with_triangle();
    PawlIssues issues = {0};
    PawlModelData *model = gltf_read(&file, members, &issues);
    assert_non_null(model);
    assert_issue(&issues, PAWL_WARNING, path, part);
    pawl_model_data_destroy(model);
    pawl_issues_free(&issues);
}

/* As if it were the file assets/models/model.gltf, in the scratch folder. */
static PawlModelData *parse_text(const char *text, bool confined, PawlIssues *issues)
{
    TestPath assets = scratch_path("assets");
    TestPath path = scratch_path("assets/models/model.gltf");
    text = quoted(text);
    return pawl_gltf_parse(text, strlen(text), path.text,
                           &(PawlModelDesc){.confine_to = confined ? assets.text : NULL}, issues);
}

static void write_corners(const char *name)
{
    assert_true(pawl_path_create_folder(scratch_path("assets/models").text, NULL));
    assert_true(pawl_file_write(scratch_path(name).text, corners, sizeof corners, NULL));
}

static void expect_triangle(const char *text, bool confined)
{
    PawlIssues issues = {0};
    PawlModelData *model = parse_text(text, confined, &issues);
    assert_int_equal(issues.count, 0);
    assert_memory_equal(first_primitive(model)->positions, corners, sizeof corners);
    pawl_model_data_destroy(model);
}

TEST(a_buffer_may_be_a_data_uri)
{
    expect_triangle(TEXT_FILE(INSIDE, ""), false);
}

TEST(a_byte_order_mark_and_windows_line_ends_change_nothing)
{
    expect_triangle("\xEF\xBB\xBF\r\n" TEXT_FILE(INSIDE, "\r\n") "\r\n", false);
}

TEST(a_uri_may_be_escaped_or_not)
{
    write_corners("assets/models/my caf\xC3\xA9 100%.bin");
    expect_triangle(TEXT_FILE("my%20caf%c3%A9%20100%25.bin", ""), false);
    expect_triangle(TEXT_FILE("my caf\xC3\xA9 100%.bin", ""), false);
}

TEST(a_confined_model_opens_files_anywhere_among_the_assets)
{
    write_corners("assets/shared.bin");
    expect_triangle(TEXT_FILE("../shared.bin", ""), true);
}

TEST(a_confined_model_opens_no_buffer_outside_them)
{
    static const char *const texts[] = {
        TEXT_FILE("../../outside.bin", ""), TEXT_FILE("%2e%2e%2f%2E%2E/outside.bin", ""),
        TEXT_FILE("..%5c..%5coutside.bin", ""), TEXT_FILE(".//../models/../../outside.bin", "")};
    write_corners("outside.bin");
    for (size_t i = 0; i < PAWL_COUNT(texts); i++) {
        expect_triangle(texts[i], false);
        PawlIssues issues = {0};
        assert_null(parse_text(texts[i], true, &issues));
        assert_issue(&issues, PAWL_ERROR, "$.buffers[0].uri", "confined");
        pawl_issues_free(&issues);
    }
}

TEST(a_confined_model_leaves_out_an_image_outside_them)
{
    PawlIssues issues = {0};
    PawlModelData *model =
        parse_text(TEXT_FILE(INSIDE, ",'images': [{'uri': '../../a.png'}]"), true, &issues);
    assert_non_null(model);
    assert_null(model->images[0].path);
    assert_issue(&issues, PAWL_WARNING, "$.images[0].uri", "confined");
    pawl_model_data_destroy(model);
    pawl_issues_free(&issues);
}

TEST(only_paths_within_the_folder_may_be_opened)
{
    static const char *const outside[] = {"/other/a.png",    "game2/a.png",       "game/../a.png",
                                          "game/C:a.png",    "game/.. /a.png",    "game/./../a.png",
                                          "game\\..\\a.png", "game/../game/a.png"};
    const PawlModelDesc desc = {.confine_to = "game/"};
    assert_true(pawl_model_may_open(&desc, "game/a/../b..png"));
    for (size_t i = 0; i < PAWL_COUNT(outside); i++) {
        assert_false(pawl_model_may_open(&desc, outside[i]));
    }
    assert_false(pawl_model_may_open(&(PawlModelDesc){.confine_to = ""}, "/a.png"));
}

TEST(a_buffer_that_cannot_be_had_is_named_with_the_cause)
{
    static const char *const cases[][3] = {
        {TEXT_FILE("absent.bin", ""), "$.buffers[0].uri", "absent.bin"},
        {TEXT_FILE("https://example.invalid/a.bin", ""), "$.buffers[0].uri", "no addresses"},
        {TEXT_FILE("a%00.bin", ""), "$.buffers[0].uri", "zero byte"},
        {TEXT_FILE("data:;base64,AA*A", ""), "$.buffers[0].uri", "damaged"},
        {TEXT_FILE("data:;base64,AAAA", ""), "$.buffers[0].byteLength", "only 3 bytes"}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlIssues issues = {0};
        assert_null(parse_text(cases[i][0], false, &issues));
        assert_issue(&issues, PAWL_ERROR, cases[i][1], cases[i][2]);
        pawl_issues_free(&issues);
    }
}

TEST(a_glb_that_is_cut_anywhere_is_refused)
{
    GltfWriter file = with_triangle();
    PawlBuffer bytes = {0};
    gltf_finish(&file, TRIANGLE, &bytes);
    for (size_t size = 4; size < bytes.size; size++) {
        PawlIssues issues = {0};
        assert_null(pawl_gltf_parse(bytes.data, size, NULL, NULL, &issues));
        assert_contains(issues.first_error.message, "cut short");
        pawl_issues_free(&issues);
    }
    pawl_buffer_free(&bytes);
}

TEST(interleaved_attributes_follow_their_stride)
{
    PawlIssues issues = {0};
    PawlModelData *model = parse_text(
        "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 12, 'uri':"
        "'data:;base64,AAECAwQFBgcICQoL'}], 'bufferViews': [{'buffer': 0, 'byteLength': 12,"
        "'byteStride': 4}], 'accessors': [{'bufferView': 0, 'byteOffset': 1, 'type': 'VEC3',"
        "'componentType': 5121, 'count': 3}]," TRIANGLE "}",
        false, &issues);
    assert_vec3_near(first_primitive(model)->positions[2], V(9, 10, 11), 0);
    pawl_model_data_destroy(model);
}

TEST(whole_numbers_are_normalized_only_if_the_accessor_says_so)
{
    static const struct {
        int type;
        const char *more;
        float stored[3], read[3];
    } cases[] = {{GLTF_BYTE, ",'normalized': true", {-128, -127, 127}, {-1, -1, 1}},
                 {GLTF_UBYTE, ",'normalized': true", {0, 51, 255}, {0, 0.2f, 1}},
                 {GLTF_SHORT, ",'normalized': true", {-32768, 0, 32767}, {-1, 0, 1}},
                 {GLTF_USHORT, ",'normalized': true", {0, 13107, 65535}, {0, 0.2f, 1}},
                 {GLTF_SHORT, "", {-300, 0, 300}, {-300, 0, 300}}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        float stored[9] = {cases[i].stored[0], cases[i].stored[1], cases[i].stored[2]};
        GltfWriter file = {0};
        gltf_add(&file, "VEC3", cases[i].type, stored, 9, cases[i].more);
        PawlModelData *model = gltf_model(&file, TRIANGLE);
        assert_vec3_near(first_primitive(model)->positions[0],
                         V(cases[i].read[0], cases[i].read[1], cases[i].read[2]), 1e-7);
        pawl_model_data_destroy(model);
    }
}

static GltfWriter with_sparse_triangle(float element)
{
    GltfWriter file = {0};
    gltf_add(&file, "VEC3", GLTF_FLOAT, corners, 9,
             ",'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5123},"
             "'values': {'bufferView': 2}}");
    GLTF_NUMBERS(&file, "SCALAR", GLTF_USHORT, "", element);
    GLTF_FLOATS(&file, "VEC3", 7, 8, 9);
    return file;
}

TEST(a_sparse_accessor_replaces_only_the_elements_that_it_names)
{
    GltfWriter file = with_sparse_triangle(1);
    PawlModelData *model = gltf_model(&file, TRIANGLE);
    assert_vec3_near(first_primitive(model)->positions[1], V(7, 8, 9), 0);
    assert_vec3_near(first_primitive(model)->positions[2], V(0, 1, 0), 0);
    pawl_model_data_destroy(model);
    expect_error(with_sparse_triangle(3), TRIANGLE, "$.accessors[0].sparse.indices",
                 "no element 3");
}

static void expect_indices(const char *members, const uint32_t *expected)
{
    GltfWriter file = {0};
    gltf_add(&file, "VEC3", GLTF_FLOAT, (const float[15]){0}, 15, "");
    GLTF_NUMBERS(&file, "SCALAR", GLTF_UINT, "", 4, 3, 2, 1, 0);
    PawlModelData *model = gltf_model(&file, members);
    assert_int_equal(first_primitive(model)->index_count, 9);
    assert_memory_equal(first_primitive(model)->indices, expected, 9 * sizeof *expected);
    pawl_model_data_destroy(model);
}

TEST(strips_and_fans_become_triangles_of_one_winding)
{
    expect_indices(ONE_NODE "," MESH(",'mode': 5"), (const uint32_t[]){0, 1, 2, 1, 3, 2, 2, 3, 4});
    expect_indices(ONE_NODE "," MESH(",'mode': 6, 'indices': 1"),
                   (const uint32_t[]){3, 2, 4, 2, 1, 4, 1, 0, 4});
}

static PawlVec3 second_corner(const char *members)
{
    GltfWriter file = with_triangle();
    PawlModelData *model = gltf_model(&file, members);
    PawlTriangles triangles;
    assert_true(pawl_model_data_triangles(model, &triangles, NULL));
    assert_int_equal(triangles.index_count, 3);
    PawlVec3 corner = triangles.positions[triangles.indices[1]];
    pawl_model_data_destroy(model);
    return corner;
}

#define TWO_SCENES                                                                                 \
    MESH("")                                                                                       \
    ",'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [0, 0, 5]}],"                              \
    "'scenes': [{'nodes': [0]}, {'nodes': [1]}]"

TEST(the_named_scene_is_shown_or_else_the_first)
{
    assert_vec3_near(second_corner(TWO_SCENES ",'scene': 1"), V(1, 0, 5), 0);
    assert_vec3_near(second_corner(TWO_SCENES), V(1, 0, 0), 0);
}

TEST(a_child_may_come_before_its_parent)
{
    assert_vec3_near(
        second_corner(MESH("") ",'nodes': [{'mesh': 0, 'translation': [1, 0, 0]}, {'children': [0],"
                               "'matrix': [0,2,0,0, -2,0,0,0, 0,0,2,0, 0,0,3,1]}]"),
        V(0, 4, 3), 1e-6);
}

TEST(a_mirrored_nodes_triangles_still_face_the_front)
{
    assert_vec3_near(second_corner(MESH("") ",'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}]"),
                     V(0, 1, 0), 0);
}

TEST(a_material_has_the_defaults_of_the_specification)
{
    GltfWriter file = with_triangle();
    PawlModelData *model = gltf_model(&file, TRIANGLE);
    const PawlModelMaterial *material = first_primitive(model)->material;
    assert_vec3_near(material->color, V(1, 1, 1), 0);
    assert_near(material->metallic, 1, 0);
    assert_near(material->roughness, 1, 0);
    assert_int_equal(material->alpha_mode, PAWL_MODEL_ALPHA_OPAQUE);
    assert_null(material->color_map.image);
    pawl_model_data_destroy(model);
}

TEST(a_map_keeps_its_image_sampler_and_transform)
{
    GltfWriter file = with_triangle();
    PawlModelData *model = gltf_model(
        &file, TRIANGLE
        ",'images': [{'bufferView': 0}], 'textures': [{'source': 0, 'sampler': 0}],"
        "'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9729}],"
        "'materials': [{'emissiveFactor': [1, 0, 0], 'emissiveTexture': {'index': 0, 'extensions':"
        "{'KHR_texture_transform': {'offset': [5, 6], 'rotation': 1.5707963, 'scale': [2, 3],"
        "'texCoord': 1}}}, 'extensions': {'KHR_materials_emissive_strength':"
        "{'emissiveStrength': 4}}}]");
    const PawlModelTexture *map = &model->materials[0].emission_map;
    assert_memory_equal(map->image->bytes, corners, sizeof corners);
    assert_int_equal(map->sampler.wrap_u, PAWL_MODEL_WRAP_CLAMP);
    assert_int_equal(map->sampler.wrap_v, PAWL_MODEL_WRAP_MIRROR);
    assert_true(map->sampler.nearest_magnified);
    assert_false(map->sampler.nearest_minified);
    assert_true(map->sampler.no_mipmaps);
    assert_int_equal(map->uv_set, 1);
    assert_near(map->u_axis.y, -2, 1e-6);
    assert_near(map->v_axis.x, 3, 1e-6);
    assert_near(map->uv_origin.y, 6, 0);
    assert_vec3_near(model->materials[0].emission, V(4, 0, 0), 0);
    pawl_model_data_destroy(model);
}

TEST(what_is_not_supported_gives_a_warning)
{
    expect_warning(TRIANGLE ",'extensionsUsed': ['KHR_materials_unlit', 'KHR_materials_sheen']",
                   "$.extensionsUsed[1]", "KHR_materials_sheen");
    expect_warning(ONE_NODE ",'meshes': [{'primitives': [{'attributes': {'POSITION': 0}},"
                            "{'attributes': {'POSITION': 0}, 'mode': 1}]}]",
                   "$.meshes[0].primitives[1]", "lines");
}

TEST(each_fault_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {TRIANGLE ",'extensionsRequired': ['KHR_draco_mesh_compression']",
         "$.extensionsRequired[0]", "KHR_draco_mesh_compression"},
        {MESH("") ",'nodes': [{'mesh': 1}]", "$.nodes[0].mesh", "no item 1"},
        {MESH("") ",'nodes': [{}]", "$", "no triangles"},
        {MESH("") ",'nodes': [{'mesh': 0, 'children': [0]}]", "$.nodes", "own descendants"},
        {MESH("") ",'nodes': [{'children': [1, 1]}, {}]", "$.nodes[0].children", "already"},
        {ONE_NODE "," MESH(",'indices': 1"), "$.meshes[0].primitives[0].indices", "vertex 3, of 3"},
        {ONE_NODE "," MESH(",'indices': 0"), "$.accessors[0].componentType", "whole number"},
        {ONE_NODE "," MESH(",'targets': [{'POSITION': 1}]"),
         "$.meshes[0].primitives[0].targets[0].POSITION", "3 are needed"},
        {ONE_NODE "," MESH(",'targets': [{'POSITION': 2}]"),
         "$.meshes[0].primitives[0].targets[0].POSITION", "1 elements, for 3"},
        {ONE_NODE "," MESH(",'targets': [{'POSITION': 3}]"), "$.accessors[3]", "not finite"},
        {TRIANGLE ",'animations': [{'samplers': [{'input': 1, 'output': 0}],"
                  "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
         "$.animations[0].samplers[0].input", "key 2 is earlier"},
        {TRIANGLE ",'animations': [{'samplers': [{'input': 4, 'output': 0}],"
                  "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
         "$.animations[0].samplers[0].output", "3 values, for 2 keys"},
        {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}], 'meshes': [{'primitives':"
         "[{'attributes': {'POSITION': 0, 'JOINTS_0': 5, 'WEIGHTS_0': 5}}]}]",
         "$.nodes[0].skin", "uses joint 1"}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        GltfWriter file = with_triangle();
        GLTF_NUMBERS(&file, "SCALAR", GLTF_UBYTE, "", 0, 3, 1);
        GLTF_FLOATS(&file, "VEC3", 0, 0, 0);
        GLTF_FLOATS(&file, "VEC3", 0, NAN, 0);
        GLTF_FLOATS(&file, "SCALAR", 0, 1);
        gltf_add(&file, "VEC4", GLTF_UBYTE, (const float[12]){1}, 12, "");
        expect_error(file, cases[i][0], cases[i][1], cases[i][2]);
    }
}

TEST(an_accessor_stays_within_its_view)
{
    GltfWriter file = {0};
    gltf_add(&file, "VEC3", GLTF_FLOAT, corners, 9, ",'byteOffset': 4");
    expect_error(file, TRIANGLE, "$.accessors[0]", "past the end");
}

TEST(a_small_file_cannot_ask_for_much_memory)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlIssues issues = {.allocator = &counter.allocator};
    assert_null(parse_text("{'asset': {'version': '2.0'}, 'accessors': [{'type': 'VEC3',"
                           "'componentType': 5126, 'count': 2000000000}]," TRIANGLE "}",
                           false, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.accessors[0]", "limit");
    assert_true(counter.bytes < 1 << 20);
    pawl_issues_free(&issues);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing)
{
    TestPath path = source_path("tests/model/arm.gltf");
    for (size_t request = 1, done = 0; !done; request++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlIssues issues = {.allocator = &counter.allocator};
        PawlModelData *model = pawl_gltf_load(path.text, NULL, &issues);
        PawlError error = issues.first_error;
        done = model && pawl_model_data_triangles(model, &(PawlTriangles){0}, &error);
        assert_int_equal(error.cause, done ? PAWL_CAUSE_NONE : PAWL_CAUSE_MEMORY);
        pawl_model_data_destroy(model);
        pawl_issues_free(&issues);
        assert_int_equal(counter.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_may_be_a_data_uri),
        cmocka_unit_test(a_byte_order_mark_and_windows_line_ends_change_nothing),
        cmocka_unit_test(a_uri_may_be_escaped_or_not),
        cmocka_unit_test(a_confined_model_opens_files_anywhere_among_the_assets),
        cmocka_unit_test(a_confined_model_opens_no_buffer_outside_them),
        cmocka_unit_test(a_confined_model_leaves_out_an_image_outside_them),
        cmocka_unit_test(only_paths_within_the_folder_may_be_opened),
        cmocka_unit_test(a_buffer_that_cannot_be_had_is_named_with_the_cause),
        cmocka_unit_test(a_glb_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(interleaved_attributes_follow_their_stride),
        cmocka_unit_test(whole_numbers_are_normalized_only_if_the_accessor_says_so),
        cmocka_unit_test(a_sparse_accessor_replaces_only_the_elements_that_it_names),
        cmocka_unit_test(strips_and_fans_become_triangles_of_one_winding),
        cmocka_unit_test(the_named_scene_is_shown_or_else_the_first),
        cmocka_unit_test(a_child_may_come_before_its_parent),
        cmocka_unit_test(a_mirrored_nodes_triangles_still_face_the_front),
        cmocka_unit_test(a_material_has_the_defaults_of_the_specification),
        cmocka_unit_test(a_map_keeps_its_image_sampler_and_transform),
        cmocka_unit_test(what_is_not_supported_gives_a_warning),
        cmocka_unit_test(each_fault_is_named_with_its_place),
        cmocka_unit_test(an_accessor_stays_within_its_view),
        cmocka_unit_test(a_small_file_cannot_ask_for_much_memory),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests_name("gltf", tests, NULL, NULL);
}
