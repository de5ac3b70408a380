/* For CI: validates a level and, given a script of inputs, demands that it reach the exit. */
#include "platformer.h"

#include <stdio.h>

static void print_issues(const char *file, PawlIssues *issues)
{
    for (size_t i = 0; i < issues->count; i++) {
        const PawlIssue *issue = &issues->items[i];
        printf("%s: %s: %s\n", file, pawl_severity_name(issue->severity),
               pawl_error_text(&issue->detail).text);
    }
    pawl_issues_free(issues);
}

static bool play(const PawlLevel *level, const PawlKinds *kinds, PawlScript *script)
{
    PawlError error;
    PawlSim *sim = platformer_start(level, kinds, &error);
    if (!sim) {
        printf("%s\n", pawl_error_text(&error).text);
        return false;
    }
    for (PawlInput input;
         pawl_sim_outcome(sim) == PAWL_PLAYING && pawl_script_next(script, &input);) {
        pawl_sim_step(sim, &input);
    }
    PawlOutcome outcome = pawl_sim_outcome(sim);
    PawlVec3 feet = pawl_entity_feet(sim, pawl_player(sim, 0));
    printf("%s after %u steps, at %.2f %.2f %.2f, with %d coins\n", pawl_outcome_name(outcome),
           pawl_sim_steps(sim), feet.x, feet.y, feet.z, platformer_purse(sim, "coin"));
    if (!pawl_sim_check_refusals(sim, &error)) {
        printf("warning: %s\n", error.message);
    }
    pawl_sim_destroy(sim);
    return outcome == PAWL_COMPLETE;
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fprintf(stderr, "Usage: platformer-check LEVEL [SCRIPT]\n");
        return 2;
    }
    PawlIssues issues = {0};
    PawlKinds *kinds = platformer_kinds();
    PawlError error;
    if (!pawl_kinds_ready(kinds, &error)) {
        fprintf(stderr, "platformer-check: %s\n", error.message);
        pawl_kinds_destroy(kinds);
        return 2;
    }
    PawlLevel *level = pawl_level_load(argv[1], kinds, &issues);
    if (level) {
        pawl_level_check_files(level, &(PawlLevelFiles){.level_path = argv[1]}, &issues);
    }
    print_issues(argv[1], &issues);
    bool ok = level != NULL;
    if (ok && argc == 3) {
        PawlScript *script = pawl_script_load(argv[2], kinds, &issues);
        print_issues(argv[2], &issues);
        ok = script && play(level, kinds, script);
        pawl_script_destroy(script);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return ok ? 0 : 1;
}
