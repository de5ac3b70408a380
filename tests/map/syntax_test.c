/* The text of a .map, and the geometry that it gives. */
#include "maps.h"

#include <locale.h>
#include <string.h>

/* Five sides of a cube of 64 units, to which a test adds the top. */
#define OPEN_BOX(fields)                                                                           \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall " fields "\n( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) wall " fields \
    "\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall " fields                                                 \
    "\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) wall " fields                                              \
    "\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall " fields "\n"
#define TOP "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) "
#define CUBE(top) WORLD "{\n" OPEN_BOX("0 0 0 1 1") top "\n}\n}\n"
#define TOP_LINE 8

enum { PLUS_X = 1, PLUS_Y = 3, PLUS_Z = 5 };

static PawlVec2 texel_at(const PawlBrush *brush, int side, float x, float y, float z)
{
    const PawlProjection *projection = &brush->faces[side].projection;
    PawlVec3 point = pawl_vec3(x / 32, z / 32, -y / 32);
    return pawl_vec2(glms_vec3_dot(projection->u, point) + projection->u_offset,
                     glms_vec3_dot(projection->v, point) + projection->v_offset);
}

#define assert_texel(texel, u, v)                                                                  \
    assert_vec3_near(pawl_vec3((texel).x, (texel).y, 0), pawl_vec3(u, v, 0), 1e-3)

static const char *top_texture(const PawlLevel *level)
{
    return level->materials[level->brushes[0].faces[PLUS_Y].material].name;
}

TEST(a_metre_is_32_units_and_z_is_up)
{
    const PawlBrush *brush = read_map(WORLD "<0 32 64 32 96 192 stone>\n}")->brushes;
    assert_vec3_near(brush->at, pawl_vec3(0.5f, 4, -2), 0);
    assert_vec3_near(brush->size, pawl_vec3(1, 4, 2), 0);
    assert_true(pawl_brush_is_box(brush));
    assert_int_equal(brush->line, 2);
}

TEST(a_map_may_give_its_own_scale)
{
    const PawlLevel *level = read_map(WORLD "'_units_per_metre' '64'\n<0 0 0 64 64 64 stone>\n}");
    assert_vec3_near(level->brushes[0].size, pawl_vec3(1, 1, 1), 0);
    assert_null(try_map(WORLD "'_units_per_metre' 'many' }"));
    assert_map_issue(PAWL_ERROR, 1, "_units_per_metre must be from 1 to 4096");
}

TEST(a_sloping_face_becomes_a_plane)
{
    const PawlBrush *brush =
        read_map(CUBE("( 0 0 0 ) ( 0 1 0 ) ( 64 0 64 ) roof 0 0 0 1 1"))->brushes;
    assert_int_equal(brush->plane_count, 1);
    assert_vec3_near(brush->planes[0].normal, pawl_vec3(-0.70711f, 0.70711f, 0), 1e-5);
}

TEST(the_standard_format_projects_along_the_nearest_axis)
{
    const PawlBrush *brush = read_map(CUBE(TOP "roof 5 7 0 2 0"))->brushes;
    assert_texel(texel_at(brush, PLUS_Y, 10, 20, 64), 10, -13);
    assert_texel(texel_at(brush, PLUS_X, 64, 20, 30), 20, -30);
    assert_texel(texel_at(brush, PLUS_Z, 10, 0, 30), 10, -30);
}

TEST(a_slope_of_45_degrees_is_projected_from_above)
{
    const PawlBrush *brush =
        read_map(CUBE("( 0 0 0 ) ( 0 1 0 ) ( 64 0 64 ) roof 0 0 0 1 1"))->brushes;
    assert_texel(texel_at(brush, PAWL_BOX_SIDES, 10, 20, 10), 10, -20);
}

TEST(the_standard_format_rotates_its_projection)
{
    assert_texel(texel_at(read_map(CUBE(TOP "roof 0 0 90 1 1"))->brushes, PLUS_Y, 10, 20, 64), 20,
                 10);
    assert_texel(texel_at(read_map(CUBE(TOP "roof 0 0 -330 1 1"))->brushes, PLUS_Y, 10, 0, 64),
                 8.6603f, 5);
}

