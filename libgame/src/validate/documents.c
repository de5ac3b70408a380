/* Documents of a game's own, which a level holds under a key or names as a file. A file is read
 * with the level and takes its name's place in `extras`, so it goes wherever the level does. */
#include "level/writer.h"
#include "registry/registry.h"
#include "validator.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

/* Adds `fault`, which is placed in the document under `key`; `file` is NULL for the level's own. */
static void report(PawlIssues *issues, PawlSeverity severity, const char *key, const char *file,
                   const PawlError *fault)
{
    if (fault->cause == PAWL_CAUSE_MEMORY) {
        pawl_issues_add_out_of_memory(issues);
        return;
    }
    IssuePath path;
    pawl_format(path.text, sizeof path.text, "$.%s%s", key,
                !file && fault->path[0] == '$' ? fault->path + 1 : "");
    if (file) {
        pawl_issues_add(issues, severity, path.text, "%.80s: %s", file,
                        pawl_error_text(fault).text);
    } else {
        pawl_issues_add(issues, severity, path.text, "%s", fault->message);
    }
}

static void keep(PawlLevel *level, PawlValue *value, const PawlJson *root, const char *text)
{
    PawlLevelStorage *storage = level->storage;
    PawlValue object = pawl_value_from_json(&storage->arena, root->value, (FormatKeys){0});
    object.key = value->key;
    object.string = value->string;
    DocumentText *kept = pawl_arena_alloc(&storage->arena, 1, sizeof *kept);
    const char *kept_text = pawl_level_keep_string(level, text);
    if (storage->arena.failed) {
        return;
    }
    *value = object;
    *kept = (DocumentText){.key = value->key, .text = kept_text, .next = storage->documents};
    storage->documents = kept;
    storage->text_is_partial = true;
    storage->parsed_hash = pawl_level_whole_hash(level);
}

static bool load(PawlLevel *level, const char *level_path, PawlValue *value, PawlError *error)
{
    const PawlArena *arena = &level->storage->arena;
    PawlBuffer text = {.allocator = arena->allocator};
    PawlPath path;
    bool loaded = pawl_level_find_part(level_path, value->string, &path, error) &&
                  pawl_file_read(path.text, &text, error);
    if (loaded) {
        PawlIssues faults = {.allocator = arena->allocator};
        PawlJson root;
        if (pawl_json_parse(&root, text.data ? text.data : "", text.size, &faults)) {
            keep(level, value, &root, text.data);
            pawl_json_free(&root);
        }
        loaded =
            pawl_issues_conclude(&faults, error) && (!arena->failed || pawl_fail_memory(error));
    }
    pawl_buffer_free(&text);
    return loaded;
}

bool pawl_level_load_documents(PawlLevel *level, const char *level_path, const PawlKinds *kinds,
                               PawlIssues *issues)
{
    for (const PawlProperty *own = kinds->desc.level_properties; own && own->name; own++) {
        const char *file = pawl_value_string(&level->extras, own->name, NULL);
        if (own->type != PAWL_PROPERTY_DOCUMENT || !file || !version_has(level->version, own)) {
            continue;
        }
        ptrdiff_t place = pawl_value_member(&level->extras, own->name) - level->extras.items;
        PawlError fault;
        if (!load(level, level_path, &level->extras.items[place], &fault)) {
            report(issues, PAWL_ERROR, own->name, file, &fault);
            pawl_level_locate_issues(level, issues, issues->count - (issues->count > 0));
            return false;
        }
    }
    return true;
}

void pawl_level_read_document(const PawlLevel *level, const char *key,
                              void (*read)(const PawlJson *root, void *user), void *user,
                              PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    const PawlValue *value = pawl_value_member(&level->extras, key);
    if (!value) {
        return;
    }
    PawlIssues faults = {.allocator = issues->allocator};
    LevelWriter writer = {.level = level, .embeds = true};
    const PawlJson root = {.value = pawl_value_over(&writer, NULL, value), .issues = &faults};
    if (!root.value || writer.fault.cause == PAWL_CAUSE_MEMORY) {
        pawl_issues_add_out_of_memory(&faults);
    } else if (value->type != PAWL_VALUE_OBJECT) {
        pawl_issues_add(&faults, PAWL_ERROR, NULL, "%s must be a JSON object", key);
    } else {
        read(&root, user);
    }
    json_decref(root.value);
    for (const DocumentText *file = level->storage->documents; file; file = file->next) {
        if (strcmp(file->key, key) == 0) {
            pawl_json_locate_issues(&faults, 0, file->text, strlen(file->text));
        }
    }
    const char *file = value->type == PAWL_VALUE_OBJECT ? value->string : NULL;
    size_t errors = issues->errors;
    for (size_t i = 0; i < faults.count; i++) {
        report(issues, faults.items[i].severity, key, file, &faults.items[i].detail);
    }
    if (faults.errors && issues->errors == errors) { /* there was no memory to keep it */
        report(issues, PAWL_ERROR, key, file, &faults.first_error);
    }
    pawl_issues_free(&faults);
}
