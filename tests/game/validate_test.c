#include "world.h"

#include <stdlib.h>
#include <string.h>

#define FLOOR "{'at':[0,-0.5,0],'size':[20,1,20]}"

static void forbid_long_names(const PawlLevel *level, PawlIssues *issues)
{
    if (strlen(level->name) > 10) {
        pawl_issues_add(issues, PAWL_WARNING, "$.name", "too long for the menu");
    }
}

static PawlIssues validate(const char *text)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_allow(kinds, "guest");
    pawl_kinds_add_rule(kinds, &(PawlRule){"player_spawn", 1, 1, PAWL_ERROR});
    pawl_kinds_add_rule(kinds, &(PawlRule){"exit", 1, 0, PAWL_WARNING, forbid_long_names});
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_parse(quoted(text), strlen(text), kinds, &issues);
    assert_true((level != NULL) == (issues.errors == 0));
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return issues;
}

static PawlIssues validate_parts(const char *brushes, const char *entities)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text,
                      "{'materials':{'stone':{}},'brushes':[%s],'lights':[{'name':'hall','range':9}"
                      "],'entities':[%s,{'type':'player_spawn'},{'type':'exit','name':'way_out'}]}",
                      brushes, entities);
    PawlIssues issues = validate(text.data);
    pawl_buffer_free(&text);
    return issues;
}

/* Of these brushes, wherever they leave the entities. */
static PawlIssues validate_brushes(const char *brushes)
{
    PawlIssues all = validate_parts(brushes, "{'type':'guest','glow':'any'}");
    PawlIssues issues = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (strstr(all.items[i].detail.path, "$.brushes")) {
            pawl_issues_add_detail(&issues, all.items[i].severity, &all.items[i].detail);
        }
    }
    pawl_issues_free(&all);
    return issues;
}

/* Exactly one issue, or none if `path` is NULL. */
static void expect_only(PawlIssues issues, PawlSeverity severity, const char *path,
                        const char *cause)
{
    if (path || issues.count) {
        assert_issue(&issues, severity, path ? path : "", cause);
    }
    assert_int_equal(issues.count, path != NULL);
    pawl_issues_free(&issues);
}

TEST(each_fault_of_a_brush_is_reported)
{
    static const struct {
        const char *brushes;
        PawlSeverity severity;
        const char *path, *cause;
    } cases[] = {
        {FLOOR, PAWL_WARNING, NULL, ""},
        {"", PAWL_ERROR, "$.brushes", "no brushes"},
        {"{'at':[0,0,0],'size':[1,0,1],'material':'x','ramp':'+x'}", PAWL_ERROR,
         "$.brushes[0].size", "above 0"},
        {"{'at':[0,0,0],'size':[1,1,1],'material':'stnoe'}", PAWL_WARNING, "$.brushes[0].material",
         "did you mean \"stone\""},
        {"{'at':[0,0,0],'size':[1,1,1],'Solid':false}", PAWL_WARNING, "$.brushes[0].Solid",
         "did you mean \"solid\""},
        {"{'at':[0,0,0],'size':[1,1.8,9],'ramp':'-x'}", PAWL_WARNING, "$.brushes[0].ramp",
         "too steep"},
        {"{'at':[0,0,0],'size':[1,1.8,9],'ramp':'+z'}", PAWL_WARNING, NULL, ""},
        {"{'at':[0,0,0],'size':[1,0.1,9],'ramp':'+z'}", PAWL_WARNING, "$.brushes[0].ramp",
         "nearly flat"},
        {FLOOR ",{'at':[0,0.45,0],'size':[1,1,1]}", PAWL_WARNING, "$.brushes[0]",
         "overlaps brushes[1] by 0.05"},
        {FLOOR ",{'at':[0,0.46,0],'size':[1,1,1]}", PAWL_WARNING, NULL, ""},
        {FLOOR ",{'at':[0,0,0],'size':[1,1,1],'solid':false}", PAWL_WARNING, NULL, ""},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        expect_only(validate_brushes(cases[i].brushes), cases[i].severity, cases[i].path,
                    cases[i].cause);
    }
}

