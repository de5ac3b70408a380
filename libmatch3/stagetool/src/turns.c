/* stage turns */
#include "shared.h"

#include <pawl/core/file.h>
#include <pawl/core/json.h>

#include <stdlib.h>

/* More than any turn can use. */
enum {
    MOST_DRAWS = PAWL_BOARD_DEFAULT_PASSES * PAWL_BOARD_MAX_CELLS,
    MOST_PICKS = 2 + PAWL_STAGE_MAX_ELEMENTS
};

#define FEATURE_KEYS                                                                               \
    "rules", "elements", "diagonalFalls", "portals", "exits", "spawners", "objectives"

typedef struct Case {
    PawlWorkedTurn turn;
    uint8_t draws[MOST_DRAWS];
    uint32_t picks[MOST_PICKS];
} Case;

typedef struct Run {
    bool json;
    size_t played, compared, wrong;
} Run;

static PawlJson required_array(const PawlJson *place, const char *key)
{
    pawl_json_require(place, key);
    return pawl_json_array(place, key);
}

static int64_t int_item(const PawlJson *array, size_t index, int64_t low, int64_t high)
{
    PawlJson item = pawl_json_item(array, index);
    pawl_json_require(&item, NULL);
    return pawl_json_int(&item, NULL, low, high, low);
}

static int read_side(const PawlJson *list, const char *what)
{
    size_t count = pawl_json_count(list);
    if (list->value && (count < 1 || count > PAWL_BOARD_MAX_SIDE)) {
        pawl_json_report(list, NULL, PAWL_ERROR, "a board has from 1 to %d %s, not %zu",
                         PAWL_BOARD_MAX_SIDE, what, count);
        return 0;
    }
    return (int)count;
}

static void read_board(const PawlJson *line, PawlWorkedTurn *turn)
{
    PawlJson rows = required_array(line, "board");
    turn->rows = read_side(&rows, "rows");
    for (int row = 0; row < turn->rows; row++) {
        PawlJson item = pawl_json_item(&rows, row);
        PawlJson cells = required_array(&item, NULL);
        int columns = read_side(&cells, "columns");
        if (row == 0) {
            turn->columns = columns;
        } else if (columns && columns != turn->columns) {
            pawl_json_report(&cells, NULL, PAWL_ERROR,
                             "this row has %d cells, but the first has %d", columns, turn->columns);
        }
        for (int column = 0; column < columns; column++) {
            turn->tiles[row][column] =
                (int8_t)int_item(&cells, column, PAWL_TILE_BLOCKER, PAWL_TILE_LAST_SPECIAL);
        }
    }
}

static int16_t read_coordinate(const PawlJson *pair, size_t index)
{
    int64_t value = int_item(pair, index, INT64_MIN, INT64_MAX);
    return (int16_t)(value < 0 || value >= PAWL_BOARD_MAX_SIDE ? -1 : value);
}

static PawlBoardCell read_cell(const PawlJson *line, const char *key)
{
    PawlJson pair = required_array(line, key);
    if (pair.value && pawl_json_count(&pair) != 2) {
        pawl_json_report(&pair, NULL, PAWL_ERROR, "expected [row, column]");
        return (PawlBoardCell){0};
    }
    int16_t row = read_coordinate(&pair, 0);
    return (PawlBoardCell){row, read_coordinate(&pair, 1)};
}

static void read_script(const PawlJson *line, Case *worked)
{
    PawlDrawScript *script = &worked->turn.script;
    *script = (PawlDrawScript){.draws = worked->draws, .picks = worked->picks};
    PawlJson draws = pawl_json_array(line, "refill");
    for (size_t i = 0; i < pawl_json_count(&draws) && i < MOST_DRAWS; i++) {
        worked->draws[script->draw_count++] =
            (uint8_t)int_item(&draws, i, 1, PAWL_TILE_LAST_REGULAR);
    }
    PawlJson picks = pawl_json_array(line, "picks");
    for (size_t i = 0; i < pawl_json_count(&picks) && i < MOST_PICKS; i++) {
        worked->picks[script->pick_count++] = (uint32_t)int_item(&picks, i, 0, UINT32_MAX);
    }
}

static bool has_features(const PawlJson *line)
{
    static const char *const keys[] = {FEATURE_KEYS};
    bool found = false;
    for (size_t i = 0; i < PAWL_COUNT(keys); i++) {
        found |= pawl_json_has(line, keys[i]);
    }
    return found;
}

/* Each element's map, by name, with the hits left as digits. */
static json_t *elements_to_json(const PawlWorkedTurn *turn)
{
    json_t *maps = json_object();
    PawlJson list = pawl_json_member(turn->features, "elements");
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        json_t *rows = json_array();
        for (int row = 0; row < turn->rows; row++) {
            char text[PAWL_BOARD_MAX_SIDE + 1] = "";
            for (int column = 0; column < turn->columns; column++) {
                text[column] = ".123456789"[turn->hits[i][row][column]];
            }
            json_array_append_new(rows, json_string(text));
        }
        PawlJson element = pawl_json_item(&list, i);
        json_object_set_new(maps, pawl_json_string(&element, "name", ""), rows);
    }
    return maps;
}

static json_t *result_to_json(const char *id, const PawlWorkedTurn *turn)
{
    json_t *board = json_array();
    for (int row = 0; row < turn->rows; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < turn->columns; column++) {
            int tile = (int)turn->tiles[row][column];
            json_array_append_new(cells, json_integer(pawl_tile_is_element(tile) ? 0 : tile));
        }
        json_array_append_new(board, cells);
    }
    json_t *collected = json_object();
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (turn->collected[type]) {
            pawl_set_by_type(collected, type, turn->collected[type]);
        }
    }
    return json_pack("{ss sb so so si sb so* so*}", "id", id, "accepted", turn->accepted, "board",
                     board, "collected", collected, "blockersBroken", (int)turn->blockers_broken,
                     "shuffled", turn->needs_shuffle, "score",
                     turn->features ? json_integer(turn->score) : NULL, "elements",
                     turn->features ? elements_to_json(turn) : NULL);
}

