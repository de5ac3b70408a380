/* Levels of version 2: convex brushes, entities made of them, and what a version means. */
#include "world.h"

#include <math.h>
#include <string.h>

#define FLOOR "{'at':[0,-0.5,0],'size':[40,1,40]}"
/* A block 4 m wide, of which the half with x + z below 10 is left. */
#define HALF_BLOCK "{'at':[10,2,0],'size':[4,4,4],'planes':[{'normal':[1,0,1]}]}"

static PawlLevel *parse(const char *text, const PawlKinds *kinds, PawlIssues *issues)
{
    return pawl_level_parse(quoted(text), strlen(text), kinds, issues);
}

static void expect_refusal(const char *text, const char *path, const char *cause)
{
    PawlIssues issues = {0};
    assert_null(parse(text, NULL, &issues));
    assert_issue(&issues, PAWL_ERROR, path, cause);
    pawl_issues_free(&issues);
}

/* Destroys the level. */
static void expect_written(PawlLevel *level, const char *expected)
{
    PawlBuffer text = {0};
    assert_true(pawl_level_write(level, &text, NULL));
    size_t kept = 0;
    for (size_t i = 0; i <= text.size; i++) {
        if (text.data[i] != ' ' && text.data[i] != '\n') {
            text.data[kept++] = text.data[i];
        }
    }
    assert_contains(text.data, quoted(expected));
    pawl_buffer_free(&text);
    pawl_level_destroy(level);
}

static float volume_of(const PawlBrushSolid *solid)
{
    PawlPolyhedron shape;
    assert_true(pawl_polyhedron_build(&shape, &solid->convex));
    return pawl_polyhedron_volume(&shape);
}

TEST(a_ramp_planes_and_a_yaw_all_shape_one_solid)
{
    const PawlPlane front = {{{0, 0, 1}}, 0};
    PawlBrush brush = {.at = {{5, 0, 0}}, .size = {{4, 2, 6}}, .ramp = PAWL_RAMP_POS_X};
    PawlBrushSolid solid;
    assert_true(pawl_brush_solid(&brush, &solid));
    assert_near(volume_of(&solid), 24, 1e-4);
    brush.planes = &front;
    brush.plane_count = 1;
    brush.yaw = PAWL_PI / 2;
    assert_true(pawl_brush_solid(&brush, &solid));
    assert_near(volume_of(&solid), 12, 1e-4);
    assert_vec3_near(solid.convex.centre, pawl_vec3(3.5f, 0, 0), 1e-5f);
    assert_true(pawl_convex_clearance(&solid.convex, pawl_vec3(4, 0.5f, -1.8f)) < 0);
    assert_true(pawl_convex_clearance(&solid.convex, pawl_vec3(4, 0.5f, 1.8f)) > 0);
}

TEST(a_box_that_planes_leave_too_large_is_fitted)
{
    const PawlPlane slope = {pawl_vec3_direction(pawl_vec3(1, 1, 0)), -sqrtf(0.5f)};
    const PawlBrush brush = {.size = {{2, 2, 2}}, .plane_count = 1, .planes = &slope};
    PawlBrushSolid solid;
    assert_true(pawl_brush_solid(&brush, &solid));
    assert_vec3_near(solid.convex.half_extents, pawl_vec3(0.5f, 0.5f, 1), 1e-5f);
}

TEST(a_face_and_its_image_turn_with_the_brush)
{
    const PawlBrushFace faces[PAWL_BOX_SIDES] = {[1] = {7, {.u = {{0, 0, 32}}, .u_offset = 5}}};
    const PawlBrush brush = {
        .at = {{3, 0, 2}}, .size = {{2, 2, 2}}, .yaw = PAWL_PI / 2, .faces = faces};
    PawlBrushSolid solid;
    assert_true(pawl_brush_solid(&brush, &solid));
    const PawlBrushFace *turned = &solid.faces[4]; /* +x has become -z */
    assert_int_equal(turned->material, 7);
    /* The corner that was at (4, 0, 3). */
    assert_near(glms_vec3_dot(turned->projection.u, pawl_vec3(4, 0, 1)) +
                    turned->projection.u_offset,
                101, 1e-3);
}

