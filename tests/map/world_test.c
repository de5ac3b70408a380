/* What a map's textures, groups, lights and world settings mean. */
#include "maps.h"

#include <string.h>

#define BOX(texture) "<0 0 0 64 64 64 " texture ">\n"
#define OF(classname, rest) "{ 'classname' '" classname "' " rest " }\n"
#define LIGHT(keys) FLOOR OF("light", "'origin' '0 0 64' " keys)

static const PawlLevelMaterial *material_of(const char *map, const char *name)
{
    const PawlLevelMaterial *material = pawl_level_material(read_map(map), name);
    assert_non_null(material);
    return material;
}

TEST(groups_and_details_are_part_of_the_world)
{
    const PawlLevel *level = read_map(
        WORLD "}" OF("func_group", BOX("a")) OF("func_group", "") OF("func_detail", BOX("a"))
            OF("func_detail_wall", BOX("a")) OF("func_detail_fence", BOX("a")));
    assert_int_equal(level->brush_count, 4);
    assert_int_equal(level->entity_count, 0);
    assert_int_equal(level->map_entity_count, 6);
}

TEST(an_illusion_is_drawn_but_not_solid)
{
    const PawlLevel *level = read_map(WORLD "}" OF("func_illusionary", BOX("*water") BOX("clip"))
                                          OF("func_detail_illusionary", BOX("a")));
    assert_int_equal(level->brush_count, 2);
    assert_false(level->brushes[0].solid);
    assert_false(level->brushes[1].solid);
}

TEST(a_layer_that_is_not_exported_takes_all_within_it_along)
{
    const PawlLevel *level = read_map(
        FLOOR OF("func_group",
                 "'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_layer_omit_from_export' '1'" BOX("a"))
            OF("light", "'_tb_group' '3'")
                OF("func_group", "'_tb_type' '_tb_group' '_tb_id' '3' '_tb_group' '2'" BOX("a"))
                    OF("func_group", "'_tb_type' '_tb_group' '_tb_id' '2' '_tb_layer' '1'" BOX("a"))
                        OF("func_group", "'_tb_type' '_tb_layer' '_tb_id' '4'" BOX("a"))
                            OF("light", "'_tb_layer' '4'"));
    assert_int_equal(level->brush_count, 2);
    assert_int_equal(level->light_count, 1);
}

TEST(groups_that_hold_each_other_do_no_harm)
{
    assert_int_equal(read_map(FLOOR OF("func_group", "'_tb_id' '1' '_tb_group' '2'" BOX("a"))
                                  OF("func_group", "'_tb_id' '2' '_tb_group' '1'"))
                         ->brush_count,
                     2);
}

TEST(clip_stops_bodies_but_not_shots_and_is_unseen)
{
    const char *maps[] = {WORLD BOX("CLIP") "}", WORLD BOX("common/clip") "}",
                          WORLD BOX("a 65536 0 0") "}"};
    for (size_t i = 0; i < PAWL_COUNT(maps); i++) {
        const PawlBrush *brush = read_map(maps[i])->brushes;
        assert_true(brush->solid);
        assert_true(brush->passes_shots);
        assert_true(brush->unseen);
    }
}

TEST(hints_and_origins_are_dropped)
{
    assert_int_equal(
        read_map(WORLD BOX("hint") BOX("hintskip") BOX("origin") BOX("a 0 256 0") "}")->brush_count,
        0);
}

TEST(a_textures_name_gives_its_materials_type)
{
    assert_int_equal(material_of(WORLD BOX("sky4") "}", "sky4")->type, PAWL_LEVEL_MATERIAL_SKY);
    assert_int_equal(material_of(WORLD BOX("a 0 4 0") "}", "a")->type, PAWL_LEVEL_MATERIAL_SKY);
    assert_int_equal(material_of(WORLD BOX("skip") "}", "skip")->type, PAWL_LEVEL_MATERIAL_UNSEEN);
    assert_int_equal(material_of(WORLD BOX("{bars") "}", "{bars")->type, PAWL_LEVEL_MATERIAL_FENCE);
    assert_int_equal(material_of(WORLD BOX("*teleport") "}", "*teleport")->type,
                     PAWL_LEVEL_MATERIAL_LIQUID);
    assert_int_equal(material_of(WORLD BOX("*waterskip") "}", "*waterskip")->type,
                     PAWL_LEVEL_MATERIAL_UNSEEN);
    assert_near(material_of(WORLD "'wateralpha' '.5'" BOX("*water") "}", "*water")->base_color[3],
                0.5, 0);
}

