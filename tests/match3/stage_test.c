/* Reading stages. */
#include "stages.h"

#include <jansson.h>
#include <string.h>

static const char valid[] =
    "{'stageKey': 'k', 'name': 'Phở', 'grid': {'rows': 2, 'columns': 3}, 'moves': 9,"
    "'tiles': [{'id': 1, 'file': 'a.png', 'weight': 2}, {'id': 101, 'file': 'p', 'weight': 0}],"
    "'bedTypes': [{'id': 4, 'file': 'bed.png'}],"
    "'blockerTypes': [{'id': -2, 'name': 'scooter', 'file': 's.png'}],"
    "'bedMap': [[4, -1, 0], [0, 0, 4]], 'tileMap': {'cells': [[101, 0, 0], [-2, 1, -1]]},"
    "'objectives': [{'type': 'collect', 'tileId': 1, 'target': 5}]}";

/* The valid stage with some members replaced; null removes one. */
static PawlStage *parse_changed(const char *changes, PawlIssues *issues)
{
    json_t *document = json_loads(quoted(valid), 0, NULL);
    json_t *members = json_loads(quoted(changes), 0, NULL);
    assert_int_equal(json_object_update(document, members), 0);
    PawlBuffer text = {0};
    pawl_json_write(document, &text);
    PawlStage *stage = pawl_stage_parse(text.data, text.size, NULL, issues);
    pawl_buffer_free(&text);
    json_decref(members);
    json_decref(document);
    return stage;
}

TEST(a_stage_holds_what_its_file_says_and_a_void_in_either_map_wins)
{
    PawlStage *stage = parsed_stage(valid);
    assert_string_equal(stage->key, "k");
    assert_string_equal(stage->name, "Phở");
    assert_int_equal(stage->moves, 9);
    PawlWorkedTurn map = {stage->rows, stage->columns};
    memcpy(map.tiles, stage->tile_map, sizeof map.tiles);
    assert_picture(&map, "-#. B1#");
    assert_int_equal(stage->bed_map[1][2], PAWL_TILE_VOID);
    assert_string_equal(pawl_stage_bed_type(stage, stage->bed_map[0][0])->file, "bed.png");
    assert_string_equal(pawl_stage_tile_type(stage, 1)->file, "a.png");
    assert_string_equal(stage->blocker_file, "s.png");
    assert_int_equal(stage->objectives[0].target, 5);
    pawl_stage_destroy(stage);
}

TEST(what_is_left_out_takes_its_default)
{
    PawlStage *stage = parse_changed(
        "{'stageKey': null, 'name': null, 'grid': null, 'bedMap': null, 'tileMap': null}", NULL);
    assert_non_null(stage);
    assert_string_equal(stage->key, "unknown");
    assert_string_equal(stage->name, "stage");
    assert_int_equal(stage->rows * stage->columns, 64);
    assert_true(stage->allow_initial_matches);
    pawl_stage_destroy(stage);
    stage = parse_changed("{'stageKey': null, 'stageId': 12, 'objectives': null}", NULL);
    assert_non_null(stage);
    assert_string_equal(stage->key, "12");
    pawl_stage_destroy(stage);
}

