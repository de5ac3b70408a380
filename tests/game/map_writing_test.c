/* Levels written as maps, and kinds as entity definitions. */
#include "world.h"

#include <pawl/game/alias.h>
#include <pawl/game/editor.h>

#include <string.h>

static PawlKinds *kinds;

static PawlLevel *parse(const char *text)
{
    PawlLevel *level = pawl_level_parse(quoted(text), strlen(text), NULL, NULL);
    assert_non_null(level);
    return level;
}

static PawlLevel *through_a_map(const PawlLevel *level)
{
    PawlBuffer map = {0};
    PawlError error;
    if (!pawl_level_write_map(level, "test", &map, &error)) {
        fail_msg("%s: %s", error.path, error.message);
    }
    TestPath file = scratch_path("level.map");
    assert_true(pawl_file_write(file.text, map.data, map.size, NULL));
    pawl_buffer_free(&map);
    PawlLevel *read = pawl_level_load_unvalidated(file.text, kinds, NULL);
    assert_non_null(read);
    return read;
}

static PawlLevel *through_json(const PawlLevel *level)
{
    PawlBuffer json = {0};
    assert_true(pawl_level_write(level, &json, NULL));
    PawlLevel *read = pawl_level_parse(json.data, json.size, NULL, NULL);
    assert_non_null(read);
    pawl_buffer_free(&json);
    return read;
}

static float texel_across(const PawlBrushFace *face, PawlVec3 point)
{
    return glms_vec3_dot(face->projection.u, point) + face->projection.u_offset;
}

/* Each face of one is a face of the other, with the same material and image on it. */
static void assert_same_brush(const PawlLevel *level, const PawlBrush *brush,
                              const PawlLevel *other_level, const PawlBrush *other)
{
    assert_string_equal(brush->surface, other->surface);
    const bool traits[2][4] = {
        {brush->solid, brush->unseen, brush->passes_shots, brush->casts_shadow},
        {other->solid, other->unseen, other->passes_shots, other->casts_shadow}};
    assert_memory_equal(traits[0], traits[1], sizeof traits[0]);
    assert_int_equal(brush->layer, other->layer);
    PawlBrushSolid solid, other_solid;
    PawlPolyhedron shape;
    assert_true(pawl_brush_solid(brush, &solid));
    assert_true(pawl_brush_solid(other, &other_solid));
    assert_true(pawl_polyhedron_build(&shape, &solid.convex));
    assert_vec3_near(solid.convex.centre, other_solid.convex.centre, 2e-4f);
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        PawlVec3 corner = glms_vec3_add(solid.convex.centre, shape.corners[i]);
        assert_near(pawl_convex_clearance(&other_solid.convex, corner), 0, 2e-4);
    }
    for (const PawlPolyhedronFace *face = shape.faces; face < shape.faces + shape.face_count;
         face++) {
        uint32_t nearest = 0;
        float least = 9;
        for (uint32_t side = 0; side < PAWL_BOX_SIDES + other_solid.convex.plane_count; side++) {
            float apart = glms_vec3_distance(pawl_convex_side(&other_solid.convex, side).normal,
                                             face->plane.normal);
            nearest = apart < least ? side : nearest;
            least = pawl_min(apart, least);
        }
        const PawlBrushFace *wanted = &solid.faces[face->side], *got = &other_solid.faces[nearest];
        assert_string_equal(other_level->materials[got->material].name,
                            level->materials[wanted->material].name);
        if (glms_vec3_norm2(wanted->projection.u) > 0) {
            assert_near(texel_across(got, brush->at), texel_across(wanted, brush->at), 0.01);
        }
    }
}

