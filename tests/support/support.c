#include "support.h"

#include <pawl/core/platform.h>

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_vec3_near(PawlVec3 actual, PawlVec3 expected, double tolerance, const char *what,
                     const char *file, int line)
{
    for (int axis = 0; axis < 3; axis++) {
        char name[128];
        pawl_format(name, sizeof name, "%s.%c", what, 'x' + axis);
        check_near(actual.raw[axis], expected.raw[axis], tolerance, name, file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

void check_issue(const PawlIssues *issues, PawlSeverity severity, const char *path,
                 const char *part, const char *file, int line)
{
    for (size_t i = 0; i < issues->count; i++) {
        const PawlIssue *issue = &issues->items[i];
        if (issue->severity == severity && strcmp(issue->detail.path, path) == 0 &&
            strstr(issue->detail.message, part)) {
            return;
        }
    }
    print_error("no %s at %s says \"%s\"; there are:\n", pawl_severity_name(severity), path, part);
    for (size_t i = 0; i < issues->count; i++) {
        const PawlIssue *issue = &issues->items[i];
        print_error("  %s: %s: %s\n", issue->detail.path, pawl_severity_name(issue->severity),
                    issue->detail.message);
    }
    _fail(file, line);
}

static void *counted_allocate(void *user, size_t size)
{
    CountingAllocator *counter = user;
    if (++counter->requests == counter->fail_at) {
        return NULL;
    }
    counter->live++;
    counter->bytes += size;
    return malloc(size);
}

static void counted_release(void *user, void *memory)
{
    CountingAllocator *counter = user;
    counter->live--;
    free(memory);
}

void counting_allocator_init(CountingAllocator *counter)
{
    *counter = (CountingAllocator){.allocator = {counted_allocate, counted_release, counter}};
}

static TestPath join(const char *folder, const char *relative)
{
    TestPath path;
    pawl_format(path.text, sizeof path.text, "%s/%s", folder, relative);
    return path;
}

TestPath source_path(const char *relative)
{
    PawlPath root = pawl_environment("PAWL_SOURCE_DIR");
    return join(root.text[0] ? root.text : ".", relative);
}

TestPath reference_path(const char *relative)
{
    PawlPath root = pawl_environment("PAWL_REFERENCE_DIR");
    if (!root.text[0]) {
        skip();
    }
    return join(root.text, relative);
}

static TestPath scratch_folder;

static void remove_tree(const char *path)
{
    /* What is left after the first try is a folder, and not a link to one. */
    PawlFolderList list = {0};
    if (!pawl_file_remove(path, NULL) && pawl_folder_list(&list, path, NULL)) {
        for (size_t i = 0; i < list.count; i++) {
            remove_tree(pawl_path_join(path, list.items[i]).text);
        }
        pawl_file_remove(path, NULL);
    }
    pawl_folder_list_free(&list);
}

static void remove_scratch_folder(void)
{
    remove_tree(scratch_folder.text);
}

static PawlPath temporary_folder(void)
{
    static const char *const variables[] = {"TMPDIR", "TEMP"};
    for (size_t i = 0; i < PAWL_COUNT(variables); i++) {
        PawlPath folder = pawl_environment(variables[i]);
        if (folder.text[0]) {
            return folder;
        }
    }
    return pawl_path("/tmp");
}

TestPath scratch_path(const char *name)
{
    if (!scratch_folder.text[0]) {
        uint64_t unique = 0;
        assert_true(pawl_entropy(&unique, sizeof unique, NULL));
        scratch_folder =
            join(temporary_folder().text, pawl_path("pawl-test-%012" PRIx64, unique >> 16).text);
        assert_true(pawl_path_create_folder(scratch_folder.text, NULL));
        atexit(remove_scratch_folder);
    }
    return join(scratch_folder.text, name);
}

const char *quoted(const char *text)
{
    static PawlBuffer copy;
    copy.size = 0;
    pawl_buffer_append(&copy, text, strlen(text));
    for (char *at = copy.data; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return copy.data;
}

static long json_requests_left;

static void *allocate_for_jansson(size_t size)
{
    return json_requests_left-- > 0 ? malloc(size) : NULL;
}

void fail_each_json_allocation(bool (*attempt)(const PawlAllocator *allocator, PawlError *error))
{
    for (long granted = 0;; granted++) {
        PawlError error = {0};
        json_requests_left = granted;
        json_set_alloc_funcs(allocate_for_jansson, free);
        bool done = attempt(NULL, &error);
        json_set_alloc_funcs(malloc, free);
        if (!done && error.cause != PAWL_CAUSE_MEMORY) {
            fail_msg("after %ld allocations: %s", granted, pawl_error_text(&error).text);
        }
        if (json_requests_left >= 0) {
            assert_true(done);
            assert_int_not_equal(granted, 0);
            return;
        }
    }
}

TestPath scratch_file(const char *name, const char *text)
{
    TestPath path = scratch_path(name);
    assert_true(pawl_path_create_folder(pawl_path_folder(path.text).text, NULL));
    assert_true(pawl_file_write(path.text, text, strlen(text), NULL));
    return path;
}

TestPath scratch_json(const char *name, const char *json)
{
    return scratch_file(name, quoted(json));
}