TEST(each_fault_is_reported_with_its_place_and_cause)
{
    static const struct {
        const char *changes, *path, *cause;
    } faults[] = {
        {"{'moves': null}", "$.moves", "missing"},
        {"{'moves': 0}", "$.moves", "at least 1"},
        {"{'moves': '9'}", "$.moves", "in quotes"},
        {"{'moves': 9.5}", "$.moves", "whole number"},
        {"{'name': 3}", "$.name", "a string"},
        {"{'grid': []}", "$.grid", "an object"},
        {"{'grid': {'rows': 0}}", "$.grid.rows", "at least 1"},
        {"{'grid': {'columns': 1000000}}", "$.grid.columns", "limit of 16 x 16"},
        {"{'spawnRules': {'allowInitialMatches': 0}}", "$.spawnRules.allowInitialMatches", "true"},
        {"{'tiles': null}", "$.tiles", "no regular"},
        {"{'tiles': [{'id': 101, 'file': '', 'weight': 0}]}", "$.tiles", "no regular"},
        {"{'tiles': [null]}", "$.tiles[0]", "an object"},
        {"{'tiles': [{'id': 106}]}", "$.tiles[0].id", "at most 105"},
        {"{'tiles': [{'id': 1}]}", "$.tiles[0].file", "missing"},
        {"{'tiles': [{'id': 1}, {'id': 1}]}", "$.tiles[1].id", "twice"},
        {"{'tiles': [{'id': 1, 'weight': 0}]}", "$.tiles[0].weight", "at least 1"},
        {"{'tiles': [{'id': 104, 'weight': 3}]}", "$.tiles[0].weight", "must be 0"},
        {"{'bedTypes': [{'id': 4}]}", "$.bedTypes[0].file", "missing"},
        {"{'bedTypes': []}", "$.bedMap[0][0]", "not in bedTypes"},
        {"{'blockerTypes': []}", "$.tileMap.cells[1][0]", "no id -2"},
        {"{'blockerTypes': [{'id': -3}]}", "$.blockerTypes[0].id", "must be -2"},
        {"{'bedMap': [[0, 0, 0]]}", "$.bedMap", "2 rows, but this has 1"},
        {"{'bedMap': [[0, 0, -2], [0, 0, 0]]}", "$.bedMap[0][2]", "at least -1"},
        {"{'tileMap': [[0, 0, 0], [0, 0]]}", "$.tileMap[1]", "3 columns, but this has 2"},
        {"{'tileMap': [[0, 0, 0], null]}", "$.tileMap[1]", "missing"},
        {"{'tileMap': [[0, 0, 0], [0, null, 0]]}", "$.tileMap[1][1]", "missing"},
        {"{'tileMap': [[0, 0, 0], [0, -3, 0]]}", "$.tileMap[1][1]", "at least -2"},
        {"{'tileMap': [[0, 0, 257], [0, 0, 0]]}", "$.tileMap[0][2]", "not in tiles"},
        {"{'tileMap': {'rows': []}}", "$.tileMap.cells", "missing"},
        {"{'objectives': [{'type': 'score'}]}", "$.objectives[0].type", "collect"},
        {"{'objectives': [{'tileId': 101}]}", "$.objectives[0].tileId", "not a regular"},
        {"{'objectives': [{'tileId': 2}]}", "$.objectives[0].tileId", "not a regular"},
        {"{'objectives': [{'target': 0}]}", "$.objectives[0].target", "at least 1"},
        {"{'objectives': [], 'tileMap': null}", "$.objectives", "nothing to win"},
        {"{'objectives': [], 'bedMap': [[0, 0, 0], [-1, 0, 0]]}", "$.objectives", "nothing to win"},
    };
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        PawlIssues issues = {0};
        assert_null(parse_changed(faults[i].changes, &issues));
        assert_issue(&issues, PAWL_ERROR, faults[i].path, faults[i].cause);
        pawl_issues_free(&issues);
    }
}

TEST(one_load_reports_every_fault_and_no_others)
{
    PawlIssues issues = {0};
    assert_null(
        parse_changed("{'moves': -1, 'tileMap': [[0, 0, 9], [0, 0, -7]], 'name': []}", &issues));
    assert_int_equal(issues.errors, 4);
    pawl_issues_free(&issues);
}

TEST(a_misspelt_key_is_a_warning_and_a_comment_is_not)
{
    PawlIssues issues = {0};
    pawl_stage_destroy(parse_changed("{'spawnrules': {}, 'author': 'me'}", &issues));
    assert_issue(&issues, PAWL_WARNING, "$.spawnrules", "spawnRules");
    assert_int_equal(issues.count, 1);
    pawl_issues_free(&issues);
}

TEST(every_truncation_is_refused_with_a_line_and_column)
{
    const char *text = quoted(valid);
    for (size_t size = 0; size < strlen(text); size++) {
        PawlIssues issues = {0};
        assert_null(pawl_stage_parse(text, size, NULL, &issues));
        assert_contains(issues.first_error.path, "line 1, column");
        pawl_issues_free(&issues);
    }
}

static uint64_t hash_with(const char *changes)
{
    PawlStage *stage = parse_changed(changes, NULL);
    assert_non_null(stage);
    uint64_t hash = stage->hash;
    pawl_stage_destroy(stage);
    return hash;
}

TEST(the_hash_covers_play_but_not_labels)
{
    uint64_t hash = hash_with("{}");
    assert_int_equal(hash_with("{'name': 'other', 'moves': 9.0}"), hash);
    assert_int_not_equal(hash_with("{'moves': 10}"), hash);
    assert_int_not_equal(hash_with("{'tileMap': null}"), hash);
    assert_int_not_equal(hash_with("{'objectives': null}"), hash);
    assert_int_not_equal(hash_with("{'spawnRules': {'allowInitialMatches': false}}"), hash);
}

