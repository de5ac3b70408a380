#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool compare(const char *name, Task task, const BenchSolids *solids, const BenchTable *input,
             unsigned layouts, double *bullet_seconds)
{
    /* Bullet slides in its own way, and counts a ray that passes within 1 cm of a box as a hit. */
    static const BenchWorkload workloads[TASKS] = {
        [RAYS] = {NULL, 1, 7, 0.00003, 0.0002},
        [FAR_RAYS] = {NULL, 1, 7, 0.001, 0.005},
        [SWEEPS] = {NULL, 1, 7, 0.002, 0.002},
        [WALKERS] = {NULL, WALK_STEPS, 3, 0.02, 0.04},
        [CRATES] = {NULL, CRATE_STEPS, 3, 0.01, 0.01},
        [MOVERS] = {NULL, MOVER_STEPS, 3, 0.03, 0.03},
    };
    BenchWorkload workload = workloads[task];
    workload.name = name;
    workload.operations *= (double)input->rows;
    Job jobs[4] = {{solids, input}};
    BenchContender contenders[4] = {{"pawl", pawl_runners[task], &jobs[0]}};
    size_t count = 1;
    for (unsigned layout = BODIES; layout <= ACCELERATED && bullet_runners[task]; layout *= 2) {
        if (layouts & layout) {
            jobs[count] = (Job){solids, input, layout};
            contenders[count] = (BenchContender){"bullet", bullet_runners[task], &jobs[count]};
            count++;
        }
    }
    BenchResult best[4];
    bool agreed = bench_compare(&workload, contenders, count, best);
    size_t fastest = count - 1;
    for (size_t i = 1; i < count; i++) {
        fastest = best[i].seconds < best[fastest].seconds ? i : fastest;
    }
    for (size_t i = 0; task == CRATES && i < count; i++) {
        if (i == 0 || i == fastest) {
            printf("# %s: %s sags %.2f mm\n", name, contenders[i].name, 1000 * jobs[i].sag);
        }
    }
    if (bullet_seconds) {
        *bullet_seconds = fastest > 0 ? best[fastest].seconds : 0;
    }
    return agreed;
}

static bool run_scene(void)
{
    static const struct {
        const char *name;
        Task task;
        size_t columns;
        unsigned layouts; /* those that are Bullet's fastest at some scale */
    } rows[] = {
        {"rays", RAYS, 6, MESH},
        {"sweeps", SWEEPS, 6, BODIES | COMPOUND},
        {"walkers", WALKERS, 3 + 2 * WALK_STEPS / STEPS_PER_HEADING, BODIES},
        {"crates", CRATES, 4, BODIES | MESH},
    };
    BenchSolids solids = bench_solids_read();
    bool fine = true;
    for (size_t i = 0; i < PAWL_COUNT(rows); i++) {
        bool snapshot = rows[i].task == CRATES && bench_wanted("snapshot");
        if ((!bench_wanted(rows[i].name) && !snapshot) ||
            (rows[i].task == CRATES && !bench_scene_has("crates.txt"))) {
            continue;
        }
        BenchTable input = bench_table_read(rows[i].name, rows[i].columns);
        double bullet_seconds = 0;
        fine &=
            compare(rows[i].name, rows[i].task, &solids, &input, rows[i].layouts, &bullet_seconds);
        if (snapshot) {
            fine &= measure_snapshot(&solids, &input, bullet_seconds / CRATE_STEPS);
        }
        bench_table_free(&input);
    }
    bench_solids_free(&solids);
    return fine;
}

/* An argument selects the "terrain" or the "punishing" scenes. */
int main(int argc, char **argv)
{
    if (!bullet_runners[RAYS]) {
        puts("# Bullet is not installed, so Pawl runs alone");
    }
    bool fine = argc < 2                          ? run_scene()
                : strcmp(argv[1], "terrain") == 0 ? run_terrain()
                                                  : run_punishing_scenes();
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
