/* What the validator warns of in a level that still plays. */
#include "world.h"

#include <shooter/rules.h>

#include <string.h>

/* A floor, a wall of two brushes that meet at z = 0, and a ramp. */
#define BRUSHES                                                                                    \
    "{'at':[0,-0.5,0],'size':[20,1,20]},{'at':[9,2,-5],'size':[2,4,10]},"                          \
    "{'at':[9,2,5],'size':[2,4,10]},{'at':[-6,2,0],'size':[4,4,8],'ramp':'+z'}"
#define DOOR "'type':'door','at':[0,1.5,-5],'size':[3,3,1],'travel':[0,3,0]"
#define RUNNER "'type':'monster','kind':'runner'"
#define SPAWNER "'type':'spawner','name':'s','waves':[{'kind':'tank'}]"
#define LAMP "'type':'lamp','at':[0,2,0]"

/* Each part comes first in its list, and ends with a comma. */
typedef struct Parts {
    const char *top, *brush, *light, *entity;
} Parts;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static PawlLevel *level_of(Parts parts, PawlIssues *issues)
{
    PawlBuffer text = {0};
    pawl_buffer_print(
        &text,
        "{%s\n'brushes':[%s" BRUSHES "],\n'lights':[%s{'name':'sun','type':'directional'}],"
        "\n'entities':[%s\n{'type':'player_spawn'},{'type':'exit','at':[0,1,5]}]}",
        or_empty(parts.top), or_empty(parts.brush), or_empty(parts.light), or_empty(parts.entity));
    PawlKinds *kinds = shooter_kinds_create(NULL);
    pawl_kinds_allow(kinds, "guest");
    PawlLevel *level = pawl_level_parse(quoted(text.data), text.size, kinds, issues);
    if (!level) {
        fail_msg("%s", pawl_error_text(&issues->first_error).text);
    }
    pawl_kinds_destroy(kinds);
    pawl_buffer_free(&text);
    return level;
}

/* The one warning that the parts get, or none if `path` is NULL. */
typedef struct Case {
    Parts parts;
    const char *path, *cause;
} Case;

static void expect(const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PawlIssues issues = {0};
        pawl_level_destroy(level_of(cases[i].parts, &issues));
        if (cases[i].path) {
            assert_issue(&issues, PAWL_WARNING, cases[i].path, cases[i].cause);
        }
        if (issues.count != (cases[i].path != NULL)) {
            fail_msg("case %zu: %s", i,
                     pawl_error_text(&issues.items[issues.count - 1].detail).text);
        }
        pawl_issues_free(&issues);
    }
}

#define ENTITY(text)                                                                               \
    {                                                                                              \
        .entity = "{" text "},"                                                                    \
    }
#define OF_ENTITY(key) "$.entities[0]" key

TEST(what_is_buried_is_warned_of_with_its_brush)
{
    static const Case cases[] = {
        {ENTITY(RUNNER ",'at':[9,0,-3]"), OF_ENTITY(".at"), "buried in brushes[1]"},
        {ENTITY(RUNNER ",'at':[9,0,0]"), OF_ENTITY(".at"), "buried in brushes["},
        {ENTITY(RUNNER ",'at':[-6,0,3]"), OF_ENTITY(".at"), "buried in brushes[3]"},
        {ENTITY(RUNNER ",'at':[0,0,-5]},{" DOOR), OF_ENTITY(".at"), "in the door at entities[1]"},
        {ENTITY(RUNNER ",'route':[[2,0,0],[9,0,3]]"), OF_ENTITY(".route[1]"), "buried"},
        {ENTITY("'type':'key','color':'red','at':[9,1,0]"), OF_ENTITY(".at"), "buried"},
        {ENTITY("'type':'pickup','gives':'health','at':[0,-0.5,0]"), OF_ENTITY(".at"), "buried"},
        {ENTITY("'type':'torch','at':[9,2,3]"), OF_ENTITY(".at"), "buried"},
        {ENTITY("'type':'lift','at':[9,1,3],'size':[1,1,1],'travel':[0,2,0]"), OF_ENTITY(".at"),
         "buried"},
        {{.light = "{'at':[9,2,3],'range':5,'castsShadow':true},"}, "$.lights[0].at", "buried"},
    };
    expect(cases, PAWL_COUNT(cases));
}