TEST(a_stage_that_cannot_start_says_so)
{
    const StagePlan plans[] = {{"111. .... ....", .no_initial_matches = true},
                               {".... .... ....", .types = 1, .no_initial_matches = true},
                               {".#. #.# .#."}};
    for (size_t i = 0; i < PAWL_COUNT(plans); i++) {
        PawlStage *stage = planned_stage(plans[i]);
        PawlIssues issues = {0};
        pawl_stage_check_openings(stage, &issues);
        assert_issue(&issues, PAWL_ERROR, "$.tileMap", "cannot start");
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
}

TEST(a_stage_that_only_sometimes_starts_gets_a_warning)
{
    PawlStage *stage = planned_stage((StagePlan){"....", .types = 50, .no_initial_matches = true});
    PawlIssues issues = {0};
    pawl_stage_check_openings(stage, &issues);
    assert_issue(&issues, PAWL_WARNING, "$.tileMap", "of 32 seeds");
    pawl_issues_free(&issues);
    pawl_stage_destroy(stage);
}

TEST(any_failed_allocation_is_an_error_and_leaks_nothing)
{
    TestPath path = source_path("tests/match3/classic/stage_25.json");
    PawlMatch3 *game = NULL;
    size_t fail_at = 0;
    while (!game) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = ++fail_at;
        PawlIssues issues = {0};
        PawlStage *stage = pawl_stage_load(path.text, &counter.allocator, &issues);
        PawlError error = issues.first_error;
        if (stage) {
            game = pawl_match3_create(&(PawlMatch3Desc){stage, .allocator = &counter.allocator},
                                      &error);
        }
        assert_int_equal(error.cause, game ? PAWL_CAUSE_NONE : PAWL_CAUSE_MEMORY);
        pawl_match3_destroy(game);
        pawl_stage_destroy(stage);
        pawl_issues_free(&issues);
        assert_int_equal(counter.live, 0);
    }
    assert_true(fail_at > 5);
}

TEST(writing_a_budget_changes_no_other_byte)
{
    static const char pattern[] =
        "\xEF\xBB\xBF {\r\n 'notes': '\\'moves\\': 1', 'metadata': {'moves': "
        "[2]}, '_n':1e2,\t'mov\\u0065s' :%s"
        ",'tiles': [{'id': 1, 'file': 'ở', 'weight': 1.0}],"
        "'objectives': [{'type': 'collect', 'tileId': 1, 'target': 5}]}";
    char json[sizeof pattern + 8];
    pawl_format(json, sizeof json, pattern, "9.0");
    PawlStage *stage = parsed_stage(json);
    PawlBuffer text = {0};
    pawl_stage_write_with_moves(stage, 123, &text);
    pawl_format(json, sizeof json, pattern, "123");
    assert_string_equal(text.data, quoted(json));
    pawl_buffer_free(&text);
    pawl_stage_destroy(stage);
}