static const char everything[] =
    "{'version':2,'name':'all','fogColor':[0,0,0],'lenient':true,'fogSquared':true,'gravity':9,"
    "'playerSize':[1,1.75,1],'stepHeight':0.5,'leastLight':[0.1,0.1,0.1],"
    "'materials':{'pool':{'type':'liquid','shading':'toon','frames':['a.png','b.png'],"
    "'texelWidth':64}},\n"
    "'brushes':[{'at':[0,0,0],'size':[2,2,2],'yaw':0.5,'passesShots':true,'planes':[{'normal':[0,3,"
    "4],"
    "'distance':0.5,'material':'pool','tag':1}],'sides':{'+y':{'u':[32,0,0],'vOffset':4.0}}}],\n"
    "'lights':[{'falloff':'linear','falloffDistance':9,'style':4}],\n"
    "'entities':[{'type':'door','difficulties':['easy','hard'],'pivot':[4,0,0],'brushes':[\n"
    "{'at':[5,0,0],'size':[2,2,2]},{'at':[7,0,0],'size':[2,2,2],'unseen':true}]}]}";

TEST(version_2_is_read_into_the_level)
{
    PawlLevel *level = parse(everything, NULL, NULL);
    assert_non_null(level);
    const PawlBrush *brush = &level->brushes[0];
    assert_vec3_near(brush->planes[0].normal, pawl_vec3(0, 0.6f, 0.8f), 1e-6f);
    assert_int_equal(level->materials[brush->faces[6].material].type, PAWL_LEVEL_MATERIAL_LIQUID);
    assert_int_equal(brush->faces[3].material, brush->material);
    assert_near(brush->faces[3].projection.v_offset, 4, 0);
    assert_string_equal(level->materials[0].frames.images[1], "b.png");
    assert_int_equal(level->materials[0].shading, PAWL_LEVEL_SHADING_TOON);
    assert_int_equal(level->lights[0].falloff, PAWL_FALLOFF_LINEAR);
    const PawlEntityDef *door = &level->entities[0];
    assert_vec3_near(door->at, pawl_vec3(6, 0, 0), 0);
    assert_vec3_near(door->pivot, pawl_vec3(4, 0, 0), 0);
    assert_int_equal(door->left_out, 1 << PAWL_DIFFICULTY_NORMAL | 1 << PAWL_DIFFICULTY_VERSUS);
    assert_int_equal(door->properties.count, 0);
    const uint32_t lines[] = {brush->line, level->lights[0].line, door->line,
                              door->brushes[1].line};
    assert_memory_equal(lines, ((uint32_t[]){2, 3, 4, 5}), sizeof lines);
    pawl_level_destroy(level);
}

TEST(version_2_is_written_as_it_was_read)
{
    char one_line[sizeof everything] = "";
    for (size_t i = 0, kept = 0; everything[i]; i++) {
        one_line[kept] = everything[i];
        kept += everything[i] != '\n';
    }
    expect_written(parse(everything, NULL, NULL), one_line);
}

#define BRUSH_WITH(keys) "{'version':2,'brushes':[{'at':[0,0,0],'size':[1,1,1]," keys "}]}"

TEST(wrong_values_of_version_2_are_refused_by_place)
{
    expect_refusal(BRUSH_WITH("'planes':[{}]"), "$.brushes[0].planes[0].normal", "missing");
    expect_refusal(BRUSH_WITH("'planes':[{'normal':[0,0,0]}]"), "$.brushes[0].planes[0].normal",
                   "no direction");
    expect_refusal(BRUSH_WITH("'sides':{'+x':3}"), "$.brushes[0].sides.+x", "expected an object");
    expect_refusal("{'version':2,'brushes':[{'at':[4090,0,0],'size':[1,1,20],'yaw':1.5}]}",
                   "$.brushes[0].size", "limit is 4096");
    expect_refusal("{'version':2,'gravity':-1}", "$.gravity", "from 0 to 1000");
    expect_refusal("{'version':2,'playerSize':[1,0,1]}", "$.playerSize", "from 0.01");
    expect_refusal("{'version':2,'entities':[{'type':'a','difficulties':['hrad']}]}",
                   "$.entities[0].difficulties[0]", "hard");
    expect_refusal("{'version':2,'materials':{'m':{'frames':[1]}}}", "$.materials.m.frames[0]",
                   "expected a string");
    expect_refusal("{'version':2,'materials':{'m':{'shading':'blinn-phong'}}}",
                   "$.materials.m.shading", "blinnPhong");
}

