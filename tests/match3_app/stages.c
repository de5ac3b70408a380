#include "stages.h"

#include <string.h>

static int tile_of(char letter)
{
    static const char specials[] = "RCBFD";
    const char *special = strchr(specials, letter);
    if (special) {
        return PAWL_TILE_FIRST_SPECIAL + (int)(special - specials);
    }
    return letter == '.' ? 0 : letter == '#' ? -1 : letter == 'S' ? -2 : letter - '0';
}

static TestPath write_with(const char *name, const char *picture, int types, int target,
                           const char *more)
{
    static const char *const sprites[] = {
        "banh_mi",    "banh_xeo",      "egg_coffee",  "spring_roll", "pho",       "water_spinach",
        "row_popper", "column_popper", "sticky_rice", "firecracker", "dragon_fly"};
    size_t columns = strcspn(picture, " ");
    PawlBuffer json = {0};
    pawl_buffer_print(&json, "{'name':'%s','grid':{'rows':%zu,'columns':%zu},'tiles':[", name,
                      (strlen(picture) + 1) / (columns + 1), columns);
    for (int i = 0; i < types + PAWL_SPECIAL_COUNT; i++) {
        bool regular = i < types;
        pawl_buffer_print(&json, "%s{'id':%d,'file':'sprites/%s.png','weight':%d}", i ? "," : "",
                          regular ? i + 1 : PAWL_TILE_FIRST_SPECIAL + i - types,
                          sprites[regular ? i % 6 : 6 + i - types], regular);
    }
    pawl_buffer_print(&json, "],'tileMap':[");
    for (size_t i = 0; picture[i]; i++) {
        if (picture[i] == ' ') {
            pawl_buffer_print(&json, "],");
        } else {
            pawl_buffer_print(&json, "%c%d", i % (columns + 1) ? ',' : '[', tile_of(picture[i]));
        }
    }
    pawl_buffer_print(&json,
                      "]],'blockerTypes':[{'id':-2,'name':'scooter','file':'sprites/scooter.png'}],"
                      "'spawnRules':{'allowInitialMatches':false},%s,"
                      "'objectives':[{'type':'collect','tileId':1,'target':%d}]}",
                      more, target);
    TestPath path = scratch_json(name, json.data);
    pawl_buffer_free(&json);
    return path;
}

TestPath write_stage(const char *name, const char *picture, int types, int moves, int target)
{
    return write_with(name, picture, types, target, pawl_path("'moves':%d", moves).text);
}

TestPath write_modern_stage(const char *name, const char *picture, const char *more)
{
    return write_with(name, picture, 5, 3, pawl_path("'version':2,'rules':'modern',%s", more).text);
}

TestPath campaign_stage(int number)
{
    TestPath path;
    pawl_format(path.text, sizeof path.text, MATCH3_ASSETS "/stages/stage_%02d.json", number);
    return path;
}

TestPath classic_stage(int number)
{
    return source_path(pawl_path("tests/match3/classic/stage_%02d.json", number).text);
}

PawlStage *load_stage(const char *path)
{
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(path, NULL, &issues);
    if (!stage) {
        fail_msg("%s: %s: %s", path, issues.first_error.path, issues.first_error.message);
    }
    pawl_issues_free(&issues);
    return stage;
}