static void assert_same_geometry(const PawlLevel *level, const PawlLevel *other)
{
    assert_int_equal(other->brush_count, level->brush_count);
    for (size_t i = 0; i < level->brush_count; i++) {
        assert_same_brush(level, &level->brushes[i], other, &other->brushes[i]);
    }
    assert_int_equal(other->entity_count, level->entity_count);
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *wanted = &level->entities[i], *got = &other->entities[i];
        assert_vec3_near(got->at, wanted->at, 2e-4f);
        assert_vec3_near(got->pivot, wanted->pivot, 2e-4f);
        assert_int_equal(got->brush_count, wanted->brush_count);
        for (size_t k = 0; k < wanted->brush_count; k++) {
            assert_same_brush(level, &wanted->brushes[k], other, &got->brushes[k]);
        }
    }
}

/* The hash of all but where things are. It empties the level of its geometry. */
static uint64_t logic_hash(PawlLevel *level)
{
    level->brush_count = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        level->entities[i].brush_count = 0;
        level->entities[i].at = level->entities[i].pivot = glms_vec3_zero();
    }
    return pawl_level_hash(level);
}

static const char boxes[] =
    "{'version':2,'name':'Say "
    "\\'hi\\'','gravity':9.81,'playerSize':[0.6,1.3,0.6],'fogDensity':0.02,"
    "'materials':{'Old Stone':{'roughness':0.3,'albedo':'../art/a.png','texelsPerMetre':0.5},"
    "'hint':{'frames':['a.png','b.png']},'*lava':{},'clip':{}},"
    "'brushes':[{'at':[0.1,-0.35,7.77],'size':[20.3,0.7,19]},"
    "{'at':[3,0.45,0],'size':[2.2,0.9,3],'ramp':'-z','material':'Old Stone'},"
    "{'at':[5,1,0],'size':[1,2,1],'material':'hint','surface':'ice','layer':64},"
    "{'at':[7,1,0],'size':[1,2,1],'material':'*lava'},{'at':[9,1,0],'size':[1,2,1],'material':'"
    "clip'},"
    "{'at':[9,4,0],'size':[1,2,1],'solid':false}],"
    "'lights':[{'type':'spot','at':[1,2,3],'direction':[0,-2,1],'range':7.5,'cone':0.5,'name':'"
    "lamp'}],"
    "'entities':[{'type':'player_spawn','yaw':-2.1},{'type':'marker','name':'12'},"
    "{'type':'relay','name':'r','target':['12','a "
    "\\'b\\'\\n\\\\'],'message':'two\\nlines','once':true,"
    "'difficulties':['hard'],'delay':0.1},"
    "{'type':'door','travel':[0,2.5,0],'pivot':[-5,1,0.1],'brushes':[{'at':[-4,1,0],'size':[2,2,0."
    "2]},"
    "{'at':[-4,3,0],'size':[2,2,0.2],'passesShots':true}]}]}";

TEST(a_level_of_boxes_and_ramps_comes_back_with_its_hash)
{
    PawlLevel *level = parse(boxes), *read = through_a_map(level);
    assert_same_geometry(level, read);
    assert_int_equal(pawl_level_hash(read), pawl_level_hash(level));
    pawl_level_destroy(read);
    pawl_level_destroy(level);
}

TEST(lights_materials_and_fog_come_back)
{
    PawlLevel *level = parse(boxes), *read = through_a_map(level);
    assert_near(read->fog_density, 0.02f, 0);
    assert_int_equal(read->light_count, 1);
    assert_string_equal(read->lights[0].name, "lamp");
    assert_vec3_near(read->lights[0].at, pawl_vec3(1, 2, 3), 0);
    assert_vec3_near(read->lights[0].direction, pawl_vec3(0, -2, 1), 0);
    assert_near(read->lights[0].cone, 0.5, 0);
    const PawlLevelMaterial *stone = pawl_level_material(read, "Old Stone");
    assert_near(stone->roughness, 0.3f, 0);
    assert_string_equal(stone->albedo, "art/a.png");
    assert_near(stone->texel_width, 64, 0);
    assert_int_equal(pawl_level_material(read, "hint")->frames.count, 2);
    assert_int_equal(pawl_level_material(read, "*lava")->type, PAWL_LEVEL_MATERIAL_PLAIN);
    pawl_level_destroy(read);
    pawl_level_destroy(level);
}