TEST(each_key_with_no_effect_is_warned_of_and_the_stage_still_loads)
{
    static const struct {
        const char *changes, *path;
    } slips[] = {
        {"{'timeLimit': 60}", "$.timeLimit"},
        {"{'version': 'first draft'}", "$.version"},
        {"{'gridRect': 3}", "$.gridRect"},
        {"{'blockerTypes': [{'id': -2, 'name': '', 'file': '', 'hp': 3}]}", "$.blockerTypes[0].hp"},
        {"{'blockerTypes': [{'id': -2, 'name': '', 'file': '', 'clearedBy': 'specials'}]}",
         "$.blockerTypes[0].clearedBy"},
        {"{'blockerTypes': [{'id': -2, 'name': '', 'file': ''}, {'id': -2, 'name': '', 'file': "
         "''}]}",
         "$.blockerTypes[1]"},
        {"{'bedTypes': [{'id': 4, 'file': '', 'hp': 2, 'destructible': false}]}",
         "$.bedTypes[0].hp"},
        {"{'bedTypes': [{'id': 4, 'file': '', 'hp': 0, 'destructible': true}]}",
         "$.bedTypes[0].destructible"},
        {"{'bedTypes': [{'id': 4, 'file': ''}, {'id': 4, 'file': ''}]}", "$.bedTypes[1].id"},
        {"{'tileMap': [[0, 1, 0], [0, 0, 0]]}", "$.tileMap[0][1]"},
        {"{'grid': {'rows': 2, 'columns': 3, 'layoutStyle': 'hex'}}", "$.grid.layoutStyle"},
        {"{'grid': {'rows': 2, 'columns': 3, 'placement': {'offset': {'x': 9}}}}",
         "$.grid.placement.offset"},
        {"{'grid': {'rows': 2, 'columns': 3, 'shape': {'mask': [[1, 0, 1], [1, 0, 0]]}}}",
         "$.grid.shape.mask[1][1]"},
        {"{'objectives': [{'type': 'collect', 'tileId': 1, 'target': 5}, {'type': 'collect', "
         "'tileId': 1, 'target': 2}]}",
         "$.objectives[1].tileId"},
    };
    for (size_t i = 0; i < PAWL_COUNT(slips); i++) {
        PawlIssues issues = {0};
        PawlStage *stage = parse_changed(slips[i].changes, &issues);
        assert_non_null(stage);
        assert_issue(&issues, PAWL_WARNING, slips[i].path, "effect");
        assert_int_equal(issues.count, 1);
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
}

TEST(a_newer_version_is_the_only_fault_that_is_reported)
{
    static const char *const newer[] = {"{'version': 3, 'moves': []}", "{'schemaVersion': 3}",
                                        "{'version': '3.0'}"};
    for (size_t i = 0; i < PAWL_COUNT(newer); i++) {
        PawlIssues issues = {0};
        assert_null(parse_changed(newer[i], &issues));
        assert_contains(issues.first_error.message, "the stage has format version 3");
        assert_int_equal(issues.count, 1);
        pawl_issues_free(&issues);
    }
}

TEST(a_blocker_is_an_error_if_no_match_can_ever_be_made_beside_it)
{
    static const struct {
        const char *picture, *cell;
    } cases[] = {
        {"B#... ##... ##...", "row 0, column 0"},    {"...#.. ...##B ...###", "row 1, column 5"},
        {"...#.. ...#.B ...###", "row 1, column 5"}, {"...#..B ...#..# ...####", NULL},
        {"...BBBB ...#### ...####", NULL},           {"...B# ...#B ...##", "row 1, column 4"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlStage *stage = planned_stage((StagePlan){.picture = cases[i].picture});
        PawlIssues issues = {0};
        pawl_stage_check_blockers(stage, &issues);
        assert_int_equal(issues.errors, cases[i].cell != NULL);
        assert_contains(issues.first_error.message, cases[i].cell ? cases[i].cell : "");
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
}

TEST(a_stage_that_a_bot_wins_has_no_blocker_out_of_reach)
{
    PawlRandom random = pawl_random_seed(12, 0);
    int refused = 0;
    for (int i = 0; i < 400; i++) {
        char picture[] = "..... ..... ..... .....";
        for (char *cell = strchr(picture, '.'); cell; cell = strchr(cell + 1, '.')) {
            *cell = "......###B"[pawl_random_below(&random, 10)];
        }
        PawlStage *stage = planned_stage((StagePlan){.picture = picture, .types = 3, .target = 1});
        PawlIssues issues = {0};
        pawl_stage_check_blockers(stage, &issues);
        PawlRating rating;
        if (issues.errors &&
            pawl_stage_rate(
                &(PawlRatingDesc){.stage = stage, .games = 5, .threads = 1, .horizon = 200},
                &rating, NULL)) {
            assert_near(pawl_rating_win_rate(&rating, 200), 0, 0);
            refused++;
        }
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
    assert_true(refused > 50);
}

TEST(whatever_budget_is_written_is_read_back)
{
    PawlRandom random = pawl_random_seed(13, 0);
    for (int i = 0; i < 200; i++) {
        PawlStage *stage = random_stage(&random);
        uint32_t moves = (uint32_t)pawl_random_next(&random);
        moves >>= pawl_random_below(&random, 32);
        PawlBuffer text = {0};
        pawl_stage_write_with_moves(stage, moves, &text);
        PawlStage *read = pawl_stage_parse(text.data, text.size, NULL, NULL);
        assert_int_equal(text.failed, read == NULL);
        assert_true(!read || read->moves == moves);
        pawl_stage_destroy(read);
        pawl_buffer_free(&text);
        pawl_stage_destroy(stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_holds_what_its_file_says_and_a_void_in_either_map_wins),
        cmocka_unit_test(what_is_left_out_takes_its_default),
        cmocka_unit_test(each_fault_is_reported_with_its_place_and_cause),
        cmocka_unit_test(one_load_reports_every_fault_and_no_others),
        cmocka_unit_test(a_misspelt_key_is_a_warning_and_a_comment_is_not),
        cmocka_unit_test(every_truncation_is_refused_with_a_line_and_column),
        cmocka_unit_test(the_hash_covers_play_but_not_labels),
        cmocka_unit_test(a_stage_that_cannot_start_says_so),
        cmocka_unit_test(a_stage_that_only_sometimes_starts_gets_a_warning),
        cmocka_unit_test(any_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(writing_a_budget_changes_no_other_byte),
        cmocka_unit_test(each_key_with_no_effect_is_warned_of_and_the_stage_still_loads),
        cmocka_unit_test(a_newer_version_is_the_only_fault_that_is_reported),
        cmocka_unit_test(a_blocker_is_an_error_if_no_match_can_ever_be_made_beside_it),
        cmocka_unit_test(a_stage_that_a_bot_wins_has_no_blocker_out_of_reach),
        cmocka_unit_test(whatever_budget_is_written_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
