/* A puppet's own file and its kits: files beside it with paints, groups and clips to share. */
#include "puppet_internal.h"

#include <pawl/core/path.h>

#include <string.h>

static void find_sections(Source *source, int version)
{
    source->sections[PAINTS] = pawl_json_object(&source->root, "paints");
    source->sections[CLIPS] = pawl_json_object(&source->root, "clips");
    if (version > 1) {
        source->sections[GROUPS] = pawl_json_object(&source->root, "groups");
    }
}

static void open_kit(Source *kit, const PawlJson *item, const char *puppet_path)
{
    kit->issues.allocator = item->issues->allocator;
    const char *name = pawl_json_require(item, NULL) ? pawl_json_string(item, NULL, NULL) : NULL;
    if (name && strpbrk(name, "/\\:")) {
        pawl_json_report(item, NULL, PAWL_ERROR, "a kit is a file in the puppet's own folder");
    } else if (name &&
               pawl_json_load(&kit->root,
                              pawl_path_join(pawl_path_folder(puppet_path).text, name).text,
                              &kit->issues) &&
               pawl_json_check_version(&kit->root, "version", "kit", NEWEST_VERSION)) {
        pawl_json_warn_of_unknown_keys(&kit->root,
                                       PAWL_NAMES("version", "paints", "groups", "clips"));
        find_sections(kit, NEWEST_VERSION);
    }
}

void pawl_sources_open(Sources *sources, const PawlJson *root, const char *path)
{
    *sources = (Sources){.items[0].root = *root,
                         .count = 1,
                         .version = pawl_json_double(root, "version", 1) < 2 ? 1 : 2,
                         .shapes_left = MOST_ADDED_SHAPES + 1,
                         .vertices_left = MOST_ADDED_VERTICES + 1};
    find_sections(&sources->items[0], sources->version);
    PawlJson kits = sources->version > 1 ? pawl_json_array(root, "kits") : (PawlJson){0};
    if (pawl_json_count(&kits) > MOST_KITS) {
        pawl_json_report(&kits, NULL, PAWL_ERROR, "the limit is %d kits", MOST_KITS);
        return;
    }
    for (size_t i = 0; i < pawl_json_count(&kits); i++) {
        PawlJson item = pawl_json_item(&kits, i);
        open_kit(&sources->items[sources->count++], &item, path);
    }
}

static void report_kit_issue(const PawlJson *item, PawlSeverity severity, const PawlError *issue)
{
    if (issue->cause == PAWL_CAUSE_MEMORY) {
        pawl_issues_add_out_of_memory(item->issues);
        return;
    }
    pawl_json_report(item, NULL, severity, "%s: %s", pawl_json_string(item, NULL, ""),
                     pawl_error_text(issue).text);
}

void pawl_sources_close(Sources *sources)
{
    PawlJson kits = pawl_json_member(&sources->items[0].root, "kits");
    for (size_t i = 1; i < sources->count; i++) {
        Source *kit = &sources->items[i];
        PawlJson item = pawl_json_item(&kits, i - 1);
        if (kit->issues.errors > 0) {
            report_kit_issue(&item, PAWL_ERROR, &kit->issues.first_error);
        }
        for (size_t k = 0; k < kit->issues.count; k++) {
            if (kit->issues.items[k].severity == PAWL_WARNING) {
                report_kit_issue(&item, PAWL_WARNING, &kit->issues.items[k].detail);
            }
        }
        pawl_json_free(&kit->root);
        pawl_issues_free(&kit->issues);
    }
}

size_t pawl_sources_issue_count(const Sources *sources)
{
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const PawlIssues *issues = sources->items[i].root.issues;
        count += issues ? issues->errors + issues->warnings : 0;
    }
    return count;
}

PawlJson pawl_sources_find(const Sources *sources, Section section, const char *name)
{
    for (size_t i = 0; i < sources->count; i++) {
        PawlJson found = pawl_json_member(&sources->items[i].sections[section], name);
        if (found.value) {
            return found;
        }
    }
    return (PawlJson){.issues = sources->items[0].root.issues};
}

PawlJson pawl_sources_check_keys(const Sources *sources, const PawlJson *place,
                                 const char *const *keys, size_t newer)
{
    bool old = sources->version < 2;
    pawl_json_warn_of_unknown_keys(place, keys + (old ? newer : 0));
    PawlJson readable = *place;
    readable.value = old ? NULL : place->value;
    return readable;
}