TEST(the_limit_on_brushes_counts_those_of_entities)
{
    PawlLevel *level = parse("{}", NULL, NULL);
    while (level->brush_count <= PAWL_MAX_BRUSHES / 2) {
        pawl_level_add_brush(level, glms_vec3_zero(), glms_vec3_one(), NULL);
    }
    pawl_level_set_brushes(level, pawl_level_add_entity(level, "wall", glms_vec3_zero()),
                           level->brushes, level->brush_count);
    PawlBuffer text = {0};
    PawlError error;
    assert_false(pawl_level_write(level, &text, &error));
    assert_contains(error.message, "limit is 100000");
    pawl_buffer_free(&text);
    pawl_level_destroy(level);
}

#define OLD_LEVEL "{'version':1,'brushes':[{'at':[0,0,0],'size':[1,1,1],'yaw':1,'planes':7}]}"

TEST(a_key_of_version_2_has_no_effect_in_version_1)
{
    PawlIssues issues = {0};
    PawlLevel *level = parse(OLD_LEVEL, NULL, &issues);
    assert_true(pawl_brush_is_box(&level->brushes[0]));
    assert_issue(&issues, PAWL_WARNING, "$.brushes[0].yaw", "needs \"version\": 2");
    pawl_issues_free(&issues);
    expect_written(level,
                   "{'version':1,'brushes':[{'at':[0,0,0],'size':[1,1,1],'yaw':1,'planes':7}]");
}

TEST(saving_raises_the_version_for_a_new_feature_and_wakes_no_old_key)
{
    PawlLevel *level = parse(OLD_LEVEL, NULL, NULL);
    level->gravity = 5;
    expect_written(level,
                   "{'version':2,'brushes':[{'at':[0,0,0],'size':[1,1,1],'yaw':0,'planes':[]");
}

TEST(a_games_own_key_that_version_2_took_keeps_a_level_from_being_raised)
{
    PawlLevel *level =
        parse("{'gravity':'low','entities':[{'type':'a','pivot':'left'}]}", NULL, NULL);
    assert_string_equal(pawl_value_string(&level->extras, "gravity", ""), "low");
    assert_string_equal(pawl_value_string(&level->entities[0].properties, "pivot", ""), "left");
    level->lenient = true;
    PawlBuffer text = {0};
    PawlError error;
    assert_false(pawl_level_write(level, &text, &error));
    assert_string_equal(error.path, "$.entities[0].pivot");
    pawl_buffer_free(&text);
    pawl_level_destroy(level);
}

