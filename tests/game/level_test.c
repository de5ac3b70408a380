/* Reading and writing levels. */
#include "world.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static PawlLevel *parse(const char *text, PawlIssues *issues)
{
    return pawl_level_parse(quoted(text), strlen(text), NULL, issues);
}

static void expect_refusal(const char *text, const char *path, const char *cause)
{
    PawlIssues issues = {0};
    assert_null(parse(text, &issues));
    assert_issue(&issues, PAWL_ERROR, path, cause);
    pawl_issues_free(&issues);
}

/* Compares text, less white space outside strings, so that order and form count. */
static void expect_written(const PawlLevel *level, const char *expected)
{
    PawlBuffer text = {0};
    assert_true(pawl_level_write(level, &text, NULL));
    size_t kept = 0;
    bool in_string = false;
    for (size_t i = 0; i <= text.size; i++) {
        in_string ^= text.data[i] == '"';
        if (in_string || (text.data[i] != ' ' && text.data[i] != '\n')) {
            text.data[kept++] = text.data[i];
        }
    }
    assert_string_equal(text.data, quoted(expected));
    pawl_buffer_free(&text);
}

TEST(what_is_absent_or_null_takes_its_default)
{
    PawlLevel *level = parse("{'name':null,'materials':{'m':{'baseColor':[1,0,0]}},'lights':[{}],'"
                             "entities':[{'type':'t'}],"
                             "'brushes':[{'at':[1,2,3,'x'],'size':[4.0,5,6],'ramp':null},{'at':[0,"
                             "0,0],'size':[1,1,1],'material':'m','layer':63.6,'ramp':'-z'}]}",
                             NULL);
    assert_non_null(level);
    assert_string_equal(level->name, "untitled");
    assert_vec3_near(level->fog_color, pawl_vec3(0.05f, 0.04f, 0.06f), 0);
    const PawlBrush *plain = &level->brushes[0];
    assert_vec3_near(plain->at, pawl_vec3(1, 2, 3), 0);
    assert_true(plain->solid && plain->casts_shadow && plain->layer == 1 && !plain->ramp);
    assert_string_equal(plain->surface, "default");
    assert_near(level->materials[plain->material].roughness, 0.85f, 0);
    const PawlBrush *ramp = &level->brushes[1];
    assert_true(ramp->layer == 64 && ramp->ramp == PAWL_RAMP_NEG_Z);
    assert_string_equal(ramp->surface, "m");
    assert_true(level->materials[ramp->material].base_color[0] == 1 &&
                level->materials[ramp->material].base_color[3] == 1);
    assert_true(level->lights[0].type == PAWL_LEVEL_LIGHT_POINT &&
                level->lights[0].intensity == 1 && level->lights[0].direction.y == -1);
    assert_null(level->entities[0].name);
    pawl_level_destroy(level);
}

TEST(a_wrong_type_or_missing_field_fails_the_load_and_names_it)
{
    expect_refusal("{'version':3}", "$.version",
                   "version 3, but this program reads up to version 2");
    expect_refusal("{'version':'1'}", "$.version", "expected a number");
    expect_refusal("{'brushes':{}}", "$.brushes", "expected an array");
    expect_refusal("{'brushes':[null]}", "$.brushes[0]", "expected an object");
    expect_refusal("{'brushes':[{'at':[0,0,0]}]}", "$.brushes[0].size", "missing");
    expect_refusal("{'brushes':[{'at':[0,0],'size':[1,1,1]}]}", "$.brushes[0].at", "3 numbers");
    expect_refusal("{'brushes':[{'at':[0,0,0],'size':[1,'1',1]}]}", "$.brushes[0].size[1]",
                   "in quotes");
    expect_refusal("{'brushes':[{'at':[0,0,0],'size':[1,1,1],'ramp':'+y'}]}", "$.brushes[0].ramp",
                   "+x, -x, +z, -z");
    expect_refusal("{'brushes':[{'at':[0,0,0],'size':[1,1,1],'layer':-1}]}", "$.brushes[0].layer",
                   "bit value");
    expect_refusal("{'lights':[{'type':'area'}]}", "$.lights[0].type", "point, directional, spot");
    expect_refusal("{'materials':{'m':{'albedo':3}}}", "$.materials.m.albedo", "expected a string");
    expect_refusal("{'entities':[{'at':[0,0,0]}]}", "$.entities[0].type", "missing");
    expect_refusal("{'entities':[{'type':''}]}", "$.entities[0].type", "empty");
    expect_refusal("{'entities':[{'type':'t','yaw':1e39}]}", "$.entities[0].yaw", "too large");
}

