/* Times the random bot's turns: listing the moves, choosing one, and every pass, with each game's
 * opening shared among them. Usage: match3_bench STAGE GAMES THREADS... */
#include <pawl/match3.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static bool time_turns(const PawlRatingDesc *desc, PawlError *error)
{
    PawlRating rating;
    double start = nanoseconds();
    if (!pawl_stage_rate(desc, &rating, error)) {
        return false;
    }
    printf("match3_x%u pawl %.1f %" PRIu64 ":%" PRIu64 "\n", desc->threads,
           (nanoseconds() - start) / (double)rating.turns, rating.turns, rating.collected);
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fprintf(stderr, "Usage: %s STAGE GAMES THREADS...\n", argv[0]);
        return EXIT_FAILURE;
    }
    PawlIssues issues = {0};
    PawlStage *stage = pawl_stage_load(argv[1], NULL, &issues);
    PawlError error = issues.first_error;
    PawlRatingDesc desc = {stage, PAWL_STAGE_BOT_RANDOM, strtoul(argv[2], NULL, 10)};
    bool fine = stage != NULL;
    for (int i = 3; fine && i < argc; i++) {
        desc.threads = strtoul(argv[i], NULL, 10);
        fine = time_turns(&desc, &error);
    }
    if (!fine) {
        fprintf(stderr, "%s: %s: %s\n", argv[1], error.path, error.message);
    }
    pawl_stage_destroy(stage);
    pawl_issues_free(&issues);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
