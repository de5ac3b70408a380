#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEVEL_LAYER = 1, WALKER_LAYER = 2 };

typedef struct World {
    PawlStatics *statics;
    PawlPhysics *physics;
} World;

static void *must(void *made, const PawlError *error)
{
    if (!made) {
        bench_fail("%s", error ? error->message : "out of memory");
    }
    return made;
}

PawlStatics *statics_from(const BenchSolids *solids)
{
    PawlColliderDesc *descs = must(calloc(solids->count + 1, sizeof *descs), NULL);
    for (size_t i = 0; i < solids->count; i++) {
        descs[i] = pawl_collider_convex(&solids->items[i]);
    }
    descs[solids->count] = (PawlColliderDesc){.shape.kind = PAWL_SHAPE_HEIGHTFIELD,
                                              .heightfield = solids->heightfield};
    uint32_t count = (uint32_t)solids->count + (solids->heightfield != NULL);
    PawlError error;
    PawlStatics *statics = pawl_statics_create(descs, count, NULL, &error);
    free(descs);
    return must(statics, &error);
}

static World open_world(const BenchSolids *solids, size_t colliders)
{
    PawlError error;
    World world = {statics_from(solids)};
    const PawlPhysicsDesc desc = {world.statics, .max_colliders = (uint32_t)colliders};
    world.physics = must(pawl_physics_create(&desc, &error), &error);
    return world;
}

static BenchResult start_clock(void)
{
    return (BenchResult){-bench_seconds()};
}

static BenchResult close_world(World world, BenchResult result)
{
    pawl_physics_destroy(world.physics);
    pawl_statics_destroy(world.statics);
    return result;
}

static BenchResult run_rays(void *user)
{
    const Job *job = user;
    World world = open_world(job->solids, 0);
    BenchResult result = start_clock();
    for (size_t i = 0; i < job->input->rows; i++) {
        PawlVec3 translation = bench_vec3(job->input, i, 3);
        PawlHit hit;
        if (pawl_physics_ray(world.physics, bench_vec3(job->input, i, 0), translation, NULL,
                             &hit)) {
            count_hit(&result, hit.fraction, translation);
        }
    }
    result.seconds += bench_seconds();
    return close_world(world, result);
}

static BenchResult run_sweeps(void *user)
{
    const Job *job = user;
    World world = open_world(job->solids, 0);
    const PawlShape capsule = pawl_shape_capsule(CAPSULE_RADIUS, CAPSULE_HEIGHT);
    BenchResult result = start_clock();
    for (size_t i = 0; i < job->input->rows; i++) {
        PawlVec3 translation = bench_vec3(job->input, i, 3);
        PawlHit hit;
        if (pawl_physics_sweep(world.physics, capsule, bench_vec3(job->input, i, 0), translation,
                               NULL, &hit)) {
            count_hit(&result, hit.fraction, translation);
        }
    }
    result.seconds += bench_seconds();
    return close_world(world, result);
}

static BenchResult run_walkers(void *user)
{
    const Job *job = user;
    size_t count = job->input->rows;
    World world = open_world(job->solids, count);
    PawlPhysics *physics = world.physics;
    PawlCharacter *walkers = must(calloc(count, sizeof *walkers), NULL);
    for (size_t i = 0; i < count; i++) {
        const PawlCharacterDesc desc = {pawl_shape_capsule(CAPSULE_RADIUS, CAPSULE_HEIGHT),
                                        bench_vec3(job->input, i, 0), WALKER_LAYER, LEVEL_LAYER};
        walkers[i] = pawl_character_add(physics, &desc, NULL);
    }
    PawlCharacterTuning tuning = pawl_character_tuning();
    tuning.walk_speed = WALK_SPEED;
    tuning.gravity = GRAVITY;
    /* Pawl's step height is exact. Other engines lift the capsule by theirs, and then let it roll
     * over an edge that it meets at up to 45 degrees. */
    tuning.step_height = STEP_HEIGHT + CAPSULE_RADIUS * (1 - sqrtf(0.5f));
    BenchResult result = start_clock();
    for (int step = 0; step < WALK_STEPS; step++) {
        for (size_t i = 0; i < count; i++) {
            /* The workload sets the velocity outright, with no acceleration. */
            const PawlCharacterInput input = {walker_heading(job->input, i, step)};
            PawlCharacterState before = pawl_character_state(physics, walkers[i]);
            PawlVec3 velocity =
                pawl_vec3_along(pawl_vec3(0, before.velocity.y, 0), input.wish, WALK_SPEED);
            pawl_character_set_velocity(physics, walkers[i], velocity);
            pawl_character_step(physics, walkers[i], &input, &tuning, STEP_SECONDS);
            count_stride(&result, bench_row(job->input, i), before.feet,
                         pawl_character_state(physics, walkers[i]).feet, step);
        }
        pawl_physics_clear_displacements(physics);
    }
    result.seconds += bench_seconds();
    free(walkers);
    return close_world(world, result);
}

