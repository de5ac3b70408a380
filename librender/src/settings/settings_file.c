/* The settings file: its versions, and never losing what it holds. */
#include "settings_internal.h"

#include <jansson.h>

static int newest_version(const PawlSettings *settings)
{
    return settings->version > 0 ? settings->version : 1;
}

static const char *file_of(const PawlSettings *settings)
{
    return settings->file ? settings->file : PAWL_SETTINGS_FILE;
}

static bool migrate(const PawlSettings *settings, const PawlJson *root)
{
    json_t *stated = json_object_get(root->value, "version");
    int version = json_number_value(stated) >= 1 ? (int)json_number_value(stated) : 1;
    for (; settings->migrate && version < newest_version(settings); version++) {
        if (!settings->migrate(root->value, version)) {
            pawl_issues_add_out_of_memory(root->issues);
            return false;
        }
    }
    return true;
}

/* Returns false if the file must be left as it is: it is newer, or may be whole but unreadable.
 * `root` is left absent unless there is a document to use, which is then of the newest version. */
static bool open_file(const PawlSettings *settings, PawlJson *root, const PawlDataFolder *data,
                      PawlIssues *issues)
{
    PawlPath path = pawl_data_folder_path(data, file_of(settings));
    bool replaceable = true;
    if (pawl_path_exists(path.text) && pawl_json_load(root, path.text, issues)) {
        if (pawl_json_check_version(root, "version", "settings file", newest_version(settings)) &&
            migrate(settings, root)) {
            return true;
        }
        pawl_json_free(root);
        replaceable = false;
    }
    *root = (PawlJson){.issues = issues};
    return replaceable && (issues->errors == 0 || issues->first_error.cause == PAWL_CAUSE_CONTENT);
}

static void warn_of_unknown_keys(const PawlSettings *settings, const PawlJson *root)
{
    const char *known[PAWL_MAX_SETTINGS + 2] = {"version"};
    for (size_t i = 0; i < settings->count; i++) {
        known[i + 1] = settings->items[i].key;
    }
    pawl_json_warn_of_unknown_keys(root, known);
}

void pawl_settings_load(const PawlSettings *settings, PawlDataFolder *data, PawlIssues *issues)
{
    /* A list of its own, since what `issues` already holds says nothing of this file. */
    PawlIssues found = {.allocator = issues->allocator};
    PawlJson root;
    bool replaceable = open_file(settings, &root, data, &found);
    warn_of_unknown_keys(settings, &root);
    pawl_settings_read(settings, &root);
    pawl_json_free(&root);
    for (size_t i = 0; i < found.count; i++) {
        pawl_issues_add_detail(issues, found.items[i].severity, &found.items[i].detail);
    }
    if (found.errors > 0 && issues->errors == 0) {
        pawl_issues_add_error(issues, &found.first_error); /* it was only counted */
    }
    if (replaceable && found.errors > 0 && !settings->fault.cause) {
        pawl_settings_save(settings, data, issues);
    }
    pawl_issues_free(&found);
}

/* `old` is the file's document, or NULL. */
static bool encode(const PawlSettings *settings, const json_t *old, PawlBuffer *text,
                   PawlError *error)
{
    json_t *known = pawl_settings_write(settings, error);
    if (!known) {
        return false;
    }
    json_t *all = old ? json_deep_copy(old) : json_object();
    bool merged =
        json_object_set_new(all, "version", json_integer(newest_version(settings))) == 0 &&
        json_object_update_recursive(all, known) == 0;
    bool encoded = (merged || pawl_fail_memory(error)) &&
                   pawl_settings_check(settings, all, error) &&
                   pawl_json_write_checked(all, text, error);
    json_decref(all);
    json_decref(known);
    return encoded;
}

bool pawl_settings_save(const PawlSettings *settings, PawlDataFolder *data, PawlIssues *issues)
{
    PawlIssues found = {0};
    PawlJson old;
    bool saved = open_file(settings, &old, data, &found);
    PawlError error = found.first_error;
    bool faulty = found.errors > 0 || !pawl_settings_check(settings, old.value, NULL);
    PawlBuffer text = {0};
    saved =
        saved && encode(settings, old.value, &text, &error) &&
        (!faulty || pawl_data_folder_set_aside_and_warn(data, file_of(settings), issues, &error)) &&
        pawl_data_folder_write(data, file_of(settings), text.data, text.size, &error);
    if (!saved) {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    pawl_json_free(&old);
    pawl_issues_free(&found);
    return saved;
}
