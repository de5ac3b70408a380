#include "level.h"

#include <shooter/bot.h>
#include <shooter/rules.h>

#include <pawl/cli.h>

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

static void print_as_json(const char *file, const PawlLevel *level, const PawlProof *proof,
                          const PawlIssues *issues)
{
    const PawlLevel counts = level ? *level : (PawlLevel){0};
    PawlVerdict verdict = proof ? proof->verdict : PAWL_UNDECIDED;
    json_t *result = pawl_issues_to_json(file, issues);
    json_object_update_new(
        result, json_pack("{sI sI sI so so}", "brushes", (json_int_t)counts.brush_count, "lights",
                          (json_int_t)counts.light_count, "entities",
                          (json_int_t)counts.entity_count, "completable",
                          verdict == PAWL_UNDECIDED ? json_null()
                                                    : json_boolean(verdict == PAWL_COMPLETABLE),
                          "route", route_to_json(level, proof)));
    pawl_print_json_line(result);
}

static void print_for_people(const char *file, const PawlLevel *level, const PawlProof *proof,
                             const PawlIssues *issues)
{
    pawl_report_issues(stdout, file, issues);
    if (proof && proof->verdict == PAWL_COMPLETABLE) {
        printf("%s: completable in %.1f s without monsters:\n", file,
               (double)proof->step_count / PAWL_STEPS_PER_SECOND);
        for (size_t i = 0; i < proof->route_count; i++) {
            printf("  %2zu. %s\n", i + 1, proof->route[i].text);
        }
    }
    if (level) {
        printf("%s: %s: %zu brushes, %zu lights, %zu entities; %zu errors, %zu warnings\n", file,
               issues->errors ? "not ok" : "ok", level->brush_count, level->light_count,
               level->entity_count, issues->errors, issues->warnings);
    }
}

/* Looks where the shooter does. */
static void check_named_files(const char *file, const PawlLevel *level, PawlIssues *issues)
{
    PawlPath assets = {""};
    bool have_game = pawl_find_assets(&assets, "shooter", NULL);
    PawlPath own_levels = pawl_path_join(assets.text, "levels");
    pawl_level_check_files(level,
                           &(PawlLevelFiles){.level_path = file,
                                             .fallback_folder = have_game ? own_levels.text : NULL},
                           issues);
    size_t first = issues->count;
    if (have_game && level->music && level->music[0] &&
        !pawl_path_exists(pawl_path("%s/sound/%s.wav", assets.text, level->music).text)) {
        pawl_issues_add(issues, PAWL_WARNING, "$.music", "the game has no music named \"%s\"",
                        level->music);
    }
    pawl_level_locate_issues(level, issues, first);
}

static int check_file(const char *file, const PawlKinds *kinds, bool as_json)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(file, NULL, &issues);
    bool valid = level && pawl_level_validate(level, kinds, &issues);
    if (level) {
        check_named_files(file, level, &issues);
    }
    PawlProof *proof = valid ? shooter_prove(level, kinds, &issues) : NULL;
    (as_json ? print_as_json : print_for_people)(file, level, proof, &issues);
    int status = pawl_issues_status(&issues);
    pawl_proof_destroy(proof);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    return status;
}

int level_check(const PawlInvocation *invocation)
{
    int as_json = 0;
    char **allowed = NULL;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object for each file", NULL},
        allow_kind_option(&allowed),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_arguments_parse(&arguments, &(PawlUsage){invocation->command, "FILE...", 1, -1, options},
                         invocation->argc, invocation->argv);
    if (arguments.finished) {
        pawl_arguments_free(&arguments);
        return arguments.status;
    }
    PawlKinds *kinds = kinds_allowing(allowed);
    int status = PAWL_EXIT_FINE;
    for (int i = 0; i < arguments.count; i++) {
        status = pawl_worse_status(status, check_file(arguments.operands[i], kinds, as_json));
    }
    pawl_kinds_destroy(kinds);
    pawl_arguments_free(&arguments);
    return status;
}