static PawlVec3 any_vec3(PawlRandom *random, float low, float high)
{
    PawlVec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.raw[axis] = low + (high - low) * pawl_random_unit(random);
    }
    return vector;
}

TEST(cut_and_turned_brushes_come_back)
{
    enum { COUNT = 300, CUTS = 3 };
    static PawlPlane planes[COUNT][CUTS];
    static PawlBrushFace faces[COUNT][PAWL_BOX_SIDES + CUTS];
    PawlRandom random = pawl_random_seed(14, 0);
    PawlLevel *level = parse("{'materials':{'a':{},'b':{},'clip':{}}}");
    for (int i = 0; i < COUNT; i++) {
        PawlVec3 at = any_vec3(&random, -100, 100);
        PawlBrush *brush = pawl_level_add_brush(level, at, any_vec3(&random, 1, 8), "a");
        brush->yaw = i % 2 ? 3 * pawl_random_unit(&random) : 0;
        brush->plane_count = (uint32_t)i % (CUTS + 1);
        brush->planes = planes[i];
        brush->faces = faces[i];
        for (int side = 0; side < PAWL_BOX_SIDES + CUTS; side++) {
            planes[i][side % CUTS] =
                (PawlPlane){pawl_vec3_direction(any_vec3(&random, -1, 1)), 0.4f};
            faces[i][side].material = pawl_random_below(&random, 3);
            faces[i][side].projection =
                (PawlProjection){.u = any_vec3(&random, -40, 40), .u_offset = 7};
        }
    }
    PawlLevel *read = through_a_map(level);
    assert_same_geometry(level, read);
    pawl_level_destroy(read);
    pawl_level_destroy(level);
}

TEST(real_maps_keep_their_geometry_and_logic_through_json_and_back)
{
    static const char *const names[] = {"maps/id/e1m3.map", "maps/librequake/lq_e0m1.map"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        PawlLevel *level = pawl_level_load_unvalidated(reference_path(names[i]).text, kinds, NULL);
        assert_non_null(level);
        PawlLevel *json = through_json(level), *map = through_a_map(json);
        assert_int_equal(pawl_level_hash(json), pawl_level_hash(level));
        assert_same_geometry(level, map);
        assert_int_equal(map->light_count, level->light_count);
        assert_int_equal(logic_hash(map), logic_hash(level));
        pawl_level_destroy(map);
        pawl_level_destroy(json);
        pawl_level_destroy(level);
    }
}

static void expect_refusal(const char *text, const char *path, const char *cause)
{
    PawlLevel *level = parse(text);
    PawlBuffer map = {0};
    PawlError error;
    assert_false(pawl_level_write_map(level, "test", &map, &error));
    assert_string_equal(error.path, path);
    assert_contains(error.message, cause);
    assert_int_equal(map.size, 0);
    pawl_level_destroy(level);
}

TEST(what_a_map_cannot_spell_is_refused_by_place)
{
    expect_refusal("{'entities':[{'type':'a','origin':1}]}", "$.entities[0].origin",
                   "a key of that name");
    expect_refusal("{'entities':[{'type':'a','text':'c:\\\\new'}]}", "$.entities[0].text",
                   "backslash");
    expect_refusal("{'brushes':[{'at':[0,0,0],'size':[1,0,1]}]}", "$.brushes[0].size", "no volume");
    expect_refusal("{'materials':{'m':{'albedo':'/a.png'}}}", "", "out of reach");
}

TEST(json_is_never_saved_under_a_maps_name)
{
    PawlLevel *level = parse("{}");
    TestPath file = scratch_path("drawn.map");
    assert_false(pawl_level_save(level, file.text, NULL));
    assert_false(pawl_path_exists(file.text));
    pawl_level_destroy(level);
}

