/* Whatever the level writer accepts, the reader accepts and gives back. */
#include "world.h"

#include <math.h>
#include <string.h>

static const char original[] =
    "{'tool':{'a':[1,2.0]},'materials':{'m':{'x':1}},'lights':[{'range':5}],"
    "'brushes':[{'at':[0,0,0],'size':[4,1,4],'material':'m','tag':'a'},{'at':[0,2,0],'size':[1,1,1]"
    "}],"
    "'entities':[{'type':'odd','count':16777216,'deep':{'b':[true,'c']}}]}";

static PawlLevel *open_original(PawlIssues *issues)
{
    return pawl_level_parse(quoted(original), strlen(original), NULL, issues);
}

/* Destroys the level. */
static void expect_refusal(PawlLevel *level, const char *path, const char *cause)
{
    TestPath file = scratch_path("level.json");
    assert_true(pawl_file_write(file.text, "old", 3, NULL));
    PawlError error;
    assert_false(pawl_level_save(level, file.text, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_CONTENT);
    assert_string_equal(error.path, path);
    assert_contains(error.message, cause);
    PawlBuffer kept = {0};
    assert_true(pawl_file_read(file.text, &kept, NULL));
    assert_string_equal(kept.data, "old");
    pawl_buffer_free(&kept);
    pawl_level_destroy(level);
}

TEST(what_could_not_be_loaded_is_refused_by_place_and_the_old_file_stays)
{
    PawlLevel *level = open_original(NULL);
    level->brushes[1].at.x = 5000;
    expect_refusal(level, "$.brushes[1].at", "limit is 4096 m");
    level = open_original(NULL);
    level->lights[0].range = NAN;
    expect_refusal(level, "$.lights[0].range", "finite");
    level = open_original(NULL);
    level->entities[0].name = "caf\xE9";
    expect_refusal(level, "$.entities[0].name", "not valid UTF-8");
    level = open_original(NULL);
    level->entities[0].type = "";
    expect_refusal(level, "$.entities[0].type", "empty");
    level = open_original(NULL);
    level->brushes[0].material = 7;
    expect_refusal(level, "$.brushes[0].material", "past the level's materials");
    level = open_original(NULL);
    level->brushes[0].ramp = (PawlRamp)(PAWL_RAMP_NEG_Z + 1);
    expect_refusal(level, "$.brushes[0].ramp", "enum");
    level = open_original(NULL);
    level->materials[1].name = "m";
    expect_refusal(level, "$.materials", "name of its own");
    level = open_original(NULL);
    while (level->entity_count <= PAWL_MAX_ENTITIES) {
        assert_non_null(pawl_level_add_entity(level, "t", pawl_vec3(0, 0, 0)));
    }
    expect_refusal(level, "$.entities", "limit is 20000");
}

static void set_long_name(PawlLevel *level, size_t size)
{
    char *name = pawl_alloc(NULL, size + 1, 1);
    level->name = pawl_level_keep_string(level, memset(name, 'a', size));
    pawl_free(NULL, name);
}

TEST(a_level_near_the_size_limit_is_saved_with_less_white_space_and_one_past_it_is_refused)
{
    PawlLevel *level = open_original(NULL);
    set_long_name(level, PAWL_MAX_FILE_SIZE - strlen(original) - 70);
    PawlBuffer text = {0};
    assert_true(pawl_level_write(level, &text, NULL));
    pawl_buffer_free(&text);
    set_long_name(level, PAWL_MAX_FILE_SIZE);
    expect_refusal(level, "", "limit of 16 MiB");
}

static float any_float(PawlRandom *random)
{
    static const float odd[] = {0, -0.0f, 4096, -5000, 1e9f, 3e38f, 1e-42f, NAN, INFINITY};
    return pawl_random_below(random, 12) ? 100 * pawl_random_unit(random) - 50
                                         : odd[pawl_random_below(random, PAWL_COUNT(odd))];
}

static PawlVec3 any_vec3(PawlRandom *random)
{
    PawlVec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.raw[axis] = any_float(random);
    }
    return vector;
}

static const char *any_text(PawlRandom *random)
{
    static const char *const texts[] = {"m",    "default", "",      "phở", "a\"\\\n\x01",
                                        "type", "a.b",     "count", "\xFF"};
    return texts[pawl_random_below(random, PAWL_COUNT(texts))];
}