TEST(the_valve_format_gives_its_axes_and_its_rotation_is_ignored)
{
    const PawlLevel *level = read_map(CUBE(TOP "roof [ 0 1 1e-16 3 ] [ -1 -0 0 4.5 ] 33 0.5 2"));
    assert_texel(texel_at(level->brushes, PLUS_Y, 10, 20, 64), 43, -0.5f);
}

TEST(the_quake_2_format_adds_three_numbers_to_any_face)
{
    assert_int_equal(read_map(CUBE(TOP "e1u1/roof 0 0 0 1 1 134217728 1 300"))->brush_count, 1);
    assert_int_equal(read_map(CUBE(TOP "roof [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 0 0 0"))->brush_count,
                     1);
}

TEST(a_textures_name_runs_to_white_space_and_ignores_case)
{
    assert_string_equal(top_texture(read_map(CUBE(TOP "{Grate.1/-a} 0 0 0 1 1"))), "{grate.1/-a}");
    assert_string_equal(top_texture(read_map(CUBE(TOP "'Old \\'Oak\\'' 0 0 0 1 1"))),
                        "old \"oak\"");
    assert_int_equal(read_map(CUBE(TOP "WALL 0 0 0 1 1"))->material_count, 1);
}

static uint64_t hash_with_line_ends(const char *start, const char *ending)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "%s", start);
    for (const char *at = "// Game: Test\n" CUBE(TOP "roof 0 0 0 1 1 // the top"); *at; at++) {
        pawl_buffer_append(&text, *at == '\n' ? ending : at, *at == '\n' ? strlen(ending) : 1);
    }
    const PawlLevel *level = read_map(text.data);
    pawl_buffer_free(&text);
    assert_int_equal(level->brushes[0].line, 3);
    return pawl_level_hash(level);
}

TEST(line_ends_and_a_byte_order_mark_change_nothing)
{
    uint64_t plain = hash_with_line_ends("", "\n");
    assert_int_equal(hash_with_line_ends("\xEF\xBB\xBF", "\r\n"), plain);
    assert_int_equal(hash_with_line_ends("", " \t\r"), plain);
}

TEST(numbers_are_read_alike_in_every_spelling_and_locale)
{
    const char *spelt =
        CUBE("(0 0 +6.45E1) (0 1 64.50000000000000000000001) (1 0 .645e+2) roof 0 0 0 1. 1");
    setlocale(LC_NUMERIC, "de_DE.UTF-8");
    float height = read_map(spelt)->brushes[0].size.y;
    setlocale(LC_NUMERIC, "C");
    assert_near(height, 64.5 / 32, 0);
}

static const char *title_of(const char *value)
{
    char text[256];
    pawl_format(text, sizeof text, WORLD "'message' '%s'\n'music' 'after'\n}", value);
    const PawlLevel *level = read_map(text);
    assert_string_equal(level->music, "after");
    return level->name;
}

TEST(a_value_may_hold_quotes_backslashes_and_any_bytes)
{
    assert_string_equal(title_of("The \\'Keep\\'"), "The \"Keep\"");
    assert_string_equal(title_of("c:\\wads\\"), "c:\\wads\\");
    assert_string_equal(title_of("a // b"), "a // b");
    assert_string_equal(title_of("two\\nlines"), "two lines");
    assert_string_equal(title_of("two\r\nlines"), "two lines");
    assert_string_equal(title_of("Ch\xC3\xA2teau"), "Ch\xC3\xA2teau");
    assert_string_equal(title_of("Ch\xE2teau"), "Ch\xC3\xA2teau");
}

TEST(a_map_with_no_title_is_named_after_its_file)
{
    assert_string_equal(title_of(""), "test");
#ifndef _WIN32 /* where no file has a name that is not Unicode */
    assert_string_equal(read_map_as("ch\xE2teau.map", FLOOR, NULL)->name, "untitled");
#endif
}

