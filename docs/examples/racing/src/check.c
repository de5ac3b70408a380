/* Races the rivals on a track, with no window, to show that it can be driven. */
#include "racing.h"

#include <pawl/cli.h>

#include <math.h>

static const float slowest_pace = 3; /* metres a second; the race is given up below that */

static uint32_t run_race(PawlSim *sim, PawlIssues *issues)
{
    float seconds =
        pawl_min(60 + RACE_LAPS * racing_track(sim)->centre.length / slowest_pace, 7200);
    while (pawl_sim_outcome(sim) == PAWL_PLAYING && pawl_sim_steps(sim) < pawl_steps_in(seconds)) {
        pawl_sim_step(sim, NULL);
    }
    uint32_t finished = 0;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        Entrant entrant = racing_entrant(sim, number);
        if (has_finished(sim, entrant.progress)) {
            finished++;
        } else {
            pawl_issues_add(issues, PAWL_ERROR, "$.track",
                            "after %.0f s, car %u has only reached s = %.0f in lap %u", seconds,
                            number + 1, entrant.car->s, entrant.progress->laps + 1);
        }
    }
    return finished;
}

static void print_as_json(const char *file, const PawlSim *sim, uint32_t finished,
                          const PawlIssues *issues)
{
    json_t *result = pawl_issues_to_json(file, issues);
    if (sim) {
        json_object_update_new(result,
                               json_pack("{sf si si so}", "lapLength",
                                         round(1000.0 * racing_track(sim)->centre.length) / 1000,
                                         "cars", CAR_COUNT, "finished", (int)finished, "hash",
                                         pawl_hash_to_json(pawl_state_hash(pawl_sim_state(sim)))));
    }
    pawl_print_json_line(result);
}

static void print_for_people(const char *file, const PawlSim *sim, uint32_t finished)
{
    printf("%s: a lap is %.3f m, and %u of %d cars finished\n", file,
           racing_track(sim)->centre.length, finished, CAR_COUNT);
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        Entrant entrant = racing_entrant(sim, number);
        printf("  car %u: place %u, %u laps in %.2f s, the best in %.2f s, damage %.0f%%\n",
               number + 1, place_of(sim, entrant), entrant.progress->laps, entrant.progress->total,
               entrant.progress->best_lap, 100 * entrant.car->damage);
    }
}

static int check(const char *file, bool as_json)
{
    PawlIssues issues = {0};
    PawlError error;
    PawlKinds *kinds = racing_kinds();
    PawlLevel *level = kinds ? pawl_level_load(file, kinds, &issues) : NULL;
    const PawlSimDesc desc = {
        .level = level, .kinds = kinds, .open_seats = true, .no_navigation = true};
    PawlSim *sim = issues.errors ? NULL : pawl_sim_create(&desc, &error);
    if (!sim && !issues.errors) {
        pawl_issues_add_error(&issues, &error);
    }
    uint32_t finished = sim ? run_race(sim, &issues) : 0;
    if (as_json) {
        print_as_json(file, sim, finished, &issues);
    } else {
        pawl_report_issues(NULL, file, &issues);
    }
    if (sim && !as_json) {
        print_for_people(file, sim, finished);
    }
    int status = pawl_issues_status(&issues);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    pawl_issues_free(&issues);
    return status;
}

int main(int argc, char **argv)
{
    int as_json = 0;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print one JSON object", NULL}, POPT_TABLEEND};
    const PawlUsage usage = {
        .program = "racing-check", .operands = "TRACK", .least = 1, .most = 1, .options = options};
    PawlArguments arguments;
    int status = pawl_arguments_parse(&arguments, &usage, argc, argv)
                     ? check(arguments.operands[0], as_json)
                     : arguments.status;
    pawl_arguments_free(&arguments);
    return status;
}