TEST(a_property_that_a_kind_gained_is_dormant_in_version_1)
{
    static const PawlProperty properties[] = {{"pitch"}, {"echo", .version = 2}, {0}};
    const char *text = "{'brushes':[" FLOOR "],'entities':[{'type':'bell','pitch':2,'echo':'x'}]}";
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add(kinds, &(PawlKind){"bell", properties});
    PawlIssues issues = {0};
    PawlLevel *level = parse(text, kinds, &issues);
    PawlLevel *unchecked = parse(text, NULL, NULL);
    assert_issue(&issues, PAWL_WARNING, "$.entities[0].echo", "needs \"version\": 2");
    assert_null(pawl_value_member(&level->entities[0].properties, "echo"));
    assert_non_null(pawl_value_member(&level->entities[0].properties, "pitch"));
    assert_int_equal(pawl_level_hash(level), pawl_level_hash(unchecked));
    expect_written(level, "'echo':'x'");
    pawl_level_destroy(unchecked);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(the_hash_covers_what_version_2_gives_a_simulation)
{
    static const char *const levels[] = {
        BRUSH_WITH("'solid':true"),
        BRUSH_WITH("'yaw':1"),
        BRUSH_WITH("'passesShots':true"),
        BRUSH_WITH("'planes':[{'normal':[1,1,0]}]"),
        BRUSH_WITH("'planes':[{'normal':[1,1,0],'distance':0.1}]"),
        "{'version':2}",
        "{'version':2,'gravity':1}",
        "{'version':2,'stepHeight':1}",
        "{'version':2,'sprintSpeed':1}",
        "{'version':2,'entities':[{'type':'a'}]}",
        "{'version':2,'entities':[{'type':'a','difficulties':[]}]}",
        "{'version':2,'entities':[{'type':'a','brushes':[" FLOOR "]}]}",
        "{'version':2,'entities':[{'type':'a','pivot':[1,0,0],'brushes':[" FLOOR "]}]}",
    };
    uint64_t hashes[PAWL_COUNT(levels)];
    for (size_t i = 0; i < PAWL_COUNT(levels); i++) {
        PawlLevel *level = parse(levels[i], NULL, NULL);
        hashes[i] = pawl_level_hash(level);
        pawl_level_destroy(level);
        for (size_t k = 0; k < i; k++) {
            assert_int_not_equal(hashes[i], hashes[k]);
        }
    }
}

/* Exactly one issue, or none if `path` is NULL. `top` is empty, or ends with a comma. */
static void expect_only(const char *top, const char *brushes, const char *entities,
                        PawlSeverity severity, const char *path, const char *cause)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{'version':2,%s'leastLight':[1,1,1],'brushes':[%s],'entities':[%s]}",
                      top, brushes, entities);
    PawlKinds *kinds = plain_kinds();
    PawlIssues issues = {0};
    pawl_level_destroy(parse(text.data, kinds, &issues));
    if (path || issues.count) {
        assert_issue(&issues, severity, path ? path : "", cause);
    }
    assert_int_equal(issues.count, path != NULL);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
    pawl_buffer_free(&text);
}

static void expect_nothing(const char *top, const char *brushes, const char *entities)
{
    expect_only(top, brushes, entities, PAWL_WARNING, NULL, "");
}

TEST(overlaps_are_those_of_the_solids_and_not_of_their_boxes)
{
    expect_nothing("", HALF_BLOCK ",{'at':[10,2,0],'size':[4,4,4],'planes':[{'normal':[-1,0,-1]}]}",
                   "");
    expect_only("", HALF_BLOCK ",{'at':[10,1,0],'size':[2,2,2]}", "", PAWL_WARNING, "$.brushes[0]",
                "by 4 cubic metres");
}

TEST(a_thing_is_buried_only_in_what_the_planes_leave)
{
    expect_nothing("", FLOOR "," HALF_BLOCK, "{'type':'key','color':'red','at':[11,1,1]}");
    expect_only("", FLOOR "," HALF_BLOCK, "{'type':'key','color':'red','at':[9,1,-1]}",
                PAWL_WARNING, "$.entities[0].at", "buried in brushes[1]");
}

TEST(a_floor_ends_where_its_planes_do)
{
    expect_nothing("", HALF_BLOCK, "{'type':'player_spawn','at':[9,4,-1]}");
    expect_only("", HALF_BLOCK, "{'type':'player_spawn','at':[11,4,1]}", PAWL_WARNING,
                "$.entities[0].at", "no floor");
}

TEST(a_body_is_buried_in_a_doors_brushes_and_not_in_their_box)
{
#define DOOR "{'type':'door','travel':[0,4,0],'brushes':[" HALF_BLOCK "]},"
    expect_nothing("", FLOOR, DOOR "{'type':'player_spawn','at':[11,0,1]}");
    expect_only("", FLOOR, DOOR "{'type':'player_spawn','at':[9,0,-1]}", PAWL_WARNING,
                "$.entities[1].at", "buried in the door");
}

TEST(a_brush_that_is_cut_away_is_an_error_in_an_entity_too)
{
    expect_only("", FLOOR,
                "{'type':'exit','brushes':[{'at':[0,1,0],'size':[1,1,1],'planes':[{'normal':[0,1,0]"
                ",'distance':-2}]}]}",
                PAWL_ERROR, "$.entities[0].brushes[0].planes", "nothing is left");
}

