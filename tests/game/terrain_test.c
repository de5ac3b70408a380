/* Levels with terrains and meshes: their files, and that all that reads brushes reads them too. */
#include "world.h"

#include <pawl/game/editor.h>
#include <pawl/game/terrain.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPAWN "'entities':[{'type':'player_spawn','at':[0,9,0]}]"
#define SLOPE "'at':[0,2,0],'size':[40,4,40],'heights':['0000ffff','0000ffff']"
#define PLATE "'vertices':[[-9,0,-9],[-9,0,9],[9,0,9],[9,0,-9]],'triangles':[[0,1,2],[0,2,3]]"
#define HILLS                                                                                      \
    "{'version':2,'terrains':[{'image':'hills.png','at':[0,10,0],'size':[%d,20,%d]}],"             \
    "'brushes':[%s],'entities':[{'type':'player_spawn','at':[%d,%d,%d]},%s]}"

typedef float Relief(float x, float z);

static float rolling(float x, float z)
{
    return 8 + 4 * sinf(x / 19) * cosf(z / 23) + 1.5f * sinf(x / 7 + z / 9);
}

/* A wall that is too steep to climb runs along x = 0, but for a pass at z = 20. */
static float ridge(float x, float z)
{
    return 1 + 0.3f * sinf(z / 3) + (fabsf(x) < 2 && fabsf(z - 20) > 3 ? 12.0f : 0.0f);
}

/* A sample to the metre, from y = 0 to 20. */
static void write_hills(Relief *relief, int width)
{
    uint32_t side = (uint32_t)width + 1;
    uint16_t *samples = calloc((size_t)side * side, sizeof *samples);
    assert_non_null(samples);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        float y = relief((float)(i % side) - (float)width / 2, (float)row - (float)width / 2);
        samples[i] = (uint16_t)lroundf(y / 20 * UINT16_MAX);
    }
    PawlBuffer png = {0};
    assert_true(pawl_heightfield_encode(&(PawlHeightfield){samples, side, side}, &png, NULL));
    assert_true(pawl_file_write(scratch_path("hills.png").text, png.data, png.size, NULL));
    pawl_buffer_free(&png);
    free(samples);
}

static PawlLevel *load(const char *name, const char *text, const PawlKinds *kinds)
{
    scratch_file(name, quoted(text));
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(scratch_path(name).text, kinds, &issues);
    if (!level) {
        fail_msg("%s: %s", issues.first_error.path, issues.first_error.message);
    }
    pawl_issues_free(&issues);
    return level;
}

static World open_level(PawlLevel *level, PawlKinds *kinds)
{
    assert_non_null(level);
    World world = {kinds, level,
                   pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, NULL)};
    assert_non_null(world.sim);
    world.player = pawl_player(world.sim, 0);
    return world;
}

static World open_text(const char *text)
{
    PawlKinds *kinds = plain_kinds();
    return open_level(load("level.json", text, kinds), kinds);
}

/* The player starts near the corner at -x and -z. */
static World open_hills(Relief *relief, int width, const char *brushes, const char *entities)
{
    write_hills(relief, width);
    int start = 8 - width / 2;
    char text[2048];
    pawl_format(text, sizeof text, HILLS, width, width, brushes, start,
                (int)relief((float)start, (float)start) + 2, start, entities);
    return open_text(text);
}

static void expect_refusal(const char *ground, const char *path, const char *cause)
{
    char text[1024];
    pawl_format(text, sizeof text, "{'version':2,%s," SPAWN "}", ground);
    scratch_json("wrong.json", text);
    PawlIssues issues = {0};
    assert_null(pawl_level_load(scratch_path("wrong.json").text, NULL, &issues));
    assert_issue(&issues, PAWL_ERROR, path, cause);
    pawl_issues_free(&issues);
}