TEST(of_duplicate_keys_the_last_counts_with_a_warning)
{
    assert_string_equal(read_map(WORLD "'message' 'A'\n'message' 'B' }")->name, "B");
    assert_map_issue(PAWL_WARNING, 3, "also on line 2");
}

TEST(a_fault_of_syntax_names_its_line_and_cause)
{
    static const struct {
        const char *text;
        uint32_t line;
        const char *cause;
    } faults[] = {
        {"", 1, "expected the { that starts an entity, but found the end of the file"},
        {WORLD "\n", 3, "the } that ends the entity, but found the end of the file"},
        {WORLD "}\n}", 3, "expected the { that starts an entity, but found }"},
        {WORLD "'message' 'open\n'music' 'a'\n}", 2, "a quote is not closed"},
        {WORLD "'message'\n'music' 'a'\n}", 2, "the key \"message\" has no value"},
        {WORLD "'message' bare\n}", 2, "expected a value in quotes, but found bare"},
        {CUBE("( 0 0 64 ) ( 0 1 ) ( 1 0 64 ) roof 0 0 0 1 1"), TOP_LINE,
         "expected a number, but found )"},
        {CUBE(TOP "roof 0 0 0 0,5 1"), TOP_LINE, "expected a number, but found 0,5"},
        {CUBE(TOP "roof 0 0 0 nan 1"), TOP_LINE, "expected a number, but found nan"},
        {CUBE(TOP "roof 0 0 0 1e999 1"), TOP_LINE, "at most 1e12"},
        {CUBE(TOP "roof [ 1 0 0 0 [ 0 1 0 0 ] 0 1 1"), TOP_LINE, "expected ], but found ["},
        {"\xFF\xFE{", 1, "UTF-16"},
        {"{ 'classname' 'light' }", 1, "no entity whose classname is worldspawn"},
        {WORLD "{\npatchDef2\n{\n", 3, "patchDef2 is a Quake 3 patch"},
        {WORLD "{\npatchDef3\n{\n", 3, "patchDef3 is a Quake 3 patch"},
        {WORLD "{\nbrushDef\n{\n", 3, "brushDef is a Quake 3 brush"},
        {WORLD "<0 0 0 200000 8 8 stone> }", 2, "past the limit of 131072 units"},
        {FLOOR "{ 'classname' 'key' 'origin' '0 1e30 0' }", 4, "past the limit of 131072 units"},
    };
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        assert_null(try_map(faults[i].text));
        assert_map_issue(PAWL_ERROR, faults[i].line, faults[i].cause);
    }
}

TEST(a_repeated_plane_and_one_that_gives_no_face_are_harmless)
{
    const PawlLevel *level = read_map(CUBE(TOP "roof 0 0 0 1 1\n" TOP "roof 0 0 0 1 1\n"
                                               "( 0 0 99 ) ( 0 1 99 ) ( 9 0 100 ) roof 0 0 0 1 1"));
    assert_true(pawl_brush_is_box(level->brushes));
    assert_int_equal(map_issues.count, 0);
}

TEST(a_brush_that_encloses_nothing_is_left_out_with_a_warning)
{
    assert_int_equal(read_map(CUBE("( 0 0 64 ) ( 0 1 64 ) ( 0 2 64 ) roof 0 0 0 1 1"))->brush_count,
                     0);
    assert_map_issue(PAWL_WARNING, TOP_LINE, "its three points lie on a line");
    assert_map_issue(PAWL_WARNING, 2, "the brush is left out");
    assert_int_equal(read_map(WORLD "{ }\n}")->brush_count, 0);
    assert_map_issue(PAWL_WARNING, 2, "the brush is left out");
}

static void expect_limit(const char *start, const char *each, int count, const char *cause)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "%s", start);
    for (int i = 0; i < count; i++) {
        const char *number = strchr(each, '#');
        pawl_buffer_print(&text, "%.*s", number ? (int)(number - each) : (int)strlen(each), each);
        if (number) {
            pawl_buffer_print(&text, "%d%s", i, number + 1);
        }
    }
    assert_null(try_map(text.data));
    assert_contains(map_issues.first_error.message, cause);
    pawl_buffer_free(&text);
}