TEST(a_buried_spawn_is_named)
{
    const char *text =
        quoted("{'brushes':[" BRUSHES "],'entities':[{'type':'player_spawn','at':[9,0,2]}]}");
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    pawl_level_destroy(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_issue(&issues, PAWL_WARNING, OF_ENTITY(".at"),
                 "player_spawn: it is buried in brushes[2]");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(what_is_outside_the_level_is_warned_of)
{
    static const Case cases[] = {
        {ENTITY(RUNNER ",'at':[11,0,0]"), OF_ENTITY(".at"), "no floor below"},
        {ENTITY("'type':'crate','at':[0,-9,0]"), OF_ENTITY(".at"), "no floor below"},
        {ENTITY("'type':'note','text':'hi','at':[0,1,40]"), OF_ENTITY(".at"), "30 m outside"},
        {ENTITY("'type':'secret','at':[0,50,0]"), OF_ENTITY(".at"), "outside"},
        {ENTITY("'type':'lift','at':[50,0,0],'size':[1,1,1],'travel':[0,2,0]"), OF_ENTITY(".at"),
         "outside"},
        {{.light = "{'at':[0,2,30],'range':5},"}, "$.lights[0].at", "20 m outside"},
    };
    expect(cases, PAWL_COUNT(cases));
}

TEST(what_only_comes_near_being_buried_or_outside_is_not)
{
    static const Case cases[] = {
        {{0}},
        {ENTITY(RUNNER ",'at':[7.9,-0.2,0]")},
        {ENTITY(RUNNER ",'at':[-6,2,0]")},
        {ENTITY("'type':'crate','at':[-6,2.3,0]")},
        {ENTITY(
            RUNNER
            ",'at':[0,1,30]},{'type':'platform','at':[0,0,12],'size':[3,1,3],'travel':[0,0,20]")},
        {ENTITY("'type':'window','at':[8.06,2,3],'size':[0.12,2,1]")},
        {ENTITY("'type':'pickup','gives':'health','at':[2,0,2]")},
        {ENTITY("'type':'exit','at':[0,-20,0]")},
        {ENTITY("'type':'door','at':[9,2,3],'size':[1,2,2],'travel':[-3,0,0]")},
        {ENTITY("'type':'exit','name':'end','at':[0,99,0]},{'type':'button','target':'end','at':[0,"
                "1,0]")},
        {{.light = "{'at':[9,2,3],'range':5},"}},
    };
    expect(cases, PAWL_COUNT(cases));
}

#define BUTTON_FOR(name) "'type':'button','at':[1,1,1],'target':'" name "'"

TEST(an_activation_that_leads_nowhere_or_never_comes_is_warned_of)
{
    static const Case cases[] = {
        {ENTITY(SPAWNER), OF_ENTITY(""), "never starts"},
        {ENTITY(SPAWNER "},{" BUTTON_FOR("s"))},
        {ENTITY(SPAWNER "},{'type':'guest','starts':['s']")},
        {ENTITY(LAMP ",'light':'sun','on':false"), OF_ENTITY(".on"), "never lit"},
        {ENTITY(LAMP ",'light':'sun','on':false,'name':'l'},{" BUTTON_FOR("l"))},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t'," RUNNER), OF_ENTITY(".target"),
         "the monster \"t\", cannot be activated"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'crate'"), OF_ENTITY(".target"), "cannot"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'secret'"), OF_ENTITY(".target"), "cannot"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'key','color':'red'"), OF_ENTITY(".target"),
         "cannot"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'note','text':'hi'"), OF_ENTITY(".target"),
         "cannot"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'pickup','gives':'health'"),
         OF_ENTITY(".target"), "cannot"},
        {ENTITY(BUTTON_FOR(
             "t") "},{'name':'t','type':'platform','size':[1,1,1],'travel':[1,0,0],'at':[4,1,4]"),
         OF_ENTITY(".target"), "cannot"},
        {ENTITY(BUTTON_FOR("t") "},{'name':'t','type':'guest'")},
        {ENTITY(BUTTON_FOR("me") ",'name':'me'"), OF_ENTITY(".target"), "leads back"},
    };
    expect(cases, PAWL_COUNT(cases));
}

static size_t warnings_of_chain(int relays)
{
    PawlBuffer entities = {0};
    for (int i = 0; i < relays; i++) {
        pawl_buffer_print(&entities, "{'name':'%d'," BUTTON_FOR("%d") "},", i, i + 1);
    }
    pawl_buffer_print(&entities, "{'name':'%d'," DOOR "},", relays);
    PawlIssues issues = {0};
    pawl_level_destroy(level_of((Parts){.entity = entities.data}, &issues));
    size_t count = issues.count;
    pawl_issues_free(&issues);
    pawl_buffer_free(&entities);
    return count;
}

