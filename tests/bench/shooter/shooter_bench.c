/* The whole shooter on the scene's level: 500 awake monsters and 1,000 crates. */
#include "bench.h"

#include <shooter/rules.h>

#include <pawl/core.h>

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 600, ROLLBACK_STEPS = 8, ROLLBACK_INTERVAL = 20, ROUNDS = 3 };

static void *counted_allocate(void *bytes, size_t size)
{
    *(size_t *)bytes += size;
    return malloc(size);
}

static void counted_release(void *bytes, void *memory)
{
    (void)bytes;
    free(memory);
}

static void report(const char *workload, double seconds, long count, double sum)
{
    bench_print(workload, "pawl", seconds * 1e9, count, sum);
}

static void populate(PawlLevel *level)
{
    static const char *const walkers[] = {"runner", "shooter", "tank"};
    BenchTable chasers = bench_table_read("chasers", 3);
    BenchTable crates = bench_table_read("crates", 4);
    bool ok = true;
    for (size_t i = 0; i < chasers.rows && ok; i++) {
        char kind[32];
        pawl_format(kind, sizeof kind, "\"%s\"", walkers[i % PAWL_COUNT(walkers)]);
        PawlEntityDef *def = pawl_level_add_entity(level, "monster", bench_vec3(&chasers, i, 0));
        ok = def && pawl_level_set_property(level, def, "kind", kind, NULL);
    }
    for (size_t i = 0; i < crates.rows && ok; i++) {
        PawlEntityDef *def = pawl_level_add_entity(
            level, "crate", glms_vec3_sub(bench_vec3(&crates, i, 0), pawl_vec3(0, 0.4f, 0)));
        ok = def && pawl_level_set_property(level, def, "size", "[0.8, 0.8, 0.8]", NULL);
    }
    if (!ok) {
        bench_fail("out of memory");
    }
    bench_table_free(&chasers);
    bench_table_free(&crates);
}

/* From the middle of the level, with everything after a player who cannot die. */
static void start_fight(PawlSim *sim)
{
    BenchTable goals = bench_table_read("goals", 3);
    pawl_sim_restart(sim);
    PawlEntity player = pawl_player(sim, 0);
    pawl_entity_teleport(sim, player, bench_vec3(&goals, 0, 0));
    ((ShooterInventory *)pawl_get(sim, player, &shooter_inventory_component))->invulnerability =
        2 * STEPS;
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        shooter_monster_wake(sim, pawl_entity_at(sim, slot));
    }
    bench_table_free(&goals);
}

/* Runs in a wide circle, firing each weapon in turn. */
static PawlInput input_at(uint32_t step)
{
    return (PawlInput){.move.y = 1,
                       .look.x = 0.02f,
                       .pressed = step % 15 ? 0 : PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE),
                       .slot = 2 + step / 200 % 3};
}

/* Rounds repeat the same steps, so the least time of each is its cost without the machine's
 * noise. */
static void keep_least(double *least, double since)
{
    double seconds = bench_seconds() - since;
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

static void report_mean_and_worst(const char *name, const double *seconds, size_t count,
                                  const PawlSim *sim)
{
    double total = 0;
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        total += seconds[i];
        worst = seconds[i] > worst ? seconds[i] : worst;
    }
    char workload[64];
    pawl_format(workload, sizeof workload, "%s-worst", name);
    report(name, total / (double)count, (long)count, shooter_tally(sim).kills);
    report(workload, worst, (long)count, shooter_tally(sim).kills);
}

static void measure_steps(PawlSim *sim)
{
    static double seconds[STEPS];
    PawlState *before = pawl_state_clone(pawl_sim_state(sim), NULL);
    PawlBuffer delta = {0};
    size_t delta_bytes = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        start_fight(sim);
        for (uint32_t step = 0; step < STEPS; step++) {
            PawlInput input = input_at(step);
            if (round == 0) {
                pawl_state_copy(before, pawl_sim_state(sim));
            }
            double start = bench_seconds();
            pawl_sim_step(sim, &input);
            keep_least(&seconds[step], start);
            if (round == 0 && pawl_delta_encode(before, pawl_sim_state(sim), &delta, NULL)) {
                delta_bytes += delta.size;
                delta.size = 0;
            }
        }
    }
    report_mean_and_worst("shooter-step", seconds, STEPS, sim);
    /* The first step also takes navigation back from the end of the round before. */
    report_mean_and_worst("shooter-later-step", seconds + 1, STEPS - 1, sim);
    printf("# shooter: a snapshot has %zu bytes, and a delta of one step %zu on average\n",
           pawl_state_size(before), delta_bytes / STEPS);
    pawl_buffer_free(&delta);
    pawl_state_destroy(before);
}

static void measure_rollbacks(PawlSim *sim)
{
    static double seconds[STEPS / ROLLBACK_INTERVAL];
    PawlStepper stepper = pawl_sim_stepper(sim);
    for (int round = 0; round < ROUNDS; round++) {
        start_fight(sim);
        PawlRollback *rollback = pawl_rollback_create(&stepper, ROLLBACK_STEPS, NULL);
        for (uint32_t step = 1; rollback && step <= STEPS; step++) {
            PawlInput input = input_at(step);
            pawl_rollback_step(rollback, &input);
            if (step % ROLLBACK_INTERVAL == 0) {
                input.move.x = 1;
                double start = bench_seconds();
                if (!pawl_rollback_correct(rollback, step - ROLLBACK_STEPS, 0, &input, NULL)) {
                    bench_fail("the rollback was refused");
                }
                keep_least(&seconds[step / ROLLBACK_INTERVAL - 1], start);
            }
        }
        pawl_rollback_destroy(rollback);
    }
    report_mean_and_worst("shooter-rollback", seconds, PAWL_COUNT(seconds), sim);
}

int main(void)
{
    if (!bench_wanted("shooter") || !bench_scene_has("keep.json")) {
        return 0;
    }
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = NULL;
    PawlSim *sim = NULL;
    size_t bytes = 0;
    const PawlAllocator allocator = {counted_allocate, counted_release, &bytes};
    double load = 0;
    double validate = 0;
    double create = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        pawl_sim_destroy(sim);
        pawl_level_destroy(level);
        PawlIssues issues = {0};
        double start = bench_seconds();
        level = pawl_level_load(bench_scene_path("keep.json"), NULL, &issues);
        keep_least(&load, start);
        start = bench_seconds();
        if (!level || !pawl_level_validate(level, kinds, &issues)) {
            bench_fail("keep.json: %s: %s", issues.first_error.path, issues.first_error.message);
        }
        keep_least(&validate, start);
        pawl_issues_free(&issues);
        populate(level);
        PawlError error;
        start = bench_seconds();
        sim = pawl_sim_create(
            &(PawlSimDesc){level, kinds, .allocator = round == ROUNDS ? &allocator : NULL}, &error);
        keep_least(&create, start);
        if (!sim) {
            bench_fail("keep.json: %s: %s", error.path, error.message);
        }
    }
    report("shooter-load", load, (long)level->brush_count, 0);
    report("shooter-validate", validate, (long)level->brush_count, 0);
    report("shooter-create", create, (long)level->brush_count, 0);
    printf("# shooter: creating the simulation asks for %.1f MB in all; navigation keeps %.1f MB\n",
           (double)bytes / 1e6, (double)pawl_nav_size(pawl_sim_nav(sim)) / 1e6);
    measure_steps(sim);
    measure_rollbacks(sim);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return 0;
}
