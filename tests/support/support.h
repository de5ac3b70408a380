/* What every test program shares. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <pawl/core.h>

/* cmocka needs these first. */
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(claim) static void claim(void **cmocka_state __attribute__((unused)))

/* cmocka's failures do not return, but do not say so to the analyser. */
#ifdef __clang_analyzer__
#undef assert_non_null
#undef assert_true
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

/* Unlike cmocka's assert_float_equal, these fail on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                              \
    check_vec3_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
/* Some issue has this severity and path, and `part` in its message. */
#define assert_issue(issues, severity, path, part)                                                 \
    check_issue(issues, severity, path, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_vec3_near(PawlVec3 actual, PawlVec3 expected, double tolerance, const char *what,
                     const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_issue(const PawlIssues *issues, PawlSeverity severity, const char *path,
                 const char *part, const char *file, int line);

/* Counts what passes through `allocator`, and can refuse one request. */
typedef struct CountingAllocator {
    PawlAllocator allocator;
    size_t requests, live, bytes;
    size_t fail_at; /* the request to refuse, from 1; 0: none */
} CountingAllocator;

void counting_allocator_init(CountingAllocator *counter);

/* Calls `attempt` with jansson out of memory from its first request on, then from its second, and
 * so on until it gets all it asks for. Each failure must name memory as its cause. */
void fail_each_json_allocation(bool (*attempt)(const PawlAllocator *allocator, PawlError *error));

typedef struct TestPath {
    char text[1024];
} TestPath;

TestPath source_path(const char *relative);
/* A file under the reference_dir option. Skips the test if that option is not set. */
TestPath reference_path(const char *relative);
/* A file in a folder that is removed when the program ends. */
TestPath scratch_path(const char *name);

/* A copy of `text` with ' turned into ", so that tests can write JSON legibly. Valid until the
 * next call. */
const char *quoted(const char *text);

/* Writes scratch_path(name), with the folders that lead to it. */
TestPath scratch_file(const char *name, const char *text);
/* The same, with quoted(json). */
TestPath scratch_json(const char *name, const char *json);

#endif