static void expect_too_many(const char *list, const char *item, int count, const char *cause)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{'%s':[%s", list, item);
    for (int i = 1; i < count; i++) {
        pawl_buffer_print(&text, ",%s", item);
    }
    pawl_buffer_print(&text, "]}");
    char path[32];
    pawl_format(path, sizeof path, "$.%s", list);
    expect_refusal(text.data, path, cause);
    pawl_buffer_free(&text);
}

TEST(each_limit_is_refused_by_name)
{
    expect_refusal("{'brushes':[{'at':[0,0,4000],'size':[1,1,200]}]}", "$.brushes[0].size",
                   "limit is 4096 m");
    expect_refusal("{'entities':[{'type':'t','at':[0,-5000,0]}]}", "$.entities[0].at",
                   "limit is 4096 m");
    expect_too_many("brushes", "0", PAWL_MAX_BRUSHES + 1, "limit is 100000");
    expect_too_many("entities", "0", PAWL_MAX_ENTITIES + 1, "limit is 20000");
}

TEST(a_level_cut_short_anywhere_is_refused_with_a_place)
{
    const char *text = "{\"name\":\"é\",\"brushes\":[{\"at\":[0,0,0],\"size\":[1,1,1]}]}";
    for (size_t size = 0; size < strlen(text); size++) {
        PawlIssues issues = {0};
        assert_null(pawl_level_parse(text, size, NULL, &issues));
        assert_contains(issues.first_error.path, "line 1, column");
        pawl_issues_free(&issues);
    }
}

static const char odd_level[] =
    "{'madeBy':{'tool':[1,2.0,null]},'fogColor':[0,0.1,0.0,'x'],'name':'N','version':1.0,'"
    "fogDensity':0,'next':null,"
    "'materials':{'m':{'shine':1,'baseColor':[1,1,1,1.0],'roughness':0.85}},"
    "'brushes':[{'size':[4,4.0,0.30000001192],'tag':'a','at':[0,0,0],'solid':true,'layer':1.2}],"
    "'lights':[{'range':5}],"
    "'entities':[{'depth':{'b':1,'a':[true]},'type':'odd','at':[0,0,0],'speed':2.0,'gone':null}]}";

TEST(an_unchanged_level_is_written_back_as_it_was)
{
    PawlLevel *level = parse(odd_level, NULL);
    expect_written(level, odd_level);
    pawl_level_destroy(level);
}

TEST(a_change_is_written_in_place_and_a_new_key_only_if_it_is_not_the_default)
{
    PawlLevel *level = parse(odd_level, NULL);
    assert_non_null(level);
    level->music = "theme";
    level->materials[0].metallic = 0.1f;
    level->brushes[0].size.x = 2.5f;
    level->brushes[0].ramp = PAWL_RAMP_POS_Z;
    level->lights[0].type = PAWL_LEVEL_LIGHT_SPOT;
    assert_true(pawl_level_set_property(level, &level->entities[0], "speed", "3", NULL));
    assert_true(pawl_level_set_property(level, &level->entities[0], "depth", "null", NULL));
    assert_true(pawl_level_set_property(level, &level->entities[0], "travel", "[0, 0.1, 0]", NULL));
    assert_false(pawl_level_set_property(level, &level->entities[0], "yaw", "1", NULL));
    expect_written(
        level,
        "{'madeBy':{'tool':[1,2.0,null]},'fogColor':[0,0.1,0.0,'x'],'name':'N','version':1.0,'"
        "fogDensity':0,'next':null,"
        "'materials':{'m':{'shine':1,'baseColor':[1,1,1,1.0],'roughness':0.85,'metallic':0.1}},"
        "'brushes':[{'size':[2.5,4.0,0.30000001192],'tag':'a','at':[0,0,0],'solid':true,'layer':1."
        "2,'ramp':'+z'}],"
        "'lights':[{'range':5,'type':'spot','direction':[0,-1,0]}],"
        "'entities':[{'type':'odd','at':[0,0,0],'speed':3,'gone':null,'travel':[0,0.1,0]}],'music':"
        "'theme'}");
    pawl_level_destroy(level);
}

TEST(unknown_keys_follow_their_item_when_others_are_removed_or_added)
{
    PawlLevel *level = parse(
        "{'entities':[{'type':'a','x':1},{'y':2,'type':'b'}],'lights':[{'p':1},{'q':2}]}", NULL);
    assert_non_null(level);
    level->entities[0] = level->entities[--level->entity_count];
    level->lights[0] = level->lights[--level->light_count];
    pawl_level_add_entity(level, "c", pawl_vec3(1, 2, 3))->yaw = 0.5f;
    pawl_level_add_light(level)->range = 3;
    pawl_level_add_brush(level, pawl_vec3(0, 0, 0), pawl_vec3(1, 1, 1), "rock");
    pawl_level_define_material(level, "rock");
    expect_written(
        level, "{'entities':[{'y':2,'type':'b','at':[0,0,0]},{'type':'c','at':[1,2,3],'yaw':0.5}],'"
               "lights':[{'q':2},{'range':3}],"
               "'version':1,'name':'untitled','fogColor':[0.05,0.04,0.06],'materials':{'rock':{}},"
               "'brushes':[{'at':[0,0,0],'size':[1,1,1],'material':'rock'}]}");
    pawl_level_destroy(level);
}

TEST(a_number_that_json_cannot_hold_fails_the_save_and_keeps_the_file)
{
    PawlLevel *level = parse(odd_level, NULL);
    assert_non_null(level);
    TestPath path = scratch_path("level.json");
    assert_true(pawl_level_save(level, path.text, NULL));
    uint64_t hash = pawl_level_hash(level);
    level->brushes[0].at.y = NAN;
    PawlError error;
    assert_false(pawl_level_save(level, path.text, &error));
    assert_contains(error.message, "at cannot be written");
    pawl_level_destroy(level);
    level = pawl_level_load(path.text, NULL, NULL);
    assert_true(level && pawl_level_hash(level) == hash);
    pawl_level_destroy(level);
}

static uint64_t hash_of(const char *text)
{
    PawlLevel *level = parse(text, NULL);
    assert_non_null(level);
    uint64_t hash = pawl_level_hash(level);
    pawl_level_destroy(level);
    return hash;
}

TEST(the_hash_follows_what_is_played_and_not_how_it_is_written_or_lit)
{
    uint64_t hash = hash_of("{'entities':[{'type':'t','a':4,'b':[1,2]}]}");
    assert_true(hash == hash_of("\xEF\xBB\xBF{'lights':[{}],\r\n'entities':[{'b':[1,2.0],'c':null,'"
                                "a':4.0,'at':[0,-0.0,0],'type':'t'}]}"));
    assert_true(hash != hash_of("{'entities':[{'type':'t','a':4,'b':[2,1]}]}"));
    assert_true(hash != hash_of("{'entities':[{'type':'t','b':4,'a':[1,2]}]}"));
    assert_true(hash != hash_of("{'entities':[{'type':'t','a':4,'b':[1,2],'yaw':1}]}"));
}

TEST(the_real_levels_are_written_back_with_the_same_keys_order_and_numbers)
{
    const char *names[] = {"levels/samples/lower_crypt.json", "levels/samples/vaults.json",
                           "levels/samples/first_steps.json"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        TestPath path = reference_path(names[i]);
        PawlLevel *level = pawl_level_load(path.text, NULL, NULL);
        assert_non_null(level);
        json_t *original = json_load_file(path.text, 0, NULL);
        PawlBuffer expected = {0};
        PawlBuffer written = {0};
        pawl_json_write(original, &expected);
        assert_true(pawl_level_write(level, &written, NULL));
        assert_string_equal(written.data, expected.data);
        pawl_buffer_free(&expected);
        pawl_buffer_free(&written);
        json_decref(original);
        pawl_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_absent_or_null_takes_its_default),
        cmocka_unit_test(a_wrong_type_or_missing_field_fails_the_load_and_names_it),
        cmocka_unit_test(each_limit_is_refused_by_name),
        cmocka_unit_test(a_level_cut_short_anywhere_is_refused_with_a_place),
        cmocka_unit_test(an_unchanged_level_is_written_back_as_it_was),
        cmocka_unit_test(a_change_is_written_in_place_and_a_new_key_only_if_it_is_not_the_default),
        cmocka_unit_test(unknown_keys_follow_their_item_when_others_are_removed_or_added),
        cmocka_unit_test(a_number_that_json_cannot_hold_fails_the_save_and_keeps_the_file),
        cmocka_unit_test(the_hash_follows_what_is_played_and_not_how_it_is_written_or_lit),
        cmocka_unit_test(the_real_levels_are_written_back_with_the_same_keys_order_and_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
