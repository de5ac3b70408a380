#include "bench.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_ROUNDS = 5, MAX_CONTENDERS = 8, MAX_ROWS = 10000000 };

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

const char *bench_scene_path(const char *name)
{
    static char path[4096];
    PawlPath folder = pawl_environment("PAWL_BENCH_SCENE");
    if (!folder.text[0]) {
        bench_fail("PAWL_BENCH_SCENE names no folder; use ./run bench");
    }
    pawl_format(path, sizeof path, "%s/%s", folder.text, name);
    return path;
}

bool bench_scene_has(const char *name)
{
    return pawl_path_exists(bench_scene_path(name));
}

static bool read_number(FILE *file, double *number)
{
    char word[64];
    char *end = word;
    if (fscanf(file, "%63s", word) == 1) {
        *number = strtod(word, &end);
    }
    return end != word && *end == '\0' && isfinite((float)*number);
}

BenchTable bench_table_read(const char *name, size_t columns)
{
    char file_name[64];
    snprintf(file_name, sizeof file_name, "%s.txt", name);
    const char *path = bench_scene_path(file_name);
    FILE *file = fopen(path, "r");
    if (!file) {
        bench_fail("%s: %s", path, strerror(errno));
    }
    char mark[3];
    if (fread(mark, 1, sizeof mark, file) != sizeof mark || memcmp(mark, "\xEF\xBB\xBF", 3) != 0) {
        rewind(file);
    }
    double rows = 0;
    double given_columns = 0;
    if (!read_number(file, &rows) || !read_number(file, &given_columns) || rows < 1 ||
        rows > MAX_ROWS || rows != floor(rows) || given_columns != (double)columns) {
        bench_fail(
            "%s: line 1: expected, as plain text, a number of rows (1 to %d) and then %zu columns",
            path, MAX_ROWS, columns);
    }
    BenchTable table = {(size_t)rows, columns, calloc((size_t)rows * columns, sizeof(float))};
    if (!table.values) {
        bench_fail("%s: out of memory", path);
    }
    for (size_t i = 0; i < table.rows * columns; i++) {
        double value = 0;
        if (!read_number(file, &value)) {
            bench_fail("%s: row %zu, column %zu: expected a finite number", path, i / columns + 1,
                       i % columns + 1);
        }
        table.values[i] = (float)value;
    }
    double extra = 0;
    if (read_number(file, &extra)) {
        bench_fail("%s: there are more than the %zu rows that line 1 states", path, table.rows);
    }
    fclose(file);
    return table;
}

void bench_table_free(BenchTable *table)
{
    free(table->values);
    *table = (BenchTable){0};
}

bool bench_wanted(const char *workload)
{
    PawlPath only = pawl_environment("PAWL_BENCH_ONLY");
    const char *words = only.text;
    if (!words[0]) {
        return true;
    }
    for (; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        if (length > 0 && strncmp(words, workload, length) == 0) {
            return true;
        }
        words += length;
    }
    return false;
}

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* Node.js gives only the time of all its threads, the compiler's among them. */
EM_JS(double, node_cpu_seconds, (void), {
    const usage = process.cpuUsage();
    return (usage.user + usage.system) / 1e6;
})

static double seconds_on(clockid_t clock)
{
    (void)clock;
    return node_cpu_seconds();
}
#else
static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

double bench_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_process_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_seconds(void)
{
    return pawl_monotonic_time();
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_sort(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
}

void bench_print(const char *workload, const char *name, double ns_per_op, long count, double sum)
{
    printf("%s %s %.1f %ld:%.2f\n", workload, name, ns_per_op, count, sum);
    fflush(stdout);
}

static bool agrees(double value, double reference, double tolerance)
{
    return tolerance == 0 || fabs(value - reference) <= tolerance * fabs(reference);
}

static bool is_fastest_of_its_name(const BenchContender *contenders, const BenchResult *results,
                                   size_t count, size_t index)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(contenders[i].name, contenders[index].name) == 0 &&
            results[i].seconds < results[index].seconds) {
            return false;
        }
    }
    return true;
}

bool bench_compare(const BenchWorkload *workload, const BenchContender *contenders, size_t count,
                   BenchResult *best)
{
    BenchResult results[MAX_CONTENDERS] = {0};
    if (count > MAX_CONTENDERS) {
        bench_fail("%s has more than %d contenders", workload->name, MAX_CONTENDERS);
    }
    for (int round = 0; round < (workload->rounds ? workload->rounds : DEFAULT_ROUNDS); round++) {
        for (size_t i = 0; i < count; i++) {
            /* A layout that is well behind another of its name will not catch up. */
            BenchResult doubted = results[i];
            results[i].seconds /= 1.3;
            bool hopeless = round > 0 && !is_fastest_of_its_name(contenders, results, count, i);
            BenchResult result = hopeless ? doubted : contenders[i].run(contenders[i].user);
            results[i] = round == 0 || result.seconds < doubted.seconds ? result : doubted;
        }
    }
    bool agreed = true;
    for (size_t i = 0; i < count; i++) {
        BenchResult result = results[i];
        if (best) {
            best[i] = result;
        }
        if (!is_fastest_of_its_name(contenders, results, count, i)) {
            continue;
        }
        bench_print(workload->name, contenders[i].name, 1e9 * result.seconds / workload->operations,
                    result.count, result.sum);
        if (!agrees((double)result.count, (double)results[0].count, workload->count_tolerance) ||
            !agrees(result.sum, results[0].sum, workload->sum_tolerance)) {
            printf("# %s: the checksums of %s and %s disagree\n", workload->name,
                   contenders[0].name, contenders[i].name);
            agreed = false;
        }
    }
    return agreed;
}