TEST(each_fault_of_an_entity_is_reported)
{
    static const struct {
        const char *entity;
        PawlSeverity severity;
        const char *property, *cause;
    } cases[] = {
        {"'type':'dor'", PAWL_ERROR, "type", "did you mean \"door\""},
        {"'type':'door','travel':[0,1,0]", PAWL_ERROR, "size", "missing"},
        {"'type':'lift','size':[1,0,1],'travel':[0,1,0]", PAWL_ERROR, "size", "above 0"},
        {"'type':'platform','size':[1,1,1]", PAWL_ERROR, "travel", "missing"},
        {"'type':'lift','size':[1,1,1],'travel':[0,0,0]", PAWL_WARNING, "travel", "no length"},
        {"'type':'lift','size':[1,1,1],'travel':[0,5000,0]", PAWL_ERROR, "travel", "limit of 4096"},
        {"'type':'lift','size':[1,1,1],'travel':[0,1]", PAWL_ERROR, "travel", "three numbers"},
        {"'type':'lift','name':'up','size':[1,1,1],'travel':[0,1,0],'speed':'2'", PAWL_ERROR,
         "speed", "lift \"up\": speed must be a number"},
        {"'type':'lift','size':[1,1,1],'travel':[0,1,0],'speed':-1", PAWL_ERROR, "speed",
         "from 0 to"},
        {"'type':'lift','size':[1,1,1],'travel':[0,1,0],'sped':1", PAWL_WARNING, "sped",
         "did you mean \"speed\""},
        {"'type':'door','size':[1,1,1],'travel':[0,1,0],'key':'red'", PAWL_ERROR, "key",
         "no key has the color \"red\""},
        {"'type':'button'", PAWL_ERROR, "target", "missing"},
        {"'type':'button','target':'wayout'", PAWL_ERROR, "target",
         "no entity is named \"wayout\"; did you mean \"way_out\"?"},
        {"'type':'button','target':'way_out','key':'red'", PAWL_ERROR, "key", "no key"},
        {"'type':'button','target':'way_out','once':1", PAWL_ERROR, "once", "true or false"},
        {"'type':'trigger','target':'way_out'", PAWL_ERROR, "size", "missing"},
        {"'type':'trigger','target':'hall','size':[1,1,1]", PAWL_ERROR, "target", "no entity"},
        {"'type':'exit','key':'red'", PAWL_ERROR, "key", "no key"},
        {"'type':'exit','Yaw':1", PAWL_WARNING, "Yaw", "did you mean \"yaw\""},
        {"'type':'key'", PAWL_ERROR, "color", "missing"},
        {"'type':'key','color':''", PAWL_ERROR, "color", "empty"},
        {"'type':'key','color':'red','tint':'red'", PAWL_ERROR, "tint", "three numbers"},
        {"'type':'flame','light':'Hall'", PAWL_ERROR, "light", "did you mean \"hall\""},
        {"'type':'crate','mass':0", PAWL_ERROR, "mass", "above 0"},
        {"'type':'crate','at':[0,-0.02,0]", PAWL_ERROR, "at", "buried in brushes[0]"},
        {"'type':'crate','at':[0,-0.005,0],'notes':[1]", PAWL_ERROR, NULL, ""},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        char entity[256];
        char path[64];
        pawl_format(entity, sizeof entity, "{%s}", cases[i].entity);
        pawl_format(path, sizeof path, "$.entities[0].%s",
                    cases[i].property ? cases[i].property : "");
        expect_only(validate_parts(FLOOR, entity), cases[i].severity,
                    cases[i].property ? path : NULL, cases[i].cause);
    }
    expect_only(validate_parts(FLOOR, "{'type':'exit','name':'way_out'}"), PAWL_ERROR,
                "$.entities[2].name", "already used by entities[0]");
    expect_only(validate_parts(FLOOR, "{'type':'player_spawn'}"), PAWL_ERROR, "$.entities",
                "exactly 1 player_spawn, but this one has 2");
}

TEST(issues_come_in_the_documented_order)
{
    PawlIssues issues = validate(
        "{'name':'a very long name','lights':[{'intensity':0}],'entities':[{'type':'x'}]}");
    const char *causes[] = {
        "no brushes", "exactly 1 player_spawn", "too long", "at least 1 exit",
        "is unknown", "gives no light",         "no range", "no light has a positive"};
    assert_int_equal(issues.count, PAWL_COUNT(causes));
    for (size_t i = 0; i < PAWL_COUNT(causes); i++) {
        assert_contains(issues.items[i].detail.message, causes[i]);
    }
    pawl_issues_free(&issues);
    expect_only(
        validate("{'brushes':[" FLOOR "],'entities':[{'type':'player_spawn'},{'type':'exit'}]}"),
        PAWL_WARNING, "$.lights", "no lights");
}

