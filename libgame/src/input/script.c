#include <pawl/game/script.h>

#include <pawl/core/array.h>
#include <pawl/core/file.h>
#include <pawl/core/json.h>
#include <pawl/game/kinds.h>

#include <math.h>

typedef struct ScriptLine {
    uint32_t steps;
    uint32_t held, slot;
    PawlVec2 move, look;
} ScriptLine;

struct PawlScript {
    const PawlAllocator *allocator;
    const char *const *actions; /* while parsing */
    PAWL_ARRAY(ScriptLine) lines;
    uint64_t total_steps;
    size_t line;
    uint32_t steps_taken; /* of that line */
    PawlInput input;
};

/* Holding a direction moves, as its key would. */
static PawlVec2 held_directions(uint32_t held)
{
    PawlInput input = {.held = held};
    return pawl_vec2(
        pawl_input_value(&input, PAWL_ACTION_RIGHT) - pawl_input_value(&input, PAWL_ACTION_LEFT),
        pawl_input_value(&input, PAWL_ACTION_FORWARD) - pawl_input_value(&input, PAWL_ACTION_BACK));
}

static void read_line(const PawlJson *object, void *user)
{
    PawlScript *script = user;
    if (!pawl_json_check_version(object, "version", "script", 1)) {
        return;
    }
    pawl_json_warn_of_unknown_keys(object,
                                   PAWL_NAMES("steps", "move", "look", "hold", "slot", "version"));
    pawl_json_require(object, "steps");
    ScriptLine line = {0};
    line.steps = (uint32_t)pawl_json_int(object, "steps", 0, PAWL_MAX_SCRIPT_STEPS, 0);
    line.slot = (uint32_t)(pawl_json_int(object, "slot", 0, 255, -1) + 1);
    pawl_json_floats(object, "move", line.move.raw, 2, 2);
    pawl_json_floats(object, "look", line.look.raw, 2, 2);
    if (pawl_max(fabsf(line.look.x), fabsf(line.look.y)) > 2 * PAWL_PI) {
        pawl_json_report(object, "look", PAWL_WARNING,
                         "this looks like degrees, but look is in radians per step");
    }
    PawlJson hold = pawl_json_array(object, "hold");
    for (size_t i = 0; i < pawl_json_count(&hold); i++) {
        PawlJson item = pawl_json_item(&hold, i);
        int action = pawl_json_require(&item, NULL)
                         ? pawl_json_choice(&item, NULL, script->actions, -1)
                         : -1;
        line.held |= action < 0 ? 0 : PAWL_ACTION_BIT(action);
    }
    line.move = glms_vec2_add(line.move, held_directions(line.held));
    if (script->total_steps <= PAWL_MAX_SCRIPT_STEPS &&
        (script->total_steps += line.steps) > PAWL_MAX_SCRIPT_STEPS) {
        pawl_json_report(object, "steps", PAWL_ERROR, "the script passes the limit of %d steps",
                         PAWL_MAX_SCRIPT_STEPS);
    }
    if (!pawl_array_push(script->allocator, &script->lines, line)) {
        pawl_issues_add_out_of_memory(object->issues);
    }
}

PawlScript *pawl_script_parse(const char *text, size_t size, const PawlKinds *kinds,
                              PawlIssues *issues)
{
    PawlScript *script = pawl_alloc(issues->allocator, 1, sizeof *script);
    if (!script) {
        pawl_issues_add_out_of_memory(issues);
        return NULL;
    }
    script->allocator = issues->allocator;
    script->actions = pawl_kinds_actions(kinds);
    bool read = pawl_json_each_line(text, size, issues, read_line, script);
    if (read && script->lines.count == 0) {
        pawl_issues_add(issues, PAWL_ERROR, NULL, "the script is empty");
    }
    if (!read || script->lines.count == 0) {
        pawl_script_destroy(script);
        return NULL;
    }
    return script;
}

PawlScript *pawl_script_load(const char *path, const PawlKinds *kinds, PawlIssues *issues)
{
    PawlBuffer text = {.allocator = issues->allocator};
    PawlError error;
    bool read = pawl_file_read(path, &text, &error);
    if (!read) {
        pawl_issues_add_error(issues, &error);
    }
    PawlScript *script = read ? pawl_script_parse(text.data, text.size, kinds, issues) : NULL;
    pawl_buffer_free(&text);
    return script;
}

void pawl_script_destroy(PawlScript *script)
{
    if (script) {
        pawl_array_free(script->allocator, &script->lines);
        pawl_free(script->allocator, script);
    }
}

bool pawl_script_next(PawlScript *script, PawlInput *input)
{
    while (script->line < script->lines.count &&
           script->steps_taken == script->lines.items[script->line].steps) {
        script->line++;
        script->steps_taken = 0;
    }
    if (script->line == script->lines.count) {
        return false;
    }
    const ScriptLine *line = &script->lines.items[script->line];
    script->input.move = line->move;
    script->input.look = line->look;
    script->input.slot = script->steps_taken++ == 0 ? line->slot : 0;
    pawl_input_hold(&script->input, line->held);
    *input = pawl_input_limited(script->input);
    return true;
}