TEST(an_entity_of_brushes_is_not_placed_by_at)
{
    expect_only("", FLOOR, "{'type':'exit','at':[3,0,0],'brushes':[" HALF_BLOCK "]}", PAWL_ERROR,
                "$.entities[0].at", "leave at out");
}

TEST(a_faces_material_must_be_defined)
{
    expect_only("", "{'at':[0,0,0],'size':[1,1,1],'sides':{'-z':{'material':'moss'}}}", "",
                PAWL_WARNING, "$.brushes[0].sides.-z.material", "moss");
}

TEST(a_light_is_buried_only_in_what_stops_light)
{
    const char *light = "'lights':[{'range':9,'castsShadow':true}],";
    expect_nothing(light, "{'at':[0,0,0],'size':[1,1,1],'unseen':true}", "");
    expect_only(light, "{'at':[0,0,0],'size':[1,1,1]}", "", PAWL_WARNING, "$.lights[0].at",
                "buried");
}

TEST(entities_may_share_a_name)
{
    expect_nothing("", FLOOR, "{'type':'exit','name':'a'},{'type':'exit','name':'a'}");
}

TEST(a_lenient_level_only_warns_of_what_maps_get_away_with)
{
    const char *lenient = "'lenient':true,";
    expect_nothing(lenient, FLOOR "," FLOOR, "");
    expect_only(lenient, FLOOR, "{'type':'button','target':'nobody','at':[0,1,0]}", PAWL_WARNING,
                "$.entities[0].target", "button: no entity is named");
    expect_only(lenient, FLOOR, "{'type':'dragon'}", PAWL_WARNING, "$.entities[0].type",
                "dragon is left out");
    expect_only(lenient, FLOOR, "{'type':'crate','mass':'x'}", PAWL_WARNING, "$.entities[0].mass",
                "crate is left out");
}

/* The player starts at the origin, facing -Z. `top` and `brushes` are empty, or end with a comma.
 */
static World open_world(const char *top, const char *brushes, const char *entities)
{
    PawlBuffer text = {0};
    pawl_buffer_print(
        &text, "{'version':2,%s'brushes':[%s" FLOOR "],'entities':[%s{'type':'player_spawn'}]}",
        top, brushes, entities);
    World world = {.kinds = plain_kinds()};
    world.level = parse(text.data, world.kinds, NULL);
    pawl_buffer_free(&text);
    assert_non_null(world.level);
    world.sim = pawl_sim_create(&(PawlSimDesc){.level = world.level, .kinds = world.kinds}, NULL);
    assert_non_null(world.sim);
    world.player = pawl_player(world.sim, 0);
    return world;
}

TEST(a_player_slides_along_a_turned_wall)
{
    World world = open_world("", "{'at':[0,2,-3],'size':[30,4,0.5],'yaw':0.785},", "");
    world_run(&world, 120, 0, 1, 0);
    assert_true(player_feet(&world).x > 2);
    assert_false(is_stuck_in_solid(world.sim, world.player));
    world_close(&world);
}

TEST(a_brush_that_passes_shots_stops_a_player)
{
    World world = open_world("", "{'at':[0,2,-3],'size':[30,4,1],'passesShots':true},", "");
    world_run(&world, 120, 0, 1, 0);
    assert_near(player_feet(&world).z, -2.15, 0.01);
    PawlHit hit;
    assert_false(pawl_physics_ray(pawl_sim_physics(world.sim), pawl_vec3(5, 1, 0),
                                  pawl_vec3(0, 0, -9), &(PawlFilter){.is_shot = true}, &hit));
    world_close(&world);
}

TEST(a_player_walks_through_an_entitys_ornament_as_far_as_its_solid_brush)
{
    World world =
        open_world("", "",
                   "{'type':'wall','brushes':[{'at':[0,2,-3],'size':[30,4,1],'solid':false},"
                   "{'at':[0,2,-6],'size':[30,4,1]}]},");
    world_run(&world, 120, 0, 1, 0);
    assert_near(player_feet(&world).z, -5.15, 0.01);
    world_close(&world);
}

