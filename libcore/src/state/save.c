#include "../json/layout.h"
#include "block.h"
#include "large_file.h"
#include "settings.h"
#include "stored.h"

#include <pawl/core/check.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/save.h>
#include <pawl/core/text.h>

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { ROW_DEPTH = 4 }; /* $.tables.NAME.rows[i] gets one line */

struct PawlSave {
    const PawlAllocator *allocator;
    PawlJson root;
    const char *content_name, *content_hash;
};

typedef struct HashText {
    char digits[17];
} HashText;

static HashText content_hash_text(const PawlState *state)
{
    HashText text;
    pawl_format(text.digits, sizeof text.digits, "%016" PRIx64, state->content_hash);
    return text;
}

/* Format 2 has settings. One without them stays format 1, which every version reads. */
static json_t *save_to_json(const PawlState *state, const PawlSaveDesc *desc)
{
    json_t *settings = state->settings ? pawl_settings_to_json(state) : NULL;
    if (state->settings && !settings) {
        return NULL;
    }
    /* A name that is not UTF-8 is left out: it is no reason to lose a game. */
    return json_pack("{si s{so* ss} so* sO* so}", "pawlSave", settings ? PAWL_SAVE_FORMAT : 1,
                     "content", "name", json_string(desc->content_name), "hash",
                     content_hash_text(state).digits, "settings", settings, "extra", desc->extra,
                     "tables", pawl_tables_to_json(state));
}

bool pawl_save_encode(const PawlState *state, const PawlSaveDesc *desc, PawlBuffer *text,
                      PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    const PawlSaveDesc given = desc ? *desc : (PawlSaveDesc){0};
    if (given.extra && !json_is_object(given.extra)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a save's extra data must be an object");
    }
    if (!pawl_state_check(state, state, error)) {
        return false;
    }
    json_t *root = save_to_json(state, &given);
    if (!root) {
        return pawl_fail_memory(error);
    }
    size_t start = text->size;
    bool readable = pawl_json_check_readable(root, error);
    if (readable) {
        pawl_json_write_to_depth(root, ROW_DEPTH, text);
    }
    json_decref(root);
    if (!readable || text->failed) {
        return readable && pawl_fail_memory(error);
    }
    return text->size - start <= PAWL_MAX_SAVE_SIZE ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the save would be over the limit of %zu MiB",
                     PAWL_MAX_SAVE_SIZE >> 20);
}

bool pawl_save_write(const PawlState *state, const PawlSaveDesc *desc, const char *path,
                     PawlError *error)
{
    PawlBuffer text = {.allocator = state->allocator};
    bool ok = pawl_save_encode(state, desc, &text, error) &&
              pawl_file_write(path, text.data, text.size, error);
    pawl_buffer_free(&text);
    return ok;
}

static void read_header(PawlSave *save)
{
    const PawlJson *root = &save->root;
    if (!pawl_json_has(root, "pawlSave")) {
        pawl_refuse_wrong_case(root, "pawlSave");
        pawl_json_report(root, NULL, PAWL_ERROR, "this is not a save: it has no pawlSave version");
    }
    if (!pawl_json_check_version(root, "pawlSave", "save", PAWL_SAVE_FORMAT)) {
        return;
    }
    pawl_json_int(root, "pawlSave", 1, PAWL_SAVE_FORMAT, 1);
    pawl_json_require(root, "content");
    PawlJson content = pawl_json_object(root, "content");
    pawl_json_require(&content, "hash");
    save->content_hash = pawl_json_string(&content, "hash", "");
    save->content_name = pawl_json_string(&content, "name", "");
    pawl_refuse_wrong_case(root, "settings");
    pawl_json_object(root, "settings");
    pawl_refuse_wrong_case(root, "extra");
    pawl_json_object(root, "extra");
    pawl_json_require(root, "tables");
    pawl_json_object(root, "tables");
}

PawlSave *pawl_save_parse(const char *text, size_t size, const PawlAllocator *allocator,
                          PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlSave *save = pawl_alloc(allocator, 1, sizeof *save);
    if (!save) {
        pawl_fail_memory(error);
        return NULL;
    }
    save->allocator = allocator;
    PawlIssues issues = {.allocator = allocator};
    if (pawl_json_parse_up_to(&save->root, text, size, PAWL_MAX_SAVE_SIZE, &issues)) {
        read_header(save);
    }
    save->root.issues = NULL;
    if (!pawl_issues_conclude(&issues, error)) {
        pawl_save_destroy(save);
        return NULL;
    }
    return save;
}

PawlSave *pawl_save_read(const char *path, const PawlAllocator *allocator, PawlError *error)
{
    PawlBuffer text = {.allocator = allocator};
    PawlSave *save = pawl_large_file_read(path, "\"pawlSave\"", PAWL_MAX_SAVE_SIZE, &text, error)
                         ? pawl_save_parse(text.data, text.size, allocator, error)
                         : NULL;
    pawl_buffer_free(&text);
    return save;
}

void pawl_save_destroy(PawlSave *save)
{
    if (save) {
        pawl_json_free(&save->root);
        pawl_free(save->allocator, save);
    }
}

const char *pawl_save_content_name(const PawlSave *save)
{
    return save->content_name;
}

PawlJson pawl_save_extra(const PawlSave *save, PawlIssues *issues)
{
    PawlJson extra = pawl_json_member(&save->root, "extra");
    extra.issues = issues;
    return extra;
}

bool pawl_save_restore(const PawlSave *save, PawlState *state, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (strcmp(save->content_hash, content_hash_text(state).digits) != 0) {
        if (save->content_name[0]) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, "$.content",
                             "the save was made in \"%s\", which is not the content now loaded or "
                             "has changed since",
                             save->content_name);
        }
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "$.content",
                         "the save was made in other content than is now loaded");
    }
    PawlState *candidate = pawl_state_scratch(state, error);
    if (!candidate) {
        return false;
    }
    PawlIssues issues = {.allocator = state->allocator};
    PawlJson settings = pawl_json_member(&save->root, "settings");
    PawlJson tables = pawl_json_member(&save->root, "tables");
    settings.issues = tables.issues = &issues;
    pawl_settings_compare(&settings, state, "save");
    pawl_tables_from_json(&tables, candidate);
    return pawl_issues_conclude(&issues, error) && pawl_state_load(state, candidate, error);
}

bool pawl_save_load(PawlState *state, const char *path, PawlError *error)
{
    PawlSave *save = pawl_save_read(path, state->allocator, error);
    bool ok = save && pawl_save_restore(save, state, error);
    pawl_save_destroy(save);
    return ok;
}