static PawlIssues validate_cubes(const int (*centres)[3], int count)
{
    PawlBuffer brushes = {0};
    for (int i = 0; i < count; i++) {
        pawl_buffer_print(&brushes, "%s{'at':[%d,%d,%d],'size':[3,3,3]}", i ? "," : "",
                          centres[i][0], centres[i][1], centres[i][2]);
    }
    PawlIssues issues = validate_brushes(brushes.data);
    pawl_buffer_free(&brushes);
    return issues;
}

TEST(overlaps_match_brute_force_and_stop_at_a_thousand)
{
    enum { COUNT = 300 };
    int centres[COUNT][3] = {{0}};
    PawlIssues issues = validate_cubes((const int(*)[3])centres, COUNT);
    assert_int_equal(issues.count, 1001);
    assert_issue(&issues, PAWL_WARNING, "$.brushes", "at most 1000 pairs");
    pawl_issues_free(&issues);

    PawlRandom random = pawl_random_seed(5, 0);
    size_t pairs = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++) {
            centres[i][axis] = (int)pawl_random_below(&random, 30);
        }
        for (int k = 0; k < i; k++) {
            pairs += abs(centres[i][0] - centres[k][0]) < 3 &&
                     abs(centres[i][1] - centres[k][1]) < 3 &&
                     abs(centres[i][2] - centres[k][2]) < 3;
        }
    }
    issues = validate_cubes((const int(*)[3])centres, COUNT);
    assert_in_range(pairs, 50, 999);
    assert_int_equal(issues.count, pairs);
    pawl_issues_free(&issues);
}

static void count_warning(void *count, PawlLogLevel level, const char *message)
{
    assert_contains(message, "is left out");
    *(int *)count += level == PAWL_LOG_WARNING;
}

TEST(spawning_an_unvalidated_level_skips_what_cannot_be_spawned)
{
    const char *text =
        quoted("{'brushes':[{'at':[0,0,0],'size':[0,1,1]}],'entities':[{'type':'door','size':[1,1,"
               "1]},{'type':'odd'},{'type':'button','target':'nobody','name':'b'}]}");
    PawlLevel *level = pawl_level_parse(text, strlen(text), NULL, NULL);
    PawlKinds *kinds = plain_kinds();
    int warnings = 0;
    PawlSim *sim =
        pawl_sim_create(&(PawlSimDesc){level, kinds, .log = {count_warning, &warnings}}, NULL);
    assert_non_null(sim);
    assert_int_equal(warnings, 2);
    assert_int_equal(pawl_entity_of_def(sim, 0).generation + pawl_entity_of_def(sim, 1).generation,
                     0);
    assert_true(pawl_entity_exists(sim, pawl_entity_named(sim, "b")));
    assert_int_equal(pawl_activate_named(sim, "b", &(PawlActivation){0}), PAWL_NOTHING_TO_DO);
    pawl_sim_destroy(sim);
    pawl_kinds_destroy(kinds);
    pawl_level_destroy(level);
}

TEST(a_fault_of_the_game_is_not_blamed_on_the_level)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &(PawlComponent){0});
    PawlIssues issues = {0};
    assert_null(pawl_level_parse("{}", 2, kinds, &issues));
    assert_int_equal(issues.first_error.cause, PAWL_CAUSE_USAGE);
    assert_contains(issues.first_error.message, "not the level: a component needs a name");
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

TEST(the_keys_that_a_game_declares_for_its_levels_are_checked_like_properties)
{
    static const PawlProperty properties[] = {
        {"lives", PAWL_PROPERTY_INTEGER}, {"par", PAWL_PROPERTY_NUMBER}, {0}};
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.level_properties = properties});
    const char *text =
        quoted("{'lives':1.5,'par':90,'brushes':[" FLOOR "],'lights':[{'range':9}]}");
    PawlIssues issues = {0};
    assert_null(pawl_level_parse(text, strlen(text), kinds, &issues));
    expect_only(issues, PAWL_ERROR, "$.lives", "whole number");
    pawl_kinds_destroy(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_of_a_brush_is_reported),
        cmocka_unit_test(each_fault_of_an_entity_is_reported),
        cmocka_unit_test(issues_come_in_the_documented_order),
        cmocka_unit_test(overlaps_match_brute_force_and_stop_at_a_thousand),
        cmocka_unit_test(spawning_an_unvalidated_level_skips_what_cannot_be_spawned),
        cmocka_unit_test(a_fault_of_the_game_is_not_blamed_on_the_level),
        cmocka_unit_test(the_keys_that_a_game_declares_for_its_levels_are_checked_like_properties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