TEST(the_brushes_of_each_liquid_make_one_entity)
{
    const PawlLevel *level = read_map(WORLD BOX("*04water") BOX("star_water") BOX("a 32 0 0")
                                          BOX("*SLIME1") BOX("*lava1") "}");
    assert_int_equal(level->brush_count, 0);
    assert_int_equal(entity_of(level, "liquid", 0)->brush_count, 3);
    assert_absent(properties_of(level, "liquid", 0), "damage");
    assert_number(properties_of(level, "liquid", 1), "damage", 4);
    assert_number(properties_of(level, "liquid", 2), "damage", 10);
}

TEST(a_liquid_texture_on_a_wall_is_solid)
{
    const PawlLevel *level = read_map(FLOOR OF("func_wall", BOX("*lava")));
    assert_int_equal(entity_of(level, "wall", 0)->brush_count, 1);
    assert_int_equal(count_of(level, "liquid"), 0);
}

TEST(an_origin_brush_is_its_entitys_pivot)
{
    const PawlEntityDef *wall =
        entity_of(read_map(FLOOR OF("func_wall", BOX("a") "<-8 -8 0 8 8 64 origin>")), "wall", 0);
    assert_int_equal(wall->brush_count, 1);
    assert_vec3_near(wall->at, pawl_vec3(1, 1, -1), 0);
    assert_vec3_near(wall->pivot, pawl_vec3(0, 1, 0), 0);
}

TEST(a_plain_light_fades_in_a_line_over_its_strength)
{
    const PawlLevelLight *light =
        read_map(LIGHT("'wait' '2' '_color' '255 0 51' 'style' '5'"))->lights;
    assert_int_equal(light->falloff, PAWL_FALLOFF_LINEAR);
    assert_near(light->intensity, 300.0 / 255, 1e-6);
    assert_near(light->falloff_distance, 150.0 / 32, 1e-6);
    assert_vec3_near(light->color, pawl_vec3(1, 0, 0.2f), 1e-6);
    assert_vec3_near(light->at, pawl_vec3(0, 2, 0), 0);
    assert_int_equal(light->style, 5);
}

TEST(delay_picks_a_lights_falloff)
{
    const PawlLevelLight *light = read_map(LIGHT("'delay' '2' 'light' '-51'"))->lights;
    assert_int_equal(light->falloff, PAWL_FALLOFF_INVERSE_SQUARE);
    assert_near(light->falloff_distance, 4, 0);
    assert_near(light->intensity, -0.2, 1e-6);
}

TEST(a_target_or_a_mangle_makes_a_spot)
{
    const PawlLevelLight *light = read_map(LIGHT("'target' 'a' 'angle' '90'") OF(
                                               "info_null", "'targetname' 'a' 'origin' '0 50 64'"))
                                      ->lights;
    assert_int_equal(light->type, PAWL_LEVEL_LIGHT_SPOT);
    assert_vec3_near(light->direction, pawl_vec3(0, 0, -1), 1e-6);
    assert_near(light->cone, PAWL_PI / 2, 1e-6);
    assert_vec3_near(read_map(LIGHT("'mangle' '180 30 0'"))->lights->direction,
                     pawl_vec3(-0.86603f, 0.5f, 0), 1e-5);
}