static uint64_t hash_of(const char *ground)
{
    char text[1024];
    pawl_format(text, sizeof text, "{'version':2,%s," SPAWN "}", ground);
    PawlLevel *level = load("level.json", text, NULL);
    uint64_t hash = pawl_level_hash(level);
    pawl_level_destroy(level);
    return hash;
}

static const char *surface_under(const World *world, float x)
{
    PawlHit hit;
    assert_true(pawl_physics_ray(pawl_sim_physics(world->sim), pawl_vec3(x, 30, 5),
                                 pawl_vec3(0, -40, 0), NULL, &hit));
    return pawl_surface_of(world->sim, hit.collider, hit.position);
}

TEST(a_player_stands_on_the_heights_of_an_image)
{
    World world = open_hills(rolling, 64, "", "{'type':'exit','at':[0,10,0]}");
    world_wait(&world, 90);
    assert_near(player_feet(&world).y, rolling(-24, -24), 0.15);
    world_close(&world);
}

TEST(an_image_of_8_bits_spans_the_same_heights)
{
    static const char png[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2\x08\0\0\0\0\x57\xdd\x52\xf8"
        "\0\0\0\x11IDAT\x78\x01\x01\x06\0\xf9\xff\0\0\xff\0\x80\x01\x05\x03\x01\x81\x6c\xf9\xee\xcc"
        "\0\0\0\0IEND\xae\x42\x60\x82";
    PawlArena arena = {0};
    PawlHeightfield field = {0};
    assert_true(pawl_heightfield_decode(&field, png, sizeof png - 1, &arena, NULL));
    assert_memory_equal(field.samples, ((uint16_t[]){0, 0xFFFF, 0x8080, 0x0101}), 8);
    pawl_arena_free(&arena);
}

TEST(a_model_is_solid_where_the_level_puts_it)
{
    /* One triangle: (0, 0, 0), (0, 0, 1) and (1, 0, 0). */
    scratch_file(
        "plate.gltf",
        quoted("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
               "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3',"
               "'min':[0,0,0],'max':[1,0,1]}],'bufferViews':[{'buffer':0,'byteLength':36}],"
               "'buffers':[{'byteLength':36,'uri':'data:application/octet-stream;base64,"
               "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA'}]}"));
    World world = open_text("{'version':2,'meshes':[{'model':'plate.gltf','at':[-5,3,-5],"
                            "'scale':30,'surface':'tarmac'}]," SPAWN "}");
    world_wait(&world, 90);
    assert_near(player_feet(&world).y, 3, 0.01);
    assert_string_equal(surface_under(&world, 4), "tarmac");
    world_close(&world);
}

TEST(a_mesh_added_in_code_is_solid_unless_it_lacks_a_vertex)
{
    const PawlVec3 corners[] = {pawl_vec3(-9, 3, -9), pawl_vec3(-9, 3, 30), pawl_vec3(30, 3, -9)};
    PawlTriangles plate = {.positions = corners,
                           .indices = (const uint32_t[]){0, 1, 2},
                           .vertex_count = 2,
                           .index_count = 3};
    PawlKinds *kinds = plain_kinds();
    PawlLevel *level = load("level.json",
                            "{'version':2,'terrains':[{'at':[0,-2,0],'size':[4,1,4],'heights':['"
                            "0000ffff','0000ffff']}]," SPAWN "}",
                            kinds);
    assert_null(pawl_level_add_mesh(level, &plate, "stone", NULL));
    plate.vertex_count = 3;
    assert_non_null(pawl_level_add_mesh(level, &plate, "stone", NULL));
    World world = open_level(level, kinds);
    world_wait(&world, 90);
    assert_near(player_feet(&world).y, 3, 0.01);
    world_close(&world);
}

TEST(a_ray_finds_the_surface_of_the_cover_that_it_hits)
{
    World world =
        open_text("{'version':2,'materials':{'snow':{}},'terrains':[{" SLOPE ",'surface':'grass',"
                  "'covers':[{'material':'snow','minHeight':3}]}]," SPAWN "}");
    assert_string_equal(surface_under(&world, 5), "grass");
    assert_string_equal(surface_under(&world, 15), "snow");
    world_close(&world);
}

TEST(wrong_ground_is_refused_by_place_and_cause)
{
    scratch_file("text.png", "no picture");
    expect_refusal("'terrains':[{'size':[9,9,9]}]", "$.terrains[0].image", "needs an image");
    expect_refusal("'terrains':[{'size':[9,9,9],'image':'absent.png'}]", "$.terrains[0].image",
                   "not found");
    expect_refusal("'terrains':[{'size':[9,9,9],'image':'text.png'}]", "$.terrains[0].image",
                   "PNG");
    expect_refusal("'terrains':[{'size':[9,9,9],'heights':['00000000','0000']}]",
                   "$.terrains[0].heights[1]", "2 samples");
    expect_refusal("'terrains':[{'size':[0.01,9,9],'heights':['00000000','00000000']}]",
                   "$.terrains[0].size", "0.05");
    expect_refusal("'meshes':[{'vertices':[[0,0,0]],'triangles':[[0,0,1]]}]",
                   "$.meshes[0].triangles[0][2]", "0");
    expect_refusal("'meshes':[{'model':'absent.glb'}]", "$.meshes[0].model", "not found");
    expect_refusal("'meshes':[{" PLATE ",'scale':9999,'at':[99999,0,0]}]", "$.meshes[0].at", "");
}

TEST(a_lake_with_an_island_in_its_middle_is_not_buried)
{
    scratch_file(
        "lake.json",
        quoted("{'version':2,'terrains':[{'at':[0,2,0],'size':[40,4,40],"
               "'heights':['000000000000','0000ffff0000','000000000000']}],"
               "'lights':[{'type':'directional'}],'entities':[{'type':'player_spawn','at':[0,5,0]},"
               "{'type':'liquid','at':[0,1,0],'size':[39,2,39]}]}"));
    PawlKinds *kinds = plain_kinds();
    PawlIssues issues = {0};
    pawl_level_destroy(pawl_level_load(scratch_path("lake.json").text, kinds, &issues));
    assert_int_equal(issues.errors + issues.warnings, 0);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(the_hash_covers_each_sample_and_vertex_and_no_look)
{
    uint64_t hash = hash_of("'terrains':[{" SLOPE "}]");
    assert_true(hash == hash_of("'terrains':[{" SLOPE ",'castsShadow':false}]"));
    assert_true(hash != hash_of("'terrains':[{'at':[0,2,0],'size':[40,4,40],"
                                "'heights':['0000ffff','0001ffff']}]"));
    assert_true(hash_of("'meshes':[{" PLATE "}]") != hash_of("'meshes':[{" PLATE ",'yaw':0.1}]"));
}

TEST(an_embedded_level_plays_alike_without_its_image)
{
    World world = open_hills(rolling, 64, "", "{'type':'exit','at':[0,10,0]}");
    PawlBuffer text = {0};
    assert_true(pawl_level_embed(world.level, &text, NULL));
    assert_int_equal(remove(scratch_path("hills.png").text), 0);
    World copy = open_level(pawl_level_parse_embedded(text.data, text.size, NULL), plain_kinds());
    assert_true(pawl_level_hash(copy.level) == pawl_level_hash(world.level));
    world_run(&world, 200, 1, -1, 0);
    world_run(&copy, 200, 1, -1, 0);
    assert_true(pawl_state_hash(pawl_sim_state(copy.sim)) ==
                pawl_state_hash(pawl_sim_state(world.sim)));
    pawl_buffer_free(&text);
    world_close(&copy);
    world_close(&world);
}

TEST(ground_is_the_same_after_saving_as_json_and_as_a_map)
{
    write_hills(rolling, 64);
    PawlKinds *kinds = plain_kinds();
    PawlLevel *level =
        load("level.json",
             "{'version':2,'materials':{'rock':{}},'terrains':[{'image':'hills.png','at':[1,-8,2],"
             "'size':[64,20,64],'covers':[{'material':'rock','minSlope':0.5}]}],"
             "'meshes':[{" PLATE ",'at':[0,4,1],'yaw':0.5}]," SPAWN "}",
             kinds);
    for (int i = 0; i < 2; i++) {
        TestPath path = scratch_path(i ? "saved.map" : "saved.json");
        PawlBuffer text = {0};
        assert_true(i ? pawl_level_write_map(level, "test", &text, NULL)
                      : pawl_level_write(level, &text, NULL));
        assert_true(pawl_file_write(path.text, text.data, text.size, NULL));
        pawl_buffer_free(&text);
        PawlLevel *saved = pawl_level_load(path.text, kinds, NULL);
        assert_non_null(saved);
        assert_string_equal(saved->terrains[0].image, "hills.png");
        assert_vec3_near(saved->terrains[0].at, level->terrains[0].at, 1e-4f);
        assert_vec3_near(saved->terrains[0].size, level->terrains[0].size, 1e-4f);
        assert_memory_equal(saved->terrains[0].samples, level->terrains[0].samples, 65 * 65 * 2);
        assert_string_equal(saved->terrains[0].covers[0].material, "rock");
        assert_vec3_near(pawl_level_mesh_bounds(&saved->meshes[0]).max,
                         pawl_level_mesh_bounds(&level->meshes[0]).max, 1e-4f);
        pawl_level_destroy(saved);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

static PawlNavRoute route_over(const PawlLevel *level, PawlVec3 from, PawlVec3 to, size_t *bytes)
{
    const PawlNavClass body = pawl_nav_class(0.4f, 1.8f);
    PawlNav *nav = pawl_nav_bake(&(PawlNavDesc){.classes = &body,
                                                .class_count = 1,
                                                .terrains = level->terrains,
                                                .terrain_count = level->terrain_count,
                                                .meshes = level->meshes,
                                                .mesh_count = level->mesh_count},
                                 NULL);
    assert_non_null(nav);
    PawlNavigator *navigator = pawl_navigator_create(nav, 1, NULL, NULL);
    PawlNavRoute route = pawl_nav_route(navigator, 0, from, to, NULL, 0);
    *bytes = pawl_nav_size(nav);
    pawl_navigator_destroy(navigator);
    pawl_nav_destroy(nav);
    return route;
}

TEST(a_route_goes_through_the_pass_in_a_ridge)
{
    World world = open_hills(ridge, 64, "", "{'type':'exit','at':[20,2,0]}");
    size_t bytes = 0;
    PawlNavRoute route = route_over(world.level, pawl_vec3(-20, 1, 0), pawl_vec3(20, 1, 0), &bytes);
    assert_true(route.found);
    assert_near(route.length, 2 * hypot(17.5, 17.5) + 5, 3);
    world_close(&world);
}

TEST(a_route_crosses_a_mesh)
{
    World world = open_text("{'version':2,'meshes':[{" PLATE ",'yaw':0.3}]," SPAWN "}");
    size_t bytes = 0;
    PawlNavRoute route = route_over(world.level, pawl_vec3(-5, 0, 5), pawl_vec3(5, 0, -5), &bytes);
    assert_true(route.found);
    assert_near(route.length, hypot(10, 10), 1);
    world_close(&world);
}

/* Closes the world. */
static PawlVerdict verdict_on(World world)
{
    const PawlReach reach = pawl_reach(NULL);
    PawlProof *proof = pawl_prove(
        &(PawlProofDesc){.level = world.level, .kinds = world.kinds, .reach = &reach}, NULL);
    assert_non_null(proof);
    PawlVerdict verdict = proof->verdict;
    PawlBuffer svg = {0};
    assert_true(pawl_proof_map(proof, &svg, NULL));
    assert_contains(svg.data, world.level->mesh_count ? "<polygon fill" : "<rect x");
    pawl_buffer_free(&svg);
    pawl_proof_destroy(proof);
    world_close(&world);
    return verdict;
}

TEST(a_proof_finds_the_pass_in_a_ridge)
{
    assert_int_equal(verdict_on(open_hills(ridge, 64, "", "{'type':'exit','at':[20,2,-20]}")),
                     PAWL_COMPLETABLE);
}

TEST(a_wall_across_hills_is_proved_to_bar_the_way)
{
    assert_int_equal(verdict_on(open_hills(rolling, 64, "{'at':[0,15,0],'size':[1,90,200]}",
                                           "{'type':'exit','at':[20,12,0],'size':[2,9,2]}")),
                     PAWL_IMPOSSIBLE);
}

TEST(a_proof_crosses_a_mesh)
{
    assert_int_equal(verdict_on(open_text(
                         "{'version':2,'meshes':[{" PLATE ",'yaw':0.3}],'entities':["
                         "{'type':'player_spawn','at':[-5,0,5]},{'type':'exit','at':[5,1,-5]}]}")),
                     PAWL_COMPLETABLE);
}

TEST(half_a_kilometre_of_hills_is_routed_in_a_few_megabytes)
{
    World world = open_hills(rolling, 512, "", "{'type':'exit','at':[0,10,0]}");
    size_t bytes = 0;
    PawlNavRoute route = route_over(world.level, pawl_vec3(-240, rolling(-240, -240), -240),
                                    pawl_vec3(240, rolling(240, 240), 240), &bytes);
    assert_true(route.found);
    assert_near(route.length, hypot(480, 480), 30);
    assert_in_range(bytes, 1, 6 << 20);
    world_close(&world);
}

TEST(half_a_kilometre_of_hills_is_proved)
{
    assert_int_equal(verdict_on(open_hills(rolling, 512, "",
                                           "{'type':'exit','at':[240,9,240],'size':[2,14,2]}")),
                     PAWL_COMPLETABLE);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_stands_on_the_heights_of_an_image),
        cmocka_unit_test(an_image_of_8_bits_spans_the_same_heights),
        cmocka_unit_test(a_model_is_solid_where_the_level_puts_it),
        cmocka_unit_test(a_mesh_added_in_code_is_solid_unless_it_lacks_a_vertex),
        cmocka_unit_test(a_ray_finds_the_surface_of_the_cover_that_it_hits),
        cmocka_unit_test(wrong_ground_is_refused_by_place_and_cause),
        cmocka_unit_test(a_lake_with_an_island_in_its_middle_is_not_buried),
        cmocka_unit_test(the_hash_covers_each_sample_and_vertex_and_no_look),
        cmocka_unit_test(an_embedded_level_plays_alike_without_its_image),
        cmocka_unit_test(ground_is_the_same_after_saving_as_json_and_as_a_map),
        cmocka_unit_test(a_route_goes_through_the_pass_in_a_ridge),
        cmocka_unit_test(a_route_crosses_a_mesh),
        cmocka_unit_test(a_proof_finds_the_pass_in_a_ridge),
        cmocka_unit_test(a_proof_crosses_a_mesh),
    };
    const struct CMUnitTest long_tests[] = {
        cmocka_unit_test(half_a_kilometre_of_hills_is_routed_in_a_few_megabytes),
        cmocka_unit_test(half_a_kilometre_of_hills_is_proved),
        cmocka_unit_test(a_wall_across_hills_is_proved_to_bar_the_way),
    };
    return argc > 1 && strcmp(argv[1], "long") == 0 ? cmocka_run_group_tests(long_tests, NULL, NULL)
                                                    : cmocka_run_group_tests(tests, NULL, NULL);
}
