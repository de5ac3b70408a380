/* Reading a level and validating it, in one call. */
#include "level/format.h"

#include <pawl/core/file.h>

PawlLevel *pawl_level_parse(const char *json, size_t size, const PawlKinds *kinds,
                            PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlIssues unwanted = {0};
    issues = issues ? issues : &unwanted;
    PawlLevel *level = pawl_level_read(json, size, issues);
    if (level && kinds && !pawl_level_validate(level, kinds, issues)) {
        pawl_level_destroy(level);
        level = NULL;
    }
    pawl_issues_free(&unwanted);
    return level;
}

PawlLevel *pawl_level_load(const char *path, const PawlKinds *kinds, PawlIssues *issues)
{
    PawlBuffer text = {.allocator = issues ? issues->allocator : NULL};
    PawlError error;
    PawlLevel *level = NULL;
    if (pawl_file_read(path, &text, &error)) {
        level = pawl_level_parse(text.data, text.size, kinds, issues);
    } else if (issues) {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return level;
}