TEST(a_surface_light_is_repeated_over_its_texture)
{
    const PawlLevel *level = read_map(
        WORLD "<0 0 -16 1024 1024 0 *lava>" BOX("a") "}" OF("light", "'_surface' '*LAVA'"));
    assert_in_range(level->light_count, 40, 90);
    for (size_t i = 0; i < level->light_count; i++) {
        assert_near(level->lights[i].at.y, 2.0 / 32, 1e-5);
    }
}

TEST(a_face_inside_a_wall_gets_no_surface_light)
{
    const char *map = WORLD BOX("lamp") "<-8 -8 8 72 72 72 a> }" OF("light", "'_surface' 'lamp'");
    assert_int_equal(read_map(map)->light_count, 1);
}

TEST(lights_of_one_name_share_one_switch)
{
    const PawlLevel *level = read_map(LIGHT("'targetname' 'a' 'spawnflags' '1'")
                                          OF("light_fluoro", "'targetname' 'a'") OF("light", ""));
    assert_int_equal(level->light_count, 3);
    assert_int_equal(level->entity_count, 1);
    assert_text(properties_of(level, "light_switch", 0), "light", "a");
    assert_cleared(properties_of(level, "light_switch", 0), "on");
}

TEST(the_world_gives_sun_sky_glow_least_light_and_fog)
{
    const PawlLevel *level = read_map(WORLD "'_sunlight' '510' '_sun_mangle' '90 0 0' '_sunlight2' "
                                            "'51' 'light' '25.5' 'fog' '0.04 .1 .2 .3' }");
    assert_int_equal(level->lights[0].type, PAWL_LEVEL_LIGHT_DIRECTIONAL);
    assert_near(level->lights[0].intensity, 2, 0);
    assert_vec3_near(level->lights[0].direction, pawl_vec3(0, 0, -1), 0);
    assert_near(level->sky_light.x, 0.2, 1e-6);
    assert_near(level->least_light.x, 0.1, 1e-6);
    assert_true(level->fog_squared);
    assert_near(level->fog_density, 0.02, 1e-7);
    assert_vec3_near(level->fog_color, pawl_vec3(0.1f, 0.2f, 0.3f), 1e-7);
}

static const PawlLevel *textured(const char *map)
{
    static const char *const files[] = {"maps/textures/Near.PNG",
                                        "textures/near.png",
                                        "textures/far.tga",
                                        "textures/star_pool.jpg",
                                        "textures/lamp_fbr.png",
                                        "textures/base/tile.png",
                                        "textures/plus_0fan.png",
                                        "textures/+1fan.png",
                                        "textures/plus_afan.png",
                                        "textures/absent.txt",
                                        "secret.png"};
    for (size_t i = 0; i < PAWL_COUNT(files); i++) {
        scratch_file(pawl_path("game/%s", files[i]).text, "");
    }
    const PawlLevel *level = read_map_as("game/maps/one.map", map, map_kinds());
    assert_non_null(level);
    return level;
}

TEST(images_are_found_in_every_spelling_and_the_nearest_counts)
{
    const PawlLevelMaterial *materials =
        textured(WORLD BOX("near") BOX("FAR") BOX("*pool") BOX("lamp") BOX("base/tile") "}")
            ->materials;
    assert_string_equal(materials[0].albedo, "textures/Near.PNG");
    assert_string_equal(materials[1].albedo, "textures/far.tga");
    assert_string_equal(materials[2].albedo, "textures/star_pool.jpg");
    assert_string_equal(materials[3].albedo, "textures/lamp_fbr.png");
    assert_string_equal(materials[4].albedo, "textures/base/tile.png");
    assert_true(materials[3].glowing);
    assert_false(materials[0].glowing);
}

TEST(a_texture_with_a_plus_has_the_frames_that_its_folder_has)
{
    const PawlLevelMaterial *fan = textured(WORLD BOX("+0fan") "}")->materials;
    assert_int_equal(fan->frames.count, 2);
    assert_string_equal(fan->frames.images[1], "textures/+1fan.png");
    assert_int_equal(fan->switched_frames.count, 1);
    assert_near(fan->frames_per_second, 5, 0);
}