TEST(a_chain_of_relays_is_warned_of_once_it_is_too_long_to_work)
{
    assert_int_equal(warnings_of_chain(PAWL_MAX_RELAYS), 0);
    assert_int_equal(warnings_of_chain(PAWL_MAX_RELAYS + 1), 1);
}

TEST(a_value_in_the_wrong_unit_is_warned_of)
{
    static const Case cases[] = {
        {ENTITY(RUNNER ",'yaw':-90"), OF_ENTITY(".yaw"), "write -1.5708"},
        {ENTITY(RUNNER ",'yaw':6.28319")},
        {ENTITY(DOOR ",'tint':[255,0,0]"), OF_ENTITY(".tint"), "0 to 255"},
        {ENTITY(LAMP ",'color':[255,200,0]"), OF_ENTITY(".color"), "0 to 255"},
        {ENTITY(LAMP ",'flicker':30"), OF_ENTITY(".flicker"), "from 0 to 1"},
        {ENTITY(DOOR ",'speed':0"), OF_ENTITY(".speed"), "never moves"},
        {ENTITY("'type':'pickup','gives':'shells','amount':0.25"), OF_ENTITY(".amount"), "nothing"},
        {{.light = "{'range':5,'color':[255,200,120]},"}, "$.lights[0].color", "0 to 255"},
        {{.light = "{'range':5,'color':[1,-1,1]},"}, "$.lights[0].color", "below 0"},
        {{.light = "{'type':'spot','direction':[0,0,0]},"}, "$.lights[0].direction", "no length"},
        {{.top = "'fogColor':[20,20,30],"}, "$.fogColor", "0 to 255"},
        {{.top = "'skyColor':[90,150,255],"}, "$.skyColor", "0 to 255"},
        {{.top = "'fogDensity':30,"}, "$.fogDensity", "per metre"},
        {{.top = "'materials':{'m':{'baseColor':[200,180,120]}},"},
         "$.materials.m.baseColor",
         "0 to 255"},
        {{.top = "'materials':{'m':{'baseColor':[1,1,1,255]}},"},
         "$.materials.m.baseColor[3]",
         "alpha"},
        {{.top = "'materials':{'m':{'baseColor':[0.2,2.2,9]}},"}},
        {{.top = "'materials':{'m':{'roughness':80}},"}, "$.materials.m.roughness", "0 to 1"},
        {{.top = "'materials':{'m':{'albedo':'a.png','texelsPerMetre':256}},"},
         "$.materials.m.texelsPerMetre",
         "repeats 256 times"},
        {{.brush = "{'at':[0,9,0],'size':[1,1,1],'layer':0},"}, "$.brushes[0].layer", "bit value"},
    };
    expect(cases, PAWL_COUNT(cases));
}

TEST(each_key_with_no_effect_is_warned_of)
{
    static const Case cases[] = {
        {{.top = "'gravity':3,"}, "$.gravity", "no effect"},
        {{.top = "'fogColour':[0,0,0],"}, "$.fogColour", "did you mean \"fogColor\""},
        {{.top = "'skyColour':[0,0,0],"}, "$.skyColour", "did you mean \"skyColor\""},
        {{.top = "'skyColor':'blue',"}, "$.skyColor", "no effect"},
        {{.top = "'generatedBy':'me','$schema':'level.json',", .entity = "{" DOOR ",'notes':1},"}},
        {{.top = "'materials':{'m':{'shine':1}},"}, "$.materials.m.shine", "no effect"},
        {{.brush = "{'at':[0,9,0],'size':[1,1,1],'yaw':1},"}, "$.brushes[0].yaw", "no effect"},
        {{.light = "{'range':5,'cone':1},"}, "$.lights[0].cone", "no effect"},
        {{.light = "{'range':5,'direction':[1,0,0]},"}, "$.lights[0].direction", "no effect"},
        {{.light = "{'type':'directional','range':5},"}, "$.lights[0].range", "no effect"},
        {{.light = "{'range':5,'name':'sun'},"}, "$.lights[1].name", "no fixture reaches"},
        {ENTITY(RUNNER ",'health':500"), OF_ENTITY(".health"), "no effect"},
        {ENTITY(RUNNER ",'pause':2"), OF_ENTITY(".pause"), "without a route"},
        {ENTITY(RUNNER ",'tint':[1,0,0]"), OF_ENTITY(".tint"), "no effect"},
        {ENTITY(DOOR ",'yaw':1.57"), OF_ENTITY(".yaw"), "never turns"},
        {ENTITY("'type':'exit','size':[3,2,1],'yaw':1.57"), OF_ENTITY(".yaw"), "never turns"},
        {ENTITY(DOOR ",'material':'oak'"), OF_ENTITY(".material"), "no material is named"},
        {ENTITY("'type':'lift','at':[4,1,4],'size':[1,1,1],'travel':[0,1,0,1]"),
         OF_ENTITY(".travel"), "first 3"},
        {ENTITY("'type':'secret','model':'a.glb'"), OF_ENTITY(".model"), "invisible"},
        {ENTITY("'type':'pickup','gives':'health','color':'red'"), OF_ENTITY(".color"),
         "no effect"},
        {ENTITY(LAMP ",'pulse':0.5,'flicker':0.5"), OF_ENTITY(".flicker"), "beside a pulse"},
        {ENTITY(LAMP ",'period':2"), OF_ENTITY(".period"), "unless it pulses"},
        {ENTITY(LAMP ",'rate':2"), OF_ENTITY(".rate"), "unless it flickers"},
        {ENTITY(
             "'type':'spawner','name':'s','waves':[{'kind':'tank','every':2}]},{" BUTTON_FOR("s")),
         OF_ENTITY(".waves[0].every"), "no effect"},
    };
    expect(cases, PAWL_COUNT(cases));
}

