#include "maps.h"

#include <stdio.h>
#include <string.h>

PawlIssues map_issues;

static PawlBuffer last_text;
static PawlLevel *last_level;
static PawlKinds *standard_kinds;

/* Keeps to one line, so that lines are those of the shorthand. */
static const char *append_box(PawlBuffer *text, const char *shorthand)
{
    long corners[2][3];
    char *rest = (char *)shorthand + 1;
    for (int i = 0; i < 6; i++) {
        corners[i / 3][i % 3] = strtol(rest, &rest, 10);
    }
    int length = (int)strcspn(rest, ">");
    pawl_buffer_print(text, "{");
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, high = side % 2;
        for (int point = 0; point < 3; point++) {
            long at[3] = {0};
            at[axis] = corners[high][axis];
            at[(axis + 1) % 3] = point == (high ? 0 : 2);
            at[(axis + 2) % 3] = point == (high ? 2 : 0);
            pawl_buffer_print(text, " ( %ld %ld %ld )", at[0], at[1], at[2]);
        }
        int name = 1 + (int)strcspn(rest + 1, " >");
        pawl_buffer_print(text, "%.*s 0 0 0 1 1%.*s", name, rest, length - name, rest + name);
    }
    pawl_buffer_print(text, " }");
    return rest + length;
}

const char *map_text(const char *shorthand)
{
    PawlBuffer text = {0};
    pawl_buffer_append(&text, "", 0);
    for (const char *at = shorthand; *at; at++) {
        if (*at == '<') {
            at = append_box(&text, at);
        } else {
            pawl_buffer_append(&text, *at == '\'' ? "\"" : at, 1);
        }
    }
    pawl_buffer_free(&last_text);
    last_text = text;
    return text.data;
}

PawlLevel *read_map_as(const char *name, const char *shorthand, const PawlKinds *kinds)
{
    pawl_level_destroy(last_level);
    pawl_issues_free(&map_issues);
    last_level = pawl_level_load_unvalidated(scratch_file(name, map_text(shorthand)).text, kinds,
                                             &map_issues);
    return last_level;
}

PawlKinds *map_kinds(void)
{
    if (!standard_kinds) {
        standard_kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
        pawl_kinds_add_standard(standard_kinds);
        pawl_kinds_add_editor_classes(standard_kinds);
        assert_true(pawl_kinds_ready(standard_kinds, NULL));
    }
    return standard_kinds;
}

PawlLevel *try_map(const char *shorthand)
{
    return read_map_as("plain/maps/own/test.map", shorthand, map_kinds());
}

PawlLevel *read_map(const char *shorthand)
{
    PawlLevel *level = try_map(shorthand);
    if (!level) {
        fail_msg("%s", pawl_error_text(&map_issues.first_error).text);
    }
    assert_non_null(level);
    return level;
}

int free_maps(void **state)
{
    (void)state;
    pawl_level_destroy(last_level);
    pawl_kinds_destroy(standard_kinds);
    pawl_issues_free(&map_issues);
    pawl_buffer_free(&last_text);
    return 0;
}

const PawlEntityDef *entity_of(const PawlLevel *level, const char *type, size_t index)
{
    const PawlEntityDef *found = NULL;
    for (size_t i = 0; !found && i < level->entity_count; i++) {
        found = !strcmp(level->entities[i].type, type) && index-- == 0 ? &level->entities[i] : NULL;
    }
    assert_non_null(found);
    return found;
}

size_t count_of(const PawlLevel *level, const char *type)
{
    size_t count = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        count += strcmp(level->entities[i].type, type) == 0;
    }
    return count;
}

const PawlValue *properties_of(const PawlLevel *level, const char *type, size_t index)
{
    return &entity_of(level, type, index)->properties;
}

void check_map_issue(PawlSeverity severity, uint32_t line, const char *part, const char *file,
                     int at)
{
    for (size_t i = 0; i < map_issues.count; i++) {
        const PawlIssue *issue = &map_issues.items[i];
        if (issue->severity == severity && issue->detail.line == line &&
            strstr(issue->detail.message, part)) {
            return;
        }
    }
    for (size_t i = 0; i < map_issues.count; i++) {
        print_error("found: %s\n", pawl_error_text(&map_issues.items[i].detail).text);
    }
    print_error("no issue on line %u has \"%s\"\n", line, part);
    _fail(file, at);
}