TEST(missing_textures_share_one_warning_and_the_games_own_are_found)
{
    const PawlLevel *level = textured(WORLD BOX("absent") BOX("gone") BOX("own") BOX("far")
                                          BOX("clip") "}" OF("trigger_once", BOX("trigger")));
    scratch_file("assets/levels/first.json", "");
    scratch_file("assets/textures/OWN.tga", "");
    pawl_level_check_files(level,
                           &(PawlLevelFiles){.level_path = scratch_path("game/maps/one.map").text,
                                             .fallback_folder = scratch_path("assets/levels").text},
                           &map_issues);
    assert_int_equal(map_issues.count, 1);
    assert_map_issue(PAWL_WARNING, 0, "(2): absent, gone");
}

TEST(a_map_names_no_file_outside_its_folders)
{
    const PawlLevel *level =
        textured(WORLD "'next' '/srv/other'" BOX("../secret")
                     BOX("..\\secret") "}\n" OF("key", "'model' 'a/../../b.json'")
                         OF("trigger_changelevel", "'map' 'c:other'" BOX("a")));
    assert_null(level->materials[0].albedo);
    assert_null(level->next);
    assert_absent(properties_of(level, "key", 0), "model");
    assert_absent(properties_of(level, "exit", 0), "next");
    assert_map_issue(PAWL_WARNING, 5, "model \"a/../../b.json\" is left out");
}

TEST(the_next_level_is_found_in_either_spelling_and_its_own_first)
{
    char path[1024];
    scratch_file("run/b.json", "");
    scratch_file("run/b.map", "");
    scratch_file("run/c.map", "");
    assert_true(pawl_level_find_next(&(PawlLevelFiles){scratch_path("run/a.map").text}, "b", path,
                                     sizeof path));
    assert_contains(path, "b.map");
    assert_true(pawl_level_find_next(&(PawlLevelFiles){scratch_path("run/a.json").text}, "b", path,
                                     sizeof path));
    assert_contains(path, "b.json");
    assert_true(pawl_level_find_next(&(PawlLevelFiles){scratch_path("run/a.json").text}, "c", path,
                                     sizeof path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_and_details_are_part_of_the_world),
        cmocka_unit_test(an_illusion_is_drawn_but_not_solid),
        cmocka_unit_test(a_layer_that_is_not_exported_takes_all_within_it_along),
        cmocka_unit_test(groups_that_hold_each_other_do_no_harm),
        cmocka_unit_test(clip_stops_bodies_but_not_shots_and_is_unseen),
        cmocka_unit_test(hints_and_origins_are_dropped),
        cmocka_unit_test(a_textures_name_gives_its_materials_type),
        cmocka_unit_test(the_brushes_of_each_liquid_make_one_entity),
        cmocka_unit_test(a_liquid_texture_on_a_wall_is_solid),
        cmocka_unit_test(an_origin_brush_is_its_entitys_pivot),
        cmocka_unit_test(a_plain_light_fades_in_a_line_over_its_strength),
        cmocka_unit_test(delay_picks_a_lights_falloff),
        cmocka_unit_test(a_target_or_a_mangle_makes_a_spot),
        cmocka_unit_test(a_surface_light_is_repeated_over_its_texture),
        cmocka_unit_test(a_face_inside_a_wall_gets_no_surface_light),
        cmocka_unit_test(lights_of_one_name_share_one_switch),
        cmocka_unit_test(the_world_gives_sun_sky_glow_least_light_and_fog),
        cmocka_unit_test(images_are_found_in_every_spelling_and_the_nearest_counts),
        cmocka_unit_test(a_texture_with_a_plus_has_the_frames_that_its_folder_has),
        cmocka_unit_test(missing_textures_share_one_warning_and_the_games_own_are_found),
        cmocka_unit_test(a_map_names_no_file_outside_its_folders),
        cmocka_unit_test(the_next_level_is_found_in_either_spelling_and_its_own_first),
    };
    return cmocka_run_group_tests(tests, NULL, free_maps);
}
