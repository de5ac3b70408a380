/* Giving issues the lines that their paths lead to. */
#include "ground.h"
#include "wrapper.h"

#include <stdlib.h>
#include <string.h>

/* If `*path` goes on with ".list[index]" and there is such an item, passes that. */
static bool take_index(const char **path, const char *list, size_t count, size_t *index)
{
    size_t length = strlen(list);
    if (**path != '.' || strncmp(*path + 1, list, length) != 0 || (*path)[length + 1] != '[') {
        return false;
    }
    char *end = NULL;
    *index = strtoul(*path + length + 2, &end, 10);
    *path = end + (*end == ']');
    return *index < count;
}

/* 0 if the path leads into no item of a list. */
static uint32_t line_of_item(const PawlLevel *level, const char *path)
{
    size_t index = 0;
    path += *path == '$';
    if (take_index(&path, "brushes", level->brush_count, &index)) {
        return level->brushes[index].line;
    }
    if (take_index(&path, "terrains", level->terrain_count, &index)) {
        return level->terrains[index].line;
    }
    if (take_index(&path, "meshes", level->mesh_count, &index)) {
        return level->meshes[index].line;
    }
    if (take_index(&path, "lights", level->light_count, &index)) {
        return level->lights[index].line;
    }
    if (!take_index(&path, "entities", level->entity_count, &index)) {
        return 0;
    }
    const PawlEntityDef *entity = &level->entities[index];
    return take_index(&path, "brushes", entity->brush_count, &index) ? entity->brushes[index].line
                                                                     : entity->line;
}

static void locate_in_map(const PawlLevel *level, PawlError *error)
{
    error->line = error->line ? error->line : line_of_item(level, error->path);
}

void pawl_level_locate_issues(const PawlLevel *level, PawlIssues *issues, size_t first)
{
    PAWL_STANDARD_FLOATS;
    if (first >= issues->count || pawl_level_whole_hash(level) != level->storage->parsed_hash) {
        return;
    }
    if (!level->storage->is_map) {
        pawl_level_wrap_paths(level, issues, first);
        pawl_json_locate_issues(issues, first, level->text, level->text_size);
        return;
    }
    bool had_error = false;
    for (size_t i = 0; i < issues->count; i++) {
        bool is_error = issues->items[i].severity == PAWL_ERROR;
        if (i >= first) {
            locate_in_map(level, &issues->items[i].detail);
        }
        if (i >= first && is_error && !had_error) {
            locate_in_map(level, &issues->first_error);
        }
        had_error |= is_error;
    }
}