static PawlBrushFace any_face(const PawlLevel *level, PawlRandom *random)
{
    PawlBrushFace face = {pawl_random_below(random, (uint32_t)level->material_count)};
    if (pawl_random_below(random, 2)) {
        face.projection.u.x = face.projection.v_offset = any_float(random);
    }
    return face;
}

/* Gives the brush a box cut by one more plane. */
static void reshape(PawlLevel *level, PawlBrush *brush, PawlRandom *random)
{
    PawlHalfSpace spaces[7] = {0};
    PawlBrushFace faces[7];
    for (int side = 0; side < 6; side++) {
        spaces[side].normal[side / 2] = side % 2 ? 1 : -1;
        spaces[side].point[side / 2] =
            spaces[side].normal[side / 2] * (1 + pawl_random_unit(random));
        spaces[6].normal[side / 2] = pawl_random_unit(random) - 0.5;
        faces[side] = faces[6] = any_face(level, random);
    }
    assert_true(pawl_level_shape_brush(level, brush, spaces, faces, 7, NULL));
}

static void edit_beyond_version_1(PawlLevel *level, PawlRandom *random)
{
    static const char *const images[] = {"a.png", "b.png"};
    PawlBrush *brush = &level->brushes[pawl_random_below(random, (uint32_t)level->brush_count)];
    PawlEntityDef *entity = &level->entities[level->entity_count - 1];
    PawlLevelMaterial *material = &level->materials[0];
    switch (pawl_random_below(random, 8)) {
    case 0:
        reshape(level, brush, random);
        break;
    case 1:
        brush->yaw = any_float(random);
        brush->unseen = pawl_random_below(random, 2);
        brush->passes_shots = pawl_random_below(random, 2);
        break;
    case 2:
        reshape(level, brush, random);
        assert_true(pawl_level_set_brushes(level, entity, level->brushes, level->brush_count));
        break;
    case 3:
        entity->pivot = any_vec3(random);
        break;
    case 4:
        entity->left_out = pawl_random_below(random, 18);
        break;
    case 5:
        material->type = (PawlLevelMaterialType)pawl_random_below(random, 6);
        material->switched_frames = (PawlLevelFrames){images, pawl_random_below(random, 3)};
        break;
    case 6:
        level->lights[0].falloff = (PawlFalloff)pawl_random_below(random, 8);
        level->lights[0].style = pawl_random_below(random, 300);
        break;
    default:
        level->gravity = any_float(random);
        level->player.size = pawl_vec3(1, any_float(random), 1);
    }
}

static void edit(PawlLevel *level, PawlRandom *random)
{
    static const char *const values[] = {"16777217",     "1e300", "[0.1,[]]",
                                         "{\"b\":null}", "null",  "\"\""};
    PawlBrush *brush = &level->brushes[pawl_random_below(random, (uint32_t)level->brush_count)];
    PawlEntityDef *entity =
        &level->entities[pawl_random_below(random, (uint32_t)level->entity_count)];
    const char *text = any_text(random);
    PawlVec3 vector = any_vec3(random);
    switch (pawl_random_below(random, 9)) {
    case 0:
        pawl_level_add_brush(level, vector, any_vec3(random), text);
        break;
    case 1:
        brush->ramp = (PawlRamp)pawl_random_below(random, 6);
        brush->layer = (uint32_t)pawl_random_next(random);
        brush->solid = !brush->solid;
        break;
    case 2:
        brush->surface = text;
        brush->material = pawl_random_below(random, 3);
        break;
    case 3:
        pawl_level_add_entity(level, text, vector)->yaw = any_float(random);
        break;
    case 4:
        entity->name = text;
        break;
    case 5:
        pawl_level_set_property(level, entity, text,
                                values[pawl_random_below(random, PAWL_COUNT(values))], NULL);
        break;
    case 6:
        pawl_level_add_light(level)->color = vector;
        break;
    case 7:
        pawl_level_define_material(level, text)->base_color[3] = vector.x;
        break;
    default:
        level->next = text;
        level->fog_color = vector;
    }
}

static void assert_same_faces(const PawlLevel *read, const PawlBrush *got, const PawlLevel *level,
                              const PawlBrush *wanted)
{
    assert_int_equal(got->unseen, wanted->unseen);
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + wanted->plane_count; side++) {
        PawlBrushFace a = got->faces ? got->faces[side] : (PawlBrushFace){got->material};
        PawlBrushFace b = wanted->faces ? wanted->faces[side] : (PawlBrushFace){wanted->material};
        assert_string_equal(read->materials[a.material].name, level->materials[b.material].name);
        assert_vec3_near(a.projection.u, b.projection.u, 0);
        assert_near(a.projection.v_offset, b.projection.v_offset, 0);
    }
}

