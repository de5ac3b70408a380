/* level check */
#include "levels.h"

#include <string.h>

static json_t *route_to_json(const PawlLevel *level, const PawlProof *proof)
{
    json_t *route = json_array();
    for (size_t i = 0; proof && proof->verdict == PAWL_COMPLETABLE && i < proof->route_count; i++) {
        const PawlRouteStep *step = &proof->route[i];
        json_t *item = json_pack("{ss so sI s[fff]}", "action", pawl_deed_name(step->deed), "text",
                                 pawl_text_to_json(step->text), "step", (json_int_t)step->step,
                                 "feet", step->feet.x, step->feet.y, step->feet.z);
        if (step->entity != PAWL_NO_ENTITY) {
            json_object_update_new(item, json_pack("{sI ss?}", "entity", (json_int_t)step->entity,
                                                   "name", level->entities[step->entity].name));
        }
        json_array_append_new(route, item);
    }
    return route;
}

/* A .map's are those of its text, as its editor shows them. */
static PawlLevel counts_of(const PawlLevel *level)
{
    PawlLevel counts = level ? *level : (PawlLevel){0};
    if (counts.map_entity_count) {
        counts.brush_count = counts.map_brush_count;
        counts.entity_count = counts.map_entity_count;
    }
    return counts;
}

static json_t *vec3_to_json(PawlVec3 vector)
{
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

static json_t *start_to_json(const PawlLevel *level)
{
    for (size_t i = 0; i < level->entity_count; i++) {
        if (strcmp(level->entities[i].type, "player_spawn") == 0) {
            return vec3_to_json(level->entities[i].at);
        }
    }
    return json_null();
}

/* What stands still and stops a player, and where the first one starts. */
static json_t *world_to_json(const PawlLevel *level)
{
    PawlBounds all = {0};
    double volume = 0;
    json_int_t solids = 0;
    for (size_t i = 0; i < level->brush_count; i++) {
        PawlBrushSolid solid;
        PawlPolyhedron shape;
        if (level->brushes[i].solid && pawl_brush_solid(&level->brushes[i], &solid) &&
            pawl_polyhedron_build(&shape, &solid.convex)) {
            PawlBounds one = pawl_convex_bounds(&solid.convex);
            all = solids++ ? pawl_bounds_join(all, one) : one;
            volume += pawl_polyhedron_volume(&shape);
        }
    }
    return json_pack("{sI s{so so} sf so}", "solids", solids, "bounds", "min",
                     vec3_to_json(all.min), "max", vec3_to_json(all.max), "volume", volume, "start",
                     start_to_json(level));
}

static void print_as_json(const char *file, const PawlLevel *level, const PawlProof *proof,
                          const PawlIssues *issues)
{
    const PawlLevel counts = counts_of(level);
    PawlVerdict verdict = proof ? proof->verdict : PAWL_UNDECIDED;
    json_t *result = pawl_issues_to_json(file, issues);
    json_object_update_new(
        result, json_pack("{sI sI sI so so}", "brushes", (json_int_t)counts.brush_count, "lights",
                          (json_int_t)counts.light_count, "entities",
                          (json_int_t)counts.entity_count, "completable",
                          verdict == PAWL_UNDECIDED ? json_null()
                                                    : json_boolean(verdict == PAWL_COMPLETABLE),
                          "route", route_to_json(level, proof)));
    json_object_update_new(result, world_to_json(level ? level : &counts));
    pawl_print_json_line(result);
}

static void print_for_people(const Tool *tool, const char *file, const PawlLevel *level,
                             const PawlProof *proof, const PawlIssues *issues)
{
    pawl_report_issues(stdout, file, issues);
    if (proof && proof->verdict == PAWL_COMPLETABLE) {
        printf("%s: completable in %.1f s without %s%s:\n", file,
               (double)proof->step_count / PAWL_STEPS_PER_SECOND, tool->desc.actors,
               proof->strike_count ? ", assuming each shot and kill below" : "");
        for (size_t i = 0; i < proof->route_count; i++) {
            printf("  %2zu. %s\n", i + 1, proof->route[i].text);
        }
    }
    if (level) {
        printf("%s: %s: %zu brushes, %zu lights, %zu entities; %zu errors, %zu warnings\n", file,
               issues->errors ? "not ok" : "ok", counts_of(level).brush_count, level->light_count,
               counts_of(level).entity_count, issues->errors, issues->warnings);
    }
}

static void check_named_files(const Tool *tool, const char *file, const PawlLevel *level,
                              PawlIssues *issues)
{
    PawlPath found;
    const char *assets = tool->desc.assets;
    if (!assets && pawl_find_assets(&found, pawl_kinds_game(tool->kinds), NULL)) {
        assets = found.text;
    }
    PawlPath own_levels = pawl_path_join(assets ? assets : "", "levels");
    const PawlLevelFiles files = {.level_path = file,
                                  .fallback_folder = assets ? own_levels.text : NULL};
    pawl_level_check_files(level, &files, issues);
    if (assets && tool->desc.check_files) {
        size_t first = issues->count;
        tool->desc.check_files(level, assets, issues);
        pawl_level_locate_issues(level, issues, first);
    }
}

static int check_file(const Tool *tool, const char *file, PawlDifficulty difficulty, bool as_json)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load_unvalidated(file, tool->kinds, &issues);
    bool valid = level && pawl_level_validate(level, tool->kinds, &issues);
    if (level) {
        check_named_files(tool, file, level, &issues);
    }
    bool provable = valid && (tool->desc.prove || pawl_kinds_players_walk(tool->kinds));
    PawlProof *proof = provable ? pawl_tool_prove(tool, level, difficulty, &issues) : NULL;
    if (as_json) {
        print_as_json(file, level, proof, &issues);
    } else {
        print_for_people(tool, file, level, proof, &issues);
    }
    int status = pawl_issues_status(&issues);
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int pawl_tool_level_check(const PawlInvocation *invocation)
{
    int as_json = 0;
    const char *difficulty_name = NULL;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object for each file", NULL},
        pawl_tool_difficulty_option(&difficulty_name),
        pawl_tool_allow_option(&allowed),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE...", 1, -1, options);
    PawlDifficulty difficulty =
        pawl_tool_read_difficulty(invocation->user, difficulty_name, &arguments);
    pawl_tool_allow_kinds(invocation->user, allowed);
    for (int i = 0; i < arguments.count && !arguments.finished; i++) {
        int status = check_file(invocation->user, arguments.operands[i], difficulty, as_json);
        arguments.status = pawl_worse_status(arguments.status, status);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
