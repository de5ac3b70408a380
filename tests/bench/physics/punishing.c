/* Scenes that would defeat a structure tuned to the dungeon. */
#include "workloads.h"

#include <pawl/core/random.h>

#include <stdio.h>
#include <stdlib.h>

enum { BOXES = 10000, CASTS = 20000, MOVER_COUNT = 1000, COLUMNS = 6, HEAP_SIDE = 14 };

typedef struct Punishment {
    const char *name;
    PawlVec3 spread;  /* half extents of where the small boxes lie */
    float apart;      /* between the four clusters of them */
    float floor_size; /* 0: none */
    int boxes;
    float ray_length, ray_steepness;
} Punishment;

BenchTable new_table(size_t rows, size_t columns)
{
    BenchTable table = {rows, columns, calloc(rows * columns, sizeof(float))};
    if (!table.values) {
        bench_fail("out of memory");
    }
    return table;
}

void set_row(BenchTable *table, size_t row, PawlVec3 first, PawlVec3 second)
{
    for (size_t column = 0; column < table->columns && column < COLUMNS; column++) {
        table->values[row * table->columns + column] =
            column < 3 ? first.raw[column] : second.raw[column - 3];
    }
}

static PawlVec3 random_within(PawlRandom *random, PawlVec3 half)
{
    for (int axis = 0; axis < 3; axis++) {
        half.raw[axis] *= pawl_random_between(random, -1, 1);
    }
    return half;
}

static PawlVec3 random_place(PawlRandom *random, const Punishment *scene)
{
    PawlVec3 place = random_within(random, scene->spread);
    uint32_t cluster = pawl_random_below(random, 4);
    return glms_vec3_add(place,
                         pawl_vec3(scene->apart * ((float)(cluster & 1) - 0.5f), scene->spread.y,
                                   scene->apart * ((float)(cluster >> 1) - 0.5f)));
}

static BenchSolids make_boxes(PawlRandom *random, const Punishment *scene)
{
    BenchTable boxes = new_table((size_t)scene->boxes, COLUMNS);
    for (size_t i = 0; i < boxes.rows; i++) {
        PawlVec3 size =
            glms_vec3_adds(random_within(random, pawl_vec3(0.75f, 0.75f, 0.75f)), 1.25f);
        set_row(&boxes, i, random_place(random, scene), size);
    }
    if (scene->floor_size > 0) {
        set_row(&boxes, 0, pawl_vec3(0, -0.5f, 0),
                pawl_vec3(scene->floor_size, 1, scene->floor_size));
    }
    BenchSolids solids = bench_solids_of_boxes(&boxes);
    bench_table_free(&boxes);
    return solids;
}

/* From free space, where the engines agree on what a cast means. */
static BenchTable make_casts(PawlRandom *random, const Punishment *scene, const BenchSolids *boxes,
                             float length)
{
    PawlStatics *statics = statics_from(boxes);
    PawlPhysics *physics = pawl_physics_create(&(PawlPhysicsDesc){statics}, NULL);
    const PawlShape room = pawl_shape_capsule(CAPSULE_RADIUS + 0.05f, CAPSULE_HEIGHT + 0.1f);
    BenchTable casts = new_table(CASTS, COLUMNS);
    for (size_t i = 0; i < casts.rows;) {
        PawlVec3 origin = random_place(random, scene);
        PawlVec3 way =
            pawl_vec3_direction(random_within(random, pawl_vec3(1, scene->ray_steepness, 1)));
        set_row(&casts, i, origin, glms_vec3_scale(way, length));
        i += pawl_physics_overlap(physics, room, origin, NULL, NULL, 0) == 0;
    }
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
    return casts;
}

static bool run_casts(const Punishment *scene)
{
    PawlRandom random = pawl_random_seed(1, 0);
    BenchSolids boxes = make_boxes(&random, scene);
    bool fine = true;
    for (Task task = FAR_RAYS; task <= SWEEPS; task++) {
        char name[32];
        snprintf(name, sizeof name, "%s-%s", scene->name, task == FAR_RAYS ? "rays" : "sweeps");
        BenchTable casts =
            make_casts(&random, scene, &boxes, task == FAR_RAYS ? scene->ray_length : 2);
        if (bench_wanted(name)) {
            fine &= compare(name, task, &boxes, &casts, BODIES | COMPOUND | MESH, NULL);
        }
        bench_table_free(&casts);
    }
    bench_solids_free(&boxes);
    return fine;
}

static bool run_moving(void)
{
    const Punishment scene = {"", {{50, 3, 50}}, 0, 400, 1};
    PawlRandom random = pawl_random_seed(1, 0);
    BenchSolids floor = make_boxes(&random, &scene);
    BenchTable movers = new_table(MOVER_COUNT, COLUMNS);
    for (size_t i = 0; i < movers.rows; i++) {
        PawlVec3 velocity = pawl_vec3_direction(random_within(&random, pawl_vec3(1, 0, 1)));
        set_row(&movers, i, random_place(&random, &scene), glms_vec3_scale(velocity, 8));
    }
    /* Stacks so close and so ragged that they rest on each other, as one island. */
    BenchTable heap = new_table(HEAP_SIDE * HEAP_SIDE * STACK_HEIGHT, 4);
    for (size_t i = 0; i < heap.rows; i++) {
        div_t stack = div((int)i / STACK_HEIGHT, HEAP_SIDE);
        float level = (float)(i % STACK_HEIGHT);
        PawlVec3 centre = pawl_vec3(0.9f * (float)stack.rem + 0.2f * level, 0.5f + 0.9f * level,
                                    0.9f * (float)stack.quot + 0.2f * level);
        set_row(&heap, i, centre, pawl_vec3(0, 0, 0));
    }
    bool fine = !bench_wanted("movers") || compare("movers", MOVERS, &floor, &movers, BODIES, NULL);
    fine &= !bench_wanted("heap") || compare("heap", CRATES, &floor, &heap, BODIES, NULL);
    bench_solids_free(&floor);
    bench_table_free(&movers);
    bench_table_free(&heap);
    return fine;
}

bool run_punishing_scenes(void)
{
    static const Punishment scenes[] = {
        {"floor", {{150, 1.5f, 150}}, 0, 4000, BOXES, 50, 0.3f},
        {"tower", {{8, 400, 8}}, 0, 0, BOXES, 50, 3},
        {"clusters", {{40, 5, 40}}, 5000, 0, BOXES, 50, 0.3f},
        {"open", {{1000, 5, 1000}}, 0, 2000, BOXES, 2000, 0.002f},
    };
    bool fine = true;
    for (size_t i = 0; i < PAWL_COUNT(scenes); i++) {
        fine &= run_casts(&scenes[i]);
    }
    return run_moving() && fine;
}