static World open_crates(const BenchSolids *solids, const BenchTable *crates)
{
    World world = open_world(solids, crates->rows);
    for (size_t i = 0; i < crates->rows; i++) {
        PawlBodyDesc desc =
            pawl_body_desc(pawl_shape_box(pawl_vec3(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE)),
                           bench_vec3(crates, i, 0));
        desc.friction = CRATE_FRICTION;
        desc.gravity = GRAVITY;
        desc.never_sleeps = true;
        pawl_body_add(world.physics, &desc, NULL);
    }
    return world;
}

/* Returns the seconds taken. */
static double step_crates(PawlPhysics *physics, int steps)
{
    double start = bench_seconds();
    for (int step = 0; step < steps; step++) {
        pawl_physics_step_bodies(physics, STEP_SECONDS);
        pawl_physics_clear_displacements(physics);
    }
    return bench_seconds() - start;
}

static BenchResult run_crates(void *user)
{
    Job *job = user;
    World world = open_crates(job->solids, job->input);
    BenchResult result = {step_crates(world.physics, CRATE_STEPS)};
    for (uint32_t i = 0; i < job->input->rows; i++) {
        count_crate(&result, job, i,
                    pawl_collider_centre(world.physics, pawl_collider_at(world.physics, i)).y);
    }
    return close_world(world, result);
}

static BenchResult run_movers(void *user)
{
    const Job *job = user;
    const BenchTable *movers = job->input;
    World world = open_world(job->solids, movers->rows);
    PawlPhysics *physics = world.physics;
    for (size_t i = 0; i < movers->rows; i++) {
        const PawlColliderDesc desc = {pawl_shape_box(pawl_vec3(1, 1, 1)),
                                       mover_place(movers, i, 0)};
        pawl_collider_add(physics, &desc, NULL);
    }
    BenchResult result = start_clock();
    for (int step = 1; step <= MOVER_STEPS; step++) {
        for (uint32_t i = 0; i < movers->rows; i++) {
            pawl_collider_move(physics, pawl_collider_at(physics, i), mover_place(movers, i, step));
        }
        for (size_t i = 0; i < movers->rows; i++) {
            PawlHit hit;
            if (pawl_physics_ray(physics, mover_eye(movers, i, step), mover_gaze(movers, i), NULL,
                                 &hit)) {
                count_hit(&result, hit.fraction, mover_gaze(movers, i));
            }
        }
        pawl_physics_clear_displacements(physics);
    }
    result.seconds += bench_seconds();
    return close_world(world, result);
}

Runner *const pawl_runners[TASKS] = {run_rays,    run_rays,   run_sweeps,
                                     run_walkers, run_crates, run_movers};

bool measure_snapshot(const BenchSolids *solids, const BenchTable *crates,
                      double bullet_step_seconds)
{
    enum { ROUNDS = 20, COPIES = 100, REPEATED_STEPS = 30 };
    World world = open_crates(solids, crates);
    step_crates(world.physics, CRATE_STEPS);
    PawlState *live = pawl_physics_state(world.physics);
    PawlState *snapshot = must(pawl_state_clone(live, NULL), NULL);
    double copying = INFINITY;
    double usual = INFINITY;
    double after_restore = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_seconds();
        for (int i = 0; i < COPIES; i++) {
            pawl_state_copy(snapshot, live);
            pawl_state_copy(live, snapshot);
        }
        copying = fmin(copying, (bench_seconds() - start) / COPIES);
        step_crates(world.physics, 7);
        usual = fmin(usual, step_crates(world.physics, 1));
        pawl_state_copy(live, snapshot);
        after_restore = fmin(after_restore, step_crates(world.physics, 1));
    }

    uint64_t hashes[REPEATED_STEPS];
    long repeated = 0;
    pawl_state_copy(snapshot, live);
    for (int step = 0; step < REPEATED_STEPS; step++) {
        step_crates(world.physics, 1);
        hashes[step] = pawl_state_hash(live);
    }
    pawl_state_copy(live, snapshot);
    for (int step = 0; step < REPEATED_STEPS; step++) {
        step_crates(world.physics, 1);
        repeated += hashes[step] == pawl_state_hash(live);
    }

    bench_print("snapshot", "pawl", 1e9 * copying, repeated, (double)pawl_state_size(live));
    if (bullet_step_seconds > 0) {
        printf("# snapshot: %.2f%% of one step of Bullet\n", 100 * copying / bullet_step_seconds);
    }
    printf("# snapshot: the step after a restore takes %.2f times a usual one\n",
           after_restore / usual);
    pawl_state_destroy(snapshot);
    close_world(world, (BenchResult){0});
    return repeated == REPEATED_STEPS;
}
