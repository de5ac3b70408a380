/* The physics workloads, as each engine runs them. docs/performance.md defines them. */
#ifndef BENCH_PHYSICS_WORKLOADS_H
#define BENCH_PHYSICS_WORKLOADS_H

#include "bench.h"

#include <pawl/physics.h>

#include <math.h>

PAWL_BEGIN_DECLS

#define STEP_SECONDS (1.0f / 60)
#define GRAVITY 9.81f
#define CAPSULE_RADIUS 0.35f
#define CAPSULE_HEIGHT 1.8f
#define WALK_SPEED 5.0f
#define STEP_HEIGHT 0.4f
#define CRATE_SIZE 0.8f
#define CRATE_FRICTION 0.5f

enum {
    WALK_STEPS = 600,
    STEPS_PER_HEADING = 60,
    CRATE_STEPS = 300,
    STACK_HEIGHT = 5,
    MOVER_STEPS = 120
};

typedef enum Task { RAYS, FAR_RAYS, SWEEPS, WALKERS, CRATES, MOVERS, TASKS } Task;
/* How a peer holds the level. The last is for a heightfield, with its grid of bounds for rays. */
typedef enum Layout { BODIES = 1, COMPOUND = 2, MESH = 4, ACCELERATED = 8 } Layout;

typedef struct Job {
    const BenchSolids *solids;
    const BenchTable *input;
    Layout layout;
    double sag; /* out, for crates: the mean shortfall of the top ones */
} Job;

/* Each takes a Job, and times only the workload itself. Bullet's are NULL if it is not
 * installed. */
typedef BenchResult Runner(void *job);
extern Runner *const pawl_runners[TASKS];
extern Runner *const bullet_runners[TASKS];

/* Runs Pawl and each of Bullet's `layouts`. Returns false if the checksums disagree. The seconds of
 * Bullet's best run, or 0, go to `bullet_seconds` unless it is NULL. */
bool compare(const char *name, Task task, const BenchSolids *solids, const BenchTable *input,
             unsigned layouts, double *bullet_seconds);
/* Returns false if steps from a restore do not repeat. */
bool measure_snapshot(const BenchSolids *solids, const BenchTable *crates,
                      double bullet_step_seconds);
bool run_punishing_scenes(void);
bool run_terrain(void);
PawlStatics *statics_from(const BenchSolids *solids);
BenchTable new_table(size_t rows, size_t columns);
/* Sets the first six numbers of a row, or as many as it has. */
void set_row(BenchTable *table, size_t row, PawlVec3 first, PawlVec3 second);

static inline void count_hit(BenchResult *result, float fraction, PawlVec3 translation)
{
    result->count++;
    result->sum += fraction * glms_vec3_norm(translation);
}

static inline PawlVec3 walker_heading(const BenchTable *walkers, size_t index, int step)
{
    const float *heading = bench_row(walkers, index) + 3 + 2 * (step / STEPS_PER_HEADING);
    return pawl_vec3(heading[0], 0, heading[1]);
}

/* A walker counts unless it has fallen out of the level. */
static inline void count_stride(BenchResult *result, const float *start, PawlVec3 from, PawlVec3 to,
                                int step)
{
    float x = to.raw[0] - from.raw[0];
    float z = to.raw[2] - from.raw[2];
    result->sum += sqrtf(x * x + z * z);
    result->count += step == WALK_STEPS - 1 && to.raw[1] > start[1] - 60;
}

static inline void count_crate(BenchResult *result, Job *job, size_t index, float centre_y)
{
    float height = centre_y - bench_row(job->input, index)[3];
    float shortfall = CRATE_SIZE * (0.5f + (float)(index % STACK_HEIGHT)) - height;
    result->count += fabsf(shortfall) <= 0.15f;
    result->sum += height;
    job->sag = index == 0 ? 0 : job->sag;
    if (index % STACK_HEIGHT == STACK_HEIGHT - 1) {
        job->sag += shortfall * (double)STACK_HEIGHT / (double)job->input->rows;
    }
}

/* A mover is a 1 m cube with a start and a velocity. In each step all move, and then each looks
 * along this ray, from above them all. */
static inline PawlVec3 mover_place(const BenchTable *movers, size_t index, int step)
{
    return pawl_vec3_along(bench_vec3(movers, index, 0), bench_vec3(movers, index, 3),
                           (float)step * STEP_SECONDS);
}

static inline PawlVec3 mover_eye(const BenchTable *movers, size_t index, int step)
{
    PawlVec3 place = mover_place(movers, index, step);
    return pawl_vec3(place.raw[0], 7, place.raw[2]);
}

static inline PawlVec3 mover_gaze(const BenchTable *movers, size_t index)
{
    return pawl_vec3_along(pawl_vec3(0, -6, 0), bench_vec3(movers, index, 3), 4);
}

PAWL_END_DECLS

#endif