static void assert_same(const PawlLevel *read, const PawlLevel *level)
{
    assert_int_equal(pawl_level_hash(read), pawl_level_hash(level));
    assert_int_equal(pawl_value_int(&read->entities[0].properties, "count", 0),
                     pawl_value_int(&level->entities[0].properties, "count", 0));
    assert_vec3_near(read->fog_color, level->fog_color, 0);
    assert_string_equal(read->next ? read->next : "none", level->next ? level->next : "none");
    assert_int_equal(read->light_count, level->light_count);
    for (size_t i = 0; i < level->light_count; i++) {
        assert_vec3_near(read->lights[i].color, level->lights[i].color, 0);
        assert_int_equal(read->lights[i].falloff, level->lights[i].falloff);
        assert_int_equal(read->lights[i].style, level->lights[i].style);
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlLevelMaterial *got = &read->materials[read->brushes[i].material];
        const PawlLevelMaterial *wanted = &level->materials[level->brushes[i].material];
        assert_string_equal(got->name, wanted->name);
        assert_near(got->base_color[3], wanted->base_color[3], 0);
        assert_int_equal(got->type, wanted->type);
        assert_int_equal(got->switched_frames.count, wanted->switched_frames.count);
        assert_same_faces(read, &read->brushes[i], level, &level->brushes[i]);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        assert_vec3_near(read->entities[i].pivot, level->entities[i].pivot, 0);
        for (size_t k = 0; k < level->entities[i].brush_count; k++) {
            assert_same_faces(read, &read->entities[i].brushes[k], level,
                              &level->entities[i].brushes[k]);
        }
    }
}

TEST(whatever_edits_are_written_are_read_back)
{
    PawlRandom random = pawl_random_seed(12, 0);
    int written = 0;
    for (int round = 0; round < 1500; round++) {
        PawlLevel *level = open_original(NULL);
        for (uint32_t edits = 1 + pawl_random_below(&random, 8); edits > 0; edits--) {
            (round % 2 && edits % 2 ? edit_beyond_version_1 : edit)(level, &random);
        }
        PawlBuffer text = {0};
        PawlError error;
        if (pawl_level_write(level, &text, &error)) {
            PawlLevel *read = pawl_level_parse(text.data, text.size, NULL, NULL);
            assert_non_null(read);
            assert_same(read, level);
            assert_true(read->version == 1 || round % 2);
            pawl_level_destroy(read);
            written++;
        } else {
            assert_int_equal(error.cause, PAWL_CAUSE_CONTENT);
            assert_int_equal(text.size, 0);
        }
        pawl_buffer_free(&text);
        pawl_level_destroy(level);
    }
    assert_in_range(written, 500, 1300);
}

static PawlBuffer whole_text;

static bool read_edit_and_write(const PawlAllocator *allocator, PawlError *error)
{
    PawlIssues issues = {.allocator = allocator};
    PawlLevel *level = open_original(&issues);
    const PawlBrush cut = {
        .size = {{1, 1, 1}}, .plane_count = 1, .planes = &(PawlPlane){.normal.y = 1}};
    PawlBuffer text = {0};
    bool done =
        pawl_issues_conclude(&issues, error) &&
        pawl_level_set_property(level, &level->entities[0], "say", "[\"hi\"]", error) &&
        (pawl_level_set_brushes(level, &level->entities[0], &cut, 1) || pawl_fail_memory(error)) &&
        pawl_level_write(level, &text, error);
    if (done && !whole_text.size) {
        pawl_buffer_append(&whole_text, text.data, text.size);
    } else if (done) {
        assert_string_equal(text.data, whole_text.data);
    }
    pawl_buffer_free(&text);
    pawl_level_destroy(level);
    return done;
}

TEST(a_lack_of_memory_in_jansson_is_named_and_loses_no_key)
{
    assert_true(read_edit_and_write(NULL, NULL));
    fail_each_json_allocation(read_edit_and_write);
    pawl_buffer_free(&whole_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_could_not_be_loaded_is_refused_by_place_and_the_old_file_stays),
        cmocka_unit_test(
            a_level_near_the_size_limit_is_saved_with_less_white_space_and_one_past_it_is_refused),
        cmocka_unit_test(whatever_edits_are_written_are_read_back),
        cmocka_unit_test(a_lack_of_memory_in_jansson_is_named_and_loses_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