TEST(a_ramp_that_an_editor_reshaped_is_read_as_it_was_drawn)
{
    PawlLevel *level = parse("{'brushes':[{'at':[0,0,0],'size':[2,2,2],'ramp':'+x'}]}");
    PawlBuffer map = {0};
    assert_true(pawl_level_write_map(level, "test", &map, NULL));
    *strstr(map.data, "+x") = '-';
    PawlLevel *read = pawl_level_parse(map.data, map.size, NULL, NULL);
    assert_same_geometry(level, read);
    pawl_buffer_free(&map);
    pawl_level_destroy(read);
    pawl_level_destroy(level);
}

static bool write_boxes(const PawlAllocator *allocator, PawlError *error)
{
    PawlIssues issues = {.allocator = allocator};
    const char *text =
        "{'brushes':[{'at':[0,0,0],'size':[1,1,1.1],'layer':2}],'lights':[{'range':2}],"
        "'entities':[{'type':'a','b':[true]}]}";
    PawlLevel *level = pawl_level_parse(quoted(text), strlen(text), NULL, &issues);
    PawlBuffer map = {0};
    bool written =
        pawl_issues_conclude(&issues, error) && pawl_level_write_map(level, "test", &map, error);
    static const char *const keys[] = {"layer", "range", "[true]"};
    for (size_t i = 0; written && i < PAWL_COUNT(keys); i++) {
        assert_contains(map.data, keys[i]);
    }
    pawl_buffer_free(&map);
    pawl_level_destroy(level);
    return written;
}

TEST(a_lack_of_memory_is_named_and_loses_no_key)
{
    fail_each_json_allocation(write_boxes);
}

TEST(definitions_offer_kinds_and_aliases_and_keep_their_text_as_text)
{
    static const char *const moods[] = {"calm", "\"wild\"", NULL};
    static const PawlProperty properties[] = {
        {"mood", PAWL_PROPERTY_STRING, .choices = moods}, {"two words"}, {0}};
    PawlKinds *own = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add(own, &(PawlKind){"bell", properties, .size = {{1, 2, 1}}});
    pawl_kinds_add(own, &(PawlKind){"not ] a word"});
    pawl_kinds_add_alias(own, &(PawlAlias){"misc_bell", "bell", "A \"big\"\nbell",
                                           .flags = (PawlAliasFlag[]){{4, "Loud"}, {0}}});
    pawl_kinds_add_alias(own, &(PawlAlias){"misc_drum", "drum"});
    PawlBuffer fgd = {0};
    pawl_kinds_write_fgd(own, &fgd);
    assert_contains(fgd.data, "@PointClass base(Named) size(-16 -16 -32, 16 16 32) = bell : ");
    assert_contains(fgd.data, "\"'wild'\" : \"'wild'\"\n    ]\n]\n");
    assert_contains(fgd.data, "@SolidClass base(Named) = misc_bell : \"A 'big' bell\" [");
    assert_contains(fgd.data, "spawnflags(flags) = [\n        4 : \"Loud\" : 0\n    ]\n]\n");
    assert_null(strstr(fgd.data, "word"));
    assert_null(strstr(fgd.data, "drum"));
    pawl_buffer_free(&fgd);
    pawl_kinds_destroy(own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_of_boxes_and_ramps_comes_back_with_its_hash),
        cmocka_unit_test(lights_materials_and_fog_come_back),
        cmocka_unit_test(cut_and_turned_brushes_come_back),
        cmocka_unit_test(real_maps_keep_their_geometry_and_logic_through_json_and_back),
        cmocka_unit_test(what_a_map_cannot_spell_is_refused_by_place),
        cmocka_unit_test(json_is_never_saved_under_a_maps_name),
        cmocka_unit_test(a_ramp_that_an_editor_reshaped_is_read_as_it_was_drawn),
        cmocka_unit_test(a_lack_of_memory_is_named_and_loses_no_key),
        cmocka_unit_test(definitions_offer_kinds_and_aliases_and_keep_their_text_as_text),
    };
    kinds = plain_kinds();
    pawl_kinds_add_editor_classes(kinds);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pawl_kinds_destroy(kinds);
    return failures;
}