/* Reports the first place where `actual` differs. */
static void compare(const PawlJson *expected, json_t *actual)
{
    if (pawl_json_hash(expected) == pawl_json_hash(&(PawlJson){.value = actual})) {
        return;
    }
    size_t count = json_array_size(actual);
    if (count && count == json_array_size(expected->value)) {
        size_t errors = expected->issues->errors;
        for (size_t i = 0; i < count && expected->issues->errors == errors; i++) {
            PawlJson item = pawl_json_item(expected, i);
            compare(&item, json_array_get(actual, i));
        }
        return;
    }
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_ENSURE_ASCII;
    char *texts[] = {json_dumps(expected->value, flags), json_dumps(actual, flags)};
    pawl_json_report(expected, NULL, PAWL_ERROR, "expected %.100s, but the rules give %.100s",
                     texts[0] ? texts[0] : "null", texts[1] ? texts[1] : "null");
    free(texts[0]);
    free(texts[1]);
}

static void compare_with_expect(const PawlJson *expect, json_t *result)
{
    static const char *const keys[] = {"accepted", "board", "collected", "blockersBroken",
                                       "shuffled", "score", "elements",  NULL};
    pawl_json_warn_of_unknown_keys(expect, keys);
    for (size_t i = 0; keys[i]; i++) {
        PawlJson expected = pawl_json_member(expect, keys[i]);
        if (expected.value) {
            compare(&expected, json_object_get(result, keys[i]));
        }
    }
}

/* Spare entries cannot change a result, so they are a fault only where a result is claimed. */
static void check_used_up(const PawlJson *line, const char *key, size_t used)
{
    PawlJson list = pawl_json_member(line, key);
    size_t given = pawl_json_count(&list);
    if (used != given) {
        bool fault = used > given || pawl_json_has(line, "expect");
        pawl_json_report(&list, NULL, fault ? PAWL_ERROR : PAWL_WARNING,
                         "the turn takes %zu, but the list has %zu", used, given);
    }
}

static void print_result(json_t *result, const Run *run, bool has_expect)
{
    if (run->json) {
        pawl_print_json_line(result);
        return;
    }
    if (!has_expect) {
        json_dumpf(result, stdout, 0);
        putchar('\n');
    }
    json_decref(result);
}

static void play_case(const PawlJson *line, void *user)
{
    static const char *const keys[] = {"id",    "tags",   "board",   "from",       "to", "refill",
                                       "picks", "expect", "version", FEATURE_KEYS, NULL};
    Run *run = user;
    size_t errors = line->issues->errors;
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "line %zu", line->index);
    const char *id = pawl_json_string(line, "id", unnamed);
    Case worked = {0};
    if (pawl_json_check_version(line, "version", "worked turn", PAWL_STAGE_VERSION)) {
        pawl_json_warn_of_unknown_keys(line, keys);
        read_board(line, &worked.turn);
        worked.turn.swap.from = read_cell(line, "from");
        worked.turn.swap.to = read_cell(line, "to");
        read_script(line, &worked);
        worked.turn.features = has_features(line) ? line : NULL;
    }
    PawlJson expect = pawl_json_object(line, "expect");
    PawlError error = {0};
    if (line->issues->errors == errors && !pawl_worked_turn_play(&worked.turn, &error) &&
        line->issues->errors == errors) {
        pawl_json_report(line, "board", PAWL_ERROR, "%s", error.message);
    }
    if (line->issues->errors != errors) {
        if (run->json) {
            pawl_print_json_line(json_pack("{ss sb}", "id", id, "ok", false));
        }
        return;
    }

    json_t *result = result_to_json(id, &worked.turn);
    compare_with_expect(&expect, result);
    check_used_up(line, "refill", worked.turn.script.draws_used);
    check_used_up(line, "picks", worked.turn.script.picks_used);
    if (worked.turn.script.impossible) {
        pawl_json_report(line, "picks", PAWL_ERROR, "a pick is past the end of its list");
    }
    bool ok = line->issues->errors == errors;
    run->played++;
    run->compared += expect.value != NULL;
    run->wrong += expect.value && !ok;
    json_object_set_new(result, "ok", json_boolean(ok));
    print_result(result, run, expect.value != NULL);
}

static int play_file(const char *file, bool json)
{
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    PawlError error = {0};
    Run run = {.json = json};
    if (!pawl_file_read(file, &text, &error)) {
        pawl_issues_add_error(&issues, &error);
    } else if (pawl_json_each_line(text.data, text.size, &issues, play_case, &run) && !run.played) {
        pawl_issues_add(&issues, PAWL_ERROR, NULL, "the file has no turns in it");
    }
    fflush(stdout);
    pawl_report_issues(stderr, file, &issues);
    if (!json && run.played) {
        printf("%s: %zu played, %zu as expected, %zu not\n", file, run.played,
               run.compared - run.wrong, run.wrong);
    }
    int status = pawl_issues_status(&issues);
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
    return status;
}

int pawl_stagetool_turns(const PawlInvocation *invocation)
{
    int json = 0;
    struct poptOption options[] = {JSON_OPTION(&json), POPT_TABLEEND};
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "CASES.jsonl", 1, 1, options);
    if (!arguments.finished) {
        arguments.status = play_file(arguments.operands[0], json);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