TEST(what_is_past_a_limit_is_refused)
{
    expect_limit(WORLD, "'key#' '1'\n", 256, "too many keys on one entity; the limit is 256");
    expect_limit(WORLD "{", TOP "a 0 0 0 1 1\n", 251,
                 "too many faces on one brush; the limit is 250");
    expect_limit(WORLD, "{}", 100001, "too many brushes; the limit is 100000");
    expect_limit(WORLD, "{" TOP "a# 0 0 0 1 1}\n", 4097, "too many textures; the limit is 4096");
    expect_limit(WORLD "{" TOP, "a", 256, "too many bytes in a texture's name");
    expect_limit(FLOOR, "{'classname' 'relay'}", 20001, "too many entities; the limit is 20000");
    expect_limit(FLOOR, "{}", 120000, "too many entities; the limit is 120000");
}

TEST(text_with_no_name_is_read_in_the_spelling_that_it_has)
{
    const char *text = map_text("// Format: Standard\n" FLOOR);
    PawlLevel *level = pawl_level_parse(text, strlen(text), NULL, NULL);
    assert_non_null(level);
    assert_int_equal(level->brush_count, 1);
    pawl_level_destroy(level);
    PawlIssues issues = {0};
    text = "{\"name\" \"JSON with no colon\"}";
    assert_null(pawl_level_parse(text, strlen(text), NULL, &issues));
    assert_contains(issues.first_error.message, ":");
    pawl_issues_free(&issues);
}

static bool read_with(const PawlAllocator *allocator, PawlError *error)
{
    const char *text = map_text(
        ROOM "{ 'classname' 'func_door' 'targetname' 'a' <0 0 0 8 8 8 +0door> }"
             "{ 'classname' 'func_group' '_tb_id' '1' <0 0 0 8 8 8 *water> }"
             "{ 'classname' 'light' 'targetname' 'b' '_surface' 'stone' } { 'classname' 'odd' }");
    PawlIssues issues = {.allocator = allocator};
    pawl_level_destroy(pawl_level_parse(text, strlen(text), map_kinds(), &issues));
    return pawl_issues_conclude(&issues, error);
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    assert_true(read_with(&counter.allocator, NULL));
    for (size_t request = counter.requests; request > 0; request--) {
        counting_allocator_init(&counter);
        counter.fail_at = request;
        PawlError error = {.cause = PAWL_CAUSE_MEMORY};
        read_with(&counter.allocator, &error);
        assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
        assert_int_equal(counter.live, 0);
    }
    fail_each_json_allocation(read_with);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metre_is_32_units_and_z_is_up),
        cmocka_unit_test(a_map_may_give_its_own_scale),
        cmocka_unit_test(a_sloping_face_becomes_a_plane),
        cmocka_unit_test(the_standard_format_projects_along_the_nearest_axis),
        cmocka_unit_test(a_slope_of_45_degrees_is_projected_from_above),
        cmocka_unit_test(the_standard_format_rotates_its_projection),
        cmocka_unit_test(the_valve_format_gives_its_axes_and_its_rotation_is_ignored),
        cmocka_unit_test(the_quake_2_format_adds_three_numbers_to_any_face),
        cmocka_unit_test(a_textures_name_runs_to_white_space_and_ignores_case),
        cmocka_unit_test(line_ends_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(numbers_are_read_alike_in_every_spelling_and_locale),
        cmocka_unit_test(a_value_may_hold_quotes_backslashes_and_any_bytes),
        cmocka_unit_test(a_map_with_no_title_is_named_after_its_file),
        cmocka_unit_test(of_duplicate_keys_the_last_counts_with_a_warning),
        cmocka_unit_test(a_fault_of_syntax_names_its_line_and_cause),
        cmocka_unit_test(a_repeated_plane_and_one_that_gives_no_face_are_harmless),
        cmocka_unit_test(a_brush_that_encloses_nothing_is_left_out_with_a_warning),
        cmocka_unit_test(what_is_past_a_limit_is_refused),
        cmocka_unit_test(text_with_no_name_is_read_in_the_spelling_that_it_has),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, free_maps);
}
