/* The workloads on rolling ground: a heightfield of 513 by 513 samples, 1 m apart. */
#include "workloads.h"

#include <pawl/core/random.h>

enum { SIDE = 513, CASTS = 50000, WALKER_COUNT = 256 };

static const float WALK_MARGIN = 56; /* further from the rim than a walker gets */

/* Waves from 200 m long to 7, in all directions. Few slopes are over 30 degrees. */
static void roll(uint16_t *samples, PawlRandom *random, float height)
{
    enum { WAVES = 16 };
    PawlVec3 waves[WAVES]; /* radians a metre along x and z, and the phase in y */
    float length = 200;
    for (int i = 0; i < WAVES; i++, length *= 0.8f) {
        float angle = pawl_random_between(random, 0, 2 * PAWL_PI);
        waves[i] = pawl_vec3(2 * PAWL_PI * pawl_cos(angle) / length,
                             pawl_random_between(random, 0, 2 * PAWL_PI),
                             2 * PAWL_PI * pawl_sin(angle) / length);
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        float y = 0;
        float amplitude = 3;
        for (int k = 0; k < WAVES; k++, amplitude *= 0.8f) {
            y += amplitude * pawl_sin(glms_vec3_dot(waves[k], pawl_vec3(i % SIDE, 1, row)));
        }
        samples[i] = (uint16_t)(UINT16_MAX * pawl_clamp(0.5f + y / height, 0, 1));
    }
}

static PawlVec3 random_place(PawlRandom *random, const PawlHeightfield *field, float above)
{
    float x = pawl_random_between(random, WALK_MARGIN - 256, 256 - WALK_MARGIN);
    float z = pawl_random_between(random, WALK_MARGIN - 256, 256 - WALK_MARGIN);
    return pawl_vec3(x, pawl_heightfield_spot(field, x, z).height + above, z);
}

static PawlVec3 random_way(PawlRandom *random, float least_y, float most_y)
{
    float angle = pawl_random_between(random, 0, 2 * PAWL_PI);
    return pawl_vec3_direction(
        pawl_vec3(pawl_cos(angle), pawl_random_between(random, least_y, most_y), pawl_sin(angle)));
}

static BenchTable make_input(PawlRandom *random, const PawlHeightfield *field, Task task)
{
    BenchTable table = task == WALKERS
                           ? new_table(WALKER_COUNT, 3 + 2 * WALK_STEPS / STEPS_PER_HEADING)
                           : new_table(CASTS, 6);
    for (size_t i = 0; i < table.rows; i++) {
        float *row = table.values + i * table.columns;
        float above = task == WALKERS ? 0.3f
                      : task == RAYS  ? 1.6f
                                     : CAPSULE_HEIGHT / 2 + pawl_random_between(random, 0.2f, 0.6f);
        float length = task == RAYS ? 50 : pawl_random_between(random, 0.1f, 2);
        PawlVec3 place = random_place(random, field, above);
        PawlVec3 way =
            task == RAYS ? random_way(random, -0.2f, 0.1f) : random_way(random, -1, 0.2f);
        set_row(&table, i, place, glms_vec3_scale(way, length));
        for (size_t column = 3; task == WALKERS && column < table.columns; column += 2) {
            way = random_way(random, 0, 0);
            row[column] = way.x;
            row[column + 1] = way.z;
        }
    }
    return table;
}

bool run_terrain(void)
{
    static const struct {
        const char *name;
        Task task;
    } rows[] = {{"terrain-rays", RAYS}, {"terrain-sweeps", SWEEPS}, {"terrain-walkers", WALKERS}};
    static uint16_t samples[SIDE * SIDE];
    const PawlHeightfield field = {samples, SIDE, SIDE, {{{-256, -16, -256}}, {{256, 16, 256}}}};
    PawlRandom random = pawl_random_seed(1, 0);
    roll(samples, &random, 32);
    bool fine = true;
    for (size_t i = 0; i < PAWL_COUNT(rows); i++) {
        BenchTable input = make_input(&random, &field, rows[i].task);
        if (bench_wanted(rows[i].name)) {
            fine &= compare(rows[i].name, rows[i].task, &(BenchSolids){.heightfield = &field},
                            &input, rows[i].task == RAYS ? BODIES | ACCELERATED : BODIES, NULL);
        }
        bench_table_free(&input);
    }
    return fine;
}