TEST(a_levels_own_player_size_and_step_height_are_used)
{
    World world =
        open_world("'playerSize':[2,1,2],'stepHeight':0.9,",
                   "{'at':[0,0.4,-7],'size':[30,0.8,10]},{'at':[0,3,-8],'size':[30,4,1]},", "");
    world_run(&world, 180, 0, 1, 0);
    assert_vec3_near(player_feet(&world), pawl_vec3(0, 0.8f, -6.5f), 0.01f);
    world_close(&world);
}

TEST(a_levels_own_jump_and_gravity_are_used)
{
    World world = open_world("'jumpSpeed':4,'gravity':2,", "",
                             "{'type':'crate','name':'box','at':[5,10,0]},");
    world_wait(&world, 10);
    world_run(&world, 110, 0, 0, HOLD(JUMP));
    assert_near(player_feet(&world).y, 4, 0.1);
    PawlBounds box = pawl_collider_bounds(pawl_sim_physics(world.sim),
                                          pawl_entity_collider(world.sim, named(&world, "box")));
    assert_near(box.min.y, 6, 0.3);
    world_close(&world);
}

TEST(a_levels_tuning_can_be_applied_twice)
{
    const PawlLevel level = {.player.size = {{1, 1.3f, 1}}};
    PawlSimTuning once = pawl_level_tuning(&level, NULL);
    PawlSimTuning twice = pawl_level_tuning(&level, &once);
    assert_near(once.eye_height, 1.6 * 1.3 / 1.8, 1e-6);
    assert_near(twice.eye_height, once.eye_height, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_planes_and_a_yaw_all_shape_one_solid),
        cmocka_unit_test(a_box_that_planes_leave_too_large_is_fitted),
        cmocka_unit_test(a_face_and_its_image_turn_with_the_brush),
        cmocka_unit_test(version_2_is_read_into_the_level),
        cmocka_unit_test(version_2_is_written_as_it_was_read),
        cmocka_unit_test(wrong_values_of_version_2_are_refused_by_place),
        cmocka_unit_test(the_limit_on_brushes_counts_those_of_entities),
        cmocka_unit_test(a_key_of_version_2_has_no_effect_in_version_1),
        cmocka_unit_test(saving_raises_the_version_for_a_new_feature_and_wakes_no_old_key),
        cmocka_unit_test(a_games_own_key_that_version_2_took_keeps_a_level_from_being_raised),
        cmocka_unit_test(a_property_that_a_kind_gained_is_dormant_in_version_1),
        cmocka_unit_test(the_hash_covers_what_version_2_gives_a_simulation),
        cmocka_unit_test(overlaps_are_those_of_the_solids_and_not_of_their_boxes),
        cmocka_unit_test(a_thing_is_buried_only_in_what_the_planes_leave),
        cmocka_unit_test(a_floor_ends_where_its_planes_do),
        cmocka_unit_test(a_body_is_buried_in_a_doors_brushes_and_not_in_their_box),
        cmocka_unit_test(a_brush_that_is_cut_away_is_an_error_in_an_entity_too),
        cmocka_unit_test(an_entity_of_brushes_is_not_placed_by_at),
        cmocka_unit_test(a_faces_material_must_be_defined),
        cmocka_unit_test(a_light_is_buried_only_in_what_stops_light),
        cmocka_unit_test(entities_may_share_a_name),
        cmocka_unit_test(a_lenient_level_only_warns_of_what_maps_get_away_with),
        cmocka_unit_test(a_player_slides_along_a_turned_wall),
        cmocka_unit_test(a_brush_that_passes_shots_stops_a_player),
        cmocka_unit_test(a_player_walks_through_an_entitys_ornament_as_far_as_its_solid_brush),
        cmocka_unit_test(a_levels_own_player_size_and_step_height_are_used),
        cmocka_unit_test(a_levels_own_jump_and_gravity_are_used),
        cmocka_unit_test(a_levels_tuning_can_be_applied_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
