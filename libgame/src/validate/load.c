/* Reading a level in either spelling, and validating it, in one call. */
#include "level/ground.h"
#include "level/wrapper.h"
#include "map/map.h"
#include "registry/registry.h"
#include "validator.h"

#include <pawl/core/file.h>

static PawlLevel *read_json(const char *text, size_t size, size_t limit, const char *path,
                            const PawlKinds *kinds, PawlIssues *issues)
{
    PawlLevel *level = pawl_level_read_for(kinds ? &kinds->desc : NULL, text, size, limit, issues);
    if (!level || !has_ground(level)) {
        return level;
    }
    size_t errors = issues->errors;
    pawl_level_read_ground_files(level, path, issues);
    if (issues->errors != errors) {
        pawl_level_destroy(level);
        return NULL;
    }
    level->storage->parsed_hash = pawl_level_whole_hash(level);
    return level;
}

static PawlLevel *read_text(const char *text, size_t size, const char *path, const PawlKinds *kinds,
                            PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlIssues unwanted = {0};
    issues = issues ? issues : &unwanted;
    PawlLevel *level =
        pawl_path_is_map(path) || pawl_text_is_map(text, size)
            ? pawl_map_read(text, size, path, kinds, pawl_level_read_ground_files, issues)
            : read_json(text, size, PAWL_MAX_FILE_SIZE, path, kinds, issues);
    if (level && kinds && !pawl_level_load_documents(level, path, kinds, issues)) {
        pawl_level_destroy(level);
        level = NULL;
    }
    pawl_issues_free(&unwanted);
    return level;
}

static PawlLevel *validated(PawlLevel *level, const PawlKinds *kinds, PawlIssues *issues)
{
    PawlIssues unwanted = {0};
    if (level && kinds && !pawl_level_validate(level, kinds, issues ? issues : &unwanted)) {
        pawl_level_destroy(level);
        level = NULL;
    }
    pawl_issues_free(&unwanted);
    return level;
}

PawlLevel *pawl_level_parse(const char *text, size_t size, const PawlKinds *kinds,
                            PawlIssues *issues)
{
    return validated(read_text(text, size, NULL, kinds, issues), kinds, issues);
}

PawlLevel *pawl_level_parse_embedded(const char *json, size_t size, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    PawlIssues unwanted = {0};
    PawlLevel *level =
        read_json(json, size, MAX_EMBEDDED_SIZE, NULL, NULL, issues ? issues : &unwanted);
    pawl_issues_free(&unwanted);
    return level;
}

PawlLevel *pawl_level_load_unvalidated(const char *path, const PawlKinds *kinds, PawlIssues *issues)
{
    PawlBuffer text = {.allocator = issues ? issues->allocator : NULL};
    PawlError error;
    PawlLevel *level = NULL;
    if (pawl_file_read(path, &text, &error)) {
        level = read_text(text.data ? text.data : "", text.size, path, kinds, issues);
    } else if (issues) {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return level;
}

PawlLevel *pawl_level_load(const char *path, const PawlKinds *kinds, PawlIssues *issues)
{
    return validated(pawl_level_load_unvalidated(path, kinds, issues), kinds, issues);
}