TEST(a_warning_has_its_line_until_the_level_is_edited)
{
    PawlIssues issues = {0};
    PawlLevel *level = level_of((Parts){.entity = "{" RUNNER ",\n'yaw':90},"}, &issues);
    assert_int_equal(issues.items[0].detail.line, 5);
    pawl_issues_free(&issues);
    level->entities[0].yaw = 45;
    PawlKinds *kinds = shooter_kinds_create(NULL);
    pawl_level_validate(level, kinds, &issues);
    assert_int_equal(issues.items[0].detail.line, 0);
    pawl_kinds_destroy(kinds);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
}

TEST(a_file_is_warned_of_unless_it_is_where_the_game_looks)
{
    static const char *const folders[] = {"a", "a/b", "own", "a/b/folder.png"};
    static const char *const present[] = {"top.png", "a/b/near.png", "own/ours.png",
                                          "a/b/two.json"};
    for (size_t i = 0; i < PAWL_COUNT(folders); i++) {
        assert_true(pawl_path_create_folder(scratch_path(folders[i]).text, NULL));
        assert_true(pawl_file_write(scratch_path(present[i]).text, "x", 1, NULL));
    }
    PawlIssues issues = {0};
    PawlLevel *level = level_of(
        (Parts){
            .top =
                "'next':'levels/two','materials':{'found':{'albedo':'top.png','normal':'near.png',"
                "'orm':'ours.png'},'lost':{'albedo':'brik.png','orm':'folder.png'}},",
            .entity = "{'type':'exit','next':'three','model':'arch.glb'},"},
        &issues);
    const TestPath file = scratch_path("a/b/one.json");
    const TestPath own = scratch_path("own");
    pawl_level_check_files(
        level, &(PawlLevelFiles){.level_path = file.text, .fallback_folder = own.text}, &issues);
    assert_issue(&issues, PAWL_WARNING, "$.materials.lost.albedo", "\"brik.png\" is not found");
    assert_issue(&issues, PAWL_WARNING, "$.materials.lost.orm", "not found");
    assert_issue(&issues, PAWL_WARNING, OF_ENTITY(".model"), "not found");
    assert_issue(&issues, PAWL_WARNING, OF_ENTITY(".next"), "not found");
    assert_int_equal(issues.count, 4);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_buried_is_warned_of_with_its_brush),
        cmocka_unit_test(a_buried_spawn_is_named),
        cmocka_unit_test(what_is_outside_the_level_is_warned_of),
        cmocka_unit_test(what_only_comes_near_being_buried_or_outside_is_not),
        cmocka_unit_test(an_activation_that_leads_nowhere_or_never_comes_is_warned_of),
        cmocka_unit_test(a_chain_of_relays_is_warned_of_once_it_is_too_long_to_work),
        cmocka_unit_test(a_value_in_the_wrong_unit_is_warned_of),
        cmocka_unit_test(each_key_with_no_effect_is_warned_of),
        cmocka_unit_test(a_warning_has_its_line_until_the_level_is_edited),
        cmocka_unit_test(a_file_is_warned_of_unless_it_is_where_the_game_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
