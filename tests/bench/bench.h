/* What benchmark programs share. The scene is the folder named by PAWL_BENCH_SCENE; whatever goes
 * wrong ends the program with a message. */
#ifndef BENCH_H
#define BENCH_H

#include <pawl/core/convex.h>
#include <pawl/core/heightfield.h>

PAWL_BEGIN_DECLS

typedef struct BenchTable {
    size_t rows, columns;
    float *values;
} BenchTable;

/* What one run of a workload did, and the time that it measured for itself. */
typedef struct BenchResult {
    double seconds;
    long count;
    double sum;
} BenchResult;

typedef struct BenchContender {
    const char
        *name; /* "pawl", "bullet" or "detour"; of several with one name the fastest counts */
    BenchResult (*run)(void *user);
    void *user;
} BenchContender;

typedef struct BenchWorkload {
    const char *name;
    double operations; /* in one run */
    int rounds;        /* the best counts; 0: 5 */
    /* How far a peer's checksum may be from the first contender's, as a share; 0: not compared. */
    double count_tolerance, sum_tolerance;
} BenchWorkload;

/* A file of the scene, such as "keep.json". Valid until the next call. */
const char *bench_scene_path(const char *name);
bool bench_scene_has(const char *name);
/* Reads NAME.txt, which must have `columns` columns. */
BenchTable bench_table_read(const char *name, size_t columns);
void bench_table_free(BenchTable *table);

/* What a level is made of. */
typedef struct BenchSolids {
    size_t count;
    PawlConvex *items;
    const PawlHeightfield *heightfield; /* or NULL */
} BenchSolids;

/* From boxes.txt or, in a scene of convex brushes, corners.txt. */
BenchSolids bench_solids_read(void);
/* From rows of a centre and a full size. */
BenchSolids bench_solids_of_boxes(const BenchTable *boxes);
void bench_solids_free(BenchSolids *solids);

static inline const float *bench_row(const BenchTable *table, size_t row)
{
    return table->values + row * table->columns;
}

static inline PawlVec3 bench_vec3(const BenchTable *table, size_t row, size_t column)
{
    const float *values = bench_row(table, row) + column;
    return pawl_vec3(values[0], values[1], values[2]);
}

/* False if the command line named workloads, and this does not start with any of them. */
bool bench_wanted(const char *workload);
/* This thread's CPU time. */
double bench_seconds(void);
/* That of all threads. */
double bench_process_seconds(void);
double bench_wall_seconds(void);
void bench_sort(double *values, size_t count);
void bench_print(const char *workload, const char *name, double ns_per_op, long count, double sum);
/* Runs the contenders in turn, round after round, and prints a line for each name. Writes their
 * best results to `best`, unless it is NULL. Returns false, saying so, if the checksums
 * disagree. */
bool bench_compare(const BenchWorkload *workload, const BenchContender *contenders, size_t count,
                   BenchResult *best);
void bench_fail(const char *format, ...) PAWL_PRINTF(1, 2) __attribute__((noreturn));

PAWL_END_DECLS

#endif
